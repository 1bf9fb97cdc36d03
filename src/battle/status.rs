//! What happens to a unit for the length of a battle and leaves no mark on its record sheet.

use serde::{Deserialize, Serialize};

use super::UnitId;
use crate::dice::HIGHEST_ROLL;
use crate::unit::{GunId, Location, LocationSet, Slot, SlotSet};

const THIS_ROUND_AND_NEXT: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleEffects {
    pub driver_hit: bool,
    pub commander_hit: bool,
    /// It is a vehicle whose drive or engine is wrecked.
    pub is_immobile: bool,
    /// The rounds, this one included, in which it can neither fire nor run.
    pub stunned: u8,
    /// The rounds in which a TSEMP spoils its aim.
    pub interfered: u8,
    /// The rounds in which a TSEMP keeps it shut down.
    pub disrupted: u8,
    pub turret_jams: u8,
    pub turret_jammed: bool,
    /// It has a bit for each gun that is jammed.
    pub jammed: u64,
    /// It has a bit for each jammed gun that cannot be cleared.
    pub jammed_for_good: u64,
    /// The locations where Narc pods of any kind have stuck.
    pub pods: LocationSet,
    pub homing_pods: LocationSet,
    /// Armoured slots that have taken their one hit.
    pub armored_slots_hit: SlotSet,
    pub boost: RepeatedUse,
    pub venting: RepeatedUse,
    /// The Mek or vehicle that these troops cling to.
    pub swarming: Option<UnitId>,
    /// The troops that cling to this machine.
    pub swarmed_by: Option<UnitId>,
    /// Only a fighter has one.
    pub altitude: u8,
    pub out_of_control: bool,
    /// It has seen the site of a recon.
    pub has_scanned: bool,
    /// The enemy whose TAG has marked it in this round.
    pub tagged_by: Option<UnitId>,
    pub searchlight_on: bool,
    pub searchlight_lost: bool,
    /// The inferno missiles that have hit it in this round.
    pub infernos: u8,
    /// It has a bit for each PPC whose capacitor has been charged.
    pub charged: u64,
}

/// Gear that is likelier to fail for each round running that it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepeatedUse {
    steps: u8,
    used: bool,
    used_before: bool,
}

impl RepeatedUse {
    /// The roll that it takes, given those for the first use and on.
    pub fn needed(self, rolls: &[i16]) -> i16 {
        rolls.get(usize::from(self.steps)).copied().unwrap_or(HIGHEST_ROLL + 1)
    }

    fn next_round(&mut self) {
        // A round's rest makes the next roll a step easier than the last one made, and each further round a step more.
        let eased = self.steps.saturating_sub(1 + u8::from(self.used_before));
        self.steps = if self.used { self.steps.saturating_add(1) } else { eased };
        self.used_before = std::mem::take(&mut self.used);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectChange {
    DriverHit,
    CommanderHit,
    Stunned,
    Interfered,
    Disrupted,
    TurretJammed,
    Jammed {
        gun: GunId,
        for_good: bool,
    },
    /// Its turret is freed, and so is every gun that can be.
    Cleared,
    Pod {
        location: Location,
        homing: bool,
    },
    Dented(Slot),
    Boosted,
    Vented,
    Swarming(Option<UnitId>),
    Altitude(u8),
    OutOfControl(bool),
    Tagged {
        by: UnitId,
    },
    Scanned,
    /// Its searchlight is switched on or off.
    Searchlight(bool),
    SearchlightLost,
    /// So many inferno missiles have reached it.
    Burning {
        missiles: u8,
        by: UnitId,
    },
    /// A munition has made a critical hit through armour that held.
    Pierced,
    /// It has emptied a coolant pod.
    Cooled,
    /// The capacitor of this PPC is charged.
    Charged(GunId),
    Discharged(GunId),
    /// A vehicle has become an immobile target.
    Immobile,
    /// Troops have not got clear of the wreck of their carrier.
    Trapped,
}

impl BattleEffects {
    pub(super) fn apply(&mut self, change: EffectChange) {
        match change {
            EffectChange::DriverHit => self.driver_hit = true,
            EffectChange::Immobile => self.is_immobile = true,
            EffectChange::CommanderHit => self.commander_hit = true,
            // It loses the rest of this round and all of the next, and one more for each repeat.
            EffectChange::Stunned => self.stunned = self.stunned.max(1).saturating_add(1),
            EffectChange::Interfered => self.interfered = THIS_ROUND_AND_NEXT,
            EffectChange::Disrupted => self.disrupted = THIS_ROUND_AND_NEXT,
            EffectChange::TurretJammed => {
                self.turret_jammed = true;
                self.turret_jams = self.turret_jams.saturating_add(1);
            }
            EffectChange::Jammed { gun, for_good } => {
                self.jammed |= gun.bit();
                if for_good {
                    self.jammed_for_good |= gun.bit();
                }
            }
            EffectChange::Cleared => {
                self.jammed = self.jammed_for_good;
                self.turret_jammed = false;
            }
            EffectChange::Pod { location, homing } => {
                self.pods.insert(location);
                if homing {
                    self.homing_pods.insert(location);
                }
            }
            EffectChange::Dented(slot) => self.armored_slots_hit |= slot.into(),
            EffectChange::Boosted => self.boost.used = true,
            EffectChange::Vented => self.venting.used = true,
            EffectChange::Swarming(target) => self.swarming = target,
            EffectChange::Altitude(altitude) => self.altitude = altitude,
            EffectChange::OutOfControl(lost) => self.out_of_control = lost,
            EffectChange::Searchlight(is_on) => self.searchlight_on = is_on,
            EffectChange::SearchlightLost => {
                self.searchlight_on = false;
                self.searchlight_lost = true;
            }
            EffectChange::Scanned => self.has_scanned = true,
            EffectChange::Tagged { by } => self.tagged_by = Some(by),
            EffectChange::Burning { missiles, .. } => self.infernos = self.infernos.saturating_add(missiles),
            EffectChange::Charged(gun) => self.charged |= gun.bit(),
            EffectChange::Discharged(gun) => self.charged &= !gun.bit(),
            // What comes of these is in the events that follow them.
            EffectChange::Pierced | EffectChange::Cooled | EffectChange::Trapped => {}
        }
    }

    pub(super) fn next_round(&mut self) {
        for rounds in [&mut self.stunned, &mut self.interfered, &mut self.disrupted] {
            *rounds = rounds.saturating_sub(1);
        }
        self.boost.next_round();
        self.venting.next_round();
        self.tagged_by = None;
        self.infernos = 0;
    }

    pub fn is_jammed(&self, gun: GunId) -> bool {
        self.jammed & gun.bit() != 0
    }

    /// Whether a TSEMP has shut it down in this round, so that it cannot restart before the next.
    pub(super) fn is_newly_disrupted(&self) -> bool {
        self.disrupted == THIS_ROUND_AND_NEXT
    }

    /// Whether a round without firing would free a gun or the turret.
    pub fn has_jam_to_clear(&self) -> bool {
        self.turret_jammed || self.jammed != self.jammed_for_good
    }
}
