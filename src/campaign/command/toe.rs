//! Commands that shape the TO&E.

use std::sync::Arc;

use super::Bill;
use crate::campaign::name::check_name;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, ImportedForce, Refusal};
use crate::force::{Duty, FormationId, Toe};
use crate::roster::MachineId;

#[derive(Clone, Debug, PartialEq)]
pub enum ToeCommand {
    CreateFormation {
        parent: FormationId,
        name: String,
    },
    Rename(FormationId, String),
    /// Deletes these formations and all beneath them. Their units go to the hangar.
    DeleteFormations(Vec<FormationId>),
    /// Moves them into a formation, with the machines ahead of `before` or last. With no formation, the machines go to
    /// the hangar.
    Move {
        formations: Vec<FormationId>,
        machines: Vec<MachineId>,
        to: Option<FormationId>,
        before: Option<MachineId>,
    },
    SetDuty(FormationId, Duty),
    /// `None` lets the level follow from the contents.
    SetLevel(FormationId, Option<usize>),
    /// Builds the combat formations afresh, and seats spare crews in empty machines.
    AutoOrganise,
    /// Adds an imported list as a new formation under this one.
    Enlist(Arc<ImportedForce>, FormationId),
}

impl ToeCommand {
    pub(super) fn is_undoable(&self) -> bool {
        !matches!(self, Self::Enlist(..))
    }

    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match self {
            Self::CreateFormation { parent: id, name } | Self::Rename(id, name) => {
                campaign.formation(*id)?;
                check_name(name)?;
            }
            Self::DeleteFormations(ids) => {
                for &id in ids {
                    require(id != Toe::ROOT, || Refusal::Root)?;
                    campaign.check_branch_not_deployed(id)?;
                }
            }
            Self::Move {
                formations,
                machines,
                to,
                ..
            } => check_move(campaign, formations, machines, *to)?,
            Self::SetDuty(id, Duty::Support) => campaign.check_branch_not_deployed(*id)?,
            Self::SetDuty(id, Duty::Combat) => {
                campaign.formation(*id)?;
            }
            Self::SetLevel(id, level) => {
                campaign.formation(*id)?;
                let levels = campaign.organisation().levels.len();
                require(level.is_none_or(|level| level < levels), || Refusal::Gone)?;
            }
            Self::AutoOrganise => campaign.check_branch_not_deployed(Toe::ROOT)?,
            Self::Enlist(imported_force, parent) => {
                campaign.formation(*parent)?;
                imported_force.check()?;
            }
        }
        Ok(Bill::FREE)
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        let toe = &mut campaign.live.toe;
        match self {
            Self::CreateFormation { parent, name } => {
                toe.create(parent, name.trim().into());
            }
            Self::Rename(id, name) => toe.get_mut(id).ok_or(Refusal::Gone)?.name = name.trim().into(),
            Self::DeleteFormations(ids) => {
                for id in ids {
                    toe.delete(id);
                }
                campaign.forget_deleted_formations();
            }
            Self::Move {
                formations,
                machines,
                to,
                before,
            } => {
                if let Some(parent) = to {
                    for id in formations {
                        toe.move_formation(id, parent);
                    }
                }
                for id in machines {
                    toe.move_machine(id, to, before);
                }
            }
            Self::SetDuty(id, duty) => toe.set_duty(id, duty),
            Self::SetLevel(id, level) => toe.get_mut(id).ok_or(Refusal::Gone)?.level = level,
            Self::AutoOrganise => campaign.auto_organise(),
            Self::Enlist(imported_force, parent) => campaign.enlist(&imported_force, parent),
        }
        Ok(())
    }
}

/// A deployed formation may move within the tree, since its units go with it.
fn check_move(
    campaign: &Campaign,
    formations: &[FormationId],
    machines: &[MachineId],
    to: Option<FormationId>,
) -> Result<(), Refusal> {
    if let Some(parent) = to {
        campaign.formation(parent)?;
    }
    for &id in formations {
        let formation = campaign.formation(id)?;
        let parent = to.ok_or(Refusal::FormationToHangar)?;
        if campaign.toe().is_within(parent, id) {
            return Err(Refusal::IntoItself(formation.name.clone()));
        }
    }
    for &id in machines {
        campaign.check_machine_not_deployed(id)?;
        campaign.check_can_receive(to)?;
    }
    Ok(())
}

impl Campaign {
    pub(in crate::campaign) fn auto_organise(&mut self) {
        for (person, machine) in self.roster().pairings() {
            if self.check_free_to_move(person).is_ok() {
                self.live.roster.seat(person, machine);
            }
        }
        let organisation = self.organisation().clone();
        self.live.toe.organise(&self.live.roster, &organisation);

        // The formations that held the contracts are gone, so new ones take them over.
        let were_assigned = self.contracts().iter().any(|contract| !contract.assigned.is_empty());
        for contract in &mut self.live.contracts {
            contract.assigned.clear();
        }
        if were_assigned {
            self.assign_enough();
        }
        self.forget_deleted_formations();
    }

    fn forget_deleted_formations(&mut self) {
        let toe = &self.live.toe;
        self.live.orders.retain(|&id, _| toe.get(id).is_some());
        for contract in &mut self.live.contracts {
            contract.assigned.retain(|&id, _| toe.get(id).is_some());
        }
        self.station_formations();
    }
}
