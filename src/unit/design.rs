//! A blueprint checked, with its equipment looked up and its figures worked out once.

mod check;
mod mounting;
mod unmodelled;

use std::fmt;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize, Serializer};

use super::ammo::{Ammo, AmmoFamily};
use super::condition::MAX_BINS;
use super::equipment::Item;
use super::role::Weapon;
use super::{
    ArmorType, Authorship, BattleValue, BinId, Blueprint, Capabilities, Carrier, Condition, DeviceSet, Frame, Gun,
    GunId, ItemRole, Location, LocationSet, Marks, Motion, Munition, Section, Slot, SlotSet, System, Tech, Tons,
    UnitKind,
};
use crate::money::CBills;
use check::{check, limit};

/// The assault class begins at this many tons.
const LIGHTEST_ASSAULT: u16 = 80;

pub use check::DesignError;
pub(super) use mounting::MIN_SPLIT_WEAPON_SLOTS;

/// One entry in a blueprint's lists of gear. No change to the equipment table moves it, so saves go by it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GearEntry {
    pub location: Location,
    pub index: usize,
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
    pub on_one_suit: bool,
    /// This is empty if no critical hit can strike it.
    pub slots: SlotSet,
    /// The first entry of the blueprint that lists it. It is `None` for a system that goes without saying.
    pub entry: Option<GearEntry>,
    /// These are the marks of its entry in the blueprint.
    pub(super) marks: Marks,
}

/// A ton or half a ton of ammunition, or the load of a one-shot launcher.
#[derive(Debug)]
pub struct Bin {
    pub ammo: &'static Ammo,
    /// The shots that it holds when it is full.
    pub shots: u16,
    /// The position of its part among the design's parts.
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
    /// Some bin holds a special munition that is played, or coolant.
    pub(super) has_special_bins: bool,
    systems: EnumMap<System, SlotSet>,
    hittable: SlotSet,
    slots_in: [SlotSet; Location::MAX_PER_UNIT],
    case: LocationSet,
    fresh: Condition,
    fresh_capabilities: Capabilities,
    value: BattleValue,
    price: CBills,
}

impl TryFrom<Blueprint> for Design {
    type Error = DesignError;

    fn try_from(blueprint: Blueprint) -> Result<Self, DesignError> {
        Self::with_loose_parts(blueprint, Vec::new())
    }
}

impl Design {
    /// The loose parts are those that a draft has yet to place. They count in its figures, but not in its blueprint.
    pub(super) fn with_loose_parts(mut blueprint: Blueprint, loose: Vec<Part>) -> Result<Self, DesignError> {
        check(&blueprint)?;
        blueprint.look_up_gear();
        let mut parts = mounting::mount(&blueprint);
        parts.extend(loose);
        super::fittings::complete(&blueprint, &mut parts);
        parts.shrink_to_fit();
        let bins: Vec<_> = parts
            .iter()
            .enumerate()
            .filter_map(|(index, part)| Bin::of(index, part))
            .collect();
        limit(bins.len(), MAX_BINS, "ammunition bins")?;
        let guns = super::armament::guns(&blueprint, &parts, &bins);
        limit(guns.len(), GunId::MAX, "weapons")?;

        let mut design = Self {
            kind: blueprint.kind(),
            motion: blueprint.motion(),
            has_special_bins: bins.iter().any(Bin::is_special),
            systems: EnumMap::default(),
            hittable: SlotSet::default(),
            slots_in: [SlotSet::default(); Location::MAX_PER_UNIT],
            case: LocationSet::default(),
            fresh: fresh_condition(&blueprint, &bins),
            fresh_capabilities: Capabilities::default(),
            value: BattleValue::default(),
            price: CBills::ZERO,
            blueprint,
            parts,
            guns,
            bins,
        };
        design.index_slots();
        if design.kind == UnitKind::Mek {
            if design.system(System::Engine).is_empty() {
                return Err(DesignError::Missing("engine"));
            }
            if design.system(System::Cockpit).is_empty() {
                return Err(DesignError::Missing("cockpit"));
            }
        }
        design.fresh_capabilities = Capabilities::of(&design, &design.fresh);
        design.value = BattleValue::of(&design, &design.fresh);
        design.price = super::price::in_campaign(&design);
        Ok(design)
    }
}

