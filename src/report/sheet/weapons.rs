//! The lists of what a unit carries: weapons, ammunition and other equipment.

use std::collections::BTreeSet;

use super::figure::short_name;
use super::signed;
use crate::report::capitalised;
use crate::unit::{
    Attack, Capabilities, Condition, DamageClass, Design, Guidance, Gun, HitGrouping, ItemRole, Part, RangeBracket,
    Ranges, UnitKind, WeaponEffect,
};

/// The weapons of one kind in one location.
#[derive(Debug, PartialEq)]
pub struct WeaponLine {
    pub count: usize,
    pub name: &'static str,
    pub place: String,
    pub is_lost: bool,
    /// There is one for each kind of ammunition that gives it other figures, and always at least one.
    pub modes: Vec<WeaponMode>,
}

#[derive(Debug, PartialEq)]
pub struct WeaponMode {
    /// The name of its ammunition, if it has any.
    pub load: String,
    pub heat: u8,
    pub damage: String,
    pub ranges: Ranges,
    /// Its special rules, in brief.
    pub note: String,
}

#[derive(Debug, PartialEq)]
pub struct AmmoLine {
    pub name: String,
    pub place: String,
    pub shots: u16,
    pub full: u16,
    pub is_lost: bool,
}

#[derive(Debug, PartialEq)]
pub struct EquipmentLine {
    pub count: usize,
    pub name: String,
    pub place: String,
    pub note: String,
    pub is_lost: bool,
}

fn counted(count: usize, name: &str) -> String {
    if count > 1 {
        format!("{count} × {name}")
    } else {
        name.into()
    }
}

impl EquipmentLine {
    pub fn title(&self) -> String {
        counted(self.count, &self.name)
    }
}

impl WeaponLine {
    pub fn title(&self) -> String {
        counted(self.count, self.name)
    }

    /// Gives a mode's special rules, after the name of its ammunition if the weapon has a choice.
    pub fn note_on(&self, mode: &WeaponMode) -> String {
        if self.modes.len() == 1 {
            mode.note.clone()
        } else if mode.note.is_empty() {
            mode.load.clone()
        } else {
            format!("{}: {}", mode.load, mode.note)
        }
    }
}

impl AmmoLine {
    pub fn shots_in_words(&self) -> String {
        if self.shots == self.full {
            self.full.to_string()
        } else {
            format!("{} of {}", self.shots, self.full)
        }
    }
}

impl WeaponMode {
    /// Gives the minimum range, and the last hex of each bracket.
    pub fn range_figures(&self) -> [String; 4] {
        let Ranges {
            minimum,
            short,
            medium,
            long,
        } = self.ranges;
        let minimum = if minimum > 0 { minimum.to_string() } else { "–".into() };
        [minimum, short.to_string(), medium.to_string(), long.to_string()]
    }
}

pub(super) fn weapons(design: &Design, condition: &Condition, capabilities: &Capabilities) -> Vec<WeaponLine> {
    let mut lines: Vec<WeaponLine> = Vec::new();
    for (_, gun) in design.guns() {
        let mut place = short_name(design, gun.location).to_owned();
        if design.kind().is_infantry() {
            place = if gun.one_per_trooper { "Each" } else { "One" }.into();
        } else if gun.rear {
            place += " (R)";
        }
        let has_no_gunners = design.kind().is_infantry() && u32::from(gun.crew.max(1)) > condition.total_structure();
        let line = WeaponLine {
            count: 1,
            name: gun.name,
            place,
            is_lost: gun.slots.overlaps(capabilities.disabled) || has_no_gunners,
            modes: modes(design, gun),
        };
        let is_alike = |other: &&mut WeaponLine| {
            other.name == line.name
                && other.place == line.place
                && other.is_lost == line.is_lost
                && other.modes == line.modes
        };
        match lines.iter_mut().find(is_alike) {
            Some(other) => other.count += 1,
            None => lines.push(line),
        }
    }
    lines
}

