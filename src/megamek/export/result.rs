//! Takes MegaMek's record of a battle as the result of today's. Either side may have saved it.

mod matching;

use std::path::Path;

use super::shelf::Shelf;
use crate::battle::{Entrant, Fate, Side};
use crate::campaign::settlement::{LineUp, Settlement, UnitEnd};
use crate::campaign::{BattleResult, Campaign, Refusal};
use crate::megamek::FileError;
use crate::megamek::mul::{Entity, List, Section, read_list};
use matching::Matching;

#[derive(Debug, thiserror::Error)]
pub enum ResultError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("That is a plain list of units. The result is the file that MegaMek offers to save when the game ends.")]
    NotARecord,
    #[error("That is the record of another battle: {0}.")]
    OtherBattle(String),
    #[error("The {0} fought in that battle, and is not deployed now. Deploy its formation again first.")]
    NotDeployed(String),
}

/// What a record comes to, for the player to look over.
#[derive(Debug)]
pub struct Reading {
    pub settlement: Settlement,
    /// What the file left open, and what was taken to be so.
    pub notes: Vec<String>,
}

pub fn read_result(campaign: &Campaign, path: &Path) -> Result<Reading, ResultError> {
    let (line_up, mut list) = (campaign.line_up()?, read_list(path)?);
    // Each unit is killed once at the most.
    list.kills.truncate(list.entities.len());
    if !list.is_record {
        return Err(ResultError::NotARecord);
    }
    let catalogue = campaign.library().catalogue();
    let shelf = Shelf::new(catalogue, line_up.entrants.iter().map(|it| &it.design));
    let matching = Matching::find(&list, &line_up, &shelf, catalogue)?;
    Ok(Record {
        list: &list,
        line_up: &line_up,
        matching,
    }
    .read())
}

struct Record<'a> {
    list: &'a List,
    line_up: &'a LineUp,
    matching: Matching<'a>,
}

