//! Forces exported and then imported.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::battle::{Entrant, Environment, Light, Objective, Setup, Wind, deploy};
use crate::board::{MapKind, Size};
use crate::campaign::battle_outcome::{BattleOutcome, UnitEnd};
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{BattleCommand, GameMasterEdit, OptionsCommand, PersonnelCommand, ToeCommand};
use crate::dice::Dice;
use crate::megamek::import::tests::{HERONS, read};
use crate::megamek::mul::tests::PATROL;
use crate::megamek::mul::{DesignFinder, UnitList, read_list};
use crate::megamek::reference::{self, Comparison};
use crate::megamek::{condition_as, import};
use crate::roster::Person;
use crate::scenario::Library;
use crate::sweep::is_full_sweep;
use crate::tactics::CommanderKind;
use crate::unit::{Abilities, Experience, System, UnitKind};

const UNITS_IN_A_FIGHT: usize = 10;

fn edit(campaign: &mut Campaign, edit: GameMasterEdit) {
    campaign.apply(edit).unwrap();
}

/// A game master's company with one more formation, which holds a machine of each of these designs.
pub(super) fn campaign_with(designs: &[Arc<Design>]) -> (Campaign, FormationId) {
    let mut campaign = company(1);
    campaign.apply(OptionsCommand::SetGameMaster(true)).unwrap();
    let create = ToeCommand::CreateFormation {
        parent: Toe::ROOT,
        name: "Veterans".into(),
    };
    campaign.apply(create).unwrap();
    let formation = campaign.toe().newest();
    for design in designs {
        edit(
            &mut campaign,
            GameMasterEdit::AddMachine(design.clone(), Some(formation)),
        );
    }
    (campaign, formation)
}

/// Exports a formation and reads the list back, with the design that each of its entities is found to be.
fn round_trip(campaign: &Campaign, top: FormationId) -> (UnitList, Vec<Arc<Design>>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.mul");
    formation(campaign, top, &path).files.write().unwrap();
    // A second, stricter reader shows that the XML is well formed.
    roxmltree::Document::parse(&std::fs::read_to_string(&path).unwrap()).unwrap();
    let list = read_list(&path).unwrap();
    let designs = DesignFinder::for_list(&path, campaign.library().catalogue());
    let found = list
        .entities
        .iter()
        .map(|entity| designs.find(entity).unwrap())
        .collect();
    (list, found)
}

/// Units of every kind fight to the end.
fn fight(designs: &[Arc<Design>], seed: u64) -> (Vec<Entrant>, Vec<UnitEnd>) {
    let mut dice = Dice::new(Seed(seed));
    let board = Arc::new(MapKind::random(&mut dice).generate(Size { width: 16, height: 17 }, dice.seed()));
    let kinds: Vec<_> = UnitKind::ALL.into_iter().filter(|kind| kind.fights()).collect();
    let mut entrants = Vec::new();
    for (index, side) in (0..UNITS_IN_A_FIGHT).zip(Side::BOTH.into_iter().cycle()) {
        let kind = kinds[(seed as usize + index) % kinds.len()];
        let of_kind: Vec<_> = designs.iter().filter(|design| design.kind() == kind).collect();
        entrants.push(Entrant::fresh(side, Arc::clone(dice.pick(&of_kind).unwrap())));
    }
    deploy(&board, Objective::LastStanding, &mut entrants, &mut dice).unwrap();
    let setup = Setup {
        environment: Default::default(),
        board,
        rules: OptionalRules::default(),
        objective: Objective::LastStanding,
        entrants,
    };
    let mut ends = BattleOutcome::of(&crate::resolve::fight(&setup, [CommanderKind::Classic; 2], Seed(seed))).units;
    for (entrant, end) in setup.entrants.iter().zip(&mut ends) {
        // A list has no word for a hit on the cooling of a conventional fighter, which does not track heat.
        if !entrant.design.tracks_heat() {
            end.condition.repair_slots(entrant.design.system(System::Cooling));
        }
    }
    (setup.entrants, ends)
}

/// A campaign with a formation of the units of a fight, as they ended it.
fn veterans_of_fight(seed: u64) -> (Campaign, FormationId) {
    let (entrants, ends) = fight(Catalogue::built_in().designs(), seed);
    let designs: Vec<_> = entrants.into_iter().map(|entrant| entrant.design).collect();
    let (mut campaign, formation) = campaign_with(&designs);
    let machines = campaign.toe().get(formation).unwrap().members().to_vec();
    let mut dice = Dice::new(Seed(seed));
    for (machine, end) in machines.into_iter().zip(ends) {
        let trade = campaign.roster().machine(machine).unwrap().trade();
        let pilot = Person {
            wounds: end.wounds.min(5),
            ..Person::recruit(
                format!("Pilot {}", dice.below(1_000_000)),
                trade,
                Experience::Veteran,
                &mut dice,
            )
        };
        edit(
            &mut campaign,
            GameMasterEdit::SetCondition(machine, Box::new(end.condition)),
        );
        edit(&mut campaign, GameMasterEdit::AddPerson(pilot));
        let (pilot, _) = campaign.roster().people().last().unwrap();
        // This is refused for a machine that is beyond repair, which then goes out with no crew.
        campaign.apply(PersonnelCommand::Seat(pilot, machine)).ok();
    }
    (campaign, formation)
}

