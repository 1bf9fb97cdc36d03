//! What a mission is for. A contract succeeds only if its goal is met.

use serde::Deserialize;

use super::{Offer, Requirement};

/// Each figure is a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum MissionGoal {
    /// This share of the sectors must be held on the last day.
    HoldSectors(u8),
    /// The same, but the enemy holds them all at the start.
    TakeSectors(u8),
    /// No more machines may be lost than this share of the required points.
    LoseFew(u8),
    /// This share of the enemy's whole order of battle must be destroyed.
    Destroy(u8),
    /// The enemy's leader must be killed or captured.
    StopLeader,
    /// This share of the enemy's formations must be drawn into battle.
    Divert(u8),
    // Each of these asks for victories in one kind of battle, to this share of all the battles that are expected.
    DefendBases(u8),
    BreakThrough(u8),
    RaidBases(u8),
    Reconnoitre(u8),
    Extract(u8),
}

impl MissionGoal {
    /// The count that it asks for: of sectors, machines, percent destroyed, leaders, formations or victories.
    pub fn target(self, offer: &Offer, requirement: &Requirement) -> u64 {
        let share = |count: u64, percent: u8| count.saturating_mul(percent.into()).div_ceil(100);
        match self {
            Self::HoldSectors(percent) | Self::TakeSectors(percent) => share(requirement.required, percent),
            Self::LoseFew(percent) => share(requirement.needed().tenths.div_ceil(10), percent),
            Self::Destroy(percent) => percent.into(),
            Self::StopLeader => 1,
            Self::Divert(percent) => share(offer.enemy_formations(requirement.required), percent),
            Self::DefendBases(percent)
            | Self::BreakThrough(percent)
            | Self::RaidBases(percent)
            | Self::Reconnoitre(percent)
            | Self::Extract(percent) => share(offer.battles_to_expect(requirement), percent),
        }
    }

    /// States it as an order, with no full stop.
    pub fn order(self, offer: &Offer, requirement: &Requirement) -> String {
        let target = self.target(offer, requirement);
        let counted = |one: &str, many: &str| format!("{target} {}", if target == 1 { one } else { many });
        match self {
            Self::HoldSectors(_) => format!("Hold {} on the last day", counted("sector", "sectors")),
            Self::TakeSectors(_) => format!("Take and keep {}", counted("sector", "sectors")),
            Self::LoseFew(_) => format!("Lose no more than {}", counted("machine", "machines")),
            Self::Destroy(_) => format!("Destroy {target}% of the enemy"),
            Self::StopLeader => "Kill or capture the enemy's leader".into(),
            Self::Divert(_) => format!("Draw {} into battle", counted("formation", "formations")),
            Self::DefendBases(_) => format!("Win {}", counted("base defence", "base defences")),
            Self::BreakThrough(_) => format!("Win {}", counted("breakthrough", "breakthroughs")),
            Self::RaidBases(_) => format!("Win {}", counted("base attack", "base attacks")),
            Self::Reconnoitre(_) => format!("Win {}", counted("recon", "recons")),
            Self::Extract(_) => format!("Win {}", counted("escort", "escorts")),
        }
    }
}
