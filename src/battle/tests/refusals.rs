//! Each way in which an order can be illegal, and what the battle then says and does.

use super::rig::*;
use super::*;
use crate::battle::MoveStep::*;
use crate::battle::check::ShotFault;
use crate::battle::melee::PhysicalAttack;
use crate::unit::Location::*;
use crate::unit::{Blueprint, Slot};

const LASER: (Location, &str) = (RightTorso, "Medium Laser");

/// Checks that `check` and `submit` agree, that the words are these, and that the battle is as it was.
#[track_caller]
fn assert_refused(battle: &Battle, order: Order, expected: OrderRefusal, words: &str) {
    let mut submitted = battle.clone();
    assert_eq!(battle.check(&order), Err(expected.clone()));
    assert_eq!(submitted.submit(&order), Err(expected.clone()));
    assert!(expected.to_string().contains(words), "{expected}");
    assert_eq!(ron::to_string(&submitted), ron::to_string(battle));
}

fn moving(order: impl Into<MoveOrder>) -> Order {
    Order::Move(id(BLUE), order.into())
}

fn walking(steps: &[MoveStep]) -> Order {
    moving(ground(Gait::Walk, steps))
}

fn step(index: usize, fault: StepFault) -> OrderRefusal {
    OrderRefusal::Step { index, fault }
}

fn duel(blue: &Blueprint, distance: i16) -> Setup {
    facing(blue, distance, &mek(&[]))
}

fn after(mut battle: Battle, event: Event) -> Battle {
    battle.decree(event);
    battle
}

fn blue_status(change: EffectChange) -> Event {
    Event::Status { unit: id(BLUE), change }
}

#[test]
fn an_order_must_answer_the_decision_that_is_due() {
    let setup = duel(&mek(&[]), 5);
    let holding_fire = |unit| Order::Fire(id(unit), FireOrder::default());
    assert_refused(
        &blue_to_move(&setup),
        holding_fire(BLUE),
        OrderRefusal::WrongPhase,
        "another phase",
    );
    for unit in [RED, 99] {
        let staying = Order::Move(id(unit), MoveOrder::default());
        assert_refused(&blue_to_move(&setup), staying, OrderRefusal::NotItsTurn, "turn");
        assert_refused(
            &blue_to_fire(&setup),
            holding_fire(unit),
            OrderRefusal::NotItsTurn,
            "turn",
        );
    }

    let mut battle = blue_to_move(&setup);
    battle.fight([&mut Script::default(), &mut Script::default()]);
    assert_eq!(battle.pending(), None);
    assert_refused(&battle, moving(Movement::Stay), OrderRefusal::BattleOver, "over");
}

#[test]
fn a_unit_moves_only_in_a_way_that_it_is_fit_for() {
    let battle = blue_to_move(&duel(&mek(&[]), 9));
    let jump = Movement::Jump(at(8, 4), Facing::SOUTH);
    assert_refused(
        &battle,
        moving(jump),
        OrderRefusal::GaitUnavailable(Gait::Jump),
        "cannot jump",
    );
    assert_refused(
        &battle,
        moving(ground(Gait::Sprint, &[Forward])),
        OrderRefusal::GaitUnavailable(Gait::Sprint),
        "cannot sprint",
    );
    assert_refused(
        &battle,
        moving(ground(Gait::Jump, &[Forward])),
        OrderRefusal::NotAGroundGait,
        "walked",
    );
    let line = Movement::Fly {
        over: at(8, 4),
        heading: Facing::SOUTH,
        low: false,
    };
    assert_refused(&battle, moving(line), OrderRefusal::NotAFighter, "only a fighter");
    assert_refused(&battle, moving(Movement::Leave), OrderRefusal::NotAtAnExit, "edge");

    let unconscious = after(
        battle,
        Event::Conscious {
            unit: id(BLUE),
            conscious: false,
        },
    );
    assert_refused(&unconscious, walking(&[Forward]), OrderRefusal::Helpless, "unconscious");
    assert_refused(
        &unconscious,
        moving(Movement::Eject),
        OrderRefusal::Helpless,
        "unconscious",
    );
    assert!(unconscious.check(&moving(Movement::Stay)).is_ok());

    let troops = blue_to_move(&duel(&built_in("Cuirass Squad"), 9));
    assert_refused(&troops, moving(Movement::Eject), OrderRefusal::CannotEject, "eject");
}

