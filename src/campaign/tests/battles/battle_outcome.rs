//! Results that come from outside.

use super::*;
use crate::campaign::battle_outcome::{BattleOutcome, UnitEnd};
use crate::contract::SalvageClause;

fn settle(battle_outcome: &BattleOutcome) -> Command {
    Command::Battle(BattleCommand::Settle(Box::new(battle_outcome.clone())))
}

#[test]
fn the_result_of_a_fought_battle_given_from_outside_leaves_the_campaign_as_the_battle_did() {
    for seed in 0..if is_full_sweep() { 500 } else { 12 } {
        let (mut settled, _) = deployed(seed);
        let mut fought = settled.clone();
        fought.must(BattleCommand::Fight);
        let record = fought.history.battles[0].record.take().unwrap();
        settled.must(settle(&BattleOutcome::of(&record.final_state())));

        assert!(
            settled.live == fought.live && settled.history.ledger == fought.history.ledger,
            "{seed}"
        );
        assert_eq!(settled.history.fallen, fought.history.fallen);
        assert_eq!(
            settled.history.battles,
            [BattleReport {
                is_played_elsewhere: true,
                ..fought.history.battles.remove(0)
            }]
        );
        assert!(
            settled
                .history
                .journal
                .iter()
                .any(|entry| entry.text.ends_with(", played elsewhere."))
        );
        assert!(seed > 0 || settled.reloaded() == settled);
    }
}

#[test]
fn a_fate_alone_brings_its_damage_and_the_field_decides_who_keeps_the_wrecks() {
    use Disposition::*;
    for (field, expected, wrecks) in [
        (
            Side::Blue,
            [
                (WriteOff, false),
                (Recovered, false),
                (Recovered, true),
                (Recovered, false),
            ],
            1,
        ),
        (
            Side::Red,
            [
                (Destroyed, false),
                (Captured, false),
                (Captured, true),
                (Captured, false),
            ],
            0,
        ),
    ] {
        let (mut campaign, _) = deployed(7);
        campaign.live.contracts[0].offer.clauses.salvage = SalvageClause::Share(100);
        let line_up = campaign.line_up().unwrap();
        let mut given = BattleOutcome {
            result: BattleResult::Victory,
            field: Some(field),
            ..BattleOutcome::blank(&line_up)
        };
        let enemy = line_up
            .entrants
            .iter()
            .rposition(|entrant| entrant.design.kind() == UnitKind::Mek)
            .unwrap();
        for (index, fate) in [
            (0, Fate::CenterTorso),
            (1, Fate::Engine),
            (2, Fate::Head),
            (enemy, Fate::Ejected),
        ] {
            given.units[index].fate = Some(fate);
        }
        given.units[3].is_immobilised = true;
        given.units[3].kills = 1;
        given.units = given
            .units
            .into_iter()
            .zip(&line_up.entrants)
            .map(|(end, sent)| end.completed(sent))
            .collect();
        campaign.must(settle(&given));

        let report = &campaign.history().battles[0];
        assert_eq!(
            report
                .units
                .iter()
                .map(|unit| (unit.disposition, unit.killed))
                .collect::<Vec<_>>(),
            expected
        );
        assert_eq!(
            (
                report.enemy_losses,
                campaign
                    .pending_salvage()
                    .map_or(0, |pending_salvage| pending_salvage.wrecks.len())
            ),
            (1, wrecks)
        );
        let engine_hits = campaign
            .roster()
            .machine(line_up.machines[1])
            .map(|machine| machine.capabilities().engine_hits);
        assert_eq!(engine_hits, (field == Side::Blue).then_some(3));
        assert_eq!((campaign.pending_battle(), campaign.audit()), (None, Ok(())));
    }
}

#[test]
fn every_fate_of_every_kind_of_unit_can_be_given_and_damage_alone_tells_a_fate() {
    use crate::battle::Entrant;
    for design in Catalogue::built_in()
        .designs()
        .iter()
        .filter(|design| design.kind().fights())
    {
        let sent = Entrant::fresh(Side::Blue, design.clone());
        for fate in UnitEnd::fates(design) {
            let end = UnitEnd {
                fate: Some(fate),
                ..UnitEnd::untouched(&sent)
            }
            .completed(&sent);
            assert_eq!((end.fate, end.check(&sent)), (Some(fate), Ok(())), "{design:?}");
        }
        for location in design
            .locations()
            .filter(|&location| design.fresh().structure(location) > 0)
        {
            let mut end = UnitEnd::untouched(&sent);
            end.condition.set_structure(location, 0);
            let end = end.completed(&sent);
            let mut machine = Machine::new(design.clone());
            machine.condition = end.condition.clone();
            assert_eq!(
                (end.fate.is_some(), end.check(&sent)),
                (machine.is_wreck(), Ok(())),
                "{design:?} {location:?}"
            );
        }
    }
}

#[test]
fn an_impossible_result_is_refused_with_its_cause() {
    let (mut campaign, lance) = deployed(7);
    let first = campaign.line_up().unwrap().machines[0];
    let machine = campaign.live.roster.machine_mut(first).unwrap();
    machine.condition.set_armor(Location::Head, false, 2);
    let crew = machine.crew().unwrap();
    campaign.live.roster.person_mut(crew).unwrap().wounds = 1;
    let blank = BattleOutcome::blank(&campaign.line_up().unwrap());
    type Spoil = fn(&mut BattleOutcome);
    let cases: [(Spoil, _); 11] = [
        (
            |battle_outcome| battle_outcome.result = BattleResult::Declined,
            "that was played",
        ),
        (|battle_outcome| battle_outcome.units.truncate(1), "that are deployed"),
        (
            |battle_outcome| battle_outcome.units[0].condition.set_armor(Location::Head, false, 3),
            "better than it went",
        ),
        (
            |battle_outcome| battle_outcome.units[1].condition.set_structure(Location::Head, 500),
            "better than it went",
        ),
        (|battle_outcome| battle_outcome.units[0].wounds = 0, "crew hits"),
        (|battle_outcome| battle_outcome.units[0].wounds = 7, "crew hits"),
        (|battle_outcome| battle_outcome.units[0].wounds = 6, "with that damage"),
        (
            |battle_outcome| battle_outcome.units[0].fate = Some(Fate::Turret),
            "that kind of unit",
        ),
        (
            |battle_outcome| battle_outcome.units[0].fate = Some(Fate::CenterTorso),
            "with that damage",
        ),
        (
            |battle_outcome| battle_outcome.units[0].kills = 1,
            "more than the other side lost",
        ),
        (
            |battle_outcome| battle_outcome.units.last_mut().unwrap().kills = u16::MAX,
            "more than the other side lost",
        ),
    ];
    for (spoil, cause) in cases {
        let mut battle_outcome = blank.clone();
        spoil(&mut battle_outcome);
        let refusal = campaign.refusal(settle(&battle_outcome));
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    campaign.must(BattleCommand::Deploy(lance, false));
    assert!(campaign.refusal(settle(&blank)).contains("at least one formation"));
    for command in [Command::Battle(BattleCommand::Deploy(lance, true)), settle(&blank)] {
        campaign.must(command);
    }
    assert!(campaign.refusal(settle(&blank)).contains("no battle"));
}
