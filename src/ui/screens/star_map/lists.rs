//! The lists beside the map while no world is selected: where the work is, the wars and the realms.

use std::cmp::Reverse;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Color32, FontId, Label, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::chart::{Chart, ChartedWorld, bounds};
use super::ground::Spotlight;
use super::inks::inks;
use super::plans::ForcePlans;
use super::territory::RealmId;
use super::{CameraAim, StarMapScreen, symbols, wars};
use crate::report::count;
use crate::ui::pictures;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::theme::{BODY_TEXT, RADIUS, SMALL_GAP, SMALL_TEXT, palette};
use crate::ui::widgets::table::Table;
use crate::ui::widgets::{bold, icon, muted, scrolling, section, tab_bar};
use crate::universe::{LONGEST_JUMP, SystemId};

const MARK_WIDTH: f32 = 32.0;
const TITLE_HEIGHT: f32 = 27.0;
const NOTE_HEIGHT: f32 = 15.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MapList {
    #[default]
    Work,
    Wars,
    Realms,
}

/// A row with a symbol, a title and smaller notes beneath. Each line is a text and a figure, which may be empty.
#[derive(Default)]
pub struct ListRow<'a> {
    pub title: [&'a str; 2],
    pub notes: &'a [[&'a str; 2]],
    pub is_marked: bool,
}

impl StarMapScreen {
    pub(super) fn lists_ui(&mut self, ui: &mut Ui, page: &mut Page, chart: &Chart, plans: &ForcePlans) {
        let tabs = [
            (MapList::Work, "Work"),
            (MapList::Wars, "Wars"),
            (MapList::Realms, "Realms"),
        ];
        tab_bar(ui, &mut self.list, tabs);
        match self.list {
            MapList::Work => scrolling(ui, "work", |ui| self.work_ui(ui, page, chart, plans)),
            MapList::Wars => scrolling(ui, "wars", |ui| self.wars_ui(ui, chart)),
            MapList::Realms => scrolling(ui, "realms", |ui| self.realms_ui(ui, chart)),
        }
    }

    fn work_ui(&mut self, ui: &mut Ui, page: &mut Page, chart: &Chart, plans: &ForcePlans) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let force = ListRow {
            title: ["Your force", ""],
            notes: &[[&plans.whereabouts, ""]],
            ..ListRow::default()
        };
        let mark = |ui: &Ui, centre| symbols::force(ui.painter(), centre, inks(ui));
        if force.ui(ui, mark).clicked() {
            self.go_to_force();
        }

        section(ui, &page.campaign.vocabulary().offers);
        if plans.jobs.is_empty() {
            ui.label(muted(match (page.campaign.contract(), page.campaign.journey()) {
                (Some(_), _) => "New ones come when the work in hand is done.",
                (None, Some(_)) => "New ones come when you land.",
                (None, None) => "There are none. A hiring hall or another region may have more.",
            }));
        }
        for job in &plans.jobs {
            let row = ListRow {
                title: [&job.title, ""],
                notes: &[
                    [&job.employer, &job.days],
                    [&format!("against {}", job.enemy), &job.fare],
                ],
                ..ListRow::default()
            };
            let mark = |ui: &Ui, centre| symbols::offer(ui.painter(), centre, job.number, false, inks(ui));
            if row.ui(ui, mark).clicked() {
                match job.place {
                    Some(_) => self.show(job.world.clone()),
                    None => page.act(SessionAction::ShowOffer(job.id)),
                }
            }
        }

