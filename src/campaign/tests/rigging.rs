//! Direct access to a campaign's parts, for tests in other modules that need a state which play seldom brings.

use jiff::ToSpan;

use crate::battle::Objective;
use crate::campaign::{BattleCommand, BattleReport, Campaign, PendingBattle};
use crate::contract::{Contract, Difficulty, Morale, Offer, OfferId};
use crate::money::{CBills, Loan};
use crate::operation::{BattleCause, Operation, SectorId, SightedBattle};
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

    /// Adds a debt that bears no interest, is paid off over twenty years and brought in no cash.
    pub fn rig_debt(&mut self, balance: CBills) {
        self.live.last_loan = self.live.last_loan.next();
        let loan = Loan {
            balance,
            interest: 0,
            months_left: 240,
        };
        self.live.loans.insert(self.live.last_loan, loan);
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

    /// Makes the first offer's enemy a match for the force.
    pub fn rig_even_enemy(&mut self) {
        self.live.offers[0].rating = self.reach();
    }

    /// Puts side work like the first contract on offer, for so many months from today, and returns it.
    pub fn rig_subcontract(&mut self, months: u8) -> OfferId {
        self.live.last_offer = self.live.last_offer.next();
        let mut offer = self.live.contracts[0].offer.clone();
        offer.id = self.live.last_offer;
        offer.is_subcontract = true;
        offer.rig_jumps(0);
        offer.mission.months = months;
        self.live.offers = vec![offer];
        self.live.last_offer
    }

    /// Has the first of the enemy's formations in this sector sighted there, for a stand-up fight in so many days.
    pub fn rig_sighting(&mut self, sector: u32, days: i64, cause: BattleCause) {
        let contract = self.contract().expect("there is a contract");
        let operation = self.operation(contract.offer.id).expect("it has an operation");
        let sector = SectorId(sector);
        let garrison = operation.garrisons(contract, self.force()).swap_remove(sector.index());
        let leading = operation
            .enemy_formations()
            .find(|(_, formation)| formation.sector == sector);
        let battle = SightedBattle {
            date: self.date() + days.days(),
            sectors: vec![sector],
            cause,
            objective: Objective::LastStanding,
            role: garrison.role(contract),
            formations: vec![leading.expect("the enemy is in the sector").0],
            defenders: garrison.machines.into_iter().collect(),
        };
        let sighted = &mut self.rigged_operation().sighted;
        sighted.push(battle);
        sighted.sort_by_key(|battle| battle.date);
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

/// A company whose first battle, just fought, has brought it a kill.
pub fn company_after_a_kill() -> Campaign {
    for seed in 1..20 {
        let mut campaign = super::company(seed);
        super::play_to_battle(&mut campaign);
        for formation in campaign.forces() {
            campaign.apply(BattleCommand::Deploy(formation, true)).ok();
        }
        campaign.must(BattleCommand::Fight);
        if campaign.history.battles[0].units.iter().any(|unit| unit.kills > 0) {
            return campaign;
        }
    }
    panic!("no battle brought a kill")
}

impl crate::contract::Offer {
    /// The journey takes a week for each jump, and eight days to and from the jump points.
    pub fn rig_jumps(&mut self, jumps: u8) {
        self.jumps = jumps;
        self.travel_days = if jumps == 0 { 0 } else { 7 * u16::from(jumps) + 8 };
    }
}
