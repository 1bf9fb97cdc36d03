//! One instant of a replay as it is drawn: where each unit is on its way, and the paths that were weighed.

mod effects;

use std::f32::consts::PI;

use eframe::egui::{Rect, Ui, Vec2};

use super::playback::Playback;
use crate::battle::{Event, Gait, UnitId};
use crate::report::{BattleStory, StepAction, TimelineStep, UnitState};
use crate::tactics::ConsideredMove;
use crate::ui::map::palette::{ALTERNATIVE, CHALK, DANGER};
use crate::ui::map::{Focus, MovePath, Token, place};
use crate::ui::pictures::{self, UnitPaint};

/// The top of a jump, in token radii.
const JUMP_HEIGHT: f32 = 1.8;

/// Returns how long a step takes to play at the usual speed.
pub fn seconds(story: &BattleStory, index: usize) -> f32 {
    let step = &story.timeline.steps()[index];
    let events = &story.record.events[step.events.clone()];
    let own = match step.act {
        _ if index == 0 => 0.8,
        StepAction::Move(_) if is_jump(events) => 0.9,
        StepAction::Move(_) => 0.25,
        StepAction::Attack(_) => 0.4,
        StepAction::Other => 0.15,
    };
    let extra = events.iter().map(|event| match *event {
        Event::Moved { .. } => 0.07,
        Event::Damaged { .. } => 0.08,
        Event::Fell { .. } => 0.6,
        Event::Removed { .. } | Event::Entered { .. } => 1.1,
        _ => 0.0,
    });
    own + extra.sum::<f32>().min(1.8)
}

fn is_jump(events: &[Event]) -> bool {
    events
        .iter()
        .any(|event| matches!(event, Event::MoveBegan { gait: Gait::Jump, .. }))
}

pub fn tokens_at_the_end(story: &BattleStory) -> impl Iterator<Item = Token<'_>> {
    let units = story.timeline.units(story.timeline.last_step());
    units
        .filter(|unit| unit.is_on_field())
        .map(|unit| Token::of(story, unit))
}

pub fn with_sprite<'a>(ui: &Ui, story: &BattleStory, mut token: Token<'a>) -> Token<'a> {
    if let Some(unit) = token.state {
        let design = &story.record.setup.entrants[unit.id.index()].design;
        token.sprite = pictures::sprite(ui, design, &UnitPaint::of_side(ui, unit.side));
    }
    token
}

pub struct ReplayFrame<'a> {
    story: &'a BattleStory,
    index: usize,
    step: &'a TimelineStep,
    is_playing: bool,
    /// It runs from 0 to 1 during the move or the shot's flight.
    act_progress: f32,
    /// It then runs from 0 to 1 during what comes of that, such as damage or a fall.
    aftermath_progress: f32,
}

impl<'a> ReplayFrame<'a> {
    pub fn new(story: &'a BattleStory, playback: &Playback) -> Self {
        let index = playback.step();
        let progress = playback.progress();
        let step = &story.timeline.steps()[index];
        let impact = match step.act {
            StepAction::Move(_) => 0.75,
            StepAction::Attack(_) => 0.22 / seconds(story, index),
            StepAction::Other => 0.1,
        };
        let [act_progress, aftermath_progress] =
            [progress / impact, (progress - impact) / (1.0 - impact)].map(|share| share.clamp(0.0, 1.0));
        Self {
            story,
            index,
            step,
            is_playing: playback.is_playing(),
            act_progress,
            aftermath_progress,
        }
    }

    /// A battle that is still being fought goes on playing between its steps.
    pub fn playing(mut self, goes_on: bool) -> Self {
        self.is_playing |= goes_on;
        self
    }

    /// The step whose outcome is in view: the one before, until this one's blow has landed.
    pub fn step_shown(&self) -> usize {
        if self.act_progress < 1.0 {
            self.index.saturating_sub(1)
        } else {
            self.index
        }
    }

