//! Places, powers and journeys.

use std::collections::BTreeMap;

use super::{SavedForm, same_fields, same_variants};
use crate::save::v2;
use crate::{campaign, force, universe};

same_fields!(Setting for campaign::Setting: location, journey, conquests, keeps_built_in_map);
same_fields!(Journey for campaign::Journey: to, departed, arrives);
same_fields!(Conquest for universe::Conquest: date, holder);
same_fields!(Climate for universe::Climate: gravity, temperature, pressure, water, population);
same_variants!(Pressure for universe::Pressure: Vacuum, Trace, Thin, Standard, High, VeryHigh);
same_fields!(StandingChange for campaign::StandingChange: date, faction, change, cause);

impl SavedForm<universe::Place> for v2::Place {
    fn save(live: &universe::Place) -> Self {
        Self {
            id: SavedForm::save(&live.id),
            name: live.name.clone(),
            position: live.position.map(|point| (point.x, point.y)),
            climate: Some(SavedForm::save(&live.climate)),
        }
    }

    fn restore(self) -> Result<universe::Place, String> {
        let climate: Option<universe::Climate> = self.climate.restore()?;
        let place = universe::Place {
            id: self.id.restore()?,
            name: self.name,
            position: self.position.map(Into::into),
            climate: climate.unwrap_or_default(),
        };
        place.audit()?;
        Ok(place)
    }
}

impl SavedForm<force::Power> for v2::Power {
    fn save(live: &force::Power) -> Self {
        Self {
            key: SavedForm::save(&live.key),
            name: (live.name != live.ways.name).then(|| live.name.clone()),
            ways: (live.key != live.ways.key).then(|| SavedForm::save(&live.ways)),
        }
    }

    fn restore(self) -> Result<force::Power, String> {
        let mut power = match self.ways {
            Some(ways) => {
                let ways: force::Faction = ways.restore()?;
                force::Power {
                    key: self.key.restore()?,
                    ..ways.into()
                }
            }
            None => SavedForm::<force::Faction>::restore(self.key)?.into(),
        };
        if let Some(name) = self.name {
            power.name = name;
        }
        Ok(power)
    }
}

impl SavedForm<universe::Conquests> for BTreeMap<String, v2::Conquest> {
    fn save(live: &universe::Conquests) -> Self {
        SavedForm::save(&live.0)
    }

    fn restore(self) -> Result<universe::Conquests, String> {
        Ok(universe::Conquests(self.restore()?))
    }
}

impl SavedForm<universe::SystemId> for String {
    fn save(live: &universe::SystemId) -> Self {
        live.to_string()
    }

    fn restore(self) -> Result<universe::SystemId, String> {
        Ok(self.as_str().into())
    }
}

impl SavedForm<universe::FactionKey> for String {
    fn save(live: &universe::FactionKey) -> Self {
        live.to_string()
    }

    fn restore(self) -> Result<universe::FactionKey, String> {
        self.parse::<universe::FactionKey>().map_err(|error| error.to_string())
    }
}
