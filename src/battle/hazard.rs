//! The one list of what can go wrong on a move. The referee rolls for each entry, and players put a price on each.

use arrayvec::ArrayVec;

use super::tables::BOOST_ROLLS;
use super::{Combatant, Crew, Gait, Gravity, MoveClass, MoveState, Mover, Pose, Position, RollCause, StepFlags};
use crate::board::{Board, BuildingClass, Coord, Facing, Hex, Terrain};
use crate::unit::{Device, Motion, movement_modifier};

/// Each `modifier` is added to the unit's piloting target in the place where the hazard is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// A failed roll is a fall on the spot.
    PilotingRoll { cause: RollCause, modifier: i16 },
    /// One roll at twice the levels to spare the legs, and one at the levels to stay up.
    Leap { levels: i16 },
    /// A failed roll is a slide, after a fall or with motive damage. It is met in the hex that the unit was leaving.
    Skid {
        modifier: i16,
        heading: Facing,
        momentum: u8,
    },
    /// A failed roll sends a hovercraft or a VTOL on by the margin, up to the momentum. It too is met on leaving.
    Sideslip {
        modifier: i16,
        heading: Facing,
        momentum: u8,
    },
    /// A plain roll, with no skill in it. Failure breaks the legs for MASC, and the engine for a supercharger.
    Boost { device: Device, needed: i16 },
    /// Water or magma that is the end of anything but a Mek.
    Engulfed,
    /// A failed roll leaves it stuck; with no modifier there is no roll, and it sticks.
    Bog { modifier: Option<i16> },
    /// Water pours into any submerged location that has no armour.
    Wading,
    /// It breaks on this or more on one die, and drops the unit into the water.
    ThinIce { breaks_on: i16 },
    /// It breaks on this or more on one die, and lets the unit into the magma.
    Crust { breaks_on: i16 },
    /// It does 2d6 damage to each leg.
    Magma,
    /// A failed roll costs a tenth of the building's strength. The building suffers either way.
    Wall { building: Coord, modifier: i16 },
    /// The roof or deck gives way under the unit's weight.
    Overload,
    /// A failed roll does this damage to the structure of each leg.
    Strain {
        cause: RollCause,
        modifier: i16,
        damage: u8,
    },
}

pub type Hazards = ArrayVec<Hazard, 12>;

/// Ice and magma crust break on this or more on one die.
const BREAKS_ON: i16 = 6;
const BREAKS_UNDER_A_JUMP_ON: i16 = 4;
/// The modifier for the roll not to bog down in tundra, deep snow or mud.
const SOFT_GROUND_MODIFIER: i16 = -1;

const BOGS: Terrain = Terrain::SWAMP.union(Terrain::LIQUID_MAGMA);
const SOFT: Terrain = Terrain::TUNDRA.union(Terrain::DEEP_SNOW);
const ANY_RUBBLE: Terrain = Terrain::RUBBLE.union(Terrain::ULTRA_RUBBLE);
const RISKY: Terrain = BOGS
    .union(SOFT)
    .union(Terrain::MUD)
    .union(ANY_RUBBLE)
    .union(Terrain::ICE)
    .union(Terrain::MAGMA_CRUST);

