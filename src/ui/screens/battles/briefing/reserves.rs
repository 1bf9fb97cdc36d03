//! Works out in the background what each reserve adds to the odds, and says so.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::campaign::Campaign;
use crate::force::FormationId;
use crate::report::{chance_in_brief, count};
use crate::resolve::Chance;
use crate::staff::{ReserveOdds, ReserveOddsInput};
use crate::ui::background::{ForecastInput, ForecastState, Forecaster, Report};
use crate::ui::memo::remembered;
use crate::ui::widgets::muted;

/// A reserve that is not sent is pointed out if it would add this many points to the chance of a win.
const NOTABLE_GAIN: i64 = 10;

#[derive(Default)]
pub struct ReservesPane {
    pub forecaster: Forecaster<ReserveOddsInput>,
    /// This is the chance to win as the force is deployed now.
    as_deployed: Option<Chance>,
}

impl ForecastInput for ReserveOddsInput {
    type Figures = ReserveOdds;
    const RUNS: u64 = ReserveOdds::RUNS;

    fn figures_of_no_runs(&self) -> ReserveOdds {
        ReserveOdds::default()
    }

    fn runs_in(odds: &ReserveOdds) -> u64 {
        odds.fewest_runs()
    }

    fn make_runs(&self, so_far: ReserveOdds, report: Report<ReserveOdds>) -> Result<(), String> {
        self.run(so_far, |odds| report(odds.clone()))
            .map_err(|no_room| no_room.to_string())
    }
}

impl ReservesPane {
    /// Frees the cores until the briefing is next shown. The runs so far are kept.
    pub fn pause(&mut self) {
        self.forecaster.set_input(None);
    }

    /// The work follows the battle's own forecast, whose state is given: it stops, and goes on, when that does.
    pub fn update(&mut self, ui: &Ui, campaign: &Campaign, state: Option<&ForecastState>, to_win: Option<Chance>) {
        self.as_deployed = to_win;
        let input = remembered(ui, &(), || ReserveOddsInput::new(campaign).map(Arc::new));
        let input = state.and(Option::clone(&input));
        self.forecaster.set_input(input.clone());
        match state {
            Some(ForecastState::Running) => self.forecaster.resume(),
            Some(ForecastState::Stopped) => self.forecaster.stop(),
            _ => {}
        }
        self.forecaster.update(ui.ctx(), input);
    }

    /// Shows the line under a reserve that says what it adds.
    pub fn line_ui(&self, ui: &mut Ui, reserve: FormationId, is_sent: bool) {
        let otherwise = self.forecaster.figures().and_then(|odds| odds.of(reserve));
        let text = match (self.as_deployed, otherwise) {
            (Some(now), Some(without)) if is_sent => format!(
                "Without it the chance to win is {}, so it adds {}.",
                chance_in_brief(without),
                in_points(gain(without, now))
            ),
            (Some(now), Some(with)) => format!(
                "With it the chance to win is {}, so it would add {}.",
                chance_in_brief(with),
                in_points(gain(now, with))
            ),
            _ if self.forecaster.state() == Some(&ForecastState::Running) => "Working out what it adds…".into(),
            // The line keeps its room, so that the controls below it stay where they are.
            _ => " ".into(),
        };
        ui.label(muted(text).small());
    }

    /// Names the best reserve that is not sent, if it would clearly better the odds.
    pub fn advice(&self, campaign: &Campaign) -> Option<String> {
        let now = self.as_deployed?;
        let deployed = &campaign.pending_battle()?.deployed;
        let unsent = self
            .forecaster
            .figures()?
            .all()
            .filter(|(id, _)| !deployed.contains(id));
        let (id, with) = unsent.max_by_key(|&(_, with)| gain(now, with))?;
        let [lowest_with_it, _] = with.interval();
        if gain(now, with) < NOTABLE_GAIN || lowest_with_it <= now.share() {
            return None;
        }
        let name = &campaign.toe().get(id)?.name;
        Some(format!(
            "Send {name}, and the chance to win is {}.",
            chance_in_brief(with)
        ))
    }
}

/// The gain is in percentage points.
fn gain(without: Chance, with: Chance) -> i64 {
    (100.0 * (with.share() - without.share())).round() as i64
}

fn in_points(gain: i64) -> String {
    if gain > 0 {
        format!("about {}", count(gain, "point"))
    } else {
        "nothing".into()
    }
}
