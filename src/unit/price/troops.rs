//! The prices of battle armour and conventional infantry.

use super::gear;
use crate::unit::equipment::Feature;
use crate::unit::{ArmorType, Design, Part, Platoon, Role, Squad, SuitWeight, Tech, Training};

pub(super) fn battle_armor(design: &Design, squad: &Squad) -> f64 {
    let (blueprint, suits) = (design.blueprint(), f64::from(squad.troopers));
    let (chassis, a_jump) = match squad.weight {
        SuitWeight::Exoskeleton | SuitWeight::Light => (50_000.0, 50_000.0),
        SuitWeight::Medium => (100_000.0, 75_000.0),
        SuitWeight::Heavy => (200_000.0, 150_000.0),
        SuitWeight::Assault => (400_000.0, 300_000.0),
    };
    let a_point = match blueprint.armor {
        ArmorType::BasicStealth => 12_000.0,
        ArmorType::Advanced => 12_500.0,
        ArmorType::StandardStealth | ArmorType::Mimetic => 15_000.0,
        ArmorType::ImprovedStealth => 20_000.0,
        ArmorType::PrototypeStealth => 50_000.0,
        _ => 10_000.0,
    };
    let (walk, jump) = squad.bare.unwrap_or((blueprint.walk, blueprint.jump));
    let drives = 25_000.0 * f64::from(walk.saturating_sub(1)) + a_jump * f64::from(jump.max(squad.swim));
    let is_hand = |part: &&Part| part.item.is(Feature::Grip) || part.item.is(Feature::Glove);
    let hands: f64 = design
        .parts()
        .iter()
        .filter(is_hand)
        .map(|part| part.list_price(design))
        .sum();
    let suit = chassis + drives + hands + a_point * f64::from(design.fresh().total_armor()) / suits;
    let (markup, training) = if blueprint.tech == Tech::Clan {
        (1.1, 200_000.0)
    } else {
        (1.0, 150_000.0)
    };
    suits * (suit * markup + training + gear(design) - hands)
}

pub(super) fn infantry(design: &Design, platoon: &Platoon) -> f64 {
    let blueprint = design.blueprint();
    let kits = design
        .parts()
        .iter()
        .filter(|part| matches!(part.item.role, Role::Kit(_)));
    let kit: f64 = kits.map(|part| part.list_price(design)).sum();
    let soldier = platoon.mean(blueprint.tech, |item| 2_000.0 * (item.price.0 as f64).sqrt()) + kit;
    let transport = match platoon {
        Platoon { mounted: Some(_), .. } => 3.2,
        Platoon { motorised: true, .. } => 1.6,
        _ if blueprint.jump > 0 => 2.6,
        _ => 1.0,
    };
    let training = platoon.training.iter().map(|training| match training {
        Training::Engineers | Training::HostileEnvironment => 5.0,
        Training::Marines | Training::Paratroops => 3.0,
        Training::Mountaineers => 2.0,
        Training::Paramedics | Training::Divers => 1.0,
    });
    let training = training.product::<f64>() * if platoon.anti_mek { 5.0 } else { 1.0 };
    f64::from(platoon.soldiers()) * soldier * transport * training + gear(design) - kit
}
