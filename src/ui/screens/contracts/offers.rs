//! The offers, and the decision on the one that is selected.

use eframe::egui::{Align, Button, Layout, Ui};

use super::negotiation::NegotiationDialog;
use super::{ContractsScreen, Steps, steps, terms_ui};
use crate::campaign::{Campaign, Command, ContractCommand, Edit, Prospect, long_date};
use crate::contract::{Clause, OfferId, TERMS};
use crate::force::Points;
use crate::money::CBills;
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::shared::confirmation::{Confirmation, Question};
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, capitalised, card, fact, muted, primary, segments, tall_card, tinted, title_bar};
use crate::unit::UnitKind;

impl ContractsScreen {
    pub(super) fn offers_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let (campaign, prospects) = (page.campaign, prospects(ui, page.campaign));
        let selected = prospects
            .iter()
            .find(|it| Some(it.offer.id) == self.selected)
            .or(prospects.first());
        self.selected = selected.map(|it| it.offer.id);
        card(ui, |ui| {
            title_bar(ui, &campaign.words().offers, |ui| {
                self.switch_ui(ui, campaign, self.selected);
                page.master_button(ui, "Reroll offers", Edit::RerollOffers);
                let renown = campaign.renown();
                ui.label(muted(format!(
                    "Reputation {}, grade {}",
                    renown.reputation(),
                    renown.grade()
                )))
                .on_hover_text(
                    "It raises pay, clauses and credit, and brings harder enemies. History has the details.",
                );
            });
            let elsewhere = match () {
                _ if campaign.is_bankrupt() => {
                    ("Nobody will hire a bankrupt force.", "Open Finances", Screen::Finances)
                }
                _ if selected.is_none() && campaign.force().points() == Points::ZERO => (
                    "There are no offers, because your force has no points. Only units in combat formations count: not those in the hangar or in support formations, and not wrecks.",
                    "Open the TO&E",
                    Screen::Toe,
                ),
                _ if selected.is_none() => (
                    "No offers are left. New ones come on the first of each month.",
                    "Open the Desk",
                    Screen::Desk,
                ),
                _ => return self.selected = table_ui(ui, campaign, &prospects, self.selected),
            };
            ui.label(elsewhere.0);
            if ui.add(primary(ui, elsewhere.1)).clicked() {
                page.act(elsewhere.2);
            }
        });
        let Some(prospect) = selected else {
            return self.forecaster.pause();
        };
        let make_up = remembered(ui, &(), || make_up(campaign));
        let steps = steps(ui, &prospect.quote.requirement, prospect.offer, &make_up);
        steps.card_ui(ui);
        let [mut left, mut right] = widgets::split(ui, (ui.available_width() - GAP) * 0.5);
        tall_card(&mut right, |ui| self.forecaster.ui(ui, campaign, prospect.offer.id));
        tall_card(&mut left, |ui| {
            let [mut top, mut buttons] = widgets::stack(ui, 26.0);
            self.figures_ui(&mut top, campaign, prospect, &steps);
            buttons.horizontal(|ui| self.decision_ui(ui, page, prospect));
        });
    }

    fn figures_ui(&mut self, ui: &mut Ui, campaign: &Campaign, prospect: &Prospect, steps: &Steps) {
        let (offer, today) = (prospect.offer, campaign.date());
        ui.horizontal(|ui| {
            let tabs = [(false, capitalised(&campaign.words().pay)), (true, "Terms".into())];
            self.shows_terms = segments(ui, self.shows_terms, tabs).unwrap_or(self.shows_terms);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(muted(format!(
                    "{} command · {}% advance",
                    offer.clauses.command, TERMS.advance
                )))
                .on_hover_text(format!(
                    "{} {} C-bills come on signing, and the rest monthly.",
                    offer.clauses.meaning(Clause::Command),
                    prospect.quote.advance()
                ));
            });
        });
        widgets::scrolling(ui, if self.shows_terms { "terms" } else { "pay" }, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if self.shows_terms {
                fact(
                    ui,
                    "Service",
                    "",
                    format!("{} to {}", long_date(offer.start(today)), long_date(offer.end(today))),
                );
                terms_ui(ui, offer, &prospect.quote);
                return steps.lines_ui(ui);
            }
            widgets::itemised(ui, &prospect.profit, "Profit before losses");
            let (label, cash) = (
                format!("Cash on {}", long_date(offer.end(today))),
                campaign.cash() + prospect.cash_change.total(),
            );
            fact(ui, muted(label), "with no battles", muted(cash.to_string())).on_hover_ui(|ui| {
                ui.set_width(400.0);
                widgets::itemised(ui, &prospect.cash_change, "Change in cash");
            });
        });
    }

    fn decision_ui(&self, ui: &mut Ui, page: &mut Page, prospect: &Prospect) {
        let (words, id) = (page.campaign.words(), prospect.offer.id);
        let (ready, needed) = (prospect.ready, prospect.quote.requirement.needed());
        if page
            .checked(
                ui,
                primary(ui, &words.accept),
                &Command::Contract(ContractCommand::Accept(id)),
            )
            .clicked()
        {
            let expect = self
                .forecaster
                .expectation()
                .map(|expectation| Command::Contract(ContractCommand::Expect(id, expectation)));
            let commands: Vec<_> = expect
                .into_iter()
                .chain([Command::Contract(ContractCommand::Accept(id))])
                .collect();
            let consequence = format!(
                "Your force has {ready} points ready, and this {} needs {needed}. Each week that you are short brings a warning.",
                words.contract
            );
            match prospect.is_short() {
                true => page.act(Confirmation {
                    question: Question::new("Sign anyway?").with_consequence(consequence),
                    verb: "Sign anyway".into(),
                    commands,
                }),
                false => commands.into_iter().for_each(|command| page.act(command)),
            }
        }
        if ui.button(format!("{}…", words.negotiate)).clicked() {
            page.act(NegotiationDialog { offer: id });
        }
        page.button(
            ui,
            Button::new(&words.reject),
            Command::Contract(ContractCommand::Reject(id)),
        );
        if prospect.is_short() {
            ui.label(tinted(
                format!("Only {ready} of {needed} points ready"),
                palette(ui).warning,
            ));
        }
    }
}

