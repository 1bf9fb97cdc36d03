//! What a unit's gear makes of its bare figures: MP, a platoon's weight, and a squad's fitness to climb Meks.

use super::{Blueprint, Frame, Gear, MekFrame, Motive, Platoon, Squad, SuitWeight, Tech, Tons, Training};
use crate::unit::equipment::{Feature, Item};
use crate::unit::{Class, Kit, Role};

impl Blueprint {
    /// From a blueprint whose MP are those of the bare unit, as unit files give them.
    pub fn outfitted(mut self) -> Self {
        self.look_up_gear();
        match self.frame.clone() {
            Frame::Mek(mek) => self.outfit_mek(mek),
            Frame::BattleArmor(squad) => self.outfit_squad(squad),
            Frame::Infantry(platoon) => self.outfit_platoon(platoon),
            Frame::ProtoMek(_) if self.jump > 0 && self.carries(Feature::PartialWing) => {
                self.jump = self.jump.saturating_add(2);
            }
            Frame::Vehicle(_) | Frame::Fighter(_) => {
                self.walk = self.walk.saturating_sub(self.drag());
                self.jump = self.count(|item| item.is(Feature::OddJet));
            }
            _ => {}
        }
        self
    }

    pub(in crate::unit) fn look_up_gear(&mut self) {
        self.sections
            .iter_mut()
            .flat_map(|section| &mut section.gear)
            .for_each(|gear| gear.look_up(self.tech));
    }

