//! What a file brings and what it does not, and the choices that go with it.

use std::sync::Arc;

use eframe::egui::{Align, Button, Label, Layout, RichText, Ui, vec2};
use strum::IntoEnumIterator;

use super::matcher::{DesignMatcher, MatchChoice};
use crate::campaign::{Campaign, Command, ImportedCampaign, LARGEST_SUM, ToeCommand, long_date};
use crate::contract::Difficulty;
use crate::force::{Faction, FormationTable, Toe};
use crate::megamek::ImportReview;
use crate::money::CBills;
use crate::report::count;
use crate::roster::{Availability, Machine, Trade};
use crate::ui::shared::action::Action;
use crate::ui::shared::megamek_folder::{FolderAction, MegaMekFolder, WhichFolder};
use crate::ui::shared::screen::Screen;
use crate::ui::theme::{GAP, SMALL_GAP};
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::{
    self, capitalised, caption, choice, dialog_buttons, drop_down, fact, muted, primary, room, section, sum_field,
};

const SIZE: [f32; 2] = [920.0, 440.0];
/// The dialog has this size when there are no missing designs to list.
const SMALL_SIZE: [f32; 2] = [920.0, 360.0];

pub struct ReviewPane {
    import: ImportReview,
    formations: usize,
    sum: CBills,
    gives_sum: bool,
    folder: FilePicker,
    /// It is set once a folder has been chosen in this dialog.
    awaits_folder: bool,
    matcher: Option<DesignMatcher>,
}

pub enum ReviewRequest {
    ReadAgain,
    AnotherFile,
}

fn formations_of(transfer: &ImportedCampaign) -> usize {
    transfer
        .force
        .toe_in(FormationTable::default().organisation(&transfer.faction.organisation))
        .len()
}

