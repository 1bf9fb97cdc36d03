//! The `required` command, which works out a contract's required forces.

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::{Output, number};
use crate::contract::Requirement;
use crate::force::{Faction, FormationTable};
use crate::unit::UnitKind;

#[derive(Args)]
pub struct RequiredArgs {
    /// MekHQ's code, such as MERC, FS, DC, CS or CW
    #[arg(long, value_name = "KEY")]
    faction: Faction,
    #[arg(long, default_value_t, value_name = "N")]
    meks: u32,
    #[arg(long, default_value_t, value_name = "N")]
    vehicles: u32,
    #[arg(long, default_value_t, value_name = "N")]
    fighters: u32,
    #[arg(long, default_value_t, value_name = "N")]
    protomeks: u32,
    /// Squads
    #[arg(long, default_value_t, value_name = "N")]
    battle_armor: u32,
    /// Platoons
    #[arg(long, default_value_t, value_name = "N")]
    infantry: u32,
    /// The 2d6 roll
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=12))]
    roll: u8,
}

impl RequiredArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let table = FormationTable::default();
        let organisation = table.organisation(&self.faction.organisation);
        let units = [
            (UnitKind::Mek, self.meks),
            (UnitKind::Vehicle, self.vehicles),
            (UnitKind::Fighter, self.fighters),
            (UnitKind::ProtoMek, self.protomeks),
            (UnitKind::BattleArmor, self.battle_armor),
            (UnitKind::Infantry, self.infantry),
        ];
        let points = units
            .into_iter()
            .map(|(kind, count)| organisation.tenths.of(kind).times(count))
            .sum();
        let steps = Requirement::work_out(points, organisation.base(), self.roll)
            .context("a force with no points gets no offers; give it units, such as --meks 12")?;
        let formation = &steps.formation;
        if out.json {
            return Ok(out.value(&json!({
                "points": number(points.as_f64()),
                "formation": formation.name,
                "formation_size": formation.size,
                "available": steps.available,
                "baseline": steps.baseline,
                "percent": steps.percent,
                "required": steps.required,
                "reserve": steps.reserve(),
                "pay_factor": steps.pay_factor(),
            }))?);
        }
        let available = format!("{} of {} points", formation.count(steps.available), formation.size);
        let baseline = format!(
            "{}, with {} held back",
            formation.count(steps.baseline),
            steps.held_back()
        );
        let required = format!(
            "{}, leaving {} in reserve",
            formation.count(steps.required),
            steps.reserve()
        );
        Ok(out.table(&[
            ("Points", points.to_string()),
            ("Available", available),
            ("Baseline", baseline),
            ("Roll", format!("{}, for {}%", steps.roll, steps.percent)),
            ("Required", required),
            ("Base pay", format!("× {:.2}", steps.pay_factor())),
        ])?)
    }
}
