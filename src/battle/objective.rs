//! What a battle is fought for, what that asks of each unit, and who has won.

use serde::{Deserialize, Serialize};

use super::{BattleState, Combatant, Fate, Setup, Side};
use crate::board::{Coord, Edge};

/// Whatever it is, a side that clears the field of the enemy wins. Fighters and late arrivals that have yet to come
/// count towards no share of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objective {
    LastStanding,
    /// The first side with a third of its units out of action or gone has lost.
    Probe,
    /// This side must still have more than half its units after [`Objective::ROUNDS_TO_HOLD`].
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
pub enum Task {
    Fight,
    Leave(Edge),
    /// To get there, whatever is in the way.
    Scan(Coord),
    /// To fight there.
    Occupy(Coord),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: Reason,
    /// The side that is left with the wrecks. A winner that has gone on its way is not.
    pub field: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// One side, or both, has nothing left on the field.
    FieldCleared,
    /// All that is left of a side lies helpless under water, out of reach of fire from the land.
    Sunk,
    /// The winner got enough of its units, or of its convoy, off the map.
    BrokeThrough,
    /// The loser has too few left to do what it came for.
    Losses,
    Reported,
    SiteTaken,
    /// The loser's time ran out.
    HeldOut,
    RoundLimit,
}

impl Objective {
    pub const ROUNDS_TO_HOLD: u8 = 10;
    /// For a recon, an escort or an attack on a base.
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
}

impl BattleState {
    pub fn site(&self) -> Option<Coord> {
        self.site
    }

    pub(super) fn task(&self, unit: &Combatant) -> Task {
        let (side, at_site) = (unit.side, self.site.map_or(Task::Fight, Task::Occupy));
        match self.setup.objective {
            _ if unit.is_fighter() => Task::Fight,
            Objective::Breakthrough(runner) if runner == side => Task::Leave(side.home().opposite()),
            Objective::Escort(_) if unit.escorted => Task::Leave(side.home().opposite()),
            Objective::Chase(hunter) if hunter != side => Task::Leave(side.home()),
            Objective::Recon(_) if unit.status.has_scanned => Task::Leave(side.home()),
            Objective::Recon(scouts) if scouts == side => self
                .site
                .filter(|_| self.is_scout(unit))
                .map_or(Task::Fight, Task::Scan),
            Objective::Hold(holder) if holder != side => Task::Fight,
            _ => at_site,
        }
    }

    /// What becomes of a unit that leaves the map from where it is. `None` if it may not leave there.
    pub(super) fn fate_on_leaving(&self, unit: &Combatant) -> Option<Fate> {
        let stands_on = |edge| self.board().rows_from(edge, unit.hex()) == 0;
        match self.task(unit) {
            Task::Leave(edge) if stands_on(edge) => Some(Fate::BrokeThrough),
            _ if unit.is_fighter() || stands_on(unit.side.home()) => Some(Fate::Withdrew),
            _ => None,
        }
    }

    /// The fastest unit that is fit for it goes, unless another has been.
    fn is_scout(&self, unit: &Combatant) -> bool {
        let fit = self.active().filter(|it| {
            it.side == unit.side && !it.is_fighter() && !it.withdrawing && !it.is_immobilised(self.field())
        });
        let scout = fit.max_by_key(|it| (it.status.has_scanned, it.fitness.run().max(it.fitness.jump), it.id));
        scout.is_some_and(|scout| scout.id == unit.id)
    }

    /// At the end of a round.
    pub(super) fn judge(&self) -> Option<Verdict> {
        let left = |side| self.active().filter(move |unit| unit.side == side);
        let is_sunk = |unit: &Combatant| unit.pose.is_submerged(self.board()) && unit.is_immobilised(self.field());
        let is_yet_to_come = |side| {
            self.units
                .iter()
                .filter(|unit| unit.side == side)
                .all(|unit| unit.is_awaited())
        };
        let beaten = |side| left(side).all(is_sunk);
        if self.round < Setup::LAST_ROUND
            && Side::BOTH
                .into_iter()
                .any(|side| is_yet_to_come(side) && self.units.iter().any(|unit| unit.side == side))
        {
            return None;
        }
        let holding = |side: Side| Some(side).filter(|&side| !beaten(side));
        let has_moved_on = |reason| matches!(reason, Reason::BrokeThrough | Reason::Reported);
        let is_cleared = Side::BOTH.into_iter().any(beaten);
        if let Some((winner, reason)) = self
            .by_objective()
            .filter(|&(_, reason)| has_moved_on(reason) || !is_cleared)
        {
            let has_moved_on = has_moved_on(reason);
            let field = winner.and_then(|side| holding(side.enemy()).filter(|_| has_moved_on).or(holding(side)));
            return Some(Verdict { winner, reason, field });
        }
        let Some(loser) = Side::BOTH.into_iter().find(|&side| beaten(side)) else {
            return (self.round >= Setup::LAST_ROUND).then_some(Verdict {
                winner: None,
                reason: Reason::RoundLimit,
                field: None,
            });
        };
        let reason = if left(loser).next().is_none() {
            Reason::FieldCleared
        } else {
            Reason::Sunk
        };
        Some(Verdict {
            winner: holding(loser.enemy()),
            reason,
            field: holding(loser.enemy()),
        })
    }

