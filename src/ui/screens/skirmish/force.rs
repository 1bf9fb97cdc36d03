//! One side's card: its units and their crews' skills and abilities, its commander and its orders.

use eframe::egui::{
    Align, Button, DragValue, Layout, Popup, PopupCloseBehavior, RectAlign, RichText, ScrollArea, Sense, Ui, Vec2,
};
use lucide_icons::Icon;

use super::recruiting::{Recruiter, RecruitingMethod};
use crate::battle::{Entrant, Side};
use crate::report::sheet::SheetUnit;
use crate::report::{Named, count, orders_in_brief};
use crate::resolve::Lineup;
use crate::tactics::CommanderKind;
use crate::ui::map::{Token, TokenShape};
use crate::ui::shared::action::Action;
use crate::ui::shared::orders::{ORDERS_WIDTH, orders_ui};
use crate::ui::shared::record_sheet;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, Flyout, SKILL, bold, capitalised, drop_down, icon, muted, tinted};
use crate::unit::{Ability, Skills};

const ORDERS_HEIGHT: f32 = 44.0;
const COMMANDER_WIDTH: f32 = 100.0;
const ABILITIES_HEIGHT: f32 = 380.0;
const COMMANDERS: &str = "The expert is the stronger. The classic commander follows the method of MegaMek's bot.";

const TABLE: Table = Table(&[
    Column::wide("Unit"),
    Column::number("", 28.0),
    Column::number("Skill", 66.0).hint(SKILL),
    Column::number("BV", 54.0).hint(BV),
    Column::number("", 28.0),
]);

pub fn ui(ui: &mut Ui, side: Side, lineups: &mut [Lineup; 2], recruiter: &mut Recruiter, actions: &mut Vec<Action>) {
    let rival = lineups[side.enemy().index()].value();
    let lineup = &mut lineups[side.index()];
    let name = side.words();
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).heading().color(palette(ui).of_side(side)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(bold(format!(
                "{}, BV {}",
                count(lineup.units.len(), "unit"),
                lineup.value()
            )))
            .on_hover_text(BV);
        });
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for (method, label, hint) in [
            (RecruitingMethod::Catalogue, "Add…", format!("Add units to {name}")),
            (
                RecruitingMethod::Draft,
                "Random…",
                format!("Draw a random force for {name}"),
            ),
            (
                RecruitingMethod::List,
                "List…",
                format!("Read a MegaMek list for {name}"),
            ),
        ] {
            if ui.button(label).accessible_name(&hint).on_hover_text(hint).clicked() {
                recruiter.open(side, method, rival);
            }
        }
        let clear = ui.add_enabled(!lineup.units.is_empty(), Button::new("Clear"));
        if clear
            .accessible_name(format!("Clear {name}"))
            .on_disabled_hover_text("It has no units.")
            .clicked()
        {
            lineup.units.clear();
        }
    });
    let [mut units, mut orders] = widgets::stack(ui, ORDERS_HEIGHT);
    if lineup.units.is_empty() {
        let edge = if side == Side::Blue { "north" } else { "south" };
        units.add_space(4.0);
        units.label(muted(format!(
            "{name}'s edge is the {edge}. Add designs one by one, draw a random force to a Battle Value, \
             or read a .mul list."
        )));
    } else {
        TABLE.header(&mut units);
        let mut removed = None;
        Table::body(&mut units, "units", lineup.units.len(), |ui, index| {
            let place = format!("{name} unit {}", index + 1);
            if unit_ui(ui, side, &place, &mut lineup.units[index], actions) {
                removed = Some(index);
            }
        });
        if let Some(index) = removed {
            lineup.units.remove(index);
            ui.request_repaint();
        }
    }
    orders.horizontal_top(|ui| {
        ui.vertical(|ui| commander_ui(ui, name, &mut lineup.commander));
        ui.vertical(|ui| side_orders_ui(ui, name, lineup));
    });
}

fn commander_ui(ui: &mut Ui, side: &str, commander: &mut CommanderKind) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.set_width(COMMANDER_WIDTH);
    ui.spacing_mut().combo_width = COMMANDER_WIDTH;
    ui.label(muted("Commander").small()).on_hover_text(COMMANDERS);
    drop_down(
        ui,
        &format!("{side} commander"),
        commander,
        CommanderKind::ALL,
        |kind| capitalised(kind.name()),
    );
}

