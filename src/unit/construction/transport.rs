//! A vehicle's troop space, bays and extra seats.

use crate::unit::{Blueprint, Frame, Tech};

const SEAT_TONS: f64 = 0.5;
/// A larger figure in a file is taken as this.
const LARGEST_SPACE: f64 = 10_000.0;

#[derive(Default)]
pub(super) struct Spaces {
    pub tons: f64,
    pub slots: usize,
    /// The part of the tons that troops can ride in.
    troop_tons: f64,
}

pub fn troop_tons(vehicle: &Blueprint) -> f64 {
    spaces(vehicle).troop_tons
}

/// A unit file gives each space as its kind, its size and then other figures, with colons between them.
pub(super) fn spaces(vehicle: &Blueprint) -> Spaces {
    let mut spaces = Spaces::default();
    let mut has_troop_space = false;
    let lines = vehicle.verbatim("transporters");
    for line in lines {
        let line = line.to_lowercase();
        let mut fields = line.split(':').map(str::trim);
        let kind = fields.next().unwrap_or_default();
        let size: f64 = fields.next().and_then(|size| size.parse().ok()).unwrap_or(0.0);
        let Some(tons_each) = tons_for_each(kind, &line, vehicle.tech) else {
            continue;
        };
        if size.is_finite() {
            let tons = tons_each * size.clamp(0.0, LARGEST_SPACE);
            spaces.tons += tons;
            if matches!(kind, "troopspace" | "infantrybay" | "battlearmorbay") {
                spaces.troop_tons += tons;
            }
        }
        if kind == "troopspace" {
            has_troop_space = true;
        } else {
            spaces.slots += 1;
        }
    }
    spaces.slots += usize::from(has_troop_space);
    // A design that came from no file has a bay only to hold its doors.
    if lines.is_empty() && matches!(vehicle.frame, Frame::Vehicle(frame) if frame.bay_doors > 0) {
        spaces.slots += 1;
    }
    let seats = vehicle.verbatim_number("extra_seats").unwrap_or(0.0).min(LARGEST_SPACE);
    spaces.tons += SEAT_TONS * seats;
    spaces.slots += seats as usize;
    spaces
}

/// The weight of one unit of a space's size. This is `None` for a line that names no space.
fn tons_for_each(kind: &str, line: &str, tech: Tech) -> Option<f64> {
    Some(match kind {
        "infantrybay" if line.contains("mechanized") => 8.0,
        "infantrybay" if line.contains("motorized") => 7.0,
        "infantrybay" if line.contains("jump") => 6.0,
        "infantrybay" => 5.0,
        "battlearmorbay" if tech == Tech::Clan => 10.0,
        "battlearmorbay" => 8.0,
        "protomechbay" | "protomekbay" => 10.0,
        "lightvehiclebay" => 50.0,
        "heavyvehiclebay" => 100.0,
        "mechbay" | "mekbay" | "asfbay" => 150.0,
        "superheavyvehiclebay" | "smallcraftbay" => 200.0,
        // The size of these is what they hold, and their walls weigh something too.
        "liquidcargobay" => 1.0 / 0.91,
        "insulatedcargobay" | "refrigeratedcargobay" => 1.0 / 0.87,
        "livestockcargobay" => 1.0 / 0.83,
        "pillionseats" => 0.025,
        "standardseats" => 0.075,
        "ejectionseats" => 0.1,
        _ if kind.ends_with("quarters") => 0.0,
        _ if kind == "troopspace" || kind.ends_with("bay") => 1.0,
        _ => return None,
    })
}
