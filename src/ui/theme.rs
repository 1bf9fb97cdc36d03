//! Every colour, size and font, by purpose. The map has a palette of its own.

use std::sync::Arc;

use eframe::egui::ecolor::Hsva;
use eframe::egui::epaint::text::VariationCoords;
use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, Stroke, Style,
    TextStyle, Theme, Ui, vec2,
};

use crate::battle::Side;
use crate::campaign::BattleResult;
use crate::report::sheet::INTER;

pub const GAP: f32 = 12.0;
pub const SMALL_GAP: f32 = 6.0;
pub const CARD_PADDING: i8 = 14;
pub const ROW_HEIGHT: f32 = 25.0;
pub const CONTROL_HEIGHT: f32 = 26.0;
pub const RADIUS: u8 = 6;
pub const DETAIL_WIDTH: f32 = 320.0;

pub const SMALL_TEXT: f32 = 11.5;
pub const BODY_TEXT: f32 = 13.5;
pub const TITLE_TEXT: f32 = 18.0;
pub const FIGURE_TEXT: f32 = 21.0;
pub const BANNER_TEXT: f32 = 40.0;

/// A unit with this share of its points left, or more, is shown as healthy.
pub const HEALTHY_SHARE: f32 = 0.7;
/// A unit with less than this share left is shown as badly damaged.
pub const DAMAGED_SHARE: f32 = 0.3;

pub struct Palette {
    pub backdrop: Color32,
    pub card: Color32,
    /// The background of tiles and text fields, which look sunk into a card.
    pub well: Color32,
    /// The background of buttons, chips and selected rows.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub bad: Color32,
    pub friend: Color32,
}

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const DARK: Palette = Palette {
    backdrop: rgb(0x11151b),
    card: rgb(0x1a2029),
    well: rgb(0x11151b),
    raised: rgb(0x2a3443),
    hovered: rgb(0x364356),
    line: rgb(0x2b3441),
    text: rgb(0xe2e7ee),
    muted: rgb(0x96a1b1),
    accent: rgb(0xf0a940),
    on_accent: rgb(0x1a1406),
    good: rgb(0x5fc48a),
    warning: rgb(0xf0a940),
    bad: rgb(0xf0706e),
    friend: rgb(0x5aa9f0),
};

pub const LIGHT: Palette = Palette {
    backdrop: rgb(0xeceff4),
    card: rgb(0xffffff),
    well: rgb(0xf1f3f7),
    raised: rgb(0xe0e5ed),
    hovered: rgb(0xd0d8e4),
    line: rgb(0xd3d9e3),
    text: rgb(0x1a212c),
    muted: rgb(0x5a6676),
    accent: rgb(0xf0a940),
    on_accent: rgb(0x1a1406),
    good: rgb(0x1b7f4b),
    warning: rgb(0xa35f00),
    bad: rgb(0xc2362f),
    friend: rgb(0x1668b8),
};

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    pub fn of_result(&self, result: BattleResult) -> Color32 {
        match result {
            BattleResult::Victory => self.good,
            BattleResult::Draw => self.text,
            BattleResult::Defeat | BattleResult::Declined => self.bad,
        }
    }

    /// Returns the colour of a side's names and figures.
    pub fn of_side(&self, side: Side) -> Color32 {
        match side {
            Side::Blue => self.friend,
            Side::Red => self.bad,
        }
    }

    /// Returns the colour for the share of something that is left.
    pub fn health(&self, share: f32) -> Color32 {
        match share {
            HEALTHY_SHARE.. => self.good,
            DAMAGED_SHARE.. => self.warning,
            _ => self.bad,
        }
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

const BOLD: &str = "bold";

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.style_mut_of(Theme::Dark, |style| apply(&DARK, style));
    context.style_mut_of(Theme::Light, |style| apply(&LIGHT, style));
}

pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let inter = |weight: f32| {
        let tweak = FontTweak {
            coords: VariationCoords::new([(b"wght", weight)]),
            ..FontTweak::default()
        };
        FontData::from_static(INTER).tweak(tweak)
    };
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(FontTweak {
        y_offset_factor: 0.06,
        ..FontTweak::default()
    });
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    for (name, font) in [("regular", inter(400.0)), (BOLD, inter(620.0)), ("icons", icons)] {
        fonts.font_data.insert(name.into(), Arc::new(font));
    }
    for (family, face) in [
        (FontFamily::Proportional, "regular"),
        (FontFamily::Name(BOLD.into()), BOLD),
    ] {
        fonts
            .families
            .insert(family, [&[face.to_owned()][..], &fallbacks].concat());
    }
    // Icons have a family of their own, since Inter keeps glyphs at some of the same private code points.
    fonts
        .families
        .insert(FontFamily::Name(ICONS.into()), vec![ICONS.into(), "regular".into()]);
    fonts
}

const ICONS: &str = "icons";

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

fn apply(palette: &Palette, style: &mut Style) {
    for (text, font) in [
        (TextStyle::Small, FontId::proportional(SMALL_TEXT)),
        (TextStyle::Body, FontId::proportional(BODY_TEXT)),
        (TextStyle::Button, FontId::proportional(BODY_TEXT)),
        (TextStyle::Heading, bold(TITLE_TEXT)),
    ] {
        style.text_styles.insert(text, font);
    }
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, SMALL_GAP);
    spacing.button_padding = vec2(12.0, 5.0);
    spacing.interact_size.y = CONTROL_HEIGHT;
    spacing.window_margin = Margin::same(20);
    spacing.menu_margin = Margin::same(8);
    spacing.tooltip_width = 360.0;
    spacing.combo_height = 380.0;
    spacing.icon_width = 16.0;
    spacing.scroll.dormant_handle_opacity = 0.4;
    spacing.scroll.floating_allocated_width = 8.0;
    // A bar that grew past its room under the pointer would cover the figures beside it.
    spacing.scroll.bar_width = 7.0;

    let visuals = &mut style.visuals;
    // A blinking cursor would have an idle window drawn again twice a second.
    visuals.text_cursor.blink = false;
    visuals.panel_fill = palette.card;
    visuals.window_fill = palette.card;
    visuals.extreme_bg_color = palette.well;
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.weak_text_color = Some(palette.muted);
    visuals.selection.bg_fill = palette.accent.gamma_multiply(0.35);
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette.raised),
        (&mut widgets.inactive, palette.raised),
        (&mut widgets.hovered, palette.hovered),
        (&mut widgets.active, palette.hovered),
        (&mut widgets.open, palette.hovered),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.expansion = 0.0;
        widget.fg_stroke = Stroke::new(1.5, palette.text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.bg_stroke = Stroke::new(1.0, fill);
    }
    // The box of a checkbox has no text to show that it is there.
    widgets.inactive.bg_fill = palette.hovered;
    widgets.noninteractive.bg_stroke.color = palette.line;
    widgets.active.bg_stroke.color = palette.accent;
}

/// Returns a faction's own colour. One that has none gets a colour that follows from its code.
pub fn faction_colour(code: &str, own: Option<[u8; 3]>) -> Color32 {
    match own {
        Some([red, green, blue]) => Color32::from_rgb(red, green, blue),
        None => {
            let degrees = code.bytes().fold(0, |sum, byte| (sum * 47 + u32::from(byte)) % 360);
            Hsva::new(degrees as f32 / 360.0, 0.75, 0.5, 1.0).into()
        }
    }
}

/// Tones a colour down and brings it near a brightness from 0 to 1, so that any colour from a file suits the theme.
pub fn at_brightness(colour: Color32, wanted: f32) -> Color32 {
    /// The strongest and the weakest of red, green and blue differ by this at most.
    const MOST_CHROMA: f32 = 165.0;
    /// A colour keeps this share of its own brightness, so that a pale realm still differs from a dark one.
    const OWN_SHARE: f32 = 0.3;
    let parts = [colour.r(), colour.g(), colour.b()].map(f32::from);
    let [red, green, blue] = parts;
    let brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
    let chroma = red.max(green).max(blue) - red.min(green).min(blue);
    let vividness = (MOST_CHROMA / chroma.max(1.0)).min(1.15);
    let grey = OWN_SHARE * brightness + (1.0 - OWN_SHARE) * 255.0 * wanted;
    let [red, green, blue] = parts.map(|part| (grey + (part - brightness) * vividness) as u8);
    Color32::from_rgb(red, green, blue)
}
