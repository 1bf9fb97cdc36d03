//! People, with their trades, skills and seats. Everyone in the file comes across, with a duty or without.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::units::Unit;
use super::{Gathered, roles};
use crate::megamek::import::Import;
use crate::megamek::xml::{Element, tidy};
use crate::megamek::{Fault, mul};
use crate::roster::{Inactive, MachineId, Person, Skill, Trade};
use crate::unit::{Experience, Skills, UnitKind};

/// A level or a bonus beyond this is taken as this.
const MOST_LEVELS: i64 = 100;

/// What a `<person>` says.
pub struct Record {
    pub id: Option<String>,
    pub unit: Option<String>,
    pub trade: Trade,
    name: String,
    rank: i64,
    hits: u8,
    /// With their bonuses.
    levels: BTreeMap<&'static str, i64>,
}

impl Record {
    pub fn of(person: &Element) -> Result<Self, Fault> {
        let mut levels = BTreeMap::new();
        for (skill, name) in person
            .all("skill")
            .filter_map(|it| Some((it, roles::skill(it.text_of("type"))?)))
        {
            let parts = [skill.number("level")?, skill.number("bonus")?];
            levels.insert(
                name,
                parts
                    .into_iter()
                    .flatten()
                    .map(|it| it.clamp(-MOST_LEVELS, MOST_LEVELS))
                    .sum(),
            );
        }
        // Under MekHQ's advanced medicine, hits are turned into injuries.
        let injuries = person
            .all("injuries")
            .flat_map(|it| it.all("injury"))
            .filter(|it| !it.says("permanent"));
        let hits = person.number("hits")?.unwrap_or(0).max(injuries.count() as i64);
        let absence = roles::absence(person.text_of("status"), person.text_of("prisonerstatus"));
        let role = roles::trade(person.text_of("primaryrole")).or(roles::trade(person.text_of("secondaryrole")));
        let is_here = absence.is_none_or(|why| [Inactive::Dependant, Inactive::Prisoner].contains(&why));
        let names = ["name", "givenname", "surname", "bloodname"].map(|part| person.text_of(part));
        let name = [tidy(&names.join(" ")), tidy(person.text_of("callsign"))]
            .into_iter()
            .find(|it| !it.is_empty());
        Ok(Self {
            id: mul::id(person.attribute("id")).or(mul::id(person.text_of("id"))),
            unit: mul::id(person.text_of("unitid")),
            trade: absence
                .map(Trade::Inactive)
                .or(role)
                .unwrap_or(Trade::Inactive(Inactive::Dependant)),
            name: name.unwrap_or("Unnamed".into()),
            rank: person.number("rank")?.unwrap_or(0),
            hits: if is_here {
                hits.clamp(0, Person::MOST_WOUNDS.into()) as u8
            } else {
                0
            },
            levels,
        })
    }

    /// Whoever comes first leads a crew.
    pub fn seniority(&self) -> impl Ord + use<> {
        Reverse(self.rank)
    }
}

/// The campaign's own table of the number to reach in each skill, before levels.
struct Targets(BTreeMap<&'static str, i64>);

impl Targets {
    fn of(root: &Element) -> Self {
        let rows = root.all("skilltypes").flat_map(Element::children);
        Self(
            rows.filter_map(|it| Some((roles::skill(it.text_of("name"))?, it.number("target").ok()??)))
                .collect(),
        )
    }

    /// Their numbers in those of these skills that they have.
    fn numbers<'a>(&'a self, record: &'a Record, skills: &'a [&str]) -> impl Iterator<Item = i64> {
        let target = |skill| self.0.get(skill).copied().unwrap_or(roles::usual_target(skill));
        skills
            .iter()
            .filter_map(move |&skill| Some(target(skill).saturating_sub(*record.levels.get(skill)?)))
    }

    /// A skill that the first of these people lacks is that of the next who has it.
    fn skills(&self, crew: &[&Record], kind: UnitKind, motion: &str) -> Skills {
        let [gunnery, piloting] = roles::crew_skills(kind, motion).map(|skills| {
            let number = crew.iter().flat_map(|record| self.numbers(record, skills)).next();
            number.map_or(Skills::WORST, |it| it.clamp(0, Skills::WORST.into()) as u8)
        });
        Skills { gunnery, piloting }
    }

    fn craft(&self, record: &Record) -> Option<u8> {
        self.numbers(record, roles::crafts(record.trade))
            .min()
            .map(|it| it.clamp(2, Skill::Craft.worst().into()) as u8)
    }
}

/// Muster has one person for a whole crew or squad, and the rest are hands. A spare soldier is no platoon's leader.
fn trade_of(record: &Record, post: Option<(&Unit, bool)>) -> Trade {
    use UnitKind::*;
    match (record.trade, post.map(|(unit, leads)| (unit.machine.kind(), leads))) {
        (_, Some((kind, true))) => Trade::Crew(kind),
        (Trade::Crew(_), Some((kind, false))) if kind != Mek => Trade::Hand(kind),
        (Trade::Crew(kind @ (Infantry | BattleArmor | NonCombatant)), _) => Trade::Hand(kind),
        (trade, _) => trade,
    }
}

/// Puts the people and the machines on the roster. Returns the id of each unit's machine.
pub fn enrol(root: &Element, gathered: &Gathered, units: &[Unit], import: &mut Import) -> Vec<MachineId> {
    let (roster, targets, records) = (
        &mut import.transfer.detachment.roster,
        Targets::of(root),
        &gathered.people,
    );
    let machines: Vec<_> = units
        .iter()
        .map(|unit| roster.add_machine(unit.machine.clone()))
        .collect();
    let crews = units
        .iter()
        .zip(&machines)
        .flat_map(|(unit, &id)| unit.crew.iter().map(move |&it| (it, (unit, id))));
    let posts: BTreeMap<_, _> = crews.collect();
    for (index, record) in records.iter().enumerate() {
        let (unit, machine) = posts.get(&index).copied().unzip();
        let led = unit.filter(|unit| unit.crew.first() == Some(&index));
        let trade = trade_of(record, unit.map(|unit| (unit, led.is_some())));
        let mut person = Person::new(record.name.clone(), trade, Experience::Green);
        if let Trade::Crew(kind) | Trade::Hand(kind) = trade {
            let crew = led.map_or(vec![record], |unit| unit.crew.iter().map(|&it| &records[it]).collect());
            person.skills = targets.skills(&crew, kind, unit.map_or("", |unit| &unit.motion));
        }
        (person.rank, person.wounds) = (roles::rank(record.rank, trade), record.hits);
        person.craft = targets.craft(record).unwrap_or(person.craft);
        person.kills = record
            .id
            .as_ref()
            .and_then(|id| gathered.kills.get(id))
            .copied()
            .unwrap_or(0);
        let id = roster.add_person(person);
        machine
            .filter(|_| led.is_some())
            .into_iter()
            .for_each(|machine| roster.seat(id, machine));
    }
    machines
}
