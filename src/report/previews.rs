//! The words for an order that a player is making up: its parts, and what it would cost and risk.

use super::log::terms_in_words;
use super::{Named, count, verb_for_move};
use crate::battle::melee::PhysicalAttack;
use crate::battle::{
    AttackPreview, Combatant, Gait, Hazard, OrderRefusal, Posture, Preview, ShotFault, Surprise, heat,
};
use crate::board::Facing;
use crate::dice::chance;
use crate::unit::{Attack, Gun, Location, Munition, UnitKind};

/// Writes a chance that is worked out, and not counted, as "72%". Only a certainty is 0% or 100%.
pub fn exact_chance(chance: f32) -> String {
    match (100.0 * chance).round() {
        0.0 if chance > 0.0 => "under 1%".into(),
        100.0 if chance < 1.0 => "over 99%".into(),
        percent => format!("{percent}%"),
    }
}

/// Says how far a move goes and what it costs, as in "runs 5 hexes to 0412, facing south: 6 MP, 2 heat".
pub fn describe_move(unit: &Combatant, preview: &Preview) -> String {
    let mut words = format!("{}: {} MP", describe_route(unit, preview), preview.mp);
    if unit.design.tracks_heat() {
        words += &format!(", {} heat", preview.heat);
    }
    words
}

pub fn describe_route(unit: &Combatant, preview: &Preview) -> String {
    let end = preview.end;
    let hexes: i16 = preview.path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let mut words = match hexes {
        0 => format!("stays at {}", end.position.hex),
        _ => format!(
            "{} {} to {}",
            verb_for_move(unit.design.kind(), end.gait),
            count(hexes, "hex"),
            end.position.hex
        ),
    };
    if end.prone {
        words += ", prone";
    }
    if !unit.move_class.is_infantry {
        words += &format!(", facing {}", end.position.facing.words());
    }

    words
}

/// Gives a sentence for each roll and each danger of a move.
pub fn describe_risks(preview: &Preview) -> Vec<String> {
    let rolls = preview.rolls.iter().map(|roll| {
        let chance = exact_chance(roll.chance_to_pass);
        format!(
            "At {} it needs {} to {}: {chance}.",
            roll.hex,
            roll.needed,
            roll.cause.words()
        )
    });
    let dangers = preview.dangers.iter().map(|danger| {
        let what = match danger.hazard {
            Hazard::ThinIce { .. } => "the ice breaks",
            Hazard::Crust { .. } => "the crust breaks",
            Hazard::Bog { .. } => "it gets stuck",
            Hazard::Engulfed => "it is engulfed",
            Hazard::Magma => "magma burns its legs",
            Hazard::Overload => "the structure gives way",
            _ => "water floods it",
        };
        format!("At {} {what}: {}.", danger.hex, exact_chance(danger.chance_to_happen))
    });
    rolls.chain(dangers).collect()
}

/// Gives the parts of an attack's number, and its damage.
pub fn explain_attack(attack: &AttackPreview) -> String {
    let terms = terms_in_words(&attack.needed);
    format!(
        "It needs {}: {terms}. A hit deals about {:.0}.",
        attack.needed.total(),
        attack.damage
    )
}

/// Says what a unit would suffer if it ended the round at this heat. It is empty if that is nothing.
pub fn heat_effects(unit: &Combatant, heat: u8) -> Vec<String> {
    let mut effects = Vec::new();
    if heat::mp_lost(heat) > 0 && !unit.is_fighter() {
        effects.push(format!("−{} MP", heat::mp_lost(heat)));
    }
    if heat::to_hit_modifier(heat) > 0 {
        effects.push(format!("+{} to hit", heat::to_hit_modifier(heat)));
    }
    let failing = |needed| exact_chance(1.0 - chance(needed));
    if let Some(needed) = unit.crew.shutdown_target(heat) {
        effects.push(format!("shutdown {}", failing(needed)));
    }
    let mut bins = unit.design.bins();
    if let Some(needed) = unit.crew.explosion_target(heat)
        && bins.any(|(id, bin)| bin.ammo.explodes_from_heat() && unit.condition.shots(id) > 0)
    {
        effects.push(format!("ammunition explosion {}", failing(needed)));
    }
    effects
}

