//! The commander that plays to win. Its scores are in worth (see [`Dossier::worth`]): each side's loss of fighting
//! power. Its weights are in `assets/expert.ron`, and were tuned by self-play.

mod weights;

pub(super) use weights::Weights;

use super::brawl::{self, roll_worth};
use super::dossier::{Dossier, Dossiers, cooling};
use super::gunnery::Volley;
use super::reach::Candidate;
use super::reasons::Score;
use super::situation::{Contact, Foe, Situation};
use super::{Doctrine, Factor, Goal};
use crate::battle::melee::{self, Blow};
use crate::battle::tables::{Aspect, STAGGERING_DAMAGE};
use crate::battle::{Combatant, Gait, Mover, Objective, Pose, UnitId, View, aim, heat};
use crate::board::{Bearing, Coord};
use crate::dice::chance;
use crate::unit::{Device, movement_modifier};

/// Ranges from here on are all alike for the next round's prospects.
const FARTHEST: usize = 32;

#[derive(Default)]
pub struct Expert {
    weights: Weights,
    own: Worths,
    outlooks: Vec<Outlook>,
    friends: Option<Coord>,
    /// The worth of the round that a fall, or staying down, loses.
    lost_round: f32,
    impatience: f32,
}

/// What damage to one unit is worth.
#[derive(Clone, Copy, Default)]
struct Worths {
    by_aspect: [f32; 4],
    /// Of the piloting roll that heavy damage forces.
    stagger: f32,
}

/// What does not depend on the move, about one foe.
struct Outlook {
    worths: Worths,
    /// The worth of the best shot that it has at any of the unit's friends.
    other_target: f32,
    /// The damage that friends who have moved can deal to it.
    covered: f32,
    /// What its move is likely to add to a shot at it, if it has yet to move.
    evasion: i16,
    /// The hexes by which it is likely to close, if it has yet to move.
    closing: i16,
    kick: f32,
    /// For each distance, how well the next round's exchange should go if this one ends so far apart.
    prospects: [f32; FARTHEST],
}

/// The chance that this much expected damage comes to the amount that forces a piloting roll.
fn staggers(damage: f32) -> f32 {
    (damage / f32::from(STAGGERING_DAMAGE) * 0.8 - 0.3).clamp(0.0, 1.0)
}

impl Expert {
    #[cfg(test)]
    pub(super) fn with(weights: Weights) -> Self {
        Self { weights, ..Self::default() }
    }

    /// Worth is a guess, so it is drawn part of the way toward 1.
    fn tempered(&self, dossier: &Dossier, aspect: Aspect) -> f32 {
        libm::powf(dossier.worth(aspect) + self.weights.finishing, self.weights.worth_trust)
    }

    fn worths(&self, situation: &Situation, unit: &Combatant) -> Worths {
        let upright = (unit, Pose { prone: unit.pose.prone && unit.turn.moved, ..unit.pose });
        Worths {
            by_aspect: Aspect::ALL.map(|aspect| self.tempered(&situation.dossiers[unit.id], aspect)),
            stagger: self.weights.stagger * roll_worth(situation.view.board(), situation.dossiers, upright, 1),
        }
    }

    fn outlook(&self, situation: &Situation, foe: &Foe) -> Outlook {
        let (board, weights, theirs) = (situation.view.board(), &self.weights, foe.unit.pose);
        let (mut other_target, mut covered) = (0.0_f32, 0.0);
        for friend in situation.view.friends().filter(|friend| friend.id != situation.unit.id) {
            let dossier = &situation.dossiers[friend.id];
            let range = dossier.firepower.range().max(foe.dossier.firepower.range());
            let contact = Contact::between(board, friend.pose, theirs, range);
            let seen = contact.bearing.seen_from(friend.pose.position.facing);
            let certainty = if friend.turn.moved { 1.0 } else { weights.unmoved_friend };
            let threat = foe.deals(friend, friend.pose, &contact) * self.tempered(dossier, Aspect::of(friend, seen));
            other_target = other_target.max(certainty * threat);
            if let Some(ground) = contact.outgoing {
                let terms = aim::sum(aim::attacker_terms(friend, friend.pose))
                    + aim::sum(aim::target_terms(foe.unit, theirs, contact.distance));
                let heat = cooling(friend);
                covered += certainty
                    * dossier.firepower.expected((friend.pose.prone, seen), contact.distance, terms + ground, heat);
            }
        }
        let worths = self.worths(situation, foe.unit);
        Outlook {
            worths,
            other_target,
            covered,
            evasion: movement_modifier((f32::from(foe.speed) * weights.foe_evasion) as u8),
            closing: (f32::from(foe.speed) * weights.foe_closing).round() as i16,
            kick: if foe.unit.fitness.can_run && !theirs.prone && !theirs.low {
                f32::from(foe.unit.tons() / 5)
            } else {
                0.0
            },
            prospects: self.prospects(situation, foe, worths),
        }
    }

