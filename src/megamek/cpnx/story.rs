//! What a campaign tells of a person beyond their trade: their profile, their logs, their awards and their kills.

use jiff::civil::Date;

use super::values;
use crate::campaign::{Deed, Kill, is_control_character};
use crate::megamek::mul;
use crate::megamek::xml::{Element, clean_name, is_blank};
use crate::roster::Profile;

const LOGS: &[&str] = &[
    "personnellog",
    "assignmentlog",
    "medicallog",
    "performancelog",
    "missionlog",
    "scenariolog",
];
const LONGEST_LOG_ENTRY: usize = 2_000;
/// About the bytes of memory that an entry takes, beyond its letters.
const ENTRY_OVERHEAD: usize = 150;

/// An entry for a service record. One whose date cannot be read is given the day of the import.
pub struct DatedDeed {
    pub date: Option<Date>,
    pub deed: Deed,
}

pub struct Story {
    pub profile: Profile,
    pub birthday: Option<Date>,
    pub deeds: Vec<DatedDeed>,
    /// These name the parts of it that cannot come, in the words of the review.
    pub losses: Vec<&'static str>,
}

impl Story {
    pub fn read(person: &Element) -> Self {
        let mut losses = Vec::new();
        let birthday = date_in(person, "birthday");
        if birthday.is_none() && !person.child_text("birthday").is_empty() {
            losses.push("birthdays that cannot be read");
        }
        let biography = person.child_text("biography");
        if biography.chars().count() > Profile::LONGEST_BIOGRAPHY {
            losses.push("the ends of very long biographies");
        }
        let (folder, file) = match person.child("portrait") {
            Some(portrait) => (portrait.child_text("category"), portrait.child_text("filename")),
            None => (person.child_text("portraitcategory"), person.child_text("portraitfile")),
        };
        let portrait = mul::portrait(folder, file);
        if portrait.is_none() && !is_blank(file) {
            losses.push("portraits outside the folder");
        }
        let profile = Profile {
            callsign: clean_name(person.child_text("callsign")),
            origin: origin(person),
            biography: prose(biography, Profile::LONGEST_BIOGRAPHY),
            portrait,
        };
        Self {
            profile,
            birthday,
            deeds: deeds(person),
            losses,
        }
    }

    pub fn bytes(&self) -> usize {
        self.profile.biography.len() + self.deeds.iter().map(DatedDeed::bytes).sum::<usize>()
    }
}

impl DatedDeed {
    pub fn of_kill(kill: &Element) -> Self {
        let deed = Deed::Kill(Kill {
            victim: clean_name(kill.child_text("killed")),
            own_machine: clean_name(kill.child_text("killer")),
            ..Kill::default()
        });
        let date = date_in(kill, "date");
        Self { date, deed }
    }

    pub fn bytes(&self) -> usize {
        let letters = match &self.deed {
            Deed::Note(text) | Deed::Award(text) => text.len(),
            Deed::Kill(kill) => kill.victim.len() + kill.own_machine.len(),
            _ => 0,
        };
        ENTRY_OVERHEAD + letters
    }
}

/// A date that cannot be read is no reason to refuse a whole campaign.
pub fn date_in(parent: &Element, name: &str) -> Option<Date> {
    values::child_date(parent, name).ok().flatten()
}

fn origin(person: &Element) -> String {
    let world = clean_name(person.child_text("planetid"));
    match values::faction(person.child_text("faction")) {
        Some(faction) if is_blank(&world) => faction.name.clone(),
        _ if is_blank(&world) => String::new(),
        _ => world,
    }
}

/// Keeps the line breaks and the tabs, and no other control character.
fn prose(text: &str, most_letters: usize) -> String {
    let is_kept = |&letter: &char| matches!(letter, '\n' | '\t') || !is_control_character(letter);
    text.chars().take(most_letters).filter(is_kept).collect()
}

fn deeds(person: &Element) -> Vec<DatedDeed> {
    let mut deeds = Vec::new();
    let mut add = |date, deed| deeds.push(DatedDeed { date, deed });
    if let Some(day) = date_in(person, "recruitment").or(date_in(person, "joinedcampaign")) {
        add(Some(day), Deed::Joined);
    }
    for entry in person.entries_of(LOGS) {
        let words = prose(entry.child_text("desc"), LONGEST_LOG_ENTRY);
        let words: Vec<_> = words.split_whitespace().collect();
        if !words.is_empty() {
            add(date_in(entry, "date"), Deed::Note(words.join(" ")));
        }
    }
    for award in person.entries_of(&["awards"]) {
        let name = clean_name(award.child_text("name"));
        // An award that was given several times has a date for each.
        let mut dates: Vec<_> = award.children_named("date").map(|day| values::date(day).ok()).collect();
        if dates.is_empty() {
            dates.push(None);
        }
        if !name.is_empty() {
            for date in dates {
                add(date, Deed::Award(name.clone()));
            }
        }
    }
    deeds
}
