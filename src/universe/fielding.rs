//! Who fields what: the one answer for a faction, a rating, a place and a date.

mod balance;
mod eligibility;
mod pool;

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::availability::{AvailabilityTables, AvailableChassis};
use super::codes::{CodeReader, weight_of};
use super::faction::ForceRating;
use super::{FactionKey, FactionRecord, LightYears, Salvage, StarSystem, Universe, built_in};
use crate::unit::{Catalogue, Design, Origin, Tech, UnitKind};

pub use pool::{DesignPool, PoolEntry, WeightClass};

/// A force's salvage comes from the enemies that hold a world this near to it, if any does.
const RAIDING_RANGE: LightYears = LightYears(90.0);
/// A stateless force gets this share of its machines from those who hold the world that it is on.
const LOCAL_SHARE: f64 = 0.25;
/// Salvage is a share of a force, and never the whole of it.
const MOST_SALVAGE: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct ForceQuery<'a> {
    pub faction: &'a FactionRecord,
    /// With none, a design counts at the rating that has the most of it.
    pub rating: Option<ForceRating<'a>>,
    pub place: Option<&'a StarSystem>,
    pub date: Date,
    pub kind: UnitKind,
}

/// Where the designs of one kind come from.
#[derive(Clone, Copy)]
struct Armoury<'a> {
    catalogue: &'a Catalogue,
    /// There are none for a folder that has published designs and no tables.
    tables: Option<&'a AvailabilityTables>,
}

impl Universe {
    /// Gives the designs that such a force has, each with its share. The pool is empty if it has none of that kind.
    pub fn fielded(&self, query: ForceQuery, catalogue: &Catalogue) -> DesignPool {
        let armoury = self.armoury(query.kind, catalogue);
        let mut pool = self.own_designs(query, armoury);
        if pool.is_empty() {
            return pool;
        }
        let factions = self.map.factions();
        let mut borrowed = Vec::new();
        for (key, share) in self.suppliers(query, armoury) {
            let Some(faction) = factions.get(key) else {
                continue;
            };
            let theirs = ForceQuery {
                faction,
                rating: query.rating.and_then(|rating| factions.rating(faction, rating.name)),
                ..query
            };
            borrowed.extend(self.own_designs(theirs, armoury).scaled_to(share));
        }
        pool.take_in(borrowed);
        pool.mark_the_rare();
        pool
    }

    /// The built-in designs serve for any kind of which the catalogue has no official design.
    fn armoury<'a>(&'a self, kind: UnitKind, catalogue: &'a Catalogue) -> Armoury<'a> {
        let mut entries = catalogue.entries();
        if entries.any(|(design, listing)| listing.origin == Origin::Official && design.kind() == kind) {
            Armoury {
                catalogue,
                tables: self.tables.as_deref(),
            }
        } else {
            Armoury {
                catalogue: Catalogue::built_in(),
                tables: built_in::tables(),
            }
        }
    }

    pub(super) fn code_reader<'a>(&'a self, query: ForceQuery<'a>) -> CodeReader<'a> {
        let factions = self.map.factions();
        CodeReader {
            factions,
            lineage: factions.lineage(query.faction),
            rating: query.rating,
            date: query.date,
        }
    }

    fn own_designs(&self, query: ForceQuery, armoury: Armoury) -> DesignPool {
        let reader = self.code_reader(query);
        let Some(tables) = armoury.tables else {
            let is_clan = reader.lineage.is(|faction| faction.is_clan);
            let tech = if is_clan { Tech::Clan } else { Tech::InnerSphere };
            return designs_of_tech_base(tech, query, armoury.catalogue);
        };
        let year = query.date.year();
        let mut entries = Vec::new();
        for chassis in tables.available(query.kind, &reader) {
            entries.extend(weigh_models(&chassis, year, armoury.catalogue));
        }
        balance::apply(&mut entries, tables.in_force(year), &reader, query.kind);
        DesignPool::new(entries)
    }

