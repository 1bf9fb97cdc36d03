//! The proving ground beside the design: the old and the new version in the same battles.

mod suggestions;

use std::sync::Arc;

use eframe::egui::{Align, Label, Layout, Ui};

use super::work::Work;
use crate::campaign::{Change, Comparison, Opponent, ProvingGround, RefitTrial};
use crate::money::{CBills, with_separators};
use crate::roster::MachineId;
use crate::ui::background::{ForecastInput, Forecaster, Report};
use crate::ui::memo::remembered;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::forecast_controls_ui;
use crate::ui::widgets::{self, bold, fact, muted, short_sum, signed_sum, tinted};
use crate::unit::Design;
use suggestions::SuggestionsPane;

#[derive(Clone, Copy, Default, PartialEq)]
enum Against {
    #[default]
    Present,
    Typical,
}

#[derive(Default)]
pub struct Proving {
    against: Against,
    forecaster: Forecaster<RefitTrial>,
    suggestions: SuggestionsPane,
}

impl ForecastInput for RefitTrial {
    type Figures = Comparison;
    const RUNS: u64 = ProvingGround::RUNS;

    fn figures_of_no_runs(&self) -> Comparison {
        Comparison::default()
    }

    fn runs_in(figures: &Comparison) -> u64 {
        figures.runs()
    }

    fn make_runs(&self, mut so_far: Comparison, report: Report<Comparison>) -> Result<(), String> {
        let result = self.run(&mut so_far, Self::RUNS, |figures| report(figures.clone()));
        result.map_err(|error| error.to_string())
    }
}

fn ground_for(work: &Work, against: Against) -> ProvingGround {
    let old = &work.bench.old.design;
    if let Some((campaign, id)) = work.venue.machine {
        let opponent = match (against, campaign.present_opponent()) {
            (Against::Present, Some(present)) => present,
            _ => campaign.typical_opponent(),
        };
        if let Some(ground) = campaign.proving_ground(id, opponent) {
            return ground;
        }
    }
    let catalogue = work.venue.library.catalogue();
    let opponent = Opponent::typical(catalogue, old.blueprint().tech, work.bench.draft().year());
    ProvingGround::for_design(Arc::clone(old), opponent)
}

/// What a ground and a search are for.
#[derive(Clone, PartialEq)]
struct Subject {
    old: Arc<Design>,
    machine: Option<MachineId>,
    year: u16,
}

impl Subject {
    fn of(work: &Work) -> Self {
        Self {
            old: Arc::clone(&work.bench.old.design),
            machine: work.venue.machine.map(|(_, id)| id),
            year: work.bench.draft().year(),
        }
    }
}

impl Proving {
    /// Stops the battles of the comparison while it is out of view.
    pub fn rest(&mut self) {
        self.forecaster.set_input(None);
    }

    pub fn ui(&mut self, ui: &mut Ui, work: &mut Work) {
        let key = (Subject::of(work), self.against);
        let ground = remembered(ui, &key, || ground_for(work, self.against));
        widgets::scrolling(ui, "proving", |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if work
                .venue
                .campaign()
                .is_some_and(|campaign| campaign.contract().is_some())
            {
                ui.horizontal(|ui| {
                    ui.radio_value(&mut self.against, Against::Present, "Present enemy");
                    ui.radio_value(&mut self.against, Against::Typical, "Typical");
                });
            }
            ui.add(Label::new(muted(setting(&ground)).small()).wrap());
            self.comparison_ui(ui, work, &ground);
            ui.separator();
            self.suggestions.ui(ui, work, &ground);
        });
    }

    fn comparison_ui(&mut self, ui: &mut Ui, work: &Work, ground: &Arc<ProvingGround>) {
        let new = &work.bench.new;
        if new.design == work.bench.old.design {
            self.rest();
            ui.label("Change the design, and both versions will fight the same battles.");
            return;
        }
        if !new.budget.is_legal() {
            self.rest();
            ui.label("The battles begin when the design has no faults.");
            return;
        }
        let trial = RefitTrial {
            ground: Arc::clone(ground),
            design: Arc::clone(&new.design),
        };
        self.forecaster.update(ui.ctx(), Some(Arc::new(trial)));
        if let Some(cause) = self.forecaster.failure() {
            widgets::warning(ui, &format!("No battles can be fought: {cause}."));
            return;
        }
        figures_ui(ui, self.forecaster.figures());
        let runs = with_separators(self.forecaster.runs() as i64);
        ui.horizontal(|ui| {
            ui.label(muted(format!("{runs} battles each")).small());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                forecast_controls_ui(ui, &mut self.forecaster)
            });
        });
    }
}

fn setting(ground: &ProvingGround) -> String {
    let own = ground.formation_name().unwrap_or("Four of this design");
    match ground.opponent().name() {
        Some(enemy) => format!("{own} against {enemy}, at the contract's strength."),
        None => format!("{own} against an equal enemy of the day."),
    }
}

/// How one figure is written, and which way it is better.
struct Measure {
    name: &'static str,
    of: fn(&Comparison) -> Change,
    written: fn(f64) -> String,
    difference: fn(Change) -> String,
    is_more_better: bool,
}

const MEASURES: [Measure; 3] = [
    Measure {
        name: "Battles won",
        of: Comparison::wins,
        written: |share| format!("{:.0}%", 100.0 * share),
        difference: change_in_wins,
        is_more_better: true,
    },
    Measure {
        name: "Machines lost",
        of: Comparison::machines_lost,
        written: |count| format!("{count:.2}"),
        difference: |change| format!("{} ± {:.2}", signed(change.difference(), 2), change.margin),
        is_more_better: false,
    },
    Measure {
        name: "Repair bill",
        of: Comparison::repairs,
        written: |sum| short_sum(CBills::rounded(sum)),
        difference: |change| {
            let [difference, margin] = [change.difference(), change.margin].map(CBills::rounded);
            format!("{} ± {}", signed_sum(difference), short_sum(margin))
        },
        is_more_better: false,
    },
];

fn change_in_wins(change: Change) -> String {
    let points = signed(100.0 * change.difference(), 0);
    format!("{points} ± {:.0} points", 100.0 * change.margin)
}

fn signed(figure: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", figure.abs());
    let is_zero = digits.chars().all(|digit| matches!(digit, '0' | '.'));
    if is_zero {
        digits
    } else if figure < 0.0 {
        format!("−{digits}")
    } else {
        format!("+{digits}")
    }
}

fn figures_ui(ui: &mut Ui, comparison: Option<&Comparison>) {
    for measure in &MEASURES {
        let Some(change) = comparison.map(measure.of) else {
            fact(ui, bold(measure.name), "", "–");
            ui.label(muted("Fighting…").small());
            continue;
        };
        let [old, new] = [change.old, change.new].map(measure.written);
        fact(ui, bold(measure.name), "", format!("from {old} to {new}"));
        verdict_ui(ui, measure, change);
    }
}

fn verdict_ui(ui: &mut Ui, measure: &Measure, change: Change) {
    let colours = palette(ui);
    let (word, colour) = if !change.is_clear() {
        ("No clear change", colours.muted)
    } else if (change.difference() > 0.0) == measure.is_more_better {
        ("Better", colours.good)
    } else {
        ("Worse", colours.bad)
    };
    let verdict = format!("{word}: {}", (measure.difference)(change));
    ui.label(tinted(verdict, colour).small())
        .on_hover_text("The true change lies within the margin 19 times in 20.");
}
