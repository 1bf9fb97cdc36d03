//! A battle that the player commands: it goes on one decision at a time, and takes the player's orders between them.

mod control;
mod stage;
mod transcript;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub use control::Control;
pub(super) use stage::Stage;
pub use transcript::{Transcript, Turn};

use super::{Commanders, Record};
use crate::battle::{
    Battle, BattleState, Entrant, Event, NoRoom, Order, OrderRefusal, Setup, Side, SideView, StandingOrders, Surprise,
    Tasking, UnitId, with_early_loss_of_sight,
};
use crate::dice::Seed;
use crate::tactics::{AdvisedMove, MoveReasons};

/// The player's side is blue. With no order from the player, it is the very battle that [`Record::fight`] gives.
#[derive(Clone)]
pub struct LiveBattle {
    opening: Opening,
    now: Stage,
    /// All that has been done since the opening.
    turns: Vec<Turn>,
    /// How things stood before each of the player's orders that can still be taken back.
    before_orders: Vec<Arc<Stage>>,
    reasons: Vec<MoveReasons>,
    /// The commander has any unit that is not in this map.
    control: BTreeMap<UnitId, Control>,
    /// What an unseen enemy did to the player's last order.
    surprise: Option<Surprise>,
}

/// What may happen in a battle that the player wants to pause for. The settings keep these by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
pub enum MomentKind {
    Contact,
    Wounded,
    Crippled,
    Lost,
    Swing,
    Round,
}

/// Where the player took command. It is at the start, unless some events came before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    /// The entrants after this many are reserves that were called later.
    pub entrants: usize,
    pub events: usize,
    pub commanders: Commanders,
    pub seed: Seed,
}

/// Something that the player does to a battle.
#[derive(Clone, Debug, PartialEq)]
pub enum Directive {
    /// The commander whose turn it is makes the decision that is due.
    PlayOn,
    Give(Box<Order>),
    /// Goes back to just before the player's last order.
    TakeBack,
    Adopt(Plan),
    SetControl(Vec<UnitId>, Control),
}

/// A change of plan for the player's side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub orders: BTreeMap<UnitId, (StandingOrders, Tasking)>,
    pub retreats: bool,
}

/// Each use of the opening's seed has a branch of its own, so that none tells anything of the battle's dice.
#[derive(Clone, Copy)]
enum SeedUse {
    Forecast,
    Reserves,
    Resuming,
}

impl LiveBattle {
    pub const SIDE: Side = Side::Blue;

    pub fn begin(setup: &Setup, commanders: Commanders, seed: Seed) -> Self {
        Self::after_events(setup, &[], commanders, seed)
    }

    /// Takes up a recorded battle at the start of one of its rounds, with other dice.
    pub fn from_round(record: &Record, round: u8, seed: Seed) -> Self {
        let mut live = Self::after_events(&record.setup, record.events_before(round), record.commanders, seed);
        live.reasons = record.reasons.clone();
        live.forget_reasons_for_unmade_moves();
        live
    }

    fn after_events(setup: &Setup, events: &[Event], commanders: Commanders, seed: Seed) -> Self {
        Self {
            opening: Opening {
                entrants: setup.entrants.len(),
                events: events.len(),
                commanders,
                seed,
            },
            now: Stage::after(setup, events, commanders, seed),
            turns: Vec::new(),
            before_orders: Vec::new(),
            reasons: Vec::new(),
            control: BTreeMap::new(),
            surprise: None,
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.now.battle
    }

    pub fn state(&self) -> &BattleState {
        self.battle().state()
    }

    pub fn view(&self) -> SideView<'_> {
        self.battle().view(Self::SIDE)
    }

    pub fn is_over(&self) -> bool {
        self.battle().pending().is_none()
    }

    /// Whether the player has changed the plan, or given an order that the commander would not have.
    pub fn is_overruled(&self) -> bool {
        self.now.is_overruled
    }

