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

pub fn ground(gait: Gait, steps: &[MoveStep]) -> MoveOrder {
    Movement::Ground(gait, steps.to_vec()).into()
}

/// The number for a shot with nobody else on the field, or `None` if it cannot be made.
pub fn to_hit(
    field: &Field,
    attacker: &Combatant,
    posture: Posture,
    shot: ShotOrder,
    target: &Combatant,
) -> Option<aim::TargetNumber> {
    let line = FiringLine::new(field, [attacker, target].into_iter(), attacker, target)?;
    let (gun, attack) = shot.weapon(&attacker.design)?;
    let is_possible = Posture::open_to(attacker, attacker.pose.prone).contains(&posture);
    let bears = line.bearing.is_none_or(|bearing| posture.bears(attacker, gun, bearing));
    if !is_possible || !bears || !attacker.can_fire(shot.gun) {
        return None;
    }
    Some(line.target_number(attack, &line.aim(gun, attack)?))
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
            environment: Environment::default(),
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
            start: Position::at_rest(&self.board, MoveClass::of(&entrant.design), hex, facing),
            ..entrant
        });
        self
    }

    /// Changes the entrant that was added last.
    pub fn tweak(mut self, change: impl FnOnce(&mut Entrant)) -> Self {
        change(self.entrants.last_mut().unwrap());
        self
    }

    /// A battle that keeps its events and has not begun its first round.
    pub fn battle(&self, seed: u64) -> Battle {
        Battle::before_first_round(self, Seed(seed), Some(Vec::new()))
    }
}

impl Battle {
    /// Makes something so, with no dice.
    pub fn decree(&mut self, event: Event) {
        self.emit(event);
    }

    /// One move out of turn, in a phase of its own.
    pub fn try_move(&mut self, unit: UnitId, order: &MoveOrder) -> Result<(), OrderRefusal> {
        let mover = &self.state()[unit];
        self.view(mover.side).check_move(mover, order)?;
        self.emit(Event::PhaseBegan(Phase::Movement));
        self.play_move(unit, order);
        Ok(())
    }

    #[track_caller]
    pub fn move_unit(&mut self, unit: UnitId, order: &MoveOrder) {
        assert_eq!(self.try_move(unit, order), Ok(()));
    }

    pub fn strike_slot(&mut self, unit: UnitId, slot: crate::unit::Slot) {
        self.critical_hit(unit, slot);
        self.forget_pending_rolls();
    }

    pub fn topple_unit(&mut self, unit: UnitId) {
        self.fall(unit, 0, 0);
    }

    /// One hit in a phase of its own, with no piloting roll after it.
    pub fn hit(&mut self, unit: UnitId, hit: Hit, damage: u16) {
        self.damage(unit, hit, damage, None);
        self.forget_pending_rolls();
    }
}

/// A player whose every unit does the same thing each round. Of its shots and assaults it makes those that the rules
/// allow, so that a test can see which those are. An illegal move or blow fails the test.
#[derive(Default)]
pub struct Script {
    pub movement: MoveOrder,
    pub fire: FireOrder,
    pub strike: Option<StrikeOrder>,
}

impl BattlePlayer for Script {
    fn choose_move(&mut self, view: SideView) -> (UnitId, MoveOrder) {
        (view.waiting().next().unwrap().id, self.movement.clone())
    }

    fn choose_fire(&mut self, view: SideView, unit: UnitId) -> FireOrder {
        let is_legal = |order: &FireOrder| view.check_fire(view.unit(unit).unwrap(), order).is_ok();
        let mut order = FireOrder {
            shots: Default::default(),
            ..self.fire
        };
        if !is_legal(&order) {
            order.assault = None;
        }
        for &shot in &self.fire.shots {
            order.shots.push(shot);
            if !is_legal(&order) {
                order.shots.pop();
            }
        }
        order
    }

    fn refused(&mut self, order: &Order, refusal: &OrderRefusal) {
        panic!("{refusal}: {order:?}");
    }

    fn choose_strike(&mut self, _: SideView, _: UnitId) -> Option<StrikeOrder> {
        self.strike
    }
}
