//! A battle that the player is commanding, with the orders that have been given in it.

use arrayvec::ArrayVec;

use super::replay::numberings;
use super::{SavedForm, restore_part, same_fields, same_variants};
use crate::battle::ShotOrder;
use crate::resolve::{LiveBattle, Record, Transcript};
use crate::save::v2::{self, Legend};
use crate::unit::{BinId, BinSet, GunId};
use crate::{battle, campaign, resolve};

same_fields!(BattleInProgress for campaign::BattleInProgress: machines, fees, battle = live);
same_fields!(Opening for resolve::Opening: entrants, events, commanders, seed);
same_variants!(Control for resolve::Control: Commander, ForAPhase { round, phase }, Player);
same_variants!(Turn for resolve::Turn: Decided(order), Given(order), Adopted(plan), Reinforced(units));
same_fields!(Plan for resolve::Plan: orders, retreats);
same_fields!(MoveOrder for battle::MoveOrder: route, ramming, switches_searchlight, transfer);
same_variants! {
    MoveStep for battle::MoveStep:
    Forward, Backward, TurnLeft, TurnRight, Sideways(hexsides), Stand(facing), Toward(facing), DropProne,
}
same_variants!(Transfer for battle::Transfer: Load(troops), Unload(troops));
same_fields!(FireOrder for battle::FireOrder: posture, shots, assault, spots, aims, dumps);
same_variants! {
    Posture for battle::Posture: Ahead, TwistedLeft, TwistedRight, ArmsFlipped, Propped(arm), Traversed(hexsides),
}
same_fields!(AimedShot for battle::AimedShot: target, location);
same_fields!(StrikeOrder for battle::StrikeOrder: target, blow);

impl SavedForm<LiveBattle> for v2::Transcript {
    fn save(live: &LiveBattle) -> Self {
        let transcript = live.transcript();
        let replay = v2::Replay::save(&transcript.record);
        let mut turns: Vec<v2::Turn> = SavedForm::save(&transcript.turns);
        let sections = replay
            .setup
            .entrants
            .iter()
            .map(|entrant| entrant.design.sections.as_slice());
        let legends = Legend::of_turns(&mut turns, &numberings(sections, &transcript.record.setup));
        Self {
            replay,
            opening: SavedForm::save(&transcript.opening),
            legends,
            turns,
            control: SavedForm::save(&transcript.control),
            is_overruled: transcript.is_overruled,
        }
    }

    fn restore(mut self) -> Result<LiveBattle, String> {
        let entrants = &self.replay.setup.entrants;
        let sections: Vec<_> = entrants.iter().map(|entrant| entrant.design.sections.clone()).collect();
        let record: Record = restore_part("replay", self.replay)?;
        let units = numberings(sections.iter().map(Vec::as_slice), &record.setup);
        Legend::renumber_turns(&self.legends, &mut self.turns, &units)?;
        LiveBattle::from_transcript(Transcript {
            record,
            opening: restore_part("opening", self.opening)?,
            turns: restore_part("turns", self.turns)?,
            control: restore_part("control", self.control)?,
            is_overruled: self.is_overruled,
        })
    }
}

impl SavedForm<battle::Order> for v2::Order {
    fn save(live: &battle::Order) -> Self {
        match live {
            battle::Order::Move(unit, order) => Self::Move(SavedForm::save(unit), SavedForm::save(order)),
            battle::Order::Fire(unit, order) => Self::Fire(SavedForm::save(unit), SavedForm::save(order)),
            battle::Order::Strike(unit, order) => Self::Strike(SavedForm::save(unit), SavedForm::save(order)),
        }
    }

    fn restore(self) -> Result<battle::Order, String> {
        Ok(match self {
            Self::Move(unit, order) => battle::Order::Move(unit.restore()?, order.restore()?),
            Self::Fire(unit, order) => battle::Order::Fire(unit.restore()?, order.restore()?),
            Self::Strike(unit, order) => battle::Order::Strike(unit.restore()?, order.restore()?),
        })
    }
}

impl SavedForm<battle::Movement> for v2::Movement {
    fn save(live: &battle::Movement) -> Self {
        use battle::Movement::*;
        match live {
            Stay => Self::Stay,
            Ground(gait, steps) => Self::Ground(SavedForm::save(gait), SavedForm::save(steps)),
            Jump(hex, facing) => Self::Jump(SavedForm::save(hex), SavedForm::save(facing)),
            Fly { over, heading, low } => Self::Fly {
                over: SavedForm::save(over),
                heading: SavedForm::save(heading),
                low: *low,
            },
            Leave => Self::Leave,
            Eject => Self::Eject,
        }
    }

    fn restore(self) -> Result<battle::Movement, String> {
        use battle::Movement::*;
        Ok(match self {
            Self::Stay => Stay,
            Self::Ground(gait, steps) => Ground(gait.restore()?, steps.restore()?),
            Self::Jump(hex, facing) => Jump(hex.restore()?, facing.restore()?),
            Self::Fly { over, heading, low } => Fly {
                over: over.restore()?,
                heading: heading.restore()?,
                low,
            },
            Self::Leave => Leave,
            Self::Eject => Eject,
        })
    }
}

impl SavedForm<ArrayVec<ShotOrder, { GunId::MAX }>> for Vec<v2::Shot> {
    fn save(live: &ArrayVec<ShotOrder, { GunId::MAX }>) -> Self {
        live.iter().map(SavedForm::save).collect()
    }

    fn restore(self) -> Result<ArrayVec<ShotOrder, { GunId::MAX }>, String> {
        let shots: Vec<ShotOrder> = self.restore()?;
        ArrayVec::try_from(shots.as_slice()).map_err(|_| "there are more than a unit has guns".into())
    }
}

impl SavedForm<BinSet> for Vec<u8> {
    fn save(live: &BinSet) -> Self {
        live.iter().map(|bin| bin.0).collect()
    }

    fn restore(self) -> Result<BinSet, String> {
        Ok(self.into_iter().map(BinId).collect())
    }
}
