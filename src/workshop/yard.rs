//! Where the force is working, what can be bought there, and how long it is in coming.

use std::fmt;
use std::sync::Arc;

use super::figures::FIGURES;
use crate::roster::{Roster, Spare, SpareKind};
use crate::unit::{BayKind, Component, Design, Frame, History, Holds, Item, Rarity, Tech, UnitKind};
use crate::universe::DesignPool;

/// The better places come later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worksite {
    Field,
    Transit,
    Base,
    Industrial,
}

impl fmt::Display for Worksite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Field => "in the field",
            Self::Transit => "in transit",
            Self::Base => "at a base",
            Self::Industrial => "on an industrial world",
        })
    }
}

/// All that the workshop needs to know of the force's time and place.
#[derive(Clone, Debug)]
pub struct Yard {
    pub site: Worksite,
    pub year: u16,
    /// The tech base of the force's own faction.
    pub side: Tech,
    pub has_machine_shop: bool,
    pub is_near_clans: bool,
    /// What the force's suppliers field. They keep the parts of their common designs in stock, however rare elsewhere.
    pub suppliers: Vec<Arc<DesignPool>>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unobtainable {
    #[error("The {name} is not made until {year}.")]
    NotYetMade { name: String, year: u16 },
    #[error("Nobody makes or sells the {0} in these years.")]
    Unsold(String),
    #[error("The {0} is the Clans' work, and no Clan is near enough for a dealer to have one.")]
    NoClanDealer(String),
    #[error("The {0} is rare, and dealers send it only to a force that is at a base.")]
    OnlyAtABase(String),
}

/// Anything that has dates and a rating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goods {
    Item(&'static Item),
    Component(Component),
}

#[derive(Clone, Copy, PartialEq)]
enum Scarcity {
    Common,
    Scarce,
    Rare,
    /// The Clans make it, and the force is no Clan's.
    Foreign,
    Unsold,
}

impl Goods {
    fn of(spare: Spare) -> Self {
        match spare.kind {
            SpareKind::Gear(item) => Self::Item(item),
            SpareKind::Engine { kind, tech, .. } => Self::Component(Component::Engine(kind, tech)),
            SpareKind::Gyro { kind, .. } => Self::Component(Component::Gyro(kind)),
        }
    }

    fn history(self) -> Option<&'static History> {
        match self {
            Self::Item(item) => item.history(),
            Self::Component(component) => Some(component.history()),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Item(item) => item.name.clone(),
            Self::Component(component) => component.to_string(),
        }
    }

    fn is_in(self, design: &Design) -> bool {
        match self {
            Self::Item(item) => design.parts().iter().any(|part| part.item == item),
            Self::Component(component) => design.components().contains(&component),
        }
    }
}

impl Yard {
    pub fn site(&self) -> Worksite {
        self.site
    }

    /// Gives the days until one that is bought today is at hand.
    pub fn wait_for_item(&self, item: &'static Item) -> Result<u16, Unobtainable> {
        self.wait_for_goods(Goods::Item(item))
    }

    pub fn wait_for_component(&self, component: Component) -> Result<u16, Unobtainable> {
        self.wait_for_goods(Goods::Component(component))
    }

    pub fn wait_for(&self, spare: Spare) -> Result<u16, Unobtainable> {
        match Goods::of(spare) {
            Goods::Item(item) => self.wait_for_item(item),
            Goods::Component(component) => self.wait_for_component(component),
        }
    }

    pub(super) fn wait_for_goods(&self, goods: Goods) -> Result<u16, Unobtainable> {
        let scarcity = self.scarcity(goods);
        match scarcity {
            Scarcity::Unsold => Err(self.why_unsold(goods)),
            Scarcity::Foreign if !self.is_near_clans => Err(Unobtainable::NoClanDealer(goods.name())),
            Scarcity::Rare | Scarcity::Foreign if self.site < Worksite::Base => {
                Err(Unobtainable::OnlyAtABase(goods.name()))
            }
            _ => Ok(self.days_for(goods, scarcity)),
        }
    }

