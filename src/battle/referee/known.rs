//! What a side knows of a battle: which enemies it has spotted, and a copy of the battle that holds no more.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Battle;
use crate::battle::{BattleState, Combatant, Entrant, Event, Presence, Side, UnitId};
use crate::dice::{Dice, Seed};
use crate::unit::Design;

impl Battle {
    /// A copy to try plans on, with dice of its own, no past events, and no enemy that the side has not spotted.
    ///
    /// Every unit keeps its id, so that an order for the copy means the same in the real battle. An enemy that is
    /// unseen, or has yet to arrive, leaves a blank that never comes on. Attacks are declared openly, so those
    /// between known units stay.
    #[cfg_attr(not(test), expect(dead_code, reason = "the commanders do not search ahead"))]
    pub fn as_known_to(&self, side: Side, seed: Seed) -> Self {
        let is_known = |id: UnitId| {
            // Troops are known of if their carrier is.
            let unit = &self.state[self.state[id].carrier().unwrap_or(id)];
            unit.side == side || unit.spotted && !unit.is_awaited()
        };
        let mut copy = Self {
            state: self.state.clone(),
            progress: self.progress.clone(),
            pending_rolls: self.pending_rolls.clone(),
            dice: Dice::new(seed),
            log: None,
        };
        for id in self.ids().filter(|&id| !is_known(id)) {
            copy.state.blank_out(id);
            copy.pending_rolls[id.index()] = None;
        }

        let progress = &mut copy.progress;
        progress.attackers.retain(|&unit| is_known(unit));
        progress.swarming_troops.retain(|&unit| is_known(unit));
        progress
            .shots
            .retain(|declared| is_known(declared.unit) && is_known(declared.order.target));
        progress
            .blows
            .retain(|declared| is_known(declared.unit) && is_known(declared.target));
        // An order to dump is not seen until the hatches open.
        progress.dumps.retain(|&(unit, _)| self.state[unit].side == side);
        copy.drop_spare_move_turns();

        // That a unit has been spotted would give away an enemy that is watching it.
        for id in self.ids().filter(|&id| self.state[id].side == side) {
            copy.update_spotting_of(id);
        }
        copy.play_to_decision();
        copy
    }

    /// Leaves each side one turn for each unit that it has yet to move.
    fn drop_spare_move_turns(&mut self) {
        let mut kept = VecDeque::new();
        for &turn in &self.progress.move_turns {
            let units = self.state.active().filter(|unit| turn.is_open_to(unit)).count();
            if kept.iter().filter(|&&earlier| earlier == turn).count() < units {
                kept.push_back(turn);
            }
        }
        self.progress.move_turns = kept;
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

impl BattleState {
    /// Replaces a unit with one that never arrives, and wipes its name from the others.
    fn blank_out(&mut self, id: UnitId) {
        let design = Design::placeholder("Unseen unit", "").expect("a placeholder needs only a name");
        let blank = Entrant::fresh(self[id].side, Arc::new(design));
        self.units[id.index()] = Combatant {
            presence: Presence::Awaited,
            ..Combatant::new(id, &blank, self.setup.environment)
        };
        Arc::make_mut(&mut self.setup).entrants[id.index()] = blank;
        for unit in &mut self.units {
            let mentions = [
                &mut unit.last_attacker,
                &mut unit.turn.ramming,
                &mut unit.status.tagged_by,
                &mut unit.status.swarming,
                &mut unit.status.swarmed_by,
            ];
            for mention in mentions {
                if *mention == Some(id) {
                    *mention = None;
                }
            }
            unit.turn.spotting.take_if(|spotting| spotting.target == id);
        }
    }
}
