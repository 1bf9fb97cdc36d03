//! The file of one faction or command, with the commands that are nested in it.

use crate::megamek::ReadError;
use crate::megamek::yaml::YamlNode;
use crate::universe::{Dated, FactionKey, FactionRecord, Period, SystemId, new_year};

const STATELESS_TAGS: [&str; 3] = ["MERC", "PIRATE", "REBEL"];
const A_CODE: &str = "a faction's code";
const A_YEAR: &str = "a year";

pub fn read(root: &YamlNode) -> Result<Vec<FactionRecord>, ReadError> {
    let mut records = Vec::new();
    add_with_subunits(root, key(root.require("key")?)?, None, &mut records)?;
    Ok(records)
}

pub fn key(node: &YamlNode) -> Result<FactionKey, ReadError> {
    node.parse(A_CODE)
}

fn add_with_subunits(
    node: &YamlNode,
    key: FactionKey,
    parent: Option<FactionKey>,
    records: &mut Vec<FactionRecord>,
) -> Result<(), ReadError> {
    let mut record = record(node, key)?;
    if record.parents.is_empty() {
        record.parents.extend(parent);
    }
    records.push(record);
    let Some(subunits) = node.get("subunits") else {
        return Ok(());
    };
    // They are a map by key, or a list in which each states its key.
    let listed = subunits
        .items()
        .filter_map(|subunit| Some((subunit.get("key")?, subunit)));
    for (name, subunit) in subunits.entries().chain(listed) {
        let own_part = name.text()?;
        let own_part = own_part.strip_prefix(&format!("{key}.")).unwrap_or(own_part);
        let full_key = format!("{key}.{own_part}").parse().map_err(|_| name.is_not(A_CODE))?;
        add_with_subunits(subunit, full_key, Some(key), records)?;
    }
    Ok(())
}

fn record(node: &YamlNode, own_key: FactionKey) -> Result<FactionRecord, ReadError> {
    let tags: Vec<&str> = node.list("tags").map(YamlNode::text).collect::<Result<_, _>>()?;
    let has_tag = |wanted: &&str| tags.iter().any(|tag| tag.eq_ignore_ascii_case(wanted));
    let system_id = |node: &YamlNode| Ok(SystemId::from(node.name()?.as_str()));
    Ok(FactionRecord {
        key: own_key,
        name: by_year(node.get("name"), node.get("nameChanges"), YamlNode::name)?,
        capital: by_year(node.get("capital"), node.get("capitalChanges"), system_id)?,
        active: node.list("yearsActive").map(years).collect::<Result<_, _>>()?,
        parents: node.list("fallBackFactions").map(key).collect::<Result<_, _>>()?,
        aliases: by_year(None, node.get("aliases"), key)?,
        rating_levels: node
            .list("ratingLevels")
            .map(YamlNode::name)
            .collect::<Result<_, _>>()?,
        name_mix: node.get("nameGenerator").map(YamlNode::name).transpose()?,
        color: node.get("color").map(color).transpose()?,
        logo: by_year(node.get("logo"), node.get("logoChanges"), YamlNode::name).unwrap_or_default(),
        is_clan: has_tag(&"CLAN"),
        is_stateless: STATELESS_TAGS.iter().any(has_tag),
    })
}

/// `changes` leads from a year to the value from then on.
fn by_year<T>(
    first: Option<&YamlNode>,
    changes: Option<&YamlNode>,
    read: fn(&YamlNode) -> Result<T, ReadError>,
) -> Result<Dated<T>, ReadError> {
    let mut dated = first.map(read).transpose()?.map(Dated::always).unwrap_or_default();
    for (year, value) in changes.into_iter().flat_map(YamlNode::entries) {
        dated.set(new_year(year.parse(A_YEAR)?), read(value)?);
    }
    Ok(dated)
}

fn years(node: &YamlNode) -> Result<Period, ReadError> {
    let year = |key| node.get(key).map(|year| year.parse(A_YEAR)).transpose();
    Ok(Period::of_years(year("start")?, year("end")?))
}

fn color(node: &YamlNode) -> Result<[u8; 3], ReadError> {
    let part = |key| node.get(key).map_or(Ok(0), |part| part.parse("a number from 0 to 255"));
    Ok([part("red")?, part("green")?, part("blue")?])
}
