//! The force's people as a company: who joins it, who leads it, what each has done, and who has left.

mod abilities;
mod casualties;
mod intake;
mod leaders;
mod old_records;
mod record;
mod retirement;

pub(super) use record::kills_in;
pub use record::{Deed, FormerMember, Kill, ServiceEntry};

use super::Campaign;
use crate::unit::Tech;

impl Campaign {
    /// Whether the force's people live by the ways of the Clans.
    pub fn keeps_clan_ways(&self) -> bool {
        self.faction().tech == Tech::Clan
    }

    /// Does what falls due among the people on the first of a month.
    pub(super) fn review_people(&mut self) {
        self.take_notices();
        self.retire_those_due();
        self.look_back_on_month();
        if self.date().month() == 1 && self.keeps_clan_ways() {
            self.hold_trials_of_position();
        }
    }
}
