//! The method that MegaMek publishes for its bot, at its default weights. It is the yardstick for [`super::expert`],
//! so its scores stay as they are.
//!
//! It departs from that method only where the method wrecks Meks: hazards are priced by [`super::harm`], and on a
//! route that price stands in for fall shame.

use super::dossier::{Dossier, Dossiers, SOLDIER};
use super::firepower::{Angle, ByAngle};
use super::gunnery::Volley;
use super::harm::CRITICAL_HIT;
use super::prospect::{Contact, Prospect};
use super::reasons::Score;
use super::situation::{Foe, Situation};
use super::{Doctrine, Factor, Goal, brawl};
use crate::battle::melee::{self, Blow, Posed};
use crate::battle::tables::Aspect;
use crate::battle::{Combatant, Field, Stance, View, aim};
use crate::board::Coord;
use crate::dice::chance;
use crate::unit::UnitKind;

const FALL_SHAME: f32 = 500.0;
const FALL_TOLERANCE: f32 = 0.75;
const AGGRESSION: f32 = 2.5;
const HERDING: f32 = 1.0;
const SELF_PRESERVATION: f32 = 15.0;
/// For ending 0 to 3 hexsides away from the wanted facing.
const FACING_PENALTY: [f32; 4] = [0.0, 0.0, 50.0, 100.0];
/// The share of its greatest damage that is counted for, and against, an enemy that has yet to move.
const UNMOVED_SHARE: f32 = 0.25;
/// Takes a move that the method would discard out of the running, unless all are such.
const DISCARDED: f32 = 10_000.0;
/// It closes in, whatever the exchange, once the lull has come to this.
const PATIENCE: u8 = 3;

/// The terms of the published utility.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terms {
    /// The chance of passing every roll on the way.
    pub through: f32,
    pub dealt: f32,
    pub taken: f32,
    pub hexes_to_enemy: f32,
    pub hexes_to_friends: f32,
    pub hexsides_off: u8,
}

impl Terms {
    pub fn utility(self, stance: Stance) -> Score {
        let bravery = [0.9, 1.5, 2.1][stance as usize];
        let mut score = Score::default();
        score[Factor::Footing] = -(1.0 - self.through) * FALL_SHAME;
        score[Factor::Dealt] = self.through * bravery * self.dealt;
        score[Factor::Taken] = -self.taken;
        score[Factor::Progress] = -AGGRESSION * self.hexes_to_enemy;
        score[Factor::Cohesion] = -HERDING * self.hexes_to_friends;
        score[Factor::Facing] = -FACING_PENALTY[usize::from(self.hexsides_off)];
        score
    }
}

#[derive(Default)]
pub struct Classic {
    friends: Option<Coord>,
    /// The median of the nearest enemies.
    enemies: Option<Coord>,
    /// What a point of damage is worth, by angle: to the moving unit, and to each foe.
    own_rates: ByAngle<f32>,
    foe_rates: Vec<ByAngle<f32>>,
}

/// What a plan's utility gains for a point of expected damage: the damage, its critical hits, its chance of a kill,
/// and all that times the target's threat.
fn rate(dossier: &Dossier, aspect: Aspect) -> f32 {
    let threat = libm::log10f(10.0 + dossier.firepower.most(1) * 30.0 / SELF_PRESERVATION);
    let criticals = (dossier.exposure(aspect) / CRITICAL_HIT).min(0.1);
    let kills = (1.0 - dossier.toughness(aspect) / 60.0).max(0.0) / 30.0;
    (1.0 + 10.0 * criticals + 50.0 * kills) * threat
}

/// Counted only if it is better than even to hit.
fn kick(field: &Field, attacker: Posed, target: Posed) -> f32 {
    let strike = melee::strike(
        field,
        attacker,
        target,
        if attacker.0.going.troops {
            Blow::LegAttack
        } else {
            Blow::Kick
        },
    );
    let odds = strike.map(|strike| (chance(strike.needed.total()), strike.damage));
    odds.filter(|odds| odds.0 > 0.5)
        .map_or(0.0, |(hits, damage)| hits * f32::from(damage))
}

impl Classic {
    /// The damage dealt to one foe, the kick at it, and the damage taken from it.
    fn exchange(
        &self,
        situation: &Situation,
        prospect: &Prospect,
        (index, foe): (usize, &Foe),
        contact: &Contact,
    ) -> [f32; 3] {
        let (field, pose) = (situation.view.field(), prospect.pose);
        let seen = prospect
            .facing()
            .map(|facing| contact.bearing.seen_from(facing))
            .filter(|_| !situation.unit.going.troops);
        if !foe.settled {
            let nearest = (contact.distance - foe.speed).max(1);
            let in_arc = seen.is_none_or(|seen| seen.degrees().abs() <= 120) || contact.distance <= foe.speed;
            let behind = pose.position.hex.neighbour(pose.position.facing.reversed());
            let kicked = if prospect.facing().is_some()
                && foe.unit.going.is_mek()
                && behind.distance(foe.unit.hex()) <= foe.speed
            {
                f32::from(melee::kick_damage(foe.unit.tons()))
            } else {
                0.0
            };
            let dealt = if in_arc && aim::may_fire(situation.unit, pose) {
                situation.own.firepower.most(nearest)
            } else {
                0.0
            };
            return [dealt, 0.0, foe.dossier.firepower.most(nearest) + kicked].map(|damage| UNMOVED_SHARE * damage);
        }
        let dealt = prospect.dealt(situation, foe, contact, 1.0) * self.foe_rates[index].at(contact.their_angle);
        let taken = foe.deals(contact, prospect.evasion(contact.distance)) * self.own_rates.at(prospect.angle(contact));
        if contact.distance > 1 {
            return [dealt, 0.0, taken];
        } else if prospect.facing().is_none() {
            return [dealt, brawl::most_damage(situation.unit), taken];
        }
        let (own, theirs) = ((situation.unit, pose), (foe.unit, foe.unit.pose));
        [dealt, kick(field, own, theirs), taken + kick(field, theirs, own)]
    }
}

