//! Pay follows the work: an offer has an enemy of its own, and the TO&E changes only its count of formations.

use super::*;
use crate::contract::{CombatRole, ContractOutcome, Quote, Rating, SalvageClause, SupportClause, TERMS};
use crate::force::Power;
use crate::roster::Machine;
use crate::unit::{BattleValue, Experience, Skills};

const LIGHT: &str = "Pipit PP-1";
const ASSAULT: &str = "Donjon DJ-9";

/// Its first offer asks for the baseline, and repays both the fare and costs.
fn offered() -> (Campaign, OfferId) {
    let mut campaign = company(1);
    let offer = campaign.rig_offer(7);
    campaign.live.offers[0].clauses.support = SupportClause::Costs(100);
    campaign.live.offers[0].clauses.transport = 100;
    (campaign, offer)
}

fn quote(campaign: &Campaign, offer: OfferId) -> Quote {
    campaign.priced_offer(offer).unwrap().quote
}

/// All that an offer pays and sets against the force.
fn terms(campaign: &Campaign, offer: OfferId) -> (CBills, BattleValue) {
    let quote = quote(campaign, offer);
    (quote.pay.total(), quote.enemy_value)
}

fn machines(campaign: &Campaign) -> Vec<MachineId> {
    campaign.roster().machines().map(|(id, _)| id).collect()
}

fn refit_all(campaign: &mut Campaign, machines: &[MachineId], design: &str) {
    let design = Catalogue::built_in().named(design).unwrap();
    for &id in machines {
        campaign.rig_design(id, design);
    }
}

fn give_all_crews(campaign: &mut Campaign, skills: Skills) {
    for person in campaign.live.roster.people_mut() {
        person.skills = skills;
    }
}

#[test]
fn base_pay_is_the_rate_for_the_rating_times_the_formations_required() {
    let (mut campaign, offer) = offered();
    campaign.live.offers[0].rating = Rating(1_200);
    let quote = quote(&campaign, offer);
    let for_a_lance = TERMS.rate.times(4_800);
    let factors = quote.factors.iter().map(|factor| factor.percent as f64 / 100.0);
    let months = campaign.offers()[0].mission.months;
    let expected = for_a_lance.times(2).times(months).0 as f64 * factors.product::<f64>();
    assert!((quote.pay.lines[0].amount.0 as f64 / expected - 1.0).abs() < 1e-4);
    assert_eq!(quote.enemy_value, BattleValue(4_800));
}

#[test]
fn hiding_a_unit_halves_the_pay_with_the_work_and_leaves_the_enemy_as_it_was() {
    let (mut campaign, offer) = offered();
    let (pay, enemy) = terms(&campaign, offer);
    let fare = quote(&campaign, offer).fare;
    campaign.must(move_machines(&machines(&campaign)[..1], None));
    let (less_pay, same_enemy) = terms(&campaign, offer);
    assert_eq!(quote(&campaign, offer).requirement.required, 1);
    assert!(less_pay.times(2).0.abs_diff(pay.0) <= 4, "{less_pay} and {pay}");
    assert_eq!((quote(&campaign, offer).fare, same_enemy), (fare, enemy));
}

#[test]
fn dear_machines_that_are_bought_to_sign_raise_no_pay() {
    let (mut campaign, offer) = offered();
    let before = terms(&campaign, offer);
    campaign.add(ASSAULT, 3, Some(Toe::ROOT));
    campaign.add(ASSAULT, 20, None);
    assert_eq!(terms(&campaign, offer), before);
}

#[test]
fn unarmed_units_score_no_points_and_change_nothing() {
    let (mut campaign, offer) = offered();
    // They must still be carried, so the fare is another matter.
    let figures = |campaign: &Campaign| {
        (
            quote(campaign, offer).requirement,
            terms(campaign, offer),
            campaign.reach(),
        )
    };
    let before = figures(&campaign);
    let tank = Catalogue::built_in().named("Rampart Tank").unwrap();
    let mut truck = tank.blueprint().clone();
    for section in &mut truck.sections {
        section.gear.clear();
    }
    let truck = Machine::new(std::sync::Arc::new(truck.try_into().unwrap()));
    let lance = campaign.forces()[0];
    for _ in 0..8 {
        campaign.add_machine(truck.clone(), Some(lance));
    }
    assert_eq!(figures(&campaign), before);
    assert_eq!(campaign.strength(lance).size.label, "Lance");
    campaign.must(ToeCommand::AutoOrganise);
    assert_eq!(campaign.forces().len(), 3);
}

