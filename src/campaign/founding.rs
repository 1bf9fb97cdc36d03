//! A new campaign.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use super::name::check_name;
use super::{Campaign, CampaignState, DesignSource, History, Incidents, Refusal, Solvency, WreckId};
use crate::battle::OptionalRules;
use crate::contract::{Difficulty, OfferId, Reputation, TERMS};
use crate::dice::{Dice, Seed};
use crate::force::{Faction, FormationTable, Toe};
use crate::money::{Account, CBills, LoanId};
use crate::roster::{Machine, MarketStock, Person, Rank, Roster, Trade};
use crate::scenario::Library;
use crate::unit::{Experience, UnitKind};

/// This percentage of a new force's crews are veterans, and the rest regulars.
const VETERAN_PERCENT: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter)]
pub enum ForceSize {
    Lance,
    #[default]
    Company,
    Battalion,
    Regiment,
}

impl ForceSize {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lance => "lance",
            Self::Company => "company",
            Self::Battalion => "battalion",
            Self::Regiment => "regiment",
        }
    }

    pub fn base_formations(self) -> u32 {
        match self {
            Self::Lance => 1,
            Self::Company => 3,
            Self::Battalion => 9,
            Self::Regiment => 27,
        }
    }
}

/// What a campaign is founded from.
#[derive(Clone, Debug)]
pub struct NewCampaign {
    pub name: String,
    pub faction: Faction,
    pub difficulty: Difficulty,
    pub units: Vec<(UnitKind, u32)>,
    pub seed: Seed,
    pub library: Library,
}

impl NewCampaign {
    /// A force of built-in Meks, at regular difficulty.
    pub fn new(name: &str, faction: Faction, size: ForceSize, seed: Seed) -> Self {
        let table = FormationTable::default();
        let meks = size.base_formations() * table.organisation(&faction.organisation).base().size;
        Self {
            name: name.into(),
            faction,
            difficulty: Difficulty::default(),
            units: vec![(UnitKind::Mek, meks)],
            seed,
            library: Library::default(),
        }
    }

    pub fn create(&self) -> Result<Campaign, Refusal> {
        check_name(&self.name)?;
        let table = FormationTable::default();
        let mut dice = Dice::new(self.seed);
        let mut roster = self.roll_roster(&mut dice);
        let mut toe = Toe::new(self.name.trim().into());
        toe.organise(&roster, table.organisation(&self.faction.organisation));
        appoint_officers(&toe, &mut roster);
        let capital = Self::capital(&roster).max(TERMS.least_capital);
        let mut campaign = self.open(Date::constant(self.faction.year, 1, 1), dice, toe, roster);
        campaign.book(Account::Capital, "Starting capital", capital);
        campaign.note(format!("{} was founded.", campaign.name()));
        campaign.muster_founders();
        campaign.open_for_business();
        if let Some(first) = campaign.live.offers.first_mut() {
            first.make_first_job(self.faction, &mut Dice::new(self.seed.branch(0)));
        }
        Ok(campaign)
    }

    /// The starting cash is a share of the price of the machines, in whole thousands.
    pub(super) fn capital(roster: &Roster) -> CBills {
        let price: CBills = roster.machines().map(|(_, machine)| machine.design.price()).sum();
        CBills(price.percent(TERMS.capital).0 / 1_000 * 1_000)
    }

    /// Makes the campaign, with no money, offers or markets yet.
    pub(super) fn open(&self, date: Date, dice: Dice, toe: Toe, roster: Roster) -> Campaign {
        let live = CampaignState {
            name: self.name.trim().into(),
            faction: self.faction,
            difficulty: self.difficulty,
            date,
            incidents: Incidents::beside(&dice),
            dice,
            rules: OptionalRules {
                leaping: true,
                ..OptionalRules::default()
            },
            livery: Default::default(),
            uses_boards: false,
            organisation: None,
            table: FormationTable::default(),
            toe,
            orders: BTreeMap::new(),
            roster,
            appointments: BTreeMap::new(),
            offers: Vec::new(),
            last_offer: OfferId::default(),
            contracts: Vec::new(),
            operations: BTreeMap::new(),
            reputation: Reputation::default(),
            stock: MarketStock::default(),
            loans: BTreeMap::new(),
            last_loan: LoanId::default(),
            solvency: Solvency::Sound,
            worth_books: None,
            spent_reserves: BTreeMap::new(),
            delegated: BTreeSet::new(),
            is_game_master: false,
            pending_salvage: None,
            last_wreck: WreckId::default(),
            pending_battle: None,
        };
        Campaign {
            live,
            history: History::default(),
            design_source: DesignSource::BuiltIn,
            library: self.library.clone(),
            is_scratch_copy: false,
        }
    }

    fn roll_roster(&self, dice: &mut Dice) -> Roster {
        let mut roster = Roster::default();
        let catalogue = self.library.catalogue();
        for &(kind, count) in &self.units {
            let mut designs = catalogue.fielded_in(self.faction.year.unsigned_abs(), kind, self.faction.tech);
            // A kind that is asked for ahead of its time is still given.
            if designs.is_empty() {
                designs = catalogue.fielded(kind, self.faction.tech);
            }
            for _ in 0..count {
                let Some(&design) = dice.pick(&designs) else { break };
                let experience = if dice.percent(VETERAN_PERCENT) {
                    Experience::Veteran
                } else {
                    Experience::Regular
                };
                let crew = roster.add_person(Person::recruit(Trade::Crew(kind), experience, dice));
                let machine = roster.add_machine(Machine::new(Arc::clone(design)));
                roster.seat(crew, machine);
            }
        }
        for trade in Trade::SUPPORT {
            for _ in 0..trade.wanted_for(roster.machines().count()) {
                roster.add_person(Person::recruit(trade, Experience::Regular, dice));
            }
        }
        roster
    }
}

impl Campaign {
    pub(super) fn open_for_business(&mut self) {
        self.roll_offers();
        self.restock();
        self.record_balance();
    }
}

/// The first pilot of each formation leads it, and the very first leads them all.
fn appoint_officers(toe: &Toe, roster: &mut Roster) {
    let has_several_formations = toe.combat_formations().count() > 1;
    let leaders: Vec<_> = toe
        .combat_formations()
        .filter_map(|(_, formation)| roster.machine(*formation.members().first()?)?.crew())
        .collect();
    for (index, id) in leaders.into_iter().enumerate() {
        if let Some(leader) = roster.person_mut(id) {
            let leads_them_all = index == 0 && has_several_formations;
            leader.rank = if leads_them_all {
                Rank::Captain
            } else {
                Rank::Lieutenant
            };
        }
    }
}
