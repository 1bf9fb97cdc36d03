//! Every device, melee weapon and way of building changes a battle as the rules say.

use super::rig::*;
use super::*;
use crate::battle::melee::{self, PhysicalAttack};
use crate::battle::tables::{AttackSide, Hit};
use crate::unit::Location::*;
use crate::unit::{ArmorType, Blueprint, Cockpit, DamageClass, Device, Engine, Gyro, Item, ItemRole, StructureType};

const LASER: (Location, &str) = (RightArm, "Large Laser");
const PLATOON: &str = "Jump Lancers Platoon";

/// Blue's state after these events.
fn ask<T>(setup: &Setup, events: &[Event], question: impl FnOnce(&Combatant) -> T) -> T {
    let mut state = BattleState::new(setup);
    for event in events {
        state.apply(event);
    }
    question(&state[id(BLUE)])
}

fn hot(heat: u8) -> Event {
    Event::HeatSettled { unit: id(BLUE), heat }
}

/// Its number and its damage.
fn blow(blue: &Blueprint, distance: i16, heat: u8, blow: PhysicalAttack) -> Option<(i16, u16)> {
    let setup = facing(blue, distance, &mek(&[]));
    let mut state = BattleState::new(&setup);
    state.apply(&hot(heat));
    let [red, blue] = [RED, BLUE].map(|unit| (&state[id(unit)], state[id(unit)].pose));
    melee::strike(state.field(), blue, red, blow).map(|strike| (strike.needed.total(), strike.damage))
}

fn running(hexes: usize) -> Script {
    Script {
        movement: ground(Gait::Run, &vec![MoveStep::Forward; hexes]),
        ..Script::default()
    }
}

/// What a large laser needs at long range, with a friend beside the target.
fn networked(own: &str, friends: &str, enemy: &[(Location, &str)]) -> Option<i16> {
    let setup = facing(&mek(&[LASER, (LeftTorso, own)]), 14, &mek(enemy));
    needed(
        &setup.with_entrant(
            entrant(Side::Blue, &mek(&[(LeftTorso, friends)])),
            at(9, 15),
            Facing::SOUTH,
        ),
        0,
    )
}

fn mean_hits(launcher: &[&str], enemy: &[(Location, &str)]) -> f32 {
    let gear: Vec<_> = launcher.iter().map(|&name| (LeftTorso, name)).collect();
    let setup = sure(facing(&mek(&gear), 3, &mek(enemy)));
    mean(&rounds(&setup, 300, || salvo(&setup, BLUE, 0)), hits)
}

fn lost_in_an_assault(troops: &str, pod: &str) -> f32 {
    let setup = facing(&built_in(troops), 0, &mek(&[(LeftLeg, pod)]));
    let assault = Some(StrikeOrder {
        target: id(RED),
        blow: PhysicalAttack::LegAttack,
    });
    mean(
        &rounds(&setup, 300, || Script {
            fire: FireOrder {
                assault,
                ..FireOrder::default()
            },
            ..Script::default()
        }),
        damage_to(BLUE),
    )
}

