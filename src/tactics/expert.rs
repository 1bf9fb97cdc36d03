//! The commander that plays to win. Its scores are in worth (see [`UnitEstimate::worth`]): each side's loss of fighting
//! power. Its weights are in `assets/expert.ron` and its evaluator in `assets/evaluator.ron`. Both come from self-play.

mod assessment;
mod evaluator;
mod features;
#[cfg(any(test, feature = "dev"))]
mod pupil;
mod scoring;
mod weights;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

pub use evaluator::Evaluator;
#[cfg(any(test, feature = "dev"))]
pub use features::{ContextFeatures, MoveFeatures};
#[cfg(any(test, feature = "dev"))]
pub use pupil::{Lesson, Pupil};
pub use weights::Weights;

use super::estimate::{AdjustedWorth, UnitEstimate, UnitEstimates};
use super::gunnery::FireTarget;
use super::harm::{chance_of_failing, integer_power};
use super::proposed_move::ProposedMove;
use super::reach::Ground;
use super::reasons::{MoveScore, ScoredMove};
use super::selector::{Finalists, MoveSelector};
use super::situation::Situation;
use super::{Doctrine, Goal, ScoreFactor};
use crate::battle::tables::AttackSide;
use crate::battle::{Combatant, Gait, Objective, Pose, Position, SideView, Stance, heat};
use crate::board::Coord;
use crate::unit::{Device, built_in_table};
use assessment::{DamageWorth, EnemyAssessment, usual_kick_damage};

/// Triple-strength myomer is worth the heat that it needs, until that heat adds a second point to target numbers.
const WELCOME_TSM_HEAT: Range<i16> = heat::MYOMER_WORKS_FROM as i16..heat::TO_HIT_THRESHOLDS[1] as i16;
/// The cost of heat is worked out ahead for moves that make fewer points than this.
const TABULATED_MOVE_HEAT: usize = 8;
/// A move that scores this much less than the best is not worth judging.
const HOPELESS_MARGIN: f32 = 16.0;
/// A unit that is slower than this does not hold up the march.
const SLOWEST_MARCH: u8 = 3;

/// The rounds that a side can spend manoeuvring. It has fewer for each unit, because a larger battle takes longer.
const SPARE_ROUNDS: f32 = 10.0;
const SPARE_ROUNDS_LOST_PER_UNIT: f32 = 0.8;
/// A side that must catch the enemy starts the battle this many rounds late.
const ROUNDS_LATE_IN_A_CHASE: f32 = 5.0;
const LATE_ROUNDS_PER_IMPATIENCE: f32 = 1.5;
const QUIET_ROUNDS_TOLERATED: u8 = 2;
/// A side that is stronger than the enemy by more than this ratio grows impatient with the logarithm of the excess.
const COMMANDING_ODDS: f32 = 2.0;
const IMPATIENCE_FROM_ODDS: f32 = 2.0;
const MAX_IMPATIENCE_FROM_ODDS: f32 = 5.0;
/// However impatient it is, a unit leaves its route once it can use this share of its power.
const MAX_ENGAGING_SHARE: f32 = 1.2;
const WITHDRAWING_HASTE: f32 = 1.5;
const HURRYING_HASTE: f32 = 3.0;

/// Units that cannot move, and then those that are prone, have least to gain from seeing the enemy's moves.
const IMMOBILE_PRIORITY: f32 = 100.0;
const PRONE_PRIORITY: f32 = 3.0;
const TONS_PER_ORDER_WEIGHT: f32 = 20.0;

/// All the figures that self-play has settled.
#[derive(Clone)]
pub struct Tuning {
    pub weights: Weights,
    pub evaluator: Evaluator,
}

impl Tuning {
    pub fn built_in() -> Arc<Self> {
        static TUNING: LazyLock<Arc<Tuning>> = LazyLock::new(|| {
            Arc::new(Tuning {
                weights: built_in_table(include_str!("../../assets/expert.ron")),
                evaluator: built_in_table(include_str!("../../assets/evaluator.ron")),
            })
        });
        Arc::clone(&TUNING)
    }
}

