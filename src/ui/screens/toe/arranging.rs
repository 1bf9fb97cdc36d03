//! Moving the selection by one step: up, down, out of its formation, or into its neighbour.

use super::selection::Outermost;
use crate::campaign::{Command, ToeCommand};
use crate::force::{Formation, FormationId, Toe};

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Up,
    Down,
    Out,
    In,
}

impl Step {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Out, Self::In];

    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "Up",
            Self::Down => "Down",
            Self::Out => "Out a level",
            Self::In => "In a level",
        }
    }

    pub fn keys(self) -> &'static str {
        match self {
            Self::Up => "Alt+Up",
            Self::Down => "Alt+Down",
            Self::Out => "Alt+Left",
            Self::In => "Alt+Right",
        }
    }
}

impl Outermost {
    /// An error is a sentence that says why there is no such step.
    pub fn stepping(&self, toe: &Toe, step: Step) -> Result<Command, &'static str> {
        let (id, holder) = self.only_holder(toe)?;
        match step {
            Step::Out => {
                let above = toe.parent_of(id).ok_or("There is no level above that one.")?;
                Ok(self.moving(Some(above), None))
            }
            _ if self.machines.is_empty() => self.stepping_formations(holder, step),
            _ => self.stepping_machines(toe, id, holder, step),
        }
    }

    fn only_holder<'a>(&self, toe: &'a Toe) -> Result<(FormationId, &'a Formation), &'static str> {
        let id = match (&self.formations[..], &self.machines[..]) {
            ([first, ..], []) => toe.parent_of(*first).ok_or("The whole force stays where it is.")?,
            ([], [first, ..]) => toe.formation_of(*first).ok_or("The hangar has no order of its own.")?,
            _ => return Err("Select units or formations, and not both."),
        };
        let holds_all = |holder: &&Formation| {
            self.formations.iter().all(|id| holder.children().contains(id))
                && self.machines.iter().all(|id| holder.members().contains(id))
        };
        let holder = toe.get(id).filter(holds_all);
        Ok((id, holder.ok_or("What is selected must be in one formation.")?))
    }

    fn stepping_formations(&self, holder: &Formation, step: Step) -> Result<Command, &'static str> {
        let (ahead, behind) = neighbours(holder.children(), &self.formations);
        let command = match step {
            Step::Down => {
                let next = behind.first().ok_or("It is the last in its formation.")?;
                ToeCommand::MoveAhead(vec![*next], self.formations[0])
            }
            Step::Up => {
                let previous = ahead.last().ok_or("It is the first in its formation.")?;
                ToeCommand::MoveAhead(self.formations.clone(), *previous)
            }
            Step::In | Step::Out => {
                let previous = ahead.last().ok_or("There is no formation just above it to go into.")?;
                return Ok(self.moving(Some(*previous), None));
            }
        };
        Ok(Command::Toe(command))
    }

    /// Units that are at an end of their formation go on into the next one that holds units, or could.
    fn stepping_machines(
        &self,
        toe: &Toe,
        id: FormationId,
        holder: &Formation,
        step: Step,
    ) -> Result<Command, &'static str> {
        let (ahead, behind) = neighbours(holder.members(), &self.machines);
        let homes = toe
            .all()
            .filter(|(_, formation)| formation.children().is_empty() || !formation.members().is_empty());
        match step {
            Step::Up if ahead.is_empty() => {
                let previous = homes.take_while(|&(other, _)| other != id).last();
                let (to, _) = previous.ok_or("There is no formation above it.")?;
                Ok(self.moving(Some(to), None))
            }
            Step::Down if behind.is_empty() => {
                let next = homes.skip_while(|&(other, _)| other != id).nth(1);
                let (to, formation) = next.ok_or("There is no formation below it.")?;
                Ok(self.moving(Some(to), formation.members().first().copied()))
            }
            Step::Up => Ok(self.moving(Some(id), ahead.last().copied())),
            Step::Down => Ok(self.moving(Some(id), behind.get(1).copied())),
            Step::In | Step::Out => {
                let first = holder.children().first();
                Ok(self.moving(Some(*first.ok_or("Its formation holds no other to go into.")?), None))
            }
        }
    }
}

/// Returns what comes before the first of `selected`, and what comes after the last.
fn neighbours<'a, Id: PartialEq>(all: &'a [Id], selected: &[Id]) -> (&'a [Id], &'a [Id]) {
    let first = all.iter().position(|id| selected.first() == Some(id)).unwrap_or(0);
    let last = all.iter().position(|id| selected.last() == Some(id));
    (&all[..first], &all[last.map_or(all.len(), |last| last + 1)..])
}
