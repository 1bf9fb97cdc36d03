//! The incidents of `assets/events.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::causes::Cause;
use crate::money::CBills;
use crate::roster::Injury;
use crate::unit::built_in_table;

pub static INCIDENTS: LazyLock<IncidentTable> =
    LazyLock::new(|| built_in_table(include_str!("../../../assets/events.ron")));

/// The file says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IncidentTable {
    pub(super) after_a_battle: usize,
    pub(super) after_a_contract: usize,
    pub(super) in_a_month: usize,
    pub(super) days_to_answer: i64,
    pub(super) others_before_a_repeat: usize,
    pub events: Vec<IncidentKind>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IncidentKind {
    pub key: String,
    pub(super) cause: Cause,
    #[serde(default)]
    ways: Option<Ways>,
    #[serde(default)]
    pub(super) is_sure: bool,
    pub title: String,
    pub text: String,
    pub staff: usize,
    pub choices: Vec<IncidentChoice>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Ways {
    Clan,
    NotClan,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IncidentChoice {
    pub label: String,
    /// These come whatever the gamble brings.
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub gamble: Option<Gamble>,
}

/// Each result has its sentence for the journal, and its effects.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gamble {
    /// The chance of winning, in percent.
    pub chance: usize,
    pub if_won: (String, Vec<Effect>),
    pub if_lost: (String, Vec<Effect>),
}

/// The comrades are the crews of the subject's formation, with the subject.
#[derive(Debug, Deserialize)]
pub enum Effect {
    /// It is the choice's price, and so cannot be part of a gamble.
    Pay(CBills),
    Receive(CBills),
    Reputation(i8),
    Score(i32),
    FindEnemy,
    Experience(u32),
    ExperienceForComrades(u32),
    Fatigue(u8),
    FatigueForComrades(u8),
    Rest,
    RestForComrades,
    Hits(u8),
    Heal,
    Injure(Injury),
    Cure,
    Leadership,
    OfferAbility,
    NewCallsign,
    Award(String),
    Bloodname,
    GivesNotice,
    Stays,
    FreeOther,
    OtherJoins,
    VeteranJoins,
}

impl IncidentTable {
    pub(super) fn kind(&self, key: &str) -> Option<&IncidentKind> {
        self.events.iter().find(|kind| kind.key == key)
    }
}

impl IncidentKind {
    /// This one is free, and is made for a player who does not answer.
    pub fn last_choice(&self) -> usize {
        self.choices.len() - 1
    }

    pub(super) fn suits(&self, is_clan: bool) -> bool {
        self.ways.is_none_or(|ways| is_clan == (ways == Ways::Clan))
    }

    /// Whether any of its effects means nothing once its contract has ended.
    pub(super) fn needs_a_contract(&self) -> bool {
        let mut effects = self.choices.iter().flat_map(IncidentChoice::possible_effects);
        effects.any(|effect| matches!(effect, Effect::Score(_) | Effect::FindEnemy | Effect::FreeOther))
    }
}

impl IncidentChoice {
    pub fn price(&self) -> CBills {
        let payments = self.effects.iter().map(|effect| match effect {
            Effect::Pay(sum) => *sum,
            _ => CBills::ZERO,
        });
        payments.sum()
    }

    fn possible_effects(&self) -> impl Iterator<Item = &Effect> {
        let gambles = self.gamble.iter();
        let results = gambles.flat_map(|gamble| gamble.if_won.1.iter().chain(&gamble.if_lost.1));
        self.effects.iter().chain(results)
    }
}
