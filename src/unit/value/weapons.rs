//! The Battle Value of weapons and their ammunition.

use std::collections::BTreeMap;

use super::Valuation;
use crate::unit::ammo::{Ammo, AmmoFamily};
use crate::unit::armament::MAX_GUNS_PER_ARRAY;
use crate::unit::equipment::WeaponGroup;
use crate::unit::role::Weapon;
use crate::unit::{Device, ItemRole, Location, Part, UnitKind};

/// A machine gun array is worth this share of its guns, on top of their own value.
const ARRAY_SHARE: f64 = 0.67;
const TARGETING_COMPUTER_FACTOR: f64 = 1.25;
const KG_PER_TON: f64 = 1_000.0;

/// A weapon's value and heat, with those of the fire control or capacitor that is linked to it.
pub(super) struct RatedWeapon<'a> {
    part: &'a Part,
    pub bv: f64,
    heat: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Battery {
    Front,
    Rear,
}

/// The Battle Value of all the bins of one family, and of all the weapons that fire it.
#[derive(Default)]
struct FamilyValue {
    ammo: f64,
    weapons: f64,
}

impl<'a> Valuation<'a> {
    pub(super) fn rated_weapons(&self) -> Vec<RatedWeapon<'a>> {
        let mut enhancers: Vec<_> = self
            .working()
            .filter(|part| part.item.rating.enhances.is_some())
            .collect();
        let mut machine_guns: Vec<_> = self.working().filter(|part| part.is_machine_gun()).collect();
        let weapon_factor: f64 = self.ratings().map(|rating| rating.weapon_factor).product();
        let mut rated = Vec::new();
        for part in self.working().filter(|part| !part.item.defensive) {
            let mut weapon = RatedWeapon {
                part,
                bv: part.item.bv,
                heat: 0.0,
            };
            match &part.item.role {
                ItemRole::Weapon(figures) => weapon.heat = usual_heat(figures),
                ItemRole::SilentWeapon { heat, .. } => weapon.heat = f64::from(*heat),
                ItemRole::GunArray => {
                    // An array is named for the one weight of gun that it is made for.
                    let is_linked = |gun: &mut &Part| gun.location == part.location && part.name.starts_with(&gun.name);
                    let linked = machine_guns.extract_if(.., is_linked);
                    weapon.bv = ARRAY_SHARE * linked.take(MAX_GUNS_PER_ARRAY).map(|gun| gun.item.bv).sum::<f64>();
                }
                _ => continue,
            }
            if let Some(index) = enhancers.iter().position(|enhancer| can_enhance(enhancer, part)) {
                weapon.enhance_with(enhancers.remove(index));
            }
            weapon.bv *= self.aes_factor(part) * weapon_factor;
            if self.has(Device::TargetingComputer) && part.is_direct_fire() {
                weapon.bv *= TARGETING_COMPUTER_FACTOR;
            }
            rated.push(weapon);
        }
        rated
    }

    /// The weaker of the front and rear batteries counts half, as does each weapon past the heat budget.
    pub(super) fn weapons(&self, heat_budget: f64) -> f64 {
        let mut rated = self.rated_weapons();
        let battery_bv = |battery| -> f64 {
            let weapons = rated.iter().filter(|weapon| self.battery(weapon.part) == Some(battery));
            weapons.map(|weapon| weapon.bv).sum()
        };
        let weaker = if battery_bv(Battery::Rear) < battery_bv(Battery::Front) {
            Battery::Rear
        } else {
            Battery::Front
        };
        for weapon in &mut rated {
            if self.battery(weapon.part) == Some(weaker) {
                weapon.bv /= 2.0;
            }
        }
        rated.sort_by(|one, other| other.bv.total_cmp(&one.bv).then(one.heat.total_cmp(&other.heat)));
        let mut total = 0.0;
        let mut heat_so_far = 0.0;
        for weapon in rated {
            let is_in_budget = weapon.heat == 0.0 || heat_so_far < heat_budget;
            total += if is_in_budget { weapon.bv } else { weapon.bv / 2.0 };
            heat_so_far += weapon.heat;
        }
        total
    }

    /// A weapon in a turret, an arm or a vehicle's side belongs to neither battery.
    fn battery(&self, part: &Part) -> Option<Battery> {
        match part.location {
            _ if part.marks.turret => None,
            Location::Rear | Location::Aft => Some(Battery::Rear),
            Location::Turret | Location::FrontTurret | Location::Left | Location::Right | Location::Rotor => None,
            Location::Body if self.design.kind() != UnitKind::Fighter => None,
            _ if part.rear => Some(Battery::Rear),
            arm if arm.is_arm() && !self.design.blueprint().is_leg(arm) => None,
            _ => Some(Battery::Front),
        }
    }

    pub(super) fn offensive_ammo(&self) -> f64 {
        self.ammo_for(|weapon| !weapon.item.defensive)
    }

    pub(super) fn defensive_ammo(&self) -> f64 {
        self.ammo_for(|weapon| weapon.item.defensive)
    }

    /// Each family of ammunition counts for no more than the weapons that fire it.
    fn ammo_for(&self, is_counted: impl Fn(&Part) -> bool) -> f64 {
        let mut families: BTreeMap<AmmoFamily, FamilyValue> = BTreeMap::new();
        for part in self.working() {
            if let ItemRole::Ammo(ammo) = &part.item.role {
                families.entry(ammo.feeds).or_default().ammo += part.item.bv * self.share_of_listed_bv(part, ammo);
            } else if let Some(family) = part.item.role.ammo_family()
                && is_counted(part)
                && self.draws_on_bins(part)
            {
                families.entry(family).or_default().weapons += part.item.bv;
            }
        }
        families.values().map(|family| family.ammo.min(family.weapons)).sum()
    }

    /// A machine's one-shot launcher fires only its own load.
    fn draws_on_bins(&self, weapon: &Part) -> bool {
        let is_one_shot = matches!(weapon.item.role, ItemRole::Weapon(Weapon { one_shot: true, .. }));
        !is_one_shot || self.design.kind().is_infantry()
    }

    /// The table lists the value of a ton, but ProtoMeks and battle armour carry ammunition by the shot.
    fn share_of_listed_bv(&self, bin: &Part, ammo: &Ammo) -> f64 {
        let shots = f64::from(bin.marks.shots.unwrap_or(ammo.shots));
        match (self.design.kind(), bin.item.rating.kg_per_shot) {
            (UnitKind::ProtoMek | UnitKind::BattleArmor, Some(kg)) => kg / KG_PER_TON * shots,
            (UnitKind::ProtoMek, None) => 1.0 / f64::from(ammo.shots.max(1)) * shots,
            (UnitKind::BattleArmor, None) => 0.0,
            _ => 1.0,
        }
    }
}