/// Each takes several passes over the roster.
fn prospects<'a>(ui: &Ui, campaign: &'a Campaign) -> Vec<Prospect<'a>> {
    let figures = remembered(ui, &(), || {
        let prospects = campaign.offers().iter().map(|offer| campaign.prospect(offer.id).ok());
        Vec::from_iter(prospects.map(|it| it.map(|it| (it.quote, it.profit, it.cash_change, it.ready))))
    });
    let prospects = campaign
        .offers()
        .iter()
        .zip(figures.iter().cloned())
        .map(|(offer, figures)| {
            figures.map(|(quote, profit, cash_change, ready)| Prospect {
                offer,
                quote,
                profit,
                cash_change,
                ready,
            })
        });
    prospects.flatten().collect()
}

/// "10 Meks, 2 vehicles".
fn make_up(campaign: &Campaign) -> String {
    let kinds: Vec<_> = campaign
        .force()
        .counted()
        .map(|machine| machine.design.kind())
        .collect();
    let numbers = UnitKind::ALL.map(|kind| (kinds.iter().filter(|&&it| it == kind).count(), kind));
    numbers
        .iter()
        .filter(|it| it.0 > 0)
        .map(|&(number, kind)| count(number, kind.noun()))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Returns the offer that is now selected.
fn table_ui(
    ui: &mut Ui,
    campaign: &Campaign,
    prospects: &[Prospect],
    mut selected: Option<OfferId>,
) -> Option<OfferId> {
    let (employer, salvage) = (
        capitalised(&campaign.words().employer),
        capitalised(&campaign.words().salvage),
    );
    let columns = [
        Column::text("Mission", 142.0),
        Column::text(&employer, 172.0),
        Column::wide("Enemy"),
        Column::number("Travel", 56.0)
            .optional()
            .hint("Days on the way, which are not paid."),
        Column::number("Months", 60.0),
        Column::number(&campaign.organisation().base().plural, 66.0).hint("The formations that it requires."),
        Column::number("Reserve", 62.0).hint("The formations that it leaves free, to relieve and reinforce."),
        Column::number(&salvage, 92.0).optional(),
        Column::number("Profit before losses", 128.0),
    ];
    let table = Table(&columns);
    table.header(ui);
    Table::rows(ui, |ui| {
        for Prospect {
            offer, quote, profit, ..
        } in prospects
        {
            let (reserve, palette) = (quote.requirement.reserve(), palette(ui));
            let row = table.selectable_row(ui, &offer.title(), selected == Some(offer.id), |cells| {
                cells.text(&offer.mission.name);
                cells.text(&offer.employer.name);
                cells.text(format!("{}, {}", offer.enemy.name, offer.enemy_experience));
                cells.figure(format!("{} d", offer.travel_days()));
                cells.figure(offer.mission.months);
                cells.figure(quote.requirement.required);
                cells.text(if reserve == 0 {
                    tinted("none", palette.warning)
                } else {
                    reserve.to_string().into()
                });
                cells.figure(offer.clauses.term(Clause::Salvage));
                let profit = profit.total();
                cells.text(if profit < CBills::ZERO {
                    tinted(profit.to_string(), palette.bad)
                } else {
                    profit.to_string().into()
                });
            });
            if row.clicked() {
                selected = Some(offer.id);
            }
        }
    });
    selected
}
