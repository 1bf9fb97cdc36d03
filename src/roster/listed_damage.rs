//! A machine's damage in the terms of the MegaMek list that it came from. A placeholder keeps it until it has a design.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedDamage {
    pub locations: Vec<ListedLocation>,
    /// The figures for the whole unit, each under the names of its element and its attribute.
    pub figures: BTreeMap<(String, String), u16>,
    pub is_turret_locked: bool,
}

/// What a `<location>` says.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedLocation {
    pub index: usize,
    /// The location's name as the list gives it, in lower case.
    pub label: String,
    pub is_lost: bool,
    pub is_breached: bool,
    pub is_unsteady: bool,
    pub is_locked: bool,
    /// These are the points that are left.
    pub points: Vec<(Layer, u16)>,
    pub slots: Vec<ListedSlot>,
}

/// What the points of an `<armor>` element are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Front,
    Rear,
    Internal,
}

/// What a `<slot>` says.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedSlot {
    pub number: Option<usize>,
    pub item: String,
    pub shots: Option<u16>,
    pub is_hit: bool,
    /// A list marks every slot of an item so, once one of them is hit.
    pub is_destroyed: bool,
}
