//! One entry in a section's list: an item's name and the marks that say how it is mounted.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Tech;
use crate::money::CBills;
use crate::unit::Role;
use crate::unit::equipment::Item;

/// As text it is the name and then its marks, each in brackets: `Medium Laser (R) (armored)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Gear {
    name: Name,
    pub marks: Marks,
}

#[derive(Clone, Debug, PartialEq)]
enum Name {
    Known(&'static Item),
    /// Not yet looked up, or not in the table, or nothing for an empty slot.
    Text(Box<str>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    pub rear: bool,
    pub armored: bool,
    /// In a Mek's turret or a vehicle's sponson.
    pub turret: bool,
    /// In the same slot of a superheavy Mek as the entry before.
    pub shared: bool,
    /// Only one of a squad's suits carries it.
    pub single: bool,
    /// On a suit's body, not its arm.
    pub body: bool,
    /// In a suit's detachable pack.
    pub packed: bool,
    /// Where that is not a full bin.
    pub shots: Option<u16>,
    /// Of an item that comes in any size, such as cargo.
    pub size: Option<f32>,
}

impl Marks {
    fn flags(&mut self) -> [(&'static str, &mut bool); 7] {
        let Self {
            rear,
            armored,
            turret,
            shared,
            single,
            body,
            packed,
            ..
        } = self;
        [
            ("R", rear),
            ("armored", armored),
            ("T", turret),
            ("shared", shared),
            ("single", single),
            ("body", body),
            ("packed", packed),
        ]
    }

    /// Whether this is a mark. Unit files have some that make no difference, and brackets that belong to a name.
    fn take(&mut self, word: &str) -> bool {
        let is_any = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
        if let Some((_, flag)) = self.flags().into_iter().find(|(mark, _)| is_any(&[mark])) {
            *flag = true;
        } else if is_any(&["st", "pt"]) {
            self.turret = true;
        } else if let Some(shots) = word.strip_prefix("shots ").and_then(|it| it.parse().ok()) {
            self.shots = Some(shots);
        } else if let Some(size) = size_in(word) {
            self.size = Some(size);
        } else {
            return is_any(&["omnipod", "split"]);
        }
        true
    }

    /// The bare name, and the marks that follow it.
    fn split(text: &str) -> (&str, Self) {
        let (mut name, mut marks) = (text.trim(), Self::default());
        while let Some((before, _)) = name
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('))
            .filter(|(_, word)| marks.take(word.trim()))
        {
            name = before.trim_end();
        }
        (name, marks)
    }
}

/// From `size 2.5`, or `2.5 tons` as older files have it.
fn size_in(word: &str) -> Option<f32> {
    let (first, second) = word.split_once(' ')?;
    let is_tons = ["ton", "tons"].iter().any(|it| it.eq_ignore_ascii_case(second.trim()));
    if is_tons { first } else { word.strip_prefix("size ")? }.parse().ok()
}

impl Gear {
    /// From its text, on a unit of this tech base.
    pub fn read(text: &str, tech: Tech) -> Self {
        let (name, marks) = Marks::split(text);
        Self {
            name: Item::named(name, tech).map_or_else(|| Name::Text(name.into()), Name::Known),
            marks,
        }
    }

    pub(super) fn look_up(&mut self, tech: Tech) {
        if let Name::Text(name) = &self.name
            && let Some(item) = Item::named(name, tech)
        {
            self.name = Name::Known(item);
        }
    }

    /// `None` if the table lacks it.
    pub(in crate::unit) fn item(&self) -> Option<&'static Item> {
        if let Name::Known(item) = self.name {
            Some(item)
        } else {
            None
        }
    }

    pub fn role(&self) -> Option<&'static Role> {
        self.item().map(|item| &item.role)
    }

    /// As the table lists it.
    pub fn price(&self) -> CBills {
        self.item().map_or(CBills::ZERO, |item| item.price)
    }

    /// As unit files spell it.
    pub fn name(&self) -> &str {
        match &self.name {
            Name::Known(item) => item.keys.first().unwrap_or(&item.name),
            Name::Text(text) => text,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.name().is_empty()
    }
}

impl From<&str> for Gear {
    fn from(text: &str) -> Self {
        let (name, marks) = Marks::split(text);
        Self {
            name: Name::Text(name.into()),
            marks,
        }
    }
}

impl From<String> for Gear {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Gear> for String {
    fn from(gear: Gear) -> Self {
        gear.to_string()
    }
}

impl fmt::Display for Gear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut marks = self.marks;
        f.write_str(self.name())?;
        marks
            .flags()
            .into_iter()
            .filter(|(_, flag)| **flag)
            .try_for_each(|(mark, _)| write!(f, " ({mark})"))?;
        marks.shots.map_or(Ok(()), |shots| write!(f, " (shots {shots})"))?;
        marks.size.map_or(Ok(()), |size| write!(f, " (size {size})"))
    }
}
