//! Machines whose design could not be found, and their matching to one.

use std::sync::Arc;

use super::{ListedDamage, Machine, MachineId, Roster, Trade};
use crate::unit::{Condition, Design, DesignError, UnitKind};

/// Kinds that move alike, and so cannot be told apart until the design is known.
const LOOK_ALIKE: [[UnitKind; 2]; 4] = [
    [UnitKind::Vehicle, UnitKind::NonCombatant],
    [UnitKind::Fighter, UnitKind::NonCombatant],
    [UnitKind::Mek, UnitKind::ProtoMek],
    [UnitKind::Infantry, UnitKind::BattleArmor],
];

/// What is known of such a machine, beside its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Unmatched {
    /// What it seems to be, which settles who can sit in it.
    pub kind: UnitKind,
    /// In the terms of the file that it came from, since it means nothing without a design.
    pub damage: ListedDamage,
}

impl Machine {
    /// A placeholder weighs nothing, is worth nothing and never takes the field.
    pub fn placeholder(chassis: &str, model: &str, unmatched: Unmatched) -> Result<Self, DesignError> {
        Ok(Self {
            unmatched: Some(Arc::new(unmatched)),
            ..Self::new(Arc::new(Design::placeholder(chassis, model)?))
        })
    }

    pub fn is_placeholder(&self) -> bool {
        self.unmatched.is_some()
    }

    pub fn unmatched(&self) -> Option<&Unmatched> {
        self.unmatched.as_deref()
    }

    /// This is the kind of its design, or the kind that a placeholder seems to be.
    pub fn kind(&self) -> UnitKind {
        self.unmatched
            .as_ref()
            .map_or(self.design.kind(), |unmatched| unmatched.kind)
    }
}

impl Roster {
    pub fn placeholders(&self) -> impl Iterator<Item = (MachineId, &Machine, &Unmatched)> {
        self.machines()
            .filter_map(|(id, machine)| Some((id, machine, machine.unmatched()?)))
    }

    /// The names of the missing designs, each with the number of its machines.
    pub fn missing_designs(&self) -> Vec<(String, usize)> {
        let mut names: Vec<_> = self
            .placeholders()
            .map(|(_, machine, _)| machine.design.name())
            .collect();
        names.sort();
        names
            .chunk_by(|a, b| a == b)
            .map(|alike| (alike[0].clone(), alike.len()))
            .collect()
    }

    /// Gives a placeholder its design. Its crew keeps the seat if they can crew the design, and changes trade with it
    /// if its kind was mistaken.
    pub fn match_design(&mut self, id: MachineId, design: Arc<Design>, condition: Condition) {
        let Some(machine) = self.machines.get_mut(&id) else {
            return;
        };
        let seeming_kind = machine.kind();
        let true_kind = design.kind();
        machine.design = design;
        machine.condition = condition;
        machine.unmatched = None;
        let look_alike = LOOK_ALIKE
            .iter()
            .any(|kinds| kinds.contains(&seeming_kind) && kinds.contains(&true_kind));
        match machine.crew.and_then(|crew| self.people.get_mut(&crew)) {
            Some(crew) if seeming_kind == true_kind || look_alike => crew.trade = Trade::Crew(true_kind),
            _ => machine.crew = None,
        }
    }
}
