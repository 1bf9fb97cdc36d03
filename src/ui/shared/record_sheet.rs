//! A record sheet: the armour diagram, weapons and damage of one machine.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, FontId, Label, Rect, Role as AccessRole, Sense, StrokeKind, TextFormat, Ui, WidgetInfo, pos2, vec2,
};

use crate::report;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, capitalised, muted, section, tinted};
use crate::unit::{Attack, Condition, Design, Effect, Fitness, Gun, Location, Role, UnitKind};

/// The diagram is drawn on a grid of this size.
const GRID: [f32; 2] = [220.0, 164.0];
const WEAPON_TEXT: f32 = 12.5;

pub fn ui(ui: &mut Ui, design: &Design, condition: &Condition) {
    let (fitness, fresh) = (Fitness::of(design, condition), Fitness::of(design, design.fresh()));
    let (walk, run) = match design.kind() {
        UnitKind::Vehicle => ("cruise", "flank"),
        UnitKind::Fighter => ("thrust", "most"),
        _ => ("walk", "run"),
    };
    let facts = [
        Some(format!(
            "{} · {} t · {walk} {}",
            design.class(),
            design.tons(),
            fitness.walk
        )),
        fresh.can_run.then(|| format!(", {run} {}", fitness.run())),
        (fitness.boosters() > 0).then(|| {
            format!(
                " ({} boosted)",
                fitness.boosted_run_for(fitness.walk, fitness.boosters())
            )
        }),
        (fresh.jump > 0).then(|| format!(", jump {}", fitness.jump)),
        (fresh.dissipation > 0).then(|| format!(" · cools {}", fitness.dissipation)),
    ];
    ui.label(muted(facts.into_iter().flatten().collect::<String>()))
        .on_hover_text("Its speeds are in hexes of open ground a round. It cools by so much heat a round.");
    section(ui, "Armour");
    diagram_ui(ui, design, condition);
    weapons_ui(ui, design, condition, &fitness);
    gear_ui(ui, design);
    let is_gone = |location| condition.is_lost(location) && !design.fresh().is_lost(location);
    let hit = design
        .parts()
        .iter()
        .filter(|part| part.slots.overlaps(condition.hits()) && !is_gone(part.location));
    let hit = hit.map(|part| format!("{} ({})", part.name, design.blueprint().location_name(part.location)));
    let slowed = (condition.mp_lost() > 0).then(|| format!("Motive system ({} MP lost)", condition.mp_lost()));
    let hit: Vec<_> = hit.chain(slowed).collect();
    if !hit.is_empty() {
        section(ui, "Critical hits");
        ui.label(tinted(hit.join(", "), palette(ui).bad));
    }
    let unmodelled = design.unmodelled();
    if !unmodelled.is_empty() {
        section(ui, "No effect in battle");
        widgets::warning(ui, &unmodelled.join(", "));
    }
}

/// Left, top, width and height on the grid, for a location's front or rear.
fn outline(design: &Design, location: Location, rear: bool) -> Option<[f32; 4]> {
    use Location::*;
    let quad = design.blueprint().is_quad();
    Some(match (design.kind(), location) {
        (_, LeftTorso) if rear => [46.0, 80.0, 36.0, 20.0],
        (_, CenterTorso) if rear => [85.0, 86.0, 50.0, 20.0],
        (_, RightTorso) if rear => [138.0, 80.0, 36.0, 20.0],
        _ if rear => return None,
        (_, Head) => [93.0, 0.0, 34.0, 27.0],
        (_, LeftTorso) => [46.0, 22.0, 36.0, 56.0],
        (_, CenterTorso) => [85.0, 30.0, 50.0, 54.0],
        (_, RightTorso) => [138.0, 22.0, 36.0, 56.0],
        (_, LeftArm) if quad => [11.0, 70.0, 32.0, 94.0],
        (_, RightArm) if quad => [177.0, 70.0, 32.0, 94.0],
        (UnitKind::ProtoMek, LeftArm) => [40.0, 30.0, 32.0, 62.0],
        (UnitKind::ProtoMek, RightArm) => [148.0, 30.0, 32.0, 62.0],
        (_, LeftArm) => [11.0, 26.0, 32.0, 80.0],
        (_, RightArm) => [177.0, 26.0, 32.0, 80.0],
        (_, LeftLeg) => [66.0, 109.0, 40.0, 55.0],
        (_, RightLeg) => [114.0, 109.0, 40.0, 55.0],
        (_, Torso) => [75.0, 30.0, 70.0, 66.0],
        (_, Legs) => [80.0, 99.0, 60.0, 65.0],
        (_, MainGun) => [133.0, 0.0, 47.0, 27.0],
        (_, Front) => [55.0, 0.0, 110.0, 36.0],
        (_, Left) => [40.0, 39.0, 36.0, 86.0],
        (_, Right) => [144.0, 39.0, 36.0, 86.0],
        (_, Rear) => [55.0, 128.0, 110.0, 36.0],
        (_, Turret) if design.has(FrontTurret) || design.has(Rotor) => [81.0, 84.0, 58.0, 38.0],
        (_, FrontTurret) => [81.0, 42.0, 58.0, 38.0],
        (_, Rotor) => [81.0, 42.0, 58.0, if design.has(Turret) { 38.0 } else { 80.0 }],
        (_, Suit1 | Suit2 | Suit3 | Suit4 | Suit5 | Suit6) => {
            let suits = design.locations().count() as f32;
            [
                GRID[0] / 2.0 + 36.0 * (location.index() as f32 - suits / 2.0) + 1.0,
                0.0,
                34.0,
                56.0,
            ]
        }
        (_, Turret) => [81.0, 52.0, 58.0, 60.0],
        (_, Nose) => [90.0, 0.0, 40.0, 62.0],
        (_, LeftWing) => [10.0, 72.0, 77.0, 48.0],
        (_, RightWing) => [133.0, 72.0, 77.0, 48.0],
        (_, Aft) => [82.0, 123.0, 56.0, 41.0],
        (UnitKind::Fighter, Body) => [90.0, 65.0, 40.0, 55.0],
        (UnitKind::Vehicle, Body) => return None,
        (_, Body) => [50.0, 0.0, 120.0, 60.0],
    })
}

