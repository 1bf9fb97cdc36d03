//! `.mul` files: a list of units with their crews and damage, or the record of a battle.

mod damage;
mod designs;
pub(super) mod layout;
mod side;
#[cfg(test)]
pub(super) mod tests;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::xml::{self, Element, Sieve, tidy};
use super::{Fault, FileError};
use crate::unit::{Condition, Design, Skills, UnitKind};

pub(super) use damage::{Damage, Wear};
pub(super) use designs::Designs;
pub use side::{ListedSide, read_side};

/// In a list or a campaign.
pub(super) const MOST_UNITS: usize = 5_000;
/// In one unit. The largest cockpit has three seats.
const MOST_PILOTS: usize = 10;
/// The chassis that MegaMek gives to those who have left their machine, and the kind of machine that it was.
const ON_FOOT: [(&str, UnitKind); 5] = [
    ("MechWarrior", UnitKind::Mek),
    ("MekWarrior", UnitKind::Mek),
    ("Vehicle Crew", UnitKind::Vehicle),
    ("Pilot", UnitKind::Fighter),
    ("Spacecraft Crew from", UnitKind::NonCombatant),
];

#[derive(Debug, Default, PartialEq)]
pub struct List {
    /// In the order of the file.
    pub entities: Vec<Entity>,
    pub kills: Vec<Kill>,
    /// It was written after a battle.
    pub is_record: bool,
}

