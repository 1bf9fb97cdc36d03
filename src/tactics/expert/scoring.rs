//! The expert's score for one move.

use std::sync::LazyLock;

use super::{Expert, FARTHEST, Outlook, staggers};
use crate::battle::melee::{self, Blow};
use crate::battle::tables::Aspect;
use crate::battle::{Gait, Mover, Pose, UnitId, aim, heat};
use crate::dice::chance;
use crate::tactics::firepower::{Angle, ByAngle};
use crate::tactics::prospect::{Contact, Prospect};
use crate::tactics::reasons::Score;
use crate::tactics::situation::{Foe, Situation};
use crate::tactics::{Doctrine, Factor, Goal, brawl};

/// A bound on a place where a blow might be worth anything.
const UNBOUNDED: f32 = 1e6;

/// For a foe at each angle: the hexsides by which the unit is turned away from it, and the hexes that it takes the
/// foe to get round to the unit's back.
static TURNED: LazyLock<ByAngle<(f32, i16)>> = LazyLock::new(|| {
    let entry = |degrees: i16| (f32::from((degrees - 30).max(0)) / 60.0, (180 - degrees) / 45);
    Angle::table(
        |bearing| entry(bearing.degrees().abs()),
        |a, b| (a.0.min(b.0), a.1.max(b.1)),
    )
});

/// What all the foes come to.
#[derive(Default)]
struct Tally {
    /// The worth of the best shot and the best blow.
    fire: f32,
    blow: f32,
    /// The worth of the damage drawn, and the damage itself.
    taken: f32,
    battering: f32,
    /// These two are weighted by how near each foe is, and `attention` is the sum of the weights.
    prospects: f32,
    turned_away: f32,
    attention: f32,
    nearest: i16,
}

/// What the place where a move ends does for the unit against any foe.
#[derive(Clone, Copy)]
struct Ground {
    cover: i16,
    submerged: bool,
}

impl Expert {
    #[inline]
    pub(super) fn score_move(&self, situation: &Situation, prospect: &Prospect) -> Score {
        let (weights, board, unit, pose) = (&self.weights, situation.view.board(), situation.unit, prospect.pose);
        let hex = &board[pose.position.hex];
        let ground = Ground {
            cover: hex.woods() + i16::from(pose.position.wading(board) > 0),
            submerged: pose.is_submerged(board),
        };
        let mut tally = self.tally(situation, prospect, ground);
        let mut score = Score::default();
        if tally.nearest <= 1 {
            score.ramming = self.trade_blows(situation, prospect, &mut tally);
        }
        let through = prospect.harm.through;
        let staggered = if pose.prone {
            0.0
        } else {
            staggers(tally.battering) * self.own.stagger
        };
        score[Factor::Dealt] = through * self.bravery * (tally.fire + tally.blow);
        score[Factor::Taken] = -weights.caution * (tally.taken * situation.exposure(pose) + staggered);
        let moving = prospect.move_heat;
        let heat_cost = match self.heat_costs.get(usize::from(moving)) {
            // Hot myomer makes some heat cheaper than less of it.
            _ if prospect.end.is_none() && unit.fitness.devices.has(crate::unit::Device::Tsm) => 0.0,
            Some(&cost) if !heat::is_affected_by(hex) => cost,
            _ => self.heat_cost(
                unit,
                situation.dossiers,
                i16::from(unit.heat) + heat::balance(situation.view.field(), unit, pose) + i16::from(moving),
            ),
        };
        score[Factor::Heat] = -heat_cost - weights.move_heat * f32::from(moving);
        let apart = self.friends.map_or(0.0, |hex| {
            (f32::from(hex.distance(pose.position.hex)) - weights.spacing).max(0.0)
        });
        match situation.goal {
            Goal::Fight => {
                let pull = weights.aggression + 0.6 * self.impatience;
                let lie = weights.woods * f32::from(hex.woods())
                    + weights.height * f32::from(pose.position.level - unit.pose.position.level);
                score[Factor::Progress] = tally.prospects / tally.attention - pull * f32::from(tally.nearest) + lie;
                score[Factor::Facing] = -weights.facing * tally.turned_away / tally.attention;
                score[Factor::Cohesion] = -weights.cohesion * apart;
                // Lying low is no way to win, least of all under water.
                let out_of_it = if pose.prone || ground.submerged {
                    1.0 + 0.2 * self.impatience
                } else {
                    1.0 - through
                };
                score[Factor::Footing] = -self.lost_round * out_of_it;
            }
            Goal::Close if situation.lull < 6 => score[Factor::Cohesion] = -weights.march_cohesion * apart,
            _ => {}
        }
        score
    }

