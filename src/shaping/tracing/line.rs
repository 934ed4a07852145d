//! Turns points from a file into evenly spaced, smooth frames.

use glam::{DMat4, DVec3, DVec4};

use crate::math::Pose;
use crate::track::Frame;

/// The spacing of the frames; points that are much closer than this add only their rounding.
pub const SPACING: f64 = 0.25;
/// Each frame is a cubic fitted to this many points on each side.
const REACH: usize = 5;

/// A place on a line, and the riders' up there.
pub type Mark = [DVec3; 2];

/// The marks again, evenly spaced along a quintic through each six. A circuit does not repeat
/// its first.
pub fn resampled(marks: &[Mark], closed: bool) -> Vec<Mark> {
    let mut sparse = vec![marks[0]];
    let last = marks[if closed { 0 } else { marks.len() - 1 }];
    for mark in marks {
        if mark[0].distance(sparse[sparse.len() - 1][0]) > 0.7 * SPACING {
            sparse.push(*mark);
        }
    }
    sparse.pop_if(|mark| mark[0].distance(last[0]) < 0.7 * SPACING);
    sparse.push(last);
    // Round a circuit, each end goes on into the other.
    let (count, overlap) = (sparse.len(), if closed { 3.min(sparse.len() - 1) } else { 0 });
    let sparse = [&sparse[count - 1 - overlap..count - 1], &sparse, &sparse[1..=overlap]].concat();
    let mut along = vec![0.0];
    sparse
        .windows(2)
        .for_each(|pair| along.push(along[along.len() - 1] + pair[0][0].distance(pair[1][0])));

    let (start, length) = (along[overlap], along[overlap + count - 1] - along[overlap]);
    let steps = (length / SPACING).ceil();
    let mark = |step: usize| {
        let at = start + length * step as f64 / steps;
        let first = along
            .partition_point(|&distance| distance <= at)
            .saturating_sub(3)
            .min(sparse.len().saturating_sub(6));
        let near = first..sparse.len().min(first + 6);
        let weight = |i: usize| {
            near.clone()
                .filter(|&j| j != i)
                .map(|j| (at - along[j]) / (along[i] - along[j]))
                .product::<f64>()
        };
        [0, 1].map(|part| near.clone().map(|i| sparse[i][part] * weight(i)).sum())
    };
    (0..steps as usize + usize::from(!closed)).map(mark).collect()
}

/// The frame at each mark of a heartline, by least squares, which averages rounding away.
pub fn frames(marks: &[Mark], closed: bool) -> Vec<Frame> {
    let count = marks.len() as isize;
    let frame = |index: isize| {
        let middle =
            if closed { index } else { index.clamp(REACH as isize, count - 1 - REACH as isize) };
        let near = || {
            (middle - REACH as isize..=middle + REACH as isize)
                .map(|other| ((other - index) as f64, marks[other.rem_euclid(count) as usize]))
        };
        let powers = |t: f64| DVec4::new(1.0, t, t * t, t * t * t);
        let outer = |p: DVec4| DMat4::from_cols(p * p.x, p * p.y, p * p.z, p * p.w);
        let inverse = near().map(|(t, _)| outer(powers(t))).sum::<DMat4>().inverse();
        let term = |part: usize, power: usize| {
            near().map(|(t, mark)| mark[part] * (inverse * powers(t))[power]).sum::<DVec3>()
        };
        let (velocity, pose) = (term(0, 1), Pose::new(term(0, 0), term(0, 1), term(1, 0)));
        let curvature =
            (term(0, 2) * 2.0).reject_from_normalized(pose.forward) / velocity.length_squared();
        Frame { pose, curvature, roll_rate: term(1, 1).dot(pose.right()) / velocity.length() }
    };
    (0..count).map(frame).collect()
}
