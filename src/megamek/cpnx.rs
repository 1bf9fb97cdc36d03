//! MekHQ's campaigns, from 0.3 to 0.51. Tags have been renamed and moved over the years, and every form is taken at
//! every version.

mod contract;
mod filter;
mod forces;
mod past;
mod people;
mod person;
mod roles;
mod story;
mod units;
mod values;

use jiff::civil::Date;

use super::ReadError;
use super::draft::ImportDraft;
use super::mul::DesignFinder;
use super::xml::{Element, clean_name};
use crate::force::Faction;
use crate::money::CBills;
use crate::roster::Roster;
use crate::unit::Tech;
use filter::CampaignSummary;

pub(super) use filter::CampaignFilter;

const NEWEST_KNOWN_VERSION: [u32; 3] = [0, 51, 1];
/// Clan Wolf stands in for a Clan that Muster does not know.
const STAND_IN_CLAN: &str = "CW";

pub(super) fn import(
    root: &Element,
    summary: &CampaignSummary,
    designs: &DesignFinder,
    draft: &mut ImportDraft,
) -> Result<(), ReadError> {
    let Some(info) = root.child("info") else {
        return Err(ReadError::Missing("<info>, so it is not a whole campaign".into()));
    };
    let Some(calendar) = info.child("calendar") else {
        return Err(info.fault("<info> has no <calendar>, so there is no date"));
    };
    let today = values::date(calendar)?;
    let version = root.attribute("version");
    if is_newer_than_known(version) {
        let version = clean_name(version);
        draft.notes.push(format!(
            "MekHQ {version} is newer than any that Muster knows, so check what came across."
        ));
    }
    draft.transfer.date = Some(today);
    draft.transfer.funds = summary.funds();
    let name = clean_name(info.child_text("name"));
    if !name.is_empty() {
        draft.transfer.name = name;
    }

    let units = units::read(root, &summary.people, designs, draft)?;
    let newcomers = people::add_to_roster(root, summary, &units, today, draft);
    let formations = forces::build_toe(root, &units, &newcomers, draft)?;
    set_faction(info, draft);
    set_location(root, today, draft);
    contract::import(root, &formations, today, draft);
    note_bases(root, draft);
    draft.transfer.loans.clone_from(&summary.loans);
    draft.transfer.earlier_contracts.clone_from(&summary.finished_contracts);
    if !summary.loans.is_empty() {
        let debt: CBills = summary.loans.iter().map(|loan| loan.balance).sum();
        draft.notes.push(format!(
            "The force owes {debt} C-bills. Each loan is now paid monthly, at its old rate and until its old end."
        ));
    }
    Ok(())
}

/// A version may have a fourth number, or a suffix such as `-SNAPSHOT`.
fn is_newer_than_known(version: &str) -> bool {
    let dotted = version
        .split(|letter: char| !letter.is_ascii_digit() && letter != '.')
        .next()
        .unwrap_or("");
    let mut numbers: Vec<u32> = dotted.split('.').map_while(|number| number.parse().ok()).collect();
    while numbers.last() == Some(&0) {
        numbers.pop();
    }
    numbers[..] > NEWEST_KNOWN_VERSION[..]
}

fn set_faction(info: &Element, draft: &mut ImportDraft) {
    let code = clean_name(info.child_text("faction"));
    let faction = values::faction(&code).unwrap_or_else(|| stand_in_faction(&draft.transfer.force.roster));
    if !faction.key.eq_ignore_ascii_case(&code) {
        draft.notes.push(format!(
            "Muster has no faction \"{code}\", so the force is played as: {}.",
            faction.name
        ));
    }
    draft.transfer.faction = faction;
}

/// Of several locations, the first is taken for the main force's.
fn set_location(root: &Element, today: Date, draft: &mut ImportDraft) {
    let Some(location) = root.child("location").or(root.entries_of(&["locations"]).next()) else {
        return;
    };
    let tags = ["currentsystemid", "currentplanetid", "currentplanetname"];
    let mut names = tags.into_iter().map(|tag| clean_name(location.child_text(tag)));
    let Some(name) = names.find(|name| !name.is_empty()) else {
        return;
    };
    let place = values::place(&name, draft.transfer.library.universe().map(), today);
    if place.position.is_none() {
        draft.notes.push(format!(
            "The star map has no system \"{name}\", so journeys from it are reckoned from a world of the force's own side."
        ));
    }
    draft.transfer.location = Some(place);
}

/// A force is played as a Clan if most of its machines are the Clans', and otherwise as mercenaries.
fn stand_in_faction(roster: &Roster) -> Faction {
    let machines_of = |tech| {
        let known = roster.machines().filter(|(_, machine)| !machine.is_placeholder());
        known
            .filter(|(_, machine)| machine.design.blueprint().tech == tech)
            .count()
    };
    if machines_of(Tech::Clan) > machines_of(Tech::InnerSphere) {
        values::faction(STAND_IN_CLAN).unwrap_or_default()
    } else {
        Faction::default()
    }
}

/// The people at a base are in the campaign's own list of personnel, and the base gives only their ids.
fn note_bases(root: &Element, draft: &mut ImportDraft) {
    let bases = || root.entries_of(&["playerbases"]);
    let units = bases().flat_map(|base| base.entries_of(&["basehangar"])).count();
    let people = bases().flat_map(|base| base.children_named("personid")).count();
    if units + people > 0 {
        draft.notes.push(format!(
            "Muster has no bases, so the units ({units}) and the people ({people}) at a base join the main force."
        ));
    }
}
