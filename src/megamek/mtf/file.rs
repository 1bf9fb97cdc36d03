//! Sorts the lines of an `.mtf` file into `key:value` pairs and lists of slots.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::megamek::ReadError;
use crate::megamek::text::{TextLine, normalise};
use crate::unit::Location;

/// The keys whose values are kept, beside those for points of armour. All others are prose to Muster.
const KEYS: [&str; 19] = [
    "chassis",
    "clanname",
    "model",
    "config",
    "techbase",
    "era",
    "rules level",
    "mass",
    "engine",
    "structure",
    "myomer",
    "cockpit",
    "gyro",
    "ejection",
    "lam",
    "heat sinks",
    "walk mp",
    "jump mp",
    "armor",
];
/// The keys that may stand among the first lines of a file without being its chassis or its model.
const HEADER_KEYS: [&str; 4] = ["version", "generator", "mul id", "source"];

/// What a file calls a location. A biped's names come before a quad's, and files mix the two freely.
pub struct LocationKeys {
    pub location: Location,
    headings: &'static [&'static str],
    pub armor: &'static [&'static str],
    pub rear_armor: Option<&'static str>,
}

impl LocationKeys {
    const fn new(location: Location, headings: &'static [&'static str], armor: &'static [&'static str]) -> Self {
        Self {
            location,
            headings,
            armor,
            rear_armor: None,
        }
    }

    const fn with_rear_armor(self, key: &'static str) -> Self {
        Self {
            rear_armor: Some(key),
            ..self
        }
    }

    fn main_heading(&self) -> &'static str {
        self.headings[0]
    }
}

pub const LOCATIONS: [LocationKeys; 8] = [
    LocationKeys::new(Location::Head, &["head"], &["hd"]),
    LocationKeys::new(Location::CenterTorso, &["center torso"], &["ct"]).with_rear_armor("rtc"),
    LocationKeys::new(Location::LeftTorso, &["left torso"], &["lt"]).with_rear_armor("rtl"),
    LocationKeys::new(Location::RightTorso, &["right torso"], &["rt"]).with_rear_armor("rtr"),
    LocationKeys::new(Location::LeftArm, &["left arm", "front left leg"], &["la", "fll"]),
    LocationKeys::new(Location::RightArm, &["right arm", "front right leg"], &["ra", "frl"]),
    LocationKeys::new(Location::LeftLeg, &["left leg", "rear left leg"], &["ll", "rll"]),
    LocationKeys::new(Location::RightLeg, &["right leg", "rear right leg"], &["rl", "rrl"]),
];
/// A tripod's third leg is read as if it were another left leg.
pub const CENTER_LEG: LocationKeys = LocationKeys::new(Location::LeftLeg, &["center leg"], &["cl"]);

#[derive(Default)]
pub struct MtfFile<'a> {
    /// Of two lines with one key, the first counts.
    values: BTreeMap<String, TextLine<'a>>,
    slots_by_heading: BTreeMap<&'static str, Vec<TextLine<'a>>>,
}

impl<'a> MtfFile<'a> {
    pub fn read(text: &'a str) -> Result<Self, ReadError> {
        let mut file = Self::default();
        let lines: Vec<_> = TextLine::all(text).collect();
        file.read_positional_header(&lines)?;
        let mut heading = None;
        for line in lines {
            if let Some((key, value)) = key_and_value(line) {
                heading = heading_for(&key);
                if heading.is_some() || is_kept(&key) {
                    line.check_encoding()?;
                }
                file.values.entry(key).or_insert(value);
            } else if let Some(heading) = heading {
                file.slots_by_heading.entry(heading).or_default().push(line);
            }
        }
        Ok(file)
    }

