//! The catalogue as a table to search, filter and sort.

mod query;

use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::{Button, DragValue, Label, Ui};
use lucide_icons::Icon;
use strum::VariantArray;

use crate::campaign::Campaign;
use crate::report::count;
use crate::scenario::Library;
use crate::ui::pictures::{self, ROW_PICTURE, UnitPaint};
use crate::ui::theme::{SMALL_GAP, palette};
use crate::ui::widgets::table::{Sorting, Table, columns_of};
use crate::ui::widgets::{capitalised, drop_down, icon, muted, room, search_field};
use crate::unit::{Design, Tech, UnitKind};
use query::{ANY_WEIGHT, ANY_YEAR, COLUMNS, DesignRow, Filters, Query, QueryResult, SourceFilter};

const IN_FULL: &str = "Only designs that fight, and all of whose equipment has its effect in battle.";

pub struct Browser {
    library: Library,
    rows: Vec<DesignRow>,
    query: Query,
    result: QueryResult,
}

impl Browser {
    /// Opens on what the campaign's faction can buy this year.
    pub fn new(campaign: &Campaign) -> Self {
        let tech = Some(campaign.faction().tech);
        let years = 0..=campaign.year();
        let filters = Filters {
            tech,
            years,
            source: SourceFilter::Market,
            ..Filters::NONE
        };
        Self::filtered(
            campaign.library(),
            DesignRow::all(campaign.library().catalogue()),
            filters,
        )
    }

    /// Returns a browser that has only the designs that fight, and opens on all of those.
    pub fn of_combatants(library: &Library) -> Self {
        Self::of_those(library, |design| design.kind().fights())
    }

    pub fn of_those(library: &Library, is_wanted: fn(&Design) -> bool) -> Self {
        let rows = DesignRow::all(library.catalogue())
            .into_iter()
            .filter(|row| is_wanted(&row.design));
        Self::filtered(library, rows.collect(), Filters::NONE)
    }

    fn filtered(library: &Library, rows: Vec<DesignRow>, filters: Filters) -> Self {
        let query = Query {
            search: String::new(),
            filters,
            sorting: Sorting::default(),
        };
        Self {
            library: library.clone(),
            result: query.run(&rows),
            rows,
            query,
        }
    }

    /// Returns the design that was clicked in this frame.
    pub fn ui(&mut self, ui: &mut Ui, campaign: &Campaign, chosen: Option<&Arc<Design>>) -> Option<Arc<Design>> {
        if !self.lists(campaign.library()) {
            *self = Self::new(campaign);
        }
        self.table_ui(ui, chosen)
    }

    pub fn lists(&self, library: &Library) -> bool {
        self.library == *library
    }

    /// Shows the browser where there is no campaign to keep in step with. Returns the design that was clicked.
    pub fn table_ui(&mut self, ui: &mut Ui, chosen: Option<&Arc<Design>>) -> Option<Arc<Design>> {
        let before = self.query.clone();
        self.filters_ui(ui);
        self.query.sorting.header_ui(ui, Table(&columns_of(&COLUMNS)));
        let changed = self.query != before;
        if changed {
            self.result = self.query.run(&self.rows);
            ui.request_repaint();
        }
        if self.result.shown.is_empty() {
            ui.label(muted("No design matches. Try fewer words, or clear the filters."));
        }
        let mut clicked = None;
        // Each list has a scroll position of its own, so that a new one starts at its top.
        let list = (&self.query.search, self.query.sorting, self.result.shown.len());
        ui.push_id(list, |ui| {
            Table::body(ui, "designs", self.result.shown.len(), |ui, index| {
                let row = &self.rows[self.result.shown[index]];
                if row_ui(ui, row, chosen.is_some_and(|chosen| Arc::ptr_eq(chosen, &row.design))) {
                    clicked = Some(row.design.clone());
                }
            });
        });
        clicked
    }

