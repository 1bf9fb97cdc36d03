//! What a hit comes to on each kind of target and armour.

use super::Combatant;
use crate::board::{Board, Hex, Terrain};
use crate::unit::{ArmorType, Attack, Class, Effect, UnitKind, mean_cluster_hits};

/// The soldiers that a hit kills in cover and without armour: so many, and so many dice more.
pub fn casualties(attack: &Attack, damage: u16, mounted: bool) -> (f32, u8) {
    let (points, rack) = (
        f32::from(damage),
        f32::from(attack.damage[0]) * f32::from(attack.cluster),
    );
    if let Some(arm) = attack.small_arm {
        return (if mounted { (points / 2.0).floor() } else { points }, arm.burst.into());
    }
    let killed = match attack.class {
        _ if attack.burst > 0 => return (0.0, attack.burst),
        Class::Artillery => return (2.0 * points, 0),
        Class::Missile => rack / 5.0,
        Class::Pulse => rack / 10.0 + 2.0,
        _ if attack.cluster > 1 => rack / 10.0 + 1.0,
        _ => points / 10.0,
    };
    (killed.ceil() * if mounted { 2.0 } else { 1.0 }, 0)
}

/// Soldiers caught on it suffer double.
pub fn is_open_ground(hex: &Hex) -> bool {
    let cover = Terrain::ROUGH | Terrain::ULTRA_ROUGH | Terrain::RUBBLE | Terrain::ULTRA_RUBBLE | Terrain::SWAMP;
    hex.woods() == 0 && !hex.has(cover) && hex.building.is_none()
}

impl Combatant {
    pub fn is_mounted(&self) -> bool {
        self.design
            .blueprint()
            .platoon()
            .is_some_and(|platoon| platoon.mounted.is_some())
    }

    /// What a platoon's casualties from this attack are multiplied by, for its cover and its armour.
    pub fn vulnerability(&self, board: &Board, attack: &Attack) -> f32 {
        let divisor = self
            .design
            .blueprint()
            .platoon()
            .and_then(|it| it.armor_divisor)
            .filter(|&it| it >= 0.1)
            .unwrap_or(1.0);
        let bursts = if attack.burst > 0 && self.is_mounted() {
            0.5
        } else {
            1.0
        };
        bursts * if is_open_ground(&board[self.hex()]) { 2.0 } else { 1.0 } / divisor
    }

    /// The share of a hit on the building that gets through to troops inside it.
    pub fn shelter(&self, board: &Board) -> Option<f32> {
        let building = board[self.hex()]
            .building
            .filter(|_| self.going.troops && self.pose.position.is_indoors(board))?;
        Some([0.75, 0.5, 0.25, 0.0][building.class as usize])
    }

    /// The points of armour, in halves, that a hit of this size would strip if there were enough.
    pub(super) fn armor_halves(&self, damage: u16, class: Class) -> u32 {
        let (damage, halved) = (u32::from(damage), (u32::from(damage) / 2).max(1));
        2 * match (self.design.blueprint().armor, class) {
            (ArmorType::Hardened, _) => return damage,
            (ArmorType::FerroLamellor, _) => damage * 4 / 5,
            (ArmorType::Reflective, Class::Energy | Class::Pulse)
            | (ArmorType::Reactive, Class::Missile | Class::Artillery)
            | (ArmorType::BallisticReinforced, Class::Ballistic | Class::Missile) => halved,
            (ArmorType::Reflective, Class::Physical) => 2 * damage,
            _ => damage,
        }
    }

    /// The part of a flamer's or a plasma weapon's heat that it feels.
    pub(super) fn heat_felt(&self, heat: u8) -> u8 {
        let sheds = matches!(
            self.design.blueprint().armor,
            ArmorType::Reflective | ArmorType::HeatDissipating
        );
        if sheds { heat / 2 } else { heat }
    }

    pub(super) fn is_fireproof(&self) -> bool {
        self.design.blueprint().armor == ArmorType::FireResistant
    }

    /// The mean armour and structure, or soldiers, that a hit by so many guns fired as one takes from it.
    pub fn mean_loss(&self, board: &Board, attack: &Attack, guns: u8, bracket: usize) -> f32 {
        let kind = self.design.kind();
        let mut damage = attack.mean_damage(guns, bracket);
        if !self.design.tracks_heat() {
            damage += f32::from(attack.burn);
            if let Effect::Plasma { damage_dice, .. } = attack.effect {
                damage += 3.5 * f32::from(damage_dice);
            }
        }
        if kind == UnitKind::Infantry {
            let (each, times) = match attack.small_arm {
                Some(arm) => (arm.damage * mean_cluster_hits(guns, 0), 1.0),
                None if attack.burst > 0 => (damage, mean_cluster_hits(guns.saturating_mul(attack.cluster), 0)),
                None => (damage, 1.0),
            };
            let (killed, dice) = casualties(attack, each.round() as u16, self.is_mounted());
            let is_harmful = each > 0.0 || attack.burst > 0;
            damage = if is_harmful {
                times * (killed + 3.5 * f32::from(dice)) * self.vulnerability(board, attack)
            } else {
                0.0
            };
        }
        // A building that shelters them wholly is still worth bringing down.
        damage * self.shelter(board).map_or(1.0, |share| share.max(0.1))
    }
}
