//! The long measurements of `docs/development/balance.md`. Each runs a sample by default, and in full with
//! `MUSTER_SWEEP` set.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::super::contract_forecast::ContractRun;
use super::*;
use crate::campaign::BattleForecast;
use crate::campaign::{BattleCommand, ContractCommand, PersonnelCommand};
use crate::contract::{ContractOutcome, Difficulty};
use crate::dice::is_full_sweep;

/// How a number of forces fared.
struct Fortunes {
    solvent: f64,
    won: f64,
    /// The survivors' median net worth, as a multiple of that at the start.
    growth: f64,
}

fn run(campaign: &Campaign, months: u16) -> Campaign {
    let mut campaign = campaign.scratch_copy();
    play(&mut campaign, months, || {}).unwrap();
    campaign
}

fn fortunes(faction: &str, size: ForceSize, difficulty: Difficulty, forces: u64, years: u16) -> Fortunes {
    let one = |seed| {
        let new_campaign = NewCampaign::new("Swept", faction.parse().unwrap(), size, Seed(seed));
        let start = NewCampaign {
            difficulty,
            ..new_campaign
        }
        .create()
        .unwrap();
        let end = run(&start, 12 * years);
        assert_eq!(
            end.cash(),
            end.history().ledger.entries().iter().map(|entry| entry.amount).sum()
        );
        let those = |result| {
            end.history()
                .battles
                .iter()
                .filter(|battle| battle.result == result)
                .count()
        };
        let growth = (!end.is_bankrupt()).then(|| end.net_worth().0 as f64 / start.net_worth().0 as f64);
        (
            growth,
            those(BattleResult::Victory),
            end.history().battles.len() - those(BattleResult::Declined),
        )
    };
    let ends: Vec<_> = (0..forces).into_par_iter().map(one).collect();
    let mut growths: Vec<_> = ends.iter().filter_map(|end| end.0).collect();
    growths.sort_by(f64::total_cmp);
    let fought: usize = ends.iter().map(|end| end.2).sum();
    let solvent = 100.0 * growths.len() as f64 / forces as f64;
    let won = 100.0 * ends.iter().map(|end| end.1).sum::<usize>() as f64 / fought as f64;
    let growth = growths.get(growths.len() / 2).copied().unwrap_or(0.0);
    let size = size.name();
    let difficulty = difficulty.name();
    println!(
        "| {faction} {size} | {difficulty} | {forces} | {years} | {solvent:.0}% | {won:.0}% of {fought} | {growth:.1} |"
    );
    Fortunes { solvent, won, growth }
}

#[test]
#[ignore = "a sweep: 8 companies for 2 years, or 100 for 10 with MUSTER_SWEEP set"]
fn mercenary_companies_mostly_survive_and_grow() {
    let (forces, years) = if is_full_sweep() { (100, 10) } else { (8, 2) };
    let Fortunes { solvent, won, growth } = fortunes("MERC", ForceSize::Company, Difficulty::Regular, forces, years);
    assert!(solvent >= 60.0 && (55.0..=80.0).contains(&won));
    // Two years are too few for ruin or riches.
    assert!(!is_full_sweep() || solvent <= 90.0 && (1.0..=6.0).contains(&growth));
}

#[test]
#[ignore = "a sweep: 6 companies for 2 years at two difficulties, or 100 for 10 at all four with MUSTER_SWEEP set"]
fn harder_settings_measure_harder() {
    let (levels, forces, years) = if is_full_sweep() {
        (Difficulty::iter().collect(), 100, 10)
    } else {
        (vec![Difficulty::Easy, Difficulty::Brutal], 6, 2)
    };
    let all: Vec<_> = levels
        .iter()
        .map(|&level| fortunes("MERC", ForceSize::Company, level, forces, years))
        .collect();
    assert!(all.is_sorted_by(|easier, harder| easier.won > harder.won && easier.solvent >= harder.solvent));
}

