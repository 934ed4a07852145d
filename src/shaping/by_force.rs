//! Track from the forces that it is to give, as FVD++ designs it.

use glam::{DQuat, DVec2, DVec3};

use super::Refusal;
use super::pen::{MIN_PEN_RADIUS, Pen};
use super::ribbon::{fit, in_seat, seat_force};
use crate::math::{Pose, ease};
use crate::track::{Joint, TrackFrame};
use crate::train::{GRAVITY, TrainConfig};

/// Seconds over which the forces change from those at the open end to those asked for.
pub const LEAD_IN: f64 = 0.8;
/// Each stride is at least this many metres, and this many seconds at the starting speed.
const STRIDE_METRES: f64 = 0.1;
const STRIDE_SECONDS: f64 = 0.005;
/// However brief the request, this many points are drawn.
const MIN_POINTS: usize = 8;
/// Slower than this, the train counts as stalling.
const MIN_SPEED: f64 = 2.0;

/// Forces to hold for a while, in g.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ForceRequest {
    pub vertical: f64,
    pub lateral: f64,
    /// In radians, over the whole time.
    pub roll: f64,
    pub seconds: f64,
}

impl Default for ForceRequest {
    fn default() -> Self {
        Self { vertical: 2.0, lateral: 0.0, roll: 0.0, seconds: 2.0 }
    }
}

impl ForceRequest {
    /// Its joints, from `start`, where the train has `speed`.
    pub fn design(
        &self,
        start: &TrackFrame,
        speed: f64,
        config: TrainConfig,
    ) -> Result<Vec<Joint>, Refusal> {
        let schedule = ForceSchedule {
            request: self,
            start_force: seat_force(start, speed),
            start_curvature: start.curvature,
            train_spread: config.spread(),
        };
        let stride = STRIDE_METRES.max(speed * STRIDE_SECONDS);
        let mut pen = Pen::new(start.pose, speed);
        let mut time = 0.0;
        while time < self.seconds || pen.points.len() < MIN_POINTS {
            if pen.stalled || pen.speed < MIN_SPEED {
                return Err(Refusal::WouldStall);
            }
            // The midpoint method: a trial half stride gives the turning for the whole one.
            let mut trial = pen.trial();
            let turning = schedule.turning(&pen.pose, pen.speed, time);
            let midway = self.stride(&mut trial, time, stride / 2.0, turning);
            let turning = schedule.turning(&trial.pose, trial.speed.max(MIN_SPEED / 2.0), midway);
            if turning.length() * MIN_PEN_RADIUS > 1.0 {
                return Err(Refusal::TooTight);
            }
            time = self.stride(&mut pen, time, stride, turning);
        }
        Ok(fit(&pen.points))
    }

    /// Moves a pen on from `time`, rolling as asked, and gives the time after.
    fn stride(&self, pen: &mut Pen, time: f64, metres: f64, turning: DVec3) -> f64 {
        let end_time = time + metres / pen.speed;
        let roll = self.roll * (ease(end_time / self.seconds) - ease(time / self.seconds));
        let rotation = DQuat::from_scaled_axis(turning * metres);
        pen.advance(metres, rotation, |pose, _| pose.rolled(roll).up);
        end_time
    }
}

/// A request, with what it starts from.
struct ForceSchedule<'a> {
    request: &'a ForceRequest,
    /// Lateral and vertical.
    start_force: DVec2,
    start_curvature: DVec3,
    train_spread: f64,
}

impl ForceSchedule<'_> {
    /// The rotation for each metre, as axis times angle, that gives the force wanted at `time`.
    fn turning(&self, pose: &Pose, speed: f64, time: f64) -> DVec3 {
        let lead_in = LEAD_IN.min(self.request.seconds / 2.0);
        let asked = DVec2::new(self.request.lateral, self.request.vertical);
        let wanted = self.start_force.lerp(asked, ease(time / lead_in));
        let from_curve = wanted - in_seat(DVec3::Y, pose);
        let centripetal = (pose.right() * from_curve.x + pose.up * from_curve.y) * GRAVITY;

        // The pen follows one car. A train's centre of mass rides inside each curve, so it
        // climbs by more than that car does, and is slower.
        let car_speed_squared = speed.powi(2);
        let upward_curvature = centripetal.y / car_speed_squared;
        let climb = self.train_spread / 2.0 * (upward_curvature - self.start_curvature.y);
        let speed_squared =
            (car_speed_squared - 2.0 * GRAVITY * climb).max(car_speed_squared / 2.0);
        pose.forward.cross(centripetal) / speed_squared
    }
}
