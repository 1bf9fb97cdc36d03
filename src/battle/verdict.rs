//! Who has won, judged at the end of each round.

use serde::{Deserialize, Serialize};

use super::{BattleState, Combatant, Fate, Objective, Setup, Side};
use crate::unit::BattleValue;

const ROUNDS_STRANDED_TO_LOSE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: VictoryReason,
    /// The side that is left with the wrecks. A winner that has gone on its way is not.
    pub field: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VictoryReason {
    /// One side, or both, has nothing left on the field.
    FieldCleared,
    /// All that is left of a side lies helpless under water, out of reach of fire from the land.
    Sunk,
    /// All that is left of a side can neither get away nor carry on the fight.
    Helpless,
    /// The winner got enough of its units, or of its convoy, off the map.
    BrokeThrough,
    /// The loser is broken, or has too few left to do what it came for.
    Losses,
    /// A scout got home after scanning the site.
    Reported,
    /// The attacker had a base to itself, or kept the zone of a hold for long enough.
    SiteTaken,
    /// The loser's time ran out.
    HeldOut,
    RoundLimit,
}

/// How the objective was settled, before it is known who holds the field.
#[derive(Clone, Copy)]
struct ObjectiveOutcome {
    winner: Option<Side>,
    reason: VictoryReason,
}

fn won(side: Side, reason: VictoryReason) -> Option<ObjectiveOutcome> {
    Some(ObjectiveOutcome {
        winner: Some(side),
        reason,
    })
}

impl BattleState {
    /// `None` if the battle goes on.
    pub(super) fn judge(&self) -> Option<Verdict> {
        let is_last_round = self.round >= Setup::LAST_ROUND;
        if !is_last_round && Side::BOTH.into_iter().any(|side| self.is_wholly_awaited(side)) {
            return None;
        }
        let beaten = Side::BOTH.into_iter().find(|&side| self.is_beaten(side));
        let unless_beaten = |side: Side| (!self.is_beaten(side) && !self.is_helpless(side)).then_some(side);

        if let Some(ObjectiveOutcome { winner, reason }) = self.outcome_of_objective() {
            // A side that has got away has won even if it has nothing left on the field, which it leaves to the enemy.
            if matches!(reason, VictoryReason::BrokeThrough | VictoryReason::Reported) {
                let field = winner.and_then(|side| unless_beaten(side.enemy()).or(unless_beaten(side)));
                return Some(Verdict { winner, reason, field });
            }
            if beaten.is_none() {
                return Some(Verdict {
                    winner,
                    reason,
                    field: winner,
                });
            }
        }
        if let Some(loser) = beaten {
            let has_units_left = self.active().any(|unit| unit.side == loser);
            let reason = if has_units_left {
                VictoryReason::Sunk
            } else {
                VictoryReason::FieldCleared
            };
            // A side that is helpless has still outlasted one that is gone.
            let winner = (!self.is_beaten(loser.enemy())).then_some(loser.enemy());
            return Some(Verdict {
                winner,
                reason,
                field: winner,
            });
        }
        if let Some(loser) = Side::BOTH.into_iter().find(|&side| self.is_helpless(side)) {
            let winner = unless_beaten(loser.enemy());
            return Some(Verdict {
                winner,
                reason: VictoryReason::Helpless,
                field: winner,
            });
        }
        is_last_round.then_some(Verdict {
            winner: None,
            reason: VictoryReason::RoundLimit,
            field: None,
        })
    }

    /// Whether the side has units, and none of them has arrived.
    fn is_wholly_awaited(&self, side: Side) -> bool {
        let mut units = self.units.iter().filter(|unit| unit.side == side).peekable();
        units.peek().is_some() && units.all(Combatant::is_awaited)
    }

    fn is_beaten(&self, side: Side) -> bool {
        let is_sunk = |unit: &Combatant| unit.pose.is_submerged(self.board()) && unit.is_immobilised(self.field());
        self.active().filter(|unit| unit.side == side).all(is_sunk)
    }

