//! What the rows of the tree and the hangar show.

use eframe::egui::{Align2, Button, Color32, FontId, Label, Response, Role, Sense, Ui, Vec2, WidgetInfo};
use lucide_icons::Icon;

use super::rows::ListRow;
use super::selection::{Selection, ToeItem};
use crate::campaign::Campaign;
use crate::force::{Duty, FormationId, Strength};
use crate::report::count;
use crate::roster::{Machine, MachineId, Person, PersonId, Unready, Weariness};
use crate::ui::pictures::{self, ROW_PICTURE};
use crate::ui::theme::{self, BODY_TEXT, ROW_HEIGHT, palette};
use crate::ui::widgets::room::WindowWidth;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{self, BV, POINTS, SKILL, bold, chip, health_bar, icon, muted, tinted};

const INDENT: f32 = 16.0;
const STAR_WIDTH: f32 = 10.0;
/// Deeper rows are indented no further, so that their names stay in view.
pub const DEEPEST_INDENT: usize = 8;
/// It is clicked and dragged, but the Tab key passes over it.
pub const BY_POINTER: Sense = Sense::CLICK.union(Sense::DRAG);

pub const TABLE: Table = Table(&[
    Column::wide("Formation"),
    Column::text("Type", 140.0).only_if_roomy(),
    Column::text("Crew", 152.0),
    Column::text("Skill", 42.0).hint(SKILL),
    Column::text("Condition", 104.0),
    Column::number("Points", 48.0).optional().hint(POINTS),
    Column::number("Tons", 58.0).optional(),
    Column::number("BV", 74.0).hint(BV),
]);

/// Writes "Lance", "Lance, under strength" or "Lance, over strength". Support formations have no strength to be at.
pub fn level_in_words(strength: &Strength, duty: Duty) -> String {
    let size = &strength.size;
    match duty {
        Duty::Support => "Support".into(),
        Duty::Combat if strength.is_all_support() => "No points".into(),
        Duty::Combat if size.is_under_strength() => format!("{}, under strength", size.label),
        Duty::Combat if size.is_over_strength() => format!("{}, over strength", size.label),
        Duty::Combat => size.label.clone(),
    }
}

/// Returns whether its arrow was clicked.
pub fn formation(
    cells: &mut Cells,
    campaign: &Campaign,
    row: ListRow,
    id: FormationId,
    strength: &Strength,
    is_folded: bool,
) -> bool {
    let Some(formation) = campaign.toe().get(id) else {
        return false;
    };
    let totals = &strength.totals;
    let mut is_clicked = false;
    let mut is_roomy = false;
    cells.with(|ui| {
        is_roomy = WindowWidth::of(ui) == WindowWidth::Roomy;
        indent(ui, row.depth);
        let (symbol, verb) = if is_folded {
            (Icon::ChevronRight, "Unfold")
        } else {
            (Icon::ChevronDown, "Fold")
        };
        let fold = ui.add(Button::new(icon(symbol)).frame(false).sense(Sense::CLICK));
        fold.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {}", formation.name)));
        is_clicked = fold.clicked();
        ui.add(Label::new(bold(&formation.name)).truncate());
        chips_ui(ui, strength, formation.duty, post_chip(ui, campaign, id));
    });
    let character = totals.character().filter(|_| formation.duty == Duty::Combat);
    let character = muted(character.map(|character| character.to_string()).unwrap_or_default());
    cells.text(character.clone());
    if is_roomy {
        let leader = campaign.leader_of(id).and_then(|id| campaign.roster().person(id));
        cells.text(muted(
            leader
                .map(|leader| format!("Led by {}", leader.name))
                .unwrap_or_default(),
        ));
    } else {
        cells.text(character);
    }
    cells.skip();
    cells.with(|ui| {
        let palette = palette(ui);
        let colour = if totals.ready < totals.units {
            palette.warning
        } else {
            palette.muted
        };
        let ready = tinted(format!("{} of {} ready", totals.ready, totals.units), colour);
        ui.add(Label::new(ready.small()).extend());
    });
    cells.text(bold(totals.points.to_string()));
    cells.text(bold(totals.tons.to_string()));
    cells.text(bold(totals.value.to_string()));
    is_clicked
}

fn post_chip(ui: &Ui, campaign: &Campaign, id: FormationId) -> Option<(&'static str, Color32)> {
    if campaign
        .pending_battle()
        .is_some_and(|battle| battle.deployed.contains(&id))
    {
        Some(("Deployed", palette(ui).bad))
    } else {
        campaign.post_of(id).map(|_| ("Assigned", palette(ui).friend))
    }
}

/// Where there is too little room, the level is shortened and then gives way, since the details have it too.
fn chips_ui(ui: &mut Ui, strength: &Strength, duty: Duty, post: Option<(&str, Color32)>) {
    let palette = palette(ui);
    let size = &strength.size;
    let in_words = level_in_words(strength, duty);
    let (short, colour) = match duty {
        Duty::Combat if strength.is_all_support() => (in_words.clone(), palette.muted),
        Duty::Combat if size.is_under_strength() => (format!("{} (−)", size.label), palette.warning),
        Duty::Combat if size.is_over_strength() => (format!("{} (+)", size.label), palette.muted),
        _ => (in_words.clone(), palette.muted),
    };
    let post = post.filter(|(text, _)| widgets::chip_width(ui, text) <= ui.available_width() + 7.0);
    let taken = post.map_or(0.0, |(text, _)| widgets::chip_width(ui, text) + 5.0);
    let room = ui.available_width() + 7.0 - taken;
    if let Some(text) = [&in_words, &short]
        .into_iter()
        .find(|text| widgets::chip_width(ui, text) <= room)
    {
        chip(ui, text, colour).on_hover_ui(|ui| {
            ui.label(format!(
                "{in_words}: {} of {} points.",
                size.points_on_paper(),
                size.full
            ));
        });
    }
    if let Some((text, colour)) = post {
        chip(ui, text, colour);
    }
}

