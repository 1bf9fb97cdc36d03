//! Repairing and stripping machines, and filling the gaps in the TO&E from the hangar and the market.

use std::cmp::Reverse;

use super::{attempt, stores};
use crate::campaign::{
    Campaign, FinanceCommand, Gap, HangarCommand, MarketCommand, PersonnelCommand, ToeCommand, WorkshopCommand,
};
use crate::force::{FormationId, Points};
use crate::money::CBills;
use crate::roster::{Availability, Machine, MachineId};
use crate::unit::{Design, UnitKind};
use crate::workshop::{Hold, OrderKind};

/// Cash for this many months' costs is not spent on machines.
const MONTHS_IN_HAND: u8 = 3;
/// The staff orders a new machine only if it could pay for this many.
const ORDERS_AFFORDED: u8 = 2;
/// A machine whose repairs would cost more than this percentage of its list price is sold.
const DEAREST_REPAIR: u8 = 60;
/// The staff keeps one spare in the hangar for this many machines, and sells the rest.
const MACHINES_FOR_A_SPARE: usize = 6;
/// A machine that cannot fight, and waits longer than this for parts, gives up its place to a spare.
const LONGEST_WAIT_IN_FORMATION: u16 = 7;

impl Gap {
    pub(super) fn has_room_for(self, campaign: &Campaign, design: &Design) -> bool {
        let points = campaign.organisation().tenths.of_design(design);
        design.kind().fights() && Points::ZERO < points && points <= self.room
    }

    pub(super) fn command_to_take(self, machine: MachineId) -> ToeCommand {
        move_command(machine, Some(self.formation))
    }
}

/// Queues the cheapest repairs first, and machines in formations before those in the hangar. Stripping comes last.
pub(super) fn repair(campaign: &mut Campaign) {
    let roster = campaign.roster();
    let mut damaged: Vec<_> = campaign
        .awaiting_repair()
        .filter(|&id| roster.machine(id).is_some_and(|machine| !machine.is_mothballed()))
        .collect();
    damaged.sort_by_cached_key(|&id| {
        let is_in_hangar = campaign.toe().formation_of(id).is_none();
        (is_in_hangar, roster.machine(id).map(Machine::repair_price))
    });
    if damaged.is_empty() {
        return;
    }
    attempt(campaign, HangarCommand::Repair(damaged));
    let orders = campaign.workshop().orders().iter().map(|order| order.id());
    for id in Vec::from_iter(orders.filter(|id| id.kind == OrderKind::Strip)) {
        attempt(campaign, WorkshopCommand::Move(id, None));
    }
}

/// Machines in mothballs are the player's own affair, and are left alone while there are others to fight with.
pub(super) fn replace_losses(campaign: &mut Campaign, may_borrow: bool) {
    raise_a_force(campaign);
    clear_out_scrap(campaign);
    while let Some(&gap) = campaign.gaps().first() {
        let is_filled = fill_from_hangar(campaign, gap)
            || fill_from_market(campaign, gap, may_borrow)
            || fill_from_another_gap(campaign, gap);
        if !is_filled {
            break;
        }
    }
    stand_in_for_the_stranded(campaign);
    let spares_kept = campaign.roster().machines().count() / MACHINES_FOR_A_SPARE;
    for id in saleable_spares(campaign).into_iter().skip(spares_kept) {
        attempt(campaign, MarketCommand::Sell(id));
    }
}

/// A write-off is worth as much stripped as sold, so it is stripped if the store could use its weapons.
fn clear_out_scrap(campaign: &mut Campaign) {
    let is_scrap = |machine: &Machine| {
        machine.is_write_off() || machine.repair_price() > machine.design.price().percent(DEAREST_REPAIR)
    };
    let machines = campaign.roster().machines();
    let scrap = ids(machines.filter(|(_, machine)| !machine.is_mothballed() && is_scrap(machine)));
    for id in scrap {
        if campaign.workshop().has_order(id, OrderKind::Strip) {
            continue;
        }
        let roster = campaign.roster();
        let is_to_be_stripped = roster.technicians() > 0
            && roster
                .machine(id)
                .is_some_and(|machine| machine.is_write_off() && stores::has_wanted_spares(campaign, machine));
        if is_to_be_stripped && attempt(campaign, WorkshopCommand::Strip(id)) {
            attempt(campaign, move_command(id, None));
        } else {
            attempt(campaign, MarketCommand::Sell(id));
        }
    }
}

