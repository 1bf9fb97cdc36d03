//! The Market screen: machines to buy and to sell, and people to hire.

use std::sync::Arc;

use eframe::egui::{Button, Ui};

use crate::campaign::{Command, MarketCommand, PersonnelCommand};
use crate::money::CBills;
use crate::roster::{CandidateId, LotId, MachineId, RATES, Trade};
use crate::ui::memo::remembered;
use crate::ui::shared::add_unit::AddUnit;
use crate::ui::shared::machine::machine_actions_ui;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::record_ui;
use crate::ui::shared::record_sheet;
use crate::ui::theme::DETAIL_WIDTH;
use crate::ui::widgets::table::{Cells, Column, Sorting, Table};
use crate::ui::widgets::{
    self, ANY_SKILL, BV, capitalised, muted, primary, room, segments, tall_card, text_field, title_bar,
};
use crate::unit::Design;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Buy,
    Sell,
    Hire,
}

#[derive(Default)]
pub struct MarketScreen {
    tab: Tab,
    search: String,
    sorting: Sorting,
    /// With none, the top line is selected as soon as there is one.
    selected: Option<Listing>,
}

/// What a line of the table stands for.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    Lot(LotId),
    Machine(MachineId),
    Candidate(CandidateId),
}

const TABS: [(Tab, &str); 3] = [
    (Tab::Buy, "For sale"),
    (Tab::Sell, "Your machines"),
    (Tab::Hire, "For hire"),
];

const MACHINES: Table = Table(&[
    Column::wide("Machine"),
    Column::wide("Class").optional(),
    Column::number("Tons", 64.0),
    Column::number("BV", 70.0).hint(BV),
    Column::number("List price", 104.0).hint("What a new one costs."),
    Column::number("Price", 104.0).hint("What this one changes hands for, in C-bills."),
]);

/// A machine and its price, with what it is listed as.
type MachineRow = (Listing, (Arc<Design>, CBills));

