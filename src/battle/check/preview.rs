//! What a legal order would cost and risk, before any dice are rolled.

use super::{DeclaredShot, LegalOrder, OrderRefusal};
use crate::battle::aim::TargetNumber;
use crate::battle::hazard::{chance_of_breaking, leap_modifiers};
use crate::battle::melee::{self, PhysicalAttack, PhysicalAttackFigures};
use crate::battle::{
    Combatant, Decision, Hazard, MoveOrder, Movement, Order, Pose, Position, RollCause, ShotOrder, SideView, UnitId,
    heat,
};
use crate::board::{Board, Coord};
use crate::dice::chance;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// How the unit is placed afterwards, if all goes well.
    pub end: Pose,
    pub mp: u8,
    /// The hexes of a move, from its start to its end.
    pub path: Vec<Coord>,
    /// The heat that the order makes, if the unit tracks heat. A Streak launcher's counts in full.
    pub heat: u16,
    /// The rolls on two dice that a move forces, in their order.
    pub rolls: Vec<RollPreview>,
    /// The hazards of a move that no such roll averts.
    pub dangers: Vec<DangerPreview>,
    pub attacks: Vec<AttackPreview>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollPreview {
    pub hex: Coord,
    pub cause: RollCause,
    pub needed: i16,
    pub chance_to_pass: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DangerPreview {
    pub hex: Coord,
    pub hazard: Hazard,
    pub chance_to_happen: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AttackPreview {
    pub kind: AttackKind,
    pub needed: TargetNumber,
    /// It is less than the number alone gives for a gun that can jam.
    pub chance_to_hit: f32,
    /// The mean damage of a hit.
    pub damage: f32,
    pub heat: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttackKind {
    Shot(ShotOrder),
    Blow { target: UnitId, blow: PhysicalAttack },
}

impl AttackPreview {
    fn of_blow(target: UnitId, blow: PhysicalAttack, strike: PhysicalAttackFigures) -> Self {
        Self {
            kind: AttackKind::Blow { target, blow },
            chance_to_hit: chance(strike.needed.total()),
            needed: strike.needed,
            damage: strike.damage.into(),
            heat: 0,
        }
    }

    pub(super) fn of_shot(
        board: &Board,
        unit: &Combatant,
        target: &Combatant,
        shot: &DeclaredShot,
    ) -> Result<Self, OrderRefusal> {
        let (_, attack) = shot.order.weapon(&unit.design).ok_or(OrderRefusal::NoSuchWeapon)?;
        Ok(Self {
            kind: AttackKind::Shot(shot.order),
            chance_to_hit: chance(shot.needed.total().max(attack.jams_on + 1)),
            needed: shot.needed.clone(),
            damage: target.mean_loss(board, attack, shot.copies, shot.aim.bracket),
            heat: if unit.design.tracks_heat() { attack.heat } else { 0 },
        })
    }

    /// The mean damage of these attacks together, with their misses.
    pub fn expected_of(attacks: &[Self]) -> f32 {
        let mut expected = 0.0;
        for attack in attacks {
            expected += attack.chance_to_hit * attack.damage;
        }
        expected
    }
}

impl<'a> SideView<'a> {
    pub(in crate::battle) fn preview(self, decision: Decision, order: &Order) -> Result<Preview, OrderRefusal> {
        let unit = self.ordered_unit(decision, order)?;
        let mut preview = Preview {
            end: unit.pose,
            ..Preview::default()
        };
        match self.check(decision, order)? {
            LegalOrder::Move { order, .. } => self.preview_move(unit, order, &mut preview)?,
            LegalOrder::Shots { shots, .. } => {
                for declared in shots {
                    let target = self.target_of(unit, declared.order.target)?;
                    let shot = AttackPreview::of_shot(self.board(), unit, target, &declared)?;
                    preview.heat += u16::from(shot.heat);
                    preview.attacks.push(shot);
                }
            }
            LegalOrder::Blows(blows) => {
                for declared in blows {
                    preview
                        .attacks
                        .push(AttackPreview::of_blow(declared.target, declared.blow, declared.strike));
                }
            }
        }
        Ok(preview)
    }

    fn preview_move(self, unit: &'a Combatant, order: &MoveOrder, preview: &mut Preview) -> Result<(), OrderRefusal> {
        let mut heat = 0;
        preview.path.push(unit.hex());
        let traced = self.trace_move(unit, order, |mover, from, to| {
            if to.position.hex != from.position.hex {
                preview.path.push(to.position.hex);
            }
            if from.prone && !to.prone {
                heat += u16::from(heat::FOR_STANDING_UP);
            }
            heat += u16::from(heat::from_ground_left(self.board(), from, to));
            if to.prone && !from.prone {
                self.preview_lying_down(unit, mover.pose(to), preview);
            } else {
                mover.hazards(from, to, |hazard, at| self.preview_hazard(unit, hazard, at, preview));
            }
        })?;
        if let Some(traced) = traced {
            for hazard in traced.mover.end_of_move_hazards(&traced.end, unit.walk()) {
                self.preview_hazard(unit, hazard, traced.end.position, preview);
            }
            preview.end = traced.mover.pose(&traced.end);
            if unit.shakes_troops_at(preview.end.gait) {
                let needed = unit.piloting_target(self.field(), traced.end.position) + melee::SHAKE_OFF_MODIFIER;
                preview.add_roll(traced.end.position.hex, RollCause::ShakeOff, needed);
            }
            preview.mp = traced.end.mp;
            heat += u16::from(heat::for_moving(unit, preview.end.gait, preview.end.hexes_moved));
        }
        if unit.design.tracks_heat() {
            preview.heat = heat;
        }

        match order.route {
            Movement::Fly { over, heading, .. } => preview.end.position = Position::in_flight(over, heading),
            Movement::Eject if unit.move_class.is_mek() => {
                preview.add_roll(
                    unit.hex(),
                    RollCause::Ejection,
                    unit.ejection_target(self.field(), false),
                );
            }
            Movement::Eject | Movement::Leave => {}
            Movement::Stay | Movement::Ground(..) | Movement::Jump(..) => {
                if let Some(hazard) = Hazard::for_staying(self.board(), preview.end) {
                    self.preview_hazard(unit, hazard, preview.end.position, preview);
                }
            }
        }
        if let Some(target) = order.ramming.and_then(|id| self.unit(id)) {
            let blow = PhysicalAttack::ramming(preview.end.gait);
            if let Some(strike) = melee::strike(self.field(), (unit, preview.end), (target, target.pose), blow) {
                preview.attacks.push(AttackPreview::of_blow(target.id, blow, strike));
            }
        }
        Ok(())
    }

    fn preview_hazard(self, unit: &Combatant, hazard: Hazard, at: Position, preview: &mut Preview) {
        let hex = at.hex;
        let target = unit.piloting_target(self.field(), at);
        match hazard {
            Hazard::PilotingRoll { cause, modifier } | Hazard::Strain { cause, modifier, .. } => {
                preview.add_roll(hex, cause, target + modifier)
            }
            Hazard::Leap { levels } => {
                let modifiers = leap_modifiers(levels);
                preview.add_roll(hex, RollCause::LeapLegs, target + modifiers.legs);
                preview.add_roll(hex, RollCause::LeapLanding, target + modifiers.landing);
            }
            Hazard::Skid { modifier, .. } => preview.add_roll(hex, RollCause::Skid, target + modifier),
            Hazard::Sideslip { modifier, .. } => preview.add_roll(hex, RollCause::Sideslip, target + modifier),
            Hazard::Boost { needed, .. } => preview.add_roll(hex, RollCause::Boost, needed),
            Hazard::Bog {
                modifier: Some(modifier),
            } => preview.add_roll(hex, RollCause::Bog, target + modifier),
            Hazard::Wall { modifier, .. } => preview.add_roll(hex, RollCause::Wall, target + modifier),
            Hazard::ThinIce { breaks_on } | Hazard::Crust { breaks_on } => {
                preview.add_danger(hex, hazard, chance_of_breaking(breaks_on));
            }
            Hazard::Bog { modifier: None } | Hazard::Engulfed | Hazard::Magma | Hazard::Overload => {
                preview.add_danger(hex, hazard, 1.0);
            }
            Hazard::Wading => {
                let pose = Pose {
                    position: at,
                    prone: false,
                    ..unit.pose
                };
                self.preview_flooding(unit, pose, preview);
            }
        }
    }

    fn preview_lying_down(self, unit: &Combatant, pose: Pose, preview: &mut Preview) {
        self.preview_flooding(unit, pose, preview);
        if unit.status.swarmed_by.is_some() {
            let needed = unit.piloting_target(self.field(), pose.position);
            preview.add_roll(pose.position.hex, RollCause::ShakeOff, needed);
        }
    }

    fn preview_flooding(self, unit: &Combatant, pose: Pose, preview: &mut Preview) {
        let submerged = unit.submerged_locations(self.board(), pose);
        let floods = submerged.iter().any(|&location| unit.is_open_to_water(location));
        if floods || pose.is_submerged(self.board()) && unit.engine_needs_air() {
            preview.add_danger(pose.position.hex, Hazard::Wading, 1.0);
        }
    }
}

impl Preview {
    fn add_roll(&mut self, hex: Coord, cause: RollCause, needed: i16) {
        self.rolls.push(RollPreview {
            hex,
            cause,
            needed,
            chance_to_pass: chance(needed),
        });
    }

    fn add_danger(&mut self, hex: Coord, hazard: Hazard, chance_to_happen: f32) {
        self.dangers.push(DangerPreview {
            hex,
            hazard,
            chance_to_happen,
        });
    }
}
