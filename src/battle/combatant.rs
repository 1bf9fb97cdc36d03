//! One unit's state in a battle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::aim::modifier_if;
use super::capacitor::CHARGE_EXPLOSION;
use super::dumping::DumpedBin;
use super::electronics::NetworkId;
use super::flight::CRUISING_ALTITUDE;
use super::spotting::Spotting;
use super::status::BattleEffects;
use super::tables::AttackSide;
use super::{
    Crew, Entrant, Environment, Fate, Field, Hindrances, Load, MoveClass, Pose, Position, Posture, Side,
    StandingOrders, Tasking, UnitId, hazard, heat, vehicle_tables,
};
use crate::board::{Board, Coord};
use crate::dice::HIGHEST_ROLL;
use crate::unit::{
    BattleValue, Capabilities, Condition, Design, Device, Gun, GunId, ItemRole, Location, LocationSet, Motion, Part,
    UnitKind,
};

const TSM_EXTRA_MP: u8 = 2;
/// These two are added to a vehicle's driving rolls.
const DRIVER_HIT_MODIFIER: i16 = 2;
const COMMANDER_HIT_MODIFIER: i16 = 1;
const FUEL_TANK_EXPLOSION: u16 = 20;

/// Whether a unit is in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// It is a late arrival that has not come on yet.
    Awaited,
    OnField,
    /// It is troops that ride on this unit or in it.
    Aboard(UnitId),
    Gone(Fate),
}

impl Presence {
    pub fn fate(self) -> Option<Fate> {
        match self {
            Self::Awaited | Self::OnField | Self::Aboard(_) => None,
            Self::Gone(fate) => Some(fate),
        }
    }
}

/// What a unit has done and suffered so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CombatTally {
    pub kills: u16,
    pub damage_dealt: u32,
    pub falls: u16,
    pub leaps: u16,
    pub leaps_before_fire: u16,
    /// The points of armour and structure that it lost during its own moves.
    pub self_damage: u32,
    pub self_damage_before_fire: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Combatant {
    pub id: UnitId,
    pub side: Side,
    pub design: Arc<Design>,
    pub move_class: MoveClass,
    pub crew: Crew,
    pub orders: StandingOrders,
    pub tasking: Tasking,
    pub is_convoy: bool,
    pub condition: Condition,
    pub capabilities: Capabilities,
    pub hindrances: Hindrances,

    pub heat: u8,
    pub pose: Pose,
    pub stuck: bool,
    pub shut_down: bool,

    pub withdrawing: bool,
    /// Whether the enemy knows where it is.
    pub spotted: bool,
    pub presence: Presence,
    /// Whoever last damaged it, and so gets the kill.
    pub last_attacker: Option<UnitId>,
    pub tally: CombatTally,
    pub turn: TurnState,
    pub status: BattleEffects,
    pub load: Load,
    /// The bins that it is emptying in this round. Their shots are no longer in its condition, but can still explode.
    pub(super) dumping: Vec<DumpedBin>,
    /// It counts the events that have changed the unit's condition or status. Two branches of a battle can come to the
    /// same count by different events, so it is no key for a cache.
    pub revision: u32,
    pub(super) network: Option<NetworkId>,
    /// Its share of the Battle Value that its C3 network added at the start.
    pub(super) c3_surcharge: BattleValue,
}

/// What is forgotten at the start of each round.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TurnState {
    pub moved: bool,
    pub own_heat: u8,
    pub outside_heat: u8,
    /// Limbs that fired cannot strike.
    pub fired_from: LocationSet,
    /// It has a bit for each gun that has fired.
    pub fired_guns: u64,
    pub began_jammed: bool,
    /// It is a fighter that has struck at the ground.
    pub attacked_ground: bool,
    /// The points of armour and structure that it has lost.
    pub damage: u16,
    /// The target of its charge or death from above.
    pub ramming: Option<UnitId>,
    /// How a Mek's torso is turned in the physical phase.
    pub twist: Posture,
    /// It is troops that have just left their carrier, and so can make no attack.
    pub has_dismounted: bool,
    pub spotting: Option<Spotting>,
    /// An enemy is spotting it for indirect fire.
    pub is_spotted_for: bool,
}

