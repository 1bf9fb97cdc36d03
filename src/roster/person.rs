//! One person: trade, rank, skills, experience and wounds.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Deserialize;

use super::{ByExperience, Injury, PersonId, Profile, RATES};
use crate::dice::{Dice, HIGHEST_ROLL};
use crate::money::CBills;
use crate::unit::{Abilities, Ability, Experience, Skills, UnitKind};

/// With this many hits a person is kept off duty.
const UNFIT_FROM: u8 = 3;
const MACHINES_FOR_A_TECHNICIAN: usize = 2;
/// A force wants doctors enough to tend one patient for this many machines.
const MACHINES_FOR_A_PATIENT: usize = 2;
/// The number to reach on two dice in a support trade.
const USUAL_CRAFT: ByExperience<u8> = ByExperience {
    green: 9,
    regular: 7,
    veteran: 6,
    elite: 5,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Trade {
    /// For anything but a Mek, a ProtoMek or a fighter, the one person stands for the whole crew or squad.
    Crew(UnitKind),
    Technician,
    Doctor,
    Administrator,
    /// This and those below come only with an imported force, and are neither hired nor paid on their own.
    /// A hand is one of the crew or squad that its leader stands for.
    Hand(UnitKind),
    /// An assistant works for the technicians or the doctors.
    Assistant,
    Inactive(Inactive),
}

/// Why someone on the roll has no duty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Inactive {
    Dependant,
    Prisoner,
    Missing,
    Departed,
    Dead,
}

impl Trade {
    pub const SUPPORT: [Self; 3] = [Self::Technician, Self::Doctor, Self::Administrator];

    /// Lists the trades that can be hired.
    pub fn all() -> impl Iterator<Item = Self> {
        UnitKind::ALL.into_iter().map(Self::Crew).chain(Self::SUPPORT)
    }

    pub fn is_crew(self) -> bool {
        matches!(self, Self::Crew(_))
    }

    pub fn skills(self) -> &'static [Skill] {
        match self {
            Self::Crew(_) => &[Skill::Gunnery, Skill::Piloting],
            Self::Technician | Self::Doctor | Self::Administrator => &[Skill::Craft],
            Self::Hand(_) | Self::Assistant | Self::Inactive(_) => &[],
        }
    }

    /// How many of a support trade a force of so many machines should have.
    pub fn wanted_for(self, machines: usize) -> usize {
        match self {
            Self::Crew(_) | Self::Hand(_) | Self::Assistant | Self::Inactive(_) => 0,
            Self::Technician => machines.div_ceil(MACHINES_FOR_A_TECHNICIAN),
            Self::Doctor => machines.div_ceil(MACHINES_FOR_A_PATIENT * RATES.patients_for_a_doctor),
            Self::Administrator => machines.div_ceil(RATES.machines_for_an_administrator.regular),
        }
    }

    /// The fee for a green recruit of this trade.
    pub fn recruiting_fee(self) -> CBills {
        self.salary(Experience::Green).times(RATES.months_of_pay_to_hire)
    }

    fn salary(self, experience: Experience) -> CBills {
        RATES
            .salaries
            .get(&self)
            .copied()
            .unwrap_or_default()
            .percent(RATES.salary_percent.of(experience))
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
            Self::Doctor => "Doctor",
            Self::Administrator => "Administrator",
            Self::Hand(UnitKind::Infantry) => "Soldier",
            Self::Hand(UnitKind::BattleArmor) => "Armoured trooper",
            Self::Hand(_) => "Crew member",
            Self::Assistant => "Assistant",
            Self::Inactive(Inactive::Dependant) => "Dependant",
            Self::Inactive(Inactive::Prisoner) => "Prisoner",
            Self::Inactive(Inactive::Missing) => "Missing",
            Self::Inactive(Inactive::Departed) => "Left the force",
            Self::Inactive(Inactive::Dead) => "Deceased",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Gunnery,
    Piloting,
    /// The one skill of a technician, a doctor or an administrator.
    Craft,
}

impl Skill {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gunnery => "gunnery",
            Self::Piloting => "piloting",
            Self::Craft => "craft",
        }
    }

    /// The best figure that training can bring it to.
    fn best(self) -> u8 {
        match self {
            Self::Gunnery => 0,
            Self::Piloting => 1,
            Self::Craft => 3,
        }
    }

    pub fn worst(self) -> u8 {
        if self == Self::Craft {
            HIGHEST_ROLL as u8
        } else {
            Skills::WORST
        }
    }
}

/// A grade. Each faction has its own titles for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
pub enum Rank {
    Civilian,
    Trooper,
    Corporal,
    Sergeant,
    Lieutenant,
    Captain,
    Major,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub name: String,
    pub trade: Trade,
    pub rank: Rank,
    pub skills: Skills,
    /// The number to reach on two dice in a support trade.
    pub craft: u8,
    /// These have been earned, and not yet spent on a skill.
    pub experience_points: u32,
    pub wounds: u8,
    /// These days count toward healing the next hit.
    pub days_rested: u8,
    pub battles: u32,
    pub kills: u32,
    /// A campaign gives one to anyone who joins it without.
    pub birthday: Option<Date>,
    /// It is shared, so that a copy of the roster copies no biographies.
    pub profile: Arc<Profile>,
    /// It runs from 0 up, and unlike the other skills is better when higher.
    pub leadership: u8,
    pub abilities: Abilities,
    /// They have earned one of these, and the choice is still to be made.
    pub offered_abilities: Abilities,
    /// The days of rest that it would take to shed all of it.
    pub fatigue: u8,
    pub injuries: BTreeSet<Injury>,
    /// The day from which they leave, if they have given notice.
    pub retires_on: Option<Date>,
    /// A prisoner is off the roster, and keeps here the id that their record is under.
    pub former_id: Option<PersonId>,
}

