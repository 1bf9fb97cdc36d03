//! Which part of the map is in view, and how the player moves that.

use eframe::egui::{CursorIcon, Key, Pos2, Rect, Response, Ui, Vec2};

use crate::ui::widgets::pressed;

/// These are in points for each light year.
const CLOSEST: f32 = 14.0;
const FARTHEST: f32 = 0.08;
/// A view that frames something comes no closer than this, so that its surroundings show too.
const CLOSEST_FRAMING: f32 = 3.6;
/// This many points are left round what is framed.
const FRAMING_MARGIN: f32 = 40.0;
const PAN_STEP: f32 = 110.0;
/// Scrolling by this many points zooms by a factor of e.
const SCROLL_PER_ZOOM: f32 = 240.0;
const GLIDE_SECONDS: f64 = 0.35;
const PAN_KEYS: [(Key, Key, Vec2); 4] = [
    (Key::W, Key::ArrowUp, Vec2::UP),
    (Key::A, Key::ArrowLeft, Vec2::LEFT),
    (Key::S, Key::ArrowDown, Vec2::DOWN),
    (Key::D, Key::ArrowRight, Vec2::RIGHT),
];

/// A part of the map, laid over a part of the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct StarView {
    pub room: Rect,
    centre: Pos2,
    /// This is in points for each light year.
    pub scale: f32,
}

#[derive(Default)]
pub struct StarCamera {
    /// This is where it is, or is gliding to.
    goal: Option<StarView>,
    glide: Option<CameraGlide>,
}

#[derive(Clone, Copy)]
struct CameraGlide {
    from: StarView,
    began: f64,
}

impl StarView {
    pub fn framing(places: Rect, room: Rect) -> Self {
        let spare = (room.size() - Vec2::splat(2.0 * FRAMING_MARGIN)).max(Vec2::splat(1.0));
        let scale = (spare / places.size().max(Vec2::splat(1.0))).min_elem();
        Self {
            room,
            centre: places.center(),
            scale: scale.clamp(FARTHEST, CLOSEST_FRAMING),
        }
    }

    pub fn to_screen(self, place: Pos2) -> Pos2 {
        self.room.center() + (place - self.centre) * self.scale
    }

    pub fn to_map(self, point: Pos2) -> Pos2 {
        self.centre + (point - self.room.center()) / self.scale
    }

    /// Returns the part of the map that is in view, or within so many points of it.
    pub fn places(self, margin: f32) -> Rect {
        Rect::from_center_size(self.centre, self.room.expand(margin).size() / self.scale)
    }

    /// The place under `point` stays there.
    pub fn zoomed(self, factor: f32, point: Pos2) -> Self {
        let scale = (self.scale * factor).clamp(FARTHEST, CLOSEST);
        Self {
            centre: self.to_map(point) - (point - self.room.center()) / scale,
            scale,
            ..self
        }
    }

    pub fn is_closest(self) -> bool {
        self.scale >= CLOSEST
    }

    pub fn is_farthest(self) -> bool {
        self.scale <= FARTHEST
    }

    fn panned(self, points: Vec2) -> Self {
        Self {
            centre: self.centre + points / self.scale,
            ..self
        }
    }

    /// The width of the view changes evenly, so that every place moves across the screen in one direction.
    fn toward(self, goal: Self, share: f32) -> Self {
        Self {
            room: goal.room,
            centre: self.centre.lerp(goal.centre, share),
            scale: 1.0 / ((1.0 - share) / self.scale + share / goal.scale),
        }
    }
}

impl StarCamera {
    /// The first view is taken at once.
    pub fn glide_to(&mut self, ui: &Ui, goal: StarView) {
        let began = ui.input(|input| input.time);
        self.glide = self.view(ui).map(|from| CameraGlide { from, began });
        self.goal = Some(goal);
        ui.request_repaint();
    }

    pub fn goal(&self) -> Option<StarView> {
        self.goal
    }

    /// Takes the mouse and the keys that pan, and returns this frame's view. Its middle stays within `limits`.
    pub fn steer(&mut self, ui: &Ui, response: &Response, first: StarView, limits: Rect) -> StarView {
        let goal = self.goal.get_or_insert(first);
        goal.room = response.rect;
        goal.centre = limits.clamp(goal.centre);
        let goal = *goal;
        // While a control has the keyboard, the arrows are its own.
        let has_arrows = ui.memory(|memory| memory.focused().is_none());
        for (letter, arrow, direction) in PAN_KEYS {
            if pressed(ui, letter) || has_arrows && pressed(ui, arrow) {
                self.glide_to(ui, goal.panned(direction * PAN_STEP));
            }
        }

        let before = self.view(ui).unwrap_or(goal);
        let mut view = before;
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_PER_ZOOM).exp());
        if zoom != 1.0
            && response.contains_pointer()
            && let Some(pointer) = ui.pointer_hover_pos()
        {
            ui.input_mut(|input| input.smooth_scroll_delta = Vec2::ZERO);
            view = view.zoomed(zoom, pointer);
        }
        if response.dragged() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
            view = view.panned(-response.drag_delta());
        }
        if view != before {
            view.centre = limits.clamp(view.centre);
            self.goal = Some(view);
            self.glide = None;
        }
        view
    }

    fn view(&mut self, ui: &Ui) -> Option<StarView> {
        let goal = self.goal?;
        let Some(glide) = self.glide else { return Some(goal) };
        let share = ((ui.input(|input| input.time) - glide.began) / GLIDE_SECONDS) as f32;
        if share >= 1.0 {
            self.glide = None;
            return Some(goal);
        }
        ui.request_repaint();
        Some(glide.from.toward(goal, 1.0 - (1.0 - share).powi(3)))
    }
}
