//! The dialogs that name a new formation, and rename one.

use eframe::egui::Ui;

use super::cells::DEEPEST_INDENT;
use super::selection::{Outermost, Selection, ToeItem};
use crate::campaign::{Campaign, Command, ToeCommand};
use crate::force::{Force, FormationId, Toe};
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::shared::person::MachineNameDialog;
use crate::ui::widgets::{self, dialog_buttons, muted, primary, text_field};

/// Returns the dialog that renames what is selected, if that is one thing with a name to give.
pub fn renaming(campaign: &Campaign, selection: &Selection) -> Option<Action> {
    match selection.items[..] {
        [ToeItem::Formation(id)] => {
            let name = NameField::new(selection.name(campaign));
            Some(RenameDialog { id, name }.into())
        }
        [ToeItem::Machine(id)] => Some(MachineNameDialog::new(id, campaign.roster().machine(id)?).into()),
        _ => None,
    }
}

/// A field whose suggestion is selected at first, so that typing replaces it.
struct NameField {
    text: String,
    is_first_frame: bool,
}

impl NameField {
    fn new(text: String) -> Self {
        Self {
            text,
            is_first_frame: true,
        }
    }

    fn ui(&mut self, ui: &mut Ui) {
        let field = text_field(ui, &mut self.text, "Formation name", f32::INFINITY);
        if self.is_first_frame && !ui.is_sizing_pass() {
            self.is_first_frame = false;
            widgets::select_all(ui, &field, &self.text);
        }
    }
}

struct RenameDialog {
    id: FormationId,
    name: NameField,
}

impl Dialog for RenameDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        ui.heading("Rename formation");
        self.name.ui(ui);
        let command = Command::Toe(ToeCommand::Rename(self.id, self.name.text.clone()));
        dialog_buttons(ui, |ui| {
            page.button(ui, primary(ui, "Rename"), command);
        });
    }
}

pub struct NewFormationDialog {
    name: NameField,
    parent: FormationId,
    /// What it can take in, and what that is called.
    contents: Outermost,
    contents_name: Option<String>,
    takes_in: bool,
}

impl NewFormationDialog {
    /// One formation that is selected alone only says where the new one goes, unless the player ticks the box.
    pub fn new(campaign: &Campaign, selection: &Selection) -> Self {
        let lone_formation = match selection.items[..] {
            [ToeItem::Formation(id)] => Some(id),
            _ => None,
        };
        Self::placed_by(campaign, selection, lone_formation)
    }

    pub fn taking_in(campaign: &Campaign, selection: &Selection) -> Self {
        Self::placed_by(campaign, selection, None)
    }

    fn placed_by(campaign: &Campaign, selection: &Selection, lone_formation: Option<FormationId>) -> Self {
        let toe = campaign.toe();
        let mut contents = selection.outermost(toe);
        contents.formations.retain(|&id| id != Toe::ROOT);
        let has_contents = !contents.formations.is_empty() || !contents.machines.is_empty();
        let takes_in = has_contents && lone_formation.is_none();
        let parent = beside_units(toe, lone_formation.unwrap_or_else(|| common_holder(toe, &contents)));
        let level = if takes_in {
            level_of(campaign, &contents)
        } else {
            campaign.organisation().base().name.clone()
        };
        Self {
            name: NameField::new(toe.unused_name(&level)),
            parent,
            contents,
            contents_name: has_contents.then(|| selection.name(campaign)),
            takes_in,
        }
    }

    fn command(&self) -> Command {
        let parent = self.parent;
        let name = self.name.text.clone();
        Command::Toe(if self.takes_in {
            ToeCommand::Group {
                parent,
                name,
                formations: self.contents.formations.clone(),
                machines: self.contents.machines.clone(),
            }
        } else {
            ToeCommand::CreateFormation { parent, name }
        })
    }
}

impl Dialog for NewFormationDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let toe = page.campaign.toe();
        ui.heading("Name the new formation");
        self.name.ui(ui);
        ui.horizontal(|ui| {
            ui.label(muted("It is part of"));
            ui.spacing_mut().combo_width = 260.0;
            let shown = toe.get(self.parent).map_or("", |parent| &parent.name);
            let options = toe
                .walk(Toe::ROOT)
                .map(|(id, formation, depth)| (id, "   ".repeat(depth.min(DEEPEST_INDENT)) + &formation.name));
            if let Some(parent) = widgets::choice(ui, "Part of", shown, options) {
                self.parent = parent;
            }
        });
        if let Some(name) = &self.contents_name
            && ui.checkbox(&mut self.takes_in, format!("Take in {name}")).changed()
            && self.contents.formations.contains(&self.parent)
        {
            self.parent = common_holder(toe, &self.contents);
        }
        if let Err(refusal) = &*page.check(ui, &self.command()) {
            widgets::warning(ui, &refusal.to_string());
        }
        dialog_buttons(ui, |ui| {
            page.button(ui, primary(ui, "Create"), self.command());
        });
    }
}

/// Finds the lowest formation that holds all of them, leaving aside those in the hangar.
fn common_holder(toe: &Toe, contents: &Outermost) -> FormationId {
    let places = toe.places();
    let parents = contents.formations.iter().filter_map(|&id| toe.parent_of(id));
    let mut holders: Vec<_> = contents
        .machines
        .iter()
        .filter_map(|id| places.get(id).copied())
        .collect();
    holders.extend(parents);
    holders.dedup();
    let holds_all = |&top: &FormationId| holders.iter().all(|&id| toe.is_within(id, top));
    let lowest = holders.first().and_then(|&first| toe.lineage(first).find(holds_all));
    lowest.unwrap_or(Toe::ROOT)
}

/// A new formation goes beside one that holds only units, and not into it.
fn beside_units(toe: &Toe, id: FormationId) -> FormationId {
    let holds_only_units = toe
        .get(id)
        .is_some_and(|formation| formation.children().is_empty() && !formation.members().is_empty());
    toe.parent_of(id).filter(|_| holds_only_units).unwrap_or(id)
}

/// Gives the label that a formation of these would have.
fn level_of(campaign: &Campaign, contents: &Outermost) -> String {
    let mut toe = campaign.toe().clone();
    let id = toe.create(Toe::ROOT, String::new());
    for &formation in &contents.formations {
        toe.move_formation(formation, id);
    }
    toe.move_machines(&contents.machines, Some(id), None);
    let force = Force {
        toe: &toe,
        ..campaign.force()
    };
    force.sizes().remove(&id).unwrap_or_default().label
}
