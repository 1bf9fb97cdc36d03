//! Pictures of units, people and factions. They come from the player's folder where it has them, and Muster draws its
//! own where it has not.
//!
//! The shell says once a frame which folder and which campaign are open, so a picture is one call wherever it is shown.
//! Pictures only decorate a name that stands beside them, so they have no names of their own.

mod decoding;
mod emblems;
mod faces;
mod gallery;
mod silhouettes;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use eframe::egui::epaint::RectShape;
use eframe::egui::{Color32, Context, Id, Rect, Response, Sense, TextureId, Ui, Vec2, pos2, vec2};
use jiff::civil::Date;

use crate::battle::Side;
use crate::campaign::{Campaign, Livery};
use crate::megamek::{PictureFolder, SpriteQuery};
use crate::roster::{Person, Profile};
use crate::ui::theme;
use crate::unit::Design;
use crate::universe::{FactionRecord, StarMap, new_year};
use decoding::PictureKey;
use gallery::{Lookup, Picture};

/// A sprite is this many times as wide as it is high.
pub const UNIT_ASPECT: f32 = 84.0 / 72.0;
/// In a table's row, a picture is this high.
pub const ROW_PICTURE: f32 = 22.0;
/// A sprite's empty margins are cut off, but it is enlarged by no more than this, so that a small unit looks small.
const MOST_ENLARGEMENT: f32 = 1.55;
/// Mercenaries have no colour of their own.
const HIRELING_COLOUR: Color32 = theme::rgb(0x6fa58f);
const EMBLEM_PLATE: Color32 = theme::rgb(0xc9d0da);
const PAINT_BRIGHTNESS: f32 = 0.58;
const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// What a unit is painted in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitPaint {
    colour: [u8; 3],
    camouflage: Option<String>,
}

/// What the pictures need to know of the open campaign.
struct PictureSetting {
    map: StarMap,
    date: Date,
    own_paint: UnitPaint,
}

/// The shell calls this before it draws a frame.
pub fn begin_frame(context: &Context, folder: Option<&Path>, campaign: Option<&Campaign>) {
    let setting = match campaign {
        Some(campaign) => PictureSetting {
            map: campaign.universe().map().clone(),
            date: campaign.date(),
            own_paint: UnitPaint::of_livery(campaign.livery(), campaign),
        },
        None => PictureSetting::of_no_campaign(),
    };
    context.data_mut(|data| {
        data.insert_temp(Id::NULL, Arc::new(setting));
    });
    gallery::with(context, |gallery| gallery.take_in(context, folder));
}

/// The shell calls this after it has drawn a frame, to start reading the pictures that were missing from it.
pub fn end_frame(context: &Context) {
    gallery::with(context, |gallery| gallery.read_wanted(context));
}

/// Shows a unit in the force's own colour or camouflage.
pub fn unit_picture(ui: &mut Ui, design: &Design, height: f32) -> Response {
    painted_unit_picture(ui, design, &UnitPaint::own(ui), height)
}

pub fn painted_unit_picture(ui: &mut Ui, design: &Design, paint: &UnitPaint, height: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(UNIT_ASPECT * height, height), Sense::hover());
    paint_unit(ui, rect, design, paint);
    response
}

/// Draws a unit in the middle of `rect`, and allocates nothing.
pub fn paint_unit(ui: &Ui, rect: Rect, design: &Design, paint: &UnitPaint) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    match look_up(ui, || PictureKey::Sprite(SpriteQuery::of(design), paint.clone())) {
        Lookup::Ready(sprite) => {
            let fitted = (rect.size() / sprite.drawn_part.size() / sprite.size).min_elem();
            let most = MOST_ENLARGEMENT * (rect.size() / sprite.size).min_elem();
            let size = sprite.drawn_part.size() * sprite.size * fitted.min(most);
            let area = Rect::from_center_size(rect.center(), size);
            ui.painter()
                .image(sprite.texture, area, sprite.drawn_part, Color32::WHITE);
        }
        Lookup::Missing => silhouettes::draw(ui.painter(), rect, design, paint.colour()),
        Lookup::Coming => {}
    }
}

/// Returns a unit's sprite, which is seen from above and faces up, if the folder has one and it has been read.
pub fn sprite(ui: &Ui, design: &Design, paint: &UnitPaint) -> Option<TextureId> {
    match look_up(ui, || PictureKey::Sprite(SpriteQuery::of(design), paint.clone())) {
        Lookup::Ready(sprite) => Some(sprite.texture),
        Lookup::Missing | Lookup::Coming => None,
    }
}

/// Shows a person's own picture, or else a face that is made up for them.
pub fn portrait(ui: &mut Ui, person: &Person, height: f32) -> Response {
    likeness(ui, &person.name, person.birthday, &person.profile, height)
}

/// Does what [`portrait`] does for someone who is only remembered.
pub fn likeness(ui: &mut Ui, name: &str, birthday: Option<Date>, profile: &Profile, height: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(height), Sense::hover());
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let path = profile.portrait.as_ref();
    match path.map_or(Lookup::Missing, |path| {
        look_up(ui, || PictureKey::Portrait(path.clone()))
    }) {
        Lookup::Ready(picture) => picture.fill(ui, rect),
        Lookup::Missing => faces::draw(ui, rect, name, birthday, setting(ui).date, UnitPaint::own(ui).colour()),
        Lookup::Coming => {}
    }
    response
}

