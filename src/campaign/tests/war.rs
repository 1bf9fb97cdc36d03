//! The enemy of a contract: what it has, what it loses, and where and when it comes.

use jiff::ToSpan;

use super::super::battle_outcome::BattleOutcome;
use super::*;
use crate::battle::{Fate, Objective, Side};
use crate::contract::{CombatRole, ContractOutcome, Mission, MissionGoal, Morale, Rating, TERMS};
use crate::operation::{AceFate, BattleCause, BattleKind, EnemyFormationId, EnemyStatus, Operation, SectorId};
use crate::unit::{BattleValue, Location};

fn mission(name: &str) -> Mission {
    let found = TERMS.missions.iter().find(|mission| mission.name == name);
    found.unwrap().clone()
}

/// Signs this mission against a rating of 10, with this roll for the required forces, and lands.
fn landed(mut campaign: Campaign, mission: Mission, roll: u8) -> Campaign {
    let offer = campaign.rig_offer(roll);
    campaign.live.offers[0].mission = mission;
    campaign.live.offers[0].rating = Rating(1_000);
    campaign.set_cash(CBills(1_000_000_000));
    campaign.sign(offer);
    campaign.live.date = campaign.contract().unwrap().start();
    campaign
}

fn at_war(name: &str, roll: u8) -> Campaign {
    landed(company(1), mission(name), roll)
}

impl Campaign {
    fn war(&self) -> &Operation {
        self.operation(self.contract().unwrap().offer.id).unwrap()
    }

    /// Passes days until a battle waits, or the contract ends. Returns whether one waits.
    fn reach_battle(&mut self) -> bool {
        while self.pending_battle().is_none() && self.contract().is_some() {
            self.must(Command::AdvanceDay);
        }
        self.pending_battle().is_some()
    }

    /// Gives the waiting battle a result in which nobody is touched.
    fn pass_battle(&mut self, result: BattleResult) {
        self.conclude_unfought(result).unwrap();
    }

    /// Wins the waiting battle unhurt. Each enemy meets the fate that `fate_of` gives for its place in the line-up.
    pub fn rig_victory(&mut self, fate_of: impl Fn(usize) -> Option<Fate>) {
        let line_up = self.line_up().unwrap();
        let mut outcome = BattleOutcome::blank(&line_up);
        outcome.result = BattleResult::Victory;
        outcome.field = Some(Side::Blue);
        let ends = line_up.entrants.iter().zip(&mut outcome.units);
        for (place, (entrant, end)) in ends.filter(|(entrant, _)| entrant.side == Side::Red).enumerate() {
            end.fate = fate_of(place);
            *end = end.clone().completed(entrant);
        }
        self.must(BattleCommand::Settle(Box::new(outcome)));
        self.settle_salvage();
    }

    fn destroy_the_enemy(&mut self) {
        self.rig_victory(|_| Some(Fate::Crushed));
    }

    /// Takes the enemy's own attacks away, and finds all of its formations.
    pub fn rig_passive_enemy(&mut self) {
        let id = self.contract().unwrap().offer.id;
        self.live.contracts[0].fought = 1;
        self.change_operation(
            id,
            |operation, theatre| while operation.find_a_formation(theatre).is_some() {},
        );
        self.rigged_operation().quiet_until = Some(self.contract().unwrap().end());
    }

    fn attack(&mut self, target: u32) {
        let id = self.contract().unwrap().offer.id;
        self.must(ContractCommand::Attack(id, EnemyFormationId(target)));
        assert!(self.reach_battle());
    }
}

/// Every battle of a whole contract, each of which is drawn with nobody hurt.
fn all_battles(mut campaign: Campaign) -> Vec<(Date, PendingBattle)> {
    let mut battles = Vec::new();
    while campaign.reach_battle() {
        battles.push((campaign.date(), campaign.pending_battle().unwrap().clone()));
        campaign.pass_battle(BattleResult::Draw);
    }
    battles
}

