//! Track from one pose to another, along a biarc: two circular arcs that meet smoothly.

use std::f64::consts::{FRAC_PI_4, PI};

use glam::{DQuat, DVec3};

use crate::math::{Pose, wrap};

/// A bridge is cut into pieces that are handy to bend afterward: at most these metres and radians.
const MAX_PIECE_LENGTH: f64 = 18.0;
const MAX_PIECE_ANGLE: f64 = FRAC_PI_4 + 0.05;
const MIN_LENGTH: f64 = 0.5;
/// A biarc this many times longer than the gap is a detour that nobody asked for.
const MAX_DETOUR: f64 = 4.0;
/// Steeper than this, "upright" says too little to bank by.
const STEEP: f64 = 70.0 * PI / 180.0;

/// A joint inside a bridge, before it is banked.
struct Cut {
    pose: Pose,
    /// Of the way from the bridge's start to its end.
    share: f64,
}

/// The joints after `from`, up to and including `to`, or `None` if there is no sensible way.
pub fn bridge(from: &Pose, to: &Pose) -> Option<Vec<Pose>> {
    let first = CircularArc::new(*from, meeting_point(from, to)?);
    let second = CircularArc::new(first.pose_at(1.0), to.position);
    let sensible_lengths = MIN_LENGTH..MAX_DETOUR * from.position.distance(to.position);
    if !sensible_lengths.contains(&(first.length + second.length)) {
        return None;
    }

    let cuts = cuts(&first, &second);
    let is_steep = |pose: &Pose| pose.slope().abs() > STEEP;
    let gets_steep = is_steep(from) || is_steep(to) || cuts.iter().any(|cut| is_steep(&cut.pose));
    let twist = second.pose_at(1.0).roll_to(to.up);
    let bank_change = wrap(to.bank() - from.bank());
    let mut poses = Vec::with_capacity(cuts.len() + 1);
    for Cut { pose, share } in cuts {
        let roll = if gets_steep {
            twist * share
        } else {
            from.bank() + bank_change * share - pose.bank()
        };
        poses.push(pose.rolled(roll));
    }
    poses.push(*to);
    Some(poses)
}

/// Where a biarc is cut into pieces, not counting its ends.
fn cuts(first: &CircularArc, second: &CircularArc) -> Vec<Cut> {
    let length = first.length + second.length;
    let mut cuts = Vec::new();
    if length <= MAX_PIECE_LENGTH && first.angle + second.angle <= MAX_PIECE_ANGLE {
        return cuts;
    }
    let mut passed = 0.0;
    for arc in [first, second] {
        let count = (arc.length / MAX_PIECE_LENGTH).max(arc.angle / MAX_PIECE_ANGLE).ceil();
        for index in 1..=count as usize {
            let fraction = index as f64 / count;
            let share = (passed + arc.length * fraction) / length;
            cuts.push(Cut { pose: arc.pose_at(fraction), share });
        }
        passed += arc.length;
    }
    cuts.pop();
    cuts
}

/// Where the two arcs meet when their tangents, from end to corner, are all of one length.
fn meeting_point(from: &Pose, to: &Pose) -> Option<DVec3> {
    let gap = to.position - from.position;
    let along = gap.dot(from.forward + to.forward);
    let spread = from.forward.distance_squared(to.forward);
    // The root of `spread t^2 + 2 along t = gap^2`, in the form that survives `spread = 0`.
    let discriminant = along * along + spread * gap.length_squared();
    let tangent = gap.length_squared() / (along + discriminant.sqrt());
    if !tangent.is_finite() || tangent <= 0.0 {
        return None;
    }
    Some(from.advanced(tangent).position.midpoint(to.advanced(-tangent).position))
}

struct CircularArc {
    start: Pose,
    axis: DVec3,
    angle: f64,
    length: f64,
}

impl CircularArc {
    /// The one that leaves a pose and ends at a point.
    fn new(start: Pose, end: DVec3) -> Self {
        let chord = end - start.position;
        let normal = start.forward.cross(chord);
        let half_angle = normal.length().atan2(start.forward.dot(chord));
        let length = chord.length() / sinc(half_angle);
        Self { start, axis: normal.normalize_or(start.up), angle: 2.0 * half_angle, length }
    }

    fn pose_at(&self, fraction: f64) -> Pose {
        let angle = self.angle * fraction;
        let along_chord = DQuat::from_axis_angle(self.axis, angle / 2.0) * self.start.forward;
        let chord = along_chord * self.length * fraction * sinc(angle / 2.0);
        let turned = self.start.rotated(DQuat::from_axis_angle(self.axis, angle));
        Pose { position: self.start.position + chord, ..turned }
    }
}

fn sinc(angle: f64) -> f64 {
    if angle < 1e-6 { 1.0 } else { angle.sin() / angle }
}
