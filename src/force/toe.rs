//! The tree of formations. It is stored flat, and a formation's place is written once: in its parent's children.

use std::collections::{BTreeMap, BTreeSet};

use crate::roster::{MachineId, Roster};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FormationId(pub(crate) u32);

impl FormationId {
    /// The number that a save has for it.
    pub fn number(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Combat,
    Support,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    pub name: String,
    pub duty: Duty,
    /// This is an index into the organisation's levels, if the player has set one.
    pub level: Option<usize>,
    pub(crate) children: Vec<FormationId>,
    pub(crate) members: Vec<MachineId>,
}

impl Formation {
    fn new(name: String, duty: Duty) -> Self {
        Self {
            name,
            duty,
            level: None,
            children: Vec::new(),
            members: Vec::new(),
        }
    }

    pub fn children(&self) -> &[FormationId] {
        &self.children
    }

    /// These are its own units, without those of the formations beneath it.
    pub fn members(&self) -> &[MachineId] {
        &self.members
    }
}

/// A machine that is in no formation is in the hangar.
#[derive(Clone, Debug, PartialEq)]
pub struct Toe {
    pub(crate) formations: BTreeMap<FormationId, Formation>,
    pub(crate) last_id: u32,
}

impl Toe {
    pub const ROOT: FormationId = FormationId(0);

    pub fn new(name: String) -> Self {
        Self {
            formations: BTreeMap::from([(Self::ROOT, Formation::new(name, Duty::Combat))]),
            last_id: 0,
        }
    }

    pub fn get(&self, id: FormationId) -> Option<&Formation> {
        self.formations.get(&id)
    }

    pub fn get_mut(&mut self, id: FormationId) -> Option<&mut Formation> {
        self.formations.get_mut(&id)
    }

    /// How many formations it has, with the top one.
    pub fn len(&self) -> usize {
        self.formations.len()
    }

    /// The formation that was made last.
    pub fn newest(&self) -> FormationId {
        FormationId(self.last_id)
    }

    /// A formation and all beneath it, each before its children, with its depth below the first.
    pub fn walk(&self, top: FormationId) -> impl Iterator<Item = (FormationId, &Formation, usize)> {
        let mut stack = vec![(top, 0)];
        std::iter::from_fn(move || {
            let (id, depth) = stack.pop()?;
            let formation = self.get(id)?;
            stack.extend(formation.children.iter().rev().map(|&child| (child, depth + 1)));
            Some((id, formation, depth))
        })
    }

    pub fn all(&self) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.walk(Self::ROOT).map(|(id, formation, _)| (id, formation))
    }

