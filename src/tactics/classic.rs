//! The method that MegaMek publishes for its bot, at its default weights. It is the yardstick for [`super::expert`],
//! so its scores stay as they are.
//!
//! It departs from that method only where the method wrecks Meks: hazards are priced by [`super::harm`], and on a
//! route that price stands in for fall shame.

use enum_map::EnumMap;

use super::estimate::{DAMAGE_PER_SOLDIER, UnitEstimate, UnitEstimates};
use super::firepower::{Angle, ByAngle};
use super::gunnery::FireTarget;
use super::harm::CRITICAL_HIT;
use super::proposed_move::{Contact, ProposedMove};
use super::reach::Ground;
use super::reasons::MoveScore;
use super::selector::{Finalists, MoveSelector};
use super::situation::{KnownEnemy, Situation};
use super::{Doctrine, Goal, ScoreFactor, physical};
use crate::battle::melee::{self, PhysicalAttack, UnitInPose};
use crate::battle::tables::AttackSide;
use crate::battle::{Combatant, Field, SideView, Stance, aim};
use crate::board::Coord;
use crate::dice::chance;
use crate::unit::UnitKind;

const FALL_SHAME: f32 = 500.0;
const FALL_TOLERANCE: f32 = 0.75;
const AGGRESSION: f32 = 2.5;
const HERDING: f32 = 1.0;
const SELF_PRESERVATION: f32 = 15.0;
/// The penalties for ending 0 to 3 hexsides away from the wanted facing.
const FACING_PENALTY: [f32; 4] = [0.0, 0.0, 50.0, 100.0];
/// The share of its greatest damage that is counted for, and against, an enemy that has yet to move.
const UNMOVED_SHARE: f32 = 0.25;
/// This penalty rules out a move that the method would discard, unless it would discard them all.
const DISCARDED: f32 = 10_000.0;
/// After this many quiet rounds a unit closes in, whatever the exchange of fire.
const PATIENCE: u8 = 3;
/// This lesser penalty is for ending out of range of every enemy.
const OUT_OF_RANGE: f32 = DISCARDED / 10.0;
/// A prone unit and a withdrawing one move sooner, by these factors.
const PRONE_PRIORITY: f32 = 1.1;
const WITHDRAWING_PRIORITY: f32 = 2.0;
/// A unit can twist to fire at an enemy this far to either side.
const TWISTED_ARC_DEGREES: i16 = 120;
/// A move is scored as if the unit fired for this much more heat than is safe.
const SPARE_HEAT: f32 = 1.0;
/// A kick counts only if it is likelier than this to hit.
const MIN_KICK_CHANCE: f32 = 0.5;

/// The utility of a critical hit and of a kill, where a point of damage has 1.
const CRITICAL_UTILITY: f32 = 10.0;
const KILL_UTILITY: f32 = 50.0;
const MAX_CRITICALS_PER_POINT: f32 = 0.1;
/// A target that is less tough than this may be killed by one volley.
const KILLABLE_TOUGHNESS: f32 = 60.0;
/// The damage that such a volley is taken to do.
const KILLING_VOLLEY: f32 = 30.0;
/// A target's threat is the logarithm of its greatest damage, scaled and offset so that an unarmed one has 1.
const THREAT_SCALE: f32 = 30.0;
const THREAT_OFFSET: f32 = 10.0;
/// Fire is penalised once this share of all the target's points is aimed at it, and heavily once all of them are.
const OVERKILL_FROM_SHARE: f32 = 0.5;
const CERTAIN_OVERKILL: f32 = 100.0;
const OVERKILL_PENALTY: f32 = 30.0;
const MIN_UTILITY_PER_POINT: f32 = 0.01;
const TOLERATED_HEAT: i16 = 5;
const OVERHEAT_COST: f32 = 5.0;
/// A gun with this many shots left fires at any chance.
const PLENTIFUL_SHOTS: f32 = 10.0;

