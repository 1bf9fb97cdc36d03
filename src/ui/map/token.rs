//! A unit on the map. Its outline tells its kind; blue's are solid and red's hollow; a point shows its facing.

use eframe::egui::{Color32, Pos2, Rect, Stroke, TextureId, Vec2, vec2};

use super::marks;
use super::palette::{ASH, CHALK, DANGER, GOLD, INK, SHADOW, SOUND, of_side};
use super::pen::Pen;
use super::projection::{place, toward};
use crate::battle::{MoveClass, Side};
use crate::report::{BattleStory, UnitState, state_of};
use crate::ui::theme::{DAMAGED_SHARE, HEALTHY_SHARE};
use crate::unit::{Design, Motion, UnitKind};

/// A sprite could not be made out on a token of a smaller radius.
const LEAST_SPRITE_SIZE: f32 = 11.0;

#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum TokenShape {
    Mek,
    Vehicle,
    Vtol,
    Fighter,
    ProtoMek,
    BattleArmor,
    Infantry,
}

impl TokenShape {
    pub fn of(design: &Design) -> Self {
        match design.kind() {
            UnitKind::Mek => Self::Mek,
            UnitKind::Vehicle if MoveClass::of(design).motion == Motion::Vtol => Self::Vtol,
            UnitKind::Vehicle | UnitKind::NonCombatant => Self::Vehicle,
            UnitKind::Fighter => Self::Fighter,
            UnitKind::ProtoMek => Self::ProtoMek,
            UnitKind::BattleArmor => Self::BattleArmor,
            UnitKind::Infantry => Self::Infantry,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Mek => "Mek",
            Self::Vehicle => "Vehicle",
            Self::Vtol => "VTOL",
            Self::Fighter => "Fighter",
            Self::ProtoMek => "ProtoMek",
            Self::BattleArmor => "Battle armour",
            Self::Infantry => "Infantry",
        }
    }

    /// Returns each corner as its distance across and ahead, in token radii. A round shape has none.
    fn corners(self) -> &'static [[f32; 2]] {
        match self {
            Self::Mek | Self::Vtol => &[],
            Self::Vehicle => &[[-0.8, 0.9], [0.8, 0.9], [0.8, -0.9], [-0.8, -0.9]],
            Self::Fighter => &[[0.0, 1.65], [1.3, -0.85], [-1.3, -0.85]],
            Self::ProtoMek => &[[0.0, 1.18], [1.18, 0.0], [0.0, -1.18], [-1.18, 0.0]],
            Self::BattleArmor => &[[-0.88, 0.8], [0.88, 0.8], [0.88, -0.4], [0.0, -1.1], [-0.88, -0.4]],
            Self::Infantry => &[[-0.65, 0.62], [0.65, 0.62], [1.12, -0.62], [-1.12, -0.62]],
        }
    }

    /// Troops have no facing.
    fn has_facing(self) -> bool {
        !matches!(self, Self::BattleArmor | Self::Infantry)
    }
}

#[derive(Clone)]
pub struct Token<'a> {
    pub name: &'a str,
    pub tag: &'a str,
    pub shape: TokenShape,
    pub side: Side,
    pub place: Pos2,
    /// It is measured in hexsides clockwise from north.
    pub heading: f32,
    /// The height above its shadow, in token radii.
    pub lift: f32,
    /// It runs from 0 when the unit is upright to 1 when it is prone.
    pub tilt: f32,
    pub opacity: f32,
    pub health: f32,
    pub is_wreck: bool,
    pub is_helpless: bool,
    pub is_crippled: bool,
    pub carries_objective: bool,
    pub carries_troops: bool,
    pub is_selected: bool,
    pub state: Option<&'a UnitState>,
    /// It takes the place of the outline in a close view.
    pub sprite: Option<TextureId>,
}

impl<'a> Token<'a> {
    pub const FLYING: f32 = 0.55;

    /// Returns an undamaged token, for a legend or a list.
    pub fn plain(shape: TokenShape, side: Side, tag: &'a str) -> Self {
        Self {
            name: "",
            tag,
            shape,
            side,
            place: Pos2::ZERO,
            heading: 0.0,
            lift: 0.0,
            tilt: 0.0,
            opacity: 1.0,
            health: 1.0,
            is_wreck: false,
            is_helpless: false,
            is_crippled: false,
            carries_objective: false,
            carries_troops: false,
            is_selected: false,
            state: None,
            sprite: None,
        }
    }

