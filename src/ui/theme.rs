//! The look of the panels. Sizes are in points; in a headset a point is about 0.075 degrees.

use egui::{Color32, FontId, Frame, Margin, Stroke, vec2};

use super::panel::Panel;
use crate::math::Colour;

pub const PANEL: Color32 = Color32::from_rgb(0x1b, 0x25, 0x38);
pub const BUTTON: Color32 = Color32::from_rgb(0x2e, 0x3d, 0x58);
pub const HOVERED: Color32 = Color32::from_rgb(0x47, 0x5d, 0x85);
pub const TEXT: Color32 = Color32::from_rgb(0xfa, 0xf7, 0xee);
pub const QUIET: Color32 = Color32::from_rgb(0xb0, 0xbe, 0xd4);
pub const DISABLED: Color32 = Color32::from_rgb(0x62, 0x70, 0x88);
pub const CHOSEN: Color32 = Color32::from_rgb(0x1f, 0x6f, 0xc4);
pub const PRIMARY: Color32 = Color32::from_rgb(0xd9, 0x42, 0x2b);
pub const GOOD: Color32 = Color32::from_rgb(0x8f, 0xe0, 0x8a);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xb0, 0x9c);
const ALERT: Color32 = Color32::from_rgb(0x8a, 0x21, 0x14);
pub const NOTICE: Color32 = colour(Colour::HIGHLIGHT);

/// No text is smaller than `SMALL`, one degree, and no button than `ROW`, 2.5 degrees.
pub const SMALL: FontId = FontId::proportional(14.0);
pub const BODY: FontId = FontId::proportional(16.0);
pub const TITLE: FontId = FontId::proportional(20.0);
pub const ROW: f32 = 36.0;
pub const GAP: f32 = 5.0;
pub const ROUNDING: u8 = 7;
pub const MARGIN: i8 = 10;
const COMPACT_MARGIN: i8 = 6;
/// Behind a plot.
pub const PAPER: Color32 = Color32::from_rgb(0x11, 0x18, 0x25);
/// The height of the strip that a panel is carried by.
pub const GRAB_BAR: f32 = 34.0;
/// Round whatever the player is being led to.
pub const HIGHLIGHT: Stroke = Stroke { width: 3.0, color: NOTICE };

pub const fn colour(Colour([r, g, b, _]): Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.interact_size.y = ROW;
        style.interaction.selectable_labels = false;
    });
    // A pointer's press must not be replayed in a second pass.
    context.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
}

pub fn frame(panel: Panel, is_compact: bool) -> Frame {
    match panel {
        Panel::Radial => Frame::NONE,
        Panel::Drawing if is_compact => Frame::NONE,
        Panel::Alert => Frame::NONE.fill(ALERT).corner_radius(2 * ROUNDING).inner_margin(MARGIN),
        Panel::LeftLabel | Panel::RightLabel => {
            // Outlined, since it can pass over a panel.
            Frame::NONE
                .fill(PANEL)
                .stroke((1.0, QUIET))
                .corner_radius(ROUNDING)
                .inner_margin(Margin::symmetric(8, 5))
        }
        _ if is_compact => {
            Frame::NONE.fill(PANEL).corner_radius(ROUNDING + 3).inner_margin(COMPACT_MARGIN)
        }
        _ => Frame::NONE.fill(PANEL).corner_radius(2 * ROUNDING).inner_margin(MARGIN),
    }
}
