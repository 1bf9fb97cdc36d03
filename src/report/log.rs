//! A battle's events as a log of plain sentences.

use std::ops::Range;

use super::{Named, count, ending, names, orders_in_brief, verb_for_move, zone_news};
use crate::battle::aim::{TargetNumber, Term};
use crate::battle::melee::PhysicalAttack;
use crate::battle::{
    BattleState, EffectChange, Event, Fate, Gait, Initiative, RollCause, Side, StandingOrders, TerrainChange, UnitId,
};
use crate::dice::Roll;
use crate::resolve::Record;
use crate::unit::{Ability, UnitKind};

const UNSEEN_ENEMY: &str = "An unseen enemy";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// Moves, misses and rolls that were passed.
    Routine,
    /// Hits and mishaps.
    Notable,
    /// A unit is lost or leaves, a zone is taken, or the battle ends.
    Decisive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub round: u8,
    /// How many of the record's events it takes to reach the moment that it tells of.
    pub event_count: usize,
    pub importance: Importance,
    /// Whom the sentence is about.
    pub unit: Option<(UnitId, Side)>,
    pub text: String,
    /// The length in bytes of that unit's name, with which the text begins.
    pub name_length: usize,
    /// Where the text names the target of an attack, and that unit's side.
    object: Option<(Range<usize>, Side)>,
    /// The dice behind it; may be empty.
    pub dice: String,
    /// The parts of the number that was needed; may be empty.
    pub modifiers: String,
}

impl LogLine {
    /// The text in pieces, those that name a unit with its side.
    pub fn spans(&self) -> impl Iterator<Item = (&str, Option<Side>)> {
        let (text, subject) = (&self.text, self.name_length);
        let object = self
            .object
            .as_ref()
            .map_or(subject..subject, |(place, _)| place.clone());
        let spans = [
            (&text[..subject], self.unit.map(|(_, side)| side)),
            (&text[subject..object.start], None),
            (&text[object.clone()], self.object.as_ref().map(|&(_, side)| side)),
            (&text[object.end..], None),
        ];
        spans.into_iter().filter(|(text, _)| !text.is_empty())
    }
}

/// `sides` are the names of blue and red.
pub fn log(record: &Record, sides: [&str; 2]) -> Vec<LogLine> {
    log_for(None, record, sides)
}

/// A `viewer` is told only what that side can see.
pub(super) fn log_for(viewer: Option<Side>, record: &Record, sides: [&str; 2]) -> Vec<LogLine> {
    let mut writer = Writer {
        record,
        battle: BattleState::new(&record.setup),
        names: names(&record.setup),
        sides,
        lines: Vec::new(),
        open: None,
        moving: None,
        crossed: 0,
        events: 0,
    };
    for event in &record.events {
        if event.ends_a_round()
            && let Some(news) = zone_news(record, writer.battle.round(), sides)
        {
            writer.push(None, Importance::Decisive, news);
        }
        if let Event::Moved { unit, to, .. } = *event {
            writer.crossed = writer
                .crossed
                .saturating_add(writer.battle[unit].hex().distance(to.hex));
        }
        writer.battle.apply(event);
        writer.events += 1;
        match viewer {
            Some(side) => writer.write_as_seen_by(side, event),
            None => writer.write(event),
        }
    }
    writer.lines
}

struct Writer<'a> {
    record: &'a Record,
    battle: BattleState,
    names: Vec<String>,
    sides: [&'a str; 2],
    lines: Vec<LogLine>,
    /// The line to which damage to this unit is added, and whether any has been.
    open: Option<(usize, UnitId, bool)>,
    /// The line that is kept for the move being played, so that it comes before what happened on the way.
    moving: Option<usize>,
    /// The hexes crossed in it so far. The referee's own count starts again when a unit backs up.
    crossed: i16,
    events: usize,
}

