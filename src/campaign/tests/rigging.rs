//! Direct access to a campaign's parts, for tests in other modules that need a state which play seldom brings.

use crate::campaign::{BattleReport, Campaign, PendingBattle};
use crate::contract::{Contract, Difficulty, Morale, Offer};
use crate::operation::Operation;
use crate::resolve::Record;
use crate::roster::{Person, Roster};

impl Campaign {
    pub fn rig_name(&mut self, name: &str) {
        self.live.name = name.into();
    }

    pub fn rig_difficulty(&mut self, difficulty: Difficulty) {
        self.live.difficulty = difficulty;
    }

    /// Unlike the command, this leaves nothing in the game master's log.
    pub fn rig_game_master(&mut self) {
        self.live.is_game_master = true;
    }

    pub fn rigged_offers(&mut self) -> &mut [Offer] {
        &mut self.live.offers
    }

    /// Returns the first contract in force.
    pub fn rigged_contract(&mut self) -> &mut Contract {
        &mut self.live.contracts[0]
    }

    /// Returns the operation of the first contract in force.
    pub fn rigged_operation(&mut self) -> &mut Operation {
        let id = self.live.contracts[0].offer.id;
        self.live
            .operations
            .get_mut(&id)
            .expect("each contract has an operation")
    }

    /// Begins the first contract's operation again, with an enemy of this morale.
    pub fn rig_morale(&mut self, morale: Morale) {
        self.live.contracts[0].opening_morale = morale;
        self.live.operations.clear();
        self.begin_operations();
    }

    pub fn rigged_pending_battle(&mut self) -> &mut PendingBattle {
        self.live.pending_battle.as_mut().expect("a battle is waiting")
    }

    pub fn rigged_roster(&mut self) -> &mut Roster {
        &mut self.live.roster
    }

    pub fn rigged_person(&mut self, name: &str) -> &mut Person {
        let mut people = self.live.roster.people_mut();
        people.find(|person| person.name == name).expect(name)
    }

    pub fn rigged_battles(&mut self) -> &mut Vec<BattleReport> {
        &mut self.history.battles
    }

    pub fn last_record(&self) -> &Record {
        let report = self.history.battles.last().expect("there has been a battle");
        report.record.as_ref().expect("the battle has a replay")
    }
}
