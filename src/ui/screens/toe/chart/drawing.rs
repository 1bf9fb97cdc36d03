//! The two marks that a chart is made of, for the window and for a saved picture.

use eframe::egui::{Align, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::layout::{Card, Chart, MARGIN, NAME_HEIGHT, NAME_TEXT, NOTE_HEIGHT, NOTE_TEXT, PADDING, text_width};
use crate::force::Duty;
use crate::ui::theme::{LIGHT, Palette};

const RADIUS: f32 = 6.0;
const CAPTION_HEIGHT: f32 = 24.0;

pub trait Surface {
    fn block(&mut self, rect: Rect, radius: f32, colour: Color32);
    /// The middle of the line is level with `at`.
    fn text(&mut self, at: Pos2, lettering: Lettering, text: &str);
}

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f32,
    pub is_bold: bool,
    pub colour: Color32,
    pub align: Align,
}

impl Lettering {
    fn note(colour: Color32, align: Align) -> Self {
        Self {
            size: NOTE_TEXT,
            is_bold: false,
            colour,
            align,
        }
    }
}

/// A chart as it is saved: on white, with a line at its foot that says whose it is and when.
pub struct Poster {
    pub chart: Chart,
    pub caption: String,
}

impl Poster {
    pub fn size(&self) -> Vec2 {
        let least_width = text_width(&self.caption, NOTE_TEXT) + 2.0 * MARGIN;
        vec2(self.chart.size.x.max(least_width), self.chart.size.y + CAPTION_HEIGHT).ceil()
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let whole = Rect::from_min_size(Pos2::ZERO, self.size());
        surface.block(whole, 0.0, LIGHT.card);
        self.chart.draw(surface, &LIGHT, whole);
        let foot = pos2(MARGIN, self.chart.size.y + 6.0);
        surface.text(foot, Lettering::note(LIGHT.muted, Align::Min), &self.caption);
    }
}

impl Chart {
    pub fn draw(&self, surface: &mut dyn Surface, palette: &Palette, in_view: Rect) {
        for &line in self.lines.iter().filter(|line| line.intersects(in_view)) {
            surface.block(line, 0.0, palette.hovered.lerp_to_gamma(palette.muted, 0.4));
        }
        for card in self.cards.iter().filter(|card| card.rect.intersects(in_view)) {
            card.draw(surface, palette, in_view);
        }
    }
}

impl Card {
    fn draw(&self, surface: &mut dyn Surface, palette: &Palette, in_view: Rect) {
        let head_colour = match self.duty {
            Duty::Combat => palette.card.lerp_to_gamma(palette.friend, 0.16),
            Duty::Support => palette.raised,
        };
        surface.block(self.rect, RADIUS, palette.hovered);
        surface.block(self.rect.shrink(1.0), RADIUS - 1.0, palette.card);
        let head = self.head.shrink(1.0);
        surface.block(head, RADIUS - 1.0, head_colour);
        if !self.units.is_empty() {
            // The head's lower corners are square where units follow it.
            surface.block(head.with_min_y(head.center().y), 0.0, head_colour);
        }

        let name = Lettering {
            size: NAME_TEXT,
            is_bold: true,
            colour: palette.text,
            align: Align::Center,
        };
        let mut at = self.head.center_top() + Vec2::Y * (5.0 + NAME_HEIGHT / 2.0);
        surface.text(at, name, &self.name);
        at.y += (NAME_HEIGHT + NOTE_HEIGHT) / 2.0;
        for note in &self.notes {
            surface.text(at, Lettering::note(palette.muted, Align::Center), note);
            at.y += NOTE_HEIGHT;
        }
        for unit in self.units.iter().filter(|unit| unit.rect.intersects(in_view)) {
            let line = unit.rect.shrink2(vec2(PADDING, 0.0));
            let line = line.with_min_x(line.left() + self.picture_width);
            let crew_colour = if unit.has_crew { palette.muted } else { palette.warning };
            surface.text(
                line.left_center(),
                Lettering::note(palette.text, Align::Min),
                &unit.name,
            );
            surface.text(
                line.right_center(),
                Lettering::note(crew_colour, Align::Max),
                &unit.crew,
            );
        }
    }
}
