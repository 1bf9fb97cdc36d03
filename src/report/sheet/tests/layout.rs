//! Nothing is drawn outside its box or over anything else, and nothing is left out.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{battered, crew, unit};
use crate::report::sheet::print::drawing::Drawing;
use crate::report::sheet::print::lay_out;
use crate::report::sheet::{Contents, Figure, FigureDrawing, Mark, Paper, Printout, SheetForce, SheetUnit};
use crate::unit::{Ability, Blueprint, Catalogue, Design, Frame, Gear, Location, Tons};

/// Lengths may be out by this much for rounding.
const SLACK: f32 = 0.05;
/// No text may be smaller than this many points.
const SMALLEST_TEXT: f32 = 4.0;

/// It is the left, top, right and bottom.
type Bounds = [f32; 4];

fn bounds_of(mark: &Mark) -> Bounds {
    match mark {
        Mark::Text {
            at: [x, y],
            text,
            style,
        } => [*x, y - style.cap_height(), x + style.width(text), y + 0.15 * style.size],
        Mark::Pip {
            centre: [x, y], radius, ..
        } => [x - radius, y - radius, x + radius, y + radius],
        Mark::Area { corners, .. } | Mark::Line { corners, .. } => {
            let grow = |[left, top, right, bottom]: Bounds, &[x, y]: &[f32; 2]| {
                [left.min(x), top.min(y), right.max(x), bottom.max(y)]
            };
            corners.iter().fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], grow)
        }
    }
}

fn overlap(first: Bounds, second: Bounds) -> bool {
    (0..2).all(|axis| first[axis] + SLACK < second[axis + 2] && second[axis] + SLACK < first[axis + 2])
}

fn find_faults(drawing: &Drawing, faults: &mut Vec<String>) {
    let is_inside = |[left, top, right, bottom]: Bounds| {
        left >= -SLACK && top >= -SLACK && right <= drawing.width + SLACK && bottom <= drawing.height + SLACK
    };
    let size = format!("{} × {}", drawing.width, drawing.height);
    // Lines and areas may lie behind other things, and so take up no room.
    let mut taken: Vec<Bounds> = Vec::new();
    for mark in &drawing.marks {
        let bounds = bounds_of(mark);
        if !is_inside(bounds) {
            faults.push(format!("{mark:?} is outside {size}"));
        }
        if matches!(mark, Mark::Text { style, .. } if style.size < SMALLEST_TEXT) {
            faults.push(format!("{mark:?} is too small"));
        }
        if matches!(mark, Mark::Text { .. } | Mark::Pip { .. }) {
            if taken.iter().any(|&other| overlap(bounds, other)) {
                faults.push(format!("{mark:?} lies over another mark"));
            }
            taken.push(bounds);
        }
    }
    for ([x, y], part) in &drawing.parts {
        let bounds = [*x, *y, x + part.width, y + part.height];
        if !is_inside(bounds) || taken.iter().any(|&other| overlap(bounds, other)) {
            faults.push(format!("a part at {bounds:?} is outside {size}, or lies over another"));
        }
        taken.push(bounds);
        find_faults(part, faults);
    }
}

#[derive(Default)]
pub(super) struct Layout {
    pub pages: usize,
    pub faults: Vec<String>,
    pub texts: Vec<String>,
}

pub(super) fn layout_of(printout: &Printout, paper: Paper) -> Layout {
    let mut layout = Layout::default();
    let end = lay_out(
        printout,
        paper,
        Contents::All,
        &|_| ControlFlow::Continue(()),
        &mut |page| {
            layout.pages += 1;
            find_faults(&page.drawing, &mut layout.faults);
            for mark in page.drawing.into_marks() {
                if let Mark::Text { text, .. } = mark {
                    layout.texts.push(text);
                }
            }
        },
    );
    assert!(end.is_continue());
    layout
}

/// Gives how many pips of the figure are whole and how many are lost, without the three or two of its key.
pub(super) fn pips_of(unit: &SheetUnit) -> [u32; 2] {
    let figure = Figure::of(&unit.design, &unit.condition);
    let mut pips = [0, 0];
    for mark in FigureDrawing::of(&figure).marks {
        if let Mark::Pip { centre, is_lost, .. } = mark
            && centre[1] < figure.size[1]
        {
            pips[usize::from(is_lost)] += 1;
        }
    }
    pips
}

pub(super) fn changed(name: &str, change: impl FnOnce(&mut Blueprint)) -> Arc<Design> {
    let mut blueprint = unit(name).design.blueprint().clone();
    change(&mut blueprint);
    Arc::new(blueprint.try_into().unwrap())
}

#[track_caller]
fn sound_layout(unit: &SheetUnit, paper: Paper) -> Layout {
    let layout = layout_of(&Printout::of_unit(unit.clone()), paper);
    assert_eq!(layout.faults, [""; 0], "{:?} on {paper:?}", unit.design);
    layout
}

