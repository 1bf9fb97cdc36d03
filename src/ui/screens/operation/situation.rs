//! Who stands where. It takes passes over the whole force and the whole enemy, and so is kept between frames.

use jiff::civil::Date;

use super::counter::{Counter, Pip};
use crate::battle::Side;
use crate::campaign::Campaign;
use crate::contract::Contract;
use crate::force::{Formation, FormationId};
use crate::operation::{BattleCause, EnemyFormation, EnemyFormationId, EnemyStatus, Garrison, Operation, SectorId};
use crate::report::{ComingBattle, EnemyCount, count, is_identified};
use crate::roster::MachineId;

pub struct Situation {
    pub sectors: Vec<SectorSituation>,
    /// One that is waiting for the player comes first.
    pub battles: Vec<ComingBattle>,
    pub is_battle_waiting: bool,
    pub reserve: Vec<Counter>,
    pub enemy_count: EnemyCount,
    /// Those that are on the world come first, in order along the front.
    pub identified: Vec<EnemyFormationId>,
}

pub struct SectorSituation {
    pub id: SectorId,
    pub name: String,
    pub is_held: bool,
    pub own: Vec<(FormationId, Counter)>,
    pub known: Vec<(EnemyFormationId, Counter)>,
    pub unseen: usize,
    /// These are places in the situation's list of battles.
    pub battles: Vec<usize>,
}

impl Situation {
    pub fn of(campaign: &Campaign, contract: &Contract, operation: &Operation) -> Self {
        let garrisons = operation.garrisons(contract, campaign.force());
        let mut sectors = Vec::new();
        for ((id, sector), garrison) in operation.sectors().zip(&garrisons) {
            sectors.push(SectorSituation {
                id,
                name: sector.name.clone(),
                is_held: sector.is_held,
                own: garrison_counters(campaign, garrison),
                known: Vec::new(),
                unseen: 0,
                battles: Vec::new(),
            });
        }
        for (id, formation) in operation.enemy_formations() {
            let sector = &mut sectors[formation.sector.index()];
            match formation.status {
                EnemyStatus::Known => sector.known.push((id, enemy_counter(operation, formation))),
                EnemyStatus::Unseen => sector.unseen += 1,
                EnemyStatus::Destroyed | EnemyStatus::Withdrawn => {}
            }
        }

        let mut battles = Vec::from_iter(waiting_battle(campaign, contract, operation));
        let is_battle_waiting = !battles.is_empty();
        battles.extend(ComingBattle::all(contract, operation, campaign.force()));
        for (place, battle) in battles.iter().enumerate() {
            for id in &battle.sectors {
                if let Some(sector) = sectors.get_mut(id.index()) {
                    sector.battles.push(place);
                }
            }
        }

        let mut identified: Vec<_> = operation.enemy_formations().collect();
        identified.retain(|(_, formation)| is_identified(formation));
        identified.sort_by_key(|(_, formation)| (!formation.is_on_the_world(), formation.sector));
        Self {
            sectors,
            battles,
            is_battle_waiting,
            reserve: reserve_counters(campaign),
            enemy_count: EnemyCount::of(operation),
            identified: identified.into_iter().map(|(id, _)| id).collect(),
        }
    }
}

/// Today's battle has left the operation's list, but it is still to be fought.
fn waiting_battle(campaign: &Campaign, contract: &Contract, operation: &Operation) -> Option<ComingBattle> {
    let battle = campaign.pending_battle()?;
    let formations = battle.enemy_formations(operation);
    (battle.contract == contract.offer.id).then(|| ComingBattle {
        date: campaign.date(),
        name: battle.name.clone(),
        place: battle.place.clone(),
        sectors: battle.sectors.clone(),
        cause: BattleCause::Attack,
        enemy_value: battle.scenario.enemy_value(),
        formations: formations.iter().map(|formation| formation.name.clone()).collect(),
    })
}

/// A formation that has spread over several sectors has a counter in each, for the units that are there.
fn garrison_counters(campaign: &Campaign, garrison: &Garrison) -> Vec<(FormationId, Counter)> {
    let mut counters = Vec::new();
    for &id in &garrison.formations {
        let Some(formation) = campaign.toe().get(id) else {
            continue;
        };
        let mut machines = garrison.machines.clone();
        machines.retain(|machine| formation.members().contains(machine));
        if !machines.is_empty() {
            counters.push((id, own_counter(campaign, formation, &machines)));
        }
    }
    counters
}

/// Those that are free come first, and then those that will be free soonest.
fn reserve_counters(campaign: &Campaign) -> Vec<Counter> {
    let mut reserve: Vec<(Option<Date>, &Formation)> = Vec::new();
    for (id, formation) in campaign.toe().combat_formations() {
        if campaign.post_of(id).is_none() {
            reserve.push((campaign.spent_until(formation), formation));
        }
    }
    reserve.sort_by_key(|&(spent_until, _)| spent_until);
    let mut counters = Vec::new();
    for (spent_until, formation) in reserve {
        let mut counter = own_counter(campaign, formation, formation.members());
        if let Some(day) = spent_until {
            counter.note = format!("Spent until {}", day.strftime("%-d %B"));
            counter.is_weak = true;
        }
        counters.push(counter);
    }
    counters
}

fn own_counter(campaign: &Campaign, formation: &Formation, machines: &[MachineId]) -> Counter {
    let roster = campaign.roster();
    let mut pips = Vec::new();
    let mut ready_machines = Vec::new();
    for machine in machines.iter().filter_map(|&id| roster.machine(id)) {
        if roster.readiness(machine).is_ok() {
            ready_machines.push(machine);
            pips.push(Pip::Fit(machine.condition.health(&machine.design)));
        } else {
            pips.push(Pip::Unfit);
        }
    }
    let ready = ready_machines.len();
    let value = roster.total_value(ready_machines);
    Counter {
        side: Side::Blue,
        name: formation.name.clone(),
        note: format!("{ready} of {} ready · BV {value}", pips.len()),
        is_weak: ready < pips.len(),
        has_ace: false,
        pips,
    }
}

fn enemy_counter(operation: &Operation, formation: &EnemyFormation) -> Counter {
    let mut pips = Vec::new();
    for unit in &formation.units {
        pips.push(if unit.is_fit() {
            Pip::Fit(unit.machine.condition.health(&unit.machine.design))
        } else {
            Pip::Unfit
        });
    }
    Counter {
        side: Side::Red,
        name: formation.name.clone(),
        note: format!("{} · BV {}", count(pips.len(), "unit"), operation.value_of(formation)),
        is_weak: false,
        has_ace: formation.active_ace().is_some(),
        pips,
    }
}
