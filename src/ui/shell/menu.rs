//! The menus and the shortcuts, and the action that each asks for.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, Stroke, Style, TextWrapMode, Ui, ViewportCommand, vec2};

use crate::campaign::Command;
use crate::save::{Autosaves, SaveFolder, Settings, ThemeChoice};
use crate::ui::shared::action::{Action, LeaveFor, Preference, SessionAction};
use crate::ui::shared::import;
use crate::ui::shared::saves::OpenDialog;
use crate::ui::shared::undo::{NOTHING_TO_REDO, NOTHING_TO_UNDO, UndoButtons};
use crate::ui::shell::menu_item::{HelpTopic, MenuItem};
use crate::ui::shell::save_dialogs::{AutosavesDialog, SaveAsDialog};
use crate::ui::shell::session::Session;
use strum::VariantArray;

const SCALES: [u16; 10] = [50, 75, 90, 100, 110, 125, 150, 175, 200, 300];
const MENU_WIDTH: f32 = 230.0;

/// All that the menus need to know.
#[derive(Clone, Copy)]
pub struct Menus<'a> {
    pub session: Option<&'a Session>,
    /// It is `None` where there is nothing that could be changed.
    pub undo: Option<UndoButtons>,
    pub folder: &'a SaveFolder,
    pub settings: &'a Settings,
}

impl Menus<'_> {
    pub fn ui(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        use MenuItem::*;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 7.0;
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
            menu(ui, "Help", |ui| {
                self.items_ui(ui, HelpTopic::VARIANTS.iter().copied().map(Help), actions)
            });
        });
    }

    pub fn take_shortcuts(self, ui: &Ui, actions: &mut Vec<Action>) {
        if ui.input(|input| input.events.is_empty()) {
            return;
        }
        // A text field has an undo of its own.
        let items =
            MenuItem::all().filter(|item| !(matches!(item, MenuItem::Undo | MenuItem::Redo) && ui.text_edit_focused()));
        let mut bound: Vec<_> = items
            .flat_map(|item| item.shortcuts().into_iter().map(move |shortcut| (shortcut, item)))
            .collect();
        // Keys without Shift also match with it, so those that ask for it must be tried first.
        bound.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
        for (shortcut, item) in bound {
            if !ui.input_mut(|input| input.consume_shortcut(&shortcut)) {
                continue;
            }
            match self.refusal(item) {
                None => actions.extend(self.choose(ui, item)),
                Some(why) if matches!(item, MenuItem::OneDay | MenuItem::Advance) => actions.push(Action::news(why)),
                Some(_) => {}
            }
        }
    }

    /// Returns the action that the item asks for, or `None` if nothing is left to do.
    pub fn choose(self, ui: &Ui, item: MenuItem) -> Option<Action> {
        let folder = self.folder;
        let scale = self.settings.scale;
        let rescale = |percent| Action::SetPreference(Preference::ScalePercent(percent));
        Some(match item {
            MenuItem::New | MenuItem::Close => Action::Leave(LeaveFor::StartScreen),
            MenuItem::Open => OpenDialog::default().into(),
            MenuItem::OpenAutosave => AutosavesDialog {
                autosaves: Autosaves::list(folder),
            }
            .into(),
            MenuItem::Import => import::dialog(None).into(),
            MenuItem::Save => SessionAction::Save.into(),
            MenuItem::SaveAs => {
                let session = self.session?;
                let suggestion = session
                    .path()
                    .map_or_else(|| folder.path_for(session.campaign.name()), Into::into);
                SaveAsDialog::new(&suggestion, folder.clone()).into()
            }
            MenuItem::Quit => Action::Leave(LeaveFor::Quit),
            MenuItem::Undo => SessionAction::Undo.into(),
            MenuItem::Redo => SessionAction::Redo.into(),
            MenuItem::OneDay => SessionAction::OneDay.into(),
            MenuItem::Advance => SessionAction::AdvanceToDecision.into(),
            MenuItem::Go(screen) => screen.into(),
            MenuItem::Larger => rescale(SCALES.into_iter().find(|&percent| percent > scale)?),
            MenuItem::Smaller => rescale(SCALES.into_iter().rfind(|&percent| percent < scale)?),
            MenuItem::UsualScale => rescale(100),
            MenuItem::FullScreen => {
                let is_full = ui.input(|input| input.viewport().fullscreen == Some(true));
                ui.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
                return None;
            }
            MenuItem::Help(topic) => topic.into(),
        })
    }

    fn refusal(self, item: MenuItem) -> Option<String> {
        use MenuItem::*;
        match (item, self.undo) {
            (Undo, Some(undo)) => return (!undo.can_undo).then(|| NOTHING_TO_UNDO.into()),
            (Redo, Some(undo)) => return (!undo.can_redo).then(|| NOTHING_TO_REDO.into()),
            _ => {}
        }
        match (item, self.session) {
            (Save | SaveAs | Close | Undo | Redo | OneDay | Advance | Go(_), None) => {
                Some("No campaign is open.".into())
            }
            (OneDay | Advance, Some(session)) => session
                .campaign
                .check(&Command::AdvanceDay)
                .err()
                .map(|refusal| refusal.to_string()),
            _ => None,
        }
    }

    fn items_ui(self, ui: &mut Ui, items: impl IntoIterator<Item = MenuItem>, actions: &mut Vec<Action>) {
        for item in items {
            let refusal = self.refusal(item);
            let button = Button::new(item.name()).shortcut_text(item.keys(ui));
            let response = ui.add_enabled(refusal.is_none(), button).accessible_name(item.name());
            if response.on_disabled_hover_text(refusal.unwrap_or_default()).clicked() {
                actions.extend(self.choose(ui, item));
            }
        }
    }

    fn recent_ui(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let recent = &self.settings.recent;
        for path in recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                actions.push(Action::OpenFile(path.clone()));
            }
        }
        let clear = ui.add_enabled(!recent.is_empty(), Button::new("Clear this list"));
        if clear
            .on_disabled_hover_text("No file has been opened or saved yet.")
            .clicked()
        {
            actions.push(Action::SetPreference(Preference::ClearRecent));
        }
    }

    fn view_ui(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let settings = self.settings;
        for (theme, name) in [
            (ThemeChoice::Dark, "Dark theme"),
            (ThemeChoice::Light, "Light theme"),
            (ThemeChoice::System, "Follow the system"),
        ] {
            if ui.radio(settings.theme == theme, name).clicked() {
                actions.push(Action::SetPreference(Preference::Theme(theme)));
            }
        }
        ui.separator();
        ui.weak(format!("Interface scale: {}%", settings.scale));
        self.items_ui(ui, [MenuItem::Larger, MenuItem::Smaller, MenuItem::UsualScale], actions);
        ui.separator();
        self.items_ui(ui, [MenuItem::FullScreen], actions);
    }
}

fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let style = |style: &mut Style| {
        eframe::egui::containers::menu::menu_style(style);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.item_spacing.y = 2.0;
        style.wrap_mode = Some(TextWrapMode::Extend);
        style.visuals.widgets.inactive.bg_stroke = Stroke::NONE;
    };
    let button = MenuButton::from_button(Button::new(title).frame_when_inactive(false));
    button.config(MenuConfig::new().style(style)).ui(ui, |ui| {
        ui.set_min_width(MENU_WIDTH);
        contents(ui);
    });
}
