//! Track as a dense line of points, which is how the tools design it, and the fitting of
//! joints to such a line.

use std::ops::{Add, Mul, Sub};

use glam::DVec3;

use crate::math::Pose;
use crate::track::{Frame, Joint, Section, Span};
use crate::train::GRAVITY;

const MAX_PIECE_LENGTH: f64 = 24.0;
const MAX_PIECE_ANGLE: f64 = 1.1;
/// How far a fitted piece's force may stray from the ribbon's, in g.
const FORCE_TOLERANCE: f64 = 0.025;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: DVec3,
    /// Roughly: it is squared to the line.
    pub up: DVec3,
    /// From here to the next point.
    pub section: Section,
    /// What the train is expected to do here, which sets how closely the line is followed.
    pub speed: f64,
}

/// Pinned joints that follow at least three points, as few as keep the forces true. The last
/// has the last point's section.
pub fn fit(points: &[Point]) -> Vec<Joint> {
    let frames = frames(points);
    let mut cuts = vec![0];
    let changes = (1..points.len() - 1).filter(|&i| points[i].section != points[i - 1].section);
    for end in changes.chain([points.len() - 1]) {
        divide(points, &frames, cuts[cuts.len() - 1], end, &mut cuts);
    }
    cuts.into_iter()
        .map(|index| Joint::pinned(&frames[index], Some(points[index].section)))
        .collect()
}

/// Adds the cuts after `from`, up to and including `to`.
fn divide(points: &[Point], frames: &[Frame], from: usize, to: usize, cuts: &mut Vec<usize>) {
    let chord = points[from].position.distance(points[to].position);
    if to - from < 4 && chord < 3.0 || follows(&points[from..=to], &frames[from..=to]) {
        return cuts.push(to);
    }
    divide(points, frames, from, from.midpoint(to), cuts);
    divide(points, frames, from.midpoint(to), to, cuts);
}

/// Whether one piece between the first and the last frame is close enough to them all.
fn follows(points: &[Point], frames: &[Frame]) -> bool {
    let sum = |part: fn(&Pose, &Pose) -> f64| {
        frames.windows(2).map(|f| part(&f[0].pose, &f[1].pose)).sum::<f64>()
    };
    let length = sum(|a, b| a.position.distance(b.position));
    if frames.len() > 2
        && (length > MAX_PIECE_LENGTH
            || sum(|a, b| a.forward.distance(b.forward).max(a.up.distance(b.up))) > MAX_PIECE_ANGLE)
    {
        return false;
    }
    let span = Span::between(&frames[0], &frames[frames.len() - 1]);
    let mut along = 0.0;
    (1..frames.len() - 1).all(|index| {
        along += points[index - 1].position.distance(points[index].position);
        let [wanted, got] = [frames[index], span.frame(along)];
        let [a, b] = [wanted, got].map(|frame| felt(&frame, points[index].speed.max(8.0)));
        let error = (a.dot(wanted.pose.up) - b.dot(got.pose.up))
            .hypot(a.dot(wanted.pose.right()) - b.dot(got.pose.right()));
        error < FORCE_TOLERANCE && wanted.pose.up.distance(got.pose.up) < 0.05
    })
}

/// The force across the track on a rider passing at `speed`, in g.
pub fn felt(frame: &Frame, speed: f64) -> DVec3 {
    frame.curvature * speed * speed / GRAVITY + DVec3::Y.reject_from_normalized(frame.pose.forward)
}

/// The frame at each point, by finite differences.
pub fn frames(points: &[Point]) -> Vec<Frame> {
    let last = points.len() - 1;
    let frame = |index: usize| {
        let middle = index.clamp(1, last - 1);
        let [a, b, c] = [middle - 1, middle, middle + 1].map(|i| points[i].position);
        let ((first, before), (second, after)) =
            ((b - a).normalize_and_length(), (c - b).normalize_and_length());
        let curvature = (second - first) * 2.0 / (before + after).max(1e-9);
        let from_first = [-before / 2.0, before / 2.0, before / 2.0 + after][index + 1 - middle];
        let pose =
            Pose::new(points[index].position, first + curvature * from_first, points[index].up);
        Frame { pose, curvature: curvature.reject_from_normalized(pose.forward), roll_rate: 0.0 }
    };
    let mut frames: Vec<Frame> = (0..=last).map(frame).collect();
    if last > 3 {
        let trend = frames[last - 1].curvature * 2.0 - frames[last - 2].curvature;
        frames[last].curvature = trend.reject_from_normalized(frames[last].pose.forward);
    }
    for index in 0..=last {
        let (a, b) = (frames[index.saturating_sub(1)].pose, frames[(index + 1).min(last)].pose);
        frames[index].roll_rate = a.carried(b.position, b.forward).roll_to(b.up)
            / a.position.distance(b.position).max(1e-9);
    }
    frames
}

/// Replaces each value with the mean of those within `reach` places, twice over, which leaves no
/// step in curvature. Past each end the values are taken to go on as their own mirror image, so
/// the ends stay put, and a straight end of twice `reach` stays straight at its tip.
pub fn smooth<T>(values: &mut [T], reach: usize)
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    let last = values.len() - 1;
    let reach = reach.min(last);
    for _ in 0..2 {
        let before = (1..=reach).rev().map(|i| values[0] * 2.0 - values[i]);
        let after = (1..=reach).map(|i| values[last] * 2.0 - values[last - i]);
        let padded: Vec<T> = before.chain(values.iter().copied()).chain(after).collect();
        let mut sum = padded[..2 * reach].iter().fold(padded[0] * 0.0, |sum, &value| sum + value);
        for (index, value) in values.iter_mut().enumerate() {
            sum = sum + padded[index + 2 * reach];
            *value = sum * (1.0 / (2 * reach + 1) as f64);
            sum = sum - padded[index];
        }
    }
}
