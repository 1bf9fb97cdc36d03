use std::sync::Arc;

use super::*;
use crate::battle::fixture::{at, id};
use crate::battle::melee::PhysicalAttack;
use crate::battle::tables::Hit;
use crate::battle::{Event, Fate, Gait, Setup, Side, Verdict, VictoryReason};
use crate::board::Hex;
use crate::dice::Seed;
use crate::resolve::Record;
use crate::resolve::tests::{random_matchup, random_record};
use crate::tactics::{ConsideredMove, Goal, MoveReasons, ScoreFactor};
use crate::unit::Location;

#[test]
fn namesakes_are_numbered() {
    let mut setup = Setup::field(3, 3);
    for name in ["Maul ML-1", "Pipit PP-1", "Maul ML-1"] {
        setup = setup.with(Side::Blue, name, at(0, 0));
    }
    assert_eq!(names(&setup), ["Maul 1", "Pipit", "Maul 2"]);
}

#[test]
fn damage_reads_as_one_sentence() {
    let setup = Setup::field(3, 3).with(Side::Blue, "Donjon DJ-9", at(1, 1));
    let mut referee = setup.battle(1);
    referee.decree(Event::Fell {
        unit: id(0),
        levels: 2,
        to: setup.entrants[0].start,
    });
    referee.hit(id(0), Hit::on(Location::LeftArm), 5);
    referee.hit(
        id(0),
        Hit {
            rear: true,
            ..Hit::on(Location::CenterTorso)
        },
        3,
    );
    let record = Record::new(setup.clone(), referee.events().to_vec(), vec![]);
    let texts: Vec<_> = log(&record, ["Blue", "Red"])
        .into_iter()
        .map(|line| line.text)
        .collect();
    assert_eq!(
        texts,
        ["Donjon falls 2 levels: 5 to the left arm, 3 to the rear centre torso."]
    );
}

#[test]
fn the_log_tells_of_riders_spotters_and_aimed_shots() {
    let setup = Setup::field(3, 3)
        .with(Side::Blue, "Caracal Prime", at(1, 1))
        .with(Side::Blue, "Mantid Point", at(1, 1))
        .with(Side::Red, "Maul ML-1", at(2, 2));
    let [carrier, troops, target] = [0, 1, 2].map(id);
    let events = vec![
        Event::Boarded { unit: troops, carrier },
        Event::Dismounted {
            unit: troops,
            carrier,
            to: setup.entrants[0].start,
        },
        Event::Spots {
            unit: troops,
            target,
            is_firing: false,
        },
        Event::TookAim {
            unit: carrier,
            target,
            location: Location::LeftArm,
        },
    ];
    let lines = log(&Record::new(setup, events, vec![]), ["Blue", "Red"]);
    assert_eq!(
        lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>(),
        [
            "Mantid boards Caracal.",
            &format!("Mantid dismounts from Caracal at {}.", at(1, 1)),
            "Mantid spots Maul for indirect fire.",
            "Caracal aims at the left arm of Maul.",
        ]
    );
}

#[test]
fn the_log_tells_of_every_loss_and_ends_with_the_verdict() {
    for seed in 0..20 {
        let matchup = random_matchup(seed);
        let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
        let (record, verdict) = Record::fight(setup, matchup.commanders, dice);
        let lines = log(&record, ["Blue", "Red"]);
        let field = record.final_state();
        let names = names(&record.setup);
        let losses = lines
            .iter()
            .filter(|line| line.text.contains("is out of action"))
            .count();
        assert_eq!(
            losses,
            field
                .units()
                .iter()
                .filter(|unit| unit.fate().is_some_and(Fate::is_loss))
                .count()
        );
        assert_eq!(
            lines.last().unwrap().text,
            ending(&record, verdict, field.round(), ["Blue", "Red"])
        );
        for line in lines {
            assert_eq!(
                &line.text[..line.name_length],
                line.unit.map_or("", |(unit, _)| &names[unit.index()])
            );
            assert!(line.text.ends_with('.') && !line.text.ends_with(" ."), "{line:?}");
        }
    }
}

fn story_of(record: Record) -> BattleStory {
    BattleStory::new(record.into(), ["<Blue>", "Red & Co"])
}

#[test]
fn no_two_tags_are_alike() {
    let names = ["Maul 1", "Maul 2", "Mantid 2", "Mace", "Halberd", "Ха", ""].map(String::from);
    assert_eq!(story::tags(&names), ["M1", "M2", "MA", "MC", "HA", "ХА", "U1"]);
}

