//! Damage to ProtoMeks, battle armour and soldiers.

use arrayvec::ArrayVec;

use super::Referee;
use crate::battle::tables::{Criticals, Hit, criticals};
use crate::battle::{Change, Event, Fate, UnitId};
use crate::unit::{Location, System};

impl Referee {
    /// All that a location cannot hold goes to the torso.
    pub(super) fn damage_protomek(&mut self, id: UnitId, hit: Hit, mut damage: u16, by: Option<UnitId>) {
        for location in [hit.location, Location::Torso] {
            let unit = &self.battle[id];
            if damage == 0 || !unit.design.has(location) || unit.condition.is_lost(location) {
                continue;
            }
            let wear = self.wear(id, Hit { location, ..hit }, damage, by);
            damage = wear.excess;
            if self.battle[id].condition.is_lost(location) {
                self.emit(Event::LocationLost { unit: id, location });
                self.wound(id, (location != Location::MainGun).into());
            } else if wear.critical_rolls > 0 {
                self.protomek_criticals(id, location);
            }
        }
        let unit = &self.battle[id];
        if unit.condition.is_lost(Location::Torso) {
            self.remove(id, Fate::Hull);
        } else if unit.fitness.is_knocked_out(&unit.design, &unit.condition) {
            self.remove(id, Fate::Engine);
        }
    }

    fn protomek_criticals(&mut self, id: UnitId, location: Location) {
        let unit = &self.battle[id];
        let whole = unit.design.system(System::Limb) & unit.design.slots_in(location) & !unit.fitness.disabled;
        let hits = match criticals(location, self.dice.two_d6()) {
            Criticals::Hits(hits) => hits,
            Criticals::BlownOff => 3,
        };
        whole
            .iter()
            .take(hits.into())
            .for_each(|slot| self.break_slot(id, slot));
    }

    /// A hit strikes one suit at random, and what that cannot hold is lost.
    pub(super) fn damage_troops(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let Some(&location) = self.dice.pick(&self.living(id)) else {
            return;
        };
        self.wear(id, Hit { location, ..hit }, damage, by);
        self.count_heads(id);
    }

    pub(super) fn damage_every_suit(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        for location in self.living(id) {
            self.wear(id, Hit { location, ..hit }, damage, by);
        }
        self.count_heads(id);
    }

    fn living(&self, id: UnitId) -> ArrayVec<Location, { Location::MOST }> {
        let unit = &self.battle[id];
        unit.design
            .locations()
            .filter(|&location| !unit.condition.is_lost(location))
            .collect()
    }

    fn count_heads(&mut self, id: UnitId) {
        if self.battle[id].fitness.troopers == 0 {
            self.kill_pilot(id, Fate::WipedOut);
        }
    }

    /// Any troops that cling to this Mek drop off, and with `hard` are hurt.
    pub(super) fn shed_troops(&mut self, mek: UnitId, hard: bool) {
        let Some(troops) = self.battle[mek].status.swarmed_by else {
            return;
        };
        self.change(troops, Change::Swarming(None));
        if hard {
            let damage = if self.battle[troops].design.blueprint().platoon().is_some() {
                self.dice.two_d6()
            } else {
                1
            };
            self.damage_every_suit(troops, Hit::on(Location::Body), damage as u16, Some(mek));
        }
        self.meet_terrain(troops);
        self.make_room(troops);
    }
}
