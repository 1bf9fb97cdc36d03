//! The Battle Value of battle armour and conventional infantry.

use super::{BV_PER_ARMOR_POINT, BV_PER_STRUCTURE_POINT, Valuation, speed_factor, target_modifier, tenths};
use crate::unit::equipment::{Feature, Item};
use crate::unit::{
    ArmorKit, ArmorType, DamageClass, ItemRole, Part, Platoon, Squad, SuitMount, SuitMp, Training, WeaponEffect,
};

/// One suit's value is multiplied by this, for a squad with 0 to 6 suits left.
const SQUAD_FACTOR: [f64; 7] = [0.0, 1.0, 2.2, 3.6, 5.2, 7.0, 9.0];

impl Valuation<'_> {
    pub(super) fn battle_armor(&self, squad: &Squad) -> f64 {
        let blueprint = self.design.blueprint();
        let suits = self.capabilities.troopers;
        let SuitMp { walk, jump } = blueprint.unburdened_mp(*squad);

        let mut defensive_gear = 0.0;
        let mut offensive_gear = 0.0;
        for part in self.working() {
            match part.item.rating.bv_on_battle_armor {
                Some(bv) => defensive_gear += bv,
                None if part.item.defensive => defensive_gear += part.item.bv,
                None => offensive_gear += part.item.bv * times_counted(part, squad),
            }
        }

        let bv_per_point = match blueprint.armor {
            ArmorType::FireResistant | ArmorType::Reflective | ArmorType::Reactive => 3.5,
            _ => BV_PER_ARMOR_POINT,
        };
        let stealth_armor = match blueprint.armor {
            ArmorType::PrototypeStealth | ArmorType::BasicStealth | ArmorType::StandardStealth => 2,
            ArmorType::ImprovedStealth | ArmorType::Mimetic => 3,
            _ => 0,
        };
        let armor_per_suit = f64::from(self.condition.total_armor()) / f64::from(suits.max(1));
        let trooper = 1.0;
        let modifier = target_modifier(walk.max(squad.swim), jump) + stealth_armor + self.stealth_modifier();
        let defense = (armor_per_suit * bv_per_point + trooper + defensive_gear) * (1.1 + tenths(modifier));

        let offense = (offensive_gear + self.offensive_ammo()) * speed_factor(walk.max(jump).max(squad.swim));

        (defense + offense) * SQUAD_FACTOR[usize::from(suits)]
    }

    pub(super) fn infantry(&self, platoon: &Platoon) -> f64 {
        let blueprint = self.design.blueprint();
        let soldiers = f64::from(self.capabilities.troopers);
        let walk = blueprint.walk.max(platoon.swim);
        let jump = blueprint.jump;

        let modifier = target_modifier(walk, jump) + blueprint.kits().map(sneak_modifier).sum::<i16>();
        let divisor = f64::from(platoon.armor_divisor.unwrap_or(1.0));
        let defense = soldiers * BV_PER_STRUCTURE_POINT * divisor * (1.0 + tenths(modifier));

        let small_arm = platoon.mean_per_soldier(blueprint.tech, |item| small_arm_bv(item, platoon));
        let manned_guns = self
            .design
            .guns()
            .filter(|(_, gun)| gun.crew > 0 && gun.crew <= self.capabilities.troopers)
            .count();
        let field_guns: f64 = self.rated_weapons().iter().take(manned_guns).map(|gun| gun.bv).sum();
        let offense = (soldiers * small_arm + field_guns + self.offensive_ammo()) * speed_factor(walk.max(jump));

        let type_factor = match platoon.mounted {
            Some(motive) => motive.value_factor(),
            None if platoon.motorised => 0.8,
            None => 1.0,
        };
        let training = platoon.training.iter().map(|training| match training {
            Training::Marines => 0.3,
            Training::Mountaineers => 0.2,
            Training::Paramedics => 0.0,
            _ => 0.1,
        });
        (defense + offense) * (type_factor + training.sum::<f64>())
    }
}

/// An item counts for the share of the suits that carry it, and once more if it helps in a swarm attack.
fn times_counted(part: &Part, squad: &Squad) -> f64 {
    let share = if part.on_one_suit {
        1.0 / f64::from(squad.troopers)
    } else {
        1.0
    };
    let in_a_swarm = if squad.anti_mek { 1.0 } else { 0.0 };
    match &part.item.role {
        ItemRole::Ammo(_) | ItemRole::SmallArm(_) => 0.0,
        ItemRole::Weapon(weapon) if weapon.class == DamageClass::Missile && weapon.effect != WeaponEffect::Narc => {
            share
        }
        ItemRole::Weapon(_) if part.marks.mount != Some(SuitMount::Body) => share + in_a_swarm,
        _ if part.item.is(Feature::Grip) => in_a_swarm,
        _ => share,
    }
}

fn sneak_modifier(kit: ArmorKit) -> i16 {
    2 * i16::from(kit.dest) + 2 * i16::from(kit.sneak_camo) + 2 * i16::from(kit.sneak_ir) + i16::from(kit.sneak_ecm)
}

/// A weapon counts twice if it could be used in an anti-Mek attack, whether or not the soldiers are trained for one.
fn small_arm_bv(item: &Item, platoon: &Platoon) -> f64 {
    match item.role {
        ItemRole::SmallArm(small_arm) if !small_arm.archaic && platoon.mounted.is_none() => 2.0 * item.bv,
        _ => item.bv,
    }
}
