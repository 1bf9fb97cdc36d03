//! The offers, and the decision on the one that is selected.

use eframe::egui::{Align, Button, Label, Layout, Ui};

use super::bid::{self, BidDialog};
use super::forecast::{ContractForecastPane, PROFIT_COLUMN, RUIN_COLUMN, SUCCESS_COLUMN};
use super::negotiation::NegotiationDialog;
use super::{ContractsScreen, RATING, RequirementSteps, steps, terms_ui};
use crate::campaign::{Campaign, Command, ContractCommand, GameMasterEdit, PricedOffer, long_date};
use crate::contract::{Clause, OfferId, Quote, TERMS};
use crate::force::Points;
use crate::money::Itemised;
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, ROW_PICTURE};
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::shared::world::{self, WorldText};
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, capitalised, card, fact, muted, primary, tab_bar, tall_card, tinted, title_bar};
use crate::unit::UnitKind;

const NO_POINTS: &str = "There are no offers, because your force has no points. Only units in combat formations count: \
    not those in the hangar or in support formations, and not wrecks.";
const REACH: &str = "The rating of the best that you own, with your best crews. An enemy of this rating is an even match \
    for it, until your reserves come.";
const NONE_LEFT: &str = "No offers are left. New ones come on the first of each month.";

impl ContractsScreen {
    pub(super) fn offers_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let priced_offers = priced_offers(ui, page.campaign);
        let selected = priced_offers
            .iter()
            .find(|priced_offer| Some(priced_offer.offer.id) == self.selected)
            .or(priced_offers.first());
        self.selected = selected.map(|priced_offer| priced_offer.offer.id);
        match self.selected {
            Some(id) => self.forecaster.update(ui, campaign, id),
            None => self.pause_forecast(),
        }
        card(ui, |ui| {
            title_bar(ui, &campaign.vocabulary().offers, |ui| {
                self.switch_ui(ui, campaign, self.selected);
                page.master_button(ui, "Reroll offers", GameMasterEdit::RerollOffers);
                let reputation = campaign.reputation();
                ui.label(muted(format!(
                    "Reputation {}, grade {}",
                    reputation.points(),
                    reputation.grade()
                )))
                .on_hover_text(
                    "It raises pay, clauses and credit, and brings harder enemies. History has the details.",
                );
                let reach = remembered(ui, &(), || campaign.reach());
                ui.label(muted(format!("Reach {}", *reach))).on_hover_text(REACH);
            });
            if campaign.is_bankrupt() {
                no_offers_ui(
                    ui,
                    page,
                    "Nobody will hire a bankrupt force.",
                    "Open Finances",
                    Screen::Finances,
                );
            } else if selected.is_some() {
                self.selected = table_ui(ui, campaign, &priced_offers, &self.forecaster, self.selected);
            } else if campaign.force().points() == Points::ZERO {
                no_offers_ui(ui, page, NO_POINTS, "Open the TO&E", Screen::Toe);
            } else if let Some(journey) = campaign.journey() {
                let why = format!("There are no offers until you land on {}.", journey.to);
                no_offers_ui(ui, page, &why, "Open the Desk", Screen::Desk);
            } else {
                no_offers_ui(ui, page, NONE_LEFT, "Open the Desk", Screen::Desk);
            }
        });
        let Some(priced_offer) = selected else {
            return;
        };
        let make_up = remembered(ui, &(), || make_up(campaign));
        let steps = steps(ui, &priced_offer.quote.requirement, priced_offer.offer, &make_up);
        steps.card_ui(ui);
        let [mut left, mut right] = widgets::split(ui, (ui.available_width() - GAP) * 0.5);
        tall_card(&mut right, |ui| self.forecaster.ui(ui, priced_offer.offer));
        tall_card(&mut left, |ui| {
            let [mut top, mut buttons] = widgets::stack(ui, 26.0);
            self.figures_ui(&mut top, page, priced_offer, &steps);
            buttons.horizontal(|ui| self.decision_ui(ui, page, priced_offer));
        });
    }

    fn figures_ui(&mut self, ui: &mut Ui, page: &mut Page, priced_offer: &PricedOffer, steps: &RequirementSteps) {
        let campaign = page.campaign;
        let offer = priced_offer.offer;
        let today = campaign.date();
        ui.horizontal(|ui| {
            let tabs = [(false, capitalised(&campaign.vocabulary().pay)), (true, "Terms".into())];
            tab_bar(ui, &mut self.shows_terms, tabs);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let summary = format!(
                    "{} {} · {} command · {}% advance",
                    capitalised(&campaign.vocabulary().salvage),
                    offer.clauses.term(Clause::Salvage),
                    offer.clauses.command,
                    TERMS.advance
                );
                ui.add(Label::new(muted(summary)).truncate()).on_hover_text(format!(
                    "{} {} C-bills come on signing, and the rest monthly.",
                    offer.clauses.meaning(Clause::Command),
                    priced_offer.quote.advance()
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
                terms_ui(ui, campaign, offer, &priced_offer.quote);
                let formation = &priced_offer.quote.requirement.formation;
                let note = format!("for a {} a month, before those factors", formation.name);
                fact(ui, "Rate", &note, offer.rating.monthly_rate(formation).to_string());
                return steps.lines_ui(ui);
            }
            world::itemised(ui, page, &priced_offer.profit, "Profit before losses");
            let label = format!("Cash on {}", long_date(offer.end(today)));
            let cash = campaign.cash() + priced_offer.cash_change.total();
            fact(ui, muted(label), "with no battles", muted(cash.to_string())).on_hover_ui(|ui| {
                ui.set_width(400.0);
                widgets::itemised(ui, &priced_offer.cash_change, "Change in cash");
            });
        });
    }

    fn decision_ui(&mut self, ui: &mut Ui, page: &mut Page, priced_offer: &PricedOffer) {
        let words = page.campaign.vocabulary();
        let id = priced_offer.offer.id;
        let world = &priced_offer.offer.world.id;
        let ready = priced_offer.ready;
        let needed = priced_offer.quote.requirement.needed();
        if self.accept_ui(ui, page, priced_offer) {
            return;
        }
        if ui.button(format!("{}…", words.negotiate)).clicked() {
            page.act(NegotiationDialog { offer: id });
        }
        if page.campaign.can_bid() {
            let label = match priced_offer.offer.bid {
                None => "Bid…".into(),
                made => format!(
                    "Bid: {}…",
                    bid::name_of(made, &priced_offer.quote.requirement.formation)
                ),
            };
            let button = ui.button(label);
            if button
                .on_hover_text("Fight with less, for more pay and honour.")
                .clicked()
            {
                page.act(BidDialog::new(id));
            }
        }
        page.button(
            ui,
            Button::new(&words.reject),
            Command::Contract(ContractCommand::Reject(id)),
        );
        if priced_offer.is_short() {
            ui.label(tinted(
                format!("Only {ready} of {needed} points ready"),
                palette(ui).warning,
            ));
        } else if page.campaign.universe().map().system(world).is_some() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::link(ui, "Show the route").clicked() {
                    page.act(SessionAction::ShowWorld(world.clone()));
                }
            });
        }
    }
}

