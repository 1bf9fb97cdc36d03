//! The lab's keys. They work while the slots or the parts have the keyboard, or nothing has.

use eframe::egui::{Event, FocusDirection, Key, Modifiers, Popup, Ui, Vec2};

use super::body::BodyView;
use super::compartment::Cell;
use super::edit::{Edit, Holder, Target};
use super::editor::{Editor, ShelfTab};
use super::parts::PartsList;
use super::work::Work;
use crate::unit::Location;

/// What the help lists.
pub const KEYS: [(&str, &str); 12] = [
    ("Find a part", "Ctrl+F"),
    ("Between parts and slots", "F6"),
    ("Choose a part or a slot", "Arrows"),
    ("Fit the part", "Enter"),
    ("Fill an empty slot", "Enter"),
    ("Menu of what is fitted", "Enter, Shift+F10"),
    ("Pick up, put down", "Space"),
    ("Remove", "Delete"),
    ("Face the rear or the front", "R"),
    ("More, less armour", "Page Up, Page Down"),
    ("The same at the rear", "Shift with those"),
    ("Place slots, fill armour", "P, A"),
];

const ROWS_IN_A_PAGE: isize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Slots,
    Parts,
    Search,
}

impl Editor {
    pub(super) fn handle_keys(&mut self, ui: &Ui, work: &mut Work) {
        if !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id())) || Popup::is_any_open(ui.ctx()) {
            return;
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            self.search();
        }
        let focus = match ui.memory(|memory| memory.focused()) {
            _ if self.parts.is_searching(ui) => Focus::Search,
            Some(id) if id == PartsList::id() => Focus::Parts,
            Some(id) if id != BodyView::id() => return,
            _ => Focus::Slots,
        };
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } = *event
            else {
                return true;
            };
            let is_taken = match focus {
                _ if modifiers.command || modifiers.alt => false,
                Focus::Slots => self.obey_in_slots(ui, work, key, modifiers.shift),
                Focus::Parts | Focus::Search => self.obey_in_parts(ui, work, key, focus),
            };
            if is_taken {
                // An arrow would otherwise also carry the keyboard off to the nearest control.
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            }
            !is_taken
        });
        ui.input_mut(|input| input.events = events);
    }

    fn search(&mut self) {
        self.shelf = ShelfTab::Parts;
        self.parts.wants_search = true;
    }

    /// A part goes to the empty slot that the cursor is on, or else wherever it fits.
    pub(super) fn target(&self, work: &Work) -> Target {
        match self.cell(work) {
            Some(cell) if cell.content.is_none() => cell.spot.target(),
            _ => Target::Anywhere,
        }
    }

    fn cell<'a>(&self, work: &Work<'a>) -> Option<&'a Cell> {
        work.bench.cell_at(self.body.cursor?)
    }

    /// Returns whether the key is one of the list's.
    fn obey_in_parts(&mut self, ui: &Ui, work: &mut Work, key: Key, focus: Focus) -> bool {
        match key {
            Key::ArrowUp => self.parts.step(-1),
            Key::ArrowDown => self.parts.step(1),
            Key::PageUp => self.parts.step(-ROWS_IN_A_PAGE),
            Key::PageDown => self.parts.step(ROWS_IN_A_PAGE),
            Key::Home if focus == Focus::Parts => self.parts.step(isize::MIN),
            Key::End if focus == Focus::Parts => self.parts.step(isize::MAX),
            Key::F6 => BodyView::take_focus(ui),
            Key::Enter => {
                if let Some(item) = self.parts.selected() {
                    work.edits.push(Edit::Add(item, self.target(work)));
                    BodyView::take_focus(ui);
                }
            }
            _ => return false,
        }
        true
    }

    /// Returns whether the key is one of the slots'.
    fn obey_in_slots(&mut self, ui: &Ui, work: &mut Work, key: Key, shift: bool) -> bool {
        let cell = self.cell(work);
        let content = cell.and_then(|cell| cell.content.as_ref());
        let id = content.map(|content| content.id);
        match key {
            Key::ArrowUp => self.body.step(Vec2::UP),
            Key::ArrowDown => self.body.step(Vec2::DOWN),
            Key::ArrowLeft => self.body.step(Vec2::LEFT),
            Key::ArrowRight => self.body.step(Vec2::RIGHT),
            Key::F6 => {
                self.shelf = ShelfTab::Parts;
                ui.memory_mut(|memory| memory.request_focus(PartsList::id()));
                return true;
            }
            Key::Space | Key::Enter if self.body.lifted.is_some() => {
                if let (Some(lifted), Some(cell)) = (self.body.lifted, cell) {
                    work.edits.push(Edit::Move(lifted, cell.spot.target()));
                }
            }
            Key::Escape if self.body.lifted.is_some() => self.body.lifted = None,
            Key::Space => self.body.lifted = id,
            Key::Enter if id.is_none() => self.search(),
            Key::Enter | Key::Menu => self.body.wants_menu = true,
            Key::F10 if shift => self.body.wants_menu = true,
            Key::Delete | Key::Backspace => work.edits.extend(id.map(Edit::Remove)),
            Key::R => {
                if let Some(item) = id.and_then(|id| work.bench.draft().item(id)) {
                    work.edits.push(Edit::FaceRear(item.id, !item.is_rear()));
                }
            }
            Key::PageUp => self.step_armor(work, shift, 1),
            Key::PageDown => self.step_armor(work, shift, -1),
            Key::P => work.edits.push(Edit::PlaceAll),
            Key::A => work.edits.push(Edit::FillArmor),
            _ => return false,
        }
        BodyView::take_focus(ui);
        true
    }

    fn step_armor(&self, work: &mut Work, wants_rear: bool, step: i16) {
        if let Some(Holder::Location(location)) = self.body.cursor.map(|spot| spot.holder)
            && location != Location::Body
        {
            let rear = wants_rear && location.is_torso();
            let points = work.bench.draft().armor(location, rear).saturating_add_signed(step);
            work.edits.push(Edit::Armor { location, rear, points });
        }
    }
}
