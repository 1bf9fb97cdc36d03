//! ECM, C3 networks and the gear that makes a unit hard to see.

use super::{Combatant, Side};
use crate::board::{Board, Coord};
use crate::unit::{ArmorType, Device, UnitKind};

const ECM_RADIUS: i16 = 6;
/// Stealth gear is switched off from this heat on.
const TOO_HOT_TO_HIDE: u8 = 14;

/// Units that share their ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Network(u8);

/// Links each side's C3 units in the order in which they are listed.
pub(super) fn link_networks(units: &mut [Combatant]) {
    let mut networks = (0..=u8::MAX).map(Network);
    for side in Side::BOTH {
        let with = |units: &[Combatant], device| -> Vec<usize> {
            let has_it =
                |unit: &&Combatant| unit.side == side && !unit.is_fighter() && unit.fitness.devices.has(device);
            units.iter().filter(has_it).map(|unit| unit.id.index()).collect()
        };
        let (masters, mut slaves) = (with(units, Device::C3Master), with(units, Device::C3Slave));
        slaves.retain(|slave| !masters.contains(slave));
        let computers = |index: usize| {
            units[index]
                .design
                .parts()
                .iter()
                .filter(|it| it.item.device == Some(Device::C3Master))
                .count()
        };
        let masters_together = if masters.iter().any(|&master| computers(master) > 1) {
            3
        } else {
            1
        };
        let mut slaves = slaves.into_iter();
        let mut groups: Vec<Vec<usize>> = masters
            .chunks(masters_together)
            .map(|masters| {
                masters
                    .iter()
                    .copied()
                    .chain(slaves.by_ref().take(3 * masters.len()))
                    .collect()
            })
            .collect();
        groups.extend(with(units, Device::C3i).chunks(6).map(Vec::from));
        for (group, network) in groups.into_iter().zip(&mut networks) {
            group.into_iter().for_each(|index| units[index].network = Some(network));
        }
    }
}

/// The enemy's ECM, as it bears on one side.
pub(super) struct Jamming<I>(pub I, pub Side);

impl<'a, I: Iterator<Item = &'a Combatant> + Clone> Jamming<I> {
    /// Each bubble as its centre and radius. A suit's covers only its own hex.
    fn sources(&self, angel_only: bool) -> impl Iterator<Item = (Coord, i16)> {
        let jams = move |unit: &&Combatant| {
            let suite =
                unit.fitness.devices.has(Device::AngelEcm) || !angel_only && unit.fitness.devices.has(Device::Ecm);
            suite && unit.side != self.1 && !unit.shut_down && !unit.is_fighter()
        };
        self.0
            .clone()
            .filter(jams)
            .map(|unit| (unit.hex(), if unit.going.troops { 0 } else { ECM_RADIUS }))
    }

    pub fn covers(&self, hex: Coord) -> bool {
        self.sources(false)
            .any(|(source, radius)| source.distance(hex) <= radius)
    }

    pub fn touches(&self, from: Coord, to: Coord, angel_only: bool) -> bool {
        self.sources(angel_only).any(|(source, radius)| {
            let between = from.line_to(to).flat_map(|(left, right)| [left, right]);
            [from, to]
                .into_iter()
                .chain(between)
                .any(|hex| source.distance(hex) <= radius)
        })
    }

    /// The range from the nearest unit of the attacker's network that can see the target.
    pub fn networked_range(&self, board: &Board, attacker: &Combatant, target: &Combatant) -> Option<i16> {
        let network = attacker.network?;
        let is_linked = |unit: &Combatant| {
            let has_computer = [Device::C3Master, Device::C3Slave, Device::C3i]
                .iter()
                .any(|&it| unit.fitness.devices.has(it));
            unit.network == Some(network) && has_computer && !unit.shut_down && !self.covers(unit.hex())
        };
        let members = || self.0.clone().filter(|unit| is_linked(unit));
        let is_led =
            members().any(|it| it.fitness.devices.has(Device::C3Master) || it.fitness.devices.has(Device::C3i));
        let seeing = members().filter(|unit| board.sight(unit.pose.stature(), target.pose.stature()).is_some());
        seeing
            .map(|unit| unit.hex().distance(target.hex()))
            .min()
            .filter(|_| is_led && is_linked(attacker))
    }
}

impl Combatant {
    /// Each system in use, as what it adds by range bracket and its heat.
    fn stealth_systems(&self) -> impl Iterator<Item = ([i16; 3], u8)> {
        let devices = self.fitness.devices;
        let powered = !self.shut_down && self.heat < TOO_HOT_TO_HIDE;
        let armor = match self.design.blueprint().armor {
            ArmorType::Stealth if powered && (devices.has(Device::Ecm) || devices.has(Device::AngelEcm)) => {
                Some(([0, 1, 2], 10))
            }
            ArmorType::BasicStealth | ArmorType::PrototypeStealth => Some(([0, 1, 2], 0)),
            ArmorType::StandardStealth => Some(([1, 1, 2], 0)),
            ArmorType::ImprovedStealth => Some(([1, 2, 3], 0)),
            _ => None,
        };
        let field = |device, heat| (powered && devices.has(device)).then_some(([0, 1, 2], heat));
        [armor, field(Device::NullSignature, 10), field(Device::Chameleon, 6)]
            .into_iter()
            .flatten()
    }

    pub fn stealth_heat(&self) -> u8 {
        self.stealth_systems().map(|(_, heat)| heat).sum()
    }

    /// What its gear adds to a shot at it, by range bracket. Soldiers aim by eye, so only camouflage fools them.
    pub(super) fn concealment(&self, attacker: &Combatant) -> [i16; 3] {
        let when_still = match () {
            _ if self.design.blueprint().armor == ArmorType::Mimetic => 3,
            _ => 2 * i16::from(self.fitness.devices.has(Device::Camo)),
        };
        let camouflage = [(when_still - i16::from(self.pose.hexes)).max(0); 3];
        let systems = self
            .stealth_systems()
            .filter(|_| attacker.design.kind() != UnitKind::Infantry);
        systems.fold(camouflage, |sum, (more, _)| {
            [0, 1, 2].map(|bracket| sum[bracket] + more[bracket])
        })
    }
}
