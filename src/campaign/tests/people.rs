//! Who people are, who leads them, and what their records hold.

use std::sync::Arc;

use jiff::ToSpan;

use super::*;
use crate::battle::Event;
use crate::campaign::battle_outcome::BattleOutcome;
use crate::roster::{Injury, Profile, Rank, Trade, Weariness};
use crate::unit::{Experience, Skills};

impl Campaign {
    pub(super) fn crews(&self, formation: FormationId) -> Vec<PersonId> {
        self.crews_within(formation).map(|(id, _)| id).collect()
    }

    pub(super) fn rigged(&mut self, id: PersonId) -> &mut Person {
        self.live.roster.person_mut(id).unwrap()
    }

    pub(super) fn deeds(&self, id: PersonId) -> Vec<Deed> {
        let record = self.history.record_of(id).iter();
        record.map(|entry| entry.deed.clone()).collect()
    }

    /// Plays to a battle and enters a result for it, which `change` may alter. Returns the crews that were sent.
    pub(super) fn enter_battle(
        &mut self,
        change: impl FnOnce(&mut BattleOutcome, &[crate::battle::Entrant]),
    ) -> Vec<PersonId> {
        let formation = play_to_battle(self);
        self.must(BattleCommand::Deploy(formation, true));
        let line_up = self.line_up().unwrap();
        let seats = line_up.machines.iter().map(|&id| self.machine(id).unwrap());
        let crews = seats.filter_map(Machine::crew).collect();
        let mut outcome = BattleOutcome::blank(&line_up);
        change(&mut outcome, &line_up.entrants);
        self.must(BattleCommand::Settle(Box::new(outcome)));
        crews
    }
}

#[test]
fn founders_have_ages_origins_and_callsigns_of_their_own() {
    let campaign = company(1);
    let mut callsigns = BTreeSet::new();
    for (id, person) in campaign.roster().people() {
        let age = person.age(campaign.date()).unwrap();
        assert!((18..if person.trade.is_crew() { 44 } else { 58 }).contains(&age));
        assert!(!person.profile.origin.is_empty());
        assert_eq!(campaign.deeds(id), [Deed::Joined]);
        if person.trade.is_crew() {
            callsigns.insert(&person.profile.callsign);
        }
    }
    assert_eq!(callsigns.len(), 12);
    assert!(
        campaign
            .stock()
            .candidates
            .values()
            .all(|person| person.birthday.is_some())
    );
}

#[test]
fn a_house_forces_people_come_from_its_own_worlds() {
    let campaign = force_of("FS", &[(UnitKind::Mek, 12)]);
    let origins = campaign.crews_within(Toe::ROOT).map(|(_, crew)| &crew.profile.origin);
    let worlds: BTreeSet<_> = origins
        .filter_map(|origin| origin.strip_suffix(", Federated Suns"))
        .collect();
    assert!(worlds.len() >= 3, "{worlds:?}");
    for name in worlds {
        let world = campaign.universe().map().find_system(name, campaign.date()).unwrap();
        assert!(campaign.owners(world).contains(&campaign.faction().key));
    }
}

#[test]
fn an_age_goes_up_on_the_birthday() {
    let mut person = Person::new("Ana".into(), Trade::Doctor, Experience::Regular);
    person.birthday = Some(Date::constant(3000, 6, 15));
    assert_eq!(person.age(Date::constant(3025, 6, 14)), Some(24));
    assert_eq!(person.age(Date::constant(3025, 6, 15)), Some(25));
}

