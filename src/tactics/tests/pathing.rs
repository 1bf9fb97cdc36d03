//! Faults that players have met in other programs' path-finding. Each "avoids it" comes with a "still gets there".

use crate::battle::fixture::{Script, at, id};
use crate::battle::{
    Battle, BattlePlayer, Entrant, Event, Fate, Objective, RollCause, Setup, Side, Stance, VictoryReason, Withdrawal,
};
use crate::board::{Building, BuildingClass, Coord, Facing, Hex, Terrain};
use crate::sweep::sample_or_full;
use crate::tactics::ArenaSide;
use crate::unit::{Location, System};

fn level(level: i16) -> Hex {
    Hex {
        level,
        ..Hex::default()
    }
}

/// Blue is told to leave by the far edge. Red is a bystander at the bottom of a pond in a corner, with enough late reserves
/// to be too strong to be worth a fight.
fn crossing(setup: Setup) -> Setup {
    let bystander = at(setup.board.size().width - 1, 0);
    let blue_units = setup.entrants.len();
    let mut setup = Setup {
        objective: Objective::Breakthrough(Side::Blue),
        ..setup
    }
    .with_hex(
        bystander,
        Hex {
            depth: 2,
            ..Hex::default()
        },
    )
    .with(Side::Red, "Donjon DJ-9", bystander);
    for _ in 1..blue_units {
        setup = setup
            .with(Side::Red, "Donjon DJ-9", bystander)
            .tweak(|entrant| entrant.arrives = Setup::LAST_ROUND);
    }
    setup
}

/// Plays to the end against a red that does nothing.
fn play(setup: &Setup, blue: ArenaSide, seed: u64) -> Battle {
    let mut battle = setup.battle(seed);
    battle.play_out([&mut blue.player(), &mut Script::default()]);
    battle
}

fn hexes_entered<'a>(battle: &'a Battle, unit: usize) -> impl Iterator<Item = Coord> + 'a {
    battle.events().iter().filter_map(move |event| match *event {
        Event::Moved { unit: mover, to, .. } if mover == id(unit) => Some(to.hex),
        _ => None,
    })
}

fn leaps(battle: &Battle) -> u16 {
    battle.state().units().iter().map(|unit| unit.tally.leaps).sum()
}

/// Four levels high down to row 9, with a ramp two hexes aside from the middle if there is one.
fn plateau(ramp: bool) -> Setup {
    let ground = move |hex: Coord| match hex.y {
        ..10 => Some(level(4)),
        10..13 if ramp && hex.x == 10 => Some(level(13 - hex.y)),
        _ => None,
    };
    Setup::field(17, 44).with_hexes(ground)
}

fn lance_on(setup: Setup, stance: Stance) -> Setup {
    let lance = ["Maul ML-1", "Halberd HB-2", "Courser CR-1", "Dray DR-4Q"]
        .into_iter()
        .zip([at(8, 0), at(7, 1), at(8, 2), at(6, 0)]);
    lance.fold(setup, |setup, (design, hex)| {
        setup
            .with(Side::Blue, design, hex)
            .tweak(|entrant| entrant.orders.stance = stance)
    })
}

#[test]
fn a_lance_takes_the_ramp_at_every_stance_and_leaps_only_with_pricing_zeroed() {
    let battles = sample_or_full(20, 1000);
    for contender in ArenaSide::BOTH {
        for stance in Stance::ALL {
            let enemies = [6, 8, 10, 12].into_iter().map(|x| at(x, 43));
            let setup = enemies.fold(lance_on(plateau(true), stance), |setup, hex| {
                setup.with(Side::Red, "Donjon DJ-9", hex)
            });
            let mut priced = 0;
            let mut control = 0;
            for seed in 0..battles {
                let battle = play(&setup, contender, seed);
                assert!(
                    (0..4).all(|unit| hexes_entered(&battle, unit).any(|hex| hex.y > 20)),
                    "{contender:?} {stance:?} {seed}"
                );
                priced += leaps(&battle);
                control += leaps(&play(&setup, contender.heedless(), seed));
            }
            println!(
                "plateau, {contender:?}, {stance:?}: {priced} leaps in {battles} battles; {control} with pricing zeroed"
            );
            assert!(
                priced == 0 && u64::from(control) >= battles,
                "{contender:?} {stance:?}: {priced}, {control}"
            );
        }
    }
}

