//! A map in the window: zooming, panning, following the action, and what is under the pointer.

use eframe::egui::{
    Button, CursorIcon, Key, Painter, Popup, PopupCloseBehavior, Pos2, Rect, RectAlign, Response, Role, Sense, Shape,
    Stroke, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::lens::{Camera, Lens};
use super::palette::CHALK;
use super::terrain::hexside;
use super::token::Token;
use super::{Scene, legend, print};
use crate::board::{Coord, Facing};
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets::{icon, pressed};

const ZOOM_STEP: f32 = 1.4;
const PAN_STEP: f32 = 90.0;
/// Points of scrolling that zoom by a factor of e.
const WHEEL: f32 = 240.0;
/// How quickly the view catches up with the action, in a second.
const GLIDE: f32 = 3.5;
/// In hex radii.
const ELBOW_ROOM: f32 = 3.4;
const BUTTON: f32 = 24.0;
const PANS: [(Icon, &str, Key, Vec2); 4] = [
    (Icon::ChevronUp, "Pan north", Key::W, Vec2::UP),
    (Icon::ChevronLeft, "Pan west", Key::A, Vec2::LEFT),
    (Icon::ChevronDown, "Pan south", Key::S, Vec2::DOWN),
    (Icon::ChevronRight, "Pan east", Key::D, Vec2::RIGHT),
];

#[derive(Clone, Copy, Default)]
pub struct View {
    mode: Mode,
    /// As last drawn.
    camera: Option<Camera>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    /// Shows the whole of a scene that has no action.
    #[default]
    Following,
    Whole,
    Steered,
}

/// The part of the board where things are happening.
#[derive(Clone, Copy)]
pub struct Focus {
    pub places: Rect,
    /// The window is repainting anyway, so the view may take its time.
    pub glides: bool,
}

impl Focus {
    /// On these places, if there are any, and the ground round them.
    pub fn on(places: impl Iterator<Item = Pos2>) -> Option<Self> {
        let area = places.map(Rect::from_pos).reduce(Rect::union)?;
        Some(Self {
            places: area.expand(ELBOW_ROOM),
            glides: false,
        })
    }
}

impl View {
    /// Fills the room that is left. `overlay` draws above the units. Returns the token that was clicked.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        focus: Option<Focus>,
        overlay: impl FnOnce(&mut Painter, Lens),
    ) -> Option<usize> {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(40.0)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Map of the battlefield"));
        let camera = self.aim(ui, scene, focus, room.size());
        let camera = self
            .steer(ui, &response, camera)
            .kept_on(scene.board.size(), room.size());
        self.camera = Some(camera);

        let (lens, mut painter) = (camera.lens(room), ui.painter_at(room));
        painter.rect_filled(room, RADIUS, palette(ui).well);
        print::draw(ui, &mut painter, scene.board, lens, room);
        scene.draw_landmarks(&mut painter, lens);
        scene.trails.iter().for_each(|trail| trail.draw(&painter, lens));
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let hex = pointer
            .map(|pointer| lens.hex_under(pointer))
            .filter(|&at| scene.board.contains(at));
        if let Some(at) = hex {
            outline(&painter, lens, at);
        }
        scene.draw_tokens(&mut painter, lens);
        overlay(&mut painter, lens);

        let clicked = tokens_ui(ui, scene, lens, room);
        if let Some(at) = hex {
            response.on_hover_text_at_pointer(legend::describe(scene, at));
        }
        self.buttons_ui(ui, scene, focus.is_some(), room, camera);
        clicked
    }

    fn aim(&self, ui: &Ui, scene: &Scene, focus: Option<Focus>, room: Vec2) -> Camera {
        let size = scene.board.size();
        match (self.mode, focus, self.camera) {
            (Mode::Steered, _, Some(camera)) => camera,
            (Mode::Following, Some(Focus { places, glides }), last) => {
                let (wanted, elapsed) = (Camera::framing(places, room), ui.input(|input| input.stable_dt));
                let wanted = wanted.kept_on(size, room);
                last.filter(|last| glides && !last.is_near(wanted))
                    .map_or(wanted, |last| last.toward(wanted, (GLIDE * elapsed).min(1.0)))
            }
            _ => Camera::whole(size, room),
        }
    }

    /// By the mouse.
    fn steer(&mut self, ui: &Ui, response: &Response, mut camera: Camera) -> Camera {
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / WHEEL).exp());
        let pointer = ui
            .pointer_hover_pos()
            .filter(|_| zoom != 1.0 && response.contains_pointer());
        if let Some(pointer) = pointer {
            ui.input_mut(|input| input.smooth_scroll_delta = Vec2::ZERO);
            (self.mode, camera) = (Mode::Steered, camera.zoomed(zoom, pointer - response.rect.center()));
        }
        if response.dragged() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
            (self.mode, camera) = (Mode::Steered, camera.panned(-response.drag_delta()));
        }
        camera
    }

    /// Down the right side, each with its key.
    fn buttons_ui(&mut self, ui: &mut Ui, scene: &Scene, can_follow: bool, room: Rect, camera: Camera) {
        let is_close = camera.radius > Camera::whole(scene.board.size(), room.size()).radius * 1.001;
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("map buttons").max_rect(room));
        let (pitch, before) = (BUTTON + 2.0, (self.mode, self.camera));
        let mut slots = (0..5_u8).map(|nth| room.right_top() + vec2(-18.0, 18.0 + pitch * f32::from(nth)));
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
            self.mode = Mode::Whole;
        }
        let follows = self.mode == Mode::Following;
        if can_follow && button(ui, Icon::LocateFixed, "Follow the action", Key::F, follows, None) {
            self.mode = if follows { Mode::Steered } else { Mode::Following };
        }
        let key = small_button(ui, slots.next().unwrap_or_default(), Icon::Info, "Legend", false, None);
        Popup::from_toggle_button_response(&key.on_hover_text("Legend"))
            .align(RectAlign::LEFT_START)
            .gap(4.0)
            .close_behavior(PopupCloseBehavior::CloseOnClick)
            .show(|ui| legend::ui(ui, scene));
        let has_pad = is_close && self.mode == Mode::Steered && room.height() > 8.5 * pitch;
        for (symbol, name, key, way) in PANS {
            let place = room.right_bottom() + way * pitch - Vec2::splat(18.0 + pitch);
            let hint = format!("{name} ({})", key.name());
            if has_pad
                && small_button(ui, place, symbol, name, false, None)
                    .on_hover_text(hint)
                    .clicked()
                || pressed(ui, key)
            {
                steered = Some(camera.panned(way * PAN_STEP));
            }
        }
        if steered.is_some() {
            (self.mode, self.camera) = (Mode::Steered, steered);
        }
        if (self.mode, self.camera) != before {
            ui.request_repaint();
        }
    }
}

