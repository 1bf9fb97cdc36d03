//! What buildings and bridges absorb, and what happens to the units that are there when one collapses.

use super::Battle;
use crate::battle::{Event, Fate, Position, TerrainChange, UnitId, share_of_strength};
use crate::board::Coord;
use crate::unit::UnitKind;

impl Battle {
    /// Lets the building that the target stands in take its share of a hit. Returns the damage that gets through.
    pub(super) fn damage_through_walls(&mut self, target: UnitId, damage: u16) -> u16 {
        let unit = &self.state[target];
        let board = self.state.board();
        let at = unit.pose.position;
        if !at.is_indoors(board) {
            return damage;
        }
        if let Some(share) = unit.share_through_walls(board) {
            // Troops inside cannot be hit directly. They take a share of what is done to the building.
            self.damage_building(at.hex, damage);
            return (f32::from(damage) * share).round() as u16;
        }
        let absorbed = share_of_strength(board[at.hex].strength().unwrap_or(0), 1).min(damage);
        self.damage_building(at.hex, absorbed);
        damage - absorbed
    }

    /// Drops a unit to the ground or the bottom of the water, after whatever it stood on has gone.
    pub(super) fn drop_to_floor(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let from = unit.pose.position;
        let to = Position::at_rest(self.state.board(), unit.move_class, from.hex, from.facing);
        if to.level >= from.level || unit.status.swarming.is_some() {
            return;
        }
        self.emit(Event::Displaced { unit: id, to });
        if self.is_prohibited(id, to) && to.water_depth(self.state.board()) > 0 {
            self.remove(id, Fate::Flooded);
        } else if !self.state[id].is_airborne() {
            self.fall(id, from.level - to.level, self.piloting_target(id));
        }
    }

    /// Damages the building or bridge in this hex, which collapses if that is all that it had left.
    pub(super) fn damage_building(&mut self, hex: Coord, damage: u16) {
        match self.state.board()[hex].strength() {
            Some(strength) if strength <= damage => self.collapse(hex),
            Some(_) => self.emit(Event::Terrain {
                hex,
                change: TerrainChange::Weakened(damage),
            }),
            None => {}
        }
    }

    pub(super) fn collapse(&mut self, at: Coord) {
        let hex = self.state.board()[at];
        let Some(strength) = hex.strength() else { return };
        let Some(top) = hex.roof_or_deck() else { return };
        // A bridge counts as one floor.
        let floors = hex.building.map_or(1, |building| building.height);
        self.emit(Event::Terrain {
            hex: at,
            change: TerrainChange::Collapsed,
        });
        for id in self.ids() {
            let unit = &self.state[id];
            if unit.is_active() && unit.hex() == at && !unit.is_fighter() {
                let floors_overhead = (top - unit.pose.position.level).min(floors);
                let multiplier = match unit.design.kind() {
                    UnitKind::Infantry => 3,
                    UnitKind::BattleArmor => 2,
                    _ => 1,
                };
                self.damage_front(id, share_of_strength(strength, multiplier * floors_overhead));
                self.drop_to_floor(id);
            }
        }
    }
}
