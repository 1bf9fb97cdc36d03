//! The Operation screen: one contract's war at a glance.

mod attack;
mod counter;
mod front;
mod order_of_battle;
mod situation;
mod standing;

use eframe::egui::Ui;

use crate::campaign::Campaign;
use crate::contract::{Contract, OfferId};
use crate::operation::{EnemyFormationId, Operation, SectorId};
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::shared::world;
use crate::ui::widgets::{self, capitalised, card, muted, primary, segments, tall_card};
use situation::Situation;

/// The order of battle has this share of the width, and the front has the rest.
const ENEMY_SHARE: f32 = 0.39;
const LEAST_ENEMY_WIDTH: f32 = 350.0;

#[derive(Default)]
pub struct OperationScreen {
    /// With none, or one that has ended, it is the main contract.
    contract: Option<OfferId>,
    focus: Focus,
}

/// What the player has pointed at in one pane, for the other to show.
#[derive(Default)]
struct Focus {
    formation: Option<EnemyFormationId>,
    /// Each of these is taken once its pane has scrolled there.
    formation_to_reach: Option<EnemyFormationId>,
    sector_to_reach: Option<SectorId>,
}

/// The war that is in view.
#[derive(Clone, Copy)]
struct War<'a> {
    contract: &'a Contract,
    operation: &'a Operation,
    situation: &'a Situation,
}

impl OperationScreen {
    pub fn show(&mut self, contract: OfferId) {
        if self.contract != Some(contract) {
            self.contract = Some(contract);
            self.focus = Focus::default();
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let chosen = self.contract.and_then(|id| campaign.contract_by_id(id).ok());
        let Some(contract) = chosen.or(campaign.contract()) else {
            return card(ui, |ui| no_operation_ui(ui, page));
        };
        let offer = &contract.offer;
        let Ok(operation) = campaign.operation(offer.id) else {
            return card(ui, |ui| no_operation_ui(ui, page));
        };
        self.show(offer.id);
        let situation = remembered(ui, &offer.id, || Situation::of(campaign, contract, operation));
        let war = War {
            contract,
            operation,
            situation: &situation,
        };
        card(ui, |ui| {
            let title = format!("{}, against {}", offer.title(), offer.enemy.name);
            world::title_bar(ui, page, &title, |ui, _| self.switch_ui(ui, campaign, offer.id));
            standing::ui(ui, campaign.date(), war);
        });
        // Each contract keeps its own place in the lists.
        ui.push_id(offer.id.number(), |ui| {
            let enemy_width = (ui.available_width() * ENEMY_SHARE).max(LEAST_ENEMY_WIDTH);
            let [mut left, mut right] = widgets::split(ui, enemy_width);
            tall_card(&mut left, |ui| front::ui(ui, page, war, &mut self.focus));
            tall_card(&mut right, |ui| order_of_battle::ui(ui, page, war, &mut self.focus));
        });
    }

    fn switch_ui(&mut self, ui: &mut Ui, campaign: &Campaign, shown: OfferId) {
        let words = campaign.vocabulary();
        let mut tabs = Vec::new();
        for Contract { offer, .. } in campaign.contracts() {
            let noun = if offer.is_subcontract {
                &words.subcontract
            } else {
                &words.contract
            };
            tabs.push((offer.id, capitalised(noun)));
        }
        // The bar is filled from right to left.
        if tabs.len() > 1
            && let Some(picked) = segments(ui, shown, tabs.into_iter().rev())
        {
            self.show(picked);
        }
    }
}

fn no_operation_ui(ui: &mut Ui, page: &mut Page) {
    let campaign = page.campaign;
    ui.heading("No operation is under way");
    ui.label(format!(
        "Each {} is a war of its own, against an enemy that has only so much to lose.",
        campaign.vocabulary().contract
    ));
    ui.label(muted(
        "Take an offer, and this screen shows its goal, the front with your formations on it, the battles that are \
         coming, and all that you have found out about the enemy.",
    ));
    let label = format!("Open {}", Screen::Contracts.name(campaign));
    if ui.add(primary(ui, &label)).clicked() {
        page.act(Screen::Contracts);
    }
}
