//! Where a replay has got to, and the buttons and keys that move it.

use eframe::egui::{Key, Ui, vec2};
use lucide_icons::Icon;

use super::frame;
use crate::report::BattleStory;
use crate::ui::widgets::{drop_down, icon_button, pressed, primary};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// A frame that took longer than this many seconds does not make the battle jump.
const LONGEST_FRAME: f32 = 0.25;

pub struct Playback {
    step: usize,
    /// It runs from 0 to 1 during a step, and is 1 whenever the replay is paused.
    progress: f32,
    is_playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// The furthest step seen, until the result is known.
    furthest_seen: Option<usize>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            step: 0,
            progress: 1.0,
            is_playing: false,
            speed: 1,
            furthest_seen: None,
        }
    }
}

impl Playback {
    pub fn unseen() -> Self {
        Self {
            progress: 0.0,
            is_playing: true,
            furthest_seen: Some(0),
            ..Self::default()
        }
    }

    /// Plays on from the end of the present step, in a story that has grown or been cut short.
    pub fn follow(&mut self, story: &BattleStory) {
        self.seek(self.step, story);
        self.is_playing = self.step < story.timeline.last_step();
    }

    pub fn step(&self) -> usize {
        self.step
    }

    pub fn progress(&self) -> f32 {
        self.progress
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn furthest_seen(&self) -> Option<usize> {
        self.furthest_seen
    }

    /// Stops, and hides nothing from here on.
    pub fn reveal(&mut self) {
        self.furthest_seen = None;
        self.is_playing = false;
        self.progress = 1.0;
    }

    /// Stops at the end of a step.
    pub fn seek(&mut self, step: usize, story: &BattleStory) {
        self.go_to(step, story);
        self.is_playing = false;
        self.progress = 1.0;
    }

    /// A replay that is at its end starts again.
    pub fn play(&mut self, story: &BattleStory) {
        if self.step == story.timeline.last_step() {
            self.step = 0;
        }
        self.is_playing = true;
    }

    fn go_to(&mut self, step: usize, story: &BattleStory) {
        self.step = step.min(story.timeline.last_step());
        if self.step == story.timeline.last_step() {
            self.furthest_seen = None;
        } else if let Some(seen) = &mut self.furthest_seen {
            *seen = self.step.max(*seen);
        }
    }

    /// Takes the keys and the time that has passed. Asks for another frame only while it plays.
    pub fn tick(&mut self, ui: &Ui, story: &BattleStory) {
        // Space is also how a button that has the focus is pressed.
        if ui.memory(|memory| memory.focused().is_none()) && pressed(ui, Key::Space) {
            self.toggle(story);
        }
        let [earlier, later] = self.neighbouring_rounds(story);
        for (key, step) in [
            (Key::ArrowLeft, self.step.saturating_sub(1)),
            (Key::ArrowRight, self.step + 1),
            (Key::PageUp, earlier),
            (Key::PageDown, later),
            (Key::Home, 0),
            (Key::End, self.furthest_seen.unwrap_or(story.timeline.last_step())),
        ] {
            if pressed(ui, key) {
                self.seek(step, story);
            }
        }
        if pressed(ui, Key::ArrowUp) {
            self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
        }
        if pressed(ui, Key::ArrowDown) {
            self.speed = self.speed.saturating_sub(1);
        }
        self.let_time_pass(ui, story);
    }

    pub fn let_time_pass(&mut self, ui: &Ui, story: &BattleStory) {
        if self.is_playing {
            self.run(
                ui.input(|input| input.stable_dt).min(LONGEST_FRAME) * SPEEDS[self.speed],
                story,
            );
            ui.request_repaint();
        }
    }

    fn run(&mut self, mut seconds: f32, story: &BattleStory) {
        loop {
            let length = frame::seconds(story, self.step);
            self.progress += seconds / length;
            if self.progress < 1.0 {
                return;
            } else if self.step == story.timeline.last_step() {
                return self.reveal();
            }
            seconds = (self.progress - 1.0) * length;
            self.progress = 0.0;
            self.go_to(self.step + 1, story);
        }
    }

    fn toggle(&mut self, story: &BattleStory) {
        if self.is_playing {
            self.seek(self.step, story)
        } else {
            self.play(story)
        }
    }

    /// Returns the first step of the round before, and of the round after.
    fn neighbouring_rounds(&self, story: &BattleStory) -> [usize; 2] {
        let round = story.timeline.steps()[self.step].round;
        [
            story.timeline.round(round.saturating_sub(1)).start,
            story.timeline.round(round).end,
        ]
    }

    pub fn buttons_ui(&mut self, ui: &mut Ui, story: &BattleStory) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        self.jump_ui(ui, story, Icon::SkipBack, "To the start", "Home", 0);
        self.jump_ui(
            ui,
            story,
            Icon::StepBack,
            "Step back",
            "Left arrow",
            self.step.saturating_sub(1),
        );
        let play = primary(ui, if self.is_playing { "Pause" } else { "Play" });
        if ui
            .add_sized(vec2(60.0, ui.spacing().interact_size.y), play)
            .on_hover_text("Space")
            .clicked()
        {
            self.toggle(story);
            ui.request_repaint();
        }
        self.jump_ui(
            ui,
            story,
            Icon::StepForward,
            "Step forward",
            "Right arrow",
            self.step + 1,
        );
        self.speed_ui(ui);
    }

    pub fn speed_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().combo_width = 68.0;
        ui.allocate_ui(vec2(68.0, ui.spacing().interact_size.y), |ui| {
            drop_down(ui, "Speed", &mut self.speed, 0..SPEEDS.len(), |speed| {
                format!("{}×", SPEEDS[speed])
            });
        });
        ui.add_space(4.0);
    }

    /// Shows the buttons for the next and the previous round, in a bar that is filled from right to left.
    pub fn rounds_ui(&mut self, ui: &mut Ui, story: &BattleStory) {
        let [earlier, later] = self.neighbouring_rounds(story);
        let spacing = ui.spacing_mut();
        spacing.item_spacing.x = 3.0;
        spacing.button_padding = vec2(5.0, 1.0);
        spacing.interact_size.y = 20.0;
        self.jump_ui(ui, story, Icon::ChevronRight, "Next round", "Page Down", later);
        self.jump_ui(ui, story, Icon::ChevronLeft, "Previous round", "Page Up", earlier);
    }

    fn jump_ui(&mut self, ui: &mut Ui, story: &BattleStory, symbol: Icon, name: &str, key: &str, step: usize) {
        let refusal = if self.step == 0 {
            "This is the start of the battle."
        } else {
            "This is the end of the battle."
        };
        let button = icon_button(ui, symbol, name, step.min(story.timeline.last_step()) != self.step);
        if button
            .on_hover_ui(|ui| {
                ui.weak(key);
            })
            .on_disabled_hover_text(refusal)
            .clicked()
        {
            self.seek(step, story);
        }
    }
}
