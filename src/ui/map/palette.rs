//! The colours of the map.

use eframe::egui::{Color32, Ui};

use crate::battle::Side;
use crate::ui::theme::{self, rgb};

// What stands on the ground is outlined in ink, and so is the same in both themes.
pub const INK: Color32 = rgb(0x11151b);
pub const CHALK: Color32 = rgb(0xffffff);
pub const SHADOW: Color32 = Color32::from_black_alpha(80);
pub const ASH: Color32 = rgb(0x8d939b);
pub const GOLD: Color32 = rgb(0xffc857);
pub const FLAME: Color32 = rgb(0xff8a3c);
pub const DANGER: Color32 = theme::DARK.bad;
pub const ALTERNATIVE: Color32 = theme::DARK.accent;
pub const GRID: Color32 = Color32::from_black_alpha(40);
pub const SOUND: Color32 = rgb(0x5fd694);
pub const BEAM: Color32 = rgb(0x8ff0e0);

// These are laid thinly over the ground, for the conditions.
pub const NIGHT: Color32 = rgb(0x060c26);
pub const DUSK: Color32 = rgb(0x5a2440);
pub const GLARE: Color32 = rgb(0xfff3c4);
pub const MIST: Color32 = rgb(0xd5dbe0);
pub const DUST: Color32 = rgb(0xe0b873);
pub const RAIN: Color32 = rgb(0xcfe6ff);
pub const LAMP: Color32 = rgb(0xfff2b0);

pub fn of_side(side: Side) -> Color32 {
    theme::DARK.of_side(side)
}

pub struct TerrainColours {
    pub lowland: Color32,
    pub highland: Color32,
    pub shallows: Color32,
    pub deeps: Color32,
    pub foam: Color32,
    pub ice: Color32,
    pub snow: Color32,
    pub drift: Color32,
    pub tundra: Color32,
    pub sand: Color32,
    pub mud: Color32,
    pub swamp: Color32,
    pub crops: Color32,
    pub works: Color32,
    pub pavement: Color32,
    pub crust: Color32,
    pub magma: Color32,
    pub tree: Color32,
    pub jungle: Color32,
    pub stone: Color32,
    pub road: Color32,
    pub timber: Color32,
    pub roof: Color32,
    /// The ink for cliffs, contours and numbers.
    pub relief: Color32,
}

const DARK: TerrainColours = TerrainColours {
    lowland: rgb(0x46533a),
    highland: rgb(0x9a946c),
    shallows: rgb(0x34658c),
    deeps: rgb(0x244a70),
    foam: rgb(0x86b3d6),
    ice: rgb(0x9cc3d9),
    snow: rgb(0x96a3a8),
    drift: rgb(0xc5cfd6),
    tundra: rgb(0x6b7262),
    sand: rgb(0x85713f),
    mud: rgb(0x5c4a34),
    swamp: rgb(0x35584d),
    crops: rgb(0x74762f),
    works: rgb(0x655a58),
    pavement: rgb(0x666b72),
    crust: rgb(0x57332c),
    magma: rgb(0xd0561f),
    tree: rgb(0x1f4428),
    jungle: rgb(0x17624d),
    stone: rgb(0x8b8b80),
    road: rgb(0x9a948a),
    timber: rgb(0xbf9f6e),
    roof: rgb(0xb9b4ab),
    relief: rgb(0x12160f),
};

pub const LIGHT: TerrainColours = TerrainColours {
    lowland: rgb(0xa9bd88),
    highland: rgb(0xf0e4b8),
    shallows: rgb(0x82b6dd),
    deeps: rgb(0x5690c4),
    foam: rgb(0xe3f1fb),
    ice: rgb(0xc2e2f2),
    snow: rgb(0xdde5e6),
    drift: rgb(0xfbfdff),
    tundra: rgb(0xb9bda8),
    sand: rgb(0xd9bf78),
    mud: rgb(0xa68c69),
    swamp: rgb(0x7ba593),
    crops: rgb(0xcfd06e),
    works: rgb(0xb3a39c),
    pavement: rgb(0xb4b8bf),
    crust: rgb(0x84615a),
    magma: rgb(0xef7332),
    tree: rgb(0x4f8a4d),
    jungle: rgb(0x2f8f70),
    stone: rgb(0x85847a),
    road: rgb(0xefe9db),
    timber: rgb(0xc9a36a),
    roof: rgb(0xf3eee4),
    relief: rgb(0x3b3a28),
};

pub fn land(ui: &Ui) -> &'static TerrainColours {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}
