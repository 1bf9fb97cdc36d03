//! The bars above and below the tree.

use eframe::egui::{Align, Button, FocusDirection, Key, Label, Layout, Ui};
use lucide_icons::Icon;

use super::list::Pane;
use super::naming::NewFormationDialog;
use super::plan::PlanDialog;
use super::rows::Listing;
use super::{ToeScreen, View};
use crate::campaign::{Campaign, Command, ToeCommand};
use crate::contract::Requirement;
use crate::ui::memo::remembered;
use crate::ui::shared::add_unit::AddUnit;
use crate::ui::shared::page::Page;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::shared::{import, livery};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, POINTS, icon_button, muted, room, tinted};

/// The roll that leaves a contract's requirement at its baseline.
const USUAL_ROLL: u8 = 7;
const LINE_HEIGHT: f32 = 17.0;

/// The foot's sentence takes two lines in a narrow window.
pub fn foot_height(ui: &Ui) -> f32 {
    if room::is_narrow(ui) {
        2.0 * LINE_HEIGHT
    } else {
        LINE_HEIGHT
    }
}

impl ToeScreen {
    pub(super) fn toolbar_ui(&mut self, ui: &mut Ui, page: &mut Page, undo_buttons: UndoButtons, listing: &Listing) {
        ui.horizontal(|ui| {
            if !room::is_narrow(ui) {
                ui.heading("Organisation");
            }
            self.commands_ui(ui, page);
        });
        ui.horizontal(|ui| {
            if let Some(view) = widgets::segments(ui, self.view, [(View::Tree, "Tree"), (View::Chart, "Chart")]) {
                self.view = view;
                self.wishes.show_cursor = true;
            }
            match self.view {
                View::Tree => self.tree_bar_ui(ui, page.campaign, listing),
                View::Chart => self.chart.bar_ui(ui, page),
            }
            if !room::is_narrow(ui) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| undo_buttons.ui(ui, page));
            }
        });
    }

    fn commands_ui(&self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let new = ui.button("New formation");
        if new.on_hover_text("It takes in what is selected. (Ctrl+L)").clicked() {
            page.act(NewFormationDialog::new(campaign, &self.selection));
        }
        if ui.button("Add unit…").clicked() {
            let into = self.current_formation().filter(|_| !self.selection.items.is_empty());
            page.act(AddUnit::new(into, campaign));
        }
        let organise = page.checked(
            ui,
            Button::new("Auto-organise…"),
            &Command::Toe(ToeCommand::AutoOrganise),
        );
        let hint = format!(
            "Sorts units into {} by kind and weight, and seats spare pilots. It shows its plan first.",
            campaign.organisation().base().plural
        );
        if organise.on_hover_text(hint).clicked() {
            page.act(PlanDialog::default());
        }
        if icon_button(ui, Icon::Import, "Import a list…", true).clicked() {
            page.act(import::dialog(None));
        }
        livery::button(ui, page);
    }

    fn tree_bar_ui(&mut self, ui: &mut Ui, campaign: &Campaign, listing: &Listing) {
        self.search_ui(ui, Pane::Force, 190.0);
        if !self.search.trim().is_empty() {
            let found = listing.rows(Pane::Force).iter().filter(|row| row.is_match).count();
            ui.label(muted(format!("{found} found")));
            return;
        }
        for (symbol, name, folds) in [
            (Icon::ChevronsDownUp, "Fold all", true),
            (Icon::ChevronsUpDown, "Unfold all", false),
        ] {
            if icon_button(ui, symbol, name, true).clicked() {
                self.fold_within(campaign.toe(), None, folds);
            }
        }
    }

    /// Enter or the down arrow leads from the field to the first match.
    pub(super) fn search_ui(&mut self, ui: &mut Ui, pane: Pane, width: f32) {
        let (text, name, view) = match pane {
            Pane::Force => (&mut self.search, "Search", &mut self.tree),
            Pane::Hangar => (&mut self.filter.search, "Search the hangar", &mut self.hangar),
        };
        let field = widgets::search_field(ui, text, name, width);
        if self.wishes.focus_search.take_if(|wished| *wished == pane).is_some() {
            widgets::select_all(ui, &field, text);
        }
        if field.changed() {
            view.show_rows(0..1);
        }
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        if field.lost_focus() && pressed(Key::Enter) || field.has_focus() && pressed(Key::ArrowDown) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            self.wishes.select_first_match = Some(pane);
            ui.request_repaint();
        }
    }

    pub(super) fn foot_ui(&self, ui: &mut Ui, campaign: &Campaign) {
        if !self.cut.items.is_empty() {
            let advice = format!(
                "Cut: {}. Select the new place and press Ctrl+V, or press Esc.",
                self.cut.name(campaign)
            );
            ui.add(Label::new(tinted(advice, palette(ui).warning)).wrap());
            return;
        }
        let base = campaign.organisation().base();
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
        ui.add(Label::new(muted(summary)).wrap()).on_hover_text(POINTS);
    }
}
