//! What an item does in battle: a few behaviours, each with the figures that the equipment table gives it.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::ammo::{Ammo, AmmoFamily};

#[derive(Debug, PartialEq, Deserialize)]
pub enum ItemRole {
    System(System),
    Weapon(Weapon),
    Ammo(Ammo),
    /// It shoots down part of one flight of missiles a round.
    AntiMissile {
        heat: u8,
        #[serde(default)]
        ammo: Option<AmmoFamily>,
    },
    /// It fires the machine guns of its location as one.
    GunArray,
    Melee(MeleeWeapon),
    SmallArm(SmallArm),
    Kit(ArmorKit),
    HeatSink,
    JumpJet,
    Case,
    CaseTwo,
    /// Its whole effect is that of the item's [`Device`].
    Device,
    /// Armour or structure, which takes up slots that critical hits pass over.
    Filler,
    /// The rules in play give it no effect.
    Passive,
    /// A weapon whose rules Muster does not play.
    SilentWeapon {
        heat: u8,
        #[serde(default)]
        ammo: Option<AmmoFamily>,
    },
    Unmodelled,
}

impl ItemRole {
    pub fn is_hittable(&self) -> bool {
        !matches!(self, Self::Filler | Self::Case | Self::CaseTwo)
    }

    pub fn is_modelled(&self) -> bool {
        !matches!(
            self,
            Self::SilentWeapon { .. } | Self::Unmodelled | Self::Ammo(Ammo { special: true, .. })
        )
    }

    /// This takes in the weapons that do not fire in Muster, but not anti-missile systems.
    pub fn is_weapon(&self) -> bool {
        matches!(self, Self::Weapon(_) | Self::SilentWeapon { .. })
    }

    /// The ammunition that a weapon or an anti-missile system takes.
    pub fn ammo_family(&self) -> Option<AmmoFamily> {
        match self {
            Self::Weapon(Weapon { ammo, .. }) | Self::SilentWeapon { ammo, .. } | Self::AntiMissile { ammo, .. } => {
                *ammo
            }
            _ => None,
        }
    }
}

/// What machines are built from. A Mek's file lists its systems; those of the other kinds go without saying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Enum)]
pub enum System {
    Engine,
    Gyro,
    Cockpit,
    Sensors,
    LifeSupport,
    Shoulder,
    UpperArm,
    LowerArm,
    Hand,
    Hip,
    UpperLeg,
    LowerLeg,
    Foot,
    /// It steadies the guns of one of a vehicle's locations. In a rotor, it steadies the whole VTOL.
    Stabiliser,
    TurretDrive,
    /// Its three slots are the three driving penalties of motive damage.
    Steering,
    Avionics,
    FireControl,
    /// Each slot is one of a fighter's heat sinks.
    Cooling,
    /// The actuators and other systems of one of a ProtoMek's locations.
    Limb,
}

/// Gear that has an effect for as long as one of its kind is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumCount)]
pub enum Device {
    Ecm,
    AngelEcm,
    C3Slave,
    C3Master,
    C3i,
    TargetingComputer,
    Masc,
    Supercharger,
    Tsm,
    IndustrialTsm,
    ImprovedJets,
    Artemis,
    ArtemisV,
    Apollo,
    APod,
    BPod,
    Sealing,
    EjectionSeat,
    Amphibious,
    ArmoredMotive,
    Camo,
    NullSignature,
    Chameleon,
    VibroClaw,
    RadicalSinks,
    Searchlight,
    Capacitor,
    FuelTank,
    Sponson,
    MyomerBooster,
    MagneticClamp,
}

impl Device {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A set of devices, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceSet(u32);

const _: () = assert!(
    Device::COUNT <= 8 * size_of::<DeviceSet>(),
    "there are more devices than `Devices` has bits"
);

impl DeviceSet {
    pub fn has(self, device: Device) -> bool {
        self.0 & device.bit() != 0
    }

    /// Whether it has a C3 computer of any kind.
    pub fn has_c3(self) -> bool {
        self.has(Device::C3Master) || self.has(Device::C3Slave) || self.has(Device::C3i)
    }
}

impl FromIterator<Device> for DeviceSet {
    fn from_iter<I: IntoIterator<Item = Device>>(devices: I) -> Self {
        Self(devices.into_iter().fold(0, |bits, device| bits | device.bit()))
    }
}

/// The minimum range, then the last hex of the short, medium and long brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "(i16, i16, i16, i16)")]
pub struct Ranges {
    pub minimum: i16,
    pub short: i16,
    pub medium: i16,
    pub long: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum)]
pub enum RangeBracket {
    Short,
    Medium,
    Long,
}

impl RangeBracket {
    pub fn steps_beyond_short(self) -> i16 {
        match self {
            Self::Short => 0,
            Self::Medium => 1,
            Self::Long => 2,
        }
    }
}

impl Ranges {
    /// Returns `None` if the distance is out of range.
    #[inline]
    pub fn bracket(self, distance: i16) -> Option<RangeBracket> {
        if distance > self.long {
            None
        } else if distance > self.medium {
            Some(RangeBracket::Long)
        } else if distance > self.short {
            Some(RangeBracket::Medium)
        } else {
            Some(RangeBracket::Short)
        }
    }
}

