//! The Contracts screen: the offers side by side, and the contract in force.

use eframe::egui::{Button, Ui};
use jiff::civil::Date;

use super::action::Page;
use super::dialog::Dialog;
use super::shell::Screen;
use super::table::{Column, Table};
use super::theme::{GAP, palette};
use super::widgets::{
    self, BV, POINTS, Tile, caption, card, fact, muted, primary, segments, tall_card, tiles, tinted, title_bar,
};
use crate::campaign::{Campaign, Command, Prospect, long_date};
use crate::contract::{Contract, Offer, OfferId, Requirement, TERMS};
use crate::force::Points;
use crate::report::count;
use crate::unit::UnitKind;

#[derive(Default)]
pub struct ContractsScreen {
    selected: Option<OfferId>,
    /// The contract during which the player has asked to see the offers.
    browsing: Option<OfferId>,
}

impl ContractsScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        match page.campaign.contract() {
            Some(contract) if self.browsing != Some(contract.offer.id) => self.contract_ui(ui, page, contract),
            _ => self.offers_ui(ui, page),
        }
    }

    fn switch_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let Some(id) = campaign.contract().map(|contract| contract.offer.id) else { return };
        let shown = self.browsing.filter(|&browsing| browsing == id);
        self.browsing = segments(ui, shown, [(Some(id), "Offers".into()), (None, "In force".into())]).unwrap_or(shown);
    }

    fn offers_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let (campaign, prospects) = (page.campaign, page.campaign.prospects());
        let selected = prospects.iter().find(|it| Some(it.offer.id) == self.selected).or(prospects.first());
        card(ui, |ui| {
            title_bar(ui, "Contract offers", |ui| self.switch_ui(ui, campaign));
            if campaign.force().points() == Points::ZERO {
                ui.label("There are no offers, because your force has no points. Only units in combat formations count: not those in the hangar or in support formations, and not wrecks.");
                if ui.add(primary(ui, "Open the TO&E")).clicked() {
                    page.act(Screen::Toe);
                }
            } else if selected.is_none() {
                ui.label("No offers are left. New ones come on the first of each month: advance to the next decision.");
            } else {
                self.selected = offer_table_ui(ui, campaign, &prospects, selected.map(|it| it.offer.id));
            }
        });
        let Some(prospect) = selected else { return };
        card(ui, |ui| steps_ui(ui, &prospect.quote.requirement, prospect.offer, &make_up(campaign)));
        let [mut left, mut right] = widgets::split(ui, (ui.available_width() - GAP) * 0.45);
        tall_card(&mut left, |ui| {
            caption(ui, "Pay, in C-bills");
            widgets::scrolling(ui, "pay", |ui| {
                widgets::itemised(ui, &prospect.profit, "Profit before repairs and losses")
            });
        });
        tall_card(&mut right, |ui| decision_ui(ui, page, prospect));
    }

    fn contract_ui(&mut self, ui: &mut Ui, page: &mut Page, contract: &Contract) {
        let (campaign, palette) = (page.campaign, palette(ui));
        let standing = contract.standing(campaign.force(), campaign.date());
        let next = contract.payments().find(|&(date, _)| date > campaign.date());
        card(ui, |ui| {
            title_bar(ui, &contract.offer.title(), |ui| self.switch_ui(ui, campaign));
            let scores = &TERMS.score;
            let excused = if standing.excused > Points::ZERO {
                format!(", and {} excused", standing.excused)
            } else {
                String::new()
            };
            tiles(
                ui,
                [
                    Tile::new(
                        format!("{} of {} points", standing.ready, standing.needed),
                        format!("assigned and ready{excused}"),
                    )
                    .tinted(Some(if standing.short > 0 { palette.warning } else { palette.good }))
                    .explained(format!(
                        "Ready means crewed, armed and able to move. Battle losses are excused for {} days.",
                        TERMS.grace_days
                    )),
                    Tile::new(format!("Score {:+}", contract.score), "0 or more is a success").explained(format!(
                        "A win {:+}, a loss {:+}, a declined battle {:+}, and {:+} for each {} short on a Monday.",
                        scores.win,
                        scores.loss,
                        scores.declined,
                        scores.breach,
                        contract.quote.requirement.formation.name
                    )),
                    Tile::new(
                        count(days_between(campaign.date(), contract.end()), "day"),
                        format!("left, until {}", long_date(contract.end())),
                    ),
                    next.map_or(Tile::new("Paid", "in full"), |(date, amount)| {
                        Tile::new(amount, format!("C-bills due {}", long_date(date)))
                    }),
                ],
            );
        });
        card(ui, |ui| steps_ui(ui, &contract.quote.requirement, &contract.offer, "at signing"));
        let [mut left, mut right] = widgets::split(ui, (ui.available_width() - GAP) * 0.45);
        tall_card(&mut left, |ui| assignment_ui(ui, page, contract, standing.short));
        tall_card(&mut right, |ui| {
            caption(ui, "Pay as signed, in C-bills");
            widgets::scrolling(ui, "pay", |ui| {
                widgets::itemised(ui, &contract.quote.pay, "Total");
                fact(ui, muted("Of which on signing"), "", muted(contract.quote.advance().to_string()));
            });
        });
    }
}

