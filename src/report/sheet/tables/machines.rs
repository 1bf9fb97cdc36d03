//! Where a hit lands on each kind of machine, and what it does there.

use super::{LOWEST_ROLL, RuleTable, row, side_name};
use crate::battle::melee::{TONS_FOR_A_POINT_OF_PUNCH, kick_damage};
use crate::battle::tables::{AttackSide, FighterCritical, Hit, HitTable, hit_for_roll};
use crate::battle::vehicle_tables::{VehicleCritical, fighter_threshold, motive_modifier, vehicle_criticals};
use crate::dice::HIGHEST_ROLL;
use crate::report::capitalised;
use crate::report::sheet::figure::short_name;
use crate::report::sheet::signed;
use crate::unit::{Capabilities, Design, Location};

/// The lowest roll that has a result on a vehicle's table of critical hits.
const LOWEST_CRITICAL_ROLL: i16 = 6;

fn hits(design: &Design, side: AttackSide) -> impl Iterator<Item = Option<Hit>> {
    (LOWEST_ROLL..=HIGHEST_ROLL).map(move |roll| hit_for_roll(design, side, roll))
}

fn locations(design: &Design, side: AttackSide) -> Vec<String> {
    let words = |hit: Option<Hit>| {
        let Some(hit) = hit else { return "Miss".into() };
        // A ProtoMek that has no main gun takes that hit on the torso.
        let is_absent = hit.location == Location::MainGun && !design.has(hit.location);
        let mut words = short_name(design, if is_absent { Location::Torso } else { hit.location }).to_owned();
        if hit.through_armor_critical {
            words += "*";
        }
        if hit.motive_roll_side.is_some() {
            words += " (m)";
        }
        words
    };
    hits(design, side).map(words).collect()
}

fn hit_locations(design: &Design, note: &str) -> RuleTable {
    let mut table = RuleTable::for_two_dice("Hit location");
    table.add_sides("", &|side| locations(design, side));
    table.note = note.into();
    table
}

pub(super) fn of_mek(design: &Design) -> Vec<RuleTable> {
    let tons = design.tons().whole();
    let mut blows = RuleTable {
        title: "Punch and kick location".into(),
        head: row("1d6", 1..=6),
        note: format!("It kicks for {} at −2", kick_damage(tons)),
        ..RuleTable::default()
    };
    if !design.blueprint().is_quad() {
        blows.note += &format!(", and punches for {}", tons.div_ceil(TONS_FOR_A_POINT_OF_PUNCH));
    }
    blows.note += ". Each missing upper or lower actuator halves that and adds 2. No hand or foot adds 1.";
    for (start, table) in [("Punch ", HitTable::Punch), ("Kick ", HitTable::Kick)] {
        blows.add_sides(start, &|side| {
            let locations = table.for_one_die(side, design.blueprint().is_quad());
            locations.map(|location| short_name(design, location).into()).into()
        });
    }
    let note = "* Roll for critical hits too. Damage passes from limb to side torso to centre.";
    vec![hit_locations(design, note), blows]
}

pub(super) fn of_vehicle(design: &Design, capabilities: &Capabilities) -> Vec<RuleTable> {
    let flies = design.has(Location::Rotor);
    let note = if flies {
        "* Roll for a critical hit as well. The rotor takes a tenth of a hit, rounded up, and each costs 1 cruising MP."
    } else {
        "* Roll for a critical hit as well. (m) Roll for motive damage."
    };
    let mut criticals = RuleTable {
        title: "Critical hits".into(),
        head: row("2d6", LOWEST_CRITICAL_ROLL..=HIGHEST_ROLL),
        note: "Roll when structure is damaged. Less than 6 does nothing. A result that cannot apply gives way to the \
               next, and 12 to 6. A fuel tank hit destroys a vehicle that burns fuel, and is an engine hit on any other."
            .into(),
        is_wide: true,
        ..RuleTable::default()
    };
    for location in design.locations() {
        let name = match location {
            Location::Body | Location::Right => continue,
            Location::Left => "Side",
            _ => short_name(design, location),
        };
        let results = vehicle_criticals(location, flies).map(vehicle_critical_name);
        criticals.rows.push(row(name, results));
    }
    let mut tables = vec![
        RuleTable {
            is_wide: true,
            ..hit_locations(design, note)
        },
        criticals,
    ];
    if !flies {
        tables.push(motive_table(design, capabilities));
    }
    tables
}

