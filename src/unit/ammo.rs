//! Ammunition: which weapons it feeds, and how it changes their attacks.

use serde::Deserialize;

use super::Munition;
use super::role::{HitGrouping, Ranges};

/// A weapon fires the ammunition of its own family. The number is the launcher's tubes or the gun's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum AmmoFamily {
    Autocannon(u8),
    Autocannon10i,
    /// This and the next are the early versions of the Tactical Handbook, which take their own ammunition.
    HandbookLbxAutocannon(u8),
    HandbookUltraAutocannon(u8),
    HyperVelocityAutocannon(u8),
    ImprovedAutocannon(u8),
    LbxAutocannon(u8),
    LightAutocannon(u8),
    PrimitiveAutocannon(u8),
    ProtoMekAutocannon(u8),
    RotaryAutocannon(u8),
    UltraAutocannon(u8),
    Rifle(u8),

    MachineGun,
    LightMachineGun,
    HeavyMachineGun,

    Gauss,
    AntiPersonnelGauss,
    HeavyGauss,
    HyperAssaultGauss(u8),
    ImprovedGauss,
    ImprovedHeavyGauss,
    LightGauss,
    Magshot,
    RailGun,
    SilverBulletGauss,

    Lrm(u8),
    EnhancedLrm(u8),
    ExtendedLrm(u8),
    ImprovedLrm(u8),
    PhoenixLrm(u8),
    PrimitiveLrm(u8),
    StreakLrm(u8),
    LongRangeTorpedo(u8),

    Srm(u8),
    AdvancedSrm(u8),
    HawkSrm(u8),
    ImprovedSrm(u8),
    PrimitiveSrm(u8),
    StreakSrm(u8),
    ShortRangeTorpedo(u8),

    Atm(u8),
    ImprovedAtm(u8),
    Mml(u8),
    Mortar(u8),
    Mrm(u8),
    StreakMrm(u8),
    Rocket(u8),
    Thunderbolt(u8),
    Narc,
    CompactNarc,
    ImprovedNarc,

    ArrowIv,
    PrototypeArrowIv,
    CruiseMissile(u8),
    LongTom,
    PrimitiveLongTom,
    Sniper,
    Thumper,
    TubeArtillery,
    LongTomCannon,
    SniperCannon,
    ThumperCannon,

    ChemicalLaser(u8),
    FluidGun,
    HeavyFlamer,
    VehicleFlamer,
    PlasmaCannon,
    PlasmaRifle,

    AntiMissile,
    PointDefense,
    BPod,
    MPod,
    CoolantPod,
    Grenade,
    MicroBomb,
    Mine,
    NailGun,
    RemoteSensor,
    Taser,

    /// The load that a one-shot launcher holds itself, and that no other weapon can fire.
    OneShot,
}

impl AmmoFamily {
    pub(super) fn is_machine_gun(self) -> bool {
        matches!(self, Self::MachineGun | Self::LightMachineGun | Self::HeavyMachineGun)
    }

    pub(super) fn is_plasma(self) -> bool {
        matches!(self, Self::PlasmaCannon | Self::PlasmaRifle)
    }

    /// Whether Artemis fire control can be linked to its launchers.
    pub(super) fn takes_artemis(self) -> bool {
        matches!(
            self,
            Self::Lrm(_)
                | Self::EnhancedLrm(_)
                | Self::ImprovedLrm(_)
                | Self::LongRangeTorpedo(_)
                | Self::Srm(_)
                | Self::ImprovedSrm(_)
                | Self::ShortRangeTorpedo(_)
                | Self::Mml(_)
        )
    }

    /// Whether Apollo fire control can be linked to its launchers.
    pub(super) fn takes_apollo(self) -> bool {
        matches!(self, Self::Mrm(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ammo {
    pub feeds: AmmoFamily,
    pub shots: u16,
    /// The damage of each shot left when the bin blows up.
    #[serde(default)]
    pub explosion: u16,
    #[serde(default)]
    pub load: Load,
    #[serde(default)]
    pub seeks: Seeker,
    #[serde(default)]
    pub munition: Munition,
    /// It has a rule of its own that Muster does not play, and fires as the standard load.
    #[serde(default)]
    pub special: bool,
}

impl Ammo {
    pub(super) const ONE_SHOT: Self = Self {
        feeds: AmmoFamily::OneShot,
        shots: 1,
        explosion: 0,
        load: Load::Standard,
        seeks: Seeker::None,
        munition: Munition::Standard,
        special: false,
    };

    /// Whether it is no special munition, played or not.
    pub fn is_standard(&self) -> bool {
        !self.special && self.munition == Munition::Standard
    }

    /// A coolant pod bursts only when it is hit.
    pub fn explodes_from_heat(&self) -> bool {
        self.explosion > 0 && self.feeds != AmmoFamily::CoolantPod
    }

    /// Whether a weapon makes the same attack with either.
    pub(super) fn fires_like(&self, other: &Self) -> bool {
        self.feeds == other.feeds
            && self.load == other.load
            && self.seeks == other.seeks
            && self.munition == other.munition
    }
}

/// How a kind of ammunition changes its weapon's attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Load {
    #[default]
    Standard,
    /// An LB-X autocannon's cluster rounds.
    Pellets,
    /// Missiles with figures of their own, as an ATM or an MML fires.
    Missiles {
        damage: u8,
        ranges: Ranges,
        grouping: HitGrouping,
    },
    /// An artillery missile that follows a TAG.
    Homing,
}

/// What can guide a load of missiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Seeker {
    #[default]
    None,
    Artemis,
    Narc,
}
