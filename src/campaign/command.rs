//! Everything that the window, the command line and the staff can do to a campaign, and every reason for a refusal.

use std::sync::Arc;

use super::settlement::Settlement;
use super::{Detachment, Edit, Post};
use crate::battle::{NoRoom, OptionalRules, Orders};
use crate::contract::{Clause, Expectation, OfferId};
use crate::force::{Duty, FormationId, FormationTable};
use crate::money::CBills;
use crate::roster::{MachineId, PersonId, Skill, Trade};
use crate::unit::{Condition, Design};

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
    /// An imported list, as a new formation under this one.
    Enlist(Arc<Detachment>, FormationId),
    /// Gives a placeholder its design.
    Match(MachineId, Arc<Design>, Box<Condition>),
    /// Strikes a placeholder off.
    Discard(MachineId),

    /// `None` follows the faction.
    SetOrganisation(Option<String>),
    SetTable(FormationTable),
    SetRules(OptionalRules),
    /// Whether battles are fought on the boards of the player's folder.
    UseBoards(bool),

    /// A new machine at list price, which takes weeks to come, into a formation or the hangar.
    Order(Arc<Design>, Option<FormationId>),
    /// One of the market's lots.
    Buy(usize, Option<FormationId>),
    Sell(MachineId),
    /// Into mothballs, or out of them.
    Mothball(MachineId, bool),
    /// A green recruit, who takes the seat if one is given.
    Recruit(Trade, Option<MachineId>),
    /// One of the market's candidates.
    Hire(usize, Option<MachineId>),
    Dismiss(PersonId),
    Train(PersonId, Skill),
    Repair(Vec<MachineId>),
    StopRepair(MachineId),

    Borrow(CBills),
    /// One of the loans, in full.
    Repay(usize),
    /// After bankruptcy.
    StartAgain,

    Negotiate(OfferId, Clause),
    /// Keeps a forecast with an offer, for the history.
    Expect(OfferId, Expectation),
    Accept(OfferId),
    Reject(OfferId),
    Abandon(OfferId),
    /// `None` puts it in reserve.
    Assign(FormationId, Option<Post>),
    /// Assigns more formations, the readiest first, until every contract's requirement is met.
    AssignEnough,
    /// The fittest reserve takes this formation's post.
    Relieve(FormationId),

    Deploy(FormationId, bool),
    SetOrders(FormationId, Orders),
    Fight,
    Decline,
    /// Takes the result of today's battle from outside.
    Settle(Box<Settlement>),
    /// One of the wrecks.
    Claim(usize, bool),
    SettleSalvage,
    /// One of the past battles, so that it keeps its replay.
    Star(usize, bool),
    AdvanceDay,

    Delegate(Chore, bool),
    SetGameMaster(bool),
    Master(Edit),
}

/// What the staff can take over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chore {
    Repairs,
    /// Hiring, training, and replacing machines.
    Replacement,
    Assignment,
    /// Fighting or declining, and picking the salvage.
    Deployment,
    /// Negotiating, signing and borrowing.
    Business,
}

impl Chore {
    pub const ALL: [Self; 5] = [
        Self::Repairs,
        Self::Replacement,
        Self::Assignment,
        Self::Deployment,
        Self::Business,
    ];
}

