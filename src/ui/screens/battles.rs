//! The Battles screen: the briefing for today's battle and its command, and the debrief and the replay of any that is past.

mod briefing;
mod debrief;
mod pilots;
mod result_entry;
mod salvage;

use std::sync::Arc;

use eframe::egui::{ComboBox, ScrollArea, TextWrapMode, Ui};

use crate::campaign::{BattleCommand, Campaign, Command, PendingBattle, has_put_up_a_fight};
use crate::resolve::{Chance, LiveBattle};
use crate::ui::memo::remembered;
use crate::ui::shared::command::{CampaignTerms, CommandPost, CommandRequest};
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::widgets::{card, primary, short_date};
use briefing::Briefing;
use debrief::Debrief;

const PICKER_WIDTH: f32 = 320.0;

#[derive(Default)]
pub struct BattlesScreen {
    /// The past battle that the player has asked for. With none, it is today's or else the latest.
    chosen: Option<usize>,
    /// The replay of the chosen battle is to open after so many events.
    moment: Option<usize>,
    briefing: Briefing,
    /// There is one while the player commands today's battle.
    post: Option<Box<CommandPost>>,
    debrief: Option<Debrief>,
    /// The battle that the player has asked to watch before knowing its result.
    unseen: Option<usize>,
    last_forecast: Option<ShownForecast>,
}

/// The chance of a win that a briefing showed, for the debrief of the same battle.
#[derive(Clone, Copy)]
struct ShownForecast {
    battle: usize,
    chance_to_win: Chance,
}

impl BattlesScreen {
    pub fn show_latest(&mut self) {
        *self = Self {
            unseen: self.unseen,
            last_forecast: self.last_forecast,
            ..Self::default()
        };
    }

    pub fn show(&mut self, battle: usize) {
        self.chosen = Some(battle);
        self.debrief = None;
    }

    pub fn show_moment(&mut self, battle: usize, moment: usize) {
        self.chosen = Some(battle);
        self.moment = Some(moment);
    }

    /// Calls off the work that a change to the campaign has overtaken, whichever screen is showing.
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        if campaign.battle_in_progress().is_some() {
            self.briefing = Briefing::default();
        } else {
            self.briefing.drop_stale(campaign);
            self.post = None;
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let battles = &campaign.history().battles;
        let shown = match (self.chosen, campaign.pending_battle()) {
            (Some(index), _) => Some(index),
            (None, Some(_)) => None,
            (None, None) => battles.len().checked_sub(1),
        };
        let picker = |ui: &mut Ui| picker_ui(ui, campaign, &mut self.chosen);
        let unseen = self.unseen.take();
        if let Some(index) = shown
            && let Some(report) = battles.get(index)
        {
            let chance_to_win = match self.last_forecast {
                Some(forecast) if forecast.battle == index && report.record.is_some() => Some(forecast.chance_to_win),
                _ => None,
            };
            self.debrief.take_if(|debrief| debrief.index != index);
            let new_debrief = || Debrief::new(index, campaign, report, chance_to_win, unseen == Some(index));
            let debrief = self.debrief.get_or_insert_with(new_debrief);
            if let Some(moment) = self.moment.take() {
                debrief.open_replay_at(ui, moment);
            }
            debrief.ui(ui, page, report, picker);
        } else if let (Some(battle), Some(in_progress)) = (campaign.pending_battle(), campaign.battle_in_progress()) {
            self.command_ui(ui, page, battle, &in_progress.live);
        } else if let Some(pending_battle) = campaign.pending_battle() {
            // This is the place in the history that today's battle will take.
            let battle = battles.len();
            if self.briefing.ui(ui, page, pending_battle, picker) {
                self.unseen = Some(battle);
            }
            self.last_forecast = self
                .briefing
                .chance_to_win()
                .map(|chance_to_win| ShownForecast { battle, chance_to_win });
        } else {
            card(ui, |ui| no_battles_ui(ui, page));
        }
    }

    fn command_ui(&mut self, ui: &mut Ui, page: &mut Page, battle: &PendingBattle, live: &Arc<LiveBattle>) {
        let campaign = page.campaign;
        let post = self.post.get_or_insert_with(|| {
            let title = briefing::battle_title(battle);
            Box::new(CommandPost::new(live, title, [campaign.name(), &battle.enemy.name]))
        });
        let terms = remembered(ui, &(), || CampaignTerms {
            reserves: campaign.callable_reserves(),
            price_of_leaving: price_of_leaving(campaign, battle, live),
        });
        for request in post.ui(ui, live, &terms, page.actions) {
            page.act(Command::Battle(match request {
                CommandRequest::Direct(directive) => BattleCommand::Direct(directive),
                CommandRequest::CallReserve(formation) => BattleCommand::CallReserve(formation),
                CommandRequest::Finish => BattleCommand::Fight,
            }));
        }
    }
}

fn price_of_leaving(campaign: &Campaign, battle: &PendingBattle, live: &LiveBattle) -> Option<String> {
    if has_put_up_a_fight(live.state()) {
        return None;
    }
    let fine = campaign.battle_contract()?.fine(battle.size);
    Some(format!(
        "There has been so little fighting that leaving now counts as declining the battle, with a warning and a fine of \
         {fine} C-bills."
    ))
}

fn no_battles_ui(ui: &mut Ui, page: &mut Page) {
    ui.heading("No battles yet");
    ui.label("Battles come with work. Take an offer, assign your forces, and advance to the next decision.");
    let label = format!("Open {}", Screen::Contracts.name(page.campaign));
    if ui.add(primary(ui, &label)).clicked() {
        page.act(Screen::Contracts);
    }
}

/// Lists the battles from the latest. Today's is chosen as `None`.
fn picker_ui(ui: &mut Ui, campaign: &Campaign, chosen: &mut Option<usize>) {
    let battles = &campaign.history().battles;
    let rows = battles.len() + usize::from(campaign.pending_battle().is_some());
    if rows < 2 {
        return;
    }
    let list = ComboBox::from_id_salt("battles")
        .selected_text("Other battles")
        .width(110.0);
    let list = list.show_ui(ui, |ui| {
        ui.set_width(PICKER_WIDTH);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        // This area is lower than the list's own, which would lay out every row.
        let height = ui.spacing().combo_height - 20.0;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ui.spacing().interact_size.y, rows, |ui, visible| {
            for row in visible {
                let index = rows - 1 - row;
                if let Some(report) = battles.get(index) {
                    let result = report.result.name().to_lowercase();
                    let label = format!("{}: {}, {result}", short_date(report.date), report.place);
                    if ui.selectable_label(false, label).clicked() {
                        *chosen = Some(index);
                    }
                } else if let Some(today) = campaign.pending_battle()
                    && ui.selectable_label(false, format!("Today: {}", today.place)).clicked()
                {
                    *chosen = None;
                }
            }
        });
    });
    list.response.accessible_name("Other battles");
}
