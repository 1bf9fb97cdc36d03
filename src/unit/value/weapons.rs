//! The Battle Value of weapons and their ammunition.

use std::collections::BTreeMap;

use super::Appraisal;
use crate::unit::armament::MOST_IN_AN_ARRAY;
use crate::unit::equipment::Fits;
use crate::unit::{Device, Location, Part, Role, UnitKind};

/// A weapon with all that serves it.
pub(super) struct Rated<'a> {
    pub part: &'a Part,
    pub bv: f64,
    heat: f64,
}

impl<'a> Appraisal<'a> {
    pub(super) fn rated_weapons(&self) -> Vec<Rated<'a>> {
        let mut servants: Vec<_> = self
            .working()
            .filter(|part| part.item.rating.serves.is_some())
            .collect();
        let mut machine_guns: Vec<_> = self.working().filter(|part| part.is_machine_gun()).collect();
        let factor: f64 = self.ratings().map(|it| it.weapon_factor).product();
        let mut rated = Vec::new();
        for part in self.working().filter(|part| !part.item.defensive) {
            let (mut bv, mut heat) = match (&part.item.role, part.item.role.armament()) {
                (Role::GunArray, _) => {
                    let linked = machine_guns.extract_if(.., |gun| gun.location == part.location);
                    (
                        0.67 * linked.take(MOST_IN_AN_ARRAY).map(|gun| gun.item.bv).sum::<f64>(),
                        0.0,
                    )
                }
                (role, Some((heat, _))) => (part.item.bv, f64::from(heat) * share_of_heat(role)),
                _ => continue,
            };
            if let Some(servant) = servants.extract_if(.., |servant| serves(servant, part)).next() {
                let (fits, factor) = servant.item.rating.serves.unwrap_or((Fits::Laser, 1.0));
                bv = bv * factor
                    + if fits == Fits::Ppc {
                        part.item.rating.charged
                    } else {
                        0.0
                    };
                heat = (heat + servant.item.rating.heat).max(heat.min(1.0));
            }
            bv *= self.steadied(part) * factor;
            if self.has(Device::TargetingComputer) && part.is_direct_fire() {
                bv *= 1.25;
            }
            rated.push(Rated { part, bv, heat });
        }
        rated
    }

    /// The weaker of the forward and rearward batteries counts half, as does each weapon past the heat budget.
    pub(super) fn weapons(&self, heat_budget: f64) -> f64 {
        let mut rated = self.rated_weapons();
        let battery = |rear| {
            rated
                .iter()
                .filter(|it| self.faces_rear(it.part) == Some(rear))
                .map(|it| it.bv)
                .sum()
        };
        let (forward, rearward): (f64, f64) = (battery(false), battery(true));
        let halved = Some(rearward < forward);
        for weapon in rated.iter_mut().filter(|it| self.faces_rear(it.part) == halved) {
            weapon.bv /= 2.0;
        }
        rated.sort_by(|one, other| other.bv.total_cmp(&one.bv).then(one.heat.total_cmp(&other.heat)));
        let mut heat_so_far = 0.0;
        let counted = rated.into_iter().map(|Rated { bv, heat, .. }| {
            let in_budget = heat == 0.0 || heat_so_far < heat_budget;
            heat_so_far += heat;
            if in_budget { bv } else { bv / 2.0 }
        });
        counted.sum()
    }

    /// `None` for a weapon that belongs to neither battery.
    fn faces_rear(&self, part: &Part) -> Option<bool> {
        match part.location {
            _ if part.marks.turret => None,
            Location::Rear | Location::Aft => Some(true),
            Location::Turret | Location::FrontTurret | Location::Left | Location::Right | Location::Rotor => None,
            Location::Body if self.design.kind() != UnitKind::Fighter => None,
            arm if arm.is_arm() && !self.design.blueprint().is_leg(arm) && !part.rear => None,
            _ => Some(part.rear),
        }
    }

    /// Each kind counts for no more than the weapons that fire it.
    pub(super) fn ammunition(&self, defensive: bool) -> f64 {
        let mut kinds: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
        for part in self.working() {
            let kind = match &part.item.role {
                Role::Ammo(ammo) => {
                    kinds.entry(&ammo.feeds).or_default().0 += part.item.bv * self.share_of_bin(part, ammo.shots);
                    continue;
                }
                Role::AntiMissile { ammo, .. } => ammo.as_deref(),
                role => role.armament().and_then(|(_, ammo)| ammo),
            };
            if let Some(kind) = kind.filter(|_| part.item.defensive == defensive) {
                kinds.entry(kind).or_default().1 += part.item.bv;
            }
        }
        kinds.values().map(|&(ammo, weapons)| ammo.min(weapons)).sum()
    }

    /// ProtoMeks carry ammunition by the shot, and each bin of a suit counts as one shot.
    fn share_of_bin(&self, part: &Part, full: u16) -> f64 {
        let a_shot = part
            .item
            .rating
            .kg_a_shot
            .map_or(1.0 / f64::from(full.max(1)), |kg| kg / 1_000.0);
        match self.design.kind() {
            UnitKind::ProtoMek => a_shot * f64::from(part.marks.shots.unwrap_or(full)),
            UnitKind::BattleArmor => part.item.rating.kg_a_shot.unwrap_or(0.0) / 1_000.0,
            _ => 1.0,
        }
    }
}

fn serves(servant: &Part, weapon: &Part) -> bool {
    let fits = |(fits, _)| match fits {
        Fits::Launcher => weapon.fires(&[
            "lrm",
            "srm",
            "mml",
            "nlrm",
            "lrm imp",
            "srm imp",
            "lrm torpedo",
            "srm torpedo",
        ]),
        Fits::Mrm => weapon.fires(&["mrm"]),
        Fits::Ppc => weapon.item.rating.charged > 0.0,
        Fits::Laser => weapon.name.contains("Laser"),
    };
    servant.location == weapon.location && servant.item.rating.serves.is_some_and(fits)
}

/// How much of a weapon's listed heat it makes in a usual round.
fn share_of_heat(role: &Role) -> f64 {
    let Role::Weapon(weapon) = role else { return 1.0 };
    f64::from(weapon.rate.max(1)) * if weapon.streak { 0.5 } else { 1.0 } * if weapon.one_shot { 0.25 } else { 1.0 }
}
