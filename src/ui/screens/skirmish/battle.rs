//! A skirmish's one battle: commanded, or fought off the window's thread and watched, and then summed up.

use std::sync::Arc;

use eframe::egui::{Context, Label, Spinner, Ui};

use crate::battle::{NoRoom, Setup, Side};
use crate::dice::Seed;
use crate::report::{BattleStory, Named, count};
use crate::resolve::{Chance, LiveBattle, Matchup, Record};
use crate::ui::background::BackgroundJob;
use crate::ui::shared::action::Action;
use crate::ui::shared::command::{CampaignTerms, CommandPost, CommandRequest};
use crate::ui::shared::replay::{ReplayHeader, ReplayViewer};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Tile, card, chance, muted, primary, sentence, tab_bar, tall_card, tiles, title_bar};

const TABLES_WIDTH: f32 = 620.0;

#[derive(Default)]
pub struct SkirmishBattle {
    job: Option<BackgroundJob<(), Result<BattleStory, NoRoom>>>,
    failure: Option<String>,
    /// There is one until the battle is over, if the player commands it.
    command: Option<Box<Command>>,
    was_commanded: bool,
    replay: Option<ReplayViewer>,
    map_name: String,
    /// Blue's chance of a win when the battle began.
    chance: Option<Chance>,
    tab: SkirmishTab,
}

