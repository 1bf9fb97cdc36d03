//! Finds the entity of a record that stands for each unit of today's battle: by its id, or else by its name.

use super::ResultError;
use crate::battle::{Entrant, Side};
use crate::campaign::settlement::LineUp;
use crate::megamek::export::id::{Id, Unit};
use crate::megamek::export::shelf::Shelf;
use crate::megamek::mul::{Entity, List, Section};
use crate::unit::Catalogue;

pub(super) struct Matching<'a> {
    /// The side that saved the file.
    pub view: Side,
    /// One for each entrant.
    pub entities: Vec<Option<&'a Entity>>,
    pub strangers: Vec<&'a Entity>,
    /// How well ids, names and sections agree.
    merit: usize,
}

impl<'a> Matching<'a> {
    pub fn find(list: &'a List, line_up: &LineUp, shelf: &Shelf, catalogue: &Catalogue) -> Result<Self, ResultError> {
        let other = |cause: String| Err(ResultError::OtherBattle(cause));
        let titles: Vec<_> = line_up
            .entrants
            .iter()
            .map(|sent| shelf.title(&sent.design).name())
            .collect();
        let (mut by_id, mut rest, mut is_marked) = (vec![None; titles.len()], Vec::new(), false);
        for entity in list.entities.iter().filter(|entity| entity.on_foot_from().is_none()) {
            let (name, id) = (entity.name(), entity.external_id.as_deref().and_then(Id::parse));
            let known = catalogue.named(&name).map(|design| design.name());
            let is_design = |index: usize| {
                titles[index].eq_ignore_ascii_case(&name) || known == Some(line_up.entrants[index].design.name())
            };
            let candidates: Vec<_> = (0..titles.len()).filter(|&index| is_design(index)).collect();
            let place = id.and_then(|id| (0..titles.len()).find(|&it| Id::of_entrant(line_up, it).unit == id.unit));
            let battle = id.and_then(|id| id.battle);
            is_marked |= battle.is_some();
            match place {
                _ if battle.is_some_and(|mark| mark != line_up.mark) => {
                    return other(format!("its {name} was exported for that one"));
                }
                // The id of a formation's list could be that of another campaign's machine.
                Some(index) if by_id[index].is_none() && (battle.is_some() || candidates.contains(&index)) => {
                    by_id[index] = Some(entity);
                }
                None if battle.is_some() && id.is_some_and(|id| matches!(id.unit, Unit::Machine(_))) => {
                    return Err(ResultError::NotDeployed(name));
                }
                _ => rest.push((entity, candidates)),
            }
        }
        let [blue, red] = Side::BOTH.map(|view| Self::seen_by(view, &line_up.entrants, by_id.clone(), &rest));
        let best = if red.merit > blue.merit { red } else { blue };
        let lacks = |side| {
            line_up
                .entrants
                .iter()
                .zip(&best.entities)
                .all(|it| it.0.side != side || it.1.is_none())
        };
        match best.strangers.first() {
            Some(stranger) if !is_marked => other(format!("it has a {}, which is not in this one", stranger.name())),
            _ if lacks(Side::Blue) => other("none of the units that you have deployed is in it".into()),
            _ if lacks(Side::Red) && !is_marked => other("none of today's enemies is in it".into()),
            _ => Ok(best),
        }
    }

    /// Gives out the entities that have no id, each with the entrants that are of its design.
    fn seen_by(
        view: Side,
        entrants: &[Entrant],
        mut entities: Vec<Option<&'a Entity>>,
        rest: &[(&'a Entity, Vec<usize>)],
    ) -> Self {
        let suits = |entity: &Entity, sent: &Entrant| match entity.section {
            Section::Survivors | Section::Allies => sent.side == view,
            Section::Retreated => sent.side != view,
            Section::Salvage | Section::Devastated => true,
        };
        let has_pilot = |entity: &Entity, sent: &Entrant| {
            entity
                .crew
                .first()
                .is_some_and(|pilot| pilot.name.eq_ignore_ascii_case(&sent.pilot))
        };
        let mut strangers: Vec<_> = rest.iter().collect();
        // Those whose section tells their side go first, so that a wreck does not take the place of one.
        strangers.sort_by_key(|(entity, _)| matches!(entity.section, Section::Salvage | Section::Devastated));
        for needs_pilot in [true, false] {
            strangers.retain(|(entity, candidates)| {
                let fits = |sent| suits(entity, sent) && (!needs_pilot || has_pilot(entity, sent));
                let free = candidates
                    .iter()
                    .find(|&&index| entities[index].is_none() && fits(&entrants[index]));
                free.map(|&index| entities[index] = Some(*entity)).is_none()
            });
        }
        let pairs = entities
            .iter()
            .zip(entrants)
            .filter_map(|(entity, sent)| Some(((*entity)?, sent)));
        let merit = pairs
            .map(|(it, sent)| 2 * usize::from(suits(it, sent)) + usize::from(has_pilot(it, sent)))
            .sum();
        Self {
            view,
            entities,
            strangers: strangers.into_iter().map(|it| it.0).collect(),
            merit,
        }
    }
}
