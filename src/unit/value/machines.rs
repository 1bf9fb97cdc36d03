//! The Battle Value of vehicles, fighters and ProtoMeks.

use super::{Appraisal, evasion, movement_modifier, speed_factor, tenths};
use crate::unit::equipment::Feature;
use crate::unit::{Cockpit, FighterFrame, Location, Motive, ProtoBuild, Role, Tech, VehicleFrame};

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

impl Appraisal<'_> {
    pub(super) fn vehicle(&self, vehicle: &VehicleFrame) -> f64 {
        let (run, jump) = (self.top_speed(self.walk()), self.fitness.jump);
        let airborne = i16::from(matches!(vehicle.motive, Motive::Vtol | Motive::Wige) && run > 0);
        let modifier = evasion(run, jump) + airborne + self.concealment();
        let type_factor = vehicle.motive.value_factor() + self.ratings().map(|it| it.mobility).sum::<f64>();
        let on_the_mast = self
            .working()
            .filter(|it| it.location == Location::Rotor && it.item.defensive)
            .count();
        let mast = 10.0 * on_the_mast as f64 * f64::from(self.count(Feature::MastMount).min(1));
        let body = self.armor() + self.structure() * (1.0 + self.toughness()) + self.defensive_gear() + mast;
        let arms = self.weapons(f64::INFINITY) + self.offensive_gear() + self.design.tons().0 / 2.0;
        // A trailer counts as having 1 MP.
        let speed = speed_factor(run.max(1) + jump.div_ceil(2));
        (body * type_factor * (1.0 + tenths(modifier)) + arms * speed) * self.handling(Cockpit::Standard)
    }

    pub(super) fn fighter(&self, fighter: &FighterFrame) -> f64 {
        let integrity = 2.0 * f64::from(self.condition.total_structure()) * (1.0 + self.toughness());
        let body = self.armor() + integrity + self.defensive_gear() - self.fighter_explosives();
        let stealth = if self.concealment() > 0 { 0.3 } else { 0.0 };
        let type_factor = stealth + if fighter.conventional { 1.1 } else { 1.2 };
        let arms = self.weapons(6.0 + self.cooling(fighter.heat_sinks, fighter.double_sinks)) + self.offensive_gear();
        (body.max(1.0) * type_factor + arms * speed_factor(self.top_speed(self.walk())))
            * self.handling(fighter.cockpit)
    }

    /// 15 for each kind of ammunition that blows up and 1 for anything else that does, unless it has CASE.
    fn fighter_explosives(&self) -> f64 {
        let has_case = self
            .working()
            .any(|part| matches!(part.item.role, Role::Case | Role::CaseTwo));
        if has_case || self.design.blueprint().tech == Tech::Clan {
            return 0.0;
        }
        let (mut bins, others): (Vec<_>, Vec<_>) = self
            .working()
            .filter(|it| it.is_volatile())
            .partition(|it| matches!(it.item.role, Role::Ammo(_)));
        bins.sort_by_key(|part| &part.name);
        bins.dedup_by_key(|part| &part.name);
        (15 * bins.len() + others.len()) as f64
    }

    pub(super) fn protomek(&self, build: ProtoBuild) -> f64 {
        let (run, jump) = (
            self.top_speed(self.fitness.walk),
            self.fitness.jump.max(self.count(Feature::Umu)),
        );
        let gliding = movement_modifier(run) + i16::from(build == ProtoBuild::Glider);
        let body = self.armor() + self.structure() + self.defensive_gear();
        let arms = self.rated_weapons().iter().map(|weapon| weapon.bv).sum::<f64>() + self.offensive_gear();
        let speed = self.fitness.run() + jump.div_ceil(2) + self.fitness.boosters();
        body * (1.1 + tenths(evasion(run, jump).max(gliding))) + arms * speed_factor(speed)
    }
}
