//! The entries of a service record, in words.

use super::count;
use crate::campaign::{Campaign, Deed, Kill, ServiceEntry};

/// Gives a sentence with no subject and no full stop, such as "Knocked out the Maul ML-1 of Ana Ruiz".
pub fn describe_deed(campaign: &Campaign, entry: &ServiceEntry) -> String {
    let title = |rank| campaign.vocabulary().rank(rank);
    match &entry.deed {
        Deed::Joined => "Joined the force".into(),
        Deed::Fought(machine) => match entry.battle.and_then(|id| campaign.history().battle(id)) {
            Some(battle) => format!("{} at {}, in the {machine}", battle.result.name(), battle.place),
            None => format!("Fought in the {machine}"),
        },
        Deed::Kill(kill) => describe_kill(kill),
        Deed::Wounded(hits) => format!("Wounded: {}", count(*hits, "hit")),
        Deed::Promoted(rank) => format!("Promoted to {}", title(*rank)),
        Deed::Demoted(rank) => format!("Reduced to {}", title(*rank)),
        Deed::Award(name) => format!("Awarded the {name}"),
        Deed::Note(text) => text.clone(),
    }
}

fn describe_kill(kill: &Kill) -> String {
    let Kill {
        victim,
        pilot,
        own_machine,
        ..
    } = kill;
    if victim.is_empty() {
        "Knocked out an enemy".into()
    } else if !own_machine.is_empty() {
        format!("Knocked out the {victim}, in the {own_machine}")
    } else if pilot.is_empty() {
        format!("Knocked out the {victim}")
    } else {
        format!("Knocked out the {victim} of {pilot}")
    }
}
