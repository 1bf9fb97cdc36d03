//! The price of carrying a force between the stars, less what its own ships carry.

use enum_map::EnumMap;
use serde::Deserialize;

use super::TERMS;
use crate::force::FormationLevel;
use crate::money::{CBills, Itemised};
use crate::roster::{Availability, Roster};
use crate::unit::{BayKind, Holds};

const DAYS_IN_A_MONTH: i64 = 30;
const DAYS_IN_A_WEEK: i64 = 7;
/// A bay also takes any unit that needs one of those after it here.
const LARGEST_FIRST: [BayKind; 4] = [
    BayKind::Mek,
    BayKind::HeavyVehicle,
    BayKind::LightVehicle,
    BayKind::Troops,
];

/// `assets/contracts.ron` says what each figure means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fares {
    large_bay: CBills,
    small_bay: CBills,
    collar: CBills,
    bays_in_a_dropship: i64,
}

/// What a force has to move, and what it has to move that in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shipment {
    needed: EnumMap<BayKind, u32>,
    own: Holds,
}

impl Shipment {
    /// A machine that is on order is delivered where the force lands. A ship must be in service, with a crew.
    pub fn of(roster: &Roster) -> Self {
        let mut shipment = Self::default();
        for (_, machine) in roster.machines() {
            if machine.is_placeholder() || matches!(machine.availability, Availability::Awaited(_)) {
                continue;
            }
            match BayKind::for_design(&machine.design) {
                Some(kind) => shipment.needed[kind] += 1,
                None if !machine.is_mothballed() && machine.crew().is_some() => {
                    shipment.own += Holds::of(&machine.design);
                }
                None => {}
            }
        }
        shipment
    }

    /// The fare for a journey of so many days.
    pub fn fare(&self, days: i64) -> Itemised {
        let all_bays = bays_in(&self.needed);
        let hired = self.left_for_hired_bays();
        let behind_own_jumpships = all_bays.min(i64::from(self.own.collars) * TERMS.fares.bays_in_a_dropship);
        let mut fare = Itemised::default();
        fare.add_if_any(
            "DropShip bays",
            format!("{all_bays} for {days} days"),
            price_of_bays(&self.needed, days),
        );
        fare.add_if_any("JumpShip collars", "", price_of_collars(all_bays, days));
        fare.add_if_any(
            "Your own DropShips",
            format!("carry {} of {all_bays}", all_bays - bays_in(&hired)),
            price_of_bays(&hired, days) - price_of_bays(&self.needed, days),
        );
        fare.add_if_any(
            "Your own JumpShips",
            format!("carry {behind_own_jumpships} of {all_bays}"),
            price_of_collars(all_bays - behind_own_jumpships, days) - price_of_collars(all_bays, days),
        );
        fare
    }

    /// An employer reckons the fare of the formations that it requires as if they were Meks in hired ships, and never
    /// as more than the whole force's would be.
    pub(super) fn allowed_fare(&self, formation: &FormationLevel, required: u64, days: i64) -> CBills {
        let meks = u64::from(formation.size).saturating_mul(required);
        let mut as_meks = Self::default();
        as_meks.needed[BayKind::Mek] = meks.try_into().unwrap_or(u32::MAX);
        let in_hired_ships = Self {
            own: Holds::default(),
            ..*self
        };
        as_meks.fare(days).total().min(in_hired_ships.fare(days).total())
    }

    fn left_for_hired_bays(&self) -> EnumMap<BayKind, u32> {
        let mut left = self.needed;
        left[BayKind::Fighter] = left[BayKind::Fighter].saturating_sub(self.own.bays[BayKind::Fighter]);
        let mut free: u32 = 0;
        for kind in LARGEST_FIRST {
            free = free.saturating_add(self.own.bays[kind]);
            let carried = free.min(left[kind]);
            left[kind] -= carried;
            free -= carried;
        }
        left
    }
}

fn bays_in(bays: &EnumMap<BayKind, u32>) -> i64 {
    bays.values().map(|&count| i64::from(count)).sum()
}

fn price_of_bays(bays: &EnumMap<BayKind, u32>, days: i64) -> CBills {
    let mut monthly = CBills::ZERO;
    for (kind, &count) in bays {
        let rate = match kind {
            BayKind::Mek | BayKind::Fighter | BayKind::HeavyVehicle => TERMS.fares.large_bay,
            BayKind::LightVehicle | BayKind::Troops => TERMS.fares.small_bay,
        };
        monthly += rate.times(count);
    }
    monthly.share(days, DAYS_IN_A_MONTH)
}

/// A force that does not fill a DropShip pays only its share of the collar.
fn price_of_collars(bays: i64, days: i64) -> CBills {
    let fares = &TERMS.fares;
    fares
        .collar
        .times(bays)
        .share(days, fares.bays_in_a_dropship * DAYS_IN_A_WEEK)
}
