//! Fights a battle, and watches both sides for play that a person would call foolish.

use std::collections::BTreeMap;

use strum::{Display, VariantArray};

use crate::battle::{
    Battle, BattlePlayer, BattleState, Combatant, Decision, Fate, FiringLine, Order, Posture, SideView, UnitId,
    VictoryReason, heat,
};
use crate::board::Coord;

/// A shot that needs no more than this is a good one.
const GOOD_SHOT: i16 = 8;
const ROUNDS_IDLE: u8 = 2;
const ROUNDS_PACING: usize = 8;
const HEXES_PACED: usize = 3;
/// A unit is alone if no friend is as near as this.
const SUPPORTING_DISTANCE: i16 = 9;
/// About two falls.
const SELF_HARM_POINTS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub enum Folly {
    /// In two rounds running, a unit made no attack though it had a good shot that cost no ammunition and no harmful heat.
    #[strum(to_string = "idling with a shot")]
    Idling,
    /// For eight rounds a unit kept moving among three hexes, and neither attacked nor was attacked.
    #[strum(to_string = "walking to and fro")]
    Pacing,
    /// A side of three or more lost a unit that was alone, before half of the others had made an attack.
    #[strum(to_string = "arriving piecemeal")]
    Piecemeal,
    /// Before anyone had fired, a unit lost 20 points by its own moves, or was lost altogether.
    #[strum(to_string = "self-harm out of contact")]
    SelfHarm,
    #[strum(to_string = "stalemate")]
    Stalemate,
}

/// The unit and the round in which each kind of folly was first seen.
pub type Follies = BTreeMap<Folly, (UnitId, u8)>;

#[derive(Clone, Default)]
struct UnitWatch {
    rounds_idle: u8,
    /// The hexes in which it has ended its moves since it last attacked, was attacked or stood still.
    paces: Vec<Coord>,
    has_attacked: bool,
    is_lost: bool,
}

struct Watch {
    units: Vec<UnitWatch>,
    follies: Follies,
}

pub fn fight_and_watch(battle: &mut Battle, players: [&mut dyn BattlePlayer; 2]) -> Follies {
    let mut watch = Watch {
        units: vec![UnitWatch::default(); battle.state().units().len()],
        follies: Follies::new(),
    };
    while let Some(decision) = battle.pending() {
        let view = battle.view(decision.side());
        let order = players[decision.side().index()].decide(view, decision);
        watch.order(view, decision, &order);
        if let Err(refusal) = battle.submit(&order) {
            panic!("{refusal}: {order:?}");
        }
        watch.losses(battle.state());
    }
    let state = battle.state();
    if state
        .verdict()
        .is_some_and(|verdict| verdict.reason == VictoryReason::RoundLimit)
    {
        let survivor = state.units().iter().find(|unit| unit.is_active());
        watch.note(
            Folly::Stalemate,
            survivor.map(|unit| unit.id).unwrap_or_default(),
            state.round(),
        );
    }
    watch.follies
}

impl Watch {
    fn note(&mut self, folly: Folly, unit: UnitId, round: u8) {
        self.follies.entry(folly).or_insert((unit, round));
    }

    fn order(&mut self, view: SideView, decision: Decision, order: &Order) {
        let (Decision::Fire { unit: id, .. } | Decision::Strike { unit: id, .. }) = decision else {
            return;
        };
        let Some(unit) = view.unit(id).filter(|unit| !unit.is_fighter()) else {
            return;
        };
        let mut targets = Vec::new();
        match order {
            Order::Fire(_, fire) => {
                targets.extend(fire.shots.iter().map(|shot| shot.target));
                targets.extend(fire.assault.map(|assault| assault.target).or(fire.spots));
            }
            Order::Strike(_, strike) => targets.extend(strike.map(|strike| strike.target)),
            Order::Move(..) => {}
        }
        for target in &targets {
            self.units[target.index()].paces.clear();
        }
        let own = &mut self.units[id.index()];
        own.has_attacked |= !targets.is_empty();
        if !targets.is_empty() || unit.pose.hexes_moved == 0 {
            own.paces.clear();
        }
        if !matches!(decision, Decision::Fire { .. }) {
            return;
        }

        let is_idle = targets.is_empty() && has_a_free_shot(view, unit);
        own.rounds_idle = if is_idle { own.rounds_idle + 1 } else { 0 };
        own.paces.push(unit.hex());
        let mut lately = own.paces[own.paces.len().saturating_sub(ROUNDS_PACING)..].to_vec();
        let has_paced_long = lately.len() == ROUNDS_PACING;
        lately.sort();
        lately.dedup();
        if own.rounds_idle >= ROUNDS_IDLE {
            self.note(Folly::Idling, id, view.round());
        }
        if has_paced_long && lately.len() <= HEXES_PACED {
            self.note(Folly::Pacing, id, view.round());
        }
    }

