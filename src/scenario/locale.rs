//! A place on a world: the kinds of ground that it has, and the conditions that a day there may bring.

use crate::battle::{Air, Celsius, Environment, Fog, Gravity, Light, Objective, Weather, Wind};
use crate::board::{Board, MapKind, Terrain};
use crate::dice::{Dice, Seed};

/// A place is between these many degrees warmer than its world's equator.
const COLDEST_OFFSET: i16 = -40;
const WARMEST_OFFSET: i16 = 10;
/// Below the first of these the ground is frozen, and above the second nothing grows.
const FROZEN_BELOW: Celsius = Celsius(-8);
const SCORCHED_ABOVE: Celsius = Celsius(55);
/// Snow lies on the ground below this, and falls as sleet a little above freezing.
const SNOW_LIES_BELOW: Celsius = Celsius(5);
const SNOW_FALLS_TO: Celsius = Celsius(0);
/// A world with less than this percentage of water has no lakes or rivers to speak of.
const DRY_BELOW: u8 = 5;

/// Each of these tables gives a kind and its weight.
const LIGHTS: [(Light, usize); 5] = [
    (Light::Day, 5),
    (Light::Dusk, 2),
    (Light::FullMoon, 1),
    (Light::Moonless, 1),
    (Light::PitchBlack, 1),
];
const WINDS: [(Wind, usize); 6] = [
    (Wind::Calm, 790),
    (Wind::LightGale, 80),
    (Wind::ModerateGale, 80),
    (Wind::StrongGale, 35),
    (Wind::Storm, 13),
    (Wind::Tornado, 2),
];
const RAINS: [(Weather, usize); 5] = [
    (Weather::LightRain, 9),
    (Weather::ModerateRain, 6),
    (Weather::HeavyRain, 3),
    (Weather::GustingRain, 1),
    (Weather::Downpour, 1),
];
const SNOWS: [(Weather, usize); 4] = [
    (Weather::LightSnow, 9),
    (Weather::ModerateSnow, 5),
    (Weather::SnowFlurries, 3),
    (Weather::HeavySnow, 3),
];
const FOGS: [(Fog, usize); 2] = [(Fog::Light, 3), (Fog::Heavy, 1)];

/// The chance of rain or snow is the world's percentage of water divided by the first, and that of fog by the second.
const WATER_FOR_A_PERCENT_OF_RAIN: usize = 3;
const WATER_FOR_A_PERCENT_OF_FOG: usize = 8;
/// This percentage of clear days dazzle, on sand or snow or where there is no air.
const PERCENT_DAZZLING: usize = 10;
const PERCENT_WITH_INTERFERENCE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Locale {
    pub air: Air,
    pub gravity: Gravity,
    pub temperature: Celsius,
    /// This is the percentage of the world's surface that is water.
    pub water: u8,
    pub population: u64,
}

impl Locale {
    /// Goes from the equator to some other part of the same world. One seed always leads to the same part.
    pub fn elsewhere(self, seed: Seed) -> Self {
        let offset = Dice::new(seed).between(COLDEST_OFFSET, WARMEST_OFFSET);
        let (least, most) = Celsius::POSSIBLE.into_inner();
        Self {
            temperature: Celsius(self.temperature.0.saturating_add(offset).clamp(least, most)),
            ..self
        }
    }

    fn is_airless(self) -> bool {
        self.air <= Air::Trace
    }

    fn is_barren(self) -> bool {
        self.is_airless() || self.water < DRY_BELOW || self.temperature > SCORCHED_ABOVE
    }

    pub(super) fn roll_map_kind(self, dice: &mut Dice) -> MapKind {
        pick(&MapKind::ALL.map(|kind| (kind, self.weight_of(kind))), dice)
    }

    fn weight_of(self, kind: MapKind) -> usize {
        let wet = usize::from(self.water.min(100));
        let dry = 100 - wet;
        match kind {
            MapKind::Volcanic => 20,
            MapKind::Desert if self.is_barren() => 120,
            _ if self.is_airless() => 0,
            // Each tenfold of people beyond a thousand adds as much again.
            MapKind::Town => 8 * self.population.max(1).ilog10().saturating_sub(3) as usize,
            MapKind::Canyon => 20 + dry / 2,
            _ if self.is_barren() => 0,
            MapKind::Hills => 60,
            MapKind::Arctic if self.temperature < FROZEN_BELOW => 200,
            _ if self.temperature < FROZEN_BELOW => 0,
            MapKind::Arctic if self.temperature < SNOW_LIES_BELOW => 60,
            MapKind::Arctic => 0,
            MapKind::Desert if self.temperature < SNOW_LIES_BELOW => 0,
            MapKind::Desert => dry,
            MapKind::Plains => 70,
            MapKind::Woodland | MapKind::River => wet,
            MapKind::Wetlands => wet / 2,
        }
    }

