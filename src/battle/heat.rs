//! The heat scale, and what makes and sheds heat.

use super::{Combatant, Crew, Field, Gait, MoveState, Pose, RollCause};
use crate::board::{Board, Hex, Terrain};
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Ability, Device, Engine};

/// The most heat that flamers, infernos and terrain add in a round.
pub const MOST_FROM_OUTSIDE: u8 = 15;
/// The Heat Scale has its first ill effect one point above this.
pub const HIGHEST_HARMLESS: i16 = 4;
const FOR_EACH_ENGINE_HIT: u8 = 5;
pub const FOR_STANDING_UP: u8 = 1;
const LEAST_FOR_A_JUMP: u8 = 3;
/// Triple-strength myomer works from this heat on.
pub const MYOMER_WORKS_FROM: u8 = 9;
const FOR_EACH_MP_LOST: u8 = 5;
/// However hot the air is, it leaves a Mek this much of its cooling, which is enough to run and still cool down.
const COOLING_LEFT_BY_THE_AIR: u8 = 3;
/// From each of these, every shot is harder by one more.
pub const TO_HIT_THRESHOLDS: [u8; 4] = [8, 13, 17, 24];

pub fn mp_lost(heat: u8) -> u8 {
    heat / FOR_EACH_MP_LOST
}

pub fn to_hit_modifier(heat: u8) -> i16 {
    TO_HIT_THRESHOLDS.iter().filter(|&&threshold| heat >= threshold).count() as i16
}

/// The roll that keeps the reactor going, or restarts it.
pub fn shutdown_target(heat: u8) -> Option<i16> {
    match heat {
        ..14 => None,
        14..18 => Some(4),
        18..22 => Some(6),
        22..26 => Some(8),
        26..30 => Some(10),
        30.. => Some(HIGHEST_ROLL + 1),
    }
}

/// The roll that keeps ammunition from exploding.
pub fn explosion_target(heat: u8) -> Option<i16> {
    match heat {
        ..19 => None,
        19..23 => Some(4),
        23..28 => Some(6),
        28.. => Some(8),
    }
}

impl Crew {
    /// What its ability takes off [`to_hit_modifier`].
    pub fn heat_tolerance(self, heat: u8) -> i16 {
        i16::from(self.has(Ability::SomeLikeItHot) && heat >= TO_HIT_THRESHOLDS[0])
    }

    /// No ability spares a reactor the shutdown that takes no roll.
    pub fn shutdown_target(self, heat: u8) -> Option<i16> {
        match shutdown_target(heat)? {
            needed if needed > HIGHEST_ROLL => Some(needed),
            needed => Some(needed + self.roll_modifier(RollCause::AvoidShutdown)),
        }
    }

    pub fn inferno_explosion_target(self, heat: u8) -> Option<i16> {
        let needed = match heat {
            ..10 => return None,
            10..14 => 4,
            14..19 => 6,
            19..23 => 8,
            23..28 => 10,
            28.. => 12,
        };
        Some(needed + self.roll_modifier(RollCause::AvoidExplosion))
    }

    pub fn explosion_target(self, heat: u8) -> Option<i16> {
        Some(explosion_target(heat)? + self.roll_modifier(RollCause::AvoidExplosion))
    }
}

impl Combatant {
    /// The roll that keeps a Mek's inferno missiles from exploding.
    #[inline]
    pub fn inferno_explosion_target(&self, heat: u8) -> Option<i16> {
        if !self.capabilities.has_infernos || !self.move_class.is_mek() {
            return None;
        }
        self.crew.inferno_explosion_target(heat)
    }

    /// The heat that a coolant pod sheds if the round would end at this heat. One is used as soon as that would spare
    /// a roll against shutdown or against infernos.
    #[inline]
    pub fn coolant_at(&self, heat: i16) -> Option<i16> {
        if !self.capabilities.has_coolant {
            return None;
        }
        let heat = heat.clamp(0, u8::MAX.into()) as u8;
        let is_at_risk = shutdown_target(heat).is_some() || self.inferno_explosion_target(heat).is_some();
        is_at_risk.then(|| self.working_sinks())
    }

    pub(super) fn working_sinks(&self) -> i16 {
        let shed_by_each = self
            .design
            .blueprint()
            .heat_sinks()
            .map_or(1, |sinks| sinks.heat_per_sink);
        (self.capabilities.dissipation / shed_by_each).into()
    }
}

