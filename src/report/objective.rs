//! An objective in words: what it asks, how it stands, and how it was settled.

use super::count;
use crate::battle::{Objective, Side, Verdict, VictoryReason};
use crate::resolve::{Record, RulesVersion};

/// Says what the objective asks of this side.
pub fn describe_objective(objective: Objective, side: Side) -> String {
    let hold = Objective::ROUNDS_TO_HOLD;
    let keep = Objective::ROUNDS_TO_KEEP;
    let allowed = Objective::ROUNDS_ALLOWED;
    let near = Objective::SITE_RADIUS;
    let sight = Objective::SCAN_RANGE;
    let aim = match objective {
        Objective::LastStanding => "Drive the enemy from the field.".into(),
        Objective::Probe => "Put a third of the enemy out of the fight before you lose a third of your own.".into(),
        Objective::Hold(own) if own == side => {
            format!("Hold the flagged zone for {hold} rounds: never be outnumbered in it for {keep} in a row.")
        }
        Objective::Hold(_) => {
            format!("Within {hold} rounds, outnumber the enemy in the flagged zone for {keep} in a row.")
        }
        Objective::Breakthrough(own) if own == side => "Get half your units off the far edge.".into(),
        Objective::Breakthrough(_) => "Let fewer than half the enemy get off your edge.".into(),
        Objective::Chase(own) if own == side => {
            "Stop a quarter of the enemy before they get away, and be the stronger on the field.".into()
        }
        Objective::Chase(_) => "Get home, losing less than a quarter of your units.".into(),
        Objective::Recon(own) if own == side => {
            format!("Get a unit within {sight} hexes of the site and in sight of it, then home, in {allowed} rounds.")
        }
        Objective::Recon(_) => format!("For {allowed} rounds, let no enemy see the site and get home."),
        Objective::Escort(own) if own == side => {
            format!("Get half the convoy off the far edge within {allowed} rounds.")
        }
        Objective::Escort(_) => format!("For {allowed} rounds, let less than half the convoy get off your edge."),
        Objective::BaseAttack(own) if own == side => {
            format!("Within {allowed} rounds, have a unit within {near} hexes of the base and no enemy as near.")
        }
        Objective::BaseAttack(_) => format!("For {allowed} rounds, let no enemy have the base to itself."),
    };
    let other_way = match objective.runner() {
        Some(runner) if runner == side => " Or put half the enemy out of the fight before you lose half.",
        Some(_) => " Do not lose half your units first.",
        None if matches!(objective, Objective::Hold(_)) => " A side that loses half its units is beaten.",
        None => "",
    };
    format!("{aim}{other_way}")
}

/// Says what the objective asked of this side, under the rules by which the battle was fought.
pub fn describe_recorded_objective(record: &Record, side: Side) -> String {
    let objective = record.setup.objective;
    if record.rulings.version >= RulesVersion::ZONES_DECIDE {
        return describe_objective(objective, side);
    }
    let aim = match objective {
        Objective::Hold(own) if own == side => "Hold for 10 rounds without losing half your units.",
        Objective::Hold(_) => "Put half the enemy out of the fight within 10 rounds.",
        Objective::Breakthrough(own) if own == side => "Get half your units off the far edge.",
        Objective::Breakthrough(_) => "Keep half the enemy from getting off your edge.",
        Objective::Chase(own) if own == side => "Stop a quarter of the enemy before they get away.",
        Objective::Chase(_) => "Get home, losing less than a quarter of your units.",
        Objective::Recon(own) if own == side => "Get a unit within 3 hexes of the site and home again, in 20 rounds.",
        Objective::Recon(_) => "For 20 rounds, let no enemy see the site and get home.",
        Objective::Escort(own) if own == side => "Get half the convoy off the far edge within 20 rounds.",
        Objective::Escort(_) => "Keep half the convoy from getting off your edge.",
        Objective::LastStanding | Objective::Probe | Objective::BaseAttack(_) => {
            return describe_objective(objective, side);
        }
    };
    aim.into()
}

/// The side that had to hold a zone, if the battle was decided by one.
fn zone_holder(record: &Record) -> Option<Side> {
    match record.setup.objective {
        Objective::Hold(side) if record.rulings.version >= RulesVersion::ZONES_DECIDE => Some(side),
        _ => None,
    }
}

/// Says how the zone of a hold stood at the end of this round, if the attacker had it or had just lost it.
pub fn zone_news(record: &Record, round: u8, sides: [&str; 2]) -> Option<String> {
    let holder = zone_holder(record)?;
    let kept = record.rulings.rounds_zone_kept(round);
    if kept > 0 {
        let attacker = sides[holder.enemy().index()];
        Some(format!(
            "{attacker} has the zone: {kept} of {} rounds.",
            Objective::ROUNDS_TO_KEEP
        ))
    } else if record.rulings.rounds_zone_kept(round.saturating_sub(1)) > 0 {
        Some(format!("{} has won the zone back.", sides[holder.index()]))
    } else {
        None
    }
}

