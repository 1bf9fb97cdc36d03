//! A unit's fire as the player makes it up: targets, guns and their ammunition, each with its number, chance and heat.

use std::collections::BTreeMap;

use eframe::egui::{Checkbox, Label, Ui};

use super::{Situation, striking};
use crate::battle::melee::PhysicalAttack;
use crate::battle::{
    AimedShot, AttackKind, AttackPreview, Combatant, FireOrder, Order, OrderRefusal, Posture, Preview, ShotOrder,
    UnitId, heat,
};
use crate::report::previews::{describe_load, exact_chance, explain_attack, heat_effects, why_no_shot};
use crate::report::{Named, count};
use crate::resolve::LiveBattle;
use crate::ui::map::MovePath;
use crate::ui::map::palette::{CHALK, GOLD};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, bold, choice, drop_down, muted, sentence, tinted};
use crate::unit::{Gun, GunId, Location};

pub struct FireDraft {
    unit: UnitId,
    order: FireOrder,
    /// The enemy that a gun is given when it is ticked.
    target: Option<UnitId>,
    /// The way in which each gun is to be fired, by the gun's index, if the player has picked one.
    loads: BTreeMap<usize, u8>,
}

impl FireDraft {
    /// It starts on the enemy that could be done most harm, with no gun ticked.
    pub fn new(live: &LiveBattle, unit: UnitId) -> Self {
        let view = live.view();
        let shooter = &live.state()[unit];
        let merit = |enemy: &Combatant| {
            let damage = AttackPreview::expected_of(&view.best_shots_at(shooter, enemy));
            ((10.0 * damage) as i32, -enemy.hex().distance(shooter.hex()))
        };
        let mut draft = Self {
            unit,
            order: FireOrder::default(),
            target: None,
            loads: BTreeMap::new(),
        };
        if let Some(enemy) = view.targets().max_by_key(|enemy| merit(enemy)) {
            draft.aim_at(live, enemy.id);
        }
        draft
    }

    pub fn order(&self) -> &FireOrder {
        &self.order
    }

