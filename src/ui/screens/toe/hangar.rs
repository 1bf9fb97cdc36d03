//! The machines that are in no formation, and the pilots who have no seat.

use eframe::egui::{Align, Label, Layout, Sense, Ui};
use lucide_icons::Icon;

use super::list::Pane;
use super::rows::Listing;
use super::selection::DropTarget;
use super::{Strengths, ToeScreen};
use crate::report::count;
use crate::ui::shared::page::Page;
use crate::ui::theme::{CARD_PADDING, CONTROL_HEIGHT, ROW_HEIGHT, SMALL_GAP};
use crate::ui::widgets::{self, caption, muted, room, tall_card};

/// The hangar takes at most this share of the height, until it is enlarged.
const USUAL_SHARE: f32 = 0.3;

#[derive(Clone, Default, PartialEq)]
pub struct HangarFilter {
    pub search: String,
    pub shelf: HangarShelf,
    pub order: HangarOrder,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum HangarShelf {
    #[default]
    All,
    Machines,
    Pilots,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum HangarOrder {
    #[default]
    Kind,
    Name,
    Strength,
}

impl HangarFilter {
    pub fn show_all(&mut self) {
        self.search.clear();
        self.shelf = HangarShelf::All;
    }
}

impl HangarOrder {
    fn name(self) -> String {
        match self {
            Self::Kind => "By kind".into(),
            Self::Name => "By name".into(),
            Self::Strength => "Best first".into(),
        }
    }
}

impl ToeScreen {
    /// It goes by all that the hangar holds, so that the screen keeps still during a search.
    pub(super) fn hangar_height(&self, room: f32, listing: &Listing) -> f32 {
        let frame = 2.0 * f32::from(CARD_PADDING) + 2.0 + CONTROL_HEIGHT;
        let spares = listing.spare_machines + listing.spare_pilots;
        if spares == 0 {
            return frame;
        }
        let share = if self.is_hangar_enlarged {
            2.0 * USUAL_SHARE
        } else {
            USUAL_SHARE
        };
        let most_rows = ((share * room - frame - SMALL_GAP) / ROW_HEIGHT).floor().max(2.0);
        frame + SMALL_GAP + ROW_HEIGHT * most_rows.min(spares as f32)
    }

    pub(super) fn hangar_ui(&mut self, ui: &mut Ui, page: &mut Page, listing: &Listing) {
        let zone = ui.interact(ui.max_rect(), ui.make_persistent_id("zone"), Sense::hover());
        let rows = listing.rows(Pane::Hangar);
        tall_card(ui, |ui| {
            let is_empty = listing.spare_machines + listing.spare_pilots == 0;
            ui.horizontal(|ui| {
                caption(ui, "Hangar");
                if is_empty {
                    let advice = "Empty. Drag a unit or a pilot here to take it out of its formation or its seat.";
                    ui.add(Label::new(muted(advice)).truncate());
                } else {
                    self.hangar_bar_ui(ui, listing);
                }
            });
            if is_empty {
                return;
            }
            let stop = Pane::Hangar.tab_stop(ui);
            if rows.is_empty() {
                ui.label(muted("Nothing in the hangar matches."));
            }
            let mut cursor_rect = None;
            let mut view = std::mem::take(&mut self.hangar);
            view.ui(ui, rows.len(), |ui, index| {
                let rect = self.row_ui(ui, page, rows, index, &Strengths::new());
                if self.cursor == Some(rows[index].item) {
                    cursor_rect = Some(rect);
                }
            });
            self.hangar = view;
            self.keyboard_ui(ui, page, &stop, cursor_rect);
        });
        self.drag.over(ui, page, &zone, DropTarget::Unassigned);
    }

    fn hangar_bar_ui(&mut self, ui: &mut Ui, listing: &Listing) {
        let all = listing.spare_machines + listing.spare_pilots;
        let shelves = [
            (HangarShelf::All, "All".into()),
            (HangarShelf::Machines, count(listing.spare_machines, "unit")),
            (HangarShelf::Pilots, count(listing.spare_pilots, "pilot")),
        ];
        widgets::tab_bar(ui, &mut self.filter.shelf, shelves);
        let is_narrow = room::is_narrow(ui);
        self.search_ui(ui, Pane::Hangar, if is_narrow { 110.0 } else { 146.0 });
        if !is_narrow {
            ui.spacing_mut().combo_width = 96.0;
            let orders = [HangarOrder::Kind, HangarOrder::Name, HangarOrder::Strength];
            widgets::drop_down(
                ui,
                "Order of the hangar",
                &mut self.filter.order,
                orders,
                HangarOrder::name,
            );
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (symbol, name) = if self.is_hangar_enlarged {
                (Icon::ChevronsDown, "Shrink the hangar")
            } else {
                (Icon::ChevronsUp, "Enlarge the hangar")
            };
            if widgets::icon_button(ui, symbol, name, true).clicked() {
                self.is_hangar_enlarged = !self.is_hangar_enlarged;
            }
            let shown = listing.rows(Pane::Hangar).len();
            if shown < all && !is_narrow {
                ui.label(muted(format!("{shown} of {all}")));
            }
        });
    }
}
