//! Commands for the machines that the force owns: repairs, mothballs and placeholders.

use std::sync::Arc;

use super::Bill;
use crate::campaign::name::check_optional_name;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Refusal};
use crate::roster::{Availability, MachineId, RATES};
use crate::unit::{Condition, Design};

#[derive(Clone, Debug, PartialEq)]
pub enum HangarCommand {
    /// Puts them in the repair queue. Each job is paid for on the day that it is finished.
    Repair(Vec<MachineId>),
    StopRepair(MachineId),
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
            Self::StopRepair(id) => require(campaign.roster().is_under_repair(*id), || Refusal::Gone)?,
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
        let roster = &mut campaign.live.roster;
        match self {
            Self::Repair(ids) => {
                for id in ids {
                    roster.start_repair(id);
                }
            }
            Self::StopRepair(id) => roster.stop_repair(id),
            Self::Mothball(id, goes_in) => {
                let machine = roster.machine_mut(id).ok_or(Refusal::Gone)?;
                machine.availability = if goes_in {
                    Availability::Mothballed
                } else {
                    Availability::Awaited(RATES.days_to_reactivate)
                };
            }
            Self::Name(id, name) => {
                let name = name.trim();
                roster.machine_mut(id).ok_or(Refusal::Gone)?.nickname = (!name.is_empty()).then(|| name.into());
            }
            Self::Match(id, design, condition) => roster.match_design(id, design, *condition),
            Self::Discard(id) => campaign.remove_machine(id),
        }
        Ok(())
    }
}

fn check_repair(campaign: &Campaign, id: MachineId) -> Result<(), Refusal> {
    let machine = campaign.machine(id)?;
    if machine.is_write_off() {
        Err(Refusal::WriteOff(machine.design.name()))
    } else if machine.is_undamaged() || campaign.roster().is_under_repair(id) {
        Err(Refusal::NothingToRepair)
    } else {
        Ok(())
    }
}

fn check_placeholder(campaign: &Campaign, id: MachineId) -> Result<(), Refusal> {
    let machine = campaign.machine(id)?;
    require(machine.is_placeholder(), || Refusal::Matched(machine.design.name()))?;
    campaign.check_machine_not_deployed(id)
}
