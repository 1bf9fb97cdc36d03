//! Turns a design's parts into guns: each weapon joined to its bins, its fire control and its rates of fire.

mod small_arms;

use enum_map::enum_map;

use super::ammo::{AmmoFamily, Load, Seeker};
use super::design::Bin;
use super::role::Weapon;
use super::{
    Attack, Blueprint, Device, Guidance, Gun, HitGrouping, ItemRole, Location, Munition, Part, RangeBracket, SlotSet,
    SuitMount, UnitKind, WeaponEffect,
};

pub(super) const MAX_GUNS_PER_ARRAY: usize = 4;

/// Machine gun arrays come first, then the other weapons in the order of the parts, then a platoon's small arms.
pub(super) fn guns(blueprint: &Blueprint, parts: &[Part], bins: &[Bin]) -> Vec<Gun> {
    let kind = blueprint.kind();
    let mut builder = GunBuilder {
        parts,
        bins,
        is_linked: vec![false; parts.len()],
    };
    let mut guns = Vec::new();
    for part in parts {
        if part.item.role == ItemRole::GunArray {
            guns.extend(builder.array(part));
        }
    }
    let mut field_gun_crews = 0_u8;
    for (index, part) in parts.iter().enumerate() {
        let gun = match part.item.role {
            ItemRole::SmallArm(small_arm) if kind == UnitKind::BattleArmor => Some(Gun {
                entry: part.entry,
                ..small_arms::gun(part.item, small_arm)
            }),
            _ if builder.is_linked[index] => None,
            _ => builder.gun(index),
        };
        let Some(mut gun) = gun else { continue };
        match kind {
            UnitKind::BattleArmor => gun.one_per_trooper = !part.on_one_suit,
            UnitKind::Infantry => {
                // A field gun takes a soldier for each ton, and the guns are manned in order.
                field_gun_crews = field_gun_crews.saturating_add(part.item.tons.ceil() as u8);
                gun.crew = field_gun_crews;
            }
            _ => {}
        }
        guns.push(gun);
    }
    guns.extend(small_arms::platoon_gun(blueprint));
    guns
}

impl Part {
    pub fn faces_rear(&self) -> bool {
        self.rear || matches!(self.location, Location::Rear | Location::Aft)
    }

    /// Whether it is a weapon whose ammunition passes the test.
    pub(super) fn fires(&self, is_wanted: impl Fn(AmmoFamily) -> bool) -> bool {
        self.item.role.ammo_family().is_some_and(is_wanted)
    }

    pub(super) fn is_machine_gun(&self) -> bool {
        self.fires(AmmoFamily::is_machine_gun)
    }

    /// Whether it is a weapon that a targeting computer can aim.
    pub(super) fn is_direct_fire(&self) -> bool {
        let ItemRole::Weapon(weapon) = &self.item.role else {
            return false;
        };
        let is_flamer = weapon.burn > 0;
        let sprays = is_flamer || self.is_machine_gun() || weapon.ammo == Some(AmmoFamily::SilverBulletGauss);
        weapon.class.is_direct_fire() && weapon.effect != WeaponEffect::Tag && !sprays
    }
}

struct GunBuilder<'a> {
    parts: &'a [Part],
    bins: &'a [Bin],
    /// For each part, this says whether it already belongs to another part's gun.
    is_linked: Vec<bool>,
}

