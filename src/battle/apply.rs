//! The only code that changes a battle.

use super::combatant::Turn;
use super::{BattleState, Change, Combatant, Event, Fate, Gait, Pose, Presence, TerrainChange, UnitId};
use crate::board::{Hex, Terrain};
use crate::unit::{Condition, Design, Fitness};

impl BattleState {
    pub fn apply(&mut self, event: &Event) {
        let (round, before_fire) = (self.round, self.first_fire_round.is_none());
        match *event {
            Event::RoundBegan { .. } => {
                self.round = round.saturating_add(1);
                for unit in &mut self.units {
                    unit.turn = Turn {
                        began_jammed: unit.status.has_jam_to_clear(),
                        ..Turn::default()
                    };
                    unit.status.next_round();
                    unit.pose = Pose {
                        gait: Gait::Still,
                        hexes: 0,
                        skidded: false,
                        ..unit.pose
                    };
                }
            }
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
                (pose.position, pose.hexes) = (to, hexes);
                self.carry_along(unit);
            }
            Event::MoveEnded { unit, heat, ramming } => {
                self.mover = None;
                let turn = &mut self.unit(unit).turn;
                *turn = Turn {
                    moved: true,
                    own_heat: turn.own_heat.saturating_add(heat),
                    ramming,
                    ..*turn
                };
            }
            Event::Displaced { unit, to } => {
                (self.unit(unit).pose.position, self.unit(unit).stuck) = (to, false);
                self.carry_along(unit);
            }
            Event::Leapt { unit, .. } => {
                let tally = &mut self.unit(unit).tally;
                tally.leaps += 1;
                tally.leaps_before_fire += u16::from(before_fire);
            }
            Event::Skidded { unit } => self.unit(unit).pose.skidded = true,
            Event::Fell { unit, to, .. } => {
                let unit = self.unit(unit);
                (unit.pose.position, unit.pose.prone) = (to, true);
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

            Event::Fired { unit, shot, hits, .. } => {
                self.first_fire_round.get_or_insert(round);
                let at_the_ground = !self[shot.target].is_fighter();
                let unit = self.unit(unit);
                unit.turn.attacked_ground |= at_the_ground;
                let Some((gun, attack)) = shot.weapon(&unit.design) else {
                    return;
                };
                unit.turn.fired_from.insert(gun.location);
                if hits > 0 || !attack.streak {
                    unit.turn.own_heat = unit.turn.own_heat.saturating_add(attack.heat);
                }
            }
            Event::AmmoSpent { unit, bin } => {
                let unit = self.unit(unit);
                let left = unit.condition.shots(bin).saturating_sub(1);
                unit.condition.set_shots(bin, left);
                unit.revision += 1;
                if left == 0 {
                    unit.fitness = Fitness::of(&unit.design, &unit.condition);
                }
            }

            Event::Damaged {
                unit: id,
                location,
                rear,
                armor,
                structure,
                by,
            } => {
                let own_move = self.mover == Some(id);
                let (unit, points) = (self.unit(id), u32::from(armor) + u32::from(structure));
                let condition = &mut unit.condition;
                condition.set_armor(location, rear, condition.armor(location, rear).saturating_sub(armor));
                condition.set_structure(location, condition.structure(location).saturating_sub(structure));
                unit.revision += 1;
                unit.turn.damage = unit.turn.damage.saturating_add(armor).saturating_add(structure);
                if unit.going.troops && structure > 0 {
                    unit.fitness = Fitness::of(&unit.design, &unit.condition);
                }
                if own_move {
                    unit.tally.self_damage += points;
                    unit.tally.self_damage_before_fire += if before_fire { points } else { 0 };
                }
                if let Some(attacker) = by.filter(|&attacker| self[attacker].side != self[id].side) {
                    self.unit(attacker).tally.damage_dealt += points;
                    if self[id].is_active() {
                        self.unit(id).last_attacker = by;
                    }
                }
            }
            Event::LocationLost { unit, location } => self.break_part(unit, |it, design| it.lose(design, location)),
            Event::Flooded { unit, location } => self.break_part(unit, |it, design| it.flood(design, location)),
            Event::Critical { unit, slot } | Event::PodFired { unit, slot } => {
                self.break_part(unit, |it, design| it.hit(design, slot))
            }
            Event::Slowed { unit, cruise } => self.break_part(unit, |it, design| {
                it.set_mp_lost(design, design.blueprint().walk.saturating_sub(cruise))
            }),
            Event::Wounded { unit } => {
                let wounds = &mut self.unit(unit).crew.wounds;
                *wounds = wounds.saturating_add(1).min(Combatant::FATAL_WOUNDS);
            }
            Event::PilotKilled { unit } => self.unit(unit).crew.wounds = Combatant::FATAL_WOUNDS,
            Event::Conscious { unit, conscious } => {
                self.unit(unit).crew.unconscious_since = (!conscious).then_some(round)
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

            Event::Withdrawing { unit } => self.unit(unit).withdrawing = true,
            Event::Removed { unit, fate } => self.remove(unit, fate),

            Event::PhaseBegan(_)
            | Event::Rolled { .. }
            | Event::Intercepted { .. }
            | Event::Struck { .. }
            | Event::CoverHit { .. }
            | Event::Exploded { .. } => {}
        }
    }

    fn unit(&mut self, id: UnitId) -> &mut Combatant {
        &mut self.units[id.index()]
    }

    fn change_status(&mut self, id: UnitId, change: Change) {
        if let Change::Swarming(target) = change
            && let Some(mek) = target.or(self[id].status.swarming)
        {
            self.unit(mek).status.swarmed_by = target.map(|_| id);
        }
        self.unit(id).revision += 1;
        self.unit(id).status.apply(change);
    }

    /// Troops that cling to a Mek go where it goes.
    fn carry_along(&mut self, id: UnitId) {
        if let Some(troops) = self[id].status.swarmed_by {
            self.unit(troops).pose.position = self[id].pose.position;
        }
    }

    fn break_part(&mut self, id: UnitId, change: impl FnOnce(&mut Condition, &Design)) {
        let unit = self.unit(id);
        unit.revision += 1;
        change(&mut unit.condition, &unit.design);
        unit.fitness = Fitness::of(&unit.design, &unit.condition);
    }

    fn remove(&mut self, id: UnitId, fate: Fate) {
        self.unit(id).presence = Presence::Gone(fate);
        self.change_status(id, Change::Swarming(None));
        if let Some(killer) = self[id].last_attacker.filter(|_| fate.is_loss()) {
            self.unit(killer).tally.kills += 1;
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
