//! The four clauses of an offer: each is rolled on a table, and negotiation moves it along that table.

use std::fmt;
use std::mem::discriminant;

use serde::Deserialize;

use super::TERMS;
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Clause {
    Command,
    Salvage,
    Support,
    Transport,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clauses {
    pub command: CommandRights,
    pub salvage: SalvageClause,
    pub support: SupportClause,
    /// The percentage of the fare that is repaid.
    pub transport: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CommandRights {
    Integrated,
    House,
    Liaison,
    Independent,
}

/// Each figure is a percentage of the value of the wrecks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum SalvageClause {
    /// The employer keeps the wrecks, and pays this much.
    Exchange(u8),
    /// The force may take wrecks up to this much.
    Share(u8),
}

impl SalvageClause {
    /// The force gets this much of the value of the wrecks, whether in kind or in cash.
    pub fn percent(self) -> u8 {
        match self {
            Self::Exchange(percent) | Self::Share(percent) => percent,
        }
    }
}

/// The employer pays a percentage either of the force's costs or of its losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum SupportClause {
    /// The costs are an allowance for each required formation.
    Costs(u8),
    /// The losses are the value that battles take off the force's machines.
    Losses(u8),
}

/// What a kind of mission adds to the roll for each clause.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClauseModifiers {
    pub command: i8,
    pub salvage: i8,
    pub support: i8,
    pub transport: i8,
}

impl Clause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Command => "Command",
            Self::Salvage => "Salvage",
            Self::Support => "Support",
            Self::Transport => "Transport",
        }
    }
}

impl Clauses {
    /// Rolls each clause on its table, with `bonus` added to every roll beside the mission's own modifiers.
    pub(super) fn roll(modifiers: ClauseModifiers, bonus: i16, dice: &mut Dice) -> Self {
        let mut roll = |modifier: i8| dice.two_d6() + i16::from(modifier) + bonus;
        Self {
            command: look_up(&TERMS.command, roll(modifiers.command)),
            salvage: look_up(&TERMS.salvage, roll(modifiers.salvage)),
            support: look_up(&TERMS.support, roll(modifiers.support)),
            transport: look_up(&TERMS.transport, roll(modifiers.transport)),
        }
    }

    /// Makes one clause so many steps better, or worse, as far as its table goes. Support keeps its kind.
    pub fn stepped(mut self, clause: Clause, steps: isize) -> Self {
        match clause {
            Clause::Command => self.command = step_along(&TERMS.command, self.command, steps),
            Clause::Salvage => self.salvage = step_along(&TERMS.salvage, self.salvage, steps),
            Clause::Support => {
                let mut same_kind = TERMS.support.clone();
                same_kind.retain(|support| discriminant(support) == discriminant(&self.support));
                self.support = step_along(&same_kind, self.support, steps);
            }
            Clause::Transport => self.transport = step_along(&TERMS.transport, self.transport, steps),
        }
        self
    }

    /// States the clause in a word or two.
    pub fn term(self, clause: Clause) -> String {
        match (clause, self.salvage, self.support) {
            (Clause::Command, ..) => self.command.to_string(),
            (Clause::Salvage, SalvageClause::Share(percent), _) => format!("{percent}%"),
            (Clause::Salvage, SalvageClause::Exchange(percent), _) => format!("{percent}% in cash"),
            (Clause::Support, _, SupportClause::Costs(percent)) => format!("{percent}% of costs"),
            (Clause::Support, _, SupportClause::Losses(percent)) => format!("{percent}% of losses"),
            (Clause::Transport, ..) => format!("{}%", self.transport),
        }
    }

    /// Explains what the clause does.
    pub fn meaning(self, clause: Clause) -> String {
        match (clause, self.salvage, self.support) {
            (Clause::Command, ..) => format!(
                "Reserves reach a battle in round {}. Warnings for declining one: {}.",
                self.command.reserve_round(),
                self.command.warnings_for_declining()
            ),
            (Clause::Salvage, SalvageClause::Share(_), _) => {
                "Your share, by value, of the wrecks on fields that you hold. \
                Employers offer less against an enemy whose machines are dear."
                    .into()
            }
            (Clause::Salvage, SalvageClause::Exchange(_), _) => {
                "You keep no wrecks, and are paid this much of their value.".into()
            }
            (Clause::Support, _, SupportClause::Costs(_)) => {
                format!(
                    "You are paid this much of the costs that are allowed for the formations required, which are {}% of their rate.",
                    TERMS.allowed_costs
                )
            }
            (Clause::Support, _, SupportClause::Losses(_)) => "This much of battle damage and losses is repaid.".into(),
            (Clause::Transport, ..) => "This much of the fare is repaid.".into(),
        }
    }
}

/// Reads a table whose first entry is for a roll of 1. A roll beyond either end gets the entry at that end.
fn look_up<T: Copy>(table: &[T], roll: i16) -> T {
    table[roll.clamp(1, table.len() as i16) as usize - 1]
}

/// Moves from `current` by so many different entries of the table. A value that the table lacks stays as it is.
fn step_along<T: Copy + PartialEq>(table: &[T], current: T, steps: isize) -> T {
    let mut entries = table.to_vec();
    entries.dedup();
    match entries.iter().position(|&entry| entry == current) {
        Some(index) => entries[index.saturating_add_signed(steps).min(entries.len() - 1)],
        None => current,
    }
}

impl CommandRights {
    pub fn warnings_for_declining(self) -> u32 {
        TERMS.warnings_for_declining.of(self)
    }

    /// The round in which reserves come on.
    pub fn reserve_round(self) -> u8 {
        TERMS.reserve_round.of(self)
    }
}

impl fmt::Display for CommandRights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Integrated => "Integrated",
            Self::House => "House",
            Self::Liaison => "Liaison",
            Self::Independent => "Independent",
        })
    }
}
