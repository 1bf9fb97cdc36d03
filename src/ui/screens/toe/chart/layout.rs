//! Where the chart's boxes and lines go. Formations stand side by side under the one that holds them, but the lowest
//! hang one below another, so that a regiment is nine boxes wide and not twenty-seven.

use std::collections::BTreeMap;

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::campaign::Campaign;
use crate::force::{Duty, Formation, FormationId, Strength, Toe};
use crate::report::count;
use crate::roster::{MachineId, Person};
use crate::ui::screens::toe::Strengths;
use crate::ui::screens::toe::cells::level_in_words;
use crate::ui::screens::toe::selection::ToeItem;

pub const MARGIN: f32 = 14.0;
pub const PADDING: f32 = 9.0;
pub const NAME_TEXT: f32 = 14.0;
pub const NOTE_TEXT: f32 = 11.5;
pub const NAME_HEIGHT: f32 = 22.0;
pub const NOTE_HEIGHT: f32 = 16.0;
const UNIT_HEIGHT: f32 = 21.0;
const PICTURE_WIDTH: f32 = 25.0;
const WIDTHS: [f32; 2] = [170.0, 420.0];
const GAP: Vec2 = vec2(14.0, 28.0);
/// Boxes that hang from a line are this far right of their parent, and this far apart.
const HANGING: Vec2 = vec2(20.0, 10.0);
const LINE_WIDTH: f32 = 1.5;
/// The top formation's own stand side by side if there are no more than this many.
const MOST_ABREAST: usize = 6;

/// What a box says of its formation's own units.
#[derive(Clone, Copy, PartialEq)]
pub enum UnitDetail {
    Hidden,
    Named,
    /// Each line leaves room for a picture ahead of the name.
    Pictured,
}

pub struct Chart {
    pub size: Vec2,
    /// The top formation's comes first.
    pub cards: Vec<Card>,
    /// Each line is level or upright, and so is a thin rectangle.
    pub lines: Vec<Rect>,
}

/// One formation's box.
pub struct Card {
    pub formation: FormationId,
    pub rect: Rect,
    /// The part above its units.
    pub head: Rect,
    pub duty: Duty,
    pub name: String,
    pub notes: Vec<String>,
    pub units: Vec<UnitLine>,
    /// What each unit's line leaves free for its picture.
    pub picture_width: f32,
}

pub struct UnitLine {
    pub id: MachineId,
    pub rect: Rect,
    pub name: String,
    pub crew: String,
    pub has_crew: bool,
}

impl Chart {
    pub fn of(campaign: &Campaign, strengths: &Strengths, detail: UnitDetail) -> Self {
        let toe = campaign.toe();
        let mut cards: Vec<_> = toe
            .all()
            .map(|(id, formation)| Card::of(campaign, id, formation, &strengths[&id], detail))
            .collect();
        let width = cards
            .iter()
            .map(Card::wanted_width)
            .fold(WIDTHS[0], f32::max)
            .min(WIDTHS[1])
            .ceil();
        let spans = spans(toe, width);

        // Each box is placed by its parent, which comes before it.
        let heights: BTreeMap<_, _> = cards.iter().map(|card| (card.formation, card.height())).collect();
        let mut corners = BTreeMap::from([(Toe::ROOT, pos2(MARGIN, MARGIN))]);
        let mut lines = Vec::new();
        for (card, (id, formation)) in cards.iter_mut().zip(toe.all()) {
            let corner = corners[&id];
            if hangs_children(toe, id, formation) {
                card.place(corner, width);
                hang(card.rect, formation, &heights, &mut corners, &mut lines);
            } else {
                card.place(corner + Vec2::X * (spans[&id] - width) / 2.0, width);
                let mut next = pos2(corner.x, card.rect.bottom() + GAP.y);
                let mut tops = Vec::new();
                for &child in formation.children() {
                    corners.insert(child, next);
                    let hangs = toe.get(child).is_some_and(|held| hangs_children(toe, child, held));
                    tops.push(next + Vec2::X * if hangs { width } else { spans[&child] } / 2.0);
                    next.x += spans[&child] + GAP.x;
                }
                fork(card.rect.center_bottom(), &tops, &mut lines);
            }
        }
        let bottom = cards.iter().map(|card| card.rect.bottom()).fold(0.0, f32::max);
        Self {
            size: vec2(spans[&Toe::ROOT] + 2.0 * MARGIN, bottom + MARGIN),
            cards,
            lines,
        }
    }