fn fresh_condition(blueprint: &Blueprint, bins: &[Bin]) -> Condition {
    let mut fresh = Condition {
        ammo: bins.iter().map(|bin| bin.shots).collect(),
        ..Condition::default()
    };
    for location in blueprint.locations() {
        // A squad's suits have no sections of their own, and are all as its one section says.
        let own_section = blueprint.sections.iter().find(|section| section.location == location);
        if let Some(section) = own_section.or(blueprint.sections.first()) {
            fresh.set_armor(location, false, section.armor);
            if location.is_torso() {
                fresh.set_armor(location, true, section.rear);
            }
        }
        fresh.set_structure(location, blueprint.structure(location));
    }
    fresh
}

impl Part {
    pub(super) fn new(item: &'static Item, location: Location, slots: SlotSet, marks: Marks) -> Self {
        Self {
            item,
            name: item.name.clone(),
            location,
            rear: marks.rear,
            armored: marks.armored,
            on_one_suit: marks.on_one_suit,
            slots,
            entry: None,
            marks,
        }
    }

    pub fn carrier(&self) -> Carrier {
        self.marks.carrier
    }

    pub fn is_explosive(&self) -> bool {
        match &self.item.role {
            ItemRole::Ammo(ammo) => ammo.explosion > 0,
            ItemRole::Weapon(weapon) => weapon.explosion > 0,
            _ => false,
        }
    }

    /// Whether the rules of value and price count it as explosive, whatever it does in battle.
    pub(super) fn counts_as_explosive(&self) -> bool {
        self.is_explosive() || self.item.rating.explosive_penalty > 0.0
    }
}

impl Bin {
    fn is_special(&self) -> bool {
        self.ammo.munition != Munition::Standard || self.ammo.feeds == AmmoFamily::CoolantPod
    }

    fn of(index: usize, part: &Part) -> Option<Self> {
        let ammo = match &part.item.role {
            ItemRole::Ammo(ammo) => ammo,
            ItemRole::Weapon(Weapon { one_shot: true, .. }) => &Ammo::ONE_SHOT,
            _ => return None,
        };
        Some(Self {
            ammo,
            shots: part.marks.shots.unwrap_or(ammo.shots),
            part: index,
            slots: part.slots,
        })
    }
}

impl Design {
    /// A design that is only a name, for a machine whose real design is not known.
    pub fn placeholder(chassis: &str, model: &str) -> Result<Self, DesignError> {
        Self::try_from(Blueprint {
            chassis: chassis.into(),
            model: model.into(),
            tech: Tech::InnerSphere,
            year: 0,
            tons: Tons::default(),
            walk: 0,
            jump: 0,
            armor: ArmorType::Standard,
            armor_tech: None,
            frame: Frame::Placeholder,
            special: Vec::new(),
            authorship: Authorship::Custom,
            construction: None,
            sections: vec![Section {
                location: Location::Body,
                armor: 0,
                rear: 0,
                gear: Vec::new(),
            }],
        })
    }

    pub fn is_placeholder(&self) -> bool {
        self.blueprint.frame == Frame::Placeholder
    }

    /// Notes which slots each system and each location has, which can be hit, and where there is CASE.
    fn index_slots(&mut self) {
        if self.kind == UnitKind::Mek {
            self.slots_in = Location::MEK.map(SlotSet::all_in);
        }
        for part in &self.parts {
            if self.kind != UnitKind::Mek {
                self.slots_in[part.location.index()] |= part.slots;
            }
            if let ItemRole::System(system) = part.item.role {
                self.systems[system] |= part.slots;
            }
            if part.item.role.is_hittable() {
                self.hittable |= part.slots;
            }
            // A Clan design has CASE built in wherever it has explosives.
            if part.item.role == ItemRole::Case || (self.blueprint.tech == Tech::Clan && part.is_explosive()) {
                self.case.insert(part.location);
            }
        }
    }

    pub fn with_authorship(mut self, authorship: Authorship) -> Self {
        self.blueprint.authorship = authorship;
        self
    }

    pub fn blueprint(&self) -> &Blueprint {
        &self.blueprint
    }

    pub fn name(&self) -> String {
        self.blueprint.name()
    }

    pub fn kind(&self) -> UnitKind {
        self.kind
    }

