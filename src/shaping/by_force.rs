//! Track from the forces that it is to give, as FVD++ designs it.

use glam::{DQuat, DVec2, DVec3};

use super::Refusal;
use super::pen::{Pen, TIGHTEST};
use super::ribbon::{felt, fit};
use crate::math::{Pose, ease};
use crate::track::{Frame, Joint};
use crate::train::{GRAVITY, TrainConfig};

/// Seconds over which the forces change from those at the open end to those asked for.
pub const LEAD_IN: f64 = 0.8;
const STRIDE: f64 = 0.1;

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
        start: &Frame,
        speed: f64,
        config: TrainConfig,
    ) -> Result<Vec<Joint>, Refusal> {
        let in_seat =
            |force: DVec3, pose: &Pose| DVec2::new(force.dot(pose.right()), force.dot(pose.up));
        let arriving = in_seat(felt(start, speed), &start.pose);
        let lead_in = LEAD_IN.min(self.seconds / 2.0);
        let (mut pen, mut time) = (Pen::new(start.pose, speed), 0.0);
        let bending = |pose: &Pose, speed: f64, time: f64| {
            let wanted =
                arriving.lerp(DVec2::new(self.lateral, self.vertical), ease(time / lead_in));
            let pull = wanted - in_seat(DVec3::Y, pose);
            let pull = (pose.right() * pull.x + pose.up * pull.y) * GRAVITY;
            // The pen follows one car; a train's centre of mass rides inside each curve.
            let lifted = config.spread() / 2.0 * (pull.y / speed.powi(2) - start.curvature.y);
            pose.forward.cross(pull)
                / (speed.powi(2) - 2.0 * GRAVITY * lifted).max(speed.powi(2) / 2.0)
        };
        while time < self.seconds || pen.points.len() < 8 {
            let stride = STRIDE.max(speed * 0.005);
            if pen.stalled || pen.speed < 2.0 {
                return Err(Refusal::WouldStall);
            }
            // The midpoint method: a trial half stride gives the bending for the whole one.
            let step = |pen: &mut Pen, share: f64, bend: DVec3| {
                let seconds = share * stride / pen.speed;
                let roll =
                    self.roll * (ease((time + seconds) / self.seconds) - ease(time / self.seconds));
                pen.advance(
                    share * stride,
                    DQuat::from_scaled_axis(bend * share * stride),
                    |pose, _| pose.rolled(roll).up,
                );
                seconds
            };
            let mut half = Pen::new(pen.pose, pen.speed);
            let midway = time + step(&mut half, 0.5, bending(&pen.pose, pen.speed, time));
            let bend = bending(&half.pose, half.speed.max(1.0), midway);
            if bend.length() * TIGHTEST > 1.0 {
                return Err(Refusal::TooTight);
            }
            time += step(&mut pen, 1.0, bend);
        }

        Ok(fit(&pen.points))
    }
}
