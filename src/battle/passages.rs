//! The cache of steps from hex to hex. Each step is worked out once, for all the battles and threads on a board.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use enum_map::EnumMap;

use super::move_class::{Footwork, Passage};
use super::{MoveClass, StepFlags};
use crate::board::{Board, Coord, Facing};

/// The steps of one board, with a table for each way of moving and each footwork.
#[derive(Debug, Default)]
pub(super) struct StepCache(EnumMap<MoveClass, OnceLock<Box<TablesByFootwork>>>);

type TablesByFootwork = EnumMap<Footwork, OnceLock<Box<[HexExits]>>>;

/// The packed passages out of a hex in each direction, from its floor and from its roof or deck.
#[derive(Debug, Default)]
struct HexExits {
    floor: [AtomicU32; Facing::ALL.len()],
    raised: [AtomicU32; Facing::ALL.len()],
}

/// No passage packs to this, because each is stored with [`StepFlags::KNOWN`].
const NOT_WORKED_OUT: u32 = 0;

impl StepCache {
    /// What the conditions add to a step is part of a unit's footwork, so all the battles on a board share one cache.
    pub fn shared(board: &Board) -> Arc<Self> {
        board.cache_for(())
    }

    pub fn passages<'a>(&'a self, board: &'a Board, move_class: MoveClass, footwork: Footwork) -> Passages<'a> {
        let empty_table = || board.coords().map(|_| HexExits::default()).collect();
        Passages {
            board,
            move_class,
            footwork,
            exits: self.0[move_class].get_or_init(Box::default)[footwork].get_or_init(empty_table),
        }
    }
}

/// A board's passages for one way of moving.
#[derive(Clone, Copy)]
pub struct Passages<'a> {
    board: &'a Board,
    move_class: MoveClass,
    footwork: Footwork,
    exits: &'a [HexExits],
}

impl Passages<'_> {
    /// The step out of a hex's floor or, if `raised`, its roof or deck. `None` if the way is barred.
    #[inline(always)]
    pub fn from(&self, hex: Coord, raised: bool, direction: Facing) -> Option<Passage> {
        let exits = &self.exits[self.board.index_of(hex)];
        let entry = &(if raised { &exits.raised } else { &exits.floor })[direction.index()];
        let mut bits = entry.load(Relaxed);
        if bits == NOT_WORKED_OUT {
            bits = self.work_out(hex, raised, direction);
            // Threads that race here store the same value.
            entry.store(bits, Relaxed);
        }
        let passage = unpack(bits);
        passage.flags.contains(StepFlags::OPEN).then_some(passage)
    }

    /// The MP out of the floor of the hex with this index, if that is a step with no hazard and has been worked out.
    #[inline(always)]
    pub fn known_plain_mp(&self, index: usize, direction: Facing) -> Option<u8> {
        let passage = unpack(self.exits[index].floor[direction.index()].load(Relaxed));
        (passage.flags & (StepFlags::OPEN | StepFlags::HAZARDOUS) == StepFlags::OPEN).then_some(passage.mp)
    }

    #[cold]
    fn work_out(&self, at: Coord, raised: bool, direction: Facing) -> u32 {
        let hex = &self.board[at];
        let level = match self.move_class.raised_level(hex) {
            Some(level) if raised => level,
            _ => self.move_class.resting_level(hex),
        };
        let mut passage = self
            .move_class
            .trace(self.board, at, level, direction, self.footwork)
            .unwrap_or_default();
        passage.flags |= StepFlags::KNOWN;
        pack(passage)
    }
}

fn pack(Passage { level, mp, flags: way }: Passage) -> u32 {
    u32::from(level as u16) << 16 | u32::from(mp) << 8 | u32::from(way.bits())
}

#[inline(always)]
fn unpack(bits: u32) -> Passage {
    Passage {
        level: (bits >> 16) as i16,
        mp: (bits >> 8) as u8,
        flags: StepFlags::from_bits_retain(bits as u8),
    }
}
