//! A battle that is waiting for the player, and the forces that go to it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Campaign, Refusal};
use crate::battle::{Entrant, Setup, Side};
use crate::dice::Seed;
use crate::force::{Faction, Formation, FormationId};
use crate::resolve::Commanders;
use crate::roster::{Machine, MachineId, place_name};
use crate::scenario::{Opposition, Scenario, Support};
use crate::tactics::CommanderKind;
use crate::unit::{BattleValue, Experience, UnitKind};

/// The first battle of a contract comes by this day of it at the latest.
const FIRST_BATTLE_BY: i32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engagement {
    pub place: String,
    pub enemy: Faction,
    pub enemy_experience: Experience,
    pub scenario: Scenario,
    pub deployed: BTreeSet<FormationId>,
    pub(super) seed: Seed,
}

impl Engagement {
    pub fn commanders(&self) -> Commanders {
        let green = self.enemy_experience == Experience::Green;
        [CommanderKind::Expert, if green { CommanderKind::Classic } else { CommanderKind::Expert }]
    }
}

impl Campaign {
    /// Those of a formation's own units that would take the field.
    pub fn fighting_units<'a>(&'a self, formation: &'a Formation) -> impl Iterator<Item = (MachineId, &'a Machine)> {
        let members = self.force().members(formation);
        members.filter(|(_, machine)| machine.design.kind().fights() && self.roster().readiness(machine).is_ok())
    }

    pub fn fighting_value(&self, formation: &Formation) -> BattleValue {
        self.fighting_units(formation).map(|(_, machine)| self.roster().value(machine)).sum()
    }

    pub fn deployed_formations(&self) -> impl Iterator<Item = (FormationId, &Formation)> {
        self.toe().all().filter(|(id, _)| self.engagement().is_some_and(|battle| battle.deployed.contains(id)))
    }

    /// The battle as it would be fought now, and the machine behind each of its first entrants.
    pub(super) fn set_up_battle(&self) -> Result<(Setup, Vec<MachineId>), Refusal> {
        let battle = self.engagement().ok_or(Refusal::NoBattle)?;
        let units = self.deployed_formations().flat_map(|(id, it)| self.fighting_units(it).map(move |unit| (id, unit)));
        let entrants = units.filter_map(|(formation, (id, machine))| {
            let crew = self.roster().crew_of(machine)?;
            let entrant = Entrant {
                condition: machine.condition.clone(),
                pilot: crew.name.clone(),
                skills: crew.skills,
                wounds: crew.wounds,
                orders: self.orders(formation),
                ..Entrant::fresh(Side::Blue, machine.design.clone())
            };
            Some((id, entrant))
        });
        let mut entrants: Vec<_> = entrants.collect();
        // By id, so that the shape of the tree has no bearing on the result.
        entrants.sort_by_key(|&(id, _)| id);
        let (machines, entrants): (Vec<_>, Vec<_>) = entrants.into_iter().unzip();
        if machines.is_empty() {
            return Err(Refusal::NothingDeployed);
        }
        Ok((battle.scenario.set_up(entrants, self.rules(), battle.seed.branch(0))?, machines))
    }

    /// The chance follows the formations required, and not how the player has divided the forces that are assigned.
    pub(super) fn roll_engagement(&mut self) -> Option<Engagement> {
        let contract = self.live.contract.as_ref()?;
        let manned = self.live.toe.forces().any(|(id, _)| contract.assigned.contains(&id));
        let weekly_percent =
            contract.quote.requirement.required.saturating_mul(contract.offer.mission.battle_chance.into());
        let overdue = contract.battles == 0 && (self.live.date - contract.start).get_days() >= FIRST_BATTLE_BY;
        let year = self.year();
        let (dice, offer) = (&mut self.live.dice, &contract.offer);
        if !manned || dice.below(7 * 100) as u64 >= weekly_percent && !overdue {
            return None;
        }
        let fielded = |kind| self.library.catalogue().fielded_in(year, kind, offer.enemy.tech);
        let support = offer.enemy.support().iter().filter(|(kind, _)| kind.fights());
        let support: Vec<_> = support.map(|&(kind, percent)| Support { percent, designs: fielded(kind) }).collect();
        let boards = if self.live.uses_boards { self.library.boards() } else { &[] };
        let opposition = Opposition {
            budget: contract.formation_value.share(self.live.difficulty.enemy_percent(), 100),
            experience: offer.enemy_experience,
            formation_size: self.live.table.organisation(&offer.enemy.organisation).base().size,
            designs: &fielded(UnitKind::Mek),
            support: &support,
        };
        let engagement = Engagement {
            place: place_name(dice),
            enemy: offer.enemy,
            enemy_experience: offer.enemy_experience,
            scenario: Scenario::generate(&opposition, boards, dice.seed())?,
            deployed: BTreeSet::new(),
            seed: dice.seed(),
        };
        self.note(format!("{} forces were sighted at {}.", engagement.enemy.name, engagement.place));
        Some(engagement)
    }
}
