//! The map in words: what a hex holds, and a key to the marks on this board.

use eframe::egui::{Painter, Pos2, Rect, Sense, Ui, Vec2, vec2};

use super::palette::{land, of_side};
use super::terrain::{CLIFF, Tile};
use super::token::{Figure, Token};
use super::{Scene, marks};
use crate::battle::Side;
use crate::board::{Bridge, Building, BuildingClass, Coord, Exits, Facing, Hex, Terrain};
use crate::report::{Named, count};
use crate::ui::widgets::{capitalised, caption, muted};

const SWATCH: Vec2 = vec2(28.0, 24.0);
const COLUMN_WIDTH: f32 = 196.0;
const ROWS: usize = 12;
const KEYS: &str = "Zoom with the wheel or + and −. Drag, or pan with W, A, S and D. 0 shows the whole map.";

const GROUNDS: [(Terrain, &str); 21] = [
    (Terrain::LIGHT_WOODS, "light woods"),
    (Terrain::HEAVY_WOODS, "heavy woods"),
    (Terrain::ULTRA_WOODS, "ultra-heavy woods"),
    (Terrain::JUNGLE, "jungle"),
    (Terrain::ROUGH, "rough"),
    (Terrain::ULTRA_ROUGH, "very rough"),
    (Terrain::RUBBLE, "rubble"),
    (Terrain::ULTRA_RUBBLE, "heavy rubble"),
    (Terrain::PAVEMENT, "pavement"),
    (Terrain::SWAMP, "swamp"),
    (Terrain::MUD, "mud"),
    (Terrain::ICE, "ice"),
    (Terrain::DEEP_SNOW, "deep snow"),
    (Terrain::THIN_SNOW, "snow"),
    (Terrain::SAND, "sand"),
    (Terrain::TUNDRA, "tundra"),
    (Terrain::MAGMA_CRUST, "magma crust"),
    (Terrain::LIQUID_MAGMA, "liquid magma"),
    (Terrain::RAPIDS, "rapids"),
    (Terrain::TORRENT, "torrent"),
    (Terrain::IMPASSABLE, "impassable"),
];

pub fn describe(scene: &Scene, at: Coord) -> String {
    let (board, hex) = (scene.board, &scene.board[at]);
    let kinds = GROUNDS
        .iter()
        .filter(|ground| hex.has(ground.0))
        .map(|ground| ground.1.to_owned());
    let drop = Facing::ALL
        .iter()
        .filter_map(|&it| board.get(at.neighbour(it)))
        .map(|it| hex.level - it.level)
        .max();
    let site = scene.landmarks.and_then(|landmarks| landmarks.site);
    let others = [
        (hex.depth > 0).then(|| format!("water of depth {}", hex.depth)),
        (!hex.road.is_empty()).then(|| "road".into()),
        hex.bridge
            .map(|bridge| format!("bridge of strength {}", bridge.strength)),
        hex.building
            .map(|it| format!("building of height {} and strength {}", it.height, it.strength)),
        drop.filter(|&drop| drop >= CLIFF)
            .map(|drop| format!("above a cliff of {}", count(drop, "level"))),
        site.filter(|site| site.hex.distance(at) <= site.reach)
            .map(|_| "at the objective".into()),
    ];
    let all = [format!("Hex {at}: level {}", hex.level)]
        .into_iter()
        .chain(kinds)
        .chain(others.into_iter().flatten());
    all.collect::<Vec<_>>().join(", ")
}

