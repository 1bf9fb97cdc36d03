//! The battles that are coming, and all that is known of the enemy's formations.

use eframe::egui::{Align, Button, Frame, Label, Layout, Margin, Ui, vec2};
use lucide_icons::Icon;

use super::attack::AttackDialog;
use super::{Focus, War};
use crate::campaign::{Command, ContractCommand};
use crate::operation::{Ace, AceFate, EnemyFormation, EnemyFormationId, EnemyStatus, EnemyUnit};
use crate::report::sheet::SheetUnit;
use crate::report::{count, days_ahead};
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet::RecordSheetDialog;
use crate::ui::theme::{RADIUS, ROW_HEIGHT, SMALL_GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, SKILL, bold, capitalised, caption, chip, health_bar, icon, muted, room, tinted};

/// More battles than this scroll, so that the enemy stays in view.
const BATTLE_ROWS: f32 = 3.5;
/// A formation's entry is about this high without its units.
const HEADING_HEIGHT: f32 = 80.0;

const BATTLES: Table = Table(&[Column::text("", 84.0), Column::wide(""), Column::number("", 92.0)]);
const UNITS: Table = Table(&[
    Column::wide("Unit"),
    Column::text("Skill", 40.0).optional().hint(SKILL),
    Column::text("Condition", 88.0),
    Column::text("Whole", 58.0).hint("The day on which the enemy will have repaired it."),
    Column::number("BV", 58.0).hint(BV),
]);

pub fn ui(ui: &mut Ui, page: &mut Page, war: War, focus: &mut Focus) {
    if !war.situation.battles.is_empty() && !room::is_low(ui) {
        battles_ui(ui, page, war, focus);
    }
    ui.horizontal(|ui| {
        caption(ui, "The enemy");
        ui.add(Label::new(muted(war.situation.enemy_count.summary())).truncate());
    });
    widgets::scrolling(ui, "order of battle", |ui| {
        let to_reach = focus.formation_to_reach.take();
        for &id in &war.situation.identified {
            let Some(formation) = war.operation.enemy_formation(id) else {
                continue;
            };
            if to_reach == Some(id) {
                ui.scroll_to_cursor(Some(Align::Min));
            }
            let usual_height = HEADING_HEIGHT + ROW_HEIGHT * formation.units.len() as f32;
            widgets::lazily(ui, usual_height, |ui| {
                entry_frame(ui, focus.formation == Some(id)).show(ui, |ui| formation_ui(ui, page, war, id, formation));
            });
        }
        unseen_ui(ui, war);
    });
}

fn battles_ui(ui: &mut Ui, page: &mut Page, war: War, focus: &mut Focus) {
    let battles = &war.situation.battles;
    let today = page.campaign.date();
    widgets::bar(
        ui,
        |ui| caption(ui, "Battles that are coming"),
        |ui| page.force_pods_menu(ui),
    );
    ui.allocate_ui(vec2(ui.available_width(), BATTLE_ROWS * ROW_HEIGHT), |ui| {
        Table::body(ui, "coming battles", battles.len(), |ui, index| {
            let battle = &battles[index];
            let title = format!("{} at {}", battle.name, battle.place);
            let summary = battle.summary(today);
            let row = BATTLES.selectable_row(ui, &summary, false, |cells| {
                cells.text(bold(capitalised(&days_ahead(today, battle.date))));
                cells.text(&title);
                cells.text(muted(format!("BV {}", battle.enemy_value)));
            });
            if row.on_hover_text(format!("{summary}.")).clicked() {
                focus.sector_to_reach = battle.sectors.first().copied();
            }
        });
    });
}

fn entry_frame(ui: &Ui, is_selected: bool) -> Frame {
    let palette = palette(ui);
    Frame::NONE
        .fill(palette.well)
        .stroke((1.0, if is_selected { palette.bad } else { palette.well }))
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(4, 6))
}

fn formation_ui(ui: &mut Ui, page: &mut Page, war: War, id: EnemyFormationId, formation: &EnemyFormation) {
    ui.take_available_width();
    ui.spacing_mut().item_spacing.y = 1.0;
    // This lines the heading up with the cells of the table.
    Frame::NONE.inner_margin(Margin::symmetric(7, 0)).show(ui, |ui| {
        heading_ui(ui, page, war, id, formation);
        if let Some(ace) = &formation.ace {
            ace_ui(ui, ace);
        }
    });
    if !formation.units.is_empty() {
        UNITS.header(ui);
        Table::rows(ui, |ui| {
            for unit in &formation.units {
                unit_ui(ui, page, unit);
            }
        });
    }
}

