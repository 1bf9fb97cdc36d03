//! What an incident can arise from: a battle, the end of a contract, or the state of things on the first of a month.
//! Only someone who has seen battle is ever its subject.

use serde::Deserialize;

use super::INCIDENTS;
use crate::campaign::{BattleReport, BattleResult, Campaign, PendingBattle, UnitResult};
use crate::contract::{Contract, ContractOutcome, OfferId};
use crate::operation::AceFate;
use crate::roster::{LIVES, Person, PersonId, Weariness};
use crate::unit::Experience;

const HITS_OF_THE_BADLY_WOUNDED: u8 = 3;
const MANY_KILLS: u16 = 2;
const KILLS_OF_AN_ACE: u32 = 5;

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(super) enum Cause {
    /// For this and the next two, the other is an enemy ace who was in the battle.
    RivalAce,
    AceCaptured,
    AceKilled,
    /// For this and the next, the other is the comrade.
    ComradeTaken,
    ComradeKilled,
    LostMachine,
    BadlyWounded,
    ManyKills,
    FirstKill,
    FirstBattle,
    Exhausted,
    FitForABloodname,
    Victory,
    Defeat,

    Success,
    Failure,

    InTheField,
    BetweenJobs,
    Ace,
    HasGivenNotice,
    Injured,
}

impl Cause {
    /// What seldom happens is the likelier to be made something of when it does.
    pub(super) fn weight(self) -> usize {
        match self {
            Self::Victory | Self::FirstBattle | Self::InTheField | Self::BetweenJobs | Self::Ace => 1,
            _ => 3,
        }
    }
}

/// A cause that holds, and whom and where it concerns.
pub(super) struct Occasion {
    pub cause: Cause,
    pub subject: PersonId,
    pub other: String,
    pub place: String,
    pub contract: Option<OfferId>,
}

/// One who fought in a battle and came home.
struct Survivor<'a> {
    id: PersonId,
    person: &'a Person,
    result: &'a UnitResult,
}

impl Survivor<'_> {
    fn own_causes(&self) -> impl Iterator<Item = Cause> {
        let Self { person, result, .. } = self;
        let is_fit_for_a_bloodname = person.has_one_name() && person.kills >= LIVES.kills_for_a_bloodright;
        let is_novice = person.experience() <= Experience::Regular;
        let causes = [
            (Cause::LostMachine, result.disposition.is_lost()),
            (Cause::BadlyWounded, result.wounds >= HITS_OF_THE_BADLY_WOUNDED),
            (Cause::ManyKills, result.kills >= MANY_KILLS),
            (Cause::FirstKill, result.kills == 1 && person.kills == 1),
            (
                Cause::FirstBattle,
                is_novice && person.battles == 1 && person.kills == 0,
            ),
            (Cause::Exhausted, person.weariness() == Weariness::Exhausted),
            (Cause::FitForABloodname, is_fit_for_a_bloodname && person.is_fit()),
        ];
        causes.into_iter().filter_map(|(cause, holds)| holds.then_some(cause))
    }
}

impl Campaign {
    /// `crews` has those who fought, each with their place among the report's units.
    pub(in crate::campaign) fn look_back_on_battle(
        &mut self,
        battle: &PendingBattle,
        report: &BattleReport,
        crews: &[(PersonId, usize)],
    ) {
        self.roll_for_incident(INCIDENTS.after_a_battle, |campaign| {
            let lot = campaign.live.incidents.dice.below(crews.len());
            campaign.occasions_of_battle(battle, report, crews, lot)
        });
    }

