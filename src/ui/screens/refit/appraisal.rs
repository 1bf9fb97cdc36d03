//! The figures of one version of a design, worked out once.

use std::sync::Arc;

use enum_map::{Enum, EnumMap};

use crate::dice::chance;
use crate::unit::{Attack, Budget, Capabilities, Design, Draft, Gun};

/// Damage is worked out for every range up to this many hexes.
pub const FARTHEST: i16 = 30;
const RUNNING_HEAT: u16 = 2;
/// A regular gunner who has walked needs this at short range, against a target that has moved three or four hexes.
const USUAL_TARGET_NUMBER: i16 = 6;

/// A way to count damage.
#[derive(Clone, Copy, Default, PartialEq, Enum, strum::VariantArray)]
pub enum Measure {
    #[default]
    AllHit,
    Expected,
    Sustained,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::AllHit => "Damage if all hit",
            Self::Expected => "Expected damage",
            Self::Sustained => "Expected, staying cool",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::AllHit => "Every forward weapon fires and hits, with the usual share of its missiles.",
            Self::Expected => "Every forward weapon fires, and needs 6 at short range, 8 at medium and 10 at long.",
            Self::Sustained => "The same, but no more fire than the heat sinks can cool at a run, round after round.",
        }
    }
}

pub struct Appraisal {
    pub design: Arc<Design>,
    pub budget: Budget,
    pub capabilities: Capabilities,
    pub armor: u16,
    /// The heat of a run and of every forward weapon. It is `None` for a unit that does not track heat.
    pub heat: Option<u16>,
    /// The names of what it carries that has no effect in battle.
    pub unmodelled: String,
    /// The first figure of each is for a range of one hex.
    pub damage: EnumMap<Measure, Vec<f32>>,
}

/// What one gun does at one range.
struct Shot {
    damage: f32,
    heat: f32,
}

impl Appraisal {
    pub fn of(draft: &Draft) -> Self {
        let (design, budget) = draft.evaluate();
        let capabilities = design.capabilities_in(design.fresh());
        let sections = design.blueprint().sections.iter();
        let heat_of = |gun: &Gun| gun.attacks.iter().map(|attack| u16::from(attack.heat)).max();
        let weapon_heat: u16 = forward_guns(&design).filter_map(heat_of).sum();
        let by_range = |measure| (1..=FARTHEST).map(|range| damage_at(&design, measure, range)).collect();
        Self {
            armor: sections.map(|section| section.armor + section.rear).sum(),
            heat: design.tracks_heat().then_some(weapon_heat + RUNNING_HEAT),
            damage: EnumMap::from_fn(by_range),
            unmodelled: design.unmodelled().join(", "),
            capabilities,
            budget,
            design,
        }
    }

    /// Writes walking, running and jumping MP, as "4/6/4".
    pub fn speed(&self) -> String {
        let Capabilities { walk, jump, .. } = self.capabilities;
        match jump {
            0 => format!("{walk}/{}", self.capabilities.run()),
            _ => format!("{walk}/{}/{jump}", self.capabilities.run()),
        }
    }

    /// The farthest hex at which it does any damage.
    pub fn reach(&self) -> usize {
        let last = self.damage[Measure::AllHit].iter().rposition(|&damage| damage > 0.0);
        last.map_or(0, |index| index + 1)
    }
}

fn forward_guns(design: &Design) -> impl Iterator<Item = &Gun> {
    design.guns().map(|(_, gun)| gun).filter(|gun| !gun.rear)
}

fn damage_at(design: &Design, measure: Measure, range: i16) -> f32 {
    let mut shots = Vec::new();
    for gun in forward_guns(design) {
        let loaded = gun.attacks.iter().filter(|attack| attack.is_loaded(design.fresh()));
        let possible = loaded.filter_map(|attack| shot(attack, measure, range));
        shots.extend(possible.max_by(|a, b| a.damage.total_cmp(&b.damage)));
    }
    if measure != Measure::Sustained || !design.tracks_heat() {
        return shots.iter().fold(0.0, |sum, shot| sum + shot.damage);
    }
    // The guns that do most for their heat fire first. The one that does not quite fit fires in some rounds only.
    shots.sort_by(|a, b| (a.heat / a.damage).total_cmp(&(b.heat / b.damage)));
    let cooling = u16::from(design.capabilities_in(design.fresh()).dissipation);
    let mut spare = f32::from(cooling.saturating_sub(RUNNING_HEAT));
    let mut damage = 0.0;
    for shot in shots {
        let share = if shot.heat > spare { spare / shot.heat } else { 1.0 };
        damage += share * shot.damage;
        spare = (spare - shot.heat).max(0.0);
    }
    damage
}

/// Returns `None` if it would do no damage.
fn shot(attack: &Attack, measure: Measure, range: i16) -> Option<Shot> {
    let bracket = attack.ranges.bracket(range)?;
    let too_close = (attack.ranges.minimum + 1 - range).max(0);
    let needed = USUAL_TARGET_NUMBER + 2 * bracket.steps_beyond_short() + too_close + attack.to_hit_modifier;
    let share = if measure == Measure::AllHit {
        1.0
    } else {
        chance(needed)
    };
    let damage = share * attack.mean_damage(1, bracket);
    (damage > 0.0).then_some(Shot {
        damage,
        heat: attack.heat.into(),
    })
}
