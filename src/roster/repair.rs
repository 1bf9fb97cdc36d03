//! The jobs that would make a machine whole. They follow from its condition, so nothing about them is stored.
//! They set what a damaged machine is worth, on either side. The workshop finds the parts and the hours for them.

use super::{Machine, RATES};
use crate::money::CBills;
use crate::unit::{BinId, ItemRole, Location, Part, SlotSet, System, UnitKind, part_price, section_price};

/// A one-shot launcher's list price is that of the launcher, and its load costs this percentage of that.
const ONE_SHOT_LOAD_PERCENT: u8 = 10;
/// Mending a motive system costs this many hundredths of a percent of the vehicle's list price.
const MOTIVE_REPAIR_BASIS_POINTS: u8 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct RepairJob {
    pub label: String,
    pub minutes: u32,
    pub price: CBills,
    /// The slots of the parts that its price pays for.
    pub slots: SlotSet,
    task: RepairTask,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum RepairTask {
    /// Replaces a lost location, with all that was in it but these slots, which stay broken.
    Rebuild(Location, SlotSet),
    Seal(Location),
    Mend(SlotSet),
    Structure(Location),
    Armor(Location),
    /// Mends tracks, wheels, skirts or rotor blades.
    Motive,
    Reload(BinId),
}

impl Machine {
    /// Lists the jobs in the order in which they are done. A write-off has none.
    pub fn jobs(&self) -> Vec<RepairJob> {
        self.jobs_without(SlotSet::default())
    }

    /// Lists the jobs that can be done while the parts in these slots are missing.
    pub fn jobs_without(&self, missing: SlotSet) -> Vec<RepairJob> {
        let mut jobs = Vec::new();
        if self.is_undamaged() || self.is_write_off() {
            return jobs;
        }
        let design = &self.design;
        jobs.extend(
            design
                .locations()
                .filter_map(|location| self.structure_job(location, missing)),
        );
        jobs.extend(design.locations().filter_map(|location| self.seal_job(location)));
        let parts = design.parts().iter().filter(|part| !part.slots.overlaps(missing));
        jobs.extend(parts.filter_map(|part| self.part_job(part)));
        jobs.extend(self.motive_job());
        jobs.extend(design.locations().filter_map(|location| self.armor_job(location)));
        jobs.extend(self.reload_jobs(missing));
        jobs
    }

    pub fn finish(&mut self, job: &RepairJob) {
        let fresh = self.design.fresh();
        let condition = &mut self.condition;
        match job.task {
            RepairTask::Rebuild(location, left_broken) => {
                condition.set_structure(location, fresh.structure(location));
                condition.repair_slots(self.design.slots_in(location));
                condition.drain(location);
                for slot in left_broken.iter() {
                    condition.hit(&self.design, slot);
                }
            }
            RepairTask::Seal(location) => condition.drain(location),
            RepairTask::Mend(slots) => condition.repair_slots(slots),
            RepairTask::Structure(location) => condition.set_structure(location, fresh.structure(location)),
            RepairTask::Armor(location) => {
                for rear in [false, true] {
                    condition.set_armor(location, rear, fresh.armor(location, rear));
                }
            }
            RepairTask::Motive => condition.set_mp_lost(&self.design, 0),
            RepairTask::Reload(bin) => condition.set_shots(bin, fresh.shots(bin)),
        }
    }

    pub fn is_blown_off(&self, location: Location) -> bool {
        self.condition.is_lost(location) && !self.design.fresh().is_lost(location)
    }

    fn structure_job(&self, location: Location, missing_parts: SlotSet) -> Option<RepairJob> {
        let design = &self.design;
        let left = self.condition.structure(location);
        let whole = design.fresh().structure(location);
        if left == whole {
            return None;
        }
        let missing = whole - left;
        let name = design.blueprint().location_name(location);
        let price = section_price(design, location).share(missing.into(), whole.into());
        let job = |label, minutes| RepairJob {
            label,
            minutes,
            price,
            slots: SlotSet::default(),
            task: RepairTask::Structure(location),
        };
        Some(if design.kind() == UnitKind::Infantry {
            job(
                format!("Replace {missing} of its soldiers"),
                RATES.minutes.soldier * u32::from(missing),
            )
        } else if design.kind().is_infantry() {
            job(format!("Replace the {name}"), RATES.minutes.lost_location)
        } else if self.is_blown_off(location) {
            let left_broken = missing_parts & design.slots_in(location);
            let mut rebuilding = RepairJob {
                task: RepairTask::Rebuild(location, left_broken),
                ..job(format!("Rebuild the {name}"), RATES.minutes.lost_location)
            };
            for part in design.parts() {
                if part.location == location && !part.slots.overlaps(missing_parts) {
                    rebuilding.price += self.mending_price(part);
                    rebuilding.slots |= part.slots;
                }
            }
            rebuilding
        } else {
            let quarters_left = usize::from(4 * left / whole);
            job(
                format!("Structure of the {name}"),
                RATES.minutes.structure[quarters_left],
            )
        })
    }

    fn seal_job(&self, location: Location) -> Option<RepairJob> {
        if !self.condition.is_flooded(location) || self.is_blown_off(location) {
            return None;
        }
        Some(RepairJob {
            label: format!("Drain and seal the {}", self.design.blueprint().location_name(location)),
            minutes: RATES.minutes.flooded_location,
            price: CBills::ZERO,
            slots: SlotSet::default(),
            task: RepairTask::Seal(location),
        })
    }

    fn motive_job(&self) -> Option<RepairJob> {
        (self.condition.mp_lost() > 0).then(|| RepairJob {
            label: "Motive system".into(),
            minutes: RATES.minutes.motive_system,
            price: self.design.price().basis_points(MOTIVE_REPAIR_BASIS_POINTS),
            slots: SlotSet::default(),
            task: RepairTask::Motive,
        })
    }

    fn reload_jobs(&self, missing_parts: SlotSet) -> Vec<RepairJob> {
        let mut jobs = Vec::new();
        for (id, bin) in self.design.bins() {
            let missing = bin.shots - self.condition.shots(id);
            if missing == 0 || bin.slots.overlaps(missing_parts) {
                continue;
            }
            let part = &self.design.parts()[bin.part];
            let full_load = match part.item.role {
                ItemRole::Ammo(_) => part.item.price,
                _ => part.item.price.percent(ONE_SHOT_LOAD_PERCENT),
            };
            jobs.push(RepairJob {
                label: format!("Reload {}", part.name),
                minutes: RATES.minutes.reload,
                price: full_load.share(missing.into(), bin.shots.into()),
                slots: SlotSet::default(),
                task: RepairTask::Reload(id),
            });
        }
        jobs
    }

    fn part_job(&self, part: &Part) -> Option<RepairJob> {
        let hits = part.slots & self.condition.hits();
        if hits.is_empty() || self.is_blown_off(part.location) {
            return None;
        }
        let location = self.design.blueprint().location_name(part.location);
        Some(RepairJob {
            label: format!("{} in the {location}", part.name),
            minutes: match part.item.role {
                ItemRole::System(System::Cockpit) => RATES.minutes.cockpit,
                ItemRole::HeatSink | ItemRole::JumpJet => RATES.minutes.heat_sink_or_jump_jet,
                _ => RATES.minutes.other_part,
            },
            price: self.mending_price(part),
            slots: hits,
            task: RepairTask::Mend(hits),
        })
    }

    /// Most parts are replaced. The big systems are mended a slot at a time, and ammunition is paid for on reloading.
    fn mending_price(&self, part: &Part) -> CBills {
        part_price(&self.design, part).percent(match part.item.role {
            ItemRole::System(System::Engine) => RATES.engine_slot_percent,
            ItemRole::System(System::Gyro | System::Sensors | System::LifeSupport) => RATES.system_slot_percent,
            ItemRole::Ammo(_) => 0,
            _ => 100,
        })
    }

    fn armor_job(&self, location: Location) -> Option<RepairJob> {
        let missing =
            |rear| u32::from(self.design.fresh().armor(location, rear) - self.condition.armor(location, rear));
        let mut points = missing(false);
        if location.is_torso() {
            points += missing(true);
        }
        (points > 0).then(|| RepairJob {
            label: format!("Armour of the {}", self.design.blueprint().location_name(location)),
            minutes: points * RATES.minutes.armor_point,
            price: RATES.price_of_an_armor_point.times(points),
            slots: SlotSet::default(),
            task: RepairTask::Armor(location),
        })
    }
}
