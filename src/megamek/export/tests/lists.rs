//! Export and then import.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::elements::{list_of, listed};
use super::*;
use crate::battle::{Objective, OptionalRules, Setup, deploy};
use crate::campaign::settlement::Settlement;
use crate::campaign::tests::company;
use crate::campaign::{Command, Edit, OptionsCommand, PersonnelCommand, ToeCommand};
use crate::dice::is_full_sweep;
use crate::megamek::import::tests::{HERONS, read};
use crate::megamek::mul::tests::PATROL;
use crate::megamek::mul::{Designs, List, read_list};
use crate::megamek::{condition_as, import};
use crate::roster::Person;
use crate::scenario::Library;
use crate::tactics::CommanderKind;
use crate::unit::{Condition, Experience, Origin, System, UnitKind};

/// The same with the designs that its entities are found to be.
fn round_trip(campaign: &Campaign, top: FormationId) -> (List, Vec<Arc<Design>>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.mul");
    let export = formation(campaign, top, &path);
    export.bundle.write().unwrap();
    roxmltree::Document::parse(&std::fs::read_to_string(&path).unwrap()).unwrap();
    let (list, designs) = (
        read_list(&path).unwrap(),
        Designs::for_list(&path, campaign.library().catalogue()),
    );
    let found = list.entities.iter().map(|entity| designs.of(entity).unwrap()).collect();
    (
        list,
        found,
        export
            .bundle
            .paths()
            .skip(1)
            .map(|it| it.file_name().unwrap().to_string_lossy().into())
            .collect(),
    )
}

fn through_a_list(design: &Arc<Design>, condition: &Condition) -> Condition {
    let text = list_of(&[listed(1, design, condition)]);
    List::read(std::io::Cursor::new(text)).unwrap().entities[0].condition(design)
}

/// Ten units of any kinds fight to the end.
fn fight(designs: &[Arc<Design>], seed: u64) -> (Vec<Entrant>, Settlement) {
    let mut dice = Dice::new(Seed(seed));
    let board = Arc::new(MapKind::random(&mut dice).generate(Size { width: 16, height: 17 }, dice.seed()));
    let kinds = UnitKind::ALL
        .into_iter()
        .filter(|kind| kind.fights())
        .cycle()
        .skip(seed as usize % 6)
        .take(10);
    let entrant = |(kind, side)| {
        let of_kind: Vec<_> = designs.iter().filter(|design| design.kind() == kind).collect();
        Entrant::fresh(side, Arc::clone(dice.pick(&of_kind).unwrap()))
    };
    let mut entrants: Vec<_> = kinds.zip(Side::BOTH.into_iter().cycle()).map(entrant).collect();
    deploy(&board, Objective::LastStanding, &mut entrants, &mut dice).unwrap();
    let setup = Setup {
        board,
        rules: OptionalRules::default(),
        objective: Objective::LastStanding,
        entrants,
    };
    let mut settlement = Settlement::of(&crate::resolve::fight(&setup, [CommanderKind::Classic; 2], Seed(seed)));
    // A list has no word for a hit on the cooling of a conventional fighter, which does not track heat.
    for (sent, end) in setup
        .entrants
        .iter()
        .zip(&mut settlement.units)
        .filter(|it| !it.0.design.tracks_heat())
    {
        end.condition.mend(sent.design.system(System::Cooling));
    }
    (setup.entrants, settlement)
}

