//! The campaign and its history.

use std::collections::BTreeMap;

use super::replay::{restore_replay, save_replay};
use super::{SavedForm, bare_value, restore_part, same_fields, same_variants};
use crate::save::v2;
use crate::{campaign, dice, scenario};

bare_value!(u64: dice::Seed);
bare_value!(u32: campaign::WreckId);
bare_value!(usize: campaign::EnemyUnitId);

same_fields! {
    Live for campaign::CampaignState:
    livery, setting,
    name, faction, difficulty, date, dice, rules, uses_boards, organisation, table, toe, orders, roster, offers,
    last_offer, contracts, operations, renown = reputation, stock, loans, last_loan, solvency, spent = spent_reserves, delegated, is_game_master,
    salvage = pending_salvage, last_wreck, engagement = pending_battle, worth_books,
    appointments, incidents, workshop, unit_orders,
}
same_fields!(GivenOrders for campaign::GivenOrders: standing, ward);
same_variants!(Solvency for campaign::Solvency: Sound, Notice(day), Bankrupt);
same_fields!(Livery for campaign::Livery: colour, camouflage);
same_variants!(Chore for campaign::Chore: Repairs, Replacement, Assignment, Deployment, Business);
same_fields!(PendingSalvage for campaign::PendingSalvage: contract, wrecks);
same_fields!(Wreck for campaign::Wreck: machine, is_claimed, is_for_parts);
same_fields! {
    Engagement for campaign::PendingBattle:
    contract, name, place, enemy, enemy_experience, scenario, size, sectors, enemy_seats, is_in_role, reserve_round, present, elsewhere,
    seats, deployed, left_behind, quarry, seed, in_progress,
}
same_fields!(Scenario for scenario::Scenario: terrain, board, environment, objective, enemy, convoy);

same_fields!(History for campaign::History: ledger, journal, contracts, battles, fallen, earlier_contracts, departed, service_records, standing, reckonings = monthly_balances, interventions = game_master_log);
same_fields! {
    PastContract for campaign::PastContract:
    id, title, employer, signed, end, outcome, score, warnings, estimate, expectation, books = accounts, basis,
}
same_variants!(ProfitBasis for campaign::ProfitBasis: NetWorth(books), SideWork, AccountsOnly);
same_fields!(WorthBooks for campaign::WorthBooks: worth_at_signing, dealings);
same_variants! {
    Dealing for campaign::Dealing:
    Purchases, Repairs, Refits, Hiring, People, Interest, SideWork, GameMaster, ImportedUnits, PaidBeforeImport, Other,
}
same_variants!(BattleResult for campaign::BattleResult: Victory, Draw, Defeat, Declined);
same_fields! {
    UnitResult for campaign::UnitResult:
    machine, name, pilot, fate, disposition, points_lost, repair_price, value_lost, wounds, killed, taken = taken_prisoner, kills,
}
same_variants!(Disposition for campaign::Disposition: Returned, Recovered, WriteOff, Captured, Destroyed);
same_fields!(Reckoning for campaign::MonthlyBalance: date, cash, net_worth);

pub fn save_campaign(live: &campaign::Campaign) -> Result<v2::Save, serde_json::Error> {
    let mut replays = BTreeMap::new();
    for (index, battle) in live.history().battles.iter().enumerate() {
        if let Some(json) = save_replay(battle)? {
            replays.insert(index, json);
        }
    }
    let campaign = v2::Campaign {
        live: SavedForm::save(live.live()),
        design_source: SavedForm::save(live.design_source()),
        history: SavedForm::save(live.history()),
    };
    Ok(v2::Save {
        version: 2,
        campaign,
        replays,
    })
}

/// The campaign has yet to be audited.
pub fn restore_campaign(save: v2::Save) -> Result<campaign::Campaign, String> {
    let mut history: campaign::History = restore_part("history", save.campaign.history)?;
    for (index, json) in save.replays {
        let battle = history
            .battles
            .get_mut(index)
            .ok_or_else(|| format!("replay {index} belongs to no battle"))?;
        restore_replay(battle, json);
    }
    let live = save.campaign.live.restore()?;
    let design_source = save.campaign.design_source.restore()?;
    Ok(campaign::Campaign::from_saved(live, design_source, history))
}

