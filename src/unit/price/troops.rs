//! The prices of battle armour and conventional infantry.

use super::gear;
use crate::unit::equipment::Feature;
use crate::unit::{ArmorType, Design, ItemRole, Part, Platoon, Squad, SuitMp, SuitWeight, Tech, Training};

const EXTRA_GROUND_MP: f64 = 25_000.0;
const ANTI_MEK_TRAINING_FACTOR: f64 = 5.0;

pub(super) fn battle_armor(design: &Design, squad: &Squad) -> f64 {
    let blueprint = design.blueprint();
    let suits = f64::from(squad.troopers);
    let chassis = match squad.weight {
        SuitWeight::Exoskeleton | SuitWeight::Light => 50_000.0,
        SuitWeight::Medium => 100_000.0,
        SuitWeight::Heavy => 200_000.0,
        SuitWeight::Assault => 400_000.0,
    };
    let per_jump_mp = match squad.weight {
        SuitWeight::Exoskeleton | SuitWeight::Light => 50_000.0,
        SuitWeight::Medium => 75_000.0,
        SuitWeight::Heavy => 150_000.0,
        SuitWeight::Assault => 300_000.0,
    };
    let per_armor_point = match blueprint.armor {
        ArmorType::BasicStealth => 12_000.0,
        ArmorType::Advanced => 12_500.0,
        ArmorType::StandardStealth | ArmorType::Mimetic => 15_000.0,
        ArmorType::ImprovedStealth => 20_000.0,
        ArmorType::PrototypeStealth => 50_000.0,
        _ => 10_000.0,
    };
    let SuitMp { walk, jump } = blueprint.bare_suit_mp(*squad);
    let movement = EXTRA_GROUND_MP * f64::from(walk.saturating_sub(1)) + per_jump_mp * f64::from(jump.max(squad.swim));
    let manipulators = list_price_of(design, |part| {
        part.item.is(Feature::Grip) || part.item.is(Feature::Glove)
    });
    let armor = per_armor_point * f64::from(design.fresh().total_armor()) / suits;
    let suit = chassis + movement + manipulators + armor;
    let suit_with_training = match blueprint.tech {
        Tech::Clan => suit * 1.1 + 200_000.0,
        Tech::InnerSphere => suit + 150_000.0,
    };
    suits * (suit_with_training + gear(design) - manipulators)
}

pub(super) fn infantry(design: &Design, platoon: &Platoon) -> f64 {
    let blueprint = design.blueprint();
    let kit = list_price_of(design, |part| matches!(part.item.role, ItemRole::Kit(_)));
    let soldier = platoon.mean_per_soldier(blueprint.tech, |weapon| 2_000.0 * (weapon.price.0 as f64).sqrt()) + kit;
    let transport_factor = match platoon {
        Platoon { mounted: Some(_), .. } => 3.2,
        Platoon { motorised: true, .. } => 1.6,
        _ if blueprint.jump > 0 => 2.6,
        _ => 1.0,
    };
    let mut training_factor = if platoon.anti_mek {
        ANTI_MEK_TRAINING_FACTOR
    } else {
        1.0
    };
    for training in &platoon.training {
        training_factor *= match training {
            Training::Engineers | Training::HostileEnvironment => 5.0,
            Training::Marines | Training::Paratroops => 3.0,
            Training::Mountaineers => 2.0,
            Training::Paramedics | Training::Divers => 1.0,
        };
    }
    let field_guns = gear(design) - kit;
    f64::from(platoon.soldiers()) * soldier * transport_factor * training_factor + field_guns
}

fn list_price_of(design: &Design, is_wanted: impl Fn(&Part) -> bool) -> f64 {
    let wanted = design.parts().iter().filter(|part| is_wanted(part));
    wanted.map(|part| part.list_price(design)).sum()
}