    pub fn tracks_heat(&self) -> bool {
        self.blueprint.heat_sinks().is_some()
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    pub fn tons(&self) -> Tons {
        self.blueprint.tons
    }

    /// Platoons are let off, since an older save has an untrained one with the weight of climbing gear.
    pub fn weighs_as(&self, other: &Self) -> bool {
        self.tons() == other.tons() || self.kind == UnitKind::Infantry && other.kind == UnitKind::Infantry
    }

    /// Its value undamaged, with a regular crew.
    pub fn value(&self) -> BattleValue {
        self.value
    }

    /// Its price new in a campaign, with ammunition.
    pub fn price(&self) -> CBills {
        self.price
    }

    /// Its price by the published cost tables. It differs from [`Self::price`] only for the dearer infantry platoons.
    pub fn published_price(&self) -> CBills {
        super::price::published(self)
    }

    /// The condition of a machine that is undamaged and fully loaded.
    pub fn fresh(&self) -> &Condition {
        &self.fresh
    }

    /// The devices that it has when it is undamaged.
    pub fn fresh_devices(&self) -> DeviceSet {
        self.fresh_capabilities.devices
    }

    /// Gives what [`Capabilities::of`] does, and at once for a unit that has lost nothing but armour.
    pub fn capabilities_in(&self, condition: &Condition) -> Capabilities {
        if condition.differs_only_in_armor(&self.fresh) {
            self.fresh_capabilities
        } else {
            Capabilities::of(self, condition)
        }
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

    /// Every entry of a Mek's gear that is not empty, with the slot that it lies in.
    pub fn mek_slots(&self) -> impl Iterator<Item = (Slot, GearEntry)> {
        let entries = self.blueprint.sections.iter().flat_map(mounting::entries);
        entries.map(|(slot, entry, _)| (slot, entry))
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn part_in(&self, slot: Slot) -> Option<&Part> {
        self.parts.iter().find(|part| part.slots.overlaps(slot.into()))
    }

    pub fn part_of_bin(&self, id: BinId) -> Option<&Part> {
        self.parts.get(self.bins.get(id.index())?.part)
    }

    pub fn guns(&self) -> impl Iterator<Item = (GunId, &Gun)> {
        self.guns
            .iter()
            .enumerate()
            .map(|(index, gun)| (GunId(index as u8), gun))
    }

    pub fn is_armed(&self) -> bool {
        self.guns().next().is_some()
    }

    pub fn gun(&self, id: GunId) -> Option<&Gun> {
        self.guns.get(id.index())
    }

    pub fn bins(&self) -> impl Iterator<Item = (BinId, &Bin)> {
        self.bins
            .iter()
            .enumerate()
            .map(|(index, bin)| (BinId(index as u8), bin))
    }

    pub fn system(&self, system: System) -> SlotSet {
        self.systems[system]
    }

    /// The slots that a critical hit can strike.
    pub fn hittable(&self) -> SlotSet {
        self.hittable
    }

    pub fn has_case(&self, location: Location) -> bool {
        self.case.contains(location)
    }

    /// The locations that an explosion goes through, until CASE stops it.
    pub fn explosion_path(&self, start: Location) -> impl Iterator<Item = Location> {
        std::iter::successors(Some(start), |&location| {
            if self.has_case(location) {
                None
            } else {
                location.transfers_to()
            }
        })
    }

    /// A Mek with no lower arms or hands can turn both arms to the rear.
    pub fn can_flip_arms(&self) -> bool {
        self.kind == UnitKind::Mek
            && !self.blueprint.is_quad()
            && (self.system(System::LowerArm) | self.system(System::Hand)).is_empty()
    }

    /// Describes it as "Heavy Mek", "Light hover vehicle" or the like.
    pub fn class(&self) -> String {
        let weight = match self.tons().whole() {
            _ if self.blueprint.is_superheavy() => "Superheavy",
            ..40 => "Light",
            40..60 => "Medium",
            60..LIGHTEST_ASSAULT => "Heavy",
            _ => "Assault",
        };
        match &self.blueprint.frame {
            Frame::Mek(_) if self.blueprint.is_quad() => format!("{weight} quad Mek"),
            Frame::Mek(_) => format!("{weight} Mek"),
            Frame::Vehicle(_) if self.motion == Motion::Vtol => "VTOL".into(),
            Frame::Vehicle(vehicle) if vehicle.motive.is_naval() => "Naval vessel".into(),
            Frame::Vehicle(vehicle) => format!("{weight} {} vehicle", vehicle.motive.adjective()),
            Frame::Fighter(fighter) if fighter.conventional => "Conventional fighter".into(),
            Frame::Fighter(_) => "Aerospace fighter".into(),
            Frame::ProtoMek(_) => "ProtoMek".into(),
            Frame::BattleArmor(_) => "Battle armour".into(),
            Frame::Infantry(_) => "Infantry".into(),
            Frame::NonCombatant { class, .. } => class.clone(),
            Frame::Placeholder => "Unknown design".into(),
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
