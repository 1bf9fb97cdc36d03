//! Scripted players. Each is the plain staff but for one habit, and gives only the commands that a player can.

use std::cmp::Reverse;

use strum::{IntoEnumIterator, VariantArray};

use crate::campaign::{
    BattleCommand, Campaign, Chore, Command, ContractCommand, MarketCommand, Post, Refusal, ToeCommand, Whereabouts,
};
use crate::contract::{Clause, OfferId};
use crate::force::{FormationId, Points, Toe};
use crate::money::CBills;
use crate::roster::MachineId;
use crate::staff::{self, business, operations};
use crate::unit::UnitKind;
use crate::workshop::OrderKind;

/// A policy that buys machines keeps cash for this many months.
const MONTHS_IN_HAND: u8 = 3;
const PADDING: &str = "Padding";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Policy {
    /// The staff as it is
    Staff,
    /// Moves machines to the hangar to sign for fewer formations, and then brings them back
    HideUnits,
    /// Keeps every machine in one formation
    GiantFormation,
    /// Adds a formation of the cheapest armed units, and keeps it in reserve while it can
    PadWithCheap,
    /// Adds a formation of the dearest Meks that it can pay for
    PadWithDear,
    /// Buys used machines to sign for more formations, and then sells them
    BuyToSign,
    AlwaysReinforce,
    NeverReinforce,
    AlwaysNegotiate,
    NeverNegotiate,
    AlwaysDecline,
    NeverDecline,
    /// Attacks every formation that it can
    AlwaysAttack,
    /// Keeps no reserve, so that more units stand in each sector
    AssignEverything,
    /// Takes the offer with the highest pay for each day
    HighestPay,
    /// Takes the offer with the lowest rating
    LowestRating,
}

impl Policy {
    /// Does all that is to be done today.
    pub fn act(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        if campaign.pending_battle().is_some() {
            self.give_battle(campaign)?;
        }
        staff::do_chores(campaign, Chore::VARIANTS)?;
        if campaign.is_bankrupt() {
            return Ok(());
        }
        match self {
            Self::GiantFormation => lump_together(campaign),
            Self::PadWithCheap => {
                pad_with_cheap(campaign);
                keep_padding_in_reserve(campaign);
            }
            Self::PadWithDear => pad_with_dear(campaign),
            Self::AlwaysAttack => attack_everything(campaign),
            Self::AssignEverything => assign_everything(campaign),
            _ => {}
        }
        self.seek_work(campaign);
        Ok(())
    }

