//! Faults that players have met in other programs' TO&E editors.

use super::*;
use crate::force::Duty;
use crate::roster::{Trade, Unready};

#[test]
fn a_deployment_survives_every_edit_or_refuses_it() {
    let mut campaign = company(2);
    let lance = play_to_battle(&mut campaign);
    let other = *campaign.forces().last().unwrap();
    let units = campaign.members(lance);
    campaign.must(BattleCommand::Deploy(lance, true));
    campaign.must(move_formation(lance, other));
    let place = campaign.pending_battle().unwrap().place.clone();
    for edit in [
        Command::Toe(ToeCommand::DeleteFormations(vec![other])),
        Command::Toe(ToeCommand::SetDuty(other, Duty::Support)),
        Command::Toe(ToeCommand::AutoOrganise),
    ] {
        assert!(campaign.refusal(edit).contains(&place));
    }
    for campaign in [&campaign, &campaign.reloaded()] {
        let mut briefed = campaign.set_up_battle().unwrap().1;
        briefed.sort_by_key(|id| units.iter().position(|unit| unit == id));
        assert_eq!((units.len(), &campaign.members(lance), &briefed), (4, &units, &units));
    }
}

#[test]
fn a_refused_drop_says_why() {
    let mut campaign = company(2);
    let lance = play_to_battle(&mut campaign);
    campaign.must(BattleCommand::Deploy(lance, true));
    let unit = campaign.members(lance)[0];
    let other = *campaign.forces().last().unwrap();
    let place = campaign.pending_battle().unwrap().place.clone();
    let pilot = campaign.roster().machine(unit).unwrap().crew().unwrap();
    let joining = move_machines(&campaign.members(other), Some(lance));
    for edit in [
        move_machines(&[unit], Some(other)),
        joining,
        Command::Personnel(PersonnelCommand::Unseat(pilot)),
        Command::Market(MarketCommand::Sell(unit)),
    ] {
        assert!(
            campaign
                .refusal(edit)
                .contains(&format!("deployed to the battle at {place}"))
        );
    }
    assert_eq!(
        campaign.refusal(move_formation(Toe::ROOT, other)),
        "Test Company cannot go inside itself or one of its own formations."
    );
}

#[test]
fn levels_follow_from_contents_and_not_from_depth() {
    let mut campaign = force_of("CW", &[(UnitKind::Mek, 45)]);
    let command = campaign.create(Toe::ROOT, "Command");
    campaign.add("Margay Prime", 5, Some(command));
    let trinaries = campaign.toe().get(Toe::ROOT).unwrap().children()[..3].to_vec();
    assert!(
        trinaries
            .iter()
            .all(|&id| campaign.strength(id).size.label == "Trinary")
    );
    assert_eq!(
        [Toe::ROOT, command].map(|id| campaign.strength(id).size.label),
        ["Cluster", "Star"]
    );

    let nova = campaign.create(Toe::ROOT, "Shock");
    campaign.add("Serval Prime", 5, Some(nova));
    campaign.add("Mantid Point", 5, Some(nova));
    let strength = campaign.strength(nova);
    assert_eq!(
        (
            &*strength.size.label,
            strength.totals.points,
            strength.size.is_under_strength()
        ),
        ("Nova", Points::whole(10_u8), false)
    );
}

#[test]
fn a_level_set_by_hand_stays_until_it_is_cleared() {
    let mut campaign = force_of("MERC", &[(UnitKind::Mek, 8)]);
    campaign.must(ToeCommand::SetLevel(Toe::ROOT, Some(2)));
    let third = campaign.create(Toe::ROOT, "Third");
    campaign.add("Maul ML-1", 4, Some(third));
    let mut campaign = campaign.reloaded();
    let strength = campaign.strength(Toe::ROOT);
    assert_eq!(
        (&*strength.size.label, strength.size.is_under_strength()),
        ("Battalion", true)
    );
    campaign.must(ToeCommand::SetLevel(Toe::ROOT, None));
    let strength = campaign.strength(Toe::ROOT);
    assert_eq!(
        (&*strength.size.label, strength.size.is_under_strength()),
        ("Company", false)
    );
}