    /// Its preferred range: where its guns do most and the foe's least.
    fn prospects(&self, situation: &Situation, foe: &Foe, theirs: Worths) -> [f32; FARTHEST] {
        let usual = |attacker: &Combatant, dossier: &Dossier, target: &Combatant, distance: i16| {
            let number = i16::from(attacker.skills.gunnery) + 1 + movement_modifier(target.walk());
            dossier.firepower.ahead(distance, number, cooling(attacker))
        };
        let drift = (f32::from(foe.unit.walk()) * self.weights.drift).round() as i16;
        std::array::from_fn(|distance| {
            let distance = (distance as i16 - drift).max(2);
            let dealt = usual(situation.unit, situation.own, foe.unit, distance) * theirs.by_aspect[0];
            let taken = usual(foe.unit, foe.dossier, situation.unit, distance) * self.own.by_aspect[0];
            self.weights.future_dealt * dealt - self.weights.future_taken * taken
        })
    }

    /// The worth of what the unit deals to a foe that has moved, and the damage that it takes from it.
    #[inline]
    fn against_settled(
        &self,
        situation: &Situation,
        pose: Pose,
        foe: &Foe,
        outlook: &Outlook,
        contact: &Contact,
    ) -> (f32, f32) {
        let damage = situation.dealt(pose, foe, contact, self.weights.spare_heat);
        let side = Aspect::of(foe.unit, contact.bearing.reversed().seen_from(foe.unit.pose.position.facing));
        let focus = 1.0 + self.weights.focus * (outlook.covered / 30.0).min(1.0);
        let stagger = (staggers(outlook.covered + damage) - staggers(outlook.covered)) * outlook.worths.stagger;
        (damage * outlook.worths.by_aspect[side as usize] * focus + stagger, situation.taken(pose, foe, contact))
    }

    /// The same for a foe that has yet to move, and will reply to this move with one of its own.
    #[inline]
    fn against_mobile(
        &self,
        situation: &Situation,
        pose: Pose,
        foe: &Foe,
        outlook: &Outlook,
        contact: &Contact,
    ) -> (f32, f32) {
        let (weights, board) = (&self.weights, situation.view.board());
        let distance = (contact.distance - outlook.closing).max(contact.distance.min(2));
        // Ground that blocks it now counts for less the more easily it can get round.
        let gets_round = (weights.sight_regained * f32::from(foe.speed) / f32::from(contact.distance + 2)).min(1.0);
        let own_cover = board[pose.position.hex].woods() + i16::from(pose.position.wading(board) > 0);
        let (ground, in_sight) = contact.incoming.map_or((own_cover + 1, gets_round), |ground| (ground, 1.0));
        if pose.is_submerged(board) {
            return (0.0, 0.0);
        }
        let number = foe.number - 2 * i16::from(foe.unit.pose.prone)
            + 1
            + ground
            + aim::sum(aim::target_terms(situation.unit, pose, distance));
        let taken = foe.dossier.firepower.ahead(distance, number, foe.heat_budget - 1.0);

        let arc = (pose.prone, contact.bearing.seen_from(pose.position.facing));
        let number = situation.own_number(pose) + outlook.evasion + contact.outgoing.unwrap_or(1);
        let budget = situation.heat_budget(pose) + weights.spare_heat;
        let dealt = if pose.gait == Gait::Sprint {
            0.0
        } else {
            situation.own.firepower.expected(arc, distance, number, budget)
        };
        (weights.mobile_dealt * in_sight * dealt * outlook.worths.by_aspect[0], weights.mobile_taken * in_sight * taken)
    }