impl Mover<'_> {
    /// Calls `meet` with each hazard of one step or jump and the place where it is met, in the referee's order.
    #[inline(always)]
    pub fn hazards(&self, from: &MoveState, to: &MoveState, meet: impl FnMut(Hazard, Position)) {
        if self.may_have_hazards(from, to) {
            self.list_hazards(from, to, meet);
        }
    }

    /// A quick test that spares most steps the full list, since searches try a great many. It uses `&` and `|` because
    /// they do not branch.
    #[inline(always)]
    pub fn may_have_hazards(&self, from: &MoveState, to: &MoveState) -> bool {
        let may_slide = (from.heading != from.position.facing)
            & (from.is_paved() | self.unit.move_class.hovers_or_flies())
            & self.gait.is_running();
        if from.position.hex == to.position.hex {
            from.prone | to.prone
        } else {
            to.flags.contains(StepFlags::HAZARDOUS) | may_slide
        }
    }

    /// Whether a turn here could add a hazard to the step that follows it.
    #[inline(always)]
    pub fn may_slide_after_turning(&self, at: &MoveState) -> bool {
        (at.is_paved() | self.unit.move_class.hovers_or_flies()) & self.gait.is_running()
            || self.board[at.position.hex].has(Terrain::ICE)
    }

    #[inline(never)]
    fn list_hazards(&self, from: &MoveState, to: &MoveState, mut meet: impl FnMut(Hazard, Position)) {
        if from.position.hex == to.position.hex {
            if from.prone && !to.prone && !self.unit.stands_without_roll() {
                meet(
                    Hazard::PilotingRoll {
                        cause: RollCause::StandingUp,
                        modifier: 0,
                    },
                    from.position,
                );
            }
            // Water that came up to its waist now closes over it.
            if to.prone && !from.prone && to.position.water_depth(self.board) > 0 {
                meet(Hazard::Wading, to.position);
            }
            return;
        }
        let jumping = self.gait == Gait::Jump;
        let move_class = self.unit.move_class;
        if !jumping && !move_class.is_infantry {
            if let Some(slide) = self.slide_hazard(from) {
                meet(slide, from.position);
            }
            if let Some(wall) = self.wall_hazard(from, to) {
                meet(wall, to.position);
            }
            if to.flags.contains(StepFlags::LEAP) {
                meet(
                    Hazard::Leap {
                        levels: from.position.level - to.position.level,
                    },
                    to.position,
                );
            }
        }
        let there = &self.board[to.position.hex];
        if is_eventful(there) {
            let arrival = Arrival {
                move_class,
                tons: self.unit.tons(),
                crew: Some(self.unit.crew),
                jumping,
                by_road: to.is_paved(),
            };
            for hazard in arrival.hazards(there, to.position.level) {
                meet(hazard, to.position);
            }
        }
    }

    /// The skid or sideslip that a unit risks by moving on from a hex in which it has turned.
    fn slide_hazard(&self, from: &MoveState) -> Option<Hazard> {
        let heading = from.heading;
        if heading == from.position.facing {
            return None;
        }
        let move_class = self.unit.move_class;
        let here = &self.board[from.position.hex];
        let is_on_ice = here.has(Terrain::ICE) && from.position.level == here.floor();
        let is_slippery = is_on_ice || from.is_paved() && self.gait.is_running();
        if (move_class.is_mek() || move_class.is_tracked_or_wheeled()) && is_slippery {
            Some(Hazard::Skid {
                modifier: skid_modifier(from.hexes) + self.unit.crew.roll_modifier(RollCause::Skid),
                heading,
                momentum: from.hexes.div_ceil(2),
            })
        } else if move_class.hovers_or_flies() && self.gait.is_running() && from.hexes >= 2 {
            Some(Hazard::Sideslip {
                modifier: self.unit.crew.roll_modifier(RollCause::Sideslip),
                heading,
                momentum: from.hexes / 2,
            })
        } else {
            None
        }
    }

    /// The wall of the building that a step goes into, or else of the one that it leaves.
    fn wall_hazard(&self, from: &MoveState, to: &MoveState) -> Option<Hazard> {
        let inside = [to.position, from.position]
            .into_iter()
            .find(|place| place.is_indoors(self.board))?;
        let for_class = match self.board[inside.hex].building?.class {
            BuildingClass::Light => 0,
            BuildingClass::Medium => 1,
            BuildingClass::Heavy => 2,
            BuildingClass::Hardened => 5,
        };
        Some(Hazard::Wall {
            building: inside.hex,
            modifier: for_class + movement_modifier(to.hexes),
        })
    }

    /// The rolls that are due once a run or a jump is over: for any boost that it took, for gravity, and for damaged legs
    /// or gyro. `walk` is the MP that it set out with.
    pub fn end_of_move_hazards(&self, end: &MoveState, walk: u8) -> ArrayVec<Hazard, 4> {
        let capabilities = &self.unit.capabilities;
        let mut hazards = ArrayVec::new();
        if self.gait == Gait::Run && capabilities.boosters() > 0 && !end.is_minimum() {
            let mp = end.mp.saturating_sub(end.on_road.into());
            let needed = self.unit.status.boost.needed(&BOOST_ROLLS);
            let mut boosters_used = 0;
            for device in [Device::Masc, Device::Supercharger] {
                if capabilities.devices.has(device) && mp > capabilities.boosted_run_for(walk, boosters_used) {
                    hazards.push(Hazard::Boost { device, needed });
                    boosters_used += 1;
                }
            }
        }
        if self.unit.is_strained_by_gravity() {
            hazards.extend(self.strain(end));
        }
        let shaky = capabilities.gyro_hits + capabilities.hip_hits > 0;
        let cause = match self.gait {
            _ if end.prone => None,
            Gait::Run | Gait::Sprint if shaky => Some(RollCause::RanDamaged),
            Gait::Jump if shaky || capabilities.leg_actuator_hits + capabilities.legs_lost > 0 => {
                Some(RollCause::JumpedDamaged)
            }
            _ => None,
        };
        hazards.extend(cause.map(|cause| Hazard::PilotingRoll { cause, modifier: 0 }));
        hazards
    }

    /// The roll for going further than the Mek could at standard gravity, or for jumping where gravity slows it.
    fn strain(&self, end: &MoveState) -> Option<Hazard> {
        let unit = self.unit;
        let capabilities = &unit.capabilities;
        let usual_walk = unit.hindrances.walk_at_one_gravity(unit.walk_in_standard_conditions());
        let walk_lost = usual_walk.saturating_sub(unit.walk());
        if self.gait == Gait::Jump && walk_lost > 0 {
            return Some(Hazard::Strain {
                cause: RollCause::HeavyLanding,
                modifier: unit.hindrances.gravity.landing_modifier(),
                damage: walk_lost,
            });
        }
        let usual_mp = match self.gait {
            Gait::Jump => capabilities.jump,
            Gait::Sprint => 2 * usual_walk,
            _ => capabilities.boosted_run_for(usual_walk, capabilities.boosters()),
        };
        let excess = end.mp.saturating_sub(usual_mp);
        let is_light = unit.hindrances.gravity < Gravity::STANDARD;
        (is_light && excess > 0 && !end.is_minimum()).then_some(Hazard::Strain {
            cause: RollCause::LowGravity,
            modifier: 0,
            damage: excess,
        })
    }
}