    /// Whether all that the side has left has given up and cannot get away, or has long lain where nobody can get at it.
    fn is_helpless(&self, side: Side) -> bool {
        // A crew that is about to get out is left the round in which to do it.
        let has_given_up = |unit: &Combatant| {
            let will_eject = unit.orders.eject && unit.can_eject() && unit.crew.is_conscious();
            let is_getting_out = will_eject && unit.is_immobilised(self.field());
            unit.withdrawing && !is_getting_out && unit.cannot_get_away(self.field())
        };
        let mut left = self
            .units
            .iter()
            .filter(|unit| unit.side == side && unit.is_in_the_battle());
        left.all(has_given_up) || self.rounds_stranded(side) >= ROUNDS_STRANDED_TO_LOSE
    }

    /// For how many rounds in a row all of the side will have lain stranded with no attack made by anyone, if this round
    /// ends as things stand. The rounds before the first attack do not count, since the enemy may still be on its way.
    pub(super) fn rounds_stranded(&self, side: Side) -> u8 {
        let is_stranded = |unit: &Combatant| {
            let is_out_of_the_fight = unit.withdrawing
                || unit.pose.prone
                || unit.pose.is_submerged(self.board())
                || unit.is_immobilised(self.field());
            unit.pose.hexes_moved == 0 && is_out_of_the_fight
        };
        let is_a_lull = self.last_attack_round.is_some_and(|round| round < self.round);
        if is_a_lull && self.active().filter(|unit| unit.side == side).all(is_stranded) {
            self.earlier_rounds_stranded[side.index()].saturating_add(1)
        } else {
            0
        }
    }

    /// The units that count towards a share of the side, whatever has become of them.
    fn counted(&self, side: Side) -> impl Iterator<Item = &Combatant> + Clone {
        self.units
            .iter()
            .filter(move |unit| unit.side == side && !unit.is_fighter() && !unit.is_awaited())
    }

    /// Whether half of the side's units are out of action or gone.
    fn is_broken(&self, side: Side) -> bool {
        Headcount::of(self.counted(side)).has_lost_one_in(2)
    }

    fn outcome_of_objective(&self) -> Option<ObjectiveOutcome> {
        let objective = self.setup.objective;
        let outcome = match objective {
            Objective::LastStanding => None,
            Objective::Probe => self.outcome_of_probe(),
            Objective::Hold(side) => self.outcome_of_hold(side),
            Objective::Breakthrough(side) => Headcount::of(self.counted(side)).outcome_of_breakthrough(side),
            Objective::Escort(side) => {
                Headcount::of(self.counted(side).filter(|unit| unit.is_convoy)).outcome_of_breakthrough(side)
            }
            Objective::Chase(side) => self.outcome_of_chase(side),
            Objective::Recon(side) if self.has_reported(side) => won(side, VictoryReason::Reported),
            Objective::BaseAttack(side) if self.units_at_site(side) > 0 && self.units_at_site(side.enemy()) == 0 => {
                won(side, VictoryReason::SiteTaken)
            }
            Objective::Recon(_) | Objective::BaseAttack(_) => None,
        };
        if outcome.is_some() {
            return outcome;
        }
        // An enemy that is broken can neither bar the way nor give chase.
        if let Some(runner) = objective.runner()
            && self.is_broken(runner.enemy())
            && !self.is_broken(runner)
        {
            return won(runner, VictoryReason::Losses);
        }
        self.outcome_of_time()
    }

    fn outcome_of_time(&self) -> Option<ObjectiveOutcome> {
        match self.setup.objective {
            Objective::Hold(side) if self.round >= Objective::ROUNDS_TO_HOLD => won(side, VictoryReason::HeldOut),
            Objective::Escort(side) | Objective::Recon(side) | Objective::BaseAttack(side)
                if self.round >= Objective::ROUNDS_ALLOWED =>
            {
                won(side.enemy(), VictoryReason::HeldOut)
            }
            _ => None,
        }
    }

