//! Every weapon and load of the equipment table at work, and the rules that set some of them apart.

use super::rig::*;
use super::*;
use crate::unit::Location::*;
use crate::unit::{AmmoFamily, Blueprint, Item, ItemRole, Munition, WeaponEffect};

fn tank_with(gear: &[&str]) -> Blueprint {
    refit(
        "Rampart Tank",
        &gear.iter().map(|&name| (Front, name)).collect::<Vec<_>>(),
    )
}

fn donjon() -> Blueprint {
    refit("Donjon DJ-9", &[])
}

fn load_for(kind: Option<AmmoFamily>) -> Option<&'static str> {
    let feeds = |item: &&Item| matches!(&item.role, ItemRole::Ammo(ammo) if Some(ammo.feeds) == kind && ammo.is_standard() && ammo.shots > 0);
    Item::all()
        .iter()
        .filter(feeds)
        .map(|item| &*item.keys[0])
        .min_by_key(|key| key.contains("Homing"))
}

/// Whether a few salvoes of this gear do anything to a Mek.
fn has_effect(gear: &[&str], effect: WeaponEffect, distance: i16) -> bool {
    let torpedo = effect == WeaponEffect::Torpedo;
    let carrier = if torpedo {
        refit(
            "Donjon DJ-9",
            &gear.iter().map(|&name| (RightTorso, name)).collect::<Vec<_>>(),
        )
    } else {
        tank_with(gear)
    };
    let mut setup = sure(facing(&carrier, distance, &donjon())).with_hexes(|_| torpedo.then(|| water(2)));
    for entrant in &mut setup.entrants {
        entrant.start.level = if torpedo { -2 } else { 0 };
    }
    let acts_on_red = |event: &Event| match *event {
        Event::Damaged { unit, .. } | Event::Heated { unit, .. } | Event::Status { unit, .. } => unit == id(RED),
        _ => false,
    };
    rounds(&setup, 12, || salvo(&setup, BLUE, 0))
        .iter()
        .flatten()
        .any(acts_on_red)
}

fn distance_for(effect: WeaponEffect, short: i16) -> i16 {
    if effect == WeaponEffect::Barrage {
        8
    } else {
        short.max(1)
    }
}

#[test]
fn every_weapon_does_something_to_its_target() {
    let mut tried = 0;
    for item in Item::all() {
        let ItemRole::Weapon(weapon) = &item.role else { continue };
        let load = if weapon.one_shot { None } else { load_for(weapon.ammo) };
        let gear: Vec<_> = [&*item.keys[0]].into_iter().chain(load).collect();
        assert!(
            has_effect(&gear, weapon.effect, distance_for(weapon.effect, weapon.ranges.short)),
            "{gear:?}"
        );
        tried += 1;
    }
    assert!(tried > 250);
}

#[test]
fn every_load_lets_its_weapon_fire() {
    let mut tried = 0;
    for item in Item::all()
        .iter()
        .filter(|item| !item.keys.is_empty() && !item.keys[0].contains("Homing"))
    {
        let ItemRole::Ammo(ammo) = &item.role else { continue };
        // These harm only soldiers.
        if ammo.munition == Munition::Fragmentation {
            continue;
        }
        let takes_it = |candidate: &'static Item| match &candidate.role {
            ItemRole::Weapon(weapon) if weapon.ammo == Some(ammo.feeds) && !weapon.one_shot => {
                Some((&*candidate.keys[0], weapon))
            }
            _ => None,
        };
        let Some((key, weapon)) = Item::all().iter().find_map(takes_it) else {
            continue;
        };
        let distance = distance_for(weapon.effect, weapon.ranges.short.min(3));
        assert!(
            has_effect(&[key, &item.keys[0]], weapon.effect, distance),
            "{}",
            item.keys[0]
        );
        assert!(
            !has_effect(&[key], weapon.effect, distance),
            "{key} fires with no ammunition"
        );
        tried += 1;
    }
    assert!(tried > 250);
}

