//! The dialog in which a skirmish's conditions are chosen.

use eframe::egui::{DragValue, Grid, Ui};

use crate::battle::{Air, Celsius, Environment, Fog, Gravity, Light, Weather, Wind};
use crate::report::condition_effects;
use crate::ui::widgets::{capitalised, dialog_buttons, drop_down, muted, primary};

/// Edits `draft`. Returns whether the player has taken it.
pub fn ui(ui: &mut Ui, draft: &mut Environment) -> bool {
    ui.heading("Conditions");
    ui.spacing_mut().combo_width = 170.0;
    Grid::new("conditions").num_columns(4).show(ui, |ui| {
        kind_ui(ui, "Light", &mut draft.light, Light::ALL, Light::name);
        kind_ui(ui, "Weather", &mut draft.weather, Weather::ALL, Weather::name);
        ui.end_row();
        kind_ui(ui, "Fog", &mut draft.fog, Fog::ALL, Fog::name);
        let least_wind = draft.weather.least_wind();
        draft.wind = draft.wind.max(least_wind);
        let winds: Vec<_> = Wind::ALL.iter().copied().filter(|&wind| wind >= least_wind).collect();
        kind_ui(ui, "Wind", &mut draft.wind, &winds, Wind::name);
        ui.end_row();
        kind_ui(ui, "Pressure", &mut draft.air, Air::ALL, Air::name);
        ui.label("");
        ui.checkbox(&mut draft.has_interference, "Interference");
        ui.end_row();
        figures_ui(ui, draft);
        ui.end_row();
    });
    ui.separator();
    let effects = condition_effects(*draft);
    if effects.is_empty() {
        ui.label(muted("These conditions change no rule."));
    }
    for effect in effects {
        ui.label(effect.sentence());
    }
    let mut is_taken = false;
    dialog_buttons(ui, |ui| {
        is_taken = ui.add(primary(ui, "Use these conditions")).clicked();
        if ui.button("A clear day").clicked() {
            *draft = Environment::default();
        }
    });
    if is_taken {
        ui.close();
    }
    is_taken
}

fn kind_ui<T: Copy>(ui: &mut Ui, name: &str, current: &mut T, kinds: &[T], words: fn(T) -> &'static str) {
    ui.label(muted(name));
    drop_down(ui, name, current, kinds.iter().copied(), |kind| {
        capitalised(words(kind))
    });
}

fn figures_ui(ui: &mut Ui, draft: &mut Environment) {
    ui.label(muted("Temperature"));
    let temperature = DragValue::new(&mut draft.temperature.0)
        .range(Celsius::POSSIBLE)
        .suffix(" °C");
    ui.add(temperature).accessible_name("Temperature");

    ui.label(muted("Gravity"));
    let mut gravities = draft.gravity.gravities();
    let gravity = DragValue::new(&mut gravities)
        .range(Gravity::POSSIBLE)
        .speed(0.01)
        .fixed_decimals(2)
        .suffix(" g");
    ui.add(gravity).accessible_name("Gravity");
    if let Some(gravity) = Gravity::new(gravities) {
        draft.gravity = gravity;
    }
}