    fn outcome_of_probe(&self) -> Option<ObjectiveOutcome> {
        match Side::BOTH.map(|side| Headcount::of(self.counted(side)).has_lost_one_in(3)) {
            [false, false] => None,
            [true, false] => won(Side::Red, VictoryReason::Losses),
            [false, true] => won(Side::Blue, VictoryReason::Losses),
            [true, true] => Some(ObjectiveOutcome {
                winner: None,
                reason: VictoryReason::Losses,
            }),
        }
    }

    /// If both sides break in the same round, the attack has failed.
    fn outcome_of_hold(&self, holder: Side) -> Option<ObjectiveOutcome> {
        let attacker = holder.enemy();
        if self.rounds_zone_kept() >= Objective::ROUNDS_TO_KEEP {
            won(attacker, VictoryReason::SiteTaken)
        } else if self.is_broken(attacker) {
            won(holder, VictoryReason::Losses)
        } else if self.is_broken(holder) {
            won(attacker, VictoryReason::Losses)
        } else {
            None
        }
    }

    /// The hunter must stop a quarter of the quarry. A crippled unit that limps home has got away like any other.
    fn outcome_of_chase(&self, hunter: Side) -> Option<ObjectiveOutcome> {
        let quarry = self.counted(hunter.enemy());
        let is_halted = |unit: &Combatant| unit.is_active() && unit.is_immobilised(self.field());
        let all = quarry.clone().count();
        let stopped = quarry
            .clone()
            .filter(|unit| unit.fate().is_some_and(Fate::is_loss) || is_halted(unit))
            .count();
        let still_running = quarry
            .filter(|unit| unit.is_in_the_battle() && !is_halted(unit))
            .count();
        if stopped > 0 && 4 * stopped >= all {
            // The field and the wrecks on it do not go to the hunters while the stronger force still stands there.
            if self.fighting_value(hunter.enemy()) > self.fighting_value(hunter) {
                return None;
            }
            won(hunter, VictoryReason::Losses)
        } else if all > 0 && still_running == 0 {
            won(hunter.enemy(), VictoryReason::BrokeThrough)
        } else {
            None
        }
    }

    /// The Battle Value of the side's units that are on the field, can move and are not withdrawing.
    fn fighting_value(&self, side: Side) -> BattleValue {
        self.counted(side)
            .filter(|unit| unit.is_in_the_battle() && !unit.withdrawing && !unit.is_immobilised(self.field()))
            .map(Combatant::value)
            .sum()
    }

    fn has_reported(&self, side: Side) -> bool {
        self.counted(side)
            .any(|unit| unit.status.has_scanned && unit.fate().is_some_and(|fate| !fate.is_loss()))
    }
}

struct Headcount {
    all: usize,
    active: usize,
    broke_through: usize,
}

impl Headcount {
    fn of<'a>(units: impl Iterator<Item = &'a Combatant> + Clone) -> Self {
        Self {
            all: units.clone().count(),
            active: units.clone().filter(|unit| unit.is_in_the_battle()).count(),
            broke_through: units.filter(|unit| unit.fate() == Some(Fate::BrokeThrough)).count(),
        }
    }

    fn has_lost_one_in(&self, parts: usize) -> bool {
        self.all > 0 && parts * (self.all - self.active) >= self.all
    }

    /// The side must get half of these units off the map.
    fn outcome_of_breakthrough(&self, side: Side) -> Option<ObjectiveOutcome> {
        if self.broke_through > 0 && 2 * self.broke_through >= self.all {
            won(side, VictoryReason::BrokeThrough)
        } else if 2 * (self.broke_through + self.active) < self.all {
            won(side.enemy(), VictoryReason::Losses)
        } else {
            None
        }
    }
}
