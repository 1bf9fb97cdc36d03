//! The commander that plays to win. Its scores are in worth (see [`UnitEstimate::worth`]): each side's loss of fighting
//! power. Its weights are in `assets/expert.ron` and its evaluator in `assets/evaluator.ron`. Both come from self-play.

mod assessment;
mod dumping;
mod evaluator;
mod features;
mod fire;
mod impatience;
mod melee;
mod outlook;
#[cfg(any(test, feature = "dev"))]
mod pupil;
mod scoring;
mod spotting;
mod temper;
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
use super::harm::chance_of_failing;
use super::proposed_move::ProposedMove;
use super::reach::Ground;
use super::reasons::{MoveScore, ScoredMove};
use super::selector::{Finalists, MoveSelector};
use super::situation::Situation;
use super::{Doctrine, Goal, physical};
use crate::battle::melee::{PhysicalAttack, strike};
use crate::battle::tables::{AttackSide, HitTable};
use crate::battle::{BattleRole, Combatant, FireOrder, Gait, KeptRange, Pose, Position, SideView, heat};
use crate::board::Coord;
use crate::unit::{Device, built_in_table};
use assessment::{DamageWorth, EnemyAssessment, usual_kick_damage};
use evaluator::Judge;
use temper::Temper;

/// Triple-strength myomer is worth the heat that it needs, until that heat adds a second point to target numbers.
const WELCOME_TSM_HEAT: Range<i16> = heat::MYOMER_WORKS_FROM as i16..heat::TO_HIT_THRESHOLDS[1] as i16;
/// The cost of heat is worked out ahead for moves that make fewer points than this.
const TABULATED_MOVE_HEAT: usize = 8;
/// A move that scores this much less than the best is not worth a closer look.
const HOPELESS_MARGIN: f32 = 16.0;
/// A unit that is slower than this does not hold up the march.
const SLOWEST_MARCH: u8 = 3;

/// However impatient it is, a unit leaves its route once it can use this share of its power.
const MAX_ENGAGING_SHARE: f32 = 1.2;
/// An enemy that is spared is kicked where it lies only while gunfire at it keeps this share of its worth.
const STURDY_SHARE: f32 = 0.4;
const WITHDRAWING_HASTE: f32 = 1.5;
const HURRYING_HASTE: f32 = 3.0;

/// Units that cannot move, and then those that are prone, have least to gain from seeing the enemy's moves.
const IMMOBILE_PRIORITY: f32 = 100.0;
const PRONE_PRIORITY: f32 = 3.0;
/// A scout has to see where the enemy goes, and a guard on the march where its ward does.
const WATCHING_PRIORITY: f32 = -50.0;
/// Within so many hexes of the enemy a guard moves in its usual turn, or its ward would always have to move blind.
const GUNSHOT: i16 = 21;
const TONS_PER_ORDER_WEIGHT: f32 = 20.0;
/// No enemy counts as further off than this.
const FAR_OFF: i16 = 30;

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
    judge: Option<Judge>,
    mopping_up_rounds: u8,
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
    temper: Temper,
    /// What the round's heat costs away from water and magma, by the heat that the move makes.
    heat_costs: [f32; TABULATED_MOVE_HEAT],
    #[cfg(any(test, feature = "dev"))]
    pupil: Option<&'a std::cell::RefCell<Pupil>>,
}

impl<'a> Expert<'a> {
    pub(super) fn new(tuning: &'a Tuning, mopping_up_rounds: u8) -> Self {
        Self {
            mopping_up_rounds,
            weights: &tuning.weights,
            evaluator: &tuning.evaluator,
            judge: None,
            own: DamageWorth::default(),
            kick_damage: 0.0,
            assessments: Vec::new(),
            centre_of_friends: None,
            main_body: None,
            lost_round: 0.0,
            odds: 1.0,
            impatience: 0.0,
            temper: Temper::default(),

            heat_costs: [0.0; TABULATED_MOVE_HEAT],
            #[cfg(any(test, feature = "dev"))]
            pupil: None,
        }
    }

    #[cfg(any(test, feature = "dev"))]
    pub(super) fn teaching(self, pupil: Option<&'a std::cell::RefCell<Pupil>>) -> Self {
        Self { pupil, ..self }
    }

