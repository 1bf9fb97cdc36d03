//! The guns that soldiers' weapons make, of which every trooper left fires one.

use crate::unit::equipment::Item;
use crate::unit::{
    Attack, Blueprint, DamageClass, Gun, ItemRole, Location, Ranges, SecondaryWeapon, SlotSet, SmallArm,
};

/// With this many secondary weapons in each squad, the platoon fires with their range and not the primary's.
const SECONDARIES_THAT_SET_THE_RANGE: u8 = 2;

pub(super) fn gun(item: &'static Item, small_arm: SmallArm) -> Gun {
    let mut attack = Attack {
        class: DamageClass::SmallArms,
        ranges: Ranges {
            minimum: 0,
            short: small_arm.range,
            medium: 2 * small_arm.range,
            long: 3 * small_arm.range,
        },
        cluster: 1,
        shots_spent: 1,
        small_arm: Some(small_arm),
        ..Attack::default()
    };
    attack.update_mean_hits();
    Gun {
        name: &item.name,
        location: Location::Body,
        rear: false,
        in_sponson: false,
        is_on_suit_body: false,
        slots: SlotSet::default(),
        capacitor: SlotSet::default(),
        entry: None,
        one_per_trooper: true,
        crew: 0,
        attacks: vec![attack],
    }
}

#[derive(Clone, Copy)]
struct Carried {
    item: &'static Item,
    small_arm: SmallArm,
}

impl Carried {
    fn named(name: &str, blueprint: &Blueprint) -> Option<Self> {
        let item = Item::named(name, blueprint.tech)?;
        match item.role {
            ItemRole::SmallArm(small_arm) => Some(Self { item, small_arm }),
            _ => None,
        }
    }
}

/// A platoon makes one attack, with the mean damage of its soldiers' weapons.
pub(super) fn platoon_gun(blueprint: &Blueprint) -> Option<Gun> {
    let platoon = blueprint.platoon()?;
    let primary = Carried::named(&platoon.primary, blueprint)?;
    let Some(SecondaryWeapon { name, per_squad }) = &platoon.secondary else {
        return Some(gun(primary.item, primary.small_arm));
    };
    let Some(secondary) = Carried::named(name, blueprint) else {
        return Some(gun(primary.item, primary.small_arm));
    };
    let share = (f32::from(*per_squad) / f32::from(platoon.squad_size.max(1))).min(1.0);
    let leading = if *per_squad >= SECONDARIES_THAT_SET_THE_RANGE {
        secondary
    } else {
        primary
    };
    let small_arm = SmallArm {
        damage: primary.small_arm.damage * (1.0 - share) + secondary.small_arm.damage * share,
        point_blank: leading.small_arm.point_blank || secondary.small_arm.point_blank,
        unwieldy: leading.small_arm.unwieldy || secondary.small_arm.unwieldy,
        ..leading.small_arm
    };
    Some(gun(leading.item, small_arm))
}