#[test]
fn a_path_is_refused_whole_at_its_first_illegal_step() {
    let open = blue_to_move(&duel(&mek(&[]), 9));
    assert!(open.check(&walking(&[Forward; 4])).is_ok());
    assert_refused(
        &open,
        walking(&[Forward; 5]),
        step(4, StepFault::TooFewMp(4)),
        "step 5 of the path takes more than the unit's 4 MP",
    );
    assert_refused(
        &open,
        walking(&[Backward; 3]),
        step(2, StepFault::Impossible),
        "leaves the map",
    );
    assert_refused(
        &open,
        walking(&[Sideways(i8::MIN)]),
        step(0, StepFault::Impossible),
        "step 1",
    );

    let cliff = blue_to_move(&duel(&mek(&[]), 9).with_hex(at(8, 4), level(3)));
    assert_refused(
        &cliff,
        walking(&[Forward; 2]),
        step(1, StepFault::Impossible),
        "barred by the ground",
    );

    let prone = after(
        open,
        Event::Prone {
            unit: id(BLUE),
            prone: true,
        },
    );
    assert_refused(&prone, walking(&[Forward]), step(0, StepFault::Prone), "on its feet");
}

#[test]
fn a_path_keeps_to_the_stacking_rules() {
    let behind = |side, design| blue_to_move(&duel(&mek(&[]), 9).with(side, design, at(8, 3)));
    assert_refused(
        &behind(Side::Red, "Maul ML-1"),
        walking(&[Forward]),
        step(0, StepFault::HexClosed),
        "an enemy closes",
    );
    assert_refused(
        &behind(Side::Blue, "Maul ML-1"),
        walking(&[Forward]),
        OrderRefusal::NoRoomToStop(at(8, 3)),
        "too crowded",
    );

    let tank = behind(Side::Red, "Rampart Tank");
    assert!(tank.check(&walking(&[Forward, TurnLeft])).is_ok());
    assert_refused(
        &tank,
        walking(&[Forward, Forward]),
        step(1, StepFault::MustStop),
        "must stop",
    );
}

#[test]
fn a_jump_needs_a_hex_in_range_that_it_can_land_in() {
    let setup = duel(&built_in("Glaive GL-5"), 3).with_hex(at(8, 3), terrain(Terrain::ULTRA_WOODS));
    let battle = blue_to_move(&setup);
    let to = |x, y| moving(Movement::Jump(at(x, y), Facing::SOUTH));
    assert!(battle.check(&to(8, 7)).is_ok());
    assert_refused(&battle, to(8, 8), OrderRefusal::JumpOutOfRange(5), "1 to 5 hexes");
    assert_refused(&battle, to(8, 2), OrderRefusal::JumpOutOfRange(5), "1 to 5 hexes");
    assert_refused(
        &battle,
        to(i16::MIN, i16::MAX),
        OrderRefusal::OffTheMap,
        "not on the map",
    );
    assert_refused(&battle, to(8, 3), OrderRefusal::JumpObstructed(at(8, 3)), "cannot land");
    assert_refused(&battle, to(8, 5), OrderRefusal::NoRoomToStop(at(8, 5)), "too crowded");
}

