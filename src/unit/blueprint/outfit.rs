//! What a unit's gear makes of its bare figures: MP, a platoon's weight, and a squad's fitness to climb Meks.

use super::{
    Blueprint, Frame, Gear, MekFrame, Motive, Platoon, Squad, SuitMount, SuitMp, SuitWeight, Tech, Tons, Training,
};
use crate::unit::equipment::{Feature, Item};
use crate::unit::{ArmorKit, DamageClass, ItemRole};

/// The jumping MP that a partial wing adds to a ProtoMek.
const PROTOMEK_WING_MP: u8 = 2;
/// A partial wing lifts a Mek of up to this weight by two hexes, and a heavier one by one.
const HEAVIEST_WELL_LIFTED_TONS: f64 = 55.0;
/// This many support weapons in each squad slow a platoon down.
const SLOWING_SUPPORT_WEAPONS: u8 = 2;
const CLIMBING_GEAR_TONS: f64 = 0.015;

impl Blueprint {
    /// Applies the gear to a blueprint whose MP are those of the bare unit, as unit files give them.
    pub fn with_gear_applied(mut self) -> Self {
        self.look_up_gear();
        match self.frame.clone() {
            Frame::Mek(mek) => self.outfit_mek(mek),
            Frame::BattleArmor(squad) => self.outfit_squad(squad),
            Frame::Infantry(platoon) => self.outfit_platoon(platoon),
            Frame::ProtoMek(_) if self.jump > 0 && self.carries(Feature::PartialWing) => {
                self.jump = self.jump.saturating_add(PROTOMEK_WING_MP);
            }
            Frame::Vehicle(_) | Frame::Fighter(_) => {
                self.walk = self.walk.saturating_sub(self.walk_penalty());
                self.jump = self.count(Feature::OddJet);
            }
            _ => {}
        }
        self
    }

    pub(in crate::unit) fn look_up_gear(&mut self) {
        for section in &mut self.sections {
            for gear in &mut section.gear {
                gear.look_up(self.tech);
            }
        }
    }

