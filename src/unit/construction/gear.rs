//! The rules for items that hold on Meks and vehicles alike.

use super::{Fault, Inspection, Rule, Sort};
use crate::unit::ammo::AmmoFamily;
use crate::unit::equipment::{Item, UNKNOWN};
use crate::unit::{ArmorType, Component, Engine, ItemRole, Part};

const NOT_TOGETHER: [(Sort, Sort); 12] = {
    use Sort::*;
    [
        (Masc, Myomer),
        (Aes, Masc),
        (Aes, TargetingComputer),
        (NullSignature, C3),
        (NullSignature, TargetingComputer),
        (NullSignature, VoidSignature),
        (VoidSignature, C3),
        (VoidSignature, TargetingComputer),
        (VoidSignature, Chameleon),
        (C3, C3i),
        (Jet, Umu),
        (Jet, Sponson),
    ]
};
const NOT_WITH_STEALTH: [Sort; 3] = [Sort::NullSignature, Sort::VoidSignature, Sort::Chameleon];

impl Item {
    /// Whether it is a launcher to which this sort of fire control can be linked.
    pub(in crate::unit) fn takes(&self, fire_control: Sort) -> bool {
        let family = self.role.ammo_family();
        match fire_control {
            Sort::Artemis => family.is_some_and(AmmoFamily::takes_artemis),
            Sort::Apollo => family.is_some_and(AmmoFamily::takes_apollo),
            _ => false,
        }
    }

    /// The ammunition that it must be given, which is none for a launcher that holds its one load itself.
    pub(in crate::unit) fn needs_ammo(&self) -> Option<AmmoFamily> {
        match &self.role {
            ItemRole::Weapon(weapon) if weapon.one_shot => None,
            role => role.ammo_family().filter(|family| family.comes_in_bins()),
        }
    }
}

impl AmmoFamily {
    fn comes_in_bins(self) -> bool {
        !matches!(self, Self::BPod | Self::MPod | Self::Grenade | Self::Rocket(_))
    }
}

impl Inspection<'_> {
    pub(super) fn check_gear(&mut self) {
        for part in self.placed() {
            if *part.item == UNKNOWN {
                self.fault(Fault::Unknown(part.name.clone()));
            }
            self.check_place(part);
            self.check_pod(part);
        }
        for part in self.design.parts() {
            self.check_number(part);
            self.check_power(part);
            self.check_ammo(part);
        }
        self.check_clashes();
        self.check_ecm();
        self.check_melee_weapons();
        self.check_fire_control(Sort::Artemis);
        self.check_fire_control(Sort::Apollo);
    }

    /// Both halves of a split weapon must be where it is allowed.
    fn check_place(&mut self, part: &Part) {
        let is_mek = self.blueprint.mek().is_some();
        for location in self.design.locations() {
            let is_here = location == part.location || (is_mek && !part.slots.within(location).is_empty());
            if is_here && let Err(fault) = part.item.check_place(self.blueprint, location) {
                self.fault(fault);
            }
        }
    }

    fn check_pod(&mut self, part: &Part) {
        if !part.marks.pod {
            return;
        }
        if !self.blueprint.is_omni() {
            self.fault(Fault::PodWithoutOmni(part.name.clone()));
        } else if part.item.obeys(&Rule::Fixed) {
            self.fault(Fault::MustBeFixed(part.name.clone()));
        }
    }

    fn check_number(&mut self, part: &Part) {
        for rule in part.item.rules() {
            let Rule::AtMost { mek, vehicle } = **rule else {
                continue;
            };
            let most = if self.blueprint.mek().is_some() { mek } else { vehicle };
            let copies = self.design.parts().iter().filter(|other| other.item == part.item);
            if copies.count() > most.into() {
                let name = part.name.clone();
                self.fault(Fault::TooMany { name, most });
            }
        }
    }

    fn check_power(&mut self, part: &Part) {
        let engine = self.blueprint.engine();
        let has_reactor = self.blueprint.has_reactor();
        let is_mek_without_fusion = self.blueprint.mek().is_some() && (!has_reactor || engine == Engine::Fission);
        let what = if !has_reactor && part.item.is_of(Sort::NeedsReactor) {
            "a fusion or fission engine"
        } else if is_mek_without_fusion && part.item.is_of(Sort::NeedsFusion) {
            "a fusion engine"
        } else if !engine.burns_fuel() && part.item.is_of(Sort::FuelTank) {
            "a combustion or fuel cell engine"
        } else {
            return;
        };
        let name = part.name.clone();
        self.fault(Fault::Needs { name, what });
    }

    fn check_ammo(&mut self, part: &Part) {
        if let Some(family) = part.item.needs_ammo()
            && !self.design.bins().any(|(_, bin)| bin.ammo.feeds == family)
        {
            self.warn(Fault::NoAmmo(part.name.clone()));
        }
    }

    /// Finds two items of one sort that are not the same kind.
    pub(super) fn two_kinds_of(&self, sort: Sort) -> Option<Fault> {
        let first = self.first_of(sort)?;
        let other = self.all_of(sort).find(|part| part.name != first.name)?;
        Some(Fault::Clash(first.name.clone(), other.name.clone()))
    }

    fn check_clashes(&mut self) {
        for (first, second) in NOT_TOGETHER {
            if let Some(first) = self.first_of(first)
                && let Some(second) = self.first_of(second)
            {
                self.fault(Fault::Clash(first.name.clone(), second.name.clone()));
            }
        }
        for sort in [Sort::Myomer, Sort::Artemis, Sort::C3i] {
            if let Some(clash) = self.two_kinds_of(sort) {
                self.fault(clash);
            }
        }
        if self.blueprint.armor == ArmorType::Stealth {
            for sort in NOT_WITH_STEALTH {
                if let Some(part) = self.first_of(sort) {
                    self.fault(Fault::Clash(part.name.clone(), "stealth armour".into()));
                }
            }
        }
    }

    fn check_ecm(&mut self) {
        if self.first_of(Sort::Ecm).is_some() {
            return;
        }
        let what = "an ECM suite";
        if self.blueprint.armor == ArmorType::Stealth {
            let name = Component::Armor(ArmorType::Stealth, self.blueprint.tech).to_string();
            self.fault(Fault::Needs { name, what });
        }
        if let Some(part) = self.first_of(Sort::VoidSignature) {
            let name = part.name.clone();
            self.fault(Fault::Needs { name, what });
        }
    }

    fn check_melee_weapons(&mut self) {
        for location in self.design.locations() {
            let is_here = |part: &&Part| part.location == location && part.entry.is_some();
            if self.all_of(Sort::Melee).filter(is_here).count() > 1 {
                self.fault(Fault::TwoMeleeWeapons(self.spot(location)));
            }
        }
    }

    /// If one launcher has it, every launcher that can must have its own, in the same location.
    fn check_fire_control(&mut self, sort: Sort) {
        let Some(first) = self.first_of(sort) else {
            return;
        };
        for location in self.design.locations() {
            let here = || self.placed().filter(move |part| part.location == location);
            let launchers = here().filter(|part| part.item.takes(sort)).count();
            let has = here().filter(|part| part.item.is_of(sort)).count();
            if has != launchers {
                self.fault(Fault::FireControl {
                    name: first.name.clone(),
                    spot: self.spot(location),
                    launchers,
                    has,
                });
            }
        }
    }
}