#[test]
fn against_the_same_offer_a_better_force_meets_the_same_enemy_for_the_same_pay() {
    let [weak, strong] = [(LIGHT, Experience::Green), (ASSAULT, Experience::Elite)].map(|(design, crews)| {
        let (mut campaign, offer) = offered();
        let all = machines(&campaign);
        refit_all(&mut campaign, &all, design);
        give_all_crews(&mut campaign, crews.usual_skills());
        let terms = terms(&campaign, offer);
        campaign.sign(offer);
        (terms, campaign.operation(offer).unwrap().whole_value())
    });
    assert_eq!(weak, strong);
}

#[test]
fn no_force_gets_a_discount_on_its_enemy() {
    for (faction, meks, size) in [
        ("MERC", 2, 4),
        ("MERC", 4, 4),
        ("MERC", 12, 4),
        ("CW", 15, 5),
        ("CS", 18, 6),
    ] {
        for roll in [7, 12] {
            let mut campaign = force_of(faction, &[(UnitKind::Mek, meks)]);
            let offer = campaign.rig_offer(roll);
            campaign.live.offers[0].rating = Rating(1_000);
            assert_eq!(quote(&campaign, offer).enemy_value, BattleValue(1_000 * size));
        }
    }
}

#[test]
fn larger_formations_meet_a_larger_enemy_for_as_much_more_pay() {
    let mut campaign = company(1);
    let offer = campaign.rig_offer(2);
    let lance = quote(&campaign, offer);
    let mut table = campaign.table().clone();
    table.organisations[0].levels[0].size = 8;
    campaign.must(OptionsCommand::SetTable(table));
    let doubled = quote(&campaign, offer);
    assert_eq!(doubled.enemy_value, lance.enemy_value.share(2, 1));
    assert!((doubled.pay.total().0 as f64 / lance.pay.total().0 as f64 - 2.0).abs() < 1e-4);
}

#[test]
fn reach_is_that_of_the_best_baseline_wherever_its_machines_and_crews_are() {
    let mut campaign = company(1);
    let all = machines(&campaign);
    refit_all(&mut campaign, &all[..4], LIGHT);
    refit_all(&mut campaign, &all[4..], ASSAULT);
    give_all_crews(&mut campaign, Skills::REGULAR);
    let assault = Catalogue::built_in().named(ASSAULT).unwrap().value();
    assert_eq!(campaign.reach(), Rating(assault.0));

    // Gunnery 3 and piloting 4 multiply Battle Value by 1.32.
    give_all_crews(&mut campaign, Experience::Veteran.usual_skills());
    campaign.must(move_machines(&all[4..], None));
    for &id in &all[4..] {
        campaign.must(HangarCommand::Mothball(id, true));
    }
    assert_eq!(campaign.reach(), Rating(assault.share(132, 100).0));
}

#[test]
fn each_month_has_a_safe_first_offer_and_one_beyond_reach_at_any_difficulty() {
    for difficulty in Difficulty::iter() {
        let mut campaign = company(1);
        campaign.rig_difficulty(difficulty);
        let reach = campaign.reach();
        for _ in 0..50 {
            campaign.roll_offers();
            let first = &campaign.priced_offers()[0];
            assert!(first.offer.rating <= reach.percent(80) && first.quote.requirement.reserve() > 0);
            assert!(first.offer.enemy_experience <= Experience::Regular);
            assert!(campaign.offers().iter().any(|offer| offer.rating > reach));
        }
    }
}

#[test]
fn difficulty_changes_what_an_offer_pays_in_a_line_of_its_own_and_not_its_enemy() {
    let (mut campaign, offer) = offered();
    let mut quotes = Vec::new();
    for difficulty in Difficulty::iter() {
        campaign.rig_difficulty(difficulty);
        quotes.push(quote(&campaign, offer));
    }
    assert!(quotes.is_sorted_by(|easier, harder| {
        easier.pay.total() > harder.pay.total() && easier.enemy_value == harder.enemy_value
    }));
    assert_eq!(quotes[3].factors.last().unwrap().label, "Brutal difficulty");
}