#[test]
fn every_small_arm_kills_soldiers_and_every_kit_divides_the_dead() {
    let platoon = |change: &dyn Fn(&mut crate::unit::Platoon)| {
        let mut blueprint = built_in("Line Rifles Platoon");
        let crate::unit::Frame::Infantry(platoon) = &mut blueprint.frame else {
            unreachable!()
        };
        change(platoon);
        blueprint
    };
    for item in Item::all() {
        let (shooters, target, expected) = match item.role {
            // With less damage than this, even 28 hits round to nothing.
            ItemRole::SmallArm(small_arm) if 28.0 * small_arm.damage >= 0.5 => (
                platoon(&|platoon| platoon.primary = item.keys[0].clone()),
                platoon(&|_| {}),
                None,
            ),
            // An AC/20 kills 2, and twice that in the open.
            ItemRole::Kit(kit) => (
                tank_with(&["Autocannon/20", "IS Ammo AC/20"]),
                platoon(&|platoon| platoon.armor_divisor = Some(kit.divisor)),
                Some((4.0 / kit.divisor).ceil()),
            ),
            _ => continue,
        };
        let setup = sure(facing(&shooters, expected.is_some().into(), &target));
        let killed = mean(&rounds(&setup, 8, || salvo(&setup, BLUE, 0)), damage_to(RED));
        assert!(
            expected.map_or(killed > 0.0, |expected| killed == expected),
            "{}: {killed}",
            item.name
        );
    }
}

#[test]
fn each_class_of_weapon_kills_the_soldiers_that_the_rules_give() {
    let killed = |gear: &[&str], ground| {
        let setup =
            sure(facing(&tank_with(gear), 1, &built_in("Line Rifles Platoon"))).with_hex(at(8, 3), terrain(ground));
        mean(&rounds(&setup, 400, || salvo(&setup, BLUE, 0)), damage_to(RED))
    };
    assert_eq!(killed(&["Medium Laser"], Terrain::ROUGH), 1.0);
    assert_eq!(killed(&["Medium Laser"], Terrain::empty()), 2.0);
    assert_eq!(killed(&["ISMediumPulseLaser"], Terrain::ROUGH), 3.0);
    assert_eq!(killed(&["SRM 6", "IS Ammo SRM-6"], Terrain::ROUGH), 3.0);
    assert_eq!(killed(&["ISLBXAC10", "IS LB 10-X Cluster Ammo"], Terrain::ROUGH), 2.0);
    assert_near(killed(&["Machine Gun", "IS Ammo MG - Full"], Terrain::ROUGH), 7.0, 0.4);
    assert_near(
        killed(
            &[
                "ISMGA",
                "Machine Gun",
                "Machine Gun",
                "Machine Gun",
                "IS Ammo MG - Full",
            ],
            Terrain::ROUGH,
        ),
        14.0,
        0.8,
    );
    assert_near(killed(&["Flamer"], Terrain::ROUGH), 14.0, 0.6);
}

/// The mean of a row of the cluster table.
fn row_mean(row: [u8; 11]) -> f32 {
    (2..)
        .zip(row)
        .map(|(roll, hits)| crate::dice::chance_of_exactly(roll) * f32::from(hits))
        .sum()
}

#[test]
fn artemis_adds_two_to_the_cluster_roll_unless_ecm_is_in_the_way_and_anti_missile_takes_four() {
    let landed = |gear: &[&str], defence: &[(Location, &str)]| {
        let setup = sure(facing(&tank_with(gear), 7, &refit("Donjon DJ-9", defence)));
        mean(&rounds(&setup, 1000, || salvo(&setup, BLUE, 0)), hits)
    };
    let plain = row_mean([6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20]);
    let guided = ["LRM 20", "ISArtemisIV", "IS Ammo LRM-20 Artemis-capable"];
    let ammo = (LeftTorso, "ISAMS Ammo");
    assert_near(
        landed(&guided, &[]),
        row_mean([9, 12, 12, 12, 12, 16, 16, 20, 20, 20, 20]),
        0.35,
    );
    assert_near(landed(&["LRM 20", "ISArtemisIV", "IS Ammo LRM-20"], &[]), plain, 0.35);
    assert_near(landed(&guided, &[(LeftTorso, "ISGuardianECMSuite")]), plain, 0.35);
    for system in Item::all()
        .iter()
        .filter(|item| matches!(item.role, ItemRole::AntiMissile { .. }))
    {
        let ItemRole::AntiMissile { ammo: kind, .. } = &system.role else {
            unreachable!()
        };
        let defence = [
            (LeftTorso, &*system.keys[0]),
            (LeftTorso, load_for(*kind).unwrap_or(ammo.1)),
        ];
        assert_near(
            landed(&["LRM 20", "IS Ammo LRM-20"], &defence),
            row_mean([6, 6, 6, 6, 6, 6, 9, 12, 12, 12, 12]),
            0.35,
        );
    }
    // At medium range gunnery 0 cannot miss, and a Streak's roll counts as 11.
    let streak = ["CLStreakSRM6", "Clan Streak SRM 6 Ammo"];
    assert_eq!(
        [
            landed(&streak, &[]),
            landed(&streak, &[(LeftTorso, "ISAntiMissileSystem"), ammo])
        ],
        [6.0, 4.0]
    );
}

