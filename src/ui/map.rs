//! Draws a board, with units and paths on it.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::theme::{self, ground};
use crate::battle::{Combatant, Fate};
use crate::board::{Board, Coord, Facing, Hex, Terrain};
use crate::report::Named;

const ROOT_3: f32 = 1.732_050_8;
/// Below this radius there is no room for level numbers.
const LEGIBLE_RADIUS: f32 = 11.0;

/// Each kind of ground, the first that a hex has giving it its colour.
const GROUNDS: [(Terrain, &str, Option<Color32>); 17] = [
    (Terrain::LIQUID_MAGMA, "liquid magma", Some(ground::MAGMA)),
    (Terrain::MAGMA_CRUST, "magma crust", Some(ground::CRUST)),
    (Terrain::ICE, "ice", Some(ground::ICE)),
    (Terrain::PAVEMENT, "pavement", Some(ground::PAVEMENT)),
    (Terrain::SWAMP, "swamp", Some(ground::SWAMP)),
    (Terrain::MUD, "mud", Some(ground::MUD)),
    (Terrain::DEEP_SNOW, "deep snow", Some(ground::CHALK)),
    (Terrain::THIN_SNOW, "snow", Some(ground::SNOW)),
    (Terrain::SAND, "sand", Some(ground::SAND)),
    (Terrain::IMPASSABLE, "impassable", Some(ground::INK)),
    (Terrain::LIGHT_WOODS, "light woods", None),
    (Terrain::HEAVY_WOODS, "heavy woods", None),
    (Terrain::ULTRA_WOODS, "ultra-heavy woods", None),
    (Terrain::ROUGH, "rough", None),
    (Terrain::ULTRA_ROUGH, "very rough", None),
    (Terrain::RUBBLE, "rubble", None),
    (Terrain::ULTRA_RUBBLE, "heavy rubble", None),
];

pub struct Token<'a> {
    pub unit: &'a Combatant<'a>,
    pub name: &'a str,
}

pub struct Trail<'a> {
    pub path: &'a [Coord],
    pub colour: Color32,
    pub dashed: bool,
}

struct Sheet<'a> {
    painter: &'a Painter,
    board: &'a Board,
    origin: Pos2,
    /// From a hex's centre to its corners.
    radius: f32,
}

