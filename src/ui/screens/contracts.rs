//! The Contracts screen: the offers side by side, and the contracts in force.

mod bid;
mod forecast;
mod in_force;
mod negotiation;
mod offers;
mod signing;

use eframe::egui::{Align, Label, Layout, Ui};
use strum::IntoEnumIterator;

use crate::campaign::Campaign;
use crate::contract::{Clause, Contract, Offer, OfferId, Quote, Requirement};
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::{
    self, BV, POINTS, SUCCESS, Tile, capitalised, caption, card, fact, muted, room, section, segments,
};
use forecast::ContractForecastPane;

const RATING: &str = "The enemy's Battle Value for each point that is required of you, in hundreds. Pay rises with it, \
    and nothing that you do to your force changes it.";

#[derive(Default)]
pub struct ContractsScreen {
    /// An offer, or the contract that it has become.
    selected: Option<OfferId>,
    shows_terms: bool,
    forecaster: ContractForecastPane,
    /// The player has accepted this offer, and its forecast cannot yet say whether to ask first.
    waiting_to_sign: Option<OfferId>,
}

impl ContractsScreen {
    pub fn show(&mut self, offer: OfferId) {
        self.selected = Some(offer);
    }

    pub fn is_waiting_to_sign(&self, campaign: &Campaign) -> bool {
        let mut offers = campaign.offers().iter();
        offers.any(|offer| Some(offer.id) == self.waiting_to_sign)
    }

    /// The forecast runs only while this screen is in view.
    pub fn pause_forecast(&mut self) {
        self.waiting_to_sign = None;
        self.forecaster.pause();
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let is_offer = campaign.offers().iter().any(|offer| Some(offer.id) == self.selected);
        let selected_contract = self.selected.and_then(|id| campaign.contract_by_id(id).ok());
        match selected_contract.or(campaign.contract()) {
            Some(contract) if !is_offer => {
                self.pause_forecast();
                self.contract_ui(ui, page, contract);
            }
            _ => self.offers_ui(ui, page),
        }
    }

    /// Shows tabs for the contracts in force and a subcontract on offer, if there is more than one of them.
    fn switch_ui(&mut self, ui: &mut Ui, campaign: &Campaign, shown: Option<OfferId>) {
        let words = campaign.vocabulary();
        let noun = |offer: &Offer| {
            capitalised(if offer.is_subcontract {
                &words.subcontract
            } else {
                &words.contract
            })
        };
        let mut tabs = Vec::new();
        for Contract { offer, .. } in campaign.contracts() {
            tabs.push((Some(offer.id), noun(offer)));
        }
        for offer in campaign.offers() {
            if offer.is_subcontract {
                tabs.push((Some(offer.id), format!("{} on offer", noun(offer))));
            }
        }
        // The bar is filled from right to left.
        if tabs.len() > 1
            && let Some(picked) = segments(ui, shown, tabs.into_iter().rev())
        {
            self.selected = picked;
        }
    }
}

/// How the required forces came about.
struct RequirementSteps {
    title: String,
    /// The goal, and the war that those forces are for.
    task: String,
    tiles: [Tile; 5],
}

impl RequirementSteps {
    /// A low window has them among the terms.
    fn card_ui(&self, ui: &mut Ui) {
        if !room::is_low(ui) {
            card(ui, |ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.horizontal(|ui| {
                    caption(ui, &self.title);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add(Label::new(&self.task).truncate()).on_hover_text(SUCCESS);
                    });
                });
                widgets::chained_tiles(ui, self.tiles.clone());
            });
        }
    }

    fn lines_ui(&self, ui: &mut Ui) {
        if room::is_low(ui) {
            section(ui, &self.title);
            for tile in &self.tiles {
                fact(ui, muted(&tile.note), "", &tile.figure).on_hover_text(&tile.explanation);
            }
        }
    }
}

