//! The worlds round a force, and the fronts that run between them.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::front::{BORDER, DEEPEST_RAID, Front, FrontWorld, Hostility};
use super::{Conquests, FactionKey, LightYears, MapPoint, RelationKind, StarMap, StarSystem};

/// The Clans strike across wider gaps than others do.
const CLAN_BORDER: LightYears = LightYears(90.0);
/// A world is left out if the flight from its jump point takes longer than this many days.
const LONGEST_TRANSIT: f64 = 20.0;
/// This is added to the nearness of every world, so that those at the edge of the reach are drawn too.
const LEAST_NEARNESS: f64 = 10.0;
/// A faction with fewer worlds than this in reach hunts outlaws on its neighbours' as well.
const ENOUGH_WORLDS: usize = 3;

pub struct Region<'a> {
    map: &'a StarMap,
    date: Date,
    centre: MapPoint,
    reach: LightYears,
    /// These run on beyond the reach, so that a border which lies just outside it is seen.
    worlds: BTreeMap<FactionKey, Vec<&'a StarSystem>>,
}

/// Whose fights are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seeker {
    /// It looks for the fights of any state that hires, which no Clan does.
    ForHire,
    Serving(FactionKey),
}

impl StarMap {
    pub fn region(&self, centre: MapPoint, reach: LightYears, date: Date, conquests: &Conquests) -> Region<'_> {
        let mut worlds: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for system in self.systems_within(LightYears(reach.0 + DEEPEST_RAID.0), centre) {
            if system.is_inhabited(date) {
                for owner in conquests.owners(system, date) {
                    worlds.entry(self.factions().own_key(owner)).or_default().push(system);
                }
            }
        }
        Region {
            map: self,
            date,
            centre,
            reach,
            worlds,
        }
    }

    /// Lists the enemies of a faction's own wars, and those of a host whose wars it shares.
    pub(super) fn enemies_in_war(&self, faction: FactionKey, date: Date) -> BTreeMap<FactionKey, Option<&str>> {
        let mut wars = self.counterparts(faction, RelationKind::War, date);
        for guest in self.guests(date) {
            if guest.faction == faction && guest.opponents.is_empty() {
                wars.extend(self.counterparts(guest.host, RelationKind::War, date));
            }
        }
        let mut enemies = BTreeMap::new();
        for war in wars {
            enemies.entry(self.factions().own_key(war.faction)).or_insert(war.name);
        }
        enemies
    }
}