    pub fn verb(&self) -> &'static str {
        match &self.order {
            order if order.assault.is_some() => "Attack",
            order if order.shots.is_empty() => "Hold fire",
            _ => "Fire",
        }
    }

    pub fn load(&mut self, order: FireOrder) {
        self.target = order
            .shots
            .first()
            .map(|shot| shot.target)
            .or(order.spots)
            .or(self.target);
        self.order = order;
    }

    /// Until a gun is ticked, the unit turns its torso or its turret to suit the target.
    pub fn aim_at(&mut self, live: &LiveBattle, target: UnitId) {
        let view = live.view();
        let Some(enemy) = view.targets().find(|enemy| enemy.id == target) else {
            return;
        };
        self.target = Some(target);
        let unit = &live.state()[self.unit];
        if self.order.shots.is_empty() {
            self.order.posture = view.best_posture_against(unit, enemy).unwrap_or_default();
        }
    }

    pub fn lines_of_fire(&self, live: &LiveBattle) -> Vec<MovePath> {
        let line = |target: UnitId, colour, dashed| MovePath {
            path: vec![live.state()[self.unit].hex(), live.state()[target].hex()],
            colour,
            dashed,
            is_jump: false,
        };
        let mut lines = Vec::from_iter(self.target.map(|target| line(target, CHALK, true)));
        lines.extend(self.order.shots.iter().map(|shot| line(shot.target, GOLD, false)));
        lines
    }

    fn check(&self, live: &LiveBattle, order: &FireOrder) -> Result<Preview, OrderRefusal> {
        live.battle().check(&Order::Fire(self.unit, order.clone()))
    }

    pub fn ui(&mut self, ui: &mut Ui, situation: &Situation) {
        let live = &situation.live;
        let unit = &live.state()[self.unit];
        ui.spacing_mut().item_spacing.y = 4.0;
        self.aim_ui(ui, situation, unit);
        if let Some(target) = self.target {
            for (id, gun) in unit.design.guns() {
                ui.push_id(id.index(), |ui| self.gun_ui(ui, situation, (id, gun), target));
            }
            self.extras_ui(ui, situation, unit, target);
        }
        let assaults = live.view().possible_blows(unit, &PhysicalAttack::ANTI_MEK);
        let order_of = |assault| {
            Order::Fire(
                unit.id,
                FireOrder {
                    assault,
                    ..FireOrder::default()
                },
            )
        };
        if !assaults.is_empty()
            && let Some(assault) = striking::choice_ui(ui, situation, &assaults, self.order.assault, order_of)
        {
            self.order = FireOrder {
                assault,
                ..FireOrder::default()
            };
        }
        match self.check(live, &self.order) {
            Ok(preview) => {
                if !preview.attacks.is_empty() {
                    ui.label(bold(format!("It {}.", describe_attacks(situation, &preview))));
                }
                heat_ui(ui, live, unit, preview.heat, "After this");
            }
            Err(refusal) => widgets::warning(ui, &sentence(refusal)),
        }
        self.dumps_ui(ui, unit);
    }

    fn aim_ui(&mut self, ui: &mut Ui, situation: &Situation, unit: &Combatant) {
        let live = &situation.live;
        let Some(target) = self.target else {
            ui.label(muted("No enemy is in sight."));
            return;
        };
        let words = |id: UnitId| {
            let distance = live.state()[id].hex().distance(unit.hex());
            format!("{}, {}", situation.name(id), count(distance, "hex"))
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = ui.available_width() / 2.0 - ui.spacing().item_spacing.x;
            let enemies = live.view().targets().map(|enemy| (enemy.id, words(enemy.id)));
            if let Some(picked) = choice(ui, "Target", &words(target), enemies) {
                self.aim_at(live, picked);
            }
            let postures = Posture::open_to(unit, unit.pose.prone);
            if postures.len() > 1 {
                drop_down(
                    ui,
                    "Posture",
                    &mut self.order.posture,
                    postures.iter().copied(),
                    |posture| posture.words().into(),
                );
            }
        });
        ui.horizontal(|ui| {
            if ui
                .button("All that bear")
                .on_hover_text("Give the target every gun that is not ticked and has a shot.")
                .clicked()
            {
                for (id, gun) in unit.design.guns() {
                    let shot = self.shot_of(live, (id, gun), target);
                    if live.view().preview_shot(unit, &self.order, shot).is_ok() {
                        self.order = self.order.with_shot(shot);
                    }
                }
            }
            if ui.button("None").accessible_name("No guns").clicked() {
                self.order.shots.clear();
                self.order.aims = None;
            }
        });
    }

    /// The shot that the gun is ticked for, or else the one that it would be.
    fn shot_of(&self, live: &LiveBattle, (id, gun): (GunId, &Gun), target: UnitId) -> ShotOrder {
        if let Some(&ticked) = self.order.shots.iter().find(|shot| shot.gun == id) {
            return ticked;
        }
        let unit = &live.state()[self.unit];
        let first_loaded = gun.attacks.iter().position(|attack| attack.is_loaded(&unit.condition));
        ShotOrder {
            gun: id,
            attack: self
                .loads
                .get(&id.index())
                .copied()
                .unwrap_or(first_loaded.unwrap_or(0) as u8),
            target,
        }
    }

    fn gun_ui(&mut self, ui: &mut Ui, situation: &Situation, (id, gun): (GunId, &Gun), target: UnitId) {
        let live = &situation.live;
        let unit = &live.state()[self.unit];
        let mut shot = self.shot_of(live, (id, gun), target);
        let was_ticked = self.order.shots.contains(&shot);
        let preview = live.view().preview_shot(unit, &self.order, shot);
        let place = unit.design.blueprint().location_name(gun.location);
        let mut is_ticked = was_ticked;
        let name_ui = |ui: &mut Ui| {
            let checkbox = ui.add_enabled(was_ticked || preview.is_ok(), Checkbox::new(&mut is_ticked, gun.name));
            let checkbox = checkbox.accessible_name(format!("Fire gun {}, the {}", id.index() + 1, gun.name));
            if let Err(refusal) = &preview {
                checkbox.on_disabled_hover_text(sentence(refusal));
            }
            let note = match shot.target {
                other if other != target => format!("at {}", situation.name(other)),
                _ if gun.rear => format!("{place}, rear"),
                _ => place.to_string(),
            };
            ui.add(Label::new(muted(note).small()).truncate());
        };
        widgets::bar(ui, name_ui, |ui| match &preview {
            Ok(attack) => {
                ui.label(figures_of(attack, unit)).on_hover_text(explain_attack(attack));
            }
            Err(refusal) => {
                ui.label(muted(why_no_shot(refusal))).on_hover_text(sentence(refusal));
            }
        });

        if gun.attacks.len() > 1 && unit.can_fire(id) {
            let name = format!("Ammunition of gun {}", id.index() + 1);
            let words = |attack: u8| describe_load(unit, gun, &gun.attacks[usize::from(attack)]);
            ui.indent("load", |ui| {
                ui.spacing_mut().combo_width = ui.available_width();
                drop_down(
                    ui,
                    &name,
                    &mut shot.attack,
                    (0..=u8::MAX).take(gun.attacks.len()),
                    words,
                );
            });
            self.loads.insert(id.index(), shot.attack);
        }
        if is_ticked {
            self.order = self.order.with_shot(shot);
        } else {
            self.order.shots.retain(|other| other.gun != id);
        }
    }

    /// Offers spotting and an aimed shot, where the rules allow them.
    fn extras_ui(&mut self, ui: &mut Ui, situation: &Situation, unit: &Combatant, target: UnitId) {
        let live = &situation.live;
        let spotted = self.order.spots.unwrap_or(target);
        let spotting = FireOrder {
            spots: Some(spotted),
            ..FireOrder::default()
        };
        let is_of_use = live
            .view()
            .friends()
            .any(|friend| friend.id != unit.id && friend.has_indirect_fire());
        if is_of_use && self.check(live, &spotting).is_ok() {
            let mut spots = self.order.spots.is_some();
            ui.checkbox(
                &mut spots,
                format!("Spot {} for indirect fire", situation.name(spotted)),
            );
            self.order.spots = spots.then_some(spotted);
        }

        let target = self.order.aims.map_or(target, |aim| aim.target);
        let design = &live.state()[target].design;
        let aim_at = |location| AimedShot { target, location };
        let is_possible = |&location: &Location| {
            let aimed = FireOrder {
                aims: Some(aim_at(location)),
                ..self.order.clone()
            };
            self.check(live, &aimed).is_ok()
        };
        let locations: Vec<_> = design.locations().filter(is_possible).map(Some).collect();
        if !locations.is_empty() || self.order.aims.is_some() {
            let words = |location: Option<Location>| match location {
                Some(location) => format!("Aim at the {}", design.blueprint().location_name(location)),
                None => "No aimed shot".into(),
            };
            let mut location = self.order.aims.map(|aim| aim.location);
            drop_down(
                ui,
                "Aimed shot",
                &mut location,
                [None].into_iter().chain(locations),
                words,
            );
            self.order.aims = location.map(aim_at);
        }
    }

    fn dumps_ui(&mut self, ui: &mut Ui, unit: &Combatant) {
        if unit.dumpable_bins().next().is_none() {
            return;
        }
        let mut dumps: Vec<_> = self.order.dumps.iter().collect();
        let label = match dumps.len() {
            0 => "Dump ammunition".into(),
            bins => format!("Dump {} next round", count(bins, "bin")),
        };
        widgets::menu_button(ui, label, |ui| {
            for (bin, location) in unit.dumpable_bins() {
                let Some(part) = unit.design.part_of_bin(bin) else {
                    continue;
                };
                let mut is_dumped = dumps.contains(&bin);
                let place = unit.design.blueprint().location_name(location);
                ui.checkbox(&mut is_dumped, format!("{} in the {place}", part.name));
                dumps.retain(|&other| other != bin);
                if is_dumped {
                    dumps.push(bin);
                }
            }
        });
        self.order.dumps = dumps.into_iter().collect();
    }
}

