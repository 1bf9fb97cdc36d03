//! The whole force as boxes and lines. What can be selected, dragged and dropped on in the tree can be here too.

mod drawing;
mod layout;
mod png;
mod saving;
mod svg;

use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Role, ScrollArea, StrokeKind, Ui, Vec2, WidgetInfo};
use eframe::emath::TSTransform;
use lucide_icons::Icon;

use super::cells::BY_POINTER;
use super::list::{Pane, edge_scroll};
use super::rows::{ListRow, Listing};
use super::selection::ToeItem;
use super::{Strengths, ToeScreen};
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, UnitPaint};
use crate::ui::shared::page::Page;
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::widgets::{icon_button, room};
use drawing::{Lettering, Surface};
use layout::{Chart, UnitDetail};
use saving::SaveChartDialog;

/// Until the player zooms, the chart fits the room as far as it can within these.
const USUAL_ZOOMS: [f32; 2] = [0.8, 1.25];
const ZOOMS: [f32; 2] = [0.02, 2.5];
const ZOOM_STEP: f32 = 1.25;
/// Text that would be smaller than this is left out.
const SMALLEST_TEXT: f32 = 5.0;
/// Below this zoom the units are too small to click.
const LEAST_ZOOM_FOR_UNITS: f32 = 0.45;

#[derive(Default)]
pub struct ChartView {
    hides_units: bool,
    chosen_zoom: Option<f32>,
    /// These three are as they were in the last frame.
    extent: Vec2,
    zoom: f32,
    fitting_zoom: f32,
    /// The point of the chart that is in the middle of the view. It starts at the top formation.
    middle: Option<Pos2>,
    shows_cursor: bool,
}

impl ChartView {
    pub fn show_cursor(&mut self) {
        self.shows_cursor = true;
    }

    pub fn bar_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let mut shows_units = !self.hides_units;
        if ui.checkbox(&mut shows_units, "Units").changed() {
            *self = Self {
                hides_units: !shows_units,
                zoom: self.zoom,
                ..Self::default()
            };
        }
        for (symbol, name, zoom) in [
            (Icon::ZoomOut, "Zoom out", self.zoom / ZOOM_STEP),
            (Icon::ZoomIn, "Zoom in", self.zoom * ZOOM_STEP),
            (Icon::Scan, "Fit the whole chart", self.fitting_zoom),
        ] {
            if icon_button(ui, symbol, name, true).clicked() {
                self.chosen_zoom = Some(zoom);
            }
        }
        let label = if room::is_narrow(ui) {
            "Save…"
        } else {
            "Save the chart…"
        };
        if ui.button(label).clicked() {
            page.act(SaveChartDialog::new(page.campaign, shows_units));
        }
    }

    /// Settles the zoom, and returns how far the chart is scrolled.
    fn aim(&mut self, ui: &Ui, chart: &Chart, view: Rect, cursor: Option<Rect>) -> Vec2 {
        let pinch = ui.input(|input| input.zoom_delta());
        if pinch != 1.0 && ui.rect_contains_pointer(view) {
            self.chosen_zoom = Some(self.zoom * pinch);
        }
        self.fitting_zoom = ((view.size() - Vec2::splat(2.0)) / chart.size)
            .min_elem()
            .min(USUAL_ZOOMS[1]);
        let zoom = self.chosen_zoom.unwrap_or(self.fitting_zoom.max(USUAL_ZOOMS[0]));
        self.zoom = zoom.clamp(ZOOMS[0], ZOOMS[1]);

        let half = view.size() / 2.0 / self.zoom;
        let mut middle = self.middle.unwrap_or(chart.cards[0].rect.center_top());
        if std::mem::take(&mut self.shows_cursor)
            && let Some(cursor) = cursor
        {
            let cursor = cursor.expand(layout::MARGIN);
            middle = middle.max(cursor.max - half).min(cursor.min + half);
        }
        let pull = edge_scroll(ui, view);
        if pull != Vec2::ZERO {
            ui.request_repaint();
        }
        let offset = (middle.to_vec2() - half) * self.zoom + pull;
        offset.min(chart.size * self.zoom - view.size()).max(Vec2::ZERO)
    }
}

