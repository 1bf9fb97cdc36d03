//! The choices that a new campaign is founded from.

use eframe::egui::{DragValue, Grid, Label, Ui};
use strum::IntoEnumIterator;

use crate::campaign::{ForceSize, LAST_YEAR, NewCampaign};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::force::{Faction, FormationTable};
use crate::scenario::Library;
use crate::ui::seed;
use crate::ui::shared::action::Action;
use crate::ui::shared::megamek_folder::{MegaMekFolder, STILL_READING};
use crate::ui::theme::{GAP, SMALL_GAP, palette};
use crate::ui::widgets::{capitalised, choice, drop_down, muted, primary, tab_bar, text_field, tinted};
use crate::universe::{Era, NameError, StarMap, SystemId, new_year};

const FIELD_WIDTH: f32 = 290.0;
const ERA_WIDTH: f32 = 222.0;
/// Picking an era gives the first of these years that lies in it. Each has a great war going on.
const YEARS_OF_NOTE: [i16; 10] = [2550, 2767, 2790, 3025, 3052, 3063, 3072, 3104, 3145, 3151];

pub(super) struct Charter {
    name: String,
    size: ForceSize,
    difficulty: Difficulty,
    setting: SettingChoice,
    /// Finding a faction's home takes milliseconds, so it is done only when a choice has changed.
    verdict: Option<Verdict>,
}

#[derive(Clone, Default, PartialEq)]
struct SettingChoice {
    faction: Faction,
    /// Until the player picks one, it follows the faction.
    year: Option<i16>,
    world: String,
}

struct Verdict {
    choice: SettingChoice,
    library: Library,
    /// An error is a sentence for the player.
    start: Result<StartingWorld, String>,
}

struct StartingWorld {
    id: SystemId,
    description: String,
}

impl Default for Charter {
    fn default() -> Self {
        Self {
            name: "Iron Company".into(),
            size: ForceSize::default(),
            difficulty: Difficulty::default(),
            setting: SettingChoice::default(),
            verdict: None,
        }
    }
}

impl Charter {
    pub(super) fn ui(&mut self, ui: &mut Ui, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        let library = megamek.library();
        ui.heading("New campaign");
        self.fields_ui(ui, library.universe().map());
        let verdict = match self.verdict.take() {
            Some(verdict) if verdict.choice == self.setting && verdict.library == library => verdict,
            _ => Verdict {
                start: self.setting.starting_world(&library),
                choice: self.setting.clone(),
                library,
            },
        };
        ui.add_space(SMALL_GAP);
        ui.horizontal(|ui| self.start_ui(ui, &verdict, megamek.is_reading(), actions));
        self.verdict = Some(verdict);
    }

    fn fields_ui(&mut self, ui: &mut Ui, map: &StarMap) {
        let table = FormationTable::default();
        let base = table.organisation(&self.setting.faction.organisation).base();
        Grid::new("charter").spacing([GAP, 8.0]).show(ui, |ui| {
            ui.label(muted("Name"));
            text_field(ui, &mut self.name, "Name of your force", FIELD_WIDTH);
            ui.end_row();
            ui.label(muted("Faction"));
            ui.spacing_mut().combo_width = FIELD_WIDTH;
            drop_down(ui, "Faction", &mut self.setting.faction, Faction::all(), |faction| {
                faction.name.clone()
            });
            ui.end_row();
            ui.label(muted("Era"));
            ui.horizontal(|ui| self.setting.time_ui(ui, map));
            ui.end_row();
            ui.label(muted("World"))
                .on_hover_text("Leave it empty to begin at your faction's home, or at the great hiring hall.");
            text_field(
                ui,
                &mut self.setting.world,
                "Starting world, if not the usual one",
                FIELD_WIDTH,
            );
            ui.end_row();
            ui.label(muted("Size"))
                .on_hover_text("In your faction's smallest formations, which contracts count.");
            let sizes = ForceSize::iter().map(|size| (size, base.count(size.base_formations().into())));
            tab_bar(ui, &mut self.size, sizes);
            ui.end_row();
            ui.label(muted("Difficulty"))
                .on_hover_text("What offers pay, and how strong the enemies are that they bring.");
            let difficulties = Difficulty::iter().map(|difficulty| (difficulty, capitalised(difficulty.name())));
            tab_bar(ui, &mut self.difficulty, difficulties);
            ui.end_row();
        });
    }

