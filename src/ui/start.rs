//! The start screen: a new campaign, the saves and the examples.

use eframe::egui::{CentralPanel, Frame, Grid, Rect, RichText, Ui, UiBuilder, vec2};
use jiff::ZonedDateTime;

use super::action::{Action, Notice};
use super::dialog::{Dialog, Outcome};
use super::import;
use super::megamek_folder::{MegaMekFolder, STILL_READING};
use super::skirmish::Skirmish;
use super::table::{Column, Table};
use super::theme::{self, GAP, palette};
use super::widgets::{self, bold, capitalised, card, choice, muted, primary, segments, text_field, title_bar};
use crate::campaign::{Campaign, Charter, ForceSize};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::force::{Faction, FormationTable};
use crate::save::{EXAMPLES, SaveFolder, SaveListing};

const WIDTH: f32 = 1_040.0;
const HEIGHT: f32 = 540.0;
const FOLDER_HEIGHT: f32 = 56.0;

pub struct StartScreen {
    saves: Vec<SaveListing>,
    name: String,
    faction: Faction,
    size: ForceSize,
    difficulty: Difficulty,
    skirmish: Option<Skirmish>,
}

fn begin(campaign: Result<Campaign, impl ToString>) -> Action {
    campaign
        .map_or_else(|error| Action::Tell(Some(Notice::Problem(error.to_string()))), |it| Action::Begin(Box::new(it)))
}

impl StartScreen {
    pub fn new(folder: &SaveFolder) -> Self {
        let (faction, size, difficulty) = Default::default();
        Self { saves: folder.list(), name: "Iron Company".into(), faction, size, difficulty, skirmish: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, folder: &SaveFolder, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        if self.skirmish.is_some() {
            self.skirmish.take_if(|skirmish| skirmish.ui(ui, megamek, actions) == Outcome::Closed);
            return;
        }
        CentralPanel::no_frame().frame(Frame::NONE.fill(palette(ui).backdrop).inner_margin(GAP)).show(ui, |ui| {
            let room = ui.max_rect();
            let middle = Rect::from_center_size(room.center(), room.size().min(vec2(WIDTH, HEIGHT)));
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(middle));
            ui.label(RichText::new("Muster").font(theme::bold(theme::BANNER_TEXT)).color(palette(ui).warning));
            ui.label(muted(
                "Raise a BattleTech force, take its contracts, and have its battles fought under the real rules.",
            ));
            ui.add_space(GAP);
            let [mut top, mut bottom] = widgets::stack(ui, FOLDER_HEIGHT);
            let [mut left, mut right] = widgets::split(&mut top, (middle.width() - GAP) / 2.0);
            widgets::scrolling(&mut left, "new", |ui| {
                card(ui, |ui| self.new_campaign_ui(ui, megamek, actions));
                card(ui, |ui| examples_ui(ui, actions));
            });
            widgets::tall_card(&mut right, |ui| self.saves_ui(ui, folder, actions));
            card(&mut bottom, |ui| megamek.ui(ui, actions));
        });
    }

    fn new_campaign_ui(&mut self, ui: &mut Ui, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        ui.heading("New campaign");
        let table = FormationTable::default();
        let base = table.organisation(&self.faction.organisation).base();
        Grid::new("charter").spacing([GAP, 8.0]).show(ui, |ui| {
            ui.label(muted("Name"));
            text_field(ui, &mut self.name, "Name of your force", 290.0);
            ui.end_row();
            ui.label(muted("Faction"));
            ui.spacing_mut().combo_width = 290.0;
            self.faction = choice(ui, "Faction", &self.faction.name, Faction::all().map(|it| (it, it.name.clone())))
                .unwrap_or(self.faction);
            ui.end_row();
            ui.label(muted("Size"));
            self.size = segments(ui, self.size, ForceSize::ALL.map(|it| (it, base.count(it.base_formations().into()))))
                .unwrap_or(self.size);
            ui.end_row();
            ui.label(muted("Difficulty")).on_hover_text("How strong the enemy is.");
            self.difficulty = segments(ui, self.difficulty, Difficulty::ALL.map(|it| (it, capitalised(it.name()))))
                .unwrap_or(self.difficulty);
            ui.end_row();
        });
        ui.add_space(theme::SMALL_GAP);
        ui.horizontal(|ui| {
            let start = ui.add_enabled(!megamek.is_reading(), primary(ui, "Start campaign"));
            if start.on_disabled_hover_text(STILL_READING).clicked() {
                let charter = Charter::new(&self.name, self.faction, self.size, Seed::random());
                actions.push(begin(
                    Charter { difficulty: self.difficulty, library: megamek.library(), ..charter }.found(),
                ));
            }
            let meks = self.size.base_formations() * base.size;
            let usual = self.difficulty.enemy_percent() * 100 / Difficulty::default().enemy_percent();
            ui.label(muted(format!("{meks} Meks. Enemies are at {usual}% of their usual strength.")));
        });
    }

    fn saves_ui(&mut self, ui: &mut Ui, folder: &SaveFolder, actions: &mut Vec<Action>) {
        const TABLE: Table = Table(&[Column::wide("Campaign"), Column::number("Saved", 170.0)]);
        title_bar(ui, "Your campaigns", |ui| {
            if let Some(latest) = self.saves.first()
                && ui.add(primary(ui, "Continue")).on_hover_text(&latest.name).clicked()
            {
                actions.push(Action::Open(latest.path.clone()));
            }
            if ui.button("Open a file…").clicked() {
                actions.push(Dialog::open().into());
            }
            if ui.button("Import…").clicked() {
                actions.push(import::dialog(None).into());
            }
            if ui.button("Skirmish").clicked() {
                self.skirmish = Some(Skirmish::default());
            }
        });
        if self.saves.is_empty() {
            ui.label(muted("None yet. Start a new campaign or an example, and it will be here once you save it."));
            ui.label(muted(format!("Saves are kept in {}", folder.path().display())).small());
            return;
        }
        TABLE.header(ui);
        Table::body(ui, "saves", self.saves.len(), |ui, index| {
            let save = &self.saves[index];
            let time = ZonedDateTime::try_from(save.modified).unwrap_or_default();
            let row = TABLE.selectable_row(ui, &save.name, false, |cells| {
                cells.text(&save.name);
                cells.text(muted(time.strftime("%-d %b %Y, %H:%M").to_string()));
            });
            if row.clicked() {
                actions.push(Action::Open(save.path.clone()));
            }
        });
    }
}

fn examples_ui(ui: &mut Ui, actions: &mut Vec<Action>) {
    const TABLE: Table = Table(&[Column::text("", 134.0), Column::wide("")]);
    ui.heading("Examples");
    Table::rows(ui, |ui| {
        for example in &EXAMPLES {
            let row = TABLE.selectable_row(ui, example.title, false, |cells| {
                cells.text(bold(example.title));
                cells.text(muted(example.about).small());
            });
            if row.clicked() {
                actions.push(begin(example.open()));
            }
        }
    });
}
