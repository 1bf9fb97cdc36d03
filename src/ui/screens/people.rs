//! The People screen: the list of everyone, and each one's own page.

mod dossier;

use std::collections::BTreeMap;

use eframe::egui::{Label, Ui};

use crate::campaign::{Command, PersonnelCommand};
use crate::force::Toe;
use crate::report::count;
use crate::report::csv::CsvSheet;
use crate::roster::{Person, PersonId, RATES, Roster, Trade, Weariness};
use crate::ui::memo::remembered;
use crate::ui::pictures;
use crate::ui::shared::export::ExportSubject;
use crate::ui::shared::game_master::GameMasterEditor;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::{leader_ui, person_ui};
use crate::ui::shared::screen::Screen;
use crate::ui::theme::{DETAIL_WIDTH, palette};
use crate::ui::widgets::table::{Column, SortableColumn, Sorting, Table, columns_of};
use crate::ui::widgets::{self, ANY_SKILL, Tile, capitalised, muted, tall_card, text_field, tiles, tinted, title_bar};
use dossier::Dossier;

const ROW_PORTRAIT: f32 = 20.0;

/// Ranks, skills and counts are sorted from the highest.
const COLUMNS: [SortableColumn<PersonRow>; 11] = [
    Column::text("Name", 168.0).sorted_by(|a, b| a.person.name.cmp(&b.person.name)),
    Column::text("Callsign", 110.0)
        .only_if_roomy()
        .sorted_by(|a, b| a.person.profile.callsign.cmp(&b.person.profile.callsign)),
    Column::number("Age", 52.0)
        .only_if_roomy()
        .sorted_by(|a, b| a.person.birthday.cmp(&b.person.birthday)),
    Column::text("Rank", 92.0)
        .optional()
        .sorted_by(|a, b| b.person.rank.cmp(&a.person.rank)),
    Column::text("Trade", 104.0).sorted_by(|a, b| a.person.trade.cmp(&b.person.trade)),
    Column::text("Skill", 46.0)
        .hint(ANY_SKILL)
        .sorted_by(|a, b| b.skill().cmp(&a.skill())),
    Column::wide("Machine").optional().sorted_by(|a, b| a.seat.cmp(&b.seat)),
    Column::text("Health", 72.0).sorted_by(|a, b| b.ailments().cmp(&a.ailments())),
    Column::number("XP", 38.0)
        .hint("Experience points to spend. Those who have enough for a skill are marked.")
        .sorted_by(|a, b| b.person.experience_points.cmp(&a.person.experience_points)),
    Column::number("Kills", 44.0)
        .optional()
        .sorted_by(|a, b| b.person.kills.cmp(&a.person.kills)),
    Column::number("Salary", 64.0).sorted_by(|a, b| b.person.salary().cmp(&a.person.salary())),
];

#[derive(Default)]
pub struct PeopleScreen {
    selected: Option<PersonId>,
    search: String,
    sorting: Sorting,
    /// While it is open, it takes the place of the list.
    dossier: Option<Dossier>,
}

struct PersonRow {
    id: PersonId,
    person: Person,
    /// The name of their machine.
    seat: Option<String>,
}

impl PersonRow {
    fn skill(&self) -> impl Ord + use<> {
        (self.person.experience(), self.person.skills.value_percent())
    }

    fn ailments(&self) -> impl Ord + use<> {
        (self.person.wounds, self.person.weariness(), self.person.injuries.len())
    }
}

impl PeopleScreen {
    pub fn show(&mut self, id: PersonId) {
        self.selected = Some(id);
        self.dossier = Some(Dossier::new(id));
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let Some(dossier) = &mut self.dossier else {
            return self.list_ui(ui, page);
        };
        if !dossier.ui(ui, page) {
            self.dossier = None;
            ui.request_repaint();
        }
    }

