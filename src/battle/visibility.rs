//! How well one unit can make out another: darkness, searchlights, heat, and the abilities that hide a unit.

use super::aim::{ConcealmentTerms, VisibilityTerms, modifier_if};
use super::posture::is_ahead;
use super::tables::Hit;
use super::{Combatant, Gait, Pose, aim};
use crate::board::{Board, Terrain};
use crate::unit::{Ability, Location, UnitKind};

/// A searchlight cancels no more than this of what the night adds.
pub const MOST_FROM_A_SEARCHLIGHT: i16 = 3;
/// A hit where a searchlight is breaks it on this or more.
pub(super) const SEARCHLIGHT_BREAKS_ON: i16 = 7;

impl Combatant {
    /// Whether it has a searchlight that works, and a night to use it in.
    pub fn has_searchlight(&self) -> bool {
        self.hindrances.beam.is_some() && !self.status.searchlight_lost
    }

    pub fn is_searchlight_on(&self) -> bool {
        self.status.searchlight_on && !self.shut_down
    }

    /// A light that is on can be shot out by a hit on the front of a Mek's torso, or on a vehicle's front or sides.
    pub(super) fn is_searchlight_exposed_to(&self, hit: Hit) -> bool {
        self.is_searchlight_on()
            && match self.design.kind() {
                UnitKind::Mek => hit.location.is_torso() && !hit.rear,
                UnitKind::Vehicle => matches!(hit.location, Location::Front | Location::Left | Location::Right),
                _ => false,
            }
    }

    fn beam_reaches(&self, target: &Combatant) -> bool {
        let is_within = |beam| self.hex().distance(target.hex()) <= beam;
        self.is_searchlight_on() && !target.is_fighter() && self.hindrances.beam.is_some_and(is_within)
    }

    fn mp_for_darkness(&self, has_searchlight_on: bool) -> u8 {
        if self.crew.has(Ability::Nightwalker) {
            0
        } else {
            self.hindrances.light.mp_for_a_hex(has_searchlight_on)
        }
    }

    pub fn moves_faster_with_searchlight(&self) -> bool {
        self.mp_for_darkness(true) < self.mp_for_darkness(false)
    }

    /// What darkness and fog add to the cost of each hex that it enters on the ground.
    pub fn mp_for_murk(&self) -> u8 {
        self.mp_for_darkness(self.is_searchlight_on()) + self.hindrances.mp_for_fog()
    }

    /// The hexes of open ground that these MP take it over. Minimum movement always gives it one.
    pub fn hexes_for(&self, mp: u8) -> u8 {
        match self.mp_for_murk() {
            0 => mp,
            added => (mp / (1 + added)).max(mp.min(1)),
        }
    }
}

/// A searchlight shows up the unit that uses it, and follows that unit's guns to any target.
pub fn is_lit_by_either(attacker: &Combatant, target: &Combatant) -> bool {
    target.is_searchlight_on() || attacker.beam_reaches(target)
}

/// Whether the target is in the beam of one of the attacker's friends, which lights what it can see in its front arc.
pub(super) fn is_lit_by_a_friend<'a>(
    board: &Board,
    mut units: impl Iterator<Item = &'a Combatant>,
    attacker: &Combatant,
    target: &Combatant,
) -> bool {
    units.any(|friend| {
        friend.side == attacker.side
            && friend.beam_reaches(target)
            && is_ahead(aim::bearing(friend.pose, target.pose).degrees())
            && board
                .sight(friend.pose.sight_point(), target.pose.sight_point())
                .is_some()
    })
}

fn in_this_light(modifier: i16, is_lit: bool) -> VisibilityTerms {
    VisibilityTerms {
        light: modifier,
        searchlight: -modifier_if(is_lit, modifier.min(MOST_FROM_A_SEARCHLIGHT)),
        ..VisibilityTerms::default()
    }
}

pub fn for_a_shot(attacker: &Combatant, target: &Combatant, is_lit: bool) -> VisibilityTerms {
    let light = attacker.hindrances.light;
    let jinks = target.crew.has(Ability::ShakyStick) && target.is_airborne() && !attacker.is_airborne();
    VisibilityTerms {
        hot_target: light.heat_that_shows().map_or(0, |heat| -i16::from(target.heat / heat)),
        shaky_stick: jinks.into(),
        ..in_this_light(light.shot_modifier(), is_lit)
    }
}

/// What a shot between the two comes to with no help from any other's searchlight.
pub fn between(attacker: &Combatant, target: &Combatant) -> i16 {
    for_a_shot(attacker, target, is_lit_by_either(attacker, target)).total()
}

pub(super) fn for_a_blow(attacker: &Combatant, target: &Combatant) -> VisibilityTerms {
    // The two are side by side when the blow falls, wherever they stand while it is weighed.
    let is_lit = attacker.is_searchlight_on() || target.is_searchlight_on();
    in_this_light(attacker.hindrances.light.blow_modifier(), is_lit)
}

/// What the crew's use of the ground adds to a shot at a unit in this pose.
#[inline]
pub fn concealment(board: &Board, unit: &Combatant, pose: Pose) -> ConcealmentTerms {
    let crew = unit.crew;
    if crew.abilities.is_empty() {
        return ConcealmentTerms::default();
    }
    let hex = &board[pose.position.hex];
    let is_in_woods = hex.woods_density() > 0;
    let is_in_mire = hex.has(Terrain::MUD | Terrain::SWAMP);
    let is_urban =
        hex.building.is_some() || !hex.road.is_empty() || hex.has(Terrain::PAVEMENT | Terrain::RUBBLE | Terrain::ROUGH);
    ConcealmentTerms {
        forest_ranger: (crew.has(Ability::ForestRanger) && is_in_woods && pose.gait == Gait::Walk).into(),
        swamp_beast: (crew.has(Ability::SwampBeast) && is_in_mire && pose.gait == Gait::Run).into(),
        urban_guerrilla: (crew.has(Ability::UrbanGuerrilla) && is_urban).into(),
    }
}
