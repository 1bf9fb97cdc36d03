//! Takes MegaMek's record of a battle as the result of today's. Either side may have saved it.

mod matching;

use std::path::Path;

use super::designs::ExportedDesigns;
use crate::battle::{Entrant, Fate, Side};
use crate::campaign::battle_outcome::{BattleOutcome, BattleParticipants, UnitEnd};
use crate::campaign::{BattleResult, Campaign, Refusal};
use crate::megamek::FileError;
use crate::megamek::mul::{Entity, RecordSection, UnitList, read_list};
use crate::unit::Design;
use matching::Matching;

#[derive(Debug, thiserror::Error)]
pub enum ResultError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(
        "That is a plain list of units. The result is the file that MegaMek offers to save when the game ends. It \
         offers none to a player who has nothing left: use the other player's, or enter the result by hand."
    )]
    NotARecord,
    #[error("That is the record of another battle: {0}.")]
    OtherBattle(String),
    #[error("The {0} fought in that battle, and is not deployed now. Deploy its formation again first.")]
    NotDeployed(String),
}

/// What a record comes to, for the player to look over.
#[derive(Debug)]
pub struct RecordedResult {
    pub battle_outcome: BattleOutcome,
    /// These say what the file left open, and what was assumed.
    pub notes: Vec<String>,
}

pub fn read_result(campaign: &Campaign, path: &Path) -> Result<RecordedResult, ResultError> {
    let line_up = campaign.line_up()?;
    let mut list = read_list(path)?;
    if !list.is_record {
        return Err(ResultError::NotARecord);
    }
    // Each unit is killed once at the most.
    list.kills.truncate(list.entities.len());
    let catalogue = campaign.library().catalogue();
    let designs = ExportedDesigns::of_line_up(catalogue, &line_up);
    let record = MatchedRecord {
        list: &list,
        line_up: &line_up,
        matching: Matching::find(&list, &line_up, &designs, catalogue)?,
    };
    let battle_outcome = record.battle_outcome();
    let notes = record.notes(&battle_outcome);
    Ok(RecordedResult { battle_outcome, notes })
}

/// MegaMek's record, with the entity that stands for each unit of the battle.
struct MatchedRecord<'a> {
    list: &'a UnitList,
    line_up: &'a BattleParticipants,
    matching: Matching<'a>,
}