impl Record<'_> {
    fn read(&self) -> Reading {
        let (entrants, view) = (&self.line_up.entrants, self.matching.view);
        let units = entrants
            .iter()
            .zip(&self.matching.entities)
            .map(|(sent, entity)| match entity {
                Some(entity) => self.end_of(sent, entity),
                None => UnitEnd {
                    fate: Some(Fate::NeverEntered),
                    ..UnitEnd::untouched(sent)
                },
            });
        let mut settlement = Settlement {
            units: units.collect(),
            ..Settlement::blank(self.line_up)
        };
        self.strand_the_killed(&mut settlement.units);
        self.credit_kills(&mut settlement);

        let stands = |side| {
            settlement
                .of_side(entrants, side)
                .any(|(_, it)| it.fate.is_none() && !it.is_immobilised)
        };
        (settlement.result, settlement.field) = match Side::BOTH.map(stands) {
            [true, false] => (BattleResult::Victory, Some(Side::Blue)),
            [false, true] => (BattleResult::Defeat, Some(Side::Red)),
            _ => (BattleResult::Draw, None),
        };
        let mut notes = vec!["The file does not say who won, so the result goes by who is left standing.".to_owned()];
        if view == Side::Red {
            notes.push("The enemy saved it, so it may not say who made your kills.".into());
        }
        let missing = entrants.iter().zip(&self.matching.entities).filter(|it| it.1.is_none());
        let missing: Vec<_> = missing.map(|(sent, _)| sent.design.name()).collect();
        let strangers: Vec<_> = self.matching.strangers.iter().map(|entity| entity.name()).collect();
        for (lead, names) in [
            ("Not in the file, and so unharmed", missing),
            ("Not of this battle, and left out", strangers),
        ] {
            notes.extend((!names.is_empty()).then(|| format!("{lead}: {}.", names.join(", "))));
        }
        Reading { settlement, notes }
    }

    fn end_of(&self, sent: &Entrant, entity: &Entity) -> UnitEnd {
        let (design, pilot) = (&*sent.design, entity.crew.first());
        let is_ejected = pilot.is_some_and(|pilot| pilot.is_ejected);
        // One who has got out is listed again on foot, with what has befallen them since.
        let on_foot = self
            .list
            .entities
            .iter()
            .filter(|it| is_ejected && it.on_foot_from().is_some());
        let is_same = |other: &&Entity| {
            other
                .crew
                .first()
                .zip(pilot)
                .is_some_and(|(a, b)| (&a.external_id, &a.name) == (&b.external_id, &b.name))
        };
        let wounds = on_foot
            .filter(is_same)
            .flat_map(|it| &it.crew)
            .next()
            .or(pilot)
            .map_or(0, |pilot| pilot.hits);
        let first_of = |fates: &[Fate]| {
            fates
                .iter()
                .copied()
                .find(|&fate| UnitEnd::fates(design).any(|it| it == fate))
        };
        let fate = match entity.section {
            Section::Devastated => first_of(&[Fate::Explosion, Fate::WipedOut]),
            _ if is_ejected => first_of(&[Fate::Ejected, Fate::Abandoned]),
            Section::Retreated => Some(Fate::Withdrew),
            _ => None,
        };
        let end = UnitEnd {
            fate,
            condition: entity.condition(design),
            wounds,
            ..UnitEnd::untouched(sent)
        }
        .completed(sent);
        // The saver's own units are among the salvage only if they were knocked out.
        match end.fate {
            None if entity.section == Section::Salvage && sent.side == self.matching.view => UnitEnd {
                fate: first_of(&[Fate::Crashed, Fate::Abandoned, Fate::Ejected]),
                ..end
            }
            .completed(sent),
            _ => end,
        }
    }

    /// The saver's enemies are all among the salvage, and only the list of kills tells of those that could not get
    /// away though their damage does not show it.
    fn strand_the_killed(&self, units: &mut [UnitEnd]) {
        let found = self.line_up.entrants.iter().zip(&self.matching.entities).enumerate();
        let enemies = found.filter(|(_, (sent, _))| sent.side != self.matching.view);
        let mut enemies: Vec<_> = enemies
            .filter_map(|(index, (_, entity))| Some((index, (*entity)?)))
            .collect();
        enemies.retain(|(_, entity)| entity.section != Section::Retreated);
        enemies.sort_by_key(|&(index, _)| (!units[index].is_stranded(), units[index].condition.total_points()));
        for kill in &self.list.kills {
            // After the design's name come a number, for one of several, and the owner.
            let is_named = |entity: &Entity| {
                let rest = kill.killed.strip_prefix(&entity.name());
                rest.is_some_and(|rest| rest.is_empty() || [" (", " #", " ID:"].iter().any(|it| rest.starts_with(it)))
            };
            if let Some(place) = enemies.iter().position(|(_, entity)| is_named(entity)) {
                let end = &mut units[enemies.remove(place).0];
                end.is_immobilised = end.fate.is_none();
            }
        }
    }

    /// A side is given no more than the other has lost, since crews on foot are in the list of kills too.
    fn credit_kills(&self, settlement: &mut Settlement) {
        let entrants = &self.line_up.entrants;
        let stopped = |side: Side| {
            settlement
                .of_side(entrants, side.enemy())
                .filter(|it| it.1.is_stranded())
                .count()
        };
        let mut left = Side::BOTH.map(stopped);
        let on_foot = self
            .list
            .entities
            .iter()
            .filter(|entity| entity.on_foot_from().is_some());
        let on_foot: Vec<_> = on_foot.map(Entity::name).collect();
        let machines = self
            .list
            .kills
            .iter()
            .filter(|kill| !on_foot.iter().any(|name| kill.killed.starts_with(name)));
        for kill in machines.filter(|kill| kill.killer.is_some()) {
            let is_killer = |entity: &Option<&Entity>| entity.is_some_and(|it| it.external_id == kill.killer);
            let Some(index) = self.matching.entities.iter().position(is_killer) else {
                continue;
            };
            if let Some(fewer) = left[entrants[index].side.index()].checked_sub(1) {
                left[entrants[index].side.index()] = fewer;
                settlement.units[index].kills += 1;
            }
        }
    }
}
