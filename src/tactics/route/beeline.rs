//! A route that needs no map, because the straight way to the goal is plain and easy going.

use crate::battle::StepFlags;
use crate::board::{Coord, Facing};
use crate::tactics::Goal;
use crate::tactics::situation::Situation;

/// The way is easy if it costs no more than so many MP for every four hexes, and a few besides.
const MP_FOR_FOUR_HEXES: i16 = 6;
const SPARE_MP: i16 = 2;
/// The unit steers for the hex on the way that lies this far beyond its reach.
const HEXES_BEYOND_REACH: i16 = 4;

/// Which to take of two steps that both lead nearer and cost the same.
#[derive(Clone, Copy)]
enum Lean {
    Straight,
    Left,
    Right,
}

#[derive(Clone, Copy)]
pub struct Beeline {
    aim: Coord,
}

impl Beeline {
    /// It is `None` if no way that leads ever nearer is soon found, or if that way is not an easy one.
    pub fn toward(goal: Coord, situation: &Situation, reach: i16) -> Option<Self> {
        [Lean::Straight, Lean::Left, Lean::Right]
            .into_iter()
            .find_map(|lean| Self::leaning(lean, goal, situation, reach))
    }

    fn leaning(lean: Lean, goal: Coord, situation: &Situation, reach: i16) -> Option<Self> {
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
        // An enemy's own hex need not be entered.
        let last = if situation.goal == Goal::Close {
            distance - 1
        } else {
            distance
        };
        for hexes in 1..=last {
            let plain_steps = hex.facings_toward(goal).filter_map(|facing| {
                let step = passages.from(hex, false, facing)?;
                (!step.flags.contains(StepFlags::HAZARDOUS)).then_some((facing, step.mp))
            });
            let (facing, mp) = match lean {
                Lean::Straight => {
                    let straightest = hex.bearing(goal).nearest_facing();
                    plain_steps.min_by_key(|&(facing, mp)| (mp, facing != straightest))
                }
                Lean::Left => plain_steps.reduce(|left, right| if left.1 <= right.1 { left } else { right }),
                Lean::Right => plain_steps.reduce(|left, right| if left.1 < right.1 { left } else { right }),
            }?;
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
