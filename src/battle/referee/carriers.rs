//! Troops getting on and off their carriers, and what they suffer with them.

use super::Battle;
use crate::battle::tables::Hit;
use crate::battle::{EffectChange, Event, Fate, Transfer, UnitId};
use crate::unit::Location;

/// A hit on a location that has a rider strikes the rider on this or more on one die.
const RIDER_IS_HIT_ON: i16 = 5;
/// Troops get clear of a carrier that is destroyed on these or less on one die.
const RIDERS_SURVIVE_ON: i16 = 2;
const PASSENGERS_SURVIVE_ON: i16 = 4;
/// No suit or platoon has as many points as this.
const DEADLY_DAMAGE: u16 = 1_000;

impl Battle {
    /// The order has been checked, and the carrier is where it meant to be.
    pub(super) fn transfer_troops(&mut self, carrier: UnitId, transfer: Transfer) {
        match transfer {
            Transfer::Load(unit) if self.state[unit].is_active() => self.emit(Event::Boarded { unit, carrier }),
            Transfer::Unload(troops) if self.state[troops].carrier() == Some(carrier) => {
                self.set_down(troops, carrier);
            }
            // A mishap on the way has put an end to them.
            Transfer::Load(_) | Transfer::Unload(_) => {}
        }
    }

    /// Returns whether the ground was any that they could stand on.
    fn set_down(&mut self, unit: UnitId, carrier: UnitId) -> bool {
        let Some(to) = self.state[unit].place_to_get_down(self.state.board(), self.state[carrier].pose.position) else {
            return false;
        };
        self.emit(Event::Dismounted { unit, carrier, to });
        self.resolve_terrain(unit);
        self.leave_if_crowded(unit);
        true
    }

    /// Lets a rider who is in the way take a hit on the carrier, as far as the suit holds.
    /// Returns the damage that is left.
    pub(super) fn damage_past_riders(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) -> u16 {
        let carrier = &self.state[id];
        let Some(riders) = carrier.load.riders else {
            return damage;
        };
        let squad = &self.state[riders];
        let Some(suit) = squad.suit_in_the_way(&carrier.design, hit.location, hit.rear) else {
            return damage;
        };
        if self.dice.d6() < RIDER_IS_HIT_ON {
            return damage;
        }
        let taken = damage.min(squad.condition.armor(suit, false) + squad.condition.structure(suit));
        let on_the_suit = Hit {
            class: hit.class,
            ..Hit::on(suit)
        };
        self.damage_location(riders, on_the_suit, taken, by);
        self.remove_if_wiped_out(riders);
        damage - taken
    }

    /// A critical hit on a vehicle's cargo passes the hit on to troops inside it. Returns whether there were any.
    pub(super) fn damage_passengers(&mut self, id: UnitId, damage: u16) -> bool {
        let carrier = &self.state[id];
        let aboard = self.state.carried_by(id).map(|troops| troops.id);
        let inside: Vec<_> = aboard.filter(|&troops| carrier.load.riders != Some(troops)).collect();
        let by = carrier.last_attacker;
        let Some(&troops) = self.dice.pick(&inside) else {
            return false;
        };
        self.damage(troops, Hit::on(Location::Body), damage, by);
        true
    }

    /// Settles what becomes of the troops aboard a unit that is out of the battle. They leave the map with it, climb
    /// down from one that its crew has left, and roll to get clear of a wreck.
    pub(super) fn part_with_load(&mut self, carrier: UnitId, fate: Fate) {
        let load = self.state[carrier].load;
        if load.units == 0 {
            return;
        }
        let aboard: Vec<_> = self.state.carried_by(carrier).map(|troops| troops.id).collect();
        for troops in aboard {
            if !fate.is_loss() {
                self.remove(troops, fate);
                continue;
            }
            let survives_on = if load.riders == Some(troops) {
                RIDERS_SURVIVE_ON
            } else {
                PASSENGERS_SURVIVE_ON
            };
            let gets_clear = matches!(fate, Fate::Ejected | Fate::Abandoned) || self.dice.d6() <= survives_on;
            if !gets_clear || !self.set_down(troops, carrier) {
                self.kill_with_carrier(troops, carrier);
            }
        }
    }

    fn kill_with_carrier(&mut self, troops: UnitId, carrier: UnitId) {
        self.change_status(troops, EffectChange::Trapped);
        let hit = Hit {
            class: None,
            ..Hit::on(Location::Body)
        };
        self.damage_every_suit(troops, hit, DEADLY_DAMAGE, self.state[carrier].last_attacker);
    }
}
