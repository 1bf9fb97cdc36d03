//! Pictures of a body of units: who they are, and how hard they hit at each range.

use eframe::egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::campaign::Campaign;
use crate::force::damage_at;
use crate::roster::MachineId;
use crate::ui::pictures;
use crate::ui::theme::{SMALL_TEXT, palette};
use crate::ui::widgets::{muted, section};

const RANGES: [i16; 7] = [3, 6, 9, 12, 15, 18, 21];
const BAR_HEIGHT: f32 = 38.0;
const FIGURE_HEIGHT: f32 = 16.0;
const PICTURE: f32 = 48.0;
const MOST_PICTURES: usize = 15;

pub struct Lineup {
    units: Vec<MachineId>,
    /// The damage that they would do at each of the ranges, if every shot hit.
    damage: [f32; RANGES.len()],
}

impl Lineup {
    pub fn of(campaign: &Campaign, units: Vec<MachineId>) -> Self {
        let mut damage = [0.0; RANGES.len()];
        for machine in units.iter().filter_map(|&id| campaign.roster().machine(id)) {
            for (sum, range) in damage.iter_mut().zip(RANGES) {
                *sum += damage_at(&machine.design, range);
            }
        }
        Self { units, damage }
    }

    pub fn ui(&self, ui: &mut Ui, campaign: &Campaign) {
        self.firepower_ui(ui);
        if self.units.is_empty() {
            return;
        }
        section(ui, "Line-up");
        ui.horizontal_wrapped(|ui| {
            let shown = self.units.iter().take(MOST_PICTURES);
            for machine in shown.filter_map(|&id| campaign.roster().machine(id)) {
                pictures::unit_picture(ui, &machine.design, PICTURE).on_hover_text(machine.title());
            }
            if self.units.len() > MOST_PICTURES {
                ui.label(muted(format!("and {} more", self.units.len() - MOST_PICTURES)));
            }
        });
    }

    fn firepower_ui(&self, ui: &mut Ui) {
        let most = self.damage.into_iter().fold(0.0, f32::max);
        if most <= 0.0 {
            return;
        }
        section(ui, "Damage by range");
        let size = vec2(ui.available_width(), BAR_HEIGHT + 2.0 * FIGURE_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let palette = palette(ui);
        let font = FontId::proportional(SMALL_TEXT);
        let pitch = rect.width() / RANGES.len() as f32;
        let floor = rect.bottom() - FIGURE_HEIGHT;
        let mut in_words = Vec::new();
        for (index, (range, damage)) in RANGES.into_iter().zip(self.damage).enumerate() {
            let middle = rect.left() + pitch * (index as f32 + 0.5);
            let top = floor - (BAR_HEIGHT * damage / most).max(1.0);
            let bar = Rect::from_x_y_ranges(middle - 0.36 * pitch..=middle + 0.36 * pitch, top..=floor);
            let painter = ui.painter();
            painter.rect_filled(bar, 2.0, palette.friend.gamma_multiply(0.6));
            let figure = format!("{damage:.0}");
            painter.text(
                pos2(middle, top - 1.0),
                Align2::CENTER_BOTTOM,
                &figure,
                font.clone(),
                palette.text,
            );
            painter.text(
                pos2(middle, floor + 2.0),
                Align2::CENTER_TOP,
                range,
                font.clone(),
                palette.muted,
            );
            in_words.push(format!("{figure} at {range} hexes"));
        }
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, in_words.join(", ")));
        response.on_hover_text("The damage at so many hexes if every forward weapon hit, before heat and damage.");
    }
}
