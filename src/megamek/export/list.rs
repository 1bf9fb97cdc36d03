//! Writes a `.mul` file.

use std::fmt;
use std::io;
use std::sync::Arc;

use quick_xml::Writer;
use quick_xml::events::{BytesStart, Event};

use super::shelf::Shelf;
use super::unit_file::{Title, motion};
use super::{SIGNATURE, damage};
use crate::battle::Entrant;
use crate::board::Edge;
use crate::campaign::settlement::LineUp;
use crate::roster::MachineId;
use crate::unit::{Condition, Design, Skills, UnitKind};

/// The oldest MegaMek whose files these follow.
const VERSION: &str = "0.49.3";

pub(super) struct Listed<'a> {
    pub id: Id,
    pub design: &'a Arc<Design>,
    pub condition: &'a Condition,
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

/// An `externalId`, which MegaMek hands back after a battle. It has the form of a UUID, as MekHQ's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Id {
    /// The mark of the battle that the list was for.
    pub battle: Option<u32>,
    pub unit: Unit,
    pub is_crew: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Machine(u32),
    /// By its place among those of a battle that are not the player's.
    Other(u32),
}

impl Id {
    /// Stands between the battle's mark and the rest, and tells Muster's ids from those of other programs.
    const STAMP: &str = "-6d75-4573-";

    pub fn of_machine(battle: Option<u32>, id: MachineId) -> Self {
        let number = serde_json::to_value(id).ok().and_then(|number| number.as_u64()).unwrap_or(0);
        Self { battle, unit: Unit::Machine(number as u32), is_crew: false }
    }

    pub fn of_entrant(line_up: &LineUp, index: usize) -> Self {
        let battle = Some(line_up.mark);
        match line_up.machines.get(index) {
            Some(&id) => Self::of_machine(battle, id),
            None => Self { battle, unit: Unit::Other((index - line_up.machines.len()) as u32), is_crew: false },
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let (mark, rest) = text.split_once(Self::STAMP)?;
        let (flags, number) = rest.split_once('-')?;
        let [mark, flags, number] = [mark, flags, number].map(|it| u32::from_str_radix(it, 16).ok());
        let is_set = |bit: u32| flags.is_some_and(|flags| flags & bit != 0);
        let unit = if is_set(2) { Unit::Other(number?) } else { Unit::Machine(number?) };
        Some(Self { battle: mark.filter(|_| is_set(4)), unit, is_crew: is_set(1) })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (is_other, number) = match self.unit {
            Unit::Machine(number) => (false, number),
            Unit::Other(number) => (true, number),
        };
        let flags = u8::from(self.is_crew) + 2 * u8::from(is_other) + 4 * u8::from(self.battle.is_some());
        write!(f, "{:08x}{}800{flags}-{number:012x}", self.battle.unwrap_or(0), Self::STAMP)
    }
}

/// An element, with all within it.
pub(super) struct Tag {
    start: BytesStart<'static>,
    pub children: Vec<Tag>,
}

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self { start: BytesStart::new(name), children: Vec::new() }
    }

    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        // XML has no way to write these at all.
        let is_barred = |it: char| it < ' ' && !"\t\n\r".contains(it) || matches!(it, '\u{fffe}' | '\u{ffff}');
        self.start.push_attribute((attribute, &*value.to_string().replace(is_barred, " ")));
        self
    }

    pub fn with_any(self, attribute: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |tag, value| tag.with(attribute, value))
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        if self.children.is_empty() {
            return writer.write_event(Event::Empty(self.start.borrow()));
        }
        writer.write_event(Event::Start(self.start.borrow()))?;
        self.children.iter().try_for_each(|child| child.write(writer))?;
        writer.write_event(Event::End(self.start.to_end()))
    }
}

pub(super) fn text(units: &[Listed], shelf: &Shelf) -> String {
    let mut root = Tag::new("unit").with("version", VERSION);
    root.children.extend(units.iter().map(|unit| entity(unit, shelf.title(unit.design))));
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
    root.write(&mut writer).expect("writing to memory cannot fail");
    let body = writer.into_inner();
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {SIGNATURE} -->\n{}\n", String::from_utf8_lossy(&body))
}

fn entity(unit: &Listed, Title { chassis, model }: Title) -> Tag {
    let (entrant, rows_in) = unit.entry.unzip();
    let zone = |entrant: &Entrant| if entrant.side.home() == Edge::North { 2 } else { 6 };
    let mut entity = Tag::new("entity")
        .with("chassis", chassis)
        .with("model", model)
        .with("type", motion(unit.design.blueprint()))
        .with_any("deployment", entrant.map(|entrant| entrant.arrives))
        .with_any("deploymentZone", entrant.map(zone))
        .with_any("deploymentZoneOffset", rows_in.filter(|&rows| rows > 0))
        .with("externalId", unit.id);
    entity.children.extend(unit.crew.as_ref().map(|crew| {
        // MegaMek fails on this attribute for any other kind.
        let ejects = entrant.filter(|_| unit.design.kind() == UnitKind::Mek).map(|entrant| entrant.orders.eject);
        Tag::new("pilot")
            .with("name", crew.name)
            .with("gunnery", crew.skills.gunnery)
            .with("piloting", crew.skills.piloting)
            .with_any("hits", Some(crew.wounds).filter(|&hits| hits > 0))
            .with_any("autoeject", ejects)
            .with("externalId", Id { is_crew: true, ..unit.id })
    }));
    entity.children.extend(damage::tags(unit.design, unit.condition));
    if !unit.force.is_empty() {
        let levels = unit.force.iter().map(|(name, number)| format!("{}|{number}||", name.replace(['|', '\\'], "/")));
        entity.children.push(Tag::new("force").with("force", levels.collect::<String>()));
    }
    entity
}
