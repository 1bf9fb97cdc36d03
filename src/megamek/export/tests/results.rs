//! Records of a battle, made of the exported entities as MegaMek would hand them back.

use super::result::ResultError;
use super::*;
use crate::battle::Fate;
use crate::campaign::settlement::{Settlement, UnitEnd};
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{BattleCommand, BattleResult, Command};
use crate::unit::{System, UnitKind};

fn deployed(seed: u64) -> Campaign {
    let mut campaign = company(seed);
    let lance = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(lance, true)).unwrap();
    campaign
}

/// Each entrant's element, as it ended.
fn entities(campaign: &Campaign, ends: &[UnitEnd]) -> Vec<String> {
    let mut line_up = campaign.line_up().unwrap();
    for (sent, end) in line_up.entrants.iter_mut().zip(ends) {
        (sent.condition, sent.wounds) = (end.condition.clone(), end.wounds);
    }
    let designs = ExportedDesigns::of_line_up(Catalogue::built_in(), &line_up);
    let text = Side::BOTH
        .map(|side| list::text(&side_units(&line_up, side, 0), &designs))
        .concat();
    let elements = text
        .split("<entity")
        .skip(1)
        .map(|rest| format!("<entity{}", rest.split("</unit>").next().unwrap()));
    let eject = |(element, end): (String, &UnitEnd)| match end.fate {
        Some(Fate::Ejected | Fate::Abandoned) => element.replace("<pilot", "<pilot ejected=\"true\""),
        _ => element,
    };
    elements.zip(ends).map(eject).collect()
}

fn record(campaign: &Campaign, ends: &[UnitEnd], view: Side, more: &str) -> String {
    let line_up = campaign.line_up().unwrap();
    let section = |sent: &Entrant, end: &UnitEnd| match end.fate {
        Some(Fate::Explosion) => "devastated",
        Some(fate) if fate.is_loss() => "salvage",
        _ if sent.side == view => "survivors",
        Some(_) => "retreated",
        None => "salvage",
    };
    let parts = entities(campaign, ends)
        .into_iter()
        .zip(line_up.entrants.iter().zip(ends));
    let parts = parts.map(|(element, (sent, end))| format!("<{0}>{element}</{0}>", section(sent, end)));
    format!("<record>{}{more}</record>", parts.rev().collect::<String>())
}

fn read(campaign: &Campaign, text: &str) -> Result<Reading, ResultError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("after.mul"), text).unwrap();
    read_result(campaign, &folder.path().join("after.mul"))
}

fn without_ids(text: &str) -> String {
    text.replace("externalId", "other")
}

#[test]
fn a_fought_battle_comes_back_from_either_sides_record_by_id_or_by_name() {
    for seed in 0..6 {
        let campaign = deployed(seed);
        let mut fought = campaign.clone();
        fought.apply(BattleCommand::Fight).unwrap();
        let truth = Settlement::of(&fought.history().battles[0].record.as_ref().unwrap().aftermath());
        let facts = |it: &Settlement| -> Vec<_> {
            it.units
                .iter()
                .map(|end| (end.condition.clone(), end.wounds, end.fate.is_some_and(Fate::is_loss)))
                .collect()
        };
        for view in Side::BOTH {
            let text = record(&campaign, &truth.units, view, "");
            let [by_id, by_name] = [&text, &without_ids(&text)].map(|it| read(&campaign, it).unwrap().settlement);
            assert_eq!(facts(&by_id), facts(&truth), "{seed} {view:?}");
            // Two enemies of one design with nameless pilots cannot be told apart, and need not be.
            let (named, true_ones) = (facts(&by_name), facts(&truth));
            assert!(
                named[..4] == true_ones[..4] && true_ones.iter().all(|it| named.contains(it)),
                "{seed} {view:?}"
            );
            assert_eq!(
                campaign
                    .check(&Command::Battle(BattleCommand::Settle(Box::new(by_id))))
                    .map(drop),
                Ok(())
            );
        }
    }
}

