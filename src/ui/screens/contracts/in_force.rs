//! A contract in force: how it stands, who serves it, and what it has brought.

use eframe::egui::{Button, Ui};
use strum::IntoEnumIterator;

use super::{ContractsScreen, steps, terms_ui};
use crate::campaign::{Campaign, Command, ContractCommand, Post, Refusal, long_date};
use crate::contract::{CombatRole, Contract, ContractOutcome, TERMS};
use crate::force::Points;
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::books::books_ui;
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::page::Page;
use crate::ui::shared::world;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{
    self, BV, POINTS, SUCCESS, Tile, capitalised, card, choice, fact, muted, primary, tab_bar, tall_card, tiles,
    title_bar,
};

const ROLES: &str = "The role decides which battles come, and how readily. Training earns experience each month, but \
    meets the requirement only on cadre duty.";

impl ContractsScreen {
    pub(super) fn contract_ui(&mut self, ui: &mut Ui, page: &mut Page, contract: &Contract) {
        let campaign = page.campaign;
        let offer = &contract.offer;
        card(ui, |ui| {
            let title = format!("{}, for {}", offer.title(), offer.employer.name);
            world::title_bar(ui, page, &title, |ui, page| {
                page.confirmed_button(
                    ui,
                    &campaign.vocabulary().abandon,
                    Command::Contract(ContractCommand::Abandon(offer.id)),
                    || abandoning(campaign, contract),
                );
                if ui.button("Open the operation").clicked() {
                    page.act(SessionAction::ShowOperation(offer.id));
                }
                self.switch_ui(ui, campaign, Some(offer.id));
            });
            state_ui(ui, campaign, contract);
        });
        let steps = steps(ui, &contract.quote.requirement, offer, "at signing");
        steps.card_ui(ui);
        let [mut left, mut right] = widgets::split(ui, (ui.available_width() - GAP) * 0.42);
        tall_card(&mut left, |ui| assignment_ui(ui, page, contract));
        tall_card(&mut right, |ui| {
            tab_bar(ui, &mut self.shows_terms, [(false, "So far"), (true, "Terms")]);
            widgets::scrolling(ui, if self.shows_terms { "terms" } else { "books" }, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                if self.shows_terms {
                    terms_ui(ui, campaign, offer, &contract.quote);
                    ui.separator();
                    widgets::itemised(ui, &contract.quote.pay, "Total as signed");
                    return steps.lines_ui(ui);
                }
                let statement = remembered(ui, &offer.id, || campaign.statement(contract));
                books_ui(ui, campaign, &statement);
                if let Some((date, amount)) = contract.payments().find(|&(date, _)| date > campaign.date()) {
                    fact(ui, muted("Next due"), &long_date(date), muted(amount.to_string()));
                }
                for prisoner in &contract.prisoners {
                    fact(ui, &prisoner.name, "a prisoner", muted("freed if you succeed"));
                }
            });
        });
    }
}

/// Asks before a contract is given up, with what that would do to a copy of the campaign.
fn abandoning(campaign: &Campaign, contract: &Contract) -> Question {
    let offer = &contract.offer;
    let question = Question::new(format!("Give up {}?", offer.title()));
    let mut after = campaign.scratch_copy();
    if after.apply(ContractCommand::Abandon(offer.id)).is_err() {
        return question;
    }
    let repaid = -contract.closing_payment(ContractOutcome::Abandoned, campaign.date());
    let now = campaign.reputation();
    let then = after.reputation();
    question.with_consequence(format!(
        "You repay {repaid} C-bills and are paid no more. Your reputation goes from {} to {}, grade {}, and your \
         standing with {} from {:+} to {:+}.",
        now.points(),
        then.points(),
        then.grade(),
        offer.employer.name,
        now.favour(offer.employer.key),
        then.favour(offer.employer.key)
    ))
}

