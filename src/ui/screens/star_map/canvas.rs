//! The map itself: its layers from the bottom up, and what a click on it picks.

use eframe::egui::{
    Align2, CursorIcon, FontId, Painter, Rect, Response, Role, Sense, Shape, StrokeKind, Ui, WidgetInfo,
};

use super::camera::StarView;
use super::chart::{Chart, bounds, place_of};
use super::charting::ReadyChart;
use super::inks::inks;
use super::names::{self, Typesetter};
use super::pins::{self, MapPins};
use super::plans::{self, ForcePlans};
use super::worlds::{self, ShownWorld};
use super::{CameraAim, StarMapScreen, symbols};
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::theme::{BODY_TEXT, RADIUS, palette};
use crate::ui::widgets::{bold, muted};
use crate::universe::SystemId;

/// The middle of the view may go this many light years beyond the outermost world.
const OVERRUN: f32 = 60.0;

/// A view of routes takes in this many light years round them, so that no pin is under a control.
const ROOM_FOR_PINS: f32 = 14.0;

/// A world whose name is on the map.
struct NamedWorld<'a> {
    shown: &'a ShownWorld<'a>,
    name_area: Rect,
}

/// Takes the map's place until there is a chart.
pub fn blank_ui(ui: &mut Ui, is_charting: bool) {
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let text = if is_charting {
        "Charting the stars…"
    } else {
        "The map could not be drawn. Try another year."
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 0.0, inks(ui).space);
    let font = FontId::proportional(BODY_TEXT);
    painter.text(room.center(), Align2::CENTER_CENTER, text, font, inks(ui).faint);
    frame(ui, &painter, room);
}

impl StarMapScreen {
    pub(super) fn canvas_ui(&mut self, ui: &mut Ui, page: &Page, ready: &ReadyChart, plans: &ForcePlans) {
        let chart = &*ready.chart;
        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Map of the stars"));
        let view = self.view(ui, &response, chart, plans);
        let inks = inks(ui);
        let painter = ui.painter_at(room);
        let way = remembered(ui, &self.selected, || {
            self.selected
                .as_ref()
                .map_or(Vec::new(), |id| plans::stops_to(page.campaign, id))
        });

        self.ground.draw(&painter, ready, view, inks, self.spotlight);
        let realm_names = painter.add(Shape::Noop);
        let shown = worlds::in_view(chart, view);
        worlds::draw(&painter, chart, &shown, view, inks);
        // The force and its offers are today's, and have no place in another year.
        let plans = self.year.is_none().then_some(plans);
        let route = plans.map_or(Vec::new(), |plans| pins::routes(&painter, plans, &way, view, inks));
        let selected = self.selected.as_ref().and_then(|id| chart.query.map.system(id));
        if let Some(system) = selected {
            symbols::selection(&painter, view.to_screen(place_of(system.position)), inks);
        }

        let covered = self.covered_areas(&painter, chart, room);
        let pins = MapPins::of(plans, view, self.selected.as_ref()).clear_of(&covered);
        let mut typesetter = Typesetter::new(&painter, view, inks);
        for area in covered.into_iter().chain(pins.heads()) {
            typesetter.reserve(area);
        }
        typesetter.reserve_line(&route);
        let (named, realm_shapes) = self.set_names(&mut typesetter, chart, &shown, &pins, view);
        painter.set(realm_names, realm_shapes);

        let picked = pointer_ui(ui, &response, chart, view, &shown, &named);
        if let Some(world) = pins.ui(ui, &painter) {
            self.go_to(world);
        } else if response.clicked() {
            self.search.close();
            self.selected = picked;
            ui.request_repaint();
        }
        self.controls_ui(ui, &painter, chart, view);
        frame(ui, &painter, room);
        if self.aim.is_some() {
            ui.request_repaint();
        }
    }

