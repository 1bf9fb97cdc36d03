//! Draws the units of one enemy formation, so that it looks like its faction's.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::Theatre;
use crate::battle::Entrant;
use crate::dice::Dice;
use crate::force::FormationStyle;
use crate::scenario::{Fielder, Opposition, SupportUnits};
use crate::unit::{BattleValue, Design, UnitKind};
use crate::universe::{DesignPool, PoolEntry, WeightClass};

/// So many designs of each kind are drawn by their shares, and the formation is fitted to its budget from those.
const DESIGNS_TO_CHOOSE_FROM: usize = 60;
/// A design of the formation's own weight class, or made for its role, is this many times as likely as another.
const FAVOUR: f64 = 8.0;

pub(super) struct DrawnFormation {
    /// This is its weight and its role, such as "heavy fire support".
    pub character: String,
    pub entrants: Vec<Entrant>,
}

pub(super) fn draw_formation(theatre: Theatre, budget: BattleValue, dice: &mut Dice) -> Option<DrawnFormation> {
    let offer = &theatre.contract.offer;
    let library = theatre.library;
    let map = library.universe().map();
    let who = Fielder {
        faction: offer.enemy.key_on(map),
        experience: Some(offer.enemy_experience),
        place: map.system(&offer.world.id),
        date: theatre.today,
    };
    let styles = offer.enemy.ways.doctrine();
    let weights: Vec<_> = styles.iter().map(|style| style.weight).collect();
    let style = &styles[dice.pick_weighted(&weights)?];

    let meks = library.fielded_or_any(who, UnitKind::Mek);
    let skills = offer.enemy_experience.usual_skills();
    let value_of_a_mek = budget.share(100, theatre.enemy_formation.size * skills.value_percent());
    let class = class_nearest_to(value_of_a_mek, &meks)?;
    let meks = sample(&meks.reweighed(|entry| favour_of(entry, class, style)), dice);
    let mut others = Vec::new();
    for &(kind, percent) in &style.support {
        others.push((percent, sample(&library.fielded(who, kind), dice)));
    }
    let mut support = Vec::new();
    for &(percent, ref designs) in &others {
        let designs = designs.iter().collect();
        support.push(SupportUnits { percent, designs });
    }
    let opposition = Opposition {
        budget,
        experience: offer.enemy_experience,
        formation_size: theatre.enemy_formation.size,
        designs: &Vec::from_iter(&meks),
        support: &support,
    };
    let entrants = opposition.generate(dice)?;
    let mut character = character_of(&entrants, style);
    if entrants.len() > theatre.enemy_formation.size as usize {
        character = format!("reinforced {character}");
    }
    Some(DrawnFormation { character, entrants })
}

/// Gives the weight class whose usual Mek is nearest to that value.
fn class_nearest_to(value: BattleValue, meks: &DesignPool) -> Option<WeightClass> {
    let mut distances = Vec::new();
    for class in WeightClass::iter() {
        let entries = meks.entries().iter();
        let of_class = entries.filter(|entry| WeightClass::of(&entry.design) == class);
        let share: f64 = of_class.clone().map(|entry| entry.share).sum();
        let total: f64 = of_class
            .map(|entry| entry.share * f64::from(entry.design.value().0))
            .sum();
        if share > 0.0 {
            distances.push((((total / share) as u32).abs_diff(value.0), class));
        }
    }
    let (_, class) = distances.into_iter().min_by_key(|&(distance, _)| distance)?;
    Some(class)
}

fn favour_of(entry: &PoolEntry, class: WeightClass, style: &FormationStyle) -> f64 {
    let for_weight = match (WeightClass::of(&entry.design) as u8).abs_diff(class as u8) {
        0 => FAVOUR,
        1 => 1.0,
        _ => 1.0 / FAVOUR,
    };
    let has_role = entry.roles.iter().any(|role| style.roles.contains(role));
    if has_role { for_weight * FAVOUR } else { for_weight }
}

fn sample(pool: &DesignPool, dice: &mut Dice) -> Vec<Arc<Design>> {
    let draws = (0..DESIGNS_TO_CHOOSE_FROM).filter_map(|_| pool.draw(dice));
    draws.map(|entry| Arc::clone(&entry.design)).collect()
}

/// It is told from the units that were drawn, since the budget may have overruled the class that was meant.
fn character_of(entrants: &[Entrant], style: &FormationStyle) -> String {
    let meks = entrants.iter().filter(|entrant| entrant.design.kind() == UnitKind::Mek);
    let tons: Vec<_> = meks.map(|entrant| f64::from(entrant.design.tons().whole())).collect();
    let class = WeightClass::of_ground_unit((tons.iter().sum::<f64>() / tons.len().max(1) as f64) as u16);
    let lacks_its_support = tons.len() == entrants.len() && style.roles.is_empty();
    let role = if lacks_its_support { "battle" } else { &style.name };
    format!("{} {role}", <&str>::from(class))
}
