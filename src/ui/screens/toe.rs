//! The TO&E editor: the force as a tree or a chart, the hangar, and the details of what is selected.

mod arranging;
mod cells;
mod chart;
mod detail;
mod dragging;
mod hangar;
mod keys;
mod lineup;
mod list;
mod menus;
mod naming;
mod plan;
mod rows;
mod selection;
mod toolbar;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use eframe::egui::{DragAndDrop, Response, Ui};

use crate::campaign::Campaign;
use crate::force::{FormationId, Strength};
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::theme::DETAIL_WIDTH;
use crate::ui::widgets::{self, tall_card};
use chart::ChartView;
use dragging::Drag;
use hangar::HangarFilter;
pub use keys::KEYS;
use list::{ListView, Pane};
use rows::{ListRow, Listing};
use selection::{ItemPlace, Selection, ToeItem};

type Strengths = BTreeMap<FormationId, Strength>;

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Tree,
    Chart,
}

#[derive(Default)]
pub struct ToeScreen {
    view: View,
    selection: Selection,
    /// The row that the keys act from.
    cursor: Option<ToeItem>,
    /// Where a range that is selected with Shift starts.
    anchor: Option<ToeItem>,
    /// Where the cursor was in the last frame. The view follows it when a command or an undo moves it.
    cursor_place: Option<ItemPlace>,
    /// Where the cursor goes back to, when the keyboard goes between the force and the hangar.
    cursor_in_other_pane: Option<ToeItem>,
    /// What has been cut, and waits to be pasted.
    cut: Selection,
    collapsed: BTreeSet<FormationId>,
    search: String,
    filter: HangarFilter,
    is_hangar_enlarged: bool,
    tree: ListView,
    hangar: ListView,
    chart: ChartView,
    drag: Drag,
    wishes: Wishes,
}

/// What is to be done once the rows are known, in this frame or the next.
#[derive(Default)]
struct Wishes {
    show_cursor: bool,
    focus_search: Option<Pane>,
    select_first_match: Option<Pane>,
    open_menu: bool,
    /// It is selected in the next frame, when it has come to its new place.
    select_after_command: Option<Selection>,
}

impl ToeScreen {
    pub fn select_formation(&mut self, id: FormationId) {
        self.select(ToeItem::Formation(id));
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, undo_buttons: UndoButtons) {
        let campaign = page.campaign;
        if let Some(pasted) = self.wishes.select_after_command.take() {
            self.select(pasted.items[0]);
            self.selection = pasted;
        }
        self.forget_what_is_gone(campaign);
        let listing = self.listing(ui, campaign);
        self.handle_keys(ui, page, &listing);
        self.follow_cursor(ui, campaign);
        let listing = self.listing(ui, campaign);
        let strengths = remembered(ui, &(), || campaign.force().strengths());

        let [mut main, mut side] = match self.view {
            View::Tree => widgets::with_details(ui, DETAIL_WIDTH),
            View::Chart => widgets::split(ui, DETAIL_WIDTH),
        };
        let hangar_height = self.hangar_height(main.available_height(), &listing);
        let [mut top, mut bottom] = widgets::stack(&mut main, hangar_height);
        tall_card(&mut top, |ui| {
            self.toolbar_ui(ui, page, undo_buttons, &listing);
            let [mut body, mut foot] = widgets::stack(ui, toolbar::foot_height(ui));
            match self.view {
                View::Tree => self.tree_ui(&mut body, page, &listing, &strengths),
                View::Chart => self.chart_ui(&mut body, page, &listing, &strengths),
            }
            self.foot_ui(&mut foot, campaign);
        });
        self.hangar_ui(&mut bottom, page, &listing);
        tall_card(&mut side, |ui| {
            let opened = widgets::scrolling(ui, "detail", |ui| detail::ui(ui, page, &self.selection, &strengths));
            if let Some(item) = opened {
                self.select(item);
            }
        });
        self.drag.tag_ui(ui, campaign);
    }

    fn listing(&self, ui: &Ui, campaign: &Campaign) -> Arc<Listing> {
        // The chart has no folds and no search.
        let (search, collapsed) = match self.view {
            View::Tree => (self.search.clone(), self.collapsed.clone()),
            View::Chart => Default::default(),
        };
        let key = (search, collapsed, self.filter.clone());
        remembered(ui, &key, || Listing::of(campaign, &key.0, &key.1, &key.2))
    }

