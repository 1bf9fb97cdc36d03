//! What a step costs and where it may go. The referee checks moves with this, and players search with it.

use serde::{Deserialize, Serialize};

use super::{Combatant, OptionalRules, Pose, Position};
use crate::board::{Board, Coord, Facing, Hex, Terrain};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Forward,
    Backward,
    TurnLeft,
    TurnRight,
    /// A quad's step into a hex beside the one ahead or behind, this many hexsides round from its facing.
    Sideways(i8),
    Stand(Facing),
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
    /// On pavement, or following a road.
    pub(super) paved: bool,
}

/// One unit moving at one gait.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub(super) board: &'a Board,
    pub(super) unit: &'a Combatant<'a>,
    pub(super) gait: Gait,
    allowance: u8,
    leaping: bool,
    side_steps: bool,
}

/// The most levels that a Mek climbs or descends in one step.
pub(super) const STEEPEST_STEP: i16 = 2;
const LEAP_MP: u8 = 4;
const STAND_MP: u8 = 2;
const CLOSED: Terrain = Terrain::ULTRA_WOODS.union(Terrain::IMPASSABLE);

impl<'a> Mover<'a> {
    /// `None` if the unit cannot move this way at present.
    pub fn new(board: &'a Board, rules: OptionalRules, unit: &'a Combatant<'a>, gait: Gait) -> Option<Self> {
        let fitness = &unit.fitness;
        let allowance = match gait {
            Gait::Still => 0,
            Gait::Walk => unit.walk(),
            Gait::Run => unit.run(),
            Gait::Sprint if rules.sprinting && fitness.can_run && fitness.hip_hits == 0 => 2 * unit.walk(),
            Gait::Sprint => 0,
            Gait::Jump => match unit.pose.position.wading(board) {
                _ if unit.pose.prone => 0,
                0 => fitness.jump,
                1 => fitness.wading_jump,
                _ => 0,
            },
        };
        let free = !unit.is_helpless() && (!unit.stuck || gait == Gait::Jump);
        (allowance > 0 && free).then_some(Self { allowance, ..Self::unhurried(board, rules, unit, gait) })
    }

    /// For planning over many rounds: as if the unit were cool, upright and had MP without end.
    pub fn unhurried(board: &'a Board, rules: OptionalRules, unit: &'a Combatant<'a>, gait: Gait) -> Self {
        let side_steps = unit.design.blueprint().is_quad() && unit.fitness.legs_lost == 0;
        let allowance = if gait == Gait::Jump { unit.fitness.jump } else { u8::MAX };
        Self { board, unit, gait, allowance, leaping: rules.leaping, side_steps }
    }

    pub fn gait(&self) -> Gait {
        self.gait
    }

    pub fn allowance(&self) -> u8 {
        self.allowance
    }

    pub fn start(&self) -> Stride {
        Stride { prone: self.unit.pose.prone, ..self.start_at(self.unit.pose.position) }
    }

    pub fn start_at(&self, position: Position) -> Stride {
        let hex = &self.board[position.hex];
        let paved = hex.has(Terrain::PAVEMENT) || !hex.road.is_empty() || on_bridge(hex, position.level);
        Stride { position, heading: position.facing, paved, ..Stride::default() }
    }