impl ReviewPane {
    pub fn new(mut import: ImportReview) -> Self {
        let transfer = &mut import.transfer;
        transfer.hires_staff = transfer.lacks_technicians();
        let formations = formations_of(transfer);
        let sum = transfer.usual_starting_sum();
        let folder = FilePicker::for_folder(None).unfocused();
        Self {
            import,
            formations,
            sum,
            gives_sum: true,
            folder,
            awaits_folder: false,
            matcher: None,
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        campaign: Option<&Campaign>,
        megamek: &MegaMekFolder,
        actions: &mut Vec<Action>,
    ) -> Option<ReviewRequest> {
        if self.import.transfer.library != megamek.library() || self.awaits_folder && megamek.is_reading() {
            return Some(ReviewRequest::ReadAgain);
        }
        if let Some(matcher) = &mut self.matcher {
            match matcher.ui(ui, "Back")? {
                MatchChoice::Chosen(design) => self.import.match_design(matcher.name(), &design),
                MatchChoice::Cancelled => {}
            }
            self.matcher = None;
            self.formations = formations_of(&self.import.transfer);
            return None;
        }
        let size = room::dialog_body(
            ui,
            if self.import.roster().placeholders().next().is_some() {
                SIZE
            } else {
                SMALL_SIZE
            },
        );
        ui.add(Label::new(RichText::new(format!("Import {}", self.import.transfer.name)).heading()).truncate());
        ui.add_space(SMALL_GAP);
        ui.allocate_ui(size - vec2(0.0, SMALL_GAP), |ui| {
            let [mut left, mut right] = widgets::split(ui, size.x * 0.52);
            widgets::scrolling(&mut left, "brought", |ui| {
                ui.set_max_width(ui.available_width() - 2.0 * GAP);
                self.brought_ui(ui);
                self.choices_ui(ui);
            });
            widgets::scrolling(&mut right, "left behind", |ui| self.left_behind_ui(ui, actions));
        });
        let mut request = None;
        dialog_buttons(ui, |ui| {
            self.finish_ui(ui, campaign, actions);
            if ui.button("Another file…").clicked() {
                request = Some(ReviewRequest::AnotherFile);
            }
        });
        request
    }

    fn brought_ui(&self, ui: &mut Ui) {
        let transfer = &self.import.transfer;
        let roster = self.import.roster();
        let among = |parts: [(usize, &str); 3]| {
            let parts = parts
                .into_iter()
                .filter(|&(number, _)| number > 0)
                .map(|(number, what)| format!("{number} {what}"));
            parts.collect::<Vec<_>>().join(", ")
        };
        let machines = |is: fn(&Machine) -> bool| roster.machines().filter(|(_, machine)| is(machine)).count();
        let people = |is: fn(Trade) -> bool| roster.people().filter(|(_, person)| is(person.trade)).count();
        caption(ui, "What comes across");
        let units = among([
            (machines(|machine| !machine.is_undamaged()), "to repair or reload"),
            (
                machines(|machine| machine.availability == Availability::Mothballed),
                "in mothballs",
            ),
            (machines(Machine::is_placeholder), "with no design"),
        ]);
        fact(ui, "Units", &units, roster.machines().count().to_string());
        let trades = among([
            (people(|trade| matches!(trade, Trade::Crew(_) | Trade::Hand(_))), "crew"),
            (
                people(|trade| trade == Trade::Assistant || Trade::SUPPORT.contains(&trade)),
                "support",
            ),
            (people(|trade| matches!(trade, Trade::Inactive(_))), "with no duty"),
        ]);
        fact(ui, "People", &trades, roster.people().count().to_string());
        fact(
            ui,
            "Formations",
            if transfer.force.has_no_formations {
                "made up by size"
            } else {
                ""
            },
            self.formations.to_string(),
        );
        if self.import.is_list {
            return;
        }
        fact(ui, "Faction", "", &transfer.faction.name);
        fact(ui, "Date", "", long_date(transfer.first_day()));
        fact(ui, "Funds", "C-bills", transfer.funds.to_string());
        if let Some(contract) = &transfer.contract
            && transfer.can_serve()
        {
            let title = contract.title();
            let employer = &contract.employer.name;
            let end = long_date(contract.end());
            ui.label(format!("{title}, for {employer}, until {end}."));
        }
    }

    fn choices_ui(&mut self, ui: &mut Ui) {
        let transfer = &mut self.import.transfer;
        section(ui, "As a new campaign");
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = 170.0;
            if self.import.is_list {
                let factions = Faction::all().map(|faction| (faction, faction.name.clone()));
                if let Some(faction) = choice(ui, "Faction", &transfer.faction.name.clone(), factions) {
                    transfer.faction = faction;
                    self.formations = formations_of(transfer);
                }
            }
            drop_down(
                ui,
                "Difficulty",
                &mut transfer.difficulty,
                Difficulty::iter(),
                |difficulty| format!("{} difficulty", capitalised(difficulty.name())),
            );
        });
        if transfer.has_no_money() {
            ui.label(muted("The file has no money."));
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.gives_sum, "Start with a sum of");
                ui.add_enabled_ui(self.gives_sum, |ui| {
                    sum_field(ui, &mut self.sum, CBills::ZERO..=LARGEST_SUM, "Starting sum")
                });
                ui.label(muted("C-bills"));
            });
        }
        transfer.starting_sum = self.gives_sum.then_some(self.sum);
        if transfer.lacks_technicians() {
            let wanted = transfer.vacancies().into_iter().filter(|&(_, number)| number > 0);
            let wanted: Vec<_> = wanted
                .map(|(trade, number)| count(number, &trade.to_string().to_lowercase()))
                .collect();
            ui.label(muted("The file has no technicians."));
            ui.checkbox(&mut transfer.hires_staff, "Add a support staff");
            ui.label(muted(wanted.join(", ")).small());
        }
    }

    fn left_behind_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let missing = self.import.roster().missing_designs();
        let changes = self.import.changes();
        caption(ui, "What does not, or is changed");
        for change in &changes {
            widgets::warning(ui, change);
        }
        if missing.is_empty() && changes.is_empty() {
            ui.label(muted("Every unit was found."));
        }
        if !missing.is_empty() {
            self.missing_designs_ui(ui, missing, actions);
        }
        if !self.import.left_behind.is_empty() {
            section(ui, "Left in the file");
        }
        for sentence in &self.import.left_behind {
            ui.label(muted(sentence));
        }
    }

    fn missing_designs_ui(&mut self, ui: &mut Ui, missing: Vec<(String, usize)>, actions: &mut Vec<Action>) {
        section(ui, "Designs that were not found");
        ui.label(muted(
            "Each stays as a placeholder, which scores no points until it is matched, here or on the TO&E screen. \
             The published designs are in your MegaMek or MekHQ folder.",
        ));
        let is_confirmed = self.folder.ui(ui);
        let button = ui.add_enabled(self.folder.path().is_some(), Button::new("Look in this folder"));
        let is_clicked = button
            .on_disabled_hover_text("Type or choose a folder first.")
            .clicked();
        if (is_confirmed || is_clicked)
            && let Some(path) = self.folder.path()
        {
            actions.push(FolderAction::Read(WhichFolder::Default, path).into());
            self.awaits_folder = true;
        }
        for (name, number) in missing {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), 26.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    if ui.button("Match…").accessible_name(format!("Match {name}")).clicked() {
                        self.matcher = Some(DesignMatcher::new(&name, &self.import.transfer.library));
                    }
                    fact(ui, &name, "", muted(count(number, "unit")));
                },
            );
        }
    }

    fn finish_ui(&self, ui: &mut Ui, campaign: Option<&Campaign>, actions: &mut Vec<Action>) {
        let transfer = &self.import.transfer;
        let can_join = self.import.is_list && campaign.is_some();
        if can_join && ui.add(primary(ui, "Add to the TO&E")).clicked() {
            actions.extend([
                Command::Toe(ToeCommand::Enlist(Arc::new(transfer.force.clone()), Toe::ROOT)).into(),
                Screen::Toe.into(),
            ]);
            ui.close();
        }
        let start = "Start this campaign";
        let start = if can_join {
            Button::new(start)
        } else {
            primary(ui, start)
        };
        if ui.add(start).clicked() {
            actions.push(Action::begin(transfer.create()));
            ui.close();
        }
    }
}
