//! The one list of what can go wrong on a move. The referee rolls for each entry, and players put a price on each.

use arrayvec::ArrayVec;

use super::movement::{STEEPEST_STEP, arrival_level, is_closed, terrain_mp};
use super::{Combatant, Gait, Mover, Pose, Position, RollCause, Stride};
use crate::board::{Board, Coord, Facing, Hex, Terrain};
use crate::unit::movement_modifier;

/// Each `modifier` is added to the unit's piloting target in the place where the hazard is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// A failed roll is a fall on the spot.
    Stumble { cause: RollCause, modifier: i16 },
    /// One roll at twice the levels to spare the legs, and one at the levels to stay up.
    Leap { levels: i16 },
    /// A failed roll is a fall and a slide. It is met in the hex that the unit was leaving.
    Skid { modifier: i16, heading: Facing, momentum: u8 },
    /// A failed roll leaves it stuck; with no modifier there is no roll, and it sticks.
    Bog { modifier: Option<i16> },
    /// Water pours into any submerged location that has no armour.
    Wading,
    /// Breaks on this or more on one die, and drops the unit into the water.
    ThinIce { breaks_on: i16 },
    /// Breaks on this or more on one die, and lets the unit into the magma.
    Crust { breaks_on: i16 },
    /// 2d6 damage to each leg.
    Magma,
    /// A failed roll costs a tenth of the building's strength. The building suffers either way.
    Wall { building: Coord, modifier: i16 },
    /// The roof or deck gives way under the unit's weight.
    Overload,
}

pub type Hazards = ArrayVec<Hazard, 12>;

const BOGS: Terrain = Terrain::SWAMP.union(Terrain::LIQUID_MAGMA);
const SOFT: Terrain = Terrain::TUNDRA.union(Terrain::DEEP_SNOW);
const ANY_RUBBLE: Terrain = Terrain::RUBBLE.union(Terrain::ULTRA_RUBBLE);
const RISKY: Terrain = BOGS.union(SOFT).union(ANY_RUBBLE).union(Terrain::ICE).union(Terrain::MAGMA_CRUST);

impl Mover<'_> {
    /// Calls `meet` with each hazard of one step or jump and the place where it is met, in the referee's order.
    #[inline(always)]
    pub fn hazards(&self, from: &Stride, to: &Stride, meet: impl FnMut(Hazard, Position)) {
        // Most steps are turns, or go from one patch of plain ground to another, and searches try a great many.
        let is_plain = |place: Position| !is_eventful(&self.board[place.hex]);
        let uneventful = match from.position.hex == to.position.hex {
            true => !from.prone,
            false => {
                !from.paved
                    && from.position.level - to.position.level <= STEEPEST_STEP
                    && is_plain(to.position)
                    && is_plain(from.position)
            }
        };
        if !uneventful {
            self.list_hazards(from, to, meet);
        }
    }

    #[inline(never)]
    fn list_hazards(&self, from: &Stride, to: &Stride, mut meet: impl FnMut(Hazard, Position)) {
        let (here, there) = (&self.board[from.position.hex], &self.board[to.position.hex]);
        if from.position.hex == to.position.hex {
            if from.prone && !to.prone && !self.unit.stands_without_roll() {
                meet(Hazard::Stumble { cause: RollCause::StandingUp, modifier: 0 }, from.position);
            }
            return;
        }
        let jumping = self.gait == Gait::Jump;
        if !jumping {
            let icy = here.has(Terrain::ICE) && from.position.level == here.floor();
            if from.heading != from.position.facing && (icy || from.paved && self.gait.is_running()) {
                let modifier = [-1, 0, 1, 2, 4, 5, 6][movement_modifier(from.hexes) as usize];
                meet(Hazard::Skid { modifier, heading: from.heading, momentum: from.hexes.div_ceil(2) }, from.position);
            }
            let inside = [to.position, from.position].into_iter().find(|place| place.is_indoors(self.board));
            if let Some((at, building)) = inside.and_then(|place| Some((place.hex, self.board[place.hex].building?))) {
                let modifier = [0, 1, 2, 5][building.class as usize] + movement_modifier(to.hexes);
                meet(Hazard::Wall { building: at, modifier }, to.position);
            }
            let levels = from.position.level - to.position.level;
            if levels > STEEPEST_STEP {
                meet(Hazard::Leap { levels }, to.position);
            }
        }
        if is_eventful(there) {
            let arrival = arrival_hazards(there, to.position.level, self.unit.tons(), jumping, to.paved);
            arrival.into_iter().for_each(|hazard| meet(hazard, to.position));
        }
    }

    /// The roll that damage to the legs or gyro calls for once a run or a jump is over.
    pub fn closing_hazard(&self, end: &Stride) -> Option<Hazard> {
        let fitness = &self.unit.fitness;
        let shaky = fitness.gyro_hits + fitness.hip_hits > 0;
        let cause = match self.gait {
            _ if end.prone => return None,
            Gait::Run | Gait::Sprint if shaky => RollCause::RanDamaged,
            Gait::Jump if shaky || fitness.leg_actuator_hits + fitness.legs_lost > 0 => RollCause::JumpedDamaged,
            _ => return None,
        };
        Some(Hazard::Stumble { cause, modifier: 0 })
    }
}

