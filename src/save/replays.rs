//! The events and reasons of the battles, which are nine tenths of a save and which nobody edits. They stand at its
//! end, a line of JSON for each battle, because that is read several times as fast as RON.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use ron::value::RawValue;
use serde::ser::Error;
use serde::{Deserialize, Serialize};

use crate::battle::Event;
use crate::campaign::Campaign;
use crate::resolve::Record;
use crate::tactics::Reasons;

/// By the battle's place in the history, from 0.
pub type Replays<R> = BTreeMap<usize, R>;

#[derive(Serialize, Deserialize)]
struct Replay {
    events: Vec<Event>,
    reasons: Vec<Reasons>,
}

/// Leaves each record with only its setup.
pub fn take_out(campaign: &mut Campaign) -> Result<Replays<Box<RawValue>>, ron::Error> {
    let pack = |(battle, record): (usize, &mut Arc<Record>)| {
        let record = Arc::make_mut(record);
        let replay = Replay {
            events: take(&mut record.events),
            reasons: take(&mut record.reasons),
        };
        let json = serde_json::to_string(&replay).map_err(ron::Error::custom)?;
        Ok((battle, RawValue::from_boxed_ron(format!("r#\"{json}\"#").into())?))
    };
    campaign.records_mut().map(pack).collect()
}

pub fn put_back(campaign: &mut Campaign, mut replays: Replays<String>) -> Result<(), String> {
    for (battle, record) in campaign.records_mut() {
        let Some(json) = replays.remove(&battle) else { continue };
        let record = Arc::make_mut(record);
        let replay: Replay = serde_json::from_str(&json).map_err(|error| format!("replay {battle}: {error}"))?;
        (record.events, record.reasons) = (replay.events, replay.reasons);
    }
    replays.keys().next().map_or(Ok(()), |battle| {
        Err(format!("replay {battle} belongs to no battle's record"))
    })
}
