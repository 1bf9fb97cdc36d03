//! All that is settled before the first round.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ConditionKinds, Crew, Environment, Objective, Position, Side, StandingOrders, Tasking, UnitId};
use crate::board::Board;
use crate::unit::{Abilities, BattleValue, Condition, Design, Skills, Tactics, ValuedUnit, c3_surcharge};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub board: Arc<Board>,
    pub rules: OptionalRules,
    pub environment: Environment,
    pub objective: Objective,
    pub entrants: Vec<Entrant>,
}

impl Setup {
    /// A battle that is still undecided after this round is a draw.
    pub const LAST_ROUND: u8 = 40;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OptionalRules {
    /// A Mek may step off a drop of three levels or more.
    pub leaping: bool,
    /// A Mek may move at twice its walk if it makes no attack.
    pub sprinting: bool,
    /// A side knows only of the enemies that one of its units can see.
    pub double_blind: bool,
    /// A scenario is set up with these kinds of condition made standard.
    pub ignored: ConditionKinds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub side: Side,
    pub design: Arc<Design>,
    pub condition: Condition,
    pub pilot: String,
    pub skills: Skills,
    pub abilities: Abilities,
    /// Only a leader has any. The best among a side's units in action counts.
    pub tactics: Tactics,
    pub wounds: u8,
    pub orders: StandingOrders,
    pub tasking: Tasking,
    /// It is part of the convoy of an [`Objective::Escort`].
    pub escorted: bool,
    /// The round in which it comes on, if it is late.
    pub arrives: u8,
    /// [`deploy`](super::deploy) sets it.
    pub start: Position,
    /// The unit that these troops start aboard. [`deploy`](super::deploy) sets it too.
    pub carrier: Option<UnitId>,
}

impl Entrant {
    /// An undamaged machine with a regular crew that fights to the end.
    pub fn fresh(side: Side, design: Arc<Design>) -> Self {
        Self {
            side,
            condition: design.fresh().clone(),
            design,
            pilot: String::new(),
            skills: Skills::REGULAR,
            abilities: Abilities::default(),
            tactics: Tactics::default(),
            wounds: 0,
            orders: StandingOrders::TO_THE_END,
            tasking: Tasking::default(),
            escorted: false,
            arrives: 0,
            start: Position::default(),
            carrier: None,
        }
    }

    /// Whether it is one of the player's own units, and not of a convoy that they guard.
    pub fn is_players_own(&self) -> bool {
        self.side == Side::Blue && !self.escorted
    }

    pub(super) fn first_round(&self) -> u8 {
        self.arrives.max(1)
    }

    pub fn crew(&self) -> Crew {
        Crew {
            skills: self.skills,
            abilities: self.abilities.usable_in(&self.design),
            tactics: self.tactics,
            wounds: self.wounds,
            unconscious_since: None,
        }
    }

    pub fn value(&self) -> BattleValue {
        BattleValue::of(&self.design, &self.condition)
            .with_skills(self.skills)
            .with_abilities(self.abilities, &self.design)
    }

    /// The Battle Value of one side's units together, with what their C3 networks add.
    pub fn total_value(force: &[Self]) -> BattleValue {
        force.iter().map(Self::value).sum::<BattleValue>() + Self::c3_surcharge(force)
    }

    pub fn c3_surcharge<'a>(force: impl IntoIterator<Item = &'a Self>) -> BattleValue {
        c3_surcharge(force.into_iter().map(|entrant| ValuedUnit {
            design: &entrant.design,
            condition: &entrant.condition,
            skills: entrant.skills,
        }))
    }
}
