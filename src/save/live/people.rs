//! People, their service records and the events among them.

use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::{campaign, roster};

bare_value!(usize: campaign::BattleId);
bare_value!(u32: campaign::IncidentId);

same_fields! {
    Person for roster::Person:
    name, trade, rank, skills, craft, experience_points, wounds, days_rested, battles, kills, birthday, profile,
    leadership, abilities, offered_abilities, fatigue, injuries, retires_on, former_id,
}
same_fields!(Profile for roster::Profile: callsign, origin, biography, portrait);
same_variants!(Injury for roster::Injury: Eye, Leg, Lungs, Nerves);
same_fields! {
    FormerMember for campaign::FormerMember:
    id, date, name, profile, birthday, rank, battles, kills, end = cause,
}
same_fields!(ServiceEntry for campaign::ServiceEntry: date, battle, deed);
same_variants! {
    Deed for campaign::Deed:
    Joined, Fought(machine), Kill(kill), Wounded(hits), Promoted(rank), Demoted(rank), Award(name), Note(text),
}
same_fields!(Kill for campaign::Kill: victim, pilot, own_machine, moment);
same_fields!(EarlierContract for campaign::EarlierContract: name, employer, world, start, end, outcome);
same_fields!(Incidents for campaign::Incidents: dice, pending, last_id, recent);
same_fields!(Incident for campaign::Incident: id, key, subject, other, place, contract, last_day);
