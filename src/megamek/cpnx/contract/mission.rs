//! The `<mission>` of MekHQ up to 0.51.00.

use super::agreement::{self, AgreedPay, Agreement, Party};
use crate::contract::{Clauses, CommandRights, SalvageClause, SupportClause};
use crate::megamek::ReadError;
use crate::megamek::cpnx::values::{child_amount, child_date, keyword};
use crate::megamek::xml::Element;
use crate::money::Itemised;

/// In an extension, MekHQ pays this percentage of the base pay.
const BASE_PAY_IN_EXTENSION: i64 = 150;

pub fn read(mission: &Element) -> Result<Agreement<'_>, ReadError> {
    let text = |tag| mission.child_text(tag);
    let required = mission
        .child_number("requiredcombatteams")?
        .or(mission.child_number("requiredlances")?);
    Ok(Agreement {
        start: child_date(mission, "startdate")?,
        end: child_date(mission, "enddate")?,
        signed_months: agreement::months(mission.child_number("nmonths")?),
        employer: Party {
            codes: vec![text("employercode")],
            name: text("employer"),
        },
        enemy: Party {
            codes: vec![text("enemycode")],
            name: text("enemybotname"),
        },
        kinds_of_work: vec![text("contracttype"), text("missiontype"), text("type")],
        enemy_experience: agreement::experience(text("enemyskill")),
        morale: agreement::morale(text("moralelevel")),
        world: agreement::first_not_empty(["systemid", "planetid", "planetname"].map(text)),
        clauses: clauses(mission)?,
        pay: pay(mission)?,
        required_formations: required.and_then(|number| number.try_into().ok()),
    })
}

fn pay(mission: &Element) -> Result<AgreedPay, ReadError> {
    let amount = |tag| child_amount(mission, tag);
    let base = amount("baseamount")?;
    let support = amount("supportamount")?;
    let overheads = amount("overheadamount")?;
    let mut items = Itemised::default();
    items.add_if_any("Base pay", "", base);
    items.add_if_any("Support", "", support);
    items.add_if_any("Overheads", "", overheads);
    items.add_if_any("Transport", "", amount("transportamount")?);
    items.add_if_any("Time in transit", "", amount("transitamount")?);
    items.add_if_any("Broker's fee", "", -amount("feeamount")?);
    // Travel, the fee and the advance were settled in the months that were signed, so an extension leaves them out.
    let is_extended = mission
        .child_number("extensionlength")?
        .is_some_and(|months| months > 0);
    let extended = is_extended.then(|| base.percent(BASE_PAY_IN_EXTENSION) + support + overheads);
    Ok(AgreedPay::Whole {
        items,
        advance: amount("advanceamount")?,
        extended,
    })
}

fn clauses(mission: &Element) -> Result<Clauses, ReadError> {
    let salvage = percentage(mission, "salvagepct")?;
    Ok(Clauses {
        command: match &*keyword(mission.child_text("commandrights")) {
            "0" | "integrated" => CommandRights::Integrated,
            "2" | "liaison" => CommandRights::Liaison,
            "3" | "independent" => CommandRights::Independent,
            _ => CommandRights::House,
        },
        salvage: if mission.child_is_true("salvageexchange") {
            SalvageClause::Exchange(salvage)
        } else {
            SalvageClause::Share(salvage)
        },
        // Support for costs is in the pay already, so a contract that has both loses neither.
        support: match percentage(mission, "battlelosscomp")? {
            0 => SupportClause::Costs(percentage(mission, "straightsupport")?),
            losses => SupportClause::Losses(losses),
        },
        transport: percentage(mission, "transportcomp")?,
    })
}

fn percentage(mission: &Element, tag: &str) -> Result<u8, ReadError> {
    Ok(mission.child_number(tag)?.unwrap_or(0).clamp(0, 100) as u8)
}