#[test]
fn a_contract_has_a_sector_for_each_required_formation_and_the_enemy_that_its_offer_stated() {
    for (roll, required) in [(2, 1), (7, 2), (12, 3)] {
        let campaign = at_war("Guerrilla warfare", roll);
        let contract = campaign.contract().unwrap();
        let war = campaign.war();
        assert_eq!(war.sectors().count(), required);
        let stations: BTreeSet<_> = contract
            .assigned
            .keys()
            .map(|&id| war.station_of(id).unwrap())
            .collect();
        assert_eq!(stations.len(), required);
        assert_eq!(war.whole_value(), contract.offer.whole_enemy_value(&contract.quote));
        assert_eq!(war.enemy_formations().count(), 3 * required);
        assert!(war.reinforcements().iter().all(|&day| day < contract.end()));
        assert_eq!(campaign.reloaded().live, campaign.live);
    }
}

#[test]
fn reinforcements_land_on_their_days_and_then_no_more_come() {
    let mut campaign = at_war("Planetary assault", 7);
    campaign.rig_passive_enemy();
    let days = campaign.war().reinforcements().to_vec();
    assert!(!days.is_empty());
    while campaign.date() < campaign.contract().unwrap().end().yesterday().unwrap() {
        campaign.must(Command::AdvanceDay);
        let landed = days.iter().filter(|&&day| day <= campaign.date()).count();
        assert_eq!(campaign.war().enemy_formations().count(), 6 + landed);
    }
    let names: BTreeSet<_> = campaign.war().enemy.iter().map(|formation| &formation.name).collect();
    assert_eq!(names.len(), 6 + days.len());
}

#[test]
fn what_is_destroyed_stays_destroyed_and_damage_is_mended_only_with_time() {
    let mut campaign = at_war("Guerrilla warfare", 7);
    campaign.rig_passive_enemy();
    let units = campaign.war().enemy[1].units.len();
    campaign.attack(1);
    let line_up = campaign.line_up().unwrap();
    let first_enemy = line_up
        .entrants
        .iter()
        .position(|entrant| entrant.side == Side::Red)
        .unwrap();
    let mut outcome = BattleOutcome::blank(&line_up);
    outcome.units[first_enemy]
        .condition
        .set_armor(Location::CenterTorso, false, 0);
    let lost = &line_up.entrants[first_enemy + 1];
    outcome.units[first_enemy + 1].fate = Some(Fate::Crushed);
    outcome.units[first_enemy + 1] = outcome.units[first_enemy + 1].clone().completed(lost);
    let damaged = outcome.units[first_enemy].condition.clone();
    campaign.must(BattleCommand::Settle(Box::new(outcome)));
    assert_eq!(campaign.war().destroyed_value(), lost.value());

    let mut campaign = campaign.reloaded();
    let formation = campaign.war().enemy[1].clone();
    assert_eq!((formation.units.len(), formation.units_lost), (units - 1, 1));
    assert!(formation.units.iter().all(|unit| unit.pilot != lost.pilot));
    let place = formation
        .units
        .iter()
        .position(|unit| unit.machine.condition == damaged)
        .unwrap();
    let repaired_on = formation.units[place].repaired_on.unwrap();
    while campaign.date() < repaired_on {
        assert_eq!(campaign.war().enemy[1].units[place].entrant().condition, damaged);
        campaign.must(Command::AdvanceDay);
    }
    assert!(campaign.war().enemy[1].units[place].machine.is_undamaged());
    assert_eq!(campaign.war().enemy[1].units.len(), units - 1);
}

