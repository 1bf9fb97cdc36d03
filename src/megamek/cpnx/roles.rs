//! MekHQ's roles, states, ranks and skills, in the words and numbers of every version. Each word is spelt as
//! [`keyword`] gives it.

use super::values::keyword;
use crate::roster::{Inactive, Rank, Trade};
use crate::unit::UnitKind::{self, *};

/// Returns `None` for no role, and for the many civilian ones. Versions up to 0.47 give a role as a number.
pub fn trade(role: &str) -> Option<Trade> {
    if let Ok(number) = role.parse::<i64>() {
        return numbered_trade(number);
    }
    let trade = match &*keyword(role) {
        "mekwarrior" | "lampilot" => Trade::Crew(Mek),
        "aerospacepilot" | "aeropilot" | "conventionalaircraftpilot" => Trade::Crew(Fighter),
        "groundvehicledriver" | "navalvehicledriver" | "vtolpilot" => Trade::Crew(Vehicle),
        "vehiclegunner" | "combattechnician" => Trade::Crew(Vehicle),
        "battlearmour" | "battlearmor" => Trade::Crew(BattleArmor),
        "soldier" => Trade::Crew(Infantry),
        "protomekpilot" => Trade::Crew(ProtoMek),
        "mektech" | "mekanic" | "aerotech" | "aerotek" | "batech" => Trade::Technician,
        "doctor" => Trade::Doctor,
        "astech" | "medic" => Trade::Assistant,
        word if word.starts_with("vehiclecrew") => Trade::Crew(Vehicle),
        word if word.starts_with("vessel") => Trade::Crew(NonCombatant),
        word if word.starts_with("administrator") => Trade::Administrator,
        _ => return None,
    };
    Some(trade)
}

fn numbered_trade(number: i64) -> Option<Trade> {
    let trade = match number {
        1 | 26 => Trade::Crew(Mek),
        2 | 10 => Trade::Crew(Fighter),
        3..=6 | 27 => Trade::Crew(Vehicle),
        7 => Trade::Crew(BattleArmor),
        8 => Trade::Crew(Infantry),
        9 => Trade::Crew(ProtoMek),
        11..=14 => Trade::Crew(NonCombatant),
        15..=18 => Trade::Technician,
        19 | 21 => Trade::Assistant,
        20 => Trade::Doctor,
        22..=25 => Trade::Administrator,
        _ => return None,
    };
    Some(trade)
}

/// Returns `None` for those who serve, or are only on leave.
pub fn reason_for_no_duty(status: &str, prisoner_status: &str) -> Option<Inactive> {
    match &*keyword(status) {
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
        _ if prisoner_status == "1" || keyword(prisoner_status).starts_with("prisoner") => Some(Inactive::Prisoner),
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

/// A unit whose way of moving is not given is taken to fly.
fn flies(motion: &str) -> bool {
    ["aerodyne", "spheroid", "aerospace", ""].contains(&motion)
}

/// Returns the skills that may serve for gunnery in such a unit, the most fitting first.
pub fn gunnery_skills(kind: UnitKind, motion: &str) -> &'static [&'static str] {
    match kind {
        Mek => &["gunnerymek"],
        Fighter => &["gunneryaerospace", "gunneryaircraft"],
        ProtoMek => &["gunneryprotomek"],
        BattleArmor => &["gunnerybattlesuit", "gunnerybattlearmor"],
        Infantry => &["smallarms", "supportweapons"],
        NonCombatant if flies(motion) => &["gunneryspacecraft", "gunneryaircraft"],
        Vehicle | NonCombatant => &["gunneryvehicle"],
    }
}

/// Returns the skills that may serve for piloting in such a unit, the most fitting first.
pub fn piloting_skills(kind: UnitKind, motion: &str) -> &'static [&'static str] {
    match kind {
        Mek => &["pilotingmek"],
        Vehicle if motion == "vtol" => &["pilotingvtol", "pilotinggroundvehicle"],
        Vehicle => &["pilotinggroundvehicle", "pilotingvtol", "pilotingnaval"],
        Fighter => &["pilotingaerospace", "pilotingaircraft"],
        ProtoMek => &["gunneryprotomek"],
        BattleArmor | Infantry => &["antimek", "antimekclimbing"],
        NonCombatant if flies(motion) => &["pilotingspacecraft", "pilotingaircraft"],
        NonCombatant => &[
            "pilotinggroundvehicle",
            "pilotingnaval",
            "pilotingvtol",
            "pilotingaircraft",
        ],
    }
}

/// Returns the skills of a support trade, of which the best counts.
pub fn support_skills(trade: Trade) -> &'static [&'static str] {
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

/// Returns the skill's name as the lists above have it, or `None` if Muster has no use for the skill.
pub fn known_skill(name: &str) -> Option<&'static str> {
    let name = keyword(name);
    let of_crews = UnitKind::ALL
        .into_iter()
        .flat_map(|kind| [gunnery_skills(kind, ""), piloting_skills(kind, "")]);
    let of_support = Trade::SUPPORT.into_iter().chain([Trade::Assistant]).map(support_skills);
    of_crews
        .chain(of_support)
        .flatten()
        .copied()
        .find(|&known| known == name)
}

/// Returns the target number at level 0, for a file that has no table of its own.
pub fn default_target(skill: &str) -> i64 {
    if skill.starts_with("gunnery") || skill == "smallarms" {
        7
    } else if skill.starts_with("piloting") || skill.starts_with("antimek") {
        8
    } else if skill == "doctor" || skill == "medtech" {
        11
    } else {
        10
    }
}
