//! The player's words for the referee's and the commanders' terms.

use crate::battle::aim::Modifier;
use crate::battle::{Fate, Gait, Reason, RollCause, Setup, Side, Verdict};
use crate::tactics::{Factor, Goal};

pub trait Named {
    fn words(self) -> &'static str;
}

/// "1 hex", "3 hexes".
pub fn count(number: impl TryInto<i64>, noun: &str) -> String {
    match number.try_into().unwrap_or(i64::MAX) {
        1 => format!("1 {noun}"),
        number => {
            format!("{number} {noun}{}", if noun.ends_with(['x', 's']) || noun.ends_with("ch") { "es" } else { "s" })
        }
    }
}

/// A short name for each entrant: its chassis, numbered if another has the same.
pub fn names(setup: &Setup) -> Vec<String> {
    let chassis: Vec<_> = setup.entrants.iter().map(|entrant| &entrant.design.blueprint().chassis).collect();
    let name = |(index, name): (usize, &&String)| {
        let namesakes = |among: &[&String]| among.iter().filter(|other| *other == name).count();
        if namesakes(&chassis) == 1 { name.to_string() } else { format!("{name} {}", namesakes(&chassis[..=index])) }
    };
    chassis.iter().enumerate().map(name).collect()
}

/// Why the battle ended. `sides` are the names of blue and red.
pub fn ending(verdict: Verdict, rounds: u8, sides: [&str; 2]) -> String {
    let name = |side: Side| sides[side.index()];
    let after = format!("after {}", count(rounds, "round"));
    match (verdict.winner, verdict.reason) {
        (Some(side), Reason::BrokeThrough) => format!("{} broke through {after}.", name(side)),
        (Some(side), Reason::Sunk) => {
            format!(
                "{} held the field {after}: all that was left of {} lay helpless under water.",
                name(side),
                name(side.enemy())
            )
        }
        (Some(side), _) => {
            format!("{} held the field {after}: {} had no unit left on it.", name(side), name(side.enemy()))
        }
        (None, Reason::RoundLimit) => format!("Neither side had won {after}, and both drew off."),
        (None, _) => format!("Neither side had a unit left that could fight {after}."),
    }
}

impl Named for Side {
    fn words(self) -> &'static str {
        ["Blue", "Red"][self.index()]
    }
}

impl Named for Option<Fate> {
    fn words(self) -> &'static str {
        match self {
            None => "still in action",
            Some(Fate::CenterTorso) => "centre torso destroyed",
            Some(Fate::Head) => "head destroyed",
            Some(Fate::Cockpit) => "cockpit hit",
            Some(Fate::Engine) => "engine destroyed",
            Some(Fate::Explosion) => "blown apart by an explosion",
            Some(Fate::PilotWounds) => "pilot died of wounds",
            Some(Fate::Flooded) => "flooded",
            Some(Fate::Crushed) => "crushed",
            Some(Fate::Ejected) => "pilot ejected",
            Some(Fate::Withdrew) => "withdrew",
            Some(Fate::BrokeThrough) => "broke through",
        }
    }
}

impl Named for Gait {
    fn words(self) -> &'static str {
        match self {
            Self::Still => "stays",
            Self::Walk => "walks",
            Self::Run => "runs",
            Self::Sprint => "sprints",
            Self::Jump => "jumps",
        }
    }
}

/// Completes "manages to" and "fails to".
impl Named for RollCause {
    fn words(self) -> &'static str {
        match self {
            Self::StandingUp => "stand up",
            Self::Rubble => "keep its feet in the rubble",
            Self::Water => "keep its feet in the water",
            Self::RanDamaged => "run on its damaged legs or gyro",
            Self::JumpedDamaged => "land on its damaged legs or gyro",
            Self::LeapLegs => "spare its legs",
            Self::LeapLanding => "land on its feet",
            Self::Skid => "hold the turn",
            Self::Bog => "pull clear of the soft ground",
            Self::Wall => "get through the wall unhurt",
            Self::Balance => "keep its balance",
            Self::AvoidWound => "spare its pilot",
            Self::Ejection => "land its pilot safely",
            Self::StayConscious => "keep its pilot conscious",
            Self::AvoidShutdown => "keep its reactor going",
            Self::AvoidExplosion => "keep its ammunition from cooking off",
        }
    }
}

impl Named for Modifier {
    fn words(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::OwnMove => "own move",
            Self::Heat => "heat",
            Self::OwnDamage => "own damage",
            Self::OwnProne => "lying down",
            Self::TargetMove => "target's move",
            Self::TargetState => "target down or helpless",
            Self::WoodsBetween => "woods between",
            Self::TargetWoods => "target in woods",
            Self::Cover => "partial cover",
            Self::Range => "range",
            Self::MinimumRange => "too close",
            Self::Weapon => "weapon",
            Self::SecondTarget => "second target",
        }
    }
}

impl Named for Factor {
    fn words(self) -> &'static str {
        match self {
            Self::Progress => "Progress",
            Self::Dealt => "Damage dealt",
            Self::Taken => "Damage taken",
            Self::Cohesion => "Keeping together",
            Self::Facing => "Facing",
            Self::Heat => "Heat",
            Self::Footing => "Losing its feet",
            Self::Legs => "Harm to the legs",
            Self::Falls => "Harm from falls",
            Self::Terrain => "Harm from terrain",
        }
    }
}

impl Named for Goal {
    fn words(self) -> &'static str {
        match self {
            Self::Fight => "In the fight",
            Self::Close => "Closing in",
            Self::Search(_) => "Searching",
            Self::Advance(_) => "Advancing",
            Self::Exit(_) => "Breaking through",
            Self::Withdraw(_) => "Withdrawing",
        }
    }
}
