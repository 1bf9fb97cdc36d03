//! The used machines and the people that are to be had this month.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Person, Roster, Trade};
use crate::dice::Dice;
use crate::money::CBills;
use crate::unit::{Design, Experience, UnitKind};

const FEWEST_OF_EACH: usize = 6;
/// The market has one more machine and one more candidate for this many machines that the force owns.
const MACHINES_FOR_A_FURTHER_LOT: usize = 8;
/// A large force draws dealers, and has at least one of each for this many machines.
const MACHINES_FOR_A_LOT: usize = 2;
const MOST_OF_EACH: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LotId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CandidateId(pub(crate) u32);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MarketStock {
    pub lots: BTreeMap<LotId, Lot>,
    pub candidates: BTreeMap<CandidateId, Person>,
    /// No id is given out twice, so a command for last month's lot cannot buy another.
    pub(crate) last_id: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lot {
    pub design: Arc<Design>,
    pub price: CBills,
}

impl MarketStock {
    /// Rolls the kind of each of a month's lots, and the trade of each of its candidates. Half of them suit the kinds of
    /// unit that the roster has; the rest are Meks, other kinds and support trades. `percent` scales their number.
    pub fn roll_wants(roster: &Roster, percent: usize, dice: &mut Dice) -> Vec<(UnitKind, Trade)> {
        let owned: Vec<_> = roster.machines().map(|(_, machine)| machine.design.kind()).collect();
        let usual_size = FEWEST_OF_EACH + owned.len() / MACHINES_FOR_A_FURTHER_LOT;
        let size = usual_size.max(owned.len() / MACHINES_FOR_A_LOT) * percent / 100;
        // Each row has the kinds that a lot is drawn from, and whether the candidate who comes with it has a
        // support trade.
        let pattern: [(&[UnitKind], bool); 4] = [
            (&[UnitKind::Mek], false),
            (&owned, false),
            (&UnitKind::ALL, true),
            (&owned, true),
        ];
        let mut wants = Vec::new();
        for (kinds, is_support) in pattern.into_iter().cycle().take(size.min(MOST_OF_EACH)) {
            let kind = dice.pick(kinds).copied().unwrap_or(UnitKind::Mek);
            let trade = match dice.pick(&Trade::SUPPORT) {
                Some(&support_trade) if is_support => support_trade,
                _ => Trade::Crew(kind),
            };
            wants.push((kind, trade));
        }
        wants
    }

    pub fn clear(&mut self) {
        self.lots.clear();
        self.candidates.clear();
    }

    pub fn add(&mut self, lot: Option<Lot>, candidate: Person) {
        self.last_id += 1;
        if let Some(lot) = lot {
            self.lots.insert(LotId(self.last_id), lot);
        }
        self.candidates.insert(CandidateId(self.last_id), candidate);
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