impl RatedWeapon<'_> {
    fn enhance_with(&mut self, enhancer: &Part) {
        let rating = &enhancer.item.rating;
        if let Some(enhancement) = rating.enhances {
            self.bv *= enhancement.bv_factor;
        }
        if rating.is_capacitor() {
            self.bv += self.part.item.rating.capacitor_bv;
        }
        // An insulator never takes a laser's heat below 1.
        self.heat = (self.heat + rating.heat).max(self.heat.min(1.0));
    }
}

fn can_enhance(enhancer: &Part, weapon: &Part) -> bool {
    let Some(enhancement) = enhancer.item.rating.enhances else {
        return false;
    };
    let is_suited = match enhancement.weapons {
        WeaponGroup::ArtemisLauncher => weapon.fires(AmmoFamily::takes_artemis),
        WeaponGroup::Mrm => weapon.fires(AmmoFamily::takes_apollo),
        WeaponGroup::Ppc => weapon.item.rating.capacitor_bv > 0.0,
        WeaponGroup::Laser => weapon.item.rating.laser,
    };
    is_suited && enhancer.location == weapon.location
}

/// A weapon counts at its full rate of fire, a Streak launcher at half its heat, and a one-shot launcher at a quarter.
fn usual_heat(weapon: &Weapon) -> f64 {
    let mut heat = f64::from(weapon.heat) * f64::from(weapon.rate.max(1));
    if weapon.streak {
        heat /= 2.0;
    }
    if weapon.one_shot {
        heat /= 4.0;
    }
    heat
}