    fn events(&self) -> &'a [Event] {
        &self.story.record.events[self.step.events.clone()]
    }

    /// Returns each unit before the step and after it.
    fn changes(&self) -> impl Iterator<Item = (&'a UnitState, &'a UnitState)> + use<'a> {
        self.story
            .timeline
            .units(self.index.saturating_sub(1))
            .zip(self.story.timeline.units(self.index))
    }

    pub fn tokens(&self, ui: &Ui, selected: Option<UnitId>) -> Vec<Token<'a>> {
        let token = |(before, after): (&'a UnitState, &'a UnitState)| {
            let shown = if self.act_progress < 1.0 && before.is_on_field() || !after.is_on_field() {
                before
            } else {
                after
            };
            let blend =
                |from: bool, to: bool| f32::from(from) + (f32::from(to) - f32::from(from)) * self.aftermath_progress;
            let mut token = Token {
                opacity: blend(before.is_on_field(), after.is_on_field()),
                tilt: blend(before.is_prone, after.is_prone),
                is_selected: selected == Some(after.id),
                ..Token::of(self.story, shown)
            };
            if self.step.act == StepAction::Move(after.id) {
                self.move_along_track(&mut token, after.id, self.act_progress);
                if is_jump(self.events()) {
                    token.lift += JUMP_HEIGHT * (PI * self.act_progress).sin().max(0.0);
                }
                // A unit that gets up does so before it sets off.
                if !after.is_prone {
                    token.tilt *= (1.0 - 4.0 * self.act_progress).max(0.0);
                }
            } else if before.position != after.position {
                self.move_along_track(&mut token, after.id, self.aftermath_progress);
            }
            token
        };
        let shown = self.changes().map(token).filter(|token| token.opacity > 0.0);
        shown.map(|token| with_sprite(ui, self.story, token)).collect()
    }

    /// Puts a token this share of the way along its track.
    fn move_along_track(&self, token: &mut Token, unit: UnitId, share: f32) {
        let track = self.story.timeline.track(&self.story.record, unit, self.index);
        let along = share * (track.len() - 1) as f32;
        let from = track[along as usize];
        let to = track[along.ceil() as usize];
        let [facing, next] = [from, to].map(|position| position.facing.index() as f32);
        token.place = place(from.hex).lerp(place(to.hex), along.fract());
        // The token turns the shorter way round, which is three hexsides at most.
        let turn = (next - facing + 9.0) % 6.0 - 3.0;
        token.heading = facing + turn * along.fract();
    }

    /// Returns the path that was taken and, while the replay is paused, those that the commander passed over.
    pub fn paths(&self) -> Vec<MovePath> {
        let StepAction::Move(unit) = self.step.act else {
            return Vec::new();
        };
        let path: Vec<_> = self
            .story
            .timeline
            .track(&self.story.record, unit, self.index)
            .iter()
            .map(|position| position.hex)
            .collect();
        let mut paths = Vec::new();
        if !self.is_playing
            && let Some(reasons) = self.story.reasons(self.index)
        {
            let dashed = |choice: &ConsideredMove, colour| MovePath {
                path: choice.path.clone(),
                colour,
                dashed: true,
                is_jump: choice.gait == Gait::Jump,
            };
            if let Some(choice) = &reasons.runner_up {
                paths.push(dashed(choice, ALTERNATIVE));
            }
            if let Some(choice) = &reasons.too_risky {
                paths.push(dashed(choice, DANGER));
            }
            let was_cut_short = reasons.chosen.path.last() != path.last();
            if was_cut_short {
                paths.push(dashed(&reasons.chosen, CHALK));
            }
        }
        paths.push(MovePath {
            path,
            colour: CHALK,
            dashed: false,
            is_jump: is_jump(self.events()),
        });
        paths
    }

    /// Returns all the ground that the units cover in this round, so that the view holds still from step to step.
    pub fn focus(&self, paths: &[MovePath]) -> Option<Focus> {
        let timeline = &self.story.timeline;
        let round = self.story.timeline.round(self.step.round);
        let first = round.start.saturating_sub(1);
        let last = round.end.saturating_sub(1);
        let units = timeline
            .units(first)
            .zip(timeline.units(last))
            .filter(|(from, to)| from.is_in_action() || to.is_in_action());
        let mut area = Focus::on(
            units
                .flat_map(|(from, to)| [from, to])
                .filter(|unit| !unit.is_hidden)
                .map(|unit| place(unit.position.hex)),
        )?
        .places;
        if !self.is_playing {
            for &hex in paths.iter().flat_map(|drawn| &drawn.path) {
                area |= Rect::from_center_size(place(hex), Vec2::splat(2.0));
            }
        }
        Some(Focus {
            places: area,
            glides: self.is_playing,
        })
    }
}
