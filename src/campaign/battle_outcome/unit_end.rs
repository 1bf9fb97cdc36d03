//! How one unit ended a battle, and what must hold between its fate and its damage.

use crate::battle::{Combatant, Entrant, Fate, Field};
use crate::unit::{Capabilities, Condition, Design, Location, SlotSet, System, UnitKind};

#[derive(Clone, Debug, PartialEq)]
pub struct UnitEnd {
    /// `None` if it was on the field and in action.
    pub fate: Option<Fate>,
    /// It is still in action, but unable to leave its hex.
    pub is_immobilised: bool,
    pub condition: Condition,
    /// These include the wounds that the crew went in with.
    pub wounds: u8,
    pub kills: u16,
    /// The place in the line-up of the unit that knocked it out, if a result from elsewhere says so.
    pub killed_by: Option<usize>,
}

impl UnitEnd {
    pub fn untouched(sent: &Entrant) -> Self {
        Self {
            fate: None,
            is_immobilised: false,
            condition: sent.condition.clone(),
            wounds: sent.wounds,
            kills: 0,
            killed_by: None,
        }
    }

    pub(in crate::campaign) fn of(unit: &Combatant, field: &Field) -> Self {
        Self {
            fate: unit.fate(),
            is_immobilised: unit.is_active() && unit.cannot_get_away(field),
            condition: unit.condition.clone(),
            wounds: unit.crew.wounds,
            kills: unit.tally.kills,
            killed_by: None,
        }
    }

    /// Whether it falls to whoever holds the field.
    pub fn is_stranded(&self) -> bool {
        self.fate.map_or(self.is_immobilised, Fate::is_loss)
    }

    /// All that can become of a unit of this design, the likeliest first.
    pub fn fates(design: &Design) -> impl Iterator<Item = Fate> {
        use Fate::*;
        let own: &[Fate] = match design.kind() {
            UnitKind::Mek => &[
                CenterTorso,
                Engine,
                Head,
                Cockpit,
                Ejected,
                Explosion,
                PilotWounds,
                Flooded,
                Crushed,
            ],
            UnitKind::Vehicle => &[
                Hull,
                Turret,
                CrewKilled,
                Abandoned,
                Explosion,
                Crashed,
                PilotWounds,
                Flooded,
                Crushed,
            ],
            UnitKind::Fighter => &[Hull, Engine, Crashed, Abandoned, Explosion, PilotWounds],
            UnitKind::ProtoMek => &[Hull, Engine, Abandoned, Explosion, PilotWounds, Flooded, Crushed],
            _ => &[WipedOut, Abandoned, Flooded, Crushed],
        };
        let suits = |fate: &Fate| match fate {
            Turret => design.has(Location::Turret),
            Head => design.system(System::Cockpit).overlaps(design.slots_in(Location::Head)),
            _ => true,
        };
        [Withdrew]
            .into_iter()
            .chain(own.iter().copied().filter(suits))
            .chain([BrokeThrough, NeverEntered])
    }

    /// Adds all that follows from what is given: the damage that its fate takes, or the fate that its damage means.
    /// It is then no better off than when it was sent.
    pub fn completed(mut self, sent: &Entrant) -> Self {
        let design = &*sent.design;
        self.wounds = self
            .wounds
            .clamp(sent.wounds.min(Combatant::FATAL_WOUNDS), Combatant::FATAL_WOUNDS);
        self.condition = with_earlier_damage(sent, self.condition);
        if !self.fate.is_some_and(Fate::is_loss) {
            self.fate = self.evident_fate(design).or(self.fate);
        }
        self.add_damage_of_fate(design);
        let can_move = design.kind().is_infantry() || Capabilities::of(design, &self.condition).is_mobile();
        self.is_immobilised = self.fate.is_none() && (self.is_immobilised || !can_move);
        self
    }

