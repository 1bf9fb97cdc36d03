//! The one list of what can go wrong on a move. The referee rolls for each entry, and players put a price on each.

use arrayvec::ArrayVec;

use super::tables::BOOST_ROLLS;
use super::{Combatant, Gait, Going, Mover, Pose, Position, RollCause, Stride, Way};
use crate::board::{Board, Coord, Facing, Hex, Terrain};
use crate::unit::{Device, Motion, movement_modifier};

/// Each `modifier` is added to the unit's piloting target in the place where the hazard is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// A failed roll is a fall on the spot.
    Stumble { cause: RollCause, modifier: i16 },
    /// One roll at twice the levels to spare the legs, and one at the levels to stay up.
    Leap { levels: i16 },
    /// A failed roll is a slide, after a fall or with motive damage. It is met in the hex that the unit was leaving.
    Skid {
        modifier: i16,
        heading: Facing,
        momentum: u8,
    },
    /// A failed roll sends a hovercraft or a VTOL on by the margin, up to the momentum. It too is met on leaving.
    Sideslip { heading: Facing, momentum: u8 },
    /// A plain roll, with no skill in it. Failure breaks the legs for MASC, and the engine for a supercharger.
    Boost { device: Device, needed: i16 },
    /// Water or magma that is the end of anything but a Mek.
    Engulfed,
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
const RISKY: Terrain = BOGS
    .union(SOFT)
    .union(Terrain::MUD)
    .union(ANY_RUBBLE)
    .union(Terrain::ICE)
    .union(Terrain::MAGMA_CRUST);

impl Mover<'_> {
    /// Calls `meet` with each hazard of one step or jump and the place where it is met, in the referee's order.
    #[inline(always)]
    pub fn hazards(&self, from: &Stride, to: &Stride, meet: impl FnMut(Hazard, Position)) {
        if self.may_have_hazards(from, to) {
            self.list_hazards(from, to, meet);
        }
    }

    /// Most steps are turns, or go from one patch of plain ground to another, and searches try a great many.
    #[inline(always)]
    pub fn may_have_hazards(&self, from: &Stride, to: &Stride) -> bool {
        let may_slide = (from.heading != from.position.facing)
            & (from.is_paved() | self.unit.going.skims())
            & self.gait.is_running();
        if from.position.hex == to.position.hex {
            from.prone
        } else {
            to.way.contains(Way::EVENTFUL) | may_slide
        }
    }

    /// If not, a turn here adds no hazard to the step that follows it.
    #[inline(always)]
    pub fn may_slide_after_turning(&self, at: &Stride) -> bool {
        (at.is_paved() | self.unit.going.skims()) & self.gait.is_running()
            || self.board[at.position.hex].has(Terrain::ICE)
    }

    #[inline(never)]
    fn list_hazards(&self, from: &Stride, to: &Stride, mut meet: impl FnMut(Hazard, Position)) {
        let (here, there) = (&self.board[from.position.hex], &self.board[to.position.hex]);
        if from.position.hex == to.position.hex {
            if from.prone && !to.prone && !self.unit.stands_without_roll() {
                meet(
                    Hazard::Stumble {
                        cause: RollCause::StandingUp,
                        modifier: 0,
                    },
                    from.position,
                );
            }
            return;
        }
        let (jumping, going) = (self.gait == Gait::Jump, self.unit.going);
        if !jumping && !going.troops {
            let (heading, turned) = (from.heading, from.heading != from.position.facing);
            let icy = here.has(Terrain::ICE) && from.position.level == here.floor();
            if turned && (going.is_mek() || going.rolls()) && (icy || from.is_paved() && self.gait.is_running()) {
                let modifier = [-1, 0, 1, 2, 4, 5, 6][movement_modifier(from.hexes) as usize];
                meet(
                    Hazard::Skid {
                        modifier,
                        heading,
                        momentum: from.hexes.div_ceil(2),
                    },
                    from.position,
                );
            } else if turned && going.skims() && self.gait.is_running() && from.hexes >= 2 {
                meet(
                    Hazard::Sideslip {
                        heading,
                        momentum: from.hexes / 2,
                    },
                    from.position,
                );
            }
            let inside = [to.position, from.position]
                .into_iter()
                .find(|place| place.is_indoors(self.board));
            if let Some((at, building)) = inside.and_then(|place| Some((place.hex, self.board[place.hex].building?))) {
                let modifier = [0, 1, 2, 5][building.class as usize] + movement_modifier(to.hexes);
                meet(Hazard::Wall { building: at, modifier }, to.position);
            }
            if to.way.contains(Way::LEAP) {
                meet(
                    Hazard::Leap {
                        levels: from.position.level - to.position.level,
                    },
                    to.position,
                );
            }
        }
        if is_eventful(there) {
            let arrival = Arrival {
                going,
                tons: self.unit.tons(),
                jumping,
                by_road: to.is_paved(),
            };
            arrival
                .hazards(there, to.position.level)
                .into_iter()
                .for_each(|hazard| meet(hazard, to.position));
        }
    }

    /// The rolls that are due once a run or a jump is over: for any boost that it took, and for damaged legs or gyro.
    /// `walk` is the MP that it set out with.
    pub fn closing_hazards(&self, end: &Stride, walk: u8) -> ArrayVec<Hazard, 3> {
        let (unit, fitness, mut hazards) = (self.unit, &self.unit.fitness, ArrayVec::new());
        if self.gait == Gait::Run && fitness.boosters() > 0 && !end.is_minimum() {
            let boosters = [Device::Masc, Device::Supercharger]
                .into_iter()
                .filter(|&it| fitness.devices.has(it));
            let mp = end.mp.saturating_sub(end.on_road.into());
            let used = boosters
                .zip(0..)
                .take_while(|&(_, before)| mp > fitness.boosted_run_for(walk, before));
            hazards.extend(used.map(|(device, _)| Hazard::Boost {
                device,
                needed: unit.status.boost.needed(&BOOST_ROLLS),
            }));
        }
        let shaky = fitness.gyro_hits + fitness.hip_hits > 0;
        let cause = match self.gait {
            _ if end.prone => None,
            Gait::Run | Gait::Sprint if shaky => Some(RollCause::RanDamaged),
            Gait::Jump if shaky || fitness.leg_actuator_hits + fitness.legs_lost > 0 => Some(RollCause::JumpedDamaged),
            _ => None,
        };
        hazards.extend(cause.map(|cause| Hazard::Stumble { cause, modifier: 0 }));
        hazards
    }
}

