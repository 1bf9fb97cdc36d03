//! Where the window gets the seed of a new campaign or a skirmish.

#![expect(
    clippy::disallowed_methods,
    reason = "the window chooses its seeds here and nowhere else"
)]

use crate::dice::Seed;

pub fn fresh() -> Seed {
    #[cfg(test)]
    return tests::fresh_seed();
    #[cfg(not(test))]
    Seed::random()
}

/// A test's seeds are random too. The first is printed, so that a failure can be repeated.
#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use crate::dice::{Dice, Seed};

    const VARIABLE: &str = "MUSTER_SEED";

    thread_local! {
        /// Each test has a thread of its own, and so dice of its own.
        static DICE: RefCell<Dice> = RefCell::new(Dice::new(seed_of_this_test()));
    }

    pub fn fresh_seed() -> Seed {
        DICE.with_borrow_mut(Dice::seed)
    }

    fn seed_of_this_test() -> Seed {
        let seed = match std::env::var(VARIABLE) {
            Ok(number) => Seed(number.parse().expect("the seed is a whole number")),
            Err(_) => Seed::random(),
        };
        println!("This test is random. To repeat it, set {VARIABLE}={}", seed.0);
        seed
    }
}
