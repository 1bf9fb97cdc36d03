//! How much more than its Battle Value says, or how much less, the campaign would lose with each unit.

use crate::battle::Stake;
use crate::money::CBills;
use crate::roster::{Machine, Person, Roster};
use crate::unit::BattleValue;

const LEAST_STAKE: f64 = 60.0;
const MOST_STAKE: f64 = 200.0;
/// A crew counts for this many times its hiring fee, since the hall may have nobody as good.
const FEES_FOR_A_CREW: u8 = 2;
/// A crew counts for this much more with each ability, each level of leadership and each tally of kills.
const DISTINCTION: CBills = CBills(250_000);
const KILLS_IN_A_TALLY: u32 = 5;

/// Gives each machine's worth for its Battle Value, as a percentage of that of them all together.
pub(super) fn stakes<'a>(roster: &Roster, machines: impl Iterator<Item = &'a Machine>) -> Vec<Stake> {
    let holdings: Vec<_> = machines.map(|machine| Holding::of(roster, machine)).collect();
    let side = Holding {
        worth: holdings.iter().map(|holding| holding.worth).sum(),
        value: holdings.iter().map(|holding| holding.value).sum(),
    };
    holdings.iter().map(|holding| holding.stake_within(side)).collect()
}

/// One or more machines with their crews.
#[derive(Clone, Copy)]
struct Holding {
    worth: CBills,
    /// It is that of the designs alone, so that a better crew adds to the stake and does not water it down.
    value: BattleValue,
}

impl Holding {
    fn of(roster: &Roster, machine: &Machine) -> Self {
        let crew = roster.crew_of(machine).map_or(CBills::ZERO, worth_of_crew);
        Self {
            worth: machine.design.price() + crew,
            value: machine.design.value(),
        }
    }

    fn worth_for_its_value(self) -> f64 {
        self.worth.0.max(1) as f64 / f64::from(self.value.0.max(1))
    }

    fn stake_within(self, side: Self) -> Stake {
        let percent = 100.0 * self.worth_for_its_value() / side.worth_for_its_value();
        Stake(percent.clamp(LEAST_STAKE, MOST_STAKE).round() as u16)
    }
}

fn worth_of_crew(crew: &Person) -> CBills {
    let abilities = crew.abilities.iter().count() as u32;
    let distinctions = abilities + u32::from(crew.leadership) + crew.kills / KILLS_IN_A_TALLY;
    crew.hiring_fee().times(FEES_FOR_A_CREW) + DISTINCTION.times(distinctions)
}
