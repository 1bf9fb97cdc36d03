//! The menus and the shortcuts. An [`Item`] has its name, its keys and its effect in one place.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, Key, KeyboardShortcut, Modifiers, Stroke, Style, TextWrapMode, Ui, ViewportCommand, vec2};

use super::action::{Action, Departure, Notice, Step};
use super::dialog::Dialog;
use super::help::Topic;
use super::import;
use super::preferences::Preference;
use super::screen::Screen;
use super::session::Session;
use super::shell::{NOTHING_TO_REDO, NOTHING_TO_UNDO, Surroundings};
use crate::campaign::Command;
use crate::save::{Autosaves, ThemeChoice};

const SCALES: [u16; 10] = [50, 75, 90, 100, 110, 125, 150, 175, 200, 300];
const MENU_WIDTH: f32 = 230.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    New,
    Open,
    OpenAutosave,
    Import,
    Save,
    SaveAs,
    Close,
    Quit,
    Undo,
    Redo,
    OneDay,
    Advance,
    Go(Screen),
    Larger,
    Smaller,
    UsualScale,
    FullScreen,
    Help(Topic),
}

impl Item {
    pub fn all() -> impl Iterator<Item = Self> {
        use Item::*;
        let before = [
            New,
            Open,
            OpenAutosave,
            Import,
            Save,
            SaveAs,
            Close,
            Quit,
            Undo,
            Redo,
            OneDay,
            Advance,
        ];
        let after = [Larger, Smaller, UsualScale, FullScreen];
        before
            .into_iter()
            .chain(Screen::ALL.map(Go))
            .chain(after)
            .chain(Topic::ALL.map(Help))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "New campaign…",
            Self::Open => "Open…",
            Self::OpenAutosave => "Open an autosave…",
            Self::Import => "Import…",
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Close => "Close",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::OneDay => "One day",
            Self::Advance => "Advance to next decision",
            Self::Go(screen) => screen.usual_name(),
            Self::Larger => "Larger",
            Self::Smaller => "Smaller",
            Self::UsualScale => "Usual size",
            Self::FullScreen => "Full screen",
            Self::Help(topic) => topic.name(),
        }
    }

    /// The first is the one that is shown.
    pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
        use Key::*;
        let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
        let command = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
        let shifted = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::New => vec![command(N)],
            Self::Open => vec![command(O)],
            Self::Import => vec![command(I)],
            Self::Save => vec![command(S)],
            Self::SaveAs => vec![shifted(S)],
            Self::Close => vec![command(W)],
            Self::Quit => vec![command(Q)],
            Self::Undo => vec![command(Z)],
            Self::Redo => vec![shifted(Z), command(Y)],
            Self::OneDay => vec![command(D)],
            Self::Advance => vec![command(Enter)],
            Self::Go(screen) => {
                vec![command(
                    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Comma][screen as usize],
                )]
            }
            Self::Larger => vec![command(Plus), command(Equals)],
            Self::Smaller => vec![command(Minus)],
            Self::UsualScale => vec![command(Num0)],
            Self::FullScreen => vec![plain(F11)],
            Self::Help(Topic::Glossary) => vec![plain(F1)],
            Self::OpenAutosave | Self::Help(_) => Vec::new(),
        }
    }

    /// "Ctrl+S", as this system writes it; empty if it has none.
    pub fn keys(self, ui: &Ui) -> String {
        self.shortcuts()
            .first()
            .map(|shortcut| ui.format_shortcut(shortcut))
            .unwrap_or_default()
    }
}

/// All that the menus need to know.
#[derive(Clone, Copy)]
pub struct Menus<'a> {
    pub session: Option<&'a Session>,
    pub around: Surroundings<'a>,
}