/// Says why there are no offers, with a button to the screen where something can be done about it.
fn no_offers_ui(ui: &mut Ui, page: &mut Page, reason: &str, button: &str, screen: Screen) {
    page.actions
        .extend(WorldText::line(ui, reason).wrapped().ui(ui, page.campaign));
    if ui.add(primary(ui, button)).clicked() {
        page.act(screen);
    }
}

/// A [`PricedOffer`] without its borrowed offer, so that it can be kept between frames.
#[derive(Clone)]
struct KeptProspect {
    offer: OfferId,
    quote: Quote,
    profit: Itemised,
    cash_change: Itemised,
    ready: Points,
}

/// Each prospect takes several passes over the roster, so their figures are kept.
fn priced_offers<'a>(ui: &Ui, campaign: &'a Campaign) -> Vec<PricedOffer<'a>> {
    let keep = |priced: PricedOffer| KeptProspect {
        offer: priced.offer.id,
        quote: priced.quote,
        profit: priced.profit,
        cash_change: priced.cash_change,
        ready: priced.ready,
    };
    let kept = remembered(ui, &(), || {
        Vec::from_iter(campaign.priced_offers().into_iter().map(keep))
    });
    let mut priced_offers = Vec::new();
    for offer in campaign.offers() {
        if let Some(KeptProspect {
            quote,
            profit,
            cash_change,
            ready,
            ..
        }) = kept.iter().find(|kept| kept.offer == offer.id).cloned()
        {
            priced_offers.push(PricedOffer {
                offer,
                quote,
                profit,
                cash_change,
                ready,
            });
        }
    }
    priced_offers
}

