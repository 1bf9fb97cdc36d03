//! A battle's report as one HTML page, with no script and nothing to fetch.

use std::fmt::{self, Display, Formatter};

use quick_xml::escape::escape;

use super::{
    BattleStory, HitTally, Importance, LogLine, TimelineStep, condition_effects, describe_recorded_objective, signed,
    state_of,
};
use crate::battle::Side;

const STYLE: &str = include_str!("page.css");
const PLOT_WIDTH: f32 = 900.0;
const PLOT_HEIGHT: f32 = 170.0;
const PLOT_MARGIN: f32 = 22.0;

/// Its `Display` is the page.
pub struct BattlePage<'a> {
    pub story: &'a BattleStory,
    pub title: &'a str,
    /// When and where shooting was fought.
    pub setting: &'a str,
    /// The field at the end, as an SVG element.
    pub map: &'a str,
}

impl Display for BattlePage<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let story = self.story;
        let title = escape(self.title);
        let [blue, red] = Side::BOTH.map(|side| side_span(story.side_name(side), side));
        let aim = describe_recorded_objective(&story.record, Side::Blue);
        let [headline, explanation] = story.dice_verdict.each_ref().map(escape);
        writeln!(
            f,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>"
        )?;
        writeln!(
            f,
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>"
        )?;
        writeln!(
            f,
            "<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>"
        )?;
        writeln!(f, "<p class=\"muted\">{}</p>", escape(self.setting))?;
        writeln!(f, "<section><h2>Result</h2><h3>{}</h3>", escape(story.ending()))?;
        writeln!(f, "<p>{blue} against {red}. The task of {blue}: {aim}</p></section>")?;
        self.write_conditions(f)?;
        writeln!(f, "<section><h2>The field at the end</h2>{}</section>", self.map)?;
        writeln!(f, "<section><h2>Balance of strength</h2>")?;
        self.write_balance(f)?;
        writeln!(
            f,
            "</section>\n<section><h2>Units and luck</h2><h3>{headline}</h3><p>{explanation}</p>"
        )?;
        for side in Side::BOTH {
            self.write_force(f, side)?;
        }
        writeln!(f, "</section>\n<section><h2>Log</h2>")?;
        for lines in story.lines.chunk_by(|a, b| a.round == b.round) {
            writeln!(f, "<details><summary>Round {}</summary>", lines[0].round)?;
            for line in lines {
                write_log_line(f, line)?;
            }
            writeln!(f, "</details>")?;
        }
        writeln!(
            f,
            "</section>\n<footer>Made with Muster, an unofficial fan tool.</footer>\n</body>\n</html>"
        )
    }
}

