//! Commands that shape the TO&E.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Bill;
use crate::campaign::name::check_name;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, ImportedForce, Refusal};
use crate::force::{Duty, FormationId, Toe};
use crate::roster::{MachineId, PersonId};

#[derive(Clone, Debug, PartialEq)]
pub enum ToeCommand {
    CreateFormation {
        parent: FormationId,
        name: String,
    },
    /// Creates a formation, and moves these into it.
    Group {
        parent: FormationId,
        name: String,
        formations: Vec<FormationId>,
        machines: Vec<MachineId>,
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
    /// Puts formations beside another, just ahead of it.
    MoveAhead(Vec<FormationId>, FormationId),
    /// Gives each of two machines the other's place.
    Swap(MachineId, MachineId),
    SetDuty(FormationId, Duty),
    /// `None` lets the level follow from the contents.
    SetLevel(FormationId, Option<usize>),
    /// Builds the combat formations again, but for those that are the player's own, and seats spare crews.
    AutoOrganise,
    /// Does the same, and keeps no combat formation.
    OrganiseAfresh,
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
            Self::Group {
                parent,
                name,
                formations,
                machines,
            } => {
                check_name(name)?;
                check_move(campaign, formations, &[], Some(*parent))?;
                check_move(campaign, &[], machines, None)?;
            }
            Self::MoveAhead(formations, next) => {
                require(*next != Toe::ROOT, || Refusal::Root)?;
                check_move(campaign, formations, &[], Some(*next))?;
            }
            Self::Swap(first, second) => check_move(campaign, &[], &[*first, *second], None)?,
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
            Self::AutoOrganise | Self::OrganiseAfresh => campaign.check_branch_not_deployed(Toe::ROOT)?,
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
            } => move_into(toe, &formations, &machines, to, before),
            Self::Group {
                parent,
                name,
                formations,
                machines,
            } => {
                let group = toe.create(parent, name.trim().into());
                // It takes the place of the first formation that it takes in.
                if let Some(&first) = formations.first()
                    && toe.parent_of(first) == Some(parent)
                {
                    toe.move_formation_ahead(group, first);
                }
                move_into(toe, &formations, &machines, Some(group), None);
            }
            Self::MoveAhead(formations, next) => {
                for id in formations {
                    toe.move_formation_ahead(id, next);
                }
            }
            Self::Swap(first, second) => toe.swap_machines(first, second),
            Self::SetDuty(id, duty) => toe.set_duty(id, duty),
            Self::SetLevel(id, level) => toe.get_mut(id).ok_or(Refusal::Gone)?.level = level,
            Self::AutoOrganise => campaign.auto_organise(),
            Self::OrganiseAfresh => campaign.follow(campaign.plan_organisation(false)),
            Self::Enlist(imported_force, parent) => campaign.enlist(&imported_force, parent),
        }
        Ok(())
    }
}

fn move_into(
    toe: &mut Toe,
    formations: &[FormationId],
    machines: &[MachineId],
    to: Option<FormationId>,
    before: Option<MachineId>,
) {
    if let Some(parent) = to {
        for &id in formations {
            toe.move_formation(id, parent);
        }
    }
    toe.move_machines(machines, to, before);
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
    // Finding a machine's formation is slow, so only those that are deployed are asked about it.
    let deployed = campaign.deployed_formations();
    let deployed: BTreeSet<_> = deployed.flat_map(|(_, formation)| formation.members()).collect();
    for id in machines {
        campaign.machine(*id)?;
        if deployed.contains(id) {
            campaign.check_machine_not_deployed(*id)?;
        }
        campaign.check_can_receive(to)?;
    }
    Ok(())
}

/// What Auto-organise would do.
pub struct OrganisationPlan {
    pub toe: Toe,
    /// The spare crews that would take empty seats.
    pub seats: Vec<(PersonId, MachineId)>,
}

impl Campaign {
    pub fn plan_organisation(&self, keeps_hand_made: bool) -> OrganisationPlan {
        let mut seats = self.roster().pairings();
        seats.retain(|&(person, _)| self.check_free_to_move(person).is_ok());
        let kept = if keeps_hand_made {
            self.force().hand_made(self.table())
        } else {
            BTreeSet::new()
        };
        let mut toe = self.toe().clone();
        toe.organise_around(&kept, self.roster(), self.organisation());
        OrganisationPlan { toe, seats }
    }

    pub(in crate::campaign) fn auto_organise(&mut self) {
        self.follow(self.plan_organisation(true));
    }

    fn follow(&mut self, plan: OrganisationPlan) {
        for (person, machine) in plan.seats {
            self.live.roster.seat(person, machine);
        }
        self.live.toe = plan.toe;

        // New formations take over the posts of those that are gone.
        let were_assigned = self.contracts().iter().any(|contract| !contract.assigned.is_empty());
        self.forget_deleted_formations();
        if were_assigned {
            self.assign_enough();
        }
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
