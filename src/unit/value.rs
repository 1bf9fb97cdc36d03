//! Battle Value 2, always worked out from the machine as it is.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

use super::{Condition, Design, Fitness, Frame, Location, Motive, Part, Role, Skills, System};
use crate::money::with_separators;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BattleValue(pub u32);

impl BattleValue {
    /// With a regular crew.
    pub fn of(design: &Design, condition: &Condition) -> Self {
        let unit = Appraisal { design, condition, fitness: Fitness::of(design, condition) };
        let value = match design.blueprint().frame {
            Frame::Mek(_) => unit.mek(),
            Frame::Vehicle { motive, .. } => unit.vehicle(motive),
            Frame::Fighter { .. } => unit.fighter(),
            Frame::ProtoMek => unit.protomek(),
            Frame::BattleArmor { .. } => unit.battle_armor(),
            Frame::Infantry(_) => unit.infantry(),
            Frame::NonCombatant { .. } => 0.0,
        };
        Self(value.round() as u32)
    }

    pub fn with_skills(self, skills: Skills) -> Self {
        self.share(skills.value_percent(), 100)
    }

    pub fn share(self, numerator: u32, denominator: u32) -> Self {
        let denominator = u64::from(denominator.max(1));
        let value = (u64::from(self.0) * u64::from(numerator) + denominator / 2) / denominator;
        Self(value.try_into().unwrap_or(u32::MAX))
    }
}

impl Sum for BattleValue {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        Self(values.fold(0, |sum, value| sum.saturating_add(value.0)))
    }
}

impl fmt::Display for BattleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&with_separators(self.0))
    }
}

/// How much harder a target is to hit for having moved this many hexes.
pub fn movement_modifier(hexes: u8) -> i16 {
    match hexes {
        0..=2 => 0,
        3..=4 => 1,
        5..=6 => 2,
        7..=9 => 3,
        10..=17 => 4,
        18..=24 => 5,
        _ => 6,
    }
}

fn speed_factor(mp: u8) -> f64 {
    (libm::pow(1.0 + (f64::from(mp) - 5.0) / 10.0, 1.2) * 100.0).round() / 100.0
}

struct Appraisal<'a> {
    design: &'a Design,
    condition: &'a Condition,
    fitness: Fitness,
}

