//! A recorded battle made ready to be watched or printed: its steps, its sentences and its figures.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::dice_verdict::DiceVerdict;
use super::log::log_for;
use super::{
    Importance, LogLine, Luck, Named, ObjectiveMarkers, StepAction, Timeline, TurningPoint, UnitState, count, ending,
    names, turning_points,
};
use crate::battle::{Event, Fate, Gait, Presence, Side, UnitId, Verdict};
use crate::resolve::{LiveBattle, Record, RulesVersion};
use crate::tactics::MoveReasons;

/// A Mek steps down two levels at most.
const FEWEST_LEVELS_IN_A_LEAP: i16 = 3;

pub struct BattleStory {
    pub record: Arc<Record>,
    /// Blue's name and red's.
    pub side_names: [String; 2],
    /// There is one for each entrant.
    pub names: Vec<String>,
    /// Each name is cut to two or three letters, with no two alike.
    pub map_labels: Vec<String>,
    pub lines: Vec<LogLine>,
    pub timeline: Timeline,
    pub luck: Luck,
    /// A headline on the dice, and what follows from it for the result.
    pub dice_verdict: [String; 2],
    pub turning_points: Vec<TurningPoint>,
    pub markers: ObjectiveMarkers,
}

impl BattleStory {
    pub fn new(record: Arc<Record>, sides: [&str; 2]) -> Self {
        Self::told_to(None, record, sides)
    }

    /// The story so far of a battle that the player commands, with nothing in it that the player's side has not seen.
    pub fn so_far(live: &LiveBattle, sides: [&str; 2]) -> Self {
        Self::told_to(Some(LiveBattle::SIDE), Arc::new(live.record_for_the_player()), sides)
    }

    fn told_to(viewer: Option<Side>, record: Arc<Record>, sides: [&str; 2]) -> Self {
        let names = names(&record.setup);
        let lines = log_for(viewer, &record, sides);
        let logged_events: BTreeSet<_> = lines.iter().map(|line| line.event_count - 1).collect();
        let is_logged = |events: &Range<usize>| logged_events.range(events.clone()).next().is_some();
        let timeline = Timeline::new(&record, viewer, is_logged);
        let luck = Luck::of(&record);
        let freak_losses = timeline.freak_losses(&record);
        let winner = verdict(&record).and_then(|verdict| verdict.winner);
        Self {
            side_names: sides.map(str::to_owned),
            map_labels: tags(&names),
            dice_verdict: DiceVerdict {
                luck: &luck,
                freak_losses,
                winner,
                sides,
                names: &names,
            }
            .words(),
            luck,
            turning_points: turning_points(timeline.steps()),
            markers: ObjectiveMarkers::of_record(&record),
            names,
            lines,
            timeline,
            record,
        }
    }

    pub fn side_name(&self, side: Side) -> &str {
        &self.side_names[side.index()]
    }

    /// Whether the rules of battle have changed since it was fought.
    pub fn is_of_earlier_rules(&self) -> bool {
        self.record.rulings.version < RulesVersion::CURRENT
    }

    pub fn winner(&self) -> Option<Side> {
        verdict(&self.record)?.winner
    }

    pub fn rounds(&self) -> u8 {
        self.timeline.steps()[self.timeline.last_step()].round
    }

    /// Why the battle ended.
    pub fn ending(&self) -> String {
        let sides = Side::BOTH.map(|side| self.side_name(side));
        verdict(&self.record)
            .map(|verdict| ending(&self.record, verdict, self.rounds(), sides))
            .unwrap_or_default()
    }

    /// One side's units, once a step is over.
    pub fn force(&self, side: Side, step: usize) -> impl Iterator<Item = &UnitState> + Clone {
        self.timeline.units(step).filter(move |unit| unit.side == side)
    }

    /// The player's units but for any convoy, in the order of a campaign's report.
    pub fn own_units_at_the_end(&self) -> impl Iterator<Item = &UnitState> {
        let units = self.timeline.units(self.timeline.last_step());
        units.filter(|unit| self.record.setup.entrants[unit.id.index()].is_players_own())
    }

    pub fn step_of(&self, line: &LogLine) -> usize {
        self.timeline
            .steps()
            .partition_point(|step| step.events.end < line.event_count)
            .min(self.timeline.last_step())
    }

    pub fn lines_of(&self, steps: Range<usize>) -> &[LogLine] {
        let first = |step| self.lines.partition_point(|line| self.step_of(line) < step);
        self.lines.get(first(steps.start)..first(steps.end)).unwrap_or_default()
    }

    /// What was weighed, if the step is a move that had alternatives.
    pub fn reasons(&self, step: usize) -> Option<&MoveReasons> {
        let step = &self.timeline.steps()[step];
        self.record
            .reasons
            .iter()
            .find(|reasons| reasons.round == step.round && step.act == StepAction::Move(reasons.unit))
    }

    /// The unit's latest move, up to this step.
    pub fn last_move(&self, unit: UnitId, step: usize) -> Option<usize> {
        self.timeline.steps()[..=step]
            .iter()
            .rposition(|step| step.act == StepAction::Move(unit))
    }

