//! Offers: what they ask and pay, and negotiating them.

use super::*;
use crate::contract::{Clause, CombatRole, NegotiationModifiers, SupportClause, TERMS};
use crate::force::Duty;
use crate::unit::Experience;

fn signed_on(roll: u8, mut campaign: Campaign) -> Campaign {
    let offer = campaign.rig_offer(roll);
    campaign.sign(offer);
    campaign
}

#[test]
fn the_clan_force_of_the_rules_owes_two_stars_on_a_seven_and_three_on_an_eleven() {
    let mut campaign = force_of(
        "CW",
        &[(UnitKind::Mek, 10), (UnitKind::Vehicle, 5), (UnitKind::Fighter, 5)],
    );
    let [usual, heavy] = [7, 11].map(|roll| {
        let offer = campaign.rig_offer(roll);
        campaign.priced_offer(offer).unwrap().quote
    });
    assert_eq!(
        (usual.requirement.points, usual.requirement.available),
        (Points::whole(15_u8), 3)
    );
    assert_eq!((usual.requirement.required, heavy.requirement.required), (2, 3));
    assert_eq!(heavy.pay.lines[0].amount, usual.pay.lines[0].amount.share(3, 2));
}

#[test]
fn an_offer_keeps_its_roll_and_follows_the_toe() {
    let mut campaign = company(1);
    let offer = campaign.rig_offer(12);
    let lances = campaign.forces();
    let required = |campaign: &Campaign| {
        campaign.priced_offer(offer).map(|priced_offer| {
            (
                priced_offer.quote.requirement.roll,
                priced_offer.quote.requirement.required,
            )
        })
    };
    assert_eq!(required(&campaign), Ok((12, 3)));
    campaign.must(ToeCommand::SetDuty(lances[0], Duty::Support));
    assert_eq!(required(&campaign), Ok((12, 2)));
    campaign.must(ToeCommand::SetDuty(Toe::ROOT, Duty::Support));
    assert!(
        campaign.priced_offers().is_empty()
            && campaign
                .refusal(ContractCommand::Accept(offer))
                .contains("scores any points")
    );
    campaign.must(ToeCommand::SetDuty(Toe::ROOT, Duty::Combat));
    assert_eq!(required(&campaign), Ok((12, 3)));
}

#[test]
fn every_faction_gets_sane_offers() {
    for (faction, size) in Faction::all().flat_map(|faction| ForceSize::iter().map(move |size| (faction, size))) {
        let mut campaign = NewCampaign::new("Any", faction, size, Seed(1)).create().unwrap();
        for _ in 0..if is_full_sweep() { 334 } else { 4 } {
            campaign.roll_offers();
            let priced_offers = campaign.priced_offers();
            assert!(priced_offers.len() >= 3, "{}", faction.key);
            for PricedOffer { offer, quote, .. } in priced_offers {
                assert!(quote.pay.total() > CBills::ZERO && quote.requirement.required >= 1);
                assert!(offer.enemy.key != offer.employer.key && offer.enemy.key != faction.key);
            }
        }
    }
}

#[test]
fn signing_freezes_the_terms_the_base_size_and_the_points() {
    let mut campaign = signed_on(7, company(1));
    let contract = campaign.contract().unwrap().clone();
    let fulfilment = campaign.first_fulfilment();
    assert_eq!(
        (fulfilment.ready, fulfilment.needed, fulfilment.short),
        (Points::whole(8_u8), Points::whole(8_u8), 0)
    );
    let mut table = campaign.table().clone();
    table.organisations[0].levels[0].size = 6;
    table.organisations[0]
        .tenths
        .0
        .insert(UnitKind::Mek, Points { tenths: 3 });
    campaign.must(OptionsCommand::SetTable(table));
    campaign.add("Donjon DJ-9", 8, Some(Toe::ROOT));
    assert_eq!(
        (campaign.contract(), campaign.first_fulfilment()),
        (Some(&contract), fulfilment)
    );
    let post = Post {
        role: CombatRole::Scout,
        ..Post::usual(&contract)
    };
    for id in campaign.forces() {
        campaign.must(ContractCommand::Assign(id, Some(post)));
    }
    assert_eq!(campaign.contract().unwrap().quote, contract.quote);
}

#[test]
fn a_force_smaller_than_one_formation_owes_only_itself() {
    let fulfilment = signed_on(7, force_of("MERC", &[(UnitKind::Mek, 3)])).first_fulfilment();
    assert_eq!((fulfilment.needed, fulfilment.short), (Points::whole(3_u8), 0));
}

