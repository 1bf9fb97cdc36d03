//! Frames of the window, laid out and tessellated but not painted.

use std::path::Path;
use std::sync::LazyLock;

use strum::VariantArray;

use super::campaigns::{AFTER_100_YEARS, company_in_command, force_of, with_battle_waiting};
use super::{BenchCase, TimedWork, folder};
use crate::board::MapKind;
use crate::campaign::{
    BattleCommand, Campaign, Command, ForceSize, GameMasterEdit, HangarCommand, NewCampaign, OptionsCommand, ToeCommand,
};
use crate::dev::arena::LARGE;
use crate::dice::Seed;
use crate::force::{Faction, Toe};
use crate::money::CBills;
use crate::resolve::{Control, Directive};
use crate::scenario::Library;
use crate::ui::headless::{HeadlessApp, HeadlessMap, Screen};
use crate::unit::Location;

/// It has 1,000 Meks, of which half are damaged, 5,000 people, and the history of a company of 100 years.
static HUGE: LazyLock<Campaign> = LazyLock::new(|| {
    let mut force = force_of(1_000, 5_000);
    let damaged: Vec<_> = force
        .roster()
        .machines()
        .step_by(2)
        .map(|(id, machine)| (id, machine.condition.clone()))
        .collect();
    let in_repair = damaged.iter().step_by(2).map(|&(id, _)| id).collect();
    force.apply(OptionsCommand::SetGameMaster(true)).unwrap();
    for (id, mut condition) in damaged {
        condition.set_armor(Location::LeftArm, false, 0);
        force
            .apply(Command::Master(GameMasterEdit::SetCondition(id, Box::new(condition))))
            .unwrap();
    }
    force.apply(HangarCommand::Repair(in_repair)).unwrap();

    let mut campaign = AFTER_100_YEARS.clone();
    campaign.restore(force.snapshot());
    campaign.set_cash(CBills(1_000_000_000));
    campaign
});
static HUGE_WITH_BATTLE: LazyLock<Campaign> = LazyLock::new(|| with_battle_waiting(HUGE.clone()));

/// Where in the window a view begins, before any clicks.
#[derive(Clone, Copy)]
enum WindowPlace {
    Start,
    Screen(Screen),
    ScreenWithBattle(Screen),
    /// The refit screen, with a machine open.
    Refitting,
}

impl WindowPlace {
    fn name(self) -> String {
        match self {
            Self::Start => "Start".into(),
            Self::Refitting => "Refit of a Mek".into(),
            Self::Screen(screen) => screen.usual_name().into(),
            Self::ScreenWithBattle(screen) => format!("{} with a battle waiting", screen.usual_name()),
        }
    }

    /// Each of these clicks, made after those before it, leads to a further view.
    fn clicks(self) -> &'static [&'static str] {
        match self {
            Self::Start => &["Skirmish", "Add units to Blue"],
            Self::Screen(Screen::Toe) => &["Enlarge the hangar", "Chart", "Fit the whole chart", "Add unit…"],
            Self::Screen(Screen::Contracts) => &["Terms", "Negotiate…"],
            Self::Refitting => &["Clear", "Chassis", "Start from…"],
            Self::Screen(Screen::Market) => &["Your machines", "For hire"],
            Self::Screen(Screen::History) => &["Past battles", "The fallen"],
            Self::ScreenWithBattle(Screen::Battles) => &["Fight", "Luck", "Log", "Watch the replay", "Next round"],
            _ => &[],
        }
    }

    fn open(self, clicks: &[&str]) -> HeadlessApp {
        let mut app = match self {
            Self::Start => HeadlessApp::on_start_screen(),
            Self::Screen(_) | Self::Refitting => HeadlessApp::with(HUGE.clone()),
            Self::ScreenWithBattle(_) => HeadlessApp::with(HUGE_WITH_BATTLE.clone()),
        };
        match self {
            Self::Screen(screen) | Self::ScreenWithBattle(screen) => app.go(screen),
            Self::Refitting => app.refit(HUGE.roster().machines().next().unwrap().0),
            Self::Start => {}
        }
        for name in clicks {
            app.click(name);
        }
        app.draw();
        app
    }
}