    #[inline(always)]
    fn tally(&self, situation: &Situation, prospect: &Prospect, ground: Ground) -> Tally {
        let (weights, turned) = (&self.weights, &*TURNED);
        let mut tally = Tally {
            attention: f32::MIN_POSITIVE,
            nearest: i16::MAX,
            ..Tally::default()
        };
        for ((foe, outlook), contact) in situation.foes.iter().zip(&self.outlooks).zip(prospect.contacts) {
            let (angle, distance) = (prospect.angle(contact), contact.distance);
            let (mut worth, (turned_away, way_round)) = (self.own.by_angle.at(angle), turned.at(angle));
            let (dealt, damage) = if foe.settled {
                self.against_settled(situation, prospect, foe, outlook, contact)
            } else {
                if distance + way_round <= foe.speed + 1 {
                    worth += weights.flanking.min(1.0) * (self.own.by_aspect[Aspect::Rear as usize] - worth).max(0.0);
                }
                if distance <= foe.speed && foe.unit.going.is_mek() {
                    let hits = chance(foe.unit.crew.piloting() + prospect.evasion(1));
                    tally.taken +=
                        weights.kick_feared * hits * (outlook.kick * self.own.by_aspect[0] + self.own.stagger);
                }
                self.against_mobile(situation, prospect, (foe, outlook, contact), ground)
            };
            // It fires at one target. What it would deal to a friend anyway is not this move's doing.
            let threat = damage * worth;
            let drawn = threat - (1.0 - weights.shared_threat) * lesser(threat, outlook.other_target);
            tally.fire = if dealt > tally.fire { dealt } else { tally.fire };
            tally.taken += drawn;
            tally.battering += drawn / worth;
            let heed = 1.0 / (f32::from(distance + 2) * f32::from(distance + 2));
            let in_sight = if contact.outgoing.is_some() {
                1.0
            } else {
                weights.future_unseen
            };
            tally.prospects += heed * in_sight * outlook.prospects[(distance as usize).min(FARTHEST - 1)];
            tally.turned_away += heed * turned_away;
            tally.attention += heed;
            tally.nearest = tally.nearest.min(distance);
        }
        tally
    }

    /// The worth of what the unit deals to a foe that has moved, and the damage that it takes from it.
    #[inline(always)]
    fn against_settled(
        &self,
        situation: &Situation,
        prospect: &Prospect,
        foe: &Foe,
        outlook: &Outlook,
        contact: &Contact,
    ) -> (f32, f32) {
        let damage = prospect.dealt(situation, foe, contact, self.weights.spare_heat);
        let stagger = (staggers(outlook.covered + damage) - outlook.staggered) * outlook.worths.stagger;
        let dealt = damage * outlook.worths.by_angle.at(contact.their_angle) * outlook.focus + stagger;
        (dealt, foe.deals(contact, prospect.evasion(contact.distance)))
    }

