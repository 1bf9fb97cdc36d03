//! An `<entity>`, which is MegaMek's word for one unit. Lists and campaigns both hold them.

use super::embedded::{EmbeddedDesign, EmbeddedDesigns};
use super::{ListedDamage, Pilot, RecordSection, id};
use crate::megamek::ReadError;
use crate::megamek::xml::{Element, clean_name};
use crate::unit::{Condition, Design, UnitKind};

/// The largest cockpit has three seats, so no sound file comes near this.
const MOST_PILOTS: usize = 10;
/// An import refuses far fewer levels than this, so no more are kept.
const MOST_FORCE_LEVELS: usize = 255;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    pub section: RecordSection,
    pub chassis: String,
    pub model: String,
    /// The way that it moves, in lower case: "biped", "tracked".
    pub motion: String,
    pub external_id: Option<String>,
    /// The first is in command.
    pub crew: Vec<Pilot>,
    /// The formations that it is in, from the top down.
    pub force: Vec<ListedForce>,
    pub damage: ListedDamage,
    pub is_driver_hit: bool,
    pub is_commander_hit: bool,
    pub embedded_design: Option<EmbeddedDesign>,
}

/// Two formations may share a name, and are then told apart by their ids.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListedForce {
    pub name: String,
    pub id: String,
}

impl Entity {
    pub(in crate::megamek) fn read(element: &Element, embedded: &mut EmbeddedDesigns) -> Result<Self, ReadError> {
        let chassis = clean_name(element.attribute("chassis"));
        if chassis.is_empty() {
            return Err(element.fault("a unit has no chassis name"));
        }
        let is_hit = |post| {
            let criticals = element.child("tcriticals");
            criticals.is_some_and(|criticals| criticals.attribute(post).eq_ignore_ascii_case("hit"))
        };
        let paths = element.children_named("force").map(|force| force.attribute("force"));
        let mut entity = Self {
            section: RecordSection::Survivors,
            chassis,
            model: clean_name(element.attribute("model")),
            motion: clean_name(element.attribute("type")).to_lowercase(),
            external_id: id(element.attribute("externalid")),
            crew: read_crew(element)?,
            force: paths.flat_map(force_levels).take(MOST_FORCE_LEVELS).collect(),
            damage: ListedDamage::read(element)?,
            is_driver_hit: is_hit("driver"),
            is_commander_hit: is_hit("commander"),
            embedded_design: embedded.read(element)?,
        };
        let wounds = entity.vehicle_crew_wounds();
        if let Some(leader) = entity.crew.first_mut() {
            leader.add_wounds(wounds);
        }
        Ok(entity)
    }

    /// A hit on a vehicle's driver or commander is one wound for its crew, as it is in Muster's own battles.
    pub fn vehicle_crew_wounds(&self) -> u8 {
        u8::from(self.is_driver_hit) + u8::from(self.is_commander_hit)
    }

    /// The name of its design.
    pub fn name(&self) -> String {
        format!("{} {}", self.chassis, self.model).trim_end().into()
    }

    /// MegaMek lists those who have left their machine as units of their own. For such a crew on foot, this is the kind
    /// of machine that they have left.
    pub fn on_foot_from(&self) -> Option<UnitKind> {
        if !["leg", "none", ""].contains(&&*self.motion) {
            return None;
        }
        match &*self.chassis.to_ascii_lowercase() {
            "mechwarrior" | "mekwarrior" => Some(UnitKind::Mek),
            "vehicle crew" => Some(UnitKind::Vehicle),
            "pilot" => Some(UnitKind::Fighter),
            "spacecraft crew from" => Some(UnitKind::NonCombatant),
            _ => None,
        }
    }

    /// Guesses the kind from the way that it moves.
    pub fn likely_kind(&self) -> UnitKind {
        match self.motion.split(' ').next().unwrap_or_default() {
            "biped" | "quad" | "tripod" | "" => UnitKind::Mek,
            "tracked" | "wheeled" | "hover" | "vtol" | "wige" => UnitKind::Vehicle,
            "leg" | "jump" | "motorized" | "umu" => UnitKind::Infantry,
            "aerodyne" => UnitKind::Fighter,
            _ => UnitKind::NonCombatant,
        }
    }

    /// The result always fits the design.
    pub fn condition(&self, design: &Design) -> Condition {
        self.damage.fit(design).condition
    }
}

fn read_crew(entity: &Element) -> Result<Vec<Pilot>, ReadError> {
    let mut pilots = Vec::new();
    for pilot in entity.children_named("pilot") {
        pilots.push(Pilot::read(pilot, pilot)?);
    }
    for crew in entity.children_named("crew") {
        for member in crew.children_named("crewmember") {
            pilots.push(Pilot::read(member, crew)?);
        }
    }
    if pilots.len() > MOST_PILOTS {
        return Err(entity.fault(format!("a unit lists more than the limit of {MOST_PILOTS} pilots")));
    }
    Ok(pilots)
}

/// MegaMek 0.49.3 writes `Company|1\Lance|2`. Later versions write `Company|1||Lance|2||`, and may put the folder and
/// the file of a camouflage after an id.
fn force_levels(path: &str) -> impl Iterator<Item = ListedForce> {
    let separator = if path.contains("||") { "||" } else { "\\" };
    path.split(separator).filter_map(|level| {
        let mut fields = level.split('|').map(clean_name);
        Some(ListedForce {
            name: fields.next()?,
            id: fields.next()?,
        })
    })
}
