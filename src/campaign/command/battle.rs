//! Commands for today's battle, its salvage, and the replays of past ones.

use super::Bill;
use crate::campaign::battle_outcome::BattleOutcome;
use crate::campaign::deployment::check_within_reach;
use crate::campaign::refusal::require;
use crate::campaign::{
    BattleId, BattleResult, Campaign, EnemyUnitId, GivenOrders, Refusal, Whereabouts, Wreck, WreckId,
};
use crate::contract::TERMS;
use crate::force::{Duty, FormationId};
use crate::resolve::Directive;
use crate::roster::MachineId;

#[derive(Clone, Debug, PartialEq)]
pub enum BattleCommand {
    /// Sends the formation to today's battle if `true`, and recalls it if `false`.
    Deploy(FormationId, bool),
    /// Keeps one unit of a deployed formation out of the battle if `true`, and sends it after all if `false`.
    LeaveBehind(MachineId, bool),
    SetOrders(FormationId, GivenOrders),
    /// Gives one unit orders of its own. With `None`, it follows its formation's again.
    SetUnitOrders(MachineId, Option<GivenOrders>),
    /// Names the enemy that all units go for first in today's battle, or names none.
    SetQuarry(Option<EnemyUnitId>),
    /// Has the commanders fight today's battle, or the rest of it, and brings the result home.
    Fight,
    /// Begins today's battle with the player in command.
    TakeCommand,
    Direct(Directive),
    /// Calls a formation into the battle that the player commands.
    CallReserve(FormationId),
    Decline,
    /// Takes the result of today's battle from outside.
    Settle(Box<BattleOutcome>),
    /// Claims the wreck as salvage if `true`, and gives it up if `false`. What lies beyond the share is bought.
    Claim(WreckId, bool),
    /// Claims the wreck to be stripped if `true`. If `false`, it stays claimed and is kept whole.
    ClaimForParts(WreckId, bool),
    /// Takes the wrecks that are claimed, and hands the rest to the employer.
    SettleSalvage,
    /// Marks a past battle as one that keeps its replay, or removes the mark.
    Star(BattleId, bool),
}

impl BattleCommand {
    pub(super) fn is_undoable(&self) -> bool {
        matches!(
            self,
            Self::Deploy(..)
                | Self::LeaveBehind(..)
                | Self::SetOrders(..)
                | Self::SetUnitOrders(..)
                | Self::SetQuarry(_)
                | Self::Claim(..)
                | Self::ClaimForParts(..)
        )
    }

    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match *self {
            Self::Deploy(id, true) => check_deployment(campaign, id)?,
            Self::LeaveBehind(id, true) => campaign.check_can_stay_behind(id)?,
            Self::Deploy(_, false) | Self::LeaveBehind(_, false) => {
                require(campaign.pending_battle().is_some(), || Refusal::NoBattle)?
            }
            Self::SetOrders(id, orders) => {
                campaign.formation(id)?;
                campaign.check_ward(orders)?;
            }
            Self::SetUnitOrders(id, orders) => campaign.check_unit_orders(id, orders)?,
            Self::SetQuarry(quarry) => campaign.check_quarry(quarry)?,
            Self::Fight if campaign.battle_in_progress().is_some() => {}
            Self::Direct(ref directive) => campaign.check_directive(directive)?,
            Self::CallReserve(id) => return campaign.bill_for_calling(id),
            Self::Fight | Self::TakeCommand => {
                campaign.set_up_battle()?;
                check_more_than_a_token(campaign)?;
                return campaign.reserve_bill();
            }
            Self::Decline => return campaign.unfought_bill(BattleResult::Declined),
            Self::Settle(ref battle_outcome) => {
                campaign.check_battle_outcome(battle_outcome)?;
                return campaign.reserve_bill();
            }
            Self::Claim(id, is_claimed) => check_claim(campaign, id, is_claimed)?,
            Self::ClaimForParts(id, is_for_parts) => check_claim_for_parts(campaign, id, is_for_parts)?,
            Self::SettleSalvage => return campaign.buy_out_bill(),
            Self::Star(id, _) => {
                let report = campaign.history.battle(id).ok_or(Refusal::Gone)?;
                require(report.record.is_some(), || Refusal::NoReplay)?;
            }
        }
        Ok(Bill::FREE)
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        match self {
            Self::Deploy(id, true) => {
                let battle = campaign.live.pending_battle.as_mut().ok_or(Refusal::NoBattle)?;
                battle.deployed.insert(id);
            }
            Self::Deploy(id, false) => campaign.recall(id),
            Self::LeaveBehind(id, stays) => {
                let battle = campaign.live.pending_battle.as_mut().ok_or(Refusal::NoBattle)?;
                if stays {
                    battle.left_behind.insert(id);
                } else {
                    battle.left_behind.remove(&id);
                }
            }
            Self::SetOrders(id, orders) => {
                campaign.live.orders.insert(id, orders);
            }
            Self::SetUnitOrders(id, Some(orders)) => {
                campaign.live.unit_orders.insert(id, orders);
            }
            Self::SetUnitOrders(id, None) => {
                campaign.live.unit_orders.remove(&id);
            }
            Self::SetQuarry(quarry) => {
                let battle = campaign.live.pending_battle.as_mut().ok_or(Refusal::NoBattle)?;
                battle.quarry = quarry;
            }
            Self::Fight => campaign.fight()?,
            Self::TakeCommand => campaign.take_command()?,
            Self::Direct(directive) => campaign.direct(directive)?,
            Self::CallReserve(id) => campaign.call_reserve(id)?,
            Self::Decline => campaign.conclude_unfought(BattleResult::Declined)?,
            Self::Settle(battle_outcome) => campaign.settle(*battle_outcome)?,
            Self::Claim(id, is_claimed) => {
                let wreck = wreck_mut(campaign, id)?;
                wreck.is_claimed = is_claimed;
                wreck.is_for_parts &= is_claimed;
            }
            Self::ClaimForParts(id, is_for_parts) => {
                let wreck = wreck_mut(campaign, id)?;
                wreck.is_claimed |= is_for_parts;
                wreck.is_for_parts = is_for_parts;
            }
            Self::SettleSalvage => campaign.settle_salvage(),
            Self::Star(id, is_starred) => campaign.history.battle_mut(id).ok_or(Refusal::Gone)?.is_starred = is_starred,
        }
        Ok(())
    }
}

