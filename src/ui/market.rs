//! The Market screen: machines to buy and to sell, and people to hire.

use std::sync::Arc;

use eframe::egui::{Button, Ui};

use super::action::Page;
use super::dialog::Dialog;
use super::people::memo::{order_of, remembered};
use super::table::{Cells, Column, Sorting, Table};
use super::theme::DETAIL_WIDTH;
use super::toe::AddUnit;
use super::widgets::{self, BV, SKILL, capitalised, muted, primary, segments, tall_card, text_field, title_bar};
use super::{people, repairs, sheet};
use crate::campaign::Command;
use crate::money::CBills;
use crate::roster::{RATES, Trade};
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
    /// A place in the tab's own list.
    selected: usize,
}

const MACHINES: Table = Table(&[
    Column::wide("Machine"),
    Column::wide("Class"),
    Column::number("Tons", 64.0),
    Column::number("BV", 70.0).hint(BV),
    Column::number("List price", 104.0).hint("What a new one costs."),
    Column::number("Price", 104.0).hint("What this one changes hands for, in C-bills."),
]);

/// A machine and its price, with its place in the tab's list.
type MachineRow = (usize, (Arc<Design>, CBills));

impl MarketScreen {
    #[cfg(test)]
    pub fn selling() -> Self {
        Self { tab: Tab::Sell, ..Self::default() }
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let (stock, roster) = (page.campaign.stock(), page.campaign.roster());
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
        tall_card(&mut main, |ui| {
            self.toolbar_ui(ui, page);
            if self.tab == Tab::Hire {
                return self.candidates_ui(ui, page);
            }
            self.sorting.header_ui(ui, MACHINES);
            let owned = || self.rows(roster.machines().map(|(_, it)| (it.design.clone(), it.sale_price())));
            let rows = match self.tab {
                Tab::Sell => remembered(ui, page.campaign, (self.search.clone(), order_of(&self.sorting)), owned),
                _ => Arc::new(self.rows(stock.lots.iter().map(|lot| (lot.design.clone(), lot.price)))),
            };
            self.machines_ui(ui, &rows);
        });
        let index = self.selected;
        tall_card(&mut side, |ui| {
            match (self.tab, stock.lots.get(index), roster.machines().nth(index), stock.candidates.get(index)) {
                (Tab::Buy, Some(lot), ..) => {
                    ui.heading(lot.design.name());
                    page.button(ui, primary(ui, "Buy"), Command::Buy(index, None));
                    widgets::scrolling(ui, "sheet", |ui| sheet::ui(ui, &lot.design, lot.design.fresh()));
                }
                (Tab::Sell, _, Some((id, machine)), _) => {
                    ui.heading(machine.design.name());
                    repairs::machine_actions_ui(ui, page, id);
                    widgets::scrolling(ui, "sheet", |ui| sheet::ui(ui, &machine.design, &machine.condition));
                }
                (Tab::Hire, .., Some(person)) => {
                    ui.heading(&person.name);
                    people::record_ui(ui, page.campaign, person);
                    ui.add_space(6.0);
                    page.button(ui, primary(ui, "Take on"), Command::Hire(index, None));
                }
                _ => drop(ui.label(muted("Select a line to see more of it."))),
            }
        });
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        title_bar(ui, "Market", |ui| {
            if self.tab == Tab::Hire {
                ui.menu_button("Recruit", |ui| {
                    for trade in Trade::all() {
                        let button =
                            Button::new(trade.to_string()).right_text(muted(trade.recruiting_fee().to_string()));
                        page.button(ui, button, Command::Recruit(trade, None));
                    }
                });
            } else if ui.button("Order new…").clicked() {
                page.act(Dialog::AddUnit(Box::new(AddUnit::new(None, page.campaign))));
            }
            text_field(ui, &mut self.search, "Search", 140.0);
            let tabs = [(Tab::Hire, "For hire"), (Tab::Sell, "Your machines"), (Tab::Buy, "For sale")];
            if let Some(tab) = segments(ui, self.tab, tabs.map(|(tab, name)| (tab, name.into()))) {
                *self = Self { tab, ..Self::default() };
            }
        });
        ui.label(muted(match self.tab {
            Tab::Buy => format!(
                "Used machines, which go to the hangar today. New ones take {} days. The market changes monthly.",
                RATES.days_to_deliver
            ),
            Tab::Sell => "A machine sells for half its list price, less its repairs.".into(),
            Tab::Hire => "Those looking for work this month. Green recruits are always to be had.".into(),
        }));
    }

    fn rows(&self, machines: impl Iterator<Item = (Arc<Design>, CBills)>) -> Vec<MachineRow> {
        let is_found =
            |design: &Design| widgets::matches(&format!("{} {}", design.name(), design.class()), &self.search);
        let mut rows: Vec<_> = machines.enumerate().filter(|(_, it)| is_found(&it.0)).collect();
        self.sorting.sort(&mut rows, |column, (_, (a, a_price)), (_, (b, b_price))| match column {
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
            Column::text("Experience", 100.0),
            Column::text("Skill", 60.0).hint(SKILL),
            Column::number("Salary", 84.0),
            Column::number("Fee", 84.0),
        ]);
        self.sorting.header_ui(ui, TABLE);
        let candidates = page.campaign.stock().candidates.iter().enumerate();
        let mut rows: Vec<_> =
            candidates.filter(|(_, it)| widgets::matches(&format!("{} {}", it.name, it.trade), &self.search)).collect();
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

    /// Each row comes with its place in the tab's list. `rest` fills the cells after its name.
    fn body_ui<T>(
        &mut self,
        ui: &mut Ui,
        table: Table,
        rows: &[(usize, T)],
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
        Table::body(ui, "rows", rows.len(), |ui, row| {
            let (index, item) = &rows[row];
            let response = table.selectable_row(ui, &name(item), self.selected == *index, |cells| {
                cells.text(name(item));
                rest(cells, item);
            });
            if response.clicked() {
                self.selected = *index;
            }
        });
    }
}
