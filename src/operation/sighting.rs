//! The battles that are coming: where the enemy strikes and with what, and the attacks that the force orders.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;

use super::{BattleKind, EnemyFormationId, EnemyStatus, Garrison, Operation, SectorId, Theatre, WAR};
use crate::battle::{Objective, Side};
use crate::contract::{CombatRole, Contract};
use crate::force::Force;
use crate::roster::MachineId;
use crate::unit::BattleValue;

/// The enemy draws on at most this many formations for each sector of a battle.
const MOST_FORMATIONS_FOR_A_SECTOR: usize = 3;
/// A formation in the sector that is attacked is this many times as likely to go as one from further off.
const WEIGHT_OF_A_NEAR_FORMATION: usize = 3;
/// However weak a garrison is, the enemy rates it at no less than this percentage of its own usual strength.
const WEAKEST_GARRISON_PERCENT: u32 = 40;

/// A battle that will be fought on a day that both sides know.
#[derive(Clone, Debug, PartialEq)]
pub struct SightedBattle {
    pub date: Date,
    /// They are neighbours, in order along the front.
    pub sectors: Vec<SectorId>,
    pub cause: BattleCause,
    pub objective: Objective,
    pub role: CombatRole,
    /// The first leads the enemy, or is the target. The others make up its strength.
    pub formations: Vec<EnemyFormationId>,
    /// The units that stood in these sectors when it was sighted. Any that come later come as reserves do.
    pub defenders: BTreeSet<MachineId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleCause {
    Attack,
    Offensive,
    /// The player has ordered it.
    OwnAttack,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AttackRefusal {
    #[error("Only a formation that has been found, and is still on the world, can be attacked.")]
    NotKnown,
    #[error("{0} has nothing that can fight, and keeps out of reach until it has.")]
    InHiding(String),
    #[error("{0} is on its way to a battle already.")]
    Engaged(String),
    #[error("A battle is coming at {0} already.")]
    SectorBusy(String),
    #[error("You have no unit at {0} that is ready and free to attack.")]
    NoGarrison(String),
    #[error("The work ends before the attack could be made.")]
    TooLate,
}

impl SightedBattle {
    /// The Battle Value that the enemy means to bring.
    pub fn wanted_value(&self, contract: &Contract) -> BattleValue {
        let strength = BattleKind::of(self.objective).strength;
        contract
            .quote
            .enemy_value
            .share(self.sectors.len() as u32 * strength, 100)
    }
}

impl Operation {
    /// A battle is named for the first of its sectors.
    pub fn place_of(&self, battle: &SightedBattle) -> &str {
        let first = battle.sectors.first().and_then(|&id| self.sector(id));
        first.map_or("", |sector| &sector.name)
    }

    /// Takes the first battle that is due off the list.
    pub fn take_due_battle(&mut self, today: Date) -> Option<SightedBattle> {
        let is_due = self.sighted.first()?.date <= today;
        is_due.then(|| self.sighted.remove(0))
    }

    /// The sector's own garrison makes the attack.
    pub fn check_attack(
        &self,
        contract: &Contract,
        force: Force,
        target: EnemyFormationId,
        today: Date,
    ) -> Result<(), AttackRefusal> {
        let formation = self.enemy_formation(target).ok_or(AttackRefusal::NotKnown)?;
        let place = &self.sector(formation.sector).ok_or(AttackRefusal::NotKnown)?.name;
        let is_there = |battle: &SightedBattle| battle.sectors.contains(&formation.sector);
        if formation.status != EnemyStatus::Known {
            Err(AttackRefusal::NotKnown)
        } else if !formation.can_give_battle() {
            Err(AttackRefusal::InHiding(formation.name.clone()))
        } else if self.is_engaged(target) {
            Err(AttackRefusal::Engaged(formation.name.clone()))
        } else if self.sighted.iter().any(is_there) {
            Err(AttackRefusal::SectorBusy(place.clone()))
        } else if today.saturating_add(WAR.days_to_attack.days()) >= contract.end() {
            Err(AttackRefusal::TooLate)
        } else if !self.has_free_units(contract, force, formation.sector) {
            Err(AttackRefusal::NoGarrison(place.clone()))
        } else {
            Ok(())
        }
    }

    /// Gives the news of it. The attack must have been checked.
    pub fn order_attack(&mut self, theatre: Theatre, target: EnemyFormationId) -> Option<String> {
        let formation = self.enemy_formation(target)?;
        let sector = formation.sector;
        let news = format!("An attack was ordered on the enemy's {}.", formation.name);
        let garrisons = self.garrisons(theatre.contract, theatre.force);
        let garrison = &garrisons[sector.index()];
        let date = theatre.today.saturating_add(WAR.days_to_attack.days());
        let mut defenders = self.free_units(&garrison.machines, &[sector]);
        defenders.retain(|id| theatre.spent_until.get(id).is_none_or(|&free_again| free_again <= date));
        let mut battle = SightedBattle {
            date,
            sectors: vec![sector],
            cause: BattleCause::OwnAttack,
            objective: self.attack_objective(theatre.contract),
            role: garrison.role(theatre.contract),
            formations: vec![target],
            defenders,
        };
        self.add_formations(theatre.contract, &mut battle);
        self.schedule(battle);
        Some(news)
    }

    /// What an attack that was ordered today would be fought for: the victory that the goal asks for, if any.
    pub fn attack_objective(&self, contract: &Contract) -> Objective {
        match self.wanted_victory(contract) {
            // A base is defended only when the enemy chooses to come.
            None | Some(Objective::BaseAttack(Side::Red)) => Objective::LastStanding,
            Some(objective) => objective,
        }
    }

    /// About this much comes to the aid of the target of the force's own attack.
    pub fn help_for_the_target(&self, contract: &Contract, attack: &SightedBattle) -> BattleValue {
        let formations = attack.formations.iter().filter_map(|&id| self.enemy_formation(id));
        let mut values = formations.map(|formation| self.value_of(formation));
        let target = values.next().unwrap_or(BattleValue(0));
        let lacking = BattleValue(attack.wanted_value(contract).0.saturating_sub(target.0));
        lacking.min(values.sum())
    }

    /// Lets a rehearsal reach one battle with no other in its way.
    pub fn call_off_all_but(&mut self, kept: &SightedBattle) {
        self.sighted.retain(|battle| battle == kept);
        self.quiet_until = Some(kept.date);
    }

    pub(super) fn sectors_in_a_battle(&self, theatre: Theatre) -> usize {
        let requirement = &theatre.contract.quote.requirement;
        (requirement.sectors_in_a_battle() as usize).clamp(1, self.sectors.len().max(1))
    }

    /// Sends the enemy against a weak part of the front, and gives the news of it. It may have too little to send.
    pub(super) fn launch_attack(&mut self, theatre: Theatre, date: Date, cause: BattleCause) -> Option<String> {
        let contract = theatre.contract;
        if date >= contract.end() {
            return None;
        }
        let garrisons = self.garrisons(contract, theatre.force);
        let values: Vec<_> = garrisons.iter().map(|garrison| garrison.value(theatre.force)).collect();
        let weakest = self.choose_sector(contract, &values)?;
        let width = self.sectors_in_a_battle(theatre);
        let first = weakest.saturating_sub(width / 2).min(self.sectors.len() - width);
        let attacked = first..first + width;

        let role = garrisons[weakest].role(contract);
        let own_value: BattleValue = values[attacked.clone()].iter().copied().sum();
        let sectors: Vec<_> = attacked.clone().map(|index| SectorId(index as u32)).collect();
        let machines = |garrison: &Garrison| garrison.machines.clone();
        let stationed: Vec<_> = garrisons[attacked].iter().flat_map(machines).collect();
        let defenders = self.free_units(&stationed, &sectors);
        let mut battle = SightedBattle {
            date,
            sectors,
            cause,
            objective: self.choose_objective(contract, role, own_value.share(1, width as u32))?,
            role,
            formations: Vec::new(),
            defenders,
        };
        let value = self.add_formations(contract, &mut battle);
        if battle.formations.is_empty() || value < battle.wanted_value(contract).share(WAR.weakest_attack, 100) {
            return None;
        }
        if contract.has_scouts(theatre.force) {
            for &id in &battle.formations {
                self.reveal(theatre, id);
            }
        }
        let news = format!(
            "The enemy ({}) was sighted near {}. Battle will be joined on {}.",
            contract.offer.enemy.name,
            self.place_of(&battle),
            date.strftime("%-d %B")
        );
        self.schedule(battle);
        Some(news)
    }

    /// A garrison of half the strength draws four times the attacks. A sector that is under attack already is chosen
    /// only if all are.
    fn choose_sector(&mut self, contract: &Contract, garrison_values: &[BattleValue]) -> Option<usize> {
        let usual = contract.quote.enemy_value;
        let least = usual.share(WEAKEST_GARRISON_PERCENT, 100).0.max(1);
        let busy: BTreeSet<_> = self.sighted.iter().flat_map(|battle| &battle.sectors).collect();
        let mut weights = Vec::new();
        for ((id, _), value) in self.sectors().zip(garrison_values) {
            let odds_percent = usual.share(100, value.0.max(least)).0.max(1) as usize;
            let is_open = !busy.contains(&id) || busy.len() == self.sectors.len();
            weights.push(if is_open { odds_percent * odds_percent } else { 0 });
        }
        self.dice.pick_weighted(&weights)
    }

    /// `own_value` is the force's mean for each sector of the battle.
    fn choose_objective(&mut self, contract: &Contract, role: CombatRole, own_value: BattleValue) -> Option<Objective> {
        if let Some(objective) = self.wanted_victory(contract)
            && self.dice.percent(WAR.battles_for_the_goal)
        {
            return Some(objective);
        }
        let mut weights = Vec::new();
        for kind in BattleKind::all() {
            let enemy_value = contract.quote.enemy_value.share(kind.strength, 100);
            let is_retreat = kind.objective == Objective::Chase(Side::Red);
            let is_too_strong = own_value >= enemy_value.share(WAR.too_strong_to_flee, 100);
            weights.push(if is_retreat && is_too_strong {
                0
            } else {
                kind.weight_for(role)
            });
        }
        Some(BattleKind::all()[self.dice.pick_weighted(&weights)?].objective)
    }

    /// Adds free formations, the strong and the near most readily, until the battle has the strength that the enemy
    /// wants. Returns the strength that it then has.
    fn add_formations(&mut self, contract: &Contract, battle: &mut SightedBattle) -> BattleValue {
        let engaged: BTreeSet<_> = self.sighted.iter().flat_map(|battle| &battle.formations).collect();
        let mut value = BattleValue(0);
        let mut weights = Vec::new();
        for (id, formation) in self.enemy_formations() {
            let mut weight = 0;
            if battle.formations.contains(&id) {
                value = value + self.value_of(formation);
            } else if formation.can_give_battle() && !engaged.contains(&id) {
                weight = self.value_of(formation).0 as usize;
            }
            if battle.sectors.contains(&formation.sector) {
                weight *= WEIGHT_OF_A_NEAR_FORMATION;
            }
            weights.push(weight);
        }
        let most = MOST_FORMATIONS_FOR_A_SECTOR * battle.sectors.len();
        // A formation that is within a twentieth of what is wanted needs no help.
        let enough = battle.wanted_value(contract).share(19, 20);
        while value < enough
            && battle.formations.len() < most
            && let Some(index) = self.dice.pick_weighted(&weights)
        {
            weights[index] = 0;
            value = value + self.value_of(&self.enemy[index]);
            battle.formations.push(EnemyFormationId(index as u32));
        }
        value
    }

    /// Leaves out the machines that a battle in other sectors has pinned down, wherever they have been moved since.
    fn free_units(&self, machines: &[MachineId], sectors: &[SectorId]) -> BTreeSet<MachineId> {
        let mut free: BTreeSet<_> = machines.iter().copied().collect();
        for battle in &self.sighted {
            if !battle.sectors.iter().any(|sector| sectors.contains(sector)) {
                free.retain(|id| !battle.defenders.contains(id));
            }
        }
        free
    }

    fn has_free_units(&self, contract: &Contract, force: Force, sector: SectorId) -> bool {
        let garrison = &self.garrisons(contract, force)[sector.index()];
        let free = self.free_units(&garrison.machines, &[sector]);
        let mut machines = free.into_iter().filter_map(|id| force.roster.machine(id));
        machines.any(|machine| force.roster.readiness(machine).is_ok())
    }

    fn is_engaged(&self, id: EnemyFormationId) -> bool {
        self.sighted.iter().any(|battle| battle.formations.contains(&id))
    }

    fn schedule(&mut self, battle: SightedBattle) {
        let place = self.sighted.partition_point(|earlier| earlier.date <= battle.date);
        self.sighted.insert(place, battle);
    }
}