#[test]
fn the_quarry_of_a_chase_starts_just_ahead_of_the_enemy() {
    use crate::battle::Objective;
    let campaign = deployed(7);
    let (line_up, scenario) = (
        campaign.line_up().unwrap(),
        campaign.engagement().unwrap().scenario.clone(),
    );
    let board = crate::board::Board::open(Size { width: 20, height: 30 }).into();
    let chase = Scenario {
        objective: Objective::Chase(Side::Red),
        board,
        ..scenario
    };
    let rows = |scenario: &Scenario| Side::BOTH.map(|side| rows_from_edge(&line_up, scenario, side));
    let [own, enemy] = rows(&chase);
    assert!((21..24).contains(&own) && enemy == 0, "{own} {enemy}");
    assert_eq!(
        rows(&Scenario {
            objective: Objective::LastStanding,
            ..chase
        }),
        [0, 0]
    );
}

#[test]
fn kills_ejections_and_the_missing_are_taken_as_megamek_gives_them() {
    let mut campaign = deployed(7);
    campaign.rig_lone_enemy();
    let line_up = campaign.line_up().unwrap();
    let (mut ends, last) = (Settlement::blank(&line_up).units, line_up.entrants.len() - 1);
    assert_eq!(line_up.entrants[1].design.kind(), UnitKind::Mek);
    (ends[1].fate, ends[2].fate) = (Some(Fate::Ejected), Some(Fate::Explosion));
    let killer = ExternalId::of_entrant(&line_up, 0);
    let jumper = ExternalId::of_entrant(&line_up, 1).of_crew();
    let (pilot, enemy) = (&line_up.entrants[1].pilot, line_up.entrants[last].design.name());
    let more = format!(
        r#"<survivors><entity chassis="MechWarrior" model="{pilot}" type="Leg">
        <pilot name="{pilot}" gunnery="4" piloting="5" hits="2" externalId="{jumper}"/></entity></survivors>
        <kills><kill killed="{enemy} #2 (Princess)" killer="{killer}"/></kills>"#
    );
    let text = record(&campaign, &ends, Side::Blue, &more).replace(&entities(&campaign, &ends)[3], "");
    let Reading { settlement, notes } = read(&campaign, &text).unwrap();
    let own: Vec<_> = settlement.units[..4]
        .iter()
        .map(|end| (end.fate, end.wounds, end.kills))
        .collect();
    let fates = [Fate::Ejected, Fate::Explosion, Fate::NeverEntered].map(Some);
    assert_eq!(
        own,
        [(None, 0, 1), (fates[0], 2, 0), (fates[1], 0, 0), (fates[2], 0, 0)]
    );
    assert!(settlement.units[last].is_immobilised && notes[1].contains(&line_up.entrants[3].design.name()));
}

