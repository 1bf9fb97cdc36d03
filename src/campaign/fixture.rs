//! Campaigns that are rigged for the tests, the benchmarks and `cargo dev`.

use std::sync::Arc;

use super::{Campaign, ContractCommand, ForceSize, NewCampaign};
use crate::contract::OfferId;
use crate::dice::Seed;
use crate::force::{Faction, FormationId};
use crate::money::{Account, CBills};
use crate::roster::MachineId;
use crate::unit::{Design, Location};

pub fn company(seed: u64) -> Campaign {
    NewCampaign::new("Test Company", Faction::default(), ForceSize::Company, Seed(seed))
        .create()
        .unwrap()
}

/// Signs a light contract if need be, and plays to its next battle. Returns a formation on the spot, with all recalled.
pub fn play_to_battle(campaign: &mut Campaign) -> FormationId {
    while campaign.pending_battle().is_none() {
        campaign.settle_salvage();
        if campaign.contract().is_none() {
            let offer = campaign.rig_offer(2);
            campaign.apply(ContractCommand::Accept(offer)).unwrap();
        }
        campaign.assign_enough();
        while campaign.next_day().unwrap().is_empty() {}
    }
    let deployed = std::mem::take(&mut campaign.live.pending_battle.as_mut().unwrap().deployed);
    *deployed.first().unwrap()
}

impl Campaign {
    /// Makes the first offer's roll come to this, and returns the offer.
    pub fn rig_offer(&mut self, roll: u8) -> OfferId {
        self.live.offers[0].dice = [roll / 2, roll - roll / 2];
        self.live.offers[0].id
    }

    /// Gives every offer these dice for its required forces.
    pub fn rig_all_offers(&mut self, dice: [u8; 2]) {
        for offer in &mut self.live.offers {
            offer.dice = dice;
        }
    }

    /// Makes a machine a new one of this design, with the crew and the place that it had.
    pub fn rig_design(&mut self, id: MachineId, design: &Arc<Design>) {
        let machine = self.live.roster.machine_mut(id).unwrap();
        machine.design = Arc::clone(design);
        machine.condition = design.fresh().clone();
    }

    /// Does what `rig_offer` does, and makes the offer one of two years with no battles.
    pub fn rig_quiet_offer(&mut self, roll: u8) -> OfferId {
        let mission = &mut self.live.offers[0].mission;
        mission.battle_chance = 0;
        mission.months = 24;
        mission.garrison = false;
        self.rig_offer(roll)
    }

    /// Strips the centre torso's armour, leaves one shot in each bin and wounds the pilot.
    pub fn rig_battered(&mut self, id: MachineId) {
        let machine = self.live.roster.machine_mut(id).unwrap();
        machine.condition.set_armor(Location::CenterTorso, false, 0);
        for (bin, _) in machine.design.bins() {
            machine.condition.set_shots(bin, 1);
        }
        let crew = machine.crew().unwrap();
        self.live.roster.person_mut(crew).unwrap().wounds = 2;
    }

    #[cfg(test)]
    pub fn rig_conquest(&mut self, system: crate::universe::SystemId, conquest: crate::universe::Conquest) {
        self.live.setting.conquests.record(system, conquest);
    }

    pub fn set_cash(&mut self, cash: CBills) {
        self.book(Account::Capital, "Rigged", cash - self.cash());
    }
}
