//! Ranks, and who leads what.

use eframe::egui::{Button, Ui};
use strum::IntoEnumIterator;

use super::{LEADERSHIP, person_link};
use crate::campaign::{Campaign, PersonnelCommand};
use crate::force::{FormationId, Toe};
use crate::roster::{PersonId, Rank};
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::widgets::{self, muted};

/// A larger formation offers only its most senior crews. Anyone else is appointed from their own page.
const MOST_OFFERED: usize = 12;

/// Lists the formations that someone could lead: the whole force, and then down to the one that has their seat.
fn formations_above(campaign: &Campaign, id: PersonId) -> Vec<FormationId> {
    let own = campaign.formation_of_crew(id).unwrap_or(Toe::ROOT);
    let mut chain: Vec<_> = std::iter::successors(Some(own), |&id| campaign.toe().parent_of(id)).collect();
    chain.reverse();
    chain
}

fn post_name(campaign: &Campaign, id: FormationId) -> String {
    let name = campaign.toe().get(id).map_or("", |formation| &formation.name);
    if id == Toe::ROOT {
        format!("Commander of {name}")
    } else {
        format!("Leader of {name}")
    }
}

/// Names the posts that they hold, the highest first.
pub fn posts_of(campaign: &Campaign, id: PersonId) -> Vec<String> {
    let formations = formations_above(campaign, id).into_iter();
    formations
        .filter(|&formation| campaign.leader_of(formation) == Some(id))
        .map(|formation| post_name(campaign, formation))
        .collect()
}

pub fn rank_menu(ui: &mut Ui, page: &mut Page, id: PersonId) {
    widgets::menu_button(ui, "Change rank", |ui| {
        for rank in Rank::iter().rev() {
            let title = page.campaign.vocabulary().rank(rank);
            page.button(ui, Button::new(title), PersonnelCommand::SetRank(id, rank).into());
        }
    });
}

pub fn appointment_menu(ui: &mut Ui, page: &mut Page, id: PersonId) {
    widgets::menu_button(ui, "Appoint", |ui| {
        for formation in formations_above(page.campaign, id) {
            let is_appointed = page.campaign.appointed_leader(formation) == Some(id);
            page.checkbox(ui, &post_name(page.campaign, formation), is_appointed, |appoints| {
                PersonnelCommand::Appoint(formation, appoints.then_some(id)).into()
            })
            .on_hover_text("With nobody appointed, the senior crew leads.");
        }
    });
}

/// Shows who leads a formation, with a menu of the others who could.
pub fn leader_ui(ui: &mut Ui, page: &mut Page, formation: FormationId) {
    let campaign = page.campaign;
    let leader = *remembered(ui, &formation, || campaign.leader_of(formation));
    let Some((id, leader)) = leader.and_then(|id| Some((id, campaign.roster().person(id)?))) else {
        return;
    };
    let post = if formation == Toe::ROOT { "Commander" } else { "Leader" };
    ui.horizontal_wrapped(|ui| {
        ui.label(post);
        person_link(ui, page, id, &leader.name);
        ui.label(muted(format!("leadership {}", leader.leadership)))
            .on_hover_text(LEADERSHIP);
        widgets::menu_button(ui, format!("Change {}", post.to_lowercase()), |ui| {
            page.button(
                ui,
                Button::new("By seniority"),
                PersonnelCommand::Appoint(formation, None).into(),
            );
            let mut crews: Vec<_> = campaign.crews_within(formation).collect();
            crews.sort_by_key(|(_, crew)| std::cmp::Reverse((crew.leadership, crew.rank)));
            for (id, crew) in crews.into_iter().take(MOST_OFFERED) {
                let label = format!("{}, leadership {}", crew.full_name(), crew.leadership);
                page.button(
                    ui,
                    Button::new(label),
                    PersonnelCommand::Appoint(formation, Some(id)).into(),
                );
            }
        });
    });
}