impl Combatant {
    /// If not, [`Mover::closing_hazards`] is empty for every move.
    pub fn may_have_closing_hazards(&self) -> bool {
        let fitness = &self.fitness;
        fitness.boosters() + fitness.gyro_hits + fitness.hip_hits + fitness.leg_actuator_hits + fitness.legs_lost > 0
    }
}

#[inline(always)]
pub(super) fn is_eventful(hex: &Hex) -> bool {
    hex.has(RISKY) | (hex.depth > 0) | hex.building.is_some() | hex.bridge.is_some()
}

impl Hazard {
    /// What a round in one hex does to a unit that has not just entered it.
    pub fn for_lingering(board: &Board, pose: Pose) -> Option<Self> {
        (pose.hexes == 0 && pose.position.underfoot(board).contains(Terrain::LIQUID_MAGMA)).then_some(Self::Magma)
    }

    /// What awaits a unit that is pushed, or slides, to this place.
    pub fn on_arrival(board: &Board, unit: &Combatant, at: Position) -> impl Iterator<Item = Self> + use<> {
        Arrival::plain(unit.going, unit.tons())
            .hazards(&board[at.hex], at.level)
            .into_iter()
    }
}

/// How a unit comes into a hex.
pub(super) struct Arrival {
    going: Going,
    tons: u16,
    jumping: bool,
    by_road: bool,
}

impl Arrival {
    pub fn plain(going: Going, tons: u16) -> Self {
        Self {
            going,
            tons,
            jumping: false,
            by_road: false,
        }
    }

