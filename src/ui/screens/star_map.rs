//! The star map: who holds what, where the wars are, and the way from the force to each offer.

mod camera;
mod canvas;
mod chart;
mod charting;
mod controls;
mod details;
mod ground;
mod inks;
mod legend;
mod lines;
mod lists;
mod names;
mod pins;
mod plans;
mod search;
mod symbols;
mod territory;
#[cfg(test)]
mod tests;
mod timeline;
mod travel;
mod wars;
mod worlds;

use eframe::egui::{Key, Rect, Ui};

use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::theme::DETAIL_WIDTH;
use crate::ui::widgets::room::WindowWidth;
use crate::ui::widgets::{self, pressed, tall_card};
use crate::universe::{SystemId, new_year};
use camera::StarCamera;
use chart::{Chart, ChartQuery};
use charting::Charting;
use ground::{Spotlight, StarGround};
use lists::MapList;
use plans::ForcePlans;
use search::WorldSearch;

const ROOMY_DETAIL_WIDTH: f32 = 400.0;

#[derive(Default)]
pub struct StarMapScreen {
    charting: Charting,
    camera: StarCamera,
    ground: StarGround,
    /// The camera turns to this as soon as there is a chart.
    aim: Option<CameraAim>,
    /// It is `None` while the map shows today.
    year: Option<i16>,
    selected: Option<SystemId>,
    search: WorldSearch,
    list: MapList,
    spotlight: Spotlight,
    shows_legend: bool,
}

enum CameraAim {
    Heart,
    Whole,
    /// The force, with its journey and its offers.
    Force,
    /// A world, with the way there if work is on offer.
    World(SystemId),
    Places(Rect),
}

impl StarMapScreen {
    /// Shows a world as it is today.
    pub fn show(&mut self, world: SystemId) {
        self.year = None;
        self.go_to(world);
    }

    /// Whether the chart in view, if there is one, is about to be replaced.
    #[cfg(any(test, feature = "dev"))]
    pub fn is_charting(&self) -> bool {
        self.charting.is_working()
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let query = remembered(ui, &self.year, || match self.year {
            None => plans::today(campaign),
            Some(year) => ChartQuery {
                date: new_year(year),
                changed_hands: Default::default(),
                ..plans::today(campaign)
            },
        });
        let ready = self.charting.update(ui.ctx(), &query);
        let plans = remembered(ui, &(), || ForcePlans::of(campaign));

        let detail_width = match WindowWidth::of(ui) {
            WindowWidth::Roomy => ROOMY_DETAIL_WIDTH,
            _ => DETAIL_WIDTH,
        };
        let [mut left, mut right] = widgets::split(ui, detail_width);
        let [mut sky, mut years] = widgets::stack(&mut left, timeline::HEIGHT);
        timeline::ui(&mut years, &mut self.year, &query.map, campaign.date());
        tall_card(&mut right, |ui| {
            if let Some(ready) = &ready {
                self.pane_ui(ui, page, &ready.chart, &plans);
            }
        });
        match &ready {
            Some(ready) => self.canvas_ui(&mut sky, page, ready, &plans),
            None => canvas::blank_ui(&mut sky, self.charting.is_working()),
        }
    }

    fn pane_ui(&mut self, ui: &mut Ui, page: &mut Page, chart: &Chart, plans: &ForcePlans) {
        self.spotlight = Spotlight::None;
        if let Some(found) = self.search.ui(ui, chart) {
            self.go_to(found);
        }
        if self.search.is_open() {
            return;
        }
        match self.selected.as_ref().and_then(|id| chart.query.map.system(id)) {
            Some(system) => {
                if details::ui(ui, page, chart, plans, system) || pressed(ui, Key::Escape) {
                    self.selected = None;
                    ui.request_repaint();
                }
            }
            None => self.lists_ui(ui, page, chart, plans),
        }
    }

    fn go_to_force(&mut self) {
        self.year = None;
        self.aim = Some(CameraAim::Force);
    }

    fn go_to(&mut self, world: SystemId) {
        self.search.close();
        self.selected = Some(world.clone());
        self.aim = Some(CameraAim::World(world));
    }
}
