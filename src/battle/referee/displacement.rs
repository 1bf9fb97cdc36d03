//! Skids, pushes and whatever else moves a unit against its will.

use super::Battle;
use super::damage::GroupedDamage;
use crate::battle::aim::{self, Modifier, TargetNumber};
use crate::battle::hazard::LEAST_DROP_FOR_A_FALL;
use crate::battle::melee::{self, CHARGE_PILOTING_MODIFIER, PhysicalAttack};
use crate::battle::tables::HitTable;
use crate::battle::{Event, Fate, Position, Slide, Stacking, UnitId};
use crate::board::{Coord, Facing};

/// A skidding unit hits whoever is in its way as a charge with this modifier would.
const SKID_COLLISION_MODIFIER: i16 = 3;
/// It runs into that unit from the next hex.
const COLLISION_DISTANCE: i16 = 1;
/// The piloting modifier for a unit that is pushed on by another that was pushed into its hex.
const DOMINO_MODIFIER: i16 = 0;
/// Hexsides from the direction of a push, the nearest first.
const WAYS_ASIDE: [i16; 6] = [0, 1, -1, 2, -2, 3];

impl Battle {
    /// A skid, or the sideslip of a hovercraft or a VTOL. `needed` is the target number of the roll that was failed.
    pub(super) fn skid(&mut self, id: UnitId, heading: Facing, momentum: u8, needed: i16) {
        let move_class = self.state[id].move_class;
        if !move_class.hovers_or_flies() {
            self.emit(Event::Skidded { unit: id });
        }
        if move_class.is_mek() {
            self.fall_in_place(id, needed);
        } else if move_class.is_tracked_or_wheeled() {
            self.roll_motive_damage(id, None);
        }

        let at = self.state[id].pose.position;
        let slide: Vec<_> = Slide {
            board: self.state.board(),
            move_class,
            at,
            heading,
            momentum,
        }
        .collect();
        let mut hexes_slid = 0;
        for (to, levels_dropped) in slide {
            if let Some(other) = self.state.obstacle(to.hex, id) {
                self.collide(id, other.id);
                break;
            }
            hexes_slid += 1;
            self.emit(Event::Displaced { unit: id, to });
            if levels_dropped > 0 {
                self.fall(id, levels_dropped, needed);
            }
        }
        if move_class.is_mek() {
            // Each hex does half the damage of falling over on dry, level ground.
            let damage_for_a_hex = self.state[id].fall_damage(0, 0).div_ceil(2);
            self.damage_front(id, damage_for_a_hex * hexes_slid);
        }
        if hexes_slid > 0 {
            self.resolve_terrain(id);
        }
    }

    fn collide(&mut self, id: UnitId, other: UnitId) {
        let unit = &self.state[id];
        let target = &self.state[other];
        let mut needed = TargetNumber::default();
        needed.add(Modifier::Skill, unit.crew.piloting());
        needed.add(Modifier::OwnMove, SKID_COLLISION_MODIFIER);
        aim::target_terms(target, target.pose, COLLISION_DISTANCE).add_to(&mut needed);
        let damage = melee::charge_damage(unit, unit.pose.hexes_moved);
        let recoil = melee::charge_recoil(target);
        let attack_side = aim::attack_side(unit.pose, target, target.pose);
        if self.roll_to_strike(id, other, PhysicalAttack::Charge, needed) {
            self.damage_in_groups(
                other,
                GroupedDamage::in_fives(damage),
                HitTable::Normal,
                attack_side,
                Some(id),
            );
            self.damage_front(id, recoil);
            self.queue_piloting_roll(other, CHARGE_PILOTING_MODIFIER);
        }
    }

    /// Where a push in this direction would put the unit, if it can be there.
    fn pushed_to(&self, id: UnitId, direction: Facing) -> Option<Position> {
        let from = self.state[id].pose.position;
        let move_class = self.state[id].move_class;
        let hex = from.hex.neighbour(direction);
        let ground = self.state.board().get(hex)?;
        let level = move_class.arrival_level(ground, direction, from.level);
        let can_be_there = level - from.level <= move_class.steepest_step()
            && !ground.has(move_class.prohibited_terrain(ground, level));
        can_be_there.then_some(Position { hex, level, ..from })
    }

    /// Pushes a unit one hex, and with it whoever stands there. Returns whether there was anywhere to go.
    pub(super) fn push(&mut self, id: UnitId, direction: Facing) -> bool {
        let Some(to) = self.pushed_to(id, direction) else {
            return false;
        };
        if !self.has_room(to.hex, id) {
            let Some(next) = self.unit_in_the_way(to.hex, id) else {
                return false;
            };
            if !self.push(next, direction) || !self.has_room(to.hex, id) {
                return false;
            }
            self.queue_piloting_roll(next, DOMINO_MODIFIER);
        }
        let levels_dropped = self.state[id].pose.position.level - to.level;
        self.emit(Event::Displaced { unit: id, to });
        if levels_dropped >= LEAST_DROP_FOR_A_FALL && !self.state[id].is_airborne() {
            self.fall(id, levels_dropped, self.piloting_target(id));
        }
        self.resolve_terrain(id);
        true
    }

    /// The unit that has to give way in a crowded hex, which is a Mek if there is one.
    fn unit_in_the_way(&self, hex: Coord, id: UnitId) -> Option<UnitId> {
        let occupants = self
            .state
            .active()
            .filter(|other| other.hex() == hex && other.is_level_with(&self.state[id]));
        occupants
            .max_by_key(|other| other.move_class.is_mek())
            .map(|other| other.id)
    }

    /// Gets a unit out of its hex by the way nearest to `direction`, preferring an empty hex on its own level.
    /// A unit with nowhere to go is destroyed.
    pub(super) fn push_aside(&mut self, id: UnitId, direction: Facing) {
        let level = self.state[id].pose.position.level;
        let drawbacks = |to: Position| {
            let is_crowded = self.state.stacking(to.hex, id) != Stacking::Free;
            (
                is_crowded,
                self.is_prohibited(id, to),
                level - to.level >= LEAST_DROP_FOR_A_FALL,
            )
        };
        let mut ways = WAYS_ASIDE.map(|hexsides| direction.turned(hexsides));
        // The ways that are blocked sort first, and `push` refuses them.
        ways.sort_by_key(|&way| self.pushed_to(id, way).map(drawbacks));
        for way in ways {
            if self.push(id, way) {
                return;
            }
        }
        self.remove(id, Fate::Crushed);
    }

    pub(super) fn has_room(&self, hex: Coord, id: UnitId) -> bool {
        self.state.stacking(hex, id).allows_stopping()
    }

    /// Whether this is terrain that the unit may not enter.
    pub(super) fn is_prohibited(&self, id: UnitId, at: Position) -> bool {
        !self.state[id]
            .move_class
            .may_enter(&self.state.board()[at.hex], at.level)
    }

    /// A unit can be brought to a halt in a hex that it was only allowed to pass through.
    pub(super) fn leave_if_crowded(&mut self, id: UnitId) {
        let unit = &self.state[id];
        if unit.is_active() && !self.has_room(unit.hex(), id) {
            self.push_aside(id, unit.pose.position.facing.reversed());
        }
    }
}
