//! One machine that the force owns: its design, its damage, its crew, and whether it can fight.

use std::sync::Arc;

use super::value_memo::ValueMemo;
use super::{PersonId, RATES, Spare, Trade, Unmatched};
use crate::money::CBills;
use crate::unit::{BattleValue, Capabilities, Condition, Design};

/// A machine is nearly whole while its repairs leave this percentage of its worth.
const NEARLY_WHOLE_PERCENT: u8 = 95;

/// Whether a machine is at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    InService,
    /// It is being delivered or taken out of mothballs, for so many more days.
    Awaited(u8),
    Mothballed,
}

/// Why a machine cannot take the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unready {
    #[error("No design")]
    Unmatched,
    #[error("In mothballs")]
    Mothballed,
    #[error("Due in {0} d")]
    Awaited(u8),
    #[error("In pieces")]
    InPieces,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    pub design: Arc<Design>,
    /// The name that its crew or the player has given it.
    pub nickname: Option<String>,
    pub condition: Condition,
    pub availability: Availability,
    /// The workshop has taken it apart, for a refit or for its spares.
    pub(crate) is_in_pieces: bool,
    /// What refits have made of the price that it would fetch whole. A machine that has had none goes by its design.
    pub(crate) resale: Option<CBills>,
    pub(crate) crew: Option<PersonId>,
    /// Only a placeholder, whose design is no more than a name, has this.
    pub(crate) unmatched: Option<Arc<Unmatched>>,
    pub(crate) known_value: ValueMemo,
}

impl Machine {
    pub fn new(design: Arc<Design>) -> Self {
        Self {
            condition: design.fresh().clone(),
            design,
            nickname: None,
            availability: Availability::InService,
            is_in_pieces: false,
            resale: None,
            crew: None,
            unmatched: None,
            known_value: ValueMemo::default(),
        }
    }

    /// Gives the name of its design, with its own name after that.
    pub fn title(&self) -> String {
        match &self.nickname {
            Some(nickname) => format!("{} \"{nickname}\"", self.design.name()),
            None => self.design.name(),
        }
    }

    pub fn crew(&self) -> Option<PersonId> {
        self.crew
    }

    /// The trade of those who can crew it.
    pub fn trade(&self) -> Trade {
        Trade::Crew(self.kind())
    }

    pub fn capabilities(&self) -> Capabilities {
        self.design.capabilities_in(&self.condition)
    }

    pub fn is_undamaged(&self) -> bool {
        self.condition == *self.design.fresh()
    }

    pub fn is_mothballed(&self) -> bool {
        self.availability == Availability::Mothballed
    }

    pub fn is_write_off(&self) -> bool {
        self.condition.is_write_off(&self.design)
    }

    /// A wreck is a machine that is knocked out, whether or not it can be repaired.
    pub fn is_wreck(&self) -> bool {
        matches!(self.check_fit_to_fight(), Err(Unready::WriteOff | Unready::Wreck))
    }

    /// Contracts count only a machine that is at hand and not a wreck.
    pub fn counts_for_contracts(&self) -> bool {
        self.availability == Availability::InService && !self.is_wreck() && !self.is_placeholder()
    }

    pub(super) fn check_at_hand(&self) -> Result<(), Unready> {
        match self.availability {
            _ if self.is_placeholder() => Err(Unready::Unmatched),
            Availability::InService if self.is_in_pieces => Err(Unready::InPieces),
            Availability::InService => Ok(()),
            Availability::Awaited(days) => Err(Unready::Awaited(days)),
            Availability::Mothballed => Err(Unready::Mothballed),
        }
    }

    /// Brings an awaited machine a day nearer, and returns whether it has come today.
    pub(super) fn count_down_a_day(&mut self) -> bool {
        match self.availability {
            Availability::Awaited(0 | 1) => {
                self.availability = Availability::InService;
                true
            }
            Availability::Awaited(days) => {
                self.availability = Availability::Awaited(days - 1);
                false
            }
            Availability::InService | Availability::Mothballed => false,
        }
    }

    /// Whether the machine itself is fit to fight, whoever sits in it.
    pub fn check_fit_to_fight(&self) -> Result<(), Unready> {
        if !self.design.kind().fights() {
            return Ok(());
        }
        let capabilities = self.capabilities();
        if self.is_write_off() {
            Err(Unready::WriteOff)
        } else if capabilities.is_knocked_out(&self.design, &self.condition) {
            Err(Unready::Wreck)
        } else if !self.design.kind().is_infantry() && (!capabilities.is_mobile() || !capabilities.can_run) {
            Err(Unready::Immobile)
        } else if !capabilities.is_armed() {
            Err(Unready::Unarmed)
        } else {
            Ok(())
        }
    }

    /// Its Battle Value as it stands, with a regular crew.
    pub fn value(&self) -> BattleValue {
        if self.is_undamaged() {
            self.design.value()
        } else {
            self.known_value.value_of(&self.design, &self.condition)
        }
    }

    pub fn repair_price(&self) -> CBills {
        self.jobs().iter().map(|job| job.price).sum()
    }

    pub fn is_in_pieces(&self) -> bool {
        self.is_in_pieces
    }

    pub fn is_refitted(&self) -> bool {
        self.resale.is_some()
    }

    /// What it would sell for with no damage. No refit makes that more than any other machine of its design fetches.
    pub fn whole_sale_price(&self) -> CBills {
        let as_listed = self.design.price().percent(RATES.sale_percent);
        self.resale.map_or(as_listed, |resale| resale.min(as_listed))
    }

    pub fn scrap_price(&self) -> CBills {
        self.design.price().percent(RATES.scrap_percent)
    }

    /// A damaged machine is worth at least its spares, so that stripping it makes no money.
    pub fn sale_price(&self) -> CBills {
        if self.is_undamaged() {
            return self.whole_sale_price().max(self.scrap_price());
        }
        if self.is_write_off() {
            return self.broken_up_price();
        }
        let whole = self.whole_sale_price();
        let as_it_is = whole - self.repair_price();
        // Pricing every part is slow, and a machine that is nearly whole is worth more than its parts.
        if as_it_is >= whole.percent(NEARLY_WHOLE_PERCENT) {
            as_it_is.max(self.scrap_price())
        } else {
            as_it_is.max(self.broken_up_price())
        }
    }

    fn broken_up_price(&self) -> CBills {
        self.scrap_price().max(self.sound_spares().map(Spare::sale_price).sum())
    }

    /// The upkeep pays for maintenance and spares.
    pub fn monthly_upkeep(&self) -> CBills {
        let rate = if self.design.is_ship() {
            RATES.upkeep_of_a_ship
        } else {
            RATES.upkeep
        };
        let upkeep = self.design.price().basis_points(rate);
        match self.availability {
            _ if self.is_write_off() => CBills::ZERO,
            Availability::Mothballed => upkeep.percent(RATES.mothballed_percent),
            Availability::InService | Availability::Awaited(_) => upkeep,
        }
    }
}