fn vehicle_critical_name(result: VehicleCritical) -> &'static str {
    match result {
        VehicleCritical::Driver => "Driver",
        VehicleCritical::Commander => "Commander",
        VehicleCritical::CoPilot => "Co-pilot",
        VehicleCritical::Stunned => "Crew stunned",
        VehicleCritical::CrewKilled => "Crew killed",
        VehicleCritical::Cargo => "Cargo",
        VehicleCritical::WeaponJam => "Weapon jams",
        VehicleCritical::WeaponLost => "Weapon lost",
        VehicleCritical::Stabiliser => "Stabiliser",
        VehicleCritical::Sensors => "Sensors",
        VehicleCritical::Engine => "Engine",
        VehicleCritical::FuelTank => "Fuel tank",
        VehicleCritical::Ammunition => "Ammunition",
        VehicleCritical::TurretJam => "Turret jams",
        VehicleCritical::TurretLock => "Turret locks",
        VehicleCritical::BlownOff => "Blown off",
        VehicleCritical::RotorDamage => "−1 MP",
    }
}

fn motive_table(design: &Design, capabilities: &Capabilities) -> RuleTable {
    let [front, side, rear] = [AttackSide::Front, AttackSide::Left, AttackSide::Rear]
        .map(|side| signed(motive_modifier(design.motion(), capabilities.devices, Some(side))));
    RuleTable {
        title: "Motive damage".into(),
        head: row("2d6", ["2–5", "6–7", "8–9", "10–11", "12+"]),
        rows: vec![
            row("Cruising MP", ["–", "–", "−1", "Half", "None"]),
            row("Driving", ["–", "+1", "+2", "+3", "–"]),
        ],
        note: format!(
            "For this vehicle, the roll is at {front} from the front, {side} from a side and {rear} from the rear."
        ),
        is_wide: false,
    }
}

pub(super) fn of_fighter(design: &Design) -> Vec<RuleTable> {
    let mut table = RuleTable::for_two_dice("Hit location");
    table.is_wide = true;
    table.note = "Roll for the critical hit under a location if the damage is over its threshold, if structural \
                  integrity is lost, or if the shot rolled 12. It happens on 8+."
        .into();
    for side in AttackSide::ALL {
        table
            .rows
            .push(row(&capitalised(side_name(side)), locations(design, side)));
        let criticals = hits(design, side).map(|hit| fighter_critical_name(hit.and_then(|hit| hit.fighter_critical)));
        table.rows.push(row("", criticals));
    }
    let armoured: Vec<_> = design
        .locations()
        .filter(|&location| location != Location::Body)
        .collect();
    let thresholds = RuleTable {
        title: "Damage thresholds".into(),
        head: row("", armoured.iter().map(|&location| short_name(design, location))),
        rows: vec![row(
            "Threshold",
            armoured.iter().map(|&location| fighter_threshold(design, location)),
        )],
        note: "Half of what gets through the armour comes off the structural integrity.".into(),
        is_wide: false,
    };
    vec![table, thresholds]
}

fn fighter_critical_name(result: Option<FighterCritical>) -> &'static str {
    match result {
        Some(FighterCritical::Weapon) => "weapon",
        Some(FighterCritical::Sensors) => "sensors",
        Some(FighterCritical::HeatSink) => "heat sink",
        Some(FighterCritical::Avionics) => "avionics",
        Some(FighterCritical::Control) => "control",
        Some(FighterCritical::FireControl) => "fire control",
        Some(FighterCritical::Pilot) => "pilot",
        Some(FighterCritical::Engine) => "engine",
        Some(FighterCritical::Fuel) => "fuel",
        Some(FighterCritical::Nothing) | None => "–",
    }
}

pub(super) fn of_protomek(design: &Design) -> Vec<RuleTable> {
    let mut table = RuleTable::for_two_dice("Hit location");
    table.rows.push(row("Any", locations(design, AttackSide::Front)));
    table.note =
        "What a location cannot hold goes to the torso. When structure is damaged, 8–9 on 2d6 is one critical \
                  hit, 10–11 two and 12 three."
            .into();
    vec![table]
}