#[test]
fn an_ace_who_gets_away_returns_in_another_machine_until_killed() {
    let mut campaign = at_war("Pirate hunting", 7);
    campaign.rig_passive_enemy();
    let ace = campaign.war().enemy[0].ace.clone().unwrap();
    assert!(ace.is_leader);
    campaign.attack(0);
    let line_up = campaign.line_up().unwrap();
    let place = line_up
        .entrants
        .iter()
        .position(|entrant| entrant.pilot == ace.name)
        .unwrap();
    assert_eq!(line_up.entrants[place].skills, ace.skills);
    // The machine is lost, on a field that the enemy keeps.
    let mut outcome = BattleOutcome::blank(&line_up);
    outcome.field = Some(Side::Red);
    outcome.units[place].fate = Some(Fate::CenterTorso);
    outcome.units[place] = outcome.units[place].clone().completed(&line_up.entrants[place]);
    campaign.must(BattleCommand::Settle(Box::new(outcome)));
    let progress = |campaign: &Campaign| campaign.war().goal_progress(campaign.contract().unwrap()).unwrap();
    assert!(!progress(&campaign).is_met && campaign.war().enemy[0].units_lost == 1);

    campaign.attack(0);
    assert_eq!(campaign.pending_battle().unwrap().scenario.enemy[0].pilot, ace.name);
    campaign.rig_victory(|place| (place == 0).then_some(Fate::PilotWounds));
    assert_eq!(
        campaign.war().enemy[0].ace.as_ref().unwrap().fate,
        Some(AceFate::Killed)
    );
    assert!(progress(&campaign).is_met);
}

#[test]
fn victories_that_destroy_nothing_leave_morale_steady() {
    let mut campaign = at_war("Planetary assault", 7);
    for _ in 0..5 {
        assert!(campaign.reach_battle());
        campaign.rig_victory(|_| None);
    }
    assert_eq!(campaign.war().morale(), Morale::Steady);
}

#[test]
fn losses_rout_the_enemy_which_ends_a_raid_early_with_sixty_days_of_pay_more() {
    let raid = Mission {
        months: 6,
        ..mission("Diversionary raid")
    };
    let mut campaign = landed(company(1), raid, 7);
    campaign.rig_passive_enemy();
    let signed = campaign.contract().unwrap().clone();
    let mut morales = Vec::new();
    while !campaign.war().is_routed() {
        assert!(campaign.war().losses_to_rout() > BattleValue(0));
        let mut enemy = campaign.war().enemy.iter();
        let target = enemy
            .position(|formation| formation.status == EnemyStatus::Known)
            .unwrap();
        campaign.attack(target as u32);
        campaign.destroy_the_enemy();
        morales.push(campaign.war().morale());
    }
    assert!(morales.is_sorted_by(|earlier, later| earlier >= later) && morales.contains(&Morale::Weakened));
    let landed = 4_000 * campaign.war().enemy.len() as u32;
    assert!(campaign.war().destroyed_value().0 >= landed * 60 / 100);

    campaign.must(Command::AdvanceDay);
    let past = &campaign.history().contracts[0];
    let days = |to: Date| i64::from((to - signed.start()).get_days());
    let due = signed.quote.pay.total().share(days(past.end) + 60, days(signed.end()));
    assert_eq!((past.outcome, past.accounts.pay), (ContractOutcome::Success, due));
}

#[test]
fn a_garrison_outlasts_a_rout_and_meets_the_next_wave_after_a_quiet_spell() {
    let mut campaign = at_war("Garrison duty", 7);
    campaign.live.contracts[0].fought = 1;
    campaign.rig_morale(Morale::Routed);
    let quiet_until = campaign.war().quiet_until().unwrap();
    assert!(
        campaign
            .war()
            .enemy
            .iter()
            .all(|one| one.status == EnemyStatus::Withdrawn)
    );
    assert!(campaign.reach_battle() && campaign.date() > quiet_until);
    assert_eq!(campaign.war().morale(), Morale::Steady);
}

#[test]
fn only_a_garrison_has_quiet_spells_and_no_battle_comes_in_one() {
    for (name, has_quiet_spells) in [("Garrison duty", true), ("Guerrilla warfare", false)] {
        let mut campaign = at_war(name, 2);
        let mut quiet_days = 0;
        while campaign.contract().is_some() {
            if campaign.war().quiet_until().is_some() {
                quiet_days += 1;
                assert!(campaign.pending_battle().is_none() && campaign.war().sighted_battles().is_empty());
            }
            if campaign.pending_battle().is_some() {
                campaign.pass_battle(BattleResult::Draw);
            }
            campaign.must(Command::AdvanceDay);
        }
        assert_eq!(quiet_days >= 20, has_quiet_spells, "{name}");
    }
}