#[test]
fn a_giant_formation_opens_with_its_five_best_and_the_rest_come_as_reserves_do() {
    let mut campaign = company(1);
    let offer = campaign.rig_offer(2);
    campaign.must(ContractCommand::Accept(offer));
    campaign.must(move_machines(&machines(&campaign), Some(Toe::ROOT)));
    campaign.must(ContractCommand::AssignEnough);
    while campaign.next_stop() != Stop::Battle {}
    let (setup, sent) = campaign.set_up_battle().unwrap();
    let mut own = setup.entrants[..sent.len()].to_vec();
    own.sort_by_key(|entrant| (std::cmp::Reverse(entrant.value()), entrant.arrives));
    let rounds: Vec<_> = own.iter().map(|entrant| entrant.arrives).collect();
    // The commander leads it, and has a level of leadership.
    let late = campaign.pending_battle().unwrap().reserve_round - 1;
    assert_eq!(rounds, [[0; 5].as_slice(), &[late; 7]].concat());
}

#[test]
fn a_faction_that_has_been_beaten_makes_no_offers_until_its_grudge_fades() {
    let enemy: Faction = "DC".parse().unwrap();
    for (fought, standing) in [(0, 0), (5, -4)] {
        let (mut campaign, offer) = offered();
        campaign.live.offers[0].employer = "FS".parse().unwrap();
        campaign.live.offers[0].enemy = enemy.into();
        campaign.sign(offer);
        campaign.rigged_contract().fought = fought;
        campaign.close_contract(offer, ContractOutcome::Success).unwrap();
        assert_eq!(campaign.reputation().favour(enemy.key), standing);
        let hires = (0..40).any(|_| {
            campaign.roll_offers();
            campaign.offers().iter().any(|offer| offer.employer.key == enemy.key)
        });
        assert_eq!(hires, fought == 0);
    }
}

#[test]
fn assign_enough_keeps_assault_meks_from_scouting_while_a_light_lance_waits() {
    for (role, chosen) in [(CombatRole::Scout, 1), (CombatRole::Fight, 0)] {
        let mut campaign = force_of("MERC", &[(UnitKind::Mek, 8)]);
        let lances = campaign.forces();
        for (&lance, design) in lances.iter().zip([ASSAULT, LIGHT]) {
            let members = campaign.members(lance);
            refit_all(&mut campaign, &members, design);
        }
        let offer = campaign.rig_offer(7);
        campaign.live.offers[0].mission.role = role;
        campaign.live.offers[0].rating = Rating::LOWEST;
        campaign.sign(offer);
        assert!(campaign.contract().unwrap().assigned.keys().eq([&lances[chosen]]));
    }
}

#[test]
fn format_1_offers_get_a_rating_and_its_contracts_keep_their_enemy() {
    let open = |name: &str| {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
        crate::save::load(&folder.join(name)).unwrap()
    };
    let idle = open("format-1-every-variant.ron");
    assert!(idle.offers()[0].rating > Rating::LOWEST && idle.offers()[0].rating < idle.reach());
    assert!(idle.offers()[2].rating > idle.reach());

    let at_war = open("format-1-waiting-battle.ron");
    let contract = at_war.contract().unwrap();
    assert_eq!(contract.quote.enemy_value, BattleValue(4_397));
    assert_eq!(contract.offer.rating, Rating(1_099));
}

