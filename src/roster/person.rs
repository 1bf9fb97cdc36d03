use std::fmt;

use serde::{Deserialize, Serialize};

use super::names::person_name;
use crate::dice::Dice;
use crate::money::CBills;
use crate::unit::{Experience, Skills, UnitKind};

const DAYS_TO_HEAL_A_HIT: u8 = 6;
/// With this many hits a pilot is kept off duty.
const UNFIT_FROM: u8 = 3;
const MONTHS_OF_PAY_TO_HIRE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trade {
    /// For anything but a Mek, a ProtoMek or a fighter, the one person stands for the whole crew or squad.
    Crew(UnitKind),
    Technician,
}

impl Trade {
    pub fn all() -> impl Iterator<Item = Self> {
        UnitKind::ALL.into_iter().map(Self::Crew).chain([Self::Technician])
    }

    /// A regular's, for a month.
    fn salary(self) -> CBills {
        CBills(match self {
            Self::Crew(UnitKind::Mek | UnitKind::Fighter) => 1_500,
            Self::Crew(UnitKind::Vehicle) => 3 * 900,
            Self::Crew(UnitKind::ProtoMek) => 960,
            Self::Crew(UnitKind::BattleArmor) => 4 * 960,
            Self::Crew(UnitKind::Infantry) => 21 * 750,
            Self::Crew(UnitKind::NonCombatant) => 2 * 1_000,
            Self::Technician => 800,
        })
    }

    pub fn hiring_fee(self) -> CBills {
        self.salary().times(MONTHS_OF_PAY_TO_HIRE)
    }
}

impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Crew(UnitKind::Mek) => "MekWarrior",
            Self::Crew(UnitKind::Vehicle) => "Vehicle commander",
            Self::Crew(UnitKind::Fighter) => "Fighter pilot",
            Self::Crew(UnitKind::ProtoMek) => "ProtoMek pilot",
            Self::Crew(UnitKind::BattleArmor) => "Squad leader",
            Self::Crew(UnitKind::Infantry) => "Platoon leader",
            Self::Crew(UnitKind::NonCombatant) => "Transport chief",
            Self::Technician => "Technician",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub trade: Trade,
    pub skills: Skills,
    pub wounds: u8,
    /// Toward healing the next hit.
    days_rested: u8,
    pub battles: u32,
    pub kills: u32,
}

impl Person {
    pub fn recruit(trade: Trade, experience: Experience, dice: &mut Dice) -> Self {
        let skills = if trade == Trade::Technician { experience.usual_skills() } else { experience.roll_skills(dice) };
        Self { name: person_name(dice), trade, skills, wounds: 0, days_rested: 0, battles: 0, kills: 0 }
    }

    pub fn is_fit(&self) -> bool {
        self.wounds < UNFIT_FROM
    }

    pub fn days_to_heal(&self) -> u32 {
        (u32::from(self.wounds) * u32::from(DAYS_TO_HEAL_A_HIT)).saturating_sub(self.days_rested.into())
    }

    /// For a month.
    pub fn salary(&self) -> CBills {
        self.trade.salary().percent([60, 100, 160, 320][self.skills.experience() as usize])
    }

    pub(super) fn rest(&mut self) {
        if self.wounds > 0 {
            self.days_rested = (self.days_rested + 1) % DAYS_TO_HEAL_A_HIT;
            self.wounds -= u8::from(self.days_rested == 0);
        }
    }

    pub(super) fn is_plausible(&self) -> bool {
        self.skills.gunnery.max(self.skills.piloting) <= Skills::WORST
            && self.wounds < 6
            && self.days_rested < DAYS_TO_HEAL_A_HIT
    }
}
