//! A recorded battle, played back on its map, and the parts of a debrief that lead into it.

mod clock;
mod detail;
mod forces;
mod log;
mod luck;
mod share;
mod stage;
mod timeline;

use eframe::egui::{Align, Area, Button, Frame, Id, Key, Label, Layout, Margin, Ui, UiBuilder};
use lucide_icons::Icon;

use crate::battle::{Side, UnitId};
use crate::report::{BattlePage, Named, Story, Weight};
use crate::ui::map::{Focus, Scene, Token, View};
use crate::ui::shared::action::Action;
use crate::ui::theme::{GAP, RADIUS, palette};
use crate::ui::widgets::{self, bold, caption, chip, icon_button, muted, pane, pressed, primary, segments, tall_card};
use clock::Clock;

const TIMELINE_HEIGHT: f32 = 50.0;
const DETAIL_HEIGHT: f32 = 262.0;
/// From this much room, nothing is folded away or left out.
const ROOMY: [f32; 2] = [1_000.0, 560.0];
/// A smaller picture of the field has no timeline beneath it.
const LEAST_FOR_A_TIMELINE: f32 = 300.0;

pub struct Replay {
    story: Story,
    header: ReplayHeader,
    is_open: bool,
    clock: Clock,
    view: View,
    /// Of the field at the end, in the debrief.
    still: View,
    selected: Option<UnitId>,
    /// Where there is room for only one of the forces and the log.
    shows_forces: bool,
    /// The step that the round's log was last scrolled to.
    scrolled_to: Option<usize>,
    /// The debrief's log leaves out lighter lines.
    least: Weight,
}

/// What a battle is called, and what is said of it.
pub struct ReplayHeader {
    pub title: String,
    /// When and where.
    pub setting: String,
    /// "Victory in 13 rounds".
    pub outcome: String,
}

impl Replay {
    pub fn new(story: Story, header: ReplayHeader) -> Self {
        Self {
            story,
            header,
            is_open: false,
            clock: Clock::default(),
            view: View::default(),
            still: View::default(),
            selected: None,
            shows_forces: false,
            scrolled_to: None,
            least: Weight::Routine,
        }
    }

    /// Open and playing, with nothing shown that has not happened yet.
    pub fn unseen(self) -> Self {
        Self {
            is_open: true,
            clock: Clock::unseen(),
            ..self
        }
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// While it is, [`Self::ui`] takes the debrief's place.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Over all the window but the strip along its bottom, since the cash and the rail's marks would tell the result.
    pub fn theatre_ui(&mut self, ui: &Ui, actions: &mut Vec<Action>) {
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
        self.clock.tick(ui, &self.story);
        self.selected.take_if(|_| pressed(ui, Key::Escape));
        let before = (self.clock.step(), self.selected, self.is_open);
        let [mut main, mut side] = widgets::split(ui, if ui.available_width() >= ROOMY[0] { 340.0 } else { 304.0 });
        tall_card(&mut main, |ui| {
            self.title_ui(ui, actions);
            let [mut map, mut transport] = widgets::stack(ui, TIMELINE_HEIGHT);
            self.map_ui(&mut map);
            transport.horizontal_centered(|ui| {
                self.clock.buttons_ui(ui, &self.story);
                if let Some(step) = timeline::ui(ui, &self.story, Some(&self.clock)) {
                    self.clock.seek(step, &self.story);
                }
            });
        });
        tall_card(&mut side, |ui| self.side_ui(ui));
        if before != (self.clock.step(), self.selected, self.is_open) {
            ui.request_repaint();
        }
    }

    fn title_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let is_revealed = self.clock.horizon().is_none();
        widgets::title_bar(ui, &self.header.title.clone(), |ui| {
            if ui
                .button(if is_revealed {
                    "To the debrief"
                } else {
                    "Show the result"
                })
                .clicked()
            {
                (self.is_open, self.selected) = (false, None);
                self.clock.reveal();
            }
            if is_revealed {
                if icon_button(ui, Icon::Share2, "Save as a page…", true).clicked() {
                    actions.push(self.share());
                }
                chip(ui, &self.header.outcome, palette(ui).muted).on_hover_text(self.story.ending());
            }
        });
    }

    fn map_ui(&mut self, ui: &mut Ui) {
        let (story, room) = (&self.story, ui.max_rect());
        let stage = stage::Stage::new(story, &self.clock);
        let (tokens, trails) = (stage.tokens(self.selected), stage.trails());
        let board = story.reel.board(&story.record, stage.step_shown());
        let scene = Scene {
            board: &board,
            landmarks: Some(story.landmarks),
            tokens: &tokens,
            trails: &trails,
        };
        let clicked = self.view.ui(ui, &scene, stage.focus(&trails), |painter, lens| {
            stage.effects(painter, lens)
        });
        if let Some(unit) = clicked.and_then(|index| tokens[index].state) {
            self.selected = Some(unit.id).filter(|_| self.selected != Some(unit.id));
        }
        let step = &story.reel.steps()[self.clock.step()];
        let moment = match step.round {
            0 => "Before the first round".into(),
            round => format!("Round {round} · {}", step.phase.words()),
        };
        let plate = Frame::NONE
            .fill(palette(ui).card)
            .corner_radius(RADIUS)
            .inner_margin(Margin::symmetric(9, 4));
        plate.show(&mut ui.new_child(UiBuilder::new().max_rect(room.shrink(6.0))), |ui| {
            ui.label(bold(moment))
        });
    }

