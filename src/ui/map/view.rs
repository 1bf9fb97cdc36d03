//! A map in the window: zooming, panning, following the action, and what is under the pointer.

use eframe::egui::{
    Align, CursorIcon, Frame, Key, Label, Layout, Margin, Painter, Popup, PopupCloseBehavior, Pos2, Rect, RectAlign,
    Response, RichText, Role, Sense, Shape, Stroke, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::palette::CHALK;
use super::projection::{Camera, Projection};
use super::terrain::hexside;
use super::token::Token;
use super::{Scene, legend, terrain_mesh};
use crate::battle::Environment;
use crate::board::{Coord, Facing};
use crate::report::condition_effects;
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets::{SMALL_BUTTON, capitalised, pressed, small_button};

const ZOOM_STEP: f32 = 1.4;
const PAN_STEP: f32 = 90.0;
/// Scrolling by this many points zooms by a factor of e.
const SCROLL_PER_ZOOM: f32 = 240.0;
/// In a short frame, the view closes this multiple of its distance from the action for each second.
const GLIDE_RATE: f32 = 3.5;
/// The view takes in this many hex radii round the action.
const FOCUS_MARGIN: f32 = 3.4;
const BUTTON_PITCH: f32 = SMALL_BUTTON + 2.0;
const PANS: [(Icon, &str, Key, Vec2); 4] = [
    (Icon::ChevronUp, "Pan north", Key::W, Vec2::UP),
    (Icon::ChevronLeft, "Pan west", Key::A, Vec2::LEFT),
    (Icon::ChevronDown, "Pan south", Key::S, Vec2::DOWN),
    (Icon::ChevronRight, "Pan east", Key::D, Vec2::RIGHT),
];

#[derive(Clone, Copy, Default)]
pub struct MapView {
    mode: ViewMode,
    /// The camera of the last frame.
    camera: Option<Camera>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ViewMode {
    /// Shows the whole of a scene that has no action.
    #[default]
    Following,
    Whole,
    Manual,
}

/// The part of the board where things are happening.
#[derive(Clone, Copy)]
pub struct Focus {
    pub places: Rect,
    /// The window is repainting anyway, so the view may take its time.
    pub glides: bool,
}

/// What was clicked in this frame, if anything was.
#[derive(Clone, Copy, Default)]
pub struct MapClick {
    /// An index into the scene's tokens.
    pub token: Option<usize>,
    /// A click on a token is one on its hex too.
    pub hex: Option<Coord>,
}

impl Focus {
    /// Focuses on these places and the ground round them, if there are any.
    pub fn on(places: impl Iterator<Item = Pos2>) -> Option<Self> {
        let area = places.map(Rect::from_pos).reduce(Rect::union)?;
        Some(Self {
            places: area.expand(FOCUS_MARGIN),
            glides: false,
        })
    }
}

impl MapView {
    /// Fills the room that is left. `overlay` draws above the units.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        focus: Option<Focus>,
        overlay: impl FnOnce(&mut Painter, Projection),
    ) -> MapClick {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(40.0)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Map of the battlefield"));
        let camera = self.aim(ui, scene, focus, room.size());
        let camera = self
            .steer(ui, &response, camera)
            .kept_on(scene.board.size(), room.size());
        self.camera = Some(camera);

        let projection = camera.projection(room);
        let mut painter = ui.painter_at(room);
        painter.rect_filled(room, RADIUS, palette(ui).well);
        terrain_mesh::draw(ui, &mut painter, scene.board, projection, room);
        scene.draw_conditions(&mut painter, projection, room);
        scene.draw_markers(&mut painter, projection);
        for mark in scene.marks {
            mark.draw(&mut painter, projection);
        }
        for path in scene.paths.iter() {
            path.draw(&painter, projection);
        }
        let hex = match response.hover_pos() {
            Some(pointer) if !response.dragged() => {
                Some(projection.hex_under(pointer)).filter(|&at| scene.board.contains(at))
            }
            _ => None,
        };
        if let Some(at) = hex {
            outline(&painter, projection, at);
        }
        scene.draw_tokens(&mut painter, projection);
        overlay(&mut painter, projection);

        name_marks(ui, scene, projection, room);
        let token = tokens_ui(ui, scene, projection, room);
        let clicked = MapClick {
            token,
            hex: match token {
                Some(index) => scene.tokens[index].state.map(|unit| unit.position.hex),
                None if response.clicked() => {
                    let under_pointer = response.interact_pointer_pos().map(|point| projection.hex_under(point));
                    under_pointer.filter(|&at| scene.board.contains(at))
                }
                None => None,
            },
        };
        if let Some(at) = hex {
            let ground = legend::describe(scene, at);
            response.on_hover_text_at_pointer(match scene.marks.iter().find(|mark| mark.hex == at) {
                Some(mark) => format!("{}\n{ground}", mark.words),
                None => ground,
            });
        }
        conditions_ui(ui, scene.environment, room);
        self.buttons_ui(ui, scene, focus.is_some(), room, camera);
        clicked
    }

    fn aim(&self, ui: &Ui, scene: &Scene, focus: Option<Focus>, room: Vec2) -> Camera {
        let size = scene.board.size();
        match (self.mode, focus, self.camera) {
            (ViewMode::Manual, _, Some(camera)) => camera,
            (ViewMode::Following, Some(Focus { places, glides }), last) => {
                let wanted = Camera::framing(places, room).kept_on(size, room);
                let elapsed = ui.input(|input| input.stable_dt);
                match last {
                    Some(last) if glides && !last.is_near(wanted) => {
                        last.toward(wanted, (GLIDE_RATE * elapsed).min(1.0))
                    }
                    _ => wanted,
                }
            }
            _ => Camera::whole(size, room),
        }
    }

    /// Zooms and pans by the mouse.
    fn steer(&mut self, ui: &Ui, response: &Response, mut camera: Camera) -> Camera {
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_PER_ZOOM).exp());
        if zoom != 1.0
            && response.contains_pointer()
            && let Some(pointer) = ui.pointer_hover_pos()
        {
            ui.input_mut(|input| input.smooth_scroll_delta = Vec2::ZERO);
            self.mode = ViewMode::Manual;
            camera = camera.zoomed(zoom, pointer - response.rect.center());
        }
        if response.dragged() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
            self.mode = ViewMode::Manual;
            camera = camera.panned(-response.drag_delta());
        }
        camera
    }

    /// Shows the buttons down the right side, and takes their keys.
    fn buttons_ui(&mut self, ui: &mut Ui, scene: &Scene, can_follow: bool, room: Rect, camera: Camera) {
        let is_close = camera.radius > Camera::whole(scene.board.size(), room.size()).radius * 1.001;
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("map buttons").max_rect(room));
        let before = (self.mode, self.camera);
        let mut slots = (0..5_u8).map(|nth| room.right_top() + vec2(-18.0, 18.0 + BUTTON_PITCH * f32::from(nth)));
        let mut button = |ui: &mut Ui, symbol, name: &str, key: Key, is_down: bool, refusal: Option<&str>| {
            let response = small_button(ui, slots.next().unwrap_or_default(), symbol, name, is_down, refusal);
            response
                .on_hover_text(format!("{name} ({})", key.symbol_or_name()))
                .clicked()
                || pressed(ui, key)
        };
        let mut steered = None;
        let closest = camera.is_closest().then_some("This is as close as it goes.");
        if button(ui, Icon::Plus, "Zoom in", Key::Plus, false, closest) || pressed(ui, Key::Equals) {
            steered = Some(camera.zoomed(ZOOM_STEP, Vec2::ZERO));
        }
        let furthest = (!is_close).then_some("The whole map is in view.");
        if button(ui, Icon::Minus, "Zoom out", Key::Minus, false, furthest) {
            steered = Some(camera.zoomed(1.0 / ZOOM_STEP, Vec2::ZERO));
        }
        if button(ui, Icon::Maximize, "Whole map", Key::Num0, false, None) {
            self.mode = ViewMode::Whole;
        }
        let follows = self.mode == ViewMode::Following;
        if can_follow && button(ui, Icon::LocateFixed, "Follow the action", Key::F, follows, None) {
            self.mode = if follows { ViewMode::Manual } else { ViewMode::Following };
        }
        let key = small_button(ui, slots.next().unwrap_or_default(), Icon::Info, "Legend", false, None);
        Popup::from_toggle_button_response(&key.on_hover_text("Legend"))
            .align(RectAlign::LEFT_START)
            .gap(4.0)
            .close_behavior(PopupCloseBehavior::CloseOnClick)
            .show(|ui| legend::ui(ui, scene));
        let has_pad = is_close && self.mode == ViewMode::Manual && room.height() > 8.5 * BUTTON_PITCH;
        if let Some(direction) = pan_buttons_ui(ui, room, has_pad) {
            steered = Some(camera.panned(direction * PAN_STEP));
        }
        if steered.is_some() {
            self.mode = ViewMode::Manual;
            self.camera = steered;
        }
        if (self.mode, self.camera) != before {
            ui.request_repaint();
        }
    }
}

