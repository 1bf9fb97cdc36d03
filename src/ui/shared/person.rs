//! One person's figures, and what can be done with them.

mod abilities;
mod advancement;
mod deeds;
mod dialogs;
mod posts;

use eframe::egui::{Button, Ui};

pub use deeds::{deed_ui, person_link};
pub use dialogs::MachineNameDialog;
pub use posts::{leader_ui, posts_of};

use crate::campaign::{Campaign, Command, GameMasterEdit, PersonnelCommand, long_date};
use crate::report::count;
use crate::roster::{LIVES, Person, PersonId, Weariness};
use crate::ui::pictures;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::game_master::GameMasterEditor;
use crate::ui::shared::page::Page;
use crate::ui::theme::{SMALL_GAP, palette};
use crate::ui::widgets::{self, SKILL, capitalised, fact, muted, section, tinted};
use dialogs::DetailsDialog;

const PORTRAIT_HEIGHT: f32 = 56.0;
const LEADERSHIP: &str = "From 0 to 3, and higher is better. A leader on the field adds it to initiative, and a reserve \
    arrives a round sooner for each level of its leader's.";

/// Shows who they are and how they stand, for anyone: a candidate too.
pub fn record_ui(ui: &mut Ui, campaign: &Campaign, person: &Person) {
    identity_ui(ui, campaign, person);
    figures_ui(ui, campaign, person);
}

fn identity_ui(ui: &mut Ui, campaign: &Campaign, person: &Person) {
    ui.horizontal_top(|ui| {
        pictures::portrait(ui, person, PORTRAIT_HEIGHT);
        ui.vertical(|ui| particulars_ui(ui, campaign, person));
    });
}

fn particulars_ui(ui: &mut Ui, campaign: &Campaign, person: &Person) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let rank = campaign.vocabulary().rank(person.rank);
    ui.label(muted(format!("{rank} · {}", person.calling())));
    let mut facts = Vec::new();
    if !person.profile.callsign.is_empty() {
        facts.push(format!("\"{}\"", person.profile.callsign));
    }
    facts.extend(person.age(campaign.date()).map(|age| format!("aged {age}")));
    if !person.profile.origin.is_empty() {
        facts.push(person.profile.origin.clone());
    }
    ui.label(muted(capitalised(&facts.join(" · "))));
}

pub fn figures_ui(ui: &mut Ui, campaign: &Campaign, person: &Person) {
    section(ui, "Record");
    if person.trade.is_crew() {
        fact(ui, "Skill", "gunnery / piloting", person.skill_figures()).on_hover_text(SKILL);
        if person.fighting_skills() != person.skills {
            let skills = tinted(person.fighting_skills().to_string(), palette(ui).warning);
            fact(ui, "In battle today", "", skills).on_hover_text("With fatigue and lasting wounds.");
        }
        fact(ui, "Battles", "", person.battles.to_string());
        fact(ui, "Kills", "", person.kills.to_string());
    } else {
        fact(ui, "Craft", "lower is better", person.skill_figures());
    }
    if person.trade.is_crew() || person.leadership > 0 {
        let level = format!("{} of {}", person.leadership, Person::MOST_LEADERSHIP);
        fact(ui, "Leadership", "", level).on_hover_text(LEADERSHIP);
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
    let weariness = person.weariness();
    if weariness > Weariness::Fresh {
        let text = format!("{weariness}, fresh in {}", count(person.days_until_fresh(), "day"));
        fact(ui, "Fatigue", "", tinted(capitalised(&text), palette(ui).warning)).on_hover_text(format!(
            "{}. Battles close together add up.",
            capitalised(weariness.effect())
        ));
    }
    fact(ui, "Salary", "a month", person.salary().to_string());
}

/// Shows one of the force's people in a pane, with the way to their page.
pub fn person_ui(ui: &mut Ui, page: &mut Page, id: PersonId) {
    let Some(person) = page.campaign.roster().person(id) else {
        return;
    };
    identity_ui(ui, page.campaign, person);
    if widgets::link(ui, "Open the service record").clicked() {
        page.act(SessionAction::ShowPerson(id));
    }
    management_ui(ui, page, id, person);
}

/// Shows their figures, and every command that bears on them.
pub fn management_ui(ui: &mut Ui, page: &mut Page, id: PersonId, person: &Person) {
    let roster = page.campaign.roster();
    let seat = roster.seat_of(id).and_then(|machine| roster.machine(machine));
    let design = seat.map(|machine| &*machine.design);
    changes_ui(ui, page, id, person);
    abilities::offer_ui(ui, page, id, person, design);
    figures_ui(ui, page.campaign, person);
    if person.trade.is_crew() {
        fact(ui, "Machine", "", seat.map_or("None".into(), |machine| machine.title()));
    }
    if !person.is_fit() {
        widgets::warning(ui, "Too badly hurt for duty.");
    }
    if let Some(day) = person.retires_on {
        widgets::warning(
            ui,
            &format!("Retires from {}, once no work is in hand.", long_date(day)),
        );
    }
    injuries_ui(ui, page, id, person);
    abilities::known_ui(ui, person, design);
    advancement::ui(ui, page, id, person);
    ui.add_space(SMALL_GAP);
    ui.horizontal_wrapped(|ui| {
        page.confirmed_button(ui, "Dismiss", Command::Personnel(PersonnelCommand::Dismiss(id)), || {
            Question::new(format!("Dismiss {}?", person.name)).with_consequence("They will not come back.")
        });
        page.master_dialog(ui, "Edit…", || {
            GameMasterEditor::Person(Some(id), Box::new(person.clone()))
        });
        page.master_removal(ui, &person.name, GameMasterEdit::RemovePerson(id));
    });
}

fn changes_ui(ui: &mut Ui, page: &mut Page, id: PersonId, person: &Person) {
    let roster = page.campaign.roster();
    ui.horizontal_wrapped(|ui| {
        if ui.button("Personal details…").clicked() {
            page.act(DetailsDialog::new(id, person));
        }
        posts::rank_menu(ui, page, id);
        posts::appointment_menu(ui, page, id);
        if let Some(seat) = roster.seat_of(id)
            && let Some(machine) = roster.machine(seat)
            && ui.button("Name their machine…").clicked()
        {
            page.act(MachineNameDialog::new(seat, machine));
        }
    });
}

fn injuries_ui(ui: &mut Ui, page: &mut Page, id: PersonId, person: &Person) {
    for &injury in &person.injuries {
        widgets::warning(ui, &format!("{}: {}.", capitalised(injury.name()), injury.effect()));
        ui.horizontal(|ui| {
            page.button(ui, Button::new("Treat"), PersonnelCommand::Treat(id, injury).into())
                .accessible_name(format!("Treat {}", injury.name()));
            let terms = format!(
                "{}, and {} to heal",
                LIVES.price_of_treatment,
                count(LIVES.hits_from_treatment, "hit")
            );
            fact(ui, "", "", muted(terms));
        });
    }
}
