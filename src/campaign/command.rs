//! Everything that the window, the command line and the staff can do to a campaign, and every reason for a refusal.

use std::sync::Arc;

use crate::battle::{NoRoom, OptionalRules, Orders};
use crate::contract::OfferId;
use crate::force::{Duty, FormationId, FormationTable};
use crate::money::CBills;
use crate::roster::{MachineId, PersonId, Trade};
use crate::unit::Design;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    CreateFormation {
        parent: FormationId,
        name: String,
    },
    Rename(FormationId, String),
    /// With all beneath them; their units go to the hangar.
    DeleteFormations(Vec<FormationId>),
    /// Into a formation, ahead of `before` or last; with no formation, machines go to the hangar.
    Move {
        formations: Vec<FormationId>,
        machines: Vec<MachineId>,
        to: Option<FormationId>,
        before: Option<MachineId>,
    },
    SetDuty(FormationId, Duty),
    /// `None` lets the level follow from the contents.
    SetLevel(FormationId, Option<usize>),
    /// Also seats spare crews in empty machines.
    AutoOrganise,
    Seat(PersonId, MachineId),
    Unseat(PersonId),

    /// `None` follows the faction.
    SetOrganisation(Option<String>),
    SetTable(FormationTable),
    SetRules(OptionalRules),
    /// Whether battles are fought on the boards of the player's folder.
    UseBoards(bool),

    /// A new machine, into a formation or the hangar. One that the player already owns is not `paid` for.
    Acquire {
        design: Arc<Design>,
        into: Option<FormationId>,
        paid: bool,
    },
    Sell(MachineId),
    /// A regular, who takes the seat if one is given.
    Hire(Trade, Option<MachineId>),
    Dismiss(PersonId),
    Repair(Vec<MachineId>),
    StopRepair(MachineId),

    Accept(OfferId),
    Reject(OfferId),
    Assign(FormationId, bool),
    /// Assigns more formations, the readiest first, until the contract's requirement is met.
    AssignEnough,

    Deploy(FormationId, bool),
    SetOrders(FormationId, Orders),
    Fight,
    Decline,
    AdvanceDay,
}

impl Command {
    /// Dice, money and time cannot be taken back.
    pub fn is_undoable(&self) -> bool {
        use Command::*;
        !matches!(
            self,
            Acquire { paid: true, .. } | Sell(_) | Hire(..) | Dismiss(_) | Accept(_) | Fight | Decline | AdvanceDay
        )
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That is no longer there.")]
    Gone,
    #[error("A name needs at least one letter, and at most {0}.")]
    BadName(usize),
    #[error("The top formation is the whole force, so it cannot be moved or deleted.")]
    Root,
    #[error("{0} cannot go inside itself or one of its own formations.")]
    IntoItself(String),
    #[error("Only units can go to the hangar. Delete a formation to send all its units there.")]
    FormationToHangar,
    #[error("{name} is deployed to {battle}. Recall it on the Battles screen first.")]
    Deployed { name: String, battle: String },
    #[error("{person} cannot crew the {machine}, which needs a {needs}.")]
    WrongTrade { person: String, machine: String, needs: Trade },
    #[error("The {0} is beyond repair. It can only be sold for scrap.")]
    WriteOff(String),
    #[error("{0}.")]
    BadTable(String),
    #[error("That costs {price} C-bills, and you have {cash}.")]
    TooDear { price: CBills, cash: CBills },
    #[error("Nothing is waiting for repair.")]
    NothingToRepair,
    #[error("You are under contract until {0}.")]
    UnderContract(String),
    #[error("You have no contract. Accept an offer first.")]
    NoContract,
    #[error("No unit in a combat formation scores any points, so nobody will hire you.")]
    NoPoints,
    #[error("Only a combat formation that holds units can be assigned.")]
    NotAForce,
    #[error("The assigned formations already meet the contract.")]
    EnoughAssigned,
    #[error("Every combat formation that has a ready unit is assigned already.")]
    NothingToAssign,
    #[error("There is no battle today.")]
    NoBattle,
    #[error("{0} is in reserve. Assign it to the contract to send it into battle.")]
    InReserve(String),
    #[error("{0} has no unit that is crewed, armed and able to move.")]
    NobodyFit(String),
    #[error("Choose at least one formation to deploy.")]
    NothingDeployed,
    #[error("This cannot be fought: {0}.")]
    NoRoom(#[from] NoRoom),
    #[error("The battle at {0} must be fought or declined first.")]
    BattleWaiting(String),
    #[error("The calendar ends with the year {0}.")]
    EndOfTime(i16),
}