/// It holds figures for one move, so it is made afresh for each decision.
pub struct Expert<'a> {
    weights: &'a Weights,
    evaluator: &'a Evaluator,
    own: DamageWorth,
    kick_damage: f32,
    assessments: Vec<EnemyAssessment>,
    centre_of_friends: Option<Coord>,
    /// How far the rest of the side is likely to be from the enemy once it has moved.
    main_body: Option<f32>,
    /// The worth of the round that a unit loses by falling or by staying down.
    lost_round: f32,
    /// The side's strength, where the enemy's is 1.
    odds: f32,
    impatience: f32,
    bravery: f32,
    /// What the round's heat costs away from water and magma, by the heat that the move makes.
    heat_costs: [f32; TABULATED_MOVE_HEAT],
    #[cfg(any(test, feature = "dev"))]
    pupil: Option<&'a std::cell::RefCell<Pupil>>,
}

impl<'a> Expert<'a> {
    pub(super) fn new(tuning: &'a Tuning) -> Self {
        Self {
            weights: &tuning.weights,
            evaluator: &tuning.evaluator,
            own: DamageWorth::default(),
            kick_damage: 0.0,
            assessments: Vec::new(),
            centre_of_friends: None,
            main_body: None,
            lost_round: 0.0,
            odds: 1.0,
            impatience: 0.0,
            bravery: 1.0,
            heat_costs: [0.0; TABULATED_MOVE_HEAT],
            #[cfg(any(test, feature = "dev"))]
            pupil: None,
        }
    }

    #[cfg(any(test, feature = "dev"))]
    pub(super) fn teaching(self, pupil: Option<&'a std::cell::RefCell<Pupil>>) -> Self {
        Self { pupil, ..self }
    }

    /// Worth is a guess, so it is drawn toward 1 by taking its root.
    fn worth_of<'e>(&self, estimate: &'e UnitEstimate, unit: &Combatant) -> &'e AdjustedWorth {
        estimate.adjusted_worth(unit, |worth| (worth + self.weights.base_worth).sqrt())
    }

    fn odds(situation: &Situation) -> f32 {
        let mut power = [0.0; 2];
        let mut toughness = [0.0; 2];
        for unit in situation.view.units() {
            let estimate = &situation.estimates[unit.id];
            power[unit.side.index()] += estimate.power;
            toughness[unit.side.index()] += estimate.toughness(AttackSide::Front);
        }
        let side = situation.view.side();
        let [own, enemy] = [side, side.enemy()].map(|side| (power[side.index()] * toughness[side.index()]).max(1.0));
        own / enemy
    }

    /// The mean distance from the unit's friends to their nearest enemies, by their power.
    fn main_body(situation: &Situation) -> Option<f32> {
        let mut total = 0.0;
        let mut power = 0.0;
        for friend in situation.view.friends() {
            if friend.id == situation.unit.id || friend.withdrawing || friend.walk() < SLOWEST_MARCH {
                continue;
            }
            let distance = situation
                .enemies
                .iter()
                .map(|enemy| enemy.unit.hex().distance(friend.hex()))
                .min()?;
            let still_to_go = if friend.turn.moved { 0 } else { friend.walk() };
            let weight = situation.estimates[friend.id].power;
            total += weight * f32::from(distance - i16::from(still_to_go));
            power += weight;
        }
        (power > 0.0).then(|| total / power)
    }

    fn judge(&self, selector: &MoveSelector<Self>, finalists: &mut Finalists) {
        let situation = selector.situation;
        let features_of = |finalist: &ScoredMove| {
            let contacts = selector.lookout.contacts(finalist.candidate.pose);
            let proposed = ProposedMove::of(situation, &finalist.candidate, &contacts);
            self.move_features(situation, &proposed, &finalist.score)
        };
        let context = self.context_features(situation);
        let judge = self.evaluator.in_context(&context);
        let mut sum = 0.0;
        for finalist in finalists.iter_mut() {
            let judgement = judge.judge(&features_of(finalist));
            finalist.score[ScoreFactor::Judgement] = judgement;
            sum += judgement;
        }
        // Only the differences between judgements mean anything, so they are shown about their mean.
        let mean = sum / finalists.len() as f32;
        for finalist in finalists.iter_mut() {
            finalist.score[ScoreFactor::Judgement] -= mean;
        }
        #[cfg(any(test, feature = "dev"))]
        if let Some(pupil) = self.pupil {
            let scores: Vec<f32> = finalists.iter().map(|finalist| finalist.score.total()).collect();
            let features = finalists.iter().map(features_of).collect();
            let chosen = pupil.borrow_mut().choose(situation, context, features, &scores);
            *finalists = vec![finalists[chosen]];
        }
    }

    /// How strongly the side wants to force a fight rather than wait for better ground. It grows with each quiet round,
    /// once the battle runs late, and when the side is much the stronger.
    fn impatience(situation: &Situation, odds: f32) -> f32 {
        let Situation { view, quiet_rounds, .. } = *situation;
        let spare_rounds = match view.objective() {
            // A side that only has to hold out gains by waiting. One that must break or catch the enemy loses by it.
            Objective::Hold(side) if side == view.side() => return 0.0,
            Objective::Hold(_) => 0.0,
            Objective::Chase(side) if side == view.side() => -ROUNDS_LATE_IN_A_CHASE,
            _ => (SPARE_ROUNDS - view.starting_strength() as f32 * SPARE_ROUNDS_LOST_PER_UNIT).max(0.0),
        };
        let from_quiet = f32::from(quiet_rounds.saturating_sub(QUIET_ROUNDS_TOLERATED));
        let from_lateness = (f32::from(view.round()) - spare_rounds).max(0.0) / LATE_ROUNDS_PER_IMPATIENCE;
        let from_odds =
            (IMPATIENCE_FROM_ODDS * libm::logf(odds / COMMANDING_ODDS)).clamp(0.0, MAX_IMPATIENCE_FROM_ODDS);
        from_quiet + from_lateness + from_odds
    }
}

