//! The parts of a world's details that concern the force: the work there, the way there, and setting out.

use eframe::egui::{Label, Sense, Ui, vec2};

use super::inks::inks;
use super::plans::ForcePlans;
use super::symbols;
use crate::campaign::{Campaign, Command, Trip};
use crate::money::CBills;
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::confirmation::{Confirmation, Question};
use crate::ui::shared::page::Page;
use crate::ui::theme::SMALL_TEXT;
use crate::ui::widgets::{self, link, muted, primary, section, sentence};
use crate::universe::StarSystem;

const TO_CONTRACTS: &str = "Opens its terms and its forecast.";

pub fn work_ui(ui: &mut Ui, page: &mut Page, plans: &ForcePlans, system: &StarSystem) {
    let campaign = page.campaign;
    let contracts = campaign.contracts().iter().map(|contract| &contract.offer);
    for offer in contracts.filter(|offer| offer.world.id == system.id) {
        section(ui, "Work in hand");
        if link(ui, &offer.title()).clicked() {
            page.act(SessionAction::ShowOffer(offer.id));
        }
    }
    for job in plans.jobs.iter().filter(|job| job.world == system.id) {
        section(ui, "On offer");
        ui.horizontal(|ui| {
            let (mark, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
            symbols::offer(ui.painter(), mark.center(), job.number, true, inks(ui));
            if link(ui, &job.title).on_hover_text(TO_CONTRACTS).clicked() {
                page.act(SessionAction::ShowOffer(job.id));
            }
        });
        ui.label(muted(format!("For {}, against {}", job.employer, job.enemy)).size(SMALL_TEXT + 0.5));
    }
}

pub fn way_ui(ui: &mut Ui, campaign: &Campaign, plans: &ForcePlans, system: &StarSystem) {
    if plans.bound_for == system.id {
        section(ui, "Your force");
        ui.label(sentence(&plans.whereabouts));
        return;
    }
    // A force that is on its way cannot turn aside, so a route from where it set out would mislead.
    if campaign.journey().is_some() {
        return;
    }
    section(ui, &format!("The way from {}", campaign.location()));
    match &*remembered(ui, &system.id, || campaign.plan_trip(&system.id)) {
        Ok(trip) => {
            widgets::fact(ui, count(trip.jumps, "jump"), "", count(trip.days, "day"));
            if let Some(stops) = stops_on(campaign, trip) {
                ui.label(muted(stops).size(SMALL_TEXT + 0.5));
            }
            widgets::itemised(ui, &trip.fare, "Fare");
        }
        Err(refusal) => {
            ui.label(muted(refusal.to_string()));
        }
    }
}

/// Names the worlds at which the JumpShip recharges, if there are any.
fn stops_on(campaign: &Campaign, trip: &Trip) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let between = trip.systems.get(1..trip.systems.len().checked_sub(1)?)?;
    let systems = between.iter().filter_map(|id| campaign.universe().map().system(id));
    let worlds = systems.filter(|system| !system.is_connector).take(MOST_NAMED);
    let names: Vec<_> = worlds.map(|system| system.name_on(campaign.date())).collect();
    match between.len() - names.len() {
        _ if names.is_empty() => None,
        0 => Some(format!("By way of {}.", names.join(", "))),
        others => Some(format!(
            "By way of {} and {}.",
            names.join(", "),
            count(others, "other star")
        )),
    }
}

/// Shows the button, with its price or the reason for its refusal beside it.
pub fn button_ui(ui: &mut Ui, page: &mut Page, system: &StarSystem) {
    let command = Command::Travel(system.id.clone());
    let check = page.check(ui, &command);
    let button = page.checked(ui, primary(ui, "Travel…"), &command);
    match &*check {
        Ok(price) => {
            ui.label(muted(format!("for {price} C-bills")));
            if button.clicked() {
                page.act(Confirmation {
                    question: question(page.campaign, system, *price),
                    verb: "Set out".into(),
                    commands: vec![command],
                });
            }
        }
        Err(refusal) => {
            ui.add(Label::new(muted(refusal.to_string()).size(SMALL_TEXT)).wrap());
        }
    }
}

fn question(campaign: &Campaign, system: &StarSystem, price: CBills) -> Question {
    let days = campaign.plan_trip(&system.id).map_or(0, |trip| trip.days);
    Question::new(format!("Set out for {}?", system.name_on(campaign.date()))).with_consequence(format!(
        "The journey takes {}, and you pay all of its {price} C-bills. You leave today's offers behind, and find new \
         ones when you land.",
        count(days, "day")
    ))
}
