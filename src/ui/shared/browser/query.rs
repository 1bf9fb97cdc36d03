//! Which designs the browser lists, and in what order.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::ui::widgets::table::Sorting;
use crate::unit::{Catalogue, Design, Listing, Origin, Tech, UnitKind};

pub const ANY_WEIGHT: RangeInclusive<u16> = 0..=200;
pub const ANY_YEAR: RangeInclusive<u16> = 0..=9_999;

/// A design with its words made ready, so that a search of thousands builds no strings.
pub struct Row {
    pub design: Arc<Design>,
    pub listing: Listing,
    pub name: String,
    pub class: String,
    /// The name and then the class, in lower case.
    words: String,
}

impl Row {
    pub fn all(catalogue: &Catalogue) -> Vec<Self> {
        let row = |(design, listing): (&Arc<Design>, Listing)| {
            let (name, class) = (design.name(), design.class());
            Self {
                words: format!("{name}\t{class}").to_lowercase(),
                design: design.clone(),
                listing,
                name,
                class,
            }
        };
        catalogue.entries().map(row).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Market,
    Only(Origin),
    Any,
}

#[derive(Clone, PartialEq)]
pub struct Filters {
    pub kind: Option<UnitKind>,
    pub tech: Option<Tech>,
    pub source: Source,
    /// The top of [`ANY_WEIGHT`] stands for no limit.
    pub tons: RangeInclusive<u16>,
    pub years: RangeInclusive<u16>,
    pub plays_in_full: bool,
}

impl Filters {
    pub const NONE: Self = Self {
        kind: None,
        tech: None,
        source: Source::Any,
        tons: ANY_WEIGHT,
        years: ANY_YEAR,
        plays_in_full: false,
    };

    fn pass(&self, Row { design, listing, .. }: &Row) -> bool {
        let from_source = match self.source {
            Source::Market => listing.on_market,
            Source::Only(origin) => listing.origin == origin,
            Source::Any => true,
        };
        from_source
            && self.kind.is_none_or(|kind| kind == design.kind())
            && self.tech.is_none_or(|tech| tech == design.blueprint().tech)
            && self.tons.contains(&design.tons().whole().min(*ANY_WEIGHT.end()))
            && self.years.contains(&design.blueprint().year.min(*ANY_YEAR.end()))
            && (listing.plays_in_full || !self.plays_in_full)
    }
}

/// By one of the browser's columns. By name, those that do not fight come last.
fn compare(column: usize, a: &Row, b: &Row) -> Ordering {
    let (first, second) = (a.design.blueprint(), b.design.blueprint());
    let order = match column {
        0 => b.design.kind().fights().cmp(&a.design.kind().fights()),
        1 => a.class.cmp(&b.class),
        2 => (first.tech == Tech::InnerSphere).cmp(&(second.tech == Tech::InnerSphere)),
        3 => first.year.cmp(&second.year),
        4 => first.tons.0.total_cmp(&second.tons.0),
        5 => a.design.value().cmp(&b.design.value()),
        _ => a.design.price().cmp(&b.design.price()),
    };
    order.then_with(|| a.words.cmp(&b.words))
}

#[derive(Clone, PartialEq)]
pub struct Query {
    /// Every word must be found, in any order.
    pub search: String,
    pub filters: Filters,
    pub sorting: Sorting,
}

#[derive(Default)]
pub struct Answer {
    /// Places in the list of rows.
    pub shown: Vec<usize>,
    /// How many more match the search.
    pub filtered_out: usize,
}

impl Query {
    pub fn answer(&self, rows: &[Row]) -> Answer {
        let search = self.search.to_lowercase();
        let found = (0..rows.len()).filter(|&at| search.split_whitespace().all(|word| rows[at].words.contains(word)));
        let (mut shown, hidden): (Vec<_>, Vec<_>) = found.partition(|&at| self.filters.pass(&rows[at]));
        self.sorting
            .sort(&mut shown, |column, &a, &b| compare(column, &rows[a], &rows[b]));
        Answer {
            shown,
            filtered_out: hidden.len(),
        }
    }
}
