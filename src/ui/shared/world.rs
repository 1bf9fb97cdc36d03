//! Text in which a world's name opens that world on the star map.

use std::ops::Range;

use eframe::egui::text::{CCursor, LayoutJob, TextFormat};
use eframe::egui::{Color32, CursorIcon, FontId, Galley, Label, Rect, Role, Sense, TextWrapMode, Ui, WidgetInfo};

use crate::campaign::Campaign;
use crate::money::Itemised;
use crate::ui::shared::action::{Action, SessionAction};
use crate::ui::shared::page::Page;
use crate::ui::theme::{self, BODY_TEXT, TITLE_TEXT, palette};
use crate::ui::widgets::{self, capitalised};
use crate::universe::SystemId;

/// A name counts as a world's only after one of these, since a pilot or a machine may share it.
const LEAD_INS: [&str; 5] = [" on ", " to ", " for ", " from ", "On "];
const MOST_WORDS_IN_A_NAME: usize = 4;

pub struct WorldText<'a> {
    text: &'a str,
    font: FontId,
    colour: Color32,
    wrap: TextWrapMode,
}

struct WorldMention {
    world: SystemId,
    bytes: Range<usize>,
}

impl<'a> WorldText<'a> {
    /// It is cut short if it does not fit on one line.
    pub fn line(ui: &Ui, text: &'a str) -> Self {
        Self {
            text,
            font: FontId::proportional(BODY_TEXT),
            colour: palette(ui).text,
            wrap: TextWrapMode::Truncate,
        }
    }

    pub fn wrapped(self) -> Self {
        let wrap = TextWrapMode::Wrap;
        Self { wrap, ..self }
    }

    pub fn muted(self, ui: &Ui) -> Self {
        let colour = palette(ui).muted;
        Self { colour, ..self }
    }

    pub fn bold(self) -> Self {
        let font = theme::bold(BODY_TEXT);
        Self { font, ..self }
    }

    pub fn heading(self) -> Self {
        let font = theme::bold(TITLE_TEXT);
        Self { font, ..self }
    }

    /// Returns the action that a click on a name asks for.
    #[must_use]
    pub fn ui(self, ui: &mut Ui, campaign: &Campaign) -> Option<Action> {
        let mentions = mentions_in(self.text, campaign);
        let mut job = LayoutJob::default();
        let mut add = |text, colour| job.append(text, 0.0, TextFormat::simple(self.font.clone(), colour));
        let mut done = 0;
        for mention in &mentions {
            add(&self.text[done..mention.bytes.start], self.colour);
            add(&self.text[mention.bytes.clone()], palette(ui).friend);
            done = mention.bytes.end;
        }
        add(&self.text[done..], self.colour);

        let (corner, galley, label) = Label::new(job).wrap_mode(self.wrap).layout_in_ui(ui);
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, self.text));
        ui.painter().galley(corner, galley.clone(), self.colour);
        let mut action = None;
        for WorldMention { world, bytes } in mentions {
            let area = self.area_of(&bytes, &galley).translate(corner.to_vec2());
            let link = ui.interact(area, label.id.with(bytes.start), Sense::click());
            let name = &self.text[bytes];
            link.widget_info(|| WidgetInfo::labeled(Role::Link, true, format!("Star map: {name}")));
            if link.hovered() || link.has_focus() {
                ui.painter()
                    .hline(area.x_range(), area.bottom(), (1.0, palette(ui).friend));
            }
            let link = link.on_hover_cursor(CursorIcon::PointingHand);
            if link.on_hover_text("Opens it on the star map.").clicked() {
                action = Some(SessionAction::ShowWorld(world).into());
            }
        }
        if galley.elided {
            label.on_hover_text(self.text);
        }
        action
    }

    /// A name that runs on to the next line is a link as far as the end of its first.
    fn area_of(&self, bytes: &Range<usize>, galley: &Galley) -> Rect {
        let at = |byte: usize| galley.pos_from_cursor(CCursor::new(self.text[..byte].chars().count()));
        let first = at(bytes.start + self.text[bytes.clone()].chars().next().map_or(0, char::len_utf8));
        let (start, end) = (at(bytes.start), at(bytes.end));
        let left = if start.top() == first.top() { start.left() } else { 0.0 };
        let right = if end.top() == first.top() {
            end.right()
        } else {
            galley.rect.right()
        };
        Rect::from_x_y_ranges(left..=right, first.y_range())
    }
}

/// Shows a title in which worlds are links, with controls at the right that are added from right to left.
pub fn title_bar(ui: &mut Ui, page: &mut Page, title: &str, controls: impl FnOnce(&mut Ui, &mut Page)) {
    let campaign = page.campaign;
    let title = |ui: &mut Ui| WorldText::line(ui, title).heading().ui(ui, campaign);
    let action = widgets::bar(ui, title, |ui| controls(ui, page));
    page.actions.extend(action);
}

/// Shows a sum as [`widgets::itemised`] does, with the worlds in its workings as links.
pub fn itemised(ui: &mut Ui, page: &mut Page, sum: &Itemised, total: &str) {
    for line in &sum.lines {
        widgets::fact_of(ui, line.amount.to_string().into(), |ui| {
            ui.add(Label::new(capitalised(&line.label)).truncate());
            if !line.working.is_empty() {
                page.actions
                    .extend(WorldText::line(ui, &line.working).muted(ui).ui(ui, page.campaign));
            }
        });
    }
    widgets::total_of(ui, sum, total);
}

/// These are in order, and do not overlap.
fn mentions_in(text: &str, campaign: &Campaign) -> Vec<WorldMention> {
    let mut starts = Vec::new();
    for lead_in in LEAD_INS {
        starts.extend(text.match_indices(lead_in).map(|(at, _)| at + lead_in.len()));
    }
    starts.sort_unstable();
    let mut mentions: Vec<WorldMention> = Vec::new();
    for start in starts {
        if mentions.last().is_none_or(|last| last.bytes.end <= start)
            && let Some((world, length)) = world_at_start(&text[start..], campaign)
        {
            let bytes = start..start + length;
            mentions.push(WorldMention { world, bytes });
        }
    }
    mentions
}

/// Returns the world with the longest name that the text begins with, and the length of that name.
fn world_at_start(text: &str, campaign: &Campaign) -> Option<(SystemId, usize)> {
    let mut ends: Vec<_> = text.match_indices(' ').map(|(at, _)| at).collect();
    ends.push(text.len());
    ends.truncate(MOST_WORDS_IN_A_NAME);
    for (words, &end) in ends.iter().enumerate().rev() {
        let name = text[..end].trim_end_matches(['.', ',', ':', ';', '?', '!']);
        // "Marik" in "for Marik Commonwealth" is only the start of another name.
        let goes_on = name.len() == end && words + 1 < ends.len() && text[end + 1..].starts_with(char::is_uppercase);
        if !goes_on && let Some(world) = world_named(name, campaign) {
            return Some((world, name.len()));
        }
    }
    None
}

/// Most worlds go by their ids. The campaign knows the names of those that it has to do with.
fn world_named(name: &str, campaign: &Campaign) -> Option<SystemId> {
    let signed = campaign.contracts().iter().map(|contract| &contract.offer);
    let of_work = campaign.offers().iter().chain(signed).map(|offer| &offer.world);
    let bound_for = campaign.journey().map(|journey| &journey.to);
    let mut known = of_work.chain(bound_for).chain([campaign.location()]);
    let id = match known.find(|place| place.name == name) {
        Some(place) => place.id.clone(),
        None => name.into(),
    };
    let system = campaign.universe().map().system(&id)?;
    (!system.is_connector).then_some(id)
}
