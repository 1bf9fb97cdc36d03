//! The changes to weapons, ammunition, equipment and arm actuators.

use std::mem::discriminant;

use super::RefitClass;
use super::work::{Change, RefitWork};
use crate::roster::Spare;
use crate::unit::{Design, ItemRole, Location, Part, System, Tech, part_price};
use crate::workshop::figures::FIGURES;
use crate::workshop::yard::Goods;

/// A part together with its design and its place among that design's parts.
#[derive(Clone, Copy)]
struct Fitting<'a> {
    design: &'a Design,
    place: usize,
    part: &'a Part,
}

/// How near an item of the new design is to a like one of the old. The nearest pairs are made first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Nearness {
    SameSlots,
    SameMounting,
    SameFacing,
    Turned,
    Moved,
}

impl RefitWork {
    pub(super) fn compare_gear(&mut self, old: &Design, new: &Design) {
        let mut gone = self.fittings(old);
        let mut come = self.fittings(new);
        use Nearness::*;
        for nearness in [SameSlots, SameMounting, SameFacing, Turned, Moved] {
            come.retain(|&to| {
                let Some(found) = gone.iter().position(|from| from.nearness(to) == Some(nearness)) else {
                    return true;
                };
                self.keep(gone.remove(found), to, nearness);
                false
            });
        }
        gone.retain(|fitting| fitting.is_worked_on());
        come.retain(|fitting| fitting.is_worked_on());

        // Each new item takes the place of whichever old one makes for the easiest class.
        for class in [RefitClass::Reload, RefitClass::A, RefitClass::B, RefitClass::C] {
            come.retain(|&to| {
                let Some(found) = gone.iter().position(|from| from.class_to_replace(to) == Some(class)) else {
                    return true;
                };
                self.replace(gone.remove(found), to, class);
                false
            });
        }
        for from in gone {
            let label = format!("Remove {} from the {}", from.part.name, from.location_name());
            self.change_gear(label, RefitClass::A, from.minutes(), [from, from]);
            self.removed.push(from.place);
        }
        for to in come {
            let label = format!("Fit {} in the {}", to.part.name, to.location_name());
            self.change_gear(label, RefitClass::D, to.minutes(), [to, to]);
            self.fit(to);
        }
    }

    /// Lists the parts that could stay aboard. The slots of armour and structure go with the frame.
    fn fittings<'a>(&self, design: &'a Design) -> Vec<Fitting<'a>> {
        let mut fittings = Vec::new();
        for (place, part) in design.parts().iter().enumerate() {
            match part.item.role {
                ItemRole::Filler => {}
                ItemRole::System(system) if self.replaced_systems.contains(&system) => {}
                _ => fittings.push(Fitting { design, place, part }),
            }
        }
        fittings
    }

    fn keep(&mut self, from: Fitting, to: Fitting, nearness: Nearness) {
        self.kept.push((from.place, to.place));
        if nearness < Nearness::Turned || !to.is_worked_on() {
            return;
        }
        let name = &to.part.name;
        let label = match nearness {
            Nearness::Turned => format!("Turn {name} round in the {}", to.location_name()),
            _ => format!(
                "Move {name} from the {} to the {}",
                from.location_name(),
                to.location_name()
            ),
        };
        self.change_gear(label, RefitClass::C, from.minutes() + to.minutes(), [from, to]);
        self.fitted_in.extend(to.locations());
    }

    fn replace(&mut self, from: Fitting, to: Fitting, class: RefitClass) {
        let [old_name, new_name] = [&from.part.name, &to.part.name];
        let label = if old_name == new_name {
            format!("Replace {old_name} in the {}", to.location_name())
        } else {
            format!("Fit {new_name} for {old_name} in the {}", to.location_name())
        };
        let minutes = match class {
            RefitClass::Reload => FIGURES.minutes.change_of_ammunition,
            _ => from.minutes() + to.minutes(),
        };
        self.change_gear(label, class, minutes, [from, to]);
        self.removed.push(from.place);
        self.fit(to);
    }

    fn fit(&mut self, fitting: Fitting) {
        let Fitting { design, part, .. } = fitting;
        match Spare::of_part(design, part) {
            Some(spare) => self.spares.push(spare),
            None => self.buy(
                part.name.clone(),
                part_price(design, part),
                Some(Goods::Item(part.item)),
            ),
        }
        self.fitted_in.extend(fitting.locations());
    }

    fn change_gear(&mut self, label: String, class: RefitClass, minutes: u32, fittings: [Fitting; 2]) {
        let is_of_pods = self.are_configurations || fittings.iter().all(|fitting| fitting.is_pod());
        self.changes.push(Change {
            label,
            class,
            minutes,
            pod_locations: is_of_pods.then(|| fittings.map(|fitting| fitting.part.location)),
        });
    }
}

