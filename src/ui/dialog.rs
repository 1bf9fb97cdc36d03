//! Modal dialogs. Cancel, Esc and a click outside all close one and change nothing.

mod keeping;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Frame, Id, Key, Modal, Ui};

use super::action::{Action, Departure, Page, Step};
use super::contracts::negotiation_ui;
use super::file_picker::{FilePicker, Filter};
use super::help::Topic;
use super::master::Editor;
use super::megamek_folder::{FolderStep, MegaMekFolder, skipped_ui};
use super::room;
use super::theme::{GAP, SMALL_GAP};
use super::toe::AddUnit;
use super::widgets::{muted, primary, text_field, warning};
use crate::campaign::{Campaign, Command};
use crate::contract::OfferId;
use crate::force::{FormationId, FormationTable};
use crate::megamek::FileError;
use crate::save::{EXTENSION, Recovery, SaveFolder, SaveListing};

const CAMPAIGNS: Filter = ("Muster campaign", &[EXTENSION]);
const OPENABLE: Filter = ("Campaign or list", &[EXTENSION, "cpnx", "gz", "mul"]);
const WIDTH: f32 = 520.0;

pub enum Dialog {
    Confirm {
        question: String,
        verb: String,
        commands: Vec<Command>,
    },
    Negotiate(OfferId),
    Edit(Editor),
    /// Changes on the Rules screen, and what the player was about to do.
    Unapplied(FormationTable, Option<Box<Action>>),
    Name {
        purpose: Naming,
        name: String,
        fresh: bool,
    },
    AddUnit(Box<AddUnit>),
    Open(FilePicker),
    SaveAs(FilePicker, SaveFolder),
    Unsaved(Option<Departure>),
    /// Another has saved to the campaign's file.
    Conflict(PathBuf),
    Recover(Option<Box<Recovery>>),
    Autosaves(Vec<SaveListing>),
    Help(Topic),
    Folder(FilePicker),
    Skipped(Arc<[FileError]>),
    Form(Box<dyn Form>),
}

/// A dialog that keeps its own state. It stays open until it calls `ui.close()`.
pub trait Form {
    fn ui(&mut self, ui: &mut Ui, campaign: Option<&Campaign>, megamek: &MegaMekFolder, actions: &mut Vec<Action>);
}

#[derive(Clone, Copy)]
pub enum Naming {
    NewUnder(FormationId),
    Rename(FormationId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Open,
    Closed,
}

impl Dialog {
    pub fn open() -> Self {
        Self::Open(FilePicker::to_open(OPENABLE).called("Path of a campaign or a list"))
    }

    pub fn recover(recovery: Recovery) -> Self {
        Self::Recover(Some(Box::new(recovery)))
    }

    pub fn save_as(suggestion: &Path, folder: SaveFolder) -> Self {
        Self::SaveAs(FilePicker::to_save(CAMPAIGNS, suggestion), folder)
    }

    pub fn folder(present: Option<&Path>) -> Self {
        Self::Folder(FilePicker::for_folder(present))
    }

    pub fn name(purpose: Naming, name: impl Into<String>) -> Self {
        Self::Name {
            purpose,
            name: name.into(),
            fresh: true,
        }
    }

    /// It closes once it has asked for anything, but for a negotiation, which then shows the roll.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        campaign: Option<&Campaign>,
        megamek: &MegaMekFolder,
        actions: &mut Vec<Action>,
    ) -> Outcome {
        let asked_before = actions.len();
        let modal = Modal::new(Id::unique("dialog")).frame(Frame::window(ui.style()));
        let modal = modal.show(ui.ctx(), |ui| {
            room::dialog(ui, |ui| self.contents_ui(ui, campaign, megamek, actions))
        });
        let is_done = actions.len() > asked_before && !matches!(self, Self::Negotiate(_) | Self::Form(_));
        if modal.should_close() || is_done {
            Outcome::Closed
        } else {
            Outcome::Open
        }
    }

