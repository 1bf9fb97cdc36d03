//! Finds the entity of a record that stands for each unit of today's battle: by its id, or else by its name.

use std::cmp::Reverse;

use super::ResultError;
use crate::battle::{Entrant, Side};
use crate::campaign::battle_outcome::{BattleParticipants, UnitEnd};
use crate::megamek::export::designs::ExportedDesigns;
use crate::megamek::export::id::{ExternalId, UnitNumber};
use crate::megamek::mul::{Entity, RecordSection, UnitList};
use crate::unit::Catalogue;

pub(super) struct Matching<'a> {
    pub saved_by: Side,
    /// There is one for each entrant, in the same order.
    pub entities: Vec<Option<&'a Entity>>,
    /// The entities that stand for no entrant.
    pub strangers: Vec<&'a Entity>,
}

/// An entity that its id does not place.
struct Unplaced<'a> {
    entity: &'a Entity,
    /// The entrants that are of its design.
    candidates: Vec<usize>,
}

/// What the ids of a record settle.
struct MatchedById<'a> {
    entities: Vec<Option<&'a Entity>>,
    unplaced: Vec<Unplaced<'a>>,
    /// Some id in the record shows that it is of this very battle.
    has_battle_mark: bool,
}

impl<'a> Matching<'a> {
    pub fn find(
        list: &'a UnitList,
        line_up: &BattleParticipants,
        designs: &ExportedDesigns,
        catalogue: &Catalogue,
    ) -> Result<Self, ResultError> {
        let entrants = &line_up.entrants;
        let by_id = match_by_id(list, line_up, designs, catalogue)?;
        // The file does not say who saved it, so both sides are tried.
        let blue = Self::if_saved_by(Side::Blue, entrants, &by_id);
        let red = Self::if_saved_by(Side::Red, entrants, &by_id);
        let fit = |matching: &Self| {
            (
                matching.agreement(entrants),
                Reverse(matching.own_sound_salvage(entrants)),
            )
        };
        let best = if fit(&red) > fit(&blue) { red } else { blue };

        let lacks = |side| best.pairs(entrants).all(|(_, entrant)| entrant.side != side);
        let cause = if let Some(stranger) = best.strangers.first()
            && !by_id.has_battle_mark
        {
            format!("its {} is not in this one", stranger.name())
        } else if lacks(Side::Blue) {
            "none of the units that you have deployed is in it".into()
        } else if lacks(Side::Red) && !by_id.has_battle_mark {
            "none of today's enemies is in it".into()
        } else {
            return Ok(best);
        };
        Err(ResultError::OtherBattle(cause))
    }

    /// Gives each unplaced entity to a free entrant of its design, going by pilots' names where they agree.
    fn if_saved_by(saved_by: Side, entrants: &[Entrant], by_id: &MatchedById<'a>) -> Self {
        let mut entities = by_id.entities.clone();
        let mut waiting: Vec<_> = by_id.unplaced.iter().collect();
        // Those whose section tells their side go first, so that a wreck does not take the place of one.
        waiting.sort_by_key(|unplaced| {
            matches!(
                unplaced.entity.section,
                RecordSection::Salvage | RecordSection::Devastated
            )
        });
        for must_have_pilot in [true, false] {
            for unplaced in std::mem::take(&mut waiting) {
                let entity = unplaced.entity;
                let fits = |&index: &usize| {
                    entities[index].is_none()
                        && section_suits(entity, &entrants[index], saved_by)
                        && (!must_have_pilot || has_same_pilot(entity, &entrants[index]))
                };
                match unplaced.candidates.iter().copied().find(fits) {
                    Some(index) => entities[index] = Some(entity),
                    None => waiting.push(unplaced),
                }
            }
        }
        Self {
            saved_by,
            entities,
            strangers: waiting.into_iter().map(|unplaced| unplaced.entity).collect(),
        }
    }

