//! What is selected in the TO&E, and the command that dropping it somewhere would be.

use std::collections::BTreeSet;

use super::list::Pane;
use crate::campaign::{Campaign, Command, PersonnelCommand, ToeCommand};
use crate::force::{FormationId, Toe};
use crate::report::count;
use crate::roster::{Machine, MachineId, Person, PersonId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ToeItem {
    Formation(FormationId),
    Machine(MachineId),
    Person(PersonId),
}

/// Where an item stands.
#[derive(Clone, Copy, PartialEq)]
pub struct ItemPlace {
    pub holder: Option<FormationId>,
    /// Its place among the holder's formations or units. What is in the hangar has none.
    index: Option<usize>,
}

impl ItemPlace {
    pub fn pane(self) -> Pane {
        match self.index {
            Some(_) => Pane::Force,
            None => Pane::Hangar,
        }
    }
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

    pub fn is_person(self) -> bool {
        matches!(self, Self::Person(_))
    }

    pub fn exists(self, campaign: &Campaign) -> bool {
        match self {
            Self::Formation(id) => campaign.toe().get(id).is_some(),
            Self::Machine(id) => campaign.roster().machine(id).is_some(),
            Self::Person(id) => campaign.roster().person(id).is_some(),
        }
    }

    /// `None` if it no longer exists.
    pub fn name(self, campaign: &Campaign) -> Option<String> {
        match self {
            Self::Formation(id) => campaign.toe().get(id).map(|formation| formation.name.clone()),
            Self::Machine(id) => campaign.roster().machine(id).map(Machine::title),
            Self::Person(id) => campaign.roster().person(id).map(Person::full_name),
        }
    }

    /// `None` for a pilot who has a seat, and so has no row.
    pub fn place(self, campaign: &Campaign) -> Option<ItemPlace> {
        let toe = campaign.toe();
        let holder = match self {
            Self::Formation(id) => toe.parent_of(id),
            Self::Machine(id) => toe.formation_of(id),
            Self::Person(id) if campaign.roster().seat_of(id).is_some() => return None,
            Self::Person(_) => None,
        };
        let index = match (self, holder.and_then(|id| toe.get(id))) {
            (Self::Formation(_), None) => Some(0),
            (Self::Formation(id), Some(holder)) => holder.children().iter().position(|&child| child == id),
            (Self::Machine(id), Some(holder)) => holder.members().iter().position(|&member| member == id),
            _ => None,
        };
        Some(ItemPlace { holder, index })
    }
}

/// What is selected, cut, or being dragged.
#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    pub items: Vec<ToeItem>,
}

/// The selected formations and machines that are not inside a selected formation, in the order of the tree.
#[derive(Clone, Default)]
pub struct Outermost {
    pub formations: Vec<FormationId>,
    pub machines: Vec<MachineId>,
}

/// Where something can be dropped.
#[derive(Clone, Copy, PartialEq)]
pub enum DropTarget {
    Formation(FormationId),
    AheadOf(FormationId),
    /// A pilot takes its seat, and units go just ahead of it.
    Machine(MachineId),
    Behind(MachineId),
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

    pub fn person(&self) -> Option<PersonId> {
        match self.items[..] {
            [ToeItem::Person(id)] => Some(id),
            _ => None,
        }
    }

    /// A pilot goes to one seat, and so is only ever selected alone. `latest` is what was added last.
    pub fn keep_pilots_apart(&mut self, latest: ToeItem) {
        self.items.retain(|item| !item.is_person());
        if self.items.is_empty() {
            self.items.push(latest);
        }
    }

    pub fn outermost(&self, toe: &Toe) -> Outermost {
        let mut left: BTreeSet<_> = self.items.iter().copied().collect();
        let mut outermost = Outermost::default();
        let mut carried_below = usize::MAX;
        for (id, formation, depth) in toe.walk(Toe::ROOT) {
            let is_selected = left.remove(&ToeItem::Formation(id));
            if depth <= carried_below {
                carried_below = if is_selected { depth } else { usize::MAX };
                if is_selected {
                    outermost.formations.push(id);
                }
            }
            for &member in formation.members() {
                if left.remove(&ToeItem::Machine(member)) && carried_below == usize::MAX {
                    outermost.machines.push(member);
                }
            }
        }
        let in_hangar = self.items.iter().filter(|item| left.contains(item));
        outermost.machines.extend(in_hangar.filter_map(|item| item.machine()));
        outermost
    }

