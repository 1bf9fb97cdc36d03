//! The frame of every dialog. Esc and a click outside close it, and Enter presses its primary button.

use eframe::egui::{Event, Frame, Id, Key, Modal, Popup, Ui};

/// What has become of a press of Enter, while a dialog is being drawn.
#[derive(Clone, Copy, PartialEq)]
enum EnterPress {
    /// It is for the control that has the keyboard.
    ForControl,
    ForDialog,
}

/// Returns whether the dialog is to close.
pub fn modal(ui: &Ui, id: Id, contents: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(id).frame(Frame::window(ui.style()));
    let response = modal.show(ui.ctx(), |ui| {
        // The press that opens a dialog must not also confirm it.
        let was_open = ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id());
        if was_open && !Popup::is_any_open(ui.ctx()) && ui.input(|input| input.events.iter().any(is_fresh_enter)) {
            let press = match ui.memory(|memory| memory.focused()) {
                Some(_) => EnterPress::ForControl,
                None => EnterPress::ForDialog,
            };
            set_press(ui, Some(press));
        }
        contents(ui);
        set_press(ui, None);
    });
    response.should_close()
}

/// Whether Enter has been pressed to confirm the dialog. Only the first to ask is told so.
pub(super) fn take_enter(ui: &Ui) -> bool {
    let is_for_dialog = press(ui) == Some(EnterPress::ForDialog);
    if is_for_dialog {
        set_press(ui, None);
    }
    is_for_dialog
}

/// Lets the Enter that has ended the typing in a field go on to confirm the dialog, if the field is in one.
pub(super) fn pass_enter_on(ui: &Ui) {
    if press(ui).is_some() {
        set_press(ui, Some(EnterPress::ForDialog));
    }
}

/// A key that is held down repeats, which would answer one question after another.
fn is_fresh_enter(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, modifiers, .. } if modifiers.is_none())
}

fn press(ui: &Ui) -> Option<EnterPress> {
    ui.data(|data| data.get_temp::<Option<EnterPress>>(Id::NULL)).flatten()
}

fn set_press(ui: &Ui, press: Option<EnterPress>) {
    ui.data_mut(|data| {
        data.insert_temp(Id::NULL, press);
    });
}