    pub fn surprise(&self) -> Option<Surprise> {
        self.surprise
    }

    /// Whether the two are at the same point of the same battle, whoever has which unit.
    pub fn is_same_position(&self, other: &Self) -> bool {
        self.opening == other.opening && self.turns == other.turns && self.state().setup() == other.state().setup()
    }

    pub fn check(&self, directive: &Directive) -> Result<(), OrderRefusal> {
        let decision = self.battle().pending().ok_or(OrderRefusal::BattleOver)?;
        match directive {
            Directive::PlayOn => Ok(()),
            Directive::Give(_) if decision.side() != Self::SIDE => Err(OrderRefusal::NotItsTurn),
            Directive::Give(order) => self.battle().check(order).map(drop),
            Directive::TakeBack if self.before_orders.is_empty() => Err(OrderRefusal::NothingToTakeBack),
            Directive::TakeBack => Ok(()),
            Directive::Adopt(plan) => {
                for (&unit, &(_, tasking)) in &plan.orders {
                    self.battle().check_new_orders(Self::SIDE, unit, tasking)?;
                }
                Ok(())
            }
            Directive::SetControl(units, _) if units.iter().all(|&unit| self.is_own(unit)) => Ok(()),
            Directive::SetControl(..) => Err(OrderRefusal::NotOwnUnit),
        }
    }

    /// A directive that is refused changes nothing.
    pub fn direct(&mut self, directive: Directive) -> Result<(), OrderRefusal> {
        self.check(&directive)?;
        match directive {
            Directive::PlayOn => self.play_on(),
            Directive::Give(order) => self.give(*order, true)?,
            Directive::TakeBack => self.take_back(),
            Directive::Adopt(plan) => self.adopt(plan),
            Directive::SetControl(units, control) => {
                self.control.extend(units.into_iter().map(|unit| (unit, control)));
            }
        }
        Ok(())
    }

    /// Adds units that come on in a later round, as their `arrives` says.
    pub fn reinforce(&mut self, reserves: Vec<Entrant>) -> Result<(), NoRoom> {
        let count = reserves.len();
        let seed = self
            .seed_for(SeedUse::Reserves)
            .branch(self.state().units().len() as u64);
        self.now.battle.reinforce(reserves, seed)?;
        self.turns.push(Turn::Reinforced(count));
        self.before_orders.clear();
        Ok(())
    }

    /// Has the commanders fight it to the end, with every unit.
    pub fn finish(&mut self) {
        while !self.is_over() {
            self.play_on();
        }
    }

    /// The order that the player's commander would give now, if it is that side's turn.
    pub fn advised_order(&self) -> Option<Order> {
        if self.battle().pending()?.side() != Self::SIDE {
            return None;
        }
        self.now.commanders_choice(false).map(|choice| choice.order)
    }

    /// The best few moves for one of the player's units, the best first.
    pub fn advised_moves(&self, unit: UnitId) -> Vec<AdvisedMove> {
        self.now.memory_of(Self::SIDE).advise(self.view(), unit)
    }

    fn play_on(&mut self) {
        let Some(mut choice) = self.now.commanders_choice(true) else {
            return;
        };
        let order = choice.order.clone();
        self.reasons.extend(choice.reasons.take());
        let round = self.state().round();
        if self.now.submit(&order, choice).is_err() {
            self.now.consult();
        }
        self.note_decided(order, round);
    }

    /// `round` is that in which the commander gave the order. A surprise is news only until its end.
    fn note_decided(&mut self, order: Order, round: u8) {
        if self.is_over() || self.state().round() != round {
            self.surprise = None;
        }
        self.turns.push(Turn::Decided(order));
        self.close_past_if_revealed();
    }

