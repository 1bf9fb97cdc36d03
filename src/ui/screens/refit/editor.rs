//! The lab's panes round one bench: the parts, the locations, and what the change is worth.

use eframe::egui::{Button, Ui};

use super::appraisal::Measure;
use super::bench::{Bench, suggested_model};
use super::body::BodyView;
use super::dragging::Drag;
use super::edit::Edit;
use super::export::ExportDialog;
use super::parts::PartsList;
use super::proving::Proving;
use super::starts::StartDialog;
use super::work::{Venue, Work};
use super::{chassis, comparison, gauges, header, order};
use crate::report::sheet::SheetUnit;
use crate::ui::shared::action::Action;
use crate::ui::shared::record_sheet;
use crate::ui::theme::{CONTROL_HEIGHT, GAP, SMALL_GAP};
use crate::ui::widgets::{self, caption, room, sentence, snug_card, tab_bar};

const HEADER_HEIGHT: f32 = 50.0;
const SHELF_WIDTH: f32 = 244.0;
const VERDICT_WIDTH: f32 = 296.0;
const NARROW_SHELF_WIDTH: f32 = 205.0;
const NARROW_VERDICT_WIDTH: f32 = 280.0;
/// A screen of this width shows the parts and the chassis side by side.
const WIDTH_FOR_BOTH_SHELVES: f32 = 1_560.0;
/// What a screen has of the usual window. A wider one gives a share of the rest to each side.
const USUAL_WIDTH: f32 = 1_110.0;
const FAULTS_SHARE: f32 = 0.1;
/// A pane of this height shows the figures above the proving ground, which takes the second height.
const HEIGHT_FOR_BOTH_VERDICTS: f32 = 740.0;
const PROVING_HEIGHT: f32 = 310.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum VerdictTab {
    #[default]
    Figures,
    Proving,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ShelfTab {
    #[default]
    Parts,
    Chassis,
}

/// A dialog that changes the bench, which the shell's dialogs cannot.
pub enum LabDialog {
    Start(StartDialog),
    Export(Box<ExportDialog>),
}

#[derive(Default)]
pub struct Editor {
    pub(super) shelf: ShelfTab,
    pub(super) parts: PartsList,
    pub(super) body: BodyView,
    drag: Drag,
    measure: Measure,
    verdict: VerdictTab,
    pub(super) proving: Proving,
    dialog: Option<LabDialog>,
    /// The status bar says why the last edit was refused.
    shows_refusal: bool,
}

impl Editor {
    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Forgets what belongs to the last bench.
    pub fn turn_to_another(&mut self) {
        self.body = BodyView::default();
        self.dialog = None;
    }

    /// Returns whether the player has asked for another machine or design.
    pub fn ui(&mut self, ui: &mut Ui, bench: &mut Bench, venue: Venue, actions: &mut Vec<Action>) -> bool {
        let spare = (ui.available_width() - USUAL_WIDTH).max(0.0);
        let has_both_shelves = ui.available_width() >= WIDTH_FOR_BOTH_SHELVES;
        let (shelf_width, verdict_width) = if room::is_narrow(ui) {
            (NARROW_SHELF_WIDTH, NARROW_VERDICT_WIDTH)
        } else {
            (SHELF_WIDTH + 0.08 * spare, VERDICT_WIDTH + 0.15 * spare)
        };
        let [mut main, mut verdict] = widgets::split(ui, verdict_width);
        let whole = main.max_rect();
        let mut top = widgets::pane(&mut main, "header", whole.with_max_y(whole.top() + HEADER_HEIGHT));
        let asked = snug_card(&mut top, |ui| header::ui(ui, bench, venue, actions));
        if asked.dialog.is_some() {
            self.dialog = asked.dialog;
        }

        let mut work = Work {
            bench,
            venue,
            edits: Vec::new(),
            actions,
        };
        self.handle_keys(ui, &mut work);
        let mut rest = whole.with_min_y(whole.top() + HEADER_HEIGHT + GAP);
        let mut column = |name, width| {
            let rect = rest.with_max_x(rest.left() + width);
            rest.min.x += width + GAP;
            widgets::pane(&mut main, name, rect)
        };
        if has_both_shelves {
            snug_card(&mut column("chassis", SHELF_WIDTH), |ui| chassis::ui(ui, &mut work));
            snug_card(&mut column("shelf", shelf_width), |ui| self.parts_ui(ui, &mut work));
        } else {
            snug_card(&mut column("shelf", shelf_width), |ui| self.shelves_ui(ui, &mut work));
        }
        snug_card(&mut widgets::pane(&mut main, "machine", rest), |ui| {
            self.machine_ui(ui, &mut work)
        });
        self.verdict_ui(&mut verdict, &mut work);
        self.drag.tag_ui(ui, work.bench.draft());

        for edit in work.edits {
            self.make(edit, bench, actions);
            ui.request_repaint();
        }
        self.dialog_ui(ui, bench, venue, actions);
        if asked.wants_another {
            self.proving = Proving::default();
        }
        asked.wants_another
    }

    fn shelves_ui(&mut self, ui: &mut Ui, work: &mut Work) {
        let tabs = [(ShelfTab::Parts, "Parts"), (ShelfTab::Chassis, "Chassis")];
        tab_bar(ui, &mut self.shelf, tabs);
        match self.shelf {
            ShelfTab::Parts => self.parts_ui(ui, work),
            ShelfTab::Chassis => chassis::ui(ui, work),
        }
    }

    fn parts_ui(&mut self, ui: &mut Ui, work: &mut Work) {
        let target = self.target(work);
        self.parts.ui(ui, work, &mut self.drag, target);
    }

    fn machine_ui(&mut self, ui: &mut Ui, work: &mut Work) {
        gauges::ui(ui, work.bench);
        ui.add_space(2.0);
        let room = ui.available_rect_before_wrap();
        let faults_height = FAULTS_SHARE * room.height();
        let divide = room.bottom() - faults_height - CONTROL_HEIGHT - SMALL_GAP;
        let mut body = widgets::pane(ui, "body", room.with_max_y(divide - SMALL_GAP));
        self.body.ui(&mut body, work, &mut self.drag);
        let foot = &mut widgets::pane(ui, "foot", room.with_min_y(divide));
        foot.horizontal(|ui| tools_ui(ui, work));
        if let Some(item) = self.body.lifted.and_then(|id| work.bench.draft().item(id)) {
            foot.label(format!(
                "The {} is picked up. Space puts it down at the cursor, and Esc puts it back.",
                item.name()
            ));
        }
        gauges::faults_ui(foot, work.bench);
    }

    fn verdict_ui(&mut self, ui: &mut Ui, work: &mut Work) {
        let [mut upper, mut lower] = widgets::stack(ui, order::HEIGHT);
        snug_card(&mut lower, |ui| order::ui(ui, work));
        if upper.available_height() >= HEIGHT_FOR_BOTH_VERDICTS {
            let [mut figures, mut proving] = widgets::stack(&mut upper, PROVING_HEIGHT);
            snug_card(&mut figures, |ui| {
                caption(ui, "Old and new");
                self.figures_ui(ui, work);
            });
            snug_card(&mut proving, |ui| {
                caption(ui, "Proving ground");
                self.proving.ui(ui, work);
            });
            return;
        }
        snug_card(&mut upper, |ui| {
            let tabs = [
                (VerdictTab::Figures, "Old and new"),
                (VerdictTab::Proving, "Proving ground"),
            ];
            tab_bar(ui, &mut self.verdict, tabs);
            match self.verdict {
                VerdictTab::Figures => {
                    self.proving.rest();
                    self.figures_ui(ui, work);
                }
                VerdictTab::Proving => self.proving.ui(ui, work),
            }
        });
    }

    fn figures_ui(&mut self, ui: &mut Ui, work: &Work) {
        let height = ui.available_height();
        widgets::scrolling(ui, "figures", |ui| {
            comparison::ui(ui, work.bench, &mut self.measure, height)
        });
    }

    fn make(&mut self, edit: Edit, bench: &mut Bench, actions: &mut Vec<Action>) {
        match bench.apply(edit) {
            Ok(item) => {
                self.body.lifted = None;
                if let Some(spot) = item.and_then(|id| bench.spot_of(id)) {
                    self.body.go_to(spot);
                }
                if std::mem::take(&mut self.shows_refusal) {
                    actions.push(Action::DismissNotice);
                }
            }
            Err(refusal) => {
                self.shows_refusal = true;
                actions.push(Action::problem(sentence(refusal)));
            }
        }
    }

    fn dialog_ui(&mut self, ui: &Ui, bench: &mut Bench, venue: Venue, actions: &mut Vec<Action>) {
        let Some(dialog) = &mut self.dialog else { return };
        let mut start = None;
        let closes = widgets::modal(ui, ui.make_persistent_id("lab dialog"), |ui| {
            room::dialog(ui, |ui| match dialog {
                LabDialog::Start(dialog) => start = dialog.ui(ui, bench, venue, actions),
                LabDialog::Export(dialog) => {
                    let exported = dialog.show(ui, actions);
                    if exported.is_some() && venue.machine.is_none() {
                        bench.kept = exported;
                    }
                }
            });
        });
        if closes || start.is_some() {
            self.dialog = None;
            ui.request_repaint();
        }
        if let Some(draft) = start {
            let model = suggested_model(draft.base(), venue.saved_designs());
            self.make(Edit::Replace(Box::new(draft)), bench, actions);
            bench.rename(model);
        }
    }
}

fn tools_ui(ui: &mut Ui, work: &mut Work) {
    let draft = work.bench.draft();
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 8.0;
    if draft.items().iter().any(|item| item.location().is_none()) {
        let button = widgets::primary(ui, "Place slots");
        work.button(ui, button, Edit::PlaceAll)
            .on_hover_text("Finds slots for all that is not placed.");
    } else {
        ui.add_enabled(false, Button::new("Place slots"))
            .on_disabled_hover_text("Everything has its slots.");
    }
    work.button(ui, Button::new("Fill armour"), Edit::FillArmor)
        .on_hover_text("Spends the spare weight on armour, and spreads all of it over the locations.");
    work.button(ui, Button::new("Clear"), Edit::Clear)
        .on_hover_text("Takes out the weapons, the ammunition and the equipment.");
    if let Ok(design) = &work.bench.named
        && !room::is_narrow(ui)
    {
        record_sheet::button(ui, work.actions, || SheetUnit::of_design(design.clone()));
    }
    if draft.base().is_omni() {
        let mut is_pods_only = draft.is_pods_only();
        ui.add_space(SMALL_GAP);
        let hint = "Keeps to the pods, which are changed in hours. What is built in is locked.";
        if ui
            .checkbox(&mut is_pods_only, "Pods only")
            .on_hover_text(hint)
            .changed()
        {
            work.edits.push(Edit::PodsOnly(is_pods_only));
        }
    }
}