    pub fn of(story: &'a BattleStory, unit: &'a UnitState) -> Self {
        let index = unit.id.index();
        Self {
            name: &story.names[index],
            place: place(unit.position.hex),
            heading: unit.position.facing.index() as f32,
            lift: if unit.is_airborne && !unit.is_wreck() {
                Self::FLYING
            } else {
                0.0
            },
            tilt: unit.is_prone.into(),
            health: unit.health,
            is_wreck: unit.is_wreck(),
            is_helpless: unit.is_shut_down || unit.is_unconscious,
            is_crippled: unit.is_crippled,
            carries_objective: unit.carries_objective,
            carries_troops: unit.carries_troops,
            state: Some(unit),
            ..Self::plain(
                TokenShape::of(&story.record.setup.entrants[index].design),
                unit.side,
                &story.map_labels[index],
            )
        }
    }

    pub fn words(&self) -> String {
        let state = self.state.map(state_of).unwrap_or_default();
        let is_lit = self
            .state
            .is_some_and(|unit| unit.is_searchlight_on && unit.is_in_action());
        let light = if is_lit { ", searchlight on" } else { "" };
        format!("{}: {state}, {}% left{light}", self.name, (100.0 * self.health).floor())
    }

    /// Returns the radius of a token on hexes of this radius. It stays legible on a map that is not.
    pub fn size(hex_radius: f32) -> f32 {
        (hex_radius * 0.68).max((hex_radius * 1.5).clamp(6.0, 9.5))
    }

    /// `ground` is the point that it stands on or flies over.
    pub fn draw(&self, pen: &mut dyn Pen, ground: Pos2, size: f32) {
        let centre = ground - vec2(0.0, self.lift * size);
        let fade = |colour: Color32| colour.gamma_multiply(self.opacity);
        if self.is_selected {
            pen.disc(centre, size * 1.55, CHALK.gamma_multiply(0.25), Stroke::new(1.5, CHALK));
        }
        if self.is_wreck {
            pen.disc(ground, size * 0.95, fade(SHADOW), Stroke::NONE);
            self.body(
                pen,
                ground,
                size * 0.72,
                fade(INK.gamma_multiply(0.8)),
                Stroke::new(1.0, fade(ASH)),
            );
            for arm in [vec2(0.36, 0.36), vec2(0.36, -0.36)] {
                pen.path(
                    &[ground - arm * size, ground + arm * size],
                    Stroke::new(size * 0.17, fade(of_side(self.side))),
                );
            }
            return;
        }
        if let Some(sprite) = self.sprite
            && size >= LEAST_SPRITE_SIZE
        {
            return self.draw_sprite(pen, sprite, centre, size);
        }
        let colour = fade(of_side(self.side).lerp_to_gamma(ASH, if self.is_helpless { 0.7 } else { 0.0 }));
        let ink = fade(INK);
        let rim = Stroke::new(1.0, fade(INK));
        self.body(
            pen,
            ground + vec2(0.1, 0.16 + 0.4 * self.lift) * size,
            size,
            fade(SHADOW),
            Stroke::NONE,
        );
        self.fittings(pen, centre, size, colour, rim);
        self.body(pen, centre, size, colour, rim);
        if self.side == Side::Red {
            self.body(pen, centre, size * 0.8, ink, Stroke::NONE);
        }
        let letters = if self.tag.chars().count() > 2 { 0.66 } else { 0.84 };
        pen.label(
            centre,
            size * letters,
            if self.side == Side::Red { fade(CHALK) } else { ink },
            self.tag,
        );
        if self.opacity >= 1.0 {
            self.badges(pen, centre, size);
        }
    }

    /// The sprite stands on a ring of its side's colour, which has the point of its facing. Its tag is at its foot.
    fn draw_sprite(&self, pen: &mut dyn Pen, sprite: TextureId, centre: Pos2, size: f32) {
        let fade = |colour: Color32| colour.gamma_multiply(self.opacity);
        let colour = fade(of_side(self.side).lerp_to_gamma(ASH, if self.is_helpless { 0.7 } else { 0.0 }));
        let rim = Stroke::new(1.0, fade(INK));
        pen.disc(
            centre,
            size * 1.15,
            fade(INK.gamma_multiply(0.6)),
            Stroke::new(1.6, colour),
        );
        if self.shape.has_facing() {
            let corners = [[0.0, 1.72], [0.42, 1.15], [-0.42, 1.15]];
            pen.polygon(&corners.map(|corner| centre + self.point(corner) * size), colour, rim);
        }
        let area = Rect::from_center_size(centre, vec2(3.5, 3.0) * size);
        pen.sprite(sprite, area, self.heading * std::f32::consts::FRAC_PI_3, fade(CHALK));

        let (fill, letters) = match self.side {
            Side::Blue => (colour, fade(INK)),
            Side::Red => (fade(INK), fade(CHALK)),
        };
        let foot = centre + vec2(0.85, 0.75) * size;
        let radius = (size * 0.42).max(7.0);
        pen.disc(foot, radius, fill, Stroke::new(1.0, colour));
        pen.label(foot, radius * 1.15, letters, self.tag);
        if self.opacity >= 1.0 {
            self.badges(pen, centre, size);
        }
    }

