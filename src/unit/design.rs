//! A blueprint checked, with its equipment looked up and its figures worked out once.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize, Serializer};

use super::condition::MOST_BINS;
use super::equipment::{Item, UNKNOWN};
use super::gun::MOST_GUNS;
use super::role::{Ammo, Weapon};
use super::{
    BattleValue, BinId, Blueprint, Condition, Frame, Gun, GunId, Location, LocationSet, Motion, Role, Section, Slot,
    SlotSet, System, Tech, Tons, UnitKind,
};
use crate::money::CBills;

const MOST_MP: u8 = 30;
const MOST_ARMOR: u16 = 2_000;
const MOST_TONS: f64 = 5_000_000.0;
const MOST_ITEMS: usize = 200;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DesignError {
    #[error("the design has no chassis name")]
    Nameless,
    #[error("a Mek weighs 10 to 100 tons in steps of 5, not {0}")]
    MekWeight(f64),
    #[error("{0} tons is not a weight that a unit can have")]
    Weight(f64),
    #[error("it has more than {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("the {0} is missing")]
    Missing(&'static str),
    #[error("the {0} is listed twice or does not belong on this kind of unit")]
    Misplaced(&'static str),
}

/// One item where it is mounted.
#[derive(Debug)]
pub struct Part {
    pub item: &'static Item,
    pub name: String,
    pub location: Location,
    pub rear: bool,
    /// A critical hit on each of its slots is ignored once.
    pub armored: bool,
    /// Only one of a squad's suits carries it.
    pub single: bool,
    /// Empty if no critical hit can strike it.
    pub slots: SlotSet,
}

/// A ton or half a ton of ammunition, or the load of a one-shot launcher.
#[derive(Debug)]
pub struct Bin {
    pub ammo: &'static Ammo,
    /// When it is full.
    pub shots: u16,
    pub part: usize,
    pub slots: SlotSet,
}

#[derive(Deserialize)]
#[serde(try_from = "Blueprint")]
pub struct Design {
    blueprint: Blueprint,
    kind: UnitKind,
    motion: Motion,
    parts: Vec<Part>,
    guns: Vec<Gun>,
    bins: Vec<Bin>,
    systems: [SlotSet; System::COUNT],
    hittable: SlotSet,
    slots_in: [SlotSet; Location::MOST],
    case: LocationSet,
    fresh: Condition,
    value: BattleValue,
    price: CBills,
}

impl TryFrom<Blueprint> for Design {
    type Error = DesignError;

    fn try_from(blueprint: Blueprint) -> Result<Self, DesignError> {
        check(&blueprint)?;
        let mut parts = mount(&blueprint);
        super::fittings::complete(&blueprint, &mut parts);
        let bins: Vec<_> = parts.iter().enumerate().filter_map(Bin::of).collect();
        limit(bins.len(), MOST_BINS, "ammunition bins")?;
        let guns = super::armament::guns(&blueprint, &parts, &bins);
        limit(guns.len(), MOST_GUNS, "weapons")?;

        let mut systems = [SlotSet::default(); System::COUNT];
        let mut hittable = SlotSet::default();
        let mut case = LocationSet::default();
        let mut slots_in =
            Location::MEK.map(|it| if blueprint.mek().is_some() { SlotSet::all_in(it) } else { SlotSet::default() });
        for part in &parts {
            if blueprint.mek().is_none() {
                slots_in[part.location.index()] |= part.slots;
            }
            if let Role::System(system) = part.item.role {
                systems[system as usize] |= part.slots;
            }
            if part.item.role.is_hittable() {
                hittable |= part.slots;
            }
            if part.item.role == Role::Case || blueprint.tech == Tech::Clan && part.is_explosive() {
                case.insert(part.location);
            }
        }
        let fresh = Condition::fresh(&blueprint, &bins);
        let (value, price) = Default::default();
        let (kind, motion) = (blueprint.kind(), blueprint.motion());
        let mut design =
            Self { blueprint, kind, motion, parts, guns, bins, systems, hittable, slots_in, case, fresh, value, price };
        if design.kind() == UnitKind::Mek {
            for (system, name) in [(System::Engine, "engine"), (System::Cockpit, "cockpit")] {
                (!design.system(system).is_empty()).then_some(()).ok_or(DesignError::Missing(name))?;
            }
        }
        design.value = BattleValue::of(&design, &design.fresh);
        design.price = super::price::of(&design);
        Ok(design)
    }
}

fn limit(count: usize, limit: usize, what: &'static str) -> Result<(), DesignError> {
    if count > limit { Err(DesignError::TooMany { what, limit }) } else { Ok(()) }
}

fn check(blueprint: &Blueprint) -> Result<(), DesignError> {
    let (Tons(tons), is_mek) = (blueprint.tons, blueprint.mek().is_some());
    if blueprint.chassis.trim().is_empty() {
        return Err(DesignError::Nameless);
    } else if is_mek && !((10.0..=100.0).contains(&tons) && tons % 5.0 == 0.0) {
        return Err(DesignError::MekWeight(tons));
    } else if !(0.0..=MOST_TONS).contains(&tons) {
        return Err(DesignError::Weight(tons));
    }
    limit(blueprint.walk.max(blueprint.jump).into(), MOST_MP.into(), "movement points")?;
    let mut seen = LocationSet::default();
    for Section { location, armor, rear, gear } in &blueprint.sections {
        if seen.contains(*location) || !blueprint.possible_locations().contains(location) {
            return Err(DesignError::Misplaced(blueprint.location_name(*location)));
        }
        seen.insert(*location);
        limit((*armor.max(rear)).into(), MOST_ARMOR.into(), "points of armour in one location")?;
        let room = if is_mek { location.slot_count().into() } else { MOST_ITEMS };
        limit(gear.len(), room, "slots in one location")?;
    }
    match Location::MEK.into_iter().find(|&location| is_mek && !seen.contains(location)) {
        Some(location) => Err(DesignError::Missing(blueprint.location_name(location))),
        None => Ok(()),
    }
}

/// Turns lists of names into parts. A Mek's item is named once for each of its slots, and a big gun may go on in
/// the next location, so a name joins an unfinished part if there is one.
fn mount(blueprint: &Blueprint) -> Vec<Part> {
    let is_mek = blueprint.mek().is_some();
    let mut parts: Vec<Part> = Vec::new();
    // Limbs come first, so that a split gun is met at its outer end and finished further in.
    let mut sections: Vec<_> = blueprint.sections.iter().collect();
    sections.sort_by_key(|section| (is_mek && section.location.is_torso(), section.location.is_vital()));
    for &Section { location, ref gear, .. } in sections {
        for (number, listed) in gear.iter().enumerate().filter(|(_, listed)| !listed.is_empty()) {
            let name = listed.strip_suffix(Section::REAR_MARK).unwrap_or(listed);
            let rear = name.len() < listed.len();
            let item = Item::named(name, blueprint.tech);
            let (item, name) = item.map_or((&UNKNOWN, name), |item| (item, &item.name));
            let slots = if is_mek { Slot::in_mek(location, number as u8).into() } else { SlotSet::default() };
            let continues = |part: &&mut Part| {
                let (size, here) = (item.slots, part.location == location);
                let split = size >= 8 && part.location.inward() == Some(location);
                let unfinished = if size == 0 { here } else { part.slots.count() < size && (here || split) };
                is_mek && unfinished && std::ptr::eq(part.item, item) && part.name == name
            };
            match parts.iter_mut().find(continues) {
                // A split gun fires in the narrower arc, which is that of its inner location.
                Some(part) => (part.slots, part.location, part.rear) = (part.slots | slots, location, part.rear | rear),
                None => parts.push(Part {
                    item,
                    name: name.to_owned(),
                    location,
                    rear,
                    armored: false,
                    single: false,
                    slots,
                }),
            }
        }
    }
    parts
}

impl Part {
    pub fn is_explosive(&self) -> bool {
        match &self.item.role {
            Role::Ammo(ammo) => ammo.explosion > 0,
            Role::Weapon(weapon) => weapon.explosion > 0,
            _ => false,
        }
    }
}

impl Bin {
    fn of((index, part): (usize, &Part)) -> Option<Self> {
        static ONE_SHOT: LazyLock<Ammo> = LazyLock::new(|| Ammo { shots: 1, ..Ammo::default() });
        let ammo = match &part.item.role {
            Role::Ammo(ammo) => ammo,
            Role::Weapon(Weapon { one_shot: true, .. }) => &ONE_SHOT,
            _ => return None,
        };
        Some(Self { ammo, shots: ammo.shots, part: index, slots: part.slots })
    }
}

impl Design {
    pub fn blueprint(&self) -> &Blueprint {
        &self.blueprint
    }

    pub fn name(&self) -> String {
        self.blueprint.name()
    }

    pub fn kind(&self) -> UnitKind {
        self.kind
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    pub fn tons(&self) -> Tons {
        self.blueprint.tons
    }

    /// Undamaged, with a regular crew.
    pub fn value(&self) -> BattleValue {
        self.value
    }

    /// New, with ammunition.
    pub fn price(&self) -> CBills {
        self.price
    }

    pub fn fresh(&self) -> &Condition {
        &self.fresh
    }

    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.blueprint.locations()
    }

    /// Whether it was built with this location.
    pub fn has(&self, location: Location) -> bool {
        self.locations().any(|own| own == location)
    }

    pub fn slots_in(&self, location: Location) -> SlotSet {
        self.slots_in[location.index()]
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn part_in(&self, slot: Slot) -> Option<&Part> {
        self.parts.iter().find(|part| part.slots.overlaps(slot.into()))
    }

    pub fn guns(&self) -> impl Iterator<Item = (GunId, &Gun)> {
        self.guns.iter().enumerate().map(|(index, gun)| (GunId(index as u8), gun))
    }

    pub fn gun(&self, id: GunId) -> Option<&Gun> {
        self.guns.get(id.index())
    }

    pub fn bins(&self) -> impl Iterator<Item = (BinId, &Bin)> {
        self.bins.iter().enumerate().map(|(index, bin)| (BinId(index as u8), bin))
    }

    pub fn system(&self, system: System) -> SlotSet {
        self.systems[system as usize]
    }

    /// The slots that a critical hit can strike.
    pub fn hittable(&self) -> SlotSet {
        self.hittable
    }

    pub fn has_case(&self, location: Location) -> bool {
        self.case.contains(location)
    }

    /// The locations that an explosion goes through, until CASE stops it.
    pub fn blast_path(&self, start: Location) -> impl Iterator<Item = Location> {
        std::iter::successors(Some(start), |&location| location.inward().filter(|_| !self.has_case(location)))
    }

    /// A Mek with no lower arms or hands can turn both arms to the rear.
    pub fn can_flip_arms(&self) -> bool {
        self.kind == UnitKind::Mek
            && !self.blueprint.is_quad()
            && (self.system(System::LowerArm) | self.system(System::Hand)).is_empty()
    }

    /// What it carries that has no effect in battle.
    pub fn unmodelled(&self) -> Vec<String> {
        let parts = self.parts.iter().filter(|part| !part.item.role.is_modelled()).map(|part| &part.name);
        let mut names: Vec<_> = self.blueprint.special.iter().chain(parts).cloned().collect();
        names.sort();
        names.dedup();
        names
    }

    /// "Heavy Mek", "Hover vehicle" and the like.
    pub fn class(&self) -> String {
        let weight = match self.tons().whole() {
            ..40 => "Light",
            40..60 => "Medium",
            60..80 => "Heavy",
            _ => "Assault",
        };
        match &self.blueprint.frame {
            Frame::Mek(_) if self.blueprint.is_quad() => format!("{weight} quad Mek"),
            Frame::Mek(_) => format!("{weight} Mek"),
            Frame::Vehicle { .. } if self.motion == Motion::Vtol => "VTOL".into(),
            Frame::Vehicle { motive, .. } => format!("{weight} {} vehicle", format!("{motive:?}").to_lowercase()),
            Frame::Fighter { .. } => "Aerospace fighter".into(),
            Frame::ProtoMek => "ProtoMek".into(),
            Frame::BattleArmor { .. } => "Battle armour".into(),
            Frame::Infantry(_) => "Infantry".into(),
            Frame::NonCombatant { class, .. } => class.clone(),
        }
    }
}

impl Serialize for Design {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.blueprint.serialize(serializer)
    }
}

impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        self.blueprint == other.blueprint
    }
}

impl fmt::Debug for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
