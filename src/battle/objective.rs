//! What a battle is fought for, and what that asks of each unit.

use serde::{Deserialize, Serialize};

use super::{BattleState, Combatant, Fate, Side};
use crate::board::{Coord, Edge};

/// Whatever it is, a side that clears the field of the enemy wins. Fighters and late arrivals that have yet to come
/// count towards no share of a side. A side that is sent somewhere also wins by breaking the enemy, which is to put half
/// of its units out of the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objective {
    LastStanding,
    /// The first side with a third of its units out of action or gone has lost.
    Probe,
    /// This side must deny the enemy the zone round the site for [`Objective::ROUNDS_TO_HOLD`]. The enemy wins by
    /// outnumbering it there for [`Objective::ROUNDS_TO_KEEP`] in a row. Either side wins by breaking the other.
    Hold(Side),
    /// This side must get half its units off the far edge.
    Breakthrough(Side),
    /// This side must stop a quarter of the enemy, who starts just ahead of it and runs for home.
    Chase(Side),
    /// One of this side's units must come within sight of the site, and then get home.
    Recon(Side),
    /// This side must get half of its convoy off the far edge.
    Escort(Side),
    /// This side must have the site to itself at the end of a round.
    BaseAttack(Side),
}

/// What the objective asks of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitObjective {
    Fight,
    Leave(Edge),
    /// It is to get there, whatever is in the way.
    Scan(Coord),
    /// It is to fight there.
    Occupy(Coord),
}

impl Objective {
    pub const ROUNDS_TO_HOLD: u8 = 12;
    pub const ROUNDS_TO_KEEP: u8 = 3;
    /// The time limit of a recon, an escort or an attack on a base.
    pub const ROUNDS_ALLOWED: u8 = 20;
    pub const SCAN_RANGE: i16 = 3;
    pub const SITE_RADIUS: i16 = 2;

    /// The side on whose ground the objective has a site, if it has one.
    pub fn site_owner(self) -> Option<Side> {
        match self {
            Self::Hold(side) => Some(side),
            Self::Recon(side) | Self::BaseAttack(side) => Some(side.enemy()),
            _ => None,
        }
    }

    /// The side that it sends to an edge or to scan a site, if it sends one.
    pub fn runner(self) -> Option<Side> {
        match self {
            Self::Breakthrough(side) | Self::Recon(side) | Self::Escort(side) => Some(side),
            Self::Chase(hunter) => Some(hunter.enemy()),
            Self::LastStanding | Self::Probe | Self::Hold(_) | Self::BaseAttack(_) => None,
        }
    }
}

impl BattleState {
    pub fn site(&self) -> Option<Coord> {
        self.site
    }

    /// For how many rounds in a row the attacker of a hold will have had the zone, if this round ends as things stand.
    pub fn rounds_zone_kept(&self) -> u8 {
        match self.setup.objective {
            Objective::Hold(holder)
                if self.round > 0 && self.units_at_site(holder.enemy()) > self.units_at_site(holder) =>
            {
                self.earlier_rounds_zone_kept.saturating_add(1)
            }
            _ => 0,
        }
    }

    /// How many of the side's units are on the ground at the site and fit to hold it, with the troops that they carry.
    pub(super) fn units_at_site(&self, side: Side) -> usize {
        let Some(site) = self.site() else { return 0 };
        self.active()
            .filter(|unit| unit.side == side && !unit.is_airborne() && !unit.is_helpless() && !unit.withdrawing)
            .filter(|unit| site.distance(unit.hex()) <= Objective::SITE_RADIUS)
            .map(|unit| 1 + usize::from(unit.load.units))
            .sum()
    }

    pub(super) fn task(&self, unit: &Combatant) -> UnitObjective {
        let side = unit.side;
        match self.setup.objective {
            _ if unit.is_fighter() => UnitObjective::Fight,
            Objective::Breakthrough(runner) if runner == side => UnitObjective::Leave(side.home().opposite()),
            Objective::Escort(_) if unit.is_convoy => UnitObjective::Leave(side.home().opposite()),
            Objective::Chase(hunter) if hunter != side => UnitObjective::Leave(side.home()),
            Objective::Recon(_) if unit.status.has_scanned => UnitObjective::Leave(side.home()),
            Objective::Recon(scouts) if scouts == side => match self.site() {
                Some(site) if self.is_scout(unit) => UnitObjective::Scan(site),
                _ => UnitObjective::Fight,
            },
            _ => self.site().map_or(UnitObjective::Fight, UnitObjective::Occupy),
        }
    }

    /// What becomes of a unit that leaves the map from where it is. `None` if it may not leave there.
    pub(super) fn fate_on_leaving(&self, unit: &Combatant) -> Option<Fate> {
        let stands_on = |edge| self.board().rows_from(edge, unit.hex()) == 0;
        match self.task(unit) {
            UnitObjective::Leave(edge) if stands_on(edge) => Some(Fate::BrokeThrough),
            _ if unit.is_fighter() || stands_on(unit.side.home()) => Some(Fate::Withdrew),
            _ => None,
        }
    }

    /// The scout is the unit that has scanned the site, or else the fastest that is fit to go.
    fn is_scout(&self, unit: &Combatant) -> bool {
        let is_fit = |friend: &&Combatant| {
            friend.side == unit.side
                && !friend.is_fighter()
                && !friend.withdrawing
                && !friend.is_immobilised(self.field())
        };
        let merit = |friend: &&Combatant| (friend.status.has_scanned, friend.top_speed(), friend.id);
        self.active()
            .filter(is_fit)
            .max_by_key(merit)
            .is_some_and(|scout| scout.id == unit.id)
    }
}
