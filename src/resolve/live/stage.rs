//! A battle at one of its decisions, with what its commanders remember.

use crate::battle::{Battle, BattleState, Event, Order, OrderRefusal, Phase, Setup, Side, SideView, Surprise};
use crate::dice::Seed;
use crate::resolve::Commanders;
use crate::resolve::commanded::CommandedBattle;
use crate::tactics::{CommanderMemory, CommandersChoice};

#[derive(Clone)]
pub struct Stage {
    pub battle: Battle,
    /// Blue's comes first.
    memories: [CommanderMemory; 2],
    /// Some order has been given that the commander would not have.
    pub is_overruled: bool,
}

impl Stage {
    /// Goes on from these events, with commanders who have watched them.
    pub fn after(setup: &Setup, events: &[Event], commanders: Commanders, seed: Seed) -> Self {
        let mut memories = commanders.map(CommanderMemory::blank);
        let mut state = BattleState::new(setup);
        for event in events {
            state.apply(event);
            // By then in a round it is settled who is in sight.
            if *event == Event::PhaseBegan(Phase::Weapons) {
                for side in Side::BOTH {
                    memories[side.index()].look_on(SideView::new(&state, side));
                }
            }
        }
        Self {
            battle: Battle::resumed(setup, events, seed),
            memories,
            is_overruled: false,
        }
    }

    pub fn memory_of(&self, side: Side) -> &CommanderMemory {
        &self.memories[side.index()]
    }

    /// What the commander whose turn it is would do.
    pub fn commanders_choice(&self, explaining: bool) -> Option<CommandersChoice> {
        let decision = self.battle.pending()?;
        let side = decision.side();
        Some(
            self.memory_of(side)
                .choose(self.battle.view(side), decision, explaining),
        )
    }

    /// Gives an order in place of the commander's `choice`. If the two are the same, all goes on just as if the commander
    /// had given it.
    pub fn submit(&mut self, order: &Order, choice: CommandersChoice) -> Result<Option<Surprise>, OrderRefusal> {
        let side = self.battle.pending().ok_or(OrderRefusal::BattleOver)?.side();
        self.battle.check(order)?;
        let memory = &mut self.memories[side.index()];
        if *order == choice.order {
            *memory = choice.memory;
        } else {
            memory.look_on(self.battle.view(side));
            self.is_overruled = true;
        }
        self.battle.submit(order)
    }

    /// Has the commander whose turn it is make the decision. If that is refused, it loses the turn.
    pub fn consult(&mut self) {
        if let Some(decision) = self.battle.pending() {
            self.battle.consult(&mut self.memory_of(decision.side()).commander());
        }
    }

    /// A copy with other dice, which holds nothing that the side does not know.
    pub fn as_known_to(&self, side: Side, seed: Seed) -> Self {
        let mut memories = self.memories.clone();
        // Where all is in the open, so is all that a commander remembers.
        if self.battle.state().field().rules().double_blind {
            let enemy = &mut memories[side.enemy().index()];
            *enemy = CommanderMemory::blank(enemy.kind());
        }
        Self {
            battle: self.battle.as_known_to(side, seed),
            memories,
            is_overruled: self.is_overruled,
        }
    }

    /// Has the commanders fight it out, and gives the field at the end.
    pub fn into_end(self) -> BattleState {
        let commanded = CommandedBattle {
            commanders: self.memories.each_ref().map(CommanderMemory::commander),
            battle: self.battle,
        };
        commanded.into_end()
    }
}
