//! What the desktop sees of the window, and does to it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use eframe::egui::{
    Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, Role, Shape, Theme,
    TouchPhase, Vec2, ViewportCommand, ViewportEvent, ViewportId, vec2,
};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;
use crate::ui::widgets::file_dialog::{self, FileChoice, FileRequest};

impl Window {
    pub fn title(&self) -> &str {
        self.harness.state().title()
    }

    pub fn is_dark(&self) -> bool {
        self.harness.ctx.theme() == Theme::Dark
    }

    pub fn scale(&self) -> f32 {
        self.harness.ctx.zoom_factor()
    }

    /// Whether the last frame drew the picture that has this path in the folder.
    pub fn shows_picture(&self, path: &str) -> bool {
        let textures = self.harness.ctx.tex_manager();
        let is_wanted = |id| textures.read().meta(id).is_some_and(|texture| texture.name == path);
        self.harness.output().shapes.iter().any(|clipped| match &clipped.shape {
            Shape::Rect(rect) => is_wanted(rect.fill_texture_id()),
            shape => is_wanted(shape.texture_id()),
        })
    }

    pub fn has_read_picture(&self, path: &str) -> bool {
        let textures = self.harness.ctx.tex_manager();
        textures.read().allocated().any(|(_, texture)| texture.name == path)
    }

    /// Puts in a file dialog that always gives this answer. Returns what it is asked.
    pub fn answer_file_dialogs(&mut self, answer: Option<PathBuf>) -> Receiver<FileRequest> {
        let (sender, requests) = mpsc::channel();
        let dialog = move |request| -> FileChoice {
            sender.send(request).unwrap();
            Box::pin(std::future::ready(answer.clone()))
        };
        file_dialog::install(&self.harness.ctx, Arc::new(dialog));
        requests
    }

    /// Asks the window to close, as the button on its frame does.
    pub fn ask_to_close(&mut self) {
        self.harness
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .events
            .push(ViewportEvent::Close);
        self.settle();
    }

    /// Whether it would go without a question. A window that is out of sight is not drawn.
    pub fn closes_while_minimised(&mut self) -> bool {
        let mut input = RawInput::default();
        input
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .events
            .push(ViewportEvent::Close);
        let context = self.harness.ctx.clone();
        let mut frame = eframe::Frame::_new_kittest();
        let output = context.run_logic(&input, |context| {
            eframe::App::logic(self.harness.state_mut(), context, &mut frame)
        });
        self.settle();
        !output
            .viewport_commands
            .values()
            .flatten()
            .any(|command| *command == ViewportCommand::CancelClose)
    }

    /// Double-clicks the first button of that name. The clicks fall in successive frames, a quarter of a second apart.
    pub fn double_click(&mut self, label: &str) {
        let pos = self
            .harness
            .get_all_by_role_and_label(Role::Button, label)
            .next()
            .unwrap()
            .rect()
            .center();
        let button = PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        self.harness.hover_at(pos);
        self.harness.run_steps(2);
        for _ in 0..2 {
            let click = [true, false].map(|pressed| Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            });
            self.harness.input_mut().events.extend(click);
            self.harness.step();
        }
        self.settle();
    }

    /// Hovers over the first thing whose label holds this text, for long enough to bring up its hint.
    pub fn hover(&mut self, text: &str) {
        self.harness.remove_cursor();
        self.harness.run_steps(2);
        self.harness.get_all_by_label_contains(text).next().unwrap().hover();
        self.harness.run_steps(6);
    }

    /// Whether, left alone, it asks for no frame at any later time.
    pub fn is_asleep(&mut self) -> bool {
        self.harness.remove_cursor();
        self.harness.run_steps(8);
        self.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
    }

    /// Returns the figures that are cut short, and the buttons that scrolling does not bring into the window. So many
    /// buttons are passed over as lie `behind` a dialog.
    pub fn layout_faults(&mut self, behind: usize) -> Vec<String> {
        let mut faults = self.clipped_figures();
        let whole = self.harness.ctx.content_rect().expand(0.5);
        for index in behind.. {
            let Some(button) = self.harness.query_all_by_role(Role::Button).nth(index) else {
                break;
            };
            if whole.contains_rect(button.rect()) {
                continue;
            }
            let name = button.accesskit_node().label().unwrap_or_default();
            let id = button.accesskit_node().id();
            let place = |window: &Self| window.harness.query_by(|node| node.id() == id).map(|node| node.rect());
            button.scroll_to_me();
            self.scroll_to(place);
            faults.extend(self.clipped_figures());
            if !place(self).is_some_and(|place| whole.contains_rect(place)) {
                faults.push(format!("the button {name} is out of reach"));
            }
        }
        faults.sort();
        faults.dedup();
        faults
    }

    /// Turns the wheel over the first control of this name, until the list that holds it is at its end.
    pub fn scroll_down_over(&mut self, label: &str) {
        self.controls_from(label).next().unwrap().hover();
        self.turn_wheel(vec2(0.0, -10_000.0));
    }

    pub fn scroll_at(&mut self, place: Pos2, points: f32) {
        self.harness.hover_at(place);
        self.turn_wheel(vec2(0.0, points));
    }

    /// Returns every text of the last frame, with those that are only painted and so have no label.
    pub fn painted_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        let mut shapes = Vec::from_iter(self.harness.output().shapes.iter().map(|clipped| &clipped.shape));
        while let Some(shape) = shapes.pop() {
            match shape {
                Shape::Text(text) => texts.push(text.galley.text().to_owned()),
                Shape::Vec(parts) => shapes.extend(parts),
                _ => {}
            }
        }
        texts
    }

    /// A request to scroll reaches only the innermost list, so the wheel is then turned over the screen's own bar.
    pub(super) fn scroll_to(&mut self, place: impl Fn(&Self) -> Option<Rect>) {
        self.harness.run_steps(4);
        let Some(place) = place(self) else { return };
        let whole = self.harness.ctx.content_rect();
        self.harness.hover_at(whole.right_center() - vec2(4.0, 0.0));
        self.turn_wheel(whole.center() - place.center());
    }

    fn turn_wheel(&mut self, delta: Vec2) {
        let unit = MouseWheelUnit::Point;
        let phase = TouchPhase::Move;
        let source = MouseWheelSource::Wheel;
        self.harness.event(Event::MouseWheel {
            unit,
            delta,
            phase,
            source,
            modifiers: Modifiers::NONE,
        });
        self.harness.run_steps(4);
    }

    fn clipped_figures(&self) -> Vec<String> {
        let is_figure = |text: &&str| 2 * text.chars().filter(char::is_ascii_digit).count() >= text.chars().count();
        self.cut_texts()
            .filter(is_figure)
            .map(|figure| format!("{figure} is cut short"))
            .collect()
    }

    /// Lists the texts that end in an ellipsis for want of room.
    pub fn cut_texts(&self) -> impl Iterator<Item = &str> {
        self.harness
            .output()
            .shapes
            .iter()
            .filter_map(|clipped| match &clipped.shape {
                Shape::Text(text) if text.galley.elided => Some(text.galley.text()),
                _ => None,
            })
    }
}