impl Combatant {
    pub(super) fn is_strained_by_gravity(&self) -> bool {
        self.hindrances.gravity != Gravity::STANDARD && self.move_class.is_mek()
    }

    /// Whether [`Mover::end_of_move_hazards`] could give anything for any move.
    pub fn may_have_closing_hazards(&self) -> bool {
        let capabilities = &self.capabilities;
        self.is_strained_by_gravity()
            || capabilities.boosters()
                + capabilities.gyro_hits
                + capabilities.hip_hits
                + capabilities.leg_actuator_hits
                + capabilities.legs_lost
                > 0
    }
}

#[inline(always)]
pub(super) fn is_eventful(hex: &Hex) -> bool {
    hex.has(RISKY) | (hex.depth > 0) | hex.building.is_some() | hex.bridge.is_some()
}

impl Hazard {
    /// What a round in one hex does to a unit that has not just entered it.
    pub fn for_staying(board: &Board, pose: Pose) -> Option<Self> {
        (pose.hexes_moved == 0 && pose.position.terrain_underfoot(board).contains(Terrain::LIQUID_MAGMA))
            .then_some(Self::Magma)
    }

    /// What awaits a unit that is pushed, or slides, to this place.
    pub fn on_arrival(board: &Board, unit: &Combatant, at: Position) -> impl Iterator<Item = Self> + use<> {
        let arrival = Arrival {
            crew: Some(unit.crew),
            ..Arrival::plain(unit.move_class, unit.tons())
        };
        arrival.hazards(&board[at.hex], at.level).into_iter()
    }
}