fn side_orders_ui(ui: &mut Ui, side: &str, lineup: &mut Lineup) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(muted("Orders").small());
    let name = format!("Orders for {side}");
    let flyout = Flyout {
        name: &name,
        label: &capitalised(&orders_in_brief(lineup.orders, Lineup::default().orders)),
        // The odds are below, and stay in view.
        side: RectAlign::TOP_START,
    };
    flyout.show(ui, |ui| {
        ui.set_width(ORDERS_WIDTH);
        ui.label(bold(&name));
        ui.separator();
        let has_troops = lineup.units.iter().any(|unit| unit.design.kind().is_infantry());
        orders_ui(ui, &mut lineup.orders, has_troops);
    });
}

/// Returns whether it is to be taken off the list.
fn unit_ui(ui: &mut Ui, side: Side, place: &str, unit: &mut Entrant, actions: &mut Vec<Action>) -> bool {
    let mut is_removed = false;
    let unmodelled = unit.design.unmodelled();
    let health = (100.0 * unit.condition.health(&unit.design)).floor();
    let row = TABLE.row(ui, |cells| {
        cells.with(|ui| {
            let (token_room, _) = ui.allocate_exact_size(Vec2::new(15.0, 18.0), Sense::hover());
            Token::plain(TokenShape::of(&unit.design), side, "").draw(
                &mut ui.painter().clone(),
                token_room.center(),
                6.0,
            );
            let name = if health < 100.0 {
                format!("{} ({health}%)", unit.design.name())
            } else {
                unit.design.name()
            };
            let colour = if unmodelled.is_empty() {
                palette(ui).text
            } else {
                palette(ui).warning
            };
            record_sheet::link(ui, actions, tinted(name, colour), || SheetUnit {
                posting: side.words().into(),
                ..SheetUnit::of_entrant(unit)
            });
        });
        cells.with(|ui| abilities_ui(ui, place, unit));
        cells.with(|ui| {
            let spacing = ui.spacing_mut();
            spacing.interact_size.x = 22.0;
            spacing.button_padding.x = 4.0;
            spacing.item_spacing.x = 3.0;
            for (skill, value) in [
                ("Piloting", &mut unit.skills.piloting),
                ("Gunnery", &mut unit.skills.gunnery),
            ] {
                let field = DragValue::new(value).range(0..=Skills::WORST).speed(0.05);
                ui.add(field)
                    .accessible_name(format!("{skill} of {place}"))
                    .on_hover_text(format!("{skill}, 0 to 8"));
            }
        });
        cells.figure(unit.value());
        cells.with(|ui| {
            let remove = ui.add(Button::new(icon(Icon::X).size(13.0).weak()).frame(false));
            is_removed = remove
                .accessible_name(format!("Remove {place}"))
                .on_hover_text("Remove")
                .clicked();
        });
    });
    row.on_hover_ui(|ui| {
        ui.label(format!(
            "{}, {} t. {}",
            unit.design.class(),
            unit.design.tons(),
            unit.pilot
        ));
        if !unmodelled.is_empty() {
            widgets::warning(ui, &format!("No effect in battle: {}.", unmodelled.join(", ")));
        }
    });
    is_removed
}

/// Shows a star that opens the list of the abilities that fit the unit. It is lit if the crew has any.
fn abilities_ui(ui: &mut Ui, place: &str, unit: &mut Entrant) {
    let in_use = unit.crew().abilities;
    let (colour, hint) = if in_use.is_empty() {
        (palette(ui).muted, "Special abilities".into())
    } else {
        (palette(ui).accent, in_use.to_string())
    };
    let star = ui
        .add(Button::new(icon(Icon::Star).size(13.0).color(colour)).frame(false))
        .accessible_name(format!("Abilities of {place}"))
        .on_hover_text(hint);
    let list = Popup::from_toggle_button_response(&star).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    list.show(|ui| {
        let mut chosen = Vec::new();
        ScrollArea::vertical().max_height(ABILITIES_HEIGHT).show(ui, |ui| {
            for ability in Ability::ALL.into_iter().filter(|ability| ability.fits(&unit.design)) {
                let mut has_it = unit.abilities.has(ability);
                ui.checkbox(&mut has_it, ability.name())
                    .on_hover_text(ability.description());
                if has_it {
                    chosen.push(ability);
                }
            }
        });
        unit.abilities = chosen.into_iter().collect();
    });
}
