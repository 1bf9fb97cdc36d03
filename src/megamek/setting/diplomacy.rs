//! The eras, and the wars, alliances and rivalries in either of MekHQ's two forms.

use jiff::civil::Date;

use super::{A_DATE, expect_root, factions, parse_date, yaml_date};
use crate::megamek::ReadError;
use crate::megamek::xml::{Element, clean_name};
use crate::megamek::yaml::YamlNode;
use crate::universe::{Era, Period, Relation, RelationKind};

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
pub fn read(root: &YamlNode) -> Result<Vec<Relation>, ReadError> {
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
    Ok(relations)
}

/// A date that the node does not state is that of `whole`.
fn yaml_period(node: &YamlNode, whole: Period) -> Result<Period, ReadError> {
    Ok(Period {
        start: node.get("start").map(yaml_date).transpose()?.or(whole.start),
        end: node.get("end").map(yaml_date).transpose()?.or(whole.end),
    })
}

/// Reads `factionhints.xml`, which MekHQ had before that folder.
pub fn read_hints(root: &Element) -> Result<Vec<Relation>, ReadError> {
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
            let codes = party.text.split(',').filter(|code| !code.trim().is_empty());
            let factions: Result<Vec<_>, _> = codes.map(str::parse).collect();
            relations.push(Relation {
                kind,
                name: name.clone(),
                factions: factions.map_err(|fault| party.fault(format!("{fault}")))?,
                period: xml_period(party, whole)?,
            });
        }
    }
    Ok(relations)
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
