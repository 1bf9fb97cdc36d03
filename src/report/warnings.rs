//! What is wrong in a campaign, each with the place where it is put right.

mod people;
mod readiness;
mod workshop;

use super::count;
use crate::campaign::{Campaign, Solvency, long_date};
use crate::contract::{Contract, TERMS};
use crate::force::{FormationId, Points};
use crate::money::CBills;
use crate::roster::{MachineId, PersonId, Trade};

/// Cash that would last less than this many months is worth a warning.
const LOW_CASH_MONTHS: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningTopic {
    Organisation,
    Contract,
    Battle,
    Repairs,
    People,
    Money,
}

pub struct Warning {
    pub topic: WarningTopic,
    pub text: String,
    pub remedy: Remedy,
}

/// What the player can do about a warning today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// It is put right on the screen of its topic.
    OnItsScreen,
    Replace(FormationId),
    Crew(MachineId),
    /// An event waits for its answer.
    Answer,
    /// It is put right on this person's page.
    Person(PersonId),
    /// It is worth knowing, and calls for no step.
    Nothing,
}

/// The most pressing warning comes first.
pub fn warnings(campaign: &Campaign) -> Vec<Warning> {
    let mut warnings = Warnings::default();
    warn_of_battle(campaign, &mut warnings);
    people::warn_of_event(campaign, &mut warnings);
    for contract in campaign.contracts() {
        warn_of_contract(campaign, contract, &mut warnings);
    }
    if let Some(text) = money_warning(campaign) {
        // Cash that is only low may well be waiting for the next pay.
        let remedy = if campaign.is_failing() {
            Remedy::OnItsScreen
        } else {
            Remedy::Nothing
        };
        warnings.add_with(WarningTopic::Money, text, remedy);
    }
    readiness::warn_of_losses(campaign, &mut warnings);
    readiness::warn_of_empty_seats(campaign, &mut warnings);
    warn_of_force(campaign, &mut warnings);
    people::warn_of_people(campaign, &mut warnings);
    warnings.0
}

/// What to tell a player who opens a campaign with replays that cannot be shown. Nothing in the game puts that right,
/// so it is not among the standing warnings.
pub fn unshown_replays(campaign: &Campaign) -> Option<String> {
    let battles = campaign.history().battles.iter();
    let unshown: Vec<_> = battles
        .filter_map(|battle| Some((battle, battle.unshown_replay.as_ref()?)))
        .collect();
    let (battle, replay) = unshown.first()?;
    let which = format!("the battle at {} on {}", battle.place, long_date(battle.date));
    let cause = &replay.cause;
    Some(match unshown.len() {
        1 => format!("The replay of {which} cannot be shown, but is kept in the save ({cause})."),
        many => format!("{many} replays cannot be shown, but are kept in the save. The first is of {which} ({cause})."),
    })
}

#[derive(Default)]
struct Warnings(Vec<Warning>);

impl Warnings {
    fn add(&mut self, topic: WarningTopic, text: impl Into<String>) {
        self.add_with(topic, text, Remedy::OnItsScreen);
    }

    fn add_with(&mut self, topic: WarningTopic, text: impl Into<String>, remedy: Remedy) {
        self.0.push(Warning {
            topic,
            text: text.into(),
            remedy,
        });
    }

    /// Unless the number is 0, adds a sentence such as "2 units have no pilot.", which ends in `if_one` or `if_several`.
    fn add_count(&mut self, topic: WarningTopic, number: usize, noun: &str, if_one: &str, if_several: &str) {
        if number > 0 {
            let predicate = if number == 1 { if_one } else { if_several };
            self.add(topic, format!("{} {predicate}", count(number, noun)));
        }
    }
}

fn warn_of_battle(campaign: &Campaign, warnings: &mut Warnings) {
    if let Some(battle) = campaign.pending_battle() {
        let text = match campaign.battle_in_progress() {
            Some(_) => format!("The battle at {} waits for your command.", battle.place),
            None => format!("The enemy is at {}. Deploy, or decline the battle.", battle.place),
        };
        warnings.add(WarningTopic::Battle, text);
    }
    if campaign.pending_salvage().is_some() {
        warnings.add(
            WarningTopic::Battle,
            format!("There is {} to pick.", campaign.vocabulary().salvage),
        );
    }
}

fn warn_of_contract(campaign: &Campaign, contract: &Contract, warnings: &mut Warnings) {
    let title = contract.offer.title();
    readiness::warn_of_shortfall(campaign, contract, warnings);
    let given = contract.warnings;
    let most = TERMS.most_warnings;
    let is_halfway_to_breach = 2 * u64::from(given) >= most.into();
    if is_halfway_to_breach {
        warnings.add_with(
            WarningTopic::Contract,
            format!("{title}: {given} warnings, and {most} are a breach."),
            Remedy::Nothing,
        );
    }
}

/// Only the gravest of the troubles with money is told.
fn money_warning(campaign: &Campaign) -> Option<String> {
    let is_overdrawn = campaign.cash() < CBills::ZERO;
    let is_low = campaign.months_of_cash().is_some_and(|months| months < LOW_CASH_MONTHS);
    let text = match campaign.solvency() {
        Solvency::Bankrupt => "You are bankrupt. You can start again with what the receivers leave.".into(),
        Solvency::Notice(day) if is_overdrawn => {
            format!(
                "Clear the overdraft by {}, or be declared bankrupt. Borrow, or sell a machine.",
                long_date(day)
            )
        }
        Solvency::Notice(day) if campaign.is_failing() => {
            format!(
                "With no machine and no means to buy one, you will be wound up on {}.",
                long_date(day)
            )
        }
        _ if is_overdrawn => "The account is overdrawn, so nothing can be bought or repaired.".into(),
        _ if is_low => format!("Cash will not last {LOW_CASH_MONTHS} months."),
        _ => return None,
    };
    Some(text)
}

fn warn_of_force(campaign: &Campaign, warnings: &mut Warnings) {
    let roster = campaign.roster();
    let force = campaign.force();
    if force.points() == Points::ZERO {
        warnings.add(
            WarningTopic::Organisation,
            "No unit in a combat formation scores points, so there are no offers.",
        );
    }
    warnings.add_count(
        WarningTopic::Organisation,
        roster.placeholders().count(),
        "unit",
        "has no design. Match it on the TO&E screen.",
        "have no design. Match them on the TO&E screen.",
    );
    workshop::warn_of_work(campaign, warnings);
    let has_doctor = roster.on_duty(Trade::Doctor).next().is_some();
    if !has_doctor && roster.people().any(|(_, person)| person.wounds > 0) {
        warnings.add(
            WarningTopic::People,
            "The wounded have no doctor, and will heal slowly.",
        );
    }
    warnings.add_count(
        WarningTopic::People,
        roster.unmanaged(),
        "machine",
        "costs more to keep, for want of an administrator.",
        "cost more to keep, for want of an administrator.",
    );
    workshop::warn_of_write_offs(campaign, warnings);
}
