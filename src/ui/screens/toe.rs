//! The TO&E editor: the tree, what is unassigned, and the details of what is selected.

mod detail;
mod hangar;
mod menus;
mod naming;
mod selection;
mod tree;

use std::collections::BTreeSet;

use eframe::egui::{
    Button, DragAndDrop, Id, Key, Label, LayerId, Order, PopupAnchor, Response, Sense, StrokeKind, Tooltip, Ui,
};
use lucide_icons::Icon;

use crate::campaign::{Campaign, Command, ToeCommand};
use crate::contract::Requirement;
use crate::force::{FormationId, Toe};
use crate::ui::memo::remembered;
use crate::ui::shared::action::Action;
use crate::ui::shared::add_unit::AddUnit;
use crate::ui::shared::import;
use crate::ui::shared::page::Page;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::theme::{DETAIL_WIDTH, RADIUS, palette};
use crate::ui::widgets::{self, POINTS, muted, room, tall_card, text_field, title_bar};
use naming::{NameDialog, Naming};
use selection::{DropTarget, Selection, ToeItem};

const UNASSIGNED_HEIGHT: f32 = 84.0;
/// The roll that leaves a contract's requirement at its baseline.
const USUAL_ROLL: u8 = 7;

#[derive(Default)]
pub struct ToeScreen {
    selection: Selection,
    /// Where a range that is selected with Shift starts.
    anchor: Option<ToeItem>,
    collapsed: BTreeSet<FormationId>,
    search: String,
}

impl ToeScreen {
    pub fn select_formation(&mut self, id: FormationId) {
        self.select(ToeItem::Formation(id));
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, undo_buttons: UndoButtons) {
        self.selection.items.retain(|item| item.name(page.campaign).is_some());
        let strengths = remembered(ui, &(), || page.campaign.force().strengths());
        let rows = remembered(ui, &(self.search.clone(), self.collapsed.clone()), || {
            self.rows(page.campaign)
        });
        self.handle_keys(ui, page, &rows);
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
        let [mut top, mut bottom] = widgets::stack(&mut main, UNASSIGNED_HEIGHT);
        let mut refusal = None;
        tall_card(&mut top, |ui| {
            self.toolbar_ui(ui, page, undo_buttons);
            refusal = self.tree_ui(ui, page, &rows, &strengths);
        });
        let zone = bottom.interact(bottom.max_rect(), bottom.make_persistent_id("zone"), Sense::hover());
        tall_card(&mut bottom, |ui| self.hangar_ui(ui, page));
        if let Some(why) = drop_point_ui(&bottom, page, &zone, DropTarget::Unassigned) {
            refusal = Some(why);
        }
        tall_card(&mut side, |ui| {
            widgets::scrolling(ui, "detail", |ui| detail::ui(ui, page, &self.selection, &strengths))
        });
        dragged_ui(ui, page.campaign, refusal);
    }

    fn select(&mut self, item: ToeItem) {
        self.selection = Selection::of(item);
        self.anchor = Some(item);
    }