    fn losses(&mut self, state: &BattleState) {
        for unit in state.units() {
            let is_lost = unit.fate().is_some_and(Fate::is_loss);
            let is_before_fire = state.first_fire_round().is_none();
            if unit.tally.self_damage_before_fire >= SELF_HARM_POINTS || is_lost && is_before_fire {
                self.note(Folly::SelfHarm, unit.id, state.round());
            }
            if !is_lost || std::mem::replace(&mut self.units[unit.id.index()].is_lost, true) || unit.is_fighter() {
                continue;
            }
            let is_friend = |other: &&Combatant| other.side == unit.side && other.is_active() && !other.is_fighter();
            let friends: Vec<&Combatant> = state.units().iter().filter(is_friend).collect();
            let engaged = friends
                .iter()
                .filter(|friend| self.units[friend.id.index()].has_attacked);
            let was_alone = friends
                .iter()
                .all(|friend| friend.hex().distance(unit.hex()) > SUPPORTING_DISTANCE);
            if friends.len() >= 2 && was_alone && 2 * engaged.count() < friends.len() && !is_before_fire {
                self.note(Folly::Piecemeal, unit.id, state.round());
            }
        }
    }
}

/// An enemy that is leaving may be spared, and a unit with a jam to clear must hold its fire.
fn has_a_free_shot(view: SideView, unit: &Combatant) -> bool {
    let spare_heat = heat::HIGHEST_HARMLESS - i16::from(unit.heat) - heat::net_change(view.field(), unit, unit.pose);
    let postures = Posture::open_to(unit, unit.pose.prone);
    let has_a_shot_at = |enemy: &Combatant| {
        let Some(line) = FiringLine::new(view.field(), view.units(), unit, enemy) else {
            return false;
        };
        unit.usable_guns().any(|(_, gun)| {
            let attack = &gun.attacks[0];
            let bears = line
                .bearing
                .is_none_or(|bearing| postures.iter().any(|posture| posture.bears(unit, gun, bearing)));
            let is_free = attack.shots_left(&unit.condition).is_none() && i16::from(attack.heat) <= spare_heat;
            let is_good = line.aim(gun, attack).is_some_and(|aim| {
                aim.needed <= GOOD_SHOT
                    && enemy.mean_loss(view.board(), attack, unit.copies_of(gun), aim.bracket) >= 2.0
            });
            bears && is_free && is_good
        })
    };
    !unit.status.has_jam_to_clear() && view.enemies().filter(|enemy| !enemy.withdrawing).any(has_a_shot_at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::fixture::at;
    use crate::battle::{FireOrder, Gait, MoveOrder, MoveStep, Movement, OrderRefusal, Setup, Side, StrikeOrder};
    use crate::dice::Seed;
    use crate::tactics::ArenaSide;

    /// It never attacks. If it paces, it steps forward in one round and back in the next.
    struct Fool {
        paces: bool,
    }

    impl BattlePlayer for Fool {
        fn choose_move(&mut self, view: SideView) -> (UnitId, MoveOrder) {
            let step = [MoveStep::Backward, MoveStep::Forward][usize::from(view.round() % 2)];
            let route = if self.paces {
                Movement::Ground(Gait::Walk, vec![step])
            } else {
                Movement::Stay
            };
            (view.waiting().next().unwrap().id, route.into())
        }

        fn choose_fire(&mut self, _: SideView, _: UnitId) -> FireOrder {
            FireOrder::default()
        }

        fn choose_strike(&mut self, _: SideView, _: UnitId) -> Option<StrikeOrder> {
            None
        }

        fn refused(&mut self, _: &Order, _: &OrderRefusal) {}
    }

    fn seen(setup: &Setup, players: [&mut dyn BattlePlayer; 2]) -> Vec<Folly> {
        fight_and_watch(&mut Battle::new(setup, Seed(1)), players)
            .into_keys()
            .collect()
    }

    #[test]
    fn fools_are_found_out_and_experts_are_not() {
        let duel = |row| {
            Setup::field(5, 40)
                .with(Side::Blue, "Halberd HB-2", at(2, 2))
                .with(Side::Red, "Halberd HB-2", at(2, row))
        };
        let fool = |paces| Fool { paces };
        assert_eq!(
            seen(&duel(6), [&mut fool(false), &mut fool(false)]),
            [Folly::Idling, Folly::Stalemate]
        );
        assert_eq!(
            seen(&duel(37), [&mut fool(true), &mut fool(false)]),
            [Folly::Pacing, Folly::Stalemate]
        );
        assert_eq!(
            seen(
                &duel(6),
                [&mut ArenaSide::Expert.player(), &mut ArenaSide::Expert.player()]
            ),
            []
        );
    }

    #[test]
    fn a_unit_that_dies_far_ahead_of_its_friends_arrived_piecemeal() {
        let setup = Setup::field(5, 60)
            .with(Side::Blue, "Whippet WP-2", at(2, 55))
            .with(Side::Blue, "Maul ML-1", at(1, 0))
            .with(Side::Blue, "Maul ML-1", at(2, 0))
            .with(Side::Red, "Donjon DJ-9", at(2, 58));
        assert!(
            seen(&setup, [&mut Fool { paces: false }, &mut ArenaSide::Expert.player()]).contains(&Folly::Piecemeal)
        );
    }
}