impl GunBuilder<'_> {
    /// Claims the first free part in the location that passes the test, and returns its index.
    fn link(&mut self, location: Location, is_wanted: impl Fn(&Part) -> bool) -> Option<usize> {
        for (index, part) in self.parts.iter().enumerate() {
            if !self.is_linked[index] && part.location == location && is_wanted(part) {
                self.is_linked[index] = true;
                return Some(index);
            }
        }
        None
    }

    fn array(&mut self, array: &Part) -> Option<Gun> {
        let parts = self.parts;
        let first = self.link(array.location, Part::is_machine_gun)?;
        let mut slots = array.slots | parts[first].slots;
        let mut count = 1_u8;
        while usize::from(count) < MAX_GUNS_PER_ARRAY
            && let Some(next) = self.link(array.location, |part| part.item == parts[first].item)
        {
            slots |= parts[next].slots;
            count += 1;
        }
        let mut gun = self.gun(first)?;
        gun.name = &array.item.name;
        gun.entry = array.entry;
        gun.slots = slots;
        for attack in &mut gun.attacks {
            attack.cluster = count;
            attack.shots_spent = count;
            attack.grouping = HitGrouping::OneLocation;
            attack.update_mean_hits();
        }
        Some(gun)
    }

    fn gun(&mut self, index: usize) -> Option<Gun> {
        let part = &self.parts[index];
        let ItemRole::Weapon(weapon) = &part.item.role else {
            return None;
        };
        let mut base = base_attack(weapon);
        let artemis = self.link_artemis(part);
        if self.link_apollo(part) {
            base.to_hit_modifier -= 1;
            base.cluster_bonus = -1;
        }
        let loads = match weapon.ammo {
            _ if weapon.one_shot => vec![Attack {
                bins: Some(self.bins_where(|bin| bin.part == index)),
                ..base
            }],
            Some(family) => self.attacks_by_load(base, family, artemis),
            None => vec![base],
        };
        let mut attacks: Vec<Attack> = loads.into_iter().flat_map(|load| firing_modes(weapon, load)).collect();
        for attack in &mut attacks {
            attack.update_mean_hits();
        }
        Some(Gun {
            name: &part.item.name,
            location: part.location,
            rear: part.rear,
            in_sponson: part.marks.turret && matches!(part.location, Location::Left | Location::Right),
            is_on_suit_body: part.marks.mount == Some(SuitMount::Body),
            slots: part.slots,
            capacitor: self.link_capacitor(part),
            entry: part.entry,
            one_per_trooper: false,
            crew: 0,
            attacks,
        })
    }

    /// Returns the guidance that the launcher gives to Artemis-capable missiles.
    fn link_artemis(&mut self, launcher: &Part) -> Guidance {
        if !launcher.fires(AmmoFamily::takes_artemis) {
            return Guidance::None;
        }
        let is_artemis = |part: &Part| matches!(part.item.device, Some(Device::Artemis | Device::ArtemisV));
        let Some(index) = self.link(launcher.location, is_artemis) else {
            return Guidance::None;
        };
        let artemis = &self.parts[index];
        let is_artemis_v = artemis.item.device == Some(Device::ArtemisV);
        Guidance::Link {
            cluster_bonus: if is_artemis_v { 3 } else { 2 },
            to_hit_modifier: if is_artemis_v { -1 } else { 0 },
            slots: artemis.slots,
        }
    }

    /// Returns whether there was an Apollo system for the launcher.
    fn link_apollo(&mut self, launcher: &Part) -> bool {
        let is_apollo = |part: &Part| part.item.device == Some(Device::Apollo);
        launcher.fires(AmmoFamily::takes_apollo) && self.link(launcher.location, is_apollo).is_some()
    }

    /// Returns the slots of the capacitor, or none if the weapon is no PPC or has none.
    fn link_capacitor(&mut self, weapon: &Part) -> SlotSet {
        let is_capacitor = |part: &Part| part.item.device == Some(Device::Capacitor);
        if weapon.item.rating.capacitor_bv > 0.0
            && let Some(index) = self.link(weapon.location, is_capacitor)
        {
            self.parts[index].slots
        } else {
            SlotSet::default()
        }
    }

    /// Makes one attack for each kind of ammunition on board. A weapon with none still has an attack, with no bins.
    fn attacks_by_load(&self, base: Attack, family: AmmoFamily, artemis: Guidance) -> Vec<Attack> {
        let mut attacks: Vec<Attack> = Vec::new();
        for bin in self.bins.iter().filter(|bin| bin.ammo.feeds == family) {
            let bins = Some(self.bins_where(|other| other.ammo.fires_like(bin.ammo)));
            if attacks.iter().any(|attack| attack.bins == bins) {
                continue;
            }
            let guidance = match bin.ammo.seeks {
                Seeker::None => base.guidance,
                Seeker::Artemis => artemis,
                Seeker::Narc => Guidance::Beacon,
            };
            let loaded = with_load(Attack { guidance, bins, ..base }, bin.ammo.load);
            attacks.push(with_munition(loaded, bin.ammo.munition));
        }
        attacks.sort_by_key(|attack| attack.munition != Munition::Standard);
        if attacks.is_empty() {
            attacks.push(Attack { bins: Some(0), ..base });
        }
        attacks
    }

    /// Returns a bit for each bin that passes the test.
    fn bins_where(&self, is_wanted: impl Fn(&Bin) -> bool) -> u64 {
        let mut bits = 0;
        for (index, bin) in self.bins.iter().enumerate() {
            if is_wanted(bin) {
                bits |= 1 << index;
            }
        }
        bits
    }
}