#[test]
fn the_units_pilots_and_damage_of_fought_battles_come_back_from_a_list() {
    let mut damaged = BTreeSet::new();
    for seed in 0..if is_full_sweep() { 1_000 } else { 24 } {
        let (entrants, settlement) = fight(Catalogue::built_in().designs(), seed);
        let mut campaign = company(1);
        campaign.apply(OptionsCommand::SetGameMaster(true)).unwrap();
        campaign
            .apply(ToeCommand::CreateFormation {
                parent: Toe::ROOT,
                name: "Veterans".into(),
            })
            .unwrap();
        let (top, mut dice) = (campaign.toe().newest(), Dice::new(Seed(seed)));
        for (sent, end) in entrants.iter().zip(&settlement.units) {
            campaign
                .apply(Edit::AddMachine(sent.design.clone(), Some(top)))
                .unwrap();
            let (machine, trade) = campaign
                .roster()
                .machines()
                .last()
                .map(|(id, it)| (id, it.trade()))
                .unwrap();
            campaign
                .apply(Edit::SetCondition(machine, Box::new(end.condition.clone())))
                .unwrap();
            let pilot = Person {
                wounds: end.wounds.min(5),
                ..Person::recruit(trade, Experience::Veteran, &mut dice)
            };
            campaign.apply(Edit::AddPerson(pilot)).unwrap();
            // Nobody can be seated in what is beyond repair.
            campaign
                .apply(PersonnelCommand::Seat(
                    campaign.roster().people().last().unwrap().0,
                    machine,
                ))
                .ok();
        }
        let (list, designs, _) = round_trip(&campaign, top);
        assert_eq!(list.entities.len(), 10);
        let members = campaign.force().members(campaign.toe().get(top).unwrap());
        for ((entity, design), (_, machine)) in list.entities.iter().zip(&designs).zip(members) {
            assert_eq!(
                (design, &entity.condition(design)),
                (&machine.design, &machine.condition),
                "{seed}"
            );
            let is_untrained = design.blueprint().platoon().is_some_and(|platoon| !platoon.anti_mek);
            let crew = campaign.roster().crew_of(machine).map(|person| {
                let mut skills = person.skills;
                if is_untrained {
                    skills.piloting = 8;
                }
                (&person.name, skills, person.wounds)
            });
            assert_eq!(entity.crew.first().map(|it| (&it.name, it.skills, it.hits)), crew);
            damaged.extend((!machine.is_whole()).then(|| design.kind()));
        }
    }
    assert_eq!(damaged.len(), 6);
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_designs_damaged_in_battle_come_back_from_a_list() {
    let (designs, mut score): (Vec<_>, _) = (reference::DESIGNS_2025.values().cloned().collect(), Score::default());
    for seed in 0..200 {
        let (entrants, settlement) = fight(&designs, seed);
        for (sent, end) in entrants.iter().zip(&settlement.units) {
            score.compare(
                &sent.design,
                &through_a_list(&sent.design, &end.condition),
                &end.condition,
            );
        }
    }
    score.require_percent("damage written", 100);
}

#[test]
fn the_whole_force_takes_the_hangar_along_and_names_stay_text() {
    let mut campaign = company(1);
    let (lance, _) = campaign.toe().forces().next().unwrap();
    let (id, pilot) = campaign
        .roster()
        .people()
        .next()
        .map(|(id, it)| (id, it.clone()))
        .unwrap();
    let name = "=Zoë \"/><x a='&amp;'> ]]> Ж";
    let truck = Catalogue::built_in().named("Packhorse Recovery Truck").unwrap();
    for command in [
        Command::Toe(ToeCommand::Rename(lance, "<A> & |B|".into())),
        Command::Options(OptionsCommand::SetGameMaster(true)),
        Command::Master(Edit::SetPerson(
            id,
            Person {
                name: format!("{name}\u{1}\nII"),
                ..pilot
            },
        )),
        Command::Master(Edit::AddMachine(truck.clone(), None)),
    ] {
        campaign.apply(command).unwrap();
    }
    let (list, designs, _) = round_trip(&campaign, Toe::ROOT);
    assert_eq!(
        (designs.len(), designs.last(), list.entities[12].crew.len()),
        (13, Some(truck), 0)
    );
    assert!(
        list.entities
            .iter()
            .flat_map(|it| &it.crew)
            .any(|it| it.name == format!("{name} II"))
    );
    assert_eq!(
        list.entities[0]
            .force
            .iter()
            .map(|level| &*level.name)
            .collect::<Vec<_>>(),
        ["Test Company", "<A> & /B/"]
    );
    assert_eq!(
        list.entities
            .iter()
            .map(|it| &it.external_id)
            .collect::<BTreeSet<_>>()
            .len(),
        13
    );
}

#[test]
fn only_designs_that_megamek_lacks_get_files_and_two_of_one_name_stay_two() {
    let variant = |of: &str, model: &str| -> Arc<Design> {
        let base = Catalogue::built_in().named(of).unwrap().blueprint().clone();
        Arc::new(
            Blueprint {
                chassis: "../Own".into(),
                model: model.into(),
                ..base
            }
            .try_into()
            .unwrap(),
        )
    };
    let designs = [
        ("Pipit PP-1", "A"),
        ("Whippet WP-2", "A"),
        ("Pipit PP-1", "B"),
        ("Rampart Tank", "B"),
    ];
    let designs = designs.map(|(of, model)| variant(of, model));
    let mut campaign = company(1);
    campaign.draw_on(Library::new(
        Catalogue::with(vec![(designs[0].clone(), Origin::Official.into())], &[]),
        Vec::new(),
    ));
    campaign.apply(OptionsCommand::SetGameMaster(true)).unwrap();
    campaign
        .apply(ToeCommand::CreateFormation {
            parent: Toe::ROOT,
            name: "Own".into(),
        })
        .unwrap();
    let top = campaign.toe().newest();
    for design in designs.iter().chain(&designs) {
        campaign.apply(Edit::AddMachine(design.clone(), Some(top))).unwrap();
    }
    let (_, found, files) = round_trip(&campaign, top);
    assert_eq!(files, ["Own A (2).mtf", "Own B.mtf", "Own B (2).blk"]);
    assert!(
        found
            .iter()
            .map(|it| it.value())
            .eq(designs.iter().chain(&designs).map(|it| it.value()))
    );
}

fn exported_and_imported(campaign: &Campaign) -> (Campaign, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.mul");
    let export = formation(campaign, Toe::ROOT, &path);
    export.bundle.write().unwrap();
    let files = export
        .bundle
        .paths()
        .map(|it| it.file_name().unwrap().to_string_lossy().into())
        .collect();
    (
        import(&path, &Library::default()).unwrap().transfer.found().unwrap(),
        files,
    )
}

#[test]
fn an_imported_campaign_goes_out_and_comes_back_with_its_placeholder_and_formations() {
    let herons = read(HERONS).unwrap().transfer.found().unwrap();
    let (again, files) = exported_and_imported(&herons);
    assert!(
        files.contains(&"Wader WD-1.mtf".into()) && !files.iter().any(|it| it.starts_with("Maul")),
        "{files:?}"
    );
    assert_eq!(again.roster().missing_designs(), [("Maul ML-9X".into(), 1)]);
    let units = |of: &Campaign| -> BTreeMap<_, _> {
        let described = of.roster().machines().map(|(_, it)| {
            let crew = of
                .roster()
                .crew_of(it)
                .map(|crew| (crew.name.clone(), crew.skills, crew.wounds));
            (
                it.design.name(),
                (it.kind(), it.design.value(), it.condition.clone(), crew),
            )
        });
        described.collect()
    };
    assert_eq!(units(&again), units(&herons));
    let tree = |of: &Campaign| -> Vec<_> {
        of.toe()
            .walk(Toe::ROOT)
            .map(|(_, it, depth)| (it.name.clone(), depth))
            .collect()
    };
    assert_eq!(tree(&again), tree(&herons));
}

#[test]
fn placeholders_go_out_with_the_damage_that_they_came_with() {
    let unknown = PATROL
        .replace("chassis=\"", "chassis=\"Lost ")
        .replace("Lost MechWarrior", "MechWarrior");
    let unknown = unknown
        .replace("sensors=\"2\"", "sensors=\"2\" engine=\"hit\"")
        .replace("Left Wing", "<breached/>");
    let (again, files) = exported_and_imported(&read(&unknown).unwrap().transfer.found().unwrap());
    assert_eq!((files.len(), again.roster().placeholders().count()), (1, 3));
    let entities = List::read(std::io::Cursor::new(&unknown)).unwrap().entities;
    for ((_, _, unmatched), entity) in again.roster().placeholders().zip(entities) {
        let design = Catalogue::built_in()
            .named(&entity.name().replace("Lost ", ""))
            .unwrap();
        assert_eq!(
            (unmatched.kind, condition_as(unmatched, design)),
            (design.kind(), entity.condition(design))
        );
    }
}
