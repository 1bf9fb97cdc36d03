//! Suggests whom to send to today's battle, and in what stance.
//!
//! Every sensible plan fights the same few runs. The worse half is dropped, the rest fight as many again, and so on
//! until a few are left.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::operations::HOPELESS_ODDS;
use crate::battle::{NoRoom, Orders, Stance};
use crate::campaign::{BattleCommand, BattleResult, Campaign, Command, Forecast, Trial};
use crate::force::FormationId;
use crate::unit::BattleValue;

const OFFERS: usize = 3;
/// The first heat shares this many battles among the plans, within these bounds for each.
const FIRST_HEAT: u64 = 160;
const FIRST_RUNS: [u64; 2] = [8, 32];
/// The runs behind an offer's figures, and how many are added at a time.
const OFFER_RUNS: u64 = 200;
const OFFER_STEP: u64 = 10;
/// Every combination of this many formations is tried: those on the spot, and then the strongest reserves.
const COMBINED: usize = 3;
/// So are the fewest formations that reach each of these percentages of the enemy's Battle Value.
const ODDS_TRIED: [u32; 4] = [100, 150, 200, 300];
/// A plan may give up this many points of the best chance of winning, to be cheaper or smaller.
const TOLERANCE_PERCENT: u64 = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub formations: BTreeSet<FormationId>,
    pub stance: Stance,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub plan: Plan,
    pub forecast: Forecast,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// The share of the work that is done.
    pub done: f32,
    /// None until the heats are over. Their order then stays, while their figures sharpen.
    pub offers: Vec<Suggestion>,
}

/// The plans to try. They do not depend on who is deployed now, or in what stance.
#[derive(Clone, Debug, PartialEq)]
pub struct Search(Vec<(Plan, Trial)>);

impl Plan {
    /// None if this is the deployment already. The other orders stay as the player gave them.
    pub fn commands(&self, campaign: &Campaign) -> Vec<Command> {
        let deployed: BTreeSet<_> = campaign.deployed_formations().map(|(id, _)| id).collect();
        let recall = deployed
            .difference(&self.formations)
            .map(|&id| Command::Battle(BattleCommand::Deploy(id, false)));
        let send = self
            .formations
            .difference(&deployed)
            .map(|&id| Command::Battle(BattleCommand::Deploy(id, true)));
        let orders = self.formations.iter().map(|&id| (id, campaign.orders(id)));
        let orders = orders
            .filter(|(_, orders)| orders.stance != self.stance)
            .map(|(id, orders)| {
                Command::Battle(BattleCommand::SetOrders(
                    id,
                    Orders {
                        stance: self.stance,
                        ..orders
                    },
                ))
            });
        recall.chain(send).chain(orders).collect()
    }
}

impl Search {
    pub fn new(campaign: &Campaign) -> Self {
        let plans = sensible_forces(campaign).into_iter().flat_map(|formations| {
            Stance::ALL.map(|stance| Plan {
                formations: formations.clone(),
                stance,
            })
        });
        Self(
            plans
                .filter_map(|plan| campaign.trial_after(plan.commands(campaign)).ok().map(|it| (plan, it)))
                .collect(),
        )
    }

    /// Uses all cores. `watch` is called after every battle, and may break the work off.
    pub fn run(&self, watch: impl Fn(Advice) -> ControlFlow<()> + Sync) -> Result<(), NoRoom> {
        let heats = heats(self.0.len());
        let heat_battles: u64 = heats
            .iter()
            .map(|(plans, runs)| *plans as u64 * (runs.end - runs.start))
            .sum();
        let battles = heat_battles + OFFER_RUNS * self.0.len().min(OFFERS) as u64;
        let fought = AtomicU64::new(0);
        let report = |more, offers: &[Suggestion]| {
            let done = (fought.fetch_add(more, Ordering::Relaxed) + more) as f32 / battles.max(1) as f32;
            watch(Advice {
                done,
                offers: offers.to_vec(),
            })
        };

        let mut field: Vec<_> = self.0.iter().map(|(plan, trial)| Runner::new(plan, trial)).collect();
        for (plans, runs) in heats {
            // The heats use runs that no forecast does, or a plan's luck in them would flatter its figures.
            race(
                &mut field,
                Forecast::RUNS + runs.start..Forecast::RUNS + runs.end,
                || report(1, &[]),
            )?;
            if report(0, &[]).is_break() {
                return Ok(());
            }
            field = best(&field, survivors(plans));
        }

        field
            .iter_mut()
            .for_each(|runner| runner.forecast = runner.trial.blank());
        let mut offers = Vec::new();
        for first in (0..OFFER_RUNS).step_by(OFFER_STEP as usize) {
            race(&mut field, first..first + OFFER_STEP, || report(1, &offers))?;
            offers = field
                .iter()
                .map(|it| Suggestion {
                    plan: it.plan.clone(),
                    forecast: it.forecast.clone(),
                })
                .collect();
            if report(0, &offers).is_break() {
                break;
            }
        }
        Ok(())
    }
}

