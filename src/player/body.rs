//! Which way a player in a headset is facing, as distinct from where they are looking.

use glam::{DQuat, DVec3};

use crate::math::{Pose, wrap};

/// The head turns this many radians from the body without turning it.
const NECK_RANGE: f64 = 0.9;
/// The body is taken to have come round to a steady gaze in about these seconds.
const SETTLING_SECONDS: f64 = 12.0;

#[derive(Default)]
pub struct Body {
    heading: f64,
}

impl Body {
    pub fn face(&mut self, head: &Pose) {
        self.heading = head.levelled().heading();
    }

    pub fn follow(&mut self, head: &Pose, seconds: f64) {
        let turn = wrap(head.levelled().heading() - self.heading);
        let within_range = turn.clamp(-NECK_RANGE, NECK_RANGE);
        let settled = within_range * (1.0 - (-seconds / SETTLING_SECONDS).exp());
        self.heading += turn - within_range + settled;
    }

    /// At the head, and facing as the body does.
    pub fn pose(&self, head: &Pose) -> Pose {
        Pose::new(head.position, DQuat::from_rotation_y(-self.heading) * DVec3::NEG_Z, DVec3::Y)
    }
}
