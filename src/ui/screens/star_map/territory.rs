//! The shapes of the realms, worked out from who holds each world. Every length here is in light years.

mod claims;
mod glow;
mod lettering;
mod outline;
#[cfg(test)]
mod tests;
mod trapezoids;

use eframe::egui::Pos2;

pub use glow::Glow;
pub use lettering::{LETTER_SPACING, LINE_HEIGHT, Lettering};
pub use outline::{BorderPoint, Outline};
pub use trapezoids::Trapezoid;

/// A gap inside a realm is coloured in if nobody lives there and it is smaller than this, in square light years.
const LARGEST_GAP_TO_CLOSE: f32 = 3_000.0;

/// A place in a chart's list of realms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RealmId(pub usize);

/// Whoever keeps others off a part of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claimant {
    Realm(RealmId),
    Independents,
}

/// A world that somebody holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Holding {
    pub place: Pos2,
    pub claimants: Vec<Claimant>,
}

/// All that a [`Territory`] depends on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holdings {
    /// These are in the order of the realms' ids.
    pub realm_names: Vec<String>,
    pub worlds: Vec<Holding>,
}

pub struct Territory {
    pub holdings: Holdings,
    /// These are for a distant view.
    pub coarse: Vec<RealmShape>,
    pub fine: Vec<RealmShape>,
    pub glow: Glow,
    /// The largest come first.
    pub names: Vec<Lettering>,
}

pub struct RealmShape {
    pub realm: RealmId,
    pub outlines: Vec<Outline>,
    pub fill: Vec<Trapezoid>,
}

impl Territory {
    pub fn of(holdings: Holdings) -> Self {
        let mut coarse = Vec::new();
        let mut fine = Vec::new();
        let mut names = Vec::new();
        for (realm, mut outlines) in claims::outlines(&holdings.worlds) {
            outlines.retain(|outline| !is_small_gap(outline));
            let outlines: Vec<_> = outlines.iter().map(Outline::relaxed).collect();
            let rounded = outlines.iter().map(|outline| outline.rounded().rounded()).collect();
            names.extend(lettering::of_realm(realm, &holdings, &outlines));
            coarse.push(RealmShape::new(realm, outlines));
            fine.push(RealmShape::new(realm, rounded));
        }
        names.sort_by(|a, b| b.size.total_cmp(&a.size));
        Self {
            glow: Glow::along(&coarse),
            holdings,
            coarse,
            fine,
            names,
        }
    }

    pub fn realm_at(&self, place: Pos2) -> Option<RealmId> {
        let shape = self.coarse.iter().find(|shape| {
            let around = shape.outlines.iter().filter(|outline| outline.surrounds(place));
            around.count() % 2 == 1
        });
        shape.map(|shape| shape.realm)
    }
}

impl RealmShape {
    fn new(realm: RealmId, outlines: Vec<Outline>) -> Self {
        Self {
            realm,
            fill: trapezoids::filling(&outlines),
            outlines,
        }
    }
}

fn is_small_gap(outline: &Outline) -> bool {
    let is_empty = outline.points.iter().all(|point| point.neighbour.is_none());
    is_empty && (-LARGEST_GAP_TO_CLOSE..0.0).contains(&outline.area())
}
