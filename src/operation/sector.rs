//! The sectors of the front, and which of the force's units stand in each.

use std::collections::BTreeSet;

use super::{Operation, Theatre};
use crate::contract::{CombatRole, Contract};
use crate::dice::Dice;
use crate::force::{Force, FormationId, Points};
use crate::roster::{MachineId, place_name};
use crate::unit::BattleValue;

/// A name that is taken is rolled again so many times before it is given a number.
const TRIES_FOR_A_NAME: usize = 8;

/// A sector's place along the front. Its neighbours have the numbers on either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SectorId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Sector {
    pub name: String,
    /// The side that last won a battle here holds it, for as long as it has a formation in it.
    pub is_held: bool,
}

/// The force's units in one sector.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Garrison {
    pub formations: BTreeSet<FormationId>,
    /// These include the units that are not ready, since they may be by the day of a battle.
    pub machines: Vec<MachineId>,
    /// The points of the units that are ready.
    pub points: Points,
}

impl SectorId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Sector {
    pub(super) fn roll(count: u64, is_held: bool, dice: &mut Dice) -> Vec<Self> {
        let mut taken = BTreeSet::new();
        let mut sectors = Vec::new();
        for number in 1..=count {
            let mut names = std::iter::repeat_with(|| place_name(dice)).take(TRIES_FOR_A_NAME);
            let name = names.find(|name| !taken.contains(name));
            let name = name.unwrap_or_else(|| format!("Sector {number}"));
            taken.insert(name.clone());
            sectors.push(Self { name, is_held });
        }
        sectors
    }
}

impl Garrison {
    /// The Battle Value of the units that are ready.
    pub fn value(&self, force: Force) -> BattleValue {
        let machines = self.machines.iter().filter_map(|&id| force.roster.machine(id));
        let ready = machines.filter(|machine| force.roster.readiness(machine).is_ok());
        force.roster.total_value(ready)
    }

    /// The role of its first formation decides the battles that it meets.
    pub fn role(&self, contract: &Contract) -> CombatRole {
        let first = self.formations.first().and_then(|id| contract.assigned.get(id));
        first.copied().unwrap_or(contract.offer.mission.role)
    }

    fn add(&mut self, formation: FormationId, machine: MachineId, points: Points) {
        self.formations.insert(formation);
        self.machines.push(machine);
        self.points = self.points + points;
    }

    /// Gives up its last units, to the amount of one base formation but no more than half of what it has.
    fn detach(&mut self, contract: &Contract, force: Force) -> Self {
        let wanted = contract.quote.requirement.formation.points();
        let mut detachment = Self::default();
        while let Some(&machine) = self.machines.last()
            && let Some(formation) = force.toe.formation_of(machine)
            && detachment.points < wanted.min(self.points)
        {
            let points = ready_points(contract, force, machine);
            self.machines.pop();
            self.points = self.points.saturating_sub(points);
            detachment.add(formation, machine, points);
        }
        detachment
    }
}

fn ready_points(contract: &Contract, force: Force, id: MachineId) -> Points {
    match force.roster.machine(id) {
        Some(machine) if force.roster.readiness(machine).is_ok() => contract.points_of(machine),
        _ => Points::ZERO,
    }
}

impl Operation {
    pub fn station_of(&self, formation: FormationId) -> Option<SectorId> {
        self.stations.get(&formation).copied()
    }

    /// There is one for each sector. A formation that is large enough spreads into the sectors that have none.
    pub fn garrisons(&self, contract: &Contract, force: Force) -> Vec<Garrison> {
        let mut garrisons = vec![Garrison::default(); self.sectors.len()];
        for (id, formation) in force.toe.combat_formations() {
            let Some(garrison) = self.station_of(id).and_then(|sector| garrisons.get_mut(sector.index())) else {
                continue;
            };
            for &machine in formation.members() {
                garrison.add(id, machine, ready_points(contract, force, machine));
            }
        }

        // Half as much again as a base formation is the least that can hold two sectors.
        let base = contract.quote.requirement.formation.points();
        let can_spread = |garrison: &Garrison| garrison.points.times(2_u8) >= base.times(3_u8);
        for index in 0..garrisons.len() {
            if garrisons[index].machines.is_empty()
                && let Some(largest) = garrisons.iter_mut().max_by_key(|garrison| garrison.points)
                && can_spread(largest)
            {
                garrisons[index] = largest.detach(contract, force);
            }
        }
        garrisons
    }

    /// If that leaves its old sector empty, a formation of the new one changes places with it.
    pub fn move_formation(&mut self, theatre: Theatre, formation: FormationId, to: SectorId) {
        self.stations.insert(formation, to);
        self.station_formations(theatre, Some(formation));
    }

    /// Brings the stations into line with the contract's assignments. The formation that is `pinned` stays where it is.
    pub fn station_formations(&mut self, theatre: Theatre, pinned: Option<FormationId>) {
        let Theatre { contract, force, .. } = theatre;
        let counts = |id: &FormationId| {
            contract
                .assigned
                .get(id)
                .is_some_and(|&role| contract.role_counts(role))
        };
        self.stations.retain(|id, _| counts(id));
        let points_of = |id: FormationId| match force.toe.get(id) {
            Some(formation) => contract.ready_points(force, formation),
            None => Points::ZERO,
        };

        let mut points = vec![Points::ZERO; self.sectors.len()];
        let mut formations = vec![Vec::new(); self.sectors.len()];
        for (&id, sector) in &self.stations {
            points[sector.index()] = points[sector.index()] + points_of(id);
            formations[sector.index()].push(id);
        }
        for &id in contract.assigned.keys() {
            if counts(&id)
                && !self.stations.contains_key(&id)
                && let Some(weakest) = (0..points.len()).min_by_key(|&index| points[index])
            {
                points[weakest] = points[weakest] + points_of(id);
                formations[weakest].push(id);
            }
        }

        for index in 0..formations.len() {
            if formations[index].is_empty()
                && let Some(crowded) = formations.iter_mut().find(|formations| formations.len() > 1)
                && let Some(place) = crowded.iter().rposition(|&id| Some(id) != pinned)
            {
                let moved = crowded.remove(place);
                formations[index].push(moved);
            }
        }
        for (sector, formations) in (0..).map(SectorId).zip(formations) {
            for id in formations {
                self.stations.insert(id, sector);
            }
        }
    }
}
