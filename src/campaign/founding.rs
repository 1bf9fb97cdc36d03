//! A new campaign.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use super::name::check_name;
use super::refusal::require;
use super::{
    Campaign, CampaignState, DesignSource, History, Incidents, LAST_YEAR, Refusal, Setting, Solvency, WreckId,
};
use crate::battle::OptionalRules;
use crate::contract::{Difficulty, OfferId, Reputation, TERMS};
use crate::dice::{Dice, Seed};
use crate::force::{Faction, FormationTable, Toe};
use crate::money::{Account, CBills, LoanId};
use crate::roster::{Machine, MarketStock, Rank, Roster, Trade};
use crate::scenario::{Fielder, Library};
use crate::unit::{Experience, UnitKind};
use crate::universe::{Place, StarSystem, SystemId, new_year};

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
    /// It begins on the first day of this year.
    pub year: i16,
    /// With none, it begins at its faction's home.
    pub world: Option<SystemId>,
    pub units: Vec<(UnitKind, u32)>,
    pub seed: Seed,
    pub library: Library,
}

impl NewCampaign {
    /// A force of built-in Meks, at regular difficulty, in its faction's usual year.
    pub fn new(name: &str, faction: Faction, size: ForceSize, seed: Seed) -> Self {
        let table = FormationTable::default();
        let meks = size.base_formations() * table.organisation(&faction.organisation).base().size;
        Self {
            name: name.into(),
            faction,
            difficulty: Difficulty::default(),
            year: faction.year,
            world: None,
            units: vec![(UnitKind::Mek, meks)],
            seed,
            library: Library::default(),
        }
    }

    /// Gives the system at which it would begin, or the reason why there can be no such campaign.
    pub fn check_setting(&self) -> Result<&StarSystem, Refusal> {
        let year = self.year;
        require((1..LAST_YEAR).contains(&year), || Refusal::BadYear(LAST_YEAR - 1))?;
        check_there_are_meks(&self.library, year)?;
        let date = new_year(year);
        let map = self.library.universe().map();
        let key = self.faction.key;
        let faction = self.faction.name.clone();
        // A folder may date a faction otherwise than Muster does, and its usual year is still allowed.
        let usual = self.faction.year;
        if year != usual {
            let exists =
                self.faction.is_for_hire || map.factions().get(key).is_some_and(|record| record.is_active(date));
            if !exists {
                return Err(Refusal::NoSuchFaction { faction, year, usual });
            }
            if self.library.fielded(self.fielder(None), UnitKind::Mek).is_empty() {
                return Err(Refusal::FactionHasNoDesigns { faction, year });
            }
        }
        let Some(id) = &self.world else {
            return Ok(map.home_of(key, date));
        };
        let system = map.system(id).ok_or(Refusal::Gone)?;
        require(system.is_inhabited(date), || {
            Refusal::Uninhabited(system.name_on(date).into())
        })?;
        Ok(system)
    }

    pub fn create(&self) -> Result<Campaign, Refusal> {
        check_name(&self.name)?;
        let date = new_year(self.year);
        let home = self.check_setting()?;
        let keeps_built_in_map = self.library.universe().map().has_built_in_systems();
        let setting = Setting::at(Place::of(home, date), keeps_built_in_map);
        let toe = Toe::new(self.name.trim().into());
        let mut campaign = self.open(date, setting, toe, Roster::default());
        self.raise_units(&mut campaign, home);
        campaign.hire_support_staff();
        let live = &mut campaign.live;
        live.toe
            .organise(&live.roster, live.table.organisation(&self.faction.organisation));
        appoint_officers(&live.toe, &mut live.roster);
        let capital = Self::capital(&live.roster).max(TERMS.least_capital);
        campaign.book(Account::Capital, "Starting capital", capital);
        campaign.note(format!("{} was founded on {}.", campaign.name(), campaign.location()));
        campaign.muster_founders();
        campaign.open_for_business();
        campaign.offer_a_first_job(&mut Dice::new(self.seed.branch(0)));
        Ok(campaign)
    }

    /// The starting cash is a share of the price of the machines, in whole thousands.
    pub(super) fn capital(roster: &Roster) -> CBills {
        let price: CBills = roster.machines().map(|(_, machine)| machine.design.price()).sum();
        CBills(price.percent(TERMS.capital).0 / 1_000 * 1_000)
    }

    /// Makes the campaign, with no money, offers or markets yet.
    pub(super) fn open(&self, date: Date, setting: Setting, toe: Toe, roster: Roster) -> Campaign {
        let live = CampaignState {
            name: self.name.trim().into(),
            faction: self.faction,
            difficulty: self.difficulty,
            date,
            incidents: Incidents::beside(&Dice::new(self.seed)),
            setting,
            dice: Dice::new(self.seed),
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
            unit_orders: BTreeMap::new(),
            roster,
            workshop: Default::default(),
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

    fn fielder<'a>(&self, place: Option<&'a StarSystem>) -> Fielder<'a> {
        Fielder {
            faction: self.faction.key,
            experience: Some(Experience::Regular),
            place,
            date: new_year(self.year),
        }
    }

    fn raise_units(&self, campaign: &mut Campaign, home: &StarSystem) {
        for &(kind, count) in &self.units {
            let designs = self.library.fielded_or_any(self.fielder(Some(home)), kind);
            for _ in 0..count {
                let dice = &mut campaign.live.dice;
                let Some(entry) = designs.draw(dice) else { break };
                let experience = if dice.percent(VETERAN_PERCENT) {
                    Experience::Veteran
                } else {
                    Experience::Regular
                };
                let person = campaign.roll_recruit(Trade::Crew(kind), experience);
                let roster = &mut campaign.live.roster;
                let crew = roster.add_person(person);
                let machine = roster.add_machine(Machine::new(Arc::clone(&entry.design)));
                roster.seat(crew, machine);
            }
        }
    }
}

/// An enemy is always at least half Meks, so a campaign cannot be played before there are any.
pub(super) fn check_there_are_meks(library: &Library, year: i16) -> Result<(), Refusal> {
    let entries = library.catalogue().entries();
    let meks = entries.filter(|(design, listing)| listing.on_market && design.kind() == UnitKind::Mek);
    match meks.map(|(design, _)| design.blueprint().year).min() {
        Some(first) if i32::from(first) > i32::from(year) => Err(Refusal::NoDesignsYet { year, first }),
        _ => Ok(()),
    }
}

impl Campaign {
    /// Takes on the technicians, doctors and administrators that the force is short of, for no fee.
    pub(super) fn hire_support_staff(&mut self) {
        for trade in Trade::SUPPORT {
            for _ in 0..self.roster().vacancies(trade) {
                let person = self.roll_recruit(trade, Experience::Regular);
                self.live.roster.add_person(person);
            }
        }
    }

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