impl BattlePage<'_> {
    fn write_conditions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let environment = self.story.record.setup.environment;
        let Some(summary) = environment.summary() else {
            return Ok(());
        };
        writeln!(f, "<section><h2>Conditions</h2><h3>{}</h3>", escape(summary))?;
        for effect in condition_effects(environment) {
            writeln!(f, "<p>{}</p>", escape(effect.sentence()))?;
        }
        writeln!(f, "</section>")
    }

    fn write_balance(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let story = self.story;
        let width = PLOT_WIDTH;
        let height = PLOT_HEIGHT;
        let x = |time: f32| PLOT_MARGIN + (width - 2.0 * PLOT_MARGIN) * time / f32::from(story.rounds().max(1));
        let place = |step: &TimelineStep| {
            (
                x(step.time),
                PLOT_MARGIN + (height - 2.0 * PLOT_MARGIN) * step.share(Side::Red),
            )
        };
        writeln!(
            f,
            "<svg class=\"plot\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"Balance\">"
        )?;
        writeln!(f, "<path d=\"M0 {}H{width}\" stroke=\"var(--line)\"/>", height / 2.0)?;
        for round in 1..=story.rounds() {
            let left = x(f32::from(round - 1));
            writeln!(
                f,
                "<path d=\"M{left:.1} 0V{height}\" stroke=\"var(--line)\" stroke-width=\".5\"/>"
            )?;
            writeln!(
                f,
                "<text class=\"muted\" x=\"{:.1}\" y=\"{}\">{round}</text>",
                left + 3.0,
                height - 5.0
            )?;
        }
        for (side, y) in [(Side::Blue, 16.0), (Side::Red, height - PLOT_MARGIN)] {
            let class = css_class(side);
            let name = escape(story.side_name(side));
            writeln!(
                f,
                "<text class=\"{class}\" x=\"{}\" y=\"{y}\">{name} ahead</text>",
                PLOT_MARGIN + 3.0
            )?;
        }
        write!(
            f,
            "<polyline fill=\"none\" stroke=\"currentColor\" stroke-width=\"2\" points=\""
        )?;
        for step in story.timeline.steps() {
            let (x, y) = place(step);
            write!(f, "{x:.1},{y:.1} ")?;
        }
        writeln!(f, "\"/>")?;
        for (nth, point) in (1..).zip(&story.turning_points) {
            let (x, y) = place(&story.timeline.steps()[point.step]);
            let class = css_class(point.gainer);
            writeln!(f, "<g class=\"{class}\" transform=\"translate({x:.1} {y:.1})\">")?;
            writeln!(
                f,
                "<circle r=\"5\" fill=\"currentColor\"/><text y=\"-9\" text-anchor=\"middle\">{nth}</text></g>"
            )?;
        }
        writeln!(f, "</svg>\n<ol>")?;
        for point in &story.turning_points {
            writeln!(f, "<li>{}</li>", escape(story.describe_turning_point(point)))?;
        }
        writeln!(f, "</ol>")
    }

    fn write_force(&self, f: &mut Formatter<'_>, side: Side) -> fmt::Result {
        let story = self.story;
        let shooting_cells = |shooting: HitTally| {
            cells(
                "td",
                [
                    shooting.attacks.to_string(),
                    shooting.hits.to_string(),
                    format!("{:.1}", shooting.expected),
                    signed(shooting.surplus()),
                ],
            )
        };
        let titles = [
            "Unit", "Crew", "Fate", "Left", "Dealt", "Kills", "Attacks", "Hits", "Expected", "Luck",
        ];
        let name = side_span(story.side_name(side), side);
        let titles = cells("th", titles.map(String::from));
        writeln!(f, "<h3>{name}</h3>\n<table><thead><tr>{titles}</tr></thead><tbody>")?;
        for unit in story.force(side, story.timeline.last_step()) {
            let index = unit.id.index();
            let entrant = &story.record.setup.entrants[index];
            let facts = [
                format!("{} ({})", entrant.design.name(), story.map_labels[index]),
                format!("{} {} {}", entrant.pilot, entrant.skills, entrant.crew().abilities)
                    .trim_end()
                    .to_owned(),
                state_of(unit),
                format!("{}%", (100.0 * unit.health).floor()),
                unit.damage_dealt.to_string(),
                unit.kills.to_string(),
            ];
            writeln!(
                f,
                "<tr>{}{}</tr>",
                cells("td", facts),
                shooting_cells(story.luck.units[index])
            )?;
        }
        let lead = cells("td", ["In all", "", "", "", "", ""].map(String::from));
        let total = story.luck.sides[side.index()];
        writeln!(
            f,
            "</tbody><tfoot><tr>{lead}{}</tr></tfoot></table>",
            shooting_cells(total)
        )
    }
}

fn cells<const N: usize>(element: &str, texts: [String; N]) -> String {
    texts
        .map(|text| format!("<{element}>{}</{element}>", escape(text)))
        .concat()
}

fn css_class(side: Side) -> &'static str {
    match side {
        Side::Blue => "blue",
        Side::Red => "red",
    }
}

fn side_span(name: &str, side: Side) -> String {
    format!("<span class=\"{}\">{}</span>", css_class(side), escape(name))
}

fn write_log_line(f: &mut Formatter<'_>, line: &LogLine) -> fmt::Result {
    f.write_str(if line.importance == Importance::Decisive {
        "<p class=\"decisive\">"
    } else {
        "<p>"
    })?;
    for (text, side) in line.spans() {
        match side {
            Some(side) => f.write_str(&side_span(text, side))?,
            None => f.write_str(&escape(text))?,
        }
    }
    if !line.dice.is_empty() {
        write!(
            f,
            " <span class=\"muted\" title=\"{}\">{}</span>",
            escape(&line.modifiers),
            escape(&line.dice)
        )?;
    }
    writeln!(f, "</p>")
}
