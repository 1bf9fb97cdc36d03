//! Finds which of a design's locations a `<location>` means, where lists differ from MegaMek's own numbering.

use super::ListedLocation;
use crate::megamek::mul::layout::MulLocation;
use crate::unit::Location::{self, *};
use crate::unit::{Design, UnitKind};

/// Before ProtoMeks were given a body, lists numbered their locations from the head, in this order.
const OLD_PROTOMEK_LABELS: [&str; 6] = ["head", "torso", "right arm", "left arm", "legs", "main gun"];

pub struct LocationFinder<'a> {
    kind: UnitKind,
    places: &'a [MulLocation],
    has_old_protomek_numbers: bool,
}

impl<'a> LocationFinder<'a> {
    /// `listed` are all the locations that the list gives for the unit.
    pub fn new(design: &Design, places: &'a [MulLocation], listed: &[ListedLocation]) -> Self {
        let has_old_number = |wear: &ListedLocation| OLD_PROTOMEK_LABELS.get(wear.index) == Some(&&*wear.label);
        let kind = design.kind();
        Self {
            kind,
            places,
            has_old_protomek_numbers: kind == UnitKind::ProtoMek && listed.iter().any(has_old_number),
        }
    }

    pub fn find(&self, wear: &ListedLocation) -> Option<MulLocation> {
        let mut places = self.places.iter().copied();
        if let Some(location) = mekbay_location(self.kind, wear) {
            return places.find(|place| place.location == location);
        }
        let index = wear.index + usize::from(self.has_old_protomek_numbers);
        places.find(|place| place.index == index)
    }
}

/// MekBay numbers a quad's legs after a biped's. It has no numbers for other kinds of unit, whose locations can only be
/// told by their labels.
fn mekbay_location(kind: UnitKind, wear: &ListedLocation) -> Option<Location> {
    use UnitKind::*;
    let location = match (kind, wear.index, &*wear.label) {
        (Mek, 9, _) | (ProtoMek, _, "right arm") => RightArm,
        (Mek, 10, _) | (ProtoMek, _, "left arm") => LeftArm,
        (Mek, 11, _) => RightLeg,
        (Mek, 12, _) => LeftLeg,
        (Vehicle, 0, "fr") => Front,
        (Vehicle, 0, "rs" | "frrs" | "rrrs") => Right,
        (Vehicle, 0, "ls" | "frls" | "rrls") => Left,
        (Vehicle, 0, "rr") => Rear,
        (Vehicle, 0, "tu") => Turret,
        (Vehicle, 0, "ft") => FrontTurret,
        (Vehicle, 0, "ro") => Rotor,
        (Fighter, 0, "lwg") => LeftWing,
        (Fighter, 0, "rwg") => RightWing,
        (Fighter, 0, "aft") => Aft,
        (Fighter, 0, "structural integrity") => Body,
        (ProtoMek, 0, "t") => Torso,
        (ProtoMek, 0, "l") => Legs,
        (ProtoMek, 0, "mg") => MainGun,
        (BattleArmor, 0, label) => {
            let trooper: usize = label.strip_prefix('t')?.parse().ok()?;
            *Location::SUITS.get(trooper.checked_sub(1)?)?
        }
        _ => return None,
    };
    Some(location)
}