impl Person {
    pub const MOST_WOUNDS: u8 = 5;

    /// Makes someone with just the skills that go with that experience.
    pub fn new(name: String, trade: Trade, experience: Experience) -> Self {
        Self {
            name,
            trade,
            rank: match experience {
                _ if !trade.is_crew() => Rank::Civilian,
                Experience::Green | Experience::Regular => Rank::Trooper,
                Experience::Veteran => Rank::Corporal,
                Experience::Elite => Rank::Sergeant,
            },
            skills: experience.usual_skills(),
            craft: USUAL_CRAFT.of(experience),
            experience_points: 0,
            wounds: 0,
            days_rested: 0,
            battles: 0,
            kills: 0,
            birthday: None,
            profile: Arc::default(),
            leadership: 0,
            abilities: Abilities::default(),
            offered_abilities: Abilities::default(),
            fatigue: 0,
            injuries: BTreeSet::new(),
            retires_on: None,
            former_id: None,
        }
    }

    pub fn recruit(name: String, trade: Trade, experience: Experience, dice: &mut Dice) -> Self {
        let skills = if trade.is_crew() {
            experience.roll_skills(dice)
        } else {
            experience.usual_skills()
        };
        Self {
            skills,
            ..Self::new(name, trade, experience)
        }
    }

    /// Gives the name with the callsign in it.
    pub fn full_name(&self) -> String {
        self.profile.name_with_callsign(&self.name)
    }

    /// Their experience is judged by the skills of their own trade.
    pub fn experience(&self) -> Experience {
        if matches!(self.trade, Trade::Crew(_) | Trade::Hand(_)) {
            return self.skills.experience();
        }
        [Experience::Elite, Experience::Veteran, Experience::Regular]
            .into_iter()
            .find(|&experience| self.craft <= USUAL_CRAFT.of(experience))
            .unwrap_or(Experience::Green)
    }

    /// Gives "veteran MekWarrior", or the trade alone for one that has no skill to be judged by.
    pub fn calling(&self) -> String {
        match self.trade {
            Trade::Inactive(_) => self.trade.to_string(),
            _ => format!("{} {}", self.experience(), self.trade),
        }
    }

    /// What they make of a machine's Battle Value when they are well, in percent, if all their abilities fit it.
    pub fn value_percent(&self) -> u32 {
        let from_abilities: u32 = self.abilities.iter().map(Ability::value_percent).sum();
        self.skills.value_percent() * (100 + from_abilities) / 100
    }

    /// Gives "4/5" for a crew, or "7+" for a craft.
    pub fn skill_figures(&self) -> String {
        match self.trade {
            Trade::Crew(_) | Trade::Hand(_) => self.skills.to_string(),
            Trade::Inactive(_) => "–".into(),
            _ => format!("{}+", self.craft),
        }
    }

    pub fn skill(&self, skill: Skill) -> u8 {
        match skill {
            Skill::Gunnery => self.skills.gunnery,
            Skill::Piloting => self.skills.piloting,
            Skill::Craft => self.craft,
        }
    }

    pub fn skill_mut(&mut self, skill: Skill) -> &mut u8 {
        match skill {
            Skill::Gunnery => &mut self.skills.gunnery,
            Skill::Piloting => &mut self.skills.piloting,
            Skill::Craft => &mut self.craft,
        }
    }

    /// The experience points that would better it by one; `None` if it is at its best, or not of their trade.
    pub fn training_cost(&self, skill: Skill) -> Option<u32> {
        if !self.trade.skills().contains(&skill) {
            return None;
        }
        // The table of costs starts at the best figure that a skill can have.
        let next_figure = self.skill(skill).checked_sub(1)?;
        let row = next_figure.checked_sub(skill.best())?;
        let costs = &RATES.training_costs;
        let cost = *costs.get(usize::from(row)).or(costs.last())?;
        Some(if skill == Skill::Piloting { cost / 2 } else { cost })
    }

    /// Does nothing unless they have the experience points.
    pub fn train(&mut self, skill: Skill) {
        if let Some(cost) = self.training_cost(skill)
            && cost <= self.experience_points
        {
            self.experience_points -= cost;
            *self.skill_mut(skill) -= 1;
        }
    }

    pub fn earn(&mut self, points: u32) {
        self.experience_points = self.experience_points.saturating_add(points);
    }

    /// Only someone who was imported can be dead and on the roster.
    pub fn is_dead(&self) -> bool {
        self.trade == Trade::Inactive(Inactive::Dead)
    }

    pub fn is_fit(&self) -> bool {
        self.wounds < UNFIT_FROM
    }

    /// The salary is for one month.
    pub fn salary(&self) -> CBills {
        let percent = if self.is_officer() { RATES.officer_percent } else { 100 };
        self.trade.salary(self.experience()).percent(percent)
    }

    pub fn hiring_fee(&self) -> CBills {
        self.salary().times(RATES.months_of_pay_to_hire) + self.bounty()
    }

    /// A crew that is better than a regular asks this on being hired, by what its skill adds to Battle Value.
    pub fn bounty(&self) -> CBills {
        let percent_above_regular = self.skills.value_percent().saturating_sub(100);
        let rate = RATES.bounties.get(&self.trade).copied().unwrap_or_default();
        rate.times(percent_above_regular)
    }

    pub fn is_plausible(&self) -> bool {
        [Skill::Gunnery, Skill::Piloting, Skill::Craft]
            .into_iter()
            .all(|skill| self.skill(skill) <= skill.worst())
            && self.wounds <= Self::MOST_WOUNDS
            && self.leadership <= Self::MOST_LEADERSHIP
    }
}
