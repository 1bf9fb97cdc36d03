//! Lays out the sheet of every published design.

use std::sync::Arc;

use rayon::prelude::*;

use super::battered;
use super::layout::{layout_of, pips_of};
use crate::megamek::reference::DESIGNS_2025;
use crate::report::sheet::{Paper, Printout, SheetUnit};
use crate::unit::Design;

#[test]
#[ignore = "needs the reference folder"]
fn every_published_design_stays_in_its_boxes_and_nearly_all_fit_one_page() {
    let designs: Vec<_> = DESIGNS_2025.values().collect();
    let lay_out = |(index, design): (usize, &&Arc<Design>)| {
        // Half are fresh and half damaged, and half of each are on each paper.
        let unit = if index % 2 == 0 {
            SheetUnit::of_design((*design).clone())
        } else {
            battered(design, index as u64)
        };
        let mut layout = layout_of(&Printout::of_unit(unit.clone()), Paper::ALL[index / 2 % 2]);
        if design.kind().fights() && pips_of(&unit).iter().sum::<u32>() != design.fresh().total_points() {
            layout.faults.push("it lacks pips".into());
        }
        let is_cut_short = layout.texts.iter().any(|text| text.ends_with('…'));
        (design.name(), layout.pages, is_cut_short, layout.faults)
    };
    let results: Vec<_> = designs.par_iter().enumerate().map(lay_out).collect();
    let faulty: Vec<_> = results
        .iter()
        .filter_map(|(name, .., faults)| Some((name, faults.first()?)))
        .collect();
    let longer: Vec<_> = results
        .iter()
        .filter(|(_, pages, ..)| *pages > 1)
        .map(|(name, ..)| name)
        .collect();
    let cut: Vec<_> = results
        .iter()
        .filter(|(_, _, is_cut, _)| *is_cut)
        .map(|(name, ..)| name)
        .collect();
    println!(
        "Sheets: {} designs, {} on more than a page: {longer:?}",
        results.len(),
        longer.len()
    );
    println!("{} have a name that is cut short: {cut:?}", cut.len());
    assert!(
        faulty.is_empty(),
        "{} faulty, such as {:#?}",
        faulty.len(),
        &faulty[..faulty.len().min(20)]
    );
    assert!(results.len() > 4_000 && 50 * longer.len() < results.len());
}
