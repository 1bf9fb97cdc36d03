//! A battle's setup, its events, and the commanders' reasons.

use std::sync::Arc;

use super::condition::{restore_unit, save_unit};
use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::battle::{aim, melee};
use crate::save::v2;
use crate::{battle, dice, tactics, unit};

bare_value!(u8: battle::UnitId, unit::Slot, unit::BinId, unit::GunId);

same_fields!(Setup for battle::Setup: board, rules, environment, objective, entrants);
same_variants! {
    Objective for battle::Objective:
    LastStanding, Probe, Hold(side), Breakthrough(side), Chase(side), Recon(side), Escort(side), BaseAttack(side),
}
same_variants!(Side for battle::Side: Blue, Red);
same_fields!(Orders for battle::StandingOrders: stance, withdrawal, eject, role, start, priority, range, takes_salvage, rides);
same_variants!(BattleRole for battle::BattleRole: Line, Assault, Hold, Skirmish, FireSupport, Scout, Guard);
same_variants!(StartPlace for battle::StartPlace: Together, West, Centre, East, HighGround, Cover);
same_variants!(Priority for battle::Priority: Any, Leader, Strongest, Weakest, Fastest, LongRange);
same_variants!(KeptRange for battle::KeptRange: Any, Short, Medium, Long);
same_fields!(Tasking for battle::Tasking: ward, quarry, stake);
bare_value!(u16: battle::Stake);
same_variants!(Stance for battle::Stance: Cautious, Balanced, Aggressive);
same_variants!(Withdrawal for battle::Withdrawal: Early, Crippled, Never);
same_fields!(Position for battle::Position: hex, facing, level);

same_variants! {
    Event for battle::Event:
    RoundBegan { first },
    InitiativeRolled(initiative),
    PhaseBegan(phase),
    Ended(verdict),
    Entered { unit },
    MoveBegan { unit, gait },
    Moved { unit, to, hexes },
    MoveEnded { unit, heat, ramming },
    Displaced { unit, to },
    Leapt { unit, levels },
    Skidded { unit },
    Twisted { unit, to_the_left },
    Boarded { unit, carrier },
    Dismounted { unit, carrier, to },
    Spots { unit, target, is_firing },
    TookAim { unit, target, location },
    DumpBegan { unit, bin },
    DumpEnded { unit },
    Ordered { unit, orders, tasking },
    Rolled { unit, cause, roll },
    Fell { unit, levels, to },
    Prone { unit, prone },
    Stuck { unit, stuck },
    Spotted { unit, spotted },
    Terrain { hex, change },
    Status { unit, change },
    Fired { unit, shot, needed, rolled, hits },
    Intercepted { unit },
    PodFired { unit, slot },
    AmmoSpent { unit, bin },
    Struck { unit, target, blow, needed, rolled },
    CoverHit { unit },
    Damaged { unit, location, rear, armor, structure, by },
    LocationLost { unit, location },
    Flooded { unit, location },
    Critical { unit, slot },
    Slowed { unit, cruise },
    Exploded { unit, slot, damage },
    Wounded { unit },
    PilotKilled { unit },
    Conscious { unit, conscious },
    Heated { unit, heat, from_outside },
    HeatSettled { unit, heat },
    ShutDown { unit, shut_down },
    Withdrawing { unit },
    Removed { unit, fate };
    // A file has a swarm's damage as a swarm attack with no roll.
    except
    battle::Event::SwarmDamage { unit, target } => v2::Event::Struck {
        unit: SavedForm::save(unit),
        target: SavedForm::save(target),
        blow: v2::Blow::Swarm,
        needed: SavedForm::save(&aim::TargetNumber::default()),
        rolled: 0,
    },
    v2::Event::Struck { unit, target, blow: v2::Blow::Swarm, rolled: 0, .. } => battle::Event::SwarmDamage {
        unit: unit.restore()?,
        target: target.restore()?,
    },
}

