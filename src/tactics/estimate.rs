//! What a commander works out about each unit, on either side, and keeps until that unit is damaged again.

use std::cell::OnceCell;
use std::ops::Index;
use std::sync::Arc;

use enum_map::EnumMap;

use super::firepower::{Angle, Armament, ByAngle, Firepower};
use super::harm::{PriceCache, hit_shares};
use super::{munitions, physical};
use crate::battle::tables::AttackSide;
use crate::battle::{Combatant, Load, SideView, UnitId};
use crate::board::Board;
use crate::unit::{Attack, Capabilities, Condition, Location, Munition, RangeBracket, Skills, System, UnitKind};

/// The power and toughness of an average Mek. Worth is scaled to these.
const USUAL_POWER: f32 = 18.0;
const USUAL_TOUGHNESS: f32 = 150.0;
/// This is added to a unit's toughness, so that the worth of one that is nearly destroyed stays within bounds.
const TOUGHNESS_MARGIN: f32 = 25.0;
/// A unit that the objective depends on is worth this much more power than it has.
const OBJECTIVE_BONUS: f32 = 2.0 * USUAL_POWER;

/// Even an unarmed unit has this much power, since it has to be dealt with.
const BASE_POWER: f32 = 2.0;
/// A unit's gunfire is averaged over these distances, at its gunnery skill plus a usual modifier for movement.
const CLOSE_FIGHT_DISTANCES: [i16; 4] = [2, 4, 6, 9];
const CLOSE_FIGHT_MODIFIER: i16 = 2;
/// A unit that cannot run keeps this share of its power.
const SLOWED_POWER_SHARE: f32 = 0.6;

/// Hits come five or ten points at a time, so armour thinner than this already lets some of them through.
const SAFE_ARMOR: f32 = 12.0;
/// A hit deals about this much, and makes one roll for critical hits if it gets through.
const USUAL_HIT: f32 = 6.0;
/// A rotor takes only a fraction of each hit, so each of its points lasts this many times as long.
const ROTOR_DURABILITY: f32 = 5.0;
/// Critical hits end most vehicles and fighters once they have lost these shares of their points.
const VEHICLE_TOUGHNESS_SHARE: f32 = 0.75;
const FIGHTER_TOUGHNESS_SHARE: f32 = 0.5;

/// Most weapons are poor against infantry, so it takes this much ordinary damage to kill a soldier.
pub const DAMAGE_PER_SOLDIER: f32 = 3.0;

#[derive(Default)]
pub struct UnitEstimate {
    pub firepower: Arc<Firepower>,
    pub prices: PriceCache,
    /// The damage that it deals in a usual round of a close fight.
    pub power: f32,
    objective_bonus: f32,
    /// The damage from each side that it takes to destroy the unit.
    toughness: EnumMap<AttackSide, f32>,
    /// The harm in critical hits that comes with a point of damage from each side.
    critical_risk: EnumMap<AttackSide, f32>,
    /// The share of the unit that a usual Mek's toughness in damage from each side takes, by way of limbs and side torsos.
    maiming: EnumMap<AttackSide, f32>,
    adjusted_worth: OnceCell<AdjustedWorth>,
    /// What `firepower` was worked out from.
    armament: Option<Armament>,
    /// What the other fields were worked out from.
    state: Option<UnitKey>,
}

/// All of a unit that its estimate depends on and that can change in a battle. Keyed by this, an estimate is right for
/// any branch of the battle.
struct UnitKey {
    condition: Condition,
    capabilities: Capabilities,
    skills: Skills,
    jammed: u64,
    charged: u64,
    turret_jammed: bool,
    has_scanned: bool,
    load: Load,
}

impl UnitKey {
    fn of(unit: &Combatant) -> Self {
        Self {
            condition: unit.condition.clone(),
            capabilities: unit.capabilities,
            skills: unit.crew.skills,
            jammed: unit.status.jammed,
            charged: unit.status.charged,
            turret_jammed: unit.status.turret_jammed,
            has_scanned: unit.status.has_scanned,
            load: unit.load,
        }
    }

    fn describes(&self, unit: &Combatant) -> bool {
        self.condition == unit.condition
            && self.capabilities == unit.capabilities
            && self.skills == unit.crew.skills
            && self.jammed == unit.status.jammed
            && self.charged == unit.status.charged
            && self.turret_jammed == unit.status.turret_jammed
            && self.has_scanned == unit.status.has_scanned
            && self.load == unit.load
    }
}

/// What a doctrine takes a point of damage to a unit to be worth.
pub struct AdjustedWorth {
    pub by_attack_side: EnumMap<AttackSide, f32>,
    pub by_angle: ByAngle<f32>,
}

