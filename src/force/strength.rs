//! What formations add up to, and the level that follows from it.

use std::collections::BTreeMap;

use super::character::Makeup;
use super::{Character, Duty, Formation, FormationId, Organisation, Points, Toe};
use crate::roster::{Machine, MachineId, Roster, Unready};
use crate::unit::{BattleValue, Tons, UnitKind};

/// A TO&E with all that is needed to count it.
#[derive(Clone, Copy)]
pub struct Force<'a> {
    pub toe: &'a Toe,
    pub roster: &'a Roster,
    pub organisation: &'a Organisation,
}

/// What some units add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub units: usize,
    pub ready: usize,
    /// Only units in combat formations that are at hand and not wrecks score these.
    pub points: Points,
    pub tons: Tons,
    pub value: BattleValue,
    makeup: Makeup,
}

/// The totals of a formation and all beneath it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strength {
    pub totals: Totals,
    pub size: FormationSize,
}

/// How a formation measures up to the organisation's levels. Its support formations play no part in this.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FormationSize {
    /// This is an index into the organisation's levels.
    pub level: usize,
    /// The level's name, or the organisation's word for a mixed formation.
    pub label: String,
    /// The points of such a formation at full strength.
    pub full: Points,
    /// It is a base formation doubled with battle armour, such as a Nova.
    pub is_mixed: bool,
    on_paper: PaperPoints,
    /// What mixed formations, it or those beneath it, add to its full strength.
    doubling: Points,
}

/// What units score whatever their state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct PaperPoints {
    all: Points,
    meks: Points,
    battle_armor: Points,
}

impl Strength {
    /// Whether it has units, of which all are unarmed or in support formations.
    pub fn is_all_support(&self) -> bool {
        self.totals.units > 0 && self.size.on_paper.all == Points::ZERO
    }
}

impl Totals {
    pub fn character(&self) -> Option<Character> {
        self.makeup.character()
    }

    /// Units in a supporting role are counted, but do not shape the character.
    fn include(&mut self, other: Self, is_supporting: bool) {
        self.units += other.units;
        self.ready += other.ready;
        self.points = self.points + other.points;
        self.tons = [self.tons, other.tons].into_iter().sum();
        self.value = [self.value, other.value].into_iter().sum();
        if !is_supporting {
            self.makeup.include(other.makeup);
        }
    }
}

impl FormationSize {
    /// Counts all its units, whatever their state.
    pub fn points_on_paper(&self) -> Points {
        self.on_paper.all
    }

    /// What it lacks of full strength on paper.
    pub fn room(&self) -> Points {
        self.full.saturating_sub(self.on_paper.all)
    }

    pub fn is_under_strength(&self) -> bool {
        self.on_paper.all < self.full
    }

    pub fn is_over_strength(&self) -> bool {
        self.on_paper.all > self.full
    }
}

impl PaperPoints {
    fn of(kind: UnitKind, all: Points) -> Self {
        let of_kind = |wanted| if kind == wanted { all } else { Points::ZERO };
        Self {
            all,
            meks: of_kind(UnitKind::Mek),
            battle_armor: of_kind(UnitKind::BattleArmor),
        }
    }

