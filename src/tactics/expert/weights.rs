//! The expert's weights. All are positive, so that the tuner can work in their logarithms.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::unit::built_in_table;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// The power to which worth is raised when choosing a move.
    pub worth_trust: f32,
    /// The same when choosing a target.
    pub target_trust: f32,
    /// Added to every worth, since even a harmless enemy must be finished off.
    pub finishing: f32,
    /// Damage taken, against damage dealt.
    pub caution: f32,
    /// The share that still counts of the damage that a foe would otherwise deal to a friend.
    pub shared_threat: f32,
    /// How far a friend that has yet to move is counted on, as a target and as a gun.
    pub unmoved_friend: f32,
    /// The extra worth of firing on a foe that friends can also hit.
    pub focus: f32,
    /// The piloting roll that heavy damage forces.
    pub stagger: f32,
    /// A kill, in rounds of the victim's power.
    pub kill: f32,
    /// Damage dealt to a foe that has yet to move.
    pub mobile_dealt: f32,
    /// Damage taken from one.
    pub mobile_taken: f32,
    /// The share of its speed by which such a foe is expected to close.
    pub foe_closing: f32,
    /// The share of its speed that it is expected to cover.
    pub foe_evasion: f32,
    /// How easily it gets round ground that blocks its sight.
    pub sight_regained: f32,
    /// The chance that it gets behind, if it can.
    pub flanking: f32,
    /// Its kick, if it can get near enough.
    pub kick_feared: f32,
    /// A kick or punch at a foe that has moved.
    pub blow_dealt: f32,
    /// One from such a foe.
    pub blow_taken: f32,
    /// A charge or death from above.
    pub ramming: f32,
    /// The damage to be dealt next round, from the range at which the move ends.
    pub future_dealt: f32,
    /// The damage to be taken then.
    pub future_taken: f32,
    /// The share of those that counts with no line of sight.
    pub future_unseen: f32,
    /// The share of a foe's walk by which the range is expected to close by then.
    pub drift: f32,
    /// For each hex to the nearest enemy.
    pub aggression: f32,
    /// For each hexside turned away from the enemy.
    pub facing: f32,
    /// For each grade of woods in which the move ends.
    pub woods: f32,
    /// For each level climbed.
    pub height: f32,
    /// For each hex from the middle of its friends, beyond the spacing.
    pub cohesion: f32,
    /// The same before contact.
    pub march_cohesion: f32,
    /// In hexes.
    pub spacing: f32,
    /// Ending the move down or stuck, in rounds of its own power.
    pub lost_round: f32,

    /// The least damage for which it leaves the route to fight.
    pub engaging: f32,
    /// How much later a unit moves for each MP that it has.
    pub order_speed: f32,
    /// And for each 20 tons.
    pub order_weight: f32,
    /// The heat beyond the safe budget that it counts on using.
    pub spare_heat: f32,
    /// For each point of heat that the move makes.
    pub move_heat: f32,
    /// For each point of heat carried into the next round.
    pub heat_kept: f32,
    /// For each MP lost to heat, in rounds of its own power, as are the next three.
    pub heat_slowed: f32,
    /// For each point of aim lost.
    pub heat_aim: f32,
    /// For a shutdown.
    pub heat_shutdown: f32,
    /// For an ammunition explosion.
    pub heat_explosion: f32,
    /// It fires a round if the chance to hit, times the rounds left, comes to this.
    pub ammo_thrift: f32,
}

impl Default for Weights {
    fn default() -> Self {
        static TUNED: LazyLock<Weights> = LazyLock::new(|| built_in_table(include_str!("../../../assets/expert.ron")));
        *TUNED
    }
}