/// The rule for each device, tried on one item that is it.
fn check(device: Device, key: &str) {
    let fitted = [(LeftTorso, key)];
    let slave = "ISC3SlaveUnit";
    let master = "ISC3MasterUnit";
    let against_it = |distance| needed(&facing(&mek(&[LASER]), distance, &mek(&fitted)), 0);
    match device {
        Device::Ecm => assert_eq!(
            [networked(slave, master, &[]), networked(slave, master, &fitted)],
            [Some(4), Some(8)]
        ),
        Device::AngelEcm => {
            let streak = ["ISStreakSRM6", "IS Streak SRM 6 Ammo"];
            assert_eq!(mean_hits(&streak, &[(LeftTorso, "ISGuardianECMSuite")]), 6.0);
            assert_near(mean_hits(&streak, &fitted), 4.0, 0.25);
        }
        Device::C3Slave => assert_eq!(
            [networked(key, master, &[]), networked(key, slave, &[])],
            [Some(4), Some(8)]
        ),
        Device::C3Master => assert_eq!(networked(slave, key, &[]), Some(4)),
        Device::C3i => assert_eq!(
            [networked(key, key, &[]), networked(key, master, &[])],
            [Some(4), Some(8)]
        ),
        Device::TargetingComputer => {
            assert_eq!(needed(&facing(&mek(&[LASER, fitted[0]]), 3, &mek(&[])), 0), Some(3));
            assert_eq!(
                needed(
                    &facing(
                        &mek(&[(Head, "SRM 2"), (LeftLeg, "IS Ammo SRM-2"), fitted[0]]),
                        3,
                        &mek(&[])
                    ),
                    0
                ),
                Some(4)
            );
        }
        Device::Capacitor => gear::a_ppc_that_rests_for_a_round_does_five_more_damage_once(key),
        Device::FuelTank => gear::a_meks_fuel_tank_explodes_for_twenty(key),
        Device::Sponson => gear::a_sponson_covers_its_whole_side_from_dead_ahead_to_dead_astern(key),
        Device::MyomerBooster => blows::a_myomer_booster_adds_two_for_each_suit(key),
        Device::MagneticClamp => carriers::clamps_hold_on_to_any_mek_and_cost_it_an_mp(key),
        Device::Searchlight => {
            let at_night = |gear| {
                let suits = refit("Mantid Point", &[(Body, "CLBASmall Laser"), (Body, gear)]);
                let mut setup = facing(&suits, 1, &built_in("Mantid Point"));
                setup.environment.light = Light::Moonless;
                needed(&setup, 0)
            };
            assert_eq!([at_night("BABattleClaw"), at_night(key)], [Some(7), Some(4)]);
        }
        Device::Masc | Device::Supercharger => {
            let run = |hexes| {
                let setup = alone(&mek(&fitted));
                let mut battle = setup.battle(1);
                play_round(&mut battle, running(hexes));
                (
                    battle.state()[id(BLUE)].pose.hexes_moved,
                    rolls(&battle).first().copied(),
                )
            };
            assert_eq!([run(6), run(8)], [(6, None), (8, Some((RollCause::Boost, 3)))]);
            assert_eq!(
                alone(&mek(&fitted)).battle(1).try_move(id(BLUE), &running(9).movement),
                Err(OrderRefusal::Step {
                    index: 8,
                    fault: StepFault::TooFewMp(8)
                })
            );
        }
        Device::Tsm => {
            assert_eq!(
                [8, 9].map(|heat| blow(&mek(&fitted), 1, heat, PhysicalAttack::Kick)),
                [Some((3, 10)), Some((3, 20))]
            );
            assert_eq!(
                [8, 9].map(|heat| ask(&alone(&mek(&fitted)), &[hot(heat)], |unit| unit.walk())),
                [3, 5]
            );
        }
        Device::IndustrialTsm => assert_eq!(blow(&mek(&fitted), 1, 0, PhysicalAttack::Kick), Some((5, 20))),
        Device::ImprovedJets => assert_eq!(
            [5, 8].map(|hexes| ask(&alone(&mek(&fitted)), &[], |unit| heat::for_moving(
                unit,
                Gait::Jump,
                hexes
            ))),
            [3, 4]
        ),
        Device::Artemis | Device::ArtemisV => {
            let expected = if device == Device::Artemis {
                172.0 / 36.0
            } else {
                184.0 / 36.0
            };
            assert_near(
                mean_hits(&["SRM 6", key, "IS Ammo SRM-6 Artemis-capable"], &[]),
                expected,
                0.2,
            );
        }
        Device::Apollo => assert_eq!(
            needed(
                &facing(
                    &mek(&[(LeftTorso, "MRM 10"), fitted[0], (Head, "IS MRM 10 Ammo")]),
                    3,
                    &mek(&[])
                ),
                0
            ),
            Some(4)
        ),
        Device::APod => {
            assert_near(lost_in_an_assault(PLATOON, key), 16.0 / 6.0, 0.25);
            assert_eq!(lost_in_an_assault("Cuirass Squad", key), 0.0);
        }
        Device::BPod => assert_near(lost_in_an_assault("Cuirass Squad", key), 19.0, 1.0),
        Device::Sealing => {
            let fate = |gear| {
                let setup =
                    sure(alone(&rebuilt(|frame| frame.engine = Engine::Combustion, gear))).with_hex(at(8, 3), water(2));
                let mut battle = setup.battle(1);
                battle.move_unit(id(BLUE), &ground(Gait::Run, &[MoveStep::Forward]));
                battle.state()[id(BLUE)].fate()
            };
            assert_eq!([fate(&[]), fate(&fitted)], [Some(Fate::Flooded), None]);
        }
        Device::EjectionSeat => {
            let fate = |gear| {
                let setup = alone(&rebuilt(|frame| frame.structure = StructureType::Industrial, gear));
                let mut battle = setup.battle(1);
                battle.try_move(id(BLUE), &Movement::Eject.into())?;
                Ok(battle.state()[id(BLUE)].fate())
            };
            assert_eq!(
                [fate(&[]), fate(&fitted)],
                [Err(OrderRefusal::CannotEject), Ok(Some(Fate::Ejected))]
            );
        }
        Device::Amphibious => {
            let hexes = |gear| {
                let setup = alone(&refit("Rampart Tank", gear)).with_hex(at(8, 3), water(2));
                let mut battle = setup.battle(1);
                battle.try_move(id(BLUE), &running(2).movement)?;
                Ok(battle.state()[id(BLUE)].pose.hexes_moved)
            };
            assert_eq!(
                hexes(&[]),
                Err(OrderRefusal::Step {
                    index: 0,
                    fault: StepFault::Impossible
                })
            );
            assert_eq!(hexes(&[(Body, key)]), Ok(2));
        }
        Device::ArmoredMotive => assert_eq!(
            ask(&alone(&refit("Rampart Tank", &[(Body, key)])), &[], |unit| unit
                .motive_modifier(Some(AttackSide::Left))),
            0
        ),
        Device::Camo => assert_eq!(against_it(3), Some(6)),
        Device::NullSignature | Device::Chameleon => {
            assert_eq!([3, 8, 14].map(against_it), [Some(4), Some(7), Some(10)])
        }
        Device::VibroClaw => {
            assert_eq!(
                blow(&refit("Cuirass Squad", &[(Body, key)]), 0, 0, PhysicalAttack::LegAttack),
                Some((5, 5))
            )
        }
        Device::RadicalSinks => {
            let setup = alone(&mek(&fitted));
            let mut battle = setup.battle(1);
            battle.decree(hot(35));
            play_round(&mut battle, Script::default());
            assert_eq!(battle.state()[id(BLUE)].heat, 5);
        }
    }
}

