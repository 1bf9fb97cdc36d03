//! The map in words: what a hex holds, and a key to the marks on this board.

use eframe::egui::{Painter, Pos2, Rect, Sense, Ui, Vec2, vec2};

use super::palette::{land, of_side};
use super::terrain::{CLIFF, HexPainter};
use super::token::{Token, TokenShape};
use super::{Scene, marks};
use crate::battle::Side;
use crate::board::{Bridge, Building, BuildingClass, Coord, Exits, Facing, Hex, Terrain};
use crate::report::{Named, count};
use crate::ui::widgets::{capitalised, caption, muted};
use strum::VariantArray;

const SWATCH: Vec2 = vec2(28.0, 24.0);
const COLUMN_WIDTH: f32 = 196.0;
const ROWS: usize = 12;
const KEYS: &str = "Zoom with the wheel or + and −. Drag, or pan with W, A, S and D. 0 shows the whole map.";

const TERRAIN_NAMES: [(Terrain, &str); 23] = [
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
    (Terrain::PLANTED_FIELDS, "planted fields"),
    (Terrain::HEAVY_INDUSTRY, "heavy industry"),
];

pub fn describe(scene: &Scene, at: Coord) -> String {
    let hex = &scene.board[at];
    let mut phrases = vec![format!("Hex {at}: level {}", hex.level)];
    for (terrain, name) in TERRAIN_NAMES {
        if hex.has(terrain) {
            phrases.push(name.into());
        }
    }
    if hex.depth > 0 {
        phrases.push(format!("water of depth {}", hex.depth));
    }
    if hex.industry_height > 0 {
        phrases.push(format!("works of height {}", hex.industry_height));
    }
    if !hex.road.is_empty() {
        phrases.push("road".into());
    }
    if let Some(bridge) = hex.bridge {
        phrases.push(format!("bridge of strength {}", bridge.strength));
    }
    if let Some(Building { height, strength, .. }) = hex.building {
        phrases.push(format!("building of height {height} and strength {strength}"));
    }
    let neighbours = Facing::ALL
        .iter()
        .filter_map(|&facing| scene.board.get(at.neighbour(facing)));
    if let Some(drop) = neighbours.map(|neighbour| hex.level - neighbour.level).max()
        && drop >= CLIFF
    {
        phrases.push(format!("above a cliff of {}", count(drop, "level")));
    }
    if let Some(site) = scene.markers.and_then(|markers| markers.site)
        && site.hex.distance(at) <= site.reach
    {
        phrases.push("at the objective".into());
    }
    phrases.join(", ")
}

