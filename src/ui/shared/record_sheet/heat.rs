//! The heat scale, filled up to the unit's heat.

use eframe::egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::report::sheet::HeatScale;
use crate::ui::theme::{SMALL_TEXT, palette};
use crate::ui::widgets::{muted, section};

const HEIGHT: f32 = 20.0;

pub fn ui(ui: &mut Ui, scale: &HeatScale) {
    section(ui, "Heat");
    let palette = palette(ui);
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let width = strip.width() / f32::from(HeatScale::TOP + 1);
    for heat in 0..=HeatScale::TOP {
        let rect = Rect::from_min_size(
            strip.min + vec2(width * f32::from(heat), 0.0),
            vec2(width - 1.0, HEIGHT),
        );
        let begins_an_effect = scale
            .effects
            .iter()
            .any(|effect| effect.steps.iter().any(|step| step.first == i16::from(heat)));
        let (fill, ink) = if scale.heat > 0 && heat <= scale.heat {
            (palette.accent, palette.on_accent)
        } else if begins_an_effect {
            (palette.raised, palette.text)
        } else {
            (palette.well, palette.muted)
        };
        ui.painter().rect_filled(rect, 2.0, fill);
        let font = FontId::proportional(SMALL_TEXT);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, heat, font, ink);
        let words = format!("Heat {heat}. {}", effects_at(scale, heat));
        let response = ui.interact(rect, ui.make_persistent_id(("heat", heat)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
        response.on_hover_text(words);
    }
    if scale.heat > 0 {
        ui.label(format!(
            "It is at heat {}. {}",
            scale.heat,
            effects_at(scale, scale.heat)
        ));
    } else {
        ui.label(muted("It is cold. Point at a heat to see what it would do.").small());
    }
}

fn effects_at(scale: &HeatScale, heat: u8) -> String {
    let on_the_scale = i16::from(heat.min(HeatScale::TOP));
    let mut effects = Vec::new();
    for effect in &scale.effects {
        if let Some(step) = effect
            .steps
            .iter()
            .find(|step| (step.first..=step.last).contains(&on_the_scale))
        {
            effects.push(format!("{}: {}", effect.label, step.result));
        }
    }
    if effects.is_empty() {
        effects.push("No effect".into());
    }
    effects.join(". ") + "."
}
