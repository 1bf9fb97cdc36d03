//! When a unit is crippled, by the forced withdrawal rule, and when its orders take it off the field.

use super::{Combatant, Field, Withdrawal};
use crate::unit::{GunId, Location, RangeBracket, UnitKind};

/// A Mek is crippled by structure damage in this many limbs.
const CRIPPLING_LIMBS: usize = 3;
/// It is crippled too by structure damage in this many torsos that have lost their front armour.
const CRIPPLING_TORSOS: usize = 2;
/// It is crippled too by this many hits on its engine and gyro together.
const CRIPPLING_ENGINE_AND_GYRO_HITS: u8 = 2;
/// A unit is disarmed when its weapons do less than this in all, and none reaches [`USEFUL_RANGE`].
const USEFUL_DAMAGE: u16 = 5;
const USEFUL_RANGE: i16 = 6;
/// A unit with orders to withdraw early does so with this many wounds.
const EARLY_WITHDRAWAL_WOUNDS: u8 = 2;
/// It does so too with less than this share of its points.
const EARLY_WITHDRAWAL_HEALTH: f32 = 0.6;

impl Combatant {
    pub fn is_crippled(&self, field: &Field) -> bool {
        let structure = self.condition.total_structure();
        let full_structure = self.design.fresh().total_structure();
        let is_below_half = 2 * structure < full_structure;
        let is_badly_wounded = self.crew.wounds >= Self::CRIPPLING_WOUNDS;
        match self.design.kind() {
            UnitKind::Mek => {
                is_badly_wounded || self.has_crippling_mek_damage() || self.is_immobilised(field) || self.is_disarmed()
            }
            UnitKind::Vehicle => self.has_side_without_armor() || self.is_immobilised(field) || self.is_disarmed(),
            UnitKind::Fighter => {
                is_badly_wounded || is_below_half || self.capabilities.engine_hits > 0 || self.is_disarmed()
            }
            UnitKind::BattleArmor => is_below_half,
            UnitKind::Infantry => 4 * structure < full_structure,
            UnitKind::ProtoMek | UnitKind::NonCombatant => is_badly_wounded || !self.capabilities.is_armed(),
        }
    }

    /// Whether it is left behind if its side loses the field. A Mek that has to crawl cannot get away from anyone.
    pub fn cannot_get_away(&self, field: &Field) -> bool {
        let legs_to_spare = u8::from(self.design.blueprint().is_quad());
        self.move_class.is_mek() && self.capabilities.legs_lost > legs_to_spare || self.is_immobilised(field)
    }

    /// Whether its orders tell it to leave the field. A convoy keeps going whatever they are.
    pub(super) fn should_withdraw(&self, field: &Field, side_is_halved: bool) -> bool {
        match self.orders.withdrawal {
            _ if self.is_convoy => false,
            Withdrawal::Never => false,
            Withdrawal::Crippled => self.is_crippled(field),
            Withdrawal::Early => {
                side_is_halved
                    || self.is_crippled(field)
                    || self.crew.wounds >= EARLY_WITHDRAWAL_WOUNDS
                    || self.is_worn_down()
            }
        }
    }

    /// A Mek is worn down once any location but an arm has lost its armour.
    fn is_worn_down(&self) -> bool {
        if self.design.kind() != UnitKind::Mek {
            return self.condition.health(&self.design) < EARLY_WITHDRAWAL_HEALTH;
        }
        // A quad's front legs are kept as its arms.
        let matters = |location: &Location| !location.is_arm() || self.design.blueprint().is_leg(*location);
        Location::MEK
            .into_iter()
            .filter(matters)
            .any(|location| self.condition.armor(location, false) == 0)
    }

    fn has_crippling_mek_damage(&self) -> bool {
        let is_breached =
            |location: &Location| self.condition.structure(*location) < self.design.fresh().structure(*location);
        let breached = || Location::MEK.into_iter().filter(is_breached);
        let limbs = breached()
            .filter(|location| !location.is_torso() && !location.is_vital())
            .count();
        let is_bare = |location| self.condition.armor(location, false) == 0;
        let torsos = breached()
            .filter(|&location| location.is_torso() && is_bare(location))
            .count();
        self.condition.is_lost_or_flooded(Location::LeftTorso)
            || self.condition.is_lost_or_flooded(Location::RightTorso)
            || limbs >= CRIPPLING_LIMBS
            || torsos >= CRIPPLING_TORSOS
            || self.capabilities.engine_hits + self.capabilities.gyro_hits >= CRIPPLING_ENGINE_AND_GYRO_HITS
    }

    fn has_side_without_armor(&self) -> bool {
        let is_stripped =
            |location| self.condition.armor(location, false) == 0 && self.design.fresh().armor(location, false) > 0;
        self.design
            .locations()
            .any(|location| location != Location::Rotor && is_stripped(location))
    }

    /// A jam that can be cleared does not count against it.
    fn is_disarmed(&self) -> bool {
        if self.are_useful(|gun| self.capabilities.can_fire(gun) && self.status.jammed_for_good & gun.bit() == 0) {
            return false;
        }
        // One that was built with no useful weapons is disarmed only when it has lost all that it had.
        let has_lost_all = self.design.guns().next().is_some() && !self.capabilities.is_armed();
        self.are_useful(|_| true) || has_lost_all
    }

    /// Whether the guns that are counted have the damage or the range to fight with.
    fn are_useful(&self, is_counted: impl Fn(GunId) -> bool) -> bool {
        let mut damage = 0;
        for (_, gun) in self.design.guns().filter(|&(id, _)| is_counted(id)) {
            let attack = &gun.attacks[0];
            damage += attack.damage[RangeBracket::Short] * u16::from(attack.cluster);
            if damage >= USEFUL_DAMAGE || attack.ranges.long >= USEFUL_RANGE {
                return true;
            }
        }
        false
    }
}