impl Appraisal<'_> {
    fn mek(&self) -> f64 {
        let (tons, jump) = (self.design.tons().0, self.fitness.jump);
        let side_engine_slots = self.design.system(System::Engine).within(Location::LeftTorso).count();
        let engine_factor = match side_engine_slots {
            0 => 1.0,
            1..=2 => 0.75,
            3..=4 => 0.5,
            _ => 0.25,
        };
        let protected = |location: Location| {
            let torso = if location.is_torso() { Some(location) } else { location.inward() };
            let in_torso = torso.is_some_and(|torso| self.design.has_case(torso)) && side_engine_slots < 3;
            match location {
                _ if location.is_vital() || self.design.blueprint().is_leg(location) => false,
                _ if location.is_arm() => self.design.has_case(location) || in_torso,
                _ => in_torso,
            }
        };
        let exposed = self.working().filter(|part| part.is_explosive() && !protected(part.location));
        let penalty = |part: &Part| if part.item.role.armament().is_some() { part.slots.count() } else { 15 };
        let explosives: f64 = exposed.map(|part| f64::from(penalty(part))).sum();
        let defence = self.armor() + self.structure() * engine_factor + tons * 0.5 + self.gear(true) - explosives;

        let movement_heat = if jump > 0 { jump.max(3) } else { 2 };
        let budget = 6.0 + f64::from(self.fitness.dissipation) - f64::from(movement_heat);
        let hatchets = self.working().filter(|part| part.name == "Hatchet").count() as f64;
        let offence =
            self.weapons(budget) + self.ammunition() + self.gear(false) + hatchets * 1.5 * (tons / 5.0).ceil();
        defence.max(1.0) * (1.0 + self.evasion()) + (offence + tons) * self.speed()
    }

    fn vehicle(&self, motive: Motive) -> f64 {
        let factor = match motive {
            Motive::Tracked => 0.9,
            Motive::Wheeled => 0.8,
            Motive::Hover | Motive::Vtol => 0.7,
        };
        let defence = (self.armor() + self.structure() + self.gear(true)) * factor * (1.0 + self.evasion());
        defence + (self.offence(f64::INFINITY) + self.design.tons().0 / 2.0) * self.speed()
    }

    fn fighter(&self) -> f64 {
        let explosive = self.working().filter(|part| part.is_explosive() && !self.design.has_case(part.location));
        let mut kinds: Vec<_> = explosive.map(|part| &part.name).collect();
        kinds.sort();
        kinds.dedup();
        let integrity = f64::from(self.condition.total_structure());
        let defence = (self.armor() + 2.0 * integrity + self.gear(true) - 15.0 * kinds.len() as f64).max(1.0);
        defence * 1.2 + self.offence(6.0 + f64::from(self.fitness.dissipation)) * self.speed()
    }

    fn protomek(&self) -> f64 {
        let defence = (self.armor() + self.structure() + self.gear(true)) * (1.1 + self.evasion());
        defence + self.offence(f64::INFINITY) * self.speed()
    }

    fn battle_armor(&self) -> f64 {
        const SQUAD_FACTOR: [f64; 7] = [0.0, 1.0, 2.2, 3.6, 5.2, 7.0, 9.0];
        let troopers = self.condition.total_structure().min(6);
        let defence = (self.armor() / f64::from(troopers.max(1)) + 1.0) * (1.1 + self.evasion());
        // Direct-fire weapons count again for swarm attacks.
        let is_direct = |part: &&Part| matches!(&part.item.role, Role::Weapon(weapon) if weapon.cluster == 0);
        let anti_mek: f64 = self.working().filter(is_direct).map(|part| part.item.bv).sum();
        let offence = (self.weapons(f64::INFINITY) + anti_mek) * self.foot_speed();
        (defence + offence) * SQUAD_FACTOR[troopers as usize]
    }

    fn infantry(&self) -> f64 {
        let each = 1.5 * (1.0 + self.evasion())
            + 2.0
                * super::armament::small_arm_items(self.design.blueprint()).map_or(0.0, |it| it.0.bv)
                * self.foot_speed();
        each * f64::from(self.condition.total_structure())
    }

    fn working(&self) -> impl Iterator<Item = &Part> {
        let is_empty = |index| self.design.bins().any(|(id, bin)| bin.part == index && self.condition.shots(id) == 0);
        let parts = self.design.parts().iter().enumerate();
        parts.filter_map(move |(index, part)| {
            let spent = matches!(part.item.role, Role::Ammo(_)) && is_empty(index);
            (!spent && !part.slots.overlaps(self.fitness.disabled)).then_some(part)
        })
    }

    fn armor(&self) -> f64 {
        f64::from(self.condition.total_armor()) * 2.5
    }

    fn structure(&self) -> f64 {
        f64::from(self.condition.total_structure()) * 1.5
    }

    fn evasion(&self) -> f64 {
        let jumping = if self.fitness.jump > 0 { movement_modifier(self.fitness.jump) + 1 } else { 0 };
        f64::from(movement_modifier(self.fitness.run()).max(jumping)) / 10.0
    }

    fn speed(&self) -> f64 {
        speed_factor(self.fitness.run() + self.fitness.jump.div_ceil(2))
    }

    fn foot_speed(&self) -> f64 {
        speed_factor(self.fitness.walk.max(self.fitness.jump))
    }

    /// Everything but weapons and their ammunition.
    fn gear(&self, defensive: bool) -> f64 {
        let is_armament = |role: &Role| role.armament().is_some() || matches!(role, Role::Ammo(_));
        let items = self.working().map(|part| part.item);
        items
            .filter(|item| item.defensive == defensive && (defensive || !is_armament(&item.role)))
            .map(|it| it.bv)
            .sum()
    }

    fn offence(&self, heat_budget: f64) -> f64 {
        self.weapons(heat_budget) + self.ammunition() + self.gear(false)
    }

    /// The weaker of the forward and rearward batteries counts half, as does each weapon past the heat budget.
    fn weapons(&self, heat_budget: f64) -> f64 {
        let weapons = || self.working().filter(|part| part.item.role.armament().is_some());
        let faces_rear = |part: &Part| match part.location {
            Location::Rear | Location::Aft => Some(true),
            Location::Turret | Location::Left | Location::Right => None,
            arm if arm.is_arm() && !part.rear => None,
            _ => Some(part.rear),
        };
        let battery = |rear| weapons().filter(|part| faces_rear(part) == Some(rear)).map(|it| it.item.bv).sum::<f64>();
        let halved = Some(battery(true) < battery(false));
        let mut rated: Vec<_> = weapons()
            .map(|part| {
                (part.item.bv * if faces_rear(part) == halved { 0.5 } else { 1.0 }, rated_heat(&part.item.role))
            })
            .collect();
        rated.sort_by(|(bv, heat), (other_bv, other_heat)| other_bv.total_cmp(bv).then(heat.total_cmp(other_heat)));
        let mut heat_so_far = 0.0;
        let counted = rated.into_iter().map(|(bv, heat)| {
            let in_budget = heat == 0.0 || heat_so_far < heat_budget;
            heat_so_far += heat;
            if in_budget { bv } else { bv / 2.0 }
        });
        counted.sum()
    }

    /// Each kind counts for no more than the weapons that fire it.
    fn ammunition(&self) -> f64 {
        let mut kinds: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
        for item in self.working().map(|part| part.item) {
            if let Role::Ammo(ammo) = &item.role {
                kinds.entry(&ammo.feeds).or_default().0 += item.bv;
            } else if let Some((_, Some(kind))) = item.role.armament() {
                kinds.entry(kind).or_default().1 += item.bv;
            }
        }
        kinds.values().map(|&(ammo, weapons)| ammo.min(weapons)).sum()
    }
}

fn rated_heat(role: &Role) -> f64 {
    let heat = f64::from(role.armament().map_or(0, |(heat, _)| heat));
    match role {
        Role::Weapon(weapon) if weapon.rate > 1 => heat * f64::from(weapon.rate),
        Role::Weapon(weapon) if weapon.streak => heat / 2.0,
        _ => heat,
    }
}
