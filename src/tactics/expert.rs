//! The commander that plays to win. Its scores are in worth (see [`Dossier::worth`]): each side's loss of fighting
//! power. Its weights are in `assets/expert.ron`, and were tuned by self-play.

mod scoring;
mod weights;

use std::ops::Range;

pub(super) use weights::Weights;

use super::brawl::roll_worth;
use super::dossier::{Dossier, Dossiers, cooling};
use super::firepower::{Angle, ByAngle};
use super::gunnery::Volley;
use super::harm::power_of;
use super::prospect::{Contact, Prospect};
use super::reasons::Score;
use super::situation::{Foe, Situation};
use super::{Doctrine, Goal};

use crate::battle::melee::kick_damage;
use crate::battle::tables::{Aspect, STAGGERING_DAMAGE};
use crate::battle::{Combatant, Objective, Pose, Position, View, aim, heat};
use crate::board::Coord;
use crate::dice::chance;
use crate::unit::{Device, movement_modifier};

/// Ranges from here on are all alike for the next round's prospects.
const FARTHEST: usize = 32;
/// Triple-strength myomer is worth its heat until that costs a second point of aim.
const WELCOME_TSM_HEAT: Range<i16> = heat::MYOMER_WORKS_FROM as i16..heat::TO_HIT_THRESHOLDS[1] as i16;

#[derive(Default)]
pub struct Expert {
    weights: Weights,
    own: Worths,
    outlooks: Vec<Outlook>,
    friends: Option<Coord>,
    /// The worth of the round that a fall, or staying down, loses.
    lost_round: f32,
    impatience: f32,
    bravery: f32,
    /// The heat that the round would end at, away from water and magma, if the unit did nothing.
    resting_heat: i16,
    /// For that and each of the first few points more.
    heat_costs: [f32; 4],
}

/// What damage to one unit is worth.
#[derive(Clone, Copy, Default)]
struct Worths {
    by_aspect: [f32; 4],
    /// The best angle is the one at which it is least.
    by_angle: ByAngle<f32>,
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
    /// What that multiplies the worth of more damage by, and the chance that it staggers the foe.
    focus: f32,
    staggered: f32,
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
    pub(super) fn with(weights: Weights) -> Self {
        Self {
            weights,
            ..Self::default()
        }
    }

    /// Worth is a guess, so it is drawn part of the way toward 1.
    fn tempered(&self, dossier: &Dossier) -> [f32; 4] {
        dossier.tempered(|worth| libm::powf(worth + self.weights.finishing, self.weights.worth_trust))
    }

    fn worths(&self, situation: &Situation, unit: &Combatant) -> Worths {
        let upright = (
            unit,
            Pose {
                prone: unit.pose.prone && unit.turn.moved,
                ..unit.pose
            },
        );
        let by_aspect = self.tempered(&situation.dossiers[unit.id]);
        Worths {
            by_aspect,
            by_angle: Angle::table(|bearing| by_aspect[Aspect::of(unit, bearing) as usize], f32::min),
            stagger: self.weights.stagger * roll_worth(situation.view.field(), situation.dossiers, upright, 1),
        }
    }

    fn outlook(&self, situation: &Situation, foe: &Foe) -> Outlook {
        let (board, weights, theirs) = (situation.view.board(), &self.weights, foe.unit.pose);
        let (mut other_target, mut covered) = (0.0_f32, 0.0);
        for friend in situation.view.friends().filter(|friend| friend.id != situation.unit.id) {
            let dossier = &situation.dossiers[friend.id];
            let range = dossier.firepower.range().max(foe.dossier.firepower.range());
            if friend.hex().distance(foe.unit.hex()) > range {
                continue;
            }
            let contact = Contact::between(board, friend.pose, theirs, range);
            let seen = contact.bearing.seen_from(friend.pose.position.facing);
            let certainty = if friend.turn.moved { 1.0 } else { weights.unmoved_friend };
            let threat = foe.deals(
                &contact,
                aim::target_terms(friend, friend.pose, contact.distance).total(),
            ) * self.tempered(dossier)[Aspect::of(friend, seen) as usize];
            other_target = other_target.max(certainty * threat);
            if let Some(ground) = contact.outgoing {
                let terms =
                    aim::attacker_terms(friend, friend.pose).total() + foe.evasion[usize::from(contact.distance > 1)];
                let heat = cooling(friend);
                covered += certainty
                    * dossier.firepower.expected(
                        (
                            friend.pose.prone,
                            Angle::of(contact.bearing, friend.pose.position.facing),
                        ),
                        contact.distance,
                        terms + ground,
                        heat,
                    );
            }
        }
        let worths = self.worths(situation, foe.unit);
        Outlook {
            prospects: self.prospects(situation, foe, &worths),
            worths,
            other_target,
            covered,
            focus: 1.0 + weights.focus * (covered / 30.0).min(1.0),
            staggered: staggers(covered),
            evasion: movement_modifier((f32::from(foe.speed) * weights.foe_evasion) as u8),
            closing: (f32::from(foe.speed) * weights.foe_closing).round() as i16,
            kick: if foe.unit.fitness.can_run && !theirs.prone && !theirs.low {
                f32::from(kick_damage(foe.unit.tons()))
            } else {
                0.0
            },
        }
    }

