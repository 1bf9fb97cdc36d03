//! A battle that is waiting for the player, and the forces that go to it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::battle_outcome::BattleParticipants;
use super::orders::SentUnit;
use super::{BattleInProgress, BattleResult, Campaign, EnemyUnitId, Refusal};
use crate::battle::{Entrant, Setup, Side};
use crate::contract::{Contract, OfferId};
use crate::dice::Seed;
use crate::force::{Formation, FormationId, Points, Power};
use crate::money::CBills;
use crate::operation::{EnemyFormation, EnemySeat, Operation, SectorId};
use crate::resolve::Commanders;
use crate::roster::{Machine, MachineId, PersonId};
use crate::scenario::Scenario;
use crate::tactics::CommanderKind;
use crate::unit::{BattleValue, Experience, Tactics};

#[derive(Clone, Debug, PartialEq)]
pub struct PendingBattle {
    pub contract: OfferId,
    /// The name of this kind of battle, such as "Hold the line".
    pub name: String,
    pub place: String,
    pub enemy: Power,
    pub enemy_experience: Experience,
    pub scenario: Scenario,
    /// The enemy is this many required formations' worth.
    pub size: u64,
    /// A battle that was waiting in a format 1 save has no sectors and no seats, since it is older than its operation.
    pub sectors: Vec<SectorId>,
    /// Where each of the first of the scenario's enemies comes from.
    pub enemy_seats: Vec<EnemySeat>,
    /// It came to a formation in the role that the mission asks for.
    pub is_in_role: bool,
    pub reserve_round: u8,
    /// Where the machines were when the enemy came, which no change to the TO&E alters. The rest were in reserve.
    pub(crate) present: BTreeSet<MachineId>,
    pub(crate) elsewhere: BTreeSet<MachineId>,
    /// The machine that each crew was in when the enemy came. It fixes where they are, even if they lose that seat.
    pub(crate) seats: BTreeMap<PersonId, MachineId>,
    pub deployed: BTreeSet<FormationId>,
    /// These units stay out of the battle, although their formations are deployed.
    pub left_behind: BTreeSet<MachineId>,
    /// The enemy that all the player's units go for first.
    pub quarry: Option<EnemyUnitId>,
    pub(crate) seed: Seed,
    /// It is set once the player has taken command.
    pub(crate) in_progress: Option<BattleInProgress>,
}

/// Where a machine is, as today's battle finds it. The nearest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whereabouts {
    Present,
    InReserve,
    /// A reserve that has fought, and is free again on this day.
    Spent(Date),
    Elsewhere,
}

/// Each use of a battle's seed has a branch of its own, so that none tells anything of another.
#[derive(Clone, Copy)]
pub(super) enum SeedUse {
    StartHexes,
    Rolls,
    Forecast,
    Injuries,
    Abilities,
    ExportMark,
}

impl PendingBattle {
    /// A green enemy is led by the weaker commander.
    pub fn commanders(&self) -> Commanders {
        let enemy = if self.enemy_experience == Experience::Green {
            CommanderKind::Classic
        } else {
            CommanderKind::Expert
        };
        [CommanderKind::Expert, enemy]
    }

    pub(super) fn seed_for(&self, purpose: SeedUse) -> Seed {
        self.seed.branch(match purpose {
            SeedUse::StartHexes => 0,
            SeedUse::Rolls => 1,
            SeedUse::Forecast => 2,
            SeedUse::Injuries => 100,
            SeedUse::Abilities => 101,
            SeedUse::ExportMark => u64::MAX,
        })
    }

    /// The enemy's formations that have a unit in it. The one that leads comes first.
    pub fn enemy_formations<'a>(&self, operation: &'a Operation) -> Vec<&'a EnemyFormation> {
        let mut ids: Vec<_> = self.enemy_seats.iter().map(|seat| seat.formation).collect();
        ids.dedup();
        ids.into_iter().filter_map(|id| operation.enemy_formation(id)).collect()
    }

    /// What this result would add to the contract's score.
    pub fn score(&self, result: BattleResult) -> i32 {
        result.score(self.is_in_role)
    }
}