#[test]
fn with_no_other_way_down_it_leaps() {
    let setup = crossing(plateau(false).with(Side::Blue, "Maul ML-1", at(8, 5)));
    for contender in ArenaSide::BOTH {
        let outcomes: Vec<_> = (0..30).map(|seed| play(&setup, contender, seed)).collect();
        assert!(outcomes.iter().all(|battle| leaps(battle) == 1), "{contender:?}");
        // The leap costs some of them a leg.
        assert!(
            outcomes
                .iter()
                .filter(|battle| battle.state()[id(0)].fate() == Some(Fate::BrokeThrough))
                .count()
                >= 20,
            "{contender:?}"
        );
    }
}

#[test]
fn a_mek_that_would_be_shot_to_pieces_leaps_to_escape() {
    // The way home by the ramp is long and under the guns; the cliff behind it is three levels.
    let ground = |hex: Coord| match hex.y {
        3.. => Some(level(3)),
        1..3 if hex.x == 14 => Some(level(hex.y)),
        _ => None,
    };
    let setup = Setup::field(15, 12)
        .with_hexes(ground)
        .with(Side::Blue, "Maul ML-1", at(1, 3))
        .tweak(|entrant| {
            entrant.orders.withdrawal = Withdrawal::Early;
            entrant.wounds = 2;
            entrant.skills.piloting = 3;
            entrant.start.facing = Facing::NORTH;
        });
    let setup = [0, 1, 2, 3]
        .into_iter()
        .fold(setup, |setup, x| setup.with(Side::Red, "Aurochs Prime", at(x, 8)));
    for contender in ArenaSide::BOTH {
        let mut battle = setup.battle(1);
        battle.decree(Event::Withdrawing { unit: id(0) });
        battle.play_round(&mut [&mut contender.player(), &mut Script::default()]);
        assert_eq!(leaps(&battle), 1, "{contender:?}");
    }
}

#[test]
fn a_mek_with_a_bare_leg_goes_round_the_pond_that_a_whole_one_wades() {
    let pond = |hex: Coord| {
        (hex.y == 6 && hex.x < 16).then_some(Hex {
            depth: 1,
            ..Hex::default()
        })
    };
    let retreat = |damage: fn(&mut Entrant), contender| {
        let setup = Setup::field(18, 50)
            .with_hexes(pond)
            .with(Side::Blue, "Maul ML-1", at(3, 9))
            .tweak(damage)
            .with(Side::Red, "Pipit PP-1", at(0, 49));
        let mut battle = setup.battle(1);
        battle.decree(Event::Withdrawing { unit: id(0) });
        battle.play_out([&mut ArenaSide::player(contender), &mut Script::default()]);
        (
            hexes_entered(&battle, 0).any(|hex| pond(hex).is_some()),
            battle.state()[id(0)].fate(),
        )
    };
    for contender in ArenaSide::BOTH {
        assert_eq!(
            retreat(
                |entrant| entrant.condition.set_armor(Location::LeftLeg, false, 0),
                contender
            ),
            (false, Some(Fate::Withdrew))
        );
        assert_eq!(retreat(|_| {}, contender), (true, Some(Fate::Withdrew)));
    }
}

#[test]
fn nobody_enters_magma_that_has_a_way_round() {
    let lava = |hex: Coord| {
        (hex.y == 8 && (4..13).contains(&hex.x)).then_some(Hex {
            terrain: Terrain::LIQUID_MAGMA,
            ..Hex::default()
        })
    };
    let setup = crossing(lance_on(Setup::field(17, 16).with_hexes(lava), Stance::Aggressive));
    for contender in ArenaSide::BOTH {
        for seed in 0..10 {
            let battle = play(&setup, contender, seed);
            assert!(
                (0..4).all(|unit| hexes_entered(&battle, unit).all(|hex| lava(hex).is_none())),
                "{contender:?}"
            );
            assert_eq!(battle.state().verdict().unwrap().reason, VictoryReason::BrokeThrough);
        }
    }
}