#[test]
fn a_formation_beyond_the_baseline_and_large_battles_are_paid_in_lines_of_their_own() {
    let line = |quote: &Quote, label: &str| {
        let found = quote.pay.lines.iter().find(|line| line.label == label);
        found.map(|line| (100.0 * line.amount.0 as f64 / quote.pay.lines[0].amount.0 as f64).round() as u8)
    };
    let (mut campaign, offer) = offered();
    assert_eq!(
        quote(&campaign, offer).pay.lines.len(),
        4,
        "base, support, transport and the fee"
    );
    campaign.rig_offer(12);
    let one_of_three = TERMS.pay_beyond_the_baseline / 3;
    assert_eq!(
        line(&quote(&campaign, offer), "Beyond the baseline"),
        Some(one_of_three)
    );

    for (meks, sectors) in [(16, 1), (24, 2), (48, 3)] {
        let mut campaign = force_of("MERC", &[(UnitKind::Mek, meks)]);
        let offer = campaign.rig_offer(7);
        let quote = quote(&campaign, offer);
        assert_eq!(quote.requirement.sectors_in_a_battle(), sectors);
        assert_eq!(
            line(&quote, "Large battles").unwrap_or(0),
            TERMS.pay_for_wide_battles.of(sectors)
        );
        assert_eq!(line(&quote, "Beyond the baseline"), None);
    }
}

#[test]
fn only_an_employer_that_is_no_clan_pays_more_against_one() {
    let (mut campaign, offer) = offered();
    let mut base_pay = |employer: &str, enemy: &str| {
        let power = |key: &str| Power::of(key.parse().unwrap(), campaign.universe().map(), campaign.date());
        let (employer, enemy) = (power(employer), power(enemy));
        campaign.live.offers[0].employer = employer;
        campaign.live.offers[0].enemy = enemy;
        quote(&campaign, offer).pay.lines[0].amount.0 as f64
    };
    let rise = base_pay("LA", "CJF") / base_pay("LA", "DC");
    assert!((100.0 * rise - TERMS.pay_against_a_clan as f64).abs() < 0.01, "{rise}");
    assert_eq!(base_pay("CW", "CJF"), base_pay("CW", "DC"));
}

#[test]
fn every_new_campaign_has_a_short_and_near_first_offer_that_covers_most_losses() {
    for (seed, faction) in (0..).zip(Faction::all()) {
        let new_campaign = NewCampaign::new("New", faction, ForceSize::Company, Seed(seed));
        let campaign = new_campaign.create().unwrap();
        let PricedOffer { offer, quote, .. } = &campaign.priced_offers()[0];
        assert!(offer.mission.months <= 6 && offer.jumps <= 2, "{}", faction.key);
        assert!(offer.rating <= campaign.reach().percent(75));
        assert_eq!(quote.requirement.required, quote.requirement.baseline);
        assert_eq!(offer.clauses.support, SupportClause::Losses(60));
        assert_eq!(offer.clauses.salvage, SalvageClause::Share(80));
    }
}

#[test]
fn hiding_a_lance_on_a_high_roll_earns_no_premium_for_being_beyond_the_baseline() {
    let (mut campaign, offer) = offered();
    let at_the_baseline = terms(&campaign, offer);
    campaign.rig_offer(12);
    campaign.must(move_machines(&machines(&campaign)[..4], None));
    let requirement = quote(&campaign, offer).requirement;
    assert_eq!((requirement.baseline, requirement.required), (1, 2));
    assert_eq!(terms(&campaign, offer), at_the_baseline);
}

#[test]
fn employers_offer_less_salvage_and_more_support_against_an_enemy_whose_meks_are_dear() {
    let steps = [3_000, 4_499, 4_500, 5_500, 20_000].map(|price| TERMS.dear_wrecks.steps_for(CBills(price)));
    assert_eq!(steps, [0, 0, 1, 2, 2]);

    let mut campaign = company(1);
    campaign.live.date = jiff::civil::date(3055, 1, 1);
    let clauses_against = |enemy: &str| {
        let mut offer = campaign.offers()[0].clone();
        offer.enemy = Power::of(enemy.parse().unwrap(), campaign.universe().map(), campaign.date());
        offer.clauses.salvage = SalvageClause::Share(60);
        offer.clauses.support = SupportClause::Losses(10);
        campaign.keep_dear_wrecks(&mut offer);
        (offer.clauses.salvage, offer.clauses.support)
    };
    assert_eq!(
        clauses_against("DC"),
        (SalvageClause::Share(60), SupportClause::Losses(10))
    );
    assert_eq!(
        clauses_against("CJF"),
        (SalvageClause::Share(40), SupportClause::Losses(30))
    );
}
