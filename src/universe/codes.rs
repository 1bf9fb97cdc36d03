//! How common a design is with each faction, in the notation of MegaMek's tables.
//!
//! | Code | Means |
//! |---|---|
//! | `FS:7` | 7 on a scale from 0 to 10 |
//! | `FS:7+` | 7 at the best rating, and one less for each level below it |
//! | `FS:7-` | 7 at the worst rating, and one less for each level above it |
//! | `FS:7:3030` | Nothing before 3030 |
//! | `CJF!Front Line:3!Solahma:1` | A value for each of these levels, and 0 for the others |

use jiff::civil::Date;

use super::faction::{Factions, ForceRating};
use super::lineage::Lineage;

/// This code holds for a faction that has neither a code of its own nor a parent.
const EVERYONE_ELSE: &str = "General";
/// Without this, the mean of two equal weights could come back as a hair under their value, and be cut to one less.
const ROUNDING_ALLOWANCE: f64 = 1e-9;

/// The codes stay as text, since a question reads only two of some forty tables. A malformed code is passed over.
#[derive(Clone, Debug, Default)]
pub struct AvailabilityCodes(Box<str>);

impl From<&str> for AvailabilityCodes {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

/// Whose codes are wanted.
pub(super) struct CodeReader<'a> {
    pub factions: &'a Factions,
    pub lineage: Lineage<'a>,
    pub rating: Option<ForceRating<'a>>,
    pub date: Date,
}

#[derive(Clone, Copy)]
struct Code {
    value: u8,
    /// It is 1 for a `+`, -1 for a `-`, and otherwise 0.
    trend: i32,
    first_year: i16,
}

/// Each two points of availability make a design twice as common.
pub(super) fn weight_of(value: f64) -> f64 {
    libm::exp2(value / 2.0)
}

impl CodeReader<'_> {
    /// Gives the value at the reader's rating, or `None` if the codes say nothing of its faction.
    pub fn value(&self, codes: &AvailabilityCodes) -> Option<f64> {
        let code = self.look_up(codes, &self.lineage)?;
        let loss = match self.rating {
            Some(rating) if code.trend > 0 => rating.levels_above,
            Some(rating) if code.trend < 0 => rating.levels_below,
            _ => 0,
        };
        Some(usize::from(code.value).saturating_sub(loss) as f64)
    }

    fn look_up(&self, codes: &AvailabilityCodes, lineage: &Lineage) -> Option<Code> {
        let code = match (self.own_code(codes, lineage), &lineage.parents[..]) {
            (Some(code), _) => code,
            (None, []) => self.code_for(codes, EVERYONE_ELSE)?,
            (None, [parent]) => self.look_up(codes, parent)?,
            (None, parents) => {
                let answers: Vec<_> = parents
                    .iter()
                    .filter_map(|parent| self.look_up(codes, parent))
                    .collect();
                Code::mean(&answers)?
            }
        };
        (code.first_year <= self.date.year()).then_some(code)
    }

    fn own_code(&self, codes: &AvailabilityCodes, lineage: &Lineage) -> Option<Code> {
        let faction = lineage.faction;
        self.code_for(codes, faction.key.as_str()).or_else(|| {
            let alias = faction.aliases.on(self.date)?;
            // A code that has a faction of its own is no alias.
            let is_retired = self.factions.are_same(*alias, faction.key);
            self.code_for(codes, alias.as_str()).filter(|_| is_retired)
        })
    }

    fn code_for(&self, codes: &AvailabilityCodes, key: &str) -> Option<Code> {
        codes.0.rsplit(',').find_map(|code| {
            let rest = code.trim_start().strip_prefix(key)?.trim_start();
            match rest.strip_prefix('!') {
                Some(levels) => Code::parse_by_level(levels, self.rating),
                None => Code::parse(rest.strip_prefix(':')?),
            }
        })
    }
}

impl Code {
    /// Parses what follows the faction, such as `7+` or `2:3030`.
    fn parse(text: &str) -> Option<Self> {
        let (value, first_year) = match text.split_once(':') {
            Some((value, year)) => (value.trim(), year.trim().parse().ok()?),
            None => (text.trim(), i16::MIN),
        };
        let trend = i32::from(value.ends_with('+')) - i32::from(value.ends_with('-'));
        Some(Self {
            value: value.trim_end_matches(['+', '-']).trim_end().parse().ok()?,
            trend,
            first_year,
        })
    }

    /// Parses the likes of `Front Line:3!Solahma:1`. With no rating, the highest value holds.
    fn parse_by_level(text: &str, rating: Option<ForceRating>) -> Option<Self> {
        let mut best = Self {
            value: 0,
            trend: 0,
            first_year: i16::MIN,
        };
        for level in text.split('!') {
            let (name, value) = level.split_once(':')?;
            let code = Self::parse(value)?;
            let applies = rating.is_none_or(|rating| rating.name.eq_ignore_ascii_case(name.trim()));
            if applies && code.value > best.value {
                best = Self { trend: 0, ..code };
            }
        }
        Some(best)
    }

    /// Takes the mean of their weights, and turns it back into a whole value.
    fn mean(codes: &[Self]) -> Option<Self> {
        if codes.is_empty() {
            return None;
        }
        let total: f64 = codes.iter().map(|code| weight_of(code.value.into())).sum();
        let value = 2.0 * libm::log2(total / codes.len() as f64);
        Some(Self {
            value: (value + ROUNDING_ALLOWANCE) as u8,
            trend: codes.iter().map(|code| code.trend).sum::<i32>().signum(),
            first_year: i16::MIN,
        })
    }
}
