//! What is selected in the TO&E, and the command that dropping it somewhere would be.

use crate::campaign::{Campaign, Command, PersonnelCommand, ToeCommand};
use crate::force::{FormationId, Toe};
use crate::roster::{MachineId, PersonId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ToeItem {
    Formation(FormationId),
    Machine(MachineId),
    Person(PersonId),
}

impl ToeItem {
    pub fn formation(self) -> Option<FormationId> {
        match self {
            Self::Formation(id) => Some(id),
            _ => None,
        }
    }

    pub fn machine(self) -> Option<MachineId> {
        match self {
            Self::Machine(id) => Some(id),
            _ => None,
        }
    }

    /// `None` if it no longer exists.
    pub fn name(self, campaign: &Campaign) -> Option<String> {
        match self {
            Self::Formation(id) => campaign.toe().get(id).map(|formation| formation.name.clone()),
            Self::Machine(id) => campaign.roster().machine(id).map(|machine| machine.design.name()),
            Self::Person(id) => campaign.roster().person(id).map(|person| person.name.clone()),
        }
    }
}

/// What is selected, or being dragged.
#[derive(Clone, Default)]
pub struct Selection {
    pub items: Vec<ToeItem>,
}

/// Where something can be dropped.
#[derive(Clone, Copy)]
pub enum DropTarget {
    Formation(FormationId),
    Machine(FormationId, MachineId),
    Unassigned,
}

impl Selection {
    pub fn of(item: ToeItem) -> Self {
        Self { items: vec![item] }
    }

    pub fn formations(&self) -> Vec<FormationId> {
        self.items.iter().filter_map(|item| item.formation()).collect()
    }

    pub fn machines(&self) -> Vec<MachineId> {
        self.items.iter().filter_map(|item| item.machine()).collect()
    }

    /// Whatever is inside a formation that is itself selected goes along with that.
    pub fn moving(&self, toe: &Toe, to: Option<FormationId>, before: Option<MachineId>) -> Command {
        let mut formations = self.formations();
        let mut machines = self.machines();
        let selected = formations.clone();
        let is_carried =
            |holder: Option<FormationId>| holder.is_some_and(|id| selected.iter().any(|&top| toe.is_within(id, top)));
        formations.retain(|&id| !is_carried(toe.parent_of(id)));
        machines.retain(|&id| !is_carried(toe.formation_of(id)));
        Command::Toe(ToeCommand::Move {
            formations,
            machines,
            to,
            before,
        })
    }

    pub fn dropped_on(&self, campaign: &Campaign, target: DropTarget) -> Result<Command, String> {
        let command = match (&self.items[..], target) {
            (&[ToeItem::Person(person)], DropTarget::Machine(_, machine)) => {
                Command::Personnel(PersonnelCommand::Seat(person, machine))
            }
            (&[ToeItem::Person(person)], DropTarget::Unassigned) => {
                Command::Personnel(PersonnelCommand::Unseat(person))
            }
            (&[ToeItem::Person(_)], DropTarget::Formation(_)) => {
                return Err("Drop a pilot on a unit, not on a formation.".into());
            }
            (_, DropTarget::Formation(to)) => self.moving(campaign.toe(), Some(to), None),
            (_, DropTarget::Machine(to, before)) => self.moving(campaign.toe(), Some(to), Some(before)),
            (_, DropTarget::Unassigned) => self.moving(campaign.toe(), None, None),
        };
        campaign.check(&command).map_err(|refusal| refusal.to_string())?;
        Ok(command)
    }

    pub fn name(&self, campaign: &Campaign) -> String {
        match self.items[..] {
            [item] => item.name(campaign).unwrap_or_default(),
            _ => format!("{} selected", self.items.len()),
        }
    }
}
