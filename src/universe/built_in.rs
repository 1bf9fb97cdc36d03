//! Muster's own universe, from the files in `assets/universe`.

mod forces;
mod history;
mod peoples;
mod stars;
mod worlds;

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;

use super::{
    Dated, Diplomacy, Era, FactionKey, FactionRecord, Guest, Neutral, Period, Relation, RelationKind, SystemId,
    new_year,
};
use crate::unit::built_in_table;

pub(super) use forces::tables;
pub(super) use peoples::name_lists;
pub(super) use worlds::systems;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FactionOutline {
    key: FactionKey,
    name: String,
    #[serde(default)]
    renamed: BTreeMap<i16, String>,
    capital: Option<SystemId>,
    #[serde(default)]
    moved: BTreeMap<i16, SystemId>,
    from: Option<i16>,
    until: Option<i16>,
    #[serde(default)]
    parents: Vec<FactionKey>,
    #[serde(default)]
    ratings: Vec<String>,
    names: Option<String>,
    color: Option<[u8; 3]>,
    #[serde(default)]
    clan: bool,
    #[serde(default)]
    stateless: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RelationOutline {
    kind: RelationKind,
    name: Option<String>,
    from: Option<Date>,
    until: Option<Date>,
    between: Vec<Vec<FactionKey>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StanceOutlines {
    neutrals: BTreeMap<FactionKey, Vec<ExceptionOutline>>,
    guests: Vec<GuestOutline>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExceptionOutline {
    from: Option<Date>,
    against: Vec<FactionKey>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GuestOutline {
    faction: FactionKey,
    host: FactionKey,
    from: Option<Date>,
    until: Option<Date>,
    #[serde(default)]
    opponents: Vec<FactionKey>,
}

pub(super) fn factions() -> Vec<FactionRecord> {
    let outlines: Vec<FactionOutline> = built_in_table(include_str!("../../assets/universe/powers.ron"));
    let records = outlines.into_iter().map(|outline| FactionRecord {
        key: outline.key,
        name: with_changes(Some(outline.name), outline.renamed),
        capital: with_changes(outline.capital, outline.moved),
        active: vec![Period::of_years(outline.from, outline.until)],
        parents: outline.parents,
        aliases: Dated::default(),
        rating_levels: outline.ratings,
        name_mix: outline.names,
        color: outline.color,
        logo: Dated::default(),
        is_clan: outline.clan,
        is_stateless: outline.stateless,
    });
    records.collect()
}

fn with_changes<T>(first: Option<T>, changes: BTreeMap<i16, T>) -> Dated<T> {
    let mut dated = first.map(Dated::always).unwrap_or_default();
    for (year, value) in changes {
        dated.set(new_year(year), value);
    }
    dated
}

pub(super) fn eras() -> Vec<Era> {
    built_in_table(include_str!("../../assets/universe/eras.ron"))
}

pub(super) fn diplomacy() -> Diplomacy {
    let stances: StanceOutlines = built_in_table(include_str!("../../assets/universe/stances.ron"));
    let mut diplomacy = Diplomacy {
        relations: relations(),
        ..Diplomacy::default()
    };
    for (faction, outlines) in stances.neutrals {
        let mut exceptions = Vec::new();
        for outline in outlines {
            let period = Period {
                start: outline.from,
                end: None,
            };
            exceptions.extend(outline.against.into_iter().map(|other| (other, period)));
        }
        diplomacy.neutrals.push(Neutral { faction, exceptions });
    }
    for outline in stances.guests {
        diplomacy.guests.push(Guest {
            faction: outline.faction,
            host: outline.host,
            period: Period {
                start: outline.from,
                end: outline.until,
            },
            opponents: outline.opponents,
        });
    }
    diplomacy
}

fn relations() -> Vec<Relation> {
    let outlines: Vec<RelationOutline> = built_in_table(include_str!("../../assets/universe/wars.ron"));
    let mut relations = Vec::new();
    for outline in outlines {
        for factions in outline.between {
            relations.push(Relation {
                kind: outline.kind,
                name: outline.name.clone(),
                factions,
                period: Period {
                    start: outline.from,
                    end: outline.until,
                },
            });
        }
    }
    relations
}