/// How a unit comes into a hex.
pub(super) struct Arrival {
    move_class: MoveClass,
    tons: u16,
    /// It is `None` where the ground is judged for any unit.
    crew: Option<Crew>,
    jumping: bool,
    by_road: bool,
}

impl Arrival {
    pub fn plain(move_class: MoveClass, tons: u16) -> Self {
        Self {
            move_class,
            tons,
            crew: None,
            jumping: false,
            by_road: false,
        }
    }

    /// What the hex itself does to a unit that comes to stand at this level in it.
    pub fn hazards(self, hex: &Hex, level: i16) -> Hazards {
        let Self {
            move_class,
            tons,
            crew,
            jumping,
            by_road,
        } = self;
        let for_ability = |cause| crew.map_or(0, |crew| crew.roll_modifier(cause));
        let mut hazards = Hazards::new();
        if Some(level) == hex.roof_or_deck() {
            if !move_class.is_infantry && hex.strength().is_some_and(|strength| tons > strength) {
                hazards.push(Hazard::Overload);
            }
            return hazards;
        }
        if level != hex.floor() {
            return hazards;
        }
        let depth = hex.water_over(level);
        if !move_class.is_mek() && (depth > 0 || hex.has(Terrain::LIQUID_MAGMA)) {
            hazards.push(Hazard::Engulfed);
            return hazards;
        }
        if move_class.hovers_or_flies() {
            return hazards;
        }
        let breaks_on = if jumping { BREAKS_UNDER_A_JUMP_ON } else { BREAKS_ON };
        if depth > 0 {
            hazards.push(Hazard::Wading);
            hazards.push(Hazard::PilotingRoll {
                cause: RollCause::Water,
                modifier: water_modifier(depth) + crew.map_or(0, |crew| crew.wading_modifier(depth)),
            });
        } else if hex.depth > 0 && !move_class.is_infantry {
            hazards.push(Hazard::ThinIce { breaks_on });
        }
        if hex.has(Terrain::MAGMA_CRUST) {
            hazards.push(Hazard::Crust { breaks_on });
        } else if hex.has(Terrain::LIQUID_MAGMA) {
            hazards.push(Hazard::Magma);
        }
        if hex.has(ANY_RUBBLE) && move_class.is_mek() && !by_road && !jumping {
            hazards.push(Hazard::PilotingRoll {
                cause: RollCause::Rubble,
                modifier: for_ability(RollCause::Rubble),
            });
        }
        if (hex.has(BOGS | SOFT) || hex.has(Terrain::MUD) && !move_class.is_mek()) && !by_road {
            // A Mek that jumps in sticks with no roll.
            let modifier = if jumping && move_class.is_mek() {
                None
            } else if hex.has(BOGS) {
                Some(for_ability(RollCause::Bog))
            } else {
                Some(SOFT_GROUND_MODIFIER + for_ability(RollCause::Bog))
            };
            hazards.push(Hazard::Bog { modifier });
        }
        hazards
    }
}

/// Looks up the hexes moved so far in the table of skid modifiers.
fn skid_modifier(hexes: u8) -> i16 {
    match hexes {
        ..=2 => -1,
        3..=4 => 0,
        5..=7 => 1,
        8..=10 => 2,
        11..=17 => 4,
        18..=24 => 5,
        25.. => 6,
    }
}

/// The piloting modifier for entering water of this depth.
fn water_modifier(depth: i16) -> i16 {
    match depth {
        ..=1 => -1,
        2 => 0,
        3.. => 1,
    }
}