#[test]
fn a_bay_does_not_trap_a_unit() {
    let walls = |hex: Coord| {
        (hex.y == 12 && (3..15).contains(&hex.x) || (4..12).contains(&hex.y) && [3, 14].contains(&hex.x))
            .then_some(level(6))
    };
    let setup = crossing(
        Setup::field(18, 18)
            .with_hexes(walls)
            .with(Side::Blue, "Maul ML-1", at(8, 0)),
    );
    for contender in ArenaSide::BOTH {
        let battle = play(&setup, contender, 1);
        assert!(
            hexes_entered(&battle, 0).all(|hex| !(5..12).contains(&hex.y) || !(4..14).contains(&hex.x)),
            "{contender:?}"
        );
        assert_eq!(battle.state()[id(0)].fate(), Some(Fate::BrokeThrough));
    }
}

#[test]
fn a_roof_that_is_level_with_the_plateau_is_not_taken_for_a_way_down() {
    let tower = Some(Building {
        class: BuildingClass::Hardened,
        strength: 120,
        height: 4,
    });
    let mut setup = crossing(
        plateau(true)
            .with_hex(
                at(2, 10),
                Hex {
                    building: tower,
                    ..level(0)
                },
            )
            .with(Side::Blue, "Maul ML-1", at(2, 7)),
    );
    setup.rules.leaping = false;
    for contender in ArenaSide::BOTH {
        assert_eq!(
            play(&setup, contender, 1).state()[id(0)].fate(),
            Some(Fate::BrokeThrough),
            "{contender:?}"
        );
    }
}

#[test]
fn a_small_risk_on_every_step_does_not_stop_a_unit() {
    let rubble = |_| {
        Some(Hex {
            terrain: Terrain::RUBBLE,
            ..Hex::default()
        })
    };
    let setup = crossing(
        Setup::field(9, 14)
            .with_hexes(rubble)
            .with(Side::Blue, "Saker SK-4", at(2, 0))
            .tweak(|entrant| entrant.skills.piloting = 4),
    );
    for contender in ArenaSide::BOTH {
        for seed in 0..10 {
            let mut battle = setup.battle(seed);
            let mut blue = contender.player();
            let mut rows = vec![0];
            while battle.play_round(&mut [&mut blue, &mut Script::default()]).is_none() {
                // A round spent getting up from a fall is not a choice to stand still.
                let unit = &battle.state()[id(0)];
                if unit.pose.prone {
                    rows.clear();
                } else {
                    rows.push(unit.hex().y);
                }
                assert!(
                    rows.windows(3).all(|three| three[2] > three[0]),
                    "{contender:?} {seed}: {rows:?}"
                );
            }
            assert_eq!(
                battle.state()[id(0)].fate(),
                Some(Fate::BrokeThrough),
                "{contender:?} {seed}"
            );
        }
    }
}

/// The round in which each blue unit first fired at this target.
fn first_shots(battle: &Battle, target: usize) -> Vec<u8> {
    let mut round = 0;
    let mut firsts = std::collections::BTreeMap::new();
    for event in battle.events() {
        match *event {
            Event::RoundBegan { .. } => round += 1,
            Event::Fired { unit, shot, .. } if shot.target == id(target) => {
                firsts.entry(unit).or_insert(round);
            }
            _ => {}
        }
    }
    firsts.into_values().collect()
}

#[test]
fn four_mediums_go_for_one_heavy_together() {
    let mediums = (0..4).fold(Setup::field(17, 28), |setup, nth| {
        setup.with(Side::Blue, "Glaive GL-5", at(5 + 2 * nth, 0))
    });
    let setup = mediums.with(Side::Red, "Halberd HB-2", at(8, 27));
    for contender in ArenaSide::BOTH {
        for seed in 0..20 {
            let mut battle = setup.battle(seed);
            battle.play_out([&mut contender.player(), &mut contender.player()]);
            // Running 8 hexes a round at a heavy that runs 6, they could be within a large laser's 15 in round 1.
            assert!(
                first_shots(&battle, 4).iter().filter(|&&round| round <= 3).count() >= 3,
                "{contender:?} {seed}"
            );
        }
    }
}

