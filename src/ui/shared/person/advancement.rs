//! Spending a person's experience.

use eframe::egui::{Button, Ui};

use crate::campaign::PersonnelCommand;
use crate::roster::{Person, PersonId};
use crate::ui::shared::page::Page;
use crate::ui::widgets::{fact, muted, section};

pub fn ui(ui: &mut Ui, page: &mut Page, id: PersonId, person: &Person) {
    section(ui, "Advancement");
    fact(ui, "Experience points", "", person.experience_points.to_string())
        .on_hover_text("Earned by battles, kills, months of training and work that succeeds.");
    for &skill in person.trade.skills() {
        let step = person.training_cost(skill).map(|cost| (person.skill(skill) - 1, cost));
        lesson_ui(ui, page, skill.name(), step, PersonnelCommand::Train(id, skill));
    }
    if person.trade.is_crew() || person.is_officer() {
        let step = person.leadership_cost().map(|cost| (person.leadership + 1, cost));
        lesson_ui(ui, page, "leadership", step, PersonnelCommand::TrainLeadership(id));
    }
}

/// `step` has the next figure and its cost.
fn lesson_ui(ui: &mut Ui, page: &mut Page, skill: &str, step: Option<(u8, u32)>, command: PersonnelCommand) {
    ui.horizontal(|ui| {
        page.button(ui, Button::new(format!("Train {skill}")), command.into());
        let next_step = match step {
            Some((figure, cost)) => format!("To {figure}, for {cost} XP"),
            None => "At its best".into(),
        };
        fact(ui, "", "", muted(next_step));
    });
}
