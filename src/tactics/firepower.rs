//! A unit's expected damage, tabulated by arc, range and target number.

mod shelf;

pub use shelf::Armament;

use super::estimate::sustainable_heat;
use super::munitions;
use crate::battle::{Combatant, Gait, Posture, TOO_NEAR_FOR_A_BARRAGE, aim};
use crate::board::{Bearing, Facing};
use crate::dice::{HIGHEST_ROLL, chance};
use crate::unit::{Attack, Gun, GunId, RangeBracket, WeaponEffect};

/// The table has this many target numbers, from 0, before the weapon's own terms. A pulse laser can still hit from 14.
const TARGET_NUMBERS: usize = 16;
/// The damage that a die of a plasma weapon's heat counts as, whatever the target. The choice of fire knows its
/// target, and starts from the die's full mean.
const DAMAGE_FOR_A_DIE_OF_PLASMA: f32 = 3.0;
/// A gun's attacks are compared at this target number, before their own terms.
const USUAL_TARGET_NUMBER: i16 = 6;
/// This is added to each gun's damage when postures are compared, so that one which deals none still counts.
const GUN_BASE_WEIGHT: f32 = 0.1;
/// The guns that do most for their heat fire first, so a share of the heat gives more than that share of the damage.
/// The very best gun does this much more than the mean.
const EFFICIENCY_GAIN: f32 = 0.4;

/// A bearing from a unit's facing, or whichever bearing would suit it best. It indexes a [`ByAngle`] table.
#[derive(Clone, Copy, PartialEq)]
pub struct Angle(u8);

impl Angle {
    pub const COUNT: usize = Bearing::COUNT + 1;
    pub const AHEAD: Self = Self(0);
    pub const BEST: Self = Self(Bearing::COUNT as u8);

    #[inline(always)]
    pub fn of(bearing: Bearing, facing: Facing) -> Self {
        Self(bearing.seen_from(facing).index() as u8)
    }

    /// Makes a table with an entry for each bearing, and one for the best of those.
    pub fn table<T: Copy>(entry: impl Fn(Bearing) -> T, better: impl Fn(T, T) -> T) -> ByAngle<T> {
        let mut table = [entry(Bearing::AHEAD); Self::COUNT.next_power_of_two()];
        for bearing in Bearing::all() {
            table[bearing.index()] = entry(bearing);
            table[Bearing::COUNT] = better(table[Bearing::COUNT], table[bearing.index()]);
        }
        ByAngle(table)
    }
}

/// The table is padded to a power of two, so that looking an entry up needs no bounds check.
#[derive(Clone, Copy, Default)]
pub struct ByAngle<T>([T; Angle::COUNT.next_power_of_two()]);

impl<T: Copy> ByAngle<T> {
    #[inline(always)]
    pub fn at(&self, angle: Angle) -> T {
        self.0[usize::from(angle.0) % self.0.len()]
    }
}

/// What some guns do at one range, for each target number.
#[derive(Clone, Copy, Default)]
struct DamageRow([Volley; TARGET_NUMBERS]);

#[derive(Clone, Copy, Default)]
struct Volley {
    damage: f32,
    heat: f32,
}

#[derive(Default)]
pub struct Firepower {
    /// The first row of the arc that serves each angle, while the unit is upright and while it is prone.
    upright_arcs: ByAngle<u16>,
    prone_arcs: ByAngle<u16>,
    /// For each arc, a row for each distance up to the range. The first arc has the best of all the others.
    rows: Vec<DamageRow>,
    /// For each distance up to the range, what the unit can deal straight ahead round after round, by target number.
    sustained: Vec<[f32; TARGET_NUMBERS]>,
    /// The same for the launchers that can fire indirectly, if it has any.
    indirect: Option<Box<Self>>,
    /// The same without the guns that cannot fire after a move, if it has any.
    on_the_move: Option<Box<Self>>,

