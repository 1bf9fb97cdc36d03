//! Writes a `.mul` file.

use std::sync::Arc;

use super::id::Id;
use super::shelf::Shelf;
use super::tag::Tag;
use super::unit_file::{Title, motion};
use super::{SIGNATURE, damage, placeholder};
use crate::battle::Entrant;
use crate::board::Edge;
use crate::roster::Unmatched;
use crate::unit::{Condition, Design, Skills, UnitKind};

/// The oldest MegaMek whose files these follow.
const VERSION: &str = "0.49.3";

pub(super) struct Listed<'a> {
    pub id: Id,
    pub design: &'a Arc<Design>,
    pub condition: &'a Condition,
    /// For a placeholder, whose design is only a name.
    pub unmatched: Option<&'a Unmatched>,
    pub crew: Option<Crew<'a>>,
    /// The formations that it is in, from the top down, each with a number of its own.
    pub force: Vec<(&'a str, usize)>,
    /// In a list for a battle, how it comes to that and how many rows in from its edge.
    pub entry: Option<(&'a Entrant, i16)>,
}

pub(super) struct Crew<'a> {
    pub name: &'a str,
    pub skills: Skills,
    pub wounds: u8,
}

pub(super) fn text(units: &[Listed], shelf: &Shelf) -> String {
    let mut root = Tag::new("unit").with("version", VERSION);
    root.children
        .extend(units.iter().map(|unit| entity(unit, shelf.title(unit.design))));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {SIGNATURE} -->\n{}\n",
        root.text()
    )
}

fn entity(unit: &Listed, Title { chassis, model }: Title) -> Tag {
    let (entrant, rows_in) = unit.entry.unzip();
    let zone = |entrant: &Entrant| if entrant.side.home() == Edge::North { 2 } else { 6 };
    let mut entity = Tag::new("entity")
        .with("chassis", chassis)
        .with("model", model)
        .with(
            "type",
            unit.unmatched
                .map_or(motion(unit.design.blueprint()), placeholder::motion),
        )
        .with_any("deployment", entrant.map(|entrant| entrant.arrives))
        .with_any("deploymentZone", entrant.map(zone))
        .with_any("deploymentZoneOffset", rows_in.filter(|&rows| rows > 0))
        .with("externalId", unit.id);
    entity.children.extend(unit.crew.as_ref().map(|crew| {
        // MegaMek fails on this attribute for any other kind.
        let ejects = entrant
            .filter(|_| unit.design.kind() == UnitKind::Mek)
            .map(|entrant| entrant.orders.eject);
        Tag::new("pilot")
            .with("name", crew.name)
            .with("gunnery", crew.skills.gunnery)
            .with("piloting", crew.skills.piloting)
            .with_any("hits", Some(crew.wounds).filter(|&hits| hits > 0))
            .with_any("autoeject", ejects)
            .with(
                "externalId",
                Id {
                    is_crew: true,
                    ..unit.id
                },
            )
    }));
    entity.children.extend(
        unit.unmatched
            .map_or_else(|| damage::tags(unit.design, unit.condition), placeholder::damage_tags),
    );
    if !unit.force.is_empty() {
        let levels = unit
            .force
            .iter()
            .map(|(name, number)| format!("{}|{number}||", name.replace(['|', '\\'], "/")));
        entity
            .children
            .push(Tag::new("force").with("force", levels.collect::<String>()));
    }
    entity
}
