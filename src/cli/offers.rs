//! `offers`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::json;

use super::data::DataOption;
use super::{Output, Threads, progress, warn};
use crate::campaign::{Campaign, PricedOffer, long_date};
use crate::force::Points;
use crate::report::{chance_in_full, count};
use crate::save;
use crate::staff::{ContractForecast, ContractForecastInput};

const MOST_PLAYS: u64 = 10_000;

#[derive(Args)]
pub struct OffersArgs {
    /// The campaign whose offers to list
    file: PathBuf,
    /// Have the staff play each offer out this many times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_PLAYS))]
    plays: Option<u64>,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    threads: Threads,
}

impl OffersArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut campaign = save::load(&self.file)?;
        campaign.set_library(self.data.load_for(&campaign)?);
        let priced_offers = campaign.priced_offers();
        if priced_offers.is_empty() {
            warn(why_there_are_none(&campaign));
        }
        for (index, priced_offer) in priced_offers.iter().enumerate() {
            let forecast = match self.plays {
                Some(plays) => Some(self.forecast(&campaign, priced_offer, plays)?),
                None => None,
            };
            if out.json {
                out.value(&as_json(priced_offer, forecast.as_ref()))?;
                continue;
            }
            if index > 0 {
                out.line("")?;
            }
            out.table(&as_table(priced_offer, forecast.as_ref()))?;
        }
        Ok(())
    }

    fn forecast(&self, campaign: &Campaign, priced_offer: &PricedOffer, plays: u64) -> Result<ContractForecast> {
        let bar = progress(plays);
        let show_progress = |so_far: &ContractForecast| {
            bar.set_position(so_far.runs());
            ControlFlow::Continue(())
        };
        let play = || ContractForecastInput::new(campaign, priced_offer.offer.id)?.run(0..plays, show_progress);
        let played = self.threads.pool()?.install(play);
        played.map_err(|refusal| anyhow!("{} cannot be played out. {refusal}", priced_offer.offer.title()))
    }
}

fn why_there_are_none(campaign: &Campaign) -> String {
    if campaign.is_bankrupt() {
        "there are no offers, since the force is bankrupt".into()
    } else if let Some(contract) = campaign.contract() {
        let end = long_date(contract.end());
        format!("there are no offers, since the force has work until {end}")
    } else if campaign.force().points() == Points::ZERO {
        "there are no offers, since no unit in a combat formation scores points".into()
    } else {
        "there are no offers until the first of next month".into()
    }
}

fn as_json(priced_offer: &PricedOffer, forecast: Option<&ContractForecast>) -> serde_json::Value {
    let PricedOffer { offer, quote, .. } = priced_offer;
    let requirement = &quote.requirement;
    let mut object = json!({
        "mission": offer.mission.name,
        "subcontract": offer.is_subcontract,
        "employer": offer.employer.key,
        "enemy": offer.enemy.key,
        "war": offer.war,
        "world": offer.world.name,
        "world_id": offer.world.id,
        "jumps": offer.jumps,
        "travel_days": offer.travel_days(),
        "fare": quote.fare.0,
        "months": offer.mission.months,
        "available": requirement.available,
        "baseline": requirement.baseline,
        "roll": requirement.roll,
        "required": requirement.required,
        "enemy_bv": offer.whole_enemy_value(quote).0,
        "base_pay": quote.base_pay().0,
        "profit_before_losses": priced_offer.profit.total().0,
    });
    if let Some(forecast) = forecast {
        let (units_lost, _) = forecast.mean(|play| play.machines_lost.into());
        object["forecast"] = json!({
            "plays": forecast.runs(),
            "success": forecast.success().share(),
            "median_profit": forecast.median_profit().0,
            "loss": forecast.loss().share(),
            "units_lost": units_lost,
            "ruin": forecast.ruin().share(),
        });
    }
    object
}

fn as_table(priced_offer: &PricedOffer, forecast: Option<&ContractForecast>) -> Vec<(&'static str, String)> {
    let PricedOffer { offer, quote, .. } = priced_offer;
    let requirement = &quote.requirement;
    let kind = if offer.is_subcontract { "Side work" } else { "Offer" };
    let time = format!(
        "{}, after {} of travel",
        count(offer.mission.months, "month"),
        count(offer.travel_days(), "day")
    );
    let required = format!(
        "{} of {}, from a baseline of {} and a roll of {}",
        requirement.required,
        requirement.formation.count(requirement.available),
        requirement.baseline,
        requirement.roll
    );
    let mut rows = vec![
        (kind, offer.title()),
        ("Employer", offer.employer.name.clone()),
        (
            "Enemy",
            format!("{}, BV {}", offer.enemy.name, offer.whole_enemy_value(quote)),
        ),
        ("War", offer.war.clone().unwrap_or("none".into())),
        ("Time", time),
        ("Fare", format!("{} C-bills", quote.fare)),
        ("Required", required),
        ("Base pay", format!("{} C-bills", quote.base_pay())),
        (
            "Profit before losses",
            format!("{} C-bills", priced_offer.profit.total()),
        ),
    ];
    if let Some(forecast) = forecast {
        let (units_lost, _) = forecast.mean(|play| play.machines_lost.into());
        rows.extend([
            ("Plays", forecast.runs().to_string()),
            ("Median profit", format!("{} C-bills", forecast.median_profit())),
            ("Success", chance_in_full(forecast.success())),
            ("Ruin", chance_in_full(forecast.ruin())),
            ("Units lost", format!("{units_lost:.1}")),
        ]);
    }
    rows
}
