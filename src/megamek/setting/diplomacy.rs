//! The eras, and the wars, alliances and rivalries in either of MekHQ's two forms.

use jiff::civil::Date;

use super::{A_DATE, expect_root, factions, parse_date, yaml_date};
use crate::megamek::ReadError;
use crate::megamek::xml::{Element, clean_name};
use crate::megamek::yaml::YamlNode;
use crate::universe::{Diplomacy, Era, FactionKey, Guest, Neutral, Period, Relation, RelationKind};

pub fn read_eras(root: &Element) -> Result<Vec<Era>, ReadError> {
    expect_root(root, "eras")?;
    let mut eras = Vec::new();
    for era in root.children_named("era") {
        let name = clean_name(era.child_text("name"));
        if name.is_empty() {
            return Err(era.fault("an era has no name"));
        }
        let last_year = era.child_number("end")?;
        eras.push(Era {
            name,
            last_year: last_year.map(|year| year.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
        });
    }
    Ok(eras)
}

/// Reads a file of the folder `factionDiplomacy`.
pub fn read(root: &YamlNode) -> Result<Diplomacy, ReadError> {
    if root.entries().next().is_none() {
        return Err(ReadError::Missing("lists of wars or alliances".into()));
    }
    let mut relations = Vec::new();
    for (key, kind) in [
        ("wars", RelationKind::War),
        ("alliances", RelationKind::Alliance),
        ("rivalries", RelationKind::Rivalry),
    ] {
        for entry in root.list(key) {
            let name = entry.get("name").map(YamlNode::name).transpose()?;
            let whole = yaml_period(entry, Period::default())?;
            // A rivalry lists its factions itself, where a war has parties that do.
            for party in entry.list("parties").chain([entry]) {
                let factions: Vec<_> = party.list("factions").map(factions::key).collect::<Result<_, _>>()?;
                if !factions.is_empty() {
                    relations.push(Relation {
                        kind,
                        name: name.clone(),
                        factions,
                        period: yaml_period(party, whole)?,
                    });
                }
            }
        }
    }
    Ok(Diplomacy {
        relations,
        neutrals: root
            .list("neutralFactions")
            .map(yaml_neutral)
            .collect::<Result<_, _>>()?,
        guests: root
            .list("containedFactions")
            .map(yaml_guest)
            .collect::<Result<_, _>>()?,
    })
}

fn yaml_neutral(entry: &YamlNode) -> Result<Neutral, ReadError> {
    let mut exceptions = Vec::new();
    for exception in entry.list("exceptions") {
        let period = yaml_period(exception, Period::default())?;
        for other in exception.list("factions") {
            exceptions.push((factions::key(other)?, period));
        }
    }
    Ok(Neutral {
        faction: factions::key(entry.require("faction")?)?,
        exceptions,
    })
}

fn yaml_guest(entry: &YamlNode) -> Result<Guest, ReadError> {
    Ok(Guest {
        faction: factions::key(entry.require("contained")?)?,
        host: factions::key(entry.require("host")?)?,
        period: yaml_period(entry, Period::default())?,
        opponents: entry.list("opponents").map(factions::key).collect::<Result<_, _>>()?,
    })
}

/// A date that the node does not state is that of `whole`.
fn yaml_period(node: &YamlNode, whole: Period) -> Result<Period, ReadError> {
    Ok(Period {
        start: node.get("start").map(yaml_date).transpose()?.or(whole.start),
        end: node.get("end").map(yaml_date).transpose()?.or(whole.end),
    })
}

/// Reads `factionhints.xml`, which MekHQ had before that folder.
pub fn read_hints(root: &Element) -> Result<Diplomacy, ReadError> {
    expect_root(root, "factionHints")?;
    let mut relations = Vec::new();
    for entry in &root.children {
        let kind = match entry.name.as_str() {
            "war" => RelationKind::War,
            "alliance" => RelationKind::Alliance,
            "rivals" => RelationKind::Rivalry,
            _ => continue,
        };
        let name = Some(clean_name(entry.attribute("name"))).filter(|name| !name.is_empty());
        let whole = xml_period(entry, Period::default())?;
        for party in entry.children_named("parties") {
            relations.push(Relation {
                kind,
                name: name.clone(),
                factions: xml_codes(party, &party.text)?,
                period: xml_period(party, whole)?,
            });
        }
    }
    Ok(Diplomacy {
        relations,
        neutrals: root
            .children_named("neutral")
            .map(xml_neutral)
            .collect::<Result<_, _>>()?,
        guests: root
            .children_named("location")
            .map(xml_guest)
            .collect::<Result<_, _>>()?,
    })
}

fn xml_neutral(entry: &Element) -> Result<Neutral, ReadError> {
    let mut exceptions = Vec::new();
    for exception in entry.children_named("exceptions") {
        let period = xml_period(exception, Period::default())?;
        exceptions.extend(
            xml_codes(exception, &exception.text)?
                .into_iter()
                .map(|other| (other, period)),
        );
    }
    Ok(Neutral {
        faction: xml_code(entry, entry.attribute("faction"))?,
        exceptions,
    })
}

fn xml_guest(entry: &Element) -> Result<Guest, ReadError> {
    Ok(Guest {
        faction: xml_code(entry, entry.child_text("inner"))?,
        host: xml_code(entry, entry.child_text("outer"))?,
        period: xml_period(entry, Period::default())?,
        opponents: xml_codes(entry, entry.child_text("opponents"))?,
    })
}

/// `text` is of `element`, and has commas between its codes.
fn xml_codes(element: &Element, text: &str) -> Result<Vec<FactionKey>, ReadError> {
    let codes = text.split(',').filter(|code| !code.trim().is_empty());
    codes.map(|code| xml_code(element, code)).collect()
}

fn xml_code(element: &Element, code: &str) -> Result<FactionKey, ReadError> {
    code.parse().map_err(|fault| element.fault(format!("{fault}")))
}

fn xml_period(element: &Element, whole: Period) -> Result<Period, ReadError> {
    Ok(Period {
        start: xml_date(element, "start")?.or(whole.start),
        end: xml_date(element, "end")?.or(whole.end),
    })
}

fn xml_date(element: &Element, attribute: &str) -> Result<Option<Date>, ReadError> {
    let text = element.attribute(attribute);
    match parse_date(text) {
        None if !text.is_empty() => Err(element.fault(format!("\"{}\" is not {A_DATE}", clean_name(text)))),
        date => Ok(date),
    }
}