    /// The same for a foe that has yet to move, and will reply to this move with one of its own.
    #[inline(always)]
    fn against_mobile(
        &self,
        situation: &Situation,
        prospect: &Prospect,
        (foe, outlook, contact): (&Foe, &Outlook, &Contact),
        ground: Ground,
    ) -> (f32, f32) {
        if ground.submerged {
            return (0.0, 0.0);
        }
        let (weights, pose) = (&self.weights, prospect.pose);
        let distance = (contact.distance - outlook.closing).max(contact.distance.min(2));
        // Ground that blocks it now counts for less the more easily it can get round.
        let gets_round = || {
            lesser(
                weights.sight_regained * f32::from(foe.speed) / f32::from(contact.distance + 2),
                1.0,
            )
        };
        let (terrain, in_sight) = contact
            .incoming
            .map_or_else(|| (ground.cover + 1, gets_round()), |terrain| (terrain, 1.0));
        let number = foe.number - aim::PRONE_ATTACKER_MODIFIER * i16::from(foe.unit.pose.prone)
            + 1
            + terrain
            + prospect.evasion(distance);
        let taken = foe.dossier.firepower.ahead(distance, number, foe.heat_budget - 1.0);
        let number = prospect.number + outlook.evasion + contact.outgoing.unwrap_or(1);
        let (arc, budget) = (
            (pose.prone, prospect.angle(contact)),
            prospect.heat_budget + weights.spare_heat,
        );
        let dealt = if pose.gait == Gait::Sprint {
            0.0
        } else {
            situation.own.firepower.expected(arc, distance, number, budget)
        };
        (
            weights.mobile_dealt * in_sight * dealt * outlook.worths.by_aspect[0],
            weights.mobile_taken * in_sight * taken,
        )
    }

    /// Counts the blows to and from the foes within reach. Returns one to ram, if that beats all else.
    #[inline(never)]
    fn trade_blows(&self, situation: &Situation, prospect: &Prospect, tally: &mut Tally) -> Option<UnitId> {
        let (field, own, mut ahead) = (situation.view.field(), (situation.unit, prospect.pose), None);
        let near = situation
            .foes
            .iter()
            .zip(prospect.contacts)
            .filter(|(foe, contact)| foe.settled && contact.distance <= 1);
        for (foe, contact) in near {
            if prospect.end.is_none() {
                tally.blow = tally
                    .blow
                    .max(self.best_blow_from(situation, prospect.pose, (foe, contact), tally.fire));
                continue;
            }
            let best = |from, to| brawl::best_blow(field, situation.dossiers, from, to).map_or(0.0, |it| it.1.net());
            tally.blow = tally
                .blow
                .max(self.weights.blow_dealt * best(own, (foe.unit, foe.unit.pose)));
            tally.taken += self.weights.blow_taken * best((foe.unit, foe.unit.pose), own);
            ahead = ahead
                .or((prospect.angle(contact) == Angle::AHEAD && situation.unit.going.is_mek()).then_some(foe.unit));
        }
        let (target, blow) = (ahead?, Blow::ramming(prospect.pose.gait));
        let mover = Mover::new(field, situation.unit, prospect.pose.gait)?;
        if !melee::can_ram(&mover, prospect.end?, target) || situation.view.is_being_rammed(target.id) {
            return None;
        }
        let worth = self.weights.ramming
            * brawl::exchange(field, situation.dossiers, own, (target, target.pose), blow)?.net()
            - situation.appraiser.on_arrival(target.pose.position, false);
        (worth > tally.fire + tally.blow).then(|| {
            (tally.fire, tally.blow) = (0.0, worth);
            target.id
        })
    }

    /// A bound on what a blow adds to `fire` for any move to this place: that of facing the foe, and taking none back.
    fn best_blow_from(
        &self,
        situation: &Situation,
        mut pose: Pose,
        (foe, contact): (&Foe, &Contact),
        fire: f32,
    ) -> f32 {
        let Situation {
            view, unit, dossiers, ..
        } = *situation;
        if contact.distance == 0 || unit.fitness.swings {
            return UNBOUNDED;
        }
        pose.position.facing = contact.bearing.nearest_facing();
        let (own, theirs) = ((unit, pose), (foe.unit, foe.unit.pose));
        let struck = brawl::best_blow(view.field(), dossiers, own, theirs).map_or(0.0, |it| it.1.net());
        let rammings = [Blow::Charge, Blow::DeathFromAbove]
            .into_iter()
            .take(1 + usize::from(unit.jump() > 0));
        let rammed = rammings.filter_map(|blow| brawl::exchange(view.field(), dossiers, own, theirs, blow));
        rammed.fold(self.weights.blow_dealt * struck, |most, it| {
            most.max(self.weights.ramming * it.dealt - fire)
        })
    }
}

/// Unlike `f32::min` it makes no allowance for NaN, and so is one instruction.
#[inline(always)]
fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}