#[test]
fn renaming_promoting_and_naming_a_machine_need_no_game_master() {
    let mut campaign = company(1);
    let (id, machine) = campaign
        .roster()
        .seats()
        .find(|&(id, _)| !campaign.person(id).unwrap().is_officer())
        .unwrap();
    let describe = |name: &str, portrait: &str| {
        let profile = Profile {
            callsign: " Hex ".into(),
            biography: "Born.\nFought.".into(),
            portrait: Some(portrait.into()),
            ..Profile::default()
        };
        PersonnelCommand::Describe(id, name.into(), Arc::new(profile))
    };
    for path in ["../secret.png", "/etc/a.png", "C:\\a.png", "Pilots\\..\\..\\a.png"] {
        assert!(
            campaign
                .refusal(describe("Ana Ruiz", path))
                .contains("images/portraits")
        );
    }
    assert!(campaign.refusal(describe(" ", "a.png")).contains("at least one letter"));
    campaign.must(describe("Ana Ruiz", "Pilots\\Ana.png"));
    campaign.must(PersonnelCommand::SetRank(id, Rank::Major));
    campaign.must(HangarCommand::Name(machine, "Old Iron".into()));

    let person = campaign.person(id).unwrap();
    assert_eq!(person.full_name(), "Ana \"Hex\" Ruiz");
    assert_eq!(person.profile.portrait.as_deref(), Some("Pilots/Ana.png"));
    assert_eq!(campaign.deeds(id), [Deed::Joined, Deed::Promoted(Rank::Major)]);
    assert_eq!(campaign.commander(), Some(id));
    assert!(campaign.machine(machine).unwrap().title().ends_with(" \"Old Iron\""));
    assert!(campaign.history.game_master_log.is_empty());
}

#[test]
fn an_appointed_leader_leads_only_while_seated_in_the_formation() {
    let mut campaign = company(1);
    let lances = campaign.forces();
    let officer = campaign.leader_of(lances[1]).unwrap();
    assert!(campaign.person(officer).unwrap().is_officer());
    let other = campaign.crews(lances[1]).into_iter().find(|&id| id != officer).unwrap();
    assert!(
        campaign
            .refusal(PersonnelCommand::Appoint(lances[0], Some(other)))
            .contains("cannot lead")
    );
    campaign.must(PersonnelCommand::Appoint(lances[1], Some(other)));
    assert_eq!(campaign.leader_of(lances[1]), Some(other));
    campaign.must(PersonnelCommand::Unseat(other));
    assert_eq!(campaign.leader_of(lances[1]), Some(officer));
    campaign.must(PersonnelCommand::Appoint(Toe::ROOT, Some(other)));
    assert_eq!(campaign.commander(), Some(other));
}

#[test]
fn leadership_brings_a_reserve_sooner() {
    let (mut campaign, [reserve, _]) = attacked_with_a_reserve();
    campaign.rigged_pending_battle().reserve_round = 7;
    campaign.must(BattleCommand::Deploy(reserve, true));
    let (doctor, _) = campaign
        .roster()
        .people()
        .find(|(_, person)| person.trade == Trade::Doctor)
        .unwrap();
    campaign.must(PersonnelCommand::Appoint(Toe::ROOT, Some(doctor)));
    let leader = campaign.leader_of(reserve).unwrap();
    for (of_leader, of_commander, round) in [(0, 0, 7), (1, 1, 6), (3, 0, 4), (3, 2, 3)] {
        campaign.rigged(leader).leadership = of_leader;
        campaign.rigged(doctor).leadership = of_commander;
        let entrants = campaign.line_up().unwrap().entrants;
        let name = &campaign.person(leader).unwrap().name;
        assert_eq!(
            entrants.iter().find(|entrant| entrant.pilot == *name).unwrap().arrives,
            round
        );
    }
}

#[test]
fn each_kill_is_recorded_with_its_victim_and_the_event_that_removed_it() {
    let campaign = company_after_a_kill();
    let record = campaign.last_record();
    let mut kills = BTreeMap::new();
    for (id, entry) in campaign.history.deeds_in(BattleId(0)) {
        let Deed::Kill(kill) = &entry.deed else { continue };
        let Event::Removed { unit, .. } = record.events[kill.moment.unwrap() - 1] else {
            panic!("{kill:?}");
        };
        let victim = &record.setup.entrants[unit.index()];
        assert_eq!((&kill.victim, &kill.pilot), (&victim.design.name(), &victim.pilot));
        *kills.entry(campaign.name_of(id).unwrap()).or_insert(0) += 1;
    }
    let killers = campaign.history.battles[0].units.iter().filter(|unit| unit.kills > 0);
    assert_eq!(kills, killers.map(|unit| (unit.pilot.as_str(), unit.kills)).collect());
    let (first, _) = kills.first_key_value().expect("somebody made a kill");
    let log = crate::report::log(record, ["Blue", "Red"]);
    assert!(
        log.iter()
            .any(|line| line.text.contains(&format!("a kill for {first}")))
    );
}

