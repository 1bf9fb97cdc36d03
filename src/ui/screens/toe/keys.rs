//! The editor's keys. They work while a list has the keyboard, or nothing has.

use eframe::egui::{Event, FocusDirection, Key, Modifiers, Popup, Ui};

use super::arranging::Step;
use super::list::Pane;
use super::naming::{self, NewFormationDialog};
use super::rows::{ListRow, Listing};
use super::selection::{DropTarget, Selection, ToeItem};
use super::{ToeScreen, View};
use crate::campaign::{Campaign, Command, ToeCommand};
use crate::force::{FormationId, Toe};
use crate::ui::shared::action::Action;
use crate::ui::shared::page::Page;

/// What the help lists.
pub const KEYS: [(&str, &str); 20] = [
    ("Select", "Up, Down"),
    ("First, last", "Home, End"),
    ("A page on", "Page Up, Page Down"),
    ("Select a range", "Shift with those"),
    ("Move without selecting", "Ctrl with those"),
    ("Add to the selection, or drop", "Space"),
    ("Select all, or all that match", "Ctrl+A"),
    ("Fold, unfold", "Left, Right"),
    ("Fold, unfold all within", "Shift+Left, Shift+Right"),
    ("Find", "Ctrl+F"),
    ("Between force and hangar", "F6"),
    ("End a search, cut or selection", "Esc"),
    ("New formation", "Ctrl+L, Insert"),
    ("Rename", "F2"),
    ("Cut, paste", "Ctrl+X, Ctrl+V"),
    ("Copy as text", "Ctrl+C"),
    ("Move up, down", "Alt+Up, Alt+Down"),
    ("Move out, in a level", "Alt+Left, Alt+Right"),
    ("Delete, or send to the hangar", "Delete"),
    ("Menu", "Enter, Shift+F10"),
];

#[derive(Clone, Copy)]
enum KeyOrder {
    Go(Stride, Modifiers),
    Toggle,
    SelectAll,
    Fold,
    Unfold,
    FoldAll,
    UnfoldAll,
    OtherPane,
    Escape,
    New,
    Rename,
    Cut,
    Copy,
    Paste,
    Move(Step),
    Delete,
    Menu,
}

#[derive(Clone, Copy)]
enum Stride {
    Rows(isize),
    Pages(isize),
    First,
    Last,
}

impl KeyOrder {
    fn of(event: &Event) -> Option<Self> {
        let (key, modifiers) = match *event {
            Event::Cut => return Some(Self::Cut),
            Event::Copy => return Some(Self::Copy),
            Event::Paste(_) => return Some(Self::Paste),
            Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } => (key, modifiers),
            _ => return None,
        };
        Some(match key {
            Key::ArrowUp if modifiers.alt => Self::Move(Step::Up),
            Key::ArrowDown if modifiers.alt => Self::Move(Step::Down),
            Key::ArrowLeft if modifiers.alt => Self::Move(Step::Out),
            Key::ArrowRight if modifiers.alt => Self::Move(Step::In),
            Key::ArrowUp => Self::Go(Stride::Rows(-1), modifiers),
            Key::ArrowDown => Self::Go(Stride::Rows(1), modifiers),
            Key::PageUp => Self::Go(Stride::Pages(-1), modifiers),
            Key::PageDown => Self::Go(Stride::Pages(1), modifiers),
            Key::Home => Self::Go(Stride::First, modifiers),
            Key::End => Self::Go(Stride::Last, modifiers),
            Key::ArrowLeft if modifiers.shift => Self::FoldAll,
            Key::ArrowRight if modifiers.shift => Self::UnfoldAll,
            Key::ArrowLeft => Self::Fold,
            Key::ArrowRight => Self::Unfold,
            Key::Space => Self::Toggle,
            Key::A if modifiers.command => Self::SelectAll,
            Key::L if modifiers.command => Self::New,
            Key::Insert => Self::New,
            Key::F2 => Self::Rename,
            Key::F6 => Self::OtherPane,
            Key::Escape => Self::Escape,
            Key::Delete | Key::Backspace => Self::Delete,
            Key::F10 if modifiers.shift => Self::Menu,
            Key::Enter | Key::Menu if modifiers.is_none() => Self::Menu,
            _ => return None,
        })
    }
}

