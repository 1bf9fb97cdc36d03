//! A campaign's year and world, and the wars that its offers come from.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::date;

use crate::campaign::{Campaign, ContractCommand, ForceSize, NewCampaign, Refusal};
use crate::contract::{ContractOutcome, MissionGoal, Offer, TERMS};
use crate::dice::Seed;
use crate::force::{Faction, Power};
use crate::money::CBills;
use crate::operation::EnemyUnit;
use crate::unit::{Tech, UnitKind};
use crate::universe::{FactionKey, LightYears, Place, StarSystem};

pub(super) fn charter(faction: &str, year: i16, world: Option<&str>) -> NewCampaign {
    NewCampaign {
        year,
        world: world.map(Into::into),
        ..NewCampaign::new("Test", faction.parse().unwrap(), ForceSize::Company, Seed(3))
    }
}

pub fn founded(faction: &str, year: i16, world: Option<&str>) -> Campaign {
    charter(faction, year, world).create().unwrap()
}

pub(super) fn key(code: &str) -> FactionKey {
    code.parse().unwrap()
}

fn many_offers(campaign: &mut Campaign) -> Vec<Offer> {
    let mut offers = Vec::new();
    for _ in 0..25 {
        campaign.roll_offers();
        offers.extend_from_slice(campaign.offers());
    }
    offers
}

fn system_of<'a>(campaign: &'a Campaign, offer: &Offer) -> &'a StarSystem {
    campaign.universe().map().system(&offer.world.id).unwrap()
}

#[test]
fn mercenaries_begin_at_the_great_hall_of_their_day_or_where_they_are_told() {
    let location = |year, world| founded("MERC", year, world).location().name.clone();
    assert_eq!([location(3025, None), location(3055, None)], ["Galatea", "Outreach"]);
    let campaign = founded("MERC", 3145, Some("Tharkad"));
    assert_eq!(
        (&*campaign.location().name, campaign.date()),
        ("Tharkad", date(3145, 1, 1))
    );
}

#[test]
fn an_invading_clan_begins_at_the_front_and_a_home_clan_at_home() {
    let distance_from_terra = |faction| founded(faction, 3050, None).here().position.y;
    assert!(distance_from_terra("CJF") < 500.0 && distance_from_terra("CCO") > 1_500.0);
}

#[test]
fn a_year_with_no_meks_or_without_the_faction_is_refused_with_the_reason() {
    let refusal = |faction, year, world| charter(faction, year, world).create().unwrap_err();
    assert!(matches!(
        refusal("MERC", 2400, None),
        Refusal::NoDesignsYet { year: 2400, .. }
    ));
    assert_eq!(
        refusal("CSJ", 3070, None).to_string(),
        "There is no Clan Smoke Jaguar in 3070. Its campaigns usually begin in 3050."
    );
    for year in [-3025, 0, 9000, i16::MAX] {
        assert_eq!(refusal("MERC", year, None), Refusal::BadYear(8999));
    }
    assert_eq!(
        refusal("MERC", 2770, Some("Strana Mechty")),
        Refusal::Uninhabited("Strana Mechty".into())
    );
}

#[test]
fn in_3025_offers_are_of_the_third_succession_war_on_worlds_that_suit_them() {
    let at_war = [["DC", "FS"], ["DC", "LA"], ["FWL", "LA"], ["CC", "FWL"], ["CC", "FS"]];
    let mut campaign = founded("MERC", 3025, None);
    let mut employers = BTreeSet::new();
    for offer in many_offers(&mut campaign) {
        let system = system_of(&campaign, &offer);
        let trip = campaign.plan_trip(&system.id).unwrap();
        assert_eq!(
            (trip.jumps, i64::from(trip.days)),
            (offer.jumps.into(), offer.travel_days())
        );
        let name = &offer.mission.name;
        let is_attack = name.ends_with("raid") || name == "Planetary assault" || name == "Guerrilla warfare";
        let holder = if is_attack { &offer.enemy } else { &offer.employer };
        assert!(campaign.owners(system).contains(&holder.key), "{}", offer.title());
        employers.insert(offer.employer.key);
        if offer.mission.against_outlaws {
            continue;
        }
        let mut sides = [offer.employer.key.as_str(), offer.enemy.key.as_str()];
        sides.sort_unstable();
        assert!(at_war.contains(&sides), "{sides:?}");
        assert_eq!(offer.war.as_deref(), Some("Third Succession War"));
        if name == "Planetary assault" {
            let mut near = campaign
                .universe()
                .map()
                .systems_within(LightYears(60.0), system.position);
            assert!(near.any(|other| campaign.owners(other).contains(&offer.employer.key)));
        }
    }
    assert_eq!(employers.len(), 5);
}

