//! The moments of a battle at which a player may want it to pause.

use super::{Named, count};
use crate::battle::{Combatant, Fate, SideView};
use crate::resolve::{Chance, LiveBattle, MomentKind};

/// The odds have swung when the chance of a win has moved by this much.
const SWING: f64 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub kind: MomentKind,
    pub sentence: String,
}

impl Named for MomentKind {
    fn words(self) -> &'static str {
        match self {
            Self::Contact => "First contact",
            Self::Wounded => "A pilot of yours is hurt",
            Self::Crippled => "A unit of yours is crippled",
            Self::Lost => "A unit of yours is lost",
            Self::Swing => "The odds swing by 20 points",
            Self::Round => "Every round",
        }
    }
}

/// Watches a battle from one position to the next.
pub struct MomentWatch {
    has_had_contact: bool,
    round: u8,
    /// There is one for each entrant.
    units: Vec<Plight>,
    /// A swing is measured from this.
    chance: Option<Chance>,
}

#[derive(Clone, Copy)]
struct Plight {
    wounds: u8,
    is_crippled: bool,
    is_lost: bool,
}

impl MomentWatch {
    pub fn new(live: &LiveBattle) -> Self {
        let state = live.state();
        let plight = |unit: &Combatant| Plight {
            wounds: unit.crew.wounds,
            is_crippled: unit.is_crippled(state.field()),
            is_lost: unit.fate().is_some_and(Fate::is_loss),
        };
        Self {
            has_had_contact: state.first_fire_round().is_some() || is_in_contact(live.view()),
            round: state.round(),
            units: state.units().iter().map(plight).collect(),
            chance: None,
        }
    }

    /// Returns what has happened since it last looked. There is a name for each entrant.
    pub fn look(&mut self, live: &LiveBattle, names: &[String]) -> Vec<Moment> {
        let now = Self::new(live);
        let mut moments = Vec::new();
        let mut note = |kind, sentence| moments.push(Moment { kind, sentence });
        if now.has_had_contact && !self.has_had_contact {
            note(
                MomentKind::Contact,
                "First contact: the two sides are within range.".into(),
            );
        }
        for (unit, (before, after)) in live.state().units().iter().zip(self.units.iter().zip(&now.units)) {
            let name = &names[unit.id.index()];
            if unit.side != LiveBattle::SIDE || before.is_lost {
                continue;
            }
            if after.is_lost {
                note(MomentKind::Lost, format!("{name} is lost: {}.", unit.fate().words()));
                continue;
            }
            if after.is_crippled && !before.is_crippled {
                note(MomentKind::Crippled, format!("{name} is crippled."));
            }
            if after.wounds > before.wounds {
                let hits = count(after.wounds, "hit");
                note(MomentKind::Wounded, format!("The crew of {name} has {hits}."));
            }
        }
        if now.round > self.round {
            note(MomentKind::Round, format!("Round {} begins.", now.round));
        }
        self.has_had_contact |= now.has_had_contact;
        self.round = now.round;
        self.units = now.units;
        moments
    }

    /// Takes in a new figure for the chance of a win, and says whether it has swung since the last swing.
    pub fn weigh(&mut self, chance: Chance) -> Option<Moment> {
        let before = *self.chance.get_or_insert(chance);
        if (chance.share() - before.share()).abs() < SWING {
            return None;
        }
        self.chance = Some(chance);
        let [from, to] = [before, chance].map(|chance| (100.0 * chance.share()).round());
        Some(Moment {
            kind: MomentKind::Swing,
            sentence: format!("Your chance of winning has gone from about {from}% to {to}%."),
        })
    }
}

/// Whether anyone has a shot at anyone, as they stand.
fn is_in_contact(view: SideView) -> bool {
    let has_a_shot = |unit, target| !view.best_shots_at(unit, target).is_empty();
    view.friends().any(|friend| {
        view.enemies()
            .any(|enemy| has_a_shot(friend, enemy) || has_a_shot(enemy, friend))
    })
}
