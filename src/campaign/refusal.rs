//! Every reason for which a command can be refused. The messages serve the command line as well as the window, and so
//! name no screen.

use crate::battle::{NoRoom, OrderRefusal};
use crate::money::CBills;
use crate::operation::AttackRefusal;
use crate::roster::Trade;
use crate::workshop::{Obstacle, Unobtainable};

pub(super) fn require(holds: bool, refusal: impl FnOnce() -> Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal()) }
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
    #[error("The battle at {0} is under way. Finish it first.")]
    BattleUnderWay(String),
    #[error("No battle is under your command.")]
    NotInCommand,
    #[error("{0} could not arrive before the battle ends.")]
    TooLateToCall(String),
    #[error("That is refused, because {0}.")]
    Order(#[from] OrderRefusal),
    #[error("{name} is deployed to {battle}. Recall it first.")]
    Deployed { name: String, battle: String },
    #[error("{person} cannot crew the {machine}, which needs a trained {needs}.")]
    WrongTrade {
        person: String,
        machine: String,
        needs: Trade,
    },
    #[error("The {0} is beyond repair. It can only be stripped or sold for scrap.")]
    WriteOff(String),
    #[error("The {0} has no design. Match it to one first.")]
    Unmatched(String),
    #[error("The {0} has its design already.")]
    Matched(String),
    #[error("{0}.")]
    BadTable(String),
    #[error("That costs {price} C-bills, and you have {cash}.")]
    TooDear { price: CBills, cash: CBills },
    #[error("Nothing is waiting for repair.")]
    NothingToRepair,
    #[error(transparent)]
    CannotRefit(#[from] Obstacle),
    #[error(transparent)]
    Unobtainable(#[from] Unobtainable),
    #[error("A refit of the {0} is ordered. Wait for it, or cancel it first.")]
    RefitOrdered(String),
    #[error("The {0} is to be stripped. Cancel that first.")]
    StrippingOrdered(String),
    #[error("The {0} has no part that is worth taking off.")]
    NothingToStrip(String),
    #[error("The {0} is not here yet.")]
    NotYetHere(String),
    #[error("The store does not hold so many of the {0}.")]
    NotInStore(String),
    #[error("They need {needed} experience points for that, and have {has}.")]
    TooGreen { needed: u32, has: u32 },
    #[error("{person} cannot lead {formation}. A leader needs a seat in the formation, and the commander a duty.")]
    CannotLead { person: String, formation: String },
    #[error("They have not been offered that ability.")]
    NotOffered,
    #[error("They hold that rank already.")]
    SameRank,
    #[error("{what} can have at most {most} letters.")]
    TooLong { what: &'static str, most: usize },
    #[error("A portrait is named by its path within images/portraits, such as Pilots/Ana.png.")]
    BadPortrait,
    #[error("Treatment needs a doctor who is fit for duty.")]
    NoDoctor,
    #[error("{0} must heal first.")]
    StillHealing(String),
    #[error("That skill cannot be bettered.")]
    AtBest,
    #[error("Only a machine that is in service can go into mothballs, and only one that is in them can come out.")]
    NotAtHand,
    #[error("Lenders will give from 1 to {0} C-bills against your machines.")]
    NoCredit(CBills),
    #[error("Lenders will give nothing more against your machines.")]
    CreditSpent,
    #[error("You are bankrupt, and the receivers hold everything. Start again to play on.")]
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
    #[error("The {0} is not going to the battle.")]
    NotSent(String),
    #[error("It is the last unit that {0} would send. Recall the formation instead.")]
    LastUnit(String),
    #[error("The {0} cannot guard itself.")]
    OwnWard(String),
    #[error("Choose at least one formation to deploy.")]
    NothingDeployed,
    #[error(
        "A force that opens with less than {0}% of the enemy's Battle Value is only a token. Send more, send the reserve in its place, or decline."
    )]
    Token(u32),
    #[error("This cannot be fought: {0}.")]
    NoRoom(#[from] NoRoom),
    #[error("The battle at {0} must be fought or declined first.")]
    BattleWaiting(String),
    #[error("The wrecks must be picked first.")]
    SalvageWaiting,
    #[error("Buying out what lies beyond your share would cost {price} C-bills, and you have {cash}.")]
    OverShare { price: CBills, cash: CBills },
    #[error("You have bid the reserve away.")]
    BidAway,
    #[error("Only a Clan commander bids for a trial.")]
    NotAClan,
    #[error("Only a formation that counts toward this work has a sector.")]
    NoSector,
    #[error(transparent)]
    CannotAttack(#[from] AttackRefusal),
    #[error("Its replay is gone already.")]
    NoReplay,
    #[error("Only a game master may do that. Turn game master mode on first.")]
    NotGameMaster,
    #[error("That is not a possible {0}.")]
    Impossible(&'static str),
    #[error("Give a sum other than 0, of at most {0} C-bills.")]
    BadSum(CBills),
    #[error("Choose another result.")]
    SameResult,
    #[error("No chain of jumps leads to {0}.")]
    NoRoute(String),
    #[error("The campaign's star map is in its folder, and the force cannot travel without that.")]
    NoMap,
    #[error("You are on your way to {0}.")]
    OnTheWay(String),
    #[error("You are on {0} already.")]
    ThereAlready(String),
    #[error("Nobody lives on {0}.")]
    Uninhabited(String),
    #[error("The {design} is not built until {year}.")]
    NotYetBuilt { design: String, year: u16 },
    #[error("The {0} is the Clans' work, and no Clan is near enough for a dealer to have one.")]
    NoClanDealer(String),
    #[error("A campaign must begin in a year from 1 to {0}.")]
    BadYear(i16),
    #[error("There are no Meks to fight with in {year}. The earliest design is from {first}.")]
    NoDesignsYet { year: i16, first: u16 },
    #[error("{faction} fields no Meks in {year}. Choose another year or faction.")]
    FactionHasNoDesigns { faction: String, year: i16 },
    #[error("There is no {faction} in {year}. Its campaigns usually begin in {usual}.")]
    NoSuchFaction { faction: String, year: i16, usual: i16 },
    #[error("The calendar ends with the year {0}.")]
    EndOfTime(i16),
}