    range: i16,
}

impl Firepower {
    /// It must depend on nothing but the unit's [`Armament`].
    fn of(unit: &Combatant) -> Self {
        // A gun with no stabiliser suffers by the unit's move, which is taken to be a walk.
        let mut walking = unit.clone();
        walking.pose.gait = Gait::Walk;
        walking.pose.skidded = false;
        let guns_that = |is_wanted: fn(&Gun) -> bool| {
            let wanted = free_guns(unit).filter(|(_, gun)| is_wanted(gun));
            wanted.fold(0, |guns, (id, _)| guns | id.bit())
        };
        let all = guns_that(|_| true);
        let indirect = guns_that(|gun| gun.attacks.iter().any(|attack| attack.effect == WeaponEffect::Indirect));
        let fixed = guns_that(Gun::is_field_gun);
        Self {
            indirect: (indirect != 0).then(|| Box::new(Self::of_guns(&walking, indirect))),
            on_the_move: (fixed != 0).then(|| Box::new(Self::of_guns(&walking, all & !fixed))),
            ..Self::of_guns(&walking, all)
        }
    }

    /// `guns` has a bit for each.
    fn of_guns(unit: &Combatant, guns: u64) -> Self {
        let counted = || unit.design.guns().filter(|(id, _)| guns & id.bit() != 0);
        let gun_range = |gun: &Gun| gun.attacks.iter().map(|attack| attack.ranges.long).max().unwrap_or(0);
        let range = counted().map(|(_, gun)| gun_range(gun)).max().unwrap_or(0);
        let rows_per_arc = range as usize + 1;

        // Bearings that the same guns cover share an arc. The first arc is kept for the best of all the others.
        let mut guns_by_arc: Vec<u64> = Vec::new();
        let mut assign_arcs = |prone| {
            let mut arcs = ByAngle::default();
            for (first_row, guns) in arcs.0.iter_mut().zip(best_guns_by_bearing(unit, counted(), prone)) {
                let index = guns_by_arc
                    .iter()
                    .position(|&known| known == guns)
                    .unwrap_or(guns_by_arc.len());
                if index == guns_by_arc.len() {
                    guns_by_arc.push(guns);
                }
                *first_row = (rows_per_arc * (1 + index)) as u16;
            }
            arcs
        };
        let upright_arcs = assign_arcs(false);
        let prone_arcs = assign_arcs(unit.move_class.is_mek());

        let mut rows = vec![DamageRow::default(); rows_per_arc * (1 + guns_by_arc.len())];
        for (id, gun) in counted() {
            // A gun shoots alike across a range bracket, so its row is worked out again only when the shot changes.
            let mut last_shot = None;
            let mut row = DamageRow::default();
            for distance in 0..=gun_range(gun) {
                let Some(shot) = UsualShot::best(unit, gun, distance) else {
                    continue;
                };
                if last_shot != Some(shot) {
                    last_shot = Some(shot);
                    row = shot.row();
                }
                for (arc, guns) in (1..).zip(&guns_by_arc) {
                    if guns & id.bit() != 0 {
                        rows[arc * rows_per_arc + distance as usize].merge(&row, |sum, more| sum + more);
                    }
                }
            }
        }
        let (best, others) = rows.split_at_mut(rows_per_arc);
        for arc in others.chunks(rows_per_arc) {
            for (best_row, row) in best.iter_mut().zip(arc) {
                best_row.take_the_better(row);
            }
        }
        let mut firepower = Self {
            upright_arcs,
            prone_arcs,

            rows,
            range,
            ..Self::default()
        };
        let heat = sustainable_heat(unit);
        let by_number = |distance| std::array::from_fn(|number| firepower.ahead(distance, number as i16, heat));
        firepower.sustained = (0..=range).map(by_number).collect();
        firepower
    }

