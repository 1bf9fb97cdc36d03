//! One instant of a replay as it is drawn: units on their way, paths, shots and blasts.

use std::f32::consts::PI;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Vec2, vec2};

use super::clock::Clock;
use crate::battle::{Event, Gait, UnitId};
use crate::report::{Act, Step, Story, UnitState, signed};
use crate::tactics::Choice;
use crate::ui::map::palette::{ALTERNATIVE, ASH, BEAM, CHALK, DANGER, FLAME, GOLD, INK};
use crate::ui::map::{Focus, Lens, Token, Trail, arc, place, toward};
use crate::ui::theme;
use crate::unit::Class;

/// The top of a jump, in token radii.
const JUMP_HEIGHT: f32 = 1.8;

/// How long a step takes to play at the usual speed.
pub fn seconds(story: &Story, index: usize) -> f32 {
    let step = &story.reel.steps()[index];
    let events = &story.record.events[step.events.clone()];
    let own = match step.act {
        _ if index == 0 => 0.8,
        Act::Move(_) if is_jump(events) => 0.9,
        Act::Move(_) => 0.25,
        Act::Attack(_) => 0.4,
        Act::Other => 0.15,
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

pub struct Stage<'a> {
    story: &'a Story,
    index: usize,
    step: &'a Step,
    is_playing: bool,
    /// Through the move or the shot's flight, 0 to 1.
    deed: f32,
    /// Then through what comes of it.
    sequel: f32,
}

impl<'a> Stage<'a> {
    pub fn new(story: &'a Story, clock: &Clock) -> Self {
        let (index, progress) = (clock.step(), clock.progress());
        let step = &story.reel.steps()[index];
        let impact = match step.act {
            Act::Move(_) => 0.75,
            Act::Attack(_) => 0.22 / seconds(story, index),
            Act::Other => 0.1,
        };
        let [deed, sequel] = [progress / impact, (progress - impact) / (1.0 - impact)].map(|it| it.clamp(0.0, 1.0));
        Self {
            story,
            index,
            step,
            is_playing: clock.is_playing(),
            deed,
            sequel,
        }
    }

    /// The step whose outcome is in view: the one before, until this one's blow has landed.
    pub fn step_shown(&self) -> usize {
        self.index.saturating_sub((self.deed < 1.0).into())
    }

    fn events(&self) -> &'a [Event] {
        &self.story.record.events[self.step.events.clone()]
    }

    /// Each unit before the step and after it.
    fn changes(&self) -> impl Iterator<Item = (&'a UnitState, &'a UnitState)> + use<'a> {
        self.story
            .reel
            .units(self.index.saturating_sub(1))
            .zip(self.story.reel.units(self.index))
    }

    pub fn tokens(&self, selected: Option<UnitId>) -> Vec<Token<'a>> {
        let token = |(before, after): (&'a UnitState, &'a UnitState)| {
            let shown = if self.deed < 1.0 && before.is_on_field() || !after.is_on_field() {
                before
            } else {
                after
            };
            let blend = |from: bool, to: bool| f32::from(from) + (f32::from(to) - f32::from(from)) * self.sequel;
            let mut token = Token {
                opacity: blend(before.is_on_field(), after.is_on_field()),
                tilt: blend(before.is_prone, after.is_prone),
                is_selected: selected == Some(after.id),
                ..Token::of(self.story, shown)
            };
            if self.step.act == Act::Move(after.id) {
                self.carry(&mut token, after.id, self.deed);
                token.lift += if is_jump(self.events()) {
                    JUMP_HEIGHT * (PI * self.deed).sin().max(0.0)
                } else {
                    0.0
                };
                // One that gets up does so before it sets off.
                token.tilt = if after.is_prone {
                    token.tilt
                } else {
                    token.tilt * (1.0 - 4.0 * self.deed).max(0.0)
                };
            } else if before.position != after.position {
                self.carry(&mut token, after.id, self.sequel);
            }
            token
        };
        self.changes().map(token).filter(|token| token.opacity > 0.0).collect()
    }

    /// Puts a token this share of the way along its track.
    fn carry(&self, token: &mut Token, unit: UnitId, share: f32) {
        let track = self.story.reel.track(&self.story.record, unit, self.index);
        let along = share * (track.len() - 1) as f32;
        let (from, to) = (track[along as usize], track[along.ceil() as usize]);
        let [facing, next] = [from, to].map(|it| it.facing.index() as f32);
        token.place = place(from.hex).lerp(place(to.hex), along.fract());
        token.heading = facing + ((next - facing + 9.0) % 6.0 - 3.0) * along.fract();
    }

    /// The path that was taken and, once the clock has stopped, those that were weighed.
    pub fn trails(&self) -> Vec<Trail> {
        let Act::Move(unit) = self.step.act else {
            return Vec::new();
        };
        let path: Vec<_> = self
            .story
            .reel
            .track(&self.story.record, unit, self.index)
            .iter()
            .map(|it| it.hex)
            .collect();
        let weighed = self
            .story
            .reasons(self.index)
            .filter(|_| !self.is_playing)
            .map(|reasons| {
                let cut_short = Some(&reasons.chosen).filter(|chosen| chosen.path.last() != path.last());
                [
                    (reasons.runner_up.as_ref(), ALTERNATIVE),
                    (reasons.too_risky.as_ref(), DANGER),
                    (cut_short, CHALK),
                ]
            });
        let dashed = |(choice, colour): (Option<&Choice>, Color32)| {
            choice.map(|it| Trail {
                path: it.path.clone(),
                colour,
                dashed: true,
                is_jump: it.gait == Gait::Jump,
            })
        };
        let taken = Trail {
            path,
            colour: CHALK,
            dashed: false,
            is_jump: is_jump(self.events()),
        };
        weighed
            .into_iter()
            .flatten()
            .filter_map(dashed)
            .chain([taken])
            .collect()
    }

    /// All the ground that the units cover in this round, so that the view holds still from step to step.
    pub fn focus(&self, trails: &[Trail]) -> Option<Focus> {
        let (reel, round) = (&self.story.reel, self.story.reel.round(self.step.round));
        let (first, last) = (round.start.saturating_sub(1), round.end.saturating_sub(1));
        let units = reel
            .units(first)
            .zip(reel.units(last))
            .filter(|(from, to)| from.is_in_action() || to.is_in_action());
        let mut area = Focus::on(
            units
                .flat_map(|(from, to)| [from, to])
                .map(|unit| place(unit.position.hex)),
        )?
        .places;
        for &hex in trails.iter().filter(|_| !self.is_playing).flat_map(|trail| &trail.path) {
            area |= Rect::from_center_size(place(hex), Vec2::splat(2.0));
        }
        Some(Focus {
            places: area,
            glides: self.is_playing,
        })
    }

    pub fn effects(&self, painter: &mut Painter, lens: Lens) {
        let size = Token::size(lens.radius);
        let spot =
            |unit: &UnitState| lens.centre(unit.position.hex) - vec2(0.0, Token::of(self.story, unit).lift * size);
        if let Some((units, class, hits)) = self.attack() {
            let [from, to] = units.map(|unit| spot(self.story.reel.unit(unit, self.index - 1)));
            self.shot(painter, [from, to], size, class, hits);
        }
        let risky = self
            .story
            .reasons(self.index)
            .filter(|_| !self.is_playing)
            .and_then(|it| it.too_risky.as_ref());
        if let Some((choice, &end)) = risky.and_then(|choice| Some((choice, choice.path.last()?))) {
            let total = signed(f64::from(choice.total_tenths()) / 10.0);
            plate(
                painter,
                lens.centre(end) + vec2(0.0, size + 7.0),
                &format!("Too risky: {total}"),
                DANGER,
            );
        }
        if self.sequel <= 0.0 {
            return;
        }
        for (before, after) in self.changes() {
            let ring = |reach: f32, colour: Color32| {
                let (radius, colour) = (
                    size * (0.8 + reach * self.sequel),
                    colour.gamma_multiply(1.0 - self.sequel),
                );
                painter.circle(spot(after), radius, colour.gamma_multiply(0.45), (2.5, colour));
            };
            if after.is_wreck() && !before.is_wreck() {
                [(2.8, FLAME), (1.3, GOLD)]
                    .into_iter()
                    .for_each(|(reach, colour)| ring(reach, colour));
            } else if after.is_prone && !before.is_prone {
                ring(1.3, ASH);
            }
            let lost = before
                .condition
                .total_points()
                .saturating_sub(after.condition.total_points());
            if lost > 0 {
                self.caption(painter, spot(after), size, &format!("−{lost}"), GOLD);
            }
        }
    }

    /// Who attacks whom, with what, and whether it hits.
    fn attack(&self) -> Option<([UnitId; 2], Class, bool)> {
        let (Act::Attack(event), record) = (self.step.act, &self.story.record) else {
            return None;
        };
        match record.events[event] {
            Event::Fired { unit, shot, hits, .. } => {
                let (_, attack) = shot.weapon(&record.setup.entrants[unit.index()].design)?;
                Some(([unit, shot.target], attack.class, hits > 0))
            }
            Event::Struck {
                unit,
                target,
                ref needed,
                rolled,
                ..
            } => Some(([unit, target], Class::Physical, rolled >= needed.total())),
            _ => None,
        }
    }

    fn shot(&self, painter: &Painter, [shooter, target]: [Pos2; 2], size: f32, class: Class, hits: bool) {
        let way = (target - shooter).normalized();
        let from = shooter + way * size;
        let to = if hits || !self.is_playing {
            target - way * size
        } else {
            target + (way * 0.6 + way.rot90() * 1.5) * size
        };
        let glow = |points: [Pos2; 2], width: f32, colour: Color32| {
            painter.line_segment(
                points,
                (width + 2.5, INK.gamma_multiply(0.45 * f32::from(colour.a()) / 255.0)),
            );
            painter.line_segment(points, (width, colour));
        };
        match class {
            _ if !self.is_playing => {
                let colour = if hits { GOLD } else { CHALK };
                painter.extend(Shape::dotted_line(&[from, to], INK.gamma_multiply(0.6), 6.0, 2.7));
                painter.extend(Shape::dotted_line(&[from, to], colour, 6.0, 1.7));
            }
            Class::Energy | Class::Pulse => {
                glow(
                    [from, from.lerp(to, self.deed)],
                    2.2,
                    BEAM.gamma_multiply(1.0 - self.sequel),
                );
            }
            _ if self.deed >= 1.0 => {}
            Class::Missile | Class::Artillery => {
                for lag in [0.0, 0.07, 0.14, 0.21] {
                    let [tail, head] = [0.04, 0.0].map(|back| arc(from, to, (self.deed - lag - back).max(0.0)));
                    glow([tail, head], 2.4, FLAME);
                }
            }
            Class::Ballistic | Class::SmallArms | Class::Physical => {
                glow(
                    [from.lerp(to, (self.deed - 0.2).max(0.0)), from.lerp(to, self.deed)],
                    2.4,
                    GOLD,
                );
            }
        }
        if self.sequel > 0.0 && hits {
            for nth in 0..8_u8 {
                let ray = toward(0.75 * f32::from(nth)) * size * (0.4 + 0.25 * self.sequel);
                painter.line_segment([to + ray * 0.3, to + ray], (1.8, GOLD));
            }
        } else if self.sequel > 0.0 {
            self.caption(painter, target, size, "miss", CHALK);
        }
    }

    /// Rises from a token.
    fn caption(&self, painter: &Painter, token: Pos2, size: f32, text: &str, colour: Color32) {
        plate(
            painter,
            token - vec2(0.0, size * 1.3 + 4.0 + 8.0 * self.sequel),
            text,
            colour,
        );
    }
}

fn plate(painter: &Painter, centre: Pos2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.into(), theme::bold(theme::SMALL_TEXT), colour);
    let place = Rect::from_center_size(centre, galley.size());
    painter.rect_filled(place.expand2(vec2(5.0, 1.0)), 8.0, INK.gamma_multiply(0.9));
    painter.galley(place.min, galley, colour);
}
