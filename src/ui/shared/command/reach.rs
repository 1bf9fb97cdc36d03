//! Every place that a unit can get to in this round, and the marks that show them on the map.

use std::collections::BTreeMap;

use crate::battle::{Combatant, Gait, MoveOrder, Order, UnitId};
use crate::board::{Coord, Facing};
use crate::report::capitalised;
use crate::report::previews::{describe_move, describe_risks, name_of_gait};
use crate::resolve::LiveBattle;
use crate::tactics::{PossibleMove, possible_moves};
use crate::ui::map::HexMark;
use crate::ui::map::palette::{BEAM, FLAME, GOLD, SOUND};

/// The slowest comes first.
pub const GAITS: [Gait; 4] = [Gait::Walk, Gait::Run, Gait::Sprint, Gait::Jump];

pub struct Reach {
    unit: UnitId,
    moves_by_hex: BTreeMap<Coord, Vec<PossibleMove>>,
    /// The enemy that it would rather end its move facing.
    nearest_enemy: Option<Coord>,
}

impl Reach {
    pub fn new(live: &LiveBattle, unit: UnitId) -> Self {
        let view = live.view();
        let mover = &live.state()[unit];
        let mut moves_by_hex: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for possible in possible_moves(view, mover) {
            moves_by_hex
                .entry(possible.end.position.hex)
                .or_default()
                .push(possible);
        }
        Self {
            unit,
            moves_by_hex,
            nearest_enemy: view
                .enemies()
                .map(Combatant::hex)
                .min_by_key(|hex| hex.distance(mover.hex())),
        }
    }

    pub fn has_gait(&self, gait: Gait) -> bool {
        self.moves_by_hex
            .values()
            .flatten()
            .any(|possible| possible.end.gait == gait)
    }

    /// The move to the hex at this gait that comes nearest to the facing, or else to facing the enemy.
    pub fn move_at(&self, hex: Coord, gait: Gait, facing: Option<Facing>) -> Option<&PossibleMove> {
        let toward_enemy = self.nearest_enemy.map(|enemy| hex.bearing(enemy).nearest_facing());
        let wanted = facing.or(toward_enemy).unwrap_or(LiveBattle::SIDE.home().inward());
        let moves = self
            .moves_by_hex
            .get(&hex)?
            .iter()
            .filter(|possible| possible.end.gait == gait);
        moves.min_by_key(|possible| {
            (
                possible.end.prone,
                possible.end.position.facing.turns_to(wanted),
                possible.mp,
            )
        })
    }

    /// The move to the hex at this gait or, if there is none, at the slowest that gets there.
    pub fn move_to(&self, hex: Coord, gait: Gait) -> Option<&PossibleMove> {
        [gait]
            .into_iter()
            .chain(GAITS)
            .find_map(|gait| self.move_at(hex, gait, None))
    }

    /// Marks each hex with the move that a click on it would make, while this gait is picked.
    pub fn marks(&self, live: &LiveBattle, gait: Gait) -> Vec<HexMark> {
        let unit = &live.state()[self.unit];
        let mut marks = Vec::new();
        for &hex in self.moves_by_hex.keys() {
            let Some(possible) = self.move_to(hex, gait) else {
                continue;
            };
            let order = Order::Move(self.unit, MoveOrder::from(possible.route.clone()));
            let Ok(preview) = live.battle().check(&order) else {
                continue;
            };
            let risks = describe_risks(&preview);
            let initial = &name_of_gait(unit.design.kind(), possible.end.gait)[..1];
            marks.push(HexMark {
                hex,
                colour: match possible.end.gait {
                    Gait::Still | Gait::Walk => SOUND,
                    Gait::Run => GOLD,
                    Gait::Sprint => FLAME,
                    Gait::Jump => BEAM,
                },
                label: format!("{initial}{}", preview.mp),
                is_risky: !risks.is_empty(),
                words: format!("{}. {}", capitalised(&describe_move(unit, &preview)), risks.join(" "))
                    .trim_end()
                    .into(),
            });
        }
        marks
    }
}
