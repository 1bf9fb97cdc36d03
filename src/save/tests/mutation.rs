//! Saves and settings that are changed at random: each is refused, or loads and can be used in every way.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};

use strum::IntoEnumIterator;

use super::*;
use crate::campaign::{BattleCommand, ContractCommand, OptionsCommand};
use crate::contract::{Clause, ForecastSummary};
use crate::dice::Dice;
use crate::money::CBills;
use crate::report;
use crate::sweep::is_full_sweep;

const EXTREMES: [&str; 22] = [
    "0",
    "1",
    "2",
    "7",
    "13",
    "40",
    "99",
    "127",
    "255",
    "-1",
    "-128",
    "500",
    "2000",
    "9999",
    "32767",
    "-32768",
    "65535",
    "2147483647",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551615",
];
const FRACTIONS: [&str; 6] = ["0.0", "0.1", "1000.0", "-1e38", "NaN", "inf"];
/// Changes that load are kept, and so many are tried on top of each other, since using a campaign is the dear part.
const CHANGES_FOR_A_TRIAL: usize = 10;

/// A text with the places of its numbers and words, by the field that they follow. Drawing the field first gives a
/// counter that stands once as many turns as the hexes of a board.
struct Specimen {
    text: String,
    fields: Vec<Vec<Range<usize>>>,
}

impl Specimen {
    fn new(text: String) -> Self {
        let is_inner = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter);
        let (mut fields, mut field, mut part) = (BTreeMap::<_, Vec<_>>::new(), "", "");
        for token in text.split(|letter| !is_inner(letter)).filter(|token| !token.is_empty()) {
            let start = token.as_ptr().addr() - text.as_ptr().addr();
            if text[start + token.len()..].trim_start_matches('"').starts_with(':') && token.parse::<u32>().is_err() {
                field = token;
                part = if text[..start].ends_with("\n      ") || token == "replays" {
                    token
                } else {
                    part
                };
            } else {
                fields
                    .entry((part, field))
                    .or_default()
                    .push(start..start + token.len());
            }
        }
        Self {
            fields: fields.into_values().collect(),
            text,
        }
    }

    /// What to put where.
    fn change(&self, dice: &mut Dice) -> (Range<usize>, String) {
        let (text, field) = (&self.text, dice.pick(&self.fields).unwrap());
        let token = dice.pick(field).unwrap().clone();
        let line = text[..token.start].rfind('\n').map_or(0, |at| at + 1)
            ..text[token.end..].find('\n').map_or(text.len(), |at| token.end + at + 1);
        let other = |among: &[Range<usize>], dice: &mut Dice| text[dice.pick(among).unwrap().clone()].to_owned();
        match (dice.below(20), &text[token.clone()]) {
            (0, _) => (line, String::new()),
            (1, _) => (line.clone(), text[line].repeat(2)),
            (2, _) => (token, other(dice.pick(&self.fields).unwrap(), dice)),
            (3..6, _) => (token, other(field, dice)),
            (_, old) if old.parse::<u64>().is_ok() => (token, dice.pick(&EXTREMES).unwrap().to_string()),
            (_, old) if old.parse::<f64>().is_ok() => (token, dice.pick(&FRACTIONS).unwrap().to_string()),
            (_, old @ ("true" | "false")) => (token, (old == "false").to_string()),
            _ => (token, other(field, dice)),
        }
    }

    /// `changes` are in order and do not overlap.
    fn with(&self, changes: &[(Range<usize>, String)]) -> String {
        let mut text = self.text.clone();
        changes
            .iter()
            .rev()
            .for_each(|(place, new)| text.replace_range(place.clone(), new));
        text
    }

    fn describe(&self, (place, new): &(Range<usize>, String)) -> String {
        let before = &self.text[self.text.floor_char_boundary(place.start.saturating_sub(30))..place.start];
        format!("{before:?} {:.20} -> {new:.20}", &self.text[place.clone()])
    }
}

/// Between them they have every kind of unit, every part that a save can have, and every format.
fn specimens() -> Vec<Specimen> {
    let mut idle = force(
        "CS",
        &[(Mek, 1), (Vehicle, 1), (Fighter, 1), (Infantry, 1), (NonCombatant, 1)],
        1,
    );
    let offer = idle.offers()[0].id;
    let expectation = ForecastSummary {
        plays: 10,
        success_percent: 50,
        profit: crate::contract::ProfitRange {
            low: CBills(0),
            median: CBills(0),
            high: CBills(0),
        },
        machines_lost_tenths: 5,
    };
    let subjects = Clause::iter().map(|clause| Command::Contract(ContractCommand::Negotiate(offer, clause)));
    subjects
        .chain([Command::Contract(ContractCommand::Expect(offer, expectation))])
        .for_each(|it| drop(idle.apply(it)));
    let with_pending_salvage = (0..).map(lance).find_map(|mut campaign| {
        fight_next_battle(&mut campaign);
        campaign.pending_salvage().is_some().then_some(campaign)
    });
    let mut veteran = mid_contract(force(
        "CW",
        &[(Mek, 2), (Vehicle, 1), (BattleArmor, 1), (ProtoMek, 1)],
        2,
    ));
    let busy = veteran.clone();
    let leaving = [
        Command::Options(OptionsCommand::SetGameMaster(true)),
        Command::Battle(BattleCommand::Decline),
        Command::Contract(ContractCommand::Abandon(busy.contract().unwrap().offer.id)),
    ];
    leaving.into_iter().for_each(|command| veteran.apply(command).unwrap());
    let all = [
        idle,
        with_pending_salvage.unwrap(),
        busy,
        veteran,
        mid_contract(lance(1)),
        crate::campaign::fixture::in_the_middle_of_a_battle(),
    ];
    let texts = all.iter().map(|campaign| to_text(campaign).unwrap());
    let of_format_1 = ["format-1-salvage.ron", "format-1-waiting-battle.ron"].map(released::read);
    texts.chain(of_format_1).map(Specimen::new).collect()
}