    /// The combat formations that hold units directly: those that can be assigned and deployed.
    pub fn combat_formations(&self) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.all()
            .filter(|(_, formation)| formation.duty == Duty::Combat && !formation.members.is_empty())
    }

    pub fn is_within(&self, id: FormationId, top: FormationId) -> bool {
        self.walk(top).any(|(other, ..)| other == id)
    }

    /// Lists a formation, the one that holds it, and so on up to the root.
    pub fn lineage(&self, id: FormationId) -> impl Iterator<Item = FormationId> {
        std::iter::successors(Some(id), |&id| self.parent_of(id))
    }

    pub fn parent_of(&self, id: FormationId) -> Option<FormationId> {
        self.formations
            .iter()
            .find(|(_, formation)| formation.children.contains(&id))
            .map(|(&parent, _)| parent)
    }

    pub fn formation_of(&self, machine: MachineId) -> Option<FormationId> {
        self.formations
            .iter()
            .find(|(_, formation)| formation.members.contains(&machine))
            .map(|(&id, _)| id)
    }

    /// Gives each placed machine's formation, for those who would otherwise ask [`Self::formation_of`] about many.
    pub fn places(&self) -> BTreeMap<MachineId, FormationId> {
        let formations = self.formations.iter();
        formations
            .flat_map(|(&id, formation)| formation.members.iter().map(move |&member| (member, id)))
            .collect()
    }

    pub fn hangar(&self, roster: &Roster) -> Vec<MachineId> {
        let placed: BTreeSet<_> = self
            .formations
            .values()
            .flat_map(|formation| &formation.members)
            .collect();
        roster
            .machines()
            .map(|(id, _)| id)
            .filter(|id| !placed.contains(id))
            .collect()
    }

    /// The new formation takes its parent's duty.
    pub fn create(&mut self, parent: FormationId, name: String) -> FormationId {
        self.last_id += 1;
        let id = self.newest();
        let duty = self.get(parent).map_or(Duty::Combat, |parent| parent.duty);
        self.formations.insert(id, Formation::new(name, duty));
        self.move_formation(id, parent);
        id
    }

    /// Deletes a formation and all beneath it. Their units go to the hangar.
    pub fn delete(&mut self, top: FormationId) {
        self.detach(top);
        for id in self.branch(top) {
            self.formations.remove(&id);
        }
    }

    /// `parent` must not be within `id`.
    pub fn move_formation(&mut self, id: FormationId, parent: FormationId) {
        self.detach(id);
        if let Some(parent) = self.get_mut(parent) {
            parent.children.push(id);
        }
    }

    /// Puts it in the hangar if `to` is `None`, and otherwise in that formation, ahead of `before` or last.
    pub fn move_machine(&mut self, machine: MachineId, to: Option<FormationId>, before: Option<MachineId>) {
        self.move_machines(&[machine], to, before);
    }

    /// Moves several, which keep their order. If `before` is one of them, they go to where that one is.
    pub fn move_machines(&mut self, machines: &[MachineId], to: Option<FormationId>, before: Option<MachineId>) {
        let mut moving = BTreeSet::new();
        let machines: Vec<_> = machines.iter().copied().filter(|&id| moving.insert(id)).collect();
        let mut place = 0;
        if let Some(formation) = to.and_then(|id| self.get(id)) {
            let ahead = formation.members.iter().take_while(|&&member| Some(member) != before);
            place = ahead.filter(|member| !moving.contains(member)).count();
        }
        for formation in self.formations.values_mut() {
            formation.members.retain(|member| !moving.contains(member));
        }
        if let Some(formation) = to.and_then(|id| self.get_mut(id)) {
            formation.members.splice(place..place, machines);
        }
    }

    /// Puts a formation beside `next`, just ahead of it. `next` must not be the root, nor within `id`.
    pub fn move_formation_ahead(&mut self, id: FormationId, next: FormationId) {
        self.detach(id);
        for Formation { children, .. } in self.formations.values_mut() {
            if let Some(place) = children.iter().position(|&child| child == next) {
                children.insert(place, id);
            }
        }
    }

    /// Gives each of two machines the other's place, which may be the hangar.
    pub fn swap_machines(&mut self, first: MachineId, second: MachineId) {
        for member in self
            .formations
            .values_mut()
            .flat_map(|formation| &mut formation.members)
        {
            if *member == first {
                *member = second;
            } else if *member == second {
                *member = first;
            }
        }
    }

    /// Sets the duty of all beneath it too, though any of them may then be set back.
    pub fn set_duty(&mut self, top: FormationId, duty: Duty) {
        for id in self.branch(top) {
            if let Some(formation) = self.get_mut(id) {
                formation.duty = duty;
            }
        }
    }

    /// What is wrong with a tree that was read from a file, if anything is.
    pub fn audit(&self, roster: &Roster) -> Result<(), String> {
        let mut placed_formations = BTreeSet::from([Self::ROOT]);
        let mut placed_machines = BTreeSet::new();
        for formation in self.formations.values() {
            let name = &formation.name;
            for &child in &formation.children {
                if self.get(child).is_none() || !placed_formations.insert(child) {
                    return Err(format!(
                        "{name} holds a formation that is missing or has another place too"
                    ));
                }
            }
            for &member in &formation.members {
                if roster.machine(member).is_none() || !placed_machines.insert(member) {
                    return Err(format!(
                        "{name} holds a machine that is missing or has another place too"
                    ));
                }
            }
        }
        let ids_fit = self.formations.keys().all(|id| id.0 <= self.last_id);
        let is_connected = self.get(Self::ROOT).is_some() && self.all().count() == self.formations.len();
        if !ids_fit || !is_connected {
            return Err("the formations do not make one tree".into());
        }
        Ok(())
    }

    /// Lists a formation and all beneath it.
    pub(super) fn branch(&self, top: FormationId) -> Vec<FormationId> {
        self.walk(top).map(|(id, ..)| id).collect()
    }

    fn detach(&mut self, id: FormationId) {
        for formation in self.formations.values_mut() {
            formation.children.retain(|&child| child != id);
        }
    }
}
