//! Units, with their designs, their damage and who is in them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::key;
use super::people::Record;
use crate::megamek::import::{Import, machine};
use crate::megamek::mul::{self, Designs, Entity};
use crate::megamek::xml::{Element, tidy};
use crate::megamek::{Fault, design_from};
use crate::roster::{Keeping, Machine, Trade};
use crate::unit::{Design, UnitKind};

/// Whoever has the first of these posts leads the crew.
const POSTS: [&str; 6] = [
    "gunnerid",
    "pilotid",
    "driverid",
    "vesselcrewid",
    "navigatorid",
    "techofficerid",
];
/// Those of them that make a crew of anyone, whatever their role.
const CONTROLS: usize = 3;
/// For a unit that MekHQ wrote without its entity, as it does a squadron of fighters.
const NAMELESS: &str = "Unnamed unit";

pub struct Unit {
    pub id: Option<String>,
    pub machine: Machine,
    pub motion: String,
    /// Places among the campaign's people, the leader's first.
    pub crew: Vec<usize>,
    /// The id of the force that it says that it is in.
    pub force: Option<String>,
}

pub fn read(root: &Element, people: &[Record], designs: &Designs, import: &mut Import) -> Result<Vec<Unit>, Fault> {
    let elements: Vec<_> = root.all("units").flat_map(|units| units.all("unit")).collect();
    let customs = customs(root, import);
    let in_transit = root.all("automatedmothballunits").flat_map(Element::children);
    let in_transit: BTreeSet<_> = in_transit.filter_map(|it| mul::id(&it.text)).collect();
    let (mut units, mut woken) = (Vec::new(), 0);
    for (element, crew) in elements.iter().zip(crews(&elements, people)) {
        let nameless = || {
            Ok(Entity {
                chassis: NAMELESS.into(),
                ..Entity::default()
            })
        };
        let mut entity = element.child("entity").map_or_else(nameless, Entity::of)?;
        let design = customs
            .get(&key(&entity.name()))
            .cloned()
            .or_else(|| designs.of(&entity));
        let by_crew = crew.first().and_then(|&it| {
            if let Trade::Crew(kind) = people[it].trade {
                Some(kind)
            } else {
                None
            }
        });
        let kind = design
            .as_ref()
            .map_or(by_crew.unwrap_or(entity.likely_kind()), |design| design.kind());
        match kind {
            UnitKind::Infantry => entity.damage.man_platoon(crew.len()),
            UnitKind::BattleArmor => entity.damage.man_suits(),
            _ => {}
        }
        let (id, mut machine) = (id_of(element), machine(&entity, design, kind)?);
        let is_woken = element.says("mothballed") && id.as_ref().is_some_and(|id| in_transit.contains(id));
        woken += usize::from(is_woken);
        machine.keeping = match element.number("daystoarrival")?.unwrap_or(0) {
            _ if element.says("mothballed") && !is_woken => Keeping::Mothballed,
            ..=0 => Keeping::InService,
            days => Keeping::Awaited(days.try_into().unwrap_or(u8::MAX)),
        };
        let mut claims = holders(element).flat_map(|it| ["forceid", "formationid"].map(|tag| it.text_of(tag)));
        units.push(Unit {
            id,
            machine,
            motion: entity.motion,
            crew,
            force: claims.find_map(mul::id),
        });
    }
    if woken > 0 {
        import.note(format!(
            "Units that MekHQ had mothballed only for a journey are back in service: {woken}."
        ));
    }
    Ok(units)
}

fn id_of(unit: &Element) -> Option<String> {
    mul::id(unit.attribute("id")).or(mul::id(unit.text_of("id")))
}

/// The unit, and what it remembers from before it was mothballed.
fn holders(unit: &Element) -> impl Iterator<Item = &Element> {
    [unit].into_iter().chain(unit.child("mothballinfo"))
}

/// The designs that the campaign holds, by the [`key`] of their names.
fn customs(root: &Element, import: &mut Import) -> BTreeMap<String, Arc<Design>> {
    let mut designs = BTreeMap::new();
    for custom in root.all("custom") {
        let Some(file) = custom.child("mtf").or(custom.child("blk")) else {
            continue;
        };
        let name = tidy(custom.text_of("name"));
        match design_from(&format!("custom.{}", file.name), file.text.as_bytes()).map(Arc::new) {
            Ok(design) => designs.extend([name, design.name()].map(|name| (key(&name), design.clone()))),
            Err(fault) => {
                import.note(format!(
                    "The custom design \"{name}\" at line {} cannot be read: {fault}.",
                    custom.line
                ));
            }
        }
    }
    designs
}

/// Nobody is in two units, and a unit in service has the better claim. Those who are gone are in none.
fn crews(units: &[&Element], people: &[Record]) -> Vec<Vec<usize>> {
    let serving = || {
        people
            .iter()
            .enumerate()
            .filter(|(_, it)| !matches!(it.trade, Trade::Inactive(_)))
    };
    let by_id: BTreeMap<_, _> = serving()
        .filter_map(|(index, it)| Some((it.id.as_deref()?, index)))
        .collect();
    let mut by_unit: BTreeMap<_, Vec<_>> = BTreeMap::new();
    serving().for_each(|(index, it)| by_unit.entry(it.unit.clone()).or_default().push(index));
    let mut order: Vec<_> = units.iter().enumerate().collect();
    order.sort_by_key(|(_, unit)| unit.says("mothballed"));

    let (mut crews, mut taken) = (vec![Vec::new(); units.len()], BTreeSet::new());
    for (place, unit) in order {
        let named = holders(unit).flat_map(Element::children).filter_map(|it| {
            Some((
                POSTS.iter().position(|&post| post == it.name)?,
                *by_id.get(&*mul::id(&it.text)?)?,
            ))
        });
        let aboard = id_of(unit).and_then(|id| by_unit.remove(&Some(id))).unwrap_or_default();
        let claims = named.chain(aboard.into_iter().map(|person| (POSTS.len(), person)));
        let mut claims: Vec<_> = claims
            .filter(|&(post, it)| post < CONTROLS || people[it].trade.is_crew())
            .collect();
        claims.sort_by_key(|&(post, person)| (post, people[person].seniority()));
        crews[place] = claims
            .into_iter()
            .map(|(_, person)| person)
            .filter(|&person| taken.insert(person))
            .collect();
    }
    crews
}