same_fields!(Initiative for battle::Initiative: rolls, tactics, second_try);
same_variants!(Phase for battle::Phase: Movement, Weapons, Physical, End);
same_fields!(Verdict for battle::Verdict: winner, reason, field);
same_variants! {
    Reason for battle::VictoryReason:
    FieldCleared, Sunk, BrokeThrough, Losses, Reported, SiteTaken, HeldOut, RoundLimit, Helpless,
}
same_variants!(Gait for battle::Gait: Still, Walk, Run, Sprint, Jump);
same_fields!(Roll for dice::Roll: needed, rolled);
same_variants! {
    RollCause for battle::RollCause:
    StandingUp, Rubble, Water, RanDamaged, JumpedDamaged, LeapLegs, LeapLanding, Skid, Sideslip, Boost, Vent, Unjam,
    Control, Landing, Bog, Wall, Balance, AvoidWound, Ejection, StayConscious, AvoidShutdown, AvoidExplosion,
    LowGravity, HeavyLanding, ShakeOff,
}
same_variants!(TerrainChange for battle::TerrainChange: IceBroke, CrustBroke, Weakened(damage), Collapsed);
same_variants! {
    Change for battle::EffectChange:
    DriverHit, CommanderHit, Stunned, Interfered, Disrupted, TurretJammed, Jammed { gun, for_good }, Cleared,
    Pod { location, homing }, Dented(slot), Boosted, Vented, Swarming(target), Altitude(altitude),
    OutOfControl(is_lost), Tagged { by }, Scanned, Searchlight(is_on), SearchlightLost,
    Burning { missiles, by }, Pierced, Cooled, Charged(gun), Discharged(gun), Immobile, Trapped,
}
same_fields!(Shot for battle::ShotOrder: gun, attack, target);
same_variants! {
    Modifier for aim::Modifier:
    Skill, OwnMove, Heat, OwnDamage, OwnProne, TargetMove, TargetState, TargetSize, Stealth, Angle, Indirect,
    WoodsBetween, TargetWoods, Cover, Range, MinimumRange, Weapon, SecondTarget, Numbers, Light, Searchlight,
    HotTarget, Weather, Fog, Wind, Interference, Gravity, Ability(ability), Munition(munition),
    ClutterBetween, TargetClutter, VehicleTarget, Spotting, AimedShot,
}
same_variants! {
    Munition for unit::Munition:
    Standard, Inferno, Precision, ArmorPiercing, SemiGuided, TandemCharge, Fragmentation, Flechette, Flak, HeatSeeking,
}
same_variants!(Blow for melee::PhysicalAttack: Punch(arm), Kick, Weapon, Charge, DeathFromAbove, BrushOff, LegAttack, Swarm);
same_variants! {
    Fate for battle::Fate:
    CenterTorso, Head, Cockpit, Engine, Explosion, PilotWounds, Flooded, Crushed, Hull, Turret, CrewKilled, Crashed,
    WipedOut, Abandoned, Ejected, Withdrew, BrokeThrough, NeverEntered,
}

same_variants!(Commander for tactics::CommanderKind: Classic, Expert);
same_fields!(Reasons for tactics::MoveReasons: round, unit, goal, chosen, runner_up, too_risky);
same_variants!(Goal for tactics::Goal: Fight, Close, Search(hex), Advance(edge), Site(hex), Exit(edge), Withdraw(edge));
same_fields!(Choice for tactics::ConsideredMove: gait, path, parts);
same_variants! {
    Factor for tactics::ScoreFactor:
    Progress, Dealt, Taken, Cohesion, Facing, Heat, Footing, Legs, Falls, Terrain, Orders, Impatience, Judgement,
}

impl SavedForm<aim::TargetNumber> for Vec<(v2::Modifier, i16)> {
    fn save(live: &aim::TargetNumber) -> Self {
        live.terms().iter().map(SavedForm::save).collect()
    }

    fn restore(self) -> Result<aim::TargetNumber, String> {
        let terms: Vec<aim::Term> = self.restore()?;
        aim::TargetNumber::of_terms(&terms).ok_or_else(|| "a target number has too many parts".into())
    }
}

impl SavedForm<battle::Entrant> for v2::Entrant {
    fn save(live: &battle::Entrant) -> Self {
        let (design, condition) = save_unit(&live.design, &live.condition);
        Self {
            side: SavedForm::save(&live.side),
            design,
            condition,
            pilot: live.pilot.clone(),
            skills: SavedForm::save(&live.skills),
            abilities: SavedForm::save(&live.abilities),
            tactics: SavedForm::save(&live.tactics),
            wounds: live.wounds,
            orders: SavedForm::save(&live.orders),
            tasking: SavedForm::save(&live.tasking),
            escorted: live.escorted,
            arrives: live.arrives,
            start: SavedForm::save(&live.start),
            carrier: SavedForm::save(&live.carrier),
        }
    }

    fn restore(self) -> Result<battle::Entrant, String> {
        let (design, condition) = restore_unit(&self.design, self.condition)?;
        Ok(battle::Entrant {
            side: self.side.restore()?,
            design: Arc::new(design),
            condition,
            pilot: self.pilot,
            skills: self.skills.restore()?,
            abilities: self.abilities.restore()?,
            tactics: self.tactics.restore()?,
            wounds: self.wounds,
            orders: self.orders.restore()?,
            tasking: self.tasking.restore()?,
            escorted: self.escorted,
            arrives: self.arrives,
            start: self.start.restore()?,
            carrier: self.carrier.restore()?,
        })
    }
}