fn check_deployment(campaign: &Campaign, id: FormationId) -> Result<(), Refusal> {
    let formation = campaign.formation(id)?;
    require(campaign.pending_battle().is_some(), || Refusal::NoBattle)?;
    require(formation.duty == Duty::Combat, || Refusal::NotAForce)?;
    if let Some(whereabouts) = campaign.formation_whereabouts(formation) {
        check_within_reach(&formation.name, whereabouts)?;
    }
    let has_bid = campaign
        .battle_contract()
        .is_some_and(|contract| contract.offer.bid.is_some());
    let is_reserve = campaign.formation_whereabouts(formation) != Some(Whereabouts::Present);
    require(!(has_bid && is_reserve && campaign.are_reserves_late()), || {
        Refusal::BidAway
    })?;
    let can_fight = campaign.fighting_units(formation).next().is_some();
    require(can_fight, || Refusal::NobodyFit(formation.name.clone()))
}

/// One cheap unit that is sent to lose would otherwise spare the fine and the warnings for declining. Only
/// those that open the battle count, since it may be over before the rest arrive.
fn check_more_than_a_token(campaign: &Campaign) -> Result<(), Refusal> {
    let battle = campaign.pending_battle().ok_or(Refusal::NoBattle)?;
    let least = battle.scenario.enemy_value().share(TERMS.token_force, 100);
    let opening = campaign
        .opening_units()
        .into_iter()
        .filter_map(|id| campaign.roster().machine(id));
    let value = campaign.roster().total_value(opening);
    require(value >= least, || Refusal::Token(TERMS.token_force))
}

fn check_claim(campaign: &Campaign, id: WreckId, is_claimed: bool) -> Result<(), Refusal> {
    let pending_salvage = campaign.pending_salvage().ok_or(Refusal::Gone)?;
    let wreck = pending_salvage.wrecks.get(&id).ok_or(Refusal::Gone)?;
    if !is_claimed || wreck.is_claimed {
        return Ok(());
    }
    let price = campaign.buy_out_price(wreck.machine.sale_price());
    let cash = campaign.cash();
    require(campaign.can_pay(price), || Refusal::OverShare { price, cash })
}

fn check_claim_for_parts(campaign: &Campaign, id: WreckId, is_for_parts: bool) -> Result<(), Refusal> {
    let pending_salvage = campaign.pending_salvage().ok_or(Refusal::Gone)?;
    let machine = &pending_salvage.wrecks.get(&id).ok_or(Refusal::Gone)?.machine;
    let has_spares = machine.sound_spares().next().is_some();
    require(has_spares || !is_for_parts, || {
        Refusal::NothingToStrip(machine.design.name())
    })?;
    check_claim(campaign, id, is_for_parts)
}

fn wreck_mut(campaign: &mut Campaign, id: WreckId) -> Result<&mut Wreck, Refusal> {
    let pending_salvage = campaign.live.pending_salvage.as_mut().ok_or(Refusal::Gone)?;
    pending_salvage.wrecks.get_mut(&id).ok_or(Refusal::Gone)
}
