//! Any faction of the universe, as an employer or an enemy.

use jiff::civil::Date;

use super::Faction;
use crate::unit::Tech;
use crate::universe::{FactionKey, StarMap};

/// A Clan that has no profile of its own, and no forebear with one, is organised and pays as this one does.
const USUAL_CLAN: &str = "CW";
/// Likewise for any other faction.
const USUAL_MINOR_STATE: &str = "OA";

/// It holds all that a campaign needs of the faction, so that a save opens with no universe at hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Power {
    pub key: FactionKey,
    /// This is what it was called when the force dealt with it.
    pub name: String,
    /// It has this faction's formations, doctrine and rate of pay.
    pub ways: Faction,
}

impl Power {
    pub fn of(key: FactionKey, map: &StarMap, date: Date) -> Self {
        let factions = map.factions();
        let usual = if factions.is_clan(key) {
            USUAL_CLAN
        } else {
            USUAL_MINOR_STATE
        };
        let mut forebears = factions.forebears(key).into_iter();
        let inherited = forebears.find_map(|forebear| Faction::all().find(|faction| faction.key == forebear));
        Self {
            key,
            name: factions.name_of(key, date),
            ways: inherited.or(usual.parse().ok()).unwrap_or_default(),
        }
    }

    pub fn is_clan(&self) -> bool {
        self.ways.tech == Tech::Clan
    }

    /// Pirates are not sent against themselves, but against the mercenaries who hunt them.
    pub fn outlaws_to(force: Faction) -> Self {
        if force == Faction::pirates() {
            Faction::default().into()
        } else {
            Faction::pirates().into()
        }
    }

    /// The other side in a civil war. It has the ways of the state that it has risen against.
    pub fn rebels_against(&self) -> Self {
        Self {
            key: FactionKey::rebels(),
            name: format!("{} rebels", self.name),
            ways: self.ways,
        }
    }

    /// Gives the faction whose designs and names it has on this map, which may lack the faction itself.
    pub fn key_on(&self, map: &StarMap) -> FactionKey {
        if self.key != FactionKey::rebels() && map.factions().get(self.key).is_some() {
            self.key
        } else {
            self.ways.key
        }
    }
}

impl From<Faction> for Power {
    fn from(faction: Faction) -> Self {
        Self {
            key: faction.key,
            name: faction.name.clone(),
            ways: faction,
        }
    }
}

#[cfg(test)]
impl std::str::FromStr for Power {
    type Err = super::faction::UnknownFaction;
    fn from_str(key: &str) -> Result<Self, Self::Err> {
        key.parse::<Faction>().map(Self::from)
    }
}
