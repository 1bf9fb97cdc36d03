//! Days, forecasts and saves of campaigns.

use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use super::{BenchCase, TimedWork};
use crate::campaign::fixture::{company, play_to_battle};
use crate::campaign::{
    BattleCommand, BattleForecast, Campaign, Comparison, ContractCommand, ForceSize, NewCampaign, PersonnelCommand,
    ProvingGround, RefitTrial,
};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::force::Faction;
use crate::money::CBills;
use crate::roster::Trade;
use crate::save::{self, SaveFile};
use crate::staff::{self, DeploymentSearch, OfferForecasts, OfferForecastsInput};
use crate::unit::UnitKind;

static AFTER_10_YEARS: LazyLock<Campaign> = LazyLock::new(|| company_after(10));
pub(super) static AFTER_100_YEARS: LazyLock<Campaign> = LazyLock::new(|| company_after(100));

fn company_after(years: u16) -> Campaign {
    const CASH_THAT_LASTS_A_YEAR: CBills = CBills(50_000_000);
    let new_campaign = NewCampaign {
        difficulty: Difficulty::Easy,
        ..NewCampaign::new("Elders", Faction::default(), ForceSize::Company, Seed(1))
    };
    let mut campaign = new_campaign.create().unwrap();
    for _ in 0..years {
        campaign.set_cash(campaign.cash().max(CASH_THAT_LASTS_A_YEAR));
        staff::play(&mut campaign, 12, || {}).unwrap();
    }
    assert!(!campaign.is_bankrupt(), "a bankrupt company makes no more history");
    campaign
}

/// A force of this many Meks. It recruits technicians and MekWarriors in turn until it has this many people.
pub(super) fn force_of(meks: u32, people: usize) -> Campaign {
    let new_campaign = NewCampaign {
        units: vec![(UnitKind::Mek, meks)],
        ..NewCampaign::new("Host", Faction::default(), ForceSize::Company, Seed(1))
    };
    let mut campaign = new_campaign.create().unwrap();
    let missing = people.saturating_sub(campaign.roster().people().count());
    for trade in [Trade::Technician, Trade::Crew(UnitKind::Mek)]
        .into_iter()
        .cycle()
        .take(missing)
    {
        campaign.apply(PersonnelCommand::Recruit(trade, None)).unwrap();
    }
    campaign
}

/// A year passes under a contract that has no battles. The items are its days.
pub fn quiet_days() -> Vec<BenchCase> {
    const DAYS: usize = 365;
    let case = |meks, people| {
        BenchCase::new(format!("{meks} units, {people} people"), move || {
            let mut start = force_of(meks, people);
            let offer = start.rig_quiet_offer(12);
            start.apply(ContractCommand::Accept(offer)).unwrap();
            start.apply(ContractCommand::AssignEnough).unwrap();
            let pass_a_year = move || {
                let mut campaign = start.clone();
                for _ in 0..DAYS {
                    staff::pass_a_day(&mut campaign).unwrap();
                }
                assert!(campaign.contract().is_some() && campaign.history().battles.is_empty());
            };
            TimedWork::new(pass_a_year).covering(DAYS)
        })
    };
    vec![case(12, 20), case(1_000, 5_000)]
}

/// The staff plays the same first year of a company: as it was founded, and with a long history behind it.
pub fn year_after_history() -> Vec<BenchCase> {
    let a_year_from = |start: Campaign| TimedWork::new(move || staff::play(&mut start.clone(), 12, || {}).unwrap());
    vec![
        BenchCase::new("no history", move || a_year_from(company_after(0))),
        BenchCase::new("100 years", move || {
            let young = company_after(0);
            let mut old = AFTER_100_YEARS.clone();
            old.restore(young.snapshot());
            old.set_cash(young.cash());
            a_year_from(old)
        }),
    ]
}

/// Every offer to a new company gets its first figures on two cores, for each of 20 companies in turn. The slowest
/// run is meant to take under 3 s.
pub fn contract_forecast() -> Vec<BenchCase> {
    vec![BenchCase::new("first figures of all offers", || {
        let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        TimedWork::in_turn((0..20).map(company).collect(), move |campaign: &Campaign| {
            let input = OfferForecastsInput::new(campaign);
            let mut forecasts = input.with_no_plays();
            let plays = OfferForecasts::FIRST_PLAYS;
            two_cores.install(|| input.run(&mut forecasts, plays, || None, |_| ControlFlow::Continue(())));
            forecasts
        })
    })]
}