impl Command {
    /// Dice, money, time and what the history has logged cannot be taken back.
    pub fn is_undoable(&self) -> bool {
        use Command::*;
        let shapes_the_toe = matches!(
            self,
            CreateFormation { .. } | Rename(..) | DeleteFormations(_) | Move { .. } | SetDuty(..) | SetLevel(..)
        );
        let sets_rules = matches!(self, SetOrganisation(_) | SetTable(_) | SetRules(_) | UseBoards(_));
        let gives_orders = matches!(
            self,
            AutoOrganise | Seat(..) | Unseat(_) | Mothball(..) | Repair(_) | StopRepair(_) | Reject(_) | Claim(..)
        );
        let posts = matches!(
            self,
            Assign(..) | AssignEnough | Relieve(_) | Deploy(..) | SetOrders(..)
        );
        let settles_a_placeholder = matches!(self, Match(..) | Discard(_));
        shapes_the_toe || settles_a_placeholder || sets_rules || gives_orders || posts
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That is no longer there.")]
    Gone,
    #[error("A name needs at least one letter, and at most {0}.")]
    BadName(usize),
    #[error("A name cannot hold a line break, a tab or another control character.")]
    ControlCharacter,
    #[error("The top formation is the whole force, so it cannot be moved or deleted.")]
    Root,
    #[error("{0} cannot go inside itself or one of its own formations.")]
    IntoItself(String),
    #[error("Only units can go to the hangar. Delete a formation to send all its units there.")]
    FormationToHangar,
    #[error("{name} is deployed to {battle}. Recall it on the Battles screen first.")]
    Deployed { name: String, battle: String },
    #[error("{person} cannot crew the {machine}, which needs a {needs}.")]
    WrongTrade {
        person: String,
        machine: String,
        needs: Trade,
    },
    #[error("The {0} is beyond repair. It can only be sold for scrap.")]
    WriteOff(String),
    #[error("The {0} has no design. Match it to one on the TO&E screen first.")]
    Unmatched(String),
    #[error("The {0} has its design already.")]
    Matched(String),
    #[error("{0}.")]
    BadTable(String),
    #[error("That costs {price} C-bills, and you have {cash}.")]
    TooDear { price: CBills, cash: CBills },
    #[error("Nothing is waiting for repair.")]
    NothingToRepair,
    #[error("They need {needed} experience points for that, and have {has}.")]
    TooGreen { needed: u32, has: u32 },
    #[error("That skill cannot be bettered.")]
    AtBest,
    #[error("Only a machine that is in service can go into mothballs, and only one that is in them can come out.")]
    NotAtHand,
    #[error("Lenders will give from 1 to {0} C-bills against your machines.")]
    NoCredit(CBills),
    #[error("Lenders will give nothing more against your machines.")]
    CreditSpent,
    #[error("You are bankrupt, and the receivers hold everything. Start again on the Finances screen.")]
    Bankrupt,
    #[error("You are not bankrupt.")]
    NotBankrupt,
    #[error("Each clause can be raised only once.")]
    Negotiated,
    #[error("The clauses of side work follow from those of the work in hand.")]
    SubcontractClause,
    #[error("A force that serves its own faction is always under integrated command.")]
    OwnCommand,
    #[error("That clause is as good as it can be.")]
    BestClause,
    #[error("You are bound to other work until {0}.")]
    UnderContract(String),
    #[error("You have no such work in hand. Take an offer first.")]
    NoContract,
    #[error("No unit in a combat formation scores any points, so nobody will hire you.")]
    NoPoints,
    #[error("Only a combat formation that holds units can be assigned.")]
    NotAForce,
    #[error("The assigned formations are enough already.")]
    EnoughAssigned,
    #[error("Every combat formation that has a ready unit is assigned already.")]
    NothingToAssign,
    #[error("There is no battle today.")]
    NoBattle,
    #[error("No rested formation in reserve is fitter than this one.")]
    NoRelief,
    #[error("{0} is assigned elsewhere, and cannot get here.")]
    Elsewhere(String),
    #[error("{name} is spent from the last battle until {until}.")]
    Spent { name: String, until: String },
    #[error("{0} has no unit that is crewed, armed and able to move.")]
    NobodyFit(String),
    #[error("Choose at least one formation to deploy.")]
    NothingDeployed,
    #[error("A force with less than {0}% of the enemy's Battle Value is only a token. Send more, or decline.")]
    Token(u32),
    #[error("This cannot be fought: {0}.")]
    NoRoom(#[from] NoRoom),
    #[error("The battle at {0} must be fought or declined first.")]
    BattleWaiting(String),
    #[error("The wrecks must be picked first, on the Battles screen.")]
    SalvageWaiting,
    #[error("It is worth {value} C-bills, and {room} is left of your share.")]
    OverShare { value: CBills, room: CBills },
    #[error("Its replay is gone already.")]
    NoReplay,
    #[error("Only a game master may do that. The Rules screen turns game master mode on.")]
    NotGameMaster,
    #[error("That is not a possible {0}.")]
    Impossible(&'static str),
    #[error("Give a sum other than 0, of at most {0} C-bills.")]
    BadSum(CBills),
    #[error("Choose another result.")]
    SameResult,
    #[error("The calendar ends with the year {0}.")]
    EndOfTime(i16),
}
