//! What the conditions do to one unit, by the table of planetary conditions. It is worked out once, when a battle begins.

use serde::{Deserialize, Serialize};

use super::aim::modifier_if;
use super::{Air, Environment, Fog, Gravity, Light, Weather, Wind};
use crate::unit::{DamageClass, Design, Device, Motion, UnitKind};

const INTERFERENCE_MODIFIER: i16 = 2;
/// A unit whose every weapon the wind would silence fires them with this modifier instead.
pub const LAST_RESORT_MODIFIER: i16 = 4;
/// Low gravity takes no unit beyond this many walking or jumping MP.
const MOST_MP: u8 = 30;
/// A searchlight reaches this many hexes from a machine, and this many from troops.
const MACHINE_BEAM: i16 = 30;
const TROOPS_BEAM: i16 = 10;

/// What a condition adds to a shot with each family of weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByWeapon<T> {
    pub energy: T,
    /// Artillery counts as ballistic.
    pub ballistic: T,
    pub missile: T,
    pub small_arms: T,
}

impl<T: Copy> ByWeapon<T> {
    fn all(value: T) -> Self {
        Self {
            energy: value,
            ballistic: value,
            missile: value,
            small_arms: value,
        }
    }

    #[inline(always)]
    pub fn of(&self, class: DamageClass) -> T {
        match class {
            DamageClass::Energy | DamageClass::Pulse => self.energy,
            DamageClass::Ballistic | DamageClass::Artillery => self.ballistic,
            DamageClass::Missile => self.missile,
            DamageClass::SmallArms | DamageClass::Physical => self.small_arms,
        }
    }
}

impl Weather {
    /// `is_for_soldiers` is set for conventional infantry, here and below.
    pub fn shot_modifiers(self, is_for_soldiers: bool) -> ByWeapon<i16> {
        match self {
            Self::Clear => ByWeapon::all(0),
            Self::LightRain | Self::LightSnow => ByWeapon::all(is_for_soldiers.into()),
            Self::ModerateRain | Self::ModerateSnow | Self::SnowFlurries | Self::Sleet => ByWeapon::all(1),
            Self::HeavyRain | Self::GustingRain | Self::HeavySnow => ByWeapon::all(1),
            Self::Downpour => ByWeapon::all(2),
            Self::BlowingSand => ByWeapon {
                energy: 1,
                ..ByWeapon::all(0)
            },
        }
    }

    /// What it adds to a Mek's piloting rolls.
    pub fn piloting_modifier(self) -> i16 {
        match self {
            Self::HeavyRain | Self::GustingRain | Self::HeavySnow => 1,
            Self::Downpour => 2,
            _ => 0,
        }
    }
}

impl Fog {
    pub fn shot_modifiers(self) -> ByWeapon<i16> {
        ByWeapon {
            energy: (self == Self::Heavy).into(),
            ..ByWeapon::all(0)
        }
    }
}

impl Wind {
    /// A family that cannot fire has `None`.
    pub fn shot_modifiers(self) -> ByWeapon<Option<i16>> {
        let (energy, ballistic, missile) = match self {
            Self::Calm | Self::LightGale => (0, Some(0), Some(0)),
            Self::ModerateGale => (0, Some(0), Some(1)),
            Self::StrongGale => (0, Some(1), Some(2)),
            Self::Storm => (0, Some(2), Some(3)),
            Self::Tornado => (2, Some(3), None),
            Self::GreatTornado => (3, None, None),
        };
        ByWeapon {
            energy: Some(energy),
            ballistic,
            missile,
            small_arms: Some(0),
        }
    }

    /// What it adds to the piloting rolls of a unit that moves in this way.
    pub fn piloting_modifier(self, motion: Motion) -> i16 {
        let for_a_mek = match self {
            Self::Calm | Self::LightGale | Self::ModerateGale => return 0,
            Self::StrongGale => 1,
            Self::Storm | Self::Tornado => 3,
            Self::GreatTornado => 5,
        };
        match motion {
            Motion::Mek => for_a_mek,
            Motion::Hover | Motion::Vtol => for_a_mek.max(2),
            _ => 0,
        }
    }

    pub fn mp_lost(self, is_for_soldiers: bool) -> i16 {
        match self {
            Self::Calm | Self::LightGale => 0,
            Self::ModerateGale | Self::StrongGale | Self::Storm => is_for_soldiers.into(),
            Self::Tornado | Self::GreatTornado => 2,
        }
    }
}

impl Air {
    /// What it adds to the MP of a hovercraft or a VTOL.
    pub fn lift(self) -> i16 {
        match self {
            Self::Thin => -2,
            Self::High | Self::VeryHigh => 1,
            Self::Vacuum | Self::Trace | Self::Standard => 0,
        }
    }
}

impl Environment {
    pub fn interference_modifier(self, is_for_soldiers: bool) -> i16 {
        modifier_if(self.has_interference && !is_for_soldiers, INTERFERENCE_MODIFIER)
    }