    fn by_objective(&self) -> Option<(Option<Side>, Reason)> {
        let of = |side| {
            self.units
                .iter()
                .filter(move |it| it.side == side && !it.is_fighter() && !it.is_awaited())
        };
        let won = |side: Side, reason| Some((Some(side), reason));
        let is_over = |rounds: u8| self.round >= rounds;
        let on_site = |side| {
            of(side).any(|it| {
                it.is_active()
                    && !it.is_airborne()
                    && !it.is_helpless()
                    && self
                        .site
                        .is_some_and(|site| site.distance(it.hex()) <= Objective::SITE_RADIUS)
            })
        };
        match self.setup.objective {
            Objective::LastStanding => None,
            Objective::Probe => match Side::BOTH.map(|side| Count::of(of(side)).has_lost(1, 3)) {
                [false, false] => None,
                [true, true] => Some((None, Reason::Losses)),
                [blue_has, _] => won(if blue_has { Side::Red } else { Side::Blue }, Reason::Losses),
            },
            Objective::Hold(side) if Count::of(of(side)).has_lost(1, 2) => won(side.enemy(), Reason::Losses),
            Objective::Hold(side) if is_over(Objective::ROUNDS_TO_HOLD) => won(side, Reason::HeldOut),
            Objective::Breakthrough(side) => Count::of(of(side)).race(side),
            Objective::Escort(side) => Count::of(of(side).filter(|unit| unit.escorted))
                .race(side)
                .or_else(|| won(side.enemy(), Reason::HeldOut).filter(|_| is_over(Objective::ROUNDS_ALLOWED))),
            Objective::Chase(side) => {
                // A crippled unit that limps home has got away too.
                let stopped = of(side.enemy())
                    .filter(|unit| {
                        unit.fate().is_some_and(Fate::is_loss) || unit.is_active() && unit.is_immobilised(self.field())
                    })
                    .count();
                let is_away = of(side.enemy()).next().is_some()
                    && of(side.enemy()).all(|unit| !unit.is_active() || unit.is_immobilised(self.field()));
                if stopped > 0 && 4 * stopped >= of(side.enemy()).count() {
                    won(side, Reason::Losses)
                } else {
                    won(side.enemy(), Reason::BrokeThrough).filter(|_| is_away)
                }
            }
            Objective::Recon(side)
                if of(side).any(|it| it.status.has_scanned && it.fate().is_some_and(|fate| !fate.is_loss())) =>
            {
                won(side, Reason::Reported)
            }
            Objective::BaseAttack(side) if on_site(side) && !on_site(side.enemy()) => won(side, Reason::SiteTaken),
            Objective::Recon(side) | Objective::BaseAttack(side) if is_over(Objective::ROUNDS_ALLOWED) => {
                won(side.enemy(), Reason::HeldOut)
            }
            Objective::Hold(_) | Objective::Recon(_) | Objective::BaseAttack(_) => None,
        }
    }
}

struct Count {
    all: usize,
    active: usize,
    through: usize,
}

impl Count {
    fn of<'a>(units: impl Iterator<Item = &'a Combatant> + Clone) -> Self {
        let through = units
            .clone()
            .filter(|unit| unit.fate() == Some(Fate::BrokeThrough))
            .count();
        Self {
            all: units.clone().count(),
            active: units.filter(|unit| unit.is_active()).count(),
            through,
        }
    }

    fn has_lost(&self, parts: usize, of: usize) -> bool {
        self.all > 0 && of * (self.all - self.active) >= parts * self.all
    }

    /// For a side that must get half of these units off the map.
    fn race(&self, side: Side) -> Option<(Option<Side>, Reason)> {
        match () {
            _ if self.through > 0 && 2 * self.through >= self.all => Some((Some(side), Reason::BrokeThrough)),
            _ if 2 * (self.through + self.active) < self.all => Some((Some(side.enemy()), Reason::Losses)),
            _ => None,
        }
    }
}
