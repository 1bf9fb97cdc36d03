//! The controls of a move, and what it would cost, risk and bring.

use eframe::egui::{Button, Checkbox, Key, Label, Ui};

use super::MoveDraft;
use crate::battle::melee::PhysicalAttack;
use crate::battle::{AttackPreview, Combatant, MoveOrder, MoveStep, Movement, Transfer};
use crate::board::Facing;
use crate::report::previews::{describe_move, describe_risks, exact_chance, explain_attack, name_of_gait};
use crate::report::{Named, capitalised, count};
use crate::resolve::LiveBattle;
use crate::ui::shared::command::Situation;
use crate::ui::shared::command::firing::{gun_name, heat_ui};
use crate::ui::shared::command::reach::GAITS;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, bold, fact, muted, pressed, section, segments, sentence, tinted};

const COMPASS: [&str; 6] = ["N", "NE", "SE", "S", "SW", "NW"];
const NAME_WIDTH: f32 = 36.0;
const POINT_WIDTH: f32 = 42.0;
const HOW: &str = "Click a hex on the map, or step and turn with the arrow keys.";

impl MoveDraft {
    pub fn ui(&mut self, ui: &mut Ui, situation: &Situation) {
        let live = &situation.live;
        let unit = &live.state()[self.unit];
        ui.spacing_mut().item_spacing.y = 4.0;
        self.gaits_ui(ui, live, unit);
        self.steps_ui(ui, live, unit);
        self.take_keys(ui, live, unit);
        self.extras_ui(ui, situation, unit);
        if let Some(refusal) = &self.refusal {
            widgets::warning(ui, refusal);
        }
        self.outcome_ui(ui, situation, unit);
    }

    fn gaits_ui(&mut self, ui: &mut Ui, live: &LiveBattle, unit: &Combatant) {
        if unit.is_fighter() {
            let position = self.end().position;
            let is_low = matches!(self.order.route, Movement::Fly { low: true, .. });
            if let Some(low) = segments(ui, is_low, [(false, "Circle high"), (true, "Make a pass")]) {
                let (over, heading) = (position.hex, position.facing);
                self.try_route(live, Movement::Fly { over, heading, low });
            }
            return;
        }
        let gaits = GAITS.into_iter().filter(|&gait| self.reach.has_gait(gait));
        let options: Vec<_> = gaits
            .map(|gait| (gait, name_of_gait(unit.design.kind(), gait)))
            .collect();
        if let Some(gait) = segments(ui, self.gait, options) {
            self.set_gait(live, gait);
        }
    }