    /// If it is `explaining`, an order that is the commander's own keeps the commander's reasons.
    fn give(&mut self, order: Order, explaining: bool) -> Result<(), OrderRefusal> {
        let mut choice = self.now.commanders_choice(explaining).ok_or(OrderRefusal::BattleOver)?;
        let is_commanders_own = choice.order == order;
        let reasons = choice.reasons.take();
        let before = Arc::new(self.now.clone());
        self.surprise = self.now.submit(&order, choice)?;
        if is_commanders_own {
            self.reasons.extend(reasons);
        }
        self.turns.push(Turn::Given(order));
        self.before_orders.push(before);
        if self.surprise.is_some() {
            self.before_orders.clear();
        }
        self.close_past_if_revealed();
        Ok(())
    }

    /// No order can be taken back once the player has learnt anything that chance or the fog of war had hidden.
    fn close_past_if_revealed(&mut self) {
        if let Some(before) = self.before_orders.last()
            && self.battle().has_revealed_anything(Self::SIDE, &before.battle)
        {
            self.before_orders.clear();
        }
    }

    fn take_back(&mut self) {
        if let Some(before) = self.before_orders.pop() {
            self.now = Arc::unwrap_or_clone(before);
            let last_given = self.turns.iter().rposition(|turn| matches!(turn, Turn::Given(_)));
            self.turns.truncate(last_given.unwrap_or(0));
            self.forget_reasons_for_unmade_moves();
        }
    }

    fn forget_reasons_for_unmade_moves(&mut self) {
        let state = self.now.battle.state();
        let round = state.round();
        self.reasons
            .retain(|reasons| reasons.round < round || reasons.round == round && state[reasons.unit].turn.moved);
    }

    fn adopt(&mut self, plan: Plan) {
        let battle = &mut self.now.battle;
        for (&unit, &(orders, tasking)) in &plan.orders {
            battle.give_new_orders(unit, orders, tasking);
        }
        if plan.retreats {
            battle.sound_retreat(Self::SIDE);
        }
        self.now.is_overruled = true;
        self.turns.push(Turn::Adopted(plan));
        self.before_orders.clear();
    }

    /// The battle so far. Once it is over, this is its record.
    pub fn record(&self) -> Record {
        let mut reasons = self.reasons.clone();
        reasons.sort_by_key(|reasons| self.state()[reasons.unit].side.index());
        Record {
            commanders: self.opening.commanders,
            ..Record::new(self.state().setup().clone(), self.battle().events().to_vec(), reasons)
        }
    }

    /// The battle so far, for a story that shows only what the player's side has seen. It has none of the enemy's
    /// reasons.
    pub fn record_for_the_player(&self) -> Record {
        let own_reasons = self.reasons.iter().filter(|reasons| self.is_own(reasons.unit));
        Record::new(
            self.state().setup().clone(),
            with_early_loss_of_sight(self.battle().events()),
            own_reasons.cloned().collect(),
        )
    }

    /// Fights a copy of the battle to its end, from what the player's side knows of it and with these dice.
    pub fn imagine_end(&self, seed: Seed) -> BattleState {
        self.now.as_known_to(Self::SIDE, seed).into_end()
    }

    fn is_own(&self, unit: UnitId) -> bool {
        let unit = self.state().units().get(unit.index());
        unit.is_some_and(|unit| unit.side == Self::SIDE)
    }

    pub(super) fn seed_of_forecast(&self) -> Seed {
        self.seed_for(SeedUse::Forecast)
    }

    fn seed_for(&self, purpose: SeedUse) -> Seed {
        self.opening.seed.branch(match purpose {
            SeedUse::Forecast => 0,
            SeedUse::Reserves => 1,
            SeedUse::Resuming => 2,
        })
    }
}

/// All else follows from what is compared here.
impl PartialEq for LiveBattle {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_position(other) && self.control == other.control
    }
}

impl std::fmt::Debug for LiveBattle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("LiveBattle")
            .field("opening", &self.opening)
            .field("turns", &self.turns.len())
            .field("control", &self.control)
            .finish_non_exhaustive()
    }
}
