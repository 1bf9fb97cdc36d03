//! The machine's locations, laid out as the machine is, with their slots and their armour.

mod armour;
mod cell;
mod layout;

use eframe::egui::{
    Align2, DragAndDrop, FocusDirection, Id, Popup, Rect, Response, Role, Sense, SetOpenCommand, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::compartment::{Cell, Compartment, Spot};
use super::dragging::{Carried, Drag};
use super::edit::{Holder, Target};
use super::menus;
use super::work::Work;
use crate::ui::theme::{self, RADIUS, SMALL_TEXT, palette};
use crate::ui::widgets::{self, capitalised};
use crate::unit::ItemId;
use layout::{Layout, TITLE_HEIGHT};

#[derive(Default)]
pub struct BodyView {
    /// The slot that the keys act from.
    pub cursor: Option<Spot>,
    /// What has been picked up with the keyboard, and waits to be put down.
    pub lifted: Option<ItemId>,
    pub wants_menu: bool,
    wants_cursor_in_view: bool,
    /// Where each cell was drawn in the last frame.
    places: Vec<(Spot, Rect)>,
}

impl BodyView {
    /// All the slots are one stop for the Tab key.
    pub fn id() -> Id {
        Id::unique("refit slots")
    }

    pub fn take_focus(ui: &Ui) {
        ui.memory_mut(|memory| memory.request_focus(Self::id()));
    }

    pub fn go_to(&mut self, spot: Spot) {
        self.cursor = Some(spot);
        self.wants_cursor_in_view = true;
    }

    /// Moves the cursor to the nearest cell that lies in this direction.
    pub fn step(&mut self, direction: Vec2) {
        let Some(from) = self.cursor_rect() else {
            if let Some(&(first, _)) = self.places.first() {
                self.go_to(first);
            }
            return;
        };
        let mut nearest: Option<(f32, Spot)> = None;
        for &(spot, rect) in &self.places {
            let way = rect.center() - from.center();
            let ahead = way.dot(direction);
            let aside = way.dot(direction.rot90()).abs();
            // A step up or down stays in its column for as long as the column goes on.
            let distance = if direction.x == 0.0 {
                ahead + 10.0 * aside
            } else {
                ahead + aside / 4.0
            };
            if ahead > 1.0 && nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, spot));
            }
        }
        if let Some((_, spot)) = nearest {
            self.go_to(spot);
        }
    }

    fn cursor_rect(&self) -> Option<Rect> {
        let place = self.places.iter().find(|&&(spot, _)| Some(spot) == self.cursor);
        place.map(|&(_, rect)| rect)
    }

    pub fn ui(&mut self, ui: &mut Ui, work: &mut Work, drag: &mut Drag) {
        let bench = work.bench;
        let room = ui.available_rect_before_wrap();
        let stop = ui.interact(room, Self::id(), Sense::focusable_noninteractive());
        stop.widget_info(|| WidgetInfo::labeled(Role::List, true, "The slots"));
        self.cursor = self.cursor.and_then(|spot| bench.cell_at(spot)).map(|cell| cell.spot);
        self.lifted = self.lifted.filter(|&id| bench.draft().item(id).is_some());
        if stop.has_focus() && self.cursor.is_none() {
            self.cursor = self.places.first().map(|&(spot, _)| spot);
        }
        self.places.clear();
        widgets::scrolling(ui, "body", |ui| {
            let size = vec2(ui.available_width(), room.height());
            let layout = Layout::of(bench, size);
            let (whole, _) = ui.allocate_exact_size(layout.size, Sense::hover());
            for (index, rect) in layout.boxes.iter().enumerate() {
                let rect = rect.translate(whole.min.to_vec2());
                let compartment = &bench.compartments[index];
                let ui = &mut widgets::pane(ui, compartment.name, rect);
                self.compartment_ui(ui, work, drag, compartment, layout.row_height);
            }
            if let Some(rect) = self.cursor_rect()
                && std::mem::take(&mut self.wants_cursor_in_view)
            {
                ui.scroll_to_rect(rect, None);
            }
        });
        self.keyboard_menu_ui(ui, work, &stop);
    }

    fn compartment_ui(&mut self, ui: &mut Ui, work: &mut Work, drag: &mut Drag, compartment: &Compartment, row: f32) {
        let rect = ui.max_rect();
        let palette = palette(ui);
        let place = ui.interact(rect, ui.make_persistent_id("place"), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, palette.well);
        let has_fault = title_ui(ui, work, compartment, rect);
        if let Holder::Location(location) = compartment.holder {
            armour::ui(ui, work, location, layout::armour_rect(rect));
        }
        for cell in &compartment.cells {
            let cell_rect = layout::cell_rect(rect, cell, row);
            self.places.push((cell.spot, cell_rect));
            self.cell_ui(ui, work, cell, cell_rect);
        }

        let dragged = DragAndDrop::payload::<Carried>(ui.ctx()).map(|carried| *carried);
        let mut outline = (1.0, if has_fault { palette.bad } else { palette.line });
        if let Some(carried) = dragged.or(self.lifted.map(Carried::Fitted)) {
            let anywhere_in_it = match compartment.holder {
                Holder::Location(location) => Target::Location(location),
                Holder::Tray => Target::Tray,
            };
            let has_room = work.refusal(ui, &carried.dropped_on(anywhere_in_it)).is_none();
            if has_room {
                outline = (1.0, palette.good);
            } else {
                ui.painter()
                    .rect_filled(rect, RADIUS, palette.card.gamma_multiply(0.55));
            }
            if let (Some(_), Some(pointer)) = (place.dnd_hover_payload::<Carried>(), ui.pointer_latest_pos()) {
                let target = match layout::row_at(rect, compartment, row, pointer.y) {
                    Some(spot) => spot.target(),
                    None => anywhere_in_it,
                };
                let effect = format!("To the {}", compartment.name);
                drag.over(ui, work, &place, carried.dropped_on(target), effect);
                outline = (2.0, if has_room { palette.good } else { palette.bad });
            }
        }
        ui.painter().rect_stroke(rect, RADIUS, outline, StrokeKind::Inside);
    }

    fn cell_ui(&mut self, ui: &mut Ui, work: &mut Work, cell: &Cell, rect: Rect) {
        let is_cursor = self.cursor == Some(cell.spot);
        let response = ui.interact(rect, ui.make_persistent_id(cell.spot.row), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::Row, true, is_cursor, &cell.label));
        let is_lifted = cell
            .content
            .as_ref()
            .is_some_and(|content| self.lifted == Some(content.id));
        cell::paint(ui, cell, rect, response.hovered(), is_lifted || response.dragged());
        if is_cursor {
            let has_keyboard = ui.memory(|memory| memory.has_focus(Self::id()));
            let colour = if has_keyboard {
                palette(ui).warning
            } else {
                palette(ui).muted
            };
            ui.painter()
                .rect_stroke(rect, cell::RADIUS, (1.5, colour), StrokeKind::Inside);
        }
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            self.cursor = Some(cell.spot);
            Self::take_focus(ui);
        }
        let Some(content) = &cell.content else { return };
        if response.drag_started() {
            DragAndDrop::set_payload(ui.ctx(), Carried::Fitted(content.id));
        }
        response.context_menu(|ui| menus::fitted_ui(ui, work, content.id));
        response.on_hover_ui(|ui| cell::details_ui(ui, work.bench.draft(), content));
    }

    fn keyboard_menu_ui(&mut self, ui: &Ui, work: &mut Work, stop: &Response) {
        let opens = std::mem::take(&mut self.wants_menu);
        let cell = self.cursor.and_then(|spot| work.bench.cell_at(spot));
        let (Some(content), Some(rect)) = (cell.and_then(|cell| cell.content.as_ref()), self.cursor_rect()) else {
            return;
        };
        let menu = Popup::menu(stop)
            .open_memory(opens.then_some(SetOpenCommand::Bool(true)))
            .at_position(rect.left_bottom());
        let asked_before = work.edits.len();
        menu.show(|ui| {
            let first = ui.next_auto_id();
            menus::fitted_ui(ui, work, content.id);
            // The keyboard goes on to the menu's first entry.
            if stop.has_focus() && !ui.is_sizing_pass() {
                ui.memory_mut(|memory| {
                    memory.move_focus(FocusDirection::None);
                    memory.request_focus(first);
                });
            }
        });
        if work.edits.len() > asked_before {
            Popup::close_all(ui.ctx());
            Self::take_focus(ui);
        }
    }
}