/// Returns the pilot's name, which is dragged as the pilot but clicked as the unit.
pub fn machine(cells: &mut Cells, campaign: &Campaign, row: ListRow, id: MachineId) -> Option<Response> {
    let roster = campaign.roster();
    let machine = roster.machine(id)?;
    let crew = machine.crew().zip(roster.crew_of(machine));
    let mut crew_name = None;
    cells.with(|ui| {
        indent(ui, row.depth);
        pictures::unit_picture(ui, &machine.design, ROW_PICTURE);
        ui.add(Label::new(machine.title()).truncate());
    });
    cells.text(muted(machine.design.class()));
    cells.with(|ui| match crew {
        Some((id, crew)) => {
            let leads = row
                .formation
                .is_some_and(|formation| campaign.leader_of(formation) == Some(id));
            let label = crew_ui(ui, crew, leads);
            label.dnd_set_drag_payload(Selection::of(ToeItem::Person(id)));
            crew_name = Some(label);
        }
        None => {
            ui.label(tinted(Unready::NoCrew.to_string(), palette(ui).warning));
        }
    });
    cells.text(crew.map(|(_, crew)| crew.skills.to_string()).unwrap_or_default());
    cells.with(|ui| condition_ui(ui, campaign, machine));
    let formation = row.formation.and_then(|id| campaign.toe().get(id));
    if formation.is_some_and(|formation| formation.duty == Duty::Combat) && machine.counts_for_contracts() {
        cells.text(muted(campaign.force().points_of(machine).to_string()));
    } else {
        cells.text(muted("–"));
    }
    cells.figure(machine.design.tons());
    cells.figure(roster.value(machine));
    crew_name
}

/// The callsign is left out where it would cut the name short.
fn crew_ui(ui: &mut Ui, crew: &Person, leads: bool) -> Response {
    let palette = palette(ui);
    let colour = if crew.is_fit() { palette.text } else { palette.warning };
    let state = match crew.weariness() {
        _ if crew.wounds > 0 => " (hurt)",
        Weariness::Fresh => "",
        Weariness::Tired | Weariness::Exhausted => " (tired)",
    };
    let room = ui.available_width() - if leads { STAR_WIDTH } else { 0.0 };
    let mut name = crew.full_name() + state;
    if widgets::width_of(ui, &name, FontId::proportional(BODY_TEXT)) > room {
        name = format!("{}{state}", crew.name);
    }
    let label = ui.add(Label::new(tinted(name, colour)).truncate().sense(BY_POINTER));
    if leads {
        let star = Icon::Star.unicode();
        let at = label.rect.right_center() + Vec2::X * 4.0;
        ui.painter()
            .text(at, Align2::LEFT_CENTER, star, theme::icons(11.0), palette.warning);
        return label.on_hover_text("The formation's leader.");
    }
    label
}

fn condition_ui(ui: &mut Ui, campaign: &Campaign, machine: &Machine) {
    match campaign.force().fitness(machine) {
        Ok(()) | Err(Unready::NoCrew | Unready::CrewHurt) => health_bar(ui, machine.condition.health(&machine.design)),
        Err(state @ (Unready::Mothballed | Unready::Awaited(_) | Unready::InPieces)) => {
            ui.label(muted(state.to_string()).small());
        }
        Err(state) => {
            ui.label(tinted(state.to_string(), palette(ui).bad).small());
        }
    }
}

pub fn person(cells: &mut Cells, campaign: &Campaign, id: PersonId) {
    let Some(person) = campaign.roster().person(id) else {
        return;
    };
    cells.with(|ui| {
        pictures::portrait(ui, person, ROW_PICTURE);
        ui.add(Label::new(person.full_name()).truncate());
    });
    cells.text(muted(person.experience().to_string()));
    cells.text(muted(person.trade.to_string()));
    cells.figure(person.skills);
    cells.with(|ui| match person.wounds {
        0 => ui.label(muted("Fit").small()),
        hits => ui.label(tinted(count(hits, "hit"), palette(ui).warning).small()),
    });
}

/// Leaves room for the levels above a row, with a faint line down from the arrow of each.
fn indent(ui: &mut Ui, depth: usize) {
    let levels = depth.min(DEEPEST_INDENT);
    let start = ui.max_rect().left_center();
    for level in 0..levels {
        let x = (start.x + INDENT * level as f32 + 7.0).round() + 0.5;
        let span = start.y - ROW_HEIGHT / 2.0..=start.y + ROW_HEIGHT / 2.0;
        ui.painter().vline(x, span, (1.0, palette(ui).line));
    }
    ui.add_space(INDENT * levels as f32);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::force::Points;

    #[test]
    fn a_formation_that_holds_only_support_is_not_called_under_strength() {
        let mut strength = Strength::default();
        strength.size.label = "Lance".into();
        strength.size.full = Points { tenths: 40 };
        assert_eq!(level_in_words(&strength, Duty::Combat), "Lance, under strength");
        strength.totals.units = 3;
        assert_eq!(level_in_words(&strength, Duty::Combat), "No points");
    }
}
