//! The Battles screen: the briefing for today's battle, and the debrief and the replay of any that is past.

mod briefing;
mod debrief;
mod result_entry;
mod salvage;

use eframe::egui::{ComboBox, ScrollArea, TextWrapMode, Ui};

use crate::campaign::Campaign;
use crate::resolve::Chance;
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
    briefing: Briefing,
    debrief: Option<Debrief>,
    /// The battle that the player has asked to watch before knowing its result.
    unseen: Option<usize>,
    /// The battle that was last briefed, and the chance of a win that was then shown.
    forecast: Option<(usize, Chance)>,
}

impl BattlesScreen {
    pub fn show_latest(&mut self) {
        *self = Self {
            unseen: self.unseen,
            forecast: self.forecast,
            ..Self::default()
        };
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
        let unseen = self.unseen.take();
        match (
            shown.and_then(|index| Some((index, battles.get(index)?))),
            campaign.engagement(),
        ) {
            (Some((index, report)), _) => {
                self.debrief.take_if(|debrief| debrief.index != index);
                let forecast = self
                    .forecast
                    .filter(|it| it.0 == index && report.record.is_some())
                    .map(|it| it.1);
                let new = || Debrief::new(index, campaign, report, forecast, unseen == Some(index));
                self.debrief.get_or_insert_with(new).ui(ui, page, report, picker);
            }
            (None, Some(battle)) => {
                let watches = self.briefing.ui(ui, page, battle, picker);
                self.unseen = watches.then_some(battles.len());
                self.forecast = self.briefing.chance_to_win().map(|chance| (battles.len(), chance));
            }
            (None, None) => card(ui, |ui| {
                ui.heading("No battles yet");
                ui.label(
                    "Battles come with work. Take an offer, assign your forces, and advance to the next decision.",
                );
                if ui
                    .add(primary(ui, &format!("Open {}", campaign.words().screen)))
                    .clicked()
                {
                    page.act(Screen::Contracts);
                }
            }),
        }
    }
}

/// Returns the choice that was made in this frame, in which `None` is today's battle.
fn picker_ui(ui: &mut Ui, campaign: &Campaign) -> Option<Option<usize>> {
    let battles = &campaign.history().battles;
    let rows = battles.len() + usize::from(campaign.engagement().is_some());
    if rows < 2 {
        return None;
    }
    let entry = |row: usize| match (battles.get(rows - 1 - row), campaign.engagement()) {
        (Some(it), _) => (
            Some(rows - 1 - row),
            format!(
                "{}: {}, {}",
                short_date(it.date),
                it.place,
                it.result.name().to_lowercase()
            ),
        ),
        (None, today) => (None, format!("Today: {}", today.map_or("", |battle| &battle.place))),
    };
    let mut picked = None;
    let list = ComboBox::from_id_salt("battles")
        .selected_text("Other battles")
        .width(110.0)
        .show_ui(ui, |ui| {
            ui.set_width(PICKER_WIDTH);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            // Lower than the list's own scrolling area, which would lay out every row.
            let (height, row_height) = (ui.spacing().combo_height - 20.0, ui.spacing().interact_size.y);
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            area.show_rows(ui, row_height, rows, |ui, visible| {
                let clicked = visible
                    .map(entry)
                    .filter(|(_, name)| ui.selectable_label(false, name).clicked());
                picked = clicked.map(|(battle, _)| battle).last();
            });
        });
    list.response.accessible_name("Other battles");
    picked
}