fn days_between(from: Date, to: Date) -> i32 {
    (to - from).get_days()
}

/// "10 Meks, 2 vehicles".
fn make_up(campaign: &Campaign) -> String {
    let numbers =
        UnitKind::ALL.map(|kind| (campaign.force().counted().filter(|it| it.design.kind() == kind).count(), kind));
    numbers
        .iter()
        .filter(|it| it.0 > 0)
        .map(|&(number, kind)| count(number, kind.noun()))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Returns the offer that is now selected.
fn offer_table_ui(
    ui: &mut Ui,
    campaign: &Campaign,
    prospects: &[Prospect],
    mut selected: Option<OfferId>,
) -> Option<OfferId> {
    let columns = [
        Column::text("Mission", 160.0),
        Column::wide("Employer"),
        Column::wide("Enemy"),
        Column::number("Months", 64.0),
        Column::number(&campaign.organisation().base().plural, 70.0).hint("The formations that it requires."),
        Column::number("Reserve", 66.0).hint("The formations that it leaves free."),
        Column::number("Profit before losses", 140.0),
    ];
    let table = Table(&columns);
    table.header(ui);
    Table::rows(ui, |ui| {
        for Prospect { offer, quote, profit, .. } in prospects {
            let (reserve, warning) = (quote.requirement.reserve(), palette(ui).warning);
            let row = table.selectable_row(ui, &offer.title(), selected == Some(offer.id), |cells| {
                cells.text(&offer.mission.name);
                cells.text(&offer.employer.name);
                cells.text(format!("{}, {}", offer.enemy.name, offer.enemy_experience));
                cells.figure(offer.mission.months);
                cells.figure(quote.requirement.required);
                cells.text(if reserve == 0 { tinted("none", warning) } else { reserve.to_string().into() });
                cells.figure(profit.total());
            });
            if row.clicked() {
                selected = Some(offer.id);
            }
        }
    });
    selected
}

fn steps_ui(ui: &mut Ui, steps: &Requirement, offer: &Offer, make_up: &str) {
    let formation = &steps.formation;
    let reserve = if steps.reserve() == 0 { "no reserve".into() } else { format!("{} in reserve", steps.reserve()) };
    let factor = (steps.pay_factor() * 100.0).round() / 100.0;
    caption(ui, &format!("Why {}", formation.count(steps.required)));
    tiles(ui, [
        Tile::new(format!("{} points", steps.points), make_up).explained(format!("Step 1: {make_up}. {POINTS}")),
        Tile::new(formation.count(steps.available), format!("available, at {} points each", formation.size))
            .explained("Step 2: the points divided by the size of a base formation, rounded down, and at least one."),
        Tile::new(formation.count(steps.baseline), format!("baseline: {} held back", steps.held_back()))
            .explained("Step 3: one in three is held back, and at least one if there are two or more."),
        Tile::new(format!("{}%", steps.percent), format!("rolled {} + {} = {}", offer.dice[0], offer.dice[1], steps.roll))
            .explained("Step 4: two dice scale the baseline, from 25% on a 2 to 175% on a 12. Halves round up."),
        Tile::new(format!("{} required", steps.required), format!("pay × {factor}, {reserve}"))
            .tinted(Some(palette(ui).warning))
            .explained("Step 5: held between one and all that are available. Base pay is multiplied by required ÷ baseline."),
    ]);
}

fn decision_ui(ui: &mut Ui, page: &mut Page, prospect: &Prospect) {
    let (campaign, offer, requirement) = (page.campaign, prospect.offer, &prospect.quote.requirement);
    let shortfall = format!(
        "Your whole force has {} points ready, and this contract needs {}. The employer marks you down for each Monday that you are short.",
        prospect.ready,
        requirement.needed()
    );
    let [mut terms, mut buttons] = widgets::stack(ui, 28.0);
    caption(&mut terms, "If you sign today");
    widgets::scrolling(&mut terms, "terms", |ui| {
        if prospect.is_short() {
            widgets::warning(ui, &shortfall);
        }
        fact(ui, "Advance", "the rest monthly", prospect.quote.advance().to_string());
        fact(ui, "Ends", "", long_date(offer.end(campaign.date())));
        fact(ui, "Ready points to keep assigned", "", requirement.needed().to_string()).on_hover_text(POINTS);
        let weekly = f64::from(offer.mission.battle_chance) / 100.0 * requirement.required as f64;
        fact(ui, "Battles to expect", "", format!("about {:.1} a month", weekly * 52.0 / 12.0));
        let strength =
            format!("{}% of an average {} of yours", campaign.difficulty().enemy_percent(), requirement.formation.name);
        fact(ui, "Enemy BV in each", "", strength).on_hover_text(BV);
    });
    buttons.horizontal(|ui| {
        let accept = Command::Accept(offer.id);
        if page.checked(ui, primary(ui, "Accept"), &accept).clicked() {
            match prospect.is_short() {
                true => page.act(Dialog::Confirm { question: shortfall, verb: "Sign anyway".into(), command: accept }),
                false => page.act(accept),
            }
        }
        page.button(ui, Button::new("Reject"), Command::Reject(offer.id));
    });
}

fn assignment_ui(ui: &mut Ui, page: &mut Page, contract: &Contract, short: u64) {
    const TABLE: Table = Table(&[
        Column::wide("Assigned"),
        Column::number("Ready points", 96.0).hint(POINTS),
        Column::number("BV that can fight", 120.0).hint(BV),
    ]);
    let campaign = page.campaign;
    title_bar(ui, "Forces on the contract", |ui| {
        let button = if short > 0 { primary(ui, "Assign enough") } else { Button::new("Assign enough") };
        page.button(ui, button, Command::AssignEnough);
    });
    if short > 0 {
        let (missing, most) = (contract.quote.requirement.formation.count(short), TERMS.most_breaches);
        widgets::warning(
            ui,
            &format!("{missing} short. Warnings so far: {}; at {most} the contract is broken.", contract.breaches),
        );
    }
    let forces: Vec<_> = campaign.toe().forces().collect();
    TABLE.header(ui);
    Table::body(ui, "forces", forces.len(), |ui, index| {
        let (id, formation) = forces[index];
        TABLE.row(ui, |cells| {
            cells.with(|ui| {
                page.checkbox(ui, &formation.name, contract.assigned.contains(&id), |on| Command::Assign(id, on))
            });
            cells.figure(contract.ready_points(campaign.force(), formation));
            cells.figure(campaign.fighting_value(formation));
        });
    });
}
