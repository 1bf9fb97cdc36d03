//! Today's battle while the player commands it. Nothing that bears on it can change until it is over.
use std::collections::BTreeSet;
use std::sync::Arc;

use super::command::Bill;
use super::orders::SentUnit;
use super::pending_battle::SeedUse;
use super::refusal::require;
use super::{BattleCommand, Campaign, Command, OptionsCommand, Refusal, Whereabouts, WorkshopCommand};
use crate::battle::{BattleState, Entrant, Fate, NoRoom, Setup, Side, UnitId};
use crate::force::{Duty, FormationId, Points};
use crate::money::{Account, CBills};
use crate::resolve::{Directive, LiveBattle};
use crate::roster::MachineId;

/// A force has put up a fight once the damage that it has dealt and taken comes to this percentage of its own armour and
/// structure.
const LEAST_FIGHT_PERCENT: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct BattleInProgress {
    pub live: Arc<LiveBattle>,
    /// The machine behind each of the player's own entrants, in their order.
    pub(crate) machines: Vec<MachineId>,
    /// What has been paid for reserves so far.
    pub(crate) fees: CBills,
}

/// A formation that can still be called into the battle.
#[derive(Clone, Debug, PartialEq)]
pub struct CallableReserve {
    pub formation: FormationId,
    pub name: String,
    pub fee: CBills,
    /// It would come on in this round.
    pub round: u8,
    pub entrants: Vec<Entrant>,
    machines: Vec<MachineId>,
}

/// Whether the player's own units that have come on have put up a fight. Without this test, a commander could be spared
/// the price of declining a battle by walking away from it.
pub fn has_put_up_a_fight(battle: &BattleState) -> bool {
    let mut points = 0;
    let mut damage = 0;
    for (entrant, unit) in battle.setup().entrants.iter().zip(battle.units()) {
        if entrant.is_players_own() && !unit.is_awaited() && unit.fate() != Some(Fate::NeverEntered) {
            let at_the_start = entrant.condition.total_points();
            let lost = at_the_start.saturating_sub(unit.condition.total_points());
            points += at_the_start;
            damage += unit.tally.damage_dealt + lost.saturating_sub(unit.tally.self_damage);
        }
    }
    damage >= points * LEAST_FIGHT_PERCENT / 100
}

impl Campaign {
    pub fn battle_in_progress(&self) -> Option<&BattleInProgress> {
        self.pending_battle()?.in_progress.as_ref()
    }

    /// Refuses any command that has no place in the middle of a battle.
    pub(super) fn check_fits_the_battle(&self, command: &Command) -> Result<(), Refusal> {
        use BattleCommand::{CallReserve, Direct, Fight, Star};
        match (self.pending_battle(), command) {
            (_, Command::Battle(Direct(_) | CallReserve(_) | Fight | Star(..))) => Ok(()),
            // Saving keeps unfinished drafts with these two, and neither changes a battle that has begun.
            (_, Command::Workshop(WorkshopCommand::SaveDesign(_))) => Ok(()),
            (_, Command::Options(OptionsCommand::SetTable(_))) => Ok(()),
            (Some(battle), _) if battle.in_progress.is_some() => Err(Refusal::BattleUnderWay(battle.place.clone())),
            _ => Ok(()),
        }
    }

    pub(super) fn take_command(&mut self) -> Result<(), Refusal> {
        let (setup, machines) = self.set_up_battle()?;
        let fees = self.count_reserve_fee()?;
        let battle = self.live.pending_battle.as_mut().ok_or(Refusal::NoBattle)?;
        let live = LiveBattle::begin(&setup, battle.commanders(), battle.seed_for(SeedUse::Rolls));
        battle.in_progress = Some(BattleInProgress {
            live: Arc::new(live),
            machines,
            fees,
        });
        Ok(())
    }

    pub(super) fn check_directive(&self, directive: &Directive) -> Result<(), Refusal> {
        let battle = self.battle_in_progress().ok_or(Refusal::NotInCommand)?;
        Ok(battle.live.check(directive)?)
    }

    pub(super) fn direct(&mut self, directive: Directive) -> Result<(), Refusal> {
        Ok(Arc::make_mut(&mut self.battle_in_progress_mut()?.live).direct(directive)?)
    }

    pub fn callable_reserves(&self) -> Vec<CallableReserve> {
        let formations = self.toe().combat_formations();
        formations
            .filter_map(|(id, _)| self.callable_reserve(id).ok())
            .collect()
    }

