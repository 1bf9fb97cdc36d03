//! Battle Value 2, always worked out from the machine as it is.

mod machines;
mod mek;
mod troops;
mod weapons;

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

use super::equipment::{Feature, Rating};
use super::{ArmorType, Cockpit, Condition, Design, Device, Fitness, Frame, Location, Part, Role, Skills};
use crate::money::with_separators;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BattleValue(pub u32);

impl BattleValue {
    /// With a regular crew.
    pub fn of(design: &Design, condition: &Condition) -> Self {
        let unit = Appraisal::new(design, condition);
        let value = match &design.blueprint().frame {
            Frame::Mek(mek) => unit.mek(mek),
            Frame::Vehicle(vehicle) => unit.vehicle(vehicle),
            Frame::Fighter(fighter) => unit.fighter(fighter),
            Frame::ProtoMek(build) => unit.protomek(*build),
            Frame::BattleArmor(squad) => unit.battle_armor(squad),
            Frame::Infantry(platoon) => unit.infantry(platoon),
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

/// The fewest hexes for each point of a target's movement modifier.
const EVASIVE_HEXES: [u8; 6] = [3, 5, 7, 10, 18, 25];

/// How much harder a target is to hit for having moved this many hexes.
#[inline]
pub fn movement_modifier(hexes: u8) -> i16 {
    const BY_HEXES: [u8; 26] = {
        let (mut table, mut hexes) = ([0; 26], 1);
        while hexes < table.len() {
            let before = table[hexes - 1];
            table[hexes] = before + (EVASIVE_HEXES[before as usize] as usize == hexes) as u8;
            hexes += 1;
        }
        table
    };
    BY_HEXES[usize::from(hexes).min(BY_HEXES.len() - 1)].into()
}

/// The fewest hexes that give a higher [`movement_modifier`] than these do.
#[inline]
pub fn hexes_for_next_modifier(hexes: u8) -> u8 {
    EVASIVE_HEXES
        .get(movement_modifier(hexes) as usize)
        .copied()
        .unwrap_or(u8::MAX)
}

fn speed_factor(mp: u8) -> f64 {
    (libm::pow(1.0 + (f64::from(mp) - 5.0) / 10.0, 1.2) * 100.0).round() / 100.0
}

struct Appraisal<'a> {
    design: &'a Design,
    condition: &'a Condition,
    fitness: Fitness,
    /// All but what is hit, lost or empty, and the systems.
    working: Vec<&'a Part>,
}

impl<'a> Appraisal<'a> {
    fn new(design: &'a Design, condition: &'a Condition) -> Self {
        let fitness = Fitness::of(design, condition);
        let is_empty = |index| {
            design
                .bins()
                .any(|(id, bin)| bin.part == index && condition.shots(id) == 0)
        };
        let working = design
            .parts()
            .iter()
            .enumerate()
            .filter(|&(index, part)| match part.item.role {
                Role::System(_) => false,
                Role::Ammo(_) if is_empty(index) => false,
                _ => !part.slots.overlaps(fitness.disabled),
            });
        Self {
            design,
            condition,
            fitness,
            working: working.map(|(_, part)| part).collect(),
        }
    }

    fn working(&self) -> impl Iterator<Item = &'a Part> {
        self.working.iter().copied()
    }

    fn with(&self, feature: Feature) -> impl Iterator<Item = &'a Part> {
        self.working().filter(move |part| part.item.is(feature))
    }

    fn count(&self, feature: Feature) -> u8 {
        self.with(feature).count() as u8
    }

    fn has(&self, device: Device) -> bool {
        self.fitness.devices.has(device)
    }

