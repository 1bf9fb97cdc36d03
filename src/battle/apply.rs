//! What each event does to a battle's state.

use super::combatant::TurnState;
use super::spotting::Spotting;
use super::{
    BattleState, Combatant, EffectChange, Event, Fate, Gait, Posture, Presence, ShotOrder, Side, StandingOrders,
    Tasking, TerrainChange, UnitId, Withdrawal,
};
use crate::board::{Hex, Terrain};
use crate::unit::{Capabilities, Condition, Design, Location};

impl BattleState {
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::RoundBegan { .. } => self.begin_round(),
            Event::Ended(verdict) => {
                self.verdict = Some(verdict);
                for unit in self.units.iter_mut().filter(|unit| unit.is_awaited()) {
                    unit.presence = Presence::Gone(Fate::NeverEntered);
                }
            }

            Event::Entered { unit } => self.unit(unit).presence = Presence::OnField,
            Event::MoveBegan { unit, gait } => {
                self.mover = Some(unit);
                self.unit(unit).pose.gait = gait;
            }
            Event::Moved { unit, to, hexes } => {
                let pose = &mut self.unit(unit).pose;
                pose.position = to;
                pose.hexes_moved = hexes;
                self.carry_along(unit);
            }
            Event::MoveEnded { unit, heat, ramming } => {
                self.mover = None;
                let turn = &mut self.unit(unit).turn;
                turn.moved = true;
                turn.own_heat = turn.own_heat.saturating_add(heat);
                turn.ramming = ramming;
            }
            Event::Displaced { unit, to } => {
                self.unit(unit).pose.position = to;
                self.unit(unit).stuck = false;
                self.carry_along(unit);
            }
            Event::Boarded { unit, carrier } => self.take_aboard(unit, carrier),
            Event::Dismounted { unit, carrier, to } => {
                let troops = self.unit(unit);
                troops.presence = Presence::OnField;
                troops.pose.position = to;
                troops.turn.moved = true;
                troops.turn.has_dismounted = true;
                self.update_load(carrier);
            }
            Event::Leapt { unit, .. } => {
                let is_before_fire = self.first_fire_round.is_none();
                let tally = &mut self.unit(unit).tally;
                tally.leaps += 1;
                tally.leaps_before_fire += u16::from(is_before_fire);
            }
            Event::Skidded { unit } => self.unit(unit).pose.skidded = true,
            Event::Fell { unit, to, .. } => {
                let unit = self.unit(unit);
                unit.pose.position = to;
                unit.pose.prone = true;
                unit.tally.falls += 1;
            }
            Event::Prone { unit, prone } => self.unit(unit).pose.prone = prone,
            Event::Stuck { unit, stuck } => self.unit(unit).stuck = stuck,
            Event::Spotted { unit, spotted } => self.unit(unit).spotted = spotted,
            Event::Status { unit, change } => self.change_status(unit, change),
            Event::Terrain {
                hex,
                change: TerrainChange::Weakened(damage),
            } => self.field.weaken_building(hex, damage),
            Event::Terrain { hex, change } => self.field.alter_hex(hex, |hex| change.apply(hex)),

            Event::Fired { unit, shot, hits, .. } => self.note_shot(unit, shot, hits),
            Event::Twisted { unit, to_the_left } => {
                self.unit(unit).turn.twist = if to_the_left {
                    Posture::TwistedLeft
                } else {
                    Posture::TwistedRight
                };
            }
            Event::Struck { .. } | Event::SwarmDamage { .. } => self.last_attack_round = Some(self.round),
            Event::Spots {
                unit,
                target,
                is_firing,
            } => {
                self.unit(unit).turn.spotting = Some(Spotting { target, is_firing });
                self.unit(target).turn.is_spotted_for = true;
            }
            Event::DumpBegan { unit, bin } => {
                self.unit(unit).begin_dumping(bin);
                self.change_condition(unit, |condition, _| condition.set_shots(bin, 0));
            }
            Event::DumpEnded { unit } => self.unit(unit).dumping.clear(),
            Event::AmmoSpent { unit, bin } => {
                let unit = self.unit(unit);
                let left = unit.condition.shots(bin).saturating_sub(1);
                unit.condition.set_shots(bin, left);
                unit.revision += 1;
                if left == 0 {
                    unit.update_capabilities();
                }
            }

