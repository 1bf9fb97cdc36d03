//! What a battle does to the enemy and to the front, and the morale that follows from the losses.

use std::cmp::Reverse;

use jiff::ToSpan;

use super::{AceFate, EnemyFormation, EnemyFormationId, EnemySeat, EnemyStatus, Operation, SectorId, Theatre, WAR};
use crate::battle::{Objective, Side};
use crate::contract::Morale;
use crate::unit::{BattleValue, Condition};

/// How a battle ended, as far as the war is concerned. One that was not fought has no units and no losses.
pub struct BattleNews<'a> {
    pub sectors: &'a [SectorId],
    pub objective: Objective,
    pub winner: Option<Side>,
    pub enemy: Vec<EnemyUnitEnd>,
    /// The Battle Value, when whole, of the machines that the force lost.
    pub own_losses: BattleValue,
}

pub struct EnemyUnitEnd {
    pub seat: EnemySeat,
    pub condition: Condition,
    /// The machine is destroyed, beyond repair or in the force's hands.
    pub is_lost: bool,
    /// Help that never reached the map has not fought.
    pub has_fought: bool,
    /// It is `None` if the pilot is alive and free.
    pub pilot_fate: Option<AceFate>,
    pub kills: u16,
}

impl Operation {
    /// The enemy's net losses, in percent of all that it has brought to the world.
    pub fn setback_percent(&self) -> i64 {
        self.setbacks.saturating_mul(100) / self.wave_value().max(1)
    }

    pub fn morale(&self) -> Morale {
        let setback = self.setback_percent();
        let reached = WAR.morale.iter().find(|&&(_, least)| setback >= least);
        reached.map_or(Morale::Overwhelming, |&(morale, _)| morale)
    }

    /// The further Battle Value that the enemy must lose to be routed, if no reinforcement lands first.
    pub fn losses_to_rout(&self) -> BattleValue {
        let left = self.setbacks_for(Morale::Routed).saturating_sub(self.setbacks);
        BattleValue(left.clamp(0, u32::MAX.into()) as u32)
    }

    /// Gives the news of it.
    pub fn record_battle(&mut self, theatre: Theatre, battle: BattleNews) -> Vec<String> {
        let mut news = Vec::new();
        let morale_before = self.morale();
        let leading_formation = battle.enemy.first().map(|end| end.seat.formation);
        self.take_losses(theatre, battle.enemy, &mut news);
        let own_losses = battle.own_losses.share(WAR.own_losses_for_morale, 100);
        self.setbacks = self.setbacks.saturating_sub(own_losses.0.into());

        let has_nothing_left =
            self.reinforcements.is_empty() && !self.enemy.iter().any(EnemyFormation::is_on_the_world);
        if has_nothing_left && !self.enemy.is_empty() {
            self.setbacks = self.setbacks.max(self.setbacks_for(Morale::Routed));
        }

        if let Some(winner) = battle.winner {
            for id in battle.sectors {
                if let Some(sector) = self.sectors.get_mut(id.index()) {
                    sector.is_held = winner == Side::Blue;
                }
            }
        }
        if battle.winner == Some(Side::Red)
            && let Some(formation) = leading_formation.and_then(|id| self.enemy.get_mut(id.index()))
            && let Some(&taken) = battle.sectors.first()
        {
            formation.sector = taken;
        }
        if battle.winner == Some(Side::Blue) {
            if self.wanted_victory(theatre.contract) == Some(battle.objective) {
                self.goal_victories = self.goal_victories.saturating_add(1);
            }
            if battle.objective == Objective::Recon(Side::Blue) {
                for _ in 0..WAR.found_by_a_recon {
                    news.extend(self.find_a_formation(theatre));
                }
            }
        }

        match self.morale() {
            morale if morale == morale_before => {}
            Morale::Routed => {
                news.push(format!("The enemy ({}) is routed.", theatre.contract.offer.enemy.name));
                self.rout(theatre);
            }
            morale => news.push(format!("The enemy's morale is now {morale}.")),
        }
        news
    }

    /// Gives a new operation the losses that this morale stands for.
    pub(super) fn set_morale(&mut self, morale: Morale, theatre: Theatre) {
        if morale != Morale::Steady {
            self.setbacks = self.setbacks_for(morale);
        }
        if morale == Morale::Routed {
            self.rout(theatre);
        }
    }

