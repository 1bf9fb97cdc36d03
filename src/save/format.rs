//! A campaign as text, in each format that there has been. `docs/files.md` says how to add one.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::Fault;
use super::replays::{self, Replays};
use crate::campaign::Campaign;

/// Gives today's campaign from the text of one format.
type Reader = fn(&str) -> Result<Campaign, Fault>;

/// One for each format from 1. An older format's reader goes straight to today's campaign, by no other format.
const READERS: &[Reader] = &[read_current];
pub const VERSION: u32 = READERS.len() as u32;

const NAME: &str = "MusterSave";
/// From this depth each value is written on one line, which gives every unit and person a line.
const ONE_LINE_DEPTH: usize = 5;

#[derive(Serialize, Deserialize)]
#[serde(rename = "MusterSave")]
struct Current<R> {
    version: u32,
    campaign: Campaign,
    #[serde(default = "Replays::new")]
    replays: Replays<R>,
}

pub fn to_text(campaign: &Campaign) -> Result<String, Fault> {
    let mut campaign = campaign.clone();
    let replays = replays::take_out(&mut campaign)?;
    let layout = ron::ser::PrettyConfig::new()
        .new_line("\n")
        .indentor("  ")
        .depth_limit(ONE_LINE_DEPTH);
    Ok(ron::ser::to_string_pretty(
        &Current {
            version: VERSION,
            campaign,
            replays,
        },
        layout,
    )? + "\n")
}

pub fn from_text(text: &str) -> Result<Campaign, Fault> {
    let campaign = reader_for(text)?(text)?;
    campaign.audit().map_err(Fault::Inconsistent)?;
    Ok(campaign)
}

/// The start of the text is enough.
pub fn reader_for(text: &str) -> Result<Reader, Fault> {
    match version(text)? {
        0 => Err(Fault::Inconsistent("there is no format 0".into())),
        version => READERS.get(version as usize - 1).copied().ok_or(Fault::Newer(version)),
    }
}

fn read_current(text: &str) -> Result<Campaign, Fault> {
    let Current {
        mut campaign, replays, ..
    } = parse(text)?;
    replays::put_back(&mut campaign, replays).map_err(Fault::Inconsistent)?;
    Ok(campaign)
}

/// A field that is not known is refused: it is a slip of the hand, and the field that was meant would lose its value.
fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    let (mut parser, mut unknown) = (ron::Deserializer::from_str(text).map_err(Box::new)?, None);
    let parsed = serde_ignored::deserialize(&mut parser, |field| {
        unknown.get_or_insert_with(|| field.to_string().replace(".?", ""));
    });
    match unknown {
        Some(field) => Err(Fault::Inconsistent(format!(
            "there is no such field as {field} (fields are in lower case)"
        ))),
        None => {
            let whole = parsed.and_then(|value| parser.end().map(|()| value));
            Ok(whole.map_err(|error| Box::new(parser.span_error(error)))?)
        }
    }
}

/// Reads no further than the version, since a newer format may have any shape after it.
pub fn version(text: &str) -> Result<u32, Fault> {
    let (mut parser, mut found) = (ron::Deserializer::from_str(text).map_err(Box::new)?, None);
    let stop = parser.deserialize_struct(NAME, &["version"], Header(&mut found)).err();
    found.ok_or_else(|| Box::new(parser.span_error(stop.unwrap_or(de::Error::missing_field("version")))).into())
}

struct Header<'a>(&'a mut Option<u32>);

#[derive(PartialEq, Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Version,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for Header<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a Muster save")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<(), M::Error> {
        if fields.next_key()? != Some(Field::Version) {
            return Err(de::Error::custom("a save begins with `version`, in lower case"));
        }
        *self.0 = Some(fields.next_value()?);
        Ok(())
    }
}
