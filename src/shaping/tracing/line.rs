//! The line that is being traced, and how far along it one piece of track can follow it.

use anyhow::{Result, ensure};

use super::LinePoint;
use super::denoise::denoised;
use super::polyline::{self, SPACING};
use crate::track::{Joint, Section, Span, TrackFrame};
use crate::train::GRAVITY;

/// With what smoothing may add, these stay inside the 2 cm and 1 degree that are promised.
const POSITION_TOLERANCE: f64 = 0.006;
const ROLL_TOLERANCE: f64 = 0.3_f64.to_radians();
const FORCE_TOLERANCE_G: f64 = 0.1;
/// Forces are compared for a train that has this speed at the line's highest point.
const SUMMIT_SPEED: f64 = 10.0;
/// In steps of the line.
const MAX_PIECE_STEPS: usize = (60.0 / SPACING) as usize;
pub const MIN_PIECE_STEPS: usize = 2;
/// Metres.
const MIN_LINE_LENGTH: f64 = 4.0;

/// A smooth heartline at even steps. Round a circuit, its indices wrap.
pub struct TracedLine {
    pub frames: Vec<TrackFrame>,
    /// The metres by which the file's line is below it.
    depth: f64,
    summit: f64,
}

impl TracedLine {
    pub fn new(points: &[LinePoint], depth: f64, loops: bool) -> Result<Self> {
        let raised = Vec::from_iter(points.iter().map(|point| point.raised(depth)));
        let heartline = polyline::resampled(&raised, loops);
        ensure!(
            heartline.len() as f64 * SPACING > MIN_LINE_LENGTH,
            "the track is shorter than {MIN_LINE_LENGTH} m"
        );
        let frames = polyline::frames(&denoised(&heartline, depth, loops), loops);
        let summit = frames.iter().map(|frame| frame.pose.position.y).fold(f64::MIN, f64::max);
        Ok(Self { frames, depth, summit })
    }

    pub fn frame(&self, index: usize) -> &TrackFrame {
        &self.frames[index % self.frames.len()]
    }

    /// A guess, for when nothing is known of its drives.
    pub fn likely_speed(&self, frame: &TrackFrame) -> f64 {
        let fall = self.summit - frame.pose.position.y;
        (SUMMIT_SPEED * SUMMIT_SPEED + 2.0 * GRAVITY * fall).sqrt()
    }

    /// The steps of the longest piece from `from` that follows the line, and stops by `end`
    /// without leaving a single step over.
    pub fn longest_piece(&self, from: usize, end: usize) -> usize {
        let left = end - from;
        let mut steps = left.min(MAX_PIECE_STEPS);
        while steps > MIN_PIECE_STEPS {
            if left - steps != 1 && self.one_piece_follows(from, from + steps) {
                return steps;
            }
            steps = steps * 9 / 10;
        }
        if left <= MIN_PIECE_STEPS + 1 { left } else { MIN_PIECE_STEPS }
    }

    fn one_piece_follows(&self, from: usize, to: usize) -> bool {
        let start = self.frame(from);
        let end = self.frame(to);
        let joint = |frame| Joint::pinned(frame, Some(Section::Plain));
        let is_valid = start.pose.forward.dot(end.pose.forward) > 0.0
            && joint(start).check_before(&joint(end)).is_ok();
        if !is_valid {
            return false;
        }
        let span = Span::between(start, end);
        let step_to =
            |index| self.frame(index - 1).pose.position.distance(self.frame(index).pose.position);
        let scale = span.length() / (from + 1..=to).map(step_to).sum::<f64>();
        let mut along = 0.0;
        (from + 1..to).all(|index| {
            along += step_to(index) * scale;
            self.is_close(&span.frame(along), self.frame(index))
        })
    }

    /// Whether a frame of traced track is within the tolerances of the line's own.
    fn is_close(&self, traced: &TrackFrame, wanted: &TrackFrame) -> bool {
        let on_its_line = |frame: &TrackFrame| frame.pose.lowered(self.depth).position;
        let direction = traced.travel_at(traced.pose.up * -self.depth).normalize();
        let miss = (on_its_line(traced) - on_its_line(wanted)).reject_from_normalized(direction);
        let g_a_curvature = self.likely_speed(wanted).powi(2) / GRAVITY;
        miss.length() < POSITION_TOLERANCE
            && traced.pose.roll_to(wanted.pose.up).abs() < ROLL_TOLERANCE
            && traced.curvature.distance(wanted.curvature) * g_a_curvature < FORCE_TOLERANCE_G
    }
}
