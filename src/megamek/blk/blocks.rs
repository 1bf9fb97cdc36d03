//! The blocks of a `.blk` file, and the readings of them that several kinds of unit share.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::str::FromStr;

use super::codes;
use crate::megamek::text::TextLine;
use crate::megamek::{ReadError, gear};
use crate::unit::{Blueprint, Engine, Gear, Location, Section, Tech};

/// The blocks whose words are kept, beside the lists of equipment. The other blocks hold numbers or prose.
const WORD_BLOCKS: [&str; 10] = [
    "unittype",
    "name",
    "model",
    "type",
    "motion_type",
    "chassis",
    "primary",
    "secondary",
    "armorkit",
    "transporters",
];

pub struct Blocks<'a> {
    /// The lines of each block, by the [`key`] of its tag. Of two blocks with one tag, the first counts.
    blocks: BTreeMap<String, Vec<TextLine<'a>>>,
    /// The tag of each block as the file spells it, in the order of the file.
    tags: Vec<&'a str>,
    pub tech: Tech,
}

/// Tags are compared in lower case and without spaces.
fn key(tag: &str) -> String {
    tag.chars()
        .filter(|letter| !letter.is_whitespace())
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

fn is_equipment(key: &str) -> bool {
    key.ends_with("equipment")
}

fn tag_of<'a>(line: &TextLine<'a>) -> Option<&'a str> {
    Some(line.text.strip_prefix('<')?.strip_suffix('>')?.trim())
}

impl<'a> Blocks<'a> {
    /// Any tag ends the block before it, since some files leave one open.
    pub fn read(text: &'a str) -> Result<Self, ReadError> {
        let mut file = Self {
            blocks: BTreeMap::new(),
            tags: Vec::new(),
            tech: Tech::InnerSphere,
        };
        let mut lines = TextLine::all(text).peekable();
        while let Some(line) = lines.next() {
            let Some(tag) = tag_of(&line).filter(|tag| !tag.starts_with('/')) else {
                continue;
            };
            let key = key(tag);
            let mut values = Vec::new();
            while let Some(value) = lines.next_if(|line| tag_of(line).is_none()) {
                values.push(value);
            }
            if is_equipment(&key) || WORD_BLOCKS.contains(&&*key) {
                line.check_encoding()?;
                for value in &values {
                    value.check_encoding()?;
                }
            }
            if let Entry::Vacant(entry) = file.blocks.entry(key) {
                entry.insert(values);
                file.tags.push(tag);
            }
        }
        let level = file.words("type");
        if level.starts_with("clan") || level.contains("(clan") {
            file.tech = Tech::Clan;
        }
        Ok(file)
    }