    /// Returns the selected formation, or the one that holds the selected unit.
    fn current_formation(&self, toe: &Toe) -> Option<FormationId> {
        match *self.selection.items.first()? {
            ToeItem::Formation(id) => Some(id),
            ToeItem::Machine(id) => toe.formation_of(id),
            ToeItem::Person(_) => None,
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, page: &mut Page, undo_buttons: UndoButtons) {
        let campaign = page.campaign;
        let base = campaign.organisation().base();
        let current = self.current_formation(campaign.toe());
        let is_narrow = room::is_narrow(ui);
        title_bar(ui, "Organisation", |ui| {
            if !is_narrow {
                undo_buttons.ui(ui, page);
            }
            page.button(ui, Button::new("Auto-organise"), Command::Toe(ToeCommand::AutoOrganise))
                .on_hover_text(format!(
                    "Sorts every unit into {} by kind and weight, and seats spare pilots.",
                    base.plural
                ));
            if ui.button("Add unit…").clicked() {
                page.act(AddUnit::new(current, page.campaign));
            }
            if widgets::icon_button(ui, Icon::Import, "Import a list…", true).clicked() {
                page.act(import::dialog(None));
            }
            if ui.button("New formation").clicked() {
                let parent = self.selection.formations().first().copied().unwrap_or(Toe::ROOT);
                page.act(NameDialog::new(Naming::NewUnder(parent), format!("New {}", base.name)));
            }
            if !is_narrow {
                text_field(
                    ui,
                    &mut self.search,
                    "Search",
                    (ui.available_width() - 140.0).clamp(40.0, 140.0),
                );
            }
        });
        let points = *remembered(ui, &(), || campaign.force().points());
        let summary = match Requirement::work_out(points, base, USUAL_ROLL) {
            Some(usual) => format!(
                "{} points at {} to a {} make {}. A usual {} asks for {} and leaves {} in reserve.",
                usual.points,
                base.size,
                base.name,
                base.count(usual.available),
                campaign.vocabulary().contract,
                usual.required,
                usual.reserve()
            ),
            None => "No unit in a combat formation scores points, so nobody will make you an offer.".into(),
        };
        ui.horizontal_top(|ui| {
            if is_narrow {
                text_field(ui, &mut self.search, "Search", 130.0);
            }
            ui.add(Label::new(muted(summary)).wrap()).on_hover_text(POINTS);
        });
    }

    /// Handles clicks, the start of a drag, and the menu. `order` is that of the list which the item is in.
    fn handle(&mut self, ui: &Ui, page: &mut Page, response: &Response, item: ToeItem, order: &[ToeItem]) {
        self.handle_clicks(ui, page, response, item, order);
        if response.drag_started() && !self.selection.items.contains(&item) {
            self.select(item);
        }
        response.dnd_set_drag_payload(self.selection.clone());
    }

    fn handle_clicks(&mut self, ui: &Ui, page: &mut Page, response: &Response, item: ToeItem, order: &[ToeItem]) {
        let modifiers = ui.input(|input| input.modifiers);
        let place = |item| order.iter().position(|&other| other == item);
        let is_selected = self.selection.items.contains(&item);
        let is_person = |item: &ToeItem| matches!(item, ToeItem::Person(_));
        if response.clicked() && !is_person(&item) && (modifiers.command || modifiers.shift) {
            if modifiers.shift
                && let Some(from) = self.anchor.and_then(place)
                && let Some(to) = place(item)
            {
                self.selection.items = order[from.min(to)..=from.max(to)].to_vec();
            } else if is_selected {
                self.selection.items.retain(|&other| other != item);
            } else {
                self.selection.items.push(item);
            }
            // A pilot goes to one seat, and so is only ever selected alone.
            self.selection.items.retain(|other| !is_person(other));
        } else if response.clicked() || response.secondary_clicked() && !is_selected {
            self.select(item);
        }
        response.context_menu(|ui| menus::ui(ui, page, &self.selection));
    }

    fn handle_keys(&mut self, ui: &Ui, page: &mut Page, rows: &[tree::TreeRow]) {
        let pressed = |key| widgets::pressed(ui, key);
        let at = rows.iter().position(|row| Some(row.item) == self.anchor);
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        if step != 0
            && let Some(row) = rows.get(at.map_or(0, |at| at.saturating_add_signed(step)))
        {
            self.select(row.item);
        }
        let formations = self.selection.formations();
        let deletes = pressed(Key::Delete);
        if pressed(Key::F2)
            && let [id] = formations[..]
        {
            page.act(NameDialog::new(Naming::Rename(id), self.selection.name(page.campaign)));
        } else if deletes && !formations.is_empty() {
            page.act(Command::Toe(ToeCommand::DeleteFormations(formations)));
        } else if deletes && !self.selection.machines().is_empty() {
            page.act(self.selection.moving(page.campaign.toe(), None, None));
        }
    }
}

/// Marks a drop point and takes a drop on it. Returns why it would refuse what is held over it.
fn drop_point_ui(ui: &Ui, page: &mut Page, response: &Response, target: DropTarget) -> Option<String> {
    let command = response
        .dnd_hover_payload::<Selection>()?
        .dropped_on(page.campaign, target);
    let colour = if command.is_ok() {
        palette(ui).good
    } else {
        palette(ui).bad
    };
    ui.painter()
        .rect_stroke(response.rect, RADIUS, (1.5, colour), StrokeKind::Inside);
    if response.dnd_release_payload::<Selection>().is_some() {
        page.act(command.map_or_else(Action::problem, Action::from));
        return None;
    }
    command.err()
}

/// Shows a tag by the pointer that says what is being dragged, and why it cannot go there.
fn dragged_ui(ui: &Ui, campaign: &Campaign, refusal: Option<String>) {
    let Some(dragged) = DragAndDrop::payload::<Selection>(ui.ctx()) else {
        return;
    };
    let id = Id::unique("dragged");
    Tooltip::always_open(
        ui.ctx().clone(),
        LayerId::new(Order::Tooltip, id),
        id,
        PopupAnchor::Pointer,
    )
    .gap(14.0)
    .show(|ui| {
        ui.label(widgets::bold(dragged.name(campaign)));
        if let Some(refusal) = refusal {
            ui.label(widgets::tinted(refusal, palette(ui).bad));
        }
    });
}
