//! Makes the curves of neighbouring pieces agree on curvature and roll rate where they meet.

use std::sync::Arc;

use glam::DVec3;

use super::span::{Ends, natural_curvatures};
use super::{Span, Track, counterparts};
use crate::math::Pose;

/// The curve that starts at each joint, or `None` at a gap. Those of `old` that still hold are
/// shared.
pub(super) fn shape_spans(track: &Track, old: &[Option<Arc<Span>>]) -> Vec<Option<Arc<Span>>> {
    let count = track.joints().len();
    let curvatures = joint_curvatures(track);
    let mut spans = Vec::with_capacity(count);
    for piece in 0..count {
        let Some(poses) = end_poses(track, piece) else {
            spans.push(None);
            continue;
        };
        let curvatures = Ends { start: curvatures[piece], end: curvatures[track.after(piece)] };
        let mut candidates = counterparts(old, piece, count).flatten();
        let kept = candidates.find(|span| span.is_made_from(&poses, &curvatures)).cloned();
        spans.push(Some(kept.unwrap_or_else(|| Arc::new(Span::new(poses, curvatures)))));
    }

    // A piece's twist is known only once its heartline is, so roll comes second.
    let roll_rates = joint_roll_rates(track, &spans);
    for (piece, span) in spans.iter_mut().enumerate() {
        let rates = Ends { start: roll_rates[piece], end: roll_rates[track.after(piece)] };
        if let Some(span) = span
            && !span.has_roll_rates(rates)
        {
            Arc::make_mut(span).set_roll_rates(rates);
        }
    }
    spans
}

fn end_poses(track: &Track, piece: usize) -> Option<Ends<Pose>> {
    let joints = track.joints();
    joints[piece].piece?;
    Some(Ends { start: joints[piece].pose, end: joints[track.after(piece)].pose })
}

/// At each joint, the curvature that it is pinned to, or else that its two pieces agree on.
fn joint_curvatures(track: &Track) -> Vec<DVec3> {
    let joints = track.joints();
    let natural: Vec<Option<Ends<DVec3>>> = (0..joints.len())
        .map(|piece| end_poses(track, piece).as_ref().map(natural_curvatures))
        .collect();
    let curvature_at = |joint: usize| {
        if let Some(rates) = joints[joint].rates {
            return rates.curvature.reject_from_normalized(joints[joint].pose.forward);
        }
        let arriving = natural[track.before(joint)].map(|curvatures| curvatures.end);
        let leaving = natural[joint].map(|curvatures| curvatures.start);
        agree(arriving, leaving)
    };
    (0..joints.len()).map(curvature_at).collect()
}

/// At each joint, the roll rate that it is pinned to, or else that its two pieces agree on.
fn joint_roll_rates(track: &Track, spans: &[Option<Arc<Span>>]) -> Vec<f64> {
    // As vectors along one axis, so that the rule for curvatures serves.
    let mean = |piece: usize| spans[piece].as_ref().map(|span| DVec3::X * span.mean_roll_rate());
    let rate_at = |joint: usize| match track.joints()[joint].rates {
        Some(rates) => rates.roll,
        None => agree(mean(track.before(joint)), mean(joint)).x,
    };
    (0..spans.len()).map(rate_at).collect()
}

/// The smaller of two rates where they point the same way, falling to zero where they do not.
/// So straights stay straight, equal turns make a true arc, and a lone turn eases in and out.
fn agree(arriving: Option<DVec3>, leaving: Option<DVec3>) -> DVec3 {
    let (Some(a), Some(b)) = (arriving, leaving) else {
        return arriving.or(leaving).unwrap_or_default();
    };
    let ratio = |part: f64, whole: f64| (part / whole.max(1e-24)).clamp(0.0, 1.0);
    let smallest_between = a.lerp(b, ratio(a.dot(a - b), a.distance_squared(b)));
    let alignment = ratio(a.dot(b), a.length_squared().min(b.length_squared()));
    smallest_between * alignment
}
