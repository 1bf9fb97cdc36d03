//! Choosing a design for the placeholders of one name.

use std::sync::Arc;

use eframe::egui::{Label, RichText, Ui};

use crate::campaign::{Campaign, Command, HangarCommand};
use crate::megamek::condition_as;
use crate::scenario::Library;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::record_sheet;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, bold, muted, primary, room, search_field};
use crate::unit::Design;

const SIZE: [f32; 2] = [920.0, 440.0];
const TABLE: Table = Table(&[
    Column::wide("Design"),
    Column::text("Class", 160.0),
    Column::number("Tons", 60.0),
    Column::number("BV", 62.0).hint(BV),
]);

pub struct DesignMatcher {
    name: String,
    library: Library,
    /// The designs whose names are closest to the missing one.
    likely: Vec<Arc<Design>>,
    search: String,
    shown: Vec<Arc<Design>>,
    chosen: Option<Arc<Design>>,
}

pub enum MatchChoice {
    Chosen(Arc<Design>),
    Cancelled,
}

/// Returns the dialog that matches the placeholders of this name in the open campaign.
pub fn match_dialog(name: &str, campaign: &Campaign) -> impl Dialog + use<> {
    DesignMatcher::new(name, campaign.library())
}

impl DesignMatcher {
    pub fn new(name: &str, library: &Library) -> Self {
        let catalogue = library.catalogue();
        let names = [name.to_owned()].into_iter().chain(catalogue.suggestions(name));
        let mut likely: Vec<_> = names.filter_map(|name| catalogue.named(&name).cloned()).collect();
        likely.dedup();
        let chosen = catalogue.named(name).cloned();
        let library = library.clone();
        let mut matcher = Self {
            name: name.into(),
            library,
            likely,
            search: String::new(),
            shown: Vec::new(),
            chosen,
        };
        matcher.list();
        matcher
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The likely ones come first, then those of the same chassis, and then the rest by name.
    fn list(&mut self) {
        let first_word = self.name.split(' ').next().unwrap_or_default();
        let is_found = |design: &&Arc<Design>| {
            let name = design.name();
            self.search.split_whitespace().all(|word| widgets::matches(&name, word))
        };
        self.shown = self
            .library
            .catalogue()
            .designs()
            .iter()
            .filter(is_found)
            .cloned()
            .collect();
        self.shown.sort_by_cached_key(|design| {
            let place = self.likely.iter().position(|likely| Arc::ptr_eq(likely, design));
            (
                place.unwrap_or(usize::MAX),
                !design.name().starts_with(first_word),
                design.name(),
            )
        });
    }

    /// `cancel_label` names the button that leaves the placeholders as they are.
    pub fn ui(&mut self, ui: &mut Ui, cancel_label: &str) -> Option<MatchChoice> {
        let size = room::dialog_body(ui, SIZE);
        ui.add(Label::new(RichText::new(format!("Choose a design for {}", self.name)).heading()).truncate());
        ui.allocate_ui(size, |ui| {
            let [mut left, mut right] = widgets::split(ui, 290.0);
            self.table_ui(&mut left);
            widgets::scrolling(&mut right, "sheet", |ui| match &self.chosen {
                Some(design) => {
                    ui.label(bold(design.name()));
                    record_sheet::ui(ui, design, design.fresh());
                }
                None => {
                    ui.label(muted(
                        "Every placeholder of this name takes the design, and keeps its damage.",
                    ));
                }
            });
        });
        let row = ui.horizontal(|ui| {
            let button = ui.add_enabled(self.chosen.is_some(), primary(ui, "Use this design"));
            let is_used = button.on_disabled_hover_text("Choose a design first.").clicked();
            if ui.button(cancel_label).clicked() {
                return Some(MatchChoice::Cancelled);
            }
            if is_used {
                self.chosen.clone().map(MatchChoice::Chosen)
            } else {
                None
            }
        });
        row.inner
    }

    fn table_ui(&mut self, ui: &mut Ui) {
        if search_field(ui, &mut self.search, "Search designs", f32::INFINITY).changed() {
            self.list();
        }
        TABLE.header(ui);
        if self.shown.is_empty() {
            ui.label(muted("No design matches. Try fewer words."));
        }
        ui.push_id(&self.search, |ui| {
            Table::body(ui, "matches", self.shown.len(), |ui, index| {
                let design = &self.shown[index];
                let name = self.shown[index].name();
                let is_chosen = self.chosen.as_ref().is_some_and(|chosen| Arc::ptr_eq(chosen, design));
                let row = TABLE.selectable_row(ui, &name, is_chosen, |cells| {
                    cells.text(&name);
                    cells.text(muted(design.class()));
                    cells.figure(design.tons());
                    cells.figure(design.value());
                });
                if row.clicked() {
                    self.chosen = Some(design.clone());
                }
            });
        });
    }
}

impl Dialog for DesignMatcher {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let DialogContext { campaign, actions, .. } = context;
        let Some(choice) = DesignMatcher::ui(self, ui, "Cancel") else {
            return;
        };
        if let MatchChoice::Chosen(design) = choice
            && let Some(campaign) = campaign
        {
            for (id, machine, unmatched) in campaign.roster().placeholders() {
                if machine.design.name() == self.name {
                    let condition = Box::new(condition_as(unmatched, &design));
                    actions.push(Command::Hangar(HangarCommand::Match(id, design.clone(), condition)).into());
                }
            }
        }
        ui.close();
    }
}