/// What a hit by so many guns in this range bracket takes from the target, in points of usual damage.
pub fn hit_damage(board: &Board, target: &Combatant, attack: &Attack, guns: u8, bracket: RangeBracket) -> f32 {
    let loss = target.mean_loss(board, attack, guns, bracket);
    if target.design.kind() == UnitKind::Infantry {
        DAMAGE_PER_SOLDIER * loss.min(target.capabilities.troopers.into())
    } else if attack.munition == Munition::Standard {
        loss
    } else {
        loss + munitions::critical_worth(target, attack, guns, bracket)
    }
}

impl UnitEstimate {
    /// What losing the unit outright would cost.
    pub fn whole_worth(&self) -> f32 {
        self.point_worth(AttackSide::Front) * self.toughness(AttackSide::Front)
    }

    pub fn toughness(&self, attack_side: AttackSide) -> f32 {
        self.toughness[attack_side]
    }

    pub fn critical_risk(&self, attack_side: AttackSide) -> f32 {
        self.critical_risk[attack_side]
    }

    /// What a point of damage from this side is worth: the share of the unit's power that it takes out of the battle.
    /// It is about 1 for a fresh Mek of any weight, and rises as the Mek nears its end.
    pub fn point_worth(&self, attack_side: AttackSide) -> f32 {
        let fragility =
            USUAL_TOUGHNESS / (self.toughness(attack_side) + TOUGHNESS_MARGIN) + self.critical_risk(attack_side);
        (self.power + self.objective_bonus) / USUAL_POWER * fragility
    }

    /// What a point of damage from this side does toward maiming a Mek, by the same measure as [`Self::point_worth`].
    pub fn maiming_worth(&self, attack_side: AttackSide) -> f32 {
        self.power / USUAL_POWER * self.maiming[attack_side]
    }

    /// Its worth from each side, as `adjust` gives it. The result is cached, because the function is slow and a
    /// commander always passes the same one.
    #[inline]
    pub fn adjusted_worth(&self, unit: &Combatant, adjust: impl Fn(AttackSide) -> f32) -> &AdjustedWorth {
        self.adjusted_worth.get_or_init(|| {
            let by_attack_side = EnumMap::from_fn(adjust);
            AdjustedWorth {
                by_attack_side,
                by_angle: Angle::table(|bearing| by_attack_side[AttackSide::of(unit, bearing)], f32::min),
            }
        })
    }

    fn update(&mut self, unit: &Combatant) {
        if self.state.as_ref().is_some_and(|state| state.describes(unit)) {
            return;
        }
        self.state = Some(UnitKey::of(unit));
        self.adjusted_worth = OnceCell::new();
        self.prices = PriceCache::of(unit);
        self.objective_bonus = if unit.carries_objective() { OBJECTIVE_BONUS } else { 0.0 };

        let armament = Armament::of(unit);
        if self.armament.as_ref() != Some(&armament) {
            self.firepower = armament.firepower(unit);
            self.armament = Some(armament);
        }
        self.power = fighting_power(unit, &self.firepower);

        let losses = Location::MEK.map(|location| share_lost_with(unit, location));
        for attack_side in AttackSide::ALL {
            if unit.move_class.is_mek() {
                self.update_mek_defence(unit, attack_side, &losses);
            } else {
                self.toughness[attack_side] = non_mek_toughness(unit, attack_side);
            }
        }
    }

    /// `losses` has the share of the Mek that goes with each location.
    fn update_mek_defence(
        &mut self,
        unit: &Combatant,
        attack_side: AttackSide,
        losses: &[f32; Location::MAX_PER_UNIT],
    ) {
        let shares = shares_after_transfer(unit, attack_side);
        let armor =
            Location::MEK.map(|location| f32::from(unit.condition.armor(location, attack_side == AttackSide::Rear)));
        let critical_risk = |index: usize| {
            let gets_through = (1.0 - armor[index] / SAFE_ARMOR).max(0.0);
            shares[index] * gets_through * self.prices.critical_rolls[index] / USUAL_HIT
        };
        self.critical_risk[attack_side] = (0..Location::MAX_PER_UNIT).map(critical_risk).sum();
        let points =
            Location::MEK.map(|location| armor[location.index()] + f32::from(unit.condition.structure(location)));
        self.toughness[attack_side] = damage_to_destroy(points, shares);
        let maiming = |index: usize| shares[index] * losses[index] / (points[index] + USUAL_HIT);
        self.maiming[attack_side] = USUAL_TOUGHNESS * (0..Location::MAX_PER_UNIT).map(maiming).sum::<f32>();
    }
}

/// The share of a Mek's fight that goes with one of its limbs or side torsos.
fn share_lost_with(unit: &Combatant, location: Location) -> f32 {
    const FOR_A_LEG: f32 = 0.6;
    const FOR_AN_ARM: f32 = 0.15;
    const FOR_A_SIDE_TORSO: f32 = 0.35;
    if location.is_vital() || !unit.move_class.is_mek() {
        0.0
    } else if unit.design.blueprint().is_leg(location) {
        FOR_A_LEG
    } else if location.is_arm() {
        FOR_AN_ARM
    } else if unit.design.system(System::Engine).within(location).count() >= Capabilities::FATAL_ENGINE_HITS {
        1.0
    } else {
        FOR_A_SIDE_TORSO
    }
}

