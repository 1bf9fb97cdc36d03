//! The jobs that would make a machine whole. They follow from its condition, so nothing about them is stored.

use super::{Machine, RATES};
use crate::money::CBills;
use crate::unit::{BinId, Location, Part, Role, SlotSet, System, UnitKind, part_price, section_price};

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub label: String,
    pub minutes: u32,
    pub price: CBills,
    task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    /// A lost location, with all that was in it.
    Rebuild(Location),
    Seal(Location),
    Mend(SlotSet),
    Structure(Location),
    Armor(Location),
    /// Tracks, wheels, skirts or rotor blades.
    Motive,
    Reload(BinId),
}

impl Machine {
    /// In the order in which they are done; none for a write-off.
    pub fn jobs(&self) -> Vec<Job> {
        if self.is_whole() || self.is_write_off() {
            return Vec::new();
        }
        let design = &self.design;
        let frame = design.locations().filter_map(|location| self.frame_job(location));
        let seals = design
            .locations()
            .filter(|&it| self.condition.is_flooded(it) && !self.is_gone(it))
            .map(|location| {
                let label = format!("Drain and seal the {}", design.blueprint().location_name(location));
                Job {
                    label,
                    minutes: RATES.minutes.flooded_location,
                    price: CBills::ZERO,
                    task: Task::Seal(location),
                }
            });
        let parts = design.parts().iter().filter_map(|part| self.part_job(part));
        let armor = design.locations().filter_map(|location| self.armor_job(location));
        let reloads = design.bins().filter_map(|(id, bin)| {
            let (part, missing) = (&design.parts()[bin.part], bin.shots - self.condition.shots(id));
            // A one-shot launcher's list price is that of the launcher, and its load is a small part of that.
            let full = part.item.price.percent(if matches!(part.item.role, Role::Ammo(_)) {
                100
            } else {
                10
            });
            let price = full.share(missing.into(), bin.shots.into());
            (missing > 0).then(|| Job {
                label: format!("Reload {}", part.name),
                minutes: RATES.minutes.reload,
                price,
                task: Task::Reload(id),
            })
        });
        let motive = (self.condition.mp_lost() > 0).then(|| Job {
            label: "Motive system".into(),
            minutes: RATES.minutes.motive_system,
            price: design.price().share(1, 200),
            task: Task::Motive,
        });
        frame
            .chain(seals)
            .chain(parts)
            .chain(motive)
            .chain(armor)
            .chain(reloads)
            .collect()
    }

    pub(super) fn finish(&mut self, job: &Job) {
        let (fresh, condition) = (self.design.fresh(), &mut self.condition);
        match job.task {
            Task::Rebuild(location) => {
                condition.set_structure(location, fresh.structure(location));
                condition.mend(self.design.slots_in(location));
                condition.drain(location);
            }
            Task::Seal(location) => condition.drain(location),
            Task::Mend(slots) => condition.mend(slots),
            Task::Structure(location) => condition.set_structure(location, fresh.structure(location)),
            Task::Armor(location) => [false, true]
                .into_iter()
                .for_each(|rear| condition.set_armor(location, rear, fresh.armor(location, rear))),
            Task::Motive => condition.set_mp_lost(&self.design, 0),
            Task::Reload(bin) => condition.set_shots(bin, fresh.shots(bin)),
        }
    }

    fn is_gone(&self, location: Location) -> bool {
        self.condition.is_lost(location) && !self.design.fresh().is_lost(location)
    }

    fn frame_job(&self, location: Location) -> Option<Job> {
        let (design, name) = (&self.design, self.design.blueprint().location_name(location));
        let (left, whole) = (self.condition.structure(location), design.fresh().structure(location));
        let price = section_price(design, location).share((whole - left).into(), whole.into());
        if design.kind().is_infantry() {
            let (label, minutes) = match design.kind() {
                UnitKind::Infantry => (
                    format!("Replace {} of its soldiers", whole - left),
                    RATES.minutes.soldier * u32::from(whole - left),
                ),
                _ => (format!("Replace the {name}"), RATES.minutes.lost_location),
            };
            (left < whole).then_some(Job {
                label,
                minutes,
                price,
                task: Task::Structure(location),
            })
        } else if self.is_gone(location) {
            let inside = design.parts().iter().filter(|part| part.location == location);
            let price = price + inside.map(|part| self.mending_price(part)).sum();
            Some(Job {
                label: format!("Rebuild the {name}"),
                minutes: RATES.minutes.lost_location,
                price,
                task: Task::Rebuild(location),
            })
        } else {
            (left < whole).then(|| {
                let minutes = RATES.minutes.structure[usize::from(4 * left / whole)];
                Job {
                    label: format!("Structure of the {name}"),
                    minutes,
                    price,
                    task: Task::Structure(location),
                }
            })
        }
    }

    fn part_job(&self, part: &Part) -> Option<Job> {
        let hits = part.slots & self.condition.hits();
        let minutes = match part.item.role {
            Role::System(System::Cockpit) => RATES.minutes.cockpit,
            Role::HeatSink | Role::JumpJet => RATES.minutes.heat_sink_or_jump_jet,
            _ => RATES.minutes.other_part,
        };
        (!hits.is_empty() && !self.is_gone(part.location)).then(|| {
            let label = format!(
                "{} in the {}",
                part.name,
                self.design.blueprint().location_name(part.location)
            );
            Job {
                label,
                minutes,
                price: self.mending_price(part),
                task: Task::Mend(hits),
            }
        })
    }

    /// Most parts are replaced. The big systems are mended a slot at a time, and ammunition is paid for on reloading.
    fn mending_price(&self, part: &Part) -> CBills {
        part_price(&self.design, part).percent(match part.item.role {
            Role::System(System::Engine) => RATES.engine_slot_percent,
            Role::System(System::Gyro | System::Sensors | System::LifeSupport) => RATES.system_slot_percent,
            Role::Ammo(_) => 0,
            _ => 100,
        })
    }

    fn armor_job(&self, location: Location) -> Option<Job> {
        let faces = if location.is_torso() {
            &[false, true][..]
        } else {
            &[false]
        };
        let missing = |&rear: &bool| self.design.fresh().armor(location, rear) - self.condition.armor(location, rear);
        let points = u32::from(faces.iter().map(missing).sum::<u16>());
        (points > 0).then(|| Job {
            label: format!("Armour of the {}", self.design.blueprint().location_name(location)),
            minutes: points * RATES.minutes.armor_point,
            price: RATES.price_of_an_armor_point.times(points),
            task: Task::Armor(location),
        })
    }
}
