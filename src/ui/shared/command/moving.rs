//! A move as the player makes it up, by a click on the map or step by step. It is legal at every stage.

mod pane;

use super::reach::{GAITS, Reach};
use crate::battle::{Combatant, Gait, MoveOrder, MoveStep, Movement, Order, OrderRefusal, Pose, Preview, UnitId};
use crate::board::{Coord, Facing};
use crate::report::previews::name_of_gait;
use crate::resolve::LiveBattle;
use crate::ui::map::palette::CHALK;
use crate::ui::map::{HexMark, MovePath};
use crate::ui::widgets::sentence;

pub struct MoveDraft {
    unit: UnitId,
    order: MoveOrder,
    preview: Preview,
    /// The gait of the move so far.
    gait: Gait,
    /// A click on the map takes this gait, wherever it gets to.
    picked_gait: Gait,
    reach: Reach,
    marks: Vec<HexMark>,
    /// Why the last thing that the player tried was refused.
    refusal: Option<String>,
}

impl MoveDraft {
    pub fn new(live: &LiveBattle, unit: UnitId) -> Self {
        let reach = Reach::new(live, unit);
        let gait = GAITS
            .into_iter()
            .find(|&gait| reach.has_gait(gait))
            .unwrap_or(Gait::Walk);
        let mut draft = Self {
            unit,
            order: MoveOrder::default(),
            preview: Preview::default(),
            marks: reach.marks(live, gait),
            gait,
            picked_gait: gait,
            reach,
            refusal: None,
        };
        draft.try_order(live, MoveOrder::default());
        draft
    }

    pub fn order(&self) -> &MoveOrder {
        &self.order
    }

    pub fn end(&self) -> Pose {
        self.preview.end
    }

    pub fn marks(&self) -> &[HexMark] {
        &self.marks
    }

    pub fn path(&self) -> MovePath {
        MovePath {
            path: self.preview.path.clone(),
            colour: CHALK,
            dashed: false,
            is_jump: self.preview.end.gait == Gait::Jump,
        }
    }

