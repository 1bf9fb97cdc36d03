//! The colour of each kind of part.

use eframe::egui::{Color32, Ui};

use crate::ui::theme::{palette, rgb};
use crate::unit::Category;

pub fn of_category(ui: &Ui, category: Category) -> Color32 {
    let (dark, light) = match category {
        Category::Energy => (0x5aa9f0, 0x1668b8),
        Category::Ballistic | Category::Artillery => (0xb48cf2, 0x7440c4),
        Category::Missile => (0x5fc48a, 0x1b7f4b),
        Category::Melee => (0xee8a62, 0xb84a1c),
        Category::Ammunition => (0xe2bd56, 0xb08200),
        Category::Equipment => (0xe788b8, 0xb5397a),
        Category::HeatSink => (0x56c2cc, 0x0f8390),
        Category::JumpJet => (0xb2c860, 0x6c8410),
        Category::Structure | Category::System => return palette(ui).muted,
    };
    rgb(if ui.visuals().dark_mode { dark } else { light })
}
