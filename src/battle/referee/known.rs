//! What a side knows of a battle: which enemies it has spotted, and a copy of the battle that holds no more.

use std::sync::Arc;

use super::Battle;
use crate::battle::combatant::TurnState;
use crate::battle::hidden::last_sightings;
use crate::battle::{BattleState, Combatant, Event, Pose, Setup, Side, UnitId, deploy};
use crate::dice::{Dice, Seed};

impl Battle {
    /// A copy to try plans on, with dice of its own and no past events.
    ///
    /// A side knows from its briefing whom it faces. So an enemy that is out of sight is in the copy as it was last
    /// seen, or else at a start that is drawn afresh. Attacks are declared openly, so those of known units stay.
    pub fn as_known_to(&self, side: Side, seed: Seed) -> Self {
        let mut copy = Self {
            state: self.state.clone(),
            progress: self.progress.clone(),
            pending_rolls: self.pending_rolls.clone(),
            dice: Dice::new(seed),
            log: None,
        };
        // An order to dump is not seen until the hatches open.
        copy.progress.dumps.retain(|&(unit, _)| self.state[unit].side == side);
        let hidden: Vec<_> = self.ids().filter(|&id| self.state.is_hidden_from(side, id)).collect();
        if hidden.is_empty() {
            return copy;
        }

        let setup = with_other_starts(&self.state.setup, &hidden, &mut copy.dice);
        let sightings = last_sightings(&setup, self.events());
        let at_the_start = BattleState::new(&setup);
        copy.state.setup = Arc::new(setup);
        for &id in &hidden {
            copy.state
                .put_guess_for(sightings.get(&id).unwrap_or(&at_the_start[id]));
        }
        copy.progress.shots.retain(|declared| !hidden.contains(&declared.unit));
        for &id in &hidden {
            copy.state.carry_along(id);
            copy.leave_if_crowded(id);
        }
        copy.roll_pending();
        copy.update_spotting();
        copy.play_to_decision();
        copy
    }

    /// Under double-blind rules, settles who can be seen from where the units stand.
    pub(super) fn update_spotting(&mut self) {
        if self.state.field.rules().double_blind {
            for id in self.ids() {
                self.update_spotting_of(id);
            }
        }
    }

    fn update_spotting_of(&mut self, id: UnitId) {
        let unit = &self.state[id];
        if !unit.is_active() {
            return;
        }
        let spotted = self.is_seen(unit);
        if spotted != unit.spotted {
            self.emit(Event::Spotted { unit: id, spotted });
        }
    }

    fn is_seen(&self, unit: &Combatant) -> bool {
        // A fighter is seen by all, and is too fast to see anything for others.
        if !self.state.field.rules().double_blind || unit.is_fighter() {
            return true;
        }
        let is_watcher = |other: &&Combatant| other.side != unit.side && !other.is_helpless() && !other.is_fighter();
        let mut watchers = self.state.active().filter(is_watcher).peekable();
        // A side with nobody on the ground to look is shown the enemy, or its fighters would have nothing to attack.
        watchers.peek().is_none()
            || watchers.any(|watcher| {
                self.state
                    .board()
                    .sight(watcher.pose.sight_point(), unit.pose.sight_point())
                    .is_some()
            })
    }
}

/// Deploys both sides again, and gives these units the starts that they would then have.
fn with_other_starts(setup: &Setup, units: &[UnitId], dice: &mut Dice) -> Setup {
    let mut guessed = setup.clone();
    let mut entrants = setup.entrants.clone();
    // Only a battle whose starts were set by hand can fail to be deployed again, and it then keeps those.
    if deploy(&setup.board, setup.objective, &mut entrants, dice).is_ok() {
        for id in units {
            guessed.entrants[id.index()].start = entrants[id.index()].start;
        }
    }
    guessed
}

impl BattleState {
    /// Replaces a unit with a guess at it. What ties it to other units and to the order of the round stays as it is.
    fn put_guess_for(&mut self, guess: &Combatant) {
        let unit = &mut self.units[guess.id.index()];
        let mut status = guess.status;
        status.swarming = unit.status.swarming;
        status.swarmed_by = unit.status.swarmed_by;
        *unit = Combatant {
            presence: unit.presence,
            spotted: unit.spotted,
            load: unit.load,
            status,
            pose: Pose {
                position: guess.pose.position,
                prone: guess.pose.prone,
                is_non_mek: guess.pose.is_non_mek,
                ..Pose::default()
            },
            turn: TurnState {
                moved: unit.turn.moved,
                ..TurnState::default()
            },
            ..guess.clone()
        };
    }
}
