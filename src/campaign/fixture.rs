//! Campaigns that are rigged for the tests, the benchmarks and `cargo dev`.

use std::sync::Arc;

use super::{BattleCommand, Campaign, ContractCommand, ForceSize, NewCampaign};
use crate::battle::{Order, Stance, StandingOrders};
use crate::contract::OfferId;
use crate::dice::Seed;
use crate::force::{Faction, FormationId};
use crate::money::{Account, CBills};
use crate::resolve::{Control, Directive, Plan};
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

/// A company has fought one battle, and is in the middle of the next. The player has given orders by hand, changed the
/// plan and called a reserve, and some fire is declared and not yet rolled.
pub fn in_the_middle_of_a_battle() -> Campaign {
    let mut campaign = company(1);
    let lance = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(lance, true)).unwrap();
    campaign.apply(BattleCommand::Fight).unwrap();
    let lance = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(lance, true)).unwrap();
    campaign.apply(BattleCommand::TakeCommand).unwrap();
    let reserve = campaign.callable_reserves()[0].formation;
    campaign.apply(BattleCommand::CallReserve(reserve)).unwrap();

    let first = campaign.battle_in_progress().unwrap().live.state().units()[0].clone();
    let cautious = StandingOrders {
        stance: Stance::Cautious,
        ..first.orders
    };
    let plan = Plan {
        orders: [(first.id, (cautious, first.tasking))].into(),
        retreats: false,
    };
    for directive in [
        Directive::Adopt(plan),
        Directive::SetControl(vec![first.id], Control::Player),
    ] {
        campaign.apply(BattleCommand::Direct(directive)).unwrap();
    }
    loop {
        let live = &campaign.battle_in_progress().unwrap().live;
        let advised = live.advised_order();
        let is_a_later_salvo = live.state().first_fire_round().is_some()
            && matches!(&advised, Some(Order::Fire(_, fire)) if !fire.shots.is_empty());
        let directive = advised.map_or(Directive::PlayOn, |order| Directive::Give(Box::new(order)));
        campaign.apply(BattleCommand::Direct(directive)).unwrap();
        if is_a_later_salvo {
            return campaign;
        }
    }
}

impl Campaign {
    /// Makes the first offer's roll come to this, and returns the offer.
    pub fn rig_offer(&mut self, roll: u8) -> OfferId {
        self.live.offers[0].dice = [roll / 2, roll - roll / 2];
        self.live.offers[0].id
    }

    /// Gives the first offer an enemy of this percentage of the force's reach.
    pub fn rig_rating(&mut self, percent: u16) {
        self.live.offers[0].rating = self.reach().percent(percent);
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
