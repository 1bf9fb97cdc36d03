//! The tables of the rules that a unit needs at the table. Their results come from the referee's own functions.

mod machines;
mod troops;

use std::collections::BTreeSet;

use super::{Run, runs, signed};
use crate::battle::tables::AttackSide;
use crate::dice::HIGHEST_ROLL;
use crate::report::capitalised;
use crate::unit::{Capabilities, Design, UnitKind, cluster_hits, movement_modifier};

const LOWEST_ROLL: i16 = 2;
/// A target that has moved this many hexes is as hard to hit as any.
const FARTHEST_MOVE: i16 = 25;

#[derive(Debug, Default)]
pub struct RuleTable {
    pub title: String,
    /// The first cell of this and of each row says what the row is.
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub note: String,
    /// It needs the whole width of a page.
    pub is_wide: bool,
}

impl RuleTable {
    /// Begins a table that has a column for each roll of two dice.
    fn for_two_dice(title: &str) -> Self {
        Self {
            title: title.into(),
            head: row("2d6", LOWEST_ROLL..=HIGHEST_ROLL),
            ..Self::default()
        }
    }

    /// Makes a table of one row, with a column for each run.
    fn of_runs(title: &str, head: &str, label: &str, runs: Vec<Run<String>>) -> Self {
        Self {
            title: title.into(),
            head: row(head, runs.iter().map(Run::span)),
            rows: vec![row(label, runs.into_iter().map(|run| run.result))],
            ..Self::default()
        }
    }

    /// Adds a row for each side that an attack can come from. The front and the rear share one if they can.
    fn add_sides(&mut self, start: &str, cells: &dyn Fn(AttackSide) -> Vec<String>) {
        let is_rear_alike = cells(AttackSide::Front) == cells(AttackSide::Rear);
        for side in AttackSide::ALL {
            let name = match side {
                AttackSide::Front if is_rear_alike => "front, rear",
                AttackSide::Rear if is_rear_alike => continue,
                side => side_name(side),
            };
            let label = capitalised(&format!("{start}{name}"));
            self.rows.push(row(&label, cells(side)));
        }
    }

    /// The modifiers that go into nearly every shot.
    pub fn of_attack_modifiers() -> Self {
        let mut moves = runs(0..=FARTHEST_MOVE, |hexes| signed(movement_modifier(hexes as u8)));
        let farthest = moves.pop();
        let mut table = Self::of_runs("Attack modifiers", "Target's hexes", "Modifier", moves);
        if let Some(farthest) = farthest {
            table.head.push(format!("{}+", farthest.first));
            table.rows[0].push(farthest.result);
        }
        table.note =
            "Attacker walked +1, ran +2, jumped +3. Target jumped +1, prone +1 or −2 if adjacent, immobile −4. \
                      Medium range +2, long +4. Light woods +1, heavy +2, partial cover +1."
                .into();
        table
    }
}

fn row(label: &str, cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut row = vec![label.to_owned()];
    row.extend(cells.into_iter().map(|cell| cell.to_string()));
    row
}

fn side_name(side: AttackSide) -> &'static str {
    match side {
        AttackSide::Front => "front",
        AttackSide::Left => "left",
        AttackSide::Right => "right",
        AttackSide::Rear => "rear",
    }
}

pub(super) fn of(design: &Design, capabilities: &Capabilities) -> Vec<RuleTable> {
    let mut tables = match design.kind() {
        UnitKind::Mek => machines::of_mek(design),
        UnitKind::Vehicle => machines::of_vehicle(design, capabilities),
        UnitKind::Fighter => machines::of_fighter(design),
        UnitKind::ProtoMek => machines::of_protomek(design),
        UnitKind::BattleArmor | UnitKind::Infantry => troops::of(design, capabilities),
        UnitKind::NonCombatant => return Vec::new(),
    };
    tables.extend(cluster_table(design, capabilities));
    tables
}

/// It has only the rows that this unit's weapons can call for. A platoon's rifles have a table of their own.
fn cluster_table(design: &Design, capabilities: &Capabilities) -> Option<RuleTable> {
    let mut sizes = BTreeSet::new();
    for (_, gun) in design.guns() {
        let is_squad_s = gun.one_per_trooper && design.kind() == UnitKind::BattleArmor;
        let most_guns = if is_squad_s { capabilities.troopers } else { 1 };
        for attack in gun.attacks.iter().filter(|attack| !attack.streak) {
            sizes.extend((1..=most_guns).map(|guns| attack.cluster.saturating_mul(guns)));
            if attack.jams_on > 0 {
                sizes.extend(2..attack.shots_spent);
            }
        }
    }
    let mut table = RuleTable::for_two_dice("Cluster hits");
    for size in sizes.into_iter().filter(|&size| size > 1) {
        let hits = (LOWEST_ROLL..=HIGHEST_ROLL).map(|roll| cluster_hits(size, roll));
        table.rows.push(row(&format!("Of {size}"), hits));
    }
    if design.kind() == UnitKind::BattleArmor {
        table.note = "The squad fires as one: count its suits, or all their missiles.".into();
    }
    (!table.rows.is_empty()).then_some(table)
}
