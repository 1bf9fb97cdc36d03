//! A line of a unit file that names an item.

use crate::unit::{Gear, SuitMount, Tech};

/// The name may have `(R)` in front, marks in brackets behind, and then more after colons, as in `:Body:Shots2#`.
pub(super) fn read(line: &str, tech: Tech) -> Gear {
    let mut fields = line.split(':').map(str::trim);
    let name = fields.next().unwrap_or("");
    let rear_facing_name = name.strip_prefix("(R)").or(name.strip_prefix("(r)"));
    let mut gear = Gear::read(rear_facing_name.unwrap_or(name), tech);
    let marks = &mut gear.marks;
    marks.rear |= rear_facing_name.is_some();
    while let Some(field) = fields.next() {
        match &*field.to_lowercase() {
            "body" => marks.mount = Some(SuitMount::Body),
            "la" => marks.mount = Some(SuitMount::LeftArm),
            "ra" => marks.mount = Some(SuitMount::RightArm),
            "tu" => marks.mount = Some(SuitMount::Turret),
            "omni" => marks.pod = true,
            "dwp" => marks.in_weapon_pack = true,
            "sswm" => marks.on_one_suit = true,
            "size" => {
                // The mark for an armoured component comes after the size.
                let rest = Gear::from(fields.next().unwrap_or(""));
                marks.size = rest.name().parse().ok();
                marks.armored |= rest.marks.armored;
            }
            // Older files give a size with no word before it, as in `CommsGear:3`.
            number if let Ok(size) = number.parse() => marks.size = Some(size),
            other => {
                if let Some(shots) = other.strip_prefix("shots")
                    && let Ok(shots) = shots.trim_end_matches('#').trim().parse()
                {
                    marks.shots = Some(shots);
                }
            }
        }
    }
    gear
}
