//! The links by which MegaMek joins the units of a list in the C3 networks that they have in Muster.

use super::id::ExternalId;
use super::list::ListedUnit;
use super::tag::Tag;
use crate::unit::{C3Network, Capabilities, c3_networks};

#[derive(Clone)]
pub(super) enum C3Link {
    /// A lance's master that answers to no other.
    Head,
    /// A company's commander is its own master.
    Master(ExternalId),
    /// The other members of its C3i network.
    Peers(Vec<ExternalId>),
}

/// Gives each unit's link, or `None` for one that is in no network.
pub(super) fn links(units: &[ListedUnit]) -> Vec<Option<C3Link>> {
    let members: Vec<_> = units
        .iter()
        .map(|unit| (&**unit.design, Capabilities::of(unit.design, unit.condition).devices))
        .collect();
    let mut links = vec![None; units.len()];
    for network in c3_networks(&members) {
        match network {
            C3Network::Standard { commander, lances } => {
                for lance in lances {
                    links[lance.master] = Some(match commander {
                        Some(commander) => C3Link::Master(units[commander].id),
                        None => C3Link::Head,
                    });
                    for slave in lance.slaves {
                        links[slave] = Some(C3Link::Master(units[lance.master].id));
                    }
                }
            }
            C3Network::Improved(peers) => {
                for &peer in &peers {
                    let others = peers.iter().filter(|&&other| other != peer);
                    links[peer] = Some(C3Link::Peers(others.map(|&other| units[other].id).collect()));
                }
            }
        }
    }
    links
}

impl C3Link {
    pub fn add_to(self, entity: &mut Tag, own_id: ExternalId) {
        entity.set("c3UUID", own_id);
        match self {
            Self::Head => {}
            Self::Master(master) => entity.set("c3MasterIs", master),
            Self::Peers(peers) => {
                let mut set = Tag::new("c3iset");
                set.extend(peers.iter().map(|peer| Tag::new("c3i_link").with("link", peer)));
                entity.push(set);
            }
        }
    }
}
