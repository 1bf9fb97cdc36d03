//! A battle under the player's command, in a campaign or a skirmish: the map, the pace, and the orders.

mod advice;
mod firing;
mod forces;
mod moving;
mod odds;
mod pace;
mod plan;
mod reach;
mod striking;
mod turn;

use std::sync::Arc;

use eframe::egui::{Align, Label, Layout, Ui};

use crate::battle::{Order, UnitId};
use crate::campaign::CallableReserve;
use crate::force::FormationId;
use crate::report::{BattleStory, Named};
use crate::resolve::{Directive, LiveBattle};
use crate::ui::map::{MapView, Scene};
use crate::ui::shared::action::Action;
use crate::ui::shared::replay::frame::ReplayFrame;
use crate::ui::shared::replay::playback::Playback;
use crate::ui::shared::replay::{log, moment_ui};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, bold, caption, muted, primary, tab_bar, tall_card};
use pace::Pace;
pub use pace::PickedMoments;
use plan::PlanPane;
use turn::TurnPane;

const NO_FIGHT_YET: &str = "With no more fighting, anything but a victory counts as declining.";
const PANEL_WIDTH: f32 = 404.0;
const PACE_HEIGHT: f32 = 46.0;
/// A panel that is this tall shows the log under whatever else it shows.
const TALL_PANEL: f32 = 780.0;
const LOG_HEIGHT: f32 = 230.0;
const FIRST_PAUSE: &str = "Press Play, and your commander fights while you watch. Pause to change your orders, or to \
    take over any unit.";

/// What the player asks of whoever keeps the battle.
pub enum CommandRequest {
    Direct(Directive),
    CallReserve(FormationId),
    /// The commanders fight whatever is left of it, and the debrief follows.
    Finish,
}

/// What a campaign adds to a battle. A skirmish has none of it.
#[derive(Default)]
pub struct CampaignTerms {
    pub reserves: Vec<CallableReserve>,
    /// What leaving would cost, while that would count as declining the battle.
    pub price_of_leaving: Option<String>,
}

pub struct CommandPost {
    title: String,
    situation: Situation,
    playback: Playback,
    view: MapView,
    pace: Pace,
    tab: CommandTab,
    /// There is one while the player is making up an order.
    turn: Option<TurnPane>,
    plan: PlanPane,
    /// The step that the log was last scrolled to.
    scrolled_to: Option<usize>,
}

/// The battle as it stands, with what is worked out from it once.
struct Situation {
    live: Arc<LiveBattle>,
    story: BattleStory,
    /// The commander's order for the decision that is due, if that is the player's side's.
    advised: Option<Order>,
    waits_for_player: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum CommandTab {
    Turn,
    Forces,
    Orders,
    Log,
}

impl Situation {
    fn name(&self, unit: UnitId) -> &str {
        &self.story.names[unit.index()]
    }