/// The weapon's attack before ammunition, fire control and rate of fire change it.
fn base_attack(weapon: &Weapon) -> Attack {
    let medium_damage = weapon.medium_damage.unwrap_or(weapon.damage);
    let long_damage = weapon.long_damage.unwrap_or(weapon.damage);
    Attack {
        class: weapon.class,
        effect: weapon.effect,
        heat: weapon.heat,
        ranges: weapon.ranges,
        under_water: weapon.under_water,
        to_hit_modifier: weapon.to_hit,
        damage: enum_map! {
            RangeBracket::Short => weapon.damage.into(),
            RangeBracket::Medium => medium_damage.into(),
            RangeBracket::Long => long_damage.into(),
        },
        cluster: weapon.cluster.max(1),
        guidance: match weapon.guidance {
            0 => Guidance::None,
            cluster_bonus => Guidance::Link {
                cluster_bonus,
                to_hit_modifier: 0,
                slots: SlotSet::default(),
            },
        },
        grouping: weapon.grouping,
        streak: weapon.streak,
        is_flamer: weapon.burn > 0,
        recoils: weapon.recoils,
        burst_dice: weapon.burst,
        shots_spent: 1,
        ..Attack::default()
    }
}

fn with_load(base: Attack, load: Load) -> Attack {
    match load {
        Load::Standard => base,
        Load::Pellets => Attack {
            damage: enum_map! { _ => 1 },
            cluster: base.damage[RangeBracket::Short] as u8,
            to_hit_modifier: base.to_hit_modifier - 1,
            effect: WeaponEffect::Flak,
            ..base
        },
        Load::Missiles {
            damage,
            ranges,
            grouping,
        } => Attack {
            damage: enum_map! { _ => damage.into() },
            ranges,
            grouping,
            effect: WeaponEffect::None,
            ..base
        },
        Load::Homing => Attack {
            effect: WeaponEffect::HomingArtillery,
            ..base
        },
    }
}

fn with_munition(base: Attack, munition: Munition) -> Attack {
    let mut attack = Attack { munition, ..base };
    if munition == Munition::Flak {
        attack.damage = enum_map! { _ => 1 };
        attack.cluster = base.damage[RangeBracket::Short] as u8;
        attack.grouping = HitGrouping::InFives;
    }
    attack
}

struct RapidFire {
    shots: u8,
    /// A roll to hit of this or less jams the gun.
    jams_on: i16,
}

const ULTRA_RATES: &[RapidFire] = &[RapidFire { shots: 2, jams_on: 2 }];
/// Two shots jam as often as three, and four as often as five, so those rates are left out.
const ROTARY_RATES: &[RapidFire] = &[
    RapidFire { shots: 3, jams_on: 2 },
    RapidFire { shots: 5, jams_on: 3 },
    RapidFire { shots: 6, jams_on: 4 },
];

/// Returns the single shot, then each faster rate of fire, then a flamer's attack with heat in place of damage.
fn firing_modes(weapon: &Weapon, single_shot: Attack) -> Vec<Attack> {
    let is_rotary = weapon.rate > 2;
    let rates = match weapon.rate {
        ..=1 => &[],
        2 => ULTRA_RATES,
        _ => ROTARY_RATES,
    };
    let mut modes = vec![single_shot];
    for &RapidFire { shots, jams_on } in rates {
        modes.push(Attack {
            heat: shots * single_shot.heat,
            cluster: shots,
            shots_spent: shots,
            jams_on,
            can_unjam: is_rotary,
            ..single_shot
        });
    }
    if weapon.burn > 0 {
        modes.push(Attack {
            damage: enum_map! { _ => 0 },
            heat_to_target: weapon.burn,
            ..single_shot
        });
    }
    modes
}