    /// Gives the other factions whose designs it has, each with its share of the force.
    fn suppliers(&self, query: ForceQuery, armoury: Armoury) -> BTreeMap<FactionKey, f64> {
        let lineage = self.map.factions().lineage(query.faction);
        let mut suppliers = BTreeMap::new();
        if let Some(tables) = armoury.tables {
            let mixes = &tables.in_force(query.date.year()).mixes;
            if let Some(salvage) = lineage.inherit(&|faction| mixes.get(&faction.key)?.salvage.as_ref()) {
                suppliers = self.salvage_shares(salvage, query);
            }
        }
        if let Some(place) = query.place
            && lineage.is(|faction| faction.is_stateless)
        {
            let owners = place.owners(query.date);
            for &owner in &owners {
                *suppliers.entry(owner).or_default() += LOCAL_SHARE / owners.len() as f64;
            }
        }
        suppliers
    }

    fn salvage_shares(&self, salvage: &Salvage, query: ForceQuery) -> BTreeMap<FactionKey, f64> {
        let mut shares = salvage.from.clone();
        if let Some(place) = query.place {
            let nearby = self.map.systems_within(RAIDING_RANGE, place.position);
            let neighbours: Vec<_> = nearby.flat_map(|system| system.owners(query.date)).collect();
            if shares.keys().any(|enemy| neighbours.contains(enemy)) {
                shares.retain(|enemy, _| neighbours.contains(enemy));
            }
        }
        let whole = (salvage.percent / 100.0).clamp(0.0, MOST_SALVAGE);
        let parts: f64 = shares.values().sum();
        for share in shares.values_mut() {
            *share *= whole / parts;
        }
        shares
    }
}

/// A chassis shares its weight among those of its models that exist and may be drawn.
fn weigh_models(chassis: &AvailableChassis, year: i16, catalogue: &Catalogue) -> Vec<PoolEntry> {
    let mut entries = Vec::new();
    let mut chassis_value = 0.0_f64;
    for model in chassis.models.iter().filter(|model| !model.entry.is_noncombatant) {
        let name = format!("{} {}", chassis.entry.name, model.entry.name);
        let Some((design, listing)) = catalogue.entry_named(name.trim()) else {
            continue;
        };
        let Some(loss) = loss_while_new(design, year) else {
            continue;
        };
        if design.kind() == chassis.entry.kind && eligibility::may_be_drawn(design, listing) && model.value > loss {
            // The chassis is as old as its oldest model.
            chassis_value = chassis_value.max(chassis.value - loss);
            let share = weight_of(model.value - loss);
            entries.push(PoolEntry::new(design, share, model.entry.roles.clone()));
        }
    }
    if chassis_value <= 0.0 {
        return Vec::new();
    }
    let models_weight: f64 = entries.iter().map(|entry| entry.share).sum();
    for entry in &mut entries {
        entry.share *= weight_of(chassis_value) / models_weight;
    }
    entries
}

/// A design is rarer as a prototype and in its first year. It is `None` while the design does not exist at all.
fn loss_while_new(design: &Design, year: i16) -> Option<f64> {
    match i32::from(year) - i32::from(design.blueprint().year) {
        ..-1 => None,
        -1 => Some(2.0),
        0 => Some(1.0),
        1.. => Some(0.0),
    }
}

/// With no tables to go by, each chassis of the tech base is as common as any other.
fn designs_of_tech_base(tech: Tech, query: ForceQuery, catalogue: &Catalogue) -> DesignPool {
    let year = u16::try_from(query.date.year()).unwrap_or(0);
    let mut by_chassis: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for design in catalogue.fielded_in(year, query.kind, tech) {
        if eligibility::may_be_drawn_unlisted(design) {
            by_chassis.entry(&design.blueprint().chassis).or_default().push(design);
        }
    }
    let mut entries = Vec::new();
    for models in by_chassis.values() {
        let share = 1.0 / models.len() as f64;
        entries.extend(models.iter().map(|design| PoolEntry::new(design, share, Vec::new())));
    }
    DesignPool::new(entries)
}
