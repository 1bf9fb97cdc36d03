//! Comparisons of whole designs with the figures that MegaMek computed for them.

mod equipment;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::other_kinds;
use crate::megamek::read_units;
use crate::megamek::reference::{self, Comparison, DESIGNS_2021, DESIGNS_2025, ReferenceRow};
use crate::money::CBills;
use crate::unit::{BattleValue, Capabilities, Design, Frame, RulesLevel, Skills, UnitKind};

const MACHINES: &[&str] = &["Mek", "Tank", "VTOL"];
const OTHERS: [&str; 5] = ["BattleArmor", "ProtoMek", "Infantry", "AeroSpaceFighter", "ConvFighter"];
const COMMON: &[&str] = &["intro", "standard"];
const RARE: &[&str] = &["advanced", "experimental"];

/// One of MegaMek's answers, with the design that it is about if that loads.
struct Case {
    row: ReferenceRow,
    level: String,
    design: Option<Arc<Design>>,
}

/// A table of answers, with one of the two ways to tell a design's rules level.
struct AnswerTable {
    name: &'static str,
    cases: Vec<Case>,
}

impl AnswerTable {
    fn of_2021(name: &'static str, level_column: &str) -> Self {
        let cases = reference::table("tables/units.tsv").into_iter().map(|row| Case {
            level: row[level_column].to_owned(),
            design: DESIGNS_2021.get(&row["path"]).cloned(),
            row,
        });
        Self {
            name,
            cases: cases.collect(),
        }
    }

    fn of_2025(name: &'static str, level: impl Fn(&ReferenceRow) -> String) -> Self {
        let cases = reference::table("tables/units-2025.tsv").into_iter().map(|row| Case {
            level: level(&row),
            design: DESIGNS_2025.get(&row["path_2025"]).cloned(),
            row,
        });
        Self {
            name,
            cases: cases.collect(),
        }
    }

    fn declared_2021() -> Self {
        Self::of_2021("2021, declared level", "rules_level")
    }

    fn computed_2021() -> Self {
        Self::of_2021("2021, computed level", "computed_level")
    }

    fn declared_2025() -> Self {
        Self::of_2025("2025, declared level", |row| row["rules_level_2025"].to_owned())
    }

    /// A design of 2025 takes the level that MegaMek computed for its twin of 2021.
    fn computed_2025() -> Self {
        let twins = Self::computed_2021().cases.into_iter();
        let levels: BTreeMap<_, _> = twins.map(|case| (case.row["path"].to_owned(), case.level)).collect();
        Self::of_2025("2025, computed level", |row| {
            levels.get(&row["path_2021"]).cloned().unwrap_or_default()
        })
    }

    fn all() -> [Self; 4] {
        [
            Self::declared_2021(),
            Self::computed_2021(),
            Self::declared_2025(),
            Self::computed_2025(),
        ]
    }

    /// Compares the rows of these types and levels, or of any level if none is given. A file that does not load is wrong.
    fn score(&self, types: &[&str], levels: &[&str], agrees: impl Fn(&Design, &ReferenceRow) -> bool) -> Comparison {
        let mut score = Comparison::default();
        for Case { row, level, design } in &self.cases {
            let has_level = levels.is_empty() || levels.contains(&level.as_str());
            if has_level && types.contains(&&row["unit_type"]) {
                let is_right = design.as_ref().is_some_and(|design| agrees(design, row));
                score.check(is_right, || format!("{design:?}"));
            } else {
                score.leave_out();
            }
        }
        score
    }
}

fn is_within(percent: f64, ours: f64, theirs: f64) -> bool {
    (ours - theirs).abs() <= theirs * percent / 100.0
}

fn value_within(percent: f64) -> impl Fn(&Design, &ReferenceRow) -> bool {
    move |design, row| is_within(percent, design.value().0.into(), row.number("bv"))
}

fn price_within_a_percent(design: &Design, row: &ReferenceRow) -> bool {
    is_within(1.0, design.published_price().0 as f64, row.number("cost"))
}

#[test]
#[ignore = "needs the reference folder"]
fn unit_files_load() {
    for set in ["megamek-2021", "megamek-2025"] {
        let mut score = Comparison::default();
        read_units(&reference::folder().join(set), &mut |file| {
            score.compare(file.path, file.design.err().map(|fault| fault.to_string()), None);
        });
        score.require_percent(&format!("files of {set}"), 100);
    }
}

