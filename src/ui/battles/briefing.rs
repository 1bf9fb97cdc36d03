//! The briefing: the ground, the enemy, the stakes, whom to send, and the odds.

mod forecast;
mod suggestions;

use eframe::egui::{Align, Button, Label, Layout, RichText, Ui, vec2};

use crate::battle::{Entrant, Orders, Side, Stance, Withdrawal};
use crate::campaign::{BattleResult, Campaign, Command, Declining, Edit, Engagement, Whereabouts};
use crate::contract::TERMS;
use crate::force::{Formation, FormationId};
use crate::money::CBills;
use crate::report::{aim_of, count};
use crate::resolve::Chance;
use crate::ui::action::Page;
use crate::ui::export::{ResultDraft, Subject};
use crate::ui::memo::remembered;
use crate::ui::table::{Column, Table};
use crate::ui::theme::{CONTROL_HEIGHT, ROW_HEIGHT, palette};
use crate::ui::widgets::{
    self, BV, SKILL, STANCE, WITHDRAWAL, bold, capitalised, explained_choice, fact, muted, primary, segments,
    tall_card, title_bar,
};
use crate::ui::{map, room};
use crate::unit::BattleValue;
use forecast::Forecaster;
use suggestions::Adviser;

const ORDERS_WIDTH: f32 = 520.0;
const FORCE_HEIGHT: f32 = 80.0;
const RISKS_HEIGHT: f32 = 200.0;
const DECISION_HEIGHT: f32 = 128.0;
/// A larger enemy scrolls, so that the player's own forces stay in view.
const ENEMY_ROWS: f32 = 6.5;
const STAKES_WIDTH: f32 = 222.0;

#[derive(Default)]
pub(super) struct Briefing {
    forecaster: Forecaster,
    adviser: Adviser,
    result: ResultDraft,
    tab: Tab,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Map,
    Stakes,
    Risks,
}

impl Briefing {
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        self.forecaster.drop_stale(campaign);
        self.adviser.drop_stale(campaign);
    }

    pub fn chance_to_win(&self) -> Option<Chance> {
        self.forecaster.forecast().map(|forecast| forecast.chance_of(BattleResult::Victory))
    }

    /// Returns whether the player has asked to watch the battle.
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, battle: &Engagement, picker: impl FnOnce(&mut Ui)) -> bool {
        let campaign = page.campaign;
        self.forecaster.update(ui.ctx(), campaign);
        let [mut left, mut right] = widgets::split(ui, ORDERS_WIDTH);
        if room::is_narrow(ui) || room::is_low(ui) {
            tall_card(&mut left, |ui| self.tabs_ui(ui, page, battle, picker));
        } else {
            let [mut ground, mut risks] = widgets::stack(&mut left, RISKS_HEIGHT);
            tall_card(&mut ground, |ui| {
                title_bar(ui, &battle_title(battle), picker);
                task_ui(ui, battle);
                let [mut map, mut stakes] = widgets::split(ui, STAKES_WIDTH);
                map::ui(&mut map, &battle.scenario.board, Some(battle.scenario.objective));
                let [mut stakes, mut others] = widgets::stack(&mut stakes, CONTROL_HEIGHT);
                widgets::scrolling(&mut stakes, "stakes", |ui| stakes_ui(ui, campaign, battle));
                others.horizontal(|ui| elsewhere_ui(ui, page, &self.result));
            });
            tall_card(&mut risks, |ui| self.forecaster.risks_ui(ui, true));
        }
        tall_card(&mut right, |ui| {
            let [mut top, mut decision] = widgets::stack(ui, DECISION_HEIGHT);
            if let Some(height) = self.adviser.height() {
                let [forces, mut offers] = widgets::stack(&mut top, height);
                self.adviser.ui(&mut offers, page);
                top = forces;
            }
            widgets::scrolling(&mut top, "forces", |ui| {
                let enemy = format!("{}, {}", battle.enemy.name, battle.enemy_experience);
                others_ui(ui, &enemy, "Enemy", &battle.scenario.enemy);
                if !battle.scenario.convoy.is_empty() {
                    others_ui(ui, "The convoy that you escort", "Lent to you", &battle.scenario.convoy);
                }
                forces_ui(ui, page, battle);
            });
            self.forecaster.odds_ui(&mut decision, campaign);
            let row = decision.horizontal(|ui| {
                let watches = decision_ui(ui, page, battle);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.adviser.button_ui(ui, campaign));
                watches
            });
            row.inner
        })
    }

    /// The left side of a small window.
    fn tabs_ui(&mut self, ui: &mut Ui, page: &mut Page, battle: &Engagement, picker: impl FnOnce(&mut Ui)) {
        ui.add(Label::new(RichText::new(battle_title(battle)).heading()).wrap());
        task_ui(ui, battle);
        let tabs = [(Tab::Map, "Map"), (Tab::Stakes, "Stakes"), (Tab::Risks, "Risks")];
        self.tab = segments(ui, self.tab, tabs.map(|(tab, name)| (tab, name.into()))).unwrap_or(self.tab);
        let [mut body, mut others] = widgets::stack(ui, CONTROL_HEIGHT);
        match self.tab {
            Tab::Map => map::ui(&mut body, &battle.scenario.board, Some(battle.scenario.objective)),
            Tab::Stakes => widgets::scrolling(&mut body, "stakes", |ui| stakes_ui(ui, page.campaign, battle)),
            Tab::Risks => self.forecaster.risks_ui(&mut body, false),
        }
        others.horizontal(|ui| {
            elsewhere_ui(ui, page, &self.result);
            if !page.campaign.is_game_master() {
                picker(ui);
            }
        });
    }
}