#[test]
fn every_device_does_what_the_rules_say() {
    for (device, item) in Item::all().iter().filter_map(|item| Some((item.device?, item))) {
        println!("{}", item.keys[0]);
        check(device, &item.keys[0]);
    }
}

#[test]
fn every_melee_weapon_can_be_swung() {
    let swing = |key| blow(&mek(&[(RightArm, key)]), 1, 0, PhysicalAttack::Weapon);
    let listed = ["Hatchet", "Sword", "Retractable Blade", "Mace", "Chainsaw", "Backhoe"];
    assert_eq!(
        listed.map(swing),
        [(4, 10), (3, 6), (3, 5), (6, 13), (5, 5), (6, 6)].map(Some)
    );
    for item in Item::all()
        .iter()
        .filter(|item| matches!(item.role, ItemRole::Melee(_)))
    {
        assert!(
            swing(&item.keys[0]).is_some_and(|(_, damage)| damage > 0),
            "{}",
            item.name
        );
    }
    assert_eq!(blow(&mek(&[]), 1, 0, PhysicalAttack::Weapon), None);
}

#[test]
fn a_hit_on_any_heat_sink_or_jump_jet_costs_its_share() {
    for item in Item::all()
        .iter()
        .filter(|item| matches!(item.role, ItemRole::HeatSink | ItemRole::JumpJet))
    {
        let setup = alone(&Blueprint {
            jump: 4,
            ..mek(&[(LeftTorso, &item.keys[0])])
        });
        let hit = Event::Critical {
            unit: id(BLUE),
            slot: crate::unit::Slot::in_mek(LeftTorso, 0),
        };
        let expected = if item.role == ItemRole::HeatSink {
            (14, 4)
        } else {
            (15, 3)
        };
        assert_eq!(
            ask(&setup, &[hit], |unit| (
                unit.capabilities.dissipation,
                unit.capabilities.jump
            )),
            expected,
            "{}",
            item.name
        );
    }
}

