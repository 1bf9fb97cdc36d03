//! What a machine can still do, worked out from its design and its condition.

use serde::{Deserialize, Serialize};

use super::{
    AmmoFamily, ArmorType, Cockpit, Condition, Design, Device, DeviceSet, Gun, GunId, Gyro, ItemRole, Location,
    Munition, Part, SlotSet, System, UnitKind,
};

/// This many hits on the sensors stop a vehicle from firing.
const BLINDING_VEHICLE_SENSOR_HITS: u8 = 4;
/// This many hits on the fire control stop a fighter from firing.
const BLINDING_FIRE_CONTROL_HITS: u8 = 3;
const PROTOMEK_ARM_HITS: u8 = 2;
const PROTOMEK_TORSO_HITS: u8 = 3;
/// Water adds no more than this to the heat that a Mek sheds.
const MAX_WATER_COOLING: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capabilities {
    /// The slots that are hit, or lie in a location that is lost or flooded.
    pub disabled: SlotSet,
    /// The devices that work.
    pub devices: DeviceSet,
    /// It has an anti-missile system that works.
    pub has_anti_missile: bool,
    /// It has a melee weapon that works.
    pub has_melee_weapon: bool,
    /// It has inferno missiles left.
    pub has_infernos: bool,
    /// It has a coolant pod that it has not used.
    pub has_coolant: bool,
    /// There is a bit for each bin that is not empty, if the design has any with a special munition. Its guns are then
    /// not the same guns once one kind has run out.
    loaded_bins: u64,
    /// Its walking MP before heat slows it.
    pub walk: u8,
    pub can_run: bool,
    /// Hardened armour takes this from running MP.
    run_penalty: u8,
    pub jump: u8,
    /// Its jumping MP from depth 1 water, where only the jets in its torso work.
    pub jump_from_water: u8,
    pub dissipation: u8,
    pub engine_hits: u8,
    /// The first hit on a heavy-duty gyro is not counted.
    pub gyro_hits: u8,
    pub sensor_hits: u8,
    pub legs_lost: u8,
    pub hip_hits: u8,
    /// Hits on the upper leg, lower leg and foot count only in legs whose hip is whole.
    pub leg_actuator_hits: u8,
    /// The suits or soldiers left, or 1 for a machine.
    pub troopers: u8,
    /// This is added to every piloting roll.
    pub piloting_modifier: i16,
    /// This is added to every shot.
    pub gunnery_modifier: i16,
    /// There is a bit for each gun that is whole, has ammunition and can be aimed.
    usable_guns: u64,
}

impl Capabilities {
    pub const FATAL_ENGINE_HITS: u8 = 3;
    pub const FATAL_GYRO_HITS: u8 = 2;

    pub fn of(design: &Design, condition: &Condition) -> Self {
        let blueprint = design.blueprint();
        let kind = design.kind();
        let mut capabilities = Self {
            disabled: condition.disabled_slots(design),
            walk: blueprint.walk,
            can_run: !kind.is_infantry(),
            jump: blueprint.jump,
            troopers: 1,
            ..Self::default()
        };
        capabilities.engine_hits = capabilities.hits_on(design, System::Engine);
        capabilities.gyro_hits = capabilities.hits_on(design, System::Gyro);
        capabilities.sensor_hits = capabilities.hits_on(design, System::Sensors);
        capabilities.devices = capabilities
            .working(design)
            .filter_map(|part| part.item.device)
            .collect();
        for part in capabilities.working(design) {
            match part.item.role {
                ItemRole::AntiMissile { .. } => capabilities.has_anti_missile = true,
                ItemRole::Melee(_) => capabilities.has_melee_weapon = true,
                _ => {}
            }
        }
        if design.has_special_bins {
            capabilities.note_loaded_bins(design, condition);
        }
        match kind {
            UnitKind::Mek => capabilities.apply_mek_damage(design, condition),
            UnitKind::Vehicle => capabilities.apply_vehicle_damage(design, condition),
            UnitKind::Fighter => capabilities.apply_fighter_damage(design),
            UnitKind::ProtoMek => capabilities.apply_protomek_damage(design, condition),
            UnitKind::BattleArmor | UnitKind::Infantry => capabilities.troopers = condition.total_structure() as u8,
            UnitKind::NonCombatant => {}
        }
        if capabilities.can_aim(design) {
            for (id, gun) in design.guns() {
                if capabilities.is_usable(design, condition, gun) {
                    capabilities.usable_guns |= id.bit();
                }
            }
        }
        capabilities
    }