    /// Whether one of the player's boards could lie here.
    pub(super) fn suits(self, board: &Board) -> bool {
        board.coords().all(|at| {
            let hex = &board[at];
            let has_open_water = hex.depth > 0 && !hex.has(Terrain::ICE);
            let is_wet = has_open_water || hex.has(Terrain::SWAMP | Terrain::MUD | Terrain::JUNGLE);
            let is_wintry = hex.has(Terrain::ICE | Terrain::THIN_SNOW | Terrain::DEEP_SNOW);
            let is_out_of_place = is_wet && (self.is_barren() || self.temperature < FROZEN_BELOW)
                || is_wintry && self.temperature >= SNOW_LIES_BELOW
                || hex.woods_density() > 0 && self.is_airless();
            !is_out_of_place
        })
    }

    /// `ground` is `None` for one of the player's boards.
    pub(super) fn roll_environment(
        self,
        ground: Option<MapKind>,
        objective: Objective,
        dice: &mut Dice,
    ) -> Environment {
        let mut environment = Environment {
            light: pick(&LIGHTS, dice),
            has_interference: dice.percent(PERCENT_WITH_INTERFERENCE),
            air: self.air,
            temperature: self.temperature,
            gravity: self.gravity,
            ..Environment::default()
        };
        if !self.is_airless() {
            environment.wind = pick(&WINDS, dice);
        }
        if self.air >= Air::Standard && !self.is_barren() && ground != Some(MapKind::Desert) {
            environment.weather = self.roll_precipitation(dice);
            let is_still = environment.wind < Wind::ModerateGale;
            if is_still && dice.percent(usize::from(self.water) / WATER_FOR_A_PERCENT_OF_FOG) {
                environment.fog = pick(&FOGS, dice);
            }
        }
        if ground == Some(MapKind::Desert) && environment.wind >= Weather::BlowingSand.least_wind() {
            environment.weather = Weather::BlowingSand;
        }
        let is_clear = environment.weather == Weather::Clear && environment.fog == Fog::None;
        if environment.light == Light::Day && is_clear && dice.percent(PERCENT_DAZZLING) {
            if self.is_airless() {
                environment.light = Light::SolarFlare;
            } else if matches!(ground, Some(MapKind::Desert | MapKind::Arctic)) {
                environment.light = Light::Glare;
            }
        }
        fit_to_fight_in(environment, objective)
    }

    fn roll_precipitation(self, dice: &mut Dice) -> Weather {
        if !dice.percent(usize::from(self.water) / WATER_FOR_A_PERCENT_OF_RAIN) {
            Weather::Clear
        } else if self.temperature <= SNOW_FALLS_TO {
            pick(&SNOWS, dice)
        } else if self.temperature < SNOW_LIES_BELOW {
            Weather::Sleet
        } else {
            pick(&RAINS, dice)
        }
    }
}

/// A side that has ground to cross in a set time does not set out when it could only crawl, so its battle waits for
/// the moon, and for fog or a tornado to pass. Nobody seeks a fight in fog and pitch black together.
fn fit_to_fight_in(mut environment: Environment, objective: Objective) -> Environment {
    if !matches!(objective, Objective::LastStanding | Objective::Probe) {
        if environment.light.is_night() {
            environment.light = Light::FullMoon;
        }
        environment.fog = Fog::None;
        environment.wind = environment.wind.min(Wind::Storm);
    } else if environment.light == Light::PitchBlack {
        environment.fog = Fog::None;
    }
    environment
}