#[test]
fn every_built_in_design_fits_one_page_fresh_or_damaged_with_a_pip_for_each_point() {
    for (seed, design) in (0..).zip(Catalogue::built_in().designs()) {
        let (fresh, damaged) = (SheetUnit::of_design(design.clone()), battered(design, seed));
        let [first, second] = Paper::ALL;
        let (first, second) = if seed % 2 == 0 {
            (first, second)
        } else {
            (second, first)
        };
        for layout in [sound_layout(&fresh, first), sound_layout(&damaged, second)] {
            assert_eq!(layout.pages, 1, "{design:?}");
            assert!(!layout.texts.iter().any(|text| text.contains('…')), "{design:?}");
        }
        if design.kind().fights() {
            let left = damaged.condition.total_points();
            assert_eq!(
                pips_of(&damaged),
                [left, design.fresh().total_points() - left],
                "{design:?}"
            );
        }
    }
}

#[test]
fn what_has_no_room_goes_on_to_further_pages_and_nothing_is_lost() {
    const GUNS: [&str; 8] = [
        "Small Laser",
        "PPC",
        "LRM 20",
        "SRM 4",
        "ISMML9",
        "ISRotaryAC5",
        "CLATM12",
        "ISLBXAC10",
    ];
    const BINS: [&str; 4] = [
        "IS Ammo LRM-20",
        "IS Ammo MML-9 LRM",
        "IS Ammo MML-9 SRM",
        "ISRotaryAC5 Ammo",
    ];
    let arsenal = changed("Rampart Tank", |blueprint| {
        blueprint.tons = Tons(200.0);
        for section in &mut blueprint.sections {
            section.armor = if section.location == Location::Front {
                2_000
            } else {
                300
            };
            section.gear = GUNS.into_iter().chain(BINS).chain(BINS).map(Gear::from).collect();
            section
                .gear
                .extend((0..30).map(|number| Gear::from(format!("Oddity {number} {}", "very ".repeat(number)))));
        }
    });
    let sections = arsenal.blueprint().sections.len();
    for paper in Paper::ALL {
        let layout = sound_layout(&SheetUnit::of_design(arsenal.clone()), paper);
        assert!(layout.pages > 2);
        let times = |wanted: &str| layout.texts.iter().filter(|text| *text == wanted).count();
        assert_eq!([times("PPC"), times("Oddity 0")], [sections; 2]);
        assert_eq!(times("Front 2000 | 20"), 1);
        sound_layout(&battered(&arsenal, 1), paper);
    }
}

#[test]
fn the_largest_units_and_the_longest_names_stay_in_their_boxes() {
    let superheavy = changed("Donjon DJ-9", |blueprint| {
        blueprint.tons = Tons(200.0);
        for section in &mut blueprint.sections {
            section.armor = if section.location == Location::Head { 12 } else { 84 };
            section.rear = if section.location.is_torso() { 36 } else { 0 };
        }
    });
    assert_eq!(
        pips_of(&SheetUnit::of_design(superheavy.clone())),
        [superheavy.fresh().total_points(), 0]
    );
    let horde = changed("Line Rifles Platoon", |blueprint| {
        if let Frame::Infantry(platoon) = &mut blueprint.frame {
            (platoon.squads, platoon.squad_size) = (17, 15);
        }
    });
    let placeholder = Arc::new(Design::placeholder("Unheard Of", "X-1").unwrap());
    let mut units = Vec::new();
    for design in [superheavy, horde, placeholder, unit("Mantid Point").design] {
        for name in ["W".repeat(80), "Long name ".repeat(300)] {
            let mut unit = SheetUnit {
                nickname: Some(name.clone()),
                posting: name.clone(),
                crew: crew(&name),
                ..battered(&design, 2)
            };
            unit.crew.as_mut().unwrap().abilities = Ability::ALL.into_iter().collect();
            units.push(unit);
        }
    }
    let force = SheetForce {
        name: "Ж".repeat(500),
        note: "Note ".repeat(99),
        has_roster: true,
        units,
    };
    for paper in Paper::ALL {
        assert_eq!(layout_of(&Printout::of_force(force.clone()), paper).faults, [""; 0]);
    }
}

#[test]
fn a_long_roster_goes_over_the_page_with_its_headings_and_every_unit() {
    let mut force = SheetForce::loose(Vec::new());
    for number in 0..150 {
        force.units.push(SheetUnit {
            crew: crew(&format!("Pilot {number}")),
            posting: format!("Lance {}", number / 100),
            ..unit("Maul ML-1")
        });
    }
    let pages = super::pages_of(&super::printed(&Printout::of_force(force), Paper::Letter, Contents::Roster).bytes);
    assert!(pages.len() > 1 && pages.iter().all(|page| page.contains("Condition")));
    let text = pages.concat();
    assert!((0..150).all(|number| text.matches(&format!("Pilot {number}\n")).count() == 1));
    assert!(text.contains("Lance 1 · 50 units · 2,500 t") && text.contains("150 units · 7,500 t"));
}
