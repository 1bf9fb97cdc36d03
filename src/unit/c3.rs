//! How one side's units are linked in C3 networks, which is by the order in which they are listed.

use super::{Design, Device, DeviceSet, UnitKind};

const SLAVES_PER_MASTER: usize = 3;
/// A unit with two master computers leads its own lance and two more.
const LANCES_PER_COMPANY: usize = 3;
const UNITS_PER_C3I_NETWORK: usize = 6;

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
