//! The briefing: the ground, the enemy, the stakes, and whom to send.

use eframe::egui::{Button, Ui};

use crate::battle::{Orders, Setup, Stance, Withdrawal};
use crate::campaign::{BattleResult, Command, Engagement, Refusal};
use crate::force::{Formation, FormationId};
use crate::report::count;
use crate::ui::action::Page;
use crate::ui::map;
use crate::ui::table::{Column, Table};
use crate::ui::theme::palette;
use crate::ui::widgets::{
    self, BV, SKILL, Tile, capitalised, choice, fact, muted, primary, section, tall_card, tiles, title_bar,
};
use crate::unit::BattleValue;

pub(super) fn ui(ui: &mut Ui, page: &mut Page, battle: &Engagement, picker: impl FnOnce(&mut Ui)) {
    let [mut left, mut right] = widgets::split(ui, 520.0);
    tall_card(&mut left, |ui| {
        title_bar(ui, &format!("Stand-up fight at {}", battle.place), picker);
        let (terrain, last) = (capitalised(&battle.scenario.terrain.to_string()), Setup::LAST_ROUND);
        ui.label(muted(format!("{terrain}. You start in the north, and have {last} rounds to clear the field.")));
        let [mut top, mut bottom] = widgets::stack(ui, 70.0);
        map::ui(&mut top, &battle.scenario.board, &[], &[]);
        stakes_ui(&mut bottom);
    });
    tall_card(&mut right, |ui| {
        let [mut top, mut bottom] = widgets::stack(ui, 100.0);
        widgets::scrolling(&mut top, "forces", |ui| {
            enemy_ui(ui, battle);
            section(ui, "Whom do you send?");
            for (id, formation) in page.campaign.toe().forces() {
                ui.push_id(id, |ui| force_ui(ui, page, battle, id, formation));
            }
        });
        decision_ui(&mut bottom, page, battle);
    });
}

fn stakes_ui(ui: &mut Ui) {
    for (label, result, note) in [
        ("A win", BattleResult::Victory, "you recover your knocked-out machines"),
        ("A loss", BattleResult::Defeat, "machines left on the field are lost"),
        ("Declining", BattleResult::Declined, "nobody is hurt, but the employer gives a warning"),
    ] {
        fact(ui, label, note, format!("score {:+}", result.score()));
    }
}

fn enemy_ui(ui: &mut Ui, battle: &Engagement) {
    let title = format!("{}, {}", battle.enemy.name, battle.enemy_experience);
    let columns = [
        Column::wide("Enemy"),
        Column::text("Class", 130.0),
        Column::text("Skill", 44.0).hint(SKILL),
        Column::number("Tons", 50.0),
        Column::number("BV", 64.0).hint(BV),
    ];
    widgets::caption(ui, &title);
    Table(&columns).header(ui);
    Table::rows(ui, |ui| {
        for enemy in &battle.scenario.enemy {
            Table(&columns).row(ui, |cells| {
                cells.text(enemy.design.name());
                cells.text(muted(enemy.design.class()));
                cells.figure(enemy.skills);
                cells.figure(enemy.design.tons());
                cells.figure(enemy.value());
            });
        }
    });
    let mut idle: Vec<_> = battle.scenario.enemy.iter().flat_map(|enemy| enemy.design.unmodelled()).collect();
    idle.sort();
    idle.dedup();
    if !idle.is_empty() {
        let note = format!("The enemy carries gear with no effect in battle: {}.", idle.join(", "));
        ui.label(widgets::tinted(note, palette(ui).warning).small());
    }
}

