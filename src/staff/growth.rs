//! Adding a formation to a small force that can afford one.

use std::cmp::Reverse;

use super::{attempt, depot, personnel};
use crate::campaign::{Campaign, MarketCommand, ToeCommand};
use crate::force::{Duty, Points, Toe};
use crate::money::CBills;
use crate::roster::{Availability, LotId, MachineId};
use crate::unit::UnitKind;

/// The staff builds a force up to this many base formations. One more would bring battles for two sectors at once,
/// and whether to risk those is for the player to say.
const MOST_FORMATIONS: u64 = 4;
/// Cash for this many months' costs is not spent on growing.
const MONTHS_IN_HAND: u8 = 48;

/// The machines of a formation that is yet to be made.
struct Intake {
    spares: Vec<MachineId>,
    lots: Vec<LotId>,
}

/// Adds a whole base formation or nothing, since a part of one brings costs and no more pay.
pub(super) fn add_a_formation(campaign: &mut Campaign) {
    if !is_ready_to_grow(campaign) {
        return;
    }
    let Some(intake) = plan_intake(campaign) else {
        return;
    };
    // A force of one formation has its machines in the top one, which is about to hold formations instead.
    let formations: Vec<_> = campaign.toe().combat_formations().collect();
    if let [(Toe::ROOT, top)] = formations[..] {
        let founders = top.members().to_vec();
        form_up(campaign, founders);
    }
    if !form_up(campaign, intake.spares) {
        return;
    }
    let formation = campaign.toe().newest();
    for lot in intake.lots {
        attempt(campaign, MarketCommand::Buy(lot, Some(formation)));
    }
    personnel::hire_and_train(campaign);
}

/// Pay is fixed on signing, so a formation that is added under contract would earn nothing until the next one.
fn is_ready_to_grow(campaign: &Campaign) -> bool {
    if !campaign.contracts().is_empty() || !campaign.loans().is_empty() {
        return false;
    }
    // A new formation takes the duty of the top one.
    if campaign.toe().get(Toe::ROOT).is_none_or(|top| top.duty != Duty::Combat) {
        return false;
    }
    // Wrecks and machines that are on order count here, since they will score again.
    let force = campaign.force();
    let mut points = Points::ZERO;
    for (_, formation) in force.toe.combat_formations() {
        for (_, machine) in force.members(formation) {
            points = points + force.points_of(machine);
        }
    }
    let most = campaign.organisation().base().points().times(MOST_FORMATIONS);
    Points::ZERO < points && points < most && campaign.gaps().is_empty()
}

/// Takes the best spare Meks, and for each place that is left the best used one within its share of the spare cash.
fn plan_intake(campaign: &Campaign) -> Option<Intake> {
    let organisation = campaign.organisation();
    let mek_points = organisation.tenths.of(UnitKind::Mek);
    let places = organisation.base().points().tenths.checked_div(mek_points.tenths)? as usize;

    let mut spares = Vec::new();
    for (id, machine) in depot::spares(campaign) {
        let is_at_hand = machine.availability == Availability::InService && !machine.is_wreck();
        let is_armed_mek = machine.kind() == UnitKind::Mek && machine.design.is_armed();
        if is_at_hand && is_armed_mek && spares.len() < places {
            spares.push(id);
        }
    }

    let mut on_sale: Vec<_> = campaign.stock().lots.iter().collect();
    on_sale.retain(|(_, lot)| lot.design.kind() == UnitKind::Mek && lot.design.is_armed());
    on_sale.sort_by_key(|(_, lot)| Reverse(lot.design.value()));
    let mut spare_cash = depot::cash_beyond(campaign, MONTHS_IN_HAND);
    let mut lots = Vec::new();
    for places_left in (1..=places - spares.len()).rev() {
        let budget = spare_cash.share(1, places_left as i64);
        let best = on_sale.iter().position(|(_, lot)| lot.price <= budget)?;
        let (&id, lot) = on_sale.remove(best);
        spare_cash += -lot.price;
        lots.push(id);
    }
    (places > 0 && spare_cash >= CBills::ZERO).then_some(Intake { spares, lots })
}

/// Makes a base formation of these machines, with the next stock name.
fn form_up(campaign: &mut Campaign, machines: Vec<MachineId>) -> bool {
    let command = ToeCommand::Group {
        parent: Toe::ROOT,
        name: campaign.toe().unused_name(&campaign.organisation().base().name),
        formations: Vec::new(),
        machines,
    };
    attempt(campaign, command)
}