#[test]
fn every_step_has_its_lines_and_every_weighed_move_its_reasons() {
    for seed in 0..8 {
        let story = story_of(random_record(seed));
        let steps = 1..=story.timeline.last_step();
        let told: Vec<_> = steps.clone().map(|step| story.lines_of(step..step + 1)).collect();
        assert!(
            told.iter().all(|lines| !lines.is_empty()) && told.concat() == story.lines,
            "seed {seed}"
        );
        assert_eq!(
            steps.filter_map(|step| story.reasons(step)).count(),
            story.record.reasons.len(),
            "seed {seed}"
        );
        for (step, reasons) in (1..=story.timeline.last_step()).filter_map(|step| Some((step, story.reasons(step)?))) {
            // A move with no mishap goes as far as was planned.
            if let ([line], hexes @ 2..) = (story.lines_of(step..step + 1), reasons.chosen.hexes()) {
                let end = reasons.chosen.path.last().unwrap();
                assert!(
                    !line.text.contains(&end.to_string()) || line.text.contains(&format!(" {hexes} hexes")),
                    "{line:?}"
                );
            }
        }
        for line in &story.lines {
            assert_eq!(line.spans().map(|(text, _)| text).collect::<String>(), line.text);
            assert!(
                line.spans()
                    .all(|(text, side)| side.is_none() || story.names.iter().any(|name| name == text))
            );
        }
    }
}

#[test]
fn a_leap_that_was_turned_down_is_told_with_its_gain_and_its_cost() {
    let setup = Setup::field(3, 3).with_hex(
        at(1, 0),
        Hex {
            level: 4,
            ..Hex::default()
        },
    );
    let setup = setup.with(Side::Blue, "Halberd HB-2", at(1, 0));
    let choice = |to, parts: &[_]| ConsideredMove {
        gait: Gait::Walk,
        path: vec![at(1, 0), to],
        parts: parts.into(),
    };
    let reasons = MoveReasons {
        round: 1,
        unit: id(0),
        goal: Goal::Close,
        chosen: choice(at(1, 0), &[(ScoreFactor::Progress, 60), (ScoreFactor::Taken, -8)]),
        runner_up: None,
        too_risky: Some(choice(
            at(1, 1),
            &[
                (ScoreFactor::Progress, 120),
                (ScoreFactor::Legs, -194),
                (ScoreFactor::Falls, -276),
            ],
        )),
    };
    let told = story_of(Record::new(setup, vec![], vec![])).describe_rejected_move(&reasons);
    assert_eq!(
        told.unwrap(),
        "Turned down: a leap of 4 levels, which gains 6.8 but risks 47.0."
    );
}

/// Blue makes forty attacks that need a 7, where 23 hits are expected, and after the `sequel` it loses.
fn dice_verdict(hits: usize, sequel: &[Event]) -> String {
    let setup = Setup::field(3, 3)
        .with(Side::Blue, "Maul ML-1", at(0, 0))
        .with(Side::Red, "Pipit PP-1", at(0, 1));
    let kick = |nth| {
        let needed = ron::from_str("[(Skill, 7)]").unwrap();
        let rolled = if nth < hits { 7 } else { 6 };
        Event::Struck {
            unit: id(0),
            target: id(1),
            blow: PhysicalAttack::Kick,
            needed,
            rolled,
        }
    };
    let end = Event::Ended(Verdict {
        winner: Some(Side::Red),
        reason: VictoryReason::FieldCleared,
        field: None,
    });
    let events = (0..40).map(kick).chain(sequel.iter().cloned()).chain([end]).collect();
    story_of(Record::new(setup, events, vec![])).dice_verdict.join(". ")
}

#[test]
fn the_verdict_tells_bad_luck_from_a_bad_plan() {
    let [fair, poor, rich] = [23, 15, 32].map(|hits| dice_verdict(hits, &[]));
    assert!(
        fair.starts_with("The dice were fair") && fair.ends_with("why <Blue> lost."),
        "{fair}"
    );
    assert!(
        poor.starts_with("The dice favoured Red & Co") && poor.contains("<Blue> had bad luck"),
        "{poor}"
    );
    assert!(
        rich.starts_with("The dice favoured <Blue>") && rich.contains("<Blue> lost even so"),
        "{rich}"
    );
    let beheaded = dice_verdict(
        23,
        &[Event::Removed {
            unit: id(0),
            fate: Fate::Head,
        }],
    );
    assert!(
        beheaded.starts_with("The dice dealt a freak loss") && beheaded.ends_with("whole: Maul."),
        "{beheaded}"
    );
}

#[test]
fn a_page_keeps_every_name_as_text() {
    const HOSTILE: &str = "</p><script>\"'&";
    let mut record = random_record(2);
    for entrant in &mut record.setup.entrants {
        let mut blueprint = entrant.design.blueprint().clone();
        blueprint.chassis = HOSTILE.into();
        entrant.pilot = HOSTILE.into();
        entrant.design = Arc::new(blueprint.try_into().unwrap());
    }
    let story = story_of(record);
    let text = BattlePage {
        story: &story,
        title: HOSTILE,
        setting: HOSTILE,
        map: "<svg/>",
    }
    .to_string();
    let page = roxmltree::Document::parse(text.strip_prefix("<!DOCTYPE html>").unwrap()).unwrap();
    let all = |name| page.descendants().filter(move |node| node.has_tag_name(name));
    assert_eq!(
        (all("script").count(), all("title").next().unwrap().text()),
        (0, Some(HOSTILE))
    );
    assert_eq!(
        all("details")
            .flat_map(|round| round.children())
            .filter(|node| node.has_tag_name("p"))
            .count(),
        story.lines.len()
    );
    assert_eq!(all("li").count(), story.turning_points.len());
}
