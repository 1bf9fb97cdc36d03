//! What an item does in battle: a few behaviours, each with the figures that the equipment table gives it.

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Deserialize)]
pub enum Role {
    System(System),
    Weapon(Weapon),
    Ammo(Ammo),
    /// Thins one flight of missiles a round.
    AntiMissile {
        heat: u8,
        #[serde(default)]
        ammo: Option<String>,
    },
    /// Fires the machine guns of its location as one.
    GunArray,
    Melee(Melee),
    SmallArm(SmallArm),
    Kit(Kit),
    HeatSink,
    JumpJet,
    Case,
    CaseTwo,
    /// Does nothing but be the item's [`Device`].
    Device,
    /// Takes up slots that critical hits pass over.
    Filler,
    /// The rules in play give it no effect.
    Passive,
    /// A weapon whose rules Muster does not play.
    SilentWeapon {
        heat: u8,
        #[serde(default)]
        ammo: Option<String>,
    },
    Unmodelled,
}

impl Role {
    pub fn is_hittable(&self) -> bool {
        !matches!(self, Self::Filler | Self::Case | Self::CaseTwo)
    }

    pub fn is_modelled(&self) -> bool {
        !matches!(
            self,
            Self::SilentWeapon { .. } | Self::Unmodelled | Self::Ammo(Ammo { special: true, .. })
        )
    }

    /// A weapon's heat and the ammunition that it takes, whether it fires in Muster or not.
    pub fn armament(&self) -> Option<(u8, Option<&str>)> {
        match self {
            Self::Weapon(Weapon { heat, ammo, .. }) | Self::SilentWeapon { heat, ammo } => {
                Some((*heat, ammo.as_deref()))
            }
            _ => None,
        }
    }
}

/// What machines are built from. A Mek's file lists its systems; those of the other kinds go without saying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
    /// Steadies the guns of one of a vehicle's locations, or in a rotor the whole VTOL.
    Stabiliser,
    TurretDrive,
    /// Its three slots are the three driving penalties of motive damage.
    Steering,
    Avionics,
    FireControl,
    /// Each slot is one of a fighter's heat sinks.
    Cooling,
    /// All that works one of a ProtoMek's locations.
    Limb,
}

impl System {
    pub const COUNT: usize = Self::Limb as usize + 1;
}

/// Gear that has an effect for as long as one of its kind is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Devices(u32);

impl Devices {
    pub fn has(self, device: Device) -> bool {
        self.0 >> device as u8 & 1 == 1
    }
}

impl FromIterator<Device> for Devices {
    fn from_iter<I: IntoIterator<Item = Device>>(devices: I) -> Self {
        Self(devices.into_iter().fold(0, |bits, device| bits | 1 << device as u8))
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

impl Ranges {
    /// 0 to 2 for short to long; `None` beyond.
    #[inline]
    pub fn bracket(self, distance: i16) -> Option<usize> {
        (distance <= self.long).then_some(usize::from(distance > self.short) + usize::from(distance > self.medium))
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
pub enum Delivery {
    /// Each hit rolls its own location.
    #[default]
    Scattered,
    /// The damage is added up and lands in fives.
    Grouped,
    /// Hit by hit, all on one location.
    Together,
}

/// The kind of harm, which special armour, soldiers and targeting computers tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Class {
    Energy,
    Pulse,
    Ballistic,
    Missile,
    Artillery,
    SmallArms,
    /// Blows, falls and collisions.
    #[default]
    Physical,
}

impl Class {
    pub fn is_energy(self) -> bool {
        matches!(self, Self::Energy | Self::Pulse)
    }

    pub fn is_direct_fire(self) -> bool {
        self.is_energy() || self == Self::Ballistic
    }
}

/// The one rule, if any, that sets a weapon apart from others with the same figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Effect {
    #[default]
    None,
    /// Can be fired unseen at a target that a TAG has marked.
    Indirect,
    Tag,
    Narc,
    /// A Narc pod that also makes the missiles that follow it easier to aim.
    HomingPod,
    /// Dice of heat for what tracks heat, and of damage for the rest.
    Plasma {
        heat_dice: u8,
        damage_dice: u8,
    },
    /// A TSEMP: spoils the target's aim for a round, or shuts it down.
    Interference,
    /// Easier to aim at what flies.
    Flak,
    /// Flak that lands more at short range and less at long.
    HyperAssault,
    /// One missile, which does half damage within its minimum range.
    Thunderbolt,
    /// A point harder to aim in each bracket after the first.
    VariablePulse,
    /// Special armour is no help against it.
    Penetrating,
    /// Fires only under water.
    Torpedo,
    /// Aimed at a target, and bursts on its hex and round it.
    Shell,
    /// The same, but aimed at the hex, and never at a near one.
    Barrage,
    /// An artillery missile that follows a TAG.
    Homing,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub class: Class,
    pub heat: u8,
    /// For each missile, if it fires a cluster.
    pub damage: u8,
    /// The damage at medium and long range, if that is less.
    pub fades: Option<(u8, u8)>,
    pub cluster: u8,
    /// Its built-in bonus to the cluster roll, which ECM cancels.
    pub guidance: i16,
    pub delivery: Delivery,
    /// A miss spends nothing, and a hit lands every missile.
    pub streak: bool,
    /// The most shells that it fires at once, if that is more than one.
    pub rate: u8,
    pub ranges: Ranges,
    /// `None` if it cannot fire there.
    pub under_water: Option<Ranges>,
    pub to_hit: i16,
    pub ammo: Option<String>,
    pub recoils: bool,
    /// It holds its one load itself.
    pub one_shot: bool,
    /// The heat that it can give its target in place of damage.
    pub burn: u8,
    /// The dice of soldiers that a hit kills.
    pub burst: u8,
    /// The damage of a critical hit on the weapon itself.
    pub explosion: u16,
    pub effect: Effect,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ammo {
    pub feeds: String,
    pub shots: u16,
    /// The damage of each shot left when the bin blows up.
    pub explosion: u16,
    pub load: Load,
    pub seeks: Seeker,
    /// It has a rule of its own that Muster does not play, and fires as the standard load.
    pub special: bool,
}

/// How a kind of ammunition changes its weapon's attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Load {
    #[default]
    Standard,
    Pellets,
    Missiles {
        damage: u8,
        ranges: Ranges,
        delivery: Delivery,
    },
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

/// A weapon or tool that a Mek swings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Melee {
    pub to_hit: i16,
    /// On top of what the Mek's weight gives.
    pub damage: u16,
    /// 0 for a powered tool, to which weight and muscle add nothing.
    pub tons_a_point: u16,
    pub rounds_up: bool,
    /// It is held in a hand.
    pub hand: bool,
}

impl Melee {
    pub fn damage_for(self, tons: u16) -> u16 {
        let spare = if self.rounds_up {
            self.tons_a_point.saturating_sub(1)
        } else {
            0
        };
        self.damage + (tons + spare).checked_div(self.tons_a_point).unwrap_or(0)
    }
}

/// A soldier's weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SmallArm {
    /// For each soldier who hits.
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
pub struct Kit {
    /// Casualties are divided by this.
    pub divisor: f32,
    pub encumbering: bool,
    pub space_suit: bool,
    pub dest: bool,
    pub sneak_camo: bool,
    pub sneak_ir: bool,
    pub sneak_ecm: bool,
}
