//! The roster and the ledger as tables for a spreadsheet.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::campaign::Campaign;
use crate::money::{CBills, LedgerEntry};
use crate::roster::{Machine, MachineId, Person, PersonId};

/// Without it a spreadsheet may not take the file for UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet runs a cell that begins with one of these as a formula.
const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CsvSheet {
    Units,
    People,
    Ledger,
}

impl CsvSheet {
    pub fn name(self) -> &'static str {
        match self {
            Self::Units => "units",
            Self::People => "people",
            Self::Ledger => "ledger",
        }
    }

    pub fn text(self, campaign: &Campaign) -> String {
        match self {
            Self::Units => units(campaign),
            Self::People => people(campaign),
            Self::Ledger => ledger(campaign),
        }
    }
}

enum CsvCell {
    Text(String),
    Number(String),
}

impl CsvCell {
    fn text(words: impl ToString) -> Self {
        Self::Text(words.to_string())
    }

    fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    fn optional(number: Option<u8>) -> Self {
        number.map_or(Self::text(""), Self::number)
    }

    /// Text is always quoted, so that a name such as `007` is not read as a number, and so that a name stays in one
    /// cell where a spreadsheet divides cells at semicolons or tabs. The `csv` crate quotes by what a cell looks like.
    fn written(self) -> String {
        let words = match self {
            Self::Number(digits) => return digits,
            Self::Text(words) => words.replace(|letter: char| letter.is_control() && !letter.is_whitespace(), " "),
        };
        let looks_like_formula = words.starts_with(['\t', '\r', '\n']) || words.trim_start().starts_with(FORMULA_MARKS);
        let apostrophe = if looks_like_formula { "'" } else { "" };
        format!("\"{apostrophe}{}\"", words.replace('"', "\"\""))
    }
}

/// A heading, and how to fill its cell for a row.
type CsvColumn<'a, Row> = (&'a str, &'a dyn Fn(Row) -> CsvCell);

fn units(campaign: &Campaign) -> String {
    let roster = campaign.roster();
    let mut formations = BTreeMap::new();
    for (_, formation) in campaign.toe().all() {
        for &id in formation.members() {
            formations.insert(id, formation.name.as_str());
        }
    }
    let skills = |machine| roster.crew_of(machine).map(|crew| crew.skills);
    let columns: &[CsvColumn<(MachineId, &Machine)>] = &[
        ("Chassis", &|(_, unit)| CsvCell::text(&unit.design.blueprint().chassis)),
        ("Model", &|(_, unit)| CsvCell::text(&unit.design.blueprint().model)),
        ("Class", &|(_, unit)| CsvCell::text(unit.design.class())),
        ("Tons", &|(_, unit)| CsvCell::number(unit.design.tons().0)),
        ("Formation", &|(id, _)| {
            CsvCell::text(formations.get(&id).unwrap_or(&""))
        }),
        ("Pilot", &|(_, unit)| {
            CsvCell::text(roster.crew_of(unit).map_or("", |crew| &crew.name))
        }),
        ("Gunnery", &|(_, unit)| {
            CsvCell::optional(skills(unit).map(|skills| skills.gunnery))
        }),
        ("Piloting", &|(_, unit)| {
            CsvCell::optional(skills(unit).map(|skills| skills.piloting))
        }),
        ("State", &|(_, unit)| match roster.readiness(unit) {
            Ok(()) => CsvCell::text("Ready"),
            Err(reason) => CsvCell::text(reason),
        }),
        ("Armour", &|(_, unit)| CsvCell::number(unit.condition.total_armor())),
        ("Full armour", &|(_, unit)| {
            CsvCell::number(unit.design.fresh().total_armor())
        }),
        ("Structure", &|(_, unit)| {
            CsvCell::number(unit.condition.total_structure())
        }),
        ("Full structure", &|(_, unit)| {
            CsvCell::number(unit.design.fresh().total_structure())
        }),
        ("Critical hits", &|(_, unit)| {
            CsvCell::number(unit.condition.hits().count())
        }),
        ("BV", &|(_, unit)| CsvCell::number(roster.value(unit).0)),
        ("List price", &|(_, unit)| CsvCell::number(unit.design.price().0)),
        ("Repair price", &|(_, unit)| CsvCell::number(unit.repair_price().0)),
        ("Sale price", &|(_, unit)| CsvCell::number(unit.sale_price().0)),
    ];
    table(columns, roster.machines())
}

