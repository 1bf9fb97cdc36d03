//! What each part of a Mek or a vehicle weighs.

use enum_map::{Enum, EnumMap};

use super::{Sort, transport};
use crate::unit::ammo::AmmoFamily;
use crate::unit::equipment::round_up_to_half_ton;
use crate::unit::price::armor_tons;
use crate::unit::{
    ArmorType, Blueprint, Cockpit, Conversion, Design, Frame, Gyro, ItemRole, Location, MekFrame, Motive, Part,
    StructureType, System, Tons, UnitKind, VehicleFrame, WeaponEffect,
};

const STEALTH_HEAT: f64 = 10.0;
const CAPACITOR_HEAT: f64 = 5.0;
/// A turret weighs a tenth of its load.
pub(super) const LOAD_PER_TURRET_TON: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Weighed {
    Engine,
    Structure,
    Armor,
    Gyro,
    /// A Mek's cockpit, or a vehicle's controls.
    Controls,
    HeatSinks,
    Turret,
    LiftGear,
    PowerAmplifiers,
    /// Weapons, ammunition, jump jets and other gear.
    Equipment,
    /// Troop space, bays and seats.
    Carrying,
    /// The armour of armoured components, and a LAM's conversion gear.
    Other,
}

impl Weighed {
    pub fn name(self, kind: UnitKind) -> &'static str {
        match self {
            Self::Engine => "Engine",
            Self::Structure => "Structure",
            Self::Armor => "Armour",
            Self::Gyro => "Gyro",
            Self::Controls if kind == UnitKind::Mek => "Cockpit",
            Self::Controls => "Controls",
            Self::HeatSinks => "Heat sinks",
            Self::Turret => "Turret",
            Self::LiftGear => "Lift gear",
            Self::PowerAmplifiers => "Power amplifiers",
            Self::Equipment => "Equipment",
            Self::Carrying => "Troop space and bays",
            Self::Other => "Armoured components",
        }
    }
}

type Weights = EnumMap<Weighed, f64>;

impl Design {
    pub fn tons_of(&self, part: &Part) -> Tons {
        Tons(part.tons(self))
    }

    fn tons_where(&self, is_wanted: impl Fn(&Part) -> bool) -> f64 {
        let wanted = self.parts().iter().filter(|part| is_wanted(part));
        wanted.fold(0.0, |sum, part| sum + part.tons(self))
    }

    /// The weight of all that is in a turret but ammunition.
    pub(super) fn turret_load(&self, turret: Location) -> f64 {
        self.tons_where(|part| part.location == turret && !matches!(part.item.role, ItemRole::Ammo(_)))
    }

    pub(super) fn sinks_in_slots(&self) -> u8 {
        let sinks = self.parts().iter().filter(|part| part.item.is_of(Sort::Sink));
        u8::try_from(sinks.count()).unwrap_or(u8::MAX)
    }
}

impl Blueprint {
    /// The weight that an omni's turret was built with, if its file says.
    pub(super) fn fixed_turret_tons(&self, turret: Location) -> Option<f64> {
        let key = match turret {
            Location::FrontTurret => "baseChassisTurret2Weight",
            _ => "baseChassisTurretWeight",
        };
        if self.is_omni() {
            self.verbatim_number(key)
        } else {
            None
        }
    }
}

pub(super) fn weights(design: &Design) -> EnumMap<Weighed, Tons> {
    let blueprint = design.blueprint();
    let mut weights = Weights::default();
    weights[Weighed::Engine] = blueprint.engine_tons();
    weights[Weighed::Armor] = armor_tons(design);
    weights[Weighed::Equipment] = design.tons_where(|part| !part.item.is_of(Sort::Sink));
    if !blueprint.has_reactor() {
        let amplified = design.tons_where(|part| needs_amplifier(blueprint, part));
        weights[Weighed::PowerAmplifiers] = round_up_to_half_ton(amplified / 10.0);
    }
    match blueprint.frame {
        Frame::Mek(mek) => weigh_mek(design, mek, &mut weights),
        Frame::Vehicle(vehicle) => weigh_vehicle(design, vehicle, &mut weights),
        _ => {}
    }
    weights.map(|_, tons| Tons(tons))
}

fn needs_amplifier(unit: &Blueprint, part: &Part) -> bool {
    match &part.item.role {
        ItemRole::Weapon(weapon) if weapon.class.is_energy() && weapon.effect != WeaponEffect::Tag => {
            // Flamers with ammunition and chemical lasers draw no power, and only a vehicle pays for plasma weapons.
            weapon.ammo.is_none_or(|ammo| ammo.is_plasma() && unit.mek().is_none())
        }
        ItemRole::AntiMissile { ammo: None, .. } => true,
        _ => part.item.is_of(Sort::Capacitor),
    }
}

