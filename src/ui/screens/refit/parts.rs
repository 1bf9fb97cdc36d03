//! The list of the parts of this date and place, to search and to drag from.

mod row;
mod supply;

use std::sync::Arc;

use eframe::egui::{DragAndDrop, Id, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo};

pub use supply::Supply;

use super::dragging::{Carried, Drag};
use super::edit::{Edit, Target};
use super::menus;
use super::work::Work;
use crate::ui::memo::remembered;
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets::{drop_down, muted, search_field, select_all};
use crate::unit::{Category, Choice, Item};

const CATEGORIES: [Category; 9] = [
    Category::Energy,
    Category::Ballistic,
    Category::Missile,
    Category::Artillery,
    Category::Melee,
    Category::Ammunition,
    Category::Equipment,
    Category::HeatSink,
    Category::JumpJet,
];

#[derive(Clone, Default, PartialEq)]
struct Filter {
    /// Every word must be found, in any order.
    search: String,
    category: Option<Category>,
    shows_unobtainable: bool,
}

struct Listed {
    name: String,
    choice: Choice,
    supply: Supply,
}

#[derive(Default)]
pub struct PartsList {
    filter: Filter,
    /// What the last frame listed.
    listed: Arc<Vec<Listed>>,
    selected: Option<&'static Item>,
    search_id: Option<Id>,
    pub wants_search: bool,
    wants_selected_in_view: bool,
    offset: f32,
}

impl PartsList {
    /// The whole list is one stop for the Tab key.
    pub fn id() -> Id {
        Id::unique("refit parts")
    }

    pub fn is_searching(&self, ui: &Ui) -> bool {
        self.search_id
            .is_some_and(|id| ui.memory(|memory| memory.has_focus(id)))
    }

    pub fn selected(&self) -> Option<&'static Item> {
        self.index().map(|index| self.listed[index].choice.item)
    }

    fn index(&self) -> Option<usize> {
        self.listed
            .iter()
            .position(|part| Some(part.choice.item) == self.selected)
    }

    /// Selects the part that is so many rows on.
    pub fn step(&mut self, rows: isize) {
        let index = self.index().map_or(0, |index| index.saturating_add_signed(rows));
        self.selected = self
            .listed
            .get(index)
            .or(self.listed.last())
            .map(|part| part.choice.item);
        self.wants_selected_in_view = true;
    }

    /// A part that is double-clicked goes to `target`.
    pub fn ui(&mut self, ui: &mut Ui, work: &mut Work, drag: &mut Drag, target: Target) {
        let whole = ui.available_rect_before_wrap();
        let place = ui.interact(whole, ui.make_persistent_id("parts"), Sense::hover());
        let before = self.filter.clone();
        self.filter_ui(ui);
        let key = (work.bench.revision.clone(), self.filter.clone());
        self.listed = remembered(ui, &key, || self.filter.parts(work));
        if self.filter != before {
            self.selected = self.best_match();
            self.offset = 0.0;
            self.wants_selected_in_view = true;
        }
        self.rows_ui(ui, work, target);

        if let Some(&Carried::Fitted(id)) = place.dnd_hover_payload::<Carried>().as_deref() {
            drag.over(ui, work, &place, Edit::Remove(id), "Remove it".into());
            let outline = (1.5, palette(ui).warning);
            ui.painter().rect_stroke(whole, RADIUS, outline, StrokeKind::Inside);
        }
    }

    /// The shortest name has the least in it that was not typed.
    fn best_match(&self) -> Option<&'static Item> {
        if self.filter.search.trim().is_empty() {
            return None;
        }
        let best = self.listed.iter().min_by_key(|part| part.name.len());
        best.map(|part| part.choice.item)
    }

    fn filter_ui(&mut self, ui: &mut Ui) {
        let filter = &mut self.filter;
        let field = search_field(ui, &mut filter.search, "Search parts", ui.available_width());
        self.search_id = Some(field.id);
        if std::mem::take(&mut self.wants_search) {
            select_all(ui, &field, &filter.search);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = ui.available_width() - 92.0;
            let categories = [None].into_iter().chain(CATEGORIES.map(Some));
            drop_down(ui, "Kind of part", &mut filter.category, categories, |category| {
                category.map_or("Every kind", Category::name).into()
            });
            ui.checkbox(&mut filter.shows_unobtainable, "Show all")
                .on_hover_text("Also list the parts that cannot be had here and now.");
        });
    }

    fn rows_ui(&mut self, ui: &mut Ui, work: &mut Work, target: Target) {
        let room = ui.available_rect_before_wrap();
        let stop = ui.interact(room, Self::id(), Sense::focusable_noninteractive());
        stop.widget_info(|| WidgetInfo::labeled(Role::List, true, "The parts"));
        if self.listed.is_empty() {
            ui.label(muted(
                "No part matches. Ammunition is listed once its weapon is fitted, and “Show all” lists what cannot \
                 be had.",
            ));
            return;
        }
        if stop.has_focus() && self.index().is_none() {
            self.step(0);
        }
        if std::mem::take(&mut self.wants_selected_in_view)
            && let Some(index) = self.index()
        {
            let top = index as f32 * row::HEIGHT;
            self.offset = self.offset.max(top + row::HEIGHT - room.height()).min(top);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .vertical_scroll_offset(self.offset);
        let listed = self.listed.clone();
        let output = area.show_rows(ui, row::HEIGHT, listed.len(), |ui, visible| {
            for index in visible {
                ui.push_id(index, |ui| self.row_ui(ui, work, &listed[index], target));
            }
        });
        self.offset = output.state.clamped_offset().y;
    }

    fn row_ui(&mut self, ui: &mut Ui, work: &mut Work, part: &Listed, target: Target) {
        let item = part.choice.item;
        let is_selected = self.selected == Some(item);
        let response = row::ui(ui, &part.name, &part.choice, &part.supply, is_selected);
        if is_selected && ui.memory(|memory| memory.has_focus(Self::id())) {
            let outline = (1.0, palette(ui).warning);
            ui.painter()
                .rect_stroke(response.rect, RADIUS - 2, outline, StrokeKind::Inside);
        }
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            self.selected = Some(item);
            ui.memory_mut(|memory| memory.request_focus(Self::id()));
        }
        if response.double_clicked() {
            work.edits.push(Edit::Add(item, target));
        } else if response.drag_started() {
            DragAndDrop::set_payload(ui.ctx(), Carried::Part(item));
        }
        response.context_menu(|ui| menus::part_ui(ui, work, item));
    }
}

impl Filter {
    fn parts(&self, work: &Work) -> Vec<Listed> {
        let draft = work.bench.draft();
        let search = self.search.to_lowercase();
        let mut listed = Vec::new();
        let own = draft.base().blueprint().tech;
        let parts = supply::all_parts(work.venue, draft);
        let mut own_names = Vec::new();
        for (choice, _) in parts.iter().filter(|(choice, _)| choice.tech == Some(own)) {
            own_names.push(choice.item.name.clone());
        }
        for (choice, supply) in parts {
            let name = row::name_of(&choice, own, own_names.contains(&choice.item.name));
            // "lrm15" and "ac20" are found as well as "LRM 15" and "AC/20".
            let words = name.to_lowercase();
            let joined = words.replace([' ', '/', '-'], "");
            let is_found = search
                .split_whitespace()
                .all(|word| words.contains(word) || joined.contains(word));
            let is_of_the_kind = self.category.is_none_or(|category| category == choice.category);
            if is_found && is_of_the_kind && (self.shows_unobtainable || supply.can_be_had()) {
                listed.push(Listed { name, choice, supply });
            }
        }
        listed
    }
}
