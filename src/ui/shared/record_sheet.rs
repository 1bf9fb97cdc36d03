//! Record sheets: the brief one of a side pane, the full one of a dialog, and their printing.

mod criticals;
mod diagram;
mod dialog;
mod figure;
mod heat;
mod lists;
mod print;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Button, CursorIcon, FontId, Label, Layout, Rect, Response, RichText, Role, Sense, TextFormat, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

pub use dialog::RecordSheetDialog;
pub use print::PrintDialog;

use crate::report;
use crate::report::sheet::{Printout, SheetUnit, damage_words};
use crate::ui::shared::action::Action;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, capitalised, muted, section, tinted};
use crate::unit::{Capabilities, Condition, Design, Gun, ItemRole, UnitKind};

const WEAPON_TEXT: f32 = 12.5;
const OPENS_IT: &str = "Opens its record sheet.";

/// Shows a button that opens a unit's full sheet.
pub fn button(ui: &mut Ui, actions: &mut Vec<Action>, unit: impl FnOnce() -> SheetUnit) {
    let button = ui.button("Record sheet…");
    if button.on_hover_text("The full sheet, to read or to print.").clicked() {
        actions.push(RecordSheetDialog::new(unit()).into());
    }
}

/// Shows a symbol that does the same in a row of a list.
pub fn row_button(ui: &mut Ui, actions: &mut Vec<Action>, name: &str, unit: impl FnOnce() -> SheetUnit) {
    let button = ui.add(Button::new(widgets::icon(Icon::FileText).size(13.0).weak()).frame(false));
    open_on_click(&button, actions, name, unit);
}

/// Makes something that has been shown, such as a unit's picture, open the unit's full sheet.
pub fn open_on_click(shown: &Response, actions: &mut Vec<Action>, name: &str, unit: impl FnOnce() -> SheetUnit) {
    let button = shown.interact(Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Record sheet of {name}")));
    if button.on_hover_text(OPENS_IT).clicked() {
        actions.push(RecordSheetDialog::new(unit()).into());
    }
}

/// Shows a unit's name, which opens its full sheet.
pub fn link(ui: &mut Ui, actions: &mut Vec<Action>, name: impl Into<RichText>, unit: impl FnOnce() -> SheetUnit) {
    let button = ui.add(Button::new(name.into()).frame(false).truncate());
    if button
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text(OPENS_IT)
        .clicked()
    {
        actions.push(RecordSheetDialog::new(unit()).into());
    }
}

/// Shows a button that saves sheets as a PDF.
pub fn print_button(ui: &mut Ui, actions: &mut Vec<Action>, label: &str, printout: impl FnOnce() -> Printout) {
    let button = ui.button(label);
    if button
        .on_hover_text("Record sheets to play from at the table, as a PDF.")
        .clicked()
    {
        actions.push(PrintDialog::new(printout()).into());
    }
}

/// Shows the brief sheet, which fits a side pane.
pub fn ui(ui: &mut Ui, design: &Design, condition: &Condition) {
    brief_ui(ui, design, condition, |_| {});
}

/// Shows the brief sheet, with a link to the full one that takes no room of its own.
pub fn linked_ui(ui: &mut Ui, actions: &mut Vec<Action>, unit: &SheetUnit) {
    brief_ui(ui, &unit.design, &unit.condition, |ui| {
        let name = tinted("Record sheet…", palette(ui).friend).small();
        link(ui, actions, name, || unit.clone());
    });
}

fn brief_ui(ui: &mut Ui, design: &Design, condition: &Condition, beside_caption: impl FnOnce(&mut Ui)) {
    let capabilities = Capabilities::of(design, condition);
    ui.label(muted(summary(design, &capabilities)))
        .on_hover_text("Its speeds are in hexes of open ground a round. It cools by so much heat a round.");
    let line = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::CONTROL_HEIGHT));
    let at_the_right = UiBuilder::new()
        .max_rect(line)
        .layout(Layout::right_to_left(Align::Center));
    beside_caption(&mut ui.new_child(at_the_right));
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
