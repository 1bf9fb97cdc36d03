//! The rules and the conditions of a battle, and the abilities of its crews.

use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::save::v2;
use crate::{battle, unit};

bare_value!(u8: unit::Tactics);

same_fields!(OptionalRules for battle::OptionalRules: leaping, sprinting, double_blind, ignored);
same_fields! {
    Environment for battle::Environment:
    light, weather, fog, wind, has_interference, air, temperature, gravity,
}
same_variants!(Light for battle::Light: Day, Dusk, FullMoon, Moonless, PitchBlack, Glare, SolarFlare);
same_variants! {
    Weather for battle::Weather:
    Clear, LightRain, ModerateRain, HeavyRain, GustingRain, Downpour, LightSnow, ModerateSnow, SnowFlurries, HeavySnow,
    Sleet, BlowingSand,
}
same_variants!(Fog for battle::Fog: None, Light, Heavy);
same_variants! {
    Wind for battle::Wind:
    Calm, LightGale, ModerateGale, StrongGale, Storm, Tornado, GreatTornado,
}
same_variants!(Air for battle::Air: Vacuum, Trace, Thin, Standard, High, VeryHigh);
same_variants! {
    ConditionKind for battle::ConditionKind:
    Light, Weather, Fog, Wind, Interference, Pressure, Temperature, Gravity,
}
same_variants! {
    Ability for unit::Ability:
    Sniper, EnergyGunner, BallisticGunner, MissileGunner, MultiTasker, ClusterHitter, HoppingJack, JumpingJack,
    MeleeSpecialist, ManeuveringAce, HotDog, SomeLikeItHot, PainResistance, IronMan, TacticalGenius, ForestRanger,
    Mountaineer, SwampBeast, Frogman, Nightwalker, ShakyStick, UrbanGuerrilla,
}

impl SavedForm<unit::Abilities> for Vec<v2::Ability> {
    fn save(live: &unit::Abilities) -> Self {
        live.iter().map(|ability| SavedForm::save(&ability)).collect()
    }

    fn restore(self) -> Result<unit::Abilities, String> {
        let abilities: Vec<unit::Ability> = self.restore()?;
        Ok(abilities.into_iter().collect())
    }
}

impl SavedForm<battle::ConditionKinds> for Vec<v2::ConditionKind> {
    fn save(live: &battle::ConditionKinds) -> Self {
        live.iter().map(|kind| SavedForm::save(&kind)).collect()
    }

    fn restore(self) -> Result<battle::ConditionKinds, String> {
        let kinds: Vec<battle::ConditionKind> = self.restore()?;
        Ok(kinds.into_iter().collect())
    }
}

impl SavedForm<battle::Celsius> for i16 {
    fn save(live: &battle::Celsius) -> Self {
        live.0
    }

    fn restore(self) -> Result<battle::Celsius, String> {
        if battle::Celsius::POSSIBLE.contains(&self) {
            Ok(battle::Celsius(self))
        } else {
            Err(format!("no battle can be fought at {self} °C"))
        }
    }
}

impl SavedForm<battle::Gravity> for f64 {
    fn save(live: &battle::Gravity) -> Self {
        live.gravities()
    }

    fn restore(self) -> Result<battle::Gravity, String> {
        battle::Gravity::new(self).ok_or_else(|| format!("no battle can be fought at {self} g"))
    }
}
