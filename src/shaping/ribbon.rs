//! Track as a dense line of points, which is how the tools design it, and the fitting of
//! joints to such a line.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use glam::{DVec2, DVec3};

use crate::math::Pose;
use crate::track::{Joint, Section, Span, TrackFrame};
use crate::train::GRAVITY;

/// The most metres and radians of one fitted piece.
const MAX_PIECE_LENGTH: f64 = 24.0;
const MAX_PIECE_ANGLE: f64 = 1.1;
/// A piece of fewer steps and metres than these is not cut again, however badly it fits.
const SHORT_PIECE_STEPS: usize = 4;
const SHORT_PIECE_LENGTH: f64 = 3.0;
/// How far a fitted piece's force may stray from the ribbon's, in g, and its up, in radians.
const FORCE_TOLERANCE: f64 = 0.025;
const UP_TOLERANCE: f64 = 0.05;
/// Forces are compared at no less than this speed, so that slow track keeps its shape too.
const MIN_FITTING_SPEED: f64 = 8.0;

/// One point of a ribbon's heartline.
#[derive(Clone, Copy, Debug)]
pub struct RibbonPoint {
    pub position: DVec3,
    /// Roughly: it is squared to the line.
    pub up: DVec3,
    /// From here to the next point.
    pub section: Section,
    /// What the train is expected to do here, which sets how closely the line is followed.
    pub speed: f64,
}

/// Metres from a ribbon's first point to its last.
pub fn length_of(points: &[RibbonPoint]) -> f64 {
    points.array_windows().map(|[from, to]| from.position.distance(to.position)).sum()
}

/// Pinned joints that follow at least three points, as few as keep the forces true. The last
/// has the last point's section.
pub fn fit(points: &[RibbonPoint]) -> Vec<Joint> {
    fit_frames(points, &frames(points))
}

/// The same, for points whose frames are known.
pub fn fit_frames(points: &[RibbonPoint], frames: &[TrackFrame]) -> Vec<Joint> {
    let last = points.len() - 1;
    let mut cuts = vec![0];
    for end in 1..=last {
        if end == last || points[end].section != points[end - 1].section {
            divide(points, frames, cuts[cuts.len() - 1], end, &mut cuts);
        }
    }
    let joint_at = |cut: usize| Joint::pinned(&frames[cut], Some(points[cut].section));
    cuts.into_iter().map(joint_at).collect()
}

/// Halves a stretch until each part fits, and adds the cuts after `from`, up to and including `to`.
fn divide(
    points: &[RibbonPoint],
    frames: &[TrackFrame],
    from: usize,
    to: usize,
    cuts: &mut Vec<usize>,
) {
    let chord = points[from].position.distance(points[to].position);
    let is_short = to - from < SHORT_PIECE_STEPS && chord < SHORT_PIECE_LENGTH;
    if is_short || one_piece_fits(&points[from..=to], &frames[from..=to]) {
        cuts.push(to);
    } else {
        let middle = from.midpoint(to);
        divide(points, frames, from, middle, cuts);
        divide(points, frames, middle, to, cuts);
    }
}

/// Whether one piece between the first and the last frame is close enough to them all.
fn one_piece_fits(points: &[RibbonPoint], frames: &[TrackFrame]) -> bool {
    let last = frames.len() - 1;
    if last < 2 {
        return true;
    }
    if length_of(points) > MAX_PIECE_LENGTH || angle_of(frames) > MAX_PIECE_ANGLE {
        return false;
    }
    let span = Span::between(&frames[0], &frames[last]);
    let mut along = 0.0;
    (1..last).all(|index| {
        along += points[index - 1].position.distance(points[index].position);
        let wanted = &frames[index];
        let fitted = &span.frame(along);
        let speed = points[index].speed.max(MIN_FITTING_SPEED);
        let force_error = seat_force(wanted, speed).distance(seat_force(fitted, speed));
        force_error < FORCE_TOLERANCE && wanted.pose.up.distance(fitted.pose.up) < UP_TOLERANCE
    })
}

