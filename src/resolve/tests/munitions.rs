//! Whole battles with every special munition, and with capacitors, coolant pods, fuel tanks and sponsons.

use std::ops::Range;

use super::*;
use crate::unit::{Frame, Gear, Item, ItemRole, Location};

/// Every kind of unit is here, and every kind of gun that has munitions.
const DESIGNS: [&str; 12] = [
    "Halberd HB-2",
    "Maul ML-1",
    "Dray DR-4Q",
    "Pavise PV-1",
    "Rampart Tank",
    "Tumbrel Missile Truck",
    "Lacewing Spotter",
    "Midge VTOL",
    "Gannet GN-2",
    "Boggart 3",
    "Mantid Point",
    "Line Rifles Platoon",
];

/// The design with a random munition in each bin, and with whatever of the other gear suits it.
fn loaded_at_random(name: &str, dice: &mut Dice) -> Arc<Design> {
    let mut blueprint = Catalogue::built_in().named(name).unwrap().blueprint().clone();
    let tech = blueprint.tech;
    for section in &mut blueprint.sections {
        let mut spares = ["Coolant Pod", "Extended Fuel Tank"].into_iter();
        for gear in &mut section.gear {
            if let Some(ItemRole::Ammo(own)) = gear.role() {
                let is_a_munition = |item: &&Item| matches!(item.role, ItemRole::Ammo(ammo) if ammo.feeds == own.feeds && !ammo.special && !ammo.is_standard());
                let munitions: Vec<_> = Item::all().iter().filter(is_a_munition).collect();
                if let Some(item) = dice.pick(&munitions)
                    && let Some(filled) = gear.filled_with(&Gear::read(&item.keys[0], tech))
                {
                    *gear = filled;
                }
            } else if gear.role() == Some(&ItemRole::HeatSink)
                && let Some(spare) = spares.next()
            {
                *gear = spare.into();
            }
        }
        if section.location.is_arm() && section.gear.iter().any(|gear| gear.name() == "PPC") {
            section.gear.retain(|gear| !gear.is_empty());
            section.gear.push("PPC Capacitor".into());
        }
        if matches!(section.location, Location::Left | Location::Right) {
            section.gear.push("Small Laser (ST)".into());
        }
    }
    if let Frame::Mek(mek) = &mut blueprint.frame {
        mek.full_head_ejection = true;
    }
    Arc::new(Design::try_from(blueprint).unwrap())
}

/// Each side has half of the designs.
pub fn records_with_special_gear(commander: CommanderKind, seeds: Range<u64>) -> impl Iterator<Item = Record> {
    seeds.map(move |seed| {
        let mut dice = Dice::new(Seed(seed));
        let mut setup = Setup::on(Arc::new(
            MapKind::random(&mut dice).generate(Size { width: 16, height: 17 }, dice.seed()),
        ));
        for pair in DESIGNS.chunks(2) {
            let first = Side::BOTH[dice.below(2)];
            for (name, side) in pair.iter().zip([first, first.enemy()]) {
                setup
                    .entrants
                    .push(Entrant::fresh(side, loaded_at_random(name, &mut dice)));
            }
        }
        let commanders = [commander; 2];
        let (setup, dice) = Matchup { setup, commanders }.run(Seed(seed), 0).unwrap();
        Record::fight(setup, commanders, dice).0
    })
}

/// A commander panics in a test if its order is illegal, or if one of its bounds cuts off the best move.
fn fights_with_all_of_it(commander: CommanderKind) {
    let mut log = String::new();
    for record in records_with_special_gear(commander, 0..crate::sweep::sample_or_full(8, 500)) {
        assert_eq!(record.audit(), Ok(()));
        for line in crate::report::log(&record, ["Blue", "Red"]) {
            log += &format!("{} {}\n", line.text, line.modifiers);
        }
    }
    let told = [
        "with inferno missiles from its SRM",
        "inferno missiles +0",
        "precision rounds -",
        "armour-piercing rounds +1",
        "semi-guided missiles",
        "tandem-charge missiles",
        "fragmentation missiles",
        "flechette rounds",
        "flak rounds",
        "heat-seeking missiles",
        "is set alight by",
        "has its armour pierced",
        " charges the capacitor of its PPC",
        "discharges the capacitor of its PPC",
        "empties a coolant pod",
    ];
    let untold: Vec<_> = told.into_iter().filter(|words| !log.contains(words)).collect();
    assert_eq!(untold, [""; 0]);
}

#[test]
fn classic_fights_with_every_munition_and_the_log_tells_of_each() {
    fights_with_all_of_it(CommanderKind::Classic);
}

#[test]
fn expert_fights_with_every_munition_and_the_log_tells_of_each() {
    fights_with_all_of_it(CommanderKind::Expert);
}
