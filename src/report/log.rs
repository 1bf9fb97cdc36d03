//! A battle's events as a log of plain sentences.

mod events;

use std::ops::Range;

use super::{Named, count, names, verb_for_move, zone_news};
use crate::battle::aim::{TargetNumber, Term};
use crate::battle::{BattleState, Event, Gait, Initiative, RollCause, Side, UnitId};
use crate::dice::Roll;
use crate::resolve::Record;
use crate::unit::Ability;

const UNSEEN_ENEMY: &str = "An unseen enemy";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// Moves, misses and rolls that were passed.
    Routine,
    /// Hits and mishaps.
    Notable,
    /// A unit is lost or leaves, a zone is taken, or the battle ends.
    Decisive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub round: u8,
    /// How many of the record's events it takes to reach the moment that it tells of.
    pub event_count: usize,
    pub importance: Importance,
    /// Whom the sentence is about.
    pub unit: Option<(UnitId, Side)>,
    pub text: String,
    /// The length in bytes of that unit's name, with which the text begins.
    pub name_length: usize,
    /// Where the text names the target of an attack, and that unit's side.
    object: Option<(Range<usize>, Side)>,
    /// The dice behind it; may be empty.
    pub dice: String,
    /// The parts of the number that was needed; may be empty.
    pub modifiers: String,
}

impl LogLine {
    /// The text in pieces, those that name a unit with its side.
    pub fn spans(&self) -> impl Iterator<Item = (&str, Option<Side>)> {
        let (text, subject) = (&self.text, self.name_length);
        let object = self
            .object
            .as_ref()
            .map_or(subject..subject, |(place, _)| place.clone());
        let spans = [
            (&text[..subject], self.unit.map(|(_, side)| side)),
            (&text[subject..object.start], None),
            (&text[object.clone()], self.object.as_ref().map(|&(_, side)| side)),
            (&text[object.end..], None),
        ];
        spans.into_iter().filter(|(text, _)| !text.is_empty())
    }
}

/// `sides` are the names of blue and red.
pub fn log(record: &Record, sides: [&str; 2]) -> Vec<LogLine> {
    log_for(None, record, sides)
}

/// A `viewer` is told only what that side can see.
pub(super) fn log_for(viewer: Option<Side>, record: &Record, sides: [&str; 2]) -> Vec<LogLine> {
    let mut writer = Writer {
        record,
        battle: BattleState::new(&record.setup),
        names: names(&record.setup),
        sides,
        lines: Vec::new(),
        open: None,
        moving: None,
        crossed: 0,
        events: 0,
    };
    for event in &record.events {
        if event.ends_a_round()
            && let Some(news) = zone_news(record, writer.battle.round(), sides)
        {
            writer.push(None, Importance::Decisive, news);
        }
        if let Event::Moved { unit, to, .. } = *event {
            writer.crossed = writer
                .crossed
                .saturating_add(writer.battle[unit].hex().distance(to.hex));
        }
        writer.battle.apply(event);
        writer.events += 1;
        match viewer {
            Some(side) => writer.write_as_seen_by(side, event),
            None => writer.write(event),
        }
    }
    writer.lines
}

struct Writer<'a> {
    record: &'a Record,
    battle: BattleState,
    names: Vec<String>,
    sides: [&'a str; 2],
    lines: Vec<LogLine>,
    /// The line to which damage to this unit is added, and whether any has been.
    open: Option<(usize, UnitId, bool)>,
    /// The line that is kept for the move being played, so that it comes before what happened on the way.
    moving: Option<usize>,
    /// The hexes crossed in it so far. The referee's own count starts again when a unit backs up.
    crossed: i16,
    events: usize,
}