    fn items(&self) -> impl Iterator<Item = &'static Item> {
        self.gear().filter_map(|(_, gear)| gear.item())
    }

    fn count(&self, feature: Feature) -> u8 {
        self.count_where(|item| item.is(feature))
    }

    /// Counts items and not entries, although a Mek lists an item once for each of its slots.
    fn count_where(&self, is_wanted: impl Fn(&Item) -> bool) -> u8 {
        let wanted = self.items().filter(|item| is_wanted(item));
        let count: f64 = wanted.map(|item| 1.0 / f64::from(self.slots_for(item).max(1))).sum();
        count.round() as u8
    }

    /// How many entries one such item takes. It is 0 if that varies.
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
    pub(super) fn walk_penalty(&self) -> u8 {
        let shields = self.count_where(|item| item.is(Feature::MediumShield) || item.is(Feature::LargeShield));
        shields.saturating_add(self.carries(Feature::ModularArmor).into())
    }

    fn outfit_mek(&mut self, mut mek: MekFrame) {
        self.jump = self.mek_jump();
        let rating = self.engine_rating();
        self.walk = self.walk.saturating_sub(self.walk_penalty());
        let usual_rating = f64::from(self.walk) * self.tons.0;
        mek.rating = (rating != usual_rating).then_some(rating as u16);
        self.frame = Frame::Mek(mek);
    }

    fn mek_jump(&self) -> u8 {
        if self.count(Feature::LargeShield) > 0 {
            return 0;
        }
        let jets = self.count_where(|item| item.role == ItemRole::JumpJet || item.is(Feature::OddJet));
        let jump = if self.carries(Feature::JumpBooster) {
            // A booster's MP cannot be told from its slots, so the file's figure stands.
            self.jump
        } else if jets > 0 && self.carries(Feature::PartialWing) {
            jets.saturating_add(self.partial_wing_mp())
        } else {
            jets
        };
        jump.saturating_sub(self.count(Feature::MediumShield))
            .saturating_sub(self.carries(Feature::ModularArmor).into())
    }

    /// The jumping MP that a partial wing adds to a Mek.
    pub(in crate::unit) fn partial_wing_mp(&self) -> u8 {
        if self.tons.0 <= HEAVIEST_WELL_LIFTED_TONS { 2 } else { 1 }
    }

    /// A suit's MP before any of its gear is counted.
    pub fn bare_suit_mp(&self, squad: Squad) -> SuitMp {
        squad.bare.unwrap_or(self.suit_mp())
    }

    pub(in crate::unit) fn suit_mp(&self) -> SuitMp {
        SuitMp {
            walk: self.walk,
            jump: self.jump,
        }
    }

    /// A suit's MP once it has dropped its packs and spent launchers.
    pub(in crate::unit) fn unburdened_mp(&self, squad: Squad) -> SuitMp {
        let SuitMp { walk, mut jump } = self.bare_suit_mp(squad);
        let has_myomer_booster = self.carries(Feature::MyomerBooster);
        let has_jump_booster = self.carries(Feature::JumpBooster);
        let walk_bonus = if has_myomer_booster && squad.weight < SuitWeight::Heavy {
            2
        } else if has_myomer_booster || has_jump_booster {
            1
        } else {
            0
        };
        for aid in [Feature::PartialWing, Feature::JetBooster] {
            if jump > 0 && self.carries(aid) {
                jump = jump.saturating_add(1);
            }
        }
        if has_jump_booster {
            jump = jump.max(1);
        }
        SuitMp {
            walk: walk.saturating_add(walk_bonus),
            jump,
        }
    }

    fn outfit_squad(&mut self, mut squad: Squad) {
        let bare = self.suit_mp();
        let mut mp = self.unburdened_mp(squad);
        if self.gear().any(|(_, gear)| gear.marks.in_weapon_pack) {
            let pack_penalty = if squad.weight < SuitWeight::Heavy { 3 } else { 2 };
            mp.walk = bare.walk.saturating_sub(pack_penalty).max(1);
            mp.jump = 0;
        }
        // An Inner Sphere suit can neither jump nor climb a Mek while it has a launcher on its back.
        let is_burdened = self.tech == Tech::InnerSphere && self.gear().any(|(_, gear)| is_body_launcher(gear));
        if is_burdened {
            mp.jump = 0;
        }
        let is_agile = !squad.quad && squad.swim == 0 && squad.weight <= SuitWeight::Medium && !is_burdened;
        squad.anti_mek = is_agile && (self.has_gloves_to_climb_with(squad) || self.carries(Feature::Grip));
        squad.bare = (bare != mp).then_some(bare);
        self.walk = mp.walk;
        self.jump = mp.jump;
        self.frame = Frame::BattleArmor(squad);
    }

    /// Gloves bear the weight of a light suit only, and it takes two.
    pub(in crate::unit) fn has_gloves_to_climb_with(&self, squad: Squad) -> bool {
        squad.weight <= SuitWeight::Light && self.count(Feature::Glove) >= 2
    }

    /// Lists the armour kits that its soldiers wear.
    pub(in crate::unit) fn kits(&self) -> impl Iterator<Item = ArmorKit> {
        self.items().filter_map(|item| match item.role {
            ItemRole::Kit(kit) => Some(kit),
            _ => None,
        })
    }

    fn outfit_platoon(&mut self, mut platoon: Platoon) {
        let jumps = self.jump > 0;
        if self.kits().any(|kit| kit.encumbering) && self.walk > 1 {
            self.walk -= 1;
        }
        if self.is_slowed_by_support_weapons(&platoon) {
            if jumps {
                self.jump -= 1;
            } else if platoon.mounted != Some(Motive::Tracked) {
                self.walk = self.walk.saturating_sub(1);
            }
        }
        let is_artillery =
            |item: &Item| matches!(&item.role, ItemRole::Weapon(weapon) if weapon.class == DamageClass::Artillery);
        if self.items().any(is_artillery) {
            self.walk = self.walk.min(1);
        }

        let field_gun_tons: f64 = self.items().map(|item| item.tons).sum();
        let tons = f64::from(platoon.soldiers()) * tons_per_soldier(&platoon, jumps) + field_gun_tons;
        // The weight goes to the nearest half ton, and is at least that.
        self.tons = Tons((tons * 2.0).round().max(1.0) / 2.0);
        if let Some(kit) = self.kits().find(|kit| kit.divisor != 1.0) {
            platoon.armor_divisor = Some(kit.divisor);
        }
        self.frame = Frame::Infantry(platoon);
    }

    fn is_slowed_by_support_weapons(&self, platoon: &Platoon) -> bool {
        let Some(secondary) = &platoon.secondary else {
            return false;
        };
        let role = Item::named(&secondary.name, self.tech).map(|item| &item.role);
        secondary.per_squad >= SLOWING_SUPPORT_WEAPONS
            && matches!(role, Some(ItemRole::SmallArm(small_arm)) if small_arm.support)
    }
}

fn is_body_launcher(gear: &Gear) -> bool {
    gear.marks.mount == Some(SuitMount::Body)
        && matches!(gear.role(), Some(ItemRole::Weapon(weapon)) if weapon.class == DamageClass::Missile)
}

fn tons_per_soldier(platoon: &Platoon, jumps: bool) -> f64 {
    let with_transport = match platoon.mounted {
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
    let climbing_gear = if platoon.anti_mek { CLIMBING_GEAR_TONS } else { 0.0 };
    with_transport + climbing_gear + tools.sum::<f64>()
}
