//! The four clauses of an offer: each is rolled on a table, and negotiation moves it along that table.

use std::fmt;
use std::mem::discriminant;

use serde::Deserialize;

use super::TERMS;
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    Command,
    Salvage,
    Support,
    Transport,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clauses {
    pub command: Rights,
    pub salvage: Salvage,
    pub support: Support,
    /// The percentage of the fare that is repaid.
    pub transport: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Rights {
    Integrated,
    House,
    Liaison,
    Independent,
}

/// In percent of the value of the wrecks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Salvage {
    /// The employer keeps the wrecks, and pays this much.
    Exchange(u8),
    Share(u8),
}

/// The percentage that the employer pays, of one or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Support {
    /// Salaries and upkeep.
    Costs(u8),
    /// The value that battles take off the force's machines.
    Losses(u8),
}

impl Clause {
    pub const ALL: [Self; 4] = [Self::Command, Self::Salvage, Self::Support, Self::Transport];

    pub fn name(self) -> &'static str {
        ["Command", "Salvage", "Support", "Transport"][self as usize]
    }
}

impl Clauses {
    /// `modifiers` are in the order of [`Clause::ALL`].
    pub(super) fn roll(modifiers: [i16; 4], dice: &mut Dice) -> Self {
        fn read<T: Copy>(table: &[T], roll: i16) -> T {
            table[roll.clamp(1, table.len() as i16) as usize - 1]
        }
        let [command, salvage, support, transport] = modifiers.map(|modifier| dice.two_d6() + modifier);
        Self {
            command: read(&TERMS.command, command),
            salvage: read(&TERMS.salvage, salvage),
            support: read(&TERMS.support, support),
            transport: read(&TERMS.transport, transport),
        }
    }

    /// With one clause so many steps better, or worse, as far as its table goes. Support keeps its kind.
    pub fn stepped(self, clause: Clause, steps: isize) -> Self {
        fn step<T: Copy + PartialEq>(table: impl Iterator<Item = T>, now: T, steps: isize) -> T {
            let mut rungs: Vec<_> = table.collect();
            rungs.dedup();
            let at = rungs.iter().position(|&rung| rung == now);
            at.map_or(now, |at| rungs[at.saturating_add_signed(steps).min(rungs.len() - 1)])
        }
        let Self {
            command,
            salvage,
            support,
            transport,
        } = self;
        let same_support = TERMS
            .support
            .iter()
            .copied()
            .filter(|it| discriminant(it) == discriminant(&support));
        match clause {
            Clause::Command => Self {
                command: step(TERMS.command.iter().copied(), command, steps),
                ..self
            },
            Clause::Salvage => Self {
                salvage: step(TERMS.salvage.iter().copied(), salvage, steps),
                ..self
            },
            Clause::Support => Self {
                support: step(same_support, support, steps),
                ..self
            },
            Clause::Transport => Self {
                transport: step(TERMS.transport.iter().copied(), transport, steps),
                ..self
            },
        }
    }

    /// In a word or two.
    pub fn term(self, clause: Clause) -> String {
        match (clause, self.salvage, self.support) {
            (Clause::Command, ..) => self.command.to_string(),
            (Clause::Salvage, Salvage::Share(percent), _) => format!("{percent}%"),
            (Clause::Salvage, Salvage::Exchange(percent), _) => format!("{percent}% in cash"),
            (Clause::Support, _, Support::Costs(percent)) => format!("{percent}% of costs"),
            (Clause::Support, _, Support::Losses(percent)) => format!("{percent}% of losses"),
            (Clause::Transport, ..) => format!("{}%", self.transport),
        }
    }

    /// What the clause does.
    pub fn meaning(self, clause: Clause) -> String {
        match (clause, self.salvage, self.support) {
            (Clause::Command, ..) => format!(
                "Reserves reach a battle in round {}. Warnings for declining one: {}.",
                self.command.reserve_round(),
                self.command.warnings_for_declining()
            ),
            (Clause::Salvage, Salvage::Share(_), _) => {
                "Your share, by value, of the wrecks on fields that you hold.".into()
            }
            (Clause::Salvage, Salvage::Exchange(_), _) => {
                "You keep no wrecks, and are paid this much of their value.".into()
            }
            (Clause::Support, _, Support::Costs(_)) => {
                "This much of upkeep, and of the salaries of the crews and support that your machines need, is repaid."
                    .into()
            }
            (Clause::Support, _, Support::Losses(_)) => "This much of battle damage and losses is repaid.".into(),
            (Clause::Transport, ..) => "This much of the fare is repaid.".into(),
        }
    }
}

impl Rights {
    pub fn warnings_for_declining(self) -> u32 {
        TERMS.warnings_for_declining[self as usize]
    }

    /// The round in which reserves come on.
    pub fn reserve_round(self) -> u8 {
        TERMS.reserve_round[self as usize]
    }
}

impl fmt::Display for Rights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Integrated", "House", "Liaison", "Independent"][*self as usize])
    }
}