impl Campaign {
    pub fn whereabouts(&self, id: MachineId) -> Whereabouts {
        let Some(battle) = self.pending_battle() else {
            return Whereabouts::Present;
        };
        if battle.present.contains(&id) {
            Whereabouts::Present
        } else if battle.elsewhere.contains(&id) {
            Whereabouts::Elsewhere
        } else if let Some(free_again) = self.spent_machine_until(id) {
            Whereabouts::Spent(free_again)
        } else {
            Whereabouts::InReserve
        }
    }

    /// A formation is as near as the nearest of its own units.
    pub fn formation_whereabouts(&self, formation: &Formation) -> Option<Whereabouts> {
        formation.members().iter().map(|&id| self.whereabouts(id)).min()
    }

    /// Lists those of a formation's own units that would take the field.
    pub fn fighting_units<'a>(&'a self, formation: &'a Formation) -> impl Iterator<Item = (MachineId, &'a Machine)> {
        let near = self
            .force()
            .members(formation)
            .filter(|&(id, _)| self.whereabouts(id) <= Whereabouts::InReserve && !self.is_left_behind(id));
        near.filter(|(_, machine)| machine.design.kind().fights() && self.roster().readiness(machine).is_ok())
    }

    pub fn fighting_value(&self, formation: &Formation) -> BattleValue {
        let machines = self.fighting_units(formation).map(|(_, machine)| machine);
        self.roster().total_value(machines)
    }

    pub fn deployed_formations(&self) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.toe()
            .all()
            .filter(|(id, _)| self.pending_battle().is_some_and(|battle| battle.deployed.contains(id)))
    }

    pub fn deployed_value(&self) -> BattleValue {
        let machines = self.sent_units().into_iter().filter_map(|id| self.roster().machine(id));
        self.roster().total_value(machines)
    }

    /// The units that go to today's battle. Under a bid, they are only those that open it.
    pub fn sent_units(&self) -> BTreeSet<MachineId> {
        if self
            .battle_contract()
            .is_some_and(|contract| contract.offer.bid.is_some())
        {
            return self.opening_units();
        }
        let units = self
            .deployed_formations()
            .flat_map(|(_, formation)| self.fighting_units(formation));
        units.map(|(id, _)| id).collect()
    }

    /// Every unit that is sent is paid for, but those that were on the spot and open the battle.
    pub fn reserve_fee(&self) -> CBills {
        let Some(contract) = self.battle_contract() else {
            return CBills::ZERO;
        };
        let opening = self.opening_units();
        let mut points = Points::ZERO;
        for id in self.sent_units() {
            let is_free = opening.contains(&id) && self.whereabouts(id) == Whereabouts::Present;
            if !is_free && let Some(machine) = self.roster().machine(id) {
                points = points + contract.points_of(machine);
            }
        }
        contract.reserve_fee(points)
    }

    /// The contract that today's battle is fought for.
    pub fn battle_contract(&self) -> Option<&Contract> {
        self.contract_by_id(self.pending_battle()?.contract).ok()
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
        self.live
            .spent_reserves
            .get(&id)
            .copied()
            .filter(|&free| free > self.date())
    }

    /// Whether reserves would come on late. With nobody on the spot to hold for them, they start on the field.
    pub fn are_reserves_late(&self) -> bool {
        let mut sent = self
            .deployed_formations()
            .flat_map(|(_, formation)| self.fighting_units(formation));
        sent.any(|(id, _)| self.whereabouts(id) == Whereabouts::Present)
    }

    /// The units that are sent and start on the field. The strongest of the nearest do, up to the contract's limit.
    pub fn opening_units(&self) -> BTreeSet<MachineId> {
        let mut opening = BTreeSet::new();
        let Some(battle) = self.pending_battle() else {
            return opening;
        };
        let Ok(contract) = self.contract_by_id(battle.contract) else {
            return opening;
        };
        let mut nearest: Vec<_> = self
            .deployed_formations()
            .flat_map(|(_, formation)| self.fighting_units(formation))
            .collect();
        if self.are_reserves_late() {
            nearest.retain(|(id, _)| battle.present.contains(id));
        }
        nearest.sort_by_cached_key(|&(id, machine)| (Reverse(self.roster().value(machine)), id));
        let limit = contract.opening_points(battle.size);
        let mut points = Points::ZERO;
        for (id, machine) in nearest {
            let with_it = points + contract.points_of(machine);
            if with_it <= limit || opening.is_empty() {
                opening.insert(id);
                points = with_it;
            }
        }
        opening
    }

    /// The battle as it would be fought now, and the machine behind each of its first entrants.
    pub(super) fn set_up_battle(&self) -> Result<(Setup, Vec<MachineId>), Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        let (machines, entrants) = self.deployed_units(battle)?;
        Ok((
            battle
                .scenario
                .set_up(entrants, self.rules(), battle.seed_for(SeedUse::StartHexes))?,
            machines,
        ))
    }

    /// Lists the units of today's battle, for one that is to be played elsewhere.
    pub fn line_up(&self) -> Result<BattleParticipants, Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        let (machines, mut entrants) = self.deployed_units(battle)?;
        entrants.extend(battle.scenario.convoy.iter().chain(&battle.scenario.enemy).cloned());
        Ok(BattleParticipants {
            entrants,
            machines,
            mark: battle.seed_for(SeedUse::ExportMark).0 as u32,
        })
    }

    /// Gives the player's machines that take the field, and the entrant that each becomes.
    fn deployed_units(&self, battle: &PendingBattle) -> Result<(Vec<MachineId>, Vec<Entrant>), Refusal> {
        let opening = self.opening_units();
        let sent = self.sent_units();
        let leaders = self.leaders_in_battle();
        let arrival_round = self.arrival_rounds(battle);
        let mut units = Vec::new();
        for (formation_id, formation) in self.deployed_formations() {
            let late_round = arrival_round(formation_id);
            for (id, machine) in self.fighting_units(formation).filter(|(id, _)| sent.contains(id)) {
                let arrives = if opening.contains(&id) { 0 } else { late_round };
                units.extend(self.sent_unit(formation_id, (id, machine), &leaders, arrives));
            }
        }
        if units.is_empty() {
            return Err(Refusal::NothingDeployed);
        }
        // They go in order of id, so that the shape of the tree has no bearing on the result.
        units.sort_by_key(|unit| unit.id);
        let first_enemy = units.len() + battle.scenario.convoy.len();
        self.give_taskings(battle, &mut units, 0, first_enemy);
        Ok(units.into_iter().map(|unit| (unit.id, unit.entrant)).unzip())
    }

    /// Gives `None` for a machine with no crew.
    pub(super) fn sent_unit<'a>(
        &self,
        formation: FormationId,
        (id, machine): (MachineId, &'a Machine),
        leaders: &BTreeSet<PersonId>,
        arrives: u8,
    ) -> Option<SentUnit<'a>> {
        let crew = self.roster().crew_of(machine)?;
        let is_leader = machine.crew().is_some_and(|id| leaders.contains(&id));
        let orders = self.orders_in_force(formation, id);
        let entrant = Entrant {
            condition: machine.condition.clone(),
            pilot: crew.name.clone(),
            skills: crew.fighting_skills(),
            abilities: crew.abilities,
            tactics: Tactics(if is_leader { crew.leadership } else { 0 }),
            wounds: crew.wounds,
            orders: orders.standing,
            arrives,
            ..Entrant::fresh(Side::Blue, machine.design.clone())
        };
        Some(SentUnit {
            id,
            machine,
            ward: orders.guarded(),
            entrant,
        })
    }
}
