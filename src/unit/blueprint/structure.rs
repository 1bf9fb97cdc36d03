//! The points of internal structure that each kind of unit has in each location.

use super::{Blueprint, Frame, Legs, VehicleFrame};
use crate::unit::Location::{self, *};

/// Each row has the centre torso, a side torso, an arm and a leg. The rows are for 10 to 200 tons in fives.
#[rustfmt::skip]
const MEK_STRUCTURE: [[u16; 4]; 39] = [
    [4, 3, 1, 2], [5, 4, 2, 3], [6, 5, 3, 4], [8, 6, 4, 6], [10, 7, 5, 7], [11, 8, 6, 8],
    [12, 10, 6, 10], [14, 11, 7, 11], [16, 12, 8, 12], [18, 13, 9, 13], [20, 14, 10, 14], [21, 15, 10, 15],
    [22, 15, 11, 15], [23, 16, 12, 16], [25, 17, 13, 17], [27, 18, 14, 18], [29, 19, 15, 19], [30, 20, 16, 20],
    [31, 21, 17, 21], [32, 22, 17, 22], [33, 23, 18, 23], [35, 24, 19, 24], [36, 25, 20, 25], [38, 26, 21, 26],
    [39, 27, 21, 27], [41, 28, 22, 28], [42, 29, 23, 29], [44, 31, 24, 31], [45, 32, 25, 32], [47, 33, 26, 33],
    [48, 34, 26, 34], [50, 35, 27, 35], [51, 36, 28, 36], [53, 37, 29, 37], [54, 38, 30, 38], [56, 39, 31, 39],
    [57, 40, 31, 40], [59, 41, 32, 41], [60, 42, 33, 42],
];

impl Blueprint {
    pub fn is_superheavy(&self) -> bool {
        match self.frame {
            Frame::Mek(_) => self.tons.0 > 100.0,
            Frame::Vehicle(vehicle) => vehicle.superheavy,
            _ => false,
        }
    }

    /// For a suit this is its trooper, for a platoon its soldiers, and for a fighter its structural integrity.
    pub(in crate::unit) fn structure(&self, location: Location) -> u16 {
        let tons = self.tons.whole();
        let tenth_of_tons = (self.tons.0 / 10.0).ceil() as u16;
        match (&self.frame, location) {
            (Frame::Mek(_), Head) if self.is_superheavy() => 4,
            (Frame::Mek(_), Head) => 3,
            (Frame::Mek(mek), _) => {
                let [centre, side, arm, leg] = MEK_STRUCTURE[usize::from(tons / 5 - 2)];
                match location {
                    CenterTorso => centre,
                    LeftTorso | RightTorso => side,
                    // A tripod's third leg is shared between the other two.
                    LeftLeg if mek.legs == Legs::Tripod => leg + leg.div_ceil(2),
                    RightLeg if mek.legs == Legs::Tripod => leg + leg / 2,
                    _ if self.is_leg(location) => leg,
                    _ => arm,
                }
            }
            (Frame::Vehicle(_), Body) => 0,
            (Frame::Vehicle(VehicleFrame { superheavy: true, .. }), Left | Right) => 2 * tenth_of_tons,
            (Frame::Vehicle(_), _) => tenth_of_tons,
            (Frame::Fighter(_), Body) => (tons / 10).max(self.bare_walk().into()).max(1),
            (Frame::Fighter(_), _) => 0,
            (Frame::ProtoMek(_), Torso) => tons,
            (Frame::ProtoMek(_), Location::Legs) => tons / 2 + 1,
            (Frame::ProtoMek(_), MainGun) if tons >= 10 => 2,
            (Frame::ProtoMek(_), MainGun) => 1,
            (Frame::ProtoMek(_), _) => tons.saturating_sub(2) / 4 + 1,
            (Frame::Infantry(platoon), _) => platoon.soldiers(),
            (Frame::BattleArmor(_) | Frame::NonCombatant { .. } | Frame::Placeholder, _) => 1,
        }
    }
}