    fn include(&mut self, other: Self) {
        self.all = self.all + other.all;
        self.meks = self.meks + other.meks;
        self.battle_armor = self.battle_armor + other.battle_armor;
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

    /// Says whether a machine can do what it was built for. A truck that never had weapons does not lack them.
    pub fn fitness(self, machine: &Machine) -> Result<(), Unready> {
        match self.roster.readiness(machine) {
            Err(Unready::Unarmed) if !machine.design.is_armed() => match self.roster.crew_of(machine) {
                None => Err(Unready::NoCrew),
                Some(crew) if !crew.is_fit() => Err(Unready::CrewHurt),
                Some(_) => Ok(()),
            },
            readiness => readiness,
        }
    }

    /// Adds up any units, with the points that they would score in a combat formation.
    pub fn totals(self, machines: impl IntoIterator<Item = MachineId>) -> Totals {
        let machines: Vec<_> = machines.into_iter().filter_map(|id| self.roster.machine(id)).collect();
        let mut totals = Totals::default();
        for machine in &machines {
            totals.include(self.unit_totals(machine, Duty::Combat), false);
        }
        totals.value = totals.value + self.roster.c3_surcharge(machines);
        totals
    }

    /// Works out every formation's strength, from the bottom of the tree up.
    pub fn strengths(self) -> BTreeMap<FormationId, Strength> {
        let mut strengths = BTreeMap::<FormationId, Strength>::new();
        for (id, size) in self.sizes() {
            let totals = Totals::default();
            strengths.insert(id, Strength { totals, size });
        }
        for (id, formation) in self.bottom_up() {
            let mut totals = Totals::default();
            for (_, machine) in self.members(formation) {
                totals.include(self.unit_totals(machine, formation.duty), false);
            }
            // Which formations will fight together is not known yet, so only the networks within each one count.
            let members = self.members(formation).map(|(_, machine)| machine);
            totals.value = totals.value + self.roster.c3_surcharge(members);
            for &child in formation.children() {
                totals.include(strengths[&child].totals, self.supports(child, formation));
            }
            if let Some(strength) = strengths.get_mut(&id) {
                strength.totals = totals;
            }
        }
        strengths
    }

    /// Works out every formation's size, which is much quicker than its strength.
    pub fn sizes(self) -> BTreeMap<FormationId, FormationSize> {
        let mut sizes = BTreeMap::new();
        for (id, formation) in self.bottom_up() {
            let children = formation.children().iter();
            let children: Vec<_> = children
                .filter(|&&child| !self.supports(child, formation))
                .filter_map(|child| sizes.get(child))
                .filter(|child: &&FormationSize| child.on_paper.all > Points::ZERO)
                .collect();
            let size = self.size(formation, &children);
            sizes.insert(id, size);
        }
        sizes
    }

    fn bottom_up(self) -> impl Iterator<Item = (FormationId, &'a Formation)> {
        self.toe.all().collect::<Vec<_>>().into_iter().rev()
    }

    /// Whether a formation is the support of a combat formation that holds it.
    fn supports(self, child: FormationId, parent: &Formation) -> bool {
        parent.duty == Duty::Combat && self.toe.get(child).is_some_and(|child| child.duty == Duty::Support)
    }

    fn unit_totals(self, machine: &Machine, duty: Duty) -> Totals {
        let is_ready = self.fitness(machine).is_ok();
        let counts = duty == Duty::Combat && (is_ready || machine.counts_for_contracts());
        Totals {
            units: 1,
            ready: is_ready.into(),
            points: if counts { self.points_of(machine) } else { Points::ZERO },
            tons: machine.design.tons(),
            value: self.roster.value(machine),
            makeup: Makeup::of(&machine.design),
        }
    }

    fn size(self, formation: &'a Formation, children: &[&FormationSize]) -> FormationSize {
        let organisation = self.organisation;
        let mut size = FormationSize::default();
        for (_, machine) in self.members(formation) {
            let points = PaperPoints::of(machine.design.kind(), self.points_of(machine));
            size.on_paper.include(points);
        }
        // A formation beneath it counts as what it is called, however full it is.
        let mut nominal = size.on_paper.all;
        for child in children {
            nominal = nominal + child.full.saturating_sub(child.doubling);
            size.on_paper.include(child.on_paper);
            size.doubling = size.doubling + child.doubling;
        }
        if let Some(mixed_name) = &organisation.mixed
            && formation.level.is_none()
            && self.is_mixed(size.on_paper)
        {
            size.label.clone_from(mixed_name);
            size.is_mixed = true;
            size.doubling = organisation.base().points();
            size.full = size.doubling.times(2_u8);
            return size;
        }

        let above_children = match children.iter().map(|child| child.level).max() {
            Some(highest) if children.len() > 1 => highest + 1,
            _ => 0,
        };
        let natural = organisation.level_for(nominal).max(above_children);
        let wanted = formation.level.unwrap_or(natural);
        size.level = wanted.min(organisation.levels.len() - 1);
        let level = &organisation.levels[size.level];
        // The table has no word for what holds several of its largest formations, so they are counted.
        let number = match formation.level {
            None if wanted > size.level => nominal.tenths.div_ceil(level.points().tenths),
            _ => 1,
        };
        size.label = match number {
            1 => level.name.clone(),
            _ => level.count(number),
        };
        size.full = level.points().times(number) + size.doubling;
        size
    }

    /// A mixed formation, such as a Nova, has about one base formation of battle armour and one with Meks in it.
    fn is_mixed(self, on_paper: PaperPoints) -> bool {
        let base = self.organisation.base().points();
        let is_about_one_base = |points: Points| points.times(2_u8) > base && points.times(2_u8) < base.times(3_u8);
        let others = on_paper.all.saturating_sub(on_paper.battle_armor);
        is_about_one_base(on_paper.battle_armor) && is_about_one_base(others) && on_paper.meks > Points::ZERO
    }
}
