//! The hand or the mouse, as the editor sees either: a ray into the park with a button.

use glam::DVec3;

use super::input::Button;
use crate::math::{Pose, Ray};

/// A tracked controller, in the park's terms.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub pose: Pose,
    /// Metres of park to one metre of room.
    pub scale: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub ray: Ray,
    /// `None` for the mouse.
    pub hand: Option<Hand>,
    pub select: Button,
    /// This frame's push on the stick or turn of the wheel, in notches.
    pub push: f64,
    /// Since the last frame.
    pub seconds: f64,
    /// A panel is in the way, so nothing in the park is pointed at.
    pub on_panel: bool,
}

impl Pointer {
    /// How well this points at a thing of `radius` metres: 0 is dead on, and 1 is the most that
    /// counts. However small or far a thing is, it can be hit, and a hand can simply touch it.
    pub fn miss(&self, point: DVec3, radius: f64) -> f64 {
        let distance = self.ray.distance_to(point);
        let allowance = match self.hand {
            Some(hand) => (distance * 1.3_f64.to_radians()).max(0.012 * hand.scale),
            None => distance * 0.8_f64.to_radians(),
        };
        self.ray.at(distance).distance(point) / radius.max(allowance)
    }
}
