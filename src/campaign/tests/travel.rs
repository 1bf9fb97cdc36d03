//! Journeys and their fares.

use std::sync::Arc;

use jiff::ToSpan;

use super::setting::founded;
use crate::campaign::{Campaign, Command, ContractCommand, Refusal, Stop};
use crate::contract::Shipment;
use crate::money::CBills;
use crate::roster::{Machine, Trade};
use crate::unit::{Catalogue, Experience, UnitKind};

fn go(system: &str) -> Command {
    Command::Travel(system.into())
}

#[test]
fn a_force_pays_its_fare_has_no_offers_on_the_way_and_finds_new_ones_where_it_lands() {
    let mut campaign = founded("MERC", 3025, None);
    campaign.set_cash(CBills(100_000_000));
    let trip = campaign.plan_trip(&"Tharkad".into()).unwrap();
    assert_eq!(campaign.check(&go("Tharkad")), Ok(trip.fare.total()));
    campaign.must(go("Tharkad"));
    assert_eq!(campaign.cash(), CBills(100_000_000) - trip.fare.total());
    assert_eq!(campaign.check(&go("Sian")), Err(Refusal::OnTheWay("Tharkad".into())));
    for _ in 1..trip.days {
        assert_eq!(campaign.next_day().unwrap(), []);
        assert!(campaign.offers().is_empty() && campaign.location().name == "Galatea");
    }
    assert!(campaign.next_day().unwrap().contains(&Stop::Landed));
    assert!(campaign.journey().is_none() && campaign.location().name == "Tharkad");
    assert!(campaign.offers().len() >= 3);
}

#[test]
fn a_journey_is_refused_with_its_reason() {
    let mut campaign = founded("MERC", 3025, None);
    let map = campaign.universe().map();
    let empty_star = map
        .systems()
        .iter()
        .find(|system| system.is_connector)
        .unwrap()
        .id
        .clone();
    assert!(matches!(
        campaign.check(&Command::Travel(empty_star)),
        Err(Refusal::Uninhabited(_))
    ));
    assert_eq!(
        campaign.check(&go("Galatea")),
        Err(Refusal::ThereAlready("Galatea".into()))
    );
    assert_eq!(campaign.check(&go("Nowhere")), Err(Refusal::Gone));
    campaign.set_cash(CBills(1_000));
    assert!(matches!(campaign.check(&go("Sian")), Err(Refusal::TooDear { .. })));
    campaign.must(ContractCommand::Accept(campaign.offers()[0].id));
    assert!(matches!(campaign.check(&go("Sian")), Err(Refusal::UnderContract(_))));
}

#[test]
fn a_contract_takes_the_force_to_its_world_unless_it_turns_back() {
    let mut campaign = founded("MERC", 3025, None);
    let offer = campaign.offers().iter().find(|offer| offer.jumps > 0).unwrap().clone();
    campaign.must(ContractCommand::Accept(offer.id));
    campaign.pass((offer.travel_days() - 1).days());
    assert_eq!(campaign.journey().unwrap().to, offer.world);

    let mut turned_back = campaign.clone();
    turned_back.must(ContractCommand::Abandon(offer.id));
    assert!(turned_back.journey().is_none() && turned_back.location().name == "Galatea");

    campaign.pass(1.day());
    assert_eq!((campaign.location(), campaign.journey()), (&offer.world, None));
}

fn add_ship(campaign: &mut Campaign, name: &str, has_crew: bool) {
    let design = Catalogue::built_in().named(name).unwrap();
    let ship = campaign.live.roster.add_machine(Machine::new(Arc::clone(design)));
    if has_crew {
        let crew = campaign.roll_recruit(Trade::Crew(UnitKind::NonCombatant), Experience::Regular);
        let crew = campaign.live.roster.add_person(crew);
        campaign.live.roster.seat(crew, ship);
    }
}

#[test]
fn the_forces_own_ships_cut_the_fare_by_what_they_carry() {
    let fare = |campaign: &Campaign| Shipment::of(campaign.roster()).fare(210).total().0;
    // In 210 days, a Mek's bay costs 7 × 50,000, and a collar for 14 bays 30 × 100,000.
    let bay = 350_000;
    let collars = 3_000_000 * 12 / 14;
    let mut campaign = founded("MERC", 3025, None);
    assert!(fare(&campaign).abs_diff(12 * bay + collars) <= 1);
    add_ship(&mut campaign, "Caravel DropShip", false);
    assert!(fare(&campaign).abs_diff(12 * bay + collars) <= 1, "it has no crew");
    // Its 1,800 tons hold six Meks.
    add_ship(&mut campaign, "Caravel DropShip", true);
    assert!(fare(&campaign).abs_diff(6 * bay + collars) <= 1);
    add_ship(&mut campaign, "Argosy JumpShip", true);
    assert_eq!(fare(&campaign), 6 * bay);
    add_ship(&mut campaign, "Caravel DropShip", true);
    assert_eq!(fare(&campaign), 0);
}

#[test]
fn ships_lower_an_offers_fare_and_leave_its_pay_alone() {
    let mut campaign = founded("MERC", 3025, None);
    let id = campaign.offers().iter().find(|offer| offer.jumps > 0).unwrap().id;
    let before = campaign.priced_offer(id).unwrap().quote;
    add_ship(&mut campaign, "Caravel DropShip", true);
    let after = campaign.priced_offer(id).unwrap().quote;
    assert!(after.fare < before.fare && after.pay == before.pay);
}
