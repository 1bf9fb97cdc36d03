use std::time::Instant;

use eframe::egui::{Context, RawInput, Rect, pos2};

use super::*;
use crate::campaign::tests::{company, is_full_sweep};
use crate::campaign::{Charter, Command, Edit, ForceSize};
use crate::dice::Seed;
use crate::roster::Trade;
use crate::ui::action::Page;
use crate::ui::{finances, market, people, repairs, theme};
use crate::unit::{Location, UnitKind};

fn frame(context: &Context, contents: impl FnMut(&mut Ui)) {
    let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1_280.0, 720.0)));
    context.run_ui(RawInput { screen_rect, ..Default::default() }, contents).textures_delta.clear();
}

#[test]
fn a_figure_is_worked_out_again_only_after_a_change() {
    let (context, mut campaign, made) = (Context::default(), company(1), Cell::new(0));
    let show = |campaign: &Campaign, key: u8| {
        frame(&context, |ui| drop(remembered(ui, campaign, key, || made.set(made.get() + 1))));
        made.get()
    };
    assert_eq!([show(&campaign, 0), show(&campaign, 0), show(&campaign, 1)], [1, 1, 2]);
    let (before, pilot) = (campaign.snapshot(), campaign.roster().machines().find_map(|it| it.1.crew()).unwrap());
    campaign.apply(Command::Unseat(pilot)).unwrap();
    assert_eq!([show(&campaign, 1), show(&campaign, 1)], [3, 3]);
    campaign.restore(before);
    assert_eq!(show(&campaign, 1), 4);
    campaign.apply(Command::Borrow(CBills(1_000))).unwrap();
    assert_eq!(show(&campaign, 1), 5);
}

#[test]
#[ignore = "a benchmark: prints a frame's time with every machine under repair; with MUSTER_SWEEP set, at full size"]
fn office_frame_times() {
    let (machines, people, entries) = if is_full_sweep() { (1_000, 5_000, 100_000) } else { (100, 500, 1_000) };
    let charter = Charter::new("Host", Default::default(), ForceSize::Company, Seed(1));
    let mut host = Charter { units: vec![(UnitKind::Mek, machines)], ..charter }.found().unwrap();
    (0..entries).for_each(|nth| host.set_cash(CBills(1_000_000_000 + nth)));
    let damaged = host.roster().machines().map(|(id, machine)| {
        let mut condition = machine.condition.clone();
        condition.lose(&machine.design, Location::LeftArm);
        Command::Master(Edit::SetCondition(id, Box::new(condition)))
    });
    let recruits = (host.roster().people().count()..people).map(|_| Command::Recruit(Trade::Technician, None));
    let repair = Command::Repair(host.roster().machines().map(|(id, _)| id).collect());
    let commands: Vec<_> = [Command::SetGameMaster(true)].into_iter().chain(damaged).chain(recruits).collect();
    commands.into_iter().chain([repair]).for_each(|command| host.apply(command).unwrap());

    let context = Context::default();
    theme::install(&context);
    println!(
        "{machines} units, {people} people, {entries} ledger entries\n| Screen | First frame | Median of the rest |"
    );
    let time = |name: &str, screen: &mut dyn FnMut(&mut Ui, &mut Page)| {
        let mut once = || {
            let start = Instant::now();
            frame(&context, |ui| screen(ui, &mut Page { campaign: &host, actions: &mut Vec::new() }));
            start.elapsed()
        };
        let (first, mut rest) = (once(), [(); 21].map(|()| once()));
        rest.sort();
        println!("| {name} | {first:.2?} | {:.2?} |", rest[10]);
    };
    let (mut people, mut finances) = (people::PeopleScreen::default(), finances::FinancesScreen::default());
    let (mut repairs, mut market) = (repairs::RepairsScreen::default(), market::MarketScreen::selling());
    time("People", &mut |ui, page| people.ui(ui, page));
    time("Finances", &mut |ui, page| finances.ui(ui, page));
    time("Repairs", &mut |ui, page| repairs.ui(ui, page));
    time("Market", &mut |ui, page| market.ui(ui, page));
}
