//! The settings while the window is open: putting them into effect, and keeping them for the next start.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, ThemePreference};

use crate::save::{Placement, SaveError, Settings, ThemeChoice};
use crate::ui::shared::action::Preference;

pub struct Preferences {
    path: PathBuf,
    settings: Settings,
}

impl Preferences {
    /// Settings that cannot be read give the defaults, and the reason.
    pub fn recall(context: &Context, path: &Path) -> (Self, Option<SaveError>) {
        let (settings, problem) =
            Settings::load(path).map_or_else(|it| (Settings::default(), Some(it)), |it| (it, None));
        // The menu has those keys, so that the scale is remembered.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let preferences = Self {
            path: path.into(),
            settings,
        };
        preferences.put_into_effect(context);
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
        };
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings == before {
            return Ok(());
        }
        self.put_into_effect(context);
        Settings::update(&self.path, change)
    }

    /// Notes where the window is. One that fills the screen keeps the size that it will go back to.
    pub fn follow_window(&mut self, context: &Context) {
        let (zoom, size) = (context.zoom_factor(), context.viewport_rect().size());
        let (frame, is_maximised, is_away) = context.input(|input| {
            let window = input.viewport();
            (
                window.outer_rect,
                window.maximized == Some(true),
                [window.fullscreen, window.minimized].contains(&Some(true)),
            )
        });
        let now = Placement {
            size: [size.x, size.y].map(|length| (length * zoom).round() as u16),
            position: frame.map(|frame| [frame.left(), frame.top()].map(|at| (at * zoom).round() as i16)),
            is_maximised,
        };
        if !is_away {
            let usual = self.settings.window.filter(|_| is_maximised).unwrap_or(now);
            self.settings.window = Some(Placement { is_maximised, ..usual });
        }
    }

    /// Settings that are damaged are not replaced for the sake of this alone.
    pub fn remember_window(&self) {
        if Settings::load(&self.path).is_ok() {
            // The window is closing, so there is nowhere to report a failure.
            Settings::update(&self.path, |settings| settings.window = self.settings.window).ok();
        }
    }

    fn put_into_effect(&self, context: &Context) {
        context.set_zoom_factor(f32::from(self.settings.scale) / 100.0);
        context.set_theme(match self.settings.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Dark => ThemePreference::Dark,
            ThemeChoice::Light => ThemePreference::Light,
        });
    }
}
