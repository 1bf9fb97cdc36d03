//! The changes to the engine, gyro, cockpit, structure, myomers, turret, heat sinks and armour.

use super::RefitClass;
use super::work::{Change, RefitWork};
use crate::money::CBills;
use crate::roster::{Spare, SpareKind};
use crate::unit::{
    Component, Design, Device, FramePrices, Item, ItemRole, Location, SinkKind, System, Tech, part_price, section_price,
};
use crate::workshop::figures::FIGURES;
use crate::workshop::yard::Goods;

impl RefitWork {
    pub(super) fn compare_frames(&mut self, old: &Design, new: &Design) {
        let minutes = &FIGURES.minutes;
        let engine_class = if self.has_kit { RefitClass::D } else { RefitClass::E };
        self.compare_system(old, new, System::Engine, engine_class, minutes.engine);
        self.compare_system(old, new, System::Gyro, RefitClass::D, minutes.gyro);
        self.compare_cockpits(old, new);
        self.compare_skeletons(old, new);
        self.compare_turrets(old, new);
        self.compare_sinks_in_engine(old, new);
        self.compare_armor(old, new);
    }

    fn compare_system(&mut self, old: &Design, new: &Design, system: System, class: RefitClass, minutes: u32) {
        let [from, to] = [old, new].map(|design| Spare::of_system(design, system));
        if from.map(|spare| spare.kind) == to.map(|spare| spare.kind) {
            return;
        }
        let label = match to {
            Some(spare) => format!("Fit {spare}"),
            None => format!("Remove {}", from.map_or(String::new(), |spare| spare.to_string())),
        };
        self.change(label, class, 2 * minutes);
        self.spares.extend(to);
        self.replace_system(new, system);
    }

    fn replace_system(&mut self, new: &Design, system: System) {
        self.replaced_systems.push(system);
        let parts = new.parts().iter();
        let of_system = parts.filter(|part| part.item.role == ItemRole::System(system));
        self.fitted_in.extend(of_system.map(|part| part.location));
    }

    fn compare_cockpits(&mut self, old: &Design, new: &Design) {
        let Some(cockpit) = changed(old, new, |component| matches!(component, Component::Cockpit(_))) else {
            return;
        };
        self.change(format!("Fit {cockpit}"), RefitClass::E, 2 * FIGURES.minutes.cockpit);
        let mut parts = new.parts().iter();
        let part = parts.find(|part| part.item.role == ItemRole::System(System::Cockpit));
        let price = part.map_or(CBills::ZERO, |part| part_price(new, part));
        self.buy(cockpit.to_string(), price, Some(Goods::Component(cockpit)));
        self.replace_system(new, System::Cockpit);
    }

    /// New structure or myomers mean taking every location out and putting it in again.
    fn compare_skeletons(&mut self, old: &Design, new: &Design) {
        let prices = FramePrices::of(new);
        let mut bought = Vec::new();
        if let Some(structure) = changed_structure(old, new) {
            let goods = Some(Goods::Component(structure));
            bought.push((structure.to_string(), prices.structure, goods));
        }
        if myomer(old) != myomer(new) {
            let name = myomer(new).map_or("Standard myomers".into(), |item| item.name.clone());
            bought.push((name, prices.myomers, myomer(new).map(Goods::Item)));
        }
        for (name, price, goods) in bought {
            let minutes = 2 * FIGURES.minutes.mek_location * new.locations().count() as u32;
            self.change(format!("Rebuild with {name}"), RefitClass::F, minutes);
            self.buy(name, price, goods);
            self.fitted_in.extend(new.locations());
        }
    }

    fn compare_turrets(&mut self, old: &Design, new: &Design) {
        let minutes = FIGURES.minutes.turret;
        for turret in [Location::Turret, Location::FrontTurret] {
            let name = new.blueprint().location_name(turret);
            if new.has(turret) && !old.has(turret) {
                self.change(format!("Fit a {name}"), RefitClass::D, minutes);
                self.buy("Turret".into(), section_price(new, turret), None);
            } else if old.has(turret) && !new.has(turret) {
                self.change(format!("Remove the {name}"), RefitClass::A, minutes);
            }
        }
    }

