//! MegaMek's numbers for locations and slots, and its names for critical hits, beside Muster's. Lists are both read
//! and written by these.
//!
//! A list says three things more, which MegaMek passes over: `shots` on the slot of a one-shot launcher, a
//! `<turretlock>` within a second turret's location, and `hits` on `<motive>`, a bit for each of [`steering`].

mod mek_slots;
mod sockets;

use crate::unit::Location::{self, *};
use crate::unit::{Condition, Design, Frame, Slot, System, UnitKind};

pub use crate::roster::Layer;
pub use mek_slots::mek_slots;
pub use sockets::MulSlot;

/// Hits on a system that a list gives as a count, in one attribute of one element.
#[derive(Clone, Copy)]
pub struct CountedCritical {
    pub element: &'static str,
    pub attribute: &'static str,
    pub system: System,
}

/// A vehicle's engine has `hit` for 1. A fighter's heat sinks are not here, since `<heat sinks>` gives those left.
pub fn counted_criticals(kind: UnitKind) -> impl Iterator<Item = CountedCritical> {
    let (element, attributes): (_, &[_]) = match kind {
        UnitKind::Vehicle => (
            "tcriticals",
            &[("sensors", System::Sensors), ("engine", System::Engine)],
        ),
        UnitKind::Fighter => (
            "acriticals",
            &[
                ("avionics", System::Avionics),
                ("sensors", System::Sensors),
                ("engine", System::Engine),
                ("fcs", System::FireControl),
            ],
        ),
        _ => ("", &[]),
    };
    attributes.iter().map(move |&(attribute, system)| CountedCritical {
        element,
        attribute,
        system,
    })
}

impl Layer {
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
pub struct MulLocation {
    pub index: usize,
    pub location: Location,
    share: Share,
}

/// How much of Muster's location a place is. Muster makes one location of each side of a superheavy vehicle, and two
/// legs of a tripod's three.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Share {
    Whole,
    FirstHalf,
    SecondHalf,
    TwoThirds,
}

/// Lists a design's places in order of index. A fighter's structural integrity is in none, but in `<structural>`.
pub fn mul_locations(design: &Design) -> Vec<MulLocation> {
    let order = location_order(design);
    let is_tripod = design
        .blueprint()
        .mek()
        .is_some_and(|mek| mek.legs == crate::unit::Legs::Tripod);
    let mut places = Vec::new();
    for (index, &location) in order.iter().enumerate() {
        let share = match location {
            Left | Right if order[..index].contains(&location) => Share::SecondHalf,
            Left | Right if order[index + 1..].contains(&location) => Share::FirstHalf,
            LeftLeg | RightLeg if is_tripod => Share::TwoThirds,
            _ => Share::Whole,
        };
        if location == Body || design.has(location) {
            places.push(MulLocation { index, location, share });
        }
    }
    places
}

/// Gives Muster's location for each of MegaMek's indices.
fn location_order(design: &Design) -> &'static [Location] {
    match design.blueprint().frame {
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
        Frame::Vehicle(vehicle) if vehicle.superheavy => {
            &[Body, Front, Right, Left, Right, Left, Rear, Turret, FrontTurret]
        }
        Frame::Vehicle(_) => &[Body, Front, Right, Left, Rear, Turret, FrontTurret],
        // The last two are both wings together, and the fuselage.
        Frame::Fighter(_) => &[Nose, LeftWing, RightWing, Aft, Body, Body],
        Frame::ProtoMek(_) => &[Body, Head, Torso, RightArm, LeftArm, Legs, MainGun],
        Frame::BattleArmor(_) => &[Body, Suit1, Suit2, Suit3, Suit4, Suit5, Suit6],
        // These are the soldiers, and their field guns.
        Frame::Infantry(_) => &[Body, Body],
        Frame::NonCombatant { .. } | Frame::Placeholder => &[],
    }
}

impl MulLocation {
    /// Whether it has armour or structure, and so can be destroyed. Others only hold gear.
    pub fn can_be_destroyed(self, design: &Design) -> bool {
        self.location != Body || self.is_soldiers(design)
    }

    fn is_soldiers(self, design: &Design) -> bool {
        design.kind() == UnitKind::Infantry && self.index == 0
    }

    /// The points that it has when it is undamaged.
    pub fn full_points(self, design: &Design, layer: Layer) -> u16 {
        if !self.can_be_destroyed(design) {
            return 0;
        }
        self.share_of(layer.points(design.fresh(), self.location))
    }

    /// The points that it has left.
    pub fn points_left(self, design: &Design, condition: &Condition, layer: Layer) -> u16 {
        if !self.can_be_destroyed(design) {
            return 0;
        }
        let points = layer.points(condition, self.location);
        if self.share != Share::TwoThirds {
            return self.share_of(points);
        }
        // A tripod's leg takes all the damage of Muster's, but is not lost before that is.
        let damage = layer.points(design.fresh(), self.location).saturating_sub(points);
        self.full_points(design, layer)
            .saturating_sub(damage)
            .max(points.min(1))
    }

    fn share_of(self, points: u16) -> u16 {
        match self.share {
            Share::Whole => points,
            Share::FirstHalf => points.div_ceil(2),
            Share::SecondHalf => points / 2,
            Share::TwoThirds => (2 * points + 1) / 3,
        }
    }

    /// Finds its stabiliser or its turret's drive, which a list gives as `<stabilizer isHit>` and `<turretlock>`.
    pub fn system(self, design: &Design, system: System) -> Option<Slot> {
        (design.system(system) & design.slots_in(self.location)).iter().next()
    }
}

/// Lists a vehicle's three kinds of motive damage, each with what it adds to `<motive penalty>`.
pub fn motive_penalties(design: &Design) -> impl Iterator<Item = (Slot, u16)> {
    design.system(System::Steering).iter().zip(1..)
}