#[test]
fn the_fallen_keep_their_records_and_a_freed_prisoner_takes_theirs_up_again() {
    let mut campaign = company(3);
    let crews = campaign.enter_battle(|outcome, sent| {
        outcome.field = Some(crate::battle::Side::Red);
        outcome.units[0].wounds = 6;
        outcome.units[1].fate = Some(crate::battle::Fate::Ejected);
        outcome.units[2].wounds = 3;
        for (end, sent) in outcome.units.iter_mut().zip(sent) {
            *end = end.clone().completed(sent);
        }
    });
    let fallen = campaign.history.former_member(crews[0]).unwrap();
    assert!(fallen.cause.starts_with("Killed at") && !fallen.profile.callsign.is_empty());
    assert!(matches!(
        campaign.deeds(crews[0])[..],
        [Deed::Joined, Deed::Fought(_), ..]
    ));
    assert!(campaign.deeds(crews[2]).contains(&Deed::Wounded(3)));
    assert_eq!(
        campaign.history.awards_of(crews[2]).collect::<Vec<_>>(),
        ["Wound Stripe"]
    );

    assert!(campaign.person(crews[1]).is_err() && campaign.member(crews[1]).is_some());
    let contract = campaign.contract().unwrap().offer.id;
    campaign
        .close_contract(contract, crate::contract::ContractOutcome::Success)
        .unwrap();
    assert_eq!(campaign.person(crews[1]).unwrap().battles, 1);
    assert_eq!(
        campaign.deeds(crews[1]).pop(),
        Some(Deed::Note("Freed from the enemy".into()))
    );
}

#[test]
fn fatigue_builds_over_close_battles_and_fades_with_rest() {
    let mut campaign = company(1);
    let id = campaign.crews(Toe::ROOT)[0];
    let today = campaign.date();
    let pilot = campaign.rigged(id);
    pilot.skills = Skills::REGULAR;
    pilot.birthday = Some(today - 25.years());
    let after_rest = |campaign: &mut Campaign, days: i64| {
        campaign.pass(days.days());
        campaign.person(id).unwrap().fighting_skills().to_string()
    };
    let fight = |campaign: &mut Campaign| {
        let pilot = campaign.rigged(id);
        pilot.tire(pilot.strain_of_battle(today));
    };
    fight(&mut campaign);
    assert_eq!(after_rest(&mut campaign, 9), "4/6");
    assert_eq!(after_rest(&mut campaign, 1), "4/5");
    fight(&mut campaign);
    assert_eq!(after_rest(&mut campaign, 4), "5/6");
    assert_eq!(after_rest(&mut campaign, 16), "4/5");
}

#[test]
fn a_battle_tires_those_who_fight_it_so_that_a_rested_formation_is_their_relief() {
    let mut campaign = company(3);
    let crews = campaign.enter_battle(|_, _| {});
    for (id, crew) in campaign.crews_within(Toe::ROOT) {
        assert_eq!(crew.weariness() > Weariness::Fresh, crews.contains(&id));
    }
    let tired = campaign.formation_of_crew(crews[0]).unwrap();
    assert!(campaign.relief_for(tired).is_some());
}

#[test]
fn grave_wounds_often_last_and_light_ones_never() {
    let lasting = |hits| {
        let pilot = Person::new("Ana".into(), Trade::Crew(UnitKind::Mek), Experience::Regular);
        let mut dice = Dice::new(Seed(1));
        (0..1_000)
            .filter_map(|_| pilot.clone().risk_injury(hits, &mut dice))
            .count()
    };
    assert_eq!(lasting(1), 0);
    assert!((550..650).contains(&lasting(5)));
}