/// Gives an attack's number, chance and heat, as in "7+ · 58% · 3 heat".
pub fn figures_of(attack: &AttackPreview, unit: &Combatant) -> String {
    let figures = format!("{}+ · {}", attack.needed.total(), exact_chance(attack.chance_to_hit));
    match attack.kind {
        AttackKind::Shot(_) if unit.design.tracks_heat() => format!("{figures} · {} heat", attack.heat),
        _ => format!("{figures} · {:.0} damage", attack.damage),
    }
}

pub fn gun_name(unit: &Combatant, attack: &AttackPreview) -> &'static str {
    match attack.kind {
        AttackKind::Shot(shot) => shot.weapon(&unit.design).map_or("", |(gun, _)| gun.name),
        AttackKind::Blow { blow, .. } => blow.words(),
    }
}

/// Sums up an order that makes some attack, as in "fires 3 guns at Maul, for about 12 damage".
pub fn describe_attacks(situation: &Situation, preview: &Preview) -> String {
    let mut targets = Vec::new();
    let mut what = format!("fires {}", count(preview.attacks.len(), "gun"));
    for attack in &preview.attacks {
        let target = match attack.kind {
            AttackKind::Shot(shot) => shot.target,
            AttackKind::Blow { target, blow } => {
                what = match blow {
                    PhysicalAttack::Punch(_) => "throws a punch".into(),
                    _ => format!("aims a {}", blow.words().to_lowercase()),
                };
                target
            }
        };
        if !targets.contains(&situation.name(target)) {
            targets.push(situation.name(target));
        }
    }
    let damage = AttackPreview::expected_of(&preview.attacks);
    format!("{what} at {}, for about {damage:.0} damage", targets.join(" and "))
}

/// Says how hot the unit would end the round with this much more heat, and what that would do to it.
pub fn heat_ui(ui: &mut Ui, live: &LiveBattle, unit: &Combatant, more: u16, condition: &str) {
    if !unit.design.tracks_heat() {
        return;
    }
    let change = heat::net_change(live.view().field(), unit, unit.pose);
    let at_the_end = (i16::from(unit.heat) + change)
        .saturating_add_unsigned(more)
        .clamp(0, u8::MAX.into());
    let effects = heat_effects(unit, at_the_end as u8);
    let words = format!("{condition}, it ends the round at {at_the_end} heat");
    if effects.is_empty() {
        ui.label(muted(format!("{words}.")));
    } else {
        ui.label(tinted(format!("{words}: {}.", effects.join(", ")), palette(ui).warning));
    }
}
