//! A quick guess at how well a design fights in one style. It only proposes; battles decide.

use crate::dice::chance;
use crate::unit::{Attack, Design, Gun, RangeBracket};

/// A regular's shot at short range needs this, with the usual movement and cover.
const USUAL_NUMBER: i16 = 7;
/// A gun wants ammunition for this many rounds.
const ROUNDS_OF_FIRE: f32 = 10.0;
/// This much of its worth is left for each bin that can explode with no CASE around it.
const LEFT_FOR_A_BARE_BIN: f32 = 0.95;
/// A point of structure is worth this much armour.
const WORTH_OF_STRUCTURE: f32 = 0.6;
const WORTH_OF_A_WALKING_MP: f32 = 0.09;
/// Kicks and rams add this much damage in a round for each ton, so that a machine with no guns is not worth nothing.
const BLOWS_FOR_A_TON: f32 = 0.02;

pub(super) struct Style {
    /// It fights equally often at each of these distances.
    distances: &'static [i16],
    /// It builds up this much heat in a round, beyond what it sheds.
    overheating: f32,
    worth_of_a_jumping_mp: f32,
}

const CLOSE: &[i16] = &[1, 2, 3, 4, 6, 8];
const NEAR: &[i16] = &[2, 3, 5, 7, 9, 12];
const ANY: &[i16] = &[2, 4, 7, 10, 13, 16];
const FAR: &[i16] = &[5, 8, 11, 13, 15, 18];

const fn style(distances: &'static [i16], overheating: f32, worth_of_a_jumping_mp: f32) -> Style {
    Style {
        distances,
        overheating,
        worth_of_a_jumping_mp,
    }
}

pub(super) const STYLES: [Style; 12] = [
    style(CLOSE, -1.0, 0.02),
    style(CLOSE, 2.0, 0.06),
    style(CLOSE, 5.0, 0.04),
    style(NEAR, -1.0, 0.06),
    style(NEAR, 2.0, 0.02),
    style(NEAR, 5.0, 0.04),
    style(ANY, -1.0, 0.02),
    style(ANY, 2.0, 0.06),
    style(ANY, 4.0, 0.03),
    style(FAR, -1.0, 0.04),
    style(FAR, 1.0, 0.01),
    style(FAR, 3.0, 0.03),
];

struct Shot {
    damage: f32,
    heat: f32,
}

impl Style {
    /// It is the damage that the design deals, times what it can take, times a little for its speed.
    pub fn estimate(&self, design: &Design) -> f32 {
        let able = design.capabilities_in(design.fresh());
        let heat = if design.tracks_heat() {
            f32::from(able.dissipation) + self.overheating
        } else {
            f32::INFINITY
        };
        let fire: f32 = self.distances.iter().map(|&hexes| damage_at(design, hexes, heat)).sum();
        let damage = fire / self.distances.len() as f32 + BLOWS_FOR_A_TON * design.tons().0 as f32;
        let speed = WORTH_OF_A_WALKING_MP * f32::from(able.walk) + self.worth_of_a_jumping_mp * f32::from(able.jump);
        damage * toughness(design) * (1.0 + speed)
    }
}

/// The guns that deal most for their heat fire first. The one that does not quite fit fires in some rounds.
fn damage_at(design: &Design, hexes: i16, mut heat_left: f32) -> f32 {
    let mut shots: Vec<_> = design
        .guns()
        .filter_map(|(_, gun)| best_shot(design, gun, hexes))
        .collect();
    shots.sort_by(|first, second| (first.heat / first.damage).total_cmp(&(second.heat / second.damage)));
    let mut damage = 0.0;
    for shot in shots {
        let share = if shot.heat > 0.0 {
            (heat_left / shot.heat).clamp(0.0, 1.0)
        } else {
            1.0
        };
        damage += share * shot.damage;
        heat_left -= shot.heat;
    }
    damage
}

fn best_shot(design: &Design, gun: &Gun, hexes: i16) -> Option<Shot> {
    if gun.rear {
        return None;
    }
    let mut best: Option<Shot> = None;
    for attack in &gun.attacks {
        let Some(bracket) = attack.ranges.bracket(hexes) else {
            continue;
        };
        let for_range = match bracket {
            RangeBracket::Short => 0,
            RangeBracket::Medium => 2,
            RangeBracket::Long => 4,
        };
        let too_near = (attack.ranges.minimum - hexes + 1).max(0);
        let hits = chance(USUAL_NUMBER + for_range + too_near + attack.to_hit_modifier);
        let damage = hits * attack.mean_damage(1, bracket) * supply(design, gun, attack);
        if damage > best.as_ref().map_or(0.0, |best| best.damage) {
            let heat = f32::from(attack.heat) * if attack.streak { hits } else { 1.0 };
            best = Some(Shot { damage, heat });
        }
    }
    best
}

/// The share of a battle for which its ammunition lasts, when the guns of its kind share it.
fn supply(design: &Design, gun: &Gun, attack: &Attack) -> f32 {
    let Some(shots) = attack.shots_left(design.fresh()) else {
        return 1.0;
    };
    let guns = design.guns().filter(|(_, other)| other.name == gun.name).count();
    let wanted = ROUNDS_OF_FIRE * guns as f32 * f32::from(attack.shots_spent.max(1));
    (f32::from(shots) / wanted).min(1.0)
}

fn toughness(design: &Design) -> f32 {
    let fresh = design.fresh();
    let mut points = fresh.total_armor() as f32 + WORTH_OF_STRUCTURE * fresh.total_structure() as f32;
    for part in design.parts() {
        if part.is_explosive() && !design.has_case(part.location) {
            points *= LEFT_FOR_A_BARE_BIN;
        }
    }
    points
}
