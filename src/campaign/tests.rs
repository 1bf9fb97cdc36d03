mod battles;
mod contracts;
mod forecast;
mod toe;

use super::*;
use crate::dice::Seed;
use crate::roster::MachineId;
use crate::unit::{Catalogue, UnitKind};

pub fn company(seed: u64) -> Campaign {
    Charter::new("Test Company", Faction::default(), ForceSize::Company, Seed(seed)).found().unwrap()
}

fn force_of(faction: &str, units: &[(UnitKind, u32)]) -> Campaign {
    Charter { units: units.to_vec(), ..Charter::new("Test", faction.parse().unwrap(), ForceSize::Lance, Seed(1)) }
        .found()
        .unwrap()
}

/// Signs and assigns as need be, and returns a formation that can be sent to the battle that then comes.
pub fn play_to_battle(campaign: &mut Campaign) -> FormationId {
    loop {
        if campaign.contract().is_none() {
            campaign.must(Command::Accept(campaign.prospects()[0].offer.id));
        }
        if campaign.engagement().is_some() {
            let fit = campaign.forces().into_iter().find(|&id| campaign.check(&Command::Deploy(id, true)).is_ok());
            return fit.unwrap();
        }
        campaign.forces().into_iter().for_each(|id| campaign.must(Command::Assign(id, true)));
        campaign.advance_to_decision().unwrap();
    }
}

impl Campaign {
    fn must(&mut self, command: Command) {
        self.apply(command).unwrap();
    }

    /// The reason for a refusal, which must change nothing.
    fn refusal(&mut self, command: Command) -> String {
        let before = self.clone();
        let refusal = self.apply(command).unwrap_err().to_string();
        assert_eq!(*self, before);
        refusal
    }

    fn forces(&self) -> Vec<FormationId> {
        self.toe().forces().map(|(id, _)| id).collect()
    }

    fn members(&self, id: FormationId) -> Vec<MachineId> {
        self.toe().get(id).unwrap().members().to_vec()
    }

    fn create(&mut self, parent: FormationId, name: &str) -> FormationId {
        self.must(Command::CreateFormation { parent, name: name.into() });
        self.toe().newest()
    }

    fn add(&mut self, design: &str, count: usize, into: Option<FormationId>) {
        let design = Catalogue::built_in().named(design).unwrap();
        (0..count).for_each(|_| self.must(Command::Acquire { design: design.clone(), into, paid: false }));
    }

    fn strength(&self, id: FormationId) -> crate::force::Strength {
        self.force().strengths().remove(&id).unwrap()
    }

    /// Makes the first offer's roll come to this, and returns the offer.
    fn rig_offer(&mut self, roll: u8) -> OfferId {
        self.live.offers[0].dice = [roll / 2, roll - roll / 2];
        self.live.offers[0].id
    }

    fn reloaded(&self) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("campaign.ron");
        crate::save::save(self, &path).unwrap();
        crate::save::load(&path).unwrap()
    }
}

fn move_formation(id: FormationId, to: FormationId) -> Command {
    Command::Move { formations: vec![id], machines: vec![], to: Some(to), before: None }
}

fn move_machines(machines: &[MachineId], to: Option<FormationId>) -> Command {
    Command::Move { formations: vec![], machines: machines.to_vec(), to, before: None }
}

#[test]
fn new_campaigns_have_their_factions_sizes() {
    for (key, base) in [("MERC", 4), ("CJF", 5), ("WOB", 6), ("MH", 5)] {
        for (size, formations) in ForceSize::ALL.into_iter().zip([1, 3, 9, 27]) {
            let campaign = Charter::new("New", key.parse().unwrap(), size, Seed(1)).found().unwrap();
            assert_eq!(campaign.forces().len(), formations, "{key} {size:?}");
            assert!(campaign.forces().iter().all(|&id| campaign.members(id).len() == base), "{key} {size:?}");
            assert_eq!(campaign.strength(Toe::ROOT).ready, formations * base);
            assert_eq!(campaign.audit(), Ok(()));
        }
    }
}

#[test]
fn advancing_to_a_decision_equals_advancing_day_by_day() {
    let mut jumped = company(3);
    jumped.must(Command::Accept(jumped.prospects()[0].offer.id));
    jumped.must(Command::AssignEnough);
    let mut stepped = jumped.clone();
    assert_eq!(jumped.advance_to_decision(), Ok(Stop::Battle));
    while stepped.date() < jumped.date() {
        stepped.must(Command::AdvanceDay);
    }
    assert_eq!(stepped, jumped);
    assert!(jumped.refusal(Command::AdvanceDay).contains("must be fought or declined"));
}

#[test]
fn purchases_pass_through_the_ledger_and_stop_at_the_cash() {
    let mut campaign = company(1);
    let (cash, design) = (campaign.cash(), Catalogue::built_in().named("Pipit PP-1").unwrap());
    campaign.must(Command::Acquire { design: design.clone(), into: None, paid: true });
    assert_eq!(campaign.cash(), cash - design.price());
    let bought = campaign.toe().hangar(campaign.roster())[0];
    campaign.must(Command::Sell(bought));
    assert_eq!(campaign.cash(), cash - design.price() + design.price().percent(50));
    let dropship = Catalogue::built_in().named("Caravel DropShip").unwrap().clone();
    assert!(campaign.refusal(Command::Acquire { design: dropship, into: None, paid: true }).contains("58,000,000"));
}

#[test]
fn a_library_fills_the_force_and_the_enemy_and_is_not_saved() {
    use crate::board::{Board, Size};
    use crate::scenario::{BoardFile, Ground};
    use crate::unit::Origin;

    let copy = |(design, year): (&std::sync::Arc<crate::unit::Design>, u16)| {
        let blueprint = crate::unit::Blueprint { model: year.to_string(), year, ..design.blueprint().clone() };
        (std::sync::Arc::new(blueprint.try_into().unwrap()), Origin::Official.into())
    };
    let designs = Catalogue::built_in().designs().iter().flat_map(|design| [(design, 3000), (design, 3100)]).map(copy);
    let flats = BoardFile { path: "Flats.board".into(), read: |_| Some(Board::open(Size { width: 30, height: 30 })) };
    let library = Library::new(Catalogue::with(designs.collect(), &[]), vec![flats]);
    for uses_boards in [false, true] {
        let charter = Charter::new("Own", Faction::default(), ForceSize::Company, Seed(1));
        let mut campaign = Charter { library: library.clone(), ..charter }.found().unwrap();
        campaign.must(Command::UseBoards(uses_boards));
        play_to_battle(&mut campaign);
        let scenario = &campaign.engagement().unwrap().scenario;
        let own = campaign.roster().machines().map(|(_, machine)| &machine.design);
        assert!(own.chain(scenario.enemy.iter().map(|it| &it.design)).all(|it| it.blueprint().model == "3000"));
        assert_eq!(scenario.terrain == Ground::Board("Flats".into()), uses_boards);
        let reloaded = campaign.reloaded();
        assert!(reloaded.live == campaign.live && reloaded.library == Library::default());
    }
}
