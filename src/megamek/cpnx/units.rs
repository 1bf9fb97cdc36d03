//! Units, with their designs, their damage and who is in them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::person::{PersonRecord, own_id};
use super::roles;
use super::values::keyword;
use crate::megamek::draft::ImportDraft;
use crate::megamek::mul::{self, DesignFinder, EmbeddedDesigns, Entity};
use crate::megamek::xml::{Element, clean_name};
use crate::megamek::{ReadError, design_from};
use crate::roster::{Availability, Machine, Trade};
use crate::unit::{Design, UnitKind};

/// MekHQ writes some units with no entity, as it does a squadron of fighters.
const NAME_WITHOUT_ENTITY: &str = "Unnamed unit";

pub struct UnitRecord {
    pub id: Option<String>,
    pub machine: Machine,
    pub motion: String,
    /// These are indices into the campaign's people, and the leader's is first.
    pub crew: Vec<usize>,
    /// This is the force that the unit says it is in, which may not list it.
    pub force_id: Option<String>,
}

/// Reads the units of the main force and of every base.
pub fn read(
    root: &Element,
    people: &[PersonRecord],
    designs: &DesignFinder,
    draft: &mut ImportDraft,
) -> Result<Vec<UnitRecord>, ReadError> {
    let at_bases = root
        .entries_of(&["playerbases"])
        .flat_map(|base| base.entries_of(&["basehangar"]));
    let elements: Vec<_> = root.entries_of(&["units"]).chain(at_bases).collect();
    let customs = custom_designs(root, draft);
    let mothballed_for_journey: BTreeSet<_> = root
        .entries_of(&["automatedmothballunits"])
        .filter_map(|entry| mul::id(&entry.text))
        .collect();
    let mut embedded = EmbeddedDesigns::default();
    let mut units = Vec::new();
    let mut reactivated = 0;
    for (element, crew) in elements.iter().zip(assign_crews(&elements, people)) {
        let mut entity = match element.child("entity") {
            Some(entity) => Entity::read(entity, &mut embedded)?,
            None => Entity {
                chassis: NAME_WITHOUT_ENTITY.into(),
                ..Entity::default()
            },
        };
        let design = customs
            .get(&keyword(&entity.name()))
            .cloned()
            .or_else(|| designs.find(&entity));
        let leaders_trade = crew.first().map(|&leader| people[leader].trade);
        let kind = match (&design, leaders_trade) {
            (Some(design), _) => design.kind(),
            (None, Some(Trade::Crew(kind))) => kind,
            (None, _) => entity.likely_kind(),
        };
        match kind {
            UnitKind::Infantry => entity.damage.restore_platoon(crew.len() + temporary_soldiers(element)?),
            UnitKind::BattleArmor => entity.damage.restore_empty_suits(),
            _ => {}
        }

        let id = own_id(element);
        let mut is_mothballed = element.child_is_true("mothballed");
        if is_mothballed && id.as_ref().is_some_and(|id| mothballed_for_journey.contains(id)) {
            is_mothballed = false;
            reactivated += 1;
        }
        let mut machine = draft.make_machine(&entity, design, kind)?;
        machine.nickname = Some(clean_name(element.child_text("fluffname"))).filter(|name| !name.is_empty());
        machine.availability = match element.child_number("daystoarrival")?.unwrap_or(0) {
            _ if is_mothballed => Availability::Mothballed,
            ..=0 => Availability::InService,
            days => Availability::Awaited(days.try_into().unwrap_or(u8::MAX)),
        };
        units.push(UnitRecord {
            id,
            machine,
            motion: entity.motion,
            crew,
            force_id: force_id(element),
        });
    }
    if reactivated > 0 {
        draft.notes.push(format!(
            "Units that MekHQ had mothballed only for a journey are back in service: {reactivated}."
        ));
    }
    Ok(units)
}

/// When a unit is mothballed, its crew and its force move into `<mothballInfo>`.
fn with_mothball_info(unit: &Element) -> impl Iterator<Item = &Element> {
    [unit].into_iter().chain(unit.child("mothballinfo"))
}

fn force_id(unit: &Element) -> Option<String> {
    with_mothball_info(unit)
        .flat_map(|element| [element.child_text("forceid"), element.child_text("formationid")])
        .find_map(mul::id)
}

