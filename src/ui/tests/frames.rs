//! Bare frames of the window, on campaigns that are too odd or too large to be made by clicking.

use std::time::Instant;

use eframe::egui::{Context, Event, FullOutput, PointerButton, RawInput, Rect, pos2};

use crate::campaign::tests::play_to_battle;
use crate::campaign::{
    BattleCommand, Campaign, Command, DesignSource, ForceSize, GameMasterEdit, HangarCommand, NewCampaign,
    OptionsCommand, PersonnelCommand,
};
use crate::dice::{Seed, is_full_sweep};
use crate::money::CBills;
use crate::roster::Trade;
use crate::save::tests::mutation::check_changed_saves;
use crate::ui::memo;
use crate::ui::screens::desk;
use crate::ui::shared::screen::Screen;
use crate::ui::shell::app::App;
use crate::ui::shell::session::Session;
use crate::unit::{Location, UnitKind};
use strum::VariantArray;

struct FrameRunner {
    app: App,
    context: Context,
    _folder: tempfile::TempDir,
}

impl FrameRunner {
    fn new(mut campaign: Campaign) -> Self {
        // With any other source, a question might take the place of the screens.
        campaign.set_design_source(DesignSource::BuiltIn);
        let context = Context::default();
        let folder = tempfile::tempdir().unwrap();
        let mut app = App::new(&context, folder.path(), &folder.path().join("settings"));
        app.set_session(&context, Some(Session::new(campaign, None)));
        Self {
            app,
            context,
            _folder: folder,
        }
    }

    fn session(&mut self) -> &mut Session {
        self.app.session().unwrap()
    }

    fn frame(&mut self, events: Vec<Event>) -> FullOutput {
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1_280.0, 720.0)));
        let mut output = self.context.run_ui(
            RawInput {
                screen_rect,
                events,
                ..Default::default()
            },
            |ui| self.app.frame(ui),
        );
        output.textures_delta.clear();
        output
    }

    fn go(&mut self, screen: Screen) {
        self.app.enqueue(vec![screen.into()]);
        self.frame(Vec::new());
    }

    /// Clicks the last thing of that name. Names are gathered only for this, as they are only for a screen reader.
    fn click(&mut self, name: &str) {
        self.context.enable_accesskit();
        let [.., output] = [(); 3].map(|()| self.frame(Vec::new()));
        self.context.disable_accesskit();
        let nodes = output.platform_output.accesskit_update.unwrap().nodes;
        let (_, node) = nodes.iter().rfind(|(_, node)| node.label() == Some(name)).expect(name);
        let place = node.bounds().unwrap();
        let pos = pos2((place.x0 + place.x1) as f32 / 2.0, (place.y0 + place.y1) as f32 / 2.0);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        for event in [
            Event::PointerMoved(pos),
            button(true),
            button(false),
            Event::PointerGone,
        ] {
            self.frame(vec![event]);
        }
        while self.app.session().is_some_and(|session| session.is_working()) {
            self.frame(Vec::new());
        }
    }

    /// Times laying out and tessellating: the first frame after a change, and the median of those that follow.
    fn time(&mut self, name: &str) {
        memo::forget(&self.context);
        let [first, mut rest @ ..] = [(); 22].map(|()| {
            let start = Instant::now();
            let shapes = self.frame(Vec::new()).shapes;
            std::hint::black_box(self.context.tessellate(shapes, 1.0));
            start.elapsed()
        });
        rest.sort();
        println!("| {name} | {:.2?} | {first:.2?} |", rest[rest.len() / 2]);
    }

    /// Times the view that each click leads to.
    fn time_after(&mut self, place: &str, clicks: &[&str]) {
        for name in clicks {
            self.click(name);
            self.time(&format!("{place}, after {name}"));
        }
    }
}

#[test]
fn every_screen_draws_a_save_that_was_changed_at_random() {
    check_changed_saves(10_000..10_000 + if is_full_sweep() { 300 } else { 15 }, |campaign| {
        let mut runner = FrameRunner::new(campaign);
        runner.session().screens.battles.show(0);
        for &screen in Screen::VARIANTS {
            runner.go(screen);
            runner.frame(Vec::new());
        }
        runner.session().screens.battles.show_latest();
        runner.go(Screen::Battles);
        runner.frame(Vec::new());
    });
}