impl Fitting<'_> {
    /// Gives `None` if the two are not the same piece of equipment.
    fn nearness(self, other: Self) -> Option<Nearness> {
        let [a, b] = [self.part, other.part];
        if a.item != b.item || a.name != b.name || a.armored != b.armored || !self.weighs_the_same_as(other) {
            return None;
        }
        Some(if a.location != b.location {
            Nearness::Moved
        } else if a.rear != b.rear {
            Nearness::Turned
        } else if self.design.is_pod(a) != other.design.is_pod(b) {
            Nearness::SameFacing
        } else if a.slots != b.slots || self.design.blueprint().mek().is_none() {
            Nearness::SameMounting
        } else {
            Nearness::SameSlots
        })
    }

    fn weighs_the_same_as(self, other: Self) -> bool {
        self.design.tons_of(self.part) == other.design.tons_of(other.part)
    }

    /// Gives the class of putting `new` where this was, or `None` if it does not count as taking its place.
    fn class_to_replace(self, new: Self) -> Option<RefitClass> {
        let roles = (&self.part.item.role, &new.part.item.role);
        if self.part.location != new.part.location || matches!(roles.1, ItemRole::Case | ItemRole::CaseTwo) {
            return None;
        }
        let is_same_sort = match roles {
            (ItemRole::Ammo(a), ItemRole::Ammo(b)) if a.feeds == b.feeds && self.weighs_the_same_as(new) => {
                return Some(RefitClass::Reload);
            }
            (ItemRole::Weapon(a), ItemRole::Weapon(b)) => {
                a.class == b.class || (a.class.is_energy() && b.class.is_energy())
            }
            (a, b) => discriminant(a) == discriminant(b),
        };
        Some(if is_same_sort && self.size() == new.size() {
            RefitClass::A
        } else if self.size() >= new.size() {
            RefitClass::B
        } else {
            RefitClass::C
        })
    }

    /// A vehicle's items are measured by the slots that they would take in a Mek.
    fn size(self) -> u8 {
        match self.design.blueprint().mek() {
            Some(_) => self.part.slots.count(),
            None => self.part.item.slots,
        }
    }

    /// The other systems come and go with the frame, and the Clans' CASE is built in.
    fn is_worked_on(self) -> bool {
        match self.part.item.role {
            ItemRole::System(system) => matches!(system, System::LowerArm | System::Hand),
            ItemRole::Case => self.design.blueprint().tech != Tech::Clan,
            _ => true,
        }
    }

    /// An omni's lower arms and hands come off like its pods.
    fn is_pod(self) -> bool {
        match self.part.item.role {
            ItemRole::System(_) => self.design.is_omni(),
            _ => self.design.is_pod(self.part),
        }
    }

    fn minutes(self) -> u32 {
        FIGURES.minutes.for_item(self.part.item)
    }

    fn location_name(self) -> &'static str {
        self.design.blueprint().location_name(self.part.location)
    }

    /// A split weapon has two.
    fn locations(self) -> impl Iterator<Item = Location> {
        self.design.locations().filter(move |&location| {
            location == self.part.location || self.design.slots_in(location).overlaps(self.part.slots)
        })
    }
}
