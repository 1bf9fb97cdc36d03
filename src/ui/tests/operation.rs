//! The Operation screen: the goal, the front, what is known of the enemy, moving and attacking.

use eframe::egui::{Key, Modifiers, Role};
use jiff::ToSpan;

use super::driver::{OfferTerms, Window, example, numbers};
use crate::battle::{Fate, Objective, Side};
use crate::campaign::{BattleCommand, Campaign, Command, ContractCommand, ForceSize, NewCampaign, long_date};
use crate::contract::{CombatRole, MissionGoal, Morale};
use crate::dice::Seed;
use crate::force::Faction;
use crate::operation::{AceFate, BattleCause, BattleKind, EnemyFormationId, Operation, SectorId, WAR};
use crate::unit::Location;

/// A year's work for two Lances, in which the enemy has many formations.
pub const TWO_SECTORS: OfferTerms = OfferTerms {
    months: 12,
    battle_chance: 25,
    dice: [3, 4],
    goal: Some(MissionGoal::HoldSectors(100)),
    ..OfferTerms::PLAIN
};

/// Signs on these terms and lands, with enough assigned. The enemy makes no attack of its own.
pub fn landed(mut campaign: Campaign, terms: OfferTerms) -> Campaign {
    campaign.rig_game_master();
    terms.write_into(&mut campaign.rigged_offers()[0]);
    let id = campaign.offers()[0].id;
    campaign.apply(ContractCommand::Accept(id)).unwrap();
    campaign.apply(ContractCommand::AssignEnough).unwrap();
    campaign.rig_date(campaign.contract().unwrap().start());
    campaign.rigged_operation().quiet_until = Some(campaign.contract().unwrap().end());
    campaign
}

pub fn war(campaign: &Campaign) -> &Operation {
    campaign.operation(campaign.contract().unwrap().offer.id).unwrap()
}

pub fn sector_name(campaign: &Campaign, index: u32) -> String {
    war(campaign).sector(SectorId(index)).unwrap().name.clone()
}

fn at_the_operation(campaign: &Campaign) -> Window {
    let mut window = Window::with_campaign(campaign);
    window.go("Operation");
    window
}

/// Returns the sector that the formation of this name is in.
fn station(campaign: &Campaign, name: &str) -> Option<SectorId> {
    let (id, _) = campaign.toe().all().find(|(_, formation)| formation.name == name)?;
    war(campaign).station_of(id)
}

#[test]
fn with_no_contract_the_screen_leads_to_the_offers() {
    let mut window = Window::example("Harrow Lancers");
    window.press(Modifiers::COMMAND, Key::E);
    window.assert_shows(&["No operation is under way"]);
    window.click("Open Contracts");
    assert!(!window.is_disabled("Accept"));
}

#[test]
fn the_standing_gives_the_goal_the_morale_and_what_is_still_to_come() {
    let mut campaign = landed(example(), TWO_SECTORS);
    let last_quiet_day = campaign.date() + 9.days();
    campaign.rig_morale(Morale::Weakened);
    campaign.rigged_operation().sectors[1].is_held = false;
    campaign.rigged_operation().quiet_until = Some(last_quiet_day);
    let window = at_the_operation(&campaign);
    window.assert_shows(&[
        "Goal: Hold 2 sectors on the last day",
        "1 held, 2 needed",
        "Not met",
        "Weakened",
        "1 of 2 sectors held",
        &last_quiet_day.strftime("Quiet until %-d %b %Y").to_string(),
        "Charlie Lance: 4 of 4 ready",
    ]);
    let war = war(&campaign);
    let figures = [0, war.whole_value().0, war.losses_to_rout().0].map(i64::from);
    assert_eq!(numbers(&window.text("more routs it")), figures);
    assert_eq!(
        numbers(&window.fact("Enemy still to land")),
        [war.reinforcements().len() as i64]
    );
    for (index, holder) in [(0, "Held"), (1, "Enemy ground")] {
        assert_eq!(window.lines(&sector_name(&campaign, index))[0][1], holder);
    }
}

#[test]
fn an_unseen_formation_has_no_name_units_or_ace_on_screen() {
    let campaign = landed(example(), TWO_SECTORS);
    let window = at_the_operation(&campaign);
    let enemy = &war(&campaign).enemy;
    window.assert_shows(&[&format!("0 known, {} unseen", enemy.len())]);
    let leader = &enemy[0].ace.as_ref().unwrap().name;
    assert!(!window.shows(leader) && window.controls("Attack ").is_empty());
    assert!(enemy.iter().all(|formation| !window.shows(&formation.name)));

    // Nor does leaving the world give them away.
    let mut routed = landed(
        example(),
        OfferTerms {
            garrison: true,
            ..TWO_SECTORS
        },
    );
    routed.rig_morale(Morale::Routed);
    let window = at_the_operation(&routed);
    window.assert_shows(&["Routed", " withdrawn", "The enemy has nothing on this world"]);
    assert!(
        war(&routed)
            .enemy
            .iter()
            .all(|formation| !window.shows(&formation.name))
    );
}

