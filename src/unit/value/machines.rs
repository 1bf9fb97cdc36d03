//! The Battle Value of vehicles, fighters and ProtoMeks.

use std::collections::BTreeSet;

use super::{EXPLOSIVE_AMMO_PENALTY, HEAT_ALLOWANCE, Valuation, speed_factor, target_modifier, tenths};
use crate::unit::equipment::Feature;
use crate::unit::{
    Cockpit, FighterFrame, ItemRole, Location, Motive, ProtoBuild, Tech, VehicleFrame, movement_modifier,
};

/// A mast mount adds this for each probe or ECM on the rotor.
const MAST_MOUNT_BONUS: f64 = 10.0;

impl Motive {
    /// What a vehicle's defence, or the whole value of troops who ride in it, is multiplied by.
    pub(super) fn value_factor(self) -> f64 {
        match self {
            Self::Tracked => 0.9,
            Self::Wheeled => 0.8,
            Self::Hover | Self::Vtol | Self::Wige => 0.7,
            Self::Naval | Self::Hydrofoil | Self::Submarine => 0.6,
        }
    }
}

impl Valuation<'_> {
    pub(super) fn vehicle(&self, vehicle: &VehicleFrame) -> f64 {
        let run = self.top_speed(self.walk());
        let jump = self.capabilities.jump;

        let is_airborne = matches!(vehicle.motive, Motive::Vtol | Motive::Wige) && run > 0;
        let modifier = target_modifier(run, jump) + i16::from(is_airborne) + self.stealth_modifier();
        let type_factor = vehicle.motive.value_factor() + self.ratings().map(|rating| rating.mobility).sum::<f64>();
        let structure = self.structure() * (1.0 + self.toughness());
        let body = self.armor() + structure + self.defensive_gear() + self.mast_mount();
        let defense = body * type_factor * (1.0 + tenths(modifier));

        // A vehicle has no heat budget, and a trailer counts as having 1 MP.
        let weapons = self.weapons(f64::INFINITY) + self.offensive_gear() + self.design.tons().0 / 2.0;
        let offense = weapons * speed_factor(run.max(1) + jump.div_ceil(2));

        (defense + offense) * self.cockpit_factor(Cockpit::Standard)
    }

    fn mast_mount(&self) -> f64 {
        if !self.carries(Feature::MastMount) {
            return 0.0;
        }
        let on_the_mast = self.working_in(Location::Rotor).filter(|part| part.item.defensive);
        MAST_MOUNT_BONUS * on_the_mast.count() as f64
    }

    pub(super) fn fighter(&self, fighter: &FighterFrame) -> f64 {
        let integrity = 2.0 * f64::from(self.condition.total_structure()) * (1.0 + self.toughness());
        let body = self.armor() + integrity + self.defensive_gear() - self.fighter_explosives();
        let mut type_factor = if fighter.conventional { 1.1 } else { 1.2 };
        if self.stealth_modifier() > 0 {
            type_factor += 0.3;
        }
        let defense = body.max(1.0) * type_factor;

        // A conventional fighter does not track heat, so all its weapons count in full.
        let heat_budget = if fighter.conventional {
            f64::INFINITY
        } else {
            HEAT_ALLOWANCE + self.cooling(fighter.heat_sinks, fighter.double_sinks)
        };
        let weapons = self.weapons(heat_budget) + self.offensive_gear();
        let offense = weapons * speed_factor(self.top_speed(self.walk()));

        (defense + offense) * self.cockpit_factor(fighter.cockpit)
    }

    /// A fighter without CASE pays once for each kind of explosive ammunition, and 1 for any other explosive item.
    fn fighter_explosives(&self) -> f64 {
        let has_case = self
            .working()
            .any(|part| matches!(part.item.role, ItemRole::Case | ItemRole::CaseTwo));
        if has_case || self.design.blueprint().tech == Tech::Clan {
            return 0.0;
        }
        let mut ammo_kinds = BTreeSet::new();
        let mut other_items = 0.0;
        for part in self.working().filter(|part| part.counts_as_explosive()) {
            if let ItemRole::Ammo(_) = part.item.role {
                ammo_kinds.insert(&part.name);
            } else {
                other_items += 1.0;
            }
        }
        EXPLOSIVE_AMMO_PENALTY * ammo_kinds.len() as f64 + other_items
    }

    pub(super) fn protomek(&self, build: ProtoBuild) -> f64 {
        let run = self.top_speed(self.capabilities.walk);
        let jump = self.capabilities.jump.max(self.count(Feature::Umu));

        let gliding = movement_modifier(run) + i16::from(build == ProtoBuild::Glider);
        let modifier = target_modifier(run, jump).max(gliding);
        let defense = (self.armor() + self.structure() + self.defensive_gear()) * (1.1 + tenths(modifier));

        let weapons = self.rated_weapons().iter().map(|weapon| weapon.bv).sum::<f64>() + self.offensive_gear();
        let speed = self.capabilities.run() + jump.div_ceil(2) + self.capabilities.boosters();
        defense + weapons * speed_factor(speed)
    }
}