/// Where a record puts a unit, as the player who saved it saw the battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Section {
    /// The player's own, on the field or withdrawn; and all the units of a plain list.
    #[default]
    Survivors,
    Allies,
    /// The wrecks of both sides, and the enemies that were still on the field.
    Salvage,
    /// Enemies that got away.
    Retreated,
    /// Those of either side of which nothing is left.
    Devastated,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    pub section: Section,
    pub chassis: String,
    pub model: String,
    /// In lower case: "biped", "tracked".
    pub motion: String,
    pub external_id: Option<String>,
    /// The first is in command.
    pub crew: Vec<Pilot>,
    /// The formations that it is in, from the top down, each by its name and number.
    pub force: Vec<(String, String)>,
    pub damage: Damage,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pilot {
    pub name: String,
    pub skills: Skills,
    /// At most [`Pilot::FATAL_HITS`].
    pub hits: u8,
    pub is_ejected: bool,
    pub external_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kill {
    /// As MegaMek showed it: the design's name, perhaps a number, and the owner in brackets.
    pub killed: String,
    /// The external id of a unit.
    pub killer: Option<String>,
}

pub(super) fn read_list(path: &Path) -> Result<List, FileError> {
    let list = File::open(path).map_err(Fault::from).and_then(List::read);
    list.map_err(|fault| FileError {
        path: path.display().to_string(),
        fault,
    })
}

/// Keeps all, but refuses a list that is too long as soon as it is.
#[derive(Default)]
pub(super) struct Census(usize);

impl Sieve for Census {
    fn wants(&self, path: &[&str]) -> bool {
        path.first().is_some_and(|root| List::ROOTS.contains(root))
    }

    fn sift(&mut self, _: &[&str], element: Element) -> Result<Option<Element>, Fault> {
        self.0 += usize::from(element.name == "entity");
        if self.0 > MOST_UNITS {
            Err(Fault::TooMany(MOST_UNITS, "units"))
        } else {
            Ok(Some(element))
        }
    }
}

impl List {
    /// The elements that one may begin with: that of a plain list, a record, or a lone unit.
    pub(super) const ROOTS: [&str; 3] = ["unit", "record", "entity"];

    pub(super) fn read(source: impl Read + Seek) -> Result<Self, Fault> {
        Self::of(&xml::read(source, &mut Census::default())?)
    }

    pub(super) fn of(root: &Element) -> Result<Self, Fault> {
        if !Self::ROOTS.contains(&&*root.name) {
            return Err(root.fault(format!("it begins with <{}>, so it is not a list of units", root.name)));
        } else if root.name == "entity" {
            return Ok(Self {
                entities: vec![Entity::of(root)?],
                ..Self::default()
            });
        }
        let mut list = Self {
            is_record: root.name == "record",
            ..Self::default()
        };
        for part in [root].into_iter().chain(root.children()) {
            let section = match &*part.name {
                "unit" | "record" | "survivors" => Section::Survivors,
                "allies" => Section::Allies,
                "salvage" => Section::Salvage,
                "retreated" => Section::Retreated,
                "devastated" => Section::Devastated,
                _ => continue,
            };
            for entity in part.all("entity") {
                list.entities.push(Entity {
                    section,
                    ..Entity::of(entity)?
                });
            }
        }
        let kills = root.all("kills").flat_map(|kills| kills.all("kill"));
        let kill = |it: &Element| Kill {
            killed: tidy(it.attribute("killed")),
            killer: id(it.attribute("killer")),
        };
        list.kills = kills.map(kill).collect();
        Ok(list)
    }
}

/// `None` for each way of saying that there is none.
pub(super) fn id(text: &str) -> Option<String> {
    Some(tidy(text)).filter(|id| !["", "-1", "none", "null"].iter().any(|it| it.eq_ignore_ascii_case(id)))
}

impl Entity {
    pub(super) fn of(element: &Element) -> Result<Self, Fault> {
        let chassis = tidy(element.attribute("chassis"));
        if chassis.is_empty() {
            return Err(element.fault("a unit has no chassis name"));
        }
        let seats = element
            .all("crew")
            .flat_map(|crew| crew.all("crewmember").map(move |member| (member, crew)));
        let crew = element.all("pilot").map(|pilot| (pilot, pilot)).chain(seats);
        let crew: Vec<_> = crew
            .map(|(member, crew)| Pilot::of(member, crew))
            .collect::<Result<_, _>>()?;
        if crew.len() > MOST_PILOTS {
            return Err(element.fault(format!("a unit lists more than the limit of {MOST_PILOTS} pilots")));
        }
        let levels = element
            .all("force")
            .flat_map(|force| force.attribute("force").split("||"));
        let force = levels.filter_map(|level| level.split_once('|'));
        Ok(Self {
            section: Section::Survivors,
            chassis,
            model: tidy(element.attribute("model")),
            motion: tidy(element.attribute("type")).to_lowercase(),
            external_id: id(element.attribute("externalid")),
            crew,
            force: force
                .take(u8::MAX.into())
                .map(|(name, number)| (tidy(name), tidy(number)))
                .collect(),
            damage: Damage::of(element)?,
        })
    }

    /// That of its design.
    pub fn name(&self) -> String {
        format!("{} {}", self.chassis, self.model).trim_end().into()
    }

    /// For one that is no machine but a crew on foot, the kind of machine that they have left.
    pub fn on_foot_from(&self) -> Option<UnitKind> {
        let found = ON_FOOT
            .iter()
            .find(|(chassis, _)| chassis.eq_ignore_ascii_case(&self.chassis));
        found
            .filter(|_| ["leg", "none", ""].contains(&&*self.motion))
            .map(|&(_, kind)| kind)
    }

    /// What it seems to be, from the way that it moves.
    pub fn likely_kind(&self) -> UnitKind {
        match self.motion.split(' ').next().unwrap_or_default() {
            "biped" | "quad" | "tripod" | "" => UnitKind::Mek,
            "tracked" | "wheeled" | "hover" | "vtol" | "wige" => UnitKind::Vehicle,
            "leg" | "jump" | "motorized" | "umu" => UnitKind::Infantry,
            "aerodyne" => UnitKind::Fighter,
            _ => UnitKind::NonCombatant,
        }
    }

    /// It always fits the design.
    pub fn condition(&self, design: &Design) -> Condition {
        self.damage.to(design)
    }
}

impl Pilot {
    pub const FATAL_HITS: u8 = 6;

    pub fn is_dead(&self) -> bool {
        self.hits >= Self::FATAL_HITS
    }

    /// `crew` holds what goes for all in the cockpit.
    fn of(member: &Element, crew: &Element) -> Result<Self, Fault> {
        let skill = |figure: Option<i64>, usual| figure.map_or(usual, |it| it.clamp(0, Skills::WORST.into()) as u8);
        // An optional rule splits gunnery by the class of weapon.
        let split = [
            member.figure("gunneryl")?,
            member.figure("gunnerym")?,
            member.figure("gunneryb")?,
        ];
        let thirds = split
            .into_iter()
            .map(|it| it.map(|figure| i64::from(skill(Some(figure), 0))));
        let gunnery = member
            .figure("gunnery")?
            .or(thirds.sum::<Option<i64>>().map(|sum| (sum + 1) / 3));
        let hits = match member.attribute("hits") {
            word if word.eq_ignore_ascii_case("dead") => Self::FATAL_HITS,
            _ => member.figure("hits")?.unwrap_or(0).clamp(0, Self::FATAL_HITS.into()) as u8,
        };
        Ok(Self {
            name: tidy(member.attribute("name")),
            skills: Skills {
                gunnery: skill(gunnery, Skills::REGULAR.gunnery),
                piloting: skill(member.figure("piloting")?, Skills::REGULAR.piloting),
            },
            hits,
            is_ejected: crew.is_marked("ejected"),
            external_id: id(member.attribute("externalid")),
        })
    }
}
