//! The heat scale, read off the referee's own rules, with the crew's abilities counted in.

use super::{Run, SheetUnit, runs, signed};
use crate::battle::heat;
use crate::dice::HIGHEST_ROLL;
use crate::report::count;
use crate::unit::UnitKind;

pub struct HeatScale {
    pub heat: u8,
    pub effects: Vec<HeatEffect>,
}

pub struct HeatEffect {
    pub label: &'static str,
    /// They leave out the heats that have no effect.
    pub steps: Vec<Run<String>>,
}

impl HeatScale {
    pub const TOP: u8 = 30;

    /// Gives `None` for a unit that does not track heat.
    pub(super) fn of(unit: &SheetUnit) -> Option<Self> {
        if !unit.design.tracks_heat() {
            return None;
        }
        let crew = unit.battle_crew();
        let is_fighter = unit.design.kind() == UnitKind::Fighter;
        let mut effects = vec![
            if is_fighter {
                effect("Keep control", &|heat| roll(heat::control_target(heat)))
            } else {
                effect("Walking MP", &|heat| modifier(-i16::from(heat::mp_lost(heat))))
            },
            effect("To hit", &|heat| {
                modifier(heat::to_hit_modifier(heat) - crew.heat_tolerance(heat))
            }),
            effect("Avoid shutdown", &|heat| roll(crew.shutdown_target(heat))),
            effect("Avoid explosion", &|heat| roll(crew.explosion_target(heat))),
        ];
        if !is_fighter && unit.design.capabilities_in(&unit.condition).has_infernos {
            effects.push(effect("Infernos hold", &|heat| {
                roll(crew.inferno_explosion_target(heat))
            }));
        }
        effects.push(if is_fighter {
            effect("Avoid a pilot hit", &|heat| roll(heat::fighter_pilot_target(heat)))
        } else {
            effect(
                "No life support",
                &|heat| match heat::wounds_without_life_support(heat) {
                    0 => String::new(),
                    hits => count(hits, "pilot hit"),
                },
            )
        });
        Some(Self {
            heat: unit.heat,
            effects,
        })
    }
}

fn effect(label: &'static str, rule: &dyn Fn(u8) -> String) -> HeatEffect {
    let mut steps = runs(0..=HeatScale::TOP.into(), |heat| rule(heat as u8));
    steps.retain(|step| !step.result.is_empty());
    HeatEffect { label, steps }
}

fn modifier(modifier: i16) -> String {
    if modifier == 0 { String::new() } else { signed(modifier) }
}

fn roll(needed: Option<i16>) -> String {
    match needed {
        None => String::new(),
        Some(needed) if needed > HIGHEST_ROLL => "Off".into(),
        Some(needed) => format!("{needed}+"),
    }
}