impl Menus<'_> {
    pub fn ui(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        use Item::*;
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 7.0);
            menu(ui, "File", |ui| {
                self.items_ui(ui, [New, Open], actions);
                ui.menu_button("Open recent", |ui| self.recent_ui(ui, actions));
                self.items_ui(ui, [OpenAutosave, Import], actions);
                ui.separator();
                self.items_ui(ui, [Save, SaveAs], actions);
                ui.separator();
                self.items_ui(ui, [Close, Quit], actions);
            });
            menu(ui, "Edit", |ui| {
                self.items_ui(ui, [Undo, Redo], actions);
                ui.separator();
                self.items_ui(ui, [OneDay, Advance], actions);
            });
            menu(ui, "View", |ui| self.view_ui(ui, actions));
            menu(ui, "Help", |ui| self.items_ui(ui, Topic::ALL.map(Help), actions));
        });
    }

    pub fn take_shortcuts(self, ui: &Ui, actions: &mut Vec<Action>) {
        if !self.around.has_keys || ui.input(|input| input.events.is_empty()) {
            return;
        }
        // A text field has an undo of its own.
        let items = Item::all().filter(|item| !(matches!(item, Item::Undo | Item::Redo) && ui.text_edit_focused()));
        let mut bound: Vec<_> = items
            .flat_map(|item| item.shortcuts().into_iter().map(move |it| (it, item)))
            .collect();
        // Keys without Shift also match with it, so those that ask for it must be tried first.
        bound.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
        for (shortcut, item) in bound {
            if ui.input_mut(|input| input.consume_shortcut(&shortcut)) {
                actions.extend(match self.refusal(item) {
                    None => self.choose(ui, item),
                    Some(why) => {
                        matches!(item, Item::OneDay | Item::Advance).then_some(Action::Tell(Some(Notice::News(why))))
                    }
                });
            }
        }
    }

    /// What choosing it asks for, if it is not done on the spot.
    pub fn choose(self, ui: &Ui, item: Item) -> Option<Action> {
        let (folder, scale) = (self.around.folder, self.around.settings.scale);
        let rescale = |percent| Action::Prefer(Preference::Scale(percent));
        Some(match item {
            Item::New | Item::Close => Action::Depart(Departure::ToStart),
            Item::Open => Dialog::open().into(),
            Item::OpenAutosave => Dialog::Autosaves(Autosaves::list(folder)).into(),
            Item::Import => import::dialog(None).into(),
            Item::Save => Step::Save.into(),
            Item::SaveAs => {
                let session = self.session?;
                let suggestion = session
                    .path()
                    .map_or_else(|| folder.path_for(session.campaign.name()), Into::into);
                Dialog::save_as(&suggestion, folder.clone()).into()
            }
            Item::Quit => Action::Depart(Departure::Quit),
            Item::Undo => Step::Undo.into(),
            Item::Redo => Step::Redo.into(),
            Item::OneDay => Step::OneDay.into(),
            Item::Advance => Step::AdvanceToDecision.into(),
            Item::Go(screen) => screen.into(),
            Item::Larger => rescale(SCALES.into_iter().find(|&percent| percent > scale)?),
            Item::Smaller => rescale(SCALES.into_iter().rfind(|&percent| percent < scale)?),
            Item::UsualScale => rescale(100),
            Item::FullScreen => {
                let is_full = ui.input(|input| input.viewport().fullscreen == Some(true));
                ui.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
                return None;
            }
            Item::Help(topic) => Dialog::Help(topic).into(),
        })
    }

    fn refusal(self, item: Item) -> Option<String> {
        use Item::*;
        match (item, self.session) {
            (Save | SaveAs | Close | Undo | Redo | OneDay | Advance | Go(_), None) => {
                Some("No campaign is open.".into())
            }
            (Undo, Some(session)) if !session.history()[0] => Some(NOTHING_TO_UNDO.into()),
            (Redo, Some(session)) if !session.history()[1] => Some(NOTHING_TO_REDO.into()),
            (OneDay | Advance, Some(session)) => session
                .campaign
                .check(&Command::AdvanceDay)
                .err()
                .map(|it| it.to_string()),
            _ => None,
        }
    }

    fn items_ui(self, ui: &mut Ui, items: impl IntoIterator<Item = Item>, actions: &mut Vec<Action>) {
        for item in items {
            let (refusal, button) = (
                self.refusal(item),
                Button::new(item.name()).shortcut_text(item.keys(ui)),
            );
            let response = ui.add_enabled(refusal.is_none(), button).accessible_name(item.name());
            if response.on_disabled_hover_text(refusal.unwrap_or_default()).clicked() {
                actions.extend(self.choose(ui, item));
            }
        }
    }

    fn recent_ui(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let recent = &self.around.settings.recent;
        for path in recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                actions.push(Action::Open(path.clone()));
            }
        }
        let clear = ui.add_enabled(!recent.is_empty(), Button::new("Clear this list"));
        if clear
            .on_disabled_hover_text("No file has been opened or saved yet.")
            .clicked()
        {
            actions.push(Action::Prefer(Preference::NoRecent));
        }
    }

    fn view_ui(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let settings = self.around.settings;
        for (theme, name) in [
            (ThemeChoice::Dark, "Dark theme"),
            (ThemeChoice::Light, "Light theme"),
            (ThemeChoice::System, "Follow the system"),
        ] {
            if ui.radio(settings.theme == theme, name).clicked() {
                actions.push(Action::Prefer(Preference::Theme(theme)));
            }
        }
        ui.separator();
        ui.weak(format!("Interface scale: {}%", settings.scale));
        self.items_ui(ui, [Item::Larger, Item::Smaller, Item::UsualScale], actions);
        ui.separator();
        self.items_ui(ui, [Item::FullScreen], actions);
    }
}

fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let style = |style: &mut Style| {
        eframe::egui::containers::menu::menu_style(style);
        (style.spacing.button_padding, style.spacing.item_spacing.y) = (vec2(8.0, 4.0), 2.0);
        (style.wrap_mode, style.visuals.widgets.inactive.bg_stroke) = (Some(TextWrapMode::Extend), Stroke::NONE);
    };
    let button = MenuButton::from_button(Button::new(title).frame_when_inactive(false));
    button.config(MenuConfig::new().style(style)).ui(ui, |ui| {
        ui.set_min_width(MENU_WIDTH);
        contents(ui);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_items_share_a_shortcut() {
        let all: Vec<_> = Item::all().flat_map(Item::shortcuts).collect();
        assert!(
            all.iter()
                .enumerate()
                .all(|(index, shortcut)| !all[..index].contains(shortcut))
        );
    }
}
