//! The slots of a Mek's engine, gyro, cockpit and arm actuators.

use super::slots::run;
use super::{Draft, DraftItem, EditRefusal};
use crate::unit::Location::{self, *};
use crate::unit::{Cockpit, Fault, Gear, Item, SlotSet, Spot, System};

/// The engine has this many slots above the gyro, and the rest below it.
const ENGINE_ABOVE_GYRO: u8 = 3;
const LOWER_ARM_SLOT: u8 = 2;
const HAND_SLOT: u8 = 3;

/// How far down an arm its actuators go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arm {
    UpperOnly,
    Lower,
    Hand,
}

impl DraftItem {
    pub(super) fn is_forearm_of(&self, arm: Location) -> bool {
        matches!(self.system(), Some(System::LowerArm | System::Hand)) && self.location == Some(arm)
    }
}

impl Draft {
    /// Gives `None` for a location that is not a biped's arm.
    pub fn arm(&self, arm: Location) -> Option<Arm> {
        if !self.is_mek() || !arm.is_arm() || self.shell.is_leg(arm) {
            return None;
        }
        let has = |system| {
            let mut items = self.items.iter();
            items.any(|item| item.system() == Some(system) && item.location == Some(arm))
        };
        Some(if has(System::Hand) {
            Arm::Hand
        } else if has(System::LowerArm) {
            Arm::Lower
        } else {
            Arm::UpperOnly
        })
    }

    /// An omni's lower arms and hands are pods.
    pub fn set_arm(&mut self, arm: Location, to: Arm) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            if draft.arm(arm).is_none() {
                return Err(EditRefusal::OnlyOn("biped's arm"));
            }
            if let Some(gun) = draft.big_gun_in(arm)
                && to != Arm::UpperOnly
            {
                return Err(EditRefusal::Breaks(Fault::NeedsThere {
                    name: gun.name().into(),
                    spot: Spot::on(&draft.shell, arm),
                    what: "an arm with no lower arm or hand actuator, since this is an OmniMek",
                }));
            }
            let actuators = [(LOWER_ARM_SLOT, System::LowerArm), (HAND_SLOT, System::Hand)];
            let layout = match to {
                Arm::UpperOnly => &[],
                Arm::Lower => &actuators[..1],
                Arm::Hand => &actuators[..],
            };
            draft.lay_out(arm, &[System::LowerArm, System::Hand], layout)
        })
    }

    /// Whether this item in this location leaves no place for a lower arm or a hand.
    pub(super) fn displaces_forearm(&self, item: &Item, location: Location) -> bool {
        self.shell.is_omni() && self.is_mek() && location.is_arm() && !self.shell.is_quad() && item.is_big_gun()
    }

    pub(super) fn big_gun_in(&self, arm: Location) -> Option<&DraftItem> {
        let mut here = self.items.iter().filter(|item| item.is_in(arm));
        here.find(|entry| entry.item().is_some_and(|item| self.displaces_forearm(item, arm)))
    }

    pub(super) fn forearm_slots(&self, arm: Location) -> u8 {
        self.items.iter().filter(|item| item.is_forearm_of(arm)).count() as u8
    }

    pub(super) fn lay_out_head(&mut self, cockpit: Cockpit) -> Result<(), EditRefusal> {
        use System::{LifeSupport, Sensors};
        let mut layout = vec![(0, LifeSupport), (1, Sensors), (2, System::Cockpit)];
        match cockpit {
            Cockpit::Small => layout.push((3, Sensors)),
            _ => layout.extend([(4, Sensors), (5, LifeSupport)]),
        }
        self.lay_out(Head, &[LifeSupport, Sensors, System::Cockpit], &layout)
    }

    /// Gives a Mek's engine and gyro the slots that their kinds take.
    pub(super) fn lay_out_core(&mut self) -> Result<(), EditRefusal> {
        let Some(mek) = self.shell.mek() else {
            return Ok(());
        };
        let has_gyro = self.items.iter().any(|item| item.system() == Some(System::Gyro));
        let gyro_slots = match mek.cockpit {
            Cockpit::Interface if !has_gyro => 0,
            _ => mek.gyro.slots(),
        };
        let gyro = ENGINE_ABOVE_GYRO..ENGINE_ABOVE_GYRO + gyro_slots;
        let system_at = |slot| {
            if gyro.contains(&slot) {
                System::Gyro
            } else {
                System::Engine
            }
        };
        let slots = 0..gyro_slots + self.shell.engine_slots_in(CenterTorso);
        let layout: Vec<_> = slots.map(|slot| (slot, system_at(slot))).collect();
        self.lay_out(CenterTorso, &[System::Engine, System::Gyro], &layout)?;

        for side in [LeftTorso, RightTorso] {
            // The engine keeps the slots that it has and takes free ones next, so that nothing moves unless it must.
            let engine = self.items.iter().filter(|item| item.system() == Some(System::Engine));
            let held = engine.fold(SlotSet::default(), |held, item| held | item.slots);
            let free = self.free_in(side);
            let mut slots: Vec<u8> = (0..side.slot_count()).collect();
            slots.sort_by_key(|&slot| {
                let slot = run(side, slot, 1);
                (!held.overlaps(slot), !free.overlaps(slot))
            });
            slots.truncate(self.shell.engine_slots_in(side).into());
            let layout: Vec<_> = slots.into_iter().map(|slot| (slot, System::Engine)).collect();
            self.lay_out(side, &[System::Engine], &layout)?;
        }
        Ok(())
    }

    /// Makes the layout all that a location has of these systems. What was in its way moves within the location, or is
    /// left to be placed.
    fn lay_out(&mut self, location: Location, systems: &[System], layout: &[(u8, System)]) -> Result<(), EditRefusal> {
        let spot = Spot::on(&self.shell, location);
        let no_room = |name: &str| EditRefusal::NoRoom {
            name: name.into(),
            spot,
        };
        let stands_for =
            |item: &DraftItem, (slot, system)| item.system() == Some(system) && item.slots == run(location, slot, 1);
        self.items.retain(|item| {
            let is_laid_out = item.is_in(location) && item.system().is_some_and(|system| systems.contains(&system));
            !is_laid_out || layout.iter().any(|&place| stands_for(item, place))
        });

        let mut displaced = Vec::new();
        for &(number, system) in layout {
            let slot = run(location, number, 1);
            let gear = Gear::from(Item::of_system(system));
            if slot.is_empty() {
                return Err(no_room("so large an engine and gyro"));
            }
            if self.items.iter().any(|item| stands_for(item, (number, system))) {
                continue;
            }
            if let Some(index) = self.items.iter().position(|item| item.slots.overlaps(slot)) {
                self.items[index].lift();
                displaced.push(index);
            }
            self.push(gear, 1, Some(location), slot);
        }
        for index in displaced {
            let is_placed_again = self.put(index, location, None).is_ok();
            let item = &self.items[index];
            if !is_placed_again && (item.system().is_some() || (self.is_pods_only && !item.is_pod())) {
                return Err(no_room(item.name()));
            }
        }
        Ok(())
    }
}
