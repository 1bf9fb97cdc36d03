//! Repairing machines, and filling the gaps in the TO&E from the hangar and the market.

use std::cmp::Reverse;

use super::attempt;
use crate::campaign::{Campaign, FinanceCommand, HangarCommand, MarketCommand, ToeCommand};
use crate::force::{Duty, FormationId, Points};
use crate::money::CBills;
use crate::roster::{Keeping, Machine, MachineId};
use crate::unit::{Design, UnitKind};

/// Cash for this many months' costs is not spent on machines.
const MONTHS_IN_HAND: u8 = 3;
/// It orders a new machine only if it could pay for this many.
const ORDERS_AFFORDED: u8 = 2;
/// A machine whose repairs would cost more than this percentage of its list price is sold.
const DEAREST_REPAIR: u8 = 60;
const MACHINES_FOR_A_SPARE: usize = 6;

/// The cheapest first, and those in formations before those in the hangar.
pub(super) fn repair(campaign: &mut Campaign) {
    let (roster, toe) = (campaign.roster(), campaign.toe());
    let is_wanted = |id: &MachineId| roster.machine(*id).is_some_and(|it| it.keeping != Keeping::Mothballed);
    let mut damaged: Vec<_> = roster.awaiting_repair().filter(is_wanted).collect();
    damaged.sort_by_cached_key(|&id| {
        (
            toe.formation_of(id).is_none(),
            roster.machine(id).map(Machine::repair_price),
        )
    });
    if !damaged.is_empty() {
        attempt(campaign, HangarCommand::Repair(damaged));
    }
}

/// Machines in mothballs are the player's own affair, and are left alone while there are others to fight with.
pub(super) fn replace_losses(campaign: &mut Campaign, may_borrow: bool) {
    call_up(campaign);
    let is_scrap = |it: &Machine| it.is_write_off() || it.repair_price() > it.design.price().percent(DEAREST_REPAIR);
    let scrap = campaign
        .roster()
        .machines()
        .filter(|(_, it)| it.keeping != Keeping::Mothballed && is_scrap(it));
    for id in scrap.map(|(id, _)| id).collect::<Vec<_>>() {
        attempt(campaign, MarketCommand::Sell(id));
    }
    while let Some(&(gap, room)) = gaps(campaign).first() {
        let is_filled = from_hangar(campaign, gap, room)
            || from_market(campaign, gap, room, may_borrow)
            || from_another_gap(campaign, gap, room);
        if !is_filled {
            break;
        }
    }
    let kept = campaign.roster().machines().count() / MACHINES_FOR_A_SPARE;
    for id in saleable_spares(campaign).into_iter().skip(kept) {
        attempt(campaign, MarketCommand::Sell(id));
    }
}

/// A force with nothing in the line takes its machines out of mothballs, or else forms up those in the hangar.
fn call_up(campaign: &mut Campaign) {
    let force = campaign.force();
    let in_line = force.toe.forces().flat_map(|(_, formation)| force.members(formation));
    let in_line: Vec<_> = in_line
        .filter(|(_, it)| it.design.kind().fights() && !it.is_write_off())
        .collect();
    if in_line.iter().any(|(_, it)| it.keeping != Keeping::Mothballed) {
        return;
    }
    let mut stored: Vec<_> = in_line.into_iter().map(|(id, _)| id).collect();
    if stored.is_empty() && spares(campaign).is_empty() {
        let fit = force
            .roster
            .machines()
            .filter(|(_, it)| it.design.kind().fights() && !it.is_write_off());
        stored = fit
            .filter(|(_, it)| it.keeping == Keeping::Mothballed)
            .map(|(id, _)| id)
            .collect();
    }
    for id in stored {
        attempt(campaign, HangarCommand::Mothball(id, false));
    }
    let room: Points = gaps(campaign).into_iter().map(|(_, room)| room).sum();
    let waiting = spares(campaign).into_iter().filter(|(_, it)| !it.is_write_off());
    let waiting: Points = waiting.map(|(_, machine)| campaign.force().points_of(machine)).sum();
    if campaign.toe().forces().next().is_none() && waiting > room {
        attempt(campaign, ToeCommand::AutoOrganise);
    }
}

/// Combat formations with room for a Mek: the assigned first, and then the fullest.
fn gaps(campaign: &Campaign) -> Vec<(FormationId, Points)> {
    let (strengths, mek) = (
        campaign.force().strengths(),
        campaign.organisation().tenths.of(UnitKind::Mek),
    );
    let leaves = campaign
        .toe()
        .all()
        .filter(|(_, it)| it.duty == Duty::Combat && it.children().is_empty());
    let rooms = leaves.map(|(id, _)| (id, strengths[&id].room()));
    let mut gaps: Vec<_> = rooms.filter(|&(_, room)| mek > Points::ZERO && room >= mek).collect();
    gaps.sort_by_key(|&(id, room)| (campaign.post_of(id).is_none(), room));
    gaps
}

