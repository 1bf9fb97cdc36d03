//! A list that is one stop for the Tab key, and that scrolls to a row or under a drag at its edge.

use std::ops::Range;

use eframe::egui::{DragAndDrop, Id, Rangef, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::ui::theme::ROW_HEIGHT;
use crate::ui::widgets::table::Table;

/// A drag within this many points of an edge scrolls, and faster the nearer it is.
const EDGE: f32 = 30.0;
/// The points scrolled in a second by a drag that is on the edge itself.
const EDGE_SPEED: f32 = 700.0;
/// A slow frame counts as this many seconds, so that the list does not leap.
const LONGEST_FRAME: f32 = 0.05;
/// A list that has just grown cannot be scrolled to its new end until the frame after.
const FRAMES_TO_AIM: u8 = 2;

/// The two parts of the screen that have rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pane {
    /// The tree, or the chart.
    Force,
    Hangar,
}

impl Pane {
    pub fn id(self) -> Id {
        Id::unique(("TO&E", self))
    }

    pub fn focused(ui: &Ui) -> Option<Self> {
        let focused = ui.memory(|memory| memory.focused());
        [Self::Force, Self::Hangar]
            .into_iter()
            .find(|pane| focused == Some(pane.id()))
    }

    pub fn take_focus(self, ui: &Ui) {
        ui.memory_mut(|memory| memory.request_focus(self.id()));
    }

    /// Makes the room that is left the place where the keyboard comes to this pane.
    pub fn tab_stop(self, ui: &Ui) -> Response {
        let rect = ui.available_rect_before_wrap();
        let response = ui.interact(rect, self.id(), Sense::focusable_noninteractive());
        let (role, name) = match self {
            Self::Force => (Role::Tree, "The force"),
            Self::Hangar => (Role::List, "The hangar"),
        };
        response.widget_info(|| WidgetInfo::labeled(role, true, name));
        response
    }
}

#[derive(Default)]
pub struct ListView {
    offset: f32,
    height: f32,
    /// These are kept in view, even if the list's height changes, until the player scrolls.
    wanted_rows: Option<Range<usize>>,
    /// They are scrolled to in so many more frames.
    frames_to_aim: u8,
}

impl ListView {
    /// If they do not all fit, it shows the first of them.
    pub fn show_rows(&mut self, rows: Range<usize>) {
        self.wanted_rows = Some(rows);
        self.frames_to_aim = FRAMES_TO_AIM;
    }

    pub fn rows_in_a_page(&self) -> usize {
        ((self.height / ROW_HEIGHT) as usize).saturating_sub(1).max(1)
    }

    /// Fills the room that is left. Only the rows in view are drawn.
    pub fn ui(&mut self, ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
        let room = ui.available_rect_before_wrap();
        if std::mem::replace(&mut self.height, room.height()) != room.height() {
            self.frames_to_aim = FRAMES_TO_AIM;
        }
        let is_aiming = self.frames_to_aim > 0;
        self.frames_to_aim = self.frames_to_aim.saturating_sub(1);
        let pull = edge_scroll(ui, room).y;
        let mut offset = self.offset + pull;
        if pull != 0.0 {
            self.wanted_rows = None;
        }
        if let Some(rows) = self.wanted_rows.as_ref().filter(|_| is_aiming) {
            let bottom = rows.end as f32 * ROW_HEIGHT;
            offset = offset.max(bottom - self.height).min(rows.start as f32 * ROW_HEIGHT);
        }
        let offset = offset.min(count as f32 * ROW_HEIGHT - self.height).max(0.0);
        if offset != self.offset || is_aiming {
            ui.request_repaint();
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        // The bar lies over the last cell's padding, so that the columns stay under their titles.
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .vertical_scroll_offset(offset);
        let output = area.show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
            for index in visible {
                Table::stripe(ui, index);
                ui.push_id(index, |ui| row(ui, index));
            }
        });
        self.offset = output.state.clamped_offset().y;
        if (self.offset - offset).abs() > 0.5 && !is_aiming {
            self.wanted_rows = None;
        }
    }
}

/// Returns how far something that is dragged near an edge of `view` scrolls it in this frame.
pub fn edge_scroll(ui: &Ui, view: Rect) -> Vec2 {
    let pointer = ui.input(|input| input.pointer.latest_pos());
    let Some(pointer) = pointer.filter(|&pointer| view.expand2(vec2(0.0, EDGE)).contains(pointer)) else {
        return Vec2::ZERO;
    };
    if !DragAndDrop::has_any_payload(ui.ctx()) {
        return Vec2::ZERO;
    }
    let pull = |at: f32, range: Rangef| {
        let edge = EDGE.min(range.span() / 4.0).max(1.0);
        ((at - (range.max - edge)).max(0.0) - (range.min + edge - at).max(0.0)) / edge
    };
    let seconds = ui.input(|input| input.stable_dt).min(LONGEST_FRAME);
    vec2(pull(pointer.x, view.x_range()), pull(pointer.y, view.y_range())) * EDGE_SPEED * seconds
}
