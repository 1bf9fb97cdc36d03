//! Seeded dice and exact 2d6 odds.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// A seed from the operating system, for when the player names none.
    #[expect(clippy::disallowed_methods, reason = "this is the one source of fresh seeds")]
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// The same text always gives the same seed.
    pub fn of_text(text: &str) -> Self {
        text.bytes().fold(Self(0), |seed, byte| seed.branch(byte.into()))
    }

    /// The `n`th of a family of unrelated seeds, so that runs can be made in any order.
    pub fn branch(self, n: u64) -> Self {
        let Self(scrambled) = Dice::new(self).seed();
        Dice::new(Self(scrambled.wrapping_add(n))).seed()
    }
}

/// A xoshiro256++ generator. It is written out here because its state is part of a save, which no upgrade of a library
/// may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice {
    state: [u64; 4],
}

impl Dice {
    /// Spreads the seed over the state with SplitMix64, as the generator's authors advise.
    pub fn new(seed: Seed) -> Self {
        let mut counter = seed.0;
        let state = std::array::from_fn(|_| {
            counter = counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mut word = counter;
            word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^ (word >> 31)
        });
        Self { state }
    }

    /// It is `None` for a state of all zeros, which the generator would never leave.
    pub fn with_state(state: [u64; 4]) -> Option<Self> {
        (state != [0; 4]).then_some(Self { state })
    }

    pub fn state(&self) -> [u64; 4] {
        self.state
    }

    pub fn seed(&mut self) -> Seed {
        Seed(self.next_word())
    }

    fn next_word(&mut self) -> u64 {
        let state = &mut self.state;
        let word = state[0].wrapping_add(state[3]).rotate_left(23).wrapping_add(state[0]);
        let shifted = state[1] << 17;
        state[2] ^= state[0];
        state[3] ^= state[1];
        state[1] ^= state[2];
        state[0] ^= state[3];
        state[2] ^= shifted;
        state[3] = state[3].rotate_left(45);
        word
    }

    /// A number in `0..bound`, or 0 if that is empty.
    pub fn below(&mut self, bound: usize) -> usize {
        // Multiplying and keeping the high half scales the word to the range without a division.
        ((u128::from(self.next_word()) * bound as u128) >> 64) as usize
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: i16, high: i16) -> i16 {
        low + self.below((high - low + 1).max(0) as usize) as i16
    }

    pub fn d6(&mut self) -> i16 {
        self.between(1, 6)
    }

    pub fn two_d6(&mut self) -> i16 {
        self.d6() + self.d6()
    }

    pub fn roll_against(&mut self, needed: i16) -> Roll {
        Roll {
            needed,
            rolled: self.two_d6(),
        }
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// Gives the place of one of the weights, each with a chance in proportion to it. There is none if all are 0.
    pub fn pick_weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let total = weights.iter().fold(0_usize, |sum, &weight| sum.saturating_add(weight));
        let mut roll = self.below(total);
        for (index, &weight) in weights.iter().enumerate() {
            if roll < weight {
                return Some(index);
            }
            roll -= weight;
        }
        None
    }

    /// `chance` runs from 0 to 1.
    pub fn happens(&mut self, chance: f64) -> bool {
        const STEPS: usize = 1_000_000;
        (self.below(STEPS) as f64) < chance * STEPS as f64
    }
}

/// A 2d6 roll and the number that it had to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub needed: i16,
    pub rolled: i16,
}

impl Roll {
    pub fn passed(self) -> bool {
        self.rolled >= self.needed
    }
}

/// The highest number that 2d6 can reach.
pub const HIGHEST_ROLL: i16 = 12;

/// The chance that 2d6 comes to `needed` or more.
pub fn chance(needed: i16) -> f32 {
    // Of the 36 ways in which two dice fall, so many reach 2, 3 and so on up to 13.
    const WAYS_TO_REACH: [f32; 12] = [36., 35., 33., 30., 26., 21., 15., 10., 6., 3., 1., 0.];
    WAYS_TO_REACH[(needed.clamp(2, HIGHEST_ROLL + 1) - 2) as usize] * (1.0 / 36.0)
}

/// The chance that 2d6 comes to exactly `roll`.
pub fn chance_of_exactly(roll: i16) -> f32 {
    chance(roll) - chance(roll + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_xoshiro_256_plus_plus() {
        use rand::{Rng, SeedableRng};

        assert_eq!(Dice::new(Seed(42)).seed(), Seed(15_021_278_609_987_233_951));
        for seed in [0, 42, u64::MAX] {
            let mut ours = Dice::new(Seed(seed));
            let mut theirs = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
            for _ in 0..100 {
                assert_eq!(ours.next_word(), theirs.next_u64());
            }
        }
    }

    #[test]
    fn odds_are_those_of_counting_all_pairs() {
        for needed in -3..20 {
            let ways = (1..=6)
                .flat_map(|a| (1..=6).map(move |b| a + b))
                .filter(|&sum| sum >= needed)
                .count();
            assert!((chance(needed) - ways as f32 / 36.0).abs() < 1e-6, "{needed}");
        }
    }

    #[test]
    fn rolls_follow_the_odds() {
        let mut dice = Dice::new(Seed(1));
        for needed in 2..=13 {
            let passed = (0..20_000).filter(|_| dice.roll_against(needed).passed()).count();
            assert!((passed as f32 / 20_000.0 - chance(needed)).abs() < 0.015, "{needed}");
        }
    }

    #[test]
    fn neighbouring_seeds_share_no_branches() {
        let mut seeds: Vec<_> = (0..20)
            .flat_map(|root| (0..50).map(move |n| Seed(root).branch(n).0))
            .collect();
        seeds.sort_unstable();
        seeds.dedup();
        assert_eq!(seeds.len(), 1000);
    }
}
