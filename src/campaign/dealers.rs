//! What can be bought and who can be hired where the force is, and at what price.

use std::sync::Arc;

use super::refusal::require;
use super::{Campaign, Refusal};
use crate::contract::TERMS;
use crate::dice::Dice;
use crate::money::CBills;
use crate::roster::{Lot, MarketStock, Person, RATES, Trade};
use crate::scenario::Fielder;
use crate::unit::{Design, Experience, Tech, UnitKind};
use crate::universe::{FactionKey, HiringHall};

/// One used machine in this many is of those that the world's owners field.
const LOTS_FOR_A_LOCAL_ONE: usize = 3;

/// How hard a design is to come by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Supply {
    Common,
    Rare,
    /// It is another faction's, or nobody builds it but to order.
    Foreign,
}

impl Supply {
    /// The percentage of list price that is asked for it.
    pub fn percent(self) -> u16 {
        match self {
            Self::Common => 100,
            Self::Rare => TERMS.dealers.rare,
            Self::Foreign => TERMS.dealers.foreign,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Common => "common",
            Self::Rare => "rare",
            Self::Foreign => "foreign",
        }
    }
}

impl Campaign {
    pub fn supply_of(&self, design: &Design) -> Supply {
        if !design.kind().fights() {
            return Supply::Common;
        }
        let mut best = Supply::Foreign;
        for faction in self.suppliers() {
            let pool = self.library.fielded(self.fielder(faction), design.kind());
            match pool.entry_for(design) {
                Some(entry) if entry.is_foreign => {}
                Some(entry) if entry.is_rare => best = best.min(Supply::Rare),
                Some(_) => best = Supply::Common,
                None => {}
            }
        }
        best
    }

    /// The price of a new one. Nobody sells a design before its time, or the Clans' work far from any Clan.
    pub fn price_to_order(&self, design: &Design) -> Result<CBills, Refusal> {
        let blueprint = design.blueprint();
        let supply = self.supply_of(design);
        let is_fielded = design.kind().fights() && supply != Supply::Foreign;
        if !is_fielded {
            require(blueprint.year <= self.year(), || Refusal::NotYetBuilt {
                design: design.name(),
                year: blueprint.year,
            })?;
            let is_out_of_reach =
                blueprint.tech == Tech::Clan && self.faction().tech != Tech::Clan && !self.is_near_clans();
            require(!is_out_of_reach, || Refusal::NoClanDealer(design.name()))?;
        }
        Ok(design.price().percent(supply.percent()))
    }

    /// Lists the designs of this kind that can be ordered here at list price.
    pub fn common_designs(&self, kind: UnitKind) -> Vec<Arc<Design>> {
        let mut designs = Vec::new();
        for faction in self.suppliers() {
            let pool = self.library.fielded(self.fielder(faction), kind);
            let common = pool
                .entries()
                .iter()
                .filter(|entry| !entry.is_foreign && !entry.is_rare);
            designs.extend(common.map(|entry| Arc::clone(&entry.design)));
        }
        designs
    }

    pub fn hiring_hall(&self) -> HiringHall {
        let hall = self.here().world.hiring_hall.on(self.date());
        hall.copied().unwrap_or(HiringHall::None)
    }

    /// Rolls someone whose name fits the faction, and is that of nobody in the force or looking to join it.
    pub(super) fn recruit(&self, trade: Trade, experience: Experience, dice: &mut Dice) -> Person {
        // A force for hire takes on the people of the world that it is on, as well as drifters.
        let suppliers = self.suppliers();
        let origin = dice.pick(&suppliers).copied().unwrap_or(self.faction().key);
        let is_taken = |name: &str| {
            let members = self.roster().people().map(|(_, person)| person);
            let prisoners = self.contracts().iter().flat_map(|contract| &contract.prisoners);
            let mut everyone = members.chain(prisoners).chain(self.stock().candidates.values());
            everyone.any(|person| person.name == name)
        };
        let name = self.universe().person_name(origin, is_taken, dice);
        let mut person = Person::recruit(name, trade, experience, dice);
        if self.universe().map().factions().is_state(origin) {
            self.give_home_in(origin, &mut person);
        }
        person
    }

    /// Does what `recruit` does, with the campaign's own dice.
    pub(super) fn roll_recruit(&mut self, trade: Trade, experience: Experience) -> Person {
        let mut dice = self.live.dice.clone();
        let person = self.recruit(trade, experience, &mut dice);
        self.live.dice = dice;
        person
    }

    /// Replaces all that the market has. A hiring hall draws more dealers and better people.
    pub(super) fn restock(&mut self) {
        let hall = TERMS.halls.of(self.hiring_hall());
        let mut dice = self.live.dice.clone();
        self.live.stock.clear();
        let wants = MarketStock::roll_wants(self.roster(), hall.market, &mut dice);
        for (place, (kind, trade)) in wants.into_iter().enumerate() {
            let is_local = (place + 1).is_multiple_of(LOTS_FOR_A_LOCAL_ONE);
            let lot = self.roll_lot(kind, is_local, &mut dice);
            let experience = MarketStock::roll_experience(dice.two_d6() + hall.bonus);
            let candidate = self.recruit(trade, experience, &mut dice);
            self.live.stock.add(lot, candidate);
        }
        self.live.dice = dice;
        self.prepare_candidates();
    }

    fn roll_lot(&self, kind: UnitKind, is_local: bool, dice: &mut Dice) -> Option<Lot> {
        let mut seller = self.faction().key;
        if is_local {
            seller = dice.pick(&self.local_states()).copied().unwrap_or(seller);
        }
        let design = if kind.fights() {
            Arc::clone(&self.library.fielded(self.fielder(seller), kind).draw(dice)?.design)
        } else {
            let designs = self
                .library
                .catalogue()
                .fielded_in(self.year(), kind, self.faction().tech);
            Arc::clone(dice.pick(&designs)?)
        };
        let percent = dice.between(RATES.lowest_market_percent, RATES.highest_market_percent);
        let price = design
            .price()
            .percent(self.supply_of(&design).percent())
            .percent(percent);
        Some(Lot { design, price })
    }

    /// The force's own faction supplies it. One for hire also buys from those who hold its world, if they are no Clan.
    pub(super) fn suppliers(&self) -> Vec<FactionKey> {
        let mut suppliers = vec![self.faction().key];
        if self.faction().is_for_hire {
            let factions = self.universe().map().factions();
            suppliers.extend(
                self.local_states()
                    .into_iter()
                    .filter(|&state| !factions.is_clan(state)),
            );
        }
        suppliers
    }

    fn local_states(&self) -> Vec<FactionKey> {
        let mut owners = self.owners(self.here());
        owners.retain(|&owner| self.universe().map().factions().is_state(owner));
        owners
    }

    /// The place is left out, since it would only add salvage and local machines, which are priced by their makers.
    pub(super) fn fielder(&self, faction: FactionKey) -> Fielder<'_> {
        Fielder {
            faction,
            experience: None,
            place: None,
            date: self.date(),
        }
    }

    pub(super) fn is_near_clans(&self) -> bool {
        self.region(TERMS.reach.of_clan_dealers).has_clans()
    }
}