impl<'a> Doctrine for Expert<'a> {
    const GROUND: Ground = Ground::Plain;
    /// Units with little at stake go first, so that those in the thick of it see the enemy's moves.
    fn move_priority(&self, view: SideView, unit: &Combatant) -> f32 {
        let distance = view
            .enemies()
            .map(|enemy| enemy.hex().distance(unit.hex()))
            .min()
            .unwrap_or(1);
        let speed = if unit.is_immobilised(view.field()) {
            0
        } else {
            unit.run().max(unit.jump())
        };
        let bonus = if speed == 0 {
            IMMOBILE_PRIORITY
        } else if unit.pose.prone {
            PRONE_PRIORITY
        } else {
            0.0
        };
        let weights = &self.weights;
        f32::from(distance)
            - weights.order_speed * f32::from(speed)
            - weights.order_weight * f32::from(unit.tons()) / TONS_PER_ORDER_WEIGHT
            + bonus
    }

    fn size_up(&mut self, situation: &Situation) {
        self.odds = Self::odds(situation);
        self.impatience = Self::impatience(situation, self.odds);
    }

    fn min_damage_to_engage(&self, situation: &Situation) -> Option<f32> {
        // Sniping will do while there is time. Later it closes until it can use most of its guns.
        let share = (self.weights.impatient_engaging * self.impatience).min(MAX_ENGAGING_SHARE);
        Some(self.weights.engaging_damage + situation.own.power * share)
    }

    fn prepare(&mut self, situation: &Situation) {
        let Situation {
            view, unit, estimates, ..
        } = *situation;
        self.own = self.damage_worth(situation, unit);
        self.kick_damage = usual_kick_damage(unit);
        self.assess_enemies(situation);
        self.main_body = Self::main_body(situation);
        let friends = view
            .friends()
            .filter(|friend| friend.id != unit.id && friend.capabilities.is_mobile() && !friend.withdrawing);
        self.centre_of_friends = Coord::mean(friends.map(Combatant::hex));
        self.lost_round = self.weights.lost_round * situation.own.power;
        let bravery = match unit.orders.stance {
            Stance::Cautious => 0.65,
            Stance::Balanced => 1.0,
            Stance::Aggressive => 2.5,
        };
        self.bravery = bravery * (1.0 + self.weights.impatient_bravery * self.impatience);

        // A position in the air touches no water or magma, so it gives the heat on plain ground.
        let on_plain_ground = Pose {
            position: Position::in_flight(unit.hex(), unit.pose.position.facing),
            ..unit.pose
        };
        let resting_heat = i16::from(unit.heat) + heat::net_change(view.field(), unit, on_plain_ground);
        let hottest_move = heat::for_moving(unit, Gait::Jump, unit.jump()).max(heat::for_moving(unit, Gait::Sprint, 0));
        self.heat_costs = std::array::from_fn(|move_heat| match move_heat as u8 {
            move_heat if move_heat <= hottest_move => {
                self.heat_cost(unit, estimates, resting_heat + i16::from(move_heat))
            }
            _ => 0.0,
        });
    }

    #[inline]
    fn score(&self, situation: &Situation, proposed: &ProposedMove) -> MoveScore {
        self.score_move(situation, proposed)
    }

