//! Records of a battle, made of the exported entities as MegaMek would hand them back.

use super::result::ResultError;
use super::*;
use crate::battle::{Entrant, Fate, Objective};
use crate::board::{Board, Size};
use crate::campaign::battle_outcome::{BattleOutcome, UnitEnd};
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{BattleCommand, BattleResult, Command, Deed, ForceSize, Kill, NewCampaign};
use crate::dice::Dice;
use crate::force::Faction;
use crate::unit::{System, UnitKind};

fn deployed(seed: u64) -> Campaign {
    let mut campaign = company(seed);
    let lance = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(lance, true)).unwrap();
    campaign
}

/// How today's battle ends when Muster fights it.
fn fought_ends(campaign: &Campaign) -> Vec<UnitEnd> {
    let mut fought = campaign.clone();
    fought.apply(BattleCommand::Fight).unwrap();
    BattleOutcome::of(&fought.history().battles[0].record.as_ref().unwrap().final_state()).units
}

/// Writes each entrant's element as it ended.
fn entities(campaign: &Campaign, ends: &[UnitEnd]) -> Vec<String> {
    let mut line_up = campaign.line_up().unwrap();
    for (entrant, end) in line_up.entrants.iter_mut().zip(ends) {
        entrant.condition = end.condition.clone();
        entrant.wounds = end.wounds;
    }
    let lists = Side::BOTH
        .map(|side| list_of(&side_units(&line_up, &Roster::default(), side, 0)))
        .concat();
    let mut elements = Vec::new();
    for (rest, end) in lists.split("<entity").skip(1).zip(ends) {
        let mut element = format!("<entity{}", rest.split("</unit>").next().unwrap());
        if matches!(end.fate, Some(Fate::Ejected | Fate::Abandoned)) {
            element = element.replace("<pilot", "<pilot ejected=\"true\"");
        }
        elements.push(element);
    }
    elements
}

/// The record that one side would save, with any further elements at its end.
fn record(campaign: &Campaign, ends: &[UnitEnd], saved_by: Side, more: &str) -> String {
    let line_up = campaign.line_up().unwrap();
    let section_of = |entrant: &Entrant, end: &UnitEnd| match end.fate {
        Some(Fate::Explosion) => "devastated",
        Some(fate) if fate.is_loss() => "salvage",
        _ if entrant.side == saved_by => "survivors",
        Some(_) => "retreated",
        None => "salvage",
    };
    let mut sections = String::new();
    // The order is turned round, so that nothing can be matched by its position.
    for (index, element) in entities(campaign, ends).iter().enumerate().rev() {
        let section = section_of(&line_up.entrants[index], &ends[index]);
        sections += &format!("<{section}>{element}</{section}>");
    }
    format!("<record>{sections}{more}</record>")
}

fn read(campaign: &Campaign, text: &str) -> Result<RecordedResult, ResultError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("after.mul"), text).unwrap();
    read_result(campaign, &folder.path().join("after.mul"))
}

fn without_ids(text: &str) -> String {
    text.replace("externalId", "other")
}

#[test]
fn a_fought_battle_comes_back_from_either_sides_record_by_id_or_by_name() {
    let facts = |ends: &[UnitEnd]| -> Vec<_> {
        ends.iter()
            .map(|end| (end.condition.clone(), end.wounds, end.fate.is_some_and(Fate::is_loss)))
            .collect()
    };
    for seed in 0..6 {
        let campaign = deployed(seed);
        let ends = fought_ends(&campaign);
        let truth = facts(&ends);
        for saved_by in Side::BOTH {
            let text = record(&campaign, &ends, saved_by, "");
            let by_id = read(&campaign, &text).unwrap().battle_outcome;
            assert_eq!(facts(&by_id.units), truth, "{seed} {saved_by:?}");
            assert!(
                campaign
                    .check(&Command::Battle(BattleCommand::Settle(Box::new(by_id))))
                    .is_ok()
            );

            let by_name = facts(&read(&campaign, &without_ids(&text)).unwrap().battle_outcome.units);
            assert_eq!(by_name[..4], truth[..4], "{seed} {saved_by:?}");
            // Two enemies of one design with nameless pilots cannot be told apart, and need not be.
            assert!(truth.iter().all(|unit| by_name.contains(unit)), "{seed} {saved_by:?}");
        }
    }
}

