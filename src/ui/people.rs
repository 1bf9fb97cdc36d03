//! The People screen.

use std::collections::BTreeMap;

use eframe::egui::{Button, Ui};

use super::action::Page;
use super::export::Subject;
use super::master::Editor;
use super::memo::remembered;
use super::screen::Screen;
use super::table::{Column, Sorting, Table};
use super::theme::{DETAIL_WIDTH, SMALL_GAP, palette};
use super::widgets::{
    self, ANY_SKILL, SKILL, Tile, capitalised, fact, muted, section, tall_card, text_field, tiles, tinted, title_bar,
};
use crate::campaign::{Campaign, Command, Edit};
use crate::report::count;
use crate::report::csv::Sheet;
use crate::roster::{Person, PersonId, RATES, Roster, Trade};

const TABLE: Table = Table(&[
    Column::wide("Name"),
    Column::text("Rank", 110.0).optional(),
    Column::text("Trade", 136.0),
    Column::text("Skill", 52.0).hint(ANY_SKILL),
    Column::wide("Machine").optional(),
    Column::text("Health", 62.0),
    Column::number("XP", 44.0).hint("Experience points to spend. Those who have enough for a skill are marked."),
    Column::number("Kills", 50.0).optional(),
    Column::number("Salary", 64.0),
]);

#[derive(Default)]
pub struct PeopleScreen {
    selected: Option<PersonId>,
    search: String,
    sorting: Sorting,
}

struct Row {
    id: PersonId,
    /// The name of their machine.
    seat: Option<String>,
}

impl PeopleScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let roster = page.campaign.roster();
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH - 20.0);
        tall_card(&mut main, |ui| {
            title_bar(ui, "People", |ui| {
                if ui.button("To the market").clicked() {
                    page.act(Screen::Market);
                }
                widgets::menu_button(ui, "Export CSV", |ui| {
                    page.export_button(ui, "Roster of people…", Subject::Sheet(Sheet::People));
                    page.export_button(ui, "Roster of units…", Subject::Sheet(Sheet::Units));
                });
                page.master_dialog(ui, "Add a person…", Editor::new_person);
                text_field(ui, &mut self.search, "Search", (ui.available_width() - 90.0).min(150.0));
            });
            let support = remembered(ui, &(), || support_of(roster));
            tiles(ui, (*support).clone());
            self.table_ui(ui, page);
        });
        let selected = self.selected.and_then(|id| Some((id, roster.person(id)?)));
        tall_card(&mut side, |ui| match selected {
            Some((id, person)) => {
                ui.heading(&person.name);
                widgets::scrolling(ui, "person", |ui| person_ui(ui, page, id));
            }
            None => drop(ui.label(muted("Nobody is selected. People are hired in the Market."))),
        });
    }

    fn rows(&self, roster: &Roster) -> Vec<Row> {
        let mut seats: BTreeMap<_, _> = roster
            .machines()
            .filter_map(|(_, it)| Some((it.crew()?, it.design.name())))
            .collect();
        let found = roster
            .people()
            .filter(|(_, it)| widgets::matches(&format!("{} {}", it.name, it.trade), &self.search));
        let mut people: Vec<_> = found.collect();
        self.sorting
            .sort(&mut people, |column, (a_id, a), (b_id, b)| match column {
                0 => a.name.cmp(&b.name),
                1 => b.rank.cmp(&a.rank),
                2 => a.trade.cmp(&b.trade),
                3 => (b.experience(), b.skills.value_percent()).cmp(&(a.experience(), a.skills.value_percent())),
                4 => seats.get(a_id).cmp(&seats.get(b_id)),
                5 => b.wounds.cmp(&a.wounds),
                6 => b.experience_points.cmp(&a.experience_points),
                7 => b.kills.cmp(&a.kills),
                _ => b.salary().cmp(&a.salary()),
            });
        people
            .into_iter()
            .map(|(id, _)| Row {
                id,
                seat: seats.remove(&id),
            })
            .collect()
    }

    fn table_ui(&mut self, ui: &mut Ui, page: &Page) {
        let (roster, palette, words) = (page.campaign.roster(), palette(ui), page.campaign.words());
        self.sorting.header_ui(ui, TABLE);
        let rows = remembered(ui, &(self.search.clone(), self.sorting), || self.rows(roster));
        if rows.is_empty() && !self.search.trim().is_empty() {
            ui.label(muted("Nobody matches the search."));
        }
        self.selected = self
            .selected
            .filter(|&id| roster.person(id).is_some())
            .or(rows.first().map(|row| row.id));
        Table::body(ui, "people", rows.len(), |ui, index| {
            let Row { id, ref seat } = rows[index];
            let Some(person) = roster.person(id) else { return };
            let (is_crew, points) = (person.trade.is_crew(), person.experience_points);
            let can_train = person
                .trade
                .skills()
                .iter()
                .any(|&skill| page.campaign.check(&Command::Train(id, skill)).is_ok());
            let row = TABLE.selectable_row(ui, &person.name, self.selected == Some(id), |cells| {
                cells.text(&person.name);
                cells.text(muted(words.rank(person.rank)));
                cells.text(muted(person.trade.to_string()));
                cells.text(person.skill_figures());
                cells.text(
                    seat.as_ref()
                        .map_or_else(|| muted(if is_crew { "Spare" } else { "" }), Into::into),
                );
                cells.text(if person.wounds > 0 {
                    tinted(count(person.wounds, "hit"), palette.warning)
                } else {
                    muted("Fit")
                });
                cells.text(if can_train {
                    tinted(format!("↑{points}"), palette.good)
                } else {
                    points.to_string().into()
                });
                cells.text(if is_crew {
                    person.kills.to_string()
                } else {
                    String::new()
                });
                cells.figure(person.salary());
            });
            if row.clicked() {
                self.selected = Some(id);
            }
        });
    }
}

