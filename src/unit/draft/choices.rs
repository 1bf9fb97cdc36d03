//! What can be fitted to a draft in its year.

use std::cmp::Reverse;

use super::slots::run;
use super::{Category, Draft, DraftItem};
use crate::money::CBills;
use crate::unit::ammo::Load;
use crate::unit::construction::Sort;
use crate::unit::equipment::ITEMS;
use crate::unit::{
    ArmorType, Cockpit, Component, Design, Engine, Frame, Gyro, Item, ItemRole, Location, MekFrame, Part, Ranges,
    Rarity, RulesLevel, SinkKind, StructureType, Tech, Tons, part_price,
};

const BATTLE_ARMORS: [ArmorType; 9] = {
    use ArmorType::*;
    [
        Standard,
        FerroFibrous,
        LightFerro,
        HeavyFerro,
        Stealth,
        Hardened,
        Reactive,
        Reflective,
        FerroLamellor,
    ]
};
const INDUSTRIAL_ARMORS: [ArmorType; 3] = [ArmorType::Commercial, ArmorType::Industrial, ArmorType::HeavyIndustrial];
const PLAIN_ENGINES: [Engine; 4] = [Engine::Fusion, Engine::Combustion, Engine::FuelCell, Engine::Fission];
const ADVANCED_ENGINES: [Engine; 4] = [Engine::Light, Engine::Xl, Engine::Xxl, Engine::Compact];
const BATTLE_STRUCTURES: [StructureType; 5] = {
    use StructureType::*;
    [Standard, EndoSteel, EndoComposite, Composite, Reinforced]
};

/// An item with its figures as they would be on one draft.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub item: &'static Item,
    pub category: Category,
    pub tons: Tons,
    pub slots: u8,
    /// This and the next are the most in one turn.
    pub heat: u8,
    pub damage: u16,
    pub ranges: Option<Ranges>,
    /// The shots in a bin of ammunition.
    pub shots: Option<u16>,
    pub price: CBills,
    pub rarity: Rarity,
    /// This is `None` if both tech bases have it.
    pub tech: Option<Tech>,
    pub level: RulesLevel,
}

impl Draft {
    /// Lists weapons and equipment of both tech bases, and the usual ammunition for each weapon aboard. What is extinct
    /// is listed too, since a force may have one in store.
    pub fn choices(&self) -> Vec<Choice> {
        let mut items: Vec<&'static Item> = ITEMS.iter().collect();
        items.retain(|item| !matches!(item.role, ItemRole::Ammo(_)) && !item.is_of(Sort::Sink) && self.offers(item));
        let weapons = self.items.iter().filter_map(DraftItem::item);
        for weapon in weapons.filter(|item| item.needs_ammo().is_some()) {
            if let Some(&ammo) = self.kinds_of_ammo(weapon).first()
                && !items.contains(&ammo)
            {
                items.push(ammo);
            }
        }
        let mut choices = self.describe(items);
        choices.sort_by_key(|choice| choice.category);
        choices
    }

    /// Gives a Mek's present kind of heat sink.
    pub fn heat_sink_choice(&self) -> Option<Choice> {
        self.is_mek().then(|| self.choice(self.sink_item(), &self.design()))?
    }

    /// Lists every kind for a weapon, or for a bin in the place of what it holds. The usual kind comes first.
    pub fn ammunition_for(&self, weapon_or_bin: &Item) -> Vec<Choice> {
        self.describe(self.kinds_of_ammo(weapon_or_bin))
    }

    fn offers(&self, item: &Item) -> bool {
        let is_barred = match self.shell.frame {
            Frame::Mek(_) if self.shell.is_industrial() => item.is_of(Sort::BattleOnly),
            Frame::Mek(_) => item.is_of(Sort::IndustrialOnly),
            _ => false,
        };
        item.is_made_for(&self.shell)
            && item
                .history()
                .is_some_and(|history| history.is_introduced(self.year, self.shell.tech))
            && !is_barred
            && self.check_fits(item).is_ok()
    }