/// A battle against one Mek, and the record that `saved_by` would save if it ended as `change` leaves it.
fn lone_enemy_reading(saved_by: Side, change: impl Fn(&LineUp, &mut [UnitEnd])) -> Reading {
    let mut campaign = deployed(7);
    campaign.rig_lone_enemy();
    let line_up = campaign.line_up().unwrap();
    let mut ends = Settlement::blank(&line_up).units;
    change(&line_up, &mut ends);
    let enemy = line_up.entrants.last().unwrap().design.name();
    let kills = match saved_by {
        Side::Blue => format!(r#"<kills><kill killed="{enemy} (Princess)" killer="None"/></kills>"#),
        Side::Red => String::new(),
    };
    read(&campaign, &record(&campaign, &ends, saved_by, &kills)).unwrap()
}

#[test]
fn an_enemy_with_a_hip_hit_still_stands_though_megamek_lists_it_as_killed() {
    let hit_hip = |line_up: &LineUp, ends: &mut [UnitEnd]| {
        let design = &line_up.entrants.last().unwrap().design;
        let hip = design.system(System::Hip).iter().next().unwrap();
        ends.last_mut().unwrap().condition.hit(design, hip);
    };
    for saved_by in Side::BOTH {
        let settlement = lone_enemy_reading(saved_by, hit_hip).settlement;
        assert_eq!(settlement.result, BattleResult::Draw, "{saved_by:?}");
        assert_eq!(settlement.field, None, "{saved_by:?}");
    }
    // It is still salvage, should the player say who held the field.
    let settlement = lone_enemy_reading(Side::Blue, hit_hip).settlement;
    assert!(settlement.units.last().unwrap().is_stranded());
}

#[test]
fn an_enemy_with_no_legs_left_gives_a_victory() {
    let reading = lone_enemy_reading(Side::Blue, |line_up, ends| {
        let design = &line_up.entrants.last().unwrap().design;
        for &leg in design.blueprint().legs() {
            ends.last_mut().unwrap().condition.lose(design, leg);
        }
    });
    assert_eq!(reading.settlement.result, BattleResult::Victory);
    assert_eq!(reading.settlement.field, Some(Side::Blue));
}

#[test]
fn the_notes_say_that_the_savers_withdrawals_are_not_in_the_file() {
    for (saved_by, note) in [
        (Side::Blue, "which of your units withdrew"),
        (Side::Red, "which of the enemy's units withdrew"),
    ] {
        let notes = lone_enemy_reading(saved_by, |_, _| {}).notes;
        assert!(notes.join(" ").contains(note), "{notes:?}");
    }
}

#[test]
fn the_advice_says_what_to_do_when_megamek_offers_no_file() {
    let advice = battle(&deployed(7), Path::new("Ford.mul")).unwrap().advice;
    assert!(advice.last().unwrap().contains("nothing left, MegaMek offers no file"));
}

#[test]
fn a_file_that_is_not_of_todays_battle_is_refused_with_the_cause() {
    let (mut campaign, other) = (deployed(7), deployed(8));
    let untouched = |of: &Campaign| record(of, &Settlement::blank(&of.line_up().unwrap()).units, Side::Blue, "");
    let (own, foreign) = (untouched(&campaign), untouched(&other));
    for (text, cause) in [
        (&*foreign, "was exported for that one"),
        (&without_ids(&foreign), "which is not in this one"),
        ("<record/>", "none of the units that you have deployed"),
        (&own.replace("record>", "unit>"), "a plain list"),
        (&own.replace("record>", "unit>"), "enter the result by hand"),
        (&own[..own.len() / 2], "after.mul"),
    ] {
        let refusal = read(&campaign, text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    let forces: Vec<_> = campaign.toe().forces().map(|(id, _)| id).collect();
    for id in forces {
        let is_deployed = campaign.engagement().unwrap().deployed.contains(&id);
        campaign.apply(BattleCommand::Deploy(id, !is_deployed)).unwrap();
    }
    assert!(
        read(&campaign, &own)
            .unwrap_err()
            .to_string()
            .contains("is not deployed now")
    );
}

#[test]
fn a_record_that_is_changed_at_random_is_refused_or_gives_a_result_that_can_be_applied() {
    let campaign = deployed(7);
    let mut fought = campaign.clone();
    fought.apply(BattleCommand::Fight).unwrap();
    let truth = Settlement::of(&fought.history().battles[0].record.as_ref().unwrap().aftermath());
    let whole = record(&campaign, &truth.units, Side::Blue, "");
    let (mut dice, mut taken) = (Dice::new(Seed(1)), 0);
    for _ in 0..300 {
        // Every other piece is the value of an attribute.
        let mut pieces: Vec<_> = whole.split('"').collect();
        for _ in 0..dice.d6() {
            let (at, from) = (dice.below(pieces.len() / 2), dice.below(pieces.len() / 2));
            let values = [
                "0",
                "-1",
                "99999999999",
                "Destroyed",
                "Dead",
                "true",
                "",
                pieces[2 * from + 1],
            ];
            pieces[2 * at + 1] = values[dice.below(values.len())];
        }
        pieces.truncate(if dice.percent(10) {
            dice.below(pieces.len())
        } else {
            pieces.len()
        });
        if let Ok(Reading { settlement, .. }) = read(&campaign, &pieces.join("\"")) {
            assert_eq!(
                campaign.clone().apply(BattleCommand::Settle(Box::new(settlement))),
                Ok(())
            );
            taken += 1;
        }
    }
    assert!((50..300).contains(&taken), "{taken}");
}
