//! Turns a design's parts into guns: each weapon joined to its bins, its fire control and its rates of fire.

use super::design::Bin;
use super::equipment::Item;
use super::role::{Load, Seeker, Weapon};
use super::{
    Attack, Blueprint, Class, Delivery, Device, Effect, Guidance, Gun, Location, Part, Ranges, Role, SlotSet, SmallArm,
    UnitKind,
};

pub(super) const MOST_IN_AN_ARRAY: usize = 4;

pub(super) fn guns(blueprint: &Blueprint, parts: &[Part], bins: &[Bin]) -> Vec<Gun> {
    let mut rack = Rack {
        parts,
        bins,
        taken: vec![false; parts.len()],
    };
    let arrays = parts.iter().filter(|part| part.item.role == Role::GunArray);
    let mut guns: Vec<_> = arrays.filter_map(|array| rack.array(array)).collect();
    let mut field_crews = 0_u8;
    for (index, part) in parts.iter().enumerate() {
        let gun = match part.item.role {
            Role::SmallArm(arm) if blueprint.kind() == UnitKind::BattleArmor => Some(Gun {
                entry: part.entry,
                ..massed(part.item, arm)
            }),
            _ if rack.taken[index] => None,
            _ => rack.gun(index),
        };
        guns.extend(gun.map(|gun| match blueprint.kind() {
            UnitKind::BattleArmor => Gun {
                massed: !part.single,
                ..gun
            },
            UnitKind::Infantry => {
                // A field gun takes a soldier for each ton.
                field_crews = field_crews.saturating_add(part.item.tons.ceil() as u8);
                Gun {
                    crew: field_crews,
                    ..gun
                }
            }
            _ => gun,
        }));
    }
    guns.extend(platoon_fire(blueprint));
    guns
}

/// The bins that an anti-missile system or a weapon of this kind can draw on, a bit for each.
fn bins_feeding(bins: &[Bin], kind: &str, is_wanted: impl Fn(&Bin) -> bool) -> u64 {
    let wanted = bins
        .iter()
        .enumerate()
        .filter(|(_, bin)| bin.ammo.feeds == kind && is_wanted(bin));
    wanted.fold(0, |bits, (bit, _)| bits | 1 << bit)
}

struct Rack<'a> {
    parts: &'a [Part],
    bins: &'a [Bin],
    /// For each part, whether it is already linked to another.
    taken: Vec<bool>,
}

impl<'a> Rack<'a> {
    /// The first free part in the location that fits.
    fn link(&mut self, location: Location, fits: impl Fn(&Part) -> bool) -> Option<(usize, &'a Part)> {
        let mut free = self.parts.iter().enumerate().filter(|&(index, _)| !self.taken[index]);
        let (index, part) = free.find(|(_, part)| part.location == location && fits(part))?;
        self.taken[index] = true;
        Some((index, part))
    }

    fn array(&mut self, array: &Part) -> Option<Gun> {
        let is_machine_gun =
            |part: &Part| matches!(part.item.role.armament(), Some((_, Some(kind))) if kind.starts_with("mg"));
        let (index, first) = self.link(array.location, is_machine_gun)?;
        let others =
            (1..MOST_IN_AN_ARRAY).filter_map(|_| self.link(array.location, |it| std::ptr::eq(it.item, first.item)));
        let (count, slots) = others.fold((1, array.slots | first.slots), |(n, slots), (_, it)| {
            (n + 1, slots | it.slots)
        });
        let gun = self.gun(index)?;
        let together = |one: &Attack| Attack {
            cluster: count,
            rounds: count,
            delivery: Delivery::Together,
            ..*one
        };
        Some(Gun {
            name: &array.item.name,
            entry: array.entry,
            slots,
            attacks: gun.attacks.iter().map(together).map(with_means).collect(),
            ..gun
        })
    }

    fn gun(&mut self, index: usize) -> Option<Gun> {
        let Part {
            item,
            location,
            rear,
            slots,
            ..
        } = self.parts[index];
        let Role::Weapon(weapon) = &item.role else { return None };
        let mut plain = plain_attack(weapon);
        let kind = weapon.ammo.as_deref().unwrap_or("");
        let launcher = &self.parts[index];
        let mut artemis = Guidance::None;
        if launcher.fires(&["lrm", "srm", "mml", "nlrm", "lrm torpedo", "srm torpedo"]) {
            let is_artemis = |part: &Part| matches!(part.item.device, Some(Device::Artemis | Device::ArtemisV));
            if let Some((_, unit)) = self.link(location, is_artemis) {
                let better = i16::from(unit.item.device == Some(Device::ArtemisV));
                artemis = Guidance::Link {
                    cluster: 2 + better,
                    to_hit: -better,
                    slots: unit.slots,
                };
            }
        } else if launcher.fires(&["mrm"])
            && self
                .link(location, |it| it.item.device == Some(Device::Apollo))
                .is_some()
        {
            (plain.to_hit, plain.cluster_bonus) = (plain.to_hit - 1, -1);
        }

        let mut loads: Vec<Attack> = Vec::new();
        if weapon.one_shot {
            let own = self.bins.iter().position(|bin| bin.part == index);
            loads.push(Attack {
                bins: Some(own.map_or(0, |bit| 1 << bit)),
                ..plain
            });
        }
        for (bit, bin) in self
            .bins
            .iter()
            .enumerate()
            .filter(|(_, bin)| !weapon.one_shot && !kind.is_empty() && bin.ammo.feeds == kind)
        {
            let alike = bins_feeding(self.bins, kind, |it| {
                (it.ammo.load, it.ammo.seeks) == (bin.ammo.load, bin.ammo.seeks)
            });
            if alike.trailing_zeros() as usize == bit {
                let guidance = match bin.ammo.seeks {
                    Seeker::None => plain.guidance,
                    Seeker::Artemis => artemis,
                    Seeker::Narc => Guidance::Beacon,
                };
                loads.push(loaded(
                    Attack {
                        guidance,
                        bins: Some(alike),
                        ..plain
                    },
                    bin.ammo.load,
                ));
            }
        }
        if loads.is_empty() {
            loads.push(Attack {
                bins: weapon.ammo.as_ref().map(|_| 0),
                ..plain
            });
        }
        let attacks = loads
            .into_iter()
            .flat_map(|attack| modes(weapon, attack))
            .map(with_means)
            .collect();
        Some(Gun {
            name: &item.name,
            location,
            rear,
            slots,
            entry: self.parts[index].entry,
            massed: false,
            crew: 0,
            attacks,
        })
    }
}

