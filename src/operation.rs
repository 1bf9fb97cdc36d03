//! One contract's war: its sectors, the enemy's order of battle, and what that enemy does next.
//!
//! The campaign gives an operation each day and each result. It answers with the battles that are coming, and with the
//! units that the enemy brings to each. It has dice of its own, so that nothing else in a campaign shifts its rolls.

mod audit;
mod battle_kind;
mod daily;
mod enemy;
mod goal;
mod line_up;
mod losses;
mod muster;
mod sector;
mod sighting;
mod tables;

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

pub use battle_kind::BattleKind;
pub use enemy::{Ace, AceFate, EnemyFormation, EnemyFormationId, EnemyStatus, EnemyUnit};
pub use goal::GoalProgress;
pub use line_up::{EnemyLineUp, EnemySeat};
pub use losses::{BattleNews, EnemyUnitEnd};
pub use sector::{Garrison, Sector, SectorId};
pub use sighting::{AttackRefusal, BattleCause, SightedBattle};
pub use tables::WAR;

use crate::contract::{Contract, MissionGoal, Morale};
use crate::dice::{Dice, Seed};
use crate::force::{Force, FormationId, FormationLevel};
use crate::roster::MachineId;
use crate::scenario::Library;
use crate::unit::BattleValue;

/// These are far above what any force in play is asked for. They bound the work that a save can cause.
const MOST_SECTORS: u64 = 1_000;
const MOST_ENEMY_FORMATIONS: u64 = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    pub(crate) dice: Dice,
    pub(crate) sectors: Vec<Sector>,
    /// The sector of each formation that counts toward the contract.
    pub(crate) stations: BTreeMap<FormationId, SectorId>,
    /// The Battle Value of each enemy formation when it is whole.
    pub(crate) formation_value: BattleValue,
    /// All that have come to the world. None is ever removed, so that an id names one for good.
    pub(crate) enemy: Vec<EnemyFormation>,
    /// One more formation lands on each of these days, and after them none.
    pub(crate) reinforcements: Vec<Date>,
    /// They are in order of date.
    pub(crate) sighted: Vec<SightedBattle>,
    pub(crate) quiet_until: Option<Date>,
    /// The enemy's losses, less a share of the force's own, in Battle Value. A garrison's rout starts it afresh.
    pub(crate) setbacks: i64,
    /// The formations that have landed since the start, or since a garrison's last rout.
    pub(crate) wave_size: u32,
    /// The Battle Value, when whole, of all the units that the enemy has lost.
    pub(crate) destroyed: BattleValue,
    /// The victories of the kind that the goal asks for.
    pub(crate) goal_victories: u32,
}

/// What an operation needs to know of the campaign around it.
#[derive(Clone, Copy)]
pub struct Theatre<'a> {
    pub contract: &'a Contract,
    pub force: Force<'a>,
    pub library: &'a Library,
    /// The enemy's own base formation.
    pub enemy_formation: &'a FormationLevel,
    /// The day on which each reserve that has fought is free again.
    pub spent_until: &'a BTreeMap<MachineId, Date>,
    pub today: Date,
}

impl Operation {
    /// A contract that is part of the way through gets the share of its enemy that fits the days left.
    pub fn begin(theatre: Theatre, seed: Seed) -> Self {
        let contract = theatre.contract;
        let required = contract.quote.requirement.required;
        let mut dice = Dice::new(seed);
        let is_held = !matches!(contract.offer.mission.goal, Some(MissionGoal::TakeSectors(_)));
        let sectors = Sector::roll(required.min(MOST_SECTORS), is_held, &mut dice);
        let mut operation = Self {
            dice,
            sectors,
            stations: BTreeMap::new(),
            formation_value: contract.quote.enemy_value,
            enemy: Vec::new(),
            reinforcements: Vec::new(),
            sighted: Vec::new(),
            quiet_until: None,
            setbacks: 0,
            wave_size: 0,
            destroyed: BattleValue(0),
            goal_victories: 0,
        };

        let first_day = contract.start().max(theatre.today);
        let days_left = i64::from((contract.end() - first_day).get_days()).max(1);
        let all_days = i64::from((contract.end() - contract.start()).get_days()).max(1);
        let whole_enemy = contract.offer.enemy_formations(required).min(MOST_ENEMY_FORMATIONS);
        let formations = (whole_enemy * days_left as u64).div_ceil(all_days as u64);
        let at_landing = formations.min(WAR.formations_at_landing * operation.sectors.len() as u64);
        for _ in 0..at_landing {
            operation.land_a_formation(theatre);
        }
        let later = (formations - at_landing) as i64;
        for place in 1..=later {
            // The last lands early enough to fight.
            let days = days_left * 4 / 5 * place / later;
            operation.reinforcements.push(first_day.saturating_add(days.days()));
        }
        operation.set_morale(contract.opening_morale, theatre);
        operation.station_formations(theatre, None);
        operation
    }

    /// A forecast must learn nothing of the real dice.
    pub fn use_other_dice(&mut self, seed: Seed) {
        self.dice = Dice::new(seed);
    }

    pub fn roll_seed(&mut self) -> Seed {
        self.dice.seed()
    }

    pub fn sectors(&self) -> impl Iterator<Item = (SectorId, &Sector)> {
        (0..).map(SectorId).zip(&self.sectors)
    }

    pub fn sector(&self, id: SectorId) -> Option<&Sector> {
        self.sectors.get(id.index())
    }

    pub fn enemy_formations(&self) -> impl Iterator<Item = (EnemyFormationId, &EnemyFormation)> {
        (0..).map(EnemyFormationId).zip(&self.enemy)
    }

    pub fn enemy_formation(&self, id: EnemyFormationId) -> Option<&EnemyFormation> {
        self.enemy.get(id.index())
    }

    pub fn reinforcements(&self) -> &[Date] {
        &self.reinforcements
    }

    pub fn sighted_battles(&self) -> &[SightedBattle] {
        &self.sighted
    }

    /// The day on which a garrison's quiet spell ends, if it is in one.
    pub fn quiet_until(&self) -> Option<Date> {
        self.quiet_until
    }

    /// The enemy's whole order of battle, with what is lost and what is still to come.
    pub fn whole_value(&self) -> BattleValue {
        let formations = self.enemy.len() + self.reinforcements.len();
        self.formation_value.share(formations as u32, 1)
    }

    pub fn destroyed_value(&self) -> BattleValue {
        self.destroyed
    }

    pub fn is_routed(&self) -> bool {
        self.morale() == Morale::Routed
    }
}
