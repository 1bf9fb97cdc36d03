//! What a campaign's earlier years have left it: its debts, and the contracts that it has finished.

use super::story::date_in;
use super::values::{self, keyword};
use crate::campaign::EarlierContract;
use crate::megamek::xml::{Element, clean_name};
use crate::money::{CBills, Loan};

const MONTHS_IN_A_YEAR: f64 = 12.0;

/// Gives a monthly loan at the same rate, that owes what this one does and ends in the same month. It is `None` if the
/// loan's terms cannot be read, or it has no payment left.
pub fn loan(loan: &Element) -> Option<Loan> {
    let first_of = |tags: [&str; 2]| tags.into_iter().find_map(|tag| loan.child(tag));
    let payment = values::amount(first_of(["paymentamount", "payamount"])?).ok()?;
    let payments_left: u16 = first_of(["remainingpayments", "npayments"])?.text.parse().ok()?;
    let interest: u8 = loan.child_text("rate").parse().ok()?;
    let term = first_of(["financialterm", "schedule"]).map_or(String::new(), |term| keyword(&term.text));
    let payments_in_a_year = match &*term {
        "biweekly" | "0" => 26.0,
        "quarterly" | "2" => 4.0,
        "semiannually" => 2.0,
        "annually" | "yearly" | "3" => 1.0,
        _ => MONTHS_IN_A_YEAR,
    };
    // MekHQ keeps no balance. What is owed is what the payments that are left are worth today.
    let rate = f64::from(interest) / 100.0 / payments_in_a_year;
    let payments_left = f64::from(payments_left);
    let balance = if interest == 0 {
        payment * payments_left
    } else {
        payment * (1.0 - libm::pow(1.0 + rate, -payments_left)) / rate
    };
    let months = (payments_left * MONTHS_IN_A_YEAR / payments_in_a_year).ceil();
    (1.0..=values::LARGEST_AMOUNT).contains(&balance).then(|| Loan {
        balance: CBills::rounded(balance),
        interest,
        months_left: months.min(u8::MAX.into()) as u8,
    })
}

/// Reads a `<mission>`, or the `<contract>` of later versions.
pub fn finished_contract(contract: &Element) -> EarlierContract {
    let part = |tag| contract.child(tag).unwrap_or(contract);
    let first_text = |parent: &Element, tags: &[&str]| {
        let mut texts = tags.iter().map(|tag| clean_name(parent.child_text(tag)));
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    };
    let outcome = match &*keyword(&first_text(contract, &["status", "missionstatus"])) {
        "1" | "success" => "Success",
        "partial" => "Partial success",
        "2" | "failed" => "Failure",
        "3" | "breach" => "Breach",
        _ => "Ended",
    };
    EarlierContract {
        name: first_text(contract, &["name", "contractname"]),
        employer: first_text(
            part("employerdata"),
            &["employer", "displayname", "employercode", "factioncode"],
        ),
        world: first_text(part("systemstargetdata"), &["systemid", "planetid", "planetname"]),
        start: date_in(part("scheduledata"), "startdate"),
        end: date_in(part("scheduledata"), "enddate"),
        outcome: outcome.into(),
    }
}
