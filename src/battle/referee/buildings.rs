//! What buildings and bridges absorb, and what befalls those who are there when one comes down.

use super::Referee;
use crate::battle::{Event, Fate, Position, TerrainChange, UnitId, share_of_strength};
use crate::board::Coord;
use crate::unit::UnitKind;

impl Referee {
    /// The part of a hit that gets past the building that the target stands in.
    pub(super) fn through_walls(&mut self, target: UnitId, damage: u16) -> u16 {
        let (unit, board) = (&self.battle[target], self.battle.board());
        let at = unit.pose.position;
        if !at.is_indoors(board) {
            return damage;
        }
        let absorbed = share_of_strength(board[at.hex].strength().unwrap_or(0), 1).min(damage);
        let (to_building, through) = unit.shelter(board).map_or((absorbed, damage - absorbed), |share| {
            (damage, (f32::from(damage) * share).round() as u16)
        });
        self.weaken(at.hex, to_building);
        through
    }

    /// After whatever it stood on has gone.
    pub(super) fn drop_to_floor(&mut self, id: UnitId) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        let from = unit.pose.position;
        let to = Position::at_rest(board, unit.going, from.hex, from.facing);
        if to.level < from.level && unit.status.swarming.is_none() {
            let needed = unit.piloting_target(self.battle.field(), to);
            self.emit(Event::Displaced { unit: id, to });
            if self.is_deadly(id, to) && to.wading(self.battle.board()) > 0 {
                self.remove(id, Fate::Flooded);
            } else if !self.battle[id].is_airborne() {
                self.fall(id, from.level - to.level, needed);
            }
        }
    }

    /// Damages the building in this hex, which falls if that is all that it had left.
    pub(super) fn weaken(&mut self, hex: Coord, damage: u16) {
        match self.battle.board()[hex].strength() {
            Some(strength) if strength <= damage => self.collapse(hex),
            Some(_) => self.emit(Event::Terrain {
                hex,
                change: TerrainChange::Weakened(damage),
            }),
            None => {}
        }
    }

    pub(super) fn collapse(&mut self, at: Coord) {
        let hex = self.battle.board()[at];
        let (Some(strength), Some(top)) = (hex.strength(), hex.platform()) else {
            return;
        };
        self.emit(Event::Terrain {
            hex: at,
            change: TerrainChange::Collapsed,
        });
        for id in self.ids() {
            let unit = &self.battle[id];
            if unit.is_active() && unit.hex() == at && !unit.is_fighter() {
                let floors_overhead = (top - unit.pose.position.level).min(hex.building.map_or(1, |it| it.height));
                let frailty = match unit.design.kind() {
                    UnitKind::Infantry => 3,
                    UnitKind::BattleArmor => 2,
                    _ => 1,
                };
                self.batter(id, share_of_strength(strength, frailty * floors_overhead));
                self.drop_to_floor(id);
            }
        }
    }
}
