//! What a campaign holds, by name, as text that can be compared with what the release that wrote a save made of it.

use crate::battle::Entrant;
use crate::campaign::{BattleReport, Campaign};
use crate::contract::Offer;
use crate::report;
use crate::resolve::Record;
use crate::roster::{Machine, Person};
use crate::unit::{Condition, Design};

pub fn digest(campaign: &Campaign) -> String {
    let mut lines = Vec::new();
    lines.push(format!(
        "{} ({}) on {}",
        campaign.name(),
        campaign.faction().key,
        campaign.date()
    ));
    lines.push(format!("Cash: {}", campaign.cash()));
    for loan in campaign.loans().values() {
        lines.push(format!(
            "Loan: {} at {}% for {} months",
            loan.balance, loan.interest, loan.months_left
        ));
    }
    for (_, formation) in campaign.toe().all() {
        let members: Vec<_> = formation.members().iter().map(|id| id.number()).collect();
        lines.push(format!("Formation: {} with {members:?}", formation.name));
    }
    for (id, machine) in campaign.roster().machines() {
        let crew = campaign.roster().crew_of(machine).map_or("nobody", |crew| &crew.name);
        lines.push(format!(
            "Machine {}, with {crew}: {}",
            id.number(),
            machine_line(machine)
        ));
    }
    for (_, person) in campaign.roster().people() {
        lines.push(format!("Person: {}", person_line(person)));
    }
    for offer in campaign.offers() {
        lines.push(format!("Offer: {}", offer_line(offer)));
    }
    for contract in campaign.contracts() {
        lines.push(format!("Contract: {}", offer_line(&contract.offer)));
        lines.push(format!(
            "  signed {}, score {}, paid {}",
            contract.signed, contract.score, contract.accounts.pay
        ));
        for prisoner in &contract.prisoners {
            lines.push(format!("  prisoner: {}", person_line(prisoner)));
        }
    }
    if let Some(salvage) = campaign.pending_salvage() {
        for wreck in salvage.wrecks.values() {
            lines.push(format!(
                "Wreck, claimed {}: {}",
                wreck.is_claimed,
                machine_line(&wreck.machine)
            ));
        }
    }
    if let Some(battle) = campaign.pending_battle() {
        lines.push(format!(
            "Waiting: {} at {}, on {}",
            battle.name, battle.place, battle.scenario.terrain
        ));
        for enemy in &battle.scenario.enemy {
            lines.push(format!("  enemy: {}", entrant_line(enemy)));
        }
    }
    if let Some(battle) = campaign.battle_in_progress() {
        lines.push("Under way:".into());
        replay_lines(&battle.live.record(), &mut lines);
    }
    let history = campaign.history();
    for entry in history.ledger.entries() {
        lines.push(format!("Ledger: {} {} {}", entry.date, entry.note, entry.amount));
    }
    for past in &history.contracts {
        lines.push(format!(
            "Past contract: {} to {}, score {}",
            past.title, past.end, past.score
        ));
    }
    for fallen in &history.fallen {
        lines.push(format!("Fallen: {} on {}, {}", fallen.name, fallen.date, fallen.cause));
    }
    for battle in &history.battles {
        battle_lines(battle, &mut lines);
    }
    lines.join("\n") + "\n"
}

fn person_line(person: &Person) -> String {
    format!(
        "{}, {}/{}/{}, {} XP, {} wounds, {} battles, {} kills",
        person.name,
        person.skills.gunnery,
        person.skills.piloting,
        person.craft,
        person.experience_points,
        person.wounds,
        person.battles,
        person.kills
    )
}

fn offer_line(offer: &Offer) -> String {
    let talks = offer.negotiations.len();
    format!(
        "{} for {} on {}, {talks} negotiations",
        offer.mission.name, offer.employer.key, offer.world
    )
}

fn machine_line(machine: &Machine) -> String {
    if machine.is_placeholder() {
        return format!("a placeholder for {}", machine.design.name());
    }
    condition_line(&machine.design, &machine.condition)
}

fn entrant_line(entrant: &Entrant) -> String {
    format!(
        "{} in {}",
        entrant.pilot,
        condition_line(&entrant.design, &entrant.condition)
    )
}

/// Every location that is not whole, every part that is hit, and every bin.
fn condition_line(design: &Design, condition: &Condition) -> String {
    let mut facts = vec![design.name()];
    let name_of = |location| design.blueprint().location_name(location);
    for location in design.locations() {
        let points = |condition: &Condition| {
            [
                condition.armor(location, false),
                condition.armor(location, true),
                condition.structure(location),
            ]
        };
        if points(condition) != points(design.fresh()) {
            facts.push(format!("{} at {:?}", name_of(location), points(condition)));
        }
        if condition.is_flooded(location) {
            facts.push(format!("{} flooded", name_of(location)));
        }
    }
    for part in design.parts() {
        let hits = (part.slots & condition.hits()).count();
        if hits > 0 {
            facts.push(format!(
                "{hits} hits on {} in the {}",
                part.name,
                name_of(part.location)
            ));
        }
    }
    for (id, bin) in design.bins() {
        facts.push(format!("{} in {}", condition.shots(id), design.parts()[bin.part].name));
    }
    if condition.mp_lost() > 0 {
        facts.push(format!("{} MP lost", condition.mp_lost()));
    }
    facts.join("; ")
}

fn battle_lines(battle: &BattleReport, lines: &mut Vec<String>) {
    lines.push(format!(
        "Battle: {} at {} on {}, {}",
        battle.name,
        battle.place,
        battle.date,
        battle.result.name()
    ));
    for unit in &battle.units {
        lines.push(format!(
            "  {} in {}: {}, {} kills",
            unit.pilot,
            unit.name,
            unit.disposition.name(),
            unit.kills
        ));
    }
    if let Some(record) = &battle.record {
        replay_lines(record, lines);
    }
}

fn replay_lines(record: &Record, lines: &mut Vec<String>) {
    lines.push(format!(
        "  {} events, {} reasons",
        record.events.len(),
        record.reasons.len()
    ));
    // The log of format 1's release named no pilots. They are compared below.
    let mut nameless = record.clone();
    for entrant in &mut nameless.setup.entrants {
        entrant.pilot.clear();
    }
    for line in report::log(&nameless, ["Blue", "Red"]) {
        let text = format!("  {}: {} {} {}", line.round, line.text, line.dice, line.modifiers);
        lines.push(text.trim_end().to_owned());
    }
    for (entrant, unit) in record.setup.entrants.iter().zip(record.final_state().units()) {
        lines.push(format!(
            "  at the end: {}",
            condition_line(&entrant.design, &unit.condition)
        ));
    }
}