#[test]
fn a_fighter_flies_only_a_line_that_it_can_turn_to() {
    let battle = blue_to_move(&duel(
        &Blueprint {
            walk: 5,
            ..built_in("Swiftlet SW-4")
        },
        9,
    ));
    let line = |over, heading, low| moving(Movement::Fly { over, heading, low });
    let pass = || line(at(8, 4), Facing::SOUTH, true);
    assert!(battle.check(&pass()).is_ok());
    assert_refused(&battle, walking(&[Forward]), OrderRefusal::FighterMustFly, "fly a line");
    assert_refused(
        &battle,
        line(at(-1, 4), Facing::SOUTH, true),
        OrderRefusal::OffTheMap,
        "not on the map",
    );
    assert_refused(
        &battle,
        line(at(8, 4), Facing::NORTH, true),
        OrderRefusal::TurnTooSharp(2),
        "no more than 2",
    );

    let low = after(battle.clone(), blue_status(EffectChange::Altitude(5)));
    assert_refused(&low, pass(), OrderRefusal::CannotDive, "full altitude");
    let spinning = after(battle, blue_status(EffectChange::OutOfControl(true)));
    assert_refused(&spinning, pass(), OrderRefusal::OutOfControl, "out of control");
    assert_refused(
        &spinning,
        moving(Movement::Leave),
        OrderRefusal::OutOfControl,
        "out of control",
    );
}

#[test]
fn only_one_mek_can_ram_a_mek_that_has_moved() {
    let setup = duel(&mek(&[]), 4).with_entrant(entrant(Side::Blue, &mek(&[])), at(8, 10), Facing::NORTH);
    let charge = |unit, hexes| {
        Order::Move(
            id(unit),
            MoveOrder {
                ramming: Some(id(RED)),
                ..ground(Gait::Run, &vec![Forward; hexes])
            },
        )
    };
    let mut battle = blue_to_move(&setup);
    assert!(battle.state()[id(RED)].turn.moved);
    assert_refused(&battle, charge(BLUE, 2), OrderRefusal::CannotRam, "straight ahead");
    assert_refused(
        &battle,
        moving(MoveOrder {
            ramming: Some(id(RED)),
            ..MoveOrder::default()
        }),
        OrderRefusal::CannotRam,
        "within reach",
    );
    assert!(battle.check(&charge(2, 3)).is_ok());

    battle.submit(&charge(BLUE, 3)).unwrap();
    assert_refused(&battle, charge(2, 3), OrderRefusal::AlreadyRammed, "already");
}

/// Blue's guns with these numbers, each at red.
fn volley(battle: &Battle, guns: &[usize]) -> FireOrder {
    let ids: Vec<_> = battle.state()[id(BLUE)].design.guns().map(|(gun, _)| gun).collect();
    let shots = guns.iter().map(|&number| ShotOrder {
        gun: ids[number],
        attack: 0,
        target: id(RED),
    });
    FireOrder {
        shots: shots.collect(),
        ..FireOrder::default()
    }
}

fn firing(order: FireOrder) -> Order {
    Order::Fire(id(BLUE), order)
}

/// The fault is that of the order's last shot.
#[track_caller]
fn assert_shot_refused(battle: &Battle, order: FireOrder, fault: ShotFault, words: &str) {
    let gun = order.shots.last().unwrap().gun;
    let name = battle.state()[id(BLUE)].design.gun(gun).unwrap().name;
    assert_refused(battle, firing(order), OrderRefusal::Shot { gun, name, fault }, words);
}

#[test]
fn an_order_to_fire_names_a_real_weapon_posture_and_target() {
    let battle = blue_to_fire(&duel(&mek(&[LASER]), 3));
    let changed = |change: fn(&mut FireOrder)| {
        let mut order = volley(&battle, &[0]);
        change(&mut order);
        firing(order)
    };
    assert!(battle.check(&changed(|_| {})).is_ok());
    assert_refused(
        &battle,
        changed(|order| order.shots[0].attack = 9),
        OrderRefusal::NoSuchWeapon,
        "no such weapon",
    );
    assert_refused(
        &battle,
        changed(|order| order.shots[0].target = id(99)),
        OrderRefusal::UnknownTarget,
        "no such unit",
    );
    assert_refused(
        &battle,
        changed(|order| order.shots[0].target = id(BLUE)),
        OrderRefusal::TargetIsItself,
        "itself",
    );
    assert_refused(
        &battle,
        changed(|order| order.posture = Posture::Traversed(2)),
        OrderRefusal::ImpossiblePosture,
        "turret",
    );
    let sprinting = after(
        battle.clone(),
        Event::MoveBegan {
            unit: id(BLUE),
            gait: Gait::Sprint,
        },
    );
    assert_refused(&sprinting, changed(|_| {}), OrderRefusal::CannotFire, "sprints");
}

