//! The dialog that takes the result of today's battle: entered by hand, or read from MegaMek's file and looked over.

mod damage;

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui::{Button, DragValue, Label, Ui, vec2};
use lucide_icons::Icon;

use crate::battle::{Combatant, Entrant, Fate, Side};
use crate::campaign::battle_outcome::{BattleOutcome, BattleParticipants, UnitEnd};
use crate::campaign::{BattleCommand, BattleResult, Campaign, Command, PendingBattle};
use crate::megamek::export::{RecordedResult, read_result};
use crate::report::{Named, count};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::export::LISTS;
use crate::ui::shared::page::Page;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{
    self, bold, capitalised, choice, dialog_buttons, flagged, health_bar, muted, primary, segments, tab_bar, tinted,
    title_bar,
};

const LARGEST: [f32; 2] = [1_100.0, 640.0];
/// This much is kept clear between the dialog and the window's edges.
const MARGIN: f32 = 70.0;
const DAMAGE_WIDTH: f32 = 372.0;
const FOOT_HEIGHT: f32 = 28.0;
const BY_HAND: &str = "Or enter it by hand. A fate brings the least damage that it means; select a unit to enter more.";

const TABLE: Table = Table(&[
    Column::text("Side", 62.0),
    Column::wide("Unit").hint("Select one to enter its damage."),
    Column::text("Fate", 196.0),
    Column::text("Crew hits", 66.0).hint("All that the crew now has. The sixth kills."),
    Column::text("Kills", 56.0),
    Column::text("Condition", 92.0).optional(),
]);

/// What has been entered. It outlasts the dialog, so that a stray click outside that loses nothing.
#[derive(Clone, Default)]
pub struct ResultDraft(Rc<RefCell<Option<ResultEntry>>>);

struct ResultEntry {
    line_up: BattleParticipants,
    /// The result as it was entered, without what follows from it, so that a fate can be taken back.
    given: BattleOutcome,
    selected: usize,
    picker: FilePicker,
    /// The notes on the file that was read, or the reason why it could not be.
    reading: Result<Vec<String>, String>,
}

impl ResultDraft {
    pub fn dialog(&self, line_up: BattleParticipants) -> impl Dialog + use<> {
        let mut entry = self.0.borrow_mut();
        entry.take_if(|entry| entry.line_up != line_up);
        entry.get_or_insert_with(|| ResultEntry::new(line_up));
        self.clone()
    }
}

impl Dialog for ResultDraft {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let DialogContext { campaign, actions, .. } = context;
        let mut entry = self.0.borrow_mut();
        let Some(campaign) = campaign else { return ui.close() };
        let (Some(battle), Some(entry)) = (campaign.pending_battle(), entry.as_mut()) else {
            return ui.close();
        };
        let size = (ui.ctx().content_rect().size() - vec2(MARGIN, MARGIN)).min(LARGEST.into());
        ui.set_width(size.x);
        ui.set_height(size.y);
        entry.ui(ui, &mut Page { campaign, actions }, battle);
    }
}

impl ResultEntry {
    fn new(line_up: BattleParticipants) -> Self {
        let given = BattleOutcome::blank(&line_up);
        Self {
            line_up,
            given,
            selected: 0,
            picker: FilePicker::to_open(LISTS).unfocused(),
            reading: Ok(Vec::new()),
        }
    }

    fn battle_outcome(&self) -> BattleOutcome {
        let ends = self.given.units.iter().zip(&self.line_up.entrants);
        BattleOutcome {
            units: ends.map(|(end, sent)| end.clone().completed(sent)).collect(),
            ..self.given
        }
    }

    fn ui(&mut self, ui: &mut Ui, page: &mut Page, battle: &PendingBattle) {
        title_bar(ui, &format!("The result at {}", battle.place), |ui| {
            if ui
                .button("Start over")
                .on_hover_text("Forgets all that has been entered.")
                .clicked()
            {
                *self = Self::new(self.line_up.clone());
            }
        });
        self.file_ui(ui, page.campaign);
        self.verdict_ui(ui, battle);
        ui.separator();
        let battle_outcome = self.battle_outcome();
        let [mut body, mut foot] = widgets::stack(ui, FOOT_HEIGHT);
        let [mut units, mut side] = widgets::split(&mut body, DAMAGE_WIDTH);
        TABLE.header(&mut units);
        Table::body(&mut units, "units", battle_outcome.units.len(), |ui, index| {
            self.unit_ui(ui, index, &battle_outcome.units[index]);
        });
        let sent = &self.line_up.entrants[self.selected];
        let shown = &battle_outcome.units[self.selected];
        side.add(Label::new(bold(format!("Damage to {}", name_of(sent)))).truncate());
        side.push_id(self.selected, |ui| {
            let given = &mut self.given.units[self.selected].condition;
            widgets::scrolling(ui, "damage", |ui| damage::ui(ui, sent, &shown.condition, given));
        });
        foot.horizontal(|ui| foot_ui(ui, page, &self.line_up, battle_outcome));
    }

