//! How one unit ended a battle, and what must hold between its fate and its damage.

use crate::battle::{Combatant, Entrant, Fate, Field};
use crate::unit::{Condition, Design, Fitness, Location, SlotSet, System, UnitKind};

#[derive(Clone, Debug, PartialEq)]
pub struct UnitEnd {
    /// `None` if it was on the field and in action.
    pub fate: Option<Fate>,
    /// In action, but unable to leave its hex.
    pub is_immobilised: bool,
    pub condition: Condition,
    /// All that the crew now has.
    pub wounds: u8,
    pub kills: u16,
}

impl UnitEnd {
    pub fn untouched(sent: &Entrant) -> Self {
        Self {
            fate: None,
            is_immobilised: false,
            condition: sent.condition.clone(),
            wounds: sent.wounds,
            kills: 0,
        }
    }

    pub(in crate::campaign) fn of(unit: &Combatant, field: &Field) -> Self {
        Self {
            fate: unit.fate(),
            is_immobilised: unit.is_active() && unit.is_immobilised(field),
            condition: unit.condition.clone(),
            wounds: unit.crew.wounds,
            kills: unit.tally.kills,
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

    /// With all that follows from what is given: the damage that its fate takes, or the fate that its damage means.
    /// It is then no better off than when it was sent.
    pub fn completed(mut self, sent: &Entrant) -> Self {
        let design = &*sent.design;
        self.wounds = self
            .wounds
            .clamp(sent.wounds.min(Combatant::FATAL_WOUNDS), Combatant::FATAL_WOUNDS);
        self.condition = worn_from(sent, self.condition);
        if !self.fate.is_some_and(Fate::is_loss) {
            self.fate = self.evident_fate(design).or(self.fate);
        }
        self.meet_fate(design);
        let can_move = design.kind().is_infantry() || Fitness::of(design, &self.condition).is_mobile();
        self.is_immobilised = self.fate.is_none() && (self.is_immobilised || !can_move);
        self
    }

    /// The fault is what is not possible.
    pub(in crate::campaign) fn check(&self, sent: &Entrant) -> Result<(), &'static str> {
        let design = &*sent.design;
        if !self.condition.fits(design) || worn_from(sent, self.condition.clone()) != self.condition {
            return Err("condition for a unit, which cannot come back better than it went");
        } else if !(sent.wounds..=Combatant::FATAL_WOUNDS).contains(&self.wounds) {
            return Err("number of crew hits");
        } else if self.fate.is_some_and(|fate| Self::fates(design).all(|it| it != fate)) {
            return Err("fate for that kind of unit");
        }
        let Self {
            fate,
            condition,
            wounds,
            ..
        } = self.clone().completed(sent);
        let agrees = (fate, &condition, wounds) == (self.fate, &self.condition, self.wounds);
        agrees.then_some(()).ok_or("fate for a unit with that damage")
    }

    /// What has put it out of action, if its damage or its crew's wounds have.
    fn evident_fate(&self, design: &Design) -> Option<Fate> {
        let (condition, kind) = (&self.condition, design.kind());
        let fitness = Fitness::of(design, condition);
        let is_lost = |location| design.has(location) && condition.is_lost(location);
        let cockpit = design.system(System::Cockpit);
        let signs = [
            (
                condition.is_write_off(design) && kind == UnitKind::Mek,
                Fate::CenterTorso,
            ),
            (condition.is_write_off(design) && kind.is_infantry(), Fate::WipedOut),
            (condition.is_write_off(design), Fate::Hull),
            (
                is_lost(Location::Head) && cockpit.overlaps(design.slots_in(Location::Head)),
                Fate::Head,
            ),
            (cockpit.overlaps(condition.hits()), Fate::Cockpit),
            (cockpit.overlaps(fitness.disabled), Fate::Flooded),
            (
                is_lost(Location::Turret) || is_lost(Location::FrontTurret),
                Fate::Turret,
            ),
            (is_lost(Location::Rotor), Fate::Crashed),
            (fitness.is_knocked_out(design, condition), Fate::Engine),
            (
                self.wounds >= Combatant::FATAL_WOUNDS && kind == UnitKind::Vehicle,
                Fate::CrewKilled,
            ),
            (
                self.wounds >= Combatant::FATAL_WOUNDS && kind.is_infantry(),
                Fate::WipedOut,
            ),
            (self.wounds >= Combatant::FATAL_WOUNDS, Fate::PilotWounds),
        ];
        signs.into_iter().find(|sign| sign.0).map(|sign| sign.1)
    }

    /// Adds the least damage, and the death, that its fate means.
    fn meet_fate(&mut self, design: &Design) {
        use Location::*;
        let (Some(fate), kind, condition) = (self.fate, design.kind(), &mut self.condition) else {
            return;
        };
        let has_lost = |any: &[Location]| any.iter().any(|&it| design.has(it) && condition.is_lost(it));
        match (fate, kind) {
            (Fate::CenterTorso, _) => condition.lose(design, CenterTorso),
            (Fate::Head, _) => condition.lose(design, Head),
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
                Fitness::FATAL_ENGINE_HITS,
            ),
            (Fate::Hull, UnitKind::Vehicle) if !has_lost(&[Front, Left, Right, Rear]) => condition.lose(design, Front),
            (Fate::Hull, UnitKind::ProtoMek) => condition.lose(design, Torso),
            (Fate::Hull, UnitKind::Fighter) => condition.set_structure(Body, 0),
            (Fate::Turret, _) if !has_lost(&[Turret, FrontTurret]) => condition.lose(design, Turret),
            (Fate::WipedOut, _) => design.locations().for_each(|location| condition.lose(design, location)),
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
    let disabled = condition.disabled(design);
    let more = wanted.saturating_sub((slots & disabled).count());
    (slots & !disabled)
        .iter()
        .take(more.into())
        .for_each(|slot| condition.hit(design, slot));
}

/// With all the damage that the unit had when it was sent, and with what goes with each lost location.
fn worn_from(sent: &Entrant, mut now: Condition) -> Condition {
    let (design, before) = (&*sent.design, &sent.condition);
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
            [location]
                .into_iter()
                .chain(location.attached_arm())
                .for_each(|lost| now.lose(design, lost));
        }
        if before.is_flooded(location) || now.is_flooded(location) {
            now.flood(design, location);
        }
    }
    (before.hits() | now.hits())
        .iter()
        .for_each(|slot| now.hit(design, slot));
    design
        .bins()
        .for_each(|(bin, _)| now.set_shots(bin, now.shots(bin).min(before.shots(bin))));
    now.set_mp_lost(design, now.mp_lost().max(before.mp_lost()));
    now
}