impl From<(i16, i16, i16, i16)> for Ranges {
    fn from((minimum, short, medium, long): (i16, i16, i16, i16)) -> Self {
        Self {
            minimum,
            short,
            medium,
            long,
        }
    }
}

/// How the hits of a cluster weapon land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum HitGrouping {
    /// Each hit rolls its own location.
    #[default]
    Scattered,
    /// The damage is added up and lands in fives.
    InFives,
    /// The hits land one by one, all on the same location.
    OneLocation,
}

/// The kind of damage, which special armour, soldiers and targeting computers tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum DamageClass {
    Energy,
    Pulse,
    Ballistic,
    Missile,
    Artillery,
    SmallArms,
    /// Punches, kicks, falls and collisions.
    #[default]
    Physical,
}

impl DamageClass {
    pub fn is_energy(self) -> bool {
        matches!(self, Self::Energy | Self::Pulse)
    }

    pub fn is_direct_fire(self) -> bool {
        self.is_energy() || self == Self::Ballistic
    }
}

/// The one rule, if any, that sets a weapon apart from others with the same figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum WeaponEffect {
    #[default]
    None,
    /// It can be fired without line of sight at a target that a TAG has marked.
    Indirect,
    Tag,
    Narc,
    /// A Narc pod that also makes the missiles that follow it easier to aim.
    HomingPod,
    /// It adds dice of heat to a target that tracks heat, and dice of damage to any other.
    Plasma {
        heat_dice: u8,
        damage_dice: u8,
    },
    /// It spoils the target's aim for a round, or shuts it down.
    Tsemp,
    /// It is easier to aim at airborne units.
    Flak,
    /// It counts as flak, and lands more hits at short range and fewer at long.
    HyperAssault,
    /// It fires one missile, which does half damage within its minimum range.
    Thunderbolt,
    /// It is a point harder to aim in each bracket after the first.
    VariablePulse,
    /// Special armour is no help against it.
    Penetrating,
    /// It fires only under water.
    Torpedo,
    /// An artillery cannon is aimed at a unit, and damages that unit's hex and those round it.
    Shell,
    /// Artillery damages the same area, but is aimed at the hex, and never at a near one.
    Barrage,
    /// It follows a TAG.
    HomingArtillery,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub class: DamageClass,
    pub heat: u8,
    /// For a cluster weapon, this is the damage of each missile or pellet.
    pub damage: u8,
    /// This and the next are given only for a weapon whose damage falls with range.
    pub medium_damage: Option<u8>,
    pub long_damage: Option<u8>,
    /// The number of missiles or pellets in one shot.
    pub cluster: u8,
    /// Its built-in bonus to the cluster roll, which ECM cancels.
    pub guidance: i16,
    pub grouping: HitGrouping,
    /// A miss spends nothing, and a hit lands every missile.
    pub streak: bool,
    /// The most shells that it fires at once, if that is more than one.
    pub rate: u8,
    pub ranges: Ranges,
    /// This is `None` if it cannot fire under water.
    pub under_water: Option<Ranges>,
    pub to_hit: i16,
    pub ammo: Option<AmmoFamily>,
    /// A Mek that has moved must make a piloting roll for firing it.
    pub recoils: bool,
    /// It holds its one load itself.
    pub one_shot: bool,
    /// The heat that it can give its target in place of damage.
    pub burn: u8,
    /// The dice of soldiers that a hit kills.
    pub burst: u8,
    /// The damage of a critical hit on the weapon itself.
    pub explosion: u16,
    pub effect: WeaponEffect,
}

/// A weapon or tool that a Mek swings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MeleeWeapon {
    pub to_hit: i16,
    /// This is added to the damage that the Mek's weight gives.
    pub damage: u16,
    /// This is 0 for a powered tool, to which weight and muscle add nothing.
    pub tons_per_point: u16,
    pub rounds_up: bool,
    /// It is held in a hand.
    pub hand: bool,
}

impl MeleeWeapon {
    pub fn damage_for(self, tons: u16) -> u16 {
        let from_weight = match self.tons_per_point {
            0 => 0,
            tons_per_point if self.rounds_up => tons.div_ceil(tons_per_point),
            tons_per_point => tons / tons_per_point,
        };
        self.damage + from_weight
    }
}

/// A soldier's weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SmallArm {
    /// Each soldier who hits does this much.
    pub damage: f32,
    /// Its range class: it reaches three times this.
    pub range: i16,
    /// It is encumbering, or takes a crew.
    pub unwieldy: bool,
    pub point_blank: bool,
    pub burst: bool,
    /// It harms only soldiers.
    pub non_penetrating: bool,
    pub anti_air: bool,
    pub support: bool,
    pub archaic: bool,
}

/// A soldier's armour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArmorKit {
    /// Casualties are divided by this.
    pub divisor: f32,
    pub encumbering: bool,
    pub space_suit: bool,
    pub dest: bool,
    pub sneak_camo: bool,
    pub sneak_ir: bool,
    pub sneak_ecm: bool,
}
