use std::time::{Duration, Instant};

use super::*;
use crate::contract::Difficulty;
use crate::dice::is_full_sweep;

fn median_of_five(mut work: impl FnMut()) -> Duration {
    let mut times = [(); 5].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    times[2]
}

#[test]
#[ignore = "a benchmark: a year, or 10 and 100 with MUSTER_SWEEP set"]
fn times_to_save_and_load() {
    let folder = tempfile::tempdir().unwrap();
    let new_campaign = NewCampaign::new("Elders", Default::default(), ForceSize::Company, Seed(1));
    let (mut campaign, mut played) = (
        NewCampaign {
            difficulty: Difficulty::Easy,
            ..new_campaign
        }
        .create()
        .unwrap(),
        0,
    );
    let path = folder.path().join("elders.ron");
    let mut file = SaveFile::create(&campaign, &path).unwrap();
    println!("| Years | Battles | Size | Save | Load | Copy for an autosave |");
    for &years in if is_full_sweep() { &[10, 100][..] } else { &[1] } {
        staff::play(
            &mut campaign,
            12 * (years - std::mem::replace(&mut played, years)),
            || {},
        )
        .unwrap();
        let saving = median_of_five(|| file.save(&campaign).unwrap());
        let loading = median_of_five(|| drop(load(&path).unwrap()));
        let copying = median_of_five(|| drop(std::hint::black_box(campaign.clone())));
        assert!(!campaign.is_bankrupt() && load(&path).unwrap() == campaign);
        let (battles, megabytes) = (
            campaign.history().battles.len(),
            path.metadata().unwrap().len() as f64 / 1e6,
        );
        println!("| {years} | {battles} | {megabytes:.1} MB | {saving:.0?} | {loading:.0?} | {copying:.2?} |");
    }
}
