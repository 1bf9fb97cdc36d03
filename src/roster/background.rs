//! What a new person is given beside a name and skills: a birthday, a callsign, and the ways of a Clan.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::Date;

use super::{LIVES, Person, Rank, Trade};
use crate::dice::{Dice, Seed};

const YEARS_FOR_A_RANK: i16 = 2;
/// Someone who has a record of battles is taken to have fought so many in each year since they came of age.
const BATTLES_IN_A_YEAR: u32 = 6;
/// Nobody starts within this many years of the age for retiring.
const LEAST_YEARS_TO_SERVE: i16 = 2;

impl Person {
    /// Gives a seed that is the same whenever it is asked for, and has nothing to do with any other dice.
    pub fn own_seed(&self) -> Seed {
        let mixed = |sum: u64, letter: u8| sum.wrapping_mul(257).wrapping_add(letter.into());
        Seed(self.name.bytes().fold(0, mixed))
    }

    /// Gives them a birthday that suits their skill, their rank and their battles.
    pub fn roll_birthday(&mut self, today: Date, is_clan: bool, dice: &mut Dice) {
        let (youngest, oldest) = LIVES.ages.of(self.experience());
        let mut age = dice.between(youngest, oldest);
        let is_warrior = matches!(self.trade, Trade::Crew(_) | Trade::Hand(_));
        if !is_warrior {
            age += dice.between(0, LIVES.support_years);
        } else if is_clan {
            // The Clans' warriors reach the same skill in half the years.
            age = (age + LIVES.ages.green.0) / 2;
        }
        age += YEARS_FOR_A_RANK * (self.rank as i16 - Rank::Corporal as i16).max(0);
        let years_served = i16::try_from(self.battles / BATTLES_IN_A_YEAR).unwrap_or(i16::MAX);
        age = age.max(LIVES.ages.green.0.saturating_add(years_served));
        let retiring_age = self.retiring_age(is_clan).unwrap_or(LIVES.retiring_age.others);
        age = age.min(retiring_age - LEAST_YEARS_TO_SERVE - 1);
        let days = i64::from(dice.between(1, 360));
        self.birthday = Some(today.saturating_sub(i64::from(age).years()).saturating_sub(days.days()));
    }

    /// Gives them a callsign that is not yet taken, and adds it to those that are. Once all are, they get numbers.
    pub fn roll_callsign(&mut self, taken: &mut BTreeSet<String>, dice: &mut Dice) {
        let words = &LIVES.callsigns;
        let first = dice.below(words.len());
        for attempt in 0.. {
            let word = &words[(first + attempt) % words.len()];
            // The search for a number keeps to one word, so that it stays short in a very large force.
            let callsign = match attempt.checked_sub(words.len()) {
                None if taken.len() >= 2 * words.len() || taken.contains(word) => continue,
                None => word.clone(),
                Some(extra) => format!("{} {}", words[first], extra + 2),
            };
            if taken.insert(callsign.clone()) {
                Arc::make_mut(&mut self.profile).callsign = callsign;
                return;
            }
        }
    }

    /// A Clan's warrior is a point better at both skills, and goes by one name. `taken` gains that name.
    pub fn raise_in_a_clan(&mut self, taken: &mut BTreeSet<String>) {
        if !self.trade.is_crew() {
            return;
        }
        self.skills.gunnery = self.skills.gunnery.saturating_sub(1);
        self.skills.piloting = self.skills.piloting.saturating_sub(1).max(1);
        if let Some(name) = self.name.split(' ').find(|&name| !taken.contains(name)) {
            self.name = name.into();
        }
        taken.insert(self.name.clone());
    }

    /// Among the Clans, a second name is a Bloodname.
    pub fn has_one_name(&self) -> bool {
        !self.name.contains(' ')
    }
}