impl MatchedRecord<'_> {
    /// Gives each entrant with its entity, if the file has one.
    fn units(&self) -> impl Iterator<Item = (&Entrant, Option<&Entity>)> {
        self.line_up.entrants.iter().zip(self.matching.entities.iter().copied())
    }

    fn battle_outcome(&self) -> BattleOutcome {
        let mut battle_outcome = BattleOutcome::blank(self.line_up);
        for (end, (entrant, entity)) in battle_outcome.units.iter_mut().zip(self.units()) {
            match entity {
                Some(entity) => *end = self.end_of(entrant, entity),
                None => end.fate = Some(Fate::NeverEntered),
            }
        }
        // The result comes before the list of kills is read, since that list has enemies that were still fighting.
        let is_blue_standing = self.is_standing(&battle_outcome, Side::Blue);
        let is_red_standing = self.is_standing(&battle_outcome, Side::Red);
        if is_blue_standing && !is_red_standing {
            battle_outcome.result = BattleResult::Victory;
            battle_outcome.field = Some(Side::Blue);
        } else if is_red_standing && !is_blue_standing {
            battle_outcome.result = BattleResult::Defeat;
            battle_outcome.field = Some(Side::Red);
        }
        self.strand_killed_enemies(&mut battle_outcome.units);
        self.credit_kills(&mut battle_outcome);
        battle_outcome
    }

    fn is_standing(&self, battle_outcome: &BattleOutcome, side: Side) -> bool {
        battle_outcome
            .of_side(&self.line_up.entrants, side)
            .any(|(_, end)| end.fate.is_none() && !end.is_immobilised)
    }

    fn notes(&self, battle_outcome: &BattleOutcome) -> Vec<String> {
        let saved_by = self.matching.saved_by;
        let mut notes = vec!["The file does not say who won, so the result goes by who is left standing.".to_owned()];
        let mut missing = Vec::new();
        for (entrant, entity) in self.units() {
            if entity.is_none() {
                missing.push(entrant.design.name());
            }
        }
        if !missing.is_empty() {
            notes.push(format!("Not in the file, and so unharmed: {}.", missing.join(", ")));
        }
        let strangers: Vec<_> = self.matching.strangers.iter().map(|entity| entity.name()).collect();
        if !strangers.is_empty() {
            notes.push(format!("Not of this battle, and left out: {}.", strangers.join(", ")));
        }
        if saved_by == Side::Red {
            notes.push("The enemy saved it, so it may not say who made your kills.".into());
        }
        // MegaMek lists the saver's own units among the survivors, whether they stayed on the board or left it.
        if self.is_standing(battle_outcome, saved_by) {
            let whose = match saved_by {
                Side::Blue => "your",
                Side::Red => "the enemy's",
            };
            notes.push(format!(
                "It does not show which of {whose} units withdrew. If any did, set their fates and check the result."
            ));
        }
        notes
    }

    fn end_of(&self, entrant: &Entrant, entity: &Entity) -> UnitEnd {
        let design = &*entrant.design;
        let fate = match entity.section {
            RecordSection::Devastated => first_possible(design, &[Fate::Explosion, Fate::WipedOut]),
            _ if has_ejected(entity) => first_possible(design, &[Fate::Ejected, Fate::Abandoned]),
            RecordSection::Retreated => Some(Fate::Withdrew),
            _ => None,
        };
        let stated = UnitEnd {
            fate,
            condition: entity.condition(design),
            wounds: self.wounds_of(entity),
            ..UnitEnd::untouched(entrant)
        };
        let mut end = stated.completed(entrant);
        // The saver's own units are among the salvage only if they were knocked out.
        if end.fate.is_none() && entity.section == RecordSection::Salvage && entrant.side == self.matching.saved_by {
            end.fate = first_possible(design, &[Fate::Crashed, Fate::Abandoned, Fate::Ejected]);
            end = end.completed(entrant);
        }
        end
    }

    /// A pilot who has ejected is listed again on foot, with the wounds taken since.
    fn wounds_of(&self, entity: &Entity) -> u8 {
        let Some(pilot) = entity.crew.first() else { return 0 };
        if !pilot.is_ejected {
            return pilot.hits;
        }
        let on_foot = self
            .crews_on_foot()
            .filter_map(|crew| crew.crew.first())
            .find(|other| other.external_id == pilot.external_id && other.name == pilot.name);
        on_foot.unwrap_or(pilot).hits
    }

    fn crews_on_foot(&self) -> impl Iterator<Item = &Entity> {
        let entities = self.list.entities.iter();
        entities.filter(|entity| entity.on_foot_from().is_some())
    }

    /// MegaMek lists as killed each of the saver's enemies that could not get away: a Mek with a hip hit, say, or with
    /// an unconscious pilot. Such a unit falls to whoever holds the field, though its damage may not show it.
    fn strand_killed_enemies(&self, ends: &mut [UnitEnd]) {
        let mut enemies = Vec::new();
        for (index, (entrant, entity)) in self.units().enumerate() {
            if let Some(entity) = entity
                && entrant.side != self.matching.saved_by
                && entity.section != RecordSection::Retreated
            {
                enemies.push((index, entity));
            }
        }
        // A kill gives only a design's name, so among several of one design the most damaged is meant.
        enemies.sort_by_key(|&(index, _)| (!ends[index].is_stranded(), ends[index].condition.total_points()));
        for kill in &self.list.kills {
            if let Some(position) = enemies.iter().position(|(_, entity)| is_name_of(&kill.killed, entity)) {
                let (index, _) = enemies.remove(position);
                ends[index].is_immobilised = ends[index].fate.is_none();
            }
        }
    }

    /// A side gets no more kills than the other has units stranded, since crews on foot are in the list of kills too.
    fn credit_kills(&self, battle_outcome: &mut BattleOutcome) {
        let entrants = &self.line_up.entrants;
        let names_on_foot: Vec<_> = self.crews_on_foot().map(Entity::name).collect();
        for side in Side::BOTH {
            let enemies = battle_outcome.of_side(entrants, side.enemy());
            let stranded = enemies.filter(|(_, end)| end.is_stranded()).count();
            let mut killers = Vec::new();
            for kill in &self.list.kills {
                let is_of_crew = names_on_foot.iter().any(|name| kill.killed.starts_with(name));
                if let Some(killer) = kill.killer.as_deref().and_then(|id| self.index_of(id))
                    && entrants[killer].side == side
                    && !is_of_crew
                {
                    killers.push((killer, &kill.killed));
                }
            }
            for (killer, killed) in killers.into_iter().take(stranded) {
                battle_outcome.units[killer].kills += 1;
                for ((entrant, entity), end) in self.units().zip(&mut battle_outcome.units) {
                    let is_unclaimed = entrant.side != side && end.is_stranded() && end.killed_by.is_none();
                    if is_unclaimed && entity.is_some_and(|entity| is_name_of(killed, entity)) {
                        end.killed_by = Some(killer);
                        break;
                    }
                }
            }
        }
    }

    /// Finds the entrant whose entity has this `externalId`.
    fn index_of(&self, id: &str) -> Option<usize> {
        self.units()
            .position(|(_, entity)| entity.is_some_and(|entity| entity.external_id.as_deref() == Some(id)))
    }
}

fn has_ejected(entity: &Entity) -> bool {
    entity.crew.first().is_some_and(|pilot| pilot.is_ejected)
}

/// Picks the first of these fates that a unit of this design can meet.
fn first_possible(design: &Design, fates: &[Fate]) -> Option<Fate> {
    let mut fates = fates.iter().copied();
    fates.find(|&fate| UnitEnd::fates(design).any(|possible| possible == fate))
}

/// In the list of kills, a design's name may be followed by a number, for one of several, and by the owner.
fn is_name_of(killed: &str, entity: &Entity) -> bool {
    match killed.strip_prefix(&entity.name()) {
        Some(rest) => rest.is_empty() || [" (", " #", " ID:"].iter().any(|start| rest.starts_with(start)),
        None => false,
    }
}
