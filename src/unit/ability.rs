//! The special abilities that a pilot or a crew can have, and which machines each is of use in.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::{BattleValue, DamageClass, Design, Motion, UnitKind};

/// MegaMek joins the options in a list with this.
const OPTION_SEPARATOR: &str = "::";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumCount, VariantArray)]
pub enum Ability {
    Sniper,
    EnergyGunner,
    BallisticGunner,
    MissileGunner,
    MultiTasker,
    ClusterHitter,
    HoppingJack,
    JumpingJack,
    MeleeSpecialist,
    ManeuveringAce,
    HotDog,
    SomeLikeItHot,
    PainResistance,
    IronMan,
    TacticalGenius,
    ForestRanger,
    Mountaineer,
    SwampBeast,
    Frogman,
    Nightwalker,
    ShakyStick,
    UrbanGuerrilla,
}

impl Ability {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn name(self) -> &'static str {
        match self {
            Self::Sniper => "Sniper",
            Self::EnergyGunner => "Energy Gunner",
            Self::BallisticGunner => "Ballistic Gunner",
            Self::MissileGunner => "Missile Gunner",
            Self::MultiTasker => "Multi-Tasker",
            Self::ClusterHitter => "Cluster Hitter",
            Self::HoppingJack => "Hopping Jack",
            Self::JumpingJack => "Jumping Jack",
            Self::MeleeSpecialist => "Melee Specialist",
            Self::ManeuveringAce => "Maneuvering Ace",
            Self::HotDog => "Hot Dog",
            Self::SomeLikeItHot => "Some Like It Hot",
            Self::PainResistance => "Pain Resistance",
            Self::IronMan => "Iron Man",
            Self::TacticalGenius => "Tactical Genius",
            Self::ForestRanger => "Forest Ranger",
            Self::Mountaineer => "Mountaineer",
            Self::SwampBeast => "Swamp Beast",
            Self::Frogman => "Frogman",
            Self::Nightwalker => "Nightwalker",
            Self::ShakyStick => "Shaky Stick",
            Self::UrbanGuerrilla => "Urban Guerrilla",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Sniper => "Medium and long range add half as much to a shot.",
            Self::EnergyGunner => "Shots with energy weapons are easier by 1.",
            Self::BallisticGunner => "Shots with ballistic weapons are easier by 1.",
            Self::MissileGunner => "Shots with missiles are easier by 1.",
            Self::MultiTasker => "Shots at a second target are easier by 1.",
            Self::ClusterHitter => "Adds 1 to the roll for how many missiles or shells land.",
            Self::HoppingJack => "A jump adds 2 to the unit's own shots, in place of 3.",
            Self::JumpingJack => "A jump adds 1 to the unit's own shots, in place of 3.",
            Self::MeleeSpecialist => "Physical attacks are easier by 1, and do a point more damage.",
            Self::ManeuveringAce => {
                "Any Mek can step sideways, a quad for free, and rolls not to skid are easier by 1."
            }
            Self::HotDog => "Rolls against shutdown and exploding ammunition are easier by 1.",
            Self::SomeLikeItHot => "Heat adds 1 less to a shot.",
            Self::PainResistance => "Rolls to stay conscious are easier by 1, and an explosion does one wound less.",
            Self::IronMan => "An explosion does only one wound.",
            Self::TacticalGenius => "A lost initiative is rolled once more.",
            Self::ForestRanger => "Woods cost 1 MP less, and after a walk into them the unit is harder to hit by 1.",
            Self::Mountaineer => "Rough ground, rubble and slopes cost 1 MP less, and rubble's roll is easier by 1.",
            Self::SwampBeast => {
                "Mud and swamp cost 1 MP less, hold the unit less often, and make it harder to hit by 1 after a run."
            }
            Self::Frogman => {
                "Water of depth 2 or more costs 1 MP less, and its roll and physical attacks in it are easier by 1."
            }
            Self::Nightwalker => "Darkness costs no MP.",
            Self::ShakyStick => "In the air, the unit is harder to hit from the ground by 1.",
            Self::UrbanGuerrilla => {
                "Among buildings, rubble, roads or rough ground, the troops are harder to hit by 1, and a street does not count as open ground."
            }
        }
    }

    /// What MegaMek's unit lists and MekHQ's campaigns call it.
    pub fn option_name(self) -> &'static str {
        match self {
            Self::Sniper => "sniper",
            Self::EnergyGunner => "gunnery_laser",
            Self::BallisticGunner => "gunnery_ballistic",
            Self::MissileGunner => "gunnery_missile",
            Self::MultiTasker => "multi_tasker",
            Self::ClusterHitter => "cluster_hitter",
            Self::HoppingJack => "hopping_jack",
            Self::JumpingJack => "jumping_jack",
            Self::MeleeSpecialist => "melee_specialist",
            Self::ManeuveringAce => "maneuvering_ace",
            Self::HotDog => "hot_dog",
            Self::SomeLikeItHot => "some_like_it_hot",
            Self::PainResistance => "pain_resistance",
            Self::IronMan => "iron_man",
            Self::TacticalGenius => "tactical_genius",
            Self::ForestRanger => "tm_forest_ranger",
            Self::Mountaineer => "tm_mountaineer",
            Self::SwampBeast => "tm_swamp_beast",
            Self::Frogman => "tm_frogman",
            Self::Nightwalker => "tm_nightwalker",
            Self::ShakyStick => "shaky_stick",
            Self::UrbanGuerrilla => "urban_guerrilla",
        }
    }

    /// The percentage that it adds to a unit's Battle Value. A point of gunnery adds about 20.
    pub fn value_percent(self) -> u32 {
        match self {
            Self::Sniper => 15,
            Self::JumpingJack => 12,
            Self::EnergyGunner => 10,
            Self::BallisticGunner | Self::MissileGunner | Self::TacticalGenius => 8,
            Self::HoppingJack => 6,
            Self::MeleeSpecialist | Self::ShakyStick => 5,
            Self::ClusterHitter | Self::ForestRanger | Self::UrbanGuerrilla => 4,
            Self::SomeLikeItHot | Self::PainResistance | Self::ManeuveringAce => 3,
            Self::MultiTasker | Self::HotDog | Self::Mountaineer => 2,
            Self::IronMan | Self::SwampBeast | Self::Frogman | Self::Nightwalker => 1,
        }
    }

    /// Whether it could do anything for the crew of this design.
    pub fn fits(self, design: &Design) -> bool {
        let kind = design.kind();
        let is_mek = kind == UnitKind::Mek;
        let flies = matches!(design.motion(), Motion::Vtol | Motion::Aerodyne);
        let attacks = || design.guns().flat_map(|(_, gun)| &gun.attacks);
        match self {
            _ if !kind.fights() => false,
            Self::TacticalGenius => true,
            Self::Sniper => design.guns().next().is_some(),
            Self::EnergyGunner => attacks().any(|attack| attack.class.is_energy()),
            Self::BallisticGunner => attacks().any(|attack| attack.class == DamageClass::Ballistic),
            Self::MissileGunner => attacks().any(|attack| attack.class == DamageClass::Missile),
            Self::MultiTasker => design.guns().count() > 1,
            Self::ClusterHitter => attacks().any(|attack| attack.cluster > 1 && !attack.streak),
            Self::HoppingJack | Self::JumpingJack => {
                (is_mek || kind == UnitKind::ProtoMek) && design.blueprint().jump > 0
            }
            Self::MeleeSpecialist | Self::IronMan | Self::Frogman => is_mek,
            Self::ManeuveringAce => is_mek || kind == UnitKind::Vehicle,
            Self::HotDog | Self::SomeLikeItHot => design.tracks_heat(),
            Self::PainResistance => matches!(kind, UnitKind::Mek | UnitKind::ProtoMek | UnitKind::Fighter),
            Self::ForestRanger | Self::Mountaineer | Self::SwampBeast => !flies,
            Self::Nightwalker => kind != UnitKind::Fighter,
            Self::ShakyStick => flies,
            Self::UrbanGuerrilla => kind.is_infantry(),
        }
    }

    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A set of abilities, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abilities(u32);