    /// The steps worth trying for an upright unit.
    pub fn steps(&self) -> &'static [Step] {
        use Step::*;
        const WALKING: [Step; 8] =
            [Backward, Forward, TurnLeft, TurnRight, Sideways(-1), Sideways(1), Sideways(-2), Sideways(2)];
        match (self.gait == Gait::Walk, self.side_steps) {
            (true, true) => &WALKING,
            (true, false) => &WALKING[..4],
            (false, true) => &WALKING[1..6],
            (false, false) => &WALKING[1..4],
        }
    }

    /// The move after one more step on the ground, if that is legal. Other units are not considered.
    #[inline]
    pub fn step(&self, from: &Stride, step: Step) -> Option<Stride> {
        let facing = from.position.facing;
        let faced = |facing| Stride { position: Position { facing, ..from.position }, ..*from };
        match step {
            Step::TurnLeft => self.spend(faced(facing.turned(-1)), 1),
            Step::TurnRight => self.spend(faced(facing.turned(1)), 1),
            Step::Stand(facing) if from.prone && self.unit.may_try_to_stand() => {
                let standing = Stride { prone: false, heading: facing, ..faced(facing) };
                self.spend(standing, STAND_MP).or_else(|| self.spend_whole_move(standing, STAND_MP))
            }
            Step::Stand(_) => None,
            _ if from.prone => None,

            Step::Forward => self.enter(from, 0),
            Step::Backward => self.enter(from, 3),
            Step::Sideways(hexsides @ (-2 | -1 | 1 | 2)) if self.side_steps => self.enter(from, hexsides.into()),
            Step::Sideways(_) => None,
        }
    }

    /// A jump from `from`, if it is legal. Other units are not considered.
    pub fn jump(&self, from: Position, to: Coord, facing: Facing) -> Option<Stride> {
        let hexes = u8::try_from(from.hex.distance(to)).ok().filter(|hexes| (1..=self.allowance).contains(hexes))?;
        let hex = self.board.get(to).filter(|hex| !hex.has(CLOSED))?;
        let position = Position { hex: to, facing, level: hex.platform().unwrap_or(hex.floor()) };
        let clear = self.can_fly(from.hex, to, from.level + i16::from(self.allowance));
        (self.gait == Gait::Jump && clear).then_some(Stride { position, mp: hexes, hexes, ..Stride::default() })
    }

    /// The pose of a unit that ends its move here.
    pub fn pose(&self, end: &Stride) -> Pose {
        Pose { position: end.position, prone: end.prone, gait: self.gait, hexes: end.hexes, skidded: false }
    }

    /// Whether some shortest route keeps under the ceiling.
    fn can_fly(&self, from: Coord, to: Coord, ceiling: i16) -> bool {
        let is_low = |at| self.board.get(at).is_some_and(|hex| hex.summit() <= ceiling);
        if !is_low(to) {
            return false;
        }
        // Shortest routes fill a parallelogram. `open` has a bit for each hex of its current row that a route reaches.
        let mut facings = from.facings_toward(to);
        let Some(down) = facings.next() else { return true };
        let across = facings.next().unwrap_or(down.turned(1));
        let length = from.distance(to);
        let rows =
            (0..=length).find(|&rows| from.ahead(down, rows).ahead(across, length - rows) == to).unwrap_or(length);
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

    fn spend(&self, stride: Stride, mp: u8) -> Option<Stride> {
        let mp = stride.mp.checked_add(mp).filter(|&total| total <= self.allowance && !stride.spent)?;
        Some(Stride { mp, ..stride })
    }

    /// Minimum movement: one step as the whole move, at any cost, which counts as running.
    fn spend_whole_move(&self, stride: Stride, mp: u8) -> Option<Stride> {
        (self.gait == Gait::Run && stride.mp == 0).then_some(Stride { mp, spent: true, ..stride })
    }

    #[inline(always)]
    fn enter(&self, from: &Stride, hexsides_round: i16) -> Option<Stride> {
        let Position { hex: origin, facing, level: from_level } = from.position;
        let (direction, backing) = (facing.turned(hexsides_round), hexsides_round.abs() > 1);
        let at = origin.neighbour(direction);
        let (here, there) = (&self.board[origin], self.board.get(at)?);
        let level = arrival_level(there, direction, from_level);
        let climb = level - from_level;
        let is_road = |hex: &Hex, level, exit| hex.road.has(exit) && level == hex.floor() || on_bridge(hex, level);
        let by_road = (!there.road.is_empty() || there.bridge.is_some())
            && is_road(there, level, direction.reversed())
            && (is_road(here, from_level, direction) || here.has(Terrain::PAVEMENT));
        let leap = climb < -STEEPEST_STEP;
        if climb > STEEPEST_STEP
            || leap && (backing || !self.leaping)
            || backing && (self.gait != Gait::Walk || climb != 0)
            || there.has(CLOSED) && !by_road
        {
            return None;
        }
        let sideways = u8::from(hexsides_round % 3 != 0);
        let terrain = if by_road { 0 } else { terrain_mp(there, level) };
        let mp = sideways + if leap { LEAP_MP } else { 1 + terrain + climb.unsigned_abs() as u8 };
        let next = Stride {
            position: Position { hex: at, facing, level },
            mp: from.mp,
            hexes: if backing == from.backing { from.hexes + 1 } else { 1 },
            prone: false,
            backing,
            spent: from.spent,
            heading: facing,
            paved: by_road || there.has(Terrain::PAVEMENT) && there.building.is_none(),
        };
        let whole_move = || self.spend_whole_move(next, mp).filter(|_| hexsides_round == 0 && mp > self.unit.walk());
        if self.gait.is_running() && there.water_over(level) > 0 {
            return whole_move();
        }
        self.spend(next, mp).or_else(whole_move)
    }
}

fn on_bridge(hex: &Hex, level: i16) -> bool {
    hex.bridge.is_some() && Some(level) == hex.platform()
}

/// A unit that comes to a roof or a bridge's end takes whichever of that and the floor is nearer its own level.
#[inline]
pub(super) fn arrival_level(hex: &Hex, direction: Facing, from_level: i16) -> i16 {
    let reachable = hex.bridge.is_none_or(|bridge| bridge.exits.has(direction.reversed()));
    match hex.platform() {
        Some(top) if reachable && (top - from_level).abs() <= (hex.floor() - from_level).abs() => top,
        _ => hex.floor(),
    }
}

/// The MP for entering, beyond the first and those for changing level.
#[inline]
pub(super) fn terrain_mp(hex: &Hex, level: i16) -> u8 {
    const SLOW: Terrain = Terrain::ROUGH
        .union(Terrain::RUBBLE)
        .union(Terrain::SWAMP)
        .union(Terrain::MUD)
        .union(Terrain::DEEP_SNOW)
        .union(Terrain::ICE)
        .union(Terrain::LIQUID_MAGMA)
        .union(Terrain::JUNGLE);
    const VERY_SLOW: Terrain = Terrain::ULTRA_ROUGH.union(Terrain::ULTRA_RUBBLE);
    if level != hex.floor() {
        return 0;
    }
    let kinds = |of: Terrain| if hex.has(of) { (hex.terrain & of).bits().count_ones() as u8 } else { 0 };
    let water = [0, 1, 3][hex.water_over(level).min(2) as usize];
    let walls = hex.building.map_or(0, |building| 1 + building.class as u8);
    hex.woods() as u8 + kinds(SLOW) + 2 * kinds(VERY_SLOW) + water + walls
}

pub(super) fn is_closed(hex: &Hex) -> bool {
    hex.has(CLOSED)
}

#[cfg(test)]
impl Mover<'_> {
    pub(super) fn without_side_steps(self) -> Self {
        Self { side_steps: false, ..self }
    }
}