    pub fn verb(&self) -> &'static str {
        match self.order.route {
            Movement::Stay => "Stay",
            Movement::Ground(..) => "Move",
            Movement::Jump(..) => "Jump",
            Movement::Fly { .. } => "Fly",
            Movement::Leave => "Leave",
            Movement::Eject => "Eject",
        }
    }

    fn check(&self, live: &LiveBattle, order: &MoveOrder) -> Result<Preview, OrderRefusal> {
        live.battle().check(&Order::Move(self.unit, order.clone()))
    }

    /// An order that is refused leaves the draft as it was, with the reason.
    pub fn try_order(&mut self, live: &LiveBattle, order: MoveOrder) {
        match self.check(live, &order) {
            Ok(preview) => {
                self.gait = match order.route {
                    Movement::Ground(..) | Movement::Jump(..) => preview.end.gait,
                    _ => self.picked_gait,
                };
                self.order = order;
                self.preview = preview;
                self.refusal = None;
            }
            Err(refusal) => self.refusal = Some(sentence(refusal)),
        }
    }

    /// A ramming or a transfer belongs to the place where a move ends, and so is dropped with it.
    fn try_route(&mut self, live: &LiveBattle, route: Movement) {
        let order = MoveOrder {
            switches_searchlight: self.order.switches_searchlight,
            ..route.into()
        };
        self.try_order(live, order);
    }

    pub fn go_to(&mut self, live: &LiveBattle, hex: Coord) {
        let unit = &live.state()[self.unit];
        let facing = self.end().position.facing;
        if unit.is_fighter() {
            let low = match self.order.route {
                Movement::Fly { low, .. } => low,
                _ => unit.may_dive(),
            };
            let heading = facing;
            self.try_route(
                live,
                Movement::Fly {
                    over: hex,
                    heading,
                    low,
                },
            );
        } else if hex == unit.hex() {
            self.try_route(live, Movement::Stay);
        } else if let Some(possible) = self.reach.move_to(hex, self.picked_gait) {
            self.try_route(live, possible.route.clone());
        } else if self.picked_gait == Gait::Jump {
            self.try_route(live, Movement::Jump(hex, facing));
        } else {
            self.refusal = Some(why_out_of_reach(live, unit, hex));
        }
    }

    /// Keeps the end of the move, if this gait gets there too.
    fn set_gait(&mut self, live: &LiveBattle, gait: Gait) {
        self.gait = gait;
        self.picked_gait = gait;
        self.marks = self.reach.marks(live, gait);
        let end = self.end().position;
        let same_steps = match &self.order.route {
            Movement::Ground(_, steps) => Some(Movement::Ground(gait, steps.clone())),
            _ => None,
        };
        let same_steps = same_steps.filter(|route| self.check(live, &route.clone().into()).is_ok());
        let searched = self.reach.move_at(end.hex, gait, Some(end.facing));
        let route = same_steps.or(searched.map(|possible| possible.route.clone()));
        if self.order.route == Movement::Stay {
            self.refusal = None;
        } else if let Some(route) = route {
            self.try_route(live, route);
        } else {
            self.try_route(live, Movement::Stay);
            let name = name_of_gait(live.state()[self.unit].design.kind(), gait).to_lowercase();
            self.refusal = Some(format!("It cannot {name} to {}.", end.hex));
        }
    }

    /// Goes one hex further this way, after turning to it.
    fn step(&mut self, live: &LiveBattle, way: Facing) {
        let unit = &live.state()[self.unit];
        let end = self.end();
        let next = end.position.hex.neighbour(way);
        if unit.is_fighter() || self.gait == Gait::Jump && next == unit.hex() {
            self.go_to(live, next);
        } else if self.gait == Gait::Jump {
            self.try_route(live, Movement::Jump(next, end.position.facing));
        } else if unit.move_class.is_infantry {
            self.add_steps(live, [MoveStep::Toward(way)]);
        } else if end.prone {
            self.add_steps(live, [MoveStep::Stand(way), MoveStep::Forward]);
        } else {
            self.add_steps(live, turns(end.position.facing, way).chain([MoveStep::Forward]));
        }
    }

    fn face(&mut self, live: &LiveBattle, facing: Facing) {
        let unit = &live.state()[self.unit];
        let hex = self.end().position.hex;
        let mut steps = self.steps();
        while matches!(steps.last(), Some(MoveStep::TurnLeft | MoveStep::TurnRight)) {
            steps.pop();
        }
        let route = match (&self.order.route, steps.last_mut()) {
            (&Movement::Fly { over, low, .. }, _) => Movement::Fly {
                over,
                heading: facing,
                low,
            },
            _ if unit.is_fighter() => Movement::Fly {
                over: hex,
                heading: facing,
                low: false,
            },
            (Movement::Jump(..), _) => Movement::Jump(hex, facing),
            (_, Some(MoveStep::Stand(stands_facing))) => {
                *stands_facing = facing;
                self.on_the_ground(steps)
            }
            _ => {
                let arrival = self.check(live, &self.on_the_ground(steps.clone()).into());
                let arrival = arrival.map_or(unit.pose, |preview| preview.end);
                steps.extend(turns(arrival.position.facing, facing));
                self.on_the_ground(steps)
            }
        };
        // Another way into the hex may leave it the MP to face so.
        let searched = self.reach.move_at(hex, self.gait, Some(facing));
        match searched.filter(|possible| possible.end.position.facing == facing) {
            Some(possible) if self.check(live, &route.clone().into()).is_err() => {
                self.try_route(live, possible.route.clone());
            }
            _ => self.try_route(live, route),
        }
    }

    fn add_steps(&mut self, live: &LiveBattle, more: impl IntoIterator<Item = MoveStep>) {
        let mut steps = self.steps();
        steps.extend(more);
        self.try_route(live, self.on_the_ground(steps));
    }

    fn drop_last_step(&mut self, live: &LiveBattle) {
        let mut steps = self.steps();
        steps.pop();
        self.try_route(live, self.on_the_ground(steps));
    }

    fn steps(&self) -> Vec<MoveStep> {
        match &self.order.route {
            Movement::Ground(_, steps) => steps.clone(),
            _ => Vec::new(),
        }
    }

    fn on_the_ground(&self, steps: Vec<MoveStep>) -> Movement {
        match self.gait {
            _ if steps.is_empty() => Movement::Stay,
            Gait::Jump => Movement::Ground(Gait::Walk, steps),
            gait => Movement::Ground(gait, steps),
        }
    }
}

fn turns(from: Facing, to: Facing) -> impl Iterator<Item = MoveStep> {
    let hexsides = from.turn_toward(to);
    let step = if hexsides < 0 {
        MoveStep::TurnLeft
    } else {
        MoveStep::TurnRight
    };
    std::iter::repeat_n(step, hexsides.unsigned_abs().into())
}

fn why_out_of_reach(live: &LiveBattle, unit: &Combatant, hex: Coord) -> String {
    let distance = unit.hex().distance(hex);
    let most_mp = unit.run().max(unit.jump());
    if distance > most_mp.into() {
        format!("Hex {hex} is {distance} hexes away, and the unit has {most_mp} MP.")
    } else if live
        .view()
        .units()
        .any(|other| other.hex() == hex && !other.is_fighter())
    {
        sentence(OrderRefusal::NoRoomToStop(hex))
    } else {
        format!("No way to {hex} is open within {most_mp} MP, with the ground and the turns on it.")
    }
}