#[inline(always)]
fn is_eventful(hex: &Hex) -> bool {
    hex.has(RISKY) | (hex.depth > 0) | hex.building.is_some() | hex.bridge.is_some()
}

impl Hazard {
    /// What a round in one hex does to a unit that has not just entered it.
    pub fn for_lingering(board: &Board, pose: Pose) -> Option<Self> {
        (pose.hexes == 0 && pose.position.underfoot(board).contains(Terrain::LIQUID_MAGMA)).then_some(Self::Magma)
    }

    /// What awaits a unit that is pushed, or slides, to this place.
    pub fn on_arrival(board: &Board, unit: &Combatant, at: Position) -> impl Iterator<Item = Self> + use<> {
        arrival_hazards(&board[at.hex], at.level, unit.tons(), false, false).into_iter()
    }
}

/// What the hex itself does to a Mek that comes to stand at this level in it.
pub(super) fn arrival_hazards(hex: &Hex, level: i16, tons: u16, jumping: bool, by_road: bool) -> Hazards {
    let mut hazards = Hazards::new();
    if level != hex.floor() || Some(level) == hex.platform() {
        hazards.extend(hex.strength().is_some_and(|strength| tons > strength).then_some(Hazard::Overload));
        return hazards;
    }
    let breaks_on = if jumping { 4 } else { 6 };
    let depth = hex.water_over(level);
    if depth > 0 {
        hazards.push(Hazard::Wading);
        hazards.push(Hazard::Stumble { cause: RollCause::Water, modifier: depth.min(3) - 2 });
    } else if hex.depth > 0 {
        hazards.push(Hazard::ThinIce { breaks_on });
    }
    if hex.has(Terrain::MAGMA_CRUST) {
        hazards.push(Hazard::Crust { breaks_on });
    } else if hex.has(Terrain::LIQUID_MAGMA) {
        hazards.push(Hazard::Magma);
    }
    if hex.has(ANY_RUBBLE) && !by_road && !jumping {
        hazards.push(Hazard::Stumble { cause: RollCause::Rubble, modifier: 0 });
    }
    if hex.has(BOGS | SOFT) && !by_road {
        hazards.push(Hazard::Bog { modifier: (!jumping).then_some(if hex.has(BOGS) { 0 } else { -1 }) });
    }
    hazards
}

/// What the ground underfoot adds to every piloting roll.
pub(super) fn footing(hex: &Hex, level: i16) -> i16 {
    const MODIFIERS: [(Terrain, i16); 4] = [
        (Terrain::ICE.union(Terrain::LIQUID_MAGMA), 4),
        (Terrain::TORRENT, 3),
        (Terrain::RAPIDS, 2),
        (
            SOFT.union(Terrain::MAGMA_CRUST)
                .union(Terrain::SAND)
                .union(Terrain::MUD)
                .union(Terrain::SWAMP)
                .union(Terrain::ULTRA_RUBBLE),
            1,
        ),
    ];
    if hex.terrain.is_empty() || level != hex.floor() {
        return 0;
    }
    let jungle = if hex.has(Terrain::JUNGLE) { hex.woods() } else { 0 };
    let kinds = |of: Terrain| (hex.terrain & of).bits().count_ones() as i16;
    jungle + MODIFIERS.iter().map(|&(terrain, modifier)| kinds(terrain) * modifier).sum::<i16>()
}

/// The damage of falling `levels` to the bottom of water this deep, or to dry ground if it is 0.
pub fn fall_damage(tons: u16, levels: i16, depth: i16) -> u16 {
    let for_levels = |levels: i16| (tons + 5) / 10 * (levels.max(0) as u16 + 1);
    match (levels, depth) {
        (_, 0) => for_levels(levels),
        (0, _) => for_levels(0) / 2,
        _ => for_levels(levels - depth) / 2 + for_levels(depth) / 2,
    }
}

/// A tenth of a building's strength for each of `times`: what a wall does to a Mek, or its floors when they fall.
pub fn share_of_strength(strength: u16, times: i16) -> u16 {
    (u32::from(strength) * times.max(0) as u32).div_ceil(10).try_into().unwrap_or(u16::MAX)
}

/// The places through which a skidding Mek slides if nobody is in the way.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub board: &'a Board,
    pub at: Position,
    pub heading: Facing,
    pub momentum: u8,
}

impl Iterator for Slide<'_> {
    /// Where it gets to, and the levels that it fell to get there.
    type Item = (Position, i16);

    fn next(&mut self) -> Option<Self::Item> {
        let at = self.at.hex.neighbour(self.heading);
        let hex = self.board.get(at).filter(|hex| self.momentum > 0 && !is_closed(hex))?;
        let to = Position { hex: at, level: arrival_level(hex, self.heading, self.at.level), ..self.at };
        if to.level > self.at.level || to.is_indoors(self.board) {
            return None;
        }
        let drop = Some(self.at.level - to.level).filter(|&levels| levels >= 2).unwrap_or(0);
        let stops = drop > 0 || to.wading(self.board) > 0 || hex.has(BOGS | SOFT);
        self.momentum = if stops { 0 } else { self.momentum.saturating_sub(1 + terrain_mp(hex, to.level)) };
        self.at = to;
        Some((to, drop))
    }
}
