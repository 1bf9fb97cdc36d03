//! The window on campaigns that cannot be made by clicking. `tests/window` has the rest.

use std::time::{Duration, Instant};

use eframe::egui::{RawInput, Rect, pos2};

use super::shell::Screen;
use super::*;
use crate::campaign::tests::{is_full_sweep, play_to_battle};
use crate::campaign::{Campaign, Charter, Command, ForceSize};
use crate::dice::Seed;
use crate::money::CBills;
use crate::roster::Trade;
use crate::save::tests::mutation::check_changed_saves;
use crate::unit::UnitKind;

struct Bench {
    app: App,
    context: Context,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn new(campaign: Campaign) -> Self {
        let (context, folder) = (Context::default(), tempfile::tempdir().unwrap());
        let app = App::new(&context, folder.path(), &folder.path().join("settings"));
        Self { app: App { session: Some(Session::new(campaign, None)), ..app }, context, _folder: folder }
    }

    /// Goes to a screen, and gives the median time of so many frames there.
    fn show(&mut self, screen: Screen, frames: usize) -> Duration {
        self.app.session.as_mut().unwrap().perform(Step::Go(screen), &self.app.folder).unwrap();
        let frame = |_| {
            let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1_280.0, 720.0)));
            let start = Instant::now();
            let mut output =
                self.context.run_ui(RawInput { screen_rect, ..Default::default() }, |ui| self.app.frame(ui));
            output.textures_delta.clear();
            start.elapsed()
        };
        let mut times: Vec<_> = (0..frames).map(frame).collect();
        times.sort();
        times[frames / 2]
    }
}

#[test]
fn every_screen_draws_a_save_that_was_changed_at_random() {
    check_changed_saves(10_000..10_000 + if is_full_sweep() { 300 } else { 15 }, |campaign| {
        let mut bench = Bench::new(campaign);
        Screen::ALL.into_iter().for_each(|screen| _ = bench.show(screen, 1));
        bench.app.session.as_mut().unwrap().screens.battles.show(0);
        bench.show(Screen::Battles, 1);
    });
}

#[test]
#[ignore = "a benchmark: prints a frame's time on every screen; with MUSTER_SWEEP set, at full size"]
fn frame_times() {
    let (machines, people, years) = if is_full_sweep() { (1_000, 5_000, 100) } else { (100, 500, 1) };
    let charter = Charter::new("Host", Default::default(), ForceSize::Company, Seed(1));
    let mut host = Charter { units: vec![(UnitKind::Mek, machines)], ..charter.clone() }.found().unwrap();
    for _ in host.roster().people().count()..people {
        host.apply(Command::Recruit(Trade::Technician, None)).unwrap();
    }
    // The history is a company's, which takes seconds to play, and the large force is then put in its place.
    let mut campaign = Charter { difficulty: crate::contract::Difficulty::Easy, ..charter }.found().unwrap();
    crate::staff::play(&mut campaign, 12 * years, || {}).unwrap();
    campaign.restore(host.snapshot());
    campaign.set_cash(CBills(1_000_000_000));
    let idle = campaign.clone();
    play_to_battle(&mut campaign);

    let entries = campaign.history().ledger.entries().len();
    println!(
        "{machines} units, {people} people, {entries} ledger entries\n| Screen | With offers | With a battle waiting |"
    );
    let start = Instant::now();
    std::hint::black_box(desk::Overview::of(&campaign));
    let overview = start.elapsed();
    let mut benches = [idle, campaign].map(Bench::new);
    for screen in Screen::ALL {
        let [idle, busy] = benches.each_mut().map(|bench| bench.show(screen, 21));
        println!("| {} | {idle:.2?} | {busy:.2?} |", screen.usual_name());
    }
    println!("Once after each change, for the Desk and the top bar: {overview:.2?}");
}