    fn start_ui(&self, ui: &mut Ui, verdict: &Verdict, is_reading: bool, actions: &mut Vec<Action>) {
        let start = ui.add_enabled(!is_reading && verdict.start.is_ok(), primary(ui, "Start campaign"));
        let world = match &verdict.start {
            Ok(world) => world,
            Err(problem) => {
                start.on_disabled_hover_text(problem);
                ui.add(Label::new(tinted(problem, palette(ui).bad).small()).wrap());
                return;
            }
        };
        let new_campaign = |seed| NewCampaign {
            difficulty: self.difficulty,
            year: self.setting.year(),
            world: Some(world.id.clone()),
            library: verdict.library.clone(),
            ..NewCampaign::new(&self.name, self.setting.faction, self.size, seed)
        };
        if start.on_disabled_hover_text(STILL_READING).clicked() {
            actions.push(Action::begin(new_campaign(seed::fresh()).create()));
        }
        let meks: u32 = new_campaign(Seed(0)).units.iter().map(|&(_, count)| count).sum();
        let pay = self.difficulty.pay_percent();
        let ratings = self.difficulty.rating_percent();
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for line in [
                format!("{meks} Meks on {}.", world.description),
                format!("Pay is {pay}% and ratings {ratings}% of the usual."),
            ] {
                ui.add(Label::new(muted(line).small()).truncate());
            }
        });
    }
}

impl SettingChoice {
    fn year(&self) -> i16 {
        self.year.unwrap_or(self.faction.year)
    }

    fn time_ui(&mut self, ui: &mut Ui, map: &StarMap) {
        let mut year = self.year();
        let present_era = map.era(new_year(year)).map_or("", |era| &era.name);
        ui.spacing_mut().combo_width = ERA_WIDTH;
        if let Some(picked) = choice(ui, "Era", present_era, starting_years(map.eras())) {
            self.year = Some(picked);
        }
        let field = DragValue::new(&mut year).range(1..=LAST_YEAR - 1).speed(0.2);
        if ui.add(field).accessible_name("Year").changed() {
            self.year = Some(year);
        }
    }

    fn starting_world(&self, library: &Library) -> Result<StartingWorld, String> {
        let map = library.universe().map();
        let date = new_year(self.year());
        let typed = self.world.trim();
        let mut world = None;
        if !typed.is_empty() {
            let system = map.find_system(typed, date).map_err(|error| match error {
                NameError::Unknown(similar) if similar.is_empty() => "No system has that name.".into(),
                NameError::Unknown(similar) => format!("No system has that name. Try {}.", similar.join(" or ")),
                NameError::Ambiguous(ids) => format!("That may be {}.", ids.join(" or ")),
            })?;
            world = Some(system.id.clone());
        }
        let new_campaign = NewCampaign {
            year: self.year(),
            world,
            library: library.clone(),
            ..NewCampaign::new("", self.faction, ForceSize::default(), Seed(0))
        };
        let system = new_campaign.check_setting().map_err(|refusal| refusal.to_string())?;
        let owners = system.owners(date).into_iter();
        let mut names = vec![system.name_on(date).to_owned()];
        names.extend(owners.map(|owner| map.factions().name_of(owner, date)));
        Ok(StartingWorld {
            id: system.id.clone(),
            description: names.join(", "),
        })
    }
}

/// Gives each era's name, with the year in which a campaign of that era begins.
fn starting_years(eras: &[Era]) -> Vec<(i16, String)> {
    let mut years = Vec::new();
    let mut first: i16 = 1;
    for era in eras {
        let last = era.last_year.unwrap_or(LAST_YEAR - 1);
        let of_note = YEARS_OF_NOTE.into_iter().find(|year| (first..=last).contains(year));
        let year = of_note.unwrap_or(if first == 1 { last } else { first });
        years.push((year, era.name.clone()));
        first = last.saturating_add(1);
    }
    years
}
