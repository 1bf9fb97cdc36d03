//! Checks a campaign that was read from a file, so that a fault is a message now and not a panic later.

use super::Campaign;
use super::calendar::LAST_YEAR;
use crate::battle::audit_entrants;

impl Campaign {
    pub fn audit(&self) -> Result<(), String> {
        let live = &self.live;
        live.table.audit()?;
        live.roster.audit()?;
        live.toe.audit(&live.roster)?;
        if !(1..=LAST_YEAR).contains(&live.date.year()) {
            return Err(format!("the date is not within the years 1 to {LAST_YEAR}"));
        }
        if let Some(contract) = &live.contract {
            contract.audit()?;
        }
        if let Some(battle) = &live.engagement {
            let about = |fault| format!("the battle at {}: {fault}", battle.place);
            audit_entrants(&battle.scenario.enemy).map_err(about)?;
            if live.contract.is_none() || battle.deployed.iter().any(|&id| live.toe.get(id).is_none()) {
                return Err(about("its contract or a formation deployed to it is missing".into()));
            }
        }
        self.history.battles.iter().try_for_each(|report| {
            let audit = report.record.as_ref().map_or(Ok(()), |record| record.audit());
            audit.map_err(|fault| format!("the record of the battle at {}: {fault}", report.place))
        })
    }
}