    fn list_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let roster = page.campaign.roster();
        let [mut main, mut side] = widgets::with_details(ui, DETAIL_WIDTH - 20.0);
        tall_card(&mut main, |ui| {
            title_bar(ui, "People", |ui| {
                if ui.button("To the market").clicked() {
                    page.act(Screen::Market);
                }
                widgets::menu_button(ui, "Export CSV", |ui| {
                    page.export_button(ui, "Roster of people…", ExportSubject::Sheet(CsvSheet::People));
                    page.export_button(ui, "Roster of units…", ExportSubject::Sheet(CsvSheet::Units));
                });
                page.master_dialog(ui, "Add a person…", GameMasterEditor::new_person);
                text_field(ui, &mut self.search, "Search", (ui.available_width() - 90.0).min(150.0));
            });
            let support = remembered(ui, &(), || support_of(roster));
            tiles(ui, (*support).clone());
            leader_ui(ui, page, Toe::ROOT);
            self.table_ui(ui, page);
        });
        let selected = self.selected.and_then(|id| Some((id, roster.person(id)?)));
        tall_card(&mut side, |ui| match selected {
            Some((id, person)) => {
                ui.heading(&person.name);
                widgets::scrolling(ui, "person", |ui| person_ui(ui, page, id));
            }
            None => {
                ui.label(muted("Nobody is selected. People are hired in the Market."));
            }
        });
    }

    fn rows(&self, roster: &Roster) -> Vec<PersonRow> {
        let mut seats: BTreeMap<_, _> = roster
            .machines()
            .filter_map(|(_, machine)| Some((machine.crew()?, machine.title())))
            .collect();
        let mut rows = Vec::new();
        for (id, person) in roster.people().filter(|(_, person)| !person.is_dead()) {
            let words = || format!("{} {} {}", person.name, person.trade, person.profile.callsign);
            if self.search.is_empty() || widgets::matches(&words(), &self.search) {
                rows.push(PersonRow {
                    id,
                    person: person.clone(),
                    seat: seats.remove(&id),
                });
            }
        }
        rows.sort_by(|a, b| self.sorting.compare(&COLUMNS, a, b));
        rows
    }

    fn table_ui(&mut self, ui: &mut Ui, page: &Page) {
        let roster = page.campaign.roster();
        let palette = palette(ui);
        let words = page.campaign.vocabulary();
        let columns = columns_of(&COLUMNS);
        self.sorting.header_ui(ui, Table(&columns));
        let rows = remembered(ui, &(self.search.clone(), self.sorting), || self.rows(roster));
        if rows.is_empty() && !self.search.trim().is_empty() {
            ui.label(muted("Nobody matches the search."));
        }
        self.selected = self
            .selected
            .filter(|&id| roster.person(id).is_some())
            .or(rows.first().map(|row| row.id));
        Table::body(ui, "people", rows.len(), |ui, index| {
            let PersonRow {
                id,
                ref person,
                ref seat,
            } = rows[index];
            let is_crew = person.trade.is_crew();
            let points = person.experience_points;
            let can_train = person.trade.skills().iter().any(|&skill| {
                page.campaign
                    .check(&Command::Personnel(PersonnelCommand::Train(id, skill)))
                    .is_ok()
            });
            let row = Table(&columns).selectable_row(ui, &person.name, self.selected == Some(id), |cells| {
                cells.with(|ui| {
                    pictures::portrait(ui, person, ROW_PORTRAIT);
                    ui.add(Label::new(&person.name).truncate());
                });
                cells.text(muted(&person.profile.callsign));
                cells.text(
                    person
                        .age(page.campaign.date())
                        .map(|age| age.to_string())
                        .unwrap_or_default(),
                );
                cells.text(muted(words.rank(person.rank)));
                cells.text(muted(person.trade.to_string()));
                cells.text(person.skill_figures());
                match seat {
                    Some(machine) => cells.text(machine),
                    None if is_crew => cells.text(muted("Spare")),
                    None => cells.text(""),
                }
                cells.text(if person.wounds > 0 {
                    tinted(count(person.wounds, "hit"), palette.warning)
                } else if person.weariness() > Weariness::Fresh {
                    tinted(capitalised(&person.weariness().to_string()), palette.warning)
                } else if !person.injuries.is_empty() {
                    tinted("Impaired", palette.warning)
                } else {
                    muted("Fit")
                });
                cells.text(if can_train || !person.offered_abilities.is_empty() {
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
            if row.double_clicked() {
                self.show(id);
            }
        });
    }
}

/// Returns what the support trades do for the force.
fn support_of(roster: &Roster) -> [Tile; 4] {
    let number = |trade: Trade| count(roster.on_duty(trade).count(), &trade.to_string().to_lowercase());
    let hours = roster
        .on_duty(Trade::Technician)
        .map(|experience| RATES.technician_minutes.of(experience) / 60)
        .sum::<u32>();
    let managed = match roster.unmanaged() {
        0 => "none unmanaged".into(),
        machines => format!("{machines} unmanaged"),
    };
    [
        Tile::new(
            roster.monthly_salaries(),
            format!(
                "a month, for {}",
                roster.people().filter(|(_, person)| !person.is_dead()).count()
            ),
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
