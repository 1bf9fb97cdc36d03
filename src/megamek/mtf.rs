//! `.mtf` files, with the positional header of 2021 or the keyed one of 2025.

mod make;

use std::collections::BTreeMap;

use super::{Fault, Line};
use crate::unit::Location::{self, *};
use crate::unit::{Blueprint, Cockpit, Frame, Gear, Legs, Role, Section, Tech, Tons};

/// Each location's headings and armour keys, a biped's and then a quad's. Files mix the two freely.
const LOCATIONS: [(Location, &[&str], &[&str]); 8] = [
    (Head, &["head"], &["hd"]),
    (CenterTorso, &["center torso"], &["ct"]),
    (LeftTorso, &["left torso"], &["lt"]),
    (RightTorso, &["right torso"], &["rt"]),
    (LeftArm, &["left arm", "front left leg"], &["la", "fll"]),
    (RightArm, &["right arm", "front right leg"], &["ra", "frl"]),
    (LeftLeg, &["left leg", "rear left leg"], &["ll", "rll"]),
    (RightLeg, &["right leg", "rear right leg"], &["rl", "rrl"]),
];
const REAR_ARMOR: [(Location, &str); 3] = [(CenterTorso, "rtc"), (LeftTorso, "rtl"), (RightTorso, "rtr")];

const THIRD_LEG: (&str, &str) = ("center leg", "cl");

pub(super) fn parse(text: &str) -> Result<Blueprint, Fault> {
    let sheet = Sheet::read(text);
    let chassis = sheet.line("chassis")?.text;
    let tech = tech_in(&sheet.words("techbase")).unwrap_or(Tech::InnerSphere);
    let (tons, mut special) = (Tons(sheet.first_number("mass")?), Vec::new());
    let mut frame = make::frame(&sheet, &mut special)?;
    let stated_walk = sheet.first_number("walk mp")?;
    let rating = sheet.first_number::<u16>("engine").unwrap_or(0);
    // The engine settles a Mek's speed, unless it is a primitive one, which is oversized.
    let is_primitive = matches!(frame.cockpit, Cockpit::Primitive | Cockpit::PrimitiveIndustrial);
    let walk = if is_primitive || rating == 0 {
        stated_walk
    } else {
        (f64::from(rating) / tons.0) as u8
    };
    let mut sections: Vec<_> = LOCATIONS
        .iter()
        .map(|&(location, headings, keys)| sheet.section(location, headings[0], keys, tech))
        .collect::<Result<_, _>>()?;
    if frame.legs == Legs::Tripod {
        share_out(
            sheet.section(LeftLeg, THIRD_LEG.0, &[THIRD_LEG.1], tech)?,
            &mut sections,
        );
    }
    frame.rating = Some(rating).filter(|&rating| rating > 0);
    Ok(Blueprint {
        chassis: match sheet.values.get("clanname").filter(|name| !name.text.is_empty()) {
            Some(clan_name) => format!("{chassis} ({})", clan_name.text),
            None => chassis.to_owned(),
        },
        model: sheet.values.get("model").map_or("", |line| line.text).to_owned(),
        tech,
        year: sheet.first_number("era").unwrap_or(0),
        tons,
        walk,
        jump: sheet.first_number("jump mp").unwrap_or(0),
        armor: make::armor(&sheet, &mut special),
        armor_tech: tech_in(&sheet.words("armor")).filter(|&own| own != tech),
        frame: Frame::Mek(frame),
        special,
        sections,
    })
}

/// From "Clan", "Mixed (IS Chassis)", "Ferro-Fibrous(Inner Sphere)" and the like.
fn tech_in(words: &str) -> Option<Tech> {
    let opens_with = |word: &str| words.split('(').any(|piece| piece.trim_start().starts_with(word));
    let named = [
        ("clan", Tech::Clan),
        ("inner", Tech::InnerSphere),
        ("is ", Tech::InnerSphere),
        ("is)", Tech::InnerSphere),
    ];
    named
        .into_iter()
        .find(|(word, _)| opens_with(word))
        .map(|found| found.1)
}

/// Gives a tripod's other two legs the armour and the gear of its third.
fn share_out(third: Section, sections: &mut [Section]) {
    let [.., left, right] = sections else { return };
    left.armor = left.armor.saturating_add(third.armor.div_ceil(2));
    right.armor = right.armor.saturating_add(third.armor / 2);
    let is_gear = |gear: &Gear| !gear.is_empty() && !matches!(gear.role(), Some(Role::System(_)));
    left.gear.extend(third.gear.into_iter().filter(is_gear));
}