#[test]
fn a_shot_needs_a_working_weapon_that_bears_reaches_and_could_hit() {
    let refused = |setup: Setup, fault, words| {
        let battle = blue_to_fire(&setup);
        assert_shot_refused(&battle, volley(&battle, &[0]), fault, words);
    };
    let laser_at = |distance| duel(&mek(&[LASER]), distance);
    refused(laser_at(10), ShotFault::OutOfRange, "the Medium Laser is out of range");
    refused(
        laser_at(6).with_hex(at(8, 5), level(3)),
        ShotFault::NoLineOfFire,
        "no line of fire",
    );
    refused(
        laser_at(3).tweak(|blue| blue.start.facing = Facing::NORTH),
        ShotFault::OutOfArc,
        "arc",
    );
    // Gunnery 9, and 4 for long range.
    refused(
        laser_at(9).tweak(|blue| blue.skills.gunnery = 9),
        ShotFault::CannotHit(13),
        "would need 13",
    );
    let hit_in_the_gun = |blue: &mut Entrant| blue.condition.hit(&blue.design, Slot::in_mek(RightTorso, 0));
    refused(laser_at(3).tweak(hit_in_the_gun), ShotFault::OutOfAction, "destroyed");

    // Only troops can fire within their own hex.
    let over_a_tank = facing(&mek(&[LASER]), 0, &built_in("Rampart Tank"));
    refused(over_a_tank, ShotFault::Unsuitable, "from here");

    let battle = blue_to_fire(&laser_at(3));
    assert_shot_refused(&battle, volley(&battle, &[0, 0]), ShotFault::FiredTwice, "only once");
}

#[test]
fn two_launchers_cannot_both_fire_the_last_round() {
    let launchers = mek(&[
        (RightTorso, "SRM 2"),
        (RightTorso, "SRM 2"),
        (LeftTorso, "IS Ammo SRM-2"),
    ]);
    let with_rounds = |rounds| {
        blue_to_fire(&duel(&launchers, 3).tweak(|blue| {
            let (bin, _) = blue.design.bins().next().unwrap();
            blue.condition.set_shots(bin, rounds);
        }))
    };
    let [empty, one_left, two_left] = [0, 1, 2].map(with_rounds);
    assert!(two_left.check(&firing(volley(&two_left, &[0, 1]))).is_ok());
    assert_shot_refused(
        &one_left,
        volley(&one_left, &[0, 1]),
        ShotFault::NoAmmunition,
        "ammunition",
    );
    assert_shot_refused(&empty, volley(&empty, &[0]), ShotFault::NoAmmunition, "ammunition");
}

#[test]
fn a_fighter_strikes_one_target_on_the_ground() {
    let fighter = refit("Swiftlet SW-4", &[(Nose, "Medium Laser"), (Nose, "Medium Laser")]);
    let setup = duel(&fighter, 9).with(Side::Red, "Maul ML-1", at(8, 14));
    let battle = after(blue_to_fire(&setup), blue_status(EffectChange::Altitude(5)));
    let mut order = volley(&battle, &[0, 1]);
    assert!(battle.check(&firing(order.clone())).is_ok());
    order.shots[1].target = id(2);
    assert_shot_refused(&battle, order, ShotFault::SecondGroundTarget, "primary target");
}