    /// Older files have a `Version:` line, and then the chassis and the model with no keys. The model may be blank, and
    /// Solaris Skunk Werks puts a `Generator:` line before them.
    fn read_positional_header(&mut self, lines: &[TextLine<'a>]) -> Result<(), ReadError> {
        let mut has_version = false;
        let mut names = Vec::new();
        for &line in lines {
            match key_and_value(line) {
                Some((key, _)) if HEADER_KEYS.contains(&&*key) => has_version |= key == "version",
                Some((key, _)) if is_kept(&key) => break,
                _ => names.push(line),
            }
        }
        if has_version {
            for (key, line) in ["chassis", "model"].into_iter().zip(names) {
                line.check_encoding()?;
                self.values.insert(key.to_owned(), line);
            }
        }
        Ok(())
    }

    /// The value of a key that every file must have.
    pub fn line(&self, key: &str) -> Result<TextLine<'a>, ReadError> {
        let missing = || ReadError::Missing(format!("\"{key}:\" line, so it is not a whole .mtf file"));
        self.values.get(key).copied().ok_or_else(missing)
    }

    /// The value as it is written, or nothing if the line is absent.
    pub fn text(&self, key: &str) -> &'a str {
        self.values.get(key).map_or("", |line| line.text)
    }

    /// The value in lower case, or nothing if the line is absent.
    pub fn words(&self, key: &str) -> String {
        normalise(self.text(key))
    }

    pub fn first_number<T: FromStr>(&self, key: &str) -> Result<T, ReadError> {
        let line = self.line(key)?;
        line.parse(line.text.split_whitespace().next().unwrap_or(""), key)
    }

    /// The points under the first of these abbreviations that the file uses.
    pub fn armor_points(&self, abbreviations: &[&str]) -> Result<u16, ReadError> {
        let keys: Vec<_> = abbreviations.iter().map(|name| format!("{name} armor")).collect();
        let key = keys
            .iter()
            .find(|&key| self.values.contains_key(key))
            .unwrap_or(&keys[0]);
        let line = self.line(key)?;
        // Patchwork armour puts its type before the points.
        line.parse(line.text.rsplit(':').next().unwrap_or(""), "armour")
    }

    /// Files pad the six slots of a head or a leg to twelve lines, and the padding is left out.
    pub fn slots(&self, keys: &LocationKeys) -> Result<&[TextLine<'a>], ReadError> {
        let heading = keys.main_heading();
        let Some(lines) = self.slots_by_heading.get(heading) else {
            return Err(ReadError::Missing(format!("slots for the {heading}")));
        };
        Ok(&lines[..lines.len().min(keys.location.slot_count().into())])
    }
}

/// Whether a line that begins with these words and a colon is taken for a key and its value.
pub fn is_mtf_key(words: &str) -> bool {
    let key = normalise(words);
    is_kept(&key) || HEADER_KEYS.contains(&&*key) || heading_for(&key).is_some()
}

fn is_kept(key: &str) -> bool {
    let is_location = |name: &str| {
        let mut locations = LOCATIONS.iter().chain([&CENTER_LEG]);
        locations.any(|keys| keys.armor.contains(&name) || keys.rear_armor == Some(name))
    };
    KEYS.contains(&key) || key.strip_suffix(" armor").is_some_and(is_location)
}

/// If this key opens a location's slots, returns the heading that they are filed under.
fn heading_for(key: &str) -> Option<&'static str> {
    let mut locations = LOCATIONS.iter().chain([&CENTER_LEG]);
    let keys = locations.find(|keys| keys.headings.contains(&key))?;
    Some(keys.main_heading())
}

/// A slot such as `Cargo:SIZE:2.0` has a colon too, but no key.
fn key_and_value(line: TextLine<'_>) -> Option<(String, TextLine<'_>)> {
    let (key, value) = line.text.split_once(':')?;
    let is_size = value
        .split_once(':')
        .is_some_and(|(word, _)| word.trim().eq_ignore_ascii_case("size"));
    if is_size {
        None
    } else {
        Some((normalise(key), line.piece(value)))
    }
}
