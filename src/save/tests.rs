mod autosaves;

mod editing;
mod formats;
pub mod mutation;
mod people;
mod released;
mod replays;
mod setting;
mod writing;

use std::fs;

use super::format::{from_text, to_text};
use super::*;
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{
    BattleCommand, Command, DesignSource, FinanceCommand, ForceSize, GameMasterEdit, HangarCommand, NewCampaign,
    OptionsCommand,
};
use crate::dice::{Dice, Seed};
use crate::force::Points;
use crate::staff;
use crate::unit::UnitKind::{self, *};
use crate::unit::{BinId, Catalogue, Condition, Design, Location, Slot, with_rewritten_items};

fn force(faction: &str, units: &[(UnitKind, u32)], seed: u64) -> Campaign {
    let new_campaign = NewCampaign::new("Test Lance", faction.parse().unwrap(), ForceSize::Lance, Seed(seed));
    NewCampaign {
        units: units.to_vec(),
        ..new_campaign
    }
    .create()
    .unwrap()
}

pub fn through_text(campaign: &Campaign) -> Campaign {
    from_text(&to_text(campaign).unwrap()).unwrap()
}

fn lance(seed: u64) -> Campaign {
    force("MERC", &[(Mek, 4)], seed)
}

fn add_machine(campaign: &mut Campaign, design: std::sync::Arc<Design>, condition: Condition) {
    campaign.apply(OptionsCommand::SetGameMaster(true)).unwrap();
    campaign.apply(GameMasterEdit::AddMachine(design, None)).unwrap();
    let (id, _) = campaign.roster().machines().last().unwrap();
    campaign
        .apply(GameMasterEdit::SetCondition(id, Box::new(condition)))
        .unwrap();
}

fn fight_next_battle(campaign: &mut Campaign) {
    let formation = play_to_battle(campaign);
    campaign.apply(BattleCommand::Deploy(formation, true)).unwrap();
    campaign.apply(BattleCommand::Fight).unwrap();
}

/// With a battle behind it, a loan, repairs in hand and the next battle waiting.
fn mid_contract(mut campaign: Campaign) -> Campaign {
    campaign
        .apply(FinanceCommand::Borrow(crate::money::CBills(100_000)))
        .unwrap();
    fight_next_battle(&mut campaign);
    let formation = play_to_battle(&mut campaign);
    let mut machines = campaign.roster().machines();
    let (id, _) = machines.find(|(_, machine)| machine.crew().is_some()).unwrap();
    drop(machines);
    campaign.rig_battered(id);
    campaign.apply(BattleCommand::Deploy(formation, true)).unwrap();
    campaign
        .apply(BattleCommand::SetOrders(formation, Default::default()))
        .unwrap();
    campaign
        .apply(HangarCommand::Repair(campaign.awaiting_repair().collect()))
        .unwrap();
    campaign
}

#[test]
fn save_load_and_go_on_equals_an_unbroken_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.ron");
    let mut unbroken = mid_contract(company(5));
    let mut reloaded = unbroken.clone();
    for _ in 0..3 {
        save(&reloaded, &path).unwrap();
        reloaded = load(&path).unwrap();
        assert_eq!(reloaded, unbroken);
        for campaign in [&mut unbroken, &mut reloaded] {
            staff::play(campaign, 1, || {}).unwrap();
        }
    }
    assert!(reloaded == unbroken && unbroken.history().battles.len() >= 2);
}

#[test]
fn a_campaigns_name_cannot_steer_its_path() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path().join("saves"));
    assert_eq!(
        folder.path_for("../../etc/passwd"),
        folder.path().join("etc passwd.ron")
    );
    assert_eq!(folder.path_for("?*"), folder.path().join("Unnamed.ron"));
    assert_eq!(folder.path_for("Aux"), folder.path().join("Aux_.ron"));
    assert_eq!(
        folder.resolve(Path::new("run v1.2")),
        folder.path().join("run v1.2.ron")
    );
    let paths = [(); 2].map(|()| folder.add(&company(1)).unwrap().path);
    assert_eq!(
        paths,
        ["Test Company.ron", "Test Company 2.ron"].map(|name| folder.path().join(name))
    );
    assert_eq!(folder.list().len(), 2);
}

#[test]
fn settings_name_their_pauses_and_have_the_usual_ones_if_they_name_none() {
    use crate::resolve::MomentKind::*;
    let pauses = |text| Settings::from_text(text).unwrap().pauses;
    assert_eq!(
        pauses("(pauses: [Contact, Wounded, Crippled, Lost, Swing, Round])"),
        [Contact, Wounded, Crippled, Lost, Swing, Round].into()
    );
    assert_eq!(
        pauses("(theme: Dark, scale: 125)"),
        [Contact, Crippled, Lost, Swing].into()
    );
}

#[test]
fn settings_keep_what_another_window_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config/settings.ron");
    Settings::update(&path, |settings| settings.theme = ThemeChoice::Light).unwrap();
    for nth in (0..20).chain([15]) {
        Settings::update(&path, |settings| settings.add_recent(Path::new(&format!("{nth}.ron")))).unwrap();
    }
    let recent = [15, 19, 18, 17, 16, 14, 13, 12]
        .map(|nth| format!("{nth}.ron").into())
        .to_vec();
    assert_eq!(
        Settings::load(&path).unwrap(),
        Settings {
            theme: ThemeChoice::Light,
            recent,
            ..Settings::default()
        }
    );
}

#[test]
fn the_examples_are_the_forces_that_they_claim_to_be() {
    let figures = EXAMPLES.each_ref().map(|example| {
        let campaign = example.open().unwrap();
        assert_eq!(campaign.name(), example.title);
        let whole = campaign.force().strengths().remove(&crate::force::Toe::ROOT).unwrap();
        (
            whole.totals.units,
            whole.totals.points,
            whole.size.label,
            campaign.toe().combat_formations().count(),
        )
    });
    let expected = [
        (12, 12_u8, "Company", 3),
        (20, 15, "Trinary", 3),
        (36, 36, "Level III", 6),
    ];
    assert_eq!(
        figures,
        expected.map(|(units, points, label, forces)| (units, Points::whole(points), label.to_owned(), forces))
    );
}

#[test]
fn the_examples_have_todays_built_in_designs() {
    for example in &EXAMPLES {
        let campaign = example.open().unwrap();
        let owned = campaign.roster().machines().map(|(_, machine)| &machine.design);
        let for_sale = campaign.stock().lots.values().map(|lot| &lot.design);
        for design in owned.chain(for_sale) {
            let built_in = Catalogue::built_in().named(&design.name()).unwrap();
            assert_eq!(design.blueprint(), built_in.blueprint(), "{}", example.title);
        }
    }
}
