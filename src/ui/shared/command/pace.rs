//! Whether a commanded battle plays on by itself, the moments at which it pauses, and its odds round by round.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Context, Id, Key, PopupCloseBehavior, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use strum::VariantArray;

use super::Situation;
use super::odds::PositionInput;
use crate::report::{Moment, MomentWatch, Named, chance_in_brief};
use crate::resolve::{Chance, LiveBattle, MomentKind};
use crate::ui::background::{ForecastState, Forecaster};
use crate::ui::shared::action::{Action, Preference};
use crate::ui::shared::replay::chances::{self, RoundChance};
use crate::ui::shared::replay::playback::Playback;
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets::{bold, muted, pressed, primary};

/// These are enough to tell a swing, and few enough to be done while a round's first moves are shown.
const RUNS_FOR_A_ROUND: u64 = 100;
/// The plot is this many rounds long, or a multiple.
const ROUNDS_SHOWN: u8 = 10;

pub struct Pace {
    is_running: bool,
    has_played: bool,
    watch: MomentWatch,
    /// They have happened, and the map has yet to show them.
    unshown: Vec<Moment>,
    /// Why it has paused.
    news: String,
    /// The battle at the start of the latest round.
    round_start: Arc<PositionInput<RUNS_FOR_A_ROUND>>,
    gauge: Forecaster<PositionInput<RUNS_FOR_A_ROUND>>,
    is_round_weighed: bool,
    chances: BTreeMap<u8, Chance>,
}

/// The moments that the player has picked. They hold for every battle, so egui's context carries them, as it does the theme.
#[derive(Clone, Default)]
pub struct PickedMoments(BTreeSet<MomentKind>);

impl PickedMoments {
    pub fn set(context: &Context, moments: BTreeSet<MomentKind>) {
        context.data_mut(|data| {
            data.insert_temp(Id::NULL, Self(moments));
        });
    }

    fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub(super) fn ui(ui: &mut Ui, actions: &mut Vec<Action>) {
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Pause at…").config(config).ui(ui, |ui| {
            let Self(mut picked) = Self::of(ui.ctx());
            for &kind in MomentKind::VARIANTS {
                let mut is_picked = picked.contains(&kind);
                if !ui.checkbox(&mut is_picked, kind.words()).changed() {
                    continue;
                }
                if is_picked {
                    picked.insert(kind);
                } else {
                    picked.remove(&kind);
                }
                actions.push(Action::SetPreference(Preference::Pauses(picked.clone())));
            }
        });
    }
}