impl Doctrine for Classic {
    fn urgency(&self, view: View, unit: &Combatant) -> f32 {
        let distance = view
            .enemies()
            .map(|enemy| enemy.hex().distance(unit.hex()))
            .min()
            .unwrap_or(1);
        let index = f32::from(distance) / f32::from(unit.run().max(unit.jump()).max(1));
        index * if unit.pose.prone { 1.1 } else { 1.0 } * if unit.withdrawing { 2.0 } else { 1.0 }
    }

    fn engaging_damage(&self, situation: &Situation) -> Option<f32> {
        (situation.lull < PATIENCE).then_some(0.0)
    }

    fn prepare(&mut self, situation: &Situation) {
        let friends = situation.view.friends().filter(|friend| friend.id != situation.unit.id);
        self.friends = Coord::mean(friends.map(Combatant::hex));
        let median = |axis: fn(Coord) -> i16| {
            let mut places: Vec<_> = situation.foes.iter().take(3).map(|foe| axis(foe.unit.hex())).collect();
            places.truncate(if places.len() == 2 { 1 } else { 3 });
            places.sort_unstable();
            places.get(places.len() / 2).copied()
        };
        self.enemies = median(|hex| hex.x)
            .zip(median(|hex| hex.y))
            .map(|(x, y)| Coord { x, y });
        let rates = |unit, dossier| {
            let by_aspect = Aspect::ALL.map(|aspect| rate(dossier, aspect));
            Angle::table(|bearing| by_aspect[Aspect::of(unit, bearing) as usize], f32::min)
        };
        self.own_rates = rates(situation.unit, situation.own);
        self.foe_rates = situation.foes.iter().map(|foe| rates(foe.unit, foe.dossier)).collect();
    }

    fn score(&self, situation: &Situation, prospect: &Prospect) -> Score {
        let position = prospect.pose.position;
        let (mut fire, mut kick, mut taken, mut nearest) = (0.0_f32, 0.0_f32, 0.0, i16::MAX);
        for (foe, contact) in situation.foes.iter().enumerate().zip(prospect.contacts) {
            let [fired, kicked, suffered] = self.exchange(situation, prospect, foe, contact);
            (fire, kick, taken, nearest) = (
                fire.max(fired),
                kick.max(kicked),
                taken + suffered,
                nearest.min(contact.distance),
            );
        }
        let wanted = self
            .enemies
            .filter(|&hex| hex != position.hex)
            .map(|hex| position.hex.bearing(hex).nearest_facing());
        let terms = Terms {
            // The roll to stand up is not held against a move.
            through: if situation.unit.pose.prone {
                1.0
            } else {
                prospect.harm.through
            },
            dealt: fire + kick,
            taken,
            hexes_to_enemy: nearest.into(),
            hexes_to_friends: self.friends.map_or(0, |hex| hex.distance(position.hex)).into(),
            hexsides_off: wanted
                .zip(prospect.facing())
                .filter(|_| !situation.unit.going.troops)
                .map_or(0, |(wanted, facing)| wanted.turns_to(facing)),
        };
        let mut score = terms.utility(situation.unit.orders.stance);
        if situation.goal != Goal::Fight {
            // Rolls are priced by their harm and facing by the route. A unit that is leaving does not wait for the rest.
            let closing = situation.goal == Goal::Close && situation.lull < PATIENCE;
            for &factor in &[Factor::Footing, Factor::Facing, Factor::Cohesion][..3 - usize::from(closing)] {
                score[factor] = 0.0;
            }
        } else if terms.through < FALL_TOLERANCE {
            score[Factor::Footing] -= DISCARDED;
        } else if nearest > situation.own.firepower.range().max(1) {
            score[Factor::Progress] -= DISCARDED / 10.0;
        }
        score
    }

    fn caution(&self) -> f32 {
        1.0
    }

    fn pace(&self, situation: &Situation) -> f32 {
        match () {
            _ if situation.is_hurrying() => SELF_PRESERVATION,
            _ => AGGRESSION * f32::from(1 + situation.lull.saturating_sub(PATIENCE)),
        }
    }

    fn fire_value(&self, volley: &Volley) -> impl Fn(f32) -> f32 + use<> {
        let each = if volley.target.design.kind() == UnitKind::Infantry {
            SOLDIER
        } else {
            1.0
        };
        let whole = each * volley.target.condition.total_points() as f32;
        let (already, rate) = (volley.already, rate(volley.dossier, volley.aspect));
        move |damage| {
            let share = match (already + damage) / whole {
                _ if already >= whole => 100.0,
                share if share >= 0.5 => share,
                _ => 0.0,
            };
            // Overkill lowers a target's place in the list, but is no reason to hold fire.
            (damage * rate - 30.0 * share).max(0.01 * damage)
        }
    }

    fn heat_cost(&self, _: &Combatant, _: &Dossiers, heat: i16) -> f32 {
        5.0 * f32::from((heat - 5).max(0))
    }

    fn spends_round(&self, chance: f32, shots_left: u16) -> bool {
        chance >= 1.0 - f32::from(shots_left) / 10.0
    }

    fn splits_fire(&self) -> bool {
        false
    }
}
