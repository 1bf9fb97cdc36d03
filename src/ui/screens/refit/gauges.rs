//! The bars above the locations, for weight, slots, armour and heat, and the faults below them.

use eframe::egui::{Align2, FontId, Label, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::appraisal::Appraisal;
use super::bench::Bench;
use crate::ui::theme::{self, BODY_TEXT, GAP, SMALL_TEXT, palette};
use crate::ui::widgets::{self, bold, capitalised, fact, icon, sentence, tinted};

const HEIGHT: f32 = 28.0;
const BAR_HEIGHT: f32 = 6.0;
const DETAILS_WIDTH: f32 = 220.0;

#[derive(Clone, Copy, PartialEq)]
enum Gauge {
    Weight,
    Slots,
    Heat,
}

/// How much of something a version uses, and how much there is.
struct Reading {
    used: f32,
    limit: f32,
    text: String,
}

impl Gauge {
    fn name(self) -> &'static str {
        match self {
            Self::Weight => "Weight",
            Self::Slots => "Slots",
            Self::Heat => "Heat",
        }
    }

    fn read(self, version: &Appraisal) -> Reading {
        let budget = &version.budget;
        match self {
            Self::Weight => Reading {
                used: budget.weight().0 as f32,
                limit: budget.tonnage.0 as f32,
                text: match budget.spare() {
                    spare if spare.0 < 0.0 => format!("{} t over", spare.exact().trim_start_matches(['-', '−'])),
                    spare => format!("{} t spare", spare.exact()),
                },
            },
            Self::Slots => {
                let total: u16 = budget.slots.iter().map(|count| count.total).sum();
                let free = budget.free_slots();
                Reading {
                    used: f32::from(total) - f32::from(free),
                    limit: total.into(),
                    text: if free < 0 {
                        format!("{} over", -free)
                    } else {
                        format!("{free} free")
                    },
                }
            }
            Self::Heat => {
                let heat = version.heat.unwrap_or_default();
                let cooling = version.capabilities.dissipation;
                Reading {
                    used: heat.into(),
                    limit: cooling.into(),
                    text: format!("{heat}, cools {cooling}"),
                }
            }
        }
    }

    fn ui(self, ui: &mut Ui, bench: &Bench, width: f32) {
        let palette = palette(ui);
        let old = self.read(&bench.old);
        let new = self.read(&bench.new);
        let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{}: {}", self.name(), new.text)));
        // Too much heat is a matter of taste, and no fault.
        let (colour, ink) = match self {
            _ if new.used <= new.limit => (palette.good, palette.text),
            Self::Heat => (palette.warning, palette.warning),
            Self::Weight | Self::Slots => (palette.bad, palette.bad),
        };
        let painter = ui.painter();
        let line = rect.with_max_y(rect.bottom() - BAR_HEIGHT - 3.0);
        let small = FontId::proportional(SMALL_TEXT);
        painter.text(
            line.left_bottom(),
            Align2::LEFT_BOTTOM,
            self.name(),
            small,
            palette.muted,
        );
        painter.text(
            line.right_bottom(),
            Align2::RIGHT_BOTTOM,
            &new.text,
            theme::bold(BODY_TEXT),
            ink,
        );

        let bar = rect.with_min_y(rect.bottom() - BAR_HEIGHT);
        let scale = new.limit.max(new.used).max(old.used).max(1.0);
        let up_to = |amount: f32| bar.with_max_x(bar.left() + bar.width() * amount / scale);
        painter.rect_filled(bar, 3.0, palette.hovered);
        painter.rect_filled(up_to(new.used), 3.0, colour);
        painter.rect_filled(up_to(new.used.min(new.limit)), 3.0, palette.good);
        if old.used != new.used {
            let tick = Rect::from_center_size(up_to(old.used).right_center(), vec2(2.0, BAR_HEIGHT + 4.0));
            painter.rect_filled(tick, 1.0, palette.text);
        }
        response.on_hover_ui(|ui| {
            ui.set_width(DETAILS_WIDTH);
            self.details_ui(ui, &bench.new);
            ui.label(widgets::muted(format!("The old version: {}.", old.text)));
        });
    }

    fn details_ui(self, ui: &mut Ui, version: &Appraisal) {
        let budget = &version.budget;
        let design = &version.design;
        ui.spacing_mut().item_spacing.y = 2.0;
        match self {
            Self::Weight => weights_ui(ui, version),
            Self::Slots => {
                for count in &budget.slots {
                    let name = count
                        .location
                        .map_or("used", |place| design.blueprint().location_name(place));
                    fact(ui, capitalised(name), "", format!("{} of {}", count.used, count.total));
                }
            }
            Self::Heat => {
                ui.label("The heat of a run with every forward weapon firing, and what the sinks shed in a round.");
            }
        }
    }
}

pub fn ui(ui: &mut Ui, bench: &Bench) {
    let gauges: &[Gauge] = match bench.new.heat {
        Some(_) => &[Gauge::Weight, Gauge::Slots, Gauge::Heat],
        None => &[Gauge::Weight, Gauge::Slots],
    };
    let gap = 1.5 * GAP;
    let width = ((ui.available_width() + gap) / gauges.len() as f32 - gap).floor();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = gap;
        for gauge in gauges {
            gauge.ui(ui, bench, width);
        }
    });
}

pub fn weights_ui(ui: &mut Ui, version: &Appraisal) {
    let budget = &version.budget;
    for (weighed, tons) in budget.weights.iter().filter(|(_, tons)| tons.0 > 0.0) {
        fact(ui, weighed.name(version.design.kind()), "", tons.exact());
    }
    fact(ui, bold("In all"), "", bold(budget.weight().exact()));
}

pub fn faults_ui(ui: &mut Ui, bench: &Bench) {
    let palette = palette(ui);
    let faults = &bench.new.budget.faults;
    let line = |ui: &mut Ui, symbol, colour, text: String| {
        ui.horizontal_top(|ui| {
            ui.label(icon(symbol).size(13.0).color(colour));
            ui.add(Label::new(tinted(text, colour).size(BODY_TEXT - 1.0)).wrap());
        });
    };
    widgets::scrolling(ui, "faults", |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 16.0;
        if faults.is_empty() {
            line(ui, Icon::CircleCheck, palette.good, "The design is legal.".into());
        }
        for fault in faults {
            line(ui, Icon::CircleAlert, palette.bad, sentence(fault));
        }
        if !bench.new.unmodelled.is_empty() {
            let text = format!("No effect in battle: {}.", bench.new.unmodelled);
            line(ui, Icon::TriangleAlert, palette.warning, text);
        }
    });
}
