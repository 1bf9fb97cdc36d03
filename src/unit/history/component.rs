//! What a machine is built with, apart from its items: the kinds of its engine, armour, structure and so on.

use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{History, ROWS};
use crate::unit::{ArmorType, Blueprint, Cockpit, Design, Engine, Gyro, RulesLevel, StructureType, Tech};

/// A kind that both tech bases make goes with the tech base of the chassis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Component {
    Engine(Engine, Tech),
    Armor(ArmorType, Tech),
    Structure(StructureType, Tech),
    Gyro(Gyro),
    Cockpit(Cockpit),
    HeatSinks(SinkKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum SinkKind {
    Single,
    Double(Tech),
}

/// This stands in for the history of what only other kinds of unit have, such as a suit's armour.
static UNRECORDED: History = History {
    tech: None,
    level: RulesLevel::Experimental,
    never_common: false,
    rarity: [super::Rarity::X; 4],
    sphere: None,
    clans: None,
};

static HISTORIES: LazyLock<Vec<(Component, &History)>> = LazyLock::new(|| {
    let mut histories = Vec::new();
    for (history, members) in ROWS.iter() {
        histories.extend(members.components.iter().map(|&component| (component, history)));
    }
    histories
});

impl Component {
    pub fn history(self) -> &'static History {
        let find = |wanted| HISTORIES.iter().find(|&&(component, _)| component == wanted);
        // The table lists a kind once unless each tech base has its own.
        let row = find(self)
            .or_else(|| find(self.with_tech(Tech::InnerSphere)))
            .or_else(|| find(self.with_tech(Tech::Clan)));
        row.map_or(&UNRECORDED, |&(_, history)| history)
    }

    /// The same kind as the other tech base makes it, if it makes any difference.
    pub(in crate::unit) fn with_tech(self, tech: Tech) -> Self {
        match self {
            Self::Engine(engine, _) => Self::Engine(engine, tech),
            Self::Armor(armor, _) => Self::Armor(armor, tech),
            Self::Structure(structure, _) => Self::Structure(structure, tech),
            Self::HeatSinks(SinkKind::Double(_)) => Self::HeatSinks(SinkKind::Double(tech)),
            Self::HeatSinks(SinkKind::Single) | Self::Gyro(_) | Self::Cockpit(_) => self,
        }
    }

    /// Gives it the tech base that it has on such a chassis, so that one kind is always the same value.
    pub(in crate::unit) fn on_chassis(self, chassis: Tech) -> Self {
        self.with_tech(self.history().tech.unwrap_or(chassis))
    }
}

impl Blueprint {
    pub(in crate::unit) fn components(&self) -> Vec<Component> {
        let mut components = vec![
            Component::Engine(self.engine(), self.engine_tech()),
            Component::Armor(self.armor, self.armor_tech.unwrap_or(self.tech)),
        ];
        if let Some(mek) = self.mek() {
            components.extend([
                Component::Structure(mek.structure, self.structure_tech()),
                Component::Gyro(mek.gyro),
                Component::Cockpit(mek.cockpit),
                Component::HeatSinks(self.sink_kind()),
            ]);
        }
        for component in &mut components {
            *component = component.on_chassis(self.tech);
        }
        components
    }
}

impl Design {
    /// Lists its engine and armour, and a Mek's structure, gyro, cockpit and heat sinks.
    pub fn components(&self) -> Vec<Component> {
        self.blueprint().components()
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match *self {
            Self::Engine(engine, _) => engine_name(engine),
            Self::Armor(armor, _) => armor_name(armor),
            Self::Structure(structure, _) => structure_name(structure),
            Self::Gyro(Gyro::Standard) => "Standard gyro",
            Self::Gyro(Gyro::Xl) => "XL gyro",
            Self::Gyro(Gyro::Compact) => "Compact gyro",
            Self::Gyro(Gyro::HeavyDuty) => "Heavy-duty gyro",
            Self::Cockpit(cockpit) => cockpit_name(cockpit),
            Self::HeatSinks(SinkKind::Single) => "Single heat sinks",
            Self::HeatSinks(SinkKind::Double(_)) => "Double heat sinks",
        };
        match self.history().tech {
            Some(Tech::Clan) => f.pad(&format!("{name} (Clan)")),
            _ => f.pad(name),
        }
    }
}

fn engine_name(engine: Engine) -> &'static str {
    match engine {
        Engine::Fusion => "Fusion engine",
        Engine::Compact => "Compact engine",
        Engine::Light => "Light engine",
        Engine::Xl => "XL engine",
        Engine::Xxl => "XXL engine",
        Engine::Combustion => "Combustion engine",
        Engine::FuelCell => "Fuel cell engine",
        Engine::Fission => "Fission engine",
        Engine::None => "No engine",
    }
}

fn armor_name(armor: ArmorType) -> &'static str {
    use ArmorType::*;
    match armor {
        Standard => "Standard armour",
        FerroFibrous => "Ferro-fibrous armour",
        LightFerro => "Light ferro-fibrous armour",
        HeavyFerro => "Heavy ferro-fibrous armour",
        Primitive => "Primitive armour",
        Industrial => "Industrial armour",
        HeavyIndustrial => "Heavy industrial armour",
        Commercial => "Commercial armour",
        Stealth | PrototypeStealth | BasicStealth | StandardStealth | ImprovedStealth => "Stealth armour",
        Hardened => "Hardened armour",
        FerroLamellor => "Ferro-lamellor armour",
        Reactive => "Reactive armour",
        Reflective => "Reflective armour",
        BallisticReinforced => "Ballistic-reinforced armour",
        HeatDissipating => "Heat-dissipating armour",
        ImpactResistant => "Impact-resistant armour",
        Ablative => "Ablative armour",
        Advanced => "Advanced armour",
        Mimetic => "Mimetic armour",
        FireResistant => "Fire-resistant armour",
    }
}

fn structure_name(structure: StructureType) -> &'static str {
    match structure {
        StructureType::Standard => "Standard structure",
        StructureType::EndoSteel => "Endo steel structure",
        StructureType::EndoComposite => "Endo-composite structure",
        StructureType::Composite => "Composite structure",
        StructureType::Reinforced => "Reinforced structure",
        StructureType::Industrial => "Industrial structure",
    }
}

fn cockpit_name(cockpit: Cockpit) -> &'static str {
    match cockpit {
        Cockpit::Standard => "Standard cockpit",
        Cockpit::Small => "Small cockpit",
        Cockpit::Torso => "Torso-mounted cockpit",
        Cockpit::Primitive => "Primitive cockpit",
        Cockpit::Industrial => "Industrial cockpit",
        Cockpit::PrimitiveIndustrial => "Primitive industrial cockpit",
        Cockpit::CommandConsole => "Command console",
        Cockpit::Interface => "Interface cockpit",
        Cockpit::Crewed => "Crewed cockpit",
    }
}