    /// A battle that is left waiting falls to the staff.
    fn give_battle(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        match self {
            Self::AlwaysDecline => campaign.apply(BattleCommand::Decline)?,
            Self::NeverDecline => {
                operations::choose_deployment(campaign);
                attempt(campaign, BattleCommand::Fight);
            }
            Self::AlwaysReinforce | Self::NeverReinforce => {
                for id in combat_formations(campaign) {
                    let formation = campaign.toe().get(id).ok_or(Refusal::Gone)?;
                    let is_present = campaign.formation_whereabouts(formation) == Some(Whereabouts::Present);
                    let is_sent = is_present || self == Self::AlwaysReinforce;
                    attempt(campaign, BattleCommand::Deploy(id, is_sent));
                }
                operations::fight_unless_hopeless(campaign)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn seek_work(self, campaign: &mut Campaign) {
        let Some(mut id) = business::choose_offer(campaign) else {
            return;
        };
        let mut hidden = Vec::new();
        let mut bought = Vec::new();
        if campaign.contract().is_none() {
            match self {
                Self::HideUnits => hidden = hide_units(campaign),
                Self::BuyToSign => bought = buy_a_formation(campaign),
                _ => {}
            }
            id = self.choose_offer(campaign).unwrap_or(id);
        }
        match self {
            Self::AlwaysNegotiate => {
                for clause in Clause::iter() {
                    attempt(campaign, ContractCommand::Negotiate(id, clause));
                }
            }
            Self::NeverNegotiate => {}
            _ => business::negotiate(campaign, id),
        }
        attempt(campaign, ContractCommand::Accept(id));
        for (machine, formation) in hidden {
            move_machines(campaign, vec![machine], Some(formation));
        }
        for machine in bought {
            attempt(campaign, MarketCommand::Sell(machine));
        }
        attempt(campaign, ContractCommand::AssignEnough);
    }

    fn choose_offer(self, campaign: &mut Campaign) -> Option<OfferId> {
        let today = campaign.date();
        let offers = campaign.priced_offers().into_iter().filter(|priced| !priced.is_short());
        let chosen = match self {
            Self::HighestPay => offers.max_by_key(|priced| {
                let days = (priced.offer.end(today) - today).get_days();
                priced.profit.total().share(1, days.into())
            }),
            Self::LowestRating => offers.min_by_key(|priced| priced.offer.rating),
            _ => return business::choose_offer(campaign),
        };
        Some(chosen?.offer.id)
    }
}

fn attempt(campaign: &mut Campaign, command: impl Into<Command>) -> bool {
    campaign.apply(command).is_ok()
}

fn combat_formations(campaign: &Campaign) -> Vec<FormationId> {
    campaign.toe().combat_formations().map(|(id, _)| id).collect()
}

fn move_machines(campaign: &mut Campaign, machines: Vec<MachineId>, to: Option<FormationId>) {
    let command = ToeCommand::Move {
        formations: Vec::new(),
        machines,
        to,
        before: None,
    };
    attempt(campaign, command);
}

fn whole_formations(campaign: &Campaign) -> u64 {
    campaign.force().points().tenths / campaign.organisation().base().points().tenths
}

fn spare_cash(campaign: &Campaign) -> CBills {
    campaign.cash() - campaign.monthly_costs().times(MONTHS_IN_HAND)
}

/// Gives the machines that it has hidden, each with the formation that it came from.
fn hide_units(campaign: &mut Campaign) -> Vec<(MachineId, FormationId)> {
    let before = whole_formations(campaign);
    let mut hidden = Vec::new();
    while before > 1 && whole_formations(campaign) == before {
        let Some((formation, last)) = campaign.toe().combat_formations().last() else {
            break;
        };
        let machine = last.members()[0];
        move_machines(campaign, vec![machine], None);
        hidden.push((machine, formation));
    }
    hidden
}

fn lump_together(campaign: &mut Campaign) {
    let mut others = combat_formations(campaign);
    others.retain(|&id| id != Toe::ROOT);
    if others.is_empty() {
        return;
    }
    let formations = others.iter().filter_map(|&id| campaign.toe().get(id));
    let machines = formations.flat_map(|formation| formation.members().to_vec()).collect();
    move_machines(campaign, machines, Some(Toe::ROOT));
    attempt(campaign, ToeCommand::DeleteFormations(others));
}

/// Gives the formation that takes the padding, and the points that it has room for.
fn padding_formation(campaign: &mut Campaign) -> (FormationId, Points) {
    let found = campaign.toe().all().find(|(_, formation)| formation.name == PADDING);
    let id = match found {
        Some((id, _)) => id,
        None => {
            let name = PADDING.into();
            attempt(
                campaign,
                ToeCommand::CreateFormation {
                    parent: Toe::ROOT,
                    name,
                },
            );
            campaign.toe().newest()
        }
    };
    (id, campaign.force().sizes()[&id].room())
}

fn pad_with_cheap(campaign: &mut Campaign) {
    if campaign.date().day() != 1 {
        return;
    }
    let catalogue = campaign.library().catalogue();
    let kinds = [UnitKind::Infantry, UnitKind::Vehicle, UnitKind::Mek];
    let designs = kinds.map(|kind| catalogue.fielded_in(campaign.year(), kind, campaign.faction().tech));
    let armed = designs.into_iter().flatten().filter(|design| design.is_armed());
    let Some(cheapest) = armed.min_by_key(|design| design.price()).cloned() else {
        return;
    };
    while let (formation, room) = padding_formation(campaign)
        && room > Points::ZERO
        && attempt(campaign, MarketCommand::Order(cheapest.clone(), Some(formation)))
    {}
}

/// The staff would have it relieve the battered, and it is too weak to hold a sector until help comes.
fn keep_padding_in_reserve(campaign: &mut Campaign) {
    let Some((padding, _)) = campaign.toe().all().find(|(_, formation)| formation.name == PADDING) else {
        return;
    };
    if campaign.post_of(padding).is_some() {
        attempt(campaign, ContractCommand::Assign(padding, None));
        attempt(campaign, ContractCommand::AssignEnough);
    }
}

fn pad_with_dear(campaign: &mut Campaign) {
    if campaign.date().day() != 1 {
        return;
    }
    let lots = campaign.stock().lots.iter();
    let mut meks: Vec<_> = lots.filter(|(_, lot)| lot.design.kind() == UnitKind::Mek).collect();
    meks.sort_by_key(|(_, lot)| Reverse(lot.price));
    let meks: Vec<_> = meks.into_iter().map(|(&id, lot)| (id, lot.price)).collect();
    for (lot, price) in meks {
        if price <= spare_cash(campaign)
            && let (formation, room) = padding_formation(campaign)
            && room > Points::ZERO
        {
            attempt(campaign, MarketCommand::Buy(lot, Some(formation)));
        }
    }
}

/// Buys the cheapest armed machines on the market if they make one more whole formation. Gives those that it bought.
fn buy_a_formation(campaign: &mut Campaign) -> Vec<MachineId> {
    let mut lots: Vec<_> = campaign.stock().lots.clone().into_iter().collect();
    lots.retain(|(_, lot)| lot.design.kind().fights() && lot.design.is_armed());
    lots.sort_by_key(|(_, lot)| lot.price);
    let mut tried = campaign.clone();
    let mut bought = Vec::new();
    for (lot, _) in lots {
        if attempt(&mut tried, MarketCommand::Buy(lot, Some(Toe::ROOT))) {
            bought.extend(tried.roster().machines().last().map(|(id, _)| id));
        }
        if whole_formations(&tried) > whole_formations(campaign) {
            *campaign = tried;
            return bought;
        }
    }
    Vec::new()
}

fn attack_everything(campaign: &mut Campaign) {
    let mut orders = Vec::new();
    for contract in campaign.contracts() {
        let Ok(operation) = campaign.operation(contract.offer.id) else {
            continue;
        };
        let garrisons = operation.garrisons(contract, campaign.force());
        let mut targets: Vec<_> = operation.enemy_formations().collect();
        targets.sort_by_key(|(_, formation)| operation.value_of(formation));
        for (id, formation) in targets {
            // It waits for the workshop, as any player would.
            let machines = &garrisons[formation.sector.index()].machines;
            if !machines
                .iter()
                .any(|&machine| campaign.workshop().has_order(machine, OrderKind::Repair))
            {
                orders.push(ContractCommand::Attack(contract.offer.id, id));
            }
        }
    }
    for order in orders {
        attempt(campaign, order);
    }
}

fn assign_everything(campaign: &mut Campaign) {
    let Some(post) = campaign.contract().map(Post::usual) else {
        return;
    };
    for id in combat_formations(campaign) {
        if campaign.post_of(id).is_none() {
            attempt(campaign, ContractCommand::Assign(id, Some(post)));
        }
    }
}
