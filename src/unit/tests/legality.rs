//! The construction rules for Meks with standard armour and structure.

use crate::unit::{Design, Engine, Fitness, Location, Role, System};

/// Standard fusion engines in half tons, for ratings from 10 to 400 in fives.
const ENGINE_HALF_TONS: [u8; 79] = [
    1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 14, 14,
    15, 15, 16, 17, 17, 18, 19, 20, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 35, 36, 38, 39, 41, 43, 45, 47,
    49, 51, 54, 57, 59, 63, 66, 69, 73, 77, 82, 87, 92, 98, 105,
];

pub fn check(design: &Design) -> Result<(), String> {
    let (blueprint, fresh, tons) = (design.blueprint(), design.fresh(), design.tons().0);
    let mek = blueprint.mek().ok_or("not a Mek")?;
    let require = |holds: bool, rule: &str| holds.then_some(()).ok_or_else(|| rule.to_owned());
    let rating = usize::from(blueprint.walk) * usize::from(design.tons().whole());
    let half_tons = *ENGINE_HALF_TONS.get(rating / 5 - 2).ok_or("engine rating")?;
    let engine = f64::from(if mek.engine == Engine::Xl { half_tons.div_ceil(2) } else { half_tons }) / 2.0;
    let gear = design.parts().iter().map(|part| match part.item.role {
        Role::HeatSink => 0.0,
        Role::JumpJet => [0.5, 1.0, 2.0][usize::from(tons > 55.0) + usize::from(tons > 85.0)],
        Role::Melee(_) => (tons / 15.0).ceil(),
        _ => part.item.tons,
    });
    let (cockpit, gyro, armor) = (3.0, rating.div_ceil(100) as f64, f64::from(fresh.total_armor().div_ceil(8)) / 2.0);
    let weight = tons / 10.0 + engine + gyro + cockpit + armor + f64::from(mek.heat_sinks) - 10.0 + gear.sum::<f64>();
    require(weight <= tons, &format!("weighs {weight} tons"))?;

    let listed_sinks = design.parts().iter().filter(|part| part.item.role == Role::HeatSink).count();
    require(mek.heat_sinks >= 10, "ten heat sinks")?;
    require(listed_sinks >= usize::from(mek.heat_sinks).saturating_sub(rating / 25), "slots for heat sinks")?;
    require(design.system(System::Engine).count() >= 6 && design.system(System::Gyro).count() == 4, "engine and gyro")?;
    require(design.parts().iter().all(|part| part.slots.count() >= part.item.slots), "slots for every item")?;
    require(Fitness::of(design, fresh).jump <= blueprint.walk, "jump within walk")?;
    for section in &blueprint.sections {
        let most = if section.location == Location::Head { 9 } else { 2 * fresh.structure(section.location) };
        require(section.armor + section.rear <= most, "armour within twice the structure")?;
        require(section.gear.len() <= section.location.slot_count().into(), "slots in a location")?;
    }
    Ok(())
}
