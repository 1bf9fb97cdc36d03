//! Where each unit has lately been to no purpose, so that it can tell when it is only pacing.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::battle::UnitId;
use crate::board::Coord;

const HEXES_REMEMBERED: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Footprints(BTreeMap<UnitId, Track>);

/// What a unit has done since it last attacked.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Track {
    /// The last few hexes from which it has set out.
    pub hexes: ArrayVec<Coord, HEXES_REMEMBERED>,
    /// How often it has set out from one of those again.
    pub returns: u8,
    pub rounds: u8,
}

impl Footprints {
    pub fn set_out_from(&mut self, unit: UnitId, hex: Coord) -> Track {
        let track = self.0.entry(unit).or_default();
        track.rounds = track.rounds.saturating_add(1);
        if track.hexes.contains(&hex) {
            track.returns = track.returns.saturating_add(1);
        } else {
            if track.hexes.is_full() {
                track.hexes.remove(0);
            }
            track.hexes.push(hex);
        }
        track.clone()
    }

    pub fn note_attack(&mut self, unit: UnitId) {
        if let Some(track) = self.0.get_mut(&unit) {
            *track = Track::default();
        }
    }
}
