//! What squads and platoons deal and suffer, by how many of them are left.

use super::{LOWEST_ROLL, RuleTable, row};
use crate::battle::aim::small_arm_range;
use crate::battle::melee::{PhysicalAttack, modifier_for_numbers};
use crate::dice::HIGHEST_ROLL;
use crate::report::sheet::{Run, runs, signed};
use crate::unit::{Capabilities, Design, SmallArm, cluster_hits};

/// A page has room for a column for each of this many soldiers.
const MOST_COLUMNS: usize = 30;

pub(super) fn of(design: &Design, capabilities: &Capabilities) -> Vec<RuleTable> {
    let mut tables = Vec::new();
    let platoon = design.blueprint().platoon();
    let small_arm = design.guns().find_map(|(_, gun)| gun.attacks.first()?.small_arm);
    if let Some(small_arm) = small_arm {
        if platoon.is_some() {
            let strengths: Vec<u8> = (1..=capabilities.troopers).rev().collect();
            tables.extend(strengths.chunks(MOST_COLUMNS).map(|some| damage_table(small_arm, some)));
        }
        let modifiers = runs(0..=3 * small_arm.range, |hexes| {
            signed(small_arm_range(small_arm, hexes))
        });
        tables.push(RuleTable::of_runs("Range of small arms", "Hexes", "To hit", modifiers));
    }
    if let Some(platoon) = platoon {
        let mut note = "Round up. Burst weapons roll their dice. Double it in the open.".to_owned();
        if platoon.mounted.is_some() {
            note += " Being mechanised, it takes half from small arms and bursts, and double from the first four.";
        }
        if let Some(divisor) = platoon.armor_divisor {
            note += &format!(" Divide by {divisor} for its armour.");
        }
        tables.push(RuleTable {
            title: "Soldiers lost to a hit".into(),
            head: row("", ["Direct", "Cluster", "Pulse", "Missile", "Artillery", "Small arms"]),
            rows: vec![row("Damage", ["÷ 10", "÷ 10 + 1", "÷ 10 + 2", "÷ 5", "× 2", "× 1"])],
            note,
            is_wide: false,
        });
    }
    if design.blueprint().is_anti_mek() && capabilities.troopers > 0 {
        tables.push(anti_mek_table(design, capabilities.troopers));
    }
    tables
}

fn damage_table(small_arm: SmallArm, strengths: &[u8]) -> RuleTable {
    let damage_at = |roll| {
        let damage = |&soldiers: &u8| (small_arm.damage * f32::from(cluster_hits(soldiers, roll))).round() as u16;
        strengths.iter().map(damage).collect::<Vec<_>>()
    };
    let rows = runs(LOWEST_ROLL..=HIGHEST_ROLL, damage_at);
    RuleTable {
        title: "Damage by soldiers left and 2d6".into(),
        head: row("Soldiers", strengths),
        rows: rows.iter().map(|run| row(&run.span(), &run.result)).collect(),
        note: if small_arm.non_penetrating {
            "It harms only soldiers.".into()
        } else {
            "It lands in groups of 2.".into()
        },
        is_wide: true,
    }
}

fn anti_mek_table(design: &Design, troopers: u8) -> RuleTable {
    let modifiers = runs(1..=troopers.into(), |troopers| {
        PhysicalAttack::ANTI_MEK.map(|blow| modifier_for_numbers(design.kind(), troopers as u8, blow))
    });
    let mut rows = Vec::new();
    for (index, name) in ["Leg attack", "Swarm"].into_iter().enumerate() {
        let cells = modifiers.iter().map(|run| run.result[index].map_or("–".into(), signed));
        rows.push(row(name, cells));
    }
    RuleTable {
        title: "Attacks on Meks".into(),
        head: row("Troopers", modifiers.iter().map(Run::span)),
        rows,
        note: "A leg attack does 4 on the kick table, with a roll for critical hits.".into(),
        is_wide: false,
    }
}