#[test]
fn a_known_formation_shows_its_units_their_damage_its_losses_and_its_ace() {
    let mut campaign = landed(example(), TWO_SECTORS);
    campaign.rig_passive_enemy();
    let repaired_on = campaign.date() + 5.days();
    let formation = &mut campaign.rigged_operation().enemy[0];
    formation.units.truncate(1);
    formation.units_lost = 3;
    let unit = &mut formation.units[0];
    unit.machine.condition.set_armor(Location::CenterTorso, false, 0);
    unit.repaired_on = Some(repaired_on);
    let unit = unit.clone();
    let ace = formation.ace.as_mut().unwrap();
    ace.kills = 2;
    ace.fate = Some(AceFate::Captured);
    let ace = format!("Leader {}, {}, 2 kills, captured", ace.name, ace.skills);

    let mut window = at_the_operation(&campaign);
    window.assert_shows(&[&ace, "3 units lost"]);
    let design = unit.machine.design.name();
    let line = window.lines(&design).remove(0);
    assert!(line[1].ends_with('%'), "{line:?}");
    assert_eq!(
        line[2..],
        [repaired_on.strftime("%-d %b").to_string(), unit.value().to_string()]
    );
    window.click_nth(&design, 0);
    assert!(window.has_dialog() && window.shows("ARMOUR"));
}

#[test]
fn only_scouts_tell_who_comes_to_a_sighted_battle() {
    for (role, is_told) in [(CombatRole::Fight, false), (CombatRole::Scout, true)] {
        let mut campaign = landed(example(), OfferTerms { role, ..TWO_SECTORS });
        campaign.rig_passive_enemy();
        campaign.rig_sighting(1, 3, BattleCause::Offensive);
        let window = at_the_operation(&campaign);
        let summary = format!(
            "Stand-up fight at {} in 3 days, against about BV",
            sector_name(&campaign, 1)
        );
        assert!(window.rows()[0].starts_with(&summary), "{:?}", window.rows());
        window.assert_shows(&["Offensive", "In 3 days, "]);
        let leading = &war(&campaign).enemy[1].name;
        // Its own entry in the order of battle has the name once.
        let mentions = window.texts("").iter().filter(|&text| text == leading).count();
        assert_eq!(
            (window.shows("Only scouts could tell"), mentions > 1),
            (!is_told, is_told)
        );
    }
}

