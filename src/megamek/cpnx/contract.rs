//! The contract in force, where its terms can be put into Muster's.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::{date, faction, key, sum_in};
use crate::contract::{Clauses, Mission, Morale, Rights, Salvage, Support, TERMS, Undertaking};
use crate::force::{Faction, FormationId};
use crate::megamek::import::Import;
use crate::megamek::xml::{Element, tidy};
use crate::megamek::{Fault, mul};
use crate::money::Itemised;
use crate::unit::Experience;

/// What is paid over the whole of it, before the broker's fee.
const PAY: [(&str, &str); 5] = [
    ("baseamount", "Base pay"),
    ("supportamount", "Support"),
    ("overheadamount", "Overheads"),
    ("transportamount", "Transport"),
    ("transitamount", "Time in transit"),
];
/// Work of a kind that Muster does not know is played as this.
const PLAIN_WORK: &str = "securityduty";
/// More than this many that cannot be carried are not named one by one.
const MOST_NAMED: usize = 20;
/// The time until it begins is spent on the journey, and none takes longer.
const LONGEST_WAIT_IN_YEARS: i64 = 3;

/// Why it cannot be carried over.
type Bar = String;

pub fn is_active(mission: &Element) -> bool {
    ["", "0", "active"].contains(&&*key(mission.text_of("status")))
}

/// Carries the first that can be, and notes the rest. A fault in a contract spoils only that contract.
pub fn carry(root: &Element, formations: &BTreeMap<String, FormationId>, today: Date, import: &mut Import) {
    for mission in root
        .all("missions")
        .flat_map(|missions| missions.all("mission"))
        .take(MOST_NAMED)
    {
        let name = tidy(mission.text_of("name"));
        let has_room = import.transfer.contract.is_none();
        match undertaking(mission, today, import.transfer.faction) {
            Ok((undertaking, changes)) if has_room => {
                changes
                    .into_iter()
                    .for_each(|change| import.note(format!("In \"{name}\", {change}.")));
                let assigned = assigned(root, mission, formations);
                import.transfer.contract = Some(Undertaking {
                    assigned,
                    ..undertaking
                });
            }
            Ok(_) => import.note(format!("\"{name}\" is not carried over: only one contract can be.")),
            Err(bar) => import.note(format!("\"{name}\" is not carried over: {bar}.")),
        }
    }
}

fn assigned(root: &Element, mission: &Element, formations: &BTreeMap<String, FormationId>) -> Vec<FormationId> {
    let id = mul::id(mission.attribute("id"));
    let teams = root
        .all("combatteams")
        .chain(root.all("lances"))
        .flat_map(Element::children);
    let serving = teams.filter(|team| id.is_some() && mul::id(team.text_of("missionid")) == id);
    let serving =
        serving.filter(|team| !["reserve", "inreserve", "unassigned", "0"].contains(&&*key(team.text_of("role"))));
    let numbers = serving.flat_map(|team| ["forceid", "formationid"].map(|tag| team.text_of(tag)));
    numbers
        .filter_map(|number| formations.get(&mul::id(number)?).copied())
        .collect()
}

