//! `.blk` files, which hold every kind of unit but Meks as blocks of lines between tags.

mod machines;
mod non_combatants;
mod troops;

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

/// A file's blocks in order, each with its tag.
struct Blocks<'a> {
    blocks: Vec<(&'a str, Vec<Line<'a>>)>,
    tech: Tech,
}

impl<'a> Blocks<'a> {
    /// Any tag ends the block before it, since some files leave one open.
    fn read(text: &'a str) -> Self {
        let (mut blocks, mut open) = (Vec::<(_, Vec<_>)>::new(), false);
        for line in Line::all(text) {
            match line.text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).map(str::trim) {
                Some(tag) => {
                    open = !tag.starts_with('/');
                    blocks.extend(open.then_some((tag, Vec::new())));
                }
                None => blocks.last_mut().filter(|_| open).into_iter().for_each(|block| block.1.push(line)),
            }
        }
        let mut blocks = Self { blocks, tech: Tech::InnerSphere };
        let level = blocks.words("type");
        if level.starts_with("clan") || level.contains("(clan") {
            blocks.tech = Tech::Clan;
        }
        blocks
    }

    /// Those of the first block with this tag.
    fn lines(&self, tag: &str) -> &[Line<'a>] {
        let is_it = |own: &str| {
            own.split_whitespace()
                .flat_map(str::bytes)
                .map(|it| it.to_ascii_lowercase())
                .eq(tag.bytes().filter(|&it| it != b' ').map(|it| it.to_ascii_lowercase()))
        };
        self.blocks.iter().find(|block| is_it(block.0)).map_or(&[], |block| &block.1)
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
        let is_there = self.blocks.iter().any(|block| block.0.eq_ignore_ascii_case(tag));
        is_there && !["0", "false"].contains(&&*self.words(tag))
    }

    fn number<T: FromStr>(&self, tag: &str) -> Result<T, Fault> {
        let line = self.line(tag)?;
        line.parse(line.text, tag)
    }

    /// `None` if the block is absent, but a fault if it is not a number.
    fn optional<T: FromStr>(&self, tag: &str) -> Result<Option<T>, Fault> {
        self.lines(tag).first().map(|line| line.parse(line.text, tag)).transpose()
    }

    /// What the number in this block stands for; the table's first if the block is absent.
    fn coded<T: Copy>(&self, tag: &str, table: &[T]) -> Result<T, Fault> {
        let Some(&line) = self.lines(tag).first() else { return Ok(table[0]) };
        let found = table.get(line.parse::<usize>(line.text, tag)?).copied();
        found.ok_or_else(|| line.fault(format!("{} is not a {tag} that this kind of unit can have", line.text)))
    }

    fn engine(&self) -> Result<Engine, Fault> {
        use Engine::*;
        self.coded("engine_type", &[Fusion, Combustion, Xl, Xxl, Light, Compact, FuelCell, Fission, None])
    }

    fn armor_points(&self) -> Result<Vec<u16>, Fault> {
        self.lines("armor").iter().map(|line| line.parse(line.text, "armour")).collect()
    }

    fn wrong_armor(&self, expected: &str) -> Fault {
        let found = self.lines("armor").len();
        self.line("armor")
            .map_or_else(|fault| fault, |line| line.fault(format!("it has {found} armour values, not {expected}")))
    }

    /// Sets the kind of armour, and notes one that Muster does not know.
    fn armor_type(&self, blueprint: &mut Blueprint) -> Result<(), Fault> {
        use ArmorType::*;
        blueprint.armor = match self.optional::<i16>("armor_type")?.unwrap_or(0) {
            ..=0 | 28 | 29 => Standard,
            1 | 9 | 19 | 27 => FerroFibrous,
            2 | 38 => Reactive,
            3 | 37 => Reflective,
            4 => Hardened,
            5 | 21 => LightFerro,
            6 | 20 => HeavyFerro,
            8 | 22 => Stealth,
            10 => Commercial,
            14 => Industrial,
            15 => HeavyIndustrial,
            16 => FerroLamellor,
            17 | 39 => Primitive,
            23 => Ablative,
            24 => HeatDissipating,
            25 => ImpactResistant,
            26 => BallisticReinforced,
            30 => Advanced,
            31 => BasicStealth,
            32 => StandardStealth,
            33 => ImprovedStealth,
            34 => PrototypeStealth,
            35 => FireResistant,
            36 => Mimetic,
            code => {
                blueprint.special.push(match code {
                    7 => "Patchwork armour".into(),
                    18 => "Electric discharge armour".into(),
                    _ => format!("Armour of type {code}"),
                });
                Standard
            }
        };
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
        places.iter().flat_map(|place| self.lines(&format!("{place} Equipment"))).map(|line| line.text)
    }

    fn gear(&self, places: &[&str]) -> Vec<Gear> {
        self.equipment(places).map(|line| gear::read(line, self.tech)).collect()
    }

    fn section(&self, location: Location, armor: u16, places: &[&str]) -> Section {
        Section { location, armor, rear: 0, gear: self.gear(places) }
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
        let is_list =
            |tag: &str| tag.split_whitespace().next_back().is_some_and(|it| it.eq_ignore_ascii_case("equipment"));
        let lists =
            self.blocks.iter().filter(move |block| is_list(block.0) && std::ptr::eq(self.lines(block.0), &*block.1));
        lists.flat_map(|block| &block.1).map(|line| line.text)
    }
}