/// The roll that keeps a hot fighter under control.
pub fn control_target(heat: u8) -> Option<i16> {
    match heat {
        ..5 => None,
        5..10 => Some(5),
        10..15 => Some(6),
        15..20 => Some(7),
        20..25 => Some(8),
        25.. => Some(10),
    }
}

/// The roll that spares a hot fighter's pilot a wound.
pub fn fighter_pilot_target(heat: u8) -> Option<i16> {
    match heat {
        ..21 => None,
        21..27 => Some(6),
        27.. => Some(9),
    }
}

pub fn wounds_without_life_support(heat: u8) -> u8 {
    match heat {
        ..15 => 0,
        15..25 => 1,
        25.. => 2,
    }
}

#[inline]
pub fn for_moving(unit: &Combatant, gait: Gait, hexes: u8) -> u8 {
    if !unit.move_class.is_mek() {
        return 0;
    }
    let engine = unit.design.blueprint().engine();
    let is_xxl = engine == Engine::Xxl;
    match gait {
        Gait::Still => 0,
        Gait::Jump if is_xxl => 2 * for_jets(unit, hexes),
        Gait::Jump => for_jets(unit, hexes),
        Gait::Walk if is_xxl => 4,
        Gait::Run if is_xxl => 6,
        Gait::Sprint if is_xxl => 9,
        _ if engine.burns_fuel() => 0,
        Gait::Walk => 1,
        Gait::Run => 2,
        Gait::Sprint => 3,
    }
}

fn for_jets(unit: &Combatant, hexes: u8) -> u8 {
    let heat = if unit.capabilities.devices.has(Device::ImprovedJets) {
        hexes.div_ceil(2)
    } else {
        hexes
    };
    heat.max(LEAST_FOR_A_JUMP)
}

/// The heat of passing through a hex with this terrain.
pub fn for_crossing(terrain: Terrain) -> u8 {
    if terrain.contains(Terrain::LIQUID_MAGMA) {
        5
    } else if terrain.contains(Terrain::MAGMA_CRUST) {
        2
    } else {
        0
    }
}

/// The heat of ending a round in a hex with this terrain.
fn for_staying(terrain: Terrain) -> u8 {
    if terrain.contains(Terrain::LIQUID_MAGMA) {
        10
    } else if terrain.contains(Terrain::MAGMA_CRUST) {
        5
    } else {
        0
    }
}

/// The heat that a step takes from the hex that it leaves. The hex in which the move began is not passed through.
pub(super) fn from_ground_left(board: &Board, from: &MoveState, to: &MoveState) -> u8 {
    if from.hexes > 0 && from.position.hex != to.position.hex {
        for_crossing(from.position.terrain_underfoot(board))
    } else {
        0
    }
}

/// Whether ending a round in this hex can make a difference to [`balance`].
#[inline]
pub fn is_affected_by(hex: &Hex) -> bool {
    hex.depth > 0 || hex.has(Terrain::LIQUID_MAGMA | Terrain::MAGMA_CRUST)
}

/// What the end of the round will add to the unit's heat in this pose if it does nothing more. It is below 0 if the
/// unit cools.
pub fn net_change(field: &Field, unit: &Combatant, pose: Pose) -> i16 {
    if !unit.design.tracks_heat() {
        // It sheds whatever it has been given.
        return -i16::from(u8::MAX);
    }
    let board = field.board();
    let from_ground = for_staying(pose.position.terrain_underfoot(board));
    let most_from_air = unit.capabilities.dissipation.saturating_sub(COOLING_LEFT_BY_THE_AIR);
    let from_air = unit.hindrances.heat.clamp(0, most_from_air.into()) as u8;
    let to_air = (-unit.hindrances.heat).max(0);
    let from_outside = unit
        .turn
        .outside_heat
        .saturating_add(from_ground)
        .saturating_add(from_air)
        .min(MOST_FROM_OUTSIDE);
    let is_fusing = !unit.shut_down && !unit.design.blueprint().engine().burns_fuel();
    let from_engine = if is_fusing {
        FOR_EACH_ENGINE_HIT * unit.capabilities.engine_hits
    } else {
        0
    };
    let is_wading = pose.position.water_depth(board) != 0;
    let to_water = if is_wading {
        unit.capabilities.water_cooling(&unit.design, pose.is_submerged(board))
    } else {
        0
    };

    let gained = i16::from(unit.turn.own_heat)
        + i16::from(from_outside)
        + i16::from(from_engine)
        + i16::from(unit.stealth_heat())
        + unit.capacitor_heat();
    gained - i16::from(unit.capabilities.dissipation) - i16::from(to_water) - to_air
}
