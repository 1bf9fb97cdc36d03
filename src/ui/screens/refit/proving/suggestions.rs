//! Suggest a refit: its budget, the search in the background, and its offers.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Align, Button, Label, Layout, Ui};

use super::{Subject, change_in_wins};
use crate::campaign::{LARGEST_SUM, ProvingError, ProvingGround};
use crate::money::CBills;
use crate::staff::{RefitProgress, RefitSearch, RefitSuggestion, SearchEffort, Supplier};
use crate::ui::background::BackgroundJob;
use crate::ui::screens::refit::edit::Edit;
use crate::ui::screens::refit::work::Work;
use crate::ui::theme::SMALL_GAP;
use crate::ui::widgets::chance::progress_ui;
use crate::ui::widgets::{self, bold, muted, short_sum};
use crate::unit::{Design, Draft};

/// The window's tests cannot wait for thousands of battles.
#[cfg(test)]
const EFFORT: SearchEffort = SearchEffort::SLIGHT;
#[cfg(not(test))]
const EFFORT: SearchEffort = SearchEffort::FULL;

#[derive(Default)]
pub(super) struct SuggestionsPane {
    subject: Option<Subject>,
    budget: CBills,
    search: Option<Search>,
}

enum Search {
    Running(BackgroundJob<RefitProgress, Result<(), ProvingError>>),
    Finished(Vec<RefitSuggestion>),
    Failed(String),
}

impl SuggestionsPane {
    pub fn ui(&mut self, ui: &mut Ui, work: &mut Work, ground: &Arc<ProvingGround>) {
        self.follow(Subject::of(work));
        self.poll(ui);
        if let Some(Search::Running(job)) = &self.search {
            let done = job.progress().map_or(0.0, |progress| progress.done);
            if is_cancelled_ui(ui, done) {
                self.search = None;
            }
            return;
        }
        ui.horizontal(|ui| {
            ui.label(muted("Budget"));
            widgets::sum_field(ui, &mut self.budget, CBills::ZERO..=LARGEST_SUM, "Budget of the refit");
        });
        let purpose = "Tries legal changes in battle, and offers the best few after a test on fresh dice.";
        if ui.button("Suggest a refit").on_hover_text(purpose).clicked() {
            self.search = Some(self.start(work, ground));
            ui.request_repaint();
        }
        match &self.search {
            Some(Search::Failed(cause)) => widgets::warning(ui, &format!("No suggestions: {cause}.")),
            Some(Search::Finished(found)) if found.is_empty() => {
                ui.label("No refit that can be done here within the budget won more battles.");
            }
            Some(Search::Finished(found)) => {
                for (number, offer) in (1..).zip(found) {
                    offer_ui(ui, work, number, offer);
                }
            }
            Some(Search::Running(_)) | None => {}
        }
    }

    fn follow(&mut self, subject: Subject) {
        if self.subject.as_ref() != Some(&subject) {
            self.budget = RefitSearch::usual_budget(&subject.old);
            self.subject = Some(subject);
            self.search = None;
        }
    }

    fn poll(&mut self, ui: &Ui) {
        if let Some(Search::Running(job)) = &mut self.search
            && let Some(end) = job.poll(ui.ctx())
        {
            let found = job.progress().map(|progress| progress.suggestions.clone());
            self.search = Some(match end {
                Ok(Ok(())) => Search::Finished(found.unwrap_or_default()),
                Ok(Err(error)) => Search::Failed(error.to_string()),
                Err(failure) => Search::Failed(failure.to_string()),
            });
        }
    }

    fn start(&self, work: &Work, ground: &Arc<ProvingGround>) -> Search {
        let on_the_bench = work.bench.draft();
        let mut draft = Draft::of(&work.bench.old.design, on_the_bench.year());
        if on_the_bench.is_pods_only() {
            draft = draft.and_then(Draft::pods_only);
        }
        let start = match draft {
            Ok(start) => start,
            Err(refusal) => return Search::Failed(refusal.to_string()),
        };
        let own = work.venue.machine;
        let supplier = own.and_then(|(campaign, id)| Supplier::for_machine(campaign, id));
        let search = RefitSearch {
            ground: Arc::clone(ground),
            start,
            supplier: supplier.unwrap_or(Supplier::Anywhere),
            budget: self.budget,
            effort: EFFORT,
        };
        Search::Running(BackgroundJob::start(move |outbox| {
            search.run(|progress| outbox.post(progress))
        }))
    }
}

fn is_cancelled_ui(ui: &mut Ui, done: f32) -> bool {
    let mut is_cancelled = false;
    ui.horizontal(|ui| {
        ui.label(muted("Trying refits…"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            is_cancelled = ui.add(Button::new("Cancel").small()).clicked();
            progress_ui(ui, done, "Progress of the suggestions");
        });
    });
    is_cancelled
}

fn offer_ui(ui: &mut Ui, work: &mut Work, number: usize, offer: &RefitSuggestion) {
    ui.add_space(SMALL_GAP);
    ui.horizontal(|ui| {
        ui.label(bold(format!("Wins {}", change_in_wins(offer.comparison.wins()))));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = ui.add(Button::new("Use").small());
            if button.accessible_name(format!("Use suggestion {number}")).clicked() {
                work.edits.push(Edit::Replace(Box::new(offer.draft.clone())));
            }
            ui.label(short_sum(offer.price));
        });
    });
    ui.add(Label::new(muted(outline(&work.bench.old.design, &offer.design)).small()).wrap());
}

/// Writes what is put in and taken out, such as "+2 Medium Laser, −1 SRM 6, +16 armour".
fn outline(old: &Design, new: &Design) -> String {
    let mut counts: BTreeMap<String, i64> = BTreeMap::new();
    for (design, sign) in [(old, -1), (new, 1)] {
        let mut count = |name: &str, number: i64| *counts.entry(name.into()).or_default() += sign * number;
        for (_, gun) in design.guns() {
            count(gun.name, 1);
        }
        let blueprint = design.blueprint();
        count("armour", design.fresh().total_armor().into());
        count("bins", design.bins().count() as i64);
        count(
            "heat sinks",
            blueprint.heat_sinks().map_or(0, |sinks| sinks.count.into()),
        );
        count("jump", blueprint.jump.into());
    }
    let mut changes = Vec::new();
    for (name, &count) in counts.iter().filter(|&(_, &count)| count > 0) {
        changes.push(format!("+{count} {name}"));
    }
    for (name, &count) in counts.iter().filter(|&(_, &count)| count < 0) {
        changes.push(format!("−{} {name}", -count));
    }
    let before = old.components();
    for component in new.components().into_iter().filter(|new| !before.contains(new)) {
        changes.push(component.to_string());
    }
    changes.join(", ")
}
