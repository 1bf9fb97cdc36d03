//! What a step costs and where it may go. The referee checks moves with this, and players search with it.

use serde::{Deserialize, Serialize};

use super::going::{Passage, on_bridge};
use super::{Combatant, Field, Passages, Pose, Position, Way};
use crate::board::{Board, Coord, Facing, Terrain};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    #[default]
    Still,
    Walk,
    Run,
    Sprint,
    Jump,
}

impl Gait {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Run | Self::Sprint)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Forward,
    Backward,
    TurnLeft,
    TurnRight,
    /// A quad's step into a hex beside the one ahead or behind, this many hexsides round from its facing.
    Sideways(i8),
    Stand(Facing),
    /// Troops go any way without turning first.
    Toward(Facing),
}

/// A move part of the way through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    pub position: Position,
    pub mp: u8,
    /// Those that count towards its target movement modifier.
    pub hexes: u8,
    pub prone: bool,
    backing: bool,
    /// It has used minimum movement, and can do nothing more.
    spent: bool,
    /// Its facing when it entered this hex, which is the way that it would skid.
    pub(super) heading: Facing,
    /// A vehicle that has kept to pavement and roads, and so has an MP more.
    pub on_road: bool,
    /// How it came into this hex.
    pub(super) way: Way,
}

impl Stride {
    /// On a roof or a bridge's deck.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.way.contains(Way::RAISED)
    }

    pub(super) fn is_minimum(&self) -> bool {
        self.spent
    }

    /// On pavement, or following a road.
    pub(super) fn is_paved(&self) -> bool {
        self.way.contains(Way::PAVED)
    }
}

/// One unit moving at one gait.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub(super) board: &'a Board,
    pub(super) unit: &'a Combatant,
    pub(super) gait: Gait,
    passages: Passages<'a>,
    allowance: u8,
    leaping: bool,
    side_steps: bool,
}

const STAND_MP: u8 = 2;

impl<'a> Mover<'a> {
    /// `None` if the unit cannot move this way at present.
    pub fn new(field: &'a Field, unit: &'a Combatant, gait: Gait) -> Option<Self> {
        let fitness = &unit.fitness;
        let allowance = match gait {
            Gait::Still => 0,
            Gait::Walk => unit.walk(),
            Gait::Run if unit.status.stunned == 0 => fitness.boosted_run_for(unit.walk(), fitness.boosters()),
            Gait::Run => unit.run(),
            Gait::Sprint
                if field.rules().sprinting && unit.going.is_mek() && fitness.can_run && fitness.hip_hits == 0 =>
            {
                2 * unit.walk()
            }
            Gait::Sprint => 0,
            Gait::Jump => match unit.pose.position.wading(field.board()) {
                _ if unit.pose.prone => 0,
                0 => unit.jump(),
                1 => fitness.wading_jump,
                _ => 0,
            },
        };
        let free = !unit.is_helpless()
            && !unit.is_fighter()
            && unit.status.swarming.is_none()
            && (!unit.stuck || gait == Gait::Jump);
        (allowance > 0 && free).then_some(Self {
            allowance,
            ..Self::unhurried(field, unit, gait)
        })
    }

    /// For planning over many rounds: as if the unit were cool, upright and had MP without end.
    pub fn unhurried(field: &'a Field, unit: &'a Combatant, gait: Gait) -> Self {
        let side_steps = unit.design.blueprint().is_quad() && unit.fitness.legs_lost == 0;
        let allowance = if gait == Gait::Jump { unit.jump() } else { u8::MAX };
        Self {
            board: field.board(),
            unit,
            gait,
            passages: field.passages(unit.going),
            allowance,
            leaping: field.rules().leaping,
            side_steps,
        }
    }

    pub fn gait(&self) -> Gait {
        self.gait
    }

    pub fn allowance(&self) -> u8 {
        self.allowance
    }