#[test]
#[ignore = "a sweep: 3 forces of each for 2 years, or 40 for 10 with MUSTER_SWEEP set"]
fn other_starts_are_viable() {
    let (forces, years) = if is_full_sweep() { (40, 10) } else { (3, 2) };
    let starts = [
        ("MERC", ForceSize::Lance),
        ("CW", ForceSize::Company),
        ("CS", ForceSize::Company),
    ];
    let all = starts.map(|(faction, size)| fortunes(faction, size, Difficulty::Regular, forces, years));
    assert!(
        all.iter()
            .all(|forces| forces.solvent >= 50.0 && (!is_full_sweep() || forces.won >= 50.0 && forces.growth >= 1.0))
    );
}

/// Each start plays one offer with the roll set to a 7 and to a 12, and all else the same.
#[test]
#[ignore = "a sweep: 10 starts of 2 plays, or 60 of 6 with MUSTER_SWEEP set"]
fn committing_every_force_pays_more_and_costs_more() {
    let (starts, plays) = if is_full_sweep() { (60, 6) } else { (10, 2) };
    let both = |seed| {
        [7, 12].map(|roll| {
            let mut campaign = company(seed);
            let offer = campaign.rig_offer(roll);
            let contract_forecast = ContractForecastInput::new(&campaign, offer)
                .unwrap()
                .run(0..plays, |_| ControlFlow::Continue(()))
                .unwrap();
            (
                campaign.priced_offer(offer).unwrap().quote.pay.total(),
                contract_forecast,
            )
        })
    };
    let pairs: Vec<_> = (0..starts).into_par_iter().map(both).collect();
    let profit = |contract_forecast: &ContractForecast| contract_forecast.mean(|play| play.profit.0 as f64).0;
    let full_is_better = pairs
        .iter()
        .filter(|[light, full]| profit(&full.1) > profit(&light.1))
        .count();
    let [light, full] = [0, 1].map(|side| {
        let all = ContractForecast {
            plays: pairs.iter().flat_map(|pair| pair[side].1.plays.clone()).collect(),
        };
        let mean = |figure: fn(&ContractRun) -> u32| all.mean(|play| figure(play).into()).0;
        let pay = pairs.iter().map(|pair| pair[side].0.0 as f64).sum::<f64>() / starts as f64 / 1e6;
        let lost = mean(|play| play.machines_lost);
        let warnings = mean(|play| play.warnings);
        let [success, breach] = [ContractOutcome::Success, ContractOutcome::Breach]
            .map(|outcome| 100.0 * all.chance(|play| play.outcome == outcome).share());
        let name = ["2 of 3 Lances", "All 3"][side];
        let profit = profit(&all) / 1e6;
        println!("| {name} | {pay:.1} M | {profit:.1} M | {lost:.1} | {warnings:.2} | {breach:.1}% | {success:.0}% |");
        (pay, lost, warnings, breach)
    });
    println!("All 3 gave the higher mean profit from {full_is_better} of {starts} starts, of {plays} plays each.");
    assert!(full.0 > light.0 && full.1 > light.1 && (1..pairs.len()).contains(&full_is_better));
    assert!(!is_full_sweep() || full.2 > light.2 && full.3 > light.3);
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

#[test]
#[ignore = "a sweep: prints the time to a forecast's first figures"]
fn a_forecast_has_its_first_figures_from_ten_whole_plays() {
    let mut times = Vec::new();
    for campaign in (0..).map(company) {
        let Some(offer) = campaign.offers().iter().find(|offer| offer.mission.months == 3) else {
            continue;
        };
        let forecast_input = ContractForecastInput::new(&campaign, offer.id).unwrap();
        let (contract_forecast, time) = timed(|| {
            forecast_input
                .run(0..ContractForecast::BATCH, |_| ControlFlow::Continue(()))
                .unwrap()
        });
        assert_eq!(contract_forecast.plays.len(), 10);
        times.push(time);
        if times.len() >= if is_full_sweep() { 20 } else { 1 } {
            break;
        }
    }
    times.sort();
    println!(
        "First figures for {} offers: median {:.2?}, slowest {:.2?}",
        times.len(),
        times[times.len() / 2],
        times[times.len() - 1]
    );
}

#[test]
#[ignore = "a sweep: prints the time to a briefing's first figure, to its last, and to the suggestions"]
fn a_briefing_is_forecast_while_it_is_read() {
    let times = |seed| {
        let mut campaign = company(seed);
        let lance = play_to_battle(&mut campaign);
        campaign.apply(BattleCommand::Deploy(lance, true)).unwrap();
        let [first, last] = [1, BattleForecast::RUNS].map(|runs| {
            let (forecast, time) = timed(|| {
                let trial = campaign.battle_forecast_input().unwrap();
                let mut forecast = trial.empty_forecast();
                trial
                    .run(0..runs, &mut forecast, |_| ControlFlow::Continue(()))
                    .unwrap();
                forecast
            });
            assert_eq!(forecast.runs(), runs);
            time
        });
        [
            first,
            last,
            timed(|| {
                DeploymentSearch::new(&campaign)
                    .run(|_| ControlFlow::Continue(()))
                    .unwrap()
            })
            .1,
        ]
    };
    let mut all: Vec<_> = (0..if is_full_sweep() { 9 } else { 1 }).map(times).collect();
    for (index, name) in ["First figure", "1,000 runs", "Suggest deployment"]
        .into_iter()
        .enumerate()
    {
        all.sort_by_key(|times| times[index]);
        println!(
            "{name}: median {:.2?}, slowest {:.2?}",
            all[all.len() / 2][index],
            all[all.len() - 1][index]
        );
    }
}

#[test]
#[ignore = "a sweep: prints the cost of a day with no battle"]
fn a_quiet_day_is_cheap_at_any_size() {
    for (machines, people) in [(12, 20), (1_000, 5_000)] {
        let new_campaign = NewCampaign::new("Host", Faction::default(), ForceSize::Company, Seed(1));
        let mut campaign = NewCampaign {
            units: vec![(UnitKind::Mek, machines)],
            ..new_campaign
        }
        .create()
        .unwrap();
        for _ in campaign.roster().people().count()..people {
            campaign
                .apply(PersonnelCommand::Recruit(Trade::Technician, None))
                .unwrap();
        }
        let offer = campaign.rig_quiet_offer(12);
        for command in [
            Command::Contract(ContractCommand::Accept(offer)),
            Command::Contract(ContractCommand::AssignEnough),
        ] {
            campaign.apply(command).unwrap();
        }
        let days = if is_full_sweep() { 365 } else { 60 };
        let mut times: Vec<_> = (0..days)
            .map(|_| timed(|| pass_a_day(&mut campaign).unwrap()).1)
            .collect();
        assert!(campaign.contract().is_some() && campaign.history().battles.is_empty());
        times.sort();
        let mean = times.iter().sum::<Duration>() / days;
        println!(
            "{machines} units, {people} people, {days} days: mean {mean:.1?}, slowest {:.1?}",
            times[times.len() - 1]
        );
    }
}

/// The first year is played twice: as founded, and with the whole run's history behind the same force.
#[test]
#[ignore = "a sweep: 4 years, or 100 with MUSTER_SWEEP set"]
fn a_long_history_does_not_slow_the_campaign() {
    let years = if is_full_sweep() { 100 } else { 4 };
    let new_campaign = NewCampaign::new("Elders", Faction::default(), ForceSize::Company, Seed(1));
    let mut young = NewCampaign {
        difficulty: Difficulty::Easy,
        ..new_campaign
    }
    .create()
    .unwrap();
    let mut old = young.clone();
    play(&mut old, 12 * years, || {}).unwrap();
    let battles = &old.history().battles;
    let fought = battles.iter().filter(|battle| !battle.units.is_empty()).count();
    let kept = battles.iter().flat_map(|battle| &battle.record).count();
    assert!(!old.is_bankrupt() && kept == fought.min(20));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let memory = status
        .lines()
        .find(|line| line.starts_with("VmHWM"))
        .unwrap_or("memory unknown");
    println!(
        "{years} years: {fought} battles, {} ledger entries, {memory}",
        old.history().ledger.entries().len()
    );

    old.restore(young.snapshot());
    old.set_cash(young.cash());
    let [first, last] = [&mut young, &mut old].map(|campaign| timed(|| play(campaign, 12, || {}).unwrap()).1);
    assert_eq!(young.roster(), old.roster());
    println!("The same year: {first:.1?} with no history, {last:.1?} with {years} years of it");
}
