//! The controls for a set of orders, which a briefing and a skirmish both have.

use eframe::egui::{ComboBox, Grid, Ui};

use crate::battle::{BattleRole, KeptRange, Priority, Stance, StandingOrders, StartPlace, Withdrawal};
use crate::report::Explained;
use crate::ui::widgets::{capitalised, muted};

/// The controls take this much room from side to side.
pub const ORDERS_WIDTH: f32 = 494.0;
const LIST_WIDTH: f32 = 176.0;
const NAME_WIDTH: f32 = 100.0;

const ROLE: &str = "The part that a unit plays in the battle.";
const STANCE: &str = "How much damage a unit will risk in order to deal some.";
const START: &str = "Where along its side's edge a unit starts.";
const PRIORITY: &str = "The kind of enemy that a unit goes for first.";
const RANGE: &str = "How far from the nearest enemy a unit tries to stay.";
const WITHDRAWAL: &str = "When a damaged unit makes for its own edge.";
const EJECTION: &str = "A pilot ejects when ammunition explodes, or rather than stay in a machine that cannot move.";
const SALVAGE: &str = "A unit tries to leave enemy machines fit to be repaired.";
const RIDING: &str = "Troops start aboard a carrier, if their side has one for them.";

/// Edits `orders`. Whether troops ride is asked only if there are any.
pub fn orders_ui(ui: &mut Ui, orders: &mut StandingOrders, has_troops: bool) {
    ui.spacing_mut().combo_width = LIST_WIDTH;
    Grid::new("orders").num_columns(4).show(ui, |ui| {
        order_ui(ui, "Role", ROLE, &mut orders.role, &BattleRole::ALL);
        order_ui(ui, "Stance", STANCE, &mut orders.stance, &Stance::ALL);
        ui.end_row();
        order_ui(ui, "Start", START, &mut orders.start, &StartPlace::ALL);
        order_ui(ui, "Priority", PRIORITY, &mut orders.priority, &Priority::ALL);
        ui.end_row();
        order_ui(ui, "Range", RANGE, &mut orders.range, &KeptRange::ALL);
        order_ui(ui, "Withdrawal", WITHDRAWAL, &mut orders.withdrawal, &Withdrawal::ALL);
        ui.end_row();
    });
    ui.horizontal(|ui| {
        switches_ui(ui, orders);
        if has_troops {
            ui.checkbox(&mut orders.rides, "Troops ride").on_hover_text(RIDING);
        }
    });
}

/// Edits those of the orders that still matter once the battle has begun, in the width that there is.
pub fn orders_in_battle_ui(ui: &mut Ui, orders: &mut StandingOrders) {
    ui.spacing_mut().combo_width = (ui.available_width() - NAME_WIDTH).min(LIST_WIDTH * 1.5);
    Grid::new("orders").num_columns(2).show(ui, |ui| {
        order_ui(ui, "Role", ROLE, &mut orders.role, &BattleRole::ALL);
        ui.end_row();
        order_ui(ui, "Stance", STANCE, &mut orders.stance, &Stance::ALL);
        ui.end_row();
        order_ui(ui, "Priority", PRIORITY, &mut orders.priority, &Priority::ALL);
        ui.end_row();
        order_ui(ui, "Range", RANGE, &mut orders.range, &KeptRange::ALL);
        ui.end_row();
        order_ui(ui, "Withdrawal", WITHDRAWAL, &mut orders.withdrawal, &Withdrawal::ALL);
        ui.end_row();
    });
    ui.horizontal(|ui| switches_ui(ui, orders));
}

fn switches_ui(ui: &mut Ui, orders: &mut StandingOrders) {
    ui.spacing_mut().item_spacing.x = 16.0;
    ui.checkbox(&mut orders.takes_salvage, "Take salvage")
        .on_hover_text(SALVAGE);
    ui.checkbox(&mut orders.eject, "Pilots may eject")
        .on_hover_text(EJECTION);
}

/// Shows a name that explains the order, and a list in which each choice explains itself.
fn order_ui<T: Explained>(ui: &mut Ui, name: &str, hint: &str, current: &mut T, choices: &[T]) {
    ui.label(muted(name)).on_hover_text(hint);
    let list = ComboBox::from_id_salt(name).selected_text(capitalised(current.words()));
    let list = list.show_ui(ui, |ui| {
        for &choice in choices {
            ui.selectable_value(current, choice, capitalised(choice.words()))
                .on_hover_text(choice.explanation());
        }
    });
    list.response.accessible_name(name).on_hover_text(current.explanation());
}
