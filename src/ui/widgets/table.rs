//! Tables whose rows can be selected and dragged, and of which only the rows in view are drawn.

use std::cmp::Ordering;

use eframe::egui::{
    Align, Label, Layout, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::room::WindowWidth;
use super::{icon, muted};
use crate::ui::theme::{RADIUS, ROW_HEIGHT, palette};

const CELL_PADDING: f32 = 7.0;
/// In a roomy window, the columns that share the width get this much each, and this much more between them, before the
/// others are widened.
const AMPLE_WIDTH: f32 = 210.0;
const AMPLE_EXTRA: f32 = 130.0;
/// There it gets no more than this if figures follow it, so that they stay near their names.
const WIDEST_NAME: f32 = 500.0;
/// The others grow to at most this many times their width.
const MOST_STRETCH: f32 = 1.6;
const WIDEST_UNSTRIPED: f32 = 820.0;

#[derive(Clone, Copy)]
pub struct Column<'a> {
    title: &'a str,
    /// It is in points. A column with none shares what is left with the others like it.
    width: Option<f32>,
    numeric: bool,
    /// It is left out in a window that is less wide than this.
    least_window: WindowWidth,
    hint: &'a str,
}

impl<'a> Column<'a> {
    pub const fn wide(title: &'a str) -> Self {
        Self {
            title,
            width: None,
            numeric: false,
            least_window: WindowWidth::Narrow,
            hint: "",
        }
    }

    pub const fn text(title: &'a str, width: f32) -> Self {
        Self {
            width: Some(width),
            ..Self::wide(title)
        }
    }

    pub const fn number(title: &'a str, width: f32) -> Self {
        Self {
            numeric: true,
            ..Self::text(title, width)
        }
    }

    /// It is left out in a narrow window.
    pub const fn optional(self) -> Self {
        Self {
            least_window: WindowWidth::Usual,
            ..self
        }
    }

    /// It is left out unless the window is much wider than usual.
    pub const fn only_if_roomy(self) -> Self {
        Self {
            least_window: WindowWidth::Roomy,
            ..self
        }
    }

    pub const fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a [Column<'a>]);

/// The column that a table is sorted by. A click on its title turns it round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Sorting {
    column: usize,
    is_reversed: bool,
}

/// A column together with the order that a click on its title puts the rows in.
pub struct SortableColumn<Row> {
    column: Column<'static>,
    compare: fn(&Row, &Row) -> Ordering,
}

impl Column<'static> {
    pub const fn sorted_by<Row>(self, compare: fn(&Row, &Row) -> Ordering) -> SortableColumn<Row> {
        SortableColumn { column: self, compare }
    }
}

pub fn columns_of<Row>(sortable: &[SortableColumn<Row>]) -> Vec<Column<'static>> {
    sortable.iter().map(|sortable| sortable.column).collect()
}

impl Sorting {
    pub fn header_ui(&mut self, ui: &mut Ui, table: Table) {
        if let Some(column) = table.sorted_header(ui, Some(*self)) {
            self.is_reversed = column == self.column && !self.is_reversed;
            self.column = column;
        }
    }

    /// `columns` are those of the table whose titles this sorting was shown on.
    pub fn compare<Row>(&self, columns: &[SortableColumn<Row>], a: &Row, b: &Row) -> Ordering {
        let compare = columns[self.column].compare;
        if self.is_reversed { compare(b, a) } else { compare(a, b) }
    }
}

/// Fills one row from left to right.
pub struct Cells<'a> {
    ui: &'a mut Ui,
    columns: std::slice::Iter<'a, Column<'a>>,
    rest: Rect,
    /// The width of each column that has none of its own.
    shared_width: f32,
    /// The columns that have a width are this many times as wide.
    stretch: f32,
    window: WindowWidth,
}