fn plain_attack(weapon: &Weapon) -> Attack {
    let (medium, long) = weapon.fades.unwrap_or((weapon.damage, weapon.damage));
    Attack {
        class: weapon.class,
        effect: weapon.effect,
        heat: weapon.heat,
        ranges: weapon.ranges,
        under_water: weapon.under_water,
        to_hit: weapon.to_hit,
        damage: [weapon.damage, medium, long].map(u16::from),
        cluster: weapon.cluster.max(1),
        guidance: match weapon.guidance {
            0 => Guidance::None,
            cluster => Guidance::Link {
                cluster,
                to_hit: 0,
                slots: SlotSet::default(),
            },
        },
        delivery: weapon.delivery,
        streak: weapon.streak,
        is_flamer: weapon.burn > 0,
        recoils: weapon.recoils,
        burst: weapon.burst,
        rounds: 1,
        ..Attack::default()
    }
}

fn loaded(plain: Attack, load: Load) -> Attack {
    match load {
        Load::Standard => plain,
        Load::Pellets => Attack {
            damage: [1; 3],
            cluster: plain.damage[0] as u8,
            to_hit: plain.to_hit - 1,
            effect: Effect::Flak,
            ..plain
        },
        Load::Missiles {
            damage,
            ranges,
            delivery,
        } => Attack {
            damage: [damage.into(); 3],
            ranges,
            delivery,
            effect: Effect::None,
            ..plain
        },
        Load::Homing => Attack {
            effect: Effect::Homing,
            ..plain
        },
    }
}

/// The attack itself, then each faster rate that is worth its risk of a jam, then a flamer's heat.
fn modes(weapon: &Weapon, plain: Attack) -> impl Iterator<Item = Attack> {
    let rates: &[(u8, i16)] = match weapon.rate {
        ..=1 => &[],
        2 => &[(2, 2)],
        _ => &[(3, 2), (5, 3), (6, 4)],
    };
    let clears = weapon.rate > 2;
    let rapid = rates.iter().map(move |&(rounds, jams_on)| Attack {
        heat: rounds * plain.heat,
        cluster: rounds,
        rounds,
        jams_on,
        clears,
        ..plain
    });
    let flame = (weapon.burn > 0).then_some(Attack {
        damage: [0; 3],
        burn: weapon.burn,
        ..plain
    });
    [plain].into_iter().chain(rapid).chain(flame)
}

fn with_means(attack: Attack) -> Attack {
    Attack {
        mean_hits: [0, 1, 2].map(|bracket| attack.mean_hits_of(attack.cluster, bracket)),
        ..attack
    }
}

fn massed(item: &'static Item, arm: SmallArm) -> Gun {
    let attack = Attack {
        class: Class::SmallArms,
        ranges: Ranges::from((0, arm.range, 2 * arm.range, 3 * arm.range)),
        cluster: 1,
        rounds: 1,
        small_arm: Some(arm),
        ..Attack::default()
    };
    let (location, slots) = (Location::Body, SlotSet::default());
    Gun {
        name: &item.name,
        location,
        rear: false,
        slots,
        entry: None,
        massed: true,
        crew: 0,
        attacks: vec![with_means(attack)],
    }
}

/// A platoon's primary weapon, and its secondary with the number in each squad.
pub(super) fn small_arm_items(blueprint: &Blueprint) -> Option<(&'static Item, Option<(&'static Item, u8)>)> {
    let (platoon, named) = (blueprint.platoon()?, |name: &str| Item::named(name, blueprint.tech));
    let secondary = platoon
        .secondary
        .as_ref()
        .and_then(|(name, count)| Some((named(name)?, *count)));
    Some((named(&platoon.primary)?, secondary))
}

/// A platoon makes one attack, with the mean damage of its weapons and the reach of those that it has enough of.
fn platoon_fire(blueprint: &Blueprint) -> Option<Gun> {
    let arm_of = |item: &Item| {
        if let Role::SmallArm(arm) = item.role {
            Some(arm)
        } else {
            None
        }
    };
    let (rifle, support) = small_arm_items(blueprint)?;
    let primary = arm_of(rifle)?;
    let Some((item, secondary, count)) = support.and_then(|(item, count)| Some((item, arm_of(item)?, count))) else {
        return Some(massed(rifle, primary));
    };
    let share = (f32::from(count) / f32::from(blueprint.platoon()?.squad_size.max(1))).min(1.0);
    let (item, leading) = if count >= 2 {
        (item, secondary)
    } else {
        (rifle, primary)
    };
    let arm = SmallArm {
        damage: primary.damage * (1.0 - share) + secondary.damage * share,
        point_blank: leading.point_blank || secondary.point_blank,
        unwieldy: leading.unwieldy || secondary.unwieldy,
        ..leading
    };
    Some(massed(item, arm))
}
