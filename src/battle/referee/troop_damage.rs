//! Damage to ProtoMeks, battle armour and soldiers.

use arrayvec::ArrayVec;

use super::Battle;
use crate::battle::munitions::TANDEM_CHARGE_KILLS_ON;
use crate::battle::tables::{Criticals, Hit, LEAST_CRITICAL_ROLL, criticals};
use crate::battle::{EffectChange, Event, Fate, Position, UnitId};
use crate::unit::{Location, System};

/// A ProtoMek's limb is never blown off. That result makes this many critical hits.
const MOST_PROTOMEK_CRITICALS: u8 = 3;

impl Battle {
    /// All that a location cannot hold goes to the torso.
    pub(super) fn damage_protomek(&mut self, id: UnitId, hit: Hit, mut damage: u16, by: Option<UnitId>) {
        for location in [hit.location, Location::Torso] {
            let unit = &self.state[id];
            if damage == 0 || !unit.design.has(location) || unit.condition.is_lost(location) {
                continue;
            }
            let done = self.damage_location(id, Hit { location, ..hit }, damage, by);
            damage = done.excess;
            if self.state[id].condition.is_lost(location) {
                self.emit(Event::LocationLost { unit: id, location });
                if location != Location::MainGun {
                    self.wound(id, 1);
                }
            } else if done.critical_rolls.count > 0 {
                let roll = self.dice.two_d6();
                self.resolve_protomek_criticals(id, location, roll);
            } else if let Some(roll) = self.roll_to_pierce(id, done.piercing, LEAST_CRITICAL_ROLL) {
                self.resolve_protomek_criticals(id, location, roll);
            }
        }
        let unit = &self.state[id];
        if unit.condition.is_lost(Location::Torso) {
            self.remove(id, Fate::Hull);
        } else if unit.capabilities.is_knocked_out(&unit.design, &unit.condition) {
            self.remove(id, Fate::Engine);
        }
    }

    fn resolve_protomek_criticals(&mut self, id: UnitId, location: Location, roll: i16) {
        let unit = &self.state[id];
        let working = unit.design.system(System::Limb) & unit.design.slots_in(location) & !unit.capabilities.disabled;
        let hits = match criticals(location, roll) {
            Criticals::Hits(hits) => hits,
            Criticals::BlownOff => MOST_PROTOMEK_CRITICALS,
        };
        for slot in working.iter().take(hits.into()) {
            self.break_slot(id, slot);
        }
    }

    /// A hit strikes one suit at random, and what that cannot hold is lost.
    pub(super) fn damage_troops(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let living = self.living_troopers(id);
        if let Some(&location) = self.dice.pick(&living) {
            self.damage_location(id, Hit { location, ..hit }, damage, by);
            self.remove_if_wiped_out(id);
        }
    }

    /// It may kill the trooper that it strikes, however much armour the suit has left.
    pub(super) fn hit_suit_with_tandem_charge(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        if damage > 0 && self.roll_to_pierce(id, Some(0), TANDEM_CHARGE_KILLS_ON).is_some() {
            self.destroy_a_suit(id, by);
        } else {
            self.damage(id, hit, damage, by);
        }
    }

    /// Destroys one at random.
    pub(super) fn destroy_a_suit(&mut self, id: UnitId, by: Option<UnitId>) {
        let living = self.living_troopers(id);
        let Some(&location) = self.dice.pick(&living) else {
            return;
        };
        let condition = &self.state[id].condition;
        self.emit(Event::Damaged {
            unit: id,
            location,
            rear: false,
            armor: condition.armor(location, false),
            structure: condition.structure(location),
            by,
        });
        self.remove_if_wiped_out(id);
    }

    pub(super) fn damage_every_suit(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        for location in self.living_troopers(id) {
            self.damage_location(id, Hit { location, ..hit }, damage, by);
        }
        self.remove_if_wiped_out(id);
    }

    /// Each suit of a squad is a location, and a platoon is a single one.
    fn living_troopers(&self, id: UnitId) -> ArrayVec<Location, { Location::MAX_PER_UNIT }> {
        let unit = &self.state[id];
        unit.design
            .locations()
            .filter(|&location| !unit.condition.is_lost(location))
            .collect()
    }

    pub(super) fn remove_if_wiped_out(&mut self, id: UnitId) {
        if self.state[id].capabilities.troopers == 0 {
            self.kill_pilot(id, Fate::WipedOut);
        }
    }

    /// Any troops that cling to this machine drop off unhurt.
    pub(super) fn drop_swarming_troops(&mut self, mek: UnitId) {
        if let Some(troops) = self.state[mek].status.swarmed_by {
            self.change_status(troops, EffectChange::Swarming(None));
            self.land_troops(troops);
        }
    }

    /// The Mek has fallen with them on it. A platoon loses 2d6 soldiers, and each suit of a squad one point.
    pub(super) fn throw_off_swarming_troops(&mut self, mek: UnitId) {
        let Some(troops) = self.state[mek].status.swarmed_by else {
            return;
        };
        self.change_status(troops, EffectChange::Swarming(None));
        let is_platoon = self.state[troops].design.blueprint().platoon().is_some();
        let damage = if is_platoon { self.dice.two_d6() as u16 } else { 1 };
        self.damage_every_suit(troops, Hit::on(Location::Body), damage, Some(mek));
        self.land_troops(troops);
    }

    pub(super) fn land_troops(&mut self, troops: UnitId) {
        // A hovercraft leaves them on the surface of the water, where they cannot stay.
        let unit = &self.state[troops];
        let from = unit.pose.position;
        let to = Position::at_rest(self.state.board(), unit.move_class, from.hex, from.facing);
        if to != from && self.state.board()[from.hex].roof_or_deck() != Some(from.level) {
            self.emit(Event::Displaced { unit: troops, to });
        }
        self.resolve_terrain(troops);
        self.leave_if_crowded(troops);
    }
}
