//! Names all that a design carries or is built with that has no effect in battle.

use super::Design;
use crate::unit::equipment::{Feature, Item};
use crate::unit::{
    ArmorType, Blueprint, Class, Cockpit, Conversion, Device, Effect, Frame, Legs, Motive, Platoon, ProtoBuild, Role,
    Training, UnitKind,
};

impl Design {
    /// What it carries that has no effect in battle.
    pub fn unmodelled(&self) -> Vec<String> {
        let parts = self
            .parts
            .iter()
            .filter(|part| !self.plays(part.item))
            .map(|part| &*part.name);
        let special = self.blueprint.special.iter().map(String::as_str);
        let mut names: Vec<_> = special
            .chain(parts)
            .chain(built_in(&self.blueprint))
            .map(String::from)
            .collect();
        names.sort();
        names.dedup();
        names
    }

    /// Some items work only on some kinds of unit.
    fn plays(&self, item: &Item) -> bool {
        let (role, is_fighter) = (&item.role, self.kind == UnitKind::Fighter);
        match role {
            _ if is_fighter
                && matches!(
                    item.device,
                    Some(Device::Ecm | Device::AngelEcm | Device::C3Slave | Device::C3Master | Device::C3i)
                ) =>
            {
                false
            }
            Role::Weapon(weapon) if weapon.effect == Effect::Torpedo => self.kind == UnitKind::Mek,
            Role::Weapon(weapon) if weapon.effect == Effect::Tag || weapon.class == Class::Artillery => !is_fighter,
            Role::Case | Role::CaseTwo => !is_fighter,
            Role::Device if matches!(item.device, Some(Device::APod | Device::BPod)) => self.kind == UnitKind::Mek,
            Role::Melee(_) => self.kind == UnitKind::Mek,
            Role::JumpJet => !matches!(self.kind, UnitKind::Vehicle | UnitKind::Fighter),
            Role::SmallArm(_) => self.kind == UnitKind::BattleArmor,
            Role::Kit(_) => self.kind == UnitKind::Infantry,
            _ => role.is_modelled(),
        }
    }
}

fn built_in(blueprint: &Blueprint) -> Vec<&str> {
    let named = |holds: bool, name| holds.then_some(name);
    let mut names = match &blueprint.frame {
        Frame::Mek(mek) => vec![
            cockpit(mek.cockpit),
            named(mek.full_head_ejection, "Full-head ejection system"),
            named(mek.legs == Legs::Tripod, "Third leg"),
            named(blueprint.is_superheavy(), "Superheavy size"),
            mek.conversion.map(|it| {
                if it == Conversion::QuadVee {
                    "Vehicle conversion"
                } else {
                    "Fighter conversion"
                }
            }),
        ],
        Frame::Vehicle(vehicle) => vec![
            named(vehicle.motive == Motive::Wige, "Ground-effect flight"),
            named(vehicle.motive.is_afloat(), "Naval combat"),
            named(vehicle.superheavy, "Superheavy size"),
        ],
        Frame::Fighter(fighter) => {
            vec![named(
                fighter.cockpit != Cockpit::Standard,
                cockpit(fighter.cockpit).unwrap_or("Cramped cockpit"),
            )]
        }
        Frame::ProtoMek(build) => {
            vec![
                named(*build == ProtoBuild::Quad, "Four legs"),
                named(*build == ProtoBuild::Glider, "Gliding"),
            ]
        }
        Frame::BattleArmor(squad) => vec![
            named(squad.flies, "VTOL movement"),
            named(squad.swim > 0, "Underwater movement"),
            named(
                blueprint.unladen(*squad) != (blueprint.walk, blueprint.jump),
                "Jettisoning launchers and packs",
            ),
        ],
        Frame::Infantry(platoon) => soldiers(blueprint, platoon),
        Frame::NonCombatant { .. } => Vec::new(),
    };
    names.push(named(
        blueprint.armor == ArmorType::ImpactResistant,
        "Impact-resistant armour",
    ));
    names.push(named(blueprint.armor == ArmorType::Ablative, "Ablative armour"));
    names.push(named(blueprint.carries(Feature::NovaNetwork), "Nova CEWS network"));
    names.into_iter().flatten().collect()
}

fn cockpit(cockpit: Cockpit) -> Option<&'static str> {
    match cockpit {
        Cockpit::CommandConsole => Some("Command console"),
        Cockpit::Interface => Some("Interface cockpit"),
        Cockpit::Crewed => Some("Cockpit crew"),
        _ => None,
    }
}

fn soldiers<'a>(blueprint: &Blueprint, platoon: &'a Platoon) -> Vec<Option<&'a str>> {
    let arms = [Some(&platoon.primary), platoon.secondary.as_ref().map(|(name, _)| name)]
        .into_iter()
        .flatten();
    let is_known = |name: &str| {
        matches!(
            Item::named(name, blueprint.tech),
            Some(Item {
                role: Role::SmallArm(_),
                ..
            })
        )
    };
    let mut names: Vec<_> = arms
        .map(|name| Some(name.as_str()).filter(|name| !is_known(name)))
        .collect();
    names.push(
        blueprint
            .kits()
            .any(|kit| kit.dest || kit.sneak_camo || kit.sneak_ir)
            .then_some("Sneak suits"),
    );
    names.extend(platoon.training.iter().map(|training| match training {
        Training::Engineers => Some("Engineering"),
        Training::Mountaineers => Some("Mountaineering"),
        Training::Divers => Some("Underwater movement"),
        _ => None,
    }));
    names
}