#[test]
fn an_armoured_slot_ignores_its_first_hit() {
    let setup = alone(&mek(&[(LeftTorso, "Medium Laser (armored)")]));
    let mut battle = setup.battle(1);
    let armed = [(); 2].map(|()| {
        battle.strike_slot(id(BLUE), crate::unit::Slot::in_mek(LeftTorso, 0));
        battle.state()[id(BLUE)].capabilities.is_armed()
    });
    assert_eq!(armed, [true, false]);
}

fn points_lost_to(blueprint: &Blueprint, class: Option<DamageClass>, damage: u16) -> u32 {
    let setup = alone(blueprint);
    let mut battle = setup.battle(1);
    battle.hit(
        id(BLUE),
        Hit {
            class,
            ..Hit::on(CenterTorso)
        },
        damage,
    );
    points_lost(&battle, BLUE)
}

#[test]
fn special_armour_takes_each_class_of_damage_in_its_own_way() {
    use ArmorType::*;
    let classes = [
        Some(DamageClass::Energy),
        Some(DamageClass::Ballistic),
        Some(DamageClass::Missile),
        Some(DamageClass::Physical),
        None,
    ];
    let expected = [
        (Standard, [10; 5]),
        (Hardened, [5, 5, 5, 5, 10]),
        (FerroLamellor, [8, 8, 8, 8, 10]),
        (Reflective, [5, 10, 10, 20, 10]),
        (Reactive, [10, 10, 5, 10, 10]),
        (BallisticReinforced, [10, 5, 5, 10, 10]),
    ];
    for (armor, expected) in expected {
        assert_eq!(
            classes.map(|class| points_lost_to(&Blueprint { armor, ..mek(&[]) }, class, 10)),
            expected,
            "{armor:?}"
        );
    }
}

#[test]
fn stealth_and_heatproof_armours_work() {
    use ArmorType::*;
    let numbers =
        |target: Blueprint| [3, 8, 14].map(|hexes| needed(&facing(&mek(&[LASER]), hexes, &target), 0).unwrap());
    let stealthy = Blueprint {
        armor: Stealth,
        ..mek(&[(LeftTorso, "ISGuardianECMSuite")])
    };
    assert_eq!(
        ask(&alone(&stealthy), &[], |unit| heat::net_change(
            BattleState::new(&alone(&stealthy)).field(),
            unit,
            unit.pose
        )),
        10 - 15
    );
    assert_eq!(
        [
            numbers(stealthy),
            numbers(Blueprint {
                armor: Stealth,
                ..mek(&[])
            })
        ],
        [[4, 7, 10], [4, 6, 8]]
    );
    let suits = |armor| Blueprint {
        armor,
        ..built_in("Cuirass Squad")
    };
    let expected = [[5, 7, 9], [5, 8, 11], [5, 8, 11], [6, 8, 11], [6, 9, 12], [8, 10, 12]];
    assert_eq!(
        [
            Advanced,
            BasicStealth,
            PrototypeStealth,
            StandardStealth,
            ImprovedStealth,
            Mimetic
        ]
        .map(suits)
        .map(numbers),
        expected
    );

    let flamed = |target: Blueprint, attack, figure: &dyn Fn(&Event) -> Option<u16>| {
        let setup = sure(facing(&mek(&[(RightArm, "Flamer")]), 1, &target));
        mean(&rounds(&setup, 1, || salvo(&setup, BLUE, attack)), figure)
    };
    assert_eq!(
        [Advanced, FireResistant].map(|armor| flamed(suits(armor), 0, &damage_to(RED))),
        [2.0, 0.0]
    );
    let heat = |event: &Event| {
        if let Event::Heated { heat, .. } = *event {
            Some(heat.into())
        } else {
            None
        }
    };
    assert_eq!(
        [Standard, HeatDissipating, Reflective].map(|armor| flamed(Blueprint { armor, ..mek(&[]) }, 1, &heat)),
        [2.0, 1.0, 1.0]
    );
}

