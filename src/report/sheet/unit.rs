//! A unit as a record sheet wants it, whether it comes from a catalogue, a roster or a battle.

use std::sync::Arc;

use crate::battle::{Crew, Entrant};
use crate::campaign::Campaign;
use crate::report::{BattleStory, UnitState};
use crate::roster::{Machine, MachineId, Roster};
use crate::unit::{Abilities, BattleValue, Condition, Design, Skills, Tactics};

#[derive(Clone, Debug)]
pub struct SheetUnit {
    pub design: Arc<Design>,
    pub condition: Condition,
    pub nickname: Option<String>,
    pub crew: Option<SheetCrew>,
    pub heat: u8,
    /// The formation or the side that it serves in. It may be empty.
    pub posting: String,
}

#[derive(Clone, Debug)]
pub struct SheetCrew {
    /// It is empty for a crew that has skills and no name.
    pub name: String,
    pub skills: Skills,
    pub abilities: Abilities,
    pub wounds: u8,
}

impl SheetUnit {
    pub(super) const UNPOSTED: &str = "In the hangar";

    /// It is undamaged, and its crew is left to be written in.
    pub fn of_design(design: Arc<Design>) -> Self {
        Self {
            condition: design.fresh().clone(),
            design,
            nickname: None,
            crew: None,
            heat: 0,
            posting: String::new(),
        }
    }

    /// Its crew has the skills that it would fight with today.
    pub fn of_machine(roster: &Roster, machine: &Machine) -> Self {
        Self {
            condition: machine.condition.clone(),
            nickname: machine.nickname.clone(),
            crew: roster.crew_of(machine).map(|person| SheetCrew {
                name: person.full_name(),
                skills: person.fighting_skills(),
                abilities: person.abilities,
                wounds: person.wounds,
            }),
            ..Self::of_design(machine.design.clone())
        }
    }

    pub fn in_campaign(campaign: &Campaign, id: MachineId, machine: &Machine) -> Self {
        let toe = campaign.toe();
        let formation = toe.formation_of(id).and_then(|formation| toe.get(formation));
        Self {
            posting: formation.map_or(Self::UNPOSTED, |formation| &formation.name).into(),
            ..Self::of_machine(campaign.roster(), machine)
        }
    }

    pub fn of_entrant(entrant: &Entrant) -> Self {
        Self {
            condition: entrant.condition.clone(),
            crew: Some(SheetCrew {
                name: entrant.pilot.clone(),
                skills: entrant.skills,
                abilities: entrant.abilities,
                wounds: entrant.wounds,
            }),
            ..Self::of_design(entrant.design.clone())
        }
    }

    /// The unit at one moment of a battle.
    pub fn in_story(story: &BattleStory, state: &UnitState) -> Self {
        let entrant = Entrant {
            condition: state.condition.clone(),
            wounds: state.wounds,
            ..story.record.setup.entrants[state.id.index()].clone()
        };
        Self {
            heat: state.heat,
            posting: story.side_name(state.side).into(),
            ..Self::of_entrant(&entrant)
        }
    }

    pub fn title(&self) -> String {
        match &self.nickname {
            Some(nickname) => format!("{} \"{nickname}\"", self.design.name()),
            None => self.design.name(),
        }
    }

    pub(super) fn is_wreck(&self) -> bool {
        let machine = Machine {
            condition: self.condition.clone(),
            ..Machine::new(self.design.clone())
        };
        machine.is_wreck()
    }

    /// A wreck is worth nothing, and a machine with no crew counts as having a regular one.
    pub fn value(&self) -> BattleValue {
        if self.is_wreck() {
            return BattleValue(0);
        }
        let crew = self.battle_crew();
        BattleValue::of(&self.design, &self.condition)
            .with_skills(crew.skills)
            .with_abilities(crew.abilities, &self.design)
    }

    /// Its crew as the rules ask about it.
    pub(super) fn battle_crew(&self) -> Crew {
        let mut crew = Crew {
            skills: Skills::REGULAR,
            abilities: Abilities::default(),
            tactics: Tactics::default(),
            wounds: 0,
            unconscious_since: None,
        };
        if let Some(own) = &self.crew {
            crew.skills = own.skills;
            crew.abilities = own.abilities.usable_in(&self.design);
            crew.wounds = own.wounds;
        }
        crew
    }
}
