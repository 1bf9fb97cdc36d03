//! An attack before it is ordered: what it would be, and rehearsals of it.

use jiff::civil::Date;

use super::{BattleForecastInput, Campaign, ContractCommand, Refusal};
use crate::battle::Objective;
use crate::contract::OfferId;
use crate::operation::{EnemyFormationId, Garrison, SightedBattle};
use crate::unit::BattleValue;

/// What ordering an attack today would bring about.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackPlan {
    pub date: Date,
    pub place: String,
    pub objective: Objective,
    pub attackers: Garrison,
    pub target_value: BattleValue,
    /// About this much comes to the target's aid during the battle.
    pub help_value: BattleValue,
    pub serves_goal: bool,
}

impl Campaign {
    pub fn attack_plan(&self, id: OfferId, target: EnemyFormationId) -> Result<AttackPlan, Refusal> {
        let (copy, attack) = self.rehearse_order(id, target, 0)?;
        let contract = copy.contract_by_id(id)?;
        let operation = copy.operation(id)?;
        let formation = operation.enemy_formation(target).ok_or(Refusal::Gone)?;
        let mut garrisons = operation.garrisons(contract, copy.force());
        Ok(AttackPlan {
            date: attack.date,
            place: operation.place_of(&attack).into(),
            objective: attack.objective,
            attackers: garrisons.swap_remove(formation.sector.index()),
            target_value: operation.value_of(formation),
            help_value: operation.help_for_the_target(contract, &attack),
            serves_goal: operation.attack_serves_goal(contract, formation),
        })
    }

    /// The attack on its day, if no other battle came first. Each `run` has its own ground and its own help for the
    /// target, and none tells anything of the real ones.
    pub fn attack_forecast_input(
        &self,
        id: OfferId,
        target: EnemyFormationId,
        run: u64,
    ) -> Result<BattleForecastInput, Refusal> {
        let (mut copy, attack) = self.rehearse_order(id, target, run)?;
        for operation in copy.live.operations.values_mut() {
            operation.call_off_all_but(&attack);
        }
        while copy.pending_battle().is_none() && copy.date() < attack.date {
            copy.next_day()?;
        }
        copy.battle_forecast_input()
    }

    fn rehearse_order(
        &self,
        id: OfferId,
        target: EnemyFormationId,
        run: u64,
    ) -> Result<(Self, SightedBattle), Refusal> {
        let mut copy = self.scratch_copy_with_other_dice(run);
        copy.apply(ContractCommand::Attack(id, target))?;
        let mut sighted = copy.operation(id)?.sighted_battles().iter();
        let attack = sighted.find(|battle| battle.formations.contains(&target));
        let attack = attack.ok_or(Refusal::Gone)?.clone();
        Ok((copy, attack))
    }
}
