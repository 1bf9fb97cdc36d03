//! MekHQ's roles, states, ranks and skills, in the words and numbers of every version.

use super::key;
use crate::roster::{Inactive, Rank, Trade};
use crate::unit::UnitKind::{self, *};

/// Each trade with its numbers, and its words as [`key`] gives them.
const ROLES: [(Trade, &[u8], &[&str]); 11] = [
    (Trade::Crew(Mek), &[1, 26], &["mekwarrior", "lampilot"]),
    (
        Trade::Crew(Fighter),
        &[2, 10],
        &["aerospacepilot", "aeropilot", "conventionalaircraftpilot"],
    ),
    (
        Trade::Crew(Vehicle),
        &[3, 4, 5, 6, 27],
        &[
            "groundvehicledriver",
            "navalvehicledriver",
            "vtolpilot",
            "vehiclegunner",
            "vehiclecrew",
            "combattechnician",
        ],
    ),
    (Trade::Crew(BattleArmor), &[7], &["battlearmour", "battlearmor"]),
    (Trade::Crew(Infantry), &[8], &["soldier"]),
    (Trade::Crew(ProtoMek), &[9], &["protomekpilot"]),
    (Trade::Crew(NonCombatant), &[11, 12, 13, 14], &["vessel"]),
    (
        Trade::Technician,
        &[15, 16, 17, 18],
        &["mektech", "mekanic", "aerotech", "aerotek", "batech"],
    ),
    (Trade::Doctor, &[20], &["doctor"]),
    (Trade::Administrator, &[22, 23, 24, 25], &["administrator"]),
    (Trade::Assistant, &[19, 21], &["astech", "medic"]),
];
/// Words that begin a whole family of roles.
const FAMILIES: [&str; 3] = ["vehiclecrew", "vessel", "administrator"];

/// `None` for no role, and for the many civilian ones.
pub fn trade(role: &str) -> Option<Trade> {
    let (number, role) = (role.parse().ok(), key(role));
    let is_called = |word: &&str| role == *word || FAMILIES.contains(word) && role.starts_with(word);
    let found = ROLES
        .iter()
        .find(|(_, numbers, words)| number.is_some_and(|it| numbers.contains(&it)) || words.iter().any(is_called));
    found.map(|found| found.0)
}

/// `None` for those who serve, or are only on leave.
pub fn absence(status: &str, prisoner_status: &str) -> Option<Inactive> {
    match &*key(status) {
        "1"
        | "retired"
        | "resigned"
        | "sacked"
        | "left"
        | "deserted"
        | "defected"
        | "dishonorablydischarged"
        | "enemybondsman"
        | "imprisoned" => Some(Inactive::Departed),
        "2"
        | "kia"
        | "homicide"
        | "wounds"
        | "disease"
        | "accidental"
        | "naturalcauses"
        | "oldage"
        | "medicalcomplications"
        | "pregnancycomplications"
        | "undetermined"
        | "suicide"
        | "bondsref"
        | "seppuku"
        | "contagiousdisease" => Some(Inactive::Dead),
        "3" | "mia" | "pow" | "missing" | "awol" => Some(Inactive::Missing),
        _ if prisoner_status == "1" || key(prisoner_status).starts_with("prisoner") => Some(Inactive::Prisoner),
        "campfollower" | "backgroundcharacter" => Some(Inactive::Dependant),
        _ => None,
    }
}

/// Every one of MekHQ's rank systems has enlisted grades to 20, warrant officers to 30, and then officers.
pub fn rank(index: i64, trade: Trade) -> Rank {
    match index {
        _ if matches!(trade, Trade::Inactive(Inactive::Dependant)) => Rank::Civilian,
        ..=0 if !matches!(trade, Trade::Crew(_) | Trade::Hand(_)) => Rank::Civilian,
        ..=4 => Rank::Trooper,
        5..=11 => Rank::Corporal,
        12..=30 => Rank::Sergeant,
        31..=33 => Rank::Lieutenant,
        34 => Rank::Captain,
        _ => Rank::Major,
    }
}

/// The skills that may serve for gunnery and for piloting in a unit that moves so, the most fitting first.
pub fn crew_skills(kind: UnitKind, motion: &str) -> [&'static [&'static str]; 2] {
    const GROUND: &str = "pilotinggroundvehicle";
    const ANTI_MEK: &[&str] = &["antimek", "antimekclimbing"];
    match kind {
        Mek => [&["gunnerymek"], &["pilotingmek"]],
        Vehicle if motion == "vtol" => [&["gunneryvehicle"], &["pilotingvtol", GROUND]],
        Vehicle => [&["gunneryvehicle"], &[GROUND, "pilotingvtol", "pilotingnaval"]],
        Fighter => [
            &["gunneryaerospace", "gunneryaircraft"],
            &["pilotingaerospace", "pilotingaircraft"],
        ],
        ProtoMek => [&["gunneryprotomek"], &["gunneryprotomek"]],
        BattleArmor => [&["gunnerybattlesuit", "gunnerybattlearmor"], ANTI_MEK],
        Infantry => [&["smallarms", "supportweapons"], ANTI_MEK],
        NonCombatant if ["aerodyne", "spheroid", "aerospace", ""].contains(&motion) => [
            &["gunneryspacecraft", "gunneryaircraft"],
            &["pilotingspacecraft", "pilotingaircraft"],
        ],
        NonCombatant => [
            &["gunneryvehicle"],
            &[GROUND, "pilotingnaval", "pilotingvtol", "pilotingaircraft"],
        ],
    }
}

/// The skills of a support trade, of which the best counts.
pub fn crafts(trade: Trade) -> &'static [&'static str] {
    match trade {
        Trade::Technician => &[
            "techmek",
            "techmekanic",
            "techvehicle",
            "techaero",
            "techba",
            "techbattlearmor",
            "techvessel",
        ],
        Trade::Doctor => &["doctor", "surgeryany"],
        Trade::Administrator => &["administration"],
        Trade::Assistant => &["astech", "medtech", "medtechany"],
        _ => &[],
    }
}

/// The name as it stands in the tables above, if it is in one.
pub fn skill(name: &str) -> Option<&'static str> {
    let name = key(name);
    let of_crews = UnitKind::ALL.into_iter().flat_map(|kind| crew_skills(kind, ""));
    let of_support = ROLES.iter().map(|role| crafts(role.0));
    of_crews
        .chain(of_support)
        .flatten()
        .copied()
        .find(|&known| known == name)
}

/// The number to reach at level 0, for a file that has no table of its own.
pub fn usual_target(skill: &str) -> i64 {
    match skill {
        _ if skill.starts_with("gunnery") || skill == "smallarms" => 7,
        _ if skill.starts_with("piloting") || skill.starts_with("antimek") => 8,
        "doctor" | "medtech" => 11,
        _ => 10,
    }
}
