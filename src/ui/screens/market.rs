//! The Market screen: machines to buy and to sell, and people to hire.

use std::sync::Arc;

use eframe::egui::{Button, Label, RichText, Ui};

use crate::campaign::{Campaign, Command, MarketCommand, PersonnelCommand, Supply};
use crate::money::CBills;
use crate::report::sheet::SheetUnit;
use crate::roster::{CandidateId, LotId, MachineId, Person, RATES, Trade};
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, ROW_PICTURE, UnitPaint};
use crate::ui::shared::add_unit::AddUnit;
use crate::ui::shared::machine::machine_actions_ui;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::record_ui;
use crate::ui::shared::record_sheet;
use crate::ui::theme::DETAIL_WIDTH;
use crate::ui::widgets::table::{Column, SortableColumn, Sorting, Table, columns_of};
use crate::ui::widgets::{
    self, ANY_SKILL, BV, capitalised, muted, primary, room, segments, tall_card, text_field, title_bar,
};
use crate::unit::Design;

#[derive(Clone, Copy, Default, PartialEq)]
enum MarketTab {
    #[default]
    Buy,
    Sell,
    Hire,
}

#[derive(Default)]
pub struct MarketScreen {
    tab: MarketTab,
    search: String,
    sorting: Sorting,
    /// While nothing is selected, the top line is selected as soon as there is one.
    selected: Option<MarketEntry>,
}

/// What a line of the table stands for.
#[derive(Clone, Copy, PartialEq)]
enum MarketEntry {
    Lot(LotId),
    Machine(MachineId),
    Candidate(CandidateId),
}

const HEADING_PICTURE: f32 = 56.0;

const TABS: [(MarketTab, &str); 3] = [
    (MarketTab::Buy, "For sale"),
    (MarketTab::Sell, "Your machines"),
    (MarketTab::Hire, "For hire"),
];

const MACHINE_COLUMNS: [SortableColumn<MachineRow>; 7] = [
    Column::wide("Machine").sorted_by(|a, b| a.name.cmp(&b.name)),
    Column::text("Class", 150.0)
        .optional()
        .sorted_by(|a, b| a.class.cmp(&b.class)),
    Column::number("Tons", 66.0).sorted_by(|a, b| a.design.tons().0.total_cmp(&b.design.tons().0)),
    Column::number("BV", 56.0)
        .hint(BV)
        .sorted_by(|a, b| a.design.value().cmp(&b.design.value())),
    Column::number("List price", 92.0)
        .hint("What a new one costs.")
        .sorted_by(|a, b| a.design.price().cmp(&b.design.price())),
    Column::number("Price", 96.0)
        .hint("What this one changes hands for, in C-bills.")
        .sorted_by(|a, b| a.price.cmp(&b.price)),
    Column::text("Supply", 78.0)
        .optional()
        .hint("A design that is rare or foreign here costs more.")
        .sorted_by(|a, b| a.supply.cmp(&b.supply)),
];

const CANDIDATE_COLUMNS: [SortableColumn<Person>; 6] = [
    Column::wide("Name").sorted_by(|a, b| a.name.cmp(&b.name)),
    Column::wide("Trade").sorted_by(|a, b| a.trade.cmp(&b.trade)),
    Column::text("Experience", 100.0)
        .optional()
        .sorted_by(|a, b| a.experience().cmp(&b.experience())),
    Column::text("Skill", 60.0)
        .hint(ANY_SKILL)
        .sorted_by(|a, b| a.experience().cmp(&b.experience())),
    Column::number("Salary", 84.0).sorted_by(|a, b| a.salary().cmp(&b.salary())),
    Column::number("Fee", 84.0).sorted_by(|a, b| a.hiring_fee().cmp(&b.hiring_fee())),
];

/// A machine that is for sale, or that the player could sell.
struct MachineRow {
    entry: MarketEntry,
    design: Arc<Design>,
    /// These two are kept, since sorting would write them again for every comparison.
    name: String,
    class: String,
    supply: Supply,
    price: CBills,
}

fn heading_ui(ui: &mut Ui, design: &Design, paint: &UnitPaint) {
    ui.horizontal(|ui| {
        ui.set_height(HEADING_PICTURE);
        pictures::painted_unit_picture(ui, design, paint, HEADING_PICTURE);
        ui.add(Label::new(RichText::new(design.name()).heading()).wrap());
    });
}