impl ToeScreen {
    pub(super) fn chart_ui(&mut self, ui: &mut Ui, page: &mut Page, listing: &Listing, strengths: &Strengths) {
        let detail = if self.chart.hides_units {
            UnitDetail::Hidden
        } else {
            UnitDetail::Pictured
        };
        let chart = remembered(ui, &detail, || Chart::of(page.campaign, strengths, detail));
        let view = ui.available_rect_before_wrap();
        let stop = Pane::Force.tab_stop(ui);
        ui.painter().rect_filled(view, RADIUS, palette(ui).well);
        let cursor = self.cursor.and_then(|item| chart.rect_of(item));
        let last_extent = std::mem::take(&mut self.chart.extent);
        let offset = self.chart.aim(ui, &chart, view, cursor);
        let zoom = self.chart.zoom;

        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        let area = ScrollArea::both()
            .id_salt("chart")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .scroll_source(ScrollSource::ALL)
            .scroll_offset(offset);
        let output = area.show(ui, |ui| {
            let (_, rect) = ui.allocate_space(chart.size * zoom);
            let spare = (view.width() - rect.width()).max(0.0);
            let to_screen = TSTransform::new(rect.min.to_vec2() + Vec2::X * spare / 2.0, zoom);
            self.cards_ui(ui, page, &chart, to_screen, listing.rows(Pane::Force));
            to_screen
        });
        // A chart that has just grown cannot be scrolled to its new edges until the frame after.
        self.chart.extent = chart.size * zoom;
        let mut scrolled = output.state.clamped_offset();
        if self.chart.extent != last_extent {
            scrolled = offset;
            ui.request_repaint();
        }
        self.chart.middle = Some(((scrolled + view.size() / 2.0) / zoom).to_pos2());
        self.keyboard_ui(ui, page, &stop, cursor.map(|rect| output.inner * rect));
    }

    fn cards_ui(&mut self, ui: &Ui, page: &mut Page, chart: &Chart, to_screen: TSTransform, rows: &[ListRow]) {
        let palette = palette(ui);
        let in_view = to_screen.inverse() * ui.clip_rect();
        let mut surface = WindowSurface {
            painter: ui.painter(),
            to_screen,
        };
        chart.draw(&mut surface, palette, in_view);
        let paint = UnitPaint::own(ui);
        for card in chart.cards.iter().filter(|card| card.rect.intersects(in_view)) {
            let item = ToeItem::Formation(card.formation);
            self.part_ui(ui, page, item, &card.name, to_screen * card.head, rows);
            if to_screen.scaling < LEAST_ZOOM_FOR_UNITS {
                continue;
            }
            for unit in card.units.iter().filter(|unit| unit.rect.intersects(in_view)) {
                if let Some(machine) = page.campaign.roster().machine(unit.id) {
                    let picture = unit.rect.with_max_x(unit.rect.left() + card.picture_width).shrink(1.0);
                    let picture = to_screen * picture.translate(Vec2::X * layout::PADDING / 2.0);
                    pictures::paint_unit(ui, picture, &machine.design, &paint);
                }
                self.part_ui(
                    ui,
                    page,
                    ToeItem::Machine(unit.id),
                    &unit.name,
                    to_screen * unit.rect,
                    rows,
                );
            }
        }
    }

    /// Makes the head of a box, or one of its lines, behave as a row of the tree does.
    fn part_ui(&mut self, ui: &Ui, page: &mut Page, item: ToeItem, name: &str, rect: Rect, rows: &[ListRow]) {
        let response = ui.interact(rect, ui.make_persistent_id(item), BY_POINTER);
        let is_selected = self.selection.items.contains(&item);
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, name));
        let palette = palette(ui);
        if is_selected {
            let fill = palette.accent.gamma_multiply(0.14);
            ui.painter()
                .rect(rect, RADIUS - 2, fill, (1.0, palette.accent), StrokeKind::Inside);
        } else if response.contains_pointer() {
            ui.painter()
                .rect_filled(rect, RADIUS - 2, palette.text.gamma_multiply(0.06));
        }
        self.handle(ui, page, &response, item, rows);
        self.drag.over_item(ui, page, &response, item);
    }
}

struct WindowSurface<'a> {
    painter: &'a Painter,
    to_screen: TSTransform,
}

impl Surface for WindowSurface<'_> {
    fn block(&mut self, rect: Rect, radius: f32, colour: Color32) {
        let rect = self.to_screen * rect;
        let rect = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(1.0)));
        self.painter.rect_filled(rect, radius * self.to_screen.scaling, colour);
    }

    fn text(&mut self, at: Pos2, lettering: Lettering, text: &str) {
        // In half points, so that zooming does not fill the font's atlas.
        let size = (2.0 * lettering.size * self.to_screen.scaling).floor() / 2.0;
        if size < SMALLEST_TEXT {
            return;
        }
        let font = if lettering.is_bold {
            theme::bold(size)
        } else {
            FontId::proportional(size)
        };
        let align = Align2([lettering.align, eframe::egui::Align::Center]);
        self.painter
            .text(self.to_screen * at, align, text, font, lettering.colour);
    }
}