#[test]
fn a_formation_is_moved_by_its_menu_or_by_the_keyboard_and_the_move_is_undone() {
    let campaign = landed(example(), TWO_SECTORS);
    let [here, there] = ["Alpha Lance", "Bravo Lance"].map(|name| station(&campaign, name));
    let stations = |window: &mut Window| {
        let campaign = window.snapshot();
        ["Alpha Lance", "Bravo Lance"].map(|name| station(&campaign, name))
    };
    let item = format!("Move to {}", sector_name(&campaign, there.unwrap().0));
    let mut window = at_the_operation(&campaign);
    window.click_nth("Alpha Lance: 4 of 4 ready", 0);
    assert_eq!(window.controls("Move to "), [item.as_str()]);
    window.click(&item);
    assert_eq!(stations(&mut window), [there, here]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(stations(&mut window), [here, there]);

    let counter = window.controls("Alpha Lance: ").remove(0);
    for control in [counter, item] {
        window.tab_to(&control);
        window.press(Modifiers::NONE, Key::Enter);
    }
    assert_eq!(stations(&mut window), [there, here]);
}

#[test]
fn an_attack_shows_its_plan_and_its_odds_first_and_then_comes_on_its_day() {
    let raid = OfferTerms {
        goal: Some(MissionGoal::RaidBases(50)),
        ..TWO_SECTORS
    };
    let mut campaign = landed(example(), raid);
    campaign.rig_passive_enemy();
    campaign.rigged_operation().enemy[0].units.truncate(1);
    let target = war(&campaign).enemy[0].clone();
    let day = campaign.date() + WAR.days_to_attack.days();
    let kind = BattleKind::of(Objective::BaseAttack(Side::Blue));
    let wanted = campaign.contract().unwrap().quote.enemy_value.share(kind.strength, 100);
    let button = format!("Attack {}…", target.name);

    let mut window = at_the_operation(&campaign);
    window.click(&button);
    window.assert_shows(&[&long_date(day), &kind.name, "A victory brings the goal nearer"]);
    assert_eq!(window.lines("Attackers")[0][1], "Alpha Lance");
    let help = i64::from(wanted.0 - target.units[0].value().0);
    assert_eq!(
        numbers(&window.lines("Its help")[0][1..3].join(" ")),
        [WAR.relief_round.into(), help]
    );
    window.wait_until("the odds", |window| window.tile("to win").contains('%'));
    window.click("Cancel");
    assert_eq!(window.snapshot(), campaign);

    window.click_each(&[&button, "Order the attack"]);
    assert!(window.shows("Your attack") && window.is_disabled(&button));
    window.advance_to_battle();
    assert_eq!(window.date(), day);
    window.assert_shows(&[
        &target.name,
        &format!("The leader {} is in the", target.ace.unwrap().name),
    ]);
    window.go("Operation");
    window.click("Briefing");
    assert!(!window.is_disabled("Fight"));
}

#[test]
fn a_reserve_that_has_fought_is_shown_as_spent_and_a_destroyed_formation_leaves_the_front() {
    let mut campaign = landed(example(), TWO_SECTORS);
    campaign.rig_passive_enemy();
    let id = campaign.contract().unwrap().offer.id;
    campaign
        .apply(ContractCommand::Attack(id, EnemyFormationId(1)))
        .unwrap();
    while campaign.pending_battle().is_none() {
        campaign.apply(Command::AdvanceDay).unwrap();
    }
    let (reserve, _) = campaign.toe().combat_formations().last().unwrap();
    campaign.apply(BattleCommand::Deploy(reserve, true)).unwrap();
    campaign.rig_victory(|_| Some(Fate::Crushed));
    let free_again = campaign.spent_until(campaign.toe().get(reserve).unwrap()).unwrap();
    let name = &war(&campaign).enemy[1].name;

    let mut window = at_the_operation(&campaign);
    window.assert_shows(&[
        &free_again.strftime("Charlie Lance: Spent until %-d %B").to_string(),
        "1 destroyed",
    ]);
    assert!(window.controls(name).is_empty());
    window.go("Battles");
    window.assert_shows(&[&format!("The enemy's {name} is destroyed.")]);
}

#[test]
fn a_long_front_lays_out_only_what_is_near_and_a_battle_leads_to_its_sector() {
    let regiment = NewCampaign::new("Large", Faction::default(), ForceSize::Regiment, Seed(1));
    let mut campaign = landed(regiment.create().unwrap(), TWO_SECTORS);
    let last = war(&campaign).sectors().count() as u32 - 1;
    campaign.rig_sighting(last, 2, BattleCause::Attack);
    let mut window = at_the_operation(&campaign);
    let has_band = |window: &Window, index| window.texts("").contains(&sector_name(&campaign, index));
    assert!(has_band(&window, 0) && !has_band(&window, last));
    window.click_row(0);
    assert!(!has_band(&window, 0) && has_band(&window, last));
    assert_eq!(window.count(Role::Row), 1);
}

#[test]
fn a_subcontract_has_an_operation_of_its_own() {
    let mut campaign = landed(
        example(),
        OfferTerms {
            garrison: true,
            months: 60,
            ..TWO_SECTORS
        },
    );
    while !campaign.offers().iter().any(|offer| offer.is_subcontract) {
        campaign.apply(Command::AdvanceDay).unwrap();
    }
    let side_work = campaign.offers()[0].clone();
    campaign.apply(ContractCommand::Accept(side_work.id)).unwrap();
    let mut window = at_the_operation(&campaign);
    window.assert_shows(&["2 of 2 sectors held"]);
    window.click("Subcontract");
    window.assert_shows(&[&side_work.title(), " of 1 sector held", "Undefended"]);
    window.click_each(&["Assign forces", "Charlie Lance", "Open the operation"]);
    assert!(window.shows(" of 1 sector held") && window.controls("Charlie Lance: ").len() == 1);
}

#[test]
fn the_desk_lists_an_offensive_and_leads_to_the_operation() {
    let mut campaign = landed(example(), TWO_SECTORS);
    campaign.rig_sighting(0, 1, BattleCause::Offensive);
    campaign.rig_sighting(1, 4, BattleCause::Offensive);
    let mut window = Window::with_campaign(&campaign);
    window.assert_shows(&[
        "An offensive is coming: 2 battles",
        &format!("at {} tomorrow", sector_name(&campaign, 0)),
    ]);
    window.click("To Operation");
    assert_eq!(window.rows().len(), 2);
}
