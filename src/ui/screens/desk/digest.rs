//! What has happened since the player last let time pass.

use std::collections::BTreeMap;

use eframe::egui::Ui;
use jiff::civil::Date;
use lucide_icons::Icon;

use crate::campaign::{BattleResult, Campaign, PastContract, Stop, long_date};
use crate::money::{Account, CBills};
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::theme::{SMALL_GAP, palette};
use crate::ui::widgets::{self, caption, muted, signed_sum};

/// Where things stood when time last moved on, and why it stopped.
#[derive(Clone, Copy)]
pub struct Digest {
    since: Date,
    pub(super) journal_seen: usize,
    battles_seen: usize,
    ledger_seen: usize,
    contracts_seen: usize,
    pub(super) reputation: u8,
    pub stop: Option<Stop>,
}

impl Digest {
    pub fn new(campaign: &Campaign) -> Self {
        let history = campaign.history();
        Self {
            since: campaign.date(),
            journal_seen: history.journal.len(),
            battles_seen: history.battles.len(),
            ledger_seen: history.ledger.entries().len(),
            contracts_seen: history.contracts.len(),
            reputation: campaign.reputation().points(),
            stop: None,
        }
    }

    /// Gives a contract that has ended, until the player closes its reckoning or lets time pass again.
    pub fn ended(self, campaign: &Campaign) -> Option<&PastContract> {
        campaign.history().contracts.get(self.contracts_seen)
    }

    pub fn close_reckoning(&mut self) {
        self.contracts_seen += 1;
    }

    pub(super) fn ui(self, ui: &mut Ui, campaign: &Campaign) {
        ui.add_space(SMALL_GAP);
        let days = (campaign.date() - self.since).get_days();
        let flows = remembered(ui, &self.ledger_seen, || self.cash_flows(campaign));
        let span = if days == 0 {
            caption(ui, "What has happened");
            "Today".into()
        } else {
            caption(ui, &format!("Since {}", long_date(self.since)));
            count(days, "day")
        };
        if days == 0 && flows.is_empty() {
            return;
        }
        let change: CBills = flows.values().copied().sum();
        let sign = if change >= CBills::ZERO { "+" } else { "" };
        ui.label(format!("{span} · cash {sign}{change}{}", self.battles(campaign)));
        if !flows.is_empty() {
            // The net change alone would hide a large purchase behind the pay or the loan that met it.
            let parts: Vec<_> = flows
                .iter()
                .map(|(account, &sum)| format!("{account} {}", signed_sum(sum)).replace(' ', "\u{a0}"))
                .collect();
            ui.label(muted(parts.join(" · ")).small());
        }
        if let Some(stop) = self.stop {
            widgets::flagged(
                ui,
                Icon::Flag,
                palette(ui).friend,
                &format!("Why time last stopped: {stop}"),
            );
        }
        ui.separator();
    }

    /// Adds up the ledger's new entries by account.
    fn cash_flows(self, campaign: &Campaign) -> BTreeMap<Account, CBills> {
        let mut flows = BTreeMap::<Account, CBills>::new();
        for entry in campaign.history().ledger.entries().iter().skip(self.ledger_seen) {
            *flows.entry(entry.account).or_default() += entry.amount;
        }
        flows
    }

    fn battles(self, campaign: &Campaign) -> String {
        let battles = campaign.history().battles.get(self.battles_seen..).unwrap_or_default();
        if battles.is_empty() {
            return String::new();
        }
        let won = battles.iter().filter(|battle| battle.result == BattleResult::Victory);
        format!(" · {}, {} won", count(battles.len(), "battle"), won.count())
    }
}
