//! Events with a choice, and the special abilities that feats earn.

use jiff::ToSpan;

use super::*;
use crate::battle::{Fate, Side};
use crate::campaign::incident::INCIDENTS;
use crate::report::consequences;
use crate::unit::{Ability, Tactics};

/// It has a contract in force, and no battle to come.
fn serving() -> (Campaign, PersonId) {
    let mut campaign = company(1);
    let offer = campaign.rig_quiet_offer(7);
    campaign.sign(offer);
    let pilot = campaign.crews(Toe::ROOT)[1];
    (campaign, pilot)
}

/// The second of the crews that were sent is taken prisoner.
fn after_a_capture() -> (Campaign, PersonId) {
    let mut campaign = company(3);
    let crews = campaign.enter_battle(|outcome, sent| {
        outcome.field = Some(Side::Red);
        outcome.units[1].fate = Some(Fate::Explosion);
        outcome.units[1] = outcome.units[1].clone().completed(&sent[1]);
    });
    (campaign, crews[1])
}

#[test]
fn every_choice_of_every_event_states_its_consequences_and_costs_what_it_says() {
    let (mut campaign, pilot) = serving();
    let keys: BTreeSet<_> = INCIDENTS.events.iter().map(|kind| &kind.key).collect();
    assert!(keys.len() >= 20 && keys.len() == INCIDENTS.events.len());
    for kind in &INCIDENTS.events {
        assert!(
            kind.choices.len() >= 2 && kind.staff < kind.choices.len(),
            "{}",
            kind.key
        );
        assert_eq!(kind.choices[kind.last_choice()].price(), CBills::ZERO, "{}", kind.key);
        let id = campaign.rig_incident(&kind.key, pilot, "Ana Ruiz");
        let (incident, _) = campaign.pending_incident().unwrap();
        assert!(
            !incident.fill_in(&kind.text, &campaign).contains(['{', '\n']),
            "{}",
            kind.key
        );
        for (index, choice) in kind.choices.iter().enumerate() {
            let stated = consequences(&campaign, incident, choice).join(" ");
            assert!(!stated.is_empty() && !stated.contains('{'), "{stated}");
            let answer = PersonnelCommand::Answer(id, index);
            let price = campaign.check(&answer.clone().into()).unwrap();
            assert_eq!(
                stated.contains(&format!("It costs {price} C-bills")),
                price > CBills::ZERO
            );

            let mut after = campaign.clone();
            after.must(answer.clone());
            assert!(after.pending_incident().is_none() && after.check(&answer.into()).is_err());
            if !stated.contains("It brings") {
                assert_eq!(campaign.cash() - after.cash(), price, "{}", kind.key);
            }
            after.audit().unwrap();
        }
    }
}

