//! A battle that is waiting for the player, and the forces that go to it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::settlement::LineUp;
use super::{BattleResult, Campaign, Refusal};
use crate::battle::{Entrant, Setup, Side};
use crate::contract::OfferId;
use crate::dice::Seed;
use crate::force::{Faction, Formation, FormationId};
use crate::resolve::Commanders;
use crate::roster::{Machine, MachineId, PersonId};
use crate::scenario::Scenario;
use crate::tactics::CommanderKind;
use crate::unit::{BattleValue, Experience};

#[derive(Clone, Debug, PartialEq)]
pub struct Engagement {
    pub contract: OfferId,
    /// Of its kind: "Hold the line".
    pub name: String,
    pub place: String,
    pub enemy: Faction,
    pub enemy_experience: Experience,
    pub scenario: Scenario,
    /// In required formations.
    pub size: u64,
    /// It came to a formation in the role that the mission asks for.
    pub is_in_role: bool,
    pub reserve_round: u8,
    /// Where the machines were when the enemy came, which no change to the TO&E alters. The rest were in reserve.
    pub(crate) present: BTreeSet<MachineId>,
    pub(crate) elsewhere: BTreeSet<MachineId>,
    /// The machine that each crew was in when the enemy came. It fixes where they are, even if they lose that seat.
    pub(crate) seats: BTreeMap<PersonId, MachineId>,
    pub deployed: BTreeSet<FormationId>,
    pub(crate) seed: Seed,
}

/// Where a machine is, as today's battle finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whereabouts {
    Present,
    InReserve,
    /// A reserve that has fought, and is free again on this day.
    Spent(Date),
    Elsewhere,
}

impl Engagement {
    pub fn commanders(&self) -> Commanders {
        let green = self.enemy_experience == Experience::Green;
        [
            CommanderKind::Expert,
            if green {
                CommanderKind::Classic
            } else {
                CommanderKind::Expert
            },
        ]
    }

    /// What this result would add to the contract's score.
    pub fn score(&self, result: BattleResult) -> i32 {
        result.score(self.is_in_role)
    }
}

impl Campaign {
    pub fn whereabouts(&self, id: MachineId) -> Whereabouts {
        match (self.engagement(), self.spent_machine_until(id)) {
            (None, _) => Whereabouts::Present,
            (Some(battle), _) if battle.present.contains(&id) => Whereabouts::Present,
            (Some(battle), _) if battle.elsewhere.contains(&id) => Whereabouts::Elsewhere,
            (_, Some(free)) => Whereabouts::Spent(free),
            (_, None) => Whereabouts::InReserve,
        }
    }

    /// That of the nearest of its own units.
    pub fn whereabouts_of(&self, formation: &Formation) -> Option<Whereabouts> {
        formation.members().iter().map(|&id| self.whereabouts(id)).min()
    }

    /// Those of a formation's own units that would take the field.
    pub fn fighting_units<'a>(&'a self, formation: &'a Formation) -> impl Iterator<Item = (MachineId, &'a Machine)> {
        let near = self
            .force()
            .members(formation)
            .filter(|&(id, _)| self.whereabouts(id) <= Whereabouts::InReserve);
        near.filter(|(_, machine)| machine.design.kind().fights() && self.roster().readiness(machine).is_ok())
    }

    pub fn fighting_value(&self, formation: &Formation) -> BattleValue {
        self.fighting_units(formation)
            .map(|(_, machine)| self.roster().value(machine))
            .sum()
    }

    pub fn deployed_formations(&self) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.toe()
            .all()
            .filter(|(id, _)| self.engagement().is_some_and(|battle| battle.deployed.contains(id)))
    }

    pub fn deployed_value(&self) -> BattleValue {
        self.deployed_formations()
            .map(|(_, formation)| self.fighting_value(formation))
            .sum()
    }

    /// The day on which the last of a reserve's units that have fought is free again.
    pub fn spent_until(&self, formation: &Formation) -> Option<Date> {
        formation
            .members()
            .iter()
            .filter_map(|&id| self.spent_machine_until(id))
            .max()
    }

    fn spent_machine_until(&self, id: MachineId) -> Option<Date> {
        self.live.spent.get(&id).copied().filter(|&free| free > self.date())
    }

    /// Whether reserves would come on late. With nobody on the spot to hold for them, they start on the field.
    pub fn are_reserves_late(&self) -> bool {
        let mut sent = self
            .deployed_formations()
            .flat_map(|(_, formation)| self.fighting_units(formation));
        sent.any(|(id, _)| self.whereabouts(id) == Whereabouts::Present)
    }

    /// The battle as it would be fought now, and the machine behind each of its first entrants.
    pub(super) fn set_up_battle(&self) -> Result<(Setup, Vec<MachineId>), Refusal> {
        let battle = self.engagement().ok_or(Refusal::NoBattle)?;
        let (machines, entrants) = self.send_to(battle)?;
        Ok((
            battle.scenario.set_up(entrants, self.rules(), battle.seed.branch(0))?,
            machines,
        ))
    }

    /// The same units, for a battle that is to be played elsewhere.
    pub fn line_up(&self) -> Result<LineUp, Refusal> {
        let battle = self.engagement().ok_or(Refusal::NoBattle)?;
        let (machines, mut entrants) = self.send_to(battle)?;
        entrants.extend(battle.scenario.convoy.iter().chain(&battle.scenario.enemy).cloned());
        Ok(LineUp {
            entrants,
            machines,
            mark: battle.seed.branch(u64::MAX).0 as u32,
        })
    }

    fn send_to(&self, battle: &Engagement) -> Result<(Vec<MachineId>, Vec<Entrant>), Refusal> {
        let late = if self.are_reserves_late() {
            battle.reserve_round
        } else {
            0
        };
        let units = self
            .deployed_formations()
            .flat_map(|(id, it)| self.fighting_units(it).map(move |unit| (id, unit)));
        let entrants = units.filter_map(|(formation, (id, machine))| {
            let crew = self.roster().crew_of(machine)?;
            let entrant = Entrant {
                condition: machine.condition.clone(),
                pilot: crew.name.clone(),
                skills: crew.skills,
                wounds: crew.wounds,
                orders: self.orders(formation),
                arrives: if battle.present.contains(&id) { 0 } else { late },
                ..Entrant::fresh(Side::Blue, machine.design.clone())
            };
            Some((id, entrant))
        });
        let mut entrants: Vec<_> = entrants.collect();
        // By id, so that the shape of the tree has no bearing on the result.
        entrants.sort_by_key(|&(id, _)| id);
        if entrants.is_empty() {
            Err(Refusal::NothingDeployed)
        } else {
            Ok(entrants.into_iter().unzip())
        }
    }
}
