//! The People screen.

use std::collections::BTreeMap;

use eframe::egui::{Button, Ui};

use super::action::Page;
use super::table::{Column, Table};
use super::theme::{DETAIL_WIDTH, palette};
use super::widgets::{self, SKILL, capitalised, fact, muted, section, tall_card, text_field, tinted, title_bar};
use crate::campaign::Command;
use crate::report::count;
use crate::roster::{Person, PersonId, Trade};

const TABLE: Table = Table(&[
    Column::wide("Name"),
    Column::text("Trade", 146.0),
    Column::text("Skill", 44.0).hint(SKILL),
    Column::wide("Machine"),
    Column::text("Health", 70.0),
    Column::number("Kills", 46.0),
    Column::number("Salary", 70.0),
]);

#[derive(Default)]
pub struct PeopleScreen {
    selected: Option<PersonId>,
    search: String,
    sort_column: usize,
    descending: bool,
}

impl PeopleScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let roster = page.campaign.roster();
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
        tall_card(&mut main, |ui| {
            title_bar(ui, "People", |ui| {
                ui.menu_button("Hire", |ui| {
                    for trade in Trade::all() {
                        page.button(
                            ui,
                            Button::new(trade.to_string()).right_text(muted(trade.hiring_fee().to_string())),
                            Command::Hire(trade, None),
                        );
                    }
                });
                text_field(ui, &mut self.search, "Search", 150.0);
            });
            ui.label(muted(format!(
                "{} on the payroll, for {} C-bills a month. Click a heading to sort.",
                roster.people().count(),
                roster.monthly_salaries()
            )));
            self.table_ui(ui, page);
        });
        tall_card(&mut side, |ui| match self.selected.and_then(|id| Some((id, roster.person(id)?))) {
            Some((id, person)) => {
                ui.heading(&person.name);
                person_ui(ui, page, id);
            }
            None => drop(ui.label(muted("Select someone to see their record. Pilots are seated in the TO&E."))),
        });
    }

    fn table_ui(&mut self, ui: &mut Ui, page: &Page) {
        let (roster, warning) = (page.campaign.roster(), palette(ui).warning);
        if let Some(column) = TABLE.header(ui) {
            (self.descending, self.sort_column) = (column == self.sort_column && !self.descending, column);
        }
        let seats: BTreeMap<_, _> =
            roster.machines().filter_map(|(_, it)| Some((it.crew()?, it.design.name()))).collect();
        let found =
            roster.people().filter(|(_, it)| widgets::matches(&format!("{} {}", it.name, it.trade), &self.search));
        let mut people: Vec<_> = found.collect();
        people.sort_by(|(a_id, a), (b_id, b)| {
            let order = match self.sort_column {
                0 => a.name.cmp(&b.name),
                1 => a.trade.cmp(&b.trade),
                2 => b.skills.value_percent().cmp(&a.skills.value_percent()),
                3 => seats.get(a_id).cmp(&seats.get(b_id)),
                4 => b.wounds.cmp(&a.wounds),
                5 => b.kills.cmp(&a.kills),
                _ => b.salary().cmp(&a.salary()),
            };
            if self.descending { order.reverse() } else { order }
        });
        Table::body(ui, "people", people.len(), |ui, index| {
            let (id, person) = people[index];
            let is_crew = person.trade != Trade::Technician;
            let row = TABLE.selectable_row(ui, &person.name, self.selected == Some(id), |cells| {
                cells.text(&person.name);
                cells.text(muted(person.trade.to_string()));
                cells.text(if is_crew { person.skills.to_string() } else { String::new() });
                cells.text(seats.get(&id).map_or_else(|| muted(if is_crew { "Spare" } else { "" }), Into::into));
                cells.text(if person.wounds > 0 { tinted(count(person.wounds, "hit"), warning) } else { muted("Fit") });
                cells.text(if is_crew { person.kills.to_string() } else { String::new() });
                cells.figure(person.salary());
            });
            if row.clicked() {
                self.selected = Some(id);
            }
        });
    }
}

fn health(person: &Person) -> String {
    match person.wounds {
        0 => "Fit".into(),
        hits => format!("{}, healed in {}", count(hits, "hit"), count(person.days_to_heal(), "day")),
    }
}

pub fn person_ui(ui: &mut Ui, page: &mut Page, id: PersonId) {
    let roster = page.campaign.roster();
    let Some(person) = roster.person(id) else { return };
    ui.label(muted(format!("{} · {}", person.trade, capitalised(&person.skills.experience().to_string()))));
    section(ui, "Record");
    if person.trade != Trade::Technician {
        fact(ui, "Skill", "gunnery / piloting", person.skills.to_string()).on_hover_text(SKILL);
        fact(
            ui,
            "Machine",
            "",
            roster.seat_of(id).and_then(|it| roster.machine(it)).map_or("None".into(), |it| it.design.name()),
        );
        fact(ui, "Battles", "", person.battles.to_string());
        fact(ui, "Kills", "", person.kills.to_string());
    }
    fact(ui, "Health", "", health(person));
    fact(ui, "Salary", "a month", person.salary().to_string());
    if !person.is_fit() {
        widgets::warning(ui, "Too badly hurt to fight.");
    }
    ui.add_space(6.0);
    page.confirmed_button(ui, "Dismiss", Command::Dismiss(id), || {
        format!("Dismiss {}? They will not come back.", person.name)
    });
}
