//! Bare frames of the window with no display, for benchmarks and for campaigns too odd to be made by clicking.

use eframe::egui::{Context, Event, FullOutput, PointerButton, Pos2, RawInput, Rect, Ui, Vec2, pos2, vec2};
use strum::VariantArray;

use crate::battle::Side;
use crate::board::{Board, Coord};
use crate::campaign::{Campaign, DesignSource};
use crate::roster::MachineId;
use crate::ui::map::{self, Focus, Scene, Token, TokenShape};
use crate::ui::shared::action::SessionAction;
pub use crate::ui::shared::screen::Screen;
use crate::ui::shell::app::App;
use crate::ui::shell::session::Session;
use crate::ui::{memo, theme};

const WINDOW_SIZE: Vec2 = vec2(1_280.0, 720.0);

fn lay_out(context: &Context, events: Vec<Event>, contents: impl FnMut(&mut Ui)) -> FullOutput {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, WINDOW_SIZE)),
        events,
        ..RawInput::default()
    };
    let mut output = context.run_ui(input, contents);
    // There is no painter to take the textures.
    output.textures_delta.clear();
    output
}

fn tessellate(context: &Context, output: FullOutput) {
    std::hint::black_box(context.tessellate(output.shapes, 1.0));
}

pub struct HeadlessApp {
    pub(super) app: App,
    context: Context,
    _folder: tempfile::TempDir,
}

impl HeadlessApp {
    pub fn on_start_screen() -> Self {
        let context = Context::default();
        let folder = tempfile::tempdir().unwrap();
        Self {
            app: App::new(&context, folder.path(), &folder.path().join("settings")),
            context,
            _folder: folder,
        }
    }

    pub fn with(mut campaign: Campaign) -> Self {
        // With any other source, a question might take the place of the screens.
        campaign.set_design_source(DesignSource::BuiltIn);
        let mut headless = Self::on_start_screen();
        let session = Session::new(campaign, None);
        headless.app.set_session(&headless.context, Some(session));
        headless
    }

    fn frame(&mut self, events: Vec<Event>) -> FullOutput {
        lay_out(&self.context, events, |ui| self.app.frame(ui))
    }

    pub fn draw(&mut self) {
        let output = self.frame(Vec::new());
        tessellate(&self.context, output);
    }

    /// Draws the frame in which the screen works its figures out again.
    pub fn draw_after_change(&mut self) {
        memo::forget(&self.context);
        self.draw();
    }

    /// Draws the frame in which the Battles screen has nothing worked out yet.
    pub fn draw_battle_afresh(&mut self) {
        self.app.session().unwrap().screens.battles.show_latest();
        self.draw_after_change();
    }

    /// Draws a frame at whose end a command is carried out. The screen's own figures are kept for the next such frame.
    pub fn draw_and_carry_out(&mut self, command: crate::campaign::Command) {
        self.draw();
        let session = self.app.session().unwrap();
        session.command(command).unwrap();
    }

    pub fn go(&mut self, screen: Screen) {
        self.app.enqueue(vec![screen.into()]);
        self.frame(Vec::new());
        self.frame(Vec::new());
        let is_charting =
            |session: &mut Session| session.screen == Screen::StarMap && session.screens.star_map.is_charting();
        while self.app.session().is_some_and(is_charting) {
            std::thread::yield_now();
            self.frame(Vec::new());
        }
    }

    pub fn refit(&mut self, machine: MachineId) {
        self.app.enqueue(vec![SessionAction::ShowRefit(machine).into()]);
        self.frame(Vec::new());
        self.frame(Vec::new());
    }

    /// Draws the frame after the last such change, and then takes a change back or makes it again.
    pub fn draw_undoing_or_redoing(&mut self) {
        let can_undo = self
            .app
            .session()
            .is_some_and(|session| session.undo_buttons().can_undo);
        let action = if can_undo {
            SessionAction::Undo
        } else {
            SessionAction::Redo
        };
        self.app.enqueue(vec![action.into()]);
        self.draw();
    }

    /// Draws a frame in which two fingers spread by this factor, in the middle of the window.
    pub fn draw_zooming(&mut self, factor: f32) {
        let pointer = Event::PointerMoved((WINDOW_SIZE / 2.0).to_pos2());
        let output = self.frame(vec![pointer, Event::Zoom(factor)]);
        tessellate(&self.context, output);
    }

    /// Clicks the last thing of that name, and waits for the work that this starts.
    pub fn click(&mut self, name: &str) {
        let pos = self.find(name);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        for event in [
            Event::PointerMoved(pos),
            button(true),
            button(false),
            Event::PointerGone,
        ] {
            self.frame(vec![event]);
        }
        while self.app.session().is_some_and(|session| session.is_working()) {
            self.frame(Vec::new());
        }
    }

    /// Names are gathered only while this looks, since the real window gathers them only for a screen reader.
    fn find(&mut self, name: &str) -> Pos2 {
        self.context.enable_accesskit();
        // A new dialog or table takes two frames to settle in its place.
        self.frame(Vec::new());
        self.frame(Vec::new());
        let output = self.frame(Vec::new());
        self.context.disable_accesskit();
        let nodes = output.platform_output.accesskit_update.unwrap().nodes;
        let (_, node) = nodes.iter().rfind(|(_, node)| node.label() == Some(name)).expect(name);
        let bounds = node.bounds().unwrap();
        pos2(
            (bounds.x0 + bounds.x1) as f32 / 2.0,
            (bounds.y0 + bounds.y1) as f32 / 2.0,
        )
    }
}

/// A map alone, with the tokens of two battalions spread over it.
pub struct HeadlessMap {
    board: Board,
    tokens: Vec<Token<'static>>,
    context: Context,
}

impl HeadlessMap {
    pub fn new(board: Board) -> Self {
        let token = |nth: i16| {
            let shape = TokenShape::VARIANTS[nth as usize % TokenShape::VARIANTS.len()];
            Token {
                place: map::place(Coord {
                    x: nth % 12 * 5,
                    y: nth / 12 * 11,
                }),
                health: 0.5,
                ..Token::plain(shape, Side::BOTH[nth as usize % 2], "A1")
            }
        };
        let context = Context::default();
        theme::install(&context);
        Self {
            board,
            tokens: (0..72).map(token).collect(),
            context,
        }
    }

    /// Draws this many rows of hexes, round the middle of the board.
    pub fn draw(&self, rows: f32) {
        let size = self.board.size();
        let middle = Coord {
            x: size.width / 2,
            y: size.height / 2,
        };
        let row_height = map::place(Coord { x: 0, y: 1 }).y - map::place(Coord { x: 0, y: 0 }).y;
        let places = Rect::from_center_size(map::place(middle), vec2(1.0, rows * row_height));
        let scene = Scene {
            environment: Default::default(),
            board: &self.board,
            markers: None,
            tokens: &self.tokens,
            paths: &[],
            marks: &[],
        };
        let output = lay_out(&self.context, Vec::new(), |ui| {
            map::MapView::default().ui(ui, &scene, Some(Focus { places, glides: false }), |_, _| {});
        });
        tessellate(&self.context, output);
    }
}
