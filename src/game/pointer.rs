//! The hand or the mouse, as the editor sees either: a ray into the park with a button.

use glam::DVec3;

use super::input::Button;
use crate::track::Pose;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Ray {
    pub fn along(pose: &Pose) -> Self {
        Self { origin: pose.position, direction: pose.forward }
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// How far along the ray it comes nearest to `point`.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        (point - self.origin).dot(self.direction).max(0.0)
    }

    /// Where it meets a plane, unless it points away or only grazes it.
    pub fn on_plane(&self, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let approach = self.direction.dot(normal);
        let distance = (point - self.origin).dot(normal) / approach;
        (approach.abs() > 0.02 && distance > 0.0).then(|| self.at(distance))
    }
}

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
