use super::*;
use crate::battle::tables::Hit;
use crate::unit::Location::*;

fn alone(design: &str) -> Setup {
    Setup::field(3, 3).with(Side::Blue, design, at(1, 1))
}

/// The first seed on which these hits end as `wanted`.
fn after(setup: &Setup, hit: Hit, damage: u16, wanted: impl Fn(&Event) -> bool) -> Battle {
    let outcomes = (0..5_000).map(|seed| {
        let mut referee = setup.battle(seed);
        referee.hit(id(0), hit, damage);
        referee
    });
    outcomes
        .into_iter()
        .find(|referee| referee.events().iter().any(&wanted))
        .unwrap()
}

fn explodes(event: &Event) -> bool {
    matches!(event, Event::Exploded { .. })
}

#[test]
fn excess_damage_moves_inward_to_armour() {
    let setup = alone("Saker SK-4");
    let fresh = setup.entrants[0].design.fresh();
    let mut referee = setup.battle(1);
    referee.hit(
        id(0),
        Hit::on(LeftArm),
        fresh.armor(LeftArm, false) + fresh.structure(LeftArm) + 2,
    );
    referee.hit(
        id(0),
        Hit {
            rear: true,
            ..Hit::on(LeftArm)
        },
        1,
    );
    let condition = &referee.state()[id(0)].condition;
    assert!(condition.is_lost(LeftArm));
    assert_eq!(
        [false, true].map(|rear| fresh.armor(LeftTorso, rear) - condition.armor(LeftTorso, rear)),
        [2, 1]
    );
}

#[test]
fn a_mek_whose_leg_is_shot_away_falls_whatever_else_the_hit_does() {
    let setup = alone("Saker SK-4").tweak(|it| {
        it.skills = SURE;
        it.condition.set_armor(LeftLeg, false, 0);
        it.condition.set_structure(LeftLeg, 1);
    });
    for seed in 0..40 {
        let mut referee = setup.battle(seed);
        referee.damage(id(0), Hit::on(LeftLeg), 1, None);
        referee.move_unit(id(0), &MoveOrder::default());
        assert!(referee.state()[id(0)].pose.prone, "{seed}");
    }
}

#[test]
fn a_side_torso_takes_its_arm_and_its_share_of_an_xl_engine() {
    let setup = alone("Tayra Prime");
    let fresh = setup.entrants[0].design.fresh();
    let mut referee = setup.battle(1);
    referee.hit(
        id(0),
        Hit::on(RightTorso),
        fresh.armor(RightTorso, false) + fresh.structure(RightTorso),
    );
    let unit = &referee.state()[id(0)];
    assert_eq!(
        (unit.condition.is_lost(RightArm), unit.fitness.engine_hits, unit.fate()),
        (true, 2, None)
    );
    assert!(unit.is_crippled(referee.state().field()));
}

#[test]
fn every_head_hit_wounds_the_pilot_and_six_kill() {
    let setup = alone("Donjon DJ-9");
    let mut referee = setup.battle(1);
    (0..6).for_each(|_| referee.hit(id(0), Hit::on(Head), 1));
    assert_eq!(referee.state()[id(0)].fate(), Some(Fate::PilotWounds));
    assert_eq!(
        rolls(&referee)[..2],
        [(RollCause::StayConscious, 3), (RollCause::StayConscious, 5)]
    );
}

#[test]
fn ammunition_blows_a_mek_apart_unless_case_stops_it() {
    let piercing = Hit {
        pierces: true,
        ..Hit::on(LeftTorso)
    };
    let (bare, cased) = (alone("Glaive GL-5"), alone("Lector LC-3"));
    let referee = after(&bare, piercing, 1, explodes);
    assert!(
        referee
            .events()
            .iter()
            .any(|event| matches!(event, Event::Exploded { damage: 180, .. }))
    );
    assert_eq!(
        (referee.state()[id(0)].fate(), referee.state()[id(0)].crew.wounds),
        (Some(Fate::Explosion), 6)
    );

    let referee = after(&cased, piercing, 1, explodes);
    let unit = &referee.state()[id(0)];
    assert_eq!(
        (unit.fate(), unit.crew.wounds, unit.condition.is_lost(LeftTorso)),
        (None, 2, true)
    );
    assert_eq!(
        unit.condition.structure(CenterTorso),
        unit.design.fresh().structure(CenterTorso)
    );
}

#[test]
fn a_pilot_who_may_eject_outlives_the_explosion() {
    let setup = alone("Glaive GL-5").tweak(|it| it.orders.eject = true);
    let referee = after(
        &setup,
        Hit {
            pierces: true,
            ..Hit::on(LeftTorso)
        },
        1,
        explodes,
    );
    let unit = &referee.state()[id(0)];
    // Piloting 5, +1 for an automatic ejection, and −2 for clear ground.
    assert_eq!(rolls(&referee), [(RollCause::Ejection, 4)]);
    assert!(unit.fate() == Some(Fate::Ejected) && unit.crew.wounds <= 1 && unit.condition.is_lost(CenterTorso));
}

#[test]
fn orders_decide_when_a_damaged_mek_withdraws() {
    let withdraws = |withdrawal, damage: fn(&mut Entrant)| {
        let setup = alone("Glaive GL-5")
            .tweak(|it| it.orders.withdrawal = withdrawal)
            .tweak(damage)
            .with(Side::Red, "Maul ML-1", at(0, 0));
        let mut referee = setup.battle(1);
        play_round(&mut referee, Script::default());
        referee.state()[id(0)].withdrawing
    };
    let scratched: fn(&mut Entrant) = |it| it.condition.set_armor(LeftTorso, false, 0);
    let crippled: fn(&mut Entrant) = |it| {
        [System::Engine, System::Gyro]
            .into_iter()
            .for_each(|system| hit_system(it, system, CenterTorso))
    };
    assert_eq!(
        Withdrawal::ALL.map(|when| withdraws(when, scratched)),
        [true, false, false]
    );
    assert_eq!(
        Withdrawal::ALL.map(|when| withdraws(when, crippled)),
        [true, true, false]
    );
}

#[test]
fn falls_hurt_by_weight_and_height_and_less_in_water() {
    assert_eq!(
        [
            fall_damage(50, 3, 0),
            fall_damage(55, 0, 0),
            fall_damage(55, 0, 1),
            fall_damage(100, 5, 2)
        ],
        [20, 6, 3, 20 + 15]
    );
}

#[test]
fn a_quad_withdraws_early_for_a_bare_front_leg() {
    let bare = |it: &mut Entrant| it.condition.set_armor(LeftArm, false, 0);
    let withdraws = |design| {
        let setup = alone(design)
            .tweak(|it| it.orders.withdrawal = Withdrawal::Early)
            .tweak(bare);
        BattleState::new(&setup)[id(0)].should_withdraw(BattleState::new(&setup).field(), false)
    };
    assert_eq!(["Dray DR-4Q", "Glaive GL-5"].map(withdraws), [true, false]);
}
