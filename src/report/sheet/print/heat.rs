//! The heat scale as a strip across the page, with each effect in a band under the heats that have it.

use super::drawing::{Align, Drawing, Ink, rectangle};
use super::typeface::Style;
use crate::report::sheet::HeatScale;

const LABEL_WIDTH: f32 = 58.0;
const BOX_HEIGHT: f32 = 13.0;
const BAND_HEIGHT: f32 = 8.4;
const NUMBER: Style = Style::bold(7.0);
const EFFECT: Style = Style::regular(6.4);

pub(super) fn draw(scale: &HeatScale, width: f32) -> Drawing {
    let mut drawing = Drawing::new(width, BOX_HEIGHT + 1.0 + BAND_HEIGHT * scale.effects.len() as f32);
    let box_width = (width - LABEL_WIDTH) / f32::from(HeatScale::TOP + 1);
    let left_of = |heat: i16| LABEL_WIDTH + box_width * f32::from(heat);
    let baseline = (BOX_HEIGHT + NUMBER.cap_height()) / 2.0;
    let title = match scale.heat {
        0 => "Heat".into(),
        heat => format!("Heat: {heat}"),
    };
    drawing.text(&title, NUMBER, [0.0, baseline], Align::Left);
    for heat in 0..=HeatScale::TOP {
        let left = left_of(heat.into());
        let corners = rectangle([left, 0.0], [box_width, BOX_HEIGHT]);
        let mut style = NUMBER;
        if heat > 0 && heat == scale.heat.min(HeatScale::TOP) {
            drawing.fill(corners.clone(), Ink::Black);
            style.ink = Ink::White;
        }
        drawing.outline(corners, Ink::Black, 0.6);
        drawing.text(
            &heat.to_string(),
            style,
            [left + box_width / 2.0, baseline],
            Align::Centre,
        );
    }
    for (index, effect) in scale.effects.iter().enumerate() {
        let top = BOX_HEIGHT + 1.0 + BAND_HEIGHT * index as f32;
        let baseline = top + BAND_HEIGHT - 1.8;
        drawing.fitted_text(effect.label, EFFECT, [0.0, baseline], LABEL_WIDTH, Align::Left);
        drawing.rule(top + BAND_HEIGHT - 0.15, Ink::Faint, 0.3);
        for step in &effect.steps {
            let left = left_of(step.first);
            let band = [left_of(step.last + 1) - left, BAND_HEIGHT - 1.0];
            drawing.fill(rectangle([left, top + 0.4], band), Ink::Shade);
            drawing.line([left, top + 0.4], [left, top + 0.4 + band[1]], Ink::Black, 0.8);
            drawing.fitted_text(&step.result, EFFECT, [left + 2.5, baseline], band[0] - 3.0, Align::Left);
        }
    }
    drawing
}