#[test]
fn a_capture_brings_the_offer_of_a_ransom_and_paying_it_brings_the_friend_home() {
    let (mut campaign, prisoner) = after_a_capture();
    let (incident, kind) = campaign.pending_incident().unwrap();
    assert_eq!(kind.title, "A friend behind the wire");
    assert_eq!(Some(&*incident.other), campaign.name_of(prisoner));
    let answer = PersonnelCommand::Answer(incident.id, 0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("waiting.ron");
    crate::save::save(&campaign, &path).unwrap();
    assert!(crate::save::load(&path).unwrap() == campaign);
    campaign.must(answer);
    assert!(campaign.person(prisoner).is_ok());
    assert_eq!(campaign.total(Account::People), CBills(-150_000));
}

#[test]
fn an_event_that_its_contracts_end_overtakes_waits_no_longer() {
    let (mut campaign, _) = after_a_capture();
    let contract = campaign.contract().unwrap().offer.id;
    campaign.must(ContractCommand::Abandon(contract));
    assert!(
        campaign
            .pending_incident()
            .is_none_or(|(_, kind)| kind.key != "captured-friend")
    );
}

#[test]
fn time_stops_on_an_events_last_day_and_then_its_last_choice_is_made() {
    let (mut campaign, pilot) = serving();
    campaign.rig_incident("shaken", pilot, "Ana Ruiz");
    campaign.pass(20.days());
    assert!(campaign.next_day().unwrap().contains(&Stop::Event));
    campaign.pass(1.day());
    assert!(campaign.pending_incident().is_none());
    assert_eq!(campaign.person(pilot).unwrap().fatigue, 30);
}

#[test]
fn the_staff_answers_within_a_week_and_pays_only_out_of_spare_cash() {
    for (cash, paid) in [(10_000_000, 40_000), (1_000_000, 0)] {
        let (mut campaign, pilot) = serving();
        campaign.set_cash(CBills(cash));
        campaign.rig_incident("shaken", pilot, "Ana Ruiz");
        campaign.must(OptionsCommand::Delegate(Chore::Replacement, true));
        for _ in 0..7 {
            crate::staff::pass_a_day(&mut campaign).unwrap();
        }
        assert!(campaign.pending_incident().is_none());
        assert_eq!(campaign.total(Account::People), CBills(-paid));
    }
}

#[test]
fn a_gamble_is_won_as_often_as_it_says_and_rolls_none_of_the_campaigns_dice() {
    let mut campaign = force_of("CW", &[(UnitKind::Mek, 5)]);
    let warrior = campaign.crews(Toe::ROOT)[0];
    let id = campaign.rig_incident("bloodright", warrior, "");
    let mut bloodnamed = 0;
    for run in 0..200 {
        let mut copy = campaign.scratch_copy_with_other_dice(run);
        let dice = copy.live.dice.clone();
        copy.must(PersonnelCommand::Answer(id, 0));
        assert_eq!(copy.live.dice, dice);
        bloodnamed += usize::from(!copy.person(warrior).unwrap().has_one_name());
    }
    // 55% of 200 is 110, with a standard deviation of 7.
    assert!((89..=131).contains(&bloodnamed), "{bloodnamed}");
}

#[test]
fn a_fifth_kill_earns_a_choice_of_abilities_that_fit_the_machine() {
    let mut campaign = company(3);
    for id in campaign.crews(Toe::ROOT) {
        campaign.rigged(id).kills = 4;
    }
    let crews = campaign.enter_battle(|outcome, sent| {
        outcome.units[0].kills = 1;
        let last = sent.len() - 1;
        outcome.units[last].fate = Some(Fate::Explosion);
        outcome.units[last] = outcome.units[last].clone().completed(&sent[last]);
    });
    assert!(campaign.person(crews[1]).unwrap().offered_abilities.is_empty());
    let offered: Vec<_> = campaign.person(crews[0]).unwrap().offered_abilities.iter().collect();
    let seat = campaign.roster().seat_of(crews[0]).unwrap();
    let value = |campaign: &Campaign| campaign.roster().value(campaign.machine(seat).unwrap());
    assert_eq!(offered.len(), 3);
    assert!(
        offered
            .iter()
            .all(|ability| ability.fits(&campaign.machine(seat).unwrap().design))
    );
    let before = value(&campaign);
    campaign.must(PersonnelCommand::Learn(crews[0], offered[0]));
    assert!(value(&campaign) > before);
    assert!(
        campaign
            .refusal(PersonnelCommand::Learn(crews[0], offered[1]))
            .contains("not been offered")
    );
}

#[test]
fn abilities_go_into_battle_and_leadership_only_with_a_leader() {
    let mut campaign = company(3);
    let formation = play_to_battle(&mut campaign);
    campaign.must(BattleCommand::Deploy(formation, true));
    for id in campaign.crews(formation) {
        let pilot = campaign.rigged(id);
        pilot.leadership = 2;
        pilot.abilities = pilot.abilities.with(Ability::Sniper);
    }
    let leader = campaign.name_of(campaign.leader_of(formation).unwrap()).unwrap();
    let (setup, machines) = campaign.set_up_battle().unwrap();
    for entrant in &setup.entrants[..machines.len()] {
        assert!(entrant.abilities.has(Ability::Sniper));
        assert_eq!(entrant.tactics, Tactics(if entrant.pilot == leader { 2 } else { 0 }));
    }
}

#[test]
fn a_force_whose_crews_have_abilities_is_offered_stronger_enemies() {
    let ratings = |abilities: &[Ability]| {
        let mut campaign = company(1);
        for id in campaign.crews(Toe::ROOT) {
            campaign.rigged(id).abilities = abilities.iter().copied().collect();
        }
        campaign.roll_offers();
        campaign.offers().iter().map(|offer| offer.rating).max().unwrap()
    };
    assert!(ratings(&[Ability::Sniper, Ability::TacticalGenius]) > ratings(&[]));
}