fn state_ui(ui: &mut Ui, campaign: &Campaign, contract: &Contract) {
    let fulfilment = remembered(ui, &contract.offer.id, || campaign.fulfilment(contract));
    let palette = palette(ui);
    let scores = &TERMS.score;
    let today = campaign.date();
    let ready = match fulfilment.excused {
        Points::ZERO => "assigned and ready".into(),
        excused => format!("ready, and {excused} excused"),
    };
    let (day, note) = if contract.has_arrived(today) {
        (contract.end(), "left, to")
    } else {
        (contract.start(), "to land, on")
    };
    let rout = if contract.offer.mission.garrison {
        "brings quiet months"
    } else {
        "wins early"
    };
    let readiness = Tile::new(format!("{} of {} points", fulfilment.ready, fulfilment.needed), ready)
        .tinted(Some(if fulfilment.short > 0 {
            palette.warning
        } else {
            palette.good
        }))
        .explained(format!(
            "Ready means crewed, armed and able to move. Battle losses are excused for {} days.",
            TERMS.grace_days
        ));
    let operation = campaign.operation(contract.offer.id);
    let goal = operation
        .as_ref()
        .ok()
        .and_then(|operation| operation.goal_progress(contract));
    let to_succeed = match goal {
        None => "0 or more is a success",
        Some(goal) if goal.is_met => "needs 0 or more; goal met",
        Some(_) => "needs 0 or more, and the goal",
    };
    let score = Tile::new(format!("Score {:+}", contract.score), to_succeed).explained(format!(
        "{SUCCESS} A win {:+}, and {:+} more in the role asked for; a loss {:+}; a declined battle {:+}; \
         and {:+} for each {} short in a week.",
        scores.win,
        scores.in_role,
        scores.loss,
        scores.declined,
        scores.short,
        contract.quote.requirement.formation.name
    ));
    let warnings = Tile::new(
        count(contract.warnings, "warning"),
        format!("{} are a breach", TERMS.most_warnings),
    )
    .tinted((contract.warnings > 0).then_some(palette.warning))
    .explained("For declining a battle, and for a week with any day short of forces.");
    let morale = operation.map(|operation| operation.morale()).unwrap_or_default();
    let morale = Tile::new(capitalised(&morale.to_string()), "the enemy's morale").explained(format!(
        "{}, {}. Its losses wear it down, and battles grow rarer. A rout {rout}.",
        contract.offer.enemy.name, contract.offer.enemy_experience
    ));
    let days = Tile::new(
        count((day - today).get_days(), "day"),
        format!("{note} {}", widgets::short_date(day)),
    );
    tiles(ui, [readiness, score, warnings, morale, days]);
}

fn assignment_ui(ui: &mut Ui, page: &mut Page, contract: &Contract) {
    const TABLE: Table = Table(&[
        Column::wide("Assigned"),
        Column::text("Role", 132.0).hint(ROLES),
        Column::number("Ready points", 90.0).hint(POINTS),
        Column::number("BV", 66.0).optional().hint(BV),
        Column::number("", 88.0),
    ]);
    let campaign = page.campaign;
    let missing = *remembered(ui, &contract.offer.id, || campaign.fulfilment(contract).missing());
    title_bar(ui, "Forces", |ui| {
        let button = if missing > Points::ZERO {
            primary(ui, "Assign enough")
        } else {
            Button::new("Assign enough")
        };
        page.button(ui, button, Command::Contract(ContractCommand::AssignEnough));
    });
    if missing == Points::ZERO {
        ui.label(muted(
            "Battles come to those assigned. Only the others, in reserve, can reinforce them.",
        ));
    } else {
        widgets::warning(ui, &format!("{} short.", missing.in_words()));
    }
    let forces = remembered(ui, &(), || {
        Vec::from_iter(campaign.toe().combat_formations().map(|(id, _)| id))
    });
    // Finding it takes a pass over the whole reserve, which each row's own check would repeat.
    let relief = *remembered(ui, &contract.offer.id, || campaign.fittest_reserve(contract));
    TABLE.header(ui);
    Table::body(ui, "forces", forces.len(), |ui, index| {
        let id = forces[index];
        let usual = Post::usual(contract);
        let Some(formation) = campaign.toe().get(id) else {
            return;
        };
        let role = contract.assigned.get(&id).copied();
        TABLE.row(ui, |cells| {
            cells.with(|ui| {
                page.checkbox(ui, &formation.name, role.is_some(), |on| {
                    Command::Contract(ContractCommand::Assign(id, on.then_some(usual)))
                })
            });
            cells.with(|ui| match role {
                Some(role) => {
                    ui.spacing_mut().combo_width = 116.0;
                    let roles = CombatRole::iter().map(|role| (role, role.name().into()));
                    if let Some(role) = choice(ui, &format!("Role of {}", formation.name), role.name(), roles) {
                        page.act(Command::Contract(ContractCommand::Assign(
                            id,
                            Some(Post { role, ..usual }),
                        )));
                    }
                }
                None => {
                    ui.label(muted(match (campaign.post_of(id), campaign.spent_until(formation)) {
                        (Some(_), _) => "On other work".into(),
                        (None, Some(free)) => {
                            format!("Spent for {}", count((free - campaign.date()).get_days(), "day"))
                        }
                        (None, None) => "In reserve".into(),
                    }));
                }
            });
            cells.figure(contract.ready_points(campaign.force(), formation));
            cells.figure(campaign.ready_value(formation));
            if role.is_some() {
                cells.with(|ui| {
                    let can_relieve = relief.is_some_and(|relief| campaign.is_fitter(contract, relief, id));
                    let button = ui
                        .add_enabled(can_relieve, Button::new("Relieve"))
                        .on_hover_text("The fittest reserve takes its post.")
                        .on_disabled_hover_text(Refusal::NoRelief.to_string())
                        .accessible_name(format!("Relieve {}", formation.name));
                    if button.clicked() {
                        page.act(Command::Contract(ContractCommand::Relieve(id)));
                    }
                });
            }
        });
    });
}