/// The terms of the published utility.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UtilityTerms {
    /// The chance of passing every roll on the way.
    pub completion_chance: f32,
    pub dealt: f32,
    pub taken: f32,
    pub hexes_to_enemy: f32,
    pub hexes_to_friends: f32,
    pub hexsides_off: u8,
}

impl UtilityTerms {
    pub fn utility(self, stance: Stance) -> MoveScore {
        let bravery = match stance {
            Stance::Cautious => 0.9,
            Stance::Balanced => 1.5,
            Stance::Aggressive => 2.1,
        };
        let mut score = MoveScore::default();
        score[ScoreFactor::Footing] = -(1.0 - self.completion_chance) * FALL_SHAME;
        score[ScoreFactor::Dealt] = self.completion_chance * bravery * self.dealt;
        score[ScoreFactor::Taken] = -self.taken;
        score[ScoreFactor::Progress] = -AGGRESSION * self.hexes_to_enemy;
        score[ScoreFactor::Cohesion] = -HERDING * self.hexes_to_friends;
        score[ScoreFactor::Facing] = -FACING_PENALTY[usize::from(self.hexsides_off)];
        score
    }
}

#[derive(Default)]
pub struct Classic {
    centre_of_friends: Option<Coord>,
    median_of_enemies: Option<Coord>,
    /// What a point of damage is worth, by angle: to the moving unit, and to each enemy.
    own_rates: ByAngle<f32>,
    enemy_rates: Vec<ByAngle<f32>>,
}

/// What a plan's utility gains for a point of expected damage: the damage, its critical hits, its chance of a kill,
/// and all that times the target's threat.
fn rate(estimate: &UnitEstimate, attack_side: AttackSide) -> f32 {
    let threat = libm::log10f(THREAT_OFFSET + estimate.firepower.max_damage(1) * THREAT_SCALE / SELF_PRESERVATION);
    let criticals = (estimate.critical_risk(attack_side) / CRITICAL_HIT).min(MAX_CRITICALS_PER_POINT);
    let kills = (1.0 - estimate.toughness(attack_side) / KILLABLE_TOUGHNESS).max(0.0) / KILLING_VOLLEY;
    (1.0 + CRITICAL_UTILITY * criticals + KILL_UTILITY * kills) * threat
}

fn expected_kick(field: &Field, attacker: UnitInPose, target: UnitInPose) -> f32 {
    let (unit, _) = attacker;
    let attack = if unit.move_class.is_infantry {
        PhysicalAttack::LegAttack
    } else {
        PhysicalAttack::Kick
    };
    let Some(strike) = melee::strike(field, attacker, target, attack) else {
        return 0.0;
    };
    let hit_chance = chance(strike.needed.total());
    if hit_chance > MIN_KICK_CHANCE {
        hit_chance * f32::from(strike.damage)
    } else {
        0.0
    }
}

/// The median position of the three nearest enemies, or the nearest one's if there are fewer.
fn median_of_nearest(enemies: &[KnownEnemy]) -> Option<Coord> {
    let [first, second, third, ..] = enemies else {
        return enemies.first().map(|enemy| enemy.unit.hex());
    };
    let hexes = [first, second, third].map(|enemy| enemy.unit.hex());
    let median = |mut values: [i16; 3]| {
        values.sort_unstable();
        values[1]
    };
    Some(Coord {
        x: median(hexes.map(|hex| hex.x)),
        y: median(hexes.map(|hex| hex.y)),
    })
}

/// The damage that passes between the unit and one enemy.
struct DamageExchange {
    fire: f32,
    kick: f32,
    taken: f32,
}

