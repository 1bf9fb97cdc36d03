//! The dialog that shows what Auto-organise would do, before it does it.

use eframe::egui::{Label, Ui};

use super::cells::{DEEPEST_INDENT, level_in_words};
use crate::campaign::{Campaign, Command, OrganisationPlan, ToeCommand};
use crate::force::{Duty, Force, Toe};
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, bold, chip, dialog_buttons, muted, primary, room};

const SIZE: [f32; 2] = [800.0, 400.0];
/// The room that the lines above the table take.
const PREAMBLE_HEIGHT: f32 = 70.0;
/// The summary names this many of the formations that go.
const MOST_NAMED: usize = 6;
const TABLE: Table = Table(&[
    Column::wide("Formation"),
    Column::text("Level", 190.0),
    Column::text("Character", 160.0),
    Column::number("Units", 54.0),
    Column::text("", 120.0),
]);

pub struct PlanDialog {
    keeps_hand_made: bool,
}

impl Default for PlanDialog {
    fn default() -> Self {
        Self { keeps_hand_made: true }
    }
}

struct PlanView {
    summary: String,
    rows: Vec<PlanRow>,
}

struct PlanRow {
    name: String,
    depth: usize,
    level: String,
    character: String,
    units: usize,
    /// The names of its own units.
    members: String,
    change: Change,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    New,
    /// It is kept, and gains this many units.
    Kept(usize),
    /// It is the force itself.
    Top,
}

impl PlanView {
    fn of(campaign: &Campaign, keeps_hand_made: bool) -> Self {
        let plan = campaign.plan_organisation(keeps_hand_made);
        let force = Force {
            toe: &plan.toe,
            ..campaign.force()
        };
        let strengths = force.strengths();
        let mut rows = Vec::new();
        for (id, formation, depth) in plan.toe.walk(Toe::ROOT) {
            let strength = &strengths[&id];
            let members: Vec<_> = force.members(formation).map(|(_, unit)| unit.design.name()).collect();
            let character = strength.totals.character().filter(|_| formation.duty == Duty::Combat);
            rows.push(PlanRow {
                name: formation.name.clone(),
                depth,
                level: level_in_words(strength, formation.duty),
                character: character.map(|character| character.to_string()).unwrap_or_default(),
                units: strength.totals.units,
                change: match campaign.toe().get(id) {
                    _ if id == Toe::ROOT => Change::Top,
                    Some(before) => Change::Kept(members.len().saturating_sub(before.members().len())),
                    None => Change::New,
                },
                members: members.join(", "),
            });
        }
        let summary = summary(campaign, &plan);
        Self { summary, rows }
    }
}

fn summary(campaign: &Campaign, plan: &OrganisationPlan) -> String {
    let gone = campaign.toe().all().filter(|&(id, _)| plan.toe.get(id).is_none());
    let gone: Vec<_> = gone.map(|(_, formation)| formation.name.as_str()).collect();
    let mut sentences = vec![match gone.len() {
        0 => "No formation is broken up.".into(),
        1..=MOST_NAMED => format!("It breaks up {}.", gone.join(", ")),
        all => format!(
            "It breaks up {} and {} more.",
            gone[..MOST_NAMED].join(", "),
            all - MOST_NAMED
        ),
    }];
    if !plan.seats.is_empty() {
        sentences.push(format!("It seats {}.", count(plan.seats.len(), "spare pilot")));
    }
    let left = plan.toe.hangar(campaign.roster()).len();
    if left > 0 {
        sentences.push(format!("It leaves {} in the hangar.", count(left, "write-off")));
    }
    sentences.join(" ")
}

impl Dialog for PlanDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let campaign = page.campaign;
        let mut size = room::dialog_body(ui, SIZE);
        size.y -= PREAMBLE_HEIGHT;
        ui.heading("The plan for Auto-organise");
        let keep = match &campaign.organisation().mixed {
            Some(mixed) => format!("Keep the formations that I named, and each {mixed}"),
            None => "Keep the formations that I named".into(),
        };
        ui.checkbox(&mut self.keeps_hand_made, keep)
            .on_hover_text("They keep all that they hold, and their gaps are filled from the hangar.");
        let keeps = self.keeps_hand_made;
        let plan = remembered(ui, &keeps, || PlanView::of(campaign, keeps));
        ui.add(Label::new(muted(&plan.summary)).wrap());
        ui.allocate_ui(size, |ui| {
            TABLE.header(ui);
            Table::body(ui, "plan", plan.rows.len(), |ui, index| row_ui(ui, &plan.rows[index]));
        });
        let command = if keeps {
            ToeCommand::AutoOrganise
        } else {
            ToeCommand::OrganiseAfresh
        };
        dialog_buttons(ui, |ui| {
            page.button(ui, primary(ui, "Organise"), Command::Toe(command));
        });
    }
}

fn row_ui(ui: &mut Ui, row: &PlanRow) {
    let palette = palette(ui);
    let response = TABLE.row(ui, |cells| {
        cells.with(|ui| {
            ui.add_space(16.0 * row.depth.min(DEEPEST_INDENT) as f32);
            ui.add(Label::new(bold(&row.name)).truncate());
        });
        cells.text(&row.level);
        cells.text(muted(&row.character));
        cells.figure(row.units);
        cells.with(|ui| match row.change {
            Change::Top => {}
            Change::New => drop(chip(ui, "New", palette.friend)),
            Change::Kept(0) => drop(chip(ui, "Kept", palette.muted)),
            Change::Kept(gained) => drop(chip(ui, &format!("Kept, gains {gained}"), palette.good)),
        });
    });
    if !row.members.is_empty() {
        response.on_hover_text_at_pointer(widgets::sentence(&row.members));
    }
}
