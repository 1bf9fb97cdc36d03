//! ECM, C3 networks and the gear that makes a unit hard to see.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{Combatant, Side, UnitId};
use crate::board::{Board, Coord};
use crate::unit::{ArmorType, C3Network, Device, RangeBracket, UnitKind, ValuedUnit, c3_networks, c3_surcharges};

const ECM_RADIUS: i16 = 6;
/// Stealth gear is switched off from this heat on.
const TOO_HOT_TO_HIDE: u8 = 14;
/// This is added to a shot at a unit that has not moved. Each hex that it moves takes one off.
const MIMETIC_ARMOR_MODIFIER: i16 = 3;
/// This wears off with movement in the same way.
const CAMOUFLAGE_MODIFIER: i16 = 2;

/// A C3 network, whose units share their ranges, goes by the id of its first member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetworkId(UnitId);

/// Links each side's C3 units in the order in which they are listed.
pub(super) fn link_networks(units: &mut [Combatant]) {
    for side in Side::BOTH {
        price_networks(units, side);
        for members in networks_of(units, side) {
            for member in &members {
                units[member.index()].network = Some(NetworkId(members[0]));
            }
        }
    }
}

fn price_networks(units: &mut [Combatant], side: Side) {
    let mut linkable: Vec<_> = units
        .iter_mut()
        .filter(|unit| unit.side == side && unit.capabilities.devices.has_c3())
        .collect();
    let surcharges = c3_surcharges(linkable.iter().map(|unit| ValuedUnit {
        design: &unit.design,
        condition: &unit.condition,
        skills: unit.crew.skills,
    }));
    for (index, surcharge) in surcharges {
        linkable[index].c3_surcharge = surcharge;
    }
}

fn networks_of(units: &[Combatant], side: Side) -> Vec<Vec<UnitId>> {
    let own: Vec<_> = units.iter().filter(|unit| unit.side == side).collect();
    let gear: Vec<_> = own
        .iter()
        .map(|unit| (&*unit.design, unit.capabilities.devices))
        .collect();
    let ids_of = |network: C3Network| network.members().into_iter().map(|index| own[index].id).collect();
    c3_networks(&gear).into_iter().map(ids_of).collect()
}

/// The ECM among `units` that works against `side`.
pub(super) struct EnemyEcm<I> {
    pub units: I,
    pub side: Side,
}

impl<'a, I: Iterator<Item = &'a Combatant> + Clone> EnemyEcm<I> {
    fn jammers(&self) -> impl Iterator<Item = &'a Combatant> {
        let is_jamming =
            |unit: &&Combatant| unit.has_ecm() && unit.side != self.side && !unit.shut_down && !unit.is_fighter();
        self.units.clone().filter(is_jamming)
    }

    pub fn covers(&self, hex: Coord) -> bool {
        self.jammers().any(|jammer| jammer.ecm_covers(hex))
    }

    pub fn crosses(&self, from: Coord, to: Coord) -> bool {
        self.jammers().any(|jammer| jammer.ecm_crosses(from, to))
    }

    /// Only Angel ECM keeps Streak missiles from locking on.
    pub fn angel_crosses(&self, from: Coord, to: Coord) -> bool {
        self.jammers()
            .any(|jammer| jammer.capabilities.devices.has(Device::AngelEcm) && jammer.ecm_crosses(from, to))
    }

    /// The range from the nearest unit of the attacker's network that can see the target.
    pub fn networked_range(&self, board: &Board, attacker: &Combatant, target: &Combatant) -> Option<i16> {
        let network = attacker.network?;
        let can_lead = |unit: &Combatant| {
            unit.capabilities.devices.has(Device::C3Master) || unit.capabilities.devices.has(Device::C3i)
        };
        let is_linked = |unit: &Combatant| {
            let has_computer = can_lead(unit) || unit.capabilities.devices.has(Device::C3Slave);
            unit.network == Some(network) && has_computer && !unit.shut_down && !self.covers(unit.hex())
        };
        let members = self.units.clone().filter(|unit| is_linked(unit));
        if !is_linked(attacker) || !members.clone().any(can_lead) {
            return None;
        }
        let spotters = members.filter(|unit| {
            board
                .sight(unit.pose.sight_point(), target.pose.sight_point())
                .is_some()
        });
        spotters.map(|unit| unit.hex().distance(target.hex())).min()
    }
}

