//! Who offers work against whom, on which world, and how far away that is.

use super::Campaign;
use crate::contract::{Mission, Posting, TERMS};
use crate::dice::Dice;
use crate::force::Power;
use crate::universe::{Connectors, FactionKey, Front, Hostility, LightYears, Place, Region, Seeker, StarSystem};

/// A world may have no route to it. After this many draws, the work is on the world where the force is.
const MOST_DRAWS: usize = 12;

/// A mission with the place and the parties that it is for.
pub(super) struct Job {
    pub mission: &'static Mission,
    pub posting: Posting,
}

impl Campaign {
    pub(super) fn region(&self, reach: LightYears) -> Region<'_> {
        let map = self.universe().map();
        map.region(self.here().position, reach, self.date(), self.conquests())
    }

    /// Wars come before the raiding of peacetime, and what is near before what is far. Failing all, there are pirates.
    pub(super) fn usual_fronts(&self) -> Vec<Front<'_>> {
        let near = self.region(TERMS.reach.usual);
        let mut fronts = self.fights_in(&near);
        if fronts.is_empty() {
            fronts = self.fights_in(&self.region(TERMS.reach.far));
        }
        if fronts.is_empty() {
            fronts = self.open_to_the_force(near.outlaws(self.seeker()));
        }
        fronts
    }

    /// Lists the wars that lie farther off than the usual fronts, and are none of theirs.
    pub(super) fn far_fronts(&self, usual: &[Front]) -> Vec<Front<'_>> {
        let mut fronts = self.open_to_the_force(self.region(TERMS.reach.far).wars(self.seeker()));
        fronts.retain(|far| {
            let parties = [far.employer, far.enemy];
            !usual
                .iter()
                .any(|near| parties.contains(&near.employer) && parties.contains(&near.enemy))
        });
        fronts
    }

    pub(super) fn fronts_of_a_first_job(&self) -> Vec<Front<'_>> {
        let region = self.region(TERMS.reach.of_a_first_job);
        let fronts = self.fights_in(&region);
        if fronts.is_empty() {
            region.outlaws(self.seeker())
        } else {
            fronts
        }
    }

    fn fights_in<'a>(&self, region: &Region<'a>) -> Vec<Front<'a>> {
        let wars = self.open_to_the_force(region.wars(self.seeker()));
        if wars.is_empty() {
            self.open_to_the_force(region.quarrels(self.seeker()))
        } else {
            wars
        }
    }

    /// A faction's own force is given work whatever is thought of it.
    fn open_to_the_force<'a>(&self, mut fronts: Vec<Front<'a>>) -> Vec<Front<'a>> {
        if self.faction().is_for_hire {
            fronts
                .retain(|front| !self.reputation().is_shunned_by(front.employer) && front.enemy != self.faction().key);
        }
        fronts
    }

    fn seeker(&self) -> Seeker {
        if self.faction().is_for_hire {
            Seeker::ForHire
        } else {
            Seeker::Serving(self.faction().key)
        }
    }

    /// Draws a front, one of the missions for which that front has a world, and such a world.
    pub(super) fn roll_job(
        &self,
        fronts: &[Front],
        missions: &[&'static Mission],
        most_jumps: u8,
        dice: &mut Dice,
    ) -> Option<Job> {
        let weights: Vec<_> = fronts.iter().map(Front::weight).collect();
        for _ in 0..MOST_DRAWS {
            let Some(index) = dice.pick_weighted(&weights) else {
                break;
            };
            let front = &fronts[index];
            let &mission = dice.pick(missions)?;
            let sites = front.sites(TERMS.site_of(mission), self.date());
            if let Some(site) = dice.pick_weighted(&sites.weights)
                && let Some(posting) = self.posting(front, mission, sites.systems[site])
                && posting.jumps <= most_jumps
            {
                return Some(Job { mission, posting });
            }
        }
        let &mission = dice.pick(missions)?;
        let posting = self.local_posting();
        Some(Job { mission, posting })
    }

    fn posting(&self, front: &Front, mission: &Mission, system: &StarSystem) -> Option<Posting> {
        let map = self.universe().map();
        let today = self.date();
        let employer = Power::of(front.employer, map, today);
        let mut war = None;
        let enemy = if mission.against_outlaws || front.hostility == Hostility::Outlaws {
            Power::outlaws_to(self.faction())
        } else {
            if let Hostility::War(name) = front.hostility {
                war = name.map(String::from);
            }
            if front.enemy == front.employer {
                employer.rebels_against()
            } else {
                Power::of(front.enemy, map, today)
            }
        };
        let mut posting = Posting {
            employer,
            enemy,
            war,
            ..self.local_posting()
        };
        // The built-in map stands in for the wars of a map that is missing, but none of its worlds enters the campaign.
        if !self.lacks_its_map() {
            let route = map.route(self.here(), system, today, Connectors::Use)?;
            posting.world = Place::of(system, today);
            posting.jumps = route.jumps().try_into().ok()?;
            posting.travel_days = route.days().try_into().ok()?;
        }
        Some(posting)
    }

    /// Where no state has work, the world's own people hire a force against outlaws.
    fn local_posting(&self) -> Posting {
        let employer = match self.seeker() {
            Seeker::ForHire => FactionKey::independents(),
            Seeker::Serving(faction) => faction,
        };
        Posting {
            employer: Power::of(employer, self.universe().map(), self.date()),
            enemy: Power::outlaws_to(self.faction()),
            war: None,
            world: self.location().clone(),
            jumps: 0,
            travel_days: 0,
        }
    }
}
