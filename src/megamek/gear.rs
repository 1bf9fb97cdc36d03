//! A line of a unit file that names an item.

use crate::unit::{Gear, Tech};

/// The name may have `(R)` in front, marks in brackets behind, and then more after colons, as in `:Body:Shots2#`.
pub(super) fn read(line: &str, tech: Tech) -> Gear {
    let mut fields = line.split(':').map(str::trim);
    let text = fields.next().unwrap_or("");
    let rearward = text.strip_prefix("(R)").or(text.strip_prefix("(r)"));
    let mut gear = Gear::read(rearward.unwrap_or(text), tech);
    let marks = &mut gear.marks;
    marks.rear |= rearward.is_some();
    while let Some(field) = fields.next() {
        match &*field.to_lowercase() {
            "body" => marks.body = true,
            "dwp" => marks.packed = true,
            "sswm" => marks.single = true,
            "size" => marks.size = fields.next().and_then(|size| size.parse().ok()),
            other => {
                let shots = other
                    .strip_prefix("shots")
                    .and_then(|it| it.trim_end_matches('#').trim().parse().ok());
                marks.shots = shots.or(marks.shots);
            }
        }
    }
    gear
}