            Event::Damaged {
                unit,
                location,
                rear,
                armor,
                structure,
                by,
            } => {
                self.unit(unit).lose_points(location, rear, armor, structure);
                self.tally_damage(unit, u32::from(armor) + u32::from(structure), by);
                if let Some(carrier) = self[unit].carrier() {
                    self.update_load(carrier);
                }
            }
            Event::LocationLost { unit, location } => {
                self.change_condition(unit, |condition, design| condition.destroy_location(design, location))
            }
            Event::Flooded { unit, location } => {
                self.change_condition(unit, |condition, design| condition.flood(design, location))
            }
            Event::Critical { unit, slot } | Event::PodFired { unit, slot } => {
                self.change_condition(unit, |condition, design| condition.hit(design, slot));
            }
            Event::Slowed { unit, cruise } => self.change_condition(unit, |condition, design| {
                condition.set_mp_lost(design, design.blueprint().walk.saturating_sub(cruise));
            }),
            Event::Wounded { unit } => {
                let wounds = &mut self.unit(unit).crew.wounds;
                *wounds = wounds.saturating_add(1).min(Combatant::FATAL_WOUNDS);
            }
            Event::PilotKilled { unit } => self.unit(unit).crew.wounds = Combatant::FATAL_WOUNDS,
            Event::Conscious { unit, conscious } => {
                self.unit(unit).crew.unconscious_since = if conscious { None } else { Some(self.round) }
            }

            Event::Heated {
                unit,
                heat,
                from_outside,
            } => {
                let turn = &mut self.unit(unit).turn;
                let gained = if from_outside {
                    &mut turn.outside_heat
                } else {
                    &mut turn.own_heat
                };
                *gained = gained.saturating_add(heat);
            }
            Event::HeatSettled { unit, heat } => self.unit(unit).heat = heat,
            Event::ShutDown { unit, shut_down } => self.unit(unit).shut_down = shut_down,

            Event::Ordered { unit, orders, tasking } => self.unit(unit).take_orders(orders, tasking),
            Event::Withdrawing { unit } => self.unit(unit).withdrawing = true,
            Event::Removed { unit, fate } => self.remove(unit, fate),

