//! The weight, price and Battle Value of items whose size depends on the unit.

use serde::Deserialize;

use crate::unit::{Design, Item, ItemRole, Part};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Formulas {
    tons: Option<Formula>,
    price: Option<Formula>,
    bv: Option<Formula>,
}

/// The measures in `of` are multiplied together, divided by `per` and rounded. `times` and `plus` are applied last.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Formula {
    of: Vec<Measure>,
    per: f64,
    round: Option<Rounding>,
    times: f64,
    plus: f64,
}

impl Default for Formula {
    fn default() -> Self {
        Self {
            of: Vec::new(),
            per: 1.0,
            round: None,
            times: 1.0,
            plus: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Measure {
    UnitTons,
    /// The unit's weight if it is a Mek, and otherwise 0.
    MekTons,
    /// The item's own weight. The formula for that weight cannot use it.
    Tons,
    Slots,
    /// The size that the unit's file gives the item.
    Size,
    EngineRating,
    EngineTons,
    /// The weight of the weapons that a targeting computer aims.
    DirectFireTons,
    /// The weight of the weapons that are marked as in a turret.
    TurretTons,
    /// This is 1 for a unit of up to 55 tons, 2 for one of up to 85, and 4 for a heavier one.
    JetSize,
    Jump,
    MeleeDamage,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Rounding {
    Up,
    UpToHalf,
    Nearest,
}

/// Rounds up to a half ton, forgiving the error of floating point.
pub fn round_up_to_half_ton(tons: f64) -> f64 {
    (tons * 2.0 - 1e-6).ceil().max(0.0) / 2.0
}

impl Formula {
    fn apply(&self, design: &Design, part: &Part) -> f64 {
        let product: f64 = self.of.iter().map(|measure| measure.of(design, part)).product();
        let quotient = product / self.per;
        let rounded = match self.round {
            None => quotient,
            Some(Rounding::Up) => quotient.ceil(),
            Some(Rounding::UpToHalf) => round_up_to_half_ton(quotient),
            Some(Rounding::Nearest) => quotient.round(),
        };
        rounded * self.times + self.plus
    }
}

impl Measure {
    fn of(self, design: &Design, part: &Part) -> f64 {
        let blueprint = design.blueprint();
        let tons = design.tons();
        match self {
            Self::UnitTons => tons.0,
            Self::MekTons if blueprint.mek().is_some() => tons.0,
            Self::MekTons => 0.0,
            Self::Tons => part.tons(design),
            Self::Slots => part.slots.count().into(),
            Self::Size => match part.marks.size {
                Some(size) => size.into(),
                None => part.slots.count().max(1).into(),
            },
            Self::EngineRating => blueprint.engine_rating(),
            Self::EngineTons => blueprint.engine_tons(),
            Self::DirectFireTons => design.weapon_tons(Part::is_direct_fire),
            Self::TurretTons => design.weapon_tons(|weapon| weapon.marks.turret),
            Self::JetSize if tons.0 <= 55.0 => 1.0,
            Self::JetSize if tons.0 <= 85.0 => 2.0,
            Self::JetSize => 4.0,
            Self::Jump => blueprint.jump.into(),
            Self::MeleeDamage => match part.item.role {
                ItemRole::Melee(melee) => melee.damage_for(tons.whole()).into(),
                _ => 0.0,
            },
        }
    }
}

impl Item {
    /// Whether a unit's file gives its size, as it does for cargo space.
    pub(in crate::unit) fn comes_in_any_size(&self) -> bool {
        let formula = self.varies.as_deref().and_then(|formulas| formulas.tons.as_ref());
        formula.is_some_and(|formula| formula.of.iter().any(|measure| matches!(measure, Measure::Size)))
    }
}

impl Design {
    /// The weight of the weapons that pass the test.
    pub(in crate::unit) fn weapon_tons(&self, is_wanted: impl Fn(&Part) -> bool) -> f64 {
        self.parts()
            .iter()
            .filter(|part| part.item.role.is_weapon() && is_wanted(part))
            .map(|part| part.item.tons)
            .sum()
    }
}

impl Part {
    pub(in crate::unit) fn tons(&self, design: &Design) -> f64 {
        match self.item.varies.as_deref() {
            Some(Formulas {
                tons: Some(formula), ..
            }) => formula.apply(design, self),
            _ => self.item.tons,
        }
    }

    pub(in crate::unit) fn list_price(&self, design: &Design) -> f64 {
        match self.item.varies.as_deref() {
            Some(Formulas {
                price: Some(formula), ..
            }) => formula.apply(design, self),
            _ => self.item.price.0 as f64,
        }
    }

    pub(in crate::unit) fn bv(&self, design: &Design) -> f64 {
        match self.item.varies.as_deref() {
            Some(Formulas { bv: Some(formula), .. }) => formula.apply(design, self),
            _ => self.item.bv,
        }
    }
}
