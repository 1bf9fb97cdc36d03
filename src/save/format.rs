//! A campaign as text, in each format that there has been. An old format is brought up to date one step at a time.

use std::fmt;

use ron::value::RawValue;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::ser::Error;
use serde::{Deserialize, Serialize};

use super::{SaveFault, live, v1, v2};
use crate::campaign::Campaign;

/// The format that is written.
pub const VERSION: u32 = 2;

const NAME: &str = "MusterSave";
/// From this depth each value is written on one line, which gives every unit and person a line.
const ONE_LINE_DEPTH: usize = 5;

pub fn to_text(campaign: &Campaign) -> Result<String, SaveFault> {
    let save = live::save_campaign(campaign).map_err(ron::Error::custom)?;
    let mut replays = std::collections::BTreeMap::new();
    for (battle, json) in save.replays {
        replays.insert(battle, raw_string(&json)?);
    }
    lay_out(&v2::Save {
        version: VERSION,
        campaign: save.campaign,
        replays,
    })
}

pub fn from_text(text: &str) -> Result<Campaign, SaveFault> {
    let version = readable_version(text)?;
    let save: v2::Save = match version {
        1 => parse::<v1::Save>(text)?.try_into().map_err(SaveFault::Inconsistent)?,
        _ => parse(text)?,
    };
    let mut campaign = live::restore_campaign(save).map_err(SaveFault::Inconsistent)?;
    campaign.audit().map_err(SaveFault::Inconsistent)?;
    campaign.settle_in();
    campaign.resume_journey();
    if version == 1 {
        campaign.make_records_from_history();
    }
    campaign.complete_people();
    campaign.rate_unrated_offers();
    campaign.begin_operations();
    // Format 1 kept no books on net worth, and opening them needs the prices of the running game.
    campaign.open_books();
    Ok(campaign)
}

/// Refuses a format that this program does not know. The start of the text is enough.
pub fn readable_version(text: &str) -> Result<u32, SaveFault> {
    match version(text)? {
        0 => Err(SaveFault::Inconsistent("there is no format 0".into())),
        known @ 1..=VERSION => Ok(known),
        newer => Err(SaveFault::Newer(newer)),
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, SaveFault> {
    Ok(ron::from_str(text).map_err(Box::new)?)
}

pub(super) fn lay_out(save: &impl Serialize) -> Result<String, SaveFault> {
    let layout = ron::ser::PrettyConfig::new()
        .new_line("\n")
        .indentor("  ")
        .depth_limit(ONE_LINE_DEPTH);
    Ok(ron::ser::to_string_pretty(save, layout)? + "\n")
}

/// Writes text with no escapes, between as many `#` as it takes for nothing in it to end it early.
pub(super) fn raw_string(text: &str) -> Result<Box<RawValue>, ron::Error> {
    let after_quotes = text.split('"').skip(1);
    let longest_run = after_quotes
        .map(|rest| rest.bytes().take_while(|&byte| byte == b'#').count())
        .max();
    let fence = "#".repeat(longest_run.unwrap_or(0) + 1);
    Ok(RawValue::from_boxed_ron(format!("r{fence}\"{text}\"{fence}").into())?)
}

/// Reads no further than the version, since a newer format may have any shape after it.
pub fn version(text: &str) -> Result<u32, SaveFault> {
    let mut parser = ron::Deserializer::from_str(text).map_err(Box::new)?;
    let mut found = None;
    // The parser complains of the fields that are left unread, so its error matters only if no version was found.
    let parsed = parser.deserialize_struct(NAME, &["version"], VersionVisitor(&mut found));
    if let Some(version) = found {
        return Ok(version);
    }
    let error = parsed.err().unwrap_or(de::Error::missing_field("version"));
    Err(Box::new(parser.span_error(error)).into())
}

struct VersionVisitor<'a>(&'a mut Option<u32>);

#[derive(PartialEq, Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum FirstKey {
    Version,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for VersionVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a Muster save")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<(), M::Error> {
        if fields.next_key()? != Some(FirstKey::Version) {
            return Err(de::Error::custom("a save begins with `version`, in lower case"));
        }
        *self.0 = Some(fields.next_value()?);
        Ok(())
    }
}
