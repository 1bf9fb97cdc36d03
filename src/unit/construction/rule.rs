//! The rules of `assets/construction.ron`, which hold for particular items.

use std::sync::LazyLock;

use serde::Deserialize;

use super::place::Place;
use crate::unit::equipment::{ITEMS, Item};
use crate::unit::{Blueprint, Design, Gear, Location, Motive, Part, built_in_table};

#[derive(Debug, PartialEq, Deserialize)]
pub enum Rule {
    Is(Sort),
    OnMek(Place),
    OnVehicle(Place),
    /// A vehicle must move in one of these ways.
    OnlyFor(Vec<Motive>),
    /// A biped's arm that holds it must be built so.
    Arm(ArmNeed),
    AtMost {
        mek: u8,
        vehicle: u8,
    },
    /// A second one would do nothing, so a refit does not add it.
    Single,
    /// It cannot be in a pod.
    Fixed,
    /// It takes this many of a vehicle's slots, and not one.
    VehicleSlots(u8),
    /// It takes a slot for each so many of the Mek's tons or part of them, and `plus` more.
    SlotsByTonnage {
        per: u8,
        plus: u8,
    },
    /// It takes a slot for each of its own tons or part of one.
    SlotsByWeight,
    /// It takes this many slots, which may lie anywhere.
    Scattered(u8),
    Pattern(Pattern),
}

/// A class of items that the rules name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Sort {
    Aes,
    Apollo,
    Artemis,
    /// An industrial Mek may not have it.
    BattleOnly,
    C3,
    C3i,
    Capacitor,
    Cargo,
    Chameleon,
    CompactSink,
    Ecm,
    /// It is one tech base's, but newer files give its name to the other side's version too.
    EitherSide,
    /// An industrial cockpit cannot work it.
    FireControl,
    FuelTank,
    ImprovedJet,
    IndustrialOnly,
    Jet,
    Masc,
    Melee,
    Myomer,
    NeedsFusion,
    /// It needs a fusion or a fission engine.
    NeedsReactor,
    NullSignature,
    Sink,
    Sponson,
    /// It is a weapon that needs no facing, and so may be in a vehicle's body.
    Spotter,
    TargetingComputer,
    Umu,
    /// A vehicle needs no heat sinks for it, although it makes heat and has no ammunition.
    Uncooled,
    VoidSignature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ArmNeed {
    Hand,
    LowerArm,
    /// It takes the place of the hand, at the end of a lower arm.
    NoHand,
}

/// The slots that an item takes in each location of a Mek.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pattern {
    head: u8,
    centre: u8,
    side: u8,
    arm: u8,
    leg: u8,
}

impl Pattern {
    pub fn slots_in(self, mek: &Blueprint, location: Location) -> u8 {
        match location {
            Location::Head => self.head,
            Location::CenterTorso => self.centre,
            Location::LeftTorso | Location::RightTorso => self.side,
            leg if mek.is_leg(leg) => self.leg,
            _ => self.arm,
        }
    }
}

/// Each rule comes with the first keys of the items that it holds for.
static ROWS: LazyLock<Vec<(Rule, Vec<String>)>> =
    LazyLock::new(|| built_in_table(include_str!("../../../assets/construction.ron")));

/// These are in the order of the equipment table.
static RULES: LazyLock<Vec<Vec<&Rule>>> = LazyLock::new(|| {
    let mut rules = vec![Vec::new(); ITEMS.len()];
    for (rule, keys) in ROWS.iter() {
        for key in keys {
            rules[Item::position_of_key(key)].push(rule);
        }
    }
    rules
});

impl Item {
    pub(in crate::unit) fn rules(&self) -> &'static [&'static Rule] {
        match self.position() {
            Some(position) => &RULES[position],
            None => &[],
        }
    }

    pub(in crate::unit) fn obeys(&self, rule: &Rule) -> bool {
        self.rules().contains(&rule)
    }

    pub(in crate::unit) fn is_of(&self, sort: Sort) -> bool {
        self.obeys(&Rule::Is(sort))
    }

    pub(in crate::unit) fn pattern(&self) -> Option<Pattern> {
        self.rules().iter().find_map(|rule| match rule {
            Rule::Pattern(pattern) => Some(*pattern),
            _ => None,
        })
    }

    /// The slots that it takes in this Mek, if they lie apart.
    pub(in crate::unit) fn scattered_slots(&self, mek: &Blueprint) -> Option<u8> {
        self.rules().iter().find_map(|rule| match rule {
            Rule::Scattered(slots) => Some(*slots),
            Rule::Pattern(pattern) => Some(mek.locations().map(|location| pattern.slots_in(mek, location)).sum()),
            _ => None,
        })
    }

    pub(in crate::unit) fn vehicle_slots(&self) -> u8 {
        let stated = self.rules().iter().find_map(|rule| match rule {
            Rule::VehicleSlots(slots) => Some(*slots),
            _ => None,
        });
        stated.unwrap_or(1)
    }

    pub(in crate::unit) fn suits(&self, motive: Motive) -> bool {
        let bars_it = |rule: &&Rule| matches!(rule, Rule::OnlyFor(motives) if !motives.contains(&motive));
        !self.rules().iter().any(bars_it)
    }
}

impl Gear {
    pub(in crate::unit) fn is(&self, sort: Sort) -> bool {
        self.item().is_some_and(|item| item.is_of(sort))
    }
}

impl Part {
    /// The slots that it must fill in a Mek. This is `None` where no rule here settles that.
    pub(in crate::unit) fn slots_needed(&self, mek: &Design) -> Option<u8> {
        for rule in self.item.rules() {
            let slots = match **rule {
                Rule::SlotsByTonnage { per, plus } => (mek.tons().0 / f64::from(per)).ceil() + f64::from(plus),
                Rule::SlotsByWeight => self.tons(mek).ceil().max(1.0),
                _ => continue,
            };
            return Some(slots as u8);
        }
        let stated = (self.item.slots > 0).then_some(self.item.slots);
        self.item.scattered_slots(mek.blueprint()).or(stated)
    }
}