    /// What a point of damage from the enemy costs.
    #[inline(always)]
    fn wariness(&self) -> f32 {
        self.weights.caution * self.temper.caution
    }

    /// Worth is a guess, so it is drawn toward 1 by taking its root.
    fn worth_of<'e>(&self, estimate: &'e UnitEstimate, unit: &Combatant) -> &'e AdjustedWorth {
        estimate.adjusted_worth(unit, |attack_side| {
            let maiming = self.weights.maiming * estimate.maiming_worth(attack_side);
            (estimate.point_worth(attack_side) + maiming + self.weights.base_worth).sqrt()
        })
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

    /// While the evaluator is being trained, leaves only the move that the pupil picks.
    #[cfg(any(test, feature = "dev"))]
    fn let_pupil_pick(&self, selector: &MoveSelector<Self>, finalists: &mut Finalists) {
        let Some(pupil) = self.pupil else { return };
        let situation = selector.situation;
        let mut features = Vec::new();
        for finalist in finalists.iter() {
            let contacts = selector.lookout.contacts(finalist.candidate.pose);
            let proposed = ProposedMove::of(situation, &finalist.candidate, &contacts).exactly();
            self.score_move(situation, &proposed, |seen| features.push(*seen));
        }
        if features.len() > 1 {
            let scores: Vec<MoveScore> = finalists.iter().map(|finalist| finalist.score).collect();
            let chosen = pupil
                .borrow_mut()
                .choose(situation, self.context_features(situation), features, &scores);
            *finalists = vec![finalists[chosen]];
        }
    }
}

impl<'a> Doctrine for Expert<'a> {
    const GROUND: Ground = Ground::Plain;

    /// Units with little at stake go first, so that those in the thick of it see the enemy's moves.
    fn move_priority(&self, view: SideView, unit: &Combatant, estimates: &UnitEstimates) -> f32 {
        let mut distance = FAR_OFF;
        let mut to_unmoved = FAR_OFF;
        for enemy in view.enemies() {
            let hexes = enemy.hex().distance(unit.hex());
            distance = distance.min(hexes);
            if !enemy.turn.moved {
                to_unmoved = to_unmoved.min(hexes);
            }
        }
        let speed = if unit.is_immobilised(view.field()) {
            0
        } else {
            unit.run().max(unit.jump())
        };
        let is_watching = match unit.orders.role {
            BattleRole::Scout => temper::needs_eyes(view),
            BattleRole::Guard => distance > GUNSHOT,
            _ => false,
        };
        let bonus = if speed == 0 {
            IMMOBILE_PRIORITY
        } else if unit.pose.prone {
            PRONE_PRIORITY
        } else if is_watching {
            WATCHING_PRIORITY
        } else {
            0.0
        };
        let weights = &self.weights;
        let worth = self.worth_of(&estimates[unit.id], unit).by_attack_side[AttackSide::Front];
        f32::from(distance) + weights.order_unmoved * f32::from(to_unmoved)
            - weights.order_worth * worth
            - weights.order_speed * f32::from(speed)
            - weights.order_weight * f32::from(unit.tons()) / TONS_PER_ORDER_WEIGHT
            + bonus
    }

    fn size_up(&mut self, situation: &mut Situation) {
        let view = situation.view;
        if !situation.enemies.iter().all(|enemy| fire::is_taken(view, enemy.unit)) {
            situation.enemies.retain(|enemy| !fire::is_taken(view, enemy.unit));
        }
        self.temper = Temper::of(situation, self.is_salvaging(view, situation.unit, situation.estimates));
        self.odds = impatience::odds(view, situation.estimates);
        self.impatience = self.temper.impatience * impatience::impatience(situation, self.odds, self.weights);
        situation.task = temper::task_in_role(situation);
    }

