//! How many formations a contract asks for. The steps are those of MekHQ's rule for required combat teams, which
//! `docs/contracts.md` sets out.

use super::TERMS;
use crate::force::{FormationLevel, Points};

/// A battle takes in one more sector for this many formations that are required, up to the widest.
const REQUIRED_FOR_A_WIDER_BATTLE: u64 = 4;
const WIDEST_BATTLE: u64 = 3;

/// The result of each step. Counts are in base formations.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub points: Points,
    pub formation: FormationLevel,
    pub available: u64,
    pub baseline: u64,
    pub roll: u8,
    pub percent: u16,
    pub required: u64,
    /// The formations that other contracts require already.
    pub owed: u64,
}

impl Requirement {
    /// This roll asks for the baseline.
    pub const USUAL_ROLL: u8 = 7;

    /// There is no requirement for a force that has no points. `roll` is held to 2 to 12.
    pub fn work_out(points: Points, formation: &FormationLevel, roll: u8) -> Option<Self> {
        if points == Points::ZERO {
            return None;
        }
        let available = (points.tenths / formation.points().tenths).max(1);
        // A third of the force is held back, and at least one formation if there is more than one.
        let held_back = if available >= 2 { (available / 3).max(1) } else { 0 };
        let baseline = available - held_back;
        let percent = TERMS.scale[usize::from(roll.clamp(2, 12) - 2)];
        let rounded = baseline.saturating_mul(percent.into()).saturating_add(50) / 100;
        Some(Self {
            points,
            formation: formation.clone(),
            available,
            baseline,
            roll,
            percent,
            required: rounded.clamp(1, available),
            owed: 0,
        })
    }

    pub fn held_back(&self) -> u64 {
        self.available.saturating_sub(self.baseline)
    }

    pub fn reserve(&self) -> u64 {
        self.available.saturating_sub(self.required).saturating_sub(self.owed)
    }

    /// A large force fights over several neighbouring sectors in one battle.
    pub fn sectors_in_a_battle(&self) -> u64 {
        (1 + self.required / REQUIRED_FOR_A_WIDER_BATTLE).min(WIDEST_BATTLE)
    }

    pub fn pay_factor(&self) -> f64 {
        self.required as f64 / self.baseline as f64
    }

    /// The ready points that meet it: the required formations at full size, or the whole force if that is less.
    pub fn needed(&self) -> Points {
        self.formation.points().times(self.required).min(self.points)
    }
}