fn small_button(ui: &mut Ui, centre: Pos2, symbol: Icon, name: &str, is_down: bool, refusal: Option<&str>) -> Response {
    let place = Rect::from_center_size(centre, Vec2::splat(BUTTON));
    let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(place));
    (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size) = (Vec2::ZERO, place.size());
    if refusal.is_some() {
        ui.disable();
    }
    let (symbol, palette) = (icon(symbol).size(13.0), palette(&ui));
    let button = if is_down {
        Button::new(symbol.color(palette.on_accent)).fill(palette.accent)
    } else {
        Button::new(symbol)
    };
    let response = ui.put(place, button.stroke((1.0, palette.muted.gamma_multiply(0.5))));
    response.widget_info(|| WidgetInfo::selected(Role::Button, refusal.is_none(), is_down, name));
    response.on_disabled_hover_text(refusal.unwrap_or_default())
}

fn outline(painter: &Painter, lens: Lens, at: Coord) {
    let corners = Facing::ALL.map(|facing| lens.centre(at) + hexside(facing)[0] * lens.radius);
    painter.add(Shape::closed_line(
        corners.into(),
        Stroke::new(1.5, CHALK.gamma_multiply(0.8)),
    ));
}

/// Gives each token in view a name and a tooltip. Returns the one that was clicked.
fn tokens_ui(ui: &Ui, scene: &Scene, lens: Lens, room: Rect) -> Option<usize> {
    let (size, mut clicked) = (Token::size(lens.radius), None);
    for (index, ground) in scene
        .standing(lens)
        .into_iter()
        .filter(|&(_, ground)| room.contains(ground))
    {
        let token = &scene.tokens[index];
        let area = Rect::from_center_size(ground - vec2(0.0, token.lift * size), Vec2::splat(2.0 * size));
        let response = ui.interact(
            area.intersect(room),
            ui.make_persistent_id(("token", token.tag)),
            Sense::CLICK,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} on the map", token.name)));
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
            ui.label(token.words());
            token
                .state
                .into_iter()
                .for_each(|unit| drop(ui.weak(legend::describe(scene, unit.position.hex))));
        });
        clicked = clicked.or(response.clicked().then_some(index));
    }
    clicked
}