    pub fn rect_of(&self, item: ToeItem) -> Option<Rect> {
        self.cards.iter().find_map(|card| match item {
            ToeItem::Formation(id) => (card.formation == id).then_some(card.head),
            ToeItem::Machine(id) => card.units.iter().find(|unit| unit.id == id).map(|unit| unit.rect),
            ToeItem::Person(_) => None,
        })
    }
}

impl Card {
    fn of(
        campaign: &Campaign,
        id: FormationId,
        formation: &Formation,
        strength: &Strength,
        detail: UnitDetail,
    ) -> Self {
        let Strength { totals, size } = strength;
        let force = campaign.force();
        let mut notes = vec![level_in_words(strength, formation.duty)];
        // A level that is short, since it is at full strength, shares its line.
        if formation.duty == Duty::Combat
            && let Some(character) = totals.character()
        {
            if size.is_under_strength() || size.is_over_strength() {
                notes.push(character.to_string());
            } else {
                notes[0] += &format!(" · {character}");
            }
        }
        if let Some(leader) = campaign.leader_of(id).and_then(|id| campaign.roster().person(id)) {
            notes.push(format!("{} {}", campaign.vocabulary().rank(leader.rank), leader.name));
        }
        notes.push(format!(
            "{} · {} t · BV {}",
            count(totals.units, "unit"),
            totals.tons,
            totals.value
        ));
        let members = force.members(formation).filter(|_| detail != UnitDetail::Hidden);
        let units = members.map(|(id, machine)| {
            let crew = campaign.roster().crew_of(machine);
            // In the window the pictures take the callsigns' room, so that a company fits.
            let name_of = |crew: &Person| match detail {
                UnitDetail::Pictured => crew.name.clone(),
                UnitDetail::Named | UnitDetail::Hidden => crew.full_name(),
            };
            UnitLine {
                id,
                rect: Rect::NOTHING,
                name: machine.title(),
                crew: crew.map_or("No pilot".into(), |crew| format!("{} {}", name_of(crew), crew.skills)),
                has_crew: crew.is_some(),
            }
        });
        Self {
            formation: id,
            rect: Rect::NOTHING,
            head: Rect::NOTHING,
            duty: formation.duty,
            name: formation.name.clone(),
            notes,
            units: units.collect(),
            picture_width: if detail == UnitDetail::Pictured {
                PICTURE_WIDTH
            } else {
                0.0
            },
        }
    }

    fn wanted_width(&self) -> f32 {
        let notes = self.notes.iter().map(|note| text_width(note, NOTE_TEXT));
        let units = self.units.iter();
        let units = units.map(|unit| {
            self.picture_width + text_width(&unit.name, NOTE_TEXT) + PADDING + text_width(&unit.crew, NOTE_TEXT)
        });
        notes.chain(units).fold(text_width(&self.name, NAME_TEXT), f32::max) + 2.0 * PADDING
    }

    fn head_height(&self) -> f32 {
        NAME_HEIGHT + NOTE_HEIGHT * self.notes.len() as f32 + 12.0
    }

    fn height(&self) -> f32 {
        let padding = if self.units.is_empty() { 0.0 } else { 6.0 };
        self.head_height() + UNIT_HEIGHT * self.units.len() as f32 + padding
    }