/// How far some frames bend or roll in all.
fn angle_of(frames: &[TrackFrame]) -> f64 {
    let step = |[from, to]: &[TrackFrame; 2]| {
        f64::max(from.pose.forward.distance(to.pose.forward), from.pose.up.distance(to.pose.up))
    };
    frames.array_windows().map(step).sum()
}

/// A vector's parts to a rider's right, as `x`, and up, as `y`.
pub fn in_seat(vector: DVec3, pose: &Pose) -> DVec2 {
    DVec2::new(vector.dot(pose.right()), vector.dot(pose.up))
}

/// The lateral and the vertical force on a rider passing at `speed`, in g.
pub fn seat_force(frame: &TrackFrame, speed: f64) -> DVec2 {
    let turning = frame.curvature * speed * speed / GRAVITY;
    let weight = DVec3::Y.reject_from_normalized(frame.pose.forward);
    in_seat(turning + weight, &frame.pose)
}

/// The frame at each point, by finite differences.
pub fn frames(points: &[RibbonPoint]) -> Vec<TrackFrame> {
    let last = points.len() - 1;
    let mut frames: Vec<TrackFrame> = (0..=last).map(|index| frame_on_arc(points, index)).collect();
    if last > 3 {
        // The last point has no curvature of its own, so it continues the trend.
        let trend = frames[last - 1].curvature * 2.0 - frames[last - 2].curvature;
        frames[last].curvature = trend.reject_from_normalized(frames[last].pose.forward);
    }
    set_roll_rates(&mut frames);
    frames
}

/// Gives each frame the rate of roll between its neighbours.
pub fn set_roll_rates(frames: &mut [TrackFrame]) {
    let last = frames.len() - 1;
    for index in 0..=last {
        let before = frames[index.saturating_sub(1)].pose;
        let after = frames[(index + 1).min(last)].pose;
        frames[index].roll_rate =
            before.twist_to(&after) / before.position.distance(after.position).max(1e-9);
    }
}

/// The frame at a point, from the arc through it and its two nearest, with no roll rate yet.
fn frame_on_arc(points: &[RibbonPoint], index: usize) -> TrackFrame {
    let middle = index.clamp(1, points.len() - 2);
    let chord_to = |end: usize| points[end].position - points[end - 1].position;
    let (first_direction, first_length) = chord_to(middle).normalize_and_length();
    let (second_direction, second_length) = chord_to(middle + 1).normalize_and_length();
    let length = (first_length + second_length).max(1e-9);
    let curvature = (second_direction - first_direction) * 2.0 / length;
    // The arc has the first chord's direction half way along that chord.
    let from_mid_chord = match index.cmp(&middle) {
        Ordering::Less => -first_length / 2.0,
        Ordering::Equal => first_length / 2.0,
        Ordering::Greater => first_length / 2.0 + second_length,
    };
    let forward = first_direction + curvature * from_mid_chord;
    let pose = Pose::new(points[index].position, forward, points[index].up);
    TrackFrame { pose, curvature: curvature.reject_from_normalized(pose.forward), roll_rate: 0.0 }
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
    let weight = 1.0 / (2 * reach + 1) as f64;
    let zero = values[0] * 0.0;
    for _ in 0..2 {
        let before = (1..=reach).rev().map(|i| values[0] * 2.0 - values[i]);
        let after = (1..=reach).map(|i| values[last] * 2.0 - values[last - i]);
        let padded: Vec<T> = before.chain(values.iter().copied()).chain(after).collect();
        // A running sum over the window.
        let mut sum = padded[..2 * reach].iter().fold(zero, |sum, &value| sum + value);
        for (index, value) in values.iter_mut().enumerate() {
            sum = sum + padded[index + 2 * reach];
            *value = sum * weight;
            sum = sum - padded[index];
        }
    }
}
