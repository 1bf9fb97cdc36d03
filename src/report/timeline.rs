//! A record cut into steps, with the field after each, so that any moment of it can be looked up at once.

use std::borrow::Cow;
use std::ops::Range;

use crate::battle::{BattleState, Combatant, Event, Fate, Phase, Position, Presence, RollCause, Side, UnitId};
use crate::board::{Board, Coord, Hex};
use crate::resolve::{Assessment, Record};
use crate::unit::{BattleValue, Condition};

pub struct Timeline {
    /// The first is the deployment, and has no events.
    steps: Vec<TimelineStep>,
    /// For each unit, its state from each step that changed it.
    units: Vec<Vec<(usize, UnitState)>>,
    terrain: Vec<(usize, Coord, Hex)>,
}

/// One move or one attack with all that came of it, or what happened between them.
#[derive(Clone, Debug)]
pub struct TimelineStep {
    pub events: Range<usize>,
    pub act: StepAction,
    pub round: u8,
    pub phase: Phase,
    /// The time is in rounds since the start. The steps of a round share it equally.
    pub time: f32,
    /// The strength of each side, once the step is over.
    pub strength: [BattleValue; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepAction {
    Move(UnitId),
    /// The place of the shot or the blow among the record's events.
    Attack(usize),
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitState {
    pub id: UnitId,
    pub side: Side,
    pub position: Position,
    pub condition: Condition,
    /// The share of its armour and structure that is left.
    pub health: f32,
    /// What it counts for in its side's strength.
    pub strength: BattleValue,
    pub presence: Presence,
    pub heat: u8,
    pub wounds: u8,
    pub kills: u16,
    pub damage_dealt: u32,
    pub is_prone: bool,
    pub is_shut_down: bool,
    pub is_unconscious: bool,
    pub is_crippled: bool,
    pub is_airborne: bool,
    pub is_stuck: bool,
    pub is_withdrawing: bool,
    pub is_searchlight_on: bool,
    /// It is part of a convoy, or has a report to bring home.
    pub carries_objective: bool,
    pub carries_troops: bool,
    pub is_dumping: bool,
    /// Whoever the timeline is for cannot see it, and all the rest is as it was last seen.
    pub is_hidden: bool,
}

impl UnitState {
    fn of(unit: &Combatant, assessment: Assessment) -> Self {
        // One that has broken through has done its work, and is no loss to its side.
        let counts = unit.is_in_the_battle() || unit.fate() == Some(Fate::BrokeThrough);
        Self {
            id: unit.id,
            side: unit.side,
            position: unit.pose.position,
            condition: unit.condition.clone(),
            health: unit.condition.health(&unit.design),
            strength: if counts {
                assessment.value
            } else {
                BattleValue::default()
            },
            presence: unit.presence,
            heat: unit.heat,
            wounds: unit.crew.wounds,
            kills: unit.tally.kills,
            damage_dealt: unit.tally.damage_dealt,
            is_prone: unit.pose.prone,
            is_shut_down: unit.shut_down,
            is_unconscious: !unit.crew.is_conscious(),
            is_crippled: assessment.is_crippled,
            is_airborne: unit.is_airborne(),
            is_stuck: unit.stuck,
            is_searchlight_on: unit.is_searchlight_on(),
            is_withdrawing: unit.withdrawing,
            carries_objective: unit.carries_objective(),
            carries_troops: unit.load.units > 0,
            is_dumping: unit.is_dumping(),
            is_hidden: false,
        }
    }

    pub fn is_in_action(&self) -> bool {
        matches!(self.presence, Presence::OnField | Presence::Aboard(_))
    }

    pub fn is_wreck(&self) -> bool {
        self.presence.fate().is_some_and(Fate::is_loss)
    }

    /// Whether it has a place of its own on the map, in action or as a wreck.
    pub fn is_on_field(&self) -> bool {
        self.presence == Presence::OnField && !self.is_hidden || self.is_wreck()
    }
}

impl Timeline {
    /// Events that are not `worth_a_step` become part of the step that follows them. A `viewer` is shown only what that
    /// side can see.
    pub fn new(record: &Record, viewer: Option<Side>, worth_a_step: impl Fn(&Range<usize>) -> bool) -> Self {
        let mut battle = BattleState::new(&record.setup);
        let at_the_start = |unit: &Combatant| UnitState {
            is_hidden: record.setup.rules.double_blind && viewer == Some(unit.side.enemy()),
            ..UnitState::of(unit, record.rulings.assessment(unit.id, 0))
        };
        let units = battle
            .units()
            .iter()
            .map(|unit| vec![(0, at_the_start(unit))])
            .collect();
        let mut timeline = Self {
            steps: Vec::new(),
            units,
            terrain: Vec::new(),
        };
        let (mut start, mut phase) = (0, Phase::Movement);
        let worthy = acts(&record.events)
            .into_iter()
            .filter(|(events, _)| worth_a_step(events));
        for (Range { end, .. }, act) in [(0..0, StepAction::Other)].into_iter().chain(worthy) {
            let events = &record.events[start..end];
            for event in events {
                battle.apply(event);
                match *event {
                    // The initiative is shown as the start of the movement that it orders.
                    Event::RoundBegan { .. } => phase = Phase::Movement,
                    Event::PhaseBegan(began) => phase = began,
                    _ => {}
                }
            }
            if end > 0 {
                timeline.note_changes(record, &battle, viewer, start..end);
            }
            let strength = Side::BOTH.map(|side| {
                timeline
                    .units(timeline.steps.len())
                    .filter(|unit| unit.side == side)
                    .map(|unit| unit.strength)
                    .sum()
            });
            timeline.steps.push(TimelineStep {
                events: start..end,
                act,
                round: battle.round(),
                phase,
                time: 0.0,
                strength,
            });
            start = end;
        }
        for round in timeline.steps.chunk_by_mut(|a, b| a.round == b.round).skip(1) {
            let steps = round.len() as f32;
            for (nth, step) in round.iter_mut().enumerate() {
                step.time = f32::from(step.round) - 1.0 + (nth + 1) as f32 / steps;
            }
        }
        timeline
    }

    /// `battle` is the field after the events in this range.
    fn note_changes(&mut self, record: &Record, battle: &BattleState, viewer: Option<Side>, range: Range<usize>) {
        let events = &record.events[range.clone()];
        let step = self.steps.len();
        let named: Vec<_> = events.iter().flat_map(Event::units).flatten().collect();
        for (unit, states) in battle.units().iter().zip(&mut self.units) {
            if viewer.is_some_and(|side| battle.is_hidden_from(side, unit.id)) {
                if let Some((_, last)) = states.last().filter(|(_, last)| !last.is_hidden) {
                    let last_seen = UnitState {
                        is_hidden: true,
                        ..last.clone()
                    };
                    states.push((step, last_seen));
                }
                continue;
            }
            // No event names troops that a Mek carries along, whoever is credited with a kill, or a unit that never came.
            let is_stale = |(_, last): &(_, UnitState)| {
                named.contains(&unit.id)
                    || last.is_hidden
                    || last.position != unit.pose.position
                    || last.kills != unit.tally.kills
                    || last.presence != unit.presence
                    || last.carries_troops != (unit.load.units > 0)
            };
            if states.last().is_some_and(is_stale) {
                states.push((step, UnitState::of(unit, record.rulings.assessment(unit.id, range.end))));
            }
        }
        for event in events {
            if let Event::Terrain { hex, .. } = *event {
                self.terrain
                    .extend(battle.board().get(hex).map(|&now| (step, hex, now)));
            }
        }
    }

    pub fn steps(&self) -> &[TimelineStep] {
        &self.steps
    }

    pub fn last_step(&self) -> usize {
        self.steps.len() - 1
    }

    /// The steps of a round.
    pub fn round(&self, round: u8) -> Range<usize> {
        self.steps.partition_point(|step| step.round < round)..self.steps.partition_point(|step| step.round <= round)
    }

    /// The last step that is over by this time.
    pub fn step_at(&self, time: f32) -> usize {
        self.steps.partition_point(|step| step.time <= time).saturating_sub(1)
    }

    pub fn unit(&self, unit: UnitId, step: usize) -> &UnitState {
        state_at(&self.units[unit.index()], step)
    }

    /// Every entrant, in the setup's order, once this step is over.
    pub fn units(&self, step: usize) -> impl Iterator<Item = &UnitState> + Clone {
        self.units.iter().map(move |states| state_at(states, step))
    }

    /// With what has broken or collapsed by this step.
    pub fn board<'a>(&self, record: &'a Record, step: usize) -> Cow<'a, Board> {
        let mut board = Cow::Borrowed(&*record.setup.board);
        for &(_, at, now) in self.terrain.iter().take_while(|change| change.0 <= step) {
            board.to_mut().alter(at, |hex| *hex = now);
        }
        board
    }

    /// Where a unit stood before this step, and then each place that it came to in it.
    pub fn track(&self, record: &Record, unit: UnitId, step: usize) -> Vec<Position> {
        let places = record.events[self.steps[step].events.clone()]
            .iter()
            .filter_map(|event| match *event {
                Event::Moved { to, .. } | Event::Displaced { to, .. } | Event::Fell { to, .. } => {
                    Some(to).filter(|_| event.units()[0] == Some(unit))
                }
                _ => None,
            });
        let [from, to] = [step.saturating_sub(1), step].map(|step| self.unit(unit, step));
        if from.is_hidden || to.is_hidden {
            return vec![to.position];
        }
        let mut track: Vec<_> = [from.position].into_iter().chain(places).chain([to.position]).collect();
        track.dedup();
        track
    }
}

fn state_at(states: &[(usize, UnitState)], step: usize) -> &UnitState {
    &states[states.partition_point(|state| state.0 <= step) - 1].1
}

/// Cuts the events wherever something begins that does not follow from what went before.
fn acts(events: &[Event]) -> Vec<(Range<usize>, StepAction)> {
    use Event::*;
    let mut acts: Vec<(Range<usize>, StepAction)> = Vec::new();
    let mut is_moving = false;
    for (index, event) in events.iter().enumerate() {
        let goes_on = acts.last().is_some_and(|(so_far, act)| match *event {
            _ if is_moving => true,
            _ if matches!(act, StepAction::Move(_)) => false,
            // A defence is recorded ahead of the attack that it meets.
            Fired { .. } | Struck { .. } | SwarmDamage { .. } => {
                *act == StepAction::Other && matches!(events[so_far.start], Intercepted { .. } | PodFired { .. })
            }
            MoveEnded { unit, .. } => events[so_far.start].units()[0] == Some(unit),
            Rolled { cause, .. } => !matches!(cause, RollCause::Balance | RollCause::Control | RollCause::Bog),
            RoundBegan { .. } | PhaseBegan(_) | Ended(_) | Entered { .. } | MoveBegan { .. } => false,
            Intercepted { .. } | PodFired { .. } | HeatSettled { .. } | Withdrawing { .. } | Ordered { .. } => false,
            DumpBegan { .. } | DumpEnded { .. } | Spots { .. } | TookAim { .. } | Twisted { .. } => false,
            _ => true,
        });
        if !goes_on {
            acts.push((index..index, StepAction::Other));
        }
        let Some((so_far, act)) = acts.last_mut() else { continue };
        so_far.end = index + 1;
        match *event {
            MoveBegan { .. } => is_moving = true,
            MoveEnded { unit, .. } => (is_moving, *act) = (false, StepAction::Move(unit)),
            Fired { .. } | Struck { .. } | SwarmDamage { .. } if !is_moving => *act = StepAction::Attack(index),
            _ => {}
        }
    }
    acts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolve::tests::random_record;

    #[test]
    fn each_step_shows_the_field_that_its_events_lead_to() {
        for seed in 0..8 {
            let record = random_record(seed);
            let (timeline, mut battle) = (Timeline::new(&record, None, |_| true), BattleState::new(&record.setup));
            for (index, step) in timeline.steps().iter().enumerate() {
                record.events[step.events.clone()]
                    .iter()
                    .for_each(|event| battle.apply(event));
                for (shown, unit) in timeline.units(index).zip(battle.units()) {
                    assert_eq!(
                        (
                            shown.position,
                            &shown.condition,
                            shown.presence,
                            shown.kills,
                            shown.heat
                        ),
                        (
                            unit.pose.position,
                            &unit.condition,
                            unit.presence,
                            unit.tally.kills,
                            unit.heat
                        ),
                        "seed {seed}, step {index}"
                    );
                }
                assert_eq!(*timeline.board(&record, index), *battle.board());
                assert_eq!(timeline.step_at(step.time), index);
            }
            assert!(
                battle.verdict().is_some() && timeline.steps()[timeline.last_step()].time == f32::from(battle.round())
            );
        }
    }

    #[test]
    fn every_move_and_every_shot_is_a_step_of_its_own() {
        for seed in 0..8 {
            let record = random_record(seed);
            let timeline = Timeline::new(&record, None, |_| true);
            for (index, event) in record.events.iter().enumerate() {
                let step = timeline
                    .steps()
                    .iter()
                    .find(|step| step.events.contains(&index))
                    .unwrap();
                match *event {
                    Event::Fired { .. } => assert_eq!(step.act, StepAction::Attack(index)),
                    Event::Moved { .. } => assert!(matches!(step.act, StepAction::Move(_))),
                    Event::MoveEnded { unit, .. } => assert_eq!(step.act, StepAction::Move(unit)),
                    _ => {}
                }
            }
        }
    }
}
