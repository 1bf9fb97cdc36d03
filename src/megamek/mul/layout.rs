//! MegaMek's numbers for locations and slots, and its names for critical hits, beside Muster's. Lists are both read
//! and written by these.
//!
//! A list says three things more, which MegaMek passes over: `shots` on the slot of a one-shot launcher, a
//! `<turretlock>` within a second turret's location, and `hits` on `<motive>`, a bit for each of [`steering`].

pub use crate::roster::Layer;
use crate::unit::Location::{self, *};
use crate::unit::{Condition, Design, Frame, Role, Slot, System, UnitKind};

/// Critical hits that a list gives as a count: the kind of unit, the element, its attribute, and what is hit. A
/// vehicle's engine has `hit` for 1. Fighters' heat sinks are given as those left, in `<heat sinks>`.
pub const TALLIES: [(UnitKind, &str, &str, System); 6] = [
    (UnitKind::Vehicle, "tcriticals", "sensors", System::Sensors),
    (UnitKind::Vehicle, "tcriticals", "engine", System::Engine),
    (UnitKind::Fighter, "acriticals", "avionics", System::Avionics),
    (UnitKind::Fighter, "acriticals", "sensors", System::Sensors),
    (UnitKind::Fighter, "acriticals", "engine", System::Engine),
    (UnitKind::Fighter, "acriticals", "fcs", System::FireControl),
];

impl Layer {
    pub const ALL: [Self; 3] = [Self::Front, Self::Internal, Self::Rear];

    /// The element's `type`, which the front does without.
    pub fn name(self) -> &'static str {
        ["", "Rear", "Internal"][self as usize]
    }

    pub fn points(self, condition: &Condition, location: Location) -> u16 {
        match self {
            Self::Front => condition.armor(location, false),
            Self::Rear if location.is_torso() => condition.armor(location, true),
            Self::Rear => 0,
            Self::Internal => condition.structure(location),
        }
    }
}

/// One of MegaMek's locations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub index: usize,
    pub location: Location,
    share: Share,
}

/// Muster makes one location of each side of a superheavy vehicle, and two legs of a tripod's three.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Share {
    Whole,
    FirstHalf,
    SecondHalf,
    TwoThirds,
}

/// One `<slot>` of a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Socket {
    /// From 1; `None` is `N/A`.
    pub number: Option<usize>,
    /// Among the design's parts.
    pub part: usize,
    /// `None` if nothing can hit it.
    pub slot: Option<Slot>,
}

/// In order of index. A fighter's structural integrity is not a place's, but in `<structural integrity>`.
pub fn places(design: &Design) -> Vec<Place> {
    let blueprint = design.blueprint();
    let order: &[Location] = match blueprint.frame {
        Frame::Mek(_) => &[
            Head,
            CenterTorso,
            RightTorso,
            LeftTorso,
            RightArm,
            LeftArm,
            RightLeg,
            LeftLeg,
        ],
        Frame::Vehicle(_) if design.has(Rotor) => &[Body, Front, Right, Left, Rear, Rotor, Turret],
        Frame::Vehicle(it) if it.superheavy => &[Body, Front, Right, Left, Right, Left, Rear, Turret, FrontTurret],
        Frame::Vehicle(_) => &[Body, Front, Right, Left, Rear, Turret, FrontTurret],
        Frame::Fighter(_) => &[Nose, LeftWing, RightWing, Aft, Body, Body],
        Frame::ProtoMek(_) => &[Body, Head, Torso, RightArm, LeftArm, Legs, MainGun],
        Frame::BattleArmor(_) => &[Body, Suit1, Suit2, Suit3, Suit4, Suit5, Suit6],
        Frame::Infantry(_) => &[Body, Body],
        Frame::NonCombatant { .. } | Frame::Placeholder => &[],
    };
    let is_tripod = blueprint.mek().is_some_and(|mek| mek.legs == crate::unit::Legs::Tripod);
    let place = |(index, &location): (usize, &Location)| {
        let share = match location {
            Left | Right if order[..index].contains(&location) => Share::SecondHalf,
            Left | Right if order[index + 1..].contains(&location) => Share::FirstHalf,
            LeftLeg | RightLeg if is_tripod => Share::TwoThirds,
            _ => Share::Whole,
        };
        Place { index, location, share }
    };
    order
        .iter()
        .enumerate()
        .map(place)
        .filter(|it| it.location == Body || design.has(it.location))
        .collect()
}

