use super::*;
use crate::campaign::tests::company;
use crate::megamek::mul::tests::PATROL;

#[test]
fn a_list_is_a_campaign_in_which_those_on_foot_are_people() {
    let patrol = campaign(PATROL);
    assert_eq!(
        (patrol.name(), patrol.date(), patrol.cash()),
        ("Patrol", date(3025, 1, 1), CBills::ZERO)
    );
    assert_eq!(outline(&patrol), ["Patrol: Halberd, Rampart, Gannet"]);
    let pilot = crew(&patrol, "Halberd").unwrap();
    assert_eq!(
        (&*pilot.name, pilot.skill_figures(), pilot.wounds),
        ("Zoë Ávila & Co", "2/3".into(), 2)
    );
    assert!(unit(&patrol, "Halberd").1.condition.is_lost(Location::LeftArm));
    let spare: Vec<_> = patrol
        .roster()
        .unseated()
        .map(|(_, it)| (&*it.name, it.trade, it.wounds))
        .collect();
    assert_eq!(spare, [("Ola Berg", Trade::Crew(UnitKind::Mek), 1)]);
    assert_eq!(
        campaign(rewritten(PATROL, &[("Gannet\" model=\"GN-2", "Prion\" model=\"PR-6")])).year(),
        3057
    );
}

#[test]
fn the_dead_and_the_ejected_have_no_seat_and_nobody_comes_twice() {
    let changes = [
        ("ejected=\"false\"", "ejected=\"true\""),
        ("gunnery=\"5\"", "hits=\"Dead\""),
    ];
    let patrol = campaign(rewritten(PATROL, &changes));
    assert!(crew(&patrol, "Halberd").is_none() && crew(&patrol, "Rampart").is_none());
    let trades: Vec<_> = patrol.roster().people().map(|(_, it)| it.trade.to_string()).collect();
    assert_eq!(trades, ["MekWarrior", "Deceased", "Fighter pilot", "MekWarrior"]);
    let twice = campaign(rewritten(
        PATROL,
        &[changes[0], ("hits=\"1\"", "externalId=\"pilot-1\"")],
    ));
    assert_eq!(twice.roster().people().count(), 3);
}

#[test]
fn a_list_keeps_its_own_formations() {
    let forces = [
        ("<motive", "<Force force='Owls|1||Second|3||'/><motive"),
        ("<structural", "<Force force='Owls|1||Second|3||Air|4||'/><structural"),
        ("Slots are", "<Force force='Owls|1||First|2||'/>"),
    ];
    let patrol = campaign(rewritten(PATROL, &forces));
    assert_eq!(
        outline(&patrol),
        ["Owls: ", "-First: Halberd", "-Second: Rampart", "--Air: Gannet"]
    );
}

#[test]
fn of_a_record_the_survivors_come_with_their_kills() {
    let rest = "</survivors><salvage><entity chassis='Maul'/></salvage><kills><kill killer='unit-1'/></kills></record>";
    let record = rewritten(
        PATROL,
        &[("<unit version=\"0.49.19\">", "<record><survivors>"), ("</unit>", rest)],
    );
    assert!(read(&record).unwrap().notes()[0].ends_with("wrecks left: 1."));
    let patrol = campaign(record);
    assert_eq!(
        (
            patrol.roster().machines().count(),
            crew(&patrol, "Halberd").unwrap().kills
        ),
        (3, 1)
    );
    assert_eq!(read("<unit/>").unwrap_err(), "it has no units");
}

#[test]
fn a_list_joins_the_toe_with_its_pilots_and_damage() {
    let (mut joined, alone) = (company(1), campaign(PATROL));
    let (before, cash) = (joined.roster().people().count(), joined.cash());
    joined
        .apply(Command::Enlist(
            Arc::new(read(PATROL).unwrap().transfer.detachment),
            Toe::ROOT,
        ))
        .unwrap();
    assert_eq!(outline(&joined).last().unwrap(), "-Patrol: Halberd, Rampart, Gannet");
    let described = |it: &Campaign, id| -> Vec<_> {
        let members = it.force().members(it.toe().get(id).unwrap());
        members
            .map(|(_, machine)| (machine.condition.clone(), it.roster().crew_of(machine).cloned()))
            .collect()
    };
    assert_eq!(described(&joined, joined.toe().newest()), described(&alone, Toe::ROOT));
    assert_eq!(
        (joined.roster().people().count() - before, joined.cash(), joined.audit()),
        (4, cash, Ok(()))
    );
}

#[test]
fn a_lone_entity_is_a_list() {
    let lone = campaign("<entity chassis='Maul' model='ML-1'><pilot name='Ada' gunnery='1'/></entity>");
    assert_eq!(crew(&lone, "Maul").unwrap().skill_figures(), "1/5");
}

#[test]
fn a_pilot_keeps_the_seat_of_a_placeholder_that_was_taken_for_its_like() {
    for (motion, name) in [
        ("Jump", "Mantid Point"),
        ("Biped", "Fachan 2"),
        ("Wheeled", "Packhorse Recovery Truck"),
    ] {
        let mut import = read(format!(
            "<unit><entity chassis='Lost' type='{motion}'><pilot/></entity></unit>"
        ))
        .unwrap();
        let design = Catalogue::built_in().named(name).unwrap();
        import.match_design("Lost", design);
        let (_, machine) = import.roster().machines().next().unwrap();
        assert_eq!(
            import.roster().crew_of(machine).map(|it| it.trade),
            Some(Trade::Crew(design.kind()))
        );
    }
}
