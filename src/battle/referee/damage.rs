//! What all damage has in common: groups, hit locations, armour and structure. Each kind of unit has its own sequel.

use super::Battle;
use crate::battle::aim::modifier_if;
use crate::battle::tables::{AttackSide, DAMAGE_GROUP, HARDENED_CRITICAL_MODIFIER, Hit, HitTable};
use crate::battle::{EffectChange, Event, UnitId};
use crate::unit::{ArmorType, Location, StructureType, UnitKind};

/// Commercial armour lets a bigger hit than this through for a critical roll.
const COMMERCIAL_ARMOR_RATING: u16 = 5;

/// Damage that lands a group at a time, each on a location of its own.
#[derive(Clone, Copy)]
pub(super) struct GroupedDamage {
    pub total: u16,
    pub group_size: u16,
}

impl GroupedDamage {
    pub fn in_fives(total: u16) -> Self {
        Self {
            total,
            group_size: DAMAGE_GROUP,
        }
    }

    pub fn in_one(total: u16) -> Self {
        Self {
            total,
            group_size: total,
        }
    }

    /// The full groups, and then what is left.
    pub fn groups(self) -> impl Iterator<Item = u16> {
        let size = self.group_size.max(1);
        (0..self.total)
            .step_by(size.into())
            .map(move |dealt| size.min(self.total - dealt))
    }
}

/// The rolls for critical hits that a hit calls for.
#[derive(Clone, Copy)]
pub(super) struct CriticalRolls {
    pub count: u8,
    /// This is the hit's own, and comes on top of the unit's.
    pub modifier: i16,
}

/// What one hit did to one location.
pub(super) struct LocationDamage {
    /// The damage that the location could not hold.
    pub excess: u16,
    /// There is one for reaching the structure, and one for a hit that pierces.
    pub critical_rolls: CriticalRolls,
    /// The modifier of a munition's own roll, if it has one and the armour held.
    pub piercing: Option<i16>,
}

/// What a layer of armour or structure did with a hit.
struct Absorbed {
    points_lost: u16,
    damage_left: u16,
}

impl Battle {
    pub(super) fn damage_in_groups(
        &mut self,
        id: UnitId,
        damage: GroupedDamage,
        table: HitTable,
        attack_side: AttackSide,
        by: Option<UnitId>,
    ) {
        for group in damage.groups() {
            if let Some(hit) = table.roll(attack_side, &self.state[id].design, &mut self.dice) {
                self.damage(id, hit, group, by);
            }
        }
    }

    /// Damage from the front that no attacker deals, as from a wall or a skid.
    pub(super) fn damage_front(&mut self, id: UnitId, damage: u16) {
        self.damage_in_groups(
            id,
            GroupedDamage::in_fives(damage),
            HitTable::Normal,
            AttackSide::Front,
            None,
        );
    }

    /// Applies one hit. To a platoon, each point is a soldier.
    pub(in crate::battle) fn damage(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let unit = &self.state[id];
        if damage == 0 || unit.condition.is_write_off(&unit.design) {
            return;
        }
        let kind = unit.design.kind();
        let damage = self.damage_past_riders(id, hit, damage, by);
        match kind {
            _ if damage == 0 => {}
            UnitKind::Mek => self.damage_mek(id, hit, damage, by),
            UnitKind::Vehicle => self.damage_vehicle(id, hit, damage, by),
            UnitKind::Fighter => self.damage_fighter(id, hit, damage, by),
            UnitKind::ProtoMek => self.damage_protomek(id, hit, damage, by),
            _ => self.damage_troops(id, hit, damage, by),
        }
    }

    /// Takes the hit off one location's armour, and then its structure.
    pub(super) fn damage_location(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) -> LocationDamage {
        let unit = &self.state[id];
        let location = hit.location;
        let armor_type = unit.design.blueprint().armor;
        let structure_type = unit.design.blueprint().mek().map(|mek| mek.structure);
        let armor_before = unit.condition.armor(location, hit.rear);
        let structure_before = unit.condition.structure(location);

        // Costs are counted in half points, because hardened armour and reinforced structure lose half for each point.
        let armor_halves = match hit.class {
            Some(class) => unit.armor_half_points_lost(damage, class),
            None => 2 * u32::from(damage),
        };
        let armor = self.absorb(damage, armor_halves, armor_before);
        let halves_for_a_point = match structure_type {
            Some(StructureType::Composite) => 4,
            Some(StructureType::Reinforced) => 1,
            _ => 2,
        };
        let structure_halves = u32::from(armor.damage_left) * halves_for_a_point;
        let structure = self.absorb(armor.damage_left, structure_halves, structure_before);
        self.emit(Event::Damaged {
            unit: id,
            location,
            rear: hit.rear && location.is_torso(),
            armor: armor.points_lost,
            structure: structure.points_lost,
            by,
        });

        let reached_structure = structure.points_lost > 0;
        let is_commercial = armor_type == ArmorType::Commercial;
        let pierces =
            hit.through_armor_critical || is_commercial && damage > COMMERCIAL_ARMOR_RATING && !reached_structure;
        let hardened_armor_holds = armor_type == ArmorType::Hardened && armor.points_lost < armor_before;
        LocationDamage {
            excess: structure.damage_left,
            critical_rolls: CriticalRolls {
                count: u8::from(reached_structure) + u8::from(pierces),
                modifier: modifier_if(hardened_armor_holds, HARDENED_CRITICAL_MODIFIER),
            },
            piercing: if armor.damage_left == 0 { hit.piercing } else { None },
        }
    }

    /// Makes a munition's roll for critical hits, if it has one. Returns the modified roll if that is at least `least`.
    pub(super) fn roll_to_pierce(&mut self, id: UnitId, modifier: Option<i16>, least: i16) -> Option<i16> {
        let modifier = modifier?;
        let roll = self.dice.two_d6() + modifier;
        if roll < least || !self.state[id].is_active() {
            return None;
        }
        self.change_status(id, EffectChange::Pierced);
        Some(roll)
    }

    /// Sets `damage`, which would cost so many `halves` of a point in all, against a layer with so many `points`.
    fn absorb(&mut self, damage: u16, halves: u32, points: u16) -> Absorbed {
        let halves_available = 2 * u32::from(points);
        if points == 0 {
            Absorbed {
                points_lost: 0,
                damage_left: damage,
            }
        } else if halves <= halves_available {
            // The record sheet has no half points, so a coin decides an odd one.
            let rounds_up = halves % 2 == 1 && self.dice.percent(50);
            Absorbed {
                points_lost: (halves / 2) as u16 + u16::from(rounds_up),
                damage_left: 0,
            }
        } else {
            let damage_stopped = (halves_available * u32::from(damage)).div_ceil(halves) as u16;
            Absorbed {
                points_lost: points,
                damage_left: damage - damage_stopped,
            }
        }
    }

    /// Damage that starts inside the armour, as an explosion's does. Returns what the location could not hold.
    pub(super) fn damage_structure(&mut self, id: UnitId, location: Location, damage: u16, by: Option<UnitId>) -> u16 {
        let structure = damage.min(self.state[id].condition.structure(location));
        if structure > 0 {
            self.emit(Event::Damaged {
                unit: id,
                location,
                rear: false,
                armor: 0,
                structure,
                by,
            });
        }
        damage - structure
    }
}