/// The first battle is forecast, with one Lance deployed, for each of nine companies in turn.
pub fn briefing() -> Vec<BenchCase> {
    let forecast = |name, runs| {
        BenchCase::new(name, move || {
            TimedWork::in_turn(first_battles(), move |campaign| {
                let input = campaign.battle_forecast_input().unwrap();
                let mut forecast = input.empty_forecast();
                input
                    .run(0..runs, &mut forecast, |_| ControlFlow::Continue(()))
                    .unwrap();
                forecast
            })
        })
    };
    let suggestions = BenchCase::new("suggest deployment", || {
        TimedWork::in_turn(first_battles(), |campaign| {
            DeploymentSearch::new(campaign)
                .run(|_| ControlFlow::Continue(()))
                .unwrap()
        })
    });
    vec![
        forecast("first figure", 1),
        forecast("all runs", BattleForecast::RUNS),
        suggestions,
    ]
}

fn first_battles() -> Vec<Campaign> {
    (0..9).map(|seed| with_battle_waiting(company(seed))).collect()
}

/// The odds from the third round of a battle, in which each of nine companies has sent all that it can.
pub fn position_odds() -> Vec<BenchCase> {
    let forecast = |(name, runs)| {
        BenchCase::new(name, move || {
            let campaigns = (0..9).map(|seed| company_in_command(seed, 3)).collect();
            TimedWork::in_turn(campaigns, move |campaign: &Campaign| {
                let live = &campaign.battle_in_progress().unwrap().live;
                live.forecast(Default::default(), runs, |_| ControlFlow::Continue(()));
            })
        })
    };
    [
        ("first figure", 1),
        ("a round's 100 runs", 100),
        ("a plan's 400 runs", 400),
    ]
    .map(forecast)
    .into()
}

/// A company has sent all that it can to its first battle, and is to make the first move of this round.
pub(super) fn company_in_command(seed: u64, round: u8) -> Campaign {
    let mut campaign = with_battle_waiting(company(seed));
    let formations: Vec<_> = campaign.toe().combat_formations().map(|(id, _)| id).collect();
    for formation in formations {
        campaign.apply(BattleCommand::Deploy(formation, true)).ok();
    }
    campaign.apply(BattleCommand::TakeCommand).unwrap();
    loop {
        let live = &campaign.battle_in_progress().unwrap().live;
        if live.state().round() >= round && live.advised_order().is_some() {
            return campaign;
        }
        campaign
            .apply(BattleCommand::Direct(crate::resolve::Directive::PlayOn))
            .unwrap();
    }
}

pub(super) fn with_battle_waiting(mut campaign: Campaign) -> Campaign {
    let formation = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(formation, true)).unwrap();
    campaign
}

/// A company with a long history is saved, loaded, and copied as it is for an autosave.
pub fn saves() -> Vec<BenchCase> {
    let mut cases = Vec::new();
    for (years, campaign) in [(10, &AFTER_10_YEARS), (100, &AFTER_100_YEARS)] {
        cases.push(BenchCase::new(format!("save, {years} years"), move || {
            let mut saved = Saved::of(campaign);
            TimedWork::new(move || saved.save(campaign))
        }));
        cases.push(BenchCase::new(format!("load, {years} years"), move || {
            let saved = Saved::of(campaign);
            TimedWork::new(move || saved.load())
        }));
        cases.push(BenchCase::new(format!("copy, {years} years"), move || {
            let campaign: &Campaign = campaign;
            TimedWork::new(move || campaign.clone())
        }));
    }
    cases
}

/// A save in a folder that lasts as long as this does.
struct Saved {
    file: SaveFile,
    _folder: tempfile::TempDir,
}

impl Saved {
    fn of(campaign: &Campaign) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            file: SaveFile::create(campaign, &folder.path().join("elders.ron")).unwrap(),
            _folder: folder,
        }
    }

    fn save(&mut self, campaign: &Campaign) {
        self.file.save(campaign).unwrap();
    }

    fn load(&self) -> Campaign {
        save::load(self.file.path()).unwrap()
    }
}

/// Each sample lays a new ground out for a company's first Mek, and tries the second one's design in its place.
pub fn proving_ground() -> Vec<BenchCase> {
    let case = |name, flow: ControlFlow<()>| {
        BenchCase::new(name, move || {
            TimedWork::in_turn(first_battles(), move |campaign| {
                let machines: Vec<_> = campaign.roster().machines().collect();
                let opponent = campaign.present_opponent().unwrap();
                let trial = RefitTrial {
                    ground: Arc::new(campaign.proving_ground(machines[0].0, opponent).unwrap()),
                    design: Arc::clone(&machines[1].1.design),
                };
                let mut comparison = Comparison::default();
                trial.run(&mut comparison, ProvingGround::RUNS, |_| flow).unwrap();
                comparison
            })
        })
    };
    vec![
        case("first figure", ControlFlow::Break(())),
        case("all runs", ControlFlow::Continue(())),
    ]
}