    /// The sinks that have slots are compared with the rest of the gear.
    fn compare_sinks_in_engine(&mut self, old: &Design, new: &Design) {
        let (Some((old_sink, old_count)), Some((new_sink, new_count))) = (sinks_in_engine(old), sinks_in_engine(new))
        else {
            return;
        };
        let staying = if old_sink == new_sink {
            old_count.min(new_count)
        } else {
            0
        };
        let [out, put_in] = [old_count - staying, new_count - staying];
        // An omni may carry more sinks as pods inside its engine.
        let pod_locations = (new.is_omni() && old_sink == new_sink).then_some([Location::CenterTorso; 2]);
        let mut change = |label, class, count: usize| {
            if count > 0 {
                self.changes.push(Change {
                    label,
                    class,
                    minutes: FIGURES.minutes.heat_sink_or_actuator * count as u32,
                    pod_locations,
                });
            }
        };
        change(format!("Remove {out} × {old_sink} from the engine"), RefitClass::A, out);
        change(
            format!("Fit {put_in} × {new_sink} in the engine"),
            RefitClass::D,
            put_in,
        );
        self.removed_sinks = vec![old_sink; out];
        self.spares.extend(vec![new_sink; put_in]);
    }

    /// Armour of the same kind stays on, and only the difference is worked on or paid for.
    fn compare_armor(&mut self, old: &Design, new: &Design) {
        let new_kind = changed_armor(old, new);
        let mut points_on = 0;
        let mut points_off = 0;
        for (location, rear) in faces(new) {
            let had = if old.has(location) {
                old.fresh().armor(location, rear)
            } else {
                0
            };
            let has = new.fresh().armor(location, rear);
            let staying = if new_kind.is_some() { 0 } else { had.min(has) };
            points_off += u32::from(had - staying);
            points_on += u32::from(has - staying);
            if has > staying {
                self.fitted_in.insert(location);
            }
        }
        let label = match (new_kind, points_on, points_off) {
            (Some(kind), ..) => format!("Fit {points_on} points of {kind}"),
            (None, 0, 0) => return,
            (None, _, 0) => format!("Add {} of armour", points(points_on)),
            (None, 0, _) => format!("Remove {} of armour", points(points_off)),
            (None, ..) => format!("Add {} of armour, and remove {points_off}", points(points_on)),
        };
        let minutes = match new.blueprint().mek() {
            Some(_) => FIGURES.minutes.mek_armor_point,
            None => FIGURES.minutes.vehicle_armor_point,
        };
        self.change(label, RefitClass::A, minutes * (points_on + points_off));
        let price = FramePrices::of(new).armor_point.times(points_on);
        self.buy(
            format!("{} of armour", points(points_on)),
            price,
            new_kind.map(Goods::Component),
        );
    }
}

fn points(count: u32) -> String {
    if count == 1 {
        "1 point".into()
    } else {
        format!("{count} points")
    }
}

/// Lists each location with `false` for its front, and again with `true` if it has rear armour.
pub(super) fn faces(design: &Design) -> impl Iterator<Item = (Location, bool)> {
    let both = design
        .locations()
        .flat_map(|location| [(location, false), (location, true)]);
    both.filter(|&(location, rear)| !rear || location.is_torso())
}

pub(super) fn changed_armor(old: &Design, new: &Design) -> Option<Component> {
    changed(old, new, |component| matches!(component, Component::Armor(..)))
}

pub(super) fn changed_structure(old: &Design, new: &Design) -> Option<Component> {
    changed(old, new, |component| matches!(component, Component::Structure(..)))
}

/// Gives the new design's component of this sort, if the old design does not have it.
fn changed(old: &Design, new: &Design, is_of_sort: fn(&Component) -> bool) -> Option<Component> {
    let component = new.components().into_iter().find(is_of_sort)?;
    (!old.components().contains(&component)).then_some(component)
}

/// Standard myomers are no item.
fn myomer(design: &Design) -> Option<&'static Item> {
    let mut items = design.parts().iter().map(|part| part.item);
    items.find(|item| matches!(item.device, Some(Device::Tsm | Device::IndustrialTsm)))
}

/// Gives a Mek's kind of heat sink, and how many of them have no slots.
fn sinks_in_engine(design: &Design) -> Option<(Spare, usize)> {
    let total = usize::from(design.blueprint().mek()?.heat_sinks);
    let key = design.components().into_iter().find_map(|component| match component {
        Component::HeatSinks(SinkKind::Single) => Some("Heat Sink"),
        Component::HeatSinks(SinkKind::Double(Tech::InnerSphere)) => Some("ISDoubleHeatSink"),
        Component::HeatSinks(SinkKind::Double(Tech::Clan)) => Some("CLDoubleHeatSink"),
        _ => None,
    })?;
    let spare = Spare {
        kind: SpareKind::Gear(Item::named(key, design.blueprint().tech)?),
        price: FramePrices::of(design).heat_sink,
    };
    let in_slots = design
        .parts()
        .iter()
        .filter(|part| part.item.role == ItemRole::HeatSink);
    Some((spare, total.saturating_sub(in_slots.count())))
}
