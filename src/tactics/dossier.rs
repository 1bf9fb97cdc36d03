//! What a commander works out about each unit, friend or foe, and keeps until that unit is damaged again.

use std::cell::OnceCell;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::brawl;
use super::firepower::Firepower;
use super::harm::{Prices, hit_shares};
use crate::battle::tables::Aspect;
use crate::battle::{Combatant, Pose, UnitId, View};
use crate::board::Board;
use crate::unit::{Attack, Condition, Fitness, Location, Skills, UnitKind};

#[derive(Default)]
pub struct Dossier {
    pub firepower: Firepower,
    pub prices: Prices,
    /// The damage that it deals in a usual round of a close fight.
    pub power: f32,
    /// What the objective makes it worth beyond its power.
    prize: f32,
    /// For each aspect, the damage that it takes to core it.
    toughness: [f32; 4],
    /// For each aspect, the harm in critical hits that comes with a point of damage.
    exposure: [f32; 4],
    tempered: OnceCell<[f32; 4]>,
    /// What `firepower` and `power` were worked out from.
    armament: Option<Armament>,
    /// What the rest was worked out from.
    state: Option<UnitKey>,
}

/// All of a unit that its dossier depends on and that can change in a battle. Keyed by this, a dossier is right for any
/// branch of the battle.
struct UnitKey {
    condition: Condition,
    fitness: Fitness,
    skills: Skills,
    jammed: u64,
    turret_jammed: bool,
    has_scanned: bool,
}

impl UnitKey {
    fn of(unit: &Combatant) -> Self {
        Self {
            condition: unit.condition.clone(),
            fitness: unit.fitness,
            skills: unit.crew.skills,
            jammed: unit.status.jammed,
            turret_jammed: unit.status.turret_jammed,
            has_scanned: unit.status.has_scanned,
        }
    }

    fn describes(&self, unit: &Combatant) -> bool {
        self.condition == unit.condition
            && self.fitness == unit.fitness
            && self.skills == unit.crew.skills
            && self.jammed == unit.status.jammed
            && self.turret_jammed == unit.status.turret_jammed
            && self.has_scanned == unit.status.has_scanned
    }
}

/// A unit's weapons as a commander last judged them, which it does again only when one is lost, jammed or freed.
///
/// That judgement goes by the kinds of ammunition that were left at the time, and for a gun with no stabiliser by the
/// move of that round. So it is part of the commander's memory, and cannot be worked out from the unit alone.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Armament {
    fitness: Fitness,
    skills: Skills,
    jammed: u64,
    can_traverse: bool,
    condition_then: Condition,
    pose_then: Pose,
}

impl Armament {
    fn of(unit: &Combatant) -> Self {
        Self {
            fitness: unit.fitness,
            skills: unit.crew.skills,
            jammed: unit.status.jammed,
            can_traverse: unit.can_traverse(),
            condition_then: unit.condition.clone(),
            pose_then: unit.pose,
        }
    }

    fn still_holds_for(&self, unit: &Combatant) -> bool {
        self.fitness == unit.fitness
            && self.skills == unit.crew.skills
            && self.jammed == unit.status.jammed
            && self.can_traverse == unit.can_traverse()
    }

    fn firepower(&self, unit: &Combatant) -> Firepower {
        let mut as_it_was = unit.clone();
        as_it_was.condition = self.condition_then.clone();
        as_it_was.pose = self.pose_then;
        Firepower::of(&as_it_was)
    }
}

/// One entry for each unit, by its id.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Armaments(Vec<Option<Armament>>);

/// The power and toughness of a middling Mek, to which worth is scaled.
const USUAL_POWER: f32 = 18.0;
const USUAL_TOUGHNESS: f32 = 150.0;

/// The points of usual damage that it takes to kill a soldier, most weapons being poor at it.
pub const SOLDIER: f32 = 3.0;

/// What a hit by so many guns in this range bracket takes from the target, in points of usual damage.
pub fn points_of(board: &Board, target: &Combatant, attack: &Attack, (guns, bracket): (u8, usize)) -> f32 {
    let loss = target.mean_loss(board, attack, guns, bracket);
    if target.design.kind() == UnitKind::Infantry {
        SOLDIER * loss.min(target.fitness.troopers.into())
    } else {
        loss
    }
}

impl Dossier {
    /// What losing the unit outright would cost.
    pub fn whole_worth(&self) -> f32 {
        self.worth(Aspect::Front) * self.toughness(Aspect::Front)
    }

    pub fn toughness(&self, aspect: Aspect) -> f32 {
        self.toughness[aspect as usize]
    }

    pub fn exposure(&self, aspect: Aspect) -> f32 {
        self.exposure[aspect as usize]
    }

    /// What a point of damage from this side is worth: the share of the unit's power that it takes out of the battle.
    /// It is about 1 for a fresh Mek of any weight, and rises as the Mek nears its end.
    pub fn worth(&self, aspect: Aspect) -> f32 {
        let nearer_the_end = USUAL_TOUGHNESS / (self.toughness(aspect) + 25.0) + self.exposure(aspect);
        (self.power + self.prize) / USUAL_POWER * nearer_the_end
    }

    /// Its worth by aspect, through a function that a commander never changes and that is dear to work out.
    pub fn tempered(&self, temper: impl Fn(f32) -> f32) -> [f32; 4] {
        *self
            .tempered
            .get_or_init(|| Aspect::ALL.map(|aspect| temper(self.worth(aspect))))
    }

