//! Spotting for indirect fire: who can, and what that adds to the shots of both parties.

use serde::{Deserialize, Serialize};

use super::aim::{self, modifier_if};
use super::{Combatant, UnitId};
use crate::board::{Board, Sight};
use crate::unit::WeaponEffect;

/// This is added to every attack that a spotter makes itself.
pub const OWN_ATTACK_MODIFIER: i16 = 1;
const INDIRECT_FIRE_MODIFIER: i16 = 1;
const FIRING_SPOTTER_MODIFIER: i16 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spotting {
    pub target: UnitId,
    pub is_firing: bool,
}

/// What a spotter gives a friend that cannot see the target.
#[derive(Clone, Copy)]
pub struct Spot {
    /// The spotter's own view, which takes the place of the friend's.
    pub sight: Sight,
    /// What indirect fire adds, with the spotter's move and its own firing.
    pub modifier: i16,
}

impl Spot {
    /// The spot that this unit could make from where it is. `None` if it cannot spot that target.
    pub fn possible(board: &Board, spotter: &Combatant, target: &Combatant, is_firing: bool) -> Option<Self> {
        if !aim::may_fire(spotter, spotter.pose) || spotter.is_fighter() || target.is_fighter() {
            return None;
        }
        Some(Self {
            sight: board.sight(spotter.pose.sight_point(), target.pose.sight_point())?,
            modifier: INDIRECT_FIRE_MODIFIER
                + aim::own_move_modifier(spotter, spotter.pose)
                + modifier_if(is_firing, FIRING_SPOTTER_MODIFIER),
        })
    }

    /// The best of those that have been declared on the target so far. A TAG that has hit is a spot that costs nothing
    /// for firing.
    pub(super) fn best<'a>(
        board: &Board,
        friends: impl Iterator<Item = &'a Combatant>,
        target: &Combatant,
    ) -> Option<Self> {
        if target.status.tagged_by.is_none() && !target.turn.is_spotted_for {
            return None;
        }
        let spots = friends.filter_map(|friend| {
            let is_firing = if target.status.tagged_by == Some(friend.id) {
                false
            } else {
                friend.turn.spotting.filter(|spot| spot.target == target.id)?.is_firing
            };
            Self::possible(board, friend, target, is_firing)
        });
        spots.min_by_key(|spot| spot.total())
    }

    /// All that it adds to an indirect shot, with the ground between the spotter and the target.
    pub fn total(self) -> i16 {
        self.modifier + aim::sight_terms(self.sight).total()
    }
}

impl Combatant {
    /// Whether it has a launcher that can fire at what only a spotter sees. Such units declare their fire last.
    pub fn has_indirect_fire(&self) -> bool {
        let mut attacks = self.usable_guns().flat_map(|(_, gun)| &gun.attacks);
        attacks.any(|attack| attack.effect == WeaponEffect::Indirect)
    }
}
