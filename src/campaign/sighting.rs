//! Whether the enemy comes today, against whom, and in what strength.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Campaign, Engagement};
use crate::battle::Objective;
use crate::contract::{Contract, Role, TERMS};
use crate::dice::Dice;
use crate::force::FormationId;
use crate::roster::place_name;
use crate::scenario::{Opposition, Scenario, Support};
use crate::unit::{BattleValue, UnitKind, built_in_table};

/// The first battle of a contract comes by this day of service at the latest.
const FIRST_BATTLE_BY: i32 = 10;
/// A battle takes in one more formation for this many that are required, up to the largest.
const REQUIRED_FOR_A_LARGER_BATTLE: u64 = 4;
const LARGEST_BATTLE: u64 = 3;
/// However many posts one formation holds, no more than this many formations' worth attack it at once.
const LARGEST_ENEMY: u64 = 12;

pub(super) static BATTLES: LazyLock<Vec<BattleKind>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/battles.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BattleKind {
    pub name: String,
    pub objective: Objective,
    pub strength: u32,
    weights: [usize; 4],
}

/// The formations that the enemy falls on.
struct Front {
    formations: Vec<FormationId>,
    role: Role,
    /// How many of the required formations' posts they hold between them.
    size: u64,
}

fn pick_weighted<T>(choices: impl Iterator<Item = (T, usize)> + Clone, dice: &mut Dice) -> Option<T> {
    let mut roll = dice.below(choices.clone().map(|(_, weight)| weight).sum());
    let mut past = choices.skip_while(|&(_, weight)| roll.checked_sub(weight).map(|left| roll = left).is_some());
    past.next().map(|(choice, _)| choice)
}

impl Campaign {
    /// The chance follows the formations required, so that neither leaving posts empty nor lumping units changes it.
    pub(super) fn roll_engagement(&mut self) {
        let mut dice = self.live.dice.clone();
        self.live.engagement = self
            .contracts()
            .iter()
            .find_map(|contract| self.sight(contract, &mut dice));
        self.live.dice = dice;
        if let Some(battle) = self.engagement() {
            self.note(format!(
                "The enemy ({}) was sighted at {}.",
                battle.enemy.name, battle.place
            ));
        }
    }

    fn sight(&self, contract: &Contract, dice: &mut Dice) -> Option<Engagement> {
        let offer = &contract.offer;
        let weekly = contract
            .quote
            .requirement
            .required
            .saturating_mul(offer.mission.battle_chance.into());
        let chance = weekly.saturating_mul(contract.morale.battle_percent());
        if !contract.has_arrived(self.date()) || chance == 0 {
            return None;
        }
        let is_first = contract.fought == 0 && contract.declined == 0;
        let is_overdue = is_first && (self.date() - contract.start()).get_days() >= FIRST_BATTLE_BY;
        if !is_overdue && dice.below(7 * 100 * 100) as u64 >= chance {
            return None;
        }
        let front = self.choose_front(contract, dice);
        // A larger battle comes that much less often.
        if !is_overdue && dice.below(front.size as usize) > 0 {
            return None;
        }
        let kind = pick_weighted(
            BATTLES.iter().map(|kind| (kind, kind.weights[front.role as usize])),
            dice,
        )?;
        let luck = (100 + dice.between(-TERMS.strength_spread, TERMS.strength_spread)) as u32;
        let budget = contract
            .quote
            .enemy_value
            .share(front.size as u32 * kind.strength * luck, 100 * 100);
        let members = |id: &FormationId| self.toe().get(*id).map_or(&[][..], |formation| formation.members());
        let present: BTreeSet<_> = front.formations.iter().flat_map(members).copied().collect();
        let posted = self
            .contracts()
            .iter()
            .flat_map(|contract| contract.assigned.keys())
            .flat_map(members);
        let mut battle = Engagement {
            contract: offer.id,
            name: kind.name.clone(),
            place: place_name(dice),
            enemy: offer.enemy,
            enemy_experience: offer.enemy_experience,
            scenario: self.draw_scenario(contract, &front, kind.objective, budget, dice)?,
            size: front.size,
            is_in_role: front.role == offer.mission.role,
            reserve_round: offer.clauses.command.reserve_round(),
            elsewhere: posted.copied().filter(|machine| !present.contains(machine)).collect(),
            present,
            seats: self.roster().seats().collect(),
            deployed: front.formations.into_iter().collect(),
            seed: dice.seed(),
        };
        battle.deployed.retain(|&id| {
            self.toe()
                .get(id)
                .is_some_and(|it| self.fighting_units(it).next().is_some())
        });
        Some(battle)
    }

