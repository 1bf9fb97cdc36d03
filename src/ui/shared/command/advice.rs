//! What the commander would do in the player's place, and why.

use eframe::egui::{Button, Ui};

use super::Situation;
use super::firing::describe_attacks;
use crate::battle::{Gait, Movement, Order, Preview, UnitId};
use crate::board::Coord;
use crate::report::previews::describe_route;
use crate::report::{Named, capitalised, signed};
use crate::tactics::ConsideredMove;
use crate::ui::map::MovePath;
use crate::ui::map::palette::{ALTERNATIVE, SOUND};
use crate::ui::widgets::{caption, muted};

/// So many parts of a move's score are named, the weightiest first.
const REASONS_SHOWN: usize = 3;

/// The best comes first.
pub struct Advice(Vec<AdvisedOrder>);

struct AdvisedOrder {
    order: Order,
    words: String,
    reasons: String,
    path: Vec<Coord>,
    is_jump: bool,
}

impl Advice {
    pub fn new(situation: &Situation, unit: UnitId) -> Self {
        let live = &situation.live;
        let mut orders = Vec::new();
        match &situation.advised {
            Some(Order::Move(..)) => {
                let moves = live.advised_moves(unit).into_iter();
                orders.extend(moves.map(|advised| (Order::Move(unit, advised.order), advised.score)));
            }
            Some(order) => orders.push((order.clone(), None)),
            None => {}
        }
        let mut advice = Vec::new();
        for (order, score) in orders {
            let Ok(preview) = live.battle().check(&order) else {
                continue;
            };
            advice.push(AdvisedOrder {
                words: capitalised(&describe(situation, &order, &preview)),
                reasons: score.as_ref().map(reasons_for).unwrap_or_default(),
                is_jump: preview.end.gait == Gait::Jump,
                path: preview.path,
                order,
            });
        }
        Self(advice)
    }

    pub fn best(self) -> Option<Order> {
        self.0.into_iter().next().map(|advised| advised.order)
    }

    pub fn paths(&self) -> Vec<MovePath> {
        let path = |(rank, advised): (usize, &AdvisedOrder)| MovePath {
            path: advised.path.clone(),
            colour: if rank == 0 { SOUND } else { ALTERNATIVE },
            dashed: true,
            is_jump: advised.is_jump,
        };
        self.0.iter().enumerate().rev().map(path).collect()
    }

    /// Returns the order that was clicked.
    pub fn ui(&self, ui: &mut Ui, drafted: &Order) -> Option<Order> {
        caption(ui, "The commander's advice");
        let mut picked = None;
        for (advised, rank) in self.0.iter().zip(1..) {
            let label = format!("{rank}. {}", advised.words);
            if ui
                .add(Button::selectable(advised.order == *drafted, label).wrap())
                .clicked()
            {
                picked = Some(advised.order.clone());
            }
            if !advised.reasons.is_empty() {
                ui.label(muted(&advised.reasons).small());
            }
        }
        ui.separator();
        picked
    }
}

fn describe(situation: &Situation, order: &Order, preview: &Preview) -> String {
    let unit = &situation.live.state()[order.unit()];
    match order {
        Order::Move(_, order) => match order.route {
            Movement::Leave => "leaves the field".into(),
            Movement::Eject => "ejects".into(),
            Movement::Fly { over, low: true, .. } => format!("makes a pass over {over}"),
            _ if unit.is_fighter() => format!("circles high over {}", preview.end.position.hex),
            _ if order.ramming.is_some() => format!("{}, and rams", describe_route(unit, preview)),
            _ => describe_route(unit, preview),
        },
        Order::Fire(_, order) if preview.attacks.is_empty() => match order.spots {
            Some(target) => format!("spots {} for indirect fire", situation.name(target)),
            None if order.dumps.is_empty() => "holds its fire, since no shot is worth its heat or its round".into(),
            None => "dumps ammunition that is likely to explode".into(),
        },
        Order::Strike(_, None) => "makes no blow, since none is worth its risk".into(),
        Order::Fire(..) | Order::Strike(..) => describe_attacks(situation, preview),
    }
}

fn reasons_for(score: &ConsideredMove) -> String {
    let points = |tenths: i32| signed(f64::from(tenths) / 10.0);
    let mut parts = score.parts.clone();
    parts.sort_by_key(|&(_, tenths)| std::cmp::Reverse(tenths.unsigned_abs()));
    parts.truncate(REASONS_SHOWN);
    let parts: Vec<_> = parts
        .into_iter()
        .map(|(factor, tenths)| format!("{} {}", factor.words().to_lowercase(), points(tenths)))
        .collect();
    match parts.as_slice() {
        [] => "It scores 0.".into(),
        parts => format!(
            "It scores {}, chiefly for {}.",
            points(score.total_tenths()),
            parts.join(", ")
        ),
    }
}
