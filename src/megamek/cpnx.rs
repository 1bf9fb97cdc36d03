//! MekHQ's campaigns, from 0.3 to 0.51. Tags have been renamed and moved over the years, and every form is taken at
//! every version.

mod contract;
mod forces;
mod gathered;
mod people;
mod roles;
mod units;

use jiff::civil::Date;

use super::Fault;
use super::import::Import;
use super::mul::Designs;
use super::xml::{Element, tidy};
use crate::campaign::LAST_YEAR;
use crate::force::Faction;
use crate::money::CBills;
use crate::roster::Roster;
use crate::unit::Tech;

pub(super) use gathered::Gathered;

const NEWEST_VERSION: [u32; 2] = [0, 51];
/// Far more than a state's treasury, and little enough to add up exactly.
const LARGEST_AMOUNT: f64 = 1e15;
/// Stands in for a Clan that Muster does not know.
const USUAL_CLAN: &str = "CW";

pub(super) fn bring(root: &Element, gathered: Gathered, designs: &Designs, import: &mut Import) -> Result<(), Fault> {
    let info = root
        .child("info")
        .ok_or_else(|| Fault::Missing("<info>, so it is not a whole campaign".into()))?;
    let today = date(
        info.child("calendar")
            .ok_or_else(|| info.fault("<info> has no <calendar>, so there is no date"))?,
    )?;
    let version = root.attribute("version");
    let figures: Vec<u32> = version
        .split('.')
        .take(2)
        .map_while(|figure| figure.parse().ok())
        .collect();
    if figures[..] > NEWEST_VERSION[..] {
        import.note(format!(
            "MekHQ {} is newer than any that Muster knows, so check what came across.",
            tidy(version)
        ));
    }
    let transfer = &mut import.transfer;
    (transfer.date, transfer.funds) = (Some(today), gathered.funds());
    if let Some(name) = Some(tidy(info.text_of("name"))).filter(|name| !name.is_empty()) {
        transfer.name = name;
    }

    let units = units::read(root, &gathered.people, designs, import)?;
    let machines = people::enrol(root, &gathered, &units, import);
    let formations = forces::form_up(root, &units, &machines, import)?;
    let code = tidy(info.text_of("faction"));
    import.transfer.faction = faction(&code).unwrap_or_else(|| stand_in(import.roster()));
    if !import.transfer.faction.key.eq_ignore_ascii_case(&code) {
        let name = &import.transfer.faction.name;
        import.note(format!(
            "Muster has no faction \"{code}\", so the force is played as: {name}."
        ));
    }
    contract::carry(root, &formations, today, import);
    if gathered.loans > 0 {
        import.note(format!(
            "Loans do not come across, so nothing is owed. The file has {}.",
            gathered.loans
        ));
    }
    Ok(())
}

/// A command's code, such as `FS.CH`, begins with that of its faction.
fn faction(code: &str) -> Option<Faction> {
    code.split('.').next()?.parse().ok()
}

/// A Clan if most of its machines are the Clans', and otherwise mercenaries.
fn stand_in(roster: &Roster) -> Faction {
    let of = |tech| {
        roster
            .machines()
            .filter(|(_, it)| !it.is_placeholder() && it.design.blueprint().tech == tech)
            .count()
    };
    faction(USUAL_CLAN)
        .filter(|_| of(Tech::Clan) > of(Tech::InnerSphere))
        .unwrap_or_default()
}

/// `3025-04-08`, perhaps with a time.
fn date(element: &Element) -> Result<Date, Fault> {
    let mut figures = element
        .text
        .split(['-', ' ', 'T', 't'])
        .map(|figure| figure.parse::<i16>().ok());
    let mut read = || {
        Date::new(
            figures.next()??,
            figures.next()??.try_into().ok()?,
            figures.next()??.try_into().ok()?,
        )
        .ok()
    };
    read()
        .filter(|date| (1..LAST_YEAR).contains(&date.year()))
        .ok_or_else(|| {
            element.fault(format!(
                "\"{}\" is not a date such as 3025-04-08, before the year {LAST_YEAR}",
                tidy(&element.text)
            ))
        })
}

/// `-1200.50 CSB`, with the currency on either side or on neither.
fn amount(element: &Element) -> Result<f64, Fault> {
    let figure = element
        .text
        .trim_matches(|letter: char| letter.is_alphabetic() || letter.is_whitespace());
    let amount = figure
        .parse()
        .ok()
        .filter(|amount: &f64| amount.abs() <= LARGEST_AMOUNT);
    amount.ok_or_else(|| {
        element.fault(format!(
            "\"{}\" is not a sum of money, such as -1200.50 CSB",
            tidy(&element.text)
        ))
    })
}

/// That of a child; nothing if there is none.
fn sum_in(element: &Element, name: &str) -> Result<CBills, Fault> {
    element.child(name).map_or(Ok(0.0), amount).map(CBills::rounded)
}

/// A name as all versions have it: letters and digits alone, in lower case, with "Mech" spelt "Mek".
fn key(name: &str) -> String {
    name.to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric(), "")
        .replace("mech", "mek")
}
