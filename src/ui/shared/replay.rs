//! A recorded battle, played back on its map, and the parts of a debrief that lead into it.

pub(super) mod chances;
mod detail;
pub(super) mod forces;
pub(super) mod frame;
pub(super) mod log;
mod luck;
pub(super) mod playback;
mod save_page;
mod timeline;

use eframe::egui::{Align, Area, Button, Frame, Id, Key, Label, Layout, Margin, Rect, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use crate::battle::{Phase, Side, UnitId};
use crate::report::sheet::SheetUnit;
use crate::report::{BattlePage, BattleStory, Importance, Named, zone_news};

use crate::ui::map::{Focus, MapView, Scene, Token};

use crate::ui::shared::action::{Action, Trial};
use crate::ui::shared::record_sheet::RecordSheetDialog;
use crate::ui::theme::{GAP, RADIUS, palette};
use crate::ui::widgets::{self, bold, caption, chip, icon_button, muted, pane, pressed, primary, tab_bar, tall_card};
use chances::RoundChances;
use playback::Playback;

const TIMELINE_HEIGHT: f32 = 50.0;
const DETAIL_HEIGHT: f32 = 262.0;
/// In a room of this size or more, nothing is folded away or left out.
const ROOMY: Vec2 = vec2(1_000.0, 560.0);
/// A smaller picture of the field has no timeline beneath it.
const LEAST_HEIGHT_FOR_A_TIMELINE: f32 = 300.0;

pub struct ReplayViewer {
    story: BattleStory,
    header: ReplayHeader,
    is_open: bool,
    playback: Playback,
    view: MapView,
    /// The debrief's view of the field at the end of the battle.
    final_view: MapView,
    selected: Option<UnitId>,
    /// It matters only where there is no room for both the forces and the log.
    shows_forces: bool,
    /// The step that the round's log was last scrolled to.
    scrolled_to: Option<usize>,
    /// The debrief's log leaves out lighter lines.
    least_weight: Importance,
    chances: RoundChances,
}

/// What a battle is called, and what is said of it.
pub struct ReplayHeader {
    pub title: String,
    /// A sentence that says when and where it was fought.
    pub setting: String,
    /// A phrase such as "Victory in 13 rounds".
    pub outcome: String,
}

impl ReplayViewer {
    pub fn new(story: BattleStory, header: ReplayHeader) -> Self {
        Self {
            story,
            header,
            is_open: false,
            playback: Playback::default(),
            view: MapView::default(),
            final_view: MapView::default(),
            selected: None,
            shows_forces: false,
            scrolled_to: None,
            least_weight: Importance::Routine,
            chances: RoundChances::default(),
        }
    }

    /// Opens the replay and starts it, with nothing shown that has not happened yet.
    pub fn unseen(self) -> Self {
        Self {
            is_open: true,
            playback: Playback::unseen(),
            ..self
        }
    }

    pub fn story(&self) -> &BattleStory {
        &self.story
    }

    /// While the replay is open, [`Self::ui`] takes the debrief's place.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Covers all the window but its status bar, since the cash and the rail's marks would give the result away.
    pub fn full_window_ui(&mut self, ui: &Ui, actions: &mut Vec<Action>) {
        let room = ui.content_rect().with_max_y(ui.clip_rect().bottom());
        Area::new(Id::unique("theatre"))
            .fixed_pos(room.min)
            .constrain(false)
            .fade_in(false)
            .show(ui.ctx(), |ui| {
                ui.painter().rect_filled(room, 0.0, palette(ui).backdrop);
                self.ui(&mut ui.new_child(UiBuilder::new().max_rect(room.shrink(GAP))), actions);
                ui.advance_cursor_after_rect(room);
            });
    }

    pub fn ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        self.playback.tick(ui, &self.story);
        if self.selected.is_some() && pressed(ui, Key::Escape) {
            self.selected = None;
        }
        let before = (self.playback.step(), self.selected, self.is_open);
        let [mut main, mut side] = widgets::split(ui, if ui.available_width() >= ROOMY.x { 340.0 } else { 304.0 });
        tall_card(&mut main, |ui| {
            self.title_ui(ui, actions);
            let [mut map, mut transport] = widgets::stack(ui, TIMELINE_HEIGHT);
            self.map_ui(&mut map);
            transport.horizontal_centered(|ui| {
                self.playback.buttons_ui(ui, &self.story);
                // The chances of rounds that have not been seen would give the result away.
                if self.playback.furthest_seen().is_none() {
                    self.chances.button_ui(ui, &self.story.record);
                }
                if let Some(step) = timeline::ui(ui, &self.story, Some(&self.playback), &self.chances.shown()) {
                    self.playback.seek(step, &self.story);
                }
            });
        });
        tall_card(&mut side, |ui| self.side_ui(ui, actions));
        if before != (self.playback.step(), self.selected, self.is_open) {
            ui.request_repaint();
        }
    }

    fn title_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let is_revealed = self.playback.furthest_seen().is_none();
        widgets::title_bar(ui, &self.header.title.clone(), |ui| {
            let way_out = if is_revealed {
                "To the debrief"
            } else {
                "Show the result"
            };
            if ui.button(way_out).clicked() {
                self.is_open = false;
                self.selected = None;
                self.playback.reveal();
            }
            if is_revealed {
                if icon_button(ui, Icon::Share2, "Save as a page…", true).clicked() {
                    actions.push(self.save_page_action());
                }
                self.trial_ui(ui, actions);
                chip(ui, &self.header.outcome, palette(ui).muted).on_hover_text(self.story.ending());
            }
        });
    }

    fn trial_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let step = self.playback.step();
        let round = self.story.timeline.steps()[step].round.max(1);
        let hint = "Command a skirmish from the start of this round, with new dice. It changes nothing.";
        if ui
            .button(format!("Try from round {round}"))
            .on_hover_text(hint)
            .clicked()
        {
            self.playback.seek(step, &self.story);
            actions.push(Action::BeginTrial(Box::new(Trial {
                record: self.story.record.clone(),
                round,
                title: self.header.title.clone(),
                side_names: self.story.side_names.clone(),
            })));
        }
    }

    fn map_ui(&mut self, ui: &mut Ui) {
        let story = &self.story;
        let room = ui.max_rect();
        let frame = frame::ReplayFrame::new(story, &self.playback);
        let tokens = frame.tokens(ui, self.selected);
        let paths = frame.paths();
        let board = story.timeline.board(&story.record, frame.step_shown());
        let scene = Scene {
            board: &board,
            environment: story.record.setup.environment,
            markers: Some(story.markers),
            tokens: &tokens,
            paths: &paths,
            marks: &[],
        };
        let clicked = self.view.ui(ui, &scene, frame.focus(&paths), |painter, projection| {
            frame.draw_effects(painter, projection)
        });
        if let Some(unit) = clicked.token.and_then(|index| tokens[index].state) {
            self.selected = toggled(self.selected, unit.id);
        }
        let step = &story.timeline.steps()[self.playback.step()];
        moment_ui(ui, room, story, step.round, step.phase);
    }

    fn side_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let story = &self.story;
        let step = self.playback.step();
        let is_roomy = ui.available_height() >= ROOMY.y;
        let mut top = ui.new_child(UiBuilder::new().id_salt("side"));
        let mut picked = None;
        if is_roomy {
            let [rest, mut bottom] = widgets::stack(&mut top, forces::height(story));
            picked = forces::ui(&mut bottom, story, step, self.selected);
            top = rest;
        }
        let mut step_asked_for = None;
        if let Some(unit) = self.selected {
            match forces::sheet_ui(&mut top, story, step, unit) {
                Some(forces::SheetRequest::Close) => self.selected = None,
                Some(forces::SheetRequest::InFull) => {
                    let unit = SheetUnit::in_story(story, story.timeline.unit(unit, step));
                    actions.push(RecordSheetDialog::new(unit).into());
                    // Going to the present step stops the replay there, behind the sheet.
                    step_asked_for = Some(step);
                }
                Some(forces::SheetRequest::GoToStep(step)) => {
                    step_asked_for = Some(step);
                    self.selected = None;
                }
                None => {}
            }
        } else {
            let room = top.max_rect();
            let divide = room.top() + DETAIL_HEIGHT.min(room.height() * 0.6);
            detail::ui(&mut pane(&mut top, "detail", room.with_max_y(divide)), story, step);
            let list = &mut pane(&mut top, "list", room.with_min_y(divide + 4.0));
            list.horizontal(|ui| {
                if is_roomy {
                    caption(ui, &format!("Round {}", story.timeline.steps()[step].round.max(1)));
                } else {
                    tab_bar(ui, &mut self.shows_forces, [(false, "This round"), (true, "Forces")]);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.playback.rounds_ui(ui, story)
                });
            });
            if self.shows_forces && !is_roomy {
                picked = forces::ui(list, story, step, None);
            } else {
                let has_moved = self.scrolled_to.replace(step) != Some(step);
                step_asked_for = log::round_ui(list, story, step, self.playback.furthest_seen(), has_moved);
            }
        }
        if let Some(step) = step_asked_for {
            self.playback.seek(step, story);
        }
        if let Some(unit) = picked {
            self.selected = toggled(self.selected, unit);
        }
    }

    /// Opens the replay at the step that holds the last of so many events.
    pub fn open_after_events(&mut self, ui: &Ui, events: usize) {
        let timeline = &self.story.timeline;
        let step = timeline.steps().partition_point(|step| step.events.end < events);
        self.open_at(ui, step.min(timeline.last_step()));
    }

    fn open_at(&mut self, ui: &Ui, step: usize) {
        self.is_open = true;
        self.scrolled_to = None;
        self.playback.seek(step, &self.story);
        ui.request_repaint();
    }

    /// Shows the field at the end, with the ways into the replay.
    pub fn field_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            if ui.add(primary(ui, "Watch the replay")).clicked() {
                self.open_at(ui, 0);
                self.playback.play(&self.story);
            }
            if ui
                .add(Button::new("Save as a page…"))
                .on_hover_text("One HTML file, to share.")
                .clicked()
            {
                actions.push(self.save_page_action());
            }
        });
        let mut map = ui.new_child(
            UiBuilder::new()
                .id_salt("field")
                .max_rect(ui.available_rect_before_wrap()),
        );
        if map.available_height() >= LEAST_HEIGHT_FOR_A_TIMELINE {
            let [top, mut bottom] = widgets::stack(&mut map, TIMELINE_HEIGHT);
            if let Some(step) = timeline::ui(&mut bottom, &self.story, None, &self.chances.shown()) {
                self.open_at(ui, step);
            }
            map = top;
        }
        let tokens = frame::tokens_at_the_end(&self.story).map(|token| frame::with_sprite(ui, &self.story, token));
        let clicked = at_the_end(&self.story, tokens.collect(), |scene| {
            let focus = Focus::on(scene.tokens.iter().map(|token| token.place));
            self.final_view
                .ui(&mut map, scene, focus, |_, _| {})
                .token
                .and_then(|index| Some(scene.tokens[index].state?.id))
        });
        if clicked.is_some() {
            self.selected = clicked;
            self.open_at(ui, self.story.timeline.last_step());
        }
    }

    /// Shows what goes beside the debrief's tabs: the log's filter while the log is in view, or else a word on the
    /// dice.
    pub fn aside_ui(&mut self, ui: &mut Ui, shows_log: bool) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if shows_log {
                log::filter_ui(ui, &mut self.least_weight);
            } else {
                let [headline, moral] = &self.story.dice_verdict;
                ui.add(Label::new(muted(headline)).truncate()).on_hover_text(moral);
            }
        });
    }

    /// Shows the whole log. A line opens the replay at its moment.
    pub fn log_ui(&mut self, ui: &mut Ui) {
        if let Some(step) = log::whole_ui(ui, &self.story, self.least_weight) {
            self.open_at(ui, step);
        }
    }

    /// Shows what became of one side's units.
    pub fn fates_ui(&self, ui: &mut Ui, actions: &mut Vec<Action>, side: Side) {
        forces::fates_ui(ui, actions, &self.story, side);
    }

    /// Shows hits against expected hits.
    pub fn luck_ui(&self, ui: &mut Ui) {
        luck::ui(ui, &self.story);
    }

    fn save_page_action(&self) -> Action {
        let story = &self.story;
        let ReplayHeader { title, setting, .. } = &self.header;
        let page = BattlePage {
            story,
            title,
            setting,
            map: &at_the_end(story, frame::tokens_at_the_end(story).collect(), |scene| {
                scene.picture()
            }),
        };
        save_page::dialog(title, page.to_string()).into()
    }
}