fn steps(ui: &Ui, steps: &Requirement, offer: &Offer, make_up: &str) -> RequirementSteps {
    let formation = &steps.formation;
    let reserve = if steps.reserve() == 0 {
        "no reserve".into()
    } else {
        format!("{} in reserve", steps.reserve())
    };
    let factor = (steps.pay_factor() * 100.0).round() / 100.0;
    let roll = if offer.is_subcontract {
        Tile::new("No roll", "side work is for one").explained("Step 4 does not apply.")
    } else {
        Tile::new(
            format!("{}%", steps.percent),
            format!("rolled {} + {} = {}", offer.dice[0], offer.dice[1], steps.roll),
        )
        .explained("Step 4: two dice scale the baseline, from 25% on a 2 to 175% on a 12. Halves round up.")
    };
    let tiles = [
        Tile::new(format!("{} points", steps.points), make_up).explained(format!("Step 1: {make_up}. {POINTS}")),
        Tile::new(
            formation.count(steps.available),
            format!("available, {} points each", formation.size),
        )
        .explained("Step 2: the points divided by the size of a base formation, rounded down, and at least one."),
        Tile::new(
            formation.count(steps.baseline),
            format!("baseline: {} held back", steps.held_back()),
        )
        .explained("Step 3: one in three is held back, and at least one if there are two or more."),
        roll,
        Tile::new(
            format!("{} required", steps.required),
            format!("pay × {factor}, {reserve}"),
        )
        .tinted(Some(palette(ui).warning))
        .explained(
            "Step 5: held between one and all that are available. Base pay is multiplied by required ÷ baseline.",
        ),
    ];
    RequirementSteps {
        title: format!("Why {}", formation.count(steps.required)),
        task: task(offer, steps),
        tiles,
    }
}

/// Writes a line such as "Goal: Win 2 recons · 2 sectors · about 6 battles against 6 formations".
fn task(offer: &Offer, requirement: &Requirement) -> String {
    let Some(goal) = offer.goal() else {
        return String::new();
    };
    format!(
        "Goal: {} · {} · about {} against {}",
        goal.order(offer, requirement),
        count(requirement.required, "sector"),
        count(offer.battles_to_expect(requirement), "battle"),
        count(offer.enemy_formations(requirement.required), "formation")
    )
}

/// Shows the clauses, the enemy, and what makes up the rate of pay.
fn terms_ui(ui: &mut Ui, campaign: &Campaign, offer: &Offer, quote: &Quote) {
    for clause in Clause::iter() {
        fact(ui, clause.name(), "", offer.clauses.term(clause)).on_hover_text(offer.clauses.meaning(clause));
    }
    let requirement = &quote.requirement;
    if let Some(goal) = offer.goal() {
        fact(ui, "Goal", "", goal.order(offer, requirement)).on_hover_text(SUCCESS);
    }
    fact(ui, "Role asked for", "", offer.mission.role.name()).on_hover_text("A win in this role scores more.");
    fact(ui, "Sectors", "", requirement.required.to_string())
        .on_hover_text("The front has one for each formation that is required.");
    fact(
        ui,
        "Battles to expect",
        "",
        format!("about {}", offer.battles_to_expect(requirement)),
    );
    let reach = remembered(ui, &(), || campaign.reach());
    fact(
        ui,
        "Rating",
        &format!("your reach is {}", *reach),
        offer.rating.to_string(),
    )
    .on_hover_text(RATING);
    let formations = count(offer.enemy_formations(requirement.required), "formation");
    fact(
        ui,
        "The whole enemy",
        &formations,
        format!("BV {}", offer.whole_enemy_value(quote)),
    )
    .on_hover_text("Some are there when you land, and the rest follow. What you destroy is not replaced.");
    let against = format!("against each {}", requirement.formation.name);
    fact(ui, "Enemy BV", &against, format!("about {}", quote.enemy_value)).on_hover_text(format!(
        "It varies with the objective, but not with what you send. {BV}"
    ));
    for factor in &quote.factors {
        fact(
            ui,
            &factor.label,
            "",
            format!("pay × {}", factor.percent as f64 / 100.0),
        );
    }
}