fn force_ui(ui: &mut Ui, page: &mut Page, battle: &Engagement, id: FormationId, formation: &Formation) {
    let (campaign, deployed) = (page.campaign, battle.deployed.contains(&id));
    let going: Vec<_> = campaign.fighting_units(formation).map(|(_, machine)| machine).collect();
    ui.separator();
    ui.horizontal(|ui| {
        page.checkbox(ui, &format!("Deploy {}", formation.name), deployed, |on| Command::Deploy(id, on));
        let note = format!("{} of {} can fight", going.len(), formation.members().len());
        fact(ui, muted(note), "", format!("BV {}", campaign.fighting_value(formation)));
    });
    match campaign.check(&Command::Deploy(id, true)) {
        Err(refusal @ Refusal::InReserve(_)) => {
            ui.horizontal(|ui| {
                page.button(ui, Button::new("Assign").small(), Command::Assign(id, true));
                ui.label(muted(refusal.to_string()).small());
            });
            return;
        }
        Err(refusal) => return drop(ui.label(muted(refusal.to_string()).small())),
        Ok(_) => {}
    }
    ui.label(muted(going.iter().map(|machine| machine.design.name()).collect::<Vec<_>>().join(", ")).small());
    for (_, machine) in campaign.force().members(formation) {
        let (name, unmodelled) = (machine.design.name(), machine.design.unmodelled());
        let note = match campaign.roster().readiness(machine) {
            _ if !machine.design.kind().fights() => format!("{name} stays behind: only Meks take the field."),
            Err(state) => format!("{name} stays behind: {}.", state.to_string().to_lowercase()),
            Ok(()) if !unmodelled.is_empty() => {
                format!("{name} carries gear with no effect in battle: {}.", unmodelled.join(", "))
            }
            Ok(()) => continue,
        };
        ui.label(widgets::tinted(note, palette(ui).warning).small());
    }
    if deployed {
        orders_ui(ui, page, id);
    }
}

fn orders_ui(ui: &mut Ui, page: &mut Page, id: FormationId) {
    let orders = page.campaign.orders(id);
    let withdrawal_name = |when| match when {
        Withdrawal::Early => "Withdraw early",
        Withdrawal::Crippled => "Withdraw if crippled",
        Withdrawal::Never => "Never withdraw",
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().combo_width = 120.0;
        if let Some(stance) =
            choice(ui, "Stance", &capitalised(orders.stance.name()), Stance::ALL.map(|it| (it, capitalised(it.name()))))
        {
            page.act(Command::SetOrders(id, Orders { stance, ..orders }));
        }
        ui.spacing_mut().combo_width = 180.0;
        if let Some(withdrawal) = choice(
            ui,
            "Withdrawal",
            withdrawal_name(orders.withdrawal),
            Withdrawal::ALL.map(|it| (it, withdrawal_name(it).into())),
        ) {
            page.act(Command::SetOrders(id, Orders { withdrawal, ..orders }));
        }
        page.checkbox(ui, "Pilots may eject", orders.eject, |eject| Command::SetOrders(id, Orders { eject, ..orders }));
    });
}

fn decision_ui(ui: &mut Ui, page: &mut Page, battle: &Engagement) {
    let (campaign, palette, enemy) = (page.campaign, palette(ui), battle.scenario.enemy_value());
    let own: BattleValue =
        campaign.deployed_formations().map(|(_, formation)| campaign.fighting_value(formation)).sum();
    let units: usize =
        campaign.deployed_formations().map(|(_, formation)| campaign.fighting_units(formation).count()).sum();
    tiles(
        ui,
        [
            Tile::new(own, format!("your BV, in {}", count(units, "unit"))).tinted(Some(palette.friend)).explained(BV),
            Tile::new(enemy, format!("enemy BV, in {}", count(battle.scenario.enemy.len(), "unit")))
                .tinted(Some(palette.bad))
                .explained(BV),
        ],
    );
    ui.horizontal(|ui| {
        page.button(ui, primary(ui, "Fight"), Command::Fight);
        page.confirmed_button(ui, "Decline", Command::Decline, || {
            format!(
                "Decline the battle at {}? The contract's score changes by {}, and you get a warning.",
                battle.place,
                BattleResult::Declined.score()
            )
        });
        if units == 0 {
            ui.label(muted("Tick at least one formation above."));
        }
    });
}
