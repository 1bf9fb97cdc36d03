//! The refit screen: a machine's design is changed, set against the old version, and ordered. The same lab opens from
//! the start screen with no campaign.

mod appraisal;
mod armament;
mod bench;
mod body;
mod chart;
mod chassis;
mod comparison;
mod compartment;
mod dragging;
mod edit;
mod editor;
mod export;
mod gauges;
mod header;
mod inks;
mod keys;
mod machines;
mod menus;
mod order;
mod parts;
mod proving;
mod quote;
mod standalone;
mod starts;
mod work;

use std::collections::BTreeMap;

use eframe::egui::Ui;

pub use keys::KEYS;
pub use standalone::LabScreen;

use crate::campaign::{Campaign, Command, WorkshopCommand};
use crate::roster::MachineId;
use crate::ui::shared::action::Action;
use crate::ui::shared::page::Page;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::widgets::sentence;
use crate::unit::EditRefusal;
use bench::{Bench, draft_of, free_model, suggested_model};
use edit::Edit;
use editor::Editor;
use machines::{Chosen, MachineList};
use work::Venue;

/// It ends the model's name of a draft that is kept with the campaign.
const DRAFT: &str = "draft";

#[derive(Default)]
pub struct RefitScreen {
    /// Every machine that has been opened keeps its draft.
    benches: BTreeMap<MachineId, Bench>,
    /// With none, the player is choosing a machine.
    machine: Option<MachineId>,
    /// The model's name that each machine's draft was last kept under.
    kept_as: BTreeMap<MachineId, String>,
    editor: Editor,
    list: MachineList,
}

impl RefitScreen {
    pub fn show(&mut self, machine: MachineId) {
        self.machine = Some(machine);
        self.editor.turn_to_another();
    }

    /// The proving ground's battles are fought only while this screen is in view.
    pub fn pause_battles(&mut self) {
        self.editor.proving.rest();
    }

    pub fn undo(&mut self) {
        if let Some(bench) = self.bench_in_use() {
            bench.undo();
        }
    }

    pub fn redo(&mut self) {
        if let Some(bench) = self.bench_in_use() {
            bench.redo();
        }
    }

    /// Undo and Redo do not reach a bench that is behind a dialog.
    fn bench_in_use(&mut self) -> Option<&mut Bench> {
        if self.editor.has_dialog() {
            return None;
        }
        self.benches.get_mut(&self.machine?)
    }

    /// Returns `None` while no machine is open, when Undo is the campaign's.
    pub fn undo_buttons(&self) -> Option<UndoButtons> {
        Some(self.benches.get(&self.machine?)?.undo_buttons())
    }

    /// Whether any draft has changes that the campaign does not hold.
    pub fn has_unkept_draft(&self, campaign: &Campaign) -> bool {
        self.benches.iter().any(|(&id, bench)| is_unkept(campaign, id, bench))
    }

    /// Returns the commands that put those drafts among the player's designs, each under a name of its own.
    pub fn keep_drafts(&mut self, campaign: &Campaign) -> Vec<Command> {
        let mut taken = campaign.workshop().designs().to_vec();
        let mut commands = Vec::new();
        for (&id, bench) in &mut self.benches {
            if !is_unkept(campaign, id, bench) {
                continue;
            }
            let model = self.kept_as.entry(id).or_insert_with(|| {
                let stem = bench.model().split(DRAFT).next().unwrap_or_default();
                let wanted = format!("{} {DRAFT}", stem.trim());
                free_model(&bench.old.design.blueprint().chassis, wanted.trim(), &taken)
            });
            if let Ok(design) = bench.named_as(model) {
                taken.push(design.clone());
                bench.kept = Some(design.clone());
                commands.push(WorkshopCommand::SaveDesign(design).into());
            }
        }
        commands
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        if let Some(id) = self.machine
            && let Err(refusal) = self.catch_up(campaign, id)
        {
            self.machine = None;
            page.act(Action::problem(sentence(refusal)));
        }
        let Some((id, bench)) = self.machine.and_then(|id| Some((id, self.benches.get_mut(&id)?))) else {
            let chosen = ui.push_id("list", |ui| self.list.ui(ui, page, &self.benches)).inner;
            if let Some(chosen) = chosen {
                ui.request_repaint();
                if let Err(refusal) = self.open(campaign, chosen) {
                    self.machine = None;
                    page.act(Action::problem(sentence(refusal)));
                }
            }
            return;
        };
        if let Ok(named) = &bench.named
            && campaign.workshop().designs().contains(named)
        {
            bench.kept = Some(named.clone());
        }
        let venue = Venue {
            library: campaign.library(),
            machine: Some((campaign, id)),
        };
        if self.editor.ui(ui, bench, venue, page.actions) {
            self.machine = None;
            ui.request_repaint();
        }
    }

    fn open(&mut self, campaign: &Campaign, Chosen { machine, design }: Chosen) -> Result<(), EditRefusal> {
        self.show(machine);
        self.catch_up(campaign, machine)?;
        if let (Some(design), Some(bench)) = (design, self.benches.get_mut(&machine)) {
            bench.apply(Edit::Replace(Box::new(draft_of(&design, campaign.year())?)))?;
            bench.rename(suggested_model(&design, campaign.workshop().designs()));
        }
        Ok(())
    }

    /// Makes the machine's bench, or brings it up to the date and to what the machine has become.
    fn catch_up(&mut self, campaign: &Campaign, id: MachineId) -> Result<(), EditRefusal> {
        let Some(machine) = campaign.roster().machine(id) else {
            self.machine = None;
            return Ok(());
        };
        match self.benches.get_mut(&id) {
            Some(bench) if bench.old.design == machine.design => bench.set_year(campaign.year()),
            Some(bench) if is_unkept(campaign, id, bench) => bench.compare_with(&machine.design)?,
            _ => {
                let bench = Bench::new(&machine.design, campaign.year(), campaign.workshop().designs())?;
                self.benches.insert(id, bench);
            }
        }
        Ok(())
    }
}

fn is_unkept(campaign: &Campaign, id: MachineId, bench: &Bench) -> bool {
    let workshop = campaign.workshop();
    let own = campaign.roster().machine(id).map(|machine| &machine.design);
    let ordered = order::design_on_order(campaign, id);
    bench.is_lost_without(workshop.designs().iter().chain(own).chain(ordered).chain(&bench.kept))
}
