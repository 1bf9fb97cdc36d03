//! The question before an attack: who makes it and when, what it is for, what it meets, and its odds.

use std::sync::Arc;

use eframe::egui::{Align, Layout, Ui};
use lucide_icons::Icon;

use crate::battle::Side;
use crate::campaign::{AttackPlan, BattleResult, Campaign, Command, ContractCommand, long_date};
use crate::contract::OfferId;
use crate::operation::{BattleKind, EnemyFormationId, WAR};
use crate::report::{count, days_ahead, describe_objective};
use crate::staff::{AttackOdds, AttackOddsInput};
use crate::ui::background::{ForecastInput, Forecaster, Report};
use crate::ui::memo::remembered;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::{Ending, endings_ui, forecast_controls_ui};
use crate::ui::widgets::{self, caption, dialog_buttons, fact, flagged, muted, primary, sentence, short_sum};
use crate::unit::BattleValue;

pub struct AttackDialog {
    contract: OfferId,
    target: EnemyFormationId,
    forecaster: Forecaster<AttackOddsInput>,
}

impl ForecastInput for AttackOddsInput {
    type Figures = AttackOdds;
    const RUNS: u64 = AttackOdds::RUNS;

    fn figures_of_no_runs(&self) -> AttackOdds {
        AttackOdds::default()
    }

    fn runs_in(odds: &AttackOdds) -> u64 {
        odds.runs()
    }

    fn is_complete(odds: &AttackOdds) -> bool {
        odds.is_complete()
    }

    fn make_runs(&self, so_far: AttackOdds, report: Report<AttackOdds>) -> Result<(), String> {
        self.run(so_far, |odds| report(odds.clone()))
            .map_err(|refusal| refusal.to_string())
    }
}

impl Dialog for AttackDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let campaign = page.campaign;
        let key = (self.contract, self.target);
        let plan = remembered(ui, &key, || campaign.attack_plan(self.contract, self.target));
        let operation = campaign.operation(self.contract).ok();
        let target = operation.and_then(|operation| operation.enemy_formation(self.target));
        let (Ok(plan), Some(target)) = (&*plan, target) else {
            return ui.close();
        };
        let input = remembered(ui, &key, || AttackOddsInput::new(campaign, self.contract, self.target));
        self.forecaster.update(ui.ctx(), Some(Arc::clone(&input)));

        ui.heading(format!("Attack {} at {}?", target.name, plan.place));
        plan_ui(ui, campaign, plan, &target.name);
        ui.separator();
        self.odds_ui(ui);
        dialog_buttons(ui, |ui| {
            let command = Command::Contract(ContractCommand::Attack(self.contract, self.target));
            page.button(ui, primary(ui, "Order the attack"), command)
                .on_hover_text("It cannot be called off. On the day, you can still send reserves or decline.");
        });
    }
}

impl AttackDialog {
    pub fn new(contract: OfferId, target: EnemyFormationId) -> Self {
        Self {
            contract,
            target,
            forecaster: Forecaster::default(),
        }
    }

    fn odds_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            caption(ui, "Forecast, with no reserve");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                forecast_controls_ui(ui, &mut self.forecaster);
                ui.label(muted(format!("From {}", count(self.forecaster.runs(), "battle"))));
            });
        });
        if let Some(cause) = self.forecaster.failure() {
            return widgets::warning(ui, &format!("No forecast. {}", sentence(cause)));
        }
        let odds = self.forecaster.figures();
        let results = [
            (BattleResult::Victory, "to win"),
            (BattleResult::Draw, "to draw"),
            (BattleResult::Defeat, "to lose"),
        ];
        let endings = results.map(|(result, note)| Ending {
            chance: odds.map(|odds| odds.chance_of(result)),
            note: note.into(),
            colour: palette(ui).of_result(result),
        });
        endings_ui(ui, endings);
        let lost = odds.map_or("–".into(), |odds| format!("{:.1}", odds.mean_machines_lost()));
        let cost = odds.map_or("–".into(), |odds| short_sum(odds.mean_cost()));
        fact(ui, "Machines lost", "on average", lost);
        fact(ui, "Expected cost", "repairs and losses, before salvage", cost);
    }
}

fn plan_ui(ui: &mut Ui, campaign: &Campaign, plan: &AttackPlan, target: &str) {
    let palette = palette(ui);
    let formations = plan
        .attackers
        .formations
        .iter()
        .filter_map(|&id| campaign.toe().get(id));
    let names: Vec<_> = formations.map(|formation| formation.name.as_str()).collect();
    let own_value = plan.attackers.value(campaign.force());
    fact(ui, "Day", &days_ahead(campaign.date(), plan.date), long_date(plan.date));
    fact(ui, "Attackers", &names.join(", "), format!("BV {own_value}"));
    fact(ui, "Target", target, format!("BV {}", plan.target_value));
    if plan.help_value > BattleValue(0) {
        let when = format!("arrives in round {}", WAR.relief_round);
        fact(ui, "Its help", &when, format!("about BV {}", plan.help_value));
    } else {
        fact(ui, "Its help", "", "none");
    }
    fact(ui, "Kind of battle", "", &BattleKind::of(plan.objective).name);
    ui.label(muted(format!(
        "{} A loss leaves {} to the enemy.",
        describe_objective(plan.objective, Side::Blue),
        plan.place
    )));
    if plan.serves_goal {
        flagged(ui, Icon::Target, palette.good, "A victory brings the goal nearer.");
    } else {
        let text = "A victory does nothing for the goal, but the enemy's losses bring a rout nearer.";
        flagged(ui, Icon::Info, palette.muted, text);
    }
}