    /// Whether the tabletop's rules would destroy the design outright. Here it fights on at half its MP.
    fn would_destroy(self, design: &Design) -> bool {
        let kind = design.kind();
        let rides_on_air = matches!(design.motion(), Motion::Hover | Motion::Vtol);
        let is_blown_away = match self.wind {
            Wind::Storm => kind == UnitKind::Infantry,
            Wind::Tornado => kind == UnitKind::Infantry || rides_on_air,
            Wind::GreatTornado => kind != UnitKind::Mek,
            _ => false,
        };
        let is_airtight = match kind {
            UnitKind::Infantry => false,
            UnitKind::Vehicle => !rides_on_air && has_device(design, Device::Sealing),
            UnitKind::Mek => !design.blueprint().engine().burns_fuel() || has_device(design, Device::Sealing),
            _ => true,
        };
        is_blown_away || self.air <= Air::Trace && !is_airtight
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hindrances {
    pub light: Light,
    /// How far its searchlight reaches. It is `None` if it has none, or it is not night.
    pub beam: Option<i16>,
    pub weather_shots: ByWeapon<i16>,
    pub fog_shots: ByWeapon<i16>,
    pub wind_shots: ByWeapon<Option<i16>>,
    pub gravity_shots: ByWeapon<i16>,
    pub interference: i16,
    pub weather_piloting: i16,
    pub wind_piloting: i16,
    /// What the temperature adds to its heat in each round.
    pub heat: i16,
    pub gravity: Gravity,
    fog: Fog,
    mp_change: i16,
    is_at_half_speed: bool,
    /// It is not set in most battles, which spares them the arithmetic.
    changes_mp: bool,
}

impl Hindrances {
    pub(super) fn of(design: &Design, environment: Environment) -> Self {
        let Environment {
            light,
            weather,
            fog,
            wind,
            gravity,
            ..
        } = environment;
        let kind = design.kind();
        let is_mek = kind == UnitKind::Mek;
        let is_soldiers = kind == UnitKind::Infantry;
        let is_vehicle = kind == UnitKind::Vehicle;
        let rides_on_air = is_vehicle && matches!(design.motion(), Motion::Hover | Motion::Vtol);
        let temperature_steps = environment.temperature.steps();
        let mp_change = modifier_if(rides_on_air, environment.air.lift())
            - modifier_if(is_vehicle || is_soldiers, temperature_steps.abs())
            - wind.mp_lost(is_soldiers);
        let is_at_half_speed = environment.would_destroy(design);
        Self {
            light,
            beam: if light.is_night() { beam_of(design) } else { None },
            weather_shots: weather.shot_modifiers(is_soldiers),
            fog_shots: fog.shot_modifiers(),
            wind_shots: shots_in_wind(design, wind),
            gravity_shots: ByWeapon {
                ballistic: gravity.shot_modifier(),
                missile: gravity.shot_modifier(),
                ..ByWeapon::all(0)
            },
            interference: environment.interference_modifier(is_soldiers),
            weather_piloting: modifier_if(is_mek, weather.piloting_modifier()),
            wind_piloting: modifier_if(is_mek || is_vehicle, wind.piloting_modifier(design.motion())),
            heat: modifier_if(is_mek, temperature_steps),
            gravity,
            fog,
            mp_change,
            is_at_half_speed,
            changes_mp: mp_change != 0 || is_at_half_speed || gravity != Gravity::STANDARD,
        }
    }

    /// What the conditions make of these walking MP. They never take the last.
    #[inline]
    pub fn walk(&self, mp: u8) -> u8 {
        if self.changes_mp {
            self.under_gravity(self.walk_at_one_gravity(mp)).max(mp.min(1))
        } else {
            mp
        }
    }

    pub(super) fn walk_at_one_gravity(&self, mp: u8) -> u8 {
        if mp == 0 {
            return 0;
        }
        let changed = (i16::from(mp) + self.mp_change).clamp(1, u8::MAX.into()) as u8;
        if self.is_at_half_speed {
            changed.div_ceil(2)
        } else {
            changed
        }
    }

    /// Only gravity changes a jump.
    #[inline]
    pub fn jump(&self, mp: u8) -> u8 {
        if self.changes_mp { self.under_gravity(mp) } else { mp }
    }

    fn under_gravity(&self, mp: u8) -> u8 {
        self.gravity.scale_mp(mp).min(MOST_MP.max(mp))
    }

    pub(super) fn mp_for_fog(&self) -> u8 {
        self.fog.mp_for_a_hex()
    }
}

fn has_device(design: &Design, device: Device) -> bool {
    design.parts().iter().any(|part| part.item.device == Some(device))
}

/// Every Mek and vehicle has a searchlight. Others have one only if it is among their equipment.
fn beam_of(design: &Design) -> Option<i16> {
    match design.kind() {
        UnitKind::Mek | UnitKind::Vehicle => Some(MACHINE_BEAM),
        UnitKind::Fighter => None,
        _ => has_device(design, Device::Searchlight).then_some(TROOPS_BEAM),
    }
}

fn shots_in_wind(design: &Design, wind: Wind) -> ByWeapon<Option<i16>> {
    let mut shots = wind.shot_modifiers();
    let can_fire = design.guns().any(|(_, gun)| shots.of(gun.attacks[0].class).is_some());
    if !can_fire {
        shots.ballistic.get_or_insert(LAST_RESORT_MODIFIER);
        shots.missile.get_or_insert(LAST_RESORT_MODIFIER);
    }
    shots
}