/// Armour or gear that hides a unit.
#[derive(Clone, Copy)]
struct StealthSystem {
    /// What it adds to a shot at short, medium and long range.
    modifiers: EnumMap<RangeBracket, i16>,
    heat: u8,
}

impl StealthSystem {
    const STEALTH_ARMOR: Self = Self {
        modifiers: EnumMap::from_array([0, 1, 2]),
        heat: 10,
    };
    const NULL_SIGNATURE: Self = Self {
        modifiers: EnumMap::from_array([0, 1, 2]),
        heat: 10,
    };
    const CHAMELEON: Self = Self {
        modifiers: EnumMap::from_array([0, 1, 2]),
        heat: 6,
    };
    const BASIC_SUIT: Self = Self {
        modifiers: EnumMap::from_array([0, 1, 2]),
        heat: 0,
    };
    const STANDARD_SUIT: Self = Self {
        modifiers: EnumMap::from_array([1, 1, 2]),
        heat: 0,
    };
    const IMPROVED_SUIT: Self = Self {
        modifiers: EnumMap::from_array([1, 2, 3]),
        heat: 0,
    };
}

impl Combatant {
    fn has_ecm(&self) -> bool {
        self.capabilities.devices.has(Device::Ecm) || self.capabilities.devices.has(Device::AngelEcm)
    }

    /// Whether the hex is within the reach of its ECM. Battle armour's ECM covers only its own hex.
    fn ecm_covers(&self, hex: Coord) -> bool {
        self.hex().distance(hex) <= if self.move_class.is_infantry { 0 } else { ECM_RADIUS }
    }

    fn ecm_crosses(&self, from: Coord, to: Coord) -> bool {
        self.ecm_covers(from)
            || self.ecm_covers(to)
            || from
                .line_to(to)
                .any(|(left, right)| self.ecm_covers(left) || self.ecm_covers(right))
    }

    fn can_power_stealth(&self) -> bool {
        !self.shut_down && self.heat < TOO_HOT_TO_HIDE
    }

    pub fn is_stealth_armor_on(&self) -> bool {
        self.design.blueprint().armor == ArmorType::Stealth && self.can_power_stealth() && self.has_ecm()
    }

    /// The stealth systems that are switched on or need no power.
    fn stealth_systems(&self) -> impl Iterator<Item = StealthSystem> {
        let is_switched_on = self.can_power_stealth();
        let armor = match self.design.blueprint().armor {
            ArmorType::Stealth if self.is_stealth_armor_on() => Some(StealthSystem::STEALTH_ARMOR),
            ArmorType::BasicStealth | ArmorType::PrototypeStealth => Some(StealthSystem::BASIC_SUIT),
            ArmorType::StandardStealth => Some(StealthSystem::STANDARD_SUIT),
            ArmorType::ImprovedStealth => Some(StealthSystem::IMPROVED_SUIT),
            _ => None,
        };
        let gear = |device, system| (is_switched_on && self.capabilities.devices.has(device)).then_some(system);
        let null_signature = gear(Device::NullSignature, StealthSystem::NULL_SIGNATURE);
        let chameleon = gear(Device::Chameleon, StealthSystem::CHAMELEON);
        [armor, null_signature, chameleon].into_iter().flatten()
    }

    pub fn stealth_heat(&self) -> u8 {
        self.stealth_systems().map(|system| system.heat).sum()
    }

    /// What its gear adds to a shot at it.
    pub(super) fn stealth_modifiers(&self, attacker: &Combatant) -> EnumMap<RangeBracket, i16> {
        let when_still = if self.design.blueprint().armor == ArmorType::Mimetic {
            MIMETIC_ARMOR_MODIFIER
        } else if self.capabilities.devices.has(Device::Camo) {
            CAMOUFLAGE_MODIFIER
        } else {
            0
        };
        let camouflage = (when_still - i16::from(self.pose.hexes_moved)).max(0);
        let mut modifiers = EnumMap::from_fn(|_| camouflage);
        // Soldiers aim by eye, so only camouflage fools them.
        if attacker.design.kind() != UnitKind::Infantry {
            for system in self.stealth_systems() {
                for (bracket, modifier) in system.modifiers {
                    modifiers[bracket] += modifier;
                }
            }
        }
        modifiers
    }
}
