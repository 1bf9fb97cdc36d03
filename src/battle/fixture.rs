//! For tests: small battles set up in a line or two, and the referee's parts played one at a time.

use std::sync::Arc;

use super::tables::Hit;
use super::*;
use crate::board::{Board, Coord, Facing, Hex, Size};
use crate::dice::Seed;
use crate::unit::Catalogue;

pub fn at(x: i16, y: i16) -> Coord {
    Coord { x, y }
}

pub fn id(index: usize) -> UnitId {
    UnitId(index as u8)
}

pub fn ground(gait: Gait, steps: &[Step]) -> MoveOrder {
    Route::Ground(gait, steps.to_vec()).into()
}

/// The number for a shot with nobody else on the field, or `None` if it cannot be made.
pub fn to_hit(
    field: &Field,
    attacker: &Combatant,
    posture: Posture,
    shot: Shot,
    target: &Combatant,
) -> Option<aim::TargetNumber> {
    let line = FiringLine::new(field, [attacker, target].into_iter(), attacker, target)?;
    line.shot(posture, shot, &attacker.design)
        .map(|(_, attack, aim)| line.target_number(attack, &aim))
}

impl Setup {
    /// Clear ground and no units, with leaping on.
    pub fn field(width: i16, height: i16) -> Self {
        Self::on(Arc::new(Board::open(Size { width, height })))
    }

    pub fn on(board: Arc<Board>) -> Self {
        let rules = OptionalRules {
            leaping: true,
            ..OptionalRules::default()
        };
        Self {
            board,
            rules,
            objective: Objective::LastStanding,
            entrants: Vec::new(),
        }
    }

    pub fn with_hex(self, place: Coord, hex: Hex) -> Self {
        self.with_hexes(|at| (at == place).then_some(hex))
    }

    pub fn with_hexes(mut self, hex_at: impl Fn(Coord) -> Option<Hex>) -> Self {
        let board = Arc::make_mut(&mut self.board);
        for at in board.coords() {
            board.alter(at, |old| *old = hex_at(at).unwrap_or(*old));
        }
        self
    }

    /// Adds a built-in design that faces the enemy's edge.
    pub fn with(self, side: Side, design: &str, hex: Coord) -> Self {
        let design = Catalogue::built_in().named(design).unwrap().clone();
        self.with_entrant(Entrant::fresh(side, design), hex, side.home().inward())
    }

    pub fn with_entrant(mut self, entrant: Entrant, hex: Coord, facing: Facing) -> Self {
        self.entrants.push(Entrant {
            start: Position::at_rest(&self.board, Going::of(&entrant.design), hex, facing),
            ..entrant
        });
        self
    }

    /// Changes the entrant that was added last.
    pub fn tweak(mut self, change: impl FnOnce(&mut Entrant)) -> Self {
        change(self.entrants.last_mut().unwrap());
        self
    }

    pub fn referee(&self, seed: u64) -> Referee {
        Referee::new(self, Seed(seed)).recording()
    }
}

impl Referee {
    /// Makes something so, with no dice.
    pub fn decree(&mut self, event: Event) {
        self.emit(event);
    }

    pub fn move_unit(&mut self, unit: UnitId, order: &MoveOrder) {
        self.emit(Event::PhaseBegan(Phase::Movement));
        self.play_move(unit, order);
    }

    pub fn strike_slot(&mut self, unit: UnitId, slot: crate::unit::Slot) {
        self.critical_hit(unit, slot);
        self.forget_shocks();
    }

    pub fn topple_unit(&mut self, unit: UnitId) {
        self.fall(unit, 0, 0);
    }

    /// One hit in a phase of its own, with no piloting roll after it.
    pub fn hit(&mut self, unit: UnitId, hit: Hit, damage: u16) {
        self.damage(unit, hit, damage, None);
        self.forget_shocks();
    }
}

/// A player whose every unit does the same thing each round.
#[derive(Default)]
pub struct Script {
    pub movement: MoveOrder,
    pub fire: FireOrder,
    pub strike: Option<StrikeOrder>,
}

impl Player for Script {
    fn choose_move(&mut self, view: View) -> (UnitId, MoveOrder) {
        (view.waiting().next().unwrap().id, self.movement.clone())
    }

    fn choose_fire(&mut self, _: View, _: UnitId) -> FireOrder {
        self.fire.clone()
    }

    fn choose_strike(&mut self, _: View, _: UnitId) -> Option<StrikeOrder> {
        self.strike
    }
}