impl Combatant {
    pub const FATAL_WOUNDS: u8 = 6;
    /// From this many hits a pilot is out of the fight.
    pub const CRIPPLING_WOUNDS: u8 = 4;

    pub(super) fn new(id: UnitId, entrant: &Entrant, environment: Environment) -> Self {
        let hindrances = Hindrances::of(&entrant.design, environment);
        let move_class = MoveClass::of(&entrant.design);
        let capabilities = Capabilities::of(&entrant.design, &entrant.condition);
        Self {
            id,
            move_class,
            side: entrant.side,
            design: Arc::clone(&entrant.design),
            crew: entrant.crew(),
            orders: entrant.orders,
            tasking: entrant.tasking,
            is_convoy: entrant.escorted,
            condition: entrant.condition.clone(),
            capabilities,
            hindrances,

            heat: 0,
            pose: Pose {
                position: entrant.start,
                prone: move_class.is_mek() && capabilities.gyro_hits >= Capabilities::FATAL_GYRO_HITS,
                is_non_mek: !move_class.is_mek(),
                ..Pose::default()
            },
            stuck: false,
            shut_down: false,

            withdrawing: false,
            spotted: true,
            presence: if entrant.arrives > 1 {
                Presence::Awaited
            } else {
                Presence::OnField
            },
            last_attacker: None,
            tally: CombatTally::default(),
            turn: TurnState::default(),
            status: BattleEffects {
                is_immobile: entrant.design.kind() == UnitKind::Vehicle && capabilities.walk == 0,
                altitude: CRUISING_ALTITUDE,
                searchlight_on: hindrances.beam.is_some(),
                ..BattleEffects::default()
            },
            load: Load::default(),
            dumping: Vec::new(),
            revision: 0,
            network: None,
            c3_surcharge: BattleValue(0),
        }
    }

    pub fn hex(&self) -> Coord {
        self.pose.position.hex
    }

    /// Its Battle Value as it stands, with its crew's skill and abilities and its C3 link. This is slow to work out.
    pub fn value(&self) -> BattleValue {
        let alone = BattleValue::of(&self.design, &self.condition)
            .with_skills(self.crew.skills)
            .with_abilities(self.crew.abilities, &self.design);
        if self.capabilities.devices.has_c3() {
            alone + self.c3_surcharge
        } else {
            alone
        }
    }

    /// Whether the objective hangs on this very unit: it is part of a convoy, or has a report to bring home.
    pub fn carries_objective(&self) -> bool {
        self.is_convoy || self.status.has_scanned
    }

    pub fn tons(&self) -> u16 {
        self.design.tons().whole()
    }

    /// Whether it is on the field and in action.
    pub fn is_active(&self) -> bool {
        self.presence == Presence::OnField
    }

    /// Whether it is in action or aboard a carrier, and so counts for its side.
    pub fn is_in_the_battle(&self) -> bool {
        matches!(self.presence, Presence::OnField | Presence::Aboard(_))
    }

    /// Why it is out of the battle. `None` while it is in action or still to come.
    pub fn fate(&self) -> Option<Fate> {
        self.presence.fate()
    }

    pub fn is_awaited(&self) -> bool {
        self.presence == Presence::Awaited
    }

    pub fn is_fighter(&self) -> bool {
        self.move_class.motion == Motion::Aerodyne
    }

    /// Whether it is a fighter, or a VTOL that has not been forced down.
    pub fn is_airborne(&self) -> bool {
        self.is_fighter() || self.move_class.motion == Motion::Vtol && self.capabilities.walk > 0
    }