    fn items(&self) -> impl Iterator<Item = &'static Item> {
        self.gear().filter_map(|(_, gear)| gear.item())
    }

    /// How many of these items it has, where a Mek lists each of their slots.
    fn count(&self, is_wanted: impl Fn(&Item) -> bool) -> u8 {
        let share = |item: &Item| 1.0 / f64::from(self.slots_for(item).max(1));
        self.items()
            .filter(|item| is_wanted(item))
            .map(share)
            .sum::<f64>()
            .round() as u8
    }

    /// How many entries one such item takes; 0 if that varies.
    pub(in crate::unit) fn slots_for(&self, item: &Item) -> u8 {
        match self.frame {
            Frame::Mek(_) if self.is_superheavy() => item.slots.div_ceil(2),
            Frame::Mek(_) => item.slots,
            _ => 1,
        }
    }

    pub(in crate::unit) fn carries(&self, feature: Feature) -> bool {
        self.items().any(|item| item.is(feature))
    }

    /// The walking MP that shields and modular armour cost it.
    pub(super) fn drag(&self) -> u8 {
        let shields = self.count(|item| item.is(Feature::MediumShield) || item.is(Feature::LargeShield));
        shields.saturating_add(self.carries(Feature::ModularArmor).into())
    }

    fn outfit_mek(&mut self, mut mek: MekFrame) {
        let [medium, large] = [Feature::MediumShield, Feature::LargeShield].map(|it| self.count(|item| item.is(it)));
        let plated = u8::from(self.carries(Feature::ModularArmor));
        let jets = self.count(|item| item.role == Role::JumpJet || item.is(Feature::OddJet));
        let wing = if jets > 0 && self.carries(Feature::PartialWing) {
            self.wing_lift()
        } else {
            0
        };
        let jump = if self.carries(Feature::JumpBooster) {
            self.jump
        } else {
            jets.saturating_add(wing)
        };
        self.jump = if large > 0 {
            0
        } else {
            jump.saturating_sub(medium + plated)
        };
        let rating = mek.rating.map_or(f64::from(self.walk) * self.tons.0, f64::from);
        self.walk = self.walk.saturating_sub(self.drag());
        mek.rating = (rating != f64::from(self.walk) * self.tons.0).then_some(rating as u16);
        self.frame = Frame::Mek(mek);
    }

    /// The jumping MP that a partial wing adds to a Mek.
    pub(in crate::unit) fn wing_lift(&self) -> u8 {
        if self.tons.0 <= 55.0 { 2 } else { 1 }
    }

    /// A squad's ground and jumping MP once it has dropped its packs and spent launchers.
    pub(in crate::unit) fn unladen(&self, squad: Squad) -> (u8, u8) {
        let (walk, jump) = squad.bare.unwrap_or((self.walk, self.jump));
        let legs = self.carries(Feature::JumpBooster);
        let muscle = match self.carries(Feature::MyomerBooster) {
            true if squad.weight < SuitWeight::Heavy => 2,
            boosted => u8::from(boosted || legs),
        };
        let lift = [Feature::PartialWing, Feature::JetBooster].map(|it| u8::from(jump > 0 && self.carries(it)));
        (
            walk.saturating_add(muscle),
            jump.saturating_add(lift[0] + lift[1]).max(legs.into()),
        )
    }

    fn outfit_squad(&mut self, mut squad: Squad) {
        let bare = (self.walk, self.jump);
        (self.walk, self.jump) = self.unladen(squad);
        if self.gear().any(|(_, gear)| gear.marks.packed) {
            let drag = if squad.weight < SuitWeight::Heavy { 3 } else { 2 };
            (self.walk, self.jump) = (bare.0.saturating_sub(drag).max(1), 0);
        }
        let is_launcher = |gear: &Gear| {
            gear.marks.body && matches!(gear.role(), Some(Role::Weapon(weapon)) if weapon.class == Class::Missile)
        };
        let burdened = self.tech == Tech::InnerSphere && self.gear().any(|(_, gear)| is_launcher(gear));
        if burdened {
            self.jump = 0;
        }
        let gloved = squad.weight <= SuitWeight::Light && self.count(|item| item.is(Feature::Glove)) >= 2;
        let agile = !squad.quad && squad.swim == 0 && squad.weight <= SuitWeight::Medium && !burdened;
        squad.anti_mek = agile && (gloved || self.carries(Feature::Grip));
        squad.bare = (bare != (self.walk, self.jump)).then_some(bare);
        self.frame = Frame::BattleArmor(squad);
    }

    /// All that its soldiers wear.
    pub(in crate::unit) fn kits(&self) -> impl Iterator<Item = Kit> {
        self.items().filter_map(|item| {
            if let Role::Kit(kit) = item.role {
                Some(kit)
            } else {
                None
            }
        })
    }

    fn outfit_platoon(&mut self, mut platoon: Platoon) {
        let jumps = self.jump > 0;
        let is_support = |name: &str| matches!(Item::named(name, self.tech), Some(Item { role: Role::SmallArm(arm), .. }) if arm.support);
        if self.kits().any(|kit| kit.encumbering) && self.walk > 1 {
            self.walk -= 1;
        }
        if platoon
            .secondary
            .as_ref()
            .is_some_and(|(name, count)| *count >= 2 && is_support(name))
        {
            let slowed = !jumps && platoon.mounted != Some(Motive::Tracked);
            (self.walk, self.jump) = (self.walk.saturating_sub(slowed.into()), self.jump.saturating_sub(1));
        }
        if self
            .items()
            .any(|item| matches!(&item.role, Role::Weapon(weapon) if weapon.class == Class::Artillery))
        {
            self.walk = self.walk.min(1);
        }
        let field_guns: f64 = self.items().map(|item| item.tons).sum();
        let weight = f64::from(platoon.soldiers()) * tons_a_soldier(&platoon, jumps) + field_guns;
        self.tons = Tons((weight * 2.0).round().max(1.0) / 2.0);
        let divisor = self.kits().map(|kit| kit.divisor).find(|&divisor| divisor != 1.0);
        platoon.armor_divisor = divisor.or(platoon.armor_divisor);
        self.frame = Frame::Infantry(platoon);
    }
}

fn tons_a_soldier(platoon: &Platoon, jumps: bool) -> f64 {
    const CLIMBING_GEAR: f64 = 0.015;
    let transport = match platoon.mounted {
        Some(Motive::Vtol) => 1.9,
        Some(Motive::Submarine) => 0.9,
        Some(_) => 1.0,
        None if platoon.swim > 1 => 0.295,
        None if platoon.swim == 1 => 0.145,
        None if platoon.motorised => 0.195,
        None if jumps => 0.165,
        None => 0.085,
    };
    let tools = platoon.training.iter().map(|training| match training {
        Training::Engineers => 0.1,
        Training::Paramedics | Training::Paratroops => 0.05,
        _ => 0.0,
    });
    transport + CLIMBING_GEAR + tools.sum::<f64>()
}
