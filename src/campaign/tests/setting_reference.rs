//! Campaigns in the universe of a real MekHQ folder.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use super::setting::charter;
use crate::campaign::{Campaign, NewCampaign, Refusal};
use crate::force::Faction;
use crate::megamek::{self, Folder, reference};
use crate::scenario::Library;
use crate::unit::{BayKind, Holds};

static MEKHQ: LazyLock<Library> = LazyLock::new(|| {
    let path = reference::folder().join("mekhq-2025");
    let folder = Folder::read_with_universe(&path, &|_| ControlFlow::Continue(()));
    folder.unwrap().library
});

fn founded(faction: &str, year: i16) -> Campaign {
    let new_campaign = NewCampaign {
        library: MEKHQ.clone(),
        ..charter(faction, year, None)
    };
    new_campaign.create().unwrap()
}

#[test]
#[ignore = "needs the reference folder"]
fn every_faction_has_offers_between_parties_that_exist() {
    let usual = Faction::all().map(|faction| (faction, faction.year));
    let mercenaries = [2790, 3052, 3067, 3145].map(|year| (Faction::default(), year));
    for (faction, year) in usual.chain(mercenaries) {
        let campaign = founded(&faction.key, year);
        let map = campaign.universe().map();
        assert!(campaign.offers().len() >= 3, "{} in {year}", faction.key);
        for offer in campaign.offers() {
            let world = map.system(&offer.world.id).unwrap();
            let enemy = map.factions().get(offer.enemy.key).unwrap();
            assert!(!world.is_connector && offer.enemy.key != offer.employer.key);
            assert!(enemy.is_active(campaign.date()), "{} in {year}", enemy.key);
        }
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn a_timber_wolf_is_not_sold_in_3025_and_jade_falcon_has_summoners() {
    let timber_wolf = MEKHQ.catalogue().named("Timber Wolf Prime").unwrap();
    let refusal = founded("MERC", 3025).price_to_order(timber_wolf).unwrap_err();
    assert!(matches!(refusal, Refusal::NoClanDealer(_)));
    let falcons = founded("CJF", 3052).common_designs(timber_wolf.kind());
    let chassis: BTreeSet<_> = falcons.iter().map(|design| &design.blueprint().chassis).collect();
    assert!(
        chassis
            .iter()
            .any(|name| name.contains("Summoner") || name.contains("Thor"))
    );
}

#[test]
#[ignore = "needs the reference folder"]
fn a_union_carries_a_company_and_an_invader_three_dropships() {
    let holds = |name| Holds::of(MEKHQ.catalogue().named(name).expect(name));
    let union = holds("Union (2708)");
    assert_eq!((union.bays[BayKind::Mek], union.bays[BayKind::Fighter]), (12, 2));
    assert_eq!(holds("Invader JumpShip (2631)").collars, 3);
}

#[test]
#[ignore = "needs the reference folder"]
fn an_import_brings_its_location() {
    for (file, location) in [
        ("binary-bravo-0.43.1.cpnx", "Great X"),
        ("helix-0.50.10.cpnx.gz", "Taurus"),
        ("learning-ropes-0.51.00.cpnx.gz", "Canopus IV"),
        ("sorenson-sabres-0.3.24.cpnx", "Udibi"),
    ] {
        let path = reference::folder().join("campaigns").join(file);
        let campaign = megamek::import(&path, &MEKHQ).unwrap().transfer.create().unwrap();
        assert_eq!(campaign.here().name_on(campaign.date()), location);
        for contract in campaign.contracts() {
            assert!(campaign.universe().map().system(&contract.offer.world.id).is_some());
        }
    }
}
