//! The settings while the window is open: putting them into effect, and keeping them for the next start.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, ThemePreference};

use crate::save::{SaveError, Settings, ThemeChoice, WindowPlacement};
use crate::ui::shared::action::Preference;
use crate::ui::shared::command::PickedMoments;

pub struct WindowSettings {
    path: PathBuf,
    settings: Settings,
}

impl WindowSettings {
    /// Settings that cannot be read give the defaults, and the reason.
    pub fn load(context: &Context, path: &Path) -> (Self, Option<SaveError>) {
        let (settings, problem) = match Settings::load(path) {
            Ok(settings) => (settings, None),
            Err(error) => (Settings::default(), Some(error)),
        };
        // The menu has those keys, so that the scale is remembered.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let preferences = Self {
            path: path.into(),
            settings,
        };
        preferences.apply(context);
        (preferences, problem)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// It holds for this window even if it cannot be written down.
    pub fn change(&mut self, context: &Context, preference: Preference) -> Result<(), SaveError> {
        let change = |settings: &mut Settings| match &preference {
            Preference::Theme(theme) => settings.theme = *theme,
            Preference::ScalePercent(percent) => settings.scale = *percent,
            Preference::AddRecent(path) => settings.add_recent(path),
            Preference::ClearRecent => settings.recent.clear(),
            Preference::DefaultFolder(path) => settings.megamek_folder = path.clone(),
            Preference::Paper(paper) => settings.paper = *paper,
            Preference::Pauses(moments) => settings.pauses = moments.clone(),
        };
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings == before {
            return Ok(());
        }
        self.apply(context);
        Settings::update(&self.path, change)
    }

    /// Notes where the window is. One that fills the screen keeps the size that it will go back to.
    pub fn follow_window(&mut self, context: &Context) {
        let window = context.input(|input| input.viewport().clone());
        if window.fullscreen == Some(true) || window.minimized == Some(true) {
            return;
        }
        let is_maximised = window.maximized == Some(true);
        if is_maximised && let Some(placement) = &mut self.settings.window {
            placement.is_maximised = true;
            return;
        }
        let zoom = context.zoom_factor();
        let size = context.viewport_rect().size();
        self.settings.window = Some(WindowPlacement {
            size: [size.x, size.y].map(|length| (length * zoom).round() as u16),
            position: window
                .outer_rect
                .map(|frame| [frame.left(), frame.top()].map(|at| (at * zoom).round() as i16)),
            is_maximised,
        });
    }

    /// Settings that are damaged are not replaced for the sake of this alone.
    pub fn remember_window(&self) {
        if Settings::load(&self.path).is_ok() {
            // The window is closing, so there is nowhere to report a failure.
            Settings::update(&self.path, |settings| settings.window = self.settings.window).ok();
        }
    }

    fn apply(&self, context: &Context) {
        context.set_zoom_factor(f32::from(self.settings.scale) / 100.0);
        context.set_theme(match self.settings.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Dark => ThemePreference::Dark,
            ThemeChoice::Light => ThemePreference::Light,
        });
        PickedMoments::set(context, self.settings.pauses.clone());
    }
}