    fn choose(&self, selector: &MoveSelector<Self>) -> Finalists {
        let situation = selector.situation;
        let mut finalists = selector.shortlist();
        let highest = finalists
            .iter()
            .map(|finalist| finalist.score.total())
            .fold(f32::MIN, f32::max);
        finalists.retain(|finalist| finalist.score.total() >= highest - HOPELESS_MARGIN);
        // The evaluator has learnt to fight, and knows nothing of getting away or of a site.
        let is_judged = matches!(situation.goal, Goal::Fight | Goal::Close) && finalists.len() > 1;
        let is_beside_an_enemy = |finalist: &ScoredMove| {
            let hex = finalist.candidate.pose.position.hex;
            situation
                .enemies
                .iter()
                .any(|enemy| enemy.has_moved && enemy.unit.hex().distance(hex) <= 1)
        };
        for finalist in finalists.iter_mut().filter(|finalist| is_beside_an_enemy(finalist)) {
            finalist.score = selector.score_exactly(&finalist.candidate);
        }
        if is_judged {
            self.judge(selector, &mut finalists);
        }
        finalists
    }

    fn caution(&self) -> f32 {
        self.weights.caution
    }

    /// This is never below its caution, or harm on the march would count for less than the same damage from a gun.
    fn progress_per_mp(&self, situation: &Situation) -> f32 {
        let haste = match situation.goal {
            Goal::Withdraw(_) => WITHDRAWING_HASTE,
            _ if situation.is_hurrying() => HURRYING_HASTE,
            _ => 1.0,
        };
        self.caution() * (haste + self.weights.impatient_haste * self.impatience)
    }

    fn fire_value(&self, target: &FireTarget) -> impl Fn(f32) -> f32 + use<'a> {
        let FireTarget {
            estimate,
            attack_side,
            already_aimed,
            ..
        } = *target;
        let weights = self.weights;
        let worth = self.worth_of(estimate, target.unit).by_attack_side[attack_side] + weights.any_target;
        let kill_worth = weights.kill * estimate.power;
        let roll_worth = weights.piloting_roll * target.piloting_roll_cost;
        let sure_kill = estimate.toughness(attack_side) + weights.sure_kill_margin;
        // The chance of a kill rises with all the damage aimed at the target, until it is sure.
        let kill_chance = move |damage: f32| integer_power((damage / sure_kill).min(1.0), 2);
        move |damage| {
            let total = already_aimed + damage;
            damage * worth
                + kill_worth * (kill_chance(total) - kill_chance(already_aimed))
                + roll_worth * (weights.piloting_roll_chance(total) - weights.piloting_roll_chance(already_aimed))
        }
    }

    fn heat_cost(&self, shooter: &Combatant, estimates: &UnitEstimates, heat: i16) -> f32 {
        let is_tsm_welcome = shooter.capabilities.devices.has(Device::Tsm) && WELCOME_TSM_HEAT.contains(&heat);
        if heat <= 0 || is_tsm_welcome {
            return 0.0;
        }
        if heat <= heat::HIGHEST_HARMLESS {
            return self.weights.heat_kept * f32::from(heat);
        }
        let heat = heat.min(u8::MAX.into()) as u8;
        let has_explosive_ammo = || {
            shooter
                .design
                .bins()
                .any(|(id, bin)| bin.ammo.explodes_from_heat() && shooter.condition.shots(id) > 0)
        };
        let shutdown = shooter.crew.shutdown_target(heat).map_or(0.0, chance_of_failing);
        let lost_control = match heat::control_target(heat) {
            Some(needed) if shooter.is_fighter() => chance_of_failing(needed),
            _ => 0.0,
        };
        let mut explosion = match shooter.crew.explosion_target(heat) {
            Some(needed) if has_explosive_ammo() => chance_of_failing(needed),
            _ => 0.0,
        };
        if let Some(needed) = shooter.inferno_explosion_target(heat) {
            explosion += (1.0 - explosion) * chance_of_failing(needed);
        }
        let weights = &self.weights;
        let rounds_lost = weights.heat_slowed * f32::from(heat::mp_lost(heat))
            + weights.heat_aim * f32::from(heat::to_hit_modifier(heat) - shooter.crew.heat_tolerance(heat))
            + weights.heat_shutdown * shutdown
            + weights.heat_shutdown / 2.0 * lost_control
            + weights.heat_explosion * explosion;
        estimates[shooter.id].power * rounds_lost + weights.heat_kept * f32::from(heat)
    }

    fn spends_round(&self, chance: f32, shots_left: u16) -> bool {
        chance * f32::from(shots_left + 1) >= self.weights.min_expected_hits
    }

    fn splits_fire(&self) -> bool {
        true
    }
}