    fn file_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let mut is_confirmed = false;
        ui.horizontal_top(|ui| {
            let read = ui.add_enabled(self.picker.path().is_some(), Button::new("Read MegaMek's file"));
            let hint =
                "Give the path of the file that MegaMek saved when the game ended. Or enter the result by hand below.";
            is_confirmed = read.on_disabled_hover_text(hint).clicked();
            ui.vertical(|ui| is_confirmed |= self.picker.ui(ui));
        });
        if is_confirmed && let Some(path) = self.picker.path() {
            match read_result(campaign, &path) {
                Ok(RecordedResult { battle_outcome, notes }) => {
                    self.given = battle_outcome;
                    self.reading = Ok(notes);
                }
                Err(error) => self.reading = Err(error.to_string()),
            }
        }
        match &self.reading {
            Ok(notes) if notes.is_empty() => {
                ui.label(muted(BY_HAND));
            }
            Ok(notes) => {
                ui.add(Label::new(tinted(notes.join(" "), palette(ui).warning)).wrap());
            }
            Err(cause) => flagged(ui, Icon::CircleAlert, palette(ui).bad, cause),
        }
    }

    fn verdict_ui(&mut self, ui: &mut Ui, battle: &PendingBattle) {
        use BattleResult::*;
        let given = &mut self.given;
        ui.horizontal(|ui| {
            let results = [Victory, Draw, Defeat].map(|result| (result, result.name()));
            if let Some(result) = segments(ui, given.result, results) {
                given.result = result;
                given.field = match result {
                    Victory => Some(Side::Blue),
                    Defeat => Some(Side::Red),
                    Draw | Declined => None,
                };
            }
            ui.label(muted(format!("score {:+}", battle.score(given.result))));
            ui.add_space(2.0 * GAP);
            ui.label("The field is held by")
                .on_hover_text("They take the other side's wrecks and stranded crews.");
            let holders = [
                (Some(Side::Blue), "You"),
                (None, "Neither"),
                (Some(Side::Red), "The enemy"),
            ];
            tab_bar(ui, &mut given.field, holders);
        });
    }

    fn unit_ui(&mut self, ui: &mut Ui, index: usize, shown: &UnitEnd) {
        let sent = &self.line_up.entrants[index];
        let given = &mut self.given.units[index];
        let name = name_of(sent);
        let palette = palette(ui);
        let (side, colour) = match sent.side {
            Side::Blue if index < self.line_up.machines.len() => ("Yours", palette.friend),
            Side::Blue => ("Escorted", palette.friend),
            Side::Red => ("Enemy", palette.bad),
        };
        let before = given.clone();
        let most_kills = self.line_up.entrants.len();
        let row = TABLE.selectable_row(ui, &format!("{side}: {name}"), self.selected == index, |cells| {
            cells.text(tinted(side, colour).small());
            cells.text(tinted(&name, colour));
            fate_ui(cells, sent, shown, given);
            cells.with(|ui| {
                let mut wounds = shown.wounds;
                let field = DragValue::new(&mut wounds)
                    .range(sent.wounds..=Combatant::FATAL_WOUNDS)
                    .speed(0.05);
                if ui.add(field).accessible_name(format!("Crew hits of {name}")).changed() {
                    given.wounds = wounds;
                }
            });
            cells.with(|ui| {
                let field = DragValue::new(&mut given.kills).range(0..=most_kills).speed(0.05);
                ui.add(field).accessible_name(format!("Kills of {name}"));
            });
            cells.with(|ui| health_bar(ui, shown.condition.health(&sent.design)));
        });
        if row.clicked() || *given != before {
            self.selected = index;
        }
    }
}

fn name_of(sent: &Entrant) -> String {
    if sent.pilot.is_empty() {
        sent.design.name()
    } else {
        format!("{}, {}", sent.design.name(), sent.pilot)
    }
}

/// An entry of the list of fates. A unit that cannot move is still in action, and so has no [`Fate`].
#[derive(Clone, Copy)]
struct FateChoice {
    fate: Option<Fate>,
    is_immobilised: bool,
}

impl FateChoice {
    fn label(self) -> String {
        if self.is_immobilised {
            "Unable to move".into()
        } else {
            capitalised(self.fate.words())
        }
    }
}

fn fate_ui(cells: &mut Cells, sent: &Entrant, shown: &UnitEnd, given: &mut UnitEnd) {
    let in_action = [false, true].map(|is_immobilised| FateChoice {
        fate: None,
        is_immobilised,
    });
    let out_of_action = UnitEnd::fates(&sent.design).map(|fate| FateChoice {
        fate: Some(fate),
        is_immobilised: false,
    });
    let options = in_action
        .into_iter()
        .chain(out_of_action)
        .map(|option| (option, option.label()));
    let current = FateChoice {
        fate: shown.fate,
        is_immobilised: shown.is_immobilised,
    };
    cells.with(|ui| {
        ui.spacing_mut().combo_width = ui.available_width();
        ui.spacing_mut().combo_height = 420.0;
        if let Some(picked) = choice(ui, &format!("Fate of {}", name_of(sent)), &current.label(), options) {
            given.fate = picked.fate;
            given.is_immobilised = picked.is_immobilised;
        }
    });
}

fn foot_ui(ui: &mut Ui, page: &mut Page, line_up: &BattleParticipants, battle_outcome: BattleOutcome) {
    let [own, enemy] = Side::BOTH.map(|side| count(battle_outcome.losses(&line_up.entrants, side), "unit"));
    let command = Command::Battle(BattleCommand::Settle(Box::new(battle_outcome)));
    let refusal = page.campaign.check(&command).err();
    dialog_buttons(ui, |ui| {
        if page.button(ui, primary(ui, "Apply the result"), command).clicked() {
            ui.close();
        }
    });
    match refusal {
        Some(refusal) => widgets::warning(ui, &refusal.to_string()),
        None => {
            ui.label(muted(format!(
                "Knocked out: {own} of yours, and {enemy} of the enemy's. This cannot be undone."
            )));
        }
    }
}