#[test]
fn a_lasting_wound_costs_a_point_until_it_is_treated() {
    let mut campaign = company(1);
    let id = campaign.crews(Toe::ROOT)[0];
    campaign.rigged(id).skills = Skills::REGULAR;
    campaign.rigged(id).injuries.insert(Injury::Eye);
    campaign.pass(40.days());
    assert_eq!(campaign.person(id).unwrap().fighting_skills().to_string(), "5/5");
    campaign.must(PersonnelCommand::Treat(id, Injury::Eye));
    let patient = campaign.person(id).unwrap();
    assert!(patient.fighting_skills() == Skills::REGULAR && !patient.is_fit());
    assert_eq!(campaign.total(Account::People), CBills(-120_000));
}

#[test]
fn the_old_give_six_months_of_notice_and_the_young_none() {
    let mut campaign = company(1);
    let crews = campaign.crews(Toe::ROOT);
    for (&id, nth) in crews.iter().zip(0..) {
        campaign.rigged(id).birthday = Some(Date::constant(if nth < 10 { 2960 } else { 3000 }, 2, 10));
    }
    campaign.pass(1.month());
    let has_notice = |&id: &PersonId| campaign.person(id).unwrap().retires_on.is_some();
    let leaving: Vec<_> = crews.iter().copied().filter(has_notice).collect();
    assert!(!leaving.is_empty() && leaving.iter().all(|id| crews[..10].contains(id)));
    campaign.pass(6.months());
    let departed = campaign.history.departed.iter();
    assert!(departed.clone().all(|former| former.date == Date::constant(3025, 8, 1)));
    assert_eq!(
        departed.map(|former| former.id.unwrap()).collect::<BTreeSet<_>>(),
        leaving.into_iter().collect()
    );
}

#[test]
fn nobody_retires_in_the_middle_of_a_contract() {
    let mut campaign = company(1);
    let offer = campaign.rig_quiet_offer(7);
    campaign.sign(offer);
    let id = campaign.crews(Toe::ROOT)[0];
    campaign.rigged(id).retires_on = Some(campaign.date());
    campaign.pass(2.months());
    assert!(campaign.person(id).is_ok());
    campaign.must(ContractCommand::Abandon(offer));
    assert_eq!(campaign.history.former_member(id).unwrap().cause, "Retired");
}

#[test]
fn a_veteran_asks_a_bounty_and_a_regular_does_not() {
    let fee = |experience| Person::new("Ana".into(), Trade::Crew(UnitKind::Mek), experience).hiring_fee();
    assert_eq!(fee(Experience::Regular), CBills(2 * 1_500));
    // A 3/4 adds 32% to Battle Value.
    assert_eq!(fee(Experience::Veteran), CBills(2 * 2_400 + 32 * 15_000));
}

#[test]
fn clan_warriors_have_one_name_and_clan_skills_and_the_best_are_the_officers() {
    let mut campaign = force_of("CW", &[(UnitKind::Mek, 15)]);
    let warriors: Vec<_> = campaign.crews_within(Toe::ROOT).map(|(_, crew)| crew).collect();
    assert!(warriors.iter().all(|crew| crew.has_one_name()));
    assert_eq!(
        warriors.iter().map(|crew| &crew.name).collect::<BTreeSet<_>>().len(),
        15
    );
    // A Clan regular is 3/4, where any other is 4/5.
    let gunnery: u32 = warriors.iter().map(|crew| u32::from(crew.skills.gunnery)).sum();
    assert!(gunnery < 15 * 7 / 2);

    let assert_the_best_lead = |campaign: &Campaign| {
        for formation in campaign.forces().into_iter().chain([Toe::ROOT]) {
            let leader = campaign.person(campaign.leader_of(formation).unwrap()).unwrap();
            let best = campaign
                .crews_within(formation)
                .map(|(_, crew)| crew.skills.value_percent())
                .max();
            assert!(leader.is_officer() && Some(leader.skills.value_percent()) == best);
        }
    };
    assert_the_best_lead(&campaign);
    let (upstart, _) = campaign
        .crews_within(Toe::ROOT)
        .find(|(_, crew)| !crew.is_officer())
        .unwrap();
    campaign.rigged(upstart).skills = Skills {
        gunnery: 0,
        piloting: 1,
    };
    campaign.live.date = Date::constant(3050, 12, 31);
    campaign.pass(1.day());
    assert_the_best_lead(&campaign);
    assert_eq!(campaign.commander(), Some(upstart));
}
