//! What a shot that has hit does: damage, heat, Narc pods, TAG, TSEMP and the blast of artillery.

use super::Battle;
use super::damage::GroupedDamage;
use crate::battle::aimed_shot::{STRIKES_HOME_ON, aimed_hit};
use crate::battle::check::DeclaredShot;
use crate::battle::tables::{Hit, HitTable};
use crate::battle::visibility::SEARCHLIGHT_BREAKS_ON;
use crate::battle::vulnerability::casualties;
use crate::battle::{EffectChange, Event, UnitId};
use crate::board::{Coord, Facing};
use crate::unit::{Attack, DamageClass, HitGrouping, Location, Munition, RangeBracket, UnitKind, WeaponEffect};

/// Artillery does this much less in each ring of hexes.
const ARTILLERY_FALLOFF: u16 = 10;
/// What a homing round does to the others in its target's hex.
const HOMING_SPLASH: u16 = 5;
/// The damage of soldiers' weapons lands in groups of this size.
const SMALL_ARMS_GROUP: u16 = 2;
/// Added to a TSEMP's roll against a unit of [`TSEMP_RESISTANT_TONS`] or more.
const TSEMP_HEAVY_MODIFIER: i16 = -2;
const TSEMP_RESISTANT_TONS: u16 = 100;
/// Added to a TSEMP's roll against an engine that burns fuel.
const TSEMP_FUEL_ENGINE_MODIFIER: i16 = -1;

impl Battle {
    /// `hits` counts the missiles or shells that landed.
    pub(super) fn resolve_hit(&mut self, shot: &DeclaredShot, attack: &Attack, hits: u8, rolled_twelve: bool) {
        let target = shot.order.target;
        let tracks_heat = self.state[target].design.tracks_heat();
        let is_fireproof = self.state[target].is_fireproof();
        let mut damage = damage_of(shot, attack, hits);
        let mut heat = attack.heat_to_target * hits;
        let is_platoon = self.state[target].design.kind() == UnitKind::Infantry;
        match attack.munition {
            Munition::Inferno => return self.resolve_infernos(shot, attack, hits),
            Munition::Fragmentation if !is_platoon => return,
            Munition::Flechette if !is_platoon => damage.total /= 2,
            _ => {}
        }
        match attack.effect {
            WeaponEffect::Tag => return self.change_status(target, EffectChange::Tagged { by: shot.unit }),
            WeaponEffect::Tsemp => return self.resolve_tsemp(target),
            WeaponEffect::Narc | WeaponEffect::HomingPod => return self.attach_pod(shot, attack),
            WeaponEffect::Plasma { heat_dice, .. } if tracks_heat => heat = self.sum_of_dice(heat_dice) as u8,
            WeaponEffect::Plasma { .. } if is_fireproof => damage.total /= 2,
            WeaponEffect::Plasma { damage_dice, .. } => {
                damage = GroupedDamage::in_fives(damage.total + self.sum_of_dice(damage_dice));
            }
            WeaponEffect::HomingArtillery => {
                self.blast_area(shot, attack, self.state[target].hex(), HOMING_SPLASH, Some(target))
            }
            _ if attack.is_flamer && is_fireproof => return,
            // A unit with no heat scale takes the heat as damage.
            _ if heat > 0 && !tracks_heat => {
                damage = GroupedDamage {
                    total: heat.into(),
                    group_size: attack.heat_to_target.into(),
                }
            }
            _ => {}
        }
        if heat > 0 && tracks_heat {
            self.emit(Event::Heated {
                unit: target,
                heat: self.state[target].heat_felt(heat),
                from_outside: true,
            });
        }
        if is_platoon {
            let bursts = if attack.burst_dice > 0 { hits } else { 1 };
            self.damage_infantry(target, shot.unit, attack, damage.total, bursts);
        } else if !attack.small_arm.is_some_and(|small_arm| small_arm.non_penetrating) {
            self.damage_by_location(shot, attack, damage, rolled_twelve);
        }
    }

    fn damage_by_location(&mut self, shot: &DeclaredShot, attack: &Attack, damage: GroupedDamage, rolled_twelve: bool) {
        let target = shot.order.target;
        let mut last_hit: Option<Hit> = None;
        let mut has_hit_near_the_light = false;
        for (index, group) in damage.groups().enumerate() {
            if index > 0 && attack.grouping == HitGrouping::OneLocation {
                // All the groups strike where the first did, and only the first calls for the table's extra rolls.
                last_hit = last_hit.map(|hit| Hit {
                    through_armor_critical: false,
                    motive_roll_side: None,
                    ..hit
                });
            } else {
                last_hit = self.roll_hit_location(shot, attack);
            }
            if let Some(mut hit) = last_hit {
                // A natural 12 may be critical to a fighter, whatever the damage.
                hit.through_armor_critical |= rolled_twelve && self.state[target].is_fighter();
                let past_walls = self.damage_through_walls(target, group);
                if attack.munition == Munition::TandemCharge
                    && self.state[target].design.kind() == UnitKind::BattleArmor
                {
                    self.hit_suit_with_tandem_charge(target, hit, past_walls, Some(shot.unit));
                } else {
                    self.damage(target, hit, past_walls, Some(shot.unit));
                }
                has_hit_near_the_light |= self.state[target].is_searchlight_exposed_to(hit);
            }
        }
        if has_hit_near_the_light && self.state[target].is_active() && self.dice.two_d6() >= SEARCHLIGHT_BREAKS_ON {
            self.change_status(target, EffectChange::SearchlightLost);
        }
    }

