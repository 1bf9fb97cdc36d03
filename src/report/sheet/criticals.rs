//! What critical hits can strike: a Mek's slots, and the systems of any machine.

use crate::report::capitalised;
use crate::unit::Location::{self, *};
use crate::unit::{Capabilities, Condition, Design, Gyro, ItemRole, Part, Slot, SlotSet, System, UnitKind};

const FACES_OF_A_DIE: u8 = 6;
const IN_ORDER_OF_THE_SHEET: [Location; 8] = [
    LeftArm,
    LeftTorso,
    CenterTorso,
    RightTorso,
    RightArm,
    LeftLeg,
    Head,
    RightLeg,
];

pub struct SlotTable {
    pub title: String,
    pub is_lost: bool,
    /// There are six for one die, or twelve, whose half a first die picks.
    pub lines: Vec<SlotLine>,
}

#[derive(Debug, PartialEq)]
pub struct SlotLine {
    /// The face of the die that strikes it.
    pub face: u8,
    pub name: String,
    pub state: SlotState,
    /// It is a further slot of the part on the line above.
    pub continues: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotState {
    Whole,
    /// It is empty, or holds what cannot be hit.
    RollAgain,
    Hit,
    /// It has not been hit itself, but its part no longer works.
    Disabled,
}

/// A row of boxes for the hits on one system.
#[derive(Debug, PartialEq)]
pub struct SystemTrack {
    pub name: String,
    pub effect: &'static str,
    /// Each says whether that box is crossed off.
    pub hits: Vec<bool>,
}

impl SystemTrack {
    fn counting(name: &str, effect: &'static str, hits: u8, boxes: u8) -> Self {
        Self {
            name: name.into(),
            effect,
            hits: (0..boxes).map(|index| index < hits).collect(),
        }
    }
}

pub(super) fn slot_tables(design: &Design, condition: &Condition, capabilities: &Capabilities) -> Vec<SlotTable> {
    if design.kind() != UnitKind::Mek {
        return Vec::new();
    }
    let mut tables = Vec::new();
    for location in IN_ORDER_OF_THE_SHEET {
        // A leg has six slots, even a quad's front one. A tripod's hold the third leg's gear too, and may need more.
        let is_long = location.slot_count() > FACES_OF_A_DIE && !design.blueprint().is_leg(location);
        let is_used = |number| design.part_in(Slot::in_mek(location, number)).is_some();
        let has_second_half = is_long || (FACES_OF_A_DIE..2 * FACES_OF_A_DIE).any(is_used);
        let count = FACES_OF_A_DIE * (1 + u8::from(has_second_half));
        let line = |number| slot_line(design, condition, capabilities, location, number);
        tables.push(SlotTable {
            title: capitalised(design.blueprint().location_name(location)),
            is_lost: condition.is_lost(location),
            lines: (0..count).map(line).collect(),
        });
    }
    tables
}

fn slot_line(
    design: &Design,
    condition: &Condition,
    capabilities: &Capabilities,
    location: Location,
    number: u8,
) -> SlotLine {
    let slot = SlotSet::from(Slot::in_mek(location, number));
    // One slot of a superheavy Mek can hold two parts.
    let parts: Vec<_> = design.parts().iter().filter(|part| part.slots.overlaps(slot)).collect();
    let names: Vec<_> = parts.iter().map(|part| name_in_slot(part)).collect();
    // A system goes on working with some of its slots hit.
    let is_disabled = |part: &&Part| match part.item.role {
        ItemRole::System(_) => slot.overlaps(capabilities.disabled),
        _ => part.slots.overlaps(capabilities.disabled),
    };
    let state = if !slot.overlaps(design.hittable()) {
        SlotState::RollAgain
    } else if slot.overlaps(condition.hits()) {
        SlotState::Hit
    } else if parts.iter().any(is_disabled) {
        SlotState::Disabled
    } else {
        SlotState::Whole
    };
    let continues = number > 0
        && state != SlotState::RollAgain
        && parts.iter().any(|part| {
            let is_system = matches!(part.item.role, ItemRole::System(_));
            !is_system && part.slots.overlaps(Slot::in_mek(location, number - 1).into())
        });
    SlotLine {
        face: number % FACES_OF_A_DIE + 1,
        name: match &names[..] {
            [] => "Roll again".into(),
            [first, second] if first == second => format!("2 × {first}"),
            names => names.join(" + "),
        },
        state,
        continues,
    }
}

fn name_in_slot(part: &Part) -> String {
    let mut name = part.name.clone();
    if part.rear {
        name += " (R)";
    }
    if part.armored {
        name += " (armoured)";
    }
    name
}

pub(super) fn systems(design: &Design, condition: &Condition, capabilities: &Capabilities) -> Vec<SystemTrack> {
    let kind = design.kind();
    if kind == UnitKind::Mek {
        return mek_systems(design, capabilities);
    }
    let mut tracks = Vec::new();
    if kind == UnitKind::Vehicle {
        let walk = design.blueprint().walk;
        let second_seat = if design.has(Rotor) { "Co-pilot" } else { "Commander" };
        tracks = vec![
            SystemTrack::counting(
                "Cruising MP lost",
                "flank is half as much again",
                condition.mp_lost(),
                walk,
            ),
            SystemTrack::counting("Driver", "+2 to driving", 0, 1),
            SystemTrack::counting(second_seat, "+1 to hit and to driving", 0, 1),
        ];
    }
    for part in design.parts() {
        let ItemRole::System(system) = part.item.role else {
            continue;
        };
        let is_of_use = system != System::Stabiliser
            || part.location == Rotor
            || part.slots.overlaps(condition.hits())
            || design.guns().any(|(_, gun)| gun.location == part.location);
        if !is_of_use {
            continue;
        }
        let is_hit = |slot: Slot| capabilities.disabled.overlaps(slot.into());
        tracks.push(SystemTrack {
            name: match part.location {
                Body => part.name.clone(),
                location if system == System::Limb => capitalised(design.blueprint().location_name(location)),
                Turret if system == System::TurretDrive => part.name.clone(),
                location => format!("{}, {}", part.name, design.blueprint().location_name(location)),
            },
            effect: effect_of_a_hit(kind, system, part.location),
            hits: part.slots.iter().map(is_hit).collect(),
        });
    }
    tracks.retain(|track| !track.hits.is_empty());
    tracks
}

fn mek_systems(design: &Design, capabilities: &Capabilities) -> Vec<SystemTrack> {
    let hits = |system| (design.system(system) & capabilities.disabled).count();
    let is_heavy_duty = design.blueprint().mek().is_some_and(|mek| mek.gyro == Gyro::HeavyDuty);
    let gyro_effect = if is_heavy_duty { "+1, then +3" } else { "+3 piloting" };
    let gyro_boxes = Capabilities::FATAL_GYRO_HITS + u8::from(is_heavy_duty);
    let burns_fuel = design.blueprint().engine().burns_fuel();
    let engine_effect = if burns_fuel { "" } else { "+5 heat" };
    vec![
        SystemTrack::counting(
            "Engine",
            engine_effect,
            hits(System::Engine),
            Capabilities::FATAL_ENGINE_HITS,
        ),
        SystemTrack::counting("Gyro", gyro_effect, hits(System::Gyro), gyro_boxes),
        SystemTrack::counting("Sensors", "+2 to hit", hits(System::Sensors), 2),
        SystemTrack::counting("Life support", "", hits(System::LifeSupport), 1),
    ]
}

fn effect_of_a_hit(kind: UnitKind, system: System, location: Location) -> &'static str {
    match (system, location) {
        (System::Engine, _) if kind == UnitKind::Fighter => "−2 thrust each; the third destroys it",
        (System::Engine, _) => "no moving, and no energy weapons",
        (System::Sensors, _) if kind == UnitKind::Fighter => "+1, +2, then +5 to hit",
        (System::Sensors, _) => "+1 to hit each; the fourth stops all fire",
        (System::Steering, _) => "+1, +2 and +3 to driving, each once",
        (System::Stabiliser, Rotor) => "cruising only, and +3 to driving",
        (System::Stabiliser, _) => "own move counts twice for its guns",
        (System::TurretDrive, _) => "locked",
        (System::FireControl, _) => "+2 to hit each; the third stops all fire",
        (System::Avionics, _) => "+1, +2, then +5 to piloting",
        (System::Cooling, _) => "one heat sink each",
        (System::Limb, Head) => "+1 to hit each",
        (System::Limb, Torso) => "the third destroys it",
        (System::Limb, Legs) => "−1 MP, half MP, then none",
        (System::Limb, _) => "+1 to hit, then its gun is lost",
        _ => "",
    }
}
