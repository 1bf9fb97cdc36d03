//! A battle's log, and the reasons for the move or the shot that is selected in it.

use eframe::egui::{Align, Label, Layout, RichText, Ui};

use crate::report::{Line, Named, Weight, count};
use crate::resolve::Record;
use crate::tactics::{Choice, Factor, Reasons};
use crate::ui::map::Trail;
use crate::ui::table::{Column, Table};
use crate::ui::theme::{GAP, Palette, ground, palette};
use crate::ui::widgets::{self, bold, capitalised, muted, tinted};

const LINE_HEIGHT: f32 = 22.0;

pub(super) struct Log {
    lines: Vec<Line>,
    /// Lighter lines are hidden.
    least: Weight,
    selected: Option<usize>,
}

impl Log {
    pub fn new(lines: Vec<Line>) -> Self {
        Self { lines, least: Weight::Routine, selected: None }
    }

    pub fn moment(&self) -> Option<&Line> {
        self.lines.get(self.selected?)
    }

    pub fn trails<'a>(&self, record: &'a Record) -> Vec<Trail<'a>> {
        let choices = self.reasons(record).into_iter().flat_map(choices);
        choices.rev().map(|(standing, choice)| standing.trail(choice)).collect()
    }

    pub fn filter_ui(&mut self, ui: &mut Ui) {
        let filters =
            [(Weight::Routine, "Everything"), (Weight::Notable, "Hits and mishaps"), (Weight::Decisive, "Losses")];
        ui.add_space(12.0);
        self.least = widgets::segments(ui, self.least, filters.map(|(weight, name)| (weight, name.into())))
            .unwrap_or(self.least);
    }

    pub fn ui(&mut self, ui: &mut Ui, record: &Record) {
        let reasons = self.reasons(record);
        let lines = reasons.map_or(2, |reasons| factors(reasons).count() + 3);
        let [mut top, mut bottom] = widgets::stack(ui, GAP + LINE_HEIGHT * lines as f32);
        self.lines_ui(&mut top);
        bottom.separator();
        widgets::scrolling(&mut bottom, "why", |ui| match (reasons, self.moment()) {
            (Some(reasons), _) => reasons_ui(ui, reasons),
            (None, Some(line)) => {
                ui.label(&line.text);
                ui.label(muted(format!("{} {}", line.dice, capitalised(&line.modifiers))).small());
            }
            (None, None) => drop(ui.label(muted("Select a move to see why it was made, or a shot to see its roll."))),
        });
    }

    fn reasons<'a>(&self, record: &'a Record) -> Option<&'a Reasons> {
        let line = self.moment().filter(|line| line.is_move)?;
        record
            .reasons
            .iter()
            .find(|reasons| Some((reasons.round, reasons.unit)) == line.unit.map(|(unit, _)| (line.round, unit)))
    }

    fn lines_ui(&mut self, ui: &mut Ui) {
        const TABLE: Table = Table(&[Column::text("", 72.0), Column::wide("")]);
        let shown: Vec<_> = self.lines.iter().enumerate().filter(|(_, line)| line.weight >= self.least).collect();
        let palette = palette(ui);
        Table::body(ui, "log", shown.len(), |ui, place| {
            let (index, line) = shown[place];
            let begins_round = place.checked_sub(1).is_none_or(|previous| shown[previous].1.round != line.round);
            let row = TABLE.selectable_row(ui, &line.text, self.selected == Some(index), |cells| {
                cells.text(muted(if begins_round { format!("Round {}", line.round) } else { String::new() }).small());
                cells.with(|ui| {
                    let (subject, rest) = line.text.split_at(line.subject);
                    let style = |text: &str| if line.weight == Weight::Decisive { bold(text) } else { text.into() };
                    ui.spacing_mut().item_spacing.x = 0.0;
                    if let Some((_, side)) = line.unit {
                        ui.label(style(subject).color([palette.friend, palette.bad][side.index()]));
                    }
                    ui.add(
                        Label::new(style(rest).color(if line.weight == Weight::Routine {
                            palette.muted
                        } else {
                            palette.text
                        }))
                        .truncate(),
                    );
                });
            });
            if row.clicked() {
                self.selected = Some(index).filter(|_| self.selected != Some(index));
            }
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Chosen,
    RunnerUp,
    TooRisky,
}

impl Standing {
    fn heading(self, palette: &Palette) -> RichText {
        match self {
            Self::Chosen => tinted("Chosen", palette.text),
            Self::RunnerUp => tinted("Runner-up", palette.warning),
            Self::TooRisky => tinted("Too risky", palette.bad),
        }
    }

    fn trail(self, choice: &Choice) -> Trail<'_> {
        let colour = [ground::CHALK, ground::ALTERNATIVE, ground::RISK][self as usize];
        Trail { path: &choice.path, colour, dashed: self != Self::Chosen }
    }
}

fn choices(reasons: &Reasons) -> Vec<(Standing, &Choice)> {
    let all = [
        (Standing::Chosen, Some(&reasons.chosen)),
        (Standing::RunnerUp, reasons.runner_up.as_ref()),
        (Standing::TooRisky, reasons.too_risky.as_ref()),
    ];
    all.into_iter().filter_map(|(standing, choice)| Some((standing, choice?))).collect()
}

/// Those that count in any of the moves.
fn factors(reasons: &Reasons) -> impl Iterator<Item = Factor> {
    Factor::ALL.into_iter().filter(|&factor| reasons.choices().any(|choice| choice.tenths(factor) != 0))
}

fn reasons_ui(ui: &mut Ui, reasons: &Reasons) {
    let (choices, palette) = (choices(reasons), palette(ui));
    let signed = |tenths: i32| match tenths {
        0 => "–".into(),
        _ => format!("{:+.1}", f64::from(tenths) / 10.0).replace('-', "−"),
    };
    let mut line = |label: RichText, figure: &dyn Fn(Standing, &Choice) -> RichText| {
        ui.columns_const::<4, _>(|[first, rest @ ..]| {
            first.add(Label::new(label).truncate());
            for (ui, &(standing, choice)) in rest.iter_mut().zip(&choices) {
                ui.with_layout(Layout::top_down(Align::Max), |ui| {
                    ui.add(Label::new(figure(standing, choice)).truncate())
                });
            }
        });
    };
    line(bold(reasons.goal.words()), &|standing, _| standing.heading(palette));
    line(muted("Move"), &|_, choice| match choice.hexes() {
        0 => muted("stays"),
        hexes => muted(format!("{} {}", choice.gait.words(), count(hexes, "hex"))),
    });
    for factor in factors(reasons) {
        line(factor.words().into(), &|_, choice| signed(choice.tenths(factor)).into());
    }
    line(bold("Total"), &|_, choice| bold(signed(choice.total_tenths())));
}
