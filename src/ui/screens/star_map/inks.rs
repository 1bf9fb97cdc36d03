//! The star map's colours: a night sky in the dark theme, and a printed atlas in the light one.

use eframe::egui::{Color32, Ui};

use super::chart::Realm;
use crate::ui::theme::{self, rgb};

#[derive(PartialEq)]
pub struct Inks {
    /// The background in the middle of the view, and at its corners.
    pub space: Color32,
    pub deep_space: Color32,
    pub grid: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub front: Color32,
    pub front_glow: Color32,
    /// The force, and whatever is selected.
    pub own: Color32,
    pub on_own: Color32,
    pub route: Color32,
    /// A realm's colour is brought to this brightness for its fill, and for its lines and letters.
    wash_brightness: f32,
    line_brightness: f32,
    wash_opacity: f32,
    /// A fill is mixed with this much grey, which on paper keeps it from looking sugary.
    wash_greying: f32,
}

const WARM_GREY: Color32 = rgb(0xa39d90);
const GOLD: Color32 = rgb(0xffa814);

const NIGHT: Inks = Inks {
    space: rgb(0x0f1622),
    deep_space: rgb(0x06080d),
    grid: Color32::from_rgba_premultiplied(15, 20, 29, 26),
    text: rgb(0xeef2f8),
    faint: rgb(0x8391a5),
    front: rgb(0xffcdb8),
    front_glow: rgb(0xff3d2e),
    own: rgb(0xffb547),
    on_own: rgb(0x1a1406),
    route: rgb(0xffb547),
    wash_brightness: 0.52,
    line_brightness: 0.68,
    wash_opacity: 0.5,
    wash_greying: 0.0,
};

const PAPER: Inks = Inks {
    space: rgb(0xfdfcf8),
    deep_space: rgb(0xefede6),
    grid: Color32::from_rgba_premultiplied(6, 8, 12, 24),
    text: rgb(0x18202b),
    faint: rgb(0x6b7686),
    front: rgb(0x9c1410),
    front_glow: rgb(0xf2483a),
    own: rgb(0xf59e1b),
    on_own: rgb(0x1a1406),
    route: rgb(0xc24e00),
    wash_brightness: 0.6,
    line_brightness: 0.4,
    wash_opacity: 0.56,
    wash_greying: 0.24,
};

pub fn inks(ui: &Ui) -> &'static Inks {
    if ui.visuals().dark_mode { &NIGHT } else { &PAPER }
}

impl Inks {
    pub fn wash(&self, realm: &Realm) -> Color32 {
        let colour = theme::at_brightness(own_colour(realm), self.wash_brightness);
        colour
            .lerp_to_gamma(WARM_GREY, self.wash_greying)
            .gamma_multiply(self.wash_opacity)
    }

    pub fn line(&self, realm: &Realm) -> Color32 {
        theme::at_brightness(own_colour(realm), self.line_brightness)
    }

    pub fn lettering(&self, realm: &Realm) -> Color32 {
        self.line(realm).lerp_to_gamma(self.text, 0.45)
    }
}

fn own_colour(realm: &Realm) -> Color32 {
    let colour = theme::faction_colour(realm.key.as_str(), realm.colour);
    // A thin wash of yellow looks olive, so yellow is drawn towards gold.
    let yellowness = colour.r().min(colour.g()).saturating_sub(colour.b());
    let is_yellow = yellowness > 150 && colour.r() >= colour.g();
    if is_yellow {
        colour.lerp_to_gamma(GOLD, 0.7)
    } else {
        colour
    }
}