    pub fn all(&self) -> impl Iterator<Item = (&'a str, &[TextLine<'a>])> {
        self.tags.iter().map(|&tag| (tag, self.lines(tag)))
    }

    pub fn lines(&self, tag: &str) -> &[TextLine<'a>] {
        self.blocks.get(&key(tag)).map_or(&[], |lines| lines)
    }

    /// The first line of a block that the file must have.
    pub fn line(&self, tag: &str) -> Result<TextLine<'a>, ReadError> {
        let missing = || ReadError::Missing(format!("<{tag}> block, so it is not a whole .blk file"));
        self.lines(tag).first().copied().ok_or_else(missing)
    }

    /// The first line as it is written, or nothing if the block is absent.
    pub fn text(&self, tag: &str) -> &'a str {
        self.lines(tag).first().map_or("", |line| line.text)
    }

    /// The first line in lower case, or nothing if the block is absent.
    pub fn words(&self, tag: &str) -> String {
        self.text(tag).to_lowercase()
    }

    /// Some flags are set by an empty block.
    pub fn flag(&self, tag: &str) -> bool {
        self.blocks.contains_key(&key(tag)) && !["0", "false"].contains(&&*self.words(tag))
    }

    pub fn number<T: FromStr>(&self, tag: &str) -> Result<T, ReadError> {
        let line = self.line(tag)?;
        line.parse(line.text, tag)
    }

    /// Returns `None` if the block is absent, but a fault if it is not a number.
    pub fn optional<T: FromStr>(&self, tag: &str) -> Result<Option<T>, ReadError> {
        match self.lines(tag).first() {
            Some(line) => line.parse(line.text, tag).map(Some),
            None => Ok(None),
        }
    }

    /// Looks the block's number up in the table. An absent block stands for the table's first entry.
    pub fn coded<T: Copy>(&self, tag: &str, table: &[T]) -> Result<T, ReadError> {
        let Some(&line) = self.lines(tag).first() else {
            return Ok(table[0]);
        };
        let found = table.get(line.parse::<usize>(line.text, tag)?).copied();
        found.ok_or_else(|| line.fault(format!("{} is no {tag} that this kind of unit can have", line.text)))
    }

    pub fn engine(&self) -> Result<Engine, ReadError> {
        self.coded("engine_type", &codes::ENGINES)
    }

    pub fn armor_points(&self) -> Result<Vec<u16>, ReadError> {
        self.lines("armor")
            .iter()
            .map(|line| line.parse(line.text, "armour"))
            .collect()
    }

    pub fn wrong_armor_count(&self, expected: &str) -> ReadError {
        let found = self.lines("armor").len();
        match self.line("armor") {
            Ok(line) => line.fault(format!("it has {found} armour values, not {expected}")),
            Err(missing) => missing,
        }
    }

    /// A type that Muster does not know counts as standard, and is named among the blueprint's special features.
    pub fn set_armor_type(&self, blueprint: &mut Blueprint) -> Result<(), ReadError> {
        let code = self.optional::<i16>("armor_type")?.unwrap_or(0).max(0);
        match codes::ARMORS.iter().find(|(_, codes)| codes.contains(&code)) {
            Some(&(armor, _)) => blueprint.armor = armor,
            None => blueprint.special.push(match code {
                7 => "Patchwork armour".into(),
                18 => "Electric discharge armour".into(),
                _ => format!("Armour of type {code}"),
            }),
        }
        // Each code stands for a rules level of either the Inner Sphere or the Clans.
        let armor_tech = match self.optional::<i16>("armor_tech")? {
            Some(2 | 6 | 8 | 10) => Some(Tech::Clan),
            Some(0 | 1 | 3 | 4 | 5 | 7 | 9) => Some(Tech::InnerSphere),
            _ => None,
        };
        blueprint.armor_tech = armor_tech.filter(|&tech| tech != self.tech);
        Ok(())
    }

    /// The lines of the `<... Equipment>` blocks of these locations.
    pub fn equipment(&self, locations: &[&str]) -> impl Iterator<Item = &'a str> {
        locations
            .iter()
            .flat_map(|location| self.lines(&format!("{location} Equipment")))
            .map(|line| line.text)
    }

    pub fn all_equipment(&self) -> impl Iterator<Item = &'a str> {
        let lists = self.blocks.iter().filter(|(key, _)| is_equipment(key));
        lists.flat_map(|(_, lines)| lines).map(|line| line.text)
    }

    pub fn gear(&self, locations: &[&str]) -> Vec<Gear> {
        self.equipment(locations)
            .map(|line| gear::read(line, self.tech))
            .collect()
    }

    /// `names` are those under which the file may list the location's equipment.
    pub fn section(&self, location: Location, armor: u16, names: &[&str]) -> Section {
        Section {
            location,
            armor,
            rear: 0,
            gear: self.gear(names),
        }
    }

    /// Gear that is listed for a location which the unit does not have is a fault, since it would be lost.
    pub fn check_all_mounted(&self, blueprint: &Blueprint) -> Result<(), ReadError> {
        self.check_mounted(blueprint.gear().count())
    }

    /// Checks that the file lists no more items than the number that has been accounted for.
    pub fn check_mounted(&self, accounted_for: usize) -> Result<(), ReadError> {
        let lost = self.all_equipment().count().saturating_sub(accounted_for);
        if lost > 0 {
            return Err(ReadError::Missing(format!(
                "place for {lost} of the items that it lists"
            )));
        }
        Ok(())
    }
}
