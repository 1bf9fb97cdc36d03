//! The old version's figures beside the new one's.

use eframe::egui::Ui;
use strum::VariantArray;

use super::appraisal::{Appraisal, Measure};
use super::bench::Bench;
use super::chart;
use crate::money::{CBills, with_separators};
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{BV, explained_choice, muted, short_sum, signed_sum, tinted};

const TABLE: Table = Table(&[
    Column::wide(""),
    Column::number("Old", 66.0),
    Column::number("New", 66.0),
    Column::number("Change", 70.0),
]);
const LOWEST_CHART: f32 = 110.0;
const HIGHEST_CHART: f32 = 230.0;

struct Figure {
    name: &'static str,
    hint: &'static str,
    amount: fn(&Appraisal) -> f64,
    text: fn(&Appraisal) -> String,
    /// Whether more of it is better. It is `None` if neither is.
    more_is_better: Option<bool>,
}

const FIGURES: [Figure; 7] = [
    Figure {
        name: "Tons",
        hint: "The weight of all its parts.",
        amount: |version| version.budget.weight().0,
        text: |version| version.budget.weight().exact(),
        more_is_better: None,
    },
    Figure {
        name: "Slots",
        hint: "The slots that are free.",
        amount: |version| version.budget.free_slots().into(),
        text: |version| version.budget.free_slots().to_string(),
        more_is_better: None,
    },
    Figure {
        name: "Speed",
        hint: "Walking, running and jumping MP. The change is that in walking MP.",
        amount: |version| version.capabilities.walk.into(),
        text: Appraisal::speed,
        more_is_better: Some(true),
    },
    Figure {
        name: "Armour",
        hint: "The points of armour on all its locations.",
        amount: |version| version.armor.into(),
        text: |version| version.armor.to_string(),
        more_is_better: Some(true),
    },
    Figure {
        name: HEAT,
        hint: "The heat that is left after a round at a run, with every forward weapon firing.",
        amount: heat_left,
        text: |version| signed(heat_left(version)),
        more_is_better: Some(false),
    },
    Figure {
        name: "BV",
        hint: BV,
        amount: |version| version.design.value().0.into(),
        text: |version| version.design.value().to_string(),
        more_is_better: Some(true),
    },
    Figure {
        name: PRICE,
        hint: "What such a machine costs new, in C-bills.",
        amount: |version| version.design.price().0 as f64,
        text: |version| short_sum(version.design.price()),
        more_is_better: None,
    },
];
const HEAT: &str = "Heat";
const PRICE: &str = "Price";

fn heat_left(version: &Appraisal) -> f64 {
    f64::from(version.heat.unwrap_or_default()) - f64::from(version.capabilities.dissipation)
}

fn signed(amount: f64) -> String {
    let size = match amount.fract() {
        0.0 => with_separators(amount.abs() as i64),
        _ => amount.abs().to_string(),
    };
    match amount {
        0.0 => size,
        ..0.0 => format!("−{size}"),
        _ => format!("+{size}"),
    }
}

/// The chart takes the height that the table leaves of `height`.
pub fn ui(ui: &mut Ui, bench: &Bench, measure: &mut Measure, height: f32) {
    let top = ui.cursor().top();
    Table::rows(ui, |ui| {
        TABLE.header(ui);
        for figure in &FIGURES {
            if figure.name != HEAT || bench.new.heat.is_some() {
                figure.ui(ui, &bench.old, &bench.new);
            }
        }
    });
    ui.spacing_mut().combo_width = ui.available_width();
    let measures = Measure::VARIANTS
        .iter()
        .map(|&measure| (measure, measure.name().into()));
    if let Some(picked) = explained_choice(ui, "Damage by range", measure.explanation(), measure.name(), measures) {
        *measure = picked;
    }
    let left = height - (ui.cursor().top() - top);
    chart::ui(ui, bench, *measure, left.clamp(LOWEST_CHART, HIGHEST_CHART));
}

impl Figure {
    fn ui(&self, ui: &mut Ui, old: &Appraisal, new: &Appraisal) {
        let palette = palette(ui);
        let change = (self.amount)(new) - (self.amount)(old);
        let colour = match self.more_is_better {
            Some(more_is_better) if more_is_better == (change > 0.0) => palette.good,
            Some(_) => palette.bad,
            None => palette.text,
        };
        TABLE.row(ui, |cells| {
            cells.with(|ui| ui.label(self.name).on_hover_text(self.hint));
            cells.text(muted((self.text)(old)));
            cells.text((self.text)(new));
            match self.name {
                _ if change == 0.0 => cells.skip(),
                PRICE => cells.text(tinted(signed_sum(CBills(change as i64)), colour)),
                _ => cells.text(tinted(signed(change), colour)),
            }
        });
    }
}
