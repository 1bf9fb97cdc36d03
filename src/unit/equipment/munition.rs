//! The special munitions of `assets/munitions.ron`, each of which is a variant of a standard ammunition.

use serde::Deserialize;

use super::{Derivation, Item};
use crate::money::CBills;
use crate::unit::ammo::{Ammo, Load, Seeker};
use crate::unit::{ItemRole, Munition, built_in_table};

/// Munitions that are made for the same weapons. A base is the first key of a standard ammunition.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    spelling: Spelling,
    bases: Vec<String>,
    /// Unit files put "(Clan)" before the name of a munition of these.
    #[serde(default)]
    clan_bases: Vec<String>,
    /// Every munition of these has the price and Battle Value of the standard ammunition.
    #[serde(default)]
    uniform_bases: Vec<String>,
    munitions: Vec<Variant>,
}

/// Where a munition's name goes in its first key.
#[derive(Clone, Copy, Deserialize)]
enum Spelling {
    /// After the base's key: "IS Ammo LRM-15 Swarm".
    AtEnd,
    /// Within the base's key: "IS Precision Ammo AC/5".
    BeforeAmmo,
    /// Before the base's name: "Smoke Long Tom Ammo".
    BeforeName,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Variant {
    name: String,
    /// Files may also put one of these after a key of the base.
    #[serde(default)]
    other_names: Vec<String>,
    /// It is made only for the group's `clan_bases`.
    #[serde(default)]
    clan_only: bool,
    #[serde(default)]
    shots: Shots,
    #[serde(default = "unchanged")]
    bv_factor: f64,
    #[serde(default)]
    price: Price,
    #[serde(default)]
    rule: Rule,
}

fn unchanged() -> f64 {
    1.0
}

/// The shots in a bin, compared with the base's.
#[derive(Clone, Copy, Default, Deserialize)]
enum Shots {
    #[default]
    Same,
    DividedBy(u16),
    Doubled,
}

/// The price of a bin, compared with the base's.
#[derive(Clone, Copy, Default, Deserialize)]
enum Price {
    #[default]
    Same,
    Times(f64),
    Fixed(i64),
}

/// What sets a munition apart in battle.
#[derive(Clone, Copy, Default, Deserialize)]
enum Rule {
    #[default]
    NotPlayed,
    Load(Load),
    Seeks(Seeker),
    Is(Munition),
}

/// Every munition of every base among these items.
pub(super) fn all(items: &[Item]) -> Vec<Item> {
    let groups: Vec<Group> = built_in_table(include_str!("../../../assets/munitions.ron"));
    let mut variants = Vec::new();
    for group in &groups {
        let for_all = || group.munitions.iter().filter(|munition| !munition.clan_only);
        for base in Base::find_all(items, &group.bases) {
            variants.extend(for_all().map(|munition| munition.variant_of(base, group.spelling, "")));
        }
        for base in Base::find_all(items, &group.clan_bases) {
            let munitions = group.munitions.iter();
            variants.extend(munitions.map(|munition| munition.variant_of(base, group.spelling, "(Clan) ")));
        }
        for base in Base::find_all(items, &group.uniform_bases) {
            variants.extend(for_all().map(|munition| Item {
                price: base.item.price,
                bv: base.item.bv,
                ..munition.variant_of(base, group.spelling, "")
            }));
        }
    }
    variants
}

#[derive(Clone, Copy)]
struct Base<'a> {
    item: &'a Item,
    ammo: Ammo,
}

impl<'a> Base<'a> {
    fn find_all(items: &'a [Item], first_keys: &[String]) -> impl Iterator<Item = Self> {
        first_keys.iter().map(|key| {
            let item = items.iter().find(|item| item.keys.first() == Some(key));
            match item.map(|item| (item, &item.role)) {
                Some((item, &ItemRole::Ammo(ammo))) => Self { item, ammo },
                _ => panic!("assets/munitions.ron names \"{key}\", which is no ammunition's first key"),
            }
        })
    }
}

impl Variant {
    fn variant_of(&self, base: Base, spelling: Spelling, name_prefix: &str) -> Item {
        let mut ammo = base.ammo;
        let mut rating = base.item.rating;
        match self.shots {
            Shots::Same => {}
            Shots::DividedBy(divisor) => {
                ammo.shots = (ammo.shots / divisor).max(1);
                rating.kg_per_shot = rating.kg_per_shot.map(|kg| kg * f64::from(divisor));
            }
            Shots::Doubled => {
                ammo.shots *= 2;
                rating.kg_per_shot = rating.kg_per_shot.map(|kg| kg / 2.0);
            }
        }
        match self.rule {
            Rule::NotPlayed => ammo.special = true,
            Rule::Load(load) => ammo.load = load,
            Rule::Seeks(seeker) => ammo.seeks = seeker,
            Rule::Is(munition) => ammo.munition = munition,
        }
        if ammo.munition == Munition::TandemCharge {
            // Each missile explodes in its bin for 3 points, and not 2.
            ammo.explosion += ammo.explosion / 2;
        }
        let price = match self.price {
            Price::Same => base.item.price,
            Price::Times(factor) => CBills::rounded(base.item.price.0 as f64 * factor),
            Price::Fixed(price) => CBills(price),
        };
        let mut keys = spelling.keys(base.item, &format!("{name_prefix}{}", self.name));
        for name in &self.other_names {
            keys.extend(base.item.keys.iter().map(|key| format!("{key} {name}")));
        }
        Item {
            name: before_ammo(&base.item.name, &self.name),
            keys,
            tons: base.item.tons,
            slots: base.item.slots,
            bv: base.item.bv * self.bv_factor,
            price,
            rating,
            variant: Some(Derivation {
                base_key: base.item.key().into(),
                munition: self.name.clone(),
            }),
            ..Item::blank(ItemRole::Ammo(ammo))
        }
    }
}

impl Spelling {
    /// The first key is the one that MegaMek writes. It also reads the munition's name beside any key of the base.
    fn keys(self, base: &Item, munition: &str) -> Vec<String> {
        let at_end = |ending: &str| base.keys.iter().map(|key| format!("{key} {ending}")).collect();
        let within: Vec<String> = base.keys.iter().map(|key| before_ammo(key, munition)).collect();
        match self {
            Self::AtEnd => [at_end(munition), within].concat(),
            Self::BeforeAmmo => [within, at_end(munition)].concat(),
            Self::BeforeName => {
                let name = format!("{munition} {}", base.name);
                [vec![name.clone()], within, at_end(&name)].concat()
            }
        }
    }
}

/// Puts a munition's name before the word "Ammo", or at the end where there is none.
fn before_ammo(text: &str, munition: &str) -> String {
    match text.rsplit_once("Ammo") {
        // MegaMek runs the words of Arrow IV keys together, and an exported key must be spelt exactly as it has it.
        Some((before, after)) if before.ends_with("ArrowIV") => format!("{before}{munition}Ammo{after}"),
        Some((before, after)) => format!("{before}{munition} Ammo{after}"),
        None => format!("{text} {munition}"),
    }
}
