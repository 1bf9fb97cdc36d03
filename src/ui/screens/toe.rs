//! The TO&E editor: the tree, what is unassigned, and the details of what is selected.

mod detail;
mod hangar;
mod menus;
mod naming;
mod tree;

use std::collections::BTreeSet;

use eframe::egui::{
    Button, DragAndDrop, Id, Key, Label, LayerId, Order, PopupAnchor, Response, Sense, StrokeKind, Tooltip, Ui,
};
use lucide_icons::Icon;

use crate::campaign::{Campaign, Command, PersonnelCommand, ToeCommand};
use crate::contract::Requirement;
use crate::force::{FormationId, Toe};
use crate::roster::{MachineId, PersonId};
use crate::ui::memo::remembered;
use crate::ui::shared::action::Action;
use crate::ui::shared::add_unit::AddUnit;
use crate::ui::shared::import;
use crate::ui::shared::page::Page;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::theme::{DETAIL_WIDTH, RADIUS, palette};
use crate::ui::widgets::{self, POINTS, muted, room, tall_card, text_field, title_bar};
use naming::{NameDialog, Naming};

const UNASSIGNED_HEIGHT: f32 = 84.0;
/// The roll that leaves a contract's requirement at its baseline.
const USUAL_ROLL: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Formation(FormationId),
    Machine(MachineId),
    Person(PersonId),
}

/// What is selected, or being dragged.
#[derive(Clone, Default)]
struct Selection(Vec<Item>);

/// Where something can be dropped.
#[derive(Clone, Copy)]
enum Target {
    Formation(FormationId),
    Machine(FormationId, MachineId),
    Unassigned,
}

#[derive(Default)]
pub struct ToeScreen {
    selection: Selection,
    /// Where a range that is selected with Shift starts.
    anchor: Option<Item>,
    collapsed: BTreeSet<FormationId>,
    search: String,
}

impl Selection {
    fn formations(&self) -> Vec<FormationId> {
        self.0
            .iter()
            .filter_map(|item| {
                if let Item::Formation(id) = item {
                    Some(*id)
                } else {
                    None
                }
            })
            .collect()
    }

    fn machines(&self) -> Vec<MachineId> {
        self.0
            .iter()
            .filter_map(|item| if let Item::Machine(id) = item { Some(*id) } else { None })
            .collect()
    }

    /// Whatever is inside a formation that is itself selected goes along with that.
    fn moving(&self, toe: &Toe, to: Option<FormationId>, before: Option<MachineId>) -> Command {
        let (mut formations, mut machines) = (self.formations(), self.machines());
        let selected = formations.clone();
        let is_carried =
            |holder: Option<FormationId>| holder.is_some_and(|id| selected.iter().any(|&top| toe.is_within(id, top)));
        formations.retain(|&id| !is_carried(toe.parent_of(id)));
        machines.retain(|&id| !is_carried(toe.formation_of(id)));
        Command::Toe(ToeCommand::Move {
            formations,
            machines,
            to,
            before,
        })
    }

    fn dropped_on(&self, campaign: &Campaign, target: Target) -> Result<Command, String> {
        let command = match (&self.0[..], target) {
            (&[Item::Person(person)], Target::Machine(_, machine)) => {
                Command::Personnel(PersonnelCommand::Seat(person, machine))
            }
            (&[Item::Person(person)], Target::Unassigned) => Command::Personnel(PersonnelCommand::Unseat(person)),
            (&[Item::Person(_)], Target::Formation(_)) => {
                return Err("Drop a pilot on a unit, not on a formation.".into());
            }
            (_, Target::Formation(to)) => self.moving(campaign.toe(), Some(to), None),
            (_, Target::Machine(to, before)) => self.moving(campaign.toe(), Some(to), Some(before)),
            (_, Target::Unassigned) => self.moving(campaign.toe(), None, None),
        };
        campaign.check(&command).map_err(|refusal| refusal.to_string())?;
        Ok(command)
    }

    fn name(&self, campaign: &Campaign) -> String {
        match self.0[..] {
            [item] => item.name(campaign).unwrap_or_default(),
            _ => format!("{} selected", self.0.len()),
        }
    }
}

impl Item {
    /// `None` if it no longer exists.
    fn name(self, campaign: &Campaign) -> Option<String> {
        match self {
            Self::Formation(id) => campaign.toe().get(id).map(|formation| formation.name.clone()),
            Self::Machine(id) => campaign.roster().machine(id).map(|machine| machine.design.name()),
            Self::Person(id) => campaign.roster().person(id).map(|person| person.name.clone()),
        }
    }
}