    fn attach_pod(&mut self, shot: &DeclaredShot, attack: &Attack) {
        let target = shot.order.target;
        if let Some(hit) = self.roll_hit_location(shot, attack)
            && !self.state[target].move_class.is_infantry
        {
            self.change_status(
                target,
                EffectChange::Pod {
                    location: hit.location,
                    homing: attack.effect == WeaponEffect::HomingPod,
                },
            );
        }
    }

    /// `None` if it strikes the target's cover, or if the roll is a near miss on a ProtoMek's table.
    pub(super) fn roll_hit_location(&mut self, shot: &DeclaredShot, attack: &Attack) -> Option<Hit> {
        let target = shot.order.target;
        let design = &self.state[target].design;
        let hit = match shot.aimed_at {
            Some(location) if STRIKES_HOME_ON.contains(&self.dice.two_d6()) => aimed_hit(location, shot.attack_side),
            _ => HitTable::Normal.roll(shot.attack_side, design, &mut self.dice)?,
        };
        if shot.aim.exposure.hides(design, hit.location) {
            self.emit(Event::CoverHit { unit: target });
            return None;
        }
        // Special armour makes no difference to a hit that has no class.
        let class = if attack.effect == WeaponEffect::Penetrating {
            None
        } else {
            Some(attack.class)
        };
        let piercing = self.state[target].piercing_modifier(attack);
        Some(Hit { class, piercing, ..hit })
    }

    /// Turns a weapon's damage into soldiers killed. A burst-fire weapon rolls its dice for each of `bursts`.
    fn damage_infantry(&mut self, target: UnitId, by: UnitId, attack: &Attack, damage: u16, bursts: u8) {
        let unit = &self.state[target];
        let casualties = casualties(attack, damage, unit.is_mechanized());
        let vulnerability = unit.vulnerability(self.state.board(), attack);
        let share_through_walls = unit.share_through_walls(self.state.board());
        let mut killed = (casualties.fixed + f32::from(self.sum_of_dice(casualties.dice * bursts))) * vulnerability;
        if let Some(share) = share_through_walls {
            self.damage_building(self.state[target].hex(), damage);
            killed *= share;
        }
        self.damage(target, Hit::on(Location::Body), killed.ceil() as u16, Some(by));
    }

    fn resolve_tsemp(&mut self, target: UnitId) {
        let unit = &self.state[target];
        let (interferes_on, shuts_down_on) = match unit.design.kind() {
            UnitKind::Infantry => return,
            UnitKind::Mek | UnitKind::Fighter => (7, 9),
            UnitKind::ProtoMek => (6, 9),
            _ => (6, 8),
        };
        let mut roll = self.dice.two_d6();
        if unit.tons() >= TSEMP_RESISTANT_TONS {
            roll += TSEMP_HEAVY_MODIFIER;
        }
        if unit.design.blueprint().engine().burns_fuel() {
            roll += TSEMP_FUEL_ENGINE_MODIFIER;
        }
        if roll >= shuts_down_on {
            self.change_status(target, EffectChange::Disrupted);
        } else if roll >= interferes_on {
            self.change_status(target, EffectChange::Interfered);
        }
    }

    /// A shell that misses scatters by as many hexes as it missed by.
    pub(super) fn resolve_artillery(&mut self, shot: &DeclaredShot, attack: &Attack, missed_by: i16) {
        let direction = Facing::from(self.dice.d6());
        let centre = self.state[shot.order.target].hex().ahead(direction, missed_by);
        self.blast_area(shot, attack, centre, attack.damage[RangeBracket::Short], None);
    }

    /// It strikes friend and foe alike, but nothing that flies or is under water.
    fn blast_area(
        &mut self,
        shot: &DeclaredShot,
        attack: &Attack,
        centre: Coord,
        at_centre: u16,
        spared: Option<UnitId>,
    ) {
        let as_artillery = |hit| Hit {
            class: Some(DamageClass::Artillery),
            ..hit
        };
        let by = Some(shot.unit);
        for id in self.ids().filter(|&id| Some(id) != spared) {
            let unit = &self.state[id];
            let damage = at_centre.saturating_sub(ARTILLERY_FALLOFF.saturating_mul(unit.hex().distance(centre) as u16));
            if damage == 0 || !unit.is_active() || unit.is_airborne() || unit.pose.is_submerged(self.state.board()) {
                continue;
            }
            match unit.design.kind() {
                UnitKind::Infantry => {
                    let bursts = 0;
                    self.damage_infantry(id, shot.unit, attack, damage, bursts);
                }
                UnitKind::BattleArmor => self.damage_every_suit(id, as_artillery(Hit::on(Location::Body)), damage, by),
                _ => {
                    for group in GroupedDamage::in_fives(damage).groups() {
                        if let Some(hit) =
                            HitTable::Normal.roll(shot.attack_side, &self.state[id].design, &mut self.dice)
                        {
                            self.damage(id, as_artillery(hit), group, by);
                        }
                    }
                }
            }
        }
    }
}

fn damage_of(shot: &DeclaredShot, attack: &Attack, hits: u8) -> GroupedDamage {
    if let Some(small_arm) = attack.small_arm {
        return GroupedDamage {
            total: (small_arm.damage * f32::from(hits)).round() as u16,
            group_size: SMALL_ARMS_GROUP,
        };
    }
    let mut each = attack.damage[shot.aim.bracket];
    // Within its minimum range a Thunderbolt has not armed, and does half its damage.
    if attack.effect == WeaponEffect::Thunderbolt && shot.distance <= attack.ranges.minimum {
        each /= 2;
    }
    let total = each * u16::from(hits);
    if attack.grouping == HitGrouping::InFives {
        GroupedDamage::in_fives(total)
    } else {
        GroupedDamage {
            total,
            group_size: each,
        }
    }
}
