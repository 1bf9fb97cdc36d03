//! The Battle Value of battle armour and conventional infantry.

use super::{Appraisal, evasion, speed_factor, tenths};
use crate::unit::equipment::{Feature, Item};
use crate::unit::{ArmorType, Class, Effect, Kit, Part, Platoon, Role, Squad, Training};

/// By the suits left.
const SQUAD_FACTOR: [f64; 7] = [0.0, 1.0, 2.2, 3.6, 5.2, 7.0, 9.0];

impl Appraisal<'_> {
    pub(super) fn battle_armor(&self, squad: &Squad) -> f64 {
        let blueprint = self.design.blueprint();
        let (suits, (walk, jump)) = (self.fitness.troopers, blueprint.unladen(*squad));
        let (a_point, stealth) = match blueprint.armor {
            ArmorType::FireResistant | ArmorType::Reflective | ArmorType::Reactive => (3.5, 0),
            ArmorType::PrototypeStealth | ArmorType::BasicStealth | ArmorType::StandardStealth => (2.5, 2),
            ArmorType::ImprovedStealth | ArmorType::Mimetic => (2.5, 3),
            _ => (2.5, 0),
        };
        let worth = |part: &Part| part.item.rating.on_a_suit.unwrap_or(part.item.bv);
        let is_defensive = |part: &&Part| part.item.defensive || part.item.rating.on_a_suit.is_some();
        let armor = f64::from(self.condition.total_armor()) / f64::from(suits.max(1));
        let body = armor * a_point + 1.0 + self.working().filter(is_defensive).map(worth).sum::<f64>();
        let modifier = evasion(walk.max(squad.swim), jump) + stealth + self.concealment();

        // How many times each counts: for the suits that carry it, and again if it helps in a swarm attack.
        let in_offence = |part: &Part| {
            let share = if part.single {
                1.0 / f64::from(squad.troopers)
            } else {
                1.0
            };
            let swarm = f64::from(u8::from(squad.anti_mek));
            match &part.item.role {
                Role::Ammo(_) | Role::SmallArm(_) => 0.0,
                Role::Weapon(weapon) if weapon.class == Class::Missile && weapon.effect != Effect::Narc => share,
                Role::Weapon(_) if !part.marks.body => share + swarm,
                _ if part.item.is(Feature::Grip) => swarm,
                _ => share,
            }
        };
        let gear = self
            .working()
            .filter(|part| !is_defensive(part))
            .map(|part| worth(part) * in_offence(part));
        let arms = gear.sum::<f64>() + self.ammunition(false);
        let each = body * (1.1 + tenths(modifier)) + arms * speed_factor(walk.max(jump).max(squad.swim));
        each * SQUAD_FACTOR[usize::from(suits)]
    }

    pub(super) fn infantry(&self, platoon: &Platoon) -> f64 {
        let blueprint = self.design.blueprint();
        let (soldiers, walk, jump) = (
            f64::from(self.fitness.troopers),
            blueprint.walk.max(platoon.swim),
            blueprint.jump,
        );
        let sneak = |kit: Kit| {
            2 * [kit.dest, kit.sneak_camo, kit.sneak_ir]
                .map(i16::from)
                .iter()
                .sum::<i16>()
                + i16::from(kit.sneak_ecm)
        };
        let modifier = evasion(walk, jump) + blueprint.kits().map(sneak).sum::<i16>();
        let defence = soldiers * 1.5 * f64::from(platoon.armor_divisor.unwrap_or(1.0)) * (1.0 + tenths(modifier));

        let small_arms = platoon.mean(blueprint.tech, |item: &Item| {
            let climbs = platoon.mounted.is_none() && matches!(item.role, Role::SmallArm(arm) if !arm.archaic);
            item.bv * if climbs { 2.0 } else { 1.0 }
        });
        let manned = self
            .design
            .guns()
            .filter(|(_, gun)| gun.crew > 0 && gun.crew <= self.fitness.troopers)
            .count();
        let field_guns: f64 = self.rated_weapons().iter().take(manned).map(|gun| gun.bv).sum();
        let offence = (soldiers * small_arms + field_guns + self.ammunition(false)) * speed_factor(walk.max(jump));

        let transport = platoon
            .mounted
            .map_or(if platoon.motorised { 0.8 } else { 1.0 }, |it| it.value_factor());
        let training = platoon.training.iter().map(|training| match training {
            Training::Marines => 0.3,
            Training::Mountaineers => 0.2,
            Training::Paramedics => 0.0,
            _ => 0.1,
        });
        (defence + offence) * (transport + training.sum::<f64>())
    }
}
