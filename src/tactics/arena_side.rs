//! The commanders that tests, benchmarks and the tuner set against each other.

use super::Commander;
use super::commander::DoctrineKind;
use super::expert::Weights;

#[derive(Clone, Copy, Debug)]
pub enum ArenaSide {
    Classic,
    Expert,
    /// The expert, with other weights than those of `assets/expert.ron`.
    Tuned(Weights),
    /// This and the next are the controls, which put no price on hazards.
    HeedlessClassic,
    HeedlessExpert,
}

impl ArenaSide {
    pub const BOTH: [Self; 2] = [Self::Classic, Self::Expert];

    pub fn heedless(self) -> Self {
        if matches!(self, Self::Classic) {
            Self::HeedlessClassic
        } else {
            Self::HeedlessExpert
        }
    }

    pub fn player(self) -> Commander {
        let doctrine = match self {
            Self::Classic | Self::HeedlessClassic => DoctrineKind::Classic,
            Self::Expert | Self::HeedlessExpert => DoctrineKind::Expert(Box::default()),
            Self::Tuned(weights) => DoctrineKind::Expert(Box::new(weights)),
        };
        let mut commander = Commander::new(doctrine, false);
        commander.ignores_hazards = matches!(self, Self::HeedlessClassic | Self::HeedlessExpert);
        commander
    }
}
