//! The button that accepts an offer. It waits for the forecast, and asks before a signature that the player may regret.

use eframe::egui::{Button, Ui};

use super::ContractsScreen;
use super::forecast::ContractForecastPane;
use crate::campaign::{Campaign, Command, ContractCommand, PricedOffer};
use crate::contract::OfferId;
use crate::report::chance_in_full;
use crate::staff::{ContractForecast, Prospect};
use crate::ui::shared::confirmation::{Confirmation, Question};
use crate::ui::shared::page::Page;
use crate::ui::widgets::{muted, primary, signed_sum};

impl ContractsScreen {
    /// Returns whether the signature waits for the forecast, in which case the row has no room for other buttons.
    pub(super) fn accept_ui(&mut self, ui: &mut Ui, page: &mut Page, priced_offer: &PricedOffer) -> bool {
        let id = priced_offer.offer.id;
        if self.waiting_to_sign != Some(id) {
            let button = primary(ui, &page.campaign.vocabulary().accept);
            let is_clicked = page.checked(ui, button, &ContractCommand::Accept(id).into()).clicked();
            self.waiting_to_sign = is_clicked.then_some(id);
            if !is_clicked {
                return false;
            }
        }
        if self.forecaster.prospect(id) == Prospect::TooEarlyToTell && self.forecaster.is_playing(id) {
            ui.label(muted("Waiting for the forecast before signing…"));
            if ui.add(Button::new("Cancel")).clicked() {
                self.waiting_to_sign = None;
            }
            return true;
        }
        self.waiting_to_sign = None;
        sign_or_ask(page, priced_offer, &self.forecaster);
        false
    }
}

fn sign_or_ask(page: &mut Page, priced_offer: &PricedOffer, forecaster: &ContractForecastPane) {
    let id = priced_offer.offer.id;
    let forecast = forecaster.forecast(id);
    let mut doubts = Vec::new();
    doubts.extend(doubt_of_forecast(forecast));
    doubts.extend(doubt_of_readiness(page.campaign, priced_offer));
    let commands = signature(id, forecast);
    if doubts.is_empty() {
        for command in commands {
            page.act(command);
        }
    } else {
        page.act(Confirmation {
            question: Question::new("Sign anyway?").with_consequence(doubts.join("\n\n")),
            verb: "Sign anyway".into(),
            commands,
        });
    }
}

fn signature(id: OfferId, forecast: Option<&ContractForecast>) -> Vec<Command> {
    let mut commands = Vec::new();
    if let Some(expectation) = forecast.and_then(ContractForecast::expectation) {
        commands.push(ContractCommand::Expect(id, expectation).into());
    }
    commands.push(ContractCommand::Accept(id).into());
    commands
}

fn doubt_of_forecast(forecast: Option<&ContractForecast>) -> Option<String> {
    let Some(forecast) = forecast else {
        return Some("There is no forecast to say whether this would make money or lose it.".into());
    };
    let warning = match forecast.prospect() {
        Prospect::Sound => return None,
        Prospect::TooEarlyToTell => "The forecast has too few plays to say that this would make money.",
        Prospect::LikelyLoss => "This is likely to lose money.",
        Prospect::RiskOfRuin => "This could ruin you.",
    };
    let loss = forecast.loss();
    Some(format!(
        "{warning} It made a loss in {} of {} plays. The median profit is {}, and the chance of ruin is {}.",
        loss.times,
        loss.runs,
        signed_sum(forecast.median_profit()),
        chance_in_full(forecast.ruin())
    ))
}

fn doubt_of_readiness(campaign: &Campaign, priced_offer: &PricedOffer) -> Option<String> {
    priced_offer.is_short().then(|| {
        format!(
            "Your force has {} points ready, and this {} needs {}. Each week that you are short brings a warning.",
            priced_offer.ready,
            campaign.vocabulary().contract,
            priced_offer.quote.requirement.needed()
        )
    })
}
