//! A battle's log, and the reasons for the move or the shot that is selected in it.

use eframe::egui::{Align, Color32, Label, Layout, RichText, Ui};

use crate::report::{Line, Named, Weight, count};
use crate::resolve::Record;
use crate::tactics::{Choice, Factor, Reasons};
use crate::ui::map::Trail;
use crate::ui::table::{Column, Table};
use crate::ui::theme::{ground, palette};
use crate::ui::widgets::{self, bold, capitalised, muted, tinted};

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
        let choices = self.reasons(record).map(labelled).into_iter().flatten();
        choices
            .rev()
            .map(|(label, colour, choice)| Trail { path: &choice.path, colour, dashed: label != CHOSEN })
            .collect()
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
        let [mut top, mut bottom] = widgets::stack(ui, if reasons.is_some() { 200.0 } else { 56.0 });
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

const CHOSEN: &str = "Chosen";

/// Each move that was kept, with its heading and the colour of its path.
fn labelled(reasons: &Reasons) -> Vec<(&'static str, Color32, &Choice)> {
    let all = [
        (CHOSEN, ground::CHALK, Some(&reasons.chosen)),
        ("Runner-up", ground::ALTERNATIVE, reasons.runner_up.as_ref()),
        ("Too risky", ground::RISK, reasons.too_risky.as_ref()),
    ];
    all.into_iter().filter_map(|(label, colour, choice)| Some((label, colour, choice?))).collect()
}

fn reasons_ui(ui: &mut Ui, reasons: &Reasons) {
    let (choices, palette) = (labelled(reasons), palette(ui));
    let signed = |tenths: i32| {
        if tenths == 0 { "–".into() } else { format!("{:+.1}", f64::from(tenths) / 10.0).replace('-', "−") }
    };
    let mut line = |label: RichText, figure: &dyn Fn(usize, &Choice) -> RichText| {
        ui.columns_const::<4, _>(|[first, rest @ ..]| {
            first.add(Label::new(label).truncate());
            for (index, (ui, (.., choice))) in rest.iter_mut().zip(&choices).enumerate() {
                ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(Label::new(figure(index, choice)).truncate()));
            }
        });
    };
    let heading = |index: usize| {
        tinted(
            choices[index].0,
            [palette.text, palette.warning, palette.bad][if choices[index].1 == ground::RISK { 2 } else { index }],
        )
    };
    line(bold(reasons.goal.words()), &|index, _| heading(index));
    line(muted("Move"), &|_, choice| {
        let hexes = choice.path.first().zip(choice.path.last()).map_or(0, |(from, to)| from.distance(*to));
        muted(if hexes == 0 { "stays".into() } else { format!("{} {}", choice.gait.words(), count(hexes, "hex")) })
    });
    for factor in
        Factor::ALL.into_iter().filter(|&factor| choices.iter().any(|(.., choice)| choice.tenths(factor) != 0))
    {
        line(factor.words().into(), &|_, choice| signed(choice.tenths(factor)).into());
    }
    line(bold("Total"), &|_, choice| bold(signed(choice.total_tenths())));
}
