//! The enemy, what the player is lent, and the player's own formations with their orders.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Button, Role, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::reserves::ReservesPane;
use super::{orders, units, war};
use crate::battle::Entrant;
use crate::campaign::{BattleCommand, Campaign, Command, EnemyUnitId, PendingBattle, Whereabouts};
use crate::force::{Formation, FormationId, Points};
use crate::report::count;
use crate::report::sheet::SheetUnit;
use crate::roster::MachineId;
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, ROW_PICTURE, UnitPaint};
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::theme::{ROW_HEIGHT, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, SKILL, bold, fact, icon, muted, tinted};
use crate::unit::BattleValue;

const FORCE_HEIGHT: f32 = 80.0;
/// A larger enemy scrolls, so that the player's own forces stay in view.
const ENEMY_ROWS: f32 = 5.5;

/// Shows a caption, with the strength of a side at the right.
fn side_ui(ui: &mut Ui, title: &str, units: usize, value: BattleValue) {
    ui.horizontal(|ui| {
        widgets::caption(ui, title);
        fact(ui, "", "", bold(format!("{}, BV {value}", count(units, "unit")))).on_hover_text(BV);
    });
}

pub fn enemy_strength_ui(ui: &mut Ui, battle: &PendingBattle) {
    let title = format!("{}, {}", battle.enemy.name, battle.enemy_experience);
    ui.horizontal(|ui| {
        pictures::emblem(ui, battle.enemy.key.as_str(), ROW_PICTURE);
        side_ui(ui, &title, battle.scenario.enemy.len(), battle.scenario.enemy_value());
    });
}

pub fn convoy_ui(ui: &mut Ui, page: &mut Page, convoy: &[Entrant]) {
    if !convoy.is_empty() {
        side_ui(
            ui,
            "The convoy that you escort",
            convoy.len(),
            convoy.iter().map(Entrant::value).sum(),
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            for unit in convoy {
                let name = tinted(format!("{} {}", unit.design.name(), unit.skills), palette(ui).friend);
                if ui.available_size_before_wrap().x < widgets::chip_width(ui, name.text()) {
                    ui.end_row();
                }
                record_sheet::link(ui, page.actions, name.small(), || SheetUnit::of_entrant(unit));
            }
        });
        ui.label(muted("It is lent to you, and comes whomever you send.").small());
    }
}

pub fn enemy_ui(ui: &mut Ui, page: &mut Page, battle: &PendingBattle) {
    let units = &battle.scenario.enemy;
    let paint = UnitPaint::of_faction(ui, battle.enemy.key.as_str());
    let columns = [
        Column::wide("Enemy"),
        Column::text("Class", 134.0).optional(),
        Column::text("Skill", 39.0).hint(SKILL),
        Column::number("Tons", 42.0),
        Column::number("BV", 52.0).hint(BV),
        Column::number("", 24.0),
    ];

    let palette = palette(ui);
    Table(&columns).header(ui);
    ui.allocate_ui(vec2(ui.available_width(), ENEMY_ROWS * ROW_HEIGHT), |ui| {
        Table::body(ui, "enemy", units.len(), |ui, index| {
            let unit = &units[index];
            Table(&columns).row(ui, |cells| {
                let name = unit.design.name();
                cells.with(|ui| {
                    pictures::painted_unit_picture(ui, &unit.design, &paint, ROW_PICTURE);
                    record_sheet::link(ui, page.actions, tinted(name, palette.friend), || SheetUnit {
                        posting: battle.enemy.name.clone(),
                        ..SheetUnit::of_entrant(unit)
                    });
                });
                cells.text(if unit.escorted {
                    tinted("Convoy", palette.warning)
                } else {
                    muted(unit.design.class())
                });
                cells.figure(unit.skills);
                cells.figure(unit.design.tons());
                cells.figure(unit.value());
                cells.with(|ui| quarry_ui(ui, page, battle, EnemyUnitId(index)));
            });
        });
    });
    if let Some(quarry) = battle.quarry.and_then(|id| battle.enemy_unit(id)) {
        let note = format!(
            "Priority target: all your units go first for the {}.",
            quarry.design.name()
        );
        ui.label(tinted(note, palette.friend).small());
    }
    for unit in units {
        let abilities = unit.crew().abilities;
        if !abilities.is_empty() {
            let note = format!("{} in the {}: {abilities}.", unit.pilot, unit.design.name());
            ui.label(muted(note).small()).on_hover_ui(|ui| {
                for ability in abilities.iter() {
                    ui.label(format!("{}: {}", ability.name(), ability.description()));
                }
            });
        }
    }
    let mut unmodelled: Vec<_> = units.iter().flat_map(|unit| unit.design.unmodelled()).collect();
    unmodelled.sort();
    unmodelled.dedup();
    if !unmodelled.is_empty() {
        let note = format!(
            "The enemy carries gear with no effect in battle: {}.",
            unmodelled.join(", ")
        );
        ui.label(tinted(note, palette.warning).small());
    }
}