    /// What a repair needs is always found in the end, so that no machine is past mending for want of a part.
    pub(super) fn wait_to_mend(&self, spare: Spare) -> u16 {
        let goods = Goods::of(spare);
        let days = self.days_for(goods, self.scarcity(goods));
        if self.has_machine_shop {
            percent_of(days, FIGURES.repair_wait_with_a_machine_shop)
        } else {
            days
        }
    }

    fn days_for(&self, goods: Goods, scarcity: Scarcity) -> u16 {
        let days = &FIGURES.days;
        let for_scarcity = match scarcity {
            Scarcity::Common => 0,
            Scarcity::Scarce => days.scarce,
            Scarcity::Rare | Scarcity::Foreign => days.rare,
            Scarcity::Unsold => days.unsold,
        };
        let for_size = match goods {
            Goods::Component(Component::Engine(..)) => days.engine,
            Goods::Component(Component::Gyro(_)) => days.gyro,
            _ => 0,
        };
        let percent = match self.site {
            Worksite::Field | Worksite::Transit => 100,
            Worksite::Base => FIGURES.wait_at_a_base,
            Worksite::Industrial => FIGURES.wait_on_an_industrial_world,
        };
        percent_of(for_scarcity + for_size, percent)
    }

    fn scarcity(&self, goods: Goods) -> Scarcity {
        let Some(history) = goods.history() else {
            return Scarcity::Common;
        };
        let mut rarity = history.rarity(self.year, history.tech.unwrap_or(Tech::InnerSphere));
        if self.side == Tech::Clan {
            rarity = rarity.min(history.rarity(self.year, Tech::Clan));
        }
        let scarcity = match rarity {
            Rarity::X => Scarcity::Unsold,
            _ if history.tech == Some(Tech::Clan) && self.side != Tech::Clan => Scarcity::Foreign,
            Rarity::F => Scarcity::Rare,
            Rarity::E => Scarcity::Scarce,
            Rarity::A | Rarity::B | Rarity::C | Rarity::D => Scarcity::Common,
        };
        if scarcity == Scarcity::Common || self.is_stocked(goods) {
            Scarcity::Common
        } else {
            scarcity
        }
    }

    fn is_stocked(&self, goods: Goods) -> bool {
        let mut fielded = self.suppliers.iter().flat_map(|pool| pool.entries());
        fielded.any(|entry| !entry.is_foreign && !entry.is_rare && goods.is_in(&entry.design))
    }

    fn why_unsold(&self, goods: Goods) -> Unobtainable {
        let name = goods.name();
        let introduced = goods
            .history()
            .and_then(|history| history.introduced(history.tech.unwrap_or(self.side)));
        match introduced {
            Some(year) if year > self.year => Unobtainable::NotYetMade { name, year },
            _ => Unobtainable::Unsold(name),
        }
    }
}

fn percent_of(days: u16, percent: u16) -> u16 {
    (u32::from(days) * u32::from(percent)).div_ceil(100) as u16
}

/// Whether the force has a recovery vehicle or a DropShip that is crewed and at hand.
pub fn has_machine_shop(roster: &Roster) -> bool {
    let mut machines = roster.machines();
    machines.any(|(_, machine)| {
        machine.design.kind() == UnitKind::NonCombatant
            && carries_machine_shop(&machine.design)
            && !machine.is_write_off()
            && roster.readiness(machine).is_ok()
    })
}

fn carries_machine_shop(design: &Design) -> bool {
    if matches!(&design.blueprint().frame, Frame::NonCombatant { class, .. } if class == "Support vehicle") {
        let name = design.name().to_lowercase();
        return FIGURES.machine_shop_words.iter().any(|word| name.contains(word));
    }
    let bays = Holds::of(design).bays;
    bays.iter().any(|(kind, &count)| kind != BayKind::Troops && count > 0)
}
