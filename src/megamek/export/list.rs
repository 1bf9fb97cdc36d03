//! Writes a `.mul` file.

use std::sync::Arc;

use super::c3::{self, C3Link};
use super::designs::{ExportedDesign, ExportedDesigns};
use super::id::ExternalId;
use super::tag::Tag;
use super::unit_file::motion_type;
use super::{SIGNATURE, damage, placeholder};
use crate::roster::Unmatched;
use crate::unit::{Abilities, Capabilities, Condition, Design, Frame, Skills, UnitKind};

/// The oldest MegaMek that can read these lists.
const VERSION: &str = "0.49.3";
/// MegaMek's numbers for the deployment zones along the north and south edges.
const NORTH_ZONE: u8 = 2;
const SOUTH_ZONE: u8 = 6;
/// A combat vehicle needs one of crew for each 15 tons or part of them.
const TONS_PER_VEHICLE_CREW: f64 = 15.0;

pub(super) struct ListedUnit<'a> {
    pub id: ExternalId,
    pub design: &'a Arc<Design>,
    pub condition: &'a Condition,
    /// Only a placeholder has this, since its design is no more than a name.
    pub unmatched: Option<&'a Unmatched>,
    pub crew: Option<ListedCrew<'a>>,
    /// The formations that it is in, from the top down.
    pub force: Vec<ForceLevel<'a>>,
    /// Only a list for a battle has this.
    pub deployment: Option<Deployment>,
}

pub(super) struct ListedCrew<'a> {
    pub name: &'a str,
    /// It may be empty.
    pub callsign: &'a str,
    pub skills: Skills,
    pub abilities: Abilities,
    pub wounds: u8,
}

#[derive(Clone, Copy)]
pub(super) struct ForceLevel<'a> {
    pub name: &'a str,
    /// Tells apart two formations of one name.
    pub number: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Deployment {
    pub round: u8,
    pub is_in_north: bool,
    pub rows_from_edge: i16,
    pub may_eject: bool,
}

pub(super) fn text(units: &[ListedUnit], designs: &ExportedDesigns) -> String {
    let mut root = Tag::new("unit").with("version", VERSION);
    for (unit, link) in units.iter().zip(c3::links(units)) {
        root.push(entity(unit, designs.get(unit.design), link));
    }
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {SIGNATURE} -->\n{}\n",
        root.to_xml()
    )
}

fn entity(unit: &ListedUnit, exported: &ExportedDesign, link: Option<C3Link>) -> Tag {
    let motion = match unit.unmatched {
        Some(unmatched) => placeholder::motion_type(unmatched),
        None => motion_type(unit.design.blueprint()),
    };
    let mut entity = Tag::new("entity")
        .with("chassis", &exported.name.chassis)
        .with("model", &exported.name.model)
        .with("type", motion);
    if let Some(deployment) = unit.deployment {
        let zone = if deployment.is_in_north { NORTH_ZONE } else { SOUTH_ZONE };
        entity.set("deployment", deployment.round);
        entity.set("deploymentZone", zone);
        if deployment.rows_from_edge > 0 {
            entity.set("deploymentZoneOffset", deployment.rows_from_edge);
        }
    }
    entity.set("externalId", unit.id);
    if let Some(crew) = &unit.crew {
        entity.push(pilot(unit, crew));
    }
    match unit.unmatched {
        Some(unmatched) => entity.extend(placeholder::damage_tags(unmatched)),
        None => entity.extend(damage::tags(unit.design, unit.condition)),
    }
    if let Some(link) = link {
        link.add_to(&mut entity, unit.id);
    }
    if !unit.force.is_empty() {
        entity.push(force(&unit.force));
    }
    entity.extend(exported.construction_data());
    entity
}

fn pilot(unit: &ListedUnit, crew: &ListedCrew) -> Tag {
    // MegaMek reads a platoon's piloting as its anti-Mek skill.
    let piloting = match unit.design.blueprint().platoon() {
        Some(platoon) if !platoon.anti_mek => Skills::WORST,
        _ => crew.skills.piloting,
    };
    let mut pilot = Tag::new("pilot")
        .with("name", crew.name)
        .with("gunnery", crew.skills.gunnery)
        .with("piloting", piloting);
    if !crew.callsign.is_empty() {
        pilot.set("nick", crew.callsign);
    }
    match crew_size(unit.design, unit.design.fresh()) {
        Some(full) => {
            pilot.set("size", full);
            pilot.set("currentsize", crew_size(unit.design, unit.condition).unwrap_or(full));
        }
        // MegaMek works out a size that is left blank.
        None => {
            pilot.set("size", "");
            pilot.set("currentsize", "");
        }
    }
    if !crew.abilities.is_empty() {
        pilot.set("advantages", crew.abilities.to_options());
    }
    if crew.wounds > 0 {
        pilot.set("hits", crew.wounds);
    }
    // Left to itself, MegaMek keeps a pilot aboard a Mek with CASE, as Muster does; `true` would undo that.
    // It fails on this attribute for any unit but a Mek.
    let stays_aboard = unit.deployment.is_some_and(|deployment| !deployment.may_eject);
    if stays_aboard && unit.design.kind() == UnitKind::Mek {
        pilot.set("autoeject", false);
    }
    pilot.with("externalId", unit.id.of_crew())
}

/// How many people serve in the unit. Muster does not know that of a placeholder, a ship or a support vehicle.
fn crew_size(design: &Design, condition: &Condition) -> Option<u16> {
    match design.blueprint().frame {
        Frame::Mek(_) | Frame::Fighter(_) | Frame::ProtoMek(_) => Some(1),
        Frame::Vehicle(_) => Some((design.tons().0 / TONS_PER_VEHICLE_CREW).ceil() as u16),
        Frame::BattleArmor(_) | Frame::Infantry(_) => Some(Capabilities::of(design, condition).troopers.into()),
        Frame::NonCombatant { .. } | Frame::Placeholder => None,
    }
}

fn force(levels: &[ForceLevel]) -> Tag {
    let mut path = String::new();
    for level in levels {
        // The attribute has no way to escape its separators.
        let name = level.name.replace(['|', '\\'], "/");
        path += &format!("{name}|{}||", level.number);
    }
    Tag::new("force").with("force", path)
}
