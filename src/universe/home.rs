//! Where a faction's new force begins.

use jiff::ToSpan;
use jiff::civil::Date;

use super::front::BORDER;
use super::region::distance_to_nearest;
use super::{FactionKey, MapPoint, StarMap, StarSystem};

impl StarMap {
    /// A state at war, or within a year of one, musters near that front, as close to its capital as it can. Any other
    /// faction begins at its capital, which for mercenaries is the great hiring hall of the day.
    pub fn home_of(&self, faction: FactionKey, date: Date) -> &StarSystem {
        let record = self.factions().get(faction);
        let capital = record.and_then(|record| self.system(record.capital.on(date)?));
        let mut holders = vec![faction];
        holders.extend(
            self.guests(date)
                .filter(|guest| guest.faction == faction)
                .map(|guest| guest.host),
        );
        let own = self.worlds_of(&holders, date);
        let centre = capital.map_or(MapPoint::TERRA, |capital| capital.position);
        if faction != FactionKey::pirates() && !self.factions().is_state(faction) {
            return capital.unwrap_or_else(|| self.nearest_world(centre));
        }

        let mut enemies = Vec::new();
        for day in [date, date.saturating_add(1.year())] {
            enemies.extend(self.enemies_in_war(faction, day).into_keys());
        }
        enemies.retain(|&enemy| !holders.contains(&enemy) && self.factions().is_state(enemy));
        let theirs = self.worlds_of(&enemies, date);
        let remoteness = |system: &StarSystem| {
            // Half of a border's width leaves both sides of it near enough for a first job.
            let to_the_front = distance_to_nearest(system, &theirs).0.max(BORDER.0 / 2.0);
            (to_the_front, system.position.distance_to(centre))
        };
        let mut best = None;
        for system in own {
            let this = remoteness(system);
            if best.is_none_or(|(_, least)| this < least) {
                best = Some((system, this));
            }
        }
        match best {
            Some((system, _)) => system,
            None => capital.unwrap_or_else(|| self.nearest_world(centre)),
        }
    }

    fn worlds_of(&self, holders: &[FactionKey], date: Date) -> Vec<&StarSystem> {
        let is_held = |system: &&StarSystem| {
            let mut owners = system.owners(date).into_iter();
            system.is_inhabited(date) && owners.any(|owner| holders.contains(&self.factions().own_key(owner)))
        };
        self.systems().iter().filter(is_held).collect()
    }
}