#[test]
fn an_enemy_that_cannot_be_shot_is_passed_over_and_ends_the_battle_when_it_is_the_last() {
    let lake = Setup::field(9, 22)
        .with_hex(
            at(4, 3),
            Hex {
                depth: 3,
                ..Hex::default()
            },
        )
        .with(Side::Blue, "Halberd HB-2", at(4, 1));
    let sunk = lake.with(Side::Red, "Donjon DJ-9", at(4, 3)).tweak(|entrant| {
        for leg in [Location::LeftLeg, Location::RightLeg] {
            entrant.condition.destroy_location(&entrant.design, leg);
        }
    });
    let setup = sunk.with(Side::Red, "Pipit PP-1", at(4, 21));
    for contender in ArenaSide::BOTH {
        let battle = play(&setup, contender, 1);
        assert!(first_shots(&battle, 2)[0] <= 2, "{contender:?}");
        assert_eq!(
            battle.state().verdict().map(|verdict| (verdict.winner, verdict.reason)),
            Some((Some(Side::Blue), VictoryReason::Sunk))
        );
    }
}

#[test]
fn a_mek_that_cannot_stand_never_tries_but_fires_or_ejects_by_its_orders() {
    let lying = |piloting, eject: bool, contender: ArenaSide| {
        let setup = Setup::field(5, 9)
            .with(Side::Blue, "Halberd HB-2", at(2, 0))
            .tweak(|entrant| {
                entrant.condition.hit(
                    &entrant.design,
                    entrant.design.system(System::Gyro).iter().next().unwrap(),
                );
                entrant.skills.piloting = piloting;
                entrant.orders.eject = eject;
                entrant.orders.withdrawal = if eject { Withdrawal::Crippled } else { Withdrawal::Never };
            });
        let setup = setup.with(Side::Red, "Donjon DJ-9", at(2, 8));
        let mut battle = setup.battle(1);
        battle.decree(Event::Prone {
            unit: id(0),
            prone: true,
        });
        battle.play_out([&mut contender.player(), &mut Script::default()]);
        let tried = battle.events().iter().any(|event| {
            matches!(
                event,
                Event::Rolled {
                    cause: RollCause::StandingUp,
                    ..
                }
            )
        });
        (tried, !first_shots(&battle, 1).is_empty(), battle.state()[id(0)].fate())
    };
    for contender in ArenaSide::BOTH {
        assert_eq!(lying(10, false, contender), (false, true, None));
        assert_eq!(lying(10, true, contender), (false, true, Some(Fate::Ejected)));
        assert!(lying(1, false, contender).0, "one that can stand does try");
    }
}

#[test]
fn a_side_that_knows_only_what_it_sees_still_finds_the_enemy() {
    let walls = |hex: Coord| (hex.y == 12 && hex.x < 15).then_some(level(5));
    let mut setup = Setup::field(20, 24)
        .with_hexes(walls)
        .with(Side::Blue, "Voulge VG-3", at(2, 0))
        .with(Side::Red, "Pipit PP-1", at(1, 14));
    setup.rules.double_blind = true;
    for contender in ArenaSide::BOTH {
        let battle = play(&setup, contender, 1);
        assert!(battle.events().contains(&Event::Spotted {
            unit: id(1),
            spotted: false
        }));
        assert_eq!(
            battle.state().verdict().unwrap().winner,
            Some(Side::Blue),
            "{contender:?}"
        );
    }
}

#[test]
fn an_enemy_that_drops_out_of_sight_is_sought_where_it_was_last_seen() {
    let mut setup =
        Setup::field(30, 30)
            .with(Side::Blue, "Voulge VG-3", at(2, 2))
            .with(Side::Red, "Pipit PP-1", at(28, 2));
    setup.rules.double_blind = true;
    let mut battle = crate::battle::BattleState::new(&setup);
    let mut commander = crate::tactics::CommanderKind::Expert.new_commander(true);
    for spotted in [true, false] {
        battle.apply(&Event::RoundBegan { first: Side::Blue });
        battle.apply(&Event::Spotted { unit: id(1), spotted });
        commander.choose_move(crate::battle::SideView::new(&battle, Side::Blue));
    }
    assert_eq!(
        commander.take_reasons()[1].goal,
        crate::tactics::Goal::Search(at(28, 2))
    );
}
