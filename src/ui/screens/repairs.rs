//! The Repairs screen, which is the workshop: its orders, its store of spares, and the player's designs.

mod designs;
mod order_detail;
mod orders;
mod store;

use eframe::egui::Ui;

use crate::campaign::{Campaign, Command, HangarCommand};
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::theme::DETAIL_WIDTH;
use crate::ui::widgets::{self, primary, segments, tall_card, title_bar};

#[derive(Clone, Copy, Default, PartialEq)]
enum WorkshopTab {
    #[default]
    Orders,
    Store,
    Designs,
}

const TABS: [(WorkshopTab, &str); 3] = [
    (WorkshopTab::Orders, "Work"),
    (WorkshopTab::Store, "Store"),
    (WorkshopTab::Designs, "Designs"),
];

#[derive(Default)]
pub struct RepairsScreen {
    tab: WorkshopTab,
    orders: orders::OrdersTab,
    store: store::StoreTab,
    designs: designs::DesignsTab,
}

impl RepairsScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let [mut main, mut side] = widgets::with_details(ui, DETAIL_WIDTH);
        tall_card(&mut main, |ui| {
            self.toolbar_ui(ui, page);
            match self.tab {
                WorkshopTab::Orders => self.orders.list_ui(ui, page.campaign),
                WorkshopTab::Store => self.store.list_ui(ui, page.campaign),
                WorkshopTab::Designs => self.designs.list_ui(ui, page.campaign),
            }
        });
        tall_card(&mut side, |ui| {
            widgets::scrolling(ui, "detail", |ui| match self.tab {
                WorkshopTab::Orders => self.orders.detail_ui(ui, page),
                WorkshopTab::Store => self.store.detail_ui(ui, page),
                WorkshopTab::Designs => self.designs.detail_ui(ui, page),
            });
        });
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        title_bar(ui, "Workshop", |ui| {
            let command = remembered(ui, &(), || repair_all(page.campaign));
            if page.button(ui, primary(ui, "Repair all"), (*command).clone()).clicked() {
                self.tab = WorkshopTab::Orders;
            }
            if let Some(tab) = segments(ui, self.tab, TABS.into_iter().rev()) {
                self.tab = tab;
            }
        });
    }
}

fn repair_all(campaign: &Campaign) -> Command {
    HangarCommand::Repair(campaign.awaiting_repair().collect()).into()
}