#[test]
fn employers_and_enemies_change_with_the_date() {
    let parties = |year, world| {
        let offers = many_offers(&mut founded("MERC", year, Some(world)));
        let employers: BTreeSet<_> = offers.iter().map(|offer| offer.employer.key.to_string()).collect();
        let enemies: BTreeSet<_> = offers.iter().map(|offer| offer.enemy.key.to_string()).collect();
        (employers, enemies)
    };
    let (employers, enemies) = parties(3052, "Arc-Royal");
    assert!(employers.contains("FC") && !employers.contains("CJF") && enemies.contains("CJF"));
    let (employers, enemies) = parties(3145, "Galatea");
    assert!(employers.contains("ROS") && !employers.contains("FC") && enemies.contains("CWE"));
}

#[test]
fn in_peace_neighbours_raid_each_other_but_allies_and_neutrals_do_not() {
    // The Succession Wars pause in 3026, with the Suns and the Commonwealth allied, and the other three Houses too.
    let blocs = [&["FS", "LA"][..], &["DC", "CC", "FWL"]];
    for offer in many_offers(&mut founded("MERC", 3026, Some("Terra"))) {
        let sides = [offer.employer.key.as_str(), offer.enemy.key.as_str()];
        assert!(offer.war.is_none() && sides[1] != "CS", "{sides:?}");
        assert!(
            !blocs.iter().any(|bloc| sides.iter().all(|side| bloc.contains(side))),
            "{sides:?}"
        );
    }
}

#[test]
fn a_civil_war_is_fought_against_rebels_and_costs_no_standing_with_the_state() {
    let offers = many_offers(&mut founded("FWL", 3015, Some("Atreus")));
    let civil = offers
        .iter()
        .find(|offer| offer.war.as_deref() == Some("Marik Civil War"))
        .unwrap();
    assert_eq!(civil.enemy.name, "Free Worlds League rebels");

    let mut campaign = founded("FWL", 3015, Some("Atreus"));
    campaign.live.offers[0].enemy = civil.enemy.clone();
    finish_first_offer(&mut campaign, ContractOutcome::Success);
    let standings: Vec<_> = campaign
        .standings()
        .iter()
        .map(|one| (one.faction, one.total))
        .collect();
    assert_eq!(standings, [(key("FWL"), 1)]);
}

#[test]
fn the_journal_has_the_news_on_the_day_that_a_war_starts_or_ends() {
    let mut campaign = founded("MERC", 3025, None);
    campaign.set_cash(CBills(100_000_000));
    for (eve, news) in [
        (date(3025, 12, 31), "Third Succession War: the war is over."),
        (
            date(3028, 8, 19),
            "Fourth Succession War: war has broken out. Federated Suns against Capellan Confederation; ",
        ),
    ] {
        campaign.live.date = eve;
        let seen = campaign.history().journal.len();
        campaign.pass(3.days());
        let journal = &campaign.history().journal[seen..];
        let entries: Vec<_> = journal.iter().filter(|entry| entry.text.contains("War")).collect();
        assert!(entries.len() == 1 && entries[0].text.starts_with(news), "{entries:?}");
        assert_eq!(entries[0].date, eve + 1.day());
    }
}

fn finish_first_offer(campaign: &mut Campaign, outcome: ContractOutcome) {
    let id = campaign.offers()[0].id;
    campaign.apply(ContractCommand::Accept(id)).unwrap();
    campaign.rigged_contract().fought = 1;
    campaign.close_contract(id, outcome).unwrap();
}

/// Makes the first offer one for the Commonwealth against the Combine, with this goal.
fn rig_fight_for(campaign: &mut Campaign, world: &StarSystem, goal: MissionGoal) {
    let today = campaign.date();
    let offer = &mut campaign.live.offers[0];
    offer.employer = "LA".parse().unwrap();
    offer.enemy = "DC".parse().unwrap();
    offer.world = Place::of(world, today);
    offer.mission.goal = Some(goal);
}

#[test]
fn an_assault_wins_a_world_and_a_failed_defence_loses_one_but_never_a_capital() {
    let assault = MissionGoal::TakeSectors(65);
    let defence = MissionGoal::HoldSectors(50);
    for (world, goal, outcome, holder) in [
        ("Alshain", assault, ContractOutcome::Success, "LA"),
        ("Alshain", assault, ContractOutcome::Failure, "DC"),
        ("Alshain", MissionGoal::RaidBases(15), ContractOutcome::Success, "DC"),
        ("Luthien", assault, ContractOutcome::Success, "DC"),
        ("Tamar", defence, ContractOutcome::Success, "LA"),
        ("Tamar", defence, ContractOutcome::Failure, "DC"),
        ("Tharkad", defence, ContractOutcome::Breach, "LA"),
    ] {
        let mut campaign = founded("MERC", 3025, None);
        let system = campaign.universe().map().system(&world.into()).unwrap().clone();
        rig_fight_for(&mut campaign, &system, goal);
        finish_first_offer(&mut campaign, outcome);
        assert_eq!(campaign.owners(&system), [key(holder)], "{world} after {outcome}");
    }
}

