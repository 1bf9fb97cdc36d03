//! The result of a battle that was played elsewhere: in MegaMek, or on the table.

use super::{Campaign, Refusal};

#[derive(Clone, Debug, PartialEq)]
pub struct Settlement {}

impl Campaign {
    pub(super) fn check_settlement(&self, _: &Settlement) -> Result<(), Refusal> {
        Err(Refusal::Impossible("result"))
    }

    pub(super) fn settle(&mut self, _: Settlement) -> Result<(), Refusal> {
        Err(Refusal::Impossible("result"))
    }
}
