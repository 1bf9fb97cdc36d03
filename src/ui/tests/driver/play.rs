//! The steps of play that many tests take on the way to their subject.

use eframe::egui::{Key, Modifiers};

use super::{OfferTerms, Window};
use crate::campaign::{BattleCommand, Command, Whereabouts};

pub const ENDED: &str = "The work has come to its end";
const BRIEFING: &str = "WHOM DO YOU SEND";

/// One of the player's units, as the result dialog names it.
pub struct SentUnit {
    pub design: String,
    pub pilot: String,
}

impl Window {
    pub fn game_master(example: &str) -> Self {
        let mut window = Self::example(example);
        window.go("Rules");
        window.click("Game master mode");
        window
    }

    /// Opens the example in game master mode, with a first offer on these terms.
    pub fn offered(terms: OfferTerms) -> Self {
        Self::with_example(|campaign| {
            campaign.rig_game_master();
            terms.write_into(&mut campaign.rigged_offers()[0]);
        })
    }

    /// Signs an offer on these terms, and assigns Alpha Lance to it.
    pub fn serving(terms: OfferTerms) -> Self {
        let mut window = Self::offered(terms);
        window.go("Contracts");
        window.sign();
        window.click("Alpha Lance");
        window
    }

    /// Serves on these terms until the first battle.
    pub fn briefed(terms: OfferTerms) -> Self {
        let mut window = Self::serving(terms);
        window.advance_to_battle();
        window
    }

    /// Signs the offer that is selected, without waiting for its forecast and whatever that says.
    pub fn sign(&mut self) {
        self.sign_with("Accept");
    }

    pub fn sign_with(&mut self, verb: &str) {
        if self.is_busy() {
            self.click("Stop");
        }
        self.click(verb);
        if self.has_dialog() {
            self.click("Sign anyway");
        }
    }

    /// Signs the first offer of a mercenary force.
    pub fn sign_and_advance_to_battle(&mut self) {
        self.go("Contracts");
        self.sign();
        self.click("Assign enough");
        self.advance_to_battle();
    }

    pub fn advance(&mut self) {
        self.click("Advance to next decision");
    }

    /// Advances to the next briefing, and recalls the reserves that the staff has ticked.
    pub fn advance_to_battle(&mut self) {
        self.advance_to_briefing();
        let campaign = self.harness.state_mut().session().unwrap().campaign.clone();
        for (id, formation) in campaign.deployed_formations() {
            if campaign.formation_whereabouts(formation) == Some(Whereabouts::InReserve) {
                self.request(Command::Battle(BattleCommand::Deploy(id, false)));
            }
        }
        self.settle();
    }

    pub fn advance_to_briefing(&mut self) {
        self.advance_until(BRIEFING, |_| {});
    }

    /// Advances from stop to stop until the text shows. `settle_battle` is given each briefing on the way.
    pub fn advance_until(&mut self, text: &str, mut settle_battle: impl FnMut(&mut Self)) {
        for _ in 0..200 {
            self.advance();
            if self.shows(text) {
                return;
            } else if self.shows(BRIEFING) {
                settle_battle(self);
            }
        }
        panic!("time never brought {text}");
    }

    /// Advances to the end of the contract, and decrees this result for every battle.
    pub fn serve_out(&mut self, result: &str) {
        self.advance_until(ENDED, |window| window.click_each(&["Decree", result]));
    }

    pub fn pass_days(&mut self, days: i64) {
        for _ in 0..days {
            self.press(Modifiers::COMMAND, Key::D);
        }
    }

    /// Deploys from the last formation up, since one that is deployed pushes those below it down.
    pub fn deploy_all_and_fight(&mut self) {
        for formation in self.controls("Deploy ").into_iter().rev() {
            if !self.is_disabled(&formation) && !self.is_ticked(&formation) {
                self.click_unseen(&formation);
            }
        }
        self.click("Fight");
    }

    /// Opens the dialog for today's result. Returns the units that were sent.
    pub fn begin_result(&mut self, result: &str) -> Vec<SentUnit> {
        // The forecast would keep every core at work behind the dialog.
        if self.is_busy() {
            self.click("Stop");
        }
        self.click_each(&["Play elsewhere", "Enter the result…", result]);
        let rows = self.rows();
        let own = rows
            .iter()
            .filter_map(|row| row.strip_prefix("Yours: ")?.split_once(", "));
        own.map(|(design, pilot)| SentUnit {
            design: design.into(),
            pilot: pilot.into(),
        })
        .collect()
    }

    /// Picks a fate for the unit in this row of the result dialog.
    pub fn give_fate(&mut self, row: usize, fate: &str) {
        self.click_nth("Fate of ", row);
        self.click(fate);
    }

    /// Returns the rows of the result dialog that are the enemy's.
    pub fn enemy_rows(&self) -> Vec<usize> {
        (0..)
            .zip(self.rows())
            .filter(|(_, name)| name.starts_with("Enemy: "))
            .map(|(row, _)| row)
            .collect()
    }

    /// Empties the seat of Alpha Lance's first Mek, on the TO&E screen.
    pub fn empty_a_seat(&mut self) {
        self.go("TO&E");
        self.click_row(2);
        self.click_each(&["Pilot", "Leave the seat empty"]);
    }

    /// As a game master, takes all the head armour off the Mek in this row of the TO&E.
    pub fn strip_head_armour(&mut self, row: usize) {
        self.go("TO&E");
        self.click_row(row);
        self.control("Edit…").click_accesskit();
        self.settle();
        self.enter("Armour of the head", "0");
        self.click("Apply");
    }

    pub fn change_funds(&mut self, sum: i64) {
        self.go("Finances");
        self.click("Change funds…");
        self.enter("Sum", &sum.to_string());
        self.click("Apply");
    }

    /// The first on the People screen whose name or trade this is.
    pub fn select_person(&mut self, search: &str) {
        self.go("People");
        self.type_into("Search", search);
        self.click_row(0);
    }

    /// Returns salaries, upkeep and loans, as the Finances screen gives them.
    pub fn monthly_costs(&mut self) -> i64 {
        self.go("Finances");
        self.sum_above("due on the 1st")
    }
}