impl<'a> Region<'a> {
    pub fn wars(&self, seeker: Seeker) -> Vec<Front<'a>> {
        let mut fronts = Vec::new();
        for employer in self.employers(seeker) {
            for (enemy, name) in self.map.enemies_in_war(employer, self.date) {
                let needs_border = seeker == Seeker::ForHire;
                fronts.extend(self.front(employer, enemy, Hostility::War(name), needs_border));
            }
        }
        fronts
    }

    /// Lists the fights that go on in peace, between rivals and between neighbours who are not allies.
    pub fn quarrels(&self, seeker: Seeker) -> Vec<Front<'a>> {
        let mut fronts = Vec::new();
        for employer in self.employers(seeker) {
            let friends = self.friends_of(employer);
            let rivals = self.map.counterparts(employer, RelationKind::Rivalry, self.date);
            // A faction that is neutral, or has lost its worlds, must go where its enemies are.
            let is_neutral = self.map.exceptions_to_neutrality(employer, self.date).is_some();
            let roams = seeker != Seeker::ForHire && (is_neutral || self.ground_of(employer, None).is_empty());
            for enemy in self.states() {
                if friends.contains(&enemy) || !self.may_fight(employer, enemy) || !self.may_fight(enemy, employer) {
                    continue;
                }
                let hostility = if rivals.iter().any(|rival| rival.faction == enemy) {
                    Hostility::Rivalry
                } else {
                    Hostility::Raiding
                };
                fronts.extend(self.front(employer, enemy, hostility, !roams));
            }
        }
        fronts
    }

    /// Lists each employer's fight with pirates.
    pub fn outlaws(&self, seeker: Seeker) -> Vec<Front<'a>> {
        let mut fronts = Vec::new();
        for employer in self.employers(seeker) {
            let mut worlds = self.within_reach(&self.ground_of(employer, None), employer, None);
            if seeker != Seeker::ForHire && worlds.len() < ENOUGH_WORLDS {
                let all: Vec<_> = self.worlds.values().flatten().copied().collect();
                worlds = self.within_reach(&all, employer, None);
            }
            fronts.extend(Self::without_border(
                employer,
                FactionKey::pirates(),
                Hostility::Outlaws,
                worlds,
            ));
        }
        fronts
    }

    /// Says whether any world in reach is a Clan's.
    pub fn has_clans(&self) -> bool {
        let mut clans = self
            .worlds
            .iter()
            .filter(|&(&holder, _)| self.map.factions().is_clan(holder));
        clans.any(|(_, worlds)| worlds.iter().any(|system| self.is_in_reach(system)))
    }

    fn states(&self) -> impl Iterator<Item = FactionKey> {
        self.worlds
            .keys()
            .copied()
            .filter(|&key| self.map.factions().is_state(key))
    }

    fn employers(&self, seeker: Seeker) -> Vec<FactionKey> {
        match seeker {
            Seeker::ForHire => self.states().filter(|&key| !self.map.factions().is_clan(key)).collect(),
            Seeker::Serving(faction) => vec![faction],
        }
    }

    /// These are the faction itself, its allies, its hosts with their allies, and its guests.
    fn friends_of(&self, faction: FactionKey) -> BTreeSet<FactionKey> {
        let mut household = vec![faction];
        for guest in self.map.guests(self.date) {
            if guest.faction == faction {
                household.push(guest.host);
            } else if guest.host == faction {
                household.push(guest.faction);
            }
        }
        let mut friends = BTreeSet::new();
        for member in household {
            friends.insert(member);
            let allies = self.map.counterparts(member, RelationKind::Alliance, self.date);
            friends.extend(allies.iter().map(|ally| ally.faction));
        }
        friends
    }

    fn may_fight(&self, faction: FactionKey, other: FactionKey) -> bool {
        let exceptions = self.map.exceptions_to_neutrality(faction, self.date);
        exceptions.is_none_or(|exceptions| exceptions.contains(&other))
    }

    /// Lists the worlds from which a faction fights this enemy: its own, and those of its hosts.
    fn ground_of(&self, faction: FactionKey, enemy: Option<FactionKey>) -> Vec<&'a StarSystem> {
        let mut holders = vec![faction];
        for guest in self.map.guests(self.date).filter(|guest| guest.faction == faction) {
            let may_use = guest.opponents.is_empty() || enemy.is_some_and(|enemy| guest.opponents.contains(&enemy));
            if may_use && Some(guest.host) != enemy {
                holders.push(guest.host);
            }
        }
        let held = holders.iter().filter_map(|holder| self.worlds.get(holder));
        held.flatten().copied().collect()
    }

    fn front(
        &self,
        employer: FactionKey,
        enemy: FactionKey,
        hostility: Hostility<'a>,
        needs_border: bool,
    ) -> Option<Front<'a>> {
        let mut own = self.ground_of(employer, Some(enemy));
        if employer == enemy {
            return Self::without_border(employer, enemy, hostility, self.within_reach(&own, employer, None));
        }
        let theirs = self.worlds.get(&enemy)?;
        let factions = self.map.factions();
        let has_clan = factions.is_clan(employer) || factions.is_clan(enemy);
        let border = if has_clan { CLAN_BORDER } else { BORDER };
        if !own.iter().any(|system| distance_to_nearest(system, theirs) <= border) {
            if needs_border {
                return None;
            }
            // It fights from the worlds of whoever else faces that enemy.
            let others = self.worlds.iter().filter(|&(&holder, _)| holder != enemy);
            own = others.flat_map(|(_, worlds)| worlds).copied().collect();
        }
        let front = Front {
            employer,
            enemy,
            hostility,
            own: self.within_reach(&own, employer, Some(theirs)),
            theirs: self.within_reach(theirs, enemy, Some(&own)),
        };
        (front.weight() > 0).then_some(front)
    }

    /// In a civil war, or against outlaws, each world is both defended and attacked.
    fn without_border(
        employer: FactionKey,
        enemy: FactionKey,
        hostility: Hostility<'a>,
        worlds: Vec<FrontWorld<'a>>,
    ) -> Option<Front<'a>> {
        (!worlds.is_empty()).then(|| Front {
            employer,
            enemy,
            hostility,
            own: worlds.clone(),
            theirs: worlds,
        })
    }

    fn is_in_reach(&self, system: &StarSystem) -> bool {
        system.position.distance_to(self.centre) <= self.reach
    }

    /// With nothing `facing` them, all the worlds are on the front.
    fn within_reach(
        &self,
        systems: &[&'a StarSystem],
        holder: FactionKey,
        facing: Option<&[&StarSystem]>,
    ) -> Vec<FrontWorld<'a>> {
        let mut worlds = Vec::new();
        for &system in systems {
            if self.is_in_reach(system) && system.transit_days() <= LONGEST_TRANSIT {
                let distance = system.position.distance_to(self.centre);
                worlds.push(FrontWorld {
                    system,
                    depth: facing.map_or(LightYears(0.0), |others| distance_to_nearest(system, others)),
                    nearness: (self.reach.0 - distance.0 + LEAST_NEARNESS) as usize,
                    is_capital: self.map.is_capital(system, holder, self.date),
                });
            }
        }
        worlds
    }
}

pub(super) fn distance_to_nearest(system: &StarSystem, others: &[&StarSystem]) -> LightYears {
    let distances = others.iter().map(|other| other.position.distance_to(system.position).0);
    LightYears(distances.fold(f64::INFINITY, f64::min))
}