fn against_unmoved(
    situation: &Situation,
    proposed: &ProposedMove,
    enemy: &KnownEnemy,
    contact: &Contact,
) -> DamageExchange {
    let position = proposed.pose.position;
    let nearest = (contact.distance - enemy.speed).max(1);
    let is_in_arc = match proposed.facing() {
        Some(facing) if !situation.unit.move_class.is_infantry => {
            contact.bearing.seen_from(facing).degrees().abs() <= TWISTED_ARC_DEGREES || contact.distance <= enemy.speed
        }
        _ => true,
    };
    let can_fire = is_in_arc && aim::may_fire(situation.unit, proposed.pose);
    let fire = if can_fire {
        situation.own.firepower.max_damage(nearest)
    } else {
        0.0
    };

    let behind = position.hex.neighbour(position.facing.reversed());
    let may_be_kicked = !proposed.is_upper_bound()
        && enemy.unit.move_class.is_mek()
        && behind.distance(enemy.unit.hex()) <= enemy.speed;
    let kicked = if may_be_kicked {
        f32::from(melee::kick_damage(enemy.unit.tons()))
    } else {
        0.0
    };
    DamageExchange {
        fire: UNMOVED_SHARE * fire,
        kick: 0.0,
        taken: UNMOVED_SHARE * (enemy.estimate.firepower.max_damage(nearest) + kicked),
    }
}

impl Classic {
    fn against_moved(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        index: usize,
        contact: &Contact,
    ) -> DamageExchange {
        let enemy = &situation.enemies[index];
        let dealt = proposed.expected_damage(situation, enemy, contact, SPARE_HEAT);
        let taken = enemy.expected_damage(contact, proposed.evasion.at(contact.distance));
        let mut exchange = DamageExchange {
            fire: dealt * self.enemy_rates[index].at(contact.angle_from_enemy),
            kick: 0.0,
            taken: taken * self.own_rates.at(proposed.angle(contact)),
        };
        if contact.distance > 1 {
            return exchange;
        }
        if proposed.is_upper_bound() {
            exchange.kick = physical::most_kick_damage(situation.unit);
        } else {
            let field = situation.view.field();
            let own = (situation.unit, proposed.pose);
            let theirs = (enemy.unit, enemy.unit.pose);
            exchange.kick = expected_kick(field, own, theirs);
            exchange.taken += expected_kick(field, theirs, own);
        }
        exchange
    }

    /// The hexsides by which the move ends turned away from the nearest enemies.
    fn hexsides_off(&self, situation: &Situation, proposed: &ProposedMove) -> u8 {
        let hex = proposed.pose.position.hex;
        match (self.median_of_enemies, proposed.facing()) {
            (Some(enemies), Some(facing)) if enemies != hex && !situation.unit.move_class.is_infantry => {
                hex.bearing(enemies).nearest_facing().turns_to(facing)
            }
            _ => 0,
        }
    }
}

impl Doctrine for Classic {
    const GROUND: Ground = Ground::Any;
    fn move_priority(&self, view: SideView, unit: &Combatant, _: &UnitEstimates) -> f32 {
        let distance = view
            .enemies()
            .map(|enemy| enemy.hex().distance(unit.hex()))
            .min()
            .unwrap_or(1);
        let rounds_away = f32::from(distance) / f32::from(unit.run().max(unit.jump()).max(1));
        let prone = if unit.pose.prone { PRONE_PRIORITY } else { 1.0 };
        let withdrawing = if unit.withdrawing { WITHDRAWING_PRIORITY } else { 1.0 };
        rounds_away * prone * withdrawing
    }

    fn engages(&self, situation: &Situation, can_deal_more_than: impl FnOnce(f32) -> bool) -> bool {
        situation.quiet_rounds < PATIENCE && can_deal_more_than(0.0)
    }

    fn prepare(&mut self, situation: &Situation) {
        let friends = situation.view.friends().filter(|friend| friend.id != situation.unit.id);
        self.centre_of_friends = Coord::mean(friends.map(Combatant::hex));
        self.median_of_enemies = median_of_nearest(&situation.enemies);
        let rates = |unit, estimate| {
            let by_attack_side: EnumMap<AttackSide, f32> = EnumMap::from_fn(|attack_side| rate(estimate, attack_side));
            Angle::table(|bearing| by_attack_side[AttackSide::of(unit, bearing)], f32::min)
        };
        self.own_rates = rates(situation.unit, situation.own);
        self.enemy_rates = situation
            .enemies
            .iter()
            .map(|enemy| rates(enemy.unit, enemy.estimate))
            .collect();
    }

