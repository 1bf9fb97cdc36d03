//! What makes an imported force the same company: its people's stories, its leaders, its debts and its past.

use super::*;
use crate::campaign::{EarlierContract, ToeCommand};
use crate::report::describe_deed;
use crate::roster::PersonId;
use crate::unit::Ability;

const ANA: &str = "<surname>Núñez</surname><callsign>Owl</callsign><birthday>3001-04-11 12:00:00</birthday>
    <biography>Born &amp; bred.\n\nShe left.</biography><planetId systemId='Tern'>Tern Rock</planetId><xp>17</xp>
    <portrait><category>Female/Pilot/</category><filename>Ana.png</filename></portrait>
    <advantages>sniper::golden_goose</advantages><recruitment>3028-01-05</recruitment>
    <skill><type>Tactics/Any</type><level>5</level></skill>
    <personnelLog><logEntry><date>3029-02-01</date><desc>Promoted to Captain</desc></logEntry></personnelLog>
    <awards><award><date>3029-06-01</date><date>3030-08-01</date><name>Marksmanship</name></award></awards>";
const KILLS: &str = "<kills><kill><pilotId>gone</pilotId></kill>
    <kill><pilotId>ana</pilotId><killed>Donjon DJ-9</killed><killer>Halberd HB-2</killer><date>3029-05-30</date></kill>";

fn storied_herons() -> String {
    herons_with(&[("<surname>Núñez</surname>", ANA), ("<kills>", KILLS)])
}

fn id_of(campaign: &Campaign, name: &str) -> PersonId {
    let mut people = campaign.roster().people();
    people.find(|(_, person)| person.name == name).unwrap().0
}

fn record_of(campaign: &Campaign, name: &str) -> Vec<String> {
    let record = campaign.history().record_of(id_of(campaign, name)).iter();
    record
        .map(|entry| format!("{} {}", entry.date, describe_deed(campaign, entry)))
        .collect()
}

#[test]
fn a_person_brings_their_story() {
    let herons = campaign(storied_herons());
    let ana = crew(&herons, "Halberd").unwrap();
    assert_eq!(ana.full_name(), "Ana \"Owl\" Núñez");
    assert_eq!((ana.age(herons.date()), &*ana.profile.origin), (Some(29), "Tern Rock"));
    assert_eq!(ana.profile.biography, "Born & bred.\n\nShe left.");
    assert_eq!(ana.profile.portrait.as_deref(), Some("Female/Pilot/Ana.png"));
    assert_eq!((ana.experience_points, ana.leadership, ana.kills), (17, 2, 3));
    assert_eq!(ana.abilities.iter().collect::<Vec<_>>(), [Ability::Sniper]);
    assert_eq!(
        record_of(&herons, "Ana Núñez"),
        [
            "3028-01-05 Joined the force",
            "3029-02-01 Promoted to Captain",
            "3029-05-30 Knocked out the Donjon DJ-9, in the Halberd HB-2",
            "3029-06-01 Awarded the Marksmanship",
            "3030-08-01 Awarded the Marksmanship",
            "3031-03-15 Knocked out an enemy",
            "3031-03-15 Knocked out an enemy",
        ]
    );
    let left = read(storied_herons()).unwrap().left_behind.join(" ");
    assert!(left.contains("special abilities that Muster lacks (1)") && left.contains("no longer in it (1)"));
    assert!(!left.contains("does not know"), "{left}");
    assert!(reloaded(&herons) == herons);
}

#[test]
fn a_detachment_brings_its_records_into_another_force() {
    let mut company = crate::campaign::tests::company(1);
    let force = read(storied_herons()).unwrap().transfer.force;
    company.apply(ToeCommand::Enlist(Arc::new(force), Toe::ROOT)).unwrap();
    assert_eq!(record_of(&company, "Ana Núñez").len(), 7);
}

#[test]
fn a_portrait_that_would_lead_out_of_the_folder_is_left_behind() {
    let text = rewritten(&storied_herons(), &[("Female/Pilot/", "../../secrets/")]);
    assert_eq!(crew(&campaign(&text), "Halberd").unwrap().profile.portrait, None);
    assert!(read(&text).unwrap().left_behind[0].contains("portraits outside the folder (1)"));
}

#[test]
fn commanders_machines_names_and_finished_contracts_come_across() {
    let finished = "<status>SUCCESS</status><employer>Federated Suns</employer><systemId>Brume</systemId>\
        <startDate>3030-01-01</startDate><endDate>3030-07-01</endDate>";
    let herons = campaign(herons_with(&[
        (
            "<surname>Lindqvist</surname>",
            "<surname>Lindqvist</surname><commander>true</commander>",
        ),
        (
            "<name>Beak Lance</name>",
            "<name>Beak Lance</name><forceCommanderID>bo</forceCommanderID>",
        ),
        (
            "<unit id=\"halberd\">",
            "<unit id=\"halberd\"><fluffName>Bess</fluffName>",
        ),
        ("<status>SUCCESS</status>", finished),
    ]));
    let bo = Some(id_of(&herons, "Bo Lindqvist"));
    let (beak, _) = herons
        .toe()
        .all()
        .find(|(_, formation)| formation.name == "Beak Lance")
        .unwrap();
    assert_eq!((herons.commander(), herons.leader_of(beak)), (bo, bo));
    assert_eq!(unit(&herons, "Halberd").1.title(), "Halberd HB-2 \"Bess\"");
    let expected = EarlierContract {
        name: "Last year's work".into(),
        employer: "Federated Suns".into(),
        world: "Brume".into(),
        start: Some(date(3030, 1, 1)),
        end: Some(date(3030, 7, 1)),
        outcome: "Success".into(),
    };
    assert_eq!(herons.history().earlier_contracts, [expected]);
    assert!(reloaded(&herons) == herons);
}

#[test]
fn a_loan_owes_what_its_remaining_payments_are_worth() {
    // The annuity tables give 11.255077 for 12 payments at 1%, and 3.717098 for 4 at 3%.
    let loans = "<loans><loan><rate>12</rate><financialTerm>MONTHLY</financialTerm>
        <remainingPayments>12</remainingPayments><paymentAmount>100000 CSB</paymentAmount></loan>
        <loan><rate>12</rate><schedule>2</schedule><nPayments>4</nPayments><payAmount>100000</payAmount></loan>
        <loan><rate>lots</rate></loan></loans><transactions>";
    let text = herons_with(&[("<transactions>", loans)]);
    let herons = campaign(&text);
    let terms: Vec<_> = herons
        .loans()
        .values()
        .map(|loan| (loan.balance.0, loan.interest, loan.months_left))
        .collect();
    assert_eq!(terms, [(1_125_508, 12, 12), (371_710, 12, 12)]);
    assert_eq!(herons.cash(), campaign(HERONS).cash());
    assert!(
        read(&text)
            .unwrap()
            .notes()
            .join(" ")
            .contains("loans whose terms cannot be read")
    );
}

#[test]
fn an_exported_list_carries_callsigns_and_abilities() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("force.mul");
    let export = crate::megamek::export::formation(&campaign(storied_herons()), Toe::ROOT, &list);
    export.files.write().unwrap();
    let text = std::fs::read_to_string(&list).unwrap();
    assert!(text.contains("nick=\"Owl\"") && text.contains("advantages=\"sniper\""));
    let again = campaign(text);
    let ana = crew(&again, "Halberd").unwrap();
    assert!(ana.profile.callsign == "Owl" && ana.abilities.has(Ability::Sniper));
}
