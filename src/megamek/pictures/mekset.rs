//! `mekset.txt`, which says which sprite each design has.

use std::collections::BTreeMap;

use crate::unit::{Authorship, Design, Frame, Legs, Motive};
use crate::universe::WeightClass;

const FIRST_FILE: &str = "mekset.txt";
/// This also ends a file that includes itself.
const MOST_FILES: usize = 16;

/// All of a design that its sprite depends on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpriteQuery {
    /// These are `None` for one of Muster's own designs, which may share its name with a published one.
    name: Option<String>,
    chassis: Option<String>,
    /// This is what follows `default_` in the key of the sprite for its kind and weight.
    kind: Option<&'static str>,
}

/// The keys are in lower case.
#[derive(Default)]
pub struct SpriteIndex {
    exact: BTreeMap<String, String>,
    by_chassis: BTreeMap<String, String>,
    files: usize,
}

/// Gives the contents of a file that lies beside `mekset.txt`.
type ReadSetFile<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

impl SpriteQuery {
    pub fn of(design: &Design) -> Self {
        let has_own_sprite = design.blueprint().authorship != Authorship::BuiltIn;
        Self {
            name: has_own_sprite.then(|| design.name().to_lowercase()),
            chassis: has_own_sprite.then(|| design.blueprint().chassis.to_lowercase()),
            kind: kind_of(design),
        }
    }
}

fn kind_of(design: &Design) -> Option<&'static str> {
    use WeightClass::*;
    let weight = WeightClass::of(design);
    let kind = match &design.blueprint().frame {
        Frame::Mek(mek) => match (mek.legs, weight) {
            (Legs::Quad, _) => "quad",
            (Legs::Tripod, _) => "tripod",
            (Legs::Biped, Light) => "light",
            (Legs::Biped, Medium) => "medium",
            (Legs::Biped, Heavy) => "heavy",
            (Legs::Biped, Assault) => "assault",
        },
        Frame::Vehicle(vehicle) => match (vehicle.motive, weight) {
            (Motive::Tracked, Light | Medium) => "tracked",
            (Motive::Tracked, Heavy) => "tracked_heavy",
            (Motive::Tracked, Assault) => "tracked_assault",
            (Motive::Wheeled, Light | Medium) => "wheeled",
            (Motive::Wheeled, Heavy | Assault) => "wheeled_heavy",
            (Motive::Hover, _) => "hover",
            (Motive::Vtol, _) => "vtol",
            (Motive::Wige, _) => "wige",
            (Motive::Naval, _) => "naval",
            (Motive::Hydrofoil, _) => "hydrofoil",
            (Motive::Submarine, _) => "submarine",
        },
        Frame::Fighter(_) => "aero",
        Frame::ProtoMek(_) => "proto",
        Frame::BattleArmor(_) => "ba",
        Frame::Infantry(_) => "infantry",
        // A folder's sprite for an unknown unit is a Mek, which a truck or a DropShip is not.
        Frame::NonCombatant { .. } | Frame::Placeholder => return None,
    };
    Some(kind)
}

impl SpriteIndex {
    pub fn read(read_file: ReadSetFile) -> Self {
        let mut index = Self::default();
        index.include(FIRST_FILE, read_file);
        index
    }

    pub fn look_up(&self, query: &SpriteQuery) -> Vec<&str> {
        let choices = [
            query.name.as_ref().and_then(|name| self.exact.get(name)),
            query.chassis.as_ref().and_then(|chassis| self.by_chassis.get(chassis)),
            query.kind.and_then(|kind| self.exact.get(&format!("default_{kind}"))),
        ];
        choices.into_iter().flatten().map(String::as_str).collect()
    }

    /// Of two lines with one key, the later holds. A line that makes no sense is passed over.
    fn include(&mut self, name: &str, read_file: ReadSetFile) {
        self.files += 1;
        if self.files > MOST_FILES {
            return;
        }
        let bytes = read_file(name).unwrap_or_default();
        for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
            let Some((keyword, rest)) = line.trim().split_once(char::is_whitespace) else {
                continue;
            };
            match (keyword.to_lowercase().as_str(), &fields(rest)[..]) {
                ("exact", [key, path, ..]) => {
                    self.exact.insert(key.to_lowercase(), path.to_string());
                }
                ("chassis", [key, path, ..]) => {
                    self.by_chassis.insert(key.to_lowercase(), path.to_string());
                }
                ("include", [file, ..]) => self.include(file, read_file),
                _ => {}
            }
        }
    }
}

/// A field is one word, or is in quotes. The end of the line closes a quote that was left open.
fn fields(text: &str) -> Vec<&str> {
    let mut fields = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (field, after) = if rest.starts_with('"') {
            let quoted = rest.trim_start_matches('"');
            quoted.split_once('"').unwrap_or((quoted, ""))
        } else {
            rest.split_once(char::is_whitespace).unwrap_or((rest, ""))
        };
        fields.push(field.trim());
        rest = after.trim_start();
    }
    fields
}