/// What takes a pass over the whole TO&E to find out.
struct OwnForces {
    units_sent: usize,
    value_sent: BattleValue,
    /// Those that are on the spot come first.
    formations: Vec<FormationId>,
    opening: BTreeSet<MachineId>,
    late_rounds: BTreeMap<FormationId, u8>,
}

impl OwnForces {
    fn of(campaign: &Campaign, battle: &PendingBattle) -> Self {
        let mut formations: Vec<_> = campaign.toe().combat_formations().collect();
        formations.sort_by_cached_key(|(_, formation)| campaign.formation_whereabouts(formation));
        let arrival_round = campaign.arrival_rounds(battle);
        Self {
            late_rounds: formations.iter().map(|&(id, _)| (id, arrival_round(id))).collect(),
            units_sent: campaign.sent_units().len(),
            value_sent: campaign.deployed_value(),
            formations: formations.into_iter().map(|(id, _)| id).collect(),
            opening: campaign.opening_units(),
        }
    }
}

pub fn forces_ui(ui: &mut Ui, page: &mut Page, battle: &PendingBattle, reserves: &ReservesPane) {
    let campaign = page.campaign;
    let own = remembered(ui, &(), || OwnForces::of(campaign, battle));
    side_ui(ui, "Whom do you send?", own.units_sent, own.value_sent);
    for &id in &own.formations {
        let Some(formation) = campaign.toe().get(id) else {
            continue;
        };
        widgets::lazily(ui, FORCE_HEIGHT, |ui| {
            ui.push_id(id, |ui| force_ui(ui, page, battle, &own, id, formation, reserves));
        });
    }
}