impl Writer<'_> {
    fn write_as_seen_by(&mut self, side: Side, event: &Event) {
        let Some(id) = event.units()[0].filter(|&id| self.battle[id].side != side) else {
            return self.write(event);
        };
        match *event {
            Event::Spotted { spotted: true, .. } => self.tell(id, Importance::Notable, "comes into sight"),
            Event::Spotted { .. } if self.battle.round() > 0 && self.battle[id].is_active() => {
                self.tell(id, Importance::Notable, "is lost from sight");
            }
            _ if !self.battle.is_hidden_from(side, id) => self.write(event),
            Event::Fired { .. } => {
                let name = std::mem::replace(&mut self.names[id.index()], UNSEEN_ENEMY.into());
                self.write(event);
                self.names[id.index()] = name;
            }
            Event::MoveEnded { .. } => self.crossed = 0,
            _ => {}
        }
    }

    fn push(&mut self, unit: Option<UnitId>, weight: Importance, text: String) {
        let subject = unit.map_or(0, |id| self.names[id.index()].len());
        let (round, unit) = (self.battle.round(), unit.map(|id| (id, self.battle[id].side)));
        self.lines.push(LogLine {
            round,
            event_count: self.events,
            importance: weight,
            unit,
            text,
            name_length: subject,
            object: None,
            dice: String::new(),
            modifiers: String::new(),
        });
    }

    fn tell(&mut self, unit: UnitId, weight: Importance, what: &str) {
        self.push(Some(unit), weight, format!("{} {what}.", self.names[unit.index()]));
    }

    fn add_dice(&mut self, Roll { needed, rolled }: Roll) {
        if let Some(line) = self.lines.last_mut() {
            line.dice = format!("Needed {needed}, rolled {rolled}.");
        }
    }

    fn write_move(&mut self, id: UnitId, ramming: Option<UnitId>) {
        let (unit, name) = (&self.battle[id], &self.names[id.index()]);
        let (hex, hexes, gait) = (unit.hex(), std::mem::take(&mut self.crossed), unit.pose.gait);
        let what = match gait {
            Gait::Still if !unit.is_active() => return,
            _ if unit.is_in_a_pass() => format!("makes a pass over {hex}"),
            _ if unit.is_fighter() => format!("circles high over {hex}"),
            Gait::Still => format!("stays at {hex}"),
            _ if hexes == 0 => format!("shifts its ground at {hex}"),
            _ => format!(
                "{} {} to {hex}",
                verb_for_move(unit.design.kind(), gait),
                count(hexes, "hex")
            ),
        };
        let onward = ramming
            .map(|target| format!(", to ram {}", self.names[target.index()]))
            .unwrap_or_default();
        let text = format!("{name} {what}{onward}.");
        let kept = self
            .moving
            .take()
            .filter(|&index| self.lines[index].unit.is_some_and(|(mover, _)| mover == id));
        let index = kept.unwrap_or_else(|| {
            self.tell(id, Importance::Routine, "");
            self.lines.len() - 1
        });
        let line = &mut self.lines[index];
        (line.text, line.event_count, self.open) = (text, self.events, None);
    }

    fn write_attack(
        &mut self,
        unit: UnitId,
        target: UnitId,
        with: &str,
        hit: bool,
        (needed, rolled): (&TargetNumber, i16),
    ) {
        let (weight, verb) = if hit {
            (Importance::Notable, "hits")
        } else {
            (Importance::Routine, "misses")
        };
        self.tell(
            unit,
            weight,
            &format!("{verb} {} with {with}", self.names[target.index()]),
        );
        self.add_dice(Roll {
            needed: needed.total(),
            rolled,
        });
        let index = self.lines.len() - 1;
        self.lines[index].modifiers = terms_in_words(needed);
        let named_at = self.lines[index].name_length + verb.len() + 2;
        let object = named_at..named_at + self.names[target.index()].len();
        self.lines[index].object = Some((object, self.battle[target].side));
        self.open = hit.then_some((index, target, false));
    }

    fn write_roll(&mut self, unit: UnitId, cause: RollCause, roll: Roll) {
        let terms = self.battle[unit].roll_terms(self.battle.board(), cause);
        // What comes of these is told by the event that follows a failure.
        let is_told_later = match cause {
            RollCause::AvoidWound | RollCause::Ejection => true,
            RollCause::StayConscious => terms.terms().is_empty(),
            _ => false,
        };
        if is_told_later {
            return;
        }
        let (weight, verb) = if roll.passed() {
            (Importance::Routine, "manages")
        } else {
            (Importance::Notable, "fails")
        };
        self.tell(unit, weight, &format!("{verb} to {}", cause.words()));
        self.add_dice(roll);
        if !terms.terms().is_empty()
            && let Some(line) = self.lines.last_mut()
        {
            let rest = roll.needed.saturating_sub(terms.total());
            line.modifiers = format!("usual number {rest}, {}", terms_in_words(&terms));
        }
        self.open = None;
    }

    fn write_initiative(&mut self, initiative: Initiative) {
        let name = |side: Side| self.sides[side.index()];
        let loser = initiative.loser();
        let sides = [loser.enemy(), loser];
        let [high, low] = sides.map(|side| initiative.total(side));
        let text = format!("The initiative goes to {}, {high} to {low}.", name(loser.enemy()));
        let [winning_throw, losing_throw] = sides.map(|side| {
            let mut throw = format!("{} rolled {}", name(side), initiative.rolls[side.index()]);
            if initiative.second_try == Some(side) {
                throw += &format!(" at the second try ({})", Ability::TacticalGenius.name());
            }
            if initiative.tactics[side.index()] > 0 {
                throw += &format!(", leader +{}", initiative.tactics[side.index()]);
            }
            throw
        });
        self.push(None, Importance::Routine, text);
        // Plain rolls are in the sentence already.
        if (initiative.tactics != [0, 0] || initiative.second_try.is_some())
            && let Some(line) = self.lines.last_mut()
        {
            line.dice = format!("{winning_throw}; {losing_throw}.");
        }
    }

    fn add_damage(&mut self, unit: UnitId, damage: &str) {
        match self.open.filter(|open| open.1 == unit) {
            Some((index, _, begun)) => {
                let text = &mut self.lines[index].text;
                text.pop();
                *text += &format!("{} {damage}.", if begun { ',' } else { ':' });
                self.open = Some((index, unit, true));
            }
            None => {
                self.tell(unit, Importance::Notable, &format!("takes {damage}"));
                self.open = Some((self.lines.len() - 1, unit, true));
            }
        }
    }
}

pub(super) fn terms_in_words(number: &TargetNumber) -> String {
    let words = |(modifier, value): &Term| format!("{} {value:+}", modifier.words());
    number.terms().iter().map(words).collect::<Vec<_>>().join(", ")
}
