//! Commands for the machines that the force owns: repairs, mothballs and placeholders.

use std::sync::Arc;

use super::Bill;
use crate::campaign::name::check_optional_name;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Refusal};
use crate::roster::{Availability, MachineId, RATES};
use crate::unit::{Condition, Design};
use crate::workshop::OrderKind;

#[derive(Clone, Debug, PartialEq)]
pub enum HangarCommand {
    /// Puts them at the end of the workshop's line. Each job is paid for on the day that it is finished.
    Repair(Vec<MachineId>),
    /// Puts it into mothballs if `true`, and takes it out of them if `false`.
    Mothball(MachineId, bool),
    /// Gives it a name of its own. An empty one takes its name away.
    Name(MachineId, String),
    /// Gives a placeholder its design.
    Match(MachineId, Arc<Design>, Box<Condition>),
    /// Strikes a placeholder off.
    Discard(MachineId),
}

impl HangarCommand {
    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match self {
            Self::Repair(ids) => {
                require(!ids.is_empty(), || Refusal::NothingToRepair)?;
                for &id in ids {
                    check_repair(campaign, id)?;
                }
            }
            Self::Mothball(id, goes_in) => {
                let needed = if *goes_in {
                    Availability::InService
                } else {
                    Availability::Mothballed
                };
                require(campaign.machine(*id)?.availability == needed, || Refusal::NotAtHand)?;
                campaign.check_machine_not_deployed(*id)?;
            }
            Self::Name(id, name) => {
                campaign.machine(*id)?;
                check_optional_name(name, "A machine's name")?;
            }
            Self::Match(id, design, condition) => {
                check_placeholder(campaign, *id)?;
                require(condition.is_possible_for(design), || Refusal::Impossible("condition"))?;
            }
            Self::Discard(id) => check_placeholder(campaign, *id)?,
        }
        Ok(Bill::FREE)
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        match self {
            Self::Repair(ids) => {
                let yard = campaign.yard_for_orders();
                for id in ids {
                    campaign.live.workshop.order_repair(id, &campaign.live.roster, &yard);
                }
            }
            Self::Mothball(id, goes_in) => {
                let machine = campaign.live.roster.machine_mut(id).ok_or(Refusal::Gone)?;
                machine.availability = if goes_in {
                    Availability::Mothballed
                } else {
                    Availability::Awaited(RATES.days_to_reactivate)
                };
            }
            Self::Name(id, name) => {
                let name = name.trim();
                let machine = campaign.live.roster.machine_mut(id).ok_or(Refusal::Gone)?;
                machine.nickname = (!name.is_empty()).then(|| name.into());
            }
            Self::Match(id, design, condition) => campaign.live.roster.match_design(id, design, *condition),
            Self::Discard(id) => campaign.remove_machine(id),
        }
        Ok(())
    }
}

fn check_repair(campaign: &Campaign, id: MachineId) -> Result<(), Refusal> {
    let machine = campaign.machine(id)?;
    if machine.is_write_off() {
        Err(Refusal::WriteOff(machine.design.name()))
    } else if machine.is_undamaged() {
        Err(Refusal::NothingToRepair)
    } else {
        campaign.check_has_no_order(id, OrderKind::Repair)?;
        campaign.check_has_no_order(id, OrderKind::Strip)
    }
}

fn check_placeholder(campaign: &Campaign, id: MachineId) -> Result<(), Refusal> {
    let machine = campaign.machine(id)?;
    require(machine.is_placeholder(), || Refusal::Matched(machine.design.name()))?;
    campaign.check_machine_not_deployed(id)
}