impl Abilities {
    #[inline(always)]
    pub fn has(self, ability: Ability) -> bool {
        self.0 & ability.bit() != 0
    }

    pub fn with(self, ability: Ability) -> Self {
        Self(self.0 | ability.bit())
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Ability> {
        Ability::ALL.into_iter().filter(move |&ability| self.has(ability))
    }

    /// Those that count in this design: they fit it, and no other of the set outdoes them.
    pub fn usable_in(self, design: &Design) -> Self {
        if self.is_empty() {
            return self;
        }
        self.iter()
            .filter(|&ability| ability.fits(design) && !self.outdoes(ability))
            .collect()
    }

    /// The abilities that a crew with these could still gain from, in this design.
    pub fn open_to(self, design: &Design) -> Vec<Ability> {
        let is_open = |&ability: &Ability| ability.fits(design) && !self.has(ability) && !self.outdoes(ability);
        Ability::ALL.into_iter().filter(is_open).collect()
    }

    fn outdoes(self, ability: Ability) -> bool {
        match ability {
            Ability::HoppingJack => self.has(Ability::JumpingJack),
            Ability::IronMan => self.has(Ability::PainResistance),
            _ => false,
        }
    }

    /// Reads MegaMek's list of a pilot's advantages, and skips those that Muster does not play.
    pub fn from_options(text: &str) -> Self {
        let named = |option: &str| match option.trim() {
            // The master's ability is a stronger form of the hitter's.
            "cluster_master" => Some(Ability::ClusterHitter),
            name => Ability::ALL.into_iter().find(|ability| ability.option_name() == name),
        };
        text.split(OPTION_SEPARATOR).filter_map(named).collect()
    }

    pub fn to_options(self) -> String {
        let names: Vec<_> = self.iter().map(Ability::option_name).collect();
        names.join(OPTION_SEPARATOR)
    }
}

impl FromIterator<Ability> for Abilities {
    fn from_iter<T: IntoIterator<Item = Ability>>(abilities: T) -> Self {
        abilities.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Abilities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Ability::name).collect();
        f.pad(&names.join(", "))
    }
}

impl BattleValue {
    /// Only the abilities that are of use in the design count.
    pub fn with_abilities(self, abilities: Abilities, design: &Design) -> Self {
        let added: u32 = abilities.usable_in(design).iter().map(Ability::value_percent).sum();
        self.share(100 + added, 100)
    }
}
