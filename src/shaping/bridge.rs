//! Track from one pose to another, along a biarc: two circular arcs that meet smoothly.

use std::f64::consts::{FRAC_PI_4, PI};

use glam::{DQuat, DVec3};

use crate::math::{Pose, wrap};

/// A bridge is cut into pieces that are handy to bend afterward.
const MAX_PIECE_LENGTH: f64 = 18.0;
const MAX_PIECE_ANGLE: f64 = FRAC_PI_4 + 0.05;
/// A biarc this many times longer than the gap is a detour that nobody asked for.
const MAX_DETOUR: f64 = 4.0;
/// Steeper than this, "upright" says too little to bank by.
const STEEP: f64 = 70.0 * PI / 180.0;

/// The joints after `from`, up to and including `to`, or `None` if there is no sensible way.
pub fn bridge(from: &Pose, to: &Pose) -> Option<Vec<Pose>> {
    let first = Arc::new(*from, meeting_point(from, to)?);
    let second = Arc::new(first.pose_at(1.0), to.position);
    let length = first.length + second.length;
    if !(0.5..MAX_DETOUR * from.position.distance(to.position)).contains(&length) {
        return None;
    }

    let mut joints = Vec::new();
    if length > MAX_PIECE_LENGTH || first.angle + second.angle > MAX_PIECE_ANGLE {
        for (arc, start) in [(&first, 0.0), (&second, first.length)] {
            let count = (arc.length / MAX_PIECE_LENGTH).max(arc.angle / MAX_PIECE_ANGLE).ceil();
            let fractions = (1..=count as usize).map(|index| index as f64 / count);
            joints.extend(fractions.map(|u| (arc.pose_at(u), (start + arc.length * u) / length)));
        }
        joints.pop();
    }

    let steep =
        joints.iter().map(|(pose, _)| pose).chain([from, to]).any(|p| p.slope().abs() > STEEP);
    let twist = second.pose_at(1.0).roll_to(to.up);
    let bank_change = wrap(to.bank() - from.bank());
    let banked = |(pose, along): (Pose, f64)| {
        pose.rolled(if steep {
            twist * along
        } else {
            from.bank() + bank_change * along - pose.bank()
        })
    };
    Some(joints.into_iter().map(banked).chain([*to]).collect())
}

/// Where the two arcs meet when their tangent legs are all of one length.
fn meeting_point(from: &Pose, to: &Pose) -> Option<DVec3> {
    let gap = to.position - from.position;
    let along = gap.dot(from.forward + to.forward);
    let spread = from.forward.distance_squared(to.forward);
    // The root of `spread leg^2 + 2 along leg = gap^2`, in the form that survives `spread = 0`.
    let leg =
        gap.length_squared() / (along + (along * along + spread * gap.length_squared()).sqrt());
    (leg.is_finite() && leg > 0.0)
        .then(|| from.advanced(leg).position.midpoint(to.advanced(-leg).position))
}

/// The circular arc that leaves a pose and passes through a point.
struct Arc {
    start: Pose,
    axis: DVec3,
    angle: f64,
    length: f64,
}

impl Arc {
    fn new(start: Pose, end: DVec3) -> Self {
        let chord = end - start.position;
        let normal = start.forward.cross(chord);
        let half = normal.length().atan2(start.forward.dot(chord));
        let length = chord.length() / sinc(half);
        Self { start, axis: normal.normalize_or(start.up), angle: 2.0 * half, length }
    }

    fn pose_at(&self, fraction: f64) -> Pose {
        let half = self.angle * fraction / 2.0;
        let chord = DQuat::from_axis_angle(self.axis, half) * self.start.forward;
        let position = self.start.position + chord * self.length * fraction * sinc(half);
        Pose { position, ..self.start.rotated(DQuat::from_axis_angle(self.axis, 2.0 * half)) }
    }
}

fn sinc(angle: f64) -> f64 {
    if angle < 1e-6 { 1.0 } else { angle.sin() / angle }
}
