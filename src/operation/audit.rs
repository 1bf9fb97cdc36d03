//! Checks an operation that was read from a file.

use super::{EnemyFormationId, MOST_ENEMY_FORMATIONS, MOST_SECTORS, Operation, SectorId};
use crate::battle::audit_entrants;

impl Operation {
    /// What is wrong with it, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        if !(1..=MOST_SECTORS).contains(&(self.sectors.len() as u64)) {
            return Err(format!("it must have 1 to {MOST_SECTORS} sectors"));
        }
        if (self.enemy.len() + self.reinforcements.len()) as u64 > MOST_ENEMY_FORMATIONS {
            return Err(format!("its enemy has more than {MOST_ENEMY_FORMATIONS} formations"));
        }
        if !self.reinforcements.is_sorted() || !self.sighted.is_sorted_by_key(|battle| battle.date) {
            return Err("its reinforcements or its sighted battles are not in order of date".into());
        }
        self.audit_sectors(self.stations.values())?;
        for formation in &self.enemy {
            self.audit_sectors([&formation.sector])?;
            let mut entrants: Vec<_> = formation.units.iter().map(|unit| unit.entrant()).collect();
            if let Some(ace) = &formation.ace
                && let Some(first) = entrants.first()
            {
                let mut with_ace = first.clone();
                with_ace.skills = ace.skills;
                entrants.push(with_ace);
            }
            audit_entrants(&entrants).map_err(|fault| format!("{}: {fault}", formation.name))?;
        }
        for battle in &self.sighted {
            if battle.sectors.is_empty() || battle.sectors.len() > self.sectors.len() {
                return Err("a sighted battle has no sector, or more than there are".into());
            }
            self.audit_sectors(&battle.sectors)?;
            self.audit_formations(&battle.formations)?;
        }
        Ok(())
    }

    pub fn audit_sectors<'a>(&self, ids: impl IntoIterator<Item = &'a SectorId>) -> Result<(), String> {
        match ids.into_iter().find(|&&id| self.sector(id).is_none()) {
            Some(id) => Err(format!("there is no sector {}", id.0)),
            None => Ok(()),
        }
    }

    fn audit_formations(&self, ids: &[EnemyFormationId]) -> Result<(), String> {
        for (place, &id) in ids.iter().enumerate() {
            if self.enemy_formation(id).is_none() || ids[..place].contains(&id) {
                return Err(format!("enemy formation {} is missing, or is in a battle twice", id.0));
            }
        }
        Ok(())
    }
}
