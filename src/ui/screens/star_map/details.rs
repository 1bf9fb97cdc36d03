//! All that is known of the world that is selected.

use eframe::egui::{Label, Sense, Ui, vec2};
use jiff::civil::Date;
use lucide_icons::Icon;

use super::chart::{Chart, ChartedWorld, Tenure};
use super::plans::ForcePlans;
use super::travel;
use crate::ui::pictures;
use crate::ui::shared::page::Page;
use crate::ui::theme::{SMALL_TEXT, palette};
use crate::ui::widgets::{
    self, bold, capitalised, chip, fact, flagged, icon_button, muted, scrolling, section, title_bar,
};
use crate::universe::{HiringHall, RelationKind, StarSystem};

/// It has room for a refusal of three lines.
const FOOT_HEIGHT: f32 = 42.0;
const EMBLEM: f32 = 28.0;
const INDUSTRY: &str = "Technology, development, raw materials, output and agriculture, each from A, the best, to F.";
const HPG: &str = "The class of its station for messages between the stars. A is the best.";

/// Returns whether the player has closed it.
pub fn ui(ui: &mut Ui, page: &mut Page, chart: &Chart, plans: &ForcePlans, system: &StarSystem) -> bool {
    let date = chart.query.date;
    let mut is_closed = false;
    title_bar(ui, system.name_on(date), |ui| {
        is_closed = icon_button(ui, Icon::X, "Back to the lists", true).clicked();
    });
    let [mut top, mut foot] = widgets::stack(ui, FOOT_HEIGHT);
    scrolling(&mut top, system.id.as_str(), |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        match chart.world(&system.id) {
            Some(world) => owners_ui(ui, chart, system, world),
            None => {
                ui.label(muted(chart.holders_of(None)));
            }
        }
        travel::work_ui(ui, page, plans, system);
        travel::way_ui(ui, page.campaign, plans, system);
        section(ui, "The world");
        facts_ui(ui, system, date);
        if let Some(description) = &system.world.description {
            section(ui, "Description");
            ui.label(muted(description).size(SMALL_TEXT + 1.0));
        }
    });
    foot.horizontal_centered(|ui| travel::button_ui(ui, page, system));
    is_closed
}

fn owners_ui(ui: &mut Ui, chart: &Chart, system: &StarSystem, world: &ChartedWorld) {
    let (map, date) = (&chart.query.map, chart.query.date);
    let palette = palette(ui);
    if world.tenure != Tenure::Held {
        ui.label(muted(world.tenure.name()));
    }
    for &id in &world.realms {
        let realm = chart.realm(id);
        ui.horizontal(|ui| {
            let (emblem, _) = ui.allocate_exact_size(vec2(EMBLEM, EMBLEM), Sense::hover());
            pictures::paint_emblem(ui, emblem, realm.key.as_str(), date);
            ui.add(Label::new(bold(&realm.name)).truncate());
            if map.is_capital(system, realm.key, date) {
                chip(ui, "Capital", palette.warning);
            }
        });
        let enemies = map.counterparts(realm.key, RelationKind::War, date);
        let mut names: Vec<_> = enemies
            .iter()
            .map(|enemy| map.factions().name_of(enemy.faction, date))
            .collect();
        names.dedup();
        if !names.is_empty() {
            let names = names.join(", ").replace(&realm.name, "itself");
            flagged(ui, Icon::Swords, palette.bad, &format!("At war with {names}"));
        }
    }
    if world.has_changed_hands {
        flagged(ui, Icon::Flag, palette.warning, "You made this world change hands.");
    }
}

/// Whatever the data lacks is left out.
fn facts_ui(ui: &mut Ui, system: &StarSystem, date: Date) {
    let world = &system.world;
    let recharge = format!("recharge in {} h", system.recharge_hours(date));
    fact(ui, "Star", &recharge, system.star.to_string());
    let mut known = |label: &str, value: Option<String>, hint: &str| {
        if let Some(value) = value {
            let line = fact(ui, label, "", capitalised(&value));
            if !hint.is_empty() {
                line.on_hover_text(hint);
            }
        }
    };
    known("Gravity", world.gravity.map(|gravity| format!("{gravity:.2} g")), "");
    let temperature = world.temperature.on(date).map(|degrees| format!("{degrees:.0} °C"));
    known(
        "Temperature",
        temperature.map(|text| text.replace('-', "−")),
        "At the equator.",
    );
    known("Air pressure", world.pressure.on(date).map(ToString::to_string), "");
    known("Atmosphere", world.atmosphere.on(date).map(ToString::to_string), "");
    known("Water", world.water.on(date).map(|water| format!("{water:.0}%")), "");
    known("Day", world.day_hours.map(|hours| format!("{hours:.0} hours")), "");
    known("Population", world.population.on(date).copied().map(people), "");
    known("Industry", world.industry.on(date).map(ToString::to_string), INDUSTRY);
    known("HPG", world.hpg.on(date).map(ToString::to_string), HPG);
    let hall = world.hiring_hall.on(date).unwrap_or(&HiringHall::None);
    known("Hiring hall", Some(hall.to_string()), "");
}

/// Writes a number of people as "2.4 billion".
fn people(number: f64) -> String {
    for (unit, word) in [(1e9, "billion"), (1e6, "million"), (1e3, "thousand")] {
        if number >= unit {
            return format!("{} {word}", (10.0 * number / unit).round() / 10.0);
        }
    }
    format!("{number:.0}")
}
