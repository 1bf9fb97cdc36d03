//! Where the force is, and its journeys between the stars.

use jiff::ToSpan;
use jiff::civil::Date;

use super::refusal::require;
use super::{Campaign, DesignSource, Refusal, Stop, long_date};
use crate::contract::Shipment;
use crate::money::Itemised;
use crate::scenario::Library;
use crate::universe::{Connectors, Conquests, FactionKey, Place, StarSystem, SystemId, Universe};

/// The campaign's place in the universe, and what it has changed there.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// This is where the force is, or where it set out from.
    pub(crate) location: Place,
    pub(crate) journey: Option<Journey>,
    pub(crate) conquests: Conquests,
    /// It began among the built-in worlds, and stays there whatever folder it is given.
    pub(crate) keeps_built_in_map: bool,
}

/// The force is on its way, to a contract or at the player's own wish.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub to: Place,
    pub departed: Date,
    pub arrives: Date,
}

/// The way from the force's location to another system.
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    /// These include both ends.
    pub systems: Vec<SystemId>,
    pub jumps: usize,
    pub days: u32,
    pub fare: Itemised,
}

impl Setting {
    pub(super) fn at(location: Place, keeps_built_in_map: bool) -> Self {
        Self {
            location,
            journey: None,
            conquests: Conquests::default(),
            keeps_built_in_map,
        }
    }
}

impl Campaign {
    pub fn universe(&self) -> &Universe {
        self.library.universe()
    }

    /// A campaign that has just been loaded draws on the built-in designs and universe until it is given others.
    pub fn set_library(&mut self, library: Library) {
        let has_other_map = !library.universe().map().has_built_in_systems();
        self.library = if has_other_map && self.live.setting.keeps_built_in_map {
            library.in_universe(library.universe().on_built_in_map())
        } else {
            library
        };
        // An import or an old save may have been put on a built-in world before its own map was at hand.
        let id = &self.location().id;
        let is_built_in_only =
            self.universe().map().system(id).is_none() && Universe::built_in().map().system(id).is_some();
        if is_built_in_only {
            self.live.setting.location = Place::of(self.here(), self.date());
        }
    }

    /// It began on the star map of a folder, and is being played without that.
    pub fn lacks_its_map(&self) -> bool {
        let has_had_folder = matches!(self.design_source, DesignSource::Folder(_));
        has_had_folder && !self.live.setting.keeps_built_in_map && self.universe().map().has_built_in_systems()
    }

    pub fn location(&self) -> &Place {
        &self.live.setting.location
    }

    /// The system of the force's location, on the map that the campaign has at hand.
    pub fn here(&self) -> &StarSystem {
        self.universe().map().system_for(self.location())
    }

    pub fn journey(&self) -> Option<&Journey> {
        self.live.setting.journey.as_ref()
    }

    pub fn conquests(&self) -> &Conquests {
        &self.live.setting.conquests
    }

    /// These are today's, with the changes that the force has brought about.
    pub fn owners(&self, system: &StarSystem) -> Vec<FactionKey> {
        self.conquests().owners(system, self.date())
    }

    /// Works out the way there, whether or not the force is free to go.
    pub fn plan_trip(&self, id: &SystemId) -> Result<Trip, Refusal> {
        let map = self.universe().map();
        let goal = map.system(id).ok_or(Refusal::Gone)?;
        let name = || goal.name_on(self.date()).to_owned();
        let route = map.route(self.here(), goal, self.date(), Connectors::Use);
        let route = route.ok_or_else(|| Refusal::NoRoute(name()))?;
        Ok(Trip {
            systems: route.systems.iter().map(|system| system.id.clone()).collect(),
            jumps: route.jumps(),
            days: route.days(),
            fare: Shipment::of(self.roster()).fare(route.days().into()),
        })
    }

    /// Gives the place and the way there, if the force may set out today.
    pub(super) fn check_travel(&self, id: &SystemId) -> Result<(Place, Trip), Refusal> {
        require(!self.is_bankrupt(), || Refusal::Bankrupt)?;
        require(!self.lacks_its_map(), || Refusal::NoMap)?;
        if let Some(contract) = self.contract() {
            return Err(Refusal::UnderContract(long_date(contract.end())));
        }
        if let Some(journey) = self.journey() {
            return Err(Refusal::OnTheWay(journey.to.name.clone()));
        }
        let goal = self.universe().map().system(id).ok_or(Refusal::Gone)?;
        let place = Place::of(goal, self.date());
        require(*id != self.here().id, || Refusal::ThereAlready(place.name.clone()))?;
        require(goal.is_inhabited(self.date()), || {
            Refusal::Uninhabited(place.name.clone())
        })?;
        Ok((place, self.plan_trip(id)?))
    }

    pub(super) fn travel(&mut self, id: &SystemId) -> Result<(), Refusal> {
        let (place, trip) = self.check_travel(id)?;
        let arrives = self.date().saturating_add(i64::from(trip.days).days());
        self.note(format!(
            "The force has set out for {place}, to land on {}.",
            long_date(arrives)
        ));
        self.live.offers.clear();
        self.set_out(place, arrives);
        Ok(())
    }

    pub(super) fn set_out(&mut self, to: Place, arrives: Date) {
        if arrives <= self.date() {
            self.land_on(to);
        } else {
            let departed = self.date();
            self.live.setting.journey = Some(Journey { to, departed, arrives });
        }
    }

    /// A force that lands finds the dealers of that world. One that has no contract finds its offers too.
    pub(super) fn travel_for_a_day(&mut self) -> Option<Stop> {
        let today = self.date();
        let journey = self.live.setting.journey.take_if(|journey| journey.arrives <= today)?;
        self.land_on(journey.to);
        self.restock();
        if self.contract().is_some() {
            return None;
        }
        self.note(format!("The force has landed on {}.", self.location()));
        self.roll_offers();
        Some(Stop::Landed)
    }

    /// A world that is on no map is taken to be where the force was.
    fn land_on(&mut self, mut place: Place) {
        place.position = place.position.or(self.location().position);
        self.live.setting.location = place;
    }

    /// Puts a force on the map that came with no place on it, from an import or from a save that had no map. It is on
    /// its contract's world if it has landed there, and otherwise at its employer's home or its own.
    pub fn settle_in(&mut self) {
        if self.location().position.is_some() {
            return;
        }
        let today = self.date();
        let map = self.universe().map();
        let contract = self.contract();
        let host = contract.map_or(self.faction().key, |contract| contract.offer.employer.key_on(map));
        let home = Place::of(map.home_of(host, today), today);
        let mut location = match contract {
            _ if !self.location().name.is_empty() => self.location().clone(),
            Some(contract) if contract.has_arrived(today) => contract.offer.world.clone(),
            _ => home.clone(),
        };
        location.position = location.position.or(home.position);
        self.live.setting.location = location;
    }

    /// Gives a journey to a contract that has not begun and has none.
    pub fn resume_journey(&mut self) {
        if let Some(contract) = self.contract()
            && !contract.has_arrived(self.date())
            && self.journey().is_none()
        {
            self.live.setting.journey = Some(Journey {
                to: contract.offer.world.clone(),
                departed: contract.signed,
                arrives: contract.start(),
            });
        }
    }
}
