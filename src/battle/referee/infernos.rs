//! What inferno missiles do to each kind of unit, and to the Mek that carries them.

use super::Battle;
use crate::battle::check::DeclaredShot;
use crate::battle::munitions::{INFERNO_GETS_INDOORS_ON, INFERNOS_TO_BURN_THROUGH, SOLDIERS_FOR_AN_INFERNO};
use crate::battle::tables::{AttackSide, Hit, HitTable};
use crate::battle::{EffectChange, Event, Exposure, Phase, RollCause, UnitId};
use crate::unit::{Attack, Location, Munition, UnitKind};

const BUILDING_DAMAGE_FOR_AN_INFERNO: u16 = 2;
/// A bin of infernos that explodes gives its Mek a point of heat for each of damage, up to this.
const MOST_HEAT_FROM_A_BIN: u16 = 30;

impl Battle {
    pub(super) fn resolve_infernos(&mut self, shot: &DeclaredShot, attack: &Attack, hits: u8) {
        let target = shot.order.target;
        let by = shot.unit;
        let missiles = self.infernos_past_cover(shot, attack, hits);
        let unit = &self.state[target];
        if missiles == 0 || unit.is_fireproof() || !unit.is_active() {
            return;
        }
        let earlier = unit.status.infernos;
        let burns = earlier.saturating_add(missiles) / INFERNOS_TO_BURN_THROUGH - earlier / INFERNOS_TO_BURN_THROUGH;
        let heat = unit.heat_from_an_inferno().saturating_mul(missiles);
        let kind = unit.design.kind();
        self.change_status(target, EffectChange::Burning { missiles, by });
        match kind {
            _ if heat > 0 => self.emit(Event::Heated {
                unit: target,
                heat,
                from_outside: true,
            }),
            UnitKind::Infantry => {
                let killed = SOLDIERS_FOR_AN_INFERNO * u16::from(missiles);
                self.damage(target, Hit::on(Location::Body), killed, Some(by));
            }
            UnitKind::Vehicle => {
                for _ in 0..missiles {
                    self.burn_vehicle(target, shot.attack_side);
                }
            }
            UnitKind::BattleArmor => {
                for _ in 0..burns {
                    self.destroy_a_suit(target, Some(by));
                }
            }
            UnitKind::ProtoMek => {
                for _ in 0..burns {
                    self.burn_protomek(target, by);
                }
            }
            UnitKind::Fighter => self.damage_integrity(target, burns.into(), Some(by)),
            UnitKind::Mek | UnitKind::NonCombatant => {}
        }
    }

    /// Partial cover takes those that would hit a leg, and a building most of those aimed at troops inside it.
    fn infernos_past_cover(&mut self, shot: &DeclaredShot, attack: &Attack, hits: u8) -> u8 {
        let unit = &self.state[shot.order.target];
        let is_sheltered = unit.share_through_walls(self.state.board()).is_some();
        if is_sheltered {
            self.damage_building(unit.hex(), BUILDING_DAMAGE_FOR_AN_INFERNO * u16::from(hits));
        }
        let mut missiles = 0;
        for _ in 0..hits {
            let gets_past = if is_sheltered {
                self.dice.d6() >= INFERNO_GETS_INDOORS_ON
            } else {
                shot.aim.exposure == Exposure::Whole || self.roll_hit_location(shot, attack).is_some()
            };
            missiles += u8::from(gets_past);
        }
        missiles
    }

    fn burn_vehicle(&mut self, id: UnitId, attack_side: AttackSide) {
        if let Some(hit) = HitTable::Normal.roll(attack_side, &self.state[id].design, &mut self.dice) {
            let roll = self.dice.two_d6() + self.state[id].inferno_critical_modifier();
            self.resolve_vehicle_critical(id, hit.location, roll, SOLDIERS_FOR_AN_INFERNO);
        }
    }

    /// The location that is rolled is destroyed, and nothing transfers.
    fn burn_protomek(&mut self, id: UnitId, by: UnitId) {
        let unit = &self.state[id];
        if let Some(hit) = HitTable::Normal.roll(AttackSide::Front, &unit.design, &mut self.dice)
            && unit.design.has(hit.location)
        {
            let points = unit.condition.armor(hit.location, false) + unit.condition.structure(hit.location);
            self.damage(id, Hit { class: None, ..hit }, points, Some(by));
        }
    }

    /// This roll comes on top of the one for any ammunition. The bin that goes is the most dangerous.
    pub(super) fn roll_for_inferno_explosion(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let Some(needed) = unit.inferno_explosion_target(unit.heat) else {
            return;
        };
        let bins = unit.design.bins();
        let infernos = bins.filter(|&(id, bin)| bin.ammo.munition == Munition::Inferno && unit.condition.shots(id) > 0);
        let worst = infernos.max_by_key(|&(id, bin)| (bin.ammo.explosion, unit.condition.shots(id)));
        if let Some(slot) = worst.and_then(|(_, bin)| bin.slots.iter().next())
            && unit.is_active()
            && !self.roll(id, RollCause::AvoidExplosion, needed)
        {
            self.critical_hit(id, slot);
        }
    }

    pub(super) fn heat_from_exploding_infernos(&mut self, unit: UnitId, damage: u16) {
        let heat = damage.min(MOST_HEAT_FROM_A_BIN) as u8;
        if self.progress.phase == Phase::End {
            // The round's heat has been added up already.
            let heat = self.state[unit].heat.saturating_add(heat);
            self.emit(Event::HeatSettled { unit, heat });
        } else {
            self.emit(Event::Heated {
                unit,
                heat,
                from_outside: false,
            });
        }
    }
}