    fn kinds_of_ammo(&self, weapon_or_bin: &Item) -> Vec<&'static Item> {
        let family = match &weapon_or_bin.role {
            ItemRole::Ammo(ammo) => Some(ammo.feeds),
            _ => weapon_or_bin.needs_ammo(),
        };
        let mut kinds: Vec<&'static Item> = ITEMS.iter().collect();
        kinds.retain(|item| matches!(&item.role, ItemRole::Ammo(ammo) if Some(ammo.feeds) == family));
        kinds.retain(|item| item.is_made_for(&self.shell));
        // The two tech bases have launchers of the same family, and each makes its own ammunition for them.
        let makers = [maker(weapon_or_bin), None, Some(Tech::InnerSphere), Some(Tech::Clan)];
        let is_made_by = |side| kinds.iter().any(|item| maker(item) == side);
        if let Some(side) = makers.into_iter().find(|&side| is_made_by(side)) {
            kinds.retain(|item| maker(item) == side || (side != Some(Tech::Clan) && maker(item) != Some(Tech::Clan)));
        }
        kinds.retain(|item| self.offers(item));
        kinds.sort_by_key(|item| {
            let half_tons = (2.0 * item.tons) as u8;
            let is_special = item.variant.is_some() || !item.role.is_modelled();
            (is_special, Reverse(half_tons), (!is_special).then_some(item.name.len()))
        });
        kinds
    }

    fn describe(&self, items: Vec<&'static Item>) -> Vec<Choice> {
        let design = self.design();
        let choices = items.into_iter().filter_map(|item| self.choice(item, &design));
        choices.collect()
    }

    fn choice(&self, item: &'static Item, design: &Design) -> Option<Choice> {
        let history = item.history()?;
        let location = Location::CenterTorso;
        let mut part = Part::new(item, location, run(location, 0, 1), self.new_gear(item).marks);
        let slots = if self.is_mek() {
            part.slots_needed(design).unwrap_or(1)
        } else {
            item.vehicle_slots()
        };
        part.slots = run(location, 0, slots);
        let mut choice = Choice {
            item,
            category: Category::of(item),
            tons: design.tons_of(&part),
            slots,
            heat: 0,
            damage: 0,
            ranges: None,
            shots: None,
            price: self.price_of(&part, design),
            rarity: history.rarity(self.year, self.shell.tech),
            tech: history.tech,
            level: history.level,
        };
        match &item.role {
            ItemRole::Weapon(weapon) => {
                let (damage, ranges) = match self.usual_load(item) {
                    Some(Load::Missiles { damage, ranges, .. }) => (damage, ranges),
                    _ => (weapon.damage, weapon.ranges),
                };
                let rate = weapon.rate.max(1);
                choice.heat = weapon.heat.saturating_mul(rate);
                choice.damage = u16::from(damage) * u16::from(weapon.cluster.max(rate));
                choice.ranges = Some(ranges);
            }
            ItemRole::AntiMissile { heat, .. } | ItemRole::SilentWeapon { heat, .. } => choice.heat = *heat,
            ItemRole::Melee(melee) => choice.damage = melee.damage_for(design.tons().whole()),
            ItemRole::Ammo(ammo) => choice.shots = Some(ammo.shots),
            _ => {}
        }
        Some(choice)
    }

    /// Some launchers have no figures but those of their ammunition.
    fn usual_load(&self, launcher: &Item) -> Option<Load> {
        match &launcher.role {
            ItemRole::Weapon(weapon) if weapon.ranges.long == 0 || weapon.damage == 0 => {}
            _ => return None,
        }
        match &self.kinds_of_ammo(launcher).first()?.role {
            ItemRole::Ammo(ammo) => Some(ammo.load),
            _ => None,
        }
    }

    /// A jet's price depends on how many there are, so it is priced as one more.
    fn price_of(&self, part: &Part, design: &Design) -> CBills {
        if part.item.is_of(Sort::Jet) {
            let mut with_it = self.clone();
            if with_it.add(part.item).is_ok() {
                return part_price(&with_it.design(), part);
            }
        }
        part_price(design, part)
    }

    /// Lists the kinds of engine, armour and so on that it can have in its year, and those that it has or came with.
    pub fn component_choices(&self) -> Vec<Component> {
        let mut own = self.components();
        if self.is_pods_only {
            return own;
        }
        own.extend(self.base.components());
        let mut choices = Vec::new();
        for kind in self.kinds_of_component() {
            for tech in [Tech::InnerSphere, Tech::Clan] {
                let component = kind.with_tech(tech).on_chassis(self.shell.tech);
                let history = self.shell.history_of(component);
                let is_to_be_had = history.is_introduced(self.year, self.shell.tech) || own.contains(&component);
                if is_to_be_had && !choices.contains(&component) {
                    choices.push(component);
                }
            }
        }
        for component in own {
            if !choices.contains(&component) {
                choices.push(component);
            }
        }
        choices
    }

    /// The tech base of each is left for the caller to settle.
    fn kinds_of_component(&self) -> Vec<Component> {
        let shell = &self.shell;
        let tech = shell.tech;
        let is_plain = shell.is_industrial() || shell.is_primitive();
        let mut engines = Vec::new();
        if shell.engine() != Engine::None {
            engines.extend(PLAIN_ENGINES);
            if !is_plain {
                engines.extend(ADVANCED_ENGINES);
            }
        }
        let armors = match shell.frame {
            _ if shell.is_primitive() => Vec::new(),
            _ if shell.is_industrial() => INDUSTRIAL_ARMORS.into(),
            Frame::Vehicle(vehicle) => {
                let suits = |armor: &ArmorType| armor.suits(vehicle.motive);
                BATTLE_ARMORS.into_iter().filter(suits).collect()
            }
            _ => BATTLE_ARMORS.into(),
        };
        let mut kinds: Vec<_> = engines.into_iter().map(|kind| Component::Engine(kind, tech)).collect();
        kinds.extend(armors.into_iter().map(|kind| Component::Armor(kind, tech)));
        if let Some(mek) = shell.mek() {
            kinds.extend(self.kinds_for_mek(mek, is_plain));
        }
        kinds
    }

    fn kinds_for_mek(&self, mek: &MekFrame, is_plain: bool) -> Vec<Component> {
        let tech = self.shell.tech;
        let mut kinds = Vec::new();
        if !is_plain {
            kinds.extend(BATTLE_STRUCTURES.map(|kind| Component::Structure(kind, tech)));
            kinds.extend([Gyro::Standard, Gyro::Xl, Gyro::Compact, Gyro::HeavyDuty].map(Component::Gyro));
        }
        let cockpits: &[Cockpit] = match mek.cockpit {
            Cockpit::Standard | Cockpit::Industrial if self.shell.is_industrial() => {
                &[Cockpit::Industrial, Cockpit::Standard]
            }
            Cockpit::Standard | Cockpit::Small => &[Cockpit::Standard, Cockpit::Small],
            // The rarer cockpits are part of the chassis.
            _ => &[],
        };
        kinds.extend(cockpits.iter().copied().map(Component::Cockpit));
        kinds.push(Component::HeatSinks(SinkKind::Single));
        if !is_plain {
            kinds.push(Component::HeatSinks(SinkKind::Double(tech)));
        }
        kinds
    }
}

/// The tech base of an item, or of the standard ammunition that a special munition is derived from.
fn maker(item: &Item) -> Option<Tech> {
    match &item.variant {
        Some(variant) => Item::with_key(&variant.base_key).history()?.tech,
        None => item.history()?.tech,
    }
}