/// The hangar's fighting machines, the best first.
fn spares(campaign: &Campaign) -> Vec<(MachineId, &Machine)> {
    let hangar = campaign.toe().hangar(campaign.roster()).into_iter();
    let machines = hangar.filter_map(|id| Some((id, campaign.roster().machine(id)?)));
    let mut spares: Vec<_> = machines
        .filter(|(_, it)| it.keeping != Keeping::Mothballed && it.design.kind().fights())
        .collect();
    spares.sort_by_key(|(_, machine)| Reverse(machine.design.value()));
    spares
}

/// Without those that are on their way, which the player has only just asked for.
pub(super) fn saleable_spares(campaign: &Campaign) -> Vec<MachineId> {
    spares(campaign)
        .into_iter()
        .filter(|(_, it)| it.keeping == Keeping::InService)
        .map(|(id, _)| id)
        .collect()
}

fn fits(campaign: &Campaign, design: &Design, room: Points) -> bool {
    let points = campaign.organisation().tenths.of(design.kind());
    design.kind().fights() && Points::ZERO < points && points <= room
}

fn move_to(campaign: &mut Campaign, machine: Option<MachineId>, gap: FormationId) -> bool {
    machine.is_some_and(|id| {
        attempt(
            campaign,
            ToeCommand::Move {
                formations: vec![],
                machines: vec![id],
                to: Some(gap),
                before: None,
            },
        )
    })
}

fn from_hangar(campaign: &mut Campaign, gap: FormationId, room: Points) -> bool {
    let best = spares(campaign)
        .into_iter()
        .find(|(_, machine)| fits(campaign, &machine.design, room));
    move_to(campaign, best.map(|(id, _)| id), gap)
}

/// Of two part formations it makes one whole, by taking from the last of the gaps.
fn from_another_gap(campaign: &mut Campaign, gap: FormationId, room: Points) -> bool {
    let donors = gaps(campaign)
        .into_iter()
        .skip(1)
        .rev()
        .filter_map(|(id, _)| campaign.toe().get(id));
    let mut machines = donors.flat_map(|formation| campaign.force().members(formation));
    let found = machines
        .find(|(_, machine)| fits(campaign, &machine.design, room))
        .map(|(id, _)| id);
    drop(machines);
    move_to(campaign, found, gap)
}

/// The best Mek within this gap's share of the spare cash, or else the cheapest. It borrows for that only where a
/// contract, or the force's last formation, depends on it.
fn from_market(campaign: &mut Campaign, gap: FormationId, room: Points, may_borrow: bool) -> bool {
    let due: CBills = campaign
        .roster()
        .machines()
        .map(|(_, machine)| machine.repair_price())
        .sum();
    let spare = campaign.cash() - campaign.monthly_costs().times(MONTHS_IN_HAND) - due;
    let missing: Points = gaps(campaign).into_iter().map(|(_, room)| room).sum();
    let share = spare.share(
        campaign.organisation().tenths.of(UnitKind::Mek).tenths as i64,
        missing.tenths as i64,
    );
    let lots = campaign
        .stock()
        .lots
        .iter()
        .filter(|(_, lot)| lot.design.kind() == UnitKind::Mek);
    let lots = lots.filter(|(_, lot)| fits(campaign, &lot.design, room));
    let best = lots
        .clone()
        .filter(|(_, lot)| lot.price <= share)
        .max_by_key(|(_, lot)| lot.design.value());
    let Some((id, price)) = best
        .or(lots.min_by_key(|(_, lot)| lot.price))
        .map(|(&id, lot)| (id, lot.price))
    else {
        return order(campaign, gap, share.share(1, ORDERS_AFFORDED.into()));
    };
    let is_needed =
        campaign.post_of(gap).is_some() || campaign.force().points() < campaign.organisation().base().points();
    let is_funded =
        price <= spare || may_borrow && is_needed && attempt(campaign, FinanceCommand::Borrow(price - spare));
    let is_last_chance = campaign
        .roster()
        .machines()
        .all(|(_, machine)| machine.is_placeholder());
    (is_funded || is_last_chance) && attempt(campaign, MarketCommand::Buy(id, Some(gap)))
}

fn order(campaign: &mut Campaign, gap: FormationId, most: CBills) -> bool {
    let designs = campaign
        .library()
        .catalogue()
        .fielded_in(campaign.year(), UnitKind::Mek, campaign.faction().tech);
    let best = designs
        .into_iter()
        .filter(|design| design.price() <= most)
        .max_by_key(|design| design.value())
        .cloned();
    best.is_some_and(|design| attempt(campaign, MarketCommand::Order(design, Some(gap))))
}