#[test]
fn a_conquest_stands_until_history_next_moves_the_world() {
    let mut campaign = founded("MERC", 3025, None);
    let tamar = campaign.universe().map().system(&"Tamar".into()).unwrap().clone();
    rig_fight_for(&mut campaign, &tamar, MissionGoal::HoldSectors(50));
    finish_first_offer(&mut campaign, ContractOutcome::Failure);
    let owners = |year| campaign.conquests().owners(&tamar, date(year, 6, 1));
    assert_eq!(
        [owners(3024), owners(3033), owners(3053)],
        [[key("LA")], [key("DC")], [key("CW")]]
    );
}

#[test]
fn each_standing_is_the_sum_of_its_entries() {
    let mut campaign = founded("MERC", 3025, None);
    campaign.set_cash(CBills(100_000_000));
    campaign.live.reputation.add_favour(key("LA"), 2);
    let tamar = campaign.universe().map().system(&"Tamar".into()).unwrap().clone();
    for _ in 0..2 {
        rig_fight_for(&mut campaign, &tamar, MissionGoal::RaidBases(15));
        finish_first_offer(&mut campaign, ContractOutcome::Success);
    }
    campaign.pass(1.year());
    let mut found = Vec::new();
    for standing in campaign.standings() {
        let changes: Vec<_> = standing.changes.iter().map(|entry| entry.change).collect();
        found.push((standing.name, standing.total, standing.brought_forward, changes));
    }
    // A second victory over the Combine finds room for only one point, and a year then gives one back.
    assert_eq!(
        found,
        [
            ("Lyran Commonwealth".into(), 4, 2, vec![1, 1]),
            ("Draconis Combine".into(), -4, 0, vec![-4, -1, 1]),
        ]
    );
}

/// Gives every formation of a long war against this enemy, with its character.
fn order_of_battle(year: i16, enemy: &str) -> Vec<(String, Vec<EnemyUnit>)> {
    let mut campaign = founded("MERC", year, None);
    let id = campaign.rig_offer(12);
    let offer = &mut campaign.live.offers[0];
    offer.enemy = Power::from(enemy.parse::<Faction>().unwrap());
    offer.mission = TERMS
        .missions
        .iter()
        .find(|mission| mission.months == 24)
        .unwrap()
        .clone();
    offer.rating = offer
        .rating
        .percent(if offer.enemy.ways.tech == Tech::Clan { 280 } else { 160 });
    campaign.apply(ContractCommand::Accept(id)).unwrap();
    while campaign
        .change_operation(id, |war, theatre| war.find_a_formation(theatre))
        .flatten()
        .is_some()
    {}
    let formations = campaign.operation(id).unwrap().enemy_formations();
    formations
        .map(|(_, formation)| (formation.character.clone(), formation.units.clone()))
        .collect()
}

#[test]
fn enemy_formations_look_like_their_factions() {
    let has = |units: &[EnemyUnit], kind| units.iter().any(|unit| unit.machine.kind() == kind);
    let stars = order_of_battle(3052, "CJF");
    let with_elementals = stars.iter().filter(|(_, units)| has(units, UnitKind::BattleArmor));
    assert!(with_elementals.count() * 2 > stars.len());

    let level_twos = order_of_battle(3052, "CS");
    let mixed = level_twos
        .iter()
        .filter(|(_, units)| units.iter().any(|unit| unit.machine.kind() != UnitKind::Mek));
    assert!(mixed.count() * 10 >= level_twos.len() * 8);

    let lances = order_of_battle(3025, "DC");
    let characters: BTreeSet<_> = lances.iter().map(|(character, _)| character).collect();
    assert!(characters.len() >= 3, "{characters:?}");
    let all_sizes = order_of_battle(3052, "PIR").into_iter().chain(lances.clone());
    let (large, usual): (Vec<_>, Vec<_>) = all_sizes.partition(|(_, units)| units.len() > 4);
    assert!(!large.is_empty() && large.iter().all(|(character, _)| character.starts_with("reinforced ")));
    assert!(usual.iter().all(|(character, _)| !character.contains("reinforced")));
    let mut pilots = BTreeSet::new();
    for unit in lances.iter().flat_map(|(_, units)| units) {
        let blueprint = unit.machine.design.blueprint();
        assert!(
            blueprint.tech == Tech::InnerSphere && blueprint.year <= 3026,
            "{}",
            blueprint.chassis
        );
        assert!(pilots.insert(&unit.pilot), "{} flies twice", unit.pilot);
    }
}

#[test]
fn nobody_in_a_regiment_or_its_market_shares_a_name() {
    for faction in ["DC", "CW"] {
        let campaign = NewCampaign::new("Host", faction.parse().unwrap(), ForceSize::Regiment, Seed(1));
        let campaign = campaign.create().unwrap();
        let members = campaign.roster().people().map(|(_, person)| person);
        let names: Vec<_> = members
            .chain(campaign.stock().candidates.values())
            .map(|person| &person.name)
            .collect();
        assert!(names.len() > 180);
        assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
    }
}
