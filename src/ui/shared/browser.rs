//! The catalogue as a table to search, filter and sort.

mod query;

use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::{Button, DragValue, Label, Ui};
use lucide_icons::Icon;

use crate::campaign::Campaign;
use crate::report::count;
use crate::scenario::Library;
use crate::ui::theme::{SMALL_GAP, palette};
use crate::ui::widgets::table::{Column, Sorting, Table};
use crate::ui::widgets::{BV, capitalised, choice, icon, muted, room, text_field};
use crate::unit::{Design, Origin, Tech, UnitKind};
use query::{ANY_WEIGHT, ANY_YEAR, Answer, Filters, Query, Row, Source};

const COLUMNS: [Column; 7] = [
    Column::wide("Design"),
    Column::text("Class", 160.0).optional(),
    Column::text("Tech", 56.0).optional().hint("Inner Sphere or Clan."),
    Column::number("Year", 60.0).optional(),
    Column::number("Tons", 66.0),
    Column::number("BV", 62.0).hint(BV),
    Column::number("C-bills", 116.0),
];
const IN_FULL: &str = "Only designs that fight, and all of whose equipment has its effect in battle.";

pub struct Browser {
    library: Library,
    rows: Vec<Row>,
    query: Query,
    answer: Answer,
}

impl Browser {
    /// Opens on what the campaign's faction can buy this year.
    pub fn new(campaign: &Campaign) -> Self {
        let (tech, years) = (Some(campaign.faction().tech), 0..=campaign.year());
        let filters = Filters {
            tech,
            years,
            source: Source::Market,
            ..Filters::NONE
        };
        Self::filtered(campaign.library(), Row::all(campaign.library().catalogue()), filters)
    }

    /// Has only the designs that fight, and opens on all of those.
    pub fn of_combatants(library: &Library) -> Self {
        let rows = Row::all(library.catalogue())
            .into_iter()
            .filter(|row| row.design.kind().fights());
        Self::filtered(library, rows.collect(), Filters::NONE)
    }

    fn filtered(library: &Library, rows: Vec<Row>, filters: Filters) -> Self {
        let query = Query {
            search: String::new(),
            filters,
            sorting: Sorting::default(),
        };
        Self {
            library: library.clone(),
            answer: query.answer(&rows),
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

    /// As [`Self::ui`], with no campaign to keep in step with.
    pub fn table_ui(&mut self, ui: &mut Ui, chosen: Option<&Arc<Design>>) -> Option<Arc<Design>> {
        let before = self.query.clone();
        self.filters_ui(ui);
        self.query.sorting.header_ui(ui, Table(&COLUMNS));
        let changed = self.query != before;
        if changed {
            self.answer = self.query.answer(&self.rows);
            ui.request_repaint();
        }
        if self.answer.shown.is_empty() {
            ui.label(muted("No design matches. Try fewer words, or clear the filters."));
        }
        let mut clicked = None;
        // Each list has a scroll position of its own, so that a new one starts at its top.
        let list = (&self.query.search, self.query.sorting, self.answer.shown.len());
        ui.push_id(list, |ui| {
            Table::body(ui, "designs", self.answer.shown.len(), |ui, index| {
                let row = &self.rows[self.answer.shown[index]];
                if row_ui(ui, row, chosen.is_some_and(|chosen| Arc::ptr_eq(chosen, &row.design))) {
                    clicked = Some(row.design.clone());
                }
            });
        });
        clicked
    }

    fn filters_ui(&mut self, ui: &mut Ui) {
        let Query { search, filters, .. } = &mut self.query;
        let tally = muted(
            match (count(self.answer.shown.len(), "design"), self.answer.filtered_out) {
                (shown, 0) => shown,
                (shown, hidden) => format!("{shown}; {} filtered out", count(hidden, "other")),
            },
        )
        .small();
        let is_narrow = room::is_narrow(ui);
        let width = if is_narrow { 130.0 } else { 150.0 };
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = width;
            text_field(
                ui,
                search,
                "Search designs",
                ui.available_width() - 3.0 * (width + 2.0 * SMALL_GAP) - 20.0,
            );
            let kinds = UnitKind::ALL.map(|kind| (Some(kind), capitalised(kind.noun())));
            pick(
                ui,
                "Kind",
                &mut filters.kind,
                [(None, "Any kind".into())].into_iter().chain(kinds).collect(),
            );
            let bases = [
                (None, "Any tech base"),
                (Some(Tech::InnerSphere), "Inner Sphere"),
                (Some(Tech::Clan), "Clan"),
            ];
            pick(
                ui,
                "Tech base",
                &mut filters.tech,
                bases.map(|(tech, name)| (tech, name.into())).into(),
            );
            let sources = [
                (Source::Any, "Any source"),
                (Source::Market, "On the market"),
                (Source::Only(Origin::Official), "Official"),
                (Source::Only(Origin::Unofficial), "Unofficial"),
                (Source::Only(Origin::BuiltIn), "Built in"),
            ];
            pick(
                ui,
                "Source",
                &mut filters.source,
                sources.map(|(source, name)| (source, name.into())).into(),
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

fn row_ui(
    ui: &mut Ui,
    Row {
        design,
        listing,
        name,
        class,
        ..
    }: &Row,
    selected: bool,
) -> bool {
    let row = Table(&COLUMNS).selectable_row(ui, name, selected, |cells| {
        cells.with(|ui| {
            if design.kind().fights() && !listing.plays_in_full {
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

fn pick<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: Vec<(T, String)>) {
    let shown = options
        .iter()
        .find(|option| option.0 == *value)
        .map(|option| option.1.clone())
        .unwrap_or_default();
    *value = choice(ui, name, &shown, options).unwrap_or(*value);
}

/// Two fields, each of which reads "any" at its own end of `limits`.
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
    *range = end(name, format!("{name} from"), *range.start(), *limits.start())
        ..=end("to", format!("{name} up to"), *range.end(), *limits.end());
}
