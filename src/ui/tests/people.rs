//! Advancement, healing and dismissal, and what doctors and administrators are for.

use std::path::Path;

use eframe::egui::{Key, Modifiers};

use super::driver::{OfferTerms, Window, number};
use crate::campaign::tests::{company, company_after_a_kill, play_to_battle};
use crate::campaign::{BattleId, Campaign, Deed};
use crate::force::Toe;
use crate::roster::{Injury, PersonId, Rank};
use crate::scenario::Library;
use crate::unit::Ability;

fn dismiss(window: &mut Window, who: &str) {
    window.select_person(who);
    window.click_each(&["Dismiss…", "Dismiss"]);
    assert!(window.rows().is_empty());
}

#[test]
fn experience_is_spent_on_a_skill_at_its_price() {
    let mut window = Window::with_example(|campaign| campaign.rigged_person("Yusuf Kowal").experience_points = 30);
    window.select_person("Yusuf Kowal");
    window.assert_shows(&["4/5", "To 3, for 24 XP", "To 4, for 12 XP"]);
    window.click("Train gunnery");
    assert!(window.cells(0)[3] == "3/5" && window.sum_beside("Experience points") == 6);
    assert!(window.is_disabled("Train gunnery") && window.is_disabled("Train piloting"));
}

#[test]
fn a_doctor_heals_a_hit_in_six_days_and_with_none_it_takes_fifteen() {
    let mut window = Window::with_example(|campaign| campaign.rigged_person("Yusuf Kowal").wounds = 3);
    window.assert_shows(&["11 of 12 ready"]);
    window.select_person("Yusuf Kowal");
    window.assert_shows(&["3 hits, healed in 18 days", "Too badly hurt for duty"]);
    window.pass_days(5);
    window.assert_shows(&["3 hits, healed in 13 days"]);
    window.pass_days(1);
    assert!(window.shows("2 hits, healed in 12 days") && !window.shows("Too badly hurt"));

    dismiss(&mut window, "Doctor");
    window.select_person("Yusuf Kowal");
    window.assert_shows(&["2 hits, healed in 30 days"]);
    window.advance();
    window.assert_shows(&["The wounded have no doctor", "12 of 12 ready"]);
    window.go("People");
    window.assert_shows(&["1 hit, healed in 5 days"]);
}

#[test]
fn a_pilot_who_is_dismissed_leaves_an_empty_seat_and_is_paid_no_more() {
    let mut window = Window::example("Harrow Lancers");
    let costs = window.monthly_costs();
    window.select_person("Yusuf Kowal");
    assert_eq!(number(&window.cells(0).pop().unwrap()), Some(1_500));
    dismiss(&mut window, "Yusuf Kowal");
    assert_eq!(window.monthly_costs(), costs - 1_500);
    window.go("Desk");
    window.assert_shows(&["Yusuf Kowal was dismissed", "Lance has no pilot"]);
}

#[test]
fn with_no_administrator_upkeep_is_a_quarter_dearer_and_negotiation_harder() {
    let mut window = Window::offered(OfferTerms {
        battle_chance: 0,
        ..OfferTerms::PLAIN
    });
    let upkeep = |window: &mut Window| {
        window.go("People");
        window.sum_above("a month, for").abs_diff(window.monthly_costs())
    };
    let managed = upkeep(&mut window);
    dismiss(&mut window, "Administrator");
    window.assert_shows(&["12 unmanaged"]);
    assert!(upkeep(&mut window).abs_diff(managed * 5 / 4) <= 12);
    window.go("Contracts");
    window.click("Negotiate…");
    // It now takes a 10, which is 6 rolls in 36.
    assert_eq!(window.tile("a step better"), "17%");
}

#[test]
fn a_question_mark_in_a_name_does_not_cut_the_heading_of_a_question() {
    let mut window = Window::with_example(|campaign| campaign.rigged_person("Yusuf Kowal").name = "Who? Me".into());
    window.select_person("Who? Me");
    window.click("Dismiss…");
    assert_eq!(window.texts("Dismiss Who"), ["Dismiss Who? Me?"]);
    assert_eq!(window.texts("come back"), ["They will not come back."]);
}

/// Opens a new company in which one of the privates is called Ivo Tamm. `change` is given his id.
fn with_ivo(change: impl FnOnce(&mut Campaign, PersonId)) -> Window {
    let mut campaign = company(1);
    let private = campaign
        .crews_within(Toe::ROOT)
        .find(|(_, crew)| crew.rank == Rank::Trooper);
    let (id, _) = private.unwrap();
    campaign.rigged_roster().person_mut(id).unwrap().name = "Ivo Tamm".into();
    change(&mut campaign, id);
    Window::with_campaign(&campaign)
}

