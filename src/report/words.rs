//! The player's words for the referee's and the commanders' terms.

use crate::battle::aim::Modifier;
use crate::battle::{Fate, Gait, Objective, Phase, RollCause, Setup, Side};
use crate::money::with_separators;
use crate::tactics::{Goal, ScoreFactor};
use crate::unit::UnitKind;

pub trait Named {
    fn words(self) -> &'static str;
}

/// Puts a number before its noun, as in "1 hex" and "3,000 hexes".
pub fn count(number: impl TryInto<i64>, noun: &str) -> String {
    match number.try_into().unwrap_or(i64::MAX) {
        1 => format!("1 {noun}"),
        number => {
            let ending = if noun.ends_with(['x', 's']) || noun.ends_with("ch") {
                "es"
            } else {
                "s"
            };
            format!("{} {noun}{ending}", with_separators(number))
        }
    }
}

/// Puts the first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Returns a short name for each entrant: its chassis, numbered if another has the same.
pub fn names(setup: &Setup) -> Vec<String> {
    let chassis: Vec<_> = setup
        .entrants
        .iter()
        .map(|entrant| &entrant.design.blueprint().chassis)
        .collect();
    let mut names = Vec::new();
    for (index, &name) in chassis.iter().enumerate() {
        let namesakes_in = |list: &[&String]| list.iter().filter(|&&other| other == name).count();
        if namesakes_in(&chassis) == 1 {
            names.push(name.clone());
        } else {
            names.push(format!("{name} {}", namesakes_in(&chassis[..=index])));
        }
    }
    names
}

/// Returns the verb for a move: a Mek "walks" where a vehicle "cruises".
pub fn verb_for_move(kind: UnitKind, gait: Gait) -> &'static str {
    match (kind, gait) {
        (UnitKind::Vehicle, Gait::Walk) => "cruises",
        (UnitKind::Vehicle, Gait::Run) => "races",
        (kind, Gait::Walk | Gait::Run) if kind.is_infantry() => "moves",
        _ => gait.words(),
    }
}

impl Named for Objective {
    fn words(self) -> &'static str {
        match self {
            Self::LastStanding => "stand-up fight",
            Self::Probe => "probe",
            Self::Hold(_) => "hold the line",
            Self::Breakthrough(_) => "breakthrough",
            Self::Chase(_) => "chase",
            Self::Recon(_) => "recon",
            Self::Escort(_) => "escort",
            Self::BaseAttack(_) => "base attack",
        }
    }
}

impl Named for Phase {
    fn words(self) -> &'static str {
        match self {
            Self::Movement => "movement",
            Self::Weapons => "weapons",
            Self::Physical => "blows",
            Self::End => "end",
        }
    }
}

impl Named for Side {
    fn words(self) -> &'static str {
        match self {
            Self::Blue => "Blue",
            Self::Red => "Red",
        }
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
            Some(Fate::Hull) => "shot through",
            Some(Fate::Turret) => "turret destroyed",
            Some(Fate::CrewKilled) => "crew killed",
            Some(Fate::Crashed) => "crashed",
            Some(Fate::WipedOut) => "wiped out",
            Some(Fate::Abandoned) => "abandoned by its crew",
            Some(Fate::Ejected) => "pilot ejected",
            Some(Fate::NeverEntered) => "did not arrive in time",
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

/// These words complete "manages to" and "fails to".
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
            Self::Sideslip => "stay on its line",
            Self::Boost => "boost its speed safely",
            Self::Vent => "flush its heat sinks safely",
            Self::Unjam => "clear its jam",
            Self::Control => "keep control",
            Self::Landing => "make a forced landing",
            Self::Bog => "pull clear of the soft ground",
            Self::Wall => "get through the wall unhurt",
            Self::Balance => "keep its balance",
            Self::AvoidWound => "spare its pilot",
            Self::Ejection => "land its pilot safely",
            Self::StayConscious => "keep its pilot conscious",
            Self::AvoidShutdown => "keep its reactor going",
            Self::AvoidExplosion => "keep its ammunition from cooking off",
            Self::LowGravity => "spare its legs in the low gravity",
            Self::HeavyLanding => "spare its legs in the high gravity",
            Self::ShakeOff => "shake off the troops",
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
            Self::TargetSize => "small target",
            Self::Stealth => "stealth",
            Self::Angle => "angle of attack",
            Self::Indirect => "indirect fire",
            Self::Numbers => "numbers",
            Self::WoodsBetween => "woods between",
            Self::TargetWoods => "target in woods",
            Self::ClutterBetween => "fields or industry between",
            Self::TargetClutter => "target in fields or industry",
            Self::VehicleTarget => "vehicle target",
            Self::Spotting => "spotting",
            Self::AimedShot => "aimed shot",
            Self::Cover => "partial cover",
            Self::Range => "range",
            Self::MinimumRange => "too close",
            Self::Weapon => "weapon",
            Self::SecondTarget => "second target",
            Self::Light => "light",
            Self::Searchlight => "searchlight",
            Self::HotTarget => "hot target",
            Self::Weather => "weather",
            Self::Fog => "fog",
            Self::Wind => "wind",
            Self::Interference => "interference",
            Self::Gravity => "gravity",
            Self::Ability(ability) => ability.name(),
            Self::Munition(munition) => munition.name(),
        }
    }
}

impl Named for ScoreFactor {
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
            Self::Orders => "Its orders",
            Self::Impatience => "Forcing the fight",
            Self::Judgement => "Experience",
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
            Self::Site(_) => "Making for the site",
            Self::Exit(_) => "Making for the edge",
            Self::Withdraw(_) => "Withdrawing",
        }
    }
}
