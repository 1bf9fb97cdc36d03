//! Suggest deployment: the search in the background, and its offers.

use eframe::egui::{Align, Button, Label, Layout, Ui};

use crate::battle::NoRoom;
use crate::campaign::{BattleCommand, BattleResult, Campaign, Command};
use crate::report::{Named, chance_in_full, count};
use crate::staff::{DeploymentSearch, Merit, OrderChange, Reason, SearchProgress, Suggestion};
use crate::ui::background::BackgroundJob;
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::theme::{SMALL_GAP, palette};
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
const REASON_HEIGHT: f32 = 16.0;

const ROOM_FOR_THE_FULL_LABEL: f32 = 150.0;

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
    /// Taking an offer, or any other change of deployment or of an order that offers give, leaves the offers good.
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        self.asked
            .take_if(|asked| asked.search != DeploymentSearch::new(campaign));
    }

    /// Returns the room that [`Self::ui`] needs, if it has anything to show.
    pub fn height(&self) -> Option<f32> {
        let progress = self.asked.as_ref()?.job.progress();
        let first = progress.and_then(|progress| progress.suggestions.first());
        let lines = first.map_or(0, |offer| offer.reasons.len()).max(1);
        Some(HEIGHT + REASON_HEIGHT * lines as f32)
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
        let label = if ui.available_width() < ROOM_FOR_THE_FULL_LABEL {
            "Suggest"
        } else {
            "Suggest deployment"
        };
        let button = ui.add_enabled(can_deploy && self.asked.is_none(), Button::new(label));
        let button = button.accessible_name("Suggest deployment");
        let button = button.on_hover_text("Tries the sensible formations and orders, and offers the best few.");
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
                ui.label(muted("Trying formations and orders…"));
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

fn offer_ui(ui: &mut Ui, page: &mut Page, number: usize, offer: &Suggestion) {
    let Suggestion {
        plan,
        forecast,
        reasons,
    } = offer;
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
    for reason in reasons {
        let addressee = reason.order.only_for.and_then(|id| page.campaign.toe().get(id));
        let text = reason_in_words(reason, addressee.map(|formation| formation.name.as_str()));
        ui.label(widgets::tinted(text, palette(ui).friend).small());
    }
    // Further orders are tried on the first suggestion alone.
    if number == 1 && reasons.is_empty() {
        ui.label(muted("No further order proved clearly better than the usual ones.").small());
    }
    ui.add_space(SMALL_GAP);
}

/// Writes a sentence such as "Hold wins 9 points more often." `addressee` is the one formation that the order is for.
fn reason_in_words(reason: &Reason, addressee: Option<&str>) -> String {
    let mut order = match reason.order.change {
        OrderChange::Role(role) => role.words().into(),
        OrderChange::Start(place) => format!("starting {}", place.words()),
        OrderChange::Priority(enemy) => format!("going for {} first", enemy.words()),
        OrderChange::Range(range) => format!("keeping to {}", range.words()),
        OrderChange::TakeSalvage => "take salvage".into(),
        OrderChange::Walk => "starting the troops on foot".into(),
    };
    if let Some(name) = addressee {
        order += &format!(" for {name}");
    }
    let points = count(reason.points.abs(), "point");
    let money = short_sum(reason.money);
    let mut gain = match reason.merit {
        Merit::Wins => format!("wins {points} more often"),
        Merit::Salvage => format!("brings home about {money} more"),
        Merit::Savings => format!("saves about {money} in repairs and losses"),
    };
    if reason.points < 0 {
        gain += &format!(", but wins {points} less often");
    }
    format!("{} {gain}.", capitalised(&order))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::BattleRole;
    use crate::money::CBills;
    use crate::staff::PlannedOrder;

    #[test]
    fn a_reason_is_a_plain_sentence() {
        let reason = |change, merit, points| Reason {
            order: PlannedOrder { change, only_for: None },
            merit,
            points,
            money: CBills(1_230_000),
        };
        let hold = reason(OrderChange::Role(BattleRole::Hold), Merit::Wins, 9);
        assert_eq!(
            reason_in_words(&hold, Some("Alpha Lance")),
            "Hold for Alpha Lance wins 9 points more often."
        );
        assert_eq!(
            reason_in_words(&reason(OrderChange::TakeSalvage, Merit::Salvage, -1), None),
            "Take salvage brings home about 1.2 M more, but wins 1 point less often."
        );
    }
}
