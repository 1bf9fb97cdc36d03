//! Hits against expected hits, for each side and each unit.

use eframe::egui::{Rect, RichText, Sense, Ui, pos2, vec2};

use crate::battle::Side;
use crate::report::{BattleStory, HitTally, signed};
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{bold, muted};

const TABLE: Table = Table(&[
    Column::wide("Attacker"),
    Column::number("Attacks", 62.0).hint("Rolls to hit, with weapons and with blows."),
    Column::number("Expected", 70.0).hint("The sum of each attack's chance. More means better positions or crews."),
    Column::number("Hits", 50.0),
    Column::number("Luck", 60.0).hint("Hits less expected hits. Where the hits landed is not counted."),
    Column::text("", 84.0),
]);
/// The bars are scaled to at least this many hits, so that a little luck looks little.
const LEAST_SCALE: f64 = 6.0;

pub fn ui(ui: &mut Ui, story: &BattleStory) {
    let [headline, moral] = &story.dice_verdict;
    let luck = &story.luck;
    ui.label(bold(headline).size(15.0));
    ui.label(moral);
    let mut rows: Vec<(RichText, HitTally)> = Vec::new();
    for side in Side::BOTH {
        rows.push((
            bold(story.side_name(side)).color(palette(ui).of_side(side)),
            luck.sides[side.index()],
        ));
    }
    for unit in Side::BOTH.into_iter().flat_map(|side| story.force(side, 0)) {
        let index = unit.id.index();
        rows.push((
            RichText::new(&story.names[index]).color(palette(ui).of_side(unit.side)),
            luck.units[index],
        ));
    }
    let scale = rows
        .iter()
        .map(|(_, shooting)| shooting.surplus().abs())
        .fold(LEAST_SCALE, f64::max);
    TABLE.header(ui);
    Table::body(ui, "luck", rows.len(), |ui, index| {
        let (name, shooting) = &rows[index];
        let is_side = index < Side::BOTH.len();
        let figure = |text: String| if is_side { bold(text) } else { text.into() };
        let row = TABLE.row(ui, |cells| {
            cells.text(name.clone());
            cells.text(muted(shooting.attacks.to_string()));
            cells.text(figure(format!("{:.1}", shooting.expected)));
            cells.text(figure(shooting.hits.to_string()));
            cells.text(figure(signed(shooting.surplus())));
            cells.with(|ui| bar_ui(ui, (shooting.surplus() / scale) as f32));
        });
        if index + 1 == Side::BOTH.len() {
            ui.painter()
                .hline(row.rect.x_range(), row.rect.bottom(), (1.0, palette(ui).line));
        }
    });
}

/// Draws a bar to the right of the middle for good luck, which is at most 1, and to the left for bad.
fn bar_ui(ui: &mut Ui, luck: f32) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    let palette = palette(ui);
    let middle = room.center().x;
    let bar = Rect::from_two_pos(
        pos2(middle, room.top()),
        pos2(middle + luck * room.width() / 2.0, room.bottom()),
    );
    ui.painter()
        .rect_filled(bar, 2.0, if luck > 0.0 { palette.good } else { palette.warning });
    ui.painter()
        .vline(middle, room.y_range().expand(3.0), (1.0, palette.muted));
}
