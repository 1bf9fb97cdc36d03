//! The day of a battle that was sighted: who is there, and on what ground.

use std::collections::BTreeSet;

use super::{Campaign, PendingBattle, locale};
use crate::contract::{Contract, OfferId};
use crate::dice::{Dice, Seed};
use crate::operation::{BattleKind, EnemyLineUp, SightedBattle};
use crate::roster::MachineId;
use crate::scenario::Scenario;

impl Campaign {
    /// Makes the first battle that is due the one that waits for the player. Returns whether there was one.
    pub(super) fn open_due_battle(&mut self) -> bool {
        let today = self.date();
        for id in self.contract_ids() {
            while let Some(Some(sighted)) = self.change_operation(id, |operation, _| operation.take_due_battle(today)) {
                if self.open_battle(id, &sighted).is_some() {
                    return true;
                }
                self.note("The enemy had nothing fit to fight, and the battle did not come.".into());
            }
        }
        false
    }

    fn open_battle(&mut self, id: OfferId, sighted: &SightedBattle) -> Option<()> {
        let (line_up, seed) = self.change_operation(id, |operation, theatre| {
            (operation.line_up(theatre, sighted), operation.roll_seed())
        })?;
        let battle = self.pending_battle_of(self.contract_by_id(id).ok()?, sighted, line_up?, seed)?;
        self.note(format!(
            "The enemy ({}) was met at {}.",
            battle.enemy.name, battle.place
        ));
        self.live.pending_battle = Some(battle);
        Some(())
    }

    fn pending_battle_of(
        &self,
        contract: &Contract,
        sighted: &SightedBattle,
        line_up: EnemyLineUp,
        seed: Seed,
    ) -> Option<PendingBattle> {
        let offer = &contract.offer;
        let elsewhere = self.busy_elsewhere(contract, sighted)?;
        let mut own_designs = Vec::new();
        let mut deployed = BTreeSet::new();
        for (formation_id, formation) in self.toe().combat_formations() {
            for (id, machine) in self.fighting_units(formation) {
                if !elsewhere.contains(&id) {
                    own_designs.push(&machine.design);
                }
                if sighted.defenders.contains(&id) {
                    deployed.insert(formation_id);
                }
            }
        }
        let boards = if self.uses_boards() { self.library.boards() } else { &[] };
        let locale = sighted.sectors.first().map(|&sector| locale::of_sector(offer, sector));
        let mut dice = Dice::new(seed);
        Some(PendingBattle {
            in_progress: None,
            contract: offer.id,
            name: BattleKind::of(sighted.objective).name.clone(),
            place: self.operation(offer.id).ok()?.place_of(sighted).into(),
            enemy: offer.enemy.clone(),
            enemy_experience: offer.enemy_experience,
            scenario: Scenario::against(
                line_up.entrants,
                sighted.objective,
                &own_designs,
                boards,
                locale,
                &mut dice,
            ),
            size: sighted.sectors.len() as u64,
            sectors: sighted.sectors.clone(),
            enemy_seats: line_up.seats,
            is_in_role: sighted.role == offer.mission.role,
            reserve_round: offer.clauses.command.reserve_round(),
            present: sighted.defenders.clone(),
            elsewhere,
            seats: self.roster().seats().collect(),
            deployed,
            left_behind: BTreeSet::new(),
            quarry: None,
            seed: dice.seed(),
        })
    }

    /// Lists the machines that cannot come: those that are posted outside the battle's sectors, and those that another
    /// sighted battle has pinned down.
    fn busy_elsewhere(&self, contract: &Contract, sighted: &SightedBattle) -> Option<BTreeSet<MachineId>> {
        let mut busy = BTreeSet::new();
        for (id, formation) in self.toe().all() {
            if self.post_of(id).is_some() {
                busy.extend(formation.members());
            }
        }
        let garrisons = self
            .operation(contract.offer.id)
            .ok()?
            .garrisons(contract, self.force());
        for sector in &sighted.sectors {
            for machine in &garrisons.get(sector.index())?.machines {
                busy.remove(machine);
            }
        }
        for other in self
            .live
            .operations
            .values()
            .flat_map(|operation| operation.sighted_battles())
        {
            busy.extend(&other.defenders);
        }
        Some(&busy - &sighted.defenders)
    }
}
