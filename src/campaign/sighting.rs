//! Whether the enemy comes today, against whom, and in what strength.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Campaign, PendingBattle};
use crate::battle::Objective;
use crate::contract::{ByRole, CombatRole, Contract, TERMS};
use crate::dice::Dice;
use crate::force::FormationId;
use crate::roster::place_name;
use crate::scenario::{Opposition, Scenario, SupportUnits};
use crate::unit::{BattleValue, UnitKind, built_in_table};

/// The first battle of a contract comes by this day of service at the latest.
const FIRST_BATTLE_BY: i32 = 10;
/// The chance of a battle is a weekly percentage times a percentage for morale. At this figure one comes every day.
const CERTAIN_TODAY: usize = 7 * 100 * 100;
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
    weights: ByRole<usize>,
}

/// The formations that the enemy falls on.
struct Front {
    formations: Vec<FormationId>,
    role: CombatRole,
    /// How many of the required formations' posts they hold between them.
    size: u64,
}

/// An assigned formation that has ready units for the enemy to fall on.
struct Target {
    formation: FormationId,
    role: CombatRole,
    /// The points of its ready units, in tenths.
    tenths: u64,
}

/// Gives the index of one of the choices, each with a chance in proportion to its weight.
fn pick_weighted<T>(choices: &[T], weight: impl Fn(&T) -> usize, dice: &mut Dice) -> Option<usize> {
    let mut roll = dice.below(choices.iter().map(&weight).sum());
    for (index, choice) in choices.iter().enumerate() {
        if roll < weight(choice) {
            return Some(index);
        }
        roll -= weight(choice);
    }
    None
}

impl Campaign {
    /// The chance follows the formations required, so that neither leaving posts empty nor lumping units changes it.
    pub(super) fn roll_pending_battle(&mut self) {
        let mut dice = self.live.dice.clone();
        self.live.pending_battle = self
            .contracts()
            .iter()
            .find_map(|contract| self.roll_sighting(contract, &mut dice));
        self.live.dice = dice;
        if let Some(battle) = self.pending_battle() {
            self.note(format!(
                "The enemy ({}) was sighted at {}.",
                battle.enemy.name, battle.place
            ));
        }
    }

    fn roll_sighting(&self, contract: &Contract, dice: &mut Dice) -> Option<PendingBattle> {
        let offer = &contract.offer;
        let weekly_percent = contract
            .quote
            .requirement
            .required
            .saturating_mul(offer.mission.battle_chance.into());
        let chance = weekly_percent.saturating_mul(contract.morale.battle_percent());
        if !contract.has_arrived(self.date()) || chance == 0 {
            return None;
        }
        let is_first = contract.fought == 0 && contract.declined == 0;
        let is_overdue = is_first && (self.date() - contract.start()).get_days() >= FIRST_BATTLE_BY;
        if !is_overdue && dice.below(CERTAIN_TODAY) as u64 >= chance {
            return None;
        }
        let front = self.choose_front(contract, dice);
        // A larger battle comes that much less often.
        if !is_overdue && dice.below(front.size as usize) > 0 {
            return None;
        }
        let kind = &BATTLES[pick_weighted(&BATTLES, |kind| kind.weights.of(front.role), dice)?];
        let rolled_percent = (100 + dice.between(-TERMS.strength_spread, TERMS.strength_spread)) as u32;
        let budget = contract
            .quote
            .enemy_value
            .share(front.size as u32 * kind.strength * rolled_percent, 100 * 100);
        let members = |id: &FormationId| self.toe().get(*id).map_or(&[][..], |formation| formation.members());
        let present: BTreeSet<_> = front.formations.iter().flat_map(members).copied().collect();
        let posted = self
            .contracts()
            .iter()
            .flat_map(|contract| contract.assigned.keys())
            .flat_map(members);
        let mut battle = PendingBattle {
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
                .is_some_and(|formation| self.fighting_units(formation).next().is_some())
        });
        Some(battle)
    }

    /// The assigned formations share the required posts by their points. Formations are drawn until they hold the
    /// greater part of the posts that are attacked, so a force that assigns more than it must fights with more.
    fn choose_front(&self, contract: &Contract, dice: &mut Dice) -> Front {
        let requirement = &contract.quote.requirement;
        let posts_attacked = (1 + requirement.required / REQUIRED_FOR_A_LARGER_BATTLE).min(LARGEST_BATTLE);
        let mut targets = self.targets(contract);
        let all_tenths = targets.iter().map(|target| target.tenths).sum::<u64>().max(1);
        // This asks whether `tenths / all_tenths` of the required posts is more than `posts_attacked − ½`.
        let is_enough = |tenths: u64| {
            tenths.saturating_mul(requirement.required).saturating_mul(2) > (2 * posts_attacked - 1) * all_tenths
        };
        let exposure = |target: &Target| BATTLES.iter().map(|kind| kind.weights.of(target.role)).sum();

        let mut drawn = Vec::new();
        let mut drawn_tenths = 0;
        while !is_enough(drawn_tenths) {
            let Some(index) = pick_weighted(&targets, exposure, dice) else {
                break;
            };
            let target = targets.remove(index);
            drawn_tenths += target.tenths;
            drawn.push(target);
        }

        // A force that is short leaves posts empty, and is not made to meet their enemies too.
        let tenths_for_a_post = (all_tenths / requirement.required).max(requirement.formation.points().tenths);
        // Three quarters of a post count as a whole one.
        let posts_held = (drawn_tenths + tenths_for_a_post / 4) / tenths_for_a_post;
        Front {
            formations: drawn.iter().map(|target| target.formation).collect(),
            role: drawn.first().map_or(contract.offer.mission.role, |target| target.role),
            size: posts_held.clamp(posts_attacked, LARGEST_ENEMY),
        }
    }

    /// They are in order of id, so that the shape of the tree has no bearing on which is attacked.
    fn targets(&self, contract: &Contract) -> Vec<Target> {
        let mut targets = Vec::new();
        for (id, formation) in self.toe().combat_formations() {
            let Some(&role) = contract.assigned.get(&id) else {
                continue;
            };
            let tenths = contract.ready_points(self.force(), formation).tenths;
            if tenths > 0 {
                targets.push(Target {
                    formation: id,
                    role,
                    tenths,
                });
            }
        }
        targets.sort_by_key(|target| target.formation);
        targets
    }

    fn draw_scenario(
        &self,
        contract: &Contract,
        front: &Front,
        objective: Objective,
        budget: BattleValue,
        dice: &mut Dice,
    ) -> Option<Scenario> {
        let offer = &contract.offer;
        let catalogue = self.library.catalogue();
        let fielded = |kind| catalogue.fielded_in(self.year(), kind, offer.enemy.tech);
        let support = offer.enemy.support().iter().filter(|(kind, _)| kind.fights());
        let support: Vec<_> = support
            .map(|&(kind, percent)| SupportUnits {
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
            .combat_formations()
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