#[test]
fn a_blow_is_made_in_its_own_phase_by_a_unit_that_is_placed_for_it() {
    let at_red = |blow| Some(StrikeOrder { target: id(RED), blow });
    let troops = blue_to_fire(&duel(&built_in("Cuirass Squad"), 0));
    let assault = |blow| FireOrder {
        assault: at_red(blow),
        ..FireOrder::default()
    };
    assert!(troops.check(&firing(assault(PhysicalAttack::Swarm))).is_ok());
    assert_refused(
        &troops,
        firing(assault(PhysicalAttack::Kick)),
        OrderRefusal::BlowInWrongPhase(PhysicalAttack::Kick),
        "a kick is made in another phase",
    );
    let both = FireOrder {
        assault: at_red(PhysicalAttack::Swarm),
        ..volley(&troops, &[0])
    };
    assert_refused(
        &troops,
        firing(both),
        OrderRefusal::ShotsWithAssault,
        "in place of firing",
    );

    let mek = blue_to_strike(&duel(&mek(&[]), 1));
    let striking = |blow| Order::Strike(id(BLUE), at_red(blow));
    assert!(mek.check(&striking(PhysicalAttack::Kick)).is_ok());
    assert_refused(
        &mek,
        striking(PhysicalAttack::Charge),
        OrderRefusal::BlowInWrongPhase(PhysicalAttack::Charge),
        "a charge",
    );
    assert_refused(
        &mek,
        striking(PhysicalAttack::Weapon),
        OrderRefusal::ImpossibleBlow(PhysicalAttack::Weapon),
        "melee weapon",
    );
}

/// It gives an illegal order at every decision.
#[derive(Default)]
struct Blunderer {
    refusals: Vec<OrderRefusal>,
}

impl BattlePlayer for Blunderer {
    fn choose_move(&mut self, _: SideView) -> (UnitId, MoveOrder) {
        (id(RED), MoveOrder::default())
    }

    fn choose_fire(&mut self, _: SideView, unit: UnitId) -> FireOrder {
        FireOrder {
            assault: Some(StrikeOrder {
                target: unit,
                blow: PhysicalAttack::Swarm,
            }),
            ..FireOrder::default()
        }
    }

    fn choose_strike(&mut self, _: SideView, _: UnitId) -> Option<StrikeOrder> {
        Some(StrikeOrder {
            target: id(99),
            blow: PhysicalAttack::Kick,
        })
    }

    fn refused(&mut self, _: &Order, refusal: &OrderRefusal) {
        self.refusals.push(refusal.clone());
    }
}

#[test]
fn a_player_hears_of_each_refusal_and_the_battle_goes_on_as_if_it_had_done_nothing() {
    let setup = duel(&mek(&[LASER]), 1);
    let mut blunderer = Blunderer::default();
    let mut blundered = Battle::recorded(&setup, Seed(1));
    blundered.fight([&mut blunderer, &mut Script::default()]);
    let mut idled = Battle::recorded(&setup, Seed(1));
    idled.fight([&mut Script::default(), &mut Script::default()]);

    assert_eq!(blundered.events(), idled.events());
    let in_a_round = [
        OrderRefusal::NotItsTurn,
        OrderRefusal::TargetIsItself,
        OrderRefusal::UnknownTarget,
    ];
    assert_eq!(blunderer.refusals, vec![in_a_round; Setup::LAST_ROUND.into()].concat());
}

#[test]
fn a_commander_gives_the_last_round_to_one_launcher() {
    let launchers = mek(&[
        (RightTorso, "SRM 2"),
        (RightTorso, "SRM 2"),
        (LeftTorso, "IS Ammo SRM-2"),
    ]);
    let battle = blue_to_fire(&duel(&launchers, 3).tweak(|blue| {
        let (bin, _) = blue.design.bins().next().unwrap();
        blue.condition.set_shots(bin, 1);
    }));
    for kind in crate::tactics::CommanderKind::ALL {
        let order = kind.new_commander(false).choose_fire(battle.view(Side::Blue), id(BLUE));
        assert_eq!(order, volley(&battle, &[0]), "{kind:?}");
    }
}