/// Faster rates of fire and a flamer's heat are told in the note, and have no mode of their own.
fn modes(design: &Design, gun: &Gun) -> Vec<WeaponMode> {
    let mut modes: Vec<WeaponMode> = Vec::new();
    for attack in &gun.attacks {
        let is_flamer_s_heat = attack.is_flamer && attack.heat_to_target > 0;
        if attack.jams_on > 0 || is_flamer_s_heat {
            continue;
        }
        let first_bin = attack.bins().next();
        let bin = design.bins().find(|&(id, _)| Some(id) == first_bin);
        let mode = WeaponMode {
            load: bin.map_or(String::new(), |(_, bin)| design.parts()[bin.part].name.clone()),
            heat: attack.heat,
            damage: damage_words(attack),
            ranges: attack.ranges,
            note: special_rules(gun, attack).join(", "),
        };
        let is_known =
            |other: &WeaponMode| other.damage == mode.damage && other.ranges == mode.ranges && other.note == mode.note;
        if !modes.iter().any(is_known) {
            modes.push(mode);
        }
    }
    modes
}

pub fn damage_words(attack: &Attack) -> String {
    match (attack.small_arm, attack.damage.into_array(), attack.effect) {
        (Some(small_arm), ..) => format!("{:.2} each", small_arm.damage),
        (_, [0, ..], WeaponEffect::Plasma { heat_dice, .. }) => format!("{heat_dice}d6 heat"),
        (_, [0, ..], _) => "none".into(),
        (_, [short, medium, long], _) if short != long => format!("{short}/{medium}/{long}"),
        (_, [damage, ..], _) if attack.cluster > 1 => format!("{damage} × {}", attack.cluster),
        (_, [damage, ..], _) => damage.to_string(),
    }
}

fn special_rules(gun: &Gun, attack: &Attack) -> Vec<String> {
    let mut rules = Vec::new();
    let mut to_hit = attack.to_hit_modifier;
    let mut cluster_bonus = attack.cluster_bonus;
    if let Guidance::Link {
        cluster_bonus: bonus,
        to_hit_modifier,
        ..
    } = attack.guidance
    {
        to_hit += to_hit_modifier;
        cluster_bonus += bonus;
    }
    if attack.effect == WeaponEffect::VariablePulse {
        rules.push(format!(
            "{} to hit",
            [to_hit, to_hit + 1, to_hit + 2].map(signed).join("/")
        ));
    } else if to_hit != 0 {
        rules.push(format!("{} to hit", signed(to_hit)));
    }
    if attack.streak {
        rules.push("all hit or none fire".into());
    } else if cluster_bonus != 0 {
        rules.push(format!("{} to cluster", signed(cluster_bonus)));
    }
    match attack.grouping {
        HitGrouping::InFives if attack.cluster > 1 => rules.push("in fives".into()),
        HitGrouping::OneLocation if attack.cluster > 1 => rules.push("one location".into()),
        _ => {}
    }
    rules.extend(effect_words(attack));
    let rates: Vec<_> = gun
        .attacks
        .iter()
        .filter(|other| other.jams_on > 0 && other.bins().eq(attack.bins()))
        .map(|other| match other.jams_on {
            2 => format!("{} shots jam on 2", other.shots_spent),
            jams_on => format!("{} on {jams_on} or less", other.shots_spent),
        })
        .collect();
    rules.extend(rates);
    if let Some(burning) = gun
        .attacks
        .iter()
        .find(|other| other.is_flamer && other.heat_to_target > 0)
    {
        rules.push(format!("or {} heat", burning.heat_to_target));
    }
    if attack.burst_dice > 0 {
        rules.push(format!("{}d6 to infantry", attack.burst_dice));
    }
    if attack.recoils {
        rules.push("piloting roll if it moved".into());
    }
    if gun.in_sponson {
        rules.push("in a sponson".into());
    }
    if gun.crew > 0 {
        rules.push(format!("needs {} soldiers", gun.crew));
    }
    rules
}

