//! The `<contract>` of MekHQ from 0.51.01. Each of its clauses is one of 17 steps on the table of contract terms in
//! Hot Spots: Draconis Reach.

use std::sync::LazyLock;

use super::agreement::{self, AgreedPay, Agreement, Party};
use crate::contract::{Clauses, CommandRights, SalvageClause, SupportClause};
use crate::megamek::ReadError;
use crate::megamek::cpnx::values::{child_amount, child_date, keyword};
use crate::megamek::xml::{Element, clean_name};

const STEP_NAMES: [&str; 17] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
];
/// A clause that the file leaves out is at the step that gives the usual pay.
const USUAL_STEP: u8 = 7;

pub fn read(contract: &Element) -> Result<Agreement<'_>, ReadError> {
    static EMPTY: LazyLock<Element> = LazyLock::new(Element::default);
    let block = |tag| contract.child(tag).unwrap_or(&EMPTY);
    let schedule = block("scheduledata");
    let target = block("systemstargetdata");
    let enemy = block("enemydata");
    Ok(Agreement {
        start: child_date(schedule, "startdate")?,
        end: child_date(schedule, "enddate")?,
        signed_months: agreement::months(schedule.child_number("lengthinmonths")?),
        employer: party(block("employerdata")),
        enemy: party(enemy),
        kinds_of_work: vec![block("objectivedata").child_text("playerobjectivetype")],
        enemy_experience: agreement::experience(enemy.child_text("forceskill")),
        morale: agreement::morale(block("moraledata").child_text("moralelevel")),
        world: agreement::first_not_empty([target.child_text("systemid"), target.child_text("planetid")]),
        clauses: clauses(block("contractterms"))?,
        pay: AgreedPay::Monthly(child_amount(block("contractfinancedata"), "monthlypay")?),
        required_formations: None,
    })
}

fn party(block: &Element) -> Party<'_> {
    let codes = ["factioncode", "sponsorfactioncode", "anchorfactioncode"].map(|tag| block.child_text(tag));
    Party {
        codes: codes.into(),
        name: block.child_text("displayname"),
    }
}

fn clauses(terms: &Element) -> Result<Clauses, ReadError> {
    Ok(Clauses {
        command: match step(terms, "commandrights")? {
            ..=3 => CommandRights::Integrated,
            4..=7 => CommandRights::House,
            8..=10 => CommandRights::Liaison,
            11.. => CommandRights::Independent,
        },
        salvage: match step(terms, "salvagerights")? {
            ..=1 => SalvageClause::Share(0),
            2 | 3 => SalvageClause::Exchange(25),
            step @ 4..=12 => SalvageClause::Share(10 * (step - 3)),
            13.. => SalvageClause::Share(100),
        },
        // From step 9 the table covers costs as well as losses, but Muster's clause is one or the other.
        support: match step(terms, "support")? {
            ..=1 => SupportClause::Costs(0),
            step @ 2..=4 => SupportClause::Costs(20 * (step - 1)),
            step @ 5..=8 => SupportClause::Costs(70 + 10 * (step - 5)),
            step @ 9..=13 => SupportClause::Losses(10 * (step - 8)),
            14 => SupportClause::Losses(75),
            15.. => SupportClause::Losses(100),
        },
        transport: match step(terms, "transport")? {
            ..=5 => 0,
            step @ 6..=8 => 25 * (step - 5),
            9.. => 100,
        },
    })
}

/// Reads `STEP_SEVEN` as 7.
fn step(terms: &Element, tag: &str) -> Result<u8, ReadError> {
    let Some(clause) = terms.child(tag) else {
        return Ok(USUAL_STEP);
    };
    let word = keyword(&clause.text);
    match STEP_NAMES
        .iter()
        .position(|&name| word.strip_prefix("step") == Some(name))
    {
        Some(index) => Ok(index as u8 + 1),
        None => Err(clause.fault(format!(
            "\"{}\" is not a step of a contract's terms",
            clean_name(&clause.text)
        ))),
    }
}
