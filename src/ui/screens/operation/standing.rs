//! How the war stands: the goal, the enemy's morale, the score and the time.

use eframe::egui::{Align, Color32, Frame, Label, Layout, Margin, Rect, RichText, Sense, Shape, Ui, pos2, vec2};
use jiff::civil::Date;

use super::War;
use crate::contract::{MissionGoal, Morale};
use crate::operation::WAR;
use crate::report::{count, goal_standing};
use crate::ui::theme::{self, FIGURE_TEXT, RADIUS, palette};
use crate::ui::widgets::{SUCCESS, bold, capitalised, chip, fact, muted, short_date, tinted};

const PANEL_HEIGHT: f32 = 64.0;
const BAR_HEIGHT: f32 = 6.0;
/// The gauge of morale reaches this many points below the lowest figure of the table.
const GAUGE_MARGIN: i64 = 10;

pub fn ui(ui: &mut Ui, today: Date, war: War) {
    ui.columns_const(|[first, second, third]| {
        panel(first, |ui| goal_ui(ui, war));
        panel(second, |ui| morale_ui(ui, war));
        panel(third, |ui| facts_ui(ui, today, war));
    });
}

fn panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(palette(ui).well).corner_radius(RADIUS);
    frame.inner_margin(Margin::symmetric(11, 8)).show(ui, |ui| {
        ui.take_available_width();
        ui.set_min_height(PANEL_HEIGHT);
        ui.spacing_mut().item_spacing.y = 3.0;
        contents(ui);
    });
}

/// Shows a large figure, with something small at the right.
fn figure_ui(ui: &mut Ui, figure: &str, aside: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            aside(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(figure).font(theme::bold(FIGURE_TEXT))).truncate());
            });
        });
    });
}

/// Takes the room for a bar, and gives the bar's own place in it.
fn bar_place(ui: &mut Ui) -> Rect {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * BAR_HEIGHT), Sense::hover());
    room.shrink2(vec2(0.0, BAR_HEIGHT / 2.0))
}

fn goal_ui(ui: &mut Ui, war: War) {
    let palette = palette(ui);
    let offer = &war.contract.offer;
    let (Some(goal), Some(progress)) = (offer.goal(), war.operation.goal_progress(war.contract)) else {
        figure_ui(ui, "No goal", |_| {});
        ui.label(muted("The score alone decides it."));
        return;
    };
    // These goals can be lost again before the last day.
    let can_slip = matches!(
        goal,
        MissionGoal::HoldSectors(_) | MissionGoal::TakeSectors(_) | MissionGoal::LoseFew(_)
    );
    let (state, colour) = match (progress.is_met, can_slip) {
        (true, true) => ("Met so far", palette.good),
        (true, false) => ("Met", palette.good),
        (false, _) => ("Not met", palette.warning),
    };
    figure_ui(ui, &goal_standing(goal, progress), |ui| {
        chip(ui, state, colour).on_hover_text(SUCCESS);
    });
    let bar = bar_place(ui);
    let share = (progress.count as f32 / progress.target.max(1) as f32).min(1.0);
    let fill = match goal {
        MissionGoal::LoseFew(_) => palette.bad,
        _ => colour,
    };
    ui.painter().rect_filled(bar, 3.0, palette.hovered);
    ui.painter()
        .rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 3.0, fill);
    let order = goal.order(offer, &war.contract.quote.requirement);
    ui.add(Label::new(muted(format!("Goal: {order}"))).truncate());
}

fn morale_ui(ui: &mut Ui, war: War) {
    let operation = war.operation;
    figure_ui(ui, &capitalised(&operation.morale().to_string()), |ui| {
        ui.label(muted("enemy morale"));
    });
    gauge_ui(ui, operation.setback_percent());
    let lost = format!("Lost BV {} of {}", operation.destroyed_value(), operation.whole_value());
    let text = if operation.is_routed() {
        lost
    } else {
        format!("{lost} · {} more routs it", operation.losses_to_rout())
    };
    let rout = if war.contract.offer.mission.garrison {
        "brings quiet months"
    } else {
        "wins early"
    };
    ui.add(Label::new(muted(text)).truncate()).on_hover_text(format!(
        "Morale follows the enemy's losses, less {}% of your own, against all that it has landed. So your losses and \
         its reinforcements put a rout further off. A rout {rout}.",
        WAR.own_losses_for_morale
    ));
}

/// Shows a stretch for each level of morale, with a rout at the right end and a pointer where the enemy stands.
fn gauge_ui(ui: &mut Ui, setback_percent: i64) {
    let palette = palette(ui);
    let bar = bar_place(ui);
    let (Some(&(_, rout)), Some(&(_, lowest))) = (WAR.morale.first(), WAR.morale.last()) else {
        return;
    };
    let [start, end] = [lowest - GAUGE_MARGIN, rout + GAUGE_MARGIN];
    let x_of =
        |percent: i64| bar.left() + bar.width() * (percent.clamp(start, end) - start) as f32 / (end - start) as f32;
    let mut upper = end;
    for &(morale, least) in WAR.morale.iter().chain([&(Morale::Overwhelming, start)]) {
        let stretch = bar.with_min_x(x_of(least) + 1.0).with_max_x(x_of(upper) - 1.0);
        ui.painter().rect_filled(stretch, 2.0, colour_of(ui, morale));
        upper = least;
    }
    let tip = pos2(x_of(setback_percent), bar.bottom());
    let corners = vec![tip, tip + vec2(-6.0, -11.0), tip + vec2(6.0, -11.0)];
    ui.painter()
        .add(Shape::convex_polygon(corners, palette.text, (1.0, palette.well)));
}

fn colour_of(ui: &Ui, morale: Morale) -> Color32 {
    let palette = palette(ui);
    match morale {
        Morale::Routed => palette.good,
        Morale::Critical => palette.good.gamma_multiply(0.65),
        Morale::Weakened => palette.good.gamma_multiply(0.35),
        Morale::Steady => palette.hovered,
        Morale::Advancing => palette.bad.gamma_multiply(0.35),
        Morale::Dominating => palette.bad.gamma_multiply(0.65),
        Morale::Overwhelming => palette.bad,
    }
}

fn facts_ui(ui: &mut Ui, today: Date, war: War) {
    let contract = war.contract;
    let palette = palette(ui);
    let colour = if contract.score < 0 { palette.bad } else { palette.text };
    let score = bold(format!("{:+}", contract.score)).color(colour);
    fact(ui, "Score", "must end at 0 or more", score).on_hover_text(SUCCESS);
    let (label, day) = if contract.has_arrived(today) {
        ("Time left", contract.end())
    } else {
        ("Landing in", contract.start())
    };
    fact(
        ui,
        label,
        &short_date(day),
        bold(count((day - today).get_days(), "day")),
    );
    let to_come = match war.situation.enemy_count.to_come {
        0 => tinted("none", palette.good),
        formations => bold(count(formations, "formation")),
    };
    fact(ui, "Enemy still to land", "", to_come).on_hover_text("Once these have landed, no more will come.");
}
