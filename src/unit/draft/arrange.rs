//! Placing a draft's items by itself.

use std::cmp::Reverse;

use super::{Arm, Category, Draft, DraftItem};
use crate::unit::Location::{self, *};
use crate::unit::construction::{ArmNeed, Rule, Sort};
use crate::unit::{Item, ItemRole};

/// A large weapon that fits no one location is tried across these, the outer one first.
const NEIGHBOURS: [(Location, Location); 4] = [
    (RightArm, RightTorso),
    (LeftArm, LeftTorso),
    (RightTorso, CenterTorso),
    (LeftTorso, CenterTorso),
];

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    /// Each item goes where it is of most use.
    Sensible,
    /// Each item goes in the smallest gap that holds it, if no rule says otherwise.
    Tight,
    /// As tight, and the slots of armour and structure are placed again to make room.
    Rearranged,
}

impl Draft {
    /// Places every item that is not placed, as far as there is room. Returns whether all of them are placed.
    pub fn place_all(&mut self) -> bool {
        self.settle();
        let mut best = self.packed(Packing::Sensible);
        for packing in [Packing::Tight, Packing::Rearranged] {
            if best.unplaced_slots() > 0 {
                let other = self.packed(packing);
                if other.unplaced_slots() == 0 {
                    best = other;
                }
            }
        }
        *self = best;
        self.unplaced_slots() == 0
    }

    fn unplaced_slots(&self) -> usize {
        let unplaced = self.items.iter().filter(|item| item.location.is_none());
        unplaced.map(|item| usize::from(item.size)).sum()
    }

    fn packed(&self, packing: Packing) -> Self {
        let mut draft = self.clone();
        if packing == Packing::Rearranged && !self.is_pods_only && self.is_mek() {
            let is_filler = |item: &&mut DraftItem| item.category() == Category::Structure;
            for filler in draft.items.iter_mut().filter(is_filler) {
                filler.lift();
            }
        }
        let mut waiting: Vec<usize> = (0..draft.items.len()).collect();
        waiting.retain(|&index| draft.items[index].location.is_none());
        waiting.sort_by_key(|&index| (draft.turn(index), Reverse(draft.items[index].size)));
        for index in waiting {
            if draft.items[index].location.is_none() {
                draft.place_one(index, packing);
            }
            // Fire control goes in straight after its launcher, before anything else takes the room.
            if let Some(unit) = draft.waiting_fire_control(index) {
                draft.place_one(unit, packing);
            }
        }
        draft.settle();
        draft
    }

    fn waiting_fire_control(&self, launcher: usize) -> Option<usize> {
        let location = self.items[launcher].location?;
        let launcher = self.items[launcher].item()?;
        let sort = [Sort::Artemis, Sort::Apollo]
            .into_iter()
            .find(|&sort| launcher.takes(sort))?;
        let mut items = self.items.iter();
        let unit = items.position(|item| item.is(sort) && item.location.is_none())?;
        self.completes(unit, location).then_some(unit)
    }

    /// What has few places to go is placed early, and what follows another item is placed after it.
    fn turn(&self, index: usize) -> u8 {
        let entry = &self.items[index];
        let Some(item) = entry.item() else {
            return 4;
        };
        match entry.category() {
            _ if item.pattern().is_some() => 0,
            Category::Melee => 1,
            _ if item.role.is_weapon() && (entry.size > 1 || !self.is_mek()) => 2,
            _ if entry.size > 1 && !item.is_of(Sort::Artemis) => 2,
            _ if item.takes(Sort::Artemis) || item.takes(Sort::Apollo) => 2,
            _ if item.is_of(Sort::Artemis) || item.is_of(Sort::Apollo) => 3,
            Category::JumpJet => 3,
            Category::Energy | Category::Ballistic | Category::Missile | Category::Ammunition => 4,
            Category::Equipment if !self.comes_in_pieces(item) => 5,
            _ => 6,
        }
    }