fn force_ui(
    ui: &mut Ui,
    page: &mut Page,
    battle: &PendingBattle,
    own: &OwnForces,
    id: FormationId,
    formation: &Formation,
    reserves: &ReservesPane,
) {
    let campaign = page.campaign;
    let deployed = battle.deployed.contains(&id);
    let late_round = own.late_rounds.get(&id).copied().unwrap_or(battle.reserve_round);
    let fit_units: Vec<_> = campaign.fighting_units(formation).map(|(_, machine)| machine).collect();
    ui.separator();
    let check = page.check(ui, &Command::Battle(BattleCommand::Deploy(id, true)));
    ui.horizontal(|ui| {
        page.checkbox(ui, &format!("Deploy {}", formation.name), deployed, |on| {
            Command::Battle(BattleCommand::Deploy(id, on))
        });
        if check.is_ok() {
            if deployed {
                page.pods_menu(ui, id.number(), || formation.members().to_vec());
            }
            let mut note = format!("{} of {} can fight", fit_units.len(), formation.members().len());
            if let Some(fee) = war::reserve_fee(campaign, formation) {
                note += &format!(" · fee {fee}");
            }
            fact(
                ui,
                muted(note),
                "",
                format!("BV {}", campaign.fighting_value(formation)),
            )
            .on_hover_text(BV);
        }
    });
    if let Err(refusal) = &*check {
        ui.label(muted(refusal.to_string()).small());
        return;
    }
    if campaign.formation_whereabouts(formation) == Some(Whereabouts::InReserve) {
        war::reserve_ui(ui, campaign, late_round);
        reserves.line_ui(ui, id, deployed);
    }
    if deployed {
        units::checkboxes_ui(ui, page, formation);
        over_the_limit_ui(ui, campaign, battle, own, formation, late_round);
    } else {
        let names: Vec<_> = fit_units.iter().map(|machine| machine.design.name()).collect();
        ui.label(muted(names.join(", ")).small());
    }
    units::weariness_ui(ui, campaign, formation);
    for (unit, machine) in campaign.force().members(formation) {
        let name = machine.design.name();
        let unmodelled = machine.design.unmodelled();
        let note = match campaign.roster().readiness(machine) {
            _ if !machine.design.kind().fights() => format!("{name} stays behind: it does not fight."),
            _ if campaign.whereabouts(unit) > Whereabouts::InReserve => {
                format!("{name} stays behind: it is elsewhere, or spent.")
            }
            Err(state) => format!("{name} stays behind: {}.", state.to_string().to_lowercase()),
            Ok(()) if !unmodelled.is_empty() => {
                format!(
                    "{name} carries gear with no effect in battle: {}.",
                    unmodelled.join(", ")
                )
            }
            Ok(()) => continue,
        };
        ui.label(tinted(note, palette(ui).warning).small());
    }
    if deployed {
        orders::ui(ui, page, id, formation);
    }
}

/// Names the units that would be in time for the start, but that the battle has no room for.
fn over_the_limit_ui(
    ui: &mut Ui,
    campaign: &Campaign,
    battle: &PendingBattle,
    own: &OwnForces,
    formation: &Formation,
    late_round: u8,
) {
    let Ok(contract) = campaign.contract_by_id(battle.contract) else {
        return;
    };
    let is_in_time = |id| campaign.whereabouts(id) == Whereabouts::Present || !campaign.are_reserves_late();
    let mut names = Vec::new();
    let mut points = Points::ZERO;
    for (id, machine) in campaign.fighting_units(formation) {
        if !own.opening.contains(&id) && is_in_time(id) {
            names.push(machine.design.name());
            points = points + contract.points_of(machine);
        }
    }
    if names.is_empty() {
        return;
    }
    let names = names.join(", ");
    let limit = contract.opening_points(battle.size);
    let note = if contract.offer.bid.is_some() {
        format!("Your bid allows {limit} points. These are left out: {names}.")
    } else {
        format!(
            "The battle opens with at most {limit} points. These come in round {late_round}, for a fee of {}: {names}.",
            contract.reserve_fee(points)
        )
    };
    ui.label(tinted(note, palette(ui).warning).small());
}

/// Shows a sight that makes this enemy the priority target. It is lit while it is.
fn quarry_ui(ui: &mut Ui, page: &mut Page, battle: &PendingBattle, id: EnemyUnitId) {
    let is_quarry = battle.quarry == Some(id);
    let (colour, hint) = if is_quarry {
        (palette(ui).accent, "It is the priority target. Click to have none.")
    } else {
        (
            palette(ui).muted,
            "Make it the priority target, which all your units go for first in this battle.",
        )
    };
    let sight = ui.add(Button::new(icon(Icon::Crosshair).size(14.0).color(colour)).frame(false));
    let name = format!("Target enemy {}", id.0 + 1);
    sight.widget_info(|| WidgetInfo::selected(Role::Button, true, is_quarry, &name));
    if sight.on_hover_text(hint).clicked() {
        page.act(Command::Battle(BattleCommand::SetQuarry((!is_quarry).then_some(id))));
    }
}
