use std::collections::BTreeMap;
use std::sync::Arc;

use super::legality;
use crate::megamek::read_units;
use crate::megamek::reference::{self, DESIGNS_2021, DESIGNS_2025, Row, Score};
use crate::unit::equipment::Item;
use crate::unit::{BattleValue, Design, Fitness, Role, Skills, Tech};

const MACHINES: &[&str] = &["Mek", "Tank", "VTOL"];
const OTHERS: [&str; 5] = ["BattleArmor", "ProtoMek", "Infantry", "AeroSpaceFighter", "ConvFighter"];
const COMMON: &[&str] = &["intro", "standard"];
const RARE: &[&str] = &["advanced", "experimental"];

/// A table of answers, with the designs that its rows are about and one of the ways to tell a row's level.
struct Set {
    name: &'static str,
    /// Each row with its level, and its design if that loads.
    rows: Vec<(Row, String, Option<Arc<Design>>)>,
}

fn sets() -> [Set; 4] {
    let old = |name, column: &str| {
        let rows = reference::table("tables/units.tsv").into_iter().map(|row| {
            let (level, design) = (row[column].to_owned(), DESIGNS_2021.get(&row["path"]).cloned());
            (row, level, design)
        });
        Set {
            name,
            rows: rows.collect(),
        }
    };
    let computed = old("2021, computed level", "computed_level");
    let levels: BTreeMap<_, _> = computed
        .rows
        .iter()
        .map(|(row, level, _)| (&row["path"], level))
        .collect();
    let new = |name, level: &dyn Fn(&Row) -> String| {
        let rows = reference::table("tables/units-2025.tsv").into_iter().map(|row| {
            let (level, design) = (level(&row), DESIGNS_2025.get(&row["path_2025"]).cloned());
            (row, level, design)
        });
        Set {
            name,
            rows: rows.collect(),
        }
    };
    let declared_2025 = new("2025, declared level", &|row| row["rules_level_2025"].to_owned());
    let computed_2025 = new("2025, computed level", &|row| {
        levels.get(&row["path_2021"]).map_or(String::new(), |&it| it.clone())
    });
    [
        old("2021, declared level", "rules_level"),
        computed,
        declared_2025,
        computed_2025,
    ]
}

impl Set {
    /// Over the rows of these types and levels. A file that does not load counts as wrong.
    fn score(&self, types: &[&str], levels: &[&str], agrees: impl Fn(&Design, &Row) -> bool) -> Score {
        let mut score = Score::default();
        for (row, level, design) in &self.rows {
            match types.contains(&&row["unit_type"]) && (levels.is_empty() || levels.contains(&&**level)) {
                true => score.check(design.as_ref().is_some_and(|it| agrees(it, row)), || {
                    format!("{design:?}")
                }),
                false => score.leave_out(),
            }
        }
        score
    }
}

fn is_within(percent: f64, ours: f64, theirs: f64) -> bool {
    (ours - theirs).abs() <= theirs * percent / 100.0
}

fn value_within(percent: f64) -> impl Fn(&Design, &Row) -> bool {
    move |design, row| is_within(percent, design.value().0.into(), row.number("bv"))
}

fn price_within_a_percent(design: &Design, row: &Row) -> bool {
    is_within(1.0, design.price().0 as f64, row.number("cost"))
}