    /// It needs as many rounds after the call as it would have needed from the start.
    fn callable_reserve(&self, id: FormationId) -> Result<CallableReserve, Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        let in_progress = self.battle_in_progress().ok_or(Refusal::NotInCommand)?;
        let contract = self.contract_by_id(battle.contract)?;
        let formation = self.formation(id)?;
        require(formation.duty == Duty::Combat, || Refusal::NotAForce)?;
        require(contract.offer.bid.is_none(), || Refusal::BidAway)?;
        require(!battle.deployed.contains(&id), || {
            Refusal::BattleUnderWay(battle.place.clone())
        })?;
        let whereabouts = self.formation_whereabouts(formation).unwrap_or(Whereabouts::Present);
        super::deployment::check_within_reach(&formation.name, whereabouts)?;

        let state = in_progress.live.state();
        let round = state.round().saturating_add(self.arrival_rounds(battle)(id).max(1));
        require(!in_progress.live.is_over() && round <= Setup::LAST_ROUND, || {
            Refusal::TooLateToCall(formation.name.clone())
        })?;
        let leaders = self.leaders_over([id]);
        let mut units: Vec<SentUnit> = Vec::new();
        let mut points = Points::ZERO;
        for (machine_id, machine) in self.fighting_units(formation) {
            points = points + contract.points_of(machine);
            units.extend(self.sent_unit(id, (machine_id, machine), &leaders, round));
        }
        require(!units.is_empty(), || Refusal::NobodyFit(formation.name.clone()))?;
        let all = state.units().len() + units.len();
        require(all <= UnitId::MOST, || NoRoom::TooManyUnits(all).into())?;

        let first_enemy = state.units().iter().take_while(|unit| unit.side == Side::Blue).count();
        self.give_taskings(battle, &mut units, state.units().len(), first_enemy);
        Ok(CallableReserve {
            formation: id,
            name: formation.name.clone(),
            fee: contract.reserve_fee(points),
            round,
            machines: units.iter().map(|unit| unit.id).collect(),
            entrants: units.into_iter().map(|unit| unit.entrant).collect(),
        })
    }

    pub(super) fn bill_for_calling(&self, formation: FormationId) -> Result<Bill, Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        let in_progress = self.battle_in_progress().ok_or(Refusal::NotInCommand)?;
        let reserve = self.callable_reserve(formation)?;
        // The board may have no room for it.
        LiveBattle::clone(&in_progress.live).reinforce(reserve.entrants)?;
        let note = format!("{} called to {}", reserve.name, battle.place);
        Ok(Bill::expense(Account::Travel, note, reserve.fee).with_overdraft())
    }

    pub(super) fn call_reserve(&mut self, formation: FormationId) -> Result<(), Refusal> {
        let reserve = self.callable_reserve(formation)?;
        let in_progress = self.battle_in_progress_mut()?;
        Arc::make_mut(&mut in_progress.live).reinforce(reserve.entrants)?;
        in_progress.machines.extend(reserve.machines);
        in_progress.fees += reserve.fee;
        let battle = self.live.pending_battle.as_mut().ok_or(Refusal::NoBattle)?;
        battle.deployed.insert(formation);
        let contract = battle.contract;
        self.contract_mut(contract)?.accounts.costs += reserve.fee;
        Ok(())
    }

    fn battle_in_progress_mut(&mut self) -> Result<&mut BattleInProgress, Refusal> {
        let battle = self.live.pending_battle.as_mut().ok_or(Refusal::NoBattle)?;
        battle.in_progress.as_mut().ok_or(Refusal::NotInCommand)
    }

    /// The result will be written into the machines of both sides, so each entrant must be of its machine's design.
    pub(super) fn audit_battle_in_progress(&self) -> Result<(), String> {
        let (Some(battle), Some(in_progress)) = (self.pending_battle(), self.battle_in_progress()) else {
            return Ok(());
        };
        let entrants = &in_progress.live.state().setup().entrants;
        let own = entrants.iter().filter(|entrant| entrant.is_players_own());
        let machines = in_progress.machines.iter().map(|&id| self.roster().machine(id));
        let is_each_sent_once = BTreeSet::from_iter(&in_progress.machines).len() == in_progress.machines.len();
        if !is_each_sent_once
            || !own
                .map(|entrant| Some(&entrant.design))
                .eq(machines.map(|machine| Some(&machine?.design)))
        {
            return Err("the units that are fighting it are not the force's own".into());
        }
        let enemy = entrants.iter().filter(|entrant| entrant.side == Side::Red);
        if !enemy
            .map(|entrant| &entrant.design)
            .eq(battle.scenario.enemy.iter().map(|entrant| &entrant.design))
        {
            return Err("the enemy that is fighting it is not the one that was sighted".into());
        }
        Ok(())
    }
}