    /// What the move that was turned down for its hazards offered, and what it would have cost.
    pub fn describe_rejected_move(&self, reasons: &MoveReasons) -> Option<String> {
        let chosen = &reasons.chosen;
        let risky = reasons.too_risky.as_ref()?;
        let cost = chosen.hazard_tenths().saturating_sub(risky.hazard_tenths());
        let gain = risky
            .total_tenths()
            .saturating_sub(chosen.total_tenths())
            .saturating_add(cost);
        let gain = f64::from(gain) / 10.0;
        let cost = f64::from(cost) / 10.0;
        let board = &self.record.setup.board;
        let end = risky.path.last()?;
        let drop = risky
            .path
            .windows(2)
            .map(|leg| board[leg[0]].level - board[leg[1]].level)
            .max()
            .unwrap_or(0);
        let entrant = self.record.setup.entrants.get(reasons.unit.index())?;
        let is_mek = entrant.design.blueprint().mek().is_some();
        let what = match risky.gait {
            Gait::Jump => format!("jump to {end}"),
            _ if is_mek && drop >= FEWEST_LEVELS_IN_A_LEAP => format!("leap of {}", count(drop, "level")),
            _ => format!("move to {end}"),
        };
        Some(format!(
            "Turned down: a {what}, which gains {gain:.1} but risks {cost:.1}."
        ))
    }

    /// What happened, and what it did to the balance.
    pub fn describe_turning_point(&self, point: &TurningPoint) -> String {
        let lines = self.lines_of(point.step..point.step + 1).iter().enumerate();
        let told = lines
            .filter(|(nth, line)| *nth == 0 || line.importance == Importance::Decisive)
            .map(|(_, line)| line.text.as_str());
        let [before, after] = point.shares.map(|share| (100.0 * share).round());
        let round = self.timeline.steps()[point.step].round;
        let gainer = self.side_name(point.gainer);
        let swing = match (before < after, point.takes_lead) {
            (false, _) => "takes the lead for good".into(),
            (true, false) => format!("goes from {before}% to {after}% of the strength"),
            (true, true) => format!("goes from {before}% to {after}% of the strength, and keeps the lead"),
        };
        format!(
            "Round {round}: {} {gainer} {swing}.",
            told.collect::<Vec<_>>().join(" ")
        )
    }
}

fn verdict(record: &Record) -> Option<Verdict> {
    match record.events.last() {
        Some(&Event::Ended(verdict)) => Some(verdict),
        _ => None,
    }
}

/// Describes a unit on the field as in "prone, crippled", and any other by its fate.
pub fn state_of(unit: &UnitState) -> String {
    let states = [
        (unit.is_airborne, "airborne"),
        (unit.is_prone, "prone"),
        (unit.is_stuck, "stuck"),
        (unit.is_shut_down, "shut down"),
        (unit.is_unconscious, "pilot unconscious"),
        (unit.is_crippled, "crippled"),
        (unit.is_withdrawing, "withdrawing"),
        (unit.carries_troops, "carrying troops"),
        (unit.is_dumping, "dumping ammunition"),
    ];
    let states: Vec<_> = states
        .into_iter()
        .filter_map(|(holds, words)| holds.then_some(words))
        .collect();
    match unit.presence {
        Presence::OnField | Presence::Aboard(_) if unit.is_hidden => "out of sight".into(),
        Presence::OnField if states.is_empty() => "in action".into(),
        Presence::OnField => states.join(", "),
        Presence::Aboard(_) => "aboard a carrier".into(),
        Presence::Awaited | Presence::Gone(Fate::NeverEntered) => "not on the field".into(),
        Presence::Gone(fate) => Some(fate).words().into(),
    }
}

/// Writes a figure as in "+1.9" or "−22.1", with a true minus sign.
pub fn signed(figure: f64) -> String {
    // Adding zero turns a negative zero into a positive one.
    format!("{:+.1}", (figure * 10.0).round() / 10.0 + 0.0).replace('-', "−")
}

/// Gives "HA" for "Halberd" and "H2" for "Halberd 2", or the next letter or number that is free.
pub(super) fn tags(names: &[String]) -> Vec<String> {
    let mut tags: Vec<String> = Vec::new();
    for name in names {
        let mut letters = name
            .chars()
            .filter(|letter| letter.is_alphabetic())
            .flat_map(char::to_uppercase);
        let first = letters.next().unwrap_or('U');
        let number = name.rsplit_once(' ').and_then(|(_, number)| number.parse::<u8>().ok());
        let seconds = number
            .map(|number| number.to_string())
            .into_iter()
            .chain(letters.map(String::from));
        let mut candidates = seconds
            .chain((1_u32..).map(|number| number.to_string()))
            .map(|second| format!("{first}{second}"));
        if let Some(tag) = candidates.find(|tag| !tags.contains(tag)) {
            tags.push(tag);
        }
    }
    tags
}