    fn contents_ui(
        &mut self,
        ui: &mut Ui,
        campaign: Option<&Campaign>,
        megamek: &MegaMekFolder,
        actions: &mut Vec<Action>,
    ) {
        ui.set_width(WIDTH);
        match (self, campaign) {
            (Self::Open(picker), _) => open_ui(ui, picker, actions),
            (Self::SaveAs(picker, folder), _) => save_as_ui(ui, picker, folder, actions),
            (Self::Unsaved(departure), _) => keeping::unsaved_ui(ui, departure, actions),
            (Self::Conflict(path), _) => keeping::conflict_ui(ui, path, actions),
            (Self::Recover(recovery), _) => keeping::recover_ui(ui, recovery, actions),
            (Self::Autosaves(autosaves), _) => keeping::autosaves_ui(ui, autosaves, actions),
            (Self::Help(topic), _) => topic.ui(ui),
            (Self::Folder(picker), _) => folder_ui(ui, picker, actions),
            (Self::Skipped(files), _) => skipped_ui(ui, files),
            (Self::Form(form), _) => form.ui(ui, campaign, megamek, actions),
            (
                Self::Confirm {
                    question,
                    verb,
                    commands,
                },
                Some(_),
            ) => {
                match question.split_inclusive("? ").collect::<Vec<_>>()[..] {
                    [asked, consequence] => drop((ui.heading(asked.trim_end()), ui.label(consequence))),
                    _ if question.ends_with('?') => drop(ui.heading(&*question)),
                    _ => drop((ui.heading(format!("{verb}?")), ui.label(&*question))),
                }
                buttons(ui, |ui| {
                    if ui.add(primary(ui, verb)).clicked() {
                        actions.extend(commands.drain(..).map(Action::from));
                    }
                });
            }
            (Self::Negotiate(offer), Some(campaign)) => negotiation_ui(ui, &mut Page { campaign, actions }, *offer),
            (Self::Edit(editor), Some(campaign)) => editor.ui(ui, &mut Page { campaign, actions }),
            (Self::Unapplied(table, then), Some(campaign)) => {
                unapplied_ui(ui, &mut Page { campaign, actions }, table, then)
            }
            (Self::Name { purpose, name, fresh }, Some(campaign)) => {
                name_ui(
                    ui,
                    &mut Page { campaign, actions },
                    *purpose,
                    name,
                    std::mem::take(fresh),
                );
            }
            (Self::AddUnit(dialog), Some(campaign)) => dialog.ui(ui, &mut Page { campaign, actions }),
            (_, None) => ui.close(),
        }
    }
}

/// The dialog's own buttons, and then Cancel.
pub fn buttons(ui: &mut Ui, own: impl FnOnce(&mut Ui)) {
    ui.add_space(GAP - SMALL_GAP);
    ui.horizontal(|ui| {
        own(ui);
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}

pub fn path_button(ui: &mut Ui, picker: &FilePicker, verb: &str) -> bool {
    ui.add_enabled(picker.path().is_some(), primary(ui, verb))
        .on_disabled_hover_text("Type or choose a path first.")
        .clicked()
}

fn open_ui(ui: &mut Ui, picker: &mut FilePicker, actions: &mut Vec<Action>) {
    ui.heading("Open a campaign");
    let mut settled = picker.ui(ui);
    buttons(ui, |ui| settled |= path_button(ui, picker, "Open"));
    actions.extend(picker.path().filter(|_| settled).map(Action::Open));
}

fn folder_ui(ui: &mut Ui, picker: &mut FilePicker, actions: &mut Vec<Action>) {
    ui.heading("Choose your MegaMek folder");
    ui.label(muted(
        "That of MegaMek or MekHQ, or any folder or zip of unit files. Muster only reads it.",
    ));
    let mut settled = picker.ui(ui);
    buttons(ui, |ui| settled |= path_button(ui, picker, "Use this folder"));
    actions.extend(
        picker
            .path()
            .filter(|_| settled)
            .map(|path| FolderStep::Read(path).into()),
    );
}

fn save_as_ui(ui: &mut Ui, picker: &mut FilePicker, folder: &SaveFolder, actions: &mut Vec<Action>) {
    ui.heading("Save the campaign as");
    let settled = picker.ui(ui);
    let path = picker.path().map(|path| folder.resolve(&path));
    let replaces = path.as_ref().is_some_and(|path| path.exists());
    if replaces {
        warning(ui, "A file of that name is there already, and will be replaced.");
    }
    let mut settled = settled && !replaces;
    buttons(ui, |ui| {
        settled |= path_button(ui, picker, if replaces { "Replace" } else { "Save here" })
    });
    actions.extend(path.filter(|_| settled).map(|path| Step::SaveAs(path).into()));
}

fn unapplied_ui(ui: &mut Ui, page: &mut Page, table: &FormationTable, then: &mut Option<Box<Action>>) {
    ui.heading("Apply your changes?");
    ui.label("The formation sizes and points have changes that are not applied.");
    buttons(ui, |ui| {
        let is_applied = page
            .button(ui, primary(ui, "Apply and go on"), Command::SetTable(table.clone()))
            .clicked();
        if ui.button("Discard and go on").clicked() || is_applied {
            page.act(Step::DiscardRules);
            page.actions.extend(then.take().map(|action| *action));
        }
    });
}

fn name_ui(ui: &mut Ui, page: &mut Page, purpose: Naming, name: &mut String, fresh: bool) {
    let (title, verb) = if matches!(purpose, Naming::Rename(_)) {
        ("Rename formation", "Rename")
    } else {
        ("Name the new formation", "Create")
    };
    ui.heading(title);
    let field = text_field(ui, name, "Formation name", f32::INFINITY);
    if fresh {
        select_all(ui, &field, name);
    }
    let command = match purpose {
        Naming::NewUnder(parent) => Command::CreateFormation {
            parent,
            name: name.clone(),
        },
        Naming::Rename(id) => Command::Rename(id, name.clone()),
    };
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && page.campaign.check(&command).is_ok() {
        page.act(command.clone());
    }
    buttons(ui, |ui| drop(page.button(ui, primary(ui, verb), command)));
}

/// So that typing replaces the suggestion.
fn select_all(ui: &Ui, field: &eframe::egui::Response, text: &str) {
    use eframe::egui::text::{CCursor, CCursorRange};
    field.request_focus();
    let mut state = eframe::egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(ui.ctx(), field.id);
}