/// Tells one way of firing a gun from its others, and says how many rounds are left for it.
pub fn describe_load(unit: &Combatant, gun: &Gun, attack: &Attack) -> String {
    let bin = attack.bins().next().and_then(|bin| unit.design.part_of_bin(bin));
    let mut words = match bin {
        _ if attack.munition != Munition::Standard => attack.munition.name().to_owned(),
        Some(bin) => bin.name.to_string(),
        None if attack.heat_to_target > 0 => "For heat".into(),
        None => "For damage".into(),
    };
    if gun.attacks.iter().any(|other| other.shots_spent > 1) {
        words += &format!(", {}", count(attack.shots_spent, "round"));
    }
    if bin.is_some() {
        let left: u16 = attack.bins().map(|bin| unit.condition.shots(bin)).sum();
        words += &format!(" ({left} left)");
    }
    words
}

/// Says in two or three words why a gun has no shot.
pub fn why_no_shot(refusal: &OrderRefusal) -> String {
    let OrderRefusal::Shot { fault, .. } = refusal else {
        return "cannot fire".into();
    };
    match fault {
        ShotFault::OutOfAction => "out of action".into(),
        ShotFault::NoAmmunition => "no ammunition".into(),
        ShotFault::FiredTwice => "fired already".into(),
        ShotFault::FieldGunMoved => "not set up".into(),
        ShotFault::BlockedByRider => "rider in the way".into(),
        ShotFault::NoLineOfFire => "no line of fire".into(),
        ShotFault::OutOfArc => "out of arc".into(),
        ShotFault::OutOfRange => "out of range".into(),
        ShotFault::Unsuitable => "of no use here".into(),
        ShotFault::SecondGroundTarget => "one target only".into(),
        ShotFault::CannotHit(needed) => format!("would need {needed}"),
    }
}

pub fn name_of_gait(kind: UnitKind, gait: Gait) -> &'static str {
    match gait {
        Gait::Still => "Stay",
        Gait::Walk if kind == UnitKind::Vehicle => "Cruise",
        Gait::Run if kind == UnitKind::Vehicle => "Flank",
        Gait::Walk => "Walk",
        Gait::Run => "Run",
        Gait::Sprint => "Sprint",
        Gait::Jump => "Jump",
    }
}

impl Named for Facing {
    fn words(self) -> &'static str {
        ["north", "north-east", "south-east", "south", "south-west", "north-west"][self.index()]
    }
}

impl Named for Posture {
    fn words(self) -> &'static str {
        match self {
            Self::Ahead => "Straight ahead",
            Self::TwistedLeft => "Twisted left",
            Self::TwistedRight => "Twisted right",
            Self::ArmsFlipped => "Arms flipped",
            Self::Propped(Location::LeftArm) => "On the left arm",
            Self::Propped(_) => "On the right arm",
            Self::Traversed(1) => "Turret 60° right",
            Self::Traversed(2) => "Turret 120° right",
            Self::Traversed(-1) => "Turret 60° left",
            Self::Traversed(-2) => "Turret 120° left",
            Self::Traversed(_) => "Turret reversed",
        }
    }
}

impl Named for PhysicalAttack {
    fn words(self) -> &'static str {
        match self {
            Self::Punch(Location::LeftArm) => "Left punch",
            Self::Punch(_) => "Right punch",
            Self::Kick => "Kick",
            Self::Weapon => "Melee weapon",
            Self::Charge => "Charge",
            Self::DeathFromAbove => "Death from above",
            Self::BrushOff => "Swipe",
            Self::LegAttack => "Leg attack",
            Self::Swarm => "Swarm attack",
        }
    }
}

impl Named for Surprise {
    fn words(self) -> &'static str {
        match self {
            Self::MoveBlocked => "An unseen enemy stood in the way of your last move.",
            Self::ShotJammed => "An unseen enemy's ECM spoilt one of your last shots.",
        }
    }
}
