//! The expert's weights. All are positive, so that the tuner can work in their logarithms.

use serde::{Deserialize, Serialize};

use crate::battle::tables::DAMAGE_FOR_A_PILOTING_ROLL;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// This is added to every worth when choosing a target, which evens them out.
    pub any_target: f32,
    /// This is added to every worth, since even a harmless enemy must be finished off.
    pub base_worth: f32,
    /// The weight of the limbs and side torsos that damage takes off, beside that of bringing a unit to its end.
    pub maiming: f32,
    /// The weight of damage taken, where damage dealt weighs 1.
    pub caution: f32,
    /// The weight of the harm from a move's own hazards in a fight, where damage taken weighs 1.
    pub harm: f32,
    /// The share that still counts of the damage that an enemy would otherwise deal to a friend.
    pub shared_threat: f32,
    /// How far a friend that has yet to move is counted on, as a target and as a gun.
    pub unmoved_friend: f32,
    /// The extra worth of firing on an enemy that friends can also hit.
    pub focus: f32,
    /// That extra worth is at its fullest when friends can deal this much.
    pub full_focus_damage: f32,
    /// The chance that expected damage forces a piloting roll is a straight line in its share of the threshold.
    pub piloting_roll_slope: f32,
    pub piloting_roll_offset: f32,
    /// The weight of the piloting roll that heavy damage forces.
    pub piloting_roll: f32,
    /// The worth of a kill, in rounds of the victim's power.
    pub kill: f32,
    /// A kill is taken to be certain at this much more damage than the target's toughness.
    pub sure_kill_margin: f32,
    /// The weight of damage dealt to an enemy that has yet to move.
    pub unmoved_dealt: f32,
    /// The weight of damage taken from an enemy that has yet to move.
    pub unmoved_taken: f32,
    /// The share of its speed by which such an enemy is expected to close.
    pub enemy_closing: f32,
    /// The share of its speed that it is expected to cover.
    pub enemy_evasion: f32,
    /// How easily it gets round ground that blocks its sight.
    pub sight_regained: f32,
    /// The chance that it gets behind, if it can.
    pub flanking: f32,
    /// The weight of its kick, if it can get near enough.
    pub kick_taken: f32,
    /// The weight of a kick or punch at an enemy that has moved.
    pub physical_dealt: f32,
    /// The weight of a kick or punch from an enemy that has moved.
    pub physical_taken: f32,
    /// The weight of a charge or death from above.
    pub ramming: f32,
    /// The weight of the damage to be dealt next round, from the range at which the move ends.
    pub future_dealt: f32,
    /// The weight of the damage to be taken next round.
    pub future_taken: f32,
    /// The share of next round's damage that counts with no line of sight.
    pub future_unseen: f32,
    /// The share of an enemy's walk by which the range is expected to close by the next round.
    pub next_round_closing: f32,

    /// The cost of each hexside turned away from the enemy.
    pub facing: f32,
    /// The worth of each grade of woods in which the move ends.
    pub woods: f32,
    /// The worth of each point that the move adds to shots at the unit, beyond the damage that this is expected to spare.
    pub evasion: f32,
    /// The worth of each level climbed.
    pub height: f32,
    /// The cost of each hex from the middle of its friends, beyond the spacing.
    pub cohesion: f32,
    /// The cost of each such hex before the fighting starts.
    pub march_cohesion: f32,
    /// The hexes that a unit may be from the middle of its friends at no cost.
    pub spacing: f32,
    /// The hexes by which a unit on the march may be nearer the enemy than its side's main body is.
    pub lead: f32,
    /// The cost of each hex beyond that, in MP of progress.
    pub outrunning: f32,
    /// The rounds that a side can spend manoeuvring before it grows impatient, and how impatient good odds make it.
    pub spare_rounds: f32,
    pub commanding_odds: f32,
    /// What each point of impatience adds to bravery, to the haste on a route, to the cost of a hex to the nearest enemy,
    /// and to the share of its power that a unit must be able to use before it leaves the route.
    pub impatient_bravery: f32,
    pub impatient_haste: f32,
    pub impatient_aggression: f32,
    pub impatient_engaging: f32,
    /// The cost of ending the move down or stuck, in rounds of its own power.
    pub lost_round: f32,

    /// The least damage for which it leaves the route to fight.
    pub engaging_damage: f32,
    /// How much later a unit moves for each MP that it has.
    pub order_speed: f32,
    /// How much later a unit moves for each 20 tons that it weighs.
    pub order_weight: f32,
    /// How much sooner it moves for each hex to the nearest enemy that has yet to move, which it gains nothing by waiting for.
    pub order_unmoved: f32,
    /// How much later it moves for what a point of damage to it is worth.
    pub order_worth: f32,
    /// The heat beyond the safe budget that it counts on using.
    pub spare_heat: f32,
    /// The cost of each point of heat that the move makes.
    pub move_heat: f32,
    /// The cost of each point of heat carried into the next round.
    pub heat_kept: f32,
    /// The cost of each MP lost to heat, in rounds of its own power, as are the next three.
    pub heat_slowed: f32,
    /// The cost of each point that heat adds to target numbers.
    pub heat_aim: f32,
    /// The cost of a shutdown.
    pub heat_shutdown: f32,
    /// The cost of an ammunition explosion.
    pub heat_explosion: f32,
    /// It fires a round if the chance to hit, times the rounds left, comes to this.
    pub min_expected_hits: f32,
    /// It dumps a bin whose guns add less than this share of its power, divided by the slots that a critical hit may strike.
    pub ammo_danger: f32,
}

impl Weights {
    /// The chance that this much expected damage comes to the amount that forces a piloting roll.
    #[inline(always)]
    pub(super) fn piloting_roll_chance(&self, damage: f32) -> f32 {
        let share = damage * (1.0 / f32::from(DAMAGE_FOR_A_PILOTING_ROLL));
        (share * self.piloting_roll_slope - self.piloting_roll_offset).clamp(0.0, 1.0)
    }
}