    fn view(&mut self, ui: &Ui, response: &Response, chart: &Chart, plans: &ForcePlans) -> StarView {
        let framing = |places| StarView::framing(places, response.rect);
        if let Some(aim) = self.aim.take() {
            let places = match aim {
                CameraAim::Heart => chart.heart,
                CameraAim::Whole => chart.whole,
                CameraAim::Force => bounds(&plans.places()).expand(ROOM_FOR_PINS),
                CameraAim::World(id) => match (plans.job_at(&id), chart.query.map.system(&id)) {
                    (Some(job), _) if !job.stops.is_empty() => bounds(&job.stops).expand(ROOM_FOR_PINS),
                    (_, Some(system)) => Rect::from_pos(place_of(system.position)),
                    (_, None) => chart.heart,
                },
                CameraAim::Places(places) => places,
            };
            self.camera.glide_to(ui, framing(places));
        }
        let first = if chart.heart.contains(plans.force) {
            chart.heart
        } else {
            bounds(&plans.places())
        };
        let selected = self.selected.as_ref().and_then(|id| chart.query.map.system(id));
        let mut limits = chart.whole.union(first);
        if let Some(system) = selected {
            limits.extend_with(place_of(system.position));
        }
        self.camera.steer(ui, response, framing(first), limits.expand(OVERRUN))
    }

    /// Returns the worlds that have been named, and the shapes of the realms' names.
    fn set_names<'a>(
        &self,
        typesetter: &mut Typesetter,
        chart: &Chart,
        shown: &'a [ShownWorld<'a>],
        pins: &MapPins,
        view: StarView,
    ) -> (Vec<NamedWorld<'a>>, Vec<Shape>) {
        let is_selected = |shown: &ShownWorld| self.selected.as_ref() == Some(&shown.world.id);
        let is_stressed = |shown: &ShownWorld| names::is_landmark(shown, view) || pins.is_on(&shown.world.id);
        for shown in shown.iter().filter(|shown| shown.is_capital || shown.is_hall) {
            typesetter.reserve(shown.area());
        }
        let mut named = Vec::new();
        let mut name = |typesetter: &mut Typesetter, shown: &'a ShownWorld, area: Rect, is_stressed: bool| {
            if let Some(name_area) = typesetter.world(shown.world, area, is_stressed) {
                named.push(NamedWorld { shown, name_area });
            }
        };
        if let Some(shown) = shown.iter().find(|shown| is_selected(shown)) {
            name(
                typesetter,
                shown,
                shown.area().union(symbols::selection_area(shown.point)),
                true,
            );
        }
        pins.tag_selected(typesetter);
        for shown in shown.iter().filter(|shown| !is_selected(shown) && is_stressed(shown)) {
            name(typesetter, shown, shown.area(), true);
        }
        pins.tag_others(typesetter);
        let realm_shapes = typesetter.realms(chart, self.spotlight.realms(chart).as_ref());

        let ordinary = || shown.iter().filter(|shown| names::is_named(shown, view));
        for shown in ordinary() {
            typesetter.reserve(shown.area());
        }
        for shown in ordinary().filter(|shown| !is_selected(shown) && !is_stressed(shown)) {
            name(typesetter, shown, shown.area(), false);
        }
        (named, realm_shapes)
    }
}

/// Tells of what is under the pointer. Returns that, if it is a world.
fn pointer_ui(
    ui: &Ui,
    response: &Response,
    chart: &Chart,
    view: StarView,
    shown: &[ShownWorld],
    named: &[NamedWorld],
) -> Option<SystemId> {
    for NamedWorld { shown, name_area } in named {
        let label = ui.interact(*name_area, response.id.with(shown.world.id.as_str()), Sense::hover());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{} on the map", shown.world.name)));
    }
    if response.dragged() {
        return None;
    }
    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let under_name = named.iter().find(|named| named.name_area.contains(pointer));
    let picked = under_name.map(|named| named.shown).or(worlds::nearest(shown, pointer));
    if let Some(shown) = picked {
        ui.set_cursor_icon(CursorIcon::PointingHand);
        let painter = ui.painter_at(view.room);
        painter.circle_stroke(shown.point, shown.radius + 3.5, (1.3, inks(ui).text));
        response.clone().on_hover_ui_at_pointer(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(bold(&shown.world.name));
            ui.label(muted(chart.holders_of(Some(shown.world))));
        });
    } else if let Some(realm) = chart.territory.realm_at(view.to_map(pointer)) {
        response.clone().on_hover_text_at_pointer(&chart.realm(realm).name);
    }
    picked.map(|shown| shown.world.id.clone())
}

/// Gives the map the round corners and the rim of a card.
fn frame(ui: &Ui, painter: &Painter, room: Rect) {
    let palette = palette(ui);
    painter.rect_stroke(room, RADIUS + 2, (6.0, palette.backdrop), StrokeKind::Outside);
    painter.rect_stroke(room, RADIUS + 2, (1.0, palette.line), StrokeKind::Inside);
}
