//! How one side's units are linked in C3 networks, which is by the order in which they are listed, and what the links
//! add to their Battle Value.

use super::{BattleValue, Condition, Design, Device, DeviceSet, Skills, UnitKind};

const SLAVES_PER_MASTER: usize = 3;
/// A unit with two master computers leads its own lance and two more.
const LANCES_PER_COMPANY: usize = 3;
const UNITS_PER_C3I_NETWORK: usize = 6;
/// Each member of a network gains this share of the whole network's Battle Value.
const SURCHARGE_PERCENT: u32 = 5;

/// Units that share their ranges. Each is given by its position in the side's list.
#[derive(Debug, PartialEq, Eq)]
pub enum C3Network {
    Standard {
        /// The master whose second computer joins the lances.
        commander: Option<usize>,
        lances: Vec<C3Lance>,
    },
    Improved(Vec<usize>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct C3Lance {
    pub master: usize,
    pub slaves: Vec<usize>,
}

impl C3Network {
    /// Lists the masters first, and then the rest.
    pub fn members(self) -> Vec<usize> {
        match self {
            Self::Standard { lances, .. } => {
                let masters = lances.iter().map(|lance| lance.master);
                let slaves = lances.iter().flat_map(|lance| lance.slaves.iter().copied());
                masters.chain(slaves).collect()
            }
            Self::Improved(peers) => peers,
        }
    }
}

/// Takes each unit's design with the devices that still work on it. Fighters join no network.
pub fn c3_networks(units: &[(&Design, DeviceSet)]) -> Vec<C3Network> {
    let carriers = |device| -> Vec<usize> {
        let carries = |&index: &usize| {
            let (design, devices) = units[index];
            design.kind() != UnitKind::Fighter && devices.has(device)
        };
        (0..units.len()).filter(carries).collect()
    };
    let has_two_masters = |&index: &usize| {
        let (design, _) = units[index];
        let parts = design.parts().iter();
        parts.filter(|part| part.item.device == Some(Device::C3Master)).count() > 1
    };
    let masters = carriers(Device::C3Master);
    let mut slaves = carriers(Device::C3Slave)
        .into_iter()
        .filter(|slave| !masters.contains(slave));
    let lances_per_network = if masters.iter().any(has_two_masters) {
        LANCES_PER_COMPANY
    } else {
        1
    };

    let mut networks = Vec::new();
    for group in masters.chunks(lances_per_network) {
        let lances = group.iter().map(|&master| C3Lance {
            master,
            slaves: slaves.by_ref().take(SLAVES_PER_MASTER).collect(),
        });
        networks.push(C3Network::Standard {
            commander: group.iter().copied().find(has_two_masters),
            lances: lances.collect(),
        });
    }
    for peers in carriers(Device::C3i).chunks(UNITS_PER_C3I_NETWORK) {
        networks.push(C3Network::Improved(peers.to_vec()));
    }
    networks
}

/// What it takes to put a value on a unit's place in a network.
#[derive(Clone, Copy)]
pub struct ValuedUnit<'a> {
    pub design: &'a Design,
    pub condition: &'a Condition,
    pub skills: Skills,
}

/// What C3 networks add to the Battle Value of a force that takes the field in this order.
pub fn c3_surcharge<'a>(force: impl IntoIterator<Item = ValuedUnit<'a>>) -> BattleValue {
    c3_surcharges(force).into_iter().map(|(_, surcharge)| surcharge).sum()
}

/// Gives the position in the force of each unit that is linked to another, with what that adds to its Battle Value.
/// A crew's skill counts for its share as it does for its machine.
pub fn c3_surcharges<'a>(force: impl IntoIterator<Item = ValuedUnit<'a>>) -> Vec<(usize, BattleValue)> {
    let mut linkable = Vec::new();
    let mut gear = Vec::new();
    for (position, unit) in force.into_iter().enumerate() {
        if unit.design.fresh_devices().has_c3() {
            linkable.push((position, unit));
            gear.push((unit.design, unit.design.capabilities_in(unit.condition).devices));
        }
    }
    let mut surcharges = Vec::new();
    for network in c3_networks(&gear) {
        let members: Vec<_> = network.members().into_iter().map(|index| linkable[index]).collect();
        if members.len() < 2 {
            continue;
        }
        let whole: BattleValue = members.iter().map(|(_, unit)| unit.value_of_machine()).sum();
        for (position, unit) in members {
            surcharges.push((position, whole.share(SURCHARGE_PERCENT, 100).with_skills(unit.skills)));
        }
    }
    surcharges
}

impl ValuedUnit<'_> {
    fn value_of_machine(self) -> BattleValue {
        if self.condition == self.design.fresh() {
            self.design.value()
        } else {
            BattleValue::of(self.design, self.condition)
        }
    }
}