#[test]
fn a_narc_pod_guides_missiles_that_can_follow_it_and_a_homing_pod_eases_their_aim() {
    let with_pod = |homing, load| {
        let setup = facing(&tank_with(&["SRM 6", load]), 3, &donjon());
        let mut state = BattleState::new(&setup);
        state.apply(&Event::Status {
            unit: id(RED),
            change: EffectChange::Pod {
                location: LeftArm,
                homing,
            },
        });
        let line = FiringLine::new(state.field(), state.units().iter(), &state[id(BLUE)], &state[id(RED)]).unwrap();
        let (_, gun) = state[id(BLUE)].design.guns().next().unwrap();
        line.aim(gun, &gun.attacks[0])
            .map(|aim| (aim.guidance, aim.needed))
            .unwrap()
    };
    let capable = "IS Ammo SRM-6 Narc-capable";
    assert_eq!(
        [
            with_pod(false, "IS Ammo SRM-6"),
            with_pod(false, capable),
            with_pod(true, capable)
        ],
        [(0, 4), (2, 4), (2, 3)]
    );
}

#[test]
fn rapid_fire_jams_as_often_as_the_rules_say() {
    let jams = |gear: &[&str], attack| {
        let setup = sure(facing(&tank_with(gear), 3, &donjon()));
        let jam = |event: &Event| {
            matches!(
                event,
                Event::Status {
                    change: EffectChange::Jammed { .. },
                    ..
                }
            )
            .then_some(36)
        };
        mean(&rounds(&setup, 2000, || salvo(&setup, BLUE, attack)), jam)
    };
    let ultra = ["ISUltraAC10", "IS Ultra AC/10 Ammo"];
    let rotary = ["ISRotaryAC5", "ISRotaryAC5 Ammo"];
    assert_eq!([jams(&ultra, 0), jams(&rotary, 0)], [0.0; 2]);
    for (gear, attack, ways) in [(ultra, 1, 1.0), (rotary, 1, 1.0), (rotary, 2, 3.0), (rotary, 3, 6.0)] {
        assert_near(jams(&gear, attack), ways, 0.3 + 0.1 * ways);
    }
}

#[test]
fn damage_that_fades_with_range_does_so_by_bracket() {
    let dealt = |gear: &[&str], distance| {
        let setup = sure(facing(&tank_with(gear), distance, &donjon()));
        let events = rounds(&setup, 10, || salvo(&setup, BLUE, 0)).concat();
        events.iter().filter_map(damage_to(RED)).max().unwrap()
    };
    assert_eq!(
        [6, 13, 20].map(|hexes| dealt(&["ISHeavyGaussRifle", "ISHeavyGauss Ammo"], hexes)),
        [25, 20, 10]
    );
    assert_eq!([9, 13, 15].map(|hexes| dealt(&["ISSNPPC"], hexes)), [10, 8, 5]);
    assert_eq!(
        [5, 6].map(|hexes| dealt(&["Thunderbolt 10", "IS Ammo Thunderbolt-10"], hexes)),
        [5, 10]
    );
}

#[test]
fn a_mek_that_moves_and_fires_a_heavy_gauss_rifle_rolls_by_its_weight() {
    let roll = |design, movement: MoveOrder| {
        let setup = facing(
            &refit(
                design,
                &[(RightTorso, "ISHeavyGaussRifle"), (LeftTorso, "ISHeavyGauss Ammo")],
            ),
            9,
            &tank_with(&[]),
        );
        let mut battle = setup.battle(1);
        play_round(
            &mut battle,
            Script {
                movement,
                ..salvo(&setup, BLUE, 0)
            },
        );
        rolls(&battle).first().map(|roll| roll.1)
    };
    let walk = || ground(Gait::Walk, &[MoveStep::Forward]);
    assert_eq!(
        [
            roll("Maul ML-1", walk()),
            roll("Donjon DJ-9", walk()),
            roll("Maul ML-1", Movement::Stay.into())
        ],
        [Some(6), Some(4), None]
    );
}