impl MarketScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let (stock, roster) = (page.campaign.stock(), page.campaign.roster());
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
        tall_card(&mut main, |ui| {
            if self.toolbar_ui(ui, page) {
                return ui.request_repaint();
            }
            if self.tab == Tab::Hire {
                return self.candidates_ui(ui, page);
            }
            self.sorting.header_ui(ui, MACHINES);
            let rows =
                if self.tab == Tab::Sell {
                    remembered(ui, &(self.search.clone(), self.sorting), || {
                        let machines = roster.machines();
                        self.rows(machines.map(|(id, machine)| {
                            (Listing::Machine(id), (machine.design.clone(), machine.sale_price()))
                        }))
                    })
                } else {
                    let lots = stock.lots.iter();
                    Arc::new(self.rows(lots.map(|(&id, lot)| (Listing::Lot(id), (lot.design.clone(), lot.price)))))
                };
            self.machines_ui(ui, &rows);
        });
        tall_card(&mut side, |ui| match self.selected {
            Some(Listing::Lot(id)) if let Some(lot) = stock.lots.get(&id) => {
                ui.heading(lot.design.name());
                ui.horizontal(|ui| {
                    page.button(ui, primary(ui, "Buy"), Command::Market(MarketCommand::Buy(id, None)));
                    ui.label(muted(format!("for {} C-bills", lot.price)));
                });
                widgets::scrolling(ui, "sheet", |ui| record_sheet::ui(ui, &lot.design, lot.design.fresh()));
            }
            Some(Listing::Machine(id)) if let Some(machine) = roster.machine(id) => {
                ui.heading(machine.design.name());
                machine_actions_ui(ui, page, id);
                widgets::scrolling(ui, "sheet", |ui| {
                    record_sheet::ui(ui, &machine.design, &machine.condition)
                });
            }
            Some(Listing::Candidate(id)) if let Some(person) = stock.candidates.get(&id) => {
                ui.heading(&person.name);
                record_ui(ui, page.campaign, person);
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    page.button(
                        ui,
                        primary(ui, "Take on"),
                        Command::Personnel(PersonnelCommand::Hire(id, None)),
                    );
                    ui.label(muted(format!("for a fee of {} C-bills", person.hiring_fee())));
                });
            }
            _ => drop(ui.label(muted("Select a line to see more of it."))),
        });
    }

    /// Returns whether the tab has changed.
    fn toolbar_ui(&mut self, ui: &mut Ui, page: &mut Page) -> bool {
        let before = self.tab;
        title_bar(ui, "Market", |ui| {
            if self.tab == Tab::Hire {
                widgets::menu_button(ui, "Recruit", |ui| {
                    for trade in Trade::all() {
                        let button =
                            Button::new(trade.to_string()).right_text(muted(trade.recruiting_fee().to_string()));
                        page.button(ui, button, Command::Personnel(PersonnelCommand::Recruit(trade, None)));
                    }
                });
            } else if ui.button("Order new…").clicked() {
                page.act(AddUnit::new(None, page.campaign));
            }
            text_field(ui, &mut self.search, "Search", 140.0);
            if !room::is_narrow(ui) {
                self.tabs_ui(ui, TABS.into_iter().rev());
            }
        });
        if room::is_narrow(ui) {
            self.tabs_ui(ui, TABS);
        }
        ui.label(muted(match self.tab {
            Tab::Buy => format!(
                "Used machines, which go to the hangar today. New ones take {} days. The market changes monthly.",
                RATES.days_to_deliver
            ),
            Tab::Sell => format!(
                "A machine sells for {}% of its list price, less its repairs.",
                RATES.sale_percent
            ),
            Tab::Hire => "Those looking for work this month. Green recruits are always to be had.".into(),
        }));
        self.tab != before
    }

    fn tabs_ui(&mut self, ui: &mut Ui, tabs: impl IntoIterator<Item = (Tab, &'static str)>) {
        if let Some(tab) = segments(ui, self.tab, tabs.into_iter().map(|(tab, name)| (tab, name.into()))) {
            *self = Self { tab, ..Self::default() };
        }
    }

    fn rows(&self, machines: impl Iterator<Item = MachineRow>) -> Vec<MachineRow> {
        let is_found =
            |design: &Design| widgets::matches(&format!("{} {}", design.name(), design.class()), &self.search);
        let mut rows: Vec<_> = machines.filter(|(_, (design, _))| is_found(design)).collect();
        self.sorting
            .sort(&mut rows, |column, (_, (a, a_price)), (_, (b, b_price))| match column {
                0 => a.name().cmp(&b.name()),
                1 => a.class().cmp(&b.class()),
                2 => a.tons().0.total_cmp(&b.tons().0),
                3 => a.value().cmp(&b.value()),
                4 => a.price().cmp(&b.price()),
                _ => a_price.cmp(b_price),
            });
        rows
    }

    fn machines_ui(&mut self, ui: &mut Ui, rows: &[MachineRow]) {
        self.body_ui(
            ui,
            MACHINES,
            rows,
            |(design, _)| design.name(),
            |cells, (design, price)| {
                cells.text(muted(design.class()));
                cells.figure(design.tons());
                cells.figure(design.value());
                cells.text(muted(design.price().to_string()));
                cells.figure(price);
            },
        );
    }

    fn candidates_ui(&mut self, ui: &mut Ui, page: &Page) {
        const TABLE: Table = Table(&[
            Column::wide("Name"),
            Column::wide("Trade"),
            Column::text("Experience", 100.0).optional(),
            Column::text("Skill", 60.0).hint(ANY_SKILL),
            Column::number("Salary", 84.0),
            Column::number("Fee", 84.0),
        ]);
        self.sorting.header_ui(ui, TABLE);
        let candidates = page.campaign.stock().candidates.iter();
        let mut rows: Vec<_> = candidates
            .filter(|(_, it)| widgets::matches(&format!("{} {}", it.name, it.trade), &self.search))
            .map(|(&id, person)| (Listing::Candidate(id), person))
            .collect();
        self.sorting.sort(&mut rows, |column, (_, a), (_, b)| match column {
            0 => a.name.cmp(&b.name),
            1 => a.trade.cmp(&b.trade),
            2 | 3 => a.experience().cmp(&b.experience()),
            _ => a.salary().cmp(&b.salary()),
        });
        self.body_ui(
            ui,
            TABLE,
            &rows,
            |person| person.name.clone(),
            |cells, person| {
                cells.text(muted(person.trade.to_string()));
                cells.text(capitalised(&person.experience().to_string()));
                cells.text(person.skill_figures());
                cells.figure(person.salary());
                cells.figure(person.hiring_fee());
            },
        );
    }

    /// `rest` fills the cells of a row that come after its name.
    fn body_ui<T>(
        &mut self,
        ui: &mut Ui,
        table: Table,
        rows: &[(Listing, T)],
        name: impl Fn(&T) -> String,
        rest: impl Fn(&mut Cells, &T),
    ) {
        if rows.is_empty() {
            ui.label(muted(if self.search.trim().is_empty() {
                "There is nothing here this month."
            } else {
                "Nothing matches the search."
            }));
        }
        self.selected = self.selected.or(rows.first().map(|&(listing, _)| listing));
        Table::body(ui, "rows", rows.len(), |ui, row| {
            let (listing, item) = &rows[row];
            let response = table.selectable_row(ui, &name(item), self.selected == Some(*listing), |cells| {
                cells.text(name(item));
                rest(cells, item);
            });
            if response.clicked() {
                self.selected = Some(*listing);
            }
        });
    }
}