/// Every view of a huge campaign is drawn: with nothing changed, and when its figures must be worked out again.
/// The last case is the frame before that, which carries out a command and keeps the old state for Undo.
pub fn screen_frames() -> Vec<BenchCase> {
    let mut places = vec![WindowPlace::Start, WindowPlace::Refitting];
    places.extend(Screen::VARIANTS.iter().copied().map(WindowPlace::Screen));
    places.extend([Screen::Desk, Screen::Toe, Screen::Contracts, Screen::Battles].map(WindowPlace::ScreenWithBattle));
    let mut cases = Vec::new();
    for place in places {
        for depth in 0..=place.clicks().len() {
            let clicks = &place.clicks()[..depth];
            let view = match clicks.last() {
                Some(click) => format!("{}, {click}", place.name()),
                None => place.name(),
            };
            cases.push(BenchCase::new(&view, move || {
                let mut app = place.open(clicks);
                TimedWork::new(move || app.draw())
            }));
            cases.push(BenchCase::new(format!("{view}, after a change"), move || {
                let mut app = place.open(clicks);
                TimedWork::new(move || app.draw_after_change())
            }));
        }
    }
    cases.push(BenchCase::new("TO&E, the frame that makes a change", || {
        let mut app = WindowPlace::Screen(Screen::Toe).open(&[]);
        TimedWork::new(move || app.draw_and_carry_out(ToeCommand::Rename(Toe::ROOT, "Host".into()).into()))
    }));
    cases.push(BenchCase::new("Refit of a Mek, the frame of an edit", || {
        let mut app = WindowPlace::Refitting.open(&["Clear"]);
        TimedWork::new(move || app.draw_undoing_or_redoing())
    }));
    cases
}

/// The player commands a company, and has taken over its fastest Mek in the fifth round. The first case works out all of the screen
/// anew, the unit's reach among it.
pub fn command_frames() -> Vec<BenchCase> {
    type DrawFrame = fn(&mut HeadlessApp);
    let frames: [(&str, DrawFrame); 2] = [
        ("a unit's reach, worked out and drawn", HeadlessApp::draw_battle_afresh),
        ("a unit's reach, drawn again", HeadlessApp::draw),
    ];
    let case = |(name, draw): (&str, DrawFrame)| {
        BenchCase::new(name, move || {
            let mut campaign = company_in_command(0, 5);
            let live = campaign.battle_in_progress().unwrap().live.clone();
            let fastest = live.view().waiting().max_by_key(|unit| unit.top_speed()).unwrap();
            let take_over = Directive::SetControl(vec![fastest.id], Control::Player);
            campaign.apply(BattleCommand::Direct(take_over)).unwrap();
            let mut app = HeadlessApp::with(campaign);
            app.go(Screen::Battles);
            TimedWork::new(move || draw(&mut app))
        })
    };
    frames.map(case).into()
}

/// A large map fills the window, from the whole board down to a close view. It is drawn still, and while it zooms.
pub fn map_frames() -> Vec<BenchCase> {
    const ROWS_ZOOMED_PER_FRAME: f32 = 0.05;
    let mut cases = Vec::new();
    for kind in [MapKind::Woodland, MapKind::Canyon, MapKind::Town] {
        for first_rows in [68.0, 60.0, 32.0, 19.0] {
            for (motion, rows_per_frame) in [("still", 0.0), ("zooming", ROWS_ZOOMED_PER_FRAME)] {
                cases.push(BenchCase::new(
                    format!("{kind}, {first_rows} rows, {motion}"),
                    move || {
                        let map = HeadlessMap::new(kind.generate(LARGE, Seed(1)));
                        let mut rows = first_rows;
                        map.draw(rows);
                        TimedWork::new(move || {
                            rows -= rows_per_frame;
                            map.draw(rows);
                        })
                    },
                ));
            }
        }
    }
    cases
}

/// The star map of 3052 is drawn still, while it zooms and just after a change: with the whole Inner Sphere in view, and
/// close enough for every world's name. The reference folder's map is left out if that folder is not there.
pub fn star_map_frames() -> Vec<BenchCase> {
    const ZOOM_PER_FRAME: f32 = 1.002;
    type DrawFrame = fn(&mut HeadlessApp);
    let motions: [(&str, DrawFrame); 3] = [
        ("still", HeadlessApp::draw),
        ("zooming", |app| app.draw_zooming(ZOOM_PER_FRAME)),
        ("after a change", HeadlessApp::draw_after_change),
    ];
    let mut maps = vec![("built in", None)];
    maps.extend(folder::reference_folder().map(|path| ("MekHQ's", Some(path))));
    let mut cases = Vec::new();
    for (map, path) in maps {
        for (view, zoom) in [("whole", 1.0), ("close", 5.0)] {
            for (motion, draw) in motions {
                let path = path.clone();
                cases.push(BenchCase::new(format!("{map}, {view}, {motion}"), move || {
                    let mut app = HeadlessApp::with(company_of_3052(path.as_deref()));
                    app.go(Screen::StarMap);
                    // The pointer must have been over the map for a frame before it can zoom.
                    for factor in [1.0, zoom, 1.0] {
                        app.draw_zooming(factor);
                    }
                    TimedWork::new(move || draw(&mut app))
                }));
            }
        }
    }
    cases
}

fn company_of_3052(folder: Option<&Path>) -> Campaign {
    let mut new_campaign = NewCampaign::new("Wanderers", Faction::default(), ForceSize::Company, Seed(1));
    new_campaign.year = 3052;
    if let Some(path) = folder {
        new_campaign.library = Library::default().in_universe(folder::universe(path).contents);
    }
    new_campaign.create().unwrap()
}