#[test]
fn a_contract_brings_about_the_battles_that_its_offer_said() {
    // A garrison's battles are fewer and come in spells, so it takes more contracts to even out the luck.
    for (name, contracts) in [("Garrison duty", 18), ("Guerrilla warfare", 6)] {
        let mut expected = 0.0;
        let mut met = 0;
        for seed in 0..contracts {
            let campaign = landed(company(seed), mission(name), 12);
            expected += campaign.contract().unwrap().offer.expected_battles(3);
            met += all_battles(campaign).len();
        }
        assert!((met as f64 / expected - 1.0).abs() < 0.2, "{name}: {met} of {expected}");
    }
}

#[test]
fn the_enemy_attacks_a_weak_sector_far_more_often() {
    let mut at_the_weak = 0;
    let mut at_the_strong = 0;
    for seed in 0..4 {
        let mut campaign = landed(company(seed), mission("Guerrilla warfare"), 7);
        let (&weak, _) = campaign.contract().unwrap().assigned.first_key_value().unwrap();
        let sector = campaign.war().station_of(weak).unwrap();
        // The requirement stays met, since the other sector gets the units.
        let (&strong, _) = campaign.contract().unwrap().assigned.last_key_value().unwrap();
        campaign.must(move_machines(&campaign.members(weak)[..2], Some(strong)));
        for (_, battle) in all_battles(campaign) {
            if battle.sectors == [sector] {
                at_the_weak += 1;
            } else {
                at_the_strong += 1;
            }
        }
    }
    // Offensives strike both, so the ratio is well below the nine to one of single attacks.
    assert!(at_the_weak > 2 * at_the_strong, "{at_the_weak} against {at_the_strong}");
}

#[test]
fn an_offensive_is_sighted_days_ahead_and_a_reserve_sent_to_one_battle_misses_the_next() {
    let mut campaign = at_war("Guerrilla warfare", 7);
    loop {
        if campaign.pending_battle().is_some() {
            campaign.pass_battle(BattleResult::Draw);
        }
        let stops = campaign.next_day().unwrap();
        if stops == [Stop::Offensive] && campaign.war().sighted_battles().len() == 2 {
            break;
        }
    }
    let [first, second] = campaign.war().sighted_battles() else {
        panic!()
    };
    assert_eq!([first.cause, second.cause], [BattleCause::Offensive; 2]);
    assert!(first.date >= campaign.date() + 2.days() && second.date < first.date + 7.days());
    assert!(first.sectors != second.sectors && first.defenders.is_disjoint(&second.defenders));
    let first_day = first.date;

    let reserve = campaign
        .forces()
        .into_iter()
        .find(|&id| campaign.post_of(id).is_none())
        .unwrap();
    campaign.reach_battle();
    assert_eq!(campaign.date(), first_day);
    campaign.must(BattleCommand::Deploy(reserve, true));
    campaign.rig_victory(|_| None);
    campaign.reach_battle();
    assert!(campaign.refusal(BattleCommand::Deploy(reserve, true)).contains("spent"));
}

#[test]
fn a_formation_that_is_moved_in_after_the_sighting_comes_as_a_reserve() {
    let mut campaign = at_war("Guerrilla warfare", 7);
    while campaign.war().sighted_battles().is_empty() {
        campaign.must(Command::AdvanceDay);
    }
    let attacked = campaign.war().sighted_battles()[0].sectors[0];
    let mut posted: Vec<_> = campaign.contract().unwrap().assigned.keys().copied().collect();
    posted.sort_by_key(|&id| campaign.war().station_of(id) != Some(attacked));
    let [there, other] = posted[..] else { panic!() };
    let others_sector = campaign.war().station_of(other);
    campaign.must(ContractCommand::Station(other, attacked));
    assert_eq!(campaign.war().station_of(there), others_sector, "they change places");
    campaign.reach_battle();
    let whereabouts = [there, other].map(|id| campaign.whereabouts(campaign.members(id)[0]));
    assert_eq!(whereabouts, [Whereabouts::Present, Whereabouts::InReserve]);
    assert!(
        campaign
            .check(&ContractCommand::Station(other, SectorId(2)).into())
            .is_err()
    );
}

