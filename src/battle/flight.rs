//! How fighters fly. A round's flight is one straight line across the map, either high above it or low in a pass.

use super::tables::AttackSide;
use super::{Combatant, Position};
use crate::board::{Bearing, Coord, Facing, Hex};

/// A fighter this high is out of reach of the ground, and of no use against it.
pub const CRUISING_ALTITUDE: u8 = 9;
pub const PASS_ALTITUDE: u8 = 5;
/// The hexes of the map that make one of range between fighters.
const HEXES_TO_AN_AIR_HEX: i16 = 16;

impl Position {
    /// A point on a fighter's line, with its heading.
    pub fn in_flight(hex: Coord, facing: Facing) -> Self {
        Self {
            hex,
            facing,
            level: 2 * Hex::HIGHEST_LEVEL + 2,
        }
    }

    /// The hex of a fighter's line that is nearest to this one.
    pub fn nearest_on_line(self, to: Coord) -> Coord {
        let reach = self.hex.distance(to);
        let line = (-reach..=reach).map(|hexes| self.hex.ahead(self.facing, hexes));
        line.min_by_key(|hex| hex.distance(to)).unwrap_or(self.hex)
    }
}

impl Combatant {
    /// After a pass it needs a round to climb and come about.
    pub fn may_dive(&self) -> bool {
        self.may_steer() && self.status.altitude >= CRUISING_ALTITUDE && self.capabilities.walk > 0
    }

    pub fn may_steer(&self) -> bool {
        !self.is_helpless() && !self.status.out_of_control
    }

    /// The hexsides by which it can change its heading in a round.
    pub fn agility(&self) -> u8 {
        1 + self.capabilities.walk / 4
    }

    pub fn can_turn_to(&self, heading: Facing) -> bool {
        heading.turns_to(self.pose.position.facing) <= self.agility()
    }

    /// Its altitude for a round in which it flies a pass, or does not. One that cannot be steered stays where it is.
    pub(super) fn altitude_for(&self, is_pass: bool) -> u8 {
        if is_pass {
            PASS_ALTITUDE
        } else if self.may_steer() {
            CRUISING_ALTITUDE
        } else {
            self.status.altitude
        }
    }

    pub fn is_in_a_pass(&self) -> bool {
        self.is_fighter() && self.status.altitude < CRUISING_ALTITUDE
    }
}

/// The side of a ground unit that a fighter on this heading strikes.
pub fn struck_from(heading: Facing, target: Facing) -> Bearing {
    Bearing::of(heading).reversed().seen_from(target)
}

pub fn range_between(one: &Combatant, other: &Combatant) -> i16 {
    let hexes = (one.hex().distance(other.hex()) + HEXES_TO_AN_AIR_HEX - 1) / HEXES_TO_AN_AIR_HEX;
    (hexes + i16::from(one.status.altitude.abs_diff(other.status.altitude))).max(1)
}

/// What a shot at this side of a fighter adds, in place of a modifier for its move.
pub fn angle_modifier(attack_side: AttackSide) -> i16 {
    match attack_side {
        AttackSide::Front => 1,
        AttackSide::Left | AttackSide::Right => 2,
        AttackSide::Rear => 0,
    }
}
