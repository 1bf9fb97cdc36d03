//! `.blk` files, which hold every kind of unit but Meks as blocks of lines between tags.

pub(super) mod codes;
mod machines;
mod non_combatants;
mod troops;

use std::collections::BTreeMap;
use std::str::FromStr;

use super::{Fault, Line, gear};
use crate::unit::{ArmorType, Blueprint, Engine, Frame, Gear, Location, ProtoBuild, Section, Tech, Tons};

pub(super) fn parse(text: &str) -> Result<Blueprint, Fault> {
    let blocks = Blocks::read(text);
    let unit_type = blocks.line("UnitType")?;
    let bare = Blueprint {
        chassis: blocks.line("Name")?.text.to_owned(),
        model: blocks.text("Model").to_owned(),
        tech: blocks.tech,
        year: blocks.number("year").unwrap_or(0),
        tons: Tons::default(),
        walk: 0,
        jump: 0,
        armor: ArmorType::Standard,
        armor_tech: None,
        frame: Frame::ProtoMek(ProtoBuild::Biped),
        special: Vec::new(),
        sections: Vec::new(),
    };
    match &*unit_type.text.to_lowercase() {
        "tank" | "naval" | "vtol" => machines::vehicle(&blocks, bare),
        "aero" | "aerospacefighter" => machines::fighter(&blocks, bare, false),
        "convfighter" => machines::fighter(&blocks, bare, true),
        "protomech" | "protomek" => machines::protomek(&blocks, bare),
        "battlearmor" => troops::battle_armor(&blocks, bare),
        "infantry" => troops::infantry(&blocks, bare),
        _ => non_combatants::read(&blocks, bare, unit_type),
    }
}

/// A file's blocks, by the [`key`] of their tags. Of two with one tag, the first counts.
struct Blocks<'a> {
    blocks: BTreeMap<String, Vec<Line<'a>>>,
    tech: Tech,
}

fn key(tag: &str) -> String {
    tag.chars()
        .filter(|letter| !letter.is_whitespace())
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

fn tag_of<'a>(line: &Line<'a>) -> Option<&'a str> {
    Some(line.text.strip_prefix('<')?.strip_suffix('>')?.trim())
}

impl<'a> Blocks<'a> {
    /// Any tag ends the block before it, since some files leave one open.
    fn read(text: &'a str) -> Self {
        let (mut blocks, mut lines) = (
            Self {
                blocks: BTreeMap::new(),
                tech: Tech::InnerSphere,
            },
            Line::all(text).peekable(),
        );
        while let Some(line) = lines.next() {
            if let Some(tag) = tag_of(&line).filter(|tag| !tag.starts_with('/')) {
                let values = std::iter::from_fn(|| lines.next_if(|line| tag_of(line).is_none()));
                blocks.blocks.entry(key(tag)).or_insert_with(|| values.collect());
            }
        }
        let level = blocks.words("type");
        if level.starts_with("clan") || level.contains("(clan") {
            blocks.tech = Tech::Clan;
        }
        blocks
    }

    fn lines(&self, tag: &str) -> &[Line<'a>] {
        self.blocks.get(&key(tag)).map_or(&[], |lines| lines)
    }

    fn line(&self, tag: &str) -> Result<Line<'a>, Fault> {
        let missing = || Fault::Missing(format!("<{tag}> block, so it is not a whole .blk file"));
        self.lines(tag).first().copied().ok_or_else(missing)
    }

    fn text(&self, tag: &str) -> &'a str {
        self.lines(tag).first().map_or("", |line| line.text)
    }

    fn words(&self, tag: &str) -> String {
        self.text(tag).to_lowercase()
    }

    /// Some flags are set by an empty block.
    fn flag(&self, tag: &str) -> bool {
        self.blocks.contains_key(&key(tag)) && !["0", "false"].contains(&&*self.words(tag))
    }

    fn number<T: FromStr>(&self, tag: &str) -> Result<T, Fault> {
        let line = self.line(tag)?;
        line.parse(line.text, tag)
    }

    /// `None` if the block is absent, but a fault if it is not a number.
    fn optional<T: FromStr>(&self, tag: &str) -> Result<Option<T>, Fault> {
        self.lines(tag)
            .first()
            .map(|line| line.parse(line.text, tag))
            .transpose()
    }

    /// What the number in this block stands for; the table's first if the block is absent.
    fn coded<T: Copy>(&self, tag: &str, table: &[T]) -> Result<T, Fault> {
        let Some(&line) = self.lines(tag).first() else {
            return Ok(table[0]);
        };
        let found = table.get(line.parse::<usize>(line.text, tag)?).copied();
        found.ok_or_else(|| line.fault(format!("{} is not a {tag} that this kind of unit can have", line.text)))
    }

    fn engine(&self) -> Result<Engine, Fault> {
        self.coded("engine_type", &codes::ENGINES)
    }

    fn armor_points(&self) -> Result<Vec<u16>, Fault> {
        self.lines("armor")
            .iter()
            .map(|line| line.parse(line.text, "armour"))
            .collect()
    }

    fn wrong_armor(&self, expected: &str) -> Fault {
        let found = self.lines("armor").len();
        self.line("armor").map_or_else(
            |fault| fault,
            |line| line.fault(format!("it has {found} armour values, not {expected}")),
        )
    }

    /// Sets the kind of armour, and notes one that Muster does not know.
    fn armor_type(&self, blueprint: &mut Blueprint) -> Result<(), Fault> {
        let code = self.optional::<i16>("armor_type")?.unwrap_or(0).max(0);
        match codes::ARMORS.iter().find(|kind| kind.1.contains(&code)) {
            Some(&(kind, _)) => blueprint.armor = kind,
            None => blueprint.special.push(match code {
                7 => "Patchwork armour".into(),
                18 => "Electric discharge armour".into(),
                _ => format!("Armour of type {code}"),
            }),
        }
        // The codes of the levels of technology are the Inner Sphere's and the Clans' by turns.
        blueprint.armor_tech = match self.optional::<i16>("armor_tech")? {
            Some(2 | 6 | 8 | 10) => Some(Tech::Clan),
            Some(0 | 1 | 3 | 4 | 5 | 7 | 9) => Some(Tech::InnerSphere),
            _ => None,
        }
        .filter(|&tech| tech != self.tech);
        Ok(())
    }

    /// The lines of the `<... Equipment>` blocks of these places.
    fn equipment(&self, places: &[&str]) -> impl Iterator<Item = &'a str> {
        places
            .iter()
            .flat_map(|place| self.lines(&format!("{place} Equipment")))
            .map(|line| line.text)
    }

    fn gear(&self, places: &[&str]) -> Vec<Gear> {
        self.equipment(places).map(|line| gear::read(line, self.tech)).collect()
    }

    fn section(&self, location: Location, armor: u16, places: &[&str]) -> Section {
        Section {
            location,
            armor,
            rear: 0,
            gear: self.gear(places),
        }
    }

    /// A fault if gear is listed for a place that the unit does not have, since it would be lost.
    fn all_mounted(&self, blueprint: Blueprint) -> Result<Blueprint, Fault> {
        let listed = self.all_equipment().count();
        match listed.checked_sub(blueprint.gear().count()) {
            Some(lost @ 1..) => Err(Fault::Missing(format!("place for {lost} of the items that it lists"))),
            _ => Ok(blueprint),
        }
    }

    fn all_equipment(&self) -> impl Iterator<Item = &'a str> {
        let lists = self.blocks.iter().filter(|(tag, _)| tag.ends_with("equipment"));
        lists.flat_map(|(_, lines)| lines).map(|line| line.text)
    }
}
