//! New orders, reserves and the retreat, with what they would do to the odds from this very position.

use std::collections::BTreeSet;
use std::sync::Arc;

use eframe::egui::{Button, Label, RichText, Ui};

use super::odds::PositionInput;
use super::{CampaignTerms, CommandRequest, Situation};
use crate::battle::{BattleRole, Combatant, StandingOrders, Tasking, UnitId};
use crate::campaign::CallableReserve;
use crate::force::FormationId;
use crate::report::chance_in_brief;
use crate::resolve::{Directive, LiveBattle, PilotRisk, Plan, PositionOdds};
use crate::ui::background::{ForecastState, Forecaster};
use crate::ui::shared::orders::orders_in_battle_ui;
use crate::ui::theme::{CONTROL_HEIGHT, palette};
use crate::ui::widgets::chance;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, caption, choice, muted, primary, section, sentence, short_sum, tiles};

const RUNS: u64 = 400;
const LIST_WIDTH: f32 = 240.0;
const RETREAT: &str = "Every unit makes for your edge. The field and whatever is left on it go to the enemy.";

type Input = PositionInput<RUNS>;

#[derive(Default)]
pub struct PlanPane {
    draft: Draft,
    /// The unit that the orders are for, unless they are for all.
    addressee: Option<UnitId>,
    inputs: Option<Inputs>,
    present: Forecaster<Input>,
    changed: Forecaster<Input>,
}

#[derive(Clone, Default, PartialEq)]
struct Draft {
    plan: Plan,
    reserves: BTreeSet<FormationId>,
}

/// The battle as it is, and as it would be after a draft.
struct Inputs {
    draft: Draft,
    present: Arc<Input>,
    changed: Result<Option<Arc<Input>>, String>,
}

impl PlanPane {
    pub fn has_changes(&self) -> bool {
        self.draft != Draft::default()
    }

    /// Stops the forecasts while they are not in view.
    pub fn rest(&mut self) {
        self.present.set_input(None);
        self.changed.set_input(None);
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        situation: &Situation,
        terms: &CampaignTerms,
        requests: &mut Vec<CommandRequest>,
    ) {
        let before = self.draft.clone();
        let refusal = self.update_forecasts(ui, &situation.live, &terms.reserves);
        let [mut body, mut foot] = widgets::stack(ui, CONTROL_HEIGHT);
        let colour = palette(&body).text;
        let [present, changed] =
            [&self.present, &self.changed].map(|odds| odds.figures().map(PositionOdds::chance_to_win));
        let odds = [
            chance::tile(&body, present, "to win as ordered", colour),
            chance::tile(&body, changed, "with the new orders", colour),
        ];
        tiles(&mut body, odds);
        if let Some(refusal) = &refusal {
            widgets::warning(&mut body, refusal);
        }
        widgets::scrolling(&mut body, "plan", |ui| {
            self.risks_ui(ui, situation);
            self.calls_ui(ui, situation, &terms.reserves);
            if self.draft.plan.retreats
                && let Some(price) = &terms.price_of_leaving
            {
                widgets::warning(ui, price);
            }
            self.orders_ui(ui, situation);
        });
        foot.horizontal(|ui| self.buttons_ui(ui, refusal, requests));
        if self.draft != before {
            ui.request_repaint();
        }
    }

    /// Returns why the draft cannot be carried out, if it cannot.
    fn update_forecasts(&mut self, ui: &Ui, live: &Arc<LiveBattle>, reserves: &[CallableReserve]) -> Option<String> {
        let is_callable = |id: &FormationId| reserves.iter().any(|reserve| reserve.formation == *id);
        self.draft.reserves.retain(is_callable);
        let draft = &self.draft;
        self.inputs
            .take_if(|inputs| inputs.draft != *draft || !Arc::ptr_eq(&inputs.present.0, live));
        let inputs = self.inputs.get_or_insert_with(|| Inputs {
            draft: draft.clone(),
            present: Arc::new(PositionInput(live.clone())),
            changed: draft.applied_to(live, reserves),
        });
        self.present.update(ui.ctx(), Some(inputs.present.clone()));
        self.changed.update(ui.ctx(), inputs.changed.clone().ok().flatten());
        inputs.changed.clone().err()
    }