    /// Its preferred range: where its guns do most and the foe's least.
    fn prospects(&self, situation: &Situation, foe: &Foe, theirs: &Worths) -> [f32; FARTHEST] {
        let usual = |attacker: &Combatant, target: &Combatant| {
            (
                attacker.crew.gunnery() + 1 + movement_modifier(target.walk()),
                cooling(attacker),
            )
        };
        let ((own_number, own_heat), (their_number, their_heat)) =
            (usual(situation.unit, foe.unit), usual(foe.unit, situation.unit));
        let drift = (f32::from(foe.unit.walk()) * self.weights.drift).round() as i16;
        std::array::from_fn(|distance| {
            let distance = (distance as i16 - drift).max(2);
            let dealt = situation.own.firepower.ahead(distance, own_number, own_heat) * theirs.by_aspect[0];
            let taken = foe.dossier.firepower.ahead(distance, their_number, their_heat) * self.own.by_aspect[0];
            self.weights.future_dealt * dealt - self.weights.future_taken * taken
        })
    }

    /// Waiting for the better ground is for even fights. This grows with a lull, with the hour, and with the odds.
    fn impatience(situation: &Situation) -> f32 {
        let Situation {
            view, dossiers, lull, ..
        } = *situation;
        let strength = |side| {
            let units = || {
                view.units()
                    .filter(|unit| unit.side == side)
                    .map(|unit| &dossiers[unit.id])
            };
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
        let weights = &self.weights;
        f32::from(distance)
            - weights.order_speed * f32::from(speed)
            - weights.order_weight * f32::from(unit.tons()) / 20.0
            + if speed == 0 {
                100.0
            } else {
                3.0 * f32::from(u8::from(unit.pose.prone))
            }
    }

    fn engaging_damage(&self, situation: &Situation) -> Option<f32> {
        // Sniping will do while there is time. Later it closes until it can use most of its guns.
        Some(self.weights.engaging + situation.own.power * (0.2 * Self::impatience(situation)).min(1.2))
    }

    fn prepare(&mut self, situation: &Situation) {
        self.impatience = Self::impatience(situation);
        self.own = self.worths(situation, situation.unit);
        let outlooks = situation.foes.iter().map(|foe| self.outlook(situation, foe)).collect();
        self.outlooks = outlooks;
        let friends = situation
            .view
            .friends()
            .filter(|friend| friend.id != situation.unit.id && friend.fitness.is_mobile());
        self.friends = Coord::mean(friends.filter(|friend| !friend.withdrawing).map(Combatant::hex));
        self.lost_round = self.weights.lost_round * situation.own.power;
        let unit = situation.unit;
        self.bravery = [0.65, 1.0, 2.5][unit.orders.stance as usize] * (1.0 + 0.35 * self.impatience);
        let on_plain_ground = Pose {
            position: Position::aloft(unit.hex(), unit.pose.position.facing),
            ..unit.pose
        };
        self.resting_heat = i16::from(unit.heat) + heat::balance(situation.view.field(), unit, on_plain_ground);
        self.heat_costs =
            std::array::from_fn(|moving| self.heat_cost(unit, situation.dossiers, self.resting_heat + moving as i16));
    }

    #[inline]
    fn score(&self, situation: &Situation, prospect: &Prospect) -> Score {
        self.score_move(situation, prospect)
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

    fn fire_value(
        &self,
        &Volley {
            dossier,
            aspect,
            already,
            stagger,
            ..
        }: &Volley,
    ) -> impl Fn(f32) -> f32 + use<> {
        let weights = &self.weights;
        let worth = libm::powf(dossier.worth(aspect) + weights.finishing, weights.target_trust);
        let (kill, stagger, fatal) = (
            weights.kill * dossier.power,
            weights.stagger * stagger,
            dossier.toughness(aspect) + 10.0,
        );
        // The chance of a kill rises with all the damage aimed at the target, until it is sure.
        let kills = move |damage: f32| power_of((damage / fatal).min(1.0), 2);
        move |damage| {
            damage * worth
                + kill * (kills(already + damage) - kills(already))
                + stagger * (staggers(already + damage) - staggers(already))
        }
    }

    fn heat_cost(&self, shooter: &Combatant, dossiers: &Dossiers, heat: i16) -> f32 {
        let is_tsm_welcome = shooter.fitness.devices.has(Device::Tsm) && WELCOME_TSM_HEAT.contains(&heat);
        if heat <= 0 || is_tsm_welcome {
            return 0.0;
        }
        let (weights, heat, power) = (&self.weights, heat.min(255) as u8, dossiers[shooter.id].power);
        let fails = |needed: Option<i16>| needed.map_or(0.0, |needed| 1.0 - chance(needed));
        let has_ammo = || {
            shooter
                .design
                .bins()
                .any(|(bin, it)| it.ammo.explosion > 0 && shooter.condition.shots(bin) > 0)
        };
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