    /// The damage to expect from an upright unit that faces its target, within the heat that it sheds.
    #[inline(always)]
    pub fn sustained(&self, distance: i16, number: i16) -> f32 {
        let column = (number.max(0) as usize).min(TARGET_NUMBERS - 1);
        self.sustained.get(distance as usize).map_or(0.0, |row| row[column])
    }

    pub fn indirect(&self) -> Option<&Self> {
        self.indirect.as_deref()
    }

    /// What is left of it after a move at this gait.
    #[inline(always)]
    pub fn after(&self, gait: Gait) -> &Self {
        match &self.on_the_move {
            Some(on_the_move) if gait != Gait::Still => on_the_move,
            _ => self,
        }
    }

    /// The farthest that any gun reaches.
    pub fn range(&self) -> i16 {
        self.range
    }

    /// The damage to expect at this angle, within this much heat. At the best angle it is no less than at any other.
    /// `number` is the target number before the weapons' own terms.
    #[inline(always)]
    pub fn expected(&self, prone: bool, angle: Angle, distance: i16, number: i16, heat_budget: f32) -> f32 {
        if distance > self.range {
            return 0.0;
        }
        let arcs = if prone { &self.prone_arcs } else { &self.upright_arcs };
        let row = &self.rows[usize::from(arcs.at(angle)) + distance as usize];
        let column = (number.max(0) as usize).min(TARGET_NUMBERS - 1);
        let volley = row.0[column];
        if angle == Angle::BEST && volley.heat > heat_budget {
            return self.best_of_arcs(distance, column, heat_budget);
        }
        volley.within(heat_budget)
    }

    fn best_of_arcs(&self, distance: i16, column: usize, heat_budget: f32) -> f32 {
        let rows_per_arc = self.range as usize + 1;
        let mut best = 0.0_f32;
        for row in self.rows[rows_per_arc + distance as usize..]
            .iter()
            .step_by(rows_per_arc)
        {
            best = best.max(row.0[column].within(heat_budget));
        }
        best
    }

    /// The damage to expect from an upright unit that faces its target.
    #[inline(always)]
    pub fn ahead(&self, distance: i16, number: i16, heat_budget: f32) -> f32 {
        self.expected(false, Angle::AHEAD, distance, number, heat_budget)
    }

    /// The damage if every gun in range hit.
    pub fn max_damage(&self, distance: i16) -> f32 {
        self.ahead(distance, 0, f32::MAX)
    }
}

impl Volley {
    /// What is left of the damage when the guns may make only this much heat. It takes no branch, as none predicts well.
    #[inline(always)]
    fn within(self, heat_budget: f32) -> f32 {
        let heat_budget = if heat_budget > 0.0 { heat_budget } else { 0.0 };
        let share = (heat_budget + f32::EPSILON) / (self.heat + f32::EPSILON);
        let share = if share < 1.0 { share } else { 1.0 };
        self.damage * share * (1.0 + EFFICIENCY_GAIN * (1.0 - share))
    }
}

/// The guns that work and have no rider in their way.
fn free_guns(unit: &Combatant) -> impl Iterator<Item = (GunId, &Gun)> {
    unit.usable_guns().filter(|(_, gun)| !unit.load.blocks(gun))
}

/// Some guns, as a bit for each, and about how much damage they deal together.
#[derive(Clone, Copy, Default)]
struct GunGroup {
    guns: u64,
    weight: f32,
}

impl GunGroup {
    fn include(&mut self, other: Self) {
        self.guns |= other.guns;
        self.weight += other.weight;
    }
}

