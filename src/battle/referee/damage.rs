//! What all damage has in common: groups, hit locations, armour and structure. Each kind of unit has its own sequel.

use super::Referee;
use crate::battle::tables::{Aspect, Hit, HitTable};
use crate::battle::{Event, UnitId};
use crate::unit::{ArmorType, Location, StructureType, UnitKind};

/// Damage in all, and the most that lands on one location at a time.
pub(super) type Volley = (u16, u16);

/// Commercial armour lets a bigger hit than this through for a critical roll.
const COMMERCIAL_RATING: u16 = 5;

pub(super) fn groups((total, group): Volley) -> impl Iterator<Item = u16> {
    let group = group.max(1);
    (0..total)
        .step_by(group.into())
        .map(move |dealt| group.min(total - dealt))
}

/// What one hit did to one location.
pub(super) struct Wear {
    /// The damage that the location could not hold.
    pub excess: u16,
    /// One for reaching the structure, and one for a hit that pierces.
    pub critical_rolls: u8,
    pub critical_modifier: i16,
}

impl Referee {
    pub(super) fn damage_in_groups(
        &mut self,
        id: UnitId,
        volley: Volley,
        (table, aspect): (HitTable, Aspect),
        by: Option<UnitId>,
    ) {
        for damage in groups(volley) {
            if let Some(hit) = table.roll(aspect, &self.battle[id].design, &mut self.dice) {
                self.damage(id, hit, damage, by);
            }
        }
    }

    /// One hit. To a platoon, each point is a soldier.
    pub(in crate::battle) fn damage(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let unit = &self.battle[id];
        if damage == 0 || unit.condition.is_write_off(&unit.design) {
            return;
        }
        match unit.design.kind() {
            UnitKind::Mek => self.damage_mek(id, hit, damage, by),
            UnitKind::Vehicle => self.damage_vehicle(id, hit, damage, by),
            UnitKind::Fighter => self.damage_fighter(id, hit, damage, by),
            UnitKind::ProtoMek => self.damage_protomek(id, hit, damage, by),
            _ => self.damage_troops(id, hit, damage, by),
        }
    }

    /// Takes the hit off one location's armour, and then its structure.
    pub(super) fn wear(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) -> Wear {
        let (unit, location) = (&self.battle[id], hit.location);
        let blueprint = unit.design.blueprint();
        let (armor_left, structure_left) = (
            unit.condition.armor(location, hit.rear),
            unit.condition.structure(location),
        );
        let armor_type = blueprint.armor;
        let build = blueprint.mek().map(|mek| mek.structure);
        let on_armor = hit
            .class
            .map_or(2 * u32::from(damage), |class| unit.armor_halves(damage, class));
        let (armor, rest) = self.absorb(damage, on_armor, armor_left);
        let on_structure = u32::from(rest)
            * match build {
                Some(StructureType::Composite) => 4,
                Some(StructureType::Reinforced) => 1,
                _ => 2,
            };
        let (structure, excess) = self.absorb(rest, on_structure, structure_left);
        self.emit(Event::Damaged {
            unit: id,
            location,
            rear: hit.rear && location.is_torso(),
            armor,
            structure,
            by,
        });

        let is_flimsy = armor_type == ArmorType::Commercial;
        let pierces = hit.pierces || is_flimsy && damage > COMMERCIAL_RATING && structure == 0;
        let holds = armor_type == ArmorType::Hardened && armor < armor_left;
        let is_unshielded = structure > 0 && (is_flimsy || build == Some(StructureType::Industrial));
        Wear {
            excess,
            critical_rolls: u8::from(structure > 0) + u8::from(pierces),
            critical_modifier: 2 * (i16::from(is_unshielded) - i16::from(holds)),
        }
    }

    /// The points lost out of those `left`, and the damage that goes on, when it would cost so many half points.
    /// No record is kept of halves: a coin decides an odd one.
    fn absorb(&mut self, damage: u16, halves: u32, left: u16) -> (u16, u16) {
        let room = 2 * u32::from(left);
        if left == 0 {
            (0, damage)
        } else if halves <= room {
            (
                (halves / 2) as u16 + u16::from(halves % 2 == 1 && self.dice.percent(50)),
                0,
            )
        } else {
            (left, damage - (room * u32::from(damage)).div_ceil(halves) as u16)
        }
    }

    /// Damage that starts inside, as an explosion's does. Returns what the location could not hold.
    pub(super) fn gut(&mut self, id: UnitId, location: Location, damage: u16) -> u16 {
        let structure = damage.min(self.battle[id].condition.structure(location));
        if structure > 0 {
            self.emit(Event::Damaged {
                unit: id,
                location,
                rear: false,
                armor: 0,
                structure,
                by: None,
            });
        }
        damage - structure
    }
}
