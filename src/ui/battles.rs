//! The Battles screen: the briefing for today's battle, and the debrief of any that is past.

mod briefing;
mod debrief;
mod log;
mod salvage;

use eframe::egui::Ui;

use super::action::Page;
use super::shell::Screen;
use super::widgets::{card, choice, primary, short_date};
use crate::campaign::Campaign;
use briefing::Briefing;
use debrief::Debrief;

#[derive(Default)]
pub struct BattlesScreen {
    /// The past battle that the player has asked for. With none, it is today's or else the latest.
    chosen: Option<usize>,
    briefing: Briefing,
    debrief: Option<Debrief>,
}

impl BattlesScreen {
    pub fn show_latest(&mut self) {
        *self = Self::default();
    }

    pub fn show(&mut self, battle: usize) {
        self.chosen = Some(battle);
    }

    /// Calls off the work that a change to the campaign has overtaken, whichever screen is showing.
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        self.briefing.drop_stale(campaign);
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let (campaign, chosen) = (page.campaign, &mut self.chosen);
        let battles = &campaign.history().battles;
        let shown = chosen.or(battles.len().checked_sub(1).filter(|_| campaign.engagement().is_none()));
        let picker = |ui: &mut Ui| *chosen = picker_ui(ui, campaign).unwrap_or(*chosen);
        match (shown.and_then(|index| Some((index, battles.get(index)?))), campaign.engagement()) {
            (Some((index, report)), _) => {
                self.debrief.take_if(|debrief| debrief.index != index);
                self.debrief.get_or_insert_with(|| Debrief::new(index, campaign, report)).ui(ui, page, report, picker);
            }
            (None, Some(battle)) => self.briefing.ui(ui, page, battle, picker),
            (None, None) => card(ui, |ui| {
                ui.heading("No battles yet");
                ui.label(
                    "Battles come with work. Take an offer, assign your forces, and advance to the next decision.",
                );
                if ui.add(primary(ui, &format!("Open {}", campaign.words().screen))).clicked() {
                    page.act(Screen::Contracts);
                }
            }),
        }
    }
}

/// Returns the choice that was made in this frame, in which `None` is today's battle.
fn picker_ui(ui: &mut Ui, campaign: &Campaign) -> Option<Option<usize>> {
    let battles = &campaign.history().battles;
    if battles.len() + usize::from(campaign.engagement().is_some()) < 2 {
        return None;
    }
    let today = campaign.engagement().map(|battle| (None, format!("Today: {}", battle.place)));
    let past = battles.iter().enumerate().rev().map(|(index, it)| {
        (Some(index), format!("{}: {}, {}", short_date(it.date), it.place, it.result.name().to_lowercase()))
    });
    ui.spacing_mut().combo_width = 130.0;
    choice(ui, "Other battles", "Other battles", today.into_iter().chain(past))
}
