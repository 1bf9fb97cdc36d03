//! The designs that markets, new campaigns and enemy forces draw on.

mod names;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::{Design, Tech, UnitKind, built_in};
use names::NameIndex;

/// The Succession Wars left the Inner Sphere little but introductory technology for these years.
const YEARS_OF_LOST_TECHNOLOGY: Range<u16> = 2850..3040;
/// A preference that would leave fewer designs than this is dropped.
const ENOUGH_VARIETY: usize = 8;
const MAX_SUGGESTIONS: usize = 3;

/// Of two designs with one name, the one whose origin comes first here is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Official,
    Unofficial,
    BuiltIn,
}

/// What a unit file says of its design's standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub origin: Origin,
    /// It is of the introductory rules level.
    pub introductory: bool,
}

impl From<Origin> for Provenance {
    fn from(origin: Origin) -> Self {
        Self {
            origin,
            introductory: false,
        }
    }
}

/// What the catalogue knows of a design.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub origin: Origin,
    introductory: bool,
    /// It is official, or built in and of a kind and tech base that has no official design.
    pub on_market: bool,
    /// It fights, and all that it carries has its effect.
    pub is_fully_modelled: bool,
}

#[derive(Debug)]
pub struct Catalogue {
    designs: Vec<Arc<Design>>,
    /// There is one for each design, in the same order.
    listings: Vec<Listing>,
    names: NameIndex,
}

/// The built-in designs of a category are on the market only while it has no official ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Category {
    kind: UnitKind,
    is_clan: bool,
}

impl Category {
    fn of(design: &Design) -> Self {
        Self {
            kind: design.kind(),
            is_clan: design.blueprint().tech == Tech::Clan,
        }
    }
}

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
    let designs = built_in::designs().into_iter();
    Catalogue::new(designs.map(|design| (design, Origin::BuiltIn.into())).collect(), &[])
});

impl Catalogue {
    /// The project's own designs.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The player's designs, with the built-in ones behind them. Each of `renames` is an old name and its new one.
    pub fn with(mut designs: Vec<(Arc<Design>, Provenance)>, renames: &[(String, String)]) -> Self {
        for design in Self::built_in().designs() {
            designs.push((design.clone(), Origin::BuiltIn.into()));
        }
        Self::new(designs, renames)
    }

    fn new(mut designs: Vec<(Arc<Design>, Provenance)>, renames: &[(String, String)]) -> Self {
        designs.sort_by_key(|(_, provenance)| provenance.origin);
        let official_categories: BTreeSet<Category> = designs
            .iter()
            .filter(|(_, provenance)| provenance.origin == Origin::Official)
            .map(|(design, _)| Category::of(design))
            .collect();
        let listings = designs.iter().map(|(design, provenance)| Listing {
            origin: provenance.origin,
            introductory: provenance.introductory,
            on_market: match provenance.origin {
                Origin::Official => true,
                Origin::Unofficial => false,
                Origin::BuiltIn => !official_categories.contains(&Category::of(design)),
            },
            is_fully_modelled: design.kind().fights() && design.unmodelled().is_empty(),
        });
        Self {
            listings: listings.collect(),
            names: NameIndex::new(designs.iter().map(|(design, _)| design.blueprint()), renames),
            designs: designs.into_iter().map(|(design, _)| design).collect(),
        }
    }

    /// The official designs come first, then the unofficial ones, then the built-in ones.
    pub fn designs(&self) -> &[Arc<Design>] {
        &self.designs
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Arc<Design>, Listing)> {
        self.designs.iter().zip(self.listings.iter().copied())
    }

    /// Finds a design by chassis and model in any case and spacing, by half of a double name, or by a former name.
    pub fn named(&self, name: &str) -> Option<&Arc<Design>> {
        self.entry_named(name).map(|(design, _)| design)
    }

    /// Finds a design as [`Self::named`] does, and gives its listing too.
    pub fn entry_named(&self, name: &str) -> Option<(&Arc<Design>, Listing)> {
        let index = self
            .names
            .meanings(name)
            .into_iter()
            .min_by_key(|&index| self.listings[index].origin)?;
        Some((&self.designs[index], self.listings[index]))
    }

    /// The names that may have been meant by one that is not known.
    pub fn suggestions(&self, name: &str) -> Vec<String> {
        self.names
            .resembling(name)
            .into_iter()
            .take(MAX_SUGGESTIONS)
            .map(|index| self.designs[index].name())
            .collect()
    }

    /// The designs of this kind that a force of this tech base would field, at one time or another.
    pub fn fielded(&self, kind: UnitKind, tech: Tech) -> Vec<&Arc<Design>> {
        self.fielded_in(u16::MAX, kind, tech)
    }

    /// These are the official designs that exist by this year or, if there are none, the built-in ones.
    pub fn fielded_in(&self, year: u16, kind: UnitKind, tech: Tech) -> Vec<&Arc<Design>> {
        let of_origin = |origin| {
            self.entries().filter(move |(design, listing)| {
                let blueprint = design.blueprint();
                listing.origin == origin && design.kind() == kind && blueprint.tech == tech && blueprint.year <= year
            })
        };
        let mut entries: Vec<_> = of_origin(Origin::Official)
            .filter(|(design, _)| is_for_war(design))
            .collect();
        let mut prefer = |wanted: fn(&Listing) -> bool| {
            if entries.iter().filter(|(_, listing)| wanted(listing)).count() >= ENOUGH_VARIETY {
                entries.retain(|(_, listing)| wanted(listing));
            }
        };
        prefer(|listing| listing.is_fully_modelled);
        if tech == Tech::InnerSphere && YEARS_OF_LOST_TECHNOLOGY.contains(&year) {
            prefer(|listing| listing.introductory);
        }
        if entries.is_empty() {
            entries.extend(of_origin(Origin::BuiltIn));
        }
        entries.into_iter().map(|(design, _)| design).collect()
    }
}

/// Unit files also hold trailers, ambulances and forestry machines.
pub fn is_for_war(design: &Design) -> bool {
    design.blueprint().walk > 0 && design.guns().next().is_some()
}