impl ToeScreen {
    pub fn select_formation(&mut self, id: FormationId) {
        self.select(Item::Formation(id));
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, undo_buttons: UndoButtons) {
        self.selection.0.retain(|item| item.name(page.campaign).is_some());
        let strengths = remembered(ui, &(), || page.campaign.force().strengths());
        let rows = remembered(ui, &(self.search.clone(), self.collapsed.clone()), || {
            self.rows(page.campaign)
        });
        self.keys(ui, page, &rows);
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
        let [mut top, mut bottom] = widgets::stack(&mut main, UNASSIGNED_HEIGHT);
        let mut refusal = None;
        tall_card(&mut top, |ui| {
            self.toolbar_ui(ui, page, undo_buttons);
            refusal = self.tree_ui(ui, page, &rows, &strengths);
        });
        let zone = bottom.interact(bottom.max_rect(), bottom.make_persistent_id("zone"), Sense::hover());
        tall_card(&mut bottom, |ui| self.hangar_ui(ui, page));
        refusal = refusal.or(receive(&bottom, page, &zone, Target::Unassigned));
        tall_card(&mut side, |ui| {
            widgets::scrolling(ui, "detail", |ui| detail::ui(ui, page, &self.selection, &strengths))
        });
        dragged_ui(ui, page.campaign, refusal);
    }

    fn select(&mut self, item: Item) {
        (self.selection, self.anchor) = (Selection(vec![item]), Some(item));
    }

    /// The selected formation, or the one that holds the selected unit.
    fn current_formation(&self, toe: &Toe) -> Option<FormationId> {
        match *self.selection.0.first()? {
            Item::Formation(id) => Some(id),
            Item::Machine(id) => toe.formation_of(id),
            Item::Person(_) => None,
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, page: &mut Page, undo_buttons: UndoButtons) {
        let campaign = page.campaign;
        let (base, current) = (campaign.organisation().base(), self.current_formation(campaign.toe()));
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
        let summary = match Requirement::work_out(*remembered(ui, &(), || campaign.force().points()), base, USUAL_ROLL)
        {
            Some(usual) => format!(
                "{} points at {} to a {} make {}. A usual {} asks for {} and leaves {} in reserve.",
                usual.points,
                base.size,
                base.name,
                base.count(usual.available),
                campaign.words().contract,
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

    /// Clicks, the start of a drag, and the menu. `order` is that of the list which the item is in.
    fn handle(&mut self, ui: &Ui, page: &mut Page, response: &Response, item: Item, order: &[Item]) {
        self.handle_clicks(ui, page, response, item, order);
        if response.drag_started() && !self.selection.0.contains(&item) {
            self.select(item);
        }
        response.dnd_set_drag_payload(self.selection.clone());
    }

    fn handle_clicks(&mut self, ui: &Ui, page: &mut Page, response: &Response, item: Item, order: &[Item]) {
        let modifiers = ui.input(|input| input.modifiers);
        let place = |item| order.iter().position(|&other| other == item);
        let is_selected = self.selection.0.contains(&item);
        let is_person = |item: &Item| matches!(item, Item::Person(_));
        if response.clicked() && !is_person(&item) && (modifiers.command || modifiers.shift) {
            match self.anchor.and_then(place).zip(place(item)).filter(|_| modifiers.shift) {
                Some((from, to)) => self.selection.0 = order[from.min(to)..=from.max(to)].to_vec(),
                None if is_selected => self.selection.0.retain(|&other| other != item),
                None => self.selection.0.push(item),
            }
            // A pilot goes to one seat, and so is only ever selected alone.
            self.selection.0.retain(|other| !is_person(other));
        } else if response.clicked() || response.secondary_clicked() && !is_selected {
            self.select(item);
        }
        response.context_menu(|ui| menus::ui(ui, page, &self.selection));
    }

    fn keys(&mut self, ui: &Ui, page: &mut Page, rows: &[tree::Row]) {
        let pressed = |key| widgets::pressed(ui, key);
        let at = rows.iter().position(|row| Some(row.item) == self.anchor);
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        if let Some(row) = rows
            .get(at.map_or(0, |at| at.saturating_add_signed(step)))
            .filter(|_| step != 0)
        {
            self.select(row.item);
        }
        let formations = self.selection.formations();
        let deletes = pressed(Key::Delete);
        if let (true, &[id]) = (pressed(Key::F2), &formations[..]) {
            page.act(NameDialog::new(Naming::Rename(id), self.selection.name(page.campaign)));
        } else if deletes && !formations.is_empty() {
            page.act(Command::Toe(ToeCommand::DeleteFormations(formations)));
        } else if deletes && !self.selection.machines().is_empty() {
            page.act(self.selection.moving(page.campaign.toe(), None, None));
        }
    }
}

/// Marks a drop point and takes a drop on it. Returns why it would refuse what is held over it.
fn receive(ui: &Ui, page: &mut Page, response: &Response, target: Target) -> Option<String> {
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

/// A tag by the pointer that says what is being dragged, and why it cannot go there.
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