/// Names the conditions in the bottom left corner, with their effects on hover.
fn conditions_ui(ui: &mut Ui, environment: Environment, room: Rect) {
    let Some(summary) = environment.summary() else { return };
    let corner = UiBuilder::new()
        .id_salt("conditions")
        .max_rect(room.shrink(6.0))
        .layout(Layout::bottom_up(Align::Min));
    let plate = Frame::NONE
        .fill(palette(ui).card)
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(8, 3));
    plate.show(&mut ui.new_child(corner), |ui| {
        let label = Label::new(RichText::new(capitalised(&summary)).small()).truncate();
        ui.add(label.show_tooltip_when_elided(false)).on_hover_ui(|ui| {
            let effects = condition_effects(environment);
            if effects.is_empty() {
                ui.label("These conditions change no rule.");
            }
            for effect in effects {
                ui.label(effect.sentence());
            }
        });
    });
}

/// The keys work even while the buttons are not shown. Returns the direction that was asked for.
fn pan_buttons_ui(ui: &mut Ui, room: Rect, is_shown: bool) -> Option<Vec2> {
    let mut asked = None;
    for (symbol, name, key, direction) in PANS {
        let mut is_clicked = false;
        if is_shown {
            let place = room.right_bottom() + direction * BUTTON_PITCH - Vec2::splat(18.0 + BUTTON_PITCH);
            let button = small_button(ui, place, symbol, name, false, None);
            is_clicked = button.on_hover_text(format!("{name} ({})", key.name())).clicked();
        }
        if is_clicked || pressed(ui, key) {
            asked = Some(direction);
        }
    }
    asked
}