    /// What the hex itself does to a unit that comes to stand at this level in it.
    pub fn hazards(self, hex: &Hex, level: i16) -> Hazards {
        let (
            Self {
                going,
                tons,
                jumping,
                by_road,
            },
            mut hazards,
        ) = (self, Hazards::new());
        if Some(level) == hex.platform() {
            let is_too_heavy = !going.troops && hex.strength().is_some_and(|strength| tons > strength);
            hazards.extend(is_too_heavy.then_some(Hazard::Overload));
            return hazards;
        } else if level != hex.floor() {
            return hazards;
        }
        let (depth, breaks_on) = (hex.water_over(level), if jumping { 4 } else { 6 });
        if !going.is_mek() && (depth > 0 || hex.has(Terrain::LIQUID_MAGMA)) {
            hazards.push(Hazard::Engulfed);
            return hazards;
        } else if going.skims() {
            return hazards;
        }
        if depth > 0 {
            hazards.push(Hazard::Wading);
            hazards.push(Hazard::Stumble {
                cause: RollCause::Water,
                modifier: depth.min(3) - 2,
            });
        } else if hex.depth > 0 && !going.troops {
            hazards.push(Hazard::ThinIce { breaks_on });
        }
        if hex.has(Terrain::MAGMA_CRUST) {
            hazards.push(Hazard::Crust { breaks_on });
        } else if hex.has(Terrain::LIQUID_MAGMA) {
            hazards.push(Hazard::Magma);
        }
        if hex.has(ANY_RUBBLE) && going.is_mek() && !by_road && !jumping {
            hazards.push(Hazard::Stumble {
                cause: RollCause::Rubble,
                modifier: 0,
            });
        }
        if (hex.has(BOGS | SOFT) || hex.has(Terrain::MUD) && !going.is_mek()) && !by_road {
            let has_roll = !(jumping && going.is_mek());
            hazards.push(Hazard::Bog {
                modifier: has_roll.then_some(if hex.has(BOGS) { 0 } else { -1 }),
            });
        }
        hazards
    }
}

/// What the ground underfoot adds to every piloting roll.
pub(super) fn footing(hex: &Hex, level: i16, going: Going) -> i16 {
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
    if hex.terrain.is_empty() || level != hex.floor() || going.skims() {
        return 0;
    }
    let jungle = if hex.has(Terrain::JUNGLE) { hex.woods() } else { 0 };
    let kinds = |of: Terrain| (hex.terrain & of).bits().count_ones() as i16;
    let mire = i16::from(hex.has(Terrain::SWAMP) && going.rolls());
    jungle
        + mire
        + MODIFIERS
            .iter()
            .map(|&(terrain, modifier)| kinds(terrain) * modifier)
            .sum::<i16>()
}

/// A unit that is pushed or slides down this many levels falls.
pub(super) const FALLS_FROM_LEVELS: i16 = 2;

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

/// The damage of falling `levels` to the bottom of water this deep, or to dry ground if it is 0.
pub fn fall_damage(tons: u16, levels: i16, depth: i16) -> u16 {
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
    pub going: Going,
    pub at: Position,
    pub heading: Facing,
    pub momentum: u8,
}

impl Iterator for Slide<'_> {
    /// Where it gets to, and the levels that it fell to get there.
    type Item = (Position, i16);

    fn next(&mut self) -> Option<Self::Item> {
        let at = self.at.hex.neighbour(self.heading);
        let hex = self.board.get(at).filter(|_| self.momentum > 0)?;
        let to = Position {
            hex: at,
            level: self.going.arrival_level(hex, self.heading, self.at.level),
            ..self.at
        };
        if to.level > self.at.level || hex.has(self.going.barred_by(hex, to.level)) || to.is_indoors(self.board) {
            return None;
        }
        let drop = Some(self.at.level - to.level)
            .filter(|&levels| levels >= FALLS_FROM_LEVELS && self.going.motion != Motion::Vtol)
            .unwrap_or(0);
        let stops = drop > 0 || to.wading(self.board) > 0 || hex.has(BOGS | SOFT) && !self.going.skims();
        self.momentum = if stops {
            0
        } else {
            self.momentum.saturating_sub(1 + self.going.terrain_mp(hex, to.level))
        };
        self.at = to;
        Some((to, drop))
    }
}