    fn score(&self, situation: &Situation, proposed: &ProposedMove) -> MoveScore {
        let mut best_fire = 0.0_f32;
        let mut best_kick = 0.0_f32;
        let mut taken = 0.0;
        let mut nearest = i16::MAX;
        for (index, (enemy, contact)) in situation.enemies.iter().zip(proposed.contacts).enumerate() {
            let exchange = if enemy.has_moved {
                self.against_moved(situation, proposed, index, contact)
            } else {
                against_unmoved(situation, proposed, enemy, contact)
            };
            best_fire = best_fire.max(exchange.fire);
            best_kick = best_kick.max(exchange.kick);
            taken += exchange.taken;
            nearest = nearest.min(contact.distance);
        }
        let hex = proposed.pose.position.hex;
        let terms = UtilityTerms {
            // The roll to stand up is not held against a move.
            completion_chance: if situation.unit.pose.prone {
                1.0
            } else {
                proposed.harm.completion_chance
            },
            dealt: best_fire + best_kick,
            taken,
            hexes_to_enemy: nearest.into(),
            hexes_to_friends: self.centre_of_friends.map_or(0, |centre| centre.distance(hex)).into(),
            hexsides_off: self.hexsides_off(situation, proposed),
        };
        let mut score = terms.utility(situation.unit.orders.stance);
        if situation.goal != Goal::Fight {
            // On a route, rolls are priced by their harm and facing by the route.
            score[ScoreFactor::Footing] = 0.0;
            score[ScoreFactor::Facing] = 0.0;
            let waits_for_friends = situation.goal == Goal::Close && situation.quiet_rounds < PATIENCE;
            if !waits_for_friends {
                score[ScoreFactor::Cohesion] = 0.0;
            }
        } else if terms.completion_chance < FALL_TOLERANCE {
            score[ScoreFactor::Footing] -= DISCARDED;
        } else if nearest > situation.own.firepower.range().max(1) {
            score[ScoreFactor::Progress] -= OUT_OF_RANGE;
        }
        score
    }

    fn choose(&self, selector: &MoveSelector<Self>) -> Finalists {
        selector.best_of_all().into_iter().collect()
    }

    fn caution(&self) -> f32 {
        1.0
    }

    fn progress_per_mp(&self, situation: &Situation) -> f32 {
        if situation.is_hurrying() {
            SELF_PRESERVATION
        } else {
            AGGRESSION * f32::from(1 + situation.quiet_rounds.saturating_sub(PATIENCE))
        }
    }

    fn fire_value(&self, target: &FireTarget) -> impl Fn(f32) -> f32 + use<> {
        let is_infantry = target.unit.design.kind() == UnitKind::Infantry;
        let damage_per_point = if is_infantry { DAMAGE_PER_SOLDIER } else { 1.0 };
        let capacity = damage_per_point * target.unit.condition.total_points() as f32;
        let already_aimed = target.already_aimed;
        let rate = rate(target.estimate, target.attack_side);
        move |damage| {
            let share = (already_aimed + damage) / capacity;
            let overkill = if already_aimed >= capacity {
                CERTAIN_OVERKILL
            } else if share >= OVERKILL_FROM_SHARE {
                share
            } else {
                0.0
            };
            // Overkill lowers a target's place in the list, but is no reason to hold fire.
            (damage * rate - OVERKILL_PENALTY * overkill).max(MIN_UTILITY_PER_POINT * damage)
        }
    }

    fn heat_cost(&self, _: &Combatant, _: &UnitEstimates, heat: i16) -> f32 {
        OVERHEAT_COST * f32::from((heat - TOLERATED_HEAT).max(0))
    }

    fn spends_round(&self, chance: f32, shots_left: u16) -> bool {
        chance >= 1.0 - f32::from(shots_left) / PLENTIFUL_SHOTS
    }

    fn splits_fire(&self) -> bool {
        false
    }
}
