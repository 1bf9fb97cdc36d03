//! Everything that the window, the command line and the staff can do to a campaign.
//!
//! Commands are grouped by subject. Each subject's file has its commands, their `check` and their `apply`. A check
//! changes nothing, and gives a [`Bill`] or a [`Refusal`]. `apply` is called only after the check has passed, and
//! leaves the bill to [`Campaign::apply`].

mod battle;
mod bill;
mod contract;
mod finance;
mod hangar;
mod market;
mod master;
mod options;
mod personnel;
mod toe;
mod workshop;

pub use battle::BattleCommand;
pub(super) use bill::Bill;
pub use contract::ContractCommand;
pub use finance::FinanceCommand;
pub use hangar::HangarCommand;
pub use market::MarketCommand;
pub use master::{GameMasterEdit, LARGEST_SUM};
pub use options::{Chore, OptionsCommand};
pub use personnel::PersonnelCommand;
pub use toe::{OrganisationPlan, ToeCommand};
pub use workshop::WorkshopCommand;

use super::{Campaign, Dealing, Refusal};
use crate::money::{Account, CBills};
use crate::universe::SystemId;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Toe(ToeCommand),
    Personnel(PersonnelCommand),
    Hangar(HangarCommand),
    Workshop(WorkshopCommand),
    Market(MarketCommand),
    Finance(FinanceCommand),
    Contract(ContractCommand),
    Battle(BattleCommand),
    Options(OptionsCommand),
    Master(GameMasterEdit),
    /// Sends a force that has no contract to another system.
    Travel(SystemId),
    AdvanceDay,
}

/// Lets a subject's command be given wherever a [`Command`] is wanted.
macro_rules! into_command {
    ($($variant:ident($subject:ty)),*) => {$(
        impl From<$subject> for Command {
            fn from(command: $subject) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

into_command!(
    Toe(ToeCommand),
    Personnel(PersonnelCommand),
    Hangar(HangarCommand),
    Workshop(WorkshopCommand),
    Market(MarketCommand),
    Finance(FinanceCommand),
    Contract(ContractCommand),
    Battle(BattleCommand),
    Options(OptionsCommand),
    Master(GameMasterEdit)
);

impl Command {
    /// Dice, money, time and what the history has logged cannot be taken back.
    pub fn is_undoable(&self) -> bool {
        match self {
            Self::Toe(command) => command.is_undoable(),
            Self::Personnel(command) => command.is_undoable(),
            Self::Hangar(_) => true,
            Self::Workshop(command) => command.is_undoable(),
            Self::Contract(command) => command.is_undoable(),
            Self::Battle(command) => command.is_undoable(),
            Self::Options(command) => command.is_undoable(),
            Self::Market(_) | Self::Finance(_) | Self::Master(_) | Self::Travel(_) | Self::AdvanceDay => false,
        }
    }

    /// Gives the line of the profit for a command that may change net worth outside a contract's own accounts.
    fn dealing(&self) -> Option<Dealing> {
        match self {
            Self::Market(_) => Some(Dealing::Purchases),
            Self::Workshop(command) if !command.is_undoable() => Some(Dealing::Refits),
            Self::Personnel(PersonnelCommand::Hire(..) | PersonnelCommand::Recruit(..)) => Some(Dealing::Hiring),
            Self::Personnel(PersonnelCommand::Treat(..) | PersonnelCommand::Answer(..)) => Some(Dealing::People),
            Self::Master(_) => Some(Dealing::GameMaster),
            Self::Toe(ToeCommand::Enlist(..)) | Self::Hangar(HangarCommand::Match(..) | HangarCommand::Discard(_)) => {
                Some(Dealing::ImportedUnits)
            }
            _ => None,
        }
    }
}

impl Campaign {
    /// Gives the command's price today, which is negative if it brings money in.
    pub fn check(&self, command: &Command) -> Result<CBills, Refusal> {
        Ok(self.bill_for(command)?.price())
    }

    /// Carries the command out, and books the price that its check gave. A refused command changes nothing.
    pub fn apply(&mut self, command: impl Into<Command>) -> Result<(), Refusal> {
        let command = command.into();
        let bill = self.bill_for(&command)?;
        match command.dealing() {
            Some(dealing) => self.deal(dealing, |campaign| campaign.carry_out(command, bill)),
            None => self.carry_out(command, bill),
        }
    }

    /// The bill is paid first, so that a contract's books open and close on the net worth that its bills leave.
    fn carry_out(&mut self, command: Command, bill: Bill) -> Result<(), Refusal> {
        self.pay(bill);
        match command {
            Command::Toe(command) => command.apply(self)?,
            Command::Personnel(command) => command.apply(self)?,
            Command::Hangar(command) => command.apply(self)?,
            Command::Workshop(command) => command.apply(self)?,
            Command::Market(command) => command.apply(self)?,
            Command::Finance(command) => command.apply(self),
            Command::Contract(command) => command.apply(self)?,
            Command::Battle(command) => command.apply(self)?,
            Command::Options(command) => command.apply(self),
            Command::Master(edit) => edit.apply(self)?,
            Command::Travel(id) => self.travel(&id)?,
            Command::AdvanceDay => {
                self.advance_day();
            }
        }
        Ok(())
    }

    fn bill_for(&self, command: &Command) -> Result<Bill, Refusal> {
        self.check_fits_the_battle(command)?;
        let bill = match command {
            Command::Toe(command) => command.check(self)?,
            Command::Personnel(command) => command.check(self)?,
            Command::Hangar(command) => command.check(self)?,
            Command::Workshop(command) => command.check(self)?,
            Command::Market(command) => command.check(self)?,
            Command::Finance(command) => command.check(self)?,
            Command::Contract(command) => command.check(self)?,
            Command::Battle(command) => command.check(self)?,
            Command::Options(command) => command.check(self)?,
            Command::Master(edit) => edit.check(self)?,
            Command::Travel(id) => {
                let (place, trip) = self.check_travel(id)?;
                Bill::expense(Account::Travel, format!("Passage to {place}"), trip.fare.total())
            }
            Command::AdvanceDay => {
                self.check_time_can_pass()?;
                Bill::FREE
            }
        };
        self.check_affordable(&bill)?;
        Ok(bill)
    }
}