    fn ask_the_commander(&mut self) {
        self.advised = self.live.advised_order();
        self.waits_for_player = self
            .advised
            .as_ref()
            .is_some_and(|order| self.live.waits_for_player(order));
    }
}

impl CommandPost {
    /// It opens paused.
    pub fn new(live: &Arc<LiveBattle>, title: String, side_names: [&str; 2]) -> Self {
        let mut situation = Situation {
            live: live.clone(),
            story: BattleStory::so_far(live, side_names),
            advised: None,
            waits_for_player: false,
        };
        situation.ask_the_commander();
        let mut playback = Playback::default();
        playback.seek(usize::MAX, &situation.story);
        Self {
            title,
            pace: Pace::new(live),
            tab: if situation.waits_for_player {
                CommandTab::Turn
            } else {
                CommandTab::Forces
            },
            situation,
            playback,
            view: MapView::default(),
            turn: None,
            plan: PlanPane::default(),
            scrolled_to: None,
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        live: &Arc<LiveBattle>,
        terms: &CampaignTerms,
        actions: &mut Vec<Action>,
    ) -> Vec<CommandRequest> {
        let mut requests = Vec::new();
        self.take_in(live);
        self.playback.let_time_pass(ui, &self.situation.story);
        let is_caught_up = !self.playback.is_playing();
        if self.pace.update(ui.ctx(), live, is_caught_up) {
            self.tab = if self.situation.waits_for_player {
                CommandTab::Turn
            } else {
                CommandTab::Orders
            };
        }
        self.open_or_close_turn();

        let [mut main, mut side] = widgets::with_details(ui, PANEL_WIDTH);
        tall_card(&mut main, |ui| {
            widgets::title_bar(ui, &self.title, |ui| self.title_ui(ui, actions, &mut requests));
            let [mut map, mut pace] = widgets::stack(ui, PACE_HEIGHT);
            self.map_ui(&mut map);
            let hindrance = self
                .plan
                .has_changes()
                .then_some("Give the new orders, or discard them.");
            pace.horizontal_centered(|ui| self.pace.ui(ui, &self.situation, &mut self.playback, hindrance));
        });
        tall_card(&mut side, |ui| self.panel_ui(ui, terms, actions, &mut requests));

        if self.plan.has_changes() {
            self.pace.pause();
        }
        if requests.is_empty() && is_caught_up && !self.situation.waits_for_player && self.pace.may_play_on(live) {
            requests.push(CommandRequest::Direct(Directive::PlayOn));
        }
        if !requests.is_empty() {
            ui.request_repaint();
        }
        requests
    }

    fn take_in(&mut self, live: &Arc<LiveBattle>) {
        let situation = &mut self.situation;
        if Arc::ptr_eq(live, &situation.live) {
            return;
        }
        let earlier = std::mem::replace(&mut situation.live, live.clone());
        let has_more_units = earlier.state().units().len() != live.state().units().len();
        if has_more_units || earlier.battle().events() != live.battle().events() {
            let [blue, red] = &situation.story.side_names;
            situation.story = BattleStory::so_far(live, [blue, red]);
            self.playback.follow(&situation.story);
            self.pace.look_at(live, &situation.story.names);
        }
        situation.ask_the_commander();
        let is_same_turn = earlier.is_same_position(live);
        self.turn
            .take_if(|turn| !is_same_turn || !turn::units_to_order(situation).contains(&turn.unit()));
    }

    /// An order is made up when the battle waits for one, or is paused where the player may give one.
    fn open_or_close_turn(&mut self) {
        let is_at_rest = self.situation.waits_for_player || !self.pace.is_running();
        if self.playback.is_playing() || !is_at_rest {
            self.turn = None;
        } else if self.turn.is_none()
            && let Some(&unit) = turn::units_to_order(&self.situation).first()
        {
            self.turn = Some(TurnPane::new(&self.situation, unit));
            if self.pace.is_running() {
                self.tab = CommandTab::Turn;
            }
        }
    }

    fn title_ui(&self, ui: &mut Ui, actions: &mut Vec<Action>, requests: &mut Vec<CommandRequest>) {
        if self.situation.live.is_over() && !self.playback.is_playing() {
            if ui.add(primary(ui, "To the debrief")).clicked() {
                requests.push(CommandRequest::Finish);
            }
            return;
        }
        widgets::menu_button(ui, "Finish", |ui| {
            if ui.button("Have the commander fight the rest").clicked() {
                requests.push(CommandRequest::Finish);
            }
        });
        PickedMoments::ui(ui, actions);
    }

    fn map_ui(&mut self, ui: &mut Ui) {
        let Situation { live, story, .. } = &self.situation;
        let room = ui.max_rect();
        let is_running = self.pace.is_running() && !live.is_over() && self.turn.is_none();
        let frame = ReplayFrame::new(story, &self.playback).playing(is_running);
        let mut tokens = frame.tokens(ui, self.turn.as_ref().map(TurnPane::unit));
        let paths = match &self.turn {
            Some(turn) => turn.paths(&self.situation),
            None => frame.paths(),
        };
        let focus = self.turn.as_ref().and_then(|turn| turn.focus(&self.situation));
        let focus = focus.or_else(|| frame.focus(&paths));
        let ghost = self.turn.as_ref().and_then(|turn| turn.ghost(&tokens));
        tokens.extend(ghost);
        let board = story.timeline.board(&story.record, frame.step_shown());
        let scene = Scene {
            board: &board,
            environment: story.record.setup.environment,
            markers: Some(story.markers),
            tokens: &tokens,
            paths: &paths,
            marks: self.turn.as_ref().map_or(&[], TurnPane::marks),
        };
        let clicked = self.view.ui(ui, &scene, focus, |painter, projection| {
            if self.turn.is_none() {
                frame.draw_effects(painter, projection);
            }
        });

        let step = &story.timeline.steps()[self.playback.step()];
        if self.playback.is_playing() {
            moment_ui(ui, room, story, step.round, step.phase);
        } else {
            moment_ui(ui, room, story, live.state().round(), live.battle().phase());
        }
        let unit = clicked.token.and_then(|index| tokens[index].state).map(|unit| unit.id);
        if let Some(hex) = clicked.hex
            && let Some(turn) = &mut self.turn
        {
            turn.click(&self.situation, hex, unit);
            self.tab = CommandTab::Turn;
        } else if unit.is_some() {
            self.tab = CommandTab::Forces;
        }
    }

    fn panel_ui(
        &mut self,
        ui: &mut Ui,
        terms: &CampaignTerms,
        actions: &mut Vec<Action>,
        requests: &mut Vec<CommandRequest>,
    ) {
        let is_tall = ui.available_height() >= TALL_PANEL;
        let mut tabs = vec![
            (CommandTab::Forces, "Forces"),
            (CommandTab::Orders, "Orders"),
            (CommandTab::Turn, "By hand"),
        ];
        if !is_tall {
            tabs.push((CommandTab::Log, "Log"));
        } else if self.tab == CommandTab::Log {
            self.tab = CommandTab::Forces;
        }
        ui.horizontal(|ui| {
            tab_bar(ui, &mut self.tab, tabs);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if turn::take_back_ui(ui, &self.situation.live) {
                    requests.push(CommandRequest::Direct(Directive::TakeBack));
                    self.pace.pause();
                    self.tab = CommandTab::Turn;
                }
            });
        });
        self.news_ui(ui, terms);
        if is_tall {
            let [mut top, mut bottom] = widgets::stack(ui, LOG_HEIGHT);
            self.tab_ui(&mut top, terms, actions, requests);
            caption(&mut bottom, "Log");
            self.log_ui(&mut bottom);
        } else {
            self.tab_ui(ui, terms, actions, requests);
        }
    }