#[test]
fn one_giant_formation_spreads_over_the_sectors_and_has_no_reserve() {
    let mut campaign = company(1);
    let all: Vec<_> = campaign.roster().machines().map(|(id, _)| id).collect();
    campaign.must(move_machines(&all, Some(Toe::ROOT)));
    let mut campaign = landed(campaign, mission("Guerrilla warfare"), 12);
    let garrisons = campaign.war().garrisons(campaign.contract().unwrap(), campaign.force());
    assert!(garrisons.iter().all(|garrison| garrison.machines.len() == 4));
    campaign.reach_battle();
    assert_eq!(campaign.set_up_battle().unwrap().1.len(), 4);
}

#[test]
fn a_regiment_fights_over_three_sectors_at_once() {
    let regiment = NewCampaign::new("Large", Faction::default(), ForceSize::Regiment, Seed(1));
    let mut campaign = landed(regiment.create().unwrap(), mission("Planetary assault"), 7);
    assert_eq!(campaign.war().sectors().count(), 18);
    campaign.reach_battle();
    let battle = campaign.pending_battle().unwrap();
    let wanted = 3.0 * 4_000.0 * f64::from(BattleKind::of(battle.scenario.objective).strength) / 100.0;
    assert_eq!((battle.sectors.len(), battle.present.len()), (3, 12));
    assert!((f64::from(battle.scenario.enemy_value().0) / wanted - 1.0).abs() < 0.1);
}

#[test]
fn two_battles_of_one_day_come_in_turn_with_no_day_between_them() {
    let mut campaign = at_war("Guerrilla warfare", 7);
    campaign.rig_passive_enemy();
    let id = campaign.contract().unwrap().offer.id;
    for target in [0, 1] {
        campaign.must(ContractCommand::Attack(id, EnemyFormationId(target)));
    }
    let day = campaign.date() + 3.days();
    for _ in 0..2 {
        campaign.reach_battle();
        assert_eq!(campaign.date(), day);
        campaign.pass_battle(BattleResult::Draw);
    }
    campaign.must(Command::AdvanceDay);
    assert_eq!((campaign.date(), campaign.pending_battle()), (day + 1.day(), None));
}

#[test]
fn scouts_find_the_enemy_sooner() {
    let [scouting, fighting] = [CombatRole::Scout, CombatRole::Fight].map(|role| {
        let mut found = 0;
        for seed in 0..5 {
            let work = Mission {
                role,
                ..mission("Guerrilla warfare")
            };
            let mut campaign = landed(company(seed), work, 12);
            campaign.rigged_operation().quiet_until = Some(campaign.date() + 1.year());
            campaign.pass(20.days());
            let enemy = campaign.war().enemy.iter();
            found += enemy.filter(|formation| formation.status == EnemyStatus::Known).count();
        }
        found
    });
    assert!(scouting > 3 * fighting, "{scouting} and {fighting}");
}

#[test]
fn only_a_known_formation_can_be_attacked_and_help_reaches_a_weak_one_late() {
    let mut campaign = at_war("Guerrilla warfare", 7);
    let id = campaign.contract().unwrap().offer.id;
    let order = ContractCommand::Attack(id, EnemyFormationId(1));
    assert!(campaign.refusal(order.clone()).contains("has been found"));
    campaign.rig_passive_enemy();
    campaign.rigged_operation().enemy[1].units.truncate(1);
    campaign.must(order.clone());
    assert!(campaign.refusal(order).contains("already"));
    campaign.reach_battle();
    let enemy = &campaign.pending_battle().unwrap().scenario.enemy;
    assert!(enemy.len() > 1 && enemy[0].arrives == 0 && enemy[1..].iter().all(|help| help.arrives == 6));
    campaign.rig_victory(|place| Some(if place == 0 { Fate::Crushed } else { Fate::NeverEntered }));
    assert_eq!(campaign.war().enemy[1].status, EnemyStatus::Destroyed);
}

