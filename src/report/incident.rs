//! What each choice of an event would do, in words. They are made from its effects, and so cannot disagree with them.

use super::count;
use crate::campaign::{Campaign, Effect, Incident, IncidentChoice};

/// Gives a line for what is certain, and one for each way in which a gamble may go.
pub fn consequences(campaign: &Campaign, incident: &Incident, choice: &IncidentChoice) -> Vec<String> {
    let describe = |effects: &[Effect]| {
        let sentences: Vec<_> = effects.iter().map(describe_effect).collect();
        match sentences[..] {
            [] => "Nothing comes of it.".into(),
            _ => incident.fill_in(&sentences.join(" "), campaign),
        }
    };
    let mut lines = Vec::new();
    if !choice.effects.is_empty() || choice.gamble.is_none() {
        lines.push(describe(&choice.effects));
    }
    if let Some(gamble) = &choice.gamble {
        lines.push(format!("{}%: {}", gamble.chance, describe(&gamble.if_won.1)));
        lines.push(format!("{}%: {}", 100 - gamble.chance, describe(&gamble.if_lost.1)));
    }
    lines
}

/// The sentence has the same blanks as an event's own text.
fn describe_effect(effect: &Effect) -> String {
    let signed = |change: i32| format!("{change:+}").replace('-', "−");
    match *effect {
        Effect::Pay(sum) => format!("It costs {sum} C-bills."),
        Effect::Receive(sum) => format!("It brings {sum} C-bills."),
        Effect::Reputation(change) => format!("Reputation {}.", signed(change.into())),
        Effect::Score(change) => format!("Score {}.", signed(change)),
        Effect::FindEnemy => "An enemy formation is found, if any is unseen.".into(),
        Effect::Experience(points) => format!("{{name}} earns {points} XP."),
        Effect::ExperienceForComrades(points) => format!("Each crew of their formation earns {points} XP."),
        Effect::Fatigue(days) => format!("{{name}} gains {} of fatigue.", count(days, "day")),
        Effect::FatigueForComrades(days) => format!("Their formation gains {} of fatigue.", count(days, "day")),
        Effect::Rest => "{name} sheds all fatigue.".into(),
        Effect::RestForComrades => "Their formation sheds all fatigue.".into(),
        Effect::Hits(hits) => format!("{{name}} takes {}.", count(hits, "hit")),
        Effect::Heal => "{name} is healed of all hits.".into(),
        Effect::Injure(injury) => format!("{{name}} is left with {}: {}.", injury.name(), injury.effect()),
        Effect::Cure => "Any lasting wound of theirs is cured.".into(),
        Effect::Leadership => "{name} gains a level of leadership, up to 3.".into(),
        Effect::OfferAbility => "{name} is offered an ability for their machine, if they have room for one.".into(),
        Effect::NewCallsign => "{name} gets a new callsign.".into(),
        Effect::Award(ref name) => format!("{{name}} is awarded the {name}."),
        Effect::Bloodname => "{name} wins a Bloodname.".into(),
        Effect::GivesNotice => "{name} gives notice.".into(),
        Effect::Stays => "{name} withdraws their notice.".into(),
        Effect::FreeOther => "{other} comes home.".into(),
        Effect::OtherJoins => "{other} joins you, as a veteran MekWarrior.".into(),
        Effect::VeteranJoins => "A veteran MekWarrior joins you.".into(),
    }
}