#[test]
fn an_array_lands_all_its_hits_on_one_location() {
    for array in Item::all().iter().filter(|item| item.role == ItemRole::GunArray) {
        let guns = [
            &*array.keys[0],
            "Machine Gun",
            "Machine Gun",
            "Machine Gun",
            "IS Ammo MG - Full",
        ];
        let setup = sure(facing(&tank_with(&guns), 1, &donjon()));
        let rounds = rounds(&setup, 300, || salvo(&setup, BLUE, 0));
        assert_near(mean(&rounds, hits), row_mean([1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3]), 0.12);
        for events in rounds {
            let mut places: Vec<_> = events
                .iter()
                .filter_map(|event| {
                    if let Event::Damaged {
                        location, by: Some(_), ..
                    } = event
                    {
                        Some(location)
                    } else {
                        None
                    }
                })
                .collect();
            places.dedup();
            assert_eq!(places.len(), 1);
        }
    }
}

#[test]
fn a_tag_lets_a_friend_fire_missiles_and_homing_rounds_over_a_hill() {
    let fired = |gear: &[&str], spotter: &[&str]| {
        let setup = facing(&tank_with(gear), 10, &donjon()).with_hex(at(8, 5), level(4));
        let setup = sure(setup.with_entrant(entrant(Side::Blue, &tank_with(spotter)), at(8, 10), Facing::SOUTH));
        let events = rounds(&setup, 1, || salvo(&setup, BLUE, 0)).concat();
        events.iter().find_map(|event| match event {
            Event::Fired { unit, needed, .. } if *unit == id(BLUE) => Some(needed.total()),
            _ => None,
        })
    };
    let missiles = ["LRM 10", "IS Ammo LRM-10"];
    let homing = ["ISArrowIV", "ISArrowIVHomingAmmo"];
    // Gunnery 4, medium range, and 1 for firing unseen.
    assert_eq!(
        [fired(&missiles, &["ISTAG"]), fired(&missiles, &["Small Laser"])],
        [Some(7), None]
    );
    assert_eq!(
        [fired(&homing, &["ISTAG"]), fired(&homing, &["Small Laser"])],
        [Some(4), None]
    );
    assert_eq!(fired(&["PPC"], &["ISTAG"]), None);
}

#[test]
fn artillery_bursts_on_the_hex_and_for_ten_less_on_those_round_it() {
    let setup = sure(facing(&tank_with(&["ISLongTom", "ISLongTomAmmo"]), 10, &donjon()));
    let setup = [1, 2, 3].into_iter().fold(setup, |setup, hexes| {
        setup.with_entrant(entrant(Side::Red, &donjon()), at(8, 12 + hexes), Facing::NORTH)
    });
    let direct_hit = rounds(&setup, 10, || salvo(&setup, BLUE, 0))
        .into_iter()
        .find(|events| events.iter().any(|event| hits(event) == Some(1)))
        .unwrap();
    let in_the_phase = direct_hit
        .split(|event| {
            matches!(
                event,
                Event::Rolled {
                    cause: RollCause::Balance,
                    ..
                }
            )
        })
        .next()
        .unwrap();
    assert_eq!(
        [RED, 2, 3, 4].map(|unit| in_the_phase.iter().filter_map(damage_to(unit)).sum::<u16>()),
        [25, 15, 5, 0]
    );
}

#[test]
fn plasma_heats_a_mek_and_burns_a_vehicle() {
    let outcome = |target: &Blueprint| {
        let setup = sure(facing(&tank_with(&["CLPlasmaCannon", "CLPlasmaCannonAmmo"]), 3, target));
        let rounds = rounds(&setup, 500, || salvo(&setup, BLUE, 0));
        (
            mean(&rounds, |event| {
                if let Event::Heated { heat, .. } = *event {
                    Some(heat.into())
                } else {
                    None
                }
            }),
            mean(&rounds, damage_to(RED)),
        )
    };
    let mek = outcome(&donjon());
    let vehicle = outcome(&tank_with(&[]));
    assert_eq!((mek.1, vehicle.0), (0.0, 0.0));
    assert_near(mek.0, 7.0, 0.35);
    assert_near(vehicle.1, 10.5, 0.45);
}