#[test]
fn organisation_is_chosen_apart_from_faction() {
    let mut campaign = force_of("MERC", &[(UnitKind::Mek, 36)]);
    let offer = campaign.rig_offer(7);
    let employers = |campaign: &Campaign| {
        campaign
            .priced_offers()
            .iter()
            .map(|priced_offer| priced_offer.offer.employer.key)
            .collect::<Vec<_>>()
    };
    let before = employers(&campaign);
    campaign.must(OptionsCommand::SetOrganisation(Some("ComStar".into())));
    let requirement = campaign.priced_offer(offer).unwrap().quote.requirement;
    assert_eq!(
        (requirement.formation.count(requirement.available), requirement.required),
        ("6 Level IIs".into(), 4)
    );
    assert_eq!((&*campaign.faction().key, employers(&campaign)), ("MERC", before));
    campaign.must(ToeCommand::AutoOrganise);
    assert_eq!(
        campaign
            .forces()
            .iter()
            .map(|&id| campaign.strength(id).size.label)
            .collect::<Vec<_>>(),
        ["Level II"; 6]
    );
}

#[test]
fn an_empty_seat_is_allowed_and_filled_in_one_step() {
    let mut campaign = force_of("MERC", &[(UnitKind::Mek, 3)]);
    campaign.add("Maul ML-1", 1, Some(Toe::ROOT));
    let empty = campaign.members(Toe::ROOT)[3];
    assert_eq!(
        campaign.roster().readiness(campaign.roster().machine(empty).unwrap()),
        Err(Unready::NoCrew)
    );
    assert_eq!(
        (
            campaign.strength(Toe::ROOT).totals.ready,
            campaign.strength(Toe::ROOT).totals.units
        ),
        (3, 4)
    );
    campaign.must(PersonnelCommand::Recruit(Trade::Crew(UnitKind::Mek), None));
    let pilot = campaign.roster().unseated().next().unwrap().0;
    campaign.must(PersonnelCommand::Seat(pilot, empty));
    assert_eq!(campaign.strength(Toe::ROOT).totals.ready, 4);
}

#[test]
fn a_lance_of_one_can_deploy_and_one_without_fighting_units_is_told_why_not() {
    let mut campaign = force_of("MERC", &[(UnitKind::Mek, 5), (UnitKind::Vehicle, 1)]);
    let short = campaign.forces()[1];
    let tanks = campaign.create(Toe::ROOT, "Tanks");
    campaign.must(move_machines(&campaign.members(short)[1..], Some(tanks)));
    let tank = campaign.members(tanks)[0];
    let crew = campaign.roster().machine(tank).unwrap().crew().unwrap();
    campaign.must(PersonnelCommand::Unseat(crew));
    play_to_battle(&mut campaign);
    assert!(
        campaign
            .refusal(BattleCommand::Deploy(tanks, true))
            .contains("no unit that is crewed")
    );
    campaign.must(BattleCommand::Deploy(short, true));
    assert_eq!(campaign.set_up_battle().unwrap().1.len(), 1);
}

#[test]
fn only_sound_units_in_combat_formations_score() {
    let mut campaign = force_of("MERC", &[(UnitKind::Mek, 12), (UnitKind::NonCombatant, 1)]);
    let lances = campaign.forces();
    assert_eq!((lances.len(), campaign.force().points()), (3, Points::whole(12_u8)));
    campaign.must(ToeCommand::SetDuty(lances[0], Duty::Support));
    campaign.must(move_machines(&campaign.members(lances[1])[..1], None));
    let wreck = campaign
        .live
        .roster
        .machine_mut(campaign.members(lances[2])[0])
        .unwrap();
    wreck
        .condition
        .destroy_location(&wreck.design, crate::unit::Location::Head);
    assert_eq!(campaign.force().points(), Points::whole(6_u8));
}