    fn tab_ui(
        &mut self,
        ui: &mut Ui,
        terms: &CampaignTerms,
        actions: &mut Vec<Action>,
        requests: &mut Vec<CommandRequest>,
    ) {
        let situation = &self.situation;
        let is_at_rest = !self.playback.is_playing() && (situation.waits_for_player || !self.pace.is_running());
        if self.tab != CommandTab::Orders || !is_at_rest {
            self.plan.rest();
        }
        match (self.tab, &mut self.turn) {
            (CommandTab::Forces, _) => forces::ui(ui, situation, self.playback.step(), actions, requests),
            (CommandTab::Orders, _) if situation.live.is_over() && is_at_rest => {
                ui.label(muted("The battle is over."));
            }
            (CommandTab::Orders, _) if is_at_rest => self.plan.ui(ui, situation, terms, requests),
            (CommandTab::Orders, _) => {
                ui.label(muted(
                    "Pause the battle to change your orders, and to see what the change is worth.",
                ));
            }
            (CommandTab::Turn, Some(turn)) => {
                if let Some(order) = turn.ui(ui, situation) {
                    requests.push(CommandRequest::Direct(Directive::Give(Box::new(order))));
                    self.pace.play();
                }
            }
            (CommandTab::Turn, None) => turn::idle_ui(ui, situation, is_at_rest, requests),
            (CommandTab::Log, _) => self.log_ui(ui),
        }
    }

    /// Says why the battle stands still, or that it does not.
    fn news_ui(&self, ui: &mut Ui, terms: &CampaignTerms) {
        let Situation { live, story, .. } = &self.situation;
        let (headline, more) = match &self.turn {
            _ if self.playback.is_playing() => ("The battle goes on".into(), String::new()),
            _ if live.is_over() => {
                let result = match story.winner() {
                    Some(LiveBattle::SIDE) => "Victory",
                    Some(_) => "Defeat",
                    None => "A draw",
                };
                (result.into(), story.ending())
            }
            Some(turn) if self.situation.waits_for_player => (
                format!("Your order for {}", self.situation.name(turn.unit())),
                self.pace.news(),
            ),
            _ if self.pace.is_running() => ("The battle goes on".into(), String::new()),
            _ if self.pace.has_played() => ("Paused".into(), self.pace.news()),
            _ => ("Paused".into(), FIRST_PAUSE.into()),
        };
        ui.add(Label::new(bold(headline).size(15.0)).truncate());
        if !more.is_empty() {
            ui.label(more);
        }
        if let Some(surprise) = live.surprise() {
            ui.label(widgets::tinted(surprise.words(), palette(ui).warning));
        }
        let is_won = live.is_over() && story.winner() == Some(LiveBattle::SIDE);
        if let Some(price) = &terms.price_of_leaving
            && live.is_overruled()
            && !is_won
        {
            ui.label(widgets::tinted(NO_FIGHT_YET, palette(ui).warning).small())
                .on_hover_text(price);
        }
    }

    fn log_ui(&mut self, ui: &mut Ui) {
        let step = self.playback.step();
        let has_moved = self.scrolled_to.replace(step) != Some(step);
        log::recent_ui(ui, &self.situation.story, step, has_moved);
    }
}
