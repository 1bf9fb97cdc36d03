//! The roster and the ledger as tables for a spreadsheet.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::campaign::Campaign;
use crate::money::{CBills, Entry};
use crate::roster::{Machine, MachineId, Person, PersonId};

/// Without it a spreadsheet may not take the file for UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet runs a cell that begins with one of these as a formula.
const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Units,
    People,
    Ledger,
}

impl Sheet {
    pub fn name(self) -> &'static str {
        ["units", "people", "ledger"][self as usize]
    }

    pub fn text(self, campaign: &Campaign) -> String {
        match self {
            Self::Units => units(campaign),
            Self::People => people(campaign),
            Self::Ledger => ledger(campaign),
        }
    }
}

/// A heading, and how to fill its cell for a row.
type Column<'a, Row> = (&'a str, &'a dyn Fn(Row) -> String);

fn units(campaign: &Campaign) -> String {
    let roster = campaign.roster();
    let members = campaign
        .toe()
        .all()
        .flat_map(|(_, it)| it.members().iter().map(|&id| (id, it.name.as_str())));
    let formations: BTreeMap<_, _> = members.collect();
    let columns: &[Column<(MachineId, &Machine)>] = &[
        ("Chassis", &|(_, it)| text(&it.design.blueprint().chassis)),
        ("Model", &|(_, it)| text(&it.design.blueprint().model)),
        ("Class", &|(_, it)| text(&it.design.class())),
        ("Tons", &|(_, it)| it.design.tons().0.to_string()),
        ("Formation", &|(id, _)| text(formations.get(&id).unwrap_or(&""))),
        ("Pilot", &|(_, it)| {
            text(roster.crew_of(it).map_or("", |crew| &crew.name))
        }),
        ("Gunnery", &|(_, it)| {
            figure(roster.crew_of(it).map(|crew| crew.skills.gunnery))
        }),
        ("Piloting", &|(_, it)| {
            figure(roster.crew_of(it).map(|crew| crew.skills.piloting))
        }),
        ("State", &|(_, it)| {
            roster
                .readiness(it)
                .map_or_else(|why| why.to_string(), |()| "Ready".into())
        }),
        ("Armour", &|(_, it)| it.condition.total_armor().to_string()),
        ("Full armour", &|(_, it)| it.design.fresh().total_armor().to_string()),
        ("Structure", &|(_, it)| it.condition.total_structure().to_string()),
        ("Full structure", &|(_, it)| {
            it.design.fresh().total_structure().to_string()
        }),
        ("Critical hits", &|(_, it)| it.condition.hits().count().to_string()),
        ("BV", &|(_, it)| roster.value(it).0.to_string()),
        ("List price", &|(_, it)| it.design.price().0.to_string()),
        ("Repair price", &|(_, it)| it.repair_price().0.to_string()),
        ("Sale price", &|(_, it)| it.sale_price().0.to_string()),
    ];
    table(columns, roster.machines())
}

fn people(campaign: &Campaign) -> String {
    let roster = campaign.roster();
    let seats: BTreeMap<_, _> = roster
        .machines()
        .filter_map(|(_, it)| Some((it.crew()?, it.design.name())))
        .collect();
    let columns: &[Column<(PersonId, &Person)>] = &[
        ("Name", &|(_, it)| text(&it.name)),
        ("Rank", &|(_, it)| text(campaign.words().rank(it.rank))),
        ("Trade", &|(_, it)| it.trade.to_string()),
        ("Experience", &|(_, it)| it.experience().to_string()),
        ("Gunnery", &|(_, it)| {
            figure(it.trade.is_crew().then_some(it.skills.gunnery))
        }),
        ("Piloting", &|(_, it)| {
            figure(it.trade.is_crew().then_some(it.skills.piloting))
        }),
        ("Craft", &|(_, it)| figure((!it.trade.is_crew()).then_some(it.craft))),
        ("Machine", &|(id, _)| text(seats.get(&id).map_or("", String::as_str))),
        ("Wounds", &|(_, it)| it.wounds.to_string()),
        ("Experience points", &|(_, it)| it.experience_points.to_string()),
        ("Battles", &|(_, it)| it.battles.to_string()),
        ("Kills", &|(_, it)| it.kills.to_string()),
        ("Salary", &|(_, it)| it.salary().0.to_string()),
    ];
    table(columns, roster.people())
}

fn ledger(campaign: &Campaign) -> String {
    let columns: &[Column<(&Entry, CBills)>] = &[
        ("Date", &|(entry, _)| entry.date.to_string()),
        ("Account", &|(entry, _)| entry.account.to_string()),
        ("Entry", &|(entry, _)| text(&entry.note)),
        ("Amount", &|(entry, _)| entry.amount.0.to_string()),
        ("Balance", &|(_, balance)| balance.0.to_string()),
    ];
    let rows = campaign
        .history()
        .ledger
        .entries()
        .iter()
        .scan(CBills::ZERO, |balance, entry| {
            *balance += entry.amount;
            Some((entry, *balance))
        });
    table(columns, rows)
}

fn table<Row: Copy>(columns: &[Column<Row>], rows: impl Iterator<Item = Row>) -> String {
    // Quotes keep a name in one cell where a spreadsheet divides them at semicolons or tabs.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    let headings: Vec<_> = columns.iter().map(|column| column.0.to_owned()).collect();
    let records = rows.map(|row| columns.iter().map(|column| column.1(row)).collect());
    for record in [headings].into_iter().chain(records) {
        writer
            .write_record(record)
            .expect("rows of one length go into memory without fail");
    }
    format!(
        "{BYTE_ORDER_MARK}{}",
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())
    )
}

/// An apostrophe before what could be taken for a formula keeps it text.
fn text(words: &str) -> String {
    let words = words.replace(|letter: char| letter.is_control() && !letter.is_whitespace(), " ");
    let is_risky = words.starts_with(['\t', '\r', '\n']) || words.trim_start().starts_with(FORMULA_MARKS);
    if is_risky { format!("'{words}") } else { words }
}

fn figure(figure: Option<u8>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}
