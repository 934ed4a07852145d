//! What an element holds, and the line that it stands for.

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::formats::exchange::b_spline;
use crate::formats::exchange::line::polyline_length;
use crate::math::{Pose, wrap};
use crate::park::limits::MOST_METRES;
use crate::shaping::tracing::LinePoint;

/// About how far apart the line's points are.
const SAMPLE_METRES: f64 = 0.2;
const MIN_SAMPLES_PER_VERTEX: usize = 2;
/// Points that are nearer than this are one point, repeated.
const MIN_STEP_METRES: f64 = 0.01;

/// An `<element>`.
pub struct SplineElement {
    pub vertices: Vec<ControlPoint>,
    /// In order along the curve.
    pub rolls: Vec<RollPoint>,
}

/// A `<vertex>`.
pub struct ControlPoint {
    pub position: DVec3,
    /// One spline ends on a strict point, and the next starts there.
    pub is_strict: bool,
}

/// A `<roll>`.
pub struct RollPoint {
    /// Of the curve's length, from 0 to 1.
    pub share: f64,
    pub up: DVec3,
}

/// A point of the curve, with a frame that has been carried there without twisting.
struct UnrolledFrame {
    distance: f64,
    pose: Pose,
}

/// How far the track has rolled from the carried frame, in radians, at some distance along it.
#[derive(Clone, Copy)]
struct RollKey {
    distance: f64,
    angle: f64,
}

impl SplineElement {
    /// Points along the curve, which rolls the shorter way from each roll to the next.
    pub fn line(&self) -> Result<Vec<LinePoint>> {
        let frames = carry_frame_along(&self.sample_curve()?);
        let keys = self.roll_keys(&frames);
        let rolled = |frame: &UnrolledFrame| {
            let pose = frame.pose.rolled(roll_at(&keys, frame.distance));
            LinePoint::exact(pose.position, pose.up)
        };
        Ok(frames.iter().map(rolled).collect())
    }

    /// Three or more different points.
    fn sample_curve(&self) -> Result<Vec<DVec3>> {
        let positions: Vec<DVec3> = self.vertices.iter().map(|vertex| vertex.position).collect();
        ensure!(
            (SAMPLE_METRES..=MOST_METRES).contains(&polyline_length(positions.iter().copied())),
            "the track must have some length, and at most {MOST_METRES} m"
        );
        let mut curve = vec![positions[0]];
        let mut spline_start = 0;
        for (index, vertex) in self.vertices.iter().enumerate().skip(1) {
            let is_last = index + 1 == positions.len();
            if vertex.is_strict || is_last {
                curve.extend(sample_spline(&positions[spline_start..=index]));
                spline_start = index;
            }
        }
        curve.dedup_by(|next, kept| next.distance(*kept) < MIN_STEP_METRES);
        ensure!(curve.len() > 2, "the track has no length");
        Ok(curve)
    }

    fn roll_keys(&self, frames: &[UnrolledFrame]) -> Vec<RollKey> {
        let last = frames.len() - 1;
        let length = frames[last].distance;
        let mut keys = Vec::new();
        let mut angle = 0.0;
        for roll in &self.rolls {
            let distance = roll.share * length;
            let index = frames.partition_point(|frame| frame.distance < distance).min(last);
            angle += wrap(frames[index].pose.roll_to(roll.up) - angle);
            keys.push(RollKey { distance, angle });
        }
        keys
    }
}

/// Leaves out the spline's start, which is the end of the one before.
fn sample_spline(control_points: &[DVec3]) -> impl Iterator<Item = DVec3> {
    let length = polyline_length(control_points.iter().copied());
    let min_samples = MIN_SAMPLES_PER_VERTEX * (control_points.len() - 1);
    let samples = ((length / SAMPLE_METRES).ceil() as usize).max(min_samples);
    (1..=samples)
        .map(move |sample| b_spline::evaluate(control_points, sample as f64 / samples as f64))
}

fn carry_frame_along(curve: &[DVec3]) -> Vec<UnrolledFrame> {
    let mut pose = Pose::new(curve[0], curve[1] - curve[0], DVec3::Y);
    let mut distance = 0.0;
    let mut frames = Vec::with_capacity(curve.len());
    for (index, &position) in curve.iter().enumerate() {
        let before = curve[index.saturating_sub(1)];
        let after = curve[(index + 1).min(curve.len() - 1)];
        distance += pose.position.distance(position);
        pose = pose.carried(position, (after - before).normalize_or(pose.forward));
        frames.push(UnrolledFrame { distance, pose });
    }
    frames
}

/// Linear between keys, and steady before the first and after the last.
fn roll_at(keys: &[RollKey], distance: f64) -> f64 {
    let (passed, ahead) = keys.split_at(keys.partition_point(|key| key.distance <= distance));
    match (passed.last(), ahead.first()) {
        (Some(from), Some(to)) => {
            let turn = to.angle - from.angle;
            from.angle + turn * (distance - from.distance) / (to.distance - from.distance)
        }
        (Some(key), None) | (None, Some(key)) => key.angle,
        (None, None) => 0.0,
    }
}