impl Writer<'_> {
    fn write_as_seen_by(&mut self, side: Side, event: &Event) {
        let Some(id) = event.units()[0].filter(|&id| self.battle[id].side != side) else {
            return self.write(event);
        };
        match *event {
            Event::Spotted { spotted: true, .. } => self.tell(id, Importance::Notable, "comes into sight"),
            Event::Spotted { .. } if self.battle.round() > 0 && self.battle[id].is_active() => {
                self.tell(id, Importance::Notable, "is lost from sight");
            }
            _ if !self.battle.is_hidden_from(side, id) => self.write(event),
            Event::Fired { .. } => {
                let name = std::mem::replace(&mut self.names[id.index()], UNSEEN_ENEMY.into());
                self.write(event);
                self.names[id.index()] = name;
            }
            Event::MoveEnded { .. } => self.crossed = 0,
            _ => {}
        }
    }

    fn write(&mut self, event: &Event) {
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

    fn push(&mut self, unit: Option<UnitId>, weight: Importance, text: String) {
        let subject = unit.map_or(0, |id| self.names[id.index()].len());
        let (round, unit) = (self.battle.round(), unit.map(|id| (id, self.battle[id].side)));
        self.lines.push(LogLine {
            round,
            event_count: self.events,
            importance: weight,
            unit,
            text,
            name_length: subject,
            object: None,
            dice: String::new(),
            modifiers: String::new(),
        });
    }

    fn tell(&mut self, unit: UnitId, weight: Importance, what: &str) {
        self.push(Some(unit), weight, format!("{} {what}.", self.names[unit.index()]));
    }

    fn add_dice(&mut self, Roll { needed, rolled }: Roll) {
        if let Some(line) = self.lines.last_mut() {
            line.dice = format!("Needed {needed}, rolled {rolled}.");
        }
    }

    fn write_move(&mut self, id: UnitId, ramming: Option<UnitId>) {
        let (unit, name) = (&self.battle[id], &self.names[id.index()]);
        let (hex, hexes, gait) = (unit.hex(), std::mem::take(&mut self.crossed), unit.pose.gait);
        let what = match gait {
            Gait::Still if !unit.is_active() => return,
            _ if unit.is_in_a_pass() => format!("makes a pass over {hex}"),
            _ if unit.is_fighter() => format!("circles high over {hex}"),
            Gait::Still => format!("stays at {hex}"),
            _ if hexes == 0 => format!("shifts its ground at {hex}"),
            _ => format!(
                "{} {} to {hex}",
                verb_for_move(unit.design.kind(), gait),
                count(hexes, "hex")
            ),
        };
        let onward = ramming
            .map(|target| format!(", to ram {}", self.names[target.index()]))
            .unwrap_or_default();
        let text = format!("{name} {what}{onward}.");
        let kept = self
            .moving
            .take()
            .filter(|&index| self.lines[index].unit.is_some_and(|(mover, _)| mover == id));
        let index = kept.unwrap_or_else(|| {
            self.tell(id, Importance::Routine, "");
            self.lines.len() - 1
        });
        let line = &mut self.lines[index];
        (line.text, line.event_count, self.open) = (text, self.events, None);
    }

    fn write_attack(
        &mut self,
        unit: UnitId,
        target: UnitId,
        with: &str,
        hit: bool,
        (needed, rolled): (&TargetNumber, i16),
    ) {
        let (weight, verb) = if hit {
            (Importance::Notable, "hits")
        } else {
            (Importance::Routine, "misses")
        };
        self.tell(
            unit,
            weight,
            &format!("{verb} {} with {with}", self.names[target.index()]),
        );
        self.add_dice(Roll {
            needed: needed.total(),
            rolled,
        });
        let index = self.lines.len() - 1;
        self.lines[index].modifiers = terms_in_words(needed);
        let named_at = self.lines[index].name_length + verb.len() + 2;
        let object = named_at..named_at + self.names[target.index()].len();
        self.lines[index].object = Some((object, self.battle[target].side));
        self.open = hit.then_some((index, target, false));
    }

    fn write_roll(&mut self, unit: UnitId, cause: RollCause, roll: Roll) {
        let terms = self.battle[unit].roll_terms(self.battle.board(), cause);
        // What comes of these is told by the event that follows a failure.
        let is_told_later = match cause {
            RollCause::AvoidWound | RollCause::Ejection => true,
            RollCause::StayConscious => terms.terms().is_empty(),
            _ => false,
        };
        if is_told_later {
            return;
        }
        let (weight, verb) = if roll.passed() {
            (Importance::Routine, "manages")
        } else {
            (Importance::Notable, "fails")
        };
        self.tell(unit, weight, &format!("{verb} to {}", cause.words()));
        self.add_dice(roll);
        if !terms.terms().is_empty()
            && let Some(line) = self.lines.last_mut()
        {
            let rest = roll.needed.saturating_sub(terms.total());
            line.modifiers = format!("usual number {rest}, {}", terms_in_words(&terms));
        }
        self.open = None;
    }

    fn write_initiative(&mut self, initiative: Initiative) {
        let name = |side: Side| self.sides[side.index()];
        let loser = initiative.loser();
        let sides = [loser.enemy(), loser];
        let [high, low] = sides.map(|side| initiative.total(side));
        let text = format!("The initiative goes to {}, {high} to {low}.", name(loser.enemy()));
        let [winning_throw, losing_throw] = sides.map(|side| {
            let mut throw = format!("{} rolled {}", name(side), initiative.rolls[side.index()]);
            if initiative.second_try == Some(side) {
                throw += &format!(" at the second try ({})", Ability::TacticalGenius.name());
            }
            if initiative.tactics[side.index()] > 0 {
                throw += &format!(", leader +{}", initiative.tactics[side.index()]);
            }
            throw
        });
        self.push(None, Importance::Routine, text);
        // Plain rolls are in the sentence already.
        if (initiative.tactics != [0, 0] || initiative.second_try.is_some())
            && let Some(line) = self.lines.last_mut()
        {
            line.dice = format!("{winning_throw}; {losing_throw}.");
        }
    }

    fn add_damage(&mut self, unit: UnitId, damage: &str) {
        match self.open.filter(|open| open.1 == unit) {
            Some((index, _, begun)) => {
                let text = &mut self.lines[index].text;
                text.pop();
                *text += &format!("{} {damage}.", if begun { ',' } else { ':' });
                self.open = Some((index, unit, true));
            }
            None => {
                self.tell(unit, Importance::Notable, &format!("takes {damage}"));
                self.open = Some((self.lines.len() - 1, unit, true));
            }
        }
    }
}

pub(super) fn terms_in_words(number: &TargetNumber) -> String {
    let words = |(modifier, value): &Term| format!("{} {value:+}", modifier.words());
    number.terms().iter().map(words).collect::<Vec<_>>().join(", ")
}
