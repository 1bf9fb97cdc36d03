//! Piloting rolls, falls, skids, displacement and collapses.

use super::{Referee, Shock};
use crate::battle::melee::Blow;
use crate::battle::movement::{STEEPEST_STEP, arrival_level, is_closed};
use crate::battle::tables::{Aspect, DAMAGE_GROUP, HitTable, STAGGERING_DAMAGE};
use crate::battle::{
    Event, Fate, Position, RollCause, Slide, TerrainChange, UnitId, aim, fall_damage, share_of_strength,
};
use crate::board::{Coord, Facing};

impl Referee<'_> {
    /// A piloting roll where the unit now is.
    pub(super) fn pilot(&mut self, id: UnitId, cause: RollCause, modifier: i16) -> bool {
        let unit = &self.battle[id];
        let needed = unit.piloting_target(self.battle.board(), unit.pose.position) + modifier;
        !unit.is_helpless() && self.roll(id, cause, needed)
    }

    pub(super) fn shock(&mut self, id: UnitId) -> &mut Shock {
        let unit = &self.battle[id];
        self.shocks[id.index()].get_or_insert_with(|| Shock {
            piloting_modifier: unit.fitness.piloting_modifier,
            hits_before: unit.fitness.disabled,
            ..Shock::default()
        })
    }

    /// Calls for a piloting roll at the end of the phase.
    pub(super) fn stagger(&mut self, id: UnitId, modifier: i16) {
        let shock = self.shock(id);
        shock.rolls = shock.rolls.saturating_add(1);
        shock.modifier += modifier;
    }

    pub(super) fn topple(&mut self, id: UnitId, modifier: i16) {
        self.stagger(id, modifier);
        self.shock(id).topples = true;
    }

    /// Makes the rolls that are due, each with the sum of all their modifiers.
    pub(super) fn settle_shocks(&mut self) {
        for id in self.ids() {
            let (Some(mut shock), unit) = (self.shocks[id.index()], &self.battle[id]) else { continue };
            if shock.damage >= STAGGERING_DAMAGE {
                (shock.rolls, shock.modifier) = (shock.rolls.saturating_add(1), shock.modifier + 1);
            }
            if shock.rolls > 0 && unit.is_active() && !unit.pose.prone {
                let modifier = shock.modifier + shock.piloting_modifier - unit.fitness.piloting_modifier;
                let needed = unit.piloting_target(self.battle.board(), unit.pose.position) + modifier;
                if shock.topples || !(0..shock.rolls).all(|_| self.pilot(id, RollCause::Balance, modifier)) {
                    self.fall(id, 0, needed);
                }
            }
            self.shocks[id.index()] = None;
        }
    }

    /// A fall into the place where the unit now is. `needed` is the piloting roll that brought it down.
    pub(super) fn fall(&mut self, id: UnitId, levels: i16, needed: i16) {
        let landing = Aspect::FALLS[self.dice.below(6)];
        self.fall_onto(id, levels, needed, landing);
    }

    pub(super) fn fall_onto(&mut self, id: UnitId, levels: i16, needed: i16, (turns, aspect): (i16, Aspect)) {
        let unit = &self.battle[id];
        let at = unit.pose.position;
        let damage = fall_damage(unit.tons(), levels, at.wading(self.battle.board()));
        self.emit(Event::Fell { unit: id, levels, to: Position { facing: at.facing.turned(turns), ..at } });
        self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, aspect), None);
        self.flood_open_locations(id);
        let unit = &self.battle[id];
        if unit.is_active()
            && (unit.is_helpless() || !self.roll(id, RollCause::AvoidWound, needed + (levels - 1).max(0)))
        {
            self.wound(id, 1);
        }
    }

    /// Damage from the front that no attacker deals.
    pub(super) fn batter(&mut self, id: UnitId, damage: u16) {
        self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, Aspect::Front), None);
    }

    pub(super) fn skid(&mut self, id: UnitId, heading: Facing, momentum: u8, needed: i16) {
        self.emit(Event::Skidded { unit: id });
        self.fall(id, 0, needed);
        let unit = &self.battle[id];
        let scrape = fall_damage(unit.tons(), 0, 0).div_ceil(2);
        let slide: Vec<_> = Slide { board: self.battle.board(), at: unit.pose.position, heading, momentum }.collect();
        let mut slid = 0;
        for (to, drop) in slide {
            if let Some(other) = self.battle.occupant(to.hex, id) {
                self.collide(id, other.id);
                break;
            }
            slid += 1;
            self.emit(Event::Displaced { unit: id, to });
            if drop > 0 {
                self.fall(id, drop, needed);
            }
        }
        self.batter(id, scrape * slid);
        if slid > 0 {
            self.meet_terrain(id);
        }
    }

    /// A skidding Mek hits whoever is in its way as a charge at +3 would.
    fn collide(&mut self, id: UnitId, other: UnitId) {
        let (unit, target) = (&self.battle[id], &self.battle[other]);
        let own = [(aim::Modifier::Skill, unit.skills.piloting.into()), (aim::Modifier::OwnMove, 3)];
        let needed = aim::TargetNumber::default().with(own).with(aim::target_terms(target, target.pose, 1));
        let (damage, recoil) = ((unit.tons() * u16::from(unit.pose.hexes)).div_ceil(10), target.tons().div_ceil(10));
        let (aspect, roll) = (aim::aspect(unit.pose, target.pose), self.dice.against(needed.total()));
        self.emit(Event::Struck { unit: id, target: other, blow: Blow::Charge, needed, rolled: roll.rolled });
        if roll.passed() {
            self.damage_in_groups(other, (damage, DAMAGE_GROUP), (HitTable::Normal, aspect), Some(id));
            self.batter(id, recoil);
            self.stagger(other, 2);
        }
    }

    /// Where a push in this direction would put the unit, if a Mek can be there.
    fn pushed_to(&self, id: UnitId, direction: Facing) -> Option<Position> {
        let from = self.battle[id].pose.position;
        let hex = from.hex.neighbour(direction);
        let there = self.battle.board.get(hex).filter(|there| !is_closed(there))?;
        let to = Position { hex, level: arrival_level(there, direction, from.level), ..from };
        (to.level - from.level <= STEEPEST_STEP).then_some(to)
    }

    /// Pushes a unit one hex, and with it whoever stands there. Returns whether there was anywhere to go.
    pub(super) fn push(&mut self, id: UnitId, direction: Facing) -> bool {
        let Some(to) = self.pushed_to(id, direction) else { return false };
        if let Some(next) = self.battle.occupant(to.hex, id).map(|other| other.id) {
            if !self.push(next, direction) {
                return false;
            }
            self.stagger(next, 0);
        }
        let drop = self.battle[id].pose.position.level - to.level;
        self.emit(Event::Displaced { unit: id, to });
        if drop >= 2 {
            self.fall(id, drop, self.battle[id].piloting_target(self.battle.board(), to));
        }
        self.meet_terrain(id);
        true
    }

    /// Gets a unit out of its hex by the way nearest to `direction`, preferring an empty hex on its own level.
    pub(super) fn shove_aside(&mut self, id: UnitId, direction: Facing) {
        let level = self.battle[id].pose.position.level;
        let mut ways = [0, 1, -1, 2, -2, 3].map(|turns| direction.turned(turns));
        ways.sort_by_key(|&way| {
            self.pushed_to(id, way).map(|to| (self.battle.occupant(to.hex, id).is_some(), level - to.level >= 2))
        });
        if !ways.into_iter().any(|way| self.push(id, way)) {
            self.remove(id, Fate::Crushed);
        }
    }

    /// A Mek may pass through a friend's hex, but not end up there.
    pub(super) fn make_room(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        if unit.is_active() && self.battle.occupant(unit.hex(), id).is_some() {
            self.shove_aside(id, unit.pose.position.facing.reversed());
            self.settle_shocks();
        }
    }

    /// After whatever it stood on has gone.
    pub(super) fn drop_to_floor(&mut self, id: UnitId) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        let from = unit.pose.position;
        let to = Position::on_floor(board, from.hex, from.facing);
        if to.level < from.level {
            let needed = unit.piloting_target(board, to);
            self.emit(Event::Displaced { unit: id, to });
            self.fall(id, from.level - to.level, needed);
        }
    }

    /// Damages the building in this hex, which falls if that is all that it had left.
    pub(super) fn weaken(&mut self, hex: Coord, damage: u16) {
        match self.battle.board[hex].strength() {
            Some(strength) if strength <= damage => self.collapse(hex),
            Some(_) => self.emit(Event::Terrain { hex, change: TerrainChange::Weakened(damage) }),
            None => {}
        }
    }

    pub(super) fn collapse(&mut self, at: Coord) {
        let hex = self.battle.board[at];
        let (Some(strength), Some(top)) = (hex.strength(), hex.platform()) else { return };
        self.emit(Event::Terrain { hex: at, change: TerrainChange::Collapsed });
        for id in self.ids() {
            let unit = &self.battle[id];
            if unit.is_active() && unit.hex() == at {
                let floors_overhead = (top - unit.pose.position.level).min(hex.building.map_or(1, |it| it.height));
                self.batter(id, share_of_strength(strength, floors_overhead));
                self.drop_to_floor(id);
            }
        }
    }
}
