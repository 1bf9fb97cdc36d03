//! One person's record, and what can be done with them.

use eframe::egui::{Button, Ui};

use crate::campaign::{Campaign, Command, GameMasterEdit, PersonnelCommand};
use crate::report::count;
use crate::roster::{Person, PersonId};
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::game_master::GameMasterEditor;
use crate::ui::shared::page::Page;
use crate::ui::theme::SMALL_GAP;
use crate::ui::widgets::{self, SKILL, fact, muted, section};

pub fn record_ui(ui: &mut Ui, campaign: &Campaign, person: &Person) {
    ui.label(muted(format!(
        "{} · {} {}",
        campaign.vocabulary().rank(person.rank),
        person.experience(),
        person.trade
    )));
    section(ui, "Record");
    if person.trade.is_crew() {
        fact(ui, "Skill", "gunnery / piloting", person.skill_figures()).on_hover_text(SKILL);
        fact(ui, "Battles", "", person.battles.to_string());
        fact(ui, "Kills", "", person.kills.to_string());
    } else {
        fact(ui, "Craft", "lower is better", person.skill_figures());
    }
    let health = match person.wounds {
        0 => "Fit".into(),
        hits => format!(
            "{}, healed in {}",
            count(hits, "hit"),
            count(campaign.roster().days_to_heal(person), "day")
        ),
    };
    fact(ui, "Health", "", health);
    fact(ui, "Salary", "a month", person.salary().to_string());
}

pub fn person_ui(ui: &mut Ui, page: &mut Page, id: PersonId) {
    let roster = page.campaign.roster();
    let Some(person) = roster.person(id) else { return };
    record_ui(ui, page.campaign, person);
    if person.trade.is_crew() {
        let seat = roster.seat_of(id).and_then(|machine| roster.machine(machine));
        fact(
            ui,
            "Machine",
            "",
            seat.map_or("None".into(), |machine| machine.design.name()),
        );
    }
    if !person.is_fit() {
        widgets::warning(ui, "Too badly hurt for duty.");
    }
    section(ui, "Advancement");
    fact(ui, "Experience points", "", person.experience_points.to_string())
        .on_hover_text("Earned by battles, kills, months of training and work that succeeds.");
    for &skill in person.trade.skills() {
        ui.horizontal(|ui| {
            page.button(
                ui,
                Button::new(format!("Train {}", skill.name())),
                Command::Personnel(PersonnelCommand::Train(id, skill)),
            );
            let next_step = match person.training_cost(skill) {
                Some(cost) => format!("To {}, for {cost} XP", person.skill(skill) - 1),
                None => "At its best".into(),
            };
            fact(ui, "", "", muted(next_step));
        });
    }
    ui.add_space(SMALL_GAP);
    ui.horizontal_wrapped(|ui| {
        page.confirmed_button(ui, "Dismiss", Command::Personnel(PersonnelCommand::Dismiss(id)), || {
            Question::new(format!("Dismiss {}?", person.name)).with_consequence("They will not come back.")
        });
        page.master_dialog(ui, "Edit…", || GameMasterEditor::Person(Some(id), person.clone()));
        page.master_removal(ui, &person.name, GameMasterEdit::RemovePerson(id));
    });
}