    pub fn start(&self) -> Stride {
        Stride {
            prone: self.unit.pose.prone,
            ..self.start_at(self.unit.pose.position)
        }
    }

    pub fn start_at(&self, position: Position) -> Stride {
        let hex = &self.board[position.hex];
        let paved = hex.has(Terrain::PAVEMENT) || !hex.road.is_empty() || on_bridge(hex, position.level);
        let mut way = Way::empty();
        way.set(Way::PAVED, paved);
        way.set(Way::RAISED, Some(position.level) == self.unit.going.raised_level(hex));
        Stride {
            position,
            heading: position.facing,
            on_road: paved && self.unit.going.rolls(),
            way,
            ..Stride::default()
        }
    }

    /// The steps worth trying for an upright unit.
    pub fn steps(&self) -> &'static [Step] {
        use Step::*;
        const WALKING: [Step; 8] = [
            Backward,
            Forward,
            TurnLeft,
            TurnRight,
            Sideways(-1),
            Sideways(1),
            Sideways(-2),
            Sideways(2),
        ];
        const ANY_WAY: [Step; 6] = {
            let [a, b, c, d, e, f] = Facing::ALL;
            [Toward(a), Toward(b), Toward(c), Toward(d), Toward(e), Toward(f)]
        };
        match (self.gait == Gait::Walk, self.side_steps) {
            _ if self.unit.going.troops => &ANY_WAY,
            (true, true) => &WALKING,
            (true, false) => &WALKING[..4],
            (false, true) => &WALKING[1..6],
            (false, false) => &WALKING[1..4],
        }
    }

    /// The move after one more step on the ground, if that is legal. Other units are not considered.
    #[inline(always)]
    pub fn step(&self, from: &Stride, step: Step) -> Option<Stride> {
        let facing = from.position.facing;
        match step {
            Step::TurnLeft => self.turn(from, -1),
            Step::TurnRight => self.turn(from, 1),
            Step::Stand(facing) if from.prone && self.unit.may_try_to_stand() => {
                let standing = Stride {
                    prone: false,
                    heading: facing,
                    position: Position {
                        facing,
                        ..from.position
                    },
                    ..*from
                };
                self.spend(standing, STAND_MP)
                    .or_else(|| self.spend_whole_move(standing, STAND_MP))
            }
            Step::Stand(_) => None,
            _ if from.prone => None,

            Step::Forward => self.enter(from, facing, 0),
            Step::Backward => self.enter(from, facing, 3),
            Step::Sideways(hexsides @ (-2 | -1 | 1 | 2)) if self.side_steps => {
                self.enter(from, facing, hexsides.into())
            }
            Step::Toward(way) if self.unit.going.troops => self.enter(from, way, 0),
            Step::Sideways(_) | Step::Toward(_) => None,
        }
    }

    /// Several turns on the spot at once, to the right if positive.
    #[inline(always)]
    pub fn turn(&self, from: &Stride, hexsides: i8) -> Option<Stride> {
        let position = Position {
            facing: from.position.facing.turned(hexsides.into()),
            ..from.position
        };
        if hexsides == 0 {
            Some(*from)
        } else {
            self.spend(Stride { position, ..*from }, hexsides.unsigned_abs())
        }
    }

    /// A jump from `from`, if it is legal. Other units are not considered.
    pub fn jump(&self, from: Position, to: Coord, facing: Facing) -> Option<Stride> {
        let hexes = u8::try_from(from.hex.distance(to))
            .ok()
            .filter(|hexes| (1..=self.allowance).contains(hexes))?;
        let (hex, going) = (self.board.get(to)?, self.unit.going);
        let roof = going.raised_level(hex);
        let position = Position {
            hex: to,
            facing,
            level: roof.unwrap_or(going.resting_level(hex)),
        };
        let clear =
            going.may_enter(hex, position.level) && self.can_fly(from.hex, to, from.level + i16::from(self.allowance));
        let way = if roof.is_some() {
            Way::EVENTFUL | Way::RAISED
        } else {
            Way::EVENTFUL
        };
        (self.gait == Gait::Jump && clear).then_some(Stride {
            position,
            mp: hexes,
            hexes,
            way,
            ..Stride::default()
        })
    }

    /// The pose of a unit that ends its move here.
    pub fn pose(&self, end: &Stride) -> Pose {
        Pose {
            position: end.position,
            prone: end.prone,
            low: self.unit.pose.low,
            gait: self.gait,
            hexes: end.hexes,
            skidded: false,
        }
    }

    /// Whether some shortest route keeps under the ceiling.
    fn can_fly(&self, from: Coord, to: Coord, ceiling: i16) -> bool {
        let is_low = |at| self.board.get(at).is_some_and(|hex| hex.summit() <= ceiling);
        if self.board.highest() <= ceiling {
            return true;
        } else if !is_low(to) {
            return false;
        }
        // Shortest routes fill a parallelogram. `open` has a bit for each hex of its current row that a route reaches.
        let mut facings = from.facings_toward(to);
        let Some(down) = facings.next() else { return true };
        let across = facings.next().unwrap_or(down.turned(1));
        let length = from.distance(to);
        let rows = (0..=length)
            .find(|&rows| from.ahead(down, rows).ahead(across, length - rows) == to)
            .unwrap_or(length);
        let mut open = 1_u64;
        for row in 0..=rows {
            let mut from_left = false;
            for column in 0..=length - rows {
                let at = from.ahead(down, row).ahead(across, column);
                from_left = at == from || (from_left || open >> column & 1 == 1) && is_low(at);
                open = open & !(1 << column) | u64::from(from_left) << column;
            }
        }
        open >> (length - rows) & 1 == 1
    }

    #[inline(always)]
    fn spend(&self, stride: Stride, mp: u8) -> Option<Stride> {
        let mp = stride
            .mp
            .checked_add(mp)
            .filter(|&total| total.saturating_sub(stride.on_road.into()) <= self.allowance && !stride.spent)?;
        Some(Stride { mp, ..stride })
    }

    /// Minimum movement: one step as the whole move, at any cost, which counts as running.
    fn spend_whole_move(&self, stride: Stride, mp: u8) -> Option<Stride> {
        (self.gait == Gait::Run && stride.mp == 0).then_some(Stride {
            mp,
            spent: true,
            ..stride
        })
    }

    #[inline(always)]
    fn enter(&self, from: &Stride, facing: Facing, hexsides_round: i16) -> Option<Stride> {
        let (direction, backing) = (facing.turned(hexsides_round), hexsides_round.abs() > 1);
        let Passage { level, mp, way } = self.passages.from(from.position.hex, from.is_raised(), direction)?;
        let barred = match backing {
            true if self.gait != Gait::Walk => Way::OPEN,
            true => Way::SLOPED,
            false if self.leaping => Way::empty(),
            false => Way::LEAP,
        };
        if way.intersects(barred) {
            return None;
        }
        let mp = mp.saturating_add((hexsides_round % 3 != 0).into());
        let next = Stride {
            position: Position {
                hex: from.position.hex.neighbour(direction),
                facing,
                level,
            },
            mp: from.mp,
            hexes: if backing == from.backing { from.hexes + 1 } else { 1 },
            prone: false,
            backing,
            spent: from.spent,
            heading: facing,
            on_road: from.on_road && way.contains(Way::PAVED),
            way,
        };
        let whole_move = || {
            self.spend_whole_move(next, mp)
                .filter(|_| hexsides_round == 0 && mp > self.unit.walk())
        };
        if self.gait.is_running() && way.contains(Way::WET) {
            return whole_move();
        }
        self.spend(next, mp).or_else(whole_move)
    }
}

#[cfg(test)]
impl Mover<'_> {
    pub(super) fn without_side_steps(self) -> Self {
        Self {
            side_steps: false,
            ..self
        }
    }
}
