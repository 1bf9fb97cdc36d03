//! The entries of the menus, each with its name and its keys.

use eframe::egui::{Key, KeyboardShortcut, Modifiers, Ui};

use crate::ui::shared::screen::Screen;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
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
    Help(HelpTopic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum HelpTopic {
    Glossary,
    Shortcuts,
    About,
}

impl HelpTopic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Glossary => "Glossary",
            Self::Shortcuts => "Keyboard shortcuts",
            Self::About => "About Muster",
        }
    }
}

impl MenuItem {
    pub fn all() -> impl Iterator<Item = Self> {
        use MenuItem::*;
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
            .chain(Screen::VARIANTS.iter().copied().map(Go))
            .chain(after)
            .chain(HelpTopic::VARIANTS.iter().copied().map(Help))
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
            Self::Go(screen) => vec![command(key_of(screen))],
            Self::Larger => vec![command(Plus), command(Equals)],
            Self::Smaller => vec![command(Minus)],
            Self::UsualScale => vec![command(Num0)],
            Self::FullScreen => vec![plain(F11)],
            Self::Help(HelpTopic::Glossary) => vec![plain(F1)],
            Self::OpenAutosave | Self::Help(_) => Vec::new(),
        }
    }

    /// Writes the shortcut as this system does, such as "Ctrl+S". The text is empty if there is none.
    pub fn keys(self, ui: &Ui) -> String {
        self.shortcuts()
            .first()
            .map(|shortcut| ui.format_shortcut(shortcut))
            .unwrap_or_default()
    }
}

fn key_of(screen: Screen) -> Key {
    match screen {
        Screen::Desk => Key::Num1,
        Screen::Toe => Key::Num2,
        Screen::Contracts => Key::Num3,
        Screen::StarMap => Key::G,
        Screen::Operation => Key::E,
        Screen::Battles => Key::Num4,
        Screen::Repairs => Key::Num5,
        Screen::Refit => Key::R,
        Screen::People => Key::Num6,
        Screen::Market => Key::Num7,
        Screen::Finances => Key::Num8,
        Screen::History => Key::Num9,
        Screen::Rules => Key::Comma,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_items_share_a_shortcut() {
        let all: Vec<_> = MenuItem::all().flat_map(MenuItem::shortcuts).collect();
        assert!(
            all.iter()
                .enumerate()
                .all(|(index, shortcut)| !all[..index].contains(shortcut))
        );
    }
}
