//! The numbers that format 1 gave to a design's slots, bins and guns, and what each of them stood for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::snapshot::{Gear, Item, Role, find_item};
use super::{Blueprint, Frame, Location, Motive, SlotNumber};

const SLOTS_IN_A_DESIGN: u8 = 128;
const SLOT_NUMBERS_IN_A_LOCATION: u8 = 16;
/// A gun with at least this many slots may go on in the next location.
const SPLIT_GUN_SLOTS: u8 = 8;
const MOST_GUNS_IN_AN_ARRAY: usize = 4;
const HEAVIEST_ORDINARY_MEK: f64 = 100.0;

/// A bin's or a gun's number is its place in its list.
#[derive(Debug, Default, PartialEq)]
pub struct Layout {
    pub slots: Vec<(SlotNumber, Source)>,
    pub bins: Vec<Source>,
    pub guns: Vec<GunLayout>,
}

/// What a slot, a bin or a gun is made from. It does not depend on any equipment table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The entry at this place in a location's gear. An item that has several entries goes by its first.
    Listed { location: Location, entry: usize },
    /// One of the hits, from 0, that a system can take which the design does not list.
    Unlisted {
        location: Location,
        system: System,
        hit: u8,
    },
    /// A platoon's own weapons.
    SmallArms,
}

/// What a vehicle, a fighter or a ProtoMek has without listing it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum System {
    Engine,
    Sensors,
    Stabiliser,
    TurretDrive,
    Steering,
    Avionics,
    FireControl,
    Cooling,
    Limb,
}

#[derive(Debug, PartialEq)]
pub struct GunLayout {
    pub source: Source,
    pub attacks: Vec<AttackLayout>,
}

/// One way to fire a gun.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackLayout {
    /// The bins that it draws on.
    pub bins: Vec<Source>,
    /// The rounds of ammunition that it spends.
    pub rounds: u8,
    /// It gives its target heat in place of damage.
    pub heats: bool,
}

/// One item where it is mounted.
struct Part {
    /// It is `None` for a name that the table lacked.
    item: Option<&'static Item>,
    source: Source,
    location: Location,
    size: Option<f32>,
    mek_slots: BTreeSet<SlotNumber>,
}

impl Part {
    fn role(&self) -> &'static Role {
        self.item.map_or(&Role::Other, |item| &item.role)
    }

    fn is(&self, item: Option<&'static Item>) -> bool {
        self.item.map(std::ptr::from_ref) == item.map(std::ptr::from_ref)
    }

    fn is_machine_gun(&self) -> bool {
        match self.role() {
            Role::Weapon { ammo: Some(kind), .. } | Role::SilentWeapon { ammo: Some(kind) } => kind.starts_with("mg"),
            _ => false,
        }
    }

    fn is_bin(&self) -> bool {
        matches!(self.role(), Role::Ammo { .. } | Role::Weapon { is_one_shot: true, .. })
    }
}

impl Layout {
    pub fn in_format_1(design: &Blueprint) -> Self {
        let mut slots = Vec::new();
        let parts = mount(design, &mut slots);
        slots.extend(slots_of_other_kinds(design, &parts));
        Self {
            slots,
            bins: parts
                .iter()
                .filter(|part| part.is_bin())
                .map(|part| part.source)
                .collect(),
            guns: guns(design, &parts),
        }
    }
}

