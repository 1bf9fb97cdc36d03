//! `status`, whose description of a campaign `new`, `play` and `import` print too.

mod operation;
mod workshop;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{Output, number, warn};
use crate::campaign::{BattleResult, Campaign, long_date};
use crate::contract::{Contract, ContractOutcome};
use crate::{report, save};

#[derive(Args)]
pub struct StatusArgs {
    /// The campaign to describe
    file: PathBuf,
}

impl StatusArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        describe(&save::load(&self.file)?, Vec::new(), out)
    }
}

/// Prints the campaign's state, with its own warnings after those that are given.
pub(super) fn describe(campaign: &Campaign, mut warnings: Vec<String>, out: &mut Output) -> Result<()> {
    warnings.extend(report::unshown_replays(campaign));
    warnings.extend(report::warnings(campaign).into_iter().map(|warning| warning.text));
    if out.json {
        out.value(&as_json(campaign, &warnings))?;
    } else {
        out.table(&as_table(campaign))?;
        for warning in warnings {
            warn(warning);
        }
    }
    Ok(())
}

struct Counts {
    units: usize,
    people: usize,
    formations: usize,
    battles_fought: usize,
    battles_won: usize,
    contracts_signed: usize,
    contracts_succeeded: usize,
}

impl Counts {
    fn of(campaign: &Campaign) -> Self {
        let history = campaign.history();
        let battles = |result| history.battles.iter().filter(|battle| battle.result == result).count();
        let outcomes = history.contracts.iter().map(|contract| contract.outcome);
        Self {
            units: campaign.roster().machines().count(),
            people: campaign.roster().people().count(),
            formations: campaign.toe().all().count(),
            battles_fought: history.battles.len() - battles(BattleResult::Declined),
            battles_won: battles(BattleResult::Victory),
            contracts_signed: history.contracts.len() + campaign.contracts().len(),
            contracts_succeeded: outcomes.filter(|&outcome| outcome == ContractOutcome::Success).count(),
        }
    }
}

fn as_json(campaign: &Campaign, warnings: &[String]) -> serde_json::Value {
    let counts = Counts::of(campaign);
    json!({
        "name": campaign.name(),
        "faction": campaign.faction().key,
        "date": campaign.date(),
        "location": campaign.location().name,
        "location_id": campaign.location().id,
        "journey": campaign.journey().map(|journey| json!({ "to": journey.to.name, "arrives": journey.arrives })),
        "funds": campaign.cash().0,
        "net_worth": campaign.net_worth().0,
        "debt": campaign.debt().0,
        "reputation": campaign.reputation().points(),
        "bankrupt": campaign.is_bankrupt(),
        "units": counts.units,
        "people": counts.people,
        "formations": counts.formations,
        "points": number(campaign.force().points().as_f64()),
        "battles": { "fought": counts.battles_fought, "won": counts.battles_won },
        "contracts": { "signed": counts.contracts_signed, "succeeded": counts.contracts_succeeded },
        "operation": operation::as_json(campaign, campaign.contract()),
        "side_operation": operation::as_json(campaign, side_work(campaign)),
        "workshop": workshop::as_json(campaign),
        "warnings": warnings,
    })
}

fn as_table(campaign: &Campaign) -> Vec<(&'static str, String)> {
    let counts = Counts::of(campaign);
    let reputation = campaign.reputation();
    let bankruptcy = if campaign.is_bankrupt() { ", bankrupt" } else { "" };
    let contracts = format!(
        "{} signed, {} succeeded",
        counts.contracts_signed, counts.contracts_succeeded
    );
    let current_contract = match campaign.contract() {
        Some(contract) => title_and_end(contract),
        None => "none".into(),
    };
    let mut rows = vec![
        ("Name", campaign.name().into()),
        ("Faction", campaign.faction().name.clone()),
        ("Date", long_date(campaign.date())),
        ("Location", report::whereabouts(campaign)),
        ("Funds", format!("{} C-bills", campaign.cash())),
        ("Net worth", format!("{} C-bills{bankruptcy}", campaign.net_worth())),
        ("Debt", format!("{} C-bills", campaign.debt())),
        (
            "Reputation",
            format!("{}, grade {}", reputation.points(), reputation.grade()),
        ),
        (
            "Units",
            format!("{}, for {} points", counts.units, campaign.force().points()),
        ),
        ("People", counts.people.to_string()),
        ("Formations", counts.formations.to_string()),
        (
            "Battles",
            format!("{} fought, {} won", counts.battles_fought, counts.battles_won),
        ),
        ("Contracts", contracts),
        ("Contract", current_contract),
    ];
    if let Some(contract) = campaign.contract() {
        rows.extend(operation::as_table(campaign, contract));
    }
    if let Some(contract) = side_work(campaign) {
        rows.push(("Subcontract", title_and_end(contract)));
        rows.extend(operation::as_table(campaign, contract));
    }
    rows.extend(workshop::as_row(campaign));
    rows
}

fn title_and_end(contract: &Contract) -> String {
    format!("{}, until {}", contract.offer.title(), long_date(contract.end()))
}

fn side_work(campaign: &Campaign) -> Option<&Contract> {
    let mut contracts = campaign.contracts().iter();
    contracts.find(|contract| contract.offer.is_subcontract)
}
