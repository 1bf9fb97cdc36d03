//! What a step costs and where it may go. The referee checks moves with this, and players search with it.

mod plain;

use serde::{Deserialize, Serialize};

use super::move_class::{Passage, on_bridge};
use super::{Combatant, Field, Passages, Pose, Position, StepFlags, Transfer};
use crate::board::{Board, Coord, Facing, Terrain};
use crate::unit::{Ability, Capabilities};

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
pub enum MoveStep {
    Forward,
    Backward,
    TurnLeft,
    TurnRight,
    /// A step, for a quad or a Maneuvering Ace, into a hex beside the one ahead or behind, this many hexsides round from its facing.
    Sideways(i8),
    Stand(Facing),
    /// Troops go any way without turning first.
    Toward(Facing),
    /// A Mek lies down, with no roll and no damage.
    DropProne,
}

/// The last step of a move so far, other than a turn on the spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LastStep {
    #[default]
    Forward,
    Backward,
    StoodUp,
    LayDown,
}

/// A move part of the way through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveState {
    pub position: Position,
    pub mp: u8,
    /// The hexes that count towards its target movement modifier.
    pub hexes: u8,
    pub prone: bool,
    last_step: LastStep,
    /// It has used minimum movement, and can do nothing more.
    used_minimum_move: bool,
    /// Its facing when it entered this hex, which is the way that it would skid.
    pub(super) heading: Facing,
    /// It is a vehicle that has kept to pavement and roads, and so has an MP more.
    pub on_road: bool,
    /// How it came into this hex.
    pub(super) flags: StepFlags,
}

impl MoveState {
    /// Whether it is on a roof or a bridge's deck.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.flags.contains(StepFlags::RAISED)
    }

    pub(super) fn is_minimum(&self) -> bool {
        self.used_minimum_move
    }

    /// Whether it is on pavement, or following a road.
    pub(super) fn is_paved(&self) -> bool {
        self.flags.contains(StepFlags::PAVED)
    }
}

/// One unit moving at one gait.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub(super) board: &'a Board,
    pub(super) unit: &'a Combatant,
    pub(super) gait: Gait,
    passages: Passages<'a>,
    mp_available: u8,
    leaping: bool,
    side_steps: bool,
    /// What a step sideways costs beyond one straight on.
    side_step_mp: u8,
}

const STAND_MP: u8 = 2;
const DROP_PRONE_MP: u8 = 1;
/// A Mek whose gyro is destroyed can do no more than turn by a hexside where it lies.
const MP_WITHOUT_A_GYRO: u8 = 1;

impl<'a> Mover<'a> {
    /// `None` if the unit cannot move this way at present.
    pub fn new(field: &'a Field, unit: &'a Combatant, gait: Gait) -> Option<Self> {
        let capabilities = &unit.capabilities;
        let may_sprint =
            field.rules().sprinting && unit.move_class.is_mek() && capabilities.can_run && capabilities.hip_hits == 0;
        let allowance = match gait {
            Gait::Still => 0,
            Gait::Walk => unit.walk(),
            Gait::Run if unit.status.stunned == 0 => capabilities.boosted_run_for(unit.walk(), capabilities.boosters()),
            Gait::Run => unit.run(),
            Gait::Sprint if may_sprint => 2 * unit.walk(),
            Gait::Sprint => 0,
            Gait::Jump if unit.pose.prone => 0,
            Gait::Jump => match unit.pose.position.water_depth(field.board()) {
                0 => unit.jump(),
                1 => unit.hindrances.jump(capabilities.jump_from_water),
                _ => 0,
            },
        };
        let lies_without_a_gyro = unit.pose.prone && capabilities.gyro_hits >= Capabilities::FATAL_GYRO_HITS;
        let allowance = if lies_without_a_gyro {
            allowance.min(MP_WITHOUT_A_GYRO)
        } else {
            allowance
        };
        // A unit that is stuck can still jump out.
        let is_held = unit.is_helpless() || unit.status.swarming.is_some() || unit.stuck && gait != Gait::Jump;
        let is_too_fast_to_dump = unit.is_dumping() && gait != Gait::Walk;
        if allowance == 0 || is_held || is_too_fast_to_dump || unit.is_fighter() {
            return None;
        }
        Some(Self {
            mp_available: allowance,
            ..Self::without_mp_limit(field, unit, gait)
        })
    }

    /// A mover for planning over many rounds, as if the unit were cool and upright and had MP without end.
    pub fn without_mp_limit(field: &'a Field, unit: &'a Combatant, gait: Gait) -> Self {
        let is_quad = unit.is_whole_quad();
        let is_ace = unit.crew.has(Ability::ManeuveringAce) && unit.move_class.is_mek() && unit.capabilities.can_run;
        let allowance = if gait == Gait::Jump { unit.jump() } else { u8::MAX };
        Self {
            board: field.board(),
            unit,
            gait,
            passages: field.passages_of(unit),
            mp_available: allowance,
            leaping: field.rules().leaping,
            side_steps: is_quad || is_ace,
            side_step_mp: if is_quad && is_ace { 0 } else { 1 },
        }
    }

