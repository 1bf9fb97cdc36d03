//! The orders that are worth trying, for this force against this enemy and for this objective.

use super::plan::{DeploymentPlan, OrderChange, PlannedOrder};
use crate::battle::{BattleRole, Entrant, KeptRange, Objective, Priority, Setup, Side, StartPlace};
use crate::campaign::{BattleForecastInput, Campaign};
use crate::force::{Aptitude, Character, FormationId, Speed};
use crate::unit::Tactics;

/// One side outranges the other if its weapons reach this many hexes further on average.
const TELLING_REACH: u8 = 2;
/// Good ground counts only within this many rows of the player's edge, since the force starts there.
const HOME_ROWS: i16 = 3;

/// What the objective asks of the player's side.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Fight,
    /// The enemy has to come to it, or to get past it.
    Defend,
    /// It has to take ground, or to catch the enemy.
    Press,
    /// It has to get somewhere.
    Run,
}

impl Errand {
    fn of(objective: Objective) -> Self {
        match objective {
            Objective::LastStanding | Objective::Probe => Self::Fight,
            _ if objective.runner() == Some(Side::Blue) => Self::Run,
            Objective::Hold(Side::Red) | Objective::BaseAttack(Side::Blue) | Objective::Chase(_) => Self::Press,
            _ => Self::Defend,
        }
    }

    fn lets_it_wait(self) -> bool {
        matches!(self, Self::Fight | Self::Defend)
    }
}

/// The two sides of a plan's battle, as far as they bear on its orders.
struct Prospect<'a> {
    setup: &'a Setup,
    errand: Errand,
    own: Character,
    enemy: Character,
    formations: Vec<(FormationId, Character)>,
}

/// The likeliest to matter come first, since the search may not get to the last.
pub(super) fn ideas(campaign: &Campaign, plan: &DeploymentPlan, trial: &BattleForecastInput) -> Vec<PlannedOrder> {
    let Some(prospect) = Prospect::of(campaign, plan, trial.setup()) else {
        return Vec::new();
    };
    let for_all = |change| PlannedOrder { change, only_for: None };
    let mut ideas = Vec::new();
    ideas.extend(prospect.roles_for_all().into_iter().map(OrderChange::Role).map(for_all));
    if trial.has_salvage_rights() && prospect.may_yield_salvage() {
        ideas.push(for_all(OrderChange::TakeSalvage));
    }
    ideas.extend(prospect.roles_for_each());
    ideas.extend(prospect.range().map(OrderChange::Range).map(for_all));
    ideas.extend(prospect.priority().map(OrderChange::Priority).map(for_all));
    ideas.extend(prospect.starts().into_iter().map(OrderChange::Start).map(for_all));
    if units_of(prospect.setup, Side::Blue).any(|unit| unit.carrier.is_some()) {
        ideas.push(for_all(OrderChange::Walk));
    }
    ideas
}

/// A convoy is left out, since it has an errand of its own.
fn units_of(setup: &Setup, side: Side) -> impl Iterator<Item = &Entrant> {
    let entrants = setup.entrants.iter();
    entrants.filter(move |unit| unit.side == side && !unit.escorted)
}

impl<'a> Prospect<'a> {
    /// There is none if a side has no armed unit, or if all the player's units have orders of their own.
    fn of(campaign: &Campaign, plan: &DeploymentPlan, setup: &'a Setup) -> Option<Self> {
        let character_of = |side| Character::of(units_of(setup, side).map(|unit| &*unit.design));
        let mut formations = Vec::new();
        for &id in &plan.formations {
            let units = campaign.fighting_units(campaign.toe().get(id)?);
            let followers = units.filter(|&(unit, _)| campaign.own_orders(unit).is_none());
            if let Some(character) = Character::of(followers.map(|(_, machine)| &*machine.design)) {
                formations.push((id, character));
            }
        }
        if formations.is_empty() {
            return None;
        }
        Some(Self {
            setup,
            errand: Errand::of(setup.objective),
            own: character_of(Side::Blue)?,
            enemy: character_of(Side::Red)?,
            formations,
        })
    }

    fn outranges(&self) -> bool {
        self.own.reach >= self.enemy.reach.saturating_add(TELLING_REACH)
    }

