//! The special munitions that have rules in battle, and what each kind of ammunition does, in a sentence.

use serde::{Deserialize, Serialize};

use super::ammo::{Ammo, AmmoFamily, Load, Seeker};
use super::{Gear, ItemRole};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Munition {
    #[default]
    Standard,
    Inferno,
    Precision,
    ArmorPiercing,
    SemiGuided,
    TandemCharge,
    Fragmentation,
    Flechette,
    Flak,
    HeatSeeking,
}

impl Munition {
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard rounds",
            Self::Inferno => "inferno missiles",
            Self::Precision => "precision rounds",
            Self::ArmorPiercing => "armour-piercing rounds",
            Self::SemiGuided => "semi-guided missiles",
            Self::TandemCharge => "tandem-charge missiles",
            Self::Fragmentation => "fragmentation missiles",
            Self::Flechette => "flechette rounds",
            Self::Flak => "flak rounds",
            Self::HeatSeeking => "heat-seeking missiles",
        }
    }

    /// Gives `None` for standard rounds.
    pub fn effect(self) -> Option<&'static str> {
        Some(match self {
            Self::Standard => return None,
            Self::Inferno => "Heats Meks and burns vehicles and troops, in place of damage. May explode from heat 10.",
            Self::Precision => "Cancels up to 2 of the modifier for the target's move.",
            Self::ArmorPiercing => "May make critical hits through armour, but is 1 harder to aim.",
            Self::SemiGuided => "Cancels the modifier for the move of a target that a TAG has marked.",
            Self::TandemCharge => "Each missile may make critical hits through armour, or kill a trooper in a suit.",
            Self::Fragmentation => "Kills a soldier for each point of a full salvo, and harms nothing else.",
            Self::Flechette => "Kills a soldier for each point, and does half damage to anything else.",
            Self::Flak => "Is 2 easier to aim at VTOLs and fighters, and bursts into a cluster.",
            Self::HeatSeeking => "Is 1 easier to aim for each 5 of the target's heat, and 1 harder if it has none.",
        })
    }

    /// Whether all of a salvo that hits soldiers counts, with no roll on the cluster table.
    pub fn blankets_soldiers(self) -> bool {
        matches!(self, Self::Inferno | Self::Fragmentation)
    }
}

impl ItemRole {
    /// Says what a bin of this ammunition does in battle. Gives `None` for plain rounds, and for any other gear.
    pub fn munition_effect(&self) -> Option<&'static str> {
        match self {
            Self::Ammo(ammo) => ammo.effect(),
            _ => None,
        }
    }
}

impl Ammo {
    fn effect(&self) -> Option<&'static str> {
        if self.special {
            return Some("Its own rule is not played, so it fires as standard ammunition.");
        }
        if self.feeds == AmmoFamily::CoolantPod {
            return Some("Sheds a point of heat for each heat sink, once, to ward off a shutdown.");
        }
        if let Some(effect) = self.munition.effect() {
            return Some(effect);
        }
        match (self.seeks, self.load) {
            (Seeker::Artemis, _) => Some("Lands more missiles from a launcher with Artemis, unless ECM is in the way."),
            (Seeker::Narc, _) => Some("Lands more missiles on a target that carries a Narc pod."),
            (_, Load::Pellets) => Some("Is 1 easier to aim, and 3 at VTOLs and fighters. Each pellet hits by itself."),
            (_, Load::Homing) => Some("Follows a TAG, and then hits on 4 or more."),
            (_, Load::Missiles { damage: ..=1, .. }) => Some("Reaches farther, for 1 damage a missile."),
            (_, Load::Missiles { damage: 2, .. }) => Some("Does 2 damage a missile, with no minimum range."),
            (_, Load::Missiles { .. }) => Some("Does 3 damage a missile, at short ranges."),
            (Seeker::None, Load::Standard) => None,
        }
    }
}

impl Gear {
    /// The same bin filled with another kind of ammunition. Gives `None` if that is the kind that it has, or does not fit.
    pub fn filled_with(&self, other: &Self) -> Option<Self> {
        let own = self.item()?;
        let new = other.item()?;
        let (ItemRole::Ammo(own_ammo), ItemRole::Ammo(new_ammo)) = (&own.role, &new.role) else {
            return None;
        };
        let fits = own_ammo.feeds == new_ammo.feeds && own.tons == new.tons && own.slots == new.slots;
        // The Clans and the Inner Sphere make one kind under one name.
        if !fits || own.name == new.name {
            return None;
        }
        let mut filled = other.clone();
        filled.marks = self.marks;
        Some(filled)
    }
}