fn outline(painter: &Painter, projection: Projection, at: Coord) {
    let corners = Facing::ALL.map(|facing| projection.centre(at) + hexside(facing)[0] * projection.radius);
    painter.add(Shape::closed_line(
        corners.into(),
        Stroke::new(1.5, CHALK.gamma_multiply(0.8)),
    ));
}

/// Gives each marked hex in view a name. The map itself takes the clicks, since a hex is not square.
fn name_marks(ui: &Ui, scene: &Scene, projection: Projection, room: Rect) {
    for mark in scene.marks {
        let area = Rect::from_center_size(projection.centre(mark.hex), Vec2::splat(projection.radius));
        if room.contains_rect(area) {
            let id = ui.make_persistent_id(("mark", mark.hex.x, mark.hex.y));
            let response = ui.interact(area, id, Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Cell, true, &mark.words));
        }
    }
}

/// Gives each token in view a name and a tooltip. Returns the one that was clicked.
fn tokens_ui(ui: &Ui, scene: &Scene, projection: Projection, room: Rect) -> Option<usize> {
    let size = Token::size(projection.radius);
    let mut clicked = None;
    for (index, ground) in scene
        .token_points(projection)
        .into_iter()
        .filter(|&(_, ground)| room.contains(ground))
    {
        let token = &scene.tokens[index];
        // One that stands for no unit only shows where a unit would be.
        if token.state.is_none() {
            continue;
        }
        let area = Rect::from_center_size(ground - vec2(0.0, token.lift * size), Vec2::splat(2.0 * size));
        let response = ui.interact(
            area.intersect(room),
            ui.make_persistent_id(("token", token.tag)),
            Sense::CLICK,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} on the map", token.name)));
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
            ui.label(token.words());
            if let Some(unit) = token.state {
                ui.weak(legend::describe(scene, unit.position.hex));
            }
        });
        if response.clicked() {
            clicked = Some(index);
        }
    }
    clicked
}
