//! A unit's armour and structure as a figure of it, with a plate for each location.

mod outlines;

use crate::report::capitalised;
use crate::unit::Location::{self, *};
use crate::unit::{Condition, Design, UnitKind};

/// It is measured from the top left corner.
pub type Point = [f32; 2];

/// A platoon is drawn squad by squad if it has no more squads than this.
const MOST_RANKS: u8 = 6;

pub struct Figure {
    /// The width and the height of the grid that the outlines are on.
    pub size: Point,
    pub plates: Vec<Plate>,
    /// These shapes take no damage, and only make the figure look like the unit.
    pub trim: Vec<Vec<Point>>,
    /// What the figure's structure is called.
    pub inner_name: &'static str,
    /// The most pips that stand side by side.
    pub rank: usize,
}

/// The front or the rear of one location.
pub struct Plate {
    pub name: String,
    pub armour: Points,
    /// The rear of a torso has none.
    pub structure: Points,
    pub is_flooded: bool,
    /// It is the corners of a convex shape.
    pub outline: Vec<Point>,
    /// It says all this in words.
    pub description: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Points {
    pub left: u16,
    pub full: u16,
}

impl Figure {
    pub(super) fn of(design: &Design, condition: &Condition) -> Self {
        let mut plates = Vec::new();
        for location in design.locations().filter(|_| !design.is_placeholder()) {
            plates.extend(Plate::of(design, condition, location, false));
            if location.is_torso() {
                plates.extend(Plate::of(design, condition, location, true));
            }
        }
        let rank = match design.blueprint().platoon() {
            Some(platoon) if platoon.squads <= MOST_RANKS => platoon.squad_size.max(1).into(),
            _ => usize::MAX,
        };
        Self {
            size: outlines::grid(design),
            plates,
            trim: outlines::trim(design),
            inner_name: match design.kind() {
                UnitKind::BattleArmor => "trooper",
                UnitKind::Infantry => "soldier",
                UnitKind::Fighter => "structural integrity",
                _ => "structure",
            },
            rank,
        }
    }
}

impl Plate {
    /// Gives `None` for a location that has no points at all.
    fn of(design: &Design, condition: &Condition, location: Location, is_rear: bool) -> Option<Self> {
        let fresh = design.fresh();
        let mut plate = Self {
            name: short_name(design, location).into(),
            armour: Points {
                left: condition.armor(location, is_rear),
                full: fresh.armor(location, is_rear),
            },
            structure: Points::default(),
            is_flooded: condition.is_flooded(location),
            outline: outlines::plate(design, location, is_rear),
            description: describe_location(design, condition, location, is_rear),
        };
        if is_rear {
            plate.name += " rear";
        } else {
            plate.structure = Points {
                left: condition.structure(location),
                full: fresh.structure(location),
            };
        }
        (location != Body || plate.armour.full + plate.structure.full > 0).then_some(plate)
    }

    /// Gives its name, and then the armour and the structure that it has left.
    pub fn label(&self) -> String {
        let Self {
            name,
            armour,
            structure,
            ..
        } = self;
        if structure.full > 0 && structure.left == 0 {
            format!("{name} lost")
        } else if self.is_flooded {
            format!("{name} flooded")
        } else if structure.full == 0 {
            format!("{name} {}", armour.left)
        } else if armour.full == 0 {
            format!("{name} {}", structure.left)
        } else {
            format!("{name} {} | {}", armour.left, structure.left)
        }
    }
}

pub fn describe_location(design: &Design, condition: &Condition, location: Location, is_rear: bool) -> String {
    let name = design.blueprint().location_name(location);
    let name = if is_rear {
        format!("Rear {name}")
    } else {
        capitalised(name)
    };
    let inner = if design.kind().is_infantry() {
        "troopers"
    } else {
        "structure"
    };
    format!(
        "{name}: armour {} of {}, {inner} {} of {}",
        condition.armor(location, is_rear),
        design.fresh().armor(location, is_rear),
        condition.structure(location),
        design.fresh().structure(location)
    )
}

/// The name that a location has on the figure and in the tables.
pub(super) fn short_name(design: &Design, location: Location) -> &'static str {
    let is_quad = design.blueprint().is_quad();
    match location {
        LeftArm if is_quad => "LFL",
        RightArm if is_quad => "RFL",
        LeftLeg if is_quad => "LRL",
        RightLeg if is_quad => "RRL",
        Body if design.kind() == UnitKind::Infantry => "Soldiers",
        Body if design.kind() == UnitKind::Fighter => "Hull",
        Head => "HD",
        CenterTorso => "CT",
        LeftTorso => "LT",
        RightTorso => "RT",
        LeftArm => "LA",
        RightArm => "RA",
        LeftLeg => "LL",
        RightLeg => "RL",
        Front => "Front",
        Left => "Left",
        Right => "Right",
        Rear => "Rear",
        Turret => "Turret",
        FrontTurret => "F. turret",
        Rotor => "Rotor",
        Nose => "Nose",
        LeftWing => "L. wing",
        RightWing => "R. wing",
        Aft => "Aft",
        Torso => "Torso",
        Legs => "Legs",
        MainGun => "Gun",
        Suit1 => "#1:",
        Suit2 => "#2:",
        Suit3 => "#3:",
        Suit4 => "#4:",
        Suit5 => "#5:",
        Suit6 => "#6:",
        Body => "Body",
    }
}
