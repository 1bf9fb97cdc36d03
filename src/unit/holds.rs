//! The bays of a DropShip and the collars of a JumpShip, and the bay that each unit needs.

use std::ops::AddAssign;

use enum_map::{Enum, EnumMap};

use super::{Design, Frame, UnitKind};

const HEAVIEST_LIGHT_VEHICLE: u16 = 50;
/// A DropShip whose bays are not known has one for a Mek for so many tons of its own, as the common classes do.
const TONS_FOR_A_BAY: f64 = 300.0;
/// A JumpShip can have one collar for so many tons.
const TONS_FOR_A_COLLAR: f64 = 50_000.0;
/// Unit files give an infantry bay's size in platoons, and a ProtoMek bay's in units. None holds more than this.
const LARGEST_BAY: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum BayKind {
    Mek,
    Fighter,
    HeavyVehicle,
    LightVehicle,
    /// One holds a platoon, a squad of battle armour or a ProtoMek.
    Troops,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Holds {
    pub bays: EnumMap<BayKind, u32>,
    /// Each takes one DropShip through a jump.
    pub collars: u32,
}

impl BayKind {
    /// A ship needs none.
    pub fn for_design(design: &Design) -> Option<Self> {
        match design.kind() {
            UnitKind::Mek => Some(Self::Mek),
            UnitKind::Fighter => Some(Self::Fighter),
            UnitKind::ProtoMek | UnitKind::BattleArmor | UnitKind::Infantry => Some(Self::Troops),
            UnitKind::NonCombatant if ShipKind::of(design).is_some() => None,
            UnitKind::Vehicle | UnitKind::NonCombatant if design.tons().whole() > HEAVIEST_LIGHT_VEHICLE => {
                Some(Self::HeavyVehicle)
            }
            UnitKind::Vehicle | UnitKind::NonCombatant => Some(Self::LightVehicle),
        }
    }

    fn named(word: &str) -> Option<Self> {
        match word {
            "mekbay" | "mechbay" => Some(Self::Mek),
            "asfbay" | "artsasfbay" => Some(Self::Fighter),
            "heavyvehiclebay" | "superheavyvehiclebay" => Some(Self::HeavyVehicle),
            "lightvehiclebay" => Some(Self::LightVehicle),
            "infantrybay" | "battlearmorbay" | "protomekbay" | "protomechbay" => Some(Self::Troops),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ShipKind {
    DropShip,
    JumpShip,
}

impl ShipKind {
    fn of(design: &Design) -> Option<Self> {
        let Frame::NonCombatant { class, .. } = &design.blueprint().frame else {
            return None;
        };
        match class.as_str() {
            "DropShip" => Some(Self::DropShip),
            "JumpShip" | "WarShip" => Some(Self::JumpShip),
            _ => None,
        }
    }
}

impl Design {
    /// Whether it is a DropShip, a JumpShip or a WarShip.
    pub fn is_ship(&self) -> bool {
        ShipKind::of(self).is_some()
    }
}

impl Holds {
    /// Anything that is not a ship has none.
    pub fn of(design: &Design) -> Self {
        let mut holds = Self::default();
        let Some(ship) = ShipKind::of(design) else {
            return holds;
        };
        let Some(construction) = &design.blueprint().construction else {
            match ship {
                ShipKind::DropShip => holds.bays[BayKind::Mek] = count(design.tons().0 / TONS_FOR_A_BAY),
                ShipKind::JumpShip => holds.collars = count(design.tons().0 / TONS_FOR_A_COLLAR),
            }
            return holds;
        };
        let blocks = construction.verbatim.iter();
        let lists = blocks.filter(|block| block.key.eq_ignore_ascii_case("transporters"));
        for line in lists.flat_map(|block| &block.lines) {
            let line = line.to_lowercase();
            let mut fields = line.split(':').map(str::trim);
            let word = fields.next().unwrap_or_default();
            let size = count(fields.next().and_then(|size| size.parse().ok()).unwrap_or(0.0));
            match (ship, BayKind::named(word)) {
                (ShipKind::DropShip, Some(kind)) => holds.bays[kind] = holds.bays[kind].saturating_add(size),
                (ShipKind::JumpShip, _) if word == "dockingcollar" => holds.collars += 1,
                _ => {}
            }
        }
        holds
    }
}

fn count(size: f64) -> u32 {
    size.min(LARGEST_BAY) as u32
}

impl AddAssign for Holds {
    fn add_assign(&mut self, other: Self) {
        for (kind, bays) in &mut self.bays {
            *bays = bays.saturating_add(other.bays[kind]);
        }
        self.collars = self.collars.saturating_add(other.collars);
    }
}