/// Names the round and the phase in the top left corner of a map, with any news of a zone.
pub(super) fn moment_ui(ui: &mut Ui, map: Rect, story: &BattleStory, round: u8, phase: Phase) {
    let moment = match round {
        0 => "Before the first round".into(),
        round => format!("Round {round} · {}", phase.words()),
    };
    let sides = Side::BOTH.map(|side| story.side_name(side));
    let zone = zone_news(&story.record, round.saturating_sub(1), sides);
    let plate = Frame::NONE
        .fill(palette(ui).card)
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(9, 4));
    plate.show(&mut ui.new_child(UiBuilder::new().max_rect(map.shrink(6.0))), |ui| {
        ui.label(bold(moment));
        if let Some(zone) = zone {
            ui.label(zone);
        }
    });
}

/// A click on the unit that is selected clears the selection.
fn toggled(selected: Option<UnitId>, clicked: UnitId) -> Option<UnitId> {
    if selected == Some(clicked) { None } else { Some(clicked) }
}

fn at_the_end<R>(story: &BattleStory, tokens: Vec<Token>, show: impl FnOnce(&Scene) -> R) -> R {
    let board = story.timeline.board(&story.record, story.timeline.last_step());
    show(&Scene {
        board: &board,
        environment: story.record.setup.environment,
        markers: Some(story.markers),
        tokens: &tokens,
        paths: &[],
        marks: &[],
    })
}