    fn side_ui(&mut self, ui: &mut Ui) {
        let (story, step) = (&self.story, self.clock.step());
        let is_roomy = ui.available_height() >= ROOMY[1];
        let mut top = ui.new_child(UiBuilder::new().id_salt("side"));
        let mut picked = None;
        if is_roomy {
            let [rest, mut bottom] = widgets::stack(&mut top, forces::height(story));
            picked = forces::ui(&mut bottom, story, step, self.selected);
            top = rest;
        }
        let mut sought = None;
        if let Some(unit) = self.selected {
            match forces::sheet_ui(&mut top, story, step, unit) {
                Some(forces::Wish::Close) => self.selected = None,
                Some(forces::Wish::See(step)) => (sought, self.selected) = (Some(step), None),
                None => {}
            }
        } else {
            let room = top.max_rect();
            let divide = room.top() + DETAIL_HEIGHT.min(room.height() * 0.6);
            detail::ui(&mut pane(&mut top, "detail", room.with_max_y(divide)), story, step);
            let list = &mut pane(&mut top, "list", room.with_min_y(divide + 4.0));
            list.horizontal(|ui| {
                if is_roomy {
                    caption(ui, &format!("Round {}", story.reel.steps()[step].round.max(1)));
                } else {
                    let tabs = [(false, "This round".into()), (true, "Forces".into())];
                    self.shows_forces = segments(ui, self.shows_forces, tabs).unwrap_or(self.shows_forces);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.clock.rounds_ui(ui, story)
                });
            });
            if self.shows_forces && !is_roomy {
                picked = forces::ui(list, story, step, None);
            } else {
                let has_moved = self.scrolled_to.replace(step) != Some(step);
                sought = log::round_ui(list, story, step, self.clock.horizon(), has_moved);
            }
        }
        if let Some(step) = sought {
            self.clock.seek(step, story);
        }
        if picked.is_some() {
            self.selected = picked.filter(|_| self.selected != picked);
        }
    }

    fn open_at(&mut self, ui: &Ui, step: usize) {
        (self.is_open, self.scrolled_to) = (true, None);
        self.clock.seek(step, &self.story);
        ui.request_repaint();
    }

    /// The field at the end, with the ways into the replay.
    pub fn field_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            if ui.add(primary(ui, "Watch the replay")).clicked() {
                self.open_at(ui, 0);
                self.clock.play(&self.story);
            }
            if ui
                .add(Button::new("Save as a page…"))
                .on_hover_text("One HTML file, to share.")
                .clicked()
            {
                actions.push(self.share());
            }
        });
        let mut map = ui.new_child(
            UiBuilder::new()
                .id_salt("field")
                .max_rect(ui.available_rect_before_wrap()),
        );
        if map.available_height() >= LEAST_FOR_A_TIMELINE {
            let [top, mut bottom] = widgets::stack(&mut map, TIMELINE_HEIGHT);
            if let Some(step) = timeline::ui(&mut bottom, &self.story, None) {
                self.open_at(ui, step);
            }
            map = top;
        }
        let clicked = at_the_end(&self.story, |scene| {
            let focus = Focus::on(scene.tokens.iter().map(|token| token.place));
            self.still
                .ui(&mut map, scene, focus, |_, _| {})
                .and_then(|index| Some(scene.tokens[index].state?.id))
        });
        if clicked.is_some() {
            self.selected = clicked;
            self.open_at(ui, self.story.reel.last());
        }
    }

    /// Beside the debrief's tabs: the log's filter while that shows, or else a word on the dice.
    pub fn aside_ui(&mut self, ui: &mut Ui, shows_log: bool) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if shows_log {
                log::filter_ui(ui, &mut self.least);
            } else {
                let [headline, moral] = &self.story.fortune;
                ui.add(Label::new(muted(headline)).truncate()).on_hover_text(moral);
            }
        });
    }

    /// The whole log. A line opens the replay at its moment.
    pub fn log_ui(&mut self, ui: &mut Ui) {
        if let Some(step) = log::whole_ui(ui, &self.story, self.least) {
            self.open_at(ui, step);
        }
    }

    /// What became of one side's units.
    pub fn fates_ui(&self, ui: &mut Ui, side: Side) {
        forces::fates_ui(ui, &self.story, side);
    }

    /// Hits against expected hits.
    pub fn luck_ui(&self, ui: &mut Ui) {
        luck::ui(ui, &self.story);
    }

    fn share(&self) -> Action {
        let (story, ReplayHeader { title, setting, .. }) = (&self.story, &self.header);
        let page = BattlePage {
            story,
            title,
            setting,
            map: &at_the_end(story, |scene| scene.picture()),
        };
        share::dialog(title, page.to_string()).into()
    }
}

fn at_the_end<R>(story: &Story, show: impl FnOnce(&Scene) -> R) -> R {
    let units = story.reel.units(story.reel.last()).filter(|unit| unit.is_on_field());
    let tokens: Vec<_> = units.map(|unit| Token::of(story, unit)).collect();
    let board = story.reel.board(&story.record, story.reel.last());
    show(&Scene {
        board: &board,
        landmarks: Some(story.landmarks),
        tokens: &tokens,
        trails: &[],
    })
}
