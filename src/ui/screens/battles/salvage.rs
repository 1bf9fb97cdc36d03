//! Picking wrecks within the running share.

use eframe::egui::Ui;

use crate::campaign::{BattleCommand, Command, PendingSalvage};
use crate::contract::Clause;
use crate::ui::shared::page::Page;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, Tile, health_bar, muted, primary, tiles};

const TABLE: Table = Table(&[
    Column::wide("Claim"),
    Column::text("Condition", 100.0),
    Column::number("To repair", 100.0).optional(),
    Column::number("Value", 100.0).hint("What it would sell for as it is."),
]);

pub(super) fn ui(ui: &mut Ui, page: &mut Page, pending_salvage: &PendingSalvage) {
    let campaign = page.campaign;
    let Ok(contract) = campaign.contract_by_id(pending_salvage.contract) else {
        return;
    };
    let [taken, found] = pending_salvage.running_totals(&contract.accounts);
    let share = format!("{:.0}%", 100.0 * taken.0 as f64 / found.0.max(1) as f64);
    let [mut top, mut bottom] = widgets::stack(ui, 26.0);
    tiles(
        &mut top,
        [
            Tile::new(
                share,
                format!(
                    "running share, of {} allowed",
                    contract.offer.clauses.term(Clause::Salvage)
                ),
            )
            .explained(format!(
                "{taken} of the {found} C-bills in wrecks from all the battles of this {}.",
                campaign.vocabulary().contract
            )),
            Tile::new(campaign.salvage_room(), "C-bills left to claim")
                .explained("What you leave now can be claimed after a later battle."),
        ],
    );
    TABLE.header(&mut top);
    let wrecks: Vec<_> = pending_salvage.wrecks.iter().collect();
    Table::body(&mut top, "wrecks", wrecks.len(), |ui, row| {
        let (&id, wreck) = wrecks[row];
        let machine = &wreck.machine;
        TABLE.row(ui, |cells| {
            let name = format!("Claim the {}", machine.design.name());
            cells.with(|ui| {
                page.checkbox(ui, &name, wreck.is_claimed, |on| {
                    Command::Battle(BattleCommand::Claim(id, on))
                })
            });
            cells.with(|ui| health_bar(ui, machine.condition.health(&machine.design)));
            cells.text(muted(machine.repair_price().to_string()));
            cells.figure(machine.sale_price());
        });
    });
    bottom.horizontal(|ui| {
        page.button(
            ui,
            primary(ui, "Continue"),
            Command::Battle(BattleCommand::SettleSalvage),
        );
        let is_over = |&id| {
            campaign
                .check(&Command::Battle(BattleCommand::Claim(id, true)))
                .is_err()
        };
        ui.label(muted(if pending_salvage.wrecks.keys().all(is_over) {
            "Each is worth more than your share allows, which carries over."
        } else {
            "What you claim goes to the hangar, and the rest is handed over."
        }));
    });
}