/// Says why the battle ended. `sides` are the names of blue and red.
pub fn ending(record: &Record, verdict: Verdict, rounds: u8, sides: [&str; 2]) -> String {
    let rounds = count(rounds, "round");
    let Some(side) = verdict.winner else {
        return match verdict.reason {
            VictoryReason::Losses => format!("Both sides had lost too many to go on after {rounds}."),
            VictoryReason::RoundLimit => format!("Neither side had won after {rounds}, and both drew off."),
            _ => format!("Neither side had a unit left that could fight after {rounds}."),
        };
    };
    let winner = sides[side.index()];
    let loser = sides[side.enemy().index()];
    let has_zone = zone_holder(record).is_some();
    match verdict.reason {
        VictoryReason::BrokeThrough => format!("{winner} got through after {rounds}."),
        VictoryReason::Losses => format!("{winner} won after {rounds}: {loser} had lost too many to go on."),
        VictoryReason::Reported => format!("{winner} got its report home after {rounds}."),
        VictoryReason::SiteTaken if has_zone => {
            let keep = Objective::ROUNDS_TO_KEEP;
            format!("{winner} won after {rounds}: it had taken the zone and kept it for {keep}.")
        }
        VictoryReason::SiteTaken => format!("{winner} took the base after {rounds}."),
        VictoryReason::HeldOut if has_zone => format!("{winner} held the zone for {rounds}."),
        VictoryReason::HeldOut => format!("{winner} held out for {rounds}."),
        VictoryReason::Sunk => {
            format!("{winner} held the field after {rounds}: all that was left of {loser} lay helpless under water.")
        }
        VictoryReason::Helpless => {
            format!(
                "{winner} held the field after {rounds}: all that was left of {loser} could neither fight nor get away."
            )
        }
        VictoryReason::FieldCleared | VictoryReason::RoundLimit => {
            format!("{winner} held the field after {rounds}: {loser} had no unit left on it.")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Setup;
    use crate::battle::fixture::{Script, at};
    use crate::report::log;

    const SIDES: [&str; 2] = ["Blue", "Red"];

    /// Nobody moves, and Red stands alone on Blue's site.
    fn lost_hold() -> Record {
        let setup = Setup {
            objective: Objective::Hold(Side::Blue),
            ..Setup::field(16, 16)
        }
        .with(Side::Blue, "Maul ML-1", at(0, 0))
        .with(Side::Red, "Maul ML-1", at(8, 4));
        let mut battle = setup.battle(1);
        battle.play_out([&mut Script::default(), &mut Script::default()]);
        let (_, events) = battle.finish();
        Record::new(setup, events, Vec::new())
    }

    #[test]
    fn the_log_counts_the_rounds_for_which_the_zone_was_kept() {
        let lines = log(&lost_hold(), SIDES);
        let of_the_zone = lines.iter().filter(|line| line.text.contains("zone"));
        let told: Vec<_> = of_the_zone.map(|line| (line.round, line.text.as_str())).collect();
        assert_eq!(
            told,
            [
                (1, "Red has the zone: 1 of 3 rounds."),
                (2, "Red has the zone: 2 of 3 rounds."),
                (3, "Red has the zone: 3 of 3 rounds."),
                (3, "Red won after 3 rounds: it had taken the zone and kept it for 3."),
            ]
        );
    }

    #[test]
    fn a_zone_that_is_won_back_is_told_of_once() {
        let mut record = lost_hold();
        record.rulings.rounds_zone_taken = vec![1, 4];
        let news = [2, 3, 4].map(|round| zone_news(&record, round, SIDES));
        assert_eq!(
            news.each_ref().map(Option::as_deref),
            [
                Some("Blue has won the zone back."),
                None,
                Some("Red has the zone: 1 of 3 rounds.")
            ]
        );
    }

    #[test]
    fn a_hold_is_told_by_the_rules_under_which_it_was_fought() {
        let held = Verdict {
            winner: Some(Side::Blue),
            reason: VictoryReason::HeldOut,
            field: Some(Side::Blue),
        };
        let mut record = lost_hold();
        assert_eq!(ending(&record, held, 12, SIDES), "Blue held the zone for 12 rounds.");
        record.rulings.version = RulesVersion(1);
        assert_eq!(ending(&record, held, 10, SIDES), "Blue held out for 10 rounds.");
        assert_eq!(
            describe_recorded_objective(&record, Side::Blue),
            "Hold for 10 rounds without losing half your units."
        );
        assert_eq!(zone_news(&record, 1, SIDES), None);
    }
}
