//! The hand or the mouse, as the editor sees either: a ray with a button.

use glam::DVec3;

use crate::math::{Beam, Pose, Ray};

/// However small or far a thing is, it is hit from within these angles.
const MOUSE_TOLERANCE: f64 = 0.8_f64.to_radians();
const HAND_TOLERANCE: f64 = 1.3_f64.to_radians();
/// A hand touches what is within this many metres of room.
const FINGERTIP: f64 = 0.012;

/// An arrow that points at the eye is taken to show at least this share of its squared length.
pub const LEAST_FORESHORTENING: f64 = 0.15;
/// Nearer than this many metres of room, a hand holds a thing itself and not on its pointer.
const TOUCHING: f64 = 0.12;

/// A button, with its last change.
#[derive(Clone, Copy, Debug, Default)]
pub struct ButtonState {
    pub down: bool,
    pub pressed: bool,
    pub released: bool,
}

impl ButtonState {
    pub fn update(&mut self, down: bool) {
        *self = Self { down, pressed: down && !self.down, released: self.down && !down };
    }
}

/// The controller that a pointer comes from.
#[derive(Clone, Copy, Debug)]
pub struct PointingHand {
    pub pose: Pose,
    /// Metres of the pointer's own space to one metre of room.
    pub scale: f64,
    /// The other hand, while it is selecting too.
    pub helper: Option<Pose>,
}

/// It is read on the stage, and handed to the editor in the park.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub ray: Ray,
    /// `None` for the mouse.
    pub hand: Option<PointingHand>,
    pub select: ButtonState,
    /// This frame's push on the stick or turn of the wheel, in notches.
    pub push: f64,
    /// Since the last frame.
    pub seconds: f64,
    /// A panel is in the way, so nothing in the park is pointed at.
    pub on_panel: bool,
}

impl Pointer {
    /// How well this points at a thing of `radius` metres: 0 is dead on, and 1 is the most that
    /// counts.
    pub fn miss(&self, point: DVec3, radius: f64) -> f64 {
        self.beam(radius).miss(point)
    }

    /// It holds the middle of each thing of `radius` metres that this points at.
    pub fn beam(&self, radius: f64) -> Beam {
        match self.hand {
            Some(hand) => Beam {
                ray: self.ray,
                radius: radius.max(FINGERTIP * hand.scale),
                spread: HAND_TOLERANCE,
            },
            None => Beam { ray: self.ray, radius, spread: MOUSE_TOLERANCE },
        }
    }

    /// Whether it is a hand that is at a point, and not only pointing at it.
    pub fn is_touching(&self, point: DVec3) -> bool {
        self.hand.is_some_and(|hand| self.ray.origin.distance(point) < TOUCHING * hand.scale)
    }

    /// How far it has carried a point that it took hold of when it was `start`.
    pub fn carried_since(&self, start: &Self, point: DVec3) -> DVec3 {
        if start.is_touching(point) {
            return self.ray.origin - start.ray.origin;
        }
        let depth = start.ray.nearest_along(point);
        self.ray.at(depth) - start.ray.at(depth)
    }

    /// Whether it has moved off a point that it was on.
    pub fn has_left(&self, point: DVec3) -> bool {
        self.miss(point, 0.0) > 1.0
    }
}