    fn filters_ui(&mut self, ui: &mut Ui) {
        let Query { search, filters, .. } = &mut self.query;
        let mut tally = count(self.result.shown.len(), "design");
        if self.result.filtered_out > 0 {
            tally += &format!("; {} filtered out", count(self.result.filtered_out, "other"));
        }
        let tally = muted(tally).small();
        let is_narrow = room::is_narrow(ui);
        let width = if is_narrow { 130.0 } else { 150.0 };
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = width;
            search_field(
                ui,
                search,
                "Search designs",
                ui.available_width() - 3.0 * (width + 2.0 * SMALL_GAP) - 20.0,
            );
            let kinds = [None].into_iter().chain(UnitKind::ALL.map(Some));
            drop_down(ui, "Kind", &mut filters.kind, kinds, |kind| match kind {
                Some(kind) => capitalised(kind.noun()),
                None => "Any kind".into(),
            });
            let bases = [None, Some(Tech::InnerSphere), Some(Tech::Clan)];
            drop_down(ui, "Tech base", &mut filters.tech, bases, |tech| {
                tech_label(tech).into()
            });
            drop_down(
                ui,
                "Source",
                &mut filters.source,
                SourceFilter::VARIANTS.iter().copied(),
                |source| source.label().into(),
            );
        });
        ui.horizontal(|ui| {
            range_ui(ui, "Tons", &mut filters.tons, ANY_WEIGHT);
            range_ui(ui, "Year", &mut filters.years, ANY_YEAR);
            ui.checkbox(&mut filters.plays_in_full, "Plays in full")
                .on_hover_text(IN_FULL);
            let clear = ui.add_enabled(*filters != Filters::NONE, Button::new("Clear filters"));
            if clear.on_disabled_hover_text("No filter is set.").clicked() {
                *filters = Filters::NONE;
            }
            if !is_narrow {
                ui.add(Label::new(tally.clone()).truncate());
            }
        });
        if is_narrow {
            ui.label(tally);
        }
    }
}

fn tech_label(tech: Option<Tech>) -> &'static str {
    match tech {
        None => "Any tech base",
        Some(Tech::InnerSphere) => "Inner Sphere",
        Some(Tech::Clan) => "Clan",
    }
}

/// Returns whether the row was clicked.
fn row_ui(ui: &mut Ui, row: &DesignRow, selected: bool) -> bool {
    let DesignRow {
        design,
        listing,
        name,
        class,
        ..
    } = row;
    let row = Table(&columns_of(&COLUMNS)).selectable_row(ui, name, selected, |cells| {
        cells.with(|ui| {
            pictures::painted_unit_picture(ui, design, &UnitPaint::primer(), ROW_PICTURE);
            if design.kind().fights() && !listing.is_fully_modelled {
                let mark = ui.label(icon(Icon::TriangleAlert).size(12.0).color(palette(ui).warning));
                mark.on_hover_text(format!("No effect in battle: {}.", design.unmodelled().join(", ")));
            }
            ui.add(Label::new(name).truncate());
        });
        cells.text(muted(class));
        cells.text(muted(if design.blueprint().tech == Tech::Clan {
            "Clan"
        } else {
            "IS"
        }));
        cells.figure(design.blueprint().year);
        cells.figure(design.tons());
        cells.figure(design.value());
        cells.figure(design.price());
    });
    row.clicked()
}

/// Shows two fields, each of which reads "any" at its own end of `limits`.
fn range_ui(ui: &mut Ui, name: &str, range: &mut RangeInclusive<u16>, limits: RangeInclusive<u16>) {
    let mut end = |label: &str, name: String, mut value: u16, open: u16| {
        ui.label(muted(label));
        let field = DragValue::new(&mut value)
            .range(limits.clone())
            .custom_formatter(|value, _| {
                if value == f64::from(open) {
                    "any".into()
                } else {
                    value.to_string()
                }
            })
            .custom_parser(|text| match text.trim().to_lowercase().as_str() {
                "" | "any" => Some(open.into()),
                figure => figure.parse().ok(),
            });
        ui.add(field).accessible_name(name);
        value
    };
    let from = end(name, format!("{name} from"), *range.start(), *limits.start());
    let to = end("to", format!("{name} up to"), *range.end(), *limits.end());
    *range = from..=to;
}
