//! People, with their trades, skills and seats. Everyone in the file comes across, with a duty or without.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::filter::CampaignSummary;
use super::person::PersonRecord;
use super::roles;
use super::story::DatedDeed;
use super::units::UnitRecord;
use crate::campaign::ServiceEntry;
use crate::force::Toe;
use crate::megamek::draft::ImportDraft;
use crate::megamek::left_behind::FieldOwner;
use crate::megamek::xml::Element;
use crate::roster::{MachineId, Person, PersonId, Roster, Skill, Trade};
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

/// The ids that the roster has given to what the file holds.
pub struct Newcomers {
    /// There is one for each unit.
    pub machines: Vec<MachineId>,
    /// Each is under the file's own id, with the machine that they are aboard.
    people: BTreeMap<String, (PersonId, Option<MachineId>)>,
}

impl Newcomers {
    /// Finds a person by the file's id. For one of a crew or a squad, it gives the leader who stands for them all.
    pub fn standing_for(&self, own_id: &str, roster: &Roster) -> Option<PersonId> {
        let &(id, machine) = self.people.get(own_id)?;
        Some(
            machine
                .and_then(|machine| roster.machine(machine)?.crew())
                .unwrap_or(id),
        )
    }
}

/// Puts the people and the machines on the roster.
pub fn add_to_roster(
    root: &Element,
    summary: &CampaignSummary,
    units: &[UnitRecord],
    today: Date,
    draft: &mut ImportDraft,
) -> Newcomers {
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
    let all_kills = summary.kills_by_pilot_id.iter();
    let mut unclaimed_kills: BTreeMap<_, _> = all_kills.map(|(id, kills)| (id, kills.as_slice())).collect();
    let mut people = BTreeMap::new();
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
        person.leadership = record.leadership;
        person.experience_points = record.experience_points;
        person.abilities = record.abilities;
        person.birthday = record.story.birthday;
        person.profile = Arc::new(record.story.profile.clone());
        let kills = record
            .id
            .as_ref()
            .and_then(|id| unclaimed_kills.remove(id))
            .unwrap_or_default();
        person.kills = kills.len() as u32;

        let force = &mut draft.transfer.force;
        let id = force.roster.add_person(person);
        if let Some(post) = post
            && post.is_leader
        {
            force.roster.seat(id, post.machine);
        }
        if record.is_commander {
            force.leaders.insert(Toe::ROOT, id);
        }
        let service_record = service_record(record.story.deeds.iter().chain(kills), today);
        if !service_record.is_empty() {
            force.service_records.insert(id, service_record);
        }
        if let Some(own_id) = &record.id {
            people.insert(own_id.clone(), (id, post.map(|post| post.machine)));
        }
    }
    let unclaimed = unclaimed_kills.values().map(|kills| kills.len()).sum();
    let topic = "kills by people who are no longer in it";
    draft.left_behind.add(FieldOwner::File, topic, unclaimed);
    Newcomers { machines, people }
}

fn service_record<'a>(deeds: impl Iterator<Item = &'a DatedDeed>, today: Date) -> Vec<ServiceEntry> {
    let entry_of = |dated: &DatedDeed| ServiceEntry {
        date: dated.date.unwrap_or(today),
        battle: None,
        deed: dated.deed.clone(),
    };
    let mut record: Vec<_> = deeds.map(entry_of).collect();
    record.sort_by_key(|entry| entry.date);
    record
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