    fn engages(&self, situation: &Situation, can_deal_more_than: impl FnOnce(f32) -> bool) -> bool {
        let unit = situation.unit;
        let is_free_to_watch = self.temper.is_wanted_as_eyes && unit.orders.range == KeptRange::Any;
        if is_free_to_watch && spotting::damage_by_spotting(situation, unit.pose).is_some() {
            return true;
        }
        if let (Some(range), Some(nearest)) = (&self.temper.range, situation.enemies.first()) {
            // A unit that keeps its distance must not be led any nearer by its route, if it can do its work from there.
            let is_there = nearest.unit.hex().distance(unit.hex()) <= range.end() + i16::from(unit.walk());
            let needs_no_sight = self.temper.role == BattleRole::Scout || situation.own.firepower.indirect().is_some();
            if is_there
                && *range.start() > 0
                && (needs_no_sight || nearest.unit.hex().distance(unit.hex()) <= *range.end())
            {
                return true;
            }
        }
        // Sniping will do while there is time. Later it closes until it can use most of its guns.
        let share =
            (self.temper.engaging_share + self.weights.impatient_engaging * self.impatience).min(MAX_ENGAGING_SHARE);
        can_deal_more_than(self.weights.engaging_damage + situation.own.power * share)
    }

    fn prepare(&mut self, situation: &Situation) {
        let Situation {
            view, unit, estimates, ..
        } = *situation;
        self.own = self.damage_worth(situation, unit);
        self.kick_damage = usual_kick_damage(unit);
        self.assess_enemies(situation);
        self.main_body = Self::main_body(situation);
        let friends = view.friends().filter(|friend| {
            friend.id != unit.id
                && !friend.withdrawing
                && friend.walk().max(friend.jump()) >= SLOWEST_MARCH.min(unit.walk()).max(1)
        });
        self.centre_of_friends = Coord::mean(friends.map(Combatant::hex));
        self.lost_round = self.weights.lost_round * situation.own.power;

        // The evaluator has learnt to fight, and knows nothing of getting away or of a site.
        let is_judged = matches!(situation.goal, Goal::Fight | Goal::Close);
        self.judge = is_judged.then(|| self.evaluator.in_context(&self.context_features(situation)));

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
        self.score_move(situation, proposed, |_| {})
    }

    fn choose(&self, selector: &MoveSelector<Self>) -> Finalists {
        let situation = selector.situation;
        let mut finalists = selector.shortlist();
        let highest = finalists
            .iter()
            .map(|finalist| finalist.score.total())
            .fold(f32::MIN, f32::max);
        finalists.retain(|finalist| finalist.score.total() >= highest - HOPELESS_MARGIN);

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
        #[cfg(any(test, feature = "dev"))]
        self.let_pupil_pick(selector, &mut finalists);
        finalists
    }

    fn caution(&self) -> f32 {
        self.weights.harm * self.wariness()
    }

    /// This is never below its wariness, or harm on the march would count for less than the same damage from a gun.
    fn progress_per_mp(&self, situation: &Situation) -> f32 {
        let haste = match situation.goal {
            Goal::Withdraw(_) => WITHDRAWING_HASTE,
            _ if situation.is_hurrying() => HURRYING_HASTE,
            _ => 1.0,
        };
        self.wariness() * (haste + self.weights.impatient_haste * self.impatience)
    }

    fn fire_value(&self, target: &FireTarget) -> impl Fn(f32) -> f32 + use<'a> {
        self.volley_worth(target)
    }

    fn complete_fire(
        &self,
        view: SideView,
        unit: &Combatant,
        estimates: &UnitEstimates,
        damage: f32,
        order: &mut FireOrder,
    ) {
        self.add_to_fire(view, unit, estimates, damage, order);
    }

    /// An enemy that is spared is struck only in the legs.
    fn best_blow(
        &self,
        view: SideView,
        unit: &Combatant,
        enemy: &Combatant,
        estimates: &UnitEstimates,
    ) -> Option<(PhysicalAttack, f32)> {
        let field = view.field();
        let (own, theirs) = ((unit, unit.pose), (enemy, enemy.pose));
        let is_sturdy = || fire::share_when_sparing(&estimates[enemy.id]) >= STURDY_SHARE;
        if !self.spares(view, unit, enemy, estimates) {
            let (blow, exchange) = physical::best_attack(field, estimates, own, theirs)?;
            return Some((blow, exchange.net()));
        }
        let is_at_legs = strike(field, own, theirs, PhysicalAttack::Kick)?.table == HitTable::Kick;
        let worth = physical::exchange(field, estimates, own, theirs, PhysicalAttack::Kick)?.net();
        (worth > 0.0 && !fire::is_taken(view, enemy) && (is_at_legs || is_sturdy()))
            .then_some((PhysicalAttack::Kick, worth))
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