    fn place_one(&mut self, index: usize, packing: Packing) {
        let size = self.items[index].size;
        let mut open = self.locations();
        open.retain(|&location| self.check_room(index, location, size).is_ok());
        let best = open.into_iter().min_by_key(|&location| {
            let room = if self.is_mek() {
                self.room_for(index, location)
            } else {
                0
            };
            let is_faulty = !self.completes(index, location);
            match packing {
                Packing::Sensible => (is_faulty, self.drawback(index, location), u8::MAX - room),
                Packing::Tight | Packing::Rearranged => (is_faulty, 0, room),
            }
        });
        if let Some(location) = best {
            self.put_where_checked(index, location, None);
            return;
        }
        if !self.is_mek() {
            return;
        }
        for (outer, inner) in NEIGHBOURS {
            if self.put_split(index, outer, self.room_for(index, outer), inner).is_ok() {
                return;
            }
        }
    }

    fn count_in(&self, location: Location, is_wanted: impl Fn(&Item) -> bool) -> usize {
        let here = self.items.iter().filter(|item| item.location == Some(location));
        here.filter_map(DraftItem::item).filter(|item| is_wanted(item)).count()
    }

    /// Whether the item would find in the location all that it needs.
    fn completes(&self, index: usize, location: Location) -> bool {
        let entry = &self.items[index];
        let Some(item) = entry.item() else {
            return true;
        };
        for sort in [Sort::Artemis, Sort::Apollo] {
            let launchers = self.count_in(location, |other| other.takes(sort));
            let units = self.count_in(location, |other| other.is_of(sort));
            if item.is_of(sort) {
                return launchers > units;
            }
            // A launcher leaves room for the fire control that it and its neighbours still need.
            if let Some(unit) = self.items.iter().find(|other| other.is(sort))
                && item.takes(sort)
                && self.is_mek()
            {
                let still_needed = usize::from(unit.size) * (launchers + 1).saturating_sub(units);
                return usize::from(self.room_for(index, location)) >= usize::from(entry.size) + still_needed;
            }
        }
        if item.is_of(Sort::Melee) && self.count_in(location, |other| other.is_of(Sort::Melee)) > 0 {
            return false;
        }
        let arm = self.arm(location);
        item.rules().iter().all(|rule| match rule {
            Rule::Arm(_) if self.shell.is_quad() || !self.is_mek() => true,
            Rule::Arm(ArmNeed::Hand) => arm == Some(Arm::Hand),
            Rule::Arm(ArmNeed::LowerArm) => arm >= Some(Arm::Lower),
            Rule::Arm(ArmNeed::NoHand) => arm == Some(Arm::Lower),
            _ => true,
        })
    }

    /// How poor a location is for the item. The best is 0.
    fn drawback(&self, index: usize, location: Location) -> usize {
        let entry = &self.items[index];
        let Some(item) = entry.item() else {
            return 0;
        };
        let has = |is_wanted: fn(&Item) -> bool| self.count_in(location, is_wanted) > 0;
        let is_case = |item: &Item| matches!(item.role, ItemRole::Case | ItemRole::CaseTwo);
        let is_bin = |item: &Item| matches!(item.role, ItemRole::Ammo(_));
        let is_at_home = match item.role {
            ItemRole::GunArray => {
                let is_its_gun = |gun: &Item| gun.role.is_weapon() && item.name.starts_with(&gun.name);
                self.count_in(location, is_its_gun) > 0
            }
            ItemRole::Ammo(_) => has(is_case),
            _ if is_case(item) => has(is_bin) && !has(is_case),
            _ => false,
        };
        if is_at_home {
            return 0;
        }
        // Each list gives the drawback of a side torso, an arm, the centre torso, the head and a leg.
        let by_location = match entry.category() {
            _ if !self.is_mek() => return 1 + vehicle_drawback(item, location),
            Category::JumpJet => return self.count_in(location, |other| other.is_of(Sort::Jet)),
            Category::Ammunition => [1, 3, 5, 6, 4],
            _ if self.displaces_forearm(item, location) && self.forearm_slots(location) > 0 => return 2,
            _ if item.role.is_weapon() => [1, 1, 3, 4, 5],
            _ => [2, 3, 4, 4, 1],
        };
        let [side, arm, centre, head, leg] = by_location;
        match location {
            _ if self.shell.is_leg(location) => leg,
            Head => head,
            CenterTorso => centre,
            LeftArm | RightArm => arm,
            _ => side,
        }
    }
}

fn vehicle_drawback(item: &Item, location: Location) -> usize {
    let is_aimed = item.role.is_weapon() || matches!(item.role, ItemRole::AntiMissile { .. });
    match location {
        Turret if is_aimed => 0,
        Body if !is_aimed => 0,
        Front => 1,
        Rotor => 3,
        _ => 2,
    }
}
