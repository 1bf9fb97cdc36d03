//! The balance of strength through a battle, and the steps on which it turned.

use super::TimelineStep;
use crate::battle::Side;

const MOST_SWINGS: usize = 5;
/// A step that moves the balance by less is no turning point.
const LEAST_SWING: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    pub step: usize,
    pub gainer: Side,
    /// The gainer's share of the strength, before and after.
    pub shares: [f32; 2],
    /// The gainer takes a lead here that it keeps to the end.
    pub takes_lead: bool,
}

impl TimelineStep {
    /// A side's share of the Battle Value that is left, 0 to 1.
    pub fn share(&self, side: Side) -> f32 {
        let own = self.strength[side.index()].0 as f32;
        let other = self.strength[side.enemy().index()].0 as f32;
        if own + other > 0.0 { own / (own + other) } else { 0.5 }
    }

    fn leader(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| self.strength[side.index()] > self.strength[side.enemy().index()])
    }
}

impl TurningPoint {
    fn at(steps: &[TimelineStep], step: usize) -> Self {
        let before = &steps[step - 1];
        let after = &steps[step];
        let gainer = if after.share(Side::Blue) > before.share(Side::Blue) {
            Side::Blue
        } else {
            Side::Red
        };
        Self {
            step,
            gainer,
            shares: [before.share(gainer), after.share(gainer)],
            takes_lead: false,
        }
    }

    fn swing(&self) -> f32 {
        let [before, after] = self.shares;
        after - before
    }
}

/// The steps that moved the balance most, the largest first. They need not reach to the end of the battle.
pub fn swings(steps: &[TimelineStep]) -> Vec<TurningPoint> {
    let all = (1..steps.len()).map(|step| TurningPoint::at(steps, step));
    let mut points: Vec<_> = all.filter(|point| point.swing() >= LEAST_SWING).collect();
    points.sort_by(|a, b| b.swing().total_cmp(&a.swing()));
    points.truncate(MOST_SWINGS);
    points
}

/// A whole battle's largest swings and its last change of the lead, in the order in which they came.
pub fn turning_points(steps: &[TimelineStep]) -> Vec<TurningPoint> {
    let mut points = Vec::new();
    if let Some(leader) = steps.last().and_then(TimelineStep::leader)
        && let Some(last_behind) = steps.iter().rposition(|step| step.leader() != Some(leader))
    {
        points.push(TurningPoint {
            takes_lead: true,
            ..TurningPoint::at(steps, last_behind + 1)
        });
    }
    points.extend(swings(steps));
    points.sort_by_key(|point| point.step);
    points.dedup_by_key(|point| point.step);
    points
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Phase;
    use crate::report::StepAction;
    use crate::unit::BattleValue;

    fn points(strengths: &[[u32; 2]]) -> Vec<(usize, Side, bool)> {
        let step = |strength: &[u32; 2]| {
            let strength = strength.map(BattleValue);
            TimelineStep {
                events: 0..0,
                act: StepAction::Other,
                round: 1,
                phase: Phase::Weapons,
                time: 0.0,
                strength,
            }
        };
        let steps: Vec<_> = strengths.iter().map(step).collect();
        turning_points(&steps)
            .iter()
            .map(|point| (point.step, point.gainer, point.takes_lead))
            .collect()
    }

    #[test]
    fn losses_and_the_last_change_of_lead_are_turning_points_and_scratches_are_not() {
        let battle = [
            [4000, 4000],
            [4000, 3990],
            [3000, 3990],
            [3000, 3010],
            [3000, 2990],
            [2990, 2980],
            [2990, 0],
        ];
        assert_eq!(
            points(&battle),
            [
                (2, Side::Red, false),
                (3, Side::Blue, false),
                (4, Side::Blue, true),
                (6, Side::Blue, false)
            ]
        );
    }

    #[test]
    fn only_the_five_largest_swings_are_kept() {
        let rout: Vec<_> = (0..=8).rev().map(|left| [9000, 1000 * left]).collect();
        assert_eq!(
            points(&rout).iter().map(|&(step, ..)| step).collect::<Vec<_>>(),
            [4, 5, 6, 7, 8]
        );
        assert_eq!(points(&[[0, 0], [0, 0]]), []);
    }
}
