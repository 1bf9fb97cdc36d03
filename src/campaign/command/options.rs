//! Commands that set a campaign's options: its rules, and what is left to the staff.

use super::Bill;
use crate::battle::OptionalRules;
use crate::campaign::name::is_control_character;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Livery, Refusal};
use crate::force::FormationTable;

#[derive(Clone, Debug, PartialEq)]
pub enum OptionsCommand {
    /// `None` follows the faction.
    SetOrganisation(Option<String>),
    SetTable(FormationTable),
    SetRules(OptionalRules),
    /// Sets whether battles are fought on the boards of the player's folder.
    UseBoards(bool),
    /// Hands the chore to the staff if `true`, and takes it back if `false`.
    Delegate(Chore, bool),
    SetGameMaster(bool),
    SetLivery(Livery),
}

/// What the staff can take over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Chore {
    Repairs,
    /// The staff hires, trains, replaces machines, strips or sells wrecks, and keeps the store.
    Replacement,
    Assignment,
    /// The staff fights or declines battles, and picks the salvage.
    Deployment,
    /// The staff negotiates, signs and borrows.
    Business,
}

impl OptionsCommand {
    pub(super) fn is_undoable(&self) -> bool {
        !matches!(self, Self::Delegate(..) | Self::SetGameMaster(_))
    }

    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match self {
            Self::SetOrganisation(Some(name)) => require(campaign.table().has(name), || Refusal::Gone)?,
            Self::SetTable(table) => {
                table.audit().map_err(Refusal::BadTable)?;
                if table.names().any(|name| name.contains(is_control_character)) {
                    return Err(Refusal::ControlCharacter);
                }
            }
            Self::SetOrganisation(None)
            | Self::SetRules(_)
            | Self::UseBoards(_)
            | Self::SetLivery(_)
            | Self::Delegate(..)
            | Self::SetGameMaster(_) => {}
        }
        Ok(Bill::FREE)
    }

    pub(super) fn apply(self, campaign: &mut Campaign) {
        let live = &mut campaign.live;
        match self {
            Self::SetOrganisation(name) => live.organisation = name,
            Self::SetTable(table) => live.table = table,
            Self::SetRules(rules) => live.rules = rules,
            Self::UseBoards(is_on) => live.uses_boards = is_on,
            Self::SetLivery(livery) => live.livery = livery,
            Self::Delegate(chore, true) => {
                live.delegated.insert(chore);
            }
            Self::Delegate(chore, false) => {
                live.delegated.remove(&chore);
            }
            Self::SetGameMaster(is_on) => {
                live.is_game_master = is_on;
                let state = if is_on { "on" } else { "off" };
                campaign.log_intervention(format!("Turned game master mode {state}"));
            }
        }
    }
}
