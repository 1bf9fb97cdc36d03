//! Fatigue and lasting wounds, and what they do to a crew's skills.

use std::fmt;

use jiff::civil::Date;
use serde::Deserialize;

use super::{LIVES, Person};
use crate::dice::Dice;
use crate::unit::Skills;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weariness {
    Fresh,
    Tired,
    Exhausted,
}

/// A wound that stays until it is treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Injury {
    Eye,
    Leg,
    Lungs,
    /// Unlike the others, this also passes with a victory.
    Nerves,
}

impl Weariness {
    fn of(fatigue: u8) -> Self {
        if fatigue > LIVES.fatigue.exhausted {
            Self::Exhausted
        } else if fatigue > LIVES.fatigue.tired {
            Self::Tired
        } else {
            Self::Fresh
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Fresh => "no penalty",
            Self::Tired => "piloting a point worse",
            Self::Exhausted => "both skills a point worse",
        }
    }
}

impl fmt::Display for Weariness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fresh => "fresh",
            Self::Tired => "tired",
            Self::Exhausted => "exhausted",
        })
    }
}

impl Injury {
    const FROM_BATTLE: [Self; 3] = [Self::Eye, Self::Leg, Self::Lungs];

    /// The name is as it stands within a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Eye => "a damaged eye",
            Self::Leg => "a stiff leg",
            Self::Lungs => "scarred lungs",
            Self::Nerves => "shaken nerves",
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Eye => "gunnery a point worse",
            Self::Leg => "piloting a point worse",
            Self::Lungs => "battles tire more",
            Self::Nerves => "gunnery a point worse until a victory",
        }
    }
}

impl Person {
    pub fn weariness(&self) -> Weariness {
        Weariness::of(self.fatigue)
    }

    /// The days of rest until fatigue costs them nothing.
    pub fn days_until_fresh(&self) -> u8 {
        self.fatigue.saturating_sub(LIVES.fatigue.tired)
    }

    /// The skills that they would fight with today.
    pub fn fighting_skills(&self) -> Skills {
        if self.fatigue == 0 && self.injuries.is_empty() {
            return self.skills;
        }
        let weariness = self.weariness();
        let has = |injury| self.injuries.contains(&injury);
        let worsened = |skill: u8, causes: &[bool]| {
            let points = causes.iter().filter(|&&holds| holds).count() as u8;
            skill.saturating_add(points).min(Skills::WORST)
        };
        let is_exhausted = weariness == Weariness::Exhausted;
        Skills {
            gunnery: worsened(
                self.skills.gunnery,
                &[is_exhausted, has(Injury::Eye), has(Injury::Nerves)],
            ),
            piloting: worsened(self.skills.piloting, &[weariness >= Weariness::Tired, has(Injury::Leg)]),
        }
    }

    pub fn tire(&mut self, days: u8) {
        self.fatigue = self.fatigue.saturating_add(days).min(LIVES.fatigue.most);
    }

    /// The fatigue that a battle today would add.
    pub fn strain_of_battle(&self, today: Date) -> u8 {
        let rates = &LIVES.fatigue;
        let mut days = rates.for_a_battle;
        if self.age(today).is_some_and(|age| age >= rates.older_age) {
            days += rates.for_the_frail;
        }
        if self.injuries.contains(&Injury::Lungs) {
            days += rates.for_the_frail;
        }
        days
    }

    /// Rolls for what so many hits in one battle leave behind, and returns any injury that is new.
    pub fn risk_injury(&mut self, hits: u8, dice: &mut Dice) -> Option<Injury> {
        let chance = *LIVES.injury_chances.get(usize::from(hits))?;
        if !dice.percent(chance) {
            return None;
        }
        let &injury = dice.pick(&Injury::FROM_BATTLE)?;
        self.injuries.insert(injury).then_some(injury)
    }
}