    fn forget_what_is_gone(&mut self, campaign: &Campaign) {
        self.selection.items.retain(|item| item.exists(campaign));
        self.cut.items.retain(|item| item.exists(campaign));
        self.cursor = self.cursor.filter(|item| item.exists(campaign));
    }

    fn select(&mut self, item: ToeItem) {
        self.selection = Selection::of(item);
        self.anchor = Some(item);
        self.move_cursor(item);
    }

    fn move_cursor(&mut self, item: ToeItem) {
        self.cursor = Some(item);
        self.wishes.show_cursor = true;
    }

    /// Selects from the anchor to `item`.
    fn extend_to(&mut self, item: ToeItem, rows: &[ListRow]) {
        let place = |item| rows.iter().position(|row| row.item == item);
        let (Some(from), Some(to)) = (self.anchor.and_then(place), place(item)) else {
            return self.select(item);
        };
        self.selection.items = rows[from.min(to)..=from.max(to)].iter().map(|row| row.item).collect();
        self.selection.keep_pilots_apart(item);
        self.move_cursor(item);
    }

    fn toggle(&mut self, item: ToeItem) {
        if self.selection.items.contains(&item) {
            self.selection.items.retain(|&other| other != item);
        } else {
            self.selection.items.push(item);
            self.selection.keep_pilots_apart(item);
        }
        self.anchor = Some(item);
        self.move_cursor(item);
    }

    /// Brings the cursor into view if it has moved, by unfolding, scrolling, or ending a search that hides it.
    fn follow_cursor(&mut self, ui: &Ui, campaign: &Campaign) {
        if let Some(pane) = self.wishes.select_first_match.take() {
            self.select_first_match(pane, &self.listing(ui, campaign));
            pane.take_focus(ui);
        }
        let place = self.cursor.and_then(|item| item.place(campaign));
        let has_moved = std::mem::replace(&mut self.cursor_place, place) != place;
        let is_wished = std::mem::take(&mut self.wishes.show_cursor);
        let (Some(cursor), Some(place), true) = (self.cursor, place, has_moved || is_wished) else {
            return;
        };
        let pane = place.pane();
        if self.listing(ui, campaign).index_of(pane, cursor).is_none() {
            self.search.clear();
            if pane == Pane::Hangar {
                self.filter.show_all();
            }
        }
        for id in place.holder.iter().flat_map(|&id| campaign.toe().lineage(id)) {
            self.collapsed.remove(&id);
        }
        let listing = self.listing(ui, campaign);
        let Some(index) = listing.index_of(pane, cursor) else {
            return;
        };
        let following = listing.rows(pane)[index + 1..].iter();
        let selected = following.take_while(|row| self.selection.items.contains(&row.item));
        let rows = index..index + 1 + selected.count();
        match (pane, self.view) {
            (Pane::Hangar, _) => self.hangar.show_rows(rows),
            (Pane::Force, View::Tree) => self.tree.show_rows(rows),
            (Pane::Force, View::Chart) => self.chart.show_cursor(),
        }
        if Pane::focused(ui).is_some() {
            pane.take_focus(ui);
        }
    }

    /// A match in the hangar will do, if the tree has none.
    fn select_first_match(&mut self, pane: Pane, listing: &Listing) {
        let mut rows = listing.rows(pane).iter().chain(listing.rows(Pane::Hangar));
        if let Some(row) = rows.find(|row| row.is_match) {
            self.select(row.item);
        }
    }

    /// Handles clicks, the start of a drag, and the menu. `rows` are those of the list which the item is in.
    fn handle(&mut self, ui: &Ui, page: &mut Page, response: &Response, item: ToeItem, rows: &[ListRow]) {
        self.handle_clicks(ui, page, response, item, rows);
        if response.drag_started() {
            if !self.selection.items.contains(&item) {
                self.select(item);
            }
            DragAndDrop::set_payload(ui.ctx(), self.selection.clone());
        }
    }

    fn handle_clicks(&mut self, ui: &Ui, page: &mut Page, response: &Response, item: ToeItem, rows: &[ListRow]) {
        let modifiers = ui.input(|input| input.modifiers);
        if response.clicked() {
            if modifiers.shift {
                self.extend_to(item, rows);
            } else if modifiers.command {
                self.toggle(item);
            } else {
                self.select(item);
            }
            if let Some(place) = item.place(page.campaign) {
                place.pane().take_focus(ui);
            }
        } else if response.secondary_clicked() && !self.selection.items.contains(&item) {
            self.select(item);
        }
        response.context_menu(|ui| menus::ui(ui, page, &self.selection));
    }
}
