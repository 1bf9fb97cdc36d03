//! What a machine can still do, worked out from its design and its condition.

use serde::{Deserialize, Serialize};

use super::{
    ArmorType, Cockpit, Condition, Design, Device, Devices, Gun, GunId, Gyro, Location, Role, SlotSet, System, UnitKind,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fitness {
    pub disabled: SlotSet,
    /// Those that work.
    pub devices: Devices,
    /// It has an anti-missile system that works.
    pub intercepts: bool,
    /// It has a melee weapon that does.
    pub swings: bool,
    /// Before heat.
    pub walk: u8,
    pub can_run: bool,
    /// Hardened armour takes this from running MP.
    run_penalty: u8,
    pub jump: u8,
    /// From depth 1 water, where only torso jets work.
    pub wading_jump: u8,
    pub dissipation: u8,
    pub engine_hits: u8,
    /// Leaves out the first on a heavy-duty gyro.
    pub gyro_hits: u8,
    pub sensor_hits: u8,
    pub legs_lost: u8,
    pub hip_hits: u8,
    /// Upper leg, lower leg and foot, in legs whose hip is whole.
    pub leg_actuator_hits: u8,
    /// The suits or soldiers left; 1 for a machine.
    pub troopers: u8,
    /// Added to every piloting roll.
    pub piloting_modifier: i16,
    /// Added to every shot.
    pub gunnery_modifier: i16,
    /// A bit for each gun that is whole, has ammunition and can be aimed.
    usable_guns: u64,
}

impl Fitness {
    pub const FATAL_ENGINE_HITS: u8 = 3;
    pub const FATAL_GYRO_HITS: u8 = 2;

    pub fn of(design: &Design, condition: &Condition) -> Self {
        let (blueprint, kind, disabled) = (design.blueprint(), design.kind(), condition.disabled(design));
        let hits = |system| (design.system(system) & disabled).count();
        let working = design.parts().iter().filter(|part| !part.slots.overlaps(disabled));
        let mut fitness = Self {
            disabled,
            intercepts: working
                .clone()
                .any(|part| matches!(part.item.role, Role::AntiMissile { .. })),
            swings: working.clone().any(|part| matches!(part.item.role, Role::Melee(_))),
            devices: working.filter_map(|part| part.item.device).collect(),
            walk: blueprint.walk,
            can_run: !kind.is_infantry(),
            jump: blueprint.jump,
            engine_hits: hits(System::Engine),
            gyro_hits: hits(System::Gyro),
            sensor_hits: hits(System::Sensors),
            troopers: if kind.is_infantry() {
                condition.total_structure() as u8
            } else {
                1
            },
            ..Self::default()
        };
        let can_aim = match kind {
            UnitKind::Mek => fitness.count_mek(design, condition),
            UnitKind::Vehicle => fitness.count_vehicle(design, condition),
            UnitKind::Fighter => fitness.count_fighter(design),
            UnitKind::ProtoMek => fitness.count_protomek(design, condition),
            _ => true,
        };
        let usable = design
            .guns()
            .filter(|(_, gun)| can_aim && fitness.is_usable(design, condition, gun));
        fitness.usable_guns = usable.fold(0, |bits, (id, _)| bits | id.bit());
        fitness
    }

    fn is_usable(&self, design: &Design, condition: &Condition, gun: &Gun) -> bool {
        let is_cut_off = match design.kind() {
            UnitKind::Vehicle => self.engine_hits > 0 && gun.attacks[0].class.is_energy(),
            UnitKind::ProtoMek => gun.location.is_arm() && self.hits_in(design, System::Limb, gun.location) == 2,
            _ => self.troopers < gun.crew.max(1),
        };
        !is_cut_off && !gun.slots.overlaps(self.disabled) && gun.attacks.iter().any(|it| it.is_loaded(condition))
    }

    /// This and the like for other kinds return whether the machine can still aim a gun.
    fn count_mek(&mut self, design: &Design, condition: &Condition) -> bool {
        let blueprint = design.blueprint();
        let (mek, (mut sinks, each)) = (
            blueprint.mek().copied().unwrap_or_default(),
            blueprint.heat_sinks().unwrap_or_default(),
        );
        for part in design.parts() {
            match (&part.item.role, part.slots.overlaps(self.disabled)) {
                (Role::HeatSink, true) => sinks = sinks.saturating_sub(1),
                (Role::JumpJet, true) => self.jump = self.jump.saturating_sub(1),
                (Role::JumpJet, false) => self.wading_jump += u8::from(part.location.is_torso()),
                _ => {}
            }
        }
        self.wading_jump = self.wading_jump.min(self.jump);
        self.dissipation = sinks.saturating_mul(each);
        let shaken = mek.gyro == Gyro::HeavyDuty && self.gyro_hits == 1;
        self.gyro_hits = self.gyro_hits.saturating_sub((mek.gyro == Gyro::HeavyDuty).into());
        self.count_legs(design, condition);

        let hardened = blueprint.armor == ArmorType::Hardened;
        let cramped = matches!(mek.cockpit, Cockpit::Small | Cockpit::Torso);
        self.run_penalty = hardened.into();
        self.piloting_modifier += [shaken, hardened, cramped, self.devices.has(Device::IndustrialTsm)]
            .map(i16::from)
            .iter()
            .sum::<i16>();
        let fire_control = match mek.cockpit {
            Cockpit::Industrial => 1,
            Cockpit::PrimitiveIndustrial => 2,
            _ => 0,
        };
        self.gunnery_modifier = fire_control + 2 * i16::from(self.sensor_hits);
        self.sensor_hits < if fire_control > 0 { 1 } else { 2 }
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
                (
                    if self.hip_hits + lost == 4 { 0 } else { walk },
                    if lost == 0 { -2 } else { 0 },
                )
            }
            (false, 1) | (true, 2) => (self.walk.min(1), 5),
            _ => (0, 10),
        };
        self.walk = walk;
        self.can_run = legs_modifier < 5;
        let gyro_modifier = 3 * i16::from(self.gyro_hits.min(Self::FATAL_GYRO_HITS));
        self.piloting_modifier = legs_modifier + gyro_modifier + i16::from(2 * self.hip_hits + self.leg_actuator_hits);
    }

    fn count_vehicle(&mut self, design: &Design, condition: &Condition) -> bool {
        self.walk = if self.engine_hits > 0 {
            0
        } else {
            self.walk.saturating_sub(condition.mp_lost())
        };
        self.jump = self.jump.min(self.walk);
        let steering = design.system(System::Steering).iter().zip(1..);
        let penalties: i16 = steering
            .filter(|&(slot, _)| self.disabled.overlaps(slot.into()))
            .map(|it| it.1)
            .sum();
        self.can_run = !self.is_hit(design, System::Stabiliser, Location::Rotor);
        self.piloting_modifier = penalties + if self.can_run { 0 } else { 3 };
        self.gunnery_modifier = self.sensor_hits.into();
        self.sensor_hits < 4
    }

    fn count_fighter(&mut self, design: &Design) -> bool {
        const WORSENING: [i16; 4] = [0, 1, 2, 5];
        let disabled = self.disabled;
        let hits = |system| (design.system(system) & disabled).count();
        let (sinks, each) = design.blueprint().heat_sinks().unwrap_or_default();
        self.dissipation = sinks.saturating_sub(hits(System::Cooling)).saturating_mul(each);
        self.walk = self.walk.saturating_sub(2 * self.engine_hits);
        self.piloting_modifier = WORSENING[usize::from(hits(System::Avionics))];
        self.gunnery_modifier = WORSENING[usize::from(self.sensor_hits)] + 2 * i16::from(hits(System::FireControl));
        hits(System::FireControl) < 3
    }

    fn count_protomek(&mut self, design: &Design, condition: &Condition) -> bool {
        let [head, legs] = [Location::Head, Location::Legs].map(|it| self.hits_in(design, System::Limb, it));
        let walk = self.walk.saturating_sub(condition.mp_lost());
        self.walk = [walk, walk.saturating_sub(1), walk.div_ceil(2), 0][usize::from(legs)];
        self.jump = if self.walk == 0 { 0 } else { self.jump };
        self.gunnery_modifier = head.into();
        true
    }

    /// Running MP that go with these walking MP.
    pub fn run_for(&self, walk: u8) -> u8 {
        if self.can_run {
            (walk + walk.div_ceil(2)).saturating_sub(self.run_penalty).max(walk)
        } else {
            walk
        }
    }

    pub fn run(&self) -> u8 {
        self.run_for(self.walk)
    }

    /// How many of MASC and a supercharger it has working.
    pub fn boosters(&self) -> u8 {
        u8::from(self.devices.has(Device::Masc)) + u8::from(self.devices.has(Device::Supercharger))
    }

    /// Running MP with this many of them in use.
    pub fn boosted_run_for(&self, walk: u8, boosters: u8) -> u8 {
        if self.can_run && boosters > 0 {
            (2 * walk + (boosters - 1) * walk.div_ceil(2)).saturating_sub(self.run_penalty)
        } else {
            self.run_for(walk)
        }
    }

    pub fn can_fire(&self, gun: GunId) -> bool {
        self.usable_guns & gun.bit() != 0
    }

    pub fn is_armed(&self) -> bool {
        self.usable_guns != 0
    }

    /// Whether it could get off the ground and go anywhere.
    pub fn is_mobile(&self) -> bool {
        self.walk > 0 && self.gyro_hits < Self::FATAL_GYRO_HITS
    }

    /// Whether damage to its systems alone keeps it out of action.
    pub fn is_knocked_out(&self, design: &Design, condition: &Condition) -> bool {
        match design.kind() {
            UnitKind::Vehicle => design
                .locations()
                .any(|it| it != Location::Body && condition.is_lost(it)),
            UnitKind::ProtoMek => self.hits_in(design, System::Limb, Location::Torso) == 3,
            _ => self.engine_hits >= Self::FATAL_ENGINE_HITS || design.system(System::Cockpit).overlaps(self.disabled),
        }
    }

    /// Whether this system is present in this location and whole.
    pub fn works(&self, design: &Design, system: System, location: Location) -> bool {
        let slots = design.system(system) & design.slots_in(location);
        !slots.is_empty() && !slots.overlaps(self.disabled)
    }

    pub fn hits_in(&self, design: &Design, system: System, location: Location) -> u8 {
        (design.system(system) & design.slots_in(location) & self.disabled).count()
    }

    pub fn is_hit(&self, design: &Design, system: System, location: Location) -> bool {
        (design.system(system) & design.slots_in(location)).overlaps(self.disabled)
    }

    /// The heat that its submerged sinks shed on top of their usual share.
    pub fn water_cooling(&self, design: &Design, wholly_under: bool) -> u8 {
        const MOST: u8 = 6;
        let (_, each) = design.blueprint().heat_sinks().unwrap_or_default();
        let working = design.parts().iter().filter(|part| !part.slots.overlaps(self.disabled));
        let in_legs =
            working.filter(|part| part.item.role == Role::HeatSink && design.blueprint().is_leg(part.location));
        if wholly_under {
            self.dissipation
        } else {
            each * in_legs.count() as u8
        }
        .min(MOST)
    }
}
