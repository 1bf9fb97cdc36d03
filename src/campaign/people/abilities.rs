//! Special abilities, which are offered for feats and fit the machine in which those were done.

use super::Deed;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Refusal};
use crate::dice::{Dice, Seed};
use crate::roster::{LIVES, PersonId};
use crate::unit::{Ability, Design};

impl Campaign {
    /// A crew deserves as many abilities as it has done feats. Returns whether it is offered one now.
    pub(super) fn reward_feats(&mut self, id: PersonId, kills: u16, design: &Design, seed: Seed) -> bool {
        let Some(pilot) = self.roster().person(id) else {
            return false;
        };
        let feats = LIVES.feats_for_abilities.iter();
        let deserved = feats.filter(|feat| feat.is_done(pilot, kills, 0)).count();
        let is_due = pilot.offered_abilities.is_empty() && pilot.abilities.iter().count() < deserved;
        is_due && self.offer_abilities(id, design, seed)
    }

    /// Draws a few that are of use in this design, for the player to choose from. Returns whether there were any.
    pub(in crate::campaign) fn offer_abilities(&mut self, id: PersonId, design: &Design, seed: Seed) -> bool {
        let Some(pilot) = self.live.roster.person_mut(id) else {
            return false;
        };
        let mut open = pilot.abilities.open_to(design);
        if open.is_empty() || pilot.abilities.iter().count() >= LIVES.most_abilities {
            return false;
        }
        let mut dice = Dice::new(seed);
        while open.len() > LIVES.abilities_in_an_offer {
            open.swap_remove(dice.below(open.len()));
        }
        pilot.offered_abilities = open.into_iter().collect();
        let news = format!("{} has earned a special ability.", pilot.name);
        self.note(news);
        true
    }

    pub(in crate::campaign) fn check_ability_is_offered(&self, id: PersonId, ability: Ability) -> Result<(), Refusal> {
        require(self.person(id)?.offered_abilities.has(ability), || Refusal::NotOffered)
    }

    pub(in crate::campaign) fn learn_ability(&mut self, id: PersonId, ability: Ability) -> Result<(), Refusal> {
        let pilot = self.live.roster.person_mut(id).ok_or(Refusal::Gone)?;
        pilot.abilities = pilot.abilities.with(ability);
        pilot.offered_abilities = Default::default();
        let news = format!("{} has learned the ability {}.", pilot.name, ability.name());
        self.note(news);
        self.record_deed(id, Deed::Note(format!("Learned the ability {}", ability.name())));
        Ok(())
    }
}