/// The table weighs every platoon with the climbing gear of one that is trained against Meks.
fn tons_once_trained(design: &Design) -> f64 {
    let mut blueprint = design.blueprint().clone();
    let Frame::Infantry(platoon) = &mut blueprint.frame else {
        return design.tons().0;
    };
    platoon.anti_mek = true;
    blueprint.with_gear_applied().tons.0
}

#[test]
#[ignore = "needs the reference folder"]
fn record_sheet_figures() {
    let agrees = |design: &Design, row: &ReferenceRow| {
        let fresh = design.fresh();
        let capabilities = Capabilities::of(design, fresh);
        let ours = [
            tons_once_trained(design),
            capabilities.walk.into(),
            capabilities.run().into(),
            capabilities.jump.into(),
            fresh.total_armor().into(),
            fresh.total_structure().into(),
        ];
        ours == ["tonnage", "walk", "run", "jump", "armor", "structure"].map(|column| row.number::<f64>(column))
    };
    for set in [AnswerTable::declared_2021(), AnswerTable::declared_2025()] {
        let score = set.score(&[MACHINES, &OTHERS].concat(), &[], agrees);
        score.require_permille(&format!("tonnage, MP, armour and structure ({})", set.name), 995);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn battle_value_of_meks_and_vehicles() {
    for set in AnswerTable::all() {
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
    for set in [AnswerTable::declared_2021(), AnswerTable::computed_2021()] {
        for kind in OTHERS {
            set.score(&[kind], COMMON, value_within(5.0))
                .require_percent(&format!("{kind} BV ({})", set.name), 90);
        }
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn price() {
    for set in AnswerTable::all() {
        set.score(MACHINES, COMMON, price_within_a_percent)
            .require_percent(&format!("price ({})", set.name), 95);
    }
    let set = AnswerTable::declared_2021();
    for kind in OTHERS.into_iter().filter(|&kind| kind != "Infantry") {
        set.score(&[kind], COMMON, price_within_a_percent)
            .require_percent(&format!("{kind} price"), 90);
    }
}

/// The table prices every platoon as trained against Meks, whatever its file says.
#[test]
#[ignore = "needs the reference folder"]
fn price_of_platoons() {
    let agrees_once_trained = |design: &Design, row: &ReferenceRow| {
        let mut blueprint = design.blueprint().clone();
        if let Frame::Infantry(platoon) = &mut blueprint.frame {
            platoon.anti_mek = true;
        }
        Design::try_from(blueprint).is_ok_and(|trained| price_within_a_percent(&trained, row))
    };
    AnswerTable::declared_2021()
        .score(&["Infantry"], COMMON, agrees_once_trained)
        .require_percent("Infantry price", 90);
}

#[test]
#[ignore = "needs the reference folder"]
fn no_published_platoon_costs_a_campaign_as_much_as_an_atlas() {
    let atlas = CBills(9_626_000);
    let mut score = Comparison::default();
    for design in DESIGNS_2021.values().chain(DESIGNS_2025.values()) {
        if design.kind() == UnitKind::Infantry {
            score.check(design.price() < atlas, || {
                format!("{} at {}", design.name(), design.price())
            });
        }
    }
    score.require_percent("platoons cheaper than an Atlas", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn common_meks_and_vehicles_are_wholly_modelled() {
    for set in AnswerTable::all() {
        let score = set.score(MACHINES, COMMON, |design, _| design.unmodelled().is_empty());
        score.require_percent(&format!("wholly modelled ({})", set.name), 98);
    }
    // The tables have only those designs of 2025 that have a twin of 2021.
    let mut score = Comparison::default();
    for design in DESIGNS_2025.values() {
        let level = design.blueprint().construction.as_ref().map(|file| file.rules_level);
        let is_common = matches!(level, Some(RulesLevel::Introductory | RulesLevel::Standard));
        if is_common && matches!(design.kind(), UnitKind::Mek | UnitKind::Vehicle) {
            let unmodelled = design.unmodelled();
            score.check(unmodelled.is_empty(), || format!("{design:?}: {unmodelled:?}"));
        }
    }
    score.require_percent("wholly modelled (every file of 2025, declared level)", 98);
}

#[test]
#[ignore = "needs the reference folder"]
fn skill_multipliers() {
    let mut score = Comparison::default();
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

/// Shows that the check on the built-in fighters, ProtoMeks and troops is the real construction rules.
#[test]
#[ignore = "needs the reference folder"]
fn published_designs_pass_the_legality_check() {
    let set = AnswerTable::declared_2021();
    for kind in OTHERS {
        set.score(&[kind], COMMON, |design, _| other_kinds::check(design).is_ok())
            .require_percent(&format!("legal {kind}"), 90);
    }
}