/// The heat that its guns can make round after round.
pub fn sustainable_heat(unit: &Combatant) -> f32 {
    if unit.design.tracks_heat() {
        unit.capabilities.dissipation.into()
    } else {
        f32::MAX
    }
}

/// The damage that the unit deals in a usual round of a close fight.
fn fighting_power(unit: &Combatant, firepower: &Firepower) -> f32 {
    let number = unit.crew.gunnery() + CLOSE_FIGHT_MODIFIER;
    let by_distance = CLOSE_FIGHT_DISTANCES.map(|distance| firepower.sustained(distance, number));
    let gunfire = by_distance.iter().sum::<f32>() / by_distance.len() as f32;
    let can_kick = unit.move_class.is_mek() && unit.capabilities.legs_lost + unit.capabilities.hip_hits == 0;
    let kick = if can_kick {
        physical::kick_in_a_usual_round(unit)
    } else {
        0.0
    };
    let keeps_up = unit.capabilities.is_mobile() && (unit.capabilities.can_run || unit.move_class.is_infantry);
    let share = if keeps_up { 1.0 } else { SLOWED_POWER_SHARE };
    (BASE_POWER + gunfire + kick) * share
}

fn non_mek_toughness(unit: &Combatant, attack_side: AttackSide) -> f32 {
    let condition = &unit.condition;
    match unit.design.kind() {
        UnitKind::Vehicle => {
            let shares = hit_shares(&unit.design, attack_side);
            let damage_to_destroy = |location: Location| {
                let points = f32::from(condition.armor(location, false) + condition.structure(location));
                let durability = if location == Location::Rotor {
                    ROTOR_DURABILITY
                } else {
                    1.0
                };
                points / shares[location.index()] * durability
            };
            let weakest = unit.design.locations().map(damage_to_destroy).fold(f32::MAX, f32::min);
            VEHICLE_TOUGHNESS_SHARE * weakest
        }
        UnitKind::Fighter => FIGHTER_TOUGHNESS_SHARE * condition.total_points() as f32,
        UnitKind::Infantry => DAMAGE_PER_SOLDIER * f32::from(unit.capabilities.troopers),
        _ => condition.total_points() as f32,
    }
}

/// The share of hits that each location takes, once those on lost locations have transferred inward.
fn shares_after_transfer(unit: &Combatant, attack_side: AttackSide) -> [f32; Location::MAX_PER_UNIT] {
    let mut shares = hit_shares(&unit.design, attack_side);
    for location in Location::MEK.into_iter().rev() {
        if unit.condition.is_lost(location) {
            transfer_inward(&mut shares, location);
        }
    }
    shares
}

fn transfer_inward(shares: &mut [f32; Location::MAX_PER_UNIT], location: Location) {
    if let Some(inward) = location.transfers_to() {
        shares[inward.index()] += std::mem::take(&mut shares[location.index()]);
    }
}

/// The damage that it takes to destroy the head or the centre torso, if every location takes exactly its share.
fn damage_to_destroy(mut points: [f32; Location::MAX_PER_UNIT], mut shares: [f32; Location::MAX_PER_UNIT]) -> f32 {
    let mut total = 0.0;
    loop {
        // A location that takes no hits lasts for ever. Working out all eight at once is quicker than asking first.
        let lasts: [f32; Location::MAX_PER_UNIT] =
            std::array::from_fn(|index| (points[index] + f32::EPSILON) / shares[index]);
        let mut first_to_go = 0;
        let mut damage = f32::INFINITY;
        for (index, lasts) in lasts.into_iter().enumerate() {
            if lasts < damage {
                (first_to_go, damage) = (index, lasts);
            }
        }
        if damage.is_infinite() {
            return total;
        }
        let location = Location::MEK[first_to_go];
        total += damage;
        if location.is_vital() {
            return total;
        }
        for (left, share) in points.iter_mut().zip(shares) {
            *left = (*left - share * damage).max(0.0);
        }
        transfer_inward(&mut shares, location);
    }
}

#[derive(Default)]
pub struct UnitEstimates(Vec<UnitEstimate>);

/// A copy starts empty, since an estimate only saves time.
impl Clone for UnitEstimates {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl UnitEstimates {
    pub fn update(&mut self, view: SideView) {
        self.0.resize_with(view.entrants(), UnitEstimate::default);

        for unit in view.units() {
            self.0[unit.id.index()].update(unit);
        }
    }
}

impl Index<UnitId> for UnitEstimates {
    type Output = UnitEstimate;
    fn index(&self, id: UnitId) -> &UnitEstimate {
        &self.0[id.index()]
    }
}