    fn update(&mut self, unit: &Combatant, remembered: &mut Option<Armament>) {
        if self.state.as_ref().is_some_and(|state| state.describes(unit)) {
            return;
        }
        self.state = Some(UnitKey::of(unit));
        let armament = match remembered {
            Some(armament) if armament.still_holds_for(unit) => armament,
            _ => remembered.insert(Armament::of(unit)),
        };
        (self.tempered, self.prices) = (OnceCell::new(), Prices::of(unit));
        self.prize = if unit.escorted || unit.status.has_scanned {
            2.0 * USUAL_POWER
        } else {
            0.0
        };
        if self.armament.as_ref() != Some(armament) {
            self.armament = Some(armament.clone());
            self.firepower = armament.firepower(unit);
            let (number, heat) = (unit.crew.gunnery() + 2, cooling(unit));
            let gunfire = [2, 4, 6, 9]
                .map(|distance| self.firepower.ahead(distance, number, heat))
                .iter()
                .sum::<f32>()
                / 4.0;
            let kick = if unit.going.is_mek() && unit.fitness.legs_lost + unit.fitness.hip_hits == 0 {
                brawl::kick_in_a_usual_round(unit)
            } else {
                0.0
            };
            self.power = (2.0 + gunfire + kick)
                * if unit.fitness.is_mobile() && (unit.fitness.can_run || unit.going.troops) {
                    1.0
                } else {
                    0.6
                };
        }

        if !unit.going.is_mek() {
            self.toughness = Aspect::ALL.map(|aspect| toughness_of_other(unit, aspect));
            return;
        }
        let criticals = self.prices.critical_rolls;
        for aspect in Aspect::ALL {
            let shares = live_shares(unit, aspect);
            let armor = Location::MEK.map(|location| f32::from(unit.condition.armor(location, aspect == Aspect::Rear)));
            // Hits come five or ten points at a time, so thin armour is nearly as bad as none.
            let open = |index: usize| (1.0 - armor[index] / 12.0).max(0.0);
            self.exposure[aspect as usize] = (0..Location::MOST)
                .map(|it| shares[it] * open(it) * criticals[it] / 6.0)
                .sum();
            let points = Location::MEK.map(|it| armor[it.index()] + f32::from(unit.condition.structure(it)));
            self.toughness[aspect as usize] = damage_to_core(points, shares);
        }
    }
}

/// The heat that its guns can make round after round.
pub fn cooling(unit: &Combatant) -> f32 {
    if unit.design.tracks_heat() {
        unit.fitness.dissipation.into()
    } else {
        f32::MAX
    }
}

/// For anything but a Mek.
fn toughness_of_other(unit: &Combatant, aspect: Aspect) -> f32 {
    let (condition, shares) = (&unit.condition, hit_shares(&unit.design, aspect));
    let points = |location: Location| f32::from(condition.armor(location, false) + condition.structure(location));
    let weakest = || {
        unit.design
            .locations()
            .map(|it| points(it) / shares[it.index()] * if it == Location::Rotor { 5.0 } else { 1.0 })
            .fold(f32::MAX, f32::min)
    };
    match unit.design.kind() {
        // Critical hits end most vehicles and fighters before their armour gives out.
        UnitKind::Vehicle => 0.75 * weakest(),
        UnitKind::Fighter => 0.5 * condition.total_points() as f32,
        UnitKind::Infantry => SOLDIER * f32::from(unit.fitness.troopers),
        _ => condition.total_points() as f32,
    }
}

/// Where hits land once those on lost locations have moved inward.
fn live_shares(unit: &Combatant, aspect: Aspect) -> [f32; Location::MOST] {
    let mut shares = hit_shares(&unit.design, aspect);
    for location in Location::MEK
        .into_iter()
        .rev()
        .filter(|&location| unit.condition.is_lost(location))
    {
        pass_inward(&mut shares, location);
    }
    shares
}

fn pass_inward(shares: &mut [f32; Location::MOST], location: Location) {
    if let Some(inward) = location.inward() {
        shares[inward.index()] += std::mem::take(&mut shares[location.index()]);
    }
}

/// Pours damage on evenly, by the shares, until the head or the centre torso is gone.
fn damage_to_core(mut points: [f32; Location::MOST], mut shares: [f32; Location::MOST]) -> f32 {
    let mut poured = 0.0;
    loop {
        let lasts = |location: Location| points[location.index()] / shares[location.index()];
        let standing = Location::MEK
            .into_iter()
            .filter(|location| shares[location.index()] > 0.0);
        let Some((next, damage)) = standing.map(|it| (it, lasts(it))).min_by(|a, b| a.1.total_cmp(&b.1)) else {
            return poured;
        };
        poured += damage;
        if next.is_vital() {
            return poured;
        }
        points
            .iter_mut()
            .zip(shares)
            .for_each(|(left, share)| *left = (*left - share * damage).max(0.0));
        pass_inward(&mut shares, next);
    }
}

#[derive(Default)]
pub struct Dossiers(Vec<Dossier>);

impl Dossiers {
    pub fn update(&mut self, view: View, armaments: &mut Armaments) {
        self.0.resize_with(view.entrants(), Dossier::default);
        armaments.0.resize_with(view.entrants(), || None);
        for unit in view.units() {
            let index = unit.id.index();
            self.0[index].update(unit, &mut armaments.0[index]);
        }
    }
}

impl Index<UnitId> for Dossiers {
    type Output = Dossier;
    fn index(&self, id: UnitId) -> &Dossier {
        &self.0[id.index()]
    }
}
