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

/// A formation, with all beneath it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strength {
    pub units: usize,
    pub ready: usize,
    /// Of the units that count: those in combat formations that are at hand and not wrecks.
    pub points: Points,
    pub tons: Tons,
    pub value: BattleValue,
    /// A place in the organisation's levels.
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
        self.full.less(self.on_paper.values().copied().sum())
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

    /// The units that contracts count.
    pub fn counted(self) -> impl Iterator<Item = &'a Machine> {
        let members = self
            .toe
            .forces()
            .flat_map(move |(_, formation)| self.members(formation));
        members
            .map(|(_, machine)| machine)
            .filter(move |it| it.counts() && self.points_of(it) > Points::ZERO)
    }

    pub fn points(self) -> Points {
        self.counted().map(|machine| self.points_of(machine)).sum()
    }

    pub fn points_of(self, machine: &Machine) -> Points {
        self.organisation.tenths.of(machine.design.kind())
    }

    /// For every formation.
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
        let own = self.members(formation).map(|(_, machine)| {
            let counts = formation.duty == Duty::Combat && machine.counts();
            Strength {
                units: 1,
                ready: self.roster.readiness(machine).is_ok().into(),
                points: if counts { self.points_of(machine) } else { Points::ZERO },
                tons: machine.design.tons(),
                value: self.roster.value(machine),
                on_paper: BTreeMap::from([(machine.design.kind(), self.points_of(machine))]),
                ..Strength::default()
            }
        });
        let own: Vec<_> = own.collect();
        let parts = || own.iter().chain(children.iter().copied());
        let mut on_paper = BTreeMap::new();
        for (&kind, &points) in parts().flat_map(|part| &part.on_paper) {
            on_paper
                .entry(kind)
                .and_modify(|sum| *sum = *sum + points)
                .or_insert(points);
        }
        let (level, mixed) = self.level_of(formation, &on_paper, children);
        let named = &self.organisation.levels[level];
        Strength {
            units: parts().map(|part| part.units).sum(),
            ready: parts().map(|part| part.ready).sum(),
            points: parts().map(|part| part.points).sum(),
            tons: parts().map(|part| part.tons).sum(),
            value: parts().map(|part| part.value).sum(),
            level,
            label: mixed.unwrap_or(&named.name).clone(),
            full: named.points().times(1 + u8::from(mixed.is_some())),
            on_paper,
        }
    }

    /// The level that its points come nearest to, and above any level of which it holds two.
    fn level_of(
        self,
        formation: &Formation,
        on_paper: &BTreeMap<UnitKind, Points>,
        children: &[&Strength],
    ) -> (usize, Option<&'a String>) {
        let (organisation, total) = (self.organisation, on_paper.values().copied().sum::<Points>());
        let highest = organisation.levels.len() - 1;
        if let Some(level) = formation.level {
            return (level.min(highest), None);
        }
        let of = |kind| on_paper.get(&kind).copied().unwrap_or_default();
        let fills_base =
            |points: Points| points.times(2_u8) > organisation.base().points() && organisation.level_for(points) == 0;
        let suits = of(UnitKind::BattleArmor);
        let is_mixed = fills_base(suits) && fills_base(total.less(suits)) && of(UnitKind::Mek) > Points::ZERO;
        if is_mixed && organisation.mixed.is_some() {
            return (0, organisation.mixed.as_ref());
        }
        let mut levels: Vec<_> = children
            .iter()
            .filter(|child| child.points > Points::ZERO)
            .map(|child| child.level)
            .collect();
        levels.sort_unstable_by(|a, b| b.cmp(a));
        let by_children = levels.get(1).map_or(0, |second| second + 1);
        (organisation.level_for(total).max(by_children).min(highest), None)
    }
}