/// Turns the lists of gear into parts, and adds a Mek's slots to `mek_slots`.
fn mount(design: &Blueprint, mek_slots: &mut Vec<(SlotNumber, Source)>) -> Vec<Part> {
    let is_mek = matches!(design.frame, Frame::Mek(_));
    let mut sections: Vec<_> = design.sections.iter().collect();
    sections.sort_by_key(|section| {
        let is_vital = matches!(section.location, Location::Head | Location::CenterTorso);
        (is_mek && section.location.is_torso(), is_vital)
    });
    let mut parts: Vec<Part> = Vec::new();
    for section in sections {
        let location = section.location;
        let mut slots_used = 0_u8;
        for (entry, text) in section.gear.iter().enumerate() {
            let gear = Gear::parse(text);
            if !gear.is_shared {
                slots_used = slots_used.saturating_add(1);
            }
            if gear.name.is_empty() {
                continue;
            }
            let source = Source::Listed { location, entry };
            let item = find_item(gear.name, design.tech);
            let mut new = Part {
                item,
                source,
                location,
                size: gear.size,
                mek_slots: BTreeSet::new(),
            };
            if is_mek {
                let within = slots_used.saturating_sub(1) % SLOT_NUMBERS_IN_A_LOCATION;
                let slot = SLOT_NUMBERS_IN_A_LOCATION * location.index() + within;
                mek_slots.push((slot, source));
                if let Some(part) = parts
                    .iter_mut()
                    .find(|part| part.is(item) && has_room(design, part, location))
                {
                    part.mek_slots.insert(slot);
                    part.location = location;
                    continue;
                }
                new.mek_slots.insert(slot);
            }
            parts.push(new);
        }
    }
    parts
}

/// Whether a Mek's part takes one more entry of its item in this location.
fn has_room(design: &Blueprint, part: &Part, location: Location) -> bool {
    let Some(item) = part.item else { return false };
    if item.is_spread {
        return true;
    }
    let is_here = part.location == location;
    let filled = part.mek_slots.len() as u8;
    let is_superheavy = design.tons > HEAVIEST_ORDINARY_MEK;
    let needed = if is_superheavy {
        item.slots.div_ceil(2)
    } else {
        item.slots
    };
    if needed == 0 {
        return is_here && part.size.is_none_or(|size| f32::from(filled) < size);
    }
    let is_split = item.slots >= SPLIT_GUN_SLOTS && inward_of(part.location) == Some(location);
    filled < needed && (is_here || is_split)
}

fn inward_of(location: Location) -> Option<Location> {
    match location {
        Location::LeftArm | Location::LeftLeg => Some(Location::LeftTorso),
        Location::RightArm | Location::RightLeg => Some(Location::RightTorso),
        Location::LeftTorso | Location::RightTorso => Some(Location::CenterTorso),
        _ => None,
    }
}

/// A vehicle, a fighter or a ProtoMek numbered its systems first, and then all its gear that could be hit.
fn slots_of_other_kinds(design: &Blueprint, parts: &[Part]) -> Vec<(SlotNumber, Source)> {
    use System::*;
    let in_the_hull: &[(System, u8)] = match &design.frame {
        Frame::Vehicle(vehicle) if matches!(vehicle.motive, Motive::Naval | Motive::Hydrofoil | Motive::Submarine) => {
            return Vec::new();
        }
        Frame::Vehicle(_) => &[(Engine, 1), (Sensors, 4), (Steering, 3)],
        Frame::Fighter(_) => &[(Engine, 3), (Sensors, 3), (FireControl, 3), (Avionics, 3), (Cooling, 8)],
        Frame::ProtoMek(_) => &[],
        _ => return Vec::new(),
    };
    let mut sources = Vec::new();
    let mut add_systems = |location, systems: &[(System, u8)]| {
        for &(system, hits) in systems {
            sources.extend((0..hits).map(|hit| Source::Unlisted { location, system, hit }));
        }
    };
    for location in design.locations() {
        add_systems(location, systems_in(&design.frame, location));
    }
    add_systems(Location::Body, in_the_hull);
    let hittable = parts
        .iter()
        .filter(|part| !matches!(part.role(), Role::Passive | Role::Unhittable));
    sources.extend(hittable.map(|part| part.source));
    (0..SLOTS_IN_A_DESIGN).zip(sources).collect()
}

/// Each system comes with the hits that it can take.
fn systems_in(frame: &Frame, location: Location) -> &'static [(System, u8)] {
    use Location::*;
    match (frame, location) {
        (Frame::Vehicle(_), Body) => &[],
        (Frame::Vehicle(_), Turret | FrontTurret) => &[(System::Stabiliser, 1), (System::TurretDrive, 1)],
        (Frame::Vehicle(_), _) => &[(System::Stabiliser, 1)],
        (Frame::ProtoMek(_), Head | LeftArm | RightArm) => &[(System::Limb, 2)],
        (Frame::ProtoMek(_), Torso | Legs) => &[(System::Limb, 3)],
        _ => &[],
    }
}

