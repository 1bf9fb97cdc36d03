//! What formations add up to, and the level that follows from it.

use std::collections::BTreeMap;

use super::{Duty, Formation, FormationId, Organisation, Points, Toe};
use crate::roster::{Machine, MachineId, Roster};
use crate::unit::{BattleValue, Tons, UnitKind};

/// A TO&E with all that is needed to count it.
#[derive(Clone, Copy)]
pub struct Force<'a> {
    pub toe: &'a Toe,
    pub roster: &'a Roster,
    pub organisation: &'a Organisation,
}

/// The totals of a formation and all beneath it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strength {
    pub units: usize,
    pub ready: usize,
    /// Only units in combat formations that are at hand and not wrecks score these.
    pub points: Points,
    pub tons: Tons,
    pub value: BattleValue,
    /// This is an index into the organisation's levels.
    pub level: usize,
    /// The level's name, or the organisation's word for a mixed formation.
    pub label: String,
    /// The points of such a formation at full strength.
    pub full: Points,
    /// What its units score by kind, whatever their duty or state.
    on_paper: BTreeMap<UnitKind, Points>,
}

impl Strength {
    /// What it lacks of full strength, counting all its units whatever their state.
    pub fn room(&self) -> Points {
        self.full.saturating_sub(self.points_on_paper())
    }

    fn points_on_paper(&self) -> Points {
        self.on_paper.values().copied().sum()
    }

    pub fn is_under_strength(&self) -> bool {
        self.room() > Points::ZERO
    }
}

impl<'a> Force<'a> {
    pub fn members(self, formation: &'a Formation) -> impl Iterator<Item = (MachineId, &'a Machine)> {
        formation
            .members()
            .iter()
            .filter_map(move |&id| Some((id, self.roster.machine(id)?)))
    }

    /// Lists the units that contracts count.
    pub fn counted(self) -> impl Iterator<Item = &'a Machine> {
        let members = self
            .toe
            .combat_formations()
            .flat_map(move |(_, formation)| self.members(formation));
        members
            .map(|(_, machine)| machine)
            .filter(move |machine| machine.counts_for_contracts() && self.points_of(machine) > Points::ZERO)
    }

    pub fn points(self) -> Points {
        self.counted().map(|machine| self.points_of(machine)).sum()
    }

    pub fn points_of(self, machine: &Machine) -> Points {
        self.organisation.tenths.of_design(&machine.design)
    }

    /// Works out every formation's strength, from the bottom of the tree up.
    pub fn strengths(self) -> BTreeMap<FormationId, Strength> {
        let mut strengths = BTreeMap::new();
        for (id, formation) in self.toe.all().collect::<Vec<_>>().into_iter().rev() {
            let children: Vec<_> = formation
                .children()
                .iter()
                .filter_map(|child| strengths.get(child))
                .collect();
            let strength = self.strength(formation, &children);
            strengths.insert(id, strength);
        }
        strengths
    }

    fn strength(self, formation: &'a Formation, children: &[&Strength]) -> Strength {
        let units: Vec<_> = self
            .members(formation)
            .map(|(_, machine)| self.unit_strength(machine, formation.duty))
            .collect();
        let parts = || units.iter().chain(children.iter().copied());
        let mut on_paper = BTreeMap::new();
        for (&kind, &points) in parts().flat_map(|part| &part.on_paper) {
            let sum = on_paper.entry(kind).or_insert(Points::ZERO);
            *sum = *sum + points;
        }
        let mut strength = Strength {
            units: parts().map(|part| part.units).sum(),
            ready: parts().map(|part| part.ready).sum(),
            points: parts().map(|part| part.points).sum(),
            tons: parts().map(|part| part.tons).sum(),
            value: parts().map(|part| part.value).sum(),
            on_paper,
            ..Strength::default()
        };
        if let Some(mixed_name) = &self.organisation.mixed
            && formation.level.is_none()
            && self.is_mixed(&strength)
        {
            strength.label.clone_from(mixed_name);
            strength.full = self.organisation.base().points().times(2_u8);
        } else {
            let level = formation
                .level
                .unwrap_or_else(|| self.natural_level(&strength, children));
            strength.level = level.min(self.organisation.levels.len() - 1);
            let level = &self.organisation.levels[strength.level];
            strength.label.clone_from(&level.name);
            strength.full = level.points();
        }
        strength
    }

    fn unit_strength(self, machine: &Machine, duty: Duty) -> Strength {
        let counts = duty == Duty::Combat && machine.counts_for_contracts();
        Strength {
            units: 1,
            ready: self.roster.readiness(machine).is_ok().into(),
            points: if counts { self.points_of(machine) } else { Points::ZERO },
            tons: machine.design.tons(),
            value: self.roster.value(machine),
            on_paper: BTreeMap::from([(machine.design.kind(), self.points_of(machine))]),
            ..Strength::default()
        }
    }

    /// A mixed formation, such as a Nova, has about one base formation of battle armour and one with Meks in it.
    fn is_mixed(self, strength: &Strength) -> bool {
        let points_of = |kind| strength.on_paper.get(&kind).copied().unwrap_or_default();
        let is_about_one_base = |points: Points| {
            points.times(2_u8) > self.organisation.base().points() && self.organisation.level_for(points) == 0
        };
        let battle_armor = points_of(UnitKind::BattleArmor);
        let others = strength.points_on_paper().saturating_sub(battle_armor);
        is_about_one_base(battle_armor) && is_about_one_base(others) && points_of(UnitKind::Mek) > Points::ZERO
    }

    /// Gives the level that its points come nearest to, but one above any level of which it holds two.
    fn natural_level(self, strength: &Strength, children: &[&Strength]) -> usize {
        let mut child_levels: Vec<_> = children
            .iter()
            .filter(|child| child.points > Points::ZERO)
            .map(|child| child.level)
            .collect();
        child_levels.sort_unstable();
        let by_children = match child_levels[..] {
            [.., second_highest, _] => second_highest + 1,
            _ => 0,
        };
        self.organisation.level_for(strength.points_on_paper()).max(by_children)
    }
}
