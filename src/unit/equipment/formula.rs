//! The weight, price and Battle Value of items whose size depends on the unit.

use serde::Deserialize;

use crate::unit::{Design, Effect, Part, Role};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Formulas {
    tons: Option<Formula>,
    price: Option<Formula>,
    bv: Option<Formula>,
}

/// The product `of` some measures, divided by `per`, rounded, then `times` and `plus`.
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
    /// The same, but 0 for anything but a Mek.
    MekTons,
    /// The item's own; not for its weight.
    Tons,
    Slots,
    /// As the unit's file gives it.
    Size,
    EngineRating,
    EngineTons,
    /// Of the weapons that a targeting computer aims.
    DirectFireTons,
    /// Of the weapons marked as in a turret.
    TurretTons,
    /// 1, 2 or 4, for a light or medium unit, a heavier one, and one over 85 tons.
    JetSize,
    Jump,
    /// The damage of a melee weapon.
    Blow,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Rounding {
    Up,
    UpToHalf,
    Nearest,
}

/// Rounds up to a half ton, forgiving the error of floating point.
pub fn half_tons(tons: f64) -> f64 {
    (tons * 2.0 - 1e-6).ceil().max(0.0) / 2.0
}

impl Formula {
    fn apply(&self, design: &Design, part: &Part) -> f64 {
        let share = self
            .of
            .iter()
            .map(|measure| measure.take(design, part))
            .product::<f64>()
            / self.per;
        let rounded = match self.round {
            None => share,
            Some(Rounding::Up) => share.ceil(),
            Some(Rounding::UpToHalf) => half_tons(share),
            Some(Rounding::Nearest) => share.round(),
        };
        rounded * self.times + self.plus
    }
}

impl Measure {
    fn take(self, design: &Design, part: &Part) -> f64 {
        let (blueprint, tons) = (design.blueprint(), design.tons());
        let weapon_tons = |is_wanted: fn(&Part) -> bool| {
            let weapons = design
                .parts()
                .iter()
                .filter(|it| it.item.role.armament().is_some() && is_wanted(it));
            weapons.map(|it| it.item.tons).sum()
        };
        match self {
            Self::UnitTons => tons.0,
            Self::MekTons => blueprint.mek().map_or(0.0, |_| tons.0),
            Self::Tons => part.tons(design),
            Self::Slots => part.slots.count().into(),
            Self::Size => part.marks.size.map_or(part.slots.count().max(1).into(), f64::from),
            Self::EngineRating => blueprint.engine_rating(),
            Self::EngineTons => blueprint.engine_tons(),
            Self::DirectFireTons => weapon_tons(Part::is_direct_fire),
            Self::TurretTons => weapon_tons(|it| it.marks.turret),
            Self::JetSize => [1.0, 2.0, 4.0][usize::from(tons.0 > 55.0) + usize::from(tons.0 > 85.0)],
            Self::Jump => blueprint.jump.into(),
            Self::Blow => {
                if let Role::Melee(melee) = part.item.role {
                    melee.damage_for(tons.whole()).into()
                } else {
                    0.0
                }
            }
        }
    }
}

impl Part {
    fn figure(&self, design: &Design, formula: fn(&Formulas) -> &Option<Formula>, listed: f64) -> f64 {
        self.item
            .varies
            .as_ref()
            .and_then(|it| formula(it).as_ref())
            .map_or(listed, |it| it.apply(design, self))
    }

    pub(in crate::unit) fn tons(&self, design: &Design) -> f64 {
        self.figure(design, |it| &it.tons, self.item.tons)
    }

    pub(in crate::unit) fn list_price(&self, design: &Design) -> f64 {
        self.figure(design, |it| &it.price, self.item.price.0 as f64)
    }

    pub(in crate::unit) fn bv(&self, design: &Design) -> f64 {
        self.figure(design, |it| &it.bv, self.item.bv)
    }

    /// Whether it is a weapon that a targeting computer can aim.
    pub(in crate::unit) fn is_direct_fire(&self) -> bool {
        matches!(&self.item.role, Role::Weapon(weapon)
            if weapon.class.is_direct_fire() && weapon.burn == 0 && weapon.effect != Effect::Tag)
            && !self.is_machine_gun()
    }

    pub(in crate::unit) fn is_machine_gun(&self) -> bool {
        self.fires(&["mg", "mg light", "mg heavy"])
    }

    /// Whether it is a weapon whose ammunition is of one of these families, in any size.
    pub(in crate::unit) fn fires(&self, families: &[&str]) -> bool {
        let ammo = self.item.role.armament().and_then(|(_, ammo)| ammo);
        ammo.is_some_and(|kind| families.contains(&kind.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ')))
    }
}
