//! Where a part that is dragged or lifted would land, and what it says on its way.

use eframe::egui::{DragAndDrop, Id, LayerId, Order, PopupAnchor, Response, Tooltip, Ui};

use super::edit::{Edit, Target};
use super::work::Work;
use crate::ui::theme::palette;
use crate::ui::widgets::{bold, muted, tinted};
use crate::unit::{Draft, Item, ItemId};

#[derive(Clone, Copy, PartialEq)]
pub enum Carried {
    /// It comes from the list of parts.
    Part(&'static Item),
    Fitted(ItemId),
}

impl Carried {
    pub fn dropped_on(self, target: Target) -> Edit {
        match self {
            Self::Part(item) => Edit::Add(item, target),
            Self::Fitted(id) => Edit::Move(id, target),
        }
    }

    pub fn name(self, draft: &Draft) -> &str {
        match self {
            Self::Part(item) => &item.name,
            Self::Fitted(id) => draft.item(id).map_or("", |item| item.name()),
        }
    }
}

#[derive(Default)]
pub struct Drag {
    /// What a drop would do in this frame, or why it would be refused.
    outcome: Option<Result<String, String>>,
}

impl Drag {
    /// Takes a drop on `place`, which the drag is over. `effect` says what the edit does.
    pub fn over(&mut self, ui: &Ui, work: &mut Work, place: &Response, edit: Edit, effect: String) {
        self.outcome = Some(match &*work.refusal(ui, &edit) {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(effect),
        });
        if place.dnd_release_payload::<Carried>().is_some() {
            work.edits.push(edit);
        }
    }

    /// Shows a tag by the pointer that says what is being dragged, and why it cannot go there. It ends the frame.
    pub fn tag_ui(&mut self, ui: &Ui, draft: &Draft) {
        let outcome = self.outcome.take();
        let Some(carried) = DragAndDrop::payload::<Carried>(ui.ctx()) else {
            return;
        };
        let id = Id::unique("dragged part");
        let layer = LayerId::new(Order::Tooltip, id);
        Tooltip::always_open(ui.ctx().clone(), layer, id, PopupAnchor::Pointer)
            .gap(14.0)
            .show(|ui| {
                ui.set_max_width(ui.spacing().tooltip_width);
                ui.label(bold(carried.name(draft)));
                match outcome {
                    Some(Ok(effect)) => drop(ui.label(muted(effect))),
                    Some(Err(refusal)) => drop(ui.label(tinted(refusal, palette(ui).bad))),
                    None => {}
                }
            });
    }
}
