//! Finds the part of a design that each `<slot>` means. Files of one design differ in where they put things, so the name
//! of the item counts for more than the number of the slot.

use super::ListedSlot;
use crate::megamek::mul::layout::{MulLocation, MulSlot};
use crate::unit::{Design, Gear, ItemRole, UnitKind};

pub struct SlotMatcher<'a> {
    design: &'a Design,
    /// A socket is removed once an entry has been matched to it.
    unmatched: Vec<(MulLocation, MulSlot)>,
}

/// How far a socket is from what an entry says. The least is the best, and the first field counts the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mismatch {
    in_other_location: bool,
    at_other_number: bool,
    is_other_item: bool,
}

impl<'a> SlotMatcher<'a> {
    pub fn new(design: &'a Design, places: &[MulLocation]) -> Self {
        let mut unmatched = Vec::new();
        for &place in places {
            unmatched.extend(place.slots(design).into_iter().map(|socket| (place, socket)));
        }
        Self { design, unmatched }
    }

    /// Takes the socket that best fits an entry which is listed under `place`.
    pub fn take(&mut self, place: MulLocation, entry: &ListedSlot) -> Option<MulSlot> {
        let listed_role = entry.role(self.design);
        let candidates = self
            .unmatched
            .iter()
            .enumerate()
            .filter_map(|(index, &(home, socket))| {
                let mismatch = self.mismatch(entry, listed_role, socket, home.location == place.location)?;
                Some((mismatch, index))
            });
        let (_, best) = candidates.min()?;
        let (_, socket) = self.unmatched.remove(best);
        Some(socket)
    }

    /// Returns `None` if the entry cannot mean this socket.
    fn mismatch(
        &self,
        entry: &ListedSlot,
        listed_role: Option<&ItemRole>,
        socket: MulSlot,
        in_same_location: bool,
    ) -> Option<Mismatch> {
        let role = &self.design.parts()[socket.part].item.role;
        let is_same_item = listed_role.is_some_and(|listed| std::ptr::eq(listed, role));
        let is_similar_item = match (listed_role, role) {
            (Some(ItemRole::Ammo(listed)), ItemRole::Ammo(own)) => listed.feeds == own.feeds,
            (None, ItemRole::Ammo(_)) => entry.shots.is_some(),
            _ => is_same_item,
        };
        // Only a Mek's gear is sure to be listed in the location that Muster has it in.
        let matches_by_name = is_similar_item && (in_same_location || self.design.kind() != UnitKind::Mek);
        // An entry that names no known item, such as "System", has only its number to go by.
        let at_same_number = socket.number == entry.number;
        let has_only_a_number = listed_role.is_none() && entry.shots.is_none() && entry.number.is_some();
        let matches_by_number = has_only_a_number && in_same_location && at_same_number;
        if !matches_by_name && !matches_by_number {
            return None;
        }
        Some(Mismatch {
            in_other_location: !in_same_location,
            at_other_number: !at_same_number,
            is_other_item: !is_same_item,
        })
    }
}

impl ListedSlot {
    /// Returns `None` if the equipment table does not have the item.
    pub(super) fn role(&self, design: &Design) -> Option<&'static ItemRole> {
        Gear::read(&self.item, design.blueprint().tech).role()
    }
}
