use super::*;
use crate::battle::hazard::fall_damage;
use crate::battle::tables::Hit;
use crate::unit::Location::*;

fn alone(design: &str) -> Setup {
    Setup::field(3, 3).with(Side::Blue, design, at(1, 1))
}

/// The first seed on which these hits end as `wanted`.
fn after(setup: &Setup, hit: Hit, damage: u16, wanted: impl Fn(&Event) -> bool) -> Battle {
    let outcomes = (0..5_000).map(|seed| {
        let mut battle = setup.battle(seed);
        battle.hit(id(0), hit, damage);
        battle
    });
    outcomes
        .into_iter()
        .find(|battle| battle.events().iter().any(&wanted))
        .unwrap()
}

fn explodes(event: &Event) -> bool {
    matches!(event, Event::Exploded { .. })
}

#[test]
fn excess_damage_moves_inward_to_armour() {
    let setup = alone("Saker SK-4");
    let fresh = setup.entrants[0].design.fresh();
    let mut battle = setup.battle(1);
    battle.hit(
        id(0),
        Hit::on(LeftArm),
        fresh.armor(LeftArm, false) + fresh.structure(LeftArm) + 2,
    );
    battle.hit(
        id(0),
        Hit {
            rear: true,
            ..Hit::on(LeftArm)
        },
        1,
    );
    let condition = &battle.state()[id(0)].condition;
    assert!(condition.is_lost(LeftArm));
    assert_eq!(
        [false, true].map(|rear| fresh.armor(LeftTorso, rear) - condition.armor(LeftTorso, rear)),
        [2, 1]
    );
}

#[test]
fn a_mek_whose_leg_is_shot_away_falls_whatever_else_the_hit_does() {
    let setup = alone("Saker SK-4").tweak(|entrant| {
        entrant.skills = SURE;
        entrant.condition.set_armor(LeftLeg, false, 0);
        entrant.condition.set_structure(LeftLeg, 1);
    });
    for seed in 0..40 {
        let mut battle = setup.battle(seed);
        battle.damage(id(0), Hit::on(LeftLeg), 1, None);
        battle.move_unit(id(0), &MoveOrder::default());
        assert!(battle.state()[id(0)].pose.prone, "{seed}");
    }
}

#[test]
fn a_side_torso_takes_its_arm_and_its_share_of_an_xl_engine() {
    let setup = alone("Tayra Prime");
    let fresh = setup.entrants[0].design.fresh();
    let mut battle = setup.battle(1);
    battle.hit(
        id(0),
        Hit::on(RightTorso),
        fresh.armor(RightTorso, false) + fresh.structure(RightTorso),
    );
    let unit = &battle.state()[id(0)];
    assert_eq!(
        (
            unit.condition.is_lost(RightArm),
            unit.capabilities.engine_hits,
            unit.fate()
        ),
        (true, 2, None)
    );
    assert!(unit.is_crippled(battle.state().field()));
}

#[test]
fn every_head_hit_wounds_the_pilot_and_six_kill() {
    let setup = alone("Donjon DJ-9");
    let mut battle = setup.battle(1);
    for _ in 0..6 {
        battle.hit(id(0), Hit::on(Head), 1);
    }
    assert_eq!(battle.state()[id(0)].fate(), Some(Fate::PilotWounds));
    assert_eq!(
        rolls(&battle)[..2],
        [(RollCause::StayConscious, 3), (RollCause::StayConscious, 5)]
    );
}

#[test]
fn ammunition_blows_a_mek_apart_unless_case_stops_it() {
    let piercing = Hit {
        through_armor_critical: true,
        ..Hit::on(LeftTorso)
    };
    let bare = alone("Glaive GL-5");
    let cased = alone("Lector LC-3");
    let battle = after(&bare, piercing, 1, explodes);
    assert!(
        battle
            .events()
            .iter()
            .any(|event| matches!(event, Event::Exploded { damage: 180, .. }))
    );
    assert_eq!(
        (battle.state()[id(0)].fate(), battle.state()[id(0)].crew.wounds),
        (Some(Fate::Explosion), 6)
    );

    let battle = after(&cased, piercing, 1, explodes);
    let unit = &battle.state()[id(0)];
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
    let setup = alone("Glaive GL-5").tweak(|entrant| entrant.orders.eject = true);
    let battle = after(
        &setup,
        Hit {
            through_armor_critical: true,
            ..Hit::on(LeftTorso)
        },
        1,
        explodes,
    );
    let unit = &battle.state()[id(0)];
    // Piloting 5, +1 for an automatic ejection, and −2 for clear ground.
    assert_eq!(rolls(&battle), [(RollCause::Ejection, 4)]);
    assert!(unit.fate() == Some(Fate::Ejected) && unit.crew.wounds <= 1 && unit.condition.is_lost(CenterTorso));
}

#[test]
fn orders_decide_when_a_damaged_mek_withdraws() {
    let withdraws = |withdrawal, damage: fn(&mut Entrant)| {
        let setup = alone("Glaive GL-5")
            .tweak(|entrant| entrant.orders.withdrawal = withdrawal)
            .tweak(damage)
            .with(Side::Red, "Maul ML-1", at(0, 0));
        let mut battle = setup.battle(1);
        play_round(&mut battle, Script::default());
        battle.state()[id(0)].withdrawing
    };
    let scratched: fn(&mut Entrant) = |entrant| entrant.condition.set_armor(LeftTorso, false, 0);
    let crippled: fn(&mut Entrant) = |entrant| {
        hit_system(entrant, System::Engine, CenterTorso);
        hit_system(entrant, System::Gyro, CenterTorso);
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
    let bare = |entrant: &mut Entrant| entrant.condition.set_armor(LeftArm, false, 0);
    let withdraws = |design| {
        let setup = alone(design)
            .tweak(|entrant| entrant.orders.withdrawal = Withdrawal::Early)
            .tweak(bare);
        BattleState::new(&setup)[id(0)].should_withdraw(BattleState::new(&setup).field(), false)
    };
    assert_eq!(["Dray DR-4Q", "Glaive GL-5"].map(withdraws), [true, false]);
}
