//! The tree, and what it shares with the hangar: a row that is selected, dragged and dropped on.

use eframe::egui::{FocusDirection, Popup, Pos2, Rect, Response, SetOpenCommand, StrokeKind, Ui, vec2};

use super::cells::{self, TABLE};
use super::list::Pane;
use super::rows::{ListRow, Listing};
use super::selection::ToeItem;
use super::{Strengths, ToeScreen, menus};
use crate::force::{FormationId, Toe};
use crate::ui::shared::page::Page;
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets::muted;

/// A menu that is opened by a key is this far from the left of the cursor's row.
const MENU_INSET: f32 = 120.0;

impl ToeScreen {
    pub(super) fn tree_ui(&mut self, ui: &mut Ui, page: &mut Page, listing: &Listing, strengths: &Strengths) {
        let rows = listing.rows(Pane::Force);
        TABLE.header(ui);
        let stop = Pane::Force.tab_stop(ui);
        if rows.is_empty() {
            ui.label(muted("No formation, unit or pilot in the tree matches the search."));
        }
        let mut cursor_rect = None;
        let mut view = std::mem::take(&mut self.tree);
        view.ui(ui, rows.len(), |ui, index| {
            let rect = self.row_ui(ui, page, rows, index, strengths);
            if self.cursor == Some(rows[index].item) {
                cursor_rect = Some(rect);
            }
        });
        self.tree = view;
        self.keyboard_ui(ui, page, &stop, cursor_rect);
    }

    /// Returns where the row is.
    pub(super) fn row_ui(
        &mut self,
        ui: &mut Ui,
        page: &mut Page,
        rows: &[ListRow],
        index: usize,
        strengths: &Strengths,
    ) -> Rect {
        let campaign = page.campaign;
        let row @ ListRow { item, .. } = rows[index];
        let name = item.name(campaign).unwrap_or_default();
        let folded = item.formation().filter(|id| self.collapsed.contains(id));
        let folded = folded.filter(|_| self.search.trim().is_empty());
        let is_cut = self.cut.items.contains(&item);
        let mut crew_name = None;
        let mut is_fold_clicked = false;
        if is_cut {
            ui.set_opacity(0.5);
        }
        let response = TABLE.listed_row(ui, &name, self.selection.items.contains(&item), |cells| match item {
            ToeItem::Formation(id) => {
                is_fold_clicked = cells::formation(cells, campaign, row, id, &strengths[&id], folded.is_some());
            }
            ToeItem::Machine(id) => crew_name = cells::machine(cells, campaign, row, id),
            ToeItem::Person(id) => cells::person(cells, campaign, id),
        });
        self.handle(ui, page, &response, item, rows);
        if let Some(name) = crew_name {
            self.handle_clicks(ui, page, &name, item, rows);
        }
        self.drag.over_item(ui, page, &response, item);
        if let Some(id) = folded {
            if is_fold_clicked || self.drag.has_rested_on(ui, &response, id) {
                self.collapsed.remove(&id);
            }
        } else if is_fold_clicked && let Some(id) = item.formation() {
            self.collapsed.insert(id);
            self.bring_cursor_out(campaign.toe());
        }
        response.rect
    }

    /// Folds or unfolds every formation beneath `top`, which is itself left open. With none, it is the whole force.
    pub(super) fn fold_within(&mut self, toe: &Toe, top: Option<FormationId>, folds: bool) {
        for (id, _, depth) in toe.walk(top.unwrap_or(Toe::ROOT)) {
            if folds && depth > 0 {
                self.collapsed.insert(id);
            } else {
                self.collapsed.remove(&id);
            }
        }
        self.bring_cursor_out(toe);
    }

    /// Moves a cursor that has been folded away to the formation that hides it.
    fn bring_cursor_out(&mut self, toe: &Toe) {
        let holder = self.cursor_place.and_then(|place| place.holder);
        let above = holder.iter().flat_map(|&id| toe.lineage(id));
        if let Some(hiding) = above.filter(|id| self.collapsed.contains(id)).last() {
            self.select_formation(hiding);
        }
    }

    /// Shows that a pane has the keyboard, and the menu that a key opens. `cursor` is its row, if that is in view.
    pub(super) fn keyboard_ui(&mut self, ui: &Ui, page: &mut Page, stop: &Response, cursor: Option<Rect>) {
        let palette = palette(ui);
        if stop.has_focus() {
            let colour = if cursor.is_some() {
                palette.accent
            } else {
                palette.hovered
            };
            let painter = ui.painter().with_clip_rect(stop.rect);
            painter.rect_stroke(
                cursor.unwrap_or(stop.rect),
                RADIUS - 2,
                (1.0, colour),
                StrokeKind::Inside,
            );
        }
        let opens = stop.has_focus() && std::mem::take(&mut self.wishes.open_menu);
        let corner: Pos2 = cursor.map_or(stop.rect.left_top(), |row| row.left_bottom());
        let menu = Popup::menu(stop)
            .open_memory(opens.then_some(SetOpenCommand::Bool(true)))
            .at_position(corner + vec2(MENU_INSET, 0.0));
        let asked_before = page.actions.len();
        menu.show(|ui| {
            menus::ui(ui, page, &self.selection);
            // The keyboard goes on to the menu's first entry.
            if stop.has_focus() && !ui.is_sizing_pass() {
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::Down));
            }
        });
        if page.actions.len() > asked_before {
            Popup::close_all(ui.ctx());
        }
    }
}