fn battle_title(battle: &Engagement) -> String {
    format!("{} at {}", battle.name, battle.place)
}

fn task_ui(ui: &mut Ui, Engagement { scenario, .. }: &Engagement) {
    let (terrain, aim) = (capitalised(&scenario.terrain.to_string()), aim_of(scenario.objective, Side::Blue));
    ui.label(muted(format!("{terrain}. You start in the north, at the blue line. {aim}")));
}

fn stakes_ui(ui: &mut Ui, campaign: &Campaign, battle: &Engagement) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (label, result) in
        [("A win", BattleResult::Victory), ("A draw", BattleResult::Draw), ("A loss", BattleResult::Defeat)]
    {
        fact(ui, bold(label), "", format!("score {:+}", battle.score(result)));
    }
    ui.label(muted(
        "Whoever holds the field takes the other's wrecks and stranded crews. That is the winner, unless it wins by leaving.",
    ));
    ui.add_space(4.0);
    fact(ui, bold("Declining"), "", format!("score {:+}", battle.score(BattleResult::Declined)));
    ui.label(muted(&*remembered(ui, &(), || cost_of_declining(campaign))));
}

fn cost_of_declining(campaign: &Campaign) -> String {
    let Some(Declining { score, warnings, fine, risks_all_pay, forfeit }) = campaign.declining() else {
        return String::new();
    };
    let (words, docked) = (
        campaign.words(),
        if fine > CBills::ZERO { format!("You are docked {fine} C-bills") } else { "Nobody is hurt".into() },
    );
    let cost = format!("{docked}, and stand at warning {warnings} of {}", TERMS.most_warnings);
    match forfeit {
        Some(pay) => format!("{cost}. That is a breach, and forfeits {pay} more."),
        None if risks_all_pay => format!("{cost}. A force that never fights must give back all its {}.", words.pay),
        None if score < 0 => {
            format!("{cost}. The score falls to {score}, and a {} that ends below 0 fails.", words.contract)
        }
        None => format!("{cost}. The score falls to {score}."),
    }
}

/// A caption, with the strength of a side at the right.
fn side_ui(ui: &mut Ui, title: &str, units: usize, value: BattleValue) {
    ui.horizontal(|ui| {
        widgets::caption(ui, title);
        fact(ui, "", "", bold(format!("{}, BV {value}", count(units, "unit")))).on_hover_text(BV);
    });
}

/// Units that are not the player's own.
fn others_ui(ui: &mut Ui, title: &str, heading: &str, units: &[Entrant]) {
    let columns = [
        Column::wide(heading),
        Column::text("Class", 156.0).optional(),
        Column::text("Skill", 44.0).hint(SKILL),
        Column::number("Tons", 50.0),
        Column::number("BV", 64.0).hint(BV),
    ];
    side_ui(ui, title, units.len(), units.iter().map(Entrant::value).sum());
    Table(&columns).header(ui);
    ui.allocate_ui(vec2(ui.available_width(), ENEMY_ROWS * ROW_HEIGHT), |ui| {
        Table::body(ui, heading, units.len(), |ui, index| {
            let unit = &units[index];
            Table(&columns).row(ui, |cells| {
                cells.text(if unit.escorted { format!("{} (convoy)", unit.design.name()) } else { unit.design.name() });
                cells.text(muted(unit.design.class()));
                cells.figure(unit.skills);
                cells.figure(unit.design.tons());
                cells.figure(unit.value());
            });
        });
    });
    let mut idle: Vec<_> = units.iter().flat_map(|unit| unit.design.unmodelled()).collect();
    idle.sort();
    idle.dedup();
    if !idle.is_empty() {
        let note = format!("They carry gear with no effect in battle: {}.", idle.join(", "));
        ui.label(widgets::tinted(note, palette(ui).warning).small());
    }
}