    /// Whether this location, one of its own, has not been shot away.
    pub fn still_has(&self, location: Location) -> bool {
        !self.condition.is_lost(location) || self.design.fresh().is_lost(location)
    }

    /// The number of copies of this gun that fire as one.
    pub fn copies_of(&self, gun: &Gun) -> u8 {
        if gun.one_per_trooper {
            self.capabilities.troopers
        } else {
            1
        }
    }

    /// Hot triple-strength myomer makes it faster and doubles its blows.
    pub fn is_tsm_active(&self) -> bool {
        self.heat >= heat::MYOMER_WORKS_FROM && self.capabilities.devices.has(Device::Tsm)
    }

    pub fn is_working(&self, part: &Part) -> bool {
        !part.slots.overlaps(self.capabilities.disabled)
    }

    pub fn working_parts(&self) -> impl Iterator<Item = &Part> {
        self.design.parts().iter().filter(|part| self.is_working(part))
    }

    /// Whether it is a quad that still has its four legs.
    pub fn is_whole_quad(&self) -> bool {
        self.design.blueprint().is_quad() && self.capabilities.legs_lost == 0
    }

    /// Whether being wholly under water would stop its engine.
    pub fn engine_needs_air(&self) -> bool {
        self.design.blueprint().engine().burns_fuel() && !self.capabilities.devices.has(Device::Sealing)
    }

    /// Whether it is shut down, or its pilot unconscious.
    pub fn is_helpless(&self) -> bool {
        self.shut_down || !self.crew.is_conscious()
    }

    /// Whether it counts as an immobile target. A vehicle that has only been slowed to a halt does not.
    #[inline]
    pub fn is_immobile_target(&self) -> bool {
        self.is_helpless() || self.status.is_immobile
    }

    pub fn can_fire(&self, gun: GunId) -> bool {
        self.capabilities.can_fire(gun) && !self.status.is_jammed(gun)
    }

    pub fn usable_guns(&self) -> impl Iterator<Item = (GunId, &Gun)> {
        self.design.guns().filter(|&(id, _)| self.can_fire(id))
    }

    /// Its walking MP after damage, heat and the conditions.
    pub fn walk(&self) -> u8 {
        self.hindrances.walk(self.walk_in_standard_conditions())
    }

    pub(super) fn walk_in_standard_conditions(&self) -> u8 {
        let mut walk = self.capabilities.walk;
        if self.move_class.is_infantry {
            // Soldiers too laden for 1 MP are let off the rest between steps.
            walk = walk.max(1);
        }
        if self.is_tsm_active() && self.capabilities.can_run && walk > 0 {
            walk += TSM_EXTRA_MP;
        }
        walk.saturating_sub(heat::mp_lost(self.heat) + u8::from(self.load.is_clamped_on))
    }

    /// A vehicle's jets are on its record sheet only.
    pub fn jump(&self) -> u8 {
        if self.design.kind() == UnitKind::Vehicle {
            0
        } else {
            self.hindrances.jump(self.capabilities.jump)
        }
    }

    /// The most MP that it could have in a round, whatever its heat.
    pub fn top_speed(&self) -> u8 {
        let walk = self.hindrances.walk(self.capabilities.walk);
        self.capabilities.run_for(walk).max(self.jump())
    }

    pub fn run(&self) -> u8 {
        if self.status.stunned > 0 {
            self.walk()
        } else {
            self.capabilities.run_for(self.walk())
        }
    }

    /// The number for a piloting roll made here, before the modifier for its cause.
    pub fn piloting_target(&self, field: &Field, at: Position) -> i16 {
        self.crew.piloting()
            + self.capabilities.piloting_modifier
            + modifier_if(self.status.driver_hit, DRIVER_HIT_MODIFIER)
            + modifier_if(self.status.commander_hit, COMMANDER_HIT_MODIFIER)
            + self.hindrances.weather_piloting
            + self.hindrances.wind_piloting
            + hazard::footing(&field.board()[at.hex], at.level, self.move_class)
    }