fn heading_ui(ui: &mut Ui, page: &mut Page, war: War, id: EnemyFormationId, formation: &EnemyFormation) {
    let palette = palette(ui);
    let mut facts = Vec::new();
    if !formation.character.is_empty() {
        facts.push(capitalised(&formation.character));
    }
    if formation.status == EnemyStatus::Known {
        facts.extend(war.operation.sector(formation.sector).map(|sector| sector.name.clone()));
        facts.push(format!("BV {}", war.operation.value_of(formation)));
    }
    if formation.units_lost > 0 {
        facts.push(format!("{} lost", count(formation.units_lost, "unit")));
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match formation.status {
                EnemyStatus::Known => attack_button_ui(ui, page, war, id, formation),
                EnemyStatus::Destroyed => drop(chip(ui, "Destroyed", palette.good)),
                EnemyStatus::Withdrawn => drop(chip(ui, "Withdrawn", palette.muted)),
                EnemyStatus::Unseen => {}
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(bold(&formation.name)).truncate());
            });
        });
    });
    ui.add(Label::new(muted(facts.join(" · "))).truncate());
}

fn attack_button_ui(ui: &mut Ui, page: &mut Page, war: War, id: EnemyFormationId, formation: &EnemyFormation) {
    let contract = war.contract.offer.id;
    let command = Command::Contract(ContractCommand::Attack(contract, id));
    let button = page.checked(ui, Button::new("Attack…"), &command);
    if button.accessible_name(format!("Attack {}…", formation.name)).clicked() {
        page.act(AttackDialog::new(contract, id));
    }
    if war.operation.attack_serves_goal(war.contract, formation) {
        chip(ui, "Serves the goal", palette(ui).good).on_hover_text("A victory over it would bring the goal nearer.");
    }
}

fn ace_ui(ui: &mut Ui, ace: &Ace) {
    let palette = palette(ui);
    let title = if ace.is_leader { "Leader" } else { "Ace" };
    let (fate, colour) = match ace.fate {
        None => ("", palette.warning),
        Some(AceFate::Killed) => (", killed", palette.muted),
        Some(AceFate::Captured) => (", captured", palette.muted),
    };
    let text = format!(
        "{title} {}, {}, {}{fate}",
        ace.name,
        ace.skills,
        count(ace.kills, "kill")
    );
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.label(icon(Icon::Star).size(12.5).color(colour));
        ui.add(Label::new(tinted(text, colour)).truncate())
            .on_hover_text("An ace takes the best machine that is left, and returns until killed or captured.");
    });
}

fn unit_ui(ui: &mut Ui, page: &mut Page, unit: &EnemyUnit) {
    let palette = palette(ui);
    let machine = &unit.machine;
    UNITS.row(ui, |cells| {
        cells.with(|ui| {
            let name = widgets::link(ui, &machine.design.name());
            if name.on_hover_text("Opens its record sheet.").clicked() {
                page.act(RecordSheetDialog::new(SheetUnit::of_entrant(&unit.entrant())));
            }
        });
        cells.figure(unit.skills);
        if unit.is_fit() {
            cells.with(|ui| health_bar(ui, machine.condition.health(&machine.design)));
        } else {
            cells.text(tinted("Cannot fight", palette.bad).small());
        }
        match unit.repaired_on {
            Some(day) => cells.text(muted(day.strftime("%-d %b").to_string())),
            None => cells.skip(),
        }
        cells.figure(unit.value());
    });
}

fn unseen_ui(ui: &mut Ui, war: War) {
    let counts = war.situation.enemy_count;
    ui.add_space(SMALL_GAP);
    if counts.unseen > 0 {
        let text = format!(
            "{} unseen, of about BV {} when whole. You can attack only what you have found, and a formation in the \
             Scouting role finds the enemy soonest.",
            count(counts.unseen, "formation"),
            war.contract.quote.enemy_value
        );
        widgets::flagged(ui, Icon::EyeOff, palette(ui).muted, &text);
    } else if counts.known == 0 {
        widgets::flagged(
            ui,
            Icon::CircleCheck,
            palette(ui).good,
            "The enemy has nothing on this world.",
        );
    }
}