struct Command {
    live: Arc<LiveBattle>,
    post: CommandPost,
    side_names: [String; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
enum SkirmishTab {
    #[default]
    Units,
    Luck,
    Log,
}

impl SkirmishBattle {
    pub fn start(&mut self, matchup: Matchup, seed: Seed, map_name: String, chance: Option<Chance>) {
        let job = BackgroundJob::start(move |_| {
            let (setup, dice) = matchup.run(seed, 0)?;
            let (record, _) = Record::fight(setup, matchup.commanders, dice);
            Ok(BattleStory::new(Arc::new(record), Side::BOTH.map(Side::words)))
        });
        *self = Self {
            job: Some(job),
            map_name,
            chance,
            ..Self::default()
        };
    }

    pub fn take_command(&mut self, matchup: &Matchup, seed: Seed, map_name: String, chance: Option<Chance>) {
        match matchup.run(seed, 0) {
            Ok((setup, dice)) => {
                let live = LiveBattle::begin(&setup, matchup.commanders, dice);
                *self = Self::commanded(live, map_name, Side::BOTH.map(|side| side.words().into()), chance);
            }
            Err(no_room) => self.failure = Some(sentence(no_room)),
        }
    }

    pub fn commanded(live: LiveBattle, map_name: String, side_names: [String; 2], chance: Option<Chance>) -> Self {
        let live = Arc::new(live);
        let post = CommandPost::new(
            &live,
            title(live.state().setup()),
            side_names.each_ref().map(String::as_str),
        );
        Self {
            command: Some(Box::new(Command { live, post, side_names })),
            was_commanded: true,
            map_name,
            chance,
            ..Self::default()
        }
    }

    #[cfg(test)]
    pub fn live_battle(&self) -> Option<&LiveBattle> {
        Some(&self.command.as_ref()?.live)
    }

    pub fn was_commanded(&self) -> bool {
        self.was_commanded
    }

    fn command_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let Some(command) = &mut self.command else { return };
        for request in command.post.ui(ui, &command.live, &CampaignTerms::default(), actions) {
            let live = Arc::make_mut(&mut command.live);
            match request {
                CommandRequest::Direct(directive) => {
                    if let Err(refusal) = live.direct(directive) {
                        actions.push(Action::problem(sentence(refusal)));
                    }
                }
                // A skirmish offers none.
                CommandRequest::CallReserve(_) => {}
                CommandRequest::Finish => {
                    live.finish();
                    let sides = command.side_names.each_ref().map(String::as_str);
                    let story = BattleStory::new(Arc::new(live.record()), sides);
                    self.replay = Some(self.viewer_of(story));
                    self.command = None;
                    return;
                }
            }
        }
    }

    fn viewer_of(&self, story: BattleStory) -> ReplayViewer {
        let header = ReplayHeader {
            title: title(&story.record.setup),
            setting: format!("{}.", self.map_name),
            outcome: format!("{} in {}", result(&story), count(story.rounds(), "round")),
        };
        ReplayViewer::new(story, header)
    }

    pub fn poll(&mut self, context: &Context) {
        let Some(end) = self.job.as_mut().and_then(|job| job.poll(context)) else {
            return;
        };
        match end.map_err(sentence).and_then(|end| end.map_err(sentence)) {
            Ok(story) => self.replay = Some(self.viewer_of(story).unseen()),
            Err(failure) => self.failure = Some(failure),
        }
        self.job = None;
        context.request_repaint();
    }

    /// Returns whether the battle is still being fought. For a bar that is filled from right to left.
    pub fn progress_ui(&mut self, ui: &mut Ui) -> bool {
        let is_busy = self.job.is_some();
        if is_busy {
            if ui.button("Cancel").clicked() {
                self.job = None;
            }
            ui.add(Spinner::new().size(16.0))
                .accessible_name("The battle is being fought");
            ui.label(muted("Fighting…"));
        } else if let Some(failure) = &self.failure {
            ui.label(widgets::tinted("No battle", palette(ui).warning))
                .on_hover_text(failure);
        }
        is_busy
    }

    pub fn has_battle(&self) -> bool {
        self.replay.is_some() || self.command.is_some()
    }

    /// `way_back` is the label of the button that ends it. Returns whether the player has asked for another battle.
    pub fn ui(&mut self, ui: &mut Ui, way_back: &str, actions: &mut Vec<Action>) -> bool {
        let Some(replay) = &mut self.replay else {
            self.command_ui(ui, actions);
            return false;
        };
        if replay.is_open() {
            replay.ui(ui, actions);
            return false;
        }
        let mut wants_another = false;
        let mut is_done = false;
        card(ui, |ui| {
            title_bar(ui, "Debrief: skirmish", |ui| {
                is_done = ui.add(primary(ui, way_back)).clicked();
                let another = ui.button(if self.was_commanded {
                    "Command another"
                } else {
                    "Watch another"
                });
                wants_another = another
                    .on_hover_text("The same forces and map, with other dice.")
                    .clicked();
            });
            ui.add(Label::new(muted(format!("{}. {}", self.map_name, replay.story().ending()))).truncate());
            figures_ui(ui, replay.story(), self.chance);
        });
        let [mut left, mut right] = widgets::split(ui, TABLES_WIDTH);
        tall_card(&mut left, |ui| replay.field_ui(ui, actions));
        tall_card(&mut right, |ui| {
            ui.horizontal(|ui| {
                let tabs = [
                    (SkirmishTab::Units, "Units"),
                    (SkirmishTab::Luck, "Luck"),
                    (SkirmishTab::Log, "Log"),
                ];
                tab_bar(ui, &mut self.tab, tabs);
                if self.tab != SkirmishTab::Luck {
                    replay.aside_ui(ui, self.tab == SkirmishTab::Log);
                }
            });
            match self.tab {
                SkirmishTab::Units => widgets::scrolling(ui, "units", |ui| {
                    for side in Side::BOTH {
                        replay.fates_ui(ui, actions, side);
                    }
                }),
                SkirmishTab::Luck => replay.luck_ui(ui),
                SkirmishTab::Log => replay.log_ui(ui),
            }
        });
        if is_done || wants_another {
            self.replay = None;
            ui.request_repaint();
        }
        wants_another
    }
}

fn title(setup: &Setup) -> String {
    format!("Skirmish: {}", setup.objective.words())
}

fn result(story: &BattleStory) -> String {
    story
        .winner()
        .map_or("A draw".into(), |side| format!("{} wins", story.side_name(side)))
}

fn figures_ui(ui: &mut Ui, story: &BattleStory, chance: Option<Chance>) {
    let colour = story.winner().map(|side| palette(ui).of_side(side));
    let [blue, red] = Side::BOTH.map(|side| {
        let force = story.force(side, story.timeline.last_step());
        let lost = format!(
            "{} of {}",
            force.clone().filter(|unit| unit.is_wreck()).count(),
            force.count()
        );
        Tile::new(lost, format!("{} units knocked out", story.side_name(side)))
    });
    let result = Tile::new(result(story), format!("in {}", count(story.rounds(), "round"))).tinted(colour);
    match chance {
        Some(_) => tiles(
            ui,
            [
                result,
                blue,
                red,
                chance::tile(ui, chance, "was Blue's chance", palette(ui).text),
            ],
        ),
        None => tiles(ui, [result, blue, red]),
    }
}
