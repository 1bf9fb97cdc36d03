//! Record sheets: what one says about any kind of unit, and its layout on paper.
//!
//! A [`SheetUnit`] is a unit from anywhere. A [`RecordSheet`] is all that is said about it, in the words that both the
//! window and the paper use. A [`Printout`] gathers the units of one or more forces, and makes the PDF.

mod criticals;
mod figure;
mod heat;
mod print;
mod printout;
mod stats;
mod tables;
#[cfg(test)]
pub mod tests;
mod unit;
mod weapons;

use crate::battle::Combatant;
use crate::unit::{BattleValue, Capabilities, Tech, UnitKind};

pub use criticals::{SlotLine, SlotState, SlotTable, SystemTrack};
pub use figure::{Figure, describe_location};
pub use heat::HeatScale;
pub use print::{FigureDrawing, INTER, Ink, Mark, Paper, Pdf, PipShape, Weight, is_printout};
pub use printout::{Contents, PrintError, Printout, SheetForce};
pub use stats::Stat;
pub use tables::RuleTable;
pub use unit::{SheetCrew, SheetUnit};
pub use weapons::{AmmoLine, EquipmentLine, WeaponLine, damage_words};

pub struct RecordSheet {
    pub title: String,
    /// Its class, weight, tech base and year, and where it serves.
    pub subtitle: String,
    pub kind: UnitKind,
    /// Its value as it stands, with its crew.
    pub value: BattleValue,
    pub crew: Option<SheetCrew>,
    /// The roll to stay conscious after each hit, for a unit whose one pilot can take hits.
    pub hit_rolls: Vec<String>,
    pub stats: Vec<Stat>,
    pub weapons: Vec<WeaponLine>,
    pub ammunition: Vec<AmmoLine>,
    pub equipment: Vec<EquipmentLine>,
    pub figure: Figure,
    /// Only a Mek has these. The first five are its arms and torsos, from left to right.
    pub slots: Vec<SlotTable>,
    pub systems: Vec<SystemTrack>,
    pub heat: Option<HeatScale>,
    /// These are sentences on what damage has done to it, and on how it is built.
    pub notes: Vec<String>,
    pub tables: Vec<RuleTable>,
}

impl RecordSheet {
    pub fn of(unit: &SheetUnit) -> Self {
        let SheetUnit { design, condition, .. } = unit;
        let capabilities = design.capabilities_in(condition);
        Self {
            title: unit.title(),
            subtitle: subtitle(unit),
            kind: design.kind(),
            value: unit.value(),
            crew: unit.crew.clone().map(|crew| SheetCrew {
                abilities: crew.abilities.usable_in(design),
                ..crew
            }),
            hit_rolls: hit_rolls(unit),
            stats: stats::of(unit, &capabilities),
            weapons: weapons::weapons(design, condition, &capabilities),
            ammunition: weapons::ammunition(design, condition, &capabilities),
            equipment: weapons::equipment(design, &capabilities),
            figure: Figure::of(design, condition),
            slots: criticals::slot_tables(design, condition, &capabilities),
            systems: criticals::systems(design, condition, &capabilities),
            heat: HeatScale::of(unit),
            notes: notes(unit, &capabilities),
            tables: tables::of(design, &capabilities),
        }
    }

    /// What its crew is called on the sheet.
    pub fn crew_title(&self) -> &'static str {
        match self.kind {
            UnitKind::Mek | UnitKind::Fighter | UnitKind::ProtoMek => "Pilot",
            UnitKind::BattleArmor | UnitKind::Infantry => "Leader",
            UnitKind::Vehicle | UnitKind::NonCombatant => "Crew",
        }
    }
}

fn subtitle(unit: &SheetUnit) -> String {
    let design = &unit.design;
    let blueprint = design.blueprint();
    let mut parts = vec![design.class()];
    if !design.is_placeholder() {
        parts.push(format!("{} t", design.tons()));
        parts.push(match blueprint.tech {
            Tech::InnerSphere => "Inner Sphere".into(),
            Tech::Clan => "Clan".into(),
        });
    }
    if blueprint.year > 0 {
        parts.push(blueprint.year.to_string());
    }
    if !unit.posting.is_empty() {
        parts.push(unit.posting.clone());
    }
    parts.join(" · ")
}

fn hit_rolls(unit: &SheetUnit) -> Vec<String> {
    let mut rolls = Vec::new();
    if matches!(
        unit.design.kind(),
        UnitKind::Mek | UnitKind::Fighter | UnitKind::ProtoMek
    ) {
        let mut crew = unit.battle_crew();
        for wounds in 1..Combatant::FATAL_WOUNDS {
            crew.wounds = wounds;
            rolls.push(format!("{}+", crew.consciousness_target()));
        }
        rolls.push("Dead".into());
    }
    rolls
}

fn notes(unit: &SheetUnit, capabilities: &Capabilities) -> Vec<String> {
    let design = &unit.design;
    if design.is_placeholder() {
        return vec!["Its design was not found, so nothing is known of it but its name.".into()];
    }
    let mut notes = Vec::new();
    if !design.kind().fights() {
        notes.push("It is a non-combatant, and does not take the field.".into());
    } else if unit.is_wreck() {
        notes.push("It is out of action.".into());
    } else {
        let mut modifiers = Vec::new();
        let roll = format!("{} roll", stats::piloting_name(design.kind()).to_lowercase());
        for (what, modifier) in [
            ("shot", capabilities.gunnery_modifier),
            (&roll, capabilities.piloting_modifier),
        ] {
            if modifier != 0 {
                modifiers.push(format!("every {what} is at {}", signed(modifier)));
            }
        }
        if !modifiers.is_empty() {
            notes.push(format!("As it stands, {}.", modifiers.join(" and ")));
        }
    }
    if design.can_flip_arms() {
        notes.push("It can flip its arms.".into());
    }
    notes.extend(stats::make(design));
    notes.extend(weapons::munition_notes(design));
    let unmodelled = design.unmodelled();
    if !unmodelled.is_empty() {
        notes.push(format!("No effect in Muster's battles: {}.", unmodelled.join(", ")));
    }
    notes
}

/// Writes a modifier as "+1", "−2" or "0".
fn signed(modifier: i16) -> String {
    match modifier {
        ..0 => format!("−{}", -modifier),
        0 => "0".into(),
        1.. => format!("+{modifier}"),
    }
}

/// Writes "3", or "3–5".
fn span(first: impl Into<i32>, last: impl Into<i32>) -> String {
    let (first, last) = (first.into(), last.into());
    if first == last {
        first.to_string()
    } else {
        format!("{first}–{last}")
    }
}

/// A stretch of numbers for which some rule gives the same result.
#[derive(Clone, Debug, PartialEq)]
pub struct Run<T> {
    pub first: i16,
    pub last: i16,
    pub result: T,
}

fn runs<T: PartialEq>(numbers: std::ops::RangeInclusive<i16>, rule: impl Fn(i16) -> T) -> Vec<Run<T>> {
    let mut runs: Vec<Run<T>> = Vec::new();
    for number in numbers {
        let result = rule(number);
        match runs.last_mut() {
            Some(run) if run.result == result => run.last = number,
            _ => runs.push(Run {
                first: number,
                last: number,
                result,
            }),
        }
    }
    runs
}

impl<T> Run<T> {
    pub fn span(&self) -> String {
        span(self.first, self.last)
    }
}
