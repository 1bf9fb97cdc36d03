//! The People screen.

use std::collections::BTreeMap;

use eframe::egui::Ui;

use crate::campaign::{Command, PersonnelCommand};
use crate::report::count;
use crate::report::csv::Sheet;
use crate::roster::{PersonId, RATES, Roster, Trade};
use crate::ui::memo::remembered;
use crate::ui::shared::export::Subject;
use crate::ui::shared::game_master::Editor;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::person_ui;
use crate::ui::shared::screen::Screen;
use crate::ui::theme::{DETAIL_WIDTH, palette};
use crate::ui::widgets::table::{Column, Sorting, Table};
use crate::ui::widgets::{self, ANY_SKILL, Tile, muted, tall_card, text_field, tiles, tinted, title_bar};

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
            let can_train = person.trade.skills().iter().any(|&skill| {
                page.campaign
                    .check(&Command::Personnel(PersonnelCommand::Train(id, skill)))
                    .is_ok()
            });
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
