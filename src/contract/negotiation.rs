//! One try at each clause of an offer, with its odds known beforehand.

use super::{Clause, Clauses, Offer, Reputation, TERMS};
use crate::dice::{Dice, chance};
use crate::unit::Experience;
use crate::universe::FactionKey;

/// The modifiers to a roll for negotiating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NegotiationModifiers {
    pub(crate) administrator: i8,
    pub(crate) reputation: i8,
    pub(crate) favour: i8,
}

/// A try at negotiating one clause, as it was rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NegotiationRoll {
    pub clause: Clause,
    pub rolled: i8,
    pub leverage: NegotiationModifiers,
    pub before: Clauses,
}

impl NegotiationModifiers {
    /// `administrator` is the best that the force has.
    pub fn new(administrator: Option<Experience>, reputation: &Reputation, employer: FactionKey) -> Self {
        Self {
            administrator: match administrator {
                None => -2,
                Some(Experience::Green) => -1,
                Some(Experience::Regular) => 0,
                Some(Experience::Veteran) => 1,
                Some(Experience::Elite) => 2,
            },
            reputation: reputation.modifier(),
            favour: reputation.favour(employer) / 2,
        }
    }

    pub fn parts(self) -> [(&'static str, i8); 3] {
        [
            ("administrator", self.administrator),
            ("reputation", self.reputation),
            ("standing", self.favour),
        ]
    }

    pub fn total(self) -> i16 {
        self.parts().into_iter().map(|(_, modifier)| i16::from(modifier)).sum()
    }

    pub fn chance_of_better(self) -> f32 {
        chance(TERMS.negotiation.better - self.total())
    }

    pub fn chance_of_worse(self) -> f32 {
        1.0 - chance(TERMS.negotiation.worse + 1 - self.total())
    }
}

impl NegotiationRoll {
    pub fn total(self) -> i16 {
        i16::from(self.rolled) + self.leverage.total()
    }

    /// Gives 1 if the clause got better, −1 if it got worse, and otherwise 0.
    pub fn steps(self) -> isize {
        TERMS.negotiation.steps(self.total())
    }
}

impl Offer {
    pub fn negotiation_of(&self, clause: Clause) -> Option<NegotiationRoll> {
        self.negotiations.iter().copied().find(|talk| talk.clause == clause)
    }

    pub fn negotiate(&mut self, clause: Clause, leverage: NegotiationModifiers, dice: &mut Dice) {
        let talk = NegotiationRoll {
            clause,
            rolled: dice.two_d6() as i8,
            leverage,
            before: self.clauses,
        };
        self.clauses = self.clauses.stepped(clause, talk.steps());
        self.negotiations.push(talk);
    }
}