/// For each bearing, a bit for each gun that covers it in the posture that turns the most damage that way.
fn best_guns_by_bearing<'a>(
    unit: &Combatant,
    guns: impl Iterator<Item = (GunId, &'a Gun)>,
    prone: bool,
) -> [u64; Bearing::COUNT] {
    // Guns in one mount have the same arc, and a Mek has few mounts. The first gun of each stands for the rest.
    let mut mounts: Vec<(&Gun, GunGroup)> = Vec::new();
    for (id, gun) in guns {
        let group = GunGroup {
            guns: id.bit(),
            weight: gun.attacks[0].mean_damage(1, RangeBracket::Short) + GUN_BASE_WEIGHT,
        };
        match mounts.iter_mut().find(|(other, _)| {
            other.location == gun.location && other.rear == gun.rear && other.in_sponson == gun.in_sponson
        }) {
            Some((_, mount)) => mount.include(group),
            None => mounts.push((gun, group)),
        }
    }
    let mut best = [GunGroup::default(); Bearing::COUNT];
    for posture in Posture::open_to(unit, prone) {
        let mut in_this_posture = [GunGroup::default(); Bearing::COUNT];
        for &(gun, mount) in &mounts {
            let arc = posture.arc(unit, gun);
            for (bearing, group) in Bearing::all().zip(&mut in_this_posture) {
                if arc.contains(bearing) {
                    group.include(mount);
                }
            }
        }
        for (best, group) in best.iter_mut().zip(in_this_posture) {
            if group.weight >= best.weight {
                *best = group;
            }
        }
    }
    best.map(|group| group.guns)
}

/// One gun's usual attack at one distance.
#[derive(Clone, Copy, PartialEq)]
struct UsualShot {
    modifier: i16,
    damage: f32,
    heat: u8,
    streak: bool,
}

impl UsualShot {
    fn best(unit: &Combatant, gun: &Gun, distance: i16) -> Option<Self> {
        let is_usual = |attack: &&Attack| match attack.effect {
            WeaponEffect::Torpedo | WeaponEffect::HomingArtillery => false,
            WeaponEffect::Barrage => distance > TOO_NEAR_FOR_A_BARRAGE,
            _ => true,
        };
        // A gun with one attack would not be usable if that were not loaded.
        let loaded = gun
            .attacks
            .iter()
            .filter(is_usual)
            .filter(|attack| gun.attacks.len() == 1 || attack.is_loaded(&unit.condition));
        let in_range = loaded.filter_map(|attack| {
            let modifier = aim::weapon_terms(unit, gun, attack, attack.ranges, distance, distance)?.total()
                + munitions::usual_modifier(attack.munition);
            let plasma = if let WeaponEffect::Plasma { heat_dice, .. } = attack.effect {
                DAMAGE_FOR_A_DIE_OF_PLASMA * f32::from(heat_dice)
            } else {
                0.0
            };
            let usual = attack.mean_damage(unit.copies_of(gun), attack.ranges.bracket(distance)?);
            let damage = plasma + usual * unit.crew.cluster_gain(attack) * munitions::usual_share(attack.munition);
            Some(Self {
                modifier,
                damage,
                heat: attack.heat,
                streak: attack.streak,
            })
        });
        let typical = |shot: &Self| shot.damage * chance(USUAL_TARGET_NUMBER + shot.modifier);
        in_range.max_by(|a, b| typical(a).total_cmp(&typical(b)))
    }

    fn row(self) -> DamageRow {
        let mut row = DamageRow::default();
        for (column, needed) in (self.modifier..=HIGHEST_ROLL).take(TARGET_NUMBERS).enumerate() {
            row.0[column].damage = self.damage * chance(needed);
            // A Streak launcher makes no heat on a miss.
            let fires = if self.streak { chance(needed) } else { 1.0 };
            row.0[column].heat = f32::from(self.heat) * fires;
        }
        row
    }
}

impl DamageRow {
    fn merge(&mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            own.damage = combine(own.damage, other.damage);
            own.heat = combine(own.heat, other.heat);
        }
    }

    /// Keeps the greater damage and the greater heat. Within that much heat, no arc has to hold back a gun.
    fn take_the_better(&mut self, other: &Self) {
        self.merge(other, |own, other| if other > own { other } else { own });
    }
}
