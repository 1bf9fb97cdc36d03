//! What a waiting battle forbids. Units that are deployed stay as they are, and no crew can come from afar.

use super::refusal::require;
use super::{Campaign, Refusal, Whereabouts, long_date};
use crate::force::FormationId;
use crate::roster::{MachineId, PersonId};

/// Refuses on behalf of `name` if it is too far away, or too tired, to join today's battle.
pub(super) fn check_within_reach(name: &str, whereabouts: Whereabouts) -> Result<(), Refusal> {
    match whereabouts {
        Whereabouts::Elsewhere => Err(Refusal::Elsewhere(name.into())),
        Whereabouts::Spent(until) => Err(Refusal::Spent {
            name: name.into(),
            until: long_date(until),
        }),
        Whereabouts::Present | Whereabouts::InReserve => Ok(()),
    }
}

impl Campaign {
    pub fn is_left_behind(&self, id: MachineId) -> bool {
        self.pending_battle()
            .is_some_and(|battle| battle.left_behind.contains(&id))
    }

    /// Only a unit that would take the field can stay behind, and not the last of its formation.
    pub(super) fn check_can_stay_behind(&self, id: MachineId) -> Result<(), Refusal> {
        self.pending_battle().ok_or(Refusal::NoBattle)?;
        let name = self.machine(id)?.design.name();
        for (_, formation) in self.deployed_formations() {
            if self.fighting_units(formation).any(|(unit, _)| unit == id) {
                let has_others = self.fighting_units(formation).count() > 1;
                return require(has_others, || Refusal::LastUnit(formation.name.clone()));
            }
        }
        Err(Refusal::NotSent(name))
    }

    /// Takes a formation out of today's battle. If it is sent again, it goes whole.
    pub(super) fn recall(&mut self, id: FormationId) {
        let Some(battle) = &mut self.live.pending_battle else {
            return;
        };
        battle.deployed.remove(&id);
        if let Some(formation) = self.live.toe.get(id) {
            battle.left_behind.retain(|unit| !formation.members().contains(unit));
        }
    }

    /// A crew cannot reach today's battle by taking another machine's seat, even after losing its own.
    pub(super) fn check_free_to_move(&self, id: PersonId) -> Result<(), Refusal> {
        self.check_person_not_deployed(id)?;
        let name = &self.person(id)?.name;
        if let Some(battle) = self.pending_battle()
            && let Some(&seat_at_sighting) = battle.seats.get(&id)
        {
            check_within_reach(name, self.whereabouts(seat_at_sighting))?;
        }
        if let Some(seat) = self.roster().seat_of(id) {
            check_within_reach(name, self.whereabouts(seat))?;
        }
        Ok(())
    }

    /// Checks that a machine can be put into this formation. `None` is the hangar, which can always take one.
    pub(super) fn check_can_receive(&self, formation: Option<FormationId>) -> Result<(), Refusal> {
        match formation {
            Some(id) => self.check_not_deployed(id, &self.formation(id)?.name),
            None => Ok(()),
        }
    }

    /// Checks a formation and all beneath it.
    pub(super) fn check_branch_not_deployed(&self, top: FormationId) -> Result<(), Refusal> {
        self.formation(top)?;
        for (id, formation, _) in self.toe().walk(top) {
            self.check_not_deployed(id, &formation.name)?;
        }
        Ok(())
    }

    pub(super) fn check_machine_not_deployed(&self, id: MachineId) -> Result<(), Refusal> {
        let machine = self.machine(id)?;
        match self.toe().formation_of(id) {
            Some(formation) => self.check_not_deployed(formation, &machine.design.name()),
            None => Ok(()),
        }
    }

    pub(super) fn check_person_not_deployed(&self, id: PersonId) -> Result<(), Refusal> {
        let person = self.person(id)?;
        if let Some(machine) = self.roster().seat_of(id)
            && let Some(formation) = self.toe().formation_of(machine)
        {
            self.check_not_deployed(formation, &person.name)?;
        }
        Ok(())
    }

    /// Refuses on behalf of `name` if this formation is deployed.
    fn check_not_deployed(&self, id: FormationId, name: &str) -> Result<(), Refusal> {
        match self.pending_battle() {
            Some(battle) if battle.deployed.contains(&id) => Err(Refusal::Deployed {
                name: name.into(),
                battle: format!("the battle at {}", battle.place),
            }),
            _ => Ok(()),
        }
    }
}