fn forces_ui(ui: &mut Ui, page: &mut Page, battle: &Engagement) {
    let campaign = page.campaign;
    let (units, value, forces) = &*remembered(ui, &(), || {
        let sent = || campaign.deployed_formations().map(|(_, formation)| formation);
        let units = sent().map(|formation| campaign.fighting_units(formation).count()).sum();
        let mut forces: Vec<_> = campaign.toe().forces().map(|(id, it)| (campaign.whereabouts_of(it), id)).collect();
        forces.sort_by_key(|force| force.0);
        (units, sent().map(|formation| campaign.fighting_value(formation)).sum(), forces)
    });
    side_ui(ui, "Whom do you send?", *units, *value);
    for (id, formation) in forces.iter().filter_map(|&(_, id)| Some((id, campaign.toe().get(id)?))) {
        widgets::lazily(ui, FORCE_HEIGHT, |ui| drop(ui.push_id(id, |ui| force_ui(ui, page, battle, id, formation))));
    }
}

fn force_ui(ui: &mut Ui, page: &mut Page, battle: &Engagement, id: FormationId, formation: &Formation) {
    let (campaign, deployed) = (page.campaign, battle.deployed.contains(&id));
    let going: Vec<_> = campaign.fighting_units(formation).map(|(_, machine)| machine).collect();
    ui.separator();
    let check = page.check(ui, &Command::Deploy(id, true));
    ui.horizontal(|ui| {
        page.checkbox(ui, &format!("Deploy {}", formation.name), deployed, |on| Command::Deploy(id, on));
        if check.is_ok() {
            let note = format!("{} of {} can fight", going.len(), formation.members().len());
            fact(ui, muted(note), "", format!("BV {}", campaign.fighting_value(formation))).on_hover_text(BV);
        }
    });
    if let Err(refusal) = &*check {
        return drop(ui.label(muted(refusal.to_string()).small()));
    }
    if campaign.whereabouts_of(formation) == Some(Whereabouts::InReserve) {
        let when = match campaign.are_reserves_late() {
            true => format!("arrives in round {}", battle.reserve_round),
            false => "takes the battle over from the start".into(),
        };
        let note = format!("In reserve: it {when}, and is then spent for {} days.", TERMS.days_spent);
        ui.label(widgets::tinted(note, palette(ui).friend).small());
    }
    ui.label(muted(going.iter().map(|machine| machine.design.name()).collect::<Vec<_>>().join(", ")).small());
    for (unit, machine) in campaign.force().members(formation) {
        let (name, unmodelled) = (machine.design.name(), machine.design.unmodelled());
        let note = match campaign.roster().readiness(machine) {
            _ if !machine.design.kind().fights() => format!("{name} stays behind: it does not fight."),
            _ if campaign.whereabouts(unit) > Whereabouts::InReserve => {
                format!("{name} stays behind: it is elsewhere, or spent.")
            }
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
        if let Some(stance) = explained_choice(
            ui,
            "Stance",
            STANCE,
            &capitalised(orders.stance.name()),
            Stance::ALL.map(|it| (it, capitalised(it.name()))),
        ) {
            page.act(Command::SetOrders(id, Orders { stance, ..orders }));
        }
        ui.spacing_mut().combo_width = 180.0;
        if let Some(withdrawal) = explained_choice(
            ui,
            "Withdrawal",
            WITHDRAWAL,
            withdrawal_name(orders.withdrawal),
            Withdrawal::ALL.map(|it| (it, withdrawal_name(it).into())),
        ) {
            page.act(Command::SetOrders(id, Orders { withdrawal, ..orders }));
        }
        page.checkbox(ui, "Pilots may eject", orders.eject, |eject| Command::SetOrders(id, Orders { eject, ..orders }))
            .on_hover_text("From an explosion, or from a withdrawing Mek that can never move again.");
    });
}

/// Returns whether the battle is to be watched.
fn decision_ui(ui: &mut Ui, page: &mut Page, battle: &Engagement) -> bool {
    let campaign = page.campaign;
    page.button(ui, primary(ui, "Fight"), Command::Fight).on_hover_text("Fight the battle, and go to its result.");
    let watch = page.button(ui, Button::new("Watch"), Command::Fight);
    page.confirmed_button(ui, "Decline", Command::Decline, || {
        let cost = cost_of_declining(campaign);
        format!("Decline the battle at {}? {cost}", battle.place)
    });
    watch.on_hover_text("Fight the battle, and watch it before you know the result.").clicked()
}

/// The ways to settle the battle without the commanders.
fn elsewhere_ui(ui: &mut Ui, page: &mut Page, result: &ResultDraft) {
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    page.master_results(ui, "Decree", Edit::Decree);
    let line_up = remembered(ui, &(), || page.campaign.line_up());
    let line_up = match &*line_up {
        Ok(line_up) => line_up,
        Err(refusal) => {
            return drop(
                ui.add_enabled(false, Button::new("Play elsewhere")).on_disabled_hover_text(refusal.to_string()),
            );
        }
    };
    widgets::menu_button(ui, "Play elsewhere", |ui| {
        page.export_button(ui, "Export for MegaMek…", Subject::Battle);
        let hint = "From MegaMek's file, or by hand from the table.";
        if ui.button("Enter the result…").on_hover_text(hint).clicked() {
            page.act(result.dialog(line_up.clone()));
        }
    });
}
