//! The used machines and the people that are to be had this month.

use std::sync::Arc;

use super::{Person, RATES, Roster, Trade};
use crate::dice::Dice;
use crate::money::CBills;
use crate::unit::{Design, Experience, UnitKind};

const FEWEST_OF_EACH: usize = 6;
/// The market has one more machine and one more candidate for this many machines that the force owns.
const MACHINES_FOR_A_FURTHER_LOT: usize = 8;
const MOST_OF_EACH: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stock {
    pub lots: Vec<Lot>,
    pub candidates: Vec<Person>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lot {
    pub design: Arc<Design>,
    pub price: CBills,
}

impl Stock {
    /// Half of it suits the kinds of unit that the roster has; the rest is Meks, other kinds and support trades.
    pub fn roll<'a>(roster: &Roster, designs: impl Fn(UnitKind) -> Vec<&'a Arc<Design>>, dice: &mut Dice) -> Self {
        let owned: Vec<_> = roster.machines().map(|(_, machine)| machine.design.kind()).collect();
        let shelves = UnitKind::ALL.map(designs);
        let mut stock = Self::default();
        for nth in 0..(FEWEST_OF_EACH + owned.len() / MACHINES_FOR_A_FURTHER_LOT).min(MOST_OF_EACH) {
            let kinds: &[UnitKind] = [&[UnitKind::Mek], &owned[..], &UnitKind::ALL, &owned][nth % 4];
            let kind = dice.pick(kinds).copied().unwrap_or(UnitKind::Mek);
            if let Some(&design) = dice.pick(&shelves[kind as usize]) {
                let percent = dice.between(RATES.market_percent.0, RATES.market_percent.1);
                stock.lots.push(Lot {
                    design: design.clone(),
                    price: design.price().percent(percent),
                });
            }
            let support = dice.pick(&Trade::SUPPORT).copied().filter(|_| nth % 4 >= 2);
            let trade = support.unwrap_or(Trade::Crew(kind));
            let experience = Self::roll_experience(dice.two_d6());
            stock.candidates.push(Person::recruit(trade, experience, dice));
        }
        stock
    }

    /// What a roll of two dice, with its modifiers, makes of a person or a force.
    pub fn roll_experience(roll: i16) -> Experience {
        match roll {
            ..=5 => Experience::Green,
            6..=9 => Experience::Regular,
            10..=11 => Experience::Veteran,
            _ => Experience::Elite,
        }
    }
}
