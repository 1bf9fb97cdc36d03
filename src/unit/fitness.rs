//! What a machine can still do, worked out from its design and its condition.

use super::{Condition, Design, Frame, GunId, Location, Role, SlotSet, System, UnitKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fitness {
    pub disabled: SlotSet,
    /// Before heat.
    pub walk: u8,
    pub can_run: bool,
    pub jump: u8,
    /// From depth 1 water, where only torso jets work.
    pub wading_jump: u8,
    pub dissipation: u8,
    pub engine_hits: u8,
    pub gyro_hits: u8,
    pub sensor_hits: u8,
    pub legs_lost: u8,
    pub hip_hits: u8,
    /// Upper leg, lower leg and foot, in legs whose hip is whole.
    pub leg_actuator_hits: u8,
    /// Added to every piloting roll.
    pub piloting_modifier: i16,
    /// A bit for each gun that is whole and has ammunition.
    usable_guns: u64,
}

impl Fitness {
    pub const FATAL_ENGINE_HITS: u8 = 3;
    pub const FATAL_GYRO_HITS: u8 = 2;
    pub const BLINDING_SENSOR_HITS: u8 = 2;

    pub fn of(design: &Design, condition: &Condition) -> Self {
        let blueprint = design.blueprint();
        let disabled = if design.kind() == UnitKind::Mek { condition.disabled() } else { SlotSet::default() };
        let usable_guns = design
            .guns()
            .filter(|(_, gun)| !gun.slots.overlaps(disabled))
            .filter(|(_, gun)| gun.attacks.iter().any(|attack| attack.is_loaded(condition)))
            .fold(0, |bits, (id, _)| bits | 1 << id.index());
        let hits = |system| (design.system(system) & disabled).count();
        let mut fitness = Self {
            disabled,
            usable_guns,
            walk: blueprint.walk,
            can_run: !matches!(blueprint.frame, Frame::BattleArmor { .. } | Frame::Infantry { .. }),
            jump: blueprint.jump,
            engine_hits: hits(System::Engine),
            gyro_hits: hits(System::Gyro),
            sensor_hits: hits(System::Sensors),
            ..Self::default()
        };
        match blueprint.frame {
            Frame::Mek(mek) => {
                fitness.count_gear(design, mek.heat_sinks, mek.double_sinks);
                fitness.count_legs(design, condition);
            }
            Frame::Fighter { heat_sinks, double_sinks, .. } => {
                fitness.dissipation = heat_sinks.saturating_mul(1 + u8::from(double_sinks));
            }
            _ => {}
        }
        fitness
    }

    fn count_gear(&mut self, design: &Design, mut sinks: u8, double: bool) {
        self.jump = 0;
        for part in design.parts() {
            match (&part.item.role, part.slots.overlaps(self.disabled)) {
                (Role::HeatSink, true) => sinks = sinks.saturating_sub(1),
                (Role::JumpJet, false) => {
                    self.jump += 1;
                    self.wading_jump += u8::from(part.location.is_torso());
                }
                _ => {}
            }
        }
        self.dissipation = sinks.saturating_mul(1 + u8::from(double));
    }

    fn count_legs(&mut self, design: &Design, condition: &Condition) {
        let actuators = design.system(System::UpperLeg) | design.system(System::LowerLeg) | design.system(System::Foot);
        for &leg in design.blueprint().legs() {
            let hit = self.disabled.within(leg);
            if condition.is_dead(leg) {
                self.legs_lost += 1;
            } else if hit.overlaps(design.system(System::Hip)) {
                self.hip_hits += 1;
            } else {
                self.leg_actuator_hits += (hit & actuators).count();
            }
        }
        let quad = design.blueprint().is_quad();
        let limp = |walk: u8| (0..self.hip_hits).fold(walk, |walk, _| walk.div_ceil(2));
        let (walk, legs_modifier) = match (quad, self.legs_lost) {
            (false, 0) if self.hip_hits == 2 => (0, 0),
            (false, 0) => (limp(self.walk).saturating_sub(self.leg_actuator_hits), 0),
            (true, lost @ (0 | 1)) => {
                let walk = limp(self.walk.saturating_sub(lost)).saturating_sub(self.leg_actuator_hits);
                (if self.hip_hits + lost == 4 { 0 } else { walk }, if lost == 0 { -2 } else { 0 })
            }
            (false, 1) | (true, 2) => (self.walk.min(1), 5),
            _ => (0, 10),
        };
        self.walk = walk;
        self.can_run = legs_modifier < 5;
        let gyro_modifier = 3 * i16::from(self.gyro_hits.min(Self::FATAL_GYRO_HITS));
        self.piloting_modifier = legs_modifier + gyro_modifier + i16::from(2 * self.hip_hits + self.leg_actuator_hits);
    }

    /// Running MP that go with these walking MP.
    pub fn run_for(&self, walk: u8) -> u8 {
        if self.can_run { walk + walk.div_ceil(2) } else { walk }
    }

    pub fn run(&self) -> u8 {
        self.run_for(self.walk)
    }

    pub fn can_fire(&self, gun: GunId) -> bool {
        self.sensor_hits < Self::BLINDING_SENSOR_HITS && self.usable_guns >> gun.index() & 1 == 1
    }

    pub fn is_armed(&self) -> bool {
        self.sensor_hits < Self::BLINDING_SENSOR_HITS && self.usable_guns != 0
    }

    /// Whether it could get off the ground and go anywhere.
    pub fn is_mobile(&self) -> bool {
        self.walk > 0 && self.gyro_hits < Self::FATAL_GYRO_HITS
    }

    /// Whether this system is present in this location and whole.
    pub fn works(&self, design: &Design, system: System, location: Location) -> bool {
        let slots = design.system(system).within(location);
        !slots.is_empty() && !slots.overlaps(self.disabled)
    }

    pub fn is_hit(&self, design: &Design, system: System, location: Location) -> bool {
        design.system(system).within(location).overlaps(self.disabled)
    }

    /// The heat that its submerged sinks shed on top of their usual share.
    pub fn water_cooling(&self, design: &Design, wholly_under: bool) -> u8 {
        const MOST: u8 = 6;
        let each = 1 + u8::from(design.blueprint().mek().is_some_and(|mek| mek.double_sinks));
        let working = design.parts().iter().filter(|part| !part.slots.overlaps(self.disabled));
        let in_legs =
            working.filter(|part| part.item.role == Role::HeatSink && design.blueprint().is_leg(part.location));
        if wholly_under { self.dissipation } else { each * in_legs.count() as u8 }.min(MOST)
    }
}