impl SavedForm<dice::Dice> for [u64; 4] {
    fn save(live: &dice::Dice) -> Self {
        live.state()
    }

    fn restore(self) -> Result<dice::Dice, String> {
        dice::Dice::with_state(self).ok_or_else(|| "they are all zeros, and would never roll anything else".into())
    }
}

impl SavedForm<campaign::DesignSource> for v2::DesignSource {
    fn save(live: &campaign::DesignSource) -> Self {
        match live {
            campaign::DesignSource::BuiltIn => Self::BuiltIn,
            // A path that is not text must not stop a save. It reads as a folder that is gone, and the player is asked.
            campaign::DesignSource::Folder(path) => Self::Folder(path.to_string_lossy().into_owned()),
            campaign::DesignSource::Unknown => Self::Unknown,
        }
    }

    fn restore(self) -> Result<campaign::DesignSource, String> {
        Ok(match self {
            Self::BuiltIn => campaign::DesignSource::BuiltIn,
            Self::Folder(path) => campaign::DesignSource::Folder(path.into()),
            Self::Unknown => campaign::DesignSource::Unknown,
        })
    }
}

/// The replay is saved and restored apart from the rest.
impl SavedForm<campaign::BattleReport> for v2::BattleReport {
    fn save(live: &campaign::BattleReport) -> Self {
        Self {
            date: SavedForm::save(&live.date),
            contract: SavedForm::save(&live.contract),
            name: SavedForm::save(&live.name),
            place: SavedForm::save(&live.place),
            enemy: SavedForm::save(&live.enemy),
            terrain: SavedForm::save(&live.terrain),
            result: SavedForm::save(&live.result),
            score: SavedForm::save(&live.score),
            is_in_role: SavedForm::save(&live.is_in_role),
            holds_field: SavedForm::save(&live.holds_field),
            news: SavedForm::save(&live.news),
            units: SavedForm::save(&live.units),
            enemy_units: SavedForm::save(&live.enemy_units),
            enemy_losses: SavedForm::save(&live.enemy_losses),
            payment: SavedForm::save(&live.payment),
            salvage: SavedForm::save(&live.salvage),
            fees: SavedForm::save(&live.fees),
            is_starred: SavedForm::save(&live.is_starred),
            is_played_elsewhere: SavedForm::save(&live.is_played_elsewhere),
        }
    }

    fn restore(self) -> Result<campaign::BattleReport, String> {
        Ok(campaign::BattleReport {
            date: self.date.restore()?,
            contract: self.contract.restore()?,
            name: self.name.restore()?,
            place: self.place.restore()?,
            enemy: self.enemy.restore()?,
            terrain: self.terrain.restore()?,
            result: self.result.restore()?,
            score: self.score.restore()?,
            is_in_role: self.is_in_role.restore()?,
            holds_field: self.holds_field.restore()?,
            news: self.news.restore()?,
            units: self.units.restore()?,
            enemy_units: self.enemy_units.restore()?,
            enemy_losses: self.enemy_losses.restore()?,
            payment: self.payment.restore()?,
            salvage: self.salvage.restore()?,
            fees: self.fees.restore()?,
            is_starred: self.is_starred.restore()?,
            is_played_elsewhere: self.is_played_elsewhere.restore()?,
            record: None,
            unshown_replay: None,
        })
    }
}

impl SavedForm<campaign::LogEntry> for (jiff::civil::Date, String) {
    fn save(live: &campaign::LogEntry) -> Self {
        (live.date, live.text.clone())
    }

    fn restore(self) -> Result<campaign::LogEntry, String> {
        let (date, text) = self;
        Ok(campaign::LogEntry { date, text })
    }
}
