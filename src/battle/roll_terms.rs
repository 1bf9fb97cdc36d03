//! What the conditions and a crew's abilities add to a roll.

use super::aim::{Modifier, TargetNumber};
use super::{Combatant, Crew, RollCause};
use crate::board::Board;
use crate::unit::Ability;

/// Each ability that bears on a roll makes it easier by one.
const ABILITY_MODIFIER: i16 = -1;
/// A frogman gains nothing in water that is shallower than this.
pub(super) const FROGMAN_DEPTH: i16 = 2;

impl Crew {
    fn ability_for(self, cause: RollCause, water_depth: i16) -> Option<Ability> {
        let ability = match cause {
            RollCause::Skid | RollCause::Sideslip => Ability::ManeuveringAce,
            RollCause::Rubble => Ability::Mountaineer,
            RollCause::Bog => Ability::SwampBeast,
            RollCause::Water if water_depth >= FROGMAN_DEPTH => Ability::Frogman,
            RollCause::AvoidShutdown | RollCause::AvoidExplosion => Ability::HotDog,
            RollCause::StayConscious => Ability::PainResistance,
            _ => return None,
        };
        self.has(ability).then_some(ability)
    }

    /// What its abilities add to a roll for this cause, other than one for water.
    pub fn roll_modifier(self, cause: RollCause) -> i16 {
        self.ability_for(cause, 0).map_or(0, |_| ABILITY_MODIFIER)
    }

    pub(super) fn wading_modifier(self, depth: i16) -> i16 {
        self.ability_for(RollCause::Water, depth)
            .map_or(0, |_| ABILITY_MODIFIER)
    }
}

impl RollCause {
    fn is_for_piloting(self) -> bool {
        !matches!(
            self,
            Self::Boost
                | Self::Vent
                | Self::Unjam
                | Self::Ejection
                | Self::StayConscious
                | Self::AvoidShutdown
                | Self::AvoidExplosion
        )
    }
}

impl Combatant {
    /// Names those parts of a roll, made where the unit is, that are owed to the conditions and to abilities.
    pub fn roll_terms(&self, board: &Board, cause: RollCause) -> TargetNumber {
        let mut terms = TargetNumber::default();
        if cause.is_for_piloting() {
            terms.add(Modifier::Weather, self.hindrances.weather_piloting);
            terms.add(Modifier::Wind, self.hindrances.wind_piloting);
        }
        if cause == RollCause::HeavyLanding {
            terms.add(Modifier::Gravity, self.hindrances.gravity.landing_modifier());
        }
        if let Some(ability) = self.crew.ability_for(cause, self.pose.position.water_depth(board)) {
            terms.add(Modifier::Ability(ability), ABILITY_MODIFIER);
        }
        terms
    }
}