/// Fills the room that is left.
pub fn ui(ui: &mut Ui, board: &Board, tokens: &[Token], trails: &[Trail]) {
    let (room, response) = ui.allocate_exact_size(ui.available_size().max(Vec2::splat(40.0)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Map of the battlefield"));
    let extent = vec2(1.5 * f32::from(board.size().width) + 0.5, ROOT_3 * (f32::from(board.size().height) + 0.5));
    let radius = (room.size() / extent).min_elem();
    let origin = Rect::from_center_size(room.center(), extent * radius).min + vec2(1.0, ROOT_3 / 2.0) * radius;
    let sheet = Sheet { painter: ui.painter(), board, origin, radius };
    let lowest = board.coords().map(|at| board[at].level).min().unwrap_or(0);
    board.coords().for_each(|at| sheet.ground(at, lowest));
    board.coords().for_each(|at| sheet.features(at));
    trails.iter().for_each(|trail| sheet.trail(trail));
    let on_field = || tokens.iter().filter(|token| token.unit.fate.is_none_or(Fate::is_loss));
    on_field()
        .filter(|token| !token.unit.is_active())
        .chain(on_field().filter(|token| token.unit.is_active()))
        .for_each(|it| sheet.token(it));

    let hovered = response
        .hover_pos()
        .and_then(|pointer| board.coords().find(|&at| sheet.centre(at).distance(pointer) < radius * 0.9));
    if let Some(at) = hovered {
        let units = on_field()
            .filter(|token| token.unit.hex() == at)
            .map(|token| format!("{}: {}\n", token.name, token.unit.fate.words()));
        response.on_hover_text_at_pointer(format!("{}{at}: {}", units.collect::<String>(), describe(&board[at])));
    }
}

fn describe(hex: &Hex) -> String {
    let kinds = GROUNDS.iter().filter(|ground| hex.has(ground.0)).map(|ground| ground.1.to_owned());
    let others = [
        (hex.depth > 0).then(|| format!("water of depth {}", hex.depth)),
        (!hex.road.is_empty()).then(|| "road".into()),
        hex.bridge.map(|_| "bridge".into()),
        hex.building
            .map(|building| format!("building of height {} and strength {}", building.height, building.strength)),
    ];
    [format!("level {}", hex.level)]
        .into_iter()
        .chain(kinds)
        .chain(others.into_iter().flatten())
        .collect::<Vec<_>>()
        .join(", ")
}

/// A unit vector, `hexsides` clockwise from north.
fn toward(hexsides: f32) -> Vec2 {
    Vec2::angled((hexsides * 60.0 - 90.0).to_radians())
}

impl Sheet<'_> {
    fn centre(&self, at: Coord) -> Pos2 {
        self.origin + vec2(1.5 * f32::from(at.x), ROOT_3 * (f32::from(at.y) + f32::from(at.x & 1) / 2.0)) * self.radius
    }

    /// The corner at the anticlockwise end of a hexside.
    fn corner(&self, at: Coord, side: usize) -> Pos2 {
        self.centre(at) + toward(side as f32 - 0.5) * self.radius
    }

    fn ground(&self, at: Coord, lowest: i16) {
        let hex = &self.board[at];
        let height = (f32::from(hex.level - lowest) / 5.0).min(1.0);
        let earth = ground::LOWLAND.lerp_to_gamma(ground::HIGHLAND, height);
        let fill = match GROUNDS.iter().find_map(|ground| ground.2.filter(|_| hex.has(ground.0))) {
            Some(colour) => colour.lerp_to_gamma(earth, 0.2),
            None => [earth, ground::SHALLOWS, ground::DEEPS][hex.depth.min(2) as usize],
        };
        let corners = (0..6).map(|side| self.corner(at, side)).collect();
        self.painter.add(Shape::convex_polygon(corners, fill, (0.6, fill.blend(ground::GRID))));
    }

    fn features(&self, at: Coord) {
        let (hex, centre, radius, painter) = (&self.board[at], self.centre(at), self.radius, self.painter);
        for facing in Facing::ALL {
            let side = facing.index();
            let drop = self.board.get(at.neighbour(facing)).map_or(0, |next| hex.level - next.level);
            if drop > 0 {
                let stroke = if drop > 2 {
                    Stroke::new(radius * 0.24, ground::INK)
                } else {
                    Stroke::new(0.5 + 0.4 * f32::from(drop), ground::INK.gamma_multiply(0.6))
                };
                painter.line_segment([self.corner(at, side), self.corner(at, side + 1)], stroke);
            }
            if hex.bridge.map_or(hex.road, |bridge| bridge.exits).has(facing) {
                painter.line_segment(
                    [centre, centre + toward(side as f32) * radius * ROOT_3 / 2.0],
                    (radius * 0.36, ground::ROAD),
                );
                painter.circle_filled(centre, radius * 0.18, ground::ROAD);
            }
        }
        let spots = |number: i16, size: f32, colour| {
            for nth in 0..number {
                let offset = toward(6.0 * f32::from(nth) / f32::from(number) + f32::from(at.x + at.y)) * radius * 0.38;
                painter.circle_filled(centre + offset, radius * size, colour);
            }
        };
        spots([0, 2, 4, 6][hex.woods() as usize], 0.3, ground::TREE);
        if hex.has(Terrain::ROUGH | Terrain::ULTRA_ROUGH | Terrain::RUBBLE | Terrain::ULTRA_RUBBLE) {
            spots(3, 0.12, ground::STONE);
        }
        if let Some(building) = hex.building {
            let shade = ground::BUILDING.lerp_to_gamma(ground::INK, 0.12 * building.class as u8 as f32);
            painter.rect(
                Rect::from_center_size(centre, Vec2::splat(radius * 1.15)),
                1.0,
                shade,
                (1.0, ground::INK),
                StrokeKind::Inside,
            );
        } else if hex.level != 0 && hex.woods() == 0 && radius >= LEGIBLE_RADIUS {
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                hex.level,
                FontId::proportional(radius * 0.66),
                ground::INK.gamma_multiply(0.45),
            );
        }
    }

    fn trail(&self, trail: &Trail) {
        let (points, stroke): (Vec<_>, _) =
            (trail.path.iter().map(|&at| self.centre(at)).collect(), Stroke::new(2.5, trail.colour));
        self.painter.extend(points.last().map(|&end| Shape::circle_filled(end, 4.0, trail.colour)));
        self.painter.extend(if trail.dashed {
            Shape::dashed_line(&points, stroke, 5.0, 4.0)
        } else {
            vec![Shape::line(points, stroke)]
        });
    }

    /// Blue's are round and red's square, so that colour is not all that tells them apart.
    fn token(&self, &Token { unit, name }: &Token) {
        let (centre, size, painter) = (self.centre(unit.hex()), (self.radius * 0.9).max(9.5), self.painter);
        let colour =
            ground::SIDES[unit.side.index()].lerp_to_gamma(ground::INK, if unit.is_active() { 0.0 } else { 0.35 });
        if unit.is_active() {
            let facing = unit.pose.position.facing.index() as f32;
            let point = [(0.0, 1.55), (0.5, 0.9), (-0.5, 0.9)]
                .map(|(turn, length)| centre + toward(facing + turn) * size * length);
            painter.add(Shape::convex_polygon(point.into(), colour, Stroke::NONE));
        }
        let rounding = if unit.side.index() == 0 { size } else { size * 0.35 };
        painter.rect(
            Rect::from_center_size(centre, Vec2::splat(2.0 * size)),
            rounding,
            ground::INK,
            (2.0, colour),
            StrokeKind::Inside,
        );
        if unit.is_active() {
            painter.text(centre, Align2::CENTER_CENTER, initials(name), theme::bold(size * 0.92), ground::CHALK);
        } else {
            for arm in [vec2(0.45, 0.45), vec2(0.45, -0.45)] {
                painter.line_segment([centre - arm * size, centre + arm * size], (2.0, colour));
            }
        }
    }
}

/// "Ha" for "Halberd", and "H2" for "Halberd 2".
fn initials(name: &str) -> String {
    let number = name.chars().last().filter(char::is_ascii_digit);
    name.chars().take(1).chain(number.or(name.chars().nth(1))).collect()
}
