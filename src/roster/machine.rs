use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PersonId, Trade};
use crate::money::CBills;
use crate::unit::{BattleValue, Condition, Design, Fitness, UnitKind};

const USED_PRICE_PERCENT: u8 = 50;
const SCRAP_PRICE_PERCENT: u8 = 5;

/// Why a machine cannot take the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unready {
    #[error("Beyond repair")]
    WriteOff,
    #[error("Wreck")]
    Wreck,
    #[error("Cannot move")]
    Immobile,
    #[error("No weapons")]
    Unarmed,
    #[error("No pilot")]
    NoCrew,
    #[error("Pilot in hospital")]
    CrewHurt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub design: Arc<Design>,
    pub condition: Condition,
    pub(super) crew: Option<PersonId>,
}

impl Machine {
    pub(super) fn new(design: Arc<Design>) -> Self {
        Self { condition: design.fresh().clone(), design, crew: None }
    }

    pub fn crew(&self) -> Option<PersonId> {
        self.crew
    }

    /// Of whoever can crew it.
    pub fn trade(&self) -> Trade {
        Trade::Crew(self.design.kind())
    }

    pub fn fitness(&self) -> Fitness {
        Fitness::of(&self.design, &self.condition)
    }

    pub fn is_whole(&self) -> bool {
        self.condition == *self.design.fresh()
    }

    pub fn is_write_off(&self) -> bool {
        self.condition.is_write_off(&self.design)
    }

    /// Knocked out, whether or not it can be repaired.
    pub fn is_wreck(&self) -> bool {
        matches!(self.soundness(), Err(Unready::WriteOff | Unready::Wreck))
    }

    /// Whether the machine itself is fit to fight, whoever sits in it.
    pub(super) fn soundness(&self) -> Result<(), Unready> {
        if !self.design.kind().fights() {
            return Ok(());
        }
        let fitness = self.fitness();
        if self.is_write_off() {
            Err(Unready::WriteOff)
        } else if fitness.is_knocked_out(&self.design, &self.condition) {
            Err(Unready::Wreck)
        } else if !self.design.kind().is_infantry() && (!fitness.is_mobile() || !fitness.can_run) {
            Err(Unready::Immobile)
        } else if !fitness.is_armed() {
            Err(Unready::Unarmed)
        } else {
            Ok(())
        }
    }

    pub(super) fn value(&self) -> BattleValue {
        if self.is_whole() { self.design.value() } else { BattleValue::of(&self.design, &self.condition) }
    }

    pub fn repair_price(&self) -> CBills {
        self.jobs().iter().map(|job| job.price).sum()
    }

    pub fn sale_price(&self) -> CBills {
        let scrap = self.design.price().percent(SCRAP_PRICE_PERCENT);
        let used = self.design.price().percent(USED_PRICE_PERCENT) - self.repair_price();
        if self.is_write_off() { scrap } else { used.max(scrap) }
    }

    /// Maintenance and spares.
    pub fn monthly_upkeep(&self) -> CBills {
        let (weekly, for_each_ton) = match self.design.kind() {
            _ if self.is_write_off() => (0, 0.0),
            UnitKind::Mek | UnitKind::ProtoMek => (75, 10.0),
            UnitKind::Vehicle | UnitKind::NonCombatant => (25, 8.0),
            UnitKind::Fighter => (65, 15.0),
            UnitKind::BattleArmor => (250, 0.0),
            UnitKind::Infantry => (40, 0.0),
        };
        CBills(weekly).share(52, 12) + CBills::rounded(for_each_ton * self.design.tons().0)
    }
}
