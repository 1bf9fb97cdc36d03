//! The force's chart and its units as one HTML page, with no script and nothing to fetch.

use std::fmt::{self, Display, Formatter};

use quick_xml::escape::escape;

use super::count;
use crate::campaign::{Campaign, is_control_character, long_date};
use crate::force::Toe;
use crate::roster::{MachineId, Person};

const STYLE: &str = include_str!("page.css");
/// The chart keeps its own size, and scrolls if it is wider than the page.
const OWN_STYLE: &str = "body { max-width: 1280px; }\nsvg { width: auto; max-height: none; margin: 0 auto; }\n";

/// Its `Display` is the page.
pub struct ForcePage<'a> {
    pub campaign: &'a Campaign,
    /// The chart, as an SVG element.
    pub chart: &'a str,
}

/// Makes any text safe to stand in XML or a page. XML has no way to write most control characters.
pub fn as_markup(text: &str) -> String {
    let is_unwritable = |letter| is_control_character(letter) || matches!(letter, '\u{fffe}' | '\u{ffff}');
    escape(text.replace(is_unwritable, " ")).into_owned()
}

impl Display for ForcePage<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let campaign = self.campaign;
        let title = as_markup(campaign.name());
        let strengths = campaign.force().strengths();
        let whole = strengths[&Toe::ROOT].totals;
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
            "<title>{title}</title>\n<style>\n{STYLE}{OWN_STYLE}</style>\n</head>\n<body>"
        )?;
        writeln!(
            f,
            "<h1>{title}</h1>\n<p class=\"muted\">{} · {} · {} · {} t · BV {}</p>",
            as_markup(&campaign.faction().name),
            long_date(campaign.date()),
            count(whole.units, "unit"),
            whole.tons,
            whole.value
        )?;
        writeln!(f, "<section><h2>Organisation</h2>{}</section>", self.chart)?;
        writeln!(f, "<section><h2>Units</h2>")?;
        for (_, formation) in campaign.toe().all() {
            self.write_units(f, &formation.name, formation.members())?;
        }
        self.write_units(f, "In the hangar", &campaign.toe().hangar(campaign.roster()))?;
        writeln!(
            f,
            "</section>\n<footer>Made with Muster, an unofficial fan tool.</footer>\n</body>\n</html>"
        )
    }
}

impl ForcePage<'_> {
    fn write_units(&self, f: &mut Formatter<'_>, heading: &str, units: &[MachineId]) -> fmt::Result {
        if units.is_empty() {
            return Ok(());
        }
        let roster = self.campaign.roster();
        write!(f, "<h3>{}</h3>\n<table><thead><tr>", as_markup(heading))?;
        for title in ["Unit", "Type", "Crew", "Skill", "Tons", "BV"] {
            write!(f, "<th>{title}</th>")?;
        }
        writeln!(f, "</tr></thead><tbody>")?;
        for machine in units.iter().filter_map(|&id| roster.machine(id)) {
            let crew = roster.crew_of(machine);
            let cells = [
                machine.title(),
                machine.design.class(),
                crew.map_or("No pilot".into(), Person::full_name),
                crew.map(|crew| crew.skills.to_string()).unwrap_or_default(),
                machine.design.tons().to_string(),
                roster.value(machine).to_string(),
            ];
            write!(f, "<tr>")?;
            for cell in cells {
                write!(f, "<td>{}</td>", as_markup(&cell))?;
            }
            writeln!(f, "</tr>")?;
        }
        writeln!(f, "</tbody></table>")
    }
}