    fn place(&mut self, corner: Pos2, width: f32) {
        let corner = corner.round();
        self.rect = Rect::from_min_size(corner, vec2(width, self.height()));
        self.head = Rect::from_min_size(corner, vec2(width, self.head_height()));
        let mut top = self.head.bottom() + 3.0;
        for unit in &mut self.units {
            unit.rect = Rect::from_min_size(pos2(corner.x, top), vec2(width, UNIT_HEIGHT));
            top += UNIT_HEIGHT;
        }
        // What is too long for the widest box is cut short.
        let room = width - 2.0 * PADDING;
        shorten(&mut self.name, NAME_TEXT, room);
        for note in &mut self.notes {
            shorten(note, NOTE_TEXT, room);
        }
        let room = room - self.picture_width;
        for unit in self.units.iter_mut().filter(|_| width >= WIDTHS[1]) {
            let for_crew = text_width(&unit.crew, NOTE_TEXT).min(room / 2.0);
            shorten(&mut unit.name, NOTE_TEXT, room - PADDING - for_crew);
            shorten(
                &mut unit.crew,
                NOTE_TEXT,
                room - PADDING - text_width(&unit.name, NOTE_TEXT),
            );
        }
    }
}

fn hangs_children(toe: &Toe, id: FormationId, formation: &Formation) -> bool {
    let children = formation.children();
    let is_lowest = |&child: &FormationId| toe.get(child).is_some_and(|child| child.children().is_empty());
    !children.is_empty() && children.iter().all(is_lowest) && (id != Toe::ROOT || children.len() > MOST_ABREAST)
}

/// Works out how wide each formation is with all beneath it.
fn spans(toe: &Toe, width: f32) -> BTreeMap<FormationId, f32> {
    let mut spans = BTreeMap::new();
    for (id, formation) in toe.all().collect::<Vec<_>>().into_iter().rev() {
        let span = if hangs_children(toe, id, formation) {
            width + HANGING.x
        } else {
            let abreast: f32 = formation.children().iter().map(|child| spans[child] + GAP.x).sum();
            width.max(abreast - GAP.x)
        };
        spans.insert(id, span);
    }
    spans
}

/// Places the formations that a box holds one below another, on a line from its left.
fn hang(
    parent: Rect,
    formation: &Formation,
    heights: &BTreeMap<FormationId, f32>,
    corners: &mut BTreeMap<FormationId, Pos2>,
    lines: &mut Vec<Rect>,
) {
    let mut next = parent.left_bottom() + HANGING;
    let mut joint = parent.left_bottom() + Vec2::X * HANGING.x / 2.0;
    for &child in formation.children() {
        corners.insert(child, next);
        let above = joint;
        joint.y = next.y + NAME_HEIGHT;
        lines.push(line(above, joint));
        lines.push(line(joint, pos2(next.x, joint.y)));
        next.y += heights[&child] + HANGING.y;
    }
}

/// Joins the foot of a box to the tops of those that stand side by side beneath it.
fn fork(foot: Pos2, tops: &[Pos2], lines: &mut Vec<Rect>) {
    let (Some(first), Some(last)) = (tops.first(), tops.last()) else {
        return;
    };
    let bar = foot.y + GAP.y / 2.0;
    lines.push(line(foot, pos2(foot.x, bar)));
    lines.push(line(pos2(first.x.min(foot.x), bar), pos2(last.x.max(foot.x), bar)));
    for &top in tops {
        lines.push(line(pos2(top.x, bar), top));
    }
}

fn line(from: Pos2, to: Pos2) -> Rect {
    Rect::from_two_pos(from, to).expand(LINE_WIDTH / 2.0)
}

/// Estimates generously, since a saved chart may be shown in a font other than the window's.
pub fn text_width(text: &str, size: f32) -> f32 {
    size * text.chars().map(width_in_ems).sum::<f32>()
}

fn width_in_ems(letter: char) -> f32 {
    match letter {
        'i' | 'l' | 'j' | 'I' | ' ' | '.' | ',' | '\'' | '·' => 0.3,
        'f' | 'r' | 't' | '/' | '-' | '(' | ')' | '"' => 0.42,
        'm' | 'w' | 'M' | 'W' | '…' => 0.95,
        'A'..='Z' => 0.7,
        '\u{2e80}'.. => 1.05,
        _ => 0.61,
    }
}

fn shorten(text: &mut String, size: f32, room: f32) {
    if text_width(text, size) <= room {
        return;
    }
    let mut left = room / size - width_in_ems('…');
    let mut short = String::new();
    for letter in text.chars() {
        left -= width_in_ems(letter);
        if left < 0.0 {
            break;
        }
        short.push(letter);
    }
    *text = short + "…";
}
