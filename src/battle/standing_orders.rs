//! What a unit is told before a battle.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::UnitId;

/// How a unit is told to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingOrders {
    pub stance: Stance,
    pub withdrawal: Withdrawal,
    /// The pilot ejects when ammunition explodes, or rather than stay in a machine that cannot move.
    pub eject: bool,
    pub role: BattleRole,
    pub start: StartPlace,
    pub priority: Priority,
    pub range: KeptRange,
    /// It tries to leave enemy machines fit to be repaired.
    pub takes_salvage: bool,
    /// Troops start aboard a carrier, if their side has one for them.
    pub rides: bool,
}

impl StandingOrders {
    pub const TO_THE_END: Self = Self {
        stance: Stance::Balanced,
        withdrawal: Withdrawal::Never,
        eject: false,
        role: BattleRole::Line,
        start: StartPlace::Together,
        priority: Priority::Any,
        range: KeptRange::Any,
        takes_salvage: false,
        rides: true,
    };
}

impl Default for StandingOrders {
    fn default() -> Self {
        Self {
            withdrawal: Withdrawal::Crippled,
            eject: true,
            ..Self::TO_THE_END
        }
    }
}

/// The part of a unit's orders that holds for one battle only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tasking {
    /// The friend that a [`BattleRole::Guard`] stays by. Without one, it picks the friend that most needs it.
    pub ward: Option<UnitId>,
    /// The enemy that it goes for first, whatever its [`Priority`].
    pub quarry: Option<UnitId>,
    pub stake: Stake,
}

/// What a machine and its crew are worth to the campaign, as a percentage of what is usual for their part in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stake(pub u16);

impl Default for Stake {
    fn default() -> Self {
        Self(100)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumCount, VariantArray, Default,
)]
#[strum(serialize_all = "kebab-case")]
pub enum BattleRole {
    /// It keeps with its friends, and fights wherever it does best.
    #[default]
    Line,
    /// It closes at full speed, and stays close.
    Assault,
    /// It takes the best ground near its start, and lets the enemy come.
    Hold,
    /// It keeps moving, and stays out of the enemy's reach.
    Skirmish,
    /// It stays behind its friends and fires from afar, over cover where a friend can spot.
    FireSupport,
    /// It finds the enemy and spots for its friends, and keeps out of harm's way.
    Scout,
    /// It stays by one friend, and fires first on any enemy that closes in on that friend.
    Guard,
}

/// Where along its side's edge a unit starts. West is on the left of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumCount, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum StartPlace {
    Together,
    West,
    Centre,
    East,
    HighGround,
    Cover,
}

/// The kind of enemy that a unit goes for first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumCount, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Priority {
    Any,
    /// The best tactician or, among equals, the best gunner.
    Leader,
    Strongest,
    /// The one that is nearest to being destroyed.
    Weakest,
    Fastest,
    /// The one that does most at long range.
    LongRange,
}

/// How far from the nearest enemy a unit tries to stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumCount, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum KeptRange {
    Any,
    Short,
    Medium,
    Long,
}

impl KeptRange {
    pub fn hexes(self) -> Option<std::ops::RangeInclusive<i16>> {
        match self {
            Self::Any => None,
            Self::Short => Some(0..=3),
            Self::Medium => Some(5..=9),
            Self::Long => Some(11..=16),
        }
    }
}

/// Gives each kind of order its list of choices, and each choice the name that the command line knows it by.
macro_rules! choices {
    ($($order:ident),*) => {
        $(impl $order {
            pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

            pub fn name(self) -> &'static str {
                self.into()
            }
        })*
    };
}

choices!(Stance, Withdrawal, BattleRole, StartPlace, Priority, KeptRange);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumCount, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Stance {
    Cautious,
    Balanced,
    Aggressive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumCount, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Withdrawal {
    /// As soon as it is crippled, the pilot has two hits, or half its side is out or leaving; and a Mek when its head,
    /// a torso or a leg has no armour, or any other unit below 60% of its points.
    Early,
    /// The forced withdrawal rule.
    Crippled,
    Never,
}