impl ToeScreen {
    pub(super) fn handle_keys(&mut self, ui: &Ui, page: &mut Page, listing: &Listing) {
        if !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id())) || Popup::is_any_open(ui.ctx()) {
            return;
        }
        let cursor_pane = self.cursor_place.map_or(Pane::Force, |place| place.pane());
        let pane = Pane::focused(ui).unwrap_or(cursor_pane);
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            self.wishes.focus_search = Some(Pane::focused(ui).unwrap_or(Pane::Force));
            self.view = View::Tree;
        }
        if Pane::focused(ui).is_none() && ui.memory(|memory| memory.focused().is_some()) {
            return;
        }
        let mut orders = Vec::new();
        ui.input_mut(|input| {
            input.events.retain(|event| {
                let order = KeyOrder::of(event);
                orders.extend(order);
                order.is_none()
            });
        });
        for order in orders {
            // An arrow would otherwise also carry the keyboard off to the nearest control.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            pane.take_focus(ui);
            self.obey(ui, page, order, pane, listing);
        }
    }

    fn obey(&mut self, ui: &Ui, page: &mut Page, order: KeyOrder, pane: Pane, listing: &Listing) {
        let campaign = page.campaign;
        let rows = listing.rows(pane);
        let at = self.cursor.and_then(|item| listing.index_of(pane, item));
        match (order, at) {
            (KeyOrder::Go(stride, modifiers), _) => self.go(pane, rows, at, stride, modifiers),
            (KeyOrder::SelectAll, _) => self.select_all(rows),
            (KeyOrder::OtherPane, _) => self.leave(ui, pane, listing),
            (KeyOrder::Escape, _) => self.escape(),
            (KeyOrder::New, _) => page.act(NewFormationDialog::new(campaign, &self.selection)),
            (KeyOrder::Paste, _) => self.paste(page, at.map(|at| rows[at].item), pane),
            (KeyOrder::Toggle, Some(at)) => self.toggle(rows[at].item),
            (KeyOrder::Fold, Some(at)) => self.fold_or_go_up(campaign, rows[at].item),
            (KeyOrder::Unfold, Some(at)) => self.unfold_or_go_down(rows, at),
            (KeyOrder::FoldAll, _) => self.fold_within(campaign.toe(), self.current_formation(), true),
            (KeyOrder::UnfoldAll, _) => self.fold_within(campaign.toe(), self.current_formation(), false),
            _ if self.selection.items.is_empty() => {}
            (KeyOrder::Rename, _) => page.actions.extend(naming::renaming(campaign, &self.selection)),
            (KeyOrder::Copy, _) => ui.copy_text(self.selection.as_text(campaign)),
            (KeyOrder::Cut, _) => {
                // The system tells of a paste only if its clipboard holds something.
                ui.copy_text(self.selection.as_text(campaign));
                self.cut = self.selection.clone();
            }
            (KeyOrder::Move(step), _) => {
                let command = self.selection.outermost(campaign.toe()).stepping(campaign.toe(), step);
                page.act(command.map_or_else(Action::news, Action::from));
            }
            (KeyOrder::Delete, _) if pane == Pane::Force => self.delete(page, rows),
            (KeyOrder::Menu, _) => {
                self.wishes.open_menu = true;
                self.wishes.show_cursor = true;
            }
            _ => {}
        }
    }

    fn go(&mut self, pane: Pane, rows: &[ListRow], at: Option<usize>, stride: Stride, modifiers: Modifiers) {
        let view = if pane == Pane::Force { &self.tree } else { &self.hangar };
        let index = match (stride, at) {
            (Stride::Last, _) => usize::MAX,
            (Stride::First, _) | (_, None) => 0,
            (Stride::Rows(rows), Some(at)) => at.saturating_add_signed(rows),
            (Stride::Pages(pages), Some(at)) => at.saturating_add_signed(pages * view.rows_in_a_page() as isize),
        };
        let Some(row) = rows.get(index).or(rows.last()) else {
            return;
        };
        if modifiers.shift {
            self.extend_to(row.item, rows);
        } else if modifiers.command {
            self.move_cursor(row.item);
        } else {
            self.select(row.item);
        }
    }

    /// The force itself is left out, since nothing could be done to a selection that held it.
    fn select_all(&mut self, rows: &[ListRow]) {
        let matches = rows.iter().filter(|row| row.is_match).map(|row| row.item);
        self.selection.items = matches
            .filter(|&item| !item.is_person() && item != ToeItem::Formation(Toe::ROOT))
            .collect();
    }

    fn leave(&mut self, ui: &Ui, pane: Pane, listing: &Listing) {
        let other = if pane == Pane::Force { Pane::Hangar } else { Pane::Force };
        if listing.rows(other).is_empty() {
            return;
        }
        let last = std::mem::replace(&mut self.cursor_in_other_pane, self.cursor);
        let last = last.filter(|&item| listing.index_of(other, item).is_some());
        if let Some(item) = last.or(listing.rows(other).first().map(|row| row.item)) {
            self.select(item);
        }
        other.take_focus(ui);
    }

    fn escape(&mut self) {
        if !self.search.is_empty() || !self.filter.search.is_empty() {
            self.search.clear();
            self.filter.search.clear();
            self.wishes.show_cursor = true;
        } else if !self.cut.items.is_empty() {
            self.cut = Selection::default();
        } else {
            self.selection = Selection::default();
        }
    }

    fn fold_or_go_up(&mut self, campaign: &Campaign, item: ToeItem) {
        let can_fold = self.view == View::Tree && self.search.trim().is_empty();
        if let ToeItem::Formation(id) = item
            && can_fold
            && self.collapsed.insert(id)
        {
            return;
        }
        if let Some(holder) = item.place(campaign).and_then(|place| place.holder) {
            self.select_formation(holder);
        }
    }

    fn unfold_or_go_down(&mut self, rows: &[ListRow], at: usize) {
        let ToeItem::Formation(id) = rows[at].item else { return };
        if !self.collapsed.remove(&id)
            && let Some(first) = rows.get(at + 1).filter(|next| next.depth > rows[at].depth)
        {
            self.select(first.item);
        }
    }

    /// Returns the formation that the cursor is on or in.
    pub(super) fn current_formation(&self) -> Option<FormationId> {
        self.cursor?.formation().or(self.cursor_place?.holder)
    }

    fn paste(&mut self, page: &mut Page, item: Option<ToeItem>, pane: Pane) {
        let Some(&first) = self.cut.items.first() else {
            return page.act(Action::news("Nothing has been cut."));
        };
        let target = match (item, pane) {
            (Some(ToeItem::Formation(id)), _) => DropTarget::Formation(id),
            (Some(ToeItem::Machine(id)), _) => DropTarget::Behind(id),
            (_, Pane::Hangar) => DropTarget::Unassigned,
            (_, Pane::Force) => return page.act(Action::news("Select the place to paste into.")),
        };
        match self.cut.dropped_on(page.campaign, target) {
            Ok(command) => {
                page.act(command);
                let pasted = std::mem::take(&mut self.cut);
                if !first.is_person() {
                    self.wishes.select_after_command = Some(pasted);
                }
            }
            Err(refusal) => page.act(Action::problem(refusal)),
        }
    }

    /// The row that follows is selected, so that the player can go on from the same place.
    fn delete(&mut self, page: &mut Page, rows: &[ListRow]) {
        let mut outermost = self.selection.outermost(page.campaign.toe());
        let formations = std::mem::take(&mut outermost.formations);
        let mut commands = Vec::new();
        if !outermost.machines.is_empty() {
            commands.push(outermost.moving(None, None));
        }
        if !formations.is_empty() {
            commands.push(Command::Toe(ToeCommand::DeleteFormations(formations)));
        }
        if let Some(refusal) = commands.iter().find_map(|command| page.campaign.check(command).err()) {
            return page.act(Action::problem(refusal));
        }
        page.actions.extend(commands.into_iter().map(Action::from));
        if let Some(neighbour) = neighbour_of(&self.selection, rows) {
            self.select(neighbour);
        }
    }
}

/// Finds the first row after the start of the selection that is not part of it, or else the last before it.
fn neighbour_of(selection: &Selection, rows: &[ListRow]) -> Option<ToeItem> {
    let mut before = None;
    let mut has_started = false;
    let mut going_below = usize::MAX;
    for row in rows {
        if row.depth > going_below {
            continue;
        }
        if selection.items.contains(&row.item) {
            has_started = true;
            going_below = row.depth;
        } else if has_started {
            return Some(row.item);
        } else {
            before = Some(row.item);
        }
    }
    before
}