    fn risks_ui(&self, ui: &mut Ui, situation: &Situation) {
        const COLUMNS: [Column; 3] = [
            Column::wide("Risks"),
            Column::number("Knocked out", 112.0).hint("The machine is knocked out, or cannot get away."),
            Column::number("Crew lost", 112.0).hint("The crew is killed, or left on a field that the enemy holds."),
        ];
        let table = Table(&COLUMNS);
        let entrants = &situation.story.record.setup.entrants;
        table.header(ui);
        Table::rows(ui, |ui| {
            for unit in own_units(&situation.live) {
                let figures = |count: fn(&PilotRisk) -> u64| {
                    let chances = [&self.present, &self.changed].into_iter().filter_map(|forecaster| {
                        let odds = forecaster.figures()?;
                        Some(odds.chance(count(odds.risks.get(unit.id.index())?)))
                    });
                    chances.map(chance_in_brief).collect::<Vec<_>>().join(" → ")
                };
                table.row(ui, |cells| {
                    cells.with(|ui| {
                        ui.add(Label::new(situation.name(unit.id)).truncate());
                        ui.add(Label::new(muted(&entrants[unit.id.index()].pilot).small()).truncate());
                    });
                    cells.text(RichText::new(figures(|risk| risk.knocked_out)).small());
                    cells.text(RichText::new(figures(|risk| risk.crew_lost)).small());
                });
            }
        });
    }

    fn calls_ui(&mut self, ui: &mut Ui, situation: &Situation, reserves: &[CallableReserve]) {
        section(ui, "Reserves and retreat");
        for reserve in reserves {
            let mut is_called = self.draft.reserves.contains(&reserve.formation);
            let terms = format!("round {}, fee {}", reserve.round, short_sum(reserve.fee));
            let name = |ui: &mut Ui| ui.checkbox(&mut is_called, format!("Call {}", reserve.name));
            widgets::bar(ui, name, |ui| {
                ui.label(muted(terms));
            });
            if is_called {
                self.draft.reserves.insert(reserve.formation);
            } else {
                self.draft.reserves.remove(&reserve.formation);
            }
        }
        if own_units(&situation.live).all(|unit| unit.withdrawing) {
            ui.label(muted("All your units are withdrawing."));
        } else {
            ui.checkbox(&mut self.draft.plan.retreats, "Sound the retreat")
                .on_hover_text(RETREAT);
        }
    }

    fn orders_ui(&mut self, ui: &mut Ui, situation: &Situation) {
        let live = &situation.live;
        let own: Vec<_> = own_units(live).map(|unit| unit.id).collect();
        self.addressee.take_if(|unit| !own.contains(unit));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            caption(ui, "Orders for");
            unit_list_ui(
                ui,
                situation,
                ("Whom the orders are for", "All units"),
                &own,
                &mut self.addressee,
            );
        });
        let addressed: Vec<_> = own_units(live)
            .filter(|unit| self.addressee.is_none_or(|id| id == unit.id))
            .collect();
        let Some(first) = addressed.first() else { return };

        let before = self.draft.orders_of(first);
        let (mut orders, mut tasking) = before;
        if addressed.iter().any(|unit| self.draft.orders_of(unit).0 != orders) {
            let whose = muted(format!("They differ. These are {}'s.", situation.name(first.id)));
            let mut is_for_all = false;
            widgets::bar(
                ui,
                |ui| ui.add(Label::new(whose).truncate()),
                |ui| is_for_all = ui.small_button("Give to all").clicked(),
            );
            if is_for_all {
                for unit in &addressed {
                    let own = self.draft.orders_of(unit);
                    self.draft.change(unit, own, (orders, own.1));
                }
            }
        }
        orders_in_battle_ui(ui, &mut orders);
        ui.horizontal(|ui| {
            ui.label(muted("Go first for"));
            let enemies: Vec<_> = live.view().targets().map(|enemy| enemy.id).collect();
            unit_list_ui(
                ui,
                situation,
                ("Priority target", "Nobody in particular"),
                &enemies,
                &mut tasking.quarry,
            );
        });
        if orders.role == BattleRole::Guard {
            ui.horizontal(|ui| {
                ui.label(muted("Guard"));
                unit_list_ui(
                    ui,
                    situation,
                    ("Whom to guard", "Whoever most needs it"),
                    &own,
                    &mut tasking.ward,
                );
            });
        }
        if (orders, tasking) != before {
            for unit in addressed {
                self.draft.change(unit, before, (orders, tasking));
            }
        }
    }

    fn buttons_ui(&mut self, ui: &mut Ui, refusal: Option<String>, requests: &mut Vec<CommandRequest>) {
        let has_changes = self.has_changes();
        let give = ui.add_enabled(has_changes && refusal.is_none(), primary(ui, "Give the new orders"));
        let give = give.on_disabled_hover_text(refusal.unwrap_or("Nothing has been changed.".into()));
        if give.clicked() {
            let Draft { plan, reserves } = std::mem::take(&mut self.draft);
            requests.extend(reserves.into_iter().map(CommandRequest::CallReserve));
            if plan != Plan::default() {
                requests.push(CommandRequest::Direct(Directive::Adopt(plan)));
            }
        }
        if has_changes && ui.add(Button::new("Discard")).clicked() {
            self.draft = Draft::default();
        }
        if [&self.present, &self.changed]
            .iter()
            .any(|odds| odds.state() == Some(&ForecastState::Running))
        {
            ui.spinner().accessible_name("The odds are being worked out");
        }
    }
}

