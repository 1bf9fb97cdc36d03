//! When a unit is past fighting, and when its orders take it off the field.

use super::{Combatant, Field, Withdrawal};
use crate::unit::{GunId, Location, UnitKind};

impl Combatant {
    pub fn is_crippled(&self, field: &Field) -> bool {
        let (left, whole) = (self.condition.total_structure(), self.design.fresh().total_structure());
        let is_hurt = self.crew.wounds >= Self::CRIPPLING_WOUNDS;
        match self.design.kind() {
            UnitKind::Mek => is_hurt || self.is_mek_broken() || self.is_immobilised(field) || self.is_disarmed(),
            UnitKind::Vehicle => self.has_bare_facing() || self.is_immobilised(field) || self.is_disarmed(),
            UnitKind::Fighter => is_hurt || 2 * left < whole || self.fitness.engine_hits > 0 || self.is_disarmed(),
            UnitKind::BattleArmor => 2 * left < whole,
            UnitKind::Infantry => 4 * left < whole,
            UnitKind::ProtoMek | UnitKind::NonCombatant => is_hurt || !self.fitness.is_armed(),
        }
    }

    /// Whether its orders now tell it to leave the field.
    pub(super) fn should_withdraw(&self, field: &Field, side_is_halved: bool) -> bool {
        match self.orders.withdrawal {
            _ if self.escorted => false,
            Withdrawal::Never => false,
            Withdrawal::Crippled => self.is_crippled(field),
            Withdrawal::Early => side_is_halved || self.is_crippled(field) || self.crew.wounds >= 2 || self.is_worn(),
        }
    }

    fn is_worn(&self) -> bool {
        let matters = |location: Location| !location.is_arm() || self.design.blueprint().is_leg(location);
        let is_bare = |location: Location| matters(location) && self.condition.armor(location, false) == 0;
        match self.design.kind() {
            UnitKind::Mek => Location::MEK.into_iter().any(is_bare),
            _ => self.condition.health(&self.design) < 0.6,
        }
    }

    fn is_mek_broken(&self) -> bool {
        let (condition, fresh) = (&self.condition, self.design.fresh());
        let breached = |part: fn(Location) -> bool| {
            Location::MEK
                .iter()
                .filter(|&&it| part(it) && condition.structure(it) < fresh.structure(it))
                .count()
        };
        [Location::LeftTorso, Location::RightTorso]
            .iter()
            .any(|&torso| condition.is_dead(torso))
            || breached(|location| !location.is_torso() && !location.is_vital()) >= 3
            || breached(Location::is_torso) >= 2
            || self.fitness.engine_hits + self.fitness.gyro_hits >= 2
    }

    fn has_bare_facing(&self) -> bool {
        let is_stripped = |it| self.condition.armor(it, false) == 0 && self.design.fresh().armor(it, false) > 0;
        self.design
            .locations()
            .any(|location| location != Location::Rotor && is_stripped(location))
    }

    /// Down to under 5 damage in all, and nothing that reaches 6 hexes. A jam that can be cleared does not count.
    fn is_disarmed(&self) -> bool {
        let is_feeble = |has: &dyn Fn(GunId) -> bool| {
            let attacks = || {
                self.design
                    .guns()
                    .filter(|&(id, _)| has(id))
                    .map(|(_, gun)| &gun.attacks[0])
            };
            let damage: u16 = attacks()
                .map(|attack| attack.damage[0] * u16::from(attack.cluster))
                .sum();
            damage < 5 && attacks().all(|attack| attack.ranges.long < 6)
        };
        let works = |id: GunId| self.fitness.can_fire(id) && self.status.ruined & id.bit() == 0;
        // One that was built so is disarmed only when it has lost all that it had.
        is_feeble(&works) && (!is_feeble(&|_| true) || self.design.guns().next().is_some() && !self.fitness.is_armed())
    }
}
