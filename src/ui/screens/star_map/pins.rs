//! The force and its offers on the map: their routes, their pins, and the days and the fare of each.

use eframe::egui::{CursorIcon, Painter, Pos2, Rect, Role, Sense, Ui, WidgetInfo};

use super::camera::StarView;
use super::inks::{Inks, inks};
use super::names::Typesetter;
use super::plans::{ChartedJob, ForcePlans};
use super::symbols;
use crate::ui::widgets::{bold, muted};
use crate::universe::SystemId;

/// A pin leans by the first of these, in radians, that keeps it clear of the others.
const LEANS: [f32; 6] = [0.0, 1.57, -1.57, 2.3, -2.3, 3.1];
/// From this many points for each light year, there is room for the days and the fare of every offer.
const TAGS_SCALE: f32 = 1.3;

pub struct MapPins<'a> {
    view: StarView,
    selected: Option<&'a SystemId>,
    pins: Vec<MapPin<'a>>,
}

struct MapPin<'a> {
    subject: PinSubject<'a>,
    foot: Pos2,
    head: Rect,
}

#[derive(Clone, Copy)]
enum PinSubject<'a> {
    Force(&'a ForcePlans),
    Job(&'a ChartedJob),
}

/// `chosen` is the way to the world that is selected. Returns the points of the route that is drawn in full.
pub fn routes(painter: &Painter, plans: &ForcePlans, chosen: &[Pos2], view: StarView, inks: &Inks) -> Vec<Pos2> {
    let on_screen = |stops: &[Pos2]| Vec::from_iter(stops.iter().map(|&stop| view.to_screen(stop)));
    for job in &plans.jobs {
        symbols::possible_route(painter, &on_screen(&job.stops), view.room, inks);
    }
    let mut ahead = chosen;
    if let Some(journey) = &plans.journey {
        symbols::route(painter, &on_screen(&journey.behind), inks.faint, inks);
        ahead = &journey.ahead;
    }
    let points = on_screen(ahead);
    symbols::route(painter, &points, inks.route, inks);
    points
}

impl<'a> MapPins<'a> {
    /// With no `plans`, there are no pins.
    pub fn of(plans: Option<&'a ForcePlans>, view: StarView, selected: Option<&'a SystemId>) -> Self {
        let mut pins = Self {
            view,
            selected,
            pins: Vec::new(),
        };
        if let Some(plans) = plans {
            pins.add(PinSubject::Force(plans), plans.force);
            for job in &plans.jobs {
                if let Some(place) = job.place {
                    pins.add(PinSubject::Job(job), place);
                }
            }
        }
        pins
    }

    fn add(&mut self, subject: PinSubject<'a>, place: Pos2) {
        let foot = self.view.to_screen(place);
        let heads = LEANS.map(|lean| symbols::pin_head(foot, lean));
        let is_clear = |&head: &Rect| !self.heads().any(|other| other.intersects(head));
        let head = heads.into_iter().find(is_clear).unwrap_or(heads[0]);
        if self.view.room.contains_rect(head) {
            self.pins.push(MapPin { subject, foot, head });
        }
    }

    /// Drops the pins that would lie under the map's controls.
    pub fn clear_of(mut self, covered: &[Rect]) -> Self {
        self.pins
            .retain(|pin| !covered.iter().any(|area| area.intersects(pin.head)));
        self
    }

    pub fn heads(&self) -> impl Iterator<Item = Rect> {
        self.pins.iter().map(|pin| pin.head)
    }

    /// Whether this world has a pin, and the view is close enough to name it for that.
    pub fn is_on(&self, world: &SystemId) -> bool {
        self.view.scale >= TAGS_SCALE && self.pins.iter().any(|pin| pin.subject.world() == world)
    }

    pub fn tag_selected(&self, typesetter: &mut Typesetter) {
        for pin in &self.pins {
            match pin.subject {
                PinSubject::Job(job) if self.is_selected(job) => typesetter.tag(pin.head, &job.passage, true),
                PinSubject::Force(plans) if let Some(journey) = &plans.journey => {
                    typesetter.tag(pin.head, &journey.time_left, true);
                }
                _ => {}
            }
        }
    }

    pub fn tag_others(&self, typesetter: &mut Typesetter) {
        for pin in &self.pins {
            if let PinSubject::Job(job) = pin.subject
                && self.view.scale >= TAGS_SCALE
                && !self.is_selected(job)
            {
                typesetter.tag(pin.head, &job.passage, false);
            }
        }
    }

    /// Returns the world whose pin was clicked.
    pub fn ui(&self, ui: &Ui, painter: &Painter) -> Option<SystemId> {
        let inks = inks(ui);
        let mut clicked = None;
        for (index, pin) in self.pins.iter().enumerate().rev() {
            let centre = pin.head.center();
            let (title, note) = match pin.subject {
                PinSubject::Job(job) => {
                    let is_selected = self.is_selected(job);
                    symbols::pin_point(
                        painter,
                        pin.foot,
                        centre,
                        symbols::offer_colour(is_selected, inks),
                        inks,
                    );
                    symbols::offer(painter, centre, job.number, is_selected, inks);
                    (job.title.as_str(), &job.passage)
                }
                PinSubject::Force(plans) => {
                    symbols::pin_point(painter, pin.foot, centre, inks.own, inks);
                    symbols::force(painter, centre, inks);
                    ("Your force", &plans.whereabouts)
                }
            };
            let response = ui.interact(pin.head, ui.scope_id().with(("pin", index)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Pin: {title}")));
            let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
                ui.label(bold(title));
                ui.label(muted(note));
            });
            if response.clicked() {
                clicked = Some(pin.subject.world().clone());
            }
        }
        clicked
    }

    fn is_selected(&self, job: &ChartedJob) -> bool {
        self.selected == Some(&job.world)
    }
}

impl<'a> PinSubject<'a> {
    fn world(self) -> &'a SystemId {
        match self {
            Self::Force(plans) => &plans.bound_for,
            Self::Job(job) => &job.world,
        }
    }
}
