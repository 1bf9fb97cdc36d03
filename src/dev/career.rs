//! Forces that play for years, for the measurements of balance.

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use jiff::ToSpan;
use rayon::prelude::*;

use super::policy::Policy;
use crate::campaign::{BattleResult, Campaign, ForceSize, NewCampaign};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::megamek::Folder;
use crate::money::CBills;
use crate::scenario::Library;

/// The options that say which starts a measurement uses.
#[derive(clap::Args)]
pub struct StartArgs {
    /// The seed of the first force. The figures were tuned on seeds below 500 and from 700 up
    #[arg(long, default_value_t = 500)]
    first_seed: u32,
    /// A MegaMek or MekHQ folder [default: the built-in designs]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The year in which the forces begin [default: each faction's usual one]
    #[arg(long)]
    year: Option<i16>,
}

/// One way to begin a campaign.
#[derive(Clone)]
pub struct ForceStart {
    pub faction: &'static str,
    pub size: ForceSize,
    pub difficulty: Difficulty,
    pub year: Option<i16>,
    pub library: Library,
}

/// One force at the end of its years.
pub struct Career {
    pub first_net_worth: CBills,
    pub end: Campaign,
}

impl StartArgs {
    pub fn seeds(&self, count: u64) -> Range<u64> {
        let first = u64::from(self.first_seed);
        first..first + count
    }

    pub fn mercenary_company(&self) -> Result<ForceStart> {
        let mut start = ForceStart::mercenary_company();
        start.year = self.year;
        if let Some(path) = &self.data {
            start.library = Folder::read_with_universe(path, &|_| ControlFlow::Continue(()))?.library;
        }
        Ok(start)
    }
}

impl ForceStart {
    pub fn mercenary_company() -> Self {
        Self {
            faction: "MERC",
            size: ForceSize::Company,
            difficulty: Difficulty::Regular,
            year: None,
            library: Library::default(),
        }
    }

    /// Its battles keep no record.
    pub fn found(&self, seed: u64) -> Result<Campaign> {
        let usual = NewCampaign::new("Measured", self.faction.parse()?, self.size, Seed(seed));
        let new_campaign = NewCampaign {
            year: self.year.unwrap_or(usual.year),
            difficulty: self.difficulty,
            library: self.library.clone(),
            ..usual
        };
        Ok(new_campaign.create()?.scratch_copy())
    }

    pub fn play(&self, policy: Policy, seeds: Range<u64>, years: u16) -> Result<Vec<Career>> {
        seeds
            .into_par_iter()
            .map(|seed| self.play_one(policy, seed, years))
            .collect()
    }

    fn play_one(&self, policy: Policy, seed: u64, years: u16) -> Result<Career> {
        let mut campaign = self.found(seed)?;
        let first_net_worth = campaign.net_worth();
        let last_day = campaign.date().saturating_add(i64::from(years).years());
        while campaign.date() < last_day {
            policy.act(&mut campaign)?;
            campaign.next_day()?;
        }
        let entries = campaign.history().ledger.entries();
        let booked: CBills = entries.iter().map(|entry| entry.amount).sum();
        ensure!(
            campaign.cash() == booked,
            "the ledger of seed {seed} does not add up to its cash"
        );
        Ok(Career {
            first_net_worth,
            end: campaign,
        })
    }
}

impl Career {
    pub fn growth(&self) -> f64 {
        self.end.net_worth().0 as f64 / self.first_net_worth.0 as f64
    }

    /// The change in net worth. Work in hand counts as if it ended today, so that an advance is not taken for profit.
    pub fn earnings(&self) -> CBills {
        let today = self.end.date();
        let unsettled =
            self.end.contracts().iter().map(|contract| {
                contract.pay_earned_by(today) - contract.paid_by(today) + contract.unused_salvage_share()
            });
        self.end.net_worth() + unsettled.sum() - self.first_net_worth
    }

    pub fn battles(&self, test: impl Fn(BattleResult) -> bool) -> usize {
        let battles = self.end.history().battles.iter();
        battles.filter(|battle| test(battle.result)).count()
    }
}
