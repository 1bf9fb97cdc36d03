//! What stands in one sector: the force's formations, its name and its battles, and the enemy's formations.

use eframe::egui::{
    Align, Button, Label, Layout, Popup, Rect, RichText, Role, ScrollArea, Sense, Shape, Ui, UiBuilder, pos2, vec2,
};
use lucide_icons::Icon;

use super::super::counter::{self, BRIEF_HEIGHT, FULL_HEIGHT};
use super::super::situation::SectorSituation;
use super::super::{Focus, War};
use crate::campaign::{Command, ContractCommand};
use crate::force::FormationId;
use crate::operation::BattleCause;
use crate::report::{ComingBattle, days_ahead};
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::theme::{self, SMALL_TEXT, palette};
use crate::ui::widgets::{self, bold, capitalised, chip, icon, muted};

const MARGIN: f32 = 10.0;
const SPACING: f32 = 4.0;
/// The front line runs in the gap on one side of the middle zone.
const ZONE_GAP: f32 = 20.0;
const SIDE_SHARE: f32 = 0.27;
const MOST_SIDE_WIDTH: f32 = 230.0;
const MOST_MIDDLE_WIDTH: f32 = 380.0;
const NAME_HEIGHT: f32 = 24.0;
const BATTLE_HEIGHT: f32 = 58.0;
const ARROW_HEAD: f32 = 14.0;
const MENU_WIDTH: f32 = 300.0;
const MENU_HEIGHT: f32 = 260.0;

/// The three parts of a sector's band, from left to right.
pub struct Zones {
    pub own: Rect,
    pub middle: Rect,
    pub enemy: Rect,
}

impl Zones {
    pub fn of(band: Rect) -> Self {
        let room = band.shrink(MARGIN);
        let side = (room.width() * SIDE_SHARE).min(MOST_SIDE_WIDTH);
        let middle_width = (room.width() - 2.0 * (side + ZONE_GAP)).min(MOST_MIDDLE_WIDTH);
        // Spare width goes in equal parts round the three zones.
        let gap = ((room.width() - middle_width - 2.0 * side) / 4.0).max(ZONE_GAP);
        let middle = Rect::from_center_size(room.center(), vec2(middle_width, room.height()));
        Self {
            own: room
                .with_min_x(middle.left() - gap - side)
                .with_max_x(middle.left() - gap),
            middle,
            enemy: room
                .with_min_x(middle.right() + gap)
                .with_max_x(middle.right() + gap + side),
        }
    }
}

/// The least that the sector's band needs, if each of the enemy's counters is this high.
pub fn height(war: War, sector: &SectorSituation, enemy_height: f32) -> f32 {
    let tallest = own_height(sector)
        .max(middle_height(war, sector))
        .max(enemies_height(sector, enemy_height));
    tallest + 2.0 * MARGIN
}

fn own_height(sector: &SectorSituation) -> f32 {
    (sector.own.len() as f32 * (FULL_HEIGHT + SPACING) - SPACING).max(BRIEF_HEIGHT)
}

fn middle_height(war: War, sector: &SectorSituation) -> f32 {
    let battles = sector.battles.iter().map(|&place| &war.situation.battles[place]);
    NAME_HEIGHT
        + battles
            .map(|battle| battle_height(battle, sector) + SPACING)
            .sum::<f32>()
}

/// A battle over several sectors is told in full in the first of them.
fn battle_height(battle: &ComingBattle, sector: &SectorSituation) -> f32 {
    if battle.sectors.first() == Some(&sector.id) {
        BATTLE_HEIGHT
    } else {
        BRIEF_HEIGHT
    }
}

fn enemies_height(sector: &SectorSituation, enemy_height: f32) -> f32 {
    let unseen = if sector.unseen > 0 { BRIEF_HEIGHT + SPACING } else { 0.0 };
    (sector.known.len() as f32 * (enemy_height + SPACING) + unseen - SPACING).max(0.0)
}

/// Gives a column of this height in the middle of the zone.
fn column(ui: &mut Ui, name: &str, zone: Rect, height: f32) -> Ui {
    let rect = Rect::from_center_size(zone.center(), vec2(zone.width(), height));
    let mut column = widgets::pane(ui, name, rect);
    column.spacing_mut().item_spacing.y = SPACING;
    column
}

pub fn holder(sector: &SectorSituation) -> &'static str {
    if sector.is_held { "Held" } else { "Enemy ground" }
}

pub fn own_ui(ui: &mut Ui, zone: Rect, page: &mut Page, war: War, sector: &SectorSituation) {
    let ui = &mut column(ui, "own", zone, own_height(sector));
    if sector.own.is_empty() {
        counter::blank_ui(ui, Icon::TriangleAlert, "Undefended", palette(ui).warning)
            .on_hover_text("The enemy attacks most where you are weakest.");
    }
    for (id, counter) in &sector.own {
        let response = counter.ui(ui, FULL_HEIGHT, Role::Button, false);
        Popup::menu(&response).show(|ui| move_menu_ui(ui, page, war, *id));
    }
}

