//! Which designs the browser lists, and in what order.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::ui::widgets::BV;
use crate::ui::widgets::table::{Column, SortableColumn, Sorting};
use crate::unit::{Catalogue, Design, Listing, Origin, Tech, UnitKind};

pub const ANY_WEIGHT: RangeInclusive<u16> = 0..=200;
pub const ANY_YEAR: RangeInclusive<u16> = 0..=9_999;

/// A design with its words made ready, so that a search of thousands builds no strings.
pub struct DesignRow {
    pub design: Arc<Design>,
    pub listing: Listing,
    pub name: String,
    pub class: String,
    /// The name and then the class, in lower case.
    words: String,
}

impl DesignRow {
    pub fn all(catalogue: &Catalogue) -> Vec<Self> {
        let row = |(design, listing): (&Arc<Design>, Listing)| {
            let name = design.name();
            let class = design.class();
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

#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum SourceFilter {
    Any,
    Market,
    Official,
    Unofficial,
    BuiltIn,
}

impl SourceFilter {
    pub fn label(self) -> &'static str {
        match self {
            Self::Any => "Any source",
            Self::Market => "On the market",
            Self::Official => "Official",
            Self::Unofficial => "Unofficial",
            Self::BuiltIn => "Built in",
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Filters {
    pub kind: Option<UnitKind>,
    pub tech: Option<Tech>,
    pub source: SourceFilter,
    /// The top of [`ANY_WEIGHT`] stands for no limit.
    pub tons: RangeInclusive<u16>,
    pub years: RangeInclusive<u16>,
    pub plays_in_full: bool,
}

impl Filters {
    pub const NONE: Self = Self {
        kind: None,
        tech: None,
        source: SourceFilter::Any,
        tons: ANY_WEIGHT,
        years: ANY_YEAR,
        plays_in_full: false,
    };

    fn admit(&self, DesignRow { design, listing, .. }: &DesignRow) -> bool {
        let from_source = match self.source {
            SourceFilter::Market => listing.on_market,
            SourceFilter::Official => listing.origin == Origin::Official,
            SourceFilter::Unofficial => listing.origin == Origin::Unofficial,
            SourceFilter::BuiltIn => listing.origin == Origin::BuiltIn,
            SourceFilter::Any => true,
        };
        from_source
            && self.kind.is_none_or(|kind| kind == design.kind())
            && self.tech.is_none_or(|tech| tech == design.blueprint().tech)
            && self.tons.contains(&design.tons().whole().min(*ANY_WEIGHT.end()))
            && self.years.contains(&design.blueprint().year.min(*ANY_YEAR.end()))
            && (listing.is_fully_modelled || !self.plays_in_full)
    }
}

/// Rows that a column finds equal are in order of name. By name, designs that do not fight come last.
pub const COLUMNS: [SortableColumn<DesignRow>; 7] = [
    Column::wide("Design").sorted_by(|a, b| compare_by(a, b, |design| !design.kind().fights())),
    Column::text("Class", 160.0)
        .optional()
        .sorted_by(|a, b| (&a.class, &a.words).cmp(&(&b.class, &b.words))),
    Column::text("Tech", 56.0)
        .optional()
        .hint("Inner Sphere or Clan.")
        .sorted_by(|a, b| compare_by(a, b, |design| design.blueprint().tech == Tech::InnerSphere)),
    Column::number("Year", 60.0)
        .optional()
        .sorted_by(|a, b| compare_by(a, b, |design| design.blueprint().year)),
    Column::number("Tons", 66.0).sorted_by(|a, b| compare_by(a, b, |design| design.tons().0)),
    Column::number("BV", 62.0)
        .hint(BV)
        .sorted_by(|a, b| compare_by(a, b, Design::value)),
    Column::number("C-bills", 116.0).sorted_by(|a, b| compare_by(a, b, Design::price)),
];

fn compare_by<T: PartialOrd>(a: &DesignRow, b: &DesignRow, key: fn(&Design) -> T) -> Ordering {
    let order = key(&a.design).partial_cmp(&key(&b.design));
    order.unwrap_or(Ordering::Equal).then_with(|| a.words.cmp(&b.words))
}

#[derive(Clone, PartialEq)]
pub struct Query {
    /// Every word must be found, in any order.
    pub search: String,
    pub filters: Filters,
    pub sorting: Sorting,
}

#[derive(Default)]
pub struct QueryResult {
    /// The indices of the rows that are shown, in order.
    pub shown: Vec<usize>,
    /// The number of rows that match the search but not the filters.
    pub filtered_out: usize,
}

impl Query {
    pub fn run(&self, rows: &[DesignRow]) -> QueryResult {
        let search = self.search.to_lowercase();
        let found = (0..rows.len()).filter(|&at| search.split_whitespace().all(|word| rows[at].words.contains(word)));
        let (mut shown, hidden): (Vec<_>, Vec<_>) = found.partition(|&at| self.filters.admit(&rows[at]));
        shown.sort_by(|&a, &b| self.sorting.compare(&COLUMNS, &rows[a], &rows[b]));
        QueryResult {
            shown,
            filtered_out: hidden.len(),
        }
    }
}