#[test]
#[ignore = "needs the reference folder"]
fn unit_files_load() {
    for set in ["megamek-2021", "megamek-2025"] {
        let mut score = Score::default();
        read_units(&reference::folder().join(set), &mut |file| {
            score.compare(file.path, file.design.err().map(|fault| fault.to_string()), None);
        });
        score.require_percent(&format!("files of {set}"), 100);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn record_sheet_figures() {
    let agrees = |design: &Design, row: &Row| {
        let (fresh, fitness) = (design.fresh(), Fitness::of(design, design.fresh()));
        let [walk, run, jump] = [fitness.walk, fitness.run(), fitness.jump].map(f64::from);
        let ours = [
            design.tons().0,
            walk,
            run,
            jump,
            fresh.total_armor().into(),
            fresh.total_structure().into(),
        ];
        ours == ["tonnage", "walk", "run", "jump", "armor", "structure"].map(|column| row.number::<f64>(column))
    };
    for set in sets().iter().step_by(2) {
        let score = set.score(&[MACHINES, &OTHERS].concat(), &[], agrees);
        score.require_permille(&format!("tonnage, MP, armour and structure ({})", set.name), 995);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn battle_value_of_meks_and_vehicles() {
    for set in sets() {
        set.score(MACHINES, &["intro"], value_within(0.0))
            .require_percent(&format!("intro BV ({})", set.name), 99);
        set.score(MACHINES, COMMON, value_within(0.0))
            .require_percent(&format!("exact BV ({})", set.name), 98);
        set.score(MACHINES, RARE, value_within(2.0))
            .require_percent(&format!("advanced BV ({})", set.name), 90);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn battle_value_of_the_other_kinds() {
    for set in &sets()[..2] {
        for kind in OTHERS {
            set.score(&[kind], COMMON, value_within(5.0))
                .require_percent(&format!("{kind} BV ({})", set.name), 90);
        }
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn price() {
    let sets = sets();
    for set in &sets {
        set.score(MACHINES, COMMON, price_within_a_percent)
            .require_percent(&format!("price ({})", set.name), 95);
    }
    // The table prices every platoon as trained against Meks, so it is no check on those.
    for kind in OTHERS.into_iter().filter(|&kind| kind != "Infantry") {
        sets[0]
            .score(&[kind], COMMON, price_within_a_percent)
            .require_percent(&format!("{kind} price"), 90);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn common_meks_and_vehicles_are_wholly_modelled() {
    for set in sets() {
        let score = set.score(MACHINES, COMMON, |design, _| design.unmodelled().is_empty());
        score.require_percent(&format!("wholly modelled ({})", set.name), 95);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn equipment_figures() {
    let mut score = Score::default();
    for row in reference::table("tables/equipment.tsv")
        .iter()
        .filter(|row| &row["ammo_family"] != "INFANTRY")
    {
        let name = row["internal_name"].replace(" (10 tons)", "");
        let Some(item) = Item::named(&name, Tech::InnerSphere) else {
            score.check(&row["kind"] == "infantry_weapon", || format!("{name} is missing"));
            continue;
        };
        for (column, ours) in figures_of(item, row) {
            // The others are variable, or do not apply.
            if let Ok(theirs) = row[column].parse::<f64>() {
                score.check((ours - theirs).abs() < 1e-3, || {
                    format!("{name}: {column} {ours}, expected {theirs}")
                });
            }
        }
    }
    score.require_percent("equipment figures", 100);
}

/// Those that mean the same in both tables, by column.
fn figures_of(item: &Item, row: &Row) -> Vec<(&'static str, f64)> {
    let mut figures = vec![("bv", item.bv), ("cost", item.price.0 as f64)];
    // Small arms are weighed with the soldier.
    figures.extend((!matches!(item.role, Role::SmallArm(_))).then_some(("tonnage", item.tons)));
    // Armour and structure are one item to a location here, and what takes no slot is never listed in one.
    if item.role != Role::Filler && &row["slots"] != "0" {
        figures.push(("slots", item.slots.into()));
    }
    match &item.role {
        Role::Ammo(ammo) => figures.push(("shots_per_ton", ammo.shots.into())),
        Role::AntiMissile { heat, .. } | Role::SilentWeapon { heat, .. } => figures.push(("heat", (*heat).into())),
        Role::Weapon(weapon) => {
            figures.push(("heat", weapon.heat.into()));
            if &row["damage"] == "cluster" && weapon.cluster > 0 {
                figures.extend([
                    ("rack_size", weapon.cluster.into()),
                    ("damage_per_missile", weapon.damage.into()),
                ]);
            } else if weapon.cluster == 0 {
                figures.push(("damage", weapon.damage.into()));
            }
            // Artillery's ranges are in boards there, and an MML's are those of its ammunition.
            if &row["damage"] != "artillery" && &row["ammo_family"] != "MML" {
                let ranges = [
                    weapon.ranges.minimum,
                    weapon.ranges.short,
                    weapon.ranges.medium,
                    weapon.ranges.long,
                ];
                figures.extend(
                    ["min_range", "short_range", "medium_range", "long_range"]
                        .into_iter()
                        .zip(ranges.map(f64::from)),
                );
            }
        }
        _ => {}
    }
    figures
}

#[test]
#[ignore = "needs the reference folder"]
fn skill_multipliers() {
    let mut score = Score::default();
    for row in reference::table("tables/skill-bv.tsv") {
        let skills = Skills {
            gunnery: row.number("gunnery"),
            piloting: row.number("piloting"),
        };
        score.compare(
            skills,
            BattleValue(1897).with_skills(skills).0,
            row.number("atlas_as7d_bv"),
        );
    }
    score.require_percent("skill BV", 100);
}

/// Shows that the check on the built-in designs is the real construction rules.
#[test]
#[ignore = "needs the reference folder"]
fn published_designs_pass_the_legality_check() {
    let [set, ..] = sets();
    for kind in [MACHINES, &OTHERS].concat() {
        set.score(&[kind], COMMON, |design, _| legality::check(design).is_ok())
            .require_percent(&format!("legal {kind}"), 90);
    }
}
