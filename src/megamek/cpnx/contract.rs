//! The contract in force, where its terms can be put into Muster's.

mod agreement;
mod mission;
mod stepped;

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::values::{self, keyword};
use crate::contract::{ImportedContract, Mission, TERMS};
use crate::force::{Faction, FormationId, Power};
use crate::megamek::draft::ImportDraft;
use crate::megamek::left_behind::FieldOwner;
use crate::megamek::xml::{Element, clean_name};
use crate::megamek::{ReadError, mul};
use crate::money::{CBills, Itemised};
use crate::universe::StarMap;
use agreement::{AgreedPay, Agreement, Party, first_not_empty};

/// Work of a kind that Muster does not know is played as this.
const STAND_IN_WORK: &str = "Security duty";
/// Any active contracts beyond this many are counted, and not named one by one.
const MOST_NAMED: usize = 20;
/// The time until a contract begins is spent on the journey, and no journey takes longer than this.
const LONGEST_WAIT_IN_YEARS: i64 = 3;

/// Why a contract cannot be carried over.
#[derive(Debug, thiserror::Error)]
enum NotCarried {
    #[error(transparent)]
    Damaged(#[from] ReadError),
    #[error("it is a mission, with no dates or pay")]
    NoDates,
    #[error("its time has run out")]
    Expired,
    #[error("it begins more than {LONGEST_WAIT_IN_YEARS} years from now")]
    TooFarAhead,
    #[error("it lasts more than {} months", u8::MAX)]
    TooLong,
    #[error("Muster does not know its employer, \"{0}\"")]
    UnknownEmployer(String),
    #[error("its kind is unknown")]
    UnknownWork,
}

pub fn is_active(contract: &Element) -> bool {
    let status = first_not_empty([contract.child_text("status"), contract.child_text("missionstatus")]);
    ["", "0", "active"].contains(&&*keyword(status))
}

/// Carries over the first contract that can be, and notes the rest. A fault in a contract spoils only that contract.
pub fn import(root: &Element, formations: &BTreeMap<String, FormationId>, today: Date, draft: &mut ImportDraft) {
    let parents = [root].into_iter().chain(root.child("info"));
    let mut contracts = parents.flat_map(|parent| parent.entries_of(&["missions", "contracts"]));
    for contract in contracts.by_ref().take(MOST_NAMED) {
        let name = clean_name(first_not_empty([
            contract.child_text("name"),
            contract.child_text("contractname"),
        ]));
        let mut changes = Vec::new();
        let map = draft.transfer.library.universe().map();
        match imported_contract(contract, today, draft.transfer.faction, map, &mut changes) {
            Ok(mut imported_contract) if draft.transfer.contract.is_none() => {
                for change in changes {
                    draft.notes.push(format!("In \"{name}\", {change}."));
                }
                imported_contract.assigned = assigned_formations(root, contract, formations);
                draft.transfer.contract = Some(imported_contract);
            }
            Ok(_) => draft
                .notes
                .push(format!("\"{name}\" is not carried over: only one contract can be.")),
            Err(reason) => draft.notes.push(format!("\"{name}\" is not carried over: {reason}.")),
        }
    }
    draft.left_behind.add(
        FieldOwner::File,
        "further active missions and contracts",
        contracts.count(),
    );
}

fn assigned_formations(
    root: &Element,
    contract: &Element,
    formations: &BTreeMap<String, FormationId>,
) -> Vec<FormationId> {
    let Some(contract_id) = mul::id(contract.attribute("id")).or(mul::id(contract.child_text("contractid"))) else {
        return Vec::new();
    };
    let mut assigned = Vec::new();
    for team in root.entries_of(&["combatteams", "lances"]) {
        let id_in = |tags: [&str; 2]| tags.into_iter().find_map(|tag| mul::id(team.child_text(tag)));
        let is_in_reserve = ["reserve", "inreserve", "unassigned", "0"].contains(&&*keyword(team.child_text("role")));
        if !is_in_reserve
            && id_in(["missionid", "contractid"]).as_ref() == Some(&contract_id)
            && let Some(force_id) = id_in(["forceid", "formationid"])
            && let Some(&formation) = formations.get(&force_id)
        {
            assigned.push(formation);
        }
    }
    assigned
}

/// Adds a clause to `changes` for each thing that had to be changed in it.
fn imported_contract(
    contract: &Element,
    today: Date,
    own_faction: Faction,
    map: &StarMap,
    changes: &mut Vec<String>,
) -> Result<ImportedContract, NotCarried> {
    let agreement = match &*contract.name {
        "contract" => stepped::read(contract)?,
        _ => mission::read(contract)?,
    };
    let start = agreement.start.ok_or(NotCarried::NoDates)?;
    let months = length_in_months(&agreement, start, today)?;
    let Some(employer) = power_of(&agreement.employer, map, today) else {
        let names = [agreement.employer.name].into_iter().chain(agreement.employer.codes);
        return Err(NotCarried::UnknownEmployer(clean_name(first_not_empty(names))));
    };
    let enemy = match power_of(&agreement.enemy, map, today) {
        Some(enemy) => enemy,
        None => {
            let stand_in = Power::outlaws_to(own_faction);
            changes.push(format!(
                "the enemy is not one that Muster knows, and is played as: {}",
                stand_in.name
            ));
            stand_in
        }
    };
    let work = match agreement.kinds_of_work.iter().find_map(|kind| kind_of_work(kind)) {
        Some(work) => work,
        None => {
            let stand_in = kind_of_work(STAND_IN_WORK).ok_or(NotCarried::UnknownWork)?;
            changes.push(format!(
                "the work is not of a kind that Muster knows, and is played as: {}",
                stand_in.name
            ));
            stand_in
        }
    };
    let (pay, advance) = pay_and_advance(agreement.pay, agreement.signed_months, months);
    Ok(ImportedContract {
        mission: Mission {
            name: own_faction.vocabulary().mission(&work.name).into(),
            months,
            ..work.clone()
        },
        employer,
        enemy,
        enemy_experience: agreement.enemy_experience,
        morale: agreement.morale,
        world: values::place(
            first_not_empty([&*clean_name(agreement.world), "an unnamed world"]),
            map,
            today,
        ),
        start,
        clauses: agreement.clauses,
        pay,
        advance,
        months_paid: months_paid(start, months, today),
        required: agreement.required_formations,
        assigned: Vec::new(),
    })
}

/// Muster's contracts last whole months, so a part of one is rounded up.
fn length_in_months(agreement: &Agreement, start: Date, today: Date) -> Result<u8, NotCarried> {
    let after = |months: u8| start.saturating_add(i64::from(months).months());
    let end = agreement.end.unwrap_or(after(agreement.signed_months));
    if end <= today.max(start) {
        return Err(NotCarried::Expired);
    }
    if start > today.saturating_add(LONGEST_WAIT_IN_YEARS.years()) {
        return Err(NotCarried::TooFarAhead);
    }
    (1..=u8::MAX)
        .find(|&months| after(months) >= end)
        .ok_or(NotCarried::TooLong)
}

/// MekHQ pays on the first of each calendar month, so it may have paid for a month of service that has not yet ended.
fn months_paid(start: Date, months: u8, today: Date) -> u8 {
    let payday = |month: u8| start.first_of_month().saturating_add(i64::from(month).months());
    (1..=months).rfind(|&month| payday(month) <= today).unwrap_or(0)
}

/// Returns the pay for all of `months`, such that each month brings what it does in MekHQ, and the advance within it.
fn pay_and_advance(pay: AgreedPay, signed_months: u8, months: u8) -> (Itemised, CBills) {
    match pay {
        AgreedPay::Monthly(monthly) => {
            let mut items = Itemised::default();
            items.add_if_any(
                "Base pay",
                format!("{monthly} × {months} months"),
                monthly.times(months),
            );
            (items, CBills::ZERO)
        }
        AgreedPay::Whole {
            mut items,
            advance,
            extended,
        } => {
            let signed_months = if signed_months == 0 { months } else { signed_months };
            let signed_instalments = items.total() - advance;
            let instalments = extended
                .unwrap_or(signed_instalments)
                .share(months.into(), signed_months.into());
            items.add_if_any(
                "Change of length",
                format!("from {signed_months} to {months} months"),
                instalments - signed_instalments,
            );
            (items, advance)
        }
    }
}

/// A faction of Muster's own table comes before one that only the map has, so that a command counts as its faction.
fn power_of(party: &Party, map: &StarMap, today: Date) -> Option<Power> {
    for code in &party.codes {
        let on_the_map = code.parse().ok().filter(|&key| map.factions().get(key).is_some());
        if let Some(key) = values::faction(code).map(|faction| faction.key).or(on_the_map) {
            return Some(Power::of(key, map, today));
        }
    }
    let name = keyword(party.name);
    Faction::all()
        .find(|faction| keyword(&faction.name) == name)
        .map(Power::from)
}

/// Older files give the kind as a number, which follows the order of Muster's own table.
fn kind_of_work(text: &str) -> Option<&'static Mission> {
    let word = keyword(text);
    match word.parse::<usize>() {
        Ok(index) => TERMS.missions.get(index),
        Err(_) => TERMS.missions.iter().find(|mission| keyword(&mission.name) == word),
    }
}
