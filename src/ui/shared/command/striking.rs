//! The choice of a blow, with its number, its chance and its damage.

use eframe::egui::Ui;

use super::Situation;
use super::firing::figures_of;
use crate::battle::melee::PhysicalAttack;
use crate::battle::{Order, StrikeOrder, UnitId};
use crate::report::Named;
use crate::report::previews::explain_attack;
use crate::ui::widgets::{self, muted};

const KICK: &str = "A kick that misses forces a piloting roll, and one that hits forces the target to make one.";

pub fn ui(ui: &mut Ui, situation: &Situation, unit: UnitId, picked: &mut Option<StrikeOrder>) {
    let live = &situation.live;
    let mut blows = live
        .view()
        .possible_blows(&live.state()[unit], &PhysicalAttack::IN_PHYSICAL_PHASE);
    // A punch brings the other arm along, so the two are one choice.
    blows.dedup_by(|next, kept| next.target == kept.target && kept.blow.other_punch() == Some(next.blow));
    if let Some(blow) = choice_ui(ui, situation, &blows, *picked, |blow| Order::Strike(unit, blow)) {
        *picked = blow;
    }
    if blows.is_empty() {
        ui.label(muted(
            "It is not placed for any blow, or has fired from the limbs that could make one.",
        ));
    } else if blows.iter().any(|order| order.blow == PhysicalAttack::Kick) {
        ui.label(muted(KICK).small());
    }
}

/// Lists the blows, and no blow. Returns the one that was clicked.
pub fn choice_ui(
    ui: &mut Ui,
    situation: &Situation,
    blows: &[StrikeOrder],
    picked: Option<StrikeOrder>,
    order_of: impl Fn(Option<StrikeOrder>) -> Order,
) -> Option<Option<StrikeOrder>> {
    let live = &situation.live;
    let mut clicked = None;
    for &blow in blows {
        let order = order_of(Some(blow));
        let Ok(preview) = live.battle().check(&order) else {
            continue;
        };
        let Some(attack) = preview.attacks.first() else {
            continue;
        };
        let name = if preview.attacks.len() > 1 {
            "Two punches"
        } else {
            blow.blow.words()
        };
        let is_picked = picked.is_some_and(|picked| {
            picked.target == blow.target && (picked.blow == blow.blow || picked.blow.other_punch() == Some(blow.blow))
        });
        let radio = |ui: &mut Ui| ui.radio(is_picked, format!("{name} at {}", situation.name(blow.target)));
        let figures = |ui: &mut Ui| {
            let explanations: Vec<_> = preview.attacks.iter().map(explain_attack).collect();
            ui.label(figures_of(attack, &live.state()[order.unit()]))
                .on_hover_text(explanations.join("\n"));
        };
        if widgets::bar(ui, radio, figures).clicked() {
            clicked = Some(Some(blow));
        }
    }
    if ui.radio(picked.is_none(), "No blow").clicked() {
        clicked = Some(None);
    }
    clicked
}
