//! Battle Value 2, by the steps of TechManual's chapter of that name, always worked out from the machine as it is.

mod machines;
mod mek;
mod troops;
mod weapons;

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::equipment::{Feature, Rating};
use super::{
    ArmorType, Capabilities, Cockpit, Condition, Design, Device, Frame, ItemRole, Location, Part, Skills,
    movement_modifier,
};
use crate::money::with_separators;

const BV_PER_ARMOR_POINT: f64 = 2.5;
const BV_PER_STRUCTURE_POINT: f64 = 1.5;
/// This is added to a unit's cooling to give the heat that its weapons may make at full value.
const HEAT_ALLOWANCE: f64 = 6.0;
/// Each exposed slot of explosive ammunition takes this from defence.
const EXPLOSIVE_AMMO_PENALTY: f64 = 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BattleValue(pub u32);

impl BattleValue {
    /// The value with a regular crew.
    pub fn of(design: &Design, condition: &Condition) -> Self {
        let unit = Valuation::new(design, condition);
        let value = match &design.blueprint().frame {
            Frame::Mek(mek) => unit.mek(mek),
            Frame::Vehicle(vehicle) => unit.vehicle(vehicle),
            Frame::Fighter(fighter) => unit.fighter(fighter),
            Frame::ProtoMek(build) => unit.protomek(*build),
            Frame::BattleArmor(squad) => unit.battle_armor(squad),
            Frame::Infantry(platoon) => unit.infantry(platoon),
            Frame::NonCombatant { .. } | Frame::Placeholder => 0.0,
        };
        Self(value.round() as u32)
    }

    pub fn with_skills(self, skills: Skills) -> Self {
        self.share(skills.value_percent(), 100)
    }

    /// The result is rounded to the nearest point.
    pub fn share(self, numerator: u32, denominator: u32) -> Self {
        let denominator = u64::from(denominator.max(1));
        let value = (u64::from(self.0) * u64::from(numerator) + denominator / 2) / denominator;
        Self(value.try_into().unwrap_or(u32::MAX))
    }
}

impl Add for BattleValue {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sum for BattleValue {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self(0), Add::add)
    }
}

impl fmt::Display for BattleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&with_separators(self.0))
    }
}

fn speed_factor(mp: u8) -> f64 {
    let unrounded = libm::pow(1.0 + (f64::from(mp) - 5.0) / 10.0, 1.2);
    (unrounded * 100.0).round() / 100.0
}

/// The better of a unit's modifiers as a target for running and for jumping.
fn target_modifier(run: u8, jump: u8) -> i16 {
    let jumping = if jump > 0 { movement_modifier(jump) + 1 } else { 0 };
    movement_modifier(run).max(jumping)
}

fn tenths(modifier: i16) -> f64 {
    f64::from(modifier) / 10.0
}

/// One machine whose value is being worked out. Each kind of unit adds its own steps in a file of its own.
struct Valuation<'a> {
    design: &'a Design,
    condition: &'a Condition,
    capabilities: Capabilities,
    /// This leaves out the systems, the empty bins, and whatever is hit or lost.
    working: Vec<&'a Part>,
}

impl<'a> Valuation<'a> {
    fn new(design: &'a Design, condition: &'a Condition) -> Self {
        let capabilities = Capabilities::of(design, condition);
        let is_empty_bin = |index| {
            design
                .bins()
                .any(|(id, bin)| bin.part == index && condition.shots(id) == 0)
        };
        let mut working = Vec::new();
        for (index, part) in design.parts().iter().enumerate() {
            let counts = match part.item.role {
                ItemRole::System(_) => false,
                ItemRole::Ammo(_) if is_empty_bin(index) => false,
                _ => !part.slots.overlaps(capabilities.disabled),
            };
            if counts {
                working.push(part);
            }
        }
        Self {
            design,
            condition,
            capabilities,
            working,
        }
    }