impl MarketScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let stock = page.campaign.stock();
        let roster = page.campaign.roster();
        let [mut main, mut side] = widgets::with_details(ui, DETAIL_WIDTH);
        tall_card(&mut main, |ui| {
            if self.toolbar_ui(ui, page) {
                return ui.request_repaint();
            }
            match self.tab {
                MarketTab::Buy | MarketTab::Sell => self.machines_ui(ui, page.campaign),
                MarketTab::Hire => self.candidates_ui(ui, page.campaign),
            }
        });
        tall_card(&mut side, |ui| match self.selected {
            Some(MarketEntry::Lot(id)) if let Some(lot) = stock.lots.get(&id) => {
                heading_ui(ui, &lot.design, &UnitPaint::primer());
                ui.horizontal(|ui| {
                    page.button(ui, primary(ui, "Buy"), Command::Market(MarketCommand::Buy(id, None)));
                    ui.label(muted(format!("for {} C-bills", lot.price)));
                });
                widgets::scrolling(ui, "sheet", |ui| {
                    record_sheet::linked_ui(ui, page.actions, &SheetUnit::of_design(lot.design.clone()));
                });
            }
            Some(MarketEntry::Machine(id)) if let Some(machine) = roster.machine(id) => {
                heading_ui(ui, &machine.design, &UnitPaint::own(ui));
                machine_actions_ui(ui, page, id);
                widgets::scrolling(ui, "sheet", |ui| {
                    record_sheet::linked_ui(ui, page.actions, &SheetUnit::of_machine(roster, machine));
                });
            }
            Some(MarketEntry::Candidate(id)) if let Some(person) = stock.candidates.get(&id) => {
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
            _ => {
                ui.label(muted("Select a line to see more of it."));
            }
        });
    }

    /// Returns whether the tab has changed.
    fn toolbar_ui(&mut self, ui: &mut Ui, page: &mut Page) -> bool {
        let before = self.tab;
        title_bar(ui, "Market", |ui| {
            if self.tab == MarketTab::Hire {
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
            MarketTab::Buy => format!(
                "Used machines on {}, which go to the hangar today. New ones take {} days. The market changes monthly.",
                page.campaign.location(),
                RATES.days_to_deliver
            ),
            MarketTab::Sell => format!(
                "A machine sells for {}% of its list price, less its repairs.",
                RATES.sale_percent
            ),
            MarketTab::Hire => "Those looking for work this month. Green recruits are always to be had.".into(),
        }));
        self.tab != before
    }

    fn tabs_ui(&mut self, ui: &mut Ui, tabs: impl IntoIterator<Item = (MarketTab, &'static str)>) {
        if let Some(tab) = segments(ui, self.tab, tabs) {
            *self = Self { tab, ..Self::default() };
        }
    }

    fn machine_rows(&self, campaign: &Campaign) -> Vec<MachineRow> {
        let mut rows = Vec::new();
        if self.tab == MarketTab::Sell {
            for (id, machine) in campaign.roster().machines() {
                rows.push(MachineRow {
                    entry: MarketEntry::Machine(id),
                    design: machine.design.clone(),
                    name: machine.design.name(),
                    class: machine.design.class(),
                    supply: campaign.supply_of(&machine.design),
                    price: machine.sale_price(),
                });
            }
        } else {
            for (&id, lot) in &campaign.stock().lots {
                rows.push(MachineRow {
                    entry: MarketEntry::Lot(id),
                    design: lot.design.clone(),
                    name: lot.design.name(),
                    class: lot.design.class(),
                    supply: campaign.supply_of(&lot.design),
                    price: lot.price,
                });
            }
        }
        rows.retain(|row| widgets::matches(&format!("{} {}", row.name, row.class), &self.search));
        rows.sort_by(|a, b| self.sorting.compare(&MACHINE_COLUMNS, a, b));
        rows
    }

    fn machines_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let columns = columns_of(&MACHINE_COLUMNS);
        self.sorting.header_ui(ui, Table(&columns));
        let rows = remembered(ui, &(self.tab, self.search.clone(), self.sorting), || {
            self.machine_rows(campaign)
        });
        self.begin_rows(ui, rows.first().map(|row| row.entry));
        Table::body(ui, "rows", rows.len(), |ui, index| {
            let MachineRow {
                entry,
                design,
                supply,
                price,
                name,
                class,
            } = &rows[index];
            let row = Table(&columns).selectable_row(ui, name, self.selected == Some(*entry), |cells| {
                cells.with(|ui| {
                    match entry {
                        MarketEntry::Machine(_) => pictures::unit_picture(ui, design, ROW_PICTURE),
                        _ => pictures::painted_unit_picture(ui, design, &UnitPaint::primer(), ROW_PICTURE),
                    };
                    ui.add(Label::new(name).truncate());
                });
                cells.text(muted(class));
                cells.figure(design.tons());
                cells.figure(design.value());
                cells.text(muted(design.price().to_string()));
                cells.figure(price);
                cells.text(muted(capitalised(supply.name())));
            });
            if row.clicked() {
                self.selected = Some(*entry);
            }
        });
    }

    fn candidates_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let columns = columns_of(&CANDIDATE_COLUMNS);
        self.sorting.header_ui(ui, Table(&columns));
        let mut rows: Vec<_> = campaign.stock().candidates.iter().collect();
        rows.retain(|(_, person)| widgets::matches(&format!("{} {}", person.name, person.trade), &self.search));
        rows.sort_by(|(_, a), (_, b)| self.sorting.compare(&CANDIDATE_COLUMNS, a, b));
        self.begin_rows(ui, rows.first().map(|&(&id, _)| MarketEntry::Candidate(id)));
        Table::body(ui, "rows", rows.len(), |ui, index| {
            let (&id, person) = rows[index];
            let entry = MarketEntry::Candidate(id);
            let row = Table(&columns).selectable_row(ui, &person.name, self.selected == Some(entry), |cells| {
                cells.with(|ui| {
                    pictures::portrait(ui, person, ROW_PICTURE);
                    ui.add(Label::new(&person.name).truncate());
                });
                cells.text(muted(person.trade.to_string()));
                cells.text(capitalised(&person.experience().to_string()));
                cells.text(person.skill_figures());
                cells.figure(person.salary());
                cells.figure(person.hiring_fee());
            });
            if row.clicked() {
                self.selected = Some(entry);
            }
        });
    }

    /// Selects the top row if nothing is selected yet, or says why there are no rows.
    fn begin_rows(&mut self, ui: &mut Ui, top: Option<MarketEntry>) {
        if top.is_some() {
            self.selected = self.selected.or(top);
        } else if self.search.trim().is_empty() {
            ui.label(muted("There is nothing here this month."));
        } else {
            ui.label(muted("Nothing matches the search."));
        }
    }
}
