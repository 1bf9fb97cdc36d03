//! The tables of firepower that a thread has lately made. The runs of a forecast meet the same guns again and again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use super::{Firepower, free_guns};
use crate::battle::{Combatant, Hindrances, Posture};
use crate::unit::{Abilities, Design, Device, SlotSet, System};

/// A table takes up to about 30 kB.
const MOST_TABLES: usize = 192;

/// All that a unit's table depends on.
#[derive(Clone)]
pub struct Armament {
    design: Arc<Design>,
    state: ArmamentState,
}

#[derive(Clone, PartialEq)]
struct ArmamentState {
    usable_guns: u64,
    /// For each gun that has several attacks, a bit for each that is loaded.
    loaded_attacks: Vec<u32>,
    /// The damage to arms and stabilisers.
    damaged_mounts: SlotSet,
    postures: [&'static [Posture]; 2],
    has_targeting_computer: bool,
    troopers: u8,
    dissipation: u8,
    abilities: Abilities,
    hindrances: Hindrances,
}

struct Entry {
    armament: Armament,
    firepower: Arc<Firepower>,
}

impl PartialEq for Armament {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.design, &other.design) && self.state == other.state
    }
}

impl Armament {
    pub fn of(unit: &Combatant) -> Self {
        let mut usable_guns = 0;
        let mut loaded_attacks = Vec::new();
        for (id, gun) in free_guns(unit) {
            usable_guns |= id.bit();
            if gun.attacks.len() > 1 {
                let is_loaded = gun.attacks.iter().map(|attack| attack.is_loaded(&unit.condition));
                loaded_attacks.push(is_loaded.fold(0, |bits, is_loaded| bits << 1 | u32::from(is_loaded)));
            }
        }
        let mut mounts = SlotSet::default();
        for system in [
            System::Shoulder,
            System::UpperArm,
            System::LowerArm,
            System::Limb,
            System::Stabiliser,
        ] {
            mounts |= unit.design.system(system);
        }
        let capabilities = &unit.capabilities;
        Self {
            design: Arc::clone(&unit.design),
            state: ArmamentState {
                usable_guns,
                loaded_attacks,
                damaged_mounts: mounts & capabilities.disabled,
                postures: [false, true].map(|prone| Posture::open_to(unit, prone)),
                has_targeting_computer: capabilities.devices.has(Device::TargetingComputer),
                troopers: capabilities.troopers,
                dissipation: capabilities.dissipation,
                abilities: unit.crew.abilities,
                hindrances: unit.hindrances,
            },
        }
    }

    /// The table of the unit whose armament this is.
    pub fn firepower(&self, unit: &Combatant) -> Arc<Firepower> {
        thread_local! {
            /// The one that was used last comes first.
            static SHELF: RefCell<VecDeque<Box<Entry>>> = RefCell::default();
        }
        SHELF.with_borrow_mut(|shelf| {
            let known = shelf.iter().position(|entry| entry.armament == *self);
            let entry = known.and_then(|index| shelf.remove(index)).unwrap_or_else(|| {
                Box::new(Entry {
                    armament: self.clone(),
                    firepower: Arc::new(Firepower::of(unit)),
                })
            });
            let firepower = Arc::clone(&entry.firepower);
            shelf.truncate(MOST_TABLES - 1);
            shelf.push_front(entry);
            firepower
        })
    }
}