#[test]
fn assigning_everything_always_meets_what_is_asked_of_any_kind_of_unit() {
    for (faction, kind) in ["MERC", "CW"]
        .into_iter()
        .flat_map(|key| UnitKind::ALL.map(|kind| (key, kind)))
    {
        let mut campaign = force_of(faction, &[(kind, 13)]);
        let offer = campaign.rig_offer(12);
        let Ok(priced_offer) = campaign.priced_offer(offer) else {
            continue;
        };
        let needed = priced_offer.quote.requirement.needed();
        let is_short = priced_offer.is_short();
        campaign.sign(offer);
        for role in CombatRole::iter() {
            campaign.live.contracts[0].offer.mission.role = role;
            for id in campaign.forces() {
                campaign.must(ContractCommand::Assign(id, Some(Post { contract: offer, role })));
            }
            let fulfilment = campaign.first_fulfilment();
            assert_eq!(
                (fulfilment.needed, fulfilment.short, is_short),
                (needed, 0, false),
                "{faction} {kind:?} {role:?}"
            );
        }
    }
}

#[test]
fn a_force_that_has_lost_most_of_itself_is_offered_something_that_it_can_do() {
    for seed in 0..30 {
        let mut campaign = company(seed);
        let lost: Vec<_> = campaign.roster().machines().map(|(id, _)| id).skip(2).collect();
        for id in lost {
            let crew = campaign.machine(id).unwrap().crew().unwrap();
            campaign.live.roster.remove_person(crew);
            campaign.remove_machine(id);
        }
        campaign.roll_offers();
        let own = campaign.strength(Toe::ROOT).totals.value;
        assert!(
            campaign
                .priced_offers()
                .iter()
                .any(|priced_offer| !priced_offer.is_short() && priced_offer.quote.enemy_value < own)
        );
    }
}

#[test]
fn a_better_clause_never_lowers_the_profit() {
    for (clause, support) in
        Clause::iter().flat_map(|clause| [(clause, SupportClause::Costs(0)), (clause, SupportClause::Losses(10))])
    {
        let mut campaign = company(1);
        let worst = crate::contract::Clauses {
            support,
            ..campaign.offers()[0].clauses
        }
        .stepped(clause, -20);
        let profits = (0..14).map(|steps| {
            campaign.live.offers[0].clauses = worst.stepped(clause, steps);
            campaign.priced_offers()[0].profit.total()
        });
        let profits: Vec<_> = profits.collect();
        let pays = clause == Clause::Transport || clause == Clause::Support && support == SupportClause::Costs(0);
        assert!(profits.is_sorted() && (profits[0] < profits[13]) == pays, "{clause:?}");
    }
}

#[test]
fn negotiations_follow_the_odds_that_were_shown_and_an_elite_beats_a_green() {
    let campaign = company(1);
    let mut dice = Dice::new(Seed(1));
    let [green, elite] = [Experience::Green, Experience::Elite].map(|administrator| {
        let leverage = NegotiationModifiers::new(
            Some(administrator),
            campaign.reputation(),
            campaign.offers()[0].employer.key,
        );
        let mut shares = [0.0; 3];
        for _ in 0..10_000 {
            let mut offer = campaign.offers()[0].clone();
            offer.negotiate(Clause::Salvage, leverage, &mut dice);
            let steps = offer.negotiations[0].steps();
            assert_eq!(
                offer.clauses,
                campaign.offers()[0].clauses.stepped(Clause::Salvage, steps)
            );
            shares[(steps + 1) as usize] += 1e-4;
        }
        assert!(
            (shares[2] - leverage.chance_of_better()).abs() < 0.02
                && (shares[0] - leverage.chance_of_worse()).abs() < 0.02
        );
        leverage.chance_of_better()
    });
    assert_eq!([green, elite].map(|chance| (36.0 * chance).round()), [10.0, 26.0]);

    let mut campaign = campaign;
    campaign.live.offers[0].clauses.transport = 50;
    let offer = campaign.offers()[0].id;
    campaign.must(ContractCommand::Negotiate(offer, Clause::Transport));
    assert!(
        campaign
            .refusal(ContractCommand::Negotiate(offer, Clause::Transport))
            .contains("only once")
    );
}

#[test]
fn a_clan_bids_for_trials_under_its_own_khan() {
    let mut campaign = force_of("CJF", &[(UnitKind::Mek, 5)]);
    for _ in 0..20 {
        campaign.roll_offers();
        for PricedOffer { offer, quote, .. } in campaign.priced_offers() {
            assert!(TERMS.missions.iter().all(|mission| mission.name != offer.mission.name));
            assert_eq!(
                (offer.employer.ways, &*offer.clauses.term(Clause::Command)),
                (campaign.faction(), "Integrated")
            );
            assert!(
                quote.pay.lines[0].label == "Base allotment" && quote.pay.lines.iter().all(|line| line.amount.0 >= 0)
            );
        }
    }
}

#[test]
fn pirates_are_the_enemy_in_pirate_hunting_unless_the_force_is_pirates() {
    for (own, enemy) in [("MERC", "PIR"), ("FS", "PIR"), ("PIR", "MERC")] {
        let mut campaign = force_of(own, &[(UnitKind::Mek, 4)]);
        while !campaign.offers()[0].mission.against_outlaws {
            campaign.roll_offers();
        }
        assert_eq!(campaign.offers()[0].enemy.key, enemy);
    }
}
