//! Whom a design is tried against.

use std::sync::Arc;

use crate::battle::Entrant;
use crate::campaign::{Campaign, locale};
use crate::dice::Dice;
use crate::operation::{EnemyStatus, SectorId};
use crate::scenario::{Fielder, Locale, Opposition};
use crate::unit::{BattleValue, Catalogue, Experience, Tech, UnitKind};
use crate::universe::DesignPool;

/// So many designs are drawn by their shares, and a force is fitted to its budget from those.
const DESIGNS_TO_CHOOSE_FROM: usize = 60;
const USUAL_FORMATION: u32 = 4;

#[derive(Clone, Debug)]
pub struct Opponent {
    /// A typical enemy has none.
    name: Option<String>,
    meks: Arc<DesignPool>,
    experience: Experience,
    /// With none, it is a match for the formation that it meets.
    strength: Option<BattleValue>,
    /// The enemy's formations that have been seen. They fight half of the battles.
    known: Vec<Vec<Entrant>>,
    locale: Option<Locale>,
}

impl Opponent {
    /// Regulars in any Meks of that tech base and year, with the Battle Value of the formation that they meet.
    pub fn typical(catalogue: &Catalogue, tech: Tech, year: u16) -> Self {
        let mut designs = catalogue.fielded_in(year, UnitKind::Mek, tech);
        if designs.is_empty() {
            designs = catalogue.fielded(UnitKind::Mek, tech);
        }
        Self {
            name: None,
            meks: Arc::new(DesignPool::evenly(designs)),
            experience: Experience::Regular,
            strength: None,
            known: Vec::new(),
            locale: None,
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(super) fn locale(&self) -> Option<Locale> {
        self.locale
    }

    /// Gives the same enemy at the strength of whatever it meets.
    pub(super) fn matched(&self) -> Self {
        Self {
            strength: None,
            known: Vec::new(),
            ..self.clone()
        }
    }

    /// Gives the force for the field of that number.
    pub(super) fn force(&self, against: BattleValue, field: u64, dice: &mut Dice) -> Option<Vec<Entrant>> {
        if !self.known.is_empty() && field.is_multiple_of(2) {
            return Some(self.known[field as usize / 2 % self.known.len()].clone());
        }
        let mut designs = Vec::new();
        for _ in 0..DESIGNS_TO_CHOOSE_FROM {
            designs.push(&self.meks.draw(dice)?.design);
        }
        let opposition = Opposition {
            budget: self.strength.unwrap_or(against),
            experience: self.experience,
            formation_size: USUAL_FORMATION,
            designs: &designs,
            support: &[],
        };
        opposition.generate(dice)
    }
}

impl Campaign {
    pub fn typical_opponent(&self) -> Opponent {
        Opponent::typical(self.library().catalogue(), self.faction().tech, self.year())
    }

    /// The enemy of the contract in hand, on its world. It tells nothing that the player's scouts have not seen.
    pub fn present_opponent(&self) -> Option<Opponent> {
        let contract = self.battle_contract().or(self.contract())?;
        let offer = &contract.offer;
        let map = self.library().universe().map();
        let who = Fielder {
            faction: offer.enemy.key_on(map),
            experience: Some(offer.enemy_experience),
            place: map.system(&offer.world.id),
            date: self.date(),
        };
        let mut known = Vec::new();
        for (_, formation) in self.operation(offer.id).ok()?.enemy_formations() {
            if formation.status == EnemyStatus::Known && formation.units_lost == 0 && !formation.units.is_empty() {
                known.push(formation.units.iter().map(|unit| whole(unit.entrant())).collect());
            }
        }
        Some(Opponent {
            name: Some(offer.enemy.name.clone()),
            meks: self.library().fielded_or_any(who, UnitKind::Mek),
            experience: offer.enemy_experience,
            strength: Some(contract.quote.enemy_value),
            known,
            locale: Some(locale::of_sector(offer, SectorId(0))),
        })
    }
}

fn whole(entrant: Entrant) -> Entrant {
    Entrant {
        condition: entrant.design.fresh().clone(),
        ..entrant
    }
}