#[test]
fn the_units_pilots_and_damage_of_fought_battles_come_back_from_a_list() {
    let mut damaged_kinds = BTreeSet::new();
    for seed in 0..if is_full_sweep() { 1_000 } else { 24 } {
        let (campaign, formation) = veterans_of_fight(seed);
        let (list, designs) = round_trip(&campaign, formation);
        assert_eq!(list.entities.len(), UNITS_IN_A_FIGHT);
        let members = campaign.force().members(campaign.toe().get(formation).unwrap());
        for ((entity, design), (_, machine)) in list.entities.iter().zip(&designs).zip(members) {
            assert_eq!(*design, machine.design, "{seed}");
            assert_eq!(entity.condition(design), machine.condition, "{seed}");
            let is_untrained = design.blueprint().platoon().is_some_and(|platoon| !platoon.anti_mek);
            let crew = campaign.roster().crew_of(machine).map(|person| {
                let mut skills = person.skills;
                if is_untrained {
                    skills.piloting = 8;
                }
                (&person.name, skills, person.wounds)
            });
            let listed_crew = entity.crew.first().map(|pilot| (&pilot.name, pilot.skills, pilot.hits));
            assert_eq!(listed_crew, crew);
            if !machine.is_undamaged() {
                damaged_kinds.insert(design.kind());
            }
        }
    }
    assert_eq!(damaged_kinds.len(), 6);
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_designs_damaged_in_battle_come_back_from_a_list() {
    let designs: Vec<_> = reference::DESIGNS_2025.values().cloned().collect();
    let mut score = Comparison::default();
    for seed in 0..200 {
        let (entrants, ends) = fight(&designs, seed);
        for (entrant, end) in entrants.iter().zip(ends) {
            let design = &entrant.design;
            score.compare(design, through_a_list(design, &end.condition), end.condition);
        }
    }
    score.require_percent("damage written", 100);
}

#[test]
fn the_whole_force_takes_the_hangar_along() {
    let (mut campaign, _) = campaign_with(&[]);
    let truck = built_in("Packhorse Recovery Truck");
    edit(&mut campaign, GameMasterEdit::AddMachine(truck.clone(), None));
    let (list, designs) = round_trip(&campaign, Toe::ROOT);
    assert_eq!(designs.len(), 13);
    assert_eq!(designs[12], *truck);
    assert!(list.entities[12].crew.is_empty());
    let ids: BTreeSet<_> = list.entities.iter().map(|entity| &entity.external_id).collect();
    assert_eq!(ids.len(), 13);
}

#[test]
fn names_stay_text() {
    let (mut campaign, _) = campaign_with(&[]);
    let (lance, _) = campaign.toe().combat_formations().next().unwrap();
    let (id, pilot) = campaign.roster().people().next().unwrap();
    let name = "=Zoë \"/><x a='&amp;'> ]]> Ж";
    let renamed = Person {
        name: format!("{name}\u{fffe}II"),
        ..pilot.clone()
    };
    edit(&mut campaign, GameMasterEdit::SetPerson(id, renamed));
    campaign.apply(ToeCommand::Rename(lance, "<A> & |B|".into())).unwrap();

    let (list, _) = round_trip(&campaign, Toe::ROOT);
    let mut pilots = list.entities.iter().flat_map(|entity| &entity.crew);
    assert!(pilots.any(|pilot| pilot.name == format!("{name} II")));
    let force: Vec<_> = list.entities[0].force.iter().map(|level| &*level.name).collect();
    assert_eq!(force, ["Test Company", "<A> & /B/"]);
}

#[test]
fn two_designs_of_one_name_come_back_as_two() {
    let designs = ["Pipit PP-1", "Whippet WP-2", "Rampart Tank"].map(|name| {
        changed(name, |blueprint| {
            blueprint.chassis = "../Own".into();
            blueprint.model = "A".into();
        })
    });
    let (campaign, formation) = campaign_with(&designs);
    let (_, found) = round_trip(&campaign, formation);
    let values: Vec<_> = found.iter().map(|design| design.value()).collect();
    assert_eq!(values, designs.map(|design| design.value()));
}

/// Gives the campaign that comes of importing the whole force's list, and the names of the files of the export.
fn exported_and_imported(campaign: &Campaign) -> (Campaign, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.mul");
    let export = formation(campaign, Toe::ROOT, &path);
    export.files.write().unwrap();
    let imported = import(&path, &Library::default()).unwrap().transfer.create().unwrap();
    (imported, file_names(&export.files))
}

#[test]
fn an_imported_campaign_goes_out_and_comes_back_with_its_placeholder_and_formations() {
    let herons = read(HERONS).unwrap().transfer.create().unwrap();
    let (again, files) = exported_and_imported(&herons);
    assert!(files.contains(&"Wader WD-1.mtf".into()), "{files:?}");
    assert!(!files.iter().any(|name| name.starts_with("Maul")), "{files:?}");
    assert_eq!(again.roster().missing_designs(), [("Maul ML-9X".into(), 1)]);

    let units = |campaign: &Campaign| {
        let mut units = BTreeMap::new();
        for (_, machine) in campaign.roster().machines() {
            let person = campaign.roster().crew_of(machine);
            let crew = person.map(|person| (person.name.clone(), person.skills, person.wounds));
            let facts = (machine.kind(), machine.design.value(), machine.condition.clone(), crew);
            units.insert(machine.design.name(), facts);
        }
        units
    };
    assert_eq!(units(&again), units(&herons));
    let tree = |campaign: &Campaign| -> Vec<_> {
        let formations = campaign.toe().walk(Toe::ROOT);
        formations
            .map(|(_, formation, depth)| (formation.name.clone(), depth))
            .collect()
    };
    assert_eq!(tree(&again), tree(&herons));
}

#[test]
fn placeholders_go_out_with_the_damage_that_they_came_with() {
    let unknown = PATROL
        .replace("chassis=\"", "chassis=\"Lost ")
        .replace("Lost MechWarrior", "MechWarrior")
        .replace("sensors=\"2\"", "sensors=\"2\" engine=\"hit\"")
        .replace("Left Wing", "<breached/>");
    let (again, files) = exported_and_imported(&read(&unknown).unwrap().transfer.create().unwrap());
    assert_eq!(files, ["list.mul"]);
    assert_eq!(again.roster().placeholders().count(), 3);
    let entities = UnitList::read(std::io::Cursor::new(&unknown)).unwrap().entities;
    for ((_, _, unmatched), entity) in again.roster().placeholders().zip(entities) {
        let design = built_in(&entity.name().replace("Lost ", ""));
        assert_eq!(unmatched.kind, design.kind());
        assert_eq!(condition_as(unmatched, design), entity.condition(design));
    }
}

#[test]
fn a_battles_export_names_its_conditions_and_its_lists_give_back_the_abilities() {
    let mut campaign = company(1);
    let formation = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(formation, true)).unwrap();
    let machine = campaign.line_up().unwrap().machines[0];
    let pilot = campaign.roster().machine(machine).unwrap().crew().unwrap();
    let abilities = Abilities::from_options("sniper::hot_dog");
    campaign.rigged_roster().person_mut(pilot).unwrap().abilities = abilities;
    campaign.rigged_pending_battle().scenario.environment = Environment {
        light: Light::FullMoon,
        wind: Wind::Storm,
        ..Environment::default()
    };

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.mul");
    let export = battle(&campaign, &path).unwrap();
    export.files.write().unwrap();
    assert!(
        export
            .advice
            .iter()
            .any(|step| step.ends_with("set these: full moon, storm."))
    );
    assert!(
        std::fs::read_to_string(&path)
            .unwrap()
            .contains(r#"advantages="sniper::hot_dog""#)
    );
    let side = crate::megamek::read_side(&path, Side::Blue, campaign.library().catalogue()).unwrap();
    assert_eq!(side.entrants[0].abilities, abilities);
}

fn bin_names(design: &Design) -> Vec<&str> {
    design.bins().map(|(_, bin)| &*design.parts()[bin.part].name).collect()
}

#[test]
fn each_bin_keeps_its_kind_through_an_export_and_an_import() {
    let mixed = changed("Maul ML-1", |blueprint| {
        let mut gear = gear_in(blueprint, Location::LeftTorso).iter_mut();
        *gear.find(|gear| gear.name() == "IS Ammo AC/20").unwrap() = "IS Precision Ammo AC/20".into();
    });
    let (campaign, _) = campaign_with(&[mixed]);
    let (imported, _) = exported_and_imported(&campaign);
    let mut machines = imported.roster().machines();
    assert!(machines.any(|(_, machine)| bin_names(&machine.design) == ["AC/20 Precision Ammo", "AC/20 Ammo"]));
}

#[test]
fn a_list_that_loads_a_stock_design_with_a_munition_brings_that_munition() {
    let text = "<unit version='0.49.3'><entity chassis='Halberd' model='HB-2'><location index='2'>
        <slot index='4' type='IS Ammo SRM-6 Inferno' shots='7'/></location></entity></unit>";
    let review = read(text).unwrap();
    assert_eq!(review.left_behind, [""; 0]);
    let (_, machine) = review.transfer.force.roster.machines().next().unwrap();
    let (bin, _) = machine.design.bins().next().unwrap();
    assert_eq!(bin_names(&machine.design), ["SRM 6 Inferno Ammo"]);
    assert_eq!(machine.condition.shots(bin), 7);

    // MegaMek has the stock design, so the list itself must name the munition, even in a full bin.
    let list = list_of(&[listed(1, &machine.design, machine.design.fresh())]);
    assert!(list.contains(r#"type="IS Ammo SRM-6 Inferno" shots="15""#), "{list}");
}
