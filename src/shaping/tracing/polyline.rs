//! Turns points from a file into evenly spaced, smooth frames.

use glam::{DMat4, DVec4};

use super::{LinePoint, distances};
use crate::math::Pose;
use crate::shaping::interpolation::{INTERPOLATION_REACH, weights};
use crate::track::TrackFrame;

/// Metres between the frames.
pub const SPACING: f64 = 0.25;
/// Points that are closer than this add only their rounding.
const MIN_STEP: f64 = 0.7 * SPACING;
/// Each frame is a cubic fitted to this many points on each side.
const FITTING_REACH: isize = 3;

/// The points again, evenly spaced. A circuit does not repeat its first.
pub fn resampled(points: &[LinePoint], closed: bool) -> Vec<LinePoint> {
    let thinned = thinned(points, closed);
    let last = thinned.len() - 1;
    // Round a circuit, each end goes on into the other.
    let overlap = if closed { INTERPOLATION_REACH.min(last) } else { 0 };
    let padded = [&thinned[last - overlap..last], &thinned, &thinned[1..=overlap]].concat();
    let distances = distances(&padded);
    let start = distances[overlap];
    let length = distances[overlap + last] - start;
    let steps = (length / SPACING).ceil();
    let count = if closed { steps as usize } else { steps as usize + 1 };
    let point_at = |step| interpolate(&padded, &distances, start + length * step as f64 / steps);
    (0..count).map(point_at).collect()
}

/// A circuit's items, with `overlap` more from its other end before and after them.
pub fn round_and_round<T: Copy>(items: &[T], overlap: usize) -> Vec<T> {
    let endless = items.iter().copied().cycle().skip(items.len() - overlap % items.len());
    endless.take(items.len() + 2 * overlap).collect()
}

/// Without the points that crowd those before. A circuit ends with its first point again.
fn thinned(points: &[LinePoint], closed: bool) -> Vec<LinePoint> {
    let mut kept = vec![points[0]];
    for point in points {
        if point.distance(&kept[kept.len() - 1]) > MIN_STEP {
            kept.push(*point);
        }
    }
    let last = if closed { points[0] } else { points[points.len() - 1] };
    kept.pop_if(|point| point.distance(&last) < MIN_STEP);
    kept.push(last);
    kept
}

fn interpolate(points: &[LinePoint], distances: &[f64], at: f64) -> LinePoint {
    LinePoint::blend(weights(distances, at).map(|(index, weight)| (points[index], weight)))
}

/// The frame at each point of an evenly spaced heartline.
pub fn frames(points: &[LinePoint], closed: bool) -> Vec<TrackFrame> {
    (0..points.len() as isize).map(|index| fitted_frame(points, index, closed)).collect()
}

/// From the least-squares cubic through the nearest points.
fn fitted_frame(points: &[LinePoint], index: isize, closed: bool) -> TrackFrame {
    let count = points.len() as isize;
    let middle = if closed { index } else { index.clamp(FITTING_REACH, count - 1 - FITTING_REACH) };
    let nearest = middle - FITTING_REACH..=middle + FITTING_REACH;
    let point = |other: isize| points[other.rem_euclid(count) as usize];
    // The cubic's variable counts points from this one.
    let powers = |other: isize| {
        let t = (other - index) as f64;
        DVec4::new(1.0, t, t * t, t * t * t)
    };
    let outer_product = |p: DVec4| DMat4::from_cols(p * p.x, p * p.y, p * p.z, p * p.w);
    let normal_matrix: DMat4 = nearest.clone().map(powers).map(outer_product).sum();
    let inverse = normal_matrix.inverse();
    let coefficient = |power: usize| {
        let weight = |other| (inverse * powers(other))[power];
        LinePoint::blend(nearest.clone().map(|other| (point(other), weight(other))))
    };

    let value = coefficient(0);
    let rate = coefficient(1);
    let velocity = rate.position;
    let acceleration = coefficient(2).position * 2.0;
    let pose = Pose::new(value.position, velocity, value.up);
    TrackFrame {
        pose,
        curvature: acceleration.reject_from_normalized(pose.forward) / velocity.length_squared(),
        roll_rate: rate.up.dot(pose.right()) / velocity.length(),
    }
}