    /// One for each kind of item.
    fn ratings(&self) -> impl Iterator<Item = &'a Rating> {
        let is_first = |&(index, part): &(usize, &Part)| self.working[..index].iter().all(|it| it.item != part.item);
        self.working()
            .enumerate()
            .filter(is_first)
            .map(|(_, part)| &part.item.rating)
    }

    fn toughness(&self) -> f64 {
        self.ratings().map(|it| it.toughness).sum()
    }

    fn armor(&self) -> f64 {
        self.design.locations().map(|location| self.armor_in(location)).sum()
    }

    fn armor_in(&self, location: Location) -> f64 {
        let factor = match self.design.blueprint().armor {
            ArmorType::Commercial => 0.5,
            ArmorType::HeatDissipating => 1.1,
            ArmorType::FerroLamellor | ArmorType::Ablative => 1.2,
            ArmorType::Reactive | ArmorType::Reflective | ArmorType::BallisticReinforced => 1.5,
            ArmorType::Hardened => 2.0,
            _ => 1.0,
        };
        let rear = if location.is_torso() {
            self.condition.armor(location, true)
        } else {
            0
        };
        let here = || {
            self.working()
                .filter(|part| part.location == location)
                .map(|part| &part.item.rating)
        };
        let points = f64::from(self.condition.armor(location, false) + rear) + here().map(|it| it.armor).sum::<f64>();
        2.5 * points * (factor + self.toughness()) * here().map(|it| it.armor_factor).product::<f64>()
    }

    fn structure(&self) -> f64 {
        f64::from(self.condition.total_structure()) * 1.5
    }

    /// What stealth armour and the like add to its modifier as a target.
    fn concealment(&self) -> i16 {
        let armor = if self.design.blueprint().armor == ArmorType::Stealth {
            2
        } else {
            0
        };
        armor + self.ratings().map(|it| it.evasion).sum::<i16>()
    }

    /// Walking MP, which modular armour does not lower for Battle Value.
    fn walk(&self) -> u8 {
        self.fitness.walk + u8::from(self.fitness.walk > 0 && self.count(Feature::ModularArmor) > 0)
    }

    /// With all its boosters.
    fn top_speed(&self, walk: u8) -> u8 {
        self.fitness
            .boosted_run_for(walk, self.fitness.boosters() + self.count(Feature::JetBooster).min(1))
    }

    /// What an actuator enhancement system in its arm multiplies a weapon by.
    fn steadied(&self, part: &Part) -> f64 {
        let has_aes = part.location.is_arm() && self.with(Feature::Aes).any(|aes| aes.location == part.location);
        if has_aes { 1.25 } else { 1.0 }
    }

    /// What its whole value is multiplied by. A cramped cockpit and having no pilot do not both count.
    fn handling(&self, cockpit: Cockpit) -> f64 {
        match cockpit {
            Cockpit::Small | Cockpit::Torso => 0.95,
            Cockpit::Interface => 1.3,
            _ => self.ratings().map(|it| it.value_factor).product(),
        }
    }

    /// Anti-missile systems with their ammunition, ECM, probes and the like.
    fn defensive_gear(&self) -> f64 {
        let gear = self
            .working()
            .filter(|part| part.item.defensive && !matches!(part.item.role, Role::Ammo(_)));
        gear.map(|part| part.bv(self.design)).sum::<f64>() + self.ammunition(true)
    }

    /// All that counts towards offence but weapons.
    fn offensive_gear(&self) -> f64 {
        let each = |part: &Part| match part.item.role {
            _ if part.item.defensive => 0.0,
            Role::Ammo(_) | Role::Weapon(_) | Role::SilentWeapon { .. } | Role::SmallArm(_) => 0.0,
            _ if part.item.rating.muscled && self.has(Device::Tsm) => 2.0 * part.bv(self.design) * self.steadied(part),
            Role::Melee(_) => part.bv(self.design) * self.steadied(part),
            _ => part.bv(self.design),
        };
        self.working().map(each).sum::<f64>() + self.ammunition(false)
    }
}

/// The better of its modifiers as a target for running and for jumping.
fn evasion(run: u8, jump: u8) -> i16 {
    movement_modifier(run).max(if jump > 0 { movement_modifier(jump) + 1 } else { 0 })
}

fn tenths(modifier: i16) -> f64 {
    f64::from(modifier) / 10.0
}