fn effect_words(attack: &Attack) -> Option<String> {
    let words = match attack.effect {
        WeaponEffect::Plasma { heat_dice, .. } if attack.mean_damage(1, RangeBracket::Short) > 0.0 => {
            return Some(format!("and {heat_dice}d6 heat"));
        }
        WeaponEffect::Flak => "flak",
        WeaponEffect::HyperAssault => "flak, +2/0/−2 to cluster",
        WeaponEffect::Thunderbolt => "half within minimum",
        WeaponEffect::Torpedo => "under water only",
        _ if attack.class == DamageClass::Artillery => "artillery",
        _ => return None,
    };
    Some(words.into())
}

pub(super) fn ammunition(design: &Design, condition: &Condition, capabilities: &Capabilities) -> Vec<AmmoLine> {
    let mut lines: Vec<AmmoLine> = Vec::new();
    for (id, bin) in design.bins() {
        let part = &design.parts()[bin.part];
        let mut line = AmmoLine {
            name: part.name.clone(),
            place: place_of(design, part),
            shots: condition.shots(id),
            full: bin.shots,
            is_lost: bin.slots.overlaps(capabilities.disabled),
        };
        // One-shot launchers that stand side by side share a line, with a shot for each.
        if part.item.role.is_weapon() {
            line.name += ", one-shot";
            let is_alike = |other: &&mut AmmoLine| {
                other.name == line.name && other.place == line.place && other.is_lost == line.is_lost
            };
            if let Some(other) = lines.iter_mut().find(is_alike) {
                other.shots += line.shots;
                other.full += line.full;
                continue;
            }
        }
        lines.push(line);
    }
    lines
}

/// Gives the rule of each special munition that it carries.
pub(super) fn munition_notes(design: &Design) -> BTreeSet<String> {
    let munitions = design.bins().map(|(_, bin)| bin.ammo.munition);
    munitions
        .filter_map(|munition| Some(format!("{}: {}", capitalised(munition.name()), munition.effect()?)))
        .collect()
}

pub(super) fn equipment(design: &Design, capabilities: &Capabilities) -> Vec<EquipmentLine> {
    let mut lines: Vec<EquipmentLine> = Vec::new();
    for part in design.parts().iter().filter(|part| is_equipment(design, part)) {
        let place = place_of(design, part);
        let is_lost = part.slots.overlaps(capabilities.disabled);
        let is_alike =
            |line: &&mut EquipmentLine| line.name == part.name && line.place == place && line.is_lost == is_lost;
        match lines.iter_mut().find(is_alike) {
            Some(line) => line.count += 1,
            None => lines.push(EquipmentLine {
                count: 1,
                name: part.name.clone(),
                place,
                note: equipment_note(design, part),
                is_lost,
            }),
        }
    }
    lines
}

/// Whether it is worth a line, and has none among the weapons, the ammunition or the notes.
fn is_equipment(design: &Design, part: &Part) -> bool {
    match part.item.role {
        ItemRole::System(_) | ItemRole::Weapon(_) | ItemRole::Ammo(_) | ItemRole::GunArray => false,
        ItemRole::HeatSink | ItemRole::JumpJet | ItemRole::Filler => part.item.device.is_some() && part.item.spread,
        ItemRole::SmallArm(_) => design.kind() != UnitKind::BattleArmor,
        ItemRole::Case => design.kind() != UnitKind::Mek,
        _ => true,
    }
}

fn equipment_note(design: &Design, part: &Part) -> String {
    match part.item.role {
        ItemRole::Melee(weapon) if design.kind() == UnitKind::Mek => {
            let damage = weapon.damage_for(design.tons().whole());
            format!("{damage} damage, {} to hit", signed(weapon.to_hit))
        }
        ItemRole::AntiMissile { heat, .. } | ItemRole::SilentWeapon { heat, .. } if heat > 0 => format!("{heat} heat"),
        _ => String::new(),
    }
}

/// Troops carry everything themselves, so they have no places.
fn place_of(design: &Design, part: &Part) -> String {
    if design.kind().is_infantry() {
        String::new()
    } else {
        short_name(design, part.location).into()
    }
}
