//! The check of shots and blows, which fixes their target numbers as they are declared.

use serde::{Deserialize, Serialize};

use super::{LegalOrder, OrderRefusal, ShotFault};
use crate::battle::aim::{self, Modifier, TargetNumber};
use crate::battle::melee::{self, PhysicalAttack, PhysicalAttackFigures};
use crate::battle::spotting::{self, Spot};
use crate::battle::tables::AttackSide;
use crate::battle::{
    Aim, AimedShot, Combatant, Field, FireOrder, FiringLine, Posture, ShotOrder, SideView, StrikeOrder, UnitId,
    ammunition,
};
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Ability, Attack, Condition, Gun, Location};

/// A shot that waits for the end of the declarations. Damage in between changes nothing about it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeclaredShot {
    pub unit: UnitId,
    pub order: ShotOrder,
    pub needed: TargetNumber,
    pub aim: Aim,
    pub attack_side: AttackSide,
    pub distance: i16,
    pub aimed_at: Option<Location>,
    /// The guns that fire as one.
    pub copies: u8,
    /// It has a capacitor's charge behind it.
    pub is_charged: bool,
    /// The anti-missile system that is set against it, as an index into the target's parts.
    pub interceptor: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeclaredBlow {
    pub unit: UnitId,
    pub target: UnitId,
    pub blow: PhysicalAttack,
    pub strike: PhysicalAttackFigures,
    pub attack_side: AttackSide,
}

impl<'a> SideView<'a> {
    pub(in crate::battle) fn check_fire<'o>(
        self,
        unit: &'a Combatant,
        order: &'o FireOrder,
    ) -> Result<LegalOrder<'o>, OrderRefusal> {
        if let Some(target) = order.spots {
            self.check_spotting(unit, target, order)?;
        }
        let is_dumpable = |wanted| unit.dumpable_bins().any(|(bin, _)| bin == wanted);
        if !order.dumps.iter().all(is_dumpable) {
            return Err(OrderRefusal::CannotDump);
        }
        match order.assault {
            None => Ok(LegalOrder::Shots {
                unit: unit.id,
                order,
                shots: self.declare_shots(unit, order)?,
            }),
            Some(_) if !order.shots.is_empty() => Err(OrderRefusal::ShotsWithAssault),
            Some(assault) if !PhysicalAttack::ANTI_MEK.contains(&assault.blow) => {
                Err(OrderRefusal::BlowInWrongPhase(assault.blow))
            }
            Some(assault) => self.declare_blows(unit, assault).map(LegalOrder::Blows),
        }
    }

    fn check_spotting(self, unit: &Combatant, target: UnitId, order: &FireOrder) -> Result<(), OrderRefusal> {
        let target = self.target_of(unit, target)?;
        let is_free = order.assault.is_none() && target.side != unit.side;
        if is_free && Spot::possible(self.board(), unit, target, false).is_some() {
            Ok(())
        } else {
            Err(OrderRefusal::CannotSpot)
        }
    }

    fn declare_shots(self, unit: &'a Combatant, order: &FireOrder) -> Result<Vec<DeclaredShot>, OrderRefusal> {
        // A Mek may twist for the sake of a punch alone.
        if order.shots.is_empty() && !order.posture.is_twist() && order.aims.is_none() {
            return Ok(Vec::new());
        }
        if !aim::may_fire(unit, unit.pose) {
            return Err(OrderRefusal::CannotFire);
        }
        if !Posture::open_to(unit, unit.pose.prone).contains(&order.posture) {
            return Err(OrderRefusal::ImpossiblePosture);
        }
        for shot in &order.shots {
            self.target_of(unit, shot.target)?;
        }
        let mut salvo = Salvo::new(self.field(), self.units(), unit, order);
        let shots = order.shots.iter().map(|&shot| salvo.declare(shot));
        let shots: Vec<_> = shots.collect::<Result<_, _>>()?;
        if order.aims.is_some() && shots.iter().all(|shot| shot.aimed_at.is_none()) {
            return Err(OrderRefusal::CannotAim);
        }
        Ok(shots)
    }

    /// The blow that is ordered, and a punch with the other arm if that comes along.
    pub(in crate::battle) fn declare_blows(
        self,
        unit: &Combatant,
        order: StrikeOrder,
    ) -> Result<Vec<DeclaredBlow>, OrderRefusal> {
        let target = self.target_of(unit, order.target)?;
        let declare = |blow| {
            Some(DeclaredBlow {
                unit: unit.id,
                target: target.id,
                blow,
                strike: melee::strike(self.field(), (unit, unit.pose), (target, target.pose), blow)?,
                attack_side: aim::attack_side(unit.pose, target, target.pose),
            })
        };
        let mut blows = vec![declare(order.blow).ok_or(OrderRefusal::ImpossibleBlow(order.blow))?];
        blows.extend(order.blow.other_punch().and_then(declare));
        Ok(blows)
    }
}