    /// `lot` picks the survivor whom an incident concerns if it concerns nobody in particular.
    fn occasions_of_battle(
        &self,
        battle: &PendingBattle,
        report: &BattleReport,
        crews: &[(PersonId, usize)],
        lot: usize,
    ) -> Vec<Occasion> {
        let mut survivors = Vec::new();
        for &(id, place) in crews {
            if let Some(person) = self.roster().person(id)
                && let Some(result) = report.units.get(place)
            {
                survivors.push(Survivor { id, person, result });
            }
        }
        let mut occasions = Vec::new();
        let Some(best) = survivors.iter().max_by_key(|survivor| survivor.result.kills) else {
            return occasions;
        };
        let anyone = survivors[lot % survivors.len()].id;
        let mut add = |cause, subject, other: &str| {
            occasions.push(Occasion {
                cause,
                subject,
                other: other.into(),
                place: battle.place.clone(),
                contract: Some(battle.contract),
            });
        };
        for (cause, ace) in self.aces_in(battle) {
            add(cause, best.id, ace);
        }
        for unit in &report.units {
            if unit.killed {
                add(Cause::ComradeKilled, anyone, &unit.pilot);
            } else if unit.taken_prisoner {
                add(Cause::ComradeTaken, anyone, &unit.pilot);
            }
        }
        for survivor in &survivors {
            for cause in survivor.own_causes() {
                add(cause, survivor.id, "");
            }
        }
        match report.result {
            BattleResult::Victory => add(Cause::Victory, anyone, ""),
            BattleResult::Defeat => add(Cause::Defeat, anyone, ""),
            BattleResult::Draw | BattleResult::Declined => {}
        }
        occasions
    }

    /// Names the enemy's aces who were in a battle that is over, each with the cause that their fate gives.
    fn aces_in(&self, battle: &PendingBattle) -> Vec<(Cause, &str)> {
        let Ok(operation) = self.operation(battle.contract) else {
            return Vec::new();
        };
        let mut aces = Vec::new();
        for seat in battle.enemy_seats.iter().filter(|seat| seat.has_ace) {
            if let Some(formation) = operation.enemy_formation(seat.formation)
                && let Some(ace) = &formation.ace
            {
                let cause = match ace.fate {
                    Some(AceFate::Killed) => Cause::AceKilled,
                    Some(AceFate::Captured) => Cause::AceCaptured,
                    None if formation.is_on_the_world() => Cause::RivalAce,
                    None => continue,
                };
                aces.push((cause, ace.name.as_str()));
            }
        }
        aces
    }

    pub(in crate::campaign) fn look_back_on_contract(&mut self, contract: &Contract, outcome: ContractOutcome) {
        if contract.fought == 0 || self.is_bankrupt() {
            return;
        }
        self.roll_for_incident(INCIDENTS.after_a_contract, |campaign| {
            let occasion = |subject| Occasion {
                cause: match outcome {
                    ContractOutcome::Success => Cause::Success,
                    _ => Cause::Failure,
                },
                subject,
                other: String::new(),
                place: contract.offer.world.to_string(),
                contract: None,
            };
            campaign.pick_a_veteran(|_| true).map(occasion).into_iter().collect()
        });
    }

    pub(in crate::campaign) fn look_back_on_month(&mut self) {
        // No cause of this kind is sure, so the people are searched only if the roll has succeeded.
        if self.live.incidents.dice.percent(INCIDENTS.in_a_month) {
            self.roll_for_incident(100, Self::occasions_of_month);
        }
    }

    fn occasions_of_month(&mut self) -> Vec<Occasion> {
        let today = self.date();
        let is_idle = self.contracts().is_empty();
        let contract = self.contract().filter(|contract| contract.has_arrived(today));
        let contract = contract.map(|contract| contract.offer.id);
        let is_ace = |person: &Person| person.kills >= KILLS_OF_AN_ACE && person.retires_on.is_none();
        let subjects = [
            (Cause::InTheField, self.pick_a_veteran(|_| contract.is_some())),
            (Cause::BetweenJobs, self.pick_a_veteran(|_| is_idle)),
            (Cause::Ace, self.pick_a_veteran(is_ace)),
            (
                Cause::HasGivenNotice,
                self.pick_a_veteran(|person| person.retires_on.is_some()),
            ),
            (
                Cause::Injured,
                self.pick_a_veteran(|person| !person.injuries.is_empty()),
            ),
        ];
        let mut occasions = Vec::new();
        for (cause, subject) in subjects {
            occasions.extend(subject.map(|subject| Occasion {
                cause,
                subject,
                other: String::new(),
                place: String::new(),
                contract,
            }));
        }
        occasions
    }

    /// Picks one of the fit crews who have seen battle and pass this test.
    fn pick_a_veteran(&mut self, test: impl Fn(&Person) -> bool) -> Option<PersonId> {
        let people = self.live.roster.people();
        let veterans: Vec<_> = people
            .filter(|(_, person)| person.battles > 0 && person.trade.is_crew() && person.is_fit() && test(person))
            .map(|(id, _)| id)
            .collect();
        self.live.incidents.dice.pick(&veterans).copied()
    }
}