impl Draft {
    fn orders_of(&self, unit: &Combatant) -> (StandingOrders, Tasking) {
        self.plan
            .orders
            .get(&unit.id)
            .copied()
            .unwrap_or((unit.orders, unit.tasking))
    }

    /// Gives a unit whatever differs between `before` and `after`, and leaves the rest of its orders as they are.
    fn change(&mut self, unit: &Combatant, before: (StandingOrders, Tasking), after: (StandingOrders, Tasking)) {
        fn follow<T: PartialEq>(own: &mut T, before: T, after: T) {
            if before != after {
                *own = after;
            }
        }
        let (mut orders, mut tasking) = self.orders_of(unit);
        let ((old, old_tasking), (new, new_tasking)) = (before, after);
        follow(&mut orders.role, old.role, new.role);
        follow(&mut orders.stance, old.stance, new.stance);
        follow(&mut orders.priority, old.priority, new.priority);
        follow(&mut orders.range, old.range, new.range);
        follow(&mut orders.withdrawal, old.withdrawal, new.withdrawal);
        follow(&mut orders.takes_salvage, old.takes_salvage, new.takes_salvage);
        follow(&mut orders.eject, old.eject, new.eject);
        follow(&mut tasking.quarry, old_tasking.quarry, new_tasking.quarry);
        follow(&mut tasking.ward, old_tasking.ward, new_tasking.ward);
        // A side may guard one of its own, which must then lead the way.
        if tasking.ward == Some(unit.id) {
            tasking.ward = None;
            orders.role = BattleRole::Line;
        }
        if (orders, tasking) == (unit.orders, unit.tasking) {
            self.plan.orders.remove(&unit.id);
        } else {
            self.plan.orders.insert(unit.id, (orders, tasking));
        }
    }

    /// Gives `None` if it changes nothing.
    fn applied_to(&self, live: &LiveBattle, reserves: &[CallableReserve]) -> Result<Option<Arc<Input>>, String> {
        if *self == Self::default() {
            return Ok(None);
        }
        let mut changed = live.clone();
        for id in &self.reserves {
            let reserve = reserves.iter().find(|reserve| reserve.formation == *id);
            let entrants = reserve.map(|reserve| reserve.entrants.clone());
            changed.reinforce(entrants.unwrap_or_default()).map_err(sentence)?;
        }
        if self.plan != Plan::default() {
            changed.direct(Directive::Adopt(self.plan.clone())).map_err(sentence)?;
        }
        Ok(Some(Arc::new(PositionInput(Arc::new(changed)))))
    }
}

/// The player's units that are in the battle, or on their way to it.
fn own_units(live: &LiveBattle) -> impl Iterator<Item = &Combatant> {
    let units = live.state().units().iter();
    units.filter(|unit| unit.side == LiveBattle::SIDE && unit.fate().is_none())
}

/// Shows a list of units, of this name and with these words for none of them.
fn unit_list_ui(
    ui: &mut Ui,
    situation: &Situation,
    (name, none): (&str, &str),
    units: &[UnitId],
    picked: &mut Option<UnitId>,
) {
    let words = |unit: Option<UnitId>| unit.map_or(none, |unit| situation.name(unit)).to_owned();
    let options = std::iter::once(None).chain(units.iter().copied().map(Some));
    ui.spacing_mut().combo_width = LIST_WIDTH.min(ui.available_width());
    if let Some(unit) = choice(ui, name, &words(*picked), options.map(|unit| (unit, words(unit)))) {
        *picked = unit;
    }
}