        let distance = |world: &ChartedWorld| world.place.distance(plans.force);
        let mut halls: Vec<_> = chart.worlds.iter().filter(|world| world.has_hiring_hall).collect();
        halls.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let changed = chart.worlds.iter().filter(|world| world.has_changed_hands).collect();
        for (title, worlds) in [("Hiring halls", halls), ("Changed hands through you", changed)] {
            if !worlds.is_empty() {
                section(ui, title);
            }
            for world in worlds {
                let row = ListRow {
                    title: [&world.name, &format!("{:.0} ly", distance(world))],
                    notes: &[[&chart.holders_of(Some(world)), ""]],
                    ..ListRow::default()
                };
                let hint = format!("A jump is {} light years at most.", LONGEST_JUMP.0);
                let mark = |ui: &Ui, centre| world_mark(ui, centre, chart, &world.id);
                if row.ui(ui, mark).on_hover_text(hint).clicked() {
                    self.go_to(world.id.clone());
                }
            }
        }
    }

    fn wars_ui(&mut self, ui: &mut Ui, chart: &Chart) {
        if chart.wars.is_empty() {
            ui.label(muted("No realm is at war. Raids go on all the same."));
        }
        for (index, war) in chart.wars.iter().enumerate() {
            ui.add_space(SMALL_GAP);
            let entry = ui.scope(|ui| {
                ui.take_available_width();
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.horizontal_top(|ui| {
                    ui.label(icon(Icon::Swords).color(palette(ui).bad));
                    ui.add(Label::new(bold(&war.name)).wrap());
                });
                for sides in &war.sides {
                    ui.label(muted(sides).size(SMALL_TEXT + 0.5));
                }
            });
            let response = ui.interact(entry.response.rect, ui.scope_id().with(index), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Show {}", war.name)));
            if response.hovered() || response.has_focus() {
                self.spotlight = Spotlight::War(index);
            }
            if response.clicked() {
                let mut places = wars::fronts(&[war], &chart.territory.coarse).concat();
                if places.is_empty() {
                    places = war.realms.iter().flat_map(|&id| places_of(chart, id)).collect();
                }
                self.aim = Some(CameraAim::Places(bounds(&places)));
            }
        }
    }

    fn realms_ui(&mut self, ui: &mut Ui, chart: &Chart) {
        let mut ids: Vec<_> = (0..chart.realms.len()).map(RealmId).collect();
        ids.sort_by_key(|&id| Reverse(chart.realm(id).worlds));
        Table::rows(ui, |ui| {
            for id in ids {
                let realm = chart.realm(id);
                let row = ListRow {
                    title: [&realm.name, &count(realm.worlds, "world")],
                    ..ListRow::default()
                };
                let response = row.ui(ui, |ui, centre| {
                    let emblem = Rect::from_center_size(centre + vec2(3.0, 0.0), vec2(21.0, 21.0));
                    let swatch = Rect::from_center_size(centre - vec2(12.0, 0.0), vec2(3.0, 17.0));
                    ui.painter().rect_filled(swatch, 1.5, inks(ui).line(realm));
                    pictures::paint_emblem(ui, emblem, realm.key.as_str(), chart.query.date);
                });
                if response.hovered() || response.has_focus() {
                    self.spotlight = Spotlight::Realm(id);
                }
                if response.clicked() {
                    self.aim = Some(CameraAim::Places(bounds(&places_of(chart, id))));
                }
            }
        });
    }
}

fn places_of(chart: &Chart, realm: RealmId) -> Vec<Pos2> {
    let held = chart.worlds.iter().filter(|world| world.realms.contains(&realm));
    held.map(|world| world.place).collect()
}

/// Draws the symbol that stands for a world in a list.
pub fn world_mark(ui: &Ui, centre: Pos2, chart: &Chart, id: &SystemId) {
    let inks = inks(ui);
    let world = chart.world(id);
    let realm = world.and_then(|world| world.realms.first());
    let colour = realm.map_or(inks.faint, |&realm| inks.line(chart.realm(realm)));
    if world.is_some_and(|world| world.has_hiring_hall) {
        symbols::hiring_hall(ui.painter(), centre, 8.0, inks);
    }
    ui.painter().circle_filled(centre, 3.2, colour);
    if world.is_some_and(|world| world.has_changed_hands) {
        symbols::pennant(ui.painter(), centre, inks);
    }
}

impl ListRow<'_> {
    /// `mark` draws the symbol round the point that it is given.
    pub fn ui(&self, ui: &mut Ui, mark: impl FnOnce(&Ui, Pos2)) -> Response {
        let height = TITLE_HEIGHT + NOTE_HEIGHT * self.notes.len() as f32;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| {
            let parts = self.title.iter().chain(self.notes.as_flattened()).copied();
            let said: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
            WidgetInfo::selected(Role::Row, true, self.is_marked, said.join("; "))
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let palette = palette(ui);
        if self.is_marked || response.hovered() || response.has_focus() {
            ui.painter()
                .rect_filled(rect, RADIUS, palette.raised.gamma_multiply(0.7));
        }
        mark(ui, rect.left_center() + vec2(MARK_WIDTH / 2.0 - 2.0, 0.0));
        let room = rect
            .with_min_x(rect.left() + MARK_WIDTH)
            .with_max_x(rect.right() - SMALL_GAP);
        line(ui, room, 5.0, self.title, BODY_TEXT, palette.text);
        let mut down = TITLE_HEIGHT - 5.0;
        for &note in self.notes {
            line(ui, room, down, note, SMALL_TEXT, palette.muted);
            down += NOTE_HEIGHT;
        }
        response
    }
}

/// Writes a text at the left, which is cut short if it would reach the figure at the right.
fn line(ui: &Ui, room: Rect, down: f32, [text, figure]: [&str; 2], size: f32, colour: Color32) {
    let painter = ui.painter();
    let figure = painter.layout_no_wrap(figure.into(), FontId::proportional(size), palette(ui).muted);
    let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), colour);
    job.wrap = TextWrapping::truncate_at_width(room.width() - figure.size().x - SMALL_GAP);
    painter.galley(room.left_top() + vec2(0.0, down), painter.layout_job(job), colour);
    painter.galley(room.right_top() + vec2(-figure.size().x, down), figure, colour);
}