/// Returns whether any of the draft's faults lies here.
fn title_ui(ui: &Ui, work: &Work, compartment: &Compartment, rect: Rect) -> bool {
    let palette = palette(ui);
    let faults = &work.bench.new.budget.faults;
    let (title, has_fault) = match compartment.holder {
        Holder::Location(location) => (
            capitalised(compartment.name),
            faults.iter().any(|fault| fault.location() == Some(location)),
        ),
        Holder::Tray => (
            "Not placed".into(),
            compartment.cells.iter().any(|cell| cell.content.is_some()),
        ),
    };
    let line = rect.with_max_y(rect.top() + TITLE_HEIGHT + 2.0).shrink2(vec2(6.0, 0.0));
    let is_idle = compartment.holder == Holder::Tray && !has_fault;
    let colour = if is_idle { palette.muted } else { palette.text };
    let painter = ui.painter();
    painter.text(
        line.left_center(),
        Align2::LEFT_CENTER,
        title,
        theme::bold(SMALL_TEXT),
        colour,
    );
    if has_fault {
        let mark = Icon::CircleAlert.unicode();
        painter.text(
            line.right_center(),
            Align2::RIGHT_CENTER,
            mark,
            theme::icons(SMALL_TEXT),
            palette.bad,
        );
    }
    has_fault
}
