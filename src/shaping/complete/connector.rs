//! A line that may join two level ends: first as a sketch, and then drawn out.

use glam::DVec3;

use crate::shaping::dubins::{Pose2, Segment, total_length};
use crate::shaping::ribbon::smooth;

/// The most metres between a connector's points.
const SPACING: f64 = 1.0;
/// Curves ease in over this many seconds.
pub const EASING_SECONDS: f64 = 1.3;
/// A connector climbs or falls by at most this many metres a second, and this many a metre.
const MAX_CLIMB_RATE: f64 = 6.0;
const MAX_GRADIENT: f64 = 0.55;

/// A smooth heartline from one level end to the other.
pub struct Connector {
    pub points: Vec<DVec3>,
    /// The speed that its curves are sized for.
    pub top_speed: f64,
    /// The metres at its end that are straight and level, if all its braking is to be there.
    pub brake_run: Option<f64>,
    spacing: f64,
}

impl Connector {
    /// In metres, as seen from above.
    pub fn length(&self) -> f64 {
        self.spacing * (self.points.len() - 1) as f64
    }

    /// Each point, with its distance from the start.
    pub fn measured_points(&self) -> impl Iterator<Item = (DVec3, f64)> {
        self.points.iter().enumerate().map(|(index, &point)| (point, index as f64 * self.spacing))
    }
}

/// A height to have at some distance along a sketch.
#[derive(Clone, Copy)]
pub struct HeightKey {
    pub along: f64,
    pub height: f64,
}

/// A connector before it is drawn.
pub struct ConnectorSketch {
    /// Its plan, from above.
    pub start: Pose2,
    pub segments: Vec<Segment>,
    /// It has an even slope between these, and is level before the first and after the last.
    pub heights: Vec<HeightKey>,
    pub top_speed: f64,
    pub brake_run: Option<f64>,
}

impl ConnectorSketch {
    /// In metres, as seen from above.
    pub fn length(&self) -> f64 {
        total_length(&self.segments)
    }

    /// `None` if it is too short for the height that it must gain or lose.
    pub fn draw(&self) -> Option<Connector> {
        if self.is_too_steep() {
            return None;
        }
        let spacing = self.length() / (self.length() / SPACING).ceil();
        let mut points = Vec::new();
        let mut start = self.start;
        let mut passed = 0.0;
        for &segment in &self.segments {
            while points.len() as f64 * spacing <= passed + segment.length + 1e-6 {
                let along = points.len() as f64 * spacing;
                let place = start.after(Segment { length: along - passed, ..segment }).place;
                points.push(DVec3::new(place.x, self.height_at(along), place.y));
            }
            start = start.after(segment);
            passed += segment.length;
        }
        // Smoothing spreads each corner over four times its reach.
        let reach = EASING_SECONDS * self.top_speed / 4.0;
        smooth(&mut points, (reach / spacing) as usize);
        Some(Connector { points, top_speed: self.top_speed, brake_run: self.brake_run, spacing })
    }

    fn is_too_steep(&self) -> bool {
        let steepest = (MAX_CLIMB_RATE / self.top_speed).min(MAX_GRADIENT);
        let mut slopes = self.heights.array_windows();
        slopes
            .any(|[from, to]| (to.height - from.height).abs() > steepest * (to.along - from.along))
    }

    fn height_at(&self, along: f64) -> f64 {
        let mut rise = 0.0;
        for [from, to] in self.heights.array_windows() {
            let share = (along - from.along) / (to.along - from.along).max(1e-9);
            rise += (to.height - from.height) * share.clamp(0.0, 1.0);
        }
        self.heights[0].height + rise
    }
}
