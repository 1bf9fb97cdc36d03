//! The front: a band for each sector, with the force on the left, the enemy on the right and the battles between.

mod ground;
mod sector;

use eframe::egui::{Align, Label, Layout, Rect, Role, ScrollArea, Sense, Shape, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::counter::{self, FULL_HEIGHT};
use super::situation::Situation;
use super::{Focus, War};
use crate::contract::TERMS;
use crate::report::count;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, caption, chip, muted, short_date};

const RESERVE_WIDTH: f32 = 176.0;
/// This leaves room for a scroll bar under the counters.
const RESERVE_HEIGHT: f32 = FULL_HEIGHT + 10.0;
const STRIP_HEIGHT: f32 = 20.0;
/// A front of more sectors than this has a strip above it that shows them all.
const MOST_SECTORS_WITHOUT_A_STRIP: usize = 4;
/// Sectors within this many points of the view are laid out, so that the Tab key can reach them.
const LAYOUT_REACH: f32 = 200.0;

pub fn ui(ui: &mut Ui, page: &mut Page, war: War, focus: &mut Focus) {
    heading_ui(ui, page, war);
    if war.situation.sectors.len() > MOST_SECTORS_WITHOUT_A_STRIP {
        strip_ui(ui, war.situation, focus);
    }
    let [mut map, mut reserve] = widgets::stack(ui, RESERVE_HEIGHT);
    map_ui(&mut map, page, war, focus);
    reserve_ui(&mut reserve, war);
}

fn heading_ui(ui: &mut Ui, page: &mut Page, war: War) {
    let sectors = &war.situation.sectors;
    let held = sectors.iter().filter(|sector| sector.is_held).count();
    ui.horizontal(|ui| {
        caption(ui, "The front");
        ui.label(muted(format!("{held} of {} held", count(sectors.len(), "sector"))));
        if let Some(last_day) = war.operation.quiet_until() {
            chip(ui, &format!("Quiet until {}", short_date(last_day)), palette(ui).good)
                .on_hover_text("The enemy will make no attack before then.");
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_short = sectors.iter().any(|sector| sector.own.is_empty());
            if is_short && ui.add(widgets::primary(ui, "Assign forces")).clicked() {
                page.act(SessionAction::ShowOffer(war.contract.offer.id));
            } else if !is_short && sectors.len() > 1 {
                ui.add(Label::new(muted("Click a formation of yours to move it.").small()).truncate());
            }
        });
    });
}

/// Shows the whole front in one line. A sector that is held stands tall, and one with a battle has a mark over it.
fn strip_ui(ui: &mut Ui, situation: &Situation, focus: &mut Focus) {
    let palette = palette(ui);
    let (strip, response) = ui.allocate_exact_size(vec2(ui.available_width(), STRIP_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The whole front"));
    let pitch = strip.width() / situation.sectors.len() as f32;
    let gap = (pitch / 5.0).min(3.0);
    for (index, sector) in situation.sectors.iter().enumerate() {
        let left = strip.left() + pitch * index as f32;
        let (height, colour) = if sector.is_held {
            (11.0, palette.friend)
        } else {
            (4.0, palette.bad)
        };
        let cell = Rect::from_min_size(pos2(left, strip.bottom() - height), vec2(pitch - gap, height));
        ui.painter().rect_filled(cell, 1.5, colour.gamma_multiply(0.8));
        if !sector.battles.is_empty() {
            let tip = pos2(cell.center().x, strip.top() + 7.0);
            let corners = vec![tip, tip + vec2(-4.5, -7.0), tip + vec2(4.5, -7.0)];
            ui.painter()
                .add(Shape::convex_polygon(corners, palette.warning, (0.0, palette.warning)));
        }
    }
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let under_pointer =
        pointer.and_then(|pointer| situation.sectors.get(((pointer.x - strip.left()) / pitch) as usize));
    if let Some(sector) = under_pointer {
        if response.clicked() {
            focus.sector_to_reach = Some(sector.id);
        }
        response.on_hover_text_at_pointer(format!("{}: {}", sector.name, sector::holder(sector).to_lowercase()));
    }
}

fn map_ui(ui: &mut Ui, page: &mut Page, war: War, focus: &mut Focus) {
    let sectors = &war.situation.sectors;
    let room = ui.available_height();
    let heights_with = |enemy_height| Vec::from_iter(sectors.iter().map(|one| sector::height(war, one, enemy_height)));
    let enemy_height = if heights_with(FULL_HEIGHT).iter().sum::<f32>() <= room {
        FULL_HEIGHT
    } else {
        counter::BRIEF_HEIGHT
    };
    let heights = heights_with(enemy_height);
    let needed: f32 = heights.iter().sum();
    let spare = (room - needed).max(0.0) / sectors.len() as f32;

    widgets::scrolling(ui, "front", |ui| {
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), needed.max(room)), Sense::hover());
        let to_reach = focus.sector_to_reach.take();
        let mut top = whole.top();
        for (sector, height) in sectors.iter().zip(heights) {
            let band = Rect::from_min_size(pos2(whole.left(), top), vec2(whole.width(), height + spare));
            top = band.bottom();
            if to_reach == Some(sector.id) {
                ui.scroll_to_rect(band, Some(Align::Center));
            }
            if ui.clip_rect().expand(LAYOUT_REACH).intersects(band) {
                let zones = sector::Zones::of(band);
                ground::paint(ui, band, zones.middle.x_range(), sectors, sector.id);
                let mut ui = ui.new_child(UiBuilder::new().id_salt(sector.id.index()).max_rect(band));
                sector::own_ui(&mut ui, zones.own, page, war, sector);
                sector::middle_ui(&mut ui, zones.middle, page, war, sector);
                sector::enemy_ui(&mut ui, zones.enemy, sector, enemy_height, focus);
            }
        }
    });
}

fn reserve_ui(ui: &mut Ui, war: War) {
    let reserve = &war.situation.reserve;
    let has_bid = war.contract.offer.bid.is_some();
    ui.horizontal_centered(|ui| {
        ui.scope(|ui| caption(ui, "Reserve")).response.on_hover_text(format!(
            "A reserve can be sent to any battle for a fee, and is then spent for {} days.",
            TERMS.days_spent
        ));
        if has_bid {
            ui.label(muted("Under your bid, no reserve joins a battle."));
        } else if reserve.is_empty() {
            ui.label(widgets::icon(Icon::TriangleAlert).color(palette(ui).warning));
            ui.add(Label::new(muted("You have none, so each sector fights with what it has.")).truncate());
        } else {
            ScrollArea::horizontal().id_salt("reserve").show(ui, |ui| {
                for counter in reserve {
                    ui.allocate_ui(vec2(RESERVE_WIDTH, FULL_HEIGHT), |ui| {
                        counter.ui(ui, FULL_HEIGHT, Role::Label, false)
                    });
                }
            });
        }
    });
}