/// What the support trades do for the force.
fn support_of(roster: &Roster) -> [Tile; 4] {
    let number = |trade: Trade| count(roster.on_duty(trade).count(), &trade.to_string().to_lowercase());
    let hours = roster
        .on_duty(Trade::Technician)
        .map(|it| RATES.technician_minutes[it as usize] / 60)
        .sum::<u32>();
    let managed = match roster.unmanaged() {
        0 => "none unmanaged".into(),
        machines => format!("{machines} unmanaged"),
    };
    [
        Tile::new(
            roster.monthly_salaries(),
            format!("a month, for {}", roster.people().count()),
        )
        .explained("The salaries of all your people, in C-bills."),
        Tile::new(number(Trade::Technician), format!("{hours} hours a day"))
            .explained("The better they are, the more they get done."),
        Tile::new(
            number(Trade::Doctor),
            format!("{} days to heal a hit", roster.days_to_heal_a_hit()),
        )
        .explained(format!(
            "A doctor tends {} patients. With none, a hit takes {} days.",
            RATES.patients_for_a_doctor, RATES.days_to_heal_untended
        )),
        Tile::new(number(Trade::Administrator), managed).explained(format!(
            "The best one negotiates. Machines that none has room for cost {}% more to keep.",
            RATES.unmanaged_percent
        )),
    ]
}

pub fn record_ui(ui: &mut Ui, campaign: &Campaign, person: &Person) {
    ui.label(muted(format!(
        "{} · {} {}",
        campaign.words().rank(person.rank),
        person.experience(),
        person.trade
    )));
    section(ui, "Record");
    match person.trade.is_crew() {
        true => fact(ui, "Skill", "gunnery / piloting", person.skill_figures()).on_hover_text(SKILL),
        false => fact(ui, "Craft", "lower is better", person.skill_figures()),
    };
    if person.trade.is_crew() {
        fact(ui, "Battles", "", person.battles.to_string());
        fact(ui, "Kills", "", person.kills.to_string());
    }
    let health = match person.wounds {
        0 => "Fit".into(),
        hits => format!(
            "{}, healed in {}",
            count(hits, "hit"),
            count(campaign.roster().days_to_heal(person), "day")
        ),
    };
    fact(ui, "Health", "", health);
    fact(ui, "Salary", "a month", person.salary().to_string());
}

pub fn person_ui(ui: &mut Ui, page: &mut Page, id: PersonId) {
    let roster = page.campaign.roster();
    let Some(person) = roster.person(id) else { return };
    record_ui(ui, page.campaign, person);
    if person.trade.is_crew() {
        let seat = roster.seat_of(id).and_then(|it| roster.machine(it));
        fact(ui, "Machine", "", seat.map_or("None".into(), |it| it.design.name()));
    }
    if !person.is_fit() {
        widgets::warning(ui, "Too badly hurt for duty.");
    }
    section(ui, "Advancement");
    fact(ui, "Experience points", "", person.experience_points.to_string())
        .on_hover_text("Earned by battles, kills, months of training and work that succeeds.");
    for &skill in person.trade.skills() {
        ui.horizontal(|ui| {
            page.button(
                ui,
                Button::new(format!("Train {}", skill.name())),
                Command::Train(id, skill),
            );
            let cost = person
                .training_cost(skill)
                .map(|cost| format!("to {}, for {cost} XP", person.skill(skill) - 1));
            fact(ui, "", "", muted(capitalised(&cost.unwrap_or("at its best".into()))));
        });
    }
    ui.add_space(SMALL_GAP);
    ui.horizontal_wrapped(|ui| {
        page.confirmed_button(ui, "Dismiss", Command::Dismiss(id), || {
            format!("Dismiss {}? They will not come back.", person.name)
        });
        page.master_dialog(ui, "Edit…", || Editor::Person(Some(id), person.clone()));
        page.master_removal(ui, &person.name, Edit::RemovePerson(id));
    });
}
