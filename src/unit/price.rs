//! List prices in C-bills, built up from a design's parts by the cost tables of TechManual.

mod machines;
mod mek;
mod troops;

use super::ammo::AmmoFamily;
use super::equipment::{ITEMS, round_up_to_half_ton};
use super::role::Weapon;
use super::{ArmorType, Design, Device, Engine, Frame, ItemRole, Location, Part, System, Tech, UnitKind};
use crate::money::CBills;

const CASE: f64 = 50_000.0;
const SINGLE_HEAT_SINK: f64 = 2_000.0;
const DOUBLE_HEAT_SINK: f64 = 6_000.0;
const STANDARD_ARMOR_POINTS_PER_TON: f64 = 16.0;

/// The tables multiply a platoon's price by its transport and by each of its trainings, until thirty soldiers can cost
/// as much as ten assault Meks. So a campaign pays no more than this for each point of a platoon's Battle Value, which
/// is about what battle armour costs.
const PLATOON_CEILING_PER_POINT: CBills = CBills(10_000);

/// What a campaign pays for a new one.
pub(super) fn in_campaign(design: &Design) -> CBills {
    let price = published(design);
    if design.kind() != UnitKind::Infantry {
        return price;
    }
    let ceiling = CBills(PLATOON_CEILING_PER_POINT.0 * i64::from(design.value().0));
    price.min(ceiling)
}

pub(super) fn published(design: &Design) -> CBills {
    let price = match &design.blueprint().frame {
        Frame::Mek(frame) => mek::price(design, frame),
        Frame::Vehicle(vehicle) => machines::vehicle(design, vehicle),
        Frame::Fighter(fighter) => machines::fighter(design, fighter),
        Frame::ProtoMek(build) => machines::protomek(design, *build),
        Frame::BattleArmor(squad) => troops::battle_armor(design, squad),
        Frame::Infantry(platoon) => troops::infantry(design, platoon),
        Frame::NonCombatant { price, .. } => price.0 as f64,
        Frame::Placeholder => 0.0,
    };
    CBills::rounded(price)
}

/// What a new one costs. For a system that fills several slots, that is the whole system.
pub fn part_price(design: &Design, part: &Part) -> CBills {
    let blueprint = design.blueprint();
    let tons = design.tons().0;
    CBills::rounded(match (&part.item.role, blueprint.mek()) {
        (ItemRole::System(System::Engine), _) => engine(design),
        (ItemRole::System(system), Some(frame)) => mek::system(design, frame, *system),
        (ItemRole::System(System::Sensors | System::FireControl | System::Avionics), None) => 500.0 * tons,
        (ItemRole::System(System::Cooling) | ItemRole::HeatSink, _) => {
            heat_sink(blueprint.heat_sinks().is_some_and(|sinks| sinks.heat_per_sink > 1))
        }
        (ItemRole::System(_), None) => 200.0 * tons,
        (ItemRole::JumpJet, _) => jump_jet(design, count(design, |part| part.item.role == ItemRole::JumpJet)),
        _ => part.list_price(design),
    })
}

/// The price of one location's bare structure, with a Mek's myomers. For troops it is that of the suit or the soldiers.
pub fn section_price(design: &Design, location: Location) -> CBills {
    let fresh = design.fresh();
    let whole_structure = match design.blueprint().mek() {
        Some(frame) => CBills::rounded(mek::structure(design, frame) + mek::MYOMER_PER_TON * design.tons().0),
        None if design.kind().is_infantry() => design.price().percent(50),
        None => design.price().percent(10),
    };
    whole_structure.share(fresh.structure(location).into(), fresh.total_structure().into())
}

fn count(design: &Design, is_wanted: impl Fn(&Part) -> bool) -> f64 {
    design.parts().iter().filter(|part| is_wanted(part)).count() as f64
}

/// The price of weapons, ammunition and all else that has a list price.
fn gear(design: &Design) -> f64 {
    let parts = design.parts().iter();
    parts.map(|part| part.list_price(design) + one_shot_load(part)).sum()
}

/// A one-shot launcher pays for a whole bin of its family's standard ammunition.
fn one_shot_load(part: &Part) -> f64 {
    let ItemRole::Weapon(Weapon {
        one_shot: true,
        ammo: Some(family),
        ..
    }) = part.item.role
    else {
        return 0.0;
    };
    let bins = ITEMS
        .iter()
        .filter(|item| matches!(&item.role, ItemRole::Ammo(ammo) if ammo.feeds == family && ammo.is_standard()));
    // The bins of ProtoMeks and battle armour have no list price.
    let cheapest = bins.map(|bin| bin.price.0).filter(|&price| price > 0).min();
    cheapest.unwrap_or(0) as f64
}

fn omni_factor(is_omni: bool) -> f64 {
    if is_omni { 1.25 } else { 1.0 }
}

fn heat_sink(is_double: bool) -> f64 {
    if is_double { DOUBLE_HEAT_SINK } else { SINGLE_HEAT_SINK }
}

/// Each jet costs more the more of them there are.
fn jump_jet(design: &Design, jets: f64) -> f64 {
    let are_improved = design
        .parts()
        .iter()
        .any(|part| part.item.device == Some(Device::ImprovedJets));
    let per_ton = if are_improved { 500.0 } else { 200.0 };
    design.tons().0 * jets * per_ton
}