    /// Lists every unit that is selected or is in a selected formation, each once.
    pub fn all_units(&self, toe: &Toe) -> Vec<MachineId> {
        let Outermost {
            formations,
            mut machines,
        } = self.outermost(toe);
        for (_, formation, _) in formations.into_iter().flat_map(|top| toe.walk(top)) {
            machines.extend(formation.members());
        }
        machines
    }

    pub fn dropped_on(&self, campaign: &Campaign, target: DropTarget) -> Result<Command, String> {
        let command = match (self.person(), target) {
            (Some(person), DropTarget::Machine(machine) | DropTarget::Behind(machine)) => {
                Command::Personnel(PersonnelCommand::Seat(person, machine))
            }
            (Some(person), DropTarget::Unassigned) => Command::Personnel(PersonnelCommand::Unseat(person)),
            (Some(_), _) => return Err("A pilot goes into a unit, not into a formation.".into()),
            (None, _) => self.outermost(campaign.toe()).moving_to(campaign.toe(), target),
        };
        campaign.check(&command).map_err(|refusal| refusal.to_string())?;
        Ok(command)
    }

    /// Writes an outline for the clipboard, with a line for each formation and unit.
    pub fn as_text(&self, campaign: &Campaign) -> String {
        let roster = campaign.roster();
        let unit_line = |id, depth: usize| {
            let name = ToeItem::Machine(id).name(campaign).unwrap_or_default();
            let crew = roster.machine(id).and_then(|machine| roster.crew_of(machine));
            let crew = crew.map(|crew| format!(", {} {}", crew.full_name(), crew.skills));
            format!("{}{name}{}", "  ".repeat(depth), crew.unwrap_or_default())
        };
        let outermost = self.outermost(campaign.toe());
        let mut lines: Vec<_> = outermost.machines.iter().map(|&id| unit_line(id, 0)).collect();
        for (_, formation, depth) in outermost.formations.iter().flat_map(|&top| campaign.toe().walk(top)) {
            lines.push("  ".repeat(depth) + &formation.name);
            lines.extend(formation.members().iter().map(|&id| unit_line(id, depth + 1)));
        }
        if lines.is_empty() {
            self.name(campaign)
        } else {
            lines.join("\n")
        }
    }

    /// Gives the name of one thing, or "2 formations and 3 units".
    pub fn name(&self, campaign: &Campaign) -> String {
        if let [item] = self.items[..] {
            return item.name(campaign).unwrap_or_default();
        }
        match (self.formations().len(), self.machines().len()) {
            (0, units) => count(units, "unit"),
            (formations, 0) => count(formations, "formation"),
            (formations, units) => format!("{} and {}", count(formations, "formation"), count(units, "unit")),
        }
    }
}

impl Outermost {
    pub fn moving(&self, to: Option<FormationId>, before: Option<MachineId>) -> Command {
        Command::Toe(ToeCommand::Move {
            formations: self.formations.clone(),
            machines: self.machines.clone(),
            to,
            before,
        })
    }

    fn moving_to(self, toe: &Toe, target: DropTarget) -> Command {
        match target {
            DropTarget::AheadOf(next) if self.machines.is_empty() => {
                Command::Toe(ToeCommand::MoveAhead(self.formations, next))
            }
            DropTarget::Formation(to) | DropTarget::AheadOf(to) => self.moving(Some(to), None),
            DropTarget::Machine(machine) | DropTarget::Behind(machine) => {
                let to = toe.formation_of(machine);
                let members = to.and_then(|id| toe.get(id)).map_or(&[][..], |to| to.members());
                let from_there = members.iter().copied().skip_while(|&member| member != machine);
                // What is itself being moved cannot mark the place.
                let before = from_there
                    .skip(usize::from(target == DropTarget::Behind(machine)))
                    .find(|member| !self.machines.contains(member));
                self.moving(to, before)
            }
            DropTarget::Unassigned => self.moving(None, None),
        }
    }
}
