//! The heat scale.

use super::{Combatant, Field, Gait, Pose};
use crate::board::{Hex, Terrain};
use crate::unit::{Device, Engine};

/// The most heat that flamers and terrain add in a round.
const MOST_FROM_OUTSIDE: u8 = 15;
const FOR_EACH_ENGINE_HIT: u8 = 5;
pub const FOR_STANDING_UP: u8 = 1;
pub const MYOMER_WORKS_FROM: u8 = 9;

pub fn mp_lost(heat: u8) -> u8 {
    heat / 5
}

pub fn to_hit_modifier(heat: u8) -> i16 {
    [8, 13, 17, 24].iter().filter(|&&threshold| heat >= threshold).count() as i16
}

/// The roll that keeps the reactor going, or restarts it.
pub fn shutdown_target(heat: u8) -> Option<i16> {
    match heat {
        ..14 => None,
        14..30 => Some(4 + i16::from(heat - 14) / 4 * 2),
        _ => Some(13),
    }
}

/// The roll that keeps ammunition from cooking off.
pub fn explosion_target(heat: u8) -> Option<i16> {
    match heat {
        ..19 => None,
        19..23 => Some(4),
        23..28 => Some(6),
        _ => Some(8),
    }
}

#[inline]
pub fn for_moving(unit: &Combatant, gait: Gait, hexes: u8) -> u8 {
    let engine = unit.design.blueprint().engine();
    let jets = if unit.fitness.devices.has(Device::ImprovedJets) {
        hexes.div_ceil(2)
    } else {
        hexes
    }
    .max(3);
    let [walk, run, sprint, jump] = match engine {
        _ if !unit.going.is_mek() => [0; 4],
        Engine::Xxl => [4, 6, 9, 2 * jets],
        _ if engine.burns_fuel() => [0, 0, 0, jets],
        _ => [1, 2, 3, jets],
    };
    [0, walk, run, sprint, jump][gait as usize]
}

/// The roll that keeps a hot fighter under control.
pub fn control_target(heat: u8) -> Option<i16> {
    [None, Some(5), Some(6), Some(7), Some(8), Some(10)][usize::from(heat / 5).min(5)]
}

/// From passing through a hex with this terrain.
pub fn for_crossing(terrain: Terrain) -> u8 {
    if terrain.contains(Terrain::LIQUID_MAGMA) {
        5
    } else {
        2 * u8::from(terrain.contains(Terrain::MAGMA_CRUST))
    }
}

/// Whether ending a round in this hex can make a difference to [`balance`].
#[inline]
pub fn is_affected_by(hex: &Hex) -> bool {
    hex.depth > 0 || hex.has(Terrain::LIQUID_MAGMA | Terrain::MAGMA_CRUST)
}

/// What the end of the round will add to the unit's heat in this pose if it does nothing more; negative if it cools.
pub fn balance(field: &Field, unit: &Combatant, pose: Pose) -> i16 {
    let board = field.board();
    if !unit.design.tracks_heat() {
        return -i16::from(u8::MAX);
    }
    let terrain = pose.position.underfoot(board);
    let underfoot = match () {
        _ if terrain.contains(Terrain::LIQUID_MAGMA) => 10,
        _ if terrain.contains(Terrain::MAGMA_CRUST) => 5,
        _ => 0,
    };
    let outside = unit.turn.outside_heat.saturating_add(underfoot).min(MOST_FROM_OUTSIDE);
    let engine = if unit.shut_down || unit.design.blueprint().engine().burns_fuel() {
        0
    } else {
        FOR_EACH_ENGINE_HIT * unit.fitness.engine_hits
    };
    let water = match pose.position.wading(board) {
        0 => 0,
        _ => unit.fitness.water_cooling(&unit.design, pose.is_submerged(board)),
    };
    let sum = |parts: &[u8]| parts.iter().map(|&part| i16::from(part)).sum::<i16>();
    sum(&[unit.turn.own_heat, outside, engine, unit.stealth_heat()]) - sum(&[unit.fitness.dissipation, water])
}
