//! What is drawn over the units in one instant of a replay: shots, blasts and the figures of damage.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, vec2};

use super::ReplayFrame;
use crate::battle::{Event, UnitId};
use crate::report::{StepAction, UnitState, signed};
use crate::ui::map::palette::{ASH, BEAM, CHALK, DANGER, FLAME, GOLD, INK};
use crate::ui::map::{Projection, Token, arc, toward};
use crate::ui::theme;
use crate::unit::DamageClass;

struct ShownAttack {
    attacker: UnitId,
    target: UnitId,
    class: DamageClass,
    hits: bool,
}

impl ReplayFrame<'_> {
    pub fn draw_effects(&self, painter: &mut Painter, projection: Projection) {
        let size = Token::size(projection.radius);
        let spot = |unit: &UnitState| {
            projection.centre(unit.position.hex) - vec2(0.0, Token::of(self.story, unit).lift * size)
        };
        if let Some(attack) = self.attack()
            && !self.story.timeline.unit(attack.attacker, self.index).is_hidden
        {
            let spot_before = |unit| spot(self.story.timeline.unit(unit, self.index - 1));
            self.draw_shot(
                painter,
                spot_before(attack.attacker),
                spot_before(attack.target),
                size,
                &attack,
            );
        }
        if !self.is_playing
            && let Some(reasons) = self.story.reasons(self.index)
            && let Some(choice) = &reasons.too_risky
            && let Some(&end) = choice.path.last()
        {
            let total = signed(f64::from(choice.total_tenths()) / 10.0);
            draw_label(
                painter,
                projection.centre(end) + vec2(0.0, size + 7.0),
                &format!("Too risky: {total}"),
                DANGER,
            );
        }
        if self.aftermath_progress <= 0.0 {
            return;
        }
        for (before, after) in self.changes() {
            let ring = |reach: f32, colour: Color32| {
                let radius = size * (0.8 + reach * self.aftermath_progress);
                let colour = colour.gamma_multiply(1.0 - self.aftermath_progress);
                painter.circle(spot(after), radius, colour.gamma_multiply(0.45), (2.5, colour));
            };
            if after.is_wreck() && !before.is_wreck() {
                ring(2.8, FLAME);
                ring(1.3, GOLD);
            } else if after.is_prone && !before.is_prone {
                ring(1.3, ASH);
            }
            let lost = before
                .condition
                .total_points()
                .saturating_sub(after.condition.total_points());
            if lost > 0 {
                self.draw_rising_label(painter, spot(after), size, &format!("−{lost}"), GOLD);
            }
        }
    }

    fn attack(&self) -> Option<ShownAttack> {
        let StepAction::Attack(event) = self.step.act else {
            return None;
        };
        let record = &self.story.record;
        match record.events[event] {
            Event::Fired { unit, shot, hits, .. } => {
                let (_, attack) = shot.weapon(&record.setup.entrants[unit.index()].design)?;
                Some(ShownAttack {
                    attacker: unit,
                    target: shot.target,
                    class: attack.class,
                    hits: hits > 0,
                })
            }
            Event::Struck {
                unit,
                target,
                ref needed,
                rolled,
                ..
            } => Some(ShownAttack {
                attacker: unit,
                target,
                class: DamageClass::Physical,
                hits: rolled >= needed.total(),
            }),
            Event::SwarmDamage { unit, target } => Some(ShownAttack {
                attacker: unit,
                target,
                class: DamageClass::Physical,
                hits: true,
            }),
            _ => None,
        }
    }

    fn draw_shot(&self, painter: &Painter, shooter: Pos2, target: Pos2, size: f32, attack: &ShownAttack) {
        let ShownAttack { class, hits, .. } = *attack;
        let direction = (target - shooter).normalized();
        let from = shooter + direction * size;
        let to = if hits || !self.is_playing {
            target - direction * size
        } else {
            target + (direction * 0.6 + direction.rot90() * 1.5) * size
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
            DamageClass::Energy | DamageClass::Pulse => {
                glow(
                    [from, from.lerp(to, self.act_progress)],
                    2.2,
                    BEAM.gamma_multiply(1.0 - self.aftermath_progress),
                );
            }
            _ if self.act_progress >= 1.0 => {}
            DamageClass::Missile | DamageClass::Artillery => {
                for lag in [0.0, 0.07, 0.14, 0.21] {
                    let [tail, head] = [0.04, 0.0].map(|back| arc(from, to, (self.act_progress - lag - back).max(0.0)));
                    glow([tail, head], 2.4, FLAME);
                }
            }
            DamageClass::Ballistic | DamageClass::SmallArms | DamageClass::Physical => {
                glow(
                    [
                        from.lerp(to, (self.act_progress - 0.2).max(0.0)),
                        from.lerp(to, self.act_progress),
                    ],
                    2.4,
                    GOLD,
                );
            }
        }
        if self.aftermath_progress > 0.0 && hits {
            for nth in 0..8_u8 {
                let ray = toward(0.75 * f32::from(nth)) * size * (0.4 + 0.25 * self.aftermath_progress);
                painter.line_segment([to + ray * 0.3, to + ray], (1.8, GOLD));
            }
        } else if self.aftermath_progress > 0.0 {
            self.draw_rising_label(painter, target, size, "miss", CHALK);
        }
    }

    /// Draws a label that rises from a token.
    fn draw_rising_label(&self, painter: &Painter, token: Pos2, size: f32, text: &str, colour: Color32) {
        draw_label(
            painter,
            token - vec2(0.0, size * 1.3 + 4.0 + 8.0 * self.aftermath_progress),
            text,
            colour,
        );
    }
}

fn draw_label(painter: &Painter, centre: Pos2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.into(), theme::bold(theme::SMALL_TEXT), colour);
    let place = Rect::from_center_size(centre, galley.size());
    painter.rect_filled(place.expand2(vec2(5.0, 1.0)), 8.0, INK.gamma_multiply(0.9));
    painter.galley(place.min, galley, colour);
}