    /// The error names what is not possible.
    pub(in crate::campaign) fn check(&self, sent: &Entrant) -> Result<(), &'static str> {
        let design = &*sent.design;
        if !self.condition.is_possible_for(design)
            || with_earlier_damage(sent, self.condition.clone()) != self.condition
        {
            return Err("condition for a unit, which cannot come back better than it went");
        }
        if !(sent.wounds..=Combatant::FATAL_WOUNDS).contains(&self.wounds) {
            return Err("number of crew hits");
        }
        if let Some(fate) = self.fate
            && !Self::fates(design).any(|possible| possible == fate)
        {
            return Err("fate for that kind of unit");
        }
        let completed = self.clone().completed(sent);
        if completed.fate != self.fate || completed.condition != self.condition || completed.wounds != self.wounds {
            return Err("fate for a unit with that damage");
        }
        Ok(())
    }

    /// Tells what has put it out of action, if its damage or its crew's wounds have.
    fn evident_fate(&self, design: &Design) -> Option<Fate> {
        let condition = &self.condition;
        let kind = design.kind();
        let capabilities = Capabilities::of(design, condition);
        let is_lost = |location| design.has(location) && condition.is_lost(location);
        let cockpit = design.system(System::Cockpit);
        if condition.is_write_off(design) {
            Some(match kind {
                UnitKind::Mek => Fate::CenterTorso,
                _ if kind.is_infantry() => Fate::WipedOut,
                _ => Fate::Hull,
            })
        } else if is_lost(Location::Head) && cockpit.overlaps(design.slots_in(Location::Head)) {
            Some(Fate::Head)
        } else if cockpit.overlaps(condition.hits()) {
            Some(Fate::Cockpit)
        } else if cockpit.overlaps(capabilities.disabled) {
            Some(Fate::Flooded)
        } else if is_lost(Location::Turret) || is_lost(Location::FrontTurret) {
            Some(Fate::Turret)
        } else if is_lost(Location::Rotor) {
            Some(Fate::Crashed)
        } else if capabilities.is_knocked_out(design, condition) {
            Some(Fate::Engine)
        } else if self.wounds >= Combatant::FATAL_WOUNDS {
            Some(match kind {
                UnitKind::Vehicle => Fate::CrewKilled,
                _ if kind.is_infantry() => Fate::WipedOut,
                _ => Fate::PilotWounds,
            })
        } else {
            None
        }
    }

    /// Adds the least damage, and the death, that its fate means.
    fn add_damage_of_fate(&mut self, design: &Design) {
        use Location::*;
        let Some(fate) = self.fate else { return };
        let condition = &mut self.condition;
        let has_lost = |any: &[Location]| {
            any.iter()
                .any(|&location| design.has(location) && condition.is_lost(location))
        };
        match (fate, design.kind()) {
            (Fate::CenterTorso, _) => condition.destroy_location(design, CenterTorso),
            (Fate::Head, _) => condition.destroy_location(design, Head),
            (Fate::Cockpit | Fate::Ejected, _) => disable(design, condition, design.system(System::Cockpit), 1),
            (Fate::Engine, UnitKind::ProtoMek) => {
                disable(
                    design,
                    condition,
                    design.system(System::Limb) & design.slots_in(Torso),
                    u8::MAX,
                );
            }
            (Fate::Engine, _) => disable(
                design,
                condition,
                design.system(System::Engine),
                Capabilities::FATAL_ENGINE_HITS,
            ),
            (Fate::Hull, UnitKind::Vehicle) if !has_lost(&[Front, Left, Right, Rear]) => {
                condition.destroy_location(design, Front)
            }
            (Fate::Hull, UnitKind::ProtoMek) => condition.destroy_location(design, Torso),
            (Fate::Hull, UnitKind::Fighter) => condition.set_structure(Body, 0),
            (Fate::Turret, _) if !has_lost(&[Turret, FrontTurret]) => condition.destroy_location(design, Turret),
            (Fate::WipedOut, _) => {
                for location in design.locations() {
                    condition.destroy_location(design, location);
                }
            }
            _ => {}
        }
        if matches!(
            fate,
            Fate::Head | Fate::Cockpit | Fate::PilotWounds | Fate::CrewKilled | Fate::WipedOut
        ) {
            self.wounds = Combatant::FATAL_WOUNDS;
        }
    }
}

/// Hits more of these slots until so many are out of action.
fn disable(design: &Design, condition: &mut Condition, slots: SlotSet, wanted: u8) {
    let disabled = condition.disabled_slots(design);
    let more = wanted.saturating_sub((slots & disabled).count());
    for slot in (slots & !disabled).iter().take(more.into()) {
        condition.hit(design, slot);
    }
}

/// Adds all the damage that the unit had when it was sent, and what goes with each lost location.
fn with_earlier_damage(sent: &Entrant, mut now: Condition) -> Condition {
    let design = &*sent.design;
    let before = &sent.condition;
    for location in design.locations() {
        for rear in [false, true] {
            now.set_armor(
                location,
                rear,
                now.armor(location, rear).min(before.armor(location, rear)),
            );
        }
        now.set_structure(location, now.structure(location).min(before.structure(location)));
        if now.is_lost(location) && !before.is_lost(location) && design.kind() != UnitKind::Fighter {
            now.destroy_location(design, location);
            if let Some(arm) = location.attached_arm() {
                now.destroy_location(design, arm);
            }
        }
        if before.is_flooded(location) || now.is_flooded(location) {
            now.flood(design, location);
        }
    }
    for slot in (before.hits() | now.hits()).iter() {
        now.hit(design, slot);
    }
    for (bin, _) in design.bins() {
        now.set_shots(bin, now.shots(bin).min(before.shots(bin)));
    }
    now.set_mp_lost(design, now.mp_lost().max(before.mp_lost()));
    now
}