fn sensible_forces(campaign: &Campaign) -> BTreeSet<BTreeSet<FormationId>> {
    let Some(enemy) = campaign.engagement().map(|battle| battle.scenario.enemy_value()) else {
        return BTreeSet::new();
    };
    let free = campaign.toe().forces().filter(|&(id, _)| {
        campaign
            .check(&Command::Battle(BattleCommand::Deploy(id, true)))
            .is_ok()
    });
    let mut free: Vec<_> = free
        .map(|(id, formation)| (id, campaign.fighting_value(formation)))
        .collect();
    let whereabouts = |id| {
        campaign
            .toe()
            .get(id)
            .and_then(|formation| campaign.whereabouts_of(formation))
    };
    free.sort_by_key(|&(id, value)| (whereabouts(id), Reverse(value), id));
    let reaches = |force: &[(FormationId, BattleValue)], percent| {
        force.iter().map(|&(_, value)| value).sum::<BattleValue>() >= enemy.share(percent, 100)
    };
    let combinations = (1..1 << COMBINED).map(|picks: usize| {
        let picked = free
            .iter()
            .take(COMBINED)
            .enumerate()
            .filter(|(index, _)| picks >> index & 1 == 1);
        picked.map(|(_, &formation)| formation).collect::<Vec<_>>()
    });
    let fewest = ODDS_TRIED.map(|percent| {
        (1..free.len())
            .map(|count| &free[..count])
            .find(|force| reaches(force, percent))
            .unwrap_or(&free)
            .to_vec()
    });
    let forces = combinations.filter(|force| reaches(force, HOPELESS_ODDS)).chain(fewest);
    forces
        .map(|force| force.into_iter().map(|(id, _)| id).collect())
        .collect()
}

/// How many plans start each heat, and the runs that it adds.
fn heats(plans: usize) -> Vec<(usize, Range<u64>)> {
    let next = |(plans, runs): &(usize, Range<u64>)| {
        (survivors(*plans) > OFFERS).then(|| (survivors(*plans), runs.end..2 * runs.end))
    };
    let runs = (FIRST_HEAT / plans.max(1) as u64).clamp(FIRST_RUNS[0], FIRST_RUNS[1]);
    std::iter::successors(Some((plans, 0..runs)), next).collect()
}

fn survivors(plans: usize) -> usize {
    plans.div_ceil(2).max(OFFERS)
}

#[derive(Clone)]
struct Runner<'a> {
    plan: &'a Plan,
    trial: &'a Trial,
    forecast: Forecast,
}

impl<'a> Runner<'a> {
    fn new(plan: &'a Plan, trial: &'a Trial) -> Self {
        Self {
            plan,
            trial,
            forecast: trial.blank(),
        }
    }
}

fn race(field: &mut [Runner], runs: Range<u64>, on_run: impl Fn() -> ControlFlow<()> + Sync) -> Result<(), NoRoom> {
    let ended = field.par_iter_mut().try_for_each(|runner| {
        let mut flow = ControlFlow::Continue(());
        let result = runner.trial.run(runs.clone(), &mut runner.forecast, |_| {
            flow = on_run();
            flow
        });
        if result.is_ok() && flow.is_continue() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(result)
        }
    });
    ended.break_value().unwrap_or(Ok(()))
}

/// Takes in turn the surest, the cheapest and the smallest that is left, so that the offers differ in kind.
fn best<'a>(field: &[Runner<'a>], count: usize) -> Vec<Runner<'a>> {
    let wins = |runner: &Runner| runner.forecast.chance_of(BattleResult::Victory).times;
    let most_wins = field.iter().map(wins).max().unwrap_or(0);
    let mut left = field.to_vec();
    let picks = (0..count).map_while(|turn| {
        let rank = |runner: &Runner| {
            let forecast = &runner.forecast;
            let shortfall = (most_wins - wins(runner)).saturating_sub(forecast.runs() * TOLERANCE_PERCENT / 100);
            let first = match turn % 3 {
                0 => (0, -i64::from(forecast.total_score())),
                1 => (shortfall, 0),
                _ => (shortfall, forecast.risks.len() as i64),
            };
            (first, forecast.cost().total())
        };
        let (index, _) = left.iter().enumerate().min_by_key(|(_, runner)| rank(runner))?;
        Some(left.remove(index))
    });
    picks.collect()
}

#[cfg(test)]
mod tests;