/// Sends each machine that is out of action for want of parts to the hangar, if a spare can take its place and its crew.
fn stand_in_for_the_stranded(campaign: &mut Campaign) {
    for (order, hold) in campaign.holds() {
        let id = order.machine;
        if matches!(hold, Hold::Parts { days, .. } if days > LONGEST_WAIT_IN_FORMATION)
            && let Some(machine) = campaign.roster().machine(id)
            && machine.check_fit_to_fight().is_err()
            && let Some(formation) = campaign.toe().formation_of(id)
            && let Some((spare_id, spare)) = spares(campaign).into_iter().find(|(_, spare)| {
                let is_at_hand = spare.availability == Availability::InService && !spare.is_in_pieces();
                is_at_hand && spare.trade() == machine.trade() && spare.check_fit_to_fight().is_ok()
            })
        {
            let crew_to_move = if spare.crew().is_none() { machine.crew() } else { None };
            attempt(campaign, move_command(id, None));
            attempt(campaign, move_command(spare_id, Some(formation)));
            if let Some(crew) = crew_to_move {
                attempt(campaign, PersonnelCommand::Seat(crew, spare_id));
            }
        }
    }
}

fn move_command(machine: MachineId, to: Option<FormationId>) -> ToeCommand {
    ToeCommand::Move {
        formations: Vec::new(),
        machines: vec![machine],
        to,
        before: None,
    }
}

/// A force with nothing to fight with takes its machines out of mothballs, or else forms up those in the hangar.
fn raise_a_force(campaign: &mut Campaign) {
    let force = campaign.force();
    let could_fight = |machine: &Machine| machine.design.kind().fights() && !machine.is_write_off();
    let members = force
        .toe
        .combat_formations()
        .flat_map(|(_, formation)| force.members(formation));
    let in_formations: Vec<_> = members.filter(|(_, machine)| could_fight(machine)).collect();
    if in_formations.iter().any(|(_, machine)| !machine.is_mothballed()) {
        return;
    }
    let to_reactivate = if in_formations.is_empty() && spares(campaign).is_empty() {
        let machines = force.roster.machines();
        ids(machines.filter(|(_, machine)| could_fight(machine) && machine.is_mothballed()))
    } else {
        ids(in_formations)
    };
    for id in to_reactivate {
        attempt(campaign, HangarCommand::Mothball(id, false));
    }
    let points_in_hangar: Points = spares(campaign)
        .into_iter()
        .filter(|(_, machine)| !machine.is_write_off())
        .map(|(_, machine)| campaign.force().points_of(machine))
        .sum();
    if campaign.toe().combat_formations().next().is_none() && points_in_hangar > room_in_gaps(campaign) {
        attempt(campaign, ToeCommand::AutoOrganise);
    }
}

fn ids<'a>(machines: impl IntoIterator<Item = (MachineId, &'a Machine)>) -> Vec<MachineId> {
    machines.into_iter().map(|(id, _)| id).collect()
}

fn room_in_gaps(campaign: &Campaign) -> Points {
    campaign.gaps().into_iter().map(|gap| gap.room).sum()
}

/// Lists the hangar's fighting machines that are not in mothballs or to be stripped, the best first.
pub(super) fn spares(campaign: &Campaign) -> Vec<(MachineId, &Machine)> {
    let hangar = campaign.toe().hangar(campaign.roster()).into_iter();
    let mut spares: Vec<_> = hangar
        .filter(|&id| !campaign.workshop().has_order(id, OrderKind::Strip))
        .filter_map(|id| Some((id, campaign.roster().machine(id)?)))
        .filter(|(_, machine)| !machine.is_mothballed() && machine.design.kind().fights())
        .collect();
    spares.sort_by_key(|(_, machine)| Reverse(machine.design.value()));
    spares
}

