//! A save's place in the universe.

use super::*;
use crate::campaign::tests::setting::founded;
use crate::campaign::{Command, ContractCommand};
use crate::force::Power;
use crate::save::format::from_text;

fn reopened(campaign: &Campaign) -> Campaign {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("again.ron");
    save(campaign, &path).unwrap();
    load(&path).unwrap()
}

#[test]
fn a_journey_and_a_faction_that_only_a_folder_knows_are_saved_whole() {
    let mut campaign = founded("MERC", 3052, Some("Tharkad"));
    let mut travelling = campaign.clone();
    travelling.apply(Command::Travel("Arc-Royal".into())).unwrap();
    assert!(travelling.journey().is_some() && reopened(&travelling) == travelling);

    campaign.rigged_offers()[0].employer = Power {
        key: "BoS".parse().unwrap(),
        name: "Barony of Strang".into(),
        ways: "OA".parse().unwrap(),
    };
    let id = campaign.offers()[0].id;
    for command in [ContractCommand::Accept(id), ContractCommand::Abandon(id)] {
        campaign.apply(command).unwrap();
        assert!(reopened(&campaign) == campaign);
    }
    let reopened = reopened(&campaign);
    let standings = reopened.standings();
    assert_eq!((&*standings[0].name, standings[0].total), ("Barony of Strang", -3));
}

#[test]
fn a_save_of_format_1_is_put_on_its_contracts_world_or_on_the_way_there() {
    let open = |file: &str| from_text(&fs::read_to_string(released::folder().join(file)).unwrap()).unwrap();
    let serving = open("format-1-waiting-battle.ron");
    let offer = &serving.contract().unwrap().offer;
    assert_eq!(serving.location().name, offer.world.name);
    assert!(serving.owners(serving.here()).contains(&offer.employer.key));

    let setting_out = open("format-1-bankrupt.ron");
    let contract = setting_out.contract().unwrap();
    let journey = setting_out.journey().unwrap();
    assert_eq!(
        (&journey.to, journey.arrives),
        (&contract.offer.world, contract.start())
    );
    assert_eq!(setting_out.owners(setting_out.here()), [setting_out.faction().key]);
}
