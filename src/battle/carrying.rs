//! Troops that ride on a machine or in it: who may, where each trooper holds on, and where they can get down.

use serde::{Deserialize, Serialize};

use super::{BattleState, Combatant, Position, Presence, UnitId};
use crate::board::Board;
use crate::unit::{Berth, Design, Gun, Location, LocationSet, UnitKind};

/// What a carrier does with troops at the end of its move, for [`Transfer::MP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Transfer {
    /// It takes on these troops, who are in that hex and have not moved.
    Load(UnitId),
    /// It sets these troops down in that hex. They can do nothing more in the round.
    Unload(UnitId),
}

impl Transfer {
    pub const MP: u8 = 1;
}

/// What a unit has aboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Load {
    /// The squads and platoons, inside and out.
    pub units: u8,
    /// The squad that rides on the outside.
    pub riders: Option<UnitId>,
    /// The riders are clamped to a machine that has no handholds.
    pub(super) is_clamped_on: bool,
    ridden: LocationSet,
    /// The torsos of a Mek that have a rider on the back.
    ridden_behind: LocationSet,
}

impl Load {
    /// Whether a rider is in the way of this gun.
    #[inline]
    pub fn blocks(self, gun: &Gun) -> bool {
        self.riders.is_some() && self.is_ridden(gun.location, gun.rear)
    }

    fn is_ridden(self, location: Location, rear: bool) -> bool {
        if rear && location.is_torso() {
            self.ridden_behind.contains(location)
        } else {
            self.ridden.contains(location)
        }
    }
}

/// Where one trooper holds on.
#[derive(Clone, Copy, PartialEq)]
enum Perch {
    On(Location),
    /// This is on the back of a Mek's torso.
    Behind(Location),
}

/// The perches of the first to the sixth trooper, by the table of battle armour transport positions.
fn perches(carrier: &Design) -> [Perch; Location::SUITS.len()] {
    use Location::*;
    use Perch::*;
    if carrier.kind() == UnitKind::Mek {
        [
            On(RightTorso),
            On(LeftTorso),
            Behind(RightTorso),
            Behind(LeftTorso),
            Behind(CenterTorso),
            On(CenterTorso),
        ]
    } else {
        [On(Right), On(Right), On(Left), On(Left), On(Rear), On(Rear)]
    }
}

/// Where the carrier has room for these troops, with the `others` aboard already.
/// Handholds are taken first, so as to leave the troop space to those who can ride nowhere else.
pub(super) fn free_berth<'a>(
    carrier: &Design,
    others: impl Iterator<Item = (&'a Design, Berth)>,
    troops: &Design,
) -> Option<Berth> {
    let mut space_taken = troops.space_needed()?.0;
    let mut outside = carrier.outside_berth_for(troops);
    for (other, berth) in others {
        match berth {
            Berth::TroopSpace => space_taken += other.space_needed().unwrap_or_default().0,
            Berth::Handholds | Berth::Clamped => outside = None,
        }
    }
    if outside != Some(Berth::Handholds) && space_taken <= carrier.troop_space().0 {
        Some(Berth::TroopSpace)
    } else {
        outside
    }
}

impl Combatant {
    /// The unit that it rides with.
    pub fn carrier(&self) -> Option<UnitId> {
        match self.presence {
            Presence::Aboard(carrier) => Some(carrier),
            _ => None,
        }
    }

    /// Where these troops would stand on leaving a carrier that is here. `None` if the ground is barred to them.
    pub fn place_to_get_down(&self, board: &Board, carrier_at: Position) -> Option<Position> {
        let hex = &board[carrier_at.hex];
        let level = match self.move_class.raised_level(hex) {
            Some(roof) if carrier_at.level >= roof => roof,
            _ => self.move_class.resting_level(hex),
        };
        let place = Position { level, ..carrier_at };
        self.move_class.may_enter(hex, level).then_some(place)
    }

    /// Each suit that is left of this squad, with its perch on the carrier.
    fn perched_suits(&self, carrier: &Design) -> impl Iterator<Item = (Location, Perch)> {
        let suits = self.design.locations().zip(perches(carrier));
        suits.filter(|&(suit, _)| !self.condition.is_lost(suit))
    }

    /// A suit of this squad that is in the way of a hit on its carrier.
    pub(super) fn suit_in_the_way(&self, carrier: &Design, location: Location, rear: bool) -> Option<Location> {
        let struck = if rear && location.is_torso() {
            Perch::Behind(location)
        } else {
            Perch::On(location)
        };
        let (suit, _) = self.perched_suits(carrier).find(|&(_, perch)| perch == struck)?;
        Some(suit)
    }
}

impl BattleState {
    pub(super) fn carried_by(&self, carrier: UnitId) -> impl Iterator<Item = &Combatant> {
        self.units.iter().filter(move |unit| unit.carrier() == Some(carrier))
    }

    pub(super) fn berth_for(&self, carrier: &Combatant, troops: &Combatant) -> Option<Berth> {
        let others = self.carried_by(carrier.id).map(|other| {
            let berth = if carrier.load.riders == Some(other.id) {
                Berth::Handholds
            } else {
                Berth::TroopSpace
            };
            (&*other.design, berth)
        });
        free_berth(&carrier.design, others, &troops.design)
    }

    /// Puts aboard all the troops that start the battle so.
    pub(super) fn board_at_the_start(&mut self) {
        for index in 0..self.units.len() {
            let carrier = self.setup.entrants[index].carrier;
            if let Some(carrier) = carrier.filter(|carrier| carrier.index() < self.units.len())
                && self[carrier].is_active()
                && self.units[index].is_active()
            {
                self.take_aboard(self.units[index].id, carrier);
            }
        }
    }

    /// It does nothing if there is no room, which only a damaged file could ask for.
    pub(super) fn take_aboard(&mut self, troops: UnitId, carrier: UnitId) {
        let Some(berth) = self.berth_for(&self[carrier], &self[troops]) else {
            return;
        };
        let position = self[carrier].pose.position;
        let unit = &mut self.units[troops.index()];
        unit.presence = Presence::Aboard(carrier);
        unit.pose.position = position;
        unit.stuck = false;
        if berth != Berth::TroopSpace {
            let load = &mut self.units[carrier.index()].load;
            load.riders = Some(troops);
            load.is_clamped_on = berth == Berth::Clamped;
        }
        self.update_load(carrier);
    }

    /// Works out the carrier's load again, after troops have got on or off or a rider has been killed.
    pub(super) fn update_load(&mut self, id: UnitId) {
        let carrier = &self[id];
        let mut load = Load {
            units: self.carried_by(id).count() as u8,
            ..Load::default()
        };
        if let Some(riders) = carrier.load.riders
            && self[riders].carrier() == Some(id)
        {
            load.riders = Some(riders);
            load.is_clamped_on = carrier.load.is_clamped_on;
            for (_, perch) in self[riders].perched_suits(&carrier.design) {
                match perch {
                    Perch::On(location) => load.ridden.insert(location),
                    Perch::Behind(torso) => load.ridden_behind.insert(torso),
                }
            }
        }
        self.units[id.index()].load = load;
    }
}
