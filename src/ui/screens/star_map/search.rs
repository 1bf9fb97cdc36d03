//! The field in which a world is looked for by name, and the list of what it finds.

use eframe::egui::{Key, Modifiers, Ui};

use super::chart::Chart;
use super::lists::{self, ListRow};
use crate::ui::memo::remembered;
use crate::ui::widgets::table::Table;
use crate::ui::widgets::{muted, pressed, scrolling, search_field};
use crate::universe::SystemId;

const MOST_RESULTS: usize = 12;

#[derive(Default)]
pub struct WorldSearch {
    typed: String,
    /// This is the place in the results of the one that Enter picks.
    marked: usize,
}

struct FoundWorld {
    id: SystemId,
    name: String,
    holders: String,
}

impl WorldSearch {
    pub fn is_open(&self) -> bool {
        !self.typed.trim().is_empty()
    }

    pub fn close(&mut self) {
        self.typed.clear();
    }

    /// Returns the world that was picked.
    pub fn ui(&mut self, ui: &mut Ui, chart: &Chart) -> Option<SystemId> {
        let is_asked_for = pressed(ui, Key::Slash);
        let field = search_field(ui, &mut self.typed, "Find a world", ui.available_width());
        if is_asked_for {
            field.request_focus();
        }
        if field.changed() {
            self.marked = 0;
        }
        let has_keys = field.has_focus() || field.lost_focus();
        let key = |ui: &Ui, key| has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if self.is_open() && (key(ui, Key::Escape) || pressed(ui, Key::Escape)) {
            self.close();
        }
        if !self.is_open() {
            return None;
        }
        let found = remembered(ui, &(self.typed.clone(), chart.query.date), || find(chart, &self.typed));
        if found.is_empty() {
            ui.label(muted("No world has a name like that."));
            return None;
        }
        self.marked += usize::from(key(ui, Key::ArrowDown));
        self.marked = self.marked.saturating_sub(key(ui, Key::ArrowUp).into());
        self.marked = self.marked.min(found.len() - 1);
        let mut picked = key(ui, Key::Enter).then_some(&found[self.marked]);
        scrolling(ui, "found", |ui| {
            Table::rows(ui, |ui| {
                for (index, world) in found.iter().enumerate() {
                    let row = ListRow {
                        title: [&world.name, ""],
                        notes: &[[&world.holders, ""]],
                        is_marked: index == self.marked,
                    };
                    let mark = |ui: &Ui, centre| lists::world_mark(ui, centre, chart, &world.id);
                    if row.ui(ui, mark).clicked() {
                        picked = Some(world);
                    }
                }
            });
        });
        picked.map(|world| world.id.clone())
    }
}

fn find(chart: &Chart, typed: &str) -> Vec<FoundWorld> {
    let date = chart.query.date;
    let systems = chart.query.map.search_systems(typed, date).into_iter();
    let found = systems.take(MOST_RESULTS).map(|system| FoundWorld {
        id: system.id.clone(),
        name: system.name_on(date).into(),
        holders: chart.holders_of(chart.world(&system.id)),
    });
    found.collect()
}
