//! The weapons phase: every shot is declared before any is rolled, so a unit that dies still fires.

use super::Referee;
use super::damage::groups;
use crate::battle::aim::{self, TargetNumber};
use crate::battle::tables::{Aspect, HitTable};
use crate::battle::{Event, FireOrder, Player, Shot, Side, UnitId, share_of_strength};
use crate::board::Sight;
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Attack, BinId, Condition};

/// The part of the target that a shot can strike. A hit elsewhere is lost.
#[derive(Clone, Copy, PartialEq)]
enum Exposure {
    Whole,
    AboveLegs,
    /// A wading Mek, as a submerged gun sees it.
    Legs,
}

struct Declared {
    unit: UnitId,
    shot: Shot,
    attack: Attack,
    needed: TargetNumber,
    aspect: Aspect,
    exposure: Exposure,
}

impl Referee<'_> {
    pub(super) fn weapons_phase(&mut self, first: Side, players: &mut [&mut dyn Player; 2]) {
        let mut declared = Vec::new();
        for id in self.actors(first) {
            let side = self.battle[id].side;
            let order = players[side.index()].choose_fire(self.view(side), id);
            self.declare(id, &order, &mut declared);
        }
        for shot in declared {
            self.resolve(shot);
        }
        self.settle_shocks();
    }

    fn declare(&self, id: UnitId, order: &FireOrder, declared: &mut Vec<Declared>) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        let view = self.view(unit.side);
        let targets = || order.shots.iter().filter_map(|shot| view.unit(shot.target));
        let penalty =
            |target: UnitId| aim::second_target_term(order.posture, aim::bearing(unit.pose, self.battle[target].pose));
        // The first target in the front arc, or else the first of all.
        let primary = targets().map(|target| target.id).min_by_key(|&target| penalty(target).1);
        // Guns that share a bin must not count on the same shot.
        let mut stock = unit.condition.clone();
        for (index, &shot) in order.shots.iter().enumerate() {
            let repeated = order.shots[..index].iter().any(|earlier| earlier.gun == shot.gun);
            let Some(target) = view.unit(shot.target).filter(|target| target.id != id && !repeated) else { continue };
            let Some((gun, &attack)) = shot.weapon(unit.design) else { continue };
            let Some(mut needed) = aim::to_hit(board, unit, order.posture, shot, target) else { continue };
            if primary != Some(target.id) {
                needed = needed.with([penalty(target.id)]);
            }
            if needed.total() <= HIGHEST_ROLL && attack.is_loaded(&stock) {
                for _ in 0..attack.rounds {
                    if let Some(bin) = next_bin(&attack, &stock) {
                        stock.set_shots(bin, stock.shots(bin) - 1);
                    }
                }
                let cover = board.sight(unit.pose.stature(), target.pose.stature()).is_some_and(Sight::partial_cover);
                let exposure = match (cover, unit.submerged_locations(board, unit.pose).contains(&gun.location)) {
                    (false, _) => Exposure::Whole,
                    (true, false) => Exposure::AboveLegs,
                    (true, true) => Exposure::Legs,
                };
                declared.push(Declared {
                    unit: id,
                    shot,
                    attack,
                    needed,
                    aspect: aim::aspect(unit.pose, target.pose),
                    exposure,
                });
            }
        }
    }

    fn resolve(&mut self, Declared { unit, shot, attack, needed, aspect, exposure }: Declared) {
        let roll = self.dice.against(needed.total());
        let jammed = attack.rounds > 1 && roll.rolled == 2;
        let hits = match attack.cluster {
            _ if !roll.passed() || jammed => 0,
            1 => 1,
            size => [crate::unit::cluster_hits(size, self.dice.two_d6()), size][usize::from(attack.streak)],
        };
        self.emit(Event::Fired { unit, shot, needed, rolled: roll.rolled, hits });
        for _ in 0..if attack.streak && hits == 0 { 0 } else { attack.rounds } {
            if let Some(bin) = next_bin(&attack, &self.battle[unit].condition) {
                self.emit(Event::AmmoSpent { unit, bin });
            }
        }
        let target = shot.target;
        if hits > 0 && attack.burn > 0 {
            self.emit(Event::Heated { unit: target, heat: attack.burn, from_outside: true });
        }
        let blueprint = self.battle[target].design.blueprint();
        for damage in groups((
            attack.damage[0] * u16::from(hits),
            if attack.delivery == crate::unit::Delivery::Grouped { 5 } else { attack.damage[0] },
        )) {
            let hit = HitTable::Normal.roll(aspect, blueprint.is_quad(), &mut self.dice);
            if exposure == if blueprint.is_leg(hit.location) { Exposure::AboveLegs } else { Exposure::Legs } {
                self.emit(Event::CoverHit { unit: target });
            } else {
                let damage = self.through_walls(target, damage);
                self.damage(target, hit, damage, Some(unit));
            }
        }
    }

    /// The part of a hit that gets past the building that the target stands in.
    fn through_walls(&mut self, target: UnitId, damage: u16) -> u16 {
        let at = self.battle[target].pose.position;
        if !at.is_indoors(self.battle.board()) {
            return damage;
        }
        let absorbed = share_of_strength(self.battle.board[at.hex].strength().unwrap_or(0), 1).min(damage);
        self.weaken(at.hex, absorbed);
        damage - absorbed
    }
}

/// The emptiest bin goes first, since an empty bin cannot explode.
fn next_bin(attack: &Attack, condition: &Condition) -> Option<BinId> {
    attack.loaded_bins(condition).min_by_key(|&bin| condition.shots(bin))
}