    fn working(&self) -> impl Iterator<Item = &'a Part> {
        self.working.iter().copied()
    }

    fn working_in(&self, location: Location) -> impl Iterator<Item = &'a Part> {
        self.working().filter(move |part| part.location == location)
    }

    fn count(&self, feature: Feature) -> u8 {
        self.working().filter(|part| part.item.is(feature)).count() as u8
    }

    fn carries(&self, feature: Feature) -> bool {
        self.working().any(|part| part.item.is(feature))
    }

    fn has(&self, device: Device) -> bool {
        self.capabilities.devices.has(device)
    }

    /// Gives the rating of each kind of item once, however many of it work.
    fn ratings(&self) -> impl Iterator<Item = &'a Rating> {
        self.working()
            .enumerate()
            .filter(|&(index, part)| self.working[..index].iter().all(|earlier| earlier.item != part.item))
            .map(|(_, part)| &part.item.rating)
    }

    fn toughness(&self) -> f64 {
        self.ratings().map(|rating| rating.toughness).sum()
    }

    fn armor(&self) -> f64 {
        self.design.locations().map(|location| self.armor_in(location)).sum()
    }

    fn armor_in(&self, location: Location) -> f64 {
        let type_factor = match self.design.blueprint().armor {
            ArmorType::Commercial => 0.5,
            ArmorType::HeatDissipating => 1.1,
            ArmorType::FerroLamellor | ArmorType::Ablative => 1.2,
            ArmorType::Reactive | ArmorType::Reflective | ArmorType::BallisticReinforced => 1.5,
            ArmorType::Hardened => 2.0,
            _ => 1.0,
        };
        let mut points = self.condition.armor(location, false);
        if location.is_torso() {
            points += self.condition.armor(location, true);
        }
        let ratings = || self.working_in(location).map(|part| &part.item.rating);
        let modular_points: f64 = ratings().map(|rating| rating.armor).sum();
        let gear_factor: f64 = ratings().map(|rating| rating.armor_factor).product();
        BV_PER_ARMOR_POINT * (f64::from(points) + modular_points) * (type_factor + self.toughness()) * gear_factor
    }

    fn structure(&self) -> f64 {
        f64::from(self.condition.total_structure()) * BV_PER_STRUCTURE_POINT
    }

    /// What stealth armour and the like add to its modifier as a target.
    fn stealth_modifier(&self) -> i16 {
        let for_gear: i16 = self.ratings().map(|rating| rating.evasion).sum();
        match self.design.blueprint().armor {
            ArmorType::Stealth => for_gear + 2,
            _ => for_gear,
        }
    }

    fn walk(&self) -> u8 {
        self.without_modular_armor(self.capabilities.walk)
    }

    /// Modular armour costs a point of MP in play, but not in Battle Value.
    fn without_modular_armor(&self, mp: u8) -> u8 {
        if mp > 0 && self.carries(Feature::ModularArmor) {
            mp + 1
        } else {
            mp
        }
    }

    /// Its running MP with all its boosters in use.
    fn top_speed(&self, walk: u8) -> u8 {
        let boosters = self.capabilities.boosters() + u8::from(self.carries(Feature::JetBooster));
        self.capabilities.boosted_run_for(walk, boosters)
    }

    /// What an actuator enhancement system in its arm multiplies a weapon by.
    fn aes_factor(&self, weapon: &Part) -> f64 {
        let has_aes =
            weapon.location.is_arm() && self.working_in(weapon.location).any(|part| part.item.is(Feature::Aes));
        if has_aes { 1.25 } else { 1.0 }
    }

    /// What its whole value is multiplied by. A special cockpit and a drone system do not both count.
    fn cockpit_factor(&self, cockpit: Cockpit) -> f64 {
        match cockpit {
            Cockpit::Small | Cockpit::Torso => 0.95,
            Cockpit::Interface => 1.3,
            _ => self.ratings().map(|rating| rating.value_factor).product(),
        }
    }

    /// The value of anti-missile systems with their ammunition, ECM, probes and the like.
    fn defensive_gear(&self) -> f64 {
        let gear = self
            .working()
            .filter(|part| part.item.defensive && !matches!(part.item.role, ItemRole::Ammo(_)));
        gear.map(|part| part.bv(self.design)).sum::<f64>() + self.defensive_ammo()
    }

    /// The value of all that counts towards offence, apart from the weapons.
    fn offensive_gear(&self) -> f64 {
        let value = |part: &Part| match part.item.role {
            _ if part.item.defensive => 0.0,
            ItemRole::Ammo(_) | ItemRole::Weapon(_) | ItemRole::SilentWeapon { .. } | ItemRole::SmallArm(_) => 0.0,
            _ if part.item.rating.doubled_by_tsm && self.has(Device::Tsm) => {
                2.0 * part.bv(self.design) * self.aes_factor(part)
            }
            ItemRole::Melee(_) => part.bv(self.design) * self.aes_factor(part),
            _ => part.bv(self.design),
        };
        self.working().map(value).sum::<f64>() + self.offensive_ammo()
    }

    /// The heat that a Mek or a fighter sheds in a round, less what its gear makes.
    fn cooling(&self, sinks: u8, are_double: bool) -> f64 {
        let per_sink = if are_double { 2.0 } else { 1.0 };
        let dissipation = if self.design.tracks_heat() {
            self.capabilities.dissipation.into()
        } else {
            f64::from(sinks) * per_sink
        };
        let working_sinks = dissipation / per_sink;
        let radical = if self.has(Device::RadicalSinks) {
            (working_sinks * 0.4).ceil()
        } else {
            0.0
        };
        let coolant_pods = (working_sinks * f64::from(self.count(Feature::CoolantPod)) / 5.0).ceil();
        let gear_heat: f64 = self
            .working()
            .map(|part| &part.item.rating)
            .filter(|rating| rating.enhances.is_none())
            .map(|rating| rating.heat)
            .sum();
        dissipation + radical + coolant_pods - gear_heat
    }
}
