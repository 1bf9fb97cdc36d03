//! The size of a unit's engine.

use super::{Blueprint, Cockpit, Engine, Frame, Motive, ProtoBuild};
use crate::unit::equipment::round_up_to_half_ton;

/// The weights of standard fusion engines in half tons, for ratings from 10 to 500 in fives.
const FUSION_HALF_TONS: [u16; 99] = [
    1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 14, 14,
    15, 15, 16, 17, 17, 18, 19, 20, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 35, 36, 38, 39, 41, 43, 45, 47,
    49, 51, 54, 57, 59, 63, 66, 69, 73, 77, 82, 87, 92, 98, 105, 113, 122, 133, 145, 159, 175, 194, 215, 239, 267, 300,
    337, 380, 429, 486, 551, 626, 712, 811, 925,
];
const SMALLEST_RATING: f64 = 10.0;
const RATING_STEP: f64 = 5.0;
const LIGHTEST_FISSION_TONS: f64 = 5.0;
/// A fusion or fission engine weighs this much more with the shielding that a vehicle needs.
const SHIELDING_FACTOR: f64 = 1.5;
/// A hovercraft weighs at most this many times as much as its engine.
const HOVER_TONS_PER_ENGINE_TON: f64 = 5.0;

impl Blueprint {
    /// The walking MP that it would have without shields and modular armour.
    pub(in crate::unit) fn bare_walk(&self) -> u8 {
        self.walk.saturating_add(self.walk_penalty())
    }

    pub fn engine_rating(&self) -> f64 {
        let tons = self.tons.0;
        let walk = f64::from(self.walk);
        let bare_walk = f64::from(self.bare_walk());
        match self.frame {
            Frame::Mek(mek) => mek.rating.map_or(walk * tons, f64::from),
            Frame::Vehicle(vehicle) => {
                let needed = bare_walk * tons - suspension_factor(vehicle.motive, tons);
                next_rating(needed.max(SMALLEST_RATING))
            }
            Frame::Fighter(fighter) if fighter.conventional => bare_walk * tons,
            Frame::Fighter(fighter) => {
                // An aerospace fighter gets two points of thrust for nothing.
                let rating = (bare_walk - 2.0).max(0.0) * tons;
                match fighter.cockpit {
                    // A primitive engine must be a fifth larger.
                    Cockpit::Primitive => next_rating(rating * 6.0 / 5.0),
                    _ => rating,
                }
            }
            Frame::ProtoMek(build) => {
                let run = (walk * 1.5).ceil();
                match build {
                    ProtoBuild::Biped => run * tons,
                    ProtoBuild::Quad | ProtoBuild::Glider => (run - 2.0).max(0.0) * tons,
                }
            }
            _ => 0.0,
        }
    }

    pub(in crate::unit) fn engine_tons(&self) -> f64 {
        let fusion = fusion_tons(self.engine_rating());
        let engine = self.engine();
        let mut tons = round_up_to_half_ton(match engine {
            Engine::Fusion => fusion,
            Engine::Compact => fusion * 1.5,
            Engine::Light => fusion * 0.75,
            Engine::Xl => fusion / 2.0,
            Engine::Xxl => fusion / 3.0,
            Engine::Combustion => fusion * 2.0,
            Engine::FuelCell => fusion * 1.2,
            Engine::Fission => (fusion * 1.75).max(LIGHTEST_FISSION_TONS),
            Engine::None => 0.0,
        });
        let is_built_as_vehicle = match self.frame {
            Frame::Vehicle(_) => true,
            Frame::Fighter(fighter) => fighter.conventional,
            _ => false,
        };
        if is_built_as_vehicle && !engine.burns_fuel() {
            tons = round_up_to_half_ton(tons * SHIELDING_FACTOR);
        }
        if let Frame::Vehicle(vehicle) = self.frame
            && vehicle.motive == Motive::Hover
        {
            tons = tons.max(round_up_to_half_ton(self.tons.0 / HOVER_TONS_PER_ENGINE_TON));
        }
        tons
    }
}

/// Rounds up to a rating that engines are made in.
fn next_rating(needed: f64) -> f64 {
    (needed / RATING_STEP).ceil() * RATING_STEP
}

fn fusion_tons(rating: f64) -> f64 {
    let row = ((rating - SMALLEST_RATING) / RATING_STEP).ceil() as usize;
    f64::from(FUSION_HALF_TONS[row.min(FUSION_HALF_TONS.len() - 1)]) / 2.0
}

/// The part of its engine's rating that a vehicle's motive system saves it.
fn suspension_factor(motive: Motive, tons: f64) -> f64 {
    // Past the end of its table, the factor grows by a fixed amount for each so many tons or part of them.
    let steps_beyond = |last_tons: f64, step_tons: f64| ((tons - last_tons) / step_tons).ceil();
    match motive {
        Motive::Tracked => 0.0,
        Motive::Wheeled if tons <= 80.0 => 20.0,
        Motive::Wheeled => 40.0,
        Motive::Naval | Motive::Submarine => 30.0,
        Motive::Hover => match tons {
            ..=10.0 => 40.0,
            ..=20.0 => 85.0,
            ..=30.0 => 130.0,
            ..=40.0 => 175.0,
            ..=50.0 => 235.0,
            _ => 235.0 + 45.0 * steps_beyond(50.0, 25.0),
        },
        Motive::Vtol => match tons {
            ..=10.0 => 50.0,
            ..=20.0 => 95.0,
            ..=30.0 => 140.0,
            _ => 140.0 + 45.0 * steps_beyond(30.0, 20.0),
        },
        Motive::Wige => match tons {
            ..=15.0 => 45.0,
            ..=30.0 => 80.0,
            ..=45.0 => 115.0,
            ..=80.0 => 140.0,
            _ => 140.0 + 35.0 * steps_beyond(80.0, 30.0),
        },
        Motive::Hydrofoil => match tons {
            ..=10.0 => 60.0,
            ..=20.0 => 105.0,
            ..=30.0 => 150.0,
            ..=40.0 => 195.0,
            ..=50.0 => 255.0,
            _ => 255.0 + 45.0 * steps_beyond(50.0, 10.0),
        },
    }
}
