//! One entry in a section's list: an item's name and the marks that say how it is mounted.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Carrier, SuitMount, Tech};
use crate::money::CBills;
use crate::unit::ItemRole;
use crate::unit::equipment::Item;

/// Every PPC, autocannon and gauss rifle has one of these in its name.
const BIG_GUN_WORDS: [&str; 7] = ["PPC", "AC/", "-X AC", "Autocannon", "Gauss", "HAG/", "MagShot"];

/// As text it is the name and then its marks, each in brackets: `Medium Laser (R) (armored)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Gear {
    name: GearName,
    pub marks: Marks,
}

#[derive(Clone, Debug, PartialEq)]
enum GearName {
    Known(&'static Item),
    /// The name has not been looked up yet, or the table lacks it. An empty slot has an empty name.
    Text(Box<str>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    pub rear: bool,
    pub armored: bool,
    /// It is in an omni's pod.
    pub pod: bool,
    /// It is in a Mek's turret or a vehicle's sponson.
    pub turret: bool,
    /// It is in the same slot of a superheavy Mek as the entry before.
    pub shares_slot: bool,
    /// Only one of a squad's suits carries it.
    pub on_one_suit: bool,
    pub mount: Option<SuitMount>,
    pub carrier: Carrier,
    /// It is in a suit's detachable weapon pack.
    pub in_weapon_pack: bool,
    /// A bin that is not a full one states its shots.
    pub shots: Option<u16>,
    /// An item that comes in any size, such as cargo, states its size.
    pub size: Option<f32>,
}

impl Marks {
    /// Splits an entry into the bare name and the marks that follow it.
    fn split(text: &str) -> (&str, Self) {
        let mut name = text.trim();
        let mut marks = Self::default();
        while let Some(opened) = name.strip_suffix(')')
            && let Some((before, word)) = opened.rsplit_once('(')
            && marks.read(word.trim())
        {
            name = before.trim_end();
        }
        (name, marks)
    }

    /// Sets the mark that these words in brackets stand for. Returns false if they are part of the item's name.
    fn read(&mut self, words: &str) -> bool {
        match words.to_ascii_lowercase().as_str() {
            "r" => self.rear = true,
            "armored" => self.armored = true,
            "t" | "st" | "pt" => self.turret = true,
            "shared" => self.shares_slot = true,
            "single" => self.on_one_suit = true,
            "body" => self.mount = Some(SuitMount::Body),
            "left arm" => self.mount = Some(SuitMount::LeftArm),
            "right arm" => self.mount = Some(SuitMount::RightArm),
            "suit turret" => self.mount = Some(SuitMount::Turret),
            "each trooper" => self.carrier = Carrier::EachTrooper,
            "packed" => self.in_weapon_pack = true,
            "omnipod" => self.pod = true,
            // Unit files have this, and it makes no difference in Muster.
            "split" => {}
            other => return self.read_number(other),
        }
        true
    }

    fn read_number(&mut self, words: &str) -> bool {
        let Some((first, second)) = words.split_once(' ') else {
            return false;
        };
        match (first, second.trim()) {
            ("shots", number) if let Ok(shots) = number.parse() => self.shots = Some(shots),
            ("trooper", number) if let Ok(trooper) = number.parse() => self.carrier = Carrier::Trooper(trooper),
            // Older files have "2.5 tons" for "size 2.5".
            ("size", number) | (number, "ton" | "tons") if let Ok(size) = number.parse() => self.size = Some(size),
            _ => return false,
        }
        true
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            (self.rear, "R"),
            (self.armored, "armored"),
            (self.pod, "omnipod"),
            (self.turret, "T"),
            (self.shares_slot, "shared"),
            (self.on_one_suit, "single"),
            (self.mount == Some(SuitMount::Body), "body"),
            (self.mount == Some(SuitMount::LeftArm), "left arm"),
            (self.mount == Some(SuitMount::RightArm), "right arm"),
            (self.mount == Some(SuitMount::Turret), "suit turret"),
            (self.carrier == Carrier::EachTrooper, "each trooper"),
            (self.in_weapon_pack, "packed"),
        ];
        for (is_set, words) in flags {
            if is_set {
                write!(f, " ({words})")?;
            }
        }
        if let Carrier::Trooper(trooper) = self.carrier {
            write!(f, " (trooper {trooper})")?;
        }
        if let Some(shots) = self.shots {
            write!(f, " (shots {shots})")?;
        }
        if let Some(size) = self.size {
            write!(f, " (size {size})")?;
        }
        Ok(())
    }
}

impl Gear {
    /// Reads an entry's text, and looks its name up as it is meant on a unit of this tech base.
    pub fn read(text: &str, tech: Tech) -> Self {
        let (name, marks) = Marks::split(text);
        let name = match Item::named(name, tech) {
            Some(item) => GearName::Known(item),
            None => GearName::Text(name.into()),
        };
        Self { name, marks }
    }

    pub(super) fn look_up(&mut self, tech: Tech) {
        if let GearName::Text(name) = &self.name
            && let Some(item) = Item::named(name, tech)
        {
            self.name = GearName::Known(item);
        }
    }

    /// Gives `None` if the equipment table lacks it.
    pub(in crate::unit) fn item(&self) -> Option<&'static Item> {
        match self.name {
            GearName::Known(item) => Some(item),
            GearName::Text(_) => None,
        }
    }

    pub fn role(&self) -> Option<&'static ItemRole> {
        self.item().map(|item| &item.role)
    }

    /// The price that the equipment table lists, which leaves out what depends on the unit.
    pub fn price(&self) -> CBills {
        self.item().map_or(CBills::ZERO, |item| item.price)
    }

    /// The name is spelled as unit files spell it.
    pub fn name(&self) -> &str {
        match &self.name {
            GearName::Known(item) => item.key(),
            GearName::Text(text) => text,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.name().is_empty()
    }

    pub(super) fn is_big_gun(&self) -> bool {
        self.item().is_some_and(Item::is_big_gun)
    }
}

impl Item {
    /// Whether it is a PPC, an autocannon or a gauss rifle.
    pub(in crate::unit) fn is_big_gun(&self) -> bool {
        self.role.is_weapon() && BIG_GUN_WORDS.iter().any(|word| self.name.contains(word))
    }
}

impl From<&'static Item> for Gear {
    fn from(item: &'static Item) -> Self {
        Self {
            name: GearName::Known(item),
            marks: Marks::default(),
        }
    }
}

impl From<&str> for Gear {
    fn from(text: &str) -> Self {
        let (name, marks) = Marks::split(text);
        Self {
            name: GearName::Text(name.into()),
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
        write!(f, "{}{}", self.name(), self.marks)
    }
}
