//! `forces`.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use jiff::civil::Date;
use serde_json::json;
use strum::IntoEnumIterator;

use super::data::{DataOption, did_you_mean};
use super::world::find_system;
use super::{Output, number, one_of, warn};
use crate::dice::{Dice, Seed};
use crate::unit::{Catalogue, UnitKind};
use crate::universe::{
    DesignPool, DesignRole, FactionRecord, ForceQuery, ForceRating, NameError, PoolEntry, StarMap, WeightClass,
    new_year,
};

/// The units and the names have dice of their own, so that other name lists do not change the units.
const UNIT_DICE: u64 = 0;
const NAME_DICE: u64 = 1;

#[derive(Args)]
pub struct ForcesArgs {
    /// A faction's key, such as DC or CJF, or its name
    #[arg(long, value_name = "KEY")]
    faction: String,
    /// The year in which the force is raised
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i16).range(1..=9_000))]
    year: i16,
    /// How well equipped it is, such as A or "Front Line" [default: no level in particular]
    #[arg(long, value_name = "LEVEL")]
    rating: Option<String>,
    /// The kind of unit to draw
    #[arg(long, default_value = "mek", ignore_case = true, value_parser = one_of(fighting_kinds(), kind_word))]
    kind: UnitKind,
    /// Draw only units of this weight class
    #[arg(long, ignore_case = true, value_parser = one_of(WeightClass::iter(), <&str>::from))]
    weight: Option<WeightClass>,
    /// Draw only units that are made for this job
    #[arg(long, ignore_case = true, value_parser = one_of(DesignRole::iter(), <&str>::from))]
    role: Option<DesignRole>,
    /// The system that the force is in, which decides whose machines it has salvaged or bought
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    /// How many units to draw
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The same seed gives the same units [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    data: DataOption,
}

fn fighting_kinds() -> impl Iterator<Item = UnitKind> {
    UnitKind::ALL.into_iter().filter(|kind| kind.fights())
}

fn kind_word(kind: UnitKind) -> &'static str {
    match kind {
        UnitKind::Mek => "mek",
        UnitKind::Vehicle => "vehicle",
        UnitKind::Fighter => "fighter",
        UnitKind::ProtoMek => "protomek",
        UnitKind::BattleArmor => "battle-armor",
        UnitKind::Infantry => "infantry",
        UnitKind::NonCombatant => "non-combatant",
    }
}

impl ForcesArgs {
    #[expect(clippy::disallowed_methods, reason = "the player may leave the seed to chance")]
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let library = self.data.load_with_universe()?;
        let universe = library.universe();
        let map = universe.map();
        let date = new_year(self.year);
        let faction = find_faction(map, &self.faction, date)?;
        let rating = self.rating.as_deref().map(|name| find_rating(map, faction, name, date));
        let place = self.world.as_deref().map(|name| find_system(map, name, date));
        let query = ForceQuery {
            faction,
            rating: rating.transpose()?,
            place: place.transpose()?,
            date,
            kind: self.kind,
        };
        let name = faction.name_on(date);
        let pool = universe.fielded(query, library.catalogue());
        let pool = self.narrow(&pool, name, library.catalogue())?;
        if !faction.is_active(date) {
            warn(format_args!(
                "there is no {name} in {}; these are the designs that it would have",
                self.year
            ));
        }

        let seed = self.seed.map_or_else(Seed::random, Seed);
        let mut unit_dice = Dice::new(seed.branch(UNIT_DICE));
        let mut name_dice = Dice::new(seed.branch(NAME_DICE));
        let mut names = BTreeSet::new();
        if !out.json {
            out.line(format_args!(
                "{:44} {:22} {:>5} {:>6} {:>7}  Commander",
                "Unit", "Class", "Tons", "BV", "Chance"
            ))?;
        }
        for entry in (0..self.count).map_while(|_| pool.draw(&mut unit_dice)) {
            let commander = universe.person_name(faction.key, |name| names.contains(name), &mut name_dice);
            show(entry, &commander, out)?;
            names.insert(commander);
        }
        Ok(())
    }

    /// Keeps the designs of the weight and the role that were asked for, or says why there are none.
    fn narrow(&self, pool: &DesignPool, faction: &str, catalogue: &Catalogue) -> Result<DesignPool> {
        let noun = self.kind.noun();
        let year = self.year;
        if pool.is_empty() {
            let of_kind = catalogue.designs().iter().filter(|design| design.kind() == self.kind);
            let first_year = of_kind.map(|design| design.blueprint().year).min();
            match first_year.filter(|&first| i32::from(first) > i32::from(year)) {
                Some(first) => bail!("there are no {noun} designs in {year}; the earliest is from {first}"),
                None => bail!("there are no {noun} designs for {faction} in {year}"),
            }
        }
        let wanted = pool.narrowed(|entry| {
            self.weight
                .is_none_or(|weight| WeightClass::of(&entry.design) == weight)
                && self.role.is_none_or(|role| entry.roles.contains(&role))
        });
        if wanted.is_empty() {
            let words = [self.weight.map(<&str>::from), self.role.map(<&str>::from)];
            let words: Vec<_> = words.into_iter().flatten().collect();
            bail!(
                "there are no {} {noun} designs for {faction} in {year}",
                words.join(" ")
            );
        }
        Ok(wanted)
    }
}

fn find_faction<'a>(map: &'a StarMap, name: &str, date: Date) -> Result<&'a FactionRecord> {
    map.find_faction(name, date).map_err(|error| match error {
        NameError::Unknown(similar) => anyhow!("there is no faction \"{name}\"{}", did_you_mean(&similar)),
        NameError::Ambiguous(keys) => anyhow!("\"{name}\" may be {}; give one of those keys", keys.join(" or ")),
    })
}

fn find_rating<'a>(map: &'a StarMap, faction: &'a FactionRecord, name: &str, date: Date) -> Result<ForceRating<'a>> {
    let factions = map.factions();
    if let Some(rating) = factions.rating(faction, name) {
        return Ok(rating);
    }
    let levels: Vec<_> = factions.ratings(faction).iter().map(|rating| rating.name).collect();
    let faction = faction.name_on(date);
    if levels.is_empty() {
        bail!("{faction} has no ratings");
    }
    bail!(
        "{faction} has no rating \"{name}\"; from worst to best, its ratings are {}",
        levels.join(", ")
    )
}

fn show(entry: &PoolEntry, commander: &str, out: &mut Output) -> Result<()> {
    let design = &entry.design;
    if !out.json {
        let mark = if entry.is_foreign { " (foreign)" } else { "" };
        return Ok(out.line(format_args!(
            "{:44} {:22} {:>5} {:>6} {:>6.2}%  {commander}",
            design.name() + mark,
            design.class(),
            design.tons(),
            design.value(),
            100.0 * entry.share
        ))?);
    }
    Ok(out.value(&json!({
        "chassis": design.blueprint().chassis,
        "model": design.blueprint().model,
        "kind": design.kind(),
        "tonnage": number(design.tons().0),
        "bv": design.value(),
        "campaign_price": design.price(),
        "year": design.blueprint().year,
        "chance": entry.share,
        "foreign": entry.is_foreign,
        "commander": commander,
    }))?)
}
