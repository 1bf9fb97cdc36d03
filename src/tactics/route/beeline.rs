//! A route that needs no map, because the straight way to the goal is plain and easy going.

use crate::battle::StepFlags;
use crate::board::{Coord, Facing};
use crate::tactics::situation::Situation;

/// The way is easy if it costs no more than so many MP for every four hexes, and a few besides.
const MP_FOR_FOUR_HEXES: i16 = 5;
const SPARE_MP: i16 = 2;
/// The unit steers for the hex on the way that lies this far beyond its reach.
const HEXES_BEYOND_REACH: i16 = 4;

#[derive(Clone, Copy)]
pub struct Beeline {
    aim: Coord,
}

impl Beeline {
    /// Takes the cheaper of the steps that lead nearer, again and again. It is `None` if that way is not an easy one.
    pub fn toward(goal: Coord, situation: &Situation, reach: i16) -> Option<Self> {
        let unit = situation.unit;
        let board = situation.view.board();
        if unit.pose.prone || unit.pose.position.level != unit.move_class.resting_level(&board[unit.hex()]) {
            return None;
        }
        let passages = situation.view.field().passages_of(unit);
        let distance = unit.hex().distance(goal);
        let mut mp_left = distance * MP_FOR_FOUR_HEXES / 4 + SPARE_MP;
        let mut hex = unit.hex();
        let mut aim = goal;
        for hexes in 1..=distance {
            let plain_steps = hex.facings_toward(goal).filter_map(|facing| {
                let step = passages.from(hex, false, facing)?;
                (!step.flags.contains(StepFlags::HAZARDOUS)).then_some((facing, step.mp))
            });
            // Of two that cost the same, the one that leaves both ways open for longer is the better.
            let straightest = hex.bearing(goal).nearest_facing();
            let (facing, mp) = plain_steps.min_by_key(|&(facing, mp)| (mp, facing != straightest))?;
            hex = hex.neighbour(facing);
            mp_left -= i16::from(mp);
            if mp_left < distance - hexes {
                return None;
            }
            if hexes == reach + HEXES_BEYOND_REACH {
                aim = hex;
            }
        }
        Some(Self { aim })
    }

    /// The MP to the hex that it steers for, over open ground, and the way to face. At that hex any way will do.
    #[inline]
    pub fn from(self, hex: Coord) -> (i16, Option<Facing>) {
        let (distance, bearing) = hex.distance_and_bearing(self.aim);
        (distance, (distance > 0).then(|| bearing.nearest_facing()))
    }
}
