//! Which of the enemy's units take the field in a battle that has come.

use super::{BattleCause, EnemyFormationId, Operation, SightedBattle, Theatre, WAR};
use crate::battle::{Entrant, Side};
use crate::scenario::convoy_value;
use crate::unit::{BattleValue, UnitKind};

const MOST_UNITS: usize = 60;

/// The enemy's side of one battle.
pub struct EnemyLineUp {
    pub entrants: Vec<Entrant>,
    /// There is one for each entrant.
    pub seats: Vec<EnemySeat>,
}

/// Where in the order of battle an entrant comes from. No unit moves in it while a battle waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemySeat {
    pub formation: EnemyFormationId,
    /// The unit's place in its formation.
    pub(crate) place: usize,
    pub has_ace: bool,
}

impl Operation {
    /// Units are taken in turn for as long as each brings the total nearer to what the enemy wants. The target of the
    /// force's own attack fights with all that it has, and its help comes late. There is no line-up if nothing on the
    /// ground can fight.
    pub fn line_up(&mut self, theatre: Theatre, battle: &SightedBattle) -> Option<EnemyLineUp> {
        let convoy = convoy_value(Side::Red, battle.objective);
        let wanted = battle.wanted_value(theatre.contract).0.saturating_sub(convoy.0);
        let mut line_up = EnemyLineUp {
            entrants: Vec::new(),
            seats: Vec::new(),
        };
        let mut total = BattleValue(0);
        // This leaves out what C3 networks add, which each new member changes.
        let mut unlinked = BattleValue(0);
        for (turn, &id) in battle.formations.iter().enumerate() {
            self.reveal(theatre, id);
            let is_attacked = battle.cause == BattleCause::OwnAttack;
            for (seat, mut entrant) in self.fit_units(id) {
                let unlinked_with_it = unlinked + entrant.value();
                let with_it = unlinked_with_it + Entrant::c3_surcharge(line_up.entrants.iter().chain([&entrant]));
                let is_nearer = with_it.0.abs_diff(wanted) < total.0.abs_diff(wanted);
                let must_fight = line_up.entrants.is_empty() || is_attacked && turn == 0;
                if (is_nearer || must_fight) && line_up.entrants.len() < MOST_UNITS {
                    if is_attacked && !must_fight {
                        entrant.arrives = WAR.relief_round;
                    }
                    total = with_it;
                    unlinked = unlinked_with_it;
                    line_up.entrants.push(entrant);
                    line_up.seats.push(seat);
                }
            }
        }
        let is_on_the_ground = |entrant: &Entrant| entrant.design.kind() != UnitKind::Fighter;
        line_up.entrants.iter().any(is_on_the_ground).then_some(line_up)
    }

    /// The ace's machine comes first, and fighters last.
    fn fit_units(&self, id: EnemyFormationId) -> Vec<(EnemySeat, Entrant)> {
        let Some(formation) = self.enemy_formation(id) else {
            return Vec::new();
        };
        let mut fit: Vec<_> = formation.units.iter().enumerate().collect();
        fit.retain(|(_, unit)| unit.is_fit());
        let best = fit
            .iter()
            .filter(|(_, unit)| unit.machine.kind() == UnitKind::Mek)
            .max_by_key(|(_, unit)| unit.machine.value())
            .or(fit.iter().find(|(_, unit)| !unit.is_fighter()))
            .map(|&(place, _)| place);
        fit.sort_by_key(|&(place, unit)| (Some(place) != best, unit.is_fighter()));

        let mut units = Vec::new();
        for (place, unit) in fit {
            let mut entrant = unit.entrant();
            let mut seat = EnemySeat {
                formation: id,
                place,
                has_ace: false,
            };
            if Some(place) == best
                && let Some(ace) = formation.active_ace()
            {
                entrant.pilot.clone_from(&ace.name);
                entrant.skills = ace.skills;
                entrant.abilities = ace.abilities_in(&entrant.design);
                entrant.tactics = ace.tactics();
                seat.has_ace = true;
            }
            units.push((seat, entrant));
        }
        units
    }
}
