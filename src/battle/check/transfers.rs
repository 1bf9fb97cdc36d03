//! The check of troops getting on or off a carrier.

use super::OrderRefusal;
use crate::battle::{Combatant, Position, SideView, Stacking, Transfer, UnitId};

impl SideView<'_> {
    /// Whether a carrier that ends its move here could make the transfer, if it has the MP.
    pub fn check_transfer(self, carrier: &Combatant, at: Position, transfer: Transfer) -> Result<(), OrderRefusal> {
        match transfer {
            Transfer::Load(troops) => self.check_loading(carrier, at, troops),
            Transfer::Unload(troops) => self.check_unloading(carrier, at, troops),
        }
    }

    fn check_loading(self, carrier: &Combatant, at: Position, troops: UnitId) -> Result<(), OrderRefusal> {
        let troops = self.unit(troops).ok_or(OrderRefusal::UnknownTarget)?;
        if self.berth_for(carrier, troops).is_none() {
            return Err(OrderRefusal::NoBerth);
        }
        let is_beside_it = troops
            .place_to_get_down(self.board(), at)
            .is_some_and(|place| place.hex == troops.hex() && place.level == troops.pose.position.level);
        let is_free = !troops.turn.moved && troops.status.swarming.is_none();
        if is_beside_it && is_free {
            Ok(())
        } else {
            Err(OrderRefusal::TroopsNotReady)
        }
    }

    fn check_unloading(self, carrier: &Combatant, at: Position, troops: UnitId) -> Result<(), OrderRefusal> {
        let troops = self.carried_by(carrier).find(|aboard| aboard.id == troops);
        let troops = troops.ok_or(OrderRefusal::NotAboard)?;
        let others = self
            .units()
            .filter(|other| other.hex() == at.hex && other.id != carrier.id);
        let has_room = Stacking::for_unit(troops, others.chain([carrier])).allows_stopping();
        if has_room && troops.place_to_get_down(self.board(), at).is_some() {
            Ok(())
        } else {
            Err(OrderRefusal::NoPlaceToUnload(at.hex))
        }
    }
}