impl Table<'_> {
    pub fn header(self, ui: &mut Ui) {
        self.sorted_header(ui, None);
    }

    /// Shows the titles, with an arrow on the column that the rows are sorted by. Returns the column that was clicked.
    fn sorted_header(self, ui: &mut Ui, sorting: Option<Sorting>) -> Option<usize> {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT - 4.0), Sense::hover());
        ui.painter()
            .hline(rect.x_range(), rect.bottom(), (1.0, palette(ui).line));
        let mut clicked = None;
        self.cells(ui, rect, |cells| {
            for (index, column) in self.0.iter().enumerate() {
                cells.with(|ui| {
                    let title = ui.add(Label::new(muted(column.title).small()).truncate().sense(Sense::CLICK));
                    if title.clicked() {
                        clicked = Some(index);
                    }
                    if let Some(sorting) = sorting
                        && sorting.column == index
                    {
                        ui.label(
                            icon(if sorting.is_reversed {
                                Icon::ArrowDown
                            } else {
                                Icon::ArrowUp
                            })
                            .size(11.0),
                        );
                    }
                    if !column.hint.is_empty() {
                        title.on_hover_text(column.hint);
                    }
                });
            }
        });
        clicked
    }

    /// Shows a row that cannot be selected.
    pub fn row(self, ui: &mut Ui, fill: impl FnOnce(&mut Cells)) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        self.cells(ui, rect, fill);
        response
    }

    /// Shows a row that can be clicked or dragged. `name` is what a screen reader calls it.
    pub fn selectable_row(self, ui: &mut Ui, name: &str, selected: bool, fill: impl FnOnce(&mut Cells)) -> Response {
        self.row_that_senses(ui, Sense::click_and_drag(), name, selected, fill)
    }

    /// Shows such a row in a list that has keys of its own, so that the Tab key passes over it.
    pub fn listed_row(self, ui: &mut Ui, name: &str, selected: bool, fill: impl FnOnce(&mut Cells)) -> Response {
        self.row_that_senses(ui, Sense::CLICK | Sense::DRAG, name, selected, fill)
    }

    fn row_that_senses(
        self,
        ui: &mut Ui,
        sense: Sense,
        name: &str,
        selected: bool,
        fill: impl FnOnce(&mut Cells),
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
        response.widget_info(|| WidgetInfo::selected(Role::Row, true, selected, name));
        if selected || response.contains_pointer() || response.has_focus() {
            ui.painter().rect_filled(
                rect,
                RADIUS - 2,
                palette(ui).raised.gamma_multiply(if selected { 1.0 } else { 0.45 }),
            );
        }
        self.cells(ui, rect, fill);
        response
    }

    /// Shows a scrolling body of `count` rows, as tall as they are or as there is room.
    pub fn body(ui: &mut Ui, name: &str, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            // The bar lies over the last cell's padding, so that the columns stay under their titles.
            ui.spacing_mut().scroll.floating_allocated_width = 0.0;
            let area = ScrollArea::vertical()
                .id_salt(name)
                .auto_shrink([false, true])
                .min_scrolled_height(0.0);
            area.show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
                for index in visible {
                    Self::stripe(ui, index);
                    ui.push_id(index, |ui| row(ui, index));
                }
            });
        });
    }

    /// Shades the row that comes next, if it is an odd one of a wide table, so that the eye can follow it across.
    pub fn stripe(ui: &Ui, index: usize) {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        if index % 2 == 1 && size.x > WIDEST_UNSTRIPED {
            let colour = palette(ui).raised.gamma_multiply(0.22);
            ui.painter()
                .rect_filled(Rect::from_min_size(ui.cursor().min, size), RADIUS - 2, colour);
        }
    }

    /// Shows rows with no space between them and no scrolling of their own.
    pub fn rows(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows(ui);
        });
    }

    fn cells(self, ui: &mut Ui, rect: Rect, fill: impl FnOnce(&mut Cells)) {
        let window = WindowWidth::of(ui);
        let shown = || self.0.iter().filter(|column| column.least_window <= window);
        let fixed: f32 = shown().filter_map(|column| column.width).sum();
        let sharing = shown().filter(|column| column.width.is_none()).count().max(1);
        let mut stretch = 1.0;
        let mut widest = f32::INFINITY;
        // In a table that ends in a wide column, that column holds sentences and can use all the room.
        if window == WindowWidth::Roomy && shown().next_back().is_some_and(|last| last.width.is_some()) {
            stretch = ((rect.width() - AMPLE_EXTRA - AMPLE_WIDTH * sharing as f32) / fixed).clamp(1.0, MOST_STRETCH);
            widest = WIDEST_NAME;
        }
        let shared_width = ((rect.width() - stretch * fixed) / sharing as f32).clamp(60.0, widest);
        fill(&mut Cells {
            ui,
            columns: self.0.iter(),
            rest: rect,
            shared_width,
            stretch,
            window,
        });
    }
}

impl Cells<'_> {
    pub fn with<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) {
        let Some(column) = self.columns.next() else { return };
        if column.least_window > self.window {
            return;
        }
        let width = column.width.map_or(self.shared_width, |width| width * self.stretch);
        let (cell, rest) = self.rest.split_left_right_at_x(self.rest.left() + width);
        self.rest = rest;
        let layout = if column.numeric {
            Layout::right_to_left(Align::Center)
        } else {
            Layout::left_to_right(Align::Center)
        };
        let mut ui = self.ui.new_child(
            UiBuilder::new()
                .max_rect(cell.shrink2(vec2(CELL_PADDING, 0.0)))
                .layout(layout),
        );
        ui.shrink_clip_rect(cell);
        let spacing = ui.spacing_mut();
        spacing.item_spacing.x = 5.0;
        spacing.button_padding.y = 2.0;
        spacing.interact_size.y = ROW_HEIGHT - 4.0;
        contents(&mut ui);
    }

    pub fn text(&mut self, text: impl Into<RichText>) {
        self.with(|ui| ui.add(Label::new(text.into()).truncate()));
    }

    pub fn figure(&mut self, figure: impl ToString) {
        self.text(figure.to_string());
    }

    pub fn skip(&mut self) {
        self.with(|_| {});
    }
}
