//! Where on a suit of battle armour each item is carried.

use enum_map::{Enum, EnumMap};

use super::{Blueprint, Frame, Gear, Squad, SuitWeight};
use crate::unit::ItemRole;

/// The names in unit files of the items that stand in for a suit's hands.
const MANIPULATORS: [&str; 12] = [
    "BAArmoredGlove",
    "BABasicManipulator",
    "BABasicManipulatorMineClearance",
    "BABattleClaw",
    "BABattleClawMagnets",
    "BABattleClawVibro",
    "BACargoLifter",
    "BAHeavyBattleClaw",
    "BAHeavyBattleClawMagnets",
    "BAHeavyBattleClawVibro",
    "BAIndustrialDrill",
    "BASalvageArm",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum SuitMount {
    Body,
    LeftArm,
    RightArm,
    /// Only a quad has one.
    Turret,
}

/// Which of a unit file's lists an item of a suit is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Carrier {
    #[default]
    Squad,
    /// It is in every trooper's own list, as a weapon must be that the troopers fire one by one.
    EachTrooper,
    /// It is in the list of the trooper with this number, which counts from 1.
    Trooper(u8),
}

impl Carrier {
    /// Whether an item with this carrier is in the own list of the trooper with this number.
    pub fn is_own_list_of(self, trooper: u8) -> bool {
        self == Self::EachTrooper || self == Self::Trooper(trooper)
    }
}

impl Gear {
    pub(in crate::unit) fn is_manipulator(&self) -> bool {
        MANIPULATORS.contains(&self.name())
    }

    /// Whether it counts towards the limit on a mount's anti-Mek weapons. A soldier's small arm does not.
    pub(in crate::unit) fn is_anti_mek_weapon(&self) -> bool {
        self.role().is_some_and(ItemRole::is_weapon)
    }

    /// A manipulator takes no slot, and a small arm is in that of its anti-personnel mount.
    pub fn suit_slots(&self) -> u8 {
        match self.item() {
            _ if self.is_manipulator() => 0,
            Some(item) if matches!(item.role, ItemRole::SmallArm(_)) => 0,
            Some(item) if !item.spread => item.slots.max(1),
            _ => 1,
        }
    }
}

impl Squad {
    /// The slots of one mount. A turret is as large as its load.
    pub(in crate::unit) fn slots_in(self, mount: SuitMount) -> u8 {
        use SuitWeight::*;
        match (mount, self.quad, self.weight) {
            (SuitMount::Body, false, Exoskeleton) => 2,
            (SuitMount::Body, false, Light | Medium) => 4,
            (SuitMount::Body, false, Heavy | Assault) => 6,
            (SuitMount::Body, true, Exoskeleton) => 0,
            (SuitMount::Body, true, Light) => 5,
            (SuitMount::Body, true, Medium) => 7,
            (SuitMount::Body, true, Heavy) => 9,
            (SuitMount::Body, true, Assault) => 11,
            (SuitMount::LeftArm | SuitMount::RightArm, false, Exoskeleton | Light) => 2,
            (SuitMount::LeftArm | SuitMount::RightArm, false, Medium | Heavy) => 3,
            (SuitMount::LeftArm | SuitMount::RightArm, false, Assault) => 4,
            (SuitMount::LeftArm | SuitMount::RightArm, true, _) | (SuitMount::Turret, false, _) => 0,
            (SuitMount::Turret, true, _) => u8::MAX,
        }
    }

    pub(in crate::unit) fn most_weapons_in(self, mount: SuitMount) -> u8 {
        match mount {
            SuitMount::LeftArm | SuitMount::RightArm => 1,
            SuitMount::Body if !self.quad => 2,
            SuitMount::Body | SuitMount::Turret => 4,
        }
    }
}

impl Blueprint {
    /// Lists a suit's gear with its mounts. Format 1 of the save recorded only what was on the body, so for a design
    /// that names no other mount, the rest is put where there is room.
    pub fn gear_with_suit_mounts(&self) -> Vec<Gear> {
        let mut gear: Vec<_> = self.gear().map(|(_, gear)| gear.clone()).collect();
        let Frame::BattleArmor(squad) = self.frame else {
            return gear;
        };
        let is_on_limb = |gear: &Gear| gear.marks.mount.is_some_and(|mount| mount != SuitMount::Body);
        let is_loose = |gear: &Gear| needs_mount(gear) && (gear.is_anti_mek_weapon() || gear.is_manipulator());
        if !gear.iter().any(is_on_limb) && gear.iter().any(is_loose) {
            assign_mounts(squad, &mut gear);
        }
        gear
    }
}

/// What is in a detachable pack has no mount of its own.
fn needs_mount(gear: &Gear) -> bool {
    gear.marks.mount.is_none() && !gear.marks.in_weapon_pack && !gear.is_empty()
}

fn assign_mounts(squad: Squad, gear: &mut [Gear]) {
    let manipulators = gear.iter_mut().filter(|gear| gear.is_manipulator());
    for (manipulator, arm) in manipulators.zip([SuitMount::LeftArm, SuitMount::RightArm]) {
        manipulator.marks.mount = Some(arm);
    }
    let mut room = Room::new(squad);
    for gear in gear.iter() {
        if let Some(mount) = gear.marks.mount {
            room.take(mount, gear);
        }
    }
    // Weapons have the fewest places open to them, so they choose first.
    for weapon in gear.iter_mut() {
        if needs_mount(weapon) && weapon.is_anti_mek_weapon() {
            room.place(weapon, None);
        }
    }
    // Files list ammunition after its weapon, and a small arm after its mount.
    let mut previous = None;
    for gear in gear {
        if needs_mount(gear) {
            room.place(gear, previous);
        }
        previous = gear.marks.mount;
    }
}

/// What each mount of a suit can still take.
struct Room {
    slots: EnumMap<SuitMount, u8>,
    weapons: EnumMap<SuitMount, u8>,
}

impl Room {
    fn new(squad: Squad) -> Self {
        Self {
            slots: EnumMap::from_fn(|mount| squad.slots_in(mount)),
            weapons: EnumMap::from_fn(|mount| squad.most_weapons_in(mount)),
        }
    }

    fn place(&mut self, gear: &mut Gear, preferred: Option<SuitMount>) {
        let fits = |&mount: &SuitMount| {
            gear.suit_slots() <= self.slots[mount] && (self.weapons[mount] > 0 || !gear.is_anti_mek_weapon())
        };
        let limbs = [SuitMount::RightArm, SuitMount::LeftArm, SuitMount::Turret];
        let mount = preferred.into_iter().chain(limbs).find(fits).unwrap_or(SuitMount::Body);
        self.take(mount, gear);
        gear.marks.mount = Some(mount);
    }

    fn take(&mut self, mount: SuitMount, gear: &Gear) {
        self.slots[mount] = self.slots[mount].saturating_sub(gear.suit_slots());
        if gear.is_anti_mek_weapon() {
            self.weapons[mount] = self.weapons[mount].saturating_sub(1);
        }
    }
}
