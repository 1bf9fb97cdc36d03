//! Replays. One that cannot be shown never stops a campaign from opening, and is saved again as it was.

use std::sync::Arc;

use super::condition::layout_today;
use super::{SavedForm, bare_value, restore_part, same_fields};
use crate::battle::{Event, Setup};
use crate::campaign::{BattleReport, UnshownReplay};
use crate::resolve::{self, Record, RulesVersion};
use crate::save::v2::{self, KeptReplay, Legend, Numbering};
use crate::unit::BattleValue;

/// The rules of the release that wrote format 1.
const FORMAT_1_RULES: RulesVersion = RulesVersion(1);

bare_value!(u32: resolve::RulesVersion);
same_fields!(Rulings for resolve::Rulings: version, site, rounds_zone_taken, assessments);
same_fields!(Site for resolve::Site: hex, reach);

impl SavedForm<resolve::Assessment> for v2::Assessment {
    fn save(live: &resolve::Assessment) -> Self {
        Self(live.after_events, live.value.0, live.is_crippled)
    }

    fn restore(self) -> Result<resolve::Assessment, String> {
        let Self(after_events, value, is_crippled) = self;
        Ok(resolve::Assessment {
            after_events,
            value: BattleValue(value),
            is_crippled,
        })
    }
}

pub fn save_replay(battle: &BattleReport) -> Result<Option<String>, serde_json::Error> {
    match (&battle.record, &battle.unshown_replay) {
        (Some(record), _) => serde_json::to_string(&KeptReplay::Replay(Box::new(SavedForm::save(record)))).map(Some),
        (None, Some(unshown)) => Ok(Some(unshown.text.clone())),
        (None, None) => Ok(None),
    }
}

pub fn restore_replay(battle: &mut BattleReport, json: String) {
    match read(&json, battle) {
        Ok(record) => battle.record = Some(Arc::new(record)),
        Err(cause) => battle.unshown_replay = Some(Arc::new(UnshownReplay { cause, text: json })),
    }
}

fn read(json: &str, battle: &BattleReport) -> Result<Record, String> {
    match serde_json::from_str(json).map_err(|error| error.to_string())? {
        KeptReplay::Replay(replay) => {
            let record = (*replay).restore()?;
            battle.audit_record(&record)?;
            Ok(record)
        }
        KeptReplay::Format1 { cause, .. } => Err(cause),
    }
}

impl SavedForm<Record> for v2::Replay {
    fn save(live: &Record) -> Self {
        let setup = v2::Setup::save(&live.setup);
        let mut events: Vec<v2::Event> = SavedForm::save(&live.events);
        let sections = setup.entrants.iter().map(|entrant| entrant.design.sections.as_slice());
        let legends = Legend::of_events(&mut events, &numberings(sections, &live.setup));
        Self {
            setup,
            legends,
            events,
            reasons: SavedForm::save(&live.reasons),
            rulings: Some(SavedForm::save(&live.rulings)),
            commanders: SavedForm::save(&live.commanders),
        }
    }

    fn restore(mut self) -> Result<Record, String> {
        let sections: Vec<_> = self
            .setup
            .entrants
            .iter()
            .map(|entrant| entrant.design.sections.clone())
            .collect();
        let setup: Setup = self.setup.restore()?;
        let units = numberings(sections.iter().map(Vec::as_slice), &setup);
        Legend::renumber(&self.legends, &mut self.events, &units)?;
        let events: Vec<Event> = restore_part("events", self.events)?;
        let reasons = self.reasons.restore()?;
        if let Some(rulings) = self.rulings {
            let rulings = rulings.restore()?;
            return Ok(Record {
                setup,
                events,
                reasons,
                rulings,
                commanders: self.commanders.restore()?,
            });
        }
        setup.audit(&events)?;
        let mut record = Record::new(setup, events, reasons);
        record.rulings.version = FORMAT_1_RULES;
        // Under those rules nobody could take a zone.
        record.rulings.rounds_zone_taken.clear();
        Ok(record)
    }
}

/// `sections` has those of each entrant, as the save lists them.
pub(super) fn numberings<'a>(sections: impl Iterator<Item = &'a [v2::Section]>, setup: &Setup) -> Vec<Numbering<'a>> {
    let layouts = setup.entrants.iter().map(|entrant| layout_today(&entrant.design));
    sections
        .zip(layouts)
        .map(|(sections, layout)| Numbering { sections, layout })
        .collect()
}
