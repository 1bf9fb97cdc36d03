//! A person's years: their age, their feats, their rank, their leadership and their retirement.

use jiff::civil::Date;
use serde::Deserialize;
use strum::IntoEnumIterator;

use super::{LIVES, Person, RATES, Rank, Trade};

/// Something that is done in battle, or over many of them.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Feat {
    Battles(u32),
    Kills(u32),
    KillsInABattle(u16),
    /// So many hits were taken in one battle.
    Hits(u8),
}

impl Feat {
    /// `person` has been credited with the battle that brought these kills and hits.
    pub fn is_done(self, person: &Person, kills: u16, hits: u8) -> bool {
        match self {
            Self::Battles(least) => person.battles >= least,
            Self::Kills(least) => person.kills >= least,
            Self::KillsInABattle(least) => kills >= least,
            Self::Hits(least) => hits >= least,
        }
    }
}

/// Counts whole years, as an age is counted.
pub fn years_between(birthday: Date, day: Date) -> i16 {
    let is_birthday_to_come = (day.month(), day.day()) < (birthday.month(), birthday.day());
    (day.year() - birthday.year() - i16::from(is_birthday_to_come)).max(0)
}

impl Person {
    pub const MOST_LEADERSHIP: u8 = 3;

    pub fn age(&self, today: Date) -> Option<i16> {
        Some(years_between(self.birthday?, today))
    }

    /// The age from which they may give notice. Those who have no duty never do.
    pub fn retiring_age(&self, is_clan: bool) -> Option<i16> {
        let ages = &LIVES.retiring_age;
        match self.trade {
            Trade::Inactive(_) => None,
            Trade::Crew(_) | Trade::Hand(_) if is_clan => Some(ages.clan_warrior),
            Trade::Crew(_) | Trade::Hand(_) => Some(ages.crew),
            _ => Some(ages.others),
        }
    }

    pub fn is_officer(&self) -> bool {
        self.rank >= Rank::Lieutenant
    }

    /// Adds a battle to their figures, and returns whether it has earned them a higher rank, up to `highest`.
    pub fn credit_battle(&mut self, kills: u16, highest: Rank) -> bool {
        self.battles = self.battles.saturating_add(1);
        self.kills = self.kills.saturating_add(kills.into());
        self.earn(RATES.for_a_battle + RATES.for_a_kill * u32::from(kills));
        // A rank comes only with the very battle that earns it, so that a demotion lasts until the next such battle.
        let earned_ranks = Rank::iter().filter(|&rank| rank > Rank::Trooper);
        for (rank, &battles) in earned_ranks.zip(&RATES.battles_for_rank) {
            if battles == self.battles && rank > self.rank && rank <= highest {
                self.rank = rank;
                return true;
            }
        }
        false
    }

    /// The experience points that the next level costs; `None` at the highest.
    pub fn leadership_cost(&self) -> Option<u32> {
        LIVES.leadership_costs.get(usize::from(self.leadership)).copied()
    }
}