/// Leaves out the spares that are on their way, since the player has only just asked for those.
pub(super) fn saleable_spares(campaign: &Campaign) -> Vec<MachineId> {
    let spares = spares(campaign).into_iter();
    ids(spares.filter(|(_, machine)| machine.availability == Availability::InService))
}

fn fill_from_hangar(campaign: &mut Campaign, gap: Gap) -> bool {
    let best = spares(campaign)
        .into_iter()
        .find(|(_, machine)| gap.has_room_for(campaign, &machine.design));
    match best {
        Some((id, _)) => attempt(campaign, gap.command_to_take(id)),
        None => false,
    }
}

/// Makes one whole formation of two part ones, by taking from the last of the gaps.
fn fill_from_another_gap(campaign: &mut Campaign, gap: Gap) -> bool {
    let other_gaps = campaign.gaps().into_iter().skip(1).rev();
    let found = other_gaps
        .filter_map(|other| campaign.toe().get(other.formation))
        .flat_map(|formation| campaign.force().members(formation))
        .find(|(_, machine)| gap.has_room_for(campaign, &machine.design));
    match found {
        Some((id, _)) => attempt(campaign, gap.command_to_take(id)),
        None => false,
    }
}

/// The cash that would be left after every repair and the costs of this many months.
pub(super) fn cash_beyond(campaign: &Campaign, months: u8) -> CBills {
    let machines = campaign.roster().machines();
    let repairs_due: CBills = machines.map(|(_, machine)| machine.repair_price()).sum();
    campaign.cash() - campaign.monthly_costs().times(months) - repairs_due
}

/// Buys the best Mek within this gap's share of the spare cash, or else the cheapest. The staff borrows for that only
/// where a contract, or the force's last formation, depends on it.
fn fill_from_market(campaign: &mut Campaign, gap: Gap, may_borrow: bool) -> bool {
    let roster = campaign.roster();
    let spare_cash = cash_beyond(campaign, MONTHS_IN_HAND);
    let mek_points = campaign.organisation().tenths.of(UnitKind::Mek);
    let budget = spare_cash.share(mek_points.tenths as i64, room_in_gaps(campaign).tenths as i64);

    let lots = campaign.stock().lots.iter();
    let meks = lots.filter(|(_, lot)| lot.design.kind() == UnitKind::Mek && gap.has_room_for(campaign, &lot.design));
    let within_budget = meks.clone().filter(|(_, lot)| lot.price <= budget);
    let best = within_budget.max_by_key(|(_, lot)| lot.design.value());
    let cheapest = meks.min_by_key(|(_, lot)| lot.price);
    let Some((&id, lot)) = best.or(cheapest) else {
        return order_new(campaign, gap, budget.share(1, ORDERS_AFFORDED.into()));
    };

    let shortfall = lot.price - spare_cash;
    let is_below_one_formation = campaign.force().points() < campaign.organisation().base().points();
    let is_needed = campaign.post_of(gap.formation).is_some() || is_below_one_formation;
    let has_no_machine = roster.machines().all(|(_, machine)| machine.is_placeholder());
    let mut is_funded = shortfall <= CBills::ZERO;
    if !is_funded && may_borrow && is_needed {
        is_funded = attempt(campaign, FinanceCommand::Borrow(shortfall));
    }
    if !is_funded && !has_no_machine {
        return false;
    }
    attempt(campaign, MarketCommand::Buy(id, Some(gap.formation)))
}

fn order_new(campaign: &mut Campaign, gap: Gap, budget: CBills) -> bool {
    let best = campaign
        .common_designs(UnitKind::Mek)
        .into_iter()
        .filter(|design| design.price() <= budget)
        .max_by_key(|design| design.value());
    match best {
        Some(design) => attempt(campaign, MarketCommand::Order(design, Some(gap.formation))),
        None => false,
    }
}
