//! The numbers and words of `.blk` files, by which they are both read and written.

use crate::unit::Location::{self, *};
use crate::unit::{ArmorType, Cockpit, Engine, Training};

/// The number in `<engine_type>` is an index into this list.
pub const ENGINES: [Engine; 9] = {
    use Engine::*;
    [Fusion, Combustion, Xl, Xxl, Light, Compact, FuelCell, Fission, None]
};
/// The number in a fighter's `<cockpit_type>` is an index into this list.
pub const COCKPITS: [Cockpit; 4] = [
    Cockpit::Standard,
    Cockpit::Small,
    Cockpit::CommandConsole,
    Cockpit::Primitive,
];
/// Each type of armour stands with the numbers that `<armor_type>` has for it, the usual one first.
pub const ARMORS: [(ArmorType, &[i16]); 24] = {
    use ArmorType::*;
    [
        (Standard, &[0, 28, 29]),
        (FerroFibrous, &[1, 9, 19, 27]),
        (Reactive, &[2, 38]),
        (Reflective, &[3, 37]),
        (Hardened, &[4]),
        (LightFerro, &[5, 21]),
        (HeavyFerro, &[6, 20]),
        (Stealth, &[22, 8]),
        (Commercial, &[10]),
        (Industrial, &[14]),
        (HeavyIndustrial, &[15]),
        (FerroLamellor, &[16]),
        (Primitive, &[17, 39]),
        (Ablative, &[23]),
        (HeatDissipating, &[24]),
        (ImpactResistant, &[25]),
        (BallisticReinforced, &[26]),
        (Advanced, &[30]),
        (BasicStealth, &[31]),
        (StandardStealth, &[32]),
        (ImprovedStealth, &[33]),
        (PrototypeStealth, &[34]),
        (FireResistant, &[35]),
        (Mimetic, &[36]),
    ]
};
/// Where a type of armour has several numbers, these are the ones for battle armour and for fighters.
pub const ARMORS_OF_SUITS: [i16; 3] = [28, 37, 38];
pub const ARMORS_OF_FIGHTERS: [i16; 4] = [19, 20, 21, 39];
/// Each kind of training stands with its bits in `<specialization>`.
pub const TRAINING: [(u32, Training); 7] = [
    (63, Training::Engineers),
    (64, Training::Marines),
    (128, Training::Mountaineers),
    (256, Training::Paramedics),
    (512, Training::Paratroops),
    (2048, Training::HostileEnvironment),
    (4096, Training::Divers),
];
/// A ProtoMek's locations are in the order of its `<armor>` values, each with the names of its equipment blocks.
pub const PROTOMEK_PLACES: [(Location, &[&str]); 6] = [
    (Head, &["Head"]),
    (Torso, &["Torso", "Body"]),
    (RightArm, &["Right Arm"]),
    (LeftArm, &["Left Arm"]),
    (Legs, &["Legs"]),
    (MainGun, &["Main Gun"]),
];
/// A platoon without a kit may give its properties one by one. Each tag stands with the equipment table's item for it.
pub const KIT_FLAGS: [(&str, &str); 6] = [
    ("encumberingarmor", "Encumbering Armor"),
    ("spacesuit", "Space Suit"),
    ("dest", "DEST Infiltration Suit"),
    ("sneakcamo", "Sneak Suit (Camo)"),
    ("sneakir", "Sneak Suit (IR)"),
    ("sneakecm", "Sneak Suit (ECM)"),
];
/// The item that trains a platoon against Meks.
pub const CLIMBING_GEAR: &str = "AntiMekGear";

/// The points of `<fuel>` in a ton.
pub fn fuel_points(is_conventional: bool) -> f32 {
    if is_conventional { 160.0 } else { 80.0 }
}
