//! The expert's score for one move.

use super::features::MoveFeatures;
use super::outlook::Shelter;
use super::{Expert, spotting};
use crate::battle::{BattleRole, KeptRange, UnitObjective, heat};
use crate::board::Coord;
use crate::tactics::proposed_move::ProposedMove;
use crate::tactics::reasons::MoveScore;
use crate::tactics::situation::Situation;
use crate::tactics::{Doctrine, Goal, ScoreFactor};

/// Each hex beyond so many from the middle of its friends has this further cost, so that a fast unit does not go in alone.
const HEXES_OF_SUPPORT: f32 = 6.0;
const ALONE_COST: f32 = 4.0;
/// A unit that has come back to the same hexes this often with no attack pays to do it again, and so goes on or stays.
const RETURNS_TOLERATED: u8 = 2;
const PACING_COST: f32 = 10.0;
/// The cost of each hex by which a unit strays from the place or the range that its orders give it.
const HEX_ASTRAY_COST: f32 = 3.5;
const POWER_FOR_A_HEX_ASTRAY: f32 = 0.75;
/// The hexes that a unit may stray from the ground that it holds, and from its ward.
const HOLDING_LEEWAY: f32 = 2.0;
const GUARDING_LEEWAY: f32 = 2.0;
const LASTING_HARM: f32 = 2.0;
/// What it is worth to a scout to have an enemy in sight, if any friend has a use for that, and each point that they deal by it.
const SIGHTING_WORTH: f32 = 10.0;
const SPOTTED_DAMAGE_WORTH: f32 = 2.0;
/// What each point of impatience adds to the cost of staying out of the fight.
const HIDING_COST_PER_IMPATIENCE: f32 = 0.2;
/// After this many quiet rounds a unit on the march stops waiting for its friends.
const QUIET_ROUNDS_IN_FORMATION: u8 = 6;
impl Expert<'_> {
    /// `watch` is shown the move's features, if it is judged.
    #[inline]
    pub(super) fn score_move(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        watch: impl FnOnce(&MoveFeatures),
    ) -> MoveScore {
        let weights = self.weights;
        let board = situation.view.board();
        let pose = proposed.pose;
        let hex = &board[pose.position.hex];
        let shelter = Shelter::at(board, pose);
        let mut outlook = self.outlook(situation, proposed, shelter);
        let mut score = MoveScore::default();
        if outlook.nearest <= 1 && proposed.is_exact {
            score.ramming = self.add_physical_attacks(situation, proposed, &mut outlook);
        } else if outlook.nearest <= 1 {
            self.guess_physical_attacks(situation, proposed, &mut outlook);
        }

        let completion_chance = proposed.harm.completion_chance;
        let roll_cost = if pose.prone {
            0.0
        } else {
            weights.piloting_roll_chance(outlook.damage_taken) * self.own.piloting_roll
        };
        score[ScoreFactor::Dealt] =
            completion_chance * self.temper.bravery * (outlook.best_fire_worth + outlook.best_physical_worth);
        score[ScoreFactor::Impatience] = self.impatience * weights.impatient_bravery * score[ScoreFactor::Dealt];
        score[ScoreFactor::Taken] =
            -self.wariness() * (outlook.worth_taken * situation.damage_multiplier(pose) + roll_cost);
        score[ScoreFactor::Heat] =
            -self.heat_cost_after(situation, proposed) - weights.move_heat * f32::from(proposed.move_heat);

        let hexes_astray = self.temper.cohesion * self.hexes_astray(pose.position.hex);
        let lead = self
            .main_body
            .map_or(0.0, |distance| distance - f32::from(outlook.nearest));
        let hexes_too_far_ahead = (lead - weights.lead - self.temper.lead).max(0.0);
        match situation.goal {
            Goal::Fight => {
                score[ScoreFactor::Impatience] -=
                    self.impatience * weights.impatient_aggression * f32::from(outlook.nearest);
                let levels_climbed = pose.position.level - situation.unit.pose.position.level;
                let terrain = weights.woods * f32::from(hex.woods_density())
                    + weights.height * f32::from(levels_climbed)
                    + weights.evasion * f32::from(proposed.evasion.distant);
                score[ScoreFactor::Progress] = outlook.next_round / outlook.total_weight + terrain;
                score[ScoreFactor::Facing] = -weights.facing * outlook.turned_away / outlook.total_weight;
                // Harm to the legs goes on costing for the rest of the battle. The selector counts it once more.
                score[ScoreFactor::Legs] = -LASTING_HARM * self.caution() * proposed.harm.legs;
                let hexes_out_alone = (hexes_astray - HEXES_OF_SUPPORT).max(0.0);
                score[ScoreFactor::Cohesion] = -weights.cohesion * hexes_astray - ALONE_COST * hexes_out_alone;
                if self.temper.role != BattleRole::Line || self.temper.range.is_some() {
                    score[ScoreFactor::Orders] =
                        self.obedience(situation, proposed, outlook.nearest, hexes_too_far_ahead);
                }
                // A unit that is prone or under water is safer, but does nothing to win the battle.
                let rounds_lost = if pose.prone || shelter.submerged {
                    1.0 + HIDING_COST_PER_IMPATIENCE * self.impatience
                } else {
                    1.0 - completion_chance
                };
                score[ScoreFactor::Footing] = -self.lost_round * rounds_lost;
            }
            Goal::Close if situation.quiet_rounds < QUIET_ROUNDS_IN_FORMATION => {
                let outrunning = weights.outrunning * self.progress_per_mp(situation) * hexes_too_far_ahead;
                score[ScoreFactor::Cohesion] = -weights.march_cohesion * hexes_astray - outrunning;
            }
            Goal::Site(site) if site.distance(pose.position.hex) <= 1 => {
                score[ScoreFactor::Facing] = -weights.facing * outlook.turned_away / outlook.total_weight;
            }
            _ => {}
        }
        if situation.goal != Goal::Fight && situation.unit.pose.prone {
            // It gains nothing along its route unless it gets up.
            let stays_down = if pose.prone { 1.0 } else { 1.0 - completion_chance };
            score[ScoreFactor::Footing] = -self.lost_round * stays_down;
        }
        let track = &situation.track;
        if track.returns >= RETURNS_TOLERATED && pose.hexes_moved > 0 && track.hexes.contains(&pose.position.hex) {
            score[ScoreFactor::Impatience] -= PACING_COST * (1.0 + self.impatience);
        }
        if let Some(judge) = &self.judge {
            let features = self.move_features(situation, proposed, (&outlook, shelter), &score);
            score[ScoreFactor::Judgement] = judge.judge(&features);
            watch(&features);
        }
        score
    }

    /// What a move in a fight gains or loses by the unit's role and the range that it is to keep.
    #[inline(never)]
    fn obedience(&self, situation: &Situation, proposed: &ProposedMove, nearest: i16, hexes_too_far_ahead: f32) -> f32 {
        let hexes_from_post = match situation.task {
            UnitObjective::Occupy(post) => f32::from(post.distance(proposed.pose.position.hex)),
            _ => 0.0,
        };
        let spotted_damage = if self.temper.is_wanted_as_eyes {
            spotting::damage_by_spotting(situation, proposed.pose)
        } else {
            None
        };
        let for_role = match self.temper.role {
            BattleRole::Hold => -HEX_ASTRAY_COST * (hexes_from_post - HOLDING_LEEWAY).max(0.0),
            BattleRole::Guard => -HEX_ASTRAY_COST * (hexes_from_post - GUARDING_LEEWAY).max(0.0),
            BattleRole::FireSupport => -HEX_ASTRAY_COST / 2.0 * hexes_too_far_ahead,
            BattleRole::Scout => spotted_damage.map_or(0.0, |damage| SIGHTING_WORTH + SPOTTED_DAMAGE_WORTH * damage),
            _ => 0.0,
        };
        // A range that it has been given in so many words must outweigh what its guns could do from another.
        let is_given = situation.unit.orders.range != KeptRange::Any;
        let cost_per_hex = HEX_ASTRAY_COST
            + if is_given {
                POWER_FOR_A_HEX_ASTRAY * situation.own.power
            } else {
                0.0
            };
        let hexes_out_of_range = match &self.temper.range {
            // A scout that has a view cannot be too far off.
            Some(range) if spotted_damage.is_some() && !is_given => (range.start() - nearest).max(0),
            _ => self.temper.hexes_out_of_range(nearest),
        };
        for_role - cost_per_hex * f32::from(hexes_out_of_range)
    }

    /// The hexes by which a place is too far from the middle of the unit's friends.
    #[inline(always)]
    pub(super) fn hexes_astray(&self, hex: Coord) -> f32 {
        match self.centre_of_friends {
            Some(centre) => (f32::from(centre.distance(hex)) - self.weights.spacing).max(0.0),
            None => 0.0,
        }
    }

    /// The cost of the heat at which the round ends, if the unit makes this move and does not fire.
    #[inline(always)]
    fn heat_cost_after(&self, situation: &Situation, proposed: &ProposedMove) -> f32 {
        let Situation {
            view, unit, estimates, ..
        } = *situation;

        if let Some(&cost) = self.heat_costs.get(usize::from(proposed.move_heat))
            && !heat::is_affected_by(&view.board()[proposed.pose.position.hex])
        {
            return cost;
        }
        let resting_heat = i16::from(unit.heat) + heat::net_change(view.field(), unit, proposed.pose);
        self.heat_cost(unit, estimates, resting_heat + i16::from(proposed.move_heat))
    }
}