enum LegendSymbol {
    Ground(Hex),
    /// Clear ground with a rise of this many levels all round it.
    Slope(i16),
    Unit(Token<'static>),
    Site,
    Exit(Side),
    Home(Side),
}

pub fn ui(ui: &mut Ui, scene: &Scene) {
    let entries = [grounds(scene), objectives(scene), units(scene)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    let columns = entries.len().div_ceil(ROWS).max(2);
    ui.set_width(COLUMN_WIDTH * columns as f32);
    caption(ui, "On this map");
    ui.columns(columns, |column_uis| {
        for (ui, entries) in column_uis
            .iter_mut()
            .zip(entries.chunks(entries.len().div_ceil(columns)))
        {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (name, symbol) in entries.iter() {
                entry_ui(ui, name, symbol);
            }
        }
    });
    ui.label(
        muted(format!(
            "Higher ground is paler, and has its level along its rim. {KEYS}"
        ))
        .small(),
    );
}

fn grounds(scene: &Scene) -> Vec<(String, LegendSymbol)> {
    let board = scene.board;
    let mut entries = vec![
        ("Slope".into(), LegendSymbol::Slope(1)),
        ("Cliff, 3 levels or more".into(), LegendSymbol::Slope(CLIFF)),
    ];
    let mut add_if_present = |name: &str, sample: Hex, is_like: &dyn Fn(&Hex) -> bool| {
        if board.coords().any(|at| is_like(&board[at])) {
            entries.push((capitalised(name), LegendSymbol::Ground(sample)));
        }
    };
    let clear = Hex::default();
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
    add_if_present("Water, depth 1", Hex { depth: 1, ..clear }, &|hex| hex.depth == 1);
    add_if_present("Deeper water", Hex { depth: 2, ..clear }, &|hex| hex.depth > 1);
    add_if_present("Road", Hex { road: across, ..clear }, &|hex| !hex.road.is_empty());
    add_if_present(
        "Bridge",
        Hex {
            depth: 1,
            bridge,
            ..clear
        },
        &|hex| hex.bridge.is_some(),
    );
    add_if_present("Building, by height", Hex { building, ..clear }, &|hex| {
        hex.building.is_some()
    });
    for (terrain, name) in TERRAIN_NAMES {
        add_if_present(name, sample_of(terrain), &|hex| hex.has(terrain));
    }
    entries
}

/// Jungle is a kind of woods and rapids are a kind of water, so neither is drawn alone.
fn sample_of(terrain: Terrain) -> Hex {
    let mut hex = Hex {
        terrain,
        ..Hex::default()
    };
    if terrain == Terrain::JUNGLE {
        hex.terrain |= Terrain::LIGHT_WOODS;
    }
    if terrain.intersects(Terrain::RAPIDS | Terrain::TORRENT) {
        hex.depth = 1;
    }
    hex
}

fn objectives(scene: &Scene) -> Vec<(String, LegendSymbol)> {
    let Some(markers) = scene.markers else {
        return Vec::new();
    };
    let site = markers.site.map(|_| ("The objective".into(), LegendSymbol::Site));
    let exit = markers
        .exit
        .map(|(side, _)| (format!("{}'s way out", side.words()), LegendSymbol::Exit(side)));
    let homes = Side::BOTH.map(|side| (format!("{}'s own edge", side.words()), LegendSymbol::Home(side)));
    site.into_iter().chain(exit).chain(homes).collect()
}

fn units(scene: &Scene) -> Vec<(String, LegendSymbol)> {
    if scene.tokens.is_empty() {
        return Vec::new();
    }
    let blue = |shape| Token {
        heading: 1.5,
        ..Token::plain(shape, Side::Blue, "")
    };
    let kinds = TokenShape::VARIANTS
        .iter()
        .copied()
        .filter(|&shape| scene.tokens.iter().any(|token| token.shape == shape));
    let mek = || blue(TokenShape::Mek);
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
    let mut all: Vec<_> = kinds.map(|shape| (shape.name(), blue(shape))).chain(states).collect();
    if scene.tokens.iter().any(|token| token.carries_objective) {
        let flagged = Token {
            carries_objective: true,
            ..mek()
        };
        all.push(("Convoy, or has the report", flagged));
    }
    if scene.tokens.iter().any(|token| token.carries_troops) {
        let laden = Token {
            carries_troops: true,
            ..mek()
        };
        all.push(("Carries troops", laden));
    }
    all.into_iter()
        .map(|(name, token)| (name.into(), LegendSymbol::Unit(token)))
        .collect()
}

fn entry_ui(ui: &mut Ui, name: &str, symbol: &LegendSymbol) {
    ui.horizontal(|ui| {
        let centre = ui.allocate_exact_size(SWATCH, Sense::hover()).0.center();
        swatch(ui, &mut ui.painter().clone(), centre, symbol);
        ui.label(name);
    });
}

fn swatch(ui: &Ui, pen: &mut Painter, centre: Pos2, symbol: &LegendSymbol) {
    match *symbol {
        LegendSymbol::Ground(ref hex) => {
            let tile = HexPainter {
                land: land(ui),
                hex,
                centre,
                radius: 13.0,
                height: 0.0,
            };
            tile.ground(pen);
            tile.features(pen);
        }
        LegendSymbol::Slope(rise) => {
            let tile = HexPainter {
                land: land(ui),
                hex: &Hex::default(),
                centre,
                radius: 11.0,
                height: 0.2,
            };
            pen.rect_filled(Rect::from_center_size(centre, SWATCH), 4.0, land(ui).highland);
            tile.ground(pen);
            for facing in Facing::ALL {
                tile.foot_of_slope(pen, facing, rise);
            }
        }
        LegendSymbol::Unit(ref token) => token.draw(pen, centre + vec2(0.0, 3.0 * token.lift), 8.0),
        LegendSymbol::Home(side) => {
            pen.hline(centre.x - 11.0..=centre.x + 11.0, centre.y, (3.0, of_side(side)));
        }
        LegendSymbol::Site => marks::flag(pen, centre, 11.0),
        LegendSymbol::Exit(side) => marks::exit_arrow(pen, centre + vec2(0.0, 3.0), 1.0, side),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_terrain_has_a_name() {
        assert_eq!(
            TERRAIN_NAMES
                .iter()
                .fold(Terrain::empty(), |all, &(terrain, _)| all | terrain),
            Terrain::all()
        );
    }
}