/// A file sorted into its `key:value` lines and its lists of slots.
#[derive(Default)]
struct Sheet<'a> {
    values: BTreeMap<String, Line<'a>>,
    /// By the heading that a biped would have.
    slots: BTreeMap<&'static str, Vec<&'a str>>,
}

impl<'a> Sheet<'a> {
    fn read(text: &'a str) -> Self {
        let mut sheet = Self::default();
        let mut lines = Line::all(text).peekable();
        if lines
            .next_if(|line| key_of(line.text).as_deref() == Some("version"))
            .is_some()
        {
            // The model may be blank, and then the next line is already a keyed one.
            for key in ["chassis", "model"] {
                let is_keyed = |line: &Line| {
                    key_of(line.text).is_some_and(|key| ["chassis", "model", "config", "mul id"].contains(&&*key))
                };
                sheet
                    .values
                    .extend(lines.next_if(|line| !is_keyed(line)).map(|line| (key.to_owned(), line)));
            }
        }
        let mut list = None;
        for line in lines {
            let Some((key, value)) = line.text.split_once(':').filter(|(_, value)| !is_size(value)) else {
                if let Some(heading) = list {
                    sheet.slots.entry(heading).or_default().push(line.text);
                }
                continue;
            };
            let key = normal(key);
            let mut headings = LOCATIONS.iter().map(|location| location.1).chain([&[THIRD_LEG.0][..]]);
            list = headings
                .find(|headings| headings.contains(&&*key))
                .map(|headings| headings[0]);
            sheet.values.entry(key).or_insert(Line {
                text: value.trim(),
                ..line
            });
        }
        sheet
    }

    fn line(&self, key: &str) -> Result<Line<'a>, Fault> {
        self.values
            .get(key)
            .copied()
            .ok_or_else(|| Fault::Missing(format!("\"{key}:\" line, so it is not a whole .mtf file")))
    }

    /// A value in lower case, or nothing if the line is absent.
    fn words(&self, key: &str) -> String {
        self.values.get(key).map(|line| normal(line.text)).unwrap_or_default()
    }

    fn first_number<T: std::str::FromStr>(&self, key: &str) -> Result<T, Fault> {
        let line = self.line(key)?;
        line.parse(line.text.split_whitespace().next().unwrap_or(""), key)
    }

    /// Patchwork armour puts its type before the points.
    fn armor(&self, keys: &[&str]) -> Result<u16, Fault> {
        let found = keys.iter().find_map(|key| self.line(&format!("{key} armor")).ok());
        let line = found.map_or_else(|| self.line(&format!("{} armor", keys[0])), Ok)?;
        line.parse(line.text.rsplit(':').next().unwrap_or(""), "armour")
    }

    fn section(&self, location: Location, heading: &str, armor_keys: &[&str], tech: Tech) -> Result<Section, Fault> {
        let room = usize::from(location.slot_count());
        let slots = self
            .slots
            .get(heading)
            .ok_or_else(|| Fault::Missing(format!("slots for the {heading}")))?;
        let mut gear: Vec<_> = slots.iter().take(room).flat_map(|line| slot(line, tech)).collect();
        gear.truncate(
            gear.iter()
                .rposition(|gear| !gear.is_empty())
                .map_or(0, |last| last + 1),
        );
        gear.shrink_to_fit();
        let rear = REAR_ARMOR
            .iter()
            .find(|rear| rear.0 == location)
            .map_or(Ok(0), |rear| self.armor(&[rear.1]))?;
        Ok(Section {
            location,
            armor: self.armor(armor_keys)?,
            rear,
            gear,
        })
    }
}

fn normal(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether this follows the name of an item, as in `Cargo:SIZE:2.0`.
fn is_size(value: &str) -> bool {
    value
        .split_once(':')
        .is_some_and(|(word, _)| word.trim().eq_ignore_ascii_case("size"))
}

fn key_of(line: &str) -> Option<String> {
    line.split_once(':').map(|(key, _)| normal(key))
}

/// The item in a slot, or the two that share a superheavy's.
fn slot(line: &str, tech: Tech) -> impl Iterator<Item = Gear> {
    line.split('|').take(2).enumerate().map(move |(index, text)| {
        let is_empty = text.trim_matches('-').eq_ignore_ascii_case("empty");
        let mut gear = super::gear::read(if is_empty { "" } else { text }, tech);
        gear.marks.shared = index > 0;
        gear
    })
}