    /// The assigned formations share the required posts by their points. Formations are drawn until they hold the
    /// greater part of the posts that are attacked, so a force that assigns more than it must fights with more.
    fn choose_front(&self, contract: &Contract, dice: &mut Dice) -> Front {
        let required = contract.quote.requirement.required;
        let wanted = (1 + required / REQUIRED_FOR_A_LARGER_BATTLE).min(LARGEST_BATTLE);
        let assigned = self.toe().forces().filter_map(|(id, formation)| {
            let points = contract.ready_points(self.force(), formation).tenths;
            contract
                .assigned
                .get(&id)
                .filter(|_| points > 0)
                .map(|&role| (id, role, points))
        });
        let mut left: Vec<_> = assigned.collect();
        left.sort_by_key(|&(id, ..)| id);
        let all = left.iter().map(|&(.., points)| points).sum::<u64>().max(1);
        let exposure = |role: Role| BATTLES.iter().map(|kind| kind.weights[role as usize]).sum();
        let mut front = Front {
            formations: Vec::new(),
            role: contract.offer.mission.role,
            size: wanted,
        };
        let (mut held, half_posts) = (0, |held: u64| held.saturating_mul(required).saturating_mul(2));
        while half_posts(held) <= (2 * wanted - 1) * all {
            let weighted = left
                .iter()
                .enumerate()
                .map(|(index, &(_, role, _))| (index, exposure(role)));
            let Some((id, role, points)) = pick_weighted(weighted, dice).map(|index| left.remove(index)) else {
                break;
            };
            front.role = if front.formations.is_empty() { role } else { front.role };
            front.formations.push(id);
            held += points;
        }
        // A force that is short leaves posts empty, and is not made to meet their enemies too.
        let post = (all / required).max(contract.quote.requirement.formation.points().tenths);
        front.size = ((held + post / 4) / post).clamp(wanted, LARGEST_ENEMY);
        front
    }

    fn draw_scenario(
        &self,
        contract: &Contract,
        front: &Front,
        objective: Objective,
        budget: BattleValue,
        dice: &mut Dice,
    ) -> Option<Scenario> {
        let (offer, catalogue) = (&contract.offer, self.library.catalogue());
        let fielded = |kind| catalogue.fielded_in(self.year(), kind, offer.enemy.tech);
        let support = offer.enemy.support().iter().filter(|(kind, _)| kind.fights());
        let support: Vec<_> = support
            .map(|&(kind, percent)| Support {
                percent,
                designs: fielded(kind),
            })
            .collect();
        let opposition = Opposition {
            budget,
            experience: offer.enemy_experience,
            formation_size: self.live.table.organisation(&offer.enemy.organisation).base().size * front.size as u32,
            designs: &fielded(UnitKind::Mek),
            support: &support,
        };
        let free = self
            .toe()
            .forces()
            .filter(|(id, _)| front.formations.contains(id) || self.post_of(*id).is_none());
        let own = free
            .flat_map(|(_, formation)| self.fighting_units(formation))
            .map(|(_, machine)| &machine.design);
        let boards = if self.live.uses_boards {
            self.library.boards()
        } else {
            &[]
        };
        Scenario::generate(&opposition, objective, &own.collect::<Vec<_>>(), boards, dice.seed())
    }
}