fn pick<T: Copy, const N: usize>(table: &[(T, usize); N], dice: &mut Dice) -> T {
    let index = dice.pick_weighted(&table.map(|(_, weight)| weight));
    table[index.unwrap_or(0)].0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Side;
    use crate::board::Size;

    const TEMPERATE: Locale = Locale {
        air: Air::Standard,
        gravity: Gravity::STANDARD,
        temperature: Celsius(20),
        water: 72,
        population: 1_000_000_000,
    };

    fn at(degrees: i16) -> Locale {
        Locale {
            temperature: Celsius(degrees),
            ..TEMPERATE
        }
    }

    fn days(locale: Locale, objective: Objective) -> Vec<Environment> {
        let mut dice = Dice::new(Seed(1));
        let day = |_| locale.roll_environment(Some(MapKind::Plains), objective, &mut dice);
        (0..2_000).map(day).collect()
    }

    fn kinds(locale: Locale) -> Vec<&'static str> {
        let mut dice = Dice::new(Seed(1));
        let mut kinds: Vec<_> = (0..500).map(|_| locale.roll_map_kind(&mut dice).name()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    #[test]
    fn half_of_battles_are_by_day_a_fifth_at_dusk_and_a_tenth_in_each_kind_of_night() {
        let days = days(TEMPERATE, Objective::LastStanding);
        let shares = [
            (Light::Day, 50),
            (Light::Dusk, 20),
            (Light::FullMoon, 10),
            (Light::Moonless, 10),
            (Light::PitchBlack, 10),
        ];
        for (light, percent) in shares {
            let found = days.iter().filter(|day| day.light == light).count() / 20;
            assert!(found.abs_diff(percent) <= 3, "{light:?}: {found}%");
        }
    }

    #[test]
    fn the_air_and_the_temperature_decide_what_weather_there_can_be() {
        let weathers = |locale| {
            let mut kinds: Vec<_> = days(locale, Objective::LastStanding)
                .iter()
                .map(|day| day.weather)
                .collect();
            kinds.sort_unstable();
            kinds.dedup();
            kinds
        };
        use Weather::*;
        assert_eq!(
            weathers(at(20)),
            [Clear, LightRain, ModerateRain, HeavyRain, GustingRain, Downpour]
        );
        assert_eq!(
            weathers(at(-10)),
            [Clear, LightSnow, ModerateSnow, SnowFlurries, HeavySnow]
        );
        assert_eq!(weathers(at(70)), [Clear]);
        assert_eq!(
            weathers(Locale {
                air: Air::Thin,
                ..TEMPERATE
            }),
            [Clear]
        );
        let moon = days(
            Locale {
                air: Air::Vacuum,
                ..TEMPERATE
            },
            Objective::LastStanding,
        );
        assert!(
            moon.iter()
                .all(|day| (day.weather, day.fog, day.wind) == (Clear, Fog::None, Wind::Calm))
        );
    }

    #[test]
    fn nobody_sets_out_across_the_map_at_a_crawl() {
        let crawls = |day: &Environment| day.light.mp_for_a_hex(false) > 1 || day.fog != Fog::None;
        assert!(days(TEMPERATE, Objective::Probe).iter().any(crawls));
        assert!(!days(TEMPERATE, Objective::Escort(Side::Blue)).iter().any(crawls));
    }

    #[test]
    fn the_kind_of_map_follows_the_world() {
        assert_eq!(
            kinds(Locale {
                air: Air::Vacuum,
                ..TEMPERATE
            }),
            ["desert", "volcanic"]
        );
        assert_eq!(
            kinds(Locale {
                water: 0,
                population: 0,
                ..TEMPERATE
            }),
            ["canyon", "desert", "volcanic"]
        );
        assert_eq!(kinds(at(-30)), ["arctic", "canyon", "hills", "town", "volcanic"]);
        let mild = kinds(TEMPERATE);
        assert!(
            mild.len() == MapKind::ALL.len() - 1 && !mild.contains(&"arctic"),
            "{mild:?}"
        );
    }

    #[test]
    fn a_board_must_suit_the_climate() {
        let [arctic, river] =
            [MapKind::Arctic, MapKind::River].map(|kind| kind.generate(Size { width: 20, height: 20 }, Seed(1)));
        assert_eq!([at(20).suits(&arctic), at(20).suits(&river)], [false, true]);
        assert_eq!([at(-20).suits(&arctic), at(-20).suits(&river)], [true, false]);
    }

    #[test]
    fn a_place_is_from_forty_degrees_colder_than_the_equator_to_ten_warmer() {
        let temperatures: Vec<_> = (0..600)
            .map(|seed| TEMPERATE.elsewhere(Seed(seed)).temperature.0)
            .collect();
        assert_eq!(
            (temperatures.iter().min(), temperatures.iter().max()),
            (Some(&-20), Some(&30))
        );
    }
}