/// Lists the units that count, as in "10 Meks, 2 vehicles".
fn make_up(campaign: &Campaign) -> String {
    let kinds: Vec<_> = campaign
        .force()
        .counted()
        .map(|machine| machine.design.kind())
        .collect();
    let mut phrases = Vec::new();
    for kind in UnitKind::ALL {
        let number = kinds.iter().filter(|&&other| other == kind).count();
        if number > 0 {
            phrases.push(count(number, kind.noun()));
        }
    }
    phrases.join(", ")
}

/// Returns the offer that is now selected.
fn table_ui(
    ui: &mut Ui,
    campaign: &Campaign,
    priced_offers: &[PricedOffer],
    forecaster: &ContractForecastPane,
    mut selected: Option<OfferId>,
) -> Option<OfferId> {
    let employer = capitalised(&campaign.vocabulary().employer);
    let salvage = capitalised(&campaign.vocabulary().salvage);
    let columns = [
        Column::text("Mission", 142.0),
        Column::text(&employer, 196.0).optional(),
        Column::wide("Enemy"),
        Column::number("Rating", 52.0).hint(RATING),
        Column::number("Travel", 56.0)
            .only_if_roomy()
            .hint("Days on the way, which are not paid."),
        Column::number("Months", 60.0),
        Column::number(&campaign.organisation().base().plural, 66.0).hint("The formations that it requires."),
        Column::number("Reserve", 62.0).hint("The formations that it leaves free, to relieve and reinforce."),
        Column::number(&salvage, 92.0).only_if_roomy(),
        PROFIT_COLUMN,
        SUCCESS_COLUMN,
        RUIN_COLUMN,
    ];
    let reach = *remembered(ui, &(), || campaign.reach());
    let table = Table(&columns);
    table.header(ui);
    Table::rows(ui, |ui| {
        for PricedOffer { offer, quote, .. } in priced_offers {
            let reserve = quote.requirement.reserve();
            let palette = palette(ui);
            let row = table.selectable_row(ui, &offer.title(), selected == Some(offer.id), |cells| {
                cells.text(&offer.mission.name);
                let enemy = format!("{}, {}", offer.enemy.name, offer.enemy_experience);
                for (faction, name) in [(&offer.employer, &offer.employer.name), (&offer.enemy, &enemy)] {
                    cells.with(|ui| {
                        pictures::emblem(ui, faction.key.as_str(), ROW_PICTURE - 2.0);
                        ui.add(Label::new(name).truncate());
                    });
                }
                cells.text(if offer.rating > reach {
                    tinted(offer.rating.to_string(), palette.warning)
                } else {
                    offer.rating.to_string().into()
                });
                cells.figure(format!("{} d", offer.travel_days()));
                cells.figure(offer.mission.months);
                cells.figure(quote.requirement.required);
                cells.text(if reserve == 0 {
                    tinted("none", palette.warning)
                } else {
                    reserve.to_string().into()
                });
                cells.figure(offer.clauses.term(Clause::Salvage));
                forecaster.cells(cells, offer.id);
            });
            if row.clicked() {
                selected = Some(offer.id);
            }
        }
    });
    selected
}