    /// Turns a distance across and ahead into one on the screen. A token that lies down is flattened.
    fn point(&self, [across, ahead]: [f32; 2]) -> Vec2 {
        let forward = toward(if self.shape.has_facing() { self.heading } else { 0.0 });
        (forward * ahead - forward.rot90() * across) * vec2(1.0 + 0.15 * self.tilt, 1.0 - 0.3 * self.tilt)
    }

    fn body(&self, pen: &mut dyn Pen, centre: Pos2, size: f32, fill: Color32, outline: Stroke) {
        let mut corners = self.shape.corners().to_vec();
        if corners.is_empty() {
            // A circle is drawn as a polygon, so that it can be flattened when the unit is prone.
            let directions = (0..24_u8).map(|quarter_hexsides| toward(f32::from(quarter_hexsides) / 4.0));
            corners.extend(directions.map(|direction| [direction.x, -direction.y]));
        }
        let points: Vec<_> = corners
            .into_iter()
            .map(|corner| centre + self.point(corner) * size)
            .collect();
        pen.polygon(&points, fill, outline);
    }

    /// Draws what sticks out from under the body: the point of its facing, and tracks or a rotor.
    fn fittings(&self, pen: &mut dyn Pen, centre: Pos2, size: f32, colour: Color32, rim: Stroke) {
        let at = |point| centre + self.point(point) * size;
        let metal = colour.lerp_to_gamma(rim.color, 0.25);
        let mut bar = |ends: [[f32; 2]; 2], width: f32| {
            pen.path(&ends.map(at), Stroke::new(width * size + 1.5, rim.color));
            pen.path(&ends.map(at), Stroke::new(width * size - 0.5, metal));
        };
        match self.shape {
            TokenShape::Vehicle => {
                bar([[-0.88, 1.02], [-0.88, -1.02]], 0.36);
                bar([[0.88, 1.02], [0.88, -1.02]], 0.36);
            }
            // Blades would look like the cross on a wreck, so this is a tail and the blur of a rotor.
            TokenShape::Vtol => {
                bar([[0.0, 0.0], [0.0, -1.65]], 0.24);
                bar([[-0.45, -1.65], [0.45, -1.65]], 0.2);
                pen.disc(
                    centre,
                    1.35 * size,
                    colour.gamma_multiply(0.25),
                    Stroke::new(1.0, colour),
                );
            }
            _ => {}
        }
        if self.shape.has_facing() && self.shape != TokenShape::Fighter {
            pen.polygon(&[[0.0, 1.72], [0.72, 0.62], [-0.72, 0.62]].map(at), colour, rim);
        }
    }

    fn badges(&self, pen: &mut dyn Pen, centre: Pos2, size: f32) {
        if self.health < 1.0 {
            let along = |share: f32| centre + vec2(1.6 * share - 0.8, 1.25) * size;
            let colour = match self.health {
                HEALTHY_SHARE.. => SOUND,
                DAMAGED_SHARE.. => GOLD,
                _ => DANGER,
            };
            pen.path(&[along(-0.05), along(1.05)], Stroke::new(size * 0.16 + 2.0, INK));
            pen.path(
                &[along(0.0), along(self.health)],
                Stroke::new(size * 0.16 + 0.3, colour),
            );
        }
        if self.carries_objective {
            marks::flag(pen, centre + vec2(1.25, 0.3) * size, (size * 0.6).max(6.0));
        }
        let mut badge = |offset: Vec2, colour: Color32, symbol: &str| {
            let place = centre + offset * size;
            let radius = (size * 0.4).max(4.5);
            pen.disc(place, radius, colour, Stroke::new(1.0, INK));
            pen.label(place, radius * 1.75, INK, symbol);
        };
        if self.is_crippled {
            badge(vec2(0.9, -0.85), GOLD, "!");
        }
        if self.is_helpless {
            badge(vec2(-0.9, -0.85), CHALK, "z");
        }
        if self.carries_troops {
            // It keeps clear of the health bar below, and of a flag on the right.
            let across = if self.carries_objective { -1.2 } else { 1.2 };
            badge(vec2(across, -0.05), CHALK, "+");
        }
        if self.tilt >= 1.0 {
            badge(vec2(-1.15, 0.45), CHALK, "↓");
        }
    }
}
