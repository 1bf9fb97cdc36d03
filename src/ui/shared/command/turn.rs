//! The order that is due for a unit which the player has taken over.

use eframe::egui::{Button, Key, Label, Ui};

use super::advice::Advice;
use super::firing::FireDraft;
use super::moving::MoveDraft;
use super::{CommandRequest, Situation, striking};
use crate::battle::{Combatant, Decision, Order, StrikeOrder, UnitId};
use crate::board::Coord;
use crate::report::{Named, count, state_of};
use crate::resolve::{Control, Directive, LiveBattle};
use crate::ui::map::{Focus, HexMark, MovePath, Token, place};
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::{self, choice, muted, pressed, primary, sentence};

/// The map takes in the enemies that are within this many hexes of the unit.
const HEXES_IN_VIEW: i16 = 14;
const GHOST_OPACITY: f32 = 0.7;

pub struct TurnPane {
    unit: UnitId,
    draft: Draft,
    /// It is `None` until it is asked for.
    advice: Option<Advice>,
}

enum Draft {
    Move(Box<MoveDraft>),
    Fire(Box<FireDraft>),
    Strike(Option<StrikeOrder>),
}

/// The player's units that could be given the order that is due. The commander's choice among them comes first.
pub fn units_to_order(situation: &Situation) -> Vec<UnitId> {
    let live = &situation.live;
    let mut units = Vec::from_iter(situation.advised.as_ref().map(Order::unit));
    if let Some(Order::Move(next, _)) = situation.advised {
        units.extend(live.view().waiting().map(|unit| unit.id).filter(|&unit| unit != next));
    }
    units.retain(|&unit| live.control_of(unit) != Control::Commander);
    units
}

impl TurnPane {
    pub fn new(situation: &Situation, unit: UnitId) -> Self {
        let live = &situation.live;
        let draft = match live.battle().pending() {
            Some(Decision::Move { .. }) => Draft::Move(Box::new(MoveDraft::new(live, unit))),
            Some(Decision::Fire { .. }) => Draft::Fire(Box::new(FireDraft::new(live, unit))),
            Some(Decision::Strike { .. }) | None => Draft::Strike(None),
        };
        Self {
            unit,
            draft,
            advice: None,
        }
    }

    pub fn unit(&self) -> UnitId {
        self.unit
    }

    fn order(&self) -> Order {
        match &self.draft {
            Draft::Move(draft) => Order::Move(self.unit, draft.order().clone()),
            Draft::Fire(draft) => Order::Fire(self.unit, draft.order().clone()),
            Draft::Strike(blow) => Order::Strike(self.unit, *blow),
        }
    }

    fn load(&mut self, live: &LiveBattle, order: Order) {
        match (&mut self.draft, order) {
            (Draft::Move(draft), Order::Move(_, order)) => draft.try_order(live, order),
            (Draft::Fire(draft), Order::Fire(_, order)) => draft.load(order),
            (Draft::Strike(blow), Order::Strike(_, order)) => *blow = order,
            _ => {}
        }
    }

    /// Takes a click on the map, on this hex and perhaps on a unit in it.
    pub fn click(&mut self, situation: &Situation, hex: Coord, unit: Option<UnitId>) {
        let live = &situation.live;
        match (&mut self.draft, unit) {
            (Draft::Move(_), Some(other)) if other != self.unit && units_to_order(situation).contains(&other) => {
                *self = Self::new(situation, other);
            }
            (Draft::Move(draft), _) => draft.go_to(live, hex),
            (Draft::Fire(draft), Some(target)) => draft.aim_at(live, target),
            _ => {}
        }
    }

    pub fn marks(&self) -> &[HexMark] {
        match &self.draft {
            Draft::Move(draft) => draft.marks(),
            Draft::Fire(_) | Draft::Strike(_) => &[],
        }
    }

    pub fn paths(&self, situation: &Situation) -> Vec<MovePath> {
        let mut paths = self.advice.as_ref().map(Advice::paths).unwrap_or_default();
        match &self.draft {
            Draft::Move(draft) => paths.push(draft.path()),
            Draft::Fire(draft) => paths.extend(draft.lines_of_fire(&situation.live)),
            Draft::Strike(_) => {}
        }
        paths
    }