    pub fn gait(&self) -> Gait {
        self.gait
    }

    pub fn mp_available(&self) -> u8 {
        self.mp_available
    }

    pub fn start(&self) -> MoveState {
        MoveState {
            prone: self.unit.pose.prone,
            ..self.start_at(self.unit.pose.position)
        }
    }

    pub fn start_at(&self, position: Position) -> MoveState {
        let hex = &self.board[position.hex];
        let paved = hex.has(Terrain::PAVEMENT) || !hex.road.is_empty() || on_bridge(hex, position.level);
        let mut way = StepFlags::empty();
        way.set(StepFlags::PAVED, paved);
        way.set(
            StepFlags::RAISED,
            Some(position.level) == self.unit.move_class.raised_level(hex),
        );
        MoveState {
            position,
            heading: position.facing,
            on_road: paved && self.unit.move_class.is_tracked_or_wheeled(),
            flags: way,
            ..MoveState::default()
        }
    }

    /// The steps worth trying for an upright unit.
    pub fn steps(&self) -> &'static [MoveStep] {
        use MoveStep::*;
        const ANY_WAY: [MoveStep; 6] = {
            let [a, b, c, d, e, f] = Facing::ALL;
            [Toward(a), Toward(b), Toward(c), Toward(d), Toward(e), Toward(f)]
        };
        // Only a walk can go backward.
        match self.gait {
            _ if self.unit.move_class.is_infantry => &ANY_WAY,
            Gait::Walk if self.side_steps => &[
                Backward,
                Forward,
                TurnLeft,
                TurnRight,
                Sideways(-1),
                Sideways(1),
                Sideways(-2),
                Sideways(2),
            ],
            Gait::Walk => &[Backward, Forward, TurnLeft, TurnRight],
            _ if self.side_steps => &[Forward, TurnLeft, TurnRight, Sideways(-1), Sideways(1)],
            _ => &[Forward, TurnLeft, TurnRight],
        }
    }

    /// The move after one more step on the ground, if that is legal. Other units are not considered.
    #[inline(always)]
    pub fn step(&self, from: &MoveState, step: MoveStep) -> Option<MoveState> {
        let facing = from.position.facing;
        match step {
            MoveStep::TurnLeft => self.turn(from, -1),
            MoveStep::TurnRight => self.turn(from, 1),
            MoveStep::Stand(facing) if from.prone && self.unit.may_try_to_stand() => {
                let standing = MoveState {
                    prone: false,
                    last_step: LastStep::StoodUp,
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
            MoveStep::Stand(_) => None,
            _ if from.prone => None,

            MoveStep::Forward => self.enter(from, facing, 0),
            MoveStep::Backward => self.enter(from, facing, 3),
            MoveStep::Sideways(hexsides @ (-2 | -1 | 1 | 2)) if self.side_steps => {
                self.enter(from, facing, hexsides.into())
            }
            MoveStep::Toward(way) if self.unit.move_class.is_infantry => self.enter(from, way, 0),
            MoveStep::DropProne if self.unit.move_class.is_mek() => {
                let lying = MoveState {
                    prone: true,
                    last_step: LastStep::LayDown,
                    ..*from
                };
                self.spend(lying, DROP_PRONE_MP)
            }
            MoveStep::Sideways(_) | MoveStep::Toward(_) | MoveStep::DropProne => None,
        }
    }

    /// Several turns on the spot at once, to the right if positive.
    #[inline(always)]
    pub fn turn(&self, from: &MoveState, hexsides: i8) -> Option<MoveState> {
        let position = Position {
            facing: from.position.facing.turned(hexsides.into()),
            ..from.position
        };
        if hexsides == 0 {
            Some(*from)
        } else if from.last_step == LastStep::StoodUp {
            // A Mek gets up facing whichever way it likes.
            Some(MoveState {
                position,
                heading: position.facing,
                ..*from
            })
        } else {
            self.spend(MoveState { position, ..*from }, hexsides.unsigned_abs())
        }
    }

    /// The move once troops have got on or off at its end, if it has the MP left for that.
    pub fn after_transfer(&self, end: &MoveState) -> Option<MoveState> {
        self.spend(*end, Transfer::MP)
    }

    /// A jump from `from`, if it is legal. Other units are not considered.
    pub fn jump(&self, from: Position, to: Coord, facing: Facing) -> Option<MoveState> {
        let hexes = u8::try_from(from.hex.distance(to)).ok()?;
        if self.gait != Gait::Jump || !(1..=self.mp_available).contains(&hexes) {
            return None;
        }
        let hex = self.board.get(to)?;
        let move_class = self.unit.move_class;
        let roof = move_class.raised_level(hex);
        let level = roof.unwrap_or(move_class.resting_level(hex));
        let ceiling = from.level + i16::from(self.mp_available);
        if !move_class.may_enter(hex, level) || !self.has_route_under(ceiling, from.hex, to) {
            return None;
        }
        let mut way = StepFlags::empty();
        way.set(StepFlags::RAISED, roof.is_some());
        way.set(StepFlags::HAZARDOUS, super::hazard::is_eventful(hex));
        Some(MoveState {
            position: Position { hex: to, facing, level },
            mp: hexes,
            hexes,
            flags: way,
            ..MoveState::default()
        })
    }

    /// The pose of a unit that ends its move here.
    pub fn pose(&self, end: &MoveState) -> Pose {
        Pose {
            position: end.position,
            prone: end.prone,
            is_non_mek: self.unit.pose.is_non_mek,
            gait: self.gait,
            hexes_moved: end.hexes,
            skidded: false,
        }
    }

    /// Whether some shortest route between the two hexes crosses nothing higher than the ceiling.
    fn has_route_under(&self, ceiling: i16, from: Coord, to: Coord) -> bool {
        let is_low = |at| self.board.get(at).is_some_and(|hex| hex.level_to_clear() <= ceiling);
        if self.board.highest_jump_obstacle() <= ceiling {
            return true;
        }
        if !is_low(to) {
            return false;
        }
        // Every shortest route mixes steps in the same two directions, so together they fill a parallelogram.
        let mut directions = from.facings_toward(to);
        let Some(down) = directions.next() else { return true };
        let across = directions.next().unwrap_or(down.turned(1));
        let length = from.distance(to);
        let rows = (0..=length)
            .find(|&rows| from.ahead(down, rows).ahead(across, length - rows) == to)
            .unwrap_or(length);
        let columns = length - rows;

        // Going row by row, a low hex is reached if the one above it or the one before it was.
        let mut is_reached = [false; u8::MAX as usize + 1];
        for row in 0..=rows {
            let mut is_last_reached = false;
            for column in 0..=columns {
                let at = from.ahead(down, row).ahead(across, column);
                let is_above_reached = is_reached[column as usize];
                is_last_reached = at == from || (is_last_reached || is_above_reached) && is_low(at);
                is_reached[column as usize] = is_last_reached;
            }
        }
        is_reached[columns as usize]
    }

    #[inline(always)]
    fn spend(&self, move_state: MoveState, mp: u8) -> Option<MoveState> {
        let mp = move_state.mp.checked_add(mp)?;
        let road_bonus = u8::from(move_state.on_road);
        (mp.saturating_sub(road_bonus) <= self.mp_available && !move_state.used_minimum_move)
            .then_some(MoveState { mp, ..move_state })
    }

    /// Minimum movement: one step as the whole move, at any cost, which counts as running.
    fn spend_whole_move(&self, move_state: MoveState, mp: u8) -> Option<MoveState> {
        (self.gait == Gait::Run && move_state.mp == 0).then_some(MoveState {
            mp,
            used_minimum_move: true,
            ..move_state
        })
    }

    /// The step into the hex that lies this many hexsides round from `facing`, which the unit keeps.
    #[inline(always)]
    fn enter(&self, from: &MoveState, facing: Facing, hexsides_round: i16) -> Option<MoveState> {
        let direction = facing.turned(hexsides_round);
        let backing = hexsides_round.abs() > 1;
        let Passage { level, mp, flags: way } = self.passages.from(from.position.hex, from.is_raised(), direction)?;
        // Backing up is done at a walk and on the level.
        let is_barred = if backing {
            self.gait != Gait::Walk || way.contains(StepFlags::SLOPED)
        } else {
            way.contains(StepFlags::LEAP) && !self.leaping
        };
        if is_barred {
            return None;
        }
        let is_sideways = hexsides_round % 3 != 0;
        let mp = mp.saturating_add(if is_sideways { self.side_step_mp } else { 0 });
        let last_step = if backing { LastStep::Backward } else { LastStep::Forward };
        let next = MoveState {
            position: Position {
                hex: from.position.hex.neighbour(direction),
                facing,
                level,
            },
            mp: from.mp,
            // The count starts again when the unit changes between forward and backward.
            hexes: if last_step == from.last_step { from.hexes + 1 } else { 1 },
            prone: false,
            last_step,
            used_minimum_move: from.used_minimum_move,
            heading: facing,
            on_road: from.on_road && way.contains(StepFlags::PAVED),
            flags: way,
        };
        // No unit may run into water, unless that one step is its minimum movement.
        let runs_into_water = self.gait.is_running() && way.contains(StepFlags::WET);
        if !runs_into_water && let Some(next) = self.spend(next, mp) {
            return Some(next);
        }
        let minimum_move = self.spend_whole_move(next, mp)?;
        (hexsides_round == 0 && mp > self.unit.walk()).then_some(minimum_move)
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