    fn steps_ui(&mut self, ui: &mut Ui, live: &LiveBattle, unit: &Combatant) {
        if let Some(way) = compass_ui(ui, "Step", None) {
            self.step(live, way);
        }
        if !unit.move_class.is_infantry
            && let Some(facing) = compass_ui(ui, "Face", Some(self.end().position.facing))
        {
            self.face(live, facing);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            if !unit.move_class.is_infantry && !unit.is_fighter() && ui.button("Back up").clicked() {
                self.add_steps(live, [MoveStep::Backward]);
            }
            if unit.move_class.is_mek() {
                let (label, step) = if self.end().prone {
                    ("Stand up", MoveStep::Stand(self.end().position.facing))
                } else {
                    ("Drop prone", MoveStep::DropProne)
                };
                if ui.button(label).clicked() {
                    self.add_steps(live, [step]);
                }
            }
            if ui.button("Clear").accessible_name("Clear the move").clicked() {
                self.try_order(live, MoveOrder::default());
            }
            widgets::menu_button(ui, "Get out", |ui| {
                for (label, route) in [("Leave the field", Movement::Leave), ("Eject", Movement::Eject)] {
                    let refusal = self.check(live, &route.clone().into()).err().map(sentence);
                    let button = ui.add_enabled(refusal.is_none(), Button::new(label));
                    if button.on_disabled_hover_text(refusal.unwrap_or_default()).clicked() {
                        self.try_order(live, route.into());
                    }
                }
            });
        });
    }

    fn take_keys(&mut self, ui: &Ui, live: &LiveBattle, unit: &Combatant) {
        let facing = self.end().position.facing;
        // The arrow keys also take the focus from one control to the next.
        if ui.memory(|memory| memory.focused().is_some()) {
            return;
        }
        if pressed(ui, Key::ArrowUp) {
            self.step(live, facing);
        }
        if pressed(ui, Key::Backspace) {
            self.drop_last_step(live);
        }
        for (key, hexsides) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1), (Key::ArrowDown, 3)] {
            match key {
                _ if !pressed(ui, key) => {}
                _ if unit.move_class.is_infantry => self.step(live, facing.turned(hexsides)),
                Key::ArrowDown => self.add_steps(live, [MoveStep::Backward]),
                _ => self.face(live, facing.turned(hexsides)),
            }
        }
    }

    /// Offers whatever else the move can end with.
    fn extras_ui(&mut self, ui: &mut Ui, situation: &Situation, unit: &Combatant) {
        let live = &situation.live;
        let view = live.view();
        let plain = self.order.clone();
        let end = self.end();
        for enemy in view.enemies() {
            let ramming = MoveOrder {
                ramming: Some(enemy.id),
                ..plain.clone()
            };
            let Ok(preview) = self.check(live, &ramming) else {
                continue;
            };
            let Some(attack) = preview.attacks.first() else {
                continue;
            };
            let blow = PhysicalAttack::ramming(end.gait).words();
            let chance = exact_chance(attack.chance_to_hit);
            let label = format!(
                "{blow} on {}: {}+, {chance}",
                situation.name(enemy.id),
                attack.needed.total()
            );
            let mut is_on = plain.ramming == Some(enemy.id);
            if ui
                .checkbox(&mut is_on, label)
                .on_hover_text(explain_attack(attack))
                .changed()
            {
                let ramming = is_on.then_some(enemy.id);
                self.try_order(
                    live,
                    MoveOrder {
                        ramming,
                        ..plain.clone()
                    },
                );
            }
        }

        let unloadings = view
            .carried_by(unit)
            .map(|troops| (Transfer::Unload(troops.id), "Set down", troops.id));
        let riders = view
            .friends()
            .filter(|troops| troops.hex() == end.position.hex && view.berth_for(unit, troops).is_some());
        for (transfer, verb, troops) in
            unloadings.chain(riders.map(|troops| (Transfer::Load(troops.id), "Take on", troops.id)))
        {
            let mut is_on = plain.transfer == Some(transfer);
            if ui
                .checkbox(&mut is_on, format!("{verb} {}", situation.name(troops)))
                .changed()
            {
                let transfer = is_on.then_some(transfer);
                self.try_order(
                    live,
                    MoveOrder {
                        transfer,
                        ..plain.clone()
                    },
                );
            }
        }

        if unit.has_searchlight() {
            let mut is_lit = unit.is_searchlight_on() != plain.switches_searchlight;
            if ui.add(Checkbox::new(&mut is_lit, "Searchlight on")).changed() {
                let switches_searchlight = !plain.switches_searchlight;
                self.try_order(
                    live,
                    MoveOrder {
                        switches_searchlight,
                        ..plain
                    },
                );
            }
        }
    }

    fn outcome_ui(&self, ui: &mut Ui, situation: &Situation, unit: &Combatant) {
        let position = self.end().position;
        ui.label(bold(match self.order.route {
            Movement::Leave => "It leaves the field.".into(),
            Movement::Eject => "The pilot ejects.".into(),
            _ if unit.is_fighter() => format!("It flies over {}, heading {}.", position.hex, position.facing.words()),
            _ => format!("It {}.", describe_move(unit, &self.preview)),
        }));
        if self.order.route == Movement::Stay {
            ui.label(muted(HOW).small());
        }
        for risk in describe_risks(&self.preview) {
            ui.label(tinted(risk, palette(ui).warning));
        }
        if matches!(self.order.route, Movement::Leave | Movement::Eject) {
            return;
        }
        let moved = unit.after_move(&self.order, &self.preview);
        heat_ui(ui, &situation.live, &moved, 0, "If it does not fire");
        shots_ui(ui, situation, &moved);
    }
}

/// Returns the direction that was clicked.
fn compass_ui(ui: &mut Ui, verb: &str, current: Option<Facing>) -> Option<Facing> {
    let mut picked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let height = ui.spacing().interact_size.y;
        ui.add_sized([NAME_WIDTH, height], Label::new(muted(verb)));
        for (facing, point) in Facing::ALL.into_iter().zip(COMPASS) {
            let button = ui.add_sized(
                [POINT_WIDTH, height],
                Button::new(point).selected(current == Some(facing)),
            );
            if button.accessible_name(format!("{verb} {}", facing.words())).clicked() {
                picked = Some(facing);
            }
        }
    });
    picked
}

/// Lists what the unit could fire at from where its move ends.
fn shots_ui(ui: &mut Ui, situation: &Situation, moved: &Combatant) {
    let view = situation.live.view();
    section(ui, "Shots from there");
    let mut has_any = false;
    for enemy in view.targets() {
        let shots = view.best_shots_at(moved, enemy);
        let Some(easiest) = shots.iter().map(|shot| shot.needed.total()).min() else {
            continue;
        };
        has_any = true;
        let note = if enemy.turn.moved { "" } else { "yet to move" };
        let damage = AttackPreview::expected_of(&shots);
        let figures = format!("{}, {easiest}+, {damage:.1} damage", count(shots.len(), "gun"));
        fact(ui, situation.name(enemy.id), note, figures).on_hover_ui(|ui| {
            for shot in &shots {
                let chance = exact_chance(shot.chance_to_hit);
                ui.label(format!(
                    "{}: {}+, {chance}",
                    capitalised(gun_name(moved, shot)),
                    shot.needed.total()
                ));
            }
        });
    }
    if !has_any {
        ui.label(muted("None, at the enemy as it stands."));
    }
}