fn diagram_ui(ui: &mut Ui, design: &Design, condition: &Condition) {
    let faces = design
        .locations()
        .flat_map(|location| [(location, false), (location, true)]);
    let faces: Vec<_> = faces
        .filter_map(|(location, rear)| Some((location, rear, outline(design, location, rear)?)))
        .collect();
    let height = faces
        .iter()
        .map(|(.., [_, top, _, height])| top + height)
        .fold(0.0, f32::max)
        .min(GRID[1]);
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (palette, fresh) = (palette(ui), design.fresh());
    for (location, rear, [left, top, width, height]) in faces {
        let rect = Rect::from_min_size(
            pos2(room.center().x - GRID[0] / 2.0 + left, room.top() + top),
            vec2(width, height),
        );
        let [armor, structure] = [condition.armor(location, rear), condition.structure(location)];
        let [full_armor, full_structure] = [fresh.armor(location, rear), fresh.structure(location)];
        let (lost, breached) = (structure == 0 && full_structure > 0, structure < full_structure);
        let share = if full_armor == 0 {
            1.0
        } else {
            f32::from(armor) / f32::from(full_armor)
        };
        let colour = if lost {
            palette.muted
        } else {
            palette.health(if breached && !rear { 0.0 } else { share })
        };
        let painter = ui.painter();
        painter.rect(
            rect,
            theme::RADIUS,
            colour.gamma_multiply(if lost { 0.05 } else { 0.2 }),
            (1.0, colour),
            StrokeKind::Inside,
        );
        let figure = match () {
            _ if lost => "lost".to_owned(),
            _ if full_armor == 0 && !rear => structure.to_string(),
            _ if breached && !rear && height > 40.0 => format!("{armor}\n[{structure}]"),
            _ => armor.to_string(),
        };
        let font = FontId::proportional(if rear || lost {
            theme::SMALL_TEXT
        } else {
            theme::BODY_TEXT
        });
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            figure,
            font,
            if rear || lost { palette.muted } else { palette.text },
        );

        let name = format!(
            "{}{}",
            if rear { "rear " } else { "" },
            design.blueprint().location_name(location)
        );
        let inner = if design.kind().is_infantry() {
            "troopers"
        } else {
            "structure"
        };
        let words = format!(
            "{}: armour {armor} of {full_armor}, {inner} {structure} of {full_structure}",
            capitalised(&name)
        );
        let response = ui.interact(rect, ui.make_persistent_id((location.index(), rear)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(AccessRole::Label, true, &words));
        response.on_hover_text(words);
    }
}

fn damage_words(attack: &Attack) -> String {
    match (attack.small_arm, attack.damage, attack.effect) {
        (Some(arm), ..) => format!("{:.2} each", arm.damage),
        (_, [0, ..], Effect::Plasma { heat_dice, .. }) => format!("{heat_dice}d6 heat"),
        (_, [0, ..], _) => "none".into(),
        (_, [short, medium, long], _) if short != long => format!("{short}/{medium}/{long}"),
        (_, [damage, ..], _) if attack.cluster > 1 => format!("{damage} × {}", attack.cluster),
        (_, [damage, ..], _) => damage.to_string(),
    }
}

/// What helps in battle and is not a gun.
fn gear_ui(ui: &mut Ui, design: &Design) {
    let is_shown = |role: &Role| {
        matches!(
            role,
            Role::AntiMissile { .. } | Role::Melee(_) | Role::Kit(_) | Role::Case | Role::CaseTwo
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

fn weapons_ui(ui: &mut Ui, design: &Design, condition: &Condition, fitness: &Fitness) {
    const TABLE: Table = Table(&[
        Column::wide("Weapon"),
        Column::number("Damage", 62.0).hint("For missiles, each one's damage × their number."),
        Column::number("Range", 70.0).hint("Short, medium and long, in hexes."),
    ]);
    let is_lost = |gun: &Gun| gun.slots.overlaps(fitness.disabled);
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
            let name = format!(
                "{}{}{}",
                if count > 1 {
                    format!("{count} × ")
                } else {
                    String::new()
                },
                gun.name,
                if gun.rear { ", rear" } else { "" }
            );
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
                        attack.shots_left(condition).into_iter().for_each(|shots| {
                            add(
                                &format!("  {}", report::count(shots, "shot")),
                                theme::SMALL_TEXT,
                                palette(ui).muted,
                            )
                        });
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
                .map(|(_, it)| design.blueprint().location_name(it.location));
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