    /// The chance that a foe that has yet to move gets behind this pose.
    #[inline]
    fn flanked(&self, foe: &Foe, contact: &Contact, seen: Bearing) -> f32 {
        let way_round = (180 - seen.degrees().abs()) / 45;
        if contact.distance + way_round <= foe.speed + 1 { self.weights.flanking.min(1.0) } else { 0.0 }
    }

    /// A charge or death from above that this move allows, if one beats `firing`.
    fn ramming(&self, situation: &Situation, candidate: &Candidate, foe: &Foe, firing: f32) -> Option<(UnitId, f32)> {
        let (board, pose) = (situation.view.board(), candidate.pose);
        let (own, theirs) = ((situation.unit, pose), (foe.unit, foe.unit.pose));
        let worth = self.weights.ramming
            * brawl::exchange(board, situation.dossiers, own, theirs, Blow::ramming(pose.gait))?.net()
            - situation.appraiser.on_arrival(foe.unit.pose.position, false);
        let is_taken = || situation.view.friends().any(|friend| friend.turn.ramming == Some(foe.unit.id));
        let mover = Mover::new(board, situation.view.rules(), situation.unit, pose.gait)?;
        (worth > firing && melee::can_ram(&mover, &candidate.end, foe.unit) && !is_taken())
            .then_some((foe.unit.id, worth))
    }

    /// Waiting for the better ground is for even fights. This grows with a lull, with the hour, and with the odds.
    fn impatience(situation: &Situation) -> f32 {
        let Situation { view, dossiers, lull, .. } = *situation;
        let strength = |side| {
            let units = || view.units().filter(|unit| unit.side == side).map(|unit| &dossiers[unit.id]);
            units().map(|it| it.power).sum::<f32>() * units().map(|it| it.toughness(Aspect::Front)).sum::<f32>()
        };
        let odds = strength(view.side()) / strength(view.side().enemy()).max(1.0);
        // A larger battle takes longer, and so has fewer rounds to spare.
        let to_spare = (10.0 - view.starting_strength() as f32 * 0.8).max(0.0);
        let to_spare = match view.objective() {
            // Time is on the side of those who hold, and against those who must break them or catch them.
            Objective::Hold(side) if side == view.side() => return 0.0,
            Objective::Hold(_) => 0.0,
            Objective::Chase(side) if side == view.side() => -5.0,
            _ => to_spare,
        };
        let late = (f32::from(view.round()) - to_spare).max(0.0) / 1.5;
        f32::from(lull.saturating_sub(2)) + late + (2.0 * libm::logf(odds / 2.0)).clamp(0.0, 5.0)
    }
}

impl Doctrine for Expert {
    /// Units with little at stake go first, so that those in the thick of it see the enemy's moves.
    fn urgency(&self, view: View, unit: &Combatant) -> f32 {
        let distance = view.enemies().map(|enemy| enemy.hex().distance(unit.hex())).min().unwrap_or(1);
        let speed = if unit.is_immobilised(view.board()) { 0 } else { unit.run().max(unit.fitness.jump) };
        let weights = &self.weights;
        f32::from(distance)
            - weights.order_speed * f32::from(speed)
            - weights.order_weight * f32::from(unit.tons()) / 20.0
            + if speed == 0 { 100.0 } else { 3.0 * f32::from(u8::from(unit.pose.prone)) }
    }

    fn engages(&self, situation: &Situation, best_damage: f32) -> bool {
        // Sniping will do while there is time. Later it closes until it can use most of its guns.
        best_damage > self.weights.engaging + situation.own.power * (0.2 * Self::impatience(situation)).min(1.2)
    }

