//! List prices in C-bills, built up from a design's parts.

mod machines;
mod mek;
mod troops;

use super::equipment::{ITEMS, half_tons};
use super::role::Weapon;
use super::{ArmorType, Design, Device, Engine, Frame, Location, Part, Role, System, Tech};
use crate::money::CBills;

const CASE: f64 = 50_000.0;

pub(super) fn of(design: &Design) -> CBills {
    let price = match &design.blueprint().frame {
        Frame::Mek(frame) => mek::price(design, frame),
        Frame::Vehicle(vehicle) => machines::vehicle(design, vehicle),
        Frame::Fighter(fighter) => machines::fighter(design, fighter),
        Frame::ProtoMek(build) => machines::protomek(design, *build),
        Frame::BattleArmor(squad) => troops::battle_armor(design, squad),
        Frame::Infantry(platoon) => troops::infantry(design, platoon),
        Frame::NonCombatant { price, .. } => price.0 as f64,
    };
    CBills::rounded(price)
}

/// What a new one costs. For a system that fills several slots, that is the whole system.
pub fn part_price(design: &Design, part: &Part) -> CBills {
    let (blueprint, tons) = (design.blueprint(), design.tons().0);
    CBills::rounded(match (&part.item.role, blueprint.mek()) {
        (Role::System(System::Engine), _) => engine(design),
        (Role::System(system), Some(frame)) => mek::system(design, frame, *system),
        (Role::System(System::Sensors | System::FireControl | System::Avionics), None) => 500.0 * tons,
        (Role::System(System::Cooling) | Role::HeatSink, _) => {
            heat_sink(blueprint.heat_sinks().is_some_and(|it| it.1 > 1))
        }
        (Role::System(_), None) => 200.0 * tons,
        (Role::JumpJet, _) => jump_jet(design, count(design, |it| it.item.role == Role::JumpJet)),
        _ => part.list_price(design),
    })
}

/// The bare structure of one location, with a Mek's muscles. For a squad or a platoon it is the suit or the soldiers.
pub fn section_price(design: &Design, location: Location) -> CBills {
    let fresh = design.fresh();
    let all = match design.blueprint().mek() {
        Some(frame) => CBills::rounded(mek::structure(design, frame) + 2_000.0 * design.tons().0),
        None => design
            .price()
            .percent(if design.kind().is_infantry() { 50 } else { 10 }),
    };
    all.share(fresh.structure(location).into(), fresh.total_structure().into())
}

fn count(design: &Design, is_wanted: impl Fn(&Part) -> bool) -> f64 {
    design.parts().iter().filter(|part| is_wanted(part)).count() as f64
}

/// Weapons, ammunition and all else that has a list price. A one-shot launcher pays for a whole bin.
fn gear(design: &Design) -> f64 {
    let load = |part: &Part| match &part.item.role {
        Role::Weapon(Weapon {
            one_shot: true,
            ammo: Some(kind),
            ..
        }) => {
            let bins = ITEMS
                .iter()
                .filter(|it| matches!(&it.role, Role::Ammo(bin) if bin.feeds == *kind && !bin.special));
            bins.map(|bin| bin.price.0)
                .filter(|&price| price > 0)
                .min()
                .unwrap_or(0) as f64
        }
        _ => 0.0,
    };
    design
        .parts()
        .iter()
        .map(|part| part.list_price(design) + load(part))
        .sum()
}

fn omni(is_omni: bool) -> f64 {
    if is_omni { 1.25 } else { 1.0 }
}

fn heat_sink(double: bool) -> f64 {
    if double { 6_000.0 } else { 2_000.0 }
}

/// Each jet costs more the more of them there are.
fn jump_jet(design: &Design, jets: f64) -> f64 {
    let improved = design
        .parts()
        .iter()
        .any(|part| part.item.device == Some(Device::ImprovedJets));
    design.tons().0 * jets * if improved { 500.0 } else { 200.0 }
}

fn engine(design: &Design) -> f64 {
    let factor = match design.blueprint().engine() {
        Engine::Fusion => 5_000.0,
        Engine::Compact => 10_000.0,
        Engine::Light => 15_000.0,
        Engine::Xl => 20_000.0,
        Engine::Xxl => 100_000.0,
        Engine::Combustion => 1_250.0,
        Engine::FuelCell => 3_500.0,
        Engine::Fission => 7_500.0,
        Engine::None => 0.0,
    };
    let rating = design.blueprint().engine_rating();
    factor * if rating > 400.0 { 2.0 } else { 1.0 } * rating * design.tons().0 / 75.0
}

impl ArmorType {
    /// How many times as many points a ton of it gives as a ton of standard armour, and that ton's price.
    fn a_ton(self, tech: Tech) -> (f64, f64) {
        match self {
            Self::FerroFibrous if tech == Tech::Clan => (1.2, 20_000.0),
            Self::FerroFibrous => (1.12, 20_000.0),
            Self::LightFerro => (1.06, 15_000.0),
            Self::HeavyFerro => (1.24, 25_000.0),
            Self::Primitive | Self::Industrial => (0.67, 5_000.0),
            Self::Commercial => (1.5, 3_000.0),
            Self::Stealth => (1.0, 50_000.0),
            Self::Hardened => (0.5, 15_000.0),
            Self::FerroLamellor => (0.875, 35_000.0),
            Self::Reactive | Self::Reflective => (1.0, 30_000.0),
            Self::BallisticReinforced => (0.75, 25_000.0),
            Self::HeatDissipating => (0.625, 25_000.0),
            Self::ImpactResistant => (0.875, 20_000.0),
            Self::Ablative => (0.75, 15_000.0),
            _ => (1.0, 10_000.0),
        }
    }
}

/// The tons and the price of a machine's armour.
pub(super) fn armor(design: &Design) -> (f64, f64) {
    let blueprint = design.blueprint();
    let (factor, price) = blueprint.armor.a_ton(blueprint.armor_tech.unwrap_or(blueprint.tech));
    let tons = half_tons(f64::from(design.fresh().total_armor()) / (16.0 * factor));
    (tons, tons * price)
}

/// A Clan machine pays for it in each location with explosives, and once more for all its one-shot loads.
fn built_in_case(design: &Design) -> f64 {
    if design.blueprint().tech != Tech::Clan {
        return 0.0;
    }
    let is_one_shot = |part: &Part| match &part.item.role {
        Role::Weapon(weapon) => weapon.one_shot && weapon.ammo.is_some(),
        _ => part.item.device == Some(Device::BPod) || part.fires(&["mpod"]),
    };
    let is_in = |part: &Part, location| part.location == location || part.slots.overlaps(design.slots_in(location));
    let is_at_risk = |&location: &Location| design.parts().iter().any(|it| it.is_volatile() && is_in(it, location));
    let places = design.locations().filter(is_at_risk).count() as f64 + count(design, is_one_shot).min(1.0);
    CASE * (places - count(design, |part| part.item.role == Role::Case)).max(0.0)
}

/// The heat and the tons of the weapons that a vehicle must carry heat sinks for.
pub(super) fn energy_weapons(design: &Design) -> (f64, f64) {
    design
        .parts()
        .iter()
        .fold((0.0, 0.0), |(heat, tons), part| match &part.item.role {
            Role::Weapon(weapon) if weapon.heat > 0 && weapon.ammo.is_none() || part.fires(&["plasma"]) => {
                (heat + f64::from(weapon.heat), tons + part.item.tons)
            }
            Role::AntiMissile { heat: more, ammo: None } => (heat + f64::from(*more), tons + part.item.tons),
            _ => (heat, tons),
        })
}
