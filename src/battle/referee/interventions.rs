//! What can be done to a battle between two decisions: new orders, a retreat, and reserves that were not planned for.

use super::Battle;
use crate::battle::{
    BattleState, Entrant, Event, NoRoom, OrderRefusal, Setup, Side, StandingOrders, Tasking, UnitId, deploy,
};
use crate::dice::{Dice, Seed};

impl Battle {
    pub fn check_new_orders(&self, side: Side, unit: UnitId, tasking: Tasking) -> Result<(), OrderRefusal> {
        let side_of = |id: UnitId| self.state.units.get(id.index()).map(|unit| unit.side);
        if self.pending().is_none() {
            Err(OrderRefusal::BattleOver)
        } else if side_of(unit) != Some(side) {
            Err(OrderRefusal::NotOwnUnit)
        } else if tasking
            .ward
            .is_some_and(|ward| ward == unit || side_of(ward) != Some(side))
        {
            Err(OrderRefusal::NoSuchWard)
        } else if tasking
            .quarry
            .is_some_and(|quarry| side_of(quarry) != Some(side.enemy()))
        {
            Err(OrderRefusal::UnknownTarget)
        } else {
            Ok(())
        }
    }

    /// They must have passed [`Self::check_new_orders`].
    pub fn give_new_orders(&mut self, unit: UnitId, orders: StandingOrders, tasking: Tasking) {
        self.emit(Event::Ordered { unit, orders, tasking });
    }

    /// Turns all of a side for home, with any reserves that are on their way.
    pub fn sound_retreat(&mut self, side: Side) {
        for unit in self.ids() {
            let combatant = &self.state[unit];
            if combatant.side == side && combatant.fate().is_none() && !combatant.withdrawing {
                self.emit(Event::Withdrawing { unit });
            }
        }
    }

    /// Deploys more units, and adds them to the end of the setup. They must arrive in a later round, and the battle
    /// must have kept its events.
    pub fn reinforce(&mut self, mut reserves: Vec<Entrant>, seed: Seed) -> Result<(), NoRoom> {
        let mut setup = Setup::clone(&self.state.setup);
        let first = setup.entrants.len();
        if first + reserves.len() > UnitId::MOST {
            return Err(NoRoom::TooManyUnits(first + reserves.len()));
        }
        deploy(&setup.board, setup.objective, &mut reserves, &mut Dice::new(seed))?;
        for reserve in &mut reserves {
            reserve.carrier = reserve.carrier.map(|carrier| UnitId(first as u8 + carrier.0));
        }
        setup.entrants.append(&mut reserves);

        // The state is made anew, so that it is what a replay of the larger setup will come to.
        let mut state = BattleState::new(&setup);
        for event in self.events() {
            state.apply(event);
        }
        self.state = state;
        self.pending_rolls.resize(setup.entrants.len(), None);
        Ok(())
    }
}