impl Pace {
    pub fn new(live: &Arc<LiveBattle>) -> Self {
        Self {
            is_running: false,
            has_played: false,
            watch: MomentWatch::new(live),
            unshown: Vec::new(),
            news: String::new(),
            round_start: Arc::new(PositionInput(live.clone())),
            gauge: Forecaster::default(),
            is_round_weighed: false,
            chances: BTreeMap::new(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn has_played(&self) -> bool {
        self.has_played
    }

    pub fn news(&self) -> String {
        self.news.clone()
    }

    pub fn play(&mut self) {
        self.is_running = true;
        self.has_played = true;
        self.news.clear();
    }

    pub fn pause(&mut self) {
        self.is_running = false;
    }

    pub fn may_play_on(&self, live: &LiveBattle) -> bool {
        self.is_running && self.is_round_weighed && !live.is_over()
    }

    /// Takes in a battle in which something has happened.
    pub fn look_at(&mut self, live: &Arc<LiveBattle>, names: &[String]) {
        self.unshown.extend(self.watch.look(live, names));
        if live.state().round() != self.round() {
            self.round_start = Arc::new(PositionInput(live.clone()));
            self.is_round_weighed = false;
        }
    }

    fn round(&self) -> u8 {
        self.round_start.0.state().round()
    }

    /// Nothing is told until the map has caught up with the battle. Returns whether it has just paused by itself.
    pub fn update(&mut self, context: &Context, live: &LiveBattle, is_caught_up: bool) -> bool {
        let input = (!live.is_over()).then(|| self.round_start.clone());
        self.gauge.update(context, input);
        if !is_caught_up {
            return false;
        }
        let PickedMoments(picked) = PickedMoments::of(context);
        let chance = self.gauge.figures().map(|odds| odds.chance_to_win());
        if let Some(chance) = chance {
            self.chances.insert(self.round(), chance);
        }
        if !self.is_round_weighed {
            let is_known = self.gauge.state() != Some(&ForecastState::Running);
            if is_known && let Some(chance) = chance {
                self.unshown.extend(self.watch.weigh(chance));
            }
            // The battle waits for the figure only if it may have to pause for it.
            self.is_round_weighed = is_known || !picked.contains(&MomentKind::Swing);
        }

        let moments = self.unshown.drain(..).filter(|moment| picked.contains(&moment.kind));
        let sentences: Vec<_> = moments.map(|moment| moment.sentence).collect();
        if sentences.is_empty() || live.is_over() {
            return false;
        }
        if !self.news.is_empty() {
            self.news.push(' ');
        }
        self.news += &sentences.join(" ");
        std::mem::replace(&mut self.is_running, false)
    }

    /// Shows Play or Pause, the speed and the odds. `hindrance` says why the battle may not go on, if it may not.
    pub fn ui(&mut self, ui: &mut Ui, situation: &Situation, playback: &mut Playback, hindrance: Option<&str>) {
        ui.spacing_mut().item_spacing.x = 6.0;
        let is_at_rest = !playback.is_playing();
        let hindrance = match hindrance {
            _ if is_at_rest && situation.live.is_over() => Some("The battle is over."),
            _ if is_at_rest && situation.waits_for_player => {
                Some("It waits for your order, or for the unit to be handed back.")
            }
            other => other,
        };
        let is_moving = hindrance.is_none() && (self.is_running || !is_at_rest);
        let button = primary(ui, if is_moving { "Pause" } else { "Play" }).min_size(vec2(64.0, 0.0));
        let button = ui.add_enabled(hindrance.is_none(), button).on_hover_text("Space");
        // Space is also how a button that has the focus is pressed.
        let is_pressed = ui.memory(|memory| memory.focused().is_none()) && pressed(ui, Key::Space);
        if button.on_disabled_hover_text(hindrance.unwrap_or_default()).clicked() || is_pressed && hindrance.is_none() {
            if is_moving {
                self.pause();
                playback.seek(usize::MAX, &situation.story);
            } else {
                self.play();
            }
            ui.request_repaint();
        }
        playback.speed_ui(ui);
        self.odds_ui(ui, situation, is_moving);
    }

    fn odds_ui(&self, ui: &mut Ui, situation: &Situation, is_moving: bool) {
        let chances: Vec<RoundChance> = self.chances.iter().map(|(&round, &chance)| (round, chance)).collect();
        ui.allocate_ui(vec2(92.0, ui.available_height()), |ui| {
            ui.vertical(|ui| {
                ui.set_width(92.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space(5.0);
                let latest = chances
                    .last()
                    .map_or("–".into(), |&(_, chance)| chance_in_brief(chance));
                ui.label(bold(latest).size(15.0));
                ui.label(muted("chance to win").small());
            });
        });

        let (room, response) = ui.allocate_exact_size(ui.available_size().max(Vec2::splat(20.0)), Sense::hover());
        let is_busy = is_moving || self.gauge.state() == Some(&ForecastState::Running);
        let role = if is_busy { Role::ProgressIndicator } else { Role::Image };
        response.widget_info(|| WidgetInfo::labeled(role, true, "The chance of winning, round by round"));
        let rounds = (self.round() / ROUNDS_SHOWN + 1).saturating_mul(ROUNDS_SHOWN);
        let area = room.shrink2(vec2(8.0, 6.0));
        let painter = ui.painter_at(room);
        painter.rect_filled(room, RADIUS, palette(ui).well);
        chances::grid(ui, &painter, room, area, rounds);
        chances::curve(ui, &painter, area, rounds, &chances);
        if let Some(pointer) = response.hover_pos() {
            let round = (pointer.x - area.left()) / area.width() * f32::from(rounds) + 1.5;
            if let Some(&chance) = chances.iter().rfind(|(other, _)| f32::from(*other) <= round) {
                let side = situation.story.side_name(LiveBattle::SIDE);
                response.on_hover_ui_at_pointer(|ui| chances::explain_ui(ui, side, chance));
            }
        }
    }
}
