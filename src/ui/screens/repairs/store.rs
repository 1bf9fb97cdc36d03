//! The store: the spares that the force holds, those that it could use, and all that is on its way.

use std::sync::Arc;

use eframe::egui::{Button, Ui};

use crate::campaign::{Campaign, WorkshopCommand};
use crate::report::count;
use crate::report::workshop::{date_after, needed_for};
use crate::roster::{RATES, Spare};
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{self, fact, muted, search_field, section, short_date};
use crate::workshop::{Task, Unobtainable};

const TABLE: Table = Table(&[
    Column::wide("Part"),
    Column::number("In store", 68.0),
    Column::number("Coming", 68.0),
    Column::number("Fitted", 60.0)
        .optional()
        .hint("How many your machines carry."),
    Column::number("Price", 96.0).hint("What a new one costs, in C-bills."),
    Column::text("Delivery", 104.0).hint("How long one that is bought here today is in coming."),
]);

#[derive(Default)]
pub(super) struct StoreTab {
    search: String,
    selected: Option<Spare>,
    stocktaking: Option<Arc<Stocktaking>>,
}

struct PartRow {
    spare: Spare,
    name: String,
    in_store: u32,
    coming: u32,
    fitted: u32,
    wait: Result<u16, Unobtainable>,
}

struct Stocktaking {
    rows: Vec<PartRow>,
    summary: String,
    /// Each has the days until it comes, what it is, and what it is for. The soonest is first.
    arrivals: Vec<(u16, String, String)>,
}

impl Stocktaking {
    fn of(campaign: &Campaign) -> Self {
        let workshop = campaign.workshop();
        let store = workshop.store();
        let yard = campaign.yard();
        let in_use = campaign.spares_in_use();
        let held = store.shelves().iter().map(|&(spare, _)| spare);
        let coming = store.deliveries().iter().map(|delivery| delivery.spare);
        let designed = workshop.designs().iter().flat_map(|design| Spare::all_in(design));
        let useful = in_use.iter().map(|&(spare, _)| spare).chain(designed);
        let mut rows: Vec<PartRow> = Vec::new();
        for spare in held.chain(coming).chain(useful.filter(|spare| !spare.is_ammunition())) {
            if rows.iter().all(|row| row.spare != spare) {
                let fitted = in_use.iter().find(|&&(other, _)| other == spare);
                rows.push(PartRow {
                    spare,
                    name: spare.to_string(),
                    in_store: store.count(spare),
                    coming: store.count_on_order(spare),
                    fitted: fitted.map_or(0, |&(_, count)| count),
                    wait: yard.wait_for(spare),
                });
            }
        }
        rows.sort_by_cached_key(|row| (row.in_store == 0 && row.coming == 0, row.name.clone(), row.spare.price));
        let shop = if yard.has_machine_shop {
            ", with a machine shop"
        } else {
            ""
        };
        Self {
            rows,
            summary: format!(
                "Spares worth {} C-bills. The force is {}{shop}.",
                store.sale_value(),
                yard.site()
            ),
            arrivals: arrivals(campaign),
        }
    }
}

fn arrivals(campaign: &Campaign) -> Vec<(u16, String, String)> {
    let mut arrivals = Vec::new();
    for delivery in campaign.workshop().store().deliveries() {
        arrivals.push((
            delivery.days,
            delivery.spare.to_string(),
            format!("{} for the store", delivery.count),
        ));
    }
    for order in campaign.workshop().orders() {
        let machine = campaign.roster().machine(order.machine);
        let purpose = || machine.map_or(String::new(), |machine| format!("for the {}", machine.design.name()));
        match &order.task {
            Task::Repair(parts) => {
                for part in parts {
                    arrivals.push((part.days_to_wait(), needed_for(part.spare), purpose()));
                }
            }
            Task::Refit(refit) => arrivals.push((refit.days_to_wait, "Refit parts".into(), purpose())),
            Task::Strip => {}
        }
    }
    arrivals.retain(|&(days, ..)| days > 0);
    arrivals.sort();
    arrivals
}

impl StoreTab {
    pub(super) fn list_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let stocktaking = remembered(ui, &(), || Stocktaking::of(campaign));
        self.stocktaking = Some(Arc::clone(&stocktaking));
        widgets::bar(
            ui,
            |ui| ui.label(muted(&stocktaking.summary)),
            |ui| drop(search_field(ui, &mut self.search, "Search", 140.0)),
        );
        let rows = stocktaking.rows.iter();
        let rows: Vec<_> = rows.filter(|row| widgets::matches(&row.name, &self.search)).collect();
        if rows.iter().all(|row| Some(row.spare) != self.selected) {
            self.selected = rows.first().map(|row| row.spare);
        }
        if rows.is_empty() {
            ui.label(muted(
                "No such part is in the store, in your machines or in your designs.",
            ));
            return;
        }
        TABLE.header(ui);
        Table::body(ui, "spares", rows.len(), |ui, index| {
            let row = rows[index];
            let line = TABLE.selectable_row(ui, &row.name, self.selected == Some(row.spare), |cells| {
                row.cells(cells)
            });
            if line.clicked() {
                self.selected = Some(row.spare);
            }
        });
    }

    pub(super) fn detail_ui(&self, ui: &mut Ui, page: &mut Page) {
        let Some(stocktaking) = &self.stocktaking else { return };
        if let Some(row) = stocktaking.rows.iter().find(|row| Some(row.spare) == self.selected) {
            row.detail_ui(ui, page);
        }
        section(ui, "On its way");
        if stocktaking.arrivals.is_empty() {
            ui.label(muted("Nothing is on order. What a job lacks is ordered by itself."));
        }
        for (days, name, purpose) in &stocktaking.arrivals {
            fact(ui, name, "", short_date(date_after(page.campaign, *days)));
            ui.label(muted(purpose).small());
        }
    }
}

impl PartRow {
    fn cells(&self, cells: &mut Cells) {
        cells.text(&self.name);
        for number in [self.in_store, self.coming, self.fitted] {
            match number {
                0 => cells.text(muted("–")),
                _ => cells.figure(number),
            }
        }
        cells.figure(self.spare.price);
        match self.wait {
            Ok(0) => cells.text(muted("At once")),
            Ok(days) => cells.text(count(u32::from(days), "day")),
            Err(_) => cells.text(muted("Not sold here")),
        }
    }

    fn detail_ui(&self, ui: &mut Ui, page: &mut Page) {
        let spare = self.spare;
        ui.heading(&self.name);
        ui.label(match spare.item() {
            _ if spare.is_ammunition() => "A full bin, which a refit or a change of pods can use.",
            Some(_) => "A repair or a refit takes it from the store, and so neither pays nor waits for it.",
            None => {
                "With a spare, a hit on it is mended with no wait. The damaged one is rebuilt, and comes to the store."
            }
        });
        fact(ui, "A new one costs", "", spare.price.to_string());
        fact(
            ui,
            "A spare sells for",
            &format!("{}%", RATES.sale_percent),
            spare.sale_price().to_string(),
        );
        if let Err(refusal) = &self.wait {
            ui.label(muted(refusal.to_string()));
        }
        ui.horizontal_wrapped(|ui| {
            page.button(ui, Button::new("Buy one"), WorkshopCommand::BuySpares(spare, 1).into());
            page.button(
                ui,
                Button::new("Sell one"),
                WorkshopCommand::SellSpares(spare, 1).into(),
            );
            if self.in_store > 1 {
                let command = WorkshopCommand::SellSpares(spare, self.in_store);
                page.button(ui, Button::new("Sell all"), command.into());
            }
        });
    }
}
