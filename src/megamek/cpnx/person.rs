//! What a `<person>` says.

use std::collections::BTreeMap;

use super::roles;
use super::story::Story;
use super::values::keyword;
use crate::megamek::xml::{Element, clean_name};
use crate::megamek::{ReadError, mul};
use crate::roster::{Inactive, Person, Trade};
use crate::unit::Abilities;

/// A level or a bonus beyond this is taken as this.
const MOST_LEVELS: i64 = 100;
/// The best of these skills gives a level of leadership for each [`LEVELS_FOR_LEADERSHIP`] of its own.
const COMMAND_SKILLS: [&str; 4] = ["leadership", "tactics", "tacticsany", "strategy"];
const LEVELS_FOR_LEADERSHIP: i64 = 2;

pub struct PersonRecord {
    pub id: Option<String>,
    pub unit_id: Option<String>,
    pub trade: Trade,
    pub name: String,
    /// This is an index into MekHQ's ranks, in which a higher one is senior.
    pub rank: i64,
    pub hits: u8,
    /// Each level includes the skill's bonus.
    pub skill_levels: BTreeMap<&'static str, i64>,
    /// The person has a skill, such as Negotiation, that no trade of Muster's uses.
    pub has_other_skills: bool,
    pub leadership: u8,
    pub experience_points: u32,
    pub abilities: Abilities,
    pub is_commander: bool,
    pub story: Story,
}

impl PersonRecord {
    pub fn read(person: &Element) -> Result<Self, ReadError> {
        let mut skill_levels = BTreeMap::new();
        let mut has_other_skills = false;
        let mut command_level = 0;
        for skill in person.children_named("skill") {
            match roles::known_skill(skill.child_text("type")) {
                Some(name) => {
                    skill_levels.insert(name, levels(skill, "level")? + levels(skill, "bonus")?);
                }
                None if COMMAND_SKILLS.contains(&&*keyword(skill.child_text("type"))) => {
                    command_level = command_level.max(levels(skill, "level")? + levels(skill, "bonus")?);
                }
                None => has_other_skills = true,
            }
        }
        let inactive = roles::reason_for_no_duty(person.child_text("status"), person.child_text("prisonerstatus"));
        let trade = match inactive {
            Some(reason) => Trade::Inactive(reason),
            None => roles::trade(person.child_text("primaryrole"))
                .or(roles::trade(person.child_text("secondaryrole")))
                .unwrap_or(Trade::Inactive(Inactive::Dependant)),
        };
        let hits = hits(person)?;
        let is_with_the_force = matches!(inactive, None | Some(Inactive::Dependant | Inactive::Prisoner));
        Ok(Self {
            id: own_id(person),
            unit_id: mul::id(person.child_text("unitid")),
            trade,
            name: name(person),
            rank: person.child_number("rank")?.unwrap_or(0),
            hits: if is_with_the_force { hits } else { 0 },
            skill_levels,
            has_other_skills,
            leadership: (command_level / LEVELS_FOR_LEADERSHIP).min(Person::MOST_LEADERSHIP.into()) as u8,
            experience_points: person.child_number("xp")?.unwrap_or(0).clamp(0, u32::MAX.into()) as u32,
            abilities: Abilities::from_options(person.child_text("advantages")),
            is_commander: person.child_is_true("commander"),
            story: Story::read(person),
        })
    }
}

/// A person or a unit has its id in an attribute, or in old files only in a child.
pub fn own_id(element: &Element) -> Option<String> {
    mul::id(element.attribute("id")).or(mul::id(element.child_text("id")))
}

fn levels(skill: &Element, tag: &str) -> Result<i64, ReadError> {
    Ok(skill.child_number(tag)?.unwrap_or(0).clamp(-MOST_LEVELS, MOST_LEVELS))
}

/// Under MekHQ's advanced medicine, hits are turned into injuries.
fn hits(person: &Element) -> Result<u8, ReadError> {
    let healing_injuries = person
        .entries_of(&["injuries"])
        .filter(|injury| !injury.child_is_true("permanent"));
    let hits = person
        .child_number("hits")?
        .unwrap_or(0)
        .max(healing_injuries.count() as i64);
    Ok(hits.clamp(0, Person::MOST_WOUNDS.into()) as u8)
}

fn name(person: &Element) -> String {
    let parts = ["name", "givenname", "surname", "bloodname"].map(|tag| person.child_text(tag));
    let choices = [clean_name(&parts.join(" ")), clean_name(person.child_text("callsign"))];
    choices
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or("Unnamed".into())
}
