//! Suggest deployment: the search in the background, and its offers.

use eframe::egui::{Align, Button, Label, Layout, Ui};

use crate::battle::NoRoom;
use crate::campaign::{BattleCommand, BattleResult, Campaign, Command};
use crate::report::chance_in_full;
use crate::staff::{DeploymentSearch, SearchProgress, Suggestion};
use crate::ui::background::BackgroundJob;
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::progress_ui;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, bold, capitalised, caption, muted, short_sum};

const TABLE: Table = Table(&[
    Column::wide(""),
    Column::number("", 150.0),
    Column::number("", 130.0),
    Column::number("", 58.0),
]);
/// The caption and three suggestions fit in this, if the names of each take one line.
const HEIGHT: f32 = 172.0;

#[derive(Default)]
pub struct SuggestionsPane {
    /// There is one from when the player asks until they close it or it goes stale.
    asked: Option<SuggestionSearch>,
}

struct SuggestionSearch {
    search: DeploymentSearch,
    job: BackgroundJob<SearchProgress, Result<(), NoRoom>>,
    /// It is set once the search has ended, and holds the cause if that failed.
    end: Option<Result<(), String>>,
}

impl SuggestionsPane {
    /// Taking an offer, or any other change of deployment or stance, leaves the offers good.
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        self.asked
            .take_if(|asked| asked.search != DeploymentSearch::new(campaign));
    }

    /// Returns the room that [`Self::ui`] needs, if it has anything to show.
    pub fn height(&self) -> Option<f32> {
        self.asked.is_some().then_some(HEIGHT)
    }

    pub fn button_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let can_deploy = *remembered(ui, &(), || {
            campaign.toe().combat_formations().any(|(id, _)| {
                campaign
                    .check(&Command::Battle(BattleCommand::Deploy(id, true)))
                    .is_ok()
            })
        });
        let why_not = if can_deploy {
            "The suggestions are above."
        } else {
            "No formation can be deployed."
        };
        let button = ui.add_enabled(can_deploy && self.asked.is_none(), Button::new("Suggest deployment"));
        let button = button.on_hover_text("Tries the sensible formations and stances, and offers the best few.");
        if button.on_disabled_hover_text(why_not).clicked() {
            let search = DeploymentSearch::new(campaign);
            let copy = search.clone();
            let job = BackgroundJob::start(move |outbox| copy.run(|advice| outbox.post(advice)));
            self.asked = Some(SuggestionSearch { search, job, end: None });
            ui.request_repaint();
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let Some(SuggestionSearch { job, end, .. }) = &mut self.asked else {
            return;
        };
        if let Some(result) = job.poll(ui.ctx()) {
            *end = Some(match result {
                Ok(Ok(())) => Ok(()),
                Ok(Err(no_room)) => Err(no_room.to_string()),
                Err(failure) => Err(failure.to_string()),
            });
        }
        let done = job.progress().map_or(0.0, |advice| advice.done);
        let offers = job.progress().map_or(&[][..], |advice| &advice.suggestions);
        let mut is_closed = false;
        ui.horizontal(|ui| {
            caption(ui, "Suggestions");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                is_closed = ui
                    .add(Button::new(if end.is_some() { "Hide" } else { "Cancel" }).small())
                    .clicked();
                if end.is_none() {
                    progress_ui(ui, done, "Progress of the suggestions");
                }
            });
        });
        match end {
            Some(Err(cause)) => widgets::warning(ui, &format!("No suggestions: {cause}.")),
            Some(Ok(())) if offers.is_empty() => widgets::warning(ui, "No formation has room to start on this map."),
            None if offers.is_empty() => {
                ui.label(muted("Trying formations and stances…"));
            }
            _ => widgets::scrolling(ui, "suggestions", |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, offer) in offers.iter().enumerate() {
                    offer_ui(ui, page, index + 1, offer);
                }
            }),
        }
        if is_closed {
            self.asked = None;
            ui.request_repaint();
        }
    }
}

fn offer_ui(ui: &mut Ui, page: &mut Page, number: usize, Suggestion { plan, forecast }: &Suggestion) {
    let formations = page.campaign.toe().all().filter(|(id, _)| plan.formations.contains(id));
    let names: Vec<_> = formations.map(|(_, formation)| formation.name.as_str()).collect();
    let commands = plan.commands(page.campaign);
    // The names have the whole width, and wrap, since they are what tells one suggestion from another.
    ui.add(Label::new(bold(listed(&names))).wrap());
    let to_win = chance_in_full(forecast.chance_of(BattleResult::Victory));
    TABLE.row(ui, |cells| {
        cells.text(capitalised(plan.stance.name()));
        cells.figure(format!("{to_win} to win"));
        cells.figure(format!("costs {}", short_sum(forecast.cost().total())));
        cells.with(|ui| {
            if commands.is_empty() {
                ui.add(Label::new(widgets::tinted("In use", palette(ui).good)));
            } else if ui
                .button("Use")
                .accessible_name(format!("Use suggestion {number}"))
                .clicked()
            {
                for command in commands {
                    page.act(command);
                }
            }
        });
    });
}

/// Shortens "Alpha Lance, Bravo Lance" to "Alpha, Bravo", if every name ends in the same word.
fn listed(names: &[&str]) -> String {
    if let [first, _, ..] = names
        && let Some((_, last_word)) = first.rsplit_once(' ')
    {
        let ending = format!(" {last_word}");
        let short_names: Option<Vec<_>> = names.iter().map(|name| name.strip_suffix(&ending)).collect();
        if let Some(short_names) = short_names {
            return short_names.join(", ");
        }
    }
    names.join(", ")
}
