//! The sentence that tells of each kind of event.

use super::{Importance, Writer};
use crate::battle::melee::PhysicalAttack;
use crate::battle::{EffectChange, Event, Fate, StandingOrders, TerrainChange, UnitId};
use crate::report::{Named, count, ending, orders_in_brief};
use crate::unit::{Ability, UnitKind};

impl Writer<'_> {
    pub(super) fn write(&mut self, event: &Event) {
        use Importance::*;
        let unit = event.units()[0];
        let (weight, what) = match *event {
            Event::Ended(verdict) => {
                return self.push(
                    None,
                    Decisive,
                    ending(self.record, verdict, self.battle.round(), self.sides),
                );
            }
            Event::Terrain { hex, change } => {
                let what = match change {
                    TerrainChange::IceBroke => "The ice breaks",
                    TerrainChange::CrustBroke => "The crust breaks",
                    TerrainChange::Collapsed => "The structure collapses",
                    TerrainChange::Weakened(_) => return,
                };
                return self.push(None, Notable, format!("{what} at {hex}."));
            }
            Event::InitiativeRolled(initiative) => return self.write_initiative(initiative),
            Event::PhaseBegan(_) => {
                self.open = None;
                return;
            }
            Event::MoveBegan { .. } => {
                self.moving = Some(self.lines.len());
                (Routine, String::new())
            }
            Event::MoveEnded { unit, ramming, .. } => return self.write_move(unit, ramming),
            Event::Fired {
                unit,
                shot,
                ref needed,
                rolled,
                hits,
            } => {
                let Some((gun, attack)) = shot.weapon(&self.battle[unit].design) else {
                    return;
                };
                let size = attack
                    .cluster
                    .saturating_mul(self.battle[unit].copies_of(gun))
                    .max(hits);
                let salvo = if size > 1 && hits > 0 {
                    format!(" ({hits} of {size})")
                } else {
                    String::new()
                };
                let load = match needed.munition() {
                    Some(munition) => format!("{} from ", munition.name()),
                    None => String::new(),
                };
                let what = format!(
                    "{load}its {}{salvo}{}",
                    gun.name,
                    if attack.heat_to_target > 0 && hits > 0 {
                        ", heating it"
                    } else {
                        ""
                    }
                );
                let cluster_modifier = self.battle[unit].crew.cluster_modifier(attack);
                self.write_attack(unit, shot.target, &what, hits > 0, (needed, rolled));
                if cluster_modifier != 0
                    && let Some(line) = self.lines.last_mut()
                {
                    let name = Ability::ClusterHitter.name();
                    line.modifiers += &format!("; {name} {cluster_modifier:+} on the cluster roll");
                }
                return;
            }
            Event::SwarmDamage { unit, target } => {
                self.tell(unit, Notable, &format!("tears at {}", self.names[target.index()]));
                self.open = Some((self.lines.len() - 1, target, false));
                return;
            }
            Event::Struck {
                unit,
                target,
                blow,
                ref needed,
                rolled,
            } => {
                let what = match blow {
                    PhysicalAttack::Punch(_) => "a punch",
                    PhysicalAttack::Kick => "a kick",
                    PhysicalAttack::Weapon => "its melee weapon",
                    PhysicalAttack::BrushOff => "a swipe",
                    PhysicalAttack::LegAttack => "a leg attack",
                    PhysicalAttack::Swarm => "a swarm attack",
                    PhysicalAttack::Charge => "a charge",
                    PhysicalAttack::DeathFromAbove => "death from above",
                };
                return self.write_attack(unit, target, what, rolled >= needed.total(), (needed, rolled));
            }
            Event::Damaged { unit, structure, .. } if self.battle[unit].design.kind() == UnitKind::Infantry => {
                return self.add_damage(unit, &format!("a loss of {}", count(structure, "soldier")));
            }
            Event::Damaged {
                unit,
                location,
                rear,
                armor,
                structure,
                ..
            } => {
                let (face, name) = (
                    if rear { "rear " } else { "" },
                    self.battle[unit].design.blueprint().location_name(location),
                );
                let inside = if structure > 0 {
                    format!(" ({structure} inside)")
                } else {
                    String::new()
                };
                return self.add_damage(
                    unit,
                    &format!("{} to the {face}{name}{inside}", armor.saturating_add(structure)),
                );
            }
            Event::CoverHit { unit } => return self.add_damage(unit, "a hit on its cover"),
            Event::Rolled { unit, cause, roll } => return self.write_roll(unit, cause, roll),

            Event::Leapt { levels, .. } => (Notable, format!("leaps down {}", count(levels, "level"))),
            Event::Status { unit, change } => match self.status_words(unit, change) {
                Some(words) => (Notable, words),
                None => return,
            },
            Event::Intercepted { .. } => (Routine, "fires its anti-missile system".into()),
            Event::PodFired { .. } => (Notable, "sets off an anti-personnel pod".into()),
            Event::Slowed { cruise: 0, .. } => (Notable, "is immobilised".into()),
            Event::Slowed { cruise, .. } => (Notable, format!("is slowed to {cruise} MP")),
            Event::Entered { .. } => (Decisive, "arrives".into()),
            Event::Twisted { to_the_left: true, .. } => (Routine, "twists its torso to the left".into()),
            Event::Twisted { .. } => (Routine, "twists its torso to the right".into()),
            Event::Prone { prone: true, .. } => (Notable, "drops prone".into()),
            Event::Boarded { carrier, .. } => (Notable, format!("boards {}", self.names[carrier.index()])),
            Event::Dismounted { carrier, to, .. } => (
                Notable,
                format!("dismounts from {} at {}", self.names[carrier.index()], to.hex),
            ),
            Event::Spots { target, .. } => (
                Routine,
                format!("spots {} for indirect fire", self.names[target.index()]),
            ),
            Event::TookAim { target, location, .. } => {
                let place = self.battle[target].design.blueprint().location_name(location);
                (
                    Routine,
                    format!("aims at the {place} of {}", self.names[target.index()]),
                )
            }
            Event::DumpBegan { unit, bin } => match self.battle[unit].design.part_of_bin(bin) {
                Some(part) => (Notable, format!("begins to dump its {}", part.name)),
                None => return,
            },
            Event::DumpEnded { .. } => (Routine, "has dumped its ammunition".into()),
            Event::Skidded { .. } => (Notable, "skids".into()),
            Event::Fell { levels: 0, .. } => (Notable, "falls".into()),
            Event::Fell { levels, .. } => (Notable, format!("falls {}", count(levels, "level"))),
            Event::Stuck { stuck: true, .. } => (Notable, "is stuck".into()),
            Event::LocationLost { unit, location } => (
                Notable,
                format!(
                    "loses its {}",
                    self.battle[unit].design.blueprint().location_name(location)
                ),
            ),
            Event::Flooded { unit, location } => (
                Notable,
                format!(
                    "floods its {}",
                    self.battle[unit].design.blueprint().location_name(location)
                ),
            ),
            Event::Critical { unit, slot } => match self.battle[unit].design.part_in(slot) {
                Some(part) if self.battle[unit].is_active() => {
                    (Notable, format!("takes a critical hit: {}", part.name))
                }
                _ => return,
            },
            Event::Exploded { unit, damage, .. } => {
                let spared = match self.battle[unit].crew.ability_against_explosions() {
                    Some(ability) => format!(" ({} spares a wound)", ability.name()),
                    None => String::new(),
                };
                (
                    Notable,
                    format!("suffers an explosion of {}{spared}", count(damage, "point")),
                )
            }
            Event::Wounded { unit } => (
                Notable,
                format!(
                    "has its {} hurt: {} in all",
                    self.crew(unit),
                    count(self.battle[unit].crew.wounds, "hit")
                ),
            ),
            Event::PilotKilled { unit }
                if matches!(self.battle[unit].fate(), Some(Fate::WipedOut | Fate::CrewKilled)) =>
            {
                return;
            }
            Event::PilotKilled { unit } => (Decisive, format!("has its {} killed", self.crew(unit))),
            Event::Conscious { unit, conscious: true } => (
                Notable,
                format!("has its pilot{} back awake", self.pilot_in_brackets(unit)),
            ),
            Event::Conscious { unit, conscious: false } => (
                Notable,
                format!("has its pilot{} black out", self.pilot_in_brackets(unit)),
            ),
            Event::HeatSettled { heat, .. } if heat >= 5 => (Routine, format!("is at {heat} heat")),
            Event::ShutDown { shut_down, .. } => (Notable, if shut_down { "shuts down" } else { "restarts" }.into()),
            Event::Ordered { orders, .. } => (
                Notable,
                format!("has new orders: {}", orders_in_brief(orders, StandingOrders::default())),
            ),
            Event::Withdrawing { .. } => (Notable, "begins to withdraw".into()),
            Event::Removed { unit, fate } if fate.is_loss() => (Decisive, self.describe_loss(unit, fate)),
            Event::Removed { .. } => (Decisive, "leaves the field".into()),
            _ => return,
        };
        let Some(unit) = unit else { return };
        self.tell(unit, weight, &what);
        if matches!(event, Event::Fell { .. } | Event::Exploded { .. }) {
            self.open = Some((self.lines.len() - 1, unit, false));
        }
    }

    /// Gives "pilot", or "pilot (Ana Ruiz)" for one who has a name.
    fn crew(&self, unit: UnitId) -> String {
        let is_vehicle = self.battle[unit].design.kind() == UnitKind::Vehicle;
        format!(
            "{}{}",
            if is_vehicle { "crew" } else { "pilot" },
            self.pilot_in_brackets(unit)
        )
    }

    fn pilot_in_brackets(&self, unit: UnitId) -> String {
        match self.record.setup.entrants[unit.index()].pilot.as_str() {
            "" => String::new(),
            name => format!(" ({name})"),
        }
    }

    /// Names the pilot who was knocked out, and the one whose kill it is.
    fn describe_loss(&self, unit: UnitId, fate: Fate) -> String {
        let pilot = self.pilot_in_brackets(unit);
        let mut words = format!("{pilot} is out of action: {}", Some(fate).words());
        if let Some(killer) = self.battle[unit].last_attacker
            && let name = &self.record.setup.entrants[killer.index()].pilot
            && !name.is_empty()
        {
            words += &format!(", a kill for {name}");
        }
        words.trim_start().into()
    }

    /// `None` for what is not worth a line of its own.
    fn status_words(&self, unit: UnitId, change: EffectChange) -> Option<String> {
        Some(match change {
            EffectChange::DriverHit => "has its driver hit".into(),
            EffectChange::CommanderHit => "has its commander hit".into(),
            EffectChange::Immobile => "is now an immobile target".into(),
            EffectChange::Trapped => "does not get clear of its carrier".into(),
            EffectChange::Stunned => "has its crew stunned".into(),
            EffectChange::Interfered => "has its sensors scrambled".into(),
            EffectChange::TurretJammed => "has its turret jammed".into(),
            EffectChange::Jammed { gun, .. } => format!("has its {} jammed", self.battle[unit].design.gun(gun)?.name),
            EffectChange::Searchlight(true) => "switches its searchlight on".into(),
            EffectChange::Searchlight(false) => "switches its searchlight off".into(),
            EffectChange::SearchlightLost => "has its searchlight shot out".into(),
            EffectChange::Burning { missiles, .. } => {
                let burning = format!("is set alight by {}", count(missiles, "inferno"));
                match u16::from(missiles) * u16::from(self.battle[unit].heat_from_an_inferno()) {
                    0 => burning,
                    heat => format!("{burning}, for {heat} heat"),
                }
            }
            EffectChange::Pierced => "has its armour pierced".into(),
            EffectChange::Cooled => "empties a coolant pod".into(),
            EffectChange::Charged(gun) => {
                format!(
                    "charges the capacitor of its {}",
                    self.battle[unit].design.gun(gun)?.name
                )
            }
            EffectChange::Discharged(gun) => {
                format!(
                    "discharges the capacitor of its {}",
                    self.battle[unit].design.gun(gun)?.name
                )
            }
            EffectChange::Scanned => "scans the site".into(),
            EffectChange::Cleared => "clears its jams".into(),
            EffectChange::Pod { .. } => "carries a Narc pod".into(),
            EffectChange::Dented(_) => "is saved a critical hit by armour".into(),
            EffectChange::Swarming(None) => "is thrown off".into(),
            EffectChange::OutOfControl(lost) => if lost {
                "is out of control"
            } else {
                "is under control again"
            }
            .into(),
            EffectChange::Altitude(altitude) if self.moving.is_none() => format!("drops to altitude {altitude}"),
            EffectChange::Disrupted
            | EffectChange::Boosted
            | EffectChange::Vented
            | EffectChange::Swarming(_)
            | EffectChange::Altitude(_)
            | EffectChange::Tagged { .. } => return None,
        })
    }
}
