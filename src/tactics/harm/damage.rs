//! What damage of a known size costs a unit, critical hits and lost locations included.

use std::sync::LazyLock;

use super::{Appraiser, Battering, CRITICAL_HIT, PILOT_HIT, hit_shares, loss_of, power_of};
use crate::battle::Combatant;
use crate::battle::tables::{Aspect, Criticals, DAMAGE_GROUP, FLOODS_ON, WOUNDS_FROM_EXPLOSION, criticals, normal_hit};
use crate::dice::{chance, chance_of_exactly};
use crate::unit::{Location, UnitKind};

/// Outcomes rarer than this are left out.
const UNLIKELY: f32 = 0.002;

pub(super) fn critical_rolls(unit: &Combatant) -> [f32; Location::MOST] {
    /// For each location, the hits to expect from a roll, and the chance that it is blown off.
    static OUTCOMES: LazyLock<[(f32, f32); Location::MOST]> = LazyLock::new(|| {
        Location::MEK.map(|location| {
            (2..=12).fold((0.0, 0.0), |(mean, lost), roll| match criticals(location, roll) {
                Criticals::Hits(hits) => (mean + chance_of_exactly(roll) * f32::from(hits), lost),
                Criticals::BlownOff => (mean, lost + chance_of_exactly(roll)),
            })
        })
    });
    let mut blasts = [0.0; Location::MOST];
    for part in unit
        .design
        .parts()
        .iter()
        .filter(|part| unit.going.is_mek() && part.is_explosive())
    {
        blasts[part.location.index()] +=
            f32::from(part.slots.count()) * explosion(unit, part.location, unit.blast(part));
    }
    let open = unit.design.hittable() & !unit.fitness.disabled;
    Location::MEK.map(|location| {
        let (hits, blown_off) = OUTCOMES[location.index()];
        let each = CRITICAL_HIT + blasts[location.index()] / f32::from(open.within(location).count().max(1));
        hits * each + blown_off * loss_of(location)
    })
}

fn explosion(unit: &Combatant, start: Location, mut blast: u16) -> f32 {
    let mut points = if blast > 0 {
        PILOT_HIT * f32::from(WOUNDS_FROM_EXPLOSION)
    } else {
        0.0
    };
    for location in unit.blast_path(start) {
        let structure = unit.condition.structure(location);
        points += f32::from(blast.min(structure));
        if blast >= structure && structure > 0 {
            points += loss_of(location) + location.attached_arm().map_or(0.0, loss_of);
        }
        blast = blast.saturating_sub(structure);
    }
    points
}