enum Sign {
    /// With the rise of the ground round it.
    Ground(Hex, i16),
    Unit(Token<'static>),
    Site,
    Exit(Side),
    Home(Side),
}

pub fn ui(ui: &mut Ui, scene: &Scene) {
    let signs = [grounds(scene), objectives(scene), units(scene)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    let columns = signs.len().div_ceil(ROWS).max(2);
    ui.set_width(COLUMN_WIDTH * columns as f32);
    caption(ui, "On this map");
    ui.columns(columns, |uis| {
        for (ui, signs) in uis.iter_mut().zip(signs.chunks(signs.len().div_ceil(columns))) {
            ui.spacing_mut().item_spacing.y = 0.0;
            signs.iter().for_each(|(name, sign)| entry_ui(ui, name, sign));
        }
    });
    ui.label(
        muted(format!(
            "Higher ground is paler, and has its level along its rim. {KEYS}"
        ))
        .small(),
    );
}

fn grounds(scene: &Scene) -> Vec<(String, Sign)> {
    let (board, clear) = (scene.board, Hex::default());
    let has = |test: &dyn Fn(&Hex) -> bool| board.coords().any(|at| test(&board[at]));
    let across = Exits::default().with(Facing::NORTH).with(Facing::SOUTH);
    let building = Some(Building {
        class: BuildingClass::Light,
        strength: 0,
        height: 2,
    });
    let bridge = Some(Bridge {
        exits: across,
        strength: 0,
        height: 0,
    });
    let built = [
        ("Slope", true, clear, 1),
        ("Cliff, 3 levels or more", true, clear, CLIFF),
        (
            "Water, depth 1",
            has(&|hex| hex.depth == 1),
            Hex { depth: 1, ..clear },
            0,
        ),
        ("Deeper water", has(&|hex| hex.depth > 1), Hex { depth: 2, ..clear }, 0),
        (
            "Road",
            has(&|hex| !hex.road.is_empty()),
            Hex { road: across, ..clear },
            0,
        ),
        (
            "Bridge",
            has(&|hex| hex.bridge.is_some()),
            Hex {
                depth: 1,
                bridge,
                ..clear
            },
            0,
        ),
        (
            "Building, by height",
            has(&|hex| hex.building.is_some()),
            Hex { building, ..clear },
            0,
        ),
    ];
    let built = built
        .into_iter()
        .filter(|it| it.1)
        .map(|(name, _, hex, rise)| (name.into(), Sign::Ground(hex, rise)));
    let present = board
        .coords()
        .fold(Terrain::empty(), |present, at| present | board[at].terrain);
    let natural = GROUNDS
        .into_iter()
        .filter(|ground| present.contains(ground.0))
        .map(|(terrain, name)| {
            let terrain = if terrain == Terrain::JUNGLE {
                terrain | Terrain::LIGHT_WOODS
            } else {
                terrain
            };
            let depth = terrain.intersects(Terrain::RAPIDS | Terrain::TORRENT).into();
            (
                capitalised(name),
                Sign::Ground(
                    Hex {
                        terrain,
                        depth,
                        ..clear
                    },
                    0,
                ),
            )
        });
    built.chain(natural).collect()
}

fn objectives(scene: &Scene) -> Vec<(String, Sign)> {
    let Some(landmarks) = scene.landmarks else {
        return Vec::new();
    };
    let site = landmarks.site.map(|_| ("The objective".into(), Sign::Site));
    let exit = landmarks
        .exit
        .map(|(side, _)| (format!("{}'s way out", side.words()), Sign::Exit(side)));
    let homes = Side::BOTH.map(|side| (format!("{}'s own edge", side.words()), Sign::Home(side)));
    site.into_iter().chain(exit).chain(homes).collect()
}

fn units(scene: &Scene) -> Vec<(String, Sign)> {
    if scene.tokens.is_empty() {
        return Vec::new();
    }
    let blue = |figure| Token {
        heading: 1.5,
        ..Token::plain(figure, Side::Blue, "")
    };
    let kinds = Figure::ALL
        .into_iter()
        .filter(|&figure| scene.tokens.iter().any(|token| token.figure == figure));
    let mek = || blue(Figure::Mek);
    let states = [
        ("Blue is solid", mek()),
        (
            "Red is hollow",
            Token {
                side: Side::Red,
                ..mek()
            },
        ),
        ("Prone", Token { tilt: 1.0, ..mek() }),
        (
            "Shut down, unconscious",
            Token {
                is_helpless: true,
                ..mek()
            },
        ),
        (
            "Crippled",
            Token {
                is_crippled: true,
                ..mek()
            },
        ),
        (
            "Airborne",
            Token {
                lift: Token::FLYING,
                ..mek()
            },
        ),
        (
            "Wreck",
            Token {
                is_wreck: true,
                ..mek()
            },
        ),
    ];
    let all = kinds.map(|figure| (figure.name(), blue(figure))).chain(states);
    all.map(|(name, token)| (name.into(), Sign::Unit(token))).collect()
}

fn entry_ui(ui: &mut Ui, name: &str, sign: &Sign) {
    ui.horizontal(|ui| {
        let centre = ui.allocate_exact_size(SWATCH, Sense::hover()).0.center();
        swatch(ui, &mut ui.painter().clone(), centre, sign);
        ui.label(name);
    });
}

fn swatch(ui: &Ui, pen: &mut Painter, centre: Pos2, sign: &Sign) {
    match *sign {
        Sign::Ground(ref hex, 0) => {
            let tile = Tile {
                land: land(ui),
                hex,
                centre,
                radius: 13.0,
                height: 0.0,
            };
            tile.ground(pen);
            tile.features(pen);
        }
        Sign::Ground(ref hex, rise) => {
            let tile = Tile {
                land: land(ui),
                hex,
                centre,
                radius: 11.0,
                height: 0.2,
            };
            pen.rect_filled(Rect::from_center_size(centre, SWATCH), 4.0, land(ui).highland);
            tile.ground(pen);
            Facing::ALL
                .into_iter()
                .for_each(|facing| tile.foot_of_slope(pen, facing, rise));
        }
        Sign::Unit(ref token) => token.draw(pen, centre + vec2(0.0, 3.0 * token.lift), 8.0),
        Sign::Home(side) => _ = pen.hline(centre.x - 11.0..=centre.x + 11.0, centre.y, (3.0, of_side(side))),
        Sign::Site => marks::flag(pen, centre, 11.0),
        Sign::Exit(side) => marks::exit_arrow(pen, centre + vec2(0.0, 3.0), 1.0, side),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_terrain_has_a_name() {
        assert_eq!(
            GROUNDS.iter().fold(Terrain::empty(), |all, ground| all | ground.0),
            Terrain::all()
        );
    }
}
