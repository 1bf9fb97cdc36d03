//! Which bin a shot is taken from.

use crate::unit::{Attack, BinId, Condition};

/// The emptiest bin goes first, since an empty bin cannot explode.
pub(super) fn next_bin(attack: &Attack, condition: &Condition) -> Option<BinId> {
    attack.loaded_bins(condition).min_by_key(|&bin| condition.shots(bin))
}

/// Takes one attack's rounds out of `stock`, a copy of the unit's condition, so that weapons which share a bin do not
/// count on the same round. Returns whether there were enough.
pub fn set_aside(attack: &Attack, stock: &mut Condition) -> bool {
    if !attack.is_loaded(stock) {
        return false;
    }
    for _ in 0..attack.shots_spent {
        if let Some(bin) = next_bin(attack, stock) {
            stock.set_shots(bin, stock.shots(bin) - 1);
        }
    }
    true
}