fn engine(design: &Design) -> f64 {
    const LARGEST_ORDINARY_RATING: f64 = 400.0;
    let mut factor = match design.blueprint().engine() {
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
    if rating > LARGEST_ORDINARY_RATING {
        factor *= 2.0;
    }
    factor * rating * design.tons().0 / 75.0
}

impl ArmorType {
    /// How many times as many points a ton of it gives as a ton of standard armour.
    fn points_factor(self, tech: Tech) -> f64 {
        match self {
            Self::FerroFibrous if tech == Tech::Clan => 1.2,
            Self::FerroFibrous => 1.12,
            Self::LightFerro => 1.06,
            Self::HeavyFerro => 1.24,
            Self::Primitive | Self::Industrial => 0.67,
            Self::Commercial => 1.5,
            Self::Hardened => 0.5,
            Self::FerroLamellor | Self::ImpactResistant => 0.875,
            Self::BallisticReinforced | Self::Ablative => 0.75,
            Self::HeatDissipating => 0.625,
            _ => 1.0,
        }
    }

    pub(super) fn points_per_ton(self, tech: Tech) -> f64 {
        STANDARD_ARMOR_POINTS_PER_TON * self.points_factor(tech)
    }

    fn price_per_ton(self) -> f64 {
        match self {
            Self::Commercial => 3_000.0,
            Self::Primitive | Self::Industrial => 5_000.0,
            Self::LightFerro | Self::Hardened | Self::Ablative => 15_000.0,
            Self::FerroFibrous | Self::ImpactResistant => 20_000.0,
            Self::HeavyFerro | Self::BallisticReinforced | Self::HeatDissipating => 25_000.0,
            Self::Reactive | Self::Reflective => 30_000.0,
            Self::FerroLamellor => 35_000.0,
            Self::Stealth => 50_000.0,
            _ => 10_000.0,
        }
    }
}

pub(super) fn armor_tons(design: &Design) -> f64 {
    let blueprint = design.blueprint();
    let tech = blueprint.armor_tech.unwrap_or(blueprint.tech);
    let points_per_ton = blueprint.armor.points_per_ton(tech);
    round_up_to_half_ton(f64::from(design.fresh().total_armor()) / points_per_ton)
}

fn armor(design: &Design) -> f64 {
    armor_tons(design) * design.blueprint().armor.price_per_ton()
}

/// A Clan machine pays for CASE in each location with explosives, and once more for all its one-shot loads.
fn built_in_case(design: &Design) -> f64 {
    if design.blueprint().tech != Tech::Clan {
        return 0.0;
    }
    let holds_explosives = |location: Location| {
        let is_here = |part: &Part| part.location == location || part.slots.overlaps(design.slots_in(location));
        let mut parts = design.parts().iter();
        parts.any(|part| part.counts_as_explosive() && is_here(part))
    };
    let mut needed = design
        .locations()
        .filter(|&location| holds_explosives(location))
        .count() as f64;
    if design.parts().iter().any(holds_its_own_load) {
        needed += 1.0;
    }
    // CASE that the design lists is paid for with the rest of its gear.
    let listed = count(design, |part| part.item.role == ItemRole::Case);
    CASE * (needed - listed).max(0.0)
}

fn holds_its_own_load(part: &Part) -> bool {
    match &part.item.role {
        ItemRole::Weapon(weapon) => weapon.one_shot && weapon.ammo.is_some(),
        _ => part.item.device == Some(Device::BPod) || part.fires(|family| family == AmmoFamily::MPod),
    }
}

/// The totals of the weapons that a machine must carry heat sinks for, even if it does not track heat.
#[derive(Default)]
pub(super) struct EnergyWeapons {
    pub heat: f64,
    pub tons: f64,
}

pub(super) fn energy_weapons(design: &Design) -> EnergyWeapons {
    let mut total = EnergyWeapons::default();
    for part in design.parts() {
        let heat = match &part.item.role {
            ItemRole::Weapon(weapon) if weapon.heat > 0 && weapon.ammo.is_none_or(AmmoFamily::is_plasma) => weapon.heat,
            ItemRole::AntiMissile { heat, ammo: None } => *heat,
            _ => continue,
        };
        total.heat += f64::from(heat);
        total.tons += part.item.tons;
    }
    total
}

/// What the parts of a design that are no items cost new.
pub struct FramePrices {
    pub armor_point: CBills,
    pub heat_sink: CBills,
    /// This and the next are for a whole Mek, and are 0 for any other kind.
    pub structure: CBills,
    pub myomers: CBills,
}

impl FramePrices {
    pub fn of(design: &Design) -> Self {
        let blueprint = design.blueprint();
        let tech = blueprint.armor_tech.unwrap_or(blueprint.tech);
        let points_per_ton = STANDARD_ARMOR_POINTS_PER_TON * blueprint.armor.points_factor(tech);
        let frame = blueprint.mek();
        Self {
            armor_point: CBills::rounded(blueprint.armor.price_per_ton() / points_per_ton),
            heat_sink: CBills::rounded(heat_sink(frame.is_some_and(|frame| frame.double_sinks))),
            structure: CBills::rounded(frame.map_or(0.0, |frame| mek::structure(design, frame))),
            myomers: CBills::rounded(frame.map_or(0.0, |_| mek::myomers(design))),
        }
    }
}