/// What the ground underfoot adds to every piloting roll.
pub(super) fn footing(hex: &Hex, level: i16, move_class: MoveClass) -> i16 {
    const MODIFIERS: [(Terrain, i16); 4] = [
        (Terrain::ICE.union(Terrain::LIQUID_MAGMA), 4),
        (Terrain::TORRENT, 3),
        (Terrain::RAPIDS, 2),
        (
            SOFT.union(Terrain::MAGMA_CRUST)
                .union(Terrain::SAND)
                .union(Terrain::MUD)
                .union(Terrain::SWAMP)
                .union(Terrain::HEAVY_INDUSTRY)
                .union(Terrain::ULTRA_RUBBLE),
            1,
        ),
    ];
    if hex.terrain.is_empty() || level != hex.floor() || move_class.hovers_or_flies() {
        return 0;
    }
    let jungle = if hex.has(Terrain::JUNGLE) {
        hex.woods_density()
    } else {
        0
    };
    let kinds = |of: Terrain| (hex.terrain & of).bits().count_ones() as i16;
    let mire = i16::from(hex.has(Terrain::SWAMP) && move_class.is_tracked_or_wheeled());
    jungle
        + mire
        + MODIFIERS
            .iter()
            .map(|&(terrain, modifier)| kinds(terrain) * modifier)
            .sum::<i16>()
}

/// A unit that is pushed or slides down this many levels falls.
pub(super) const LEAST_DROP_FOR_A_FALL: i16 = 2;

/// The modifiers of a leap's two piloting rolls.
pub struct LeapModifiers {
    pub legs: i16,
    pub landing: i16,
}

pub fn leap_modifiers(levels: i16) -> LeapModifiers {
    LeapModifiers {
        legs: 2 * levels,
        landing: levels,
    }
}

/// The chance that ice or a crust breaks, if it does so on this or more on one die.
pub fn chance_of_breaking(breaks_on: i16) -> f32 {
    f32::from(7 - breaks_on) / 6.0
}

/// The damage of a fall at standard gravity.
pub(super) fn fall_damage(tons: u16, levels: i16, depth: i16) -> u16 {
    let for_levels = |levels: i16| ((tons + 5) / 10).saturating_mul(levels.max(0) as u16 + 1);
    match (levels, depth) {
        (_, 0) => for_levels(levels),
        (0, _) => for_levels(0) / 2,
        _ => for_levels(levels - depth) / 2 + for_levels(depth) / 2,
    }
}

/// A tenth of a building's strength for each of `times`: what a wall does to a Mek, or its floors when they fall.
pub fn share_of_strength(strength: u16, times: i16) -> u16 {
    (u32::from(strength) * times.max(0) as u32)
        .div_ceil(10)
        .try_into()
        .unwrap_or(u16::MAX)
}

/// The places through which a skidding unit slides if nobody is in the way.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub board: &'a Board,
    pub move_class: MoveClass,
    pub at: Position,
    pub heading: Facing,
    /// What is left of the slide. Each hex takes one from it, and its terrain's MP as well.
    pub momentum: u8,
}

impl Iterator for Slide<'_> {
    /// Where it gets to, and the levels that it fell to get there.
    type Item = (Position, i16);

    fn next(&mut self) -> Option<Self::Item> {
        let at = self.at.hex.neighbour(self.heading);
        if self.momentum == 0 {
            return None;
        }
        let hex = self.board.get(at)?;
        let to = Position {
            hex: at,
            level: self.move_class.arrival_level(hex, self.heading, self.at.level),
            ..self.at
        };
        if to.level > self.at.level
            || hex.has(self.move_class.prohibited_terrain(hex, to.level))
            || to.is_indoors(self.board)
        {
            return None;
        }
        let levels = self.at.level - to.level;
        let drop = if levels >= LEAST_DROP_FOR_A_FALL && self.move_class.motion != Motion::Vtol {
            levels
        } else {
            0
        };
        let stops =
            drop > 0 || to.water_depth(self.board) > 0 || hex.has(BOGS | SOFT) && !self.move_class.hovers_or_flies();
        self.momentum = if stops {
            0
        } else {
            self.momentum
                .saturating_sub(1 + self.move_class.terrain_mp(hex, to.level))
        };
        self.at = to;
        Some((to, drop))
    }
}
