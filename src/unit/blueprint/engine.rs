//! The size of a unit's engine.

use super::{Blueprint, Cockpit, Engine, Frame, Motive, ProtoBuild};
use crate::unit::equipment::half_tons;

/// Standard fusion engines in half tons, for ratings from 10 to 500 in fives.
const FUSION_HALF_TONS: [u16; 99] = [
    1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 14, 14,
    15, 15, 16, 17, 17, 18, 19, 20, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 35, 36, 38, 39, 41, 43, 45, 47,
    49, 51, 54, 57, 59, 63, 66, 69, 73, 77, 82, 87, 92, 98, 105, 113, 122, 133, 145, 159, 175, 194, 215, 239, 267, 300,
    337, 380, 429, 486, 551, 626, 712, 811, 925,
];

impl Blueprint {
    /// The walking MP that it would have without shields and modular armour.
    pub(in crate::unit) fn bare_walk(&self) -> u8 {
        self.walk.saturating_add(self.drag())
    }

    pub(in crate::unit) fn engine_rating(&self) -> f64 {
        let (tons, walk) = (self.tons.0, f64::from(self.walk));
        let bare = f64::from(self.bare_walk());
        match self.frame {
            Frame::Mek(mek) => mek.rating.map_or(walk * tons, f64::from),
            Frame::Vehicle(vehicle) => ((bare * tons - suspension(vehicle.motive, tons)).max(10.0) / 5.0).ceil() * 5.0,
            Frame::Fighter(fighter) if fighter.conventional => bare * tons,
            Frame::Fighter(fighter) if fighter.cockpit == Cockpit::Primitive => {
                ((bare - 2.0).max(0.0) * tons * 6.0 / 25.0).ceil() * 5.0
            }
            Frame::Fighter(_) => (bare - 2.0).max(0.0) * tons,
            Frame::ProtoMek(ProtoBuild::Biped) => (walk * 1.5).ceil() * tons,
            Frame::ProtoMek(_) => ((walk * 1.5).ceil() - 2.0).max(0.0) * tons,
            _ => 0.0,
        }
    }

    pub(in crate::unit) fn engine_tons(&self) -> f64 {
        let row = ((self.engine_rating() / 5.0).ceil() as usize).saturating_sub(2);
        let fusion = f64::from(FUSION_HALF_TONS[row.min(FUSION_HALF_TONS.len() - 1)]) / 2.0;
        let engine = self.engine();
        let tons = half_tons(match engine {
            Engine::Fusion => fusion,
            Engine::Compact => fusion * 1.5,
            Engine::Light => fusion * 0.75,
            Engine::Xl => fusion / 2.0,
            Engine::Xxl => fusion / 3.0,
            Engine::Combustion => fusion * 2.0,
            Engine::FuelCell => fusion * 1.2,
            Engine::Fission => (fusion * 1.75).max(5.0),
            Engine::None => 0.0,
        });
        let is_shielded = match self.frame {
            Frame::Vehicle(_) => !engine.burns_fuel(),
            Frame::Fighter(fighter) => fighter.conventional && !engine.burns_fuel(),
            _ => false,
        };
        if is_shielded { half_tons(tons * 1.5) } else { tons }
    }
}

/// The part of its engine's rating that a vehicle's running gear saves it.
fn suspension(motive: Motive, tons: f64) -> f64 {
    // Each row is the heaviest vehicle that it is for, and the figure. Past the last it grows in even steps.
    let (rows, (step_tons, step)): (&[(f64, f64)], _) = match motive {
        Motive::Tracked => return 0.0,
        Motive::Wheeled => return if tons > 80.0 { 40.0 } else { 20.0 },
        Motive::Naval | Motive::Submarine => return 30.0,
        Motive::Hover => (
            &[(10.0, 40.0), (20.0, 85.0), (30.0, 130.0), (40.0, 175.0), (50.0, 235.0)],
            (25.0, 45.0),
        ),
        Motive::Vtol => (&[(10.0, 50.0), (20.0, 95.0), (30.0, 140.0)], (20.0, 45.0)),
        Motive::Wige => (
            &[(15.0, 45.0), (30.0, 80.0), (45.0, 115.0), (80.0, 140.0)],
            (30.0, 35.0),
        ),
        Motive::Hydrofoil => (
            &[(10.0, 60.0), (20.0, 105.0), (30.0, 150.0), (40.0, 195.0), (50.0, 255.0)],
            (10.0, 45.0),
        ),
    };
    let (heaviest, figure) = *rows.iter().find(|row| tons <= row.0).unwrap_or(&rows[rows.len() - 1]);
    figure + step * ((tons - heaviest).max(0.0) / step_tons).ceil()
}
