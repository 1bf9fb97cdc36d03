//! What befalls a unit for the length of a battle and leaves no mark on its record sheet.

use serde::{Deserialize, Serialize};

use super::UnitId;
use crate::unit::{GunId, Location, LocationSet, Slot, SlotSet};

const THIS_ROUND_AND_NEXT: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub driver_hit: bool,
    pub commander_hit: bool,
    /// This and the next two count rounds, the present one included. It can neither fire nor run.
    pub stunned: u8,
    /// Its aim is spoilt by a TSEMP.
    pub interfered: u8,
    /// It is shut down by one.
    pub disrupted: u8,
    pub turret_jams: u8,
    pub turret_jammed: bool,
    /// A bit for each gun that is jammed, and for each of those that cannot be cleared.
    pub jammed: u64,
    pub ruined: u64,
    /// Where Narc pods have stuck, and where homing ones have.
    pub pods: LocationSet,
    pub homing_pods: LocationSet,
    /// Armoured slots that have taken their one hit.
    pub dented: SlotSet,
    pub boost: Strain,
    pub venting: Strain,
    /// The Mek that these troops cling to.
    pub swarming: Option<UnitId>,
    /// The troops that cling to this Mek.
    pub swarmed_by: Option<UnitId>,
    /// A fighter's.
    pub altitude: u8,
    pub out_of_control: bool,
    /// It has seen the site of a recon.
    pub has_scanned: bool,
    /// The enemy whose TAG has marked it in this round.
    pub tagged_by: Option<UnitId>,
}

/// Gear that is likelier to fail for each round running that it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strain {
    steps: u8,
    used: bool,
    used_before: bool,
}

impl Strain {
    /// The roll that it takes, given those for the first use and on.
    pub fn needed(self, rolls: &[i16]) -> i16 {
        rolls.get(usize::from(self.steps)).copied().unwrap_or(13)
    }

    fn next_round(&mut self) {
        // A round's rest makes the next roll a step easier than the last one made, and each further round a step more.
        let eased = self.steps.saturating_sub(1 + u8::from(self.used_before));
        self.steps = if self.used { self.steps.saturating_add(1) } else { eased };
        self.used_before = std::mem::take(&mut self.used);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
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
    /// Of its turret and of every gun that can be.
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
}

impl Status {
    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::DriverHit => self.driver_hit = true,
            Change::CommanderHit => self.commander_hit = true,
            Change::Stunned => self.stunned = self.stunned.max(1).saturating_add(1),
            Change::Interfered => self.interfered = THIS_ROUND_AND_NEXT,
            Change::Disrupted => self.disrupted = THIS_ROUND_AND_NEXT,
            Change::TurretJammed => (self.turret_jammed, self.turret_jams) = (true, self.turret_jams.saturating_add(1)),
            Change::Jammed { gun, for_good } => {
                self.jammed |= gun.bit();
                self.ruined |= if for_good { gun.bit() } else { 0 };
            }
            Change::Cleared => (self.jammed, self.turret_jammed) = (self.ruined, false),
            Change::Pod { location, homing } => {
                self.pods.insert(location);
                if homing {
                    self.homing_pods.insert(location);
                }
            }
            Change::Dented(slot) => self.dented |= slot.into(),
            Change::Boosted => self.boost.used = true,
            Change::Vented => self.venting.used = true,
            Change::Swarming(target) => self.swarming = target,
            Change::Altitude(altitude) => self.altitude = altitude,
            Change::OutOfControl(lost) => self.out_of_control = lost,
            Change::Scanned => self.has_scanned = true,
            Change::Tagged { by } => self.tagged_by = Some(by),
        }
    }

    pub(super) fn next_round(&mut self) {
        for rounds in [&mut self.stunned, &mut self.interfered, &mut self.disrupted] {
            *rounds = rounds.saturating_sub(1);
        }
        self.boost.next_round();
        self.venting.next_round();
        self.tagged_by = None;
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
        self.turret_jammed || self.jammed != self.ruined
    }
}
