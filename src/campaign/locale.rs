//! The place on a contract's world where a battle is fought.

use crate::battle::{Air, Celsius, Gravity};
use crate::contract::Offer;
use crate::dice::Seed;
use crate::operation::SectorId;
use crate::scenario::Locale;
use crate::universe::Pressure;

/// Gravity that is nearer than this to the standard would change next to nothing, and so counts as standard.
const NEGLIGIBLE_GRAVITY: f64 = 0.055;

/// A sector keeps its climate for the whole of a contract.
pub(super) fn of_sector(offer: &Offer, sector: SectorId) -> Locale {
    let climate = offer.world.climate;
    let gravity = if (climate.gravity - 1.0).abs() > NEGLIGIBLE_GRAVITY {
        Gravity::new(climate.gravity)
    } else {
        None
    };
    let equator = Locale {
        air: match climate.pressure {
            Pressure::Vacuum => Air::Vacuum,
            Pressure::Trace => Air::Trace,
            Pressure::Thin => Air::Thin,
            Pressure::Standard => Air::Standard,
            Pressure::High => Air::High,
            Pressure::VeryHigh => Air::VeryHigh,
        },
        gravity: gravity.unwrap_or_default(),
        temperature: Celsius(climate.temperature),
        water: climate.water,
        population: climate.population,
    };
    let world = Seed::of_text(&offer.world.name);
    equator.elsewhere(world.branch(offer.id.0.into()).branch(sector.0.into()))
}