/// One unit's shots as they are declared, one after another.
pub struct Salvo<'a> {
    unit: &'a Combatant,
    posture: Posture,
    is_spotting: bool,
    aims: Option<AimedShot>,
    /// One for each target of the order that can be fired on at all.
    lines: Vec<FiringLine<'a>>,
    primary_target: Option<UnitId>,
    /// The unit's condition, less the rounds of the shots so far.
    stock: Condition,
    /// A bit for each gun of those shots.
    guns_fired: u64,
}

impl<'a> Salvo<'a> {
    /// `units` are all those that are taken to be on the field.
    pub fn new(
        field: &'a Field,
        units: impl Iterator<Item = &'a Combatant> + Clone,
        unit: &'a Combatant,
        order: &FireOrder,
    ) -> Self {
        let mut lines: Vec<FiringLine> = Vec::new();
        for shot in &order.shots {
            if lines.iter().all(|line| line.target.id != shot.target)
                && let Some(target) = units.clone().find(|other| other.id == shot.target)
            {
                lines.extend(FiringLine::new(field, units.clone(), unit, target));
            }
        }
        // The primary target is the first in the front arc, or else the first of all.
        let primary = lines
            .iter()
            .min_by_key(|line| aim::second_target_modifier(order.posture, line.bearing));
        let primary_target = primary.map(|line| line.target.id);
        Self {
            unit,
            posture: order.posture,
            is_spotting: order.spots.is_some(),
            aims: order.aims,
            lines,
            primary_target,
            stock: unit.condition.clone(),
            guns_fired: 0,
        }
    }

    pub fn declare(&mut self, shot: ShotOrder) -> Result<DeclaredShot, OrderRefusal> {
        let (gun, attack) = shot.weapon(&self.unit.design).ok_or(OrderRefusal::NoSuchWeapon)?;
        let refusal = |fault| OrderRefusal::Shot {
            gun: shot.gun,
            name: gun.name,
            fault,
        };
        let declared = self.aim(shot, gun, attack).map_err(refusal)?;
        if !ammunition::set_aside(attack, &mut self.stock) {
            return Err(refusal(ShotFault::NoAmmunition));
        }
        self.guns_fired |= shot.gun.bit();
        Ok(declared)
    }

    fn aim(&self, shot: ShotOrder, gun: &Gun, attack: &Attack) -> Result<DeclaredShot, ShotFault> {
        let unit = self.unit;
        if self.guns_fired & shot.gun.bit() != 0 {
            return Err(ShotFault::FiredTwice);
        }
        if !attack.is_loaded(&unit.condition) {
            return Err(ShotFault::NoAmmunition);
        }
        if !unit.can_fire(shot.gun) {
            return Err(ShotFault::OutOfAction);
        }
        if !aim::is_set_up(gun, unit.pose) {
            return Err(ShotFault::FieldGunMoved);
        }
        if unit.load.blocks(gun) {
            return Err(ShotFault::BlockedByRider);
        }
        let line = self
            .lines
            .iter()
            .find(|line| line.target.id == shot.target)
            .ok_or(ShotFault::NoLineOfFire)?;
        if line
            .bearing
            .is_some_and(|bearing| !self.posture.bears(unit, gun, bearing))
        {
            return Err(ShotFault::OutOfArc);
        }
        let is_primary = self.primary_target == Some(shot.target);
        if line.is_ground_attack() && !is_primary {
            return Err(ShotFault::SecondGroundTarget);
        }
        let Some(aim) = line.aim(gun, attack) else {
            return Err(if line.is_out_of_range(gun, attack) {
                ShotFault::OutOfRange
            } else {
                ShotFault::Unsuitable
            });
        };
        let mut needed = line.target_number(attack, &aim);
        if !is_primary {
            needed.add(
                Modifier::SecondTarget,
                aim::second_target_modifier(self.posture, line.bearing),
            );
            needed.add(
                Modifier::Ability(Ability::MultiTasker),
                aim::multi_tasker_modifier(unit),
            );
        }
        if self.is_spotting {
            needed.add(Modifier::Spotting, spotting::OWN_ATTACK_MODIFIER);
        }
        let mut aimed_at = None;
        if let Some(AimedShot { target, location }) = self.aims
            && target == shot.target
            && let Some(modifier) = line.aimed_shot_modifier(gun, attack, &aim, location)
        {
            needed.add(Modifier::AimedShot, modifier);
            aimed_at = Some(location);
        }
        if needed.total() > HIGHEST_ROLL {
            return Err(ShotFault::CannotHit(needed.total()));
        }
        Ok(DeclaredShot {
            unit: unit.id,
            order: shot,
            needed,
            aim,
            attack_side: line.attack_side,
            distance: line.distance,
            aimed_at,
            copies: unit.copies_of(gun),
            is_charged: unit.is_charged(shot.gun),
            interceptor: None,
        })
    }
}