fn people(campaign: &Campaign) -> String {
    let roster = campaign.roster();
    let seats: BTreeMap<_, _> = roster
        .machines()
        .filter_map(|(_, machine)| Some((machine.crew()?, machine.design.name())))
        .collect();
    let columns: &[CsvColumn<(PersonId, &Person)>] = &[
        ("Name", &|(_, person)| CsvCell::text(&person.name)),
        ("Rank", &|(_, person)| {
            CsvCell::text(campaign.vocabulary().rank(person.rank))
        }),
        ("Trade", &|(_, person)| CsvCell::text(person.trade)),
        ("Experience", &|(_, person)| CsvCell::text(person.experience())),
        ("Gunnery", &|(_, person)| {
            CsvCell::optional(person.trade.is_crew().then_some(person.skills.gunnery))
        }),
        ("Piloting", &|(_, person)| {
            CsvCell::optional(person.trade.is_crew().then_some(person.skills.piloting))
        }),
        ("Craft", &|(_, person)| {
            CsvCell::optional((!person.trade.is_crew()).then_some(person.craft))
        }),
        ("Machine", &|(id, _)| {
            CsvCell::text(seats.get(&id).map_or("", String::as_str))
        }),
        ("Wounds", &|(_, person)| CsvCell::number(person.wounds)),
        ("Experience points", &|(_, person)| {
            CsvCell::number(person.experience_points)
        }),
        ("Battles", &|(_, person)| CsvCell::number(person.battles)),
        ("Kills", &|(_, person)| CsvCell::number(person.kills)),
        ("Salary", &|(_, person)| CsvCell::number(person.salary().0)),
        ("Callsign", &|(_, person)| CsvCell::text(&person.profile.callsign)),
        ("Age", &|(_, person)| {
            person.age(campaign.date()).map_or(CsvCell::text(""), CsvCell::number)
        }),
        ("Abilities", &|(_, person)| CsvCell::text(person.abilities)),
    ];
    table(columns, roster.people())
}

fn ledger(campaign: &Campaign) -> String {
    let columns: &[CsvColumn<(&LedgerEntry, CBills)>] = &[
        ("Date", &|(entry, _)| CsvCell::text(entry.date)),
        ("Account", &|(entry, _)| CsvCell::text(entry.account)),
        ("Entry", &|(entry, _)| CsvCell::text(&entry.note)),
        ("Amount", &|(entry, _)| CsvCell::number(entry.amount.0)),
        ("Balance", &|(_, balance)| CsvCell::number(balance.0)),
    ];
    let mut rows = Vec::new();
    let mut balance = CBills::ZERO;
    for entry in campaign.history().ledger.entries() {
        balance += entry.amount;
        rows.push((entry, balance));
    }
    table(columns, rows)
}

fn table<Row: Copy>(columns: &[CsvColumn<Row>], rows: impl IntoIterator<Item = Row>) -> String {
    let mut text = BYTE_ORDER_MARK.to_owned();
    text += &line(columns.iter().map(|(heading, _)| CsvCell::text(heading)));
    for row in rows {
        text += &line(columns.iter().map(|(_, cell_of)| cell_of(row)));
    }
    text
}

fn line(cells: impl Iterator<Item = CsvCell>) -> String {
    let cells: Vec<_> = cells.map(CsvCell::written).collect();
    cells.join(",") + "\n"
}
