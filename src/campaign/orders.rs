//! The orders that the player gives to formations and to single units, and what they come to in a battle.

use super::refusal::require;
use super::stake::stakes;
use super::{Campaign, PendingBattle, Refusal};
use crate::battle::{BattleRole, Entrant, StandingOrders, Tasking, UnitId};
use crate::force::FormationId;
use crate::roster::{Machine, MachineId};

/// What a formation or a unit has been told. It holds from one battle to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GivenOrders {
    pub standing: StandingOrders,
    /// The machine to stay by. It counts only while the role is [`BattleRole::Guard`].
    pub ward: Option<MachineId>,
}

impl From<StandingOrders> for GivenOrders {
    fn from(standing: StandingOrders) -> Self {
        Self { standing, ward: None }
    }
}

impl GivenOrders {
    pub fn guarded(self) -> Option<MachineId> {
        if self.standing.role == BattleRole::Guard {
            self.ward
        } else {
            None
        }
    }

    fn forget_ward(&mut self, gone: MachineId) {
        if self.ward == Some(gone) {
            self.ward = None;
        }
    }
}

/// A unit's place among the enemy of a waiting battle, whose list does not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemyUnitId(pub usize);

impl PendingBattle {
    pub fn enemy_unit(&self, id: EnemyUnitId) -> Option<&Entrant> {
        self.scenario.enemy.get(id.0)
    }
}

impl Campaign {
    pub fn orders(&self, formation: FormationId) -> GivenOrders {
        self.live.orders.get(&formation).copied().unwrap_or_default()
    }

    /// The orders that a unit has in place of its formation's, if it has any.
    pub fn own_orders(&self, unit: MachineId) -> Option<GivenOrders> {
        self.live.unit_orders.get(&unit).copied()
    }

    /// The orders that a unit of this formation fights by.
    pub fn orders_in_force(&self, formation: FormationId, unit: MachineId) -> GivenOrders {
        let mut orders = self.own_orders(unit).unwrap_or_else(|| self.orders(formation));
        // A formation may guard one of its own, which must then lead the way.
        if orders.guarded() == Some(unit) {
            orders.standing.role = BattleRole::Line;
            orders.ward = None;
        }
        orders
    }

    pub(super) fn check_ward(&self, orders: GivenOrders) -> Result<(), Refusal> {
        if let Some(ward) = orders.ward {
            self.machine(ward)?;
        }
        Ok(())
    }

    pub(super) fn check_unit_orders(&self, unit: MachineId, orders: Option<GivenOrders>) -> Result<(), Refusal> {
        let machine = self.machine(unit)?;
        let Some(orders) = orders else { return Ok(()) };
        require(orders.ward != Some(unit), || Refusal::OwnWard(machine.design.name()))?;
        self.check_ward(orders)
    }

    pub(super) fn check_quarry(&self, quarry: Option<EnemyUnitId>) -> Result<(), Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        let is_there = quarry.is_none_or(|id| battle.enemy_unit(id).is_some());
        require(is_there, || Refusal::Gone)
    }

    /// A machine that has left the force has no orders, and nobody guards it.
    pub(super) fn forget_in_orders(&mut self, gone: MachineId) {
        self.live.unit_orders.remove(&gone);
        for orders in self.live.orders.values_mut().chain(self.live.unit_orders.values_mut()) {
            orders.forget_ward(gone);
        }
    }

    /// The units take the places among the battle's entrants from `first` on, and the enemy those from `first_enemy` on.
    pub(super) fn give_taskings(
        &self,
        battle: &PendingBattle,
        sent: &mut [SentUnit],
        first: usize,
        first_enemy: usize,
    ) {
        let quarry = battle.quarry.and_then(|enemy| unit_at(first_enemy + enemy.0));
        let stakes = stakes(self.roster(), sent.iter().map(|unit| unit.machine));
        let machines: Vec<_> = sent.iter().map(|unit| unit.id).collect();
        for (unit, stake) in sent.iter_mut().zip(stakes) {
            let place_of_ward = machines.iter().position(|&other| Some(other) == unit.ward);
            unit.entrant.tasking = Tasking {
                ward: place_of_ward.and_then(|place| unit_at(first + place)),
                quarry,
                stake,
            };
        }
    }
}

/// One of the player's units on its way to a battle.
pub(super) struct SentUnit<'a> {
    pub id: MachineId,
    pub machine: &'a Machine,
    pub ward: Option<MachineId>,
    /// It has yet to be given its tasking.
    pub entrant: Entrant,
}

/// A battle with more units than there are ids is refused when it is set up.
fn unit_at(place: usize) -> Option<UnitId> {
    u8::try_from(place).ok().map(UnitId)
}