#[test]
fn the_quarry_of_a_chase_starts_just_ahead_of_the_enemy() {
    let campaign = deployed(7);
    let line_up = campaign.line_up().unwrap();
    let mut scenario = campaign.pending_battle().unwrap().scenario.clone();
    scenario.board = Board::open(Size { width: 20, height: 30 }).into();
    scenario.objective = Objective::Chase(Side::Red);
    let own_rows = rows_from_edge(&line_up, &scenario, Side::Blue);
    assert!((21..24).contains(&own_rows), "{own_rows}");
    assert_eq!(rows_from_edge(&line_up, &scenario, Side::Red), 0);

    scenario.objective = Objective::LastStanding;
    for side in Side::BOTH {
        assert_eq!(rows_from_edge(&line_up, &scenario, side), 0);
    }
}

#[test]
fn kills_ejections_and_the_missing_are_taken_as_megamek_gives_them() {
    let mut campaign = deployed(7);
    campaign.rig_lone_enemy();
    let line_up = campaign.line_up().unwrap();
    assert_eq!(line_up.entrants[1].design.kind(), UnitKind::Mek);
    let mut ends = BattleOutcome::blank(&line_up).units;
    ends[1].fate = Some(Fate::Ejected);
    ends[2].fate = Some(Fate::Explosion);
    let killer = ExternalId::of_entrant(&line_up, 0);
    let ejected = ExternalId::of_entrant(&line_up, 1).of_crew();
    let pilot = &line_up.entrants[1].pilot;
    let enemy = line_up.entrants.last().unwrap().design.name();
    let more = format!(
        r#"<survivors><entity chassis="MechWarrior" model="{pilot}" type="Leg">
        <pilot name="{pilot}" gunnery="4" piloting="5" hits="2" externalId="{ejected}"/></entity></survivors>
        <kills><kill killed="{enemy} #2 (Princess)" killer="{killer}"/></kills>"#
    );
    let text = record(&campaign, &ends, Side::Blue, &more).replace(&entities(&campaign, &ends)[3], "");

    let RecordedResult { battle_outcome, notes } = read(&campaign, &text).unwrap();
    let own: Vec<_> = battle_outcome.units[..4]
        .iter()
        .map(|end| (end.fate, end.wounds, end.kills))
        .collect();
    assert_eq!(
        own,
        [
            (None, 0, 1),
            (Some(Fate::Ejected), 2, 0),
            (Some(Fate::Explosion), 0, 0),
            (Some(Fate::NeverEntered), 0, 0)
        ]
    );
    assert!(battle_outcome.units.last().unwrap().is_immobilised);
    assert!(notes[1].contains(&line_up.entrants[3].design.name()));

    let killer = campaign.roster().machine(line_up.machines[0]).unwrap().crew().unwrap();
    campaign.apply(BattleCommand::Settle(Box::new(battle_outcome))).unwrap();
    let kill = Kill {
        victim: enemy,
        pilot: line_up.entrants.last().unwrap().pilot.clone(),
        ..Kill::default()
    };
    let record = campaign.history().record_of(killer);
    assert!(record.iter().any(|entry| entry.deed == Deed::Kill(kill.clone())));
}

