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
        live.contracts.iter().try_for_each(|contract| contract.audit())?;
        let prisoners = live.contracts.iter().flat_map(|contract| &contract.prisoners);
        if let Some(person) = prisoners.chain(&live.stock.candidates).find(|person| !person.is_plausible()) {
            return Err(format!("{} has an impossible skill or too many wounds", person.name));
        }
        if live.loans.iter().any(|loan| loan.months_left == 0 || loan.balance.0 < 0) {
            return Err("a loan has no months left, or less than nothing owed".into());
        }
        if live.stock.lots.iter().any(|lot| lot.price.0 <= 0) {
            return Err("a machine in the market has no price".into());
        }
        if let Some(spoils) = &live.spoils {
            let are_possible = spoils.wrecks.iter().all(|it| it.machine.condition.fits(&it.machine.design));
            if !are_possible || self.contract_by(spoils.contract).is_err() {
                return Err("the salvage has an impossible wreck, or its contract is missing".into());
            }
        }
        if let Some(battle) = &live.engagement {
            let about = |fault| format!("the battle at {}: {fault}", battle.place);
            audit_entrants(&battle.scenario.enemy).map_err(about)?;
            audit_entrants(&battle.scenario.convoy).map_err(about)?;
            if self.contract_by(battle.contract).is_err()
                || battle.deployed.iter().any(|&id| live.toe.get(id).is_none())
            {
                return Err(about("its contract or a formation deployed to it is missing".into()));
            }
        }
        self.history.battles.iter().try_for_each(|report| {
            let audit = report.record.as_ref().map_or(Ok(()), |record| record.audit());
            audit.map_err(|fault| format!("the record of the battle at {}: {fault}", report.place))
        })
    }
}
