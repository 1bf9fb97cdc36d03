//! People and their service records.

use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::{campaign, roster};

bare_value!(usize: campaign::BattleId);

same_fields! {
    Person for roster::Person:
    name, trade, rank, skills, craft, experience_points, wounds, days_rested, battles, kills, birthday, profile,
    leadership, fatigue, injuries, retires_on, former_id,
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
same_fields!(Kill for campaign::Kill: victim, pilot, moment);