    /// The damage of falling `levels` to the bottom of water this deep, or to dry ground if it is 0.
    pub fn fall_damage(&self, levels: i16, depth: i16) -> u16 {
        let at_one_gravity = hazard::fall_damage(self.tons(), levels, depth);
        self.hindrances.gravity.scale_damage(at_one_gravity)
    }

    /// A quad on four legs gets up without a roll.
    pub fn stands_without_roll(&self) -> bool {
        self.is_whole_quad() && self.capabilities.gyro_hits == 0
    }

    /// Whether the rules let it try to stand at all.
    pub fn may_try_to_stand(&self) -> bool {
        let armless = !self.design.blueprint().is_quad()
            && Location::ARMS.iter().all(|&arm| self.condition.is_lost_or_flooded(arm));
        self.capabilities.is_mobile() && !(armless && self.capabilities.legs_lost > 0)
    }

    /// Whether it will never leave its hex, whatever the dice do.
    pub fn is_immobilised(&self, field: &Field) -> bool {
        let cannot_pass_a_roll = || self.piloting_target(field, self.pose.position) > HIGHEST_ROLL;
        if self.stuck && cannot_pass_a_roll() {
            true
        } else if self.pose.prone {
            !self.may_try_to_stand() || !self.stands_without_roll() && cannot_pass_a_roll()
        } else {
            self.capabilities.walk == 0 && self.jump() == 0 && !self.move_class.is_infantry
        }
    }

    /// What is added to a vehicle's roll for motive damage, for a hit on this side or on none.
    pub fn motive_modifier(&self, attack_side: Option<AttackSide>) -> i16 {
        vehicle_tables::motive_modifier(self.move_class.motion, self.capabilities.devices, attack_side)
    }

    /// The locations that would be under water in this pose.
    pub fn submerged_locations(&self, board: &Board, pose: Pose) -> &'static [Location] {
        if pose.position.water_depth(board) == 0 || pose.is_non_mek {
            &[]
        } else {
            self.touching_ground(pose.is_submerged(board))
        }
    }

    /// The locations on the ground: its legs, or all of it if it lies flat.
    pub fn touching_ground(&self, flat: bool) -> &'static [Location] {
        if flat {
            &Location::MEK
        } else {
            self.design.blueprint().legs()
        }
    }

    /// Whether water would pour into this location.
    pub fn is_open_to_water(&self, location: Location) -> bool {
        let condition = &self.condition;
        !condition.is_lost_or_flooded(location)
            && (condition.armor(location, false) == 0 || condition.armor(location, true) == 0)
    }

    /// The damage of the explosion that a critical hit on this part would set off.
    pub fn explosion_damage(&self, part: &Part) -> u16 {
        match &part.item.role {
            ItemRole::Ammo(ammo) => {
                let bin = self.design.bins().find(|(_, bin)| bin.slots == part.slots);
                bin.map_or(0, |(bin, _)| self.shots_aboard(bin).saturating_mul(ammo.explosion))
            }
            _ if self.holds_a_charge(part) => CHARGE_EXPLOSION,
            ItemRole::Weapon(weapon) if self.is_working(part) => weapon.explosion,
            ItemRole::Device if part.item.device == Some(Device::FuelTank) && self.is_working(part) => {
                FUEL_TANK_EXPLOSION
            }
            _ => 0,
        }
    }

    pub fn has_case_two(&self, location: Location) -> bool {
        self.design
            .parts()
            .iter()
            .any(|part| part.item.role == ItemRole::CaseTwo && part.location == location)
    }

    /// The locations that take the whole force of an explosion, which CASE II spares its own.
    pub fn explosion_path(&self, start: Location) -> impl Iterator<Item = Location> {
        self.design
            .explosion_path(start)
            .take_while(|&location| !self.has_case_two(location))
    }
}
