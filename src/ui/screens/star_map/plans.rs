//! Where the force is, where it is going and where it could go, as places on the map.

use std::collections::BTreeMap;

use eframe::egui::Pos2;

use super::chart::{ChartQuery, place_of};
use crate::campaign::{Campaign, Journey, long_date};
use crate::contract::{Offer, OfferId};
use crate::report::count;
use crate::ui::widgets::short_sum;
use crate::universe::SystemId;

pub struct ForcePlans {
    pub force: Pos2,
    /// This is the world that the force is on, or on its way to.
    pub bound_for: SystemId,
    pub whereabouts: String,
    pub journey: Option<ChartedJourney>,
    pub jobs: Vec<ChartedJob>,
}

/// Both of its parts include the place that the force has reached.
pub struct ChartedJourney {
    pub behind: Vec<Pos2>,
    pub ahead: Vec<Pos2>,
    pub time_left: String,
}

/// An offer, with what the map and its list say of it.
pub struct ChartedJob {
    pub id: OfferId,
    pub number: usize,
    pub world: SystemId,
    /// It is `None` for a world of an old save or of another map.
    pub place: Option<Pos2>,
    pub stops: Vec<Pos2>,
    pub title: String,
    pub employer: String,
    pub enemy: String,
    pub days: String,
    pub fare: String,
    /// It has the days and the fare.
    pub passage: String,
}

pub fn today(campaign: &Campaign) -> ChartQuery {
    let map = campaign.universe().map();
    let date = campaign.date();
    let mut changed_hands = BTreeMap::new();
    for system in map.systems() {
        if let Some(conquest) = campaign.conquests().in_force(system, date) {
            changed_hands.insert(system.id.clone(), vec![conquest.holder]);
        }
    }
    ChartQuery {
        map: map.clone(),
        date,
        changed_hands,
    }
}

/// Lists the stars on the way to a world, with both ends. There are none if there is no way.
pub fn stops_to(campaign: &Campaign, world: &SystemId) -> Vec<Pos2> {
    let Ok(trip) = campaign.plan_trip(world) else {
        return Vec::new();
    };
    let systems = trip
        .systems
        .iter()
        .filter_map(|id| campaign.universe().map().system(id));
    systems.map(|system| place_of(system.position)).collect()
}

impl ForcePlans {
    pub fn of(campaign: &Campaign) -> Self {
        let here = campaign.here();
        let numbered = (1..).zip(campaign.offers());
        let mut plans = Self {
            force: place_of(here.position),
            bound_for: here.id.clone(),
            whereabouts: format!("On {}", campaign.location()),
            journey: None,
            jobs: Vec::from_iter(numbered.map(|(number, offer)| ChartedJob::of(campaign, offer, number))),
        };
        if let Some(journey) = campaign.journey() {
            plans.whereabouts = format!("Lands on {} on {}", journey.to, long_date(journey.arrives));
            if let Some(charted) = ChartedJourney::of(campaign, journey) {
                plans.force = charted.ahead[0];
                plans.bound_for = journey.to.id.clone();
                plans.journey = Some(charted);
            }
        }
        plans
    }

    pub fn job_at(&self, world: &SystemId) -> Option<&ChartedJob> {
        self.jobs.iter().find(|job| job.world == *world)
    }

    /// Lists the places that a view of the force takes in.
    pub fn places(&self) -> Vec<Pos2> {
        let mut places = vec![self.force];
        places.extend(self.jobs.iter().filter_map(|job| job.place));
        if let Some(journey) = &self.journey {
            places.extend(&journey.behind);
            places.extend(&journey.ahead);
        }
        places
    }
}

impl ChartedJourney {
    /// The force is as far along the way as it is through the days.
    fn of(campaign: &Campaign, journey: &Journey) -> Option<Self> {
        let stops = stops_to(campaign, &journey.to.id);
        let jumps = stops.len().checked_sub(1).filter(|&jumps| jumps > 0)?;
        let days_left = (journey.arrives - campaign.date()).get_days().max(0);
        let days = (journey.arrives - journey.departed).get_days().max(days_left).max(1);
        let jumps_made = jumps as f32 * (days - days_left) as f32 / days as f32;
        let last = (jumps_made as usize).min(jumps - 1);
        let reached = stops[last].lerp(stops[last + 1], jumps_made - last as f32);
        Some(Self {
            behind: [&stops[..=last], &[reached]].concat(),
            ahead: [&[reached], &stops[last + 1..]].concat(),
            time_left: format!("{} to go", count(days_left, "day")),
        })
    }
}

impl ChartedJob {
    fn of(campaign: &Campaign, offer: &Offer, number: usize) -> Self {
        let system = campaign.universe().map().system(&offer.world.id);
        let (days, fare) = match (offer.travel_days(), campaign.priced_offer(offer.id)) {
            (0, _) => ("No journey".into(), String::new()),
            (days, Ok(priced)) => (count(days, "day"), format!("fare {}", short_sum(priced.quote.fare))),
            (days, Err(_)) => (count(days, "day"), String::new()),
        };
        let passage = format!("{days} · {fare}").trim_end_matches([' ', '·']).into();
        Self {
            id: offer.id,
            number,
            world: offer.world.id.clone(),
            place: system.map(|system| place_of(system.position)),
            stops: stops_to(campaign, &offer.world.id),
            title: offer.title(),
            employer: offer.employer.name.clone(),
            enemy: offer.enemy.name.clone(),
            days,
            fare,
            passage,
        }
    }
}