impl Place {
    /// Whether it has armour or structure, and so can be destroyed. Others only hold gear.
    pub fn is_solid(self, design: &Design) -> bool {
        self.location != Body || design.kind() == UnitKind::Infantry && self.index == 0
    }

    /// When it is whole.
    pub fn full(self, design: &Design, layer: Layer) -> u16 {
        let points = if self.is_solid(design) {
            layer.points(design.fresh(), self.location)
        } else {
            0
        };
        match self.share {
            Share::Whole => points,
            Share::FirstHalf => points.div_ceil(2),
            Share::SecondHalf => points / 2,
            Share::TwoThirds => (2 * points + 1) / 3,
        }
    }

    /// What is left. The halves of a side have half of it each.
    pub fn left(self, design: &Design, condition: &Condition, layer: Layer) -> u16 {
        let [now, whole] = [condition, design.fresh()].map(|it| layer.points(it, self.location));
        match self.share {
            _ if !self.is_solid(design) => 0,
            Share::Whole => now,
            Share::FirstHalf => now.div_ceil(2),
            Share::SecondHalf => now / 2,
            Share::TwoThirds => self
                .full(design, layer)
                .saturating_sub(whole.saturating_sub(now))
                .max(now.min(1)),
        }
    }

    /// In order of number. A superheavy Mek may have two with one number.
    pub fn sockets(self, design: &Design) -> Vec<Socket> {
        let parts = || design.parts().iter().enumerate();
        let socket = |number, part: usize| Socket {
            number,
            part,
            slot: design.parts()[part].slots.iter().next(),
        };
        let is_system = |part: usize| matches!(design.parts()[part].item.role, Role::System(_));
        let here = |location| {
            parts()
                .filter(move |(_, it)| it.location == location)
                .map(|(index, _)| index)
        };
        match design.kind() {
            UnitKind::Mek => {
                let slots = (0..self.location.slot_count()).map(|it| (it, Slot::in_mek(self.location, it)));
                let filled = slots.flat_map(|(number, slot)| {
                    let fillers = parts().filter(move |(_, it)| it.slots.overlaps(slot.into()));
                    fillers.map(move |(part, _)| Socket {
                        number: Some(usize::from(number) + 1),
                        part,
                        slot: Some(slot),
                    })
                });
                filled.collect()
            }
            UnitKind::ProtoMek if self.location == Body => Vec::new(),
            UnitKind::ProtoMek => {
                let (limbs, gear): (Vec<_>, Vec<_>) = here(self.location).partition(|&part| is_system(part));
                let limbs = limbs
                    .into_iter()
                    .flat_map(|part| design.parts()[part].slots.iter().map(move |it| (part, it)));
                let limbs = limbs.zip(1..).map(|((part, slot), nth)| Socket {
                    slot: Some(slot),
                    ..socket(Some(nth), part)
                });
                limbs.chain(gear.into_iter().map(|part| socket(None, part))).collect()
            }
            UnitKind::Infantry if self.index == 0 => Vec::new(),
            UnitKind::Fighter if self.index == 4 => Vec::new(),
            _ if self.share == Share::SecondHalf => Vec::new(),
            _ => {
                let gear = here(self.location).filter(|&part| !is_system(part));
                gear.zip(1..).map(|(part, nth)| socket(Some(nth), part)).collect()
            }
        }
    }

    /// Its stabiliser or its turret's drive, which a list gives as `<stabilizer isHit>` and `<turretlock>`.
    pub fn system(self, design: &Design, system: System) -> Option<Slot> {
        (design.system(system) & design.slots_in(self.location)).iter().next()
    }
}

/// A vehicle's three kinds of motive damage, each with what it adds to `<motive penalty>`.
pub fn steering(design: &Design) -> impl Iterator<Item = (Slot, u16)> {
    design.system(System::Steering).iter().zip(1..)
}
