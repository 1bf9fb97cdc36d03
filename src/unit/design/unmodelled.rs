//! Names all that a design carries or is built with that has no effect in battle.

use super::Design;
use crate::unit::equipment::{Feature, Item};
use crate::unit::{
    AmmoFamily, ArmorType, Blueprint, Cockpit, Conversion, DamageClass, Device, Frame, ItemRole, Legs, MekFrame,
    Motive, Platoon, ProtoBuild, Squad, Training, UnitKind, VehicleFrame, WeaponEffect,
};

impl Design {
    /// The names of what it carries, or is built with, that has no effect in battle.
    pub fn unmodelled(&self) -> Vec<String> {
        let mut names = self.blueprint.special.clone();
        for part in &self.parts {
            if !self.has_effect(part.item) {
                names.push(part.name.clone());
            }
        }
        names.extend(unmodelled_build(&self.blueprint).into_iter().map(String::from));
        names.sort();
        names.dedup();
        names
    }

    /// Some items work only on some kinds of unit.
    fn has_effect(&self, item: &Item) -> bool {
        use Device::*;
        let is_fighter = self.kind == UnitKind::Fighter;
        if is_fighter && matches!(item.device, Some(Ecm | AngelEcm | C3Slave | C3Master | C3i)) {
            return false;
        }
        match &item.role {
            ItemRole::Weapon(weapon) if weapon.effect == WeaponEffect::Torpedo => self.kind == UnitKind::Mek,
            ItemRole::Weapon(weapon)
                if weapon.effect == WeaponEffect::Tag || weapon.class == DamageClass::Artillery =>
            {
                !is_fighter
            }
            ItemRole::Case | ItemRole::CaseTwo => !is_fighter,
            ItemRole::Device if matches!(item.device, Some(APod | BPod)) => self.kind == UnitKind::Mek,
            ItemRole::Device if item.device == Some(Sponson) => self.kind == UnitKind::Vehicle,
            ItemRole::Ammo(ammo) if ammo.feeds == AmmoFamily::CoolantPod => self.tracks_heat(),
            ItemRole::Melee(_) => self.kind == UnitKind::Mek,
            ItemRole::JumpJet => !matches!(self.kind, UnitKind::Vehicle | UnitKind::Fighter),
            ItemRole::SmallArm(_) => self.kind == UnitKind::BattleArmor,
            ItemRole::Kit(_) => self.kind == UnitKind::Infantry,
            role => role.is_modelled(),
        }
    }
}

fn unmodelled_build(blueprint: &Blueprint) -> Vec<&str> {
    let mut names = match &blueprint.frame {
        Frame::Mek(mek) => of_mek(blueprint, mek),
        Frame::Vehicle(vehicle) => of_vehicle(vehicle),
        Frame::Fighter(fighter) if fighter.cockpit == Cockpit::Standard => Vec::new(),
        Frame::Fighter(fighter) => vec![special_cockpit(fighter.cockpit).unwrap_or("Cramped cockpit")],
        Frame::ProtoMek(ProtoBuild::Quad) => vec!["Four legs"],
        Frame::ProtoMek(ProtoBuild::Glider) => vec!["Gliding"],
        Frame::BattleArmor(squad) => of_squad(blueprint, squad),
        Frame::Infantry(platoon) => of_platoon(blueprint, platoon),
        _ => Vec::new(),
    };
    match blueprint.armor {
        ArmorType::ImpactResistant => names.push("Impact-resistant armour"),
        ArmorType::Ablative => names.push("Ablative armour"),
        _ => {}
    }
    if blueprint.carries(Feature::NovaNetwork) {
        names.push("Nova CEWS network");
    }
    names
}

fn special_cockpit(cockpit: Cockpit) -> Option<&'static str> {
    match cockpit {
        Cockpit::CommandConsole => Some("Command console"),
        Cockpit::Interface => Some("Interface cockpit"),
        Cockpit::Crewed => Some("Cockpit crew"),
        _ => None,
    }
}

fn of_mek(blueprint: &Blueprint, mek: &MekFrame) -> Vec<&'static str> {
    let mut names = Vec::from_iter(special_cockpit(mek.cockpit));
    if mek.legs == Legs::Tripod {
        names.push("Third leg");
    }
    if blueprint.is_superheavy() {
        names.push("Superheavy size");
    }
    match mek.conversion {
        Some(Conversion::QuadVee) => names.push("Vehicle conversion"),
        Some(Conversion::Lam | Conversion::BimodalLam) => names.push("Fighter conversion"),
        None => {}
    }
    names
}

fn of_vehicle(vehicle: &VehicleFrame) -> Vec<&'static str> {
    let mut names = Vec::new();
    if vehicle.motive == Motive::Wige {
        names.push("Ground-effect flight");
    }
    if vehicle.motive.is_naval() {
        names.push("Naval combat");
    }
    if vehicle.superheavy {
        names.push("Superheavy size");
    }
    names
}

fn of_squad(blueprint: &Blueprint, squad: &Squad) -> Vec<&'static str> {
    let mut names = Vec::new();
    if squad.flies {
        names.push("VTOL movement");
    }
    if squad.swim > 0 {
        names.push("Underwater movement");
    }
    if blueprint.unburdened_mp(*squad) != blueprint.suit_mp() {
        names.push("Jettisoning launchers and packs");
    }
    names
}

fn of_platoon<'a>(blueprint: &Blueprint, platoon: &'a Platoon) -> Vec<&'a str> {
    let mut names = vec![platoon.primary.as_str()];
    if let Some(secondary) = &platoon.secondary {
        names.push(&secondary.name);
    }
    let is_small_arm = |item: &Item| matches!(item.role, ItemRole::SmallArm(_));
    names.retain(|name| !Item::named(name, blueprint.tech).is_some_and(is_small_arm));
    if blueprint.kits().any(|kit| kit.dest || kit.sneak_camo || kit.sneak_ir) {
        names.push("Sneak suits");
    }
    for training in &platoon.training {
        match training {
            Training::Engineers => names.push("Engineering"),
            Training::Mountaineers => names.push("Mountaineering"),
            Training::Divers => names.push("Underwater movement"),
            _ => {}
        }
    }
    names
}