/// A battle against one Mek, and the record that `saved_by` would save if it ended as `change` leaves it.
fn lone_enemy_reading(saved_by: Side, change: impl Fn(&BattleParticipants, &mut [UnitEnd])) -> RecordedResult {
    let mut campaign = deployed(7);
    campaign.rig_lone_enemy();
    let line_up = campaign.line_up().unwrap();
    let mut ends = BattleOutcome::blank(&line_up).units;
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
    let hit_hip = |line_up: &BattleParticipants, ends: &mut [UnitEnd]| {
        let design = &line_up.entrants.last().unwrap().design;
        let hip = design.system(System::Hip).iter().next().unwrap();
        ends.last_mut().unwrap().condition.hit(design, hip);
    };
    for saved_by in Side::BOTH {
        let battle_outcome = lone_enemy_reading(saved_by, hit_hip).battle_outcome;
        assert_eq!(battle_outcome.result, BattleResult::Draw, "{saved_by:?}");
        assert_eq!(battle_outcome.field, None, "{saved_by:?}");
    }
    // It is still salvage, should the player say who held the field.
    let battle_outcome = lone_enemy_reading(Side::Blue, hit_hip).battle_outcome;
    assert!(battle_outcome.units.last().unwrap().is_stranded());
}

#[test]
fn an_enemy_with_no_legs_left_gives_a_victory() {
    let reading = lone_enemy_reading(Side::Blue, |line_up, ends| {
        let design = &line_up.entrants.last().unwrap().design;
        for &leg in design.blueprint().legs() {
            ends.last_mut().unwrap().condition.destroy_location(design, leg);
        }
    });
    assert_eq!(reading.battle_outcome.result, BattleResult::Victory);
    assert_eq!(reading.battle_outcome.field, Some(Side::Blue));
}

#[test]
fn hits_on_a_vehicles_driver_and_commander_come_back_as_wounds() {
    let mut tanks = NewCampaign::new("Test Lance", Faction::default(), ForceSize::Lance, Seed(1));
    tanks.units = vec![(UnitKind::Vehicle, 4)];
    let mut campaign = tanks.create().unwrap();
    let lance = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(lance, true)).unwrap();
    let ends = BattleOutcome::blank(&campaign.line_up().unwrap()).units;

    let untouched = record(&campaign, &ends, Side::Blue, "");
    let text = untouched.replace("<pilot", r#"<tcriticals driver="hit" commander="hit"/><pilot"#);
    let units = read(&campaign, &text).unwrap().battle_outcome.units;
    let wounds: Vec<_> = units[..4].iter().map(|end| end.wounds).collect();
    assert_eq!(wounds, [2; 4]);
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
    let mut campaign = deployed(7);
    let untouched = |campaign: &Campaign| {
        let ends = BattleOutcome::blank(&campaign.line_up().unwrap()).units;
        record(campaign, &ends, Side::Blue, "")
    };
    let own = untouched(&campaign);
    let foreign = untouched(&deployed(8));
    for (text, cause) in [
        (&*foreign, "was exported for that one"),
        (&without_ids(&foreign), "is not in this one"),
        ("<record/>", "none of the units that you have deployed"),
        (&own.replace("record>", "unit>"), "a plain list"),
        (&own.replace("record>", "unit>"), "enter the result by hand"),
        (&own[..own.len() / 2], "after.mul"),
    ] {
        let refusal = read(&campaign, text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    let forces: Vec<_> = campaign.toe().combat_formations().map(|(id, _)| id).collect();
    for id in forces {
        let is_deployed = campaign.pending_battle().unwrap().deployed.contains(&id);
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
    let whole = record(&campaign, &fought_ends(&campaign), Side::Blue, "");
    let mut dice = Dice::new(Seed(1));
    let mut taken = 0;
    for _ in 0..300 {
        // Every other piece is the value of an attribute.
        let mut pieces: Vec<_> = whole.split('"').collect();
        for _ in 0..dice.d6() {
            let at = dice.below(pieces.len() / 2);
            let from = dice.below(pieces.len() / 2);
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
        if dice.percent(10) {
            pieces.truncate(dice.below(pieces.len()));
        }
        if let Ok(RecordedResult { battle_outcome, .. }) = read(&campaign, &pieces.join("\"")) {
            assert_eq!(
                campaign.clone().apply(BattleCommand::Settle(Box::new(battle_outcome))),
                Ok(())
            );
            taken += 1;
        }
    }
    assert!((50..300).contains(&taken), "{taken}");
}