    fn prepare(&mut self, situation: &Situation) {
        self.impatience = Self::impatience(situation);
        self.own = self.worths(situation, situation.unit);
        let outlooks = situation.foes.iter().map(|foe| self.outlook(situation, foe)).collect();
        self.outlooks = outlooks;
        let friends =
            situation.view.friends().filter(|friend| friend.id != situation.unit.id && friend.fitness.is_mobile());
        self.friends = Coord::mean(friends.filter(|friend| !friend.withdrawing).map(Combatant::hex));
        self.lost_round = self.weights.lost_round * situation.own.power;
    }

    fn score(&self, situation: &Situation, candidate: &Candidate, contacts: &[Contact]) -> Score {
        let (weights, board, unit, pose) = (&self.weights, situation.view.board(), situation.unit, candidate.pose);
        let (mut fire, mut blow, mut taken, mut battering) = (0.0_f32, 0.0_f32, 0.0, 0.0);
        let (mut prospects, mut turned_away, mut attention, mut nearest) = (0.0, 0.0, f32::MIN_POSITIVE, i16::MAX);
        let mut ahead = None;
        for ((foe, outlook), contact) in situation.foes.iter().zip(&self.outlooks).zip(contacts) {
            let seen = situation.seen(pose, contact);
            let mut worth = self.own.by_aspect[Aspect::of(unit, seen) as usize];
            let (dealt, damage) = if foe.settled {
                self.against_settled(situation, pose, foe, outlook, contact)
            } else {
                worth += self.flanked(foe, contact, seen) * (self.own.by_aspect[Aspect::Rear as usize] - worth);
                self.against_mobile(situation, pose, foe, outlook, contact)
            };
            // It fires at one target. What it would deal to a friend anyway is not this move's doing.
            let threat = damage * worth;
            let drawn = threat - (1.0 - weights.shared_threat) * threat.min(outlook.other_target);
            (fire, taken, battering) = (fire.max(dealt), taken + drawn, battering + drawn / worth);

            if foe.settled && contact.distance <= 1 {
                let (own, theirs) = ((unit, pose), (foe.unit, foe.unit.pose));
                let best =
                    |from, to| brawl::best_blow(board, situation.dossiers, from, to).map_or(0.0, |it| it.1.net());
                blow = blow.max(weights.blow_dealt * best(own, theirs));
                taken += weights.blow_taken * best(theirs, own);
                ahead = ahead.or((seen == Bearing::AHEAD).then_some(foe));
            } else if contact.distance <= foe.speed && foe.unit.going.is_mek() {
                let hits = chance(i16::from(foe.unit.skills.piloting) + aim::sum(aim::target_terms(unit, pose, 1)));
                taken += weights.kick_feared * hits * (outlook.kick * self.own.by_aspect[0] + self.own.stagger);
            }
            let heed = 1.0 / f32::from(contact.distance + 2).powi(2);
            let in_sight = if contact.outgoing.is_some() { 1.0 } else { weights.future_unseen };
            prospects += heed * in_sight * outlook.prospects[(contact.distance as usize).min(FARTHEST - 1)];
            turned_away += heed * f32::from((seen.degrees().abs() - 30).max(0)) / 60.0;
            (attention, nearest) = (attention + heed, nearest.min(contact.distance));
        }

        let mut score = Score::default();
        let mut dealt = fire + blow;
        if let Some((target, worth)) =
            ahead.filter(|_| unit.going.is_mek()).and_then(|foe| self.ramming(situation, candidate, foe, dealt))
        {
            (score.ramming, dealt) = (Some(target), worth);
        }
        let bravery = [0.65, 1.0, 1.5][unit.orders.stance as usize] * (1.0 + 0.35 * self.impatience);
        let through = candidate.harm.through;
        score[Factor::Dealt] = through * bravery * dealt;
        score[Factor::Taken] = -weights.caution
            * (taken * situation.exposure(pose)
                + if pose.prone { 0.0 } else { staggers(battering) * self.own.stagger });
        let resting = i16::from(unit.heat)
            + heat::balance(board, unit, pose)
            + i16::from(heat::for_moving(unit, pose.gait, pose.hexes));
        score[Factor::Heat] = -self.heat_cost(unit, situation.dossiers, resting)
            - weights.move_heat * f32::from(heat::for_moving(unit, pose.gait, pose.hexes));
        let apart =
            self.friends.map_or(0.0, |hex| (f32::from(hex.distance(pose.position.hex)) - weights.spacing).max(0.0));
        match situation.goal {
            Goal::Fight => {
                let pull = weights.aggression + 0.6 * self.impatience;
                let ground = weights.woods * f32::from(board[pose.position.hex].woods())
                    + weights.height * f32::from(pose.position.level - unit.pose.position.level);
                score[Factor::Progress] = prospects / attention - pull * f32::from(nearest) + ground;
                score[Factor::Facing] = -weights.facing * turned_away / attention;
                score[Factor::Cohesion] = -weights.cohesion * apart;
                // Lying low is no way to win, least of all under water.
                let out_of_it =
                    if pose.prone || pose.is_submerged(board) { 1.0 + 0.2 * self.impatience } else { 1.0 - through };
                score[Factor::Footing] = -self.lost_round * out_of_it;
            }
            Goal::Close if situation.lull < 6 => score[Factor::Cohesion] = -weights.march_cohesion * apart,
            _ => {}
        }
        score
    }