impl Appraiser<'_> {
    pub(super) fn critical_roll(&self, location: Location) -> f32 {
        self.prices.critical_rolls[location.index()]
    }

    /// One hit on a known location.
    pub(super) fn hit_on(&self, location: Location, damage: u16) -> f32 {
        let (armor, structure) = (
            self.unit.condition.armor(location, false),
            self.unit.condition.structure(location),
        );
        let critical = if damage > armor {
            self.critical_roll(location)
        } else {
            0.0
        };
        let lost = if structure > 0 && damage >= armor + structure {
            self.shot_away(location, damage - armor - structure)
        } else {
            0.0
        };
        f32::from(damage) + critical + lost
    }

    pub(super) fn batter(&self, damage: u16) -> f32 {
        self.battering(Battering {
            damage,
            any_side: false,
            under_water: false,
            worn_legs: 0,
        })
    }

    pub(super) fn battering(&self, battering: Battering) -> f32 {
        let on = |aspect| match self.unit.design.kind() {
            UnitKind::Mek => self.battering_on(aspect, battering),
            UnitKind::Vehicle => self.vehicle_battering(aspect, battering.damage, battering.worn_legs.into()),
            UnitKind::ProtoMek => self.protomek_battering(aspect, battering.damage),
            _ => battering.damage.into(),
        };
        let ways = |aspect| Aspect::FALLS.iter().filter(|fall| fall.1 == aspect).count() as f32 / 6.0;
        self.prices.batterings.get(battering, || match battering.any_side {
            true => Aspect::ALL.map(|aspect| ways(aspect) * on(aspect)).iter().sum(),
            false => on(Aspect::Front),
        })
    }

    /// Some groups just miss, and those that wound a limb without taking it off call for a critical roll.
    fn protomek_battering(&self, aspect: Aspect, damage: u16) -> f32 {
        let (condition, shares) = (&self.unit.condition, hit_shares(&self.unit.design, aspect));
        let critical = CRITICAL_HIT * (chance(8) + chance(10));
        let group = |size: u16| {
            let wounds =
                |it: Location| (1..condition.structure(it)).contains(&size.saturating_sub(condition.armor(it, false)));
            let wounded: f32 = self
                .unit
                .design
                .locations()
                .filter(|&it| wounds(it))
                .map(|it| shares[it.index()])
                .sum();
            f32::from(size) * shares.iter().sum::<f32>() + wounded * critical
        };
        f32::from(damage / DAMAGE_GROUP) * group(DAMAGE_GROUP) + group(damage % DAMAGE_GROUP)
    }

    /// Follows each location through none, one and more of the full groups, each with its chance, and then the rest.
    fn battering_on(
        &self,
        aspect: Aspect,
        Battering {
            damage,
            under_water,
            worn_legs,
            ..
        }: Battering,
    ) -> f32 {
        let (unit, groups, rest) = (self.unit, damage / DAMAGE_GROUP, damage % DAMAGE_GROUP);
        let (shares, hits) = (
            hit_shares(&unit.design, aspect),
            f32::from(damage.div_ceil(DAMAGE_GROUP)),
        );
        let mut points = f32::from(damage) + hits * shares[Location::Head.index()] * PILOT_HIT;
        points += hits * chance_of_exactly(2) * self.critical_roll(normal_hit(aspect, 2).location);
        for location in Location::MEK
            .into_iter()
            .filter(|&location| !unit.condition.is_dead(location))
        {
            let armor = unit.condition.armor(location, aspect == Aspect::Rear);
            let whole = armor + unit.condition.structure(location);
            let worn = if unit.design.blueprint().is_leg(location) {
                worn_legs
            } else {
                0
            };
            let stays_sealed = 1.0 - chance(FLOODS_ON);
            // What a hit of `size` costs beyond its damage, after this many full groups.
            let hit = |earlier: u16, size: u16| {
                let before = worn + earlier * DAMAGE_GROUP;
                let is_sealed = under_water && !unit.is_open_to_water(location) && before < armor;
                let floods = if before + size >= armor {
                    1.0
                } else {
                    1.0 - stays_sealed
                };
                let critical = if before + size > armor {
                    self.critical_roll(location)
                } else {
                    0.0
                };
                match () {
                    _ if before >= whole || size == 0 => 0.0,
                    _ if before + size >= whole => critical + self.shot_away(location, before + size - whole),
                    _ if is_sealed => critical + power_of(stays_sealed, earlier) * floods * loss_of(location),
                    _ => critical,
                }
            };
            let share = shares[location.index()];
            let (mut exactly, mut more) = (power_of(1.0 - share, groups), 1.0);
            for earlier in (0..=groups).take_while(|earlier| earlier * DAMAGE_GROUP < whole) {
                if more < UNLIKELY {
                    break;
                }
                more -= exactly;
                points += more * hit(earlier, DAMAGE_GROUP) + exactly * share * hit(earlier, rest);
                exactly *= f32::from(groups - earlier) / f32::from(earlier + 1) * share / (1.0 - share);
            }
        }
        points
    }

    /// The location, the arm that goes with it, and what the excess may do further in.
    fn shot_away(&self, location: Location, excess: u16) -> f32 {
        let inward = location
            .inward()
            .filter(|&inward| self.unit.condition.armor(inward, false) < excess);
        loss_of(location)
            + location.attached_arm().map_or(0.0, loss_of)
            + inward.map_or(0.0, |it| self.critical_roll(it))
    }
}
