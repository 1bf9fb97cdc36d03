//! A star's type, which sets how long a JumpShip recharges there and how far off it must stay.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::unit::built_in_table;

/// These are the classes of the rulebook's table, from the hottest to the coolest. Each has ten subtypes.
const CLASSES: &str = "BAFGKM";
const SUBTYPES: u8 = 10;
const COOLEST: u8 = CLASSES.len() as u8 * SUBTYPES - 1;
/// White dwarfs and brown dwarfs are dimmer than anything in the table.
const WHITE_DWARF: char = 'D';
const BROWN_DWARFS: [char; 3] = ['L', 'T', 'Y'];
const HOURS_AT_THE_HOTTEST: u32 = 151;

const METRES_IN_AN_AU: f64 = 149_597_870_700.0;
const ONE_GRAVITY: f64 = 9.806_65;
const SECONDS_IN_A_DAY: f64 = 86_400.0;

static JUMP_POINT_KILOMETRES: LazyLock<Vec<f64>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/universe/stars.ron")));

#[derive(Clone, Debug, PartialEq)]
pub struct Star {
    spectral_type: String,
    /// This is its row of the table, from 0 for B0 to 59 for M9.
    row: u8,
}

#[derive(Debug, thiserror::Error)]
#[error("a star's type must be written like G2V")]
pub struct BadSpectralType;

impl Star {
    pub(super) fn recharge_hours(&self) -> u32 {
        HOURS_AT_THE_HOTTEST + u32::from(self.row)
    }

    /// A DropShip flies between the jump point, which is above the star's pole, and a planet at this orbit in AU. It
    /// speeds up for half of the way and slows down for the rest.
    pub(super) fn transit_days(&self, orbit: f64) -> f64 {
        let height = 1_000.0 * JUMP_POINT_KILOMETRES[usize::from(self.row)];
        let metres = libm::hypot(height, orbit * METRES_IN_AN_AU);
        2.0 * (metres / ONE_GRAVITY).sqrt() / SECONDS_IN_A_DAY
    }
}

impl FromStr for Star {
    type Err = BadSpectralType;

    /// Besides `G2V`, older data has a prefix for a subdwarf, as in `sdK7`, and a second digit for tenths, as in `M25`.
    fn from_str(text: &str) -> Result<Self, BadSpectralType> {
        let spectral_type = text.trim();
        let capitals = spectral_type.to_ascii_uppercase();
        let mut letters = capitals.trim_start_matches("ESD").trim_start_matches("SD").chars();
        let class = letters.next().ok_or(BadSpectralType)?;
        let subtype = letters.next().and_then(|digit| digit.to_digit(10));
        let row = match (CLASSES.find(class), subtype) {
            (Some(class), Some(subtype)) => class as u8 * SUBTYPES + subtype as u8,
            (None, Some(_)) if class == 'O' => 0,
            (None, Some(_)) if BROWN_DWARFS.contains(&class) => COOLEST,
            (None, _) if class == WHITE_DWARF => COOLEST,
            _ => return Err(BadSpectralType),
        };
        Ok(Self {
            spectral_type: spectral_type.into(),
            row,
        })
    }
}

impl fmt::Display for Star {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spectral_type)
    }
}
