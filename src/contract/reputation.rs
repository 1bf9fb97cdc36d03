//! What the market thinks of a force, and what each employer does.

use std::collections::BTreeMap;

use super::terms::Credit;
use super::{ContractOutcome, TERMS};
use crate::force::Faction;
use crate::universe::FactionKey;

const BEST_REPUTATION: u8 = 100;
const GRADES: [&str; 5] = ["F", "D", "C", "B", "A"];
const REPUTATION_FOR_A_GRADE: u8 = 20;
const MOST_FAVOUR: i8 = 5;
/// An employer who thinks this little of a force makes it no offers, if it has others to go to.
const SHUNNED_AT: i8 = -4;

#[derive(Clone, Debug, PartialEq)]
pub struct Reputation {
    pub(crate) points: u8,
    pub(crate) favour: BTreeMap<FactionKey, i8>,
}

impl Default for Reputation {
    fn default() -> Self {
        Self {
            points: BEST_REPUTATION / 2,
            favour: BTreeMap::new(),
        }
    }
}

impl Reputation {
    /// Reputation runs from 0 to 100.
    pub fn points(&self) -> u8 {
        self.points.min(BEST_REPUTATION)
    }

    pub fn grade(&self) -> &'static str {
        GRADES[self.band()]
    }

    /// This is added to rolls for clauses, negotiation and the enemy's skill. It runs from −2 for an F to 2 for an A.
    pub fn modifier(&self) -> i8 {
        self.band() as i8 - 2
    }

    /// Favour runs from −5 to 5.
    pub fn favour(&self, employer: FactionKey) -> i8 {
        self.favour
            .get(&employer)
            .map_or(0, |&favour| favour.clamp(-MOST_FAVOUR, MOST_FAVOUR))
    }

    /// Lists each faction that the force has dealt with.
    pub fn favours(&self) -> impl Iterator<Item = (FactionKey, i8)> {
        self.favour.keys().map(|&faction| (faction, self.favour(faction)))
    }

    pub fn is_shunned_by(&self, employer: FactionKey) -> bool {
        self.favour(employer) <= SHUNNED_AT
    }

    pub fn pay_percent(&self, employer: FactionKey) -> i64 {
        let range = TERMS.pay_at_best_reputation - TERMS.pay_at_worst_reputation;
        let for_reputation = range * i64::from(self.points()) / i64::from(BEST_REPUTATION);
        let for_favour = TERMS.pay_by_favour * i64::from(self.favour(employer));
        TERMS.pay_at_worst_reputation + for_reputation + for_favour
    }

    pub fn credit(&self) -> Credit {
        TERMS.credit[self.band()]
    }

    pub fn record(&mut self, outcome: ContractOutcome) {
        let reputation = self.points().saturating_add_signed(TERMS.reputation.of(outcome));
        self.points = reputation.min(BEST_REPUTATION);
    }

    pub fn change_points(&mut self, change: i8) {
        self.points = self.points().saturating_add_signed(change).min(BEST_REPUTATION);
    }

    /// A trial that is won on a low bid adds to a Clan commander's name.
    pub fn add_honour(&mut self, honour: u8) {
        self.points = self.points().saturating_add(honour).min(BEST_REPUTATION);
    }

    /// Returns the part of the change that there was room for.
    pub fn add_favour(&mut self, faction: FactionKey, change: i8) -> i8 {
        let before = self.favour(faction);
        let after = (before + change).clamp(-MOST_FAVOUR, MOST_FAVOUR);
        self.favour.insert(faction, after);
        after - before
    }

    /// What is wrong with one that was read from a file, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        if self.points > BEST_REPUTATION {
            return Err(format!(
                "the reputation is {}, and must be 0 to {BEST_REPUTATION}",
                self.points
            ));
        }
        // A folder has keys of its own, so only one that is plainly a known key in another case is refused.
        let is_misspelt = |key: &&FactionKey| key.parse::<Faction>().is_ok_and(|faction| faction.key != **key);
        match self.favour.keys().find(is_misspelt) {
            Some(key) => Err(format!(
                "there is favour with \"{key}\", which is no faction's key (keys are in upper case)"
            )),
            None => Ok(()),
        }
    }

    /// Gives the place of its grade in [`GRADES`].
    fn band(&self) -> usize {
        usize::from(self.points() / REPUTATION_FOR_A_GRADE).min(GRADES.len() - 1)
    }
}
