//! The people in a unit, as far as the rules ask about them.

use serde::{Deserialize, Serialize};

use super::RollCause;
use super::tables::{WOUNDS_FROM_EXPLOSION, consciousness_target};
use crate::unit::{Abilities, Ability, Attack, Skills, Tactics, mean_cluster_hits};

const CLUSTER_HITTER_MODIFIER: i16 = 1;

/// A pilot, a vehicle's crew or a body of troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crew {
    pub skills: Skills,
    /// These are only the ones that are of use in its machine.
    pub abilities: Abilities,
    pub tactics: Tactics,
    pub wounds: u8,
    /// The round in which the pilot blacked out. The rolls to wake up begin in the next.
    pub unconscious_since: Option<u8>,
}

impl Crew {
    /// The base of the target number for a shot.
    pub fn gunnery(self) -> i16 {
        self.skills.gunnery.into()
    }

    /// The base of the target number for a piloting roll or a physical attack.
    pub fn piloting(self) -> i16 {
        self.skills.piloting.into()
    }

    #[inline(always)]
    pub fn has(self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// The ability that spares it one of the wounds of an explosion.
    pub fn ability_against_explosions(self) -> Option<Ability> {
        [Ability::PainResistance, Ability::IronMan]
            .into_iter()
            .find(|&ability| self.has(ability))
    }

    pub fn wounds_from_explosion(self) -> u8 {
        WOUNDS_FROM_EXPLOSION - u8::from(self.ability_against_explosions().is_some())
    }

    /// What it adds to the cluster roll of this attack.
    pub fn cluster_modifier(self, attack: &Attack) -> i16 {
        if self.has(Ability::ClusterHitter) && attack.cluster > 1 && !attack.streak {
            CLUSTER_HITTER_MODIFIER
        } else {
            0
        }
    }

    /// About how many times the usual number of missiles or shells it lands with this attack.
    pub fn cluster_gain(self, attack: &Attack) -> f32 {
        match self.cluster_modifier(attack) {
            0 => 1.0,
            modifier => mean_cluster_hits(attack.cluster, modifier) / mean_cluster_hits(attack.cluster, 0),
        }
    }

    /// The roll to stay conscious with the wounds that it has, or to wake up.
    pub fn consciousness_target(self) -> i16 {
        consciousness_target(self.wounds) + self.roll_modifier(RollCause::StayConscious)
    }

    pub fn is_conscious(self) -> bool {
        self.unconscious_since.is_none()
    }
}