fn weigh_mek(design: &Design, mek: MekFrame, weights: &mut Weights) {
    let blueprint = design.blueprint();
    let structure_share = match mek.structure {
        StructureType::EndoSteel | StructureType::Composite => 0.05,
        StructureType::EndoComposite => 0.075,
        StructureType::Standard => 0.1,
        StructureType::Industrial | StructureType::Reinforced => 0.2,
    };
    weights[Weighed::Structure] = round_up_to_half_ton(design.tons().0 * structure_share);

    let gyro_factor = match mek.gyro {
        _ if mek.cockpit == Cockpit::Interface && design.system(System::Gyro).is_empty() => 0.0,
        Gyro::Xl => 0.5,
        Gyro::Standard => 1.0,
        Gyro::Compact => 1.5,
        Gyro::HeavyDuty => 2.0,
    };
    weights[Weighed::Gyro] = round_up_to_half_ton((blueprint.engine_rating() / 100.0).ceil() * gyro_factor);

    weights[Weighed::Controls] = match mek.cockpit {
        Cockpit::Small => 2.0,
        Cockpit::Standard | Cockpit::Industrial => 3.0,
        Cockpit::Torso | Cockpit::Interface | Cockpit::Crewed => 4.0,
        Cockpit::Primitive | Cockpit::PrimitiveIndustrial => 5.0,
        Cockpit::CommandConsole => 6.0,
    };
    let sinks = mek.heat_sinks.max(design.sinks_in_slots());
    weights[Weighed::HeatSinks] = sinks.saturating_sub(blueprint.weightless_sinks()).into();

    weights[Weighed::Other] = match mek.conversion {
        Some(Conversion::BimodalLam) => 0.15 * design.tons().0,
        Some(_) => 0.1 * design.tons().0,
        None => 0.0,
    };
    let mut has_armored_cockpit = false;
    for part in design.parts().iter().filter(|part| part.armored) {
        if part.item.role == ItemRole::System(System::Cockpit) {
            has_armored_cockpit = true;
        } else {
            weights[Weighed::Other] += 0.5 * f64::from(part.slots.count());
        }
    }
    if has_armored_cockpit {
        weights[Weighed::Other] += 1.0;
    }
}

fn weigh_vehicle(design: &Design, vehicle: VehicleFrame, weights: &mut Weights) {
    let blueprint = design.blueprint();
    let tenth = round_up_to_half_ton(design.tons().0 / 10.0);
    weights[Weighed::Structure] = if blueprint.is_superheavy_vtol() {
        round_up_to_half_ton(design.tons().0 / 5.0)
    } else {
        tenth
    };
    if blueprint.verbatim("hasNoControlSystems").is_empty() {
        weights[Weighed::Controls] = round_up_to_half_ton(design.tons().0 / 20.0);
    }
    if !matches!(vehicle.motive, Motive::Tracked | Motive::Wheeled | Motive::Naval) {
        weights[Weighed::LiftGear] = tenth;
    }
    for turret in design.locations().filter(|location| location.is_turret()) {
        let needed = design.turret_load(turret) / LOAD_PER_TURRET_TON;
        weights[Weighed::Turret] += round_up_to_half_ton(blueprint.fixed_turret_tons(turret).unwrap_or(needed));
    }
    weights[Weighed::HeatSinks] = (vehicle_heat(design) - f64::from(blueprint.weightless_sinks())).max(0.0);
    weights[Weighed::Carrying] = transport::spaces(blueprint).tons;
}

/// A vehicle has one heat sink for each point of this.
fn vehicle_heat(design: &Design) -> f64 {
    let mut heat = 0.0;
    for part in design.parts() {
        heat += match &part.item.role {
            _ if part.item.is_of(Sort::Uncooled) => 0.0,
            _ if part.item.is_of(Sort::Capacitor) => CAPACITOR_HEAT,
            ItemRole::Weapon(weapon) if weapon.class.is_energy() && weapon.ammo.is_none_or(AmmoFamily::is_plasma) => {
                weapon.heat.into()
            }
            ItemRole::AntiMissile { heat, ammo: None } => (*heat).into(),
            _ => 0.0,
        };
    }
    if design.blueprint().armor == ArmorType::Stealth {
        heat += STEALTH_HEAT;
    }
    heat
}