/// MekHQ can fill a platoon with soldiers who have no names, and gives only their number.
fn temporary_soldiers(unit: &Element) -> Result<usize, ReadError> {
    let mut soldiers = 0;
    for entry in with_mothball_info(unit).flat_map(|element| element.entries_of(&["tempcrewmap"])) {
        if roles::trade(entry.child_text("role")) == Some(Trade::Crew(UnitKind::Infantry)) {
            soldiers = soldiers.max(entry.child_number("count")?.unwrap_or(0));
        }
    }
    Ok(soldiers.min(u16::MAX.into()) as usize)
}

/// Returns the designs that the campaign holds, by the [`keyword`] of their names.
fn custom_designs(root: &Element, draft: &mut ImportDraft) -> BTreeMap<String, Arc<Design>> {
    let mut designs = BTreeMap::new();
    for custom in root.children_named("custom") {
        let Some(file) = custom.child("mtf").or(custom.child("blk")) else {
            continue;
        };
        let name = clean_name(custom.child_text("name"));
        match design_from(&format!("custom.{}", file.name), file.text.as_bytes()) {
            Ok(design) => {
                let design = Arc::new(design);
                designs.insert(keyword(&name), design.clone());
                designs.insert(keyword(&design.name()), design);
            }
            Err(fault) => {
                let line = custom.line;
                draft.notes.push(format!(
                    "The custom design \"{name}\" at line {line} cannot be read: {fault}."
                ));
            }
        }
    }
    designs
}

/// Whoever has the first of these seats leads the crew.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CrewSeat {
    Gunner,
    Pilot,
    Driver,
    VesselCrew,
    Navigator,
    TechOfficer,
    /// The person names the unit, but the unit does not name the person.
    Unlisted,
}

impl CrewSeat {
    fn from_tag(tag: &str) -> Option<Self> {
        match tag {
            "gunnerid" => Some(Self::Gunner),
            "pilotid" => Some(Self::Pilot),
            "driverid" => Some(Self::Driver),
            "vesselcrewid" => Some(Self::VesselCrew),
            "navigatorid" => Some(Self::Navigator),
            "techofficerid" => Some(Self::TechOfficer),
            _ => None,
        }
    }

    /// Whoever is at the controls is crew, whatever their role.
    fn is_at_the_controls(self) -> bool {
        matches!(self, Self::Gunner | Self::Pilot | Self::Driver)
    }
}

/// Returns the crew of each unit. Nobody is in two, and those who have no duty are in none.
fn assign_crews(units: &[&Element], people: &[PersonRecord]) -> Vec<Vec<usize>> {
    let mut people_by_id = BTreeMap::new();
    let mut people_by_unit_id: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, person) in people.iter().enumerate() {
        if matches!(person.trade, Trade::Inactive(_)) {
            continue;
        }
        if let Some(id) = &person.id {
            people_by_id.insert(id, index);
        }
        if let Some(unit_id) = &person.unit_id {
            people_by_unit_id.entry(unit_id).or_default().push(index);
        }
    }

    // A unit in service has a better claim on a person than one in mothballs.
    let mut in_order_of_claim: Vec<_> = units.iter().enumerate().collect();
    in_order_of_claim.sort_by_key(|(_, unit)| unit.child_is_true("mothballed"));
    let mut crews = vec![Vec::new(); units.len()];
    let mut assigned = BTreeSet::new();
    for (unit_index, unit) in in_order_of_claim {
        let mut claims = Vec::new();
        for field in with_mothball_info(unit).flat_map(|element| &element.children) {
            if let Some(seat) = CrewSeat::from_tag(&field.name)
                && let Some(id) = mul::id(&field.text)
                && let Some(&person) = people_by_id.get(&id)
            {
                claims.push((seat, person));
            }
        }
        if let Some(id) = own_id(unit)
            && let Some(aboard) = people_by_unit_id.remove(&*id)
        {
            claims.extend(aboard.into_iter().map(|person| (CrewSeat::Unlisted, person)));
        }
        claims.sort_by_key(|&(seat, person)| (seat, Reverse(people[person].rank)));
        for (seat, person) in claims {
            let is_crew = seat.is_at_the_controls() || people[person].trade.is_crew();
            if is_crew && assigned.insert(person) {
                crews[unit_index].push(person);
            }
        }
    }
    crews
}