    fn caution(&self) -> f32 {
        self.weights.caution
    }

    /// Never below its caution, or harm on the march would count for less than the same damage from a gun.
    fn pace(&self, situation: &Situation) -> f32 {
        let haste = match situation.goal {
            Goal::Withdraw(_) => 1.5,
            _ if situation.is_hurrying() => 3.0,
            _ => 1.0,
        };
        self.caution() * (haste + 0.25 * self.impatience)
    }

    fn fire_value(&self, &Volley { dossier, aspect, already, stagger, .. }: &Volley) -> impl Fn(f32) -> f32 + use<> {
        let weights = &self.weights;
        let worth = libm::powf(dossier.worth(aspect) + weights.finishing, weights.target_trust);
        let (kill, stagger, fatal) =
            (weights.kill * dossier.power, weights.stagger * stagger, dossier.toughness(aspect) + 10.0);
        // The chance of a kill rises with all the damage aimed at the target, until it is sure.
        let kills = move |damage: f32| (damage / fatal).min(1.0).powi(2);
        move |damage| {
            damage * worth
                + kill * (kills(already + damage) - kills(already))
                + stagger * (staggers(already + damage) - staggers(already))
        }
    }

    fn heat_cost(&self, shooter: &Combatant, dossiers: &Dossiers, heat: i16) -> f32 {
        let is_pumped = shooter.fitness.devices.has(Device::Tsm) && (9..13).contains(&heat);
        if heat <= 0 || is_pumped {
            return 0.0;
        }
        let (weights, heat, power) = (&self.weights, heat.min(255) as u8, dossiers[shooter.id].power);
        let fails = |needed: Option<i16>| needed.map_or(0.0, |needed| 1.0 - chance(needed));
        let has_ammo =
            || shooter.design.bins().any(|(bin, it)| it.ammo.explosion > 0 && shooter.condition.shots(bin) > 0);
        let explosion = heat::explosion_target(heat).filter(|_| has_ammo());
        let rounds_lost = weights.heat_slowed * f32::from(heat::mp_lost(heat))
            + weights.heat_aim * f32::from(heat::to_hit_modifier(heat))
            + weights.heat_shutdown * fails(heat::shutdown_target(heat))
            + weights.heat_shutdown / 2.0 * fails(heat::control_target(heat).filter(|_| shooter.is_fighter()))
            + weights.heat_explosion * fails(explosion);
        power * rounds_lost + weights.heat_kept * f32::from(heat)
    }

    fn spends_round(&self, chance: f32, shots_left: u16) -> bool {
        chance * f32::from(shots_left + 1) >= self.weights.ammo_thrift
    }

    fn splits_fire(&self) -> bool {
        true
    }
}