    /// The unit's token where its move would end, if that changes anything.
    pub fn ghost<'a>(&self, tokens: &[Token<'a>]) -> Option<Token<'a>> {
        let Draft::Move(draft) = &self.draft else { return None };
        let token = tokens
            .iter()
            .find(|token| token.state.is_some_and(|unit| unit.id == self.unit))?;
        let end = draft.end();
        let unit = token.state?;
        if (end.position, end.prone) == (unit.position, unit.is_prone) {
            return None;
        }
        Some(Token {
            place: place(end.position.hex),
            heading: end.position.facing.index() as f32,
            tilt: end.prone.into(),
            opacity: GHOST_OPACITY,
            is_selected: false,
            state: None,
            ..token.clone()
        })
    }

    /// The unit, all that it can get to, and the enemies that matter to it. A fighter can go anywhere.
    pub fn focus(&self, situation: &Situation) -> Option<Focus> {
        let live = &situation.live;
        let unit = &live.state()[self.unit];
        if unit.is_fighter() {
            return None;
        }
        let is_firing = matches!(self.draft, Draft::Fire(_));
        let is_of_concern = |enemy: &&Combatant| {
            enemy.hex().distance(unit.hex()) <= HEXES_IN_VIEW
                || is_firing && !live.view().best_shots_at(unit, enemy).is_empty()
        };
        let enemies = live.view().targets().filter(is_of_concern).map(Combatant::hex);
        let reach = self.marks().iter().map(|mark| mark.hex);
        Focus::on(reach.chain(enemies).chain([unit.hex()]).map(place))
    }

    /// Returns the order once the player gives it.
    pub fn ui(&mut self, ui: &mut Ui, situation: &Situation) -> Option<Order> {
        let live = &situation.live;
        let before = (self.unit, self.order(), self.advice.is_some());
        self.heading_ui(ui, situation);
        let [mut body, mut foot] = widgets::stack(ui, CONTROL_HEIGHT);
        widgets::scrolling(&mut body, "turn", |ui| {
            if let Some(order) = self.advice.as_ref().and_then(|advice| advice.ui(ui, &self.order())) {
                self.load(live, order);
            }
            match &mut self.draft {
                Draft::Move(draft) => draft.ui(ui, situation),
                Draft::Fire(draft) => draft.ui(ui, situation),
                Draft::Strike(blow) => striking::ui(ui, situation, self.unit, blow),
            }
        });
        let given = foot.horizontal(|ui| self.buttons_ui(ui, situation)).inner;
        if before != (self.unit, self.order(), self.advice.is_some()) {
            ui.request_repaint();
        }
        given
    }

    fn heading_ui(&mut self, ui: &mut Ui, situation: &Situation) {
        let story = &situation.story;
        let units = units_to_order(situation);
        ui.horizontal(|ui| {
            let options = units.iter().map(|&unit| (unit, situation.name(unit).to_owned()));
            if units.len() > 1
                && let Some(unit) = choice(ui, "The unit to move", situation.name(self.unit), options)
            {
                *self = Self::new(situation, unit);
            }
            let unit = &situation.live.state()[self.unit];
            let entrant = &story.record.setup.entrants[self.unit.index()];
            let mut facts = vec![format!("{} {}", entrant.pilot, entrant.skills).trim().to_owned()];
            if unit.crew.wounds > 0 {
                facts.push(count(unit.crew.wounds, "hit"));
            }
            if unit.design.tracks_heat() {
                facts.push(format!("heat {}", unit.heat));
            }
            facts.push(state_of(story.timeline.unit(self.unit, story.timeline.last_step())));
            ui.add(Label::new(muted(facts.join(" · "))).truncate());
        });
    }

    fn buttons_ui(&mut self, ui: &mut Ui, situation: &Situation) -> Option<Order> {
        ui.spacing_mut().button_padding.x = 9.0;
        let order = self.order();
        let verb = match &self.draft {
            Draft::Move(draft) => draft.verb(),
            Draft::Fire(draft) => draft.verb(),
            Draft::Strike(Some(_)) => "Strike",
            Draft::Strike(None) => "Make no blow",
        };
        let refusal = situation.live.battle().check(&order).err().map(sentence);
        let give = ui.add_enabled(refusal.is_none(), primary(ui, verb));
        let give = give
            .accessible_name("Give the order")
            .on_hover_text("Give the order (Enter)");
        // Enter is also how a button that has the focus is pressed.
        let is_entered = ui.memory(|memory| memory.focused().is_none()) && pressed(ui, Key::Enter);
        if refusal.is_none() && (give.clicked() || is_entered) {
            return Some(order);
        }
        give.on_disabled_hover_text(refusal.unwrap_or_default());

        let advise = ui.add(Button::new("Advise").selected(self.advice.is_some()));
        if advise
            .on_hover_text("Show what the commander would do, and why (H)")
            .clicked()
            || pressed(ui, Key::H)
        {
            self.advice = match self.advice {
                Some(_) => None,
                None => Some(Advice::new(situation, self.unit)),
            };
        }
        let accept = ui
            .button("Accept the best")
            .on_hover_text("Give the order that the commander would (B)");
        if accept.clicked() || pressed(ui, Key::B) {
            return Advice::new(situation, self.unit).best();
        }
        None
    }
}

/// Returns whether the last order is to be taken back.
pub fn take_back_ui(ui: &mut Ui, live: &LiveBattle) -> bool {
    let refusal = live.check(&Directive::TakeBack).err().map(sentence);
    let is_possible = refusal.is_none();
    let button = ui.add_enabled(is_possible, Button::new("Take back"));
    let button = button.on_hover_text("Take back your last order (U)");
    button.on_disabled_hover_text(refusal.unwrap_or_default()).clicked() || is_possible && pressed(ui, Key::U)
}

/// Says whose turn it is while the player has no order to give, and offers the unit that is next.
pub fn idle_ui(ui: &mut Ui, situation: &Situation, is_at_rest: bool, requests: &mut Vec<CommandRequest>) {
    let live = &situation.live;
    if !is_at_rest {
        ui.label(muted("The battle stops here for each unit that you have taken over."));
        return;
    }
    let Some(unit) = situation.advised.as_ref().map(Order::unit) else {
        ui.label(muted(match live.battle().pending() {
            None => "The battle is over.",
            Some(_) => "It is the enemy's turn. Press Play.",
        }));
        return;
    };
    let phase = live.battle().phase().words();
    ui.label(format!(
        "{} is next in the {phase} phase, and the commander has it.",
        situation.name(unit)
    ));
    ui.horizontal(|ui| {
        for (label, control) in [
            ("Take it for this phase", live.for_this_phase()),
            ("Take it for good", Control::Player),
        ] {
            if ui.button(label).clicked() {
                requests.push(CommandRequest::Direct(Directive::SetControl(vec![unit], control)));
            }
        }
    });
}
