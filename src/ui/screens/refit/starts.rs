//! The dialog that starts a draft again: from the old version, a published variant or a saved design.

use std::sync::Arc;

use eframe::egui::{Label, PointerButton, Response, Ui, vec2};

use super::armament;
use super::bench::{Bench, draft_of};
use super::quote::Quote;
use super::work::Venue;
use crate::ui::memo::remembered;
use crate::ui::shared::action::Action;
use crate::ui::shared::record_sheet;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, bold, dialog_buttons, muted, primary, room, sentence, short_sum, tinted};
use crate::unit::{Design, Draft};
use crate::workshop::check_same_chassis;

const SIZE: [f32; 2] = [1_160.0, 480.0];
const SHEET_WIDTH: f32 = 290.0;
const TABLE: Table = Table(&[
    Column::text("Model", 140.0),
    Column::text("Source", 90.0).optional(),
    Column::wide("Weapons"),
    Column::number("BV", 56.0).hint(BV),
    Column::text("Refit", 92.0),
    Column::number("Cost", 66.0),
]);

struct Start {
    design: Arc<Design>,
    source: String,
    weapons: String,
    /// The old version needs no refit.
    quote: Option<Quote>,
}

#[derive(Default)]
pub struct StartDialog {
    selected: usize,
}

impl StartDialog {
    /// Returns the draft that the player has chosen to begin.
    pub fn ui(&mut self, ui: &mut Ui, bench: &Bench, venue: Venue, actions: &mut Vec<Action>) -> Option<Draft> {
        let starts = remembered(ui, &bench.revision, || starts(bench, venue));
        let size = room::dialog_body(ui, SIZE);
        let old = &bench.old.design;
        let kinds = if old.is_omni() { "configurations" } else { "variants" };
        ui.heading(format!("The {kinds} of the {}", old.blueprint().chassis));
        let mut is_confirmed = false;
        ui.allocate_ui(size - vec2(0.0, 20.0), |ui| {
            let [mut list, mut sheet] = widgets::split(ui, SHEET_WIDTH);
            TABLE.header(&mut list);
            Table::body(&mut list, "starts", starts.len(), |ui, index| {
                let row = starts[index].ui(ui, index == self.selected);
                if row.clicked() || row.gained_focus() {
                    self.selected = index;
                }
                let is_entered = row.has_focus() && row.clicked() && !row.clicked_by(PointerButton::Primary);
                is_confirmed |= row.double_clicked() || is_entered;
            });
            if starts.len() == 1 {
                list.label(muted(format!(
                    "No other is known in {}. Published {kinds} come from a MegaMek folder, and the designs that you \
                     save in a campaign are listed here too.",
                    bench.draft().year()
                )));
            }
            if let Some(start) = starts.get(self.selected) {
                widgets::scrolling(&mut sheet, "sheet", |ui| start.details_ui(ui));
            }
        });
        dialog_buttons(ui, |ui| {
            let start = ui.add(primary(ui, "Start from it"));
            is_confirmed |= start.on_hover_text("Undo brings your present draft back.").clicked();
        });
        if !is_confirmed {
            return None;
        }
        let start = starts.get(self.selected)?;
        match draft_of(&start.design, bench.draft().year()) {
            Ok(draft) => Some(draft),
            Err(refusal) => {
                actions.push(Action::problem(sentence(refusal)));
                None
            }
        }
    }
}

/// The old version comes first, then the player's designs, then the published ones of that year or before.
fn starts(bench: &Bench, venue: Venue) -> Vec<Start> {
    let old = &bench.old.design;
    let yard = venue.campaign().map(|campaign| campaign.yard());
    let start = |design: &Arc<Design>, source: String| Start {
        design: design.clone(),
        source,
        weapons: armament::summary(design),
        quote: (design != old).then(|| Quote::of(venue, yard.as_ref(), old, design)),
    };
    let is_a_variant = |design: &Arc<Design>| design != old && is_of_the_same_chassis(old, design);
    let mut starts = vec![start(old, "As it is".into())];
    for design in venue.saved_designs().iter().filter(|design| is_a_variant(design)) {
        starts.push(start(design, "Yours".into()));
    }
    let catalogue = venue.library.catalogue();
    let mut published: Vec<_> = catalogue
        .designs()
        .iter()
        .filter(|design| is_a_variant(design))
        .collect();
    published.retain(|design| design.blueprint().year <= bench.draft().year());
    published.sort_by_cached_key(|design| (design.blueprint().year, design.name()));
    for design in published {
        starts.push(start(design, design.blueprint().year.to_string()));
    }
    starts
}

pub fn is_of_the_same_chassis(first: &Design, second: &Design) -> bool {
    first.blueprint().chassis == second.blueprint().chassis && check_same_chassis(first, second).is_ok()
}

impl Start {
    fn ui(&self, ui: &mut Ui, is_selected: bool) -> Response {
        let name = self.design.name();
        let model = &self.design.blueprint().model;
        let palette = palette(ui);
        TABLE.selectable_row(ui, &name, is_selected, |cells| {
            cells.text(if model.is_empty() { &name } else { model });
            cells.text(muted(&self.source));
            cells.text(muted(&self.weapons));
            cells.figure(self.design.value());
            if let Some(quote) = &self.quote {
                let colour = if quote.obstacles.is_empty() {
                    palette.text
                } else {
                    palette.muted
                };
                cells.text(tinted(quote.short_class(), colour));
                cells.text(tinted(short_sum(quote.price.total()), colour));
            }
        })
    }

    fn details_ui(&self, ui: &mut Ui) {
        ui.add(Label::new(bold(self.design.name())).truncate());
        for obstacle in self.quote.iter().flat_map(|quote| &quote.obstacles) {
            widgets::warning(ui, obstacle);
        }
        record_sheet::ui(ui, &self.design, self.design.fresh());
    }
}