/// Shows the emblem of the faction that has this code.
pub fn emblem(ui: &mut Ui, faction: &str, height: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(height), Sense::hover());
    paint_emblem(ui, rect, faction, setting(ui).date);
    response
}

/// Draws the emblem that a faction had on a date, and allocates nothing.
pub fn paint_emblem(ui: &Ui, rect: Rect, faction: &str, date: Date) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let setting = setting(ui);
    let record = record_of(&setting.map, faction);
    let name = record.map_or(faction, |record| record.name_on(date));
    let key = || PictureKey::Emblem {
        logo: record.and_then(|record| record.logo.on(date)).cloned(),
        name: name.into(),
    };
    match look_up(ui, key) {
        Lookup::Ready(picture) => {
            // Many emblems are black line drawings, which would be lost on a dark card.
            let rect = if ui.visuals().dark_mode {
                ui.painter().rect_filled(rect, rect.height() / 5.0, EMBLEM_PLATE);
                rect.shrink(rect.height() / 14.0)
            } else {
                rect
            };
            let size = picture.drawn_part.size() * picture.size;
            let area = Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
            ui.painter()
                .image(picture.texture, area, picture.drawn_part, Color32::WHITE);
        }
        Lookup::Missing => emblems::draw(ui.painter(), rect, name, record, colour_of(&setting.map, faction)),
        Lookup::Coming => {}
    }
}

/// Shows a square of one of the folder's camouflage patterns.
pub fn camouflage_swatch(ui: &mut Ui, path: &str, height: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(height), Sense::hover());
    if let Lookup::Ready(picture) = look_up(ui, || PictureKey::Camouflage(path.into())) {
        picture.fill(ui, rect);
    }
}

/// Returns `None` if there is no folder, if it has no pictures, or for the moment that it takes to find them.
pub fn folder(ui: &Ui) -> Option<Arc<PictureFolder>> {
    gallery::with(ui, |gallery| gallery.folder())
}

impl UnitPaint {
    pub fn own(ui: &Ui) -> Self {
        setting(ui).own_paint.clone()
    }

    pub fn of_faction(ui: &Ui, faction: &str) -> Self {
        Self::plain(colour_of(&setting(ui).map, faction))
    }

    /// In a battle, the player's side wears its own paint, and the other wears the colour of its tokens.
    pub fn of_side(ui: &Ui, side: Side) -> Self {
        match side {
            Side::Blue => Self::own(ui),
            Side::Red => Self::plain(theme::DARK.of_side(side)),
        }
    }

    /// It is for a machine that nobody has painted yet.
    pub fn primer() -> Self {
        Self::plain(theme::rgb(0xb4bcc8))
    }

    pub fn of_livery(livery: &Livery, campaign: &Campaign) -> Self {
        let map = campaign.universe().map();
        let faction = campaign.faction();
        let code = faction.key.as_str();
        let usual = match record_of(map, code) {
            Some(faction) if faction.is_stateless => HIRELING_COLOUR,
            _ => colour_of(map, code),
        };
        Self {
            colour: livery.colour.unwrap_or(Self::plain(usual).colour),
            camouflage: livery.camouflage.clone(),
        }
    }

    pub fn colour(&self) -> Color32 {
        let [red, green, blue] = self.colour;
        Color32::from_rgb(red, green, blue)
    }

    fn plain(colour: Color32) -> Self {
        Self {
            colour: [colour.r(), colour.g(), colour.b()],
            camouflage: None,
        }
    }
}

impl PictureSetting {
    fn of_no_campaign() -> Self {
        Self {
            map: StarMap::built_in(),
            date: new_year(3025),
            own_paint: UnitPaint::plain(theme::DARK.of_side(Side::Blue)),
        }
    }
}

impl Picture {
    /// Fills `rect`, which is square, with the middle of the picture.
    fn fill(&self, ui: &Ui, rect: Rect) {
        let part = Rect::from_center_size(WHOLE.center(), Vec2::splat(self.size.min_elem()) / self.size);
        let shape = RectShape::filled(rect, rect.height() / 8.0, Color32::WHITE);
        ui.painter().add(shape.with_texture(self.texture, part));
    }
}

fn setting(ui: &Ui) -> Arc<PictureSetting> {
    let kept = ui.data(|data| data.get_temp(Id::NULL));
    kept.unwrap_or_else(|| Arc::new(PictureSetting::of_no_campaign()))
}

fn look_up(ui: &Ui, key: impl FnOnce() -> PictureKey) -> Lookup {
    gallery::with(ui, |gallery| gallery.look_up(key))
}

fn record_of<'a>(map: &'a StarMap, faction: &str) -> Option<&'a FactionRecord> {
    map.factions().get(faction.parse().ok()?)
}

fn colour_of(map: &StarMap, faction: &str) -> Color32 {
    let own = record_of(map, faction).and_then(|record| record.color);
    theme::at_brightness(theme::faction_colour(faction, own), PAINT_BRIGHTNESS)
}