    fn note_loaded_bins(&mut self, design: &Design, condition: &Condition) {
        for (id, bin) in design.bins() {
            if condition.shots(id) > 0 {
                self.loaded_bins |= 1 << id.index();
                self.has_infernos |= bin.ammo.munition == Munition::Inferno;
                self.has_coolant |= bin.ammo.feeds == AmmoFamily::CoolantPod;
            }
        }
    }

    fn working<'a>(&self, design: &'a Design) -> impl Iterator<Item = &'a Part> + use<'a> {
        let disabled = self.disabled;
        design.parts().iter().filter(move |part| !part.slots.overlaps(disabled))
    }

    fn hits_on(&self, design: &Design, system: System) -> u8 {
        (design.system(system) & self.disabled).count()
    }

    fn can_aim(&self, design: &Design) -> bool {
        match design.kind() {
            UnitKind::Mek if fire_control_modifier(design) > 0 => self.sensor_hits == 0,
            UnitKind::Mek => self.sensor_hits < 2,
            UnitKind::Vehicle => self.sensor_hits < BLINDING_VEHICLE_SENSOR_HITS,
            UnitKind::Fighter => self.hits_on(design, System::FireControl) < BLINDING_FIRE_CONTROL_HITS,
            _ => true,
        }
    }

    fn is_usable(&self, design: &Design, condition: &Condition, gun: &Gun) -> bool {
        let is_cut_off = match design.kind() {
            UnitKind::Vehicle => self.engine_hits > 0 && gun.attacks[0].class.is_energy(),
            UnitKind::ProtoMek => {
                gun.location.is_arm() && self.hits_in(design, System::Limb, gun.location) == PROTOMEK_ARM_HITS
            }
            _ => self.troopers < gun.crew.max(1),
        };
        let is_whole = !gun.slots.overlaps(self.disabled);
        is_whole && !is_cut_off && gun.attacks.iter().any(|attack| attack.is_loaded(condition))
    }

    fn apply_mek_damage(&mut self, design: &Design, condition: &Condition) {
        let blueprint = design.blueprint();
        let mek = blueprint.mek().copied().unwrap_or_default();
        let mut sinks = blueprint.heat_sinks().unwrap_or_default();
        for part in design.parts() {
            let is_disabled = part.slots.overlaps(self.disabled);
            match part.item.role {
                ItemRole::HeatSink if is_disabled => sinks.count = sinks.count.saturating_sub(1),
                ItemRole::JumpJet if is_disabled => self.jump = self.jump.saturating_sub(1),
                ItemRole::JumpJet if part.location.is_torso() => self.jump_from_water += 1,
                _ => {}
            }
        }
        self.jump_from_water = self.jump_from_water.min(self.jump);
        self.dissipation = sinks.count.saturating_mul(sinks.heat_per_sink);
        self.apply_gyro_damage(mek.gyro);
        self.apply_leg_damage(design, condition);

        if blueprint.armor == ArmorType::Hardened {
            self.run_penalty = 1;
            self.piloting_modifier += 1;
        }
        if matches!(mek.cockpit, Cockpit::Small | Cockpit::Torso) {
            self.piloting_modifier += 1;
        }
        if self.devices.has(Device::IndustrialTsm) {
            self.piloting_modifier += 1;
        }
        self.gunnery_modifier = fire_control_modifier(design) + 2 * i16::from(self.sensor_hits);
    }

    fn apply_gyro_damage(&mut self, gyro: Gyro) {
        if gyro == Gyro::HeavyDuty {
            if self.gyro_hits == 1 {
                self.piloting_modifier += 1;
            }
            self.gyro_hits = self.gyro_hits.saturating_sub(1);
        }
        self.piloting_modifier += 3 * i16::from(self.gyro_hits.min(Self::FATAL_GYRO_HITS));
    }

    fn apply_leg_damage(&mut self, design: &Design, condition: &Condition) {
        let legs = design.blueprint().legs();
        let actuators = design.system(System::UpperLeg) | design.system(System::LowerLeg) | design.system(System::Foot);
        for &leg in legs {
            let hits = self.disabled.within(leg);
            if condition.is_lost_or_flooded(leg) {
                self.legs_lost += 1;
            } else if hits.overlaps(design.system(System::Hip)) {
                self.hip_hits += 1;
            } else {
                self.leg_actuator_hits += (hits & actuators).count();
            }
        }
        self.piloting_modifier += i16::from(2 * self.hip_hits + self.leg_actuator_hits);

        let is_quad = design.blueprint().is_quad();
        match (is_quad, self.legs_lost) {
            (false, 0) | (true, 1) => self.walk = self.limping_walk(legs.len()),
            (true, 0) => {
                self.walk = self.limping_walk(legs.len());
                self.piloting_modifier -= 2;
            }
            (false, 1) | (true, 2) => {
                self.walk = self.walk.min(1);
                self.can_run = false;
                self.piloting_modifier += 5;
            }
            _ => {
                self.walk = 0;
                self.can_run = false;
                self.piloting_modifier += 10;
            }
        }
    }

    /// Each hip hit halves the walking MP, and each lost leg or other actuator hit takes one away.
    fn limping_walk(&self, legs: usize) -> u8 {
        if usize::from(self.hip_hits + self.legs_lost) == legs {
            return 0;
        }
        let mut walk = self.walk.saturating_sub(self.legs_lost);
        for _ in 0..self.hip_hits {
            walk = walk.div_ceil(2);
        }
        walk.saturating_sub(self.leg_actuator_hits)
    }

    fn apply_vehicle_damage(&mut self, design: &Design, condition: &Condition) {
        self.walk = if self.engine_hits > 0 {
            0
        } else {
            self.walk.saturating_sub(condition.mp_lost())
        };
        self.jump = self.jump.min(self.walk);
        // The slots of the steering stand for the +1, +2 and +3 of the Motive System Damage Table.
        for (slot, penalty) in design.system(System::Steering).iter().zip(1..) {
            if self.disabled.overlaps(slot.into()) {
                self.piloting_modifier += penalty;
            }
        }
        if self.is_hit(design, System::Stabiliser, Location::Rotor) {
            self.can_run = false;
            self.piloting_modifier += 3;
        }
        self.gunnery_modifier = self.sensor_hits.into();
    }

    fn apply_fighter_damage(&mut self, design: &Design) {
        let modifier_for = |hits: u8| match hits {
            0..=2 => i16::from(hits),
            _ => 5,
        };
        let sinks = design.blueprint().heat_sinks().unwrap_or_default();
        let working_sinks = sinks.count.saturating_sub(self.hits_on(design, System::Cooling));
        self.dissipation = working_sinks.saturating_mul(sinks.heat_per_sink);
        self.walk = self.walk.saturating_sub(2 * self.engine_hits);
        self.piloting_modifier = modifier_for(self.hits_on(design, System::Avionics));
        let fire_control_hits = self.hits_on(design, System::FireControl);
        self.gunnery_modifier = modifier_for(self.sensor_hits) + 2 * i16::from(fire_control_hits);
    }

    fn apply_protomek_damage(&mut self, design: &Design, condition: &Condition) {
        let walk = self.walk.saturating_sub(condition.mp_lost());
        self.walk = match self.hits_in(design, System::Limb, Location::Legs) {
            0 => walk,
            1 => walk.saturating_sub(1),
            2 => walk.div_ceil(2),
            _ => 0,
        };
        if self.walk == 0 {
            self.jump = 0;
        }
        self.gunnery_modifier = self.hits_in(design, System::Limb, Location::Head).into();
    }

    /// The running MP that go with these walking MP.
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

    /// The running MP with this many boosters in use.
    pub fn boosted_run_for(&self, walk: u8, boosters: u8) -> u8 {
        if self.can_run && boosters > 0 {
            // One booster doubles the walking MP, and each further one adds half of them.
            let boosted = 2 * walk + (boosters - 1) * walk.div_ceil(2);
            boosted.saturating_sub(self.run_penalty)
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
                .any(|location| location != Location::Body && condition.is_lost(location)),
            UnitKind::ProtoMek => self.hits_in(design, System::Limb, Location::Torso) == PROTOMEK_TORSO_HITS,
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
        if wholly_under {
            return self.dissipation.min(MAX_WATER_COOLING);
        }
        let blueprint = design.blueprint();
        let heat_per_sink = blueprint.heat_sinks().unwrap_or_default().heat_per_sink;
        let sinks_in_legs = self
            .working(design)
            .filter(|part| part.item.role == ItemRole::HeatSink && blueprint.is_leg(part.location))
            .count();
        (heat_per_sink * sinks_in_legs as u8).min(MAX_WATER_COOLING)
    }
}

/// An industrial Mek lacks a BattleMek's fire control, so it shoots worse, and one sensor hit stops it from firing.
fn fire_control_modifier(design: &Design) -> i16 {
    match design.blueprint().mek().map(|mek| mek.cockpit) {
        Some(Cockpit::Industrial) => 1,
        Some(Cockpit::PrimitiveIndustrial) => 2,
        _ => 0,
    }
}
