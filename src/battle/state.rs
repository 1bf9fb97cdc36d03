//! The field and the units on it, as the events so far have left them.

use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Combatant, Field, Setup, Stacking, UnitId, Verdict, deploy, electronics};
use crate::board::{Board, Coord};

/// Only [`BattleState::apply`] changes it, so a list of events replays a battle without dice or players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleState {
    pub(super) setup: Arc<Setup>,
    pub(super) field: Field,
    pub(super) units: Vec<Combatant>,
    pub(super) site: Option<Coord>,
    /// For how many rounds in a row, up to the one before this, the attacker of a hold has had the zone.
    pub(super) earlier_rounds_zone_kept: u8,
    /// For how many rounds in a row, up to the one before this, each side has lain stranded with no attack made.
    pub(super) earlier_rounds_stranded: [u8; 2],
    pub(super) round: u8,
    /// The unit whose move is being played.
    pub(super) mover: Option<UnitId>,
    pub(super) first_fire_round: Option<u8>,
    pub(super) last_attack_round: Option<u8>,
    pub(super) verdict: Option<Verdict>,
}

impl BattleState {
    /// The state before the first event.
    pub fn new(setup: &Setup) -> Self {
        let entrants = (0..=u8::MAX).map(UnitId).zip(&setup.entrants);
        let mut units: Vec<_> = entrants
            .map(|(id, entrant)| Combatant::new(id, entrant, setup.environment))
            .collect();
        electronics::link_networks(&mut units);
        let mut state = Self {
            setup: Arc::new(setup.clone()),
            field: Field::new(setup.board.clone(), setup.rules),
            units,
            site: setup
                .objective
                .site_owner()
                .and_then(|owner| deploy::site(&setup.board, owner)),
            earlier_rounds_zone_kept: 0,
            earlier_rounds_stranded: [0; 2],
            round: 0,
            mover: None,
            first_fire_round: None,
            last_attack_round: None,
            verdict: None,
        };
        state.board_at_the_start();
        state
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    pub fn board(&self) -> &Board {
        self.field.board()
    }

    /// Every entrant, in the setup's order, whatever has become of it.
    pub fn units(&self) -> &[Combatant] {
        &self.units
    }

    pub fn round(&self) -> u8 {
        self.round
    }

    pub fn first_fire_round(&self) -> Option<u8> {
        self.first_fire_round
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub(super) fn active(&self) -> impl Iterator<Item = &Combatant> + Clone {
        self.units.iter().filter(|unit| unit.is_active())
    }

    /// A machine in this hex that the unit would run into.
    pub(super) fn obstacle(&self, hex: Coord, id: UnitId) -> Option<&Combatant> {
        self.active().find(|other| {
            other.hex() == hex && other.id != id && !other.move_class.is_infantry && other.is_level_with(&self[id])
        })
    }

    pub(super) fn stacking(&self, hex: Coord, id: UnitId) -> Stacking {
        Stacking::for_unit(&self[id], self.active().filter(|other| other.hex() == hex))
    }
}

impl Index<UnitId> for BattleState {
    type Output = Combatant;
    fn index(&self, id: UnitId) -> &Combatant {
        &self.units[id.index()]
    }
}
