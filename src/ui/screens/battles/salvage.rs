//! Picking wrecks within the running share, and buying others out beyond it.

use eframe::egui::{Label, Ui};

use crate::campaign::{BattleCommand, Command, PendingSalvage};
use crate::contract::{Clause, TERMS};
use crate::money::CBills;
use crate::report::sheet::SheetUnit;
use crate::roster::Machine;
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, Tile, health_bar, muted, primary, tiles};
use crate::workshop::{Stripping, tally};

const TABLE: Table = Table(&[
    Column::wide("Claim"),
    Column::text("For parts", 72.0).hint("The workshop strips it for its weapons, engine and gyro."),
    Column::text("Condition", 90.0),
    Column::number("To repair", 86.0).optional(),
    Column::number("Value", 86.0).hint("What it would sell for as it is."),
    Column::number("Costs you", 90.0).hint("What claiming it would add to the price of the wrecks beyond your share."),
]);

pub(super) fn ui(ui: &mut Ui, page: &mut Page, pending_salvage: &PendingSalvage) {
    let campaign = page.campaign;
    let Ok(contract) = campaign.contract_by_id(pending_salvage.contract) else {
        return;
    };
    let [taken, found] = pending_salvage.running_totals(&contract.accounts);
    let share = format!("{:.0}%", 100.0 * taken.0 as f64 / found.0.max(1) as f64);
    let price = campaign.buy_out_price(CBills::ZERO);
    let words = campaign.vocabulary();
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
                words.contract
            )),
            Tile::new(campaign.salvage_room().max(CBills::ZERO), "C-bills left to claim")
                .explained("What you leave now can be claimed after a later battle."),
            Tile::new(price, "C-bills to buy out")
                .tinted((price > CBills::ZERO).then_some(palette(ui).warning))
                .explained(format!(
                    "What lies beyond your share costs {}% of its value.",
                    TERMS.buy_out
                )),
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
                record_sheet::row_button(ui, page.actions, &machine.design.name(), || SheetUnit {
                    condition: machine.condition.clone(),
                    ..SheetUnit::of_design(machine.design.clone())
                });
                page.checkbox(ui, &machine.design.name(), wreck.is_claimed, |on| {
                    Command::Battle(BattleCommand::Claim(id, on))
                })
                .accessible_name(&name);
            });
            cells.with(|ui| {
                page.checkbox(ui, "Strip", wreck.is_for_parts, |on| {
                    Command::Battle(BattleCommand::ClaimForParts(id, on))
                })
                .on_hover_ui(|ui| spares_ui(ui, machine))
            });
            cells.with(|ui| health_bar(ui, machine.condition.health(&machine.design)));
            if machine.is_write_off() {
                cells.text(muted("write-off"));
            } else {
                cells.text(muted(machine.repair_price().to_string()));
            }
            cells.figure(machine.sale_price());
            match campaign.buy_out_price(machine.sale_price()) - price {
                _ if wreck.is_claimed => cells.skip(),
                CBills::ZERO => cells.text(muted("nothing")),
                more => cells.figure(more),
            }
        });
    });
    bottom.horizontal(|ui| {
        let label = if price > CBills::ZERO {
            format!("Continue, and pay {price}")
        } else {
            "Continue".into()
        };
        page.button(ui, primary(ui, &label), Command::Battle(BattleCommand::SettleSalvage));
        let note = format!(
            "A share that you do not use is paid in cash when the {} ends.",
            words.contract
        );
        ui.add(Label::new(muted(note)).truncate())
            .on_hover_text("What you claim goes to the hangar, and the rest is handed over.");
    });
}

fn spares_ui(ui: &mut Ui, machine: &Machine) {
    let stripping = Stripping::of(machine);
    ui.label(format!("It yields parts worth {} C-bills:", stripping.spares_value()));
    for (spare, number) in tally(&stripping.spares) {
        ui.label(muted(format!("{number} × {spare}")));
    }
}