#[test]
fn structures_cockpits_gyros_and_engines_differ_as_the_rules_say() {
    // The centre torso has 21 armour.
    let inside = |structure| points_lost_to(&rebuilt(|frame| frame.structure = structure, &[]), None, 25) - 21;
    assert_eq!(
        [
            StructureType::Standard,
            StructureType::Composite,
            StructureType::Reinforced
        ]
        .map(inside),
        [4, 8, 2]
    );

    let modifiers = |cockpit| {
        ask(&alone(&rebuilt(|frame| frame.cockpit = cockpit, &[])), &[], |unit| {
            (unit.capabilities.gunnery_modifier, unit.capabilities.piloting_modifier)
        })
    };
    assert_eq!(
        [
            Cockpit::Standard,
            Cockpit::Small,
            Cockpit::Industrial,
            Cockpit::PrimitiveIndustrial
        ]
        .map(modifiers),
        [(0, 0), (0, 1), (1, 0), (2, 0)]
    );

    let after_hits = |hits: u8| {
        let events: Vec<_> = (0..hits)
            .map(|nth| Event::Critical {
                unit: id(BLUE),
                slot: crate::unit::Slot::in_mek(CenterTorso, 3 + nth),
            })
            .collect();
        ask(
            &alone(&rebuilt(|frame| frame.gyro = Gyro::HeavyDuty, &[])),
            &events,
            |unit| (unit.capabilities.is_mobile(), unit.capabilities.piloting_modifier),
        )
    };
    assert_eq!([1, 2, 3].map(after_hits), [(true, 1), (true, 3), (false, 6)]);

    let heats = |engine| {
        ask(&alone(&rebuilt(|frame| frame.engine = engine, &[])), &[], |unit| {
            [Gait::Walk, Gait::Run, Gait::Jump].map(|gait| heat::for_moving(unit, gait, 4))
        })
    };
    assert_eq!(
        [Engine::Fusion, Engine::Xxl, Engine::Combustion].map(heats),
        [[1, 2, 4], [4, 6, 8], [0, 0, 4]]
    );
}

#[test]
fn commercial_armour_lets_a_big_hit_roll_for_a_critical() {
    let criticals = |damage| {
        let setup = alone(&Blueprint {
            armor: ArmorType::Commercial,
            ..mek(&[])
        });
        let struck = (0..1000).filter(|&seed| {
            let mut battle = setup.battle(seed);
            battle.hit(id(BLUE), Hit::on(CenterTorso), damage);
            battle
                .events()
                .iter()
                .any(|event| matches!(event, Event::Critical { .. }))
        });
        struck.count() as f32 / 1000.0
    };
    assert_eq!(criticals(5), 0.0);
    // With the armour's +2, a roll of 6 is enough.
    assert_near(criticals(6), 26.0 / 36.0, 0.05);
}

#[test]
fn each_round_of_rest_eases_masc_by_one_step() {
    let used = Event::Status {
        unit: id(BLUE),
        change: EffectChange::Boosted,
    };
    let next = Event::RoundBegan { first: Side::Red };
    let setup = alone(&mek(&[(LeftTorso, "ISMASC")]));
    let needed_after = |rests| {
        let four_runs = std::iter::repeat_n([used.clone(), next.clone()], 4).flatten();
        let events: Vec<_> = four_runs.chain(std::iter::repeat_n(next.clone(), rests)).collect();
        ask(&setup, &events, |unit| {
            unit.status.boost.needed(&crate::battle::tables::BOOST_ROLLS)
        })
    };
    assert_eq!([0, 1, 2, 3].map(needed_after), [13, 7, 5, 3]);
}