            Event::PhaseBegan(_)
            | Event::InitiativeRolled(_)
            | Event::Rolled { .. }
            | Event::Intercepted { .. }
            | Event::TookAim { .. }
            | Event::CoverHit { .. }
            | Event::Exploded { .. } => {}
        }
    }

    fn unit(&mut self, id: UnitId) -> &mut Combatant {
        &mut self.units[id.index()]
    }

    fn begin_round(&mut self) {
        self.earlier_rounds_zone_kept = self.rounds_zone_kept();
        self.earlier_rounds_stranded = Side::BOTH.map(|side| self.rounds_stranded(side));
        self.round = self.round.saturating_add(1);
        for unit in &mut self.units {
            unit.turn = TurnState {
                began_jammed: unit.status.has_jam_to_clear(),
                ..TurnState::default()
            };
            unit.status.next_round();
            unit.pose.gait = Gait::Still;
            unit.pose.hexes_moved = 0;
            unit.pose.skidded = false;
        }
    }

    fn note_shot(&mut self, id: UnitId, shot: ShotOrder, hits: u8) {
        self.first_fire_round.get_or_insert(self.round);
        self.last_attack_round = Some(self.round);
        let is_at_the_ground = !self[shot.target].is_fighter();
        let unit = self.unit(id);
        unit.turn.attacked_ground |= is_at_the_ground;
        let Some((gun, attack)) = shot.weapon(&unit.design) else {
            return;
        };
        unit.turn.fired_from.insert(gun.location);
        unit.turn.fired_guns |= shot.gun.bit();
        // A Streak launcher that gets no lock does not fire, and so makes no heat.
        if hits > 0 || !attack.streak {
            unit.turn.own_heat = unit.turn.own_heat.saturating_add(attack.heat);
        }
    }

    /// Books lost points to the unit's own move, and to the enemy that dealt them.
    fn tally_damage(&mut self, id: UnitId, points: u32, by: Option<UnitId>) {
        if self.mover == Some(id) {
            self.unit(id).tally.self_damage += points;
            if self.first_fire_round.is_none() {
                self.unit(id).tally.self_damage_before_fire += points;
            }
        }
        if let Some(attacker) = by
            && self[attacker].side != self[id].side
        {
            self.unit(attacker).tally.damage_dealt += points;
            // Damage to a wreck does not take the kill from whoever made it one.
            if self[id].is_in_the_battle() {
                self.unit(id).last_attacker = by;
            }
        }
    }

    fn change_status(&mut self, id: UnitId, change: EffectChange) {
        match (change, self[id].status.swarming) {
            (EffectChange::Swarming(Some(mek)), _) => self.unit(mek).status.swarmed_by = Some(id),
            (EffectChange::Swarming(None), Some(mek)) => self.unit(mek).status.swarmed_by = None,
            // Fire can end a unit with no damage, and that is a kill all the same.
            (EffectChange::Burning { by, .. }, _) => self.unit(id).last_attacker = Some(by),
            _ => {}
        }
        self.unit(id).revision += 1;
        self.unit(id).status.apply(change);
    }

    /// Troops that cling to a machine, or ride with it, go where it goes.
    pub(super) fn carry_along(&mut self, id: UnitId) {
        let position = self[id].pose.position;
        if let Some(troops) = self[id].status.swarmed_by {
            self.unit(troops).pose.position = position;
        }
        if self[id].load.units > 0 {
            for troops in self.units.iter_mut().filter(|troops| troops.carrier() == Some(id)) {
                troops.pose.position = position;
            }
        }
    }

    fn change_condition(&mut self, id: UnitId, change: impl FnOnce(&mut Condition, &Design)) {
        let unit = self.unit(id);
        unit.revision += 1;
        change(&mut unit.condition, &unit.design);
        unit.update_capabilities();
    }

    fn remove(&mut self, id: UnitId, fate: Fate) {
        let carrier = self[id].carrier();
        self.unit(id).presence = Presence::Gone(fate);
        if let Some(carrier) = carrier {
            self.update_load(carrier);
        }
        self.change_status(id, EffectChange::Swarming(None));
        if fate.is_loss()
            && let Some(killer) = self[id].last_attacker
        {
            self.unit(killer).tally.kills += 1;
        }
    }
}

impl Combatant {
    /// A unit that is leaving turns back if it is now told never to withdraw.
    fn take_orders(&mut self, orders: StandingOrders, tasking: Tasking) {
        if orders.withdrawal == Withdrawal::Never && self.orders.withdrawal != Withdrawal::Never {
            self.withdrawing = false;
        }
        self.orders = orders;
        self.tasking = tasking;
    }

    fn update_capabilities(&mut self) {
        self.capabilities = Capabilities::of(&self.design, &self.condition);
    }

    fn lose_points(&mut self, location: Location, rear: bool, armor: u16, structure: u16) {
        let condition = &mut self.condition;
        condition.set_armor(location, rear, condition.armor(location, rear).saturating_sub(armor));
        condition.set_structure(location, condition.structure(location).saturating_sub(structure));
        self.revision += 1;
        self.turn.damage = self.turn.damage.saturating_add(armor).saturating_add(structure);
        // The structure of troops is their number, which their fire goes by.
        if self.move_class.is_infantry && structure > 0 {
            self.update_capabilities();
        }
    }
}

impl TerrainChange {
    fn apply(self, hex: &mut Hex) {
        match self {
            Self::IceBroke => hex.terrain -= Terrain::ICE,
            Self::CrustBroke => hex.terrain = (hex.terrain - Terrain::MAGMA_CRUST) | Terrain::LIQUID_MAGMA,
            Self::Weakened(_) => {}
            Self::Collapsed => {
                if hex.building.take().is_some() {
                    hex.terrain = (hex.terrain - Terrain::PAVEMENT) | Terrain::RUBBLE;
                }
                hex.bridge = None;
            }
        }
    }
}