#[test]
fn a_person_is_renamed_described_promoted_and_appointed_with_no_game_master() {
    let mut window = with_ivo(|_, _| {});
    window.select_person("Ivo Tamm");
    window.click_each(&["Open the service record", "Personal details…"]);
    window.type_into("Name", "Ivo Bey");
    window.type_into("Callsign", "Ox");
    window.type_into("Portrait", "../elsewhere.png");
    assert!(window.is_disabled("Keep") && window.shows("by its path within images/portraits"));
    window.type_into("Portrait", "Pilots/Ox.png");
    window.type_into("Biography", "He drove a crane on Galatea.");
    window.click_each(&[
        "Keep",
        "Change rank",
        "Sergeant",
        "Appoint",
        "Commander of Test Company",
    ]);
    window.click("Name their machine…");
    window.type_into("Machine's name", "Old Iron");
    window.click("Name it");
    window.assert_shows(&[
        "Ivo \"Ox\" Bey",
        "Promoted to Sergeant",
        "Commander of Test Company",
        "\"Old Iron\"",
    ]);
    window.click("Biography");
    window.assert_shows(&["He drove a crane on Galatea."]);
    window.click_each(&["Dismiss…", "Dismiss"]);
    window.go("History");
    window.click_each(&["Those who left", "Sergeant Ivo Bey"]);
    window.assert_shows(&["Promoted to Sergeant", "Dismissed, "]);
}

#[test]
fn a_kill_leads_from_the_debrief_to_its_pilots_page_and_on_to_its_moment_in_the_replay() {
    let campaign = company_after_a_kill();
    let deeds = campaign.history().deeds_in(BattleId(0));
    let kills = deeds.iter().filter_map(|&(id, entry)| match &entry.deed {
        Deed::Kill(kill) => Some((campaign.name_of(id)?, kill)),
        _ => None,
    });
    let (pilot, kill) = kills.min_by_key(|(_, kill)| kill.moment).unwrap();
    let round = campaign.last_record().state_after(kill.moment.unwrap()).round();

    let mut window = Window::with_campaign(&campaign);
    window.go("Battles");
    window.click_each(&["Pilots", pilot, "Kill list"]);
    window.click(&format!("Watch: Knocked out the {} of {}", kill.victim, kill.pilot));
    window.assert_shows(&["To the debrief", &format!("Round {round} · ")]);
}

#[test]
fn the_briefing_names_those_who_are_tired_before_the_player_chooses() {
    let mut campaign = company(3);
    let formation = play_to_battle(&mut campaign);
    let (_, pilot) = campaign.crews_within(formation).next().unwrap();
    let name = pilot.name.clone();
    campaign.rigged_person(&name).fatigue = 30;
    let mut window = Window::with_campaign(&campaign);
    window.go("Battles");
    window.assert_shows(&[&format!("Exhausted, with both skills a point worse: {name}.")]);
    window.select_person(&name);
    window.assert_shows(&["Exhausted, fresh in 20 days"]);
}

#[test]
fn an_event_shows_on_the_desk_with_its_consequences_and_the_choice_goes_on_the_record() {
    let mut window = with_ivo(|campaign, id| {
        campaign.rig_incident("shaken", id, "Ana Ruiz");
    });
    let cash = window.cash();
    window.assert_shows(&["A shaken survivor (Ivo Tamm). Decide by "]);
    window.click("Decide…");
    window.assert_shows(&[
        "when Ana Ruiz died at",
        "It costs 40,000 C-bills.",
        "50%: Ivo Tamm earns 8 XP.",
    ]);
    window.click_each(&["Decide later", "Decide…", "Send for a counsellor"]);
    assert!(window.cash() == cash - 40_000 && !window.shows("Decide by"));
    window.select_person("Ivo Tamm");
    window.click("Open the service record");
    window.assert_shows(&["A shaken survivor: \"Send for a counsellor\""]);
}

#[test]
fn an_ability_that_is_earned_leads_from_the_desk_to_its_choice() {
    let offered = [Ability::Sniper, Ability::HotDog].into_iter().collect();
    let mut window = with_ivo(|campaign, _| campaign.rigged_person("Ivo Tamm").offered_abilities = offered);
    window.click_each(&["Choose it", "Learn Sniper"]);
    window.assert_shows(&["Learned the ability Sniper", Ability::Sniper.description()]);
    assert!(!window.shows("Hot Dog"));
}

#[test]
fn a_lasting_wound_is_shown_with_its_effect_and_can_be_treated() {
    let mut window = with_ivo(|campaign, _| {
        campaign.rigged_person("Ivo Tamm").injuries.insert(Injury::Leg);
    });
    window.select_person("Ivo Tamm");
    window.assert_shows(&["Impaired", "A stiff leg: piloting a point worse."]);
    window.click("Treat a stiff leg");
    assert!(window.shows("3 hits, healed in") && !window.shows("A stiff leg"));
}

#[test]
fn the_commander_is_chosen_on_the_people_screen_and_the_choice_can_be_undone() {
    let mut window = with_ivo(|campaign, _| campaign.rigged_person("Ivo Tamm").leadership = 3);
    window.go("People");
    window.click("Change commander");
    window.click_nth("Ivo \"", 0);
    window.assert_shows(&["leadership 3"]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(window.shows("leadership 1") && !window.shows("leadership 3"));
}

#[test]
fn history_lists_the_contracts_from_before_an_import() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/herons.cpnx");
    let import = crate::megamek::import(&file, &Library::default()).unwrap();
    let mut window = Window::with_campaign(&import.transfer.create().unwrap());
    window.go("History");
    window.click("Before the import");
    assert_eq!(window.lines("Last year's work")[0].last().unwrap(), "Success");
}
