mod battles;
mod commanding;
mod contracts;
mod forecast;
mod incidents;
mod loopholes;
mod money;
mod orders;
mod organising;
mod outcomes;
mod pay;
mod people;
mod prices;
mod profit;
mod rigging;
mod service;
pub mod setting;
mod setting_reference;
mod staying_behind;
mod supply;
mod toe;
mod travel;
mod war;
mod workshop;
mod worlds;

use strum::IntoEnumIterator;

pub use super::fixture::{company, play_to_battle};
use super::*;
use crate::battle::StandingOrders;
use crate::contract::Fulfilment;
use crate::force::Points;
use crate::sweep::is_full_sweep;
use crate::unit::{Catalogue, UnitKind};
pub use rigging::company_after_a_kill;

fn force_of(faction: &str, units: &[(UnitKind, u32)]) -> Campaign {
    NewCampaign {
        units: units.to_vec(),
        ..NewCampaign::new("Test", faction.parse().unwrap(), ForceSize::Lance, Seed(1))
    }
    .create()
    .unwrap()
}

/// With the Lance that is in reserve, and the one that is assigned elsewhere.
fn attacked_with_a_reserve() -> (Campaign, [FormationId; 2]) {
    let mut campaign = company(3);
    let offer = campaign.rig_offer(7);
    campaign.sign(offer);
    while campaign.next_stop() != Stop::Battle {}
    let mut lances = campaign.forces();
    lances.sort_by_key(|&id| campaign.formation_whereabouts(campaign.toe().get(id).unwrap()));
    (campaign, [lances[1], lances[2]])
}

impl Campaign {
    fn must(&mut self, command: impl Into<Command>) {
        self.apply(command).unwrap();
    }

    /// The reason for a refusal, which must change nothing.
    fn refusal(&mut self, command: impl Into<Command>) -> String {
        let before = self.clone();
        let refusal = self.apply(command).unwrap_err().to_string();
        assert_eq!(*self, before);
        refusal
    }

    fn forces(&self) -> Vec<FormationId> {
        self.toe().combat_formations().map(|(id, _)| id).collect()
    }

    fn members(&self, id: FormationId) -> Vec<MachineId> {
        self.toe().get(id).unwrap().members().to_vec()
    }

    fn create(&mut self, parent: FormationId, name: &str) -> FormationId {
        self.must(ToeCommand::CreateFormation {
            parent,
            name: name.into(),
        });
        self.toe().newest()
    }

    fn add(&mut self, design: &str, count: usize, into: Option<FormationId>) {
        let design = Catalogue::built_in().named(design).unwrap();
        for _ in 0..count {
            let id = self
                .live
                .roster
                .add_machine(crate::roster::Machine::new(design.clone()));
            self.live.toe.move_machine(id, into, None);
        }
    }

    fn strength(&self, id: FormationId) -> crate::force::Strength {
        self.force().strengths().remove(&id).unwrap()
    }

    pub fn rig_jumps(&mut self, jumps: u8) {
        self.live.offers[0].rig_jumps(jumps);
    }

    /// So that no formation is hopeless against it.
    pub fn rig_lone_enemy(&mut self) {
        self.live.pending_battle.as_mut().unwrap().scenario.enemy.truncate(1);
    }

    fn sign(&mut self, offer: OfferId) {
        for command in [
            Command::Contract(ContractCommand::Accept(offer)),
            Command::Contract(ContractCommand::AssignEnough),
        ] {
            self.must(command);
        }
    }

    fn first_fulfilment(&self) -> Fulfilment {
        self.fulfilment(self.contract().unwrap())
    }

    fn total(&self, account: Account) -> CBills {
        self.history
            .ledger
            .entries()
            .iter()
            .filter(|entry| entry.account == account)
            .map(|entry| entry.amount)
            .sum()
    }

    fn pass(&mut self, time: jiff::Span) {
        let end = self.date() + time;
        while self.date() < end {
            self.must(Command::AdvanceDay);
        }
    }

    fn next_stop(&mut self) -> Stop {
        std::iter::repeat_with(|| self.next_day().unwrap())
            .flatten()
            .next()
            .unwrap()
    }

    fn reloaded(&self) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("campaign.ron");
        crate::save::save(self, &path).unwrap();
        crate::save::load(&path).unwrap()
    }
}

fn move_formation(id: FormationId, to: FormationId) -> Command {
    Command::Toe(ToeCommand::Move {
        formations: vec![id],
        machines: vec![],
        to: Some(to),
        before: None,
    })
}

fn move_machines(machines: &[MachineId], to: Option<FormationId>) -> Command {
    Command::Toe(ToeCommand::Move {
        formations: vec![],
        machines: machines.to_vec(),
        to,
        before: None,
    })
}

#[test]
fn new_campaigns_have_their_factions_sizes() {
    for (key, base) in [("MERC", 4), ("CJF", 5), ("WOB", 6), ("MH", 5)] {
        for (size, formations) in ForceSize::iter().zip([1, 3, 9, 27]) {
            let campaign = NewCampaign::new("New", key.parse().unwrap(), size, Seed(1))
                .create()
                .unwrap();
            assert_eq!(campaign.forces().len(), formations, "{key} {size:?}");
            assert!(
                campaign.forces().iter().all(|&id| campaign.members(id).len() == base),
                "{key} {size:?}"
            );
            assert_eq!(campaign.strength(Toe::ROOT).totals.ready, formations * base);
            assert_eq!(campaign.audit(), Ok(()));
        }
    }
}

#[test]
fn a_library_fills_the_force_and_the_enemy_and_is_not_saved() {
    use crate::board::{Board, Size};
    use crate::scenario::{BoardFile, MapSource};
    use crate::unit::Origin;

    let copy = |(design, year): (&std::sync::Arc<crate::unit::Design>, u16)| {
        let blueprint = crate::unit::Blueprint {
            model: year.to_string(),
            year,
            ..design.blueprint().clone()
        };
        (
            std::sync::Arc::new(blueprint.try_into().unwrap()),
            Origin::Official.into(),
        )
    };
    let designs = Catalogue::built_in()
        .designs()
        .iter()
        .flat_map(|design| [(design, 3000), (design, 3100)])
        .map(copy);
    let flats = BoardFile {
        path: "Flats.board".into(),
        read: |_| Some(Board::open(Size { width: 30, height: 30 })),
    };
    let library = Library::new(Catalogue::with(designs.collect(), &[]), vec![flats]);
    for uses_boards in [false, true] {
        let new_campaign = NewCampaign::new("Own", Faction::default(), ForceSize::Company, Seed(1));
        let mut campaign = NewCampaign {
            library: library.clone(),
            ..new_campaign
        }
        .create()
        .unwrap();
        campaign.must(OptionsCommand::UseBoards(uses_boards));
        play_to_battle(&mut campaign);
        let scenario = &campaign.pending_battle().unwrap().scenario;
        let own = campaign.roster().machines().map(|(_, machine)| &machine.design);
        assert!(
            own.chain(
                scenario
                    .enemy
                    .iter()
                    .filter(|entrant| !entrant.escorted)
                    .map(|entrant| &entrant.design)
            )
            .all(|design| design.blueprint().model == "3000")
        );
        assert_eq!(scenario.terrain == MapSource::Board("Flats".into()), uses_boards);
        let reloaded = campaign.reloaded();
        assert!(reloaded.live == campaign.live && reloaded.library == Library::default());
    }
}
