//! The canvas and the pointer on it, in points.

use glam::Vec2;

use super::screen::Screen;

#[derive(Clone, Copy, Default)]
pub struct CanvasInput {
    /// `None` in a headset.
    pub screen: Option<Screen>,
    pub pointer: Option<Vec2>,
    /// The mouse, even while it is busy in the park.
    pub cursor: Option<Vec2>,
    pub is_down: bool,
    /// This frame's notches of the wheel, and its drag with another button.
    pub wheel: f32,
    pub pan: Vec2,
}
