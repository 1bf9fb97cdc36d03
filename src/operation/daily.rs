//! A day of the war: repairs, reinforcements, scouting, quiet spells, and the enemy's choice of when to attack.

use jiff::ToSpan;

use super::{BattleCause, Operation, Theatre, WAR};
use crate::contract::CombatRole;

/// What a day has brought.
#[derive(Default)]
pub struct DayOfWar {
    pub news: Vec<String>,
    pub brings_offensive: bool,
}

impl Operation {
    pub fn pass_a_day(&mut self, theatre: Theatre) -> DayOfWar {
        let mut day = DayOfWar::default();
        if !theatre.contract.has_arrived(theatre.today) {
            return day;
        }
        self.finish_repairs(theatre);
        if self.quiet_until.is_some_and(|last_day| last_day < theatre.today) {
            self.quiet_until = None;
            if self.is_routed() {
                self.setbacks = 0;
                self.wave_size = 0;
            }
        }
        self.retake_empty_sectors(&mut day.news);
        if self.is_routed() {
            return day;
        }
        self.land_reinforcements(theatre, &mut day.news);
        self.scout(theatre, &mut day.news);
        if self.quiet_until.is_none() {
            self.plan_battles(theatre, &mut day);
        }
        day
    }

    fn finish_repairs(&mut self, theatre: Theatre) {
        for unit in self.enemy.iter_mut().flat_map(|formation| &mut formation.units) {
            if unit.repaired_on.is_some_and(|day| day <= theatre.today) {
                unit.machine.condition = unit.machine.design.fresh().clone();
                unit.repaired_on = None;
            }
        }
    }

    fn retake_empty_sectors(&mut self, news: &mut Vec<String>) {
        let mut has_enemy = vec![false; self.sectors.len()];
        for formation in self.enemy.iter().filter(|formation| formation.is_on_the_world()) {
            has_enemy[formation.sector.index()] = true;
        }
        for (sector, has_enemy) in self.sectors.iter_mut().zip(has_enemy) {
            if !sector.is_held && !has_enemy {
                sector.is_held = true;
                news.push(format!("The enemy has nothing left at {}.", sector.name));
            }
        }
    }

    fn land_reinforcements(&mut self, theatre: Theatre, news: &mut Vec<String>) {
        let due = self.reinforcements.partition_point(|&day| day <= theatre.today);
        self.reinforcements.drain(..due);
        for _ in 0..due {
            self.land_a_formation(theatre);
        }
        if due > 0 && self.reinforcements.is_empty() {
            news.push("The last of the enemy's reinforcements have landed.".into());
        }
    }

    fn scout(&mut self, theatre: Theatre, news: &mut Vec<String>) {
        for (id, &role) in &theatre.contract.assigned {
            let days = match role {
                CombatRole::Scout => WAR.days_for_scouts_to_find,
                _ => WAR.days_for_others_to_find,
            };
            let Some(formation) = theatre.force.toe.get(*id) else {
                continue;
            };
            // A part of a formation searches that much less ground, so splitting one finds nothing sooner.
            let ready = theatre.contract.ready_points(theatre.force, formation);
            let whole = theatre.contract.quote.requirement.formation.points();
            if self.dice.below(days) == 0 && (ready >= whole || self.dice.happens(ready.as_f64() / whole.as_f64())) {
                news.extend(self.find_a_formation(theatre));
            }
        }
    }

    /// The chance follows the formations required, so that neither leaving sectors empty nor lumping units changes it.
    fn plan_battles(&mut self, theatre: Theatre, day: &mut DayOfWar) {
        let contract = theatre.contract;
        let battles_a_day = self.battles_a_day(theatre);
        if battles_a_day == 0.0 {
            return;
        }
        let mut warning = WAR.days_of_warning.roll(&mut self.dice);
        if contract.has_scouts(theatre.force) {
            warning += WAR.days_gained_by_scouts;
        }
        let date = theatre.today.saturating_add(warning.days());

        if contract.fought == 0 && contract.declined == 0 {
            // The force meets its first battle soon, and by itself.
            let latest = contract.start().saturating_add(WAR.first_battle_by.days());
            let is_due = date >= latest || self.dice.happens(battles_a_day);
            if is_due && self.sighted.is_empty() {
                let tomorrow = theatre.today.saturating_add(1.day());
                let date = date.min(latest).max(tomorrow);
                day.news.extend(self.launch_attack(theatre, date, BattleCause::Attack));
            }
            return;
        }

        let in_offensives = f64::from(WAR.offensives) / 100.0;
        let offensive_size = self.offensive_size(theatre);
        if self.dice.happens(battles_a_day * in_offensives / offensive_size as f64) {
            let mut battles = Vec::new();
            for _ in 0..offensive_size {
                let delay = self.dice.between(0, WAR.days_of_an_offensive);
                let date = date.saturating_add(delay.days());
                battles.extend(self.launch_attack(theatre, date, BattleCause::Offensive));
            }
            day.brings_offensive = battles.len() > 1;
            if day.brings_offensive {
                day.news.push("The enemy has begun an offensive.".into());
            }
            day.news.extend(battles);
        }
        // A very large front has more than one battle a day.
        let mut chance = battles_a_day * (1.0 - in_offensives);
        while chance > 0.0 {
            if self.dice.happens(chance) {
                day.news.extend(self.launch_attack(theatre, date, BattleCause::Attack));
            }
            chance -= 1.0;
        }

        if self.may_fall_quiet(theatre) && self.dice.below(WAR.days_between_quiet_spells.into()) == 0 {
            let days = WAR.days_of_a_quiet_spell.roll(&mut self.dice);
            self.quiet_until = Some(theatre.today.saturating_add(days.days()));
            day.news.push("The front has gone quiet.".into());
        }
    }

    fn may_fall_quiet(&self, theatre: Theatre) -> bool {
        theatre.contract.offer.mission.garrison && self.sighted.is_empty()
    }

    fn battles_a_day(&self, theatre: Theatre) -> f64 {
        let mission = &theatre.contract.offer.mission;
        let fronts = self.sectors.len() as f64 / self.sectors_in_a_battle(theatre) as f64;
        let weekly = f64::from(mission.battle_chance) / 100.0 * self.morale().battle_percent() as f64 / 100.0;
        let mut daily = fronts * weekly / 7.0;
        if self.may_fall_quiet(theatre) {
            // Each day that could begin a quiet spell makes up for the battles that such days lose on average, so that
            // a garrison meets as many as its offer said.
            daily *= 1.0 + WAR.days_of_a_quiet_spell.mean() / f64::from(WAR.days_between_quiet_spells);
        }
        daily
    }

    fn offensive_size(&self, theatre: Theatre) -> usize {
        let fronts = self.sectors.len() / self.sectors_in_a_battle(theatre);
        (fronts * WAR.front_of_an_offensive).div_ceil(100).max(2)
    }
}