    fn pairs<'b>(&'b self, entrants: &'b [Entrant]) -> impl Iterator<Item = (&'b Entity, &'b Entrant)> {
        let all = self.entities.iter().zip(entrants);
        all.filter_map(|(entity, entrant)| Some(((*entity)?, entrant)))
    }

    /// Counts the saver's own units that are among the salvage with no sign of being knocked out. A side that was
    /// wiped out saves a record with no survivors, and only this tells it from the winner's.
    fn own_sound_salvage(&self, entrants: &[Entrant]) -> usize {
        let mut count = 0;
        for (entity, entrant) in self.pairs(entrants) {
            let pilot = entity.crew.first();
            let stated = UnitEnd {
                condition: entity.condition(&entrant.design),
                wounds: pilot.map_or(0, |pilot| pilot.hits),
                ..UnitEnd::untouched(entrant)
            };
            let is_sound = stated.completed(entrant).fate.is_none() && !pilot.is_some_and(|pilot| pilot.is_ejected);
            if is_sound && entrant.side == self.saved_by && entity.section == RecordSection::Salvage {
                count += 1;
            }
        }
        count
    }

    /// Scores how well the file agrees with this matching. A section counts for more than a pilot's name.
    fn agreement(&self, entrants: &[Entrant]) -> usize {
        let mut score = 0;
        for (entity, entrant) in self.pairs(entrants) {
            if section_suits(entity, entrant, self.saved_by) {
                score += 2;
            }
            if has_same_pilot(entity, entrant) {
                score += 1;
            }
        }
        score
    }
}

fn match_by_id<'a>(
    list: &'a UnitList,
    line_up: &BattleParticipants,
    designs: &ExportedDesigns,
    catalogue: &Catalogue,
) -> Result<MatchedById<'a>, ResultError> {
    let entrants = &line_up.entrants;
    let listed_names: Vec<_> = entrants
        .iter()
        .map(|entrant| designs.get(&entrant.design).name.to_string())
        .collect();
    let mut matched = MatchedById {
        entities: vec![None; entrants.len()],
        unplaced: Vec::new(),
        has_battle_mark: false,
    };
    for entity in list.entities.iter().filter(|entity| entity.on_foot_from().is_none()) {
        let name = entity.name();
        let catalogue_name = catalogue.named(&name).map(|design| design.name());
        let is_of_its_design = |&index: &usize| {
            listed_names[index].eq_ignore_ascii_case(&name) || catalogue_name == Some(entrants[index].design.name())
        };
        let candidates: Vec<_> = (0..entrants.len()).filter(is_of_its_design).collect();
        let Some(id) = entity.external_id.as_deref().and_then(ExternalId::parse) else {
            matched.unplaced.push(Unplaced { entity, candidates });
            continue;
        };
        if id.battle.is_some_and(|mark| mark != line_up.mark) {
            return Err(ResultError::OtherBattle(format!(
                "its {name} was exported for that one"
            )));
        }
        let is_marked = id.battle.is_some();
        matched.has_battle_mark |= is_marked;
        match (0..entrants.len()).find(|&index| ExternalId::of_entrant(line_up, index).unit == id.unit) {
            // An id with no mark is from a formation's list, and could be that of another campaign's machine.
            Some(index) if matched.entities[index].is_none() && (is_marked || candidates.contains(&index)) => {
                matched.entities[index] = Some(entity);
            }
            None if is_marked && matches!(id.unit, UnitNumber::Machine(_)) => {
                return Err(ResultError::NotDeployed(name));
            }
            _ => matched.unplaced.push(Unplaced { entity, candidates }),
        }
    }
    Ok(matched)
}

/// Whether MegaMek could have put this entrant in the entity's section of a file that this side saved.
fn section_suits(entity: &Entity, entrant: &Entrant, saved_by: Side) -> bool {
    match entity.section {
        RecordSection::Survivors | RecordSection::Allies => entrant.side == saved_by,
        RecordSection::Retreated => entrant.side != saved_by,
        RecordSection::Salvage | RecordSection::Devastated => true,
    }
}

fn has_same_pilot(entity: &Entity, entrant: &Entrant) -> bool {
    let pilot = entity.crew.first();
    pilot.is_some_and(|pilot| pilot.name.eq_ignore_ascii_case(&entrant.pilot))
}
