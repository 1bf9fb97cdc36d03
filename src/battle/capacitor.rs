//! PPC capacitors: which hold a charge, and what that charge does.

use super::Combatant;
use crate::unit::{Attack, Gun, GunId, Part};

/// A capacitor makes this much heat in each round in which it charges, holds its charge or is fired.
pub(super) const CAPACITOR_HEAT: u8 = 5;
const CHARGE_DAMAGE: u16 = 5;
/// A critical hit on a charged capacitor, or on its PPC, explodes for this much.
pub(super) const CHARGE_EXPLOSION: u16 = 15;
/// A charged shot that rolls this to hit burns its PPC out.
pub(super) const BURNS_OUT_ON: i16 = 2;

/// The attack as it is with a capacitor's charge behind it.
pub fn with_charge(mut attack: Attack) -> Attack {
    for damage in attack.damage.values_mut() {
        *damage += CHARGE_DAMAGE;
    }
    attack
}

impl Combatant {
    /// Whether this gun has a capacitor, and both are whole.
    pub(super) fn can_charge(&self, gun: &Gun) -> bool {
        !gun.capacitor.is_empty() && !(gun.slots | gun.capacitor).overlaps(self.capabilities.disabled)
    }

    #[inline]
    pub fn is_charged(&self, id: GunId) -> bool {
        self.status.charged & id.bit() != 0 && self.design.gun(id).is_some_and(|gun| self.can_charge(gun))
    }

    fn charged_guns(&self) -> impl Iterator<Item = &Gun> {
        let guns = self.design.guns();
        guns.filter(|&(id, _)| self.is_charged(id)).map(|(_, gun)| gun)
    }

    #[inline]
    pub(super) fn capacitor_heat(&self) -> i16 {
        if self.status.charged == 0 {
            return 0;
        }
        i16::from(CAPACITOR_HEAT) * self.charged_guns().count() as i16
    }

    /// Whether this part is a charged capacitor or the PPC of one.
    pub(super) fn holds_a_charge(&self, part: &Part) -> bool {
        let is_its_own = |gun: &Gun| part.slots.overlaps(gun.slots | gun.capacitor);
        self.status.charged != 0 && self.charged_guns().any(is_its_own)
    }
}