/// Arrays of machine guns came first, then the other weapons in the order of the parts, then a platoon's own.
fn guns(design: &Blueprint, parts: &[Part]) -> Vec<GunLayout> {
    let mut guns = Vec::new();
    let mut in_an_array = BTreeSet::new();
    for array in parts.iter().filter(|part| matches!(part.role(), Role::GunArray)) {
        let free: Vec<_> = (0..parts.len())
            .filter(|index| !in_an_array.contains(index) && parts[*index].location == array.location)
            .collect();
        let Some(&first) = free.iter().find(|&&index| parts[index].is_machine_gun()) else {
            continue;
        };
        let alike = free.into_iter().filter(|&index| parts[index].is(parts[first].item));
        let linked: Vec<_> = alike.take(MOST_GUNS_IN_AN_ARRAY).collect();
        if let Some(mut attacks) = attacks(&parts[first], parts) {
            for attack in &mut attacks {
                attack.rounds = linked.len() as u8;
            }
            guns.push(GunLayout {
                source: array.source,
                attacks,
            });
        }
        in_an_array.extend(linked);
    }
    let one_volley = || {
        vec![AttackLayout {
            bins: Vec::new(),
            rounds: 1,
            heats: false,
        }]
    };
    for (index, part) in parts.iter().enumerate() {
        if matches!((part.role(), &design.frame), (Role::SmallArm, Frame::BattleArmor(_))) {
            guns.push(GunLayout {
                source: part.source,
                attacks: one_volley(),
            });
        } else if !in_an_array.contains(&index)
            && let Some(attacks) = attacks(part, parts)
        {
            guns.push(GunLayout {
                source: part.source,
                attacks,
            });
        }
    }
    if let Frame::Infantry(platoon) = &design.frame
        && let Some(rifle) = find_item(&platoon.primary, design.tech)
        && matches!(rifle.role, Role::SmallArm)
    {
        guns.push(GunLayout {
            source: Source::SmallArms,
            attacks: one_volley(),
        });
    }
    guns
}

/// For each load there was a single shot, then each faster rate, then a flamer's heat. `None` if it did not fire.
fn attacks(weapon: &Part, parts: &[Part]) -> Option<Vec<AttackLayout>> {
    let Role::Weapon {
        ammo,
        is_one_shot,
        rate,
        can_heat,
    } = weapon.role()
    else {
        return None;
    };
    let mut loads = match ammo {
        _ if *is_one_shot => vec![vec![weapon.source]],
        Some(kind) => bins_by_load(kind, parts),
        None => Vec::new(),
    };
    if loads.is_empty() {
        loads.push(Vec::new());
    }
    let rates: &[u8] = match rate {
        ..=1 => &[1],
        2 => &[1, 2],
        _ => &[1, 3, 5, 6],
    };
    let mut attacks = Vec::new();
    for bins in loads {
        attacks.extend(rates.iter().map(|&rounds| AttackLayout {
            bins: bins.clone(),
            rounds,
            heats: false,
        }));
        if *can_heat {
            attacks.push(AttackLayout {
                bins,
                rounds: 1,
                heats: true,
            });
        }
    }
    Some(attacks)
}

/// The bins that feed this kind of weapon, in groups of one load, in the order in which the loads first occur.
fn bins_by_load(kind: &str, parts: &[Part]) -> Vec<Vec<Source>> {
    let mut groups: Vec<(u8, Vec<Source>)> = Vec::new();
    for part in parts {
        let Role::Ammo { feeds, load } = part.role() else {
            continue;
        };
        if feeds != kind {
            continue;
        }
        match groups.iter_mut().find(|(known, _)| known == load) {
            Some((_, bins)) => bins.push(part.source),
            None => groups.push((*load, vec![part.source])),
        }
    }
    groups.into_iter().map(|(_, bins)| bins).collect()
}
