//! What a shot that has hit does: damage, heat, pods, marks, interference and the blast of artillery.

use super::Referee;
use super::damage::groups;
use super::firing::Declared;
use crate::battle::effect::casualties;
use crate::battle::tables::{DAMAGE_GROUP, Hit, HitTable};
use crate::battle::{Change, Event, Exposure, UnitId};
use crate::board::{Coord, Facing};
use crate::unit::{Class, Delivery, Effect, Location, UnitKind};

/// Artillery does this much less in each ring of hexes.
const FALLOFF: u16 = 10;
const HOMING_SPLASH: u16 = 5;

impl Referee {
    /// `perfect` is for a natural 12.
    pub(super) fn land(&mut self, shot: &Declared, hits: u8, perfect: bool) {
        let (id, attack) = (shot.shot.target, shot.attack);
        let target = &self.battle[id];
        let (tracks_heat, fireproof) = (target.design.tracks_heat(), target.is_fireproof());
        let (mut volley, mut heat) = (shot.volley(hits), attack.burn * hits);
        match attack.effect {
            Effect::Tag => return self.change(id, Change::Tagged { by: shot.unit }),
            Effect::Interference => return self.interfere(id),
            Effect::Narc | Effect::HomingPod => {
                if let Some(Hit { location, .. }) = self.locate(id, shot).filter(|_| !self.battle[id].going.troops) {
                    self.change(
                        id,
                        Change::Pod {
                            location,
                            homing: attack.effect == Effect::HomingPod,
                        },
                    );
                }
                return;
            }
            Effect::Plasma { heat_dice, .. } if tracks_heat => heat = self.sum_of_dice(heat_dice) as u8,
            Effect::Plasma { .. } if fireproof => volley.0 /= 2,
            Effect::Plasma { damage_dice, .. } => volley = (volley.0 + self.sum_of_dice(damage_dice), DAMAGE_GROUP),
            Effect::Homing => self.blast(shot, self.battle[id].hex(), HOMING_SPLASH, Some(id)),
            _ if attack.is_flamer && fireproof => return,
            _ if heat > 0 && !tracks_heat => volley = (heat.into(), attack.burn.into()),
            _ => {}
        }
        if heat > 0 && tracks_heat {
            self.emit(Event::Heated {
                unit: id,
                heat: self.battle[id].heat_felt(heat),
                from_outside: true,
            });
        }
        if self.battle[id].design.kind() == UnitKind::Infantry {
            return self.mow_down(id, shot, volley.0, if attack.burst > 0 { hits } else { 1 });
        } else if attack.small_arm.is_some_and(|arm| arm.non_penetrating) {
            return;
        }
        let mut fixed = None;
        for damage in groups(volley) {
            let hit = fixed.unwrap_or_else(|| self.locate(id, shot));
            fixed = (attack.delivery == Delivery::Together).then_some(hit.map(|hit| Hit {
                pierces: false,
                jolts: None,
                ..hit
            }));
            if let Some(hit) = hit {
                let pierces = hit.pierces || perfect && self.battle[id].is_fighter();
                let damage = self.through_walls(id, damage);
                self.damage(id, Hit { pierces, ..hit }, damage, Some(shot.unit));
            }
        }
    }

    pub(super) fn sum_of_dice(&mut self, dice: u8) -> u16 {
        (0..dice).map(|_| self.dice.d6() as u16).sum()
    }

    /// `None` if it strikes the target's cover, or just misses a ProtoMek.
    fn locate(&mut self, id: UnitId, shot: &Declared) -> Option<Hit> {
        let design = &self.battle[id].design;
        let hit = HitTable::Normal.roll(shot.aspect, design, &mut self.dice)?;
        if shot.aim.exposure
            == if design.blueprint().is_leg(hit.location) {
                Exposure::AboveLegs
            } else {
                Exposure::Legs
            }
        {
            self.emit(Event::CoverHit { unit: id });
            return None;
        }
        Some(Hit {
            class: Some(shot.attack.class).filter(|_| shot.attack.effect != Effect::Penetrating),
            ..hit
        })
    }

    fn mow_down(&mut self, id: UnitId, shot: &Declared, damage: u16, bursts: u8) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        let ((fixed, dice), factor) = (
            casualties(&shot.attack, damage, unit.is_mounted()),
            unit.vulnerability(board, &shot.attack),
        );
        let killed = (fixed + f32::from(self.sum_of_dice(dice * bursts))) * factor;
        let share = self.battle[id].shelter(self.battle.board());
        if share.is_some() {
            self.weaken(self.battle[id].hex(), damage);
        }
        self.damage(
            id,
            Hit::on(Location::Body),
            (killed * share.unwrap_or(1.0)).ceil() as u16,
            Some(shot.unit),
        );
    }

    fn interfere(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let (spoils_on, stops_on) = match unit.design.kind() {
            UnitKind::Infantry => return,
            UnitKind::Mek | UnitKind::Fighter => (7, 9),
            UnitKind::ProtoMek => (6, 9),
            _ => (6, 8),
        };
        let roll = self.dice.two_d6()
            - 2 * i16::from(unit.tons() >= 100)
            - i16::from(unit.design.blueprint().engine().burns_fuel());
        if roll >= stops_on {
            self.change(id, Change::Disrupted);
        } else if roll >= spoils_on {
            self.change(id, Change::Interfered);
        }
    }

    /// A shell that misses comes down as many hexes off as it missed by.
    pub(super) fn burst(&mut self, shot: &Declared, missed_by: i16) {
        let centre = self.battle[shot.shot.target]
            .hex()
            .ahead(Facing::from(self.dice.d6()), missed_by);
        self.blast(shot, centre, shot.attack.damage[0], None);
    }

    /// Strikes friend and foe alike, but nothing that flies.
    fn blast(&mut self, shot: &Declared, centre: Coord, damage: u16, spared: Option<UnitId>) {
        for id in self.ids().filter(|&id| Some(id) != spared) {
            let unit = &self.battle[id];
            let damage = damage.saturating_sub(FALLOFF.saturating_mul(unit.hex().distance(centre) as u16));
            if damage == 0 || !unit.is_active() || unit.is_airborne() || unit.pose.is_submerged(self.battle.board()) {
                continue;
            }
            let shell = |hit| Hit {
                class: Some(Class::Artillery),
                ..hit
            };
            match unit.design.kind() {
                UnitKind::Infantry => self.mow_down(id, shot, damage, 0),
                UnitKind::BattleArmor => {
                    self.damage_every_suit(id, shell(Hit::on(Location::Body)), damage, Some(shot.unit))
                }
                _ => {
                    for damage in groups((damage, DAMAGE_GROUP)) {
                        if let Some(hit) = HitTable::Normal.roll(shot.aspect, &self.battle[id].design, &mut self.dice) {
                            self.damage(id, shell(hit), damage, Some(shot.unit));
                        }
                    }
                }
            }
        }
    }
}
