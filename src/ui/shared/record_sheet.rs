//! A record sheet: the armour diagram, weapons and damage of one machine.

mod diagram;
mod dialog;

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, FontId, Label, TextFormat, Ui};

pub use dialog::RecordSheetDialog;

use crate::report;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, capitalised, muted, section, tinted};
use crate::unit::{Attack, Capabilities, Condition, Design, Gun, ItemRole, UnitKind, WeaponEffect};

const WEAPON_TEXT: f32 = 12.5;

pub fn ui(ui: &mut Ui, design: &Design, condition: &Condition) {
    let capabilities = Capabilities::of(design, condition);
    ui.label(muted(summary(design, &capabilities)))
        .on_hover_text("Its speeds are in hexes of open ground a round. It cools by so much heat a round.");
    section(ui, "Armour");
    diagram::ui(ui, design, condition);
    weapons_ui(ui, design, condition, &capabilities);
    gear_ui(ui, design);
    critical_hits_ui(ui, design, condition);
    let unmodelled = design.unmodelled();
    if !unmodelled.is_empty() {
        section(ui, "No effect in battle");
        widgets::warning(ui, &unmodelled.join(", "));
    }
}

/// Writes a line such as "Heavy Mek · 70 t · walk 4, run 6 · cools 18".
fn summary(design: &Design, capabilities: &Capabilities) -> String {
    let fresh = Capabilities::of(design, design.fresh());
    let (walk, run) = match design.kind() {
        UnitKind::Vehicle => ("cruise", "flank"),
        UnitKind::Fighter => ("thrust", "most"),
        _ => ("walk", "run"),
    };
    let mut line = format!(
        "{} · {} t · {walk} {}",
        design.class(),
        design.tons(),
        capabilities.walk
    );
    if fresh.can_run {
        line += &format!(", {run} {}", capabilities.run());
    }
    if capabilities.boosters() > 0 {
        line += &format!(
            " ({} boosted)",
            capabilities.boosted_run_for(capabilities.walk, capabilities.boosters())
        );
    }
    if fresh.jump > 0 {
        line += &format!(", jump {}", capabilities.jump);
    }
    if fresh.dissipation > 0 {
        line += &format!(" · cools {}", capabilities.dissipation);
    }
    line
}

/// The parts of a location that has been destroyed are left out, since the diagram shows that.
fn critical_hits_ui(ui: &mut Ui, design: &Design, condition: &Condition) {
    let mut hits = Vec::new();
    for part in design.parts() {
        let is_destroyed = condition.is_lost(part.location) && !design.fresh().is_lost(part.location);
        if part.slots.overlaps(condition.hits()) && !is_destroyed {
            hits.push(format!(
                "{} ({})",
                part.name,
                design.blueprint().location_name(part.location)
            ));
        }
    }
    if condition.mp_lost() > 0 {
        hits.push(format!("Motive system ({} MP lost)", condition.mp_lost()));
    }
    if !hits.is_empty() {
        section(ui, "Critical hits");
        ui.label(tinted(hits.join(", "), palette(ui).bad));
    }
}

fn damage_words(attack: &Attack) -> String {
    match (attack.small_arm, attack.damage.into_array(), attack.effect) {
        (Some(small_arm), ..) => format!("{:.2} each", small_arm.damage),
        (_, [0, ..], WeaponEffect::Plasma { heat_dice, .. }) => format!("{heat_dice}d6 heat"),
        (_, [0, ..], _) => "none".into(),
        (_, [short, medium, long], _) if short != long => format!("{short}/{medium}/{long}"),
        (_, [damage, ..], _) if attack.cluster > 1 => format!("{damage} × {}", attack.cluster),
        (_, [damage, ..], _) => damage.to_string(),
    }
}

/// Shows what helps in battle and is not a gun.
fn gear_ui(ui: &mut Ui, design: &Design) {
    let is_shown = |role: &ItemRole| {
        matches!(
            role,
            ItemRole::AntiMissile { .. } | ItemRole::Melee(_) | ItemRole::Kit(_) | ItemRole::Case | ItemRole::CaseTwo
        )
    };
    let parts = design
        .parts()
        .iter()
        .filter(|part| part.item.device.is_some() || is_shown(&part.item.role));
    let mut names: Vec<_> = parts.map(|part| part.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    if !names.is_empty() {
        section(ui, "Equipment");
        ui.label(names.join(", "));
    }
}

fn weapons_ui(ui: &mut Ui, design: &Design, condition: &Condition, capabilities: &Capabilities) {
    const TABLE: Table = Table(&[
        Column::wide("Weapon"),
        Column::number("Damage", 62.0).hint("For missiles, each one's damage × their number."),
        Column::number("Range", 70.0).hint("Short, medium and long, in hexes."),
    ]);
    let is_lost = |gun: &Gun| gun.slots.overlaps(capabilities.disabled);
    let mut groups: Vec<(&Gun, usize)> = Vec::new();
    for (_, gun) in design.guns() {
        match groups
            .iter_mut()
            .find(|(like, _)| (like.name, like.rear, is_lost(like)) == (gun.name, gun.rear, is_lost(gun)))
        {
            Some((_, count)) => *count += 1,
            None => groups.push((gun, 1)),
        }
    }
    if groups.is_empty() {
        return;
    }
    TABLE.header(ui);
    Table::rows(ui, |ui| {
        for (gun, count) in groups {
            let attack = &gun.attacks[0];
            let mut name = gun.name.to_string();
            if count > 1 {
                name = format!("{count} × {name}");
            }
            if gun.rear {
                name += ", rear";
            }
            let row = TABLE.row(ui, |cells| {
                cells.with(|ui| {
                    let mut job = LayoutJob::default();
                    let mut add = |text: &str, size, colour| {
                        job.append(
                            text,
                            0.0,
                            TextFormat {
                                valign: Align::Center,
                                ..TextFormat::simple(FontId::proportional(size), colour)
                            },
                        )
                    };
                    if is_lost(gun) {
                        add(&format!("{name} (lost)"), WEAPON_TEXT, palette(ui).bad);
                    } else {
                        add(&name, WEAPON_TEXT, palette(ui).text);
                        if let Some(shots) = attack.shots_left(condition) {
                            add(
                                &format!("  {}", report::count(shots, "shot")),
                                theme::SMALL_TEXT,
                                palette(ui).muted,
                            );
                        }
                    }
                    ui.add(Label::new(job).truncate());
                });
                cells.text(damage_words(attack));
                cells.text(format!(
                    "{}/{}/{}",
                    attack.ranges.short, attack.ranges.medium, attack.ranges.long
                ));
            });
            let places = design
                .guns()
                .filter(|(_, other)| other.name == gun.name)
                .map(|(_, gun)| design.blueprint().location_name(gun.location));
            let minimum = if attack.ranges.minimum > 0 {
                format!(" Harder to aim within {} hexes.", attack.ranges.minimum)
            } else {
                String::new()
            };
            row.on_hover_text(format!(
                "{}. Heat {}.{minimum}",
                capitalised(&places.collect::<Vec<_>>().join(", ")),
                attack.heat
            ));
        }
    });
}