/// With what had to be changed in it.
fn undertaking(mission: &Element, today: Date, own: Faction) -> Result<(Undertaking, Vec<String>), Bar> {
    let bar = |fault: Fault| fault.to_string();
    let day = |tag| {
        mission
            .child(tag)
            .filter(|it| !it.text.is_empty())
            .map(date)
            .transpose()
            .map_err(bar)
    };
    let figure = |tag| mission.number(tag).map_err(bar);
    let start = day("startdate")?.ok_or("it is a mission, with no dates or pay")?;
    let agreed = figure("nmonths")?.unwrap_or(0).clamp(0, u8::MAX.into());
    let end = day("enddate")?.unwrap_or(start.saturating_add(agreed.months()));
    if end <= today.max(start) {
        return Err("its time has run out".into());
    } else if start > today.saturating_add(LONGEST_WAIT_IN_YEARS.years()) {
        return Err(format!("it begins more than {LONGEST_WAIT_IN_YEARS} years from now"));
    }
    let months = (1..=u8::MAX).find(|&months| start.saturating_add(i64::from(months).months()) >= end);
    let months = months.ok_or(format!("it lasts more than {} months", u8::MAX))?;
    let party = |code, name| {
        let named = key(mission.text_of(name));
        faction(mission.text_of(code)).or(Faction::all().find(|it| key(&it.name) == named))
    };
    let unknown = || {
        format!(
            "Muster does not know its employer, \"{}\"",
            tidy(mission.text_of("employer"))
        )
    };
    let employer = party("employercode", "employer").ok_or_else(unknown)?;

    let mut changes = Vec::new();
    let enemy = match party("enemycode", "enemybotname") {
        Some(enemy) => enemy,
        None => {
            let enemy = employer
                .enemies()
                .into_iter()
                .rfind(|&it| it != own)
                .ok_or("it has no enemy")?;
            changes.push(format!(
                "the enemy is not one that Muster knows, and is played as: {}",
                enemy.name
            ));
            enemy
        }
    };
    let kind = match kind_of(mission) {
        Some(kind) => kind,
        None => {
            let kind = TERMS
                .missions
                .iter()
                .find(|it| key(&it.name) == PLAIN_WORK)
                .ok_or("its kind is unknown")?;
            changes.push(format!(
                "the work is not of a kind that Muster knows, and is played as: {}",
                kind.name
            ));
            kind
        }
    };
    let mut pay = Itemised::default();
    for (tag, label) in PAY {
        pay.add_if_any(label, "", sum_in(mission, tag).map_err(bar)?);
    }
    pay.add_if_any("Broker's fee", "", -sum_in(mission, "feeamount").map_err(bar)?);
    let world = ["systemid", "planetid", "planetname"].map(|tag| tidy(mission.text_of(tag)));
    let required = figure("requiredcombatteams")?.or(figure("requiredlances")?);
    let undertaking = Undertaking {
        mission: Mission {
            name: own.words().mission(&kind.name).into(),
            months,
            ..kind.clone()
        },
        employer,
        enemy,
        enemy_experience: experience(mission.text_of("enemyskill")),
        morale: morale(mission.text_of("moralelevel")),
        world: world
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or("an unnamed world".into()),
        start,
        clauses: clauses(mission).map_err(bar)?,
        pay,
        advance: sum_in(mission, "advanceamount").map_err(bar)?,
        required: required.and_then(|it| it.try_into().ok()),
        assigned: Vec::new(),
    };
    Ok((undertaking, changes))
}

/// By its name, or by the number that older files have, which follows the order of Muster's own table.
fn kind_of(mission: &Element) -> Option<&'static Mission> {
    ["contracttype", "missiontype", "type"]
        .into_iter()
        .map(|tag| key(mission.text_of(tag)))
        .find_map(|kind| {
            let numbered = kind.parse().ok().and_then(|number: usize| TERMS.missions.get(number));
            numbered.or(TERMS.missions.iter().find(|it| key(&it.name) == kind))
        })
}

fn clauses(mission: &Element) -> Result<Clauses, Fault> {
    let percent = |tag| Ok::<_, Fault>(mission.number(tag)?.unwrap_or(0).clamp(0, 100) as u8);
    let (salvage, losses) = (percent("salvagepct")?, percent("battlelosscomp")?);
    Ok(Clauses {
        command: match &*key(mission.text_of("commandrights")) {
            "0" | "integrated" => Rights::Integrated,
            "2" | "liaison" => Rights::Liaison,
            "3" | "independent" => Rights::Independent,
            _ => Rights::House,
        },
        salvage: if mission.says("salvageexchange") {
            Salvage::Exchange(salvage)
        } else {
            Salvage::Share(salvage)
        },
        // Support for costs is in the pay already, so a contract that has both loses neither.
        support: if losses > 0 {
            Support::Losses(losses)
        } else {
            Support::Costs(percent("straightsupport")?)
        },
        transport: percent("transportcomp")?,
    })
}

fn experience(skill: &str) -> Experience {
    match &*key(skill) {
        "0" | "ultragreen" | "green" => Experience::Green,
        "2" | "veteran" => Experience::Veteran,
        "3" | "elite" | "heroic" | "legendary" => Experience::Elite,
        _ => Experience::Regular,
    }
}

/// A rout would end the contract on its first day, so it is taken as the step before.
fn morale(level: &str) -> Morale {
    match &*key(level) {
        "0" | "1" | "rout" | "routed" | "broken" | "verylow" | "critical" => Morale::Critical,
        "2" | "low" | "weakened" => Morale::Weakened,
        "4" | "high" | "advancing" => Morale::Advancing,
        "veryhigh" | "dominating" => Morale::Dominating,
        "5" | "invincible" | "unbreakable" | "overwhelming" => Morale::Overwhelming,
        _ => Morale::Steady,
    }
}