#[test]
fn each_role_meets_its_own_battles_and_all_eight_objectives_come() {
    let [fight, defend, scout] = [CombatRole::Fight, CombatRole::Defend, CombatRole::Scout].map(|role| {
        let work = Mission {
            role,
            goal: None,
            ..mission("Guerrilla warfare")
        };
        let battles = all_battles(landed(company(1), work, 12)).into_iter();
        let names = battles.map(|(_, battle)| crate::report::Named::words(battle.scenario.objective));
        names.collect::<BTreeSet<_>>()
    });
    assert!(!scout.contains("base attack") && !fight.contains("recon") && !defend.contains("chase"));
    assert_eq!((&(&fight | &defend) | &scout).len(), 8);
}

#[test]
fn a_force_that_is_much_the_stronger_is_not_told_to_flee() {
    let retreats = [500, 2_500].map(|rating| {
        let work = Mission {
            role: CombatRole::Scout,
            ..mission("Guerrilla warfare")
        };
        let mut campaign = landed(company(1), work, 12);
        campaign.live.contracts[0].quote.enemy_value = BattleValue(4 * rating);
        campaign.rig_morale(Morale::Steady);
        let mut battles = all_battles(campaign).into_iter();
        battles.any(|(_, battle)| battle.scenario.objective == Objective::Chase(Side::Red))
    });
    assert_eq!(retreats, [false, true]);
}

#[test]
fn every_mission_has_a_goal_of_its_own_and_every_objective_a_kind_of_battle() {
    for (place, mission) in TERMS.missions.iter().enumerate() {
        assert!(mission.goal.is_some(), "{}", mission.name);
        assert!(
            TERMS.missions[..place]
                .iter()
                .all(|earlier| earlier.goal != mission.goal)
        );
    }
    use Objective::*;
    let sided = [Hold, Breakthrough, Chase, Recon, Escort, BaseAttack];
    let objectives = sided.into_iter().flat_map(|objective| Side::BOTH.map(objective));
    for objective in objectives.chain([LastStanding, Probe]) {
        assert_eq!(BattleKind::of(objective).objective, objective);
    }
}

#[test]
fn a_good_score_fails_without_the_goal() {
    let raid = Mission {
        goal: Some(MissionGoal::RaidBases(1)),
        ..mission("Relief duty")
    };
    for (result_at_bases, outcome) in [
        (BattleResult::Draw, ContractOutcome::Failure),
        (BattleResult::Victory, ContractOutcome::Success),
    ] {
        let mut campaign = landed(company(1), raid.clone(), 7);
        while campaign.reach_battle() {
            let is_at_a_base =
                campaign.pending_battle().unwrap().scenario.objective == Objective::BaseAttack(Side::Blue);
            campaign.pass_battle(if is_at_a_base {
                result_at_bases
            } else {
                BattleResult::Victory
            });
        }
        let past = &campaign.history().contracts[0];
        assert_eq!((past.outcome, past.score > 0), (outcome, true));
    }
}

#[test]
fn a_sector_goes_to_the_side_that_last_won_in_it() {
    let mut campaign = at_war("Planetary assault", 2);
    let mut held = vec![campaign.war().sectors[0].is_held];
    for result in [BattleResult::Victory, BattleResult::Draw, BattleResult::Declined] {
        campaign.reach_battle();
        campaign.pass_battle(result);
        held.push(campaign.war().sectors[0].is_held);
        let progress = campaign.war().goal_progress(campaign.contract().unwrap()).unwrap();
        assert_eq!(Some(&progress.is_met), held.last());
    }
    assert_eq!(held, [false, true, true, false]);
}

#[test]
fn a_contract_that_is_taken_over_half_way_gets_half_the_enemy_at_the_morale_that_it_had() {
    let mut campaign = at_war("Guerrilla warfare", 7);
    let whole = f64::from(campaign.war().whole_value().0);
    campaign.live.date += 1.year();
    use Morale::*;
    for morale in [Critical, Weakened, Steady, Advancing, Dominating, Overwhelming] {
        campaign.rig_morale(morale);
        assert_eq!(campaign.war().morale(), morale);
        assert!((f64::from(campaign.war().whole_value().0) / whole - 0.5).abs() < 0.03);
    }
}