    fn is_outranged(&self) -> bool {
        self.enemy.reach >= self.own.reach.saturating_add(TELLING_REACH)
    }

    fn roles_for_all(&self) -> Vec<BattleRole> {
        match self.errand {
            Errand::Fight if self.outranges() => vec![BattleRole::Hold],
            Errand::Fight if self.is_outranged() => vec![BattleRole::Assault],
            Errand::Defend if !self.is_outranged() => vec![BattleRole::Hold],
            Errand::Fight | Errand::Defend => vec![BattleRole::Hold, BattleRole::Assault],
            Errand::Press => vec![BattleRole::Assault],
            Errand::Run if self.setup.objective == Objective::Escort(Side::Blue) => vec![BattleRole::Guard],
            Errand::Run => Vec::new(),
        }
    }

    /// Gives each formation the role that it is built for, if the battle has a use for that.
    fn roles_for_each(&self) -> Vec<PlannedOrder> {
        let has_others = self.formations.len() > 1;
        let is_recon = self.setup.objective == Objective::Recon(Side::Blue);
        let has_spotting_to_do = has_others && self.setup.rules.double_blind;
        let mut orders = Vec::new();
        for &(id, character) in &self.formations {
            let is_fast = character.speed() == Speed::Fast;
            let role = if is_fast && (is_recon || has_spotting_to_do) {
                BattleRole::Scout
            } else if has_others && character.aptitude == Aptitude::FireSupport {
                BattleRole::FireSupport
            } else if is_fast && character.pace > self.enemy.pace && self.errand != Errand::Press {
                BattleRole::Skirmish
            } else {
                continue;
            };
            orders.push(PlannedOrder {
                change: OrderChange::Role(role),
                only_for: has_others.then_some(id),
            });
        }
        orders
    }

    /// A side that wins by leaving does not hold the field, and soldiers leave no wrecks.
    fn may_yield_salvage(&self) -> bool {
        self.errand != Errand::Run && units_of(self.setup, Side::Red).any(|unit| !unit.design.kind().is_infantry())
    }

    fn range(&self) -> Option<KeptRange> {
        if self.outranges() && self.errand.lets_it_wait() {
            Some(KeptRange::Long)
        } else if self.is_outranged() && self.errand != Errand::Run {
            Some(KeptRange::Short)
        } else {
            None
        }
    }

    fn priority(&self) -> Option<Priority> {
        let enemies = || units_of(self.setup, Side::Red);
        let has_quarry = self.setup.entrants.iter().any(|unit| unit.tasking.quarry.is_some());
        if has_quarry || enemies().count() < 2 {
            return None;
        }
        let objective = self.setup.objective;
        let is_a_race = objective.runner().is_some();
        Some(if is_a_race {
            Priority::Fastest
        } else if objective != Objective::LastStanding {
            // These battles are won by the number of units that are put out of the fight.
            Priority::Weakest
        } else if enemies().any(|unit| unit.tactics > Tactics::default()) {
            Priority::Leader
        } else if self.is_outranged() {
            Priority::LongRange
        } else {
            Priority::Strongest
        })
    }

    fn starts(&self) -> Vec<StartPlace> {
        match self.errand {
            Errand::Run => vec![StartPlace::West, StartPlace::East],
            Errand::Press => vec![StartPlace::Centre],
            // The defenders of a site start round it, where the lie of the land near the edge tells nothing.
            Errand::Defend if self.setup.objective.site_owner().is_some() => {
                vec![StartPlace::HighGround, StartPlace::Cover]
            }
            Errand::Fight | Errand::Defend => self.good_ground_at_home(),
        }
    }

    fn good_ground_at_home(&self) -> Vec<StartPlace> {
        let board = &*self.setup.board;
        let home_hexes = || {
            let near = board
                .coords()
                .filter(|&at| board.rows_from(Side::Blue.home(), at) < HOME_ROWS);
            near.map(|at| &board[at])
        };
        let levels = || home_hexes().map(|hex| hex.level);
        let mut starts = Vec::new();
        if levels().max() > levels().min() {
            starts.push(StartPlace::HighGround);
        }
        if home_hexes().any(|hex| hex.woods_density() > 0) {
            starts.push(StartPlace::Cover);
        }
        starts
    }
}