/// Changes saves at random and puts each that loads to `work`. Fails with every change that led to a panic.
pub fn check_changed_saves(trials: Range<u64>, work: impl Fn(Campaign)) {
    let (specimens, mut failures, mut outcomes) = (specimens(), Vec::new(), [0; 2]);
    for trial in trials {
        let (specimen, mut dice) = (&specimens[trial as usize % specimens.len()], Dice::new(Seed(trial)));
        let (mut kept, mut campaign) = (Vec::<(Range<usize>, String)>::new(), None);
        let run = catch_unwind(AssertUnwindSafe(|| {
            for _ in 0..CHANGES_FOR_A_TRIAL {
                let change = specimen.change(&mut dice);
                if kept
                    .iter()
                    .any(|(place, _)| place.start < change.0.end && change.0.start < place.end)
                {
                    continue;
                }
                let at = kept.partition_point(|(place, _)| place.start < change.0.start);
                kept.insert(at, change);
                let loaded = from_text(&specimen.with(&kept));
                outcomes[usize::from(loaded.is_ok())] += 1;
                match loaded {
                    Ok(loaded) => campaign = Some(loaded),
                    Err(_) => drop(kept.remove(at)),
                }
            }
            campaign.into_iter().for_each(&work);
        }));
        if run.is_err() {
            let changes: Vec<_> = kept.iter().map(|change| specimen.describe(change)).collect();
            eprintln!("Trial {trial} failed after {changes:#?}");
            failures.push(trial);
        }
    }
    println!("{} changes were refused, and {} loaded", outcomes[0], outcomes[1]);
    assert!(
        failures.is_empty() && outcomes.iter().all(|&count| count > 10),
        "trials {failures:?}"
    );
}

fn use_in_every_way(mut campaign: Campaign) {
    let look = |campaign: &Campaign| {
        std::hint::black_box((
            report::warnings(campaign).len(),
            campaign.net_worth(),
            campaign.priced_offers().len(),
        ));
        std::hint::black_box((campaign.force().strengths(), campaign.work_schedule()));
    };
    look(&campaign);
    for record in campaign.history().battles.iter().flat_map(|battle| &battle.record) {
        std::hint::black_box((report::log(record, ["", ""]), record.final_state()));
    }
    if let Ok(trial) = campaign.battle_forecast_input() {
        trial
            .run(0..1, &mut trial.empty_forecast(), |_| ControlFlow::Continue(()))
            .ok();
    }
    // The end of the calendar is a refusal like any other.
    staff::play(&mut campaign, 1, || {}).ok();
    look(&campaign);
    assert_eq!(from_text(&to_text(&campaign).unwrap()).unwrap(), campaign);
}

#[test]
fn a_save_that_is_changed_at_random_is_refused_or_plays_on() {
    check_changed_saves(0..if is_full_sweep() { 1_600 } else { 56 }, use_in_every_way);
}

#[test]
fn a_save_that_is_cut_short_anywhere_is_refused() {
    let (text, mut dice) = (to_text(&mid_contract(lance(1))).unwrap(), Dice::new(Seed(1)));
    let whole = text.trim_end().len();
    let cuts = (0..40)
        .chain(whole - 20..whole)
        .chain((0..60).map(|_| dice.below(whole)));
    for cut in cuts {
        assert!(
            reading::text(&text.as_bytes()[..cut])
                .and_then(|text| from_text(&text))
                .is_err(),
            "{cut}"
        );
    }
}

#[test]
fn settings_that_are_changed_or_cut_short_are_refused_or_within_range() {
    let window = Some(WindowPlacement {
        size: [1_280, 720],
        position: Some([-5, 40]),
        is_maximised: false,
    });
    let settings = Settings {
        window,
        recent: vec!["a.ron".into()],
        megamek_folder: Some("mm".into()),
        ..Default::default()
    };
    let specimen = Specimen::new(ron::ser::to_string_pretty(&settings, Default::default()).unwrap());
    let mut dice = Dice::new(Seed(1));
    let loaded: Vec<_> = (0..2_000)
        .flat_map(|_| Settings::from_text(&specimen.with(&[specimen.change(&mut dice)])))
        .collect();
    assert!((200..1_800).contains(&loaded.len()) && loaded.iter().all(|it| Settings::SCALES.contains(&it.scale)));
    assert!((0..specimen.text.len()).all(|cut| Settings::from_text(&specimen.text[..cut]).is_err()));
}