#[test]
fn auto_organise_loses_nothing_and_keeps_support_formations() {
    use UnitKind::*;
    let mut campaign = force_of(
        "CW",
        &[
            (Mek, 17),
            (Vehicle, 3),
            (Fighter, 4),
            (ProtoMek, 7),
            (BattleArmor, 2),
            (Infantry, 1),
        ],
    );
    let train = campaign.create(campaign.forces()[0], "Train");
    campaign.add("Packhorse Recovery Truck", 1, Some(train));
    campaign.must(ToeCommand::SetDuty(train, Duty::Support));
    campaign.add("Gaur Prime", 2, None);
    campaign.must(ToeCommand::AutoOrganise);
    assert_eq!(
        (
            campaign.audit(),
            campaign.members(train).len(),
            campaign.strength(Toe::ROOT).totals.units
        ),
        (Ok(()), 1, 37)
    );
    assert_eq!(
        campaign.force().points(),
        Points {
            tenths: 190 + 15 + 20 + 14 + 20 + 10
        }
    );
    assert!(
        campaign
            .forces()
            .iter()
            .all(|&id| campaign.strength(id).totals.points <= Points::whole(5_u8))
    );
}

#[test]
fn a_very_deep_tree_is_counted_saved_and_deleted() {
    let mut campaign = company(1);
    let top = campaign.create(Toe::ROOT, "Top");
    let bottom = (0..300).fold(top, |parent, _| campaign.create(parent, "Deeper"));
    campaign.must(move_formation(campaign.forces()[0], bottom));
    assert_eq!(campaign.reloaded().strength(top).totals.units, 4);
    campaign.must(ToeCommand::DeleteFormations(vec![top]));
    assert_eq!(
        (
            campaign.toe().all().count(),
            campaign.toe().hangar(campaign.roster()).len()
        ),
        (3, 4)
    );
}

#[test]
fn a_table_that_makes_no_sense_is_refused() {
    let mut campaign = company(1);
    let mut table = campaign.table().clone();
    table.organisations[0].levels[0].size = 12;
    assert_eq!(
        campaign.refusal(OptionsCommand::SetTable(table)),
        "Inner Sphere organisation: a Company must be larger than a Lance."
    );
}

#[test]
fn no_name_can_be_given_a_line_break_or_an_escape_code() {
    let mut campaign = company(1);
    campaign.must(OptionsCommand::SetGameMaster(true));
    let (id, person) = campaign.roster().people().next().unwrap();
    let person = person.clone();
    for name in [
        "Two\nlines",
        "Red\u{1b}[31m",
        "A\tB",
        "C1\u{9b}2J",
        "A\u{2028}B",
        "A\u{202e}B",
    ] {
        let mut renamed = person.clone();
        renamed.name = name.into();
        let mut table = FormationTable::default();
        table.organisations[0].levels[0].plural = name.into();
        for command in [
            Command::Toe(ToeCommand::Rename(Toe::ROOT, name.into())),
            Command::Toe(ToeCommand::CreateFormation {
                parent: Toe::ROOT,
                name: name.into(),
            }),
            Command::Options(OptionsCommand::SetTable(table)),
            Command::Master(GameMasterEdit::AddPerson(renamed.clone())),
            Command::Master(GameMasterEdit::SetPerson(id, renamed)),
        ] {
            assert_eq!(campaign.check(&command), Err(Refusal::ControlCharacter), "{name:?}");
        }
    }
    campaign.must(ToeCommand::Rename(Toe::ROOT, " Zoë's 第一 Lance\n".into()));
    assert_eq!(campaign.toe().get(Toe::ROOT).unwrap().name, "Zoë's 第一 Lance");
}

#[test]
fn a_save_whose_name_has_a_line_break_still_opens() {
    let mut campaign = company(1);
    campaign.live.name = "Two\nlines".into();
    assert_eq!(campaign.reloaded().name(), "Two\nlines");
}
