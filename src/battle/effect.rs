//! What a hit comes to on each kind of target and armour.

use super::Combatant;
use crate::board::{Board, BuildingClass, Hex, Terrain};
use crate::unit::{ArmorType, Attack, DamageClass, UnitKind, WeaponEffect, mean_cluster_hits};

pub const MEAN_OF_A_DIE: f32 = 3.5;
/// An armour divisor below this is taken to be a mistake in the design's file, and counts as none.
const LEAST_ARMOR_DIVISOR: f32 = 0.1;
/// A building that shelters troops wholly is still worth bringing down, so this much of a hit is always counted.
const LEAST_SHARE_COUNTED: f32 = 0.1;

/// The soldiers that a hit kills in cover and without armour.
pub(super) struct Casualties {
    pub fixed: f32,
    /// So many dice more.
    pub dice: u8,
}

/// By the table of weapons' damage against conventional infantry. Mounted troops are the mechanised ones.
pub(super) fn casualties(attack: &Attack, damage: u16, is_mounted: bool) -> Casualties {
    let points = f32::from(damage);
    let full_rack = f32::from(attack.damage[0]) * f32::from(attack.cluster);
    if let Some(arm) = attack.small_arm {
        let fixed = if is_mounted { (points / 2.0).floor() } else { points };
        return Casualties {
            fixed,
            dice: arm.burst.into(),
        };
    }
    let killed = match attack.class {
        _ if attack.burst_dice > 0 => {
            return Casualties {
                fixed: 0.0,
                dice: attack.burst_dice,
            };
        }
        DamageClass::Artillery => {
            return Casualties {
                fixed: 2.0 * points,
                dice: 0,
            };
        }
        DamageClass::Missile => full_rack / 5.0,
        DamageClass::Pulse => full_rack / 10.0 + 2.0,
        _ if attack.cluster > 1 => full_rack / 10.0 + 1.0,
        _ => points / 10.0,
    };
    let multiplier = if is_mounted { 2.0 } else { 1.0 };
    Casualties {
        fixed: killed.ceil() * multiplier,
        dice: 0,
    }
}

/// Soldiers who are caught on open ground suffer double.
pub fn is_open_ground(hex: &Hex) -> bool {
    let cover = Terrain::ROUGH | Terrain::ULTRA_ROUGH | Terrain::RUBBLE | Terrain::ULTRA_RUBBLE | Terrain::SWAMP;
    hex.woods_density() == 0 && !hex.has(cover) && hex.building.is_none()
}

impl Combatant {
    /// Whether it is a platoon of mechanised infantry.
    pub fn is_mechanized(&self) -> bool {
        self.design
            .blueprint()
            .platoon()
            .is_some_and(|platoon| platoon.mounted.is_some())
    }

    /// What a platoon's casualties from this attack are multiplied by, for its cover and its armour.
    pub fn vulnerability(&self, board: &Board, attack: &Attack) -> f32 {
        let armor_divisor = match self
            .design
            .blueprint()
            .platoon()
            .and_then(|platoon| platoon.armor_divisor)
        {
            Some(divisor) if divisor >= LEAST_ARMOR_DIVISOR => divisor,
            _ => 1.0,
        };
        let for_mounts = if attack.burst_dice > 0 && self.is_mechanized() {
            0.5
        } else {
            1.0
        };
        let for_ground = if is_open_ground(&board[self.hex()]) { 2.0 } else { 1.0 };
        for_mounts * for_ground / armor_divisor
    }

    /// The share of a hit on the building that gets through to troops inside it. `None` for any other unit.
    pub fn shelter(&self, board: &Board) -> Option<f32> {
        if !self.move_class.is_infantry || !self.pose.position.is_indoors(board) {
            return None;
        }
        Some(match board[self.hex()].building?.class {
            BuildingClass::Light => 0.75,
            BuildingClass::Medium => 0.5,
            BuildingClass::Heavy => 0.25,
            BuildingClass::Hardened => 0.0,
        })
    }

    /// The half points of armour that a hit of this size would strip, if there were enough.
    pub(super) fn armor_halves(&self, damage: u16, class: DamageClass) -> u32 {
        let damage = u32::from(damage);
        let points = match (self.design.blueprint().armor, class) {
            // Each point of it stops two of damage.
            (ArmorType::Hardened, _) => return damage,
            (ArmorType::FerroLamellor, _) => damage * 4 / 5,
            (ArmorType::Reflective, DamageClass::Energy | DamageClass::Pulse)
            | (ArmorType::Reactive, DamageClass::Missile | DamageClass::Artillery)
            | (ArmorType::BallisticReinforced, DamageClass::Ballistic | DamageClass::Missile) => (damage / 2).max(1),
            (ArmorType::Reflective, DamageClass::Physical) => 2 * damage,
            _ => damage,
        };
        2 * points
    }

    /// The part of a flamer's or a plasma weapon's heat that it feels.
    pub(super) fn heat_felt(&self, heat: u8) -> u8 {
        match self.design.blueprint().armor {
            ArmorType::Reflective | ArmorType::HeatDissipating => heat / 2,
            _ => heat,
        }
    }

    pub(super) fn is_fireproof(&self) -> bool {
        self.design.blueprint().armor == ArmorType::FireResistant
    }

    /// The mean armour and structure, or soldiers, that a hit by so many guns fired as one takes from it.
    pub fn mean_loss(&self, board: &Board, attack: &Attack, guns: u8, bracket: usize) -> f32 {
        let mut loss = attack.mean_damage(guns, bracket);
        if !self.design.tracks_heat() {
            loss += f32::from(attack.heat_to_target);
            if let WeaponEffect::Plasma { damage_dice, .. } = attack.effect {
                loss += MEAN_OF_A_DIE * f32::from(damage_dice);
            }
        }
        if self.design.kind() == UnitKind::Infantry {
            loss = self.mean_casualties(board, attack, guns, loss);
        }
        match self.shelter(board) {
            Some(share) => loss * share.max(LEAST_SHARE_COUNTED),
            None => loss,
        }
    }

    /// The soldiers killed by a hit that would do this damage to armour.
    fn mean_casualties(&self, board: &Board, attack: &Attack, guns: u8, mut damage: f32) -> f32 {
        let mut bursts = 1.0;
        if let Some(arm) = attack.small_arm {
            damage = arm.damage * mean_cluster_hits(guns, 0);
        } else if attack.burst_dice > 0 {
            bursts = mean_cluster_hits(guns.saturating_mul(attack.cluster), 0);
        }
        if damage <= 0.0 && attack.burst_dice == 0 {
            return 0.0;
        }
        let Casualties { fixed, dice } = casualties(attack, damage.round() as u16, self.is_mechanized());
        bursts * (fixed + MEAN_OF_A_DIE * f32::from(dice)) * self.vulnerability(board, attack)
    }
}
