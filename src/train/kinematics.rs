//! A bogie as a rigid body. Vectors are in its own space: X right, Y up and Z backward, from the
//! heartline.

use glam::DVec3;

use super::GRAVITY;
use super::forces::force_at;
use crate::track::Waypoint;

/// Where a train's middle is on its route, and how it is moving.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub distance: f64,
    pub speed: f64,
    pub acceleration: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Kinematics {
    /// Acceleration less gravity on the heartline, in metres a second squared.
    force: DVec3,
    pub angular_velocity: DVec3,
    pub angular_acceleration: DVec3,
}

impl Kinematics {
    /// A share of the way between the middle two of four waypoints that are `spacing` apart.
    pub fn between(four: &[Waypoint], share: f64, spacing: f64, progress: Progress) -> Self {
        let Progress { speed, acceleration, .. } = progress;
        let here = four[1].toward(&four[2], share, spacing);
        let g = force_at(&here, speed, acceleration).as_dvec3();
        let tightening_at =
            |at: usize| (turning(&four[at + 1]) - turning(&four[at - 1])) / (2.0 * spacing);
        let tightening = tightening_at(1).lerp(tightening_at(2), share);
        Self {
            force: DVec3::new(g.y, g.x, -g.z) * GRAVITY,
            angular_velocity: turning(&here) * speed,
            angular_acceleration: turning(&here) * acceleration + tightening * speed * speed,
        }
    }

    /// Acceleration less gravity at a point that is fixed to the bogie.
    pub fn force_at(&self, point: DVec3) -> DVec3 {
        let centripetal = self.angular_velocity.cross(self.angular_velocity.cross(point));
        self.force + self.angular_acceleration.cross(point) + centripetal
    }
}

/// The radians by which a bogie pitches, yaws and rolls in a metre.
fn turning(waypoint: &Waypoint) -> DVec3 {
    let curvature = waypoint.curvature_in_seat.as_dvec3();
    DVec3::new(curvature.x, -curvature.y, -f64::from(waypoint.roll_rate))
}
