//! The attacks that a unit could make, for a player who is choosing among them.

use super::preview::AttackPreview;
use super::{OrderRefusal, Preview, Salvo};
use crate::battle::melee::PhysicalAttack;
use crate::battle::{Combatant, FireOrder, MoveOrder, Movement, Posture, ShotOrder, SideView, StrikeOrder, aim};

impl Combatant {
    /// The unit as it would be after a move with this preview, if all went well.
    pub fn after_move(&self, order: &MoveOrder, preview: &Preview) -> Self {
        let mut moved = self.clone();
        moved.pose = preview.end;
        moved.turn.moved = true;
        moved.turn.ramming = order.ramming;
        moved.turn.own_heat = moved.turn.own_heat.saturating_add(preview.heat as u8);
        if self.is_fighter() {
            moved.status.altitude = self.altitude_for(matches!(order.route, Movement::Fly { low: true, .. }));
        }
        moved
    }
}

impl SideView<'_> {
    /// What a shot would come to if it were added to the order, in place of any other by the same gun. The unit may be
    /// one that is only imagined where it is.
    pub fn preview_shot(
        self,
        unit: &Combatant,
        order: &FireOrder,
        shot: ShotOrder,
    ) -> Result<AttackPreview, OrderRefusal> {
        if !aim::may_fire(unit, unit.pose) {
            return Err(OrderRefusal::CannotFire);
        }
        if !Posture::open_to(unit, unit.pose.prone).contains(&order.posture) {
            return Err(OrderRefusal::ImpossiblePosture);
        }
        let target = self.target_of(unit, shot.target)?;
        shot.weapon(&unit.design).ok_or(OrderRefusal::NoSuchWeapon)?;
        let order = order.with_shot(shot);
        let units = self.units().filter(|other| other.id != unit.id).chain([unit]);
        let mut salvo = Salvo::new(self.field(), units, unit, &order);
        for &earlier in order.shots.iter().take_while(|&&earlier| earlier != shot) {
            // Those that can be made use up their ammunition first. The rest are no concern of this one.
            salvo.declare(earlier).ok();
        }
        AttackPreview::of_shot(self.board(), unit, target, &salvo.declare(shot)?)
    }

    /// The first way of firing each gun that can hit the target in this posture.
    fn shots_at(self, unit: &Combatant, target: &Combatant, posture: Posture) -> Vec<AttackPreview> {
        let order = FireOrder {
            posture,
            ..FireOrder::default()
        };
        let mut shots = Vec::new();
        for (gun, mounted) in unit.usable_guns() {
            let mut ways = (0..=u8::MAX).take(mounted.attacks.len()).map(|attack| ShotOrder {
                gun,
                attack,
                target: target.id,
            });
            shots.extend(ways.find_map(|shot| self.preview_shot(unit, &order, shot).ok()));
        }
        shots
    }

    /// The posture in which the unit could do the target most harm, if it has a shot at it in any.
    pub fn best_posture_against(self, unit: &Combatant, target: &Combatant) -> Option<Posture> {
        let mut best = None;
        let mut most_damage = 0.0;
        for &posture in Posture::open_to(unit, unit.pose.prone) {
            let shots = self.shots_at(unit, target, posture);
            let damage = AttackPreview::expected_of(&shots);
            if !shots.is_empty() && (best.is_none() || damage > most_damage) {
                best = Some(posture);
                most_damage = damage;
            }
        }
        best
    }

    pub fn best_shots_at(self, unit: &Combatant, target: &Combatant) -> Vec<AttackPreview> {
        match self.best_posture_against(unit, target) {
            Some(posture) => self.shots_at(unit, target, posture),
            None => Vec::new(),
        }
    }

    /// Those of these blows that the unit could make from where it is, at each enemy.
    pub fn possible_blows(self, unit: &Combatant, blows: &[PhysicalAttack]) -> Vec<StrikeOrder> {
        let mut possible = Vec::new();
        for enemy in self.enemies() {
            for &blow in blows {
                let order = StrikeOrder { target: enemy.id, blow };
                if self.declare_blows(unit, order).is_ok() {
                    possible.push(order);
                }
            }
        }
        possible
    }
}

impl FireOrder {
    /// The order with this shot, in place of any other by the same gun.
    pub fn with_shot(&self, shot: ShotOrder) -> Self {
        let mut order = self.clone();
        order.assault = None;
        match order.shots.iter_mut().find(|other| other.gun == shot.gun) {
            Some(other) => *other = shot,
            None => order.shots.push(shot),
        }
        order
    }
}