/// Makes 1,000 Meks, of which half are damaged, and 5,000 people, with the history of a company that has lasted so
/// long.
fn host(years: u32) -> Campaign {
    let new_campaign = NewCampaign::new("Host", Default::default(), ForceSize::Company, Seed(1));
    let mut host = NewCampaign {
        units: vec![(UnitKind::Mek, 1_000)],
        ..new_campaign.clone()
    }
    .create()
    .unwrap();
    let damage = host.roster().machines().step_by(2).map(|(id, machine)| {
        let mut condition = machine.condition.clone();
        condition.set_armor(Location::LeftArm, false, 0);
        Command::Master(GameMasterEdit::SetCondition(id, Box::new(condition)))
    });
    let trades = [Trade::Technician, Trade::Crew(UnitKind::Mek)].into_iter().cycle();
    let recruits = trades
        .take(5_000 - host.roster().people().count())
        .map(|trade| Command::Personnel(PersonnelCommand::Recruit(trade, None)));
    let repair = Command::Hangar(HangarCommand::Repair(
        host.roster().machines().step_by(4).map(|(id, _)| id).collect(),
    ));
    let commands: Vec<_> = [Command::Options(OptionsCommand::SetGameMaster(true))]
        .into_iter()
        .chain(damage)
        .chain(recruits)
        .collect();
    for command in commands.into_iter().chain([repair]) {
        host.apply(command).unwrap();
    }

    let mut campaign = NewCampaign {
        difficulty: crate::contract::Difficulty::Easy,
        ..new_campaign
    }
    .create()
    .unwrap();
    for _ in 0..years {
        // So that it lasts.
        campaign.set_cash(campaign.cash().max(CBills(50_000_000)));
        crate::staff::play(&mut campaign, 12, || {}).unwrap();
    }
    campaign.restore(host.snapshot());
    campaign.set_cash(CBills(1_000_000_000));
    campaign
}

#[test]
#[ignore = "a benchmark: prints a frame's time on every screen; with MUSTER_SWEEP set, after 100 years and not 1"]
fn frame_times() {
    let mut campaign = host(if is_full_sweep() { 100 } else { 1 });
    let roster = campaign.roster();
    let history = campaign.history();
    let units = roster.machines().count();
    let people = roster.people().count();
    let entries = history.ledger.entries().len();
    let battles = history.battles.len();
    println!("{units} units, {people} people, {entries} ledger entries, {battles} battles");
    let start = Instant::now();
    std::hint::black_box(desk::Overview::of(&campaign));
    println!(
        "Once after each change, for the Desk and the top bar: {:.2?}",
        start.elapsed()
    );
    println!("| Screen | A frame | The first after a change |\n|---|---|---|");

    let mut runner = FrameRunner::new(campaign.clone());
    for &screen in Screen::VARIANTS {
        let clicks: &[_] = match screen {
            Screen::Toe => &["Add unit…", "Cancel"],
            Screen::Contracts => &["Terms", "Negotiate…", "Done"],
            Screen::Market => &["Your machines", "For hire"],
            Screen::History => &["Past battles", "The fallen"],
            _ => &[],
        };
        runner.go(screen);
        runner.time(screen.usual_name());
        runner.time_after(screen.usual_name(), clicks);
    }

    let attacked = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(attacked, true)).unwrap();
    let mut runner = FrameRunner::new(campaign);
    for screen in [Screen::Desk, Screen::Toe, Screen::Contracts, Screen::Battles] {
        runner.go(screen);
        runner.time(&format!("{}, with a battle waiting", screen.usual_name()));
    }
    runner.time_after("Battles", &["Fight", "Luck", "Log", "Watch the replay", "Next round"]);
    runner.app.set_session(&runner.context, None);
    runner.time("Start");
    runner.time_after("Start", &["Skirmish", "Add units to Blue"]);
}