    fn wave_value(&self) -> i64 {
        i64::from(self.formation_value.0) * i64::from(self.wave_size.max(1))
    }

    /// The least that gives this morale.
    fn setbacks_for(&self, morale: Morale) -> i64 {
        let lowest_figure = WAR.morale.last().map_or(0, |&(_, least)| least);
        let figure = WAR.morale.iter().find(|&&(level, _)| level == morale);
        let percent = figure.map_or(lowest_figure - 2, |&(_, least)| least);
        (self.wave_value().saturating_mul(percent).saturating_add(99)).div_euclid(100)
    }

    fn take_losses(&mut self, theatre: Theatre, mut ends: Vec<EnemyUnitEnd>, news: &mut Vec<String>) {
        // The last places go first, so that removing a unit moves none that is still to come.
        ends.sort_by_key(|end| Reverse(end.seat.place));
        for end in &ends {
            let Some(formation) = self.enemy.get_mut(end.seat.formation.index()) else {
                continue;
            };
            let Some(unit) = formation.units.get_mut(end.seat.place) else {
                continue;
            };
            formation.has_fought |= end.has_fought;
            if end.is_lost || end.pilot_fate.is_some() {
                self.destroyed = self.destroyed + unit.whole_value();
                self.setbacks = self.setbacks.saturating_add(unit.whole_value().0.into());
                formation.units.remove(end.seat.place);
                formation.units_lost = formation.units_lost.saturating_add(1);
            } else if end.condition != unit.machine.condition && end.condition.is_possible_for(&unit.machine.design) {
                unit.machine.condition = end.condition.clone();
                let minutes: u32 = unit.machine.jobs().iter().map(|job| job.minutes).sum();
                let days = minutes.div_ceil(WAR.repair_minutes_a_day).max(1);
                unit.repaired_on = Some(theatre.today.saturating_add(i64::from(days).days()));
            }
            if end.seat.has_ace
                && let Some(ace) = &mut formation.ace
            {
                ace.kills = ace.kills.saturating_add(end.kills.into());
                ace.fate = end.pilot_fate;
                match end.pilot_fate {
                    Some(AceFate::Killed) => news.push(format!("The enemy's ace {} was killed.", ace.name)),
                    Some(AceFate::Captured) => news.push(format!("The enemy's ace {} was captured.", ace.name)),
                    None if end.is_lost => news.push(format!("The enemy's ace {} got away on foot.", ace.name)),
                    None => {}
                }
            }
        }
        for end in ends {
            news.extend(self.strike_off_if_destroyed(end.seat.formation));
        }
    }

    /// A formation is destroyed when it has nothing left on the ground. An ace who has outlived it joins another.
    fn strike_off_if_destroyed(&mut self, id: EnemyFormationId) -> Option<String> {
        let formation = self.enemy.get_mut(id.index())?;
        if formation.status != EnemyStatus::Known || formation.units.iter().any(|unit| !unit.is_fighter()) {
            return None;
        }
        formation.status = EnemyStatus::Destroyed;
        formation.units.clear();
        let news = format!("The enemy's {} is destroyed.", formation.name);
        if let Some(mut ace) = formation.ace.take_if(|ace| ace.fate.is_none()) {
            let has_room = |other: &&mut EnemyFormation| other.is_on_the_world() && other.ace.is_none();
            match self.enemy.iter_mut().find(has_room) {
                Some(other) => other.ace = Some(ace),
                None => {
                    // With nowhere to go, the ace is soon picked up.
                    ace.fate = Some(AceFate::Captured);
                    self.enemy[id.index()].ace = Some(ace);
                }
            }
        }
        Some(news)
    }

    /// All that is on the world leaves it. A garrison then has a quiet spell, after which any reinforcements land.
    fn rout(&mut self, theatre: Theatre) {
        self.sighted.clear();
        for formation in self.enemy.iter_mut().filter(|formation| formation.is_on_the_world()) {
            formation.status = EnemyStatus::Withdrawn;
            formation.units.clear();
        }
        for sector in &mut self.sectors {
            sector.is_held = true;
        }
        if theatre.contract.offer.mission.garrison {
            let days = WAR.days_quiet_after_a_rout.roll(&mut self.dice);
            let last_day = theatre.today.saturating_add(days.days());
            let last_day = if self.reinforcements.is_empty() {
                theatre.contract.end()
            } else {
                last_day
            };
            self.quiet_until = Some(last_day);
        }
    }
}
