//! Where a drag would land, and what it says on its way.

use eframe::egui::{DragAndDrop, Id, LayerId, Order, PopupAnchor, Response, StrokeKind, Tooltip, Ui};

use super::selection::{DropTarget, Selection, ToeItem};
use crate::campaign::Campaign;
use crate::force::{FormationId, Toe};
use crate::ui::memo::remembered;
use crate::ui::shared::action::Action;
use crate::ui::shared::page::Page;
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets;

/// A formation that is dropped within this many points of another's top goes ahead of it, and not into it.
const AHEAD_BAND: f32 = 7.0;
/// A folded formation opens when a drag has rested on it for so many seconds.
const SECONDS_TO_UNFOLD: f64 = 0.8;

#[derive(Default)]
pub struct Drag {
    /// A drop point has the pointer in this frame.
    has_target: bool,
    /// Why that point would refuse what is held over it.
    refusal: Option<String>,
    /// The folded formation that the drag rests on, and since when.
    resting: Option<(FormationId, f64)>,
}

impl Drag {
    /// Makes a row, or a line of the chart, a drop point.
    pub fn over_item(&mut self, ui: &Ui, page: &mut Page, response: &Response, item: ToeItem) {
        let (Some(dragged), Some(pointer)) = (response.dnd_hover_payload::<Selection>(), ui.pointer_latest_pos())
        else {
            return;
        };
        let is_formations = dragged.items.first().is_some_and(|first| first.formation().is_some());
        let is_at_top = pointer.y < response.rect.top() + AHEAD_BAND;
        let target = match item {
            ToeItem::Formation(id) if is_formations && is_at_top && id != Toe::ROOT => DropTarget::AheadOf(id),
            ToeItem::Formation(id) => DropTarget::Formation(id),
            ToeItem::Machine(id) if dragged.person().is_some() => DropTarget::Machine(id),
            ToeItem::Machine(id) if page.campaign.toe().formation_of(id).is_none() => return,
            ToeItem::Machine(id) if pointer.y > response.rect.center().y + 1.0 => DropTarget::Behind(id),
            ToeItem::Machine(id) => DropTarget::Machine(id),
            ToeItem::Person(_) => return,
        };
        self.over(ui, page, response, target);
    }

    /// Marks a drop point and takes a drop on it, unless one within it has done so.
    pub fn over(&mut self, ui: &Ui, page: &mut Page, response: &Response, target: DropTarget) {
        let Some(dragged) = response.dnd_hover_payload::<Selection>().filter(|_| !self.has_target) else {
            return;
        };
        self.has_target = true;
        let key = (dragged.clone(), target);
        let command = remembered(ui, &key, || dragged.dropped_on(page.campaign, target));
        let palette = palette(ui);
        let colour = if command.is_ok() { palette.good } else { palette.bad };
        let rect = response.rect;
        match target {
            DropTarget::AheadOf(_) | DropTarget::Machine(_) if dragged.person().is_none() => {
                ui.painter().hline(rect.x_range(), rect.top() + 1.0, (2.0, colour))
            }
            DropTarget::Behind(_) => ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (2.0, colour)),
            _ => ui
                .painter()
                .rect_stroke(rect, RADIUS, (1.5, colour), StrokeKind::Inside),
        };
        if response.dnd_release_payload::<Selection>().is_some() {
            page.act((*command).clone().map_or_else(Action::problem, Action::from));
        } else if let Err(refusal) = &*command {
            self.refusal = Some(refusal.clone());
        }
    }

    /// Whether a drag has rested on this folded formation for long enough to open it.
    pub fn has_rested_on(&mut self, ui: &Ui, response: &Response, id: FormationId) -> bool {
        if response.dnd_hover_payload::<Selection>().is_none() {
            self.resting = self.resting.filter(|&(other, _)| other != id);
            return false;
        }
        let now = ui.input(|input| input.time);
        let (_, since) = self.resting.filter(|&(other, _)| other == id).unwrap_or((id, now));
        self.resting = Some((id, since));
        ui.request_repaint();
        now - since >= SECONDS_TO_UNFOLD
    }

    /// Shows a tag by the pointer that says what is being dragged, and why it cannot go there. It ends the frame.
    pub fn tag_ui(&mut self, ui: &Ui, campaign: &Campaign) {
        self.has_target = false;
        let refusal = self.refusal.take();
        let Some(dragged) = DragAndDrop::payload::<Selection>(ui.ctx()) else {
            return;
        };
        let id = Id::unique("dragged");
        let layer = LayerId::new(Order::Tooltip, id);
        Tooltip::always_open(ui.ctx().clone(), layer, id, PopupAnchor::Pointer)
            .gap(14.0)
            .show(|ui| {
                ui.label(widgets::bold(dragged.name(campaign)));
                if let Some(refusal) = refusal {
                    ui.label(widgets::tinted(refusal, palette(ui).bad));
                }
            });
    }
}