fn move_menu_ui(ui: &mut Ui, page: &mut Page, war: War, formation: FormationId) {
    let sectors = &war.situation.sectors;
    ui.set_width(MENU_WIDTH);
    if sectors.len() == 1 {
        ui.label(muted("The front has no other sector to move to."));
        return;
    }
    let station = war.operation.station_of(formation);
    ScrollArea::vertical().max_height(MENU_HEIGHT).show(ui, |ui| {
        for sector in sectors.iter().filter(|sector| Some(sector.id) != station) {
            let label = format!("Move to {}", sector.name);
            let note = match sector.own.first() {
                _ if !sector.battles.is_empty() => "battle coming",
                Some((_, counter)) => &counter.name,
                None => "undefended",
            };
            let button = Button::new(&label).right_text(muted(note).small()).truncate();
            let command = Command::Contract(ContractCommand::Station(formation, sector.id));
            let response = page.button(ui, button, command).accessible_name(label);
            if response.gained_focus() {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                ui.close();
            }
        }
    });
    ui.separator();
    let note = "If that would leave its sector empty, a formation changes places with it. To a battle that is sighted \
        already, it comes as a reserve does.";
    // A menu would stretch each line to its full width.
    ui.vertical(|ui| ui.add(Label::new(muted(note).small()).wrap()));
}

pub fn middle_ui(ui: &mut Ui, zone: Rect, page: &mut Page, war: War, sector: &SectorSituation) {
    let ui = &mut column(ui, "middle", zone, middle_height(war, sector));
    let palette = palette(ui);
    let (symbol, colour) = if sector.is_held {
        (Icon::ShieldCheck, palette.friend)
    } else {
        (Icon::ShieldX, palette.bad)
    };
    let line = vec2(ui.available_width(), NAME_HEIGHT);
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let name = RichText::new(&sector.name).font(theme::bold(15.0));
        let name_width = widgets::width_of(ui, &sector.name, theme::bold(15.0));
        let width = name_width + widgets::chip_width(ui, holder(sector)) + 28.0;
        ui.add_space(((line.x - width) / 2.0).max(0.0));
        ui.label(icon(symbol).color(colour));
        ui.add(Label::new(name).truncate());
        if width <= line.x {
            chip(ui, holder(sector), colour).on_hover_text("A sector goes to the side that last won a battle in it.");
        }
    });
    for &place in &sector.battles {
        let battle = &war.situation.battles[place];
        let is_waiting = place == 0 && war.situation.is_battle_waiting;
        let mut inside = arrow_ui(ui, battle, battle_height(battle, sector));
        if battle.sectors.first() == Some(&sector.id) {
            battle_ui(&mut inside, page, battle, is_waiting);
        } else {
            let text = RichText::new(format!("In the battle at {}", battle.place)).size(SMALL_TEXT);
            inside.add(Label::new(text).truncate());
        }
    }
}

/// Shows an arrow that points the way of the attack, and gives the room inside it.
fn arrow_ui(ui: &mut Ui, battle: &ComingBattle, height: f32) -> Ui {
    let palette = palette(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let is_own = battle.cause == BattleCause::OwnAttack;
    let (body, tail, neck, tip) = if is_own {
        let body = rect.with_max_x(rect.right() - ARROW_HEAD);
        (body, body.left(), body.right(), rect.right_center())
    } else {
        let body = rect.with_min_x(rect.left() + ARROW_HEAD);
        (body, body.right(), body.left(), rect.left_center())
    };
    let mut corners = vec![
        pos2(tail, rect.top()),
        pos2(neck, rect.top()),
        tip,
        pos2(neck, rect.bottom()),
        pos2(tail, rect.bottom()),
    ];
    if !is_own {
        // The outline is smoothed rightly only if the corners run clockwise.
        corners.reverse();
    }
    let colour = if is_own { palette.friend } else { palette.warning };
    let fill = palette.card.lerp_to_gamma(colour, 0.12);
    ui.painter().add(Shape::convex_polygon(corners, fill, (1.5, colour)));
    let builder = UiBuilder::new().max_rect(body.shrink2(vec2(7.0, 5.0)));
    let mut inside = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
    inside.spacing_mut().item_spacing = vec2(5.0, 1.0);
    inside.spacing_mut().interact_size.y = 18.0;
    inside
}

fn battle_ui(ui: &mut Ui, page: &mut Page, battle: &ComingBattle, is_waiting: bool) {
    let palette = palette(ui);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match battle.cause {
                _ if is_waiting => {
                    if widgets::link(ui, "Briefing").clicked() {
                        page.act(Screen::Battles);
                    }
                }
                BattleCause::Attack => {}
                BattleCause::Offensive => {
                    chip(ui, "Offensive", palette.bad)
                        .on_hover_text("It is one of several within days, so a reserve cannot be at them all.");
                }
                BattleCause::OwnAttack => {
                    chip(ui, "Your attack", palette.friend);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(bold(&battle.name)).truncate());
            });
        });
    });
    let when = capitalised(&days_ahead(page.campaign.date(), battle.date));
    let about = if is_waiting { "" } else { "about " };
    let day = battle.date.strftime("%-d %b");
    let line = format!("{when}, {day} · {about}BV {}", battle.enemy_value);
    ui.add(Label::new(RichText::new(line).size(SMALL_TEXT)).truncate());
    let who = if battle.formations.is_empty() {
        "Only scouts could tell who comes.".into()
    } else {
        battle.formations.join(", ")
    };
    ui.add(Label::new(muted(who).small()).truncate());
}

pub fn enemy_ui(ui: &mut Ui, zone: Rect, sector: &SectorSituation, height: f32, focus: &mut Focus) {
    let ui = &mut column(ui, "enemy", zone, enemies_height(sector, height));
    for &(id, ref counter) in &sector.known {
        let response = counter.ui(ui, height, Role::Button, focus.formation == Some(id));
        if response.on_hover_text(&counter.note).clicked() {
            focus.formation = Some(id);
            focus.formation_to_reach = Some(id);
        }
    }
    if sector.unseen > 0 {
        counter::blank_ui(
            ui,
            Icon::EyeOff,
            &format!("{} unseen", sector.unseen),
            palette(ui).muted,
        )
        .on_hover_text("Formations that you have not found. Scouting finds them sooner, and so does a battle.");
    }
}
