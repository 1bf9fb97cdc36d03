//! People, with their trades, skills and seats. Everyone in the file comes across, with a duty or without.

use std::collections::BTreeMap;

use super::filter::CampaignSummary;
use super::person::PersonRecord;
use super::roles;
use super::units::UnitRecord;
use crate::megamek::draft::ImportDraft;
use crate::megamek::left_behind::FieldOwner;
use crate::megamek::xml::Element;
use crate::roster::{MachineId, Person, Skill, Trade};
use crate::unit::{Experience, Skills, UnitKind};

/// No roll of two dice is lower, so no target number for a craft is better.
const BEST_CRAFT: i64 = 2;

/// A person's place in the crew of a unit.
#[derive(Clone, Copy)]
struct CrewPost<'a> {
    unit: &'a UnitRecord,
    machine: MachineId,
    is_leader: bool,
}

/// Puts the people and the machines on the roster. Returns the id of each unit's machine.
pub fn add_to_roster(
    root: &Element,
    summary: &CampaignSummary,
    units: &[UnitRecord],
    draft: &mut ImportDraft,
) -> Vec<MachineId> {
    let roster = &mut draft.transfer.force.roster;
    let mut machines = Vec::new();
    let mut posts = BTreeMap::new();
    for unit in units {
        let machine = roster.add_machine(unit.machine.clone());
        machines.push(machine);
        for (position, &person) in unit.crew.iter().enumerate() {
            posts.insert(
                person,
                CrewPost {
                    unit,
                    machine,
                    is_leader: position == 0,
                },
            );
        }
    }

    let targets = SkillTargets::read(root);
    for (index, record) in summary.people.iter().enumerate() {
        let post = posts.get(&index).copied();
        let trade = trade_of(record, post);
        let motion = post.map_or("", |post| &post.unit.motion);
        if has_unused_skills(record, trade, motion) {
            draft
                .left_behind
                .add(FieldOwner::People, "skills outside their trade", 1);
        }
        let mut person = Person::new(record.name.clone(), trade, Experience::Green);
        if let Trade::Crew(kind) | Trade::Hand(kind) = trade {
            // A leader stands for the whole crew, and so has the skills of its other members too.
            let crew = match post {
                Some(post) if post.is_leader => post.unit.crew.iter().map(|&member| &summary.people[member]).collect(),
                _ => vec![record],
            };
            person.skills = targets.crew_skills(&crew, kind, motion);
        }
        if let Some(craft) = targets.craft(record) {
            person.craft = craft;
        }
        person.rank = roles::rank(record.rank, trade);
        person.wounds = record.hits;
        person.kills = record
            .id
            .as_ref()
            .and_then(|id| summary.kills_by_pilot_id.get(id))
            .copied()
            .unwrap_or(0);
        let id = roster.add_person(person);
        if let Some(post) = post
            && post.is_leader
        {
            roster.seat(id, post.machine);
        }
    }
    machines
}

/// Muster has one person for a whole crew or squad, and the rest are hands. A spare soldier is no platoon's leader.
fn trade_of(record: &PersonRecord, post: Option<CrewPost>) -> Trade {
    use UnitKind::*;
    if let Some(post) = post {
        let kind = post.unit.machine.kind();
        if post.is_leader {
            return Trade::Crew(kind);
        }
        if kind != Mek && matches!(record.trade, Trade::Crew(_)) {
            return Trade::Hand(kind);
        }
    }
    match record.trade {
        Trade::Crew(kind @ (Infantry | BattleArmor | NonCombatant)) => Trade::Hand(kind),
        trade => trade,
    }
}

/// A person in Muster has only the skills of one trade.
fn has_unused_skills(record: &PersonRecord, trade: Trade, motion: &str) -> bool {
    let used = match trade {
        Trade::Crew(kind) | Trade::Hand(kind) => [
            roles::gunnery_skills(kind, motion),
            roles::piloting_skills(kind, motion),
        ]
        .concat(),
        _ => roles::support_skills(trade).to_vec(),
    };
    record.has_other_skills || record.skill_levels.keys().any(|skill| !used.contains(skill))
}

/// The campaign's own table of the target number in each skill at level 0.
struct SkillTargets(BTreeMap<&'static str, i64>);

impl SkillTargets {
    fn read(root: &Element) -> Self {
        let mut targets = BTreeMap::new();
        for skill_type in root.entries_of(&["skilltypes"]) {
            if let Some(skill) = roles::known_skill(skill_type.child_text("name"))
                && let Ok(Some(target)) = skill_type.child_number("target")
            {
                targets.insert(skill, target);
            }
        }
        Self(targets)
    }

    /// Returns `None` if the person lacks the skill.
    fn target_number(&self, person: &PersonRecord, skill: &str) -> Option<i64> {
        let level = person.skill_levels.get(skill)?;
        let at_level_zero = self.0.get(skill).copied().unwrap_or(roles::default_target(skill));
        Some(at_level_zero.saturating_sub(*level))
    }

    /// A skill that the first of these people lacks is that of the next who has it.
    fn crew_skills(&self, crew: &[&PersonRecord], kind: UnitKind, motion: &str) -> Skills {
        let first_number = |skills: &[&str]| {
            let number = crew
                .iter()
                .find_map(|person| skills.iter().find_map(|skill| self.target_number(person, skill)));
            number.map_or(Skills::WORST, |number| number.clamp(0, Skills::WORST.into()) as u8)
        };
        Skills {
            gunnery: first_number(roles::gunnery_skills(kind, motion)),
            piloting: first_number(roles::piloting_skills(kind, motion)),
        }
    }

    fn craft(&self, person: &PersonRecord) -> Option<u8> {
        let skills = roles::support_skills(person.trade).iter();
        let best = skills.filter_map(|skill| self.target_number(person, skill)).min()?;
        Some(best.clamp(BEST_CRAFT, Skill::Craft.worst().into()) as u8)
    }
}
