//! The window, as the panels see it.

use glam::Vec2;

use crate::input::Mouse;

/// The panels need this many points, and shrink to fit a smaller window.
const NEEDED: Vec2 = Vec2::new(1520.0, 840.0);
const USUAL_PIXELS_A_POINT: f32 = 0.92;
const LEAST_PIXELS_A_POINT: f32 = 0.3;
/// The scale changes in steps, so that resizing the window seldom redraws the font.
const STEPS_A_PIXEL: f32 = 25.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    /// In points.
    pub size: Vec2,
    pub pixels_a_point: f32,
}

impl Screen {
    pub fn of(mouse: &Mouse) -> Self {
        let fitting = (mouse.size / NEEDED).min_element();
        let wanted = fitting.min(USUAL_PIXELS_A_POINT * mouse.scale_factor);
        let pixels_a_point =
            ((wanted * STEPS_A_PIXEL).floor() / STEPS_A_PIXEL).max(LEAST_PIXELS_A_POINT);
        Self { size: mouse.size / pixels_a_point, pixels_a_point }
    }
}