#[test]
fn a_forecast_learns_nothing_of_the_enemys_plans() {
    let campaign = at_war("Guerrilla warfare", 7);
    let [real, other] = [campaign.scratch_copy(), campaign.scratch_copy_with_other_dice(0)].map(|mut copy| {
        copy.reach_battle();
        copy.pending_battle().unwrap().scenario.enemy.clone()
    });
    assert_ne!(real, other);
}

#[test]
fn a_lance_that_is_bound_for_one_battle_cannot_be_moved_to_open_another() {
    let mut campaign = at_war("Guerrilla warfare", 7);
    campaign.rig_passive_enemy();
    let id = campaign.contract().unwrap().offer.id;
    campaign.must(ContractCommand::Attack(id, EnemyFormationId(0)));
    let bound = *campaign.war().sighted[0].defenders.first().unwrap();
    let lance = campaign.toe().formation_of(bound).unwrap();
    campaign.must(ContractCommand::Station(lance, campaign.war().enemy[1].sector));
    let refusal = campaign.refusal(ContractCommand::Attack(id, EnemyFormationId(1)));
    assert!(refusal.contains("free to attack"));
}

#[test]
fn a_spent_unit_takes_no_part_in_an_attack_until_it_has_rested() {
    for (days_spent, takes_part) in [(3, true), (4, false)] {
        let mut campaign = at_war("Guerrilla warfare", 2);
        campaign.rig_passive_enemy();
        let (&lance, _) = campaign.contract().unwrap().assigned.first_key_value().unwrap();
        let unit = campaign.members(lance)[0];
        campaign
            .live
            .spent_reserves
            .insert(unit, campaign.date() + days_spent.days());
        campaign.attack(0);
        assert_eq!(campaign.sent_units().contains(&unit), takes_part);
    }
}

#[test]
fn help_that_never_arrives_is_not_drawn_into_battle() {
    let mut campaign = at_war("Diversionary raid", 7);
    campaign.rig_passive_enemy();
    campaign.rigged_operation().enemy[1].units.truncate(1);
    campaign.attack(1);
    campaign.rig_victory(|place| Some(if place == 0 { Fate::Crushed } else { Fate::NeverEntered }));
    let progress = campaign.war().goal_progress(campaign.contract().unwrap()).unwrap();
    assert_eq!(progress.count, 1);
}

#[test]
fn a_garrison_that_has_routed_the_enemy_keeps_its_goal_when_the_quiet_ends() {
    let long_duty = Mission {
        months: 18,
        ..mission("Security duty")
    };
    let mut campaign = landed(company(1), long_duty, 7);
    campaign.rig_morale(Morale::Routed);
    assert!(campaign.reach_battle() && !campaign.war().is_routed());
    let progress = campaign.war().goal_progress(campaign.contract().unwrap()).unwrap();
    assert!(progress.is_met && progress.count < progress.target);
}

#[test]
fn scouts_that_cannot_take_the_field_are_no_scouts() {
    let mut campaign = at_war("Recon raid", 2);
    let (&lance, _) = campaign.contract().unwrap().assigned.first_key_value().unwrap();
    let mut has_scouts = Vec::new();
    for id in campaign.members(lance) {
        has_scouts.push(campaign.contract().unwrap().has_scouts(campaign.force()));
        campaign.must(PersonnelCommand::Unseat(campaign.machine(id).unwrap().crew().unwrap()));
    }
    assert_eq!(has_scouts, [true, true, true, false]);
}

#[test]
fn a_waiting_battle_in_a_sector_that_does_not_exist_fails_the_audit() {
    let mut campaign = at_war("Recon raid", 2);
    campaign.reach_battle();
    campaign.rigged_pending_battle().sectors = vec![SectorId(99)];
    assert!(campaign.audit().unwrap_err().contains("no sector 99"));
}
